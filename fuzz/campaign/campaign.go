// Package campaign generates cases, has them judged on all cores, and turns the mismatches into findings.
//
// Hits are grouped by cause. The first of each is confirmed alone and stored at once, then reduced and stored again,
// so a run that is killed loses nothing that it had found. Only counts are kept of everything else, so memory does
// not grow with the number of cases.
package campaign

import (
	"context"
	"errors"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Options describe a campaign.
type Options struct {
	Plan
	Release *llvm.Release
	Corpus  *corpus.Corpus
	Out     string        // the run's folder
	Time    time.Duration // after which no new case is started; 0 for no limit
	Jobs    int
	Reduce  bool
	// Progress, if set, is called a few times a second. It must not keep or change the run.
	Progress func(run *corpus.Run, pending int)
}

// A generated function takes LLVM a millisecond. A hang is confirmed with full patience before it is reported.
const campaignPatience = 500 * time.Millisecond

type campaign struct {
	Options
	started   time.Time
	cpuBefore time.Duration
	today     map[string]*todaysCauses // by component

	mu      sync.Mutex
	changed *sync.Cond // of the queue, or of busy
	schedule
	run      *corpus.Run
	groups   map[corpus.Identity]*group
	findings map[string]*corpus.Finding
	covered  map[string]map[string]bool // by component
	saved    time.Time
}

// Run runs a campaign. If ctx ends, it stores and returns what it has, with Complete unset and no error.
func Run(ctx context.Context, options Options) (*corpus.Run, error) {
	c := &campaign{
		Options: options, started: time.Now(), cpuBefore: cpuTime(), run: corpus.NewRun(),
		groups: map[corpus.Identity]*group{}, findings: map[string]*corpus.Finding{},
		covered: map[string]map[string]bool{}, today: map[string]*todaysCauses{},
	}
	c.changed = sync.NewCond(&c.mu)
	c.lanes = make([]lane, len(c.Components))
	c.run.Dir, c.run.LLVM, c.run.Seed = c.Out, c.Release.Version, c.Seed
	c.run.Shard, c.run.Shards = max(1, c.Shard), max(1, c.Shards)
	for _, component := range c.Components {
		info := component.Info()
		c.run.Count(info.Name, corpus.NewStats(info.Facts, info.Rules))
		c.covered[info.Name], c.today[info.Name] = c.Corpus.Covered(info.Name), new(todaysCauses)
	}
	for _, damage := range c.Corpus.Damaged {
		c.run.Warnings = append(c.run.Warnings, "a corpus case is damaged: "+damage.Error())
	}
	if err := c.save(); err != nil {
		return nil, err
	}

	workers, workCtx := errgroup.WithContext(ctx)
	for range max(1, c.Jobs) {
		workers.Go(func() error { return c.work(workCtx) })
	}
	err := c.watch(workers)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	c.run.Complete = err == nil && ctx.Err() == nil
	if saveErr := c.save(); err == nil {
		err = saveErr
	}
	return c.run, err
}

// watch reports progress until the workers are done.
func (c *campaign) watch(workers *errgroup.Group) error {
	done := make(chan error)
	go func() { done <- workers.Wait() }()
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
		}
		if c.Progress != nil {
			c.mu.Lock()
			c.clock()
			c.Progress(c.run, c.pending())
			c.mu.Unlock()
		}
	}
}

func (c *campaign) clock() {
	c.run.Seconds = time.Since(c.started).Round(time.Millisecond).Seconds()
	c.run.CPUSeconds = (cpuTime() - c.cpuBefore).Round(time.Millisecond).Seconds()
}

// cpuTime returns what this process and its ended children have used.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if syscall.Getrusage(who, &usage) == nil {
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
	}
	return total
}

// save stores the summary, with one more sample of the timeline.
func (c *campaign) save() error {
	const mostSamples = 400
	c.clock()
	if timeline := c.run.Timeline; len(timeline) == mostSamples {
		for i := range mostSamples / 2 {
			timeline[i] = timeline[2*i]
		}
		c.run.Timeline = timeline[:mostSamples/2]
	}
	c.run.Timeline = append(c.run.Timeline, c.run.Now())
	c.countHits()
	corpus.SortFindings(c.run.Findings)
	c.saved = time.Now()
	return c.run.Write()
}

// saveIfDue saves every second at first, and more rarely as the run gets long.
func (c *campaign) saveIfDue() error {
	if time.Since(c.saved) < min(time.Minute, max(time.Second, time.Since(c.started)/100)) {
		return nil
	}
	return c.save()
}

// judge runs one block, and queues what its hits call for.
func (c *campaign) judge(ctx context.Context, block Block) error {
	batch, err := c.Build(block)
	if err != nil {
		return err
	}
	batch.Release = c.Release.WithPatience(campaignPatience)
	results, err := differ.Judge(ctx, block.Component, batch)
	if err != nil {
		return err
	}
	info := block.Component.Info()
	stats := corpus.NewStats(info.Facts, info.Rules)
	for i := range results {
		stats.Add(&results[i])
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.run.Count(info.Name, stats)
	for _, i := range smallestFirst(batch) {
		r := &results[i]
		if r.Verdict.IsMismatch() {
			c.hit(Block{block.Component, block.First + i, 1}, r)
		} else if err := c.keepIfNew(block.Component, batch, r); err != nil {
			return err
		}
	}
	return c.saveIfDue()
}
