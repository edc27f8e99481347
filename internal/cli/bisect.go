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

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a *app) bisectCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "bisect FILE [-- COMMAND | -- OPTIONS]",
		Short: "Find which releases have a fault, and which pass causes it",
		Long: `Judges the file on every installed release, or on each --llvm. Folders keep the order
given, which is taken for oldest first. scripts/setup.sh --llvm N installs one more release.
The status is 1 if any build crashes or is wrong. To bisect over commits, give the repro.sh
that --out writes to git bisect run.`,
		Example: `  lockstep bisect small.ll
  lockstep bisect small.ll --llvm 21 --llvm 22 --llvm ~/llvm-project/build/bin
  lockstep bisect small.ll --out finding     # with repro.sh, and a draft report that lists the releases
  lockstep bisect prog.c -- clang -O2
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

// releases returns those of --llvm, or all that are installed. Only the user knows the order of folders.
func (a *app) releases() ([]*llvm.Release, error) {
	var releases []*llvm.Release
	for _, spec := range a.llvms {
		release, err := a.find(spec)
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
	byMajor := func(a, b *llvm.Release) int { return a.Major - b.Major }
	if strings.Trim(strings.Join(a.llvms, ""), "0123456789") == "" {
		slices.SortFunc(releases, byMajor)
	}
	a.oracle = slices.MaxFunc(releases, byMajor) // the newest reads the most
	return releases, nil
}

// row is one release's verdicts.
type row struct {
	release *llvm.Release
	all     []trial.Result
	trial   trial.Trial
	worst   *trial.Result
}

// name is the version, and the folder too where another build has that version.
func (r row) name(rows []row) string {
	if slices.ContainsFunc(rows, func(other row) bool {
		return other.release.Version == r.release.Version && other.release.Dir() != r.release.Dir()
	}) {
		return r.release.Version + " in " + r.release.Dir()
	}
	return r.release.Version
}

func (r row) isBad() bool {
	return r.worst.Verdict.BlamesLLVM()
}

// isGood needs proof: a pipeline that finishes where others crash, or runs where others are wrong.
func (r row) isGood(rows []row) bool {
	proves := func(bad row) bool {
		same := slices.IndexFunc(r.all, func(each trial.Result) bool {
			return each.Function == bad.worst.Function && each.Component == bad.worst.Component
		})
		return !bad.isBad() || same < 0 || r.all[same].Executed() ||
			bad.worst.Verdict == verdict.LLVMCrash && r.all[same].Verdict != verdict.Skipped
	}
	return !r.isBad() && r.worst.Verdict != verdict.Skipped &&
		!slices.ContainsFunc(rows, func(bad row) bool { return !proves(bad) })
}

func anyGood(some, rows []row) bool {
	return slices.ContainsFunc(some, func(r row) bool { return r.isGood(rows) })
}

// acrossReleases judges the trials on each release. One that lacks an option or a pass gives a skip.
func (a *app) acrossReleases(
	ctx context.Context, file *input.File, request preset.Request, releases []*llvm.Release,
) ([]row, error) {
	rows := make([]row, len(releases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.jobs)
	for i, release := range releases {
		group.Go(func() error {
			file, err := file.On(ctx, release)
			if err != nil {
				return err
			}
			all, err := file.Trials(request)
			if err != nil {
				return err
			}
			var results [][]trial.Result
			for _, t := range all {
				each, err := t.Check(ctx, trial.Options{Release: release, NoExecute: a.noExecute}, 1)
				if unusable := new(llvm.UnusableError); errors.As(err, &unusable) {
					each = t.Skipped(release, errors.New(unusable.Failure.Message))
				} else if err != nil {
					return fmt.Errorf("LLVM %s: %w", release.Version, err)
				}
				for i := range each {
					each[i].File = file.Path
				}
				results = append(results, each)
			}
			rows[i] = row{release: release, all: slices.Concat(results...)}
			rows[i].trial, rows[i].worst = strongest(all, results)
			return rejection(ctx, file, release, rows[i].all)
		})
	}
	return rows, group.Wait()
}

// bisection is what the rows show. It is repeated on each line of JSON.
type bisection struct {
	FirstBad   string `json:"first_bad,omitempty"`
	FirstFixed string `json:"first_fixed,omitempty"` // after the last bad one
	Culprit    string `json:"culprit,omitempty"`
	Step       string `json:"culprit_step,omitempty"`

	Impact         corpus.Impact `json:"impact,omitempty"`
	DefaultCommand string        `json:"default_command,omitempty"`
}

func (a *app) bisect(ctx context.Context, path string, request preset.Request, out string) error {
	releases, err := a.releases()
	if err != nil {
		return err
	}
	file, err := a.load(ctx, path, false)
	if err != nil {
		return err
	}
	rows, err := a.acrossReleases(ctx, file, request, releases)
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
			b.FirstBad = r.name(rows)
		} else if r.isGood(rows) && lastBad != nil && b.FirstFixed == "" {
			b.FirstFixed = r.name(rows)
		}
		if a.fails(r.worst.Verdict) {
			a.found()
		}
	}
	var f *corpus.Finding
	if lastBad != nil {
		if f, err = a.describe(ctx, lastBad); err != nil {
			return err
		}
		b.Culprit, b.Step, b.Impact, b.DefaultCommand = f.Pass, f.Step, f.Impact, f.DefaultCommand
	}
	if err := a.printBisection(rows, b); err != nil {
		return err
	}
	if lastBad == nil && !anyGood(rows, rows) {
		return errors.New("nothing was checked: every release was skipped")
	}
	if out == "" || lastBad == nil {
		return nil
	}
	f.Stored.Inherit(file.Text)
	if given, err := corpus.Parse("", file.Text); err == nil && given.Kind == f.Stored.Kind && given.Findings != nil {
		f.Cause = given.Findings[0].Cause // a person may have put it better than the symptom does
	}
	for _, bad := range []bool{false, true} { // a release is bad if any of its builds is
		for _, r := range rows {
			if bad && r.isBad() || !bad && r.isGood(rows) {
				f.Stored.Record(r.release, bad)
			}
		}
	}
	return a.writeFinding(f, out)
}

func (a *app) describe(ctx context.Context, bad *row) (*corpus.Finding, error) {
	o := trial.Options{Release: bad.release, NoExecute: a.noExecute}
	h, err := triage.Isolate(ctx, o, bad.trial, bad.worst)
	if err != nil {
		return nil, err
	}
	return triage.Describe(ctx, o, h)
}

func (a *app) printBisection(rows []row, b bisection) error {
	if a.json {
		for _, r := range rows {
			for _, result := range r.all {
				if err := printJSON(a.stdout, struct {
					verdict.Result
					bisection
				}{result.Result, b}); err != nil {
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
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.name(rows), r.worst.Verdict, r.worst.Component, why)
	}
	if b.FirstBad == "" {
		fmt.Fprintln(table, "\nNone of these releases crashes or is wrong.")
		return table.Flush()
	}
	if first := slices.IndexFunc(rows, row.isBad); !anyGood(rows[:first], rows) {
		b.FirstBad += " (no older release could be judged)"
	}
	if b.FirstFixed == "" {
		b.FirstFixed = "none"
	}
	fmt.Fprintf(table, "\nfirst bad:   %s\nfirst fixed: %s\n", b.FirstBad, b.FirstFixed)
	bad := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isBad() })
	newest := bad[len(bad)-1].worst
	if at := slices.IndexFunc(bad, func(r row) bool { return r.worst.Cause == newest.Cause }); at > 0 {
		fmt.Fprintf(table, "same cause:  since %s; older releases fail in another way\n", bad[at].name(rows))
	}
	if b.Culprit != "" {
		fmt.Fprintf(table, "pass:        %s\n", b.Culprit)
	}
	if b.Step != "" {
		fmt.Fprintf(table, "step:        %s\n", b.Step)
	}
	if b.Impact != "" {
		fmt.Fprintf(table, "impact:      %s\n", strings.TrimSuffix(b.Impact.Words()+": "+b.DefaultCommand, ": "))
	}
	return table.Flush()
}
