package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// readPhi tries a phi as a recurrence, as one value, as copies of one operation and as a select.
func (e *Engine) readPhi(phi *ir.Value) *Node {
	if l := e.headedBy(phi); l != nil {
		if start, next := loopInputs(phi, l); start != nil && next != nil {
			if n := e.readRecurrence(phi, l, start, next); n != nil {
				return n
			}
		}
	}
	if only := analysis.TrivialPhi(phi, e.Dom); only != nil {
		e.trace.Fire(ruleTrivialPhi)
		return e.Expr(only)
	}
	if n := e.readCopies(phi); n != nil {
		return n
	}
	return e.readDiamond(phi)
}

// headedBy returns the loop in whose header the phi stands, or nil.
func (e *Engine) headedBy(phi *ir.Value) *ir.Loop {
	l := e.Loops.Of(phi.Block)
	return pick(l != nil && l.Header == phi.Block, l, nil)
}

// loopInputs returns the value that all entries bring and the one that all back edges bring; nil where they differ.
func loopInputs(phi *ir.Value, l *ir.Loop) (start, next *ir.Value) {
	var inputs [2]*ir.Value
	var mixed [2]bool
	for i, input := range phi.Args {
		side := pick(l.Contains(phi.Blocks[i]), 1, 0)
		mixed[side] = mixed[side] || inputs[side] != nil && !ir.Same(inputs[side], input)
		inputs[side] = input
	}
	return pick(mixed[0], nil, inputs[0]), pick(mixed[1], nil, inputs[1])
}

func (e *Engine) readRecurrence(phi *ir.Value, l *ir.Loop, start, next *ir.Value) *Node {
	a := e.asArithmetic(next)
	if a.op == ir.Add && (a.left == phi && l.IsInvariant(a.right) || a.right == phi && l.IsInvariant(a.left)) {
		e.trace.Fire(ruleAffine)
		return e.adopt(phi, l, start, next, e.Expr(pick(a.left == phi, a.right, a.left)), a.flags)
	}
	// The back value is read with the phi standing for itself.
	standIn := e.opaque(phi)
	e.remember(phi, standIn)
	back := e.Expr(next)
	if back.Kind != Add {
		if n := e.readTrailing(l, start, back); n != nil {
			e.invalidate(standIn)
			return n
		}
	} else if i := slices.Index(back.Ops, standIn); i >= 0 {
		step := e.add(mapped(without(back.Ops, i), func(op *Node) *Node { return e.onBackedge(op, l) })...)
		if e.trace.Record(ruleGeneralStep, e.isInvariant(step, l) || step.Loop == l) {
			return e.adopt(phi, l, start, next, step, e.incrementFlags(phi, next, a, step))
		}
	}
	e.state(phi).expr = nil
	return nil
}

// incrementFlags returns the flags of an add or getelementptr that is made directly on the phi.
func (e *Engine) incrementFlags(phi, next *ir.Value, a arithmetic, step *Node) Flags {
	switch {
	case a.op == ir.Add && a.left == phi:
		return a.flags
	case next.Op != ir.GEP || next.Args[0] != phi || next.Flags&(ir.NUW|ir.NUSW) == 0:
		return 0
	case next.Flags.Has(ir.NUW) || e.isNonNegative(step):
		return NW | NUW
	}
	return NW
}

// adopt makes {start,+,step} the expression of the phi, and hands out the flags of its increment.
func (e *Engine) adopt(phi *ir.Value, l *ir.Loop, start, next *ir.Value, step *Node, flags Flags) *Node {
	first := e.Expr(start)
	distrusted := slices.Contains(e.distrusted, phi)
	rec := e.recurrence(l, pick(distrusted, 0, flags), first, step)
	if flags != 0 && e.trace.Record(rulePhiFlags, !distrusted) {
		if e.phiNeverPoison(phi, next, l) {
			if step.Loop != l {
				e.vouch(rec, e.strengthen(Rec, flags, first, step))
			}
		} else if !slices.Contains(e.lenders, phi) {
			e.lenders = append(e.lenders, phi)
		}
	}
	if standIn := e.state(phi).opaque; standIn != nil && e.existing(phi) == standIn {
		e.invalidate(standIn)
	}
	inBounds := !distrusted && next.Op == ir.GEP && next.Args[0] == phi && next.Flags.Has(ir.NUSW)
	rec.inBounds = rec.inBounds || inBounds
	e.remember(phi, rec)
	e.proveByRanges(rec)
	if next.IsInstr() && e.isInvariant(step, l) && e.trace.Record(ruleIncrementFlags, e.incrementNeverPoison(next, l)) {
		ahead := e.recurrence(l, flags, e.add(first, step), step)
		ahead.inBounds = ahead.inBounds || inBounds
		e.vouch(ahead, flags)
	}
	return rec
}

// onBackedge gives the latch's condition, and selects on it, the values they have when the loop goes on.
func (e *Engine) onBackedge(n *Node, l *ir.Loop) *Node {
	latch := l.Latch()
	if latch == nil || latch.Last().Op != ir.CondBr {
		return n
	}
	e.note(latch.Last())
	cond, goesOn := latch.Last().Args[0], latch.Last().Blocks[0] == l.Header
	return e.rewrite(n, 0, func(part *Node) *Node {
		switch v := part.Value; {
		case v == nil || l.IsInvariant(v):
			return nil
		case v.Op == ir.Select && v.Args[0] == cond:
			e.trace.Fire(ruleLatchCondition)
			return e.Expr(v.Args[pick(goesOn, 1, 2)])
		case v == cond && v.Op != ir.Select:
			e.trace.Fire(ruleLatchCondition)
			return e.number(part, pick[int64](goesOn, 1, 0))
		}
		return nil
	})
}

// readTrailing recognises a phi that is its back value one iteration earlier, the first iteration included.
func (e *Engine) readTrailing(l *ir.Loop, start *ir.Value, back *Node) *Node {
	earlier := e.moveInLoop(back, l, true, func(rec *Node) *Node {
		if len(rec.Ops) != 2 {
			return nil
		}
		return e.sub(rec, rec.Ops[1])
	})
	if earlier == nil {
		return nil
	}
	first := e.moveInLoop(earlier, l, true, startOf)
	fits := first != nil && !e.mayTrap(earlier) && e.poisonImplies(earlier, first) && first == e.Expr(start)
	if !e.trace.Record(ruleTrailingPhi, fits) {
		return nil
	}
	e.expose(back) // it turns poison one iteration before the phi does
	return earlier
}

func sameOperation(a, b *ir.Value) bool {
	return a.IsInstr() && b.IsInstr() && a.Op == b.Op && a.Elem == b.Elem && slices.EqualFunc(a.Args, b.Args, ir.Same)
}

// readCopies recognises a phi whose inputs all compute the same binary operation.
func (e *Engine) readCopies(phi *ir.Value) *Node {
	first := phi.Args[0]
	if !first.Op.IsBinary() || slices.ContainsFunc(phi.Args, func(v *ir.Value) bool { return !sameOperation(first, v) }) {
		return nil
	}
	n := e.Expr(first)
	differs := slices.ContainsFunc(phi.Args[1:], func(v *ir.Value) bool { return e.Expr(v) != n })
	return pick(e.trace.Record(ruleIdenticalInputs, !differs), n, nil)
}

// readDiamond recognises a phi that the branch of its immediate dominator decides.
func (e *Engine) readDiamond(phi *ir.Value) *Node {
	if len(phi.Args) != 2 || e.hasDeadEdge(phi) {
		return nil
	}
	branch := e.Dom.IDom(phi.Block).Last()
	if branch.Op != ir.CondBr {
		return nil
	}
	e.note(branch)
	for i, yes := range phi.Args {
		no := phi.Args[1-i]
		if e.edgeGuards(branch, 0, ir.Use{User: phi, Index: i}) && e.edgeGuards(branch, 1, ir.Use{User: phi, Index: 1 - i}) {
			ready := e.reachOf(e.Expr(yes), phi.Block) == before && e.reachOf(e.Expr(no), phi.Block) == before
			if !e.trace.Record(ruleSelectLike, ready) {
				return nil
			}
			return e.readChoice(phi.Type, branch.Args[0], yes, no)
		}
	}
	return nil
}

// selectIsHopeless spots the selects that no rule can read, before any operand is looked at.
func (e *Engine) selectIsHopeless(sel *ir.Value) bool {
	switch cond := sel.Args[0]; {
	case sel.Type == ir.I1 || cond.Op != ir.ICmp:
		return false
	case cond.Pred.IsEquality():
		return !isConstant(cond.Args[1], 0)
	default:
		return e.width(cond.Args[0].Type) > e.width(sel.Type)
	}
}

// readChoice reads "cond ? yes : no".
func (e *Engine) readChoice(t *ir.Type, cond, yes, no *ir.Value) *Node {
	var n *Node
	switch {
	case cond.Op == ir.ConstInt:
		return e.Expr(pick(cond.Int.IsZero(), no, yes))
	case cond.Op != ir.ICmp:
	case !cond.Pred.IsEquality():
		n = e.readMinMax(e.width(t), cond, yes, no)
		e.trace.Record(ruleMinMax, n != nil)
	case isConstant(cond.Args[1], 0) && t.IsInt():
		n = e.readZeroTest(t.Bits, cond.Args[0], pick(cond.Pred == ir.EQ, yes, no), pick(cond.Pred == ir.EQ, no, yes))
		e.trace.Record(ruleZeroTest, n != nil)
	}
	if n != nil || t != ir.I1 || !e.trace.Record(ruleBoolean, yes.Op == ir.ConstInt || no.Op == ir.ConstInt) {
		return n
	}
	// With a constant arm c and another arm x, the choice is c + (x is chosen && x != c).
	chosen, x, c := e.Expr(cond), e.Expr(yes), e.Expr(no)
	if x.Kind == Constant {
		chosen, x, c = e.not(chosen), c, x
	}
	return e.add(c, e.uminSeq(chosen, e.sub(e.expose(x), c)))
}

// readMinMax recognises arms that lie the same distance from the compared values.
func (e *Engine) readMinMax(width int, cond, yesValue, noValue *ir.Value) *Node {
	high, low, s := cond.Args[0], cond.Args[1], signOf(cond.Pred)
	if isLess(cond.Pred) {
		high, low = low, high
	}
	if e.width(high.Type) > width {
		return nil
	}
	yes, no, a, b := e.Expr(yesValue), e.Expr(noValue), e.Expr(high), e.Expr(low)
	if yes.isPointer() && (yes == a && no == b || yes == b && no == a) {
		return e.extreme(pick(yes == a && no == b, s.max(), s.min()), a, b)
	}
	if a, b = e.asInteger(a), e.asInteger(b); a == nil || b == nil {
		return nil
	}
	a, b = e.extend(s, a, width, 0), e.extend(s, b, width, 0)
	if distance := e.sub(yes, a); distance == e.sub(no, b) {
		return e.add(e.extreme(s.max(), a, b), distance)
	}
	if distance := e.sub(yes, b); distance == e.sub(no, a) {
		return e.add(e.extreme(s.min(), a, b), distance)
	}
	return nil
}

// readZeroTest reads "x == 0 ? c+y : x+y" for c of 0 or 1, and "x == 0 ? 0 : umin(x, ...)".
func (e *Engine) readZeroTest(width int, tested, ifZero, otherwise *ir.Value) *Node {
	if tested.Type.Bits <= width {
		x := e.zext(e.Expr(tested), width)
		base, y := e.Expr(ifZero), e.sub(e.Expr(otherwise), x)
		if c := e.sub(base, y); c.isZero() || c.isOne() {
			return e.add(e.extreme(UMax, x, c), y)
		}
	}
	if !isConstant(ifZero, 0) {
		return nil
	}
	x := e.Expr(tested)
	if x.Kind == ZExt {
		x = x.Ops[0]
	}
	if x.Width > width {
		return nil
	}
	rest := e.Expr(otherwise)
	bounds := e.collect(func(n *Node) bool { return n.Kind == UMin || n.Kind == UMinSeq || n.Kind == ZExt }, rest)
	if !slices.Contains(bounds, x) {
		return nil
	}
	return e.uminSeq(e.zext(x, width), e.expose(rest))
}
