package gen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestASpanHoldsEveryResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{8, 16, 32, 64}).Draw(t, "width")
		for range 50 {
			draw := func() (ir.Int, Span) {
				n := ir.NewInt(width, rapid.Int64Range(-200, 200).Draw(t, "n"))
				other := ir.NewInt(width, rapid.Int64Range(-200, 200).Draw(t, "other"))
				return n, Exactly(n.Int64()).union(Exactly(other.Int64()))
			}
			x, xs := draw()
			y, ys := draw()
			for op := ir.Add; op <= ir.Xor; op++ {
				result, _, defined := Evaluate(op, x, y)
				if s := xs.apply(op, ys, width).In(ir.IntType(width)); defined && s.Width() < vast {
					n := result.Int64()
					assert.True(t, s.Low <= n && n <= s.High && n&(1<<s.Zeros-1) == 0, "%s %s, %s is %d, not in %v", op, x, y, n, s)
				}
			}
		}
	})
}

func TestFloatConstantsHaveTheirFormatsBits(t *testing.T) {
	for want, c := range map[string]*ir.Value{
		"3c00":                 floatConstant(ir.Half, false, 0, 0),
		"c0600000":             floatConstant(ir.Float, true, 1, 3),
		"3fe4000000000000":     floatConstant(ir.Double, false, -1, 1),
		"4000c000000000000000": floatConstant(ir.X86FP80, false, 1, 2),
	} {
		assert.Equal(t, want, c.Int.Unsigned().Text(16))
	}
}
