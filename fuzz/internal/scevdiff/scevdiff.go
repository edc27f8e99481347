// Package scevdiff compares LLVM's scalar evolution with Go's, and tests every claim of both against execution.
//
// Both sides print one format, which package scevprint reads. The two reports are compared fact by fact. Then their
// claims are compiled into one graph of typed nodes, and the trace of each defined run is replayed through it.
// docs/scev-judge.md says what each claim is taken to mean.
package scevdiff

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevgen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// Component is the scev component.
type Component struct{}

// Info describes the component.
func (Component) Info() differ.Info {
	return differ.Info{
		Name:        "scev",
		Summary:     "scalar evolution: recurrences, no-wrap flags, ranges, exit values and loop counts",
		Facts:       []string{"expr", "expr/compound", "flags", "range", "exit", "count"},
		Rules:       scev.Rules(),
		TakesPasses: true,
	}
}

// Configure fills in the default triple. Any target will do.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) {
	if cfg.Triple == "" {
		cfg.Triple = "x86_64-linux-gnu"
	}
	return cfg, nil
}

// Applies is always true: the analysis is the same for every target.
func (Component) Applies(llvm.Config, *ir.Module) bool { return true }

const printPass = "print<scalar-evolution>"

// Command prints the analysis, and with passes prints it again after them.
func (Component) Command(cfg llvm.Config, _ *llvm.Release) llvm.Command {
	if cfg.Passes != "" {
		return cfg.Command("opt", "-passes="+pipeline(cfg.Passes), "-S")
	}
	return printCommand(cfg)
}

func printCommand(cfg llvm.Config) llvm.Command {
	return cfg.Command("opt", "-passes="+printPass, "-disable-output")
}

// Show returns Go's report on every function.
func (Component) Show(m *ir.Module, _ llvm.Config) (string, error) {
	var out strings.Builder
	for _, f := range m.Definitions() {
		out.WriteString(scev.Report(f, nil))
	}
	return out.String(), nil
}

// Generator returns the generator of loops.
func (Component) Generator() gen.Generator { return scevgen.Generator{} }

// Judge compares and tests the reports on each function of the batch.
func (c Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	resultOf := make(map[*ir.Func]*verdict.Result, len(results))
	for i, f := range batch.Funcs {
		resultOf[f] = &results[i]
	}
	s := &session{Batch: batch, ctx: ctx, program: interp.NewProgram(batch.Module)}
	job := llvm.Job{Command: c.Command(batch.Config, batch.Release), Callees: batch.Config.Passes != ""}
	for job.Funcs = range slices.Chunk(batch.Funcs, maxFuncs) {
		parts, err := batch.Release.RunBatch(ctx, job)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if part.Failure != nil {
				resultOf[part.Funcs[0]].Failed(part.Failure)
			} else if batch.Only != verdict.LLVMCrash {
				if err := s.judgePart(part, resultOf); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// JudgeGo tests Go's claims against the interpreter, without LLVM.
func (Component) JudgeGo(batch *differ.Batch, results []verdict.Result) {
	s := &session{Batch: batch, ctx: context.Background(), program: interp.NewProgram(batch.Module)}
	for i, f := range batch.Funcs {
		r := &results[i]
		reports := [2]*scevprint.Function{implSide: analyse(f, &scevprint.Function{}, r)}
		t := &trial{session: s, judge: newJudge(newSubject(f, modelledRelease), reports), result: r}
		t.explore(nil)
		t.conclude()
	}
}

const modelledRelease = 22

// maxFuncs bounds a process's input, because opt walks the whole module for each instruction that it prints.
const maxFuncs = 250

// session is the judging of one batch.
type session struct {
	*differ.Batch
	ctx     context.Context
	program *interp.Program
}

// readReports returns the reports on each function, in the order printed.
func readReports(release *llvm.Release, stderr []byte) (map[string][]*scevprint.Function, error) {
	text := string(stderr)
	// A warning about the target or about debug information may precede the first report.
	for strings.HasPrefix(text, "warning: ") || strings.HasPrefix(text, "'") && strings.Contains(text, "(ignoring ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	reports, err := scevprint.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("output of LLVM %s: %w", release.Version, err)
	}
	byName := make(map[string][]*scevprint.Function, len(reports))
	for _, report := range reports {
		byName[report.Name] = append(byName[report.Name], report)
	}
	return byName, nil
}

func (s *session) judgePart(part llvm.Part, resultOf map[*ir.Func]*verdict.Result) error {
	reports, err := readReports(s.Release, part.Stderr)
	if err != nil {
		return err
	}
	var after *transformed
	if s.Config.Passes != "" {
		if after, err = s.readTransformed(part); err != nil {
			return err
		}
	}
	for _, f := range part.Funcs {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		r, printed := resultOf[f], reports[f.Name]
		if len(printed) == 0 {
			r.Skip("LLVM prints no report", "this release may leave optnone functions out")
			continue
		}
		t := s.newTrial(f, printed[0], r)
		if after == nil {
			t.explore(nil)
		} else if len(printed) != 2 {
			return fmt.Errorf("LLVM %s printed %d reports on @%s, not 2", s.Release.Version, len(printed), f.Name)
		} else if err := t.followPasses(after, printed[1]); err != nil {
			return err
		}
		t.conclude()
	}
	return nil
}
