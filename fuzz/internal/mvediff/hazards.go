package mvediff

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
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
	misselects         // the output passes the verifier, and llc has no instruction for it
)

// hazard ties a rule that Go fires where LLVM 22 is unsound to the cause that a finding gets from it.
type hazard struct {
	rule, cause string
	shows       symptom
}

const (
	bareLatchCause   = "increment inserted into a latch with no room"
	skippedCause     = "write-back in an access that not every iteration reaches"
	varyingBaseCause = "write-back with a base that changes in the loop"
	wordScaleCause   = "incrementing access scales any index by a word"
	scalarChainCause = "merging two getelementptrs with scalar indices"
	erasedCause      = "access lowered after it was erased"
	otherUsersCause  = "write-back replaces an increment with other users"
)

// lastRelease is for the faults that LLVM has fixed.
var lastRelease = map[string]int{"hazard-back-edge-first": 17, "hazard-word-scale": 19}

// The order decides between several hazards in one function: those that always show come first.
var hazards = []hazard{
	{"hazard-scalar-chain", scalarChainCause, dies},
	{"hazard-narrow-pass-through", "pass-through not extended with the gather", mistypes},
	{"hazard-float-offsets", "offsets truncated to a floating-point type", dies | mistypes | misleads | misselects},
	{"hazard-bare-latch", bareLatchCause, dies | misplaces},
	{"hazard-write-back-skipped", skippedCause, misplaces},
	{"hazard-write-back-base", varyingBaseCause, misplaces},
	{"hazard-shift-amount", "shift by the induction hoisted as a shift of it", misleads},
	{"hazard-word-scale", wordScaleCause, misleads | misencodes},
	{"hazard-back-edge-first", "hoisted addend lost from a phi that lists its back edge first", misleads},
	{"hazard-shared-increment", "phi changed under an increment with other users", misleads},
	{"hazard-write-back-users", otherUsersCause, misplaces | misleads},
	{"hazard-merged-offsets", "merged offsets wrap or lose their sign", misleads},
	{"hazard-wide-offsets", "zero-extended offsets truncated to a lane", misleads},
	{"hazard-increment-flags", "increment keeps its flags after an add is hoisted", poisons},
	{"hazard-immediate", "immediate of 512 does not encode", misencodes},
	{"hazard-erased-access", erasedCause, dies | mistypes | misplaces | misleads},
}

// firstHazard returns the cause of the first hazard that fired and can show in that way, or "".
func (e *entry) firstHazard(as symptom) string {
	at := slices.IndexFunc(hazards, func(h hazard) bool {
		return h.shows&as != 0 && e.Rules.Of(h.rule).Fired > 0 && e.release <= cmp.Or(lastRelease[h.rule], e.release)
	})
	if at < 0 {
		return ""
	}
	return hazards[at].cause
}

// nameCause replaces a cause that only tells the symptom by one that tells the fault, if a hazard explains it.
func (e *entry) nameCause(as symptom) {
	if cause := e.firstHazard(as); cause != "" {
		e.Cause, e.Shape = cause, ""
	}
}

// nameErasure explains a crash in the pass by a gather that LLVM's simplification, which sees more than Go's, deletes.
func (e *entry) nameErasure(ctx context.Context, batch *differ.Batch) error {
	if e.Failure == nil || e.Cause != e.Failure.Signature || !e.Failure.FromStack {
		return nil
	}
	command := batch.Config.Command("opt", "-S", "-passes=instsimplify,dce")
	parts, err := batch.Release.RunBatch(ctx, llvm.Job{Command: command, Funcs: []*ir.Func{e.source}})
	if err != nil || parts[0].Failure != nil {
		return err
	}
	gathers := func(text string) int { return len(gatherCall.FindAllStringIndex(text, -1)) }
	if gathers(string(parts[0].Stdout)) < gathers(e.source.String()) {
		e.Cause = erasedCause
	}
	return nil
}

var gatherCall = regexp.MustCompile(`call .*@llvm\.masked\.gather`)

var earlyUse = regexp.MustCompile(`does not dominate all uses!\n(.*)\n(.*)`)

// writeBackCause tells the faults of write-back apart by the verifier's words, for when LLVM has come to that form by
// a road that Go did not take.
func writeBackCause(failure *llvm.Failure) string {
	switch found := earlyUse.FindStringSubmatch(failure.Log); {
	case strings.Contains(failure.Message, "their own value") && strings.Contains(failure.Log, ".base.wb."):
		return otherUsersCause
	case found == nil:
		return ""
	case strings.Contains(found[2], "= ptrtoint"):
		return varyingBaseCause
	case !strings.Contains(found[1], "extractvalue") && !strings.Contains(found[1], ".wb."):
		return ""
	case strings.Contains(found[2], "= phi"):
		return skippedCause
	}
	return otherUsersCause
}

var misplacement = regexp.MustCompile(`dominate|PHI nodes|[Tt]erminator|not embedded`)

func symptomOf(failure *llvm.Failure) symptom {
	switch {
	case failure.Kind != llvm.BrokenOutput:
		return dies
	case misplacement.MatchString(failure.Message):
		return misplaces
	}
	return mistypes
}
