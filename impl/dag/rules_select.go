package dag

func selectRules() []Rule {
	return []Rule{
		rule("select-to-logic", selectToLogic, Select),
		rule("select-inverted", selectInverted, Select),
		rule("select-to-extension", selectToExtension, Select),
		rule("select-by-sign", selectBySign, Select),
		rule("select-of-loads", selectOfLoads, Select, SelectCC),
		rule("select-nest", selectNest, Select),
		rule("select-on-compare", selectOnCompare, Select),
		rule("select-to-shifts", selectToShifts, Select, SelectCC),
		rule("select-of-arithmetic", selectOfArithmetic, Select),
	}
}

// selectToLogic turns a choice between booleans into And or Or. The operand that was not always read is frozen.
func selectToLogic(c *Combiner, n *Node) *Node {
	cond, then, otherwise := n.X(), n.Y(), n.Args[2]
	frozen := func(v *Node) *Node { return c.Unary(Freeze, v.Type, v) }
	switch {
	case n.Bits() != 1 || cond.Bits() != 1:
	case then == cond || then.Is(1):
		return c.Binary(Or, cond, frozen(otherwise))
	case otherwise == cond || otherwise.Is(0):
		return c.Binary(And, cond, frozen(then))
	case otherwise.Is(1):
		return c.Binary(Or, c.Not(cond), frozen(then))
	case then.Is(0):
		return c.Binary(And, c.Not(cond), frozen(otherwise))
	}
	return nil
}

func selectInverted(c *Combiner, n *Node) *Node {
	cond, k, ok := n.X().WithConst(Xor)
	if !ok || k != 1 {
		return nil
	}
	return c.Select(cond, n.Args[2], n.Y())
}

func selectToExtension(c *Combiner, n *Node) *Node {
	cond, value, zero := n.X(), n.Y(), n.Args[2]
	if value.Is(0) {
		value, zero = zero, value
	}
	if cond.Bits() != 1 || !zero.Is(0) || !value.Is(1) && !value.Is(-1) {
		return nil
	}
	if n.Y().Is(0) {
		cond = c.Not(cond)
	}
	if value.Is(1) {
		return c.Unary(ZExt, n.Type, cond)
	}
	return c.Unary(SExt, n.Type, cond)
}

// selectBySign turns `x > -1 ? k : -1` into the sign of x, or k.
func selectBySign(c *Combiner, n *Node) *Node {
	test := n.X()
	if test.Op != SetCC || !test.OneUse() || test.Cond != GT || !test.Y().Is(-1) || test.X().Type != n.Type ||
		!n.Y().IsConst() || !n.Args[2].Is(-1) {
		return nil
	}
	return c.Binary(Or, c.shift(Sra, test.X(), n.Bits()-1), n.Y())
}

// selectOfLoads chooses between two addresses and loads once.
func selectOfLoads(c *Combiner, n *Node) *Node {
	last := len(n.Args) - 1
	a, b, test := n.Args[last-1], n.Args[last], n.Args[:last-1]
	if !plainLoad(a) || !plainLoad(b) || !a.OneUse() || !b.OneUse() || a.X() != b.X() || !sameAccess(a.Mem, b.Mem) ||
		c.DependsOn(a, b) || c.DependsOn(b, a) || !c.Target.supports(n.Op, a.Address().Type) {
		return nil
	}
	for _, v := range test {
		if c.DependsOn(v, a) || c.DependsOn(v, b) {
			return nil
		}
	}
	args := append(append([]*Node(nil), test...), a.Address(), b.Address())
	address := c.Make(Node{Op: n.Op, Type: a.Address().Type, Cond: n.Cond}, args...)
	load := c.Load(n.Type, a.X(), address, Mem{Type: a.Mem.Type, Ext: a.Mem.Ext, Align: min(a.Mem.Align, b.Mem.Align)})
	c.Replace(n, load)
	c.Replace(a, load, load.OutChain())
	c.Replace(b, load, load.OutChain())
	return n
}

// selectNest turns a choice on `p and q` or `p or q` into two choices.
func selectNest(c *Combiner, n *Node) *Node {
	cond, then, otherwise := n.X(), n.Y(), n.Args[2]
	if cond.Bits() != 1 || cond.Op != And && cond.Op != Or || !cond.OneUse() || n.Bits() > c.Target.RegisterBits {
		return nil
	}
	inner := c.Select(cond.Y(), then, otherwise)
	if cond.Op == And {
		return c.Select(cond.X(), inner, otherwise)
	}
	return c.Select(cond.X(), then, inner)
}

func selectOnCompare(c *Combiner, n *Node) *Node {
	cond := n.X()
	if cond.Op != SetCC || !c.Target.supports(SelectCC, n.Type) || !cond.X().Type.IsInt() {
		return nil
	}
	return c.SelectCC(cond.X(), cond.Y(), n.Y(), n.Args[2], cond.Cond)
}

// selectToShifts computes without a choice what depends on one bit, or gives only one.
func selectToShifts(c *Combiner, n *Node) *Node {
	test, last := n, len(n.Args)-1
	if n.Op == Select {
		test = n.X()
	}
	then, otherwise := n.Args[last-1], n.Args[last]
	if then == otherwise {
		return then
	}
	if test.Op != SetCC && test != n || !test.X().Type.IsInt() {
		return nil
	}
	x, y, cond := test.X(), test.Y(), test.Cond
	if x.Bits() >= c.Target.RegisterBits || !then.IsConst() {
		if v := c.signTest(x, y, then, otherwise, cond); v != nil {
			return v
		}
	}
	if v, mask, ok := x.WithConst(And); ok && isPow2(mask) && cond == EQ && y.Is(0) && then.Is(0) && x.Type == n.Type {
		top := n.Bits() - 1
		return c.Binary(And, c.shift(Sra, c.shift(Shl, v, top-log2(mask)), top), otherwise)
	}
	if !then.IsConst() || !otherwise.IsConst() {
		return nil
	}
	if then.Is(0) && isPow2(otherwise.Imm) {
		then, otherwise, cond = otherwise, then, cond.Inverse()
	}
	if otherwise.Is(0) && isPow2(then.Imm) && c.Phase < AfterOps && !c.Target.supports(SelectCC, c.register()) {
		typ := Int(1)
		if c.Phase > BeforeTypes {
			typ = c.register()
		}
		bit := c.Unary(ZExt, n.Type, c.Compare(typ, x, y, cond))
		c.Push(bit)
		return c.shift(Shl, bit, log2(then.Imm))
	}
	if then.Imm^otherwise.Imm == n.ones() && (cond == GT && y.Is(-1) || cond == LT && y.Is(0)) {
		if cond == LT {
			then = otherwise
		}
		return c.Binary(Xor, c.Resize(SExt, n.Type, c.shift(Sra, x, x.Bits()-1)), then)
	}
	return nil
}

// signTest turns `x < 0 ? then : 0`, or its opposite, into a mask made from the sign of x.
func (c *Combiner) signTest(x, y, then, otherwise *Node, cond Cond) *Node {
	negative := cond == LT && (y.Is(0) || y.Is(1) && x == then)
	positive := cond == GT && c.Target.AndNot && (y.Is(-1) || y.Is(0) && x == then)
	if !negative && !positive || !otherwise.Is(0) || x.Bits() < then.Bits() {
		return nil
	}
	mask := c.shift(Sra, x, x.Bits()-1)
	if then.IsConst() && isPow2(then.Imm) {
		mask = c.shift(Srl, x, x.Bits()-1-log2(then.Imm))
	}
	c.Push(mask)
	if mask = c.Unary(Trunc, then.Type, mask); positive {
		mask = c.Not(mask)
	}
	return c.Binary(And, mask, then)
}

// selectOfArithmetic does an operation that both arms share after the choice.
func selectOfArithmetic(c *Combiner, n *Node) *Node {
	cond, a, b := n.X(), n.Y(), n.Args[2]
	switch {
	case a.Op != b.Op || a.Op < Add || a.Op > UMax || a.Op >= SDiv && a.Op <= URem:
	case !cond.OneUse() || !a.OneUse() || !b.OneUse():
	case a.Y() == b.Y():
		return c.Binary(a.Op, c.Select(cond, a.X(), b.X()), a.Y())
	case a.X() == b.X() && a.Y().Type == b.Y().Type:
		return c.Binary(a.Op, a.X(), c.Select(cond, a.Y(), b.Y()))
	}
	return nil
}
