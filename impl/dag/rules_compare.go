package dag

// comparison is the test made by a SetCC, SelectCC or BranchCC, with the type that a SetCC for it would have.
type comparison struct {
	x, y *Node
	cond Cond
	typ  Type
}

// compareRule lifts a rewrite of comparisons to all three nodes that hold one.
func compareRule(name string, rewrite func(c *Combiner, p comparison) *Node) Rule {
	return rule(name, func(c *Combiner, n *Node) *Node {
		p := comparison{n.X(), n.Y(), n.Cond, c.register()}
		switch n.Op {
		case SetCC:
			p.typ = n.Type
		case BranchCC:
			p.x, p.y = n.Y(), n.Args[2]
		}
		if !p.x.Type.IsInt() {
			return nil
		}
		v := rewrite(c, p)
		switch {
		case v == nil:
		case n.Op == SetCC && (v.Op == SetCC || v.IsConst() || !n.OneUse() || n.users[0].Op != Branch):
			return v
		case n.Op == SelectCC && v.IsConst():
			return n.Args[3-v.Imm]
		case n.Op == SelectCC && v.Op == SetCC:
			return c.SelectCC(v.X(), v.Y(), n.Args[2], n.Args[3], v.Cond)
		case n.Op == BranchCC && v.Op == SetCC:
			return c.Make(Node{Op: BranchCC, Type: Chain(), Cond: v.Cond, Imm: n.Imm, Source: n.Source}, n.X(), v.X(), v.Y())
		}
		return nil
	}, SetCC, SelectCC, BranchCC)
}

func compareRules() []Rule {
	return []Rule{
		compareRule("compare-order", compareOrder),
		compareRule("compare-boolean", compareBoolean),
		compareRule("compare-narrow-load", compareNarrowLoad),
		compareRule("compare-extension", compareExtension),
		compareRule("compare-shifted-mask", compareShiftedMask),
		compareRule("compare-bound", compareBound),
		compareRule("compare-rotation", compareRotation),
		compareRule("compare-one-bit", compareOneBit),
		compareRule("compare-shift-down", compareShiftDown),
		compareRule("compare-remainder", compareRemainder),
		compareRule("compare-cancel", compareCancel),
		compareRule("compare-mask", compareMask),
		rule("branch-on-compare", branchOnCompare, Branch),
		rule("borrow-constant", borrowConstant, SetCCCarry),
	}
}

func (c *Combiner) against(p comparison, x *Node, k uint64, cond Cond) *Node {
	return c.Compare(p.typ, x, c.Const(x.Type, k), cond)
}

// compareOrder puts a constant on the right, and otherwise follows a subtraction of the same operands.
func compareOrder(c *Combiner, p comparison) *Node {
	if v := c.simplifyCompare(p.typ, p.x, p.y, p.cond); v != nil {
		return v
	}
	if p.x.IsConst() || !p.y.IsConst() && c.existing(Sub, p.y, p.x) != nil && c.existing(Sub, p.x, p.y) == nil {
		return c.Compare(p.typ, p.y, p.x, p.cond.Swapped())
	}
	return nil
}

// compareBoolean removes the test of a value that is itself the outcome of one.
func compareBoolean(c *Combiner, p comparison) *Node {
	if !p.cond.IsEquality() || !p.y.Is(0) && !p.y.Is(1) {
		return nil
	}
	x, same := p.x, (p.cond == EQ) == p.y.Is(1)
	switch {
	case x.Op == SetCC && same:
		return c.Compare(p.typ, x.X(), x.Y(), x.Cond)
	case x.Op == SetCC:
		return c.Compare(p.typ, x.X(), x.Y(), x.Cond.Inverse())
	case x.Op == Xor && x.Y().Is(1) && c.isZero(x, ^uint64(1)):
		return c.Compare(p.typ, x.X(), p.y, p.cond.Inverse())
	case x.Bits() == 1 && p.typ == x.Type && same:
		return x
	case x.Bits() == 1 && p.typ == x.Type:
		return c.Not(x)
	case p.y.Is(1) && (x.Op == And && x.Y().Is(1) || x.Op == AssertZExt && x.Imm == 1):
		return c.against(p, x, 0, p.cond.Inverse())
	}
	return nil
}

// compareNarrowLoad loads only the bytes that a tested mask covers.
func compareNarrowLoad(c *Combiner, p comparison) *Node {
	load, mask, ok := p.x.WithConst(And)
	if !ok || c.Phase != BeforeTypes || p.cond.isSigned() || !p.y.Is(0) || !p.x.OneUse() || !plainLoad(load) ||
		load.uses() != 1 {
		return nil
	}
	bits := load.Mem.Type.Bits
	for width := 8; width < bits; width *= 2 {
		for offset := 0; offset+width <= bits; offset += 8 {
			if mem := load.Mem.part(offset/8, width, Invalid); subset(mask, lowBits(width)<<offset) && c.Target.allows(mem) {
				narrow := c.Load(mem.Type, load.X(), c.offsetBy(load.Address(), offset/8), mem)
				return c.against(p, c.BinaryConst(And, narrow, mask>>offset), 0, p.cond)
			}
		}
	}
	return nil
}

// compareExtension compares with a constant before an extension instead of after it.
func compareExtension(c *Combiner, p comparison) *Node {
	x, k := p.x, p.y.Imm
	switch {
	case !p.y.IsConst():
	case x.Op == ZExt && k > x.X().ones():
		return c.boolean(p.typ, p.cond.holds(0, k, x.Bits()))
	case x.Op == ZExt && !p.cond.isSigned():
		return c.against(p, x.X(), k, p.cond)
	case x.Op == SExt && p.cond.IsEquality() && x.X().Type == c.register() && signExtend(k, x.X().Bits()) == p.y.Signed():
		return c.against(p, x.X(), k, p.cond)
	case x.Op == SExtInReg && p.cond.IsEquality() && signExtend(k, int(x.Imm)) != p.y.Signed():
		return c.boolean(p.typ, p.cond == NE)
	case x.Op == SExtInReg && p.cond.IsEquality() && !c.Target.prefersSigned(Int(int(x.Imm))):
		low := c.zeroExtendInReg(x.X(), int(x.Imm))
		c.Push(low)
		return c.against(p, low, k&lowBits(int(x.Imm)), p.cond)
	}
	return nil
}

// compareBound makes a comparison with a constant strict, and simplifies it at the ends of the range.
func compareBound(c *Combiner, p comparison) *Node {
	if !p.y.IsConst() || p.cond.IsEquality() {
		return nil
	}
	x, k, ones := p.x, p.y.Imm, p.x.ones()
	// near is the end of the range on the side where the comparison holds, and step leads towards it.
	near, far, step := uint64(0), ones, ones
	if p.cond.isSigned() {
		near, far = x.signBit(), x.signBit()-1
	}
	u := p.cond.unsigned()
	if u == UGT || u == UGE {
		near, far, step = far, near, 1
	}
	switch {
	case (u == UGE || u == ULE) && k == far:
		return c.boolean(p.typ, true)
	case u == UGE || u == ULE:
		return c.against(p, x, k-step, p.cond.Inverse().Swapped())
	case k == near:
		return c.boolean(p.typ, false)
	case k == far:
		return c.against(p, x, k, NE)
	case (k+step)&ones == near:
		return c.against(p, x, near, EQ)
	case p.cond == UGT && k == x.signBit()-1:
		return c.against(p, x, 0, LT)
	case p.cond == ULT && k == x.signBit():
		return c.against(p, x, ones, GT)
	}
	return nil
}

// compareRotation ignores a rotation when testing for all zeros or all ones.
func compareRotation(c *Combiner, p comparison) *Node {
	rotates := func(n *Node) bool { return n.Op == Rotl || n.Op == Rotr }
	switch {
	case !p.cond.IsEquality() || !p.y.Is(0) && !p.y.Is(-1):
	case rotates(p.x):
		return c.Compare(p.typ, p.x.X(), p.y, p.cond)
	case p.x.Op == Or && p.x.OneUse() && p.y.Is(0):
		for i, side := range p.x.Args {
			if rotates(side) {
				return c.Compare(p.typ, c.Binary(Or, side.X(), p.x.Args[1-i]), p.y, p.cond)
			}
		}
	}
	return nil
}

// compareOneBit turns the test of one bit into that bit.
func compareOneBit(c *Combiner, p comparison) *Node {
	_, mask, ok := p.x.WithConst(And)
	if !ok || !isPow2(mask) || p.typ != p.x.Type && (p.typ != c.register() || p.typ.Bits > p.x.Bits()) ||
		!(p.cond == NE && p.y.Is(0) || p.cond == EQ && p.y == p.x.Y()) {
		return nil
	}
	return c.Unary(Trunc, p.typ, c.shift(Srl, p.x, log2(mask)))
}

// compareShiftDown drops the low bits of both sides, if the constant does not fit an instruction.
func compareShiftDown(c *Combiner, p comparison) *Node {
	if !p.y.IsConst() || c.Target.CompareImmediate == nil || c.Target.compareImmediate(p.y.Signed()) {
		return nil
	}
	k, cond, width := p.y.Imm, p.cond, p.x.Bits()
	x, mask, ok := p.x.WithConst(And)
	if ok && cond.IsEquality() && p.x.OneUse() && isPow2(-mask&x.ones()) && subset(k, mask) {
		zeros := trailingZeros(mask, width)
		return c.against(p, c.shift(Srl, x, zeros), k>>zeros, cond)
	}
	if cond != ULT && cond != UGT {
		return nil
	}
	if cond == UGT {
		k, cond = k+1, UGE
	}
	zeros := trailingZeros(k, width)
	if zeros == 0 || zeros == width || !c.Target.compareImmediate(int64(k>>zeros)) {
		return nil
	}
	return c.against(p, c.shift(Srl, p.x, zeros), k>>zeros, cond)
}

// compareCancel removes a term from both sides of an equation.
func compareCancel(c *Combiner, p comparison) *Node {
	if !p.cond.IsEquality() {
		return nil
	}
	for _, sides := range [...][2]*Node{{p.x, p.y}, {p.y, p.x}} {
		x, y := sides[0], sides[1]
		if x.Op != Add && x.Op != Sub && x.Op != Xor {
			continue
		}
		a, b := x.X(), x.Y()
		switch {
		case y.Op == x.Op && a == y.X():
			return c.Compare(p.typ, b, y.Y(), p.cond)
		case y.Op == x.Op && b == y.Y():
			return c.Compare(p.typ, a, y.X(), p.cond)
		case y.IsConst() && b.IsConst() && x.OneUse() && x.Op == Add:
			return c.against(p, a, y.Imm-b.Imm, p.cond)
		case y.IsConst() && b.IsConst() && x.OneUse() && x.Op == Xor:
			return c.against(p, a, y.Imm^b.Imm, p.cond)
		case y.IsConst() && a.IsConst() && x.OneUse() && x.Op == Sub:
			return c.against(p, b, a.Imm-y.Imm, p.cond)
		case y.IsConst() && !x.OneUse() && c.Target.compareImmediate(y.Signed()):
		case a == y:
			return c.against(p, b, 0, p.cond)
		case b == y && x.Op != Sub:
			return c.against(p, a, 0, p.cond)
		case b == y && x.OneUse() && x.Bits() > 1:
			return c.Compare(p.typ, a, c.shift(Shl, y, 1), p.cond)
		}
	}
	return nil
}

// compareMask tests masked bits against zero instead of against the mask.
func compareMask(c *Combiner, p comparison) *Node {
	if p.y.Op == And && p.x.Op != And || p.y.Op == Or && p.x.Op != Or && p.x.Op != And {
		p.x, p.y = p.y, p.x
	}
	switch {
	case !p.cond.IsEquality():
	case p.x.Op == Or && p.x.OneUse() && !p.y.IsConst() && p.x.other(p.y) != nil:
		return c.against(p, c.Binary(And, p.x.other(p.y), c.Not(p.y)), 0, p.cond)
	case p.x.Op != And:
	case p.cond == NE && p.y.Is(0) && c.isZero(p.x, ^uint64(1)):
		return c.Resize(ZExt, p.typ, p.x)
	case p.y == p.x.Y() && p.y.IsConst() && isPow2(p.y.Imm):
		if compareOneBit(c, p) != nil {
			return nil // LLVM stops at that rewrite, though a choice or a branch cannot use it
		}
		return c.against(p, p.x, 0, p.cond.Inverse())
	case p.y.IsConst() && c.Known(p.x.X(), 0).Zero&p.y.Imm != 0: // the mask is about to lose those bits
	case p.x.OneUse() && !p.y.Is(0) && p.x.other(p.y) != nil:
		return c.against(p, c.Binary(And, c.Not(p.x.other(p.y)), p.y), 0, p.cond)
	}
	return nil
}

func branchOnCompare(c *Combiner, n *Node) *Node {
	cond := n.Y()
	if cond.Op == SetCC && c.Target.supports(BranchCC, cond.X().Type) {
		proto := Node{Op: BranchCC, Type: Chain(), Cond: cond.Cond, Imm: n.Imm, Source: n.Source}
		return c.Make(proto, n.X(), cond.X(), cond.Y())
	}
	if !cond.OneUse() {
		return nil
	}
	// The branch takes an inverted comparison before that is simplified.
	if cond.IsNot() && cond.X().Op == SetCC && cond.Bits() == 1 {
		return c.Rebuild(n, n.X(), notOfCompare(c, cond))
	}
	if cond.Bits() == 1 && cond.IsNot() && cond.X().Op != SetCC && !cond.X().Op.isLogic() {
		return c.Make(Node{Op: Branch, Type: Chain(), Imm: n.Imm ^ 1, Source: n.Source}, n.X(), cond.X())
	}
	bit := cond
	if bit.Op == Trunc && bit.X().OneUse() {
		bit = bit.X()
	}
	if masked, amount, ok := bit.shiftBy(Srl); ok && masked.Op == And && masked.Y().Is(1<<amount) {
		return c.Rebuild(n, n.X(), c.Compare(c.register(), masked, c.Const(masked.Type, 0), NE))
	}
	return nil
}

func borrowConstant(c *Combiner, n *Node) *Node {
	if !n.Args[2].Is(0) {
		return nil
	}
	return c.Compare(n.Type, n.X(), n.Y(), n.Cond)
}
