package llvm

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// Output is what one process printed. If Failure is set, it is whatever came before the failure.
type Output struct {
	Stdout, Stderr []byte
	Failure        *Failure
	// Warnings are the distinct warnings and remarks of opt or llc, which Stderr is without.
	Warnings []string
}

// Run pipes input through a command as it stands. The error is for a missing or silent tool, or a cancelled context.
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
		Time: r.Scaled(limit) + 2*r.startup, Memory: memoryLimit, Output: outputLimit(cmd, len(input)),
		Env: append(env, "LLVM_DISABLE_SYMBOLIZATION=1", "LLVM_DISABLE_CRASH_REPORT=1"),
	})
	if err != nil {
		return Output{}, err
	}
	ran.Stderr = r.passLimit.read(ran.Stderr)
	var warnings []string
	if cmd.isUnderTest() {
		ran.Stderr, warnings = withoutWarnings(ran.Stderr)
	}
	if ran.OK() && len(ran.Stdout) == 0 && cmd.prints() {
		return Output{}, r.brokenTool(cmd.Tool, "prints nothing and exits with 0")
	}
	out := Output{Stdout: ran.Stdout, Stderr: ran.Stderr, Failure: diagnose(cmd, ran), Warnings: warnings}
	switch f := out.Failure; {
	case f == nil:
	case f.Kind == BrokenOutput && f.Pass == "" && r.rejectsWhileReading(ctx, cmd, input):
		f.Kind = InvalidInput
	case needsCPU.MatchString(f.Message) && slices.ContainsFunc(warnings, unrecognized.MatchString):
		f.Kind, f.Message = Declined, "the release lacks the function's CPU"
	}
	return out, nil
}

// needsCPU matches LLVM's complaint about the CPU that it took in the place of one that it does not know.
var needsCPU = regexp.MustCompile(`code requested on a subtarget|target requires an \w+ CPU`)

// rejectsWhileReading reports whether the input is what the verifier aborted on. LLVM verifies a module with debug
// information as it parses it, and then ends just as it does on a broken output.
func (r *Release) rejectsWhileReading(ctx context.Context, failed Command, input []byte) bool {
	read := Command{Tool: "opt", Args: []string{"-disable-output"}}
	if !bytes.Contains(input, []byte("Debug Info Version")) {
		return false
	}
	if failed.String() == read.String() {
		return true
	}
	out, _ := r.Run(ctx, read, input) // without an opt, the failure stands
	return out.Failure != nil && out.Failure.Kind == InvalidInput
}

const baseOutput = 32 << 20

// outputLimit returns the size past which output is a flood. What clang includes is not in its input.
func outputLimit(cmd Command, input int) int {
	if !cmd.isUnderTest() {
		return ir.MaxFileSize
	}
	return min(baseOutput+64*input, 1<<30)
}

func (c Command) isUnderTest() bool { return c.Tool == "opt" || c.Tool == "llc" }

// prints reports whether the command must write to standard output.
func (c Command) prints() bool {
	return c.isUnderTest() && c.Value("filetype") != "null" && c.Value("mcpu") != "help" && c.Value("mattr") != "help" &&
		len(c.Without("disable-output", "o", "analyze").Args) == len(c.Args)
}

var warningLine = regexp.MustCompile(`^(\S+: )?(warning|WARNING|remark|note): |^\S.* \(ignoring [\w-]+\)\n`)

// unendedWarning matches a warning that LLVM prints without a line end, and the error that then follows it.
var unendedWarning = regexp.MustCompile(`(warning: .*?)(LLVM ERROR: |warning: )`)

// withoutWarnings takes warnings and remarks out of a log. They may stand between any two lines of an analysis.
func withoutWarnings(log []byte) (rest []byte, warnings []string) {
	if !slices.ContainsFunc([]string{"warning: ", "WARNING: ", "remark: ", "(ignoring "}, func(mark string) bool {
		return bytes.Contains(log, []byte(mark))
	}) {
		return log, nil
	}
	seen := map[string]bool{}
	log = unendedWarning.ReplaceAll(log, []byte("$1\n$2"))
	for line := range bytes.Lines(log) {
		if line[0] == ' ' || !warningLine.Match(line) {
			rest = append(rest, line...)
		} else if text := string(bytes.TrimSpace(line)); !seen[text] {
			seen[text], warnings = true, append(warnings, text)
		}
	}
	return rest, warnings
}

// WithSpares returns the same release, but it uses idle cores to start the next processes of a command before their
// input is known. Stop ends those that are left.
func (r *Release) WithSpares(idle int) (with *Release, stop func()) {
	changed := *r
	changed.spares = proc.NewSpares(idle)
	return &changed, changed.spares.Close
}

// Standalone returns the command as a person would type it for the text that Write gives for m.
func (r *Release) Standalone(cmd Command, m *ir.Module) Command {
	text, _ := r.Write(m)
	return Command{Tool: cmd.Tool, Args: append(r.dialectArgs(cmd, []byte(text)), cmd.Args...)}
}
