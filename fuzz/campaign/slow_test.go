package campaign

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestASlowSeedGetsFewMutantsAndAWarning(t *testing.T) {
	for limit, want := range map[time.Duration]int{0: gen.BlockSize, time.Hour: gen.BlockSize, 1: fewMutants} {
		m, err := ir.Parse("seed.ll", "define i8 @f(i8 %x) {\n%a = shl i8 %x, 2\nret i8 %a }")
		require.NoError(t, err)
		c := &campaign{Options: Options{Release: llvmtest.Release(t)}, run: corpus.NewRun(), blockLimit: limit}
		require.NoError(t, c.Sow("seed.ll", []trial.Trial{preset.CommandTrial(m, optWith("dce"), llvm.Config{})}))
		for first := range 2 {
			b, err := c.tried(t.Context(), Block{c.Components[0], first * gen.BlockSize, gen.BlockSize})
			require.NoError(t, err)
			assert.Len(t, b.seedCounts(), want, limit)
			assert.NotEqual(t, verdict.Skipped, b.results[0].Verdict)
		}
		assert.Len(t, c.run.Warnings, gen.When(want == fewMutants, 1))
	}
}
