// Package owncommand judges a user's own command of opt or llc as if it were a component. It has no Go model:
// any pass or target can crash or hang, and the output of opt must refine its input.
package owncommand

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Name stands where a component's name would.
const Name = "command"

// Component runs Own, with the target of the configuration added.
type Component struct{ Own llvm.Command }

// Info implements differ.Component.
func (Component) Info() differ.Info {
	return differ.Info{Name: Name, Summary: "a command of opt or llc"}
}

// Configure implements differ.Component: the command decides the target.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) { return cfg, nil }

// Applies implements differ.Component.
func (Component) Applies(llvm.Config, *ir.Module) bool { return true }

// Command implements differ.Component.
func (c Component) Command(cfg llvm.Config, _ *llvm.Release) llvm.Command {
	args := c.Own.Args
	if c.Own.Tool == "opt" && !c.has("S") && !c.has("disable-output") {
		args = append(slices.Clone(args), "-S")
	}
	return cfg.Command(c.Own.Tool, args...)
}

func (c Component) has(option string) bool {
	return slices.ContainsFunc(c.Own.Args, func(arg string) bool { return strings.TrimLeft(arg, "-") == option })
}

// Show implements differ.Component.
func (Component) Show(*ir.Module, llvm.Config) (string, error) {
	return "", errors.New("a command has no model in Go; name a component with --component")
}

// Generator implements differ.Component. A command has none, and is never part of a campaign.
func (Component) Generator() gen.Generator { return nil }

// Judge implements differ.Component.
func (c Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	job := llvm.Job{Command: c.Command(batch.Config, batch.Release), Funcs: batch.Funcs, Callees: true}
	parts, err := batch.Release.RunBatch(ctx, job)
	if err != nil {
		return err
	}
	resultOf := map[*ir.Func]*verdict.Result{}
	for i, f := range batch.Funcs {
		resultOf[f] = &results[i]
	}
	for _, part := range parts {
		for _, f := range part.Funcs {
			if resultOf[f].Detail = c.Own.Tool + " finishes; its output is not executed"; part.Failure != nil {
				resultOf[f].Failed(part.Failure)
			}
		}
		if part.Failure == nil && c.Own.Tool == "opt" && !c.has("disable-output") && batch.Only != verdict.LLVMCrash {
			judgeOutput(batch, part, refine.CrossesFunctions(strings.Join(c.Own.Args, " ")), resultOf)
		}
	}
	return nil
}
