package subject

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// JudgeAll judges a file's subjects thoroughly, and returns the results of each. A large module is shared out among
// the jobs by functions.
func JudgeAll(
	ctx context.Context, file *input.File, subjects []Subject, release *llvm.Release, jobs int,
) ([][]verdict.Result, error) {
	return judgeAll(ctx, file, subjects, release, jobs, "")
}

func judgeAll(
	ctx context.Context, file *input.File, subjects []Subject, release *llvm.Release, jobs int, only verdict.Verdict,
) ([][]verdict.Result, error) {
	const smallestShare = 16
	shares := make([][][]verdict.Result, len(subjects))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, s := range subjects {
		count := len(s.functions(s.Module))
		n := max(1, min(jobs, count/smallestShare))
		if only != "" {
			n = 1 // which crash comes first must not depend on the jobs
		}
		shares[i] = make([][]verdict.Result, n)
		for share := range n {
			group.Go(func() (err error) {
				m := s.Module.Clone()
				shares[i][share], err = differ.Judge(groupCtx, s.Component, &differ.Batch{
					Module: m, Funcs: s.functions(m)[count*share/n : count*(share+1)/n], Config: s.Config,
					Release: release, Thorough: true, Explain: true, Only: only,
				})
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	results := make([][]verdict.Result, len(subjects))
	for i, s := range subjects {
		results[i] = slices.Concat(shares[i]...)
		crashed := slices.ContainsFunc(results[i], func(r verdict.Result) bool { return r.Verdict == verdict.LLVMCrash })
		if s.isCommand() && !crashed {
			r, err := s.whole(ctx, release, s.Module)
			if err != nil {
				return nil, err
			}
			if r.Verdict == verdict.LLVMCrash {
				results[i] = append(results[i], *r)
			}
		}
		for j := range results[i] {
			results[i][j].File = file.Path
		}
	}
	return results, nil
}

// Diagnose returns a file's strongest verdict with its subject. In a large module it first looks for a crash alone,
// which needs nothing to be executed.
func Diagnose(
	ctx context.Context, file *input.File, subjects []Subject, release *llvm.Release, jobs int,
) (Subject, *verdict.Result, error) {
	if len(subjects[0].functions(subjects[0].Module)) > 1 {
		results, err := judgeAll(ctx, file, subjects, release.UntilFault(), jobs, verdict.LLVMCrash)
		if err != nil {
			return Subject{}, nil, err
		}
		if s, found := Strongest(subjects, results); found.Verdict == verdict.LLVMCrash {
			if found.Function == "" {
				return s, found, nil
			}
			if alone, err := s.Only(found.Function).Worst(ctx, release, Quick); err != nil || sameFault(alone, found) {
				return s, found, err
			}
		}
	}
	results, err := JudgeAll(ctx, file, subjects, release, jobs)
	if err != nil {
		return Subject{}, nil, err
	}
	s, found := Strongest(subjects, results)
	return s, found, Rejection(ctx, file, release, results)
}

// Skipped returns a skip for each function of the subject.
func (s Subject) Skipped(file *input.File, release *llvm.Release, reason, detail string) (results []verdict.Result) {
	for _, f := range s.functions(s.Module) {
		r := verdict.Result{
			File: file.Path, Function: f.Name, Component: s.Component.Info().Name, Target: s.Config.Triple,
			LLVM: release.Version, Facts: map[string]verdict.Tally{},
		}
		r.Skip(reason, detail)
		results = append(results, r)
	}
	return results
}

// VerifyByLLVM returns why the release's own parser or verifier refuses the text, or nil if it accepts it.
func VerifyByLLVM(ctx context.Context, release *llvm.Release, text string) (*llvm.Failure, error) {
	verify := llvm.Command{Tool: "opt", Args: []string{"-passes=verify", "-disable-output"}}
	out, err := release.Run(ctx, verify, []byte(text))
	return out.Failure, err
}

// Rejection returns the error for a file that LLVM's own parser or verifier rejects, though ours did not. Such a
// file is bad input, and none of its results count. An older release may merely lack the syntax: that is a skip.
func Rejection(ctx context.Context, file *input.File, release *llvm.Release, results [][]verdict.Result) error {
	all := slices.Concat(results...)
	at := slices.IndexFunc(all, func(r verdict.Result) bool { return r.Invalid })
	if at < 0 || release.Major < llvm.Modelled {
		return nil
	}
	m := file.Variants[0].Module
	failure, err := VerifyByLLVM(ctx, release, m.String())
	if err != nil || failure == nil {
		return err
	}
	line := 1
	if f := m.Func(all[at].Function); f != nil {
		line = max(line, f.Line)
	}
	return fmt.Errorf("%s:%d: LLVM rejects @%s: %s", file.Path, line, all[at].Function, failure.Message)
}

// Strongest returns the subject and result with the strongest verdict; among equals, the first.
func Strongest(subjects []Subject, results [][]verdict.Result) (worst Subject, found *verdict.Result) {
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
func weight(r *verdict.Result) int {
	if r.Verdict == verdict.Skipped {
		return len(verdict.All())
	}
	return r.Verdict.Rank()
}
