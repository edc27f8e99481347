package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// withBugs returns a command's action, which gets the bugs that its arguments name. It changes none unless all exist.
func withBugs(dir *string, act func(*corpus.Corpus, []*corpus.Case) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, names []string) error {
		if *dir == "" {
			return corpus.ErrBuiltIn
		}
		c, err := corpus.Open(*dir)
		if err != nil {
			return err
		}
		bugs := make([]*corpus.Case, len(names))
		for i, name := range names {
			if bugs[i], err = c.FindBug(name); err != nil {
				return err
			}
		}
		return act(c, bugs)
	}
}

// changeEach changes each bug, and says so.
func (a *app) changeEach(c *corpus.Corpus, bugs []*corpus.Case, action string, edit func(*corpus.Case) error) error {
	for _, bug := range bugs {
		if err := edit(bug); err != nil {
			return err
		}
		if err := a.printChange(change{Action: action, Case: c.Location(bug)}); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) corpusAcknowledgeCommand(dir *string) *cobra.Command {
	var link, note string
	cmd := &cobra.Command{
		Use:     "acknowledge BUG...",
		Aliases: []string{"ack"},
		Short:   "Take an open bug off the morning's page, with a link or a note",
		Long:    "A bug is named by its case's path or name, or by its finding's id or folder.",
		Example: "  lockstep corpus acknowledge --corpus corpus arm/pkhtb-drops-sign --link llvm/llvm-project#187472",
		Args:    cobra.MinimumNArgs(1),
		RunE: withBugs(dir, func(c *corpus.Corpus, bugs []*corpus.Case) error {
			if link, note = strings.TrimSpace(link), strings.TrimSpace(note); link+note == "" {
				return errors.New("say what became of the bug, with --link or --note")
			}
			return a.changeEach(c, bugs, "acknowledged", func(bug *corpus.Case) error { return c.Acknowledge(bug, link, note) })
		}),
	}
	cmd.Flags().StringVar(&link, "link", "", "the upstream report: a URL, or OWNER/REPOSITORY#N")
	cmd.Flags().StringVar(&note, "note", "", "a line for the next reader")
	return cmd
}

func (a *app) corpusReopenCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:     "reopen BUG...",
		Short:   "Put a bug back on the morning's page",
		Long:    "It is reopened wherever it fails, or only for the build that --llvm and --label name.",
		Example: "  lockstep corpus reopen --corpus corpus arm/pkhtb-drops-sign",
		Args:    cobra.MinimumNArgs(1),
		RunE: withBugs(dir, func(c *corpus.Corpus, bugs []*corpus.Case) (err error) {
			var release *llvm.Release
			if a.llvms != nil || a.label != "" {
				if release, err = a.release(); err != nil {
					return err
				}
			}
			return a.changeEach(c, bugs, "reopened", func(bug *corpus.Case) error { return c.Reopen(bug, release) })
		}),
	}
}

func (a *app) corpusMergeCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:     "merge BUG DUPLICATE...",
		Short:   "Say that stored bugs are one",
		Long:    "The duplicates' files stay, as further cases of the first bug. Delete a case's bug line to undo that.",
		Example: "  lockstep corpus merge --corpus corpus arm/mul-split-lost arm/mul-split-shared",
		Args:    cobra.MinimumNArgs(2),
		RunE: withBugs(dir, func(c *corpus.Corpus, bugs []*corpus.Case) error {
			return a.changeEach(c, bugs[1:], "merged", func(duplicate *corpus.Case) error { return c.Join(bugs[0], duplicate) })
		}),
	}
}

func (a *app) corpusRecordCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:   "record RUN",
		Short: "Record in the headers which bugs a run found fixed or back",
		Long: `The run is the folder of a campaign, of corpus run --out, or of a report that merged them.
Nothing is run again, so its builds need not be on this machine. A bug that is back is open again.`,
		Example: "  lockstep corpus record --corpus corpus morning",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := corpus.ReadRun(args[0])
			if err != nil {
				return err
			}
			return withBugs(dir, func(c *corpus.Corpus, _ []*corpus.Case) error {
				transitions, err := c.Record(run)
				for _, each := range transitions {
					err = cmp.Or(err, a.printChange(change{string(each.State), c.Location(each.Bug), "on " + each.Line}))
				}
				return err
			})(cmd, nil)
		},
	}
}

// listedBug is a line of corpus list.
type listedBug struct {
	State corpus.State `json:"state"`
	Case  string       `json:"case"`
	Since string       `json:"since,omitempty"`
	Link  string       `json:"link,omitempty"`
	Note  string       `json:"note,omitempty"`
}

func (a *app) corpusListCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the stored bugs of a build: open, acknowledged or fixed",
		Example: "  lockstep corpus list --corpus corpus --llvm build/bin --label trunk",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.corpusList(*dir) },
	}
}

func (a *app) corpusList(dir string) error {
	c, err := corpus.Open(dir)
	if err != nil {
		return err
	}
	release, err := a.release()
	if err != nil {
		return err
	}
	for _, damage := range c.Damaged {
		a.trouble(fmt.Errorf("a case is damaged: %w", damage))
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, bug := range c.Bugs() {
		line := listedBug{c.StateOn(bug, release), c.Location(bug), bug.Since, bug.Report, bug.Acknowledged}
		switch {
		case line.State == "" || len(a.components) > 0 && !slices.Contains(a.components, bug.Component):
		case a.json:
			err = cmp.Or(err, printJSON(a.stdout, line))
		default:
			said := strings.Fields(line.Since + " " + line.Link + " " + line.Note)
			fmt.Fprintf(table, "%s\t%s\t%s\n", line.State, line.Case, strings.Join(said, " "))
		}
	}
	return cmp.Or(err, table.Flush())
}
