package rvv

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// valueRules are the generic combines on vector values that decide the shape of an address or what stays live.
func valueRules() []dag.Rule {
	return []dag.Rule{
		rule("vector-fold", refold, append([]dag.Op{dag.ZExt, dag.SExt, dag.Trunc, dag.Select, dag.Bitcast, dag.Splat,
			dag.Concat, dag.Subvector, dag.Shuffle, dag.ExtractLane, dag.Freeze}, arithmetic...)...),
		rule("vector-constants", gatherConstants, arithmetic...),
		rule("vector-splats", combineSplats, arithmetic...),
		rule("vector-unsigned", extendUnsigned, dag.SExt),
		rule("vector-truncate", truncateInward, dag.Trunc),
		rule("unused-lanes", dropUnusedLanes, dag.Shuffle, dag.VectorStore),
		rule("subvector-inward", subvectorInward, dag.Subvector),
		rule("concat-flatten", flattenConcat, dag.Concat),
	}
}

// refold applies the constructors' folds to a node whose operands have changed.
func refold(c *dag.Combiner, n *dag.Node) *dag.Node {
	g := graph{c.Graph}
	switch {
	case n.Op == dag.ExtractLane && n.Imm == 0:
		return g.foldExtractLane(n.Type, n.X(), n.Y())
	case n.Op == dag.Bitcast && n.Imm == 0:
		return g.foldBitcast(n.Type, n.X())
	case !isVector(n):
		return nil
	}
	switch n.Op {
	case dag.ZExt, dag.SExt, dag.Trunc:
		return g.foldResize(n.Op, n.X(), n.Bits())
	case dag.Select:
		return foldChoice(n.X(), n.Y(), n.Args[2])
	case dag.Splat:
		if v := g.splat(n.Type, n.X()); v != n {
			return v
		}
	case dag.Concat:
		return g.foldConcat(n.Args)
	case dag.Subvector:
		return g.foldSubvector(n.X(), int(n.Imm), n.Type.Lanes)
	case dag.Shuffle:
		return g.foldShuffle(n.X(), n.Y(), maskOf(n))
	case dag.Freeze:
		return pushFreeze(g, n)
	default:
		return g.foldBinary(n.Op, n.X(), n.Y())
	}
	return nil
}

// pushFreeze moves a freeze towards the values that can be poison.
func pushFreeze(g graph, n *dag.Node) *dag.Node {
	x := n.X()
	frozen := func(v *dag.Node) *dag.Node { return g.node(dag.Freeze, v.Type, v) }
	switch {
	case x.Op == dag.Freeze || x.Op == dag.Step ||
		isConstant(x) && !slices.ContainsFunc(x.Args, func(a *dag.Node) bool { return a.Op == dag.Undef }):
		return x
	case !x.OneUse():
	case x.Op == dag.ZExt || x.Op == dag.SExt || x.Op == dag.Trunc:
		return g.resize(x.Op, frozen(x.X()), x.Bits())
	case slices.Contains(arithmetic, x.Op) && isConstant(x.Y()):
		if amount, ok := splatValue(x.Y()); x.Op < dag.Shl || ok && amount < uint64(x.Bits()) {
			return g.binary(x.Op, frozen(x.X()), x.Y())
		}
	}
	return nil
}

// gatherConstants moves constants outward and together.
func gatherConstants(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, x, y := graph{c.Graph}, n.X(), n.Y()
	if !isVector(n) {
		return nil
	}
	withConstant := func(v *dag.Node, op dag.Op) bool { return v.Op == op && isConstant(v.Y()) }
	if !isConstant(y) {
		for i, inner := range n.Args {
			if n.Op == dag.Add && withConstant(inner, dag.Add) && inner.OneUse() {
				return g.binary(dag.Add, g.binary(dag.Add, inner.X(), n.Args[1-i]), inner.Y())
			}
		}
		return nil
	}
	amount, isSplat := splatValue(y)
	switch {
	case n.Op == dag.Sub && withConstant(x, dag.Add):
		return g.binary(dag.Add, x.X(), g.binary(dag.Sub, x.Y(), y))
	case n.Op == dag.Mul && isSplat && bits.OnesCount64(amount) == 1:
		return g.scaled(x, amount)
	case n.Op == dag.Mul && isSplat && bits.OnesCount64(-amount&ones(n.Bits())) == 1:
		return g.binary(dag.Sub, g.splatConst(n.Type, 0), g.scaled(x, -amount))
	case n.Op.Commutes() && withConstant(x, n.Op):
		return g.binary(n.Op, x.X(), g.binary(n.Op, x.Y(), y))
	case n.Op == dag.And && isSplat && ones(n.Bits())>>leadingZeros(x, 0)&^amount == 0:
		return x
	case n.Op >= dag.Srl && isSplat && leadingZeros(x, 0)+int(amount) >= n.Bits():
		return g.splatConst(n.Type, 0)
	case n.Op == dag.Mul && withConstant(x, dag.Add) && x.OneUse():
		return g.binary(dag.Add, g.binary(dag.Mul, x.X(), y), g.binary(dag.Mul, x.Y(), y))
	case n.Op != dag.Shl || !isSplat:
	case x.Op == dag.Shl:
		if inner, ok := splatValue(x.Y()); ok && inner+amount < uint64(n.Bits()) {
			return g.binary(dag.Shl, x.X(), g.splatConst(n.Type, inner+amount))
		}
	case (withConstant(x, dag.Add) || withConstant(x, dag.Or)) && x.OneUse():
		return g.binary(x.Op, g.binary(dag.Shl, x.X(), y), g.binary(dag.Shl, x.Y(), y))
	case x.Op == dag.SExt && x.OneUse() && withConstant(x.X(), dag.Add) && x.X().Flags&dag.NSW != 0 && x.X().OneUse():
		term := func(v *dag.Node) *dag.Node { return g.binary(dag.Shl, g.resize(dag.SExt, v, n.Bits()), y) }
		return g.binary(dag.Add, term(x.X().X()), term(x.X().Y()))
	case withConstant(x, dag.Mul) && x.OneUse():
		return g.binary(dag.Mul, x.X(), g.binary(dag.Shl, x.Y(), y))
	}
	return nil
}

// combineSplats does in a scalar register what every lane would do alike.
func combineSplats(c *dag.Combiner, n *dag.Node) *dag.Node {
	g := graph{c.Graph}
	if n.X().Op != dag.Splat || n.Y().Op != dag.Splat || elementOf(n.Type) != g.word() ||
		n.Op == dag.Shl && !n.Type.Scalable {
		return nil
	}
	return g.splat(n.Type, g.Binary(n.Op, g.scalarOf(n.X()), g.scalarOf(n.Y())))
}

// scalarOf returns the word that a splat of words repeats, or nil.
func (g graph) scalarOf(n *dag.Node) *dag.Node {
	if elementOf(n.Type) != g.word() {
		return nil
	}
	if v, ok := splatValue(n); ok {
		return g.Const(g.word(), v)
	}
	if n.Op == dag.Splat {
		return n.X()
	}
	return nil
}

// leadingZeros counts the high bits that are clear in every lane.
func leadingZeros(n *dag.Node, depth int) int {
	width := n.Bits()
	if lanes := lanesOf(n); lanes != nil {
		var union uint64
		for _, l := range lanes {
			if union |= l.bits; l.isUndef {
				return 0
			}
		}
		return width - bits.Len64(union)
	}
	if depth == 6 {
		return 0
	}
	of := func(i int) int { return leadingZeros(n.Args[i], depth+1) }
	switch n.Op {
	case dag.ZExt:
		return width - n.X().Bits() + of(0)
	case dag.Trunc:
		return max(0, of(0)-(n.X().Bits()-width))
	case dag.And:
		return max(of(0), of(1))
	case dag.Or, dag.Xor:
		return min(of(0), of(1))
	case dag.Add:
		return max(0, min(of(0), of(1))-1)
	case dag.Mul:
		return max(0, of(0)+of(1)-width)
	case dag.Shl, dag.Srl:
		if amount, ok := splatValue(n.Y()); ok && amount < uint64(width) {
			if n.Op == dag.Shl {
				return max(0, of(0)-int(amount))
			}
			return min(width, of(0)+int(amount))
		}
	}
	return 0
}

func extendUnsigned(c *dag.Combiner, n *dag.Node) *dag.Node {
	if !isVector(n) || leadingZeros(n.X(), 0) == 0 {
		return nil
	}
	return graph{c.Graph}.resize(dag.ZExt, n.X(), n.Bits())
}

// truncateInward cuts the operand of an operation with a constant, where that gives the same low bits.
func truncateInward(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, x := graph{c.Graph}, n.X()
	if !isVector(n) || !x.OneUse() || !slices.Contains(arithmetic, x.Op) || x.Op > dag.Shl || !isConstant(x.Y()) ||
		x.Op != dag.Shl && !n.Type.Scalable {
		return nil
	}
	if amount, ok := splatValue(x.Y()); x.Op == dag.Shl && !ok {
		return nil
	} else if x.Op == dag.Shl && amount >= uint64(n.Bits()) {
		return g.splatConst(n.Type, 0)
	}
	return g.binary(x.Op, g.resize(dag.Trunc, x.X(), n.Bits()), g.resize(dag.Trunc, x.Y(), n.Bits()))
}

// subvectorInward does arithmetic only on the lanes that are used.
func subvectorInward(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, x, first := graph{c.Graph}, n.X(), int(n.Imm)
	if !x.OneUse() || !slices.Contains(arithmetic, x.Op) || n.Type.Scalable || x.Type.Lanes%n.Type.Lanes != 0 {
		return nil
	}
	return g.binary(x.Op, g.subvector(x.X(), first, n.Type.Lanes), g.subvector(x.Y(), first, n.Type.Lanes))
}

func flattenConcat(c *dag.Combiner, n *dag.Node) *dag.Node {
	var parts []*dag.Node
	for _, part := range n.Args {
		if part.Op != dag.Concat || part.X().Type != n.X().X().Type {
			return nil
		}
		parts = append(parts, part.Args...)
	}
	return graph{c.Graph}.concat(parts...)
}
