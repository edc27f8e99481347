// Package campaign generates cases, has them judged on all cores, and turns the mismatches into findings.
//
// A hit that no known bug explains is confirmed alone and stored at once, then reduced and stored again, so a run that
// is killed loses nothing that it had found. Only counts are kept of everything else, so memory does not grow with the
// number of cases.
package campaign

import (
	"context"
	"errors"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Options describe a campaign.
type Options struct {
	Plan
	Release *llvm.Release
	// Baseline, if set, decides in the corpus's place what is new: a failure on a case that it gets right.
	Baseline *llvm.Release
	Corpus   *corpus.Corpus
	Load     triage.Loader

	Out       string        // the run's folder
	Time      time.Duration // after which no new case is started; 0 for no limit
	Jobs      int
	Reduce    bool
	NoExecute bool

	// Render, if set, gives the further files of a finding's folder.
	Render func(*corpus.Finding) map[string]string
	// Progress, if set, is called a few times a second. It must not keep or change the run.
	Progress func(run *corpus.Run, pending int)
}

// A generated function takes LLVM a millisecond. A hang is confirmed with full patience before it is reported.
const campaignPatience = 500 * time.Millisecond

type campaign struct {
	Options
	judging   trial.Options
	known     *triage.Known
	started   time.Time
	cpuBefore time.Duration
	lessons   sync.Map   // by lessonKey
	learning  sync.Mutex // held while a new bug is described, so that two workers do not learn it twice

	blockLimit time.Duration // for mutants; 0 for none
	slowSeeds  sync.Map

	mu      sync.Mutex
	changed *sync.Cond // of the queues, or of busy
	schedule
	run      *corpus.Run
	groups   map[groupKey]*group
	bugs     map[*triage.Bug]*seenBug
	findings map[string]*corpus.Finding
	covered  map[string]map[string]bool // by component
	saved    time.Time
}

// Run runs a campaign. If ctx ends, it stores and returns what it has, with Complete unset and no error.
func Run(ctx context.Context, options Options) (*corpus.Run, error) {
	c := &campaign{
		Options: options, started: time.Now(), cpuBefore: cpuTime(), run: corpus.NewRun(),
		judging: trial.Options{Release: options.Release, NoExecute: options.NoExecute},
		groups:  map[groupKey]*group{}, bugs: map[*triage.Bug]*seenBug{}, findings: map[string]*corpus.Finding{},
		covered: map[string]map[string]bool{},
	}
	c.changed = sync.NewCond(&c.mu)
	if c.Time > 0 {
		c.blockLimit = c.Release.Scaled(slowBlock)
	}
	if err := c.begin(ctx); err != nil {
		return nil, err
	}
	workers, workCtx := errgroup.WithContext(ctx)
	for range max(1, c.Jobs) {
		workers.Go(func() error { return c.work(workCtx) })
	}
	err := c.watch(workers)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = c.listUntried(ctx)
	} else if err == nil {
		err = c.sortLeftovers(ctx)
	}
	c.run.Complete = err == nil && ctx.Err() == nil
	if saveErr := c.save(); err == nil {
		err = saveErr
	}
	return c.run, err
}

// begin tries the tools, before anything is stored, and sets the run up.
func (c *campaign) begin(ctx context.Context) error {
	c.run.Unexecuted = true
	for _, component := range c.Components {
		trials, err := c.samples(component)
		if err != nil {
			return err
		}
		for _, t := range trials {
			if err := t.Ready(ctx, c.judging); err != nil && !c.tooOld(t, err) {
				return err
			}
			c.run.Unexecuted = c.run.Unexecuted && (c.NoExecute || !t.CanRun())
			if c.run.Components[t.Component] == nil {
				c.run.Count(t.Component, corpus.NewStats(preset.Named(t.Component).Facts()))
				c.covered[t.Component] = c.Corpus.Covered(t.Component)
			}
		}
		c.lanes = append(c.lanes, &lane{})
	}
	c.run.CountSeeds(c.sown()...)
	c.run.Warnings = append(c.run.Warnings, c.LeftOut...)
	cases := c.Corpus.Cases
	if c.Baseline != nil {
		cases = nil
	}
	c.known = triage.NewKnown(c.judging, cases, c.Load)
	c.run.Begin(c.Release, c.Baseline)
	c.run.Dir, c.run.Seed, c.run.Shard, c.run.Shards = c.Out, c.Seed, max(1, c.Shard), max(1, c.Shards)
	for _, damage := range c.Corpus.Damaged {
		c.run.Warnings = append(c.run.Warnings, "a corpus case is damaged: "+damage.Error())
	}
	return c.save()
}

// tooOld reports whether an error only says that the release lacks an option or a pass that the campaign drew itself.
func (c *campaign) tooOld(t trial.Trial, err error) bool {
	unusable := new(llvm.UnusableError)
	drawn := t.Component != trial.Command && c.Pinned.Passes+c.Pinned.CPU == "" && c.Pinned.Flags == nil
	return drawn && errors.As(err, &unusable) && unusable.Newer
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
	c.run.TriageShare = c.triageShare()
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
