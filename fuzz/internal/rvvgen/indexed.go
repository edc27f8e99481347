package rvvgen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// index is a vector of indices with bounds on its lanes, as getelementptr sign-extends them.
type index struct {
	*ir.Value
	low, high int
}

// canIndex reports whether vectors can hold pointers, without which there is no gather.
func (p *program) canIndex() bool { return p.elen() >= p.word.Bits }

func (p *program) gather() {
	if !p.canIndex() {
		p.masked()
		return
	}
	t := p.vector(p.regularShape())
	s := shapeOf(t)
	if p.r.Chance(22) {
		pointers, align := p.pointers(t, false)
		mask, length := p.mask(s, 45), p.length(s)
		v := p.call("vp.gather", types(t, pointers.Type), t, 0, align, pointers, mask, length)
		p.keepPredicated(v, mask, length)
		return
	}
	pointers, align := p.pointers(t, true)
	old := p.passThrough(t)
	v := p.call("masked.gather", types(t, pointers.Type), t, 0, align, pointers, p.mask(s, 55), old.Value)
	p.keep(v, old.isDefined)
	if p.r.Chance(10) {
		// An update in place, whose offsets are shared.
		v = p.altered(value{v, old.isDefined}).Value
		p.call("masked.scatter", types(t, pointers.Type), ir.Void, 1, align, v, pointers, p.mask(s, 55))
	}
}

func (p *program) scatter() {
	if !p.canIndex() {
		p.strided()
		return
	}
	t := p.vector(p.regularShape())
	s, v := shapeOf(t), p.data(t)
	isPredicated := p.r.Chance(22)
	pointers, align := p.pointers(t, !isPredicated)
	if isPredicated {
		p.call("vp.scatter", types(t, pointers.Type), ir.Void, 1, align, v.Value, pointers, p.mask(s, 45), p.length(s))
	} else {
		p.call("masked.scatter", types(t, pointers.Type), ir.Void, 1, align, v.Value, pointers, p.mask(s, 55))
	}
}

// pointers returns an address for each lane of t, and the alignment that they all have.
func (p *program) pointers(t *ir.Type, canScalarise bool) (pointers *ir.Value, align int) {
	r, s, size := p.r, shapeOf(t), bytesOf(t)
	align = min(size, p.maskedAlignment(t, canScalarise))
	unit := size // what one step of the index moves
	var at index
	if !s.isScalable && r.Chance(58) {
		lanes, group := p.pattern(s.lanes)
		if r.Chance(45) {
			// Only the first lane of a group is that aligned, so the call is undefined if another is active.
			// It is compared all the same, since nothing else makes wider elements on a strict target.
			align = min(align*group, maxAlign)
		}
		if r.Chance(25) {
			// Byte offsets, as earlier passes leave them.
			for i := range lanes {
				lanes[i] *= size
			}
			unit = 1
		}
		at = p.constantIndex(s, lanes)
	} else {
		unit = size * gen.Pick(r, 1, 1, 1, 1, 1, 1, 2, 3)
		at = p.variableIndex(s, 2048/unit)
	}
	base := p.address(max(-at.low, 0)*unit, max(at.high, 0)*unit+size, align)
	elem := t.Elem
	if unit == 1 {
		elem = ir.I8
	} else if unit != size {
		elem = ir.ArrayType(unit/size, t.Elem)
	}
	if r.Chance(6) {
		base = p.Splat(s.of(ir.Ptr), base)
	}
	pointers = p.GEP(elem, base, at.Value)
	if r.Chance(20) {
		pointers.WithFlags(ir.InBounds)
	}
	switch r.Weighted(91, 6, 3) {
	case 1:
		pointers = p.GEP(t.Elem, pointers, ir.Const(p.word, int64(r.Between(1, 5))))
	case 2:
		other := p.Splat(s.of(ir.Ptr), p.address(0, size, align))
		pointers = p.Select(p.unknownMask(s), pointers, other)
	}
	return pointers, align
}

// pattern returns element numbers. If they come in aligned runs of consecutive elements, group is their length.
func (p *program) pattern(n int) (lanes []int, group int) {
	r := p.r
	lanes, group = make([]int, n), 1
	fill := func(lane func(i int) int) {
		for i := range lanes {
			lanes[i] = lane(i)
		}
	}
	start := gen.Pick(r, 0, 0, 0, 1, 2, 7, -3, 30)
	switch r.Weighted(22, 10, 24, 14, 20, 4, 3, 3) {
	case 0:
		step := gen.Pick(r, -4, -2, -1, -1, 2, 2, 3, 5, max(2, 100/n), max(2, 300/n))
		fill(func(i int) int { return start + i*step })
	case 1:
		fill(func(i int) int { return start + i })
	case 2:
		p.permute(lanes)
	case 3:
		group = gen.Pick(r, 2, 2, 4)
		step, first := r.Between(-1, 4), 0
		fill(func(i int) int {
			if i%group == 0 {
				if first = i * step; step < 2 {
					first = group * r.Intn(24)
				}
			}
			return first + i%group
		})
	case 4:
		limit := gen.Pick(r, n, 16, 32, 64, 128, 256, 300)
		fill(func(int) int { return r.Intn(limit) })
	case 5:
		fill(func(int) int { return r.Between(-40, 40) })
	case 6:
		fill(func(int) int { return start })
	case 7:
		// A progression that wraps in eight bits, or one with a fractional step.
		if step := r.Between(20, 90); r.Chance(50) {
			fill(func(i int) int { return int(int8(start + i*step)) })
		} else {
			fill(func(i int) int { return start + i/2 })
		}
	}
	if r.Chance(12) {
		lanes[r.Intn(n)] += gen.Pick(r, -1, 1, 1, n) // a near miss
		group = 1
	}
	return lanes, group
}

func (p *program) permute(lanes []int) {
	n := len(lanes)
	kind, by := p.r.Weighted(40, 15, 25, 20), p.r.Intn(n)
	for i := range lanes {
		lanes[i] = [...]int{i, n - 1 - i, (i + by) % n, i}[kind]
	}
	switch kind {
	case 0:
		copy(lanes, p.r.Shuffle(n))
	case 3:
		other := p.r.Intn(n)
		lanes[by], lanes[other] = other, by
	}
}

// wideIndex draws the type of an index that needs no narrow one.
func (p *program) wideIndex() *ir.Type {
	return ir.IntType(min(gen.Pick(p.r, 32, p.word.Bits, 64), p.elen()))
}

func (p *program) constantIndex(s shape, lanes []int) index {
	at := index{low: slices.Min(lanes), high: slices.Max(lanes)}
	elem := p.wideIndex()
	if p.r.Chance(25) {
		if elem = ir.I16; at.low >= -128 && at.high < 128 {
			elem = ir.I8
		}
	}
	at.Value = constant(s.of(elem), func(i int) int64 { return int64(lanes[i]) })
	return at
}

// variableIndex returns indices whose magnitude stays near limit.
func (p *program) variableIndex(s shape, limit int) index {
	r := p.r
	wide := s.of(p.wideIndex())
	narrow := func() *ir.Value {
		x := p.input(s.of(ir.I8))
		if r.Chance(15) {
			// Arithmetic that wraps before the extension.
			x = p.Binary(gen.Pick(r, ir.Add, ir.Mul), x, ir.Const(x.Type, int64(r.Between(2, 127))))
		}
		return x
	}
	var at index
	switch r.Weighted(18, 28, 12, 14, 16, 6, 6, 4, 4) {
	case 7:
		// Lane numbers in a type so narrow that the product wraps.
		steps := p.laneNumbers(s.of(ir.I8))
		at = index{p.Binary(ir.Mul, steps, ir.Const(steps.Type, int64(r.Between(3, 90)))), -128, 127}
		if r.Chance(40) {
			at = index{p.Cast(ir.ZExt, at.Value, wide), 0, 255}
		}
	case 8:
		at = index{p.Cast(gen.Pick(r, ir.ZExt, ir.SExt), p.unknownMask(s), wide), -1, 1}
	case 0:
		at = index{narrow(), -128, 127}
	case 1:
		at = index{p.Cast(ir.ZExt, narrow(), gen.Pick(r, wide, wide, s.of(ir.I16))), 0, 255}
	case 2:
		at = index{p.Cast(ir.SExt, narrow(), wide), -128, 127}
	case 3:
		x := p.input(s.of(gen.Pick(r, ir.I16, ir.I32, wide.Elem)))
		high := gen.Pick(r, 7, 31, 63, 255)
		at = index{p.Binary(ir.And, x, ir.Const(x.Type, int64(high))), 0, high}
		if x.Type.Elem.Bits < wide.Elem.Bits && r.Chance(60) {
			at.Value = p.Cast(ir.ZExt, at.Value, wide)
		}
	case 4:
		at = p.steppedIndex(wide, limit)
	case 5:
		x := p.input(s.of(gen.Pick(r, ir.I16, ir.I32, wide.Elem)))
		at = index{p.Binary(ir.AShr, x, ir.Const(x.Type, int64(x.Type.Elem.Bits-6))), -32, 31}
	case 6:
		at = index{p.Cast(ir.ZExt, narrow(), wide), 0, 255}
		if limit >= 512 {
			at.Value, at.high = p.Binary(ir.Shl, at.Value, ir.Const(wide, 1)), 510
		}
	}
	if at.Type.Elem.Bits >= 32 && r.Chance(12) {
		at = p.shifted(at)
	}
	if r.Chance(4) {
		at.Value = p.Emit(ir.Freeze, at.Type, at.Value)
	}
	return at
}

// steppedIndex returns the lane number times a stride, as a vectorised loop has it.
func (p *program) steppedIndex(t *ir.Type, limit int) index {
	last := shapeOf(t).most() - 1
	most := max(1, min(5, limit/max(last, 1)))
	if p.r.Chance(35) {
		stride := p.Binary(ir.And, p.integer(t.Elem), ir.Const(t.Elem, 3))
		return index{p.Binary(ir.Mul, p.laneNumbers(t), p.Splat(t, stride)), 0, 3 * last}
	}
	step := p.r.Between(-most, most)
	v := p.Binary(ir.Mul, p.laneNumbers(t), ir.Const(t, int64(step)))
	return index{v, min(0, step*last), max(0, step*last)}
}

// shifted adds one amount to every lane. On a 32-bit target that may be in bits which the address drops.
func (p *program) shifted(at index) index {
	t := at.Type
	switch kind := p.r.Intn(3); {
	case kind == 0 && t.Elem.Bits > p.word.Bits:
		at.Value = p.Binary(ir.Add, at.Value, ir.Const(t, int64(p.r.Between(1, 9))<<32))
	case kind == 1:
		amount := p.Binary(ir.And, p.integer(t.Elem), ir.Const(t.Elem, 15))
		at.Value, at.high = p.Binary(ir.Add, at.Value, p.Splat(t, amount)), at.high+15
	default:
		amount := p.r.Between(-9, 9)
		at = index{p.Binary(ir.Add, at.Value, ir.Const(t, int64(amount))), at.low + amount, at.high + amount}
	}
	return at
}
