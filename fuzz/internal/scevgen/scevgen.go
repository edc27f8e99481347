// Package scevgen generates functions that exercise scalar evolution.
//
// A function is a sequence of statements, at least one of them a loop. Every value is drawn from a pool of those
// that dominate the current block, so the IR is valid by construction. Nothing avoids poison or undefined behaviour:
// a run that meets the latter is simply not judged. Loops are only steered toward ending, so that most have a run.
package scevgen

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Limits on the shape of a function.
const (
	maxLoopDepth = 3
	maxLoops     = 4
	maxNesting   = 4 // of loops and branches together
)

type generator struct {
	r *gen.Rand
	f *ir.Func
	b *ir.Builder

	// style is drawn once, so that some functions are dense in what others lack.
	style style
	// main is the type of most values: two values interact only if they share one.
	main *ir.Type

	// pool holds the values that dominate the current block, oldest first. Edges keep prefixes of it, so it is only
	// ever cut with its capacity.
	pool []*ir.Value
	// made lists the arithmetic emitted so far, to be repeated elsewhere with other flags.
	made []*ir.Value
	// promised is the part of made whose flags can be trusted.
	promised []*ir.Value
	// aliases holds what a value starts as or is compared with.
	aliases map[*ir.Value][]*ir.Value
	// numbers lists the constants drawn so far: many folds need two that are equal, or nearly so.
	numbers []ir.Int
	// samples holds what values are for one input.
	samples map[*ir.Value]ir.Int

	open    []*loop // the loops around the current block, outermost first
	loops   int
	nesting int
	budget  int // statements left
}

type style struct {
	flags    int  // percentage of instructions that carry a poison flag
	symbolic int  // percentage of starts, steps and bounds that are no constants
	guards   int  // percentage of loops behind a guard
	extreme  int  // percentage of counters that cross their type in a few steps
	finite   int  // percentage of functions whose loops must end
	lean     bool // few values beside those of the plot, since LLVM's time goes into printing each
	mixed    bool
	pointers bool
	calls    bool
}

// Generator is the [gen.Generator] of the scev component.
type Generator struct{}

// Draw picks a target. All that matters of it is the data layout: the width of pointers, and which integers are native.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	triples := []string{"x86_64-linux-gnu", "aarch64-linux-gnu", "armv7-linux-gnueabihf"}
	if pinned.Triple = triples[0]; pinned.CPU == "" && pinned.Attrs == "" {
		pinned.Triple = triples[r.Weighted(70, 10, 20)]
	}
	return pinned
}

// Generate adds one function to m, with the declarations and constant tables that it needs.
func (Generator) Generate(r *gen.Rand, m *ir.Module, _ llvm.Config, name string) *ir.Func {
	g := &generator{r: r, samples: map[*ir.Value]ir.Int{}, aliases: map[*ir.Value][]*ir.Value{}}
	outline := g.drawPlot(m.Layout)
	g.f = m.NewFunc(name, ir.FuncType(g.main, false))
	g.b = ir.At(g.f.NewBlock("entry"))
	g.signature()
	g.write(outline)
	g.finish()
	return g.f
}

func (g *generator) signature() {
	for _, name := range []string{"a", "b", "c"}[:1+g.weighted(25, 52, 23)] {
		t := g.main
		if name != "a" {
			t = g.intType()
		}
		g.param(name, t, g.intAttrs(t))
	}
	if g.chance(15) {
		g.param("flag", ir.I1, nil)
	}
	if g.style.pointers {
		for _, name := range []string{"p", "q"}[:1+g.n(2)] {
			g.param(name, ir.Ptr, g.pointerAttrs())
		}
	}
	if g.chance(g.style.finite) {
		g.f.Attrs = g.f.Attrs.With(ir.Attr{Name: "mustprogress"})
	}
	if g.chance(6) {
		g.f.RetAttrs = ir.Attrs{{Name: "noundef"}}
	}
	if g.chance(4) {
		g.f.Attrs = g.f.Attrs.With(ir.Attr{Name: "willreturn"})
	}
}

func (g *generator) param(name string, t *ir.Type, attrs ir.Attrs) {
	param := g.f.AddParam(name, t)
	g.pool, g.f.ParamAttrs[param.Index] = append(g.pool, param), attrs
	if t.IsInt() {
		g.samples[param] = ir.NewInt(t.Bits, int64(1+g.n(min(12, t.Bits*t.Bits/5+1))))
	}
}

func (g *generator) intAttrs(t *ir.Type) (attrs ir.Attrs) {
	if g.chance(15) {
		attrs = attrs.With(ir.Attr{Name: "noundef"})
	}
	if lo, hi := g.number(t), g.number(t); g.chance(12) && hi.Sub(lo).ActiveBits() > 3 && lo.Neg().ULT(hi.Sub(lo)) {
		attrs = attrs.With(ir.Attr{Name: "range", Value: t.String() + " " + lo.String() + ", " + hi.String()})
	}
	return attrs
}

func (g *generator) pointerAttrs() (attrs ir.Attrs) {
	if g.chance(15) {
		attrs = attrs.With(ir.Attr{Name: "nonnull"})
	}
	if g.chance(20) {
		attrs = attrs.With(ir.Attr{Name: "align", Value: pick(g, "2", "4", "16")})
	}
	if g.chance(15) {
		attrs = attrs.With(ir.Attr{Name: "dereferenceable", Value: pick(g, "1", "8", "64")})
	}
	return attrs
}

// finish returns a mix of late values, which makes exit values observable after a transformation.
func (g *generator) finish() {
	result := g.convert(g.anyInt(), g.main)
	for range g.weighted(60+when(g.style.lean, 200), 30, 10) {
		if other := g.anyInt(); other != result {
			result = g.binary(pick(g, ir.Add, ir.Xor), result, g.convert(other, g.main), 0)
		}
	}
	g.b.Ret(result)
}

// keep names an instruction and offers it to later ones.
func (g *generator) keep(name string, v *ir.Value) *ir.Value {
	g.pool = append(g.pool, named(name, v))
	g.follow(v)
	return v
}

func named(name string, v *ir.Value) *ir.Value {
	v.Name = name + strconv.Itoa(v.ID)
	return v
}

func (g *generator) n(limit int) int { return g.r.Intn(limit) }

func (g *generator) chance(percent int) bool { return g.r.Chance(percent) }

func (g *generator) weighted(weights ...int) int { return g.r.Weighted(weights...) }

func pick[T any](g *generator, choices ...T) T { return choices[g.n(len(choices))] }

// when is a weight that counts only under a condition.
func when(condition bool, weight int) int {
	if condition {
		return weight
	}
	return 0
}
