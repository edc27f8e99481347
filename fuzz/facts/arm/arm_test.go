package arm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/arm"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var a32 = llvm.Config{Triple: "armv7a-none-eabi"}

func TestHazardsAreFaultsOfLLVM(t *testing.T) {
	results := judgetest.Text(t, "arm", llvmtest.Release(t), a32, `
define i32 @replaced(ptr %p, i32 %a) {
  %x = mul i32 %a, 699040
  %s = lshr i32 %x, 26
  %q = getelementptr i8, ptr %p, i32 %s
  %r = load i32, ptr %q, align 1
  ret i32 %r
}
define i32 @lost(i32 %a, i32 %b) {
  %s = lshr i32 %b, 9
  %m = and i32 %s, 508
  %x = mul i32 %a, 699040
  %r = add i32 %x, %m
  ret i32 %r
}
define i32 @pack(i32 %a, i32 %b) {
  %s = ashr i32 %b, 20
  %m = and i32 %a, -65536
  %r = or i32 %m, %s
  ret i32 %r
}`)
	require.Len(t, results, 3)
	for i, r := range results {
		assert.Equal(t, verdict.LLVMWrong, r.Verdict, r.Function)
		rule := []string{"address-shift-replaced", "mul-split-lost", "pack-sign"}[i]
		assert.Positive(t, r.Rules.Of("hazard-"+rule).Fired, rule)
	}
}

func TestChangedMIRDiffersAndAccusesNobody(t *testing.T) {
	release := llvmtest.Wrap(t, "llc", `[[ "$*" = *-stop-after* ]] || exec "$REAL" "$@"
"$REAL" "$@" | sed -E 's/ADDrsi %0, %1/ADDrsi %1, %0/; s/(UBFX .*, 3,) 6/\1 5/; s/16386/16387/'`)
	results := judgetest.Text(t, "arm", release, a32, arm.SampleFunctions)
	for i, want := range [][2]string{
		{"r0, r1, lsl #5` (ADDrsi)", "r1, r0, lsl #5` (ADDrsi)"},
		{"r0, #3, #7`", "r0, #3, #6`"}, {"[r0, r1, lsl #2]", "[r0, r1, lsl #3]"},
	} {
		r := results[i]
		assert.Equal(t, verdict.Differ, r.Verdict, r.Function)
		assert.Contains(t, r.Detail, want[0])
		assert.Contains(t, r.Detail, want[1])
	}
}

func TestThumb1IsRunButNotCompared(t *testing.T) {
	r := judgetest.Text(t, "arm", llvmtest.Release(t), llvm.Config{Triple: "thumbv6-none-eabi"}, arm.SampleFunctions)[0]
	assert.Empty(t, r.Facts)
	assert.Contains(t, strings.Join(r.Marks, " "), facts.NotCompared)
	assert.Positive(t, r.Runs)
}
