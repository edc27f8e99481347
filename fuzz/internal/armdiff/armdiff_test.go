package armdiff_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/armdiff"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const corpus = "../../../corpus/arm/"

var a32 = llvm.Config{Triple: "armv7a-none-eabi"}

func TestProbesAgreeOnEveryClass(t *testing.T) {
	for _, triple := range []string{"armv7a-none-eabi", "thumbv7a-none-eabi"} {
		for _, cpu := range []string{"generic", "cortex-a9", "swift"} {
			results := judgetest.File(t, armdiff.Component{}, llvmtest.Release(t), llvm.Config{Triple: triple, CPU: cpu}, corpus+"probes.ll")
			require.Len(t, results, 39)
			for _, r := range results {
				assert.Equal(t, verdict.Agree, r.Verdict, "%s on %s %s: %s", r.Function, triple, cpu, r.Detail)
			}
		}
	}
}

func TestFixedBugsAreExecutedAndNotBlamed(t *testing.T) {
	for _, name := range []string{"preindexed-strh-sink.ll", "shift-pair-as-bswap.ll"} {
		r := judgetest.File(t, armdiff.Component{}, llvmtest.Release(t), llvm.Config{}, corpus+name)[0]
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", name, r.Detail)
		assert.Positive(t, r.Runs, name)
	}
}

func TestHazardsAreBlamedByName(t *testing.T) {
	results := judgetest.Text(t, armdiff.Component{}, llvmtest.Release(t), a32, `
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
		assert.Contains(t, r.Cause, []string{"address offset", "trailing zeros", "PKHTB"}[i])
		assert.Equal(t, "qemu", r.Judge)
	}
}

func TestExecutionCatchesChangedCode(t *testing.T) {
	mc, err := llvmtest.Release(t).Tool("llvm-mc")
	require.NoError(t, err)
	release := llvmtest.Wrap(t, "llc", `[[ "$*" = *-stop-after* ]] && exec "$REAL" "$@"
"$REAL" "${@/-filetype=obj/-filetype=asm}" | sed -E 's/lsl #5/lsl #4/; s/(ubfx.*#)7$/\16/' | `+mc+" -filetype=obj -triple="+a32.Triple)
	results := judgetest.Text(t, armdiff.Component{}, release, a32, armdiff.SampleFunctions)
	for i, want := range []verdict.Verdict{verdict.LLVMWrong, verdict.LLVMWrong, verdict.Agree} {
		assert.Equal(t, want, results[i].Verdict, results[i].Function)
	}
}

func TestChangedMIRDiffersAndAccusesNobody(t *testing.T) {
	release := llvmtest.Wrap(t, "llc", `[[ "$*" = *-stop-after* ]] || exec "$REAL" "$@"
"$REAL" "$@" | sed -E 's/ADDrsi %0, %1/ADDrsi %1, %0/; s/(UBFX .*, 3,) 6/\1 5/; s/16386/16387/'`)
	results := judgetest.Text(t, armdiff.Component{}, release, a32, armdiff.SampleFunctions)
	for i, want := range [][2]string{
		{"r0, r1, lsl #5` (ADDrsi)", "r1, r0, lsl #5` (ADDrsi)"}, {"r0, #3, #7`", "r0, #3, #6`"}, {"[r0, r1, lsl #2]", "[r0, r1, lsl #3]"},
	} {
		r := results[i]
		assert.Equal(t, verdict.Differ, r.Verdict, r.Function)
		assert.Contains(t, r.Detail, want[0])
		assert.Contains(t, r.Detail, want[1])
	}
}

func TestWhatIsNotRunOrNotModelledSaysSo(t *testing.T) {
	r := judgetest.Text(t, armdiff.Component{}, llvmtest.Release(t), a32, `
declare i32 @elsewhere(i32)
define i32 @f(i32 %a) {
  %s = lshr i32 %a, 3
  %x = call i32 @elsewhere(i32 %s)
  ret i32 %x
}`)[0]
	assert.Equal(t, verdict.Agree, r.Verdict)
	assert.Equal(t, verdict.Tally{Total: 1, Agreed: 1}, r.Facts["operand"])
	assert.Contains(t, strings.Join(r.Marks, " "), "not executed")

	r = judgetest.Text(t, armdiff.Component{}, llvmtest.Release(t), llvm.Config{Triple: "thumbv6-none-eabi"}, armdiff.SampleFunctions)[0]
	assert.Equal(t, verdict.Skipped, r.Verdict)
	assert.Positive(t, r.Runs, "Thumb-1 code is still executed")
}

func TestFlushedFloatsAccuseNobody(t *testing.T) {
	const text = `
define float @f(i32 %x) {
  %small = and i32 %x, 4095
  %subnormal = bitcast i32 %small to float
  %r = fadd float %subnormal, %subnormal
  ret float %r
}`
	for cpu, executed := range map[string]bool{"cyclone": false, "cortex-a9": true} {
		r := judgetest.Text(t, armdiff.Component{}, llvmtest.Release(t), llvm.Config{Triple: a32.Triple, CPU: cpu}, text)[0]
		assert.Equal(t, verdict.Agree, r.Verdict, cpu)
		assert.Equal(t, executed, r.Runs > 0, cpu)
	}
}

func TestGeneratedCasesAgree(t *testing.T) {
	facts := map[string]verdict.Tally{}
	for seed, triple := range []string{"armv7a-none-eabi", "thumbv7a-none-eabi"} {
		cfg, executed := llvm.Config{Triple: triple}, 0
		results := judgetest.Generated(t, armdiff.Component{}, llvmtest.Release(t), cfg, uint64(seed+1), 250)
		for _, r := range results {
			assert.NotContains(t, []verdict.Verdict{verdict.ImplWrong, verdict.Skipped}, r.Verdict, "%s: %s", r.Function, r.Detail)
			executed += min(r.Runs, 1)
			for kind, tally := range r.Facts {
				facts[kind] = verdict.Tally{Total: facts[kind].Total + tally.Total, Agreed: facts[kind].Agreed + tally.Agreed}
			}
		}
		assert.Greater(t, executed, len(results)*9/10)
	}
	for _, kind := range []string{"operand", "address", "extract"} {
		assert.Greater(t, facts[kind].Agreed, facts[kind].Total*9/10, kind)
	}
}

func TestShow(t *testing.T) {
	m, err := ir.Parse("test.ll", armdiff.SampleFunctions)
	require.NoError(t, err)
	text, err := armdiff.Component{}.Show(m, a32)
	require.NoError(t, err)
	assert.Contains(t, text, "name: element\n  LDRrs          ldr t0, [%p, %i, lsl #2]\n")
	_, err = armdiff.Component{}.Configure(llvm.Config{Triple: "riscv64"})
	assert.ErrorContains(t, err, "needs a 32-bit ARM")
}
