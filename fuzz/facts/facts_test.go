package facts_test

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	sweepCases = flag.Int("cases", 750, "generated cases for each model in TestGoIsNeverContradicted")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
)

var modelled = []string{"scev", "addrmode", "arm", "mve", "rvv"}

func TestRuleListsNest(t *testing.T) {
	for _, name := range modelled {
		m := preset.Named(name).Pipelines[0].Model
		assert.NotEmpty(t, m.Unsound, name)
		assert.Subset(t, m.Rules, m.Unsound, name)
		assert.Subset(t, m.Unsound, m.Fatal, name)
	}
}

// This needs no LLVM, so no bug of LLVM can outrank one of Go. With -cases it is the long search for those.
func TestGoIsNeverContradicted(t *testing.T) {
	for _, name := range modelled {
		run := 0
		for _, r := range judgetest.Generated(t, name, nil, llvm.Config{}, *sweepSeed, *sweepCases) {
			assert.False(t, r.Verdict.IsBug(), "@%s: %s\n%s", r.Function, r.Detail, r.Witness)
			assert.Zero(t, r.Rules.Of("combine-limit").Fired, r.Function)
			run += min(r.Runs, 1)
		}
		assert.Greater(t, run, *sweepCases*85/100, name)
	}
}

func TestGeneratedFactsAgree(t *testing.T) {
	// The limit is CPU time, so a loaded machine does not reach it.
	release := llvmtest.Release(t).WithPatience(time.Second)
	for _, name := range modelled {
		plan := campaign.Plan{Seed: 1, Components: []*preset.Preset{preset.Named(name)}, Cases: 250}
		var all verdict.Tally
		for block := range plan.Blocks() {
			each, err := plan.Build(block)
			require.NoError(t, err)
			each.Pipelines = each.Pipelines[:1]
			results, err := each.Run(t.Context(), trial.Options{Release: release})
			require.NoError(t, err)
			for _, r := range results {
				assert.NotEqual(t, verdict.ImplWrong, r.Verdict, "@%s: %s", r.Function, r.Detail)
				for _, tally := range r.Facts {
					all.Total, all.Agreed = all.Total+tally.Total, all.Agreed+tally.Agreed
				}
			}
		}
		assert.Greater(t, all.Total, 200, name)
		assert.Greater(t, all.Agreed, all.Total*95/100, name)
	}
}

// A probe on which the sides part must show a fault of LLVM that the model foresaw.
func TestProbesAgreeUnlessLLVMIsUnsound(t *testing.T) {
	for name, configs := range map[string][]llvm.Config{
		"scev": {{}},
		"mve":  {{}},
		"rvv":  {{Triple: "riscv64-unknown-linux-gnu"}, {Triple: "riscv32-unknown-linux-gnu"}},
		"addrmode": {
			{Triple: "x86_64-linux-gnu"}, {Triple: "aarch64-linux-gnu"}, {Triple: "armv7a-linux-gnueabihf"},
			{Triple: "thumbv7a-linux-gnueabihf"}, {Triple: "riscv32-linux-gnu"}, {Triple: "riscv64-linux-gnu"},
		},
		"arm": {
			{Triple: "armv7a-none-eabi"}, {Triple: "armv7a-none-eabi", CPU: "cortex-a9"},
			{Triple: "armv7a-none-eabi", CPU: "swift"}, {Triple: "thumbv7a-none-eabi"},
			{Triple: "thumbv7a-none-eabi", CPU: "cortex-a9"}, {Triple: "thumbv7a-none-eabi", CPU: "swift"},
		},
	} {
		unsound := preset.Named(name).Pipelines[0].Model.Unsound
		for _, cfg := range configs {
			results := judgetest.File(t, name, llvmtest.Release(t), cfg, "../../corpus/"+name+"/probes.ll")
			require.NotEmpty(t, results)
			for _, r := range results {
				foreseen := slices.ContainsFunc(unsound, func(rule string) bool { return r.Rules.Of(rule).Fired > 0 })
				if !foreseen || r.Verdict != verdict.LLVMWrong {
					assert.Equal(t, verdict.Agree, r.Verdict, "%s %v @%s: %s", name, cfg, r.Function, r.Detail)
				}
			}
		}
	}
}

func TestShow(t *testing.T) {
	for name, lines := range map[string][]string{
		"scev":     {"Classifying expressions for: @"},
		"addrmode": {"%sunkaddr"},
		"arm":      {"name: ", "  LDRrs          ldr "},
		"mve":      {"%PushedOutAdd", "declare <4 x i32> @llvm.arm.mve.vldr.gather.offset"},
		"rvv": {
			"name: gather_to_strided\n  PseudoVLSE32_V_M1 %b+8, stride 20, vl 4\n",
			"name: thead_post_index\n  TH_SHIA %p, step -16<<3\n",
			"name: pool_known_bits\n  LD pool 1311768467463790320\n  ADDI pool-masked, 7\n",
		},
	} {
		text, err := os.ReadFile("../../corpus/" + name + "/probes.ll")
		require.NoError(t, err)
		m, err := ir.Parse("probes.ll", string(text))
		require.NoError(t, err)
		request := preset.Request{Named: []*preset.Preset{preset.Named(name)}}
		trials, err := request.Trials(&corpus.Case{}, []preset.Variant{{Module: m}})
		require.NoError(t, err)
		shown, err := trials[0].Show()
		require.NoError(t, err)
		for _, line := range lines {
			assert.Contains(t, shown, line)
		}
	}
}

// Each function holds something that clang's output often has and the generators seldom make.
func TestIdiomsOfRealCodeAgree(t *testing.T) {
	for name, triples := range map[string][]string{
		"arm": {"armv7a-linux-gnueabihf", "thumbv7a-linux-gnueabihf"}, "rvv": {"riscv64-linux-gnu"},
	} {
		for _, triple := range triples {
			results := judgetest.File(t, name, llvmtest.Release(t), llvm.Config{Triple: triple}, "testdata/idioms.ll")
			require.NotEmpty(t, results)
			for _, r := range results {
				assert.Equal(t, verdict.Agree, r.Verdict, "%s @%s: %s", triple, r.Function, r.Detail)
				assert.NotEmpty(t, r.Facts, "%s @%s", triple, r.Function)
			}
		}
	}
}
