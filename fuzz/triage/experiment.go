package triage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// hasty suits experiments and reductions, where every step of a hang costs the whole wait.
func hasty(o trial.Options) trial.Options {
	o.Release, o.Hasty, o.Explain = o.Release.WithPatience(hastyPatience), true, false
	return o
}

// A small function takes LLVM a few milliseconds. Where a hang is what is sought, a slow one may as well pass for it.
const hastyPatience, hastyHangPatience = 250 * time.Millisecond, 60 * time.Millisecond

// impatient shortens hasty options further for a hit that hangs.
func (h *Hit) impatient(o trial.Options) trial.Options {
	if o.Hasty && family(h.Result) == "hang" {
		o.Release = o.Release.WithPatience(hastyHangPatience)
	}
	return o
}

// ExpectedHangPatience is how long to wait for a hang that comes as no surprise.
const ExpectedHangPatience = time.Second

func refusesOptions(err error) bool { return errors.As(err, new(*llvm.UnusableError)) }

// experiment is a hit, or an edited copy of it, to be run beside others.
type experiment struct {
	hit    *Hit
	module *ir.Module
	result *trial.Result
}

// One that could not be judged neither passes nor fails.
func (e *experiment) passes() bool { return e.hit.passes(e.result) }
func (e *experiment) fails() bool  { return e.result.Verdict.BlamesLLVM() }

// unedited returns the experiment of running a hit as it stands.
func unedited(h *Hit) *experiment { return &experiment{hit: h, module: h.Module} }

// conduct runs experiments in as few batches as their trials allow, each on its hit's witness and on fresh inputs.
func conduct(ctx context.Context, o trial.Options, all []*experiment) error {
	const largestBatch = 250
	var keys []string
	groups := map[string][]*experiment{}
	for _, e := range all {
		key := e.hit.Key()
		if family(e.hit.Result) == "hang" {
			key += "hang"
		}
		if groups[key] = append(groups[key], e); len(groups[key]) == 1 {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		for batch := range slices.Chunk(groups[key], largestBatch) {
			modules, witnesses := make([]*ir.Module, len(batch)), make([]*interp.Input, len(batch))
			for i, e := range batch {
				modules[i], witnesses[i] = e.module, e.hit.Result.Input
			}
			results, err := batch[0].hit.RunEach(ctx, batch[0].hit.impatient(o), modules, witnesses)
			if err != nil {
				return err
			}
			for i, e := range batch {
				e.result = &results[i]
			}
		}
	}
	return nil
}

// rerun runs hits as they stand, under other options.
func rerun(ctx context.Context, o trial.Options, hits []*Hit) ([]*experiment, error) {
	all := make([]*experiment, len(hits))
	for i, h := range hits {
		all[i] = unedited(h)
	}
	return all, conduct(ctx, o, all)
}
