package ir_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func requireRoundTrip(t *testing.T, text string) {
	t.Helper()
	m := parse(t, text)
	printed := m.String()
	require.Equal(t, canonical(t, text), canonical(t, printed))
	require.Equal(t, printed, parse(t, printed).String())
	require.Equal(t, printed, m.Clone().String())
}

func TestOptReadsOurTextAsTheOriginal(t *testing.T) {
	t.Run("everything", func(t *testing.T) { requireRoundTrip(t, testdata(t, "everything.ll")) })
	for _, name := range []string{"stb_image", "-O0", "-O2"} {
		t.Run(name, func(t *testing.T) { requireRoundTrip(t, realModule(t, name)) })
	}
	probes, err := filepath.Glob("../../corpus/*/probes.ll")
	require.NoError(t, err)
	require.NotEmpty(t, probes)
	for _, path := range probes {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		t.Run(path, func(t *testing.T) { requireRoundTrip(t, string(data)) })
	}
}

func TestLayoutOfTheTextChangesNothing(t *testing.T) {
	text := testdata(t, "everything.ll")
	want := parse(t, text).String()
	for name, variant := range map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "byte-order mark": "\uFEFF" + text,
		"tabs": strings.ReplaceAll(text, ", ", ",\t"), "no final newline": strings.TrimSpace(text),
		"block comment": "/* a\nb */" + text + "; the end",
	} {
		assert.Equal(t, want, parse(t, variant).String(), name)
	}
}

func TestOlderSpellingsAreUpgraded(t *testing.T) {
	m := parse(t, `
define <2 x i8> @f(ptr nocapture %p, <2 x ptr> %ps, <2 x i1> %m) argmemonly readonly {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr %a)
  call void @llvm.lifetime.end.p0(i64 1, ptr %p)
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 2, <2 x i1> %m, <2 x i8> undef)
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> zeroinitializer, <2 x ptr> %ps, i32 0, <2 x i1> %m)
  %s = call <vscale x 1 x i8> @llvm.experimental.stepvector.nxv1i8()
  %t = add <vscale x 1 x i8> %s, shufflevector (<vscale x 1 x i8> insertelement (<vscale x 1 x i8> undef, i8 4, i32 0), <vscale x 1 x i8> undef, <vscale x 1 x i32> zeroinitializer)
  %u = add i64 1, zext (i1 icmp eq (ptr @f, ptr null) to i64)
  ret <2 x i8> %v
}`)
	assert.Equal(t, `define <2 x i8> @f(ptr captures(none) %p, <2 x ptr> %ps, <2 x i1> %m) memory(argmem: read) {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %p, <2 x i1> %m, <2 x i8> undef)
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> zeroinitializer, <2 x ptr> align 2 %ps, <2 x i1> %m)
  %s = call <vscale x 1 x i8> @llvm.stepvector.nxv1i8()
  %t = add <vscale x 1 x i8> %s, splat (i8 4)
  %u = add i64 1, zext (i1 icmp eq (ptr @f, ptr null) to i64)
  ret <2 x i8> %v
}
`, m.Func("f").String())
}

func TestHandWrittenTestsReadAsInOpt(t *testing.T) {
	requireRoundTrip(t, `
declare i8 @llvm.umax.i8(i8)
define i64 @f(ptr%p, <4x i8>) {
  %a = add i8-1,2
  %b = fadd double 1.e+1, -2.5E-1
  ret i64 0
}`)
	m := parse(t, `
define void @f(ptr %p) {
  %a = call i8 @llvm.ctlz.i8(i8 1)
  %b = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true)
  call void @llvm.memcpy.p0.p0.i8(ptr %p, ptr null, i8 1, i32 4, i1 false)
  ret void
}`)
	text := canonical(t, m.String())
	assert.Contains(t, text, "@llvm.ctlz.i8(i8 1, i1 false)")
	assert.Contains(t, text, "(ptr %p, i1 true, i1 false, i1 false)")
	assert.Contains(t, text, "(ptr align 4 %p, ptr align 4 null, i8 1, i1 false)")
}

const forwardUses = `
define i8 @f(i1 %c) {
entry:
  br label %def
early:
  %a = add i8 %x, 1
  %b = add i8 %x, 2
  br label %late
def:
  %x = add i8 1, 1
  br i1 %c, label %early, label %late
late:
  %d = add i8 %x, 3
  %e = add i8 %x, 4
  ret i8 %e
}`

// LLVM replaces a placeholder's uses from the newest to the oldest, which reverses them.
func TestUseListsHaveLLVMsOrder(t *testing.T) {
	f := parse(t, forwardUses).Func("f")
	assert.Equal(t, []string{"b", "a", "d", "e"}, users(value(t, f, "x")))
	assert.Equal(t, []string{"early", "def"}, blockNames(f.Blocks[3].Preds))
	assert.Contains(t, string(runOpt(t, forwardUses, "-S").Stdout), "; preds = %def, %early")
}

func TestErrorsGiveLineAndCause(t *testing.T) {
	body := func(lines string) string { return "define void @f(i8 %a) {\n" + lines + "\n  ret void\n}" }
	for text, want := range map[string]string{
		"declare void @f() vscale_range()":             "1: expected an argument",
		"declare void @f() alignstack(x)":              "1: expected an unsigned number",
		"attributes #0 = { align=3 }":                  "1: alignment 3 is not a power of two",
		"hello, world":                                 `1: expected LLVM IR`,
		"\n\x7fELF":                                    `2: unexpected character "\x7f"`,
		"define void @f() {\n  %x = add i8 1,":         "2: expected a constant of type i8, but the file ends here",
		"@s = global [1 x i8] c\"a":                    "1: a string is not closed",
		"%a = type { %b }\n%b = type { %a }":           "2: type %a contains itself",
		"%a = type {}\n%a = type {}":                   "2: type %a is defined twice",
		"@g = global %t undef":                         "1: use of undefined type %t",
		"@g = global i8 0\n@g = global i8 0":           "2: @g is defined twice",
		"\n@g = global ptr @h":                         "2: use of undefined global @h",
		"@g = global i8 0, comdat":                     "1: use of undefined comdat $g",
		"!0 = !{}\n!1 = !{!2}":                         "2: use of undefined metadata !2",
		"@g = global float 0.1":                        "1: 0.1 is no constant of type float",
		"@g = global [2 x i8] [i8 1]":                  "1: the constant's members do not match",
		"@g = global <0 x i8> undef":                   "1: there is no vector of 0 x i8",
		"@g = global i8* null":                         "1: " + ir.TypedPointerCause,
		"target datalayout = \"p:0\"":                  "1: data layout has a malformed part",
		body("  %x = add i8 %y, 1"):                    "2: use of undefined value %y",
		body("  %x = add i16 %a, 1"):                   "2: %a has type i8, but is used as i16",
		body("  %a = add i8 1, 1"):                     "2: %a is defined twice",
		body("  %0 = add i8 1, 1"):                     "2: %0 is out of order",
		body("  %x = add exact i8 1, 1"):               `2: expected a type, found "exact"`,
		body("  %x = store i8 1, ptr null"):            "2: %x names an instruction that has no result",
		body("  store i8 1, ptr null, align 3"):        "2: alignment 3 is not a power of two",
		body("  br label %a"):                          "2: %a is used both as a label and as a value",
		body("  %x = extractvalue { i8 } undef, 1"):    "2: { i8 } has no member 1",
		body("  %x = add i8 1, 1\nnext:"):              `3: expected an instruction, found "next:"`,
		"@g = global ptr blockaddress(@g, %somewhere)": "1: @g has no block %somewhere",
	} {
		_, err := ir.Parse("a.ll", text)
		var refusal *ir.Error
		if assert.ErrorAs(t, err, &refusal, text) {
			assert.Contains(t, err.Error(), "a.ll:"+want)
			assert.False(t, refusal.OverLimit, text)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(opening, middle, closing string, n int) string {
		return strings.Repeat(opening, n) + middle + strings.Repeat(closing, n)
	}
	chain := func(body string, n int) string {
		text := "%t0 = type { i8 }\n"
		for i := 1; i <= n; i++ {
			text += fmt.Sprintf("%%t%d = type "+body+"\n", i, i-1)
		}
		return text
	}
	for name, texts := range map[string][2]string{
		"width":     {"@g = external global i65536", "@g = external global i65537"},
		"lanes":     {"@g = external global <65536 x i8>", "@g = external global <65537 x i8>"},
		"bytes":     {"@g = external global [1099511627776 x i8]", "@g = external global [4294967296 x [4294967296 x i8]]"},
		"arrays":    {"@g = external global " + nested("[1 x ", "i8", "]", 200), "@g = external global " + nested("[1 x ", "i8", "]", 1e6)},
		"metadata":  {"!0 = " + nested("!{", "", "}", 200), "!0 = " + nested("!{", "", "}", 1e6)},
		"constants": {"@g = global i8 " + nested("add (i8 1, i8 ", "1", ")", 200), "@g = global i8 " + nested("add (i8 1, i8 ", "1", ")", 1e5)},
		"chain":     {chain("{ %%t%d }", 200), chain("{ %%t%d }", 300)},
		"doubling":  {chain("{ %%t%[2]d, %%t%[2]d }", 16), chain("{ %%t%[2]d, %%t%[2]d }", 64)},
	} {
		parse(t, texts[0])
		_, err := ir.Parse("a.ll", texts[1])
		var refusal *ir.Error
		if assert.ErrorAs(t, err, &refusal, name) {
			assert.True(t, refusal.OverLimit, name)
		}
	}
}

func TestFragmentsAreRepaired(t *testing.T) {
	m, repairs, err := ir.ParseFragment("a.ll", `
define linkonce_odr i32 @f(ptr %p) #0 comdat personality ptr @gxx !dbg !7 {
  #dbg_value(ptr %p, !8, !DIExpression(), !9)
  call void @llvm.dbg.value(metadata ptr %p, metadata !8, metadata !DIExpression()), !dbg !9
  %v = load i32, ptr @counter, !tbaa !1, !range !2, !dbg !9
  %r = call arm_aapcscc i32 (i32, ...) @g(i32 %v) #1
  ret i32 %r
}
!1 = !{!{!3}}
!2 = !{i32 0, i32 4}`)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	assert.Equal(t, []string{
		"declared the missing symbols @gxx, @counter, @g", "dropped the missing attribute groups #0, #1",
		"added the missing comdat $f", "dropped what needs the missing metadata nodes !3, !7, !8, !9",
	}, repairs)
	text := canonical(t, m.String())
	assert.Contains(t, text, "%v = load i32, ptr @counter, align 4, !range !0\n")
	assert.Contains(t, text, "declare arm_aapcscc i32 @g(i32, ...)")
}

// survives is what must hold for any text at all.
func survives(t *testing.T, text string) {
	m, _, err := ir.ParseFragment("fuzz.ll", text)
	if err != nil {
		require.IsType(t, &ir.Error{}, err)
		return
	}
	if ir.Verify(m) != nil {
		return
	}
	printed := m.Clone().String()
	again, err := ir.Parse("printed.ll", printed)
	require.NoError(t, err, printed)
	require.NoError(t, ir.Verify(again), printed)
	for _, f := range m.Definitions() {
		require.NoError(t, ir.Verify(ir.ExtractAlone(f)), printed)
	}
}

func TestCutOffTextNeverPanics(t *testing.T) {
	text := testdata(t, "everything.ll")
	for end := 0; end < len(text); end += 7 {
		survives(t, text[:end])
	}
}

func FuzzParse(f *testing.F) {
	for piece := range strings.SplitSeq(testdata(f, "everything.ll"), "\n\n") {
		f.Add("%outer = type { i8, [2 x i1] }\n%0 = type { i8, { double } }\n" + piece)
	}
	f.Add(forwardUses)
	f.Fuzz(survives)
}

// BenchmarkParseAndVerify sets our time beside that of opt, which includes about 10 ms to start.
func BenchmarkParseAndVerify(b *testing.B) {
	for _, name := range []string{"stb_image", "-O0"} {
		text := realModule(b, name)
		b.Run(name+"/go", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parse(b, text)
			}
		})
		b.Run(name+"/opt", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				require.Nil(b, runOpt(b, text, "-passes=verify", "-disable-output").Failure)
			}
		})
	}
}

func BenchmarkPrint(b *testing.B) {
	m := parse(b, realModule(b, "stb_image"))
	for b.Loop() {
		b.SetBytes(int64(len(m.String())))
	}
}

func BenchmarkClone(b *testing.B) {
	m := parse(b, realModule(b, "stb_image"))
	for b.Loop() {
		m.Clone()
	}
}
