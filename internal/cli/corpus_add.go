package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
)

type adder struct {
	*app
	corpus      *corpus.Corpus
	request     subject.Request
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

// run takes a campaign's reduced findings and kept cases as they are: it has judged them already, perhaps on a
// release that this machine lacks.
func (a adder) run(ctx context.Context, dir string) error {
	run, err := corpus.ReadRun(dir)
	if err != nil {
		return err
	}
	for _, f := range run.Findings {
		if !f.Verdict.IsBug() && !a.differs {
			continue
		}
		if f.Stored.Found = "fuzzing"; f.Reduced {
			err = a.store(f.Stored, "")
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
	for _, each := range kept.Cases {
		if err := a.store(each, each.Path); err != nil && !errors.Is(err, corpus.ErrDuplicate) {
			return err
		}
	}
	return nil
}

func (a adder) file(ctx context.Context, path string) error {
	release, err := a.release()
	if err != nil {
		return err
	}
	file, all, err := a.loadSubjects(ctx, path, a.request)
	if err != nil {
		return err
	}
	s, found, err := subject.Diagnose(ctx, file, all, release, a.jobs)
	switch {
	case err != nil:
		return err
	case found.Verdict == verdict.Skipped:
		if a.differs {
			return fmt.Errorf("%s: nothing could be compared: %s", path, found.Detail)
		}
		return a.printChange(change{"left", path, found.Detail})
	case found.Verdict == verdict.Differ && !a.differs:
		return a.printChange(change{"left", path, "a difference, which --differences would take"})
	case found.Verdict == verdict.Agree:
		return a.store(s.Only(found.Function).Case(found, release, false), path)
	}
	if found.Shape == "" { // reducing cannot change its identity
		if err := a.corpus.Refuses(s.Case(found, release, true)); err != nil {
			return err
		}
	}
	small, err := s.Reduce(ctx, release, found, a.jobs)
	if err != nil || !small.Finished {
		return cmp.Or(err, ctx.Err())
	}
	added := small.Case(small.Result, release, true)
	if given, err := corpus.Parse(path, file.Text); err == nil {
		added.Report, added.Found = given.Report, given.Found // the rest was said of the case before it shrank
	}
	return a.store(added, path)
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
