package legalize

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

type widths struct{ *gen.Program }

// Widths makes a function of all the operations on integers, at any width and with any number of lanes.
func Widths(g *gen.Program) *ir.Func {
	p, shape := widths{g}, ir.I1
	p.Tune()
	if p.Target.Has(profile.Vectors) && p.Chance(65) {
		shape = fixedShape(g)
	}
	for range 1 + p.Weighted(60, 40) {
		p.chain(shape)
	}
	return p.Return()
}

// chain takes an unknown value through a few steps, and lets the judges see the result.
func (p widths) chain(shape *ir.Type) {
	v := p.variable(p.sized(shape))
	for range p.Weighted(gen.When(shape.IsVector(), 8), 45, 35, 15) {
		v = p.step(v)
	}
	if v.Type.IsVector() && p.Chance(30) {
		v = p.summary(v)
	}
	if !isPacked(v.Type) || p.Chance(40) {
		v = p.Resize(v, whole(v.Type), p.Chance(50))
	}
	if v.Type.IsVector() && v.Type != whole(v.Type) {
		p.Output(v) // if it were returned, the caller would be what unpacks it
	} else {
		p.Keep(v)
	}
}

// summary returns a scalar: all lanes folded, the last of those under a mask, or the place of the first.
func (p widths) summary(v *ir.Value) *ir.Value {
	t, searches := v.Type, gen.When(p.Target.Has(profile.Searches), 1)
	switch p.Weighted(87, 5*searches, 8*searches) {
	case 1:
		return p.Intrinsic("experimental.vector.extract.last.active", []*ir.Type{t}, t.Elem, v, p.mask(v), p.operand(t.Elem))
	case 2:
		mask := p.mask(v)
		return p.Intrinsic("experimental.cttz.elts", []*ir.Type{ir.I32, mask.Type}, ir.I32, mask, ir.Bool(false))
	}
	name := gen.Pick(p, "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
	return p.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, v)
}

// mask returns a bit for each lane of v. The register that holds it may have anything in its other bits.
func (p widths) mask(v *ir.Value) *ir.Value {
	if p.Chance(50) {
		return p.Resize(p.operand(v.Type), gen.Sized(v.Type, 1), false)
	}
	return p.Test(p.Predicate(), v, p.operand(v.Type))
}

// sized draws a type with the lanes of t. Long vectors of wide lanes would take long to compile.
func (p widths) sized(t *ir.Type) *ir.Type {
	return gen.Sized(t, [...]int{
		8 << p.Intn(4), 1, p.Between(2, 7), gen.Pick(p, 12, 24, 31, p.Between(9, 31)), gen.Pick(p, 33, 48, p.Between(33, 63)),
		gen.Pick(p, 128, 128, 65, 96, p.Between(65, 127)), gen.Pick(p, 256, 256, 512, 192, p.Between(129, 300)),
	}[p.Weighted(15+gen.When(t.IsVector(), 30), 8, 12, 14, gen.When(t.Len <= 4, 10), gen.When(t.Len <= 2, 18),
		gen.When(!t.IsVector(), 14))])
}

// isPacked reports whether a type fills whole bytes, so that every bit of it in memory is specified.
func isPacked(t *ir.Type) bool { return max(t.Len, 1)*t.Scalar().Bits%8 == 0 }

// whole returns the type whose lanes are the next power of two of bytes.
func whole(t *ir.Type) *ir.Type { return gen.Sized(t, gen.PowerOfTwo(max(t.Scalar().Bits, 8))) }

func (p widths) variable(t *ir.Type) *ir.Value {
	switch v := p.Earlier(t); {
	case v != nil && p.Chance(25):
		return v
	case p.Chance(55) && max(t.Len, 1)*t.Scalar().Bits <= 256:
		return p.Keep(p.Param(t, p.Extension(t)...))
	case isPacked(t) && p.Chance(60):
		return p.Keep(p.Load(t, p.PlaceFor(t, 1), 1))
	}
	return p.Keep(p.Resize(p.Input(whole(t)), t, false))
}

func (p widths) operand(t *ir.Type) *ir.Value {
	switch p.Weighted(48, 25, gen.When(t.IsVector(), 12), 20) {
	case 1:
		return p.Constant(t)
	case 2:
		return gen.Aggregate(t, func(int) *ir.Value { return p.Constant(t.Elem) })
	case 3: // with bits that are known
		return p.Resize(p.variable(gen.Pick(p, p.sized(t), gen.Sized(t, 8<<p.Intn(2)))), t, p.Chance(50))
	}
	return p.variable(t)
}

// below returns a value that is less than the limit, which the type can hold or is one above.
func (p widths) below(t *ir.Type, limit int) *ir.Value {
	if p.Chance(45) {
		return gen.Const(t, gen.Pick(p, p.Intn(limit), p.Intn(limit), p.Intn(limit)&^7, limit-1))
	}
	mask := gen.PowerOfTwo(limit+1)/2 - 1
	return p.Binary(ir.And, p.variable(t), gen.Const(t, mask&^gen.Pick(p, 0, 0, 0, 7, 63)))
}

// divisor returns a value by which anything may be divided. It needs three bits.
func (p widths) divisor(t *ir.Type) *ir.Value {
	if n := p.Number(t); p.Chance(60) && !n.IsZero() && !n.IsAllOnes() {
		return gen.Of(t, n)
	}
	return p.Binary(ir.And, p.Binary(ir.Or, p.variable(t), gen.Const(t, 1)), gen.Const(t, -3))
}

// step returns integers that depend on x. They may have another width or number of lanes.
func (p widths) step(x *ir.Value) *ir.Value {
	t, width := x.Type, x.Type.Scalar().Bits
	cheap := gen.When(max(t.Len, 1)*width <= 128 || width <= 16, 1) // to multiply or divide
	divides := gen.When(width > 2 && width <= 128, cheap)
	switch p.Weighted(14, 9, 8, 8, 6, 7, 5*divides, 8*cheap, 8, 16, 8, 6, gen.When(t.IsVector(), 16)) {
	case 0:
		return p.Op(gen.Pick(p, ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor), x, p.operand(t))
	case 1:
		if p.Chance(25) {
			return p.Builtin(gen.Pick(p, "sshl.sat", "ushl.sat"), x, p.below(t, width))
		}
		return p.Binary(gen.Pick(p, ir.Shl, ir.LShr, ir.AShr), x, p.below(t, width))
	case 2:
		name := gen.Pick(p, "smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat")
		return p.Builtin(name, x, p.operand(t))
	case 3:
		if p.Chance(55) {
			return p.Builtin(gen.Pick(p, "abs", "ctlz", "cttz"), x, ir.Bool(p.Chance(25)))
		}
		return p.Builtin([...]string{"ctpop", "bitreverse", "bswap"}[p.Intn(2+gen.When(width%16 == 0, 1))], x)
	case 4:
		return p.Builtin(gen.Pick(p, "fshl", "fshr"), x, gen.Pick(p, x, p.operand(t)), p.operand(t))
	case 5:
		name := gen.Pick(p, "s", "u") + [...]string{"add", "sub", "mul"}[p.Intn(2+cheap)]
		pair := p.Checked(name, x, p.operand(t))
		if p.Chance(50) {
			return p.Select(p.ExtractValue(pair, 1), p.operand(t), p.ExtractValue(pair, 0))
		}
		p.Output(p.Resize(p.ExtractValue(pair, 1), gen.Sized(t, 8), p.Chance(50)))
		return p.ExtractValue(pair, 0)
	case 6:
		return p.Binary(gen.Pick(p, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), x, p.divisor(t))
	case 7:
		return p.fixedPoint(x, divides > 0 && width <= 32)
	case 8:
		return p.compared(x)
	case 9:
		return p.Resize(x, p.sized(t), p.Chance(50))
	case 10:
		return p.reshaped(x)
	case 11:
		return p.promoted(x)
	}
	return p.rearranged(x)
}

func (p widths) fixedPoint(x *ir.Value, divides bool) *ir.Value {
	t, sign, saturating := x.Type, gen.Pick(p, "s", "u"), gen.Pick(p, "", ".sat", ".sat")
	width := t.Scalar().Bits
	scale := gen.Const(ir.I32, gen.Pick(p, 0, width/2, width-1, p.Intn(width), width-gen.When(sign == "s", 1)))
	switch p.Weighted(55, gen.When(divides, 25), gen.When(max(t.Len, 1)*width <= 64, 25)) {
	case 0:
		return p.Builtin(sign+"mul.fix"+saturating, x, p.operand(t), scale)
	case 1:
		return p.Builtin(sign+"div.fix"+saturating, x, p.divisor(t), scale)
	}
	return p.Builtin("clmul", x, p.operand(t))
}

func (p widths) compared(x *ir.Value) *ir.Value {
	t, y := x.Type, p.operand(x.Type)
	switch to := p.sized(t); p.Weighted(45, 30, gen.When(to.Scalar().Bits > 1, 25)) {
	case 0:
		return p.Select(p.Test(p.Predicate(), x, y), gen.Pick(p, x, p.operand(t)), gen.Pick(p, y, p.operand(t)))
	case 1:
		return p.Resize(p.Test(p.Predicate(), x, y), to, p.Chance(50))
	default:
		return p.Intrinsic(gen.Pick(p, "scmp", "ucmp"), []*ir.Type{to, t}, to, x, y)
	}
}

// promoted computes an average, a difference or the high half of a product in a wider type.
func (p widths) promoted(x *ir.Value) *ir.Value {
	t, signed := x.Type, p.Chance(50)
	width := t.Scalar().Bits
	wide := gen.Sized(t, gen.Pick(p, width+1, min(2*width, width+128), gen.PowerOfTwo(width+1)))
	a, b := p.Resize(x, wide, signed), p.Resize(p.operand(t), wide, signed != p.Chance(10))
	shift := gen.Pick(p, ir.LShr, ir.AShr)
	switch p.Weighted(40, 35, gen.When(width <= 128, 25)) {
	case 0:
		a = p.Binary(shift, p.Binary(ir.Add, p.Binary(ir.Add, a, b), gen.Const(wide, p.Intn(2))), gen.Const(wide, 1))
	case 1:
		a = p.Builtin("abs", p.Binary(ir.Sub, a, b), ir.Bool(false))
	default:
		a = p.Binary(shift, p.Binary(ir.Mul, a, b), gen.Const(wide, width))
	}
	return p.Resize(a, t, false)
}

// reshaped takes the same bits as another number of lanes, or as a scalar.
func (p widths) reshaped(x *ir.Value) *ir.Value {
	bits := max(x.Type.Len, 1) * x.Type.Scalar().Bits
	lanes := gen.Pick(p, 1, 2, 3, 4, 8, 16, bits)
	switch {
	case p.Target.Has(profile.Vectors) && bits%lanes == 0 && lanes <= 32 && bits/lanes <= 128 && x.Type.Len != lanes:
		return p.Cast(ir.BitCast, x, ir.VectorType(lanes, ir.IntType(bits/lanes)))
	case x.Type.IsVector():
		return p.Cast(ir.BitCast, x, ir.IntType(bits))
	}
	return x
}

// rearranged moves lanes. One at a variable index may go through the stack.
func (p widths) rearranged(x *ir.Value) *ir.Value {
	t := x.Type
	switch p.Weighted(35, 20, 20, gen.When(compresses(t) && t == whole(t), 20), 15) {
	case 0:
		lanes := gen.Pick(p, t.Len, t.Len, p.Between(1, t.Len+2), min(2*t.Len, 16))
		return p.Shuffle(x, p.operand(t), p.ShuffleMask(t.Len, lanes))
	case 1:
		return p.Emit(ir.InsertElement, t, x, p.operand(t.Elem), p.index(t))
	case 2:
		return p.Emit(ir.ExtractElement, t.Elem, x, p.index(t))
	case 3:
		return p.Builtin("experimental.vector.compress", x, p.mask(x), p.operand(t))
	}
	return p.Select(p.variable(gen.Pick(p, ir.I1, t.WithScalar(ir.I1))), x, p.operand(t))
}

func (p widths) index(t *ir.Type) *ir.Value {
	return p.below(gen.Pick(p, ir.I8, ir.I32, ir.I32, ir.I64), t.Len)
}
