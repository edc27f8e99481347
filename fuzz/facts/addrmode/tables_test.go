package addrmode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var accessTypes = map[string]target.Access{
	"i1": {Bits: 1}, "i8": {Bits: 8}, "i16": {Bits: 16}, "i24": {Bits: 24}, "i32": {Bits: 32}, "i64": {Bits: 64},
	"i128":   {Bits: 128},
	"half":   {Kind: target.Float, Bits: 16},
	"float":  {Kind: target.Float, Bits: 32},
	"double": {Kind: target.Float, Bits: 64},

	"<4 x i8>": {Bits: 8, Lanes: 4}, "<4 x i16>": {Bits: 16, Lanes: 4}, "<4 x i32>": {Bits: 32, Lanes: 4},
	"<3 x i32>":    {Bits: 32, Lanes: 3},
	"<2 x float>":  {Kind: target.Float, Bits: 32, Lanes: 2},
	"<2 x double>": {Kind: target.Float, Bits: 64, Lanes: 2},
	"{ i32, i32 }": {Kind: target.Aggregate, Bits: 64},
}

// probeModes returns modes on both sides of every boundary of the table, which it finds by scanning, and a few
// that no table is trusted to point out.
func probeModes(allowed *target.Addressing) (modes []target.Mode) {
	offsets := map[int64]bool{}
	for _, sign := range []int64{1, -1} {
		for _, step := range []int64{1, 2, 4, 8, 16} {
			n := step
			for n < 1<<17 && allowed.Legal(target.Mode{HasBase: true, Offset: sign * n}) {
				n += step
			}
			offsets[sign*n], offsets[sign*(n-step)] = true, true
		}
	}
	offsets[1<<31-1], offsets[-1<<31] = true, true
	delete(offsets, 0)
	for offset := range offsets {
		modes = append(modes, target.Mode{HasBase: true, Offset: offset})
	}
	for _, scale := range []int64{1, 2, 3, 4, 6, 8, 9, 16, 17, -1, -4} {
		modes = append(modes, target.Mode{HasBase: true, Scale: scale})
	}
	return append(modes, target.Mode{HasBase: true, Scale: 1, Offset: 8}, target.Mode{HasBase: true, Scale: 4, Offset: 4})
}

// TestTablesAgainstOpt asks opt which modes it folds whole. Each probe computes an address in the entry block and
// stores to it in another; the computation vanishes from the entry block exactly if the mode is legal.
func TestTablesAgainstOpt(t *testing.T) {
	for _, cfg := range []llvm.Config{
		{Triple: "x86_64-linux-gnu"}, {Triple: "aarch64-linux-gnu"}, {Triple: "armv7a-linux-gnueabihf"},
		{Triple: "thumbv7a-linux-gnueabihf"}, {Triple: "riscv32-linux-gnu"}, {Triple: "riscv64-linux-gnu"},
		{Triple: "riscv64-linux-gnu", Attrs: "+v"}, {Triple: "thumbv7a-none-eabi", CPU: "cortex-a9"},
		{Triple: "thumbv7m-none-eabi"}, {Triple: "thumbv8.1m.main-none-eabi", Attrs: "+mve.fp"},
		{Triple: "thumbv6m-none-eabi"}, {Triple: "armv5te-none-eabi"},
	} {
		tgt, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
		require.NoError(t, err)
		type probe struct {
			name  string
			legal bool
		}
		var probes []probe
		var text strings.Builder
		word := fmt.Sprint("i", tgt.PointerBits())
		for typ, access := range accessTypes {
			allowed := tgt.Addressing(access)
			for _, m := range probeModes(allowed) {
				steps := fmt.Sprintf("%%a = getelementptr i8, ptr %%p, %s %d", word, m.Offset)
				if m.Scale < 0 {
					steps = fmt.Sprintf("%%s = mul %s %%i, %d\n%%a = getelementptr i8, ptr %%p, %[1]s %%s", word, m.Scale)
				} else if m.Scale > 0 {
					steps = fmt.Sprintf("%%a = getelementptr [1 x [%d x i8]], ptr %%p, %s %d, %[2]s %%i",
						m.Scale, word, m.Offset/m.Scale)
				}
				fmt.Fprintf(&text, "define void @f%d(ptr %%p, %s %%i, %s %%v, i1 %%c) {\n%s\nbr i1 %%c, label %%use, label %%no\n"+
					"use:\nstore %[3]s %%v, ptr %%a\nret void\nno:\nret void\n}\n", len(probes), word, typ, steps)
				probes = append(probes, probe{fmt.Sprintf("%v: %s %+v", tgt, typ, m), allowed.Legal(m)})
			}
		}
		release := llvmtest.Release(t)
		command := preset.Named("addrmode").Pipelines[0].On(cfg, release.Major)
		out, err := release.Run(t.Context(), command, []byte(text.String()))
		require.NoError(t, err)
		require.Nil(t, out.Failure)
		m, err := release.Read(out.Stdout)
		require.NoError(t, err)
		require.Equal(t, tgt.DataLayout(), m.Layout.Text)
		var wrong []string
		for i, p := range probes {
			if folded := m.Funcs[i].Entry().First().Op == ir.CondBr; folded != p.legal {
				wrong = append(wrong, fmt.Sprintf("%s: opt says %v", p.name, folded))
			}
		}
		assert.Empty(t, strings.Join(wrong, "\n"))
	}
}
