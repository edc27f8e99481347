package mvediff_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/mvediff"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	component  = mvediff.Component{}
	sweepCases = flag.Int("cases", 1000, "how many generated cases TestGoRefinesItsInput takes")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
)

const probes = "../../../corpus/mve/probes.ll"

func TestProbes(t *testing.T) {
	wrong := map[string]string{
		"hoist_shared_step":       "phi changed under an increment with other users",
		"hoist_shl_amount_defect": "shift by the induction hoisted as a shift of it",
	}
	for _, r := range judgetest.File(t, component, llvmtest.Release(t), llvm.Config{}, probes) {
		if cause, isWrong := wrong[r.Function]; isWrong {
			assert.Equal(t, verdict.LLVMWrong, r.Verdict, r.Function)
			assert.Equal(t, cause, r.Cause)
			assert.NotEmpty(t, r.Witness)
		} else {
			assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
			assert.Contains(t, r.Marks, machine.Executed, r.Function)
		}
	}
}

// Each function of hazards.ll is named after the hazard rule that it needs.
func TestEveryHazardIsAFaultOfLLVMWithItsOwnCause(t *testing.T) {
	results := judgetest.File(t, component, llvmtest.Release(t), llvm.Config{}, "testdata/hazards.ll")
	causes := map[string]bool{}
	for _, r := range results {
		assert.Positive(t, r.Rules.Of("hazard-"+r.Function).Fired, r.Function)
		assert.Contains(t, []verdict.Verdict{verdict.LLVMCrash, verdict.LLVMWrong}, r.Verdict, "%s: %s", r.Function, r.Detail)
		assert.Empty(t, r.Shape, "%s has the vague cause %q", r.Function, r.Cause)
		assert.Equal(t, r.Function == "immediate", r.Judge == "qemu", r.Function)
		causes[r.Cause] = true
	}
	assert.Len(t, causes, len(results))
}

func TestFaultsPastThePassHaveTheirOwnCauses(t *testing.T) {
	for name, cause := range map[string]string{
		"fixed-point-scale-register":   "fixed-point conversion takes its scale from a register",
		"fixed-point-drops-conversion": "fixed-point conversion drops the conversion before it",
		"lane-mask-late-start":         "lane mask with a later start becomes a wrong count of elements",
		"masked-load-pass-through":     "pass-through not extended with the masked load",
		"negated-fma-zero-sign":        "negation folded into a fused multiply-add",
		"swapped-compare-nan":          "compare with a scalar swapped although a lane may be NaN",
		"tail-constant-lanes":          "tail predication leaves a value of the loop out of the inactive lanes",
		"tail-lane-moves":              "lanes move across a tail-predicated loop's predicate",
		"tail-phi-after-loop":          "tail predication loses a phi that is read after the loop",
		"tail-trip-count":              "tail predication replaces the loop's own trip count",
	} {
		r := judgetest.File(t, component, llvmtest.Release(t), llvm.Config{}, "../../../corpus/mve/"+name+".ll")[0]
		assert.Equal(t, []string{"llvm-wrong", cause, ""}, []string{string(r.Verdict), r.Cause, r.Shape}, name)
	}
}

func TestFixedFaultsAreMarkedButNotBlamed(t *testing.T) {
	for name, rule := range map[string]string{
		"back-edge-first": "hazard-back-edge-first", "incrementing-gather-scale": "hazard-word-scale",
	} {
		r := judgetest.File(t, component, llvmtest.Release(t), llvm.Config{}, "../../../corpus/mve/"+name+".ll")[0]
		assert.Equal(t, verdict.Agree, r.Verdict, r.Detail)
		assert.Positive(t, r.Rules.Of(rule).Fired, name)
	}
}

// judgeGo checks that Go's output is valid and refines its input, and counts the functions that had a run.
func judgeGo(t *testing.T, batch *differ.Batch) (executed int) {
	results := make([]verdict.Result, len(batch.Funcs))
	component.JudgeGo(batch, results)
	for i, r := range results {
		if r.Verdict.IsBug() {
			t.Errorf("%s\n%s", r.Detail, ir.Extract(batch.Funcs[i]))
		}
		executed += min(r.Runs, 1)
	}
	return executed
}

func hazards(t *testing.T) (*ir.Module, llvm.Config) {
	text, err := os.ReadFile("testdata/hazards.ll")
	require.NoError(t, err)
	m, err := ir.Parse("hazards.ll", string(text))
	require.NoError(t, err)
	cfg, err := component.Configure(llvm.Config{})
	require.NoError(t, err)
	require.NoError(t, differ.Retarget(m, cfg))
	return m, cfg
}

func TestGoIsRightAtEveryHazard(t *testing.T) {
	m, cfg := hazards(t)
	batch := &differ.Batch{Module: m, Funcs: m.Definitions(), Config: cfg, Thorough: true}
	assert.Equal(t, len(batch.Funcs), judgeGo(t, batch))
}

// This needs no LLVM, so with -cases it serves as the long search for faults of Go's.
func TestGoRefinesItsInput(t *testing.T) {
	plan := campaign.Plan{Seed: *sweepSeed, Components: []differ.Component{component}, Cases: *sweepCases}
	executed := 0
	for block := range plan.Blocks() {
		batch, err := plan.Build(block)
		require.NoError(t, err)
		executed += judgeGo(t, batch)
	}
	t.Logf("%d of %d cases executed", executed, *sweepCases)
	assert.Greater(t, executed, *sweepCases*97/100)
}

// Go's output goes through both judges as an input: it must compile, and give the interpreter's results on the
// emulated core. That also checks the interpreter's MVE intrinsics against QEMU.
func TestGosOutputCompilesAndRuns(t *testing.T) {
	plan := campaign.Plan{Seed: 7, Components: []differ.Component{component}, Cases: 150}
	generated, err := plan.Build(slices.Collect(plan.Blocks())[0])
	require.NoError(t, err)
	// Arithmetic on the data meets faults of llc that have nothing to do with the lowering.
	for i, r := range judgetest.Generated(t, component, llvmtest.Release(t), llvm.Config{}, plan.Seed, plan.Cases) {
		if r.Verdict.BlamesLLVM() && r.Command.Tool == "llc" {
			generated.Funcs[i] = nil
		}
	}
	generated.Funcs = slices.DeleteFunc(generated.Funcs, func(f *ir.Func) bool { return f == nil })
	m, cfg := hazards(t)
	for _, batch := range []*differ.Batch{generated, {Module: m, Funcs: m.Definitions(), Config: cfg}} {
		_, err := component.Show(batch.Module, batch.Config)
		require.NoError(t, err)
		// Otherwise llc would lower, in its own way, what Go has left alone on purpose.
		batch.Config.Flags, batch.Release = []string{"-enable-arm-maskedgatscat=false"}, llvmtest.Release(t)
		funcs := batch.Funcs
		reports, err := machine.Judge(t.Context(), batch, funcs)
		require.NoError(t, err)
		executed := 0
		for i, report := range reports {
			assert.Nil(t, report.Failure, funcs[i].String())
			assert.Nil(t, report.Wrong, funcs[i].String())
			executed += min(report.Runs, 1)
		}
		assert.Greater(t, executed, len(funcs)*9/10)
	}
}

func agreement(results []verdict.Result) (agreed, total int) {
	for _, r := range results {
		for _, tally := range r.Facts {
			if !r.Verdict.IsBug() {
				agreed, total = agreed+tally.Agreed, total+tally.Total
			}
		}
	}
	return agreed, total
}

func TestGeneratedCasesAgree(t *testing.T) {
	results := judgetest.Generated(t, component, llvmtest.Release(t), llvm.Config{}, 3, 250)
	for _, r := range results {
		assert.NotContains(t, []verdict.Verdict{verdict.ImplWrong, verdict.Skipped}, r.Verdict, r.Detail)
	}
	agreed, total := agreement(results)
	assert.Greater(t, agreed, total*97/100)
	assert.Greater(t, total, 400)
}

func TestRealCodeAgrees(t *testing.T) {
	source, err := os.ReadFile("testdata/kernels.c")
	require.NoError(t, err)
	text := llvmtest.Clang(t, "c", string(source), "--target=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55", "-O3", "-ffreestanding")
	results := judgetest.Text(t, component, llvmtest.Release(t), llvm.Config{}, text)
	for _, r := range results {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
		assert.Contains(t, r.Marks, machine.Executed, r.Function)
	}
	_, total := agreement(results)
	assert.Greater(t, total, 15)
}

func TestCatchesAChangedPass(t *testing.T) {
	text, err := os.ReadFile(probes)
	require.NoError(t, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(t, err)
	input := ir.Extract(m.Func("hoist_add"), m.Func("extending_gather"), m.Func("merge_geps")).String()
	// A wrong step, a lost sign extension, and a harmless change of form.
	release := llvmtest.Wrap(t, "opt", `"$REAL" "$@" | sed -E 's/%iv, i32 16\)/%iv, i32 20)/; s/i32 8, i32 0, i32 0\)/i32 8, i32 0, i32 1)/; s/<i32 12, i32 32, i32 20, i32 48>, i32 32, i32 0/<i32 3, i32 8, i32 5, i32 12>, i32 32, i32 2/'`)
	var verdicts []verdict.Verdict
	for _, r := range judgetest.Text(t, component, release, llvm.Config{}, input) {
		verdicts = append(verdicts, r.Verdict)
	}
	assert.Equal(t, []verdict.Verdict{verdict.LLVMWrong, verdict.LLVMWrong, verdict.Differ}, verdicts)
}

func TestConfigureAndApplies(t *testing.T) {
	for cfg, want := range map[[3]string]string{
		{}:                             "+mve",
		{"", "cortex-m55"}:             "",
		{"", "", "+mve.fp"}:            "+mve.fp",
		{"", "", "+dsp"}:               "+dsp,+mve",
		{"x86_64-linux-gnu"}:           "error",
		{"thumbv7m-none", "cortex-m3"}: "error",
	} {
		got, err := component.Configure(llvm.Config{Triple: cfg[0], CPU: cfg[1], Attrs: cfg[2]})
		if assert.Equal(t, want == "error", err != nil, cfg); err == nil {
			assert.Equal(t, want, got.Attrs, cfg)
		}
	}
	m, _ := hazards(t)
	assert.True(t, component.Applies(llvm.Config{}, m))
	assert.False(t, component.Applies(llvm.Config{Triple: "armv7a-linux-gnueabi"}, m))
	assert.False(t, component.Applies(llvm.Config{Triple: "riscv32"}, m))
	shown, err := component.Show(m, llvm.Config{Triple: m.Triple, Attrs: "+mve"})
	require.NoError(t, err)
	assert.True(t, strings.Contains(shown, "%PushedOutAdd") && strings.Contains(shown, "llvm.arm.mve.vldr.gather.offset"))
}
