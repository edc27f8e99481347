package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// An analysis goes wrong where it takes one value for another that is almost the same. This file makes such pairs.

// otherThan returns a variable of x's type that is not x, or failing that a constant.
func (g *generator) otherThan(x *ir.Value) *ir.Value {
	if y := g.Find(g.Pool, func(v *ir.Value) bool { return v.Type == x.Type && v != x }); y != nil {
		return y
	}
	return g.Constant(x.Type)
}

// trusted emits an operation with a flag whose violation is undefined behaviour.
func (g *generator) trusted(op ir.Op, x, y *ir.Value) *ir.Value {
	v := g.Exact(op, x, y, gen.Pick(g, ir.NSW, ir.NSW, ir.NUW, ir.NUW, ir.NSW|ir.NUW))
	g.Observe(v, true)
	g.promised = append(g.promised, v)
	return v
}

// source returns a value of x's type that x is computed from, or nil. For a header phi it is the next iteration's.
func (g *generator) source(x *ir.Value) *ir.Value {
	if len(g.open) > 0 {
		for _, v := range g.innermost().variables {
			if v.phi == x && !v.late {
				return g.step(v)
			}
		}
	}
	if !x.IsInstr() {
		return nil
	}
	return g.Find(x.Args, func(v *ir.Value) bool { return v.Type == x.Type && !v.IsConstant() && g.Available(v) })
}

// relative returns a value of x's type such that a comparison of either says something about the other.
func (g *generator) relative(x *ir.Value) *ir.Value {
	t := x.Type
	if x.Op == ir.ConstInt {
		return ir.IntConst(x.Int.AddInt(int64(g.Intn(5) - 2)))
	}
	if g.Chance(65) {
		if from := g.source(x); from != nil {
			return from
		}
	}
	switch g.Weighted(40, 10, 14, 8, 14, 7, 7) {
	case 0:
		return g.Op(ir.Add, x, gen.Pick(g, g.Small(t, -2, 2), g.Small(t, -2, 2), g.Operand(t)))
	case 1:
		return g.Op(ir.SDiv, x, g.Small(t, 2, 4))
	case 2:
		return g.Op(gen.Pick(g, ir.LShr, ir.LShr, ir.AShr, ir.UDiv), x, gen.Pick(g, g.Small(t, 1, 3), g.From(g.Pool, t)))
	case 3:
		return g.Op(gen.Pick(g, ir.Mul, ir.Shl), x, g.Small(t, 1, 3))
	case 4:
		return g.Builtin(gen.Pick(g, "umin", "umax", "smin", "smax"), x, g.Operand(t))
	case 5:
		return g.Op(ir.Sub, g.Small(t, -1, 0), x)
	default:
		return g.Op(ir.And, x, ir.IntConst(g.Field(t)))
	}
}

// nearPredicate returns the predicate, or one that differs in its strictness or its sign.
func (g *generator) nearPredicate(p ir.Pred) ir.Pred {
	for i, each := range gen.Orderings {
		if each == p {
			return []ir.Pred{p, gen.Orderings[i^1], gen.Orderings[i^4], gen.Orderings[i^5], ir.NE}[g.Weighted(55, 18, 15, 5, 7)]
		}
	}
	return gen.Pick(g, p, p, ir.ULT, ir.SLT, g.Predicate())
}

// nearTest emits the first test of a counter with something changed, so that it may or may not still imply that.
func (g *generator) nearTest(v *variable) *ir.Value {
	x, y, t := v.start, v.bound, v.start.Type
	switch g.Weighted(45, 15, 10, gen.When(v.step != nil, 12), 13, 5) {
	case 0:
		y = g.relative(y)
	case 1:
		x = g.relative(x)
	case 2:
		by := g.Small(t, -2, 2)
		x, y = g.Folded(ir.Add, x, by), g.Folded(ir.Add, y, by)
	case 3:
		x = g.Folded(gen.Pick(g, ir.Sub, ir.Sub, ir.Add), x, v.step)
	case 4:
		other, signed := g.otherType(t), g.Chance(50)
		x, y = g.resize(x, other, signed), g.resize(y, other, signed != g.Chance(10))
	default:
		x, y = g.Folded(ir.Sub, ir.Const(t, -1), y), g.Folded(ir.Sub, ir.Const(t, -1), x)
	}
	return g.Test(g.nearPredicate(v.pred), x, y)
}

// resize converts a value, at generation time if it can.
func (g *generator) resize(x *ir.Value, to *ir.Type, signed bool) *ir.Value {
	switch {
	case x.Op != ir.ConstInt:
		if x.Type != to {
			x = g.keep(g.Resize(x, to, signed))
		}
		return x
	case signed:
		return ir.IntConst(x.Int.SExt(to.Bits))
	default:
		return ir.IntConst(x.Int.ZExt(to.Bits))
	}
}

// guardedMerge emits a phi of which each input has passed a test of its own, mostly in the same direction.
func (g *generator) guardedMerge(t *ir.Type) *ir.Value {
	after, pred := g.NewJoin("join"), gen.Pick(g, gen.Orderings[:]...)
	var inputs []*ir.Value
	for _, side := range g.TwoWays(g.condition()) {
		g.Enter(side)
		x := g.Variable(t)
		cond := g.Test(gen.Pick(g, pred, pred, pred, g.nearPredicate(pred)).Inverse(), x, g.Constant(t))
		if g.leaveIf(cond); g.Chance(15) {
			x = g.relative(x)
		}
		inputs = append(inputs, x)
		g.Jump(after)
	}
	if g.Chance(20) {
		g.Island(after, after.Edges[0].Pool[:len(g.Func.Params)])
	}
	g.Enter(after)
	return g.Merge(after, t, inputs...)
}

// echo emits, without flags, what an earlier operation becomes if an analysis puts in what it knows of the operands:
// a start or a bound for a counter, a constant for a value that was tested. That node may have been given flags that
// hold only where those facts do.
func (g *generator) echo() {
	harmless := func(v *ir.Value) bool { return gen.IsNumber(v) && !v.Op.IsDivision() }
	old := g.Find(g.promised, harmless)
	if old == nil || g.Chance(15) {
		old = g.Find(g.made, harmless)
	}
	if old == nil {
		return
	}
	x, y := g.standIn(old.Args[0]), g.standIn(old.Args[1])
	g.Convert(g.Exact(old.Op, x, y, 0), doubled(old.Type))
}

func (g *generator) standIn(v *ir.Value) *ir.Value {
	alias := g.Find(g.aliases[v], g.Available)
	switch here := g.Available(v); {
	case alias != nil && here && g.Chance(25):
		return g.Builtin(gen.Pick(g, "umin", "umax", "smin", "smax"), v, alias)
	case alias != nil && (!here || alias.IsConstant() || g.Chance(30)):
		return alias
	case here:
		return v
	case v.Op.IsBinary() && !v.Op.IsDivision():
		return g.Exact(v.Op, g.standIn(v.Args[0]), g.standIn(v.Args[1]), 0)
	}
	return g.From(g.Pool, v.Type)
}
