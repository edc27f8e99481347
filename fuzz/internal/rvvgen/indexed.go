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
	isPredicated := p.r.Chance(22)
	to := p.pointers(t, !isPredicated)
	v := p.gatherFrom(t, to, isPredicated)
	if p.r.Chance(10) {
		p.scatterTo(p.altered(v).Value, to, isPredicated) // an update in place, whose offsets are shared
	}
}

// targets are the addresses of a gather or scatter.
type targets struct {
	*ir.Value
	align int
	mask  *ir.Value // if set, it turns off the lanes whose address is poison
}

func (p *program) maskFor(to targets) *ir.Value {
	if to.mask != nil {
		return to.mask
	}
	return p.mask(shapeOf(to.Type), 55)
}

func (p *program) gatherFrom(t *ir.Type, from targets, isPredicated bool) value {
	overloads, mask := types(t, from.Type), p.maskFor(from)
	if isPredicated {
		length := p.length(shapeOf(t))
		p.keepPredicated(p.call("vp.gather", overloads, t, 0, from.align, from.Value, mask, length), mask, length)
	} else {
		old := p.passThrough(t)
		p.keep(p.call("masked.gather", overloads, t, 0, from.align, from.Value, mask, old.Value), old.isDefined)
	}
	return p.values[len(p.values)-1]
}

func (p *program) scatterTo(v *ir.Value, to targets, isPredicated bool) {
	overloads, mask := types(v.Type, to.Type), p.maskFor(to)
	if isPredicated {
		p.call("vp.scatter", overloads, ir.Void, 1, to.align, v, to.Value, mask, p.length(shapeOf(v.Type)))
	} else {
		p.call("masked.scatter", overloads, ir.Void, 1, to.align, v, to.Value, mask)
	}
}

func (p *program) scatter() {
	if !p.canIndex() {
		p.strided()
		return
	}
	t := p.vector(p.regularShape())
	v, isPredicated := p.stored(t), p.r.Chance(22)
	p.scatterTo(v.Value, p.pointers(t, !isPredicated), isPredicated)
}

// pointers returns an address for each lane of t, and the alignment that they all have.
func (p *program) pointers(t *ir.Type, canScalarise bool) targets {
	r, s, size := p.r, shapeOf(t), p.bytesOf(t)
	align := min(size, p.maskedAlignment(t, canScalarise))
	unit := size // what one step of the index moves
	var at index
	var mask *ir.Value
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
		if s.lanes <= 8 && r.Chance(8) {
			return targets{Value: p.listedPointers(lanes, unit, size, align), align: align}
		}
		if at = p.constantIndex(s, lanes); r.Chance(7) {
			at.Value, mask = p.withHoles(at.Value)
		}
	} else {
		unit = size * gen.Pick(r, 1, 1, 1, 1, 1, 1, 2, 3)
		at = p.variableIndex(s, 2048/unit)
	}
	return targets{p.lanePointers(t, at, unit, align), align, mask}
}

// withHoles makes some lanes of a constant poison, and returns a mask without them.
func (p *program) withHoles(c *ir.Value) (holed, mask *ir.Value) {
	lanes := make([]*ir.Value, c.Type.Len)
	mask = constant(c.Type.WithScalar(ir.I1), func(i int) int64 {
		if lanes[i] = c.Member(i); p.r.Chance(70) {
			return 1
		}
		lanes[i] = ir.PoisonOf(c.Type.Elem)
		return 0
	})
	return ir.AggregateOf(c.Type, lanes...), mask
}

// listedPointers spells out each address, as the SLP vectoriser does. Those in a variable make a constant.
func (p *program) listedPointers(lanes []int, unit, size, align int) *ir.Value {
	t := ir.VectorType(len(lanes), ir.Ptr)
	base := p.address(max(-slices.Min(lanes), 0)*unit, max(slices.Max(lanes), 0)*unit+size, align)
	if at := p.places[len(p.places)-1]; at.buffer.IsConstant() {
		members := make([]*ir.Value, len(lanes))
		for i, lane := range lanes {
			offset := ir.Const(p.word, int64(at.offset+lane*unit))
			members[i] = &ir.Value{Op: ir.GEP, Type: ir.Ptr, Elem: ir.I8, Args: []*ir.Value{at.buffer, offset}}
		}
		return ir.AggregateOf(t, members...)
	}
	pointers := ir.PoisonOf(t)
	for i, lane := range lanes {
		pointers = p.Emit(ir.InsertElement, t, pointers, p.offsetBy(base, lane*unit), ir.Const(ir.I32, int64(i)))
	}
	return pointers
}

// lanePointers scales indices by unit bytes in one of the ways that getelementptr can, and adds them to a base.
func (p *program) lanePointers(t *ir.Type, at index, unit, align int) *ir.Value {
	r, s, size := p.r, shapeOf(t), p.bytesOf(t)
	base := p.address(max(-at.low, 0)*unit, (max(at.high, 0)+1)*unit+8*size, align)
	if r.Chance(6) {
		base = p.Splat(s.of(ir.Ptr), base)
	}
	var pointers *ir.Value
	switch count, kind := unit/size, r.Intn(10); {
	case unit == 1:
		pointers = p.GEP(ir.I8, base, at.Value)
	case count > 1 && kind < 3:
		record := ir.StructType("", false, ir.ArrayType(count-1, t.Elem), t.Elem)
		pointers = p.GEP(record, base, at.Value, ir.Const(ir.I32, 1))
	case count > 1 && kind < 5:
		column := p.Binary(ir.And, p.integer(p.word), ir.Const(p.word, 1))
		pointers = p.GEP(ir.ArrayType(count, t.Elem), base, at.Value, column)
	case count > 1:
		pointers = p.GEP(ir.ArrayType(count, t.Elem), base, at.Value)
	case kind == 0 && align <= size:
		pointers = p.GEP(ir.ArrayType(3, t.Elem), base, ir.Const(p.word, int64(r.Intn(2))), at.Value)
	default:
		pointers = p.GEP(t.Elem, base, at.Value)
	}
	if r.Chance(20) {
		pointers.WithFlags(ir.InBounds)
	}
	switch r.Weighted(89, 5, 3, 3) {
	case 1:
		pointers = p.GEP(t.Elem, pointers, ir.Const(p.word, int64(r.Between(1, 5))))
	case 2:
		other := p.Splat(s.of(ir.Ptr), p.address(0, size, align))
		pointers = p.Select(p.unknownMask(s), pointers, other)
	case 3:
		second := s.of(p.wideIndex())
		pointers = p.GEP(t.Elem, pointers, p.Binary(ir.And, p.laneNumbers(second), ir.Const(second, 3)))
	}
	return pointers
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
	switch r.Weighted(22, 17, 24, 14, 20, 4, 3, 3) {
	case 0:
		step := gen.Pick(r, -4, -2, -1, -1, 2, 2, 3, 5, max(2, 100/n), max(2, 300/n), -max(2, 100/n))
		fill(func(i int) int { return start + i*step })
	case 1:
		fill(func(i int) int { return start + i })
	case 2:
		p.permute(lanes)
	case 3:
		group = gen.Pick(r, 2, 2, 4)
		step, first, last := r.Between(-3, 4), 0, gen.Pick(r, 0, 8, 16, 32)
		fill(func(i int) int {
			if i%group == 0 {
				if first = last + i*step; step*step < 2 {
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
		copy(lanes, p.r.Perm(n))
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
	switch r.Weighted(18, 26, 12, 14, 22, 6, 8, 4, 4) {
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
		at = p.affine(index{p.laneNumbers(wide), 0, s.most() - 1}, limit)
	case 5:
		x := p.input(s.of(gen.Pick(r, ir.I16, ir.I32, wide.Elem)))
		at = index{p.Binary(ir.AShr, x, ir.Const(x.Type, int64(x.Type.Elem.Bits-6))), -32, 31}
	case 6:
		at = index{p.Cast(ir.ZExt, narrow(), wide), 0, 255}
		if amount := r.Between(1, 3); limit >= 128<<amount {
			at.Value, at.high = p.Binary(ir.Shl, at.Value, ir.Const(wide, int64(amount))), 255<<amount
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
