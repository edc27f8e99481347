package claims

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// With passes, LLVM prints its analysis, which fills the cache, runs them, and prints again from that cache.
const (
	markChanged      = "the passes change it"
	markSecondTested = "claims after the passes tested"
)

// withoutPredicated drops the counts that hold under predicates: a second print leaves the predicates out.
func withoutPredicated(report *scevprint.Function) *scevprint.Function {
	for i := range report.Loops {
		l := &report.Loops[i]
		l.Counts = slices.DeleteFunc(l.Counts, func(c scevprint.Count) bool { return c.Predicated })
	}
	return report
}

// followPasses judges the first report as ever, and the second against g, which the passes made of the function.
func (t *trial) followPasses(g *ir.Func, second *scevprint.Function) error {
	if g.Size() != t.f.Size() || second.Text != t.reports[llvmSide].Text {
		t.Result.Mark(markChanged)
	}
	late := newFollower(newSubject(g, t.layout), [2]*scevprint.Function{llvmSide: withoutPredicated(second)})
	var worst accusation
	// A cached claim may rest on undefined behaviour that the passes removed. That harms nobody, so only inputs on
	// which the original is defined count.
	t.explore(func(run *interp.Run) {
		if rerun := t.program(g.Module).Run(g, run.Input, t.options()); rerun.Conclusive() {
			t.Result.Mark(markSecondTested)
			late.replay(rerun)
			late.run.poison = max(late.run.poison, t.run.poison)
			worst.consider(late.accuse(llvmSide), run)
		}
	})
	if worst.root.kind == noFault || t.best[llvmSide].root.kind != noFault || t.Result.Verdict.BlamesLLVM() {
		return nil
	}
	return t.raiseLateClaim(late.subject, &worst)
}

// raiseLateClaim reports a false claim of the second print. It is stale unless a new process makes one too.
func (t *trial) raiseLateClaim(s *subject, a *accusation) error {
	job := llvm.Job{Command: t.instead("-passes=print<scalar-evolution>", "-disable-output"), Funcs: []*ir.Func{s.f}}
	parts, err := t.Release.Plain().RunBatch(t.ctx, job)
	if err != nil {
		return err
	}
	var fresh accusation
	if reports, err := scevprint.Parse(string(parts[0].Stderr)); err == nil && len(reports) == 1 {
		again := newFollower(s, [2]*scevprint.Function{llvmSide: reports[0]})
		run := t.program(s.f.Module).Run(s.f, a.witness, t.options())
		again.replay(run)
		fresh.consider(again.accuse(llvmSide), run)
	}
	o := s.outcome(llvmSide, a)
	if fresh.root.kind != noFault {
		o = s.outcome(llvmSide, &fresh)
		o.Detail = "After the passes, and not because of a stale entry: " + o.Detail
	} else {
		o.Cause = "stale claim after the passes: " + o.Cause
		o.Detail = "Stale entry: after the passes, " + o.Detail + " A fresh analysis of the same code is not contradicted."
	}
	o.Evidence.Text, o.Evidence.Late = t.Theirs.Reports[1].Text, true
	t.Result.Raise(o)
	return nil
}
