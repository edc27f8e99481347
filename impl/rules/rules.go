// Package rules lets a component report which of its rules fired and which declined.
//
// A component keeps one Catalog, filled while its package is initialised, and records into a Trace that its caller
// may pass. Campaigns use traces as coverage, and comparers use them to name the cause of a finding.
package rules

import "iter"

// Rule is one rule of a catalog.
type Rule struct {
	name  string
	index int
}

// String returns the rule's name.
func (r Rule) String() string { return r.name }

// Catalog lists a component's rules.
type Catalog struct{ names []string }

// Add registers a rule under a short, stable name such as "push-add".
func (c *Catalog) Add(name string) Rule {
	c.names = append(c.names, name)
	return Rule{name, len(c.names) - 1}
}

// Names returns the names of all rules, in the order they were added.
func (c *Catalog) Names() []string { return append([]string(nil), c.names...) }

// Hits counts the outcomes of one rule.
type Hits struct {
	Fired    int `json:"fired"`
	Declined int `json:"declined"`
}

// Trace records the rules of one catalog. The zero value is ready, and a nil Trace records nothing.
type Trace struct{ entries []entry }

type entry struct {
	rule Rule
	hits Hits
}

func (t *Trace) hits(r Rule) *Hits {
	for i := range t.entries {
		if t.entries[i].rule.index == r.index {
			return &t.entries[i].hits
		}
	}
	t.entries = append(t.entries, entry{rule: r})
	return &t.entries[len(t.entries)-1].hits
}

// Fire records that the rule applied.
func (t *Trace) Fire(r Rule) {
	if t != nil {
		t.hits(r).Fired++
	}
}

// Decline records that the rule's shape was there but one of its conditions failed.
func (t *Trace) Decline(r Rule) {
	if t != nil {
		t.hits(r).Declined++
	}
}

// Record fires or declines the rule, and returns fired.
func (t *Trace) Record(r Rule, fired bool) bool {
	if fired {
		t.Fire(r)
	} else {
		t.Decline(r)
	}
	return fired
}

// Of returns what was recorded for the rule with the name.
func (t *Trace) Of(name string) Hits {
	for each, hits := range t.All() {
		if each == name {
			return hits
		}
	}
	return Hits{}
}

// All walks the rules that were reached, in the order of their first record.
func (t *Trace) All() iter.Seq2[string, Hits] {
	return func(yield func(string, Hits) bool) {
		if t == nil {
			return
		}
		for _, e := range t.entries {
			if !yield(e.rule.name, e.hits) {
				return
			}
		}
	}
}
