package engine

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// whileLess counts the iterations for which left < bound.
func (e *Engine) whileLess(x exit, s sign, left, bound *Node) limit {
	rec := left
	if left.Kind == ZExt && left.Ops[0].isAffineIn(x.loop) {
		rec = e.widenBelowBound(x, left, bound)
	}
	var assumes []predicate
	assumed := rec.Kind != Rec && x.predicates
	if assumed {
		rec, assumes = e.assumeRecurrence(left, x.loop)
	}
	if !rec.isAffineIn(x.loop) {
		return limit{}
	}
	stride := e.risingStride(x, s, rec, bound, assumed)
	if !e.trace.Record(ruleLessCount, stride != nil) {
		return limit{}
	}
	start, end := e.asInteger(rec.Ops[0]), e.asInteger(bound)
	if start == nil || end == nil {
		return limit{}
	}
	var count, ifTaken *Node
	if e.isInvariant(end, x.loop) {
		count, ifTaken = e.stepsToBound(x.loop, s, rec.Ops[0], stride, bound)
	} else {
		count, ifTaken = e.stepsToMeeting(x.loop, s, rec, bound)
	}
	switch {
	case count != nil && count.Kind == Constant:
		return counted(count, count, assumes)
	case ifTaken != nil && ifTaken.Kind == Constant:
		lim := counted(count, ifTaken, assumes)
		lim.orZero = true
		return lim
	}
	most := e.mostSteps(s, start, stride, end)
	if most == nil && count != nil {
		most = e.constant(e.most(unsigned, count))
	}
	return counted(count, most, assumes)
}

// widenBelowBound moves a zero extension into its recurrence if the loop ends before that can wrap.
func (e *Engine) widenBelowBound(x exit, wide, bound *Node) *Node {
	rec := wide.Ops[0]
	step := rec.Ops[1]
	if !rec.Flags.has(NUW) && x.necessary && e.isInvariant(bound, x.loop) && e.isNonZero(step) {
		room := e.most(unsigned, step).Neg().ZExt(bound.Width)
		if e.most(unsigned, e.guardsOf(x.loop).apply(bound)).ULE(room) && !e.trace.Record(hazardPartialExit, !x.sufficient) {
			e.grant(rec, NUW)
		}
	}
	if !rec.Flags.has(NUW) {
		return wide
	}
	start := e.extendStart(unsigned, rec, wide.Width, 0)
	return e.recurrence(x.loop, rec.Flags, start, e.zext(step, wide.Width))
}

// risingStride returns what to divide the distance by, or nil if rec may wrap before it reaches the bound.
func (e *Engine) risingStride(x exit, s sign, rec, bound *Node, assumed bool) *Node {
	l, stride := x.loop, rec.Ops[1]
	noWrap := x.necessary && rec.Flags.has(s.flag())
	if e.isPositive(stride) {
		if noWrap {
			return stride
		}
		last := e.most(s, bound)
		return pick(s.as(ir.ULE).Holds(last, s.top(rec.Width).Sub(e.most(s, e.offset(stride, -1)))), stride, nil)
	}
	// A loop that must end and cannot wrap leaves at once if its stride does not rise.
	switch {
	case assumed || !noWrap || !e.decides(x) || !e.loop(l).mustEnd:
		return nil
	case e.isNonZero(stride):
		return stride
	case !e.isInvariant(bound, l):
		return nil
	case e.holdsOnEntry(l, s.as(ir.ULT), e.sub(rec.Ops[0], stride), bound): // a zero stride would never end
		return stride
	}
	return e.extreme(UMax, stride, e.number(stride, 1))
}

// stepsToBound returns ceil((max(bound, first) - first) / stride), and what that is if it is not zero.
func (e *Engine) stepsToBound(l *ir.Loop, s sign, first, stride, bound *Node) (count, ifTaken *Node) {
	start, end, less := e.asInteger(first), e.asInteger(bound), s.as(ir.ULT)
	earlier := e.sub(first, stride)
	if e.holdsOnEntry(l, less, earlier, first) && e.holdsOnEntry(l, less, earlier, bound) {
		return e.udiv(e.sub(e.offset(end, -1), e.sub(start, stride)), stride), nil
	}
	guards := e.guardsOf(l)
	guardedBound, guardedFirst := guards.apply(bound), guards.apply(first)
	if !e.holdsOnEntry(l, s.as(ir.UGE), bound, first) && !e.holds(s.as(ir.UGE), guardedBound, guardedFirst) &&
		!e.holdsOnEntry(l, s.as(ir.UGT), bound, e.offset(first, -1)) {
		further := e.extreme(s.max(), end, start)
		end, ifTaken = further, e.udivCeil(e.sub(end, start), stride)
	}
	// Rounding up by adding stride - 1 is safe if a multiple of the stride ends the type, or the start cancels it.
	slack := e.offset(stride, -1)
	if e.isPowerOfTwo(stride, false) || start == stride || start == slack {
		return e.udiv(e.add(e.sub(end, start), slack), stride), ifTaken
	}
	return e.udivCeil(e.sub(end, start), stride), ifTaken
}

// stepsToMeeting counts until a rising recurrence meets a falling one.
func (e *Engine) stepsToMeeting(l *ir.Loop, s sign, rising, bound *Node) (count, ifTaken *Node) {
	start, up, falling := e.asInteger(rising.Ops[0]), rising.Ops[1], e.asInteger(bound)
	if !e.isPositive(up) || !falling.isAffineIn(l) || falling.Flags == 0 || !e.isNegative(falling.Ops[1]) {
		return nil, nil
	}
	down := falling.Ops[1]
	widen := func(n *Node) *Node { return e.extend(signed, n, 2*n.Width, 0) }
	closing := e.sub(up, down)
	if widen(closing) != e.sub(widen(up), widen(down)) || !e.isPositive(closing) {
		return nil, nil
	}
	// The bound stays above the start while the loop runs, and must not step from there past the type's bottom.
	room := e.least(s, start).Sub(s.bottom(start.Width))
	safe := s == signed && falling.Flags.has(NSW) || s == unsigned && bound.inBounds ||
		e.least(signed, down).Not().ULE(room)
	if e.trace.Record(hazardMovingBound, !safe) {
		return nil, nil
	}
	count = e.udivCeil(e.sub(e.extreme(s.max(), falling.Ops[0], start), start), closing)
	return count, e.udivCeil(e.sub(falling.Ops[0], start), closing)
}

// mostSteps bounds the count by the ranges of a recurrence that does not wrap.
func (e *Engine) mostSteps(s sign, start, stride, end *Node) *Node {
	switch {
	case s == signed && start.Width == 1:
		return e.number(start, 0)
	case s == signed && e.isNegative(stride):
		return nil
	}
	first, step := e.least(s, start), s.greater(ir.NewUint(start.Width, 1), e.least(s, stride))
	last := s.greater(s.lesser(e.most(s, end), s.top(start.Width).Sub(step.AddInt(-1))), first)
	return e.udivCeil(e.constant(last.Sub(first)), e.constant(step))
}

// whileGreater counts the iterations for which left > bound.
func (e *Engine) whileGreater(x exit, s sign, left, bound *Node) limit {
	l, rec := x.loop, left
	if !e.isInvariant(bound, l) {
		return limit{}
	}
	var assumes []predicate
	if rec.Kind != Rec && x.predicates {
		rec, assumes = e.assumeRecurrence(left, l)
	}
	if !rec.isAffineIn(l) {
		return limit{}
	}
	noWrap := x.necessary && rec.Flags.has(s.flag())
	first, stride := rec.Ops[0], e.negate(rec.Ops[1], 0)
	bottom := s.bottom(rec.Width)
	if !e.trace.Record(ruleGreaterCount, e.isPositive(stride) &&
		(stride.isOne() || noWrap || s.as(ir.UGE).Holds(e.least(s, bound), bottom.Add(e.most(s, e.offset(stride, -1)))))) {
		return limit{}
	}
	last := bound
	if !e.holdsOnEntry(l, s.as(ir.UGT), e.add(first, stride), bound) && !e.holdsOnEntry(l, s.as(ir.UGE), first, bound) {
		last = e.extreme(s.min(), bound, first)
	}
	start, end := e.asInteger(first), e.asInteger(last)
	if start == nil || end == nil {
		return limit{}
	}
	var count *Node
	if e.trace.Record(hazardGreaterOverflow, e.roundingMayOverflow(s, start, stride, bound)) {
		count = e.udivCeil(e.sub(start, e.asInteger(e.extreme(s.min(), bound, first))), stride)
	} else {
		count = e.udiv(e.add(e.sub(start, end), e.offset(stride, -1)), stride)
	}
	if count.Kind == Constant {
		return counted(count, count, assumes)
	}
	step := e.least(s, stride)
	lowest := s.greater(e.least(s, bound), bottom.Add(step.AddInt(-1)))
	return counted(count, e.udivCeil(e.constant(e.most(s, start).Sub(lowest)), e.constant(step)), assumes)
}

// roundingMayOverflow reports whether start - bound + stride - 1 may wrap, although the recurrence does not.
func (e *Engine) roundingMayOverflow(s sign, start, stride, bound *Node) bool {
	if e.isPowerOfTwo(stride, false) {
		return false
	}
	highest, lowest := e.most(s, start), e.least(s, bound)
	distance := highest.Sub(s.lesser(lowest, highest))
	if stride.Kind == Constant { // the distance is covered by whole strides above the bottom
		room := highest.Sub(s.bottom(start.Width))
		distance = unsigned.lesser(distance, room.Sub(room.URem(stride.Int)))
	}
	return distance.UAddOverflows(e.most(signed, stride).AddInt(-1))
}
