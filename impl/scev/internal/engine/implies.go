package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// fact is a comparison that is known to hold.
type fact struct {
	comparison
	sameSign bool // it holds in both readings
}

func (e *Engine) resized(c comparison, width int) comparison {
	s := signOf(c.pred)
	return comparison{c.pred, e.resize(s, c.left, width, 0), e.resize(s, c.right, width, 0)}
}

// implies proves the goal from a fact of any width.
func (e *Engine) implies(known fact, goal comparison, at *ir.Block) bool {
	switch width := goal.left.Width; {
	case width < known.left.Width:
		if !known.pred.IsSigned() && !known.hasPointer() {
			top := e.constant(ir.LowBits(known.left.Width, width))
			if e.evident(ir.ULE, known.left, top) && e.evident(ir.ULE, known.right, top) &&
				e.impliesAtWidth(fact{comparison: e.resized(known.comparison, width)}, goal, at) {
				return true
			}
		}
		if goal.hasPointer() {
			return false
		}
		goal = e.resized(goal, known.left.Width)
	case width > known.left.Width:
		if known.hasPointer() {
			return false
		}
		known.comparison = e.resized(known.comparison, width)
	}
	return e.impliesAtWidth(known, goal, at)
}

// impliesAtWidth brings the two predicates together, and leaves the operands to carries.
func (e *Engine) impliesAtWidth(given fact, goal comparison, at *ir.Block) bool {
	goal, changed := e.simplify(goal, 0)
	if changed && goal.left == goal.right {
		return holdsOnEqual(goal.pred)
	}
	known, changed := e.simplify(given.comparison, 0)
	if changed && known.left == known.right {
		return !holdsOnEqual(known.pred)
	}
	if given.sameSign && (known == given.comparison || known == given.swapped()) {
		if same := signOf(goal.pred).as(known.pred); same == goal.pred || same == goal.pred.Swapped() {
			known.pred = same
		}
	}
	if goal.left == known.right || goal.right == known.left {
		if goal.right.Kind == Constant {
			known = known.swapped()
		} else {
			goal = goal.swapped()
		}
	}
	switch {
	case known.pred == goal.pred:
		return e.carries(known, goal, at)
	case known.pred.Swapped() == goal.pred:
		return e.carriesReversed(known, goal, at)
	case signOf(goal.pred).as(known.pred) == goal.pred:
		if e.isNonNegative(known.left) && e.isNonNegative(known.right) ||
			e.isNegative(known.left) && e.isNegative(known.right) {
			return e.carries(known.with(goal.pred), goal, at)
		}
		// Below a bound in the lower half of this reading, the other reading agrees with it.
		rising := goal.ascending()
		if goal.pred.IsSigned() && e.isNonNegative(rising.right) || goal.pred.IsUnsigned() && e.isNegative(rising.right) {
			return e.carries(known.ascending(), rising.with(known.ascending().pred), nil)
		}
	}
	switch {
	case known.pred == ir.NE && e.exceedsLeast(known, goal, at):
		return true
	case known.pred == ir.EQ && holdsOnEqual(goal.pred) && e.carries(known.with(goal.pred), goal, at):
		return true
	case goal.pred == ir.NE && isStrict(known.pred) && e.carries(known, goal.with(known.pred), at):
		return true
	}
	return carriesByRange(known, goal)
}

// carriesReversed turns one of two opposed orders around, without moving a constant left or a recurrence right.
func (e *Engine) carriesReversed(known, goal comparison, at *ir.Block) bool {
	turnable := func(c comparison) bool { return c.right.Kind != Constant && c.left.Kind != Rec }
	complemented := func(c comparison) comparison { return comparison{c.pred.Swapped(), e.not(c.left), e.not(c.right)} }
	switch {
	case turnable(goal):
		return e.carries(known, goal.swapped(), at)
	case turnable(known):
		return e.carries(known.swapped(), goal, at)
	}
	return !goal.hasPointer() && e.carries(known, complemented(goal), at) ||
		!known.hasPointer() && e.carries(complemented(known), goal, at)
}

// exceedsLeast uses that a value which differs from the least of its range is greater.
func (e *Engine) exceedsLeast(known, goal comparison, at *ir.Block) bool {
	if known.left.Kind == Constant {
		known = known.swapped()
	}
	if known.right.Kind != Constant || !e.least(signOf(goal.pred), known.left).Eq(known.right.Int) ||
		goal.pred.IsEquality() {
		return false
	}
	goal = goal.ascending().swapped()
	next := e.constant(known.right.Int.AddInt(1))
	return !isStrict(goal.pred) && e.carries(comparison{goal.pred, known.left, next}, goal, at) ||
		e.carries(known.with(goal.pred), goal, at)
}

// carries proves the goal from a known comparison with the same predicate.
func (e *Engine) carries(known, goal comparison, at *ir.Block) bool {
	return carriesByRange(known, goal) || e.carriesByOffset(known, goal) || e.carriesPastShift(known, goal) ||
		e.carriesFromStart(known, goal, at) || e.carriesByOrder(known, goal) || e.carriesByParts(known, goal, 0)
}

// carriesByRange handles constant bounds on two values that are a constant apart.
func carriesByRange(known, goal comparison) bool {
	if goal.right.Kind != Constant || known.right.Kind != Constant || goal.left.Width != known.left.Width {
		return false
	}
	gap, ok := constantGap(goal.left, known.left)
	return ok && analysis.Satisfying(known.pred, known.right.Int).Add(analysis.Single(gap)).
		Always(goal.pred, analysis.Single(goal.right.Int))
}

// carriesByOffset adds one constant to both sides of "recurrence < bound", if the bound has room for it.
func (e *Engine) carriesByOffset(known, goal comparison) bool {
	l := known.left.Loop
	if unsigned.as(goal.pred) != ir.ULT || l == nil || goal.left.Loop != l {
		return false
	}
	gap, ok1 := constantGap(goal.left, known.left)
	same, ok2 := constantGap(goal.right, known.right)
	if !ok1 || !ok2 || !gap.Eq(same) {
		return false
	}
	return gap.IsZero() || e.knownAtEntry(known.right, l) &&
		e.holdsOnEntry(l, goal.pred, known.right, e.constant(signOf(goal.pred).bottom(gap.Width()).Sub(gap)))
}

// carriesPastShift proves x < y from x < (z >> n) and z <= y.
func (e *Engine) carriesPastShift(known, goal comparison) bool {
	if goal.right == known.right {
		known, goal = known.swapped(), goal.swapped()
	}
	if goal.left != known.left || known.right.Kind != Opaque || known.right.Value.Op != ir.LShr {
		return false
	}
	whole := e.Expr(known.right.Value.Args[0])
	return isLess(goal.pred) && (goal.pred.IsUnsigned() || e.isNonNegative(whole)) &&
		e.holds(orEqual(goal.pred), whole, goal.right)
}

// carriesFromStart uses that what holds for a recurrence in each iteration so far held for its start.
func (e *Engine) carriesFromStart(known, goal comparison, at *ir.Block) bool {
	rec, other := &known.left, known.right
	if known.left.Kind != Rec {
		rec, other = &known.right, known.left
	}
	l := (*rec).Loop
	if l == nil || !l.Contains(at) || l.Latch() == nil || !e.Dom.Dominates(at, l.Latch()) || !e.knownAtEntry(other, l) {
		return false
	}
	*rec = (*rec).Ops[0]
	return e.carries(known, goal, nil)
}

// carriesByOrder widens a known order on both sides.
func (e *Engine) carriesByOrder(known, goal comparison) bool {
	if goal.pred.IsEquality() {
		return sameValue(goal.left, known.left) && sameValue(goal.right, known.right)
	}
	outward := orEqual(goal.pred)
	return e.evident(outward, goal.left, known.left) && e.evident(outward.Swapped(), goal.right, known.right)
}

// carriesByParts proves "greater than" for a sum, a signed quotient or a phi from what is known of their parts.
func (e *Engine) carriesByParts(known, goal comparison, depth int) bool {
	const maxDepth = 2
	if depth > maxDepth || !isStrict(goal.pred) {
		return false
	}
	if isLess(goal.pred) {
		known, goal = known.swapped(), goal.swapped()
	}
	if goal.pred == ir.UGT {
		if !e.isNonNegative(known.left) || !e.isNonNegative(known.right) {
			return false
		}
		known, goal = known.with(ir.SGT), goal.with(ir.SGT)
		minusOne := e.number(goal.left, -1)
		if !e.carries(known, comparison{ir.SGT, goal.left, minusOne}, nil) ||
			!e.carries(known, comparison{ir.SGT, goal.right, minusOne}, nil) {
			return false
		}
	}
	greater := func(a, b *Node) bool {
		return e.evident(ir.SGT, a, b) || e.carriesByParts(known, comparison{ir.SGT, a, b}, depth+1)
	}
	switch left := underSExt(goal.left); {
	case left.Kind == Add:
		if left.Width != goal.right.Width || !left.Flags.has(NSW) || len(left.Ops) != 2 {
			return false
		}
		for i, op := range left.Ops {
			if greater(op, e.number(op, -1)) && greater(left.Ops[1-i], goal.right) {
				return true
			}
		}
	case left.Kind == Opaque && left.Value.Op == ir.SDiv:
		dividend, divisor := e.existing(left.Value.Args[0]), left.Value.Args[1]
		if divisor.Op != ir.ConstInt || !divisor.Int.IsPositive() || dividend == nil ||
			!sameValue(dividend, underSExt(known.left)) || known.right.isPointer() {
			return false
		}
		// A dividend of at least d gives a positive quotient, and one above -d a quotient that is not negative.
		d := divisor.Int.SExt(known.right.Width)
		return e.isNonPositive(goal.right) && greater(known.right, e.constant(d.AddInt(-2))) ||
			e.isNegative(goal.right) && greater(known.right, e.constant(d.Not()))
	}
	return e.carriesThroughPhi(known, goal, depth+1)
}

func underSExt(n *Node) *Node {
	if n.Kind == SExt {
		return n.Ops[0]
	}
	return n
}

// carriesThroughPhi proves the goal for each input of a phi.
func (e *Engine) carriesThroughPhi(known, goal comparison, depth int) bool {
	for _, side := range [...]*Node{goal.left, goal.right} {
		if side.isPhi() {
			state := e.state(side.Value)
			if state.inMerge {
				return false
			}
			state.inMerge = true
			defer func() { state.inMerge = false }()
		}
	}
	if !goal.left.isPhi() {
		if known, goal = known.swapped(), goal.swapped(); !goal.left.isPhi() {
			return false
		}
	}
	phi, other := goal.left.Value, goal.right
	join, l := phi.Block, e.Loops.Of(phi.Block)
	for _, from := range slices.Backward(join.Preds) {
		part := goal
		switch {
		case other.isPhi() && other.Value.Block == join:
			part.left, part.right = e.Expr(phi.Incoming(from)), e.Expr(other.Value.Incoming(from))
		case other.Kind == Rec && other.Loop.Header == join:
			if len(phi.Args) != 2 {
				return false
			}
			if part.left, part.right = e.Expr(phi.Incoming(from)), other.Ops[0]; l.Contains(from) {
				part.right = e.advanced(other)
			}
		case e.reachOf(other, from) == nowhere:
			return false
		default:
			// An input from an earlier iteration is not what the known comparison is about.
			part.left = e.Expr(phi.Incoming(from))
			if e.reachOf(part.left, join) != before || l != nil && e.Disposition(part.left, l) == Computable {
				return false
			}
		}
		if !e.evident(part.pred, part.left, part.right) && !carriesByRange(known, part) &&
			!e.carriesByParts(known, part, depth) {
			return false
		}
	}
	return true
}
