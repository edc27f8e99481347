package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// udiv returns the canonical unsigned quotient.
func (e *Engine) udiv(a, b *Node) *Node {
	if n := e.find(UDiv, a.Width, nil, a, b); n != nil {
		return n
	}
	if a.isZero() || b.isOne() {
		return a
	}
	if b.Kind == Constant && !b.isZero() {
		if n := e.divideByConstant(a, b); n != nil {
			return n
		}
	}
	// (smax(c, x) - c) /u x is zero for a positive c.
	if a.isScaled(Add) && a.Ops[1].isScaled(SMax) && a.Ops[1].Ops[1] == b {
		if c := a.Ops[1].Ops[0].Int; c.IsPositive() && c.Neg().Eq(a.Ops[0].Int) {
			return e.number(a, 0)
		}
	}
	if perVScale(a) && perVScale(b) {
		return e.udiv(a.Ops[0], b.Ops[0])
	}
	return e.intern(UDiv, a.Width, nil, a, b)
}

func perVScale(n *Node) bool { return n.isScaled(Mul) && n.Ops[1].Kind == VScale && n.Flags.has(NUW) }

// staysUnsigned reports whether a sum, product or recurrence is the same when computed with more bits.
func (e *Engine) staysUnsigned(n *Node, width int) bool {
	widen := func(op *Node) *Node { return e.zext(op, width) }
	if n.Kind == Rec {
		wide := widen(n)
		return wide == e.rebuild(n, mapped(n.Ops, widen), 0)
	}
	ops := mapped(n.Ops, widen)
	return widen(n) == e.rebuild(n, ops, 0)
}

// exactQuotient returns a / b if that folds and multiplies back to a.
func (e *Engine) exactQuotient(a, b *Node) *Node {
	if q := e.udiv(a, b); q.Kind != UDiv && e.mul(q, b) == a {
		return q
	}
	return nil
}

func (e *Engine) divideByConstant(a, b *Node) *Node {
	wide := a.Width + b.Int.AddInt(-1).ActiveBits()
	switch {
	case a.Kind == Constant:
		return e.constant(a.Int.UDiv(b.Int))
	case a.isPair(Rec) && a.Ops[1].Kind == Constant:
		return e.divideRecurrence(a, b, wide)
	case a.Kind == UDiv && a.Ops[1].Kind == Constant:
		if a.Ops[1].Int.UMulOverflows(b.Int) {
			return e.number(a, 0)
		}
		return e.udiv(a.Ops[0], e.constant(a.Ops[1].Int.Mul(b.Int)))
	case a.Kind == Mul && e.staysUnsigned(a, wide):
		for i, factor := range a.Ops {
			if q := e.exactQuotient(factor, b); q != nil {
				return e.mul(slices.Replace(slices.Clone(a.Ops), i, i+1, q)...)
			}
		}
	case a.Kind == Add && e.staysUnsigned(a, wide):
		quotients := make([]*Node, len(a.Ops))
		for i, term := range a.Ops {
			if quotients[i] = e.exactQuotient(term, b); quotients[i] == nil {
				return nil
			}
		}
		return e.add(quotients...)
	}
	return nil
}

func (e *Engine) divideRecurrence(rec, b *Node, wide int) *Node {
	start, step := rec.Ops[0], rec.Ops[1]
	if step.Int.URem(b.Int).IsZero() && e.staysUnsigned(rec, wide) {
		return e.polynomial(rec.Loop, NW, e.udiv(start, b), e.udiv(step, b))
	}
	if !b.Int.URem(step.Int).IsZero() {
		return nil
	}
	// If the step divides the divisor, the start may be rounded down to a multiple of the step.
	rest := e.urem(start, step)
	if rest.Kind != Constant {
		return nil
	}
	exact, rounded := e.staysUnsigned(rec, wide), e.sub(start, rest)
	if rest.isZero() || rounded.Kind == Add || !exact && !b.Int.IsPowerOfTwo() {
		return nil
	}
	return e.intern(UDiv, rec.Width, nil, e.polynomial(rec.Loop, pick(exact, NW, 0), rounded, step), b)
}

// udivExact is udiv for a division that leaves no remainder, by a constant.
func (e *Engine) udivExact(a *Node, divisor ir.Int) *Node {
	if a.Kind == Mul && a.Flags.has(NUW) && a.Ops[0].Kind == Constant {
		if a.Ops[0].Int.Eq(divisor) {
			return e.mul(without(a.Ops, 0)...)
		}
		if common := gcd(a.Ops[0].Int, divisor); !common.IsOne() {
			a = e.mul(append([]*Node{e.constant(a.Ops[0].Int.UDiv(common))}, a.Ops[1:]...)...)
			divisor = divisor.UDiv(common)
		}
	}
	return e.udiv(a, e.constant(divisor))
}

// udivCeil rounds up without overflow: umin(a,1) + (a - umin(a,1)) / b.
func (e *Engine) udivCeil(a, b *Node) *Node {
	unit := e.extreme(UMin, a, e.number(a, 1))
	return e.add(unit, e.udiv(e.sub(a, unit), b))
}

func (e *Engine) urem(a, b *Node) *Node {
	switch {
	case b.isOne():
		return e.number(a, 0)
	case b.Kind == Constant && b.Int.IsPowerOfTwo():
		return e.zext(e.trunc(a, b.Int.TrailingZeros(), 0), a.Width)
	}
	return e.sub(a, e.product(NUW, 0, e.udiv(a, b), b))
}

// asRemainder recognises what urem builds.
func (e *Engine) asRemainder(n *Node) (dividend, divisor *Node) {
	if n.Kind == ZExt && n.Ops[0].Kind == Trunc && n.Ops[0].Ops[0].Width <= n.Width {
		return e.zext(n.Ops[0].Ops[0], n.Width), e.constant(ir.OneBit(n.Width, n.Ops[0].Width))
	}
	if !n.isPair(Add) || n.isPointer() || n.Ops[0].Kind != Mul || !n.Ops[0].hasDiv {
		return nil, nil
	}
	var candidates []*Node
	switch factors := n.Ops[0].Ops; {
	case len(factors) == 3 && factors[0].Kind == Constant:
		candidates = factors[1:]
	case len(factors) == 2:
		candidates = []*Node{factors[1], factors[0], e.negate(factors[1], 0), e.negate(factors[0], 0)}
	}
	for _, candidate := range candidates {
		if e.urem(n.Ops[1], candidate) == n {
			return n.Ops[1], candidate
		}
	}
	return nil, nil
}

func gcd(a, b ir.Int) ir.Int {
	for !b.IsZero() {
		a, b = b, a.URem(b)
	}
	return a
}

// inverse returns the x with odd * x = 1. Each round of Newton's iteration doubles the correct bits.
func inverse(odd ir.Int) ir.Int {
	x := odd
	for correct := 3; correct < odd.Width(); correct *= 2 {
		x = x.Mul(odd.Mul(x).Neg().AddInt(2))
	}
	return x
}
