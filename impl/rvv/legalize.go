package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// legalizer cuts accesses into vectors that fit a register group: an odd count of lanes is widened to a power of
// two, and what is too long is halved. Other operations are cut only on demand, to see what each part needs.
type legalizer struct {
	*Selector
	graph
	parts map[partKey]*dag.Node
}

type partKey struct {
	whole        *dag.Node
	first, count int
}

// legalizeVectors reports whether it changed anything.
func (s *Selector) legalizeVectors(c *dag.Combiner) (changed bool) {
	l := legalizer{Selector: s, graph: graph{c.Graph}}
	if !slices.ContainsFunc(c.Nodes(), l.needsCutting) {
		return false
	}
	for _, n := range slices.Clone(c.Sort()) {
		if n.Dead() || !l.needsCutting(n) {
			continue
		}
		l.parts = map[partKey]*dag.Node{}
		var value, chain *dag.Node
		switch {
		case l.isScalarized(n):
			value, chain = l.scalarized(l.plainAccess(n))
		case n.Op == dag.Load || n.Op == dag.Store:
			value, chain = l.plain(l.plainAccess(n))
		case n.Op == dag.VectorLoad || n.Op == dag.VectorStore:
			value, chain = l.predicated(accessOf(n))
		default:
			c.ReplaceUses(n, l.cutShuffle(n))
			continue
		}
		if chain == nil {
			continue
		}
		if n.Type != dag.Chain() {
			c.ReplaceUses(n, value)
		}
		c.ReplaceUses(n.OutChain(), chain)
		c.Prune(n)
	}
	return true
}

func (l *legalizer) needsCutting(n *dag.Node) bool {
	if n.Op == dag.Shuffle {
		_, isSplat := splatValue(n.Args[2])
		return isSplat && l.hasElement(n.Type) && !l.isLegal(n.X().Type)
	}
	if n.Mem == nil || n.Mem.Type.Lanes == 0 || !l.hasElement(n.Mem.Type) {
		return l.isScalarized(n)
	}
	return !l.isLegal(n.Mem.Type) || n.Op >= dag.VectorLoad && Form(n.Imm&7) == Indexed && !l.isLegal(n.Args[3].Type)
}

// cutShuffle leaves a splat of one lane only the legal part of its source that has the lane.
func (l *legalizer) cutShuffle(n *dag.Node) *dag.Node {
	from, _ := splatValue(n.Args[2])
	count := min(nextPowerOfTwo(n.X().Type.Lanes), l.mostLanes(n.Type))
	source := l.part(n.X(), int(from)/count*count, count)
	mask := slices.Repeat([]int{int(from) % count}, count)
	parts := slices.Repeat([]*dag.Node{l.shuffle(source, l.Undef(source.Type), mask)}, (n.Type.Lanes+count-1)/count)
	return l.subvector(l.concat(parts...), 0, n.Type.Lanes)
}

// part returns count lanes of x from first on; those past its end are undefined. Lane-wise operations of an illegal
// type are made anew on parts of their operands.
func (l *legalizer) part(x *dag.Node, first, count int) *dag.Node {
	t, key := withLanes(x.Type, count), partKey{x, first, count}
	if first >= x.Type.Lanes {
		return l.Undef(t)
	}
	if v := l.parts[key]; v != nil {
		return v
	}
	of := func(i int) *dag.Node { return l.part(x.Args[i], first, count) }
	var v *dag.Node
	switch {
	case x.Type == t && first == 0:
		v = x
	case x.Op == dag.Subvector && x.Imm == 0 && !l.isLegal(x.Type) && x.X().Type.Scalable == t.Scalable:
		v = of(0)
	case l.isLegal(x.Type) && x.Op != dag.SetCC:
	case slices.Contains(arithmetic, x.Op):
		v = l.binary(x.Op, of(0), of(1))
	case x.Op == dag.ZExt || x.Op == dag.SExt || x.Op == dag.Trunc:
		v = l.resize(x.Op, of(0), t.Bits)
	case x.Op == dag.Select:
		v = l.choose(of(0), of(1), of(2))
	case x.Op == dag.SetCC:
		v = l.Make(dag.Node{Op: dag.SetCC, Type: t, Cond: x.Cond}, of(0), of(1))
	case x.Op == dag.Step:
		start := l.Resize(dag.SExt, elementOf(t), l.count(l.graph, withLanes(t, first), int(signed(x.Imm, t.Bits))))
		v = l.binary(dag.Add, l.step(t, x.Imm), l.splat(t, start))
	}
	if v == nil {
		v = l.padded(l.subvector(x, first, min(count, x.Type.Lanes-first)), count, false)
	}
	l.parts[key] = v
	return v
}

// legalLanes is the least legal number of lanes that holds t, however many registers that takes.
func (l *legalizer) legalLanes(t dag.Type) int {
	if t.Scalable {
		return max(nextPowerOfTwo(t.Lanes), blockBits/l.elen)
	}
	return nextPowerOfTwo(t.Lanes)
}

func resultOf(n *dag.Node) (value, chain *dag.Node) { return n, n.OutChain() }

// plain legalises a load or store of all lanes. It returns a nil chain if it knows no way.
func (l *legalizer) plain(a access) (value, chain *dag.Node) {
	t := a.value.Type
	switch lanes := l.legalLanes(t); {
	case l.isLegal(t):
		return resultOf(l.makePlain(a))
	case lanes == t.Lanes:
		return l.halves(a, l.plain)
	case t.Bits == 1:
		return l.packedBits(a)
	case lanes <= l.mostLanes(t):
		return l.predicated(a)
	}
	l.trace.Fire(ruleWiden)
	return l.pieces(a)
}

// predicated legalises an access that has a mask and perhaps a length.
func (l *legalizer) predicated(a access) (value, chain *dag.Node) {
	t := a.value.Type
	lanes := l.legalLanes(t)
	switch {
	case a.form == Indexed && !l.hasElement(a.offsets.Type):
		return nil, nil
	case lanes != t.Lanes:
		return l.widened(a, lanes)
	case !l.isLegal(t) || a.form == Indexed && !l.isLegal(a.offsets.Type):
		return l.halves(a, l.predicated)
	}
	return resultOf(l.make(a))
}

// widened adds lanes, and keeps them from memory by a length if it can and by the mask if not.
func (l *legalizer) widened(a access, lanes int) (value, chain *dag.Node) {
	l.trace.Fire(ruleWiden)
	t, others := a.value.Type, l.part(a.value, 0, lanes)
	takesLength := a.length == nil && a.form == UnitStride && lanes <= l.mostLanes(t) &&
		(a.isStore || t.Scalable || others.Op == dag.Undef)
	if takesLength && a.isUnmasked() {
		a.traits &^= packed // with every lane active there is nothing to pack
	}
	// LLVM 22 gives these a length too, and with that forgets that the lanes are packed in memory.
	if takesLength && a.has(packed) && a.isStore {
		l.trace.Fire(hazardOddCompress)
	} else if takesLength && a.has(packed) {
		l.trace.Fire(hazardOddExpand)
	}
	a.value = others
	if a.form == Indexed {
		a.offsets = l.part(a.offsets, 0, lanes)
	}
	if takesLength && !a.has(packed) {
		if a.length = l.count(l.graph, t, 1); !a.isStore {
			a.value = l.Undef(others.Type)
		}
	}
	if a.length != nil {
		a.mask = l.part(a.mask, 0, lanes)
	} else {
		a.mask = l.padded(a.mask, lanes, true)
	}
	if value, chain = l.predicated(a); a.isStore || chain == nil {
		return nil, chain
	}
	if a.value != others {
		value = l.choose(a.mask, value, others)
	}
	return l.subvector(value, 0, t.Lanes), chain
}

// halves makes two accesses of half the lanes, and passes each to finish.
func (l *legalizer) halves(a access, finish func(access) (value, chain *dag.Node)) (value, chain *dag.Node) {
	l.trace.Fire(ruleSplit)
	half := withLanes(a.value.Type, a.value.Type.Lanes/2)
	low, high := a, a
	for i, side := range [...]*access{&low, &high} {
		side.value, side.mask = l.part(a.value, i*half.Lanes, half.Lanes), l.part(a.mask, i*half.Lanes, half.Lanes)
		if a.form == Indexed {
			side.offsets = l.part(a.offsets, i*half.Lanes, half.Lanes)
		}
	}
	if a.length != nil {
		low.length = l.Binary(dag.UMin, a.length, l.count(l.graph, half, 1))
		high.length = l.Binary(dag.Sub, a.length, low.length)
		if most := ^l.Known(a.length, 0).Zero & ones(l.xlen); !half.Scalable && most <= uint64(half.Lanes) {
			low.length, high.length = a.length, l.number(0)
		}
	}
	distance, size := l.number(0), half.Bits/8
	switch {
	case a.form == Strided:
		distance, high.mem = l.Binary(dag.Mul, low.length, a.offsets), moved(a.mem, size)
	case a.has(packed):
		distance = l.BinaryConst(dag.Mul, l.node(dag.CountLanes, l.graph.word(), low.mask), uint64(size))
		high.mem = moved(a.mem, size)
	case a.form == UnitStride:
		distance, high.mem = l.count(l.graph, withLanes(half, half.Size()/8), 1), moved(a.mem, half.Size()/8)
	}
	high.base = l.Binary(dag.Add, a.base, distance)
	lowValue, lowChain := finish(low)
	// Lanes of a scatter or a strided store may hit the same bytes, and then the higher one wins.
	if a.isStore && a.form != UnitStride {
		high.chain = lowChain
	}
	if stride := a.offsets; a.isStore && a.form == Strided &&
		(!stride.IsConst() || max(stride.Signed(), -stride.Signed()) < int64(size)) {
		l.trace.Fire(hazardStridedOrder) // LLVM 22 leaves the halves unordered
	}
	highValue, highChain := finish(high)
	if a.isStore {
		return nil, l.Join(lowChain, highChain)
	}
	return l.concat(lowValue, highValue), l.Join(lowChain, highChain)
}

// pieces moves an odd vector that no group holds as legal vectors of falling size, and a last few bytes as integers.
func (l *legalizer) pieces(a access) (value, chain *dag.Node) {
	t := a.value.Type
	var values, chains []*dag.Node
	for first := 0; first < t.Lanes; {
		count := min(nextPowerOfTwo(t.Lanes-first+1)/2, l.mostLanes(t))
		piece, bytes := a, first*t.Bits/8
		piece.base = l.Binary(dag.Add, a.base, l.count(l.graph, withLanes(t, bytes), 1))
		piece.value, piece.mem = l.part(a.value, first, count), moved(a.mem, bytes)
		vector := piece.value.Type
		switch {
		case t.Scalable && !l.isLegal(vector):
			return nil, nil
		case t.Scalable || vector.Size() > max(l.xlen, t.Bits):
		case count == 1:
			piece.value = l.extractLane(elementOf(t), piece.value, l.number(0))
		default:
			piece.value = l.bitcast(dag.Int(vector.Size()), piece.value)
		}
		made := l.makePlain(piece)
		if chains, first = append(chains, made.OutChain()), first+count; a.isStore {
			continue
		}
		if count == 1 && !t.Scalable {
			made = l.node(dag.InsertLane, vector, l.Undef(vector), made, l.number(0))
		}
		values = append(values, l.bitcast(vector, made))
	}
	if a.isStore {
		return nil, l.Join(chains...)
	}
	return l.concat(values...), l.Join(chains...)
}

// packedBits moves an odd number of i1 lanes as one integer.
func (l *legalizer) packedBits(a access) (value, chain *dag.Node) {
	t := a.value.Type
	if t.Scalable || t.Lanes > 64 {
		return nil, nil
	}
	a.value = l.bitcast(dag.Int(t.Lanes), a.value)
	made := l.makePlain(a)
	if a.isStore {
		return nil, made
	}
	return l.bitcast(t, made), made.OutChain()
}
