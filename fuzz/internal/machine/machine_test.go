package machine

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

var (
	a32  = llvm.Config{Triple: "armv7a-linux-gnueabihf"}
	rv64 = llvm.Config{Triple: "riscv64-linux-gnu", Attrs: "+m,+v"}
)

func batchOf(t *testing.T, release *llvm.Release, cfg llvm.Config, text string) *differ.Batch {
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	require.NoError(t, differ.Retarget(m, cfg))
	return &differ.Batch{Module: m, Funcs: m.Definitions(), Config: cfg, Release: release}
}

func judge(t *testing.T, release *llvm.Release, cfg llvm.Config, text string) map[string]Report {
	batch := batchOf(t, release, cfg, text)
	reports, err := Judge(t.Context(), batch, batch.Funcs)
	require.NoError(t, err)
	byName := map[string]Report{}
	for i, f := range batch.Funcs {
		byName[f.Name] = reports[i]
	}
	return byName
}

func TestRightCodeIsExecutedAndNotBlamed(t *testing.T) {
	text, err := os.ReadFile("testdata/signatures.ll")
	require.NoError(t, err)
	for _, cfg := range []llvm.Config{
		a32, rv64,
		{Triple: "thumbv7m-none-eabi", OptLevel: "0"},
		{Triple: "thumbv8.1m.main-none-eabihf", Attrs: "+mve.fp"},
		{Triple: "riscv32", Flags: []string{"-relocation-model=pic"}},
	} {
		for name, report := range judge(t, llvmtest.Release(t), cfg, string(text)) {
			assert.Nil(t, report.Wrong, "%s on %s", name, cfg.Triple)
			assert.Positive(t, report.Runs, "%s on %s: %s", name, cfg.Triple, report.NotExecuted)
		}
	}
}

func TestSaysWhyItDidNotExecute(t *testing.T) {
	reports := judge(t, llvmtest.Release(t), a32, `
@mine = thread_local global i32 0
declare i32 @elsewhere()
define i32 @calls() {
  %x = call i32 @elsewhere()
  ret i32 %x
}
define void @assembly() {
  call void asm sideeffect "nop", ""()
  ret void
}
define void @threads() {
  store i32 1, ptr @mine
  ret void
}
define void @undefined() {
  unreachable
}
define float @remainder(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}
define void @unlinkable() section ".tdata" {
  ret void
}
define i32 @fine() {
  ret i32 1
}`)
	for name, reason := range map[string]string{
		"calls": "not defined", "assembly": "inline asm", "threads": "thread-local", "undefined": "undefined behaviour",
		"remainder": "needs fmodf",
	} {
		assert.Contains(t, reports[name].NotExecuted, reason)
		assert.Equal(t, Report{NotExecuted: reports[name].NotExecuted}, reports[name])
	}
	assert.Positive(t, reports["fine"].Runs)
}

// saboteur is an llc that edits the assembly of every function.
func saboteur(t *testing.T, triple, script string) *llvm.Release {
	mc, err := llvmtest.Release(t).Tool("llvm-mc")
	require.NoError(t, err)
	return llvmtest.Wrap(t, "llc", `"$REAL" "${@/-filetype=obj/-filetype=asm}" | sed -E '`+script+`' | `+mc+" -filetype=obj -triple="+triple)
}

func TestCatchesSabotagedCode(t *testing.T) {
	release := saboteur(t, a32.Triple, `s/lsl #5/lsl #4/; s/(ubfx.*#)7$/\16/; s/strb/strh/; s/ldrh(.*)/ldr\1; uxth r0, r0/; s/mov\tr0, #77/b ./; s/mov\tr0, #78/mov r0, #78; mov r6, #0/; s/mov\tr0, #79/udf #0/; s/sxtb.*//`)
	reports := judge(t, release, a32, `
define i32 @shift(i32 %a, i32 %b) {
  %s = shl i32 %b, 5
  %x = add i32 %a, %s
  ret i32 %x
}
define i32 @field(i32 %a) {
  %s = lshr i32 %a, 3
  %x = and i32 %s, 127
  ret i32 %x
}
define void @wide_store(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  ret void
}
define i16 @overread(ptr %p) {
  %x = load i16, ptr %p
  ret i16 %x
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
define signext i8 @unextended(i32 %a) {
  %x = trunc i32 %a to i8
  ret i8 %x
}
define i32 @fine(i32 %a) {
  ret i32 %a
}`)
	for name, detail := range map[string]string{
		"shift": "wrong value", "field": "wrong value", "wide_store": "", "overread": "faults at a+", "endless": "does not return",
		"clobbers": "callee-saved", "traps": "trap", "unextended": "wrong value",
	} {
		if wrong := reports[name].Wrong; assert.NotNil(t, wrong, name) {
			assert.Contains(t, wrong.Detail, detail, name)
			assert.NotEmpty(t, wrong.Witness, name)
		}
	}
	assert.Equal(t, Report{Runs: quickRuns}, reports["fine"])
}

func TestRunsAtEveryAllowedVectorLength(t *testing.T) {
	reports := judge(t, llvmtest.Release(t), rv64, `
define <vscale x 2 x i32> @any(<vscale x 2 x i32> %a, <vscale x 2 x i1> %m) {
  %x = select <vscale x 2 x i1> %m, <vscale x 2 x i32> %a, <vscale x 2 x i32> zeroinitializer
  ret <vscale x 2 x i32> %x
}
define <4 x i32> @exact(<4 x i32> %a) vscale_range(4,4) {
  ret <4 x i32> %a
}
define <4 x i32> @long(<4 x i32> %a) "target-features"="+zvl512b" {
  ret <4 x i32> %a
}
define <4 x i32> @too_long(<4 x i32> %a) "target-features"="+zvl2048b" {
  ret <4 x i32> %a
}`)
	assert.Equal(t, map[string]Report{
		"any": {Runs: 4 * quickRuns}, "exact": {Runs: quickRuns}, "long": {Runs: 2 * quickRuns},
		"too_long": {NotExecuted: "QEMU lacks its vector length"},
	}, reports)
}

func TestACrashOrMissingToolCostsNoOtherVerdict(t *testing.T) {
	release := llvmtest.Wrap(t, "llc", `input=$(cat); grep -q @fatal <<<"$input" && kill -SEGV $$; "$REAL" "$@" <<<"$input"`)
	batch := batchOf(t, release, a32, "define void @a() {\nret void\n}\ndefine void @fatal() {\nret void\n}\ndefine void @b() {\nret void\n}")
	for _, c := range []struct {
		tools qemu.Tools
		mark  string
	}{{qemu.Find(), Executed}, {qemu.Tools{}, NotExecuted + "qemu-arm is not installed (apt-get install qemu-user)"}} {
		reports, err := judgeWith(t.Context(), c.tools, batch, batch.Funcs)
		require.NoError(t, err)
		results := make([]verdict.Result, len(reports))
		for i, report := range reports {
			report.Apply(&results[i])
		}
		assert.Equal(t, verdict.LLVMCrash, results[1].Verdict)
		assert.Equal(t, [][]string{{c.mark}, {c.mark}}, [][]string{results[0].Marks, results[2].Marks})
	}
}
