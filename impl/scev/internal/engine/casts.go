package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const maxCastDepth = 8

// asInteger returns a pointer's address, with the conversion sunk to its base; nil if it has no stable one.
func (e *Engine) asInteger(n *Node) *Node {
	if !n.isPointer() {
		return n
	}
	if space := n.Type.Space; e.layout.IsNonIntegral(space) || e.layout.PointerBits(space) != n.Width {
		return nil
	}
	return e.rewrite(n, NUW|NSW, func(part *Node) *Node {
		switch {
		case !part.isPointer():
			return part
		case part.Kind != Opaque:
			return nil
		case part.Value.Op == ir.Null:
			return e.number(part, 0)
		}
		return e.intern(PtrToInt, part.Width, nil, part)
	})
}

// resize truncates, extends or leaves n alone, as the width demands.
func (e *Engine) resize(s sign, n *Node, width, depth int) *Node {
	if width < n.Width {
		return e.trunc(n, width, depth)
	}
	return e.extend(s, n, width, depth)
}

func (e *Engine) trunc(n *Node, width, depth int) *Node {
	if known := e.find(Trunc, width, nil, n); known != nil {
		return known
	}
	switch {
	case n.Kind == Constant:
		return e.constant(n.Int.Trunc(width))
	case n.Kind == Trunc, n.Kind == ZExt, n.Kind == SExt:
		return e.resize(pick(n.Kind == SExt, signed, unsigned), n.Ops[0], width, depth+1)
	case depth > maxCastDepth:
		return e.intern(Trunc, width, nil, n)
	case n.Kind == Add, n.Kind == Mul, n.Kind == Rec:
		// Sums and products are entered only if that leaves at most one new truncation.
		ops, fresh := make([]*Node, len(n.Ops)), 0
		for i := 0; i < len(ops) && fresh < 2; i++ {
			ops[i] = e.trunc(n.Ops[i], width, depth+1)
			if was := n.Ops[i].Kind; n.Kind != Rec && ops[i].Kind == Trunc && (was < Trunc || was > SExt) {
				fresh++
			}
		}
		if fresh < 2 {
			return e.rebuild(n, ops, 0)
		}
	}
	if e.trailingZeros(n) >= width {
		return e.constant(ir.NewUint(width, 0))
	}
	return e.intern(Trunc, width, nil, n)
}

// extension remembers what extending a node folded to.
type extension struct {
	sign   sign
	width  int
	result *Node
}

func (e *Engine) zext(n *Node, width int) *Node { return e.extend(unsigned, n, width, 0) }

// extend zero- or sign-extends n to a width that is no smaller.
func (e *Engine) extend(s sign, n *Node, width, depth int) *Node {
	switch {
	case width == n.Width:
		return n
	case n.Kind == Constant:
		return e.constant(s.extendInt(n.Int, width))
	}
	i := slices.IndexFunc(n.extensions, func(x *extension) bool { return x.sign == s && x.width == width })
	if i >= 0 && n.extensions[i].result != nil {
		return n.extensions[i].result
	}
	out := e.foldExtension(s, n, width, depth)
	if out == nil {
		return e.intern(s.extension(), width, nil, n)
	}
	if out.Kind != s.extension() {
		if i < 0 {
			i, n.extensions = len(n.extensions), append(n.extensions, &extension{sign: s, width: width})
		}
		hold(&n.extensions[i].result, out)
	}
	return out
}

func (e *Engine) foldExtension(s sign, n *Node, width, depth int) *Node {
	if n.Kind == ZExt || n.Kind == s.extension() {
		return e.extend(pick(n.Kind == ZExt, unsigned, signed), n.Ops[0], width, depth+1)
	}
	if depth > maxCastDepth || e.find(s.extension(), width, nil, n) != nil {
		return nil
	}
	if n.Kind == Trunc {
		source := e.rangeOf(s, n.Ops[0])
		if s.extendRange(source.Trunc(n.Width), width).Covers(s.extendRange(source, width)) {
			return e.resize(s, n.Ops[0], width, depth)
		}
	}
	if n.isPair(Rec) {
		if out := e.extendRecurrence(s, n, width, depth+1); e.trace.Record(ruleExtendRec, out != nil) {
			return out
		}
	}
	each := func(depth int) []*Node {
		return mapped(n.Ops, func(op *Node) *Node { return e.extend(s, op, width, depth) })
	}
	if s == unsigned {
		if dividend, divisor := e.asRemainder(n); dividend != nil {
			return e.urem(e.extend(s, dividend, width, depth+1), e.extend(s, divisor, width, depth+1))
		}
	}
	switch {
	case n.Kind == Add && n.Flags.has(s.flag()):
		return e.sum(s.flag(), depth+1, each(depth+1)...)
	case n.Kind == Add && n.Ops[0].Kind == Constant:
		if low := e.looseBits(n); !low.IsZero() {
			return e.extendAround(s, low, e.sum(0, depth, e.constant(low.Neg()), n), width, depth+1)
		}
	}
	switch {
	case s == signed && e.isNonNegative(n):
		return e.extend(unsigned, n, width, depth+1)
	case n.Kind == s.min(), n.Kind == s.max(), s == unsigned && n.Kind == UMinSeq:
		return e.rebuild(n, each(0), 0)
	case s == signed:
	case n.Kind == UDiv:
		return e.rebuild(n, each(depth+1), 0)
	case n.Kind == Mul && n.Flags.has(NUW):
		return e.product(NUW, depth+1, each(depth+1)...)
	case n.isScaled(Mul) && n.Ops[0].Int.IsPowerOfTwo() && n.Ops[1].Kind == Trunc:
		// The bits that the shift pushes out may as well be truncated first.
		kept := e.trunc(n.Ops[1].Ops[0], n.Width-n.Ops[0].Int.TrailingZeros(), 0)
		return e.product(NUW, depth+1, e.zext(n.Ops[0], width), e.zext(kept, width))
	}
	return nil
}

// looseBits returns the low bits of n's constant first operand that lie below every other operand's bits.
func (e *Engine) looseBits(n *Node) ir.Int {
	zeros := n.Width
	for i := 1; i < len(n.Ops) && zeros > 0; i++ {
		zeros = min(zeros, e.trailingZeros(n.Ops[i]))
	}
	return n.Ops[0].Int.And(ir.LowBits(n.Width, zeros))
}

// extendAround extends low + rest, where no carry can pass between the two.
func (e *Engine) extendAround(s sign, low ir.Int, rest *Node, width, depth int) *Node {
	return e.sum(NUW|NSW, depth, e.constant(s.extendInt(low, width)), e.extend(s, rest, width, depth))
}

// extendRecurrence moves an extension into an affine recurrence, if some argument shows that it does not wrap.
func (e *Engine) extendRecurrence(s sign, rec *Node, width, depth int) *Node {
	start, step := rec.Ops[0], rec.Ops[1]
	widened := func(stepSign sign) *Node {
		first := e.extendStart(s, rec, width, depth)
		by := e.extend(stepSign, step, width, depth)
		return e.recurrence(rec.Loop, rec.Flags, first, by)
	}
	if rec.Flags.has(s.flag()) {
		if s == signed {
			first := e.extendStart(s, rec, width, depth)
			return e.recurrence(rec.Loop, NSW, first, e.extend(s, step, width, depth))
		}
		return widened(s)
	}
	count := e.ConstantMax(rec.Loop)
	if count != nil && count.Int.ActiveBits() <= rec.Width {
		if stepSign, ok := e.lastValueFits(s, rec, e.constant(count.Int.ZExt(rec.Width)), depth); ok {
			e.grant(rec, pick(stepSign == s, s.flag(), NW))
			return widened(stepSign)
		}
	}
	worthProving := count != nil || len(e.Facts.Assumes()) > 0
	if s == signed || worthProving {
		if e.proveByInduction(s, rec); rec.Flags.has(s.flag()) {
			return widened(s)
		}
	}
	if s == unsigned && worthProving && e.isNegative(step) {
		if e.holdsAtEachStep(ir.UGT, rec, e.constant(e.least(signed, step).Not())) {
			e.grant(rec, NW)
			return widened(signed)
		}
	}
	if start.Kind != Constant {
		return nil
	}
	if low := e.looseBits(rec); !low.IsZero() {
		return e.extendAround(s, low, e.recurrence(rec.Loop, rec.Flags, e.constant(start.Int.Sub(low)), step), width, depth)
	}
	if e.neighbourDoesNotWrap(s, rec) {
		e.grant(rec, s.flag())
		return widened(s)
	}
	return nil
}

// lastValueFits computes the value after count steps with twice the bits, and finds the reading of the step for
// which that changes nothing.
func (e *Engine) lastValueFits(s sign, rec, count *Node, depth int) (stepSign sign, ok bool) {
	start, step, wide := rec.Ops[0], rec.Ops[1], 2*rec.Width
	last := e.extend(s, e.sum(0, depth, start, e.product(0, depth, count, step)), wide, depth)
	first := e.extend(s, start, wide, depth)
	for _, stepSign := range [...]sign{s, s.other()} {
		distance := e.product(0, depth, e.zext(count, wide), e.extend(stepSign, step, wide, depth))
		if last == e.sum(0, depth, first, distance) {
			return stepSign, true
		}
	}
	return s, false
}

// extendStart extends the start of a recurrence. A start of the form x + step is extended term by term where that
// is safe, so that an increment and its phi stay one step apart.
func (e *Engine) extendStart(s sign, rec *Node, width, depth int) *Node {
	start, step := rec.Ops[0], rec.Ops[1]
	if i := slices.Index(start.Ops, step); start.Kind == Add && i >= 0 {
		before := e.sum(start.Flags&NUW, 0, without(start.Ops, i)...)
		if e.firstStepFits(s, rec, before, depth) {
			return e.add(e.extend(s, step, width, depth), e.extend(s, before, width, depth))
		}
	}
	return e.extend(s, start, width, depth)
}

// firstStepFits reports whether before + step, the start of rec, does not wrap.
func (e *Engine) firstStepFits(s sign, rec, before *Node, depth int) bool {
	l, step, wide := rec.Loop, rec.Ops[1], 2*rec.Width
	earlier := e.recurrence(l, 0, before, step)
	if count := e.Exact(l); earlier.Flags.has(s.flag()) && count != nil && e.isPositive(count) &&
		!e.loop(l).abnormal {
		return true
	}
	apart := e.add(e.extend(s, before, wide, depth), e.extend(s, step, wide, depth))
	if e.extend(s, rec.Ops[0], wide, depth) == apart {
		if earlier.Kind == Rec && rec.Flags.has(s.flag()) {
			e.grant(earlier, s.flag())
		}
		return true
	}
	pred, limit := e.roomFor(s, step)
	return limit != nil && e.holdsOnEntry(l, pred, before, limit)
}
