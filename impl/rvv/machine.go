package rvv

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// blockBits is the part of a vector register that one unit of vscale stands for.
const blockBits = 64

// maxFixedBits bounds the fixed vectors that stay whole, however long the registers are.
const maxFixedBits = 8192

// machine is a target as one function's attributes refine it.
type machine struct {
	*target.Target
	hooks dag.Target
	xlen  int
	elen  int // the widest element; 0 without vectors
	// minVLen is the least length of a vector register in bits, and its only one if isExact is set.
	minVLen            int
	isExact            bool
	misalignedVectors  bool
	hasTHead, hasCoreV bool
}

type machineKey struct{ cpu, features, vscale string }

func (s *Selector) machineFor(f *ir.Func) *machine {
	key := machineKey{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"), f.Attrs.Value("vscale_range")}
	if m := s.machines[key]; m != nil {
		return m
	}
	t := s.target.ForFunction(key.cpu, key.features)
	m := &machine{Target: t, xlen: t.PointerBits(), minVLen: t.MinVLen()}
	m.misalignedVectors = t.Has("unaligned-vector-mem")
	m.hasTHead, m.hasCoreV = t.Has("xtheadmemidx"), t.Has("xcvmem") && m.xlen == 32
	if t.Has("zve64x") {
		m.elen = 64
	} else if t.Has("zve32x") {
		m.elen = 32
	}
	if key.vscale != "" {
		least, most, hasMost := strings.Cut(key.vscale, ",")
		if !hasMost {
			most = least
		}
		low, _ := strconv.Atoi(strings.TrimSpace(least))
		high, _ := strconv.Atoi(strings.TrimSpace(most))
		m.minVLen = max(m.minVLen, min(low, 1024)*blockBits)
		m.isExact = high*blockBits == m.minVLen
	}
	m.hooks = dag.Target{
		RegisterBits: m.xlen, TableRuns: 5, Misaligned: t.Has("unaligned-scalar-mem"), Supports: m.supports,
		AddImmediate: fitsImmediate, CompareImmediate: fitsImmediate,
		Address: func(t dag.Type, offset int64, register bool) bool {
			return !register && fitsImmediate(offset) && (t.Lanes == 0 || offset == 0)
		},
		DistributeMul: func(a, product int64) bool { return !fitsImmediate(a) || fitsImmediate(product) },
		AndMask:       cheaperMask,
		AndNot:        t.Has("zbb"), PrefersSigned: m.xlen == 64,
	}
	if m.hasTHead || m.hasCoreV {
		m.hooks.Indexed = s.indexed
	}
	s.machines[key] = m
	return m
}

func (m *machine) supports(op dag.Op) bool {
	switch op {
	case dag.Rotl, dag.Rotr, dag.SMin, dag.SMax, dag.UMin, dag.UMax, dag.Bswap, dag.Ctlz, dag.Cttz:
		return m.Has("zbb")
	case dag.Mul, dag.MulHiS, dag.MulHiU:
		return m.Has("m") || m.Has("zmmul")
	case dag.SDiv, dag.UDiv, dag.SRem, dag.URem:
		return m.Has("m")
	case dag.SelectCC, dag.BranchCC, dag.Fshl, dag.Fshr, dag.Abs, dag.BitReverse, dag.MulLoHiS, dag.MulLoHiU,
		dag.AddCarry, dag.SubBorrow, dag.SetCCCarry:
		return false
	}
	return true
}

func fitsSigned(c int64, width int) bool { return c>>(width-1) == 0 || c>>(width-1) == -1 }

func fitsImmediate(c int64) bool { return fitsSigned(c, 12) }

func isPowerOfTwo(n int) bool { return n > 0 && n&(n-1) == 0 }

func nextPowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

func (m *machine) word() dag.Type { return dag.Int(m.xlen) }

// hasElement reports whether vector registers can hold the elements of t.
func (m *machine) hasElement(t dag.Type) bool {
	switch {
	case t.Bits > m.elen || m.minVLen < blockBits && t.Scalable:
		return false
	case t.Kind == dag.Integer:
		return t.Bits == 1 || t.Bits >= 8 && isPowerOfTwo(t.Bits)
	case t.Kind == dag.Float && t.Bits == 16:
		return m.Has("zvfhmin") || m.Has("zvfbfmin")
	}
	return t.Kind == dag.Float && (t.Bits == 32 && m.Has("zve32f") || t.Bits == 64 && m.Has("zve64d"))
}

// mostLanes is the length of the longest legal vector like t.
func (m *machine) mostLanes(t dag.Type) int {
	switch width := max(t.Bits, 8); {
	case t.Scalable:
		return 8 * blockBits / width
	case t.Bits == 1:
		return min(m.minVLen, 1024)
	default:
		return min(8*m.minVLen, maxFixedBits) / width
	}
}

// isLegal reports whether t is a vector that one register group holds as it is.
func (m *machine) isLegal(t dag.Type) bool {
	return m.hasElement(t) && isPowerOfTwo(t.Lanes) && t.Lanes <= m.mostLanes(t) &&
		(!t.Scalable || t.Lanes >= blockBits/m.elen)
}

// containerLanes is the lanes for each vscale of the register group that holds a legal vector.
func (m *machine) containerLanes(t dag.Type) int {
	if t.Scalable {
		return t.Lanes
	}
	return max(t.Lanes*blockBits/m.minVLen, blockBits/m.elen)
}

// group is the size of the register group that holds a legal vector, in eighths of a register.
func (m *machine) group(t dag.Type) int { return m.containerLanes(t) * t.Bits * 8 / blockBits }

// allowsVector reports whether elements of the given width may be accessed at an alignment.
func (m *machine) allowsVector(bits, align int) bool { return m.misalignedVectors || 8*align >= bits }

func (m *machine) allowsScalar(bits, align int) bool { return m.hooks.Misaligned || 8*align >= bits }

// hasFloat reports whether there are registers for scalars of a width.
func (m *machine) hasFloat(bits int) bool {
	return bits == 32 && m.Has("f") || bits == 64 && m.Has("d") || bits == 16 && m.Has("zfhmin")
}
