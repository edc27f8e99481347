package rvvdiff

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func trialOf(t *testing.T, text string) *trial {
	m, err := ir.Parse("f.ll", text)
	require.NoError(t, err)
	cfg := llvm.Config{Triple: "riscv64"}
	require.NoError(t, differ.Retarget(m, cfg))
	selector, err := newSelector(cfg)
	require.NoError(t, err)
	each := &trial{f: m.Func("f"), result: new(verdict.Result)}
	each.ours = selectOne(selector, each.f, &each.result.Rules)
	return each
}

func corpusTrial(t *testing.T, name string) (*trial, string) {
	text, err := os.ReadFile("../../../corpus/rvv/" + name + ".ll")
	require.NoError(t, err)
	return trialOf(t, string(text)), string(text)
}

func TestOldFaultsAreNamedOnlyWhereTheyExist(t *testing.T) {
	for name, major := range map[string]int{
		"pointer-field-stride": 20, "select-other-width": 17, "negative-stride-alias": 18, "whole-register-alias": 18,
		"interleave-poison-start": 19, "select-same-mask-tail": 20, "scatter-trunc-unit-stride": 18,
	} {
		each, text := corpusTrial(t, name)
		old, current := verdict.Outcome{Cause: machine.CauseWrongCode}, verdict.Outcome{Cause: machine.CauseWrongCode}
		nameCause(&old, each, &llvm.Release{Major: major})
		nameCause(&current, each, &llvm.Release{Major: 22})
		assert.Contains(t, text, "; finding: llvm-wrong: "+old.Cause+"\n", name)
		assert.Equal(t, machine.CauseWrongCode, current.Cause, name)
	}
}

func TestShapeLeavesOutMasksLengthsAndSplats(t *testing.T) {
	each := trialOf(t, `define void @f(ptr %p, <4 x i8> %v, i8 %x, i32 %n) "target-features"="+v" {
  %one = insertelement <4 x i8> poison, i8 %x, i32 0
  %all = shufflevector <4 x i8> %one, <4 x i8> poison, <4 x i32> zeroinitializer
  %m = icmp slt <4 x i8> %v, %all
  %vl = call i32 @llvm.umin.i32(i32 %n, i32 4)
  %sum = add <4 x i8> %v, %all
  call void @llvm.vp.store.v4i8.p0(<4 x i8> %sum, ptr %p, <4 x i1> %m, i32 %vl)
  ret void
}`)
	assert.Equal(t, "add vp.store", vectorShape(each.f))
}

func TestScalableStepsNeedVectors(t *testing.T) {
	each := trialOf(t, `define ptr @f(ptr %p) "target-features"="+v" {
  %q = getelementptr <vscale x 16 x i8>, ptr %p, i64 1
  ret ptr %q
}`)
	assert.NotEmpty(t, unsupported(each.ours, &llvm.Release{Major: 13}))
	assert.Empty(t, unsupported(each.ours, &llvm.Release{Major: 16}))
}

func TestWhatAReleaseNeverLoweredIsNoCrash(t *testing.T) {
	for name, first := range map[string]int{
		"vp-splice-split": 21, "interleave3-large-vlen": 21, "vector-compress-split": 19,
	} {
		each, _ := corpusTrial(t, name)
		assert.NotEmpty(t, unsupported(each.ours, &llvm.Release{Major: first - 1}), name)
		assert.Empty(t, unsupported(each.ours, &llvm.Release{Major: first}), name)
	}
}
