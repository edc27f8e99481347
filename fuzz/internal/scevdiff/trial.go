package scevdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// The marks that a result may carry.
const (
	markEntersLoop = "a defined run enters a loop"
	// markBothWrong counts the faults of Go that the stronger verdict against LLVM would hide.
	markBothWrong = "Go is wrong as well as LLVM"
)

// trial is the judging of one function.
type trial struct {
	*session
	*judge
	result *verdict.Result
	best   [2]accusation // by side
	// suspect says that LLVM claims something that Go does not.
	suspect bool
}

func (s *session) newTrial(f *ir.Func, printed *scevprint.Function, r *verdict.Result) *trial {
	subject := newSubject(f, s.Release.Major)
	reports := [2]*scevprint.Function{llvmSide: printed, implSide: analyse(f, printed, r)}
	c := compare(subject, printed, orElse(reports[implSide], &scevprint.Function{}))
	c.report(r)
	// While a mere difference is reduced, every candidate would be one.
	suspect := s.Only != verdict.Differ &&
		slices.ContainsFunc(c.mismatches, func(m mismatch) bool { return m.lead != implLeads })
	return &trial{session: s, judge: newJudge(subject, reports), result: r, suspect: suspect}
}

// analyse returns Go's report, or raises impl-wrong and returns nil. A report that equals LLVM's is not read again.
func analyse(f *ir.Func, llvmReport *scevprint.Function, r *verdict.Result) *scevprint.Function {
	var text string
	if !r.Guard(func() { text = scev.Report(f, &r.Rules) }) {
		return nil
	}
	if text == llvmReport.Text {
		return llvmReport
	}
	reports, err := scevprint.Parse(text)
	if err == nil && len(reports) == 1 {
		return reports[0]
	}
	detail := "Go did not print exactly one report"
	if err != nil {
		detail = err.Error()
	}
	r.Raise(verdict.Outcome{Verdict: verdict.ImplWrong, Kind: verdict.FalseClaim, Cause: "unreadable report", Detail: detail})
	return nil
}

// A campaign gives a suspect function the start of a thorough search, up to so many runs or steps. Such functions are
// few and hold most of the bugs, which often need an input near one end of a type.
const (
	suspectRuns  = 300
	suspectSteps = 150_000
	suspectFuel  = 5_000 // for one run
	// From this release on Go agrees so closely that suspects are rarer still, and get several times as much.
	closeRelease, closeFactor = 20, 4
)

func (t *trial) options() interp.Options {
	options := interp.Options{Effort: interp.Quick, Trace: true}
	if t.Thorough || t.suspect {
		options.Effort = interp.Thorough
	}
	if t.suspect && !t.Thorough {
		options.Fuel = suspectFuel
	}
	return options
}

// explore tests the claims against the function's runs, and passes each defined one to also, if that is not nil.
func (t *trial) explore(also func(*interp.Run)) {
	excuse, runs, steps := "", 0, 0
	factor := 1
	if t.release >= closeRelease {
		factor = closeFactor
	}
	proceed := func(run *interp.Run) bool {
		runs, steps = runs+1, steps+min(run.Steps, suspectSteps/30)
		return t.ctx.Err() == nil && (t.Thorough || !t.suspect || runs < factor*suspectRuns && steps < factor*suspectSteps)
	}
	t.program.Explore(t.f, t.options(), func(run *interp.Run) bool {
		if !run.Conclusive() {
			if excuse == "" || run.Outcome == interp.Unsupported {
				excuse = excuseOf(run)
			}
			return proceed(run)
		}
		t.result.Runs++
		t.replay(run)
		if t.run.enteredLoop {
			t.result.Mark(markEntersLoop)
		}
		for by := range t.best {
			t.best[by].consider(t.accuse(side(by)), run)
		}
		if also != nil {
			also(run)
		}
		return proceed(run)
	})
	if t.result.Runs == 0 && excuse != "" {
		t.result.Mark("not executed: " + excuse)
	}
}

func excuseOf(run *interp.Run) string {
	if run.Outcome == interp.Returned {
		return "depends on a free choice"
	}
	return run.Outcome.String()
}

// consider replaces the accusation by another, and reports true, if that is the better one.
func (a *accusation) consider(other accusation, run *interp.Run) bool {
	if !other.outweighs(a) {
		return false
	}
	*a = other
	a.witness = run.Input.String()
	return true
}

// replay feeds a finished run to the judge.
func (j *judge) replay(run *interp.Run) {
	j.begin()
	lanes := run.Input.Args
	for i, param := range j.f.Params {
		if width := j.leaves[param.ID].width; width > 0 {
			value, poison, chosen := argument(lanes[i], width)
			j.define(&j.leaves[param.ID], value, poison, chosen)
		}
	}
	for _, g := range j.globals {
		g.node.state = unknown
		if address, ok := run.Address(g.global); ok {
			g.node.state, g.node.value = known, ir.NewUint(g.node.width, address)
		}
	}
	for _, n := range j.vscales {
		n.value = ir.NewInt(n.width, int64(run.Input.VScale))
	}
	for _, e := range run.Trace {
		if e.Block {
			j.enter(j.perBlock[e.ID].block)
			continue
		}
		leaf := &j.leaves[e.ID]
		if e.Wide {
			j.define(leaf, run.Int(e, leaf.width), e.Poison, e.Chosen)
		} else {
			j.define(leaf, ir.NewUint(leaf.width, e.Bits), e.Poison, e.Chosen)
		}
	}
	j.finishBlock()
}

func argument(lanes interp.Value, width int) (value ir.Int, poison, chosen bool) {
	value = ir.NewInt(width, 0)
	for i, lane := range lanes {
		value = value.Or(ir.NewUint(width, lane.Bits).Shl(64 * i))
		poison, chosen = poison || lane.Poison(), chosen || lane.Free != 0
	}
	return value, poison, chosen
}

// conclude raises the verdicts that the runs support.
func (t *trial) conclude() {
	r := t.result
	if a := &t.best[llvmSide]; a.root.kind != noFault {
		r.Raise(t.outcome(llvmSide, a, r))
	}
	if a := &t.best[implSide]; a.root.kind != noFault {
		o := t.outcome(implSide, a, r)
		if r.Raise(o); r.Verdict == verdict.LLVMWrong {
			r.Mark(markBothWrong)
			r.Detail += "\n" + o.Detail + " Input: " + o.Witness
		}
	}
	if t.Explain && r.Verdict != verdict.Agree {
		r.LLVMAnswer = t.reports[llvmSide].Text + r.LLVMAnswer
		if report := t.reports[implSide]; report != nil {
			r.GoAnswer = report.Text
		}
	}
}

func (s *subject) outcome(by side, a *accusation, r *verdict.Result) verdict.Outcome {
	found := s.describe(&a.root)
	sentences := []string{by.String() + " says " + found.claim + "."}
	if a.effect.kind != noFault {
		found = s.describe(&a.effect)
		sentences = append(sentences, "It also says "+found.claim+".")
	}
	o := verdict.Outcome{
		Verdict: verdict.LLVMWrong, Kind: verdict.FalseClaim, Detail: strings.Join(sentences, " "),
		Witness: a.witness, Expected: found.expected, Actual: found.actual, Judge: "interpreter",
	}
	if by == implSide {
		o.Verdict, o.Cause = verdict.ImplWrong, s.symptom(&a.root)
	} else {
		o.Cause, o.Shape = s.diagnose(a, &r.Rules)
	}
	return o
}
