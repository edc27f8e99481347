package dag

func castRules() []Rule {
	return []Rule{
		rule("extend-narrow-load", extendNarrowLoad, ZExt, SExt, AnyExt),
		rule("extend-of-trunc", extendOfTrunc, ZExt, SExt, AnyExt),
		rule("extend-of-mask", extendOfMask, ZExt, AnyExt),
		rule("extend-load", extendLoad, ZExt, SExt, AnyExt),
		rule("extend-logic-load", extendLogicLoad, ZExt, SExt),
		rule("extend-compare", extendCompare, ZExt, SExt, AnyExt),
		rule("zext-of-shift", zextOfShift, ZExt),
		rule("sext-non-negative", sextNonNegative, SExt),
		rule("inreg-known", inRegKnown, SExtInReg),
		rule("inreg-demanded", demandedBits, SExtInReg),
		rule("inreg-narrow-load", narrowLoad, SExtInReg),
		rule("inreg-of-srl", inRegOfSrl, SExtInReg),
		rule("inreg-of-load", inRegOfLoad, SExtInReg),
		rule("trunc-inward", truncInward, Trunc),
		rule("average", average, Trunc),
		rule("trunc-demanded", demandedBits, Trunc),
		rule("trunc-narrow-load", narrowLoad, Trunc),
		rule("trunc-arithmetic", truncArithmetic, Trunc),
		rule("assert-merge", assertMerge, AssertZExt, AssertSExt),
	}
}

// extendNarrowLoad gives a truncated load the chance to shrink before the extension swallows the truncation.
func extendNarrowLoad(c *Combiner, n *Node) *Node {
	trunc := n.X()
	if trunc.Op != Trunc {
		return nil
	}
	narrow := narrowLoad(c, trunc)
	if narrow == nil {
		return nil
	}
	c.Replace(trunc, narrow)
	return n
}

func extendOfTrunc(c *Combiner, n *Node) *Node {
	trunc := n.X()
	if trunc.Op != Trunc || !trunc.X().Type.IsInt() {
		return nil
	}
	x, kept := trunc.X(), trunc.Bits()
	switch {
	case n.Op == AnyExt, n.Op == ZExt && trunc.has(NUW), n.Op == SExt && trunc.has(NSW),
		n.Op == ZExt && c.isZero(x, n.ones()&^trunc.ones()),
		n.Op == SExt && c.SignBits(x) > x.Bits()-kept:
		return c.Resize(n.Op, n.Type, x)
	case n.Op == SExt:
		return c.InReg(SExtInReg, c.Resize(AnyExt, n.Type, x), kept)
	}
	wide := c.Resize(AnyExt, n.Type, x)
	c.Push(wide)
	return c.zeroExtendInReg(wide, kept)
}

// extendOfMask turns ext(trunc(x) & mask) into x & mask.
func extendOfMask(c *Combiner, n *Node) *Node {
	trunc, mask, ok := n.X().WithConst(And)
	if !ok || trunc.Op != Trunc || n.Op == AnyExt && truncatesFreely(trunc.X().Type, trunc.Type) {
		return nil
	}
	return c.BinaryConst(And, c.Resize(AnyExt, n.Type, trunc.X()), mask)
}

func extendCompare(c *Combiner, n *Node) *Node {
	cmp := n.X()
	if cmp.Op != SetCC || !cmp.X().Type.IsInt() {
		return nil
	}
	x, y, zero := cmp.X(), cmp.Y(), c.Const(n.Type, 0)
	if n.Op != SExt || cmp.Bits() != 1 {
		if cmp.Cond == GT && y.Is(-1) && cmp.OneUse() && x.Type == n.Type && n.Op == ZExt {
			return c.shift(Srl, c.Not(x), n.Bits()-1)
		}
		if x.Bits() >= n.Bits() || n.Op != ZExt {
			return c.signTest(x, y, c.Const(n.Type, 1), zero, cmp.Cond)
		}
		if v := c.signTest(x, y, c.Const(cmp.Type, 1), c.Const(cmp.Type, 0), cmp.Cond); v != nil {
			return c.Unary(ZExt, n.Type, v)
		}
		return nil
	}
	ones := c.Const(n.Type, n.ones())
	if cmp.Cond == GT && y.Is(-1) && cmp.OneUse() && x.Type == n.Type {
		return c.shift(Sra, c.Not(x), n.Bits()-1)
	}
	if v := c.signTest(x, y, ones, zero, cmp.Cond); v != nil {
		return v
	}
	return c.Select(c.Compare(c.register(), x, y, cmp.Cond), ones, zero)
}

// zextOfShift widens a shift of a value that was zero-extended already.
func zextOfShift(c *Combiner, n *Node) *Node {
	shift := n.X()
	if shift.Op != Shl && shift.Op != Srl || !shift.OneUse() || !shift.Y().IsConst() || shift.X().Op != ZExt {
		return nil
	}
	if shift.Op == Shl && !c.isZero(shift.X(), highBits(int(shift.Y().Imm), shift.Bits())) {
		return nil
	}
	return c.Binary(shift.Op, c.Unary(ZExt, n.Type, shift.X()), shift.Y())
}

func sextNonNegative(c *Combiner, n *Node) *Node {
	if !c.isZero(n.X(), n.X().signBit()) {
		return nil
	}
	return c.Unary(ZExt, n.Type, n.X())
}

func inRegKnown(c *Combiner, n *Node) *Node {
	x, from := n.X(), int(n.Imm)
	switch {
	case x.Op == Undef:
		return c.Const(n.Type, 0)
	case c.SignBits(x) > n.Bits()-from:
		return x
	case x.Op == SExtInReg:
		return c.InReg(SExtInReg, x.X(), from)
	case x.Op == AnyExt && x.X().Bits()-c.SignBits(x.X()) < from, x.Op == ZExt && x.X().Bits() == from:
		return c.Unary(SExt, n.Type, x.X())
	case c.isZero(x, 1<<(from-1)):
		return c.zeroExtendInReg(x, from)
	}
	return nil
}

// inRegOfSrl makes the shift signed, if all that lies above the field is copies of its sign.
func inRegOfSrl(c *Combiner, n *Node) *Node {
	x, amount, ok := n.X().shiftBy(Srl)
	if above := n.Bits() - int(n.Imm) - amount; !ok || above < 0 || above >= c.SignBits(x) {
		return nil
	}
	return c.shift(Sra, x, amount)
}

// truncInward moves a truncation past an operation that needs no more than the low bits.
func truncInward(c *Combiner, n *Node) *Node {
	x := n.X()
	cut := func(v *Node) *Node { return c.Unary(Trunc, n.Type, v) }
	switch {
	case !x.OneUse():
	case x.Op == SExtInReg && int(x.Imm) < n.Bits():
		return c.InReg(SExtInReg, cut(x.X()), int(x.Imm))
	case x.Op == Select && truncatesFreely(x.Type, n.Type):
		return c.Select(x.X(), cut(x.Y()), cut(x.Args[2]))
	case x.Op == Shl && n.Type == c.register() && c.Known(x.Y(), 0).max(x.Y().Bits()) < uint64(n.Bits()):
		return c.Binary(Shl, cut(x.X()), x.Y())
	}
	return nil
}

func truncArithmetic(c *Combiner, n *Node) *Node {
	x := n.X()
	if !x.Op.isLogic() && x.Op != Add && x.Op != Sub && x.Op != Mul || !x.OneUse() ||
		!x.X().IsConst() && !x.Y().IsConst() {
		return nil
	}
	return c.Binary(x.Op, c.Unary(Trunc, n.Type, x.X()), c.Unary(Trunc, n.Type, x.Y()))
}

func assertMerge(_ *Combiner, n *Node) *Node {
	if x := n.X(); x.IsConst() || x.Op == n.Op && x.Imm <= n.Imm {
		return x
	}
	return nil
}
