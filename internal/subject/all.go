package subject

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// JudgeAll judges a file's subjects thoroughly, and returns the results of each. A large module is shared out among
// the jobs by functions.
func JudgeAll(
	ctx context.Context, file *input.File, subjects []Subject, release *llvm.Release, jobs int,
) ([][]differ.Result, error) {
	const smallestShare = 16
	shares := make([][][]differ.Result, len(subjects))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, s := range subjects {
		count := len(s.functions(s.Module))
		n := max(1, min(jobs, count/smallestShare))
		shares[i] = make([][]differ.Result, n)
		for share := range n {
			group.Go(func() (err error) {
				m := s.Module.Clone()
				shares[i][share], err = s.judge(ctx, release, Thorough, m, s.functions(m)[count*share/n:count*(share+1)/n])
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	results := make([][]differ.Result, len(subjects))
	for i := range subjects {
		results[i] = slices.Concat(shares[i]...)
		for j := range results[i] {
			results[i][j].File = file.Path
		}
	}
	return results, nil
}

// Rejection returns the error for a file that LLVM's own parser or verifier rejects, though ours did not. Such a
// file is bad input, and none of its results count. An older release may merely lack the syntax: that is a skip.
func Rejection(ctx context.Context, file *input.File, release *llvm.Release, results [][]differ.Result) error {
	all := slices.Concat(results...)
	at := slices.IndexFunc(all, func(r differ.Result) bool { return r.Invalid })
	if at < 0 || release.Major < llvm.Modelled {
		return nil
	}
	m := file.Variants[0].Module
	verify := llvm.Command{Tool: "opt", Args: []string{"-passes=verify", "-disable-output"}}
	out, err := release.Run(ctx, verify, []byte(m.String()))
	if err != nil || out.Failure == nil {
		return err
	}
	line := 1
	if f := m.Func(all[at].Function); f != nil {
		line = max(line, f.Line)
	}
	return fmt.Errorf("%s:%d: LLVM rejects @%s: %s", file.Path, line, all[at].Function, out.Failure.Message)
}

// Strongest returns the subject and result with the strongest verdict; among equals, the first.
func Strongest(subjects []Subject, results [][]differ.Result) (worst Subject, found *differ.Result) {
	for i, s := range subjects {
		for j := range results[i] {
			if r := &results[i][j]; found == nil || weight(r) < weight(found) {
				worst, found = s, r
			}
		}
	}
	return worst, found
}

// weight ranks verdicts, but puts a skip last: it says least about the file.
func weight(r *differ.Result) int {
	if r.Verdict == differ.Skipped {
		return len(differ.Verdicts())
	}
	return r.Verdict.Rank()
}
