package triage

import (
	"context"
	"slices"
	"sort"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// rule is an unsound rule of LLVM that a component's Go model knows.
type rule struct{ component, name string }

// watcher tells which unsound rules a Go model meets in a program, without a run of LLVM.
type watcher struct {
	model  *facts.Model
	solver facts.Solver
}

// newWatcher returns nil if the component has no model for the hit's target.
func newWatcher(component string, h *Hit) *watcher {
	p := preset.Named(component)
	if p == nil || p.Pipelines[0].Model == nil || len(p.Pipelines[0].Model.Unsound) == 0 {
		return nil
	}
	cfg, err := p.Configure(h.Config)
	if err != nil {
		return nil
	}
	solver, err := p.Pipelines[0].Model.Open(cfg)
	if err != nil {
		return nil
	}
	return &watcher{p.Pipelines[0].Model, solver}
}

func (w *watcher) met(m *ir.Module) (names []string) {
	if w == nil {
		return nil
	}
	var trace rules.Trace
	for _, f := range m.Definitions() {
		new(verdict.Result).Guard(func() { _, _ = w.solver.Solve(f, &trace) })
	}
	for name, hits := range trace.All() {
		if hits.Fired > 0 && slices.Contains(w.model.Unsound, name) {
			names = append(names, name)
		}
	}
	return names
}

// around returns a few edits, the gentlest that will do, after which the model no longer meets the rule. Each is the
// last of the shortest run of sites that does it together with those found before. It returns nil if none do.
func (w *watcher) around(m *ir.Module, name string) (chosen []site) {
	var sites []site
	eachSite(m, func(s site, _ *ir.Value) { sites = append(sites, s) })
	stops := func(n int) bool { return !slices.Contains(w.met(edited(m, slices.Concat(chosen, sites[:n]))), name) }
	for len(sites) > 0 {
		n := 1 + sort.Search(len(sites), func(i int) bool { return stops(i + 1) })
		if n > len(sites) {
			return nil
		}
		if chosen, sites = append(chosen, sites[n-1]), sites[:n-1]; stops(0) {
			return chosen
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
			attempts[len(attempts)-1].last, all = true, q.withControl(all)
		}
	}
	if err := conduct(ctx, hasty(k.options), all); err != nil {
		return nil, err
	}
	for _, a := range attempts {
		if a.last && a.result.Verdict == a.q.Result.Verdict {
			a.q.Module, a.q.matches, defused = a.module, nil, append(defused, a.q)
		} else if a.q.isCuredIn(&a.experiment) {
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
