package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/internal/input"
)

type adder struct {
	*app
	corpus      *corpus.Corpus
	known       func() (*triage.Known, error)
	request     preset.Request
	name, link  string
	takeDiffers bool // from the flag
	differs     bool // for the path at hand
}

func (a *app) corpusAddCommand(dir *string) *cobra.Command {
	add := adder{app: a}
	cmd := &cobra.Command{
		Use:   "add PATH... [-- COMMAND | -- OPTIONS]",
		Short: "Reduce a file or a finding and store it, unless it is a duplicate",
		Long: `A path is a file, a finding's folder, a folder of files, or a run's folder, which gives its
bugs and the cases that it kept. A file without a mismatch is stored if it reaches a rule
that the corpus does not. A duplicate is refused and named; if a single file or finding
was given, the status is then 2.`,
		Example: `  lockstep corpus add --corpus corpus crash.ll --link llvm/llvm-project#187472
  lockstep corpus add --corpus corpus night/1/findings/scev-*
  lockstep corpus add --corpus corpus morning --differences`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var paths []string
			if paths, add.request, err = a.request(cmd, args); err != nil {
				return err
			}
			switch {
			case *dir == "":
				return corpus.ErrBuiltIn
			case len(paths) == 0:
				return errors.New("corpus add needs a file, a finding or a run")
			case add.name != "" && (add.name != filepath.Base(add.name) || add.name[0] == '.'):
				return fmt.Errorf("--name takes a plain file name, not %q", add.name)
			}
			if err := os.MkdirAll(*dir, 0o755); err != nil {
				return err
			}
			if add.corpus, err = corpus.Open(*dir); err != nil {
				return err
			}
			add.known = sync.OnceValues(func() (*triage.Known, error) {
				o, err := a.judging()
				return triage.NewKnown(o, add.corpus.Cases, input.CaseLoader(add.corpus)), err
			})
			return add.all(cmd.Context(), paths)
		},
	}
	cmd.Flags().StringVar(&add.name, "name", "", "the case's file name, without .ll (default: from its cause)")
	cmd.Flags().StringVar(&add.link, "link", "", "the upstream report")
	cmd.Flags().BoolVar(&add.takeDiffers, "differences", false, "take the differences in a run or folder too, as reviewed")
	return cmd
}

func (a adder) all(ctx context.Context, args []string) error {
	for _, arg := range args {
		paths, add := []string{arg}, adder.file
		if corpus.IsRun(arg) {
			add = adder.run
		} else {
			paths = a.expand(paths)
		}
		// Naming a difference is reviewing it; naming the folder that holds it is not.
		a.differs = a.takeDiffers || len(paths) == 1 && paths[0] == arg && !corpus.IsRun(arg)
		for _, path := range paths {
			err := add(a, ctx, path)
			if len(args) == 1 && len(paths) == 1 && errors.Is(err, corpus.ErrDuplicate) {
				return fmt.Errorf("%s: %w", path, err)
			}
			if err := a.settle(ctx, path, err); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle reports what went wrong with one path, and returns only what must stop the rest.
func (a adder) settle(ctx context.Context, path string, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, corpus.ErrDuplicate):
		return a.printChange(change{"refused", path, err.Error()})
	case err != nil:
		a.trouble(err)
	}
	return nil
}

// run takes a campaign's findings and kept cases. It has judged them already, perhaps on a build that this machine
// lacks, so a reduced one is stored as it is.
func (a adder) run(ctx context.Context, dir string) error {
	run, err := corpus.ReadRun(dir)
	if err != nil {
		return err
	}
	for _, f := range run.Findings {
		if !f.Verdict.IsBug() && !a.differs || f.State == corpus.StateOld && !f.Reduced {
			continue
		}
		if f.Stored.Found = cmp.Or(f.Stored.Found, "fuzzing"); f.Reduced {
			err = a.finding(ctx, f)
		} else {
			err = a.file(ctx, f.Case)
		}
		if err := a.settle(ctx, filepath.Dir(f.Case), err); err != nil {
			return err
		}
	}
	if len(run.Kept) == 0 {
		return nil
	}
	kept, err := corpus.Open(filepath.Join(dir, corpus.KeptDir))
	if err != nil {
		return err
	}
	return a.coverage(ctx, kept)
}

// finding stores a reduced case, unless it fails here too and is a bug that the corpus has.
func (a adder) finding(ctx context.Context, f *corpus.Finding) error {
	if err := a.corpus.Refuses(f.Stored); err != nil {
		return err
	}
	o, err := a.judging()
	if err != nil || !f.Verdict.BlamesLLVM() || f.LLVM != o.Release.Version {
		return a.store(f.Stored, "")
	}
	known, _ := a.known()
	h, err := known.Shows(ctx, f.Stored)
	if h != nil {
		err = a.refuseKnown(ctx, known, triage.Reduced{Hit: h})
	}
	if err == nil {
		err = a.store(f.Stored, "")
	}
	if err == nil && h != nil {
		known.Learn(h, f.Stored)
	}
	return err
}

func (a adder) refuseKnown(ctx context.Context, known *triage.Known, small triage.Reduced) error {
	if err := known.Reconsider(ctx, small); err != nil || small.Bug == nil {
		return err
	}
	return a.duplicate(small.Bug)
}

func (a adder) duplicate(b *triage.Bug) error {
	return fmt.Errorf("%w as %s", corpus.ErrDuplicate, a.corpus.Location(a.corpus.BugOf(b.Case)))
}

func (a adder) file(ctx context.Context, path string) error {
	file, trials, err := a.loadTrials(ctx, path, a.request)
	if err != nil {
		return err
	}
	h, err := a.diagnose(ctx, file, trials, false)
	if err != nil {
		return err
	}
	switch found := h.Result; {
	case found.Verdict == verdict.Skipped || found.Verdict == verdict.NotRun:
		if a.differs {
			return fmt.Errorf("%s: nothing could be compared: %s", path, found.Detail)
		}
		return a.printChange(change{"left", path, found.Detail})
	case found.Verdict == verdict.Differ && !a.differs:
		return a.printChange(change{"left", path, "a difference, which --differences would take"})
	case found.Verdict == verdict.Agree && a.noExecute:
		return a.printChange(change{"left", path, "it was not executed, so it may not pass"})
	case found.Verdict == verdict.Agree:
		return a.store(h.Case(a.oracle), path)
	case !found.Verdict.BlamesLLVM():
		if err := a.corpus.Refuses(h.Case(a.oracle)); err != nil {
			return err
		}
	}
	return a.mismatch(ctx, file, h)
}

// mismatch reduces a hit and stores it, unless an experiment shows it to be a bug that the corpus has.
func (a adder) mismatch(ctx context.Context, file *input.File, h *triage.Hit) error {
	known, err := a.known()
	if err == nil && h.Result.Verdict.BlamesLLVM() {
		err = known.Explain(ctx, h)
	}
	if err != nil {
		return err
	} else if h.Bug != nil && h.Certainty() >= 100 {
		return a.duplicate(h.Bug)
	}
	o, _ := a.judging()
	small, err := triage.Reduce(ctx, o, h, a.jobs)
	if err != nil || !small.Finished {
		return cmp.Or(err, ctx.Err())
	}
	if small.Result.Verdict.BlamesLLVM() {
		if err := a.refuseKnown(ctx, known, small); err != nil {
			return err
		}
	}
	f, err := known.Describe(ctx, small.Hit)
	if err != nil {
		return err
	}
	// The rest of a given header was said of the case before it shrank.
	f.Stored.Report, f.Stored.Found = file.Header().Report, file.Header().Found
	if err := a.store(f.Stored, file.Path); err != nil {
		return err
	}
	known.Learn(small.Hit, f.Stored)
	return nil
}

func (a adder) store(added *corpus.Case, source string) error {
	name := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	if name == "" || name == "-" || name[0] == '.' {
		name = "case"
	}
	if len(added.Findings) > 0 {
		name = added.Findings[0].Slug()
	}
	added.Report = cmp.Or(a.link, added.Report)
	if err := a.corpus.Add(cmp.Or(a.name, name), added); err != nil {
		return err
	}
	return a.printChange(change{"added", a.corpus.Location(added), string(added.Kind)})
}
