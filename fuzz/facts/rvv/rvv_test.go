package rvv

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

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
		solver, err := open(llvm.Config{Triple: "riscv64"})
		require.NoError(t, err)
		answer, err := solver.Solve(m.Func("f"), nil)
		require.NoError(t, err)
		instrs := answer.(*subject).selection.Instrs
		require.Len(t, instrs, 3)
		damage(&instrs[0], &instrs[1], &instrs[2])
		var result verdict.Result
		answer.Test(interp.NewProgram(m), interp.Thorough, &result)
		assert.Equal(t, name != "", result.Verdict == verdict.ImplWrong, name)
	}
}

func TestUnequalFactsArePairedOnce(t *testing.T) {
	load, store := fact{opcode: "LW", base: "%p"}, fact{opcode: "PseudoVSE8_V_M1", base: "%q", length: "4"}
	unsigned := fact{opcode: "LWU", base: "%p"}
	assert.Equal(t, []pair{{load, load}, {load, unsigned}, {ours: store}},
		match([]fact{load, load, store}, []fact{unsigned, load}))
}
