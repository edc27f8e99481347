package gen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Program is a function under construction. Its own methods are the constructs that recipes are built of: they draw
// what they are not told, take operands from the pool, and emit only what the target compiles. The builder's methods
// emit exactly what they are told.
type Program struct {
	*ir.Builder
	*Rand
	Func   *ir.Func
	Target *profile.Target
	Layout *ir.Layout
	Word   *ir.Type // the integer as wide as a pointer
	Style  Style

	// Pool holds the values on offer, oldest first. All dominate the insertion point. Edges keep prefixes of it, so
	// it is only ever cut with its capacity.
	Pool    []*ir.Value
	Buffers []*ir.Value // pointers to memory that may be read and written
	Loop    *Loop       // the innermost counted loop around the insertion point, or nil
	Depth   int         // of the branches and loops around the insertion point
	// Made, if set, is told of each instruction that a scalar construct emits.
	Made func(*ir.Value)

	spans   []Span // by the ID of a value; see SpanOf
	numbers []ir.Int
	places  []place
	out     *ir.Value
	written int // bytes of out
	symbols int

	isScalable bool      // it has drawn a scalable type
	length     *ir.Value // the last vector length that was computed
	lengthOf   *ir.Type
}

// Style is drawn once for each function, so that some are dense in what others lack. The numbers are percentages.
type Style struct {
	Main       *ir.Type // the integer type of most values: two values interact only if they share one
	Promises   int      // of operations that carry a poison flag
	Variables  int      // of operands that are no constants
	Sharing    int      // of an expression's operands that are an earlier result
	Recurrence int      // of constants that repeat an earlier one, or nearly
	Work       int      // of vectors that are transformed on their way from or to memory
	Converts   bool     // a transformation may pass integers through floats
	Islands    int      // of joins that also have an edge from a block that nothing reaches
	Dead       bool     // values that nothing uses are left so, and are not output
	Idioms     []Idioms // that expressions draw on
}

// NewProgram adds an empty function to m, for one of the configuration's targets that has all of the constructs.
// There must be one.
func NewProgram(r *Rand, m *ir.Module, cfg llvm.Config, name string, needs profile.Constructs) *Program {
	cfg.Triple = cmp.Or(cfg.Triple, m.Triple)
	targets := profile.Of(cfg).Targets(needs)
	weights := Sequence(len(targets), func(i int) int { return targets[i].Weight })
	p := newProgram(r, m, targets[r.Weighted(weights...)], name)
	p.Func.Attrs = p.Target.Attrs
	p.Style = Style{
		Main: ir.I32, Promises: Pick(r, 0, 3, 3, 20), Variables: 50, Sharing: Pick(r, 0, 10, 25, 40),
		Recurrence: Pick(r, 5, 12, 12, 60), Idioms: ScalarIdioms,
	}
	return p
}

func newProgram(r *Rand, m *ir.Module, target *profile.Target, name string) *Program {
	f := m.NewFunc(name, ir.FuncType(ir.Void, false))
	return &Program{
		Builder: ir.At(f.NewBlock("entry")), Rand: r, Func: f, Target: target, Layout: m.Layout,
		Word: ir.IntType(m.Layout.PointerBits(0)), Pool: make([]*ir.Value, 0, 16),
	}
}

// AddAttr gives the function an attribute without a value.
func (p *Program) AddAttr(name string) { p.Func.Attrs = p.Func.Attrs.With(ir.Attr{Name: name}) }

// Tune draws the attributes that change how a back end weighs size against speed and lays out the frame.
func (p *Program) Tune() {
	p.Func.Attrs = slices.Concat(p.Func.Attrs, tunings[:1+p.Weighted(92, 4, 4)])
	if p.Chance(4) {
		p.Func.Attrs = append(p.Func.Attrs, ir.Attr{Name: "frame-pointer", Value: "all", Quoted: true})
	}
}

var tunings = ir.Attrs{{Name: "nounwind"}, {Name: "optsize"}, {Name: "minsize"}}

// Param adds a parameter. It is not in the pool until it is kept.
func (p *Program) Param(t *ir.Type, attrs ...ir.Attr) *ir.Value {
	prefix := "x"
	if t.IsPointer() {
		prefix = "p"
	}
	v := p.Func.AddParam(prefix+strconv.Itoa(len(p.Func.Params)), t)
	p.Func.ParamAttrs[v.Index] = attrs
	return v
}

// Extension draws how a value of the type is widened on its way into or out of a function.
func (p *Program) Extension(t *ir.Type) ir.Attrs {
	if t.IsInt() && t.Bits < p.Word.Bits && t.Bits&(t.Bits-1) == 0 && p.Chance(50) {
		return ir.Attrs{{Name: Pick(p, "zeroext", "signext")}}
	}
	return nil
}

// Argument returns a parameter of a type other than a pointer: one that exists, or a new one.
func (p *Program) Argument(t *ir.Type) *ir.Value {
	for _, param := range p.Func.Params {
		if param.Type == t && p.Chance(60) {
			return param
		}
	}
	return p.Param(t, p.Extension(t)...)
}

// Invariant runs emit at the end of the entry block, so that what it returns is available everywhere.
func (p *Program) Invariant(emit func() *ir.Value) *ir.Value {
	entry := p.Func.Entry()
	if p.Block == entry {
		return emit()
	}
	builder, pool, loop := *p.Builder, p.Pool, p.Loop
	first := slices.IndexFunc(pool, func(v *ir.Value) bool { return v.IsInstr() && v.Block != entry })
	if first < 0 {
		first = len(pool)
	}
	p.Block, p.Before, p.Pool, p.Loop = entry, entry.Terminator(), pool[:first:first], nil
	v := emit()
	*p.Builder, p.Pool, p.Loop = builder, pool, loop
	return v
}

// Symbol returns a new name for a global or a helper of the function's own.
func (p *Program) Symbol(kind string) string {
	p.symbols++
	return p.Func.Name + "." + kind + strconv.Itoa(p.symbols)
}

// Return ends the function. It returns a value that nothing uses, and outputs all others.
func (p *Program) Return() *ir.Func {
	at := slices.IndexFunc(p.Pool, func(v *ir.Value) bool {
		t := v.Type
		return isUnused(v) && (t.IsInt() && t.Bits <= 64 || t.IsVector() && p.IsPassable(t) && p.Chance(25))
	})
	if at < 0 {
		p.Drain(0)
		return p.Finish()
	}
	result := p.Pool[at]
	p.Drain(0, result)
	p.Func.RetAttrs = p.Extension(result.Type)
	return p.Finish(result)
}

// Finish ends the function with a return of nothing or of one value, and calls [Program.Done].
func (p *Program) Finish(result ...*ir.Value) *ir.Func {
	if p.Ret(result...); len(result) > 0 {
		p.Func.SetResult(result[0].Type)
	}
	return p.Done()
}

// Done names the values of a function that is complete, and returns it. LLVM prints named ones much faster.
func (p *Program) Done() *ir.Func {
	for v := range p.Func.Instrs() {
		switch {
		case v.Name != "" || v.Type == ir.Void:
		case v.ID < len(valueNames):
			v.Name = valueNames[v.ID]
		default:
			v.Name = "v" + strconv.Itoa(v.ID)
		}
	}
	return p.Func
}

var valueNames = func() (names [256]string) {
	for i := range names {
		names[i] = "v" + strconv.Itoa(i)
	}
	return names
}()
