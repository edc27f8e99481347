package rvvdiff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// widestElement is the most bytes that a vector element has.
const widestElement = 8

// statedAccess is a load, a store or a memory intrinsic, with the alignment that the IR promises.
type statedAccess struct {
	instr, pointer *ir.Value
	data           *ir.Type
	align          int64
	isStore        bool
}

func statedAccessOf(v *ir.Value) (a statedAccess, ok bool) {
	switch name := v.Intrinsic(); {
	case v.Op == ir.Load:
		return statedAccess{v, v.Args[0], v.Type, int64(v.Align), false}, v.Align != 0
	case v.Op == ir.Store:
		return statedAccess{v, v.Args[1], v.Args[0].Type, int64(v.Align), true}, v.Align != 0
	case strings.HasPrefix(name, "masked.") || strings.Contains(name, "vp."):
		a, at := statedAccess{instr: v, data: v.Type, isStore: v.Type == ir.Void}, 0
		if a.isStore {
			a.data, at = v.Args[0].Type, 1
		}
		a.pointer = v.Args[at]
		a.align, _ = strconv.ParseInt(v.ArgAttrs(at).Value("align"), 10, 64)
		if a.align == 0 && strings.HasPrefix(name, "masked.") {
			a.align = 1
		}
		return a, a.align != 0 && a.pointer.Type.Scalar().IsPointer()
	}
	return a, false
}

// mayMisalign reports whether the function has an access that is less aligned than its elements, on a target
// where a vector instruction may trap on that.
func mayMisalign(s *subject) bool {
	if t := s.selection.Target; !t.Has("zve32x") || t.Has("unaligned-vector-mem") {
		return false
	}
	layout := s.Module.Layout
	for v := range s.Instrs() {
		if a, ok := statedAccessOf(v); ok && !a.data.IsAggregate() && a.align < int64(layout.StoreSize(a.data.Scalar())) {
			return true
		}
	}
	return false
}

// alignmentRuns bounds the search for a misaligned address.
const alignmentRuns = 64

// misaligned is a vector instruction whose elements are wider than the alignment that is known for it.
type misaligned struct {
	*mir.Instr
	opcode
	size, align int64
}

func misalignedInstrs(s *subject, code *mir.Function) (found []misaligned) {
	if s.selection.Target.Has("unaligned-vector-mem") {
		return nil
	}
	r := reader{subject: s, code: code, allocas: staticAllocas(s.Func)}
	for _, block := range code.Blocks {
		for _, in := range block.Instrs {
			if len(in.Mem) != 1 || in.Mem[0].Align >= widestElement || r.isPrivate(in.Mem[0]) {
				continue
			}
			o := decode(in.Opcode)
			if ops, ok := operandsOf(code, in, o); ok && o.isVector() && 8*in.Mem[0].Align < int64(ops.elementBits) {
				found = append(found, misaligned{in, o, int64(ops.elementBits / 8), in.Mem[0].Align})
			}
		}
	}
	return found
}

// judgeAlignment accuses a misaligned instruction if a run does reach such an access at such an address.
func (r *runner) judgeAlignment(t *trial, code *mir.Function) (wrong *verdict.Outcome) {
	suspects := misalignedInstrs(t.ours, code)
	if len(suspects) == 0 {
		return nil
	}
	r.explore(t.f, alignmentRuns, func(run *interp.Run) bool {
		for _, in := range suspects {
			culprit, addr := findMisaligned(t.ours, run, in.isStore, in.size, in.align)
			if culprit == nil {
				continue
			}
			wrong = &verdict.Outcome{
				Cause: misalignmentCause(t, in.opcode), Witness: run.Input.String(),
				Detail: fmt.Sprintf("%s moves %d-byte elements at an address only known to be a multiple of %d, which may "+
					"trap without +unaligned-vector-mem.\n%s", in.Opcode, in.size, in.align, t.ours.names.Instr(culprit)),
				Expected: fmt.Sprintf("an access in elements of at most %d bits", 8*in.align),
				Actual:   fmt.Sprintf("%s at %#x", in.Opcode, addr),
			}
			return false
		}
		return true
	})
	return wrong
}

func misalignmentCause(t *trial, o opcode) string {
	switch fired := func(rule string) bool { return t.result.Rules.Of(rule).Fired > 0 }; {
	case o.form == rvv.Strided && fired("hazard-misaligned-reverse"):
		return "misaligned reversed access becomes a strided one"
	case o.form == rvv.Strided && fired("hazard-misaligned-splat"):
		return "misaligned splat is loaded with a zero stride"
	case o.form == rvv.UnitStride && !o.isMasked:
		return "misaligned vector access keeps its element width"
	}
	return "misaligned masked, strided or indexed access keeps its element width"
}

// findMisaligned returns an access of the run that has an active lane, promises no more than is known of the
// instruction, and starts at an address that is no multiple of size.
func findMisaligned(s *subject, run *interp.Run, isStore bool, size, align int64) (culprit *ir.Value, addr uint64) {
	o := newObserved(s, run)
	o.eachBlock(func(id int) bool {
		block := s.Blocks[slices.IndexFunc(s.Blocks, func(b *ir.Block) bool { return b.ID == id })]
		for v := range block.Instrs() {
			a, ok := statedAccessOf(v)
			if !ok || a.isStore != isStore || a.align != align {
				continue
			}
			lane, pointers := firstActive(o, v), o.value(a.pointer)
			if lane < 0 || len(pointers) == 0 {
				continue
			}
			if pointer := pointers[min(lane, len(pointers)-1)]; pointer.isKnown && pointer.bits%uint64(size) != 0 {
				culprit, addr = v, pointer.bits
				return false
			}
		}
		return true
	})
	return culprit, addr
}

// firstActive returns the first lane that an access is sure to touch, or -1.
func firstActive(o *observed, v *ir.Value) int {
	if v.Op != ir.Call {
		return 0
	}
	args, first := v.CallArgs(), -1
	mask := args[max(0, slices.IndexFunc(args, func(a *ir.Value) bool { return a.Type.Scalar() == ir.I1 }))]
	if !mask.IsConstant() {
		first = slices.Index(o.value(mask), known(1))
	}
	for i := mask.Type.Len - 1; i >= 0 && mask.IsConstant(); i-- {
		if lane := mask.Member(i); lane != nil && lane.Op == ir.ConstInt && !lane.Int.IsZero() {
			first = i
		}
	}
	if length := args[len(args)-1]; length.Type == ir.I32 {
		if w := o.scalar(length); !w.isKnown || int64(w.bits) <= int64(first) {
			return -1
		}
	}
	return first
}
