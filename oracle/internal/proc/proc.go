// Package proc runs a child process under limits, and leaves nothing of it behind.
//
// Time is counted as the child spends it: on a CPU, or asleep without making progress. Waiting for a CPU does not
// count, so a loaded machine never turns a slow run into a hang.
package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	Bare   bool     // Env is all that it gets
	Dir    string
	Stdin  []byte
	Time   time.Duration // 0 is no limit
	Memory uint64        // resident bytes; 0 is no limit
	Output int           // bytes on each stream; 0 is defaultOutput
}

func (s Spec) outputLimit() int64 { return int64(cmp.Or(s.Output, defaultOutput)) }

// Limit names the limit that ended a run.
type Limit int

// The limits.
const (
	NoLimit Limit = iota
	TimeLimit
	MemoryLimit
	OutputLimit
)

const defaultOutput = 256 << 20

// Result is how a run ended, with all that it printed until then.
type Result struct {
	Stdout, Stderr []byte
	Exit           int            // -1 if a signal ended it
	Signal         syscall.Signal // 0 if it exited
	Exceeded       Limit
	CPU            time.Duration
}

// OK reports whether the child exited with status 0.
func (r *Result) OK() bool { return r.Exit == 0 && r.Exceeded == NoLimit }

// Run starts the child and waits for it. The error is for a child that could not start, or for a cancelled context.
func Run(ctx context.Context, spec Spec) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c, err := start(spec)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, spec)
}

// child is a process that has started, and has had no input yet.
type child struct {
	cmd            *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr cappedBuffer
	limit          atomic.Int64 // of each stream
	log            *lazyPipe    // stands in for stderr, if set
}

func start(spec Spec) (c *child, err error) {
	c = &child{cmd: exec.Command(spec.Path, spec.Args...), log: newLazyPipe(spec.Path)}
	c.limit.Store(spec.outputLimit())
	c.stdout.limit, c.stderr.limit = &c.limit, &c.limit
	if c.cmd.Env = append(os.Environ(), spec.Env...); spec.Bare {
		c.cmd.Env = append([]string{}, spec.Env...)
	}
	c.cmd.Dir, c.cmd.Stdout, c.cmd.Stderr = spec.Dir, &c.stdout, &c.stderr
	if c.log != nil {
		c.cmd.Stderr = c.log.writer
	}
	c.cmd.SysProcAttr = groupAttributes()
	c.cmd.WaitDelay = 10 * time.Second // for a grandchild that keeps the pipes open
	if c.stdin, err = c.cmd.StdinPipe(); err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		c.log.close()
		return nil, fmt.Errorf("cannot start %s: %w", spec.Path, err)
	}
	return c, nil
}

// flooded takes in what the child has printed, and reports whether that is too much.
func (c *child) flooded() bool {
	c.log.drain(&c.stderr)
	return c.stdout.full.Load() || c.stderr.full.Load()
}

func (c *child) kill() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) }

// finish gives the child its input and its limits, and waits for it.
func (c *child) finish(ctx context.Context, spec Spec) (*Result, error) {
	defer c.log.close()
	c.limit.Store(spec.outputLimit()) // a spare was started for other input
	restrict(c.cmd.Process.Pid, spec.Time)
	go func() {
		_, _ = c.stdin.Write(spec.Stdin) // a child need not read it all
		c.stdin.Close()
	}()
	done := make(chan error, 1)
	go func() { done <- c.cmd.Wait() }()

	exceeded, err := supervise(ctx, c.cmd.Process.Pid, spec, done, c.flooded)
	c.kill()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	flooded := c.flooded()
	if err != nil && !flooded && !errors.As(err, new(*exec.ExitError)) && !errors.Is(err, exec.ErrWaitDelay) {
		return nil, fmt.Errorf("running %s: %w", spec.Path, err)
	}
	state := c.cmd.ProcessState
	result := &Result{Stderr: c.stderr.data, Exit: -1, CPU: state.UserTime() + state.SystemTime()}
	if flooded {
		result.Exceeded = OutputLimit
		return result, nil
	}
	result.Stdout, result.Exit = c.stdout.data, state.ExitCode()
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.Signal = status.Signal()
	}
	if result.Exit != 0 {
		result.Exceeded = exceeded
	}
	return result, nil
}

// supervise waits for the child, and stops it at a limit. It sends SIGABRT first, on which LLVM says where it was.
func supervise(ctx context.Context, pid int, spec Spec, done <-chan error, flooded func() bool) (Limit, error) {
	const tick, longestPause = 10 * time.Millisecond, 50 * time.Millisecond
	pollEvery := min(max(cmp.Or(spec.Time, time.Second)/10, tick), longestPause)
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	var lastCPU, asleep time.Duration
	exceeded, grace := NoLimit, time.Second
	for {
		select {
		case err := <-done:
			return exceeded, err
		case <-ctx.Done():
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			return exceeded, <-done
		case <-ticker.C:
		}
		if flooded() {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			return OutputLimit, <-done
		}
		if exceeded != NoLimit {
			if grace -= pollEvery; grace <= 0 {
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
		case spec.Memory != 0 && now.resident > spec.Memory:
			exceeded = MemoryLimit
		case spec.Time != 0 && (now.cpu > spec.Time || asleep > max(spec.Time, time.Second)):
			exceeded = TimeLimit
		default:
			continue
		}
		_ = syscall.Kill(-pid, syscall.SIGABRT)
	}
}

// usage sums a process and its descendants.
type usage struct {
	cpu      time.Duration
	resident uint64
	busy     bool // one of them is runnable or waits for the disk
}

type cappedBuffer struct {
	data  []byte
	limit *atomic.Int64
	full  atomic.Bool
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if int64(len(b.data)+len(p)) > b.limit.Load() {
		b.full.Store(true)
		return 0, io.ErrShortWrite // which closes the pipe
	}
	if len(b.data)+len(p) > cap(b.data) {
		b.data = append(make([]byte, 0, min(2*(len(b.data)+len(p)), int(b.limit.Load()))), b.data...)
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
