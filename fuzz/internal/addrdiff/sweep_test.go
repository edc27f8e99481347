package addrdiff

import (
	"flag"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	sweepCases = flag.Int("cases", 2000, "generated cases for TestGoRefinesGeneratedCases")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
)

// TestGoRefinesGeneratedCases needs no LLVM, and so no bug of LLVM can outrank one of Go.
func TestGoRefinesGeneratedCases(t *testing.T) {
	const blockSize = 25 // without a process to share, small blocks cost nothing and try more configurations
	stream, generator := gen.Stream{Seed: *sweepSeed, Component: "addrmode"}, Component{}.Generator()
	executed, runs := 0, 0
	for block := range *sweepCases / blockSize {
		batch := &differ.Batch{Module: ir.NewModule(), Config: generator.Draw(stream.ForBlock(block), llvm.Config{})}
		require.NoError(t, differ.Retarget(batch.Module, batch.Config))
		results := make([]verdict.Result, blockSize)
		for i := range results {
			results[i].Verdict = verdict.Agree
			index := block*blockSize + i
			f := generator.Generate(stream.ForCase(index), batch.Module, batch.Config, "f"+strconv.Itoa(index))
			batch.Funcs = append(batch.Funcs, f)
		}
		Component{}.JudgeGo(batch, results)
		for i, r := range results {
			if r.Verdict != verdict.Agree {
				t.Errorf("%v: %s\n%s\n%v", batch.Config, r.Detail, r.Witness, ir.ExtractAlone(batch.Funcs[i]))
			}
			executed, runs = executed+min(r.Runs, 1), runs+r.Runs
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
