package mve

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// induction is a header phi that advances by an invariant step:
//
//	phi       = phi [start, entering], [increment, latch]
//	increment = add phi, step
type induction struct {
	phi, increment, start, step *ir.Value
	entering, latch             *ir.Block
}

func (p *pass) isCandidate(v *ir.Value) bool {
	return v.IsInstr() && (v.Op == ir.Mul || v.Op == ir.Shl) || p.isAddLike(v)
}

// hoist replaces `phi op invariant` by a phi that has the result's values to begin with. loop may be nil.
func (p *pass) hoist(offsets *ir.Value, loop *ir.Loop) bool {
	if !p.trace.Record(ruleCandidate, loop != nil && p.isCandidate(offsets)) {
		return false
	}
	if !offsets.HasOneUse() && !p.trace.Record(ruleUsers, p.feedsAddresses(offsets, 0)) {
		return false
	}
	side := phiSide(offsets)
	if side < 0 {
		changed := false
		for i := range offsets.Args {
			if operand := offsets.Args[i]; !loop.IsInvariant(operand) {
				changed = p.hoist(operand, loop) || changed
			}
		}
		if side = phiSide(offsets); !p.trace.Record(ruleRecurse, changed && side >= 0) {
			return false
		}
	}
	invariant := offsets.Args[1-side]
	iv, ok := asInduction(offsets.Args[side], loop)
	if !p.trace.Record(ruleRecurrence, ok && loop.IsInvariant(invariant)) {
		return false
	}
	if offsets.Op == ir.Shl && side == 1 { // k << phi does not advance by a fixed step
		p.trace.Fire(hazardShiftAmount)
		return false
	}

	iv = p.ownPhi(iv, offsets)
	if offsets.Op == ir.Mul || offsets.Op == ir.Shl {
		p.pushScale(iv, offsets.Op, invariant)
	} else {
		p.pushAdd(iv, invariant)
	}
	offsets.ReplaceAllUses(iv.phi)
	offsets.Erase()
	if len(iv.increment.Uses()) == 0 {
		iv.increment.Erase()
	}
	return true
}

func phiSide(v *ir.Value) int {
	return slices.IndexFunc(v.Args, func(operand *ir.Value) bool { return operand.Op == ir.Phi })
}

// feedsAddresses guesses whether hoisting pays for a value with several users. It looks at the newest use first,
// and is satisfied by the first address.
func (p *pass) feedsAddresses(v *ir.Value, depth int) bool {
	for _, use := range slices.Backward(v.Uses()) {
		if use.User.Op == ir.GEP || isGatherOrScatter(use.User) {
			return true
		}
		if depth > maxDepth || !p.isCandidate(use.User) || !p.feedsAddresses(use.User, depth+1) {
			return false
		}
	}
	return len(v.Uses()) > 0
}

func asInduction(phi *ir.Value, loop *ir.Loop) (induction, bool) {
	if phi.Block != loop.Header {
		return induction{}, false
	}
	increment, start, step, ok := analysis.Recurrence(phi)
	if !ok || increment.Op != ir.Add || step.Op == ir.Param || !loop.IsInvariant(step) {
		return induction{}, false
	}
	back := slices.Index(phi.Args, increment)
	return induction{phi, increment, start, step, phi.Blocks[1-back], phi.Blocks[back]}, true
}

// ownPhi returns an induction with the same values that nothing but offsets depends on.
func (p *pass) ownPhi(iv induction, offsets *ir.Value) induction {
	twoUses := len(iv.phi.Uses()) == 2
	if p.trace.Record(ruleOwnPhi, twoUses && iv.increment.HasOneUse()) {
		return iv
	}
	if twoUses { // LLVM copies only the increment, and the old one goes on reading the changed phi
		p.trace.Fire(hazardSharedIncrement)
	}
	iv.phi = ir.Before(iv.phi).Emit(ir.Phi, offsets.Type).Named("NewPhi")
	iv.phi.AddIncoming(iv.start, iv.entering)
	iv.increment = ir.Before(iv.increment).Binary(ir.Add, iv.phi, iv.step).Named("LoopIncrement")
	iv.phi.AddIncoming(iv.increment, iv.latch)
	return iv
}

func (p *pass) pushAdd(iv induction, addend *ir.Value) {
	p.trace.Fire(rulePushAdd)
	if iv.phi.Blocks[0] == iv.latch { // up to LLVM 17 the new start is then removed in place of the old
		p.trace.Fire(hazardBackEdgeFirst)
	}
	if iv.increment.Flags != 0 { // they were promised for other values
		p.trace.Fire(hazardIncrementFlags)
		iv.increment.Flags = 0
	}
	start := ir.Before(iv.entering.Terminator()).Binary(ir.Add, iv.start, addend).Named("PushedOutAdd")
	iv.setInputs(start, iv.increment)
}

// pushScale multiplies or shifts both the start and the step.
func (p *pass) pushScale(iv induction, op ir.Op, factor *ir.Value) {
	p.trace.Fire(rulePushMul)
	entering := ir.Before(iv.entering.Terminator())
	start := entering.Binary(op, iv.start, factor).Named("PushedOutMul")
	step := entering.Binary(op, iv.step, factor).Named("Product")

	// The increment goes ahead of what is usually the exit test. LLVM does not check that there is room.
	at := iv.latch.Terminator()
	if before := at.Prev(); before == nil || before.Op == ir.Phi || before.Op == ir.LandingPad {
		p.trace.Fire(hazardBareLatch)
	} else {
		at = before
	}
	iv.setInputs(start, ir.Before(at).Binary(ir.Add, iv.phi, step).Named("IncrementPushedOutMul"))
}

// setInputs lists the entering block first, and makes the phi the newest user of both inputs.
func (iv induction) setInputs(start, increment *ir.Value) {
	iv.phi.RemoveIncoming(1)
	iv.phi.RemoveIncoming(0)
	iv.phi.AddIncoming(start, iv.entering)
	iv.phi.AddIncoming(increment, iv.latch)
}
