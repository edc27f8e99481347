package addresses

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// shape is base + index*elem + offset. The roots of a web are variants of one shape.
type shape struct {
	base, index *ir.Value // the index may be nil
	elem        *ir.Type
	offset      int
	flagged     bool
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
	s := shape{base: b.object(), elem: gen.Pick(b, commonElements...), flagged: b.Chance(60)}
	if b.Chance(45) {
		s.index = b.index()
	}
	if s.index == nil || b.Chance(35) {
		s.offset = b.Intn(16) * 4
	}
	return s
}

func (b *builder) spell(s shape) *ir.Value {
	p, offsetFirst := s.base, b.Chance(30)
	if offsetFirst && s.offset != 0 {
		p = b.advance(p, s.offset, s.flagged)
	}
	if s.index != nil {
		p = b.indexed(p, s.elem, s.index, s.flagged)
	}
	if !offsetFirst && s.offset != 0 {
		p = b.advance(p, s.offset, s.flagged)
	}
	return p
}

// choose selects between two addresses in a loop, of which one has the counter for its index.
func (b *builder) choose(counter *ir.Value) *ir.Value {
	s := b.newShape()
	s.index, s.elem = counter, gen.Pick(b, ir.I16, ir.I32, ir.I64)
	variant := s
	if variant.index = b.smallInt(b.Word, 0); b.Chance(50) {
		variant.offset -= b.sizeOf(s.elem) // equal once the increment stands in for a counter of step 1
	}
	return b.selectOf(b.spell(s), b.spell(variant))
}

// strand is part of a web: an address, and the base or index that varies in it, or nil.
type strand struct{ address, part *ir.Value }

// weaver builds one web.
type weaver struct {
	*builder
	shape shape
	vary  int
	twins bool // also merge the varying part, which gives CodeGenPrepare phis to reuse
}

// web returns an address that phis and selects choose among similar ones.
func (b *builder) web() *ir.Value {
	w := weaver{builder: b, shape: b.newShape(), twins: b.Chance(65)}
	w.vary = b.Weighted(18, 28, gen.When(b.ptr == ir.Ptr, 8), 22, 18, 10)
	if w.shape.index == nil && (w.vary == varyIndex || w.vary == varyScale) {
		w.shape.index = b.index()
	}
	depth := max(b.Weighted(0, 60, 30, 10), gen.When(w.vary == varyScale, 2)) // two scales alone are never merged
	if b.Chance(b.Often("index widths", 5)) {
		// Merged first, and then given up for its narrow index.
		w.shape.index, w.shape.elem, w.shape.offset = b.smallInt(b.narrowType(b.Word), 0), ir.I8, 0
		w.vary, w.twins, depth = varyBase, false, max(depth, 2)
	}
	result := w.merge(depth)
	if result.part != nil && result.part.Type.IsPointer() {
		b.Observe(result.part, false)
	} else if result.part != nil {
		b.observe(result.part)
	}
	return b.Keep(result.address)
}

func (w *weaver) root() strand {
	s, vary := w.shape, w.vary
	if w.Chance(4) {
		vary, s.flagged = gen.Pick(w, varyNothing, varyBase, varyOffset), w.Chance(50)
	}
	var part *ir.Value
	switch vary {
	case varyBase:
		s.base = w.object()
		part = s.base
	case varyGlobal:
		s.base = w.global()
		part = s.base
	case varyIndex:
		if part, s.index = ir.ZeroOf(s.index.Type), nil; w.Chance(85) {
			part = w.smallInt(part.Type, w.Intn(3))
			s.index = part
		}
	case varyOffset:
		s.offset = w.Intn(16) * 4
		part = gen.Const(w.Word, s.offset)
	case varyScale:
		if s.index, s.elem = w.smallInt(s.index.Type, 0), gen.Pick(w, commonElements...); w.Chance(35) {
			s.index = nil
		}
	}
	if !w.twins {
		part = nil
	}
	return strand{w.spell(s), part}
}

func (b *builder) selectOf(yes, no *ir.Value) *ir.Value {
	v := b.Select(b.condition(), yes, no)
	if b.Chance(b.Often("profiles", 6)) {
		weights := []ir.Field{{Text: `!"branch_weights"`}, {Value: ir.Const(ir.I32, 2000)}, {Value: ir.Const(ir.I32, 1)}}
		v.Meta = []ir.Attachment{{Kind: "prof", Node: &ir.Metadata{Fields: weights}}}
	}
	return v
}

func (w *weaver) merge(depth int) strand {
	if depth == 0 {
		return w.root()
	}
	below := func() strand { return w.merge(w.Intn(depth)) }
	switch w.Weighted(45, 43, w.Often("loops", 12)) {
	case 0:
		return strand{address: w.selectOf(below().address, below().address)}
	case 1:
		return w.join(func(int) strand { return below() })
	}
	return w.cycle(below(), below)
}

// join forks, and makes the phi of a strand from each side, and the phi of their parts if all have one.
func (w *weaver) join(input func(side int) strand) (joined strand) {
	var parts []*ir.Value
	address, after := w.fork(func(side int) *ir.Value {
		s := input(side)
		parts = append(parts, s.part)
		return s.address
	})
	if !slices.ContainsFunc(parts, func(part *ir.Value) bool { return part == nil || part.Type != parts[0].Type }) {
		return strand{address, w.Merge(after, parts[0].Type, parts...)}
	}
	return strand{address: address}
}

// cycle carries an address round a loop, in which one path replaces it.
func (w *weaver) cycle(first strand, other func() strand) strand {
	results := w.loop(func() {
		carried := strand{address: w.Bound(w.Carry(first.address), w.SpanOf(first.address))}
		if first.part != nil {
			carried.part = w.Carry(first.part)
		}
		last := w.join(func(side int) strand {
			if side == 0 {
				return other()
			}
			return carried
		})
		w.Accumulate(w.Bound(carried.address, w.SpanOf(last.address)), last.address)
		if last.part != nil {
			w.Accumulate(carried.part, last.part)
		}
		if w.Chance(50) {
			w.access(carried.address)
		}
	})
	if len(results) > 1 {
		w.Pool = slices.Clip(w.Pool[:len(w.Pool)-1]) // the span of the part is not known
		return strand{results[0], results[1]}
	}
	return strand{address: results[0]}
}
