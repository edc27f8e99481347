package mve

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/internal/simplify"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// allLanes reports whether v is a constant vector in which some lanes pass the test and the others are poison.
func allLanes(v *ir.Value, test func(lane *ir.Value) bool) bool {
	passed := false
	for i := range v.Type.Len {
		lane := v.Member(i)
		if lane == nil || lane.Op != ir.Poison && !test(lane) {
			return false
		}
		passed = passed || lane.Op != ir.Poison
	}
	return passed
}

func isAllTrue(mask *ir.Value) bool {
	return allLanes(mask, func(lane *ir.Value) bool { return lane.Op == ir.ConstInt && lane.Int.IsOne() })
}

// needsNoSelect reports whether the zeros that the hardware puts in inactive lanes will do for a pass-through.
func needsNoSelect(passThru *ir.Value) bool {
	isZero := func(lane *ir.Value) bool {
		return (lane.Op == ir.ConstInt || lane.Op == ir.ConstFloat) && lane.Int.IsZero()
	}
	return passThru.Op == ir.Undef || passThru.Op == ir.Poison || allLanes(passThru, isZero)
}

// splatValue evaluates a splat, or a tree of add, or, mul and shl over splats, such as hoisting leaves before a loop.
// Like LLVM it works in 64 bits, which agrees with the lanes in all the bits that they have.
func splatValue(v *ir.Value, depth int) (int64, bool) {
	if n, ok := v.SplatInt(); ok {
		return n.Int64(), true
	}
	if !v.IsInstr() || depth > maxDepth || v.Op != ir.Add && v.Op != ir.Or && v.Op != ir.Mul && v.Op != ir.Shl {
		return 0, false
	}
	x, ok := splatValue(v.Args[0], depth+1)
	if !ok {
		return 0, false
	}
	y, ok := splatValue(v.Args[1], depth+1)
	switch v.Op {
	case ir.Add:
		return x + y, ok
	case ir.Or:
		return x | y, ok
	case ir.Mul:
		return x * y, ok
	}
	return x << (y & 63), ok // beyond the lane's width it is poison, and any value will do
}

// fitsUnsignedLanes reports whether an instruction with that many lanes can take the offsets as they are. It reads
// them as unsigned where getelementptr reads them as signed, which makes no difference only at the width of a pointer.
func fitsUnsignedLanes(offsets *ir.Value) bool {
	laneBits := registerBits / offsets.Type.Len
	if laneBits == pointerBits && offsets.Type.Elem.Bits == pointerBits {
		return true
	}
	for i := range offsets.Type.Len {
		lane := offsets.Member(i)
		if lane == nil || lane.Op != ir.ConstInt {
			return false
		}
		if n := int32(lane.Int.Int64()); n < 0 || int64(n) >= 1<<(laneBits%64) {
			return false
		}
	}
	return true
}

// resize truncates or extends a vector of integers, and folds a constant one.
func resize(b *ir.Builder, v *ir.Value, to *ir.Type, signed bool) *ir.Value {
	if v.Type == to {
		return v
	}
	lanes := make([]*ir.Value, to.Len)
	for i := range lanes {
		switch lane := v.Member(i); {
		case lane != nil && lane.Op == ir.Poison:
			lanes[i] = ir.PoisonOf(to.Elem)
		case lane == nil || lane.Op != ir.ConstInt:
			return b.Resize(v, to, signed)
		case signed:
			lanes[i] = ir.IntConst(lane.Int.SExt(to.Elem.Bits))
		default:
			lanes[i] = ir.IntConst(lane.Int.ZExt(to.Elem.Bits))
		}
	}
	return simplify.Vector(to, lanes)
}

// addressOf converts a pointer, or a vector of them, to integers.
func addressOf(b *ir.Builder, pointer *ir.Value) *ir.Value {
	t := pointer.Type.WithScalar(ir.I32)
	switch {
	case !pointer.IsConstant():
		return b.Cast(ir.PtrToInt, pointer, t)
	case pointer.Op == ir.Null || pointer.Op == ir.Zero:
		return ir.ZeroOf(t)
	case pointer.Op == ir.Poison || pointer.Op == ir.Undef:
		return &ir.Value{Op: pointer.Op, Type: t}
	case pointer.Op == ir.IntToPtr && pointer.Args[0].Type == t:
		return pointer.Args[0]
	case t.IsVector() && laneOf(pointer, 0) != nil:
		lanes := make([]*ir.Value, t.Len)
		for i := range lanes {
			lanes[i] = addressOf(b, laneOf(pointer, i))
		}
		return simplify.Vector(t, lanes)
	}
	return &ir.Value{Op: ir.PtrToInt, Type: t, Args: []*ir.Value{pointer}}
}

// laneOf returns one lane of a constant, which may be a getelementptr of vectors, or nil.
func laneOf(v *ir.Value, i int) *ir.Value {
	if !v.Type.IsVector() {
		return v
	}
	if v.Op != ir.GEP {
		return v.Member(i)
	}
	lane := &ir.Value{Op: ir.GEP, Type: v.Type.Elem, Elem: v.Elem}
	for _, operand := range v.Args {
		if operand = laneOf(operand, i); operand == nil {
			return nil
		}
		lane.Args = append(lane.Args, operand)
	}
	moves := func(index *ir.Value) bool { return index.Op != ir.ConstInt || !index.Int.IsZero() }
	if !slices.ContainsFunc(lane.Args[1:], moves) {
		return lane.Args[0]
	}
	return lane
}

func splat(b *ir.Builder, t *ir.Type, lane *ir.Value) *ir.Value {
	if lane.IsConstant() {
		return ir.SplatOf(t, lane)
	}
	v := b.Splat(t, lane).Named(".splat")
	v.Args[0].Name = ".splatinsert"
	return v
}

func word(n int) *ir.Value { return ir.Const(ir.I32, int64(n)) }
