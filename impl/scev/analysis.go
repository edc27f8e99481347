package scev

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev/internal/engine"
)

// Analysis answers questions about one function, and caches the answers. It is not safe for concurrent use.
//
// Answers are worked out for one region at a time: a loop without its inner loops, or a block outside all loops.
// Each region is analysed by itself, so an answer never depends on which questions came before it.
//
// The analysis notices ReplaceAllUses and Erase. After any other edit, and before the next question, pass the
// instruction that was changed, moved or inserted to ForgetValue, or its loop to ForgetLoop.
type Analysis struct {
	fn      *ir.Func
	shape   *engine.Shape
	edges   []*ir.Block // the control flow that shape describes
	regions map[region]*answers
	edits   int // how many there have been
	checked int // how many there had been when shape was last compared with the function
	stop    func()
}

// region names what is analysed together; exactly one field is set.
type region struct {
	loop  *ir.Loop
	block *ir.Block
	value *ir.Value // a parameter or a constant
}

type answers struct {
	engine  *engine.Engine
	values  map[*ir.Value]*valueAnswer
	counts  engine.LoopFacts
	text    *engine.Writer // of the counts
	checked int            // how many edits the answers are known to have survived
}

type valueAnswer struct {
	engine.ValueFacts
	text engine.Writer
}

// New starts an analysis of a valid function that has a body.
func New(f *ir.Func) *Analysis {
	a := &Analysis{fn: f}
	a.restart()
	a.stop = f.Watch(a.ForgetValue)
	return a
}

// Close stops watching the function for edits, so that the analysis can be collected before it.
func (a *Analysis) Close() { a.stop() }

func (a *Analysis) restart() {
	a.shape, a.regions = engine.NewShape(a.fn), map[region]*answers{}
	a.shape.Editable, a.edges = true, edgesOf(a.fn, a.shape.Facts.Assumes())
}

// edgesOf flattens the control flow, and the places of the assumptions in it.
func edgesOf(f *ir.Func, assumes []*ir.Value) []*ir.Block {
	var edges []*ir.Block
	for _, assume := range assumes {
		edges = append(edges, assume.Block)
	}
	for _, b := range f.Blocks {
		edges = append(append(append(edges, nil, b), b.Succs()...), b.Preds...)
	}
	return edges
}

// current returns the shape of the function as it is now. A changed edge or assumption drops every answer.
func (a *Analysis) current() *engine.Shape {
	if a.checked != a.edits {
		a.checked = a.edits
		assumes := analysis.NewTracker(a.fn, a.shape.Dom).Assumes()
		if !slices.Equal(a.edges, edgesOf(a.fn, assumes)) || !slices.Equal(assumes, a.shape.Facts.Assumes()) {
			a.restart()
		}
	}
	return a.shape
}

// Loops returns the function's loops. They are replaced once an edge or a call of llvm.assume has changed; the other
// methods then accept an old loop as long as its header still heads one.
func (a *Analysis) Loops() *ir.LoopNest { return a.current().Loops }

func (a *Analysis) regionOf(v *ir.Value) region {
	if v.Block == nil {
		return region{value: v}
	}
	if l := a.current().Loops.Of(v.Block); l != nil {
		return region{loop: l}
	}
	return region{block: v.Block}
}

// cached returns the answers for a region if they are still right.
func (a *Analysis) cached(r region) *answers {
	a.current()
	known := a.regions[r]
	if known == nil || known.checked != a.edits && !known.engine.StillHolds() {
		delete(a.regions, r)
		return nil
	}
	known.checked = a.edits
	return known
}

func (a *Analysis) answer(r region) *answers {
	if known := a.cached(r); known != nil {
		return known
	}
	out := &answers{checked: a.edits}
	out.engine = engine.Run(a.shape, nil, func(e *engine.Engine) {
		out.values, out.text = map[*ir.Value]*valueAnswer{}, new(engine.Writer)
		for _, v := range a.members(r) {
			each := new(valueAnswer)
			each.ValueFacts, out.values[v] = e.ReportValue(&each.text, v), each
		}
		if r.loop != nil {
			out.counts = e.ReportLoop(out.text, r.loop)
		}
	})
	a.regions[r] = out
	return out
}

func (a *Analysis) members(r region) []*ir.Value {
	if r.value != nil {
		return []*ir.Value{r.value}
	}
	blocks := []*ir.Block{r.block}
	if r.loop != nil {
		blocks = r.loop.Blocks
	}
	var members []*ir.Value
	for _, b := range blocks {
		for v := range b.Instrs() {
			if engine.Describes(v.Type) && a.shape.Loops.Of(b) == r.loop {
				members = append(members, v)
			}
		}
	}
	return members
}

// Value is what is known about an integer or pointer whenever it is not poison.
type Value struct {
	Expr Expr
	// Unsigned and Signed both hold every value; each avoids wrapping in its own reading where it can.
	Unsigned, Signed analysis.Range
	// Exit is the value in the last iteration of the innermost loop around the instruction, if that is known.
	Exit Expr
}

// Value describes a value of the function. It reports false if that is no integer or pointer.
func (a *Analysis) Value(v *ir.Value) (Value, bool) {
	if !engine.Describes(v.Type) || v.IsInstr() && (v.Block == nil || v.Block.Func != a.fn) {
		return Value{}, false
	}
	facts := a.valueAnswer(v)
	return Value{a.view(facts.Expr), facts.Unsigned, facts.Signed, a.view(facts.Exit)}, true
}

func (a *Analysis) valueAnswer(v *ir.Value) *valueAnswer {
	if known := a.answer(a.regionOf(v)).values[v]; known != nil {
		return known
	}
	a.ForgetValue(v) // it was inserted without notice
	return a.answer(a.regionOf(v)).values[v]
}

// Counts says how often a loop's back edge is taken in one entry to the loop: one less than its trips. The counts
// are unsigned, and may be of any width.
type Counts struct {
	// Exact holds if the loop is left by an exit edge; a call that does not return makes it an upper bound.
	Exact                    Expr
	SymbolicMax, ConstantMax Expr
	// TripMultiple divides Exact + 1; it is 0 if Exact is not known.
	TripMultiple uint32
}

// Counts returns the counts of one of the function's loops.
func (a *Analysis) Counts(l *ir.Loop) Counts {
	if l = a.own(l); l == nil {
		return Counts{}
	}
	c := a.answer(region{loop: l}).counts
	return Counts{a.view(c.Exact), a.view(c.SymbolicMax), a.view(c.ConstantMax), c.TripMultiple}
}

// own returns the present loop with l's header, or nil.
func (a *Analysis) own(l *ir.Loop) *ir.Loop {
	for _, own := range a.Loops().All {
		if own.Header == l.Header {
			return own
		}
	}
	return nil
}

// Cached reports whether Value would answer without analysing anything.
func (a *Analysis) Cached(v *ir.Value) bool { return a.cached(a.regionOf(v)) != nil }

// ForgetValue drops the answers that may depend on an instruction or parameter.
func (a *Analysis) ForgetValue(v *ir.Value) { a.forget([]*ir.Value{v}) }

// ForgetLoop drops the answers that may depend on any instruction of the loop.
func (a *Analysis) ForgetLoop(l *ir.Loop) {
	var changed []*ir.Value
	for _, b := range l.Blocks {
		changed = slices.AppendSeq(changed, b.Instrs())
	}
	a.forget(changed)
}

// forget may be called in the middle of an edit, so it does not look at the control flow.
func (a *Analysis) forget(changed []*ir.Value) {
	a.edits++
	seen := map[*ir.Value]bool{}
	for _, v := range changed {
		seen[v] = true
	}
	direct := len(changed)
	for i := 0; i < len(changed); i++ {
		for _, use := range changed[i].Uses() {
			if !seen[use.User] {
				seen[use.User], changed = true, append(changed, use.User)
			}
		}
	}
	for r, known := range a.regions {
		joins := func(v *ir.Value) bool { return engine.Describes(v.Type) && r.holds(v.Block) }
		if slices.ContainsFunc(changed, known.engine.Read) || slices.ContainsFunc(changed[:direct], joins) {
			delete(a.regions, r)
		}
	}
}

func (r region) holds(b *ir.Block) bool {
	inside := func(l *ir.Loop) bool { return slices.Contains(l.Blocks, b) }
	return b != nil && (r.block == b || r.loop != nil && inside(r.loop) && !slices.ContainsFunc(r.loop.Children, inside))
}

// String prints all answers in the format of Report. Flags and ranges can differ from Report's, which lets earlier
// questions influence later ones.
func (a *Analysis) String() string {
	w := &engine.Writer{Names: ir.NamesOf(a.fn)}
	a.current().Layout(w,
		func(v *ir.Value) { w.Fill(&a.valueAnswer(v).text) },
		func(l *ir.Loop) { w.Fill(a.answer(region{loop: l}).text) })
	return w.String()
}
