package reports

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

func finding(id, text string, size int) *corpus.Finding {
	return &corpus.Finding{
		ID: id, Component: "scev", Hits: 2, Reduced: true, Size: size, LLVM: "22.1.8", Reproduce: text,
		Outcome: verdict.Outcome{Verdict: verdict.LLVMWrong, Cause: text, Detail: text, Witness: text, Expected: text},
		Stored:  &corpus.Case{Component: "scev", Kind: corpus.Wrong, Body: text}, Diff: verdict.Diff("a\n"+text, "a\nb"),
	}
}

func shard(t *testing.T, number int, complete bool, findings ...*corpus.Finding) *corpus.Run {
	run := corpus.NewRun()
	run.Dir, run.LLVM, run.Seed, run.Shard, run.Shards, run.Complete = t.TempDir(), "22.1.8", 7, number, 3, complete
	stats := corpus.NewStats([]string{"expr"}, []string{"never"})
	result := verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}, Runs: 1}
	result.Count("expr", true)
	stats.Add(&result)
	run.Count("scev", stats)
	for _, f := range findings {
		require.NoError(t, f.Write(filepath.Join(run.Dir, corpus.FindingsDir, f.ID), Files(f)))
	}
	if complete {
		run.Findings = append(run.Findings, findings...)
	}
	require.NoError(t, run.Write())
	stored, err := corpus.ReadRun(run.Dir)
	require.NoError(t, err)
	return stored
}

func TestMergeJoinsDuplicatesAndNamesGaps(t *testing.T) {
	killed := shard(t, 3, false, finding("a", "small", 4), finding("b", "other", 9))
	merged := corpus.Merge([]*corpus.Run{shard(t, 1, true, finding("a", "large", 8)), killed})
	require.NoError(t, merged.Store(t.TempDir()))
	run, err := corpus.ReadRun(merged.Dir)
	require.NoError(t, err)

	assert.Equal(t, []string{
		"shard 2/3 (LLVM 22.1.8, seed 7) is missing", "shard 3/3 (LLVM 22.1.8, seed 7) was cut short at case 1",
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
	assert.NotContains(t, JUnit(run, false), "<failure")
	assert.True(t, run.Fails(true))
	assert.Equal(t, 1, strings.Count(JUnit(run, true), "<failure"))
	run.Replay = []corpus.Replayed{{Status: corpus.NewlyFailing}}
	assert.True(t, run.Fails(false))
}

func TestTextFromInputsStaysText(t *testing.T) {
	const hostile = "<script>alert(1)</script> ]]> | [a](b) \x1b[2J\n```\n# heading"
	run := shard(t, 1, true, finding("a", hostile, 1))

	assert.NotContains(t, HTML(run), "<script>alert")
	assert.Contains(t, HTML(run), "&lt;script&gt;alert(1)")

	var suites junitSuites
	require.NoError(t, xml.Unmarshal([]byte(JUnit(run, false)), &suites))
	assert.Contains(t, suites.Suites[0].Cases[1].Failure.Text, "<script>alert(1)</script> ]]>")

	for _, page := range []string{Markdown(run), Draft(run.Findings[0])} {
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

func TestAKnownShardDoesNotHideARegressedOne(t *testing.T) {
	known, back := finding("a", "small", 1), finding("a", "large", 9)
	known.Known, known.State, back.State = true, corpus.StateOpen, corpus.StateRegressed
	merged := corpus.Merge([]*corpus.Run{shard(t, 1, true, known), shard(t, 2, true, back)})
	assert.True(t, merged.Fails(false))
	assert.Contains(t, Markdown(merged.Run), "# lockstep: 1 bug regressed, incomplete\n")
	assert.Contains(t, JUnit(merged.Run, false), `failures="1" errors="1"`)
}

func TestALostFindingIsNoGreenRun(t *testing.T) {
	dir := shard(t, 1, true, finding("a", "x", 1)).Dir
	require.NoError(t, os.RemoveAll(filepath.Join(dir, corpus.FindingsDir)))
	run, err := corpus.ReadRun(dir)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(run.Troubles(), "\n"), "the finding a is damaged")
}

func TestWhatDidNotRunIsCountedApart(t *testing.T) {
	run := shard(t, 1, true)
	stats := corpus.NewStats(nil, nil)
	stats.Add(&verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.NotRun, Cause: "inline asm"}})
	run.Count("scev", stats)
	var screen strings.Builder
	Terminal{Out: &screen}.Run(run)
	for _, text := range []string{screen.String(), HTML(run), Markdown(run), JUnit(run, false)} {
		assert.Contains(t, text, "not-run, inline asm: 1")
	}
}

func TestManyBugsFitAScreenOrTwo(t *testing.T) {
	run := shard(t, 1, true)
	for i := range 300 {
		f := finding("a", "cause", 1)
		f.Stored.Body, f.Known = strings.Repeat("line\n", 500), i%3 == 0
		if i%3 == 1 {
			f.Verdict = verdict.Differ
		}
		run.Findings, run.Open = append(run.Findings, f), append(run.Open, corpus.OpenBug{Case: strings.Repeat("x", i)})
	}
	var screen strings.Builder
	Terminal{Out: &screen}.Run(run)
	assert.Less(t, strings.Count(screen.String(), "\n"), 100)
	assert.Contains(t, screen.String(), "and 93 more new bugs")
}

func TestHistory(t *testing.T) {
	var runs []*corpus.Run
	for day, executed := range []int{90, 92, 70} {
		f := finding("a", "cause", 1)
		f.Build = strings.Repeat(string(rune('a'+day)), 12)
		r := shard(t, 1, true, f)
		r.ID, r.Seed, r.Shards, r.Started = f.Build, uint64(day), 1, time.Date(2026, 3, 1+day, 1, 0, 0, 0, time.UTC)
		r.Cases, r.Components["scev"].Executed = 100, executed
		r.Corpus, r.Open = "c", []corpus.OpenBug{{Case: "c/b.ll", Line: "22", Since: "2026-02-20"}}
		runs = append(runs, r)
	}
	assert.NotContains(t, HTML(corpus.Merge(runs[:2]).Run), "fell")
	page := HTML(corpus.Merge(runs).Run)
	for _, want := range []string{
		"<td>2026-03-01 on 22.1.8 (aaaaaaaa)</td><td>2026-03-03 on 22.1.8 (cccccccc)</td>", "fell to 70.0%, from 92.0%",
		"Share executed: <b>70%", "1 open bug<", "11 days old",
	} {
		assert.Contains(t, page, want)
	}
	assert.NotContains(t, HTML(shard(t, 1, true)), "<svg")
}

func TestLinks(t *testing.T) {
	for report, want := range map[string]string{
		"perhaps llvm/llvm-project#12": "https://github.com/llvm/llvm-project/issues/12", "none found": "",
		"see https://example.org/1.": "https://example.org/1", "javascript:alert(1)": "",
	} {
		assert.Equal(t, want, link(report))
	}
}

func TestThePageFiltersAndLinksInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	wanted := finding("b", "needle <img src=x onerror=alert(1)>", 1)
	wanted.Known = true
	run := shard(t, 1, true, finding("a", "hay", 1), wanted)
	require.NoError(t, WritePages(run, false))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
		"file://" + filepath.Join(run.Dir, pageFile) + "?q=NEEDLE#b",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	require.NoError(t, err)
	assert.Regexp(t, `id="a"[^>]* hidden`, string(dom))
	assert.Regexp(t, `id="b"[^>]*"llvm-wrong" open="">`, string(dom))
	assert.NotContains(t, string(dom), "<img")
}

func TestANewcomerSeesOneKnownBugAndATeamNone(t *testing.T) {
	small, large := finding("a", "small case", 2), finding("b", "large case", 9)
	small.Known, large.Known, small.Upstream = true, true, "llvm/llvm-project#12"
	run := shard(t, 1, true, large, small)
	var newcomer, team strings.Builder
	Terminal{Out: &newcomer}.Run(run)
	assert.Regexp(t, `(?s)small case.*issues/12.*Next:\n +lockstep bisect \S+/findings/a `, newcomer.String())
	assert.NotContains(t, newcomer.String(), "large case")
	run.Corpus = "ours"
	Terminal{Out: &team}.Run(run)
	assert.NotContains(t, team.String(), " case (")
}

func TestACampaignOfKnownBugsShowsThePlainestOne(t *testing.T) {
	long, short, raw := finding("a", "a very long line", 1), finding("b", "brief", 3), finding("c", "x", 1)
	raw.Reduced = false
	short.Upstream, short.RootCause = "llvm/llvm-project#1", "The sum wraps."
	for _, f := range []*corpus.Finding{long, short, raw} {
		f.Known, f.State = true, corpus.StateAcknowledged
	}
	run := shard(t, 1, true)
	run.Findings = []*corpus.Finding{raw, long, short}
	var screen strings.Builder
	Terminal{Out: &screen}.Run(run)
	assert.Regexp(t, `(?s)scev: brief .*cause: +The sum wraps.*issues/1\n.*Next:\n +lockstep bisect`, screen.String())
	assert.NotContains(t, screen.String(), "long line")
}
