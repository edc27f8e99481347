package corpus

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// Tallies counts facts by their kind.
type Tallies map[string]verdict.Tally

func (t Tallies) add(other Tallies) {
	for kind, more := range other {
		t[kind] = verdict.Tally{Total: t[kind].Total + more.Total, Agreed: t[kind].Agreed + more.Agreed}
	}
}

// Stats sums the results of one component.
type Stats struct {
	Cases    int                     `json:"cases"`
	Executed int                     `json:"executed"` // cases with at least one run free of undefined behaviour
	Verdicts map[verdict.Verdict]int `json:"verdicts"`
	Kinds    []string                `json:"fact_kinds"`
	Facts    Tallies                 `json:"facts"`
	// Blameless leaves out the cases in which LLVM crashed or is shown to be wrong.
	Blameless Tallies               `json:"facts_without_llvm_bugs"`
	ByTarget  map[string]Tallies    `json:"facts_by_target"`
	Marks     map[string]int        `json:"marks"`
	Skips     map[string]int        `json:"skips"`
	NotRun    map[string]int        `json:"not_run"` // by reason, as Skips
	Rules     map[string]rules.Hits `json:"rules"`   // rules never reached are there too
}

// NewStats returns empty statistics for a component.
func NewStats(kinds, ruleNames []string) *Stats {
	s := &Stats{
		Verdicts: map[verdict.Verdict]int{}, Kinds: kinds, Facts: Tallies{}, Blameless: Tallies{},
		ByTarget: map[string]Tallies{}, Marks: map[string]int{}, Skips: map[string]int{}, Rules: map[string]rules.Hits{},
		NotRun: map[string]int{},
	}
	for _, name := range ruleNames {
		s.Rules[name] = rules.Hits{}
	}
	return s
}

// Add counts one result.
func (s *Stats) Add(r *verdict.Result) {
	s.Cases++
	s.Verdicts[r.Verdict]++
	if r.Runs > 0 {
		s.Executed++
	}
	switch r.Verdict {
	case verdict.Skipped:
		s.Skips[r.Cause]++
	case verdict.NotRun:
		s.NotRun[r.Cause]++
	}
	s.Facts.add(r.Facts)
	s.target(r.Target).add(r.Facts)
	if !r.Verdict.BlamesLLVM() {
		s.Blameless.add(r.Facts)
	}
	for _, mark := range r.Marks {
		s.Marks[mark]++
	}
	for name, hits := range r.Rules.All() {
		s.addHits(name, hits)
	}
}

// Merge adds other statistics of the same component.
func (s *Stats) Merge(other *Stats) {
	s.Cases += other.Cases
	s.Executed += other.Executed
	addCounts(s.Verdicts, other.Verdicts)
	addCounts(s.Marks, other.Marks)
	addCounts(s.Skips, other.Skips)
	addCounts(s.NotRun, other.NotRun)
	s.Facts.add(other.Facts)
	s.Blameless.add(other.Blameless)
	for target, facts := range other.ByTarget {
		s.target(target).add(facts)
	}
	for name, hits := range other.Rules {
		s.addHits(name, hits)
	}
}

// RulesReached counts the rules that fired or declined.
func (s *Stats) RulesReached() (n int) {
	for _, hits := range s.Rules {
		if hits != (rules.Hits{}) {
			n++
		}
	}
	return n
}

func (s *Stats) target(triple string) Tallies {
	if s.ByTarget[triple] == nil {
		s.ByTarget[triple] = Tallies{}
	}
	return s.ByTarget[triple]
}

func (s *Stats) addHits(name string, more rules.Hits) {
	s.Rules[name] = rules.Hits{Fired: s.Rules[name].Fired + more.Fired, Declined: s.Rules[name].Declined + more.Declined}
}

func addCounts[K comparable](sum, more map[K]int) {
	for key, n := range more {
		sum[key] += n
	}
}

// RulesNeverReached lists the rules that neither fired nor declined.
func (s *Stats) RulesNeverReached() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Rules)), func(name string) bool {
		return s.Rules[name] != rules.Hits{}
	})
}

// VerdictCounts spells the verdicts that occurred, such as "4900 agree, 3 llvm-wrong".
func (s *Stats) VerdictCounts() string {
	var counts []string
	for _, v := range slices.Backward(verdict.All()) {
		if s.Verdicts[v] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", s.Verdicts[v], v))
		}
	}
	return strings.Join(counts, ", ")
}
