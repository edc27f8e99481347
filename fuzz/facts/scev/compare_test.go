package scev

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// report is about one value, and what is said of it or of its loop.
func report(claim string) string {
	value, loop := "%i U: full-set S: full-set", ""
	if strings.HasPrefix(claim, "Loop") {
		loop = claim + "\n"
	} else {
		parts := append(strings.Split(strings.TrimPrefix(claim, "%i: "), "; "), "", "")
		if value = parts[0] + " " + cmp.Or(parts[1], "U: full-set S: full-set"); parts[2] != "" {
			value += "\t\tExits: " + parts[2] + "\t\tLoopDispositions: { %loop: Variant }"
		}
	}
	return "Classifying expressions for: @f\n  %i = ?\n  -->  " + value +
		"\nDetermining loop execution counts for: @f\n" + loop
}

const loop = `
define void @f(i8 %n, i8 %sum) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %n, %loop ]
  br label %loop
}`

func TestFactsAreScoredApart(t *testing.T) {
	const exact, most = "Loop %loop: backedge-taken count is ", "Loop %loop: constant max backedge-taken count is "
	m, err := ir.Parse("loop.ll", loop)
	require.NoError(t, err)
	for _, test := range []struct{ llvm, impl, unequal, cause string }{
		{"%i: (%n + %sum)", "%i: (%sum + %n)", "", ""},
		{"%i: (%n umin_seq %sum)", "%i: (%sum umin_seq %n)",
			"expr expr/compound", "expression of a phi: neither is more precise"},
		{"%i: %i", "%i: {0,+,1}<%loop>", "expr expr/compound flags", "expression of a phi: Go is more precise"},
		{"%i: {0,+,1}<nuw><%loop>", "%i: {0,+,1}<nw><%loop>", "flags", "flags: LLVM is more precise"},
		{"%i: {0,+,1}<nuw><%loop>", "%i: {0,+,1}<nsw><%loop>", "flags", "flags: neither is more precise"},
		{"%i: %i; U: [-3,9) S: full-set", "%i: %i; U: [0,6) S: [0,6)", "range", "range: Go is more precise"},
		{"%i: %i; ; 5", "%i: %i; ; <<Unknown>>", "exit", "exit value: LLVM is more precise"},
		{most + "i8 -1", most + "i8 5", "count", "constant max count: Go is more precise"},
		{exact + "i8 5", exact + "i32 5", "count", "exact count: neither is more precise"},
		{"Loop %loop: Trip multiple is 4", "Loop %loop: Trip multiple is 2", "count", "trip multiple: LLVM is more precise"},
	} {
		r := &verdict.Result{}
		theirs, err := scevprint.Parse(report(test.llvm))
		require.NoError(t, err)
		ours := &answer{f: m.Func("f"), text: report(test.impl)}
		require.NoError(t, ours.Compare(facts.Output{Reports: theirs}, false, r))
		bolder := test.cause != "" && !strings.Contains(test.cause, "Go is more")
		assert.Equal(t, bolder, slices.Contains(r.Marks, facts.MarkBolder), test.llvm)
		var unequal []string
		for _, kind := range factNames {
			if tally := r.Facts[kind]; tally.Agreed < tally.Total {
				unequal = append(unequal, kind)
			}
		}
		assert.Equal(t, test.unequal, strings.Join(unequal, " "), test.llvm)
		assert.Equal(t, test.cause, r.Cause, test.llvm)
	}
}
