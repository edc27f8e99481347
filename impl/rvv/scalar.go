package rvv

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// relaxOutputs undoes the builder's guess that zero-extending a loaded i32 for other blocks is free.
func (s *Selector) relaxOutputs(g *dag.Graph) {
	for _, n := range slices.Clone(g.Nodes()) {
		if n.Op == dag.Output && n.Y().Op == dag.ZExt && n.Source.Op == ir.Load && n.Source.Type == ir.I32 {
			g.ReplaceUses(n, g.Update(n, n.X(), g.Unary(dag.AnyExt, s.word(), n.Y().X())))
		}
	}
}

// storeFloatConstant stores the bits of a floating-point constant from an integer register.
func (s *Selector) storeFloatConstant(c *dag.Combiner, n *dag.Node) *dag.Node {
	value := n.Y()
	if !value.IsConst() || value.Type.Kind != dag.Float || n.Mem.Volatile || value.Bits() < 32 ||
		c.Phase > dag.BeforeTypes && value.Bits() != s.xlen {
		return nil
	}
	if value.Bits() > s.xlen && value.Imm == 0 && s.hasFloat(value.Bits()) {
		return nil // one conversion makes this constant
	}
	mem := asInteger(*n.Mem)
	return c.Store(n.X(), c.Const(mem.Type, value.Imm), n.Address(), mem)
}

// prepareScalars does what the generic legalisation of scalars must not be left to do.
func (s *Selector) prepareScalars(dagGraph *dag.Graph) {
	g := graph{dagGraph}
	for _, n := range slices.Clone(g.Nodes()) {
		switch {
		case n.Dead():
		case n.Op == dag.Load && n.Type == dag.Int(32) && s.xlen == 64 && n.Mem.Type == n.Type:
			s.trace.Fire(ruleLoadI32)
			mem := *n.Mem
			mem.Ext = dag.SExt
			wide := g.Load(g.word(), n.X(), n.Address(), mem)
			value := wide
			if slices.ContainsFunc(n.Users(), readsWord) {
				value = g.InReg(dag.AssertSExt, wide, 32) // which keeps the mask for that user out of the load
			}
			g.ReplaceUses(n, g.Unary(dag.Trunc, n.Type, value))
			g.ReplaceUses(n.OutChain(), wide.OutChain())
		case (n.Op == dag.Load || n.Op == dag.Store) && n.Mem.Type.Lanes == 0 && n.Mem.Type.Kind == dag.Float &&
			n.Mem.Type.Bits <= 64 && (!s.hasFloat(n.Mem.Type.Bits) || !s.allowsScalar(n.Mem.Type.Bits, n.Mem.Align)):
			g.asIntegerAccess(n)
		}
	}
	for _, n := range slices.Clone(g.Nodes()) {
		if !n.Dead() && n.Op >= dag.FirstVectorOp && (isVector(n) || n.Op == dag.Bitcast) {
			g.keepHalves(n)
		}
	}
}

// readsWord reports whether n is SRLW, DIVUW or REMUW, which need no zero extension.
func readsWord(n *dag.Node) bool {
	return (n.Op == dag.Srl || n.Op == dag.UDiv || n.Op == dag.URem) && !n.Y().IsConst()
}

// asIntegerAccess moves a floating-point value through integer registers.
func (g graph) asIntegerAccess(n *dag.Node) {
	mem := asInteger(*n.Mem)
	if n.Op == dag.Store {
		g.ReplaceUses(n, g.Store(n.X(), g.bitcast(mem.Type, n.Y()), n.Address(), mem))
		return
	}
	load := g.Load(mem.Type, n.X(), n.Address(), mem)
	g.ReplaceUses(n, g.bitcast(n.Type, load))
	g.ReplaceUses(n.OutChain(), load.OutChain())
}

// keepHalves passes both registers of a wide integer operand, of which legalisation would keep only the low one.
func (g graph) keepHalves(n *dag.Node) {
	isWide := func(a *dag.Node) bool { return a.Type.IsInt() && a.Bits() > g.Target.RegisterBits }
	if !slices.ContainsFunc(n.Args, isWide) {
		return
	}
	args := slices.Clone(n.Args)
	for i, a := range args {
		switch {
		case !isWide(a):
		case a.IsConst():
			args[i] = g.laneNode(a.Bits(), lane{bits: a.Imm})
		default:
			high := g.BinaryConst(dag.Srl, a, uint64(g.Target.RegisterBits))
			args[i] = g.node(dag.Halves, dag.Type{Bits: 64}, g.Unary(dag.Trunc, g.word(), a), g.Unary(dag.Trunc, g.word(), high))
		}
	}
	g.ReplaceUses(n, g.Update(n, args...))
}

func (s *Selector) lowerScalar(c *dag.Combiner, n *dag.Node) *dag.Node {
	mem := n.Mem
	if mem.Type.Kind == dag.Other || mem.Indexing != dag.Unindexed {
		return nil
	}
	if v := c.Expand(n); v != nil {
		return v
	}
	if mem.Type.IsInt() && !s.allowsScalar(mem.Type.Bits, mem.Align) {
		return halveScalar(c, n)
	}
	if n.Op == dag.Store {
		return s.storeLane(c, n)
	}
	return nil
}

// halveScalar replaces a misaligned access by two of half the width.
func halveScalar(c *dag.Combiner, n *dag.Node) *dag.Node {
	width := n.Mem.Type.Bits / 2
	low, high := *n.Mem, moved(*n.Mem, width/8)
	low.Type, high.Type = dag.Int(width), dag.Int(width)
	upper := c.BinaryConst(dag.Add, n.Address(), uint64(width/8))
	if n.Op == dag.Store {
		return c.Join(c.Store(n.X(), n.Y(), n.Address(), low),
			c.Store(n.X(), c.BinaryConst(dag.Srl, n.Y(), uint64(width)), upper, high))
	}
	if low.Ext = dag.ZExt; high.Ext == dag.Invalid {
		high.Ext = dag.ZExt
	}
	lo, hi := c.Load(n.Type, n.X(), n.Address(), low), c.Load(n.Type, n.X(), upper, high)
	value := c.Binary(dag.Or, c.BinaryConst(dag.Shl, hi, uint64(width)), lo)
	return c.Replace(n, value, c.Join(lo.OutChain(), hi.OutChain()))
}

// theadIncrement splits an increment into a signed five-bit constant and the smallest shift, up to 3, that fits.
func theadIncrement(by int64) (imm int64, shift int, ok bool) {
	for shift = range 4 {
		if imm = by >> shift; imm<<shift == by && fitsSigned(imm, 5) {
			return imm, shift, true
		}
	}
	return 0, 0, false
}

// indexed says whether a vendor form can compute sum along with an integer access.
func (s *Selector) indexed(_ *dag.Graph, access, sum *dag.Node, post bool) (base, offset *dag.Node, mode dag.Indexing) {
	if sum.Op != dag.Add {
		return nil, nil, dag.Unindexed
	}
	base, offset, mode = sum.X(), sum.Y(), dag.PreInc
	if post {
		mode = dag.PostInc
	}
	if post && s.hasCoreV {
		if offset == access.Address() {
			base, offset = offset, base
		}
		return base, offset, mode
	}
	if !s.hasTHead || !offset.IsConst() {
		return nil, nil, dag.Unindexed
	}
	if _, _, ok := theadIncrement(offset.Signed()); !ok {
		s.trace.Decline(ruleTHead)
		return nil, nil, dag.Unindexed
	}
	return base, offset, mode
}

// cheaperMask keeps a mask that an extension or a 12-bit immediate can apply, rather than the smallest one.
func cheaperMask(mask, demanded uint64) (better uint64, ok bool) {
	least, most := mask&demanded, mask|^demanded
	if fitsImmediate(int64(least)) {
		return 0, false
	}
	for _, candidate := range [...]uint64{0xffff, 0xffffffff} {
		if least&^candidate == 0 && candidate&^most == 0 {
			return candidate, true
		}
	}
	return 0, false
}

// buildCost counts the base instructions that put a constant in a register.
func buildCost(v int64) int {
	cost := shiftAndAddCost(v)
	if zeros := bits.TrailingZeros64(uint64(v)); v&0xfff != 0 && zeros > 0 {
		cost = min(cost, shiftAndAddCost(v>>zeros)+1)
	}
	if low := v & 0xfff; low != 0 && v&0x1800 == 0x1000 {
		cost = min(cost, shiftAndAddCost(v+0x800-low)+1)
	}
	// A right shift can clear the leading bits of a constant that is easier to build, and xori can invert one.
	viaShift := func(positive int64) int {
		zeros := bits.LeadingZeros64(uint64(positive))
		return min(shiftAndAddCost(positive<<zeros), shiftAndAddCost(positive<<zeros|(1<<zeros-1))) + 1
	}
	if v > 0 {
		return min(cost, viaShift(v))
	}
	return min(cost, viaShift(^v)+1)
}

func shiftAndAddCost(v int64) int {
	low, cost := signed(uint64(v), 12), 0
	if low != 0 || v == 0 {
		cost++
	}
	if fitsSigned(v, 32) {
		if v != low {
			cost++
		}
		return cost
	}
	if v -= low; !fitsSigned(v, 32) {
		shift := bits.TrailingZeros64(uint64(v))
		if v >>= shift; shift > 12 && !fitsImmediate(v) && fitsSigned(v, 20) {
			v <<= 12 // lui supplies these zeros
		}
		cost++
	}
	return cost + shiftAndAddCost(v)
}

// maxBuildCost is what a load from the constant pool is taken to cost.
const maxBuildCost = 5

// isPooled reports whether n is a constant that is loaded rather than built.
func isPooled(n *dag.Node) bool {
	if !n.IsConst() || n.Type != dag.Int(64) || buildCost(n.Signed()) <= maxBuildCost {
		return false
	}
	// One whose upper half repeats the lower is built once, shifted and added.
	low := signed(n.Imm, 32)
	rest := n.Signed() - low
	shift := bits.TrailingZeros64(uint64(rest)) - bits.TrailingZeros64(uint64(low))
	return low == 0 || shift < 0 || low<<shift != rest
}
