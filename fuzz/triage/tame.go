package triage

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// tamed returns an ordinary constant for one that makes an operation idle, a late start of a counter, an index of no
// lane, or a distance that is just too far for 32 bits, and else nil.
func tamed(v *ir.Value, operand int) *ir.Value {
	x := v.Args[operand]
	n, isConstant := x.SplatInt()
	isLane := (v.Op == ir.ExtractElement || v.Op == ir.InsertElement) && operand == len(v.Args)-1
	switch {
	case !isConstant:
	case x.Type.Scalar().Bits <= 2: // it has no ordinary constant
	case v.Op.IsBinary() && n.IsZero() && (operand == 1 || v.Op.IsCommutative()),
		v.Op == ir.Mul && n.IsOne(), v.Op == ir.And && n.IsAllOnes():
		return ir.Const(x.Type, 3)
	case countsForIntrinsic(v) && !n.IsZero(), isLane && n.Uint64() >= uint64(v.Args[0].Type.Len):
		return ir.Const(x.Type, 0)
	case (v.Op == ir.GEP || v.Op == ir.Add) && n.SignedBits() > 32 && n.SignedBits() <= 40:
		return ir.Const(x.Type, int64(int16(n.Int64())))
	}
	return nil
}

// countsForIntrinsic reports whether v is a counter that an intrinsic reads. Where any other starts mostly just decides
// how often its loop runs.
func countsForIntrinsic(v *ir.Value) bool {
	steps := func(next *ir.Value) bool { return next.Op == ir.Add && next.Args[0] == v }
	return v.Op == ir.Phi && slices.ContainsFunc(v.Args, steps) &&
		slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return use.User.Intrinsic() != "" })
}

func hasFixedResult(v *ir.Value) bool {
	return v.Op == ir.FCmp && (v.Pred == ir.FFalse || v.Pred == ir.FTrue)
}
