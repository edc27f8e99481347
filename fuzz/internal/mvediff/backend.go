package mvediff

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// code is a function that a run has shown to be miscompiled, with the assembly that llc gives for it.
type code struct {
	f        *ir.Func
	assembly string
	release  int
}

// backEndFault is a fault past the lowering pass, which Go does not model, with the mark that it leaves. A mark
// only names a finding: it never makes one.
type backEndFault struct {
	cause  string
	marks  func(code) bool
	shaped bool // several faults leave this mark, so the shape must still tell them apart
}

// The order decides between several marks in one function: the surest come first.
var backEndFaults = []backEndFault{
	{cause: "fixed-point conversion takes its scale from a register", marks: code.scalesByRegister},
	{cause: "fixed-point conversion drops the conversion before it", marks: code.dropsConversion},
	{cause: "tail predication replaces the loop's own trip count", marks: code.losesTripCount},
	{cause: "lanes move across a tail-predicated loop's predicate", marks: code.movesPredicatedLanes},
	{cause: "shuffle of two predicates ignores the second", marks: code.shufflesPredicates},
	{cause: "compare with a scalar swapped although a lane may be NaN", marks: code.swapsFloatCompare},
	{cause: "pass-through not extended with the masked load", marks: code.extendsMaskedLoad},
	{cause: "negation folded into a fused multiply-add", marks: code.negatesFusedSum},
	{cause: "tail predication leaves a value of the loop out of the inactive lanes", marks: code.fillsInLoop},
	{cause: "tail predication leaves a copy out of the inactive lanes", marks: code.fillsWithCopy},
	{cause: "tail predication loses a phi that is read after the loop", marks: code.keepsPreviousValue},
	{cause: "lane mask with a later start becomes a wrong count of elements", marks: code.startsLate},
	{cause: "wrong machine code in a tail-predicated loop", marks: code.isTailPredicated, shaped: true},
}

var (
	registerScale = regexp.MustCompile(`vcvtt?\.\w+\.\w+\s+q\d, q\d, (r\d|lr)`)
	toFixedPoint  = regexp.MustCompile(`vcvtt?\.[su]\d+\.f\d+\s+q\d, q\d, #`)
	extendingLoad = regexp.MustCompile(`vldr(b[te]?\.[su](16|32)|h[te]?\.[su]32)\s+q\d, \[\w+(, #|\])`)
	scalarCompare = regexp.MustCompile(`v(cmp|pt)[te]*\.f\d+\s+(lt|le|gt|ge), q\d, (zr|r\d|lr)`)
)

func (c code) scalesByRegister() bool { return registerScale.MatchString(c.assembly) }

func (c code) dropsConversion() bool {
	toInteger := func(use ir.Use) bool {
		return use.User.Op == ir.FPToSI || use.User.Op == ir.FPToUI || strings.HasPrefix(use.User.Intrinsic(), "fpto")
	}
	return toFixedPoint.MatchString(c.assembly) && has(c.f, func(v *ir.Value) bool {
		return v.Op == ir.FMul && slices.ContainsFunc(v.Args, fromInteger) && slices.ContainsFunc(v.Uses(), toInteger)
	})
}

// fromInteger looks for a conversion behind operations that may fold away.
func fromInteger(v *ir.Value) bool {
	for range 4 {
		if v.IsInstr() && (v.Op == ir.FMul || v.Op == ir.FNeg || v.Op == ir.Call && len(v.CallArgs()) == 1) {
			v = v.Args[0]
		}
	}
	return v.Op == ir.SIToFP || v.Op == ir.UIToFP
}

func (c code) extendsMaskedLoad() bool {
	return extendingLoad.MatchString(c.assembly) && has(c.f, func(v *ir.Value) bool {
		if v.Intrinsic() != "masked.load" || v.Type.Len*v.Type.Elem.Bits >= 128 {
			return false
		}
		return !needsNoFilling(v.CallArgs()[2])
	})
}

// swapsFloatCompare looks for a compare that the instructions can only do with their operands exchanged.
func (c code) swapsFloatCompare() bool {
	return scalarCompare.MatchString(c.assembly) && has(c.f, func(v *ir.Value) bool {
		if v.Op != ir.FCmp {
			return isMinimum(v)
		}
		asItIs := slices.Contains([]ir.Pred{ir.FOEQ, ir.FUNE, ir.FOGT, ir.FOGE, ir.FULT, ir.FULE}, v.Pred)
		return !asItIs || v.Args[0].IsConstant() || v.Args[0].Op == ir.ShuffleVector
	})
}

func (c code) shufflesPredicates() bool {
	return c.release <= 15 && has(c.f, func(v *ir.Value) bool {
		return v.Op == ir.ShuffleVector && v.Type.Elem == ir.I1 && slices.Max(v.Extra.Indices) >= v.Args[0].Type.Len
	})
}

func (c code) negatesFusedSum() bool {
	return has(c.f, func(v *ir.Value) bool {
		return v.Op == ir.FNeg && (v.Args[0].Intrinsic() == "fma" || v.Args[0].Intrinsic() == "fmuladd")
	}) && strings.Contains(c.assembly, "vfnm")
}

func has(f *ir.Func, test func(*ir.Value) bool) bool {
	for v := range f.Instrs() {
		if test(v) {
			return true
		}
	}
	return false
}

// nameBackEndFaults gives a cause to wrong machine code that has only a symptom so far.
func nameBackEndFaults(ctx context.Context, batch *differ.Batch, entries []*entry) error {
	job, of := llvm.Job{Command: machine.Command(batch.Config)}, map[*ir.Func]*entry{}
	for _, e := range entries {
		if e.Verdict == verdict.LLVMWrong && e.Cause == machine.CauseWrongCode {
			job.Funcs, of[e.source] = append(job.Funcs, e.source), e
		}
	}
	if len(job.Funcs) == 0 {
		return nil
	}
	parts, err := batch.Release.RunBatch(ctx, job)
	for _, part := range parts {
		text := string(part.Stdout)
		for _, f := range part.Funcs {
			_, assembly, _ := strings.Cut(text, "\n"+ir.QuoteName(f.Name)+":")
			assembly, _, _ = strings.Cut(assembly, "\n.Lfunc_end")
			emitted := code{f, assembly, batch.Release.Major}
			at := slices.IndexFunc(backEndFaults, func(fault backEndFault) bool { return fault.marks(emitted) })
			if at < 0 {
				continue
			}
			if of[f].Cause = backEndFaults[at].cause; !backEndFaults[at].shaped {
				of[f].Shape = ""
			}
		}
	}
	return err
}

// firstWithMinimum is the first release that expands llvm.minimum and llvm.maximum where no instruction does them.
const firstWithMinimum = 19

func isMinimum(v *ir.Value) bool { return v.Intrinsic() == "minimum" || v.Intrinsic() == "maximum" }

// lacksMinimum reports whether llc has failed on an operation that its release does not offer on this target.
func (e *entry) lacksMinimum(failure *llvm.Failure) bool {
	return failure != nil && e.release < firstWithMinimum && strings.Contains(failure.Pass, "Instruction Selection") &&
		has(e.source, isMinimum)
}

// mayStopLLC tells the functions that are better compiled apart: a wrong guess costs time and changes no verdict.
func mayStopLLC(e *entry, t *target.Target) bool {
	f := e.source
	hasFloats := t.ForFunction(f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features")).Has("mve.fp")
	return e.Rules.Of("hazard-erased-access").Fired > 0 || has(f, func(v *ir.Value) bool {
		switch name := v.Intrinsic(); {
		case isMinimum(v):
			return v.Type.Scalar() == ir.Double || e.release < firstWithMinimum
		case strings.HasPrefix(name, "fpto"):
			return !hasFloats
		case name == "masked.gather" || name == "masked.load":
			return !hasFloats && v.Type.Elem == ir.Half && !v.Args[1].IsConstant()
		}
		return !hasFloats && (v.Op == ir.ShuffleVector || v.Op == ir.InsertElement) && v.Type.Elem == ir.Half
	})
}
