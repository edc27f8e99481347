package campaign

import (
	"context"
	"sync"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
)

// todaysCauses is what the bug cases of one component in a corpus folder give now. Their headers may come from an
// earlier lockstep, which named a cause less precisely.
type todaysCauses struct {
	once  sync.Once
	cases map[corpus.Identity]*corpus.Case
}

// knows returns the corpus case that stands for a finding, or nil. The first bug of a component that no header has
// makes it judge that component's cases again.
func (c *campaign) knows(ctx context.Context, id corpus.Identity) *corpus.Case {
	stored := c.Corpus.Knows(id, c.Release)
	if stored != nil || c.Corpus.Dir == "" || !id.Verdict.BlamesLLVM() {
		return stored
	}
	today := c.today[id.Component]
	today.once.Do(func() {
		today.cases = map[corpus.Identity]*corpus.Case{}
		for _, each := range c.Corpus.Cases {
			if each.Component == id.Component && each.Expects("", c.Release).BlamesLLVM() {
				for _, f := range c.replay(ctx, each) {
					today.cases[f.Stored.Findings[0]] = each
				}
			}
		}
	})
	return today.cases[id]
}

// knownCase returns the corpus's own case for a known cause, if it still shows that: it is reduced already.
func (c *campaign) knownCase(ctx context.Context, r *verdict.Result) *corpus.Finding {
	id := corpus.IdentityOf(r, true)
	if id.Shape != "" || !c.Reduce {
		return nil
	}
	if stored := c.knows(ctx, id); stored != nil {
		for _, f := range c.replay(ctx, stored) {
			if f.Stored.Findings[0] == id {
				return f
			}
		}
	}
	return nil
}

// replay returns what a corpus case shows. One that is damaged shows nothing; corpus run names it.
func (c *campaign) replay(ctx context.Context, stored *corpus.Case) (findings []*corpus.Finding) {
	release := c.Release.WithPatience(subject.ExpectedHangPatience)
	_, subjects, _ := subject.OfCase(stored.Path, stored)
	for _, each := range subjects {
		if r, err := each.Worst(ctx, release, subject.Thorough); err == nil && r.Verdict.IsMismatch() {
			findings = append(findings, each.Finding(r, c.Release, true))
		}
	}
	return findings
}
