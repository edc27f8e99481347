package execute

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

const (
	x86     = "-mtriple=x86_64-linux-gnu"
	aarch64 = "-mtriple=aarch64-linux-gnu"
	a32     = "-mtriple=armv7a-unknown-linux-gnueabihf"
	rv64    = "-mtriple=riscv64-linux-gnu -mattr=+m,+v"
)

func batchOf(t *testing.T, release *llvm.Release, options, text string) *judge.Batch {
	command := llvm.Command{Tool: "llc", Args: strings.Fields(options)}
	if known, err := target.New(command.Value("mtriple"), "", ""); err == nil {
		text = strings.ReplaceAll(text, "WORD", fmt.Sprint("i", known.PointerBits()))
		if !strings.Contains(text, "datalayout") {
			text = fmt.Sprintf("target datalayout = %q\n%s", known.DataLayout(), text)
		}
	}
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	b := &judge.Batch{Module: m, Command: command, Release: release}
	for _, f := range m.Definitions() {
		b.Cases = append(b.Cases, &judge.Case{Source: f, Result: &verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}}})
	}
	return b
}

func resultsOf(t *testing.T, b *judge.Batch) map[string]*verdict.Result {
	require.NoError(t, Judge(t.Context(), b))
	byName := map[string]*verdict.Result{}
	for _, c := range b.Cases {
		c.Result.Settle()
		byName[c.Source.Name] = c.Result
	}
	return byName
}

func run(t *testing.T, options, text string) map[string]*verdict.Result {
	return resultsOf(t, batchOf(t, llvmtest.Release(t), options, text))
}

func assertAllAgree(t *testing.T, options string, results map[string]*verdict.Result) {
	for name, r := range results {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s under %s: %s %s; %s; %s", name, options, r.Detail, r.Witness, r.Expected, r.Actual)
	}
}

func TestRightCodeIsExecutedAndNotBlamed(t *testing.T) {
	text, err := os.ReadFile("testdata/signatures.ll")
	require.NoError(t, err)
	for _, options := range []string{
		x86, x86 + " -O0 -mcpu=x86-64-v3 -relocation-model=pic -filetype=null", x86 + " -code-model=large",
		aarch64 + " -mattr=+outline-atomics", aarch64 + " -O0", "-mtriple=aarch64_be-linux-gnu",
		a32, "-mtriple=armebv7a-unknown-linux-gnueabihf", "-mtriple=thumbv6m-unknown-none-eabi",
		"-mtriple=thumbv8.1m.main-unknown-none-eabihf -mattr=+mve.fp", rv64, "-mtriple=riscv32 -relocation-model=pic",
	} {
		assertAllAgree(t, options, run(t, options, string(text)))
	}
}

func TestEveryProfileCanRun(t *testing.T) {
	for _, row := range profile.Rows() {
		if cfg := (llvm.Config{Triple: row.Triple}); row.Machine != nil {
			assert.True(t, CanRun(cfg), row.Name)
		}
	}
	assert.NoError(t, Try(t.Context(), llvm.Config{Triple: "aarch64_be-linux-gnu"}))
	assert.False(t, CanRun(llvm.Config{Triple: "powerpc64le-linux-gnu"}))
}

// The interpreter and the run-time library share no code, so each checks the other.
func TestRunTimeRoutinesAgreeWithTheInterpreter(t *testing.T) {
	for _, c := range []struct{ options, floats, integers string }{
		{x86, "half float double x86_fp80", "i128"},
		{aarch64, "fp128", "i32 i64 i128"},
		{"-mtriple=riscv32", "float double", "i32 i64"},
		{"-mtriple=armebv7a-unknown-linux-gnueabi -mattr=+soft-float", "half double", "i32 i64"},
		{a32, "float", "i64"},
	} {
		var text strings.Builder
		add := func(operand, result, instruction string) {
			fmt.Fprintf(&text, "define %s @%q(%[3]s %%a, %[3]s %%b, %[3]s %%c, i32 %%n) {\n %%r = %s\n ret %[1]s %%r\n}\n", result,
				operand+": "+instruction, operand, strings.ReplaceAll(instruction, "T", operand))
		}
		for _, f := range strings.Fields(c.floats) {
			for _, op := range strings.Fields("fadd fsub fmul fdiv frem") {
				add(f, f, op+" T %a, %b")
			}
			for _, predicate := range strings.Fields("oeq une olt ole ogt oge uno") {
				add(f, "i1", "fcmp "+predicate+" T %a, %b")
			}
			for _, name := range strings.Fields("sqrt floor ceil trunc round roundeven") {
				add(f, f, "call T @llvm."+name+"(T %a)")
			}
			add(f, f, "call T @llvm.maxnum(T %a, T %b)")
			add(f, f, "call T @llvm.ldexp(T %a, i32 %n)")
			if f != "half" { // which LLVM rounds twice
				add(f, f, "call T @llvm.fma(T %a, T %b, T %c)")
				add(f, "half", "fptrunc T %a to half")
				add("half", f, "fpext T %a to "+f)
			}
			for _, i := range strings.Fields(c.integers) {
				add(f, i, "fptosi T %a to "+i)
				add(f, i, "fptoui T %a to "+i)
				add(i, f, "sitofp T %a to "+f)
				add(i, f, "uitofp T %a to "+f)
			}
		}
		for _, i := range strings.Fields(c.integers) {
			for _, op := range strings.Fields("mul udiv sdiv urem srem") {
				add(i, i, op+" T %a, %b")
			}
		}
		b := batchOf(t, llvmtest.Release(t), c.options+" -filetype=obj", declared(t, text.String()))
		b.Effort = interp.Thorough
		assertAllAgree(t, c.options, resultsOf(t, b))
	}
}

// declared has LLVM complete the names of intrinsics, and declare them.
func declared(t *testing.T, text string) string {
	out, err := llvmtest.Release(t).Run(t.Context(), llvm.Command{Tool: "opt", Args: []string{"-S"}}, []byte(text))
	require.NoError(t, err)
	require.Nil(t, out.Failure)
	return string(out.Stdout)
}

func TestSaysWhyItDidNotExecute(t *testing.T) {
	const fine = "define i32 @f() {\n ret i32 1\n}\n"
	for _, c := range []struct{ options, text, reason string }{
		{x86, `define void @f() {
  call void asm sideeffect "nop", ""()
  ret void
}`, "inline asm"},
		{x86, "module asm \"nop\"\n" + fine, "module assembly"},
		{x86, "define void @f() {\n unreachable\n}", "undefined behaviour"},
		{x86, "define i8 @f(ptr addrspace(256) %p) {\n %x = load i8, ptr addrspace(256) %p\n ret i8 %x\n}", "address space"},
		{x86, "define double @f(double %x) {\n %r = call double @llvm.sin.f64(double %x)\n ret double %r\n}", "it needs sin"},
		{x86, "define float @floorf(float %x) {\n %r = call float @llvm.floor.f32(float %x)\n ret float %r\n}", "defines a routine"},
		{x86, `define <8 x i32> @g(<8 x i32> %x) "target-features"="+avx" {
  ret <8 x i32> %x
}
define <8 x i32> @f(<8 x i32> %x) {
  %r = call <8 x i32> @g(<8 x i32> %x)
  ret <8 x i32> %r
}`, "different features"},
		{x86 + " -mattr=+egpr,+ndd,+xop", "define <4 x i32> @f(<4 x i32> %x, <4 x i32> %y) {\n %r = call <4 x i32> @llvm.fshl.v4i32(<4 x i32> %x, <4 x i32> %x, <4 x i32> %y)\n ret <4 x i32> %r\n}", "lacks one of its instructions"},
		{aarch64 + " -mattr=+cssc", "define i32 @f(i32 %x) {\n %r = call i32 @llvm.ctpop.i32(i32 %x)\n ret i32 %r\n}", "QEMU lacks"},
		{a32 + " -mcpu=swift", "define float @f(float %x) {\n %r = fadd float %x, %x\n ret float %r\n}", "flushes subnormal"},
		{a32 + " -mattr=-fpregs", "define float @f(float %x, float %y) {\n %r = frem float %x, %y\n ret float %r\n}", "fmodf with another calling convention"},
		{aarch64, "define float @f(float %x) \"target-cpu\"=\"future\" {\n %r = fdiv float 1.0, %x\n ret float %r\n}", "__divsf3 with another calling convention"},
		{x86 + " -enable-implicit-null-checks", fine, "faults on purpose"},
		{a32, "define swifttailcc void @f(ptr, ptr, ptr, ptr, ptr, ptr) {\n ret void\n}", "the caller's fault"}, // LLVM 22 pops twice
		{x86, "define <12 x i20> @f() {\n ret <12 x i20> splat (i20 1)\n}", "may unpack wrongly"},               // LLVM 22 does
		{"-mtriple=powerpc64le-linux-gnu", fine, "cannot run this target"},
		{x86 + " -march=mips", fine, "cannot run this target"},
		{"-mtriple=x86_64-pc-windows-msvc", fine, "not ELF"},
		{x86 + " -stop-after=finalize-isel", fine, "part of the pipeline"},
	} {
		b := batchOf(t, llvmtest.Release(t), c.options, c.text)
		r := resultsOf(t, b)[b.Cases[len(b.Cases)-1].Source.Name]
		assert.Equal(t, verdict.NotRun, r.Verdict, "%s: %s", c.reason, r.Detail)
		assert.Contains(t, r.Detail, c.reason)
	}
}

func TestLLCDecidesTheTargetAndItsLayout(t *testing.T) {
	const text = `target datalayout = "e-i64:32"
define i64 @f(ptr %p) {
  %q = getelementptr {i32, i64}, ptr %p, i32 0, i32 1
  %x = load i64, ptr %q, align 4
  ret i64 %x
}`
	for _, options := range []string{"", "-march=aarch64", "--mtriple riscv64 --mattr +m"} {
		assertAllAgree(t, options, run(t, options, text))
	}
}

// saboteur is an llc that edits the assembly of what it is given, unless that is our own thunks and stubs.
func saboteur(t *testing.T, options, script string) *llvm.Release {
	mc, err := llvmtest.Release(t).Tool("llvm-mc")
	require.NoError(t, err)
	return llvmtest.Wrap(t, "llc", `input=$(cat); grep -q @fine <<<"$input" || exec "$REAL" "$@" <<<"$input"
"$REAL" "${@/-filetype=obj/-filetype=asm}" <<<"$input" | sed -E '`+script+`' | `+mc+" -filetype=obj -"+options[2:])
}

func TestCatchesSabotagedCode(t *testing.T) {
	const text = `
define i32 @shift(i32 %a, i32 %b) {
  %s = shl i32 %b, 5
  %x = xor i32 %a, %s
  ret i32 %x
}
define void @wide_store(ptr %p) {
  store i8 55, ptr %p
  ret void
}
define i32 @endless() {
  ret i32 77
}
define i32 @clobbers() {
  ret i32 78
}
define i32 @traps() {
  ret i32 79
}
define i32 @smashes() {
  ret i32 80
}
define i32 @faults() {
  ret i32 81
}
declare void @use(i32, i32)
declare void @other(i32, i32)
define void @passes() {
  call void @use(i32 1, i32 90)
  ret void
}
define void @omits() {
  call void @other(i32 1, i32 2)
  ret void
}
define i32 @fine(i32 %a) {
  ret i32 %a
}`
	for options, script := range map[string]string{
		x86: `s/shll\t\$5/shll $4/; s/movb\t\$55/movw $55/; s/.*\$77.*/jmp ./; s/.*\$78.*/&; xor %ebx, %ebx/; s/.*\$79.*/ud2/;` +
			`s/.*\$80.*/&; movl $0, 8(%rsp)/; s/\$81/81/; s/\$90/$91/; s/callq\tother.*//`,
		aarch64: `s/lsl #5/lsl #4/; s/strb/strh/; s/.*#77.*/b ./; s/.*#78.*/mov w0, 78; movi d8, 0/; s/.*#79.*/brk 1/;` +
			`s/.*#80.*/mov w0, 80; str w0, [sp]/; s/.*#81.*/mov x0, 0; ldr w0, [x0]/; s/#90/#91/; s/bl\tother//`,
		a32: `s/lsl #5/lsl #4/; s/strb/strh/; s/.*#77/b ./; s/.*#78/&; mov r6, #0/; s/.*#79/udf #0/;` +
			`s/.*#80/&; str r0, [sp]/; s/.*#81/&; ldr r0, [r0]/; s/#90/#91/; s/bl\tother//`,
	} {
		b := batchOf(t, saboteur(t, options, script), options, text)
		b.Hasty = true
		results := resultsOf(t, b)
		for name, want := range map[string][2]string{
			"shift": {causeWrong, "returns a wrong value"}, "wide_store": {causeWrong, "at p+|at a+"},
			"endless": {causeFault, "does not return"}, "faults": {causeFault, "faults"}, "traps": {causeTrap, "trap"},
			"clobbers": {causeClobber, "callee-saved"}, "smashes": {causeClobber, "frame"},
			"passes": {causeWrong, "passes a wrong value to @use"}, "omits": {causeWrong, "leaves one out"},
		} {
			r := results[name]
			assert.Equal(t, verdict.LLVMWrong, r.Verdict, "%s under %s: %s", name, options, r.Detail)
			assert.Equal(t, want[0], r.Cause, name)
			assert.Regexp(t, want[1], r.Detail, name)
			assert.NotNil(t, r.Input, name)
		}
		assert.Equal(t, "8 runs", results["fine"].Detail)
	}
}

func TestRunsAtEveryAllowedVectorLength(t *testing.T) {
	const text = `
define <vscale x 4 x i32> @any(<vscale x 4 x i32> %a, <vscale x 4 x i1> %m) {
  %x = select <vscale x 4 x i1> %m, <vscale x 4 x i32> %a, <vscale x 4 x i32> zeroinitializer
  ret <vscale x 4 x i32> %x
}
define <4 x i32> @exact(<4 x i32> %a) vscale_range(4,4) {
  ret <4 x i32> %a
}
define <4 x i32> @long(<4 x i32> %a) vscale_range(8,16) {
  ret <4 x i32> %a
}
define <4 x i32> @too_long(<4 x i32> %a) vscale_range(32,32) {
  ret <4 x i32> %a
}`
	for _, options := range []string{rv64, aarch64 + " -mattr=+sve"} {
		results := run(t, options, text)
		for name, detail := range map[string]string{
			"any": "32 runs", "exact": "8 runs", "long": "16 runs", "too_long": "QEMU lacks its vector length",
		} {
			assert.Equal(t, detail, results[name].Detail, "%s under %s", name, options)
		}
	}
}

func TestWhatTheTargetLacksIsSkipped(t *testing.T) {
	const scalable = "define void @f(ptr %p) {\n %x = load <vscale x 4 x i32>, ptr %p\n %y = mul <vscale x 4 x i32> %x, %x\n store <vscale x 4 x i32> %y, ptr %p\n ret void\n}"
	const pdep = "define i32 @f(i32 %x) {\n %r = call i32 @llvm.x86.bmi.pdep.32(i32 %x, i32 %x)\n ret i32 %r\n}"
	for _, c := range []struct{ options, text, reason string }{
		{x86, scalable, "no registers"},
		{aarch64, scalable, "no registers"},
		{aarch64, pdep, "another target"},
		{x86, "define i64 @f() {\n %r = call i64 @llvm.coro.size.i64()\n ret i64 %r\n}", "opt must lower"},
		{x86 + " -fp-contract=fast", pdep, "other features"}, // whose warning has no line end
		{x86 + " -global-isel", "define i64 @f(<2 x i64> %x) {\n %r = call i64 @llvm.vector.reduce.mul.v2i64(<2 x i64> %x)\n ret i64 %r\n}", "GlobalISel"},
	} {
		for _, company := range []string{"", "\ndefine i32 @fine(i32 %x) {\n ret i32 %x\n}"} {
			results := run(t, c.options, c.text+company)
			assert.Equal(t, verdict.Skipped, results["f"].Verdict, "%s: %s", c.reason, results["f"].Detail)
			assert.Regexp(t, c.reason+"|on purpose|declines", results["f"].Cause)
			delete(results, "f")
			assertAllAgree(t, c.options, results)
		}
	}
}

func TestACrashCostsNoOtherVerdict(t *testing.T) {
	release := llvmtest.Wrap(t, "llc", `input=$(cat); grep -q @fatal <<<"$input" && kill -SEGV $$; "$REAL" "$@" <<<"$input"`)
	results := resultsOf(t, batchOf(t, release, x86, "define void @a() {\nret void\n}\ndefine void @fatal() {\nret void\n}"))
	assert.Equal(t, verdict.LLVMCrash, results["fatal"].Verdict)
	assert.Equal(t, verdict.Agree, results["a"].Verdict)
}

func TestThunksAreOutsideThePassLimit(t *testing.T) {
	firsts := 0 // one for each process
	release := llvmtest.Release(t).WithPassLimit(1, func(number int, _ string) {
		if number == 1 {
			firsts++
		}
	})
	results := resultsOf(t, batchOf(t, release, x86, "define <3 x i9> @f(<3 x i9> %x) {\n ret <3 x i9> %x\n}"))
	assertAllAgree(t, x86, results)
	assert.Equal(t, 1, firsts)
}

func TestAFaultOfTheMachineIsNoVerdict(t *testing.T) {
	const text = "define void @f() {\nret void\n}"
	chatty := batchOf(t, llvmtest.Wrap(t, "llc", "echo done"), x86, text)
	assert.ErrorContains(t, Judge(t.Context(), chatty), "prints no object file")

	b := batchOf(t, llvmtest.Release(t), a32, text)
	t.Setenv("PATH", "")
	assert.ErrorContains(t, Judge(t.Context(), b), "ld.lld is not installed")
	assert.Empty(t, b.Cases[0].Result.Marks)
	assert.NoError(t, Compile(t.Context(), b), "compiling needs no linker")
}
