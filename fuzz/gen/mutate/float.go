package mutate

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// exponentBits holds the formats that are a sign, an exponent and a fraction, and nothing else.
var exponentBits = map[*ir.Type]int{ir.Half: 5, ir.BFloat: 8, ir.Float: 8, ir.Double: 11, ir.FP128: 15}

// otherFloat returns a neighbour of a scalar, a number on which folds turn, or the edge of a class.
func (m *mutator) otherFloat(old *ir.Value) *ir.Value {
	r, t := m.r, old.Type
	sign := ir.MinSigned(t.Bits)
	if exponentBits[t] == 0 {
		return ir.FloatBits(t, old.Int.Xor(sign))
	}
	leastNormal := ir.OneBit(t.Bits, t.Bits-1-exponentBits[t])
	infinity := sign.Sub(leastNormal)
	var bits ir.Int
	switch r.Weighted(20, 35, 15, 30) {
	case 0:
		return ir.FloatBits(t, gen.Pick(r, old.Int.Xor(sign), old.Int.AddInt(1), old.Int.Add(leastNormal)))
	case 1:
		bits = Reformat(ir.FloatConst(ir.Double, gen.Pick(r, 0, 0, 1, 1, 2, 0.5, 1.5, 3, 4, 10, 0.1)), t).Int
	case 2:
		// Where an integer type ends, or a format stops holding every integer.
		edge := math.Ldexp(1, gen.Pick(r, 7, 8, 11, 15, 16, 23, 24, 31, 32, 53, 63, 64)) + gen.Pick(r, 0, 0, -1, 1, -0.5)
		bits = Reformat(ir.FloatConst(ir.Double, edge), t).Int
	default:
		bits = gen.Pick(r, infinity, infinity, infinity.Or(leastNormal.LShr(1)), infinity.AddInt(-1), leastNormal,
			leastNormal.AddInt(-1), ir.NewInt(t.Bits, 1))
	}
	if r.Chance(35) {
		bits = bits.Xor(sign)
	}
	return ir.FloatBits(t, bits)
}

// Reformat returns a scalar of the same class and about the same value in another format.
func Reformat(c *ir.Value, t *ir.Type) *ir.Value {
	from, to := exponentBits[c.Type], exponentBits[t]
	if from == 0 || to == 0 {
		return ir.ZeroOf(t)
	}
	const wide = 128
	aligned := c.Int.ZExt(wide).Shl(wide - c.Type.Bits + 1) // the exponent stands at the top
	exponent := aligned.LShr(wide - from).Int64()
	switch exponent {
	case 0:
	case 1<<from - 1:
		exponent = 1<<to - 1
	default:
		exponent = min(max(exponent-1<<(from-1)+1<<(to-1), 1), 1<<to-2)
	}
	bits := ir.NewInt(wide, exponent).Shl(wide - to).Or(aligned.Shl(from).LShr(to)).LShr(wide - t.Bits + 1).Trunc(t.Bits)
	if c.Int.IsNegative() {
		bits = bits.Or(ir.MinSigned(t.Bits))
	}
	return ir.FloatBits(t, bits)
}
