package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

func (a *app) corpusInitCommand(dir *string) *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Start a corpus with the built-in cases",
		Long: `Copies the built-in cases into the folder, so that the bugs that lockstep knows stay known.
It replaces no file, so it can be run again after an upgrade.`,
		Example: "  lockstep corpus init --corpus corpus",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			copied, err := corpus.CopyBuiltIn(*dir)
			if err != nil {
				return err
			}
			return a.printChange(change{Action: "filled", Case: *dir, Detail: fmt.Sprint(copied, " built-in cases")})
		},
	}
}
