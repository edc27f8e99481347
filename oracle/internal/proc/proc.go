// Package proc runs a child process under limits, and leaves nothing of it behind.
//
// Time is counted as the child spends it: on a CPU, or asleep without making progress. Waiting for a CPU does not
// count, so a loaded machine never turns a slow run into a hang.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"
)

// Spec describes one run.
type Spec struct {
	Path   string
	Args   []string
	Env    []string // added to this process's
	Dir    string
	Stdin  []byte
	Time   time.Duration // 0 is no limit
	Memory uint64        // resident bytes; 0 is no limit
}

// Limit names the limit that ended a run.
type Limit int

// The limits. Output past MaxOutput counts as memory.
const (
	NoLimit Limit = iota
	TimeLimit
	MemoryLimit
)

// MaxOutput bounds each of a child's two output streams.
const MaxOutput = 1 << 30

// Result is how a run ended, with all that it printed until then.
type Result struct {
	Stdout, Stderr []byte
	Exit           int            // -1 if a signal ended it
	Signal         syscall.Signal // 0 if it exited
	Exceeded       Limit
}

// OK reports whether the child exited with status 0.
func (r *Result) OK() bool { return r.Exit == 0 && r.Exceeded == NoLimit }

const pollEvery = 50 * time.Millisecond

// Run starts the child and waits for it. The error is for a child that could not start, or for a cancelled context.
func Run(ctx context.Context, spec Spec) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var stdout, stderr cappedBuffer
	cmd := exec.Command(spec.Path, spec.Args...)
	cmd.Env = append(os.Environ(), spec.Env...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = spec.Dir, bytes.NewReader(spec.Stdin), &stdout, &stderr
	flooded := func() bool { return stdout.full.Load() || stderr.full.Load() }
	log := memoryFile(spec.Path)
	if log != nil {
		defer log.Close()
		cmd.Stderr = log
		flooded = func() bool { return stdout.full.Load() || sizeOf(log) > MaxOutput }
	}
	cmd.SysProcAttr = groupAttributes()
	cmd.WaitDelay = 10 * time.Second // for a grandchild that keeps the pipes open
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", spec.Path, err)
	}
	pid := cmd.Process.Pid
	restrict(pid, spec.Time)
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()

	exceeded, err := supervise(ctx, pid, spec, done, flooded)
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) && !errors.Is(err, exec.ErrWaitDelay) {
		return nil, fmt.Errorf("running %s: %w", spec.Path, err)
	}
	if log != nil {
		stderr.data = make([]byte, min(sizeOf(log), MaxOutput))
		if _, err := log.ReadAt(stderr.data, 0); err != nil {
			return nil, fmt.Errorf("reading what %s printed: %w", spec.Path, err)
		}
	}
	result := &Result{Stdout: stdout.data, Stderr: stderr.data, Exit: cmd.ProcessState.ExitCode()}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.Signal = status.Signal()
	}
	if result.Exit != 0 {
		result.Exceeded = exceeded
	}
	return result, nil
}

// supervise waits for the child, and stops it at a limit. It sends SIGABRT first, on which LLVM says where it was.
func supervise(ctx context.Context, pid int, spec Spec, done <-chan error, flooded func() bool) (Limit, error) {
	const gracePolls = 20
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var lastCPU, asleep time.Duration
	exceeded, grace := NoLimit, gracePolls
	for {
		select {
		case err := <-done:
			return exceeded, err
		case <-ctx.Done():
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			return exceeded, <-done
		case <-ticker.C:
		}
		if exceeded != NoLimit {
			if grace--; grace <= 0 {
				_ = syscall.Kill(-pid, syscall.SIGKILL)
			}
			continue
		}
		now := measure(pid)
		if asleep += pollEvery; now.busy || now.cpu != lastCPU {
			asleep = 0
		}
		lastCPU = now.cpu
		switch {
		case flooded() || spec.Memory != 0 && now.resident > spec.Memory:
			exceeded = MemoryLimit
		case spec.Time != 0 && (now.cpu > spec.Time || asleep > max(spec.Time, time.Second)):
			exceeded = TimeLimit
		default:
			continue
		}
		_ = syscall.Kill(-pid, syscall.SIGABRT)
	}
}

func sizeOf(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// usage sums a process and its descendants.
type usage struct {
	cpu      time.Duration
	resident uint64
	busy     bool // one of them is runnable or waits for the disk
}

type cappedBuffer struct {
	data []byte
	full atomic.Bool
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > MaxOutput {
		b.full.Store(true)
		return len(p), nil
	}
	if len(b.data)+len(p) > cap(b.data) {
		b.data = append(make([]byte, 0, 2*(len(b.data)+len(p))), b.data...)
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
