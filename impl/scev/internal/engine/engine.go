// Package engine is the machinery of scalar evolution: the expression algebra, the reading of IR into it, ranges,
// proofs of comparisons and loop counts.
//
// These parts call each other in a cycle: folding an extension asks for a count, which asks for expressions. LLVM
// breaks the cycle with caches and placeholders, so its answers depend on the order of the questions. An Engine
// breaks it in the same places, to give the same answers to the same sequence. It reads one function that must not
// change while the engine is asked. A nil *Node stands for "not known" throughout.
package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// Shape is the control flow of a function, which several engines may share.
type Shape struct {
	Func  *ir.Func
	Dom   *ir.DomTree
	Loops *ir.LoopNest
	Facts *analysis.Tracker
	// Editable makes engines keep what StillHolds needs.
	Editable bool
}

// NewShape analyses the control flow of a function that has a body.
func NewShape(f *ir.Func) *Shape {
	dom := ir.Dominators(f)
	return &Shape{Func: f, Dom: dom, Loops: ir.Loops(dom), Facts: analysis.NewTracker(f, dom)}
}

// Engine holds the expressions and caches of one sequence of questions.
type Engine struct {
	*Shape
	layout *ir.Layout
	trace  *rules.Trace

	table     map[uint64]*Node // by hash, chained through Node.next
	constants []*Node          // opaque constants, which have no identity in the IR
	slab      []Node
	opSlab    []*Node
	nodes     int
	epoch     int // of the walk that marks nodes

	values map[*ir.Value]*valueState
	loops  map[*ir.Loop]*loopState

	probes    []func() bool
	discarded *Engine // the run before this one, whose findings chose the phis to distrust

	walkingBackedge, splitting bool // each proof may be active only once
	sharing
}

// valueState is what the engine knows about one instruction or parameter.
type valueState struct {
	expr   *Node
	opaque *Node

	fatalKnown, fatal bool // whether its poison is undefined behaviour
	// A cycle of questions about the value ends at these marks.
	inRange, inCondition, inMerge bool
}

// loopState is what the engine knows about one loop.
type loopState struct {
	recurrences []*Node
	counts      [2]*loopCounts // plain, and under predicates
	exiting     []*ir.Block
	conduct
}

// conduct is what the body of a loop may do.
type conduct struct {
	abnormal bool // a call may throw or never return
	mustEnd  bool // running for ever is undefined behaviour
}

// Run puts questions to a new engine. If the answers lend a phi's no-wrap flags to a value that has no right to
// them, it asks again without those flags, so ask must start afresh each time.
func Run(shape *Shape, trace *rules.Trace, ask func(*Engine)) *Engine {
	var distrusted []*ir.Value
	var discarded *Engine
	for {
		e := &Engine{
			Shape: shape, layout: shape.Func.Module.Layout, trace: trace, table: map[uint64]*Node{},
			values: map[*ir.Value]*valueState{}, loops: map[*ir.Loop]*loopState{},
		}
		e.distrusted, e.discarded = distrusted, discarded
		ask(e)
		lenders := probeBy(e, slices.Equal, e.audit)
		if len(lenders) == 0 {
			return e
		}
		trace.Fire(hazardSharedFlags)
		distrusted, discarded = append(distrusted, lenders...), e
	}
}

func (e *Engine) state(v *ir.Value) *valueState {
	s := e.values[v]
	if s == nil {
		s = new(valueState)
		e.values[v] = s
	}
	return s
}

func (e *Engine) loop(l *ir.Loop) *loopState {
	s := e.loops[l]
	if s != nil {
		return s
	}
	s = &loopState{exiting: l.Exiting(), conduct: probe(e, func() conduct { return conductOf(l) })}
	e.loops[l] = s
	return s
}

func conductOf(l *ir.Loop) conduct {
	var abnormal, progresses bool
	for _, b := range l.Blocks {
		for v := range b.Instrs() {
			abnormal = abnormal || !analysis.Continues(v)
			progresses = progresses || countsAsProgress(v)
		}
	}
	attrs := l.Header.Func.Attrs
	mustProgress := attrs.Has("mustprogress") || markedMustProgress(l)
	return conduct{abnormal, attrs.Has("willreturn") || mustProgress && !progresses}
}

// countsAsProgress reports whether a loop that runs v for ever may still be well defined.
func countsAsProgress(v *ir.Value) bool {
	switch v.Intrinsic() {
	case "memcpy", "memmove", "memset", "memcpy.inline", "memset.inline":
		return !isConstant(v.Args[3], 0)
	}
	if v.Op == ir.Store {
		return v.Flags.Has(ir.Volatile) || v.IsAtomic()
	}
	return analysis.MayThrow(v) || analysis.MayWrite(v)
}

func markedMustProgress(l *ir.Loop) bool {
	latch := l.Latch()
	if latch == nil || latch.Last().Metadata("llvm.loop") == nil {
		return false
	}
	for _, option := range latch.Last().Metadata("llvm.loop").Fields {
		if n := option.Node; n != nil && len(n.Fields) > 0 && n.Fields[0].Text == `!"llvm.loop.mustprogress"` {
			return true
		}
	}
	return false
}

// invalidate drops what is cached about the nodes and everything built on them. The facts are not false, but a
// loop's count or a phi's recurrence has just become known, and asking again gives better ones.
func (e *Engine) invalidate(roots ...*Node) {
	e.epoch++
	for work := append([]*Node(nil), roots...); len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if n.mark == e.epoch {
			continue
		}
		n.mark = e.epoch
		work = append(work, n.users...)
		n.cached, n.scopes = 0, nil
		for _, slot := range n.holders {
			if *slot == n {
				*slot = nil
			}
		}
		for _, counts := range n.counts {
			counts.stale = true
		}
		n.holders, n.counts = n.holders[:0], nil
	}
}

// hold stores n in a cache slot that invalidate empties.
func hold(slot **Node, n *Node) {
	*slot = n
	if n.Kind != Constant {
		n.holders = append(n.holders, slot)
	}
}

func isConstant(v *ir.Value, n int64) bool {
	return v.Op == ir.ConstInt && v.Int.Eq(ir.NewInt(v.Int.Width(), n))
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
