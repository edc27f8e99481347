package mvediff

import (
	"regexp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// symptom is a set of ways in which a fault can show.
type symptom uint8

const (
	dies       symptom = 1 << iota
	misplaces          // the verifier finds a use that its definition does not dominate, or an instruction out of place
	mistypes           // the verifier finds anything else
	misleads           // the output does not refine the input
	poisons            // the same, but only through a flag
	misencodes         // the output is right and the machine code is not
)

// hazard ties a rule that Go fires where LLVM 22 is unsound to the cause that a finding gets from it.
type hazard struct {
	rule, cause string
	shows       symptom
}

const bareLatchCause = "increment inserted into a latch with no room"

// The order decides between several hazards in one function: those that always show come first.
var hazards = []hazard{
	{"hazard-scalar-chain", "merging two getelementptrs with scalar indices", dies},
	{"hazard-narrow-pass-through", "pass-through not extended with the gather", mistypes},
	{"hazard-float-offsets", "offsets truncated to a floating-point type", dies | mistypes | misleads},
	{"hazard-bare-latch", bareLatchCause, dies | misplaces},
	{"hazard-write-back-skipped", "write-back in an access that not every iteration reaches", misplaces},
	{"hazard-write-back-base", "write-back with a base that changes in the loop", misplaces},
	{"hazard-shift-amount", "shift by the induction hoisted as a shift of it", misleads},
	{"hazard-shared-increment", "phi changed under an increment with other users", misleads},
	{"hazard-write-back-users", "write-back replaces an increment with other users", misplaces | misleads},
	{"hazard-merged-offsets", "merged offsets wrap or lose their sign", misleads},
	{"hazard-wide-offsets", "zero-extended offsets truncated to a lane", misleads},
	{"hazard-increment-flags", "increment keeps its flags after an add is hoisted", poisons},
	{"hazard-immediate", "immediate of 512 does not encode", misencodes},
	{"hazard-erased-access", "access lowered after it was erased", dies | mistypes},
}

// firstHazard returns the cause of the first hazard that fired and can show in that way, or "".
func firstHazard(trace *rules.Trace, as symptom) string {
	at := slices.IndexFunc(hazards, func(h hazard) bool { return h.shows&as != 0 && trace.Of(h.rule).Fired > 0 })
	if at < 0 {
		return ""
	}
	return hazards[at].cause
}

// nameCause replaces a cause that only tells the symptom by one that tells the fault, if a hazard explains it.
func nameCause(r *differ.Result, as symptom) {
	if cause := firstHazard(&r.Rules, as); cause != "" {
		r.Cause, r.Shape = cause, ""
	}
}

var misplacement = regexp.MustCompile(`dominate|PHI nodes|[Tt]erminator`)

func symptomOf(failure *llvm.Failure) symptom {
	switch {
	case failure.Kind != llvm.BrokenOutput:
		return dies
	case misplacement.MatchString(failure.Message):
		return misplaces
	}
	return mistypes
}
