package lanes

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (p *program) gather() {
	if !p.canIndex() {
		p.contiguous(gen.Masked)
		return
	}
	t := p.vector(p.regular())
	a := p.indexedAccess(t)
	if v := p.gatherFrom(t, a); p.Chance(10) {
		p.Write(p.Worked(v), a) // an update in place, whose offsets are shared
	}
}

func (p *program) gatherFrom(t *ir.Type, a gen.Access) *ir.Value {
	a = p.Complete(t, a)
	return p.keepLoaded(p.Read(t, a), a)
}

func (p *program) scatter() {
	if !p.canIndex() {
		p.contiguous(gen.Strided)
		return
	}
	v := p.Data(p.vector(p.regular()))
	p.Write(v, p.indexedAccess(v.Type))
}

func (p *program) indexedForm() gen.Form { return gen.Masked + gen.Form(p.Weighted(78, 22)) }

// indexedAccess draws an address for each lane of t.
func (p *program) indexedAccess(t *ir.Type) gen.Access {
	a, size := gen.Access{Form: p.indexedForm()}, p.LaneBytes(t)
	a.Align = min(size, p.maskedAlignment(t, a.Form == gen.Masked))
	if t.Scalable || p.Chance(42) {
		scale := size * gen.Pick(p, 1, 1, 1, 1, 1, 1, 2, 3)
		a.Pointer = p.placedPointers(t, p.variableIndex(t, 4096/scale), scale, a.Align)
		return a
	}
	lanes, group := p.pattern(t.Len)
	if p.Chance(45) {
		// Only the first lane of a group is that aligned, so the call is undefined if another is active.
		// It is compared all the same, since nothing else makes wider elements on a strict target.
		a.Align = min(a.Align*group, gen.MaxAlign)
	}
	scale := size
	if p.Chance(25) { // byte offsets, as earlier passes leave them
		lanes, scale = gen.Sequence(t.Len, func(i int) int { return lanes[i] * size }), 1
	}
	if t.Len <= 8 && p.Chance(8) {
		a.Pointer = p.listedPointers(lanes, scale, size, a.Align)
		return a
	}
	elem := p.wideIndex()
	if p.Chance(25) {
		elem = ir.IntType(16 - gen.When(slices.Min(lanes) >= -128 && slices.Max(lanes) < 128, 8))
	}
	index := gen.Lanes(t.WithScalar(elem), func(i int) int { return lanes[i] })
	if p.Chance(7) {
		index, a.Mask = p.withHoles(index)
	}
	a.Pointer = p.placedPointers(t, index, scale, a.Align)
	return a
}

// withHoles makes some lanes of a constant poison, and returns a mask without them.
func (p *program) withHoles(c *ir.Value) (holed, mask *ir.Value) {
	lanes := make([]*ir.Value, c.Type.Len)
	mask = gen.Lanes(c.Type.WithScalar(ir.I1), func(i int) int {
		if lanes[i] = c.Member(i); p.Chance(70) {
			return 1
		}
		lanes[i] = ir.PoisonOf(c.Type.Elem)
		return 0
	})
	return ir.AggregateOf(c.Type, lanes...), mask
}

// listedPointers spells out each address, as the SLP vectoriser does. Those in a variable make a constant.
func (p *program) listedPointers(lanes []int, scale, size, align int) *ir.Value {
	t := ir.VectorType(len(lanes), ir.Ptr)
	base := p.Place(max(-slices.Min(lanes), 0)*scale, max(slices.Max(lanes), 0)*scale+size, align)
	pointers, members := ir.PoisonOf(t), make([]*ir.Value, len(lanes))
	for i, lane := range lanes {
		if base.IsConstant() {
			members[i] = &ir.Value{Op: ir.GEP, Type: ir.Ptr, Elem: ir.I8, Args: []*ir.Value{base, gen.Const(p.Word, lane*scale)}}
		} else {
			pointers = p.Emit(ir.InsertElement, t, pointers, p.Offset(base, lane*scale), gen.Const(ir.I32, i))
		}
	}
	if base.IsConstant() {
		return ir.AggregateOf(t, members...)
	}
	return pointers
}

// slack is the room that [program.spell] needs behind the last element, in lanes.
const slack = 12

// placedPointers returns pointers that are scale bytes times index from a place with room for them all.
func (p *program) placedPointers(t *ir.Type, index *ir.Value, scale, align int) *ir.Value {
	s, size := p.SpanOf(index).Scaled(int64(scale)), p.LaneBytes(t)
	base := p.Place(int(max(-s.Low, 0)), int(max(s.High, 0))+scale+slack*size, align)
	pointers := p.spell(base, index, scale, t.Elem, true)
	switch p.Weighted(89, 5, 3, 3) {
	case 1:
		return p.GEP(t.Elem, pointers, p.Small(p.Word, 1, 5))
	case 2:
		return p.Select(p.UnknownMask(t), pointers, p.Splat(pointers.Type, p.Place(0, size, align)))
	case 3:
		return p.GEP(t.Elem, pointers, p.Masked(p.LaneNumbers(t.WithScalar(p.wideIndex())), 3))
	}
	return pointers
}

// elementTypes lists, by size, what else than a lane a getelementptr may index.
var elementTypes = map[int][]*ir.Type{
	1: {ir.I1, ir.ArrayType(1, ir.I8)},
	2: {ir.Half, ir.ArrayType(2, ir.I8)},
	4: {ir.Float, ir.ArrayType(4, ir.I8), ir.VectorType(2, ir.I16), ir.IntType(24),
		ir.StructType("", false, ir.I16, ir.I8)},
	8: {ir.StructType("", false, ir.I32, ir.I32)},
}

// spell scales indices and adds them to a base, in one of the ways that IR has. It may add a few lanes more.
func (p *program) spell(base, index *ir.Value, scale int, lane *ir.Type, isInside bool) *ir.Value {
	size, zero := p.LaneBytes(lane), ir.Const(ir.I32, 0)
	elem, count := ir.ArrayType(scale, ir.I8), gen.When(scale%size == 0, scale/size)
	switch others := elementTypes[scale]; {
	case others != nil && p.Chance(25):
		elem = gen.Pick(p, others...)
	case count > 1 && (others == nil || p.Chance(50)):
		elem = ir.ArrayType(count, lane)
	case others != nil:
		elem = ir.IntType(8 * scale)
	}
	if int(p.Layout.AllocSize(elem)) != scale {
		elem = ir.ArrayType(scale, ir.I8)
	}
	var gep *ir.Value
	switch p.Weighted(80, 3, 4, 2, gen.When(count > 1, 25), gen.When(count > 1, 15), gen.When(count == 1, 4), 2, 3,
		gen.When(p.canIndex(), 2)) {
	case 0:
		gep = p.GEP(elem, base, index)
	case 1:
		gep = p.GEP(ir.ArrayType(0, elem), base, zero, index)
	case 2:
		gep = p.GEP(elem, p.Splat(index.Type.WithScalar(ir.Ptr), base), index)
	case 3:
		gep = p.GEP(ir.StructType("", true, elem), base, index, zero)
	case 4:
		gep = p.GEP(ir.StructType("", true, ir.ArrayType(count-1, lane), lane), base, index, ir.Const(ir.I32, 1))
	case 5:
		gep = p.GEP(ir.ArrayType(count, lane), base, index, p.Masked(p.Argument(p.Word), 1))
	case 6:
		gep = p.GEP(ir.ArrayType(4, lane), base, p.Small(p.Word, 0, 1), index)
	case 7: // a field at the far end, reached from one field further back
		fields := ir.StructType("", true, ir.I32, ir.ArrayType(0, elem))
		return p.GEP(fields, p.Offset(base, -4), zero, ir.Const(ir.I32, 1), index)
	case 8: // two steps that cancel, in either order
		away := 4 * p.Between(1, 8)
		if base = p.Offset(base, -away); p.Chance(50) {
			return p.Offset(p.GEP(elem, base, index), away)
		}
		return p.GEP(elem, p.GEP(ir.I8, base, gen.Const(index.Type.WithScalar(ir.I32), away)), index)
	default:
		words := index.Type.WithScalar(p.Word)
		bytes := p.Binary(ir.Mul, p.Resize(index, words, true), gen.Const(words, scale))
		sum := p.Binary(ir.Add, bytes, p.Splat(words, p.Cast(ir.PtrToInt, base, p.Word)))
		return p.Bound(p.Cast(ir.IntToPtr, sum, words.WithScalar(ir.Ptr)), p.SpanOf(base).Plus(p.SpanOf(bytes)))
	}
	if isInside && p.Chance(p.Often("flags", 30)) {
		gep.WithFlags(ir.InBounds)
	}
	return gep
}

// pattern returns element numbers. If they come in aligned runs of consecutive elements, group is their length.
func (p *program) pattern(n int) (lanes []int, group int) {
	start, by := gen.Pick(p, 0, 0, 0, 1, 2, 7, -3, 30), p.Intn(n)
	kind := p.Weighted(22, 17, 10, 4, 6, 4, 14, 20, 4, 3, 2, 1)
	step := gen.Pick(p, -4, -2, -1, -1, 2, 2, 3, 5, max(2, 100/n), max(2, 300/n), -max(2, 100/n))
	order, limit, first := p.Perm(n), gen.Pick(p, n, 16, 32, 64, 128, 256, 300), 0
	if group = 1; kind == 6 {
		group, start, step = gen.Pick(p, 2, 2, 4), gen.Pick(p, 0, 8, 16, 32), p.Between(-3, 4)
	}
	lanes = gen.Sequence(n, func(i int) int {
		if i%group == 0 {
			if first = start + i*step; step*step < 2 {
				first = group * p.Intn(24)
			}
		}
		return [...]int{
			start + i*step, start + i, order[i], n - 1 - i, (i + by) % n, i, first + i%group, p.Intn(limit),
			p.Between(-40, 40), start, int(int8(start + i*(20+by*7%70))), start + i/2,
		}[kind]
	})
	if kind == 5 {
		lanes[by], lanes[order[0]] = order[0], by
	}
	if p.Chance(12) { // a near miss
		lanes[p.Intn(n)] += gen.Pick(p, -1, 1, 1, n)
		group = 1
	}
	return lanes, group
}

// wideIndex draws the type of an index that needs no narrow one.
func (p *program) wideIndex() *ir.Type {
	return ir.IntType(min(gen.Pick(p, 32, p.Word.Bits, 64), p.Target.LaneBits))
}

// affine applies a few operations to indices, most of which keep them evenly spaced, which a pass turns into a stride.
func (p *program) affine(index *ir.Value, width int) *ir.Value {
	for range p.Between(1, 3) {
		index = p.Vary(index, gen.Variation{Width: int64(width), Unit: 1})
	}
	return index
}

// variableIndex returns indices for the lanes of t whose span is about as wide as given, or that of a byte.
func (p *program) variableIndex(t *ir.Type, width int) (index *ir.Value) {
	bytes, wide := t.WithScalar(ir.I8), t.WithScalar(p.wideIndex())
	narrow := func() *ir.Value {
		x := p.Input(bytes)
		if p.Chance(15) { // arithmetic that wraps before the extension
			x = p.Binary(gen.Pick(p, ir.Add, ir.Mul), x, p.Small(bytes, 2, 127))
		}
		return x
	}
	switch p.Weighted(18, 26, 12, 20, 22, 8, 4, 4) {
	case 0:
		index = narrow()
	case 1:
		index = p.Cast(ir.ZExt, narrow(), gen.Pick(p, wide, wide, t.WithScalar(ir.I16)))
	case 2:
		index = p.Cast(ir.SExt, narrow(), wide)
	case 3:
		x := p.Input(t.WithScalar(gen.Pick(p, ir.I16, ir.I32, wide.Elem)))
		if index = p.Confine(x, gen.Pick(p, 3, 5, 6, 8)); p.Chance(50) {
			index = p.Widen(index, wide)
		}
	case 4:
		index = p.affine(p.LaneNumbers(wide), width)
	case 5:
		index = p.Binary(ir.Shl, p.Cast(ir.ZExt, narrow(), wide), p.Small(wide, 1, 3-gen.When(width < 2048, 2)))
	case 6: // lane numbers in a type so narrow that the product wraps
		if index = p.Binary(ir.Mul, p.LaneNumbers(bytes), p.Small(bytes, 3, 90)); p.Chance(40) {
			index = p.Cast(ir.ZExt, index, wide)
		}
	default:
		index = p.Convert(p.UnknownMask(t), wide)
	}
	if t = index.Type; t.Elem.Bits > p.Word.Bits && p.Chance(4) { // bits that the address drops
		index = p.Bound(p.Binary(ir.Add, index, gen.Const(t, p.Between(1, 9)<<32)), p.SpanOf(index))
	} else if t.Elem.Bits >= 32 && p.Chance(10) {
		index = p.Binary(ir.Add, index, gen.Pick(p, p.Small(t, -9, 9), p.Uniform(t, 15)))
	}
	if p.Chance(4) {
		index = p.Emit(ir.Freeze, t, index)
	}
	return index
}

// inductionLoop gathers or scatters at functions of a vector induction, which may wrap or have other uses.
func (p *program) inductionLoop() {
	shape := gen.WithLanes(p.regular(), min(p.regular().Len, 8))
	t, counter := p.vector(shape), shape.WithScalar(gen.Pick(p, p.Word, p.Word, p.wideIndex(), p.wideIndex(), ir.I8))
	size, start := p.LaneBytes(t), p.LaneNumbers(counter)
	switch p.Weighted(55, 25, gen.When(!t.Scalable, 20)) {
	case 1:
		start = p.affine(start, 256)
	case 2:
		lanes, _ := p.pattern(t.Len)
		start = gen.Lanes(counter, func(i int) int { return lanes[i] })
	}
	step := gen.Const(counter, gen.Pick(p, t.Len, t.Len, p.Between(-t.Len, t.Len)))
	if counter.Elem == ir.I8 {
		step = p.Small(counter, -100, 100)
	}
	p.Repeat(p.Trips(p.Word), func(*gen.Loop) {
		switch p.Weighted(70, 18, 12) {
		case 1:
			step = p.Uniform(counter, 3)
		case 2:
			step = p.Splat(counter, p.Resize(p.Count(), counter.Elem, false))
		}
		induction := p.Induction(start, p.SpanOf(step))
		next := p.Advance(induction, p.Binary(ir.Add, induction, step))
		for range 1 + p.Weighted(75, 25) {
			index := gen.Pick(p, induction, induction, induction, next)
			if p.Chance(70) {
				index = p.affine(index, 4096/size)
			}
			a := gen.Access{Form: p.indexedForm(), Align: size}
			if a.Pointer = p.placedPointers(t, index, size*gen.Pick(p, 1, 1, 1, 2), size); p.Chance(50) {
				p.Write(p.Data(t), a)
			} else {
				p.gatherFrom(t, a)
			}
		}
		if p.Chance(10) {
			p.Accumulate(induction, next)
		}
	})
}
