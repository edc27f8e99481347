package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestVerifyRejectsWhatOptDoes(t *testing.T) {
	body := func(lines string) string {
		return "define void @f(i8 %a, i1 %c, ptr %p, float %x, <2 x i8> %v) {\nentry:\n" + lines + "\nret void\n}"
	}
	for text, want := range map[string]string{
		body("%r = add float %x, %x"):                                                                  "add does not work on float",
		body("%r = zext i8 %a to i8"):                                                                  "zext cannot convert",
		body("%r = bitcast ptr %p to i64"):                                                             "bitcast cannot convert",
		body("%r = trunc <2 x i8> %v to i1"):                                                           "trunc cannot convert",
		body("%r = icmp eq float %x, %x"):                                                              "icmp does not work",
		body("%r = select i8 %a, i8 1, i8 2"):                                                          "condition",
		body("%r = select nnan i1 %c, i8 1, i8 2"):                                                     "fast-math",
		body("%r = getelementptr { i8 }, ptr %p, i8 0, i8 %a"):                                         "constant i32",
		body("%r = getelementptr i8, ptr %p, i8 0, i8 0"):                                              "more indices",
		body("%r = shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i32> <i32 4>"):                         "lane that does not exist",
		body("%r = insertelement <2 x i8> %v, i1 %c, i8 0"):                                            "one of its lanes",
		body("%r = load i8, i8 %a"):                                                                    "must be a pointer",
		body("%r = load atomic i8, ptr %p release, align 1"):                                           "ordering",
		body("%r = atomicrmw fadd ptr %p, i8 1 seq_cst"):                                               "does not work",
		body("%r = load i8, ptr %p, !range !{i16 0, i16 1}"):                                           "!range",
		body("%r = add i8 %r, 1"):                                                                      "%r does not dominate",
		body("br i1 %c, label %l, label %j\nl:\n%r = add i8 1, 1\nbr label %j\nj:\n%s = add i8 %r, 1"): "%r does not dominate",
		body("br label %j\nj:\n%r = phi i8 [ 1, %entry ], [ 1, %j ]"):                                  "2 inputs, but 1 edges",
		body("br label %j\nj:\n%r = phi i8 [ 1, %j ]"):                                                 "matches no edge",
		body("br i1 %c, label %j, label %j\nj:\n%r = phi i8 [ 1, %entry ], [ 2, %entry ]"):             "two values",
		body("br label %j\nj:\n%s = add i8 1, 1\n%r = phi i8 [ 1, %entry ]"):                           "at the top",
		body("br label %entry\nj:"):                                                                    "entry block",
		body("switch i8 %a, label %j [ i8 1, label %j i8 1, label %j ]\nj:"):                           "same value",
		body("ret i8 1\nj:"):                                                                           "must return void",
		body("invoke void %p() to label %j unwind label %j\nj:"):                                       "start with a pad",
		body("call void (i8) %p(i1 %c)"):                                                               "argument 1 is i1",
		body("call void %p(i8 nonnull %a)"):                                                            "nonnull does not apply",
		body("%r = call i8 @llvm.abs.i8(i8 %a, i1 %c)"):                                                "must be a constant",
		body("%r = call i8 @llvm.umax.i8(i8 %a, i1 %c)"):                                               "cannot have the type",
		body("%r = call i8 @llvm.bswap.i8(i8 %a)"):                                                     "even number of bytes",
		body("call void @llvm.masked.store.v2i8.p0(<2 x i8> %v, ptr %p, <3 x i1> undef)"):              "cannot have the type",
		body("call void @llvm.lifetime.start.p0(ptr %p)"):                                              "needs an alloca",
		"declare internal void @f()":                                                                   "external linkage",
		"declare void @f(i8 range(i16 0, 1))":                                                          "range does not apply",
		"declare noundef void @f()":                                                                    "noundef does not apply",
		"define void @f() optnone {\nret void\n}":                                                      "needs noinline",
		"define void @llvm.trap() {\nret void\n}":                                                      "cannot be defined",
		"@g = external global <vscale x 1 x i8>":                                                       "scalable",
		"@a = alias i8, ptr @g\n@g = external global i8":                                               "point to a definition",
	} {
		m, err := ir.Parse("a.ll", text)
		require.NoError(t, err, text)
		assert.ErrorContains(t, ir.Verify(m), want, text)
		assert.NotNil(t, runOpt(t, text, "-disable-output").Failure, text)
	}
}

func TestVerifyAllowsAnyUseInUnreachableCode(t *testing.T) {
	const text = "define void @f() {\nret void\ndead:\n%r = add i8 %r, %s\n%s = add i8 1, 1\nbr label %dead\n}"
	parse(t, text)
	assert.Nil(t, runOpt(t, text, "-disable-output").Failure)
}

func TestVerifyCatchesBadEdits(t *testing.T) {
	for want, edit := range map[string]func(f *ir.Func){
		"test.ll:6: operand 0, %x, is not in the function (%a = add in @f)": func(f *ir.Func) { value(t, f, "x").Erase() },
		"cannot have the flag exact":                                        func(f *ir.Func) { value(t, f, "x").Flags = ir.Exact },
		"does not end in a terminator":                                      func(f *ir.Func) { f.Blocks[3].Last().Erase() },
		"that is not in the function":                                       func(f *ir.Func) { f.Blocks[1].Erase() },
		"must have one type":                                                func(f *ir.Func) { value(t, f, "d").SetArg(1, ir.Const(ir.I16, 1)) },
		"number of operands":                                                func(f *ir.Func) { value(t, f, "d").RemoveArg(1) },
		"@g is not in the module": func(f *ir.Func) {
			ir.Before(f.Entry().Last()).Load(ir.I8, ir.NewModule().NewGlobal("g", ir.I8, nil).Ref, 1)
		},
	} {
		f := parse(t, forwardUses).Func("f")
		edit(f)
		assert.ErrorContains(t, ir.Verify(f.Module), want)
		assert.ErrorContains(t, ir.VerifyFunc(f), want)
	}
}
