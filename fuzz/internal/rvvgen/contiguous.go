package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (p *program) sometimesVolatile(v *ir.Value) *ir.Value {
	if p.r.Chance(7) {
		v.Flags |= ir.Volatile
	}
	return v
}

// plainAlignment may be too small for the element. It rarely is for a vector whose odd tail is moved as scalars,
// since that takes dozens of byte accesses.
func (p *program) plainAlignment(t *ir.Type) int {
	if shapeOf(t).isOdd() && !p.fitsGroup(t) {
		return p.alignment(p.bytesOf(t), 3)
	}
	return p.alignment(p.bytesOf(t), 30)
}

func (p *program) load(t *ir.Type) *ir.Value {
	align := p.plainAlignment(t)
	return p.sometimesVolatile(p.Load(t, p.address(0, p.extent(t), align), uint64(align)))
}

func (p *program) store(v *ir.Value) {
	align := p.plainAlignment(v.Type)
	p.sometimesVolatile(p.Store(v, p.address(0, p.extent(v.Type), align), uint64(align)))
}

// directions draws whether a motif loads, stores, or does both.
func (p *program) directions() (loads, stores bool) {
	kind := p.r.Weighted(35, 35, 30)
	return kind != 0, kind != 1
}

// sturdyType keeps an odd scalable vector within one register group, where LLVM can widen it.
func (p *program) sturdyType() *ir.Type {
	t := p.vector(p.shape)
	if t.Scalable && !p.fitsGroup(t) {
		return p.regularShape().of(t.Elem)
	}
	return t
}

func (p *program) plain() {
	t := p.sturdyType()
	if !t.Scalable && p.r.Chance(4) {
		t = ir.VectorType(gen.Pick(p.r, 65, 96, 100, 129, 192, 255, 256, 512), gen.Pick(p.r, ir.I8, ir.I8, ir.I16))
	}
	loads, stores := p.directions()
	if loads {
		p.keep(p.load(t), true)
	}
	if stores {
		p.store(p.data(t).Value)
	}
}

// maskedAlignment is rarely too small: LLVM then makes a branch for each lane, and has no way for scalable types.
func (p *program) maskedAlignment(t *ir.Type, canScalarise bool) int {
	if canScalarise && !t.Scalable && t.Len <= 8 {
		return p.alignment(p.bytesOf(t), 5)
	}
	return p.alignment(p.bytesOf(t), 0)
}

func (p *program) masked() {
	t := p.sturdyType()
	loads, stores := p.directions()
	if loads {
		align, old, mask := p.maskedAlignment(t, true), p.passThrough(t), p.mask(shapeOf(t), 10)
		pointer := p.address(0, p.extent(t), align)
		p.keep(p.call("masked.load", types(t, ir.Ptr), t, 0, align, pointer, mask, old.Value), old.isDefined)
	}
	if stores {
		align, v, mask := p.maskedAlignment(t, true), p.stored(t), p.mask(shapeOf(t), 10)
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, align, v.Value, p.address(0, p.extent(t), align), mask)
	}
}

// predication draws the mask, length and alignment of a VP access.
func (p *program) predication(t *ir.Type) (mask, length *ir.Value, align int) {
	mask, length = p.mask(shapeOf(t), 50), p.length(shapeOf(t))
	if lane, ok := mask.SplatInt(); ok && !lane.IsZero() && !shapeOf(t).isOdd() {
		return mask, length, p.alignment(p.bytesOf(t), 25)
	}
	return mask, length, p.alignment(p.bytesOf(t), 1)
}

// keepPredicated may fill the lanes that a VP load leaves poison, so that they are checked too.
func (p *program) keepPredicated(v, mask, length *ir.Value) {
	t := v.Type
	if p.r.Chance(62) || t.Scalable && shapeOf(t).isOdd() {
		p.keep(v, false)
		return
	}
	old := p.data(t)
	switch p.r.Weighted(55, 25, 20) {
	case 0:
		p.keep(p.Intrinsic("vp.merge", types(t), t, mask, v, old.Value, length), old.isDefined)
	case 1:
		p.keep(p.Select(mask, v, old.Value), false)
	case 2:
		s := shapeOf(t)
		p.keep(p.Intrinsic("vp.merge", types(t), t, gen.Pick(p.r, mask, p.mask(s, 40)), v, old.Value, p.length(s)), false)
	}
}

func (p *program) predicated() {
	t := p.sturdyType()
	loads, stores := p.directions()
	if loads {
		mask, length, align := p.predication(t)
		turn := p.direction(t, length)
		v := p.call("vp.load", types(t, ir.Ptr), t, 0, align, p.address(0, p.extent(t), align), turn(mask), length)
		p.keepPredicated(turn(v), mask, length)
	}
	if stores {
		mask, length, align := p.predication(t)
		turn := p.direction(t, length)
		v, mask := turn(p.data(t).Value), turn(mask)
		p.call("vp.store", types(t, ir.Ptr), ir.Void, 1, align, v, p.address(0, p.extent(t), align), mask, length)
	}
}

// direction may reverse data and masks as a loop that runs backwards does, which becomes a negative stride.
func (p *program) direction(t *ir.Type, length *ir.Value) (turn func(*ir.Value) *ir.Value) {
	isForward := shapeOf(t).isOdd() || !p.r.Chance(14) || !p.fitsGroup(t) && p.r.Chance(70)
	return func(v *ir.Value) *ir.Value {
		if isForward || v.Type.Elem == ir.I1 && (v.IsConstant() || p.r.Chance(25)) {
			return v
		}
		return p.Intrinsic("experimental.vp.reverse", types(v.Type), v.Type, v, ir.Const(t.WithScalar(ir.I1), 1), length)
	}
}

// stride returns a byte distance that keeps the alignment, and a pointer with room for every lane.
func (p *program) stride(t *ir.Type, align int) (pointer, stride *ir.Value) {
	r, unit := p.r, max(align, p.bytesOf(t))
	if align < p.bytesOf(t) {
		unit = align
	}
	lanes := shapeOf(t).most()
	limit := max(1, min(6, 2048/(lanes*unit)))
	kind := gen.Pick(r, ir.I32, p.word, p.word, ir.I64, ir.I16, ir.I8)
	if kind.Bits > p.word.Bits || unit*limit > 64 && kind == ir.I8 {
		kind = p.word
	}
	var low, high int
	switch r.Weighted(50, 15, 20, 15) {
	case 0:
		low = r.Between(-limit, limit)
		stride, high = ir.Const(kind, int64(low*unit)), low
	case 1:
		stride, high = ir.Const(kind, int64(unit)), 1
	case 2:
		high = 3
		stride = p.Binary(ir.And, p.integer(kind), ir.Const(kind, int64(3*unit)))
	default:
		low, high = -2, 1
		stride = p.Binary(ir.AShr, p.integer(kind), ir.Const(kind, int64(kind.Bits-2)))
		stride = p.Binary(ir.Mul, stride, ir.Const(kind, int64(unit)))
	}
	return p.address(max(-low, 0)*unit*lanes, max(high, 1)*unit*lanes, align), stride
}

func (p *program) strided() {
	t := p.vector(p.regularShape())
	s, align := shapeOf(t), p.maskedAlignment(t, false)
	loads, stores := p.directions()
	if loads {
		pointer, stride := p.stride(t, align)
		mask, length := p.mask(s, 50), p.length(s)
		load := func(stride *ir.Value) {
			overloads := types(t, ir.Ptr, stride.Type)
			v := p.call("experimental.vp.strided.load", overloads, t, 0, align, pointer, stride, mask, length)
			p.keepPredicated(v, mask, length)
		}
		load(stride)
		if p.r.Chance(6) {
			// The same load again, with its stride spelt in another type.
			if stride.Op == ir.ConstInt {
				load(ir.Const(p.word, stride.Int.Int64()))
			} else {
				load(p.Resize(stride, p.word, true))
			}
		}
	}
	if stores {
		v := p.stored(t)
		pointer, stride := p.stride(t, align)
		p.call("experimental.vp.strided.store", types(t, ir.Ptr, stride.Type), ir.Void, 1, align,
			v.Value, pointer, stride, p.mask(s, 50), p.length(s))
	}
}

// packed emits an expanding load or a compressing store.
func (p *program) packed() {
	t := p.vector(p.fixedShape())
	loads, stores := p.directions()
	if loads {
		align, old, mask := p.maskedAlignment(t, true), p.passThrough(t), p.mask(shapeOf(t), 5)
		pointer := p.address(0, p.extent(t), align)
		p.keep(p.call("masked.expandload", types(t), t, 0, align, pointer, mask, old.Value), old.isDefined)
	}
	if stores {
		align, v, mask := p.maskedAlignment(t, true), p.data(t), p.mask(shapeOf(t), 5)
		p.call("masked.compressstore", types(t), ir.Void, 1, align, v.Value, p.address(0, p.extent(t), align), mask)
	}
}

// maskBits moves vectors of i1 through memory.
func (p *program) maskBits() {
	s := p.regularShape()
	if s.isOdd() && (s.lanes > 12 || p.r.Chance(60)) {
		s.lanes = nextPowerOfTwo(s.lanes)
	}
	if s.isScalable {
		s.lanes = max(s.lanes, 8) // a shorter one is no whole number of bytes at every length
	}
	t := s.of(ir.I1)
	mask := p.unknownMask(s)
	// The padding of a partial byte is unspecified, so only whole bytes are read.
	if s.lanes%8 == 0 && p.r.Chance(60) {
		mask = p.keep(p.Binary(gen.Pick(p.r, ir.Xor, ir.And, ir.Or), mask, p.load(t)), true)
	}
	p.store(mask)
}

// overlap touches bytes again that were just written, in the same or another type.
func (p *program) overlap() {
	r := p.r
	t := p.vector(p.fixedShape())
	size, elem := p.extent(t), p.bytesOf(t)
	v := p.data(t)
	pointer := p.address(size, 2*size, maxAlign)
	first := p.mask(shapeOf(t), 0)
	if r.Chance(25) {
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, elem, v.Value, pointer, first)
	} else {
		p.Store(v.Value, pointer, uint64(elem))
	}
	second, offset := t, 0
	switch r.Weighted(35, 25, 20, 20) {
	case 1:
		offset = elem * r.Between(1-t.Len, t.Len-1)
	case 2:
		second, offset = t.Elem, elem*r.Intn(t.Len)
	case 3:
		second = ir.VectorType(max(1, t.Len*elem/2/gen.Pick(r, 1, 2)), ir.I16)
	}
	align := min(elem, p.bytesOf(second))
	pointer = p.offsetBy(pointer, offset)
	switch kind := r.Weighted(50, 25, 25); {
	case kind == 1 && second.IsVector():
		p.Store(p.data(second).Value, pointer, uint64(align))
	case kind == 2 && second == t:
		if r.Chance(50) {
			first = p.mask(shapeOf(t), 10)
		}
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, align, p.data(t).Value, pointer, first)
	default:
		p.keep(p.Load(second, pointer, uint64(align)), v.isDefined)
	}
}

// pressure keeps more vectors alive than there are registers.
func (p *program) pressure() {
	t := ir.VectorType(p.profile.minVLen/gen.Pick(p.r, 4, 8), ir.I32)
	if p.shape.isScalable {
		t = ir.ScalableType(gen.Pick(p.r, 8, 16), ir.I32)
	}
	size := p.extent(t)
	live := make([]*ir.Value, p.r.Between(5, 9))
	pointer := p.address(0, size+64*len(live), 4)
	for i := range live {
		live[i] = p.Load(t, p.offsetBy(pointer, 64*i), 4).WithFlags(ir.Volatile)
	}
	p.motif()
	for i, v := range live {
		p.Store(v, p.offsetBy(pointer, 64*(len(live)-1-i)), 4).WithFlags(ir.Volatile)
	}
}

// manyArguments exhausts the argument registers, so that what is added later arrives through memory.
func (p *program) manyArguments() {
	if p.r.Chance(60) {
		sum := p.param("x", p.word)
		for range p.r.Between(5, 9) {
			sum = p.Binary(ir.Xor, sum, p.param("x", p.word))
		}
		p.keep(sum, true)
	}
	if p.r.Chance(8) {
		// An odd vector that no register group holds arrives as scalars.
		elem := ir.IntType(p.elen())
		if lanes := 8*p.profile.minVLen/elem.Bits + p.r.Between(1, 4); lanes <= 40 {
			t := ir.VectorType(lanes, elem)
			p.keep(p.param("v", ir.VectorType(lanes, ir.IntType(8<<p.r.Intn(2)))), true)
			p.keep(p.Binary(ir.Add, p.param("v", t), p.param("v", t)), true)
		}
	}
	if t := p.vector(p.regularShape()); p.isPassable(t) && t.Elem.IsInt() && p.r.Chance(70) {
		registers := max(1, nextPowerOfTwo(t.Len)*t.Elem.Bits/p.profile.minVLen)
		sum := p.param("v", t)
		for range 16/registers + p.r.Between(-1, 1) {
			sum = p.Binary(ir.Sub, sum, p.param("v", t))
		}
		p.keep(sum, true)
	}
}
