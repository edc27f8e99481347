package engine

import (
	"iter"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxConditions bounds how many branches above a loop are consulted, to keep long functions linear.
const maxConditions = 64

// condition is an i1 value with a known outcome.
type condition struct {
	value   *ir.Value
	outcome bool
}

// edgeCondition returns what a conditional branch tells on its way to a block.
func (e *Engine) edgeCondition(from, to *ir.Block) (condition, bool) {
	branch := from.Last()
	if branch.Op != ir.CondBr || branch.Blocks[0] == branch.Blocks[1] {
		return condition{}, false
	}
	e.note(branch)
	return condition{branch.Args[0], branch.Blocks[0] == to}, true
}

// edgesAbove climbs from an edge through the edges that must have been taken before it.
func (e *Engine) edgesAbove(from, to *ir.Block) iter.Seq2[*ir.Block, *ir.Block] {
	return func(yield func(from, to *ir.Block) bool) {
		for yield(from, to) && from != nil {
			switch l := e.Loops.Of(from); {
			case len(from.Preds) == 1:
				from, to = from.Preds[0], from
			case l != nil:
				from, to = l.Entering(), l.Header
			default:
				from, to = nil, from
			}
		}
	}
}

func (e *Engine) assumed(assume *ir.Value) condition {
	e.note(assume)
	return condition{assume.Args[0], true}
}

// assumedAbove returns the assumptions that have been made whenever the block is entered.
func (e *Engine) assumedAbove(b *ir.Block) []condition {
	var found []condition
	for _, assume := range e.Facts.Assumes() {
		if assume.Block != b && e.Dom.Dominates(assume.Block, b) {
			found = append(found, e.assumed(assume))
		}
	}
	return found
}

// holdsOnEntry proves a comparison of values that are known before the loop, whenever the loop is entered.
func (e *Engine) holdsOnEntry(l *ir.Loop, pred ir.Pred, left, right *Node) bool {
	if e.evident(pred, left, right) {
		return true
	}
	// The two halves of a strict order may come from different places.
	var ordered, unequal bool
	inHalves := func(prove func(ir.Pred) bool) bool {
		if !isStrict(pred) {
			return false
		}
		ordered = ordered || prove(orEqual(pred))
		unequal = unequal || prove(ir.NE)
		return ordered && unequal
	}
	follows := func(known condition) bool {
		prove := func(p ir.Pred) bool { return e.follows(comparison{p, left, right}, known, l.Header) }
		return prove(pred) || inHalves(prove)
	}
	if inHalves(func(p ir.Pred) bool { return e.evident(p, left, right) }) {
		return true
	}
	consulted := 0
	for from, to := range e.edgesAbove(l.Entering(), l.Header) {
		if from == nil || consulted == maxConditions {
			break
		}
		if known, ok := e.edgeCondition(from, to); ok {
			if consulted++; follows(known) {
				return true
			}
		}
	}
	for _, known := range e.assumedAbove(l.Header) {
		if follows(known) {
			return true
		}
	}
	return false
}

// holdsOnBackedge proves a comparison whenever the loop's back edge is taken.
func (e *Engine) holdsOnBackedge(l *ir.Loop, pred ir.Pred, left, right *Node) bool {
	if e.evident(pred, left, right) {
		return true
	}
	goal, latch := comparison{pred, left, right}, l.Latch()
	if latch == nil {
		return false
	}
	if known, ok := e.edgeCondition(latch, l.Header); ok && e.follows(goal, known, nil) {
		return true
	}
	if e.walkingBackedge {
		return false
	}
	e.walkingBackedge = true
	e.proving++
	defer func() { e.walkingBackedge, e.proving = false, e.proving-1 }()
	if count := e.counts(l).of(latch).exact; count != nil {
		iteration := e.recurrence(l, NUW|NW, e.number(count, 0), e.number(count, 1))
		e.vouch(iteration, NUW)
		if e.implies(fact{comparison: comparison{ir.ULT, iteration, count}}, goal, nil) {
			return true
		}
	}
	for _, assume := range e.Facts.Assumes() {
		if e.Dom.Dominates(assume.Block, latch) && e.follows(goal, e.assumed(assume), nil) {
			return true
		}
	}
	for b := latch; b != l.Header; b = e.Dom.IDom(b) {
		if len(b.Preds) == 1 {
			if known, ok := e.edgeCondition(b.Preds[0], b); ok && e.follows(goal, known, nil) {
				return true
			}
		}
	}
	return false
}

// follows proves the goal from a condition. If at is not nil, the condition holds whenever that block is entered.
func (e *Engine) follows(goal comparison, known condition, at *ir.Block) bool {
	v := known.value
	if !v.IsInstr() {
		return v.Op == ir.ConstInt && v.Int.IsOne() != known.outcome
	}
	state := e.state(v)
	if state.inCondition {
		return false
	}
	state.inCondition = true
	e.proving++
	defer func() { state.inCondition, e.proving = false, e.proving-1 }()
	if op, left, right, ok := analysis.Logical(v); ok {
		return known.outcome == (op == ir.And) &&
			(e.follows(goal, condition{left, known.outcome}, at) || e.follows(goal, condition{right, known.outcome}, at))
	}
	return v.Op == ir.ICmp && e.implies(fact{e.compared(known), v.Flags.Has(ir.SameSign)}, goal, at)
}

func (e *Engine) compared(known condition) comparison {
	cmp := known.value
	return comparison{pick(known.outcome, cmp.Pred, cmp.Pred.Inverse()), e.Expr(cmp.Args[0]), e.Expr(cmp.Args[1])}
}
