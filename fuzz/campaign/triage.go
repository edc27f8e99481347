package campaign

import (
	"context"
	"math/bits"
	"path"
	"path/filepath"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/reports"
)

// group is the hits that share a verdict and a cause before any is reduced.
type group struct {
	hits int
	// vague groups may hold several faults, which only reduced cases tell apart.
	vague bool
	// open is set from the time that a hit is queued until it fails to come back alone.
	open bool
	// samples counts the hits that became each finding, by its id.
	samples map[string]int
}

// smallestFirst orders a batch's functions by size: small hits reduce faster, and small cases are better to keep.
func smallestFirst(batch *differ.Batch) []int {
	order, sizes := make([]int, len(batch.Funcs)), make([]int, len(batch.Funcs))
	for i, f := range batch.Funcs {
		order[i], sizes[i] = i, f.Size()
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[a] - sizes[b] })
	return order
}

// hit counts one mismatch. Only its number is queued: the case is generated again when its turn comes.
func (c *campaign) hit(one Block, r *verdict.Result) {
	key := corpus.IdentityOf(r, false)
	g := c.groups[key]
	if g == nil {
		g = &group{samples: map[string]int{}}
		c.groups[key] = g
	}
	g.hits++
	g.vague = g.vague || r.Verdict.IsBug() && r.Shape != ""
	// A vague group is sampled at its first hits, then ever more rarely, so that a common fault cannot use up
	// the campaign, nor hide a rare one for good.
	const eagerSamples = 8
	sampled := g.hits <= eagerSamples || bits.OnesCount(uint(g.hits)) <= 2
	release := subject.Confirming(c.Release, r, c.Corpus.Knows(key, c.Release) != nil)
	switch {
	case !g.open && sampled:
		g.open = true
		c.enqueue(one, confirming, func(ctx context.Context) error { return c.confirm(ctx, release, one, key, true) })
	case g.vague && c.Reduce && sampled:
		c.enqueue(one, sampling, func(ctx context.Context) error { return c.confirm(ctx, release, one, key, false) })
	}
}

// confirm runs a hit alone. The first of its group is stored as it is and reduced later; a sample is reduced now.
func (c *campaign) confirm(
	ctx context.Context, release *llvm.Release, one Block, key corpus.Identity, first bool,
) error {
	batch, err := c.Build(one)
	if err != nil {
		return err
	}
	s := subject.Subject{Component: one.Component, Config: batch.Config, Module: batch.Module}.Only(batch.Funcs[0].Name)
	r, err := s.Again(ctx, release, key.Verdict)
	if err != nil {
		return err
	}
	if r.Verdict != key.Verdict {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.run.Unconfirmed++
		c.groups[key].open = c.groups[key].open && !first
		return nil
	}
	if !first {
		return c.reduce(ctx, s, r, one, key, nil)
	}
	if known := c.knownCase(ctx, r); known != nil {
		return c.record(ctx, known, one, key, nil)
	}
	raw := s.Finding(r, c.Release, false)
	if err := c.record(ctx, raw, one, key, nil); err != nil || !c.Reduce {
		return err
	}
	u := reducingBug
	if !r.Verdict.IsBug() {
		u = reducingDifference
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.enqueue(one, u, func(ctx context.Context) error { return c.reduce(ctx, s, r, one, key, raw) })
	return nil
}

func (c *campaign) reduce(
	ctx context.Context, s subject.Subject, r *verdict.Result, one Block, key corpus.Identity, raw *corpus.Finding,
) error {
	limited, cancel := context.WithTimeout(ctx, c.longestReduction())
	defer cancel()
	small, err := s.Reduce(limited, c.Release, r, 1)
	if err != nil || !small.Finished && raw == nil {
		return err
	}
	return c.record(ctx, small.Finding(small.Result, c.Release, small.Finished), one, key, raw)
}

// record stores a finding unless a better case has its id, and then withdraws the raw finding that it came from.
func (c *campaign) record(
	ctx context.Context, f *corpus.Finding, one Block, key corpus.Identity, raw *corpus.Finding,
) error {
	if known := c.knows(ctx, f.Stored.Findings[0]); known != nil {
		f.Known, f.KnownAs = true, c.Corpus.Location(known)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock()
	f.Index, f.Seconds, f.CPUSeconds = one.First, c.run.Seconds, c.run.CPUSeconds
	if raw != nil {
		f.Seconds, f.CPUSeconds = raw.Seconds, raw.CPUSeconds
	}
	old := c.findings[f.ID]
	if old != nil && old.Seconds < f.Seconds {
		f.Seconds, f.CPUSeconds = old.Seconds, old.CPUSeconds
	}
	if old == nil || f.Reduced && !old.Reduced || f.Reduced == old.Reduced && f.Size < old.Size {
		if err := f.Write(c.folder(f), reports.Files(f)); err != nil {
			return err
		}
		c.forget(old)
		c.findings[f.ID], c.run.Findings = f, append(c.run.Findings, f)
	}
	samples := c.groups[key].samples
	samples[f.ID]++
	if raw != nil {
		if samples[raw.ID]--; samples[raw.ID] == 0 {
			delete(samples, raw.ID)
		}
		if c.findings[raw.ID] == raw && raw.ID != f.ID {
			c.forget(raw)
			return corpus.RemoveFinding(c.folder(raw))
		}
	}
	return c.saveIfDue()
}

func (c *campaign) folder(f *corpus.Finding) string {
	return filepath.Join(c.Out, corpus.FindingsDir, f.ID)
}

func (c *campaign) forget(f *corpus.Finding) {
	if f != nil {
		delete(c.findings, f.ID)
		c.run.Findings = slices.DeleteFunc(c.run.Findings, func(other *corpus.Finding) bool { return other == f })
	}
}

// countHits gives each finding the hits that became it, and its group's unsampled hits to the commonest one.
func (c *campaign) countHits() {
	hits := map[string]int{}
	for _, g := range c.groups {
		commonest, rest := "", g.hits
		for id, n := range g.samples {
			hits[id] += n
			rest -= n
			if most := g.samples[commonest]; n > most || n == most && id < commonest {
				commonest = id
			}
		}
		hits[commonest] += rest
	}
	for _, f := range c.run.Findings {
		f.Hits = max(1, hits[f.ID])
	}
}

// keepIfNew stores an agreeing case that reaches what neither the corpus nor this run has, for corpus add.
func (c *campaign) keepIfNew(component differ.Component, batch *differ.Batch, r *verdict.Result) error {
	if r.Verdict != verdict.Agree {
		return nil
	}
	covered, fresh := c.covered[r.Component], false
	for _, point := range corpus.Points(&r.Rules) {
		if !covered[point] {
			covered[point], fresh = true, true
		}
	}
	if !fresh {
		return nil
	}
	s := subject.Subject{Component: component, Config: batch.Config, Module: batch.Module}.Only(r.Function)
	name := path.Join(r.Component, r.Function+".ll")
	c.run.Kept = append(c.run.Kept, name)
	return corpus.WriteFile(filepath.Join(c.Out, corpus.KeptDir, name), []byte(s.Case(r, c.Release, false).String()))
}
