package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/internal/input"
)

func (a *app) corpusCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "corpus",
		Short:   "Replay, grow, review and prune the regression corpus",
		Example: "  lockstep corpus run\n  lockstep corpus add --corpus corpus lockstep-out/*/findings/scev-*",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.needsSubcommand(cmd) },
	}
	cmd.PersistentFlags().StringVar(&dir, "corpus", "", "folder of cases (default: the built-in, read-only corpus)")
	cmd.AddCommand(a.corpusRunCommand(&dir), a.corpusAddCommand(&dir), a.corpusPruneCommand(&dir),
		a.corpusInitCommand(&dir),
		a.corpusListCommand(&dir), a.corpusAcknowledgeCommand(&dir), a.corpusReopenCommand(&dir),
		a.corpusMergeCommand(&dir), a.corpusRecordCommand(&dir))
	return cmd
}

func (a *app) corpusRunCommand(dir *string) *cobra.Command {
	var out string
	var update bool
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Replay the cases: still failing, newly failing or fixed",
		Long: `Compares each case's verdict with what its header expects of the release. The status is 1
if a case newly fails, and 2 if one is damaged; the rest still run.`,
		Example: `  lockstep corpus run
  lockstep corpus run --corpus corpus --llvm ~/llvm-project/build/bin
  lockstep corpus run --corpus corpus --llvm 21 --update`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.corpusRun(cmd.Context(), *dir, out, update) },
	}
	cmd.Flags().StringVar(&out, "out", "", "also write a run's folder here, for report to merge")
	cmd.Flags().BoolVar(&update, "update", false, "record this release's verdicts, and how to tell each bug")
	return cmd
}

const crashTries = 5

// replay judges the chosen components' cases on all jobs.
func (a *app) replay(ctx context.Context, c *corpus.Corpus) ([]triage.Replay, error) {
	o, err := a.judging()
	if err != nil {
		return nil, err
	}
	cases := slices.DeleteFunc(slices.Clone(c.Cases), func(each *corpus.Case) bool {
		return len(a.components) > 0 && !slices.Contains(a.components, each.Component)
	})
	replays := make([]triage.Replay, len(cases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.jobs)
	for i, each := range cases {
		group.Go(func() (err error) {
			// A crash from corrupt memory comes and goes, so one clean run does not show it fixed.
			for range crashTries {
				replays[i], err = triage.ReplayCase(ctx, o, c.Location(each), each, input.CaseLoader(c))
				if err != nil || replays[i].Status != corpus.Fixed || each.Kind != corpus.Crash {
					break
				}
			}
			return err
		})
	}
	return replays, group.Wait()
}

func (a *app) corpusRun(ctx context.Context, dir, out string, update bool) error {
	c, err := corpus.Open(dir)
	if err != nil {
		return err
	}
	if update && dir == "" {
		return corpus.ErrBuiltIn
	}
	if out != "" {
		release, err := corpus.Claim(out)
		if err != nil {
			return err
		}
		defer release()
	}
	replays, err := a.replay(ctx, c)
	if err != nil {
		return err
	}
	run := corpus.NewRun()
	run.Begin(a.oracle, nil)
	run.Complete, run.Dir = true, out
	for _, damage := range c.Damaged {
		run.Replay = append(run.Replay, corpus.Replayed{
			Case: damage.Path, LLVM: run.LLVM, Status: corpus.Damaged, Detail: damage.Error(),
		})
	}
	for _, each := range replays {
		each.Label = run.Label
		run.Replay = append(run.Replay, each.Replayed)
	}
	c.ListOpen(run, a.oracle)
	if update {
		if err := a.updateHeaders(ctx, c, replays); err != nil {
			return err
		}
	}
	if out != "" {
		if err := run.Write(); err != nil {
			return err
		}
	}
	return a.finishReplay(run)
}

// updateHeaders writes nothing until every case is judged, so that a broken tool changes none.
func (a *app) updateHeaders(ctx context.Context, c *corpus.Corpus, replays []triage.Replay) error {
	o, _ := a.judging()
	updated := make([]*corpus.Case, len(replays))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(a.jobs)
	for i := range replays {
		group.Go(func() (err error) {
			updated[i], err = replays[i].Updated(ctx, o)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, each := range updated {
		if each.String() != replays[i].Stored.String() {
			if err := c.Rewrite(each); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *app) finishReplay(run *corpus.Run) error {
	judged := false
	for _, each := range run.Replay {
		switch each.Status {
		case corpus.Damaged:
			a.trouble(fmt.Errorf("a case is damaged: %s", each.Detail))
		case corpus.NewlyFailing:
			a.found()
		}
		judged = judged || each.Status != corpus.NotJudged
		if a.json {
			if err := printJSON(a.stdout, each); err != nil {
				return err
			}
		}
	}
	if !a.json {
		a.terminal(a.stdout).Replay(run.Replay)
	}
	if !judged {
		return fmt.Errorf("nothing was checked: the corpus has no case that LLVM %s can run", run.LLVM)
	}
	return nil
}

// change is one line of what corpus add or prune did.
type change struct {
	Action string `json:"action"`
	Case   string `json:"case"`
	Detail string `json:"detail,omitempty"`
}

func (a *app) printChange(c change) error {
	if a.json {
		return printJSON(a.stdout, c)
	}
	if c.Detail != "" {
		c.Case += ": " + c.Detail
	}
	_, err := fmt.Fprintln(a.stdout, c.Action, c.Case)
	return err
}

func (a *app) corpusPruneCommand(dir *string) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Drop the cases that add no coverage",
		Long: `Replays the corpus to see which rules each case reaches now, and keeps a small set that
reaches them all. Bugs, reviewed differences and probes are never dropped.`,
		Example: "  lockstep corpus prune --corpus corpus --dry-run",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.corpusPrune(cmd.Context(), *dir, dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only say what would go")
	return cmd
}

func (a *app) corpusPrune(ctx context.Context, dir string, dryRun bool) error {
	if dir == "" && !dryRun {
		return corpus.ErrBuiltIn
	}
	c, err := corpus.Open(dir)
	if err != nil {
		return err
	}
	for _, damage := range c.Damaged {
		a.trouble(fmt.Errorf("a case is damaged, and stays: %w", damage))
	}
	replays, err := a.replay(ctx, c)
	if err != nil {
		return err
	}
	var measured []*corpus.Case
	for _, each := range replays {
		switch each.Status {
		case corpus.Damaged:
			a.trouble(fmt.Errorf("a case is damaged, and stays: %s", each.Detail))
		case corpus.NotJudged, corpus.NewlyFailing: // whatever it was kept for, it stays
		default:
			now := *each.Stored
			now.Covers = each.Points
			measured = append(measured, &now)
		}
	}
	redundant := corpus.Redundant(measured)
	for _, each := range redundant {
		action := "would remove"
		if !dryRun {
			if action, err = "removed", c.Remove(each); err != nil {
				return err
			}
		}
		if err := a.printChange(change{Action: action, Case: c.Location(each)}); err != nil {
			return err
		}
	}
	a.notice("%d of %d cases add no coverage", len(redundant), len(replays))
	return nil
}
