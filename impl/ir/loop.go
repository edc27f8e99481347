package ir

import "slices"

// Loop is a natural loop: a cycle with one entry block. An irreducible cycle is no loop.
type Loop struct {
	Header   *Block
	Blocks   []*Block // in reverse postorder, the header first; inner loops' blocks included
	Parent   *Loop
	Children []*Loop // in reverse postorder of their headers
	Depth    int     // 1 for an outermost loop
	Index    int     // in LoopNest.All

	nest *LoopNest
}

// LoopNest is the loops of a function. It stays valid while blocks and edges do not change.
type LoopNest struct {
	All []*Loop // in reverse postorder of their headers, so outer loops come first
	Top []*Loop // the outermost ones, in the same order; LLVM lists them backward

	innermost []*Loop // by block ID
}

// Loops finds the natural loops.
func Loops(d *DomTree) *LoopNest {
	nest := &LoopNest{innermost: make([]*Loop, len(d.nodes))}
	for _, header := range slices.Backward(d.Order) {
		nest.discover(d, header)
	}
	slices.Reverse(nest.All)
	for i, loop := range nest.All {
		loop.Index, loop.Depth = i, 1
		if loop.Parent == nil {
			nest.Top = append(nest.Top, loop)
		} else {
			loop.Depth += loop.Parent.Depth
			loop.Parent.Children = append(loop.Parent.Children, loop)
		}
	}
	for _, b := range d.Order {
		for loop := nest.Of(b); loop != nil; loop = loop.Parent {
			loop.Blocks = append(loop.Blocks, b)
		}
	}
	return nest
}

// discover walks backward from the header's back edges. Inner loops are known already and are passed in one step.
func (nest *LoopNest) discover(d *DomTree, header *Block) {
	var work []*Block
	for _, pred := range header.Preds {
		if d.Reachable(pred) && d.Dominates(header, pred) {
			work = append(work, pred)
		}
	}
	if work == nil {
		return
	}
	loop := &Loop{Header: header, nest: nest}
	nest.All = append(nest.All, loop)
	nest.innermost[header.ID] = loop
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		inner := nest.Of(b)
		for inner != nil && inner.Parent != nil {
			inner = inner.Parent
		}
		switch {
		case !d.Reachable(b) || inner == loop:
		case inner == nil:
			nest.innermost[b.ID] = loop
			work = append(work, b.Preds...)
		default:
			inner.Parent = loop
			work = append(work, inner.Header.Preds...)
		}
	}
}

// Of returns the innermost loop that holds b, or nil.
func (nest *LoopNest) Of(b *Block) *Loop { return nest.innermost[b.ID] }

// Contains reports whether b is in the loop or in one inside it. A nil block is in no loop.
func (l *Loop) Contains(b *Block) bool { return b != nil && l.Encloses(l.nest.Of(b)) }

// Encloses reports whether other is l or lies inside it.
func (l *Loop) Encloses(other *Loop) bool {
	for other != nil && other.Depth > l.Depth {
		other = other.Parent
	}
	return other == l
}

// IsInvariant reports whether v is defined outside the loop.
func (l *Loop) IsInvariant(v *Value) bool { return !l.Contains(v.Block) }

// Latch returns the source of the only back edge, or nil if there are several.
func (l *Loop) Latch() *Block {
	var latch *Block
	for _, pred := range l.Header.Preds {
		if l.Contains(pred) {
			if latch != nil {
				return nil
			}
			latch = pred
		}
	}
	return latch
}

// Entering returns the only block outside the loop that branches to its header, or nil.
func (l *Loop) Entering() *Block {
	var entering *Block
	for _, pred := range l.Header.Preds {
		if !l.Contains(pred) {
			if entering != nil && entering != pred {
				return nil
			}
			entering = pred
		}
	}
	return entering
}

// Preheader returns the entering block if it leads nowhere else, or nil.
func (l *Loop) Preheader() *Block {
	if b := l.Entering(); b != nil && len(b.Succs()) == 1 {
		return b
	}
	return nil
}

// Exiting returns the loop's blocks that have an edge out of it, in the order of Blocks.
func (l *Loop) Exiting() []*Block {
	var exiting []*Block
	for _, b := range l.Blocks {
		if slices.ContainsFunc(b.Succs(), func(succ *Block) bool { return !l.Contains(succ) }) {
			exiting = append(exiting, b)
		}
	}
	return exiting
}
