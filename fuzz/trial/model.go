package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// solve has the Go model answer, if the pipeline has one.
func (s *stage) solve() error {
	model := s.pipeline.Model
	if model == nil {
		return nil
	}
	solver, err := model.Open(s.Config)
	if err != nil {
		return err
	}
	for _, e := range s.entries {
		r := e.Result
		r.Guard(func() {
			if e.answer, err = solver.Solve(e.Source, &r.Rules); err != nil {
				e.answer = nil
				r.Mark(facts.NotCompared + err.Error())
			}
		})
		e.Risky = slices.ContainsFunc(model.Fatal, func(rule string) bool { return r.Rules.Of(rule).Fired > 0 })
	}
	return nil
}

// compare counts the facts where both sides have an answer, and hands Go's on to the judges.
func (s *stage) compare() (err error) {
	for _, e := range s.entries {
		if e.answer == nil {
			continue
		}
		if theirs := e.Theirs; theirs.IR != nil || theirs.Reports != nil || theirs.MIR != nil {
			if e.Result.Guard(func() { err = e.answer.Compare(theirs, s.Explain, e.Result) }); err != nil {
				return fmt.Errorf("output of LLVM %s for @%s: %w", s.Release.Version, e.Source.Name, err)
			}
		}
		e.Result.Guard(func() { e.Ours = e.answer.Output() })
	}
	return nil
}

// testAnswers runs Go's answers beside the interpreter. Those runs say nothing of LLVM's.
func (s *stage) testAnswers() error {
	program := interp.NewProgram(s.Module)
	for _, e := range s.entries {
		if e.answer == nil {
			continue
		}
		e.Result.Guard(func() {
			if runs := e.answer.Test(program, s.Effort, e.Result); s.Release == nil {
				e.Result.Runs += runs
			}
		})
		e.answer = nil
	}
	return nil
}

// Show returns Go's answer for every function, in LLVM's language.
func (t Trial) Show() (text string, err error) {
	model := t.Model()
	if model == nil {
		return "", fmt.Errorf("it has no model in Go; name a component that has one with --component")
	}
	solver, err := model.Open(t.Config)
	if err != nil {
		return "", err
	}
	var answers strings.Builder
	var outputs []*ir.Func
	for _, f := range t.Module.Definitions() {
		var guard verdict.Result
		if !guard.Guard(func() {
			answer, unmodelled := solver.Solve(f, nil)
			if err = unmodelled; err == nil && answer.Output().IR != nil {
				outputs = append(outputs, answer.Output().IR)
			} else if err == nil {
				answers.WriteString(answer.String())
			}
		}) {
			err = fmt.Errorf("a bug in lockstep: %s", guard.Detail)
		}
		if err != nil {
			return "", fmt.Errorf("@%s: %w", f.Name, err)
		}
	}
	if outputs != nil {
		return withBodies(t.Module, outputs).String(), nil
	}
	return answers.String(), nil
}

// withBodies returns a copy of a module in which each definition is replaced by the function of its name.
func withBodies(m *ir.Module, funcs []*ir.Func) *ir.Module {
	m = m.Clone()
	for _, f := range funcs {
		m.Func(f.Name).TakeBody(f)
	}
	return m
}
