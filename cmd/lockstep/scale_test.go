package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
)

// peakMB runs the program, and returns the most memory that it or one of its children held.
func peakMB(t testing.TB, status int, args ...string) float64 {
	cmd := exec.Command("lockstep", args...)
	cmd.Dir = t.TempDir()
	_ = cmd.Run()
	require.Equal(t, status, cmd.ProcessState.ExitCode())
	return float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

func repeated(t testing.TB, head string, n int, line func(i int) string, tail string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i))
	}
	path := filepath.Join(t.TempDir(), "a.ll")
	require.NoError(t, os.WriteFile(path, []byte(head+text.String()+tail), 0o644))
	return path
}

func TestMemoryDoesNotGrowWithTheOutput(t *testing.T) {
	assert.Less(t, peakMB(t, 0, "gen", "--seed=1", "--cases=15000"), 200.0)
	flooding := llvmtest.Wrap(t, "opt", "exec yes")
	assert.Less(t, peakMB(t, 2, "fuzz", "--component=scev", "--cases=500", "--llvm", flooding.Dir()), 400.0)
}

func BenchmarkMemoryOfALargeCheck(b *testing.B) {
	path := repeated(b, "", 8000, func(i int) string {
		return fmt.Sprintf("define i32 @f%d(i32 %%x) {\n  %%y = add i32 %%x, %[1]d\n  ret i32 %%y\n}\n", i)
	}, "")
	peak := peakMB(b, 0, "check", "--component=arm", "--jobs=2", path)
	b.ReportMetric(peak, "peak-MB")
	assert.Less(b, peak, 500.0)
}

func BenchmarkShowAChainOfGEPs(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		path := repeated(b, "define i8 @f(ptr %p0, i64 %i) {\n", n, func(i int) string {
			return fmt.Sprintf("  %%p%d = getelementptr i8, ptr %%p%d, i64 %%i\n", i+1, i)
		}, fmt.Sprintf("  %%v = load i8, ptr %%p%d\n  ret i8 %%v\n}\n", n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				peakMB(b, 0, "show", "--component=arm", path)
			}
		})
	}
}
