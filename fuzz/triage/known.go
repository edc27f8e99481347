package triage

import (
	"context"
	"sync"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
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
			k.bugs = append(k.bugs, &Bug{Case: c, trial: t, backEnd: backEndOf(t)})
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
	return k.add(b)
}

// learnForm lets a reduced hit explain later ones that are more like it than like its bug's case.
func (k *Known) learnForm(ctx context.Context, small *Hit) error {
	needs, err := needsOf(ctx, hasty(k.options), small)
	if err == nil && needs != nil {
		b := &Bug{Case: small.Bug.Case, Shown: small, trial: small.Trial, traits: small.Bug.traits, formOf: small.Bug}
		b.studied.Do(func() { b.needs = needs })
		k.add(b)
	}
	return err
}

// add takes a bug that is known to show on the build.
func (k *Known) add(b *Bug) *Bug {
	b.replayed.Do(func() {})
	b.backEnd = backEndOf(b.trial)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.bugs = append(k.bugs, b)
	return b
}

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
	if small, err = k.reduceUnlessKnown(ctx, limited, h); err != nil {
		return small, nil, err
	}
	var sites []site
	where := placesIn(h.Module)
	for _, n := range small.cures {
		sites = append(sites, where.in(h, n)...)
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

// reduceUnlessKnown reduces within the limited context. Most hits show their known bug once the bulk is gone, and the
// last instructions take most of the time.
func (k *Known) reduceUnlessKnown(ctx, limited context.Context, h *Hit) (small Reduced, err error) {
	const fewInstructions = 12
	audit := h.Bug != nil
	if size := h.Size(); size >= 2*fewInstructions && family(h.Result) == "code" && !audit && !h.entire {
		if small, err = reduceTo(limited, k.options, h, 1, max(fewInstructions, size/4)); err == nil {
			err = k.Explain(ctx, small.Hit)
		}
		if err != nil || small.Bug != nil && !small.Bug.IsCommonplace() {
			return small, err
		}
		h = small.Hit
	}
	if small, err = Reduce(limited, k.options, h, 1); err != nil || !small.Result.Verdict.BlamesLLVM() {
		return small, err
	}
	if err := k.Reconsider(ctx, small); err != nil || small.cures == nil || small.likeness == 100 || audit {
		return small, err
	}
	return small, k.learnForm(ctx, small.Hit)
}
