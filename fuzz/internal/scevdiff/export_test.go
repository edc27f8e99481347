package scevdiff

import (
	"context"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// The tests that build campaigns live outside the package, which campaigns import.
const (
	MarkEntersLoop   = markEntersLoop
	MarkBothWrong    = markBothWrong
	MarkSecondTested = markSecondTested
)

// JudgeGoAlone tests Go's claims without running LLVM.
func JudgeGoAlone(ctx context.Context, batch *differ.Batch) []differ.Result {
	s := &session{Batch: batch, ctx: ctx, program: interp.NewProgram(batch.Module)}
	results := make([]differ.Result, len(batch.Funcs))
	for i, f := range batch.Funcs {
		r := &results[i]
		r.Verdict = differ.Agree
		reports := [2]*scevprint.Function{implSide: analyse(f, &scevprint.Function{}, r)}
		t := &trial{session: s, judge: newJudge(newSubject(f, 22), reports), result: r}
		t.explore(nil)
		t.conclude()
	}
	return results
}
