package optimizer

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/mutate"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// tree returns an expression of any numeric type. It uses few inputs and comes back to its own results, since most
// folds need one value in two places.
func (p *program) tree(t *ir.Type, depth int) *ir.Value {
	if v := p.Earlier(t); v != nil && (p.Chance(p.Style.Sharing) || depth <= 0 && p.source == nil && p.Chance(65)) {
		return v
	}
	switch lane := t.Scalar(); {
	case depth <= 0 && p.source != nil && lane != ir.I1:
		return p.Keep(p.source(t))
	case depth <= 0 && (lane != ir.I1 || p.Chance(25)):
		return p.Keep(p.argument(t))
	case p.Chance(p.vectors):
		return p.Keep(p.acrossLanes(t, depth-1))
	case lane == ir.I1:
		return p.Keep(p.test(t, depth-1))
	case p.Chance(12):
		return p.Keep(p.choice(t, depth-1))
	case lane.IsFloat():
		return p.Keep(p.floating(t, depth-1))
	}
	return p.Keep(p.integer(t, depth-1))
}

func (p *program) argument(t *ir.Type) *ir.Value {
	for _, param := range p.Func.Params {
		if param.Type == t && p.Chance(45) {
			return param
		}
	}
	if p.Chance(p.defined) {
		return p.Param(t, ir.Attr{Name: "noundef"})
	}
	if p.Chance(6) {
		return p.Param(t, p.promises(t)...)
	}
	return p.Param(t)
}

// operand returns a constant, or an expression that is mostly shallow.
func (p *program) operand(t *ir.Type, depth int) *ir.Value {
	if p.Chance(45) {
		return p.constant(t)
	}
	return p.tree(t, gen.Pick(p, 0, depth))
}

func (p *program) constant(t *ir.Type) *ir.Value {
	switch lane := t.Scalar(); {
	case t.IsVector() && p.Chance(35):
		return gen.Aggregate(t, func(int) *ir.Value { return p.constant(lane) })
	case lane.IsFloat() && p.Chance(55):
		x := math.Copysign(gen.Pick(p, 0, 0, 0, 1, 1, 2, math.Inf(1)), float64(p.Between(-1, 1)))
		return ir.SplatOf(t, mutate.Reformat(ir.FloatConst(ir.Double, x), lane))
	case lane.IsInt() && p.Chance(30):
		return p.Small(t, -1, 2)
	}
	return p.Constant(t)
}

func (p *program) integer(t *ir.Type, depth int) *ir.Value {
	width := t.Scalar().Bits
	if p.Chance(p.floats) {
		return p.fromFloat(t, depth)
	}
	if other := t.WithScalar(gen.Pick(p, p.ints[0], p.ints[1], p.ints[1], ir.I1)); other != t && p.Chance(25) {
		return p.Flagged(p.Resize(p.tree(other, depth), t, p.Chance(50)), p.Style.Promises/2)
	}
	x := p.tree(t, depth)
	switch p.Weighted(46, 14, 4, p.Often("divisions", 5), 6, 8, p.Often("bits", 9), 2, gen.When(width > 1, 2), 2) {
	case 0:
		return p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.And, ir.And, ir.Or, ir.Xor), x, p.operand(t, depth))
	case 1:
		return p.Op(gen.Pick(p, ir.Shl, ir.LShr, ir.AShr), x, p.Amount(t))
	case 2:
		return p.Op(gen.Pick(p, ir.Shl, ir.LShr, ir.AShr), p.operand(t, depth), x)
	case 3:
		by := gen.Of(t, gen.Pick(p, p.Number(t).Or(ir.NewInt(width, 1)), ir.OneBit(width, p.Intn(width))))
		if p.source == nil && p.Chance(35) {
			by = p.tree(t, depth)
		}
		return p.Op(gen.Pick(p, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), x, by)
	case 4:
		return p.Op(gen.Pick(p, ir.Sub, ir.Sub, ir.Xor), gen.Pick(p, gen.Const(t, 0), gen.Const(t, -1), p.constant(t)), x)
	case 5:
		name := gen.Pick(p, "smin", "smax", "umin", "umax", gen.Pick(p, "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"))
		return p.Builtin(name, x, p.operand(t, depth))
	case 6:
		return p.bitFunction(x, depth)
	case 7:
		return p.ExtractValue(p.checked(x, depth), 0)
	case 8:
		if p.Chance(35) {
			return p.Builtin(gen.Pick(p, "sshl.sat", "ushl.sat"), x, p.Amount(t))
		}
		return p.Intrinsic(gen.Pick(p, "scmp", "ucmp"), []*ir.Type{t, t}, t, x, p.operand(t, depth))
	}
	return p.Emit(ir.Freeze, t, x)
}

func (p *program) bitFunction(x *ir.Value, depth int) *ir.Value {
	t := x.Type
	switch name := gen.Pick(p, "abs", "abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap", "fshl", "fshr"); name {
	case "abs", "ctlz", "cttz":
		return p.Builtin(name, x, ir.Bool(p.Chance(40)))
	case "fshl", "fshr":
		return p.Builtin(name, x, gen.Pick(p, x, p.operand(t, 0)), p.operand(t, depth))
	case "bswap":
		if t.Scalar().Bits%16 != 0 {
			return p.Not(x)
		}
		fallthrough
	default:
		return p.Builtin(name, x)
	}
}

func (p *program) checked(x *ir.Value, depth int) *ir.Value {
	return p.Checked(gen.Pick(p, gen.Overflowing...), x, p.operand(x.Type, depth))
}

// test returns an i1, or one for each lane.
func (p *program) test(t *ir.Type, depth int) *ir.Value {
	switch {
	case depth > 0 && p.Chance(25):
		return p.Connect(p.tree(t, depth), p.tree(t, depth), p.Chance(50))
	case p.Chance(2 * p.floats):
		return p.compare(p.tree(t.WithScalar(p.real), depth), depth)
	}
	x := p.tree(t.WithScalar(p.int()), depth)
	switch p.Weighted(92, 4, 4) {
	case 1:
		return p.Flagged(p.Cast(ir.Trunc, x, t), p.Style.Promises)
	case 2:
		return p.ExtractValue(p.checked(x, depth), 1)
	}
	return p.compare(x, depth)
}

func (p *program) compare(x *ir.Value, depth int) *ir.Value {
	t := x.Type
	switch {
	case t.Scalar().IsInt():
		pred := gen.Pick(p, p.Predicate(), p.Predicate(), ir.EQ)
		return p.Flagged(p.Test(pred, x, p.operand(t, depth)), p.Style.Promises/4)
	case p.Chance(15):
		classes := gen.Pick(p, p.Intn(1024), 1<<p.Intn(10), (1<<p.Intn(10)-1)&^p.Intn(4))
		return p.Intrinsic("is.fpclass", []*ir.Type{t}, t.WithScalar(ir.I1), x, gen.Const(ir.I32, classes))
	}
	return p.loose(p.Compare(ir.Pred(p.Between(int(ir.FOEQ), int(ir.FUNE))), x, p.operand(t, depth)))
}

// choice returns a select. Its arms often are what its condition compares, or one is computed from the other.
func (p *program) choice(t *ir.Type, depth int) *ir.Value {
	var cond, x, y *ir.Value
	if p.Chance(55) {
		cond = p.compare(p.tree(t, depth), 0)
		if x, y = cond.Args[0], cond.Args[1]; y.Type != t || p.Chance(50) {
			y = p.operand(t, 1)
		}
	} else {
		cond = p.tree(gen.Pick(p, t.WithScalar(ir.I1), t.WithScalar(ir.I1), ir.I1), depth)
		x, y = p.operand(t, depth), p.operand(t, depth)
	}
	if !x.IsConstant() && p.Chance(35) {
		y = p.combine(x, p.operand(t, 0))
	}
	x, y = gen.Swap(p, 50, x, y)
	return p.loose(p.Select(cond, x, y))
}

// combine returns a cheap binary operation that makes no poison unless it has flags.
func (p *program) combine(x, y *ir.Value) *ir.Value {
	if x.Type.Scalar().IsFloat() {
		return p.loose(p.Binary(gen.Pick(p, ir.FAdd, ir.FAdd, ir.FSub, ir.FMul, ir.FMul, ir.FDiv), x, y))
	}
	return p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor), x, y)
}

// loose may give a floating-point operation those fast-math flags that leave a result to compare.
func (p *program) loose(v *ir.Value) *ir.Value {
	if (v.Op == ir.FCmp || v.Type.Scalar().IsFloat()) && p.Chance(p.Style.Promises) {
		v.Flags |= ir.Flags(p.Uint64()) & (ir.NNaN | ir.NInf | ir.NSZ) & v.Op.AllowedFlags()
	}
	return v
}

func (p *program) floating(t *ir.Type, depth int) *ir.Value {
	lane := t.Scalar()
	switch p.Weighted(74, 10, 4, 6, gen.When(lane != ir.Double, 8)) {
	case 1:
		return p.Cast(gen.Pick(p, ir.SIToFP, ir.UIToFP), p.tree(t.WithScalar(p.int()), depth), t)
	case 2:
		return p.Cast(ir.BitCast, p.tree(gen.Sized(t, lane.Bits), depth), t)
	case 3:
		if other := gen.Pick(p, ir.Half, ir.Float, ir.Float, ir.Double, ir.Double); other.Bits > lane.Bits {
			return p.loose(p.Cast(ir.FPTrunc, p.tree(t.WithScalar(other), depth), t))
		} else if other != lane {
			return p.loose(p.Cast(ir.FPExt, p.tree(t.WithScalar(other), depth), t))
		}
	case 4: // as C promotes it
		wide := t.WithScalar(ir.Double)
		x := p.Cast(ir.FPExt, p.tree(t, 0), wide)
		y := gen.Pick(p, p.constant(wide), p.Cast(ir.FPExt, p.tree(t, 0), wide))
		return p.loose(p.Cast(ir.FPTrunc, p.combine(x, y), t))
	}
	x := p.tree(t, depth)
	switch p.Weighted(46, 22, 18, 16, 4, 5) {
	case 1:
		return p.loose(p.Emit(ir.FNeg, t, x))
	case 2:
		rounding := gen.Pick(p, "floor", "ceil", "trunc", "round", "rint", "roundeven", "canonicalize")
		return p.loose(p.Builtin(gen.Pick(p, "fabs", "fabs", "fabs", "sqrt", rounding, rounding, rounding), x))
	case 3:
		name := gen.Pick(p, "copysign", "copysign", "minnum", "maxnum", "minimum", "maximum")
		if p.Chance(10) {
			return p.loose(p.Binary(ir.FRem, x, p.operand(t, depth)))
		}
		return p.loose(p.Builtin(name, x, p.operand(t, depth)))
	case 4:
		return p.loose(p.Builtin("fma", x, p.operand(t, 0), p.operand(t, depth)))
	case 5:
		exponent := p.operand(t.WithScalar(ir.I32), depth)
		return p.loose(p.Intrinsic("ldexp", []*ir.Type{t, exponent.Type}, t, x, exponent))
	}
	y := p.operand(t, depth)
	x, y = gen.Swap(p, 25, x, y)
	return p.combine(x, y)
}

func (p *program) fromFloat(t *ir.Type, depth int) *ir.Value {
	x := p.tree(t.WithScalar(p.real), depth)
	switch {
	case t.Scalar().Bits == p.real.Bits && p.Chance(50):
		return p.Cast(ir.BitCast, x, t)
	case p.Chance(30):
		return p.Intrinsic(gen.Pick(p, "fptosi.sat", "fptoui.sat"), []*ir.Type{t, x.Type}, t, x)
	}
	return p.Cast(gen.Pick(p, ir.FPToSI, ir.FPToUI), x, t)
}

// peepholes are small expressions of integers, for InstCombine and its kin.
func (p *program) peepholes() {
	if p.Chance(25) {
		p.Keep(p.Param(p.ints[0]))
		p.Keep(p.Param(p.ints[0]))
		p.observe(p.Idiom(p.Style.Idioms, p.ints[0], p.Intn(2)))
		return
	}
	p.oddInts(25)
	p.expression(gen.Pick(p, p.ints[0], p.ints[0], ir.I1))
}

// floatPeepholes mix signs, classes, conversions and selects, where the fast-math flags have to be moved with care.
func (p *program) floatPeepholes() {
	p.oddInts(10)
	p.Style.Promises = gen.Pick(p, 0, 30, 50, 50, 70)
	if p.floats = 40; p.Chance(15) {
		p.real = ir.Half // whose range and precision the integers reach
	}
	p.expression(gen.Pick(p, p.real, p.real, p.real, ir.I1, p.ints[0]))
}

func (p *program) expression(t *ir.Type) {
	p.Style.Sharing, p.Style.Recurrence = gen.Pick(p, 5, 15, 25), 35
	if p.Chance(12) {
		t = ir.VectorType(p.Between(2, 4), t)
	}
	if p.Chance(6) {
		p.Assume(p.test(ir.I1, 1))
	}
	p.observe(p.tree(t, p.Between(2, 4)))
	if other := p.Find(p.Pool, (*ir.Value).IsInstr); other != nil && p.Chance(15) {
		p.observe(other)
	}
}
