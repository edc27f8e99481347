package engine

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// limit is what one exit says about the number of back edges taken before it.
type limit struct {
	exact, symbolic, constant *Node // the count and two upper bounds; each is known if the one before is
	orZero                    bool  // the count is the constant bound, or zero
	assumes                   []predicate
}

func exactly(count *Node) limit { return limit{exact: count, symbolic: count, constant: count} }

func atMost(bound *Node) limit { return counted(nil, bound, nil) }

func counted(exact, bound *Node, assumes []predicate) limit {
	if bound != nil && bound.isZero() {
		exact = bound
	}
	lim := limit{exact: exact, symbolic: pick(exact != nil, exact, bound), constant: bound}
	for _, p := range assumes {
		if !slices.Contains(lim.assumes, p) {
			lim.assumes = append(lim.assumes, p)
		}
	}
	return lim
}

// loopCounts holds the limits of a loop's exits. While they are being worked out it is empty.
type loopCounts struct {
	exits    []exitLimit
	complete bool // every exit has an exact count
	constant *Node
	symbolic *Node // built when first asked for
	orZero   bool
	stale    bool
}

type exitLimit struct {
	block *ir.Block
	limit
}

func (c *loopCounts) of(b *ir.Block) limit {
	for _, x := range c.exits {
		if x.block == b {
			return x.limit
		}
	}
	return limit{}
}

func (c *loopCounts) assumptions() []predicate {
	var all []predicate
	for _, x := range c.exits {
		all = append(all, x.assumes...)
	}
	return all
}

func (e *Engine) counts(l *ir.Loop) *loopCounts {
	state := e.loop(l)
	if c := state.counts[0]; c != nil && !c.stale {
		return c
	}
	state.counts[0] = new(loopCounts)
	c := e.computeCounts(l, false)
	if len(c.exits) > 0 {
		e.invalidate(state.recurrences...)
	}
	c.stale, state.counts[0] = false, c
	return c
}

// predicatedCounts may rest on predicates that would have to be checked at run time.
func (e *Engine) predicatedCounts(l *ir.Loop) *loopCounts {
	if plain := e.counts(l); plain.complete {
		return plain
	}
	state := e.loop(l)
	if c := state.counts[1]; c == nil || c.stale {
		state.counts[1] = e.computeCounts(l, true)
		e.trace.Record(rulePredicated, len(state.counts[1].assumptions()) > 0)
	}
	return state.counts[1]
}

func (e *Engine) computeCounts(l *ir.Loop, predicates bool) *loopCounts {
	c := &loopCounts{complete: true}
	exiting, latch := e.loop(l).exiting, l.Latch()
	for _, b := range exiting {
		branch := b.Last()
		e.note(branch)
		only := len(exiting) == 1
		x := exit{loop: l, necessary: only, sufficient: true, predicates: predicates}
		if branch.Op == ir.CondBr {
			x.when = !l.Contains(branch.Blocks[0])
			if cond := branch.Args[0]; cond.Op == ir.ConstInt && cond.Int.IsOne() != x.when {
				continue // never taken
			}
		}
		var lim limit
		if latch != nil && e.Dom.Dominates(b, latch) {
			lim = e.branchLimit(x, branch)
		}
		c.complete = c.complete && lim.exact != nil
		if lim.constant == nil {
			continue
		}
		c.exits, c.orZero = append(c.exits, exitLimit{b, lim}), only && lim.orZero
		c.constant = e.shorter(UMin, c.constant, lim.constant)
	}
	for _, x := range c.exits {
		for _, n := range [...]*Node{x.exact, x.symbolic} {
			if n != nil && n.Kind != Constant {
				n.counts = append(n.counts, c)
			}
		}
	}
	return c
}

// shorter returns the lesser of two bounds, either of which may be missing.
func (e *Engine) shorter(kind Kind, a, b *Node) *Node {
	if a == nil || b == nil {
		return pick(a == nil, b, a)
	}
	return e.shortest(kind, a, b)
}

// earliest joins one bound of each exit. A later exit's poison or trap does not matter if an earlier one is zero.
func (e *Engine) earliest(c *loopCounts, bound func(limit) *Node) *Node {
	if len(c.exits) == 0 {
		return nil
	}
	bounds := make([]*Node, len(c.exits))
	for i, x := range c.exits {
		bounds[i] = bound(x.limit)
	}
	return e.shortest(UMinSeq, bounds...)
}

func (e *Engine) exactOf(c *loopCounts) *Node {
	if !c.complete {
		return nil
	}
	return e.earliest(c, func(lim limit) *Node { return lim.exact })
}

func (e *Engine) symbolicOf(c *loopCounts) *Node {
	if c.symbolic == nil {
		c.symbolic = e.earliest(c, func(lim limit) *Node { return lim.symbolic })
	}
	return c.symbolic
}

// Exact returns how often the back edge is taken in an entry to the loop that leaves by an exit.
func (e *Engine) Exact(l *ir.Loop) *Node { return e.exactOf(e.counts(l)) }

// ConstantMax returns a constant that bounds how often the back edge is taken in one entry to the loop.
func (e *Engine) ConstantMax(l *ir.Loop) *Node { return e.counts(l).constant }

// tripMultiple returns a divisor of the exact count plus one.
func (e *Engine) tripMultiple(l *ir.Loop) uint32 {
	common := ir.NewUint(32, 0)
	for _, b := range e.loop(l).exiting {
		common = gcd(common, ir.NewUint(32, e.exitMultiple(l, e.counts(l).of(b).exact)))
	}
	return uint32(common.Uint64())
}

func (e *Engine) exitMultiple(l *ir.Loop, count *Node) uint64 {
	if count == nil {
		return 1
	}
	count = e.guardsOf(l).apply(count)
	var trips *Node
	if e.rangeOf(unsigned, count).Contains(ir.AllOnes(count.Width)) {
		trips = e.offset(e.zext(count, count.Width+1), 1)
	} else {
		trips = e.zext(e.offset(count, 1), count.Width+1)
	}
	switch multiple := e.multipleAt(trips, nil); {
	case multiple.IsZero():
		return 1
	case multiple.ActiveBits() > 32:
		return 1 << min(31, bits.TrailingZeros64(multiple.Uint64()))
	default:
		return multiple.Uint64()
	}
}
