// Package arm compares the instructions that Go and llc select for 32-bit ARM, and runs Go's beside the interpreter.
package arm

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Model is the selection of shifted operands, addresses and bit-field extracts.
var Model = facts.Model{
	Kinds: []string{operandFact, operandFolded, addressFact, addressComputed, extractFact},
	Rules: arm.Rules(), Unsound: facts.Hazards(arm.Rules()), Open: open,
}

type solver struct{ targets facts.Targets }

func open(cfg llvm.Config) (facts.Solver, error) {
	targets, err := facts.NewTargets(cfg)
	if err != nil || targets.Arch() != target.ARM {
		return nil, fmt.Errorf("arm needs a 32-bit ARM or Thumb triple, not %s", cfg.Triple)
	}
	return solver{targets}, nil
}

func (s solver) Solve(f *ir.Func, trace *rules.Trace) (facts.Answer, error) {
	selected, err := arm.Select(f, s.targets.Of(f), trace)
	if err != nil {
		return nil, err
	}
	return answer{selected}, nil
}

type answer struct{ *arm.Function }

func (answer) Output() facts.Output { return facts.Output{} }

func (a answer) Compare(theirs facts.Output, explain bool, r *verdict.Result) error {
	if a.Source.Attrs.Has("optnone") {
		r.Mark(facts.NotCompared + "an optnone function goes to another selector")
	} else {
		compare(a.Function, decode(theirs.MIR), explain, r)
	}
	return nil
}
