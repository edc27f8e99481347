package scev_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
)

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// testdata/probes.txt is the output of: opt-22 -passes='print<scalar-evolution>' -disable-output probes.ll
func TestProbesPrintAsInLLVM(t *testing.T) {
	const head = "Printing analysis 'Scalar Evolution Analysis' for function '"
	// opt spells out the alignments that the probes leave implicit.
	printed := regexp.MustCompile(`, align \d+`).ReplaceAllString(readFile(t, "testdata/probes.txt"), "")
	reports := strings.Split(printed, head)[1:]
	m := parse(t, readFile(t, "../../corpus/scev/probes.ll"))
	require.Len(t, m.Definitions(), len(reports))
	for _, report := range reports {
		name, _, _ := strings.Cut(report, "'")
		if got := scev.Report(m.Func(name), nil); name == "shared_flags" {
			assert.Contains(t, report, "Exits: 139", "LLVM's false claim")
			assert.NotContains(t, got, "139")
		} else {
			assert.Equal(t, head+report, got)
		}
	}
}

// Each function of testdata/hazards.ll is named after the rule that it needs, and follows a comment with a piece of
// the sound report.
func TestHazardsAreAvoidedAndNamed(t *testing.T) {
	text := readFile(t, "testdata/hazards.ll")
	m := parse(t, text)
	for _, rule := range scev.Rules() {
		if !strings.HasPrefix(rule, "hazard-") {
			continue
		}
		t.Run(rule, func(t *testing.T) {
			f := m.Func(rule)
			require.NotNil(t, f, "every hazard needs an example")
			above, _, _ := strings.Cut(text, " @"+rule+"(")
			want, _, _ := strings.Cut(above[strings.LastIndex(above, "; sound: ")+len("; sound: "):], "\n")
			var trace rules.Trace
			assert.Contains(t, scev.Report(f, &trace), want)
			assert.Positive(t, trace.Of(rule).Fired)
		})
	}
}

func TestExpressionsThatDoubleAreCutOff(t *testing.T) {
	var text strings.Builder
	text.WriteString("define i32 @f(i32 %x0, i32 %y) {\n")
	for i := range 60 {
		fmt.Fprintf(&text, "%%q%d = udiv i32 %%x%[1]d, %%y\n%%x%d = mul i32 %%q%[1]d, %%x%[1]d\n", i, i+1)
	}
	text.WriteString("ret i32 %x60\n}")
	assert.Less(t, len(scev.Report(parse(t, text.String()).Func("f"), nil)), 8<<20)
}

// The inner loop cannot wrap with the step that it has, but in its first entry it would with the step of the last.
func TestRecurrenceWithTheLastOuterStepLosesItsFlag(t *testing.T) {
	f := parse(t, `
define i8 @f(ptr %p) {
entry:
  br label %outer
outer:
  %step = phi i8 [ 1, %entry ], [ %step.n, %latch ]
  br label %inner
inner:
  %i = phi i8 [ 0, %outer ], [ %i.n, %inner ]
  %i.n = add nuw i8 %i, %step
  %limit = load volatile i8, ptr %p
  %more = icmp ult i8 %i.n, %limit
  br i1 %more, label %inner, label %latch
latch:
  %step.n = add i8 %step, 1
  %again = icmp ne i8 %step, 100
  br i1 %again, label %outer, label %done
done:
  %last = add i8 %i, 0
  ret i8 %last
}`).Func("f")
	assert.Contains(t, scev.Report(f, nil), "-->  {0,+,100}<%inner> U:")
}

// %x + 1 is known to fit only in the last iteration.
func TestExitValueThatStillVariesLosesItsFlag(t *testing.T) {
	f := parse(t, `
define i8 @f(i8 %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %trap, %loop ]
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %sum = add nsw i8 %x, %i
  %trap = udiv i8 1, %sum
  %i.n = add i8 %i, 1
  %more = icmp ne i8 %i, 1
  br i1 %more, label %loop, label %done
done:
  %last = add i8 %sum, 0
  ret i8 %last
}`).Func("f")
	assert.Contains(t, scev.Report(f, nil), "-->  (1 + %x) U:")
}
