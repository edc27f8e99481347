package scevdiff_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevdiff"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var (
	soakCases = flag.Int("soak.cases", 1000, "generated cases on which Go's claims are tested")
	soakSeed  = flag.Uint64("soak.seed", 1, "their seed, as for lockstep fuzz")
)

// judgeGoAlone tests Go's claims on the cases of a campaign. Without opt that is several times faster, and no
// verdict against LLVM can outrank one against Go.
func judgeGoAlone(t testing.TB, seed uint64, cases int, visit func(*ir.Func, *verdict.Result)) {
	plan := campaign.Plan{Seed: seed, Components: []differ.Component{scevdiff.Component{}}, Cases: cases}
	for block := range plan.Blocks() {
		batch, err := plan.Build(block)
		require.NoError(t, err)
		results := make([]verdict.Result, len(batch.Funcs))
		scevdiff.Component{}.JudgeGo(batch, results)
		for i, r := range results {
			visit(batch.Funcs[i], &r)
		}
	}
}

func TestGoIsNeverContradicted(t *testing.T) {
	entered, runs := 0, 0
	judgeGoAlone(t, *soakSeed, *soakCases, func(f *ir.Func, r *verdict.Result) {
		if r.Verdict.IsMismatch() {
			t.Errorf("%s: %s\n%s\nwitness: %s\n%v", r.Verdict, r.Cause, r.Detail, r.Witness, f)
		}
		if runs += r.Runs; slices.Contains(r.Marks, scevdiff.MarkEntersLoop) {
			entered++
		}
	})
	t.Logf("%d cases, %d defined runs, %d cases with one that enters a loop", *soakCases, runs, entered)
	assert.GreaterOrEqual(t, 100*entered, 80**soakCases)
}

// BenchmarkGoAlone measures all that a case costs except LLVM.
func BenchmarkGoAlone(b *testing.B) {
	b.ReportAllocs()
	judgeGoAlone(b, 1, b.N, func(*ir.Func, *verdict.Result) {})
}
