package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// dropUnusedLanes frees what only feeds lanes that a shuffle does not pick, or a constant mask does not store.
func dropUnusedLanes(c *dag.Combiner, n *dag.Node) *dag.Node {
	g := graph{c.Graph}
	if n.Op == dag.Shuffle {
		if x, y := g.shuffled(n, maskOf(n), 0); x != n.X() || y != n.Y() {
			return g.shuffle(x, y, maskOf(n))
		}
		return nil
	}
	a := accessOf(n)
	mask := lanesOf(a.mask)
	if mask == nil || a.has(lowered) || a.value.Type.Scalable {
		return nil
	}
	used := make([]bool, len(mask))
	for i, l := range mask {
		used[i] = l.bits != 0 || l.isUndef
	}
	if a.value = g.onlyLanes(a.value, used, 0); a.value == n.Y() {
		return nil
	}
	return g.make(a)
}

// shuffled returns the operands of a shuffle, cut down to the lanes that a mask picks.
func (g graph) shuffled(n *dag.Node, mask []int, depth int) (x, y *dag.Node) {
	count := n.X().Type.Lanes
	used := make([]bool, 2*count)
	for _, from := range mask {
		if from >= 0 {
			used[from] = true
		}
	}
	return g.onlyLanes(n.X(), used[:count], depth), g.onlyLanes(n.Y(), used[count:], depth)
}

// onlyLanes returns a vector that equals x in the used lanes. It is x itself unless some part of x is not needed.
func (g graph) onlyLanes(x *dag.Node, used []bool, depth int) *dag.Node {
	const deepest = 6
	switch {
	case !slices.Contains(used, true):
		return g.Undef(x.Type)
	case !slices.Contains(used, false) || !x.OneUse() || depth == deepest:
	case x.Op == dag.Shuffle:
		mask := maskOf(x)
		for i := range mask {
			if !used[i] {
				mask[i] = -1
			}
		}
		if first, second := g.shuffled(x, mask, depth+1); first != x.X() || second != x.Y() {
			return g.shuffle(first, second, mask)
		}
	case x.Op == dag.Concat:
		parts := make([]*dag.Node, len(x.Args))
		for i, part := range x.Args {
			parts[i], used = g.onlyLanes(part, used[:part.Type.Lanes], depth+1), used[part.Type.Lanes:]
		}
		if !slices.Equal(parts, x.Args) {
			return g.concat(parts...)
		}
	case x.Op == dag.InsertLane && x.Args[2].IsConst() && x.Args[2].Imm < uint64(len(used)) && !used[x.Args[2].Imm]:
		return x.X()
	}
	return x
}
