// Package subject ties a module to a component and a configuration, and judges, reduces and stores it.
// The commands and the campaign share it, so that a finding means the same wherever it comes from.
package subject

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/reports"
)

// Subject is something that can be judged.
type Subject struct {
	Component differ.Component
	Config    llvm.Config
	Module    *ir.Module // retargeted to Config
	Function  string     // the one that matters; empty for all
}

// Effort says how many inputs a function is run on.
type Effort bool

// A campaign is quick, and a user's file is judged thoroughly.
const (
	Quick    Effort = false
	Thorough Effort = true
)

// Judge returns the result of each function that matters. It leaves the subject's module as it is.
func (s Subject) Judge(ctx context.Context, release *llvm.Release, effort Effort) ([]verdict.Result, error) {
	return s.judge(ctx, release, effort, "")
}

func (s Subject) judge(
	ctx context.Context, release *llvm.Release, effort Effort, only verdict.Verdict,
) ([]verdict.Result, error) {
	m := s.Module.Clone() // judging lowers it to the release in place
	return differ.Judge(ctx, s.Component, &differ.Batch{
		Module: m, Funcs: s.functions(m), Config: s.Config, Release: release, Thorough: bool(effort), Explain: true,
		Only: only,
	})
}

func (s Subject) functions(m *ir.Module) []*ir.Func {
	if f := m.Func(s.Function); f != nil && !f.IsDeclaration() {
		return []*ir.Func{f}
	}
	return m.Definitions()
}

// Worst returns the result with the strongest verdict; among equals, the first.
func (s Subject) Worst(ctx context.Context, release *llvm.Release, effort Effort) (*verdict.Result, error) {
	return worstOf(s.Judge(ctx, release, effort))
}

// Again is Worst for a subject whose verdict is known from another run. For a mere difference it executes no code.
func (s Subject) Again(ctx context.Context, release *llvm.Release, known verdict.Verdict) (*verdict.Result, error) {
	if known == verdict.Differ {
		return worstOf(s.judge(ctx, release, Quick, known))
	}
	return s.Worst(ctx, release, Quick)
}

func worstOf(results []verdict.Result, err error) (*verdict.Result, error) {
	if err != nil {
		return nil, err
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("the module defines no function")
	}
	worst := slices.MinFunc(results, func(a, b verdict.Result) int { return a.Verdict.Rank() - b.Verdict.Rank() })
	return &worst, nil
}

// Only returns the subject cut down to one function and what it needs.
func (s Subject) Only(function string) Subject {
	if f := s.Module.Func(function); f != nil {
		s.Module, s.Function = ir.Extract(f), function
	}
	return s
}

// Size returns the number of instructions.
func (s Subject) Size() (n int) {
	for _, f := range s.Module.Funcs {
		n += f.Size()
	}
	return n
}

// Program returns the subject under a header that gives back its configuration, and claims no result.
func (s Subject) Program() *corpus.Case {
	return s.header(s.Component.Command(s.Config, &llvm.Release{Major: llvm.Modelled}))
}

func (s Subject) header(cmd llvm.Command) *corpus.Case {
	c := &corpus.Case{
		Run: cmd.String() + " < %s", Component: s.Component.Info().Name, Kind: corpus.Coverage,
		Flags: s.Config.Flags, Passes: s.Config.Passes, Body: s.Module.String(),
	}
	// The RUN line gives back the target, but a command of opt has no place for the level of llc.
	if cmd.Tool != "llc" {
		c.Level = s.Config.OptLevel
	}
	if len(s.Module.Definitions()) > 1 {
		c.Function = s.Function
	}
	return c
}

// Case returns the subject as a stored case, with a header from its result on a release.
func (s Subject) Case(r *verdict.Result, release *llvm.Release, reduced bool) *corpus.Case {
	cmd := r.Command
	if cmd.Tool == "" {
		cmd = s.Component.Command(s.Config, release)
	}
	c := s.header(release.Standalone(cmd, s.Module))
	c.Kind, c.Witness = corpus.KindOf(r.Verdict), r.Witness
	if !r.Verdict.IsMismatch() {
		c.Good, c.Covers = []string{release.Line()}, corpus.Points(&r.Rules)
		return c
	}
	c.Bad, c.Findings = []string{release.Line()}, []corpus.Identity{corpus.IdentityOf(r, reduced)}
	c.Cause, _, _ = strings.Cut(r.Detail, "\n")
	if r.Expected != "" && len(r.Expected+r.Actual) < 200 {
		c.Witness += " -> expected " + r.Expected + "; got " + r.Actual
	}
	if text, err := release.Write(s.Module); err == nil && release.Major < llvm.Modelled {
		c.Body = text // so that the command works on the file as it stands
	}
	return c
}

// Finding returns the subject as a finding that is not yet stored.
func (s Subject) Finding(r *verdict.Result, release *llvm.Release, reduced bool) *corpus.Finding {
	stored := s.Case(r, release, reduced)
	cmd := release.Standalone(r.Command, s.Module)
	if path, err := release.Tool(cmd.Tool); err == nil {
		cmd.Tool = shortestName(path, cmd.Tool+"-"+strconv.Itoa(release.Major))
	}
	f := &corpus.Finding{
		ID: stored.Findings[0].String(), Component: r.Component, Outcome: r.Outcome, Hits: 1, Reduced: reduced,
		Size: s.Size(), Target: r.Target, LLVM: r.LLVM, Reproduce: cmd.String() + " < " + corpus.CaseFile,
		Stored: stored, Diff: reports.Diff(r.LLVMAnswer, r.GoAnswer),
	}
	f.Shape = stored.Findings[0].Shape
	return f
}
