package arm

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

var (
	i32   = dag.Int(32)
	flags = dag.Type{Bits: 32}
)

// features is the part of a target that the combines depend on.
type features struct{ v6, v6t2, dsp bool }

// machine is what selection needs to know of a target.
type machine struct {
	features
	thumb, v7, neon, vfp, divides, strictAlign bool
	a9, swift                                  bool // the two classes of CPU on which a shared shift is not free
	hardFloat, packedArguments                 bool

	// Of the function at hand.
	registers        []int // of the parameters
	elided           map[*ir.Value]int
	minSize, optSize bool
}

func newMachine(t *target.Target) *machine {
	m := &machine{
		thumb: t.IsThumb(), v7: t.Has("v7"), neon: t.Has("neon"), vfp: t.Has("vfp2") || t.Has("vfp2sp"),
		a9: t.Has("a9") || t.Has("a15") || t.Has("krait"), swift: t.Has("swift"), strictAlign: t.Has("strict-align"),
		hardFloat: strings.HasSuffix(t.Triple(), "hf"), packedArguments: strings.Contains(t.Triple(), "apple"),
	}
	m.features = features{v6: t.Has("v6"), v6t2: t.Has("v6t2"), dsp: t.Has("dsp")}
	m.divides = m.thumb && t.Has("hwdiv") || !m.thumb && t.Has("hwdiv-arm")
	return m
}

func (m *machine) hooks() *dag.Target {
	either := func(c int64) bool { return m.immediate(uint32(c)) || m.immediate(uint32(-c)) }
	add := func(c int64) bool { return m.immediate(uint32(max(c, -c))) }
	return &dag.Target{
		RegisterBits: 32, TableRuns: 4,
		Misaligned: !m.strictAlign, SlowMisaligned: !m.v7, LoadsBits: true, AndNot: true,
		Supports:     m.supports,
		AddImmediate: add, CompareImmediate: either,
		Address: m.legalAddress, Indexed: m.indexedParts, AndMask: andMask, Known: knownBits, Halve: halve,
		DistributeMul: func(a, product int64) bool { return !add(a) || add(product) || m.cost(uint32(product)) <= 1 },
	}
}

func (m *machine) supports(op dag.Op) bool {
	switch op {
	case dag.Rotr, dag.Select, dag.SelectCC, dag.BranchCC, dag.Abs, dag.MulLoHiS, dag.MulLoHiU:
		return true
	case dag.Bswap:
		return m.v6
	case dag.MulHiS:
		return m.v6 && (m.dsp || !m.thumb)
	}
	return false
}

// immediate reports whether a data-processing instruction can encode v.
func (m *machine) immediate(v uint32) bool {
	if m.thumb {
		low, high := v&0xff, v&0xff00
		return v == low*0x00010001 || v == high*0x00010001 || v == low*0x01010101 || spansByte(v)
	}
	for rotation := 0; rotation < 32; rotation += 2 {
		if bits.RotateLeft32(v, rotation) < 256 {
			return true
		}
	}
	return false
}

func spansByte(v uint32) bool { return bits.LeadingZeros32(v)+bits.TrailingZeros32(v) >= 24 }

// cost is the number of instructions that build v; 3 stands for a literal pool.
func (m *machine) cost(v uint32) int {
	switch {
	case m.immediate(v) || m.immediate(^v) || m.v6t2 && v <= 0xffff:
		return 1
	case m.v6t2 && !m.minSize, !m.thumb && (m.isTwoParts(v) || !m.immediate(-v) && m.isTwoParts(-v)):
		return 2
	}
	return 3
}

func (m *machine) isTwoParts(v uint32) bool {
	for rotation := 0; rotation < 32; rotation += 2 {
		if m.immediate(v &^ bits.RotateLeft32(0xff, rotation)) {
			return true
		}
	}
	return false
}

func (m *machine) legalAddress(t dag.Type, offset int64, register bool) bool {
	size := max(offset, -offset)
	switch {
	case register:
		return t.IsInt()
	case offset == 0:
		return true
	case t.Kind == dag.Float && t.Lanes == 0, m.thumb && t == dag.Int(64):
		return size%4 == 0 && size < 1024
	case !t.IsInt() || t.Bits > 32:
		return false
	case m.thumb && offset < 0, !m.thumb && t.Bits == 16:
		return size < 256
	}
	return size < 4096
}

// narrowForm reports whether an A32 access is a halfword or signed byte, whose encoding has no shift and only eight
// bits of offset.
func narrowForm(mem *dag.Mem) bool {
	return mem.Type.Bits == 16 || mem.Type.Bits == 8 && mem.Ext == dag.SExt
}

func (m *machine) indexedParts(g *dag.Graph, access, sum *dag.Node, post bool) (_, _ *dag.Node, mode dag.Indexing) {
	base, offset, down := sum.X(), sum.Y(), sum.Op == dag.Sub
	limit := int64(4096)
	if m.thumb || narrowForm(access.Mem) {
		limit = 256
	}
	switch {
	case offset.IsConst() && offset.Signed() < 0 && -offset.Signed() < limit:
		offset, down = g.Const(i32, -offset.Imm), !down
	case m.thumb && (!offset.IsConst() || offset.Imm >= uint64(limit)):
		return nil, nil, dag.Unindexed
	case limit == 4096 && !down && shiftOf(base) != NoShift:
		base, offset = offset, base
	}
	if post && !m.thumb && !down && offset == access.Address() {
		base, offset = offset, base
	}
	if mode = dag.PreInc; post {
		mode = dag.PostInc
	}
	if down {
		mode++
	}
	return base, offset, mode
}

// andMask prefers the masks of UXTB and UXTH, then those that a 16-bit AND or BIC could take.
func andMask(mask, demanded uint64) (uint64, bool) {
	least, most := uint32(mask&demanded), uint32(mask|^demanded)
	fits := func(m uint32) bool { return least&^m == 0 && m&^most == 0 }
	switch {
	case least == 0:
		return 0, false
	case most == ^uint32(0):
		return uint64(most), true
	case fits(0xff):
		return 0xff, true
	case fits(0xffff):
		return 0xffff, true
	case least < 256:
		return uint64(least), true
	}
	return uint64(most), ^most < 256
}

// parameters lays out the parameters by the procedure call standard. Each has a first core register or an offset on
// the stack, and -1 for the other.
func (m *machine) parameters(f *ir.Func, layout *ir.Layout) (registers, offsets []int) {
	registers, offsets = make([]int, len(f.Params)), make([]int, len(f.Params))
	core, stack := 0, 0 // bytes taken of r0 to r3, and of the stack
	for i, p := range f.Params {
		registers[i], offsets[i] = -1, -1
		t := p.Type
		if m.hardFloat && !f.ValueType.Variadic && (t.IsFloat() || t.IsVector()) {
			continue
		}
		size, align := argumentSize(t, layout), 4
		if byval, ok := f.ParamAttrs[i].Get("byval"); ok && byval.Type != nil {
			size = int(layout.AllocSize(byval.Type)+3) &^ 3
		} else if layout.Align(t) >= 8 && !m.packedArguments {
			align = 8
		}
		if core = (core + align - 1) &^ (align - 1); core < 16 {
			registers[i] = core / 4
			core += size
			stack = max(core-16, 0)
			continue
		}
		stack = (stack + align - 1) &^ (align - 1)
		if !f.ParamAttrs[i].Has("byval") {
			offsets[i] = stack
		}
		stack += size
	}
	return registers, offsets
}

// argumentSize returns the bytes that a value takes up. Each member starts a word, and an integer is widened until
// it splits evenly.
func argumentSize(t *ir.Type, layout *ir.Layout) (size int) {
	if !t.IsAggregate() {
		return 1 << bits.Len(uint(max(layout.StoreSize(t), 4)-1))
	}
	for i := range t.Members() {
		size += argumentSize(t.Member(i), layout)
	}
	return size
}

// elidedCopies finds the variables that start as a copy of a word on the stack. LLVM keeps each of them where the
// argument arrived, at the offset given here.
func elidedCopies(f *ir.Func, offsets []int, layout *ir.Layout) map[*ir.Value]int {
	if slices.Max(append(offsets, -1)) < 0 {
		return nil
	}
	elided, seen := map[*ir.Value]int{}, map[*ir.Value]bool{}
	for v := range f.Entry().Instrs() {
		if v.Op == ir.Store {
			p, slot := v.Args[0], v.Args[1]
			if p.Op == ir.Param && offsets[p.Index] >= 0 && !seen[p] && slot.Op == ir.Alloca && !seen[slot] &&
				layout.Bits(p.Type) == 32 && layout.AllocSize(slot.Elem) == 4 && slot.Args[0].Op == ir.ConstInt &&
				slot.Args[0].Int.IsOne() && offsets[p.Index]%int(max(slot.Align, 1)) == 0 && slot.Align <= 8 {
				elided[slot], elided[v], seen[p] = offsets[p.Index], offsets[p.Index], true
			}
		}
		for _, a := range v.Args {
			if a.Op == ir.Alloca {
				seen[a] = true
			}
		}
	}
	return elided
}
