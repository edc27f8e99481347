package subject

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// While reducing, every step of a hang costs this long. The result is confirmed with full patience.
const reducerPatience = 250 * time.Millisecond

// ExpectedHangPatience is how long to wait for a hang that comes as no surprise.
const ExpectedHangPatience = time.Second

// Confirming returns the release to see a result again with. A hang is waited out in full unless it was expected:
// the corpus knows it, or the component's model names its cause.
func Confirming(release *llvm.Release, r *verdict.Result, known bool) *llvm.Release {
	if f := r.Failure; f != nil && f.Kind == llvm.Hang && (known || r.Cause != f.Signature) {
		return release.WithPatience(ExpectedHangPatience)
	}
	return release
}

// Reduced is a smaller subject with its own result.
type Reduced struct {
	Subject
	Result *verdict.Result
	// Finished is false if the context ended first; the subject is then the best so far.
	Finished bool

	strayed bool // the reducer's last step did not hold up alone
}

// Reduce shrinks the subject while the function of found keeps its verdict and cause. What it returns was
// confirmed alone. When ctx ends, it returns the best so far and no error.
func (s Subject) Reduce(ctx context.Context, release *llvm.Release, found *verdict.Result, jobs int) (Reduced, error) {
	if found.Function == "" {
		return s.reduceWhole(ctx, release, found, jobs)
	}
	s = s.Only(found.Function)
	if moved, changed := s.selfContained(); changed {
		r, err := moved.Worst(ctx, release.WithPatience(reducerPatience), Thorough)
		if err == nil && sameFault(r, found) {
			s, found = moved, r
		}
	}
	test := predicate{subject: s, release: release.WithPatience(reducerPatience), want: found}
	if found.Verdict != verdict.LLVMCrash {
		// The cheap choice of inputs is enough if it sees the fault at all.
		quick, err := s.Again(ctx, release, found.Verdict)
		test.thorough = err != nil || !sameFault(quick, found)
		return s.reduceUnder(ctx, test.judged, release, found, jobs)
	}
	// The command that crashed is a much cheaper test than the whole component. It can stray to IR that the
	// component would not blame LLVM for, or miss a crash that needs the component's own changes to the module.
	test.release = test.release.UntilFault()
	if found.Failure != nil {
		// A crash ends its process, so the search is sequential; the other cores start the next processes.
		ready, stop := test.release.WithSpares(jobs - 1)
		small, err := s.reduceUnder(ctx, predicate{subject: s, release: ready, want: found}.crashes, release, found, jobs)
		stop()
		if err != nil || ctx.Err() != nil || !small.strayed && small.Size() < s.Size() {
			return small, err
		}
		s, found = small.Subject, small.Result
	}
	return s.reduceUnder(ctx, test.judged, release, found, jobs)
}

func (s Subject) reduceUnder(
	ctx context.Context, test reduce.Predicate, release *llvm.Release, found *verdict.Result, jobs int,
) (Reduced, error) {
	const mostFallbacks = 8
	steps := []*ir.Module{s.Module}
	_, err := reduce.Reduce(ctx, s.Module, test, reduce.Options{
		Jobs: jobs, Focus: true, FirstOnly: found.Verdict == verdict.LLVMCrash,
		Improved: func(m *ir.Module) { steps = append(steps[max(0, len(steps)-mostFallbacks):], m) },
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
				return Reduced{choice, result, finished, i < len(steps)-1}, err
			}
		}
	}
	return Reduced{s, found, finished, len(steps) > 1}, nil
}

// confirm prefers the thorough result, since that is what check gives for the stored case.
func (s Subject) confirm(ctx context.Context, release *llvm.Release, found *verdict.Result) (*verdict.Result, error) {
	efforts := []Effort{Thorough, Quick}
	if found.Verdict == verdict.LLVMCrash {
		efforts = efforts[1:] // no input has a part in it
	}
	for _, effort := range efforts {
		result, err := s.Worst(ctx, Confirming(release, found, false), effort)
		if err != nil {
			return nil, err
		}
		if sameFault(result, found) || found.Verdict == verdict.Differ && result.Verdict.IsBug() {
			return result, nil
		}
	}
	return nil, nil
}

func sameFault(a, b *verdict.Result) bool { return a.Verdict == b.Verdict && a.Cause == b.Cause }

type predicate struct {
	subject  Subject
	release  *llvm.Release
	want     *verdict.Result
	thorough bool
}

// merged puts all candidates into one module, so that they share their processes.
func (p predicate) merged(candidates []*ir.Module) *differ.Batch {
	batch := &differ.Batch{
		Module: ir.NewModule(), Config: p.subject.Config, Release: p.release, Thorough: p.thorough, Only: p.want.Verdict,
	}
	batch.Module.Triple, batch.Module.Layout = p.subject.Module.Triple, p.subject.Module.Layout
	for i, m := range candidates {
		batch.Funcs = append(batch.Funcs, batch.Module.Import(m.Funcs[0], "candidate"+strconv.Itoa(i)))
	}
	return batch
}

func (p predicate) crashes(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
	batch, want := p.merged(candidates), p.want.Failure
	// Where the component knows the cause, the signature may vary: a use after free crashes wherever it happens to.
	named := p.want.Cause != want.Signature
	p.release.Lower(batch.Module)
	parts, err := p.release.RunBatch(ctx, llvm.Job{
		Command: want.Command, Funcs: batch.Funcs, Callees: true, NoFrames: named || !want.FromStack, Like: want,
	})
	answers := make([]reduce.Answer, len(candidates))
	for _, part := range parts {
		switch f, at := part.Failure, slices.Index(batch.Funcs, part.Funcs[0]); {
		case f == nil:
		case f.Message == llvm.NotTried:
			answers[at] = reduce.Untried
		case f.IsFault() && (f.Signature == want.Signature || named && (f.Kind == llvm.Hang) == (want.Kind == llvm.Hang)):
			answers[at] = reduce.Interesting
		}
	}
	return answers, err
}

func (p predicate) judged(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
	batch := p.merged(candidates)
	results, err := differ.Judge(ctx, p.subject.Component, batch)
	if err != nil {
		return nil, err
	}
	answers := make([]reduce.Answer, len(results))
	for i := range results {
		switch r := &results[i]; {
		case sameFault(r, p.want):
			answers[i] = reduce.Interesting
		case r.Verdict == verdict.Skipped && strings.Contains(r.Detail, llvm.NotTried):
			answers[i] = reduce.Untried
		}
	}
	return answers, nil
}
