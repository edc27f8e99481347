package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// corpusOf stores a bug for each header, as arm/a.ll, arm/b.ll and so on.
func corpusOf(t *testing.T, headers ...string) *Corpus {
	dir := t.TempDir()
	for i, header := range headers {
		text := "; component: arm\n; kind: wrong\n" + header + "\n\nIR"
		require.NoError(t, WriteFile(filepath.Join(dir, "arm", string(rune('a'+i))+".ll"), []byte(text)))
	}
	c, err := Open(dir)
	require.NoError(t, err)
	return c
}

func TestAStateBelongsToALine(t *testing.T) {
	trunk := &llvm.Release{Major: 23, Label: "trunk"}
	for _, c := range []struct {
		header  string
		release *llvm.Release
		want    State
	}{
		{"; bad: 22", on(22), StateOpen},
		{"; bad: 22\n; report: a/b#1", on(22), StateAcknowledged},
		{"; bad: 22\n; acknowledged: ours", trunk, StateAcknowledged},
		{"; bad: 21 22\n; acknowledged: ours\n; reopened: 22", on(22), StateOpen},
		{"; bad: 21 22\n; acknowledged: ours\n; reopened: 22", on(21), StateAcknowledged},
		{"; good: 22", on(22), StateRegressed},
		{"; good: 22", on(21), StateOpen},
		{"; good: 22", trunk, StateRegressed},
		{"; bad: 22\n; good: 14", on(18), StateOpen},
		{"; bad: 22\n; good: trunk", trunk, StateRegressed},
		{"; bad: 22\n; good: trunk", on(23), StateOpen},
		{"; bad: trunk\n; good: 22", trunk, StateOpen},
	} {
		stored, f := corpusOf(t, c.header), new(Finding)
		f.Verdict = verdict.LLVMWrong
		stored.Recognise(f, stored.Cases[0], c.release)
		assert.Equal(t, c.want, f.State, "%q on %s", c.header, c.release.Line())
		assert.Equal(t, c.want == StateRegressed, f.Fails(false))
	}
	assert.Equal(t, verdict.LLVMWrong, corpusOf(t, "; good: 22").Cases[0].Expects("", on(21)))
}

func TestABugIsFixedOnceAllItsCasesPass(t *testing.T) {
	c := corpusOf(t, "; bad: 22\n; acknowledged: seen", "; bad: 22\n; bug: arm/a")
	record := func(name string, status ReplayStatus) (states []State) {
		changes, err := c.Record(&Run{Replay: []Replayed{
			{Case: "elsewhere/arm/" + name, LLVM: "22.1.8", Status: status, Verdict: verdict.LLVMWrong},
		}})
		require.NoError(t, err)
		for _, each := range changes {
			states = append(states, each.State)
		}
		return states
	}
	assert.Empty(t, record("a.ll", Fixed))
	assert.Empty(t, record("b.ll", NotJudged))
	assert.Equal(t, []State{StateFixed}, record("b.ll", Fixed))
	assert.Equal(t, []State{StateOpen}, record("b.ll", NewlyFailing), "the old note does not cover a return")
}

func TestABugThatIsBackInAnotherFormGainsACase(t *testing.T) {
	c := corpusOf(t, "; good: 22")
	f := &Finding{Reduced: true, Stored: &Case{Component: "arm", Kind: Wrong, Body: "other IR"}}
	c.Recognise(f, c.Cases[0], &llvm.Release{Version: "22.1.8", Major: 22})
	_, err := c.Record(&Run{Findings: []*Finding{f}})
	require.NoError(t, err)
	c, err = Open(c.Dir)
	require.NoError(t, err)
	require.Len(t, c.Bugs(), 1)
	assert.Equal(t, StateOpen, c.StateOn(c.Bugs()[0], on(22)))
}

func TestWritingAFindingSparesTheUsersFiles(t *testing.T) {
	dir, f := t.TempDir(), &Finding{ID: "a", Stored: corpusOf(t, "").Cases[0]}
	require.NoError(t, f.Write(dir, map[string]string{"pair.ll": "ours"}))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "test.ll"), []byte("theirs"), 0o644))
	assert.ErrorContains(t, f.Write(dir, map[string]string{"test.ll": "ours"}), "is not lockstep's")
	require.NoError(t, f.Write(dir, nil))
	assert.NoFileExists(t, filepath.Join(dir, "pair.ll"))
	assert.FileExists(t, filepath.Join(dir, "test.ll"))
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, runFile), []byte(`{"format": 99, "cases": "?"}`), 0o644))
	_, err := ReadRun(dir)
	assert.ErrorContains(t, err, "format 99 is from a newer lockstep")
}
