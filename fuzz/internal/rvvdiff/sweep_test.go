package rvvdiff

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	sweepCases = flag.Int("cases", 2000, "generated cases for TestGoSelectsGeneratedCasesRight")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
	factCases  = flag.Int("facts", gen.BlockSize, "generated cases for each target of TestAgreement")
)

// TestGoSelectsGeneratedCasesRight needs no LLVM, and so no bug of LLVM can outrank one of Go.
func TestGoSelectsGeneratedCasesRight(t *testing.T) {
	stream, generator := gen.Stream{Seed: *sweepSeed, Component: "rvv"}, Component{}.Generator()
	evaluated, fired := 0, map[string]bool{}
	for block := range *sweepCases / gen.BlockSize {
		m, cfg := ir.NewModule(), generator.Draw(stream.ForBlock(block), llvm.Config{})
		require.NoError(t, differ.Retarget(m, cfg))
		batch := &differ.Batch{Module: m, Config: cfg}
		for i := block * gen.BlockSize; i < (block+1)*gen.BlockSize; i++ {
			batch.Funcs = append(batch.Funcs, generator.Generate(stream.ForCase(i), m, cfg, "f"+strconv.Itoa(i)))
		}
		require.NoError(t, ir.Verify(m))
		results := make([]verdict.Result, len(batch.Funcs))
		Component{}.JudgeGo(batch, results)
		for i, result := range results {
			f := batch.Funcs[i]
			if result.Verdict != "" {
				t.Errorf("%s\n%s\n%s; not %s\n%v", result.Detail, result.Witness, result.Expected, result.Actual, ir.Extract(f))
			}
			evaluated += min(result.Runs, 1)
			for rule, hits := range result.Rules.All() {
				fired[rule] = fired[rule] || hits.Fired > 0
			}
		}
	}
	t.Logf("%d cases, %d evaluated", *sweepCases, evaluated)
	assert.Greater(t, evaluated, *sweepCases*97/100)
	for _, rule := range rvv.Rules() {
		assert.True(t, fired[rule] || strings.HasPrefix(rule, "hazard-"), "no case reaches %s", rule)
	}
}

// TestAgreement compares the facts alone, which costs a fifth of a campaign.
func TestAgreement(t *testing.T) {
	release, stream := llvmtest.Release(t), gen.Stream{Seed: *sweepSeed, Component: "rvv"}
	for _, arch := range []string{"riscv64", "riscv32"} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			cfg := llvm.Config{Triple: arch + "-unknown-linux-gnu"}
			selector, err := newSelector(cfg)
			require.NoError(t, err)
			var all verdict.Result
			for block := range *factCases / gen.BlockSize {
				batch := &differ.Batch{Module: ir.NewModule(), Config: cfg, Release: release}
				require.NoError(t, differ.Retarget(batch.Module, cfg))
				var trials []*trial
				for i := block * gen.BlockSize; i < (block+1)*gen.BlockSize; i++ {
					f := Component{}.Generator().Generate(stream.ForCase(i), batch.Module, cfg, "f"+strconv.Itoa(i))
					trials = append(trials, &trial{f: f, result: &all, ours: selectOne(selector, f, nil)})
				}
				require.NoError(t, compareFacts(t.Context(), batch, trials))
			}
			t.Logf("%d cases: %+v", *factCases, all.Facts)
			assert.Greater(t, all.Facts[kindAccess].Agreed, all.Facts[kindAccess].Total*95/100)
		})
	}
}

func TestEvaluatorCatchesWrongSelections(t *testing.T) {
	const text = `
target triple = "riscv64"
define ptr @f(ptr %p, ptr %q, <4 x i1> %m) "target-features"="+v,+xtheadmemidx" {
  %g = getelementptr i16, ptr %p, <4 x i32> <i32 2, i32 7, i32 12, i32 17>
  %v = call <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr> align 2 %g, <4 x i1> splat (i1 true), <4 x i16> poison)
  call void @llvm.masked.store.v4i16.p0(<4 x i16> %v, ptr align 2 %q, <4 x i1> %m)
  %r = getelementptr i8, ptr %q, i64 24
  store i8 1, ptr %r
  ret ptr %r
}`
	word := func(in *rvv.Instr, n uint64) *dag.Node { return in.Graph.Const(dag.Int(64), n) }
	for name, damage := range map[string]func(gather, store, indexed *rvv.Instr){
		"":          func(_, _, _ *rvv.Instr) {},
		"stride":    func(gather, _, _ *rvv.Instr) { gather.Offset = word(gather, 8) },
		"length":    func(gather, _, _ *rvv.Instr) { gather.Length = word(gather, 3) },
		"group":     func(gather, _, _ *rvv.Instr) { gather.Lanes = 1 },
		"mask":      func(_, store, _ *rvv.Instr) { store.Mask = nil },
		"increment": func(_, _, indexed *rvv.Instr) { indexed.Shift = 0 },
		"order":     func(_, _, indexed *rvv.Instr) { indexed.Form = rvv.PostIndex },
	} {
		m, err := ir.Parse("f.ll", text)
		require.NoError(t, err)
		cfg := llvm.Config{Triple: "riscv64"}
		require.NoError(t, differ.Retarget(m, cfg))
		selector, err := newSelector(cfg)
		require.NoError(t, err)
		s := selectOne(selector, m.Func("f"), nil)
		require.Len(t, s.selection.Instrs, 3)
		damage(&s.selection.Instrs[0], &s.selection.Instrs[1], &s.selection.Instrs[2])
		var result verdict.Result
		newRunner(m, true).judgeSelection(s, &result)
		assert.Equal(t, name != "", result.Verdict == verdict.ImplWrong, name)
	}
}
