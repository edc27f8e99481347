package scevgen

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// mask returns a run of ones.
func (g *generator) mask(t *ir.Type) ir.Int {
	low := pick(g, 0, g.n(min(t.Bits, 4)), g.n(t.Bits))
	return ir.LowBits(t.Bits, pick(g, t.Bits-low, 1+g.n(t.Bits-low), 1+g.n(t.Bits-low))).Shl(low)
}

// factor returns a constant other than zero that shares divisors with the others of its kind.
func (g *generator) factor(t *ir.Type) *ir.Value {
	n := ir.NewInt(t.Bits, pick[int64](g, 1, 1, 1, 3, 3, 5)).Shl(pick(g, g.n(3), g.n(3), g.n(t.Bits)))
	switch {
	case n.IsOne():
		n = n.AddInt(1)
	case g.chance(15):
		if other := g.number(t); !other.IsZero() {
			n = other
		}
	}
	return ir.IntConst(n)
}

// fold emits one link of a chain: an operation that scalar evolution rewrites in terms of what x is made of.
func (g *generator) fold(x *ir.Value) *ir.Value {
	t := x.Type
	scaled := x.Op == ir.Mul || x.Op == ir.Shl || x.Op == ir.Sub // masks and divisions look into products
	switch g.weighted(12, 15, 11+when(scaled, 20), 13+when(scaled, 40), 16+when(scaled, 15), 7, 8, 11, 5, 8) {
	case 0:
		return g.arithmetic(ir.Add, x, g.constant(t))
	case 1:
		by := g.factor(t)
		if g.chance(40) {
			by = ir.IntConst(by.Int.Neg())
		}
		return g.arithmetic(ir.Mul, x, by)
	case 2:
		return g.flagged(pick(g, ir.UDiv, ir.UDiv, ir.UDiv, ir.URem, ir.URem, ir.SDiv, ir.SRem), x, g.factor(t))
	case 3:
		mask := ir.IntConst(g.mask(t))
		if x = g.flagged(ir.And, x, mask); g.chance(15) {
			return g.flagged(pick(g, ir.Xor, ir.Xor, ir.Or), x, pick(g, mask, ir.IntConst(g.mask(t))))
		}
		return x
	case 4:
		return g.convert(x, pick(g, g.otherType(t), ir.IntType(min(2*t.Bits, 128)), g.main))
	case 5:
		return g.shift(x)
	case 6:
		return g.arithmetic(pick(g, ir.Add, ir.Sub, ir.Sub, ir.Mul), pick(g, ir.Const(t, 0), g.variable(t)), x)
	case 7:
		return g.idiom(x)
	case 8:
		return g.builtin(x)
	default:
		return g.expression(x)
	}
}

// arithmetic is flagged, except that the flags can often be trusted.
func (g *generator) arithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	if g.chance(g.style.flags / 2) {
		return g.trusted(op, x, y)
	}
	return g.flagged(op, x, y)
}

// idiom emits operations that undo each other, or would if nothing wrapped and their constants were the same.
func (g *generator) idiom(x *ir.Value) *ir.Value {
	t := x.Type
	first := pick(g, g.factor(t), g.factor(t), g.factor(t), g.variable(t))
	second := pick(g, first, first, g.factor(t))
	switch g.n(7) {
	case 0: // rounding down
		return g.arithmetic(ir.Mul, g.flagged(ir.UDiv, x, first), second)
	case 1: // a remainder
		return g.flagged(ir.Sub, x, g.arithmetic(ir.Mul, g.flagged(ir.UDiv, x, first), second))
	case 2:
		return g.flagged(ir.Sub, x, g.flagged(ir.URem, x, first))
	case 3:
		return g.flagged(ir.UDiv, g.arithmetic(ir.Mul, x, first), second)
	case 4: // rounding up
		return g.flagged(ir.UDiv, g.arithmetic(ir.Add, x, g.offset(ir.Add, first, ir.Const(t, -1))), second)
	case 5: // an offset that is taken off again in another type
		by, other, signed := g.constant(t), g.otherType(t), g.chance(50)
		moved := g.resize(g.arithmetic(ir.Add, x, by), other, signed)
		return g.flagged(ir.Sub, moved, g.resize(by, other, g.chance(50)))
	default: // a difference that cannot be negative
		y := g.operand(t)
		return g.flagged(ir.Sub, g.intrinsic(pick(g, "umax", "smax"), x, y), pick(g, x, y))
	}
}
