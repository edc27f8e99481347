package claims_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/claims"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// twoExits leaves from %loop after %n back edges, or from %latch after 5.
const twoExits = `
define i8 @f(i8 %n) {
entry:
  %bad = add nuw i8 -1, 1
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i8 [ 0, %entry ], [ %sum.next, %latch ]
  %big = phi i8 [ 0, %entry ], [ %big.next, %latch ]
  %wide = zext i8 %i to i128
  %go = icmp ne i8 %i, %n
  br i1 %go, label %latch, label %done
latch:
  %next = add i8 %i, 1
  %sum.next = add i8 %sum, %i
  %big.next = add i8 %big, 60
  %more = icmp ne i8 %i, 5
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}`

// harmless has a phi that is poison from its third iteration on, and that nothing uses.
const harmless = `
define void @f() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %spare = phi i8 [ -6, %entry ], [ %spare.next, %loop ]
  %twin = phi i8 [ -6, %entry ], [ %twin.next, %loop ]
  %spare.next = add nuw i8 %spare, 3
  %twin.next = add i8 %twin, 3
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}`

// handWritten builds a report from lines "NAME: EXPR[; RANGES[; EXIT]]", loop lines and their indented details.
func handWritten(t *testing.T, lines ...string) *scevprint.Function {
	values, loops := "Classifying expressions for: @f\n", "Determining loop execution counts for: @f\n"
	for _, line := range lines {
		if !strings.HasPrefix(line, "%") {
			loops += line + "\n"
			continue
		}
		name, rest, _ := strings.Cut(line, ": ")
		parts := append(strings.Split(rest, "; "), "", "")
		if parts[1] == "" {
			parts[1] = "U: full-set S: full-set"
		}
		values += fmt.Sprintf("  %s = ?\n  -->  %s %s", name, parts[0], parts[1])
		if exit, disposition, _ := strings.Cut(parts[2], "!"); exit != "" {
			values += fmt.Sprintf("\t\tExits: %s\t\tLoopDispositions: { %%loop: %s }", exit, cmp.Or(disposition, "Variant"))
		}
		values += "\n"
	}
	reports, err := scevprint.Parse(values + loops)
	require.NoError(t, err)
	return reports[0]
}

func parseFunc(t *testing.T, text string) *ir.Func {
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	return m.Func("f")
}

func TestClaimsOnBothSidesOfTheTruth(t *testing.T) {
	const (
		orZero    = ", actual taken count either this or zero."
		loop      = "Loop %loop: "
		unknown   = loop + "<multiple exits> Unpredictable backedge-taken count."
		predicate = loop + "Predicated backedge-taken count is %n\n Predicates:\n    "
	)
	for _, test := range []struct{ source, claim, cause string }{
		{twoExits, "%i: {0,+,1}<nuw><nsw><%loop>; U: [0,6) S: [0,6); (5 umin %n)", ""},
		{twoExits, "%i: {0,+,2}<%loop>", "false expression"},
		{twoExits, "%i: %i; U: [0,5) S: full-set", "false range"},
		{twoExits, "%i: %i; U: full-set S: [1,-128)", "false range"},
		{twoExits, "%i: %i; U: empty-set S: empty-set", "false range"},
		{twoExits, "%i: %i; ; %n", "false exit value"},
		{twoExits, "%i: %i; ; <<Unknown>>!Invariant", "false loop disposition"},
		{twoExits, "%sum: {0,+,0,+,1}<%loop>", ""},
		{twoExits, "%sum: {0,+,1,+,1}<%loop>", "false expression"},
		{twoExits, "%wide: {0,+,1}<nuw><%loop>; U: [0,6) S: [0,6)", ""},
		{twoExits, "%wide: {18446744073709551616,+,1}<%loop>", "false expression"},

		// The step out of the last iteration may wrap; the steps before it may not.
		{twoExits, "%i: (6 + {-6,+,1}<nuw><%loop>)", ""},
		{twoExits, "%i: (5 + {-5,+,1}<nuw><%loop>)", "false flag on a recurrence"},
		{twoExits, "%i: (-122 + {122,+,1}<nsw><%loop>)", ""},
		{twoExits, "%i: (-123 + {123,+,1}<nsw><%loop>)", "false flag on a recurrence"},
		{twoExits, "%i: ({0,+,51}<nw><%loop> + {0,+,-50}<%loop>)", ""},
		{twoExits, "%big: {0,+,60}<nw><%loop>", "false flag on a recurrence"},
		{twoExits, "%i: (100 + 100 + -100 + {-100,+,1}<%loop>)<nsw>", ""},
		{twoExits, "%next: (1 + %i)<nuw><nsw>", ""},
		{twoExits, "%big.next: (60 + %big)<nsw>", "false flag on a sum"},
		{twoExits, "%big: (60 * %i)<nuw>", "false flag on a product"},
		{twoExits, "%i: %i; ; (5 umin (-1 + (1 + %n)<nuw>))", "false flag on a sum"},

		// An exit value is compared only if its instruction ran, and poison says nothing.
		{twoExits, "%next: %next; ; 6", ""},
		{twoExits, "%bad: 7; U: [1,2) S: [1,2)", ""},
		{twoExits, "%i: %bad", ""},
		{twoExits, "%i: (%i + (0 /u %n))", "expression divides by zero"},
		{twoExits, "%i: (%i + (%n umin_seq (0 /u %n)))", ""},
		{twoExits, "%i: {0,+,(%n /u %n)}<%loop>", ""},

		{twoExits, loop + "backedge-taken count is (%n umin_seq 5)", ""},
		{twoExits, loop + "backedge-taken count is (%n umin 6)", "false count"},
		{twoExits, loop + "backedge-taken count is ((0 /u %n) + (%n umin 5))", "count divides by zero"},
		{twoExits, loop + "constant max backedge-taken count is i8 5", ""},
		{twoExits, loop + "constant max backedge-taken count is i8 4", "false count"},
		{twoExits, loop + "constant max backedge-taken count is i8 5" + orZero, "false count"},
		{twoExits, loop + "max backedge-taken count is -1", ""},
		{twoExits, loop + "symbolic max backedge-taken count is %n", ""},
		{twoExits, loop + "symbolic max backedge-taken count is (%n /u 2)", "false count"},
		{twoExits, unknown + "\n  exit count for loop: %n\n  exit count for latch: i8 5", ""},
		{twoExits, unknown + "\n  exit count for : %n\n  exit count for : i8 6", "false count"},
		{twoExits, predicate + "Compare predicate: %n ule) 5", ""},
		{twoExits, predicate + "Compare predicate: %n ule) 6", "false predicated count"},
		{twoExits, predicate + "Equal predicate: %n == 9", "false predicated count"},
		{twoExits, predicate + "{0,+,60}<%loop> Added Flags: <nusw>", ""},
		{twoExits, predicate + "{0,+,50}<%loop> Added Flags: <nusw>", "false predicated count"},
		{twoExits, predicate + "{0,+,50}<%loop> Added Flags: <nssw>", ""},
		{harmless, loop + "Trip multiple is 5", ""},
		{harmless, loop + "Trip multiple is 2", "false trip multiple"},

		{harmless, "%spare: {-6,+,3}<nuw><%loop>; U: [-6,0) S: [-6,0)", ""},
		{harmless, "%spare: {-6,+,3}<nuw><%loop>\n%twin: {-6,+,3}<nuw><%loop>", "false flag on a recurrence"},
	} {
		reports := []*scevprint.Function{handWritten(t, strings.Split(test.claim, "\n")...)}
		r := judgeReports(t, parseFunc(t, test.source), reports, interp.Thorough)
		require.Positive(t, r.Runs)
		assert.Equal(t, test.cause, r.Cause, "%s\n%s", test.claim, r.Detail)
	}
}

// judgeReports tests the reports as Go's, which takes no LLVM.
func judgeReports(t *testing.T, f *ir.Func, reports []*scevprint.Function, effort interp.Effort) *verdict.Result {
	c := &judge.Case{Source: f, Result: &verdict.Result{}, Ours: facts.Output{Reports: reports}}
	require.NoError(t, claims.Judge(t.Context(), &judge.Batch{Cases: []*judge.Case{c}, Module: f.Module, Effort: effort}))
	return c.Result
}
