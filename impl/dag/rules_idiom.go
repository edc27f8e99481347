package dag

import "slices"

// This file holds the rules that recognise one operation in several.

// signOf matches a value's sign copied into every bit.
func signOf(n *Node) (x *Node, ok bool) {
	x, amount, ok := n.shiftBy(Sra)
	return x, ok && amount == n.Bits()-1
}

// absMatch recognises (x + s) ^ s and (x ^ s) - s, where s is the sign of x.
func absMatch(c *Combiner, n, mixed, sign *Node) *Node {
	x, ok := signOf(sign)
	if !ok || !c.allowed(Abs, n.Type) || !c.Target.supports(Abs, c.register()) ||
		!(n.Op == Xor && mixed.Op == Add || n.Op == Sub && mixed.Op == Xor && sign == n.Y()) || mixed.other(sign) != x {
		return nil
	}
	return c.Unary(Abs, n.Type, x)
}

// negatedAbs expands -abs(x) to s - (x ^ s), for a type that has no such operation.
func negatedAbs(c *Combiner, n *Node) *Node {
	abs := n.Y()
	if !n.isNeg() || abs.Op != Abs || !abs.OneUse() || c.Target.supports(Abs, n.Type) {
		return nil
	}
	sign := c.shift(Sra, abs.X(), n.Bits()-1)
	return c.Binary(Sub, sign, c.Binary(Xor, abs.X(), sign))
}

// average halves a sum of two registers' width, rounded down or up, in one register if its terms fit one. n is the
// shift, or a truncation of it.
func average(c *Combiner, n *Node) *Node {
	half, reg := n, c.register()
	if n.Op == Trunc {
		half = n.X()
	}
	if half.Op != Srl && half.Op != Sra || !half.Y().Is(1) || half.Bits() <= reg.Bits || half.X().Op != Add ||
		half != n && !half.OneUse() {
		return nil
	}
	x, y, op, common := half.X().X(), half.X().Y(), Add, And
	for i, inner := range half.X().Args {
		if other := half.X().Args[1-i]; inner.Op == Add && other.Is(1) {
			x, y, op, common = inner.X(), inner.Y(), Sub, Or
		} else if inner.Op == Add && inner.Y().Is(1) {
			x, y, op, common = inner.X(), other, Sub, Or
		}
	}
	width, ext, shift := half.Bits(), ZExt, Srl
	spare := min(leadingOnes(c.Known(x, 0).Zero, width), leadingOnes(c.Known(y, 0).Zero, width))
	if copies := min(c.SignBits(x), c.SignBits(y)) - 1; copies >= spare {
		spare, ext, shift = copies, SExt, Sra
	}
	if width-spare > reg.Bits || spare < 2 || shift == Sra && n.Op == Srl || op == Add && y.IsConst() {
		return nil
	}
	x, y = c.Unary(Trunc, reg, x), c.Unary(Trunc, reg, y)
	if 2*(width-spare) > reg.Bits {
		return c.Resize(ext, n.Type, c.Binary(op, c.Binary(common, x, y), c.shift(shift, c.Binary(Xor, x, y), 1)))
	}
	sum := c.Binary(Add, x, y)
	if op == Sub {
		sum = c.BinaryConst(Add, sum, 1)
	}
	return c.Resize(ext, n.Type, c.shift(shift, sum, 1))
}

// narrowAverage recognises (x & y) + ((x ^ y) >> 1), whose plain sum has room in a register.
func narrowAverage(c *Combiner, n, common, half *Node) *Node {
	if common.Op != And || half.Op != Srl && half.Op != Sra || !half.Y().Is(1) || half.X().Op != Xor ||
		half.X().other(common.X()) != common.Y() || n.Bits() >= c.Target.RegisterBits {
		return nil
	}
	wide := func(v *Node) *Node { return c.Unary(ZExt+half.Op-Srl, c.register(), v) }
	return c.Unary(Trunc, n.Type, c.shift(half.Op, c.Binary(Add, wide(common.X()), wide(common.Y())), 1))
}

// byteOf says which byte of which value byte number index of n is. x is nil if it is zero.
func byteOf(n *Node, index, depth int) (x *Node, from int) {
	if index < 0 || 8*index >= n.Bits() {
		return nil, 0
	}
	if depth == maxDepth || n.Op == And && !n.OneUse() {
		return n, index
	}
	switch n.Op {
	case Or:
		a, fromA := byteOf(n.X(), index, depth+1)
		b, fromB := byteOf(n.Y(), index, depth+1)
		if a == nil {
			return b, fromB
		} else if b == nil {
			return a, fromA
		}
	case And:
		if mask := uint8(n.Y().Imm >> (8 * index)); n.Y().IsConst() && mask == 0 {
			return nil, 0
		} else if n.Y().IsConst() && mask == 0xff {
			return byteOf(n.X(), index, maxDepth-1)
		}
	case Shl:
		if n.Y().Is(8) && index == 0 {
			return nil, 0
		} else if n.Y().Is(8) {
			return byteOf(n.X(), index-1, maxDepth-1)
		}
	case Srl:
		if n.Y().Is(8) {
			return byteOf(n.X(), index+1, maxDepth-1)
		}
	}
	return n, index
}

// swapInHalves recognises an exchange of the two bytes in each half of a word.
func swapInHalves(c *Combiner, n *Node) *Node {
	if c.Phase < AfterOps || n.Bits() != 32 || !c.Target.supports(Bswap, n.Type) || !c.Target.supports(Rotr, n.Type) {
		return nil
	}
	source, _ := byteOf(n, 0, 0)
	for i := range 4 {
		if x, from := byteOf(n, i, 0); x == nil || x != source || from != i^1 {
			return nil
		}
	}
	return c.BinaryConst(Rotr, c.Unary(Bswap, n.Type, source), 16)
}

// reversalCancel removes a pair of reversals around a logic operation or a shift.
func reversalCancel(c *Combiner, n *Node) *Node {
	inner := n.X()
	if n.Op == BitReverse && (inner.Op == Shl || inner.Op == Srl) && inner.X().Op == BitReverse {
		return c.Binary(Shl+Srl-inner.Op, inner.X().X(), inner.Y())
	}
	if n.Op != Bswap || !inner.Op.isLogic() || !inner.OneUse() {
		return nil
	}
	for i, side := range inner.Args {
		if side.Op == n.Op && side.OneUse() {
			return c.Binary(inner.Op, side.X(), c.Unary(n.Op, n.Type, inner.Args[1-i]))
		}
	}
	return nil
}

// divideByShifted turns x / (2^k << y) into x >> (y + k).
func divideByShifted(c *Combiner, n *Node) *Node {
	divisor := n.Y()
	if divisor.Op != Shl || !divisor.X().IsConst() || !isPow2(divisor.X().Imm) {
		return nil
	}
	return c.Binary(Srl, n.X(), c.BinaryConst(Add, divisor.Y(), uint64(log2(divisor.X().Imm))))
}

// freezeDrop removes a freeze of what total operations make from incoming registers, once they promise nothing.
func freezeDrop(c *Combiner, n *Node) *Node {
	var flagged []*Node
	var settled func(v *Node, depth int) bool
	settled = func(v *Node, depth int) bool {
		switch {
		case v.Op == Const || v.Op == Input || v.Op == Freeze:
			return true
		case depth == maxDepth || !c.isTotal(v):
			return false
		}
		flagged = append(flagged, v)
		return settled(v.X(), depth+1) && (len(v.Args) == 1 || settled(v.Y(), depth+1))
	}
	if !settled(n.X(), 0) {
		return nil
	}
	for _, v := range flagged {
		v.Flags = 0
	}
	return n.X()
}

// freezeInward gives every user of a value the frozen one, and moves a freeze below an operation that makes no poison.
func freezeInward(c *Combiner, n *Node) *Node {
	x := n.X()
	if !x.OneUse() {
		c.ReplaceUses(x, n)
		c.pushWithUsers(n)
		return n
	}
	if !c.isTotal(x) || x.Op == Srl || x.Op == Sra {
		return nil
	}
	args, doubtful := slices.Clone(x.Args), 0
	for i, a := range args {
		if !a.IsConst() && a.Op != Freeze && a.Op != Input {
			args[i] = c.Unary(Freeze, a.Type, a)
			doubtful++
		}
	}
	if doubtful > 1 && x.Op != SetCC && x.Op != Pair {
		return nil
	}
	for _, a := range args {
		c.Push(a)
	}
	return c.Make(Node{Op: x.Op, Type: x.Type, Cond: x.Cond}, args...)
}

// isTotal reports whether n, without its flags, is poison only if an operand is.
func (g *Graph) isTotal(n *Node) bool {
	if n.Op.isShift() {
		return g.Known(n.Y(), 0).max(n.Y().Bits()) < uint64(n.Bits())
	}
	return n.Op.isLogic() || isSum(n) || n.Op == Mul || n.Op == ZExt || n.Op == SExt || n.Op == Trunc || n.Op == Pair ||
		n.Op >= Rotl && n.Op <= UMax || n.Op == Abs || n.Op == Bswap ||
		n.Op == SetCC && n.X().Type.IsInt()
}

// compareShiftedMask turns (x & (k << y)) == 0 into ((x >> y) & k) == 0, and likewise for a right shift.
func compareShiftedMask(c *Combiner, p comparison) *Node {
	if !p.cond.IsEquality() || !p.y.Is(0) || p.x.Op != And || !p.x.OneUse() {
		return nil
	}
	for _, i := range [...]int{1, 0} {
		mask, x := p.x.Args[i], p.x.Args[1-i]
		if (mask.Op == Shl || mask.Op == Srl) && mask.OneUse() && mask.X().IsConst() && !x.IsConst() {
			return c.against(p, c.Binary(And, c.Binary(Shl+Srl-mask.Op, x, mask.Y()), mask.X()), 0, p.cond)
		}
	}
	return nil
}

// compareRemainder tests for a multiple of d without dividing. Multiplying by the inverse of d's odd part maps its
// multiples to the smallest numbers, and a rotation moves the bits that must be zero to the top.
func compareRemainder(c *Combiner, p comparison) *Node {
	x, d, ok := p.x.WithConst(URem)
	if p.x.Op == SRem && p.x.Y().IsConst() {
		x, d, ok = p.x.X(), uint64(max(p.x.Y().Signed(), -p.x.Y().Signed())), true
	}
	if !ok || !p.cond.IsEquality() || !p.y.Is(0) || !p.x.OneUse() || d == 0 || isPow2(d) || c.Phase > BeforeTypes ||
		c.Target.MinSize || p.x.Op == SRem && x.Bits() < c.Target.RegisterBits {
		return nil
	}
	zeros, cond := trailingZeros(d, x.Bits()), ULE
	if p.cond == NE {
		cond = UGT
	}
	scaled, multiples := c.BinaryConst(Mul, x, inverse(d>>zeros)), x.ones()/d
	if p.x.Op == SRem {
		negative := x.signBit() / d // the multiples below zero, which a bias moves up
		scaled, multiples = c.BinaryConst(Add, scaled, negative<<zeros), 2*negative
	}
	return c.against(p, c.BinaryConst(Rotr, scaled, uint64(zeros)), multiples, cond)
}

// pieceOf matches a value that is bits of x from the offset on.
func pieceOf(n *Node) (x *Node, offset int, ok bool) {
	if n.Op != Trunc {
		return nil, 0, false
	}
	x = n.X()
	if x.Op == Srl || x.Op == Sra {
		if v, amount, ok := x.shiftBy(x.Op); ok {
			x, offset = v, amount
		}
	}
	if x.Op == Trunc || x.Op.isExtend() {
		if top := offset + n.Bits(); top <= x.Bits() && top <= x.X().Bits() {
			x = x.X()
		}
	}
	return x, offset, offset%n.Bits() == 0 && offset+n.Bits() <= x.Bits()
}

// storePieces turns stores of all the pieces of one value, in either order, into one store.
func storePieces(c *Combiner, n *Node) *Node {
	t := n.Mem.Type
	if c.Phase > BeforeTypes || !t.IsInt() || !isRound(t.Bits) {
		return nil
	}
	var space [9]*Node
	run := space[:0]
	for s := n; s.Op == Store; s = s.X() {
		if !movable(s) || s.Mem.Volatile || s.Mem.Type != t || s.Y().Type != t || s != n && !s.OneUse() ||
			len(run) == len(space) {
			return nil
		}
		run = append(run, s)
	}
	whole := Int(len(run) * t.Bits)
	if len(run) < 2 || !isRound(whole.Bits) || whole.Bits > 64 {
		return nil
	}
	var byPiece [8]*Node
	source, _, _ := pieceOf(n.Y())
	for _, s := range run {
		x, offset, ok := pieceOf(s.Y())
		if !ok || x != source || offset >= whole.Bits || byPiece[offset/t.Bits] != nil {
			return nil
		}
		byPiece[offset/t.Bits] = s
	}
	start, step := c.placeOf(byPiece[0].Address()), t.Bits/8
	first := byPiece[0]
	if c.placeOf(byPiece[1].Address()) != start.plus(step) {
		first, step = byPiece[len(run)-1], -step
	}
	for i, s := range byPiece[:len(run)] {
		if c.placeOf(s.Address()) != start.plus(i*step) {
			return nil
		}
	}
	mem := Mem{Type: whole, Align: first.Mem.Align}
	if !c.Target.isFast(mem) || step < -1 && len(run) > 2 {
		return nil
	}
	value := c.Unary(Trunc, whole, source)
	if step == -1 {
		value = c.Unary(Bswap, whole, value)
	} else if step < 0 {
		value = c.BinaryConst(Rotr, value, uint64(t.Bits))
	}
	return c.Store(run[len(run)-1].X(), value, first.Address(), mem)
}

// storeField stores only the bytes that `load & mask | y` replaces, if it goes back to where it was loaded from.
func storeField(c *Combiner, n *Node) *Node {
	value := n.Y()
	if value.Op != Or || !value.OneUse() || !movable(n) || n.Mem.Volatile || n.Mem.Type != value.Type ||
		!value.Type.IsInt() || !isRound(value.Bits()) {
		return nil
	}
	for i, kept := range value.Args {
		load, mask, ok := kept.WithConst(And)
		field, inserted := ^mask&value.ones(), value.Args[1-i]
		if !ok || load.Op != Load || !movable(load) || load.Mem.Type != load.Type || load.Address() != n.Address() ||
			!isShiftedMask(field) || !onlyLoadsBetween(n.X(), load.OutChain(), 1) {
			continue
		}
		low := trailingZeros(field, 64)
		bits := log2(field) + 1 - low
		if mem := n.Mem.part(low/8, bits, Invalid); isRound(bits) && low%bits == 0 && c.isZero(inserted, mask) &&
			c.Target.allows(mem) && (c.Phase == BeforeTypes || value.Type == c.register()) {
			piece := c.shift(Srl, inserted, low)
			if c.Phase == BeforeTypes {
				piece = c.Unary(Trunc, mem.Type, piece)
			}
			return c.Store(n.X(), piece, c.offsetBy(n.Address(), low/8), mem)
		}
	}
	return nil
}
