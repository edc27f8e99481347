package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// form is a way to move the lanes of a vector.
type form int

const (
	plainForm form = iota
	scalarForm
	maskedForm
	vpForm
	stridedForm
	indexedForm
	packedForm
	blockForm
)

// clash makes accesses of any forms to nearly the same bytes, so that none may pass another or be dropped.
func (p *program) clash() {
	r := p.r
	s := p.regularShape()
	if s.lanes > 16 && r.Chance(70) {
		s.lanes = 16
	}
	t := s.of(p.intElem())
	size, whole := p.bytesOf(t), p.extent(t)
	window := p.address(2*whole, 5*whole, maxAlign)
	var pointer *ir.Value
	accesses := r.Between(2, 4)
	if r.Chance(25) {
		// Some bytes are saved first, and put back at the end.
		reach, isCleared := 2*t.Len*size, r.Chance(30)
		if isCleared {
			reach = maxAlign * r.Between(2, 6)
		}
		at := p.offsetBy(window, size*r.Intn(reach/size))
		defer p.Store(p.Load(gen.Pick(r, t.Elem, t.Elem, t), at, uint64(size)), at, uint64(size))
		if accesses = r.Between(1, 2); isCleared {
			p.clear(window, reach, size)
			accesses--
		}
	}
	for i := range accesses {
		if i == 0 || r.Chance(60) {
			lane := gen.Pick(r, 0, r.Intn(t.Len), t.Len-1, t.Len, r.Intn(2*t.Len))
			pointer = p.offsetBy(window, lane*size)
		}
		each, how := t, form(r.Weighted(26, 16, 11, 9, 15, 10, 4, 9))
		if r.Chance(20) {
			each = shape{max(t.Len/gen.Pick(r, 1, 2), 2), s.isScalable && r.Chance(50)}.of(t.Elem)
		}
		if how == indexedForm && !p.canIndex() || how == packedForm && each.Scalable {
			how = maskedForm
		}
		if r.Chance(55) {
			p.write(how, each, pointer)
		} else {
			p.read(how, each, pointer)
		}
	}
}

// nearby returns addresses up to twice the length of t before or after a pointer.
func (p *program) nearby(t *ir.Type, pointer *ir.Value) targets {
	steps := p.laneNumbers(t.WithScalar(p.word))
	steps = p.Binary(ir.Mul, steps, ir.Const(steps.Type, gen.Pick[int64](p.r, -2, -1, -1, 1, 2)))
	return targets{Value: p.GEP(t.Elem, pointer, steps), align: p.bytesOf(t)}
}

func (p *program) shortStride(t *ir.Type) *ir.Value {
	return ir.Const(p.word, int64(p.bytesOf(t)*gen.Pick(p.r, -2, -1, -1, 0, 1, 2)))
}

// read loads lanes of t in the given form, and keeps them.
func (p *program) read(how form, t *ir.Type, pointer *ir.Value) {
	s, size := shapeOf(t), p.bytesOf(t)
	switch how {
	case plainForm:
		p.keep(p.Load(t, pointer, uint64(size)), true)
	case maskedForm:
		old := p.passThrough(t)
		p.keep(p.call("masked.load", types(t, ir.Ptr), t, 0, size, pointer, p.mask(s, 10), old.Value), old.isDefined)
	case vpForm:
		p.keep(p.call("vp.load", types(t, ir.Ptr), t, 0, size, pointer, p.mask(s, 60), p.length(s)), false)
	case stridedForm:
		p.keep(p.call("experimental.vp.strided.load", types(t, ir.Ptr, p.word), t, 0, size,
			pointer, p.shortStride(t), p.mask(s, 70), p.length(s)), false)
	case indexedForm:
		p.gatherFrom(t, p.nearby(t, pointer), false)
	case packedForm:
		p.keep(p.call("masked.expandload", types(t), t, 0, size, pointer, p.mask(s, 5), ir.ZeroOf(t)), true)
	default:
		p.keep(p.Load(t.Elem, pointer, uint64(size)), true)
	}
}

// write stores lanes of t in the given form: often those that an earlier access has read.
func (p *program) write(how form, t *ir.Type, pointer *ir.Value) {
	s, size := shapeOf(t), p.bytesOf(t)
	switch how {
	case plainForm:
		p.Store(p.data(t).Value, pointer, uint64(size))
	case maskedForm:
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, size, p.data(t).Value, pointer, p.mask(s, 10))
	case vpForm:
		p.call("vp.store", types(t, ir.Ptr), ir.Void, 1, size, p.data(t).Value, pointer, p.mask(s, 60), p.length(s))
	case stridedForm:
		p.call("experimental.vp.strided.store", types(t, ir.Ptr, p.word), ir.Void, 1, size,
			p.data(t).Value, pointer, p.shortStride(t), p.mask(s, 70), p.length(s))
	case indexedForm:
		p.scatterTo(p.data(t).Value, p.nearby(t, pointer), false)
	case packedForm:
		p.call("masked.compressstore", types(t), ir.Void, 1, size, p.data(t).Value, pointer, p.mask(s, 5))
	case blockForm:
		p.clear(pointer, min(t.Len*size*p.r.Between(1, 3), 128), size)
	default:
		if v := p.earlier(t.Elem, false); v != nil {
			p.Store(v.Value, pointer, uint64(size))
		} else {
			p.Store(p.integer(t.Elem), pointer, uint64(size))
		}
	}
}

func (p *program) clear(pointer *ir.Value, bytes, align int) {
	length := ir.Const(p.word, int64(bytes))
	p.call("memset", types(ir.Ptr, p.word), ir.Void, 0, align, pointer, ir.Const(ir.I8, 0), length, ir.Bool(false))
}

// smallObject uses a stack variable that is shorter than the vector, whose other lanes are off.
func (p *program) smallObject() {
	r := p.r
	s := shape{max(nextPowerOfTwo(min(p.shape.lanes, 16)), 2), p.shape.isScalable}
	t, count := s.of(p.intElem()), r.Between(1, min(s.lanes-1, 4))
	size := p.bytesOf(t)
	entry := &ir.Builder{Block: p.f.Entry(), Before: p.f.Entry().First()}
	slot := entry.Alloca(ir.ArrayType(count, t.Elem), uint64(size))
	fill := func() {
		for i := range count {
			p.Store(p.integer(t.Elem), p.offsetBy(slot, i*size), uint64(size))
		}
	}
	fill()
	length, all := ir.Const(ir.I32, int64(count)), ir.Const(s.of(ir.I1), 1)
	mask := p.Intrinsic("get.active.lane.mask", types(all.Type, ir.I32), all.Type, ir.Const(ir.I32, 0), length)
	switch r.Intn(4) {
	case 0:
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, size, p.data(t).Value, slot, mask)
	case 1:
		p.keep(p.call("vp.load", types(t, ir.Ptr), t, 0, size, slot, gen.Pick(r, all, mask), length), false)
	default:
		p.keep(p.call("masked.load", types(t, ir.Ptr), t, 0, size, slot, mask, ir.ZeroOf(t)), true)
	}
	if r.Chance(50) {
		fill()
	}
	p.keep(p.Load(t.Elem, p.offsetBy(slot, size*r.Intn(count)), uint64(size)), true)
}

// update loads a vector, changes some lanes and stores it back, which may become a masked or a scalar store.
func (p *program) update() {
	r := p.r
	t := p.regularShape().of(p.intElem())
	align := p.plainAlignment(t)
	pointer := p.address(0, p.extent(t), align)
	old := p.sometimesVolatile(p.Load(t, pointer, uint64(align)))
	if r.Chance(25) {
		p.Store(p.integer(ir.I8), p.offsetBy(pointer, r.Intn(t.Len)), 1) // which the last store overwrites
	}
	var v *ir.Value
	switch mask := p.unknownMask(shapeOf(t)); r.Intn(3) {
	case 0:
		v = p.Select(mask, p.data(t).Value, old)
	case 1:
		v = p.Select(mask, old, p.data(t).Value)
	default:
		v = p.Emit(ir.InsertElement, t, old, p.integer(t.Elem), p.laneIndex(t))
	}
	p.Store(v, pointer, uint64(align))
}

// build moves a short vector through memory lane by lane, in accesses that the back end may merge.
func (p *program) build() {
	r := p.r
	t := ir.VectorType(gen.Pick(r, 2, 3, 4, 4, 8), p.elem())
	size, step := p.bytesOf(t), gen.Pick(r, 1, 1, 1, -1, 2, 0)
	pointer := p.address(p.extent(t), 2*p.extent(t), size)
	at := func(i int) (address, lane *ir.Value) {
		return p.offsetBy(pointer, i*step*size), ir.Const(ir.I32, int64(i))
	}
	if r.Chance(40) {
		v := p.data(t).Value
		for _, i := range r.Perm(t.Len)[:min(t.Len, 4)] {
			address, lane := at(i)
			p.Store(p.Emit(ir.ExtractElement, t.Elem, v, lane), address, uint64(size))
		}
		return
	}
	v, loaded := ir.PoisonOf(t), t.Elem
	if t.Elem.IsInt() && r.Chance(25) {
		loaded = ir.I8
	}
	isSigned := r.Chance(50)
	for i := range t.Len {
		address, lane := at(i)
		v = p.Emit(ir.InsertElement, t, v, p.Resize(p.Load(loaded, address, uint64(size)), t.Elem, isSigned), lane)
	}
	p.keep(v, true)
}

// foreign moves a vector that the target has no register type for, and so must widen or take apart.
func (p *program) foreign() {
	r := p.r
	if p.elen() == 32 && r.Chance(80) {
		t, how := ir.ScalableType(1, p.intElem()), r.Intn(2)
		from, to, size := p.address(0, p.extent(t), 4), p.address(0, p.extent(t), 4), p.bytesOf(t)
		if how == 0 {
			p.Store(p.Load(t, from, uint64(size)), to, uint64(size))
			return
		}
		mask := p.param("m", t.WithScalar(ir.I1))
		v := p.call("masked.load", types(t, ir.Ptr), t, 0, size, from, mask, ir.PoisonOf(t))
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, size, v, to, mask)
		return
	}
	t := ir.VectorType(gen.Pick(r, 2, 2, 4), ir.IntType(gen.Pick(r, 4, 12, 24, 48, 64)))
	pointer, usual := p.address(0, p.extent(t), 8), t.WithScalar(p.intElem())
	switch r.Intn(3) {
	case 0:
		p.Store(p.Resize(p.input(usual), t, r.Chance(50)), pointer, 8)
	case 1:
		p.keep(p.Resize(p.Load(t, pointer, 8), usual, r.Chance(50)), true)
	default:
		lane := p.Emit(ir.ExtractElement, t.Elem, p.Load(t, pointer, 8), p.laneIndex(t))
		p.keep(p.Resize(lane, p.word, false), true)
	}
}
