package mve_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const probes = "../../../corpus/mve/probes.ll"

// Each function of hazards.ll is named after the rule that it needs.
func TestEveryHazardIsAFaultOfLLVMAndNotOfGo(t *testing.T) {
	fatal := preset.Named("mve").Pipelines[0].Model.Fatal
	for _, r := range judgetest.File(t, "mve", llvmtest.Release(t), llvm.Config{}, "testdata/hazards.ll") {
		rule := "hazard-" + r.Function
		assert.Positive(t, r.Rules.Of(rule).Fired, rule)
		assert.True(t, r.Verdict.BlamesLLVM(), "%s: %s", rule, r.Detail)
		assert.True(t, r.Verdict != verdict.LLVMCrash || slices.Contains(fatal, rule), rule)
	}
	for _, r := range judgetest.File(t, "mve", nil, llvm.Config{}, "testdata/hazards.ll") {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
	}
}

// Go's output must compile, and give the interpreter's results on the emulated core.
func TestGosOutputCompilesAndRuns(t *testing.T) {
	text, err := os.ReadFile("testdata/hazards.ll")
	require.NoError(t, err)
	m, err := ir.Parse("hazards.ll", string(text))
	require.NoError(t, err)
	// Otherwise llc would lower, in its own way, what Go has left alone on purpose.
	each, err := preset.Named("mve").Trial(m, llvm.Config{Flags: []string{"-enable-arm-maskedgatscat=false"}})
	require.NoError(t, err)
	lowered, err := each.Show()
	require.NoError(t, err)
	each.Module, err = ir.Parse("lowered.ll", lowered)
	require.NoError(t, err)
	each.Pipelines = each.Pipelines[1:]
	results, err := each.Run(t.Context(), trial.Options{Release: llvmtest.Release(t)})
	require.NoError(t, err)
	for _, r := range results {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
	}
}

func TestFixedFaultsAreMarkedButNotBlamed(t *testing.T) {
	for name, rule := range map[string]string{
		"back-edge-first": "hazard-back-edge-first", "incrementing-gather-scale": "hazard-word-scale",
	} {
		r := judgetest.File(t, "mve", llvmtest.Release(t), llvm.Config{}, "../../../corpus/mve/"+name+".ll")[0]
		assert.Equal(t, verdict.Agree, r.Verdict, r.Detail)
		assert.Positive(t, r.Rules.Of(rule).Fired, name)
	}
}

func TestRealCodeAgrees(t *testing.T) {
	source, err := os.ReadFile("testdata/kernels.c")
	require.NoError(t, err)
	text := llvmtest.Clang(t, "c", string(source),
		"--target=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55", "-O3", "-ffreestanding")
	results := judgetest.Text(t, "mve", llvmtest.Release(t), llvm.Config{}, text)
	total := 0
	for _, r := range results {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
		assert.Positive(t, r.Runs, r.Function)
		total += r.Facts["access"].Total + r.Facts["offsets"].Total
	}
	assert.Greater(t, total, 15)
}

func TestCatchesAChangedPass(t *testing.T) {
	text, err := os.ReadFile(probes)
	require.NoError(t, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(t, err)
	input := ir.Extract(m.Func("hoist_add"), m.Func("extending_gather"), m.Func("merge_geps")).String()
	// A wrong step, a lost sign extension, and a harmless change of form.
	release := llvmtest.Wrap(t, "opt", `"$REAL" "$@" | sed -E 's/%iv, i32 16\)/%iv, i32 20)/
		s/i32 8, i32 0, i32 0\)/i32 8, i32 0, i32 1)/
		s/<i32 12, i32 32, i32 20, i32 48>, i32 32, i32 0/<i32 3, i32 8, i32 5, i32 12>, i32 32, i32 2/'`)
	var verdicts []verdict.Verdict
	for _, r := range judgetest.Text(t, "mve", release, llvm.Config{}, input) {
		verdicts = append(verdicts, r.Verdict)
	}
	assert.Equal(t, []verdict.Verdict{verdict.LLVMWrong, verdict.LLVMWrong, verdict.Differ}, verdicts)
}
