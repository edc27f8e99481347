package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file holds the rewrites of the control-flow graph. They decide which instructions share a block.

func (p *pass) newBlockAfter(after *ir.Block, name string) *ir.Block {
	b := p.f.NewBlock(name)
	blocks := p.f.Blocks[:len(p.f.Blocks)-1]
	p.f.Blocks = slices.Insert(blocks, slices.Index(blocks, after)+1, b)
	if p.edgesChanged(); p.fresh != nil {
		p.fresh[b] = true
	}
	return b
}

// splitBlock moves first and all that follows it to a new block. The old one is left without a terminator.
func (p *pass) splitBlock(first *ir.Value, name string) *ir.Block {
	tail := p.newBlockAfter(first.Block, name)
	moveTail(first, tail)
	return tail
}

func moveTail(first *ir.Value, to *ir.Block) {
	for _, succ := range first.Block.Succs() {
		renamePhiInputs(succ, first.Block, to)
	}
	for v := first; v != nil; {
		next := v.Next()
		v.MoveTo(to, nil)
		v = next
	}
}

func renamePhiInputs(b, from, to *ir.Block) {
	for phi := range b.Phis() {
		for i, pred := range phi.Blocks {
			if pred == from {
				phi.SetBlock(i, to)
			}
		}
	}
}

func retarget(terminator *ir.Value, from, to *ir.Block) {
	for i, succ := range terminator.Blocks {
		if succ == from {
			terminator.SetBlock(i, to)
		}
	}
}

// dropEmptied removes the blocks that were left without instructions, all at once.
func (p *pass) dropEmptied() {
	p.f.Blocks = slices.DeleteFunc(p.f.Blocks, func(b *ir.Block) bool { return b.First() == nil })
	p.edgesChanged()
}

// absorb appends b to its only predecessor if that jumps straight to it, and leaves b without instructions.
func (p *pass) absorb(b *ir.Block) bool {
	if len(b.Preds) != 1 || b.Preds[0] == b || b.AddressTaken || b.Preds[0].Last().Op != ir.Br {
		return false
	}
	for phi := range b.Phis() {
		if phi.Args[0].Block == b {
			return false
		}
	}
	for phi := range b.Phis() {
		p.replace(phi, phi.Args[0])
	}
	pred := b.Preds[0]
	pred.Last().Erase()
	moveTail(b.First(), pred)
	if pred.Name == "" {
		pred.Name = b.Name
	}
	if p.fresh != nil {
		p.fresh[pred] = true
	}
	return true
}

func (p *pass) mergeFallThroughs() {
	merged := false
	for _, b := range p.f.Blocks[1:] {
		if p.absorb(b) {
			p.trace.Fire(ruleFallThrough)
			merged = true
		}
	}
	if merged {
		p.dropEmptied()
	}
}

func (p *pass) dropAssumptions() (changed bool) {
	for v := range p.f.Instrs() {
		if v.Op == ir.Call && v.Intrinsic() == "assume" {
			v.Erase()
			p.folded = append(p.folded, v.Args[0])
			changed = true
		}
	}
	for _, condition := range p.folded {
		eraseIfDead(condition)
	}
	return changed
}

// dropDeadPhis erases each phi whose only users, one after the other, lead nowhere or round in a circle.
// A value that was walked after the epoch since, and is still there, is known to be alive.
func (p *pass) dropDeadPhis(b *ir.Block, since int) (changed bool) {
	for _, phi := range slices.Collect(b.Phis()) {
		p.epoch++
		for v := phi; v.Block != nil && !hasEffects(v); v = v.Uses()[0].User {
			uses := v.Uses()
			if seen := p.note(v).seen; seen > since && seen != p.epoch && len(uses) > 0 {
				break
			}
			if slices.ContainsFunc(uses, func(use ir.Use) bool { return use.User != uses[0].User }) {
				break
			}
			if len(uses) == 0 || !p.firstVisit(v) {
				v.ReplaceAllUses(ir.PoisonOf(v.Type))
				eraseIfDead(v)
				changed = true
				break
			}
		}
	}
	return changed
}

// removeEmptyBlocks drops blocks that hold only phis and a jump. It follows eliminateMostlyEmptyBlocks.
func (p *pass) removeEmptyBlocks() (changed bool) {
	var empty []*ir.Block
	preheaders, since := map[*ir.Block]bool{}, p.epoch
	for _, b := range p.f.Blocks[1:] {
		changed = !p.options.KeepDeadPhis && p.dropDeadPhis(b, since) || changed
	}
	for _, b := range p.f.Blocks[1:] {
		if b.FirstNonPhi().Op != ir.Br {
			continue
		}
		empty = append(empty, b)
		if loop := p.loopOf(b.Succs()[0]); loop != nil && !p.options.MergePreheaders && loop.Preheader() == b {
			preheaders[b] = true
		}
	}
	removed := false
	for _, b := range empty {
		dest := bypassTarget(b)
		if dest == nil {
			continue
		}
		// Without its preheader a loop would be entered over a critical edge.
		protected := preheaders[b] && (len(b.Preds) != 1 || len(b.Preds[0].Succs()) != 1)
		if p.trace.Record(ruleEmptyBlock, !protected && !keepsCopiesOffHotPath(b, dest)) {
			removed = p.bypass(b, dest) || removed
		}
	}
	if removed {
		p.dropEmptied()
	}
	return changed || removed
}

// bypassTarget returns where an empty block leads, if its predecessors could go there directly.
func bypassTarget(b *ir.Block) *ir.Block {
	if b.First() == nil || b.FirstNonPhi().Op != ir.Br || b.Succs()[0] == b {
		return nil
	}
	dest := b.Succs()[0]
	for phi := range b.Phis() {
		for _, use := range phi.Uses() {
			if use.User.Op != ir.Phi || use.User.Block != dest || use.User.Blocks[use.Index] != b {
				return nil
			}
		}
	}
	if dest.First().Op != ir.Phi {
		return dest
	}
	for _, pred := range b.Preds {
		if !hasEdge(pred, dest) {
			continue
		}
		for phi := range dest.Phis() {
			through := phi.Incoming(b)
			if through.Block == b {
				through = through.Incoming(pred)
			}
			if !ir.Same(phi.Incoming(pred), through) {
				return nil
			}
		}
	}
	return dest
}

func hasEdge(from, to *ir.Block) bool {
	if len(from.Succs()) < len(to.Preds) {
		return slices.Contains(from.Succs(), to)
	}
	return slices.Contains(to.Preds, from)
}

// keepsCopiesOffHotPath reports whether an empty block behind a switch is the cheaper home for its phi inputs:
// so it is if less than half of the switch's edges bring the same inputs. LLVM weighs edges by estimated frequency.
func keepsCopiesOffHotPath(b, dest *ir.Block) bool {
	if len(b.Preds) == 0 || slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred != b.Preds[0] }) {
		return false
	}
	branch := b.Preds[0].Last()
	if branch.Op == ir.CallBr {
		return true
	}
	if branch.Op != ir.Switch && branch.Op != ir.IndirectBr || b.First().Op == ir.Phi || dest.First().Op != ir.Phi {
		return false
	}
	if len(branch.Blocks) > 4*smallWeb {
		return true
	}
	sameInputs := func(other *ir.Block) bool {
		for phi := range dest.Phis() {
			if !ir.Same(phi.Incoming(b), phi.Incoming(other)) {
				return false
			}
		}
		return true
	}
	if sameInputs(branch.Block) {
		return false
	}
	edges, alike := 0, 0
	for _, succ := range branch.Blocks {
		if succ.Last().Op != ir.Unreachable {
			edges++
		}
		if succ == b || succ.FirstNonPhi().Op == ir.Br && succ.Succs()[0] == dest && sameInputs(succ) {
			alike++
		}
	}
	return edges > 2*alike
}

// bypass sends the predecessors of an empty block to its successor, and leaves one of the two without instructions.
func (p *pass) bypass(b, dest *ir.Block) bool {
	if len(dest.Preds) == 1 {
		return p.absorb(dest)
	}
	if b.AddressTaken {
		p.moveAddress(b, dest)
	}
	preds := slices.Clone(b.Preds)
	slices.Reverse(preds)
	if b.First().Op == ir.Phi {
		preds = b.First().Blocks
	}
	for phi := range dest.Phis() {
		at := slices.Index(phi.Blocks, b)
		value := phi.Args[at]
		removeInput(phi, at)
		if value.Block == b {
			for i, pred := range value.Blocks {
				phi.AddIncoming(value.Args[i], pred)
			}
			continue
		}
		for _, pred := range preds {
			phi.AddIncoming(value, pred)
		}
	}
	for _, pred := range preds {
		retarget(pred.Last(), b, dest)
	}
	for b.Last() != nil {
		b.Last().Erase()
	}
	return true
}

// moveAddress makes every blockaddress of one block name another. Constants have no use lists, so the first call
// searches the module; those that name a block belong to it alone, and can be changed in place.
func (p *pass) moveAddress(from, to *ir.Block) {
	if p.addresses == nil {
		p.addresses = map[*ir.Block][]*ir.Value{}
		for _, g := range p.f.Module.Globals {
			p.findAddresses(g.Init)
		}
		for _, f := range p.f.Module.Funcs {
			for v := range f.Instrs() {
				p.findAddresses(v.Args...)
			}
		}
	}
	for _, address := range p.addresses[from] {
		address.Blocks[0] = to
	}
	p.addresses[to], to.AddressTaken = append(p.addresses[to], p.addresses[from]...), true
}

func (p *pass) findAddresses(values ...*ir.Value) {
	for _, v := range values {
		if v != nil && v.Op == ir.BlockAddress {
			p.addresses[v.Blocks[0]] = append(p.addresses[v.Blocks[0]], v)
		} else if v != nil && v.IsConstant() {
			p.findAddresses(v.Args...)
		}
	}
}

// removeInput fills the gap with the last input, as LLVM 22 does; the order decides which root is matched first.
func removeInput(phi *ir.Value, at int) {
	last := len(phi.Args) - 1
	phi.SetArg(at, phi.Args[last])
	phi.SetBlock(at, phi.Blocks[last])
	phi.RemoveIncoming(last)
}

// foldTrivialPhi replaces a phi whose inputs, itself and undefined ones aside, are all one value.
func (p *pass) foldTrivialPhi(phi *ir.Value) bool {
	var common, undefined *ir.Value
	for _, input := range phi.Args {
		switch {
		case input == phi:
		case input.Op == ir.Undef, input.Op == ir.Poison && undefined == nil:
			undefined = input
		case input.Op == ir.Poison:
		case common == nil:
			common = input
		case !ir.Same(common, input):
			return false
		}
	}
	switch {
	case common == nil && undefined == nil:
		common = ir.PoisonOf(phi.Type)
	case common == nil:
		common = undefined
	case undefined == nil:
	case common.IsInstr() && (common.Block != p.f.Entry() || common.Op.IsTerminator()),
		undefined.Op == ir.Undef && !p.neverPoison(common):
		p.trace.Decline(ruleTrivialPhi)
		return false
	}
	p.trace.Fire(ruleTrivialPhi)
	p.replace(phi, common)
	return true
}

func (p *pass) neverPoison(v *ir.Value) bool {
	switch v.Op {
	case ir.ConstInt, ir.ConstFloat, ir.Null, ir.GlobalRef, ir.Alloca, ir.Freeze:
		return true
	case ir.Param:
		return p.f.ParamAttrs[v.Index].Has("noundef")
	}
	return false
}

// onlyTarget returns the one block to which a branch or switch can go, or nil.
func onlyTarget(branch *ir.Value) *ir.Block {
	switch {
	case branch.Op != ir.CondBr && branch.Op != ir.Switch:
		return nil
	case !slices.ContainsFunc(branch.Blocks, func(b *ir.Block) bool { return b != branch.Blocks[0] }):
		return branch.Blocks[0]
	case branch.Args[0].Op != ir.ConstInt:
		return nil
	case branch.Op == ir.CondBr:
		return branch.Blocks[1-branch.Args[0].Int.Uint64()]
	}
	return branch.Blocks[1+slices.IndexFunc(branch.Args[1:], func(c *ir.Value) bool { return ir.Same(c, branch.Args[0]) })]
}

// foldBranches turns branches that can go only one way into jumps, and erases the blocks that this cuts off.
func (p *pass) foldBranches() (changed bool) {
	var work []*ir.Block
	for _, b := range p.f.Blocks {
		branch := b.Last()
		dest := onlyTarget(branch)
		if dest == nil {
			continue
		}
		kept := slices.Index(branch.Blocks, dest)
		for i, succ := range branch.Blocks {
			if i != kept {
				p.dropEdge(b, succ)
			}
		}
		branch.Erase()
		ir.At(b).Br(dest)
		eraseIfDead(branch.Args[0])
		work, changed = append(work, branch.Blocks...), true
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; len(b.Preds) > 0 || b.First() == nil || b.AddressTaken {
			continue
		}
		for _, succ := range b.Succs() {
			p.dropEdge(b, succ)
			work = append(work, succ)
		}
		for b.Last() != nil {
			p.replace(b.Last(), ir.PoisonOf(b.Last().Type))
		}
	}
	if changed {
		p.dropEmptied()
	}
	return changed
}

// dropEdge removes one edge's phi inputs, and the phis that this leaves with a single value.
func (p *pass) dropEdge(from, to *ir.Block) {
	to.RemovePhiInputs(from)
	for phi := range to.Phis() {
		if !slices.ContainsFunc(phi.Args, func(v *ir.Value) bool { return v.Op == ir.Undef || v.Op == ir.Poison }) {
			p.foldTrivialPhi(phi)
		}
	}
}
