package addrgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// shape is base + index*elem + offset. The roots of a web are variants of one shape.
type shape struct {
	base    pointer
	index   integer // its Value is nil if there is none
	elem    *ir.Type
	offset  int64
	flagged bool
}

// The parts in which a web's roots differ.
const (
	varyNothing = iota
	varyBase
	varyGlobal
	varyIndex
	varyOffset
	varyScale
)

func (b *builder) newShape() shape {
	s := shape{base: b.object(), elem: gen.Pick(b.r, commonElements...), flagged: b.r.Chance(60)}
	if b.r.Chance(45) {
		s.index = b.index()
	}
	if s.index.Value == nil || b.r.Chance(35) {
		s.offset = int64(b.r.Intn(16)) * 4
	}
	return s
}

func (b *builder) spell(s shape) pointer {
	p, offsetFirst := s.base, b.r.Chance(30)
	if offsetFirst && s.offset != 0 {
		p = b.advance(p, s.offset, s.flagged)
	}
	if s.index.Value != nil {
		p = b.indexed(p, s.elem, s.index, s.flagged)
	}
	if !offsetFirst && s.offset != 0 {
		p = b.advance(p, s.offset, s.flagged)
	}
	return p
}

// strand is part of a web: an address, and the base or index that varies in it, or nil.
type strand struct {
	pointer
	part *ir.Value
}

// weaver builds one web.
type weaver struct {
	*builder
	shape shape
	vary  int
	twins bool // also merge the varying part, which gives the pass phis to reuse
}

// web returns an address that phis and selects choose among similar ones.
func (b *builder) web() pointer {
	w := weaver{builder: b, shape: b.newShape(), vary: b.r.Weighted(18, 28, 8, 22, 18, 10), twins: b.r.Chance(65)}
	if w.vary == varyGlobal && b.ptr != ir.Ptr {
		w.vary = varyBase
	}
	if w.shape.index.Value == nil && (w.vary == varyIndex || w.vary == varyScale) {
		w.shape.index = b.index()
	}
	depth := b.r.Weighted(0, 60, 30, 10)
	if w.vary == varyScale {
		depth = max(depth, 2) // two scales alone are never merged
	}
	if b.r.Chance(b.often("index widths", 5)) { // merged first, and then given up for its narrow index
		w.shape.index, w.shape.elem, w.shape.offset = b.smallInt(b.narrowType(b.word), 0), ir.I8, 0
		w.vary, w.twins, depth = varyBase, false, max(depth, 2)
	}
	result := w.merge(depth)
	if result.part != nil && result.part.Type.IsPointer() {
		b.callWith(result.part, false)
	} else if result.part != nil {
		b.observe(result.part)
	}
	b.pointers = append(b.pointers, result.pointer)
	return result.pointer
}

func (w *weaver) root() strand {
	s, vary := w.shape, w.vary
	if w.r.Chance(4) {
		vary = gen.Pick(w.r, varyNothing, varyBase, varyOffset)
		s.flagged = w.r.Chance(50)
	}
	var part *ir.Value
	switch vary {
	case varyBase:
		s.base = w.object()
		part = s.base.Value
	case varyGlobal:
		s.base = w.global()
		part = s.base.Value
	case varyIndex:
		t := s.index.Type
		if s.index = w.smallInt(t, w.r.Intn(3)); w.r.Chance(15) {
			s.index = integer{}
			return strand{w.spell(s), ir.ZeroOf(t)}
		}
		part = s.index.Value
	case varyOffset:
		s.offset = int64(w.r.Intn(16)) * 4
		part = ir.Const(w.word, s.offset)
	case varyScale:
		s.index = w.smallInt(s.index.Type, 0)
		if s.elem = gen.Pick(w.r, commonElements...); w.r.Chance(35) {
			s.index = integer{}
		}
	}
	if !w.twins {
		part = nil
	}
	return strand{w.spell(s), part}
}

func (b *builder) selectOf(condition *ir.Value, yes, no pointer) pointer {
	v := b.Select(condition, yes.Value, no.Value).Named(b.fresh("sel"))
	if b.r.Chance(b.often("profiles", 6)) {
		weights := []ir.Field{{Text: `!"branch_weights"`}, {Value: ir.Const(ir.I32, 2000)}, {Value: ir.Const(ir.I32, 1)}}
		v.Meta = []ir.Attachment{{Kind: "prof", Node: &ir.Metadata{Fields: weights}}}
	}
	return pointer{v, yes.union(no.span), yes.unit}
}

func (w *weaver) merge(depth int) strand {
	if depth == 0 {
		return w.root()
	}
	below := func() strand { return w.merge(w.r.Intn(depth)) }
	switch w.r.Weighted(45, 43, w.often("loops", 12)) {
	case 0:
		yes, no := below(), below()
		return strand{pointer: w.selectOf(w.condition(), yes.pointer, no.pointer)}
	case 1:
		var inputs []strand
		ends := w.fork(func(int) { inputs = append(inputs, below()) })
		if w.r.Chance(4) { // one more input, from a block that never runs
			dead := w.block("dead")
			ir.At(dead).Br(w.Block)
			inputs, ends = append(inputs, strand{pointer: inputs[0].pointer}), append(ends, dead)
			inputs[len(inputs)-1].Value = gen.Pick(w.r, ir.PoisonOf, ir.UndefOf, ir.ZeroOf)(w.ptr)
		}
		return w.join(inputs, ends)
	}
	return w.cycle(below(), below)
}

// join makes the phi of some strands, and the phi of their parts if all have one.
func (w *weaver) join(inputs []strand, from []*ir.Block) strand {
	joined := strand{pointer{w.Phi(w.ptr).Named(w.fresh("phi")), inputs[0].span, inputs[0].unit}, inputs[0].part}
	for _, i := range w.r.Perm(len(inputs)) {
		joined.AddIncoming(inputs[i].Value, from[i])
		joined.span = joined.union(inputs[i].span)
		if joined.part != nil && (inputs[i].part == nil || inputs[i].part.Type != joined.part.Type) {
			joined.part = nil
		}
	}
	if joined.part != nil {
		joined.part = w.Phi(joined.part.Type).Named(w.fresh("part"))
		for i, input := range inputs {
			joined.part.AddIncoming(input.part, from[i])
		}
	}
	return joined
}

// cycle carries an address round a loop, in which one path replaces it.
func (w *weaver) cycle(first strand, other func() strand) strand {
	var carried, last strand
	entering, latch := w.loop(func(header *ir.Block) {
		top := ir.At(header)
		carried = strand{pointer{top.Phi(w.ptr).Named(w.fresh("phi")), first.span, first.unit}, nil}
		if first.part != nil {
			carried.part = top.Phi(first.part.Type).Named(w.fresh("part"))
		}
		var inputs []strand
		ends := w.fork(func(arm int) {
			if inputs = append(inputs, carried); arm == 0 {
				inputs[0] = other()
			}
		})
		last = w.join(inputs, ends)
		carried.span = last.span
		if w.r.Chance(50) {
			w.access(carried.pointer)
		}
	})
	carried.AddIncoming(first.Value, entering)
	carried.AddIncoming(last.Value, latch)
	if carried.part != nil {
		next := last.part
		if next == nil {
			next = carried.part
		}
		carried.part.AddIncoming(first.part, entering)
		carried.part.AddIncoming(next, latch)
	}
	return last
}
