package mvediff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// quickRuns is enough for generated loops, where few bits of the arguments matter.
const quickRuns = 10

// entry is one function with the two sides' outputs, each nil until it is known to be valid.
type entry struct {
	*verdict.Result
	source, ours, theirs *ir.Func
	agreed               bool // all facts are
	release              int
}

// Judge compares the two lowerings, and has both judges look at what LLVM is not blamed for yet.
func (c Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	t, err := target.New(batch.Config.Triple, batch.Config.CPU, batch.Config.Attrs)
	if err != nil {
		return err
	}
	entries := make([]*entry, len(results))
	for i, f := range batch.Funcs {
		entries[i] = &entry{Result: &results[i], source: f, release: batch.Release.Major}
		entries[i].runGo(t)
	}
	if err := c.runLLVM(ctx, batch, entries); err != nil {
		return err
	}
	checker := newChecker(batch)
	for _, e := range entries {
		e.compare(batch)
		if batch.Only != verdict.LLVMCrash && e.Verdict != verdict.LLVMCrash {
			e.checkRefinement(checker)
		}
		e.nameUnforeseen()
	}
	// A reducer that has a wrong candidate needs no more, and asks again for the rest if it was after another fault.
	isWrong := func(e *entry) bool { return e.Verdict == verdict.LLVMWrong }
	if batch.Only == verdict.LLVMWrong && slices.ContainsFunc(entries, isWrong) {
		for _, e := range entries {
			if !e.Verdict.IsBug() && e.theirs != nil {
				e.Outcome = verdict.Outcome{Verdict: verdict.Agree}
				e.Failed(&llvm.Failure{Kind: llvm.Declined, Message: llvm.NotTried})
			}
		}
		return nil
	}
	if batch.Only == verdict.Differ {
		return nil
	}
	return runMachineCode(ctx, batch, t, entries)
}

// JudgeGo judges only Go's lowering, against the interpreter. It needs no release of LLVM.
func (Component) JudgeGo(batch *differ.Batch, results []verdict.Result) {
	t, err := target.New(batch.Config.Triple, batch.Config.CPU, batch.Config.Attrs)
	checker := newChecker(batch)
	for i, f := range batch.Funcs {
		e := entry{Result: &results[i], source: f}
		if err != nil {
			e.Skip("the target is not known", err.Error())
			continue
		}
		e.runGo(t)
		e.checkRefinement(checker)
	}
}

func newChecker(batch *differ.Batch) *refine.Checker {
	checker := refine.New(batch)
	if !batch.Thorough {
		checker.Options.Runs = quickRuns
	}
	return checker
}

func (e *entry) runGo(t *target.Target) {
	ours := ir.ExtractAlone(e.source).Funcs[0]
	if !e.Guard(func() { lower(ours, t, &e.Rules) }) {
		return
	}
	if err := ir.VerifyFunc(ours); err != nil {
		e.Raise(verdict.Outcome{
			Verdict: verdict.ImplWrong, Kind: string(llvm.BrokenOutput), Cause: "Go's output is invalid", Detail: err.Error(),
		})
		return
	}
	e.ours = ours
}

// runLLVM runs apart each function on which a hazard predicts a failure. That changes no answer, and saves
// the search for it: the verifier does not say which function it rejects.
func (c Component) runLLVM(ctx context.Context, batch *differ.Batch, entries []*entry) error {
	var together []*entry
	for _, e := range entries {
		switch {
		case e.firstHazard(dies|misplaces|mistypes) == "":
			together = append(together, e)
		case batch.Only == verdict.LLVMWrong && len(entries) > 1:
			e.Skip("a crash is expected", "") // and so it is not worth a process to a reducer of wrong code
		default:
			if err := c.runTogether(ctx, batch, e); err != nil {
				return err
			}
			if batch.Only == verdict.LLVMCrash && e.Verdict == verdict.LLVMCrash { // a reducer needs one, not all
				for _, other := range entries {
					other.theirs = nil
					other.Failed(&llvm.Failure{Kind: llvm.Declined, Message: llvm.NotTried})
				}
				return nil
			}
		}
	}
	return c.runTogether(ctx, batch, together...)
}

func (c Component) runTogether(ctx context.Context, batch *differ.Batch, entries ...*entry) error {
	groups, of := [][]*ir.Func{nil}, map[*ir.Func]*entry{}
	for _, e := range entries {
		groups[0], of[e.source] = append(groups[0], e.source), e
	}
	for len(groups) > 0 {
		job := llvm.Job{Command: c.Command(batch.Config, batch.Release), Funcs: groups[0]}
		groups = groups[1:]
		parts, err := batch.Release.RunBatch(ctx, job)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if part.Failure != nil {
				of[part.Funcs[0]].failed(part.Failure)
				if err := of[part.Funcs[0]].nameErasure(ctx, batch); err != nil {
					return err
				}
				continue
			}
			switch output, err := batch.Release.Read(part.Stdout); {
			case err == nil:
				for _, f := range part.Funcs {
					of[f].take(output)
				}
			case len(part.Funcs) > 1:
				groups = slices.AppendSeq(groups, slices.Chunk(part.Funcs, (len(part.Funcs)+1)/2))
			default:
				if err := of[part.Funcs[0]].unreadable(ctx, batch.Release, job.Command, part.Stdout, err); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e *entry) take(output *ir.Module) {
	if f := output.Func(e.source.Name); f != nil && !f.IsDeclaration() {
		e.theirs = f
	} else {
		e.Skip("LLVM's output lacks the function", "")
	}
}

// unreadable accuses LLVM only if it cannot read its own output either. Its verifier overlooks a mistyped constant.
func (e *entry) unreadable(
	ctx context.Context, release *llvm.Release, cmd llvm.Command, text []byte, cause error,
) error {
	again, err := release.Run(ctx, llvm.Command{Tool: "opt", Args: []string{"-disable-output"}}, text)
	if failure := again.Failure; failure != nil && failure.Kind == llvm.InvalidInput {
		failure.Kind, failure.Command = llvm.BrokenOutput, cmd
		failure.Message = "LLVM cannot read its own output: " + failure.Message
		e.failed(failure)
	}
	e.Skip("LLVM's output cannot be read", cause.Error())
	return err
}

func (e *entry) failed(failure *llvm.Failure) {
	before := e.Verdict
	if e.Failed(failure); e.Verdict == verdict.LLVMCrash && before != verdict.LLVMCrash {
		e.nameCause(symptomOf(failure))
		// Only one fault does this, and after another hazard LLVM may get there although Go does not.
		if strings.Contains(failure.Message, "does not have terminator") {
			e.Cause = bareLatchCause
		} else if e.Cause == failure.Signature {
			e.Cause = cmp.Or(writeBackCause(failure), e.Cause)
		}
	}
}

// compare counts the facts, unless LLVM has none.
func (e *entry) compare(batch *differ.Batch) {
	if e.theirs == nil {
		return
	}
	var ours []fact
	if e.ours != nil {
		ours = readFacts(e.ours)
	}
	theirs := readFacts(e.theirs)
	if len(theirs) > 0 {
		e.Mark("has a gather or scatter")
	}
	e.agreed = true
	differs := func(our, their fact) {
		if e.agreed {
			e.Raise(e.difference(our, their))
		}
		e.agreed = false
	}
	find := func(facts []fact, place string) fact {
		if at := slices.IndexFunc(facts, func(f fact) bool { return f.place == place }); at >= 0 {
			return facts[at]
		}
		return fact{}
	}
	for _, their := range theirs {
		our := find(ours, their.place)
		if e.Count(their.kind, our.text == their.text); our.text != their.text {
			differs(our, their)
		}
	}
	for _, our := range ours {
		if find(theirs, our.place).place == "" {
			e.Count(our.kind, false)
			differs(our, fact{})
		}
	}
	if batch.Explain {
		e.GoAnswer, e.LLVMAnswer = listing(ours), listing(theirs)
	}
}

func listing(facts []fact) string {
	var text strings.Builder
	for _, f := range facts {
		text.WriteString(f.String() + "\n")
	}
	return text.String()
}

// difference describes the first fact that the two sides do not share. Either may be the zero fact.
func (e *entry) difference(our, their fact) verdict.Outcome {
	either := their
	if either.place == "" {
		either = our
	}
	cause := either.kind + " differs"
	switch hazard := e.firstHazard(^poisons); {
	case hazard != "":
		cause = "Go avoids a hazard that no run shows: " + hazard
	case our.form == "" || their.form == "":
		cause = "only one side has the " + map[string]string{accessFact: "access", offsetsFact: "recurrence"}[either.kind]
	case cost(our.form) < cost(their.form):
		cause = "Go's form is cheaper"
	case cost(our.form) > cost(their.form):
		cause = "LLVM's form is cheaper"
	}
	say := func(f fact) string {
		if f.text == "" {
			return "nothing"
		}
		return f.text
	}
	detail := fmt.Sprintf("%s, at %s\nGo:   %s\nLLVM: %s", cause, either.place, say(our), say(their))
	return verdict.Outcome{Verdict: verdict.Differ, Cause: cause, Detail: detail}
}

// cost ranks forms: write-back saves an addition, and an access that is not lowered is done lane by lane.
func cost(form string) int {
	switch {
	case strings.Contains(form, ".wb"):
		return 0
	case strings.HasPrefix(form, "v"):
		return 1
	}
	return 2
}

func (e *entry) checkRefinement(checker *refine.Checker) {
	source := checker.Source(e.source)
	defer source.Release()
	if e.ours != nil {
		var finding *refine.Finding
		if finding, e.Runs = source.Check(e.ours, verdict.ImplWrong); finding != nil {
			e.Raise(finding.Outcome)
		}
	}
	if e.theirs == nil {
		return
	}
	var finding *refine.Finding
	if finding, e.Runs = source.Check(e.theirs, verdict.LLVMWrong); finding == nil {
		if e.Runs == 0 && source.Conclusive > 0 {
			e.Mark("LLVM's output could not be interpreted")
		}
		return
	}
	e.Raise(finding.Outcome)
	if finding.Counterexample.FlagsOnly {
		e.nameCause(poisons)
	} else if !e.agreed || e.Rules.Of("hazard-shared-increment").Fired > 0 {
		e.nameCause(misleads)
	}
}

// runMachineCode leaves out what LLVM is blamed for already, which would only show the same fault again.
func runMachineCode(ctx context.Context, batch *differ.Batch, t *target.Target, entries []*entry) error {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool {
		return e.Verdict == verdict.LLVMCrash || e.Verdict == verdict.LLVMWrong || e.theirs == nil
	})
	funcs := make([]*ir.Func, len(entries))
	var risky []*ir.Func
	for i, e := range entries {
		if funcs[i] = e.source; mayStopLLC(e, t) {
			risky = append(risky, e.source)
		}
	}
	reports, err := machine.Judge(ctx, batch, funcs, risky...)
	if err != nil {
		return err
	}
	for i, report := range reports {
		e := entries[i]
		if e.lacksMinimum(report.Failure) {
			e.Skip("the release has no minimum or maximum for the target", report.Failure.Message)
			continue
		}
		report.Apply(e.Result)
		switch {
		case e.Verdict == verdict.LLVMCrash && report.Failure.Kind == llvm.BrokenOutput:
			e.nameCause(symptomOf(report.Failure))
		case e.Verdict == verdict.LLVMCrash && strings.HasPrefix(e.Cause, "Cannot select: intrinsic llvm.arm.mve"):
			e.nameCause(misselects)
		case e.Verdict == verdict.LLVMWrong:
			e.nameCause(misencodes)
		}
	}
	return nameBackEndFaults(ctx, batch, entries)
}
