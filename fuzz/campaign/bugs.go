package campaign

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
)

// receive takes a hit from the search. Those that blame LLVM wait to be explained together.
func (c *campaign) receive(l *lane, h *hit, old bool) {
	if old || !h.Result.Verdict.BlamesLLVM() {
		c.join(l, h, old)
	} else if l.inbox = append(l.inbox, h); len(l.inbox) == 1 {
		c.enqueue(l, explaining, func(ctx context.Context) error { return c.explainInbox(ctx, l) })
	}
}

func (c *campaign) explainInbox(ctx context.Context, l *lane) error {
	c.mu.Lock()
	hits := l.inbox
	l.inbox = nil
	c.mu.Unlock()
	unexplained, err := c.explain(ctx, l, hits)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		l.inbox = append(l.inbox, hits...)
	}
	for _, h := range unexplained {
		c.join(l, h, false)
	}
	return err
}

// explain counts the hits that are known bugs, and returns the others.
func (c *campaign) explain(ctx context.Context, l *lane, hits []*hit) (unexplained []*hit, err error) {
	if err := c.known.Explain(ctx, bare(hits)...); err != nil {
		return nil, err
	}
	for _, h := range hits {
		if h.Bug == nil {
			unexplained = append(unexplained, h)
			continue
		}
		if err := c.count(h, h.Bug); err != nil {
			return nil, err
		}
		c.offerForAudit(l, h)
	}
	return unexplained, nil
}

func bare(hits []*hit) []*triage.Hit {
	inner := make([]*triage.Hit, len(hits))
	for i, h := range hits {
		inner[i] = h.Hit
	}
	return inner
}

// seenBug is a bug that has explained hits.
type seenBug struct {
	finding *corpus.Finding
	// doubtful is the hit that is least like its case, and the smallest such, until that is audited.
	doubtful *hit
	// nextAudit is the number of hits before which none is audited.
	nextAudit int
}

// count adds a hit to its bug's finding, which the first one stores.
func (c *campaign) count(h *hit, b *triage.Bug) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if seen := c.bugs[b]; seen != nil {
		seen.finding.Hits++
		return nil
	}
	f := b.Finding(c.Release, c.Corpus.BugOf(b.Case), h.Hit)
	c.Corpus.Recognise(f, b.Case, c.Release)
	stored, err := c.store(f, h)
	c.bugs[b] = &seenBug{finding: stored}
	return err
}

// offerForAudit has one hit of each bug reduced anyway, if any is in doubt. A stored bug that could be hiding a new
// one is audited with the urgency of that, and again whenever its hits have trebled.
func (c *campaign) offerForAudit(l *lane, h *hit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	seen := c.bugs[h.Bug]
	switch {
	case !c.Reduce || seen.finding.Hits < seen.nextAudit || h.Certainty() >= 100:
	case seen.doubtful == nil:
		seen.doubtful = h
		u := auditing
		if seen.finding.Known && h.Bug.IsCommonplace() {
			u = reducingBug
		}
		c.enqueue(l, u, func(ctx context.Context) error {
			c.mu.Lock()
			doubtful := seen.doubtful
			seen.doubtful, seen.nextAudit = nil, math.MaxInt
			if u == reducingBug {
				seen.nextAudit = 3 * seen.finding.Hits
			}
			seen.finding.Hits--
			c.mu.Unlock()
			return c.resolve(ctx, l, doubtful)
		})
	case cmp.Or(h.Certainty()-seen.doubtful.Certainty(), h.Size()-seen.doubtful.Size()) < 0:
		seen.doubtful = h
	}
}

// resolveNext works on a group's smallest hit, after trying all of them against the bugs learnt meanwhile.
func (c *campaign) resolveNext(ctx context.Context, l *lane, g *group) error {
	c.mu.Lock()
	hits := slices.Clone(g.waiting)
	c.mu.Unlock()
	unexplained, err := c.explain(ctx, l, hits)
	if err != nil {
		return err
	}
	if len(unexplained) > 0 {
		h := slices.MinFunc(unexplained, func(a, b *hit) int { return a.Size() - b.Size() })
		if err := c.resolve(ctx, l, h); err != nil {
			return err
		}
		unexplained = slices.DeleteFunc(unexplained, func(other *hit) bool { return other == h })
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if g.waiting = append(unexplained, g.waiting[len(hits):]...); len(g.waiting) > 0 {
		c.enqueue(l, g.urgency(), func(ctx context.Context) error { return c.resolveNext(ctx, l, g) })
	} else {
		g.queued = false
	}
	return c.update(g)
}

// resolve reduces a hit, and counts it for a known bug or makes a new one of it.
func (c *campaign) resolve(ctx context.Context, l *lane, h *hit) error {
	const mostDefused = 2
	if again, err := c.confirm(ctx, h); !again {
		return err
	}
	// Alone it may have failed in another way, which is known.
	if h.Bug == nil {
		if unexplained, err := c.explain(ctx, l, []*hit{h}); len(unexplained) == 0 {
			return err
		}
	}
	small, rest, err := c.known.Resolve(ctx, h.Hit, c.budget(reducingBug))
	if err != nil || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	if small.Bug == nil {
		c.learning.Lock()
		defer c.learning.Unlock()
		if err := c.known.Reconsider(ctx, small); err != nil {
			return err
		}
	}
	if small.Bug == nil {
		// A reduction may turn a hang into a function that is only slow.
		for _, each := range []triage.Reduced{small, {Hit: h.Hit}} {
			if lasts, err := each.Lasts(ctx, c.judging); err != nil {
				return err
			} else if lasts {
				return c.learn(ctx, h, each)
			}
		}
		c.countUnconfirmed()
		return nil
	}
	if rest != nil && h.defused < mostDefused {
		c.mu.Lock()
		c.receive(l, &hit{rest, h.index, h.seconds, h.cpuSeconds, h.defused + 1}, false)
		c.mu.Unlock()
	}
	return c.count(h, small.Bug)
}

func (c *campaign) learn(ctx context.Context, h *hit, small triage.Reduced) error {
	f, err := c.known.Describe(ctx, small.Hit)
	if err != nil {
		return err
	}
	// With nothing to defuse it by, a bug is still the same if its reduced case comes out the same.
	var stored *corpus.Case
	if c.Baseline == nil {
		stored = c.Corpus.Knows(f.Stored.Findings[0], c.Release)
	}
	f.Reduced = small.Finished
	c.Corpus.Recognise(f, stored, c.Release)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.learnt++
	kept, err := c.store(f, h)
	c.bugs[c.known.Learn(small.Hit, f.Stored)] = &seenBug{finding: kept}
	return err
}

// confirm runs a hit alone, unless that was done. A hang is waited out only when it is about to be reported.
func (c *campaign) confirm(ctx context.Context, h *hit) (bool, error) {
	if h.Confirmed {
		return true, nil
	}
	o := c.judging
	o.Release = o.Release.WithPatience(triage.ExpectedHangPatience)
	again, err := h.Again(ctx, o)
	if !again && err == nil {
		c.countUnconfirmed()
	}
	return again, err
}

func (c *campaign) countUnconfirmed() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.run.Unconfirmed++
}
