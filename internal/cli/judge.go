package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// judging returns how to run trials on the build under test.
func (a *app) judging() (trial.Options, error) {
	release, err := a.release()
	return trial.Options{Release: release, NoExecute: a.noExecute}, err
}

// judgeAll judges a file's trials thoroughly, and returns the results of each.
func (a *app) judgeAll(ctx context.Context, file *input.File, trials []trial.Trial, o trial.Options) (
	all [][]trial.Result, err error,
) {
	for _, t := range trials {
		results, err := t.Check(ctx, o, a.jobs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		for i := range results {
			results[i].File = file.Path
		}
		all = append(all, results)
	}
	return all, rejection(ctx, file, o.Release, slices.Concat(all...))
}

// verifyByLLVM returns why the release's own parser or verifier refuses the text, or nil if it accepts it.
func verifyByLLVM(ctx context.Context, release *llvm.Release, text string) (*llvm.Failure, error) {
	verify := llvm.Command{Tool: "opt", Args: []string{"-passes=verify", "-disable-output"}}
	out, err := release.Run(ctx, verify, []byte(text))
	return out.Failure, err
}

// rejection returns the error for a file that LLVM's own parser or verifier rejects, though ours did not. Such a
// file is bad input, and none of its results count. An older release may merely lack the syntax: that is a skip.
func rejection(ctx context.Context, file *input.File, release *llvm.Release, all []trial.Result) error {
	at := slices.IndexFunc(all, func(r trial.Result) bool { return r.Invalid })
	if at < 0 || release.Major < llvm.Modelled {
		return nil
	}
	m := file.Variants[0].Module
	failure, err := verifyByLLVM(ctx, release, m.String())
	if err != nil || failure == nil {
		return err
	}
	line := 1
	if f := m.Func(all[at].Function); f != nil {
		line = max(line, f.Line)
	}
	return fmt.Errorf("%s:%d: LLVM rejects @%s: %s", file.Path, line, all[at].Function, failure.Message)
}

// strongest returns the trial and the result that say most about a file.
func strongest(trials []trial.Trial, results [][]trial.Result) (t trial.Trial, found *trial.Result) {
	for i := range trials {
		if r := trial.Strongest(results[i]); found == nil || r.Outweighs(found) {
			t, found = trials[i], r
		}
	}
	return t, found
}

// diagnose returns the hit for a file's strongest verdict. In a large module it first looks for a crash alone, which
// needs nothing to be executed. With refusals, a function that the pipeline refuses outranks one that passes.
func (a *app) diagnose(
	ctx context.Context, file *input.File, trials []trial.Trial, refusals bool,
) (*triage.Hit, error) {
	o, err := a.judging()
	if err != nil {
		return nil, err
	}
	for _, t := range trials {
		if len(t.Funcs()) == 1 {
			break
		}
		if h, err := triage.FirstCrash(ctx, o, t); h != nil || err != nil {
			if h != nil {
				h.Result.File = file.Path
			}
			return h, err
		}
	}
	results, err := a.judgeAll(ctx, file, trials, o)
	if err != nil {
		return nil, err
	}
	t, found := strongest(trials, results)
	refused := slices.IndexFunc(results[0], func(r trial.Result) bool { return r.Verdict == verdict.Skipped })
	if refusals && refused >= 0 && !found.Verdict.IsMismatch() {
		t, found = trials[0], &results[0][refused]
	}
	h, err := triage.Isolate(ctx, o, t, found)
	if err != nil || !file.IsProgram() {
		return h, err
	}
	return triage.Alone(ctx, o, h)
}
