package rvvdiff

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// word is a scalar or a lane. What an evaluator does not model is unknown, and is never held against anyone.
type word struct {
	bits    uint64
	isKnown bool
}

// junk stands in for bits that may be anything, so that code which relies on them goes wrong.
const junk = 0xa5c3_5a3c_96e1_69d7

func known(bits uint64) word { return word{bits, true} }

func lowBits(width int) uint64 { return ^uint64(0) >> (64 - min(width, 64)) }

func wordOf(l interp.Lane, width int) word {
	return word{l.Bits & lowBits(width), width <= 64 && l.Defined(width) == lowBits(width)}
}

// register returns the low (part 0) or high register that holds a value of the given width, with junk above it.
func register(w word, width, xlen int, part uint64) word {
	w.bits = (w.bits | junk&^lowBits(width)) >> (part * uint64(xlen)) & lowBits(xlen)
	return w
}

// region is an object in memory.
type region struct {
	addr      uint64
	data      []byte
	isUnknown []bool
}

// memory follows the bytes of one run as selected code changes them.
type memory struct {
	run     *interp.Run
	regions []region // those of the run's input come first
	// isOpen is set once there may be objects that are not listed, so that no address can be called wrong.
	isOpen bool
	wrong  *mismatch // the first
}

// mismatch is a way in which selected code departs from the interpreter.
type mismatch struct{ what, expected, actual string }

func newMemory(run *interp.Run) *memory {
	m := &memory{run: run}
	for i, object := range run.Input.Objects {
		if before := run.Memory(i).Before; before != nil {
			m.regions = append(m.regions, region{object.Addr, slices.Clone(before), make([]bool, len(before))})
		} else {
			m.add(object.Addr, object.Size)
		}
	}
	return m
}

// maxRegion bounds the objects that are followed byte by byte.
const maxRegion = 1 << 17

// add lists an object whose content is unknown.
func (m *memory) add(addr, size uint64) {
	if size > maxRegion {
		size, m.isOpen = 0, true
	}
	m.regions = append(m.regions, region{addr, make([]byte, size), slices.Repeat([]bool{true}, int(size))})
}

func (m *memory) fail(what, expected, actual string) {
	if m.wrong == nil {
		m.wrong = &mismatch{what, expected, actual}
	}
}

// forget accounts for code that may write anywhere.
func (m *memory) forget() {
	m.isOpen = true
	for _, r := range m.regions {
		for i := range r.isUnknown {
			r.isUnknown[i] = true
		}
	}
}

func (m *memory) find(addr uint64) (r *region, offset int) {
	for i := range m.regions {
		if r := &m.regions[i]; addr-r.addr < uint64(len(r.data)) {
			return r, int(addr - r.addr)
		}
	}
	return nil, 0
}

func (m *memory) locate(addr uint64, size int) (r *region, offset int) {
	if r, offset = m.find(addr); r != nil && offset+size <= len(r.data) {
		return r, offset
	}
	if !m.isOpen {
		m.fail("touches memory outside every object", "no such access", fmt.Sprintf("%d bytes at %#x", size, addr))
	}
	return nil, 0
}

func (m *memory) load(addr word, size int) word {
	if !addr.isKnown {
		return word{}
	}
	r, offset := m.locate(addr.bits, size)
	if r == nil {
		return word{}
	}
	value := word{isKnown: !slices.Contains(r.isUnknown[offset:offset+size], true)}
	for i, b := range r.data[offset : offset+size] {
		value.bits |= uint64(b) << (8 * i)
	}
	return value
}

func (m *memory) store(addr word, size int, value word) {
	if !addr.isKnown {
		m.forget()
		return
	}
	if r, offset := m.locate(addr.bits, size); r != nil {
		for i := range size {
			r.data[offset+i], r.isUnknown[offset+i] = byte(value.bits>>(8*i)), !value.isKnown
		}
	}
}

// expect compares the low bits of a computed value with the interpreter's.
func (m *memory) expect(what string, got, want word, width int) {
	if got.isKnown && want.isKnown && (got.bits^want.bits)&lowBits(width) != 0 {
		m.fail("computes a wrong value", fmt.Sprintf("%s is %#x", what, want.bits&lowBits(width)),
			fmt.Sprintf("%s is %#x", what, got.bits&lowBits(width)))
	}
}

// finish compares the memory with what the interpreter left, and returns the first mismatch of the run.
func (m *memory) finish() *mismatch {
	for i := range m.run.Input.Objects {
		want, got := m.run.Memory(i), m.regions[i]
		for at := range min(len(want.After), len(got.data)) {
			wrong := want.After[at] ^ got.data[at]
			if wrong != 0 && !got.isUnknown[at] && (want.Ignore == nil || wrong&^want.Ignore[at] != 0) {
				place := fmt.Sprintf("%s[%d]", m.run.Input.ObjectName(i), at)
				m.fail("leaves wrong bytes", fmt.Sprintf("%s is %#02x", place, want.After[at]),
					fmt.Sprintf("%s is %#02x", place, got.data[at]))
				return m.wrong
			}
		}
	}
	return m.wrong
}
