// Package legalize holds the recipes for what a back end must promote, widen, split or expand before it can select
// instructions: every operation, on types that few instructions take.
package legalize

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

type floats struct{ *gen.Program }

// Floats makes a function of operations whose results are exact, on scalars or vectors of any floating-point format.
func Floats(g *gen.Program) *ir.Func {
	p, shape := floats{g}, ir.I1
	p.Tune()
	p.Style.Promises = gen.Pick(p, 0, 0, 0, 40)
	if p.Target.Has(profile.FloatVectors) && p.Chance(55) {
		if shape = fixedShape(g); p.Target.Has(profile.Scalable) && p.Chance(20) {
			shape = ir.ScalableType(gen.Pick(p, 2, 4, 8), ir.I1)
		}
	}
	for range 1 + p.Weighted(50, 35, 15) {
		v := p.variable(p.format(shape))
		for range 1 + p.Weighted(55, 35, 10) {
			if v = p.step(v); p.Chance(10) {
				v = p.signed(v)
			}
		}
		if v = p.end(v); v.Type == ir.X86FP80 || p.Chance(30) {
			p.Output(v)
		}
		p.Keep(v)
	}
	return p.Return()
}

// fixedShape draws a number of lanes: one that fills registers, a single lane or an odd number.
func fixedShape(p *gen.Program) *ir.Type {
	return ir.VectorType(gen.Pick(p, 1, 1, 2, 2, 2, 3, 3, 4, 4, 8, 8, 16, p.Between(5, 7), p.Between(5, 15)), ir.I1)
}

// compresses reports whether a vector is short enough to be compressed lane by lane, through the stack.
func compresses(t *ir.Type) bool { return t.IsVector() && !t.Scalable && t.Len <= 8 }

// format draws a type with the lanes of t.
func (p floats) format(t *ir.Type) *ir.Type {
	formats := [...]*ir.Type{ir.Float, ir.Double, ir.Half, ir.BFloat, ir.FP128, ir.X86FP80}
	return t.WithScalar(formats[p.Weighted(24, 22, 22, gen.When(!t.Scalable, 18),
		gen.When(!t.Scalable && t.Len <= 2, 14), gen.When(!t.IsVector() && p.Target.Has(profile.X87), 14))])
}

// integer draws a type of integers with the lanes of t.
func (p floats) integer(t *ir.Type) *ir.Type {
	if !t.Scalable && t.Len <= 2 && p.Chance(18) {
		return gen.Sized(t, gen.Pick(p, 1, 128, 128, p.Between(2, 63), p.Between(2, 127)))
	}
	return gen.Sized(t, gen.Pick(p, 8, 16, 32, 32, 64, 64))
}

func (p floats) variable(t *ir.Type) *ir.Value {
	switch v := p.Earlier(t); {
	case v != nil && p.Chance(50):
		return v
	case t == ir.X86FP80 && p.Chance(50): // not every pattern of its bits is a number
		return p.Cast(ir.FPExt, p.Argument(ir.Double), t)
	case t == ir.X86FP80, p.Chance(12):
		from := p.integer(t)
		x := p.Resize(p.Input(gen.Sized(t, gen.PowerOfTwo(max(from.Scalar().Bits, 8)))), from, false)
		return p.Cast(gen.Pick(p, ir.SIToFP, ir.UIToFP), x, t)
	case t.IsVector() && p.Chance(10):
		return p.Splat(t, p.Argument(t.Elem))
	case (!t.IsVector() || p.IsPassable(t)) && p.Chance(70):
		return p.Argument(t) // the interpreter draws arguments from the special values, and memory from patterns
	}
	return p.Input(t)
}

var exponentBits = map[*ir.Type]int{ir.Half: 5, ir.BFloat: 8, ir.Float: 8, ir.Double: 11, ir.X86FP80: 15, ir.FP128: 15}

// constant returns a number that folds look for: a zero, a power of two, one at an end of the range, or no number.
func (p floats) constant(t *ir.Type) *ir.Value {
	if t.IsVector() && !t.Scalable && p.Chance(25) {
		return gen.Aggregate(t, func(int) *ir.Value { return p.constant(t.Elem) })
	}
	width, one, top := t.Scalar().Bits, bias(t), 2*bias(t)+1
	exponent := gen.Pick(p, 0, 0, 0, top, top, one, one, one+p.Between(-2, 2), one+p.Between(-14, 15),
		min(one+gen.Pick(p, 7, 8, 15, 16, 31, 32, 63, 64), top), 1, top-1)
	fraction := ir.NewInt(width, 0)
	if n := fractionBits(t); p.Chance(25) {
		fraction = gen.Pick(p, ir.OneBit(width, n-1), ir.LowBits(width, n), ir.NewInt(width, 1))
	}
	return number(t, p.Chance(35), exponent, fraction)
}

// bias returns the exponent field of 1.
func bias(t *ir.Type) int { return 1<<(exponentBits[t.Scalar()]-1) - 1 }

func fractionBits(t *ir.Type) int {
	format := t.Scalar()
	return format.Bits - exponentBits[format] - 1 - gen.When(format == ir.X86FP80, 1)
}

// number puts a constant together from its fields.
func number(t *ir.Type, negative bool, exponent int, fraction ir.Int) *ir.Value {
	format := t.Scalar()
	if format == ir.X86FP80 && exponent != 0 {
		fraction = fraction.Or(ir.OneBit(format.Bits, fractionBits(t)))
	}
	head := ir.NewInt(format.Bits, int64(gen.When(negative, 1)<<exponentBits[format]|exponent))
	return ir.SplatOf(t, ir.FloatBits(format, fraction.Or(head.Shl(format.Bits-exponentBits[format]-1))))
}

func (p floats) operand(t *ir.Type) *ir.Value {
	switch p.Weighted(50, 38, 12) {
	case 0:
		return p.variable(t)
	case 1:
		return p.constant(t)
	}
	return p.signed(p.variable(t))
}

func (p floats) signed(x *ir.Value) *ir.Value {
	if p.Chance(65) {
		return p.Emit(ir.FNeg, x.Type, x)
	}
	return p.Builtin("fabs", x)
}

func (p floats) promised(v *ir.Value) *ir.Value {
	if p.Chance(p.Style.Promises) {
		v.Flags |= gen.Pick(p, ir.NNaN, ir.NNaN, ir.NInf, ir.NSZ, ir.NNaN|ir.NSZ, ir.NNaN|ir.NInf)
	}
	return v
}

// pair returns x and another operand, in either order.
func (p floats) pair(x *ir.Value) (first, second *ir.Value) {
	y := p.operand(x.Type)
	if p.Chance(25) {
		return y, x
	}
	return x, y
}

// step returns floats that depend on x, perhaps in another format.
func (p floats) step(x *ir.Value) *ir.Value {
	t := x.Type
	routines := gen.When(!t.Scalable && t.Len <= 4, 1) // may be called for each lane
	switch p.Weighted(18, 5, 8, 12, 5, 9, 22, 8, 14, 7, 7*routines, 3*routines, 2*routines) {
	case 0:
		x, y := p.pair(x)
		return p.promised(p.Binary(gen.Pick(p, ir.FAdd, ir.FSub, ir.FMul, ir.FDiv), x, y))
	case 1:
		return p.signed(x)
	case 2:
		return p.Builtin(gen.Pick(p, "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint", "sqrt", "sqrt"), x)
	case 3:
		x, y := p.pair(x)
		return p.promised(p.Builtin(gen.Pick(p, "min", "max")+gen.Pick(p, "num", "imum", "imumnum"), x, y))
	case 4:
		if p.Chance(40) {
			return p.Builtin("copysign", x, p.convert(p.variable(p.format(t)), t))
		}
		x, y := p.pair(x)
		return p.Builtin("copysign", x, y)
	case 5:
		args, order := [...]*ir.Value{x, p.operand(t), p.operand(t)}, p.Perm(3)
		return p.promised(p.Builtin("fma", args[order[0]], args[order[1]], args[order[2]]))
	case 6:
		return p.convert(x, p.format(t))
	case 7:
		return p.Cast(gen.Pick(p, ir.SIToFP, ir.UIToFP), p.toInteger(x), gen.Pick(p, t, t, p.format(t)))
	case 8:
		x, y := p.pair(x)
		yes, no := gen.Pick(p, x, y, y, p.constant(t)), gen.Pick(p, x, x, y, p.signed(x))
		if p.Chance(40) { // a minimum or a maximum, but for zeros and NaNs
			yes, no = gen.Swap(p, 50, x, y)
		}
		return p.promised(p.Select(p.test(x, y), yes, no))
	case 9:
		return p.asBits(x)
	case 10:
		exponent := gen.Sized(t, 32)
		by := gen.Pick(p, p.Constant(exponent), p.Input(exponent), p.Resize(p.Input(gen.Sized(t, 8)), exponent, true))
		return p.Intrinsic("ldexp", []*ir.Type{t, exponent}, t, x, by)
	case 11:
		exponent := gen.Sized(t, 32)
		parts := p.Intrinsic("frexp", []*ir.Type{t, exponent}, ir.StructType("", false, t, exponent), x)
		p.Keep(p.ExtractValue(parts, 1))
		return p.ExtractValue(parts, 0)
	}
	x, y := p.pair(x)
	return p.Binary(ir.FRem, x, y)
}

func (p floats) convert(x *ir.Value, to *ir.Type) *ir.Value {
	switch from := x.Type.Scalar().Bits; {
	case x.Type == to:
		return x
	case from < to.Scalar().Bits:
		return p.Cast(ir.FPExt, x, to)
	case from > to.Scalar().Bits:
		return p.Cast(ir.FPTrunc, x, to)
	}
	return p.convert(p.convert(x, to.WithScalar(ir.Float)), to)
}

func (p floats) toInteger(x *ir.Value) *ir.Value {
	to := p.integer(x.Type)
	if p.Chance(30) { // to fixed point
		x = p.Binary(ir.FMul, x, number(x.Type, false, bias(x.Type)+p.Between(1, 15), ir.NewInt(x.Type.Scalar().Bits, 0)))
	}
	switch p.Weighted(40, 45, gen.When(!x.Type.Scalable, 15)) {
	case 0:
		return p.Cast(gen.Pick(p, ir.FPToSI, ir.FPToUI), x, to)
	case 1:
		return p.Intrinsic(gen.Pick(p, "fptosi.sat", "fptoui.sat"), []*ir.Type{to, x.Type}, to, x)
	}
	name, to := "lrint", gen.Sized(x.Type, 64)
	if !to.IsVector() {
		name = gen.Pick(p, "lrint", "llrint", "lround", "llround")
	}
	return p.Intrinsic(name, []*ir.Type{to, x.Type}, to, x)
}

// asBits works on the sign or the exponent as integer code does.
func (p floats) asBits(x *ir.Value) *ir.Value {
	t := x.Type
	bits := gen.Sized(t, t.Scalar().Bits)
	sign := ir.MinSigned(t.Scalar().Bits)
	mask := gen.Of(bits, gen.Pick(p, sign, sign.Not()))
	if t == ir.X86FP80 {
		mask = gen.Of(bits, sign)
	} else if p.Chance(25) {
		mask = gen.Pick(p, p.Cast(ir.BitCast, p.operand(t), bits), p.BitMask(bits))
	}
	return p.Cast(ir.BitCast, p.Binary(gen.Pick(p, ir.And, ir.Or, ir.Xor), p.Cast(ir.BitCast, x, bits), mask), t)
}

// test asks about the order of two values, or about the class or the sign of the first.
func (p floats) test(x, y *ir.Value) *ir.Value {
	t := x.Type
	var cond *ir.Value
	switch p.Weighted(65, 25, 10) {
	case 0:
		cond = p.promised(p.Compare(ir.Pred(p.Between(int(ir.FFalse)+1, int(ir.FTrue)-1)), x, y))
	case 1:
		const nan, infinite, zero, subnormal, all = 0x3, 0x204, 0x60, 0x90, 0x3ff
		classes := gen.Pick(p, nan, infinite, zero, subnormal, 1<<p.Intn(10), p.Intn(all)) |
			gen.Pick(p, 0, 0, nan, zero, 1<<p.Intn(10))
		cond = p.Intrinsic("is.fpclass", []*ir.Type{t}, t.WithScalar(ir.I1), x,
			gen.Const(ir.I32, gen.Pick(p, classes, classes, all&^classes)))
	default:
		bits := p.Cast(ir.BitCast, x, gen.Sized(t, t.Scalar().Bits))
		cond = p.Compare(gen.Pick(p, ir.SLT, ir.SGE, ir.EQ), bits, ir.ZeroOf(bits.Type))
	}
	if p.Chance(20) { // two tests that share an operand become one
		return p.Connect(cond, p.test(gen.Pick(p, x, p.variable(t)), gen.Pick(p, y, p.operand(t))), p.Chance(50))
	}
	return cond
}

// end returns v, or what is made of it in the end.
func (p floats) end(v *ir.Value) *ir.Value {
	t := v.Type
	switch p.Weighted(55, 20, 15, gen.When(t.IsVector(), 12), gen.When(t.IsVector(), 5), gen.When(compresses(t), 2)) {
	case 1:
		return p.toInteger(v)
	case 2:
		return p.Resize(p.test(v, p.operand(t)), gen.Sized(t, 32), p.Chance(50))
	case 3:
		name := gen.Pick(p, "fmin", "fmax", "fminimum", "fmaximum")
		return p.promised(p.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, v))
	case 4:
		name := [...]string{"fadd", "fmul"}[gen.When(!t.Scalable && p.Chance(30), 1)]
		return p.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, p.operand(t.Elem), v)
	case 5:
		return p.Builtin("experimental.vector.compress", v, p.UnknownMask(t), gen.Pick(p, ir.ZeroOf, p.operand)(t))
	}
	return v
}
