package ir_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func samples(width int, random *rand.Rand) []ir.Int {
	values := []ir.Int{
		ir.NewInt(width, 0), ir.NewInt(width, 1), ir.NewInt(width, 2), ir.NewInt(width, -2), ir.AllOnes(width),
		ir.MinSigned(width), ir.MaxSigned(width), ir.OneBit(width, width/2),
	}
	for range 6 {
		n := new(big.Int)
		for range 4 {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(random.Uint64()))
		}
		values = append(values, ir.BigInt(width, n.Rsh(n, random.UintN(256))))
	}
	return values
}

func TestIntAgreesWithBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{1, 2, 7, 8, 32, 63, 64, 65, 128, 200} {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		values := samples(width, random)
		for _, a := range values {
			for _, b := range values {
				checkPair(t, a, b, modulus, random.IntN(width+3))
			}
		}
	}
}

func checkPair(t *testing.T, a, b ir.Int, modulus *big.Int, shift int) {
	width, z := a.Width(), func() *big.Int { return new(big.Int) }
	ua, ub, sa, sb := a.Unsigned(), b.Unsigned(), a.Signed(), b.Signed()
	equal := func(name string, got ir.Int, want *big.Int) {
		if got.Width() != width || got.Unsigned().Cmp(z().Mod(want, modulus)) != 0 {
			t.Fatalf("%s of i%d %v and %v (shift %d) is %v, want %v", name, width, a, b, shift, got, want)
		}
	}
	holds := func(name string, got, want bool) {
		if got != want {
			t.Fatalf("%s of i%d %v and %v is %v", name, width, a, b, got)
		}
	}
	equal("Signed", a, sa)
	equal("Add", a.Add(b), z().Add(ua, ub))
	equal("Sub", a.Sub(b), z().Sub(ua, ub))
	equal("Mul", a.Mul(b), z().Mul(ua, ub))
	equal("And", a.And(b), z().And(ua, ub))
	equal("Or", a.Or(b), z().Or(ua, ub))
	equal("Xor", a.Xor(b), z().Xor(ua, ub))
	equal("Not", a.Not(), z().Not(ua))
	equal("Abs", a.Abs(), z().Abs(sa))
	equal("Shl", a.Shl(shift), z().Lsh(ua, uint(shift)))
	equal("LShr", a.LShr(shift), z().Rsh(ua, uint(shift)))
	equal("AShr", a.AShr(shift), z().Rsh(sa, uint(shift)))
	equal("Trunc", a.SExt(width+70).Trunc(width), ua)
	if !b.IsZero() {
		equal("UDiv", a.UDiv(b), z().Quo(ua, ub))
		equal("URem", a.URem(b), z().Rem(ua, ub))
		equal("SDiv", a.SDiv(b), z().Quo(sa, sb))
		equal("SRem", a.SRem(b), z().Rem(sa, sb))
	}
	holds("SExt", a.SExt(width+shift).Signed().Cmp(sa) == 0, true)
	holds("ZExt", a.ZExt(width+shift).Unsigned().Cmp(ua) == 0, true)
	holds("ULT", a.ULT(b), ua.Cmp(ub) < 0)
	holds("SLT", a.SLT(b), sa.Cmp(sb) < 0)
	holds("Eq", a.Eq(b), ua.Cmp(ub) == 0)
	holds("UAddOverflows", a.UAddOverflows(b), z().Add(ua, ub).Cmp(modulus) >= 0)
	holds("UMulOverflows", a.UMulOverflows(b), z().Mul(ua, ub).Cmp(modulus) >= 0)
	holds("SAddOverflows", a.SAddOverflows(b), z().Add(sa, sb).Cmp(a.Add(b).Signed()) != 0)
	holds("SSubOverflows", a.SSubOverflows(b), z().Sub(sa, sb).Cmp(a.Sub(b).Signed()) != 0)
	holds("SMulOverflows", a.SMulOverflows(b), z().Mul(sa, sb).Cmp(a.Mul(b).Signed()) != 0)
	holds("ActiveBits", a.ActiveBits() == ua.BitLen(), true)
	holds("OnesCount", a.OnesCount() == strings.Count(ua.Text(2), "1"), true)
	holds("TrailingZeros", a.IsZero() || a.TrailingZeros() == int(ua.TrailingZeroBits()), true)
	for pred := ir.EQ; pred <= ir.SLE; pred++ {
		holds("Inverse of "+pred.String(), pred.Inverse().Holds(a, b), !pred.Holds(a, b))
		holds("Swapped of "+pred.String(), pred.Swapped().Holds(b, a), pred.Holds(a, b))
	}
}

func randomGraph(random *rand.Rand) *ir.Func {
	f := ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false, ir.I1))
	for i := range 2 + random.IntN(9) {
		f.NewBlock(fmt.Sprint("b", i))
	}
	target := func() *ir.Block { return f.Blocks[1+random.IntN(len(f.Blocks)-1)] }
	for _, b := range f.Blocks {
		switch random.IntN(8) {
		case 0:
			ir.At(b).Ret()
		case 1, 2:
			ir.At(b).Br(target())
		default:
			ir.At(b).CondBr(f.Params[0], target(), target())
		}
	}
	return f
}

// reaches reports whether a path leads from one block to another without entering avoid.
func reaches(from, to, avoid *ir.Block) bool {
	seen := map[*ir.Block]bool{avoid: true}
	var walk func(b *ir.Block) bool
	walk = func(b *ir.Block) bool {
		if seen[b] {
			return false
		}
		seen[b] = true
		return b == to || slices.ContainsFunc(b.Succs(), walk)
	}
	return walk(from)
}

func TestDominatorsAndLoopsMeetTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		f := randomGraph(random)
		dom, text := ir.Dominators(f), f.String()
		nest := ir.Loops(dom)
		for _, a := range f.Blocks {
			require.Equal(t, reaches(f.Entry(), a, nil), dom.Reachable(a), text)
			var members []*ir.Block
			for _, b := range f.Blocks {
				require.Equal(t, !reaches(f.Entry(), b, a), dom.Dominates(a, b), text)
				if dom.Reachable(b) && slices.ContainsFunc(a.Preds, func(latch *ir.Block) bool {
					return dom.Reachable(latch) && dom.Dominates(a, latch) && (a == b || reaches(b, latch, a))
				}) {
					members = append(members, b)
				}
			}
			if loop := nest.Of(a); members == nil {
				require.True(t, loop == nil || loop.Header != a, text)
			} else {
				require.Equal(t, a, loop.Header, text)
				require.ElementsMatch(t, blockNames(members), blockNames(loop.Blocks), text)
			}
		}
	}
}

func TestLoopParts(t *testing.T) {
	f := parse(t, `
define void @f(i1 %c) {
entry: br label %outer
outer: br i1 %c, label %inner, label %exit
inner: br i1 %c, label %inner, label %latch
latch: br label %outer
exit: ret void
}`).Func("f")
	nest := ir.Loops(ir.Dominators(f))
	require.Len(t, nest.All, 2)
	outer, inner := nest.All[0], nest.All[1]
	assert.Equal(t, []string{"entry", "latch", "outer"}, blockNames([]*ir.Block{outer.Preheader(), outer.Latch(), inner.Entering()}))
	assert.Equal(t, []string{"outer"}, blockNames(outer.Exiting()))
	assert.Nil(t, inner.Preheader())
	assert.True(t, outer.Encloses(inner) && !inner.Encloses(outer) && inner.Depth == 2)
}

func TestLayoutAgreesWithOpt(t *testing.T) {
	types := []string{
		"i1", "i8", "i17", "i33", "i64", "i65", "i128", "i300", "half", "float", "double", "x86_fp80", "fp128", "ptr",
		"ptr addrspace(270)", "<3 x i8>", "<9 x i1>", "<2 x i32>", "<4 x i32>", "<5 x i64>", "<2 x ptr>", "[3 x i17]", "{}",
		"{ i8, i64 }", "{ i64, i8 }", "<{ i8, i64 }>", "{ i8, [0 x i32] }", "[2 x { i8, <{ i16, i8 }>, double }]",
	}
	for _, layout := range []string{
		"", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
		"e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64", "E-p:16:8-i32:16-f64:32:64-a:32",
	} {
		// The offset of the second of two fields gives an alignment, and that of the next element a size.
		text := fmt.Sprintf("target datalayout = %q\n", layout)
		for i, each := range types {
			text += fmt.Sprintf(`@type%d = external global %s
define [2 x i16] @f%[1]d() {
  %%align = ptrtoint ptr getelementptr ({ i8, %[2]s }, ptr null, i32 0, i32 1) to i16
  %%size = ptrtoint ptr getelementptr (%[2]s, ptr null, i32 1) to i16
  %%half = insertvalue [2 x i16] poison, i16 %%align, 0
  %%both = insertvalue [2 x i16] %%half, i16 %%size, 1
  ret [2 x i16] %%both
}
`, i, each)
		}
		m := parse(t, canonical(t, text, "-passes=instsimplify"))
		for i, each := range types {
			folded, typ := m.Funcs[i].Entry().Last().Args[0], m.Globals[i].ValueType
			assert.Equal(t, folded.Member(0).Int.Uint64(), m.Layout.Align(typ), "alignment of %s in %q", each, layout)
			assert.Equal(t, folded.Member(1).Int.Uint64(), m.Layout.AllocSize(typ), "size of %s in %q", each, layout)
		}
	}
}

func TestUseListsFollowEdits(t *testing.T) {
	f := ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false, ir.I8))
	b, x := ir.At(f.NewBlock("")), f.Params[0]
	var made []*ir.Value
	for _, name := range strings.Fields("a b c d e f") {
		made = append(made, b.Cast(ir.ZExt, x, ir.I16).Named(name))
	}
	made[1].Erase()
	made[4].Erase()
	made[0].Erase()
	assert.Equal(t, []string{"c", "d", "f"}, users(x))
	made[5].MoveTo(b.Block, made[2])
	assert.True(t, made[5].Precedes(made[2]) && made[2].Precedes(made[3]))
}
