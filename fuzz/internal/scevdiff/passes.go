package scevdiff

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// With passes, LLVM prints its analysis, which fills the cache, runs them, and prints again from that cache.
const (
	markChanged      = "the passes change it"
	markSecondTested = "claims after the passes tested"

	staleCause     = "stale claim after the passes"
	wrongCodeCause = "wrong code from the passes"
	becameCode     = "false claim became wrong code: "
)

var (
	bareLICM   = regexp.MustCompile(`^(licm|lnicm)(<.*>)?$`)
	nestedLICM = regexp.MustCompile(`^loop(\(.*\b(licm|lnicm)\b.*)`)
)

// pipeline wraps the user's passes in the two prints. Everything is named before the second, since a per-exit count
// does not say which numbered block it is about, and passes reorder a loop's blocks.
func pipeline(passes string) string {
	list := printPass
	depth, start := 0, 0
	for i, c := range passes + "," {
		switch {
		case c == '(' || c == '<':
			depth++
		case c == ')' || c == '>':
			depth--
		case c == ',' && depth <= 0 || i == len(passes):
			// opt aborts if these run without MemorySSA.
			pass := bareLICM.ReplaceAllString(passes[start:i], "loop-mssa($0)")
			list += "," + nestedLICM.ReplaceAllString(pass, "loop-mssa$1")
			start = i + 1
		}
	}
	return "function(" + list + ",instnamer," + printPass + ")"
}

// transformed is what the passes made of some functions.
type transformed struct {
	module  *ir.Module
	program *interp.Program
	checker *refine.Checker
}

func (s *session) readTransformed(part llvm.Part) (*transformed, error) {
	m, err := s.Release.Read(part.Stdout)
	if err != nil {
		return nil, err
	}
	return &transformed{m, interp.NewProgram(m), refine.New(s.Batch)}, nil
}

// withoutPredicated drops the counts that hold under predicates: a second print leaves the predicates out.
func withoutPredicated(report *scevprint.Function) *scevprint.Function {
	for i := range report.Loops {
		l := &report.Loops[i]
		l.Counts = slices.DeleteFunc(l.Counts, func(c scevprint.Count) bool { return c.Predicated })
	}
	return report
}

// followPasses judges the first report as ever, the second against the transformed function, and that function
// against the original.
func (t *trial) followPasses(after *transformed, second *scevprint.Function) error {
	g := after.module.Func(t.f.Name)
	if g == nil || g.IsDeclaration() {
		return fmt.Errorf("output of LLVM %s: @%s is missing", t.Release.Version, t.f.Name)
	}
	if g.Size() != t.f.Size() || second.Text != t.reports[llvmSide].Text {
		t.result.Mark(markChanged)
	}
	late := newJudge(newSubject(g, t.release), [2]*scevprint.Function{llvmSide: withoutPredicated(second)})
	var worst accusation
	var witness *interp.Input
	// A cached claim may rest on undefined behaviour that the passes removed. That harms nobody, so only inputs on
	// which the original is defined count.
	t.explore(func(run *interp.Run) {
		rerun := after.program.Run(g, run.Input, t.options())
		if !rerun.Conclusive() {
			return
		}
		t.result.Mark(markSecondTested)
		late.replay(rerun)
		late.run.poison = max(late.run.poison, t.run.poison)
		if worst.consider(late.accuse(llvmSide), run) {
			witness = run.Input
		}
	})
	if t.Explain {
		t.result.LLVMAnswer = "\nAfter the passes:\n" + g.String() + second.Text
	}
	if t.raiseWrongCode(after.checker, g) || t.best[llvmSide].root.kind != noFault || witness == nil {
		return nil
	}
	return t.raiseLateClaim(after, late.subject, &worst, witness)
}

// raiseWrongCode reports whether g fails to refine the original.
func (t *trial) raiseWrongCode(checker *refine.Checker, g *ir.Func) bool {
	source := checker.Source(t.f)
	defer source.Release()
	found, _ := source.Check(g, verdict.LLVMWrong)
	if found == nil {
		return false
	}
	o := found.Outcome
	o.Cause, o.Detail = wrongCodeCause+": "+o.Cause, "Wrong code from the passes: "+o.Detail
	if a := &t.best[llvmSide]; a.root.kind != noFault {
		claim := t.outcome(llvmSide, a, t.result)
		o.Cause, o.Shape = becameCode+claim.Cause, claim.Shape
		o.Detail += "\nBefore them, with " + claim.Witness + ": " + claim.Detail
	}
	t.result.Raise(o)
	return true
}

// raiseLateClaim reports a false claim of the second print. It is stale unless a new process makes one too.
func (t *trial) raiseLateClaim(after *transformed, s *subject, a *accusation, witness *interp.Input) error {
	parts, err := t.Release.RunBatch(t.ctx, llvm.Job{Command: printCommand(t.Config), Funcs: []*ir.Func{s.f}})
	if err != nil {
		return err
	}
	var fresh accusation
	if parts[0].Failure == nil {
		reports, err := readReports(t.Release, parts[0].Stderr)
		if err != nil {
			return err
		}
		for _, report := range reports[s.f.Name] {
			again, run := newJudge(s, [2]*scevprint.Function{llvmSide: report}), after.program.Run(s.f, witness, t.options())
			again.replay(run)
			fresh.consider(again.accuse(llvmSide), run)
		}
	}
	var scratch verdict.Result
	var o verdict.Outcome
	switch {
	case fresh.root.kind != noFault:
		analyse(s.f, &scevprint.Function{}, &scratch) // for the hazards that name the cause
		o = s.outcome(llvmSide, &fresh, &scratch)
		o.Detail = "After the passes, and not because of a stale entry: " + o.Detail
	case a.poison == flaggedPoison:
		o = s.outcome(llvmSide, a, &scratch)
		o.Detail = "Stale entry: after the passes, " + o.Detail
	default:
		o = s.outcome(llvmSide, a, &scratch)
		o.Cause = staleCause + ": " + o.Cause
		o.Detail = "Stale entry: after the passes, " + o.Detail + " A fresh analysis of the same code is not contradicted."
	}
	t.result.Raise(o)
	return nil
}
