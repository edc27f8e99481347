package mutate

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// changeEdge swaps the targets of a branch, or leads one edge elsewhere.
func (m *mutator) changeEdge(v *ir.Value) bool {
	if v.Op != ir.CondBr && v.Op != ir.Switch && v.Op != ir.Br {
		return false
	}
	i, j := m.r.Intn(len(v.Blocks)), m.r.Intn(len(v.Blocks))
	if v.Blocks[i] != v.Blocks[j] {
		v.Blocks[i], v.Blocks[j] = v.Blocks[j], v.Blocks[i]
		return true
	}
	// A new edge changes no dominator if it starts below the immediate dominator of its target.
	from, old, dom := v.Block, v.Blocks[i], m.dom(v)
	to := gen.Pick(m.r, from.Func.Blocks...)
	if to == old || len(old.Preds) < 2 || dom.IDom(to) == nil || !dom.Dominates(dom.IDom(to), from) ||
		dom.Dominates(to, from) ||
		slices.ContainsFunc(to.Preds, func(b *ir.Block) bool { return b.Last().Op > ir.Switch }) {
		return false
	}
	for phi := range to.Phis() {
		input := phi.Incoming(from)
		if input == nil {
			input = m.peer(phi, v)
		}
		phi.AddIncoming(input, from)
	}
	old.RemovePhiInputs(from)
	v.SetBlock(i, to)
	delete(m.doms, from.Func)
	return true
}

// addCase gives a target of a switch one more.
func (m *mutator) addCase(v *ir.Value) bool {
	if v.Op != ir.Switch || len(v.Args) < 2 {
		return false
	}
	with, to := m.otherLiteral(gen.Pick(m.r, v.Args[1:]...)), gen.Pick(m.r, v.Blocks...)
	if slices.ContainsFunc(v.Args, func(c *ir.Value) bool { return ir.Same(c, with) }) {
		return false
	}
	v.AddCase(with, to)
	for phi := range to.Phis() {
		phi.AddIncoming(phi.Incoming(v.Block), v.Block)
	}
	return true
}

// guard makes an effect conditional, or lets the function return ahead of it.
func (m *mutator) guard(v *ir.Value) bool {
	head, f := v.Block, v.Block.Func
	if v.Pointer() == nil && v.Op != ir.Call || v.Flags.Has(ir.MustTail) ||
		f.Personality != nil || isPinned(head.Last()) ||
		head == f.Entry() && slices.ContainsFunc(slices.Collect(head.Instrs()), func(slot *ir.Value) bool {
			return slot.Op == ir.Alloca && v.Precedes(slot) // which would no longer be a static one
		}) {
		return false
	}
	cond, side, tail := m.condition(v), f.NewBlock("side"), f.NewBlock("rest")
	for _, next := range head.Succs() {
		for phi := range next.Phis() {
			for i, from := range phi.Blocks {
				if from == head {
					phi.SetBlock(i, tail)
				}
			}
		}
	}
	for last := head.Last(); tail.First() != v; last = head.Last() {
		last.MoveTo(tail, tail.First())
	}
	ir.At(head).CondBr(cond, side, tail)
	switch b := ir.At(side); {
	case v.Type == ir.Void && m.r.Chance(60):
		v.MoveTo(side, b.Br(tail))
	case f.Result() == ir.Void:
		b.Ret()
	default:
		b.Ret(ir.ZeroOf(f.Result()))
	}
	delete(m.doms, f)
	return true
}
