package dialect_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/internal/dialect"
)

func recent(t *testing.T) *ir.Module {
	data, err := os.ReadFile("testdata/recent.ll")
	require.NoError(t, err)
	m, err := ir.Parse("recent.ll", string(data))
	require.NoError(t, err)
	return m
}

// Each spelling is written for exactly its span of releases.
func TestSpellings(t *testing.T) {
	m := recent(t)
	m.Func("threeway").Erase()
	before := m.String()
	for major := 13; major <= 23; major++ {
		text, err := dialect.Write(m, major)
		require.NoError(t, err)
		for spelling, span := range map[string][2]int{
			"or disjoint": {18, 23}, "zext nneg": {18, 23}, "trunc nuw nsw": {19, 23}, "uitofp nneg": {19, 23},
			"samesign": {20, 23}, "fptrunc nnan": {20, 23}, "inbounds nuw": {19, 23}, "nusw": {19, 23},
			"%a = getelementptr inbounds": {13, 23}, "ptrtoaddr": {22, 23}, "splat (i16 7)": {18, 23},
			"<i16 7, i16 7>": {13, 17}, "shufflevector (": {13, 17}, "range(i8 0, 4)": {19, 23}, "nofpclass": {17, 23},
			"nocapture": {13, 20}, "captures(address)": {21, 23}, "errnomem": {21, 23},
			"memory(write, argmem: readwrite, inaccessiblemem: none)": {16, 20},
			"readonly inaccessiblemem_or_argmemonly":                  {13, 15},
			"uwtable(sync)":                                           {15, 23}, "!noundef": {13, 16}, "code_model": {18, 23}, "icmp eq (": {13, 18},
			"zext (": {13, 17}, "= mul i64": {18, 23}, "(i64 12, ": {13, 21}, ", i32 2, <2 x i1> %m": {13, 21},
			", i32 1, <2 x i1> %m": {13, 21}, "experimental.stepvector": {13, 19}, "llvm.vector.extract": {15, 23},
			"call ptr @llvm.threadlocal": {16, 23}, "va_start.p0": {19, 23}, "stacksave.p0": {18, 23},
			"llvm.masked.load.v2i16.p0v2i16(<2 x i16>*": {13, 14}, "v2i16.v2p0i16(": {13, 14},
		} {
			if major >= span[0] && major <= span[1] {
				assert.Contains(t, text, spelling, major)
			} else {
				assert.NotContains(t, text, spelling, major)
			}
		}
	}
	assert.Equal(t, before, m.String())
}

func TestLoweringIsValidAndFinal(t *testing.T) {
	for major := 13; major <= 22; major++ {
		m := recent(t)
		dialect.Lower(m, major)
		require.NoError(t, ir.Verify(m))
		once := m.String()
		dialect.Lower(m, major)
		assert.Equal(t, once, m.String())
	}
}

func TestWhatAReleaseLacksIsRefused(t *testing.T) {
	_, err := dialect.Write(recent(t), 18)
	assert.Equal(t, &ir.InexpressibleError{Dialect: "LLVM 18", What: "llvm.scmp", Function: "threeway"}, err)
	_, err = dialect.Write(recent(t), 19)
	assert.NoError(t, err)

	m, err := ir.Parse("a.ll", "@g = global i64 shl (i64 ptrtoint (ptr @g to i64), i64 1)")
	require.NoError(t, err)
	_, err = dialect.Write(m, 22)
	assert.EqualError(t, err, "LLVM 22 cannot express a constant expression that it has retired in @g")
}

func TestDebugRecordsBecomeCalls(t *testing.T) {
	m, err := ir.Parse("a.ll", `
define void @f(i8 %x) {
  #dbg_value(i8 %x, !0, !DIExpression(), !1)
  ret void
}
!0 = !DILocalVariable(name: "x")
!1 = !DILocation(line: 1, atomGroup: 2)`)
	require.NoError(t, err)
	text, err := dialect.Write(m, 18)
	require.NoError(t, err)
	assert.Contains(t, text, "call void @llvm.dbg.value(metadata i8 %x, metadata !0, metadata !DIExpression()), !dbg !1")
	assert.Contains(t, text, "!DILocation(line: 1)")
}
