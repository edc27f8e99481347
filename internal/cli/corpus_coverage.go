package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
)

// coverage stores the few of a run's kept cases that add most. What the others reach, a later night finds again.
func (a adder) coverage(ctx context.Context, kept *corpus.Corpus) error {
	const mostAdded, mostTried = 6, 20
	o, err := a.judging()
	if err != nil {
		return err
	}
	left := slices.Clone(kept.Cases)
	for added, tried := 0, 0; added < mostAdded && tried < mostTried && len(left) > 0; tried++ {
		var best *corpus.Case
		var fresh []string
		covered := map[string]map[string]bool{}
		for _, each := range left {
			if covered[each.Component] == nil {
				covered[each.Component] = a.corpus.Covered(each.Component)
			}
			points := slices.DeleteFunc(slices.Clone(each.Covers), func(p string) bool { return covered[each.Component][p] })
			if len(points) > len(fresh) {
				best, fresh = each, points
			}
		}
		if best == nil {
			break
		}
		left = slices.DeleteFunc(left, func(each *corpus.Case) bool { return each == best })
		small, err := smallPassingCase(ctx, o, kept, best, fresh)
		if small != nil {
			if err = a.store(small, best.Path); err == nil {
				added++
			}
		}
		if err != nil && !errors.Is(err, corpus.ErrDuplicate) {
			return err
		}
	}
	return nil
}

// smallPassingCase reduces a case while the model still reaches the points. It returns nil unless the result, read
// back from its text, runs and agrees exactly as corpus run will judge it.
func smallPassingCase(
	ctx context.Context, o trial.Options, from *corpus.Corpus, c *corpus.Case, points []string,
) (*corpus.Case, error) {
	t, err := input.CaseLoader(from)(c)
	if err != nil {
		return nil, err
	}
	reaches := func(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
		results, err := t.RunEach(ctx, trial.Options{}, candidates, nil)
		answers := make([]reduce.Answer, len(results))
		for i := range results {
			reached := corpus.Points(&results[i].Rules)
			if results[i].Runs > 0 && !slices.ContainsFunc(points, func(p string) bool { return !slices.Contains(reached, p) }) {
				answers[i] = reduce.Interesting
			}
		}
		return answers, err
	}
	limited, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	small, _ := reduce.Reduce(limited, t.Only(t.Funcs()[0].Name).Module, reaches, reduce.Options{Jobs: 1, Focus: true})
	header := *c
	header.Body, header.Good, header.Function = small.String(), []string{o.Release.Line()}, small.Funcs[0].Name
	if len(small.Definitions()) == 1 {
		header.Function = ""
	}
	stored, err := corpus.Parse(c.Path, header.String())
	if err != nil {
		return nil, err
	}
	replay, err := triage.ReplayCase(ctx, o, c.Path, stored, input.CaseLoader(from))
	if err != nil || replay.Status != corpus.Passing || replay.Verdict != verdict.Agree || o.NoExecute {
		return nil, err
	}
	stored.Covers = replay.Points
	return stored, nil
}
