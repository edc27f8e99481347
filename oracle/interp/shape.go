package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// maxWords bounds the Lanes of one value.
const maxWords = 1 << 16

// shape describes a scalar or a vector.
type shape struct {
	lanes, bits int
	words       int // Lanes for each lane
	pointer     bool
}

// wordBits returns how many bits word i of a lane holds.
func (s shape) wordBits(i int) int { return min(64, s.bits-64*(i%s.words)) }

func (s shape) laneBytes() uint64 { return uint64(s.bits+7) / 8 }

func (s shape) scalar() shape {
	s.lanes = 1
	return s
}

func intShape(lanes, bits int) shape { return shape{lanes: lanes, bits: bits, words: (bits + 63) / 64} }

// sizes measures types under one data layout and one vscale.
type sizes struct {
	layout *ir.Layout
	vscale int
}

func (s sizes) shape(t *ir.Type) shape {
	lanes := 1
	if t.IsVector() {
		lanes = t.Len * s.scale(t)
	}
	scalar := t.Scalar()
	if scalar.IsPointer() {
		result := intShape(lanes, s.layout.PointerBits(scalar.Space))
		result.pointer = true
		return result
	}
	return intShape(lanes, scalar.Bits)
}

// words returns the length of a Value of type t, or more than maxWords.
func (s sizes) words(t *ir.Type) int {
	switch t.Kind {
	case ir.IntKind, ir.VoidKind:
		return min((t.Bits+63)/64, maxWords+1)
	case ir.StructKind:
		total := 0
		for _, field := range t.Fields {
			total = min(total+s.words(field), maxWords+1)
		}
		return total
	case ir.ArrayKind:
		return min(min(t.Len, maxWords+1)*s.words(t.Elem), maxWords+1)
	}
	sh := s.shape(t)
	return min(min(sh.lanes, maxWords+1)*sh.words, maxWords+1)
}

// member returns where member i starts in a Value of an aggregate type.
func (s sizes) member(t *ir.Type, i int) int {
	if t.Kind != ir.StructKind {
		return i * s.words(t.Elem)
	}
	at := 0
	for _, field := range t.Fields[:i] {
		at += s.words(field)
	}
	return at
}

// leaves visits the scalars and vectors of a type with their place in a Value and their offset in memory.
func (s sizes) leaves(t *ir.Type, at int, offset uint64, visit func(t *ir.Type, at int, offset uint64)) {
	if !t.IsAggregate() {
		visit(t, at, offset)
		return
	}
	if s.words(t) == 0 {
		return
	}
	for i := range t.Members() {
		s.leaves(t.Member(i), at, offset+s.memberOffset(t, i), visit)
		at += s.words(t.Member(i))
	}
}

func (s sizes) memberOffset(t *ir.Type, i int) uint64 {
	if t.Kind == ir.StructKind {
		return s.layout.FieldOffset(t, i) * uint64(s.scale(t))
	}
	return uint64(i) * s.allocSize(t.Elem)
}

func (s sizes) storeSize(t *ir.Type) uint64 { return (s.layout.Bits(t)*uint64(s.scale(t)) + 7) / 8 }

func (s sizes) allocSize(t *ir.Type) uint64 { return s.layout.AllocSize(t) * uint64(s.scale(t)) }

func (s sizes) scale(t *ir.Type) int {
	if isScalable(t) {
		return s.vscale
	}
	return 1
}

func isScalable(t *ir.Type) bool {
	switch {
	case t.Kind == ir.ArrayKind:
		return isScalable(t.Elem)
	case t.Kind == ir.StructKind && len(t.Fields) > 0:
		return isScalable(t.Fields[0])
	}
	return t.Scalable
}

// repack reads src as one long integer and cuts it into the lanes of dst, as bitcast does. Bits that src lacks are
// padding: zero, but free.
func repack(dst []Lane, to shape, src []Lane, from shape, bigEndian bool) {
	rank := func(lane int, s shape) int {
		if bigEndian {
			return s.lanes - 1 - lane
		}
		return lane
	}
	for i := range dst {
		start, width := rank(i/to.words, to)*to.bits+64*(i%to.words), to.wordBits(i)
		var out Lane
		var free uint64
		for got := 0; got < width; {
			lane, bit := (start+got)/from.bits, (start+got)%from.bits
			if lane >= from.lanes {
				free |= lowBits(width) &^ lowBits(got)
				break
			}
			word := src[rank(lane, from)*from.words+bit/64]
			take := min(width-got, 64-bit%64, from.bits-bit)
			out.Bits |= word.Bits >> (bit % 64) & lowBits(take) << got
			free |= word.Free >> (bit % 64) & lowBits(take) << got
			out.inherit(word)
			got += take
		}
		out.setFree(free)
		dst[i] = out
	}
	for at := 0; to.words > 1 && at < len(dst); at += to.words {
		sharePoison(dst[at : at+to.words])
	}
}

// sharePoison makes all words of a scalar poison if one is.
func sharePoison(words []Lane) {
	all := summary(words)
	all.state &^= undef
	for i := range words {
		words[i].inherit(all)
	}
}
