package gen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// MaxTrips bounds the iterations of a counted loop.
const MaxTrips = 4

// Loop is a counted loop under construction.
type Loop struct {
	Entering *ir.Block
	// Last, if the body sets it, emits a test for the last iteration, in place of one on the count.
	Last func() *ir.Value
	// Active, if the body sets it, holds the lanes that a vectoriser's folded tail leaves on.
	Active *ir.Value

	header            *ir.Block
	trips, count, row *ir.Value
	depth             int
	carried           []carried
}

type carried struct {
	phi, next *ir.Value
	isResult  bool
}

// The places where a loop can test for its end.
const (
	testInLatch   = iota
	testThenLatch // the back edge leaves from a block that holds nothing else
	testInHeader
	twoBackEdges
)

// Trips draws a number of iterations of the type: a constant, or one that depends on an argument.
func (p *Program) Trips(t *ir.Type) *ir.Value {
	if p.Chance(40) {
		return p.Small(t, 2, MaxTrips)
	}
	if p.Chance(50) {
		return p.Binary(ir.Add, p.Uniform(t, 2), Const(t, 2))
	}
	return p.Binary(ir.Add, p.Uniform(t, MaxTrips-1), Const(t, 1))
}

// Repeat runs body in a loop of trips iterations, which must be from 1 to [MaxTrips]. Now and then the loop has a
// guard that may skip it, or an unusual shape. Whatever still dominates after it stays in the pool, and so do
// the results of [Program.Accumulate], which it returns.
func (p *Program) Repeat(trips *ir.Value, body func(l *Loop)) (results []*ir.Value) {
	header, exit := p.NewJoin("loop"), p.NewJoin("exit")
	outer, l := p.Loop, &Loop{Entering: p.Block, header: header.Block, trips: trips, depth: p.Depth + 1}
	if p.Chance(p.Often("guard", 10)) {
		p.Choose(p.Compare(ir.NE, p.Uniform(trips.Type, 7), Const(trips.Type, 5)), header, exit)
	} else {
		p.Jump(header)
	}
	p.Enter(header)
	p.Loop, p.Depth = l, l.depth
	first, shape := len(p.Pool), p.Weighted(88, 2, 6, 4)
	if shape == testInHeader {
		p.ProceedIf(p.Compare(ir.ULT, p.Count(), trips), exit)
	}
	body(l)
	var spared []*ir.Value
	for _, c := range l.carried {
		spared = append(spared, c.phi, c.next)
	}
	p.Drain(first, spared...)
	p.closeLoop(l, shape, header, exit)
	p.Loop, p.Depth = outer, l.depth-1
	p.Enter(exit)
	for _, c := range l.carried {
		if !c.isResult {
			continue
		}
		if shape == testInHeader {
			c.next = c.phi
		}
		inputs := []*ir.Value{c.phi.Incoming(l.Entering), c.next}
		results = append(results, p.Keep(p.Merge(exit, c.phi.Type, inputs[When(exit.Edges[0].From != l.Entering, 1):]...)))
	}
	return results
}

// closeLoop emits the exit test and the back edges, and completes the phis.
func (p *Program) closeLoop(l *Loop, shape int, header, exit *Join) {
	var last, counted *ir.Value
	if shape != testInHeader && l.Last != nil {
		last = l.Last()
	} else if shape != testInHeader && l.count == nil && p.Chance(30) {
		left := p.Carry(l.trips)
		last = p.Compare(ir.EQ, p.Advance(left, p.Binary(ir.Add, left, Const(left.Type, -1))), Const(left.Type, 0))
	} else {
		p.Count()
	}
	if l.count != nil {
		counted = p.Advance(l.count, p.Binary(ir.Add, l.count, Const(l.count.Type, 1)))
	}
	if last == nil && shape != testInHeader {
		last = p.Compare(Pick(p, ir.EQ, ir.EQ, ir.EQ, ir.UGE), counted, l.trips)
	}
	if shape == testInLatch {
		p.Choose(last, exit, header)
	} else {
		if shape != testInHeader {
			latch := p.NewJoin("latch")
			p.Choose(last, exit, latch)
			p.Enter(latch)
		}
		if shape == twoBackEdges {
			p.ProceedIf(p.Compare(ir.NE, p.Uniform(l.trips.Type, 1), Const(l.trips.Type, 0)), header)
			p.Output(l.trips)
		}
		p.Jump(header)
	}
	for _, c := range l.carried {
		start := c.phi.Args[0]
		for _, e := range header.Edges[1:] {
			c.phi.AddIncoming(c.next, e.From)
		}
		if p.Chance(30) { // a matcher may take the first input for the start
			c.phi.RemoveIncoming(0)
			c.phi.AddIncoming(start, l.Entering)
		}
	}
}

// Count returns the number of the innermost loop's iteration, from 0.
func (p *Program) Count() *ir.Value {
	if l := p.Loop; l.count == nil {
		l.count = p.Induction(Const(l.trips.Type, 0), Exactly(1))
	}
	return p.Loop.count
}

// Always reports whether the insertion point is in a loop, and reached by its every iteration.
func (p *Program) Always() bool { return p.Loop != nil && p.Depth == p.Loop.depth }

// Carry adds a phi to the innermost loop. It keeps its start, which must be available ahead of the loop, unless it
// is given to [Program.Advance].
func (p *Program) Carry(start *ir.Value) *ir.Value {
	l := p.Loop
	phi := ir.At(l.header).Phi(start.Type)
	phi.AddIncoming(start, l.Entering)
	l.carried = append(l.carried, carried{phi: phi, next: phi})
	return phi
}

// Advance gives a phi of the innermost loop its next value, which every iteration must compute, and returns that.
func (p *Program) Advance(phi, next *ir.Value) *ir.Value {
	p.Loop.find(phi).next = next
	return next
}

// Accumulate is like [Program.Advance], and also puts the final value in the pool after the loop.
func (p *Program) Accumulate(phi, next *ir.Value) { *p.Loop.find(phi) = carried{phi, next, true} }

func (l *Loop) find(phi *ir.Value) *carried {
	return &l.carried[slices.IndexFunc(l.carried, func(c carried) bool { return c.phi == phi })]
}
