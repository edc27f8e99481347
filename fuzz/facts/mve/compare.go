package mve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func (a answer) Compare(output facts.Output, explain bool, r *verdict.Result) error {
	ours, theirs := readFacts(a.Func), readFacts(output.IR)
	if len(theirs) > 0 {
		r.Mark("has a gather or scatter")
	}
	count := func(kind string, our, their fact) {
		if r.Count(kind, our.text == their.text); our.text != their.text && !r.Verdict.IsMismatch() {
			r.Raise(difference(our, their, facts.Avoided(&r.Rules, mended(output.Major)...)))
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
func difference(our, their fact, avoided string) verdict.Outcome {
	kind := cmp.Or(their.kind, our.kind)
	subject, lead := kind+" differs", facts.Cheaper(cost(our.form), cost(their.form))
	if our.form == "" || their.form == "" {
		subject, lead = "only one side has the "+kind, facts.Cheaper(len(our.form), len(their.form))
	}
	return facts.Differ(subject, lead, avoided, fmt.Sprintf("the %s at %s\nGo:   %s\nLLVM: %s",
		kind, cmp.Or(their.place, our.place), cmp.Or(our.text, "nothing"), cmp.Or(their.text, "nothing")))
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

// mended lists the unsound rules that only releases before this one have.
func mended(major int) (rules []string) {
	for rule, since := range map[string]int{"hazard-word-scale": 20, "hazard-back-edge-first": 18} {
		if cmp.Or(major, llvm.Modelled) >= since {
			rules = append(rules, rule)
		}
	}
	return rules
}
