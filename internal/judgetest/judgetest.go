// Package judgetest lets a component's tests judge text, files and generated cases as the commands do.
package judgetest

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Text judges IR as check does under a component, with cfg as the flags.
func Text(t testing.TB, component string, release *llvm.Release, cfg llvm.Config, text string) []trial.Result {
	t.Helper()
	file, err := input.FromText("test.ll", text)
	require.NoError(t, err)
	trials, err := file.Trials(preset.Request{Named: []*preset.Preset{preset.Named(component)}, Config: cfg})
	require.NoError(t, err)
	var all []trial.Result
	for _, each := range trials {
		results, err := each.Check(t.Context(), trial.Options{Release: release}, 1)
		require.NoError(t, err)
		all = append(all, results...)
	}
	return all
}

// File is Text for the content of a file.
func File(t testing.TB, component string, release *llvm.Release, cfg llvm.Config, path string) []trial.Result {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return Text(t, component, release, cfg, string(text))
}

// Generated judges the first cases of a seed as fuzz does, with cfg as the flags. Without a release it judges only Go.
func Generated(
	t testing.TB, component string, release *llvm.Release, cfg llvm.Config, seed uint64, cases int,
) []trial.Result {
	t.Helper()
	plan := campaign.Plan{Seed: seed, Components: []*preset.Preset{preset.Named(component)}, Pinned: cfg, Cases: cases}
	var all []trial.Result
	for block := range plan.Blocks() {
		each, err := plan.Build(block)
		require.NoError(t, err)
		results, err := each.Run(t.Context(), trial.Options{Release: release})
		require.NoError(t, err)
		all = append(all, results...)
	}
	return all
}
