package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// exit is the setting of a condition that is tested in every iteration of a loop.
type exit struct {
	loop       *ir.Loop
	when       bool // the value for which it asks to leave
	necessary  bool // no exit edge is taken unless it asks
	sufficient bool // the loop is left as soon as it asks
	predicates bool // the count may rest on predicates
}

// decides reports whether the loop runs for ever, or into undefined behaviour, unless the condition asks to leave.
func (e *Engine) decides(x exit) bool { return x.necessary && !e.loop(x.loop).abnormal }

func (e *Engine) branchLimit(x exit, branch *ir.Value) limit {
	switch branch.Op {
	case ir.CondBr:
		return e.conditionLimit(x, branch.Args[0], map[exitKey]limit{})
	case ir.Switch:
		leaves := func(b *ir.Block) bool { return !x.loop.Contains(b) }
		if i := slices.IndexFunc(branch.Blocks, leaves); i > 0 && !slices.ContainsFunc(branch.Blocks[i+1:], leaves) {
			defer e.resume(e.workOn(branch.Args[0]))
			x.predicates = false
			return e.untilZero(x, e.sub(e.atScope(e.Expr(branch.Args[0]), x.loop), e.Expr(branch.Args[i])))
		}
	}
	return limit{}
}

type exitKey struct {
	exit
	cond *ir.Value
}

func (e *Engine) conditionLimit(x exit, cond *ir.Value, known map[exitKey]limit) limit {
	if op, left, right, ok := analysis.Logical(cond); ok {
		lim, done := known[exitKey{x, cond}]
		if !done {
			lim = e.compoundLimit(x, cond, op, left, right, known)
			known[exitKey{x, cond}] = lim
		}
		return lim
	}
	defer e.resume(e.workOn(cond))
	switch cond.Op {
	case ir.ConstInt:
		return pick(cond.Int.IsOne() == x.when, exactly(e.constant(ir.NewUint(1, 0))), limit{})
	case ir.ICmp:
		plain := x
		plain.predicates = false
		lim := e.compareLimit(plain, cond)
		if lim.exact == nil && x.predicates {
			return e.compareLimit(x, cond)
		}
		return lim
	case ir.ExtractValue:
		if lim := e.overflowLimit(x, cond); lim.constant != nil {
			return lim
		}
	}
	return e.simulateCount(x, cond)
}

func (e *Engine) compoundLimit(x exit, cond *ir.Value, op ir.Op, left, right *ir.Value, known map[exitKey]limit) limit {
	eitherLeaves := x.when != (op == ir.And)
	part := x
	if eitherLeaves {
		part.necessary = false
	} else if left.Op != ir.ConstInt && right.Op != ir.ConstInt {
		part.sufficient = false
	}
	a, b := e.conditionLimit(part, left, known), e.conditionLimit(part, right, known)
	switch {
	case right.Op == ir.ConstInt:
		return pick(right.Int.IsOne() == (op == ir.And), a, b)
	case left.Op == ir.ConstInt:
		return pick(left.Int.IsOne() == (op == ir.And), b, a)
	}
	assumes := slices.Concat(a.assumes, b.assumes)
	if !eitherLeaves {
		if !e.trace.Record(ruleCompoundExit, a.exact != nil && a.exact == b.exact) {
			return limit{}
		}
		return counted(a.exact, e.constant(e.most(unsigned, a.exact)), assumes)
	}
	kind := pick(cond.Op == ir.Select, UMinSeq, UMin)
	var exact *Node
	if e.trace.Record(ruleCompoundExit, a.exact != nil && b.exact != nil) {
		exact = e.shortest(kind, a.exact, b.exact)
	}
	lim := counted(exact, e.shorter(UMin, a.constant, b.constant), assumes)
	if lim.constant != nil && !lim.constant.isZero() {
		lim.symbolic = e.shorter(kind, a.symbolic, b.symbolic)
	}
	return lim
}

// overflowLimit reads the overflow bit of an operation with a constant as a comparison.
func (e *Engine) overflowLimit(x exit, bit *ir.Value) limit {
	call := bit.Args[0]
	op, isSigned, ok := analysis.CheckedOp(call)
	if !ok || bit.Extra.Indices[0] != 1 || call.Args[1].Op != ir.ConstInt {
		return limit{}
	}
	pred, bound, shift := asComparison(safeOperands(op, pick(isSigned, signed, unsigned), call.Args[1].Int))
	left := e.add(e.Expr(call.Args[0]), e.constant(shift))
	return e.formulaLimit(x, comparison{pick(x.when, pred, pred.Inverse()), left, e.constant(bound)})
}

// safeOperands returns exactly the x for which "x op c" does not overflow.
func safeOperands(op ir.Op, s sign, c ir.Int) analysis.Range {
	bottom, top, negative := s.bottom(c.Width()), s.top(c.Width()), s == signed && c.IsNegative()
	switch {
	case c.IsZero():
		return analysis.FullRange(c.Width())
	case op == ir.Mul && s == unsigned:
		return analysis.Between(bottom, top.UDiv(c))
	case op == ir.Mul && c.IsAllOnes():
		return analysis.Between(top.Neg(), top)
	case op == ir.Mul:
		return analysis.Between(pick(negative, top, bottom).SDiv(c), pick(negative, bottom, top).SDiv(c))
	case negative == (op == ir.Sub): // the result lies above x
		return analysis.Between(bottom, top.Sub(pick(negative, c.Neg(), c)))
	}
	return analysis.Between(bottom.Add(pick(negative, c.Neg(), c)), top)
}

// asComparison describes a range that is not empty as "x + shift pred bound".
func asComparison(r analysis.Range) (pred ir.Pred, bound, shift ir.Int) {
	shift = ir.NewUint(r.Width(), 0)
	first, end := r.First(), r.Last().AddInt(1)
	if only, ok := r.Only(); ok {
		return ir.EQ, only, shift
	}
	if missing, ok := r.Complement().Only(); ok {
		return ir.NE, missing, shift
	}
	switch {
	case r.IsFull():
		return ir.UGE, shift, shift
	case first.IsZero() || first.IsMinSigned():
		return pick(first.IsZero(), ir.ULT, ir.SLT), end, shift
	case end.IsZero() || end.IsMinSigned():
		return pick(end.IsZero(), ir.UGE, ir.SGE), first, shift
	}
	return ir.ULT, end.Sub(first), first.Neg()
}

// compareLimit tries a formula, then simulation, then the rule for shifts.
func (e *Engine) compareLimit(x exit, cmp *ir.Value) limit {
	stay := pick(x.when, cmp.Pred.Inverse(), cmp.Pred)
	if lim := e.formulaLimit(x, comparison{stay, e.Expr(cmp.Args[0]), e.Expr(cmp.Args[1])}); lim.constant != nil {
		return lim
	}
	if lim := e.simulateCount(x, cmp); lim.constant != nil {
		return lim
	}
	return e.shiftLimit(x.loop, stay, cmp.Args[0], cmp.Args[1])
}

// formulaLimit counts the iterations for which the comparison holds.
func (e *Engine) formulaLimit(x exit, c comparison) limit {
	l := x.loop
	c.left, c.right = e.atScope(c.left, l), e.atScope(c.right, l)
	if e.isInvariant(c.left, l) && !e.isInvariant(c.right, l) {
		c = c.swapped()
	}
	c, _ = e.simplify(c, 0)
	if c.right.Kind == Constant && c.left.Loop == l {
		count := e.iterationsIn(c.left, analysis.Satisfying(c.pred, c.right.Int))
		if e.trace.Record(ruleConstantCount, count != nil) {
			return exactly(count)
		}
	}
	mustFail := e.decides(x) && e.loop(l).mustEnd && e.isInvariant(c.right, l)
	if mustFail {
		e.flagsFromTermination(x, c)
	}
	s := signOf(c.pred)
	switch unsigned.as(c.pred) {
	case ir.EQ, ir.NE:
		left, right := e.asInteger(c.left), e.asInteger(c.right)
		if left == nil || right == nil {
			return limit{}
		}
		gap := e.sub(left, right)
		if c.pred == ir.NE {
			return e.untilZero(x, gap)
		}
		return pick(gap.Kind == Constant && !gap.isZero(), exactly(e.number(gap, 0)), limit{})
	case ir.ULE:
		// The bound is not the greatest value if the loop must end; otherwise more bits make room.
		if !mustFail {
			if c.left.isPointer() {
				return limit{}
			}
			c.left, c.right = e.extend(s, c.left, 2*c.left.Width, 0), e.extend(s, c.right, 2*c.left.Width, 0)
		}
		return e.whileLess(x, s, c.left, e.offset(c.right, 1))
	case ir.ULT:
		return e.whileLess(x, s, c.left, c.right)
	case ir.UGE:
		if !mustFail {
			return limit{}
		}
		c.right = e.offset(c.right, -1)
	}
	return e.whileGreater(x, s, c.left, c.right)
}

// flagsFromTermination uses that a recurrence with a power of two as its step repeats its values once it has gone
// all the way round, so that a test which has not failed by then never will.
func (e *Engine) flagsFromTermination(x exit, c comparison) {
	give := func(rec *Node, flags Flags) {
		// If another condition must agree, this one may have failed before without ending the loop.
		if !e.trace.Record(hazardPartialExit, !x.sufficient) {
			e.trace.Fire(ruleFiniteLoop)
			e.grant(rec, e.strengthen(Rec, rec.Flags|flags, rec.Ops...)&^rec.Flags)
		}
	}
	inner := c.left
	if inner.Kind == ZExt {
		inner = inner.Ops[0]
	}
	if inner.isAffineIn(x.loop) && !inner.Flags.has(NW) && e.isPowerOfTwo(inner.Ops[1], true) {
		give(inner, NW)
	}
	// A rising value that has wrapped is less than it was, and passes "less than" until it has gone round.
	rec, flag := c.left, signOf(c.pred).flag()
	if unsigned.as(c.pred) == ir.ULT && rec.isAffineIn(x.loop) && rec.Flags&(flag|NW) == NW && e.isPositive(rec.Ops[1]) {
		give(rec, flag)
	}
}
