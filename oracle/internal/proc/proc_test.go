package proc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func shell(script string) Spec { return Spec{Path: "/bin/sh", Args: []string{"-c", script}} }

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name, script string
		time         time.Duration
		memory       uint64
		want         Result
	}{
		{"streams", "cat; echo oops >&2; exit 3", 0, 0, Result{Stdout: []byte("in"), Stderr: []byte("oops\n"), Exit: 3}},
		{"signal", "kill -SEGV $$", 0, 0, Result{Exit: -1, Signal: syscall.SIGSEGV}},
		{"spinning", "while :; do :; done", 50 * time.Millisecond, 0, Result{Exit: -1, Signal: syscall.SIGABRT, Exceeded: TimeLimit}},
		{"asleep", "exec sleep 600", 50 * time.Millisecond, 0, Result{Exit: -1, Signal: syscall.SIGABRT, Exceeded: TimeLimit}},
		{"deaf", "trap '' ABRT; while :; do :; done", 50 * time.Millisecond, 0, Result{Exit: -1, Signal: syscall.SIGKILL, Exceeded: TimeLimit}},
		{"flooding", "yes", 0, 0, Result{Exit: -1, Exceeded: OutputLimit}},
		{"growing", `x=x; while :; do x=$x$x; done`, 0, 32 << 20, Result{Exit: -1, Signal: syscall.SIGABRT, Exceeded: MemoryLimit}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			spec := shell(c.script)
			spec.Stdin, spec.Time, spec.Memory, spec.Output = []byte("in"), c.time, c.memory, 1<<20
			got, err := Run(t.Context(), spec)
			require.NoError(t, err)
			assert.Equal(t, string(c.want.Stdout), string(got.Stdout))
			assert.Equal(t, string(c.want.Stderr), string(got.Stderr))
			assert.Positive(t, got.CPU)
			got.Stdout, got.Stderr, got.CPU = c.want.Stdout, c.want.Stderr, 0
			assert.Equal(t, c.want, *got)
		})
	}
}

func TestCancellingLeavesNoGrandchild(t *testing.T) {
	note := filepath.Join(t.TempDir(), "pid")
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := Run(ctx, shell("sleep 600 & echo $! >"+note+"; wait"))
		done <- err
	}()
	pid := 0
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(note)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid != 0
	}, time.Minute, 5*time.Millisecond)
	cancel()
	require.ErrorIs(t, <-done, context.Canceled)
	assert.Eventually(t, func() bool { return measure(pid).resident == 0 }, time.Minute, 5*time.Millisecond)
}

func TestMissingProgram(t *testing.T) {
	_, err := Run(t.Context(), Spec{Path: filepath.Join(t.TempDir(), "opt")})
	assert.ErrorContains(t, err, "cannot start")
}

func TestALongLogOfAProgramArrivesWhole(t *testing.T) {
	dd, err := exec.LookPath("dd")
	require.NoError(t, err)
	args := []string{"if=/dev/zero", "of=/dev/stderr", "bs=1000", "count=2500", "status=none"}
	ran, err := Run(t.Context(), Spec{Path: dd, Args: args})
	require.NoError(t, err)
	assert.True(t, ran.OK())
	assert.Equal(t, 2_500_000, len(ran.Stderr))
}
