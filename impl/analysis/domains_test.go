package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func allInts(width int) []ir.Int {
	values := make([]ir.Int, 1<<width)
	for i := range values {
		values[i] = ir.NewUint(width, uint64(i))
	}
	return values
}

func allRanges(width int) []Range {
	ranges := []Range{EmptyRange(width)}
	for _, first := range allInts(width) {
		for _, last := range allInts(width) {
			ranges = append(ranges, Between(first, last))
		}
	}
	return ranges
}

func TestRangesHoldEveryResult(t *testing.T) {
	const width = 3
	values, ranges := allInts(width), allRanges(width)
	for _, a := range ranges {
		for _, b := range ranges {
			sum, product, quotient := a.Add(b), a.Mul(b), a.UDiv(b)
			both, either := a.Intersect(b, Signed), a.Union(b, Unsigned)
			for _, x := range values {
				inA, inB := a.Contains(x), b.Contains(x)
				ok := (both.Contains(x) || !inA || !inB) && (either.Contains(x) || !inA && !inB)
				for _, y := range values {
					if !inA || !b.Contains(y) {
						continue
					}
					ok = ok && sum.Contains(x.Add(y)) && product.Contains(x.Mul(y)) &&
						(y.IsZero() || quotient.Contains(x.UDiv(y))) &&
						(x.SAddOverflows(y) || a.AddNoWrap(b, ir.NSW, Signed).Contains(x.Add(y))) &&
						(!x.SMulOverflows(y) || !a.Never(ir.Mul, ir.NSW, b)) &&
						a.Extreme(ir.SGT, b).Contains(smax(x, y)) && (x.SLT(y) || !a.Always(ir.SLT, b)) &&
						a.SExt(5).Contains(x.SExt(5)) && a.Trunc(2).Contains(x.Trunc(2)) && a.Bits().Allows(x)
				}
				if !ok {
					t.Fatalf("%v and %v lose a result for %v", a, b, x)
				}
			}
		}
	}
}

func TestSatisfyingIsExact(t *testing.T) {
	for pred := ir.EQ; pred <= ir.SLE; pred++ {
		for _, c := range allInts(3) {
			for _, x := range allInts(3) {
				assert.Equal(t, pred.Holds(x, c), Satisfying(pred, c).Contains(x), "%v %v %v", x, pred, c)
			}
		}
	}
}

func TestPreferencePicksAnArc(t *testing.T) {
	arc := func(first, last int64) Range { return Between(ir.NewInt(8, first), ir.NewInt(8, last)) }
	low, high := arc(1, 2), arc(-3, -2)
	assert.Equal(t, "[1,-1)", low.Union(high, Unsigned).String())
	assert.Equal(t, "[-3,3)", low.Union(high, Signed).String())
	assert.Equal(t, "[-3,3)", low.Union(high, Smallest).String())
	assert.Equal(t, "empty-set", low.Intersect(high, Smallest).String())
}

// violates reports whether a flag makes the operation poison.
func violates(op ir.Op, flags ir.Flags, x, y ir.Int) bool {
	result := foldBinary(op, x, y).Bits
	differs := func(extend func(ir.Int, int) ir.Int) bool {
		amount := pick(op == ir.Shl, y.ZExt(32), extend(y, 32))
		return !foldBinary(op, extend(x, 32), amount).Bits.Eq(extend(result, 32))
	}
	return flags.Has(ir.NUW) && differs(ir.Int.ZExt) || flags.Has(ir.NSW) && differs(ir.Int.SExt) ||
		flags.Has(ir.Exact) && !foldBinary(pick(op.IsShift(), ir.Shl, ir.Mul), result, y).Bits.Eq(x)
}

func TestBitsHoldEveryResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400_000 {
		width := 1 + random.IntN(6)
		draw := func() (ir.Int, Bits) {
			v, known := ir.NewUint(width, random.Uint64()), ir.NewUint(width, random.Uint64()|random.Uint64())
			return v, Bits{v.Not().And(known), v.And(known)}
		}
		x, a := draw()
		y, b := draw()
		op := ir.Add + ir.Op(random.IntN(int(ir.Xor-ir.Add)+1))
		flags := ir.Flags(random.IntN(8))
		switch op {
		case ir.Add, ir.Sub, ir.Mul, ir.Shl:
			flags &= ir.NUW | ir.NSW
		case ir.UDiv, ir.SDiv, ir.LShr, ir.AShr:
			flags &= ir.Exact
		default:
			flags = 0
		}
		result := foldBinary(op, x, y)
		if !result.Poison && !violates(op, flags, x, y) && !a.Binary(op, flags, b).Allows(result.Bits) {
			t.Fatalf("i%d %v (flags %b) of %v in %v and %v in %v", width, op, flags, x, a, y, b)
		}
		if !a.umax(b).Allows(pick(x.ULT(y), y, x)) || !a.abs(false).Allows(x.Abs()) ||
			!signedSaturatedBits(true, a, b).Allows(saddSat(x, y)) ||
			!signedSaturatedBits(false, a, b).Allows(ssubSat(x, y)) || !saturatedBits(a, b).Allows(uaddSat(x, y)) {
			t.Fatalf("i%d intrinsic of %v in %v and %v in %v", width, x, a, y, b)
		}
	}
}
