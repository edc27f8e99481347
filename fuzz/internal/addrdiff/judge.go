package addrdiff

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// execute checks that both outputs refine the input.
func (s *subject) execute(checker *refine.Checker, only verdict.Verdict) {
	source := checker.Source(s.input.f)
	defer source.Release()
	// If both sides wrote the same code, the runs of one speak for the other.
	same := s.ours != nil && sameCode(s.ours.f, s.theirs.f)
	finding, runs := source.Check(s.theirs.f, verdict.LLVMWrong)
	if s.result.Runs = runs; runs == 0 && source.Conclusive == 0 {
		s.result.Mark("not executed: " + source.Reason)
	}
	if finding != nil {
		s.result.Raise(s.explain(source, finding))
	}
	if s.ours != nil && only != verdict.LLVMWrong && (!same || finding != nil) {
		s.checkGo(source)
	}
}

// checkGo raises what is wrong with Go's output, and returns the number of runs that it was checked on.
func (s *subject) checkGo(source *refine.Source) int {
	if err := ir.VerifyFunc(s.ours.f); err != nil {
		s.result.Raise(verdict.Outcome{
			Verdict: verdict.ImplWrong, Kind: verdict.WrongValue, Cause: "Go's output is not valid IR", Detail: err.Error(),
		})
		return 0
	}
	finding, runs := source.Check(s.ours.f, verdict.ImplWrong)
	if finding != nil {
		s.result.Mark("Go's output is wrong") // llvm-wrong outranks the verdict, and must not hide it
		s.result.Raise(finding.Outcome)
	}
	return runs
}

// explain names the cause of a finding against LLVM. The flags that Go foresaw to be wrong are common, so it takes
// them out of LLVM's output and looks again: whatever is wrong then matters more.
func (s *subject) explain(source *refine.Source, finding *refine.Finding) verdict.Outcome {
	var suspects []*ir.Value
	var blamed *addrmode.Hazard
	for i := range s.hazards {
		h := &s.hazards[i]
		flagged := s.flaggedBy(h)
		if slices.Contains(flagged, finding.Counterexample.Origin) && (blamed == nil || !blamed.FlagsOnly) ||
			blamed == nil && h.FlagsOnly && finding.Counterexample.Origin == nil {
			blamed = h
		}
		suspects = append(suspects, flagged...)
	}
	if finding.Counterexample.FlagsOnly && blamed != nil {
		backward := stepsBackUnsigned(finding.Counterexample.Origin)
		for _, v := range suspects {
			v.Flags &^= ir.PoisonFlags
		}
		rest, _ := source.Check(s.theirs.f, verdict.LLVMWrong)
		if rest == nil && backward && blamed.Rule == "unmerge-keeps-flags" {
			finding.Cause = "nuw kept on an unmerged gep whose index turns negative"
			return finding.Outcome
		} else if rest == nil {
			return filedUnder(finding, blamed)
		}
		finding = rest
	}
	if cause := s.diagnose(finding.Counterexample); cause != "" {
		finding.Cause, finding.Shape = cause, ""
		return finding.Outcome
	}
	if finding.Counterexample.FlagsOnly {
		return finding.Outcome
	}
	blamed = s.hazardWith(changesValue)
	if at := finding.Counterexample.At; at != nil && at.Block != nil && at.Block.Func == s.theirs.f {
		if access := s.theirs.origins[at.ID]; access != nil {
			// A hazard that breaks the IR explains a wrong value only if no other does.
			if h := s.hazardAt(access, false); h != nil && (blamed == nil || known[h.Rule].symptom == changesValue) {
				blamed = h
			}
		}
	}
	if blamed != nil {
		finding.Kind = verdict.WrongValue // even if the new address is merely out of bounds
	}
	return filedUnder(finding, blamed)
}

func filedUnder(finding *refine.Finding, h *addrmode.Hazard) verdict.Outcome {
	if h != nil {
		finding.Cause, finding.Shape = known[h.Rule].cause, ""
	}
	return finding.Outcome
}

// flaggedBy returns the instructions of LLVM's output whose flags a hazard puts in doubt.
func (s *subject) flaggedBy(h *addrmode.Hazard) (flagged []*ir.Value) {
	if h.Rule == "unmerge-keeps-flags" {
		for v := range s.theirs.f.Instrs() {
			if precedesIndirectBr(v) || v.Op == ir.GEP && precedesIndirectBr(v.Args[0]) {
				flagged = append(flagged, v)
			}
		}
	}
	if h.At.ID >= len(s.theirs.values) || s.theirs.values[h.At.ID] == nil {
		return flagged
	}
	at := s.theirs.values[h.At.ID]
	if !isAccess(at) {
		return append(flagged, at)
	}
	for i, v := range at.Args {
		for steps := 0; steps < 2 && isAddress(at, i) && v.Op == ir.GEP && s.theirs.isNew(v); steps++ {
			flagged, v = append(flagged, v), v.Args[0]
		}
	}
	return flagged
}
