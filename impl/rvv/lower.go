package rvv

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// lower rewrites what the target has no instruction for. Users come before their operands, so a splat still finds
// the plain load below it.
func (s *Selector) lower(c *dag.Combiner, n *dag.Node) *dag.Node {
	switch n.Op {
	case dag.Shuffle:
		return s.splatLoad(c, n)
	case dag.ExtractLane:
		return s.laneOfSmallerGroup(c, n)
	case dag.VectorLoad, dag.VectorStore:
		return s.lowerPredicated(c, n)
	case dag.Load, dag.Store:
		if n.Mem.Type.Lanes == 0 {
			return s.lowerScalar(c, n)
		}
		if s.isLegal(n.Mem.Type) {
			return s.lowerPlain(c, n)
		}
	}
	return nil
}

// finish makes the final node for a, in the place of n.
func (s *Selector) finish(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	g := graph{c.Graph}
	a.traits |= lowered
	return substitute(c, n, g.make(a), func(loaded *dag.Node) *dag.Node { return g.bitcast(n.Type, loaded) })
}

// asBytes makes an unmasked, under-aligned access move the same bytes as i8.
func (s *Selector) asBytes(g graph, a access) access {
	t := a.value.Type
	if 8*a.mem.Align >= t.Bits || !s.trace.Record(ruleUnaligned, !s.misalignedVectors && a.isUnmasked()) {
		return a
	}
	bytes := withBits(withLanes(t, t.Size()/8), 8)
	if a.value, a.mask = g.bitcast(bytes, a.value), g.allTrue(bytes); a.length != nil {
		a.length = g.BinaryConst(dag.Mul, a.length, uint64(t.Bits/8))
	}
	return a
}

func (s *Selector) lowerPlain(c *dag.Combiner, n *dag.Node) *dag.Node {
	g := graph{c.Graph}
	a := s.asBytes(g, g.plainAccess(n))
	switch t := a.value.Type; {
	case t.Scalable:
	case t.Bits == 1:
		if s.trace.Fire(ruleFixedMask); a.isStore && t.Lanes < 8 {
			a.value = g.padded(a.value, 8, true)
			a.mask = g.allTrue(a.value.Type)
		}
	default:
		if s.trace.Fire(ruleFixed); s.isExact && s.trace.Record(ruleWholeGroup, t.Size() >= s.minVLen) {
			a.traits |= wholeGroup
		}
	}
	return s.finish(c, n, a)
}

// isPredicated reports whether n is a masked, VP, strided or indexed access that is still to be lowered.
func isPredicated(n *dag.Node) bool {
	return (n.Op == dag.VectorLoad || n.Op == dag.VectorStore) && traits(n.Imm)&lowered == 0
}

func (s *Selector) lowerPredicated(c *dag.Combiner, n *dag.Node) *dag.Node {
	if !isPredicated(n) || !s.isLegal(n.Mem.Type) {
		return nil
	}
	g, a := graph{c.Graph}, accessOf(n)
	if !a.isStore && !a.has(packed) && a.isUnmasked() {
		a.value = g.Undef(n.Type)
	}
	switch {
	case a.has(packed):
		return s.lowerPacked(c, n, a)
	case a.form == UnitStride:
		s.trace.Fire(ruleMasked)
		a = s.asBytes(g, a)
	case a.form == Strided:
		s.trace.Fire(ruleStrided)
	case !s.isLegal(a.offsets.Type):
		return nil
	default:
		s.trace.Fire(ruleIndexed)
		a.offsets = g.resize(dag.ZExt, a.offsets, max(min(a.offsets.Bits(), s.xlen), 8))
	}
	return s.finish(c, n, a)
}

// lowerPacked moves as many elements as the mask has bits, and packs or spreads them in registers.
func (s *Selector) lowerPacked(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	g, t, mask, others := graph{c.Graph}, a.value.Type, a.mask, a.value
	isUnmasked := a.isUnmasked()
	a.traits, a.mask, a.length = lowered, g.allTrue(t), g.node(dag.CountLanes, g.word(), mask)
	if a.isStore {
		s.trace.Fire(ruleCompress)
		a.value = g.node(dag.Compress, t, a.value, mask)
		return g.make(a)
	}
	s.trace.Fire(ruleExpand)
	if a.value = g.Undef(t); isUnmasked {
		a.length = nil
		return g.make(a)
	}
	return substitute(c, n, g.make(a), func(loaded *dag.Node) *dag.Node {
		return g.node(dag.Spread, t, loaded, mask, others)
	})
}

// splatLoad reloads the one lane of a loaded vector that a shuffle repeats.
func (s *Selector) splatLoad(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, t, source := graph{c.Graph}, n.Type, n.X()
	from, ok := splatValue(n.Args[2])
	if !ok || !s.isLegal(t) || t.Bits < 8 || source.Op != dag.Load ||
		!s.trace.Record(ruleSplatLoad, isSimpleLoad(source)) {
		return nil
	}
	offset := int(from) * t.Bits / 8
	mem, address := moved(*source.Mem, offset), c.BinaryConst(dag.Add, source.Address(), uint64(offset))
	scalar := elementOf(t)
	if mem.Type, mem.Ext = scalar, dag.AnyExt; t.Kind == dag.Integer {
		scalar = s.word()
	}
	if t.Kind == dag.Float && t.Bits <= s.xlen && !s.allowsScalar(t.Bits, mem.Align) {
		scalar, mem.Type = s.word(), dag.Int(t.Bits)
	}
	if t.Bits <= scalar.Bits {
		load := c.Load(scalar, source.X(), address, mem)
		orderLike(c, source, load)
		return g.splat(t, load)
	}
	if !s.allowsVector(t.Bits, mem.Align) {
		s.trace.Fire(hazardMisalignedSplat) // LLVM 22 loads the element whole, wherever it lies
		return nil
	}
	mem.Ext = dag.Invalid
	load := g.repeated(t, source.X(), address, mem)
	orderLike(c, source, load)
	return load
}

// laneOfSmallerGroup loads only as many registers of a scalable vector as are sure to hold the one lane that is used.
func (s *Selector) laneOfSmallerGroup(c *dag.Combiner, n *dag.Node) *dag.Node {
	load, index, t := n.X(), n.Y(), n.X().Type
	if !t.Scalable || !isSimpleLoad(load) || !load.OneUse() || !index.IsConst() || !s.isLegal(t) || t.Bits < 8 {
		return nil
	}
	if t.Lanes = s.registersUpTo(n) * blockBits / t.Bits; t.Lanes >= load.Type.Lanes {
		return nil
	}
	part := s.reload(c, load, t, 0)
	c.ReplaceUses(load.OutChain(), load.X())
	return c.Rebuild(n, part, index)
}

// registersUpTo is the size of the least group that is sure to hold the lane that n extracts.
func (s *Selector) registersUpTo(n *dag.Node) int {
	t, index := n.X().Type, n.Y()
	last := min(t.Lanes, s.mostLanes(t)) - 1
	switch {
	case index.IsConst() && t.Scalable:
		last = int(min(index.Imm, 1024))
	case index.IsConst():
		last = int(index.Imm % uint64(s.mostLanes(t)))
	case t.Scalable:
		last = t.Lanes*s.minVLen/blockBits - 1
	}
	return nextPowerOfTwo(last*t.Bits/s.minVLen + 1)
}

// repeated loads one element into every lane.
func (g graph) repeated(t dag.Type, chain, address *dag.Node, mem dag.Mem) *dag.Node {
	a := access{form: Strided, traits: lowered, mem: mem, chain: chain, value: g.Undef(t), base: address,
		offsets: g.number(0), mask: g.allTrue(t)}
	if t.Lanes == 1 && !t.Scalable {
		a.form, a.offsets = UnitStride, nil
	}
	return g.make(a)
}

// foldSplat lets the vector unit load a scalar that only a splat uses, where that is no slower.
func (s *Selector) foldSplat(c *dag.Combiner, n *dag.Node) {
	t, load := n.Type, n.X()
	t.Lanes = nextPowerOfTwo(t.Lanes)
	if load.Op != dag.Load || !load.OneUse() || load.Mem.Type != elementOf(t) || load.Mem.Indexing != dag.Unindexed ||
		!s.isLegal(t) || t.Bits < 8 {
		return
	}
	isFast := s.Has("optimized-zero-stride-load") || t.Lanes == 1 && !t.Scalable
	if s.trace.Record(ruleZeroStride, isFast && s.allowsVector(t.Bits, load.Mem.Align)) {
		g, mem := graph{c.Graph}, *load.Mem
		mem.Ext = dag.Invalid
		vector := g.repeated(t, load.X(), load.Address(), mem)
		c.ReplaceUses(load.OutChain(), vector.OutChain())
		c.ReplaceUses(n, g.subvector(vector, 0, n.Type.Lanes))
	}
}

// storeLane stores a scalar that sits in a vector register from there.
func (s *Selector) storeLane(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, value := graph{c.Graph}, n.Y()
	var t dag.Type
	switch {
	case value.Op == dag.ExtractLane:
		// A lane that is more than two registers down a fixed vector is read through the stack.
		if t = value.X().Type; !t.Scalable && !s.isExact && s.registersUpTo(value) > 2 {
			return nil
		}
	case value.Op == dag.Bitcast && isVector(value.X()) && value.X().Type.Size() == n.Mem.Type.Bits:
		t = withLanes(n.Mem.Type, 1)
	case value.Op == dag.Opaque && strings.HasSuffix(value.Source.Intrinsic(), "reduce.mul") && isVector(value.X()):
		t = withLanes(value.X().Type, 1) // there is no such instruction, so lanes are multiplied in halves
	case value.Op == dag.Opaque && strings.HasPrefix(value.Source.Intrinsic(), "vector.reduce."):
		t = dag.Type{Kind: value.Type.Kind, Bits: value.Source.Type.Bits, Lanes: blockBits, Scalable: true}
	default:
		return nil
	}
	if !s.trace.Record(ruleStoreLane, elementOf(t) == n.Mem.Type && t.Bits >= 8 && s.hasElement(t) && !n.Mem.Volatile) {
		return nil
	}
	t.Lanes = min(nextPowerOfTwo(t.Lanes), s.mostLanes(t))
	t.Lanes, t.Scalable = min(s.containerLanes(t), blockBits/t.Bits), true
	return g.make(access{isStore: true, form: UnitStride, traits: lowered, mem: *n.Mem, chain: n.X(),
		value: g.splat(t, value), base: n.Address(), mask: g.allTrue(t), length: g.number(1)})
}
