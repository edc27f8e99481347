package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

func refinementModule(body string) string {
	return `@g = global [8 x i32] zeroinitializer
		@s = constant [2 x i8] zeroinitializer
		declare i32 @ext(i32)
		declare i32 @pure(i32) memory(none)
		declare float @real()
		declare i32 @puts(ptr)
		declare i32 @printf(ptr, ...)
		declare ptr @malloc(i64)
		define i32 @f(ptr %p, i32 %x, i32 %y) {
		entry: ` + strings.ReplaceAll(body, "; ", "\n") + "\n}"
}

func TestRefinement(t *testing.T) {
	const (
		value, poison = "value changed", "poison appeared"
		undefined     = "undefined behaviour appeared"
		effects       = "calls or volatile accesses changed"
		demanded      = "%%r = call nnan %s float @real(); %%b = bitcast float %%r to i32; " +
			"call i32 @pure(i32 noundef %%b); ret i32 0"
		heap      = "%%h = call ptr @malloc(i64 4); store i32 %s, ptr %%h; store ptr %%h, ptr %%p; ret i32 0"
		far       = "%%q = getelementptr i8, ptr %%p, i32 %d; store i8 1, ptr %%q; store i8 1, ptr %%p; ret i32 0"
		reordered = "%%m = getelementptr inbounds i8, ptr %%p, i32 %s; %%q = getelementptr inbounds i8, ptr %%m, i32 %s; " +
			"store i8 0, ptr %%q; ret i32 0"
	)
	for _, c := range []struct{ before, after, want string }{
		{"%r = mul i32 %x, 2; ret i32 %r", "%r = shl i32 %x, 1; ret i32 %r", ""},
		{"%r = add nsw i32 %x, %y; ret i32 %r", "%r = add i32 %y, %x; ret i32 %r", ""},
		{"%r = add i32 %x, %y; ret i32 %r", "%r = add nsw i32 %x, %y; ret i32 %r", poison + " by flags"},
		{"%r = sdiv i32 %x, 2; ret i32 %r", "%r = ashr i32 %x, 1; ret i32 %r", value},
		{"%r = sdiv i32 %x, 2; ret i32 %r", "%r = ashr exact i32 %x, 1; ret i32 %r", value},
		{"ret i32 %x", "ret i32 poison", poison},
		{"ret i32 %x", "ret i32 undef", poison},
		{"%s = or i8 1, undef; %r = zext i8 %s to i32; ret i32 %r", "%r = or i32 1, undef; ret i32 %r", poison},
		{"ret i32 undef", "ret i32 7", ""},
		{"%r = freeze i32 poison; ret i32 %r", "ret i32 7", ""},
		{"%r = freeze i32 poison; ret i32 %r", "ret i32 poison", poison},
		{"%r = udiv i32 1, %x; ret i32 %r", "%c = icmp eq i32 %x, 1; %r = zext i1 %c to i32; ret i32 %r", ""},
		{"ret i32 0", "%r = udiv i32 1, %x; ret i32 0", undefined},
		{"ret i32 0", "br label %l; l: br label %l", "no longer returns"},
		{"store i32 %x, ptr %p; ret i32 0", "ret i32 0", value},
		{"ret i32 0", "store i32 1, ptr %p; ret i32 0", value},
		{"store i32 %x, ptr @g; ret i32 0", "ret i32 0", value},
		{"%r = load i32, ptr @g; ret i32 %r", "%q = getelementptr i32, ptr @g, i32 1; %r = load i32, ptr %q; ret i32 %r", value},
		{"%a = alloca i32; store i32 %x, ptr %a; %r = load i32, ptr %a; ret i32 %r", "ret i32 %x", ""},
		{"%a = alloca i32; %r = ptrtoint ptr %a to i32; ret i32 %r",
			"%b = alloca i64; %a = alloca i32; %r = ptrtoint ptr %a to i32; ret i32 %r", ""},
		{"%q = getelementptr i8, ptr %p, i64 4; store i32 %x, ptr %q; ret i32 0",
			"%a = ptrtoint ptr %p to i64; %b = add i64 %a, 4; %q = inttoptr i64 %b to ptr; store i32 %x, ptr %q; ret i32 0", ""},
		{fmt.Sprintf(reordered, "12", "%x"), fmt.Sprintf(reordered, "%x", "12"), undefined + " by flags"},
		{fmt.Sprintf(heap, "%x"), "%u = call ptr @malloc(i64 99); " + fmt.Sprintf(heap, "%x"), ""},
		{fmt.Sprintf(heap, "%x"), fmt.Sprintf(heap, "%y"), value},
		{fmt.Sprintf(far, 1<<24), fmt.Sprintf(far, 1<<24), ""},
		{fmt.Sprintf(far, 1<<24), fmt.Sprintf(far, 1<<23), value},
		{"call i32 @ext(i32 %x); ret i32 0", "ret i32 0", effects},
		{"call i32 @ext(i32 %x); ret i32 0", "call i32 @ext(i32 %y); ret i32 0", value},
		{"call i32 @pure(i32 %x); ret i32 0", "ret i32 0", ""},
		{"%r = call nnan noundef float @real(); ret i32 0", fmt.Sprintf(demanded, "noundef"), ""},
		{"%r = call nnan float @real(); ret i32 0", fmt.Sprintf(demanded, ""), undefined},
		{"%r = call i32 @ext(i32 %x); ret i32 %r", "call i32 @ext(i32 %x); ret i32 5", value},
		{"load volatile i32, ptr %p; ret i32 0", "load i32, ptr %p; ret i32 0", effects},
		{"%r = load volatile i32, ptr %p; ret i32 %r", "%r = load volatile i32, ptr %p; ret i32 %r", ""},
		{"%c = freeze i1 poison; br i1 %c, label %a, label %b; a: ret i32 1; b: ret i32 2", "ret i32 1", "not compared"},
	} {
		before, after := parse(t, refinementModule(c.before)), parse(t, refinementModule(c.after))
		baseline := interp.NewProgram(before).Baseline(before.Func("f"), interp.Options{Effort: interp.Thorough})
		found, compared := baseline.Check(interp.NewProgram(after), after.Func("f"))
		got := ""
		switch {
		case compared == 0:
			got = "not compared"
		case found != nil && found.FlagsOnly:
			got = found.Kind.String() + " by flags"
		case found != nil:
			got = found.Kind.String()
		}
		assert.Equal(t, c.want, got, "%s\n=> %s\n%+v", c.before, c.after, found)
	}
}

func TestCounterexampleNamesTheInstructions(t *testing.T) {
	const body = "%%s = shl %s i32 -1, 8; %%t = xor i32 %%s, 1; store i32 %%t, ptr %%p; ret i32 0"
	before, after := parse(t, refinementModule(fmt.Sprintf(body, ""))), parse(t, refinementModule(fmt.Sprintf(body, "nuw")))
	found, _ := interp.NewProgram(before).Baseline(before.Func("f"), interp.Options{}).
		Check(interp.NewProgram(after), after.Func("f"))
	require.NotNil(t, found)
	assert.Equal(t, "s", found.Origin.Name)
	assert.Equal(t, "store i32 %t, ptr %p", strings.TrimSpace(found.At.String()))
	assert.Contains(t, found.Detail, "holds poison poison poison poison")
	assert.Contains(t, found.Expected, "01 ff ff ff")
	assert.Regexp(t, `^%p=&a\[0\], %x=\S+, %y=\S+; a: \d+ bytes of count 0$`, found.Input.String())
}

func TestCalleesAndInternalSymbols(t *testing.T) {
	const text = `@hidden = internal global i32 0
		define internal i32 @callee() { ret i32 %d }
		define i32 @f() {
		store i32 %d, ptr @hidden
		%%r = call i32 @callee()
		ret i32 %%r }`
	refines := func(name string, returned, stored int, options interp.Options) bool {
		before, after := parse(t, fmt.Sprintf(text, 1, 1)), parse(t, fmt.Sprintf(text, returned, stored))
		found, _ := interp.NewProgram(before).Baseline(before.Func(name), options).
			Check(interp.NewProgram(after), after.Func(name))
		return found == nil
	}
	whole := interp.Options{WholeModule: true}
	assert.True(t, refines("f", 2, 1, interp.Options{}), "a function is not blamed for its callee")
	assert.False(t, refines("callee", 2, 1, interp.Options{}))
	assert.False(t, refines("f", 1, 2, interp.Options{}))
	assert.False(t, refines("f", 2, 1, whole))
	assert.True(t, refines("callee", 2, 1, whole))
	assert.True(t, refines("f", 1, 2, whole))
}

func TestReleasedMemoryServesLaterBaselines(t *testing.T) {
	storing := func(n int) *ir.Module {
		m, err := ir.Parse("t.ll", fmt.Sprintf("define void @f(ptr %%p) {\n store i8 %d, ptr %%p\n ret void\n}", n))
		require.NoError(t, err)
		return m
	}
	baseline := func(m *ir.Module) *interp.Baseline {
		return interp.NewProgram(m).Baseline(m.Func("f"), interp.Options{})
	}
	one := storing(1)
	kept := baseline(one)
	for n := 2; n < 6; n++ {
		passing := baseline(storing(n))
		found, _ := passing.Check(interp.NewProgram(one), one.Func("f"))
		passing.Release()
		passing.Release()
		require.NotNil(t, found)
		assert.Contains(t, found.Detail, fmt.Sprintf("instead of %02x", n))
	}
	found, compared := kept.Check(interp.NewProgram(one), one.Func("f"))
	assert.Nil(t, found)
	assert.Equal(t, kept.Conclusive, compared)
}

func TestAtomicStoresAreEffectsOnRequest(t *testing.T) {
	whole := parse(t, "define void @f(ptr %p) {\n store atomic i16 257, ptr %p monotonic, align 2\n ret void\n}")
	torn := parse(t, `define void @f(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %p
  store i8 1, ptr %q
  ret void
}`)
	for _, effects := range []bool{false, true} {
		baseline := interp.NewProgram(whole).Baseline(whole.Func("f"), interp.Options{AtomicStores: effects})
		found, compared := baseline.Check(interp.NewProgram(torn), torn.Func("f"))
		assert.Positive(t, compared)
		assert.Equal(t, effects, found != nil)
	}
}

func TestFlaggedUseOfALoadMeetsNegativeNumbers(t *testing.T) {
	const text = "define i32 @f(ptr %%p) {\n %%v = load i32, ptr %%p\n %%m = and i32 %%v, 65535\n" +
		" %%r = shl nsw i32 %s, 16\n ret i32 %%r\n}"
	plain, masked := parse(t, fmt.Sprintf(text, "%v")), parse(t, fmt.Sprintf(text, "%m"))
	baseline := interp.NewProgram(plain).Baseline(plain.Func("f"), interp.Options{Effort: interp.Thorough})
	found, _ := baseline.Check(interp.NewProgram(masked), masked.Func("f"))
	require.NotNil(t, found)
	assert.Equal(t, interp.PoisonAppeared, found.Kind)
}
