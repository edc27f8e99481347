package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show FILE [-- OPTIONS]",
		Short: "Print Go's answer alone; needs no LLVM",
		Long:  "Prints what the Go component makes of a file, in LLVM's own language, to be compared by eye.",
		Example: `  lockstep show --component scev loop.ll
  lockstep show --component arm --mtriple thumbv7a-none-eabi --mcpu cortex-a9 shifts.ll
  lockstep show --component addrmode geps.ll -- -addr-sink-new-phis`,
		RunE: a.show,
	}
}

type shown struct {
	File      string `json:"file"`
	Component string `json:"component"`
	Target    string `json:"target"`
	Answer    string `json:"answer"`
}

func (a *app) show(cmd *cobra.Command, args []string) error {
	path, request, err := a.onePath(cmd, args)
	if err != nil {
		return err
	}
	_, all, err := a.loadSubjects(cmd.Context(), path, request)
	if err != nil {
		return err
	}
	for _, s := range all {
		each := shown{File: path, Component: s.Component.Info().Name, Target: s.Config.Triple}
		var guard verdict.Result
		if !guard.Guard(func() { each.Answer, err = s.Component.Show(s.Module, s.Config) }) {
			err = fmt.Errorf("a bug in lockstep: %s", guard.Detail)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s: %s: %w", path, each.Component, err)
		case a.json:
			err = printJSON(a.stdout, each)
		case len(all) > 1:
			_, err = fmt.Fprintf(a.stdout, ";--- %s %s\n%s", each.Component, each.Target, each.Answer)
		default:
			_, err = io.WriteString(a.stdout, each.Answer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
