package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/repro"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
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
  lockstep reduce prog.c -- clang -O2        # to IR under the guilty pass alone
  lockstep reduce crash.ll -- llc -O2 -mtriple=aarch64
  lockstep reduce crash.ll --out finding     # with a draft report
  lockstep reduce big.ll --test interesting.sh -o small.ll`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, request, err := a.onePath(cmd, args)
			if err != nil {
				return err
			}
			if a.isInput(path, flags.output) {
				return fmt.Errorf("-o %s is the input, which reduce never changes", flags.output)
			}
			if flags.out != "" && a.isInput(path, filepath.Join(flags.out, corpus.CaseFile)) {
				return fmt.Errorf("--out %s would replace the input, which reduce never changes; name another folder", flags.out)
			}
			return a.reduce(cmd.Context(), path, request, flags)
		},
	}
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "file for the result (default: standard output)")
	cmd.Flags().StringVar(&flags.script, "test", "", "an llvm-reduce script: it gets a file, and exits 0 if interesting")
	cmd.Flags().StringVar(&flags.out, "out", "", "also write a finding's folder here, with a draft report")
	return cmd
}

// isInput reports whether a file is the one that a path gives: itself, a finding's case, or standard input.
func (a *app) isInput(path, file string) bool {
	if stdin, ok := a.stdin.(*os.File); ok && path == "-" {
		given, errGiven := stdin.Stat()
		other, err := os.Stat(file)
		return errGiven == nil && err == nil && given.Mode().IsRegular() && os.SameFile(given, other)
	}
	return sameFile(path, file) || sameFile(filepath.Join(path, corpus.CaseFile), file)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (a *app) reduce(ctx context.Context, path string, request preset.Request, flags reduceFlags) error {
	start := time.Now()
	file, err := a.load(ctx, path, flags.script == "" && request.Command.Tool == "" && request.Named == nil)
	switch {
	case err != nil && (flags.script != "" || request.Command.Tool != "") && a.onlyLLVMReads(ctx, file, err):
		return a.reduceByLLVM(ctx, file, request.Command, flags)
	case err != nil:
		return err
	case flags.script != "":
		return a.reduceByScript(ctx, file, flags)
	}
	trials, err := file.Trials(request)
	if err != nil {
		return err
	}
	h, err := a.diagnose(ctx, file, trials, request.Command.Tool != "" && flags.out == "")
	if err != nil {
		return err
	}
	if r := h.Result; !r.Verdict.IsMismatch() && !(r.Verdict == verdict.Skipped && request.Command.Tool != "") {
		if raw, err := a.judgeText(ctx, file, request.Command); err == nil && raw.Verdict == verdict.LLVMCrash {
			a.notice("%s: the crash does not survive parsing and printing, so llvm-reduce takes over", path)
			return a.reduceByLLVM(ctx, file, request.Command, flags)
		}
		return fmt.Errorf("%s: nothing to reduce: the verdict is %s (%s)", path, r.Verdict, r.Detail)
	}
	o, _ := a.judging()
	small, err := triage.Reduce(ctx, o, h, a.jobs)
	if err != nil {
		return err
	}
	r := small.Result
	r.File = path
	done := reduction{Result: &r.Result, Before: trials[0].Size(), After: small.Size()}
	a.notice("%s: %s; %d instructions to %d in %.1f s", r.Verdict, r.Cause, done.Before, done.After,
		time.Since(start).Seconds())
	if !r.Verdict.IsMismatch() {
		return a.finishReduction(ctx, flags, done, "; RUN: "+r.Command.String()+" < %s\n\n"+small.Module.String())
	}
	f := small.Finding(o.Release, false)
	if small.Finished {
		if f, err = triage.Describe(context.WithoutCancel(ctx), o, small.Hit); err != nil {
			return err
		}
	}
	if flags.out != "" {
		if err := a.writeFinding(f, flags.out); err != nil {
			return err
		}
	}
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

// render returns the files of a finding's folder. The draft comes last, since it explains the script.
func render(f *corpus.Finding) map[string]string {
	files := repro.Files(f)
	maps.Copy(files, reports.Files(f))
	return files
}

// writeFinding replaces an earlier finding, but no other folder that has something in it.
func (a *app) writeFinding(f *corpus.Finding, dir string) error {
	entries, err := os.ReadDir(dir)
	if (len(entries) > 0 || err != nil && !os.IsNotExist(err)) && !corpus.IsFinding(dir) {
		return fmt.Errorf("--out %s exists and is no finding's folder; name a new one", dir)
	}
	if err := f.Write(filepath.Clean(dir), render(f)); err != nil {
		return err
	}
	a.notice("wrote %s", dir)
	return nil
}
