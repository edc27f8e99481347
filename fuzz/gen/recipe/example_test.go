package recipe

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Clamps is the recipe of docs/how-to/extend.md.
func Clamps(p *gen.Program) *ir.Func {
	t := gen.Pick(p, ir.I8, ir.I32, ir.I64)
	x := p.Variable(t)
	for range 2 {
		bound := p.Constant(t)
		x = p.Select(p.Test(p.Predicate(), x, bound), bound, x)
	}
	p.Keep(x)
	return p.Return()
}

func Example() {
	m, _ := ir.Parse("clamps.ll", `target triple = "aarch64-linux-gnu"`)
	for i := range 20 {
		of("clamps", 0, Clamps).Generate(gen.NewRand(1, uint64(i)), m, llvm.Config{}, fmt.Sprint("f", i))
	}
	fmt.Println(len(m.Definitions()), ir.Verify(m))
	// Output: 20 <nil>
}
