package mvegen

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func generate(t require.TestingT, r *gen.Rand) *ir.Func {
	m, cfg := ir.NewModule(), Generator{}.Draw(r, llvm.Config{})
	require.NoError(t, differ.Retarget(m, cfg))
	f := Generator{}.Generate(r, m, cfg, "f")
	if err := ir.Verify(m); err != nil {
		require.NoError(t, err, m.String())
	}
	return f
}

func TestCasesAreValidAndRepeatable(t *testing.T) {
	stream := gen.Stream{Seed: 1, Component: "mve"}
	for i := range 3000 {
		if f := generate(t, stream.ForCase(i)); i%50 == 0 {
			assert.Equal(t, f.String(), generate(t, stream.ForCase(i)).String(), fmt.Sprint("case ", i))
		}
	}
}

func TestAnyBytesGiveAValidCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { generate(t, gen.FromBytes(rapid.SliceOfN(rapid.Byte(), 0, 400).Draw(t, "data"))) })
}

func TestBoundsHoldForEveryOperation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func() (int64, bounds) {
			n := rapid.Int64Range(-40, 40).Draw(t, "n")
			return n, exactly(n).union(exactly(rapid.Int64Range(-40, 40).Draw(t, "other")))
		}
		x, a := draw()
		y, b := draw()
		for op, value := range map[ir.Op]int64{ir.Add: x + y, ir.Sub: x - y, ir.Mul: x * y, ir.Shl: x << max(y, 0), ir.Or: x | y, ir.Xor: x ^ y} {
			if result, known := a.apply(op, b); known {
				assert.Equal(t, result, result.union(exactly(value)), "%d %s %d", x, op, y)
			}
		}
	})
}
