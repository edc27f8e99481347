// Package refine judges a pipeline that emits IR: what comes out must refine what went in, in the interpreter.
package refine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Judge holds LLVM's output and Go's against the same runs of each source.
func Judge(b *judge.Batch) {
	s := session{Batch: b, programs: map[programKey]*interp.Program{}, options: interp.Options{
		Effort: b.Effort, WholeModule: crossesFunctions(b.Command.Args), AtomicStores: keepsAtomicStores(b.Command.Args),
	}}
	for _, c := range b.Cases {
		s.judge(c)
	}
}

var (
	interprocedural = regexp.MustCompile(`(^|\s)--?O[1-3sz]\b|default<O[^0]|lto|ipsccp|globalopt|deadargelim|` +
		`argpromotion|attributor|function-attrs|constmerge|mergefunc|globalsplit|global-merge|openmp-opt|` +
		`inline|called-value-propagation|iroutliner|hotcoldsplit|expand-variadics|globaldce|loop-extract|strip|` +
		`rel-lookup-table|canonicalize-aliases|name-anon|function-specialization|functionattrs|ipconstprop|prune-eh`)
	codeGenPrepareAlone = regexp.MustCompile(
		`^--?(codegenprepare|p(asses)?=(require<profile-summary>,)?(function\()?codegenprepare\)?)$`)
)

// crossesFunctions reports whether the passes may change a function on the strength of its callers or callees.
func crossesFunctions(args []string) bool {
	return interprocedural.MatchString(strings.Join(args, " "))
}

// keepsAtomicStores reports whether the pipeline has no business dropping or merging them.
func keepsAtomicStores(args []string) bool {
	return slices.ContainsFunc(args, codeGenPrepareAlone.MatchString)
}

type session struct {
	*judge.Batch
	options  interp.Options
	programs map[programKey]*interp.Program
}

type programKey struct {
	module *ir.Module
	layout string
}

func (s *session) program(m *ir.Module, layout *ir.Layout) *interp.Program {
	key := programKey{m, layout.Text}
	if s.programs[key] == nil {
		s.programs[key] = interp.NewProgram(m).Under(layout, s.Command.Args)
	}
	return s.programs[key]
}

func (s *session) judge(c *judge.Case) {
	theirs, ours := c.Theirs.IR, c.Ours.IR
	if why := incomparable(c.Source, theirs); why != "" {
		if theirs = nil; s.Release != nil || ours == nil {
			c.Result.NotExecuted(why)
		}
	}
	if ours != nil {
		if err := ir.VerifyFunc(ours); err != nil {
			blameGo(c, verdict.Outcome{Kind: verdict.WrongValue, Cause: "Go's output is not valid IR", Detail: err.Error()})
			ours = nil
		}
	}
	if theirs == nil && ours == nil {
		return
	}
	// Where opt gave the module a layout, it read the source under that one too.
	layout, options := cmp.Or(theirs, ours).Module.Layout, s.options
	options.First = c.First
	options.Constructors = options.WholeModule && theirs != nil && theirs.Module.Lookup("llvm.global_ctors") != nil
	baseline := s.program(c.Source.Module, layout).Baseline(c.Source, options)
	defer baseline.Release()
	var found *interp.Counterexample
	if theirs != nil {
		report := baseline.Compare(s.program(theirs.Module, layout), theirs)
		if found = report.Counterexample; found != nil {
			o := outcome(found, verdict.LLVMWrong, "LLVM's")
			if s.Explain { // it keeps the whole output in memory
				o.Evidence = verdict.Evidence{Output: theirs, At: found.At, Origin: found.Origin}
			}
			c.Result.Raise(o)
		}
		count(c.Result, report)
	}
	if ours == nil || theirs != nil && found == nil && sameCode(ours, theirs) {
		return
	}
	report := baseline.Compare(s.program(ours.Module, layout), ours)
	if s.Release == nil {
		count(c.Result, report)
	}
	if report.Counterexample != nil {
		blameGo(c, outcome(report.Counterexample, verdict.ImplWrong, "Go's"))
	}
}

// incomparable says why an output cannot be held against its source, or returns "".
func incomparable(before, after *ir.Func) string {
	switch {
	case after == nil || after.IsDeclaration():
		return "the pipeline removes the function"
	case before.ValueType != after.ValueType:
		return "the pipeline changes its signature"
	}
	return ""
}

func count(r *verdict.Result, report interp.Report) {
	if r.Runs += report.Compared; report.Compared == 0 {
		r.NotExecuted(report.Reason)
	}
	if report.Ignored != "" {
		r.Mark("ignored in the output: " + report.Ignored)
	}
}

func blameGo(c *judge.Case, o verdict.Outcome) {
	o.Verdict = verdict.ImplWrong
	c.Result.Mark("Go's output is wrong") // llvm-wrong outranks the verdict, and must not hide it
	c.Result.Raise(o)
}

func outcome(found *interp.Counterexample, blame verdict.Verdict, whose string) verdict.Outcome {
	o := verdict.Outcome{
		Verdict: blame, Kind: verdict.WrongValue, Cause: cause(found), Judge: "refinement",
		Detail:  whose + " output does not refine its input: " + found.String(),
		Witness: found.Input.String(), Input: found.Input, Expected: found.Expected, Actual: found.Actual,
		OwnPoison: found.Inherited,
	}
	if found.Kind == interp.PoisonAppeared || found.Kind == interp.UndefinedAppeared {
		o.Kind = verdict.NewPoison
	}
	return o
}

func cause(found *interp.Counterexample) string {
	switch {
	case found.NeedsUndef:
		return "a value with undef is less defined"
	case found.FlagsOnly && found.Origin != nil:
		return "a flag on " + cmp.Or(found.Origin.Intrinsic(), found.Origin.Op.String()) + " adds poison"
	case found.FlagsOnly:
		return "a flag adds poison"
	case found.Kind == interp.UndefinedAppeared:
		return "new undefined behaviour: " + found.Actual
	}
	return found.Kind.String()
}
