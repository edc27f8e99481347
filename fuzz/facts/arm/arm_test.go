package arm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/arm"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var a32 = llvm.Config{Triple: "armv7a-none-eabi"}

func TestHazardsAreFaultsOfLLVM(t *testing.T) {
	results := judgetest.Text(t, "arm", llvmtest.Release(t), a32, `
define i32 @replaced(ptr %p, i32 %a) {
  %x = mul i32 %a, 699040
  %s = lshr i32 %x, 26
  %q = getelementptr i8, ptr %p, i32 %s
  %r = load i32, ptr %q, align 1
  ret i32 %r
}
define i32 @lost(i32 %a, i32 %b) {
  %s = lshr i32 %b, 9
  %m = and i32 %s, 508
  %x = mul i32 %a, 699040
  %r = add i32 %x, %m
  ret i32 %r
}
define i32 @pack(i32 %a, i32 %b) {
  %s = ashr i32 %b, 20
  %m = and i32 %a, -65536
  %r = or i32 %m, %s
  ret i32 %r
}`)
	require.Len(t, results, 3)
	for i, r := range results {
		assert.Equal(t, verdict.LLVMWrong, r.Verdict, r.Function)
		rule := []string{"address-shift-replaced", "mul-split-lost", "pack-sign"}[i]
		assert.Positive(t, r.Rules.Of("hazard-"+rule).Fired, rule)
	}
}

func TestChangedMIRDiffersAndAccusesNobody(t *testing.T) {
	release := llvmtest.Wrap(t, "llc", `[[ "$*" = *-stop-after* ]] || exec "$REAL" "$@"
"$REAL" "$@" | sed -E 's/ADDrsi %0, %1/ADDrsi %1, %0/; s/(UBFX .*, 3,) 6/\1 5/; s/16386/16387/'`)
	results := judgetest.Text(t, "arm", release, a32, arm.SampleFunctions)
	for i, want := range [][2]string{
		{"r0, r1, lsl #5` (ADDrsi)", "r1, r0, lsl #5` (ADDrsi)"},
		{"r0, #3, #7`", "r0, #3, #6`"}, {"[r0, r1, lsl #2]", "[r0, r1, lsl #3]"},
	} {
		r := results[i]
		assert.Equal(t, verdict.Differ, r.Verdict, r.Function)
		assert.Contains(t, r.Detail, want[0])
		assert.Contains(t, r.Detail, want[1])
	}
}

func TestThumb1IsRunButNotCompared(t *testing.T) {
	r := judgetest.Text(t, "arm", llvmtest.Release(t), llvm.Config{Triple: "thumbv6-none-eabi"}, arm.SampleFunctions)[0]
	assert.Empty(t, r.Facts)
	assert.Contains(t, strings.Join(r.Marks, " "), facts.NotCompared)
	assert.Positive(t, r.Runs)
}

// Each body needs one of the combines that come before selection, and has a fact that shows it.
func TestCombinesFollowLLVM(t *testing.T) {
	const v6 = "armv6-none-eabi"
	const bytes = "%q = getelementptr i8, ptr %p, i32 1; %l = load i8, ptr %q; %h = load i8, ptr %p; " +
		"%x = zext i8 %l to i32; %y = zext i8 %h to i32; %z = shl i32 %y, 8; %r = or i32 %x, %z"
	for _, c := range []struct{ triple, body string }{
		{v6, bytes},
		{a32.Triple, bytes},
		{a32.Triple, "%x = shl nuw nsw i32 %a, 1; %y = lshr i32 %x, 17; %r = and i32 %y, 32640"},
		{a32.Triple, "%x = call i32 @llvm.umin.i32(i32 %a, i32 %b); %r = lshr i32 %x, 31"},
		{a32.Triple, "%x = load i32, ptr %p; %y = ashr i32 %x, 16; %r = and i32 %y, 1"},
		{a32.Triple, "%x = lshr i32 %a, 3; %c = icmp eq i32 %x, 5; %r = select i1 %c, i32 %a, i32 %b"},
		{a32.Triple, "%x = lshr i64 %wide, 16; %r = trunc i64 %x to i32; store i32 %r, ptr %p"},
		{a32.Triple, "%s = alloca i32; store volatile i32 %late, ptr %s; %x = load volatile i32, ptr %s; %r = shl i32 %x, 8"},
		{a32.Triple, "%s = alloca i16, i32 %a; %q = getelementptr i16, ptr %s, i32 %b; store i16 1, ptr %q; " +
			"%r = load volatile i32, ptr %s, align 2"},
		{a32.Triple, "%n = and i32 %a, 15; %s = alloca i32, i32 %n, align 32; %t = alloca i32; store volatile i32 1, ptr %t; " +
			"%q = getelementptr i32, ptr %s, i32 1; store volatile i32 %b, ptr %q; %r = load volatile i32, ptr %q"},
		{a32.Triple, "%q = inttoptr i32 %a to ptr; %m = call i32 @memcmp(ptr %p, ptr %q, i32 4); " +
			"%c = icmp eq i32 %m, 0; %r = select i1 %c, i32 %a, i32 %b"},
		{a32.Triple, "%x = sext i32 %a to i64; %y = sext i32 %b to i64; %m = mul i64 %x, %y; %s = add i64 %m, %x; " +
			"store i64 %s, ptr %p; %r = add i32 %a, 1"},
	} {
		text := "define i32 @f(ptr %p, i32 %a, i32 %b, i32 %unused, i64 %wide, i32 %late) {\n" +
			strings.ReplaceAll(c.body, "; ", "\n") + "\nret i32 %r\n}\ndeclare i32 @memcmp(ptr, ptr, i32)"
		r := judgetest.Text(t, "arm", llvmtest.Release(t), llvm.Config{Triple: c.triple}, text)[0]
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", c.body, r.Detail)
		assert.NotEmpty(t, r.Facts, c.body)
	}
}
