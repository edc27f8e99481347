package engine

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// recurrence returns {start,+,step}. A step that is itself a recurrence of the loop raises the degree.
func (e *Engine) recurrence(l *ir.Loop, flags Flags, start, step *Node) *Node {
	if step.Loop == l {
		return e.polynomial(l, flags&NW, append([]*Node{start}, step.Ops...)...)
	}
	return e.polynomial(l, flags, start, step)
}

// polynomial returns the canonical recurrence with these coefficients, which it takes over.
func (e *Engine) polynomial(l *ir.Loop, flags Flags, ops ...*Node) *Node {
	for len(ops) > 1 && ops[len(ops)-1].isZero() {
		ops, flags = ops[:len(ops)-1], 0
	}
	if len(ops) == 1 {
		return ops[0]
	}
	flags = e.strengthen(Rec, flags, ops...)
	if n := e.renest(l, flags, ops); n != nil {
		return n
	}
	n := e.intern(Rec, ops[0].Width, l, ops...)
	e.grant(n, flags)
	return n
}

// renest turns a recurrence that starts at one of an inner or later loop inside out.
func (e *Engine) renest(l *ir.Loop, flags Flags, ops []*Node) *Node {
	inner := ops[0]
	if inner.Kind != Rec || inner.Loop == l || !e.Dom.Dominates(l.Header, inner.Loop.Header) {
		return nil
	}
	outer := append([]*Node{inner.Ops[0]}, ops[1:]...)
	if !e.allInvariant(outer, l) {
		return nil
	}
	swapped := append([]*Node{e.polynomial(l, flags&(NW|inner.Flags), outer...)}, inner.Ops[1:]...)
	if !e.allInvariant(swapped, inner.Loop) {
		return nil
	}
	return e.polynomial(inner.Loop, inner.Flags&(NW|flags), swapped...)
}

// grant adds flags to a recurrence.
func (e *Engine) grant(rec *Node, flags Flags) {
	e.touch(rec, flags)
	if !rec.Flags.has(flags) {
		rec.Flags |= flags | NW
		rec.cached &^= cachedRange<<unsigned | cachedRange<<signed | cachedMultiple
	}
}

// advanced returns the recurrence one iteration later.
func (e *Engine) advanced(rec *Node) *Node {
	ops := slices.Clone(rec.Ops)
	for i := range len(ops) - 1 {
		ops[i] = e.add(ops[i], ops[i+1])
	}
	return e.polynomial(rec.Loop, 0, ops...)
}

// atIteration evaluates a recurrence: the sum of each coefficient times a binomial of the iteration.
func (e *Engine) atIteration(rec, iteration *Node) *Node {
	value := rec.Ops[0]
	for k := 1; k < len(rec.Ops); k++ {
		value = e.add(value, e.mul(rec.Ops[k], e.binomial(iteration, k, rec.Width)))
	}
	return value
}

// binomial returns C(n, k) modulo 2^width. The twos of k! are divided out of a wider product, and its odd part is
// multiplied away by its inverse.
func (e *Engine) binomial(n *Node, k, width int) *Node {
	if k == 1 {
		return e.resize(unsigned, n, width, 0)
	}
	twos, odd := 0, ir.NewUint(width, 1)
	for i := uint64(2); i <= uint64(k); i++ {
		twos += bits.TrailingZeros64(i)
		odd = odd.Mul(ir.NewUint(width, i>>bits.TrailingZeros64(i)))
	}
	falling := e.resize(unsigned, n, width+twos, 0)
	for i := 1; i < k; i++ {
		falling = e.mul(falling, e.resize(unsigned, e.sub(n, e.number(n, int64(i))), width+twos, 0))
	}
	halved := e.udiv(falling, e.constant(ir.OneBit(width+twos, twos)))
	return e.mul(e.constant(inverse(odd)), e.trunc(halved, width, 0))
}

// moveInLoop replaces each recurrence of the loop by move of it. It fails if move does, if anything else varies in
// the loop or, when alone is set, if another loop's recurrence is involved.
func (e *Engine) moveInLoop(n *Node, l *ir.Loop, alone bool, move func(rec *Node) *Node) *Node {
	ok := true
	out := e.rewrite(n, 0, func(part *Node) *Node {
		switch {
		case part.Loop == l:
			if moved := move(part); moved != nil {
				return moved
			}
			ok = false
		case part.Kind == Rec:
			ok = ok && !alone
		case part.Kind == Opaque:
			ok = ok && e.isInvariant(part, l)
		default:
			return nil
		}
		return part
	})
	return pick(ok, out, nil)
}

func startOf(rec *Node) *Node { return rec.Ops[0] }
