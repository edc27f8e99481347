package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (e *Engine) least(s sign, n *Node) ir.Int {
	if s == signed {
		return e.rangeOf(s, n).SMin()
	}
	return e.rangeOf(s, n).UMin()
}

func (e *Engine) most(s sign, n *Node) ir.Int {
	if s == signed {
		return e.rangeOf(s, n).SMax()
	}
	return e.rangeOf(s, n).UMax()
}

func (e *Engine) isNegative(n *Node) bool { return e.most(signed, n).IsNegative() }

func (e *Engine) isPositive(n *Node) bool { return e.least(signed, n).IsPositive() }

func (e *Engine) isNonNegative(n *Node) bool { return !e.least(signed, n).IsNegative() }

func (e *Engine) isNonPositive(n *Node) bool { return !e.most(signed, n).IsPositive() }

func (e *Engine) isNonZero(n *Node) bool {
	if n.Kind == SExt {
		return e.isNonZero(n.Ops[0])
	}
	return !e.least(unsigned, n).IsZero()
}

// isPowerOfTwo may also accept zero and negated powers, if loose is set.
func (e *Engine) isPowerOfTwo(n *Node, loose bool) bool {
	switch n.Kind {
	case Constant:
		return n.Int.IsPowerOfTwo() || loose && n.Int.Neg().IsPowerOfTwo()
	case VScale:
		return e.Func.Attrs.Has("vscale_range")
	}
	return n.Kind == Mul && !slices.ContainsFunc(n.Ops, func(op *Node) bool { return !e.isPowerOfTwo(op, loose) }) &&
		(loose || e.isNonZero(n))
}

// bitsAt returns the known bits of v with the assumptions that hold at an instruction; by default where v starts.
func (e *Engine) bitsAt(v, at *ir.Value) analysis.Bits {
	same := func(a, b analysis.Bits) bool { return a.Zero.Eq(b.Zero) && a.One.Eq(b.One) }
	return probeBy(e, same, func() analysis.Bits {
		if at == nil {
			return e.Facts.BitsAt(v, pick(v.Op == ir.Param, e.Func.Entry().First(), v))
		}
		return e.Facts.BitsAt(v, at)
	})
}

func (e *Engine) trailingZeros(n *Node) int { return e.multipleAt(n, nil).TrailingZeros() }

// multipleAt returns a number that divides n's unsigned value; zero if n is zero. Assumptions that hold at the
// instruction, if there is one, are used.
func (e *Engine) multipleAt(n *Node, at *ir.Value) ir.Int {
	switch {
	case n.Kind == Constant:
		return n.Int
	case at != nil:
		return e.computeMultiple(n, at)
	case n.cached&cachedMultiple == 0:
		n.multiple = e.computeMultiple(n, nil)
		n.cached |= cachedMultiple
	}
	return n.multiple
}

func (e *Engine) computeMultiple(n *Node, at *ir.Value) ir.Int {
	twos := func(m ir.Int) ir.Int { return ir.OneBit(n.Width, m.TrailingZeros()) }
	switch n.Kind {
	case VScale, UDiv:
		return ir.NewUint(n.Width, 1)
	case Opaque:
		return ir.OneBit(n.Width, e.bitsAt(n.Value, at).TrailingZeros())
	case PtrToInt, ZExt:
		return e.multipleAt(n.Ops[0], at).ZExt(n.Width)
	case Trunc, SExt:
		return twos(e.multipleAt(n.Ops[0], at))
	}
	// Wrapping keeps only the factors of two.
	wraps := n.Kind <= Rec && !n.Flags.has(NUW)
	total := ir.NewUint(n.Width, pick[uint64](n.Kind == Mul, 1, 0))
	for _, op := range n.Ops {
		m := e.multipleAt(op, at)
		if wraps {
			m = twos(m)
		}
		if n.Kind == Mul {
			total = total.Mul(m)
		} else {
			total = gcd(total, m)
		}
	}
	return total
}

// rangeOf returns the values that n can have when it is not poison, as an arc that suits the reading.
func (e *Engine) rangeOf(s sign, n *Node) analysis.Range {
	if n.Kind == Constant {
		return analysis.Single(n.Int)
	}
	if n.cached&(cachedRange<<s) == 0 {
		n.ranges[s] = e.computeRange(s, n)
		n.cached |= cachedRange << s
	}
	return n.ranges[s]
}

// multiplesRange cuts off the values above the last multiple.
func (e *Engine) multiplesRange(s sign, n *Node) analysis.Range {
	multiple, top := e.multipleAt(n, nil), s.top(n.Width)
	switch {
	case s == signed:
		top = top.AShr(multiple.TrailingZeros()).Shl(multiple.TrailingZeros())
	case !multiple.IsZero():
		top = top.Sub(top.URem(multiple))
	}
	return analysis.Between(s.bottom(n.Width), top)
}

func (e *Engine) computeRange(s sign, n *Node) analysis.Range {
	bound := e.multiplesRange(s, n)
	switch n.Kind {
	case VScale:
		return analysis.VScaleRange(e.Func, n.Width)
	case PtrToInt:
		return e.rangeOf(s, n.Ops[0])
	case Rec:
		return e.recurrenceRange(s, n, bound)
	case Opaque:
		return e.opaqueRange(s, n, bound)
	}
	if n.Kind == Add && s == unsigned {
		if dividend, divisor := e.asRemainder(n); dividend != nil {
			bound = bound.Intersect(e.rangeOf(s, dividend).URem(e.rangeOf(s, divisor)), s.prefer())
		}
	}
	r := e.rangeOf(s, n.Ops[0])
	switch n.Kind {
	case Trunc, ZExt:
		r = r.ZExt(n.Width)
	case SExt:
		r = r.SExt(n.Width)
	}
	flags := pick(n.Flags.has(NUW), ir.NUW, 0) | pick(n.Flags.has(NSW), ir.NSW, 0)
	for i, op := range n.Ops[1:] {
		switch next := e.rangeOf(s, op); n.Kind {
		case Add:
			if i+2 < len(n.Ops) && !r.Never(ir.Add, ir.NSW, next) { // only the whole sum is known to fit
				flags &^= ir.NSW
			}
			r = r.AddNoWrap(next, flags, s.prefer())
		case Mul:
			r = r.Mul(next)
		case UDiv:
			r = r.UDiv(next)
		default:
			r = r.Extreme(winsBy(n.Kind), next)
		}
	}
	return bound.Intersect(r, s.prefer())
}

func (e *Engine) recurrenceRange(s sign, rec *Node, r analysis.Range) analysis.Range {
	start, width := rec.Ops[0], rec.Width
	if rec.Flags.has(NUW) {
		r = r.Intersect(analysis.Between(e.least(unsigned, start), unsigned.top(width)), s.prefer())
	}
	if rec.Flags.has(NSW) {
		rises, falls := true, true
		for _, op := range rec.Ops[1:] {
			rises, falls = e.isNonNegative(op) && rises, e.isNonPositive(op) && falls
		}
		if rises {
			r = r.Intersect(analysis.Between(e.least(signed, start), signed.top(width)), s.prefer())
		} else if falls {
			r = r.Intersect(analysis.Between(signed.bottom(width), e.most(signed, start)), s.prefer())
		}
	}
	if len(rec.Ops) != 2 {
		return r
	}
	limit := e.ConstantMax(rec.Loop)
	if limit == nil || limit.Int.ActiveBits() > width {
		return r
	}
	count := limit.Int.ZExt(width)
	r = r.Intersect(e.affineRange(start, rec.Ops[1], count), s.prefer())
	// Where one condition selects both the start and the step, the two cases are followed apart.
	if cond, starts := selectedConstants(start); cond != nil {
		if same, steps := selectedConstants(rec.Ops[1]); same == cond {
			yes := e.affineRange(e.constant(starts[0]), e.constant(steps[0]), count)
			no := e.affineRange(e.constant(starts[1]), e.constant(steps[1]), count)
			r = r.Intersect(yes.Union(no, analysis.Smallest), s.prefer())
		}
	}
	return r
}

// selectedConstants matches a select of two constants, perhaps under a cast and a constant offset.
func selectedConstants(n *Node) (cond *ir.Value, arms [2]ir.Int) {
	offset, s := ir.NewUint(n.Width, 0), unsigned
	if n.isScaled(Add) {
		offset, n = n.Ops[0].Int, n.Ops[1]
	}
	if n.Kind >= Trunc && n.Kind <= SExt {
		s, n = pick(n.Kind == SExt, signed, unsigned), n.Ops[0]
	}
	if n.Kind != Opaque || n.Value.Op != ir.Select {
		return nil, arms
	}
	for i, arm := range n.Value.Args[1:] {
		if arm.Op != ir.ConstInt {
			return nil, arms
		}
		arms[i] = s.extendInt(arm.Int, offset.Width()).Add(offset)
	}
	return n.Value.Args[0], arms
}

// affineRange bounds start + step * i for i up to count, under both readings of the step.
func (e *Engine) affineRange(start, step *Node, count ir.Int) analysis.Range {
	starts, steps := e.rangeOf(signed, start), e.rangeOf(signed, step)
	low, high := sweep(starts, steps.SMin(), count, signed), sweep(starts, steps.SMax(), count, signed)
	either := low.Union(high, analysis.Smallest)
	upward := e.most(unsigned, step)
	return either.Intersect(sweep(e.rangeOf(unsigned, start), upward, count, unsigned), analysis.Smallest)
}

// sweep returns the arc that a range covers while it is moved by step up to count times.
func sweep(from analysis.Range, step, count ir.Int, s sign) analysis.Range {
	down := s == signed && step.IsNegative()
	size := pick(down, step.Neg(), step)
	if size.UMulOverflows(count) {
		return analysis.FullRange(step.Width())
	}
	moves := analysis.Between(unsigned.bottom(step.Width()), size.Mul(count))
	return from.Add(pick(down, moves.Neg(), moves))
}

func (e *Engine) opaqueRange(s sign, n *Node, r analysis.Range) analysis.Range {
	v, width := n.Value, n.Width
	if declared, ok := e.Facts.DeclaredRange(v); ok {
		r = r.Intersect(declared, s.prefer())
	}
	r = r.Intersect(e.shiftRange(n), analysis.Smallest)
	known := e.bitsAt(v, v)
	copies := max(1, probe(e, func() int { return e.Facts.SignBits(v) })-(known.Width()-width))
	known = known.ZExt(width)
	if high := ir.HighBits(width, copies); !known.Zero.And(high).IsZero() {
		known.Zero = known.Zero.Or(high)
	} else if !known.One.And(high).IsZero() {
		known.One = known.One.Or(high)
	}
	r = r.Intersect(analysis.Between(known.UMin(), known.UMax()), s.prefer())
	r = r.Intersect(analysis.Between(signed.bottom(width).AShr(copies-1), signed.top(width).AShr(copies-1)), s.prefer())
	if n.isPointer() && s == unsigned {
		r = r.Intersect(e.objectRange(v, width), s.prefer())
	}
	if v.Op != ir.Phi || e.state(v).inRange {
		return r
	}
	e.state(v).inRange = true
	inputs := analysis.EmptyRange(width)
	for i := 0; i < len(v.Args) && !inputs.IsFull(); i++ {
		inputs = inputs.Union(e.rangeOf(s, e.Expr(v.Args[i])), analysis.Smallest)
	}
	e.state(v).inRange = false
	return r.Intersect(inputs, s.prefer())
}

// objectRange returns the addresses at which the object behind a pointer fits.
func (e *Engine) objectRange(pointer *ir.Value, width int) analysis.Range {
	bytes := e.Facts.Dereferenceable(pointer)
	size, align := ir.NewUint(width, bytes), ir.NewUint(width, e.Facts.Alignment(pointer))
	if bytes <= 1 || size.Uint64() != bytes || align.IsZero() {
		return analysis.FullRange(width)
	}
	return analysis.Between(pick(e.Facts.NonZero(pointer), align, unsigned.bottom(width)), size.Not().And(align.Neg()))
}

// shiftRange bounds a phi that is shifted in each of a few iterations.
func (e *Engine) shiftRange(n *Node) analysis.Range {
	phi, full := n.Value, analysis.FullRange(n.Width)
	update, start, step, ok := analysis.Recurrence(phi)
	if !ok || !update.Op.IsShift() || update.Args[0] != phi || e.hasDeadEdge(phi) {
		return full
	}
	l := e.headedBy(phi)
	if l == nil || !l.Contains(update.Block) {
		return full
	}
	count := e.ConstantMax(l)
	few := count != nil && count.Int.ActiveBits() < 32 && int(count.Int.Uint64())+1 < n.Width
	if !e.trace.Record(ruleShiftRange, few) {
		return full
	}
	first, each, times := e.bitsAt(start, start), e.bitsAt(step, step).UMax(), count.Int.ZExt(n.Width)
	if each.UMulOverflows(times) {
		return full
	}
	total := int(unsigned.lesser(each.Mul(times), ir.NewUint(n.Width, uint64(n.Width))).Uint64())
	last := first.Shift(update.Op, total)
	switch {
	case update.Op == ir.LShr, update.Op == ir.AShr && first.IsNonNegative():
		return analysis.Between(last.UMin(), first.UMax())
	case update.Op == ir.AShr && first.IsNegative(), update.Op == ir.Shl && total < first.LeadingZeros():
		return analysis.Between(first.UMin(), last.UMax())
	}
	return full
}

func (e *Engine) hasDeadEdge(phi *ir.Value) bool {
	return slices.ContainsFunc(phi.Blocks, func(b *ir.Block) bool { return !e.Dom.Reachable(b) })
}
