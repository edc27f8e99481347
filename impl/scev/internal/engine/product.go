package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxCoefficients bounds the recurrence that a product of two recurrences may become.
const maxCoefficients = 8

func (e *Engine) mul(ops ...*Node) *Node { return e.product(0, 0, ops...) }

// product returns the canonical product of ops, which it takes over.
func (e *Engine) product(flags Flags, depth int, ops ...*Node) *Node {
	if len(ops) > 1 {
		ops = e.arrange(Mul, ops)
	}
	if len(ops) == 1 {
		return ops[0]
	}
	if n := e.settled(Mul, flags, depth, ops); n != nil {
		return n
	}
	depth++
	if len(ops) == 2 && ops[0].Kind == Constant {
		if n := e.scale(depth, ops[0], ops[1]); n != nil {
			return n
		}
	}
	if flat, _ := flatten(Mul, ops, maxFactors); flat != nil {
		return e.product(0, depth, flat...)
	}
	for i, op := range ops {
		if op.Kind == Rec {
			if n := e.multiplyIntoRecurrence(flags, depth, ops, i); n != nil {
				return n
			}
		}
	}
	return e.flagged(Mul, flags, ops)
}

func hasConstantTerm(n *Node) bool {
	return n.Kind == Constant || (n.Kind == Add || n.Kind == Mul) && slices.ContainsFunc(n.Ops, hasConstantTerm)
}

// scale holds the folds of a constant times one other factor.
func (e *Engine) scale(depth int, c, x *Node) *Node {
	each := func() []*Node { return mapped(x.Ops, func(op *Node) *Node { return e.product(0, depth, c, op) }) }
	switch {
	case x.isPair(Add) && hasConstantTerm(x):
		return e.sum(0, depth, each()...)
	case x.Kind == Add && c.isAllOnes():
		if terms := each(); slices.ContainsFunc(terms, func(t *Node) bool { return t.Kind != Mul }) {
			return e.sum(0, depth, terms...)
		}
	case x.Kind == Rec && c.isAllOnes():
		coefficients, keep := each(), NW
		if x.Flags.has(NSW) && !e.least(signed, x).IsMinSigned() {
			// The least step is its own negation, and then leads the wrong way.
			if !e.trace.Record(hazardNegatedRec, e.least(signed, x.Ops[1]).IsMinSigned()) {
				keep |= NSW
			}
		}
		return e.polynomial(x.Loop, x.Flags&keep, coefficients...)
	case x.Kind == ZExt && x.Ops[0].Kind == Add:
		inner := x.Ops[0]
		narrow := e.trunc(c, inner.Width, 0)
		if inner.Ops[0].Kind == Constant && c.Int.ActiveBits() <= inner.Width &&
			e.strengthen(Mul, 0, narrow, inner).has(NUW) {
			return e.extend(unsigned, e.product(NUW, depth, narrow, inner), x.Width, depth)
		}
	case x.Kind == UDiv && x.Ops[1].Kind == Constant:
		return e.cancelPowersOfTwo(c.Int, x.Ops[0], x.Ops[1].Int)
	}
	return nil
}

// cancelPowersOfTwo folds c * (x /u divisor) where the division is exact.
func (e *Engine) cancelPowersOfTwo(c ir.Int, x *Node, divisor ir.Int) *Node {
	size := pick(c.IsAllOnes(), c, c.Abs())
	if !size.IsPowerOfTwo() || !divisor.IsPowerOfTwo() ||
		e.trailingZeros(x) < max(size.TrailingZeros(), divisor.TrailingZeros()) {
		return nil
	}
	var n *Node
	if divisor.ULE(size) {
		n = e.mul(e.constant(size.UDiv(divisor)), x)
	} else {
		n = e.udiv(x, e.constant(divisor.UDiv(size)))
	}
	if size.Eq(c) {
		return n
	}
	return e.negate(n, 0)
}

// multiplyIntoRecurrence scales ops[i] by the invariant factors, or else multiplies the recurrences of its loop.
func (e *Engine) multiplyIntoRecurrence(flags Flags, depth int, ops []*Node, i int) *Node {
	rec := ops[i]
	if fixed, varying := e.splitAtEntry(ops, rec.Loop); len(fixed) > 0 {
		scale := e.product(0, depth, fixed...)
		flags = e.strengthen(Mul, flags, scale, rec) & rec.Flags
		coefficients := make([]*Node, len(rec.Ops))
		for k, op := range rec.Ops {
			coefficients[k] = e.product(0, depth, scale, op)
			// Every value may fit while the scaled step does not.
			if flags == NSW && !e.rangeOf(signed, scale).Never(ir.Mul, ir.NSW, e.rangeOf(signed, op)) {
				flags = 0
			}
		}
		varying[slices.Index(varying, rec)] = e.polynomial(rec.Loop, flags, coefficients...)
		return e.product(0, depth, varying...)
	}
	rest := slices.Clone(ops[:i+1])
	for _, op := range ops[i+1:] {
		if so := rest[i]; so.Kind == Rec && op.Loop == so.Loop && len(so.Ops)+len(op.Ops)-1 <= maxCoefficients {
			rest[i] = e.multiplyRecurrences(depth, so, op)
		} else {
			rest = append(rest, op)
		}
	}
	if len(rest) == len(ops) {
		return nil
	}
	return e.product(0, depth, rest...)
}

// multiplyRecurrences uses that C(n,i) * C(n,j) is the sum over k of C(k,i) * C(i,k-j) * C(n,k).
func (e *Engine) multiplyRecurrences(depth int, a, b *Node) *Node {
	coefficients := make([]*Node, len(a.Ops)+len(b.Ops)-1)
	for k := range coefficients {
		terms := []*Node{e.number(a, 0)}
		for degree := k; degree <= 2*k; degree++ {
			for j := max(0, degree-len(a.Ops)+1); j < len(b.Ops) && j <= degree; j++ {
				if i := degree - j; i <= k && j <= k {
					weight := e.number(a, choose(k, i)*choose(i, k-j))
					terms = append(terms, e.product(0, depth, weight, a.Ops[i], b.Ops[j]))
				}
			}
		}
		coefficients[k] = e.sum(0, depth, terms...)
	}
	return e.polynomial(a.Loop, 0, coefficients...)
}

func choose(n, k int) int64 {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return int64(ways)
}
