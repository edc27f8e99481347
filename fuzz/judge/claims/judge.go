// Package claims judges a pipeline that prints scalar evolution: each claim must hold on every iteration of every run.
//
// The claims of both sides are compiled into one graph of typed nodes, and the trace of each defined run is replayed
// through it. docs/scev-judge.md says what each claim is taken to mean.
package claims

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// The marks that a result may carry.
const (
	markEntersLoop = "a defined run enters a loop"
	// markBothWrong counts the faults of Go that the stronger verdict against LLVM would hide.
	markBothWrong = "Go is wrong as well as LLVM"
)

// Judge tests LLVM's reports and Go's against the same runs of each source.
func Judge(ctx context.Context, b *judge.Batch) error {
	s := &session{Batch: b, ctx: ctx, programs: map[*ir.Module]*interp.Program{}}
	if err := s.findLayout(); err != nil {
		return err
	}
	for _, c := range b.Cases {
		if err := cmp.Or(ctx.Err(), s.judge(c)); err != nil {
			return err
		}
	}
	return nil
}

// session is the judging of one batch.
type session struct {
	*judge.Batch
	ctx      context.Context
	layout   *ir.Layout
	programs map[*ir.Module]*interp.Program
}

// findLayout asks opt which data layout it reads the module under, unless that is plain: some releases take a
// missing one from the triple.
func (s *session) findLayout() error {
	s.layout = s.Module.Layout
	hasTriple := s.Module.Triple != "" || s.Command.Value("mtriple") != ""
	if s.Release == nil || s.Command.Value("data-layout") == "" && (s.layout.Text != "" || !hasTriple) {
		return nil
	}
	out, err := s.Release.Run(s.ctx, s.instead("-S"), fmt.Appendf(nil, "target triple = %q\n", s.Module.Triple))
	if err != nil {
		return err
	}
	empty, err := s.Release.Read(out.Stdout)
	if err == nil {
		s.layout = empty.Layout
	}
	return err
}

// instead returns the batch's command with other passes and output.
func (s *session) instead(args ...string) llvm.Command {
	return s.Command.Without("passes", "p", "S", "disable-output").With(args...)
}

func (s *session) program(m *ir.Module) *interp.Program {
	if s.programs[m] == nil {
		s.programs[m] = interp.NewProgram(m).Under(s.layout, s.Command.Args)
	}
	return s.programs[m]
}

// trial is the judging of one function.
type trial struct {
	*session
	*judge.Case
	*follower
	best [2]accusation // by side
	// suspect says that LLVM claims something that Go does not.
	suspect bool
}

func (s *session) judge(c *judge.Case) (err error) {
	var reports [2]*scevprint.Function
	for by, printed := range [...][]*scevprint.Function{llvmSide: c.Theirs.Reports, implSide: c.Ours.Reports} {
		if len(printed) > 0 {
			reports[by] = printed[0]
		}
	}
	if reports[llvmSide] == nil && reports[implSide] == nil {
		return nil
	}
	t := &trial{session: s, Case: c, follower: newFollower(newSubject(c.Source, s.layout), reports)}
	t.suspect = slices.Contains(c.Result.Marks, facts.MarkBolder)
	afterwards := ""
	if g := c.Theirs.IR; len(c.Theirs.Reports) == 2 && g != nil && !g.IsDeclaration() && g.ValueType == t.f.ValueType {
		if err = t.followPasses(g, c.Theirs.Reports[1]); s.Explain {
			afterwards = "\nAfter the passes:\n" + g.String() + c.Theirs.Reports[1].Text
		}
	} else {
		t.explore(func(*interp.Run) {})
	}
	t.conclude()
	if s.Explain && c.Result.Verdict != verdict.Agree && reports[llvmSide] != nil && reports[implSide] != nil {
		c.Result.GoAnswer, c.Result.LLVMAnswer = reports[implSide].Text, reports[llvmSide].Text+afterwards
	}
	return err
}

// A campaign gives a suspect function the start of a thorough search, up to so many runs or steps. Its bug often
// needs an input near one end of a type.
const (
	suspectRuns  = 300
	suspectSteps = 150_000
	suspectFuel  = 5_000 // for one run
	// From this release on Go agrees so closely that suspects are rarer still, and get several times as much.
	closeRelease, closeFactor = 20, 4
)

func (t *trial) isRationed() bool { return t.suspect && t.Effort != interp.Thorough }

func (t *trial) options() interp.Options {
	options := interp.Options{Effort: t.Effort, Trace: true, First: t.First}
	if t.isRationed() {
		options.Effort, options.Fuel = interp.Thorough, suspectFuel
	}
	return options
}

// explore tests the claims against the function's runs, and passes each defined one on.
func (t *trial) explore(also func(*interp.Run)) {
	runs, steps, factor := 0, 0, 1
	if t.suspect && t.Release.Major >= closeRelease {
		factor = closeFactor
	}
	summary := t.program(t.f.Module).Explore(t.f, t.options(), func(run *interp.Run) bool {
		if run.Conclusive() {
			if t.replay(run); t.run.enteredLoop {
				t.Result.Mark(markEntersLoop)
			}
			for by := range t.best {
				t.best[by].consider(t.accuse(side(by)), run)
			}
			also(run)
		}
		runs, steps = runs+1, steps+min(run.Steps, suspectSteps/30)
		return t.ctx.Err() == nil && (!t.isRationed() || runs < factor*suspectRuns && steps < factor*suspectSteps)
	})
	if t.Release != nil && t.reports[llvmSide] == nil {
		return // these runs say nothing of LLVM
	}
	if t.Result.Runs += summary.Conclusive; summary.Conclusive == 0 {
		t.Result.NotExecuted(summary.Reason)
	}
}

// conclude raises the verdicts that the runs support.
func (t *trial) conclude() {
	r := t.Result
	if a := &t.best[llvmSide]; a.root.kind != noFault {
		o := t.outcome(llvmSide, a)
		o.Evidence.Text = t.reports[llvmSide].Text
		if r.Verdict == verdict.LLVMWrong {
			r.Detail += "\nBefore the passes, with " + o.Witness + ": " + o.Detail
		}
		r.Raise(o)
	}
	if a := &t.best[implSide]; a.root.kind != noFault {
		o := t.outcome(implSide, a)
		if r.Raise(o); r.Verdict == verdict.LLVMWrong {
			r.Mark(markBothWrong)
			r.Detail += "\n" + o.Detail + " Input: " + o.Witness
		}
	}
}

func (s *subject) outcome(by side, a *accusation) verdict.Outcome {
	found := s.describe(&a.root)
	detail := by.String() + " says " + found.claim + "."
	if a.effect.kind != noFault {
		found = s.describe(&a.effect)
		detail += " It also says " + found.claim + "."
	}
	return verdict.Outcome{
		Verdict: [...]verdict.Verdict{llvmSide: verdict.LLVMWrong, implSide: verdict.ImplWrong}[by],
		Kind:    verdict.FalseClaim, Cause: a.root.symptom(), Detail: detail, Judge: "interpreter",
		Witness: a.witness.String(), Input: a.witness, Expected: found.expected, Actual: found.actual,
		Evidence: verdict.Evidence{Pattern: s.pattern(&a.root)},
	}
}
