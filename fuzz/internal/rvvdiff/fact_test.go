package rvvdiff

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

func TestDecode(t *testing.T) {
	for name, want := range map[string]opcode{
		"PseudoVLE32_V_M1_MASK":    {form: rvv.UnitStride, bits: 32, isMasked: true},
		"PseudoVSSE8_V_MF2":        {form: rvv.Strided, bits: 8, isStore: true},
		"PseudoVSOXEI16_V_M1_M2":   {form: rvv.Indexed, indexBits: 16, isStore: true},
		"PseudoVLSEG3E16_V_M1":     {form: rvv.UnitStride, bits: 16},
		"PseudoVLSSEG2E64_V_M1":    {form: rvv.Strided, bits: 64},
		"PseudoVLUXSEG2EI8_V_M1_M": {form: rvv.Indexed, indexBits: 8},
		"PseudoVLE8FF_V_M1":        {form: rvv.UnitStride, bits: 8},
		"PseudoVSM_V_B8":           {form: rvv.MaskBits, bits: 1, isStore: true},
		"VL2RE32_V":                {form: rvv.UnitStride, bits: 32, isWhole: true},
		"LWU":                      {bits: 32, isUnsigned: true},
		"FSD":                      {bits: 64, isStore: true, isFloat: true},
		"TH_LBUIB":                 {form: rvv.PreIndex, bits: 8, isUnsigned: true},
		"TH_LURH":                  {bits: 16},
		"CV_SW_rr_inc":             {form: rvv.PostIndex, bits: 32, isStore: true},
	} {
		want.isMemory = true
		assert.Equal(t, want, decode(name), name)
	}
	for _, name := range []string{"", "V", "PseudoVSLL_VI_M1", "PseudoVSEXT_VF2_M1", "PseudoVSETVLI", "LUI", "SLL", "SUB", "TH_LDD", "CV_ABS"} {
		assert.False(t, decode(name).isMemory, name)
	}
}

func TestUnpairedFactsCountOnce(t *testing.T) {
	load, store := fact{opcode: "LW", base: "%p"}, fact{opcode: "PseudoVSE8_V_M1", base: "%q", length: "4"}
	var r verdict.Result
	compare(&r, []fact{load, load, store}, []fact{{opcode: "LWU", base: "%p"}, load}, false)
	assert.Equal(t, map[string]verdict.Tally{kindAccess: {Total: 3, Agreed: 1}, kindVector: {Total: 1}}, r.Facts)
	assert.Contains(t, r.Detail, "LLVM is cheaper")
}
