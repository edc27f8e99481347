package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// alignToObject raises the alignment of an access to what its place in a variable implies.
func alignToObject(c *dag.Combiner, n *dag.Node) *dag.Node {
	base, offset := place(c.Graph, n.Address())
	if base.Op == dag.Global && base.Source.Op == ir.GlobalRef && base.Source.Global.Kind == ir.Variable &&
		n.Mem.Indexing == dag.Unindexed {
		object := dag.Mem{Align: int(min(base.Source.Global.Align, 1<<20))}
		if mem, implied := *n.Mem, moved(object, int(offset)).Align; implied > mem.Align {
			mem.Align, n.Mem = implied, &mem // alignment is no part of a node's identity
		}
	}
	return nil
}

// followsDirectly reports whether only loads lie between a load and a chain.
func followsDirectly(chain, load *dag.Node) bool {
	isRead := func(a *dag.Node) bool { return a.Def().Op == dag.Load || a.Def().Op == dag.VectorLoad }
	return chain == load.OutChain() || chain.Op == dag.Join && slices.Contains(chain.Args, load.OutChain()) &&
		!slices.ContainsFunc(chain.Args, func(a *dag.Node) bool { return !isRead(a) || a.Def().X() != load.X() })
}

// storeSelect makes a masked store of `store (select m, x, (load p)), p`.
func (s *Selector) storeSelect(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, choice, t := graph{c.Graph}, n.Y(), n.Mem.Type
	if choice.Op != dag.Select || choice.Type != t || !isVector(choice.X()) || n.Mem.Volatile || c.Phase == dag.AfterOps {
		return nil
	}
	side := slices.IndexFunc(choice.Args[1:], func(old *dag.Node) bool {
		return isSimpleLoad(old) && old.Address() == n.Address() && followsDirectly(n.X(), old)
	})
	if side < 0 || t.Scalable || t == withLanes(elementOf(t), 1) || !choice.OneUse() ||
		!s.trace.Record(ruleStoreSelect, s.isLegal(t) && t.Bits >= 8 && s.allowsVector(t.Bits, n.Mem.Align)) {
		return nil
	}
	a := g.plainAccess(n)
	if a.value, a.mask = choice.Args[2-side], choice.X(); side == 0 {
		a.mask = g.binary(dag.Xor, a.mask, g.allTrue(t))
	}
	return g.make(a)
}

// dropOverwrittenScalable removes a store of a scalable vector that the next one covers.
func dropOverwrittenScalable(c *dag.Combiner, n *dag.Node) *dag.Node {
	earlier := n.X()
	if earlier.Op != dag.Store || !earlier.OneUse() || !n.Mem.Type.Scalable || n.Mem.Volatile || earlier.Mem.Volatile ||
		earlier.Address() != n.Address() || earlier.Mem.Indexing != dag.Unindexed ||
		earlier.Mem.Type.Size() > n.Mem.Type.Size() || n.Mem.Type.Bits < 8 {
		return nil
	}
	c.Replace(earlier, earlier.X())
	return n
}

// laneAddress returns where a lane of a vector in memory lies. An index past the end, which gives poison, stays inside.
func (g graph) laneAddress(access, index *dag.Node) (address *dag.Node, mem dag.Mem, ok bool) {
	t, size := access.Mem.Type, access.Mem.Type.Bits/8
	mem = moved(*access.Mem, size)
	switch {
	case t.Bits < 8 || index.IsConst() && index.Imm >= uint64(t.Lanes) || !index.IsConst() && t.Scalable:
		return nil, mem, false
	case index.IsConst():
		mem = moved(*access.Mem, int(index.Imm)*size)
	case isPowerOfTwo(t.Lanes):
		index, mem.Source, mem.Anchor = g.BinaryConst(dag.And, index, uint64(t.Lanes-1)), nil, nil
	default:
		index, mem.Source, mem.Anchor = g.BinaryConst(dag.UMin, index, uint64(t.Lanes-1)), nil, nil
	}
	mem.Type = elementOf(t)
	return g.Binary(dag.Add, access.Address(), g.BinaryConst(dag.Mul, index, uint64(size))), mem, true
}

// storeInsert stores only the new lane of `store (insertelement (load p), x, i), p`.
func (s *Selector) storeInsert(c *dag.Combiner, n *dag.Node) *dag.Node {
	changed := n.Y()
	if changed.Op != dag.InsertLane || !changed.OneUse() || changed.Type != n.Mem.Type || n.Mem.Volatile ||
		c.Phase != dag.BeforeTypes || !s.hasElement(changed.Type) {
		return nil
	}
	if old := changed.X(); !isSimpleLoad(old) || old.Address() != n.Address() || !followsDirectly(n.X(), old) {
		return nil
	}
	address, mem, ok := graph{c.Graph}.laneAddress(n, changed.Args[2])
	if !ok || !s.allowsScalar(mem.Type.Bits, mem.Align) {
		return nil
	}
	return c.Store(n.X(), changed.Y(), address, mem)
}

// loadAnyLane loads only the lane that a variable index picks.
func (s *Selector) loadAnyLane(c *dag.Combiner, n *dag.Node) *dag.Node {
	vector := n.X()
	if n.Y().IsConst() || n.Imm != 0 || !isSimpleLoad(vector) || !vector.OneUse() || c.Phase != dag.BeforeTypes ||
		!s.hasElement(vector.Type) || n.Type != elementOf(vector.Type) || n.Type.IsInt() && n.Type != s.word() ||
		c.DependsOn(n.Y(), vector) {
		return nil
	}
	address, mem, ok := graph{c.Graph}.laneAddress(vector, n.Y())
	if !ok || !s.allowsScalar(mem.Type.Bits, mem.Align) {
		return nil
	}
	load := c.Load(n.Type, vector.X(), address, mem)
	orderLike(c, vector, load)
	return load
}

// needsVectorLowering reports whether n is among the operations that LLVM lowers in a step of their own. Only if
// there is one does it combine once more before it lowers plain accesses.
func needsVectorLowering(n *dag.Node) bool {
	isLaneWise := slices.Contains(arithmetic, n.Op) || n.Op == dag.ZExt || n.Op == dag.SExt || n.Op == dag.Trunc ||
		n.Op == dag.SetCC || n.Op == dag.Select || n.Op == dag.Opaque
	return n.Op == dag.VectorLoad || n.Op == dag.VectorStore || isLaneWise && isVector(n) && !n.Type.Scalable
}
