package gen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// These constructs make integers and vectors that take only a few values, to serve as indices. They never make poison.

// Confine cuts an arbitrary integer or vector down to about 2^bits neighbouring values, in one of several ways.
func (p *Program) Confine(x *ir.Value, bits int) *ir.Value {
	t := x.Type
	switch top := Const(t, t.Scalar().Bits-bits); p.Weighted(35, 25, 15, 15, When(t.IsInt(), p.Often("divisions", 10))) {
	case 0:
		return p.Masked(x, 1<<bits-1)
	case 1:
		return p.Binary(ir.AShr, x, top)
	case 2:
		return p.Binary(ir.LShr, x, top)
	case 3:
		return p.Binary(ir.Or, x, Const(t, -1<<bits))
	}
	return p.Binary(ir.URem, x, Const(t, 2*bits+1))
}

// Masked emits an and with a constant.
func (p *Program) Masked(x *ir.Value, mask int) *ir.Value {
	return p.Binary(ir.And, x, Const(x.Type, mask))
}

// Uniform returns some of the mask's bits of an argument, in every lane, computed ahead of all loops.
func (p *Program) Uniform(t *ir.Type, mask int) *ir.Value {
	return p.Invariant(func() *ir.Value {
		v := p.Masked(p.Argument(t.Scalar()), mask)
		if t.IsVector() {
			return p.Splat(t, v)
		}
		return v
	})
}

// Widen extends a bounded integer or vector. It extends with zeros only where that keeps the span narrow.
func (p *Program) Widen(x *ir.Value, to *ir.Type) *ir.Value {
	s, width := p.SpanOf(x), x.Type.Scalar().Bits
	zeros := s.Low >= 0 && p.Chance(45+When(to.IsVector(), 45)) || s.High < 0 && width < 32 && p.Chance(30) ||
		width == 8 && to.IsVector() && p.Chance(65)
	v := p.Resize(x, to, !zeros)
	if v != x && v.Op == ir.ZExt && s.Low >= 0 && p.Chance(20) {
		v.Flags = ir.NNeg
	}
	return v
}

// Variation says how [Program.Vary] may change a value.
type Variation struct {
	Width int64 // that the span of the result may have
	Unit  int   // that what is added is a multiple of
	// Other, if set, returns a bounded operand of the type, for an operation that would have taken a constant.
	Other func(t *ir.Type, mask int) *ir.Value
}

// Vary applies one operation to a bounded value. It may wrap, and sets only flags that hold. It returns x itself if
// nothing that it tries is narrow enough.
func (p *Program) Vary(x *ir.Value, how Variation) *ir.Value {
	t := x.Type
	for range 3 {
		op := [...]ir.Op{ir.Add, ir.Mul, ir.Shl, ir.Or, ir.Sub, ir.Xor}[p.Weighted(43, 19, 16, 10, 8, 4)]
		y := p.variant(op, x, how)
		left, right := Swap(p, When(op != ir.Shl, 8)+When(t.IsVector(), 12+When(op.IsCommutative(), 8)), x, y)
		s := p.SpanOf(left).apply(op, p.SpanOf(right), t.Scalar().Bits).In(t)
		if s.Width() <= how.Width && s.magnitude() <= 20 {
			return p.Promised(p.Binary(op, left, right))
		}
		p.discard(y)
	}
	return x
}

// variant draws the other operand of an operation on x.
func (p *Program) variant(op ir.Op, x *ir.Value, how Variation) *ir.Value {
	t, adds := x.Type, op == ir.Add || op == ir.Sub
	n, mask := how.Unit*Pick(p, p.Between(-4, 9), p.Between(1, 9), Pick(p, 1, 2, 16, 24, -8)), 7*how.Unit
	switch zeros := p.SpanOf(x).Zeros; {
	case op == ir.Mul:
		n, mask = Pick(p, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12, 32, -1, -2, 1, 0), 3
	case op == ir.Shl:
		n, mask = Pick(p, 1, 1, 2, 2, 3, 4, 0), Pick(p, 1, 3)
	case !adds && zeros > 0 && p.Chance(80):
		mask = 1<<min(zeros, 4) - 1
		n = p.Between(1, mask)
	case !adds:
		n = p.Between(1, 3)
	case t.IsInt() && t.Bits < 32 && p.Chance(15):
		n = 1<<(t.Bits-1) - p.Between(1, 3) // makes a positive x wrap
	}
	isFixed := t.IsVector() && !t.Scalable
	switch p.Weighted(65, When(isFixed, 9), When(t.IsVector(), 20), When(how.Other != nil && (adds || isFixed), 17)) {
	case 1:
		return Lanes(t, func(int) int { return p.Intn(32) & mask })
	case 2:
		return p.Uniform(t, mask)
	case 3:
		return how.Other(t, mask)
	}
	return Const(t, n)
}

// Promised gives a binary operation on bounded values some of the flags that hold, and returns it.
func (p *Program) Promised(v *ir.Value) *ir.Value {
	x, y := p.SpanOf(v.Args[0]), p.SpanOf(v.Args[1])
	exact := x.apply(v.Op, y, v.Type.Scalar().Bits)
	switch {
	case exact != exact.In(v.Type) || exact.magnitude() > 40 || v.Type.IsVector() && p.Chance(55):
	case v.Op == ir.Or:
		if y.Low >= 0 && y.High < 1<<x.Zeros || x.Low >= 0 && x.High < 1<<y.Zeros {
			v.Flags = ir.Disjoint
		}
	case v.Op.AllowedFlags().Has(ir.NSW):
		v.Flags = ir.Flags(When(p.Chance(75), int(ir.NSW)))
		if min(x.Low, y.Low, exact.Low) >= 0 && p.Chance(50) {
			v.Flags |= ir.NUW
		}
	}
	return v
}

// Induction adds a phi to the innermost loop that moves by step in each iteration, and bounds it. The caller emits
// the next value and gives it to [Program.Advance].
func (p *Program) Induction(start *ir.Value, step Span) *ir.Value {
	return p.Bound(p.Carry(start), p.SpanOf(start).Plus(step.Times(Between(0, MaxTrips-1))).In(start.Type))
}
