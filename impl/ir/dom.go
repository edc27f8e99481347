package ir

import "slices"

// DomTree is the dominator tree of a function. It stays valid while blocks and edges do not change.
type DomTree struct {
	// Order lists the reachable blocks in reverse postorder.
	Order []*Block

	nodes []domNode // by block ID
}

type domNode struct {
	idom        *Block
	rank        int // place in Order, from 1; 0 if unreachable
	enter, exit int // the interval of a walk over the tree
	given       int // how much of that its children have so far
}

// Dominators builds the tree for a function that has a body.
func Dominators(f *Func) *DomTree {
	d := &DomTree{Order: reversePostorder(f), nodes: make([]domNode, f.numBlocks)}
	for i, b := range d.Order {
		d.nodes[b.ID].rank = i + 1
	}
	entry := f.Entry()
	d.nodes[entry.ID].idom = entry
	for changed := true; changed; {
		changed = false
		for _, b := range d.Order[1:] {
			var idom *Block
			for _, pred := range b.Preds {
				switch {
				case d.nodes[pred.ID].idom == nil:
				case idom == nil:
					idom = pred
				default:
					idom = d.Common(idom, pred)
				}
			}
			if d.nodes[b.ID].idom != idom {
				d.nodes[b.ID].idom, changed = idom, true
			}
		}
	}
	d.nodes[entry.ID].idom = nil
	d.number()
	return d
}

func reversePostorder(f *Func) []*Block {
	type frame struct {
		block *Block
		next  int
	}
	order := make([]*Block, 0, len(f.Blocks))
	seen := make([]bool, f.numBlocks)
	seen[f.Entry().ID] = true
	for stack := append(make([]frame, 0, 16), frame{block: f.Entry()}); len(stack) > 0; {
		top := &stack[len(stack)-1]
		succs := top.block.Succs()
		if top.next == len(succs) {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		succ := succs[top.next]
		top.next++
		if !seen[succ.ID] {
			seen[succ.ID] = true
			stack = append(stack, frame{block: succ})
		}
	}
	slices.Reverse(order)
	return order
}

// number gives each subtree an interval, using that a block follows its dominator in Order.
func (d *DomTree) number() {
	for _, b := range slices.Backward(d.Order) {
		node := &d.nodes[b.ID]
		node.exit++ // the subtree's size, for now
		if node.idom != nil {
			d.nodes[node.idom.ID].exit += node.exit
		}
	}
	for _, b := range d.Order[1:] {
		node := &d.nodes[b.ID]
		parent := &d.nodes[node.idom.ID]
		node.enter = parent.enter + 1 + parent.given
		parent.given += node.exit
		node.exit += node.enter
	}
}

// Reachable reports whether a path leads from the entry to b.
func (d *DomTree) Reachable(b *Block) bool { return d.nodes[b.ID].rank != 0 }

// IDom returns the immediate dominator; nil for the entry and for unreachable blocks.
func (d *DomTree) IDom(b *Block) *Block { return d.nodes[b.ID].idom }

// Common returns the nearest block that dominates two reachable blocks.
func (d *DomTree) Common(a, b *Block) *Block {
	for a != b {
		if d.nodes[a.ID].rank > d.nodes[b.ID].rank {
			a = d.nodes[a.ID].idom
		} else {
			b = d.nodes[b.ID].idom
		}
	}
	return a
}

// Dominates reports whether every path to b passes a. A block dominates itself and every unreachable block.
func (d *DomTree) Dominates(a, b *Block) bool {
	above, below := &d.nodes[a.ID], &d.nodes[b.ID]
	return below.rank == 0 || above.rank != 0 && above.enter <= below.enter && below.enter < above.exit
}

// EdgeDominates reports whether every path to b takes the one edge from from to to.
func (d *DomTree) EdgeDominates(from, to, b *Block) bool {
	if !d.Dominates(to, b) {
		return false
	}
	edges := 0
	for _, pred := range to.Preds {
		if pred == from {
			edges++
		} else if !d.Dominates(to, pred) {
			return false
		}
	}
	return edges == 1
}

// Available reports whether def can be used just ahead of the instruction at.
func (d *DomTree) Available(def, at *Value) bool {
	switch {
	case !def.IsInstr() || !d.Reachable(at.Block):
		return true
	case def.Op == Invoke:
		return d.EdgeDominates(def.Block, def.Blocks[0], at.Block)
	case def.Block == at.Block:
		return def.Precedes(at)
	}
	return d.Dominates(def.Block, at.Block)
}

// DominatesUse reports whether def may stand in an operand slot. A phi uses its input at the end of the edge's source.
func (d *DomTree) DominatesUse(def *Value, use Use) bool {
	if use.User.Op != Phi {
		return d.Available(def, use.User)
	}
	end := use.User.Blocks[use.Index].Last()
	if def == end {
		return def.Op != Invoke || def.Blocks[0] == use.User.Block
	}
	return d.Available(def, end)
}
