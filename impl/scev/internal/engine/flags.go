package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// strengthen adds the flags that follow from the operands' ranges and from the flags already known.
func (e *Engine) strengthen(kind Kind, flags Flags, ops ...*Node) Flags {
	if flags&(NUW|NSW) == NSW && !slices.ContainsFunc(ops, func(op *Node) bool { return !e.isNonNegative(op) }) {
		flags |= NUW
	}
	if len(ops) != 2 {
		return flags
	}
	a, b := ops[0], ops[1]
	if kind == Rec {
		if flags&(NW|NUW) == NW && a.isZero() && e.isNonNegative(b) {
			flags |= NUW
		}
		return flags
	}
	for _, s := range [...]sign{signed, unsigned} {
		if a.Kind == Constant && !flags.has(s.flag()) &&
			e.rangeOf(s, b).Never(pick(kind == Add, ir.Add, ir.Mul), s.irFlag(), analysis.Single(a.Int)) {
			flags |= s.flag()
		}
	}
	if kind == Mul && (a.Kind == UDiv && a.Ops[1] == b || b.Kind == UDiv && b.Ops[1] == a) {
		flags |= NUW
	}
	return flags
}

// proveByRanges gives a recurrence the flags that its loop's maximum count and its ranges imply.
func (e *Engine) proveByRanges(rec *Node) {
	if !rec.isPair(Rec) {
		return
	}
	step := rec.Ops[1]
	var proved Flags
	if !rec.Flags.has(NW) {
		if count := e.ConstantMax(rec.Loop); count != nil {
			steps := e.rangeOf(signed, step)
			if count.Int.ActiveBits()+max(steps.SMin().SignedBits(), steps.SMax().SignedBits()) <= rec.Width {
				proved |= NW
			}
		}
	}
	for _, s := range [...]sign{signed, unsigned} {
		if !rec.Flags.has(s.flag()) && e.rangeOf(s, rec).Never(ir.Add, s.irFlag(), e.rangeOf(s, step)) {
			proved |= s.flag()
		}
	}
	e.trace.Record(ruleProvedFlags, proved != 0)
	e.grant(rec, proved)
}

// roomFor returns the comparison that a value must pass so that adding the step does not wrap; nil if there is none.
func (e *Engine) roomFor(s sign, step *Node) (ir.Pred, *Node) {
	switch {
	case s == unsigned || e.isPositive(step):
		return s.as(ir.ULT), e.constant(s.bottom(step.Width).Sub(e.most(s, step)))
	case e.isNegative(step):
		return ir.SGT, e.constant(s.top(step.Width).Sub(e.least(s, step)))
	}
	return ir.EQ, nil
}

// proveByInduction flags an affine recurrence if the loop's own conditions leave room for every step.
func (e *Engine) proveByInduction(s sign, rec *Node) {
	if rec.Flags.has(s.flag()) || rec.cached&(triedInduction<<s) != 0 {
		return
	}
	rec.cached |= triedInduction << s
	if e.ConstantMax(rec.Loop) == nil && len(e.Facts.Assumes()) == 0 || s == unsigned && !e.isPositive(rec.Ops[1]) {
		return
	}
	if pred, limit := e.roomFor(s, rec.Ops[1]); limit != nil && e.holdsAtEachStep(pred, rec, limit) {
		e.grant(rec, s.flag())
	}
}

// holdsAtEachStep reports whether "rec pred limit" holds whenever the back edge is taken.
func (e *Engine) holdsAtEachStep(pred ir.Pred, rec, limit *Node) bool {
	l := rec.Loop
	return e.holdsOnBackedge(l, pred, rec, limit) ||
		e.holdsOnEntry(l, pred, rec.Ops[0], limit) && e.holdsOnBackedge(l, pred, e.advanced(rec), limit)
}

// neighbourDoesNotWrap looks for a flagged recurrence that runs one or two away from rec, with room for that gap.
func (e *Engine) neighbourDoesNotWrap(s sign, rec *Node) bool {
	for _, gap := range [...]int64{-2, -1, 1, 2} {
		if gap < 0 && rec.Width > 32 { // LLVM holds the gap in 32 unsigned bits, and so misses these
			continue
		}
		neighbour := e.find(Rec, rec.Width, rec.Loop, e.constant(rec.Ops[0].Int.AddInt(-gap)), rec.Ops[1])
		if neighbour == nil || !neighbour.Flags.has(s.flag()) {
			continue
		}
		if pred, limit := e.roomFor(s, e.number(rec, gap)); limit != nil && e.holds(pred, neighbour, limit) {
			e.touch(neighbour, 0)
			return true
		}
	}
	return false
}

// withheld records the hazard if n lacks flags that LLVM would have given it, and returns n.
func (e *Engine) withheld(hazard rules.Rule, flags Flags, n *Node) *Node {
	if n.Kind == Add || n.Kind == Mul || n.Kind == Rec && flags == NW {
		e.trace.Record(hazard, !n.Flags.has(flags))
	}
	return n
}

func (e *Engine) poisonIsFatal(v *ir.Value) bool {
	s := e.state(v)
	if !s.fatalKnown {
		s.fatalKnown, s.fatal = true, probe(e, func() bool { return e.Facts.PoisonIsFatal(v) })
	}
	return s.fatal
}

// trustedFlags returns the flags of an instruction if they hold wherever its expression is defined.
func (e *Engine) trustedFlags(v *ir.Value) Flags {
	if flags := flagsOf(v); flags != 0 && e.neverPoisonInScope(v) {
		return flags
	}
	return 0
}

// neverPoisonInScope reports whether v runs whenever its operands are defined, and must not be poison.
func (e *Engine) neverPoisonInScope(v *ir.Value) bool {
	if !v.IsInstr() || !e.poisonIsFatal(v) {
		return false
	}
	var operands []*Node
	for _, arg := range v.Args {
		if Describes(arg.Type) {
			operands = append(operands, e.Expr(arg))
		}
	}
	return e.alwaysRuns(v, operands)
}

// alwaysRuns reports whether v runs whenever the nodes are defined.
func (e *Engine) alwaysRuns(v *ir.Value, nodes []*Node) bool {
	return probe(e, func() bool { return e.leadsTo(e.scopeStart(nodes), v) })
}

// entryIsCertain reports whether the loop is entered whenever the nodes are defined.
func (e *Engine) entryIsCertain(nodes []*Node, l *ir.Loop) bool {
	return probe(e, func() bool { return e.leadsTo(e.scopeStart(nodes), l.Header.First()) })
}

// scopeStart returns the instruction from which all the nodes are defined, or one that dominates it.
func (e *Engine) scopeStart(nodes []*Node) *ir.Value {
	const searchLimit = 30
	parts := e.collect(func(part *Node) bool { return part.Kind != Rec }, nodes...)
	start := e.Func.Entry().First()
	for _, part := range parts[:min(len(parts), searchLimit)] {
		def := part.Value
		if part.Kind == Rec {
			def = part.Loop.Header.First()
		}
		if def != nil && def.IsInstr() && def != start && e.Dom.Available(start, def) {
			start = def
		}
	}
	return start
}

// leadsTo reports whether running one instruction is certain to be followed by running another.
func (e *Engine) leadsTo(from, to *ir.Value) bool {
	const scanLimit = 32
	if from.Block == to.Block {
		return analysis.Flows(from, to, scanLimit)
	}
	l := e.Loops.Of(to.Block)
	return l != nil && l.Header == to.Block && l.Preheader() == from.Block &&
		analysis.Flows(from, nil, scanLimit) && analysis.Flows(l.Header.First(), to, scanLimit)
}

// incrementNeverPoison reports whether a phi's increment cannot be poison in any iteration.
func (e *Engine) incrementNeverPoison(increment *ir.Value, l *ir.Loop) bool {
	if e.neverPoisonInScope(increment) {
		return true
	}
	state := e.loop(l)
	return len(state.exiting) == 1 && !state.abnormal && e.poisonTrapsBefore(increment, l, state.exiting[0])
}

// phiNeverPoison reports whether no iteration can start with the phi poison, in a run free of undefined behaviour.
func (e *Engine) phiNeverPoison(phi, increment *ir.Value, l *ir.Loop) bool {
	latch := l.Latch()
	if e.poisonIsFatal(phi) || latch != nil && e.poisonTrapsBefore(increment, l, latch) {
		return true
	}
	if latch == nil || e.loop(l).abnormal {
		return false
	}
	always := latch // a block that every iteration reaches
	for _, b := range e.loop(l).exiting {
		always = e.Dom.Common(always, b)
	}
	return e.poisonTrapsBefore(phi, l, always)
}

// poisonTrapsBefore reports whether v's poison causes undefined behaviour in a block that dominates the given one.
func (e *Engine) poisonTrapsBefore(v *ir.Value, l *ir.Loop, b *ir.Block) bool {
	return probe(e, func() bool { return e.findTrap(v, l, b) })
}

func (e *Engine) findTrap(v *ir.Value, l *ir.Loop, b *ir.Block) bool {
	poisoned := map[*ir.Value]bool{v: true}
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		for _, use := range work[0].Uses() {
			if analysis.ForbidsPoison(use) && e.Dom.Dominates(use.User.Block, b) {
				return true
			}
			if analysis.SpreadsPoison(use) && l.Contains(use.User.Block) && !poisoned[use.User] {
				poisoned[use.User], work = true, append(work, use.User)
			}
		}
	}
	return false
}
