package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Disposition says how an expression behaves in a loop.
type Disposition uint8

// The dispositions, from the most to the least that can be promised.
const (
	Invariant Disposition = iota
	Computable
	Variant
)

// Disposition returns how n behaves during one entry to the loop.
func (e *Engine) Disposition(n *Node, l *ir.Loop) Disposition {
	switch {
	case n.Kind == Opaque:
		return pick(l.IsInvariant(n.Value), Invariant, Variant)
	case n.Loop == l:
		return Computable
	case n.Kind == Rec && e.Dom.Dominates(l.Header, n.Loop.Header):
		return Variant
	case len(n.Ops) == 0, n.Kind == Rec && n.Loop.Encloses(l):
		return Invariant
	}
	if n.askedLoop != l {
		worst := Invariant
		for _, op := range n.Ops {
			worst = max(worst, e.Disposition(op, l))
		}
		n.askedLoop, n.disposition = l, pick(n.Kind == Rec && worst != Invariant, Variant, worst)
	}
	return n.disposition
}

func (e *Engine) isInvariant(n *Node, l *ir.Loop) bool { return e.Disposition(n, l) == Invariant }

func (e *Engine) allInvariant(nodes []*Node, l *ir.Loop) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !e.isInvariant(n, l) })
}

// reach says where in a block an expression has a value.
type reach uint8

const (
	nowhere reach = iota
	within        // by the end of the block
	before        // from its start
)

func (e *Engine) reachOf(n *Node, b *ir.Block) reach {
	switch {
	case n.Kind == Opaque && n.Value.IsInstr():
		return pick(n.Value.Block == b, within, pick(e.Dom.Dominates(n.Value.Block, b), before, nowhere))
	case n.Kind == Rec && !e.Dom.Dominates(n.Loop.Header, b):
		return nowhere
	}
	if n.askedBlock != b {
		least := before
		for _, op := range n.Ops {
			least = min(least, e.reachOf(op, b))
		}
		n.askedBlock, n.reach = b, least
	}
	return n.reach
}

func (e *Engine) knownAtEntry(n *Node, l *ir.Loop) bool {
	return e.isInvariant(n, l) && e.reachOf(n, l.Header) == before
}

// scoped remembers what a node is when seen from a loop.
type scoped struct {
	loop    *ir.Loop
	result  *Node
	pending bool
}

// atScope returns n as seen from a loop, or from outside all loops if that is nil: the loops that have been left
// are replaced by their results where those are known.
func (e *Engine) atScope(n *Node, l *ir.Loop) *Node {
	if n.Kind <= VScale || n.Kind == Opaque && !n.Value.IsInstr() {
		return n
	}
	i := slices.IndexFunc(n.scopes, func(s *scoped) bool { return s.loop == l })
	if i < 0 {
		i, n.scopes = len(n.scopes), append(n.scopes, &scoped{loop: l})
	}
	entry := n.scopes[i]
	if entry.pending || entry.result != nil {
		return pick(entry.pending, n, entry.result)
	}
	entry.pending = true
	result := e.computeAtScope(n, l)
	entry.pending = false
	result = pick(result.isHuge(), n, result)
	hold(&entry.result, result)
	return result
}

func (e *Engine) computeAtScope(n *Node, l *ir.Loop) *Node {
	if n.Kind == Opaque {
		if left := e.opaqueAtScope(n.Value, l); left != nil {
			return left
		}
		return n
	}
	wasRec := n.Kind == Rec
	if ops := mapped(n.Ops, func(op *Node) *Node { return e.atScope(op, l) }); !slices.Equal(ops, n.Ops) {
		flags := pick(wasRec, n.Flags&NW, n.Flags)
		if flags == 0 || wasRec && keepsItsStep(n, ops, l) || !wasRec && e.exitIsCertain(n, ops, l) {
			n = e.rebuild(n, ops, flags)
		} else {
			n = e.withheld(hazardExitFlags, flags, e.rebuild(n, ops, 0))
		}
	}
	if wasRec && n.Kind == Rec && !n.Loop.Encloses(l) {
		if count := e.Exact(n.Loop); count != nil {
			return e.atIteration(n, count)
		}
	}
	return n
}

// keepsItsStep reports whether a recurrence over new operands has the old step in every entry to its loop, and not
// only in the last iteration of a loop around it.
func keepsItsStep(rec *Node, ops []*Node, scope *ir.Loop) bool {
	return rec.Loop.Parent == nil || rec.Loop.Parent.Encloses(scope) || slices.Equal(rec.Ops[1:], ops[1:])
}

// exitIsCertain reports whether the loops that n is seen from outside of run to their end whenever the operands of
// its exit value are defined. Only then do n's flags hold for that value, which exists even if they never ran.
func (e *Engine) exitIsCertain(n *Node, exitOps []*Node, scope *ir.Loop) bool {
	for _, part := range e.collect(func(*Node) bool { return true }, n) {
		l := part.Loop
		if part.Kind == Opaque && part.Value.IsInstr() {
			l = e.Loops.Of(part.Value.Block)
		}
		if l == nil || l.Encloses(scope) {
			continue
		}
		// An exit value that still varies in the loop exists in its earlier iterations too.
		if e.loop(l).abnormal || !e.allInvariant(exitOps, l) || !e.entryIsCertain(slices.Clone(exitOps), l) {
			return false
		}
	}
	return true
}

// opaqueAtScope finds the last value of a header phi, or folds an instruction whose operands have become constant.
func (e *Engine) opaqueAtScope(v *ir.Value, scope *ir.Loop) *Node {
	if v.Op == ir.Phi {
		if l := e.headedBy(v); l != nil && l.Parent == scope {
			return e.lastValue(v, l)
		}
	}
	if !analysis.Foldable(v) {
		return nil
	}
	args, improved := make([]analysis.Constant, 0, 4), false
	for _, arg := range v.Args {
		c, ok := e.Facts.Constant(arg)
		if !arg.IsConstant() && Describes(arg.Type) {
			inside := e.Expr(arg)
			outside := e.atScope(inside, scope)
			improved = improved || inside != outside
			c, ok = e.asConstant(outside)
		}
		if !ok {
			return nil
		}
		args = append(args, c)
	}
	if !improved {
		return nil
	}
	if c, ok := e.Facts.Fold(v, args); ok {
		return e.fromConstant(c, v.Type)
	}
	return nil
}

func (e *Engine) lastValue(phi *ir.Value, l *ir.Loop) *Node {
	count := e.Exact(l)
	start, next := loopInputs(phi, l)
	switch {
	case count == nil:
	case count.isZero() && start != nil:
		return e.Expr(start)
	case e.isNonZero(count) && len(phi.Args) == 2 && l.IsInvariant(next):
		return e.Expr(next)
	case count.Kind == Constant:
		if c, ok := e.simulateValue(phi, l, count.Int); e.trace.Record(ruleSimulatedValue, ok) {
			return e.fromConstant(c, phi.Type)
		}
	}
	return nil
}

func (e *Engine) asConstant(n *Node) (analysis.Constant, bool) {
	switch {
	case n.Kind == Constant:
		return analysis.Constant{Bits: n.Int}, true
	case n.Kind == Opaque:
		return e.Facts.Constant(n.Value)
	case n.isScaled(Add) && n.isPointer():
		if c, ok := e.asConstant(n.Ops[1]); ok && !c.Poison {
			c.Bits = c.Bits.Add(n.Ops[0].Int)
			return c, true
		}
	}
	return analysis.Constant{}, false
}

func (e *Engine) fromConstant(c analysis.Constant, t *ir.Type) *Node {
	switch {
	case c.Poison:
		return e.opaque(ir.PoisonOf(t))
	case !t.IsPointer():
		return e.constant(c.Bits)
	case c.Base == nil:
		return e.add(e.constant(c.Bits), e.opaque(ir.ZeroOf(t)))
	}
	return e.add(e.constant(c.Bits), e.opaque(c.Base.Ref))
}
