package mvediff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// nameUnforeseen explains a finding of the pass where no hazard fired. LLVM simplifies more than Go does, and an old
// release hoists less and sees casts between typed pointers, so either can reach a fault by another road.
func (e *entry) nameUnforeseen() {
	switch {
	case e.Verdict == verdict.LLVMCrash:
		if e.Cause == e.Failure.Signature && e.Failure.FromStack && has(e.source, endsScalarChain) {
			e.Cause = scalarChainCause
		}
	case e.Verdict != verdict.LLVMWrong || e.Shape == "" || !has(e.theirs, scalesForImmediate):
	case e.release <= lastRelease["hazard-word-scale"] && has(e.source, indexesOtherThanWords):
		e.Cause, e.Shape = wordScaleCause, ""
	case e.release <= 13 && has(e.source, addsUnevenConstant):
		e.Cause, e.Shape = "first lane of a constant taken for the immediate of all", ""
	}
}

// endsScalarChain reports whether constant steps lead to a vector of addresses, two of them in a row by a scalar.
// LLVM may remove a freeze between them that Go keeps.
func endsScalarChain(v *ir.Value) bool {
	const longest = 8
	if !v.Type.IsVector() {
		return false
	}
	scalars := 0
	for range longest {
		switch {
		case v.Op == ir.Freeze:
		case !v.IsInstr() || v.Op != ir.GEP || len(v.Args) != 2 || !v.Args[1].IsConstant():
			return false
		case v.Args[1].Type.IsVector():
			scalars = 0
		case scalars == 1:
			return true
		default:
			scalars++
		}
		v = v.Args[0]
	}
	return false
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
