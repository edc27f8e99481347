package campaign

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// hit is a mismatch, with where the campaign met it.
type hit struct {
	*triage.Hit
	index               int
	seconds, cpuSeconds float64
	// defused counts the known bugs that were taken out of it after a reduction.
	defused int
}

// search runs one block, and queues what its hits call for.
func (c *campaign) search(ctx context.Context, l *lane, block Block) error {
	b, err := c.tried(ctx, block)
	if err != nil {
		return err
	}
	t, results, seeds := b.Trial, b.results, b.seedCounts()
	var compared triage.Comparison
	if c.Baseline != nil {
		compared, err = triage.Compare(ctx, t, results, c.searching(c.Release), c.searching(c.Baseline))
		if err != nil {
			return err
		}
	}
	stats := corpus.NewStats(preset.Named(t.Component).Facts())
	for i := range results {
		stats.Add(&results[i].Result)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock()
	c.run.Count(t.Component, stats)
	c.run.CountSeeds(seeds...)
	for _, r := range compared.Fixed {
		c.run.CountFix(corpus.Fix{Component: t.Component, Verdict: r.Verdict, Cause: r.Cause, Hits: 1})
	}
	for _, i := range smallestFirst(t) {
		r := &results[i]
		if r.Verdict.IsMismatch() {
			h := &hit{Hit: triage.NewHit(t, r), index: block.First + i, seconds: c.run.Seconds, cpuSeconds: c.run.CPUSeconds}
			h.Baseline = c.Baseline
			c.receive(l, h, compared.Old[r.Function])
		} else if err := c.keepIfNew(t, r); err != nil {
			return err
		}
	}
	return c.saveIfDue()
}

// searching returns how blocks are run on a build.
func (c *campaign) searching(release *llvm.Release) trial.Options {
	o := c.judging
	o.Release = release.WithPatience(campaignPatience)
	return o
}

// smallestFirst orders a trial's functions by size: small hits reduce faster, and small cases are better to keep.
func smallestFirst(t trial.Trial) []int {
	funcs := t.Funcs()
	order, sizes := make([]int, len(funcs)), make([]int, len(funcs))
	for i, f := range funcs {
		order[i], sizes[i] = i, f.Size()
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[a] - sizes[b] })
	return order
}

// keepIfNew stores an agreeing case that reaches what neither the corpus nor this run has, for corpus add.
func (c *campaign) keepIfNew(t trial.Trial, r *trial.Result) error {
	if r.Verdict != verdict.Agree || c.NoExecute {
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
	name := path.Join(r.Component, r.Function+".ll")
	c.run.Kept = append(c.run.Kept, name)
	kept := triage.NewHit(t, r).Case(c.Release)
	return corpus.WriteFile(filepath.Join(c.Out, corpus.KeptDir, name), []byte(kept.String()))
}
