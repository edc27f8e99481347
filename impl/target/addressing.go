package target

import (
	"math"
	"math/bits"
	"slices"
)

// Kind classifies the type that an access reads or writes.
type Kind uint8

// The kinds of accessed types. A pointer is an Integer of its width.
const (
	Integer Kind = iota
	Float
	Aggregate
)

// Access is the type that a load or store moves.
type Access struct {
	Kind     Kind
	Bits     int // of a scalar, of one lane, or of a whole aggregate
	Lanes    int // 0 unless it is a vector
	Scalable bool
}

// Global says how the address of a global symbol is obtained.
type Global uint8

// The ways to reach a global.
const (
	NoGlobal       Global = iota
	AbsoluteGlobal        // a link-time constant in the low 2 GiB
	RelativeGlobal        // relative to the program counter
	IndirectGlobal        // loaded from a table
)

// Mode is the shape of an address: global + base + Scale*index + Offset. Scale is 0 without an index.
type Mode struct {
	Global  Global
	HasBase bool
	Scale   int64
	Offset  int64
}

// span is the multiples of step from min to max, inclusive.
type span struct{ min, max, step int64 }

// Addressing is the set of modes that one target accepts for one accessed type.
type Addressing struct {
	offsets    []span  // besides 0
	scales     []int64 // of an index next to a base
	loneScales []int64 // of an index without a base
	combined   bool    // an index next to a base may go with an offset
	loneOffset int64   // otherwise, the one scale of a lone index that may go with an offset
	needsBase  bool    // no absolute addresses
	globals    bool
	shortScale bool // only the low 32 bits of a scale next to a base are looked at
}

// symbolReach is how far past a symbol the small code model lets an address go.
const symbolReach = 16 << 20

// Legal reports whether the mode is free to use. It follows each target's isLegalAddressingMode.
func (a *Addressing) Legal(m Mode) bool {
	if a.shortScale && m.HasBase {
		m.Scale = int64(uint32(m.Scale))
	}
	switch m.Global {
	case NoGlobal:
	case AbsoluteGlobal:
		if !a.globals || m.Offset >= symbolReach {
			return false
		}
	case RelativeGlobal:
		if !a.globals || m.Offset != 0 || m.Scale > 1 {
			return false
		}
	default:
		return false
	}
	if m.Offset != 0 && !slices.ContainsFunc(a.offsets, func(s span) bool {
		return s.min <= m.Offset && m.Offset <= s.max && m.Offset%s.step == 0
	}) {
		return false
	}
	switch {
	case m.Scale == 0:
		return m.HasBase || !a.needsBase
	case m.HasBase:
		return (m.Offset == 0 || a.combined) && slices.Contains(a.scales, m.Scale)
	default:
		return (m.Offset == 0 || a.combined || m.Scale == a.loneOffset) && slices.Contains(a.loneScales, m.Scale)
	}
}

// Addressing returns the modes that t accepts for an access. The result is shared.
func (t *Target) Addressing(a Access) *Addressing {
	switch {
	case t.Arch() == X86_64:
		return &x86Modes
	case t.Arch() == AArch64:
		return aarch64Addressing(a)
	case t.Arch().IsRISCV():
		if a.Lanes > 0 && t.Has("zve32x") {
			return &baseOnly
		}
		return &riscvModes
	}
	rows := a32Rows
	if t.IsThumb2() {
		rows = thumb2Rows
	} else if t.IsThumb() {
		rows = thumb1Rows
	}
	if a.isMachineType() {
		for i := range rows {
			if rows[i].matches(t, a) {
				return &rows[i].Addressing
			}
		}
	}
	return &registerOnly
}

// PositionIndependent reports whether the triple's default relocation model is PIC. It is asked for x86-64 only.
func (t *Target) PositionIndependent() bool { return t.triple.format != elf }

func (a Access) totalBits() int { return a.Bits * max(a.Lanes, 1) }

// isMachineType reports whether LLVM's code generator has a name for the type; ARM folds nothing into the others.
func (a Access) isMachineType() bool {
	powerOfTwo := func(n int) bool { return bits.OnesCount(uint(n)) == 1 }
	switch {
	case a.Kind == Aggregate:
		return true
	case a.Scalable || !powerOfTwo(a.Bits):
		return false
	case a.Lanes == 0 || powerOfTwo(a.Lanes):
		return true
	}
	return a.Lanes == 3 && a.Bits >= 8 || a.Bits == 32 && a.Lanes <= 12
}

var (
	registerOnly = Addressing{}
	baseOnly     = Addressing{needsBase: true}

	x86Modes = Addressing{
		offsets: []span{{math.MinInt32, math.MaxInt32, 1}},
		scales:  []int64{1, 2, 4, 8}, loneScales: []int64{1, 2, 3, 4, 5, 8, 9},
		combined: true, globals: true,
	}
	riscvModes = Addressing{offsets: []span{{-2048, 2047, 1}}, loneScales: []int64{1}, loneOffset: 1}
)

// aarch64Modes is indexed by 1 + log2 of the size in bytes; entry 0 serves sizes that are no power of two.
var aarch64Modes, sveModes = func() (fixed [32]Addressing, scalable [5]Addressing) {
	for i := range fixed {
		fixed[i] = Addressing{
			offsets: []span{{-256, 255, 1}}, scales: []int64{1}, loneScales: []int64{1, 2}, loneOffset: 1, needsBase: true,
			shortScale: true,
		}
		if i > 0 {
			size := int64(1) << (i - 1)
			fixed[i].offsets = append(fixed[i].offsets, span{size, 4095 * size, size})
			fixed[i].scales = append(fixed[i].scales, size)
		}
	}
	for i := range scalable {
		scalable[i] = Addressing{loneScales: []int64{1}, needsBase: true}
		if i > 0 {
			scalable[i].scales = []int64{1 << (i - 1)}
		}
	}
	scalable[1].loneScales = []int64{1, 2}
	return fixed, scalable
}()

func aarch64Addressing(a Access) *Addressing {
	table, size := aarch64Modes[:], a.totalBits()
	if a.Scalable {
		table, size = sveModes[:], a.Bits
	}
	if i := bits.Len(uint(size / 8)); bits.OnesCount(uint(size)) == 1 && i < len(table) {
		return &table[i]
	}
	return &table[0]
}

// shape selects among scalars and vectors of integers and floats.
type shape uint8

const (
	ints shape = 1 << iota
	floats
	intVectors
	floatVectors
	aggregates
	vectors = intVectors | floatVectors
	values  = ints | floats | vectors
)

// row gives the modes of the ARM accesses that it matches. The first matching row wins.
type row struct {
	shapes   shape
	bits     []int  // of the whole access; nil for any
	laneBits int    // 0 for any
	needs    string // a feature, or ""
	Addressing
}

func (r *row) matches(t *Target, a Access) bool {
	s := ints
	if a.Kind == Float {
		s = floats
	}
	if a.Lanes > 0 {
		s <<= 2
	}
	if a.Kind == Aggregate {
		s = aggregates
	}
	return r.shapes&s != 0 && (r.bits == nil || slices.Contains(r.bits, a.totalBits())) &&
		(r.laneBits == 0 || r.laneBits == a.Bits) && (r.needs == "" || t.Has(r.needs))
}

func plusMinus(limit, step int64) []span { return []span{{-limit, limit, step}} }

// a32Shifts is ±2^k and ±(2^k+1): a shifted index, which may also serve as the base.
var a32Shifts = func() []int64 {
	scales := []int64{1, -1}
	for s := int64(2); s < math.MaxInt32; s *= 2 {
		scales = append(scales, s, s+1, -s, -s-1)
	}
	return append(scales, math.MinInt32, -math.MinInt32)
}()

var (
	one      = []int64{1}
	oneOrTwo = []int64{1, 2}
	t2Shifts = []int64{1, 2, 3, 4, 5, 8, 9}
	t2Word   = []span{{-255, 4095, 1}}
)

var a32Rows = []row{
	{ints, []int{1, 8, 32}, 0, "", Addressing{offsets: plusMinus(4095, 1), scales: a32Shifts, loneScales: a32Shifts}},
	{ints, []int{16}, 0, "", Addressing{offsets: plusMinus(255, 1), scales: []int64{1, -1}, loneScales: oneOrTwo}},
	{ints, []int{64}, 0, "", Addressing{scales: []int64{1, -1}, loneScales: oneOrTwo}},
	{floats, []int{32, 64}, 0, "vfp2sp", Addressing{offsets: plusMinus(1020, 4)}},
}

var thumb2Rows = []row{
	{ints, []int{1, 8, 16, 32}, 0, "", Addressing{offsets: t2Word, scales: t2Shifts, loneScales: t2Shifts}},
	{ints, []int{64}, 0, "", Addressing{offsets: plusMinus(1020, 4), scales: one, loneScales: oneOrTwo}},
	{floatVectors, nil, 32, "mve.fp", Addressing{offsets: plusMinus(508, 4)}},
	{floatVectors, nil, 16, "mve.fp", Addressing{offsets: plusMinus(254, 2)}},
	{intVectors, nil, 32, "mve", Addressing{offsets: plusMinus(508, 4)}},
	{intVectors, nil, 16, "mve", Addressing{offsets: plusMinus(254, 2)}},
	{intVectors, nil, 8, "mve", Addressing{offsets: plusMinus(127, 1)}},
	{vectors, nil, 0, "mve", registerOnly},
	{floats | floatVectors, []int{16}, 0, "fpregs16", Addressing{offsets: plusMinus(510, 2)}},
	{floats | floatVectors, nil, 0, "vfp2sp", Addressing{offsets: plusMinus(1020, 4)}},
	{values, []int{64}, 0, "", Addressing{offsets: plusMinus(1020, 4)}},
	{values, []int{1, 2, 4, 8, 16, 32}, 0, "", Addressing{offsets: t2Word}},
}

var thumb1Rows = []row{
	{ints, []int{1, 8}, 0, "", Addressing{offsets: []span{{0, 31, 1}}, scales: one, loneScales: oneOrTwo}},
	{ints, []int{16}, 0, "", Addressing{offsets: []span{{0, 62, 2}}, scales: one, loneScales: oneOrTwo}},
	{values | aggregates, nil, 0, "", Addressing{offsets: []span{{0, 124, 4}}, scales: one, loneScales: oneOrTwo}},
}
