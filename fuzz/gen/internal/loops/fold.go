package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// factor returns a constant other than zero that shares divisors with the others of its kind.
func (g *generator) factor(t *ir.Type) *ir.Value {
	n := ir.NewInt(t.Bits, gen.Pick[int64](g, 1, 1, 1, 3, 3, 5)).Shl(gen.Pick(g, g.Intn(3), g.Intn(3), g.Intn(t.Bits)))
	switch {
	case n.IsOne():
		n = n.AddInt(1)
	case g.Chance(15):
		if other := g.Number(t); !other.IsZero() {
			n = other
		}
	}
	return ir.IntConst(n)
}

// fold emits one link of a chain: an operation that scalar evolution rewrites in terms of what x is made of.
func (g *generator) fold(x *ir.Value) *ir.Value {
	t := x.Type
	scaled := x.Op == ir.Mul || x.Op == ir.Shl || x.Op == ir.Sub // masks and divisions look into products
	switch g.Weighted(12, 15, 11+gen.When(scaled, 20), 13+gen.When(scaled, 40), 16+gen.When(scaled, 15), 7, 8, 11, 5, 8) {
	case 0:
		return g.arithmetic(ir.Add, x, g.Constant(t))
	case 1:
		by := g.factor(t).Int
		return g.arithmetic(ir.Mul, x, ir.IntConst(gen.Sometimes(g, 40, by.Neg(), by)))
	case 2:
		return g.Op(gen.Pick(g, ir.UDiv, ir.UDiv, ir.UDiv, ir.URem, ir.URem, ir.SDiv, ir.SRem), x, g.factor(t))
	case 3:
		mask := ir.IntConst(g.Field(t))
		if x = g.Op(ir.And, x, mask); g.Chance(15) {
			return g.Op(gen.Pick(g, ir.Xor, ir.Xor, ir.Or), x, gen.Pick(g, mask, ir.IntConst(g.Field(t))))
		}
		return x
	case 4:
		return g.Convert(x, gen.Pick(g, g.otherType(t), doubled(t), g.Style.Main))
	case 5:
		return g.shift(x)
	case 6:
		return g.arithmetic(gen.Pick(g, ir.Add, ir.Sub, ir.Sub, ir.Mul), gen.Pick(g, ir.Const(t, 0), g.Variable(t)), x)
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
	if g.Chance(g.Style.Promises / 2) {
		return g.trusted(op, x, y)
	}
	return g.Op(op, x, y)
}

// idiom emits operations that undo each other, or would if nothing wrapped and their constants were the same.
func (g *generator) idiom(x *ir.Value) *ir.Value {
	t := x.Type
	first := gen.Pick(g, g.factor(t), g.factor(t), g.factor(t), g.Variable(t))
	second := gen.Pick(g, first, first, g.factor(t))
	switch g.Intn(7) {
	case 0: // rounding down
		return g.arithmetic(ir.Mul, g.Op(ir.UDiv, x, first), second)
	case 1: // a remainder
		return g.Op(ir.Sub, x, g.arithmetic(ir.Mul, g.Op(ir.UDiv, x, first), second))
	case 2:
		return g.Op(ir.Sub, x, g.Op(ir.URem, x, first))
	case 3:
		return g.Op(ir.UDiv, g.arithmetic(ir.Mul, x, first), second)
	case 4: // rounding up
		return g.Op(ir.UDiv, g.arithmetic(ir.Add, x, g.Folded(ir.Add, first, ir.Const(t, -1))), second)
	case 5: // an offset that is taken off again in another type
		by, other, signed := g.Constant(t), g.otherType(t), g.Chance(50)
		moved := g.resize(g.arithmetic(ir.Add, x, by), other, signed)
		return g.Op(ir.Sub, moved, g.resize(by, other, g.Chance(50)))
	default: // a difference that cannot be negative
		y := g.Operand(t)
		return g.Op(ir.Sub, g.Builtin(gen.Pick(g, "umax", "smax"), x, y), gen.Pick(g, x, y))
	}
}
