package triage

import (
	"cmp"
	"context"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

// enough is the percentage of a bug's needs, by weight, without which a hit must pass. A reduced case has nothing else
// that an edit could disturb, so less will do there. So it does for a hang, whose reduction takes a minute.
func (h *Hit) enough() int {
	if h.reduced || family(h.Result) == "hang" {
		return 33
	}
	return 55
}

// byNeeds takes from each hit, one at a time, the needs of every bug that it has enough of.
func (k *Known) byNeeds(ctx context.Context, open []*inquiry) error {
	var all []*experiment
	without := make([]map[need]*experiment, len(open))
	for i, q := range open {
		where := placesIn(q.Module)
		without[i] = map[need]*experiment{}
		q.bugs = slices.DeleteFunc(q.bugs, func(b *Bug) bool {
			return !b.mayShowAs(q.Result) ||
				b.match(func(n need) bool { return where.in(q.Hit, n) != nil }).likeness < q.enough() ||
				q.reduced && b.isVague() && rarest(needsIn(q.Module)) > max(len(commonness)-1, rarest(b.needs)) ||
				q.reduced && b.IsCommonplace() && !isBuiltLike(q.Module, b.trial.Module)
		})
		for _, b := range q.bugs {
			for _, n := range b.needs {
				if sites := where.in(q.Hit, n); !b.broad && sites != nil && without[i][n] == nil {
					without[i][n] = &experiment{hit: q.Hit, module: edited(q.Module, sites)}
					all = append(all, without[i][n])
				}
			}
		}
		if len(without[i]) > 0 {
			all = q.withControl(all)
		}
	}
	if err := conduct(ctx, hasty(k.options), all); err != nil {
		return err
	}
	for i, q := range open {
		for _, b := range q.bugs {
			if m := b.match(func(n need) bool { return q.isCuredIn(without[i][n]) }); m.likeness >= q.enough() {
				q.matches = append(q.matches, m)
			}
		}
		slices.SortStableFunc(q.matches, func(a, b match) int {
			return cmp.Or(b.likeness-a.likeness, len(b.cures)-len(a.cures))
		})
	}
	return nil
}

// mayShowAs reports whether a failure has the bug's symptom. One that corrupts memory crashes anywhere, so where its
// own crash tells no place, a need for a degenerate operand must do.
func (b *Bug) mayShowAs(r *trial.Result) bool {
	return b.family == family(r) && (b.crash == "" || b.crash == r.Cause ||
		b.family == "crash" && !b.enough && slices.ContainsFunc(b.needs, func(n need) bool { return n.action == tame }))
}

// isVague reports whether all that is known of the bug is an operation. Taking that out may cure other faults too, as
// it does if it is the store that shows them, so a reduced hit must have no rarer one.
func (b *Bug) isVague() bool {
	return !b.broad && b.needs != nil && !slices.ContainsFunc(b.needs, need.isStructural)
}

func rarest(needs []need) (rarity int) {
	for _, n := range needs {
		if n.action == avoid {
			rarity = max(rarity, class(n.at.operation()).rarity())
		}
	}
	return rarity
}

func (b *Bug) match(has func(need) bool) match {
	if b.broad {
		return match{Bug: b, likeness: 100}
	}
	m, total := match{Bug: b}, 0
	for _, n := range b.needs {
		if total += n.weight(); has(n) {
			m.likeness, m.cures = m.likeness+n.weight(), append(m.cures, n)
		}
	}
	m.likeness = 100 * m.likeness / max(1, total)
	for _, isOfKind := range essentialKinds {
		if slices.ContainsFunc(b.needs, isOfKind) && !slices.ContainsFunc(m.cures, isOfKind) {
			m.likeness = 0
		}
	}
	return m
}

// If a bug has needs of one of these kinds, a hit must share one of them.
var essentialKinds = []func(need) bool{
	need.isStructural,
	func(n need) bool { return n == poisonArgument },
	func(n need) bool { return n.action == allow },
	func(n need) bool { return n.action == dropFlags },
}
