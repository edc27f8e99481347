package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// example is a function without parameters: a result type, then instructions separated by semicolons, the last of
// which gives the result. Want is that result, "free" if it has free bits, or the outcome.
type example struct{ result, body, want string }

const prelude = `
@g = global [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
@text = constant [4 x i8] c"abc\00"
@other = constant [4 x i8] c"abd\00"
@ptrs = constant [2 x ptr] [ptr getelementptr (i32, ptr @g, i32 2), ptr @twice]
@relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
@alias = alias i32, getelementptr (i32, ptr @g, i32 1)
declare i32 @unknown(ptr) memory(write)
declare void @abort() noreturn
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare i64 @strlen(ptr)
declare float @sqrtf(float)
declare double @exp(double)
define i32 @twice(i32 noundef %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}
define i32 @restricted(ptr noalias %p, ptr %q) {
  store i32 7, ptr %p
  %r = load i32, ptr %q
  ret i32 %r
}
define ptr @escape() {
  %p = alloca i32
  ret ptr %p
}
define void @forever() {
  call void @forever()
  ret void
}
!0 = !{i32 0, i32 2}
!1 = !{}
!2 = !{!"root"}
!3 = !{!"char", !2, i64 0}
!4 = !{!"int", !3, i64 0}
!5 = !{!"float", !3, i64 0}
!6 = !{!4, !4, i64 0}
!7 = !{!5, !5, i64 0}
!8 = !{!3, !3, i64 0}
!9 = distinct !{!9}
!10 = distinct !{!10, !9}
!11 = !{!10}
`

// declareIntrinsics adds a declaration for each intrinsic that the lines call.
func declareIntrinsics(lines []string) string {
	declared := map[string]string{}
	for _, line := range lines {
		head, rest, ok := strings.Cut(line, " @llvm.")
		if !ok {
			continue
		}
		name, args, _ := strings.Cut(rest, "(")
		var params []string
		for depth, start, i := 0, 0, 0; depth >= 0; i++ {
			depth += strings.Count("<(", args[i:i+1]) - strings.Count(">)", args[i:i+1])
			if arg := strings.TrimSpace(args[start:i]); arg != "" && (depth < 0 || depth == 0 && args[i] == ',') {
				end := strings.IndexByte(arg, ' ')
				if arg[0] == '<' {
					end = strings.IndexByte(arg, '>') + 1
				}
				params, start = append(params, arg[:end]), i+1
			}
		}
		_, result, _ := strings.Cut(head, "call ")
		declared[name] = fmt.Sprintf("declare %s @llvm.%s(%s)\n", result, name, strings.Join(params, ", "))
	}
	var text strings.Builder
	for _, line := range declared {
		text.WriteString(line)
	}
	return text.String()
}

func (e example) run(t *testing.T, layout string) string {
	lines := strings.Split(e.body, "; ")
	lines[len(lines)-1] = "%result = " + lines[len(lines)-1]
	module := parse(t, fmt.Sprintf("target datalayout = %q\n%s%sdefine %s @f() {\n%s\nret %[4]s %%result\n}", layout,
		prelude, declareIntrinsics(lines), e.result, strings.Join(lines, "\n")))
	f, got := module.Func("f"), ""
	interp.NewProgram(module).Explore(f, interp.Options{VScale: 2}, func(run *interp.Run) bool {
		got = describe(run, f.Result())
		return false
	})
	return got
}

func describe(run *interp.Run, t *ir.Type) string {
	switch {
	case run.Steered:
		return "steered"
	case run.Outcome != interp.Returned:
		return run.Outcome.String()
	}
	for _, lane := range run.Result {
		if lane.Free != 0 {
			return "free"
		}
	}
	return run.Input.Format(run.Result, t)
}

func check(t *testing.T, layout string, examples []example) {
	t.Helper()
	for _, e := range examples {
		assert.Equal(t, e.want, e.run(t, layout), e.body)
	}
}

func TestPoisonAndUndefinedBehaviour(t *testing.T) {
	check(t, "", []example{
		{"i8", "add nsw i8 126, 1", "127"},
		{"i8", "add nsw i8 127, 1", "poison"},
		{"i8", "add nuw i8 -1, 1", "poison"},
		{"i8", "sub nuw i8 0, 1", "poison"},
		{"i64", "mul nsw i64 -4294967296, 2147483648", "0x8000000000000000"},
		{"i64", "mul nsw i64 4294967296, 2147483648", "poison"},
		{"i8", "shl nsw i8 -1, 7", "-128"},
		{"i8", "shl nsw i8 1, 7", "poison"},
		{"i8", "lshr i8 1, 8", "poison"},
		{"i8", "ashr exact i8 -3, 1", "poison"},
		{"i8", "or disjoint i8 3, 2", "poison"},
		{"i4", "trunc nsw i8 8 to i4", "poison"},
		{"i16", "zext nneg i8 -1 to i16", "poison"},
		{"i1", "icmp samesign ult i8 1, -1", "poison"},
		{"i8", "and i8 poison, 0", "poison"},
		{"i8", "select i1 true, i8 1, i8 poison", "1"},
		{"i8", "select i1 poison, i8 1, i8 1", "poison"},
		{"i128", "shl nuw i128 2, 127", "poison"},
		{"i8", "udiv i8 1, 0", "undefined"},
		{"i8", "udiv i8 poison, 1", "poison"},
		{"i8", "urem i8 1, poison", "undefined"},
		{"i8", "srem i8 -128, -1", "undefined"},
		{"i8", "sdiv i8 poison, -1", "undefined"},
		{"i8", "br i1 poison, label %a, label %a; a:; add i8 0, 0", "undefined"},
		{"i8", "call void @llvm.assume(i1 false); add i8 0, 0", "undefined"},
		{"i8", `call void @llvm.assume(i1 true) ["align"(ptr @g, i64 4, i64 1)]; add i8 0, 0`, "undefined"},
		{"i8", "call i8 @llvm.abs.i8(i8 -128, i1 true)", "poison"},
		{"i8", "fptoui float 256.0 to i8", "poison"},
		{"i8", "fptoui float -0.5 to i8", "0"},
		{"float", "fadd ninf float 0x47EFFFFFE0000000, 0x47EFFFFFE0000000", "poison"},
		{"i32", "call i32 @twice(i32 poison)", "undefined"},
		{"i32", "call range(i32 0, 4) i32 @twice(i32 2)", "poison"},
		{"i32", "load i32, ptr @alias, !range !0", "poison"},
		{"i32", "load i32, ptr @alias, !range !0, !noundef !1", "undefined"},
		{"i8", "br label %a; a:; br label %a; b:; add i8 0, 0", "out of fuel"},
		{"i8", "call void @forever(); add i8 0, 0", "out of fuel"},
		{"i8", "call void @abort(); add i8 0, 0", "exited"},
		{"ppc_fp128", "fadd ppc_fp128 0xM00000000000000000000000000000000, 0xM00000000000000000000000000000000", "unsupported"},
	})
}

func TestFreeChoices(t *testing.T) {
	check(t, "", []example{
		{"i8", "freeze i8 poison", "free"},
		{"i8", "freeze i8 3", "3"},
		{"i8", "and i8 undef, 0", "0"},
		{"i8", "%x = shl i8 undef, 4; and i8 %x, 15", "0"},
		{"i128", "%x = shl i128 undef, 100; and i128 %x, 15", "0"},
		{"i8", "%x = freeze i8 poison; %y = add nsw i8 %x, 1; and i8 %y, 0", "possibly poison"},
		{"i8", "%c = freeze i1 poison; br i1 %c, label %a, label %a; a:; add i8 0, 0", "steered"},
		{"i8", "%x = freeze i8 undef; %y = or i8 %x, 1; udiv i8 1, %y", "steered"},
		{"i32", "%x = fdiv float 0.0, 0.0; bitcast float %x to i32", "free"},
		{"i1", "%x = fdiv float 0.0, 0.0; %y = fadd float %x, 1.0; fcmp uno float %y, 0.0", "true"},
		{"float", "fadd reassoc float 1.0, 2.0", "free"},
		{"float", "fadd nsz float 1.0, -1.0", "free"},
		{"float", "call float @llvm.minnum.f32(float 0.0, float -0.0)", "free"},
		{"float", "call float @llvm.fmuladd.f32(float 2.0, float 3.0, float 1.0)", "7"},
		{"double", "call double @llvm.fmuladd.f64(double 0.1, double 10.0, double -1.0)", "free"},
		{"float", "call float @sqrtf(float 9.0)", "3"},
		{"double", "call double @exp(double 1.0)", "free"},
		{"i32", "call i32 @unknown(ptr null)", "free"},
		{"i32", "%p = alloca i32; load i32, ptr %p", "free"},
		{"i32", "%p = alloca i32; call i32 @unknown(ptr %p); load i32, ptr %p, !noundef !1", "free"},
		{"i64", "%p = alloca i32; ptrtoint ptr %p to i64", "free"},
		{"i2", "%p = alloca i32, align 4; ptrtoint ptr %p to i2", "0"},
		{"i64", "%p = alloca i64; %q = getelementptr i8, ptr %p, i32 5; %a = ptrtoint ptr %p to i64; " +
			"%b = ptrtoint ptr %q to i64; sub i64 %b, %a", "5"},
		{"i1", "%p = alloca i8; %q = alloca i8; icmp eq ptr %p, %q", "false"},
		{"i1", "%p = alloca i8; %q = alloca i8; icmp ult ptr %p, %q", "free"},
		{"i1", "%p = alloca i8; %q = alloca i8; %e = getelementptr i8, ptr %p, i32 1; icmp eq ptr %e, %q", "free"},
		{"i32", "call i32 @memcmp(ptr @text, ptr @other, i64 4)", "free"},
		{"i1", "%c = call i32 @memcmp(ptr @text, ptr @other, i64 4); icmp slt i32 %c, 0", "true"},
	})
}

func TestMemory(t *testing.T) {
	const past = "%p = getelementptr inbounds i8, ptr @g, i32 16; "
	check(t, "", []example{
		{"ptr", past + "getelementptr i8, ptr %p, i32 0", "&@g[16]"},
		{"ptr", past + "getelementptr inbounds i8, ptr %p, i32 1", "poison"},
		{"i8", past + "load i8, ptr %p", "undefined"},
		{"ptr", "getelementptr inbounds [4 x i32], ptr @g, i32 2, i32 -8", "poison"},
		{"ptr", "getelementptr [4 x i32], ptr @g, i32 2, i32 -8", "&@g[0]"},
		{"ptr", "getelementptr inbounds i8, ptr null, i32 0", "null"},
		{"ptr", "getelementptr inbounds i8, ptr null, i32 1", "poison"},
		{"ptr", "getelementptr nuw i8, ptr @alias, i32 -1", "poison"},
		{"ptr", "getelementptr nusw i8, ptr null, i32 -1", "poison"},
		{"ptr", "getelementptr inbounds i32, ptr @g, i64 4611686018427387904", "poison"},
		{"i16", "%p = getelementptr i8, ptr @g, i32 1; load i16, ptr %p, align 2", "undefined"},
		{"i32", "%p = load ptr, ptr @ptrs; load i32, ptr %p", "3"},
		{"i32", "%s = getelementptr ptr, ptr @ptrs, i32 1; %f = load ptr, ptr %s; call i32 %f(i32 4)", "8"},
		{"i32", "%a = ptrtoint ptr @g to i64; %b = add i64 %a, 12; %p = inttoptr i64 %b to ptr; load i32, ptr %p", "4"},
		{"i8", "%a = ptrtoint ptr @g to i64; %b = ptrtoint ptr @text to i64; %d = sub i64 %b, %a; " +
			"%p = getelementptr i8, ptr @g, i64 %d; load i8, ptr %p", "undefined"},
		{"i8", "store i8 0, ptr @text; add i8 0, 0", "undefined"},
		{"i32", "store i8 poison, ptr @g; load i32, ptr @g", "poison"},
		{"<4 x i8>", "store i8 poison, ptr @g; load <4 x i8>, ptr @g", "<poison, 0, 0, 0>"},
		{"i8", "store i1 true, ptr @g; load i8, ptr @g", "free"},
		{"i8", "%x = load i1, ptr @text; zext i1 %x to i8", "poison"},
		{"i11", "store i11 -2, ptr @g; load i11, ptr @g", "-2"},
		{"i3", "store <3 x i1> zeroinitializer, ptr @g; load i3, ptr @g", "poison"},
		{"<3 x i1>", "store <3 x i1> zeroinitializer, ptr @g; load <3 x i1>, ptr @g", "<false, false, false>"},
		{"i32", "%p = call ptr @escape(); load i32, ptr %p", "undefined"},
		{"i8", "%p = alloca i8; call void @llvm.lifetime.start.p0(ptr %p); store i8 1, ptr %p; " +
			"call void @llvm.lifetime.end.p0(ptr %p); load i8, ptr %p", "poison"},
		{"i8", "%p = call ptr @calloc(i64 2, i64 1); store i8 5, ptr %p; %q = call ptr @realloc(ptr %p, i64 9); " +
			"load i8, ptr %q", "5"},
		{"i8", "%p = call ptr @malloc(i64 2); call void @free(ptr %p); load i8, ptr %p", "undefined"},
		{"i64", "call i64 @strlen(ptr @text)", "3"},
		{"i8", "call void @llvm.memcpy.p0.p0.i64(ptr @alias, ptr @g, i64 8, i1 false); add i8 0, 0", "undefined"},
		{"i32", "store i32 0, ptr @g; load i32, ptr @g, !invariant.load !1", "undefined"},
		{"i8", "%p = call ptr @llvm.load.relative.i32(ptr @relative, i32 0); load i8, ptr %p", "97"},
		{"i32", "call i32 @restricted(ptr @g, ptr @alias)", "2"},
		{"i32", "call i32 @restricted(ptr @g, ptr @g)", "undefined"},
		{"float", "store i32 0, ptr @g, !tbaa !6; load float, ptr @g, !tbaa !7", "undefined"},
		{"i8", "store i32 9, ptr @g, !tbaa !6; load i8, ptr @g, !tbaa !8", "9"},
		{"i32", "store i32 9, ptr @g, !alias.scope !11; load i32, ptr @g, !noalias !11", "undefined"},
	})
	check(t, "E-p:32:32", []example{
		{"i8", "%p = getelementptr i8, ptr @g, i32 3; load i8, ptr %p", "1"},
		{"<2 x i8>", "bitcast i16 258 to <2 x i8>", "<1, 2>"},
		{"i4", "bitcast <4 x i1> <i1 true, i1 false, i1 false, i1 false> to i4", "-8"},
		{"i128", "load i128, ptr @g, align 4", "0x1000000020000000300000004"},
		{"ptr", "getelementptr i8, ptr @g, i64 4294967297", "&@g[1]"},
		{"ptr", "getelementptr inbounds i8, ptr @g, i64 4294967297", "poison"},
	})
}

func TestVectors(t *testing.T) {
	const (
		v4, nx = "<4 x i32>", "<vscale x 2 x i32>"
		odd    = "<4 x i1> <i1 0, i1 1, i1 0, i1 1>"
		all    = "<4 x i1> splat (i1 true)"
		steps  = "%s = call " + nx + " @llvm.stepvector.nxv2i32(); "
		digits = v4 + " <i32 5, i32 6, i32 7, i32 8>"
	)
	check(t, "", []example{
		{"i32", "call i32 @llvm.vscale.i32()", "2"},
		{nx, "load " + nx + ", ptr @g, align 4", "<1, 2, 3, 4>"},
		{"ptr", "getelementptr " + nx + ", ptr @g, i32 1", "&@g[16]"},
		{"i32", steps + "call i32 @llvm.vector.reduce.add.nxv2i32(" + nx + " %s)", "6"},
		{"<2 x i32>", steps + "call <2 x i32> @llvm.vector.extract.v2i32.nxv2i32(" + nx + " %s, i64 2)", "<2, 3>"},
		{"i32", steps + "extractelement " + nx + " %s, i32 4", "poison"},
		{"<6 x i8>", "call <6 x i8> @llvm.vector.interleave3.v6i8(<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, " +
			"<2 x i8> <i8 5, i8 6>)", "<1, 3, 5, 2, 4, 6>"},
		{v4, "call " + v4 + " @llvm.masked.load.v4i32.p0(ptr @alias, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, " + digits + ")",
			"<2, 6, 4, 8>"},
		{v4, "call " + v4 + " @llvm.masked.load.v4i32.p0(ptr @alias, " + odd + ", " + digits + ")", "undefined"},
		{v4, "call " + v4 + " @llvm.masked.load.v4i32.p0(ptr @g, i32 4, " + odd + ", " + digits + ")", "<5, 2, 7, 4>"},
		{v4, "call " + v4 + " @llvm.masked.gather.v4i32.v4p0(<4 x ptr> <ptr poison, ptr @g, ptr null, ptr @alias>, " +
			odd + ", " + digits + ")", "<5, 1, 7, 2>"},
		{v4, "call " + v4 + " @llvm.vp.load.v4i32.p0(ptr align 4 @alias, " + all + ", i32 3)", "<2, 3, 4, poison>"},
		{v4, "call " + v4 + " @llvm.vp.load.v4i32.p0(ptr align 4 @g, " + odd + ", i32 5)", "undefined"},
		{v4, "call " + v4 + " @llvm.experimental.vp.strided.load.v4i32.p0.i32(ptr @alias, i32 -4, " + all + ", i32 2)",
			"<2, 1, poison, poison>"},
		{v4, "call void @llvm.experimental.vp.strided.store.v4i32.p0.i32(" + digits + ", ptr @g, i32 0, " + odd +
			", i32 4); load " + v4 + ", ptr @g, align 4", "<8, 2, 3, 4>"},
		{v4, "call " + v4 + " @llvm.experimental.vp.reverse.v4i32(" + digits + ", " + all + ", i32 3)", "<7, 6, 5, poison>"},
		{v4, "call " + v4 + " @llvm.experimental.vp.splice.v4i32(" + digits + ", " + digits + ", i32 -1, " + all +
			", i32 2, i32 3)", "<6, 5, 6, poison>"},
		{"<4 x i1>", "call <4 x i1> @llvm.vp.icmp.v4i32(" + digits + ", " + v4 + ` splat (i32 7), metadata !"ult", ` +
			odd + ", i32 4)", "<poison, true, poison, false>"},
		{"i32", "call i32 @llvm.experimental.get.vector.length.i32(i32 3, i32 2, i1 true)", "3"},
		{"i32", "call i32 @llvm.experimental.get.vector.length.i32(i32 5, i32 2, i1 true)", "free"},
		{"i32", "call i32 @llvm.experimental.cttz.elts.i32.v4i1(" + odd + ", i1 true)", "1"},
	})
	const addresses = "%a = ptrtoint ptr @g to i32; %v = insertelement " + v4 + " poison, i32 %a, i32 0; " +
		"%p = shufflevector " + v4 + " %v, " + v4 + " poison, " + v4 + " zeroinitializer; "
	check(t, "e-p:32:32", []example{
		{v4, "store i8 -1, ptr @g; call " + v4 + " @llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32(ptr @g, " + v4 +
			" <i32 0, i32 4, i32 8, i32 1>, i32 8, i32 0, i32 0)", "<-1, 2, 3, 0>"},
		{v4, addresses + "call " + v4 + " @llvm.arm.mve.vldr.gather.base.predicated.v4i32.v4i32.v4i1(" + v4 +
			" %p, i32 8, " + odd + ")", "<0, 3, 0, 3>"},
		{v4, addresses + "%n = call " + v4 + " @llvm.arm.mve.vstr.scatter.base.wb.v4i32.v4i32(" + v4 + " %p, i32 4, " +
			digits + "); sub " + v4 + " %n, %p", "<4, 4, 4, 4>"},
		{"i32", "%m = call <4 x i1> @llvm.arm.mve.vctp32(i32 3); call i32 @llvm.arm.mve.pred.v2i.v4i1(<4 x i1> %m)", "4095"},
	})
}
