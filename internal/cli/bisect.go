package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a *app) bisectCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "bisect FILE [-- COMMAND | -- OPTIONS]",
		Short: "Find which releases have a fault, and which pass causes it",
		Long: `Judges the file on every installed release, or on each --llvm. scripts/setup.sh --llvm N
installs one more. The status is 1 if any release crashes or is wrong.`,
		Example: `  lockstep bisect small.ll
  lockstep bisect small.ll --llvm 21 --llvm 22 --llvm ~/llvm-project/build/bin
  lockstep bisect small.ll --out finding     # with a draft report that lists the releases
  lockstep bisect crash.ll -- llc -O2 -mtriple=aarch64`,
		Annotations: map[string]string{manyReleases: "yes"},
		RunE: func(cmd *cobra.Command, args []string) error {
			path, request, err := a.onePath(cmd, args)
			if err != nil {
				return err
			}
			return a.bisect(cmd.Context(), path, request, out)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "also write a finding's folder here, with a draft report")
	return cmd
}

// releases returns those of --llvm, or all that are installed, oldest first.
func (a *app) releases() ([]*llvm.Release, error) {
	var releases []*llvm.Release
	for _, spec := range a.llvms {
		release, err := llvm.Find(spec)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release)
	}
	if len(a.llvms) == 0 {
		releases = llvm.Installed()
	}
	if len(releases) == 0 {
		return nil, errors.New("no LLVM is installed; run scripts/setup.sh")
	}
	slices.SortStableFunc(releases, func(a, b *llvm.Release) int { return a.Major - b.Major })
	a.oracle = releases[len(releases)-1] // the newest reads the most
	return releases, nil
}

// row is one release's verdicts.
type row struct {
	release *llvm.Release
	all     []verdict.Result
	subject subject.Subject
	worst   *verdict.Result
}

func (r row) isBad() bool {
	return r.worst.Verdict.BlamesLLVM()
}

func (r row) isGood() bool { return !r.isBad() && r.worst.Verdict != verdict.Skipped }

// acrossReleases judges the subjects on each release. One that lacks an option or a pass gives a skip.
func (a *app) acrossReleases(
	ctx context.Context, file *input.File, all []subject.Subject, releases []*llvm.Release,
) ([]row, error) {
	rows := make([]row, len(releases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.jobs)
	for i, release := range releases {
		group.Go(func() error {
			var results [][]verdict.Result
			for _, s := range all {
				each, err := subject.JudgeAll(ctx, file, []subject.Subject{s}, release, 1)
				if unusable := new(llvm.UnusableError); errors.As(err, &unusable) {
					each = [][]verdict.Result{s.Skipped(file, release, "the release cannot run the command", unusable.Failure.Message)}
				} else if err != nil {
					return fmt.Errorf("LLVM %s: %w", release.Version, err)
				}
				results = append(results, each...)
			}
			rows[i] = row{release: release, all: slices.Concat(results...)}
			rows[i].subject, rows[i].worst = subject.Strongest(all, results)
			return subject.Rejection(ctx, file, release, results)
		})
	}
	return rows, group.Wait()
}

// bisection is what the rows show. It is repeated on each line of JSON.
type bisection struct {
	FirstBad   string `json:"first_bad,omitempty"`
	FirstFixed string `json:"first_fixed,omitempty"` // after the last bad one
	Culprit    string `json:"culprit,omitempty"`
}

func (a *app) bisect(ctx context.Context, path string, request subject.Request, out string) error {
	releases, err := a.releases()
	if err != nil {
		return err
	}
	file, all, err := a.loadSubjects(ctx, path, request)
	if err != nil {
		return err
	}
	rows, err := a.acrossReleases(ctx, file, all, releases)
	if err != nil {
		return err
	}
	var b bisection
	var lastBad *row
	for i, r := range rows {
		if r.isBad() {
			lastBad, b.FirstFixed = &rows[i], ""
		}
		if r.isBad() && b.FirstBad == "" {
			b.FirstBad = r.release.Version
		} else if r.isGood() && lastBad != nil && b.FirstFixed == "" {
			b.FirstFixed = r.release.Version
		}
		if a.fails(r.worst.Verdict) {
			a.found()
		}
	}
	if lastBad != nil {
		if b.Culprit, err = lastBad.subject.Culprit(ctx, lastBad.release, lastBad.worst); err != nil {
			return err
		}
	}
	if err := a.printBisection(rows, b); err != nil {
		return err
	}
	if lastBad == nil && !slices.ContainsFunc(rows, row.isGood) {
		return errors.New("nothing was checked: every release was skipped")
	}
	if out == "" || lastBad == nil {
		return nil
	}
	f := lastBad.subject.Finding(lastBad.worst, lastBad.release, true)
	f.Pass = b.Culprit
	f.Stored.Inherit(file.Text)
	for _, r := range rows {
		if r.isBad() || r.isGood() {
			f.Stored.Record(r.release, r.isBad())
		}
	}
	return a.writeFinding(f, out)
}

func (a *app) printBisection(rows []row, b bisection) error {
	if a.json {
		for _, r := range rows {
			for _, result := range r.all {
				if err := printJSON(a.stdout, struct {
					verdict.Result
					bisection
				}{result, b}); err != nil {
					return err
				}
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LLVM\tverdict\tcomponent\twhy")
	for _, r := range rows {
		why, _, _ := strings.Cut(r.worst.Detail, "\n")
		if r.worst.Verdict.IsMismatch() {
			why = r.worst.Cause
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.release.Version, r.worst.Verdict, r.worst.Component, why)
	}
	if b.FirstBad == "" {
		fmt.Fprintln(table, "\nNone of these releases crashes or is wrong.")
		return table.Flush()
	}
	if first := slices.IndexFunc(rows, row.isBad); !slices.ContainsFunc(rows[:first], row.isGood) {
		b.FirstBad += " (no older release could be judged)"
	}
	if b.FirstFixed == "" {
		b.FirstFixed = "none"
	}
	fmt.Fprintf(table, "\nfirst bad:   %s\nfirst fixed: %s\n", b.FirstBad, b.FirstFixed)
	bad := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isBad() })
	newest := bad[len(bad)-1].worst
	if at := slices.IndexFunc(bad, func(r row) bool { return r.worst.Cause == newest.Cause }); at > 0 {
		fmt.Fprintf(table, "same cause:  since %s; older releases fail in another way\n", bad[at].release.Version)
	}
	if b.Culprit != "" {
		fmt.Fprintf(table, "pass:        %s\n", b.Culprit)
	}
	return table.Flush()
}
