package rvvdiff_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/rvvdiff"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const corpus = "../../../corpus/rvv/"

var rv64, rv32 = llvm.Config{Triple: "riscv64-unknown-linux-gnu"}, llvm.Config{Triple: "riscv32-unknown-linux-gnu"}

func judgeOne(t *testing.T, release *llvm.Release, cfg llvm.Config, text string) verdict.Result {
	results := judgetest.Text(t, rvvdiff.Component{}, release, cfg, text)
	require.Len(t, results, 1)
	return results[0]
}

func TestProbesAgree(t *testing.T) {
	for _, cfg := range []llvm.Config{rv64, rv32} {
		for _, r := range judgetest.File(t, rvvdiff.Component{}, llvmtest.Release(t), cfg, corpus+"probes.ll") {
			if r.Verdict == verdict.LLVMWrong {
				assert.Equal(t, "scatter_cycle_defect", r.Function)
			} else {
				assert.Equal(t, verdict.Agree, r.Verdict, "%s %s: %s", cfg.Triple, r.Function, r.Detail)
			}
		}
	}
}

func TestKnownBugs(t *testing.T) {
	for file, want := range map[string]verdict.Outcome{
		"compressstore-odd-length":  {Verdict: verdict.LLVMWrong, Cause: "widened compressing store does not pack"},
		"deinterleave3-large-vlen":  {Verdict: verdict.LLVMWrong, Cause: "wrong code for a fixed-length vector.deinterleave"},
		"scatter-permutation":       {Verdict: verdict.LLVMWrong, Cause: "scatter permuted by its offsets, not their inverse"},
		"strided-load-twin-strides": {Verdict: verdict.LLVMCrash, Cause: "promote"},
		"segment-gap-length":        {Verdict: verdict.LLVMWrong, Cause: "segments with a gap"},
		"pass-through-other-width":  {Verdict: verdict.LLVMWrong, Cause: "pass-through of a gather"},
		"gather-odd-length-index":   {Verdict: verdict.Agree},
		"scatter-trunc-unit-stride": {Verdict: verdict.Agree},
		"vp-load-misaligned":        {Verdict: verdict.Agree},
	} {
		r := judgetest.File(t, rvvdiff.Component{}, llvmtest.Release(t), rv64, corpus+file+".ll")[0]
		assert.Equal(t, want.Verdict, r.Verdict, file)
		assert.Contains(t, r.Cause, want.Cause, file)
		assert.Equal(t, want.Verdict == verdict.LLVMWrong, r.Witness != "", file)
	}
}

func TestGeneratedCasesAreExecuted(t *testing.T) {
	executed := 0
	for _, r := range judgetest.Generated(t, rvvdiff.Component{}, llvmtest.Release(t), rv64, 1, 100) {
		assert.NotEqual(t, verdict.ImplWrong, r.Verdict, r.Detail)
		executed += min(r.Runs, 1)
	}
	assert.Greater(t, executed, 90)
}

func TestAlignmentJudge(t *testing.T) {
	const text = `define <4 x i32> @f(ptr PARAM %p, <4 x i1> %m) "target-features"="FEATURES" {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)
  ret <4 x i32> %v
}`
	for _, c := range []struct {
		param, features string
		want            verdict.Verdict
	}{
		{"", "+v", verdict.LLVMWrong},
		{"", "+v,+unaligned-vector-mem", verdict.Agree},
		{"noundef align 4", "+v", verdict.Agree}, // no run has a misaligned address
	} {
		r := judgeOne(t, llvmtest.Release(t), rv64, strings.NewReplacer("PARAM", c.param, "FEATURES", c.features).Replace(text))
		assert.Equal(t, c.want, r.Verdict, "%v: %s", c, r.Detail)
		assert.Equal(t, c.want == verdict.LLVMWrong, r.Judge == "mir")
	}
}

func TestVendorJudge(t *testing.T) {
	const text = `define ptr @f(ptr %p, i16 %v) "target-features"="+FEATURE" {
  store i16 %v, ptr %p
  %r = getelementptr i8, ptr %p, i32 6
  ret ptr %r
}`
	for feature, damage := range map[string]string{"xtheadmemidx": "s/TH_SHIA/TH_SHIB/", "xcvmem": "/CV_SH_ri_inc/s/, 6/, 8/"} {
		text := strings.Replace(text, "FEATURE", feature, 1)
		r := judgeOne(t, llvmtest.Release(t), rv32, text)
		assert.Equal(t, verdict.Agree, r.Verdict, r.Detail)
		assert.Contains(t, r.Marks, "vendor forms evaluated from the MIR")

		script := `case "$*" in *stop-after*) "$REAL" "$@" | sed '` + damage + `';; *) exec "$REAL" "$@";; esac`
		r = judgeOne(t, llvmtest.Wrap(t, "llc", script), rv32, text)
		assert.Equal(t, verdict.LLVMWrong, r.Verdict, r.Detail)
		assert.Equal(t, "mir", r.Judge)
	}
}

func TestSelectionAloneAccusesNobody(t *testing.T) {
	const text = `define void @f(ptr %p, <4 x i32> %v) {
  store <4 x i32> %v, ptr %p, align 1
  ret void
}`
	script := `case "$*" in *start-before*) "$REAL" "$@" | sed 's/VSE8/VSE32/';; *) exec "$REAL" "$@";; esac`
	r := judgeOne(t, llvmtest.Wrap(t, "llc", script), rv64, text)
	assert.Equal(t, verdict.Differ, r.Verdict)
	assert.Equal(t, "width of a vector store", r.Cause)
	assert.Contains(t, r.Command.Args, "-mattr=+v")
}

func TestLLVMIsNotBlamedForOthers(t *testing.T) {
	r := judgeOne(t, llvmtest.Release(t), rv64, `define void @f(ptr %p) "target-features"="+zve32x,+zvl128b" {
  %v = load <vscale x 2 x i64>, ptr %p
  %w = mul <vscale x 2 x i64> %v, %v
  store <vscale x 2 x i64> %w, ptr %p
  ret void
}`)
	assert.Equal(t, verdict.Skipped, r.Verdict, "a type that the target lacks: %s", r.Detail)

	r = judgeOne(t, llvmtest.Release(t), rv32, `define <2 x double> @f(double %x, double %y) "target-features"="+v" {
  %a = insertelement <2 x double> poison, double %x, i32 0
  %b = insertelement <2 x double> %a, double %y, i32 1
  ret <2 x double> %b
}`)
	assert.Equal(t, verdict.Agree, r.Verdict, "an instruction that QEMU 7.2 gets wrong: %s", r.Detail)
}

func TestShow(t *testing.T) {
	text, err := os.ReadFile(corpus + "probes.ll")
	require.NoError(t, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(t, err)
	require.NoError(t, differ.Retarget(m, rv64))
	shown, err := rvvdiff.Component{}.Show(m, rv64)
	require.NoError(t, err)
	assert.Contains(t, shown, "name: gather_to_strided\n  PseudoVLSE32_V_M1 %b+8, stride 20, vl 4\n")
	assert.Contains(t, shown, "name: thead_post_index\n  TH_SHIA %p, step -16<<3\n")
	assert.Contains(t, shown, "name: pool_known_bits\n  LD pool 1311768467463790320\n  ADDI pool-masked, 7\n")
}
