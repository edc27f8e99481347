package campaign

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// urgency orders the work on hits.
type urgency int

const (
	confirming  urgency = iota // a new cause must reach the disk
	reducingBug                // the first hit of a bug
	sampling                   // a further hit of a vague cause, which may be another bug
	reducingDifference
	searching // has no queue: it is what a lane does when nothing else is due
)

// While cases remain, work of an urgency gets at most one part in this many of its component's time.
var shareOf = [searching]time.Duration{reducingBug: 3, sampling: 8, reducingDifference: 10}

// longestReduction is on the clock, so a run that has the time allows for a loaded machine.
func (c *campaign) longestReduction() time.Duration {
	const least, most = 30 * time.Second, 5 * time.Minute
	if c.Time == 0 {
		return most
	}
	return min(max(c.Time/4, least), most)
}

type task func(context.Context) error

// lane is one component's work. Each lane gets the same time, so one with many bugs does not starve the others.
type lane struct {
	queues  [searching][]task
	spent   [searching + 1]time.Duration
	started int // blocks
}

func (l *lane) total() (sum time.Duration) {
	for _, spent := range l.spent {
		sum += spent
	}
	return sum
}

type schedule struct {
	lanes []lane
	busy  int
}

func (s *schedule) pending() (n int) {
	for i := range s.lanes {
		for _, queue := range s.lanes[i].queues {
			n += len(queue)
		}
	}
	return n
}

func (c *campaign) enqueue(one Block, u urgency, t task) {
	name := one.Component.Info().Name
	for i, component := range c.Components {
		if component.Info().Name == name {
			c.lanes[i].queues[u] = append(c.lanes[i].queues[u], t)
		}
	}
	c.changed.Broadcast()
}

// work takes the next piece of work until none is left, and none can come from another worker.
func (c *campaign) work(ctx context.Context) error {
	const deposit = 100 * time.Millisecond // so that workers that start together take different components
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Broadcast()
	for ctx.Err() == nil {
		run, account := c.next(time.Since(c.started))
		if run == nil {
			if c.busy == 0 {
				return nil
			}
			c.changed.Wait()
			continue
		}
		c.busy++
		*account += deposit
		c.mu.Unlock()
		start := time.Now()
		err := run(ctx)
		c.mu.Lock()
		c.busy--
		if err != nil {
			return err
		}
		*account += time.Since(start) - deposit
		c.changed.Broadcast()
	}
	return ctx.Err()
}

// next returns a piece of work, and where to count its time. The lane that has had the least goes first.
func (c *campaign) next(elapsed time.Duration) (task, *time.Duration) {
	order := make([]int, len(c.lanes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.lanes[a].total(), c.lanes[b].total()) })
	for _, i := range order {
		if l := &c.lanes[i]; len(l.queues[confirming]) > 0 {
			return l.take(confirming)
		}
	}
	for _, i := range order {
		l := &c.lanes[i]
		block, more := c.block(i, l.started)
		// Each component gets one block, however short the time.
		if !more || c.Time > 0 && elapsed >= c.Time && l.started > 0 {
			continue
		}
		for u := range searching {
			if len(l.queues[u]) > 0 && l.spent[u]*shareOf[u] <= l.total() {
				return l.take(u)
			}
		}
		l.started++
		return func(ctx context.Context) error { return c.judge(ctx, block) }, &l.spent[searching]
	}
	for u := range searching {
		for _, i := range order {
			if l := &c.lanes[i]; c.Time > 0 && elapsed > c.lastStart(u) {
				l.queues[u] = nil
			} else if len(l.queues[u]) > 0 {
				return l.take(u)
			}
		}
	}
	return nil, nil
}

func (l *lane) take(u urgency) (task, *time.Duration) {
	t := l.queues[u][0]
	l.queues[u] = slices.Delete(l.queues[u], 0, 1)
	return t, &l.spent[u]
}

// lastStart is how long after its start a timed run still begins a reduction.
func (c *campaign) lastStart(u urgency) time.Duration {
	if u == reducingBug {
		return c.Time + max(time.Minute, c.Time/3)
	}
	return c.Time + max(5*time.Second, c.Time/3)
}
