package llvm

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// Output is what one process printed. If Failure is set, it is whatever came before the failure.
type Output struct {
	Stdout, Stderr []byte
	Failure        *Failure
}

// Run pipes input through a command as it stands. The error is for a missing tool or a cancelled context.
func (r *Release) Run(ctx context.Context, cmd Command, input []byte) (Output, error) {
	return r.run(ctx, cmd, input, r.limitFor(len(input)))
}

// limitFor returns the CPU time after which a tool hangs on so many bytes.
func (r *Release) limitFor(size int) time.Duration { return scaled(r.patience, size, 100<<10) }

// scaled adds base once more for each unit of input.
func scaled(base time.Duration, size, unit int) time.Duration {
	return base + time.Duration(float64(base)*float64(size)/float64(unit))
}

func (r *Release) run(
	ctx context.Context, cmd Command, input []byte, limit time.Duration, env ...string,
) (Output, error) {
	path, err := r.Tool(cmd.Tool)
	if err != nil {
		return Output{}, err
	}
	ran, err := r.spares.Run(ctx, proc.Spec{
		Path: path, Args: slices.Concat(r.dialectArgs(cmd, input), cmd.Args, r.passLimit.args()), Stdin: input,
		Time: limit, Memory: memoryLimit,
		Env: append(env, "LLVM_DISABLE_SYMBOLIZATION=1", "LLVM_DISABLE_CRASH_REPORT=1"),
	})
	if err != nil {
		return Output{}, err
	}
	ran.Stderr = r.passLimit.read(cmd, ran.Stderr)
	return Output{Stdout: ran.Stdout, Stderr: ran.Stderr, Failure: diagnose(cmd, ran)}, nil
}

// WithSpares returns the same release, but it uses idle cores to start the next processes of a command before their
// input is known. Stop ends those that are left.
func (r *Release) WithSpares(idle int) (with *Release, stop func()) {
	changed := *r
	changed.spares = proc.NewSpares(idle)
	return &changed, changed.spares.Close
}

// UnusableError is a command that fails without any function to blame: a broken tool, or a wrong option.
type UnusableError struct {
	Release *Release
	Failure *Failure
}

func (e *UnusableError) Error() string {
	return fmt.Sprintf("LLVM %s fails even on an empty module: %s: %s; check the options, or %s",
		e.Release.Version, e.Failure.Command, e.Failure.Message, installHint(e.Release.Major))
}

// Usable returns an UnusableError unless the command works on an empty module for the triple.
func (r *Release) Usable(ctx context.Context, cmd Command, triple string) error {
	key := triple + " " + cmd.String()
	if _, known := r.usable.Load(key); known {
		return nil
	}
	out, err := r.run(ctx, cmd, fmt.Appendf(nil, "target triple = %q\n", triple), DefaultPatience)
	if err != nil {
		return err
	}
	if out.Failure != nil {
		return &UnusableError{r, out.Failure}
	}
	r.usable.Store(key, true)
	return nil
}

// Standalone returns the command as a person would type it for the text that Write gives for m.
func (r *Release) Standalone(cmd Command, m *ir.Module) Command {
	text, _ := r.Write(m)
	return Command{Tool: cmd.Tool, Args: append(r.dialectArgs(cmd, []byte(text)), cmd.Args...)}
}
