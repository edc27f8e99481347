package reduce_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/reduce"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// checked turns a property into a predicate that also holds the reducer to its promises.
func checked(t *testing.T, holds func(*ir.Module) bool) reduce.Predicate {
	var boring sync.Map
	return func(_ context.Context, candidates []*ir.Module) ([]reduce.Answer, error) {
		answers := make([]reduce.Answer, len(candidates))
		for i, m := range candidates {
			text := m.String()
			again, err := ir.Parse("candidate", text)
			if assert.NoError(t, err, text) {
				assert.NoError(t, ir.Verify(again), text)
			}
			if holds(m) {
				answers[i] = reduce.Interesting
			} else if _, offered := boring.LoadOrStore(text, true); offered {
				t.Errorf("offered twice:\n%s", text)
			}
		}
		return answers, nil
	}
}

func containing(words ...string) func(*ir.Module) bool {
	return func(m *ir.Module) bool {
		text := m.String()
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}

const padded = `
@table = internal global [2 x i32] [i32 5, i32 6]
@unused = global i8 1

define internal i32 @helper(i32 %a) {
  %b = mul i32 %a, 3
  ret i32 %b
}

define noundef i64 @start(i64 %n, ptr noalias %p, <8 x i32> %v, i1 %c) nounwind "target-features"="+a,+b,+c" {
start:
  %t = load i32, ptr @table, !range !0
  %h = call i32 @helper(i32 %t)
  switch i32 %h, label %head [ i32 1, label %out
                               i32 2, label %side ]
side:
  %w = call <8 x i32> @llvm.smax.v8i32(<8 x i32> %v, <8 x i32> splat (i32 77))
  store <8 x i32> %w, ptr %p
  br label %head
head:
  %i = phi i64 [ 0, %start ], [ 9, %side ], [ %next, %head ]
  %q = udiv exact i64 %i, 1000
  %next = add nuw nsw i64 %q, %n
  br i1 %c, label %head, label %out
out:
  %r = phi i64 [ 3, %start ], [ %next, %head ]
  ret i64 %r
}

!0 = !{i32 0, i32 9}
`

func TestWhatIsLeft(t *testing.T) {
	for _, c := range []struct {
		name  string
		words []string
		want  string
	}{
		{"a flag and a feature", []string{"nsw", "+b"}, `define void @f() "target-features"="+b" {
entry:
  %add = add nsw i8 0, 0
  ret void
}`},
		{"lanes and widths", []string{"call <"}, `define void @f() {
entry:
  %call = call <1 x i8> @llvm.smax.v1i8(<1 x i8> zeroinitializer, <1 x i8> zeroinitializer)
  ret void
}`},
		{"a callee alone", []string{"mul"}, `define void @f() {
entry:
  %mul = mul i8 0, 0
  ret void
}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, err := ir.Parse("padded.ll", padded)
			require.NoError(t, err)
			before := m.String()
			small, err := reduce.Reduce(t.Context(), m, checked(t, containing(c.words...)), reduce.Options{})
			require.NoError(t, err)
			assert.Equal(t, before, m.String(), "the input is never changed")
			assert.Equal(t, c.want, strings.TrimSpace(small.Definitions()[0].String()))
			assert.Empty(t, small.Globals)
		})
	}
}

func TestOneCaseHasOneSpelling(t *testing.T) {
	for _, c := range []struct{ body, needed, want string }{
		{"%r = fneg half %h", "fneg", "fneg float 0.000000e+00"},
		{"%r = call bfloat @llvm.fabs.bf16(bfloat 1.0)", "= call", "@llvm.fabs.f32(float 1.000000e+00)"},
		{"%r = fneg half %h", "fneg half", "fneg half 0xH0000"},
		{"%r = mul <4 x i8> <i8 1, i8 2, i8 3, i8 4>, splat (i8 3)", "mul", "mul i8"},
	} {
		m, err := ir.Parse("spelling.ll", "define void @f(half %h) {\n"+c.body+"\nret void\n}")
		require.NoError(t, err)
		small, err := reduce.Reduce(t.Context(), m, checked(t, containing(c.needed)), reduce.Options{})
		require.NoError(t, err)
		assert.Contains(t, small.String(), c.want)
	}
}

func TestGeneratedProgramsShrinkTheSameOnAnyJobs(t *testing.T) {
	plan := campaign.Plan{Seed: 5, Components: preset.All(), Cases: 4 * len(preset.All())}
	for block := range plan.Blocks() {
		batch, err := plan.Build(block)
		require.NoError(t, err)
		for _, f := range batch.Funcs() {
			instrs := slices.Collect(f.Instrs())
			op := instrs[len(instrs)/2].Op
			holds := func(m *ir.Module) bool {
				return slices.ContainsFunc(slices.Collect(m.Funcs[0].Instrs()), func(v *ir.Value) bool { return v.Op == op })
			}
			var texts []string
			for _, jobs := range []int{1, 3} {
				small, err := reduce.Reduce(t.Context(), ir.Extract(f), checked(t, holds), reduce.Options{Jobs: jobs, Focus: true})
				require.NoError(t, err)
				assert.True(t, holds(small))
				assert.LessOrEqual(t, small.Funcs[0].Size(), 4, small.String())
				texts = append(texts, small.String())
			}
			assert.Equal(t, texts[0], texts[1])
		}
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	m, err := ir.Parse("padded.ll", padded)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var first *ir.Module
	best, err := reduce.Reduce(ctx, m, checked(t, containing("udiv")), reduce.Options{Improved: func(m *ir.Module) {
		first = m
		cancel()
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Same(t, first, best)
}
