package armdiff

import (
	"flag"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	sweepCases = flag.Int("cases", 2000, "generated cases for TestGoSelectsRightCode")
	sweepSeed  = flag.Uint64("seed", 1, "their seed")
)

// generated calls visit with batches of the first cases of a seed.
func generated(t testing.TB, seed uint64, cases int, visit func(*differ.Batch)) {
	const blockSize = 25 // without a process to share, small blocks cost nothing and try more configurations
	stream, generator := gen.Stream{Seed: seed, Component: "arm"}, Component{}.Generator()
	for block := range cases / blockSize {
		batch := &differ.Batch{Module: ir.NewModule(), Config: generator.Draw(stream.ForBlock(block), llvm.Config{})}
		require.NoError(t, differ.Retarget(batch.Module, batch.Config))
		for i := block * blockSize; i < (block+1)*blockSize; i++ {
			f := generator.Generate(stream.ForCase(i), batch.Module, batch.Config, "f"+strconv.Itoa(i))
			batch.Funcs = append(batch.Funcs, f)
		}
		require.NoError(t, ir.Verify(batch.Module))
		visit(batch)
	}
}

// TestGoSelectsRightCode needs no LLVM, and so no bug of LLVM can outrank one of Go.
func TestGoSelectsRightCode(t *testing.T) {
	replayed := 0
	generated(t, *sweepSeed, *sweepCases, func(batch *differ.Batch) {
		results := make([]verdict.Result, len(batch.Funcs))
		Component{}.JudgeGo(batch, results)
		for i, r := range results {
			replayed += min(r.Runs, 1)
			if limit := r.Rules.Of("combine-limit").Fired; r.Verdict == verdict.ImplWrong || limit > 0 {
				t.Errorf("%s: %s: want %s, got %s; limit %d\n%s\n%v", batch.Module.Triple, r.Detail, r.Expected, r.Actual,
					limit, r.Witness, batch.Funcs[i])
			}
		}
	})
	t.Logf("%d cases, %d replayed", *sweepCases, replayed)
	require.Greater(t, replayed, *sweepCases*95/100)
}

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
	require.NoError(t, differ.Retarget(m, a32))
	all, err := newTargets(a32)
	require.NoError(t, err)
	for i, what := range []string{"value", "value", "address"} {
		selected, err := arm.Select(m.Funcs[i], all.of(m.Funcs[i]), nil)
		require.NoError(t, err)
		for _, in := range selected.Blocks[0].Insts {
			if in.Opcode != "" {
				last := &in.Args[len(in.Args)-1]
				last.Imm, last.Amount = last.Imm+1, last.Amount+1
			}
		}
		var r verdict.Result
		checkSelection(interp.NewProgram(m), selected, false, &r)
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
	require.NoError(t, differ.Retarget(m, cfg))
	all, err := newTargets(cfg)
	require.NoError(t, err)
	for _, f := range m.Definitions() {
		selected, err := arm.Select(f, all.of(f), nil)
		require.NoError(t, err)
		var r verdict.Result
		assert.Positive(t, checkSelection(interp.NewProgram(m), selected, true, &r))
		assert.Empty(t, r.Detail, f.Name)
	}
}

func BenchmarkSelect(b *testing.B) {
	var funcs []*ir.Func
	var on []*targets
	generated(b, 1, 500, func(batch *differ.Batch) {
		all, err := newTargets(batch.Config)
		require.NoError(b, err)
		for _, f := range batch.Funcs {
			funcs, on = append(funcs, f), append(on, all)
		}
	})
	for i := 0; b.Loop(); i++ {
		f := funcs[i%len(funcs)]
		_, _ = arm.Select(f, on[i%len(funcs)].of(f), nil) // a few are Thumb-1
	}
}
