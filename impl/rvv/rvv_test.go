package rvv

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

func prepare(t testing.TB, triple, attrs, text string) (*Selector, *ir.Module) {
	machine, err := target.New(triple, "", attrs)
	require.NoError(t, err)
	m, err := ir.Parse("test.ll", fmt.Sprintf("target datalayout = %q\n%s", machine.DataLayout(), text))
	require.NoError(t, err)
	s, err := NewSelector(machine)
	require.NoError(t, err)
	return s, m
}

func probes(t testing.TB) string {
	text, err := os.ReadFile("../../corpus/rvv/probes.ll")
	require.NoError(t, err)
	return string(text)
}

func opcodes(selection *Selection) string {
	var names []string
	for _, in := range selection.Instrs {
		names = append(names, strings.TrimPrefix(in.Opcode, "Pseudo"))
	}
	return strings.Join(names, " ")
}

func TestProbesFireTheirRules(t *testing.T) {
	for _, c := range []struct{ triple, probe, rule, want string }{
		{"riscv64", "fixed_odd_count", "widen", "VLE32_V_M1 VSE32_V_M1"},
		{"riscv64", "fixed_whole_register", "whole-group", "VLE32_V_M2 VSE32_V_M2"},
		{"riscv64", "fixed_mask_padded", "fixed-mask", "VSM_V_B16"},
		{"riscv64", "unaligned_vp_load", "unaligned", "VLE8_V_M1"},
		{"riscv64", "splat_load", "splat-load", "LH"},
		{"riscv32", "splat_load_i64", "splat-load", "VLSE64_V_M2"},
		{"riscv64", "masked_expand", "expand", "VLE16_V_M1"},
		{"riscv64", "gather_signed_index", "indexed", "VLUXEI64_V_M2_M1"},
		{"riscv32", "scatter_wide_index", "indexed", "VSOXEI32_V_MF2_MF4_MASK"},
		{"riscv64", "gather_narrow_index", "index-narrow", "VLUXEI16_V_MF2_M1"},
		{"riscv64", "gather_to_strided", "to-strided", "VLSE32_V_M1"},
		{"riscv64", "gather_wider_elements", "to-wider", "VLUXEI8_V_MF4_M1"},
		{"riscv64", "scatter_cycle_defect", "hazard-scatter-cycle", "SW"},
		{"riscv64", "concat_negated_stride", "concat", "VLSE64_V_M1"},
		{"riscv64", "store_copy", "store-copy", "LW SW"},
		{"riscv64", "store_lane", "store-lane", "VSE32_V_M1"},
		{"riscv64", "load_i32", "load-i32", "LW LW"},
		{"riscv64", "pool_known_bits", "pool-bits", "LD ADDI"},
		{"riscv64", "thead_pre_index", "thead", "TH_LWIB SW"},
		{"riscv32", "corev_post_register", "corev", "CV_SB_rr_inc"},
	} {
		s, m := prepare(t, c.triple, "+v", probes(t))
		var trace rules.Trace
		assert.Equal(t, c.want, opcodes(s.Select(m.Func(c.probe), &trace)), c.probe)
		assert.Positive(t, trace.Of(c.rule).Fired, c.probe)
	}
}

func TestScatterCycleStoresTheInversePermutation(t *testing.T) {
	s, m := prepare(t, "riscv64", "+v", probes(t))
	store := s.Select(m.Func("scatter_cycle_defect"), nil).Instrs[0]
	assert.Equal(t, uint64(0x0c0b0a0d), store.Value.Imm)
}

func TestOnlyALoadedWordMayLoseItsExtensionAcrossBlocks(t *testing.T) {
	s, m := prepare(t, "riscv64", "+v", `define i32 @f(ptr %p, ptr %q) {
  %byte = load i8, ptr %p
  %wide = zext i8 %byte to i32
  %half = load i16, ptr %q
  %wider = zext i16 %half to i32
  %word = load i32, ptr %q
  br label %next
next:
  %a = add i32 %wide, %wider
  %b = add i32 %a, %word
  ret i32 %b
}`)
	assert.ElementsMatch(t, []string{"LBU", "LHU", "LW"}, strings.Fields(opcodes(s.Select(m.Func("f"), nil))))
}

func TestRegisterGroups(t *testing.T) {
	for _, c := range []struct{ attrs, vector, want string }{
		{"+v", "<1 x i8>", "VSE8_V_MF8"},
		{"+zve32x,+zvl128b", "<1 x i8>", "VSE8_V_MF4"},
		{"+v", "<32 x i32>", "VSE32_V_M8"},
		{"+v", "<64 x i32>", "VSE32_V_M8 VSE32_V_M8"},
		{"+v,+zvl512b", "<64 x i32>", "VSE32_V_M4"},
		{"+v", "<33 x i32>", "VSE32_V_M8 VSE32_V_M1"},
		{"+v", "<vscale x 16 x i64>", "VSE64_V_M8 VSE64_V_M8"},
		{"+v", "<128 x i1>", "VSM_V_B1"},
		{"+v", "<2 x i24>", "SH SB SB SB SB"},
		{"+v", "<4 x i4>", "SH"},
		{"+v", "<2 x half>", ""},
		{"+zve32x", "<2 x i64>", "SD SD"},
	} {
		s, m := prepare(t, "riscv64", c.attrs, "define void @f(ptr %p, "+c.vector+" %v) {\n store "+c.vector+" %v, ptr %p, align 8\n ret void\n}")
		assert.ElementsMatch(t, strings.Fields(c.want), strings.Fields(opcodes(s.Select(m.Func("f"), nil))), "%v", c)
	}
}

func TestAdjacentStoresMerge(t *testing.T) {
	const lanes = `%a = extractelement <4 x i32> %v, i32 2
  %b = extractelement <4 x i32> %v, i32 3
  %q = getelementptr i32, ptr %p, i32 1
  store i32 %a, ptr %p
`
	fill := func(size int) string {
		return fmt.Sprintf("call void @llvm.memset.p0.i32(ptr align 8 %%p, i8 0, i32 %d, i1 false)", size)
	}
	for _, c := range []struct{ body, want string }{
		{lanes + "store i32 %b, ptr %q", "VSE32_V_MF2"},
		{lanes + "store volatile i32 %b, ptr %q", "VSE32_V_M1 SW"},
		{fill(24), "VSE64_V_M1 FSD"},
		{fill(28), "VSE64_V_M1 VSE8_V_M1"},
		{fill(48), "VSE64_V_M1 VSE64_V_M1 VSE64_V_M1"},
		{fill(64), "VSE64_V_M4"},
	} {
		s, m := prepare(t, "riscv32", "+v", "define void @f(ptr %p, <4 x i32> %v) {\n"+c.body+"\nret void\n}")
		assert.ElementsMatch(t, strings.Fields(c.want), strings.Fields(opcodes(s.Select(m.Func("f"), nil))), c.body)
	}
}

func TestTHeadIncrement(t *testing.T) {
	for by, want := range map[int64]string{15: "15<<0", 16: "8<<1", -16: "-16<<0", 17: "", 120: "15<<3", 128: "", -128: "-16<<3", -136: ""} {
		got := ""
		if imm, shift, ok := theadIncrement(by); ok {
			got = fmt.Sprintf("%d<<%d", imm, shift)
		}
		assert.Equal(t, want, got, by)
	}
}

func TestBuildCost(t *testing.T) {
	for value, want := range map[int64]int{0: 1, 2047: 1, 2048: 2, 0x1000: 1, 0x7fffffff: 2, 1 << 40: 2, 0xffffffff: 2, 0x000b000b000b000b: 4 + 2} {
		assert.Equal(t, want, buildCost(value), "%#x", value)
	}
}

func TestProgression(t *testing.T) {
	first, step, ok := progression([]lane{{isUndef: true}, {bits: 4}, {isUndef: true}, {bits: 0xfffffffc}}, 32)
	assert.Equal(t, []any{uint32(8), int32(-4), true}, []any{uint32(first), int32(step), ok})
	for _, lanes := range [][]lane{{{bits: 3}}, {{bits: 3}, {bits: 3}}, {{bits: 0}, {bits: 2}, {bits: 5}}, {{bits: 0}, {isUndef: true}, {bits: 3}}} {
		_, _, ok := progression(lanes, 64)
		assert.False(t, ok, lanes)
	}
}

func TestLocations(t *testing.T) {
	s, m := prepare(t, "riscv32", "+v", "define void @f(ptr, i64, <32 x i32>, <32 x i32>, <4 x i32>, float, i32, i32, i32, i32, ptr) {\n ret void\n}")
	assert.Equal(t, []Location{
		{Register: 10}, {Register: 11}, {}, {}, {Register: 13, IsIndirect: true}, {},
		{Register: 14}, {Register: 15}, {Register: 16}, {Register: 17}, {OnStack: true},
	}, s.Select(m.Func("f"), nil).Params)
}

func TestVectorsOnTheStackArePacked(t *testing.T) {
	params := strings.Repeat("i32, ", 8) + "<32 x i32>, <32 x i32>, <1 x i8>, <1 x i8>, ptr"
	s, m := prepare(t, "riscv32", "+v", "define void @f("+params+") {\n ret void\n}")
	assert.Equal(t, Location{OnStack: true, StackOffset: 4}, s.Select(m.Func("f"), nil).Params[12])
}

func TestOtherTargetsAreRefused(t *testing.T) {
	machine, err := target.New("x86_64", "", "")
	require.NoError(t, err)
	_, err = NewSelector(machine)
	assert.ErrorContains(t, err, "riscv32 or riscv64")
}

func BenchmarkProbes(b *testing.B) {
	s, m := prepare(b, "riscv64", "+v", probes(b))
	for b.Loop() {
		for _, f := range m.Definitions() {
			s.Select(f, nil)
		}
	}
}
