package mvegen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// floatVector returns the floating-point vector with the program's lanes that fills a register, or nil.
func (p *program) floatVector() *ir.Type {
	if elem := map[int]*ir.Type{2: ir.Double, 4: ir.Float, 8: ir.Half}[p.lanes]; elem != nil {
		return ir.VectorType(p.lanes, elem)
	}
	return nil
}

// floatConstant returns ±2^exponent × (1 + quarters/4) in every lane.
func floatConstant(t *ir.Type, negative bool, exponent int, quarters uint64) *ir.Value {
	bits := t.Elem.Bits
	fraction := map[int]int{16: 10, 32: 23, 64: 52}[bits]
	pattern := uint64(1<<(bits-fraction-2)-1+exponent)<<fraction | quarters<<(fraction-2)
	if negative {
		pattern |= 1 << (bits - 1)
	}
	return ir.SplatOf(t, ir.FloatBits(t.Elem, ir.NewUint(bits, pattern)))
}

// floating emits one operation on floating-point lanes.
func (p *program) floating(x *ir.Value) *ir.Value {
	r, t := p.r, x.Type
	switch choice := r.Weighted(52, 14, 16, 6, 6, 6); {
	case choice == 1 || !p.hasFloats && t.Elem == ir.Half: // the guest has no library for half
		if r.Chance(50) {
			return p.b.Emit(ir.FNeg, t, x)
		}
		return p.intrinsic("fabs", x)
	case !p.hasFloats:
	case choice == 2 && t.Elem != ir.Double:
		args, order := []*ir.Value{x, p.operand(t), p.value(t)}, r.Perm(3)
		if r.Chance(25) {
			args[0] = p.b.Emit(ir.FNeg, t, x)
		}
		return p.intrinsic("fma", args[order[0]], args[order[1]], args[order[2]])
	case choice == 3 && t.Elem != ir.Double:
		return p.intrinsic(gen.Pick(r, "floor", "ceil", "trunc", "round", "rint"), x)
	// LLVM 22 hangs on the minimum of doubles, and each hang costs as much as many cases.
	case choice == 4 && (t.Elem != ir.Double || r.Chance(20)):
		return p.intrinsic(gen.Pick(r, "copysign", "minimum", "maximum"), x, p.operand(t))
	case choice == 5 && t.Elem == ir.Half:
		return p.b.Cast(ir.FPTrunc, p.floating(p.b.Cast(ir.FPExt, x, t.WithScalar(ir.Float))), t)
	}
	y := p.operand(t)
	if r.Chance(25) {
		x, y = y, x
	}
	return p.b.Binary(gen.Pick(r, ir.FAdd, ir.FSub, ir.FMul), x, y)
}

// scalarFloating multiplies and adds in one lane, with any of the negations that the scalar instructions fold in.
func (p *program) scalarFloating(x *ir.Value) *ir.Value {
	r, t := p.r, x.Type
	signed := func(v *ir.Value) *ir.Value {
		if r.Chance(45) {
			return p.b.Emit(ir.FNeg, t, v)
		}
		return v
	}
	y, z := p.loadAux(p.b, t), signed(p.loadAux(p.b, t))
	if r.Chance(70) {
		return signed(p.intrinsic("fma", signed(x), y, z))
	}
	return signed(p.b.Binary(gen.Pick(r, ir.FAdd, ir.FSub), signed(p.b.Binary(ir.FMul, x, y)), z))
}

// throughFloats converts integers, scales them as fixed-point code does, and converts them back.
func (p *program) throughFloats(x *ir.Value) *ir.Value {
	r, t := p.r, p.floatVector()
	v := p.b.Cast(gen.Pick(r, ir.SIToFP, ir.UIToFP), x, t)
	scale := func(low, high int) { v = p.b.Binary(ir.FMul, v, floatConstant(t, false, r.Between(low, high), 0)) }
	if r.Chance(50) {
		scale(-14, 2)
	}
	if r.Chance(85) {
		v = p.floating(v)
	}
	if r.Chance(40) {
		scale(-2, 14)
	}
	if r.Chance(30) {
		p.observe(v)
	}
	if r.Chance(35) {
		return p.b.Cast(gen.Pick(r, ir.FPToSI, ir.FPToUI), v, x.Type)
	}
	return p.b.Intrinsic(gen.Pick(r, "fptosi.sat", "fptoui.sat"), []*ir.Type{x.Type, t}, x.Type, v)
}
