package trial

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func pipeline(line string) Pipeline {
	words := strings.Fields(line)
	return Pipeline{Command: llvm.Command{Tool: words[0], Args: words[1:]}}
}

func TestWhatAPipelineEmits(t *testing.T) {
	for _, c := range []struct {
		line     string
		ir, code bool
		reports  int
	}{
		{"opt -O2", true, false, 0},
		{"opt -passes=verify -disable-output", false, false, 0},
		{"opt -passes=print<scalar-evolution> -disable-output", false, false, 1},
		{"opt -passes=indvars,print<scalar-evolution>", true, false, 0},
		{"opt -passes=function(print<scalar-evolution>,indvars,print<scalar-evolution>)", true, false, 1},
		{"opt -passes=function(print<scalar-evolution>,indvars,instnamer,print<scalar-evolution>)", true, false, 2},
		{"llc -O0 -global-isel", false, true, 0},
		{"llc -stop-after=finalize-isel", false, false, 0},
		{"llc -start-before=arm-isel", false, false, 0},
	} {
		p := pipeline(c.line)
		assert.Equal(t, c.ir, p.emitsIR(), c.line)
		assert.Equal(t, c.code, p.emitsCode(), c.line)
		assert.Equal(t, c.reports, p.reports(), c.line)
	}
}

func TestInstCombineMayNeedASecondRound(t *testing.T) {
	for passes, want := range map[string]string{
		"instcombine": "instcombine<no-verify-fixpoint>",
		"function(instcombine<max-iterations=2>)": "function(instcombine<no-verify-fixpoint;max-iterations=2>)",
		"aggressive-instcombine,instcombine,dce":  "aggressive-instcombine,instcombine<no-verify-fixpoint>,dce",
		"instcombine<verify-fixpoint>":            "instcombine<verify-fixpoint>",
	} {
		p := pipeline("opt -passes=" + passes)
		assert.Equal(t, want, p.On(llvm.Config{}, 22).Value("passes"))
		assert.Equal(t, passes, p.On(llvm.Config{}, 17).Value("passes"))
	}
}

func TestEachFunctionGetsItsOwnVerdict(t *testing.T) {
	const text = `target triple = "riscv64-unknown-linux-gnu"
define i8 @right(i8 %a) {
  %s = add i8 %a, 1
  ret i8 %s
}
define i8 @wrong(i8 %a) {
  %s = ashr i8 %a, 1
  ret i8 %s
}
define i8 @undefined(i8 %a) {
  unreachable
}
define i8 @fatal(i8 %a) {
  %s = urem i8 %a, 3
  ret i8 %s
}`
	for _, line := range []string{"opt -passes=dce", "llc -O1"} {
		p := pipeline(line)
		release, err := llvmtest.Fault{Tool: p.Tool, Input: "s/= ashr /= lshr /"}.Plant(t.TempDir(), llvmtest.Release(t))
		require.NoError(t, err)
		release, err = llvmtest.Fault{Tool: p.Tool, Crash: "urem"}.Plant(t.TempDir(), release)
		require.NoError(t, err)
		m, err := ir.Parse("", text)
		require.NoError(t, err)
		each := Trial{Component: Command, Pipelines: []Pipeline{p}, Config: llvm.Config{Triple: m.Triple}, Module: m}
		require.NoError(t, each.Retarget())
		results, err := each.Run(t.Context(), Options{Release: release})
		require.NoError(t, err)
		var got []verdict.Verdict
		for _, r := range results {
			got = append(got, r.Verdict)
		}
		assert.Equal(t, []verdict.Verdict{verdict.Agree, verdict.LLVMWrong, verdict.NotRun, verdict.LLVMCrash}, got, line)

		alone, err := each.Narrow(&results[1]).Run(t.Context(), Options{Release: release, NoExecute: true})
		require.NoError(t, err)
		require.Len(t, alone, 1)
		assert.Equal(t, p.Tool == "opt", alone[0].Verdict == verdict.LLVMWrong, "machine code is not run under NoExecute")
	}
}

func TestACrashCountsOnlyOnWhatThePassTakes(t *testing.T) {
	const tangle = `define void @f(i8 %a) {
  switch i8 %a, label %left [i8 1, label %right]
left:
  br label %right
right:
  br label %left
}`
	const collected = "define void @f() gc \"statepoint-example\" {\n ret void\n}\n"
	const poll = "declare void @wait()\ndefine void @gc.safepoint_poll() {\n call void @wait()\n ret void\n}"
	for _, c := range []struct {
		passes, text string
		want         verdict.Verdict
	}{
		{"fix-irreducible", tangle, verdict.Skipped},
		{"lower-switch,fix-irreducible", tangle, verdict.NotRun},
		{"place-safepoints", collected, verdict.Skipped},
		{"place-safepoints", collected + poll, verdict.NotRun},
	} {
		m, err := ir.Parse("", c.text)
		require.NoError(t, err)
		each := Trial{Component: Command, Pipelines: []Pipeline{pipeline("opt -passes=" + c.passes)}, Module: m}
		results, err := each.Only("f").Run(t.Context(), Options{Release: llvmtest.Release(t)})
		require.NoError(t, err)
		assert.Equal(t, c.want, results[0].Verdict, "%s: %s", c.passes, results[0].Detail)
	}
}
