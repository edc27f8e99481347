package refine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func function(t *testing.T, instruction string) *ir.Func {
	t.Helper()
	module, err := ir.Parse("f.ll", "define i8 @f(i8 %x) {\n%r = "+instruction+"\nret i8 %r\n}")
	require.NoError(t, err)
	return module.Func("f")
}

func judge(t *testing.T, source, fromLLVM, fromGo string) verdict.Result {
	t.Helper()
	f, result := function(t, source), verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}}
	checker := refine.New(&differ.Batch{Module: f.Module, Thorough: true})
	checker.Source(f).Judge(&result, function(t, fromLLVM), function(t, fromGo))
	return result
}

func TestJudge(t *testing.T) {
	const double, shifted = "mul i8 %x, 2", "shl i8 %x, 1"
	for _, c := range []struct {
		fromLLVM, fromGo   string
		verdict            verdict.Verdict
		kind, cause, shape string
	}{
		{shifted, shifted, verdict.Agree, "", "", ""},
		{"shl i8 %x, 2", shifted, verdict.LLVMWrong, verdict.WrongValue, "value changed", "mul"},
		{shifted, "shl i8 %x, 2", verdict.ImplWrong, verdict.WrongValue, "value changed", "mul"},
		{"shl nsw i8 %x, 1", "shl i8 %x, 2", verdict.LLVMWrong, verdict.NewPoison, "a flag on shl adds poison", ""},
		{"udiv i8 %x, 0", shifted, verdict.LLVMWrong, verdict.NewPoison, "new undefined behaviour: division by zero", "mul"},
	} {
		got := judge(t, double, c.fromLLVM, c.fromGo)
		assert.Equal(t, []string{string(c.verdict), c.kind, c.cause, c.shape},
			[]string{string(got.Verdict), got.Kind, got.Cause, got.Shape})
		assert.NotZero(t, got.Runs)
		assert.Equal(t, c.verdict != verdict.Agree, got.Witness != "")
	}
}

func TestNoRunIsMarked(t *testing.T) {
	got := judge(t, "udiv i8 %x, 0", "add i8 %x, 1", "add i8 %x, 2")
	assert.Equal(t, verdict.Agree, got.Verdict)
	assert.Zero(t, got.Runs)
	assert.Equal(t, []string{"not executed: division by zero"}, got.Marks)
}

func TestCrossesFunctions(t *testing.T) {
	for passes, want := range map[string]bool{"": false, "loop-mssa(licm),indvars": false, "-O0": false,
		"default<O0>": false, "-S -O2": true, "default<Os>": true, "ipsccp,instcombine": true} {
		assert.Equal(t, want, refine.CrossesFunctions(passes), passes)
	}
}
