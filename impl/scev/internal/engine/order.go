package engine

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// valueOrder is the order in which LLVM numbers its kinds of value, and so sorts opaque operands.
var valueOrder = [...]ir.Op{
	ir.Undef, ir.Poison, ir.Zero, ir.ConstInt, ir.ConstFloat, ir.Null, ir.Aggregate, ir.GlobalRef, ir.BlockAddress,
	ir.Invalid, // constant expressions
	ir.Param, ir.Invoke, ir.CallBr, ir.FNeg, ir.Add, ir.FAdd, ir.Sub, ir.FSub, ir.Mul, ir.FMul, ir.UDiv, ir.SDiv,
	ir.FDiv, ir.URem, ir.SRem, ir.FRem, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor, ir.Alloca, ir.Load, ir.GEP,
	ir.CmpXchg, ir.AtomicRMW, ir.Trunc, ir.ZExt, ir.SExt, ir.FPToUI, ir.FPToSI, ir.UIToFP, ir.SIToFP, ir.FPTrunc,
	ir.FPExt, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr, ir.BitCast, ir.AddrSpaceCast, ir.ICmp, ir.FCmp, ir.Phi, ir.Call,
	ir.Select, ir.VAArg, ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue,
	ir.LandingPad, ir.Freeze,
}

func valueRank(v *ir.Value) int {
	return slices.Index(valueOrder[:], pick(v.IsConstant() && v.Op >= ir.Add, ir.Invalid, v.Op))
}

func (e *Engine) loopDepth(v *ir.Value) int {
	if l := e.Loops.Of(v.Block); l != nil {
		return l.Depth
	}
	return 0
}

// compareValues is shallow, so different values may tie.
func (e *Engine) compareValues(a, b *ir.Value, depth int) int {
	const maxDepth = 2
	switch {
	case depth > maxDepth:
		return 0
	case a.Type.IsPointer() != b.Type.IsPointer():
		return pick(a.Type.IsPointer(), 1, -1)
	case a.Op != b.Op || a.IsConstant() != b.IsConstant():
		return valueRank(a) - valueRank(b)
	case a.Op == ir.Param:
		return a.Index - b.Index
	case a.Op == ir.GlobalRef:
		if local := a.Global.Linkage; local == b.Global.Linkage && (local == "private" || local == "internal") {
			return 0
		}
		return cmp.Or(cmp.Compare(a.Global.Linkage, b.Global.Linkage), cmp.Compare(a.Global.Name, b.Global.Name))
	case a.IsConstant():
		return 0
	}
	order := cmp.Or(e.loopDepth(a)-e.loopDepth(b), len(a.Args)-len(b.Args))
	for i := 0; order == 0 && i < len(a.Args); i++ {
		order = e.compareValues(a.Args[i], b.Args[i], depth+1)
	}
	return order
}

// compare puts recurrences of inner and later loops first, which the folds rely on.
func (e *Engine) compare(a, b *Node, depth int) int {
	const maxDepth = 32
	switch {
	case a == b:
		return 0
	case a.Kind != b.Kind:
		return int(a.Kind) - int(b.Kind)
	case depth > maxDepth:
		return 1 // keeps the present order
	case a.Kind == Opaque:
		return e.compareValues(a.Value, b.Value, depth+1)
	case a.Kind <= VScale && a.Width != b.Width:
		return a.Width - b.Width
	case a.Kind == Constant:
		return pick(a.Int.ULT(b.Int), -1, 1)
	case a.Loop != b.Loop:
		return pick(e.Dom.Dominates(a.Loop.Header, b.Loop.Header), 1, -1)
	}
	order := len(a.Ops) - len(b.Ops)
	for i := 0; order == 0 && i < len(a.Ops); i++ {
		order = e.compare(a.Ops[i], b.Ops[i], depth+1)
	}
	return order
}

// arrange folds the constants among the operands of a commutative node into one that stands first, unless it is
// neutral, and sorts the rest so that equal operands are neighbours.
func (e *Engine) arrange(kind Kind, ops []*Node) []*Node {
	neutral, absorbing := identities(kind, ops[0].Width)
	folded, rest := neutral, ops[:0]
	for _, op := range ops {
		if op.Kind == Constant {
			folded = foldConstants(kind, folded, op.Int)
		} else {
			rest = append(rest, op)
		}
	}
	if len(rest) == 0 || kind != Add && folded.Eq(absorbing) {
		return append(rest[:0], e.constant(folded))
	}
	for i := 1; i < len(rest); i++ {
		for j := i; j > 0 && e.compare(rest[j], rest[j-1], 0) < 0; j-- {
			rest[j], rest[j-1] = rest[j-1], rest[j]
		}
	}
	for i := 0; i+2 < len(rest); i++ {
		if twin := slices.Index(rest[i+1:], rest[i]); twin > 0 {
			rest[i+1], rest[i+1+twin] = rest[i+1+twin], rest[i+1]
		}
	}
	if folded.Eq(neutral) {
		return rest
	}
	rest = ops[:len(rest)+1]
	copy(rest[1:], rest)
	rest[0] = e.constant(folded)
	return rest
}

func identities(kind Kind, width int) (neutral, absorbing ir.Int) {
	switch kind {
	case Mul:
		return ir.NewUint(width, 1), ir.NewUint(width, 0)
	case UMin:
		return unsigned.top(width), unsigned.bottom(width)
	case SMin:
		return signed.top(width), signed.bottom(width)
	case SMax:
		return signed.bottom(width), signed.top(width)
	}
	return unsigned.bottom(width), unsigned.top(width)
}

func foldConstants(kind Kind, a, b ir.Int) ir.Int {
	switch kind {
	case Add:
		return a.Add(b)
	case Mul:
		return a.Mul(b)
	}
	return pick(winsBy(kind).Holds(a, b), a, b)
}
