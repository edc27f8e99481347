package reports

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

// lifetime is when a bug was hit, over all nights.
type lifetime struct {
	Bug, Title  string
	First, Last string // each a day and a build
	Nights      int
}

func day(n corpus.Night) string {
	if n.Started.IsZero() {
		return fmt.Sprintf("seed %d", n.Seed)
	}
	return n.Started.UTC().Format(time.DateOnly)
}

// Lifetimes lists the bugs of several nights, the youngest first.
func (d digest) Lifetimes() (all []*lifetime) {
	if len(d.History) < 2 {
		return nil
	}
	byBug := map[string]*lifetime{}
	for _, night := range d.History {
		counted := map[string]bool{}
		for _, seen := range night.Bugs {
			when := day(night) + " on " + seen.Build
			bug := byBug[seen.Bug]
			if bug == nil {
				bug = &lifetime{Bug: seen.Bug, Title: seen.Title, First: when}
				byBug[seen.Bug], all = bug, append(all, bug)
			}
			if bug.Last = when; !counted[seen.Bug] {
				counted[seen.Bug] = true
				bug.Nights++
			}
		}
	}
	slices.Reverse(all)
	return all
}

func shareExecuted(n corpus.Night) float64 {
	return 100 * float64(n.Executed) / float64(max(1, n.Cases))
}

// fallInShareExecuted compares the last night with the median of the week before. Seeds alone move the share by a
// point or two.
func fallInShareExecuted(nights []corpus.Night) string {
	const week, points = 7, 5
	last := len(nights) - 1
	if last < 1 {
		return ""
	}
	var before []float64
	for _, night := range nights[max(0, last-week):last] {
		before = append(before, shareExecuted(night))
	}
	slices.Sort(before)
	if usual, now := before[len(before)/2], shareExecuted(nights[last]); now < usual-points {
		return fmt.Sprintf("the share of cases executed fell to %.1f%%, from %.1f%% on the nights before", now, usual)
	}
	return ""
}

// plot is a line in a box of 300 by 100.
type plot struct {
	Title, Now, Top string
	From, To        string // the ends of the x axis
	Points          string
}

// plots follows the nights if there are several, and else the one run. It leaves out a line that stays at zero.
func (d digest) plots() (all []plot) {
	add := func(p plot, unit string, n int, point func(i int) (x, y float64)) {
		top, now := 0.0, 0.0
		for i := range n {
			_, now = point(i)
			top = max(top, now)
		}
		if top == 0 || n < 2 {
			return
		}
		if unit == "%" {
			top = 100
		}
		for i := range n {
			x, y := point(i)
			p.Points += fmt.Sprintf("%.1f,%.1f ", 300*x, 100-100*y/top)
		}
		p.Now, p.Top = fmt.Sprintf("%.0f%s", now, unit), fmt.Sprintf("%.0f%s", top, unit)
		all = append(all, p)
	}
	if nights := d.History; len(nights) > 1 {
		byNight := func(title, unit string, value func(corpus.Night) float64) {
			add(plot{Title: title, From: day(nights[0]), To: day(nights[len(nights)-1])}, unit, len(nights),
				func(i int) (x, y float64) { return float64(i) / float64(len(nights)-1), value(nights[i]) })
		}
		byNight("Bugs hit", "", func(n corpus.Night) float64 {
			bugs := map[string]bool{}
			for _, seen := range n.Bugs {
				bugs[seen.Bug] = true
			}
			return float64(len(bugs))
		})
		byNight("Cases a CPU-second", "", func(n corpus.Night) float64 { return float64(n.Cases) / max(n.CPUSeconds, 0.001) })
		byNight("Share executed", "%", shareExecuted)
		return all
	}
	bySample := func(title string, value func(corpus.Sample) int) {
		add(plot{Title: title, From: "0 s", To: fmt.Sprintf("%.0f s", d.Seconds)}, "", len(d.Timeline),
			func(i int) (x, y float64) {
				return d.Timeline[i].Seconds / max(d.Seconds, 0.001), float64(value(d.Timeline[i]))
			})
	}
	bySample("Bugs hit", func(s corpus.Sample) int { return s.Bugs })
	bySample("Rules reached", func(s corpus.Sample) int { return s.Rules })
	bySample("Cases", func(s corpus.Sample) int { return s.Cases })
	return all
}
