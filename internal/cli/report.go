package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

func (a *app) reportCommand() *cobra.Command {
	var out, history string
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Merge runs and render them",
		Long: `Merges the runs in or below each folder and joins their findings. Over several nights it says
when each bug was first and last seen. With --out it writes one run's folder, with report.html,
summary.md and junit.xml. The status is that of a campaign with these findings, or 2 if a shard
is missing or was cut short; the pages are written all the same.`,
		Example: `  lockstep report night/1 night/2 night/3
  lockstep report night --out morning --history history.jsonl`,
		RunE: func(_ *cobra.Command, dirs []string) error { return a.report(dirs, out, history) },
	}
	cmd.Flags().StringVar(&out, "out", "", "folder for the merged run and its pages")
	cmd.Flags().StringVar(&history, "history", "", "file that remembers each night, so that old runs can be deleted")
	return cmd
}

func (a *app) report(dirs []string, out, history string) error {
	if len(dirs) == 0 {
		return errors.New("report needs the folder of at least one run")
	}
	runs, gaps := readRuns(dirs)
	if len(runs) == 0 {
		return errors.New(strings.Join(gaps, "; "))
	}
	if out != "" && corpus.IsRun(out) {
		switch there, err := corpus.ReadRun(out); {
		case err != nil:
			return fmt.Errorf("--out %s holds a run that cannot be read: %w", out, err)
		case len(runs) == 1 && gaps == nil && history == "" && sameFile(runs[0].Dir, out):
			there.Gaps = corpus.Merge(runs).Gaps
			return a.finishRun(there) // only its pages are written again
		case !there.Merged:
			return fmt.Errorf("--out %s holds a run, which merging would overwrite; name a new folder", out)
		case there.Parts == nil && len(runs) > 1: // too old to say whether it is made of the others
			runs = slices.DeleteFunc(runs, func(r *corpus.Run) bool { return sameFile(r.Dir, out) })
		}
	}
	merged := corpus.Merge(runs)
	merged.Gaps, merged.Warnings = append(merged.Gaps, gaps...), append(merged.Warnings, gaps...)
	merged.Complete = len(merged.Gaps) == 0
	if history != "" {
		if err := merged.Remember(history); err != nil {
			a.trouble(err)
		}
	}
	if out != "" {
		if err := merged.Store(out); err != nil {
			return err
		}
	}
	return a.finishRun(merged.Run)
}

// readRuns goes on past each folder that it cannot read, which is then a gap in the report.
func readRuns(dirs []string) (runs []*corpus.Run, gaps []string) {
	for _, dir := range dirs {
		found, err := corpus.FindRuns(dir)
		if err != nil {
			gaps = append(gaps, err.Error())
		}
		for _, each := range found {
			if slices.ContainsFunc(runs, func(r *corpus.Run) bool { return sameFile(r.Dir, each) }) {
				continue
			}
			if run, err := corpus.ReadRun(each); err != nil {
				gaps = append(gaps, err.Error())
			} else {
				runs = append(runs, run)
			}
		}
	}
	return runs, gaps
}
