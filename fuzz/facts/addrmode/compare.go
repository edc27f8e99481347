package addrmode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// subject is one function with what both sides made of it.
type subject struct {
	result              *verdict.Result
	input, ours, theirs *version
	hazards             []addrmode.Hazard
	names               *ir.Names // of the input, on demand
}

func (s *subject) inputNames() *ir.Names {
	if s.names == nil {
		s.names = ir.NamesOf(s.input.f)
	}
	return s.names
}

func (s *subject) nameOf(v *ir.Value) string { return s.inputNames().Value(v) }

// hazardAt returns the hazard that Go met at an access of the input, or nil.
func (s *subject) hazardAt(access *ir.Value, flagsOnly bool) *addrmode.Hazard {
	at := slices.IndexFunc(s.hazards, func(h addrmode.Hazard) bool {
		return h.At.ID == access.ID && h.FlagsOnly == flagsOnly
	})
	if at < 0 {
		return nil
	}
	return &s.hazards[at]
}

// answer is what one side did to one address.
type answer struct {
	mode
	rewritten, gone bool
}

func (a answer) String() string {
	switch {
	case a.gone:
		return "(erased)"
	case !a.rewritten:
		return a.mode.String() + " (unchanged)"
	}
	return a.mode.String()
}

// parts counts what the access does for free, or promises.
func (a answer) parts() int {
	return count(a.global != "", a.base != "", a.index != "", a.offset != 0, a.inBounds)
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func (r *reader) answer(access *ir.Value, operand int, before mode) answer {
	v := r.values[access.ID]
	if v == nil || v.Op != access.Op || len(v.Args) != len(access.Args) {
		return answer{gone: true}
	}
	m := r.read(v, operand)
	return answer{mode: m, rewritten: m != before}
}

// compareModes counts one fact for each address that either side rewrote.
func (s *subject) compareModes(explain bool) {
	input, ours, theirs := reader{version: s.input, name: s.nameOf}, reader{version: s.ours, name: s.nameOf},
		reader{version: s.theirs, name: s.nameOf}
	var goAnswer, llvmAnswer strings.Builder
	for access := range s.input.f.Instrs() {
		if !isAccess(access) {
			continue
		}
		for operand, address := range access.Args {
			if !isAddress(access, operand) || s.ours.keeps(access, operand) && s.theirs.keeps(access, operand) {
				continue
			}
			before := input.read(access, operand)
			a, b := ours.answer(access, operand, before), theirs.answer(access, operand, before)
			if !a.rewritten && !b.rewritten {
				continue
			}
			s.result.Mark("has a rewritten access")
			s.compareAnswers(access, address, a, b)
			if explain {
				line := s.inputNames().Instr(access)
				fmt.Fprintf(&goAnswer, "%s\n    %s\n", strings.TrimSpace(line), a)
				fmt.Fprintf(&llvmAnswer, "%s\n    %s\n", strings.TrimSpace(line), b)
			}
		}
	}
	s.result.GoAnswer, s.result.LLVMAnswer = goAnswer.String(), llvmAnswer.String()
}

// keeps reports whether an access of the input still has the very same operand.
func (ver *version) keeps(access *ir.Value, operand int) bool {
	v := ver.values[access.ID]
	return v != nil && operand < len(v.Args) && !v.Args[operand].IsConstant() &&
		ver.origins[v.Args[operand].ID] == access.Args[operand]
}

func (s *subject) compareAnswers(access, address *ir.Value, ours, theirs answer) {
	field := ours.firstDifference(theirs.mode)
	if field == "inbounds" && theirs.inBounds && s.hazardAt(access, true) != nil {
		field = "" // Go leaves the flag out on purpose, and refinement judges it
	}
	agreed := field == "" && ours.gone == theirs.gone
	if s.result.Count("mode", agreed); agreed || s.result.Verdict.IsMismatch() {
		return
	}
	subject, lead, avoided := "the "+field+" differs", facts.Cheaper(theirs.parts(), ours.parts()), ""
	switch hazard := s.hazardAt(access, false); {
	case hazard != nil:
		avoided = hazard.Rule
	case ours.gone || theirs.gone:
		subject, lead = "only one side keeps the access", facts.Cheaper(count(!ours.gone), count(!theirs.gone))
	case !ours.rewritten:
		subject, lead = "only LLVM sinks the address", facts.Cheaper(1, 0)
	case !theirs.rewritten:
		subject, lead = "only Go sinks the address", facts.Cheaper(0, 1)
	}
	what := "the address"
	if access.Op == ir.Call {
		what = "argument " + s.nameOf(address)
	}
	if field != "" {
		what = "the " + field + " of " + what
	}
	line := strings.TrimSpace(s.inputNames().Instr(access))
	detail := fmt.Sprintf("%s in `%s`\n- go:   %s\n+ llvm: %s", what, line, ours, theirs)
	s.result.Raise(facts.Differ(subject, lead, avoided, detail))
}
