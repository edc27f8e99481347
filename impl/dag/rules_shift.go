package dag

func shiftRules() []Rule {
	return []Rule{
		rule("shift-known", shiftKnown, Shl, Srl, Sra),
		rule("shift-amount-mask", shiftAmountMask, Shl, Srl, Sra),
		rule("shift-merge", shiftMerge, Shl, Srl, Sra),
		rule("shl-of-extension", shlOfExtension, Shl),
		rule("shift-of-truncation", shiftOfTruncation, Srl, Sra),
		rule("shift-pair-to-mask", shiftPairToMask, Shl, Srl),
		rule("shl-distribute", shlDistribute, Shl),
		rule("shl-of-mul", shlOfMul, Shl),
		rule("shl-commute", shiftCommute, Shl),
		rule("srl-of-anyext", srlOfAnyExt, Srl),
		rule("zero-test-of-bit", zeroTestOfBit, Srl),
		rule("shr-average", average, Srl, Sra),
		rule("shift-demanded", demandedBits, Shl, Srl, Sra),
		rule("sra-non-negative", sraNonNegative, Sra),
		rule("shr-commute", shiftCommute, Srl, Sra),
		rule("shr-narrow-load", narrowLoad, Srl, Sra),
		rule("shr-to-mul-high", shiftToMulHigh, Srl, Sra),
		rule("rotate-constant", rotateConstant, Rotl, Rotr),
		rule("funnel-simplify", funnelSimplify, Fshl, Fshr),
		rule("rotate-demanded", demandedBits, Rotl, Rotr, Fshl, Fshr),
		rule("rotate-merge", rotateMerge, Rotl, Rotr),
		rule("bswap-of-shift", bswapOfShift, Bswap),
		rule("reversal-cancel", reversalCancel, Bswap, BitReverse),
		rule("extreme-known", extremeKnown, SMin, SMax, UMin, UMax, Abs),
	}
}

func shiftKnown(c *Combiner, n *Node) *Node {
	switch {
	case n.Op == Sra && c.SignBits(n.X()) == n.Bits():
		return n.X()
	case (n.Op == Shl || n.Op == Srl && n.Y().IsConst()) && c.isZero(n, n.ones()):
		return c.Const(n.Type, 0)
	case n.Op == Srl && n.X().Op == Sra && n.Y().Is(int64(n.Bits()-1)):
		return c.Binary(Srl, n.X().X(), n.Y())
	}
	return nil
}

// shiftAmountMask applies the mask of a wide amount after truncating it.
func shiftAmountMask(c *Combiner, n *Node) *Node {
	amount := n.Y()
	if amount.Op != Trunc || !amount.OneUse() || !amount.X().OneUse() {
		return nil
	}
	x, mask, ok := amount.X().WithConst(And)
	if !ok {
		return nil
	}
	return c.Binary(n.Op, n.X(), c.BinaryConst(And, c.Unary(Trunc, amount.Type, x), mask))
}

func shiftMerge(c *Combiner, n *Node) *Node {
	inner, outer, ok := n.shiftBy(n.Op)
	if !ok {
		return nil
	}
	x, first, ok := inner.shiftBy(n.Op)
	switch {
	case !ok:
		return nil
	case first+outer >= n.Bits() && n.Op != Sra:
		return c.Const(n.Type, 0)
	}
	return c.shift(n.Op, x, min(first+outer, n.Bits()-1))
}

func shlOfExtension(c *Combiner, n *Node) *Node {
	ext, outer, ok := n.shiftBy(Shl)
	if !ok || !ext.Op.isExtend() {
		return nil
	}
	narrow := ext.X()
	if x, inner, ok := narrow.shiftBy(Shl); ok && outer >= n.Bits()-narrow.Bits() {
		if inner+outer >= n.Bits() {
			return c.Const(n.Type, 0)
		}
		return c.shift(Shl, c.Unary(ext.Op, n.Type, x), inner+outer)
	}
	if _, inner, ok := narrow.shiftBy(Srl); ok && inner == outer && ext.Op == ZExt && ext.OneUse() {
		back := c.shift(Shl, narrow, outer)
		c.Push(back)
		return c.Unary(ZExt, n.Type, back)
	}
	return nil
}

// shiftOfTruncation merges right shifts on both sides of a truncation.
func shiftOfTruncation(c *Combiner, n *Node) *Node {
	trunc, outer, ok := n.shiftBy(n.Op)
	if !ok || trunc.Op != Trunc {
		return nil
	}
	wide := trunc.X()
	x, inner, ok := wide.shiftBy(Srl)
	if !ok && n.Op == Sra {
		x, inner, ok = wide.shiftBy(Sra)
	}
	switch top := inner+n.Bits() == wide.Bits(); {
	case !ok:
	case top && (n.Op == Srl || wide.OneUse() && wide.Y().OneUse()):
		return c.Unary(Trunc, n.Type, c.shift(n.Op, x, inner+outer))
	case n.Op == Srl && trunc.OneUse() && wide.OneUse() && inner+outer < wide.Bits():
		return c.Unary(Trunc, n.Type, c.zeroExtendInReg(c.shift(Srl, x, inner+outer), n.Bits()-outer))
	}
	return nil
}

// shiftPairToMask turns a shift there and back into one shift and a mask.
func shiftPairToMask(c *Combiner, n *Node) *Node {
	first, outer, ok := n.shiftBy(n.Op)
	if !ok || !first.Op.isShift() || (first.Op == Shl) == (n.Op == Shl) {
		return nil
	}
	x, inner, ok := first.shiftBy(first.Op)
	switch {
	case !ok:
		return nil
	case n.Op == Shl && first.has(Exact) && inner > outer:
		return c.shift(first.Op, x, inner-outer)
	case n.Op == Shl && first.has(Exact), n.Op == Srl && first.has(NUW) && inner == outer:
		return c.shift(Shl, x, outer-inner)
	case inner != outer && (first.Op == Sra || !first.OneUse()):
		return nil
	case n.Op == Shl:
		return c.BinaryConst(And, c.move(x, outer-inner), n.ones()>>inner<<outer)
	}
	return c.BinaryConst(And, c.move(x, inner-outer), n.ones()<<inner&n.ones()>>outer)
}

// mayCommute reports whether a shift may move inside its operand. After type legalisation left shifts stay outside,
// where a selector can fold them.
func (c *Combiner) mayCommute(n *Node) bool {
	return n.Y().IsConst() && n.X().OneUse() && (n.Op != Shl || c.Phase == BeforeTypes)
}

func shlDistribute(c *Combiner, n *Node) *Node {
	x := n.X()
	if !c.mayCommute(n) {
		return nil
	}
	if (x.Op == Add || x.Op == Or) && x.Y().IsConst() {
		shifted := c.Binary(Shl, x.X(), n.Y())
		c.Push(shifted)
		return c.Flagged(x.Op, shifted, c.Binary(Shl, x.Y(), n.Y()), x.Flags&Disjoint)
	}
	if x.Op == SExt && x.X().Op == Add && x.X().has(NSW) && x.X().OneUse() && x.X().Y().IsConst() {
		term := func(v *Node) *Node { return c.Binary(Shl, c.Unary(SExt, n.Type, v), n.Y()) }
		return c.Binary(Add, term(x.X().X()), term(x.X().Y()))
	}
	return nil
}

func shlOfMul(c *Combiner, n *Node) *Node {
	x, factor, ok := n.X().WithConst(Mul)
	if !ok || !n.X().OneUse() || !n.Y().IsConst() {
		return nil
	}
	return c.BinaryConst(Mul, x, factor<<n.Y().Imm)
}

// shiftCommute moves a shift inside a logic operation, where it meets another shift or a constant.
func shiftCommute(c *Combiner, n *Node) *Node {
	x := n.X()
	if !x.Op.isLogic() || x.IsNot() || !c.mayCommute(n) {
		return nil
	}
	for i, side := range x.Args {
		if v, inner, ok := side.shiftBy(n.Op); ok && side.OneUse() && inner+int(n.Y().Imm) < n.Bits() {
			merged := c.shift(n.Op, v, inner+int(n.Y().Imm))
			return c.Binary(x.Op, merged, c.Binary(n.Op, x.Args[1-i], n.Y()))
		}
	}
	v := x.X()
	if x.Y().IsConst() && (v.Op.isShift() && v.Y().IsConst() || (v.Op == Input || v.Op == Select) && !n.OneUse()) {
		return c.Binary(x.Op, c.Binary(n.Op, v, n.Y()), c.Binary(n.Op, x.Y(), n.Y()))
	}
	return nil
}

func srlOfAnyExt(c *Combiner, n *Node) *Node {
	ext, amount, ok := n.shiftBy(Srl)
	if !ok || ext.Op != AnyExt {
		return nil
	}
	if amount >= ext.X().Bits() {
		return c.Const(n.Type, 0)
	}
	narrow := c.shift(Srl, ext.X(), amount)
	c.Push(narrow)
	return c.zeroExtendInReg(c.Unary(AnyExt, n.Type, narrow), n.Bits()-amount)
}

// zeroTestOfBit simplifies ctlz(x) >> log2(width), which is x == 0, when x has only one bit that can be set.
func zeroTestOfBit(c *Combiner, n *Node) *Node {
	count, amount, ok := n.shiftBy(Srl)
	if !ok || count.Op != Ctlz || 1<<amount != n.Bits() {
		return nil
	}
	bit := c.Known(count.X(), 0).max(n.Bits())
	if !isPow2(bit) {
		return nil
	}
	return c.BinaryConst(Xor, c.shift(Srl, count.X(), log2(bit)), 1)
}

func sraNonNegative(c *Combiner, n *Node) *Node {
	if !c.isZero(n.X(), n.signBit()) {
		return nil
	}
	return c.Binary(Srl, n.X(), n.Y())
}

// shiftToMulHigh recognises the upper half of a product of two extended registers.
func shiftToMulHigh(c *Combiner, n *Node) *Node {
	product, reg := n.X(), c.register()
	if n.Op == Srl && n.OneUse() && n.users[0].Op.isLogic() {
		c.Push(n.users[0]) // every other rule has passed, so the user may now simplify
	}
	if product.Op != Mul || n.Bits() != 2*reg.Bits || !n.Y().Is(int64(reg.Bits)) || !product.OneUse() {
		return nil
	}
	x, y := product.X(), product.Y()
	if x.Op != SExt || x.X().Type != reg || !c.Target.supports(MulHiS, reg) ||
		(y.Op != SExt || y.X().Type != reg) && (!y.IsConst() || c.SignBits(y) <= reg.Bits) {
		return nil
	}
	ext := ZExt
	if n.Op == Sra {
		ext = SExt
	}
	return c.Unary(ext, n.Type, c.Binary(MulHiS, x.X(), c.Unary(Trunc, reg, y)))
}

func rotateConstant(c *Combiner, n *Node) *Node {
	switch width := uint64(n.Bits()); {
	case isPow2(width) && c.isZero(n.Y(), width-1):
		return n.X()
	case n.Y().IsConst() && n.Y().Imm >= width:
		return c.Binary(n.Op, n.X(), c.Const(n.Y().Type, n.Y().Imm%width))
	}
	return nil
}

func rotateMerge(c *Combiner, n *Node) *Node {
	inner, width := n.X(), uint64(n.Bits())
	if inner.Op != Rotl && inner.Op != Rotr || !n.Y().IsConst() || !inner.Y().IsConst() {
		return nil
	}
	first := inner.Y().Imm % width
	if inner.Op != n.Op {
		first = width - first
	}
	return c.Binary(n.Op, inner.X(), c.Const(n.Y().Type, (n.Y().Imm%width+first)%width))
}

func funnelSimplify(c *Combiner, n *Node) *Node {
	x, y, amount, width := n.X(), n.Y(), n.Args[2], n.Bits()
	left, constant := funnelAmount(n)
	switch {
	case constant && left == 0, isPow2(uint64(width)) && c.isZero(amount, uint64(width-1)):
		return n.Args[n.Op-Fshl]
	case constant && x.IsConst() && y.IsConst():
		return c.Const(n.Type, x.Imm<<left|y.Imm>>(width-left))
	case constant && amount.Imm >= uint64(width):
		return c.Rebuild(n, x, y, c.Const(amount.Type, amount.Imm%uint64(width)))
	case constant && (x.Is(0) || x.Op == Undef):
		return c.shift(Srl, y, width-left)
	case constant && (y.Is(0) || y.Op == Undef):
		return c.shift(Shl, x, left)
	case x == y && c.Target.supports(Rotl+n.Op-Fshl, n.Type):
		return c.Binary(Rotl+n.Op-Fshl, x, amount)
	}
	return nil
}

// bswapOfShift moves a shift by whole bytes outside a byte swap.
func bswapOfShift(c *Combiner, n *Node) *Node {
	shift := n.X()
	if shift.Op != Shl && shift.Op != Srl || !shift.OneUse() || !shift.Y().IsConst() || shift.Y().Imm%8 != 0 {
		return nil
	}
	return c.Binary(Shl+Srl-shift.Op, c.Unary(Bswap, n.Type, shift.X()), shift.Y())
}

// extremeKnown decides a minimum, maximum or absolute value from known bits.
func extremeKnown(c *Combiner, n *Node) *Node {
	if n.Op == Abs {
		if n.X().Op == Abs || c.isZero(n.X(), n.signBit()) {
			return n.X()
		}
		return nil
	}
	if x, _, ok := n.X().WithConst(n.Op); ok && n.Y().IsConst() {
		return c.Binary(n.Op, x, c.Binary(n.Op, n.X().Y(), n.Y()))
	}
	cond := [...]Cond{LE, GE, ULE, UGE}[n.Op-SMin]
	if holds, sure := c.decide(n.X(), n.Y(), cond); sure && holds {
		return n.X()
	}
	if holds, sure := c.decide(n.Y(), n.X(), cond); sure && holds {
		return n.Y()
	}
	return nil
}

// decide evaluates an ordering from known bits.
func (g *Graph) decide(x, y *Node, cond Cond) (holds, sure bool) {
	width := x.Bits()
	bounds := func(v *Node) (least, most uint64) {
		k := g.Known(v, 0)
		least, most = k.One, k.max(width)
		if sign := v.signBit(); cond.isSigned() && (k.Zero|k.One)&sign == 0 {
			least, most = least|sign, most&^sign
		}
		return least, most
	}
	xLeast, xMost := bounds(x)
	yLeast, yMost := bounds(y)
	holds = cond.holds(xLeast, yMost, width)
	return holds, holds == cond.holds(xMost, yLeast, width)
}
