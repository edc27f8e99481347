package recipe

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestTheOptimizersRecipesAreValid(t *testing.T) {
	for _, triple := range []string{"x86_64", "aarch64", "thumbv6m-none-eabi", "riscv32"} {
		m, _ := generate(t, llvm.Config{Triple: triple}, 1, 150, named[len(all):]...)
		require.NoError(t, ir.Verify(m), triple)
	}
}

func TestEachOfTheOptimizersRecipesMakesItsPassFire(t *testing.T) {
	const cases = 200
	cfg, release := llvm.Config{Triple: "x86_64-unknown-linux-gnu"}, llvmtest.Release(t)
	for _, c := range []struct{ recipe, pass, trace string }{
		{"lanes", "slp-vectorizer", " x "},
		{"vector-loops", "loop-vectorize", "vector.body"},
		{"loop-nests", "loop-interchange", ".split"},
		{"loop-idioms", "loop-idiom", "@llvm."},
		{"inductions", "indvars", "exitcond"},
		{"control", "jump-threading", ".thread"},
		{"reductions", "loop-vectorize", "vector.reduce"},
		{"library", "instcombine", "@llvm.mem"},
		{"pointers", "separate-const-offset-from-gep", "getelementptr"},
		{"twins", "gvn-sink", ".sink"},
		{"switches", "simplifycfg<switch-to-lookup>", "switch."},
		{"interprocedural", "inline", ".i = "},
	} {
		_, funcs := generate(t, cfg, 1, cases, For(cfg, c.recipe)...)
		// In a batch, since some of the cases crash the pass.
		parts, err := release.RunBatch(t.Context(), llvm.Job{
			Command: cfg.Command("opt", "-S", "-passes="+c.pass), Funcs: funcs, Callees: true,
		})
		require.NoError(t, err)
		fired := 0
		for _, part := range parts {
			after, err := release.Read(part.Stdout)
			for _, f := range part.Funcs {
				if part.Failure == nil && assert.NoError(t, err) {
					fired += gen.When(strings.Count(after.Func(f.Name).String(), c.trace) > strings.Count(f.String(), c.trace), 1)
				}
			}
		}
		assert.GreaterOrEqual(t, fired, 6, c.pass)
	}
}
