// Package judgetest lets a component's tests judge text, files and generated cases as the commands do.
package judgetest

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Text judges IR as check does, with cfg as the flags.
func Text(t testing.TB, c differ.Component, release *llvm.Release, cfg llvm.Config, text string) []verdict.Result {
	t.Helper()
	file, err := input.FromText("test.ll", text)
	require.NoError(t, err)
	subjects, err := subject.Of(file, subject.Request{Components: []differ.Component{c}, Named: true, Config: cfg})
	require.NoError(t, err)
	var all []verdict.Result
	for _, s := range subjects {
		results, err := s.Judge(t.Context(), release, subject.Thorough)
		require.NoError(t, err)
		all = append(all, results...)
	}
	return all
}

// File is Text for the content of a file.
func File(t testing.TB, c differ.Component, release *llvm.Release, cfg llvm.Config, path string) []verdict.Result {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return Text(t, c, release, cfg, string(text))
}

// Generated judges the first cases of a seed as fuzz does, with cfg as the flags.
func Generated(
	t testing.TB, c differ.Component, release *llvm.Release, cfg llvm.Config, seed uint64, cases int,
) []verdict.Result {
	t.Helper()
	plan := campaign.Plan{Seed: seed, Components: []differ.Component{c}, Pinned: cfg, Cases: cases}
	var all []verdict.Result
	for block := range plan.Blocks() {
		batch, err := plan.Build(block)
		require.NoError(t, err)
		batch.Release = release
		results, err := differ.Judge(t.Context(), c, batch)
		require.NoError(t, err)
		all = append(all, results...)
	}
	return all
}
