// Package rvv compares the memory instructions that Go and llc select for RISC-V, and runs Go's beside the
// interpreter.
package rvv

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// The kinds of fact.
const (
	kindAccess = "access"
	kindVector = "access/vector"
)

// Model is the lowering of vector and indexed accesses.
var Model = facts.Model{
	Kinds: []string{kindAccess, kindVector}, Rules: rvv.Rules(), Unsound: facts.Hazards(rvv.Rules()), Open: open,
}

type solver struct{ *rvv.Selector }

func open(cfg llvm.Config) (facts.Solver, error) {
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil {
		return nil, err
	}
	selector, err := rvv.NewSelector(t)
	return solver{selector}, err
}

func (s solver) Solve(f *ir.Func, trace *rules.Trace) (facts.Answer, error) {
	xlen := f.Module.Layout.PointerBits(0)
	return &subject{Func: f, selection: s.Select(f, trace), names: ir.NamesOf(f), xlen: xlen}, nil
}

func (s *subject) String() string { return fmt.Sprintf("name: %s\n%s", s.Name, listing(s.ourFacts())) }

func (*subject) Output() facts.Output { return facts.Output{} }

func (s *subject) Compare(output facts.Output, explain bool, r *verdict.Result) error {
	theirs, err := s.theirFacts(output.MIR)
	if err != nil {
		return err
	}
	ours := s.ourFacts()
	for _, p := range match(ours, theirs) {
		if r.Count(kindAccess, p.ours == p.theirs); p.ours.isVector() || p.theirs.isVector() {
			r.Count(kindVector, p.ours == p.theirs)
		}
		if p.ours != p.theirs && !r.Verdict.IsMismatch() {
			r.Raise(facts.Differ(p.subject(), facts.Cheaper(cost(ours), cost(theirs)), facts.Avoided(&r.Rules), p.describe()))
		}
	}
	if explain {
		r.GoAnswer, r.LLVMAnswer = listing(sorted(ours)), listing(sorted(theirs))
	}
	return nil
}
