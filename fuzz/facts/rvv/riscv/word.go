package riscv

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Word is a scalar or a lane. What an evaluator does not model is unknown, and is never held against anyone.
type Word struct {
	Bits    uint64
	IsKnown bool
}

// Junk stands in for bits that may be anything, so that code which relies on them goes wrong.
const Junk = 0xa5c3_5a3c_96e1_69d7

// Known returns a word with a value.
func Known(bits uint64) Word { return Word{bits, true} }

// KnownIf returns a word that has a value only on a condition.
func KnownIf(bits uint64, isKnown bool) Word { return Word{bits, isKnown} }

// LowBits returns a mask of the width.
func LowBits(width int) uint64 { return ^uint64(0) >> (64 - min(width, 64)) }

func wordOf(l interp.Lane, width int) Word {
	return Word{l.Bits & LowBits(width), width <= 64 && l.Defined(width) == LowBits(width)}
}

// Register returns the low (part 0) or high register that holds a value of the given width, with junk above it.
func Register(w Word, width, xlen int, part uint64) Word {
	w.Bits = (w.Bits | Junk&^LowBits(width)) >> (part * uint64(xlen)) & LowBits(xlen)
	return w
}

// SignExtend copies the top one of the low bits upwards.
func SignExtend(v int64, width int) int64 { return v << (64 - width) >> (64 - width) }

// Arithmetic computes in the low bits. It reports false for an operation that it lacks, or whose result is not defined.
func Arithmetic(op dag.Op, x, y uint64, width int) (result uint64, ok bool) {
	sx, sy := SignExtend(int64(x), width), SignExtend(int64(y), width)
	switch op {
	case dag.Add:
		return x + y, true
	case dag.Sub:
		return x - y, true
	case dag.Mul:
		return x * y, true
	case dag.And:
		return x & y, true
	case dag.Or:
		return x | y, true
	case dag.Xor:
		return x ^ y, true
	case dag.Shl:
		return x << y, y < uint64(width)
	case dag.Srl:
		return x >> y, y < uint64(width)
	case dag.Sra:
		return uint64(sx >> y), y < uint64(width)
	case dag.UMin:
		return min(x, y), true
	case dag.UMax:
		return max(x, y), true
	case dag.SMin:
		return uint64(min(sx, sy)), true
	case dag.SMax:
		return uint64(max(sx, sy)), true
	case dag.MulHiU:
		high, low := bits.Mul64(x, y)
		return high<<(64-width) | low>>width, true
	case dag.UDiv:
		return x / max(y, 1), y != 0
	case dag.URem:
		return x % max(y, 1), y != 0
	}
	return 0, false
}

// Boolean returns 1 or 0.
func Boolean(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
