package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/heap"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH... [-- COMMAND | -- OPTIONS]",
		Short: "Judge files or folders; - is standard input",
		Long: `Gives one verdict for each function, component and target, then a table of agreement.

After --, a command of opt or llc, or of clang for C and C++, is judged instead
of the components; bare options are added to the components' own commands.`,
		Example: `  lockstep check input.ll
  lockstep check input.ll -- opt -passes=instcombine
  lockstep check prog.c -- clang -O2 -march=haswell
  lockstep check crash.ll -- llc -O2 -mtriple=aarch64
  lockstep check llvm/test/Transforms/LICM --llvm build/bin --baseline base/bin
  clang-22 -O2 -S -emit-llvm -o - a.c | lockstep check --component scev -`,
		RunE: a.check,
	}
	a.addBaselineFlag(cmd)
	return cmd
}

// checker is one run of check.
type checker struct {
	*app
	request  preset.Request
	options  trial.Options
	baseline *llvm.Release
	summary  *corpus.Run
}

func (a *app) check(cmd *cobra.Command, args []string) error {
	paths, request, err := a.request(cmd, args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return errors.New("check needs a file, a folder, or - for standard input")
	}
	c := &checker{app: a, request: request, summary: corpus.NewRun()}
	if c.options, err = a.judging(); err != nil {
		return err
	}
	if c.baseline, err = a.baseline(); err != nil {
		return err
	}
	c.options.Effort = interp.Thorough
	heap.Limit(a.jobs)
	for _, path := range a.expand(paths) {
		if err := c.file(cmd.Context(), path); cmd.Context().Err() != nil {
			return cmd.Context().Err()
		} else if err != nil {
			a.trouble(err)
		}
	}
	if c.summary.Cases > 0 && !a.json {
		a.terminal(a.stdout).Stats(c.summary.Components)
	}
	if c.summary.Cases == c.summary.Verdicts[verdict.Skipped] && a.status != exitTrouble {
		return errors.New("nothing was checked: every function was skipped")
	}
	return nil
}

func (c *checker) file(ctx context.Context, path string) error {
	file, trials, err := c.loadTrials(ctx, path, c.request)
	if err != nil && c.request.Command.Tool != "" && c.onlyLLVMReads(ctx, file, err) {
		r, err := c.judgeText(ctx, file, c.request.Command)
		if err != nil {
			return err
		}
		return c.report(r.Component, []trial.Result{*r}, triage.Comparison{})
	} else if err != nil {
		return err
	}
	results, err := c.judgeAll(ctx, file, trials, c.options)
	if err != nil {
		return err
	}
	for i, t := range trials {
		var compared triage.Comparison
		if before := c.options; c.baseline != nil {
			before.Release = c.baseline
			if compared, err = triage.Compare(ctx, t, results[i], c.options, before); err != nil {
				return fmt.Errorf("%s: the baseline: %w", path, err)
			}
		}
		if err := c.findPasses(ctx, t, results[i], compared); err != nil {
			return err
		}
		results[i] = slices.DeleteFunc(results[i], func(r trial.Result) bool {
			return i == 0 && r.Verdict == verdict.NotRun && file.Absorbed(r.Function)
		})
		if file.IsProgram() && !c.json {
			fmt.Fprintf(c.stdout, "%.110s:\n", t.Pipelines[0].Command) // its two trials have the same functions
		}
		if err := c.report(t.Component, results[i], compared); err != nil {
			return err
		}
	}
	return nil
}

// findPasses names the guilty pass of a trial's first few new failures, which takes a dozen runs for each.
func (c *checker) findPasses(
	ctx context.Context, t trial.Trial, results []trial.Result, compared triage.Comparison,
) error {
	left := 5
	for i := range results {
		r := &results[i]
		if r.Verdict != verdict.LLVMWrong || compared.Old[r.Function] || left == 0 {
			continue
		}
		left--
		h, err := triage.Isolate(ctx, c.options, t, r)
		if err == nil {
			err = h.FindPass(ctx, c.options)
		}
		if err != nil {
			return err
		}
		r.Pass = h.Result.Pass
	}
	return nil
}

// checked is a line of check --json.
type checked struct {
	*verdict.Result
	// With a baseline, State is old or new on a mismatch, and fixed where only the baseline fails.
	State corpus.State `json:"state,omitempty"`
	Known bool         `json:"known,omitempty"`
}

// report prints a component's verdicts, counts them, and lets them decide the exit status.
func (c *checker) report(component string, results []trial.Result, compared triage.Comparison) error {
	stats := corpus.NewStats(preset.Named(component).Facts())
	fixed := map[string]*trial.Result{}
	for _, r := range compared.Fixed {
		fixed[r.Function] = r
	}
	for i := range results {
		line := checked{Result: &results[i].Result, Known: compared.Old[results[i].Function]}
		if stats.Add(line.Result); c.fails(line.Verdict) && !line.Known {
			c.found()
		}
		note := ""
		switch was := fixed[line.Function]; {
		case line.Known:
			line.State, note = corpus.StateOld, "the baseline has it too"
		case was != nil:
			line.State, note = corpus.StateFixed, fmt.Sprintf("the baseline gives %s: %s", was.Verdict, was.Cause)
		case c.baseline != nil && line.Verdict.IsMismatch():
			line.State, note = corpus.StateNew, "the baseline does not have it"
		}
		if c.json {
			if err := printJSON(c.stdout, line); err != nil {
				return err
			}
		} else if c.terminal(c.stdout).Result(line.Result); note != "" {
			fmt.Fprintf(c.stdout, "    %s: %s\n", line.State, note)
		}
	}
	c.summary.Count(component, stats)
	return nil
}
