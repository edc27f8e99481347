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
	reducingHang // each step costs a wait, and the last a long one
	auditing
	reducingDifference
	searching // has no queue: it is what a lane does when nothing else is due
)

// While cases remain, work of an urgency gets at most one part in this many of its component's time. Hits that have
// to wait share more batches.
var shareOf = [searching]time.Duration{
	reducingBug: 3, explaining: 20, reducingHang: 16, auditing: 40, reducingDifference: 16,
}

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

func (l *lane) blockCost() time.Duration {
	return l.spent[searching] / time.Duration(max(1, l.started))
}

type schedule struct {
	lanes  []*lane
	busy   int
	learnt int // new bugs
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
	// Overtime is short, and settles the most hits where cases are cheap.
	if c.Time > 0 && elapsed >= c.Time {
		slices.SortStableFunc(order, func(a, b *lane) int { return cmp.Compare(a.blockCost(), b.blockCost()) })
	}
	for _, l := range order {
		if len(l.queues[confirming]) > 0 {
			return l.take(confirming)
		}
	}
	// Near the end, what may make the run red goes before any search.
	if c.Time > 0 && elapsed >= c.Time-min(c.Time/5, time.Minute) {
		if run, account := c.backlog(order, elapsed, explaining, reducingBug, reducingHang); run != nil {
			return run, account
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
	return c.backlog(order, elapsed, explaining, reducingBug, reducingHang, reducingDifference, auditing)
}

// backlog is next for queued work, whatever its share. It drops what is too late to begin.
func (c *campaign) backlog(order []*lane, elapsed time.Duration, urgencies ...urgency) (task, *time.Duration) {
	for _, u := range urgencies {
		for _, l := range order {
			if c.timeLeft(u, elapsed) < shortestWork {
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

// Less time than this is not worth a start.
const shortestWork = 2 * time.Second

// timeLeft is how long work of an urgency may still take. Every hit is tried against the known bugs. One that none
// explains makes the run red, so its reduction gets overtime, and more of it where many bugs are new.
func (c *campaign) timeLeft(u urgency, elapsed time.Duration) time.Duration {
	overtime := shortestWork
	switch {
	case c.Time == 0 || u == explaining:
		return math.MaxInt64
	case u == reducingBug || u == reducingHang:
		earned := 8*time.Second + time.Duration(c.learnt)*3*time.Second
		overtime = max(c.Time/20, min(earned, time.Minute))
	case u == reducingDifference:
		overtime = 6 * time.Second
	}
	return c.Time + overtime - elapsed
}

// budget is the time on the clock for one reduction. A run that has the time allows for a loaded machine.
func (c *campaign) budget(u urgency) time.Duration {
	const least, most = 20 * time.Second, time.Minute
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Time == 0 {
		return most
	}
	return min(max(c.Time/8, least), most, max(shortestWork, c.timeLeft(u, time.Since(c.started))))
}
