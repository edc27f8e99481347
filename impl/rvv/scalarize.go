package rvv

import "github.com/lockstep-fuzz/lockstep/impl/dag"

// isScalarized reports whether n is a plain access to a fixed vector of integers that no vector register holds.
// Elements that are no whole bytes must fit one integer together.
func (l *legalizer) isScalarized(n *dag.Node) bool {
	if n.Op != dag.Load && n.Op != dag.Store {
		return false
	}
	t := n.Mem.Type
	return t.Kind == dag.Integer && t.Lanes > 0 && !t.Scalable && !l.hasElement(t) && (t.Bits%8 == 0 || t.Size() <= 64)
}

// scalarized moves each element by itself.
func (l *legalizer) scalarized(a access) (value, chain *dag.Node) {
	l.trace.Fire(ruleScalarize)
	t := a.value.Type
	if t.Bits%8 != 0 {
		return l.bitFields(a)
	}
	lanes, chains := make([]*dag.Node, t.Lanes), make([]*dag.Node, t.Lanes)
	for i := range lanes {
		mem, address := moved(a.mem, i*t.Bits/8), l.BinaryConst(dag.Add, a.base, uint64(i*t.Bits/8))
		if mem.Type = elementOf(t); a.isStore {
			chains[i] = l.Store(a.chain, l.extractLane(mem.Type, a.value, l.number(i)), address, mem)
			continue
		}
		mem.Ext = dag.AnyExt
		lanes[i] = l.Load(dag.Int(max(nextPowerOfTwo(t.Bits), l.xlen)), a.chain, address, mem)
		chains[i] = lanes[i].OutChain()
	}
	if a.isStore {
		return nil, l.Join(chains...)
	}
	return l.buildVector(t, lanes), l.Join(chains...)
}

// bitFields moves all the elements as the fields of one integer.
func (l *legalizer) bitFields(a access) (value, chain *dag.Node) {
	t := a.value.Type
	whole := dag.Int(t.Size())
	if a.isStore {
		fields := l.Const(whole, 0)
		for i := range t.Lanes {
			field := l.Resize(dag.ZExt, whole, l.extractLane(elementOf(t), a.value, l.number(i)))
			fields = l.Binary(dag.Or, fields, l.BinaryConst(dag.Shl, field, uint64(i*t.Bits)))
		}
		a.value = fields
		return nil, l.makePlain(a)
	}
	a.value = l.Undef(whole)
	load, lanes := l.makePlain(a), make([]*dag.Node, t.Lanes)
	for i := range lanes {
		lanes[i] = l.BinaryConst(dag.And, l.BinaryConst(dag.Srl, load, uint64(i*t.Bits)), ones(t.Bits))
		lanes[i] = l.Resize(dag.ZExt, dag.Int(max(nextPowerOfTwo(t.Bits), l.xlen)), lanes[i])
	}
	return l.buildVector(t, lanes), load.OutChain()
}
