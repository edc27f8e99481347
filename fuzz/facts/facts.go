// Package facts is the frame for comparing a Go model with LLVM. Each package below it serves one model: it reads
// both answers, cuts them into facts and compares them. None of them starts a process.
package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// Output is what one side made of one function. What the pipeline emits decides which fields are set.
type Output struct {
	IR *ir.Func
	// Reports are the prints of scalar evolution: one of the input and, if passes ran, one of IR.
	Reports []*scevprint.Function
	MIR     *mir.Function
	// Major is the release of LLVM that gave it. It is 0 for Go.
	Major int
}

// Model is a Go model of a piece of LLVM.
type Model struct {
	// Kinds are the kinds of fact, in the order that tables list them. One with a slash, such as "expr/compound",
	// counts a subset of the kind before the slash.
	Kinds []string
	// Rules are the names of all the rules that a trace can hold.
	Rules []string
	// Unsound are the rules that fire where Go departs from LLVM in order to stay right.
	Unsound []string
	// Fatal are those of them after which LLVM 22 is expected to crash or hang.
	Fatal []string

	// Open returns the model under a configuration. The error says why it cannot serve the target.
	Open func(cfg llvm.Config) (Solver, error)
	// Label, if set, changes the functions for as long as LLVM is given them, so that Compare can tell where each
	// value of the output comes from. It keeps their meaning.
	Label func(funcs []*ir.Func) (restore func())
}

// Solver answers for functions under one configuration. It is not safe for concurrent use.
type Solver interface {
	// Solve leaves f as it is. The trace may be nil. The error says why the model has no answer for f.
	Solve(f *ir.Func, trace *rules.Trace) (Answer, error)
}

// Answer is Go's answer for one function.
type Answer interface {
	// String spells it in LLVM's language.
	String() string
	// Output returns as much of it as the judges of LLVM's output can test too. It costs least after Compare.
	Output() Output
	// Compare counts the facts and raises the first difference. With explain it fills GoAnswer and LLVMAnswer.
	// The error is for output that the reader does not know.
	Compare(theirs Output, explain bool, r *verdict.Result) error
	// Test runs the rest of it beside the interpreter, raises impl-wrong, and returns the number of runs.
	Test(program *interp.Program, effort interp.Effort, r *verdict.Result) (runs int)
}

// NotCompared starts the mark that says why a function has no facts.
const NotCompared = "not compared: "

// MarkBolder is set where LLVM claims something that Go does not. Such functions are few and hold most of the bugs.
const MarkBolder = "LLVM claims something that Go does not"

// Whole is embedded by an answer that is all in its Output, and so has nothing left to test.
type Whole struct{}

// Test makes no run.
func (Whole) Test(*interp.Program, interp.Effort, *verdict.Result) int { return 0 }

// Differ returns the outcome for a fact on which the sides part. Its cause is the subject and the side that leads.
// If Go has avoided an unsound rule, that is the cause instead.
func Differ(subject, lead, avoided, detail string) verdict.Outcome {
	if avoided != "" {
		return verdict.Outcome{
			Verdict: verdict.Differ, Cause: "Go avoids an unsound rule of LLVM",
			Detail: detail + "\nGo avoids the unsound rule " + strings.TrimPrefix(avoided, hazardPrefix) + ".",
		}
	}
	return verdict.Outcome{Verdict: verdict.Differ, Cause: subject + ": " + lead, Detail: detail}
}

// Cheaper says which side leads, given what Go's answer and LLVM's cost.
func Cheaper(ours, theirs int) string {
	return [...]string{"Go is cheaper", "neither is cheaper", "LLVM is cheaper"}[cmp.Compare(ours, theirs)+1]
}

// hazardPrefix starts the name of an unsound rule, in the models that tell them by name.
const hazardPrefix = "hazard-"

// Hazards returns the rules with that prefix.
func Hazards(rules []string) []string {
	return slices.DeleteFunc(rules, func(rule string) bool { return !strings.HasPrefix(rule, hazardPrefix) })
}

// Avoided returns the first such rule that has fired, leaving out those that the release has mended, or "".
func Avoided(trace *rules.Trace, mended ...string) string {
	for rule, hits := range trace.All() {
		if hits.Fired > 0 && strings.HasPrefix(rule, hazardPrefix) && !slices.Contains(mended, rule) {
			return rule
		}
	}
	return ""
}

// Targets derives the target of each function, once for each choice of CPU and features.
type Targets struct {
	base  *target.Target
	known map[[2]string]*target.Target
}

// NewTargets returns the targets under a configuration.
func NewTargets(cfg llvm.Config) (Targets, error) {
	base, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	return Targets{base, map[[2]string]*target.Target{}}, err
}

// Arch returns the architecture that they share.
func (t Targets) Arch() target.Arch { return t.base.Arch() }

// Of returns the target of a function.
func (t Targets) Of(f *ir.Func) *target.Target {
	key := [2]string{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features")}
	if t.known[key] == nil {
		t.known[key] = t.base.ForFunction(key[0], key[1])
	}
	return t.known[key]
}

// MachineFunctions returns what llc printed for each function, or nil. It gives numbered functions no name.
func MachineFunctions(funcs []*ir.Func, printed []*mir.Function) []*mir.Function {
	byName := map[string][]*mir.Function{}
	for _, code := range printed {
		byName[code.Name] = append(byName[code.Name], code)
	}
	found := make([]*mir.Function, len(funcs))
	for i, f := range funcs {
		name := f.Name
		if f.Unnamed {
			name = ""
		}
		if codes := byName[name]; len(codes) > 0 {
			found[i], byName[name] = codes[0], codes[1:]
		}
	}
	return found
}
