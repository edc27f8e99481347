package subject

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/fuzz/registry"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Whole runs a command on text as it stands. It sees the crashes that no single function has, and those of IR that
// our parser does not read. The result names no function.
func Whole(ctx context.Context, release *llvm.Release, cmd llvm.Command, text string) (*verdict.Result, error) {
	out, err := release.Run(ctx, cmd, []byte(text))
	if err != nil {
		return nil, err
	}
	r := &verdict.Result{
		Component: registry.CommandName, Target: FromCommand(cmd, "", nil).Triple, LLVM: release.Version,
		Outcome: verdict.Outcome{Verdict: verdict.Agree, Detail: cmd.Tool + " finishes; its output is not executed"},
		Facts:   map[string]verdict.Tally{},
	}
	if out.Failure == nil {
		return r, nil
	}
	r.Failed(out.Failure)
	return r, release.Usable(ctx, cmd, r.Target)
}

// whole is Whole for the subject's own module and command.
func (s Subject) whole(ctx context.Context, release *llvm.Release, m *ir.Module) (*verdict.Result, error) {
	text, err := release.Write(m)
	if err != nil {
		return &verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Skipped, Detail: err.Error()}}, nil
	}
	r, err := Whole(ctx, release, s.Component.Command(s.Config, release), text)
	if err == nil {
		r.Target = s.Config.Triple
	}
	return r, err
}

// OneByOne reduces a module under a test that needs a process for each candidate. When ctx ends, it returns the best
// so far and no error.
func OneByOne(
	ctx context.Context, m *ir.Module, jobs int, test func(context.Context, *ir.Module) (bool, error),
) (*ir.Module, error) {
	const wave = 24 // few enough that a failure costs little, enough to find a big step
	predicate := func(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
		answers := slices.Repeat([]reduce.Answer{reduce.Untried}, len(candidates))
		var found atomic.Bool
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(jobs)
		for i := 0; i < len(candidates) && !found.Load(); i++ {
			group.Go(func() error {
				interesting, err := test(ctx, candidates[i])
				if answers[i] = reduce.Boring; interesting {
					answers[i] = reduce.Interesting
					found.Store(true)
				}
				return err
			})
		}
		return answers, group.Wait()
	}
	best, err := reduce.Reduce(ctx, m, predicate, reduce.Options{Jobs: jobs, FirstOnly: true, Wave: wave})
	if ctx.Err() != nil {
		err = nil
	}
	return best, err
}

// reduceWhole is Reduce for a crash that needs more than one function.
func (s Subject) reduceWhole(
	ctx context.Context, release *llvm.Release, found *verdict.Result, jobs int,
) (Reduced, error) {
	hasty := release.WithPatience(4 * reducerPatience)
	best, err := OneByOne(ctx, s.Module, jobs, func(ctx context.Context, m *ir.Module) (bool, error) {
		r, err := s.whole(ctx, hasty, m)
		return err == nil && sameFault(r, found), err
	})
	if err != nil {
		return Reduced{}, err
	}
	r, err := s.whole(context.WithoutCancel(ctx), release, best)
	if err != nil || !sameFault(r, found) {
		return Reduced{Subject: s, Result: found}, err
	}
	s.Module = best
	return Reduced{Subject: s, Result: r, Finished: ctx.Err() == nil}, nil
}
