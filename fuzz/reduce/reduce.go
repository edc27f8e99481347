// Package reduce shrinks a module while a predicate holds. It knows nothing about what the predicate runs.
//
// Starting a tool costs far more than a small candidate does, so the predicate gets many candidates at once, smallest
// first. The edits of those that pass are then tried together. Every candidate is valid IR, is smaller than the best
// so far, and is answered at most once. The result depends on the module and the predicate alone, not on Jobs.
package reduce

import (
	"cmp"
	"context"
	"crypto/sha256"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Answer is what a predicate says of one candidate.
type Answer uint8

// The answers. Untried candidates are offered again if none before them is interesting; at least one of each call
// must be answered.
const (
	Boring Answer = iota
	Interesting
	Untried
)

// Predicate answers for each candidate. It must not change them, and may be called from several goroutines.
type Predicate func(ctx context.Context, candidates []*ir.Module) ([]Answer, error)

// Options tune a reduction.
type Options struct {
	Jobs int
	// Focus says that the predicate looks at the module's first function, which therefore stays.
	Focus bool
	// FirstOnly says that an interesting candidate costs far more than a boring one, as a crash does. The
	// smallest interesting candidate of a wave is then taken as it is.
	FirstOnly bool
	// Wave bounds the candidates of one call, for a predicate that pays for each. 0 suits one that batches them.
	Wave int
	// Improved, if set, is called with each new best module, which it must not change.
	Improved func(*ir.Module)
}

// A wave is the candidates that are built and tested together. Its bounds also bound the memory.
const (
	waveCandidates   = 400
	waveInstructions = 40_000
	firstCallSize    = 2_000 // instructions
	smallestShare    = 16    // of candidates, that is worth a process of its own
)

// Reduce returns the smallest interesting module that it finds; m must be interesting, and is not changed. With an
// error, such as that of a cancelled context, it returns the best so far.
func Reduce(ctx context.Context, m *ir.Module, test Predicate, options Options) (*ir.Module, error) {
	options.Jobs = max(1, options.Jobs)
	r := &reducer{Options: options, ctx: ctx, test: test, boring: map[digest]bool{}}
	r.best = candidate{module: m, cost: costOf(m)}
	if err := r.shrink(); err != nil {
		return r.best.module, err
	}
	renamed := withCleanNames(r.best.module)
	answers, err := test(ctx, []*ir.Module{renamed})
	if err == nil && answers[0] == Interesting {
		r.adopt(candidate{module: renamed})
	}
	return r.best.module, err
}

type digest [sha256.Size]byte

func digestOf(m *ir.Module) digest { return sha256.Sum256([]byte(m.String())) }

type candidate struct {
	plan   plan
	module *ir.Module
	cost   cost
	digest digest
}

type reducer struct {
	Options
	ctx    context.Context
	test   Predicate
	best   candidate
	boring map[digest]bool
}

func (r *reducer) adopt(c candidate) {
	r.best = c
	if r.Improved != nil {
		r.Improved(c.module)
	}
}

// shrink cycles through the stages, from coarse to fine, until none of them helps.
func (r *reducer) shrink() error {
	for at, idle := 0, 0; idle < len(stages); at++ {
		idle++
		for offset := 0; ; {
			plans := stages[at%len(stages)](newSurvey(r.best.module, r.Focus))
			if offset >= len(plans) {
				break
			}
			size := min(cmp.Or(r.Wave, waveCandidates), max(4, waveInstructions/max(1, r.best.cost.size)))
			improved, err := r.wave(plans[offset:min(offset+size, len(plans))])
			if err != nil {
				return err
			}
			// After a success the same offset holds plans not yet tried; those before it get their turn next cycle.
			if !improved {
				offset += size
			} else if idle = 0; offset == 0 {
				idle = 1
			}
		}
	}
	return nil
}

func (r *reducer) wave(plans []plan) (improved bool, err error) {
	candidates := r.build(plans)
	if r.FirstOnly && r.Wave == 0 {
		candidates = r.withMixtures(candidates)
	}
	winners, err := r.try(candidates)
	if len(winners) == 0 {
		return false, err
	}
	best := winners[0]
	if len(winners) > 1 && err == nil {
		var together []candidate
		together, err = r.try(slices.DeleteFunc(r.build(combine(winners)), func(c candidate) bool {
			return c.cost.compare(best.cost) >= 0
		}))
		if len(together) > 0 {
			best = together[0]
		}
	}
	r.adopt(best)
	return true, err
}

// withMixtures adds joint edits of a small module, from pairs to all. Where each success costs a process and failures
// are nearly free, the boldest mixture that survives saves the processes that its edits would take one by one.
func (r *reducer) withMixtures(singles []candidate) []candidate {
	const largestModule, mixtures = 40, 40
	open := slices.DeleteFunc(slices.Clone(singles), func(c candidate) bool { return r.best.cost.size > largestModule })
	open = slices.DeleteFunc(open, func(c candidate) bool { return r.boring[digestOf(c.module)] })
	if len(open) < 2 {
		return singles
	}
	random := rand.New(rand.NewPCG(0, uint64(len(open))))
	plans := make([]plan, min(mixtures, 2*len(open)))
	for i := range plans {
		for _, at := range random.Perm(len(open))[:min(len(open), 2+i/6)] {
			plans[i] = plans[i].and(open[at].plan)
		}
	}
	all := append(r.build(plans), singles...)
	slices.SortStableFunc(all, func(a, b candidate) int { return a.cost.compare(b.cost) })
	return all
}

// combine joins the winners' plans: ever longer runs from the best one on, and from a few later starts, in case
// an early pair conflicts.
func combine(winners []candidate) []plan {
	var plans []plan
	for _, start := range []int{1, 2, 3, len(winners) / 2} {
		joined := winners[0].plan
		for i, next := max(1, start), 1; i < len(winners); i++ {
			joined = joined.and(winners[i].plan)
			if n := i - start + 1; n >= next || i == len(winners)-1 {
				plans, next = append(plans, joined), n+1+n/3
			}
		}
	}
	return plans
}

// build returns the plans' candidates that are smaller than the best, smallest first.
func (r *reducer) build(plans []plan) []candidate {
	built := make([]candidate, len(plans))
	var group errgroup.Group
	group.SetLimit(r.Jobs)
	for i, p := range plans {
		group.Go(func() error {
			if r.ctx.Err() != nil {
				return nil
			}
			m := p.apply(r.best.module, r.Focus)
			if c := costOf(m); c.compare(r.best.cost) < 0 {
				built[i] = candidate{plan: p, module: m, cost: c}
			}
			return nil
		})
	}
	_ = group.Wait()
	built = slices.DeleteFunc(built, func(c candidate) bool { return c.module == nil })
	slices.SortStableFunc(built, func(a, b candidate) int { return a.cost.compare(b.cost) })
	return built
}

// try returns the interesting candidates, in order; under FirstOnly, just the first.
func (r *reducer) try(candidates []candidate) (winners []candidate, err error) {
	seen := map[digest]bool{}
	// The smallest are the likeliest to end the wave, and then the large ones need not even be printed.
	for budget := firstCallSize; len(candidates) > 0 && len(winners) == 0; budget *= 4 {
		var offered []candidate
		for size := 0; len(candidates) > 0 && size < budget; candidates = candidates[1:] {
			if c := candidates[0]; ir.Verify(c.module) == nil {
				if c.digest = digestOf(c.module); !seen[c.digest] && !r.boring[c.digest] {
					seen[c.digest], offered, size = true, append(offered, c), size+c.cost.size
				}
			}
		}
		if winners, err = r.offer(offered); err != nil {
			return nil, err
		}
	}
	return winners, r.ctx.Err()
}

// offer is try for candidates that are valid and new.
func (r *reducer) offer(candidates []candidate) (winners []candidate, err error) {
	for len(candidates) > 0 && len(winners) == 0 {
		answers, err := r.ask(candidates)
		if err != nil {
			return nil, err
		}
		var untried []candidate
		for i, c := range candidates {
			switch answers[i] {
			case Interesting:
				if r.FirstOnly {
					return []candidate{c}, nil
				}
				winners = append(winners, c)
			case Untried:
				untried = append(untried, c)
			default:
				r.boring[c.digest] = true
			}
		}
		if len(untried) == len(candidates) {
			panic("reduce: the predicate answered for no candidate")
		}
		candidates = untried
	}
	return winners, nil
}

// ask shares the candidates out among the jobs. A predicate that stops at its first success gets them all in one
// call, since what it leaves untried would otherwise depend on the split.
func (r *reducer) ask(candidates []candidate) ([]Answer, error) {
	share := max(smallestShare, (len(candidates)+r.Jobs-1)/r.Jobs)
	if r.FirstOnly {
		share = len(candidates)
	}
	answers := make([]Answer, len(candidates))
	group, ctx := errgroup.WithContext(r.ctx)
	for start := 0; start < len(candidates); start += share {
		group.Go(func() error {
			var modules []*ir.Module
			for _, c := range candidates[start:min(start+share, len(candidates))] {
				modules = append(modules, c.module)
			}
			part, err := r.test(ctx, modules)
			copy(answers[start:], part)
			return err
		})
	}
	return answers, group.Wait()
}
