package campaign

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
)

// simulate runs the schedule on a clock of its own, where every piece of work takes a second.
func simulate(c *campaign) (elapsed time.Duration) {
	for {
		run, account := c.next(elapsed)
		if run == nil {
			return elapsed
		}
		*account += time.Second
		elapsed += time.Second
	}
}

func TestAComponentsBugsUseUpOnlyItsOwnTime(t *testing.T) {
	c := &campaign{Options: Options{Time: 120 * time.Second, Plan: Plan{Components: preset.All()[:2]}}}
	c.lanes = []*lane{{}, {}}
	busy, quiet := c.lanes[0], c.lanes[1]
	for u, count := range map[urgency]int{confirming: 2, reducingBug: 60, auditing: 50, reducingDifference: 50} {
		for range count {
			busy.queues[u] = append(busy.queues[u], func(context.Context) error { return nil })
		}
	}
	elapsed := simulate(c)
	assert.Equal(t, 48, quiet.started, "the quiet component has half of the time, until the last fifth")
	assert.GreaterOrEqual(t, busy.started, 20, "the busy one still searches")
	assert.GreaterOrEqual(t, busy.spent[reducingBug], 45*time.Second, "the last fifth and the overtime go to its bugs")
	assert.LessOrEqual(t, busy.spent[reducingDifference], 7*time.Second)
	assert.LessOrEqual(t, elapsed, c.Time+8*time.Second)
	assert.Zero(t, c.pending())
}

func TestOvertimeGoesFirstWhereCasesAreCheap(t *testing.T) {
	c := &campaign{Options: Options{Time: time.Minute, Plan: Plan{Components: preset.All()[:2]}}}
	c.lanes = []*lane{{started: 1}, {started: 20}}
	for i, l := range c.lanes {
		l.spent[searching] = time.Duration(5+i) * time.Second
		l.queues[reducingBug] = []task{func(context.Context) error { return nil }}
	}
	_, account := c.next(c.Time)
	assert.Same(t, &c.lanes[1].spent[reducingBug], account)
}

func TestOvertimeGrowsWithTheNewBugs(t *testing.T) {
	for _, test := range []struct {
		time   time.Duration
		learnt int
		want   time.Duration
	}{
		{100 * time.Second, 0, 8 * time.Second}, {100 * time.Second, 1, 11 * time.Second},
		{100 * time.Second, 50, time.Minute}, {time.Hour, 0, 3 * time.Minute},
	} {
		c := &campaign{Options: Options{Time: test.time}, schedule: schedule{learnt: test.learnt}}
		assert.Equal(t, test.want, c.timeLeft(reducingBug, test.time))
	}
}
