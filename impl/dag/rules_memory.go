package dag

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func memoryRules() []Rule {
	return []Rule{
		rule("join-flatten", joinFlatten, Join),
		rule("load-dead", loadDead, Load),
		rule("load-forward", loadForward, Load),
		rule("store-pieces", storePieces, Store),
		rule("pair-of-loads", pairOfLoads, Pair),
		rule("chain-spread", chainSpread, Store),
		rule("chain-relax", chainRelax, Load, Store),
		rule("store-demanded", storeDemanded, Store),
		rule("store-redundant", storeRedundant, Store),
		rule("store-overwritten", storeOverwritten, Store),
		rule("store-truncate", storeTruncate, Store),
		rule("store-merge", storeMerge, Store),
		rule("store-field", storeField, Store),
		rule("store-outlived", storeOutlived, Effect),
		rule("pre-index", preIndex, Load, Store),
		rule("post-index", postIndex, Load, Store),
	}
}

// place is an address taken apart: base + index + offset.
type place struct {
	base, index *Node
	offset      int64
}

func (p place) plus(bytes int) place { return place{p.base, p.index, p.offset + int64(bytes)} }

// distance returns how many bytes q lies after p, if that is known.
func (p place) distance(q place) (bytes int64, ok bool) {
	return signExtend(uint64(q.offset-p.offset), max(p.base.Bits(), 32)), p.base == q.base && p.index == q.index
}

func (g *Graph) placeOf(address *Node) place {
	p := place{base: address}
	if address.Op == Frame && address.Source == nil {
		return place{base: g.entry, offset: int64(address.Imm)} // the arguments on the stack are one object
	}
	const deepest = 128 // every access would walk all of a long chain that is not folded yet
	for depth := 0; depth < deepest && p.base.Op != Xor && g.BasePlusConst(p.base); depth++ {
		p.base, p.offset = p.base.X(), p.offset+p.base.Y().Signed()
	}
	if sum := p.base; sum.Op == Add {
		p.base, p.index = sum.X(), sum.Y()
		if index, _, ok := p.index.WithConst(Add); ok {
			p.index, p.offset = index, p.offset+p.index.Y().Signed()
		}
	}
	return p
}

// movable reports whether n is an ordinary load or store of known size.
func movable(n *Node) bool {
	return (n.Op == Load || n.Op == Store) && n.Mem.Indexing == Unindexed && n.Mem.Type.Size() > 0 && !n.Mem.Type.Scalable
}

// mayAlias reports whether two movable accesses may touch the same byte or must otherwise stay in order.
func (g *Graph) mayAlias(a, b *Node) bool {
	if a.Mem.Volatile && b.Mem.Volatile || a.Mem.Source != nil && a.Mem.Source.IsAtomic() ||
		b.Mem.Source != nil && b.Mem.Source.IsAtomic() {
		return true
	}
	d, ok := g.placeOf(a.Address()).distance(g.placeOf(b.Address()))
	if x, y := a.Mem, b.Mem; !ok && x.Anchor != nil && x.Anchor == y.Anchor { // as when another block adds the offset
		d, ok = signExtend(uint64(y.Distance-x.Distance+int64(y.Offset-x.Offset)), g.Target.RegisterBits), true
	}
	if ok {
		return d < int64(a.Mem.bytes()) && -d < int64(b.Mem.bytes())
	}
	return !distinctObjects(a.Mem.Object, b.Mem.Object)
}

func distinctObjects(a, b *ir.Value) bool {
	if a == nil || b == nil || ir.Same(a, b) {
		return false
	}
	global := func(v *ir.Value) bool { return v.Op == ir.GlobalRef && v.Global.Kind == ir.Variable }
	local := func(v *ir.Value) bool {
		if v.Op == ir.Param {
			uses := v.Uses()
			return uses[0].User.Block != nil && uses[0].User.Block.Func.ParamAttrs[v.Index].Has("noalias")
		}
		return v.Op == ir.Alloca
	}
	return (local(a) || global(a)) && (local(b) || global(b)) ||
		local(a) && b.Op == ir.Param || local(b) && a.Op == ir.Param
}

// chainSearchLimit is how many steps LLVM takes up a chain.
const chainSearchLimit = 18

// chainRelax makes an access wait only for the accesses that it may alias.
func chainRelax(c *Combiner, n *Node) *Node {
	if !movable(n) || n.X() == c.entry {
		return nil
	}
	better := c.earliestChain(n, n.X())
	if better == n.X() {
		return nil
	}
	moved := c.Rebuild(n, append([]*Node{better}, n.Args[1:]...)...)
	both := c.Join(n.X(), moved.OutChain())
	if n.Op == Load {
		return c.Replace(n, moved, both)
	}
	c.Push(both)
	return c.ReplaceQuietly(n, both)
}

// chainSpread lets a row of stores to rising addresses in one object all start at once, so that they can be merged.
func chainSpread(c *Combiner, n *Node) *Node {
	if !movable(n) || n.Mem.Volatile {
		return nil
	}
	row := []*Node{n}
	for s := n.X(); s.Op == Store && s.OneUse() && movable(s) && !s.Mem.Volatile; s = s.X() {
		if gap, ok := c.placeOf(s.Address()).distance(c.placeOf(row[len(row)-1].Address())); !ok ||
			gap < int64(s.Mem.bytes()) {
			break
		}
		row = append(row, s)
	}
	if len(row) == 1 {
		return nil
	}
	slices.Reverse(row)
	start := row[0].X()
	chains := []*Node{start}
	for _, s := range row {
		moved := c.Rebuild(s, c.earliestChain(s, start), s.Y(), s.Address())
		if chains = append(chains, moved); moved.X() == start && chains[0] == start {
			chains = chains[1:]
		}
	}
	all := c.Join(chains...)
	c.Replace(n, all)
	for _, chain := range chains {
		c.Push(chain)
	}
	return n
}

// earliestChain returns what an access that follows the chain has to wait for.
func (c *Combiner) earliestChain(n, from *Node) *Node {
	var aliases, seen []*Node
	steps := 0
	for pending := []*Node{from}; len(pending) > 0; {
		chain := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		def := chain.Def()
		if slices.Contains(seen, def) {
			continue
		}
		if seen = append(seen, def); steps > chainSearchLimit {
			return from
		}
		switch {
		case def.Op == Entry:
		case def.Op == Join && len(def.Args) <= 16:
			for _, a := range slices.Backward(def.Args) {
				pending = append(pending, a)
			}
		case markedVariable(def) != nil && c.inOtherVariable(n, markedVariable(def)),
			movable(def) && (plainRead(n) && plainRead(def) || !c.mayAlias(n, def)):
			pending = append(pending, def.X())
		default:
			aliases = append(aliases, chain)
			continue
		}
		steps++
	}
	return c.Join(aliases...)
}

func (g *Graph) inOtherVariable(access, variable *Node) bool {
	base := g.placeOf(access.Address()).base
	return base != variable && (base.Op == Frame || base.Op == Global)
}

func plainRead(n *Node) bool { return n.Op == Load && !n.Mem.Volatile }

// joinFlatten merges nested joins and drops the chains that others already follow.
func joinFlatten(c *Combiner, n *Node) *Node {
	if n.OneUse() && n.users[0].Op == Join {
		c.Push(n.users[0])
	}
	var chains []*Node
	joins := []*Node{n}
	for i := 0; i < len(joins); i++ {
		for _, a := range joins[i].Args {
			switch {
			case a.Op == Join && a.OneUse():
				joins = append(joins, a)
			case a.Op != Entry && !slices.Contains(chains, a):
				chains = append(chains, a)
			}
		}
	}
	c.epoch++
	for _, chain := range chains {
		c.markEarlierChains(chain.Def())
	}
	chains = slices.DeleteFunc(chains, func(chain *Node) bool { return chain.Def().mark == c.epoch })
	if slices.Equal(chains, n.Args) {
		return nil
	}
	return c.Join(chains...)
}

func (g *Graph) markEarlierChains(n *Node) {
	if n.Op != Join && n.Op != Load && n.Op != Store {
		return
	}
	for _, a := range n.Args {
		if def := a.Def(); a.Type.Kind == Token && def.mark != g.epoch {
			def.mark = g.epoch
			g.markEarlierChains(def)
		}
	}
}

func loadDead(c *Combiner, n *Node) *Node {
	if n.Mem.Volatile || len(n.users) > 0 || n.Mem.Indexing != Unindexed {
		return nil
	}
	c.ReplaceUses(n.OutChain(), n.X())
	n.X().Def().eachUser(c.Push)
	c.retire(n)
	return n
}

// loadForward takes the value from a store that directly precedes the load.
func loadForward(c *Combiner, n *Node) *Node {
	store := n.X()
	if store.Op != Store || !movable(n) || !movable(store) || n.Mem.Volatile || store.Mem.Volatile {
		return nil
	}
	value, stored, loaded := store.Y(), store.Mem.Type, n.Mem.Type
	d, ok := c.placeOf(store.Address()).distance(c.placeOf(n.Address()))
	switch {
	case !ok:
		return nil
	case d == 0 && value.Type == n.Type && stored == n.Type && loaded == n.Type:
		return c.Replace(n, value, store)
	case !n.Type.IsInt() || !value.Type.IsInt() || d < 0 || int(d)*8+loaded.Bits > stored.Bits:
		return nil
	case d == 0 && value.Type == n.Type && stored == loaded && n.Mem.Ext != SExt:
		return c.Replace(n, c.zeroExtendInReg(value, loaded.Bits), store)
	case c.Phase > BeforeTypes && loaded != c.register(), stored != value.Type && stored != c.register():
		return nil
	case d == 0, value.IsConst() && loaded == c.register():
		value = c.Unary(Trunc, loaded, c.shift(Srl, value, 8*int(d)))
		return c.Replace(n, c.Resize(max(n.Mem.Ext, ZExt), n.Type, value), store)
	}
	return nil
}

// storeDemanded simplifies the value of a truncating store.
func storeDemanded(c *Combiner, n *Node) *Node {
	value, mem := n.Y(), n.Mem
	if !value.Type.IsInt() || mem.Type == value.Type || mem.Indexing != Unindexed {
		return nil
	}
	bits := lowBits(mem.Type.Bits)
	c.Push(value)
	if c.SimplifyDemandedBits(value, bits) {
		c.Push(n)
		return n
	}
	d := demand{Combiner: c}
	if shorter := d.bypass(value, bits, 0); shorter != value {
		return c.Rebuild(n, n.X(), shorter, n.Address())
	}
	return nil
}

// storeRedundant drops a store of undef, or of what the memory holds already.
func storeRedundant(c *Combiner, n *Node) *Node {
	if !movable(n) || n.Mem.Volatile {
		return nil
	}
	chain, value := n.X(), n.Y()
	same := func(o *Node) bool { return movable(o) && o.Address() == n.Address() && o.Mem.Type == n.Mem.Type }
	if value.Op == Undef || value.Op == Load && same(value) && onlyLoadsBetween(chain, value.OutChain(), 2) ||
		chain.Op == Store && same(chain) && !chain.Mem.Volatile && chain.Y() == value {
		return chain
	}
	return nil
}

func onlyLoadsBetween(chain, earlier *Node, depth int) bool {
	switch def := chain.Def(); {
	case chain == earlier:
		return true
	case depth == 0:
		return false
	case def.Op == Join:
		return slices.Contains(def.Args, earlier) && earlier.OneUse() && !slices.ContainsFunc(def.Args, func(a *Node) bool {
			return !plainRead(a.Def())
		})
	default:
		return plainRead(def) && onlyLoadsBetween(def.X(), earlier, depth-1)
	}
}

func storeOverwritten(c *Combiner, n *Node) *Node {
	earlier := n.X()
	if earlier.Op != Store || !earlier.OneUse() || !movable(n) || !movable(earlier) || n.Mem.Volatile ||
		earlier.Mem.Volatile {
		return nil
	}
	d, ok := c.placeOf(n.Address()).distance(c.placeOf(earlier.Address()))
	if !ok || d < 0 || int(d)*8+earlier.Mem.Type.Size() > n.Mem.Type.Size() {
		return nil
	}
	c.Replace(earlier, earlier.X())
	return n
}

// markedVariable returns the stack variable whose lifetime n starts or ends, or nil.
func markedVariable(n *Node) *Node {
	if n.Op != Effect || !strings.HasPrefix(n.Source.Intrinsic(), "lifetime.") || n.Args[len(n.Args)-1].Op != Frame {
		return nil
	}
	return n.Args[len(n.Args)-1]
}

// storeOutlived drops a store to a variable whose lifetime ends next.
func storeOutlived(c *Combiner, n *Node) *Node {
	variable := markedVariable(n)
	if variable == nil || n.Source.Intrinsic() != "lifetime.end" {
		return nil
	}
	for pending := []*Node{n.X()}; len(pending) > 0; {
		chain := pending[len(pending)-1]
		switch pending = pending[:len(pending)-1]; {
		case !chain.OneUse():
		case chain.Op == Join:
			pending = append(pending, chain.Args...)
		case markedVariable(chain) != nil && markedVariable(chain) != variable:
			pending = append(pending, chain.X())
		case chain.Op == Store && movable(chain) && !chain.Mem.Volatile:
			if at := c.placeOf(chain.Address()); at.base == variable && at.index == nil {
				c.Replace(chain, chain.X())
				c.Push(n)
				return n
			}
		}
	}
	return nil
}

func storeTruncate(c *Combiner, n *Node) *Node {
	value := n.Y()
	if value.Op != Trunc || !value.OneUse() || n.Mem.Indexing != Unindexed || value.X().Type != c.register() ||
		!isRound(n.Mem.Type.Bits) {
		return nil
	}
	return c.Store(n.X(), value.X(), n.Address(), *n.Mem)
}

// storeMerge joins adjacent narrow stores that wait for the same chain, if they store constants or copy adjacent
// loads.
func storeMerge(c *Combiner, n *Node) *Node {
	size, value := n.Mem.bytes(), n.Y()
	mergeable := func(s *Node) bool {
		return movable(s) && !s.Mem.Volatile && s.Mem.Type == n.Mem.Type && s.Y().Op == value.Op &&
			(s.Y().IsConst() || plainLoad(s.Y()) && s.Y().OneUse() && s.Y().Mem.Type == s.Mem.Type && s.Y().X() == value.X())
	}
	if !n.Mem.Type.IsInt() || !isRound(n.Mem.Type.Bits) || 8*size >= c.Target.RegisterBits || !mergeable(n) {
		return nil
	}
	stores := c.Neighbours(n, mergeable)
	for ; len(stores) > 1; stores = stores[1:] {
		first, count := stores[0], 1
		if c.mergeCrossed(first, stores[1]) {
			return n
		}
		follows := func(a, b *Node) bool { return c.placeOf(b.Address()) == c.placeOf(a.Address()).plus(count*size) }
		for count < len(stores) && 8*size*count < c.Target.RegisterBits && follows(first, stores[count]) &&
			(value.IsConst() || follows(first.Y(), stores[count].Y())) {
			count++
		}
		if run := stores[:1<<log2(uint64(count))]; len(run) > 1 && c.mergeRun(run, false) {
			return n
		}
	}
	return nil
}

// Neighbours returns, by rising address, the stores that share n's base and that accept takes. They wait for what n
// does or, if that is a load, for what the load does or for another load beside it.
func (g *Graph) Neighbours(n *Node, accept func(*Node) bool) (stores []*Node) {
	root, at := n.X(), g.placeOf(n.Address())
	afterLoad := root.Def().Op == Load
	if afterLoad {
		root = root.Def().X()
	}
	consider := func(u *Node) {
		if u.Op == Store && accept(u) && !slices.Contains(stores, u) {
			if _, ok := at.distance(g.placeOf(u.Address())); ok {
				stores = append(stores, u)
			}
		}
	}
	for _, u := range root.users {
		if consider(u); u.Op == Load && afterLoad {
			for _, next := range u.OutChain().users {
				consider(next)
			}
		}
	}
	slices.SortStableFunc(stores, func(a, b *Node) int {
		return cmp.Compare(g.placeOf(a.Address()).offset, g.placeOf(b.Address()).offset)
	})
	return stores
}

// mergeCrossed joins two stores that copy the halves of a register in the other order.
func (c *Combiner) mergeCrossed(a, b *Node) bool {
	follows := func(a, b *Node) bool { return c.placeOf(b.Address()) == c.placeOf(a.Address()).plus(a.Mem.bytes()) }
	return a.Y().Op == Load && 2*a.Mem.Type.Bits == c.Target.RegisterBits && c.Target.supports(Rotr, c.register()) &&
		follows(a, b) && follows(b.Y(), a.Y()) && c.mergeRun([]*Node{a, b}, true)
}

func (c *Combiner) mergeRun(run []*Node, crossed bool) bool {
	first, bits := run[0], run[0].Mem.Type.Bits
	mem, typ := first.Mem.part(0, bits*len(run), Invalid), c.register()
	var chains []*Node
	var constant uint64
	for i, s := range run {
		if slices.ContainsFunc(run, func(o *Node) bool { return o != s && c.DependsOn(s, o) }) {
			return false
		}
		if !slices.Contains(chains, s.X()) {
			chains = append(chains, s.X())
		}
		constant |= s.Y().Imm & lowBits(bits) << (i * bits)
	}
	source := first.Y()
	if crossed {
		source = run[1].Y()
	}
	if !c.Target.isFast(mem) || source.Op == Load && !c.Target.isFast(source.Mem.part(0, mem.Type.Bits, AnyExt)) {
		return false
	}
	value := c.Const(typ, constant)
	if source.Op == Load {
		value = c.Load(typ, source.X(), source.Address(), source.Mem.part(0, mem.Type.Bits, AnyExt))
	}
	mem.Source = nil // it no longer stores what one instruction did
	stored := value
	if crossed {
		stored = c.BinaryConst(Rotr, value, uint64(bits))
	}
	merged := c.Store(c.Join(chains...), stored, first.Address(), mem)
	for _, s := range run {
		if load := s.Y(); load.Op == Load {
			c.ReplaceUses(load.OutChain(), value.OutChain())
		}
	}
	for _, s := range run {
		if !s.dead && !merged.dead {
			c.Replace(s, merged)
		}
	}
	return true
}
