package subject

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// While reducing, every step of a hang costs this long. The result is confirmed with full patience.
const reducerPatience = 250 * time.Millisecond

// Reduced is a smaller subject with its own result.
type Reduced struct {
	Subject
	Result *differ.Result
	// Finished is false if the context ended first; the subject is then the best so far.
	Finished bool
}

// Reduce shrinks the subject while the function of found keeps its verdict and cause. What it returns was
// confirmed alone. When ctx ends, it returns the best so far and no error.
func (s Subject) Reduce(ctx context.Context, release *llvm.Release, found *differ.Result, jobs int) (Reduced, error) {
	if found.Function == "" {
		return s.reduceWhole(ctx, release, found, jobs)
	}
	s = s.Only(found.Function)
	if moved, changed := s.selfContained(); changed {
		r, err := moved.Worst(ctx, release.WithPatience(reducerPatience), Thorough)
		if err == nil && sameFault(r, found) {
			s = moved
		}
	}
	test := predicate{subject: s, release: release.WithPatience(reducerPatience), want: found}
	if found.Verdict == differ.LLVMCrash {
		test.release = test.release.UntilFault()
	} else {
		// The cheap choice of inputs is enough if it sees the fault at all.
		quick, err := s.Worst(ctx, release, Quick)
		test.thorough = err != nil || !sameFault(quick, found)
	}
	steps := []*ir.Module{s.Module}
	_, err := reduce.Reduce(ctx, s.Module, test.run, reduce.Options{
		Jobs: jobs, Focus: true, FirstOnly: found.Verdict == differ.LLVMCrash,
		Improved: func(m *ir.Module) { steps = append(steps[max(0, len(steps)-8):], m) },
	})
	if err != nil && ctx.Err() == nil {
		return Reduced{}, err
	}
	finished := err == nil
	for i := len(steps) - 1; i >= 0 && steps[i] != s.Module; i-- {
		smaller := Subject{s.Component, s.Config, steps[i], steps[i].Funcs[0].Name}
		choices := []Subject{smaller}
		// A component may put back on the command line a feature that the reducer took from the function.
		if moved, changed := smaller.selfContained(); changed {
			choices = []Subject{moved, smaller}
		}
		for _, choice := range choices {
			if result, err := choice.confirm(context.WithoutCancel(ctx), release, found); result != nil || err != nil {
				return Reduced{choice, result, finished}, err
			}
		}
	}
	return Reduced{s, found, finished}, nil
}

// confirm prefers the thorough result, since that is what check gives for the stored case.
func (s Subject) confirm(ctx context.Context, release *llvm.Release, found *differ.Result) (*differ.Result, error) {
	efforts := []Effort{Thorough, Quick}
	if found.Verdict == differ.LLVMCrash {
		efforts = efforts[1:] // no input has a part in it
	}
	for _, effort := range efforts {
		result, err := s.Worst(ctx, release, effort)
		if err != nil {
			return nil, err
		}
		if sameFault(result, found) || found.Verdict == differ.Differ && result.Verdict.IsBug() {
			return result, nil
		}
	}
	return nil, nil
}

func sameFault(a, b *differ.Result) bool { return a.Verdict == b.Verdict && a.Cause == b.Cause }

type predicate struct {
	subject  Subject
	release  *llvm.Release
	want     *differ.Result
	thorough bool
}

// run judges all candidates as one module, so that they share their processes.
func (p predicate) run(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
	batch := &differ.Batch{
		Module: ir.NewModule(), Config: p.subject.Config, Release: p.release, Thorough: p.thorough, Only: p.want.Verdict,
	}
	batch.Module.Triple, batch.Module.Layout = p.subject.Module.Triple, p.subject.Module.Layout
	for i, m := range candidates {
		batch.Funcs = append(batch.Funcs, batch.Module.Import(m.Funcs[0], "candidate"+strconv.Itoa(i)))
	}
	results, err := differ.Judge(ctx, p.subject.Component, batch)
	if err != nil {
		return nil, err
	}
	answers := make([]reduce.Answer, len(results))
	for i := range results {
		switch r := &results[i]; {
		case sameFault(r, p.want):
			answers[i] = reduce.Interesting
		case r.Verdict == differ.Skipped && strings.Contains(r.Detail, llvm.NotTried):
			answers[i] = reduce.Untried
		}
	}
	return answers, nil
}
