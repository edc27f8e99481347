package addrdiff

import (
	"flag"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	sweepCases = flag.Int("cases", 2000, "generated cases for TestGoRefinesGeneratedCases")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
	sweepRuns  = flag.Int("runs", 0, "inputs for each; 0 is as many as a campaign tries")
)

// TestGoRefinesGeneratedCases needs no LLVM, and so no bug of LLVM can outrank one of Go.
func TestGoRefinesGeneratedCases(t *testing.T) {
	const blockSize = 25 // without a process to share, small blocks cost nothing and try more configurations
	stream, generator := gen.Stream{Seed: *sweepSeed, Component: "addrmode"}, Component{}.Generator()
	executed, runs := 0, 0
	for block := range *sweepCases / blockSize {
		batch := &differ.Batch{Module: ir.NewModule(), Config: generator.Draw(stream.ForBlock(block), llvm.Config{})}
		require.NoError(t, differ.Retarget(batch.Module, batch.Config))
		sinker, err := newSinker(batch.Config)
		require.NoError(t, err)
		checker := refine.New(batch)
		checker.Options.Runs = *sweepRuns
		for i := block * blockSize; i < (block+1)*blockSize; i++ {
			f := generator.Generate(stream.ForCase(i), batch.Module, batch.Config, "f"+strconv.Itoa(i))
			g := ir.ExtractAlone(f).Funcs[0]
			addrmode.Run(g, sinker.targetOf(g), sinker.options, nil)
			if err := ir.VerifyFunc(g); err != nil {
				t.Errorf("%v: %v\n%v", batch.Config, err, ir.ExtractAlone(f))
				continue
			}
			source := checker.Source(f)
			finding, compared := source.Check(g, differ.ImplWrong)
			source.Release()
			if finding != nil {
				t.Errorf("%v: %s\n%s\n%v", batch.Config, finding.Detail, finding.Witness, ir.ExtractAlone(f))
			}
			executed, runs = executed+min(compared, 1), runs+compared
		}
	}
	t.Logf("%d cases, %d executed, %d runs", *sweepCases, executed, runs)
	assert.Greater(t, executed, *sweepCases*98/100)
}

func TestEveryHazardHasACause(t *testing.T) {
	rules := addrmode.Rules()
	for _, rule := range rules[len(rules)-len(known):] {
		assert.NotEmpty(t, known[rule].cause, rule)
	}
	assert.Equal(t, "inbounds-reordered", rules[len(rules)-len(known)], "the first hazard")
}
