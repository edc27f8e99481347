package triage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Known is the bugs that can explain hits: a corpus's, and those learnt since. It is safe for concurrent use.
type Known struct {
	options trial.Options
	load    Loader
	mu      sync.Mutex
	bugs    []*Bug
}

// Loader returns the trial of a stored case.
type Loader func(*corpus.Case) (trial.Trial, error)

// NewKnown returns the bugs among some cases, as they show under the options. A case that cannot be loaded is left
// out; corpus run names it.
func NewKnown(o trial.Options, cases []*corpus.Case, load Loader) *Known {
	k := &Known{options: o, load: load}
	for _, c := range cases {
		// If a fixed case fails again, a study would describe whatever breaks it now, which need not be its bug.
		if !c.Kind.Verdict().BlamesLLVM() || c.Defuse == nil && !c.Expects("", o.Release).BlamesLLVM() {
			continue
		}
		if t, err := load(c); err == nil {
			k.bugs = append(k.bugs, &Bug{Case: c, trial: t})
		}
	}
	return k
}

// Shows returns the hit of a stored case on the build, or nil if it has none.
func (k *Known) Shows(ctx context.Context, c *corpus.Case) (*Hit, error) {
	t, err := k.load(c)
	if err != nil {
		return nil, err
	}
	b := &Bug{Case: c, trial: t}
	err = b.replay(ctx, k.options)
	return b.Shown, err
}

// Learn adds the bug of a hit, whose case Describe has made. It explains later hits.
func (k *Known) Learn(h *Hit, c *corpus.Case) *Bug {
	b := &Bug{Case: c, Shown: h, trial: h.Trial, broad: h.Baseline != nil}
	b.replayed.Do(func() {})
	k.mu.Lock()
	defer k.mu.Unlock()
	k.bugs = append(k.bugs, b)
	return b
}

// hasty suits experiments and reductions, where every step of a hang costs the whole wait.
func hasty(o trial.Options) trial.Options {
	o.Release, o.Hasty, o.Explain = o.Release.WithPatience(250*time.Millisecond), true, false
	return o
}

// ExpectedHangPatience is how long to wait for a hang that comes as no surprise.
const ExpectedHangPatience = time.Second

func refusesOptions(err error) bool { return errors.As(err, new(*llvm.UnusableError)) }

// inquiry is a hit with the bugs that it may be.
type inquiry struct {
	*Hit
	bugs    []*Bug
	matches []match // whose edits cure it, the best first
}

type match struct {
	*Bug
	likeness int
	cures    []need
	// samePass is set where that needs no test: the crash names it, or it is the one that the component models.
	samePass bool
}

// enough is the percentage of a bug's needs, by weight, without which a hit must pass. A reduced case has nothing else
// that an edit could disturb, so less will do there. So it does for a hang, whose reduction takes a minute.
func (h *Hit) enough() int {
	if h.reduced || family(h.Result) == "hang" {
		return 33
	}
	return 55
}

// Explain sets the Bug of each hit that a known one explains. Another may come back in a defused form, in which the
// known bugs that it has too no longer fire. No hit is tried twice against one bug.
func (k *Known) Explain(ctx context.Context, hits ...*Hit) error {
	k.mu.Lock()
	bugs := k.bugs
	k.mu.Unlock()
	var open []*inquiry
	for _, h := range hits {
		q := &inquiry{Hit: h}
		for _, b := range bugs[h.tried:] {
			if !b.reaches(h) {
				continue
			}
			if err := b.prepare(ctx, k.options); err != nil {
				return err
			}
			q.bugs = append(q.bugs, b)
		}
		h.tried, open = len(bugs), append(open, q)
	}
	// The cheapest test comes first.
	for _, test := range []func(context.Context, []*inquiry) error{k.bySignature, k.byRule, k.byNeeds} {
		if err := test(ctx, open); err != nil {
			return err
		}
		if err := k.settle(ctx, open); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(q *inquiry) bool { return q.Bug != nil || q.entire })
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

// byRule goes a few rounds, since a hit that still fails in its defused form may now meet another rule.
func (k *Known) byRule(ctx context.Context, open []*inquiry) (err error) {
	const rounds = 3
	for range rounds {
		if open, err = k.aroundRules(ctx, open); err != nil {
			break
		}
	}
	return err
}

// aroundRules edits each hit around every unsound rule that it shares with a bug, and around all of them at once. It
// returns the hits that still fail so.
func (k *Known) aroundRules(ctx context.Context, open []*inquiry) (defused []*inquiry, err error) {
	type attempt struct {
		experiment
		q    *inquiry
		bugs []*Bug // that it would speak for
		last bool   // of its hit, so that it defuses all of them
	}
	var attempts []*attempt
	var all []*experiment
	add := func(q *inquiry, sites []site, bugs []*Bug) {
		a := &attempt{experiment: experiment{hit: q.Hit, module: edited(q.Module, sites)}, q: q, bugs: bugs}
		attempts, all = append(attempts, a), append(all, &a.experiment)
	}
	for _, q := range open {
		var everywhere []site
		var everyBug []*Bug
		before := len(attempts)
		for _, met := range q.knownRules() {
			if sites := met.around(q.Module, met.name); sites != nil {
				everywhere, everyBug = append(everywhere, sites...), append(everyBug, met.bugs...)
				add(q, sites, met.bugs)
			}
		}
		if len(attempts) > before+1 {
			add(q, everywhere, everyBug)
		}
		if len(attempts) > before {
			attempts[len(attempts)-1].last = true
		}
	}
	if err := conduct(ctx, hasty(k.options), all); err != nil {
		return nil, err
	}
	for _, a := range attempts {
		if a.last && a.result.Verdict == a.q.Result.Verdict {
			a.q.Module, a.q.matches, defused = a.module, nil, append(defused, a.q)
		} else if a.passes() {
			for _, b := range a.bugs {
				a.q.matches = append(a.q.matches, match{Bug: b, likeness: 100, samePass: b.trial.Component == a.q.Component})
			}
		}
	}
	return defused, nil
}

type knownRule struct {
	*watcher
	name string
	bugs []*Bug
}

// knownRules returns the unsound rules that the hit meets and that stand for one of its bugs.
func (q *inquiry) knownRules() (known []knownRule) {
	var components []string
	for _, b := range q.bugs {
		for _, r := range b.rules {
			if !slices.Contains(components, r.component) && q.mayRun(r.component) {
				components = append(components, r.component)
			}
		}
	}
	for _, component := range components {
		w := newWatcher(component, q.Hit)
		for _, name := range w.met(q.Module) {
			bugs := slices.DeleteFunc(slices.Clone(q.bugs), func(b *Bug) bool {
				return !slices.Contains(b.rules, rule{component, name})
			})
			// Of two bugs behind one rule, the one with the same kind of failure is the likelier.
			slices.SortStableFunc(bugs, func(a, b *Bug) int { return q.distance(a) - q.distance(b) })
			if len(bugs) > 0 {
				known = append(known, knownRule{w, name, bugs})
			}
		}
	}
	return known
}

// mayRun reports whether the hit's pipeline may hold the piece of LLVM that a component models.
func (q *inquiry) mayRun(component string) bool { return component == q.Component || q.Model() == nil }

func (q *inquiry) distance(b *Bug) int {
	if b.family == family(q.Result) {
		return len(b.rules)
	}
	return 100
}

// byNeeds takes from each hit, one at a time, the needs of every bug that it has enough of.
func (k *Known) byNeeds(ctx context.Context, open []*inquiry) error {
	var all []*experiment
	without := make([]map[need]*experiment, len(open))
	for i, q := range open {
		where := placesIn(q.Module)
		without[i] = map[need]*experiment{}
		q.bugs = slices.DeleteFunc(q.bugs, func(b *Bug) bool {
			return b.family != family(q.Result) || b.crash != "" && b.crash != q.Result.Cause ||
				b.match(func(n need) bool { return where.of(n) != nil }).likeness < q.enough()
		})
		for _, b := range q.bugs {
			for _, n := range b.needs {
				if sites := where.of(n); !b.broad && sites != nil && without[i][n] == nil {
					without[i][n] = &experiment{hit: q.Hit, module: edited(q.Module, sites)}
					all = append(all, without[i][n])
				}
			}
		}
	}
	if err := conduct(ctx, hasty(k.options), all); err != nil {
		return err
	}
	for i, q := range open {
		for _, b := range q.bugs {
			if m := b.match(func(n need) bool { e := without[i][n]; return e != nil && e.passes() }); m.likeness >= q.enough() {
				q.matches = append(q.matches, m)
			}
		}
		slices.SortStableFunc(q.matches, func(a, b match) int {
			return cmp.Or(b.likeness-a.likeness, len(b.cures)-len(a.cures))
		})
	}
	return nil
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
	if slices.ContainsFunc(b.needs, need.isStructural) && !slices.ContainsFunc(m.cures, need.isStructural) {
		m.likeness = 0
	}
	return m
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
		q.Bug, q.likeness, q.cures, q.matches = m.Bug, m.likeness, m.cures, nil
	}
}

// Likeness is the percentage of its bug's needs that an explained hit has too.
func (h *Hit) Likeness() int { return h.likeness }

// Reconsider is Explain for a reduced hit, which it leaves as it is: barriers are no part of a finding.
func (k *Known) Reconsider(ctx context.Context, small Reduced) error {
	m := small.Module
	small.reduced = true
	err := k.Explain(ctx, small.Hit)
	small.Module = m
	return err
}

// Resolve shrinks a hit that no bug explains, and tries the known ones on the result. If one explains that, the hit may
// have a second bug: rest is then the hit with the first one defused, if it still fails so.
func (k *Known) Resolve(ctx context.Context, h *Hit, budget time.Duration) (small Reduced, rest *Hit, err error) {
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	if small, err = Reduce(limited, k.options, h, 1); err != nil || !small.Result.Verdict.BlamesLLVM() {
		return small, nil, err
	}
	if err := k.Reconsider(ctx, small); err != nil {
		return small, nil, err
	}
	var sites []site
	for _, n := range small.cures {
		sites = append(sites, placesIn(h.Module).of(n)...)
	}
	if sites == nil {
		return small, nil, nil
	}
	rest = h.with(edited(h.Module, sites), h.Result)
	if fails, err := rest.Again(ctx, hasty(k.options)); !fails {
		return small, nil, err
	}
	return small, rest, nil
}
