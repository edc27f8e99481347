package scevdiff_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevdiff"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var component scevdiff.Component

const corpus = "../../../corpus/scev"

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
	if report {
		return llvmtest.Wrap(t, "opt", fmt.Sprintf(`set -o pipefail; { "$REAL" "$@" 2>&1 >&3 | sed -E %s >&2; } 3>&1`, llvm.Quote(script)))
	}
	return llvmtest.Wrap(t, "opt", fmt.Sprintf(`set -o pipefail; "$REAL" "$@" | sed -E %s`, llvm.Quote(script)))
}

func judgeOne(t *testing.T, release *llvm.Release, passes, text string) verdict.Result {
	results := judgetest.Text(t, component, release, llvm.Config{Passes: passes}, text)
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

func TestUnknownLineStopsTheRun(t *testing.T) {
	m, err := ir.Parse("test.ll", counted)
	require.NoError(t, err)
	batch := &differ.Batch{Module: m, Funcs: m.Definitions(), Release: editing(t, `s/Trip multiple/Trip divisor/`, true)}
	_, err = differ.Judge(t.Context(), component, batch)
	assert.ErrorContains(t, err, "Trip divisor")
}

func TestPassesTellStaleEntriesFromWrongCode(t *testing.T) {
	for _, passes := range []string{"indvars", "loop-rotate,licm", "loop-unroll", "loop-reduce"} {
		r := judgeOne(t, llvmtest.Release(t), passes, counted)
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", passes, r.Detail)
		assert.Contains(t, r.Marks, scevdiff.MarkSecondTested)
	}

	// Only a process's second report is edited, as if its cache had kept an older count.
	stale := editing(t, `/Trip multiple/,$ s/: backedge-taken count is i8 9/: backedge-taken count is i8 19/`, true)
	r := judgeOne(t, stale, "licm", counted)
	assert.Equal(t, verdict.LLVMWrong, r.Verdict)
	assert.Equal(t, "stale claim after the passes: false count", r.Cause, r.Detail)

	r = judgeOne(t, editing(t, `s/add i8 %x, 70/add i8 %x, 71/`, false), "licm", counted)
	assert.Equal(t, verdict.LLVMWrong, r.Verdict)
	assert.Contains(t, r.Cause, "wrong code from the passes", r.Detail)

	text, err := os.ReadFile(filepath.Join(corpus, "greater-than-count-overflow.ll"))
	require.NoError(t, err)
	r = judgeOne(t, llvmtest.Release(t), "indvars", string(text))
	assert.Equal(t, "false claim became wrong code: count of a decreasing loop overflows when rounded up", r.Cause, r.Detail)
}

func TestProbesAgreeUnlessLLVMIsWrong(t *testing.T) {
	for _, r := range judgetest.File(t, component, llvmtest.Release(t), llvm.Config{}, filepath.Join(corpus, "probes.ll")) {
		want := verdict.Agree
		if r.Function == "shared_flags" {
			want = verdict.LLVMWrong
		}
		assert.Equal(t, want, r.Verdict, "%s: %s", r.Function, r.Detail)
		assert.NotContains(t, r.Marks, scevdiff.MarkBothWrong)
	}
}

// Each bug is tried on both sides of its fix, and must get the cause that the corpus knows it by.
func TestBugsAreNamedUpToTheirFix(t *testing.T) {
	installed := map[int]*llvm.Release{}
	for _, release := range llvm.Installed() {
		installed[release.Major] = release
	}
	require.NotEmpty(t, installed)
	header := regexp.MustCompile(`(?m)^; bad:.* (\d+)\n(?:; good:.*\n)?; finding: llvm-wrong: (.*)$`)
	paths, err := filepath.Glob(filepath.Join(corpus, "*.ll"))
	require.NoError(t, err)
	tried := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		match := header.FindStringSubmatch(string(text))
		if match == nil || strings.Contains(string(text), "; passes:") {
			continue
		}
		last, err := strconv.Atoi(match[1])
		require.NoError(t, err)
		if release := installed[last]; release != nil {
			tried++
			r := judgeOne(t, release, "", string(text))
			assert.Equal(t, verdict.LLVMWrong, r.Verdict, path)
			assert.Equal(t, match[2], r.Cause, "%s: %s", path, r.Detail)
			assert.NotContains(t, r.Marks, scevdiff.MarkBothWrong, path)
		}
		if release := installed[last+1]; release != nil && last < 22 {
			r := judgeOne(t, release, "", string(text))
			assert.Contains(t, []verdict.Verdict{verdict.Agree, verdict.Differ}, r.Verdict, "%s: %s", path, r.Detail)
		}
	}
	assert.Positive(t, tried)
}

func TestGeneratedCasesAreJudged(t *testing.T) {
	for _, passes := range []string{"", "loop-rotate,indvars"} {
		agreed := 0
		for _, r := range judgetest.Generated(t, component, llvmtest.Release(t), llvm.Config{Passes: passes}, 1, 100) {
			assert.NotContains(t, []verdict.Verdict{verdict.ImplWrong, verdict.Skipped}, r.Verdict, r.Detail)
			if r.Verdict == verdict.Agree && r.Runs > 0 {
				agreed++
			}
		}
		assert.Greater(t, agreed, 70)
	}
}

func TestRealCodeIsExecutedAndNobodyIsBlamed(t *testing.T) {
	text := llvmtest.Clang(t, "c", "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n",
		"-O1", "-fno-discard-value-names") // opt's printer is slow on numbered values
	m, err := ir.Parse("stb_image_write.ll", text)
	require.NoError(t, err)
	batch := &differ.Batch{Module: m, Funcs: m.Definitions(), Config: llvm.Config{Triple: m.Triple}, Release: llvmtest.Release(t)}
	results, err := differ.Judge(t.Context(), component, batch)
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
