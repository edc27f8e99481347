package campaign

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func optWith(passes string) llvm.Command {
	return llvm.Command{Tool: "opt", Args: []string{"-passes=" + passes}}
}

func TestEffortMovesToTheRecipesThatAPassActsOn(t *testing.T) {
	own, _ := preset.OfCommand(optWith("slp-vectorizer"), llvm.Config{})
	c := &campaign{Options: Options{Plan: Plan{Seed: 1, Components: []*preset.Preset{own}}, Release: llvmtest.Release(t)}}
	vectorized := func(number int) (n int) {
		b, err := c.tried(t.Context(), Block{own, number * gen.BlockSize, gen.BlockSize})
		require.NoError(t, err)
		for i, f := range b.Funcs() {
			_, transformed := changeOf(f, &b.results[i])
			n += gen.When(transformed, 1)
		}
		return n
	}
	blind, taught := vectorized(0), vectorized(1)
	assert.Positive(t, blind)
	assert.Greater(t, taught, 3*blind)
}

func TestFeedbackGivesEveryShardTheSameMutants(t *testing.T) {
	m, err := ir.Parse("seed.ll", `define i8 @f(i8 %x) {
  %a = shl i8 %x, 2
  %b = lshr i8 %a, 2
  ret i8 %b
}`)
	require.NoError(t, err)
	suffix := regexp.MustCompile(`\.\d+`)
	// last runs the blocks, and returns the last 50 programs.
	last := func(blocks ...[2]int) (string, *campaign) {
		c := &campaign{Options: Options{Plan: Plan{Seed: 1}, Release: llvmtest.Release(t)}}
		seed := preset.CommandTrial(m.Clone(), optWith("instcombine"), llvm.Config{})
		require.NoError(t, c.Sow("seed.ll", []trial.Trial{seed}))
		text := ""
		for _, each := range blocks {
			b, err := c.tried(t.Context(), Block{c.Components[0], each[0], each[1]})
			require.NoError(t, err)
			text = ""
			for _, f := range b.Funcs()[len(b.origins)-50:] {
				text += suffix.ReplaceAllString(f.String(), "") // which an import gives to a variable
			}
		}
		return text, c
	}
	inOrder, c := last([2]int{0, 250}, [2]int{250, 250}, [2]int{500, 250}, [2]int{750, 250})
	alone, _ := last([2]int{950, 50})
	assert.Equal(t, inOrder, alone)
	assert.NotEmpty(t, c.lesson(t.Context(), Block{c.Components[0], 250, 250}).parents)
	plain, err := c.Build(Block{c.Components[0], 950, 50})
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(plain.Funcs(), func(f *ir.Func) bool {
		return !strings.Contains(alone, suffix.ReplaceAllString(f.String(), ""))
	}), "feedback changes some")
}

func TestLoopFormIsNoTransformation(t *testing.T) {
	m, err := ir.Parse("loop.ll", `define i8 @f(i8 %n, i1 %c, ptr %p) {
entry:
  br i1 %c, label %loop, label %skip
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %twice = shl i8 %n, 1
  store i8 %i, ptr %p
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %twice
  br i1 %more, label %loop, label %done
done:
  ret i8 %next
skip:
  ret i8 0
}`)
	require.NoError(t, err)
	for passes, want := range map[string]bool{"loop(no-op-loop)": false, "loop-mssa(licm)": true} {
		each := preset.CommandTrial(m.Clone(), optWith(passes), llvm.Config{})
		results, err := each.Run(t.Context(), trial.Options{Release: llvmtest.Release(t)})
		require.NoError(t, err)
		_, transformed := changeOf(each.Funcs()[0], &results[0])
		assert.Equal(t, want, transformed, passes)
	}
}
