package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// predicate is a condition to check at run time. With a right side it is an equality. Otherwise left is a
// recurrence, and adding its signed step never wraps its value in the given reading.
type predicate struct {
	left, right *Node
	sign        sign
}

// assumeRecurrence turns n into a recurrence by assuming that what is extended does not wrap; nil if it cannot.
func (e *Engine) assumeRecurrence(n *Node, l *ir.Loop) (*Node, []predicate) {
	var assumes []predicate
	r := &rewriter{e: e}
	r.replace = func(part *Node) *Node {
		if part.isPhi() {
			rec, needs := e.readCastedPhi(part)
			foreign := func(p predicate) bool { return p.right == nil && p.left.Loop != l }
			if rec == nil || slices.ContainsFunc(needs, foreign) {
				return part
			}
			assumes = append(assumes, needs...)
			return rec
		}
		if part.Kind != ZExt && part.Kind != SExt {
			return nil
		}
		s, inner := pick(part.Kind == SExt, signed, unsigned), r.visit(part.Ops[0])
		if !inner.isAffineIn(l) {
			return e.extend(s, inner, part.Width, 0)
		}
		assumes = append(assumes, predicate{left: inner, sign: s})
		start := e.extend(s, inner.Ops[0], part.Width, 0)
		return e.recurrence(l, inner.Flags, start, e.extend(signed, inner.Ops[1], part.Width, 0))
	}
	rec := r.visit(n)
	if rec.Kind != Rec || slices.ContainsFunc(assumes, e.isHopeless) {
		return nil, nil
	}
	return rec, assumes
}

// isHopeless spots an assumption that a unit step never wraps, where the count shows that it does.
func (e *Engine) isHopeless(p predicate) bool {
	if p.right != nil || p.sign != signed {
		return false
	}
	start, count := p.left.Ops[0], e.Exact(p.left.Loop)
	return count != nil && p.left.Ops[1].isOne() &&
		e.holds(ir.SLT, e.add(start, e.resize(signed, count, start.Width, 0)), start)
}

// readCastedPhi reads a phi whose back value is ext(trunc(phi)) + step as a recurrence that fits the narrow type.
func (e *Engine) readCastedPhi(phi *Node) (*Node, []predicate) {
	l := e.headedBy(phi.Value)
	if l == nil || phi.isPointer() {
		return nil, nil
	}
	first, next := loopInputs(phi.Value, l)
	if first == nil || next == nil || e.Expr(next).Kind != Add {
		return nil, nil
	}
	terms := e.Expr(next).Ops
	i := slices.IndexFunc(terms, func(t *Node) bool {
		return (t.Kind == ZExt || t.Kind == SExt) && t.Ops[0].Kind == Trunc && t.Ops[0].Ops[0] == phi
	})
	if i < 0 {
		return nil, nil
	}
	s, narrow := pick(terms[i].Kind == SExt, signed, unsigned), terms[i].Ops[0].Width
	step := e.add(without(terms, i)...)
	if !e.trace.Record(ruleCastedPhi, e.isInvariant(step, l)) {
		return nil, nil
	}
	start := e.Expr(first)
	var needs []predicate
	if rec := e.recurrence(l, 0, e.trunc(start, narrow, 0), e.trunc(step, narrow, 0)); rec.Loop == l {
		needs = append(needs, predicate{left: rec, sign: s})
	}
	for _, fits := range [...]predicate{
		{left: start, right: e.extend(s, e.trunc(start, narrow, 0), phi.Width, 0)},
		{left: step, right: e.extend(signed, e.trunc(step, narrow, 0), phi.Width, 0)},
	} {
		switch {
		case fits.left == fits.right:
		case e.holds(ir.NE, fits.left, fits.right):
			return nil, nil
		case !e.holds(ir.EQ, fits.left, fits.right):
			needs = append(needs, fits)
		}
	}
	return e.recurrence(l, 0, start, step), needs
}
