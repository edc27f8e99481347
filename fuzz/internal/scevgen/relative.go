package scevgen

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// An analysis goes wrong where it takes one value for another that is almost the same. This file makes such pairs.

// otherThan returns a variable of x's type that is not x, or failing that a constant.
func (g *generator) otherThan(x *ir.Value) *ir.Value {
	if y := g.find(g.pool, func(v *ir.Value) bool { return v.Type == x.Type && v != x }); y != nil {
		return y
	}
	return g.constant(x.Type)
}

// trusted emits an operation with a flag whose violation is undefined behaviour.
func (g *generator) trusted(op ir.Op, x, y *ir.Value) *ir.Value {
	v := g.binary(op, x, y, pick(g, ir.NSW, ir.NSW, ir.NUW, ir.NUW, ir.NSW|ir.NUW))
	g.observe(v, true)
	g.promised = append(g.promised, v)
	return v
}

// source returns a value of x's type that x is computed from, or nil. For a header phi it is the next iteration's.
func (g *generator) source(x *ir.Value) *ir.Value {
	for _, l := range g.open {
		for _, v := range l.variables {
			if v.phi == x && !v.late && l == g.innermost() {
				return g.step(v)
			}
		}
	}
	if !x.IsInstr() {
		return nil
	}
	return g.find(x.Args, func(v *ir.Value) bool { return v.Type == x.Type && !v.IsConstant() && g.available(v) })
}

// relative returns a value of x's type such that a comparison of either says something about the other.
func (g *generator) relative(x *ir.Value) *ir.Value {
	t := x.Type
	if x.Op == ir.ConstInt {
		return ir.IntConst(x.Int.AddInt(int64(g.n(5) - 2)))
	}
	if g.chance(65) {
		if from := g.source(x); from != nil {
			return from
		}
	}
	switch g.weighted(40, 10, 14, 8, 14, 7, 7) {
	case 0:
		return g.flagged(ir.Add, x, pick(g, g.small(t, -2, 2), g.small(t, -2, 2), g.operand(t)))
	case 1:
		return g.flagged(ir.SDiv, x, g.small(t, 2, 4))
	case 2:
		return g.flagged(pick(g, ir.LShr, ir.LShr, ir.AShr, ir.UDiv), x, pick(g, g.small(t, 1, 3), g.from(g.pool, t)))
	case 3:
		return g.flagged(pick(g, ir.Mul, ir.Shl), x, g.small(t, 1, 3))
	case 4:
		return g.intrinsic(pick(g, "umin", "umax", "smin", "smax"), x, g.operand(t))
	case 5:
		return g.flagged(ir.Sub, g.small(t, -1, 0), x)
	default:
		return g.flagged(ir.And, x, ir.IntConst(g.mask(t)))
	}
}

// nearPredicate returns the predicate, or one that differs in its strictness or its sign.
func (g *generator) nearPredicate(p ir.Pred) ir.Pred {
	for i, each := range orderings {
		if each == p {
			return []ir.Pred{p, orderings[i^1], orderings[i^4], orderings[i^5], ir.NE}[g.weighted(55, 18, 15, 5, 7)]
		}
	}
	return pick(g, p, p, ir.ULT, ir.SLT, g.anyPredicate())
}

// nearTest emits the first test of a counter with something changed, so that it may or may not still imply that.
func (g *generator) nearTest(v *variable) *ir.Value {
	x, y, t := v.start, v.bound, v.start.Type
	switch g.weighted(45, 15, 10, when(v.step != nil, 12), 13, 5) {
	case 0:
		y = g.relative(y)
	case 1:
		x = g.relative(x)
	case 2:
		by := g.small(t, -2, 2)
		x, y = g.offset(ir.Add, x, by), g.offset(ir.Add, y, by)
	case 3:
		x = g.offset(pick(g, ir.Sub, ir.Sub, ir.Add), x, v.step)
	case 4:
		other, signed := g.otherType(t), g.chance(50)
		x, y = g.resize(x, other, signed), g.resize(y, other, signed != g.chance(10))
	default:
		x, y = g.offset(ir.Sub, ir.Const(t, -1), y), g.offset(ir.Sub, ir.Const(t, -1), x)
	}
	return g.compare(g.nearPredicate(v.pred), x, y)
}

// resize converts a value, at generation time if it can.
func (g *generator) resize(x *ir.Value, to *ir.Type, signed bool) *ir.Value {
	switch {
	case x.Op != ir.ConstInt:
		return g.keep("cast", g.b.Resize(x, to, signed))
	case signed:
		return ir.IntConst(x.Int.SExt(to.Bits))
	default:
		return ir.IntConst(x.Int.ZExt(to.Bits))
	}
}

// guardedMerge emits a phi of which each input has passed a test of its own, mostly in the same direction.
func (g *generator) guardedMerge(t *ir.Type) *ir.Value {
	after, pred := g.newJoin("join"), pick(g, orderings[:]...)
	sides := []*join{g.newJoin("then"), g.newJoin("else")}
	g.branch(g.condition(), sides[0], sides[1])
	var inputs []*ir.Value
	for _, side := range sides {
		g.enter(side)
		x := g.variable(t)
		cond := g.compare(pick(g, pred, pred, pred, g.nearPredicate(pred)).Inverse(), x, g.constant(t))
		if g.leaveIf(cond); g.chance(15) {
			x = g.relative(x)
		}
		inputs = append(inputs, x)
		g.jump(after)
	}
	if g.chance(20) {
		g.island(after, after.edges[0].pool[:len(g.f.Params)])
	}
	g.enter(after)
	return g.merge(after, t, inputs...)
}

// echo emits, without flags, what an earlier operation becomes if an analysis puts in what it knows of the operands:
// a start or a bound for a counter, a constant for a value that was tested. That node may have been given flags that
// hold only where those facts do.
func (g *generator) echo() {
	harmless := func(v *ir.Value) bool { return isNumber(v) && !v.Op.IsDivision() }
	old := g.find(g.promised, harmless)
	if old == nil || g.chance(15) {
		old = g.find(g.made, harmless)
	}
	if old == nil {
		return
	}
	x, y := g.standIn(old.Args[0]), g.standIn(old.Args[1])
	g.convert(g.binary(old.Op, x, y, 0), ir.IntType(min(2*old.Type.Bits, 128)))
}

func (g *generator) standIn(v *ir.Value) *ir.Value {
	alias := g.find(g.aliases[v], g.available)
	switch here := g.available(v); {
	case alias != nil && here && g.chance(25):
		return g.intrinsic(pick(g, "umin", "umax", "smin", "smax"), v, alias)
	case alias != nil && (!here || alias.IsConstant() || g.chance(30)):
		return alias
	case here:
		return v
	case v.Op.IsBinary() && !v.Op.IsDivision():
		return g.binary(v.Op, g.standIn(v.Args[0]), g.standIn(v.Args[1]), 0)
	}
	return g.from(g.pool, v.Type)
}
