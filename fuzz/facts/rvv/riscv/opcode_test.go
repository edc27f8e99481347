package riscv

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

func TestDecode(t *testing.T) {
	for name, want := range map[string]Opcode{
		"PseudoVLE32_V_M1_MASK":    {Form: rvv.UnitStride, Bits: 32, IsMasked: true},
		"PseudoVSSE8_V_MF2":        {Form: rvv.Strided, Bits: 8, IsStore: true},
		"PseudoVSOXEI16_V_M1_M2":   {Form: rvv.Indexed, IndexBits: 16, IsStore: true},
		"PseudoVLSEG3E16_V_M1":     {Form: rvv.UnitStride, Bits: 16},
		"PseudoVLSSEG2E64_V_M1":    {Form: rvv.Strided, Bits: 64},
		"PseudoVLUXSEG2EI8_V_M1_M": {Form: rvv.Indexed, IndexBits: 8},
		"PseudoVLE8FF_V_M1":        {Form: rvv.UnitStride, Bits: 8},
		"PseudoVSM_V_B8":           {Form: rvv.MaskBits, Bits: 1, IsStore: true},
		"VL2RE32_V":                {Form: rvv.UnitStride, Bits: 32, IsWhole: true},
		"LWU":                      {Bits: 32, IsUnsigned: true},
		"FSD":                      {Bits: 64, IsStore: true, IsFloat: true},
		"TH_LBUIB":                 {Form: rvv.PreIndex, Bits: 8, IsUnsigned: true},
		"TH_LURH":                  {Bits: 16},
		"CV_SW_rr_inc":             {Form: rvv.PostIndex, Bits: 32, IsStore: true},
	} {
		want.IsMemory = true
		assert.Equal(t, want, Decode(name), name)
	}
	for _, name := range []string{
		"", "V", "PseudoVSLL_VI_M1", "PseudoVSEXT_VF2_M1", "PseudoVSETVLI", "LUI", "SLL", "SUB", "TH_LDD", "CV_ABS",
	} {
		assert.False(t, Decode(name).IsMemory, name)
	}
}
