package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check PATH... [-- COMMAND | -- OPTIONS]",
		Short: "Judge files or folders; - is standard input",
		Long: `Gives one verdict for each function, component and target, then a table of agreement.

After --, a command of opt or llc is judged instead of the components; bare
options are added to the components' own commands.`,
		Example: `  lockstep check input.ll
  clang-22 -O2 -S -emit-llvm -o - a.c | lockstep check --component scev -
  lockstep check --component scev --passes indvars loops/
  lockstep check crash.ll -- llc -O2 -mtriple=aarch64`,
		RunE: a.check,
	}
}

func (a *app) check(cmd *cobra.Command, args []string) error {
	paths, request, err := a.request(cmd, args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return errors.New("check needs a file, a folder, or - for standard input")
	}
	release, err := a.release()
	if err != nil {
		return err
	}
	summary := corpus.NewRun()
	for _, path := range a.expand(paths) {
		if err := a.checkFile(cmd.Context(), path, request, release, summary); cmd.Context().Err() != nil {
			return cmd.Context().Err()
		} else if err != nil {
			a.trouble(err)
		}
	}
	if summary.Cases > 0 && !a.json {
		a.terminal(a.stdout).Stats(summary.Components)
	}
	if summary.Cases == summary.Verdicts[verdict.Skipped] && a.status != exitTrouble {
		return errors.New("nothing was checked: every function was skipped")
	}
	return nil
}

func (a *app) checkFile(
	ctx context.Context, path string, request subject.Request, release *llvm.Release, summary *corpus.Run,
) error {
	file, all, err := a.loadSubjects(ctx, path, request)
	if err != nil && request.Command.Tool != "" && a.onlyLLVMReads(ctx, file, err) {
		r, err := a.judgeText(ctx, file, request.Command)
		if err != nil {
			return err
		}
		return a.reportAll(differ.Info{Name: r.Component}, []verdict.Result{*r}, summary)
	} else if err != nil {
		return err
	}
	results, err := subject.JudgeAll(ctx, file, all, release, a.jobs)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := subject.Rejection(ctx, file, release, results); err != nil {
		return err
	}
	for i, s := range all {
		if err := a.reportAll(s.Component.Info(), results[i], summary); err != nil {
			return err
		}
	}
	return nil
}

// reportAll prints a component's verdicts, counts them, and lets them decide the exit status.
func (a *app) reportAll(info differ.Info, results []verdict.Result, summary *corpus.Run) error {
	stats := corpus.NewStats(info.Facts, info.Rules)
	for i := range results {
		r := &results[i]
		if stats.Add(r); a.fails(r.Verdict) {
			a.found()
		}
		if !a.json {
			a.terminal(a.stdout).Result(r)
		} else if err := printJSON(a.stdout, r); err != nil {
			return err
		}
	}
	summary.Count(info.Name, stats)
	return nil
}
