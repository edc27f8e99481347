package gen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// computes reports whether the target has instructions for arithmetic on a type of floats.
func (p *Program) computes(t *ir.Type) bool {
	return p.Target.Has(profile.Floats | profile.Constructs(When(t.IsVector(), int(profile.FloatVectors))+
		When(t.Scalar() == ir.Half, int(profile.Halves))))
}

// FloatType draws a floating-point type with the lanes of t, which may be a scalar.
func (p *Program) FloatType(t *ir.Type) *ir.Type {
	weights := [...]int{When(p.computes(t.WithScalar(ir.Half)), 15), 55, 30, 0}
	if !t.IsVector() {
		weights[3] = When(p.Target.Has(profile.X87), 15)
	} else if natural := 128 / PowerOfTwo(t.Len); natural >= 16 && natural <= 64 {
		weights[natural/32] *= 12
	}
	return t.WithScalar([...]*ir.Type{ir.Half, ir.Float, ir.Double, ir.X86FP80}[p.Weighted(weights[:]...)])
}

// FloatOperand returns a partner for arithmetic on floats or vectors of them.
func (p *Program) FloatOperand(t *ir.Type) *ir.Value {
	switch {
	case t.IsVector():
		return p.Partner(t)
	case p.Chance(35):
		return p.Constant(t)
	case t == ir.X86FP80: // not every pattern of its bits is a number
		return p.Cast(ir.FPExt, p.Variable(ir.Double), t)
	}
	return Pick(p, p.Variable, p.Input)(t)
}

// FloatTest emits a comparison of x, with any of the predicates.
func (p *Program) FloatTest(x *ir.Value) *ir.Value {
	y := ir.ZeroOf(x.Type)
	if p.Chance(70) {
		y = p.FloatOperand(x.Type)
	}
	return p.Compare(ir.Pred(p.Between(int(ir.FFalse), int(ir.FTrue))), x, y)
}

// Floating emits an operation on a float or a vector of them, with any of the negations that instructions fold in.
func (p *Program) Floating(x *ir.Value) *ir.Value {
	t, elem := x.Type, x.Type.Scalar()
	signed := func(v *ir.Value) *ir.Value {
		if p.Chance(20 + When(!t.IsVector(), 20)) {
			return p.Emit(ir.FNeg, t, v)
		}
		return v
	}
	// What has no instruction becomes a call of the C library, and for half not even that.
	isNative, isBare := p.computes(t) && elem != ir.X86FP80, elem == ir.Half && !p.computes(t)
	rounds := isNative && p.Target.Has(profile.Rounding) && (elem != ir.Double || p.Word.Bits == 64)
	switch p.Weighted(When(!isBare, 48), 12, When(rounds, 16), When(rounds, 6),
		When(isNative, 6-When(elem == ir.Double && p.Word.Bits < 64, 5)), When(isNative && elem != ir.Double, 6),
		When(!isBare, 16), When(!isBare, 6)) {
	case 0:
		left, right := Swap(p, 25, x, p.FloatOperand(t))
		return p.Binary(Pick(p, ir.FAdd, ir.FAdd, ir.FSub, ir.FSub, ir.FMul, ir.FMul, ir.FDiv), left, right)
	case 1:
		if p.Chance(50) {
			return p.Emit(ir.FNeg, t, x)
		}
		return p.Builtin("fabs", x)
	case 2:
		args, order := [...]*ir.Value{signed(x), p.FloatOperand(t), signed(p.FloatOperand(t))}, p.Perm(3)
		return signed(p.Builtin("fma", args[order[0]], args[order[1]], args[order[2]]))
	case 3:
		return p.Builtin(Pick(p, "floor", "ceil", "trunc", "round", "rint"), x)
	case 4:
		return p.Builtin(Pick(p, "copysign", "minimum", "maximum"), x, p.FloatOperand(t))
	case 5:
		wide := map[*ir.Type]*ir.Type{ir.Half: ir.Float, ir.Float: ir.Double}[elem]
		return p.Cast(ir.FPTrunc, p.Floating(p.Cast(ir.FPExt, x, t.WithScalar(wide))), t)
	case 6:
		cond := p.FloatTest(x)
		return p.Select(cond, Pick(p, x, cond.Args[1]), Pick(p, cond.Args[1], p.Constant(t), x))
	}
	product := signed(p.Binary(ir.FMul, x, p.FloatOperand(t)))
	return signed(p.Binary(Pick(p, ir.FAdd, ir.FSub), product, signed(p.FloatOperand(t))))
}

// ThroughFloats converts integers, scales them as fixed-point code does, and converts them back.
func (p *Program) ThroughFloats(x *ir.Value) *ir.Value {
	t := p.FloatType(x.Type)
	v := p.Cast(Pick(p, ir.SIToFP, ir.UIToFP), x, t)
	if p.Chance(50) {
		v = p.Binary(ir.FMul, v, floatConstant(t, false, p.Between(-14, 2), Pick(p, 0, 0, p.Intn(4))))
	}
	if p.Chance(75) {
		v = p.Floating(v)
	}
	if p.Chance(40) {
		v = p.Binary(ir.FMul, v, floatConstant(t, false, p.Between(-2, 14), 0))
	}
	if p.Chance(30) && t != ir.X86FP80 {
		p.Output(v)
	}
	if p.Chance(35) {
		return p.Cast(Pick(p, ir.FPToSI, ir.FPToUI), v, x.Type)
	}
	return p.Intrinsic(Pick(p, "fptosi.sat", "fptoui.sat"), []*ir.Type{x.Type, t}, x.Type, v)
}
