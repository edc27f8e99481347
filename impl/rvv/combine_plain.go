package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// storeRules rewrite plain loads and stores of vectors.
func (s *Selector) storeRules() []dag.Rule {
	return []dag.Rule{
		rule("known-alignment", alignToObject, dag.Load, dag.Store),
		rule("merge-constants", s.mergeConstants, dag.Store),
		rule("store-float", s.storeFloatConstant, dag.Store),
		rule("merge-copies", s.mergeCopies, dag.Store),
		rule("store-select", s.storeSelect, dag.Store),
		rule("store-insert", s.storeInsert, dag.Store),
		rule("store-const", s.storeConstant, dag.Store),
		rule("store-halves", s.storeHalves, dag.Store),
		rule("store-copy", s.storeCopy, dag.Store),
		rule("store-bitcast", s.storeBitcast, dag.Store),
		rule("load-bitcast", s.loadBitcast, dag.Bitcast),
		rule("load-subvector", s.loadSubvector, dag.Subvector),
		rule("load-lane", s.loadLane, dag.ExtractLane),
		rule("load-any-lane", s.loadAnyLane, dag.ExtractLane),
		rule("load-dead", dropDeadLoad, dag.VectorLoad),
		rule("scalable-forward", forwardScalable, dag.Load),
		rule("vector-redundant", dropRedundantStore, dag.Store),
		rule("scalable-overwritten", dropOverwrittenScalable, dag.Store),
		rule("concat", s.concatLoads, dag.Concat),
	}
}

// isSimpleLoad reports whether n is a load that is neither volatile, extending nor indexed.
func isSimpleLoad(n *dag.Node) bool {
	return n.Op == dag.Load && !n.Mem.Volatile && n.Mem.Type == n.Type && n.Mem.Indexing == dag.Unindexed
}

// fitsRegister reports whether a store moves a vector that one integer store could move.
func (s *Selector) fitsRegister(c *dag.Combiner, store *dag.Node) bool {
	t := store.Mem.Type
	return c.Phase == dag.BeforeTypes && t.Lanes > 0 && !t.Scalable && !store.Mem.Volatile && t.Kind != dag.Other &&
		isPowerOfTwo(t.Size()) && t.Size() <= s.xlen
}

func asInteger(mem dag.Mem) dag.Mem {
	mem.Type = dag.Int(mem.Type.Size())
	return mem
}

func (s *Selector) storeConstant(c *dag.Combiner, n *dag.Node) *dag.Node {
	if !s.fitsRegister(c, n) || n.Y().Type.Kind != dag.Integer || !isConstant(n.Y()) {
		return nil
	}
	packed, mem := packedLanes(n.Y()), asInteger(*n.Mem)
	// With compressed instructions LLVM counts in hundredths of an instruction, but still compares with 2.
	isCheap := !s.Has("c") && !s.Has("zca") && buildCost(signed(packed, mem.Type.Bits)) <= 2
	if !s.trace.Record(ruleStoreConst, isCheap && s.allowsScalar(mem.Type.Bits, mem.Align)) {
		return nil
	}
	return c.Store(n.X(), c.Const(mem.Type, packed), n.Address(), mem)
}

// storeHalves stores a constant of unequal 64-bit lanes on RV32 as it is built there: in twice as many lanes.
func (s *Selector) storeHalves(c *dag.Combiner, n *dag.Node) *dag.Node {
	value, mem := n.Y(), *n.Mem
	if _, isSplat := splatValue(value); isSplat || s.xlen != 32 || value.Type != mem.Type || !isConstant(value) ||
		elementOf(value.Type) != dag.Int(64) || !s.isLegal(value.Type) || mem.Volatile || !s.allowsVector(32, mem.Align) {
		return nil
	}
	var halves []lane
	for _, l := range lanesOf(value) {
		halves = append(halves, lane{l.bits & ones(32), l.isUndef, l.isPoison}, lane{l.bits >> 32, l.isUndef, l.isPoison})
	}
	mem.Type = withLanes(s.word(), len(halves))
	return c.Store(n.X(), graph{c.Graph}.constant(mem.Type, halves), n.Address(), mem)
}

func (s *Selector) storeCopy(c *dag.Combiner, n *dag.Node) *dag.Node {
	load := n.Y()
	if !s.fitsRegister(c, n) || !isSimpleLoad(load) {
		return nil
	}
	from, to := asInteger(*load.Mem), asInteger(*n.Mem)
	isAdjacent := load.OneUse() && n.X() == load.OutChain() && n.X().OneUse()
	if !s.trace.Record(ruleStoreCopy, isAdjacent && s.allowsScalar(to.Type.Bits, min(from.Align, to.Align))) {
		return nil
	}
	scalar := c.Load(from.Type, load.X(), load.Address(), from)
	return c.Store(scalar.OutChain(), scalar, n.Address(), to)
}

// prefers reports whether an access is as good in type t, which has its size.
func (s *Selector) prefers(c *dag.Combiner, mem *dag.Mem, t dag.Type) bool {
	switch {
	case t.Size() != mem.Type.Size() || t.Kind == dag.Other || mem.Volatile:
		return false
	case t.Lanes > 0:
		return (c.Phase == dag.BeforeTypes && s.hasElement(t) || s.isLegal(t)) && s.allowsVector(t.Bits, mem.Align)
	}
	isLegal := t == s.word() || t.Kind == dag.Float && s.hasFloat(t.Bits)
	return (c.Phase == dag.BeforeTypes || isLegal) && s.allowsScalar(t.Bits, mem.Align)
}

func (s *Selector) storeBitcast(c *dag.Combiner, n *dag.Node) *dag.Node {
	value, mem := n.Y(), *n.Mem
	if value.Op != dag.Bitcast || value.Type != mem.Type || mem.Indexing != dag.Unindexed || c.Lower != nil ||
		!s.prefers(c, n.Mem, value.X().Type) {
		return nil
	}
	mem.Type = value.X().Type
	return c.Store(n.X(), value.X(), n.Address(), mem)
}

func (s *Selector) loadBitcast(c *dag.Combiner, n *dag.Node) *dag.Node {
	old := n.X()
	if old.Op == dag.Freeze && old.OneUse() && isSimpleLoad(old.X()) && n.Imm == 0 && old.Type.Size() == n.Type.Size() {
		g := graph{c.Graph}
		return g.node(dag.Freeze, n.Type, g.bitcast(n.Type, old.X()))
	}
	if !isSimpleLoad(old) || !old.OneUse() || c.Lower != nil || !s.prefers(c, old.Mem, n.Type) {
		return nil
	}
	return s.reload(c, old, n.Type, 0)
}

// reload reads a value of type t from within the bytes of the load old, whose place in the order it shares.
// The offset scales as t does.
func (s *Selector) reload(c *dag.Combiner, old *dag.Node, t dag.Type, offset int) *dag.Node {
	mem := moved(*old.Mem, offset)
	mem.Type = t
	address := old.Address()
	if offset > 0 {
		address = c.Binary(dag.Add, address, s.count(graph{c.Graph}, withLanes(t, offset), 1))
	}
	load := c.Load(t, old.X(), address, mem)
	orderLike(c, old, load)
	return load
}

// orderLike makes whatever waits for the load old wait for load too.
func orderLike(c *dag.Combiner, old, load *dag.Node) {
	if chain := old.OutChain(); load != old && len(chain.Users()) > 0 {
		both := c.Join(chain, load.OutChain())
		c.ReplaceUses(chain, both)
		c.Push(both)
		c.Push(old)
	}
}

// loadSubvector loads only the part of a vector that is used.
func (s *Selector) loadSubvector(c *dag.Combiner, n *dag.Node) *dag.Node {
	old := n.X()
	if !isSimpleLoad(old) || !old.OneUse() || n.Bits() < 8 ||
		c.Phase > dag.BeforeTypes && !s.isLegal(n.Type) {
		return nil
	}
	return s.reload(c, old, n.Type, int(n.Imm)*n.Bits()/8)
}

// place is an address split into what is unknown and a constant.
func place(g *dag.Graph, address *dag.Node) (base *dag.Node, offset int64) {
	for base = address; base.Op != dag.Xor && g.BasePlusConst(base); base = base.X() {
		offset += base.Y().Signed()
	}
	return base, offset
}

// loadLane loads only the lane that is used, and does arithmetic with a constant on that lane alone.
func (s *Selector) loadLane(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, vector, index := graph{c.Graph}, n.X(), n.Y()
	if !vector.OneUse() || n.Imm != 0 || !index.IsConst() || index.Imm >= uint64(vector.Type.Lanes) || vector.Bits() < 8 {
		return nil
	}
	hasConstant := slices.Contains(arithmetic, vector.Op) && vector.Op < dag.Shl && isConstant(vector.Y())
	if hasConstant && n.Bits() >= vector.Bits() {
		return g.Binary(vector.Op, g.extractLane(n.Type, vector.X(), index), g.extractLane(n.Type, vector.Y(), index))
	}
	offset := int(index.Imm) * vector.Bits() / 8
	if !isSimpleLoad(vector) || vector.Type.Scalable || !s.hasElement(vector.Type) || n.Bits() < vector.Bits() ||
		n.Type.Kind == dag.Integer && elementOf(vector.Type) != s.word() || !s.isLegal(vector.Type) ||
		c.Phase == dag.AfterOps || !s.lowersVectors {
		return nil
	}
	mem := moved(*vector.Mem, offset)
	if mem.Type, mem.Ext = elementOf(vector.Type), dag.ZExt; !s.allowsScalar(mem.Type.Bits, mem.Align) {
		return nil
	}
	load := c.Load(n.Type, vector.X(), c.BinaryConst(dag.Add, vector.Address(), uint64(offset)), mem)
	orderLike(c, vector, load)
	return load
}

// dropDeadLoad removes an unused load of whole registers. Any other is already an instruction with an effect.
func dropDeadLoad(c *dag.Combiner, n *dag.Node) *dag.Node {
	if a := accessOf(n); len(n.Users()) == 0 && a.has(wholeGroup) && !a.mem.Volatile {
		return c.Replace(n, a.value, a.chain)
	}
	return nil
}

// sameScalable reports whether a store and a load move the same scalable vector, which the generic rules leave alone.
func sameScalable(store, load *dag.Node) bool {
	return store.Op == dag.Store && !store.Mem.Volatile && isSimpleLoad(load) && load.Type.Scalable &&
		store.Address() == load.Address() && store.Mem.Type == load.Type
}

func forwardScalable(c *dag.Combiner, n *dag.Node) *dag.Node {
	if store := n.X(); sameScalable(store, n) {
		return c.Replace(n, store.Y(), store)
	}
	return nil
}

func dropRedundantStore(_ *dag.Combiner, n *dag.Node) *dag.Node {
	chain, value := n.X(), n.Y()
	if value.Type.Scalable && value.Op == dag.Undef && !n.Mem.Volatile {
		return chain
	}
	if n.Mem.Volatile || n.Mem.Indexing != dag.Unindexed || !isSimpleLoad(value) || value.Address() != n.Address() ||
		n.Mem.Type != value.Type || !followsDirectly(chain, value) {
		return nil
	}
	return chain
}

// spacing is the distance from one load to the next: a constant, or else a value that may be negated.
type spacing struct {
	constant  int64
	value     *dag.Node
	isNegated bool
}

func spacingOf(g *dag.Graph, from, to *dag.Node) (spacing, bool) {
	fromBase, fromOffset := place(g, from)
	toBase, toOffset := place(g, to)
	switch {
	case fromBase == toBase:
		return spacing{constant: toOffset - fromOffset}, true
	case to.Op == dag.Add && to.X() == from:
		return spacing{value: to.Y()}, true
	case from.Op == dag.Add && from.X() == to:
		return spacing{value: from.Y(), isNegated: true}, true
	}
	return spacing{}, false
}

// concatLoads joins evenly spaced small loads into a strided one, with an element for each.
func (s *Selector) concatLoads(c *dag.Combiner, n *dag.Node) *dag.Node {
	g, first := graph{c.Graph}, n.X()
	if n.Type.Scalable || first.Op != dag.Load || !s.isLegal(n.Type) {
		return nil
	}
	mem, fits := *first.Mem, true
	var stride spacing
	for i, part := range n.Args {
		if fits = isSimpleLoad(part) && part.OneUse() && part.Type == first.Type && part.X() == first.X(); fits && i > 0 {
			distance, ok := spacingOf(c.Graph, n.Args[i-1].Address(), part.Address())
			fits, stride = ok && (i == 1 || distance == stride), distance
		}
		if !fits {
			break
		}
		mem.Align = min(mem.Align, part.Mem.Align)
	}
	wide := withLanes(dag.Int(first.Type.Size()), len(n.Args))
	if !s.trace.Record(ruleConcat, fits && wide.Bits >= 8 && s.isLegal(wide) && s.allowsVector(wide.Bits, mem.Align)) {
		return nil
	}
	step := stride.value
	if step == nil {
		step = g.Const(g.word(), uint64(stride.constant))
	} else if stride.isNegated {
		step = g.Neg(step)
	}
	load := g.make(access{form: Strided, mem: mem, chain: first.X(), value: g.Undef(wide), base: first.Address(),
		offsets: step, mask: g.allTrue(wide), length: g.number(wide.Lanes)})
	for _, part := range n.Args {
		orderLike(c, part, load)
	}
	return g.bitcast(n.Type, load)
}
