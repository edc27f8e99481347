package interp

import (
	"encoding/binary"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// readWord reads a scalar of 1 to 8 whole bytes.
func (m *machine) readWord(o *object, offset uint64, size int, pointer bool) Lane {
	result := Lane{Bits: decodeBytes(o.data[offset:offset+uint64(size)], m.bigEndian)}
	if pointer && result.Bits != 0 {
		result.object = anyObject
	}
	if o.marks == nil {
		return result
	}
	marks := o.marks[offset : offset+uint64(size)]
	first, whole := marks[0], true
	if first == (mark{}) && !slices.ContainsFunc(marks, func(each mark) bool { return each.state != 0 }) {
		return result
	}
	var free uint64
	for i, each := range marks {
		whole = whole && each.object == first.object && each.state&based == first.state&based
		if each.state != 0 {
			result.inherit(Lane{object: each.object, state: each.state})
			free |= uint64(each.free) << m.bytePosition(i, size)
		}
	}
	result.setFree(free)
	if size == 4 && result.Bits != 0 && !slices.ContainsFunc(marks, func(each mark) bool { return each != first }) {
		result.state |= first.state & (nonzero | signKnown) // the int that strcmp gave
	}
	if first.object == noObject || result.isPoison() {
		return result
	}
	home := m.objects[first.object]
	if whole && first.state&based != 0 && free == home.free && result.state == chosen {
		result.object, result.state = first.object, floating
	} else if whole && pointer {
		result.object = first.object
	}
	if !pointer {
		home.exposed = true
	}
	return result
}

func (m *machine) bytePosition(i, size int) int {
	if m.bigEndian {
		return 8 * (size - 1 - i)
	}
	return 8 * i
}

// writeWord writes a scalar of 1 to 8 whole bytes to an owned object.
func (m *machine) writeWord(o *object, offset uint64, size int, value Lane) {
	encodeBytes(o.data[offset:offset+uint64(size)], value.Bits, m.bigEndian)
	if value.object == anyObject && !value.isPoison() {
		value.object = noObject
	}
	if value.state == 0 && value.object == noObject {
		if o.marks != nil {
			clear(o.marks[offset : offset+uint64(size)])
		}
		return
	}
	m.ensureMarks(o)
	for i := range size {
		free := uint8(value.Free >> m.bytePosition(i, size))
		each := mark{object: value.object, free: free, state: value.state &^ narrowed}
		if free == 0 {
			each.state &^= chosen | undef
		}
		o.marks[offset+uint64(i)] = each
	}
}

func decodeBytes(data []byte, bigEndian bool) (bits uint64) {
	switch {
	case bigEndian:
		for _, b := range data {
			bits = bits<<8 | uint64(b)
		}
	case len(data) == 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case len(data) == 8:
		return binary.LittleEndian.Uint64(data)
	default:
		for i, b := range data {
			bits |= uint64(b) << (8 * i)
		}
	}
	return bits
}

func encodeBytes(data []byte, bits uint64, bigEndian bool) {
	if len(data) == 4 && !bigEndian {
		binary.LittleEndian.PutUint32(data, uint32(bits))
		return
	}
	for i := range data {
		if bigEndian {
			i = len(data) - 1 - i
		}
		data[i] = byte(bits)
		bits >>= 8
	}
}

// isWordwise reports whether each lane is one word of whole bytes.
func (s shape) isWordwise() bool { return s.words == 1 && s.bits%8 == 0 }

func (s shape) bytes() uint64 { return uint64(s.lanes*s.bits+7) / 8 }

// read reads a scalar or a vector.
func (m *machine) read(dst []Lane, s shape, o *object, offset uint64) {
	if o.settled != nil {
		m.builder.supply(m, o, offset, s)
	}
	if s.isWordwise() {
		for i := range dst {
			dst[i] = m.readWord(o, offset+uint64(i*s.bits/8), s.bits/8, s.pointer)
		}
		return
	}
	bytes := m.temporary(int(s.bytes()))
	for i := range bytes {
		bytes[i] = m.readWord(o, offset+uint64(i), 1, false)
	}
	repack(dst, s, bytes, intShape(len(bytes), 8), m.bigEndian)
	if m.hasForeignPadding(s, o, offset) {
		// The LangRef calls the result undefined, and code generators let that reach the bits above it too.
		for i := range dst {
			m.spoil(&dst[i])
			dst[i].state |= shaky
		}
	}
}

// paddedByte returns the index of the byte that a type does not fill.
func (m *machine) paddedByte(s shape) uint64 { return (s.bytes() - 1) * boolBit(!m.bigEndian) }

// hasForeignPadding reports whether the unused bits of a value in memory are not as a store of its type leaves them.
func (m *machine) hasForeignPadding(s shape, o *object, offset uint64) bool {
	used := s.lanes * s.bits % 8
	if used == 0 {
		return false
	}
	top := o.byteAt(int(offset + m.paddedByte(s)))
	if at := int64(offset + m.paddedByte(s)); m.strict && !m.options.Machine && s.lanes == 1 && top.state&padded == 0 &&
		o.changed.overlaps(extent{at, at + 1}) {
		return true // the run stored another type there
	}
	return top.Bits>>used != 0 || top.Free>>used != 0 && top.state&padded == 0 && (s.lanes == 1 || top.state&undef != 0)
}

// write writes a scalar or a vector to an owned object.
func (m *machine) write(o *object, offset uint64, src []Lane, s shape) {
	if s.isWordwise() {
		for i, lane := range src {
			m.writeWord(o, offset+uint64(i*s.bits/8), s.bits/8, lane)
		}
		return
	}
	bytes := m.temporary(int(s.bytes()))
	repack(bytes, intShape(len(bytes), 8), src, s, m.bigEndian)
	isPacked := s.lanes > 1 && s.bits%8 != 0
	// The LangRef stores packed lanes as one integer, which a poison lane may spoil as a whole.
	isSpoilt := m.options.Machine && isPacked && slices.ContainsFunc(src, Lane.isPoison)
	for i, b := range bytes {
		if isSpoilt {
			b = Lane{state: poison}
		}
		if b.isPoison() && isPacked {
			b.state |= shaky // other lanes in the byte may be sound
		}
		if s.lanes == 1 && s.bits%8 != 0 && uint64(i) == m.paddedByte(s) {
			b.state |= padded
		}
		m.writeWord(o, offset+uint64(i), 1, b)
	}
}

// readValue reads a value of any type.
func (m *machine) readValue(dst []Lane, t *ir.Type, o *object, offset uint64) {
	m.sizes.leaves(t, 0, offset, func(leaf *ir.Type, at int, offset uint64) {
		s := m.sizes.shape(leaf)
		m.read(dst[at:at+s.lanes*s.words], s, o, offset)
	})
}

// writeValue writes a value of any type. The padding of an aggregate becomes undef.
func (m *machine) writeValue(o *object, offset uint64, src []Lane, t *ir.Type) {
	if t.IsAggregate() {
		m.ensureMarks(o)
		fill(o.marks[offset:offset+m.sizes.storeSize(t)], undefMark)
	}
	m.sizes.leaves(t, 0, offset, func(leaf *ir.Type, at int, offset uint64) {
		s := m.sizes.shape(leaf)
		m.write(o, offset, src[at:at+s.lanes*s.words], s)
	})
}

// load reads a scalar or a vector through a pointer.
func (m *machine) load(dst []Lane, s shape, p Lane, align uint64) {
	if o, offset := m.reach(p, s.bytes(), align, false); o != nil {
		m.read(dst, s, o, offset)
	}
}

// store writes a scalar or a vector through a pointer.
func (m *machine) store(p Lane, align uint64, src []Lane, s shape) {
	if o, offset := m.reach(p, s.bytes(), align, true); o != nil {
		m.write(o, offset, src, s)
	}
}

// copyMemory is memmove, or memcpy if the ranges must be equal or apart.
func (m *machine) copyMemory(dst, src Lane, size, dstAlign, srcAlign uint64, apart bool) {
	if size == 0 {
		return
	}
	from, at := m.reach(src, size, srcAlign, false)
	if from == nil {
		return
	}
	to, offset := m.reach(dst, size, dstAlign, true)
	if to == nil {
		return
	}
	if apart && from == to && at != offset && max(at, offset)-min(at, offset) < size {
		m.undefined("memcpy between overlapping ranges")
		return
	}
	m.fuel -= int(size / 16)
	from.settle(at, size)
	copy(to.data[offset:offset+size], from.data[at:])
	if from.marks != nil {
		m.ensureMarks(to)
		copy(to.marks[offset:offset+size], from.marks[at:])
	} else if to.marks != nil {
		clear(to.marks[offset : offset+size])
	}
}

// setMemory is memset.
func (m *machine) setMemory(dst, value Lane, size, align uint64) {
	if size == 0 {
		return
	}
	o, offset := m.reach(dst, size, align, true)
	if o == nil {
		return
	}
	m.fuel -= int(size / 16)
	m.writeWord(o, offset, 1, value)
	fill(o.data[offset:offset+size], byte(value.Bits))
	if o.marks != nil {
		fill(o.marks[offset:offset+size], o.marks[offset])
	}
}
