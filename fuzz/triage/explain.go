package triage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

// inquiry is a hit with the bugs that it may be.
type inquiry struct {
	*Hit
	bugs    []*Bug
	matches []match // whose edits cure it, the best first
	// control is the hit without an edit. Every edit would seem to cure a wrong result that does not come back.
	control *experiment
}

// withControl adds the control to some experiments, unless it has run.
func (q *inquiry) withControl(all []*experiment) []*experiment {
	if q.control != nil || q.Result.Failure != nil {
		return all
	}
	q.control = unedited(q.Hit)
	return append(all, q.control)
}

func (q *inquiry) isCuredIn(e *experiment) bool {
	return e != nil && e.passes() && (q.control == nil || q.control.fails())
}

type match struct {
	*Bug
	likeness int
	cures    []need
	// samePass is set where that needs no test: the crash names it, or it is the one that the component models.
	samePass bool
}

// Explain sets the Bug of each hit that a known one explains. Another may come back in a defused form, in which the
// known bugs that it has too no longer fire. No hit is tried twice against one bug.
func (k *Known) Explain(ctx context.Context, hits ...*Hit) error {
	k.mu.Lock()
	bugs := k.bugs
	k.mu.Unlock()
	var open []*inquiry
	for _, h := range hits {
		q, own := &inquiry{Hit: h}, backEndOf(h.Trial)
		for _, b := range bugs[h.tried:] {
			// A reduced hit is held against the bugs themselves, or each form could vouch for one further off.
			if !b.reaches(h, own) || b.formOf != nil && h.reduced {
				continue
			}
			if err := b.prepare(ctx, k.options); err != nil {
				return err
			}
			q.bugs = append(q.bugs, b)
		}
		open = append(open, q)
	}
	// The cheapest test comes first.
	for _, test := range []func(context.Context, []*inquiry) error{k.bySignature, k.byForm, k.byRule, k.byNeeds} {
		if err := test(ctx, open); err != nil {
			return err
		}
		if err := k.settle(ctx, open); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(q *inquiry) bool { return q.Bug != nil || q.entire })
	}
	for _, h := range hits {
		h.tried = len(bugs)
	}
	return nil
}

func (k *Known) bySignature(_ context.Context, open []*inquiry) error {
	for _, q := range open {
		f := q.Result.Failure
		if f == nil || !tellsBug(f) && !q.entire {
			continue
		}
		named := func(id corpus.Identity) bool { return id.Cause == f.Signature }
		for _, b := range q.bugs {
			if b.crash == f.Signature || slices.ContainsFunc(b.Case.Findings, named) {
				q.matches = append(q.matches, match{Bug: b, likeness: 100, samePass: true})
			}
		}
	}
	return nil
}

// byForm is for a bug that no edit cures, as when all that is left of its case is a return, and for a hang, where the
// barrier of an edit often hangs too.
func (k *Known) byForm(_ context.Context, open []*inquiry) error {
	for _, q := range open {
		if !q.reduced {
			continue
		}
		operations := operationsIn(q.Module)
		named := func(id corpus.Identity) bool { return strings.HasPrefix(id.Cause, q.Result.Cause) }
		lacks := func(flag string) bool {
			return !strings.HasPrefix(flag, "-O") && !slices.Contains(q.Config.Flags, flag)
		}
		for _, b := range q.bugs {
			isIncurable := b.family == "hang" ||
				b.needs == nil && b.rules == nil && !b.enough && !slices.ContainsFunc(b.trial.Config.Flags, lacks)
			if isIncurable && slices.ContainsFunc(b.Case.Findings, named) &&
				maps.Equal(operations, operationsIn(b.trial.Module)) {
				q.matches = append(q.matches, match{Bug: b, likeness: 100})
			}
		}
	}
	return nil
}

// settle gives each hit the first of its matches that the build has, and whose pass is guilty of the hit too.
func (k *Known) settle(ctx context.Context, open []*inquiry) error {
	for {
		atGate := map[gate][]*inquiry{}
		for _, q := range open {
			for len(q.matches) > 0 {
				live, err := q.matches[0].isLive(ctx, k.options)
				if err != nil {
					return err
				}
				if m := q.matches[0]; live && !m.samePass {
					atGate[m.gate] = append(atGate[m.gate], q)
					break
				}
				q.decide(live)
			}
		}
		if len(atGate) == 0 {
			return nil
		}
		for g, waiting := range atGate {
			hits := make([]*Hit, len(waiting))
			for i, q := range waiting {
				hits[i] = q.Hit
			}
			guilty, err := g.admits(ctx, hasty(k.options), hits)
			if err != nil {
				return err
			}
			for i, q := range waiting {
				if !guilty[i] && q.reduced {
					if guilty[i], err = q.sharesPass(ctx, hasty(k.options), q.matches[0].Bug); err != nil {
						return err
					}
				}
				q.decide(guilty[i])
			}
		}
	}
}

// decide accepts or drops the best match.
func (q *inquiry) decide(accept bool) {
	m := q.matches[0]
	if q.matches = q.matches[1:]; accept {
		q.Bug, q.likeness, q.cures, q.matches = cmp.Or(m.formOf, m.Bug), m.likeness, m.cures, nil
	}
}

// Certainty is the percentage of its bug's needs that an explained hit has too, or less if those tell little.
func (h *Hit) Certainty() int {
	if h.Bug.IsCommonplace() || h.Bug.isVague() && rarest(h.Bug.needs) <= len(commonness) {
		return h.likeness / 2
	}
	return h.likeness
}
