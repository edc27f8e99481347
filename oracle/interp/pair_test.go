package interp_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// comparePair holds @tgt against @src. A counterexample must come back from its witness.
func comparePair(t *testing.T, module *ir.Module, effort interp.Effort) interp.Report {
	t.Helper()
	program, source, target := interp.NewProgram(module), module.Func("src"), module.Func("tgt")
	report := program.Baseline(source, interp.Options{Effort: effort}).Compare(program, target)
	if found := report.Counterexample; found != nil {
		for _, f := range []*ir.Func{source, target} {
			checkWitness(t, program, f, found.Input)
		}
	}
	return report
}

func checkWitness(t *testing.T, program *interp.Program, f *ir.Func, in *interp.Input) {
	t.Helper()
	read, err := program.ParseInput(f, in.String())
	require.NoError(t, err, in.String())
	require.Equal(t, program.Run(f, in, interp.Options{}).Describe(f), program.Run(f, read, interp.Options{}).Describe(f),
		in.String())
}

func TestWrongPairsAreRefutedQuickly(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NotNil(t, comparePair(t, parse(t, string(text)), interp.Quick).Counterexample, path)
	}
}

const pairPrelude = `@g = global i32 0
	declare void @use(ptr)
	declare void @aligned(ptr align 256)
	declare void @pause()
	declare void @brief() willreturn
	declare void @stop() noreturn
	declare ptr @get()
	declare noalias ptr @fresh()
	declare i32 @number()
	declare i32 @pure(i32) memory(none)
	declare ptr @llvm.invariant.start.p0(i64, ptr)
	declare i64 @llvm.objectsize.i64.p0(ptr, i1, i1, i1)
	declare i32 @llvm.arm.mve.pred.v2i.v4i1(<4 x i1>)
	declare i32 @harmless(i32) speculatable
	declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, <2 x i1>, <2 x i32>)
	declare i32 @peek(ptr captures(none)) memory(argmem: read)
	declare void @free(ptr)
	declare i32 @memcmp(ptr, ptr, i64)
	declare i32 @llvm.abs.i32(i32, i1)
	define void @set(ptr %p) {
	store i32 9, ptr %p
	ret void }
	define i32 @same(i32 noundef %x) { ret i32 %x }
	define noundef i32 @sure(i32 %x) { ret i32 %x }
	declare void @llvm.experimental.guard(i1, ...)
	define i32 @quotient(i32 %x) speculatable memory(none) {
	%r = udiv i32 1, %x
	ret i32 %r }
	`

var choice = regexp.MustCompile(`«(.*?)\|(.*?)»`)

// In each text, «a|b» is a in the source and b in the target. Want is part of the counterexample, or "" for none.
func TestPairs(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		// Attributes that the target adds are claims.
		{"void @f(ptr «|readonly» %p) { store i8 0, ptr %p; ret void", "readonly"},
		{"i8 @f(ptr «|writeonly» %p) { %r = load i8, ptr %p; ret i8 %r", "writeonly"},
		{"i8 @f(ptr %p) «|memory(argmem: read)» { %r = load i8, ptr %p; ret i8 %r", ""},
		{"i8 @f(ptr %p) «|memory(argmem: read)» { %r = load i8, ptr @g; ret i8 %r", "memory attribute"},
		{"void @f() «|memory(none)» { %a = alloca i32; call void @set(ptr %a); ret void", ""},
		{"void @f() «|memory(read)» { call void @pause(); ret void", "memory attribute"},
		{"void @f(ptr %p) { call void @set(ptr «|readnone» %p); ret void", "readnone"},
		{"ptr @f(ptr «|captures(none)» %p) { ret ptr %p", "captured"},
		{"ptr @f(ptr «|captures(ret: address, provenance)» %p) { ret ptr %p", ""},
		{"void @f(ptr «|captures(none)» %p, ptr %q) { store ptr %p, ptr %q; ret void", "captured"},
		{"void @f(ptr «|captures(none)» %p) { call void @use(ptr %p); ret void", "captured"},
		{"void @f(ptr %p) «|nofree» { call void @free(ptr %p); ret void", "nofree"},
		{"void @f() «|willreturn» { call void @stop(); unreachable", "promises to return"},
		{"void @f() «|noreturn» { ret void", "noreturn"},
		{"i32 @f(i32 «|returned» %x) { %r = and i32 %x, -2; ret i32 %r", "returned"},
		{"ptr @f(ptr «|captures(none)» %p, ptr noundef returned %q, i1 %c) { %r = select i1 %c, ptr %p, ptr %q; ret ptr %r", ""},
		{"«|noalias» ptr @f(ptr %p) { ret ptr %p", "noalias"},
		{"«|noalias» ptr @f() { %r = call ptr @fresh(); ret ptr %r", ""},
		{"«|nonnull» ptr @f(ptr %p) { ret ptr %p", "poison instead of null"},
		{"«|noundef» i32 @f(i32 %x) { ret i32 %x", "noundef"},
		{"«|range(i32 0, 70000)» i32 @f(i32 %x) { %r = urem i32 %x, 70001; ret i32 %r", "poison"},
		{"void @f(ptr «|initializes((0, 4))» %p) { store i32 0, ptr %p; ret void", ""},
		{"void @f(ptr «|initializes((0, 8))» %p) { store i32 0, ptr %p; ret void", "a[4..] holds undef"},
		{"void @f() { %a = alloca i32; «|tail» call void @set(ptr %a); ret void", "tail call"},

		// An input that breaks a promise of the source is no witness.
		{"i32 @f(i32 %x) { %r = call range(i32 0, 9) i32 @same(i32 range(i32 0, 9) %x); «|%d = sub i32 9, %x; udiv i32 1, %d;» ret i32 0", ""},
		{"void @f(ptr sret(i32) %p) { «%q = getelementptr i8, ptr %p, i64 3; store i8 1, ptr %q;|» ret void", "holds"},
		{"void @f(ptr sret(i8) %p, i64 %i) { «%q = getelementptr i8, ptr %p, i64 %i; store i8 1, ptr %q;|» " +
			"store i8 2, ptr %p; ret void", ""},
		{"i32 @f(i32 %x) { «|call i32 @quotient(i32 %x);» ret i32 0", ""},
		{"i32 @f(ptr %p, ptr %q) { call void @llvm.assume(i1 true) [\"separate_storage\"(ptr %p, ptr %q)]; " +
			"store i32 1, ptr %p; store i32 2, ptr %q; %r = load i32, ptr %p; ret i32 «%r|1»", ""},
		{"<2 x i32> @f(ptr dereferenceable(8) %p, <2 x i1> %m) { «%r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, " +
			"<2 x i1> %m, <2 x i32> poison)|%r = load <2 x i32>, ptr %p, align 4»; ret <2 x i32> %r", ""},

		// In an output, the noundef of a callee or a call does not meet the poison that the other's attributes make.
		{"void @f(i32 %x) { call range(i32 1, 9) i32 @«same|sure»(i32 0); ret void", ""},
		{"void @f(ptr noundef %p) { call void @aligned(ptr «|noundef» %p); ret void", ""},

		// A guard that fails leaves the run without a verdict.
		{"i8 @f(i8 %x) { %c = icmp ult i8 %x, 9; call void (i1, ...) @llvm.experimental.guard(i1 %c) [\"deopt\"()]; " +
			"%r = and i8 %x, «-1|15»; ret i8 %r", ""},
		{"i8 @f(i8 %x) { %c = icmp ult i8 %x, 9; call void (i1, ...) @llvm.experimental.guard(i1 %c) [\"deopt\"()]; " +
			"%r = and i8 %x, «-1|7»; ret i8 %r", "instead of 8"},

		// Unknown callees.
		{"i32 @f(i32 %x) { «|call i32 @harmless(i32 7);» %r = call i32 @harmless(i32 %x); ret i32 %r", ""},
		{"i32 @f(i32 %x) { %r = call i32 @harmless(i32 «%x|7»); ret i32 %r", "instead of"},
		{"i32 @f() { store i32 1, ptr @g; call void @pause(); %r = load i32, ptr @g; ret i32 «%r|1»", "returns 1 instead"},
		{"i32 @f(ptr noalias %p) { store i32 1, ptr %p; call void @pause(); %r = load i32, ptr %p; ret i32 «%r|1»", ""},
		{"void @f(ptr noalias %p) { «store i32 1, ptr %p;|» call void @brief(); store i32 2, ptr %p; ret void", ""},
		{"void @f(ptr %p) { «store i32 1, ptr %p;|» call void @brief(); store i32 2, ptr %p; ret void", "at the call of @brief"},
		{"void @f() { %a = alloca i32; store i32 «1|2», ptr %a; call void @use(ptr %a); ret void", "arg1[0..] holds 02"},
		{"i32 @f() { %a = alloca i32; call void @use(ptr %a); store i32 1, ptr %a; call void @pause(); " +
			"%r = load i32, ptr %a; ret i32 «%r|1»", "returns 1 instead"},
		{"i32 @f() { %a = alloca i32; call void @use(ptr captures(none) %a); store i32 1, ptr %a; call void @pause(); " +
			"%r = load i32, ptr %a; ret i32 «%r|1»", ""},
		{"i32 @f(i32 %x) { «call void @pause();|» %r = udiv i32 1, %x; «|call void @pause();» ret i32 %r", "division by zero"},
		{"i32 @f(i32 %x) { «call void @brief();|» %r = udiv i32 1, %x; «|call void @brief();» ret i32 %r", ""},
		{"void @f(i32 %x) { store i32 «%x|0», ptr @g; call void @stop(); unreachable", "at the call of @stop"},
		{"i1 @f() { %p = call ptr @get(); %r = icmp eq ptr %p, null; ret i1 «%r|false»", "false instead of true"},
		{"void @f() { %p = call ptr @fresh(); «store i8 1, ptr %p;|» ret void", ""},
		{"i1 @f() { %n = call i32 @number(); %r = icmp eq i32 %n, 918273; ret i1 «%r|false»", "false instead of true"},
		{"i32 @f(i32 %x) { %a = call i32 @pure(i32 %x); «%b = call i32 @pure(i32 %x);|» ret i32 «%b|%a»", ""},
		{"i32 @f(i32 %x) { %r = call i32 @pure(i32 «%x|7»); ret i32 %r", "instead of"},
		{"i32 @f(ptr %p) { %a = call i32 @peek(ptr %p); store i8 77, ptr %p; %b = call i32 @peek(ptr %p); ret i32 «%b|%a»",
			"instead of"},
		{"i32 @f(ptr %p) { store i8 1, ptr %p; call void @use(ptr %p) «memory(none)|»; %r = load i32, ptr %p; ret i32 %r", ""},
		{"i32 @f(ptr %p) { %r = call i32 %p(i32 1); ret i32 «%r|0»", "returns 0 instead"},

		// Inputs that chance would not find.
		{"i1 @f(i64 %x) { %m = mul i64 %x, 6364136223846793005; %s = xor i64 %m, 12345; %r = icmp eq i64 %s, 987654321; " +
			"ret i1 «%r|false»", "false instead of true"},
		{"i32 @f(ptr %p) { %v = load i32, ptr %p; %h = lshr i32 %v, 7; %c = icmp eq i32 %h, 1234567; " +
			"%r = select i1 %c, i32 1, i32 %v; ret i32 «%v|%r»", "returns 1 instead"},
		{"i32 @f(<4 x i32> %v) { %w = xor <4 x i32> %v, splat (i32 55555); %e = extractelement <4 x i32> %w, i32 2; " +
			"%r = sub «|nsw» i32 0, %e; ret i32 %r", "poison"},
		{"i8 @f(ptr %p, ptr %q) { %r = load i8, ptr %p; %n = getelementptr i8, ptr %q, i64 3; store i8 0, ptr %n; " +
			"%again = load i8, ptr %p; ret i8 «%again|%r»", "instead of 0"},

		// Free choices.
		{"i64 @f(ptr %p, i1 %c) { %q = select i1 %c, ptr %p, ptr @g; «%r = call i64 @llvm.objectsize.i64.p0(ptr %q, i1 false, " +
			"i1 true, i1 true)|%r = select i1 %c, i64 -1, i64 4»; ret i64 %r", ""},
		{"i32 @f(<4 x i1> %m) { %r = call «|noundef» i32 @llvm.arm.mve.pred.v2i.v4i1(<4 x i1> %m); ret i32 %r", ""},
		{"ptr @f(ptr %p) { %r = call ptr @llvm.invariant.start.p0(i64 1, ptr %p); ret ptr «%r|poison»", ""},
		{"i32 @f() { %r = call i32 @llvm.abs.i32(i32 undef, i1 false); ret i32 «%r|undef»", "undef instead"},
		{"i32 @f() { %r = freeze i32 poison; ret i32 «3|%r»", "any value instead of 3"},
		{"i32 @f(ptr %p, ptr %q) { %r = call i32 @memcmp(ptr «%p|%q», ptr «%q|%p», i64 4); %s = ashr i32 %r, 31; ret i32 «%r|0»",
			"returns 0 instead"},
		{"<2 x i1> @f(<2 x i1> %x) { «|%s = alloca <2 x i1>; store volatile <2 x i1> %x, ptr %s; " +
			"%y = load volatile <2 x i1>, ptr %s;»«%s = alloca <2 x i1>; store volatile <2 x i1> %x, ptr %s; " +
			"load volatile <2 x i1>, ptr %s;|» ret <2 x i1> «%x|%y»", ""},
	} {
		side := func(name, pick string) string {
			text := strings.Replace(choice.ReplaceAllString(c.text, pick), "@f(", name, 1)
			return "define " + strings.ReplaceAll(text, ";", "\n") + "\n}\n"
		}
		module := parse(t, pairPrelude+"declare void @llvm.assume(i1)\n"+side("@src(", "$1")+side("@tgt(", "$2"))
		report := comparePair(t, module, interp.Thorough)
		if assert.Positive(t, report.Compared, "%s: %s", c.text, report.Reason); c.want == "" {
			assert.Nil(t, report.Counterexample, c.text)
		} else if assert.NotNil(t, report.Counterexample, c.text) {
			assert.Contains(t, report.Counterexample.Detail, c.want, c.text)
		}
	}
}

func TestUnknownPromisesStopAFunction(t *testing.T) {
	for text, reason := range map[string]string{
		`define void @f() "novel" { ret void }`:                        `the attribute "novel"`,
		"define void @f() #0 { ret void }\nattributes #0 = { novel }":  "the attribute novel",
		"define void @f(ptr inalloca(i8) %p) { ret void }":             "the attribute inalloca",
		"define void @f() { call void @g() [\"novel\"()]\n ret void }": `the operand bundle "novel"`,
		"define void @f(ptr %p) { store i8 0, ptr %p, !invariant.group !0\n ret void }\n!0 = !{}": "the metadata " +
			"!invariant.group",
		"define void @f() { br label %e, !llvm.loop !0\ne: ret void }\n!0 = distinct !{!0, !1}\n!1 = !{!\"llvm.loop.novel\"}": "the " +
			"loop property llvm.loop.novel",
	} {
		module := parse(t, text+"\ndeclare void @g()")
		baseline := interp.NewProgram(module).Baseline(module.Func("f"), interp.Options{})
		assert.Zero(t, baseline.Runs)
		assert.Equal(t, reason, baseline.Reason)
	}
}

func TestARuntimeThatPassesKnowIsNotPlayed(t *testing.T) {
	for _, name := range []string{"omp_get_level", "__llvm_profile_instrument_target", `"\01??2@YAPEAX_K@Z"`, `"\01puts"`} {
		module := parse(t, "declare void @"+name+"()\ndefine void @src() { call void @"+name+"()\n ret void }\n"+
			"define void @tgt() { ret void }")
		report := comparePair(t, module, interp.Quick)
		assert.Zero(t, report.Compared, name)
		assert.Contains(t, report.Reason, " function ", name)
	}
}

func TestNarrowPairsAreComplete(t *testing.T) {
	module := parse(t, "define i6 @src(i6 %x, i6 noundef %y) {\n%r = udiv i6 %x, %y\nret i6 %r }\n"+
		"define i6 @tgt(i6 %x, i6 %y) {\n%q = udiv i6 %x, %y\n%r = or i6 %q, 0\nret i6 %r }")
	assert.Equal(t, interp.Report{Compared: 65 * 63, Complete: true}, comparePair(t, module, interp.Thorough))
	assert.False(t, comparePair(t, module, interp.Quick).Complete)
}

func TestAVariableThatIsMergedIntoAnotherIsNotJudged(t *testing.T) {
	source := parse(t, "@g = global i8 0\ndefine void @f() { store i8 1, ptr @g\n ret void }")
	output := parse(t, "@all = private global i16 0\n@g = alias i8, ptr @all\n"+
		"define void @f() { store i8 1, ptr @all\n ret void }")
	baseline := interp.NewProgram(source).Baseline(source.Func("f"), interp.Options{WholeModule: true})
	assert.Equal(t, interp.Report{Reason: "in the output, a variable has become an alias"},
		baseline.Compare(interp.NewProgram(output), output.Func("f")))
}

func TestAnAliasIsNotReadAsAnInitializer(t *testing.T) {
	const f = "define i8 @f(ptr %p) { %r = load i8, ptr %p\nret i8 %r }"
	source := parse(t, "@g = global i32 0\n"+f)
	output := parse(t, "@all = private global i64 0\n@g = alias i32, ptr @all\n"+f)
	in, err := interp.NewProgram(source).ParseInput(source.Func("f"), "%p=&@g[0]")
	require.NoError(t, err)
	assert.Equal(t, interp.Unsupported, interp.NewProgram(output).Run(output.Func("f"), in, interp.Options{}).Outcome)
}
