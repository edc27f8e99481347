package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/internal/atomicfs"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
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
	release, err := a.release()
	if err != nil {
		return err
	}
	file, all, err := a.loadSubjects(ctx, path, request)
	if err != nil {
		return err
	}
	results, err := subject.JudgeAll(ctx, file, all, release, a.jobs)
	if err != nil {
		return err
	}
	s, found := subject.Strongest(all, results)
	if !found.Verdict.IsMismatch() {
		return fmt.Errorf("%s: nothing to reduce: the verdict is %s (%s)", path, found.Verdict, found.Detail)
	}
	small, err := s.Reduce(ctx, release, found, a.jobs)
	if err != nil {
		return err
	}
	f := small.Finding(small.Result, release, small.Finished)
	a.notice("%s: %s; %d instructions to %d in %.1f s", f.Verdict, f.Cause, s.Size(), f.Size, time.Since(start).Seconds())
	return a.writeResult(flags.output, f.Stored.String())
}

func (a *app) writeResult(path, text string) error {
	if path == "" || path == "-" {
		_, err := io.WriteString(a.stdout, text)
		return err
	}
	return atomicfs.WriteFile(path, []byte(text))
}
