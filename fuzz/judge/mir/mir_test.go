package mir_test

import (
	"strings"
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

var rv64, rv32 = llvm.Config{Triple: "riscv64-unknown-linux-gnu"}, llvm.Config{Triple: "riscv32-unknown-linux-gnu"}

func judgeOne(t *testing.T, release *llvm.Release, cfg llvm.Config, text string) trial.Result {
	results := judgetest.Text(t, "rvv", release, cfg, text)
	require.Len(t, results, 1)
	return results[0]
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
		filled := strings.NewReplacer("PARAM", c.param, "FEATURES", c.features).Replace(text)
		r := judgeOne(t, llvmtest.Release(t), rv64, filled)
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
	for feature, damage := range map[string]string{
		"xtheadmemidx": "s/TH_SHIA/TH_SHIB/", "xcvmem": "/CV_SH_ri_inc/s/, 6/, 8/",
	} {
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
	assert.Equal(t, "width of a vector store: neither is cheaper", r.Cause)
}

func TestPlainLLCIsJudged(t *testing.T) {
	m, err := ir.Parse("test.ll", `define <4 x i32> @f(ptr %p, <4 x i1> %m) {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)
  ret <4 x i32> %v
}`)
	require.NoError(t, err)
	cmd := llvm.Command{Tool: "llc", Args: []string{"-mtriple=" + rv64.Triple, "-mattr=+v"}}
	options := trial.Options{Release: llvmtest.Release(t)}
	results, err := preset.CommandTrial(m, cmd, llvm.Config{}).Check(t.Context(), options, 1)
	require.NoError(t, err)
	assert.Equal(t, "mir", results[0].Judge, results[0].Detail)
	assert.NotNil(t, results[0].Input)
}
