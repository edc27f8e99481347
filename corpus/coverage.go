package corpus

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// Points returns the coverage points of a trace: "+rule" if it fired, "++rule" if it did so more than once, and
// "-rule" if it declined.
func Points(trace *rules.Trace) []string {
	var points []string
	for name, hits := range trace.All() {
		name = strings.ReplaceAll(name, " ", "_")
		if hits.Fired > 0 {
			points = append(points, "+"+name)
		}
		if hits.Fired > 1 {
			points = append(points, "++"+name)
		}
		if hits.Declined > 0 {
			points = append(points, "-"+name)
		}
	}
	slices.Sort(points)
	return points
}

// Redundant returns the coverage cases that can go without losing a point. Every other kind stays. The smallest
// cover is NP-hard, so this takes the case that adds most, again and again, then drops any that became needless.
func Redundant(cases []*Case) []*Case {
	type point struct{ component, name string }
	holders := map[point]int{}
	hold := func(c *Case, change int) {
		for _, name := range c.Covers {
			holders[point{c.Component, name}] += change
		}
	}
	gain := func(c *Case) (n int) {
		for _, name := range c.Covers {
			if holders[point{c.Component, name}] == 0 {
				n++
			}
		}
		return n
	}
	var spare, chosen []*Case
	for _, c := range cases {
		if c.Kind == Coverage {
			spare = append(spare, c)
		} else {
			hold(c, 1)
		}
	}
	slices.SortStableFunc(spare, func(a, b *Case) int { return len(a.Body) - len(b.Body) })
	for len(spare) > 0 {
		best := slices.MaxFunc(spare, func(a, b *Case) int { return gain(a) - gain(b) })
		if gain(best) == 0 {
			break
		}
		hold(best, 1)
		chosen, spare = append(chosen, best), slices.DeleteFunc(spare, func(c *Case) bool { return c == best })
	}
	for _, c := range chosen {
		if hold(c, -1); gain(c) == 0 {
			spare = append(spare, c)
		} else {
			hold(c, 1)
		}
	}
	slices.SortFunc(spare, func(a, b *Case) int { return strings.Compare(a.Path, b.Path) })
	return spare
}
