package dag

// sumRules also serve an Or or Xor that is an addition, after the logic rules have passed it over.
func sumRules() []Rule {
	sum := func(name string, apply func(*Combiner, *Node) *Node) Rule {
		return rule(name, func(c *Combiner, n *Node) *Node {
			if n.Op != Add && !c.addLike(n) {
				return nil
			}
			return apply(c, n)
		}, Add, Or, Xor)
	}
	return []Rule{
		sum("add-constants", addConstants),
		sum("add-reassociate", addReassociate),
		sum("add-cancel", eitherOrder(addCancel)),
		rule("add-demanded", demandedBits, Add),
		sum("add-complement", addComplement),
		sum("add-scaled-sum", addScaledSum),
		sum("add-term", eitherOrder(addTerm)),
		rule("add-sign-bit", addSignBit, Add, Sub),
		rule("add-average", eitherOrder(narrowAverage), Add),
		rule("add-to-or", addToOr, Add),
		rule("sub-constant", subConstant, Sub),
		rule("sub-negate", subNegate, Sub),
		rule("negated-abs", negatedAbs, Sub),
		rule("sub-cancel", subCancel, Sub),
		rule("sub-hoist", subHoist, Sub),
		rule("sub-term", subTerm, Sub),
		rule("carry-constant", carryConstant, AddCarry, SubBorrow),
	}
}

func productRules() []Rule {
	return []Rule{
		rule("mul-to-shift", mulToShift, Mul),
		rule("mul-of-shift", eitherOrder(mulOfShift), Mul),
		rule("mul-distribute", mulDistribute, Mul),
		rule("mul-reassociate", eitherOrder(reassociate), Mul),
		rule("mul-demanded", demandedBits, Mul),
		rule("mul-low-only", mulLowOnly, MulLoHiS, MulLoHiU),
		rule("div-non-negative", divideNonNegative, SDiv, SRem),
		rule("div-to-shift", visitingAll(divideToShift), SDiv, UDiv, SRem, URem),
		rule("div-by-shifted", divideByShifted, UDiv),
		rule("div-to-multiply", visitingAll(divideToMultiply), SDiv, UDiv, SRem, URem),
	}
}

func addConstants(c *Combiner, n *Node) *Node {
	x, y := n.X(), n.Y()
	switch {
	case !y.IsConst():
	case x.Op == Sub && x.Y().IsConst():
		return c.Binary(Add, x.X(), c.Binary(Sub, y, x.Y()))
	case x.Op == Sub && x.X().IsConst():
		return c.Binary(Sub, c.Binary(Add, y, x.X()), x.Y())
	case x.Op == SExt && x.OneUse() && x.X().Bits() == 1 && y.Is(1):
		return c.Unary(ZExt, n.Type, c.Not(x.X()))
	case (x.Op == Or || x.Op == Xor) && x.Y().IsConst() && c.addLike(x):
		return c.Binary(Add, x.X(), c.Binary(Add, y, x.Y()))
	}
	return nil
}

func addReassociate(c *Combiner, n *Node) *Node {
	if c.holdsOffset(n) {
		return nil
	}
	// An Or regroups as the addition that it is.
	asSum := Node{Op: Add}
	for i, x := range n.Args {
		if v := reassociate(c, &asSum, x, n.Args[1-i]); v != nil {
			return v
		}
	}
	for i, x := range n.Args {
		if (x.Op == Or || x.Op == Xor) && x.OneUse() && x.Y().IsConst() && c.addLike(x) &&
			(n.Bits() <= c.Target.RegisterBits || x.Op == Xor) {
			return c.Binary(Add, c.Binary(Add, n.Args[1-i], x.X()), x.Y())
		}
	}
	return nil
}

// holdsOffset reports whether regrouping `(a + b) + constant` would take an offset away from an access.
func (c *Combiner) holdsOffset(n *Node) bool {
	x, y := n.X(), n.Y()
	if x.Op != Add || !y.IsConst() {
		return false
	}
	fits := func(u *Node, offset int64) bool { return u.Mem != nil && c.Target.address(u.Mem.Type, offset, false) }
	for _, u := range n.users {
		if !x.Y().IsConst() && !fits(u, y.Signed()) {
			return false
		}
		if x.Y().IsConst() && !x.OneUse() && fits(u, y.Signed()) && !fits(u, signExtend(y.Imm+x.Y().Imm, n.Bits())) {
			return true
		}
	}
	return !x.Y().IsConst()
}

func addCancel(c *Combiner, _, x, y *Node) *Node {
	switch {
	case x.isNeg():
		return c.Binary(Sub, y, x.Y())
	case y.Op == Add && y.X().Op == Sub && y.X().Y() == x:
		return c.Binary(Add, y.X().X(), y.Y())
	case y.Op != Sub || y.isNeg():
	case y.Y() == x:
		return y.X()
	case x.Op == Sub && y.Y() == x.X():
		return c.Binary(Sub, y.X(), x.Y())
	case y.Y().Op == Add && y.Y().other(x) != nil:
		return c.Binary(Sub, y.X(), y.Y().other(x))
	case y.X().Op == Sub && y.X().Y() == x:
		return c.Binary(Sub, y.X().X(), y.Y())
	case x.Op == Sub && x.OneUse() && y.OneUse() && (x.X().IsConst() || y.X().IsConst()):
		return c.Binary(Sub, c.Binary(Add, x.X(), y.X()), c.Binary(Add, x.Y(), y.Y()))
	}
	return nil
}

// addComplement uses -x = ~x + 1.
func addComplement(c *Combiner, n *Node) *Node {
	switch x, y := n.X(), n.Y(); {
	case y.Is(1) && x.IsNot():
		return c.Neg(x.X())
	case y.Is(1) && x.Op == Add && x.X().IsNot():
		return c.Binary(Sub, x.Y(), x.X().X())
	case y.Is(1) && x.Op == Add && x.Y().IsNot():
		return c.Binary(Sub, x.X(), x.Y().X())
	case y.Is(-1) && x.Op == Sub && x.OneUse():
		return c.Binary(Add, c.Not(x.Y()), x.X())
	}
	return nil
}

// addScaledSum turns (x + a) * m + b into x*m + (a*m + b).
func addScaledSum(c *Combiner, n *Node) *Node {
	sum, m, ok := n.X().WithConst(Mul)
	if !ok || !n.Y().IsConst() || !n.X().OneUse() {
		return nil
	}
	x, a, ok := sum.WithConst(Add)
	if total := a*m + n.Y().Imm; ok && c.Target.addImmediate(signExtend(total, n.Bits())) {
		return c.BinaryConst(Add, c.BinaryConst(Mul, x, m), total)
	}
	return nil
}

func addTerm(c *Combiner, n, x, y *Node) *Node {
	switch {
	case y.Op == Shl && y.X().isNeg():
		return c.Binary(Sub, x, c.Binary(Shl, y.X().Y(), y.Y()))
	case y.Op == And && y.Y().Is(1) && c.SignBits(y.X()) == n.Bits():
		return c.Binary(Sub, x, y.X())
	case x.Op == Sub && x.OneUse() && x.X().IsConst():
		return c.Binary(Add, c.Binary(Sub, y, x.Y()), x.X())
	case x.Op == Mul && x.OneUse() && x.X() == y && x.Y().IsConst():
		return c.BinaryConst(Mul, y, x.Y().Imm+1)
	case x.Op == SExt && x.X().Bits() == 1:
		return c.Binary(Sub, y, c.Unary(ZExt, n.Type, x.X()))
	case y.Op == SExtInReg && y.Imm == 1:
		return c.Binary(Sub, x, c.zeroExtendInReg(y.X(), 1))
	}
	return nil
}

// addSignBit drops the complement from a constant plus or minus the sign bit of ~x.
func addSignBit(c *Combiner, n *Node) *Node {
	bit, k, shift, step := n.X(), n.Y(), Sra, uint64(1)
	if n.Op == Sub {
		bit, k, shift, step = k, bit, Srl, n.ones()
	}
	not, amount, ok := bit.shiftBy(Srl)
	if !ok || !k.IsConst() || amount != n.Bits()-1 || !not.IsNot() || !not.OneUse() {
		return nil
	}
	return c.BinaryConst(Add, c.shift(shift, not.X(), amount), k.Imm+step)
}

func addToOr(c *Combiner, n *Node) *Node {
	if !c.disjoint(n.X(), n.Y()) {
		return nil
	}
	return c.Flagged(Or, n.X(), n.Y(), Disjoint)
}

func subConstant(c *Combiner, n *Node) *Node {
	if !n.Y().IsConst() {
		return nil
	}
	return c.BinaryConst(Add, n.X(), -n.Y().Imm)
}

func subNegate(c *Combiner, n *Node) *Node {
	switch y := n.Y(); {
	case n.X().Is(-1):
		return c.Not(y)
	case !n.isNeg():
	case (y.Op == Sra || y.Op == Srl) && y.Y().Is(int64(n.Bits()-1)):
		return c.Binary(Sra+Srl-y.Op, y.X(), y.Y())
	case n.has(NUW):
		return n.X()
	case c.isZero(y, ^n.signBit()):
		return y
	}
	return nil
}

func subCancel(c *Combiner, n *Node) *Node {
	switch x, y := n.X(), n.Y(); {
	case y.isNeg():
		return c.Binary(Add, x, y.Y())
	case y.Op == Sub && y.X() == x:
		return y.Y()
	case x.Op == Add && x.other(y) != nil:
		return x.other(y)
	case y.Op == Add && x.IsConst() && y.Y().IsConst():
		return c.Binary(Sub, c.Binary(Sub, x, y.Y()), y.X())
	case x.Op == Add && x.Y().Op == Add && x.Y().other(y) != nil:
		return c.Binary(Add, x.X(), x.Y().other(y))
	case x.Op == Add && x.Y().Op == Sub && x.Y().X() == y:
		return c.Binary(Sub, x.X(), x.Y().Y())
	case x.Op == Sub && x.Y().Op == Sub && x.Y().Y() == y:
		return c.Binary(Sub, x.X(), x.Y().X())
	case y.Op == Sub && y.OneUse():
		return c.Binary(Add, x, c.Binary(Sub, y.Y(), y.X()))
	case y.Op == Mul && y.OneUse() && y.X().isNeg():
		return c.Binary(Add, x, c.Binary(Mul, y.X().Y(), y.Y()))
	case y.Op == Mul && y.OneUse() && y.Y().isNeg():
		return c.Binary(Add, x, c.Binary(Mul, y.X(), y.Y().Y()))
	case y.Op == And && y.other(x) != nil && (y.OneUse() || y.other(x).IsConst()):
		return c.Binary(And, x, c.Not(y.other(x)))
	}
	return nil
}

// subHoist moves a constant out of either operand.
func subHoist(c *Combiner, n *Node) *Node {
	switch x, y := n.X(), n.Y(); {
	case x.Op == Add && x.OneUse() && x.Y().IsConst():
		return c.Binary(Add, c.Binary(Sub, x.X(), y), x.Y())
	case y.Op == Add && y.OneUse() && y.Y().IsConst():
		return c.Binary(Sub, c.Binary(Sub, x, y.X()), y.Y())
	case x.Op == Sub && x.OneUse() && x.X().IsConst():
		return c.Binary(Sub, x.X(), c.Binary(Add, x.Y(), y))
	}
	return nil
}

func subTerm(c *Combiner, n *Node) *Node {
	x, y, top := n.X(), n.Y(), int64(n.Bits()-1)
	switch {
	case y.Op == And && y.Y().Is(1) && c.SignBits(y.X()) == n.Bits():
		return c.Binary(Add, x, y.X())
	case y.Op == SExtInReg && y.Imm == 1:
		return c.Binary(Add, x, c.zeroExtendInReg(y.X(), 1))
	case y.Op == Srl && y.Y().Is(top) && y.OneUse() && c.Phase < AfterOps:
		return c.Binary(Add, x, c.Binary(Sra, y.X(), y.Y()))
	case y.Op == Shl && y.Y().Is(top):
		return c.Binary(Add, y, x)
	case y.IsNot() && y.OneUse():
		return c.BinaryConst(Add, c.Binary(Add, x, y.X()), 1)
	case x.IsConst() && subset(c.Known(y, 0).max(n.Bits())&^n.signBit(), x.Imm):
		return c.Binary(Xor, y, x)
	}
	return nil
}

// carryConstant simplifies the low half of a wide sum that cannot carry, and a high half that gets no carry.
func carryConstant(c *Combiner, n *Node) *Node {
	x, y, carry, plain := n.X(), n.Y(), n.Result(1), Add+n.Op-AddCarry
	first := len(n.Args) == 2
	switch {
	case n.Op == AddCarry && x.IsConst() && !y.IsConst():
		first, _ := c.Twice(AddCarry, append([]*Node{y, x}, n.Args[2:]...)...)
		return first
	case !first && n.Args[2].Is(0):
		first, _ := c.Twice(n.Op, x, y)
		return first
	case !first:
	case len(carry.users) == 0, y.Is(0), n.Op == SubBorrow && (x == y || x.Is(-1)),
		n.Op == AddCarry && c.Known(x, 0).max(n.Bits()) <= n.ones()-c.Known(y, 0).max(n.Bits()):
		return c.Replace(n, c.Binary(plain, x, y), c.Const(n.Type, 0))
	}
	return nil
}

func mulToShift(c *Combiner, n *Node) *Node {
	x, k, ok := n.WithConst(Mul)
	switch negated := -k & n.ones(); {
	case ok && isPow2(k):
		return c.shift(Shl, x, log2(k))
	case ok && isPow2(negated):
		return c.Neg(c.shift(Shl, x, log2(negated)))
	}
	return nil
}

func mulOfShift(c *Combiner, _, x, y *Node) *Node {
	v, amount, ok := x.shiftBy(Shl)
	switch {
	case ok && y.IsConst():
		return c.BinaryConst(Mul, v, y.Imm<<amount)
	case ok && x.OneUse():
		return c.shift(Shl, c.Binary(Mul, v, y), amount)
	}
	return nil
}

// mulDistribute turns (x + a) * m into x*m + a*m, if the sum dies or x*m can be shared.
func mulDistribute(c *Combiner, n *Node) *Node {
	sum, m := n.X(), n.Y()
	x, _, ok := sum.WithConst(Add)
	if !ok || !m.IsConst() {
		return nil
	}
	pays := sum.OneUse() && (n.Bits() > c.Target.RegisterBits || c.Target.DistributeMul == nil ||
		c.Target.DistributeMul(sum.Y().Signed(), signExtend(sum.Y().Imm*m.Imm, n.Bits())))
	for _, u := range m.users {
		if u != n && u.Op == Mul {
			v := u.other(m)
			pays = pays || v == x || v.Op == Add && v.X() == x && v.Y().IsConst()
		}
	}
	if !pays {
		return nil
	}
	return c.Binary(Add, c.Binary(Mul, x, m), c.Binary(Mul, sum.Y(), m))
}

// mulLowOnly shrinks a double-width multiply of which only one half is used.
func mulLowOnly(c *Combiner, n *Node) *Node {
	x, y, high := n.X(), n.Y(), MulHiS+n.Op-MulLoHiS
	switch {
	case len(n.Result(1).users) == 0:
		v := c.Binary(Mul, x, y)
		return c.Replace(n, v, v)
	case len(n.users) == 0 && c.allowed(high, n.Type):
		v := c.Binary(high, x, y)
		return c.Replace(n, v, v)
	case x.IsConst() && y.IsConst():
		return c.Replace(n, c.Binary(Mul, x, y), c.Binary(high, x, y))
	case x.IsConst():
		first, _ := c.Twice(n.Op, y, x)
		return first
	}
	return nil
}
