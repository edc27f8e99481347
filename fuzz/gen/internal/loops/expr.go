package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// expression emits a few instructions that compute an integer from x, and returns it.
func (g *generator) expression(x *ir.Value) *ir.Value {
	t := x.Type
	switch g.Weighted(24, 11, 9, 9, 10, 7+gen.When(g.style.mixed, 16), 8, 5, 2, 2, 3, 1) {
	case 0:
		return g.Op(gen.Pick(g, ir.Add, ir.Add, ir.Sub), x, g.Operand(t))
	case 1:
		if g.Chance(20) {
			return g.Op(ir.Sub, gen.Pick(g, ir.Const(t, 0), g.Constant(t)), x)
		}
		return g.Op(ir.Mul, x, gen.Pick(g, g.Small(t, 2, 5), g.Operand(t)))
	case 2:
		return g.division(x)
	case 3:
		return g.shift(x)
	case 4:
		return g.bitwise(x)
	case 5:
		cast := g.Convert(x, g.otherType(t))
		if g.Chance(30) {
			return g.Convert(cast, t)
		}
		return cast
	case 6:
		cond, yes, no := g.choice(x)
		return g.keep(g.Select(cond, yes(), no()))
	case 7:
		return g.builtin(x)
	case 8:
		return g.Convert(g.condition(), t)
	case 9:
		return g.checked(gen.Pick(g, gen.Overflowing...), x, g.Operand(t), g.Chance(60))
	case 10:
		return g.idiom(x)
	default:
		return g.keep(g.Emit(ir.Freeze, t, x))
	}
}

// checked emits arithmetic with an overflow bit. If guarded, an overflow leaves the loop or the function.
func (g *generator) checked(name string, x, y *ir.Value, guarded bool) *ir.Value {
	pair := g.Checked(name, x, y)
	if guarded {
		g.leaveIf(g.keep(g.ExtractValue(pair, 1)))
	}
	return g.keep(g.ExtractValue(pair, 0))
}

// sameType emits an expression of x that has its type.
func (g *generator) sameType(x *ir.Value) *ir.Value { return g.Convert(g.expression(x), x.Type) }

func (g *generator) division(x *ir.Value) *ir.Value {
	t := x.Type
	var divisor *ir.Value
	switch g.Weighted(40, 22, 12, 25, gen.When(g.Depth > 0, 2)) {
	case 0:
		divisor = g.Small(t, 2, 7)
	case 1:
		divisor = ir.IntConst(ir.OneBit(t.Bits, g.Intn(t.Bits)))
	case 2:
		divisor = ir.IntConst(g.stride(t))
	case 3:
		divisor = g.Variable(t)
	default:
		divisor = ir.Const(t, 0)
	}
	if value, known := g.sample(divisor); known && value.IsZero() && g.Chance(70) {
		divisor = g.Small(t, 2, 7)
	}
	return g.Op(gen.Pick(g, ir.UDiv, ir.UDiv, ir.UDiv, ir.URem, ir.URem, ir.SDiv, ir.SRem), x, divisor)
}

func (g *generator) shift(x *ir.Value) *ir.Value {
	t := x.Type
	amount := gen.Pick(g, g.Small(t, 1, 3), g.Small(t, 0, t.Bits-1))
	switch g.Weighted(70, 10, 20) {
	case 1:
		amount = g.Variable(t)
	case 2: // a sign extension within the register, perhaps scaled or with an offset
		x = g.Op(ir.Shl, x, amount)
		if g.Chance(30) {
			x = g.Op(ir.Add, x, g.Constant(t))
		}
		return g.Op(ir.AShr, x, gen.Pick(g, amount, amount, g.Small(t, 0, t.Bits-1)))
	}
	return g.Op(gen.Pick(g, ir.Shl, ir.Shl, ir.LShr, ir.LShr, ir.AShr), x, amount)
}

func (g *generator) bitwise(x *ir.Value) *ir.Value {
	t := x.Type
	low := ir.LowBits(t.Bits, 1+g.Intn(t.Bits-1))
	switch g.Weighted(25, 20, 12, 13, 30) {
	case 0:
		return g.Op(ir.And, x, ir.IntConst(low))
	case 1:
		return g.Op(ir.And, x, ir.IntConst(gen.Pick(g, low.Not(), g.Field(t))))
	case 2:
		return g.Op(ir.Or, x, g.Small(t, 1, 3))
	case 3:
		return g.Op(ir.Xor, x, ir.IntConst(gen.Pick(g, ir.AllOnes(t.Bits), ir.MinSigned(t.Bits), low)))
	default:
		return g.Op(gen.Pick(g, ir.And, ir.Or, ir.Xor), x, g.Operand(t))
	}
}

func (g *generator) builtin(x *ir.Value) *ir.Value {
	switch g.Weighted(62, 12, 16, 8, gen.When(g.Target.Has(profile.Scalable), 30)) {
	case 0:
		return g.Builtin(gen.Pick(g, "umin", "umax", "smin", "smax"), x, g.Operand(x.Type))
	case 1:
		return g.Builtin("abs", x, ir.Bool(g.Chance(g.Style.Promises)))
	case 2:
		return g.Builtin(gen.Pick(g, "usub.sat", "usub.sat", "uadd.sat", "sadd.sat"), x, g.Operand(x.Type))
	case 3:
		if g.Chance(40) {
			return g.Builtin("ctpop", x)
		}
		return g.Builtin(gen.Pick(g, "ctlz", "cttz"), x, ir.Bool(g.Chance(g.Style.Promises)))
	default:
		if !g.Target.Has(profile.VectorLengths) { // whose features give the range
			g.Func.Attrs = g.Func.Attrs.With(ir.Attr{Name: "vscale_range", Value: gen.Pick(g, "1,4", "2,2", "1,16")})
		}
		vscale := g.keep(g.Intrinsic("vscale", []*ir.Type{ir.I32}, ir.I32))
		return g.Op(ir.Mul, g.Convert(vscale, x.Type), g.Small(x.Type, 1, 4))
	}
}

// An arm emits one alternative of a select or of a diamond.
type arm func() *ir.Value

func just(v *ir.Value) arm { return func() *ir.Value { return v } }

// choice emits a condition and plans two arms: mostly patterns that spell a minimum or maximum, or narrowly fail to.
func (g *generator) choice(x *ir.Value) (cond *ir.Value, yes, no arm) {
	t := x.Type
	plus := func(v, offset *ir.Value) arm {
		return func() *ir.Value { return g.Op(ir.Add, v, offset) }
	}
	switch g.Weighted(45, 14, 9, 12, 20) {
	case 0:
		y := g.Operand(t)
		cond, yes, no = g.Test(gen.Pick(g, gen.Orderings[:]...), x, y), just(x), just(y)
		switch g.Weighted(50, 25, 10, 15) {
		case 1:
			offset := g.Operand(t)
			yes, no = plus(x, offset), plus(y, offset)
		case 2:
			yes = plus(x, g.Small(t, -1, 1))
		case 3:
			other := g.otherType(t)
			yes, no = just(g.Convert(x, other)), just(g.Convert(y, other))
		}
		yes, no = gen.Swap(g, 50, yes, no)
	case 1:
		cond, yes, no = g.Test(ir.EQ, x, ir.Const(t, 0)), just(g.Small(t, 0, 2)), just(x)
		if g.Chance(40) {
			y := g.Variable(t)
			yes, no = plus(y, g.Small(t, 0, 2)), plus(x, y)
		}
	case 2:
		least := g.Builtin("umin", x, g.Variable(t))
		if g.Chance(30) {
			least = g.Builtin(gen.Pick(g, "umin", "umin", "umax"), g.Operand(t), least)
		}
		cond, yes, no = g.Test(ir.EQ, x, ir.Const(t, 0)), just(ir.Const(t, 0)), just(least)
	case 3: // one operation twice, with flags of its own each time
		op, y := gen.Pick(g, ir.Add, ir.Sub, ir.Mul, ir.UDiv, ir.Shl), g.Operand(t)
		yes = func() *ir.Value { return g.Op(op, x, y) }
		cond, no = g.condition(), yes
	default:
		cond, yes, no = g.condition(), just(x), just(g.Operand(t))
	}
	return cond, yes, no
}

// repeat emits an earlier operation again with new flags: both are one node to scalar evolution.
func (g *generator) repeat() {
	old := g.Find(g.made, func(v *ir.Value) bool { return g.Available(v.Args[0]) && g.Available(v.Args[1]) })
	if old == nil {
		g.expression(g.AnyInt())
		return
	}
	again := g.Op(old.Op, old.Args[0], old.Args[1])
	if gen.IsNumber(again) && g.Chance(50) {
		g.Convert(again, g.otherType(again.Type))
	}
}

// condition returns an i1, mostly a new comparison.
func (g *generator) condition() *ir.Value {
	switch g.Weighted(76, 10, 10, 2, 2) {
	case 1:
		if old := g.From(g.Pool, ir.I1); !old.IsConstant() {
			return old
		}
	case 2:
		return g.Connect(g.condition(), g.condition(), g.Chance(60))
	case 3:
		return g.keep(g.Cast(ir.Trunc, g.AnyInt(), ir.I1))
	case 4:
		return ir.Bool(g.Chance(50))
	}
	return g.anyTest()
}

func (g *generator) anyTest() *ir.Value { return g.test(g.AnyInt()) }

// test emits a comparison of x that a guard could learn something from.
func (g *generator) test(x *ir.Value) *ir.Value {
	t := x.Type
	switch g.Weighted(55, 18, 11, 9, 7) {
	case 1:
		return g.Test(gen.Pick(g, ir.NE, ir.SGT, ir.SGT, ir.SGE, ir.UGT, ir.SLT), x, ir.Const(t, 0))
	case 2:
		op, by := ir.URem, gen.Pick(g, g.Small(t, 2, 7), g.Small(t, 2, 7), g.factor(t), g.From(g.Pool, t))
		if g.Chance(40) {
			op, by = ir.And, ir.IntConst(ir.LowBits(t.Bits, 1+g.Intn(3)))
		}
		rest := g.Exact(op, x, by, 0)
		return g.Test(ir.EQ, rest, ir.Const(t, int64(g.Weighted(92, 8))))
	case 3: // a range check in one comparison
		return g.Test(ir.ULT, g.Op(ir.Add, x, g.Constant(t)), g.Constant(t))
	case 4:
		return g.Test(ir.EQ, x, gen.Pick(g, g.Constant(t), g.Small(t, 1, 7)))
	}
	y := g.Operand(t)
	if y == x {
		y = g.Constant(t)
	}
	return g.Test(g.Predicate(), x, y)
}
