// Package addrmode compares the addressing modes that Go and CodeGenPrepare give each access. The refine judge tests
// each side's whole output.
package addrmode

import (
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Model is address sinking in CodeGenPrepare.
var Model = facts.Model{
	Kinds: []string{"mode"}, Rules: addrmode.Rules(), Unsound: addrmode.Hazards(addrmode.AddsPoison),
	Fatal: addrmode.Hazards(addrmode.Crashes), Open: open, Label: label,
}

type solver struct {
	targets facts.Targets
	options addrmode.Options
}

func open(cfg llvm.Config) (facts.Solver, error) {
	targets, err := facts.NewTargets(cfg)
	if err != nil {
		return nil, err
	}
	options, err := addrmode.ParseOptions(cfg.Flags)
	return solver{targets, options}, err
}

func (s solver) Solve(f *ir.Func, trace *rules.Trace) (facts.Answer, error) {
	ours := ir.ExtractAlone(f).Funcs[0]
	return &solution{input: f, ours: ours, hazards: addrmode.Run(ours, s.targets.Of(f), s.options, trace)}, nil
}

type solution struct {
	facts.Whole
	input, ours *ir.Func
	hazards     []addrmode.Hazard
}

func (s *solution) String() string { return s.ours.String() }

func (s *solution) Output() facts.Output { return facts.Output{IR: s.ours} }

// Compare also takes the labels off LLVM's output.
func (s *solution) Compare(theirs facts.Output, explain bool, r *verdict.Result) error {
	values := valuesByID(s.input)
	c := &subject{
		result: r, hazards: s.hazards,
		input: relate(s.input, values, ownID), ours: relate(s.ours, values, ownID),
		theirs: relate(theirs.IR, values, labelOf),
	}
	c.theirs.unlabel()
	c.compareModes(explain)
	return nil
}
