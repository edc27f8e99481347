package rvvgen_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/rvvgen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func generate(t *testing.T, cfg llvm.Config) *ir.Module {
	m := ir.NewModule()
	require.NoError(t, differ.Retarget(m, cfg))
	for i := range 1000 {
		rvvgen.Generator{}.Generate(gen.Stream{Seed: 7}.ForCase(i), m, cfg, "f"+strconv.Itoa(i))
	}
	return m
}

func TestCasesAreValidRepeatableAndBroad(t *testing.T) {
	for _, triple := range []string{"riscv64", "riscv32"} {
		m := generate(t, llvm.Config{Triple: triple})
		require.NoError(t, ir.Verify(m))
		text := m.String()
		assert.True(t, text == generate(t, llvm.Config{Triple: triple}).String(), "the same seed gave other cases")
		for _, construct := range []string{
			"masked.expandload", "masked.compressstore", "vp.gather", "vp.scatter", "vp.strided.store", "deinterleave3",
			"<vscale x 6 x", "<128 x", " x i1>, ptr", "alloca <", "vscale_range(2,2)", "+zve32x", "+xtheadmemidx",
			" x ptr>, ptr", "dso_local global", "noalias", "or disjoint", "vp.reverse", "vector.splice",
		} {
			assert.True(t, strings.Contains(text, construct), construct)
		}
	}
}

func TestNarrowTargetsGetNoWideElements(t *testing.T) {
	for _, f := range generate(t, llvm.Config{Triple: "riscv64"}).Definitions() {
		if f.Attrs.Value("target-features") != "+m,+f,+d,+zve32x,+zvl128b" {
			continue
		}
		for v := range f.Instrs() {
			if t0 := v.Type; t0.IsVector() && (t0.Scalable || v.Op == ir.Call) { // the rest can be taken apart
				assert.True(t, t0.Elem.IsInt() && t0.Elem.Bits <= 32, "%s in %s", t0, f.Name)
			}
		}
	}
}

func TestAPinnedLengthIsNotContradicted(t *testing.T) {
	for _, f := range generate(t, llvm.Config{Triple: "riscv64", Attrs: "+v,+zvl512b"}).Definitions() {
		assert.False(t, f.Attrs.Has("vscale_range"), f.Name)
	}
}
