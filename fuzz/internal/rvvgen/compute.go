package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// computed puts arithmetic between two accesses. The back end folds masks, lengths and extensions across it, and
// into the accesses themselves.
func (p *program) computed(v value) value {
	r, t, s := p.r, v.Type, shapeOf(v.Type)
	x, width := v.Value, t.Elem.Bits
	switch kind := r.Weighted(18, 10, 8, 14, 12, 16, 14, 8); {
	case kind == 1:
		name := gen.Pick(r, "smin", "smax", "umin", "umax", "uadd.sat", "ssub.sat")
		x = p.Intrinsic(name, types(t), t, x, p.operand(t))
	case kind == 2:
		x = p.Binary(gen.Pick(r, ir.Shl, ir.LShr, ir.AShr), x, ir.Const(t, int64(r.Between(1, width-1))))
	case kind == 3 && width > 8:
		narrow := t.WithScalar(ir.IntType(width / gen.Pick(r, 2, 2, width/8)))
		x = p.Binary(gen.Pick(r, ir.Add, ir.Sub, ir.Mul), x, p.Resize(p.operand(narrow), t, r.Chance(50)))
	case kind == 4 && width < p.elen():
		x = p.throughWider(x)
	case kind == 5:
		other := p.operand(t)
		if mask := p.mask(s, 0); r.Chance(50) {
			x = p.Select(mask, x, other)
		} else {
			x = p.Select(mask, other, p.Binary(gen.Pick(r, ir.Add, ir.Xor), x, other))
		}
	case kind == 6 && !s.isOdd():
		mask, length, other := p.mask(s, 40), p.length(s), p.operand(t)
		if r.Chance(50) {
			x = p.Intrinsic(gen.Pick(r, "vp.add", "vp.mul", "vp.xor"), types(t), t, x, other, mask, length)
		}
		x = p.Intrinsic("vp.merge", types(t), t, mask, x, other, length)
	case kind == 7:
		x = p.Emit(ir.InsertElement, t, x, p.integer(t.Elem), p.laneIndex(t))
	default:
		x = p.Binary(gen.Pick(r, ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or), x, p.operand(t))
	}
	return value{x, v.isDefined}
}

// throughWider computes at twice the width and narrows again, as averages, high products and clamps do.
func (p *program) throughWider(x *ir.Value) *ir.Value {
	r, t, width := p.r, x.Type, x.Type.Elem.Bits
	wide, isSigned := t.WithScalar(ir.IntType(2*width)), r.Chance(50)
	x = p.Binary(gen.Pick(r, ir.Add, ir.Sub, ir.Mul), p.Resize(x, wide, isSigned),
		p.Resize(p.operand(t), wide, isSigned != r.Chance(20)))
	if r.Chance(70) {
		x = p.Binary(gen.Pick(r, ir.LShr, ir.AShr), x, ir.Const(wide, int64(gen.Pick(r, 1, width-1, width, width+1))))
	} else {
		x = p.Intrinsic("smin", types(wide), wide, x, ir.Const(wide, 1<<(width-r.Intn(2))-1))
		x = p.Intrinsic("smax", types(wide), wide, x, ir.Const(wide, -int64(r.Intn(2))<<(width-1)))
	}
	return p.Cast(ir.Trunc, x, t)
}

// operand returns a second integer vector without poison.
func (p *program) operand(t *ir.Type) *ir.Value {
	if v := p.earlier(t, true); v != nil && p.r.Chance(40) {
		return v.Value
	}
	switch p.r.Weighted(50, 20, 30) {
	case 1:
		return p.Splat(t, p.integer(t.Elem))
	case 2:
		return p.patterned(t)
	}
	return p.input(t)
}

// laneIndex returns the number of a lane that exists at every vector length.
func (p *program) laneIndex(t *ir.Type) *ir.Value {
	if p.r.Chance(25) {
		return p.Binary(ir.And, p.integer(ir.I32), ir.Const(ir.I32, int64(nextPowerOfTwo(t.Len+1)/2-1)))
	}
	return ir.Const(ir.I32, int64(p.r.Intn(t.Len)*min(p.r.Intn(4), 1)))
}

// reinterpreted reads the bits of a vector with other elements, often under a mask that counts the new ones.
func (p *program) reinterpreted(t *ir.Type) value {
	elem, s := p.intElem(), shapeOf(t)
	from := shape{t.Len * t.Elem.Bits / elem.Bits, t.Scalable}
	if elem == t.Elem || t.Len*t.Elem.Bits%elem.Bits != 0 || t.Scalable && from.lanes < 64/p.elen() {
		return value{p.input(t), true}
	}
	v := p.altered(value{p.input(from.of(elem)), true})
	if v.Value = p.Cast(ir.BitCast, v.Value, t); p.r.Chance(50) {
		v.Value = p.Select(p.unknownMask(s), v.Value, p.operand(t))
	}
	return v
}

// derivedMask computes a mask from other masks, from a scalar, or from wide lanes.
func (p *program) derivedMask(s shape) *ir.Value {
	r, t, wide := p.r, s.of(ir.I1), s.of(p.intElem())
	switch r.Intn(6) {
	case 0:
		return p.Binary(gen.Pick(r, ir.And, ir.Or, ir.Xor), p.unknownMask(s), p.mask(s, 40))
	case 1:
		return p.Splat(t, p.Compare(ir.SGT, p.integer(p.word), ir.Const(p.word, -1)))
	case 2:
		return p.Cast(ir.Trunc, p.input(wide), t)
	case 3:
		return p.Intrinsic("vector.reverse", types(t), t, p.unknownMask(s))
	case 4:
		count := p.Binary(ir.And, p.integer(wide.Elem), ir.Const(wide.Elem, int64(min(2*nextPowerOfTwo(s.lanes), 128)-1)))
		return p.Compare(ir.ULT, p.laneNumbers(wide), p.Splat(wide, count))
	}
	return p.Compare(gen.Pick(r, ir.ULT, ir.UGE, ir.SLE, ir.SGE, ir.NE), p.input(wide), p.operand(wide))
}

// patterned returns a constant in one of the shapes that the back end builds without a load, or nearly so.
func (p *program) patterned(t *ir.Type) *ir.Value {
	r := p.r
	draw := func() int64 { return r.Int(t.Elem.Bits).Int64() }
	kind, period := r.Intn(6), 1<<r.Intn(5)
	values := [...]int64{draw(), draw(), draw(), draw()}
	start, step := gen.Pick(r, 0, 0, 1, -3, values[0]), gen.Pick(r, 1, 1, -1, 2, 3, values[1])
	odd := r.Intn(4 * t.Len)
	return constant(t, func(i int) int64 {
		switch {
		case kind == 0 || i == odd:
			return draw()
		case kind == 1:
			return values[i%period%len(values)]
		case kind == 2:
			return values[r.Weighted(80, 15, 5)]
		case kind == 3:
			return start + int64(i/period%2)*step
		}
		return start + int64(i/period)*step
	})
}

// storePattern stores a constant, which may have more lanes than its elements can count.
func (p *program) storePattern() {
	t := p.fixedShape().of(p.intElem())
	if p.r.Chance(20) {
		t = ir.VectorType(p.profile.minVLen>>p.r.Intn(3), ir.I8)
	}
	v := p.patterned(t)
	if p.r.Chance(25) {
		v, _ = p.withHoles(v)
	}
	p.store(v)
}
