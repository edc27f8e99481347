// Package loops is the recipe for functions that exercise scalar evolution.
//
// A function is a sequence of statements, at least one of them a loop. Every value is drawn from a pool of those
// that dominate the current block, so the IR is valid by construction. Nothing avoids poison or undefined behaviour:
// a run that meets the latter is simply not judged. Loops are only steered toward ending, so that most have a run.
package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Limits on the shape of a function.
const (
	maxLoopDepth = 3
	maxLoops     = 4
	maxNesting   = 4 // of loops and branches together
)

// generator is a function under construction. Every value that it makes goes into the pool.
type generator struct {
	*gen.Program
	style style
	// made lists the arithmetic emitted so far, to be repeated elsewhere with other flags.
	made []*ir.Value
	// promised is the part of made whose flags can be trusted.
	promised []*ir.Value
	// aliases holds what a value starts as or is compared with.
	aliases map[*ir.Value][]*ir.Value
	// samples holds what values are for one input.
	samples map[*ir.Value]ir.Int
	open    []*loop // the loops around the current block, outermost first
	loops   int
	budget  int // statements left
}

// style adds to [gen.Style].
type style struct {
	guards   int  // percentage of loops behind a guard
	extreme  int  // percentage of counters that cross their type in a few steps
	finite   int  // percentage of functions whose loops must end
	lean     bool // few values beside those of the plot, since LLVM's time goes into printing each
	mixed    bool
	pointers bool
	calls    bool
}

// Generate writes the function, with the declarations and constant tables that it needs.
func Generate(p *gen.Program) *ir.Func {
	g := &generator{Program: p, samples: map[*ir.Value]ir.Int{}, aliases: map[*ir.Value][]*ir.Value{}}
	g.Made = func(v *ir.Value) { g.keep(v) }
	outline := g.drawPlot()
	g.signature()
	g.write(outline)
	return g.Finish(g.result())
}

// keep offers an instruction to later ones, and notes what they may want to know of it.
func (g *generator) keep(v *ir.Value) *ir.Value {
	if v.Op.IsBinary() && gen.IsNumber(v) {
		g.made = append(g.made, v)
	}
	for i, x := range v.Args {
		if v.Op == ir.ICmp && !x.IsConstant() {
			g.aliases[x] = append(g.aliases[x], v.Args[1-i])
		}
	}
	g.follow(g.Keep(v))
	return v
}

func (g *generator) signature() {
	for _, name := range []string{"a", "b", "c"}[:1+g.Weighted(25, 52, 23)] {
		t := g.Style.Main
		if name != "a" {
			t = g.intType()
		}
		g.param(name, t, g.intAttrs(t))
	}
	if g.Chance(15) {
		g.param("flag", ir.I1, nil)
	}
	if g.style.pointers {
		for _, name := range []string{"p", "q"}[:1+g.Intn(2)] {
			g.param(name, ir.Ptr, g.pointerAttrs())
		}
	}
	if g.Chance(g.style.finite) {
		g.AddAttr("mustprogress")
	}
	if g.Chance(6) {
		g.Func.RetAttrs = ir.Attrs{{Name: "noundef"}}
	}
	if g.Chance(4) {
		g.AddAttr("willreturn")
	}
}

func (g *generator) param(name string, t *ir.Type, attrs ir.Attrs) {
	param := g.Func.AddParam(name, t)
	g.Pool, g.Func.ParamAttrs[param.Index] = append(g.Pool, param), attrs
	if t.IsInt() {
		g.samples[param] = ir.NewInt(t.Bits, int64(1+g.Intn(min(12, t.Bits*t.Bits/5+1))))
	}
}

func (g *generator) intAttrs(t *ir.Type) (attrs ir.Attrs) {
	if g.Chance(15) {
		attrs = attrs.With(ir.Attr{Name: "noundef"})
	}
	if lo, hi := g.Number(t), g.Number(t); g.Chance(12) && hi.Sub(lo).ActiveBits() > 3 && lo.Neg().ULT(hi.Sub(lo)) {
		attrs = attrs.With(ir.Attr{Name: "range", Value: t.String() + " " + lo.String() + ", " + hi.String()})
	}
	return attrs
}

func (g *generator) pointerAttrs() (attrs ir.Attrs) {
	if g.Chance(15) {
		attrs = attrs.With(ir.Attr{Name: "nonnull"})
	}
	if g.Chance(20) {
		attrs = attrs.With(ir.Attr{Name: "align", Value: gen.Pick(g, "2", "4", "16")})
	}
	if g.Chance(15) {
		attrs = attrs.With(ir.Attr{Name: "dereferenceable", Value: gen.Pick(g, "1", "8", "64")})
	}
	return attrs
}

// result returns a mix of late values, which makes exit values observable after a transformation.
func (g *generator) result() *ir.Value {
	result := g.Convert(g.AnyInt(), g.Style.Main)
	for range g.Weighted(60+gen.When(g.style.lean, 200), 30, 10) {
		if other := g.AnyInt(); other != result {
			result = g.Exact(gen.Pick(g, ir.Add, ir.Xor), result, g.Convert(other, g.Style.Main), 0)
		}
	}
	return result
}
