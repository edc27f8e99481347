package trial

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// A file's functions are judged this many at a time, which bounds the memory.
const checkedTogether = 100

// Check judges a user's module thoroughly, and leaves it as it is. A crash is run again before it counts. One that no
// function has alone gives a last result, which names no function.
func (t Trial) Check(ctx context.Context, o Options, jobs int) ([]Result, error) {
	o.Effort, o.Explain = interp.Thorough, true
	funcs := t.Funcs()
	// Passes that work across functions must see the module as its author wrote it.
	across := t.Model() == nil && t.Pipelines[0].Tool == "opt"
	batches := [][]*ir.Func{funcs}
	if !across {
		batches = slices.Collect(slices.Chunk(funcs, checkedTogether))
	}
	judged := make([][]Result, len(batches))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, jobs))
	for i, batch := range batches {
		group.Go(func() (err error) {
			part := t
			if part.Functions = namesOf(batch); len(batches) == 1 {
				part.Module = t.Module.Clone()
			} else {
				part.Module = ir.Extract(batch...)
			}
			judged[i], err = part.Run(groupCtx, o)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	results, crashed := slices.Concat(judged...), false
	for i := range results {
		r := &results[i]
		if r.Output = nil; r.Verdict == verdict.LLVMCrash {
			crashed = true
			if err := t.repeatCrash(ctx, o, r); err != nil {
				return nil, err
			}
		}
	}
	if crashed || t.Model() != nil || len(funcs) == 1 && len(t.Module.Globals) == 0 {
		return results, nil
	}
	whole, err := t.Whole(ctx, o.Release)
	if err == nil && whole.Verdict == verdict.LLVMCrash {
		results = append(results, *whole)
	}
	return results, err
}

func namesOf(funcs []*ir.Func) []string {
	names := make([]string, len(funcs))
	for i, f := range funcs {
		names[i] = f.Name
	}
	return names
}

// repeatCrash says so if a crash does not come every time, as one that reads freed memory may not.
func (t Trial) repeatCrash(ctx context.Context, o Options, r *Result) error {
	const fewestRuns, mostRuns = 3, 8
	if r.Failure.Kind == llvm.Hang || r.Failure.Kind == llvm.OutOfMemory {
		return nil // its limits do not depend on the machine's load, and it takes long
	}
	crashes, runs := 1, 1
	for ; runs < fewestRuns || runs < mostRuns && crashes < runs; runs++ {
		again, err := t.Narrow(r).Run(ctx, o)
		if err != nil {
			return err
		}
		if again[0].Verdict == verdict.LLVMCrash {
			crashes++
		}
	}
	if crashes < runs {
		r.Mark("the crash comes and goes")
		r.Detail += fmt.Sprintf("\nThe crash comes and goes: it came in %d of %d runs.", crashes, runs)
	}
	return nil
}

// Whole runs the first pipeline on the module in one piece. The result names no function.
func (t Trial) Whole(ctx context.Context, release *llvm.Release) (*Result, error) {
	text, err := release.Write(t.Module)
	if err != nil {
		r := new(Result)
		r.Skip("LLVM declines it", err.Error())
		return r, nil
	}
	return t.Text(ctx, release, text)
}

// Text is Whole for text that stands in for the module, which our parser need not read. Only a crash is seen.
func (t Trial) Text(ctx context.Context, release *llvm.Release, text string) (*Result, error) {
	cmd := t.Pipelines[0].On(t.Config, release.Major)
	if err := release.Usable(ctx, cmd, t.Config.Triple); err != nil {
		return nil, err
	}
	out, err := release.Run(ctx, cmd, []byte(text))
	if err != nil {
		return nil, err
	}
	r := &Result{pipeline: t.Pipelines[0], by: crashAlone}
	if r.Verdict = verdict.Agree; out.Failure != nil {
		r.Failed(out.Failure)
	}
	r.NotExecuted("the file is handled as plain text")
	t.sign(r, "", release.Version)
	return r, nil
}
