package llvm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func commandOf(line string) llvm.Command {
	words := strings.Fields(line)
	return llvm.Command{Tool: words[0], Args: words[1:]}
}

func TestAWrongOptionGetsTheRightAdvice(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"llc -mtriple=aarch64 -mcpu=cortex-a35x":    "no CPU cortex-a35x; llc -mtriple=aarch64 -mcpu=help",
		"opt -mtriple=x86_64 -mattr=+avx2,+bmj -S":  "no feature +bmj",
		"opt -passes=instcombin -disable-output":    "unknown pass name 'instcombin'; opt --print-passes",
		"llc -mtriple=riscv64 -mcpu=sifive-u74x":    "no CPU sifive-u74x",
		"llc -no-such-option -mtriple=x86_64-linux": "check the options",
	} {
		var unusable *llvm.UnusableError
		require.ErrorAs(t, llvmtest.Release(t).Usable(t.Context(), commandOf(line), ""), &unusable, line)
		assert.ErrorContains(t, unusable, want)
		assert.NotContains(t, unusable.Error(), "install")
		assert.False(t, unusable.Newer)
	}
}

func TestWhatAnotherReleaseKnowsIsNoTypo(t *testing.T) {
	t.Parallel()
	old, err := llvm.Find("14")
	require.NoError(t, err)
	var unusable *llvm.UnusableError
	require.ErrorAs(t, old.Usable(t.Context(), commandOf("llc -mcpu=znver4"), "x86_64"), &unusable)
	assert.True(t, unusable.Newer)

	var notices []string
	old.Notice = func(text string) { notices = append(notices, text) }
	for _, line := range []string{"llc -mattr=+experimental-zbb", "opt -S -mattr=+experimental-zbb", "llc -mattr=+zicond"} {
		require.NoError(t, old.Usable(t.Context(), commandOf(line), "riscv64"))
	}
	assert.Len(t, notices, 2)
}

func TestABrokenToolIsNoWrongOption(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"cat >/dev/null": "prints nothing", "exit 127": "exit status 127", "yes": "floods", "yes >&2": "floods",
	} {
		err := llvmtest.Wrap(t, "opt", script).Usable(t.Context(), commandOf("opt -passes=dce -disable-output"), "")
		assert.ErrorContains(t, err, want)
		assert.NotErrorAs(t, err, new(*llvm.UnusableError))
	}
}

func TestWarningsStandApartFromTheLog(t *testing.T) {
	t.Parallel()
	const program = "define void @f() \"target-features\"=\"+gone\" {\n  ret void\n}\n"
	out, err := llvmtest.Release(t).Run(t.Context(),
		commandOf("opt -mtriple=x86_64 -passes=instcombine,print<scalar-evolution> -disable-output"), []byte(program))
	require.NoError(t, err)
	assert.Equal(t, []string{"'+gone' is not a recognized feature for this target (ignoring feature)"}, out.Warnings)
	assert.Regexp(t, `^Printing analysis[^(]*$`, string(out.Stderr))
}

func TestBuildsAreToldApart(t *testing.T) {
	t.Parallel()
	stock := llvmtest.Release(t)
	again, err := llvm.Find(stock.Dir())
	require.NoError(t, err)
	if again.Major == stock.Major {
		assert.Equal(t, stock.Build(), again.Build())
	}
	wrapped := llvmtest.Wrap(t, "llc", `exec "$REAL" "$@"`)
	assert.NotEqual(t, stock.Build(), wrapped.Build())
	assert.Equal(t, wrapped.Build(), llvmtest.Wrap(t, "llc", `exec "$REAL" "$@"`).Build(), "the folder is no part of it")
	assert.NotEqual(t, wrapped.Build(), llvmtest.Wrap(t, "llc", `exec "$REAL" -O0 "$@"`).Build())
}

func TestToolsOfTwoReleasesAreRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for tool, spec := range map[string]string{"opt": "", "llc": "14"} {
		release, err := llvm.Find(spec)
		require.NoError(t, err)
		path, err := release.Tool(tool)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(path, filepath.Join(dir, tool)))
	}
	_, err := llvm.Find(dir)
	assert.ErrorContains(t, err, "llc is LLVM 14")
}

func TestADebugBuildGetsMoreTime(t *testing.T) {
	for kind, hangs := range map[string]bool{"Optimized build.": true, "DEBUG build with assertions.": false} {
		dir := t.TempDir()
		script := "#!/bin/sh\n[ $1 = --version ] && exec printf 'LLVM version 22.1.0\\n  " + kind + "\\n'\nsleep 1.3; echo ok\n"
		require.NoError(t, os.WriteFile(filepath.Join(dir, "opt"), []byte(script), 0o755))
		release, err := llvm.Find(dir)
		require.NoError(t, err)
		out, err := release.WithPatience(time.Second).Run(t.Context(), commandOf("opt -S"), nil)
		require.NoError(t, err)
		assert.Equal(t, hangs, out.Failure != nil, kind)
	}
}

func TestAFunctionForAnUnknownCPUIsNoCrash(t *testing.T) {
	const text = `define void @f() "target-cpu"="of-next-year" { ret void }`
	out, err := llvmtest.Release(t).Run(t.Context(), commandOf("llc -mtriple=x86_64"), []byte(text))
	require.NoError(t, err)
	require.NotNil(t, out.Failure)
	assert.Equal(t, llvm.Declined, out.Failure.Kind)
}
