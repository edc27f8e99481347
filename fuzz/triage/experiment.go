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

const hastyPatience = 250 * time.Millisecond

// ExpectedHangPatience is how long to wait for a hang that comes as no surprise.
const ExpectedHangPatience = time.Second

func refusesOptions(err error) bool { return errors.As(err, new(*llvm.UnusableError)) }

// experiment is a hit, or an edited copy of it, to be run beside others.
type experiment struct {
	hit    *Hit
	module *ir.Module
	result *trial.Result
}

func (e *experiment) passes() bool { return e.hit.passes(e.result) }

// conduct runs experiments in as few batches as their trials allow, each on its hit's witness and on fresh inputs.
func conduct(ctx context.Context, o trial.Options, all []*experiment) error {
	const largestBatch = 250
	var keys []string
	groups := map[string][]*experiment{}
	for _, e := range all {
		key := e.hit.Key()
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
			results, err := batch[0].hit.RunEach(ctx, o, modules, witnesses)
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

// failing reports for each hit whether it fails under the options too.
func failing(ctx context.Context, o trial.Options, hits []*Hit) ([]bool, error) {
	all := make([]*experiment, len(hits))
	for i, h := range hits {
		all[i] = &experiment{hit: h, module: h.Module}
	}
	if err := conduct(ctx, o, all); err != nil {
		return nil, err
	}
	fails := make([]bool, len(hits))
	for i, e := range all {
		fails[i] = e.result.Verdict.BlamesLLVM()
	}
	return fails, nil
}
