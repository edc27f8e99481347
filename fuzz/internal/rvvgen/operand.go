package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// earlier returns a value of the type that an earlier motif made, or nil.
func (p *program) earlier(t *ir.Type, mustBeDefined bool) *value {
	var found *value
	for i := range p.values {
		if v := &p.values[i]; v.Type == t && (v.isDefined || !mustBeDefined) && (found == nil || len(v.Uses()) == 0) {
			found = v
		}
	}
	return found
}

// input returns an unknown vector without poison: an argument, or what a buffer holds.
func (p *program) input(t *ir.Type) *ir.Value {
	if p.isPassable(t) && p.r.Chance(15) || !p.isPassable(t) && !t.Scalable && t.Len <= 64 && p.r.Chance(4) {
		return p.param("v", t)
	}
	return p.Load(t, p.address(0, p.extent(t), p.bytesOf(t)), uint64(p.bytesOf(t)))
}

// constant returns a vector whose lanes come from a function. A scalable one repeats lane 0.
func constant(t *ir.Type, lane func(i int) int64) *ir.Value {
	if t.Scalable {
		return ir.Const(t, lane(0))
	}
	lanes := make([]*ir.Value, t.Len)
	for i := range lanes {
		lanes[i] = ir.Const(t.Elem, lane(i))
	}
	return ir.AggregateOf(t, lanes...)
}

// data returns a vector to store, or to pass through masked-off lanes.
func (p *program) data(t *ir.Type) value {
	r := p.r
	if v := p.earlier(t, false); v != nil && r.Chance(80) {
		return p.altered(*v)
	}
	if t.Elem.IsInt() && !(t.Scalable && shapeOf(t).isOdd()) {
		switch r.Weighted(57, 8, 6, 4, 13, 6, 6) {
		case 1:
			return value{p.patterned(t), true}
		case 2:
			return value{p.Splat(t, p.integer(t.Elem)), true}
		case 3:
			return value{p.laneNumbers(t), true}
		case 4:
			if t.Elem.Bits < p.elen() {
				return value{p.Cast(ir.Trunc, p.input(t.WithScalar(ir.IntType(2*t.Elem.Bits))), t), true}
			}
		case 5:
			if t.Elem.Bits > 8 {
				return value{p.Cast(gen.Pick(r, ir.ZExt, ir.SExt), p.input(t.WithScalar(ir.I8)), t), true}
			}
		case 6:
			return p.altered(p.reinterpreted(t))
		}
	}
	return p.altered(value{p.input(t), true})
}

// stored returns data for a predicated store, which often narrows it: a truncation invites a fold into the store.
func (p *program) stored(t *ir.Type) value {
	if t.Elem.IsInt() && t.Elem.Bits < p.elen() && !(t.Scalable && shapeOf(t).isOdd()) && p.r.Chance(25) {
		return value{p.Cast(ir.Trunc, p.input(t.WithScalar(ir.IntType(2*t.Elem.Bits))), t), true}
	}
	return p.data(t)
}

// altered may put an operation between a value's source and its use.
func (p *program) altered(v value) value {
	r, t := p.r, v.Type
	if r.Chance(60) || t.Elem.IsPointer() || t.Scalable && shapeOf(t).isOdd() {
		return v
	}
	if t.Elem.IsFloat() {
		return value{p.Emit(ir.FNeg, t, v.Value), v.isDefined}
	}
	switch r.Weighted(20, 10, 10, 8, 12, 40) {
	case 5:
		for range r.Between(1, 2) {
			v = p.computed(v)
		}
	case 0:
		v.Value = p.Binary(gen.Pick(r, ir.Add, ir.Xor), v.Value, ir.Const(t, int64(r.Between(1, 100))))
	case 1:
		v.Value = p.Binary(gen.Pick(r, ir.Add, ir.Sub, ir.Xor, ir.Mul), v.Value, p.input(t))
	case 2:
		v.Value = p.Select(p.unknownMask(shapeOf(t)), v.Value, ir.Const(t, int64(r.Between(-2, 9))))
	case 3:
		v.Value = p.Intrinsic("vector.reverse", types(t), t, v.Value)
	case 4:
		if !t.Scalable && t.Len <= 16 {
			v.Value = p.Shuffle(v.Value, ir.PoisonOf(t), r.Perm(t.Len))
		}
	}
	return v
}

// passThrough returns what a masked load leaves in its inactive lanes.
func (p *program) passThrough(t *ir.Type) value {
	switch p.r.Weighted(40, 25, 35) {
	case 0:
		return value{ir.PoisonOf(t), false}
	case 1:
		return value{ir.ZeroOf(t), true}
	}
	return p.data(t)
}

// laneNumbers returns 0, 1, 2 and so on.
func (p *program) laneNumbers(t *ir.Type) *ir.Value {
	if !t.Scalable {
		return constant(t, func(i int) int64 { return int64(i) })
	}
	if shapeOf(t).most() > 256 && t.Elem == ir.I8 {
		return p.Cast(ir.Trunc, p.laneNumbers(t.WithScalar(ir.I16)), t)
	}
	return p.Intrinsic("stepvector", types(t), t)
}

// mask draws one that is all true in about the given percentage of draws.
func (p *program) mask(s shape, allTrue int) *ir.Value {
	r, t := p.r, s.of(ir.I1)
	if r.Chance(allTrue) {
		return ir.Const(t, 1)
	}
	switch r.Weighted(84, 10, 4, 2) {
	case 1:
		return constant(t, func(int) int64 { return int64(min(r.Intn(3), 1)) })
	case 2:
		active := r.Between(1, s.lanes)
		return constant(t, func(i int) int64 { return int64(min(max(active-i, 0), 1)) })
	case 3:
		return ir.ZeroOf(t)
	}
	return p.unknownMask(s)
}

func (p *program) unknownMask(s shape) *ir.Value {
	r, t := p.r, s.of(ir.I1)
	if v := p.earlier(t, true); v != nil && r.Chance(60) {
		return v.Value
	}
	var mask *ir.Value
	switch kind := r.Weighted(40, 18, 17, 6, 7, 12); {
	case kind == 5 && !(s.isScalable && s.isOdd()):
		mask = p.derivedMask(s)
	case kind == 1 && p.isPassable(t):
		mask = p.param("m", t)
	case kind == 2 && !s.isScalable && s.lanes <= p.word.Bits:
		mask = p.Cast(ir.BitCast, p.Resize(p.integer(p.word), ir.IntType(s.lanes), false), t)
	case kind == 3 && s.lanes%8 == 0 && !s.isOdd():
		mask = p.Load(t, p.address(0, p.extent(t), 1), 1)
	case kind == 4 && !s.isOdd() && s.lanes <= 16:
		count := p.Binary(ir.And, p.integer(ir.I32), ir.Const(ir.I32, int64(2*s.lanes-1)))
		mask = p.Intrinsic("get.active.lane.mask", types(t, ir.I32), t, ir.Const(ir.I32, 0), count)
	default:
		x := p.input(s.of(ir.I8))
		mask = p.Compare(gen.Pick(r, ir.SLT, ir.SGT), x, ir.Const(x.Type, int64(r.Between(-20, 20))))
	}
	return p.keep(mask, true)
}

// length returns an explicit vector length, which never exceeds the number of lanes.
func (p *program) length(s shape) *ir.Value {
	r := p.r
	all := func() *ir.Value {
		if !s.isScalable {
			return ir.Const(ir.I32, int64(s.lanes))
		}
		return p.Binary(ir.Mul, p.Intrinsic("vscale", types(ir.I32), ir.I32), ir.Const(ir.I32, int64(s.lanes)))
	}
	if n := len(p.lengths); n > 0 && p.lengths[n-1].shape == s && p.lengths[n-1].block == p.Block && r.Chance(50) {
		return p.lengths[n-1].Value
	}
	switch r.Weighted(25, 25, 48, 2) {
	case 0:
		return all()
	case 1:
		return ir.Const(ir.I32, int64(r.Between(1, s.lanes)))
	case 3:
		return ir.Const(ir.I32, 0)
	}
	bound := nextPowerOfTwo(s.lanes) * 2
	if s.isScalable {
		bound *= 4
	}
	count := p.Binary(ir.And, p.integer(ir.I32), ir.Const(ir.I32, int64(bound-1)))
	count = p.Intrinsic("umin", types(ir.I32), ir.I32, count, all())
	p.lengths = append(p.lengths, length{count, s, p.Block})
	return count
}
