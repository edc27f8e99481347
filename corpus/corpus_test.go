package corpus

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// A case as format 1 stores it. It must open, unchanged, in every later release.
const formatOne = `; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; function: f
; passes: indvars
; level: 2
; flags: -a -b=1
; kind: wrong
; bad: 15 16 22
; good: 14 17
; failing: @g 22
; finding: llvm-wrong: false count: rounding ;; add icmp
; finding: llvm-wrong: other words
; witness: x=1
; cause: The sum wraps.
; report: llvm/llvm-project#187472
; found: given
; confirmed: lli
; note: one
; covers: +affine -guards

define void @f() {
  ret void
}
`

func on(major int) *llvm.Release { return &llvm.Release{Major: major} }

func TestFormatOneOpensWhole(t *testing.T) {
	c, err := Parse("a.ll", formatOne)
	require.NoError(t, err)
	assert.Equal(t, formatOne, c.String())
	assert.Equal(t, Identity{"scev", verdict.LLVMWrong, "false count: rounding", "add icmp"}, c.Findings[0])
	assert.Equal(t, "scev-false-count-rounding-6a1a80", c.Findings[0].String())
}

func TestDamagedHeaders(t *testing.T) {
	for text, want := range map[string]string{
		"define void @f()":                             "a.ll:1: the header needs a component and a kind",
		"; format: 2\n":                                "a.ll:1: format 2 is not one that this lockstep reads",
		"; component: scev\n; kind: odd\n":             `a.ll:2: unknown kind "odd"`,
		"; component: scev\n; bad: 1x\n":               `a.ll:2: "1x" is neither a major release`,
		"; component: ../x\n; kind: wrong\n":           "is no component's name",
		"; format: 1\n; component: a\n; kind: wrong\n": "a header but no IR",
	} {
		_, err := Parse("a.ll", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnUnlistedReleaseIsLikeTheNearestOlderOne(t *testing.T) {
	c, err := Parse("a.ll", formatOne)
	require.NoError(t, err)
	for major, want := range map[int]verdict.Verdict{
		13: verdict.Agree, 14: verdict.Agree, 15: verdict.LLVMWrong, 17: verdict.Agree, 21: verdict.Agree, 23: verdict.LLVMWrong,
	} {
		assert.Equal(t, want, c.Expects("f", on(major)), major)
	}
}

func TestConcurrentAddsStoreACauseOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "torn.ll"), []byte("; form"), 0o644))
	errs := make([]error, 8)
	var group sync.WaitGroup
	for i := range errs {
		group.Go(func() {
			c, _ := Open(dir)
			added, _ := Parse("", formatOne)
			errs[i] = c.Add("name", added)
		})
	}
	group.Wait()
	refused := 0
	for _, err := range errs {
		if errors.Is(err, ErrDuplicate) {
			refused++
		}
	}
	assert.Equal(t, 7, refused)
	c, err := Open(dir)
	require.NoError(t, err)
	require.Len(t, c.Cases, 1)
	assert.Equal(t, "scev/name.ll", c.Cases[0].Path)
	assert.Len(t, c.Damaged, 1)
}

func TestTheBuiltInCorpusIsSoundAndReadOnly(t *testing.T) {
	c, err := Open("")
	require.NoError(t, err)
	assert.Empty(t, c.Damaged)
	for _, each := range c.Cases {
		if each.Expects("", on(22)).IsBug() {
			require.NotEmpty(t, each.Findings, each.Path)
			assert.Same(t, each, c.Knows(each.Findings[0], on(22)), "%s has the cause of another case", each.Path)
		}
	}
	assert.ErrorIs(t, c.Add("x", c.Cases[0]), ErrBuiltIn)
}

func TestRedundant(t *testing.T) {
	c := func(path string, kind Kind, covers ...string) *Case {
		return &Case{Path: path, Component: "scev", Kind: kind, Covers: covers}
	}
	cases := []*Case{
		c("bug", Wrong, "a"), c("bug without coverage", Crash), c("as the bug", Coverage, "a"),
		c("wide, but covered by the next two", Coverage, "b", "c", "d", "e"),
		c("left", Coverage, "b", "c", "x"), c("right", Coverage, "d", "e", "y"),
		{Path: "another component", Component: "arm", Kind: Coverage, Covers: []string{"a"}},
	}
	assert.Equal(t, []*Case{cases[2], cases[3]}, Redundant(cases))
}

func TestAFixedBugMakesNothingKnown(t *testing.T) {
	stored, err := Parse("a.ll", formatOne)
	require.NoError(t, err)
	c := Corpus{Cases: []*Case{stored}}
	assert.Same(t, stored, c.Knows(stored.Findings[0], on(16)))
	assert.Nil(t, c.Knows(stored.Findings[0], on(17)))
}

func TestCopyingTheBuiltInCasesReplacesNothing(t *testing.T) {
	ours, err := Open("")
	require.NoError(t, err)
	dir := filepath.Join(t.TempDir(), "new")
	require.NoError(t, WriteFile(filepath.Join(dir, ours.Cases[0].Path), []byte(formatOne)))
	copied, err := CopyBuiltIn(dir)
	require.NoError(t, err)
	assert.Equal(t, len(ours.Cases)-1, copied)

	theirs, err := Open(dir)
	require.NoError(t, err)
	assert.Equal(t, formatOne, theirs.Cases[0].Source)
	assert.Equal(t, ours.Cases[1:], theirs.Cases[1:])
	_, err = CopyBuiltIn("")
	assert.ErrorIs(t, err, ErrBuiltIn)
}
