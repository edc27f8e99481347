package claims_test

import (
	"os"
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

// counted takes its back edge 9 times, and %x wraps on the way.
const counted = `
define i8 @f(i8 %a) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %loop ]
  %x = phi i8 [ %a, %entry ], [ %x.next, %loop ]
  %i.next = add i8 %i, 1
  %x.next = add i8 %x, 70
  %more = icmp ult i8 %i.next, 10
  br i1 %more, label %loop, label %done
done:
  ret i8 %x
}`

// editing wraps opt so that a sed script edits one of its two outputs.
func editing(t *testing.T, script string, report bool) *llvm.Release {
	sed := "sed -E " + llvm.Quote(script)
	if report {
		return llvmtest.Wrap(t, "opt", `set -o pipefail; { "$REAL" "$@" 2>&1 >&3 | `+sed+` >&2; } 3>&1`)
	}
	return llvmtest.Wrap(t, "opt", `set -o pipefail; "$REAL" "$@" | `+sed)
}

func judgeOne(t *testing.T, release *llvm.Release, passes, text string) trial.Result {
	results := judgetest.Text(t, "scev", release, llvm.Config{Passes: passes}, text)
	require.Len(t, results, 1)
	return results[0]
}

func TestEachLieIsCaught(t *testing.T) {
	honest := judgeOne(t, editing(t, "", true), "", counted)
	assert.Equal(t, verdict.Agree, honest.Verdict, honest.Detail)
	assert.Equal(t, 256, honest.Runs)

	for cause, script := range map[string]string{
		"false expression":           `s/\{%a,\+,70\}/{%a,+,71}/`,
		"false flag on a recurrence": `s/\{%a,\+,70\}/&<nuw>/`,
		"false range":                `s/U: \[0,10\)/U: [0,9)/`,
		"false exit value":           `s/Exits: 9/Exits: 8/`,
		"false count":                `s/: backedge-taken count is i8 9/: backedge-taken count is i8 10/`,
		"false trip multiple":        `s/Trip multiple is 10/Trip multiple is 4/`,
	} {
		r := judgeOne(t, editing(t, script, true), "", counted)
		assert.Equal(t, verdict.LLVMWrong, r.Verdict, script)
		assert.Equal(t, cause, r.Cause, r.Detail)
		assert.Contains(t, r.Witness, "%a=")
	}
}

func TestTrueButWeakerClaimOnlyDiffers(t *testing.T) {
	r := judgeOne(t, editing(t, `s/U: \[0,10\)/U: [0,11)/`, true), "", counted)
	assert.Equal(t, verdict.Differ, r.Verdict)
	assert.Equal(t, "range: Go is more precise", r.Cause)
}

func TestPassesTellStaleEntriesFromWrongCode(t *testing.T) {
	for _, passes := range []string{"indvars", "loop-rotate,licm", "loop-unroll", "loop-reduce"} {
		r := judgeOne(t, llvmtest.Release(t), passes, counted)
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", passes, r.Detail)
		assert.Contains(t, r.Marks, "claims after the passes tested")
	}

	// Only a process's second report is edited, as if its cache had kept an older count.
	stale := editing(t, `/Trip multiple/,$ s/: backedge-taken count is i8 9/: backedge-taken count is i8 19/`, true)
	r := judgeOne(t, stale, "licm", counted)
	assert.Equal(t, verdict.LLVMWrong, r.Verdict)
	assert.Equal(t, "stale claim after the passes: false count", r.Cause, r.Detail)

	r = judgeOne(t, editing(t, `s/add i8 %x, 70/add i8 %x, 71/`, false), "licm", counted)
	assert.Equal(t, verdict.LLVMWrong, r.Verdict)
	assert.Equal(t, "refinement", r.Judge, r.Detail)

	text, err := os.ReadFile("../../../corpus/scev/greater-than-count-overflow.ll")
	require.NoError(t, err)
	r = judgeOne(t, llvmtest.Release(t), "indvars", string(text))
	assert.Equal(t, "refinement", r.Judge, r.Detail)
	assert.Contains(t, r.Detail, "Before the passes")
}

func TestRealCodeIsExecutedAndNobodyIsBlamed(t *testing.T) {
	text := llvmtest.Clang(t, "c", "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n",
		"-O1", "-fno-discard-value-names") // opt's printer is slow on numbered values
	m, err := ir.Parse("stb_image_write.ll", text)
	require.NoError(t, err)
	each, err := preset.Named("scev").Trial(m, llvm.Config{Triple: m.Triple})
	require.NoError(t, err)
	results, err := each.Run(t.Context(), trial.Options{Release: llvmtest.Release(t)})
	require.NoError(t, err)
	require.Greater(t, len(results), 15)
	executed := 0
	for _, r := range results {
		assert.Contains(t, []verdict.Verdict{verdict.Agree, verdict.Differ}, r.Verdict, "%s: %s", r.Function, r.Detail)
		if r.Runs > 0 {
			executed++
		}
	}
	t.Logf("%d of %d functions have a defined run", executed, len(results))
	assert.GreaterOrEqual(t, 2*executed, len(results))
}

func runCommand(t *testing.T, release *llvm.Release, text string, args ...string) trial.Result {
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	cmd := llvm.Command{Tool: "opt", Args: append(args, "-passes=print<scalar-evolution>", "-disable-output")}
	results, err := preset.CommandTrial(m, cmd, llvm.Config{}).Run(t.Context(), trial.Options{Release: release})
	require.NoError(t, err)
	return results[0]
}

func TestPlainCommandIsJudgedWithoutTheModel(t *testing.T) {
	r := runCommand(t, editing(t, `s/Exits: 9/Exits: 8/`, true), counted)
	assert.Equal(t, "false exit value", r.Cause)
	assert.NotNil(t, r.Input)
}

func TestMissingLayoutIsTheOneThatOptTakes(t *testing.T) {
	const text = `
define ptr @f(ptr %p) {
  %q = getelementptr ptr, ptr %p, i32 3
  ret ptr %q
}`
	for _, args := range [][]string{nil, {"-mtriple=armv7a-none-eabi"}, {"-data-layout=p:32:32"}} {
		r := runCommand(t, llvmtest.Release(t), text, args...)
		assert.Equal(t, verdict.Agree, r.Verdict, "%v: %s", args, r.Detail)
	}
}

func TestByvalParameterIsNotItsArgument(t *testing.T) {
	r := judgeOne(t, llvmtest.Release(t), "", `
define void @f(ptr byval([11 x i32]) %p) {
  %q = getelementptr i32, ptr %p, i64 0
  ret void
}`)
	assert.Equal(t, verdict.Agree, r.Verdict, r.Detail)
}
