package campaign

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/registry"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// toy is a component with planted faults, so that these tests know what a campaign should find. Its programs are
// chains of operations, and some operations are "miscompiled".
type toy struct {
	differ.Component // for what these tests never call
	onJudge          func()
}

var (
	toyRules rules.Catalog
	toyRule  = toyRules.Add("chain")
)

func (toy) Info() differ.Info {
	return differ.Info{Name: "toy", Facts: []string{"op"}, Rules: toyRules.Names()}
}
func (toy) Configure(cfg llvm.Config) (llvm.Config, error)        { return cfg, nil }
func (toy) Command(cfg llvm.Config, _ *llvm.Release) llvm.Command { return cfg.Command("opt") }
func (t toy) Generator() gen.Generator                            { return t }
func (toy) Draw(_ *gen.Rand, pinned llvm.Config) llvm.Config      { return pinned }

func (toy) Generate(r *gen.Rand, m *ir.Module, _ llvm.Config, name string) *ir.Func {
	f := m.NewFunc(name, ir.FuncType(ir.I8, false, ir.I8))
	b, v := ir.At(f.NewBlock("")), f.Params[0]
	for range 6 {
		ops := []ir.Op{ir.Add, ir.UDiv, ir.Shl, ir.LShr, ir.Xor, ir.SRem, ir.URem}
		v = b.Binary(ops[r.Weighted(300, 3, 3, 3, 3, 1, 1)], v, ir.Const(ir.I8, 3))
	}
	b.Ret(v)
	return f
}

func (t toy) Judge(_ context.Context, batch *differ.Batch, results []verdict.Result) error {
	if t.onJudge != nil {
		t.onJudge()
	}
	for i, f := range batch.Funcs {
		r := &results[i]
		r.Rules.Fire(toyRule)
		for v := range f.Instrs() {
			r.Count("op", v.Op != ir.Xor)
			switch {
			case v.Op == ir.UDiv:
				r.Raise(verdict.Outcome{Verdict: verdict.LLVMWrong, Cause: "division"})
			case v.Op.IsShift():
				r.Raise(verdict.Outcome{Verdict: verdict.LLVMWrong, Cause: "vague", Shape: v.Op.String()})
			case v.Op == ir.SRem:
				panic("planted")
			case v.Op == ir.URem && len(batch.Funcs) > 1:
				r.Raise(verdict.Outcome{Verdict: verdict.LLVMCrash, Cause: "only in company"})
			}
		}
	}
	return nil
}

func toyOptions(t *testing.T) Options {
	empty, err := corpus.Open(t.TempDir())
	require.NoError(t, err)
	return Options{
		Plan:    Plan{Seed: 3, Components: []differ.Component{toy{}}, Cases: 1500},
		Release: llvmtest.Release(t), Corpus: empty, Out: t.TempDir(), Jobs: 2, Reduce: true,
	}
}

func titles(run *corpus.Run) (list []string) {
	for _, f := range run.Findings {
		list = append(list, fmt.Sprint(f.Verdict, ": ", f.Title()))
	}
	return list
}

func TestEachCauseBecomesOneReducedFinding(t *testing.T) {
	options := toyOptions(t)
	run, err := Run(t.Context(), options)
	require.NoError(t, err)
	assert.True(t, run.Complete)
	assert.Equal(t, 1500, run.Cases)
	assert.ElementsMatch(t, []string{
		"llvm-wrong: division", "llvm-wrong: vague [shl]", "llvm-wrong: vague [lshr]",
		"impl-wrong: panic in campaign.toy.Judge", "differ: op differs",
	}, titles(run))
	assert.Positive(t, run.Unconfirmed, "a hit that needs company is not reported")
	wrongHits := 0
	for _, f := range run.Findings {
		assert.True(t, f.Reduced)
		assert.Equal(t, 2, f.Size, f.Stored.Body)
		if f.Verdict == verdict.LLVMWrong {
			wrongHits += f.Hits
		}
	}
	assert.Equal(t, run.Verdicts[verdict.LLVMWrong], wrongHits)
	assert.Len(t, run.Kept, 1)

	stored, err := corpus.ReadRun(options.Out)
	require.NoError(t, err)
	assert.Equal(t, titles(run), titles(stored))
	folders, err := os.ReadDir(filepath.Join(options.Out, corpus.FindingsDir))
	require.NoError(t, err)
	assert.Len(t, folders, len(run.Findings))
}

func TestAKnownCauseDoesNotHideItsNeighbour(t *testing.T) {
	options := toyOptions(t)
	first, err := Run(t.Context(), options)
	require.NoError(t, err)
	for _, f := range first.Findings {
		if f.Shape != "lshr" {
			require.NoError(t, options.Corpus.Add(f.ID, f.Stored))
		}
	}
	options.Seed, options.Out = 4, t.TempDir()
	second, err := Run(t.Context(), options)
	require.NoError(t, err)
	assert.Len(t, second.Findings, len(first.Findings))
	for _, f := range second.Findings {
		assert.Equal(t, f.Shape != "lshr", f.Known, f.ID)
	}
	assert.True(t, second.Fails(false))
}

func TestAStoppedRunStoresItsSummary(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	options, calls := toyOptions(t), 0
	options.Cases, options.Jobs, options.Components = 0, 1, []differ.Component{toy{onJudge: func() {
		if calls++; calls == 200 {
			stop()
		}
	}}}
	run, err := Run(ctx, options)
	require.NoError(t, err)
	stored, err := corpus.ReadRun(options.Out)
	require.NoError(t, err)
	assert.False(t, stored.Complete)
	assert.Positive(t, stored.Cases)
	assert.Equal(t, titles(run), titles(stored))
}

func TestShardsSplitTheCasesExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := Plan{Components: registry.All(), Cases: rapid.IntRange(1, 3000).Draw(t, "cases"), Shards: rapid.IntRange(1, 7).Draw(t, "shards")}
		seen := map[string]bool{}
		for plan.Shard = 1; plan.Shard <= plan.Shards; plan.Shard++ {
			for block := range plan.Blocks() {
				require.Equal(t, block.First/gen.BlockSize, (block.First+block.Count-1)/gen.BlockSize)
				for i := range block.Count {
					name := fmt.Sprint(block.Component.Info().Name, block.First+i)
					require.False(t, seen[name])
					seen[name] = true
				}
			}
		}
		require.Len(t, seen, plan.Cases)
	})
}

func TestACaseDependsOnlyOnSeedIndexAndCorpus(t *testing.T) {
	builtIn, err := corpus.Open("")
	require.NoError(t, err)
	plan := Plan{Seed: 9, Components: registry.All()}
	plan.Breed(builtIn)
	for _, c := range plan.Components {
		for _, first := range []int{0, (mutantEvery - 1) * gen.BlockSize} {
			together, err := plan.Build(Block{c, first, 20})
			require.NoError(t, err)
			require.NoError(t, ir.Verify(together.Module))
			alone, err := plan.Build(Block{c, first + 19, 1})
			require.NoError(t, err)
			assert.Equal(t, together.Config, alone.Config)
			ops := func(f *ir.Func) (list []string) {
				for v := range f.Instrs() {
					list = append(list, fmt.Sprint(v.Op, v.Type, v.Flags, v.Pred))
				}
				return list
			}
			assert.True(t, slices.Equal(ops(together.Funcs[19]), ops(alone.Funcs[0])), c.Info().Name)
		}
	}
}
