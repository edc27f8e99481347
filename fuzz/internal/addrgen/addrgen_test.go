package addrgen_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrgen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func generate(t testing.TB, block, cases int) *ir.Module {
	stream := gen.Stream{Seed: 7, Component: "addrmode"}
	cfg, m := addrgen.Generator{}.Draw(stream.ForBlock(block), llvm.Config{}), ir.NewModule()
	require.NoError(t, differ.Retarget(m, cfg))
	for i := block * cases; i < (block+1)*cases; i++ {
		addrgen.Generator{}.Generate(stream.ForCase(i), m, cfg, "f"+strconv.Itoa(i))
	}
	return m
}

func TestCasesAreValidAndRepeatable(t *testing.T) {
	ops := map[ir.Op]bool{}
	for block := range 100 {
		m := generate(t, block, 15)
		require.NoError(t, ir.Verify(m))
		require.Equal(t, m.String(), generate(t, block, 15).String())
		for _, f := range m.Funcs {
			for v := range f.Instrs() {
				ops[v.Op] = true
			}
		}
	}
	for _, op := range []ir.Op{ir.Phi, ir.Select, ir.Switch, ir.IndirectBr, ir.IntToPtr, ir.SExt, ir.AtomicRMW, ir.CmpXchg, ir.Alloca} {
		assert.True(t, ops[op], "no case has a %s", op)
	}
}

func TestDrawKeepsWhatIsPinned(t *testing.T) {
	pinned := llvm.Config{Layout: "e-p:32:32", Flags: []string{"-addr-sink-new-phis=0"}}
	for seed := range uint64(50) {
		cfg := addrgen.Generator{}.Draw(gen.NewRand(seed, 0), pinned)
		assert.Equal(t, pinned.Layout, cfg.Layout)
		assert.Contains(t, cfg.Flags, "-addr-sink-new-phis=0")
		assert.NotContains(t, cfg.Flags, "-addr-sink-new-phis")
	}
}

func BenchmarkGenerate(b *testing.B) {
	for block := 0; b.Loop(); block++ {
		generate(b, block, 1)
	}
}
