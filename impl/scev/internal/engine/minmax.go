package engine

import (
	"math"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// extreme returns the canonical minimum or maximum of ops, which it takes over.
func (e *Engine) extreme(kind Kind, ops ...*Node) *Node {
	if ops = e.arrange(kind, ops); len(ops) == 1 {
		return ops[0]
	}
	if n := e.find(kind, ops[0].Width, nil, ops...); n != nil {
		return n
	}
	if flat, _ := flatten(kind, ops, math.MaxInt); flat != nil {
		return e.extreme(kind, flat...)
	}
	wins := orEqual(winsBy(kind))
	for i := 0; i+1 < len(ops); {
		switch {
		case ops[i] == ops[i+1] || e.evident(wins, ops[i], ops[i+1]):
			ops = slices.Delete(ops, i+1, i+2)
		case e.evident(wins.Swapped(), ops[i], ops[i+1]):
			ops = slices.Delete(ops, i, i+1)
		default:
			i++
		}
	}
	if len(ops) == 1 {
		return ops[0]
	}
	return e.intern(kind, ops[0].Width, nil, ops...)
}

// uminSeq returns the minimum that stops at the first zero, so that later poison or a later trap is harmless.
func (e *Engine) uminSeq(ops ...*Node) *Node {
	if len(ops) == 1 {
		return ops[0]
	}
	if n := e.find(UMinSeq, ops[0].Width, nil, ops...); n != nil {
		return n
	}
	if fresh := e.firstMentions(ops, new([]*Node)); !slices.Equal(fresh, ops) {
		return e.uminSeq(fresh...)
	}
	if i := slices.IndexFunc(ops, func(op *Node) bool { return op.Kind == UMinSeq }); i >= 0 {
		return e.uminSeq(slices.Concat(ops[:i], ops[i].Ops, ops[i+1:])...)
	}
	for i := 1; i < len(ops); i++ {
		before, op := ops[i-1], ops[i]
		switch {
		case e.mayTrap(op):
		case e.poisonImplies(op, before) || e.evident(ir.NE, before, e.number(op, 0)):
			return e.uminSeq(slices.Replace(ops, i-1, i+1, e.extreme(UMin, before, op))...)
		case e.evident(ir.ULE, before, op):
			return e.uminSeq(without(ops, i)...)
		}
	}
	return e.intern(UMinSeq, ops[0].Width, nil, ops...)
}

// firstMentions drops the operands, at any depth of minima, that were seen earlier.
func (e *Engine) firstMentions(ops []*Node, seen *[]*Node) []*Node {
	var kept []*Node
	for _, op := range ops {
		if slices.Contains(*seen, op) {
			continue
		}
		*seen = append(*seen, op)
		if op.Kind == UMin || op.Kind == UMinSeq {
			inner := e.firstMentions(op.Ops, seen)
			if len(inner) == 0 {
				continue
			}
			if !slices.Equal(inner, op.Ops) {
				op = e.rebuild(op, inner, 0)
			}
		}
		kept = append(kept, op)
	}
	return kept
}

// shortest returns the minimum of counts of any widths; kind is UMin or UMinSeq.
func (e *Engine) shortest(kind Kind, counts ...*Node) *Node {
	width := 0
	for _, count := range counts {
		width = max(width, count.Width)
	}
	ops := mapped(counts, func(count *Node) *Node { return e.zext(count, width) })
	if kind == UMinSeq {
		return e.uminSeq(ops...)
	}
	return e.extreme(UMin, ops...)
}

// poisonSources lists the opaque parts that may be poison; with certain set, only those that then poison n.
func (e *Engine) poisonSources(n *Node, certain bool) []*Node {
	parts := e.collect(func(part *Node) bool { return !certain || part.Kind != UMinSeq }, n)
	return slices.DeleteFunc(parts, func(part *Node) bool {
		return part.Kind != Opaque || probe(e, func() bool { return e.Facts.NeverPoison(part.Value) })
	})
}

// poisonImplies reports whether b is poison whenever a is.
func (e *Engine) poisonImplies(a, b *Node) bool {
	sources := e.poisonSources(a, false)
	if len(sources) == 0 {
		return true
	}
	shared := e.poisonSources(b, true)
	return !slices.ContainsFunc(sources, func(source *Node) bool { return !slices.Contains(shared, source) })
}

// mayTrap reports whether n divides by something that may be zero or poison.
func (e *Engine) mayTrap(n *Node) bool {
	divides := func(part *Node) bool { return part.hasDiv }
	return n.hasDiv && slices.ContainsFunc(e.collect(divides, n), func(part *Node) bool {
		return part.Kind == UDiv && (!e.isNonZero(part.Ops[1]) || len(e.poisonSources(part.Ops[1], false)) > 0)
	})
}
