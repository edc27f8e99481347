package reports

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

func finding(id, text string, size int) *Finding {
	return &Finding{
		ID: id, Component: "scev", Hits: 2, Reduced: true, Size: size, LLVM: "22.1.8", Reproduce: text,
		Outcome: verdict.Outcome{Verdict: verdict.LLVMWrong, Cause: text, Detail: text, Witness: text, Expected: text},
		Stored:  &corpus.Case{Component: "scev", Kind: corpus.Wrong, Body: text}, Diff: verdict.Diff("a\n"+text, "a\nb"),
	}
}

func shard(t *testing.T, number int, complete bool, findings ...*Finding) *Run {
	run := NewRun()
	run.Dir, run.LLVM, run.Seed, run.Shard, run.Shards, run.Complete = t.TempDir(), "22.1.8", 7, number, 3, complete
	stats := NewStats(differ.Info{Facts: []string{"expr"}, Rules: []string{"never"}})
	result := verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}, Runs: 1}
	result.Count("expr", true)
	stats.Add(&result)
	run.Count("scev", stats)
	for _, f := range findings {
		require.NoError(t, f.Write(filepath.Join(run.Dir, FindingsDir, f.ID)))
	}
	if complete {
		run.Findings = append(run.Findings, findings...)
	}
	require.NoError(t, run.Write())
	stored, err := ReadRun(run.Dir)
	require.NoError(t, err)
	return stored
}

func TestMergeJoinsDuplicatesAndNamesGaps(t *testing.T) {
	killed := shard(t, 3, false, finding("a", "small", 4), finding("b", "other", 9))
	merged := Merge([]*Run{shard(t, 1, true, finding("a", "large", 8)), killed})
	require.NoError(t, merged.Store(t.TempDir()))
	run, err := ReadRun(merged.Dir)
	require.NoError(t, err)

	assert.Equal(t, []string{
		"shard 2/3 (LLVM 22.1.8, seed 7) is missing", "shard 3/3 (LLVM 22.1.8, seed 7) was cut short after 1 case",
	}, run.Warnings)
	assert.Equal(t, verdict.Tally{Total: 2, Agreed: 2}, run.Components["scev"].Facts["expr"])
	require.Len(t, run.Findings, 2)
	assert.Equal(t, "small", run.Findings[0].Stored.Body)
	assert.Equal(t, 4, run.Findings[0].Hits)
}

func TestOnlySomethingNewFails(t *testing.T) {
	known, difference := finding("a", "x", 1), finding("b", "x", 1)
	known.Known, difference.Verdict = true, verdict.Differ
	run := shard(t, 1, true, known, difference)
	assert.False(t, run.Fails(false))
	assert.NotContains(t, run.JUnit(false), "<failure")
	assert.True(t, run.Fails(true))
	assert.Equal(t, 1, strings.Count(run.JUnit(true), "<failure"))
	run.Replay = []Replayed{{Status: NewlyFailing}}
	assert.True(t, run.Fails(false))
}

func TestTextFromInputsStaysText(t *testing.T) {
	const hostile = "<script>alert(1)</script> ]]> | [a](b) \x1b[2J\n```\n# heading"
	run := shard(t, 1, true, finding("a", hostile, 1))

	assert.NotContains(t, run.HTML(), "<script")
	assert.Contains(t, run.HTML(), "&lt;script&gt;alert(1)")

	var suites junitSuites
	require.NoError(t, xml.Unmarshal([]byte(run.JUnit(false)), &suites))
	assert.Contains(t, suites.Suites[0].Cases[1].Failure.Text, "<script>alert(1)</script> ]]>")

	for _, page := range []string{run.Markdown(), run.Findings[0].Draft()} {
		for i, part := range strings.Split(page, "````") {
			if outside := i%2 == 0; outside {
				assert.NotRegexp(t, `<script|\[a\]\(|\n# heading|[^\\]\| \\\[`, part)
			}
		}
	}

	var screen strings.Builder
	Terminal{Out: &screen, Verbose: true}.Run(run)
	assert.NotContains(t, screen.String(), "\x1b")
}

func TestDiffShowsChangesSideBySide(t *testing.T) {
	same := strings.Repeat("same\n", 10)
	diff := verdict.Diff(same+"old\ngone\n", same+"new\n")
	assert.Equal(t, "--- LLVM\n+++ Go\n same\n same\n same\n ...\n same\n same\n same\n-old\n-gone\n+new\n", diff)
	assert.Equal(t, []diffRow{{"old", "new", true}, {"gone", "", true}}, sideBySide(diff)[7:])
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, runFile), []byte(`{"format": 99, "cases": "?"}`), 0o644))
	_, err := ReadRun(dir)
	assert.ErrorContains(t, err, "format 99 is from a newer lockstep")
}

// testdata/format-1 is a run as format 1 stores it, cut to one finding. It must open whole in every later release.
func TestFormatOneOpensWhole(t *testing.T) {
	run, err := ReadRun(filepath.Join("testdata", "format-1"))
	require.NoError(t, err)
	assert.Empty(t, run.Warnings)
	assert.Equal(t, 500, run.Cases)
	assert.Equal(t, 500, run.Components["scev"].Cases)
	require.Len(t, run.Findings, 1)
	f := run.Findings[0]
	assert.Equal(t, verdict.LLVMWrong, f.Verdict)
	assert.Equal(t, 3, f.Hits)
	assert.Equal(t, "no arguments", f.Witness)
	assert.Equal(t, f.ID, f.Stored.Findings[0].String())
	assert.Contains(t, f.Stored.Body, "define void @f()")
	assert.Contains(t, f.Diff, "+++ Go")
}
