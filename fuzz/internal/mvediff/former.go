package mvediff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// nameFormerFault explains a finding on an old release that no hazard does. Such a release hoists less, and sees
// casts between typed pointers, so it reaches its faults where Go's rules do not fire.
func (e *entry) nameFormerFault() {
	switch {
	case e.Verdict == differ.LLVMCrash:
		if e.release <= 14 && e.Cause == e.Failure.Signature && e.Failure.FromStack && has(e.source, endsScalarChain) {
			e.Cause = scalarChainCause
		}
	case e.Verdict != differ.LLVMWrong || e.Shape == "" || !has(e.theirs, scalesForImmediate):
	case e.release <= lastRelease["hazard-word-scale"] && has(e.source, indexesOtherThanWords):
		e.Cause, e.Shape = wordScaleCause, ""
	case e.release <= 13 && has(e.source, addsUnevenConstant):
		e.Cause, e.Shape = "first lane of a constant taken for the immediate of all", ""
	}
}

func endsScalarChain(v *ir.Value) bool {
	isStep := func(v *ir.Value) bool {
		return v.IsInstr() && v.Op == ir.GEP && len(v.Args) == 2 && v.Args[1].Op == ir.ConstInt
	}
	return isStep(v) && v.Type.IsVector() && isStep(v.Args[0])
}

// scalesForImmediate knows the incrementing forms by the name that LLVM gives to their offsets.
func scalesForImmediate(v *ir.Value) bool { return strings.HasPrefix(v.Name, "ScaledIndex") }

func indexesOtherThanWords(v *ir.Value) bool {
	return v.Op == ir.GEP && v.Type.IsVector() && v.Block.Func.Module.Layout.AllocSize(v.Elem) != 4
}

func addsUnevenConstant(v *ir.Value) bool {
	return v.Op.IsBinary() && v.Type.IsVector() && slices.ContainsFunc(v.Args, func(operand *ir.Value) bool {
		_, isSplat := operand.SplatInt()
		return operand.IsConstant() && !isSplat
	})
}
