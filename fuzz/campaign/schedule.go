package campaign

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

)

// urgency orders the work on hits.
type urgency int

const (
	confirming urgency = iota // a new symptom must reach the disk
	reducingBug
	explaining
	auditing
	reducingDifference
	searching // has no queue: it is what a lane does when nothing else is due
)

// While cases remain, work of an urgency gets at most one part in this many of its component's time. Hits that have
// to wait share more batches.
var shareOf = [searching]time.Duration{reducingBug: 3, explaining: 8, auditing: 40, reducingDifference: 16}

// So many hits are explained at once whatever time that takes, which bounds the memory.
const fullInbox = 200

type task func(context.Context) error

// lane is one component's work. Each lane gets the same time, so one with many bugs does not starve the others.
type lane struct {
	inbox   []*hit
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
	lanes []*lane
	busy  int
}

func (s *schedule) pending() (n int) {
	for _, l := range s.lanes {
		for _, queue := range l.queues {
			n += len(queue)
		}
	}
	return n
}

// triageShare returns the part of the workers' time that went into anything but the search.
func (s *schedule) triageShare() float64 {
	var total, search time.Duration
	for _, l := range s.lanes {
		total, search = total+l.total(), search+l.spent[searching]
	}
	return math.Round(1000*float64(total-search)/float64(max(1, total))) / 1000
}

func (c *campaign) enqueue(l *lane, u urgency, t task) {
	l.queues[u] = append(l.queues[u], t)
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
	order := slices.Clone(c.lanes)
	slices.SortStableFunc(order, func(a, b *lane) int { return cmp.Compare(a.total(), b.total()) })
	for _, l := range order {
		if len(l.queues[confirming]) > 0 {
			return l.take(confirming)
		}
	}
	for _, l := range order {
		block, more := c.block(slices.Index(c.lanes, l), l.started)
		// Each component gets one block, however short the time.
		if !more || c.Time > 0 && elapsed >= c.Time && l.started > 0 {
			continue
		}
		for u := range searching {
			if len(l.queues[u]) > 0 && (l.spent[u]*shareOf[u] <= l.total() || u == explaining && len(l.inbox) >= fullInbox) {
				return l.take(u)
			}
		}
		l.started++
		return func(ctx context.Context) error { return c.search(ctx, l, block) }, &l.spent[searching]
	}
	for _, u := range []urgency{explaining, reducingBug, reducingDifference, auditing} {
		for _, l := range order {
			if c.Time > 0 && elapsed >= c.lastStart(u) {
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

// lastStart is how long after its start a timed run still begins a piece of work. Every hit is tried against the known
// bugs, and one that none explains deserves its reduction: it makes the run red.
func (c *campaign) lastStart(u urgency) time.Duration {
	switch u {
	case explaining:
		return math.MaxInt64
	case reducingBug:
		return c.Time + max(time.Minute, c.Time/10)
	case reducingDifference:
		return c.Time + 4*time.Second
	}
	return c.Time
}

// timeLeft is how long a difference may still be reduced.
func (c *campaign) timeLeft(u urgency) time.Duration {
	const grace = 4 * time.Second
	if c.Time == 0 {
		return math.MaxInt64
	}
	return max(grace, c.lastStart(u)+grace-time.Since(c.started))
}
