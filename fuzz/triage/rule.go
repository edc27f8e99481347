package triage

import (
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
