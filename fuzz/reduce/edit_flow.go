package reduce

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func dropBody(original *ir.Func) edit {
	return func(d *draft) {
		f := d.module.Func(original.Name)
		if f == nil || slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return b.AddressTaken }) {
			return
		}
		for _, param := range f.Params {
			param.ReplaceAllUses(ir.PoisonOf(param.Type))
		}
		f.Blocks, f.Linkage, f.Comdat, f.Personality, f.Meta = nil, "", "", nil, nil
	}
}

func dropUnusedGlobals(d *draft) { d.pruned = true }

// jumpTo replaces a terminator by a jump to one of its targets.
func jumpTo(original *ir.Value, target int) edit {
	return onInstr(original, func(d *draft, f *draftFunc, end *ir.Value) {
		if at := slices.Index(end.Blocks, f.blocks[original.Blocks[target].ID]); at >= 0 {
			d.jump(f, end, at)
		}
	})
}

// jumpForward keeps the edge to the latest block, which tends to leave loops and skip work.
func jumpForward(original *ir.Value) edit {
	latest := slices.MaxFunc(original.Blocks, func(a, b *ir.Block) int { return a.ID - b.ID })
	if original.Op == ir.Invoke {
		latest = original.Blocks[0]
	}
	return jumpTo(original, slices.Index(original.Blocks, latest))
}

func (d *draft) jump(f *draftFunc, end *ir.Value, target int) {
	b, next := end.Block, end.Blocks[target]
	d.unhook(f, end, target)
	ir.At(b).Br(next)
}

// unhook erases a terminator with the phi inputs of all its edges but one.
func (d *draft) unhook(f *draftFunc, end *ir.Value, kept int) {
	for i, succ := range end.Blocks {
		if i != kept {
			d.leave(end.Block, succ)
		}
	}
	d.remove(f, end)
}

func dropCase(original *ir.Value, at int) edit {
	return onInstr(original, func(d *draft, _ *draftFunc, end *ir.Value) {
		smaller := ir.Before(end).Switch(end.Args[0], end.Blocks[0])
		for i := 1; i < len(end.Blocks); i++ {
			if i == at {
				d.leave(end.Block, end.Blocks[i])
			} else {
				smaller.AddCase(end.Args[i], end.Blocks[i])
			}
		}
		d.erase(end)
	})
}

// returnHere ends the function at a block.
func returnHere(original *ir.Value) edit {
	return onInstr(original, func(d *draft, f *draftFunc, end *ir.Value) {
		b := end.Block
		d.unhook(f, end, -1)
		emitReturn(b, nil)
	})
}

// emitReturn returns value, or zero if that is nil.
func emitReturn(b *ir.Block, value *ir.Value) {
	switch t := b.Func.Result(); {
	case t == ir.Void:
		ir.At(b).Ret()
	case value == nil:
		ir.At(b).Ret(ir.ZeroOf(t))
	default:
		ir.At(b).Ret(value)
	}
}

func returnNothing(original *ir.Func) edit {
	return onFunc(original, func(d *draft, f *draftFunc) { d.setResult(f, nil) })
}

// returnInstead makes a value the function's result, so that it stays visible while its users go.
func returnInstead(original *ir.Value) edit {
	return onInstr(original, func(d *draft, f *draftFunc, v *ir.Value) { d.setResult(f, v) })
}

func (d *draft) setResult(f *draftFunc, value *ir.Value) {
	if f.called {
		return
	}
	f.RetAttrs = nil
	if f.SetResult(ir.Void); value != nil {
		f.SetResult(value.Type)
	}
	dom := ir.Dominators(f.Func)
	for _, b := range f.Blocks {
		if end := b.Last(); end.Op == ir.Ret {
			available := value != nil && dom.Available(value, end)
			if d.erase(end); available {
				emitReturn(b, value)
			} else {
				emitReturn(b, nil)
			}
		}
	}
}

// mergeBlock joins the block of a terminator to its predecessor.
func mergeBlock(original *ir.Value) edit {
	return onInstr(original, func(d *draft, _ *draftFunc, end *ir.Value) { d.mergeIntoPredecessor(end.Block) })
}

// bypassBlock sends the edges into a block that only jumps straight to its target.
func bypassBlock(original *ir.Value) edit {
	return onInstr(original, func(_ *draft, f *draftFunc, end *ir.Value) {
		b := end.Block
		if end.Op != ir.Br || b.First() != end || b == f.Entry() || end.Blocks[0] == b || b.AddressTaken {
			return
		}
		next := end.Blocks[0]
		for _, pred := range slices.Clone(b.Preds) {
			for phi := range next.Phis() {
				if input := phi.Incoming(b); input != nil {
					phi.AddIncoming(input, pred)
				}
			}
			pred.Last().SetBlock(slices.Index(pred.Succs(), b), next)
		}
		b.Erase()
	})
}

func dropDeadBlock(original *ir.Value) edit {
	return onInstr(original, func(d *draft, f *draftFunc, end *ir.Value) {
		b := end.Block
		entered := slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool { return pred != b })
		if !entered && b != f.Entry() && !b.AddressTaken {
			d.eraseBlock(b)
		}
	})
}

// keepSlice removes all but an instruction, what feeds it up to a depth, and the branches that lead to it.
func keepSlice(original *ir.Value, depth int) edit {
	return onInstr(original, func(d *draft, f *draftFunc, root *ir.Value) {
		kept := map[*ir.Value]bool{}
		keep := func(level []*ir.Value) {
			for range depth + 1 {
				var next []*ir.Value
				for _, v := range level {
					if v.IsInstr() && !kept[v] {
						kept[v], next = true, append(next, v.Args...)
					}
				}
				if level = next; len(level) == 0 {
					break
				}
			}
		}
		if root.Op != ir.Ret {
			d.cutAfter(f, root)
		}
		keep([]*ir.Value{root})
		d.skipIdleLoops(f, kept)
		for _, b := range f.Blocks {
			keep([]*ir.Value{b.Last()})
		}
		for _, v := range slices.Backward(slices.Collect(f.Instrs())) {
			if !kept[v] {
				d.remove(f, v)
			}
		}
	})
}

// cutAfter returns as soon as root cannot run again, with root as the result.
func (d *draft) cutAfter(f *draftFunc, root *ir.Value) {
	leads := map[*ir.Block]bool{}
	for work := slices.Clone(root.Block.Preds); len(work) > 0; {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; !leads[b] {
			leads[b], work = true, append(work, b.Preds...)
		}
	}
	for _, b := range f.Blocks {
		if !leads[b] {
			d.unhook(f, b.Last(), -1)
			emitReturn(b, nil)
		}
	}
	if root.Type == ir.Void {
		root = nil
	}
	d.setResult(f, root)
}

// skipIdleLoops leaves at once each loop that holds nothing kept, and drops what becomes unreachable.
func (d *draft) skipIdleLoops(f *draftFunc, kept map[*ir.Value]bool) {
	dom := ir.Dominators(f.Func)
	loops := ir.Loops(dom)
	busy := func(b *ir.Block) bool {
		return slices.ContainsFunc(slices.Collect(b.Instrs()), func(v *ir.Value) bool { return kept[v] })
	}
	for _, b := range dom.Order {
		end, loop := b.Last(), loops.Of(b)
		if end.Op != ir.CondBr || loop == nil || slices.ContainsFunc(loop.Blocks, busy) {
			continue
		}
		if exit := slices.IndexFunc(end.Blocks, func(succ *ir.Block) bool { return !loop.Contains(succ) }); exit >= 0 {
			d.jump(f, end, exit)
		}
	}
	d.dropUnreachable(f.Func)
}
