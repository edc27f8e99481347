package triage

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Reduced is a smaller hit with its own result.
type Reduced struct {
	*Hit
	// Finished is false if the context ended first; the hit is then the best so far.
	Finished bool
}

// Reduce shrinks a hit while it keeps its verdict and cause. If the whole of llc fails on it too, that also stays so.
// What it returns was confirmed alone. When ctx ends, it returns the best so far and no error.
func Reduce(ctx context.Context, o trial.Options, h *Hit, jobs int) (Reduced, error) {
	if h.entire {
		return reduceWhole(ctx, o, h, jobs)
	}
	return reduceTo(ctx, o, h, jobs, 0)
}

// reduceTo is Reduce, but it ends as soon as only so many instructions are left.
func reduceTo(ctx context.Context, o trial.Options, h *Hit, jobs, size int) (Reduced, error) {
	const mostFallbacks = 8
	ctx, enough := context.WithCancel(ctx)
	defer enough()
	h = h.withPlainCommand(ctx, o)
	test, stop := h.predicate(ctx, o, jobs)
	defer stop()
	steps := []*ir.Module{h.Module}
	_, err := reduce.Reduce(ctx, h.Module, test, reduce.Options{
		Jobs: jobs, Focus: true, FirstOnly: h.Result.Verdict == verdict.LLVMCrash,
		Improved: func(m *ir.Module) {
			if steps = append(steps[max(0, len(steps)-mostFallbacks):], m); h.With(m).Size() <= size {
				enough()
			}
		},
	})
	if err != nil && ctx.Err() == nil {
		return Reduced{}, err
	}
	finished := err == nil
	for _, m := range slices.Backward(steps) {
		if m == h.Module {
			break
		}
		if small, err := h.confirm(context.WithoutCancel(ctx), o, m); small != nil || err != nil {
			return Reduced{small, finished}, err
		}
	}
	return Reduced{h.with(h.Module, h.Result), finished}, nil
}

// sameFault reports whether a smaller program has a hit's fault. Poison that the hit makes itself may come from an
// argument instead, so that a missing freeze reduces to one case, whichever flag showed it.
func sameFault(small, hit *trial.Result) bool {
	fromArgument := hit.OwnPoison && getsPoison(small)
	return small.Verdict == hit.Verdict &&
		(small.Cause == hit.Cause || fromArgument && small.Kind == hit.Kind && small.Actual == hit.Actual)
}

// confirm judges a smaller module as check will judge its stored case. It returns nil if the fault is not there.
func (h *Hit) confirm(ctx context.Context, o trial.Options, m *ir.Module) (*Hit, error) {
	o.Explain = true
	if family(h.Result) == "hang" {
		o.Release = o.Release.WithPatience(2 * ExpectedHangPatience)
	}
	whole := h.whole.With(m)
	whole.Config = h.Config
	attempts := []trial.Trial{whole, h.With(m), h.With(m)}
	if h.Result.Verdict == verdict.LLVMCrash {
		attempts = attempts[1:] // no input has a part in it, but it may come and go
	}
	for i, t := range attempts {
		o.Effort, t.Module = interp.Thorough, m.Clone()
		if i == 2 {
			o.Effort = interp.Quick
		}
		results, err := t.Run(ctx, o)
		if err != nil {
			return nil, err
		}
		o.First = map[string]*interp.Input{t.Functions[0]: h.Result.Input} // if check's own inputs miss it
		// A difference that has become a bug is worth more.
		if r := &results[0]; sameFault(r, h.Result) || h.Result.Verdict == verdict.Differ && r.Verdict.IsBug() {
			small := NewHit(whole, r)
			small.Baseline, small.Confirmed = h.Baseline, true
			return small, nil
		}
	}
	return nil, nil
}

// predicate runs just the pipeline and the judge that show the hit, on all candidates in one batch.
func (h *Hit) predicate(ctx context.Context, o trial.Options, jobs int) (test reduce.Predicate, stop func()) {
	o, stop = hasty(o), func() {}
	o.Effort = interp.Quick
	var further []reduce.Predicate
	if later := h.inBackEnd(ctx, o); later != nil {
		further = append(further, func(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
			return later.ask(ctx, o, candidates)
		})
	}
	if h.Baseline != nil {
		further = append(further, func(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
			return h.askBaseline(ctx, o, candidates)
		})
	}
	if f := h.Result.Failure; f != nil {
		// A crash ends its process, so the search is sequential; the other cores start the next processes.
		o.Release, stop = o.Release.WithSpares(jobs - 1)
	} else if quick, err := h.RunEach(ctx, o, []*ir.Module{h.Module}, h.witnesses(1)); err != nil ||
		!sameFault(&quick[0], h.Result) {
		o.Effort = interp.Thorough // the cheap choice of inputs does not see the fault
	}
	return func(ctx context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
		answers, err := h.ask(ctx, o, candidates)
		for _, test := range further {
			if err == nil {
				err = sift(ctx, candidates, answers, test)
			}
		}
		return answers, err
	}, stop
}

// sift puts the interesting candidates to a further test.
func sift(ctx context.Context, candidates []*ir.Module, answers []reduce.Answer, test reduce.Predicate) error {
	var places []int
	var interesting []*ir.Module
	for i, answer := range answers {
		if answer == reduce.Interesting {
			places, interesting = append(places, i), append(interesting, candidates[i])
		}
	}
	further, err := test(ctx, interesting)
	for i, answer := range further {
		answers[places[i]] = answer
	}
	return err
}

// askBaseline finds those candidates interesting that the baseline does not fail on.
func (h *Hit) askBaseline(ctx context.Context, o trial.Options, candidates []*ir.Module) ([]reduce.Answer, error) {
	o.Release = h.Baseline
	results, err := h.RunEach(ctx, hasty(o), candidates, h.witnesses(len(candidates)))
	if refusesOptions(err) {
		return slices.Repeat([]reduce.Answer{reduce.Interesting}, len(candidates)), nil
	}
	answers := make([]reduce.Answer, len(results))
	for i := range results {
		if results[i].Verdict != h.Result.Verdict {
			answers[i] = reduce.Interesting
		}
	}
	return answers, err
}

func (h *Hit) witnesses(n int) []*interp.Input {
	return slices.Repeat([]*interp.Input{h.Result.Input}, n)
}

func (h *Hit) ask(ctx context.Context, o trial.Options, candidates []*ir.Module) ([]reduce.Answer, error) {
	if f := h.Result.Failure; f != nil {
		o.Release = o.Release.UntilFault(f)
	}
	results, err := h.RunEach(ctx, h.impatient(o), candidates, h.witnesses(len(candidates)))
	answers := make([]reduce.Answer, len(results))
	for i := range results {
		switch r := &results[i]; {
		case strings.Contains(r.Detail, llvm.NotTried):
			answers[i] = reduce.Untried
		case sameFault(r, h.Result):
			answers[i] = reduce.Interesting
		}
	}
	return answers, err
}

// inBackEnd returns the hit as a later pipeline of its trial shows it, or nil: a pass alone failed, and llc does too.
func (h *Hit) inBackEnd(ctx context.Context, o trial.Options) *Hit {
	later := h.whole.With(h.Module.Clone())
	later.Config = h.Config
	if len(later.Pipelines) == 1 || h.Pipelines[0].Model == nil || !h.Result.Verdict.BlamesLLVM() {
		return nil
	}
	later.Pipelines = later.Pipelines[1:]
	results, err := later.Run(ctx, o)
	if err != nil || !results[0].Verdict.BlamesLLVM() {
		return nil
	}
	return NewHit(later, &results[0])
}

// withPlainCommand returns the hit under as few of its component's options as keep the fault.
func (h *Hit) withPlainCommand(ctx context.Context, o trial.Options) *Hit {
	try := func(plainer *Hit) {
		if r, err := plainer.run(ctx, hasty(o)); err == nil && sameFault(r, h.Result) {
			h = plainer
		}
	}
	if moved := h.selfContained(); moved != nil {
		try(moved)
	}
	if h.Component == trial.Command || h.Baseline != nil || !h.Result.Verdict.BlamesLLVM() {
		return h
	}
	for i := len(h.Config.Flags) - 1; i >= 0; i-- {
		plainer := h.with(h.Module, h.Result)
		plainer.Config.Flags = slices.Concat(h.Config.Flags[:i], h.Config.Flags[i+1:])
		try(plainer)
	}
	return h
}

// selfContained moves the CPU and the features from the command line into the functions, where the reducer can drop
// them and plain llc finds them. It returns nil if there is nothing to move.
func (h *Hit) selfContained() *Hit {
	cfg := h.Config
	if cfg.CPU == "" && cfg.Attrs == "" {
		return nil
	}
	moved := h.with(h.Module.Clone(), h.Result)
	for _, f := range moved.Module.Definitions() {
		if cfg.CPU != "" && !f.Attrs.Has("target-cpu") {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "target-cpu", Value: cfg.CPU, Quoted: true})
		}
		if cfg.Attrs != "" {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "target-features", Value: joinFeatures(f, cfg.Attrs), Quoted: true})
		}
	}
	moved.Config.CPU, moved.Config.Attrs = "", ""
	return moved
}

func joinFeatures(f *ir.Func, more string) string {
	var features []string
	for feature := range strings.SplitSeq(f.Attrs.Value("target-features")+","+more, ",") {
		if feature != "" && feature[0] != '+' && feature[0] != '-' {
			feature = "+" + feature
		}
		if feature != "" {
			features = append(slices.DeleteFunc(features, func(other string) bool { return other == feature }), feature)
		}
	}
	return strings.Join(features, ",")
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

// reduceWhole is Reduce for a failure that needs more of its module than one function refers to.
func reduceWhole(ctx context.Context, o trial.Options, h *Hit, jobs int) (Reduced, error) {
	quick := o
	quick.Release = o.Release.WithPatience(ExpectedHangPatience)
	best, err := OneByOne(ctx, h.Module, jobs, func(ctx context.Context, m *ir.Module) (bool, error) {
		r, err := h.with(m, h.Result).run(ctx, quick)
		return err == nil && sameFault(r, h.Result), err
	})
	if err != nil {
		return Reduced{}, err
	}
	o.Effort = interp.Thorough
	small := h.with(best, h.Result)
	if still, err := small.Again(context.WithoutCancel(ctx), o); !still {
		return Reduced{Hit: h}, err
	}
	return Reduced{small, ctx.Err() == nil}, nil
}
