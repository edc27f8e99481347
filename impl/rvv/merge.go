package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// minConstantRun is the fewest stores of constants that pay for setting up a vector.
const minConstantRun = 4

// isMergeable reports whether n is a simple store of a whole value whose elements a vector can hold.
func (s *Selector) isMergeable(n *dag.Node) bool {
	if n.Op != dag.Store {
		return false
	}
	t := n.Mem.Type
	return !n.Mem.Volatile && n.Mem.Indexing == dag.Unindexed && n.Y().Type == t && !t.Scalable && t.Bits >= 8 &&
		s.hasElement(t)
}

// siblings returns the neighbours of n that have its type.
func (s *Selector) siblings(g *dag.Graph, n *dag.Node, accept func(*dag.Node) bool) []*dag.Node {
	return g.Neighbours(n, func(u *dag.Node) bool { return s.isMergeable(u) && u.Mem.Type == n.Mem.Type && accept(u) })
}

func adjoins(g *dag.Graph, low, high *dag.Node) bool {
	distance, ok := spacingOf(g, low.Address(), high.Address())
	return ok && distance == spacing{constant: int64(low.Mem.Type.Size() / 8)}
}

// runType is the vector that count accesses like n make together.
func runType(n *dag.Node, count int) dag.Type {
	return withLanes(n.Mem.Type, count*max(n.Mem.Type.Lanes, 1))
}

// mergeRuns replaces each run of adjacent stores by one, of the longest legal vector. A run goes on while continues
// holds, and join returns what it stores, or nil to leave it.
func (s *Selector) mergeRuns(c *dag.Combiner, stores []*dag.Node, continues func(low, high *dag.Node) bool,
	join func(run []*dag.Node, t dag.Type) *dag.Node) (merged bool) {
	for len(stores) > 1 && !slices.ContainsFunc(stores, (*dag.Node).Dead) {
		first, count := stores[0], 1
		for count < len(stores) && adjoins(c.Graph, stores[count-1], stores[count]) &&
			continues(stores[count-1], stores[count]) {
			count++
		}
		for count > 1 && !s.isLegal(runType(first, count)) {
			count--
		}
		run, mem := stores[:count], *first.Mem
		stores = stores[count:]
		if count == 1 || !s.allowsVector(mem.Type.Bits, mem.Align) || !areUnordered(c.Graph, run) {
			continue
		}
		mem.Type, mem.Source = runType(first, count), nil
		value := join(run, mem.Type)
		if !s.trace.Record(ruleStoreRun, value != nil) {
			continue
		}
		var chains []*dag.Node
		for _, store := range run {
			if !slices.Contains(chains, store.X()) {
				chains = append(chains, store.X())
			}
		}
		all := c.Store(c.Join(chains...), value, first.Address(), mem)
		for _, store := range run {
			if !store.Dead() && !all.Dead() {
				c.Replace(store, all)
			}
		}
		merged = true
	}
	return merged
}

func areUnordered(g *dag.Graph, stores []*dag.Node) bool {
	for _, a := range stores {
		if slices.ContainsFunc(stores, func(b *dag.Node) bool { return a != b && g.DependsOn(a, b) }) {
			return false
		}
	}
	return true
}

func always(_, _ *dag.Node) bool { return true }

// mergeCopies moves adjacent values, each stored straight from its load, as one vector.
func (s *Selector) mergeCopies(c *dag.Combiner, n *dag.Node) *dag.Node {
	isCopy := func(store *dag.Node) bool { return isSimpleLoad(store.Y()) && store.Y().OneUse() }
	if c.Phase != dag.BeforeTypes || !s.isMergeable(n) || !isCopy(n) {
		return nil
	}
	continues := func(low, high *dag.Node) bool {
		return low.Y().X() == high.Y().X() && adjoins(c.Graph, low.Y(), high.Y())
	}
	join := func(run []*dag.Node, t dag.Type) *dag.Node {
		first := run[0].Y()
		mem := *first.Mem
		if mem.Type, mem.Source = t, nil; !s.allowsVector(t.Bits, mem.Align) {
			return nil
		}
		load := c.Load(t, first.X(), first.Address(), mem)
		for _, store := range run {
			orderLike(c, store.Y(), load)
		}
		return load
	}
	if !s.mergeRuns(c, s.siblings(c.Graph, n, isCopy), continues, join) {
		return nil
	}
	return n
}

// mergeConstants stores enough adjacent constants as one vector. Each must have a register as it is.
func (s *Selector) mergeConstants(c *dag.Combiner, n *dag.Node) *dag.Node {
	storesConstant := func(store *dag.Node) bool {
		v := store.Y()
		return isConstant(v) || v.IsConst() && (v.Type == s.word() || v.Type.Kind == dag.Float && s.hasFloat(v.Bits()))
	}
	if c.Phase == dag.AfterOps || !s.isMergeable(n) || !storesConstant(n) {
		return nil
	}
	join := func(run []*dag.Node, t dag.Type) *dag.Node {
		if len(run) < minConstantRun {
			return nil
		}
		var lanes []lane
		for _, store := range run {
			if value := store.Y(); value.IsConst() {
				lanes = append(lanes, lane{bits: value.Imm})
			} else {
				lanes = append(lanes, lanesOf(value)...)
			}
		}
		return graph{c.Graph}.constant(t, lanes)
	}
	if !s.mergeRuns(c, s.siblings(c.Graph, n, storesConstant), always, join) {
		return nil
	}
	return n
}

// mergeLanes stores adjacent extracted lanes or parts as one vector. It is no combine, because a run shows whole
// only once every store has found its earliest place. It reports whether it changed anything.
func (s *Selector) mergeLanes(c *dag.Combiner) (merged bool) {
	g := graph{c.Graph}
	isExtract := func(store *dag.Node) bool { return store.Y().Op == dag.ExtractLane || store.Y().Op == dag.Subvector }
	join := func(run []*dag.Node, t dag.Type) *dag.Node {
		values := make([]*dag.Node, len(run))
		for i, store := range run {
			values[i] = store.Y()
		}
		if isVector(values[0]) {
			return g.concat(values...)
		}
		return g.fromLanes(t, values)
	}
	isField := func(store *dag.Node) bool {
		v := store.Y()
		return v.Op == dag.Shuffle && isPowerOfTwo(v.X().Type.Lanes) && v.X().Type.Lanes >= 4*v.Type.Lanes
	}
	for _, n := range slices.Clone(c.Nodes()) {
		switch {
		case n.Dead() || !s.isMergeable(n):
		case isExtract(n):
			merged = s.mergeRuns(c, s.siblings(c.Graph, n, isExtract), always, join) || merged
		case isField(n):
			// LLVM turns such narrow shuffles into extractions one by one from the last, and so sees only pairs.
			for rest := s.siblings(c.Graph, n, isField); len(rest) > 1; rest = rest[:len(rest)-2] {
				merged = s.mergeRuns(c, rest[len(rest)-2:], always, join) || merged
			}
		}
	}
	return merged
}

// fromLanes builds a vector of extracted lanes, as a shuffle if they all come from one fixed vector.
func (g graph) fromLanes(t dag.Type, lanes []*dag.Node) *dag.Node {
	source, mask := lanes[0].X(), make([]int, len(lanes))
	for i, l := range lanes {
		if l.X() != source || source.Type.Scalable || !l.Y().IsConst() || l.Y().Imm >= uint64(source.Type.Lanes) {
			return g.buildVector(t, lanes)
		}
		mask[i] = int(l.Y().Imm)
	}
	return g.shuffle(source, g.Undef(source.Type), mask)
}
