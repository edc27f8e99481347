package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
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
		batch, err := plan.FromBytes(plan.Components[0], data)
		if err != nil {
			return err
		}
		s := subject.Subject{Component: plan.Components[0], Config: batch.Config, Module: batch.Module}
		if err := corpus.WriteFile(filepath.Join(out, entry.Name()+".ll"), []byte(s.Program().String())); err != nil {
			return err
		}
	}
	return nil
}

type generated struct {
	name string
	subject.Subject
}

func (a *app) gen(cmd *cobra.Command, plan campaign.Plan, out string) error {
	var modules []generated
	byConfig := map[string]*ir.Module{}
	for block := range plan.Blocks() {
		batch, err := plan.Build(block)
		if err != nil || cmd.Context().Err() != nil {
			return cmp.Or(err, cmd.Context().Err())
		}
		name, key := block.Component.Info().Name, ""
		if plan.Pinned.Triple == "" || out != "" {
			key = name + batch.Module.Layout.Text + subject.ConfigKey(batch.Config)
		}
		if m := byConfig[key]; m != nil {
			for _, f := range batch.Funcs {
				m.Import(f, f.Name)
			}
			continue
		}
		byConfig[key] = batch.Module
		modules = append(modules, generated{
			fmt.Sprintf("%s-%d.ll", name, block.First),
			subject.Subject{Component: block.Component, Config: batch.Config, Module: batch.Module},
		})
	}
	mixed := plan.Pinned.Triple != "" && out == "" && len(plan.Components) > 1
	for _, each := range modules {
		text := each.Module.String()
		if !mixed {
			text = each.Program().String()
		}
		if out != "" {
			if err := corpus.WriteFile(filepath.Join(out, each.name), []byte(text)); err != nil {
				return err
			}
			continue
		}
		if len(modules) > 1 {
			text = ";--- " + each.name + "\n" + text
		}
		if _, err := fmt.Fprintln(a.stdout, strings.TrimRight(text, "\n")); err != nil {
			return err
		}
	}
	if out != "" {
		a.notice("wrote %d modules into %s", len(modules), out)
	} else if len(modules) > 1 {
		a.notice("these are %d modules; --mtriple makes them one, and --out writes a file for each", len(modules))
	}
	return nil
}
