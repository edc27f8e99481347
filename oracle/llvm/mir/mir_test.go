package mir_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

func captured(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/" + name + ".mir")
	require.NoError(t, err)
	return string(text)
}

func parse(t *testing.T, text string) []*mir.Function {
	functions, err := mir.Parse(text)
	require.NoError(t, err)
	return functions
}

func find(t *testing.T, fn *mir.Function, opcode string) *mir.Instr {
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			if in.Opcode == opcode {
				return in
			}
		}
	}
	require.FailNow(t, "no "+opcode)
	return nil
}

func wrap(instr string) string {
	return "---\nname: f\nbody: |\n  bb.0:\n    " + instr + "\n...\n"
}

func TestARM(t *testing.T) {
	for _, name := range []string{"arm-14", "arm-22"} {
		t.Run(name, func(t *testing.T) {
			functions := parse(t, captured(t, name))
			require.Len(t, functions, 1)
			fn := functions[0]
			assert.Equal(t, "a b", fn.Name)
			assert.Equal(t, []mir.LiveIn{{"r0", 2}, {"r1", 3}}, fn.LiveIns)
			assert.Equal(t, []mir.StackObject{{Name: "s", Size: 16, Align: 1}}, fn.Stack)
			assert.Equal(t, mir.StackObject{Offset: 4, Size: 4, Align: 4}, fn.FixedStack[0])
			assert.Equal(t, mir.Constant{Value: "i32 305419896", Align: 4}, fn.Constants[3])
			require.Len(t, fn.Blocks, 3)
			assert.Equal(t, "lo op", fn.Blocks[1].Name)

			load := find(t, fn, "LDRrs")
			assert.Same(t, fn.Blocks[1], load.Block)
			assert.Equal(t, mir.Operand{Kind: mir.Physical, Name: "r0"}, fn.Def(load.Args[0]).Args[0])
			assert.Equal(t, "PHI", fn.Def(load.Args[1]).Opcode)
			assert.Equal(t, int64(16386), load.Args[2].Int)
			assert.Equal(t, mir.NoRegister, load.Args[4].Kind)
			assert.Equal(t, []mir.MemOperand{{IsLoad: true, IsVolatile: true, Bits: 32, Align: 4, Base: "%ir.scevgep"}}, load.Mem)
			assert.Equal(t, []mir.MemOperand{{IsStore: true, IsAtomic: true, Bits: 32, Align: 4, Base: `@"odd, name"`}}, find(t, fn, "STRi12").Mem)
			assert.Equal(t, []mir.Operand{{Kind: mir.Physical, IsDef: true, Name: "cpsr"}}, find(t, fn, "CMPrr").Implicit)

			asm := find(t, fn, "INLINEASM")
			assert.Len(t, asm.Args, 4)
			assert.Equal(t, "nop /* a, b */ :: x", asm.Args[0].Name)
		})
	}
}

func TestAfterRegisterAllocation(t *testing.T) {
	fn := parse(t, captured(t, "arm-late-22"))[0]
	assert.Equal(t, mir.LiveIn{Register: "r0", Virtual: -1}, fn.LiveIns[0])
	assert.Equal(t, int64(16), fn.Stack[0].Size)
	assert.Len(t, find(t, fn, "tADDi8").Defs, 2)
	assert.Equal(t, mir.Operand{Kind: mir.Global, Name: "g", TargetFlags: "arm-lo16"}, find(t, fn, "t2MOVi16").Args[0])
	assert.Empty(t, fn.Blocks[3].Name)
}

func TestRISCV(t *testing.T) {
	functions := parse(t, captured(t, "riscv-22"))
	require.Len(t, functions, 2)
	masked, scalable := functions[0], functions[1]
	assert.Equal(t, "0", masked.Blocks[0].Name)
	load := find(t, masked, "PseudoVLE32_V_M1_MASK")
	assert.Equal(t, []mir.MemOperand{{IsLoad: true, Bits: -1, Align: 4, Base: "%ir.p"}}, load.Mem)
	assert.Equal(t, "v0", masked.Def(masked.Def(load.Args[2]).Args[0]).Args[0].Name)
	assert.Equal(t, "vrnov0", load.Defs[0].Class)

	indexed := find(t, scalable, "TH_LWIB")
	assert.Equal(t, 1, indexed.Result(indexed.Defs[1]))
	assert.Equal(t, -1, indexed.Result(indexed.Args[0]))
	assert.Same(t, indexed, scalable.Def(indexed.Defs[1]))
	assert.Equal(t, []mir.MemOperand{{IsStore: true, Bits: 64, IsScalable: true, Align: 8, Base: "%ir.p"}}, find(t, scalable, "PseudoVSE32_V_M1").Mem)
}

func TestOperands(t *testing.T) {
	for text, want := range map[string]mir.Operand{
		"killed %7.sub_vrm1_0":              {Kind: mir.Virtual, Int: 7, SubRegister: "sub_vrm1_0"},
		"undef %3:vr(tied-def 0)":           {Kind: mir.Virtual, Int: 3, Class: "vr", IsUndef: true},
		"renamable $v8(tied-def 0)":         {Kind: mir.Physical, Name: "v8"},
		"-9223372036854775808":              {Kind: mir.Immediate, Int: -1 << 63},
		"2 /* tu, ma */":                    {Kind: mir.Immediate, Int: 2},
		`target-flags(a, b) @"x\22y" - 8`:   {Kind: mir.Global, Name: `x"y`, Offset: -8, TargetFlags: "a, b"},
		"%const.2 + 4":                      {Kind: mir.PoolEntry, Int: 2, Offset: 4},
		"%stack.1.buffer":                   {Kind: mir.StackSlot, Int: 1},
		"%jump-table.0":                     {Kind: mir.JumpTable},
		"%subreg.gsub_0":                    {Name: "%subreg.gsub_0"},
		"float 1.0, debug-location !9":      {Name: "float 1.0"},
		"!DIExpression(DW_OP_plus, DW_OP_)": {Name: "!DIExpression(DW_OP_plus, DW_OP_)"},
	} {
		assert.Equal(t, []mir.Operand{want}, parse(t, wrap("OP "+text))[0].Blocks[0].Instrs[0].Args, text)
	}
}

func TestMemOperands(t *testing.T) {
	for text, want := range map[string][]mir.MemOperand{
		"(load (<4 x s8>) from %ir.p + 10, align 2, basealign 8)": {{IsLoad: true, Bits: 32, Align: 2, Base: "%ir.p", Offset: 10}},
		"(store unknown-size into unknown-address - 4, align 4)":  {{IsStore: true, Bits: -1, Align: 4, Offset: -4}},
		"(load store seq_cst (s64) on %ir.a, !tbaa !1)":           {{IsLoad: true, IsStore: true, IsAtomic: true, Bits: 64, Align: 8, Base: "%ir.a"}},
		"(load (s1)), (store (s16))":                              {{IsLoad: true, Bits: 1, Align: 1}, {IsStore: true, Bits: 16, Align: 2}},
	} {
		assert.Equal(t, want, parse(t, wrap("OP :: "+text))[0].Blocks[0].Instrs[0].Mem, text)
	}
}

func TestRegisterDefinedTwiceHasNoDef(t *testing.T) {
	fn := parse(t, wrap("%0:gpr = COPY $r0\n    %0:gpr = COPY $r1"))[0]
	assert.Nil(t, fn.Def(fn.Blocks[0].Instrs[0].Defs[0]))
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		wrap("%0:gpr"):                "line 5: no opcode",
		wrap("OP 12x"):                "line 5: bad immediate",
		wrap("OP :: load"):            "line 5: bad memory operand",
		wrap("%99999999999:gpr = OP"): "out of range",
		"---\nname: f\n":              `line 2: function "f" does not end`,
		"\t.text\n":                   "line 1: unexpected",
		"--- |\n  define":             "does not end",
	} {
		_, err := mir.Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestLinesCutShortNeverPanic(t *testing.T) {
	for line := range strings.Lines(captured(t, "arm-22") + captured(t, "riscv-22")) {
		for end := range line {
			assert.NotPanics(t, func() { _, _ = mir.Parse(wrap(line[:end])) })
		}
	}
}

func TestLargeNumbersAreNoReasonToAllocate(t *testing.T) {
	for _, text := range []string{
		"---\nname: f\nstack:\n  - { id: 16000000 }\n...\n",
		strings.Repeat(wrap("%200000:gpr = COPY $x10"), 100),
	} {
		_, err := mir.Parse(text)
		assert.Error(t, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"arm-14", "arm-late-22", "riscv-22"} {
		text := captured(f, name)
		for line := range strings.Lines(text) {
			if strings.HasPrefix(line, "    ") && strings.Contains(line, " :: ") {
				f.Add(wrap(strings.TrimSpace(line)))
			}
		}
		for function := range strings.SplitAfterSeq(text, "\n...\n") {
			f.Add(function)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		functions, err := mir.Parse(text)
		if err != nil {
			require.Contains(t, err.Error(), "MIR line ")
		}
		for _, fn := range functions {
			for _, block := range fn.Blocks {
				for _, in := range block.Instrs {
					require.Same(t, block, in.Block)
					for _, op := range slices.Concat(in.Defs, in.Args) {
						// Readers index tables with these.
						isIndex := op.Kind == mir.Virtual || op.Kind >= mir.PoolEntry
						require.False(t, isIndex && op.Int < 0, in.Text)
						fn.Def(op)
					}
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := captured(b, "arm-22")
	text = strings.Repeat(text[strings.Index(text, "---\nname"):], 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, _ = mir.Parse(text)
	}
}
