// Package arm selects A32 and Thumb-2 instructions the way LLVM 22 does, for the scalar integer part of a function.
// Its subject is which shifts fold into operands, which addresses fold into accesses, and which shifts and masks
// become bit-field extracts. Where LLVM selects wrong code, this package selects right code and records a rule whose
// name starts with "hazard-".
package arm

import (
	"errors"
	"fmt"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// Select chooses the instructions of a function that has a body. The target must already reflect the function's
// attributes, and the trace may be nil. The error says that the target is not modelled.
func Select(f *ir.Func, t *target.Target, trace *rules.Trace) (*Function, error) {
	switch {
	case t.Arch() != target.ARM:
		return nil, fmt.Errorf("%s is not a 32-bit ARM target", t.Triple())
	case t.BigEndian():
		return nil, errors.New("big-endian targets are not modelled")
	case t.IsThumb() && !t.IsThumb2():
		return nil, errors.New("the Thumb-1 instruction set is not modelled")
	}
	m := newMachine(t)
	layout := f.Module.Layout
	if layout.Text == "" {
		var err error
		if layout, err = ir.ParseLayout(t.DataLayout()); err != nil {
			return nil, err
		}
	}
	hooks := m.hooks()
	hooks.MinSize = f.Attrs.Has("minsize")
	hooks.OptSize = hooks.MinSize || f.Attrs.Has("optsize")
	b := dag.NewBuilder(f, layout, hooks)
	b.Lower, b.SplitWide, b.JumpThrough = m.lowerIR, true, m.jumpThrough
	m.registers, b.StackOffsets = m.parameters(f, layout)
	m.elided, m.minSize, m.optSize = elidedCopies(f, b.StackOffsets, layout), hooks.MinSize, hooks.OptSize
	out := &Function{Source: f, InPlace: m.elided}
	b.Build(func(g *dag.Graph) {
		c := &dag.Combiner{Graph: g, Rules: m.combines(), Fired: func(name string) { trace.Fire(combineRules[name]) }}
		run := func() { trace.Record(gaveUp, !c.Run()) }
		run()
		if g.LegalizeTypes() {
			c.Phase = dag.AfterTypes
			run()
		}
		c.Phase, c.Lower = dag.AfterOps, m.lower
		c.LegalizeOps()
		run()
		b.RecordOutputs()
		out.Blocks = append(out.Blocks, Block{Source: g.Block, Insts: selectGraph(g, m, trace)})
	})
	return out, nil
}

// Rules returns the names of all the rules that [Select] can record.
func Rules() []string { return catalog.Names() }

var (
	catalog rules.Catalog

	foldCost   = catalog.Add("fold-cost")
	soImm      = catalog.Add("so-imm")
	soSide     = catalog.Add("so-side")
	soReg      = catalog.Add("so-reg")
	mulSplit   = catalog.Add("mul-split")
	addrImm    = catalog.Add("addr-imm")
	addrShift  = catalog.Add("addr-shift")
	addrLeft   = catalog.Add("addr-left")
	addrSelf   = catalog.Add("addr-self")
	addrT2     = catalog.Add("addr-t2")
	addrMul    = catalog.Add("addr-mul")
	indexShift = catalog.Add("index-shift")
	bfxMask    = catalog.Add("bfx-mask")
	bfxShifts  = catalog.Add("bfx-shifts")
	bfxSext    = catalog.Add("bfx-sext")
	bfxTop     = catalog.Add("bfx-top")
	bfxScaled  = catalog.Add("bfx-scaled")

	rivalExtend = catalog.Add("rival-extend")
	rivalPack   = catalog.Add("rival-pack")
	rivalHalves = catalog.Add("rival-multiply-halves")
	testByShift = catalog.Add("test-by-shift")

	// LLVM asks whether the other term of bfx-scaled is a shifter operand. For a multiply the question itself
	// performs mul-split, and the shift that should make up for it is thrown away.
	hazardLostShift = catalog.Add("hazard-mul-split-lost")
	// LLVM applies addr-mul to a multiply from which it has just stripped a shift, and keeps only the new shift.
	hazardReplacedShift = catalog.Add("hazard-address-shift-replaced")
	// LLVM applies mul-split below a complement or negation that has other users, which then get the wrong product.
	hazardSharedSplit = catalog.Add("hazard-mul-split-shared")
	// LLVM selects PKHTB for `a & 0xffff0000 | b asr k`, which drops the copies of b's sign from the upper half.
	hazardPackSign = catalog.Add("hazard-pack-sign")
	// LLVM splits a 64-bit shift with shifts that are undefined from 32 up. One is by 32 less the amount, and so its
	// half is lost if the amount turns out to be zero.
	hazardWideShift = catalog.Add("hazard-wide-shift-by-zero")

	gaveUp = catalog.Add("combine-limit") // rules kept undoing each other

	combineRules = registerCombines()
)

func registerCombines() map[string]rules.Rule {
	byName := map[string]rules.Rule{}
	for _, list := range [][]dag.Rule{dag.ScalarRules(), features{}.rules()} {
		for _, r := range list {
			byName[r.Name] = catalog.Add("combine/" + r.Name)
		}
	}
	return byName
}
