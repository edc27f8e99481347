package refine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse("f.ll", text)
	require.NoError(t, err)
	return module
}

// judgeOne takes the instruction that gives the result of each function; "" is no output.
func judgeOne(t *testing.T, source, fromLLVM, fromGo string, args ...string) *verdict.Result {
	t.Helper()
	function := func(instruction string) *ir.Func {
		if instruction == "" {
			return nil
		}
		return parse(t, "define i8 @f(i8 %x) {\n%r = "+instruction+"\nret i8 %r\n}\n!0 = !{}").Func("f")
	}
	c := &judge.Case{Source: function(source), Result: &verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}},
		Theirs: facts.Output{IR: function(fromLLVM)}, Ours: facts.Output{IR: function(fromGo)}}
	refine.Judge(&judge.Batch{Cases: []*judge.Case{c}, Module: c.Source.Module, Release: &llvm.Release{},
		Command: llvm.Command{Tool: "opt", Args: args}, Effort: interp.Thorough})
	c.Result.Settle()
	return c.Result
}

func TestBlame(t *testing.T) {
	const double, shifted = "mul i8 %x, 2", "shl i8 %x, 1"
	for _, c := range []struct {
		fromLLVM, fromGo string
		verdict          verdict.Verdict
		kind, cause      string
	}{
		{shifted, shifted, verdict.Agree, "", ""},
		{"shl i8 %x, 2", shifted, verdict.LLVMWrong, verdict.WrongValue, "value changed"},
		{"shl nsw i8 %x, 2", shifted, verdict.LLVMWrong, verdict.WrongValue, "value changed"},
		{shifted, "shl i8 %x, 2", verdict.ImplWrong, verdict.WrongValue, "value changed"},
		{shifted, "add i8 %x, %r", verdict.ImplWrong, verdict.WrongValue, "Go's output is not valid IR"},
		{"shl nsw i8 %x, 1", "shl i8 %x, 2", verdict.LLVMWrong, verdict.NewPoison, "a flag on shl adds poison"},
		{"udiv i8 %x, 0", "", verdict.LLVMWrong, verdict.NewPoison, "new undefined behaviour: division by zero"},
		{"add i8 undef, 0", "", verdict.LLVMWrong, verdict.NewPoison, "a value with undef is less defined"},
	} {
		got := judgeOne(t, double, c.fromLLVM, c.fromGo)
		assert.Equal(t, []string{string(c.verdict), c.kind, c.cause}, []string{string(got.Verdict), got.Kind, got.Cause})
		assert.NotZero(t, got.Runs)
		assert.Equal(t, got.Witness != "", got.Input != nil)
	}
	assert.Contains(t, judgeOne(t, double, "shl i8 %x, 3", "shl i8 %x, 2").Marks, "Go's output is wrong")
}

func TestWhatIsNotRunSaysWhy(t *testing.T) {
	const plain, wrong = "add i8 %x, 1", "add i8 %x, 2"
	for _, c := range []struct{ source, output, arg, reason string }{
		{"udiv i8 %x, 0", wrong, "-S", "division by zero"},
		{plain, "", "-S", "the pipeline removes the function"},
		{plain + ", !novel !0", wrong, "-S", "the metadata !novel"},
		{plain, wrong, "-force-attribute=f:noreturn", "the option -force-attribute changes what a program means"},
		{plain, wrong, "-passes=function(sroa),asan", "the pass asan changes what a program does on purpose"},
	} {
		got := judgeOne(t, c.source, c.output, "", c.arg)
		assert.Equal(t, verdict.NotRun, got.Verdict)
		assert.Equal(t, c.reason, got.Cause)
	}
}

func TestUnknownPromiseOfTheOutputIsCounted(t *testing.T) {
	got := judgeOne(t, "add i8 %x, 1", "add i8 %x, 1, !novel !0", "")
	assert.Equal(t, verdict.Agree, got.Verdict)
	assert.Equal(t, []string{"ignored in the output: the metadata !novel"}, got.Marks)
}

// judgeFolder takes each file through the command in its first line, and hands over its strongest verdict.
func judgeFolder(t *testing.T, folder string, expect func(t *testing.T, name string, worst *verdict.Result)) {
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.ll"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	release := llvmtest.Release(t)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			first, _, _ := strings.Cut(strings.TrimPrefix(string(text), "; command: opt "), "\n")
			b := &judge.Batch{Module: parse(t, string(text)), Release: release, Effort: interp.Thorough,
				Command: llvm.Command{Tool: "opt", Args: strings.Fields(first + " -S")}}
			printed, err := release.Run(t.Context(), b.Command, text)
			require.NoError(t, err)
			require.Nil(t, printed.Failure)
			output, worst := parse(t, string(printed.Stdout)), &verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}}
			for _, f := range b.Module.Definitions() {
				b.Cases = append(b.Cases, &judge.Case{Source: f, Result: worst, Theirs: facts.Output{IR: output.Func(f.Name)}})
			}
			refine.Judge(b)
			worst.Settle()
			expect(t, filepath.Base(path), worst)
		})
	}
}

func TestValidTransformationsAreNotBlamed(t *testing.T) {
	neverDefined := map[string]bool{"byval-readonly.ll": true, "library-precondition.ll": true}
	judgeFolder(t, "valid", func(t *testing.T, name string, worst *verdict.Result) {
		assert.False(t, worst.Verdict.IsBug(), "%s\n%s", worst.Detail, worst.Witness)
		assert.True(t, worst.Runs > 0 || neverDefined[name], worst.Detail)
	})
}

func TestMiscompilesAreBlamed(t *testing.T) {
	judgeFolder(t, "bugs", func(t *testing.T, _ string, worst *verdict.Result) {
		assert.Equal(t, verdict.LLVMWrong, worst.Verdict)
	})
}
