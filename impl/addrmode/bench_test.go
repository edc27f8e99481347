//go:build unix

package addrmode_test

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// shapes builds functions of about n links, inputs or blocks. Each takes a pointer, an integer and a condition.
var shapes = []struct {
	name  string
	build func(f *ir.Func, b *ir.Builder, n int)
}{
	{"deep-chain", func(f *ir.Func, b *ir.Builder, n int) {
		address := f.Params[0]
		for range n {
			address = step(b, address, 1)
		}
		guardedStore(f, b, address)
	}},
	{"wide-phi", func(f *ir.Func, b *ir.Builder, n int) {
		join := f.NewBlock("join")
		branch := b.Switch(f.Params[1], join)
		phi := ir.At(join).Phi(ir.Ptr)
		phi.AddIncoming(f.Params[0], b.Block)
		for i := range int64(n) {
			arm := ir.At(f.NewBlock("arm"))
			branch.AddCase(ir.Const(ir.I64, i), arm.Block)
			phi.AddIncoming(step(arm, f.Params[0], i+1).WithFlags(ir.InBounds), arm.Block)
			arm.Br(join)
		}
		b.Block = join
		b.Store(f.Params[1], phi, 1)
	}},
	{"phi-web", func(f *ir.Func, b *ir.Builder, n int) {
		address := step(b, f.Params[0], 8)
		for range n {
			from, arm, join := b.Block, ir.At(f.NewBlock("arm")), f.NewBlock("join")
			b.CondBr(f.Params[2], arm.Block, join)
			b.Block = join
			phi := b.Phi(ir.Ptr)
			phi.AddIncoming(address, from)
			phi.AddIncoming(step(arm, f.Params[0], 8), arm.Block)
			arm.Br(join)
			address = phi
		}
		b.Store(f.Params[1], address, 1)
	}},
	{"many-accesses", func(f *ir.Func, b *ir.Builder, n int) {
		for i := range int64(n) {
			guardedStore(f, b, step(b, b.GEP(ir.I32, f.Params[0], f.Params[1]), i+1))
		}
	}},
}

func step(b *ir.Builder, p *ir.Value, bytes int64) *ir.Value {
	return b.GEP(ir.I8, p, ir.Const(ir.I64, bytes))
}

func guardedStore(f *ir.Func, b *ir.Builder, address *ir.Value) {
	use, rest := f.NewBlock("use"), f.NewBlock("rest")
	b.CondBr(f.Params[2], use, rest)
	ir.At(use).Store(f.Params[1], address, 1)
	ir.At(use).Br(rest)
	b.Block = rest
}

func buildShape(build func(*ir.Func, *ir.Builder, int), n int) *ir.Func {
	f := ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false, ir.Ptr, ir.I64, ir.I1))
	b := ir.At(f.NewBlock("entry"))
	build(f, b, n)
	b.Ret()
	return f
}

// TestLargeFunctions checks that the limits which keep the time near-linear do not stop any of these from sinking.
func TestLargeFunctions(t *testing.T) {
	tgt, err := target.New(x86, "", "")
	require.NoError(t, err)
	for _, shape := range shapes {
		f := buildShape(shape.build, 1000)
		require.Empty(t, addrmode.Run(f, tgt, addrmode.Options{NewPhis: true}, nil), shape.name)
		require.NoError(t, ir.VerifyFunc(f), shape.name)
		for v := range f.Instrs() {
			if v.Op != ir.Store {
				continue
			}
			root := v.Pointer()
			for root.Op == ir.GEP && root.Block == v.Block {
				root = root.Args[0]
			}
			require.Same(t, f.Params[0], root, shape.name)
		}
	}
}

func cpuNanoseconds(b *testing.B) int64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// BenchmarkRun reports the CPU time for each instruction, which stays level if the whole is linear.
func BenchmarkRun(b *testing.B) {
	tgt, err := target.New(x86, "", "")
	require.NoError(b, err)
	for _, shape := range shapes {
		for _, n := range []int{1000, 4000, 16000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				size, spent := 0, int64(0)
				for b.Loop() {
					b.StopTimer()
					f := buildShape(shape.build, n)
					size += f.Size()
					runtime.GC()
					b.StartTimer()
					spent -= cpuNanoseconds(b)
					addrmode.Run(f, tgt, addrmode.Options{NewPhis: true}, nil)
					spent += cpuNanoseconds(b)
				}
				b.ReportMetric(float64(spent)/float64(size), "cpu-ns/instr")
			})
		}
	}
}
