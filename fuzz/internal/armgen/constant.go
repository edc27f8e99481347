package armgen

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// amount is a shift amount in range, often one that an encoding or a rival pattern treats specially.
func (p *program) amount(t *ir.Type) *ir.Value {
	n := p.r.Between(1, t.Bits-1)
	if special := gen.Pick(p.r, 1, 2, 2, 3, 4, 8, 8, 16, 16, 24, 32, t.Bits-1); special < t.Bits && p.r.Chance(55) {
		n = special
	}
	return ir.Const(t, int64(n))
}

// narrowWidth is a number of low bits of t: a byte, a halfword, half of t or any.
func (p *program) narrowWidth(t *ir.Type) int {
	if n := gen.Pick(p.r, 8, 8, 16, 16, t.Bits/2, t.Bits); n < t.Bits {
		return n
	}
	return p.r.Between(1, t.Bits-1)
}

// recurring returns fresh, or now and then an earlier constant or its negation: LLVM treats a constant with several
// uses differently.
func (p *program) recurring(fresh *ir.Value) *ir.Value {
	if len(p.numbers) > 0 && p.r.Chance(p.recurrence) {
		n := gen.Pick(p.r, p.numbers...).Int.Int64()
		return ir.Const(fresh.Type, gen.Pick(p.r, n, n, -n))
	}
	p.numbers = append(p.numbers, fresh)
	return fresh
}

// late returns k as a value that a compiler finds constant only once it has split 64-bit integers, and so after
// its first combines have run. The low halves of two extensions of one word cancel.
func (p *program) late(k *ir.Value) *ir.Value {
	if k.Type.Bits > 64 {
		return k
	}
	x := p.leaf(ir.I32)
	difference := p.Binary(gen.Pick(p.r, ir.Xor, ir.Sub), p.Cast(ir.ZExt, x, ir.I64), p.Cast(ir.SExt, x, ir.I64))
	p.output(difference)
	zero := p.Resize(p.Cast(ir.Trunc, difference, ir.I32), k.Type, false)
	if k.Int.IsZero() {
		return zero
	}
	return p.Binary(ir.Add, zero, k)
}

// immediate is a constant at the edge of one of the encodings.
func (p *program) immediate(t *ir.Type) *ir.Value {
	byteValue := uint32(p.r.Between(1, 255))
	var v uint32
	switch p.r.Weighted(25, 25, 8, 20, 10, 12) {
	case 0:
		v = byteValue
	case 1:
		v = bits.RotateLeft32(gen.Pick(p.r, byteValue, 0xff, 0x81, 0x101), p.r.Intn(32))
	case 2:
		v = byteValue * gen.Pick[uint32](p.r, 0x00010001, 0x01000100, 0x01010101)
	case 3:
		v = gen.Pick[uint32](p.r, 256, 4096, 65536, 1<<31) + uint32(p.r.Between(-1, 1))
	case 4:
		v = uint32(p.r.Intn(65536)) << p.r.Intn(17)
	default:
		return ir.IntConst(p.r.Int(t.Bits))
	}
	return p.recurring(ir.Const(t, int64(int32(gen.Pick(p.r, v, v, v, -v, ^v)))))
}

// field is a mask of contiguous bits.
func (p *program) field(t *ir.Type) ir.Int {
	width, low := p.r.Between(1, t.Bits-1), 0
	if bytes := gen.Pick(p.r, 8, 16); bytes < t.Bits && p.r.Chance(35) {
		width = bytes
	}
	switch p.r.Weighted(45, 20, 20, 15) {
	case 1:
		low = min(p.r.Between(1, 2), t.Bits-width)
	case 2:
		low = p.r.Between(0, t.Bits-width)
	case 3:
		low = t.Bits - width
	}
	return ir.LowBits(t.Bits, width).Shl(low)
}

func (p *program) mask(t *ir.Type) *ir.Value {
	switch p.r.Weighted(70, 12, 3, 15) {
	case 0:
		return ir.IntConst(p.field(t))
	case 1:
		return ir.IntConst(p.field(t).Not())
	case 2:
		return ir.Const(t, gen.Pick[int64](p.r, 0x00ff00ff, 0xff00ff00))
	}
	return p.immediate(t)
}

// factor is a multiplier: an odd part that is cheap or dear to build, and often many trailing zeros.
func (p *program) factor(t *ir.Type) *ir.Value {
	var odd int64
	switch p.r.Weighted(27, 15, 50, 8) {
	case 0:
		odd = 1<<p.r.Between(1, 12) + gen.Pick[int64](p.r, 1, -1)
	case 1:
		odd = int64(p.r.Between(3, 255) | 1)
	case 2:
		odd = int64(p.r.Between(257, 65535) | 1)
	default:
		return p.immediate(t)
	}
	zeros := gen.Pick(p.r, 0, p.r.Between(1, 3), p.r.Between(1, 16), p.r.Between(8, 16), p.r.Between(8, 16))
	return p.recurring(ir.Const(t, gen.Pick(p.r, odd, odd, odd, odd, -odd)<<(zeros%t.Bits)))
}
