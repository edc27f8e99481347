package dag

import "slices"

// plainLoad reports whether n is a scalar integer load that may be narrowed, merged or dropped.
func plainLoad(n *Node) bool {
	return n.Op == Load && n.Type.IsInt() && !n.Mem.Volatile && n.Mem.Indexing == Unindexed
}

// reload returns a load like old, but of type t and with another extension.
func (c *Combiner) reload(old *Node, t Type, ext Op) *Node {
	mem := *old.Mem
	mem.Ext = ext
	if mem.Indexing == Unindexed {
		return c.Load(t, old.X(), old.Address(), mem)
	}
	return c.WithResults(c.Make(Node{Op: Load, Type: t, Mem: &mem}, old.Args...), Chain(), old.Updated().Type)
}

// swapLoad puts load in the place of old, whose other users accept it.
func (c *Combiner) swapLoad(old, load *Node) {
	switch {
	case old.dead:
	case old.Updated() != nil:
		c.Replace(old, load, load.OutChain(), load.Updated())
	case len(old.users) == 0:
		c.ReplaceUses(old.OutChain(), load.OutChain())
		c.discard(old)
	default:
		c.Replace(old, c.Unary(Trunc, old.Type, load), load.OutChain())
	}
}

// extendLoad merges an extension into a load.
func extendLoad(c *Combiner, n *Node) *Node {
	old, ext := n.X(), n.Op
	if old.Op != Load || old.Mem.Indexing != Unindexed || !old.Type.IsInt() {
		return nil
	}
	mem := old.Mem
	if (mem.Volatile || ext == AnyExt && mem.Ext == Invalid) && !extends(n.Type, mem.Type) {
		return nil
	}
	compares, ok := c.comparesToWiden(old, n, ext)
	if mem.Ext != Invalid {
		if ok = old.OneUse() && (ext == AnyExt || mem.Ext == AnyExt || mem.Ext == ext); ext == AnyExt {
			ext = mem.Ext
		}
	}
	if !ok {
		return nil
	}
	load := c.reload(old, n.Type, ext)
	c.widenCompares(compares, old, load)
	c.Replace(n, load)
	c.swapLoad(old, load)
	return n
}

// comparesToWiden checks that the users of a load other than user can live with an extended load. Those that it
// returns are comparisons with constants, which can use the extended value as it is.
func (c *Combiner) comparesToWiden(load, user *Node, ext Op) (compares []*Node, ok bool) {
	for _, u := range load.users {
		switch {
		case u == user:
		case u.Op == SetCC && ext != AnyExt:
			if ext == ZExt && u.Cond.isSigned() || !u.other(load).IsConst() {
				return nil, false
			}
			compares = append(compares, u)
		case !truncatesFreely(user.Type, load.Type):
			return nil, false
		}
	}
	return compares, true
}

func (c *Combiner) widenCompares(compares []*Node, old, load *Node) {
	widen := func(v *Node) *Node {
		if v == old {
			return load
		}
		return c.Unary(load.Mem.Ext, load.Type, v)
	}
	for _, u := range compares {
		if !u.dead {
			c.Replace(u, c.Compare(u.Type, widen(u.X()), widen(u.Y()), u.Cond))
		}
	}
}

// extendLogicLoad turns ext(load op k) into extload op ext(k). A zero extension also passes a right shift.
func extendLogicLoad(c *Combiner, n *Node) *Node {
	logic := n.X()
	if !logic.Op.isLogic() || !logic.Y().IsConst() {
		return nil
	}
	old, user := logic.X(), logic
	if (old.Op == Srl || old.Op == Shl && logic.Op == And) && n.Op == ZExt && old.Y().IsConst() && old.OneUse() &&
		logic.OneUse() {
		old, user = old.X(), old
	}
	if old.Op != Load || old.Mem.Indexing != Unindexed || !extends(n.Type, old.Mem.Type) ||
		user == logic && n.Type != c.register() || old.Mem.Ext == ZExt+SExt-n.Op || old.Mem.Ext == AnyExt && !old.OneUse() {
		return nil
	}
	compares, ok := c.comparesToWiden(old, user, n.Op)
	if !ok {
		return nil
	}
	load := c.reload(old, n.Type, n.Op)
	wide := load
	if user != logic {
		wide = c.Binary(user.Op, load, user.Y())
	}
	wide = c.Binary(logic.Op, wide, c.Unary(n.Op, n.Type, logic.Y()))
	c.widenCompares(compares, old, load)
	c.Replace(n, wide)
	if len(logic.users) > 0 {
		c.Replace(logic, c.Unary(Trunc, logic.Type, wide))
	}
	c.swapLoad(old, load)
	c.discard(logic)
	return n
}

// andOfLoad drops a mask that keeps every loaded bit, making the load zero-extending if it was not.
func andOfLoad(c *Combiner, n *Node) *Node {
	load, mask, ok := n.WithConst(And)
	if !ok || load.Op != Load || load.Mem.Ext == SExt || !subset(lowBits(load.Mem.Type.Bits), mask) {
		return nil
	}
	if load.Mem.Ext != AnyExt {
		return load
	}
	if !extends(n.Type, load.Mem.Type) && load.Mem.Type.Bits != 1 {
		return nil
	}
	c.Replace(n, load)
	c.swapLoad(load, c.reload(load, load.Type, ZExt))
	return n
}

// andUnsignedLoad makes a load zero-extending if a mask clears what it adds.
func andUnsignedLoad(c *Combiner, n *Node) *Node {
	old := n.X()
	if old.Op != Load || old.Mem.Indexing != Unindexed || old.Mem.Volatile && !extends(old.Type, old.Mem.Type) ||
		old.Mem.Ext != AnyExt && (old.Mem.Ext != SExt || !old.OneUse()) ||
		!c.isZero(n.Y(), ^lowBits(old.Mem.Type.Bits)) {
		return nil
	}
	c.Push(n)
	load := c.reload(old, old.Type, ZExt)
	c.Replace(old, load, load.OutChain())
	return n
}

func inRegOfLoad(c *Combiner, n *Node) *Node {
	old := n.X()
	if old.Op != Load || old.Mem.Indexing != Unindexed || old.Mem.Type.Bits != int(n.Imm) {
		return nil
	}
	legal, alone := extends(n.Type, old.Mem.Type), old.OneUse() && !old.Mem.Volatile && c.Phase < AfterOps
	if !(old.Mem.Ext == AnyExt && (legal || alone) || old.Mem.Ext == ZExt && legal && alone) {
		return nil
	}
	load := c.reload(old, n.Type, SExt)
	c.Replace(n, load)
	c.swapLoad(old, load)
	return n
}

// field is a run of bits of a loaded value.
type field struct {
	offset, bits int
	ext          Op
	left         int // how far the extended field is then shifted left
}

// narrowLoad loads only the bytes that a mask, right shift, truncation or sign extension keeps.
func narrowLoad(c *Combiner, n *Node) *Node {
	f, source := field{bits: n.Bits()}, n.X()
	switch n.Op {
	case SExtInReg:
		f.bits, f.ext = int(n.Imm), SExt
	case And:
		mask := n.Y().Imm
		if !n.Y().IsConst() || !isShiftedMask(mask) || source.Op != Load {
			return nil
		}
		f.offset = trailingZeros(mask, 64)
		f.bits, f.ext, f.left = log2(mask)+1-f.offset, ZExt, f.offset
	case Sra:
		if source.Op != Load || !n.Y().IsConst() || source.Mem.Ext == ZExt {
			return nil
		}
		f = field{offset: int(n.Y().Imm), bits: source.Mem.Type.Bits - int(n.Y().Imm), ext: SExt}
	case Srl:
		f.ext, source = ZExt, n
	}
	if source.Op == Srl && n.Op != Sra {
		if !c.shiftedField(source, &f) {
			return nil
		}
		source = source.X()
	}
	if !plainLoad(source) || !source.OneUse() || f.offset%8 != 0 || f.bits <= 0 || !isRound(f.bits) ||
		f.offset+f.bits > source.Mem.Type.Bits {
		return nil
	}
	mem := source.Mem.part(f.offset/8, f.bits, f.ext)
	if !c.Target.allows(mem) {
		return nil
	}
	address := c.offsetBy(source.Address(), f.offset/8)
	c.Push(address)
	load := c.Load(n.Type, source.X(), address, mem)
	c.ReplaceUses(source.OutChain(), load.OutChain())
	return c.shift(Shl, load, f.left)
}

// shiftedField moves f to where a right shift of a load takes it from, and narrows it to a mask that follows.
func (c *Combiner) shiftedField(shift *Node, f *field) bool {
	load, amount, ok := shift.shiftBy(Srl)
	if !ok || !shift.OneUse() || load.Op != Load || load.Mem.Ext == SExt {
		return false
	}
	f.offset = amount
	if rest := load.Mem.Type.Bits - amount; f.bits > rest {
		if f.ext == SExt {
			return false
		}
		f.bits, f.ext = rest, ZExt
	}
	if _, mask, ok := shift.users[0].WithConst(And); ok && isShiftedMask(mask) {
		skip := trailingZeros(mask, 64)
		if bits := log2(mask) + 1 - skip; skip+bits <= f.bits &&
			(extends(shift.Type, Int(bits)) || bits == 1 && c.Target.LoadsBits && isRound(shift.Bits())) {
			f.offset, f.bits, f.left = amount+skip, bits, skip
		}
	}
	return true
}

// andIntoLoads pushes a byte or halfword mask through logic operations into the loads below them.
func andIntoLoads(c *Combiner, n *Node) *Node {
	_, mask, ok := n.WithConst(And)
	if !ok || c.Phase == BeforeTypes || !isMask(mask) || !isRound(log2(mask)+1) || !n.X().Op.isLogic() {
		return nil
	}
	loads, others := 0, 0
	var survey func(v *Node) bool
	survey = func(v *Node) bool {
		switch {
		case v.IsConst():
		case !v.OneUse():
			return false
		case v.Op.isLogic():
			return survey(v.X()) && survey(v.Y())
		case v.Op == Load && v.Mem.Ext == ZExt && subset(lowBits(v.Mem.Type.Bits), mask):
		case v.Op == Load:
			loads++
			return plainLoad(v) && v.Mem.Type.Bits > log2(mask)
		case v.Op != AssertZExt || !subset(lowBits(int(v.Imm)), mask):
			others++
		}
		return true
	}
	if !survey(n.X()) || loads == 0 || others > 1 {
		return nil
	}
	var moved [][2]*Node
	var rebuild func(v *Node) *Node
	rebuild = func(v *Node) *Node {
		if v.Op.isLogic() {
			return c.Binary(v.Op, rebuild(v.X()), rebuild(v.Y()))
		}
		if plainLoad(v) && v.Mem.Type.Bits > log2(mask) {
			narrow := c.Load(v.Type, v.X(), v.Address(), v.Mem.part(0, log2(mask)+1, ZExt))
			moved = append(moved, [2]*Node{v, narrow})
			return narrow
		}
		if v.Op == Load || v.Op == AssertZExt && subset(lowBits(int(v.Imm)), mask) {
			return v
		}
		masked := c.Binary(And, v, n.Y())
		c.Push(masked)
		return masked
	}
	c.Replace(n, rebuild(n.X()))
	for _, pair := range moved {
		if !pair[0].dead && !pair[1].dead {
			c.ReplaceUses(pair[0].OutChain(), pair[1].OutChain())
		}
	}
	return n
}

// origin names one byte of a value: byte number index of a load, or a zero if load is nil.
type origin struct {
	load  *Node
	index int
}

func byteOrigin(n *Node, index, depth int) (o origin, ok bool) {
	if depth == 10 || depth > 0 && !n.OneUse() || n.Bits()%8 != 0 {
		return o, false
	}
	switch n.Op {
	case Or:
		a, okA := byteOrigin(n.X(), index, depth+1)
		b, okB := byteOrigin(n.Y(), index, depth+1)
		if a.load == nil {
			a, b = b, a
		}
		return a, okA && okB && b.load == nil
	case Shl:
		x, amount, ok := n.shiftBy(Shl)
		if !ok || amount%8 != 0 || index < amount/8 {
			return o, ok && amount%8 == 0
		}
		return byteOrigin(x, index-amount/8, depth+1)
	case ZExt, SExt, AnyExt:
		if index >= n.X().Bits()/8 {
			return o, n.Op == ZExt && n.X().Bits()%8 == 0
		}
		return byteOrigin(n.X(), index, depth+1)
	case Load:
		if bits := n.Mem.Type.Bits; !plainLoad(n) || bits%8 != 0 || index >= bits/8 {
			return o, plainLoad(n) && bits%8 == 0 && n.Mem.Ext == ZExt
		}
		return origin{n, index}, true
	}
	return o, false
}

// orOfLoads recognises a value that is put together from adjacent bytes, in either order.
func orOfLoads(c *Combiner, n *Node) *Node {
	if !isRound(n.Bits()) || n.Bits() == 8 {
		return nil
	}
	var space [8]origin
	bytes := space[:0]
	for i := range n.Bits() / 8 {
		o, ok := byteOrigin(n, i, 0)
		if !ok || o.load != nil && len(bytes) < i {
			return nil
		}
		if o.load != nil {
			bytes = append(bytes, o)
		}
	}
	if len(bytes) < 2 || !isRound(8*len(bytes)) {
		return nil
	}
	position := func(o origin) place { return c.placeOf(o.load.Address()).plus(o.index) }
	reversed := position(bytes[1]) == position(bytes[0]).plus(-1)
	if reversed {
		slices.Reverse(bytes)
	}
	first := bytes[0].load
	for i, o := range bytes {
		if o.load.X() != first.X() || position(o) != position(bytes[0]).plus(i) {
			return nil
		}
	}
	mem := first.Mem.part(0, 8*len(bytes), ZExt)
	if bytes[0].index != 0 || !c.Target.isFast(mem) || reversed && !c.Target.supports(Bswap, c.register()) {
		return nil
	}
	load := c.Load(n.Type, first.X(), first.Address(), mem)
	for _, o := range bytes {
		if o.load != load {
			c.ReplaceUses(o.load.OutChain(), load.OutChain())
		}
	}
	if reversed {
		return c.Unary(Bswap, n.Type, c.shift(Shl, load, n.Bits()-mem.Type.Bits))
	}
	return load
}

// pairOfLoads loads both registers of a value at once, if they lie side by side.
func pairOfLoads(c *Combiner, n *Node) *Node {
	lo, hi := n.X(), n.Y()
	whole := func(v *Node) bool { return plainLoad(v) && v.OneUse() && v.Mem.Type == v.Type }
	if c.Phase > BeforeTypes || !whole(lo) || !whole(hi) || lo.X() != hi.X() ||
		c.placeOf(hi.Address()) != c.placeOf(lo.Address()).plus(lo.Mem.bytes()) {
		return nil
	}
	if mem := lo.Mem.part(0, n.Bits(), Invalid); c.Target.isFast(mem) {
		load := c.Load(n.Type, lo.X(), lo.Address(), mem)
		c.ReplaceUses(lo.OutChain(), load.OutChain())
		c.ReplaceUses(hi.OutChain(), load.OutChain())
		return load
	}
	return nil
}
