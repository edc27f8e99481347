package cli

import (
	"fmt"
	"io"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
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
	file, err := a.load(cmd.Context(), path, false)
	if err != nil {
		return err
	}
	signal.Reset() // a model takes no context, and there is nothing to save
	all, err := file.Trials(request)
	if err != nil {
		return err
	}
	if request.Named == nil && slices.ContainsFunc(all, hasModel) {
		all = slices.DeleteFunc(all, func(t trial.Trial) bool { return !hasModel(t) })
	}
	for _, t := range all {
		each := shown{File: path, Component: t.Component, Target: t.Config.Triple}
		each.Answer, err = t.Show()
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

func hasModel(t trial.Trial) bool { return t.Model() != nil }
