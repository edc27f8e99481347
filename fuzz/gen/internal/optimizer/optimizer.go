// Package optimizer holds the recipes that make the mid-end fire. Each builds the shapes that one family of passes
// matches, and fills in the details at random; the mutator then takes many of the programs just off those shapes.
package optimizer

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/mutate"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Recipe is one kind of program.
type Recipe struct {
	Name  string
	build func(*program)
}

// Recipes lists them all.
var Recipes = []Recipe{
	{"peepholes", (*program).peepholes},
	{"float-peepholes", (*program).floatPeepholes},
	{"bytes", (*program).bytes},
	{"library", (*program).library},
	{"pointers", (*program).pointers},
	{"conditions", (*program).conditions},
	{"shuffles", (*program).shuffles},
	{"lanes", (*program).isomorphicLanes},
	{"vector-loops", (*program).vectorLoop},
	{"reductions", (*program).reductions},
	{"loop-nests", (*program).loopNest},
	{"loop-idioms", (*program).loopIdiom},
	{"inductions", (*program).inductions},
	{"memory", (*program).memory},
	{"control", (*program).control},
	{"twins", (*program).twins},
	{"switches", (*program).switches},
	{"interprocedural", (*program).interprocedural},
	{"attributes", (*program).attributes},
}

// Generate adds one function with the name to m.
func (recipe Recipe) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	p := &program{Program: gen.NewProgram(r, m, cfg, name, 0), real: gen.Pick(r, ir.Float, ir.Double)}
	p.ints = []*ir.Type{ir.IntType(8 << r.Weighted(25, 15, 35, 25)), ir.IntType(8 << r.Intn(4))}
	p.Style.Main, p.Style.Dead, p.Style.Promises = p.ints[0], true, gen.Pick(r, 0, 15, 15, 40, 80)
	p.defined = gen.Pick(r, 10, 10, 25, 90)
	p.tune(cfg)
	recipe.build(p)
	if p.finish(); r.Chance(40) {
		mutate.Func(r, p.Func, nil, cfg)
	}
	return p.Done()
}

type program struct {
	*gen.Program

	// A function has few types, since two values meet in a fold only if they share one.
	ints []*ir.Type
	real *ir.Type
	// The percentages of operations that lead from integers to floats, and between scalars and vectors.
	floats, vectors int
	lanes           int // of most vectors
	defined         int // the percentage of arguments that are noundef

	source  func(t *ir.Type) *ir.Value // if set, gives the leaves of expressions
	results []*ir.Value                // what the function returns or outputs
	arrays  []*ir.Value
}

// oddInts replaces some of the integer types by widths that no C program has.
func (p *program) oddInts(percent int) {
	for i := range p.ints {
		if p.Chance(percent) {
			p.ints[i] = ir.IntType(gen.Pick(p, p.Between(2, 7), p.Between(2, 7), p.Between(9, 65), 128))
		}
	}
	p.Style.Main = p.ints[0]
}

// tunedCPUs have cost models or unrolling preferences that the generic CPU lacks.
var tunedCPUs = map[target.Arch][]string{
	target.X86_64:  {"znver4", "skylake-avx512", "btver2"},
	target.AArch64: {"apple-m1", "neoverse-v2", "cortex-a55"},
}

func (p *program) tune(cfg llvm.Config) {
	if cpus := tunedCPUs[p.Target.Arch]; cpus != nil && cfg.CPU == "" && cfg.Attrs == "" && p.Chance(50) {
		p.Func.Attrs = ir.Attrs{{Name: "target-cpu", Value: gen.Pick(p, cpus...), Quoted: true}}
	}
	if p.Chance(4) {
		p.AddAttr("optsize")
	}
}

func (p *program) int() *ir.Type { return p.ints[p.Weighted(70, 30)] }

// observe makes a value, which must dominate the end of the function, part of its result.
func (p *program) observe(v *ir.Value) { p.results = append(p.results, v) }

func (p *program) finish() {
	defer p.sweep()
	if len(p.results) == 0 {
		p.Ret()
		return
	}
	for _, v := range p.results[1:] {
		p.Output(v)
	}
	p.Func.SetResult(p.results[0].Type)
	p.Ret(p.results[0])
}

// sweep erases what was drawn and then not used, since a fold that needs a single use would count it.
func (p *program) sweep() {
	for _, v := range slices.Backward(slices.Collect(p.Func.Instrs())) {
		if len(v.Uses()) == 0 && v.Type != ir.Void && v.Flags&ir.Volatile == 0 && (v.Op != ir.Call || v.Intrinsic() != "") {
			v.Erase()
		}
	}
	for i, param := range slices.Backward(p.Func.Params) {
		if len(param.Uses()) == 0 && p.Func.Linkage == "" {
			p.Func.RemoveParam(i)
		}
	}
}

// array returns one of a few pointer parameters, which may overlap unless they are marked.
func (p *program) array(noalias int) *ir.Value {
	if len(p.arrays) > 0 && p.Chance(25*len(p.arrays)) {
		return gen.Pick(p, p.arrays...)
	}
	pointer := p.Param(ir.Ptr)
	if p.Chance(noalias) {
		p.Func.ParamAttrs[pointer.Index] = ir.Attrs{{Name: "noalias"}}
	}
	p.arrays = append(p.arrays, pointer)
	return pointer
}

// element returns the address of base[index].
func (p *program) element(t *ir.Type, base *ir.Value, indices ...*ir.Value) *ir.Value {
	v := p.GEP(t, base, indices...)
	if p.Chance(75) {
		v.WithFlags(ir.InBounds)
	}
	return v
}

func (p *program) load(t *ir.Type, at *ir.Value) *ir.Value { return p.Load(t, at, p.natural(t)) }

func (p *program) store(v, at *ir.Value) *ir.Value { return p.Store(v, at, p.natural(v.Type)) }

func (p *program) natural(t *ir.Type) uint64 { return min(p.Layout.Align(t.Scalar()), 8) }

// variable adds a global of the function's own.
func (p *program) variable(init *ir.Value) *ir.Global {
	g := p.Func.Module.NewGlobal(p.Symbol("g"), init.Type, init)
	g.Align = gen.MaxAlign
	return g
}
