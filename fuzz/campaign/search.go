package campaign

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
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
	t, err := c.Build(block)
	if err != nil {
		return err
	}
	o := c.judging
	if o.Release = c.Release.WithPatience(campaignPatience); c.Baseline != nil {
		c.Baseline.Lower(t.Module)
	}
	results, err := t.Run(ctx, o)
	if c.tooOld(t, err) {
		results, err = t.Skipped(c.Release, err), nil
	}
	if err != nil {
		return err
	}
	var compared triage.Comparison
	if c.Baseline != nil {
		baseline := o
		baseline.Release = c.Baseline.WithPatience(campaignPatience)
		if compared, err = triage.Compare(ctx, t, results, o, baseline); err != nil {
			return err
		}
	}
	stats := corpus.NewStats(block.Component.Facts())
	for i := range results {
		stats.Add(&results[i].Result)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock()
	c.run.Count(t.Component, stats)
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
	return corpus.WriteFile(filepath.Join(c.Out, corpus.KeptDir, name), []byte(triage.NewHit(t, r).Case(c.Release).String()))
}
