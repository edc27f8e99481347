package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a *app) genCommand() *cobra.Command {
	var flags planFlags
	var out, bytes string
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Print the programs that fuzz would try",
		Long: `Prints one function for each case, 10 unless --cases says otherwise. Needs no LLVM.

With --mtriple the cases form one module. Otherwise each block of 250 draws its own
configuration: --out writes a module for each, and without it they are printed one
after another, between the ";--- NAME" lines that LLVM's split-file takes.`,
		Example: `  lockstep gen --component scev --seed 1 --cases 5
  lockstep gen --component arm --seed 1 --cases 1000 --mtriple thumbv7a-none-eabi | llc-22
  lockstep gen --seed 1 --cases 5000 --out programs`,
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := a.plan(cmd, args, &flags)
			if err != nil {
				return err
			}
			if bytes != "" {
				return a.genFromBytes(plan, bytes, out)
			}
			if plan.Cases == 0 {
				plan.Cases = 10
			}
			if !cmd.Flags().Changed("seed") {
				a.notice("using --seed %d", plan.Seed)
			}
			return a.gen(cmd, plan, out)
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&out, "out", "", "folder to write the modules into")
	cmd.Flags().StringVar(&bytes, "bytes", "", "folder of go-fuzz inputs: write the program of each, instead of a seed's")
	return cmd
}

func (a *app) genFromBytes(plan campaign.Plan, dir, out string) error {
	if len(plan.Components) != 1 || out == "" {
		return errors.New("--bytes needs one --component and --out")
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.IsDir() || filepath.Ext(entry.Name()) != "" { // go-fuzz keeps notes beside a crasher
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		t, err := plan.FromBytes(plan.Components[0], data)
		if err != nil {
			return err
		}
		if err := corpus.WriteFile(filepath.Join(out, entry.Name()+".ll"), []byte(program(t))); err != nil {
			return err
		}
	}
	return nil
}

// program returns a trial's module under a header that gives back its configuration.
func program(t trial.Trial) string {
	return t.Header(t.Pipelines[0].On(t.Config, llvm.Modelled)).String()
}

// gen writes each block as it comes, so that memory does not grow with the cases.
func (a *app) gen(cmd *cobra.Command, plan campaign.Plan, out string) error {
	blocks := slices.Collect(plan.Blocks())
	var one *ir.Stream
	if plan.Pinned.Triple != "" && out == "" {
		one = ir.NewStream(a.stdout)
	}
	for i, block := range blocks {
		t, err := plan.Build(block)
		if err = cmp.Or(err, cmd.Context().Err()); err != nil {
			return err
		}
		switch name := fmt.Sprintf("%s-%d.ll", t.Component, block.First); {
		case out != "":
			err = corpus.WriteFile(filepath.Join(out, name), []byte(program(t)))
		case len(blocks) == 1:
			_, err = io.WriteString(a.stdout, program(t))
		case one == nil:
			_, err = io.WriteString(a.stdout, ";--- "+name+"\n"+program(t))
		default:
			if i == 0 && len(plan.Components) == 1 {
				fmt.Fprint(a.stdout, program(t.In(ir.NewModule()))) // just the header
			}
			err = one.Write(t.Module)
		}
		if err != nil {
			return err
		}
	}
	if one != nil && len(blocks) > 1 {
		return one.Close()
	} else if out != "" {
		a.notice("wrote %d modules into %s", len(blocks), out)
	} else if one == nil && len(blocks) > 1 {
		a.notice("these are %d modules; --mtriple makes them one, and --out writes a file for each", len(blocks))
	}
	return nil
}
