package gen

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Where these constructs take a vector type, they give every lane the same number unless they say otherwise.

// Of returns n as a constant of the type, whose scalar has its width.
func Of(t *ir.Type, n ir.Int) *ir.Value { return ir.SplatOf(t, ir.IntConst(n)) }

// Const returns n as a constant of the type.
func Const(t *ir.Type, n int) *ir.Value { return ir.Const(t, int64(n)) }

// recurring returns fresh, or now and then an earlier number or a neighbour of it: many folds need two that are
// equal or nearly so, and LLVM treats a constant with several uses differently.
func (p *Program) recurring(fresh ir.Int) ir.Int {
	if len(p.numbers) > 0 && p.Chance(p.Style.Recurrence) {
		old := Pick(p, p.numbers...).SExt(fresh.Width())
		return Pick(p, old, old, old, old, old.Neg(), old.Neg(), old.Not(), old.AddInt(int64(Pick(p, 1, -1))))
	}
	p.numbers = append(p.numbers, fresh)
	return fresh
}

// Recurring returns an integer constant, or now and then an earlier one or a neighbour of that.
func (p *Program) Recurring(fresh *ir.Value) *ir.Value { return ir.IntConst(p.recurring(fresh.Int)) }

// Number returns a new number as wide as the type's scalar, or one near an earlier one.
func (p *Program) Number(t *ir.Type) ir.Int { return p.recurring(p.Int(t.Scalar().Bits)) }

// Constant returns a constant of any type.
func (p *Program) Constant(t *ir.Type) *ir.Value {
	switch {
	case t.Scalar().IsInt():
		return Of(t, p.Number(t))
	case t.Scalar().IsFloat():
		return floatConstant(t, p.Chance(25), p.Between(-4, 6), Pick(p, 0, 0, 1, 2, 3))
	}
	return ir.ZeroOf(t)
}

// Small returns a constant from low to high.
func (p *Program) Small(t *ir.Type, low, high int) *ir.Value { return Const(t, p.Between(low, high)) }

// Amount returns a shift amount in range, often one that an encoding or a rival pattern treats specially.
func (p *Program) Amount(t *ir.Type) *ir.Value {
	width := t.Scalar().Bits
	if special := Pick(p, 1, 2, 2, 3, 4, 8, 8, 16, 16, 24, 32, width-1); special < width && p.Chance(55) {
		return Const(t, special)
	}
	return Const(t, p.Between(min(1, width-1), width-1))
}

// NarrowWidth returns a number of low bits of the type: a byte, a halfword, half of it or any.
func (p *Program) NarrowWidth(t *ir.Type) int {
	width := t.Scalar().Bits
	if t.IsVector() {
		return max(min(width, 8), width>>Pick(p, 1, 1, 1, 2))
	}
	if n := Pick(p, 8, 8, 16, 16, width/2, width); n < width {
		return max(n, 1)
	}
	return p.Between(1, max(width-1, 1))
}

// Immediate returns a constant at the edge of what some instruction set encodes.
func (p *Program) Immediate(t *ir.Type) *ir.Value {
	width, low := t.Scalar().Bits, uint32(p.Between(1, 255))
	var v int64
	switch p.Weighted(25, 25, 8, 20, 10, 12, When(width > 32 && p.Word.Bits > 32, 25)) {
	case 0:
		v = int64(low)
	case 1:
		v = int64(int32(bits.RotateLeft32(Pick(p, low, 0xff, 0x81, 0x101), p.Intn(32))))
	case 2:
		v = int64(int32(low * Pick[uint32](p, 0x00010001, 0x01000100, 0x01010101)))
	case 3:
		v = Pick[int64](p, 128, 256, 256, 2048, 4096, 4096, 65536, 1<<31) + int64(p.Between(-1, 1))
	case 4:
		v = int64(int32(p.Intn(65536) << p.Intn(17)))
	case 5:
		return Of(t, p.Int(width))
	default:
		v = Pick(p, 1<<32-int64(p.Intn(2)), int64(low)*0x0001000100010001, int64(low)<<p.Between(24, 56), -1<<63)
	}
	return Of(t, p.recurring(ir.NewInt(width, Pick(p, v, v, v, -v, ^v))))
}

// Field returns a run of ones as wide as the type's scalar.
func (p *Program) Field(t *ir.Type) ir.Int {
	width := t.Scalar().Bits
	ones := p.Between(1, max(width-1, 1))
	if bytes := Pick(p, 8, 16); bytes < width && p.Chance(35) {
		ones = bytes
	}
	room := width - ones
	low := [...]int{0, min(p.Between(1, 2), room), p.Between(0, room), room}[p.Weighted(40, 20, 20, 20)]
	return ir.LowBits(width, ones).Shl(low)
}

// BitMask returns an operand for an and.
func (p *Program) BitMask(t *ir.Type) *ir.Value {
	switch p.Weighted(70, 12, 3, 15) {
	case 0:
		return Of(t, p.Field(t))
	case 1:
		return Of(t, p.Field(t).Not())
	case 2:
		return ir.Const(t, Pick[int64](p, 0x00ff00ff, 0xff00ff00))
	}
	return p.Immediate(t)
}

// Factor returns a multiplier: an odd part that is cheap or dear to build, and often many trailing zeros.
func (p *Program) Factor(t *ir.Type) *ir.Value {
	var odd int64
	switch p.Weighted(27, 15, 50, 8) {
	case 0:
		odd = 1<<p.Between(1, 12) + Pick[int64](p, 1, -1)
	case 1:
		odd = int64(p.Between(3, 255) | 1)
	case 2:
		odd = int64(p.Between(257, 65535) | 1)
	default:
		return p.Immediate(t)
	}
	width, zeros := t.Scalar().Bits, Pick(p, 0, p.Between(1, 3), p.Between(1, 16), p.Between(8, 16), p.Between(8, 16))
	return Of(t, p.recurring(ir.NewInt(width, Pick(p, odd, odd, odd, odd, -odd)<<(zeros%width))))
}

// Lanes returns an integer vector whose lanes come from a function. A scalable one repeats lane 0.
func Lanes(t *ir.Type, lane func(i int) int) *ir.Value {
	if t.Scalable {
		return Const(t, lane(0))
	}
	return Aggregate(t, func(i int) *ir.Value { return Const(t.Elem, lane(i)) })
}

// Aggregate returns a constant array or fixed vector whose members come from a function.
func Aggregate(t *ir.Type, member func(i int) *ir.Value) *ir.Value {
	return ir.AggregateOf(t, Sequence(t.Len, member)...)
}

// Patterned returns an integer vector in one of the shapes that a back end builds without a load, or nearly so.
func (p *Program) Patterned(t *ir.Type) *ir.Value {
	draw := func() int { return int(p.Int(t.Elem.Bits).Int64()) }
	kind, period, odd := p.Intn(6), 1<<p.Intn(5), p.Intn(4*t.Len)
	values := [...]int{draw(), draw(), draw(), draw()}
	start, step := Pick(p, 0, 0, 1, -3, values[0]), Pick(p, 1, 1, -1, 2, 3, values[1])
	return Lanes(t, func(i int) int {
		switch {
		case kind == 0 || i == odd:
			return draw()
		case kind == 1:
			return values[i%period%len(values)]
		case kind == 2:
			return values[p.Weighted(80, 15, 5)]
		case kind == 3:
			return start + i/period%2*step
		}
		return start + i/period*step
	})
}

// uneven returns another second operand for op, of the same kind as the splat of n, whose lanes differ.
func (p *Program) uneven(op ir.Op, t *ir.Type, n ir.Int) *ir.Value {
	return Lanes(t, func(int) int {
		switch {
		case p.Chance(30):
			return int(n.Int64())
		case op.IsShift():
			return p.Intn(t.Elem.Bits)
		case n.IsPowerOfTwo():
			return 1 << p.Intn(min(t.Elem.Bits-1, 8))
		case op.IsDivision():
			return p.Between(1, 100)
		}
		return Pick(p, 0, -1, int(p.Int(t.Elem.Bits).Int64()))
	})
}

// floatConstant returns ±2^exponent × (1 + quarters/4).
func floatConstant(t *ir.Type, negative bool, exponent, quarters int) *ir.Value {
	width, explicit := t.Scalar().Bits, When(t.Scalar() == ir.X86FP80, 1) // x87 spells out the leading one
	exponentBits := map[int]int{16: 5, 32: 8, 64: 11, 80: 15, 128: 15}[width]
	top := When(negative, 1)<<exponentBits | (1<<(exponentBits-1) - 1 + exponent)
	top = (top<<explicit|explicit)<<2 | quarters
	return ir.SplatOf(t, ir.FloatBits(t.Scalar(), ir.NewInt(width, int64(top)).Shl(width-exponentBits-explicit-3)))
}
