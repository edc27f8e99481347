package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

func (a *app) reportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Merge runs and render them",
		Long: `Merges the runs in or below each folder, joins findings of one cause, and says when a shard
is missing or was cut short. With --out it writes one run's folder, with report.html,
summary.md and junit.xml. The status is that of a campaign with these findings.`,
		Example: "  lockstep report night/1 night/2 night/3\n  lockstep report night --out morning",
		RunE: func(_ *cobra.Command, dirs []string) error {
			if len(dirs) == 0 {
				return errors.New("report needs the folder of at least one run")
			}
			runs, err := a.readRuns(dirs, out)
			if len(runs) == 0 || err != nil {
				return err
			}
			merged := corpus.Merge(runs)
			if out != "" {
				if err := merged.Store(out); err != nil {
					return err
				}
			}
			return a.finishRun(merged.Run)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "folder for the merged run and its pages")
	return cmd
}

// readRuns reports each folder that it cannot read, and goes on with the rest.
func (a *app) readRuns(dirs []string, out string) (runs []*corpus.Run, err error) {
	for _, dir := range dirs {
		if sameFile(dir, out) && corpus.IsRun(dir) && len(dirs) > 1 {
			return nil, fmt.Errorf("--out %s is one of the runs, which merging would overwrite", out)
		}
		found, err := corpus.FindRuns(dir)
		if err != nil {
			a.trouble(err)
		}
		for _, each := range found {
			earlierMerge := sameFile(each, out) && len(found) > 1
			if earlierMerge || slices.ContainsFunc(runs, func(r *corpus.Run) bool { return sameFile(r.Dir, each) }) {
				continue
			}
			if run, err := corpus.ReadRun(each); err != nil {
				a.trouble(err)
			} else {
				runs = append(runs, run)
			}
		}
	}
	return runs, nil
}
