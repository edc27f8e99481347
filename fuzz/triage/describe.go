package triage

import (
	"context"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/repro"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

// Describe studies a hit whose case is reduced, and returns its finding. The case's header then says how to tell the
// bug, and the cause names the guilty pass.
func Describe(ctx context.Context, o trial.Options, h *Hit) (*corpus.Finding, error) {
	return (&Known{options: o}).Describe(ctx, h)
}

// Describe is the function [Describe] for a hit that no known bug explains. It gets a name that none of them has, or
// the name would make it known against the experiments.
func (k *Known) Describe(ctx context.Context, h *Hit) (*corpus.Finding, error) {
	o := k.options
	if !h.Result.Verdict.BlamesLLVM() {
		return h.Finding(o.Release, true), nil
	}
	t, err := study(ctx, hasty(o), h)
	if err == nil {
		err = h.findStep(ctx, hasty(o))
	}
	if err != nil {
		return nil, err
	}
	h.Result.Shape = ""
	if t.isCommonplace() || t.crash == "" && t.needs == nil && t.rules == nil && !h.entire {
		h.Result.Shape = buildOf(h.Module)
	} else if !t.enough {
		h.Result.Shape = t.shape()
	}
	f := h.Finding(o.Release, true)
	if t.needs != nil && k.tellsByNeeds(f.Stored.Findings[0]) {
		h.Result.Shape += "; " + t.particulars()
		f = h.Finding(o.Release, true)
	}
	f.Stored.Defuse = t.lines()
	return f, repro.Assess(ctx, hasty(o), h.Trial, f)
}

// tellsByNeeds reports whether a bug with that name has needs, by which a hit can be shown to be another.
func (k *Known) tellsByNeeds(id corpus.Identity) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.ContainsFunc(k.bugs, func(b *Bug) bool {
		return slices.Contains(b.Case.Findings, id) && parseTraits(b.Case.Defuse).needs != nil
	})
}

// shape sums the traits up in a few words, which tell the bug from others with its symptom.
func (t traits) shape() string {
	var words []string
	for _, r := range t.rules {
		words = append(words, strings.TrimPrefix(r.name, "hazard-"))
	}
	for _, n := range t.needs {
		words = append(words, string(n.operand), n.at.operation())
		if n.at.operation() == "call" {
			words = append(words, strings.Split(string(n.at), "/")...) // its convention is what tells
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || class(word).rarity() == 0 })
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

// particulars is what shape leaves out: the kinds of edit, the traits of the types and the gate.
func (t traits) particulars() string {
	words := []string{string(t.gate)}
	for _, n := range t.needs {
		words = append(words, string(n.action))
		words = append(words, strings.Split(strings.TrimSuffix(string(n.at), n.at.operation()), "/")...)
	}
	slices.Sort(words)
	return strings.TrimSpace(strings.Join(slices.Compact(words), " "))
}
