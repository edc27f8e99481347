// Package trial takes programs through pipelines and judges to their verdicts. It is the one path for every command.
//
// What a pipeline emits decides which judges apply, never who asked.
package trial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Command stands for the component of a trial that runs a user's own command.
const Command = "command"

// Trial is programs, a target and the pipelines to take them through. The build of LLVM is given when it is run.
type Trial struct {
	Component string
	Pipelines []Pipeline
	Config    llvm.Config
	Module    *ir.Module
	// Functions names those to judge. Without names, all that the module defines are.
	Functions []string
	// Witness is the input from a stored case's header. It is tried first, on each function that can take it.
	Witness string

	only   judges // none stands for all
	excuse string // why nothing is to be executed
}

// judges is a set of those beside the crash judge, which is always there.
type judges uint8

const (
	crashAlone judges = 1 << iota
	refineJudge
	claimsJudge
	executeJudge
	mirJudge
	factsJudge
)

func (t Trial) asks(j judges) bool { return t.only == 0 || t.only&j != 0 }

// Options say how a trial is run.
type Options struct {
	// Release is the build under test. Without one, only Go's answers are judged.
	Release *llvm.Release
	Effort  interp.Effort
	// NoExecute has machine code compiled but not run.
	NoExecute bool
	// Hasty allows short time limits, for a caller that has its result confirmed afterwards.
	Hasty bool
	// Explain asks for both answers in each result that is no agreement.
	Explain bool
	// First holds an input to try before any other, by the name of its function.
	First map[string]*interp.Input
}

// Result is a function's verdict, and who gave it.
type Result struct {
	verdict.Result
	// Output is what the last pipeline that emits IR made of the function, or nil.
	Output *ir.Func `json:"-"`

	pipeline Pipeline
	by       judges
}

// Narrow returns the trial cut down to what gave a result: its function, its pipeline and its judge.
func (t Trial) Narrow(r *Result) Trial {
	t = t.Only(r.Function)
	if r.by != 0 {
		t.Pipelines, t.only = []Pipeline{r.pipeline}, r.by
	}
	switch {
	case !r.Verdict.BlamesLLVM() && r.by != 0:
		t.only |= factsJudge
	case r.Failure != nil && r.pipeline.emitsCode():
		// To run code, the judge adds options that the crash may need.
		own := r.pipeline.On(t.Config, llvm.Modelled)
		for _, option := range []string{"filetype", "target-abi"} {
			if value := r.Command.Value(option); value != own.Value(option) {
				t.Pipelines[0].Command = t.Pipelines[0].Without(option).With("-" + option + "=" + value)
			}
		}
	}
	return t
}

// CrashesOnly returns a copy of the trial, and of its module, that no judge but the crash judge looks at.
func (t Trial) CrashesOnly() Trial {
	t.Module, t.only = t.Module.Clone(), crashAlone
	t.Pipelines = slices.DeleteFunc(slices.Clone(t.Pipelines), func(p Pipeline) bool {
		return p.Model != nil && p.SkipsStart()
	})
	return t
}

// Excused returns a trial that looks only for crashes, and gives the reason in each result.
func (t Trial) Excused(reason string) Trial {
	t.only, t.excuse = crashAlone, reason
	return t
}

// Executed reports whether every pipeline's output was run.
func (r *Result) Executed() bool { return r.Runs > 0 && r.WhyNotExecuted() == "" }

// Only returns a copy of the trial with one function and what it needs. The empty name keeps them all.
func (t Trial) Only(function string) Trial {
	if f := t.Module.Func(function); f != nil {
		t.Module, t.Functions = ir.Extract(f), []string{function}
	}
	return t
}

// With returns the same trial of another module's first function.
func (t Trial) With(m *ir.Module) Trial {
	t.Module, t.Functions, t.Witness = m, []string{m.Funcs[0].Name}, ""
	return t
}

// In returns the same trial of all of another module.
func (t Trial) In(m *ir.Module) Trial {
	t.Module, t.Functions, t.Witness = m, nil, ""
	return t
}

// Header returns the module as a case under a header that gives back the trial, and claims no result.
func (t Trial) Header(cmd llvm.Command) *corpus.Case {
	c := &corpus.Case{Run: cmd.String() + " < %s", Component: t.Component, Kind: corpus.Coverage, Body: t.Module.String()}
	// The RUN line is all of a trial without a model. For one with, it has no place for the other pipeline's options.
	if t.Component != Command {
		c.Flags, c.Passes = t.Config.Flags, t.Config.Passes
	}
	if cmd.Tool != "llc" {
		c.Level = t.Config.OptLevel
	}
	if len(t.Functions) == 1 && len(t.Module.Definitions()) > 1 {
		c.Function = t.Functions[0]
	}
	return c
}

// Funcs returns the functions to judge.
func (t Trial) Funcs() (funcs []*ir.Func) {
	for _, name := range t.Functions {
		if f := t.Module.Func(name); f != nil && !f.IsDeclaration() {
			funcs = append(funcs, f)
		}
	}
	if funcs == nil {
		return t.Module.Definitions()
	}
	return funcs
}

// Size returns the number of instructions.
func (t Trial) Size() (n int) {
	for _, f := range t.Module.Funcs {
		n += f.Size()
	}
	return n
}

// Model returns the Go model that the trial is compared with, or nil.
func (t Trial) Model() *facts.Model {
	for _, p := range t.Pipelines {
		if p.Model != nil {
			return p.Model
		}
	}
	return nil
}

// Key is equal for two trials whose functions can share a batch.
func (t Trial) Key() string {
	words := []string{t.Component, string(rune(t.only)), t.Module.Triple, t.Module.Layout.Text}
	for _, p := range t.Pipelines {
		words = append(words, p.On(t.Config, llvm.Modelled).String())
	}
	return strings.Join(words, "\n")
}

// Retarget gives the module the triple of the configuration and an explicit data layout, so that no party has to
// guess one. The module's own layout stays unless it was written for another architecture.
func (t Trial) Retarget() error {
	m := t.Module
	own := "e" // LLVM's defaults, for a target that has no table here
	if known, err := target.New(cmp.Or(t.Config.Triple, m.Triple), "", ""); err == nil {
		own = known.DataLayout()
	}
	text := m.Layout.Text
	compiles := slices.ContainsFunc(t.Pipelines, Pipeline.emitsCode) // llc overrules any layout
	if m.Triple == "" && compiles || m.Triple != "" && !SameArchitecture(m.Triple, cmp.Or(t.Config.Triple, m.Triple)) {
		text = ""
	}
	layout, err := ir.ParseLayout(cmp.Or(text, t.Config.Layout, own))
	if err == nil {
		m.Triple, m.Layout = cmp.Or(t.Config.Triple, m.Triple), layout
	}
	return err
}

// SameArchitecture compares the first parts of two triples.
func SameArchitecture(a, b string) bool {
	a, _, _ = strings.Cut(a, "-")
	b, _, _ = strings.Cut(b, "-")
	return a == b
}

// Strongest returns the first of the results that say most: a mismatch, else an agreement. It is nil for none.
func Strongest(results []Result) (strongest *Result) {
	for i := range results {
		if r := &results[i]; strongest == nil || r.Outweighs(strongest) {
			strongest = r
		}
	}
	return strongest
}

// Outweighs reports whether a result says more about a file than another does.
func (r *Result) Outweighs(other *Result) bool {
	weight := func(v verdict.Verdict) int {
		if v.IsMismatch() {
			return v.Rank()
		}
		return 2*len(verdict.All()) - v.Rank()
	}
	return weight(r.Verdict) < weight(other.Verdict)
}
