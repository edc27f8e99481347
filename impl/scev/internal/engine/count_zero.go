package engine

import (
	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// untilZero counts the iterations before n is zero.
func (e *Engine) untilZero(x exit, n *Node) limit {
	if n.Kind == Constant {
		return pick(n.isZero(), exactly(n), limit{})
	}
	rec := n
	for rec.Kind == ZExt || rec.Kind == SExt {
		rec = rec.Ops[0]
	}
	var assumes []predicate
	if rec.Kind != Rec && x.predicates {
		rec, assumes = e.assumeRecurrence(n, x.loop)
	}
	switch {
	case rec == nil || rec.Loop != x.loop:
		return limit{}
	case len(rec.Ops) == 2:
		lim := e.affineUntilZero(x, rec, assumes)
		e.trace.Record(ruleNotEqualCount, lim.exact != nil)
		return lim
	}
	count := e.quadraticZero(rec)
	return counted(count, count, assumes)
}

func (e *Engine) affineUntilZero(x exit, rec *Node, assumes []predicate) limit {
	l := x.loop
	start, step := e.atScope(rec.Ops[0], l.Parent), e.atScope(rec.Ops[1], l.Parent)
	if !e.isInvariant(step, l) {
		return limit{}
	}
	guards := e.guardsOf(l)
	guardedStep := guards.apply(step)
	down := e.isNegative(guardedStep)
	if !down && !e.isNonNegative(guardedStep) {
		return limit{}
	}
	distance := start
	if !down {
		distance = e.negate(start, 0)
	}
	greatest := func(n *Node) ir.Int { return unsigned.lesser(e.most(unsigned, guards.apply(n)), e.most(unsigned, n)) }
	var count *Node
	switch {
	case step.isOne() || step.isAllOnes():
		// A rotated loop counts n - 1 behind a test that n is not zero.
		bound, trips := greatest(distance), e.offset(distance, 1)
		if e.holdsOnEntry(l, ir.NE, trips, e.number(trips, 0)) {
			bound = unsigned.lesser(bound, e.most(unsigned, trips).AddInt(-1))
		}
		return counted(distance, e.constant(bound), assumes)
	case e.decides(x) && rec.Flags.has(NW):
		// Stepping over zero would mean going all the way round, so the step divides the distance.
		if (!e.loop(l).mustEnd || !e.isNonZero(start)) && !e.isNonZero(guardedStep) {
			return limit{}
		}
		if down {
			step = e.negate(step, 0)
		}
		count = e.udiv(distance, step)
	case step.Kind == Constant && !step.isZero():
		var needs []predicate
		count, needs = e.solveLinear(x, step.Int, e.negate(start, 0))
		assumes = append(assumes, needs...)
	}
	if count == nil {
		return limit{}
	}
	return counted(count, e.constant(greatest(count)), assumes)
}

// solveLinear returns the least n with step * n = target modulo 2^width. There is one if the target has as many
// factors of two as the step.
func (e *Engine) solveLinear(x exit, step ir.Int, target *Node) (*Node, []predicate) {
	twos := step.TrailingZeros()
	power := ir.OneBit(target.Width, twos)
	divides := e.trailingZeros(target) >= twos
	if entering := x.loop.Entering(); !divides && entering != nil {
		divides = e.multipleAt(target, entering.Last()).TrailingZeros() >= twos
	}
	var needs []predicate
	if !divides {
		if rest, zero := e.urem(target, e.constant(power)), e.number(target, 0); !e.holds(ir.EQ, rest, zero) {
			if !x.predicates || e.holds(ir.NE, rest, zero) {
				return nil, nil
			}
			needs = []predicate{{left: rest, right: zero}}
		}
	}
	undo := inverse(step.LShr(twos).Trunc(target.Width - twos)).ZExt(target.Width)
	return e.udivExact(e.mul(target, e.constant(undo)), power), needs
}

// iterationsIn counts how long a recurrence of constants stays in a range.
func (e *Engine) iterationsIn(rec *Node, stay analysis.Range) *Node {
	start := rec.Ops[0]
	if stay.IsFull() || start.Kind != Constant {
		return nil
	}
	if !start.isZero() {
		stay = stay.Add(analysis.Single(start.Int.Neg()))
		e.proving++
		rec = e.polynomial(rec.Loop, rec.Flags&NW, append([]*Node{e.number(start, 0)}, rec.Ops[1:]...)...)
		e.proving--
	}
	switch zero := rec.Ops[0]; {
	case !allConstant(rec.Ops):
		return nil
	case !stay.Contains(zero.Int):
		return zero
	case len(rec.Ops) > 2:
		return e.quadraticEscape(rec, stay)
	}
	// The first value past the end of the range; it counts only if it has not wrapped into the range again.
	step := rec.Ops[1].Int
	count := pick(step.IsPositive(), stay.Last(), stay.First()).Add(step).UDiv(step)
	if stay.Contains(count.Mul(step)) {
		return nil
	}
	return e.constant(count)
}

func allConstant(nodes []*Node) bool {
	for _, n := range nodes {
		if n.Kind != Constant {
			return false
		}
	}
	return true
}
