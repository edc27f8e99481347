package dag

func logicRules() []Rule {
	return []Rule{
		rule("logic-known", logicKnown, And, Or),
		rule("logic-of-compares", logicOfCompares, And, Or),
		rule("logic-of-equalities", logicOfEqualities, And, Or),
		rule("or-of-masks", orOfMasks, Or),
		rule("swap-low-bytes", swapLowBytes, Or, And, SExtInReg),
		rule("swap-in-halves", swapInHalves, Or),
		rule("logic-reassociate", eitherOrder(reassociate), And, Or, Xor),
		rule("and-of-extension", andOfExtension, And),
		rule("and-of-load", andOfLoad, And),
		rule("and-narrow-load", narrowLoad, And),
		rule("and-into-loads", andIntoLoads, And),
		rule("or-into-mask", orIntoMask, Or),
		rule("or-absorb", eitherOrder(orAbsorb), Or),
		rule("xor-to-or", addToOr, Xor),
		rule("not-of-compare", notOfCompare, Xor),
		rule("not-inward", notInward, Xor),
		rule("xor-of-and", xorOfAnd, Xor),
		rule("abs-match", eitherOrder(absMatch), Xor, Sub),
		rule("logic-hoist", logicHoist, And, Or, Xor),
		rule("logic-of-shifts", eitherOrder(logicOfShifts), And, Or, Xor),
		rule("rotate-match", eitherOrder(rotateMatch), Or, Add),
		rule("or-of-loads", orOfLoads, Or),
		rule("logic-demanded", demandedBits, And, Or, Xor),
		rule("and-unsigned-load", andUnsignedLoad, And),
		rule("sign-bit-extract", signBitExtract, And),
		rule("masked-merge", eitherOrder(maskedMerge), Or, Xor),
	}
}

// logicKnown folds a mask that leaves nothing of the other operand.
func logicKnown(c *Combiner, n *Node) *Node {
	x, y := n.X(), n.Y()
	switch {
	case !y.IsConst():
	case n.Op == And && c.isZero(n, n.ones()):
		return c.Const(n.Type, 0)
	case n.Op == Or && c.isZero(x, ^y.Imm), n.Op == And && x.Op == Or && x.Y().IsConst() && subset(y.Imm, x.Y().Imm):
		return y
	}
	return nil
}

// logicOfCompares makes one comparison of two against the same 0 or -1, or of the same operands.
func logicOfCompares(c *Combiner, n *Node) *Node {
	p, q := n.X(), n.Y()
	if p.Op != SetCC || q.Op != SetCC || p.X().Type != q.X().Type || !p.X().Type.IsInt() {
		return nil
	}
	if p.Cond != q.Cond {
		return c.joinedCompare(n, p, q)
	}
	cond, bound := p.Cond, p.Y()
	if n.Op == Or {
		cond = cond.Inverse()
	}
	var op Op
	switch {
	case bound != q.Y():
		if p.X() == q.X() && cond == NE && bound.Bits() > 1 && (bound.Is(0) && q.Y().Is(-1) || bound.Is(-1) && q.Y().Is(0)) &&
			n.Op == And {
			return c.Compare(n.Type, c.BinaryConst(Add, p.X(), 1), c.Const(bound.Type, 2), UGE)
		}
		return nil
	case bound.Is(0) && (cond == EQ || cond == GE), bound.Is(-1) && cond == GT:
		op = Or
	case bound.Is(-1) && (cond == EQ || cond == LE), bound.Is(0) && cond == LT:
		op = And
	default:
		return nil
	}
	v := c.Binary(op, p.X(), q.X())
	c.Push(v)
	return c.Compare(n.Type, v, bound, p.Cond)
}

// joinedCompare returns the one comparison that holds where n, an And or Or of two on the same operands, does.
func (c *Combiner) joinedCompare(n, p, q *Node) *Node {
	signed := p.Cond.isSigned() || q.Cond.isSigned()
	if p.X() != q.X() || p.Y() != q.Y() ||
		!p.Cond.IsEquality() && !q.Cond.IsEquality() && p.Cond.isSigned() != q.Cond.isSigned() {
		return nil
	}
	// A bit each for less, equal and greater.
	outcomes := func(cond Cond) (set uint64) {
		for x := range uint64(3) {
			if cond.holds(x, 1, 8) {
				set |= 1 << x
			}
		}
		return set
	}
	both, _ := foldBinary(n.Op, outcomes(p.Cond), outcomes(q.Cond), 3)
	for cond := EQ; cond <= ULE; cond++ {
		if outcomes(cond) == both && (cond.IsEquality() || cond.isSigned() == signed) {
			return c.Compare(n.Type, p.X(), p.Y(), cond)
		}
	}
	return c.boolean(n.Type, both != 0)
}

func orOfMasks(c *Combiner, n *Node) *Node {
	p, q := n.X(), n.Y()
	if p.Op != And || q.Op != And || !p.OneUse() && !q.OneUse() {
		return nil
	}
	if a, b := p.Y(), q.Y(); a.IsConst() && b.IsConst() && c.isZero(p.X(), b.Imm&^a.Imm) && c.isZero(q.X(), a.Imm&^b.Imm) {
		return c.BinaryConst(And, c.Binary(Or, p.X(), q.X()), a.Imm|b.Imm)
	}
	if p.X() == q.X() {
		return c.Binary(And, p.X(), c.Binary(Or, p.Y(), q.Y()))
	}
	return nil
}

// swapLowBytes recognises `x << 8 | x >> 8` as an exchange of the two low bytes, if masks or known bits keep the
// other bytes out of what is used.
func swapLowBytes(c *Combiner, n *Node) *Node {
	or, needed := n, n.ones()
	if n.Op == And && n.Y().Is(0xffff) || n.Op == SExtInReg && n.Imm <= 16 {
		or, needed = n.X(), 0xffff
	}
	if or.Op != Or || c.Phase < AfterOps || !c.Target.supports(Bswap, n.Type) {
		return nil
	}
	var source [2]*Node // of the left and the right shift
	for _, side := range or.Args {
		kept := n.ones()
		if x, mask, ok := side.WithConst(And); ok && side.OneUse() {
			side, kept = x, mask
		}
		if side.Op != Shl && side.Op != Srl || !side.OneUse() || !side.Y().Is(8) {
			return nil
		}
		x := side.X()
		if inner, mask, ok := x.WithConst(And); ok && kept == n.ones() && x.OneUse() {
			x = inner
			kept, _ = foldBinary(side.Op, mask, 8, n.Bits())
		}
		wanted := uint64(0xff00) >> (8 * (side.Op - Shl))
		passes := c.Known(x, 0).shift(side.Op, 8, n.Bits()).max(n.Bits())
		if !subset(wanted, kept) || passes&kept&needed&^wanted != 0 {
			return nil
		}
		source[side.Op-Shl] = x
	}
	if source[0] != source[1] {
		return nil
	}
	swapped := c.shift(Srl, c.Unary(Bswap, n.Type, source[0]), n.Bits()-16)
	if n.Op == SExtInReg {
		return c.InReg(SExtInReg, swapped, int(n.Imm))
	}
	return swapped
}

func andOfExtension(c *Combiner, n *Node) *Node {
	ext, mask, ok := n.WithConst(And)
	if !ok || !ext.Op.isExtend() {
		return nil
	}
	x := ext.X()
	if ext.Op == AnyExt && c.isZero(x, ^mask) || ext.Op == SExt && mask == x.ones() {
		return c.Unary(ZExt, n.Type, x)
	}
	if v, _, ok := x.WithConst(And); ok && ext.OneUse() && x.OneUse() {
		return c.Binary(And, c.Unary(ext.Op, n.Type, v), c.Binary(And, n.Y(), c.Unary(ext.Op, n.Type, x.Y())))
	}
	return nil
}

// orIntoMask turns (x & a) | b into (x | b) & (a | b) if the constants overlap.
func orIntoMask(c *Combiner, n *Node) *Node {
	x, a, ok := n.X().WithConst(And)
	if !ok || !n.X().OneUse() || !n.Y().IsConst() || a&n.Y().Imm == 0 {
		return nil
	}
	or := c.Binary(Or, x, n.Y())
	c.Push(or)
	return c.BinaryConst(And, or, a|n.Y().Imm)
}

func orAbsorb(c *Combiner, _, x, y *Node) *Node {
	switch {
	case x.Op == And && x.other(y) != nil:
		return y
	case x.Op == And && x.Y().IsNot() && x.Y().X() == y:
		return c.Binary(Or, x.X(), y)
	case x.Op == And && x.X().IsNot() && x.X().X() == y:
		return c.Binary(Or, x.Y(), y)
	case x.Op == Xor && x.other(y) != nil:
		return c.Binary(Or, x.other(y), y)
	case x.Op == Xor && (y.Op == And || y.Op == Or) && y.other(x.X()) == x.Y():
		return c.Binary(Or, x.X(), x.Y())
	}
	return nil
}

func notOfCompare(c *Combiner, n *Node) *Node {
	switch x := n.X(); {
	case !n.Y().Is(1):
	case x.Op == SetCC:
		return c.Compare(n.Type, x.X(), x.Y(), x.Cond.Inverse())
	case x.Op == ZExt && x.OneUse() && x.X().Op == SetCC:
		inverted := c.BinaryConst(Xor, x.X(), 1)
		c.Push(inverted)
		return c.Unary(ZExt, n.Type, inverted)
	}
	return nil
}

// notInward pushes a complement into an operation that can absorb part of it.
func notInward(c *Combiner, n *Node) *Node {
	x := n.X()
	absorbs := func(v *Node) bool { return v.IsConst() || n.Bits() == 1 && v.Op == SetCC && v.OneUse() }
	switch {
	case !n.IsNot():
	case (x.Op == And || x.Op == Or) && x.OneUse() && (absorbs(x.X()) || absorbs(x.Y())):
		a, b := c.Not(x.X()), c.Not(x.Y())
		c.Push(a)
		c.Push(b)
		return c.Binary(And+Or-x.Op, a, b)
	case x.Op == Sub && x.X().IsConst():
		return c.Binary(Add, x.Y(), c.Not(x.X()))
	case x.Op == Add && x.Y().Is(-1) && x.OneUse():
		return c.Neg(x.X())
	}
	return nil
}

func xorOfAnd(c *Combiner, n *Node) *Node {
	x, y := n.X(), n.Y()
	if x.Op != And || !x.OneUse() || x.Y() != y {
		return nil
	}
	not := c.Not(x.X())
	c.Push(not)
	return c.Binary(And, not, y)
}

// logicHoist does the logic first when both operands come from the same kind of operation.
func logicHoist(c *Combiner, n *Node) *Node {
	p, q := n.X(), n.Y()
	if p.Op != q.Op || len(p.Args) == 0 || p.X().Type != q.X().Type || !p.X().Type.IsInt() {
		return nil
	}
	inner := func() *Node { return c.Binary(n.Op, p.X(), q.X()) }
	both, either := p.OneUse() && q.OneUse(), p.OneUse() || q.OneUse()
	switch {
	case p.Op.isExtend() && either, p.Op == Trunc && either && p.X().Type == c.register(), p.Op == Bswap && both:
		return c.Unary(p.Op, n.Type, inner())
	case p.Op == SExtInReg && either && p.Imm == q.Imm:
		return c.InReg(SExtInReg, inner(), int(p.Imm))
	case (p.Op.isShift() || p.Op == And) && both && p.Y() == q.Y():
		return c.Binary(p.Op, inner(), p.Y())
	case (p.Op == Fshl || p.Op == Fshr) && both && p.Args[2] == q.Args[2]:
		return c.Rebuild(p, inner(), c.Binary(n.Op, p.Y(), q.Y()), p.Args[2])
	}
	return nil
}

// logicOfShifts turns ((a << k) op z) op (b << k) into ((a op b) << k) op z.
func logicOfShifts(c *Combiner, n, x, y *Node) *Node {
	if x.Op != n.Op || !y.Op.isShift() || !x.OneUse() || !y.OneUse() {
		return nil
	}
	for i, shift := range x.Args {
		if shift.Op == y.Op && shift.Y() == y.Y() {
			return c.Binary(n.Op, c.Binary(y.Op, c.Binary(n.Op, shift.X(), y.X()), y.Y()), x.Args[1-i])
		}
	}
	return nil
}

// rotateMatch joins a left and a right shift of one value whose amounts add up to the width.
func rotateMatch(c *Combiner, n, left, right *Node) *Node {
	if !c.Target.supports(Rotr, n.Type) && (c.Phase > BeforeTypes || !c.Target.supports(Rotr, c.register())) {
		return nil
	}
	leftMask, rightMask := n.ones(), n.ones()
	if x, mask, ok := left.WithConst(And); ok {
		left, leftMask = x, mask
	}
	if x, mask, ok := right.WithConst(And); ok {
		right, rightMask = x, mask
	}
	if right.Op != Srl {
		return nil
	}
	x, b, width, whole := right.X(), right.Y(), uint64(n.Bits()), leftMask&rightMask == n.ones()
	rotated := func() *Node {
		low := lowBits(int(width - b.Imm))
		rotation := c.Binary(Rotr, x, b)
		if c.Phase < AfterOps {
			rotation = c.BinaryConst(Rotl, x, width-b.Imm)
		}
		return c.BinaryConst(And, rotation, leftMask&^low|rightMask&low)
	}
	if b.IsConst() && b.Imm < width && hidesShift(left, x, int(width-b.Imm)) {
		return rotated()
	}
	if left.Op != Shl {
		return nil
	}
	a := left.Y()
	if a.IsConst() && b.IsConst() && a.Imm+b.Imm == width {
		if left.X() == x {
			return rotated()
		}
		// One side may also shift something else along.
		for i, side := range [...]*Node{left, right} {
			shared := [...]*Node{x, left.X()}[i]
			if or := side.X(); whole && n.Type == c.register() && left.OneUse() && right.OneUse() && or.Op == Or &&
				or.OneUse() && or.other(shared) != nil {
				return c.Binary(Or, c.Binary(Rotr, shared, b), c.Binary(side.Op, or.other(shared), side.Y()))
			}
		}
	}
	if left.X() == x && whole && n.Type == c.register() &&
		(complements(a, b, width, n.Op == Or) || complements(b, a, width, n.Op == Or)) {
		return c.Binary(Rotr, left.X(), b)
	}
	return nil
}

// hidesShift reports whether n is x shifted left by amount, written as a sum or merged into the operation below.
func hidesShift(n, x *Node, amount int) bool {
	if n.Op == Add {
		return n.X() == x && n.Y() == x && amount == 1
	}
	if n.Op != Mul && n.Op != Shl || x.Op != n.Op || x.X() != n.X() || !n.Y().IsConst() || !x.Y().IsConst() {
		return false
	}
	whole, part := n.Y().Imm, x.Y().Imm
	return n.Op == Shl && whole == part+uint64(amount) || n.Op == Mul && whole>>amount == part && whole == part<<amount
}

// signBitExtract takes a copy of the sign from the top bit, where it needs no mask.
func signBitExtract(c *Combiner, n *Node) *Node {
	x, amount, ok := n.X().shiftBy(Srl)
	if top := n.Bits() - 1; ok && n.Y().Is(1) && amount < top && c.SignBits(x) > top-amount {
		return c.shift(Srl, x, top)
	}
	return nil
}

// logicOfEqualities tests two equations at once, or two constants that are one bit apart.
func logicOfEqualities(c *Combiner, n *Node) *Node {
	p, q := n.X(), n.Y()
	if p.Op != SetCC || q.Op != SetCC || p.X().Type != q.X().Type || !p.X().Type.IsInt() || p.Cond != q.Cond ||
		!p.Cond.IsEquality() || !p.OneUse() || !q.OneUse() {
		return nil
	}
	zero := c.Const(p.X().Type, 0)
	if (n.Op == And) == (p.Cond == EQ) {
		return c.Compare(n.Type, c.Binary(Or, c.Binary(Xor, p.X(), p.Y()), c.Binary(Xor, q.X(), q.Y())), zero, p.Cond)
	}
	least, most := min(p.Y().Imm, q.Y().Imm), max(p.Y().Imm, q.Y().Imm)
	if p.X() != q.X() || !p.Y().IsConst() || !q.Y().IsConst() || !isPow2(most-least) {
		return nil
	}
	return c.Compare(n.Type, c.BinaryConst(And, c.BinaryConst(Sub, p.X(), least), ^(most-least)), zero, p.Cond)
}

// complements reports whether b is `width - a`. With modular set, both may be masked to the width instead.
func complements(a, b *Node, width uint64, modular bool) bool {
	if x, mask, ok := b.WithConst(And); ok && modular && mask == width-1 {
		if v, mask, ok := a.WithConst(And); ok && mask == width-1 {
			a = v
		}
		return x.Op == Sub && x.X().IsConst() && x.X().Imm%width == 0 && x.Y() == a
	}
	return b.Op == Sub && b.X().Is(int64(width)) && b.Y() == a
}

// maskedMerge turns (a & m) | (b & ~m) into ((a ^ b) & m) ^ b, or the other way if the complement is free.
func maskedMerge(c *Combiner, n, x, y *Node) *Node {
	if n.Op == Xor && c.Target.AndNot && x.Op == And && x.OneUse() && !y.Is(-1) {
		for i, both := range x.Args {
			if m := x.Args[1-i]; both.Op == Xor && both.OneUse() && !both.IsNot() && both.other(y) != nil && !m.IsConst() {
				return c.Binary(Or, c.Binary(And, both.other(y), m), c.Binary(And, y, c.Not(m)))
			}
		}
	}
	if n.Op != Or || c.Target.AndNot || x.Op != And || y.Op != And || !x.OneUse() || !y.OneUse() {
		return nil
	}
	for i, not := range y.Args {
		if not.IsNot() && not.OneUse() && x.other(not.X()) != nil {
			a, b := x.other(not.X()), y.Args[1-i]
			return c.Binary(Xor, c.Binary(And, c.Binary(Xor, a, b), not.X()), b)
		}
	}
	return nil
}
