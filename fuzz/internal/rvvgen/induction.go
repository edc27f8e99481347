package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// affine applies a few operations with uniform operands to evenly spaced indices. Most keep them so, and an IR pass
// turns those into a stride. The magnitude stays near limit.
func (p *program) affine(at index, limit int) index {
	r, t := p.r, at.Type
	uniform := func(most int) (v *ir.Value, low, high int) {
		if r.Chance(35) {
			return p.Splat(t, p.Binary(ir.And, p.integer(t.Elem), ir.Const(t.Elem, 3))), 0, 3
		}
		c := r.Between(-most, most)
		return ir.Const(t, int64(c)), c, c
	}
	commuted := func(op ir.Op, y *ir.Value) *ir.Value {
		if r.Chance(25) {
			return p.Binary(op, y, at.Value)
		}
		return p.Binary(op, at.Value, y)
	}
	for range r.Between(1, 3) {
		room := min(5, limit/max(at.high, -at.low, 1))
		switch kind := r.Weighted(35, 20, 20, 15, 10); {
		case kind == 0 && room >= 1:
			y, low, high := uniform(room)
			least, most := min(at.low*high, at.high*low, at.low*low), max(at.high*high, at.low*low, at.low*high)
			at = index{commuted(ir.Mul, y), least, most}
		case kind == 1 && room >= 2:
			if at = (index{p.Binary(ir.Shl, at.Value, ir.Const(t, 1)), 2 * at.low, 2*at.high + 1}); r.Chance(40) {
				at.Value = commuted(ir.Or, ir.Const(t, 1)).WithFlags(ir.Disjoint)
			}
		case kind == 3:
			at = index{commuted(gen.Pick(r, ir.Or, ir.Or, ir.Xor), ir.Const(t, int64(r.Between(1, 3)))), at.low - 3, at.high + 3}
		case kind == 4:
			y, low, high := uniform(9)
			at = index{p.Binary(ir.Sub, y, at.Value), low - at.high, high - at.low}
		default:
			y, low, high := uniform(9)
			at = index{commuted(ir.Add, y), at.low + low, at.high + high}
		}
	}
	return at
}

// inductionLoop gathers or scatters at functions of a vector induction, which may wrap or have other uses.
func (p *program) inductionLoop() {
	r := p.r
	s := p.regularShape()
	s.lanes = min(s.lanes, 8)
	t, counter := p.vector(s), s.of(gen.Pick(r, p.word, p.word, p.wideIndex(), p.wideIndex(), ir.I8))
	size, first := p.bytesOf(t), len(p.values)
	start := index{p.laneNumbers(counter), 0, s.most() - 1}
	switch kind := r.Weighted(55, 25, 20); {
	case kind == 1:
		start = p.affine(start, 128)
	case kind == 2 && !s.isScalable:
		lanes, _ := p.pattern(s.lanes)
		start = p.constantIndex(s, lanes)
		start.Value = constant(counter, func(i int) int64 { return int64(lanes[i]) })
	}
	by := gen.Pick(r, s.lanes, s.lanes, r.Between(-s.lanes, s.lanes))
	if counter.Elem == ir.I8 {
		by = r.Between(-100, 100)
	}
	step, reach := ir.Const(counter, int64(by)), maxTrips*max(by, -by, 3)
	variable := func() { step = p.Splat(counter, p.Binary(ir.And, p.integer(counter.Elem), ir.Const(counter.Elem, 3))) }
	stepKind := r.Weighted(70, 18, 12)
	if stepKind == 1 {
		variable()
	}
	entry := p.Block
	var induction *ir.Value
	p.loop(func(count *ir.Value) {
		induction = p.Phi(counter)
		induction.AddIncoming(start.Value, entry)
		if stepKind == 2 {
			step = p.Splat(counter, p.Resize(count, counter.Elem, false))
		}
		next := p.Binary(ir.Add, induction, step)
		induction.AddIncoming(next, p.Block)
		for range 1 + r.Weighted(75, 25) {
			at := index{gen.Pick(r, induction, induction, induction, next), start.low - reach, start.high + reach}
			if r.Chance(70) {
				at = p.affine(at, 2048/size)
			}
			if counter.Elem == ir.I8 {
				at.low, at.high = -128, 127
			}
			to := targets{Value: p.lanePointers(t, at, size*gen.Pick(r, 1, 1, 1, 2), size), align: size}
			if isPredicated := r.Chance(20); r.Chance(50) {
				p.scatterTo(p.stored(t).Value, to, isPredicated)
			} else {
				p.gatherFrom(t, to, isPredicated)
			}
		}
		p.leave(first)
	})
	if r.Chance(10) {
		p.keep(induction, true)
	}
}
