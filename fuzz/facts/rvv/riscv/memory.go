package riscv

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// region is an object in memory.
type region struct {
	addr      uint64
	data      []byte
	isUnknown []bool
}

// Memory follows the bytes of one run as selected code changes them.
type Memory struct {
	run     *interp.Run
	regions []region // those of the run's input come first
	// IsOpen is set once there may be objects that are not listed, so that no address can be called wrong.
	IsOpen bool
	Wrong  *Mismatch // the first
}

// Mismatch is a way in which selected code departs from the interpreter.
type Mismatch struct{ What, Expected, Actual string }

// NewMemory returns the memory at the start of a run.
func NewMemory(run *interp.Run) *Memory {
	m := &Memory{run: run}
	for i, object := range run.Input.Objects {
		if before := run.Memory(i).Before; before != nil {
			m.regions = append(m.regions, region{object.Addr, slices.Clone(before), make([]bool, len(before))})
		} else {
			m.Add(object.Addr, object.Size)
		}
	}
	return m
}

// maxRegion bounds the objects that are followed byte by byte.
const maxRegion = 1 << 17

// Add lists an object whose content is unknown.
func (m *Memory) Add(addr, size uint64) {
	if size > maxRegion {
		size, m.IsOpen = 0, true
	}
	m.regions = append(m.regions, region{addr, make([]byte, size), slices.Repeat([]bool{true}, int(size))})
}

// Fail records a mismatch, unless there is one.
func (m *Memory) Fail(what, expected, actual string) {
	if m.Wrong == nil {
		m.Wrong = &Mismatch{what, expected, actual}
	}
}

// Forget accounts for code that may write anywhere.
func (m *Memory) Forget() {
	m.IsOpen = true
	for _, r := range m.regions {
		for i := range r.isUnknown {
			r.isUnknown[i] = true
		}
	}
}

func (m *Memory) find(addr uint64) (r *region, offset int) {
	for i := range m.regions {
		if r := &m.regions[i]; addr-r.addr < uint64(len(r.data)) {
			return r, int(addr - r.addr)
		}
	}
	return nil, 0
}

// Holds reports whether an address lies in a listed object.
func (m *Memory) Holds(addr uint64) bool {
	r, _ := m.find(addr)
	return r != nil
}

func (m *Memory) locate(addr uint64, size int) (r *region, offset int) {
	if r, offset = m.find(addr); r != nil && offset+size <= len(r.data) {
		return r, offset
	}
	if !m.IsOpen {
		m.Fail("touches memory outside every object", "no such access", fmt.Sprintf("%d bytes at %#x", size, addr))
	}
	return nil, 0
}

// Load returns so many bytes, zero-extended.
func (m *Memory) Load(addr Word, size int) Word {
	if !addr.IsKnown {
		return Word{}
	}
	r, offset := m.locate(addr.Bits, size)
	if r == nil {
		return Word{}
	}
	value := Word{IsKnown: !slices.Contains(r.isUnknown[offset:offset+size], true)}
	for i, b := range r.data[offset : offset+size] {
		value.Bits |= uint64(b) << (8 * i)
	}
	return value
}

// Store writes so many bytes.
func (m *Memory) Store(addr Word, size int, value Word) {
	if !addr.IsKnown {
		m.Forget()
		return
	}
	if r, offset := m.locate(addr.Bits, size); r != nil {
		for i := range size {
			r.data[offset+i], r.isUnknown[offset+i] = byte(value.Bits>>(8*i)), !value.IsKnown
		}
	}
}

// Expect compares the low bits of a computed value with the interpreter's.
func (m *Memory) Expect(what string, got, want Word, width int) {
	if got.IsKnown && want.IsKnown && (got.Bits^want.Bits)&LowBits(width) != 0 {
		m.Fail("computes a wrong value", fmt.Sprintf("%s is %#x", what, want.Bits&LowBits(width)),
			fmt.Sprintf("%s is %#x", what, got.Bits&LowBits(width)))
	}
}

// Finish compares the memory with what the interpreter left, and returns the first mismatch of the run.
func (m *Memory) Finish() *Mismatch {
	for i := range m.run.Input.Objects {
		want, got := m.run.Memory(i), m.regions[i]
		for at := range min(len(want.After), len(got.data)) {
			wrong := want.After[at] ^ got.data[at]
			if wrong != 0 && !got.isUnknown[at] && (want.Ignore == nil || wrong&^want.Ignore[at] != 0) {
				place := fmt.Sprintf("%s[%d]", m.run.Input.ObjectName(i), at)
				m.Fail("leaves wrong bytes", fmt.Sprintf("%s is %#02x", place, want.After[at]),
					fmt.Sprintf("%s is %#02x", place, got.data[at]))
				return m.Wrong
			}
		}
	}
	return m.Wrong
}
