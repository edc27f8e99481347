package campaign

import (
	"context"
	"slices"
	"time"
)

// urgency orders the work on hits.
type urgency int

const (
	confirming  urgency = iota // a new cause must reach the disk
	reducingBug                // the first hit of a bug
	spare                      // differences and further samples, which must not crowd out the search
)

type task struct {
	urgency urgency
	run     func(context.Context) error
}

// lane is one component's progress.
type lane struct {
	started int // blocks
	spent   time.Duration
	ended   bool
}

type schedule struct {
	queue      []task
	lanes      []lane
	busy       int
	spareSpent time.Duration
}

const (
	spareShare       = 4 // spare work gets one part in this many while cases remain
	longestReduction = 30 * time.Second
)

func (c *campaign) enqueue(u urgency, run func(context.Context) error) {
	at, _ := slices.BinarySearchFunc(c.queue, u+1, func(t task, u urgency) int { return int(t.urgency - u) })
	c.queue = slices.Insert(c.queue, at, task{u, run})
	c.changed.Broadcast()
}

// work takes the next piece of work until none is left, and none can come from another worker.
func (c *campaign) work(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Broadcast()
	for ctx.Err() == nil {
		run, account := c.next()
		if run == nil {
			if c.busy == 0 {
				return nil
			}
			c.changed.Wait()
			continue
		}
		c.busy++
		c.mu.Unlock()
		start := time.Now()
		err := run(ctx)
		c.mu.Lock()
		c.busy--
		if err != nil {
			return err
		}
		if account != nil {
			*account += time.Since(start)
		}
		c.changed.Broadcast()
	}
	return ctx.Err()
}

// next returns a piece of work, and where to count its time.
func (c *campaign) next() (run func(context.Context) error, account *time.Duration) {
	elapsed := time.Since(c.started)
	if c.Time > 0 {
		c.queue = slices.DeleteFunc(c.queue, func(t task) bool { return elapsed > c.lastStart(t.urgency) })
	}
	spareIsDue := c.spareSpent*spareShare < elapsed*time.Duration(max(1, c.Jobs))
	if len(c.queue) == 0 || c.queue[0].urgency == spare && !spareIsDue {
		if block, lane := c.nextBlock(elapsed); lane != nil {
			return func(ctx context.Context) error { return c.judge(ctx, block) }, &lane.spent
		}
	}
	if len(c.queue) == 0 {
		return nil, nil
	}
	t := c.queue[0]
	if c.queue = slices.Delete(c.queue, 0, 1); t.urgency == spare {
		return t.run, &c.spareSpent
	}
	return t.run, nil
}

// lastStart is how long after its start a timed run still begins work of an urgency.
func (c *campaign) lastStart(u urgency) time.Duration {
	switch u {
	case spare:
		return c.Time + max(5*time.Second, c.Time/6)
	case reducingBug:
		return c.Time + max(time.Minute, c.Time/6)
	}
	return 1<<63 - 1
}

// nextBlock serves the component that has had the least time, so that a slow one does not starve the others.
func (c *campaign) nextBlock(elapsed time.Duration) (Block, *lane) {
	for {
		best := -1
		for i, l := range c.lanes {
			// Each component gets one block, however short the time.
			late := c.Time > 0 && elapsed >= c.Time && l.started > 0
			if !l.ended && !late && (best < 0 || l.spent < c.lanes[best].spent) {
				best = i
			}
		}
		if best < 0 {
			return Block{}, nil
		}
		l := &c.lanes[best]
		block, ok := c.block(best, l.started)
		if l.ended = !ok; ok {
			l.started++
			l.spent += time.Millisecond // so that workers that start together take different components
			return block, l
		}
	}
}
