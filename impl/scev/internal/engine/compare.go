package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// comparison is "left pred right".
type comparison struct {
	pred        ir.Pred
	left, right *Node
}

func (c comparison) swapped() comparison { return comparison{c.pred.Swapped(), c.right, c.left} }

func (c comparison) with(pred ir.Pred) comparison { return comparison{pred, c.left, c.right} }

// ascending turns a comparison so that it reads "less".
func (c comparison) ascending() comparison { return pick(isGreater(c.pred), c.swapped(), c) }

func (c comparison) hasPointer() bool { return c.left.isPointer() || c.right.isPointer() }

// sameValue also accepts two opaque copies of one computation.
func sameValue(a, b *Node) bool {
	return a == b || a.Kind == Opaque && b.Kind == Opaque && (a.Value.Op.IsBinary() || a.Value.Op == ir.GEP) &&
		a.Value.Flags == b.Value.Flags && sameOperation(a.Value, b.Value)
}

// asDifference matches a - b.
func asDifference(n *Node) (a, b *Node) {
	if n.isPair(Add) {
		for i, op := range n.Ops {
			if op.isNegation() {
				return n.Ops[1-i], op.Ops[1]
			}
		}
	}
	return nil, nil
}

// simplify puts constants on the right and recurrences on the left, and prefers equalities and strict orders.
// A comparison that is always true becomes 0 == 0, and one that never is 0 != 0.
func (e *Engine) simplify(c comparison, round int) (simple comparison, changed bool) {
	const maxRounds = 3
	if round == maxRounds {
		return c, false
	}
	decided := func(outcome bool) (comparison, bool) {
		zero := e.constant(ir.NewUint(1, 0))
		return comparison{pick(outcome, ir.EQ, ir.NE), zero, zero}, true
	}
	original := c
	if c.left.Kind == Constant {
		if c.right.Kind == Constant {
			return decided(c.pred.Holds(c.left.Int, c.right.Int))
		}
		c = c.swapped()
	}
	if c.right.Kind == Rec && e.knownAtEntry(c.left, c.right.Loop) {
		c = c.swapped()
	}
	if c.right.Kind == Constant {
		region := analysis.Satisfying(c.pred, c.right.Int)
		if region.IsFull() || region.IsEmpty() {
			return decided(region.IsFull())
		}
		switch pred, bound, _ := asComparison(region); {
		case c.pred.IsEquality():
			if a, b := asDifference(c.left); a != nil && c.right.isZero() {
				c.left, c.right = a, b
			}
		case pred.IsEquality():
			c.pred, c.right = pred, e.constant(bound)
		case !isStrict(c.pred):
			c.pred, c.right = strictly(c.pred), e.constant(c.right.Int.AddInt(pick[int64](isLess(c.pred), 1, -1)))
		}
	}
	if sameValue(c.left, c.right) {
		return decided(holdsOnEqual(c.pred))
	}
	if c = e.makeStrict(c); c == original {
		return c, false
	}
	c, _ = e.simplify(c, round+1)
	return c, true
}

// makeStrict turns <= into <, and >= into >, by moving a side that has room by one.
func (e *Engine) makeStrict(c comparison) comparison {
	if c.pred.IsEquality() || isStrict(c.pred) {
		return c
	}
	s := signOf(c.pred)
	move := func(n *Node, up bool) *Node {
		switch {
		case up && !e.most(s, n).Eq(s.top(n.Width)):
			return e.sum(s.flag(), 0, e.number(n, 1), n)
		case !up && !e.least(s, n).Eq(s.bottom(n.Width)):
			return e.sum(s.flag()&NSW, 0, e.number(n, -1), n)
		}
		return nil
	}
	// An unsigned decrement gets no flag, so it is tried first only if it folds away.
	folds := (c.right.Kind == Add || c.right.Kind == Rec) && c.right.Ops[0].Kind == Constant
	rightFirst := c.pred != ir.UGE || folds
	for _, onRight := range [...]bool{rightFirst, !rightFirst} {
		if moved := move(pick(onRight, c.right, c.left), onRight == isLess(c.pred)); moved != nil {
			return comparison{strictly(c.pred), pick(onRight, c.left, moved), pick(onRight, moved, c.right)}
		}
	}
	return c
}

// holds proves a comparison wherever both sides are defined.
func (e *Engine) holds(pred ir.Pred, left, right *Node) bool {
	e.proving++
	defer func() { e.proving-- }()
	c, _ := e.simplify(comparison{pred, left, right}, 0)
	return e.holdsByInduction(c) || e.holdsAsSigned(c) || e.evident(c.pred, c.left, c.right)
}

// holdsByInduction proves a comparison on entry to the innermost loop involved, and across its back edge.
func (e *Engine) holdsByInduction(c comparison) bool {
	if !c.left.hasRec && !c.right.hasRec {
		return false
	}
	var l *ir.Loop
	for _, part := range e.collect(func(n *Node) bool { return n.hasRec }, c.left, c.right) {
		if part.Kind == Rec && (l == nil || e.Dom.Dominates(l.Header, part.Loop.Header)) {
			l = part.Loop
		}
	}
	var first, next [2]*Node
	for i, side := range [...]*Node{c.left, c.right} {
		if first[i] = e.moveInLoop(side, l, false, startOf); first[i] == nil {
			return false
		}
		next[i] = e.moveInLoop(side, l, false, e.advanced)
	}
	return e.knownAtEntry(first[0], l) && e.knownAtEntry(first[1], l) &&
		e.holdsOnBackedge(l, c.pred, next[0], next[1]) && e.holdsOnEntry(l, c.pred, first[0], first[1])
}

// holdsAsSigned proves x <u y from 0 <= x <s y.
func (e *Engine) holdsAsSigned(c comparison) bool {
	if c.pred != ir.ULT || e.splitting {
		return false
	}
	e.splitting = true
	defer func() { e.splitting = false }()
	return e.isNonNegative(c.right) && e.holds(ir.SGE, c.left, e.number(c.left, 0)) && e.holds(ir.SLT, c.left, c.right)
}

// evident proves a comparison from the ranges and shapes of its sides, without looking at any branch.
func (e *Engine) evident(pred ir.Pred, left, right *Node) bool {
	inRange := func(s sign) bool { return e.rangeOf(s, left).Always(pred, e.rangeOf(s, right)) }
	switch {
	case sameValue(left, right):
		return holdsOnEqual(pred)
	case pred == ir.EQ:
		return false
	case pred == ir.NE:
		if inRange(signed) || inRange(unsigned) {
			return true
		}
		e.proving++
		gap := e.sub(left, right)
		e.proving--
		return gap != nil && e.isNonZero(gap)
	}
	s, c := signOf(pred), comparison{pred, left, right}.ascending()
	low, high := c.left, c.right
	if inRange(s) {
		return true
	}
	if !isStrict(pred) && (low.Kind == s.extension() && high.Kind == s.other().extension() && low.Ops[0] == high.Ops[0] ||
		low.Kind == s.min() && slices.Contains(low.Ops, high) || high.Kind == s.max() && slices.Contains(high.Ops, low)) {
		return true
	}
	if left.isPair(Rec) && right.isAffineIn(left.Loop) && left.Ops[1] == right.Ops[1] &&
		(left.Flags & right.Flags).has(s.flag()) && e.holds(pred, left.Ops[0], right.Ops[0]) {
		return true
	}
	// One value plus two constants. If the greater unsigned sum does not wrap, neither does the lesser.
	lowBase, lowOffset, lowSafe := asOffset(low, s)
	highBase, highOffset, highSafe := asOffset(high, s)
	return lowBase == highBase && highSafe && (lowSafe || s == unsigned) && c.pred.Holds(lowOffset, highOffset)
}

func asOffset(n *Node, s sign) (base *Node, offset ir.Int, noWrap bool) {
	if n.isScaled(Add) {
		return n.Ops[1], n.Ops[0].Int, n.Flags.has(s.flag())
	}
	return n, ir.NewUint(n.Width, 0), !n.isPair(Add)
}

// constantGap returns a - b if that is plainly a constant. It builds no nodes.
func constantGap(a, b *Node) (ir.Int, bool) {
	const maxSteps = 8
	gap, scale := ir.NewUint(a.Width, 0), ir.NewUint(a.Width, 1)
	for range maxSteps {
		switch {
		case a == b:
			return gap, true
		case a == nil || b == nil:
			return gap, false
		case a.isPair(Rec) && b.isAffineIn(a.Loop) && a.Ops[1] == b.Ops[1]:
			a, b = a.Ops[0], b.Ops[0]
		case a.isScaled(Mul) && b.isScaled(Mul) && a.Ops[0] == b.Ops[0]:
			a, b, scale = a.Ops[1], b.Ops[1], scale.Mul(a.Ops[0].Int)
		default:
			restA, constantA, okA := beyond(a, b)
			restB, constantB, okB := beyond(b, a)
			if !okA || !okB || restA == a || restB == b {
				return gap, false
			}
			a, b, gap = restA, restB, gap.Add(constantA.Sub(constantB).Mul(scale))
		}
	}
	return gap, false
}

// beyond returns the constant term of a, and its one term that b lacks, if there is no second.
func beyond(a, b *Node) (rest *Node, constant ir.Int, ok bool) {
	constant = ir.NewUint(a.Width, 0)
	terms := []*Node{a}
	if a.Kind == Add {
		terms = a.Ops
	}
	for i, t := range terms {
		switch {
		case t.Kind == Constant:
			constant = t.Int
		case i > 0 && terms[i-1] == t:
			return nil, constant, false
		case t == b || b.Kind == Add && slices.Contains(b.Ops, t):
		case rest != nil:
			return nil, constant, false
		default:
			rest = t
		}
	}
	return rest, constant, true
}
