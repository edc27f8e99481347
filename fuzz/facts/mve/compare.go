package mve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a answer) Compare(output facts.Output, explain bool, r *verdict.Result) error {
	ours, theirs := readFacts(a.Func), readFacts(output.IR)
	if len(theirs) > 0 {
		r.Mark("has a gather or scatter")
	}
	count := func(kind string, our, their fact) {
		if r.Count(kind, our.text == their.text); our.text != their.text && !r.Verdict.IsMismatch() {
			r.Raise(difference(our, their, firstHazard(&r.Rules, output.Major)))
		}
	}
	for _, their := range theirs {
		count(their.kind, find(ours, their.place), their)
	}
	for _, our := range ours {
		if find(theirs, our.place).place == "" {
			count(our.kind, our, fact{})
		}
	}
	if explain {
		r.GoAnswer, r.LLVMAnswer = listing(ours), listing(theirs)
	}
	return nil
}

// find returns the fact at a place, or the zero fact.
func find(list []fact, place string) fact {
	if at := slices.IndexFunc(list, func(f fact) bool { return f.place == place }); at >= 0 {
		return list[at]
	}
	return fact{}
}

func listing(list []fact) string {
	var text strings.Builder
	for _, f := range list {
		text.WriteString(f.String() + "\n")
	}
	return text.String()
}

// difference describes the first fact that the two sides do not share. Either may be the zero fact.
func difference(our, their fact, hazard string) verdict.Outcome {
	either := their
	if either.place == "" {
		either = our
	}
	cause := either.kind + " differs" + facts.Cheaper(cost(our.form), cost(their.form))
	switch {
	case hazard != "":
		cause = "Go avoids a hazard that no run shows: " + hazard
	case our.form == "" || their.form == "":
		cause = "only one side has the " + map[string]string{accessFact: "access", offsetsFact: "recurrence"}[either.kind] +
			facts.Cheaper(len(our.form), len(their.form))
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

// hazards say what LLVM's pass does where each rule fires that makes Go choose another form. Those that always show
// come first.
var hazards = [...]struct {
	rule, fault string
	fixedIn     int // 0 if it is not
}{
	{"scalar-chain", "merging two getelementptrs with scalar indices", 0},
	{"narrow-pass-through", "pass-through not extended with the gather", 0},
	{"float-offsets", "offsets truncated to a floating-point type", 0},
	{"bare-latch", "increment inserted into a latch with no room", 0},
	{"write-back-skipped", "write-back in an access that not every iteration reaches", 0},
	{"write-back-base", "write-back with a base that changes in the loop", 0},
	{"shift-amount", "shift by the induction hoisted as a shift of it", 0},
	{"word-scale", "incrementing access scales any index by a word", 20},
	{"back-edge-first", "hoisted addend lost from a phi that lists its back edge first", 18},
	{"shared-increment", "phi changed under an increment with other users", 0},
	{"write-back-users", "write-back replaces an increment with other users", 0},
	{"merged-offsets", "merged offsets wrap or lose their sign", 0},
	{"wide-offsets", "zero-extended offsets truncated to a lane", 0},
	{"immediate", "immediate of 512 does not encode", 0},
	{"erased-access", "access lowered after it was erased", 0},
}

// firstHazard returns the first fault of the release that Go avoided, or "".
func firstHazard(trace *rules.Trace, major int) string {
	for _, h := range hazards {
		if trace.Of(facts.HazardPrefix+h.rule).Fired > 0 && (h.fixedIn == 0 || cmp.Or(major, llvm.Modelled) < h.fixedIn) {
			return h.fault
		}
	}
	return ""
}
