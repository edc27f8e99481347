package rvv

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// accessRules rewrite masked, VP, strided and indexed accesses. The first that fits wins, and its result is
// combined again.
func (s *Selector) accessRules() []dag.Rule {
	onAccess := func(name string, form Form, apply func(*dag.Combiner, *dag.Node, access) *dag.Node) dag.Rule {
		return rule(name, func(c *dag.Combiner, n *dag.Node) *dag.Node {
			if a := accessOf(n); !a.has(lowered) && (form == anyForm || a.form == form) {
				return apply(c, n, a)
			}
			return nil
		}, dag.VectorLoad, dag.VectorStore)
	}
	return []dag.Rule{
		onAccess("inactive", anyForm, dropInactive),
		onAccess("all-active", UnitStride, dropMask),
		onAccess("overwritten", UnitStride, dropOverwritten),
		onAccess("reversed", UnitStride, s.reversed),
		onAccess("unit-stride", Strided, s.unitStride),
		onAccess("uniform-base", Indexed, s.uniformBase),
		onAccess("index-sign", Indexed, s.unsignedOffsets),
		onAccess("index-narrow", Indexed, s.narrowOffsets),
		onAccess("to-strided", Indexed, s.toStrided),
		onAccess("to-shuffle", Indexed, s.toShuffle),
		onAccess("to-wider", Indexed, s.toWider),
	}
}

const anyForm = Scalar

func dropInactive(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	switch {
	case !isSplatOf(a.mask, 0) && (a.length == nil || !a.length.Is(0)):
		return nil
	case a.isStore:
		return a.chain
	}
	return c.Replace(n, a.value, a.chain)
}

func dropMask(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	if a.length != nil || a.has(packed) || !a.isUnmasked() {
		return nil
	}
	return graph{c.Graph}.makePlain(a)
}

// dropOverwritten removes a masked store that the next one covers.
func dropOverwritten(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	if !a.isStore || a.length != nil || a.has(packed) || a.chain.Op != dag.VectorStore || !a.chain.OneUse() {
		return nil
	}
	earlier := accessOf(a.chain)
	if earlier.form != UnitStride || earlier.length != nil || earlier.has(packed) || earlier.base != a.base ||
		earlier.mask != a.mask || earlier.value.Type != a.value.Type {
		return nil
	}
	c.Replace(a.chain, earlier.chain)
	return n
}

// reversed turns a VP access of reversed lanes, unmasked or under a reversed mask, into one with a negative stride.
func (s *Selector) reversed(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	reverse := a.value
	if !a.isStore && n.OneUse() {
		reverse = n.Users()[0]
	}
	if reverse.Op != dag.Reverse || a.length == nil {
		return nil
	}
	g, size := graph{c.Graph}, a.value.Bits()/8
	hasReversedMask := a.mask.Op == dag.Reverse && a.mask.Y() == a.length
	fits := reverse.Y() == a.length && (a.isUnmasked() || hasReversedMask) && (!a.isStore || reverse.OneUse())
	if fits && !s.allowsVector(8*size, a.mem.Align) {
		s.trace.Fire(hazardMisalignedReverse) // LLVM 22 makes a strided access, which cannot fall back on bytes
		return nil
	}
	if !s.trace.Record(ruleReversed, fits) {
		return nil
	}
	if hasReversedMask {
		a.mask = a.mask.X()
	}
	last := g.BinaryConst(dag.Mul, g.Binary(dag.Sub, a.length, g.number(1)), uint64(size))
	a.form, a.base, a.offsets = Strided, g.Binary(dag.Add, a.base, last), g.number(-size)
	if a.mem.Align = min(a.mem.Align, size); a.isStore {
		a.value = reverse.X()
		return g.make(a)
	}
	load := g.make(a)
	c.ReplaceUses(n.OutChain(), load.OutChain())
	c.Replace(reverse, load)
	return n
}

func (s *Selector) unitStride(c *dag.Combiner, _ *dag.Node, a access) *dag.Node {
	if !s.trace.Record(ruleUnitStride, a.offsets.Is(int64(a.value.Bits()/8))) {
		return nil
	}
	a.form, a.offsets = UnitStride, nil
	return graph{c.Graph}.make(a)
}

// uniformBase moves what every lane adds from the offsets to the base.
func (s *Selector) uniformBase(c *dag.Combiner, _ *dag.Node, a access) *dag.Node {
	g, offsets := graph{c.Graph}, a.offsets
	if !a.base.Is(0) && !offsets.OneUse() {
		return nil
	}
	common := g.scalarOf(offsets)
	switch {
	case common != nil && !common.Is(0):
		a.offsets = g.splatConst(offsets.Type, 0)
	case offsets.Op != dag.Add:
		return nil
	default:
		side := slices.IndexFunc(offsets.Args, func(term *dag.Node) bool { return g.scalarOf(term) != nil })
		if side < 0 {
			return nil
		}
		common, a.offsets = g.scalarOf(offsets.Args[side]), offsets.Args[1-side]
	}
	s.trace.Fire(ruleUniformBase)
	a.base = g.Binary(dag.Add, a.base, common)
	return g.make(a)
}

// unsignedOffsets makes the offsets unsigned, as the instructions take them.
func (s *Selector) unsignedOffsets(c *dag.Combiner, _ *dag.Node, a access) *dag.Node {
	g, offsets := graph{c.Graph}, a.offsets
	switch {
	case offsets.Op == dag.ZExt && s.isLegal(offsets.Type) && s.isLegal(offsets.X().Type) && offsets.X().Bits() > 1:
		a.offsets = offsets.X()
	case !a.has(signedOffsets):
		return nil
	case offsets.Op != dag.ZExt && offsets.Bits() < s.xlen:
		s.trace.Fire(ruleIndexSign)
		a.offsets = g.resize(dag.SExt, offsets, s.xlen)
	}
	a.traits &^= signedOffsets
	return g.make(a)
}

// narrowOffsets shrinks unshared offsets that are constants, or `zext(x) << c`.
func (s *Selector) narrowOffsets(c *dag.Combiner, _ *dag.Node, a access) *dag.Node {
	g, offsets := graph{c.Graph}, a.offsets
	var width int
	var amount uint64
	switch {
	case isConstant(offsets) && !offsets.Type.Scalable:
		width = offsets.Bits() - leadingZeros(offsets, 0)
	case offsets.Op == dag.Shl && offsets.X().Op == dag.ZExt && offsets.X().OneUse():
		var ok bool
		if amount, ok = splatValue(offsets.Y()); !ok || amount >= 64 {
			return nil
		}
		width = offsets.X().X().Bits() + int(amount)
	default:
		return nil
	}
	width = nextPowerOfTwo(max(width, 8))
	if !s.trace.Record(ruleIndexNarrow, width < offsets.Bits() && offsets.OneUse()) {
		return nil
	}
	if isConstant(offsets) {
		a.offsets = g.resize(dag.Trunc, offsets, width)
	} else {
		narrow := g.resize(dag.ZExt, offsets.X().X(), width)
		a.offsets = g.binary(dag.Shl, narrow, g.splatConst(narrow.Type, amount))
	}
	return g.make(a)
}

// constantOffsets returns the offsets of a masked gather or scatter of a fixed vector, if they are constants.
func constantOffsets(a access) []lane {
	if a.length != nil || a.offsets.Type.Scalable {
		return nil
	}
	return lanesOf(a.offsets)
}

// toStrided recognises a gather at `first + i*step`.
func (s *Selector) toStrided(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	g, lanes := graph{c.Graph}, constantOffsets(a)
	if lanes == nil || a.isStore || !s.isLegal(n.Type) {
		return nil
	}
	first, step, ok := progression(lanes, s.xlen)
	if !s.trace.Record(ruleToStrided, ok) {
		return nil
	}
	others := a.value
	a.form, a.value, a.length = Strided, g.Undef(n.Type), g.number(len(lanes))
	a.base, a.offsets = g.BinaryConst(dag.Add, a.base, first), g.Const(g.word(), step)
	return substitute(c, n, g.make(a), func(loaded *dag.Node) *dag.Node { return g.choose(a.mask, loaded, others) })
}

// progression fits the defined lanes to first + i*step modulo 2^width, with a step other than zero.
func progression(lanes []lane, width int) (first, step uint64, ok bool) {
	start := slices.IndexFunc(lanes, func(l lane) bool { return !l.isUndef })
	for i := start + 1; i < len(lanes); i++ {
		if lanes[i].isUndef {
			continue
		}
		if !ok {
			step, ok = uint64(signed(lanes[i].bits-lanes[start].bits, width)/int64(i-start)), true
			first = lanes[start].bits - uint64(start)*step
		}
		if (first+uint64(i)*step-lanes[i].bits)&ones(width) != 0 {
			return 0, 0, false
		}
	}
	return first, step, ok && step != 0
}

// toShuffle recognises offsets that hit each element of one vector once.
func (s *Selector) toShuffle(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	g, lanes, size := graph{c.Graph}, constantOffsets(a), uint64(a.value.Bits()/8)
	if lanes == nil || !a.isUnmasked() {
		return nil
	}
	element, laneAt := make([]int, len(lanes)), slices.Repeat([]int{-1}, len(lanes))
	for i, l := range lanes {
		if l.isUndef || l.bits%size != 0 || l.bits/size >= uint64(len(lanes)) || laneAt[l.bits/size] >= 0 {
			s.trace.Decline(ruleToShuffle)
			return nil
		}
		element[i], laneAt[l.bits/size] = int(l.bits/size), i
	}
	s.trace.Fire(ruleToShuffle)
	undef := g.Undef(a.value.Type)
	if a.isStore {
		// Element k takes the lane that points at it. LLVM 22 takes the lane that k points at.
		if !slices.Equal(element, laneAt) {
			s.trace.Fire(hazardScatterCycle)
		}
		a.value = g.shuffle(a.value, undef, laneAt)
	}
	return substitute(c, n, g.makePlain(a), func(loaded *dag.Node) *dag.Node { return g.shuffle(loaded, undef, element) })
}

// toWider gathers aligned pairs of adjacent elements as one element each.
func (s *Selector) toWider(c *dag.Combiner, n *dag.Node, a access) *dag.Node {
	g, lanes := graph{c.Graph}, constantOffsets(a)
	if lanes == nil || a.isStore || !a.isUnmasked() || len(lanes)%2 != 0 {
		return nil
	}
	size := uint64(n.Bits() / 8)
	var firsts []lane
	for pair := range slices.Chunk(lanes, 2) {
		if pair[0].isUndef || pair[1].isUndef || pair[1].bits != pair[0].bits+size {
			return nil
		}
		firsts = append(firsts, pair[0])
	}
	isOdd := func(l lane) bool { return bits.TrailingZeros64(l.bits) <= bits.TrailingZeros64(size) }
	wide := withBits(withLanes(n.Type, len(firsts)), 2*n.Bits())
	fits := wide.Bits <= s.elen && s.allowsVector(wide.Bits, a.mem.Align) && !slices.ContainsFunc(firsts, isOdd)
	if !s.trace.Record(ruleToWider, fits) {
		return nil
	}
	a.value, a.mask = g.Undef(wide), g.allTrue(wide)
	a.offsets = g.constant(withLanes(a.offsets.Type, len(firsts)), firsts)
	return substitute(c, n, g.make(a), func(loaded *dag.Node) *dag.Node { return g.bitcast(n.Type, loaded) })
}
