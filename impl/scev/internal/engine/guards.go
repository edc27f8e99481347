package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// guards turns the conditions above a loop into rewrites: behind "n < 10", n becomes umin(n, 9). A rewritten
// expression is equal to the original wherever the loop is entered, and has a tighter range.
type guards struct {
	e        *Engine
	rewrites map[*Node]*Node
	order    []*Node    // the rewritten nodes, oldest first
	unequal  [][2]*Node // pairs that are known to differ
}

func (e *Engine) guardsOf(l *ir.Loop) *guards {
	g := &guards{e: e}
	if entering := l.Entering(); entering != nil {
		e.proving++
		g.gather(entering, l.Header, map[*ir.Block]bool{}, false)
		e.proving--
		e.trace.Record(ruleGuard, len(g.rewrites) > 0)
	}
	return g
}

// gather collects what holds on an edge. Behind a phi it looks at two branches only, and at no further phi.
func (g *guards) gather(from, to *ir.Block, seen map[*ir.Block]bool, behindPhi bool) {
	e := g.e
	known := e.assumedAbove(to)
	room := len(known) + pick(behindPhi, 2, maxConditions)
	for from, to := range e.edgesAbove(from, to) {
		if from == nil {
			if !behindPhi && len(to.Preds) > 1 {
				g.gatherPhis(to, seen)
			}
			break
		}
		seen[to] = true
		if c, ok := e.edgeCondition(from, to); ok {
			if known = append(known, c); len(known) == room {
				break
			}
		}
	}
	var facts []comparison
	for _, c := range slices.Backward(known) {
		facts = e.appendComparisons(facts, c, map[*ir.Value]bool{})
	}
	g.learnAll(facts)
}

func (e *Engine) appendComparisons(facts []comparison, known condition, seen map[*ir.Value]bool) []comparison {
	if seen[known.value] {
		return facts
	}
	seen[known.value] = true
	if op, left, right, ok := analysis.Logical(known.value); ok && known.outcome == (op == ir.And) {
		facts = e.appendComparisons(facts, condition{right, known.outcome}, seen)
		return e.appendComparisons(facts, condition{left, known.outcome}, seen)
	}
	if known.value.Op != ir.ICmp {
		return facts
	}
	c := e.compared(known)
	return append(facts, pick(c.left.Kind == Constant, c.swapped(), c))
}

// gatherPhis bounds a phi if each input is bounded by a constant in the same direction.
func (g *guards) gatherPhis(join *ir.Block, seen map[*ir.Block]bool) {
	e := g.e
	probe(e, func() int { return len(slices.Collect(join.Phis())) })
	for phi := range join.Phis() {
		if e.note(phi); !Describes(phi.Type) {
			continue
		}
		var kind Kind
		var bound *Node
		for i, from := range phi.Blocks {
			var limited *Node
			if !seen[from] && e.Dom.Reachable(from) {
				seen[from] = true
				edge := &guards{e: e}
				if edge.gather(from, join, seen, true); len(edge.rewrites) > 0 {
					limited = edge.rewrites[e.Expr(phi.Args[i])]
				}
			}
			seen[from] = true
			if limited == nil || limited.Kind < UMax || limited.Kind > SMin || limited.Ops[0].Kind != Constant ||
				i > 0 && limited.Kind != kind {
				bound = nil
				break
			}
			if kind = limited.Kind; i == 0 || winsBy(kind).Holds(bound.Int, limited.Ops[0].Int) {
				bound = limited.Ops[0]
			}
		}
		if bound != nil && g.rewrites[e.Expr(phi)] == nil {
			e.trace.Fire(ruleGuardThroughPhi)
			g.set(e.Expr(phi), e.extreme(kind, bound, e.Expr(phi)))
		}
	}
}

func (g *guards) current(n *Node) *Node { return pick(g.rewrites[n] != nil, g.rewrites[n], n) }

func (g *guards) set(from, to *Node) {
	if g.rewrites == nil {
		g.rewrites = map[*Node]*Node{}
	}
	g.rewrites[from] = to
}

func (g *guards) learnAll(facts []comparison) {
	e := g.e
	multiples := &guards{e: e}
	var divisible [][2]*Node
	for _, c := range facts {
		if c.pred != ir.EQ || !c.right.isZero() {
			continue
		}
		if x, divisor := e.asRemainder(c.left); x != nil && x.Kind == Opaque {
			multiples.set(x, e.mul(e.udiv(x, divisor), divisor))
			if divisor.Kind == Constant {
				divisible = slices.DeleteFunc(divisible, func(pair [2]*Node) bool { return pair[0] == x })
				divisible = append(divisible, [2]*Node{x, divisor})
			}
		}
	}
	for _, c := range facts {
		if !g.learnInterval(c) {
			g.learn(c, multiples)
		}
	}
	for _, pair := range divisible {
		x, divisor := pair[0], pair[1]
		g.set(x, e.mul(e.udiv(e.alignBounds(g.apply(x), divisor.Int), divisor), divisor))
		g.order = append(g.order, x)
	}
	if len(g.order) > 1 {
		for _, n := range g.order {
			to := g.rewrites[n]
			delete(g.rewrites, n)
			g.rewrites[n] = g.apply(to)
		}
	}
}

// learnInterval handles "c + x pred constant", the form that two bounds on x are merged into.
func (g *guards) learnInterval(c comparison) bool {
	if !c.left.isScaled(Add) || c.left.Ops[1].Kind != Opaque || c.right.Kind != Constant {
		return false
	}
	e, x := g.e, c.left.Ops[1]
	r := analysis.Satisfying(c.pred, c.right.Int).Add(analysis.Single(c.left.Ops[0].Int.Neg()))
	if r.Wraps() || r.IsFull() {
		return false
	}
	g.set(x, e.extreme(UMax, e.constant(r.UMin()), e.extreme(UMin, g.current(x), e.constant(r.UMax()))))
	g.order = append(g.order, x)
	return true
}

func (g *guards) learn(c comparison, multiples *guards) {
	e := g.e
	if c.left.Kind == Constant || c.right.hasRec {
		return
	}
	if c.left.Kind != Opaque && c.right.Kind == Opaque {
		c = c.swapped()
	}
	multiple := e.multipleAt(multiples.apply(g.current(c.left)), nil)
	s, bound, below := signOf(c.pred), c.right, isLess(c.pred)
	switch {
	case c.pred == ir.EQ:
		if bound.Kind == Constant {
			g.replace(c.left, bound)
		}
		return
	case c.pred == ir.NE && bound.isZero():
		g.replace(c.left, e.extreme(UMax, g.current(c.left), e.align(e.number(bound, 1), multiple, true)))
		return
	case c.pred == ir.NE:
		g.learnUnequal(e.asInteger(c.left), e.asInteger(bound))
		return
	case c.pred == ir.ULT && bound.isPointer():
		return
	case c.pred == ir.ULT:
		bound = e.offset(e.extreme(UMax, bound, e.number(bound, 1)), -1)
	case isStrict(c.pred):
		bound = e.offset(bound, pick[int64](below, -1, 1))
	}
	bound = e.align(bound, multiple, !below)
	// A maximum that is below the bound has all its operands below it, and likewise for a minimum.
	clamp, spreads := pick(below, s.min(), s.max()), pick(below, s.max(), s.min())
	var done []*Node
	for work := []*Node{c.left}; len(work) > 0; {
		n := work[len(work)-1]
		if work = work[:len(work)-1]; n.Kind == Constant || slices.Contains(done, n) {
			continue
		}
		done = append(done, n)
		was := g.current(n)
		if was.Kind == spreads {
			work = append(work, was.Ops...)
		}
		g.replace(n, e.extreme(clamp, was, bound))
	}
}

func (g *guards) replace(from, to *Node) {
	if g.current(from) == from {
		g.order = append(g.order, from)
	}
	g.set(from, to)
}

func (g *guards) learnUnequal(a, b *Node) {
	if a == nil || b == nil {
		return
	}
	if a.isScaled(Add) && b.isScaled(Add) && a.Ops[0] == b.Ops[0] {
		a, b = a.Ops[1], b.Ops[1]
	}
	g.unequal = append(g.unequal, [2]*Node{a, b}, [2]*Node{b, a})
}

// align rounds a constant that is not negative to a multiple, and leaves anything else alone.
func (e *Engine) align(n *Node, multiple ir.Int, up bool) *Node {
	if n.Kind != Constant || n.Int.IsNegative() || !multiple.IsPositive() || n.Int.URem(multiple).IsZero() {
		return n
	}
	down := n.Int.Sub(n.Int.URem(multiple))
	return e.constant(pick(up, down.Add(multiple), down))
}

// alignBounds rounds the constants of nested minima and maxima inward.
func (e *Engine) alignBounds(n *Node, multiple ir.Int) *Node {
	if n.Kind < UMax || n.Kind > SMin || !n.isScaled(n.Kind) || n.Ops[0].Int.IsNegative() {
		return n
	}
	return e.extreme(n.Kind, e.alignBounds(n.Ops[1], multiple), e.align(n.Ops[0], multiple, n.Kind <= SMax))
}

// apply rewrites an expression that is evaluated where the loop is entered.
func (g *guards) apply(n *Node) *Node {
	if len(g.rewrites) == 0 && len(g.unequal) == 0 {
		return n
	}
	// Flags stay behind: the rewritten node also exists where the guards fail, and there it is another sum.
	r := &rewriter{e: g.e, lost: func(flags Flags, rebuilt *Node) { g.e.withheld(hazardGuardFlags, flags, rebuilt) }}
	r.replace = func(part *Node) *Node {
		switch part.Kind {
		case Rec:
			return part
		case Opaque, SExt, UMin, SMin:
			return g.rewrites[part]
		case ZExt:
			return g.applyToExtension(part)
		case Add:
			return g.applyToSum(part)
		}
		return nil
	}
	return r.visit(n)
}

// applyToExtension also uses what is known about a narrower extension of the same value.
func (g *guards) applyToExtension(n *Node) *Node {
	if to := g.rewrites[n]; to != nil {
		return to
	}
	for width := n.Width / 2; width%8 == 0 && width > n.Ops[0].Width; width /= 2 {
		if to := g.rewrites[g.e.zext(n.Ops[0], width)]; to != nil {
			return g.e.zext(to, n.Width)
		}
	}
	return nil
}

func (g *guards) applyToSum(n *Node) *Node {
	e := g.e
	nonZero := func(sum *Node) *Node {
		if a, b := asDifference(sum); a == nil || !slices.Contains(g.unequal, [2]*Node{a, b}) {
			return nil
		}
		return e.extreme(UMax, e.align(e.number(sum, 1), e.multipleAt(sum, nil), true), sum)
	}
	if len(n.Ops) != 3 || n.Ops[0].Kind != Constant {
		return nonZero(n)
	}
	rest := e.add(n.Ops[1], n.Ops[2])
	if to := nonZero(rest); to != nil {
		return e.add(n.Ops[0], to)
	}
	if to := g.rewrites[rest]; to != nil {
		return e.add(n.Ops[0], to)
	}
	return nil
}
