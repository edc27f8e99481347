// Package mve compares Go's lowering of MVE gathers and scatters with LLVM's. The refine judge tests each side's whole
// output.
package mve

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/mve"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Model is the pass arm-mve-gather-scatter-lowering.
var Model = facts.Model{
	Kinds: []string{offsetsFact, accessFact}, Rules: mve.Rules(), Unsound: facts.Hazards(mve.Rules()),
	Fatal: []string{
		"hazard-scalar-chain", "hazard-narrow-pass-through", "hazard-float-offsets", "hazard-bare-latch",
		"hazard-write-back-skipped", "hazard-write-back-base", "hazard-write-back-users", "hazard-erased-access",
	},
	Open: open,
}

type solver struct{ target *target.Target }

func open(cfg llvm.Config) (facts.Solver, error) {
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil || !t.IsThumb() {
		return nil, fmt.Errorf("mve needs a Thumb triple, not %s", cfg.Triple)
	}
	return solver{t}, nil
}

func (s solver) Solve(f *ir.Func, trace *rules.Trace) (facts.Answer, error) {
	ours := ir.ExtractAlone(f).Funcs[0]
	lower(ours, s.target, trace)
	return answer{Func: ours}, nil
}

// lower runs Go's pass on the function as LLVM will see it. The pass depends on the order of use lists, and LLVM's
// come from reading text, whereas a generated or reduced function has them in the order of its making.
func lower(f *ir.Func, t *target.Target, trace *rules.Trace) {
	defined := make([]bool, f.NumValues())
	var forward, backward []ir.Use
	for v := range f.Instrs() {
		for i, arg := range v.Args {
			if arg.IsInstr() && !defined[arg.ID] {
				forward = append(forward, ir.Use{User: v, Index: i})
			} else if !arg.IsConstant() {
				backward = append(backward, ir.Use{User: v, Index: i})
			}
		}
		defined[v.ID] = true
	}
	// A parser patches the forward references when it meets the definition, the last of them first.
	slices.Reverse(forward)
	for _, use := range append(forward, backward...) {
		use.User.SetArg(use.Index, use.User.Args[use.Index])
	}
	mve.Lower(f, t, trace)
}

type answer struct {
	facts.Whole
	*ir.Func
}

func (a answer) Output() facts.Output { return facts.Output{IR: a.Func} }
