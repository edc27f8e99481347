// Package llvmtest gives tests the real LLVM, and wrappers around it that misbehave on purpose.
package llvmtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var modelled = sync.OnceValues(func() (*llvm.Release, error) { return llvm.Find("") })

// Release returns LLVM 22. A test that needs it fails without it.
func Release(t testing.TB) *llvm.Release {
	t.Helper()
	release, err := modelled()
	require.NoError(t, err)
	return release
}

// Wrap returns LLVM 22 with one tool replaced by a bash script, in which $REAL is the true tool.
// The script does not see --version.
func Wrap(t testing.TB, tool, script string) *llvm.Release {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"opt", "llc"} {
		path, err := Release(t).Tool(name)
		require.NoError(t, err)
		if name != tool {
			require.NoError(t, os.Symlink(path, filepath.Join(dir, name)))
			continue
		}
		text := "#!/usr/bin/env bash\nREAL=" + llvm.Quote(path) + "\n" +
			`[ "$1" = --version ] && exec "$REAL" "$@"` + "\n" + script + "\n"
		// Another process writes the file: a descriptor of ours could leak into a parallel test's fork,
		// and a file that is open for writing cannot be executed.
		write := exec.Command("sh", "-c", `cat >"$0" && chmod +x "$0"`, filepath.Join(dir, name))
		write.Stdin = strings.NewReader(text)
		require.NoError(t, write.Run())
	}
	release, err := llvm.Find(dir)
	require.NoError(t, err)
	return release
}

// Clang compiles C or C++ source (language is "c" or "c++") to IR with clang 22.
func Clang(t testing.TB, language, source string, args ...string) string {
	t.Helper()
	path, err := Release(t).Tool("clang")
	require.NoError(t, err)
	cmd := exec.Command(path, append([]string{"-x", language, "-S", "-emit-llvm", "-w", "-o", "-", "-"}, args...)...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}
