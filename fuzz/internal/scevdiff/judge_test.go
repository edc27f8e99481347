package scevdiff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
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
			values += fmt.Sprintf("\t\tExits: %s\t\tLoopDispositions: { %%loop: %s }", exit, (disposition + "Variant")[:max(7, len(disposition))])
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
		{twoExits, loop + "constant max backedge-taken count is i8 5, actual taken count either this or zero.", "false count"},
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
		{harmless, "%spare: {-6,+,3}<nuw><%loop>\n%twin: {-6,+,3}<nuw><%loop>", sharedFlagsCause},
	} {
		f := parseFunc(t, test.source)
		r := &verdict.Result{}
		s := &session{Batch: &differ.Batch{Thorough: true}, ctx: t.Context(), program: interp.NewProgram(f.Module)}
		reports := [2]*scevprint.Function{llvmSide: handWritten(t, strings.Split(test.claim, "\n")...)}
		trial := &trial{session: s, judge: newJudge(newSubject(f, 22), reports), result: r}
		trial.explore(nil)
		trial.conclude()
		require.Positive(t, r.Runs)
		assert.Equal(t, test.cause, r.Cause, "%s\n%s", test.claim, r.Detail)
	}
}

func TestFactsAreScoredApart(t *testing.T) {
	const exact, most = "Loop %loop: backedge-taken count is ", "Loop %loop: constant max backedge-taken count is "
	for _, test := range []struct{ llvm, impl, unequal, cause string }{
		{"%i: (%n + %sum)", "%i: (%sum + %n)", "", ""},
		{"%i: (%n umin_seq %sum)", "%i: (%sum umin_seq %n)", "expr expr/compound", "expression of a phi: neither is more precise"},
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
		compare(newSubject(parseFunc(t, twoExits), 22), handWritten(t, test.llvm), handWritten(t, test.impl)).report(r)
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

func TestPipelineGivesLICMItsAnalysis(t *testing.T) {
	for passes, want := range map[string]string{
		"indvars":                           "indvars",
		"loop-rotate,licm":                  "loop-rotate,loop-mssa(licm)",
		"loop(indvars,licm),instcombine":    "loop-mssa(indvars,licm),instcombine",
		"loop-mssa(licm<allowspeculation>)": "loop-mssa(licm<allowspeculation>)",
	} {
		assert.Equal(t, "function("+printPass+","+want+",instnamer,"+printPass+")", pipeline(passes))
	}
}
