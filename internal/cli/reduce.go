package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/reports"
)

type reduceFlags struct{ output, script, out string }

func (a *app) reduceCommand() *cobra.Command {
	var flags reduceFlags
	cmd := &cobra.Command{
		Use:   "reduce FILE [-- COMMAND | -- OPTIONS]",
		Short: "Shrink a file while the same finding stays",
		Long: `Judges the file, takes its strongest verdict, and shrinks the IR while verdict and cause
stay the same. The input is never changed. On Ctrl-C the best case so far is written.`,
		Example: `  lockstep reduce wrong.ll -o small.ll
  lockstep reduce crash.ll -- llc -O2 -mtriple=aarch64
  lockstep reduce crash.ll --out finding     # with a draft report
  lockstep reduce big.ll --test interesting.sh -o small.ll`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, request, err := a.onePath(cmd, args)
			if err != nil {
				return err
			}
			if sameFile(path, flags.output) {
				return fmt.Errorf("-o %s is the input, which reduce never changes", flags.output)
			}
			return a.reduce(cmd.Context(), path, request, flags)
		},
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "file for the result (default: standard output)")
	cmd.Flags().StringVar(&flags.script, "test", "", "an llvm-reduce script: it gets a file, and exits 0 if interesting")
	cmd.Flags().StringVar(&flags.out, "out", "", "also write a finding's folder here, with a draft report")
	return cmd
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (a *app) reduce(ctx context.Context, path string, request subject.Request, flags reduceFlags) error {
	start := time.Now()
	file, err := a.load(ctx, path)
	switch {
	case err != nil && (flags.script != "" || request.Command.Tool != "") && a.onlyLLVMReads(ctx, file, err):
		return a.reduceByLLVM(ctx, file, request.Command, flags)
	case err != nil:
		return err
	case flags.script != "":
		return a.reduceByScript(ctx, file, flags)
	}
	all, err := subjects(file, request)
	if err != nil {
		return err
	}
	release, err := a.release()
	if err != nil {
		return err
	}
	s, found, err := subject.Diagnose(ctx, file, all, release, a.jobs)
	if err != nil {
		return err
	}
	if !found.Verdict.IsMismatch() {
		if raw, err := a.judgeText(ctx, file, request.Command); err == nil && raw.Verdict == verdict.LLVMCrash {
			a.notice("%s: the crash does not survive parsing and printing, so llvm-reduce takes over", path)
			return a.reduceByLLVM(ctx, file, request.Command, flags)
		}
		return fmt.Errorf("%s: nothing to reduce: the verdict is %s (%s)", path, found.Verdict, found.Detail)
	}
	small, err := s.Reduce(ctx, release, found, a.jobs)
	if err != nil {
		return err
	}
	small.Result.File = path
	f := small.Finding(small.Result, release, small.Finished)
	a.notice("%s: %s; %d instructions to %d in %.1f s", f.Verdict, f.Cause, s.Size(), f.Size, time.Since(start).Seconds())
	if flags.out != "" {
		if err := a.writeFinding(f, flags.out); err != nil {
			return err
		}
	}
	done := reduction{Result: small.Result, Before: s.Size(), After: f.Size}
	return a.finishReduction(ctx, flags, done, f.Stored.String())
}

// reduction is what reduce --json prints.
type reduction struct {
	*verdict.Result
	Before   int    `json:"instructions_before,omitempty"`
	After    int    `json:"instructions,omitempty"`
	Finished bool   `json:"finished"`
	Output   string `json:"output,omitempty"`
	IR       string `json:"ir"`
}

func (a *app) finishReduction(ctx context.Context, flags reduceFlags, r reduction, text string) error {
	if r.Finished, r.Output, r.IR = ctx.Err() == nil, flags.output, text; !r.Finished {
		a.notice("interrupted; this is the best case so far")
	}
	if flags.output != "" && flags.output != "-" {
		if err := corpus.WriteFile(flags.output, []byte(text)); err != nil || !a.json {
			return err
		}
	}
	if a.json {
		return printJSON(a.stdout, r)
	}
	_, err := io.WriteString(a.stdout, text)
	return err
}

// writeFinding replaces an earlier finding, but no other folder that has something in it.
func (a *app) writeFinding(f *corpus.Finding, dir string) error {
	entries, err := os.ReadDir(dir)
	if (len(entries) > 0 || err != nil && !os.IsNotExist(err)) && !corpus.IsFinding(dir) {
		return fmt.Errorf("--out %s exists and is no finding's folder; name a new one", dir)
	}
	if err := f.Write(filepath.Clean(dir), reports.Files(f)); err != nil {
		return err
	}
	a.notice("wrote %s", dir)
	return nil
}
