package mutate

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func parse(t *testing.T, text string) *ir.Module {
	m, err := ir.Parse("seed.ll", text)
	require.NoError(t, err)
	return m
}

func mutant(seed *ir.Func, n int, cfg llvm.Config) *ir.Module {
	m := ir.Extract(seed)
	Func(gen.NewRand(1, uint64(n)), m.Funcs[0], seed, cfg)
	return m
}

func TestMutantsOfTheCorpusAreValidNewAndRepeatable(t *testing.T) {
	paths, err := filepath.Glob("../../../corpus/*/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	changed, made := 0, 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		m := parse(t, string(text))
		before, funcs := m.String(), m.Definitions()
		for range 12 {
			seed := funcs[made%len(funcs)]
			got := mutant(seed, made, llvm.Config{Triple: m.Triple})
			require.NoError(t, ir.Verify(got), "%s, mutant %d:\n%s", path, made, got)
			require.Equal(t, got.String(), mutant(seed, made, llvm.Config{Triple: m.Triple}).String())
			changed, made = changed+gen.When(got.String() != ir.Extract(seed).String(), 1), made+1
		}
		require.Equal(t, before, m.String(), "the seed and the donor are only read")
	}
	assert.Greater(t, changed, made*95/100)
}

func TestEachKindOfEditIsReached(t *testing.T) {
	seed := parse(t, `
@table = constant [2 x i8] c"ab"
define i32 @f(ptr noalias %p, ptr %q, i32 %x, <2 x float> %v) {
  %a = getelementptr i8, ptr %p, i64 4
  %b = getelementptr i8, ptr %q, i64 8
  %l = load i32, ptr %a, align 4
  %t = load i8, ptr @table
  store i8 %t, ptr %b
  %s = add i32 %l, 31
  %c = icmp slt i32 %s, %x
  %w = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  %m = call <2 x float> @llvm.minnum.v2f32(<2 x float> %w, <2 x float> splat (float 2.0))
  store <2 x float> %m, ptr %q
  %r = select i1 %c, i32 %s, i32 %x
  ret i32 %r
}`).Funcs[0]
	var all strings.Builder
	for n := range 4000 {
		all.WriteString(mutant(seed, n, llvm.Config{}).String())
	}
	for kind, pattern := range map[string]string{
		"a flag":                 `%s = add nuw i32 %l, 31`,
		"an attribute":           `i32 noundef %x`,
		"a boundary":             `%s = add i32 %l, 2147483647`,
		"offsets moved together": `i64 4294967300\n.*i64 4294967304`,
		"a class of float":       `float 0x7FF8000000000000`,
		"a table":                `@table = constant \[2 x i8\] \[i8 97, `,
		"a wider type":           `%s = add i64 %l, 63`,
		"an odd width":           `%c = icmp slt i33 %s, %x`,
		"scalars to vectors":     `%s = add <4 x i32> %l, splat \(i32 31\)`,
		"another lane count":     `@llvm.minnum.v4f32\(<4 x float> %w`,
		"a sibling":              `%m = call <2 x float> @llvm.maxnum.v2f32`,
		"a predicate":            `%c = icmp uge i32 %s, %x`,
		"swapped operands":       `select i1 %c, i32 %x, i32 %s`,
		"an argument":            `%s = add i32 %l, %any`,
		"a use":                  `store i32 %s, ptr @f.use`,
		"an operation twice":     `= add i32 %s, 31`,
		"a mask":                 `<i32 1, i32 poison>`,
		"an alignment":           `%l = load i32, ptr %a, align (8|16|32)`,
		"a stride":               `%a = getelementptr i32, ptr %p, i64 4`,
		"a call in between":      `call void @unknown.effect\(\)\n  store i8 %t`,
		"pointers that alias":    `@f\(ptr %p, ptr %q`,
	} {
		assert.True(t, regexp.MustCompile(pattern).MatchString(all.String()), kind)
	}
}

func TestEditsOfControlFlowAndCallsAreReached(t *testing.T) {
	seed := parse(t, `
declare ptr @strchr(ptr, i32)
declare void @tick() willreturn
define void @f(ptr readonly %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %s = call ptr @strchr(ptr %p, i32 %i)
  call void @tick()
  call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 4, i1 false)
  %j = add i32 %i, 1
  switch i32 %j, label %loop [ i32 4, label %exit ]
exit:
  ret void
}`).Func("f")
	var all strings.Builder
	for n := range 1500 {
		m := mutant(seed, n, llvm.Config{})
		require.NoError(t, ir.Verify(m), m)
		all.WriteString(m.String())
	}
	for kind, pattern := range map[string]string{
		"a use after the loop": `exit:.*\n  store i32 %i, ptr @f.use`,
		"a lost promise":       `@f\(ptr %p, ptr %q`,
		"a sibling routine":    `call ptr @strrchr`,
		"another callee":       `declare void @tick.willreturn\(\)\n`,
		"a volatile fill":      `i64 4, i1 true`,
		"one more case":        `i32 4, label %exit\s+i32 -?\d+, label`,
		"a conditional effect": `side:.*\n  call void @tick`,
		"an early return":      `side:.*\n  ret void`,
	} {
		assert.True(t, regexp.MustCompile(pattern).MatchString(all.String()), kind)
	}
}

func TestMostMutantsOfATestThatCannotRunGetArguments(t *testing.T) {
	seed := parse(t, `define void @f() {
  br i1 undef, label %a, label %b
a:
  store i8 0, ptr null
  ret void
b:
  ret void
}`).Funcs[0]
	doomed := 0
	for n := range 100 {
		doomed += gen.When(strings.Contains(mutant(seed, n, llvm.Config{}).String(), "br i1 undef"), 1)
	}
	assert.InDelta(t, 15, doomed, 14)
}

func TestAMutantGainsNothingThatItsTargetLacks(t *testing.T) {
	seed := parse(t, `define float @f(i64 %x, i64 %y) {
  %q = udiv i64 %x, %y
  %r = uitofp i64 %q to float
  ret float %r
}`).Funcs[0]
	lacking := regexp.MustCompile(`<\d|half|bfloat|(div|rem)( exact)? i(6[5-9]|\d\d\d)`)
	free := 0
	for n := range 1500 {
		assert.NotRegexp(t, lacking, mutant(seed, n, llvm.Config{Triple: "thumbv6m-none-eabi"}).String())
		assert.NotContains(t, mutant(seed, n/8, llvm.Config{Triple: "amdgcn"}).String(), "global")
		free += gen.When(lacking.MatchString(mutant(seed, n, llvm.Config{}).String()), 1)
	}
	assert.Positive(t, free)
}

func TestReformatKeepsClassAndValue(t *testing.T) {
	for _, c := range []struct {
		from, to   *ir.Type
		bits, want uint64
	}{
		{ir.Float, ir.Half, 0xbfc00000, 0xbe00},               // -1.5
		{ir.Float, ir.Half, 0x7f000000, 0x7800},               // too large, and still finite
		{ir.Half, ir.Double, 0x7c00, 0x7ff0000000000000},      // infinity
		{ir.Double, ir.Float, 0x7ff8000000000000, 0x7fc00000}, // NaN
		{ir.Double, ir.BFloat, 0x8000000000000000, 0x8000},    // -0
	} {
		assert.Equal(t, c.want, Reformat(ir.FloatBits(c.from, ir.NewUint(c.from.Bits, c.bits)), c.to).Int.Uint64(), c)
	}
}

func BenchmarkFunc(b *testing.B) {
	text, err := os.ReadFile("../../../corpus/scev/probes.ll")
	require.NoError(b, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(b, err)
	for funcs, n := m.Definitions(), 0; b.Loop(); n++ {
		mutant(funcs[n%len(funcs)], n, llvm.Config{})
	}
}
