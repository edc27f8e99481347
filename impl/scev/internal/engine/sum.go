package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Folding gives up at these sizes, as LLVM's does.
const (
	maxFoldDepth = 32
	maxTerms     = 500
	maxFactors   = 32
)

func (e *Engine) add(ops ...*Node) *Node { return e.sum(0, 0, ops...) }

func (e *Engine) offset(n *Node, by int64) *Node { return e.add(e.number(n, by), n) }

// sum returns the canonical sum of ops, which it takes over. The flags must hold wherever the operands are defined.
func (e *Engine) sum(flags Flags, depth int, ops ...*Node) *Node {
	if len(ops) > 1 {
		ops = e.arrange(Add, ops)
	}
	if len(ops) == 1 {
		return ops[0]
	}
	if n := e.settled(Add, flags, depth, ops); n != nil {
		return n
	}
	depth++
	if n := e.mergeRepeats(flags, depth, ops); n != nil {
		return n
	}
	if n := e.addInWiderType(depth, ops); n != nil {
		return n
	}
	if len(ops) == 2 {
		if n := e.addPair(ops[0], ops[1]); n != nil {
			return n
		}
	}
	if flat, common := flatten(Add, ops, maxTerms); flat != nil {
		return e.sum(flags&common&NUW, depth, flat...)
	}
	if slices.ContainsFunc(ops, func(op *Node) bool { return op.Kind == Mul }) {
		if n := e.gatherLikeTerms(depth, ops); n != nil {
			return n
		}
		if n := e.factorOut(depth, ops); n != nil {
			return n
		}
	}
	for i, op := range ops {
		if op.Kind == Rec {
			if n := e.addIntoRecurrence(flags, depth, ops, i); n != nil {
				return n
			}
		}
	}
	return e.flagged(Add, flags, ops)
}

// settled returns the sum or product as it stands if it is too big to fold, or was found canonical before.
func (e *Engine) settled(kind Kind, flags Flags, depth int, ops []*Node) *Node {
	if depth > maxFoldDepth || slices.ContainsFunc(ops, (*Node).isHuge) {
		return e.flagged(kind, flags, ops)
	}
	n := e.find(kind, ops[0].Width, nil, ops...)
	if n != nil && !n.Flags.has(flags) {
		n.Flags |= e.strengthen(kind, flags, ops...)
	}
	return n
}

func (e *Engine) flagged(kind Kind, flags Flags, ops []*Node) *Node {
	flags = e.strengthen(kind, flags, ops...)
	n := e.intern(kind, ops[0].Width, nil, ops...)
	n.Flags |= flags
	return n
}

// flatten lifts the operands of nested nodes of a kind, and returns the flags they all had; nil if there are none.
func flatten(kind Kind, ops []*Node, limit int) (flat []*Node, common Flags) {
	common = NUW | NSW
	for i := 0; i < len(ops); {
		op := ops[i]
		if op.Kind != kind || len(ops) > limit || kind == Add && len(op.Ops) > limit {
			i++
			continue
		}
		ops = slices.Concat(ops[:i], ops[i+1:], op.Ops)
		flat, common = ops, common&op.Flags
	}
	return flat, common
}

// mergeRepeats turns x + x into 2 * x.
func (e *Engine) mergeRepeats(flags Flags, depth int, ops []*Node) *Node {
	count := len(ops)
	for i := 0; i < len(ops); i++ {
		end := i + 1
		for end < len(ops) && ops[end] == ops[i] {
			end++
		}
		if end > i+1 {
			ops = slices.Replace(ops, i, end, e.product(0, depth, e.number(ops[i], int64(end-i)), ops[i]))
		}
	}
	if len(ops) == count {
		return nil
	}
	return e.sum(flags&NUW, depth, ops...) // the product alone may overflow as a signed number
}

// addInWiderType adds truncated terms before their truncation, if nearly everything cancels there.
func (e *Engine) addInWiderType(depth int, ops []*Node) *Node {
	first := ops[pick(ops[0].Kind == Constant, 1, 0)]
	if first.Kind == Mul {
		first = first.Ops[len(first.Ops)-1]
	}
	if first.Kind != Trunc {
		return nil
	}
	width := first.Ops[0].Width
	var widen func(n *Node) *Node
	widen = func(n *Node) *Node {
		switch {
		case n.Kind == Constant:
			return e.constant(n.Int.SExt(width))
		case n.Kind == Trunc && n.Ops[0].Width == width:
			return n.Ops[0]
		case n.Kind == Mul:
			if factors := mapped(n.Ops, widen); !slices.Contains(factors, nil) {
				return e.product(0, depth, factors...)
			}
		}
		return nil
	}
	if terms := mapped(ops, widen); !slices.Contains(terms, nil) {
		if wide := e.sum(0, depth, terms...); wide.Kind == Constant || wide.Kind == Opaque {
			return e.trunc(wide, first.Width, 0)
		}
	}
	return nil
}

// addPair holds the folds for two terms that keep more than flattening would.
func (e *Engine) addPair(a, b *Node) *Node {
	if a.Kind == Constant && b.Kind == Add && b.Ops[0].Kind == Constant {
		// A constant that shrinks toward zero cannot make the sum wrap.
		old := b.Ops[0].Int
		total := old.Add(a.Int)
		kept := pick(total.ULE(old), NUW, 0) |
			pick(len(b.Ops) == 2 && total.IsNegative() == old.IsNegative() && total.Abs().ULE(old.Abs()), NSW, 0)
		if kept &= b.Flags; kept != 0 {
			return e.sum(kept, 0, append([]*Node{e.constant(total)}, b.Ops[1:]...)...)
		}
	}
	if b.Kind == ZExt && b.Ops[0].Kind == Add {
		// c + zext(-c + x) is zext(x) if adding c back does not wrap.
		inner := b.Ops[0]
		narrow := e.trunc(a, inner.Width, 0)
		if narrow == e.negate(inner.Ops[0], 0) && e.zext(narrow, b.Width) == a &&
			e.strengthen(Add, 0, narrow, inner).has(NUW) {
			return e.zext(e.add(narrow, inner), b.Width)
		}
	}
	if a.isNegation() {
		if dividend, divisor := e.asRemainder(a.Ops[1]); dividend == b {
			return e.mul(divisor, e.udiv(b, divisor))
		}
	}
	return nil
}

// linear is a sum seen as a constant plus terms with constant coefficients.
type linear struct {
	constant ir.Int
	terms    []term
	merged   bool // something came together, so the sum is worth rebuilding
}

type term struct {
	node  *Node
	scale ir.Int
}

func (e *Engine) addLinear(sum *linear, scale ir.Int, ops []*Node) {
	for _, op := range ops {
		each := term{op, scale}
		switch {
		case op.Kind == Constant:
			sum.merged = sum.merged || !scale.IsOne() || !sum.constant.IsZero()
			sum.constant = sum.constant.Add(scale.Mul(op.Int))
			continue
		case op.isScaled(Mul) && op.Ops[1].Kind == Add:
			e.addLinear(sum, scale.Mul(op.Ops[0].Int), op.Ops[1].Ops)
			continue
		case op.Kind == Mul && op.Ops[0].Kind == Constant:
			each = term{e.mul(without(op.Ops, 0)...), scale.Mul(op.Ops[0].Int)}
		}
		if i := slices.IndexFunc(sum.terms, func(t term) bool { return t.node == each.node }); i >= 0 {
			sum.terms[i].scale, sum.merged = sum.terms[i].scale.Add(each.scale), true
		} else {
			sum.terms = append(sum.terms, each)
		}
	}
}

// gatherLikeTerms adds up the coefficients of each term, and groups the terms by coefficient.
func (e *Engine) gatherLikeTerms(depth int, ops []*Node) *Node {
	sum := linear{constant: ir.NewUint(ops[0].Width, 0), terms: make([]term, 0, 8)}
	if e.addLinear(&sum, sum.constant.AddInt(1), ops); !sum.merged {
		return nil
	}
	slices.SortStableFunc(sum.terms, func(a, b term) int {
		return pick(a.scale.Eq(b.scale), 0, pick(a.scale.ULT(b.scale), -1, 1))
	})
	groups := []*Node{e.constant(sum.constant)}
	for rest := sum.terms; len(rest) > 0; {
		scale := rest[0].scale
		var alike []*Node
		for ; len(rest) > 0 && rest[0].scale.Eq(scale); rest = rest[1:] {
			alike = append(alike, rest[0].node)
		}
		switch {
		case scale.IsOne():
			groups = append(groups, e.sum(0, depth, alike...))
		case !scale.IsZero():
			groups = append(groups, e.product(0, depth, e.constant(scale), e.sum(0, depth, alike...)))
		}
	}
	return e.sum(0, depth, groups...)
}

// factorOut turns x + x*y into x * (1 + y), and x*y + x*z into x * (y + z).
func (e *Engine) factorOut(depth int, ops []*Node) *Node {
	cofactor := func(product, factor *Node) *Node {
		return e.product(0, depth, without(product.Ops, slices.Index(product.Ops, factor))...)
	}
	replace := func(i, j int, product *Node) *Node {
		return e.sum(0, depth, append(without(without(ops, max(i, j)), min(i, j)), product)...)
	}
	for i, op := range ops {
		if op.Kind != Mul {
			continue
		}
		for _, factor := range op.Ops {
			if factor.Kind == Constant {
				continue
			}
			if j := slices.Index(ops, factor); j >= 0 {
				return replace(i, j, e.product(0, depth, e.sum(0, depth, e.number(op, 1), cofactor(op, factor)), factor))
			}
			for j := i + 1; j < len(ops) && ops[j].Kind == Mul; j++ {
				if slices.Contains(ops[j].Ops, factor) {
					both := e.sum(0, depth, cofactor(op, factor), cofactor(ops[j], factor))
					return replace(i, j, e.product(0, depth, factor, both))
				}
			}
		}
	}
	return nil
}

// splitAtEntry separates the operands that are known on entry to the loop from the others.
func (e *Engine) splitAtEntry(ops []*Node, l *ir.Loop) (fixed, varying []*Node) {
	for _, op := range ops {
		if e.knownAtEntry(op, l) {
			fixed = append(fixed, op)
		} else {
			varying = append(varying, op)
		}
	}
	return fixed, varying
}

// addIntoRecurrence moves invariant terms into the start of ops[i], or else adds the recurrences of its loop.
func (e *Engine) addIntoRecurrence(flags Flags, depth int, ops []*Node, i int) *Node {
	rec := ops[i]
	if fixed, varying := e.splitAtEntry(ops, rec.Loop); len(fixed) > 0 {
		flags = e.strengthen(Add, flags, append(slices.Clip(fixed), rec)...)
		fixed = append(fixed, rec.Ops[0])
		// The new start exists outside the loop too, so it gets the flags only if the loop is sure to follow.
		entered := flags != 0 && e.entryIsCertain(slices.Clone(fixed), rec.Loop)
		coefficients := slices.Clone(rec.Ops)
		coefficients[0] = e.sum(pick(entered, flags, 0), depth, fixed...)
		varying[slices.Index(varying, rec)] = e.polynomial(rec.Loop, rec.Flags&(flags|NW), coefficients...)
		return e.sum(0, depth, varying...)
	}
	coefficients, rest := slices.Clone(rec.Ops), slices.Clone(ops[:i+1])
	for _, op := range ops[i+1:] {
		if op.Loop != rec.Loop {
			rest = append(rest, op)
			continue
		}
		for k, coefficient := range op.Ops {
			if k < len(coefficients) {
				coefficients[k] = e.sum(0, depth, coefficients[k], coefficient)
			} else {
				coefficients = append(coefficients, coefficient)
			}
		}
	}
	if len(rest) == len(ops) {
		return nil
	}
	rest[i] = e.polynomial(rec.Loop, 0, coefficients...)
	return e.sum(0, depth, rest...)
}

func (e *Engine) negate(n *Node, flags Flags) *Node { return e.product(flags, 0, n, e.number(n, -1)) }

func (e *Engine) sub(a, b *Node) *Node { return e.difference(a, b, 0) }

// difference returns a - b, or nil if b is a pointer into another object. Only NSW of the flags can be kept.
func (e *Engine) difference(a, b *Node, flags Flags) *Node {
	if a == b {
		return e.number(a, 0)
	}
	if b.isPointer() {
		if !a.isPointer() || pointerBase(a) != pointerBase(b) {
			return nil
		}
		a, b = e.pointerOffset(a), e.pointerOffset(b)
	}
	negates := !e.least(signed, b).IsMinSigned()
	keep := flags.has(NSW) && (negates || e.isNonNegative(a))
	return e.sum(pick(keep, NSW, 0), 0, a, e.negate(b, pick(negates, NSW, 0)))
}

func (e *Engine) not(n *Node) *Node {
	if n.Kind >= UMax && n.Kind <= SMin {
		inverted := mapped(n.Ops, func(op *Node) *Node {
			if op.isPair(Add) && op.Ops[0].isAllOnes() && op.Ops[1].isNegation() {
				return op.Ops[1].Ops[1]
			}
			return nil
		})
		if !slices.Contains(inverted, nil) {
			s := signOf(winsBy(n.Kind))
			return e.extreme(pick(n.Kind == s.max(), s.min(), s.max()), inverted...)
		}
	}
	return e.sub(e.number(n, -1), n)
}

func pointerBase(n *Node) *Node {
	for n.Kind == Add || n.Kind == Rec {
		n = n.Ops[slices.IndexFunc(n.Ops, (*Node).isPointer)]
	}
	return n
}

func (e *Engine) pointerOffset(n *Node) *Node {
	switch {
	case !n.isPointer():
		return n
	case n.Kind == Add || n.Kind == Rec:
		return e.rebuild(n, mapped(n.Ops, e.pointerOffset), 0)
	}
	return e.number(n, 0)
}
