// Package scev compares LLVM's scalar evolution with Go's. Both print one format, which package scevprint reads.
// The claims judge tests both against runs.
package scev

import (
	"cmp"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// Model is scalar evolution. It is the same for every target.
var Model = facts.Model{
	Kinds: []string{"expr", "expr/compound", "flags", "range", "exit", "count"},
	Rules: scev.Rules(), Unsound: facts.Hazards(scev.Rules()),
	Open: func(llvm.Config) (facts.Solver, error) { return solver{}, nil },
}

type solver struct{}

func (solver) Solve(f *ir.Func, trace *rules.Trace) (facts.Answer, error) {
	return &answer{f: f, text: scev.Report(f, trace)}, nil
}

type answer struct {
	facts.Whole
	f       *ir.Func
	text    string
	reports []*scevprint.Function // the text, read on demand
}

func (a *answer) String() string { return a.text }

func (a *answer) Output() facts.Output {
	if a.reports == nil {
		var err error
		if a.reports, err = scevprint.Parse(a.text); err != nil {
			panic("Go's report cannot be read: " + err.Error())
		}
	}
	return facts.Output{Reports: a.reports}
}

func (a *answer) Compare(theirs facts.Output, explain bool, r *verdict.Result) error {
	printed := theirs.Reports[0]
	if printed.Text == a.text {
		a.reports = theirs.Reports[:1]
	}
	c := &comparison{Scope: notation.ScopeOf(a.f, a.f.Module.Layout), release: cmp.Or(theirs.Major, llvm.Modelled)}
	if c.release < 15 {
		c.dom = ir.Dominators(a.f)
	}
	c.functions(printed, a.Output().Reports[0])
	if c.report(r); explain && c.mismatches != nil {
		r.GoAnswer, r.LLVMAnswer = a.text, printed.Text
	}
	return nil
}
