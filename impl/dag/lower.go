package dag

// LegalizeOps applies Lower to every node, users first, until it has nothing left to rewrite.
func (c *Combiner) LegalizeOps() {
	c.Sort()
	for start := 0; start < len(c.nodes); {
		end := len(c.nodes)
		for i := end - 1; i >= start; i-- {
			n := c.nodes[i]
			if c.Prune(n); n.dead {
				continue
			}
			if v := c.Lower(c, n); v != nil && v != n {
				c.replaceNode(n, v)
				c.Prune(n)
			}
		}
		start = end
	}
}

// Expand rewrites n in terms of simpler operations, the way that any target without it would. It is meant to be
// called from Lower, and returns nil if it knows no way or if n is an access that needs none.
func (c *Combiner) Expand(n *Node) *Node {
	switch n.Op {
	case Rotl, Rotr:
		return c.expandRotate(n)
	case Fshl, Fshr:
		return c.expandFunnelShift(n)
	case SMin, SMax, UMin, UMax:
		return c.SelectCC(n.X(), n.Y(), n.X(), n.Y(), extremeCond(n.Op))
	case SExtInReg:
		if n.Imm == 1 {
			return c.Neg(c.zeroExtendInReg(n.X(), 1))
		}
		spare := n.Bits() - int(n.Imm)
		return c.shift(Sra, c.shift(Shl, n.X(), spare), spare)
	case SetCC:
		return c.SelectCC(n.X(), n.Y(), c.Const(n.Type, 1), c.Const(n.Type, 0), n.Cond)
	case Branch:
		proto, cond := Node{Op: BranchCC, Type: Chain(), Cond: NE, Imm: n.Imm, Source: n.Source}, n.Y()
		if cond.Op == SetCC {
			proto.Cond = cond.Cond
			return c.Make(proto, n.X(), cond.X(), cond.Y())
		}
		if _, mask, ok := cond.WithConst(And); !ok || mask != 1 {
			cond = c.zeroExtendInReg(cond, 1)
		}
		return c.Make(proto, n.X(), cond, c.Const(cond.Type, 0))
	case MulHiU, MulHiS:
		_, hi := c.Twice(MulLoHiS+n.Op-MulHiS, n.X(), n.Y())
		return hi
	case SRem, URem:
		return c.Binary(Sub, n.X(), c.Binary(Mul, c.Binary(SDiv+n.Op-SRem, n.X(), n.Y()), n.Y()))
	case Load:
		return c.splitOddLoad(n)
	case Store:
		return c.splitOddStore(n)
	}
	return nil
}

func (g *Graph) expandRotate(n *Node) *Node {
	x, amount, width := n.X(), n.Y(), n.Bits()
	if reverse := Rotl + Rotr - n.Op; g.Target.supports(reverse, n.Type) {
		return g.Binary(reverse, x, g.Neg(amount))
	}
	forward, back := Shl, Srl
	if n.Op == Rotr {
		forward, back = Srl, Shl
	}
	last := g.Const(amount.Type, uint64(width-1))
	if isPow2(uint64(width)) {
		negated := g.Neg(amount)
		kept := g.Binary(forward, x, g.Binary(And, amount, last))
		return g.Binary(Or, kept, g.Binary(back, x, g.Binary(And, negated, last)))
	}
	amount = g.BinaryConst(URem, amount, uint64(width))
	kept := g.Binary(forward, x, amount)
	return g.Binary(Or, kept, g.Binary(back, g.shift(back, x, 1), g.Binary(Sub, last, amount)))
}

// expandFunnelShift shifts one side in two steps, so that an amount of zero needs no shift by the whole width.
func (g *Graph) expandFunnelShift(n *Node) *Node {
	x, y, width := n.X(), n.Y(), n.Bits()
	if left, ok := funnelAmount(n); ok && left != 0 {
		return g.Binary(Or, g.shift(Shl, x, left), g.shift(Srl, y, width-left))
	}
	amount := g.BinaryConst(And, n.Args[2], uint64(width-1))
	rest := g.BinaryConst(And, g.Not(n.Args[2]), uint64(width-1))
	if n.Op == Fshl {
		return g.Binary(Or, g.Binary(Shl, x, amount), g.Binary(Srl, g.shift(Srl, y, 1), rest))
	}
	return g.Binary(Or, g.Binary(Shl, g.shift(Shl, x, 1), rest), g.Binary(Srl, y, amount))
}

// extremeCond holds when a minimum or maximum picks its first operand.
func extremeCond(op Op) Cond { return [...]Cond{LT, GT, ULT, UGT}[op-SMin] }

// splitOddLoad rounds a load up to whole bytes, and splits one of three bytes or the like in two.
func (c *Combiner) splitOddLoad(n *Node) *Node {
	mem, bits := n.Mem, n.Mem.Type.Bits
	if !n.Type.IsInt() || isRound(bits) {
		return nil
	}
	if bits%8 != 0 {
		// LLVM stores the padding as zeros and counts on that here, though IR leaves it unspecified.
		ext := AnyExt
		if mem.Ext == ZExt {
			ext = ZExt
		}
		whole := c.Load(n.Type, n.X(), n.Address(), mem.part(0, 8*mem.bytes(), ext))
		value := whole
		switch mem.Ext {
		case SExt:
			value = c.InReg(SExtInReg, whole, bits)
		case ZExt:
			value = c.InReg(AssertZExt, whole, bits)
		}
		return c.Replace(n, value, whole.OutChain())
	}
	first := 1 << log2(uint64(bits))
	lo := c.Load(n.Type, n.X(), n.Address(), mem.part(0, first, ZExt))
	hi := c.Load(n.Type, n.X(), c.offsetBy(n.Address(), first/8), mem.part(first/8, bits-first, mem.Ext))
	chain := c.Join(lo.OutChain(), hi.OutChain())
	return c.Replace(n, c.Binary(Or, lo, c.shift(Shl, hi, first)), chain)
}

func (c *Combiner) splitOddStore(n *Node) *Node {
	mem, bits, value := n.Mem, n.Mem.Type.Bits, n.Y()
	if !value.Type.IsInt() || isRound(bits) {
		return nil
	}
	if bits%8 != 0 {
		return c.Store(n.X(), c.zeroExtendInReg(value, bits), n.Address(), mem.part(0, 8*mem.bytes(), Invalid))
	}
	first := 1 << log2(uint64(bits))
	lo := c.Store(n.X(), value, n.Address(), mem.part(0, first, Invalid))
	upper := c.offsetBy(n.Address(), first/8)
	return c.Join(lo, c.Store(n.X(), c.shift(Srl, value, first), upper, mem.part(first/8, bits-first, Invalid)))
}
