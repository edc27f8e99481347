package scevgen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// expression emits a few instructions that compute an integer from x, and returns it.
func (g *generator) expression(x *ir.Value) *ir.Value {
	t := x.Type
	switch g.weighted(24, 11, 9, 9, 10, 7+when(g.style.mixed, 16), 8, 5, 2, 2, 3, 1) {
	case 0:
		return g.flagged(pick(g, ir.Add, ir.Add, ir.Sub), x, g.operand(t))
	case 1:
		if g.chance(20) {
			return g.flagged(ir.Sub, pick(g, ir.Const(t, 0), g.constant(t)), x)
		}
		return g.flagged(ir.Mul, x, pick(g, g.small(t, 2, 5), g.operand(t)))
	case 2:
		return g.division(x)
	case 3:
		return g.shift(x)
	case 4:
		return g.bitwise(x)
	case 5:
		cast := g.convert(x, g.otherType(t))
		if g.chance(30) {
			return g.convert(cast, t)
		}
		return cast
	case 6:
		cond, yes, no := g.choice(x)
		return g.keep("sel", g.b.Select(cond, yes(), no()))
	case 7:
		return g.builtin(x)
	case 8:
		return g.convert(g.condition(), t)
	case 9:
		pair := g.checked(pick(g, "sadd", "uadd", "ssub", "usub", "smul", "umul"), x, g.operand(t))
		if g.chance(60) {
			g.leaveIf(g.keep("overflow", g.b.ExtractValue(pair, 1)))
		}
		return g.keep("v", g.b.ExtractValue(pair, 0))
	case 10:
		return g.idiom(x)
	default:
		return g.keep("frozen", g.b.Emit(ir.Freeze, t, x))
	}
}

// sameType emits an expression of x that has its type.
func (g *generator) sameType(x *ir.Value) *ir.Value { return g.convert(g.expression(x), x.Type) }

func (g *generator) division(x *ir.Value) *ir.Value {
	t := x.Type
	var divisor *ir.Value
	switch g.weighted(40, 22, 12, 25, when(g.nesting > 0, 2)) {
	case 0:
		divisor = g.small(t, 2, 7)
	case 1:
		divisor = ir.IntConst(ir.OneBit(t.Bits, g.n(t.Bits)))
	case 2:
		divisor = ir.IntConst(g.stride(t))
	case 3:
		divisor = g.variable(t)
	default:
		divisor = ir.Const(t, 0)
	}
	if value, known := g.sample(divisor); known && value.IsZero() && g.chance(70) {
		divisor = g.small(t, 2, 7)
	}
	return g.flagged(pick(g, ir.UDiv, ir.UDiv, ir.UDiv, ir.URem, ir.URem, ir.SDiv, ir.SRem), x, divisor)
}

func (g *generator) shift(x *ir.Value) *ir.Value {
	t := x.Type
	amount := pick(g, g.small(t, 1, 3), g.small(t, 0, t.Bits-1))
	switch g.weighted(70, 10, 20) {
	case 1:
		amount = g.variable(t)
	case 2: // a sign extension within the register, perhaps scaled or with an offset
		x = g.flagged(ir.Shl, x, amount)
		if g.chance(30) {
			x = g.flagged(ir.Add, x, g.constant(t))
		}
		return g.flagged(ir.AShr, x, pick(g, amount, amount, g.small(t, 0, t.Bits-1)))
	}
	return g.flagged(pick(g, ir.Shl, ir.Shl, ir.LShr, ir.LShr, ir.AShr), x, amount)
}

func (g *generator) bitwise(x *ir.Value) *ir.Value {
	t := x.Type
	low := ir.LowBits(t.Bits, 1+g.n(t.Bits-1))
	switch g.weighted(25, 20, 12, 13, 30) {
	case 0:
		return g.flagged(ir.And, x, ir.IntConst(low))
	case 1:
		return g.flagged(ir.And, x, ir.IntConst(pick(g, low.Not(), g.mask(t))))
	case 2:
		return g.flagged(ir.Or, x, g.small(t, 1, 3))
	case 3:
		return g.flagged(ir.Xor, x, ir.IntConst(pick(g, ir.AllOnes(t.Bits), ir.MinSigned(t.Bits), low)))
	default:
		return g.flagged(pick(g, ir.And, ir.Or, ir.Xor), x, g.operand(t))
	}
}

func (g *generator) builtin(x *ir.Value) *ir.Value {
	switch g.weighted(62, 12, 16, 8, 2) {
	case 0:
		return g.intrinsic(pick(g, "umin", "umax", "smin", "smax"), x, g.operand(x.Type))
	case 1:
		return g.intrinsic("abs", x, ir.Bool(g.chance(g.style.flags)))
	case 2:
		return g.intrinsic(pick(g, "usub.sat", "usub.sat", "uadd.sat", "sadd.sat"), x, g.operand(x.Type))
	case 3:
		if g.chance(40) {
			return g.intrinsic("ctpop", x)
		}
		return g.intrinsic(pick(g, "ctlz", "cttz"), x, ir.Bool(g.chance(g.style.flags)))
	default:
		g.f.Attrs = g.f.Attrs.With(ir.Attr{Name: "vscale_range", Value: pick(g, "1,4", "2,2", "1,16")})
		vscale := g.keep("vscale", g.b.Intrinsic("vscale", []*ir.Type{ir.I32}, ir.I32))
		return g.flagged(ir.Mul, g.convert(vscale, x.Type), g.small(x.Type, 1, 4))
	}
}

// An arm emits one alternative of a select or of a diamond.
type arm func() *ir.Value

func just(v *ir.Value) arm { return func() *ir.Value { return v } }

// choice emits a condition and plans two arms: mostly patterns that spell a minimum or maximum, or narrowly fail to.
func (g *generator) choice(x *ir.Value) (cond *ir.Value, yes, no arm) {
	t := x.Type
	plus := func(v, offset *ir.Value) arm {
		return func() *ir.Value { return g.flagged(ir.Add, v, offset) }
	}
	switch g.weighted(45, 14, 9, 12, 20) {
	case 0:
		y := g.operand(t)
		cond, yes, no = g.compare(pick(g, orderings[:]...), x, y), just(x), just(y)
		switch g.weighted(50, 25, 10, 15) {
		case 1:
			offset := g.operand(t)
			yes, no = plus(x, offset), plus(y, offset)
		case 2:
			yes = plus(x, g.small(t, -1, 1))
		case 3:
			other := g.otherType(t)
			yes, no = just(g.convert(x, other)), just(g.convert(y, other))
		}
		if g.chance(50) {
			yes, no = no, yes
		}
	case 1:
		cond, yes, no = g.compare(ir.EQ, x, ir.Const(t, 0)), just(g.small(t, 0, 2)), just(x)
		if g.chance(40) {
			y := g.variable(t)
			yes, no = plus(y, g.small(t, 0, 2)), plus(x, y)
		}
	case 2:
		least := g.intrinsic("umin", x, g.variable(t))
		if g.chance(30) {
			least = g.intrinsic(pick(g, "umin", "umin", "umax"), g.operand(t), least)
		}
		cond, yes, no = g.compare(ir.EQ, x, ir.Const(t, 0)), just(ir.Const(t, 0)), just(least)
	case 3: // one operation twice, with flags of its own each time
		op, y := pick(g, ir.Add, ir.Sub, ir.Mul, ir.UDiv, ir.Shl), g.operand(t)
		yes = func() *ir.Value { return g.flagged(op, x, y) }
		cond, no = g.condition(), yes
	default:
		cond, yes, no = g.condition(), just(x), just(g.operand(t))
	}
	return cond, yes, no
}

// repeat emits an earlier operation again with new flags: both are one node to scalar evolution.
func (g *generator) repeat() {
	old := g.find(g.made, func(v *ir.Value) bool { return g.available(v.Args[0]) && g.available(v.Args[1]) })
	if old == nil {
		g.expression(g.anyInt())
		return
	}
	again := g.flagged(old.Op, old.Args[0], old.Args[1])
	if isNumber(again) && g.chance(50) {
		g.convert(again, g.otherType(again.Type))
	}
}

var orderings = [...]ir.Pred{ir.ULT, ir.ULE, ir.UGT, ir.UGE, ir.SLT, ir.SLE, ir.SGT, ir.SGE}

func (g *generator) anyPredicate() ir.Pred {
	if g.chance(25) {
		return pick(g, ir.EQ, ir.NE, ir.NE)
	}
	return pick(g, orderings[:]...)
}

func (g *generator) compare(pred ir.Pred, x, y *ir.Value) *ir.Value {
	if !x.IsConstant() {
		g.aliases[x] = append(g.aliases[x], y)
	}
	if g.chance(15) {
		pred, x, y = pred.Swapped(), y, x
	}
	v := g.b.Compare(pred, x, y)
	if g.chance(g.style.flags / 5) {
		v.Flags = ir.SameSign
	}
	return g.keep("cmp", v)
}

// condition returns an i1, mostly a new comparison.
func (g *generator) condition() *ir.Value {
	switch g.weighted(76, 10, 10, 2, 2) {
	case 1:
		if old := g.from(g.pool, ir.I1); !old.IsConstant() {
			return old
		}
	case 2:
		return g.connect(g.condition(), g.condition(), g.chance(60))
	case 3:
		return g.keep("odd", g.b.Cast(ir.Trunc, g.anyInt(), ir.I1))
	case 4:
		return ir.Bool(g.chance(50))
	}
	return g.test(g.anyInt())
}

// test emits a comparison of x that a guard could learn something from.
func (g *generator) test(x *ir.Value) *ir.Value {
	t := x.Type
	switch g.weighted(55, 18, 11, 9, 7) {
	case 1:
		return g.compare(pick(g, ir.NE, ir.SGT, ir.SGT, ir.SGE, ir.UGT, ir.SLT), x, ir.Const(t, 0))
	case 2:
		op, by := ir.URem, pick(g, g.small(t, 2, 7), g.small(t, 2, 7), g.factor(t), g.from(g.pool, t))
		if g.chance(40) {
			op, by = ir.And, ir.IntConst(ir.LowBits(t.Bits, 1+g.n(3)))
		}
		rest := g.binary(op, x, by, 0)
		return g.compare(ir.EQ, rest, ir.Const(t, int64(g.weighted(92, 8))))
	case 3: // a range check in one comparison
		return g.compare(ir.ULT, g.flagged(ir.Add, x, g.constant(t)), g.constant(t))
	case 4:
		return g.compare(ir.EQ, x, pick(g, g.constant(t), g.small(t, 1, 7)))
	}
	y := g.operand(t)
	if y == x {
		y = g.constant(t)
	}
	return g.compare(g.anyPredicate(), x, y)
}

// connect emits a conjunction or disjunction, either bitwise or as the select that stops poison.
func (g *generator) connect(x, y *ir.Value, and bool) *ir.Value {
	switch logical := g.chance(50); {
	case logical && and:
		return g.keep("both", g.b.Select(x, y, ir.Bool(false)))
	case logical:
		return g.keep("either", g.b.Select(x, ir.Bool(true), y))
	case and:
		return g.keep("both", g.b.Binary(ir.And, x, y))
	default:
		return g.keep("either", g.b.Binary(ir.Or, x, y))
	}
}

func (g *generator) not(x *ir.Value) *ir.Value {
	return g.keep("not", g.b.Binary(ir.Xor, x, ir.Bool(true)))
}
