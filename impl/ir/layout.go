package ir

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Layout is a data layout. Sizes and alignments are in bytes unless a name says bits; for a scalable vector they
// are those at vscale 1. A layout is immutable, so modules may share it.
type Layout struct {
	Text       string
	BigEndian  bool
	NativeInts []int // widths of the target's integer registers

	ints, floats, vectors []alignRule // by rising width
	pointers              []pointerRule
	aggregateAlign        uint64
	nonIntegral           []int
}

type alignRule struct {
	bits  int
	align uint64
}

type pointerRule struct {
	space, bits, indexBits int
	align                  uint64
}

func defaultLayout() *Layout {
	return &Layout{
		ints:           []alignRule{{1, 1}, {8, 1}, {16, 2}, {32, 4}, {64, 4}},
		floats:         []alignRule{{16, 2}, {32, 4}, {64, 8}, {128, 16}},
		vectors:        []alignRule{{64, 8}, {128, 16}},
		pointers:       []pointerRule{{0, 64, 64, 8}},
		aggregateAlign: 1,
	}
}

// ParseLayout reads the string of a target datalayout line. The empty string gives LLVM's defaults.
func ParseLayout(text string) (*Layout, error) {
	l := defaultLayout()
	l.Text = text
	if text == "" {
		return l, nil
	}
	for part := range strings.SplitSeq(text, "-") {
		if !l.apply(part) {
			return nil, fmt.Errorf("data layout has a malformed part %q", part)
		}
	}
	return l, nil
}

func (l *Layout) apply(part string) bool {
	if part == "e" || part == "E" {
		l.BigEndian = part == "E"
		return true
	}
	if part == "" {
		return false
	}
	if strings.ContainsRune("mSPAGFs", rune(part[0])) {
		return true
	}
	var numbers []int
	for field := range strings.SplitSeq(strings.TrimLeft(part[1:], "iue"), ":") {
		n, err := strconv.ParseUint(field, 10, 24)
		if err != nil && (field != "" || numbers != nil) {
			return false
		}
		numbers = append(numbers, int(n))
	}
	switch {
	case strings.HasPrefix(part, "ni:"):
		l.nonIntegral = numbers[1:]
	case part[0] == 'n':
		l.NativeInts = numbers
	case len(numbers) < 2:
		return false
	case part[0] == 'a':
		l.aggregateAlign = max(1, uint64(numbers[1]/8))
	case part[0] == 'p':
		return l.applyPointer(numbers)
	default:
		table := map[byte]*[]alignRule{'i': &l.ints, 'f': &l.floats, 'v': &l.vectors}[part[0]]
		if table == nil || numbers[0] == 0 || !isByteAlignment(numbers[1]) {
			return false
		}
		*table = slices.DeleteFunc(*table, func(rule alignRule) bool { return rule.bits == numbers[0] })
		*table = append(*table, alignRule{numbers[0], uint64(numbers[1] / 8)})
		slices.SortFunc(*table, func(a, b alignRule) int { return a.bits - b.bits })
	}
	return true
}

func isByteAlignment(n int) bool { return n >= 8 && n&(n-1) == 0 }

// applyPointer takes space, size, alignment, preferred alignment and index size.
func (l *Layout) applyPointer(numbers []int) bool {
	if len(numbers) < 3 || !isByteAlignment(numbers[2]) {
		return false
	}
	rule := pointerRule{numbers[0], numbers[1], numbers[1], uint64(numbers[2] / 8)}
	if len(numbers) > 4 {
		rule.indexBits = numbers[4]
	}
	if rule.space == 0 {
		l.pointers[0] = rule
	} else {
		l.pointers = append(l.pointers, rule)
	}
	return rule.indexBits > 0 && rule.indexBits <= rule.bits
}

func (l *Layout) pointer(space int) pointerRule {
	for _, rule := range l.pointers {
		if rule.space == space {
			return rule
		}
	}
	return l.pointers[0]
}

// PointerBits returns the width of a pointer in an address space.
func (l *Layout) PointerBits(space int) int { return l.pointer(space).bits }

// IndexBits returns the width in which a getelementptr computes offsets in an address space.
func (l *Layout) IndexBits(space int) int { return l.pointer(space).indexBits }

// IsNonIntegral reports whether pointers of the address space have no stable integer value.
func (l *Layout) IsNonIntegral(space int) bool { return slices.Contains(l.nonIntegral, space) }

// Bits returns the number of bits that hold a value of type t.
func (l *Layout) Bits(t *Type) uint64 {
	switch t.Kind {
	case PointerKind:
		return uint64(l.PointerBits(t.Space))
	case VectorKind:
		return uint64(t.Len) * l.Bits(t.Elem)
	case ArrayKind:
		return uint64(t.Len) * l.AllocSize(t.Elem) * 8
	case StructKind:
		return alignUp(l.FieldOffset(t, len(t.Fields)), l.fieldAlign(t)) * 8
	}
	return uint64(t.Bits)
}

// StoreSize returns the number of bytes that a store of type t may write.
func (l *Layout) StoreSize(t *Type) uint64 { return (l.Bits(t) + 7) / 8 }

// AllocSize returns the distance between neighbours of type t in an array.
func (l *Layout) AllocSize(t *Type) uint64 { return alignUp(l.StoreSize(t), l.Align(t)) }

// FieldOffset returns where field i of a struct starts; for i equal to the number of fields, where the last ends.
func (l *Layout) FieldOffset(t *Type, i int) uint64 {
	var offset uint64
	for at, field := range t.Fields {
		if !t.Packed {
			offset = alignUp(offset, l.Align(field))
		}
		if at == i {
			break
		}
		offset += l.AllocSize(field)
	}
	return offset
}

// Align returns the ABI alignment of t.
func (l *Layout) Align(t *Type) uint64 {
	switch t.Kind {
	case IntKind:
		for _, rule := range l.ints {
			if rule.bits >= t.Bits {
				return rule.align
			}
		}
		return l.ints[len(l.ints)-1].align
	case FloatKind:
		return l.exactAlign(l.floats, t)
	case VectorKind:
		return l.exactAlign(l.vectors, t)
	case PointerKind:
		return l.pointer(t.Space).align
	case ArrayKind:
		return l.Align(t.Elem)
	case StructKind:
		if !t.Packed {
			return max(l.aggregateAlign, l.fieldAlign(t))
		}
	}
	return 1
}

func (l *Layout) fieldAlign(t *Type) uint64 {
	align := uint64(1)
	if !t.Packed {
		for _, field := range t.Fields {
			align = max(align, l.Align(field))
		}
	}
	return align
}

// exactAlign falls back on the size, rounded up to a power of two, if no rule has t's width.
func (l *Layout) exactAlign(rules []alignRule, t *Type) uint64 {
	width := l.Bits(t)
	for _, rule := range rules {
		if uint64(rule.bits) == width {
			return rule.align
		}
	}
	return 1 << bits.Len64(max(l.StoreSize(t), 1)-1)
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// GEPStep is what one index of a getelementptr adds to the address: Index * Stride + Offset.
type GEPStep struct {
	Index    *Value // sign-extended or truncated to the index width; nil for a struct field
	Stride   uint64
	Offset   uint64
	Scalable bool // Stride is multiplied by vscale
}

// GEPSteps returns one step for each index of a valid getelementptr.
func (l *Layout) GEPSteps(gep *Value) []GEPStep {
	steps := make([]GEPStep, len(gep.Args)-1)
	t := gep.Elem
	for i, index := range gep.Args[1:] {
		if i > 0 && t.Kind == StructKind {
			field, _ := index.SplatInt()
			steps[i].Offset = l.FieldOffset(t, int(field.Uint64()))
			t = t.Fields[field.Uint64()]
			continue
		}
		inVector := i > 0 && t.IsVector()
		if i > 0 {
			t = t.Elem
		}
		steps[i] = GEPStep{Index: index, Stride: l.AllocSize(t), Scalable: t.Scalable}
		if inVector {
			steps[i].Stride = l.StoreSize(t)
		}
	}
	return steps
}
