// Package refine judges a transformation by execution: what comes out must refine what went in.
//
// It turns the interpreter's counterexamples into outcomes, for every component that has IR as its output.
package refine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Checker serves the functions of one batch. It is not safe for concurrent use.
type Checker struct {
	// Options chooses the inputs. It may be changed before the first call of Source.
	Options interp.Options

	program *interp.Program
}

// New returns a checker that takes its effort from the batch.
func New(batch *differ.Batch) *Checker {
	c := &Checker{program: interp.NewProgram(batch.Module)}
	if batch.Thorough {
		c.Options.Effort = interp.Thorough
	}
	c.Options.WholeModule = CrossesFunctions(batch.Config.Passes)
	return c
}

var interprocedural = regexp.MustCompile(`(^|\s)--?O[1-3sz]\b|default<O[^0]|lto|ipsccp|globalopt|deadargelim|` +
	`argpromotion|attributor|function-attrs|constmerge|mergefunc|globalsplit|global-merge|internalize|openmp-opt`)

// CrossesFunctions reports whether a pipeline, or the arguments of opt, name passes that change a function on the
// strength of what its callers do. It gives Options.WholeModule.
func CrossesFunctions(passes string) bool { return interprocedural.MatchString(passes) }

// Source is a function before its transformation. It is run once, however many outputs are checked against it.
type Source struct {
	*interp.Baseline

	function *ir.Func
}

// Source runs a function of the batch.
func (c *Checker) Source(f *ir.Func) *Source {
	return &Source{Baseline: c.program.Baseline(f, c.Options), function: f}
}

// Finding is a failure to refine. Its Cause names only the symptom: a component that knows the fault should replace
// that, and clear the Shape.
type Finding struct {
	verdict.Outcome

	Counterexample *interp.Counterexample
}

// Check returns nil if the output refines the source, and the number of runs that say so or not. The verdict is what
// a failure means: LLVMWrong or ImplWrong. The output may be in any module; its callees are taken from the source's.
func (s *Source) Check(output *ir.Func, blame verdict.Verdict) (finding *Finding, runs int) {
	if output.Module.Layout.Text != "" && !sameLayout(output.Module.Layout, s.function.Module.Layout) {
		return nil, 0
	}
	found, runs := s.Baseline.Check(interp.NewProgram(output.Module), output)
	if found == nil {
		return nil, runs
	}
	outcome := verdict.Outcome{Verdict: blame, Kind: verdict.WrongValue, Cause: cause(found), Judge: "refinement",
		Detail: detail(found, blame), Witness: found.Input.String(), Expected: found.Expected, Actual: found.Actual}
	if found.Kind == interp.PoisonAppeared || found.Kind == interp.UndefinedAppeared {
		outcome.Kind = verdict.NewPoison
	}
	if !found.FlagsOnly {
		outcome.Shape = Shape(s.function)
	}
	return &Finding{outcome, found}, runs
}

func sameLayout(a, b *ir.Layout) bool {
	return a.BigEndian == b.BigEndian && a.PointerBits(0) == b.PointerBits(0)
}

// Judge checks both outputs, either of which may be nil, and raises what it finds. It sets the result's Runs to the
// number that LLVM's output was checked on, or Go's if LLVM has none, and marks a result that has no run.
func (s *Source) Judge(result *verdict.Result, fromLLVM, fromGo *ir.Func) {
	for _, side := range []struct {
		output  *ir.Func
		verdict verdict.Verdict
	}{{fromGo, verdict.ImplWrong}, {fromLLVM, verdict.LLVMWrong}} {
		if side.output == nil {
			continue
		}
		var finding *Finding
		if finding, result.Runs = s.Check(side.output, side.verdict); finding != nil {
			result.Raise(finding.Outcome)
		}
	}
	switch {
	case s.Conclusive == 0:
		result.Mark("not executed: " + s.Reason)
	case result.Runs == 0:
		result.Mark("not executed: the output is steered by a free choice or not supported")
	}
}

func cause(found *interp.Counterexample) string {
	switch {
	case found.FlagsOnly && found.Origin != nil:
		return "a flag on " + operation(found.Origin) + " adds poison"
	case found.FlagsOnly:
		return "a flag adds poison"
	case found.Kind == interp.UndefinedAppeared:
		return "new undefined behaviour: " + found.Actual
	}
	return found.Kind.String()
}

func detail(found *interp.Counterexample, blame verdict.Verdict) string {
	text := "LLVM's output"
	if blame == verdict.ImplWrong {
		text = "Go's output"
	}
	text += " does not refine its input: " + found.Detail + "."
	if found.FlagsOnly {
		text += " Without its flags it gives the right values."
	}
	if found.At != nil && found.At.Block != nil {
		text += "\nat: " + strings.TrimSpace(found.At.String())
	}
	if found.Origin != nil && found.Origin != found.At && found.Origin.Block != nil {
		text += "\npoison from: " + strings.TrimSpace(found.Origin.String())
	}
	return text
}

func operation(v *ir.Value) string {
	if name := v.Intrinsic(); name != "" {
		return name
	}
	return v.Op.String()
}

// Shape lists the kinds of operation in a function, without those that nearly every function has. Once a case is
// reduced, that tells apart faults with the same symptom.
func Shape(f *ir.Func) string {
	var names []string
	for v := range f.Instrs() {
		switch v.Op {
		case ir.Ret, ir.Br, ir.CondBr, ir.ICmp, ir.Load, ir.Store:
		default:
			names = append(names, operation(v))
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}
