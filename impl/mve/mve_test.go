package mve_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/mve"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

func helium(t testing.TB, attrs string) *target.Target {
	m, err := target.New("thumbv8.1m.main-none-eabi", "", attrs)
	require.NoError(t, err)
	return m
}

func probes(t testing.TB) *ir.Module {
	text, err := os.ReadFile("../../corpus/mve/probes.ll")
	require.NoError(t, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(t, err)
	return m
}

func lowered(t *testing.T, f *ir.Func) (string, *rules.Trace) {
	trace := new(rules.Trace)
	mve.Lower(f, helium(t, "+mve.fp"), trace)
	require.NoError(t, ir.VerifyFunc(f), f.String())
	return f.String(), trace
}

func TestProbesFireTheirRules(t *testing.T) {
	m := probes(t)
	for name, want := range map[string]string{
		"hoist_add":               "push-add own-phi write-back",
		"hoist_mul":               "push-mul write-back",
		"hoist_or":                "recurse push-mul push-add",
		"hoist_chain":             "recurse push-mul push-add offset -write-back",
		"hoist_shared_phi":        "push-mul -own-phi write-back",
		"hoist_shared_step":       "hazard-shared-increment push-add",
		"hoist_two_addresses":     "users offset",
		"hoist_user_order":        "users push-mul",
		"hoist_shl_amount_defect": "hazard-shift-amount -push-mul",
		"hoist_without_lowering":  "push-mul -legal",
		"keep_other_user":         "-users -push-mul",
		"keep_varying_operand":    "-recurrence",
		"keep_argument_step":      "-recurrence",
		"keep_sub_recurrence":     "-recurrence",
		"keep_overlapping_or":     "-candidate",
		"step_too_large":          "push-mul -write-back offset",
		"base_plus_immediate":     "base-imm",
		"no_loop_predicated":      "-candidate mask pass-through",
		"extending_gather":        "extend offset",
		"merge_geps":              "merge-gep offset",
	} {
		_, trace := lowered(t, m.Func(name))
		for rule := range strings.FieldsSeq(want) {
			rule, absent := strings.CutPrefix(rule, "-")
			assert.Contains(t, mve.Rules(), rule)
			assert.Equal(t, !absent, trace.Of(rule).Fired > 0, "%s in %s", rule, name)
		}
	}
}

func TestLeavesOtherTargetsAlone(t *testing.T) {
	f := probes(t).Func("hoist_add")
	before := f.String()
	mve.Lower(f, helium(t, ""), nil)
	assert.Equal(t, before, f.String())
}

func parse(t *testing.T, text string) *ir.Func {
	m, err := ir.Parse("test.ll", `target datalayout = "e-m:e-p:32:32-i64:64-n32-S64"`+"\n"+text)
	require.NoError(t, err)
	return m.Func("f")
}

func TestImmediateLimits(t *testing.T) {
	for bytes, fits := range map[int]bool{4: true, 508: true, -508: true, 512: false, -512: false, 516: false, 6: false} {
		text, trace := lowered(t, parse(t, fmt.Sprintf(`
define void @f(ptr %%p, i1 %%c) {
entry:
  br label %%loop
loop:
  %%iv = phi <4 x i32> [ zeroinitializer, %%entry ], [ %%next, %%loop ]
  %%a = getelementptr i8, ptr %%p, <4 x i32> %%iv
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %%a, <4 x i1> splat (i1 true))
  %%next = add <4 x i32> %%iv, splat (i32 %d)
  br i1 %%c, label %%loop, label %%exit
exit:
  ret void
}`, bytes)))
		assert.Equal(t, fits, strings.Contains(text, fmt.Sprintf("scatter.base.wb.v4i32.v4i32(<4 x i32> %%iv, i32 %d,", bytes)), text)
		assert.Equal(t, bytes == 512 || bytes == -512, trace.Of("hazard-immediate").Fired > 0, bytes)
	}
}

func TestConstantOffsetsMustFitALane(t *testing.T) {
	for _, c := range []struct {
		lanes, offset int
		fits          bool
	}{{16, 255, true}, {16, 256, false}, {16, -1, false}, {8, 65535, true}, {8, 65536, false}, {4, -1, true}} {
		text, _ := lowered(t, parse(t, strings.ReplaceAll(fmt.Sprintf(`
define <N x i8> @f(ptr %%p) {
  %%a = getelementptr i8, ptr %%p, <N x i32> splat (i32 %d)
  %%g = call <N x i8> @llvm.masked.gather.vNi8.vNp0(<N x ptr> align 1 %%a, <N x i1> splat (i1 true), <N x i8> poison)
  ret <N x i8> %%g
}`, c.offset), "N", fmt.Sprint(c.lanes))))
		assert.Equal(t, c.fits, strings.Contains(text, "gather.offset"), "%+v", c)
	}
}

func TestAGatherThatDiesAfterItIsListed(t *testing.T) {
	text, trace := lowered(t, parse(t, `
define void @f(<4 x ptr> %p) {
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %p, <4 x i1> splat (i1 true), <4 x i32> poison)
  br label %later
later:
  %unused = add <4 x i32> %g, %g
  ret void
}`))
	assert.NotContains(t, text, "gather")
	assert.Equal(t, 1, trace.Of("hazard-erased-access").Fired)
}

func BenchmarkLowerProbes(b *testing.B) {
	m, t := probes(b), helium(b, "+mve.fp")
	for b.Loop() {
		for _, f := range m.Clone().Definitions() {
			mve.Lower(f, t, nil)
		}
	}
}
