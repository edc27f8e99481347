package arm

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// SampleFunctions has one fact of each kind. The external tests use it too.
const SampleFunctions = `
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
define i32 @element(ptr %p, i32 %i) {
  %q = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %q
  ret i32 %v
}`

func TestWrongSelectionsAreCaught(t *testing.T) {
	a32 := llvm.Config{Triple: "armv7a-none-eabi"}
	m, err := ir.Parse("test.ll", SampleFunctions)
	require.NoError(t, err)
	on := retarget(t, m, a32)
	for i, what := range []string{"value", "value", "address"} {
		selected, err := arm.Select(m.Funcs[i], on, nil)
		require.NoError(t, err)
		for _, in := range selected.Blocks[0].Insts {
			if in.Opcode != "" {
				last := &in.Args[len(in.Args)-1]
				last.Imm, last.Amount = last.Imm+1, last.Amount+1
			}
		}
		var r verdict.Result
		answer{selected}.Test(interp.NewProgram(m), interp.Quick, &r)
		assert.Equal(t, verdict.ImplWrong, r.Verdict)
		assert.Equal(t, "selected instructions give a wrong "+what, r.Cause)
	}
}

func TestDelicateShapes(t *testing.T) {
	m, err := ir.Parse("test.ll", `
; The borrow out of the low halves turns out to be zero only after the comparison has been lowered.
define i32 @late_borrow(i8 %b, i64 %d) {
  %wide = zext i8 %b to i64
  %difference = sub i64 %wide, %d
  %left = or i64 %d, %difference
  %o = or i64 %d, 4095
  %m = and i64 %o, 137438953468
  %never = icmp eq i64 %o, %m
  %right = zext i1 %never to i64
  %c = icmp sge i64 %left, %right
  br i1 %c, label %yes, label %no
yes:
  %x = add i64 %o, %m
  %t = trunc i64 %x to i32
  ret i32 %t
no:
  ret i32 0
}
define i32 @shared_complement(i32 %a, i32 %b) {
  %product = mul i32 %a, 699040
  %not = xor i32 %product, -1
  %masked = and i32 %b, %not
  %r = mul i32 %masked, %not
  ret i32 %r
}`)
	require.NoError(t, err)
	cfg := llvm.Config{Triple: "thumbv7a-none-eabi"}
	on := retarget(t, m, cfg)
	for _, f := range m.Definitions() {
		selected, err := arm.Select(f, on, nil)
		require.NoError(t, err)
		var r verdict.Result
		assert.Positive(t, answer{selected}.Test(interp.NewProgram(m), interp.Thorough, &r))
		assert.Empty(t, r.Detail, f.Name)
	}
}

func retarget(t *testing.T, m *ir.Module, cfg llvm.Config) *target.Target {
	on, err := target.New(cfg.Triple, "", "")
	require.NoError(t, err)
	m.Layout, err = ir.ParseLayout(on.DataLayout())
	require.NoError(t, err)
	return on
}
