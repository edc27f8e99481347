package triage

import (
	"context"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Comparison holds a build's results against a baseline's.
type Comparison struct {
	// Old has the functions whose mismatch the baseline shares.
	Old map[string]bool
	// Fixed are the baseline's failures on functions that the build gets right.
	Fixed []*trial.Result
}

// Compare judges a trial on the baseline, and holds that against its results on the build. A baseline that lacks an
// option or a pass shares nothing.
func Compare(
	ctx context.Context, t trial.Trial, results []trial.Result, build, baseline trial.Options,
) (Comparison, error) {
	c := Comparison{Old: map[string]bool{}}
	run := t.Run
	if build.Effort == interp.Thorough {
		run = func(ctx context.Context, o trial.Options) ([]trial.Result, error) { return t.Check(ctx, o, 1) }
	}
	before, err := run(ctx, baseline)
	if refusesOptions(err) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	old := map[string]*trial.Result{}
	for i := range before {
		old[before[i].Function] = &before[i]
	}
	var broken, mended []*Hit
	for i := range results {
		switch now, then := &results[i], old[results[i].Function]; {
		case then == nil:
		case now.Verdict.BlamesLLVM() && !then.Verdict.BlamesLLVM():
			broken = append(broken, NewHit(t, now))
		case now.Verdict.BlamesLLVM(), now.Verdict.IsMismatch() && then.Verdict == now.Verdict:
			c.Old[now.Function] = true
		case then.Verdict == verdict.LLVMCrash && now.Verdict != verdict.Skipped, then.Verdict.BlamesLLVM() && now.Executed():
			mended = append(mended, NewHit(t, then))
		}
	}
	// Either side may have missed the witness, or a crash that comes and goes.
	only, err := passing(ctx, baseline, slices.Clone(broken))
	if err != nil {
		return c, err
	}
	for _, h := range broken {
		c.Old[h.Result.Function] = !slices.Contains(only, h)
	}
	mended, err = passing(ctx, build, mended)
	for _, h := range mended {
		c.Fixed = append(c.Fixed, h.Result)
	}
	return c, err
}

// passing returns the hits that do not fail under the options. A crash gets several tries.
func passing(ctx context.Context, o trial.Options, hits []*Hit) (passed []*Hit, err error) {
	const crashTries = 6
	for try := 1; len(hits) > 0; try++ {
		all, err := rerun(ctx, o, hits)
		if err != nil {
			return nil, err
		}
		var again []*Hit
		for i, h := range hits {
			switch {
			case all[i].fails():
			case family(h.Result) == "crash" && try < crashTries:
				again = append(again, h)
			default:
				passed = append(passed, h)
			}
		}
		hits = again
	}
	return passed, nil
}
