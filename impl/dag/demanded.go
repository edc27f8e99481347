package dag

// demand searches below a node for one rewrite that is possible because some bits do not matter.
type demand struct {
	*Combiner
	old, new *Node
}

// SimplifyDemandedBits makes one rewrite at or below n that keeps the given bits of n, and reports whether it did.
func (c *Combiner) SimplifyDemandedBits(n *Node, bits uint64) bool {
	d := demand{Combiner: c}
	if d.visit(n, bits, 0); d.old == nil {
		return false
	}
	c.Push(n)
	c.ReplaceUses(d.old, d.new)
	c.pushWithUsers(d.new)
	c.discard(d.old.Def())
	return true
}

func demandedBits(c *Combiner, n *Node) *Node {
	if c.SimplifyDemandedBits(n, n.ones()) {
		return n
	}
	return nil
}

func (d *demand) found() bool { return d.old != nil }

// rewrite records the first rewrite that is found.
func (d *demand) rewrite(n, to *Node) Known {
	if !d.found() && to != nil && to != n {
		d.old, d.new = n, to
	}
	return Known{}
}

// visit returns the known bits of n, which mean nothing once a rewrite is found.
func (d *demand) visit(n *Node, bits uint64, depth int) Known {
	bits &= n.ones()
	switch {
	case d.found() || n.Op == Undef || !n.Type.IsInt():
		return Known{}
	case n.Op == Const:
		return exactly(n.Imm, n.Bits())
	case n.Def().uses() != 1:
		bits = n.ones()
	case bits == 0:
		return d.rewrite(n, d.Undef(n.Type))
	}
	if depth >= maxDepth {
		return Known{}
	}
	k := d.operation(n, bits, depth+1)
	if d.found() {
		// The operands may now differ in bits that the flags spoke of.
		n.Flags &= Exact
	} else if subset(bits, k.Zero|k.One) {
		d.rewrite(n, d.Const(n.Type, k.One))
	}
	return k
}

func (d *demand) operation(n *Node, bits uint64, below int) Known {
	switch n.Op {
	case And:
		return d.and(n, bits, below)
	case Or:
		return d.or(n, bits, below)
	case Xor:
		return d.xor(n, bits, below)
	case Add, Sub, Mul:
		return d.arithmetic(n, bits, below)
	case Shl:
		return d.shiftLeft(n, bits, below)
	case Srl:
		return d.shiftRight(n, bits, below)
	case Sra:
		return d.shiftSigned(n, bits, below)
	case Rotl, Rotr:
		return d.rotate(n, bits, below)
	case Fshl, Fshr:
		return d.funnel(n, bits, below)
	case Select, SelectCC:
		last := len(n.Args) - 1
		return d.visit(n.Args[last], bits, below).Common(d.visit(n.Args[last-1], bits, below))
	case SetCC:
		if n.Y().Is(0) && (n.Cond == LT || n.Cond == GE) || n.Y().Is(-1) && (n.Cond == LE || n.Cond == GT) {
			d.visit(n.X(), n.X().signBit(), below)
		}
	case SMin, UMax:
		if bits == n.signBit() {
			return d.rewrite(n, d.Binary(Or, n.X(), n.Y()))
		}
	case SMax, UMin:
		if bits == n.signBit() {
			return d.rewrite(n, d.Binary(And, n.X(), n.Y()))
		}
	case Bswap, BitReverse:
		return d.reverse(n, bits, below)
	case ZExt, SExt, AnyExt:
		return d.extend(n, bits, below)
	case SExtInReg:
		return d.extendInReg(n, bits, below)
	case Trunc:
		return d.truncate(n, bits, below)
	case AssertZExt:
		low := lowBits(int(n.Imm))
		return knownLogic(And, d.visit(n.X(), bits|^low, below), exactly(low, n.Bits()))
	case Pair:
		half := n.Bits() / 2
		lo, hi := d.visit(n.X(), bits, below), d.visit(n.Y(), bits>>half, below)
		return Known{lo.Zero | hi.Zero<<half, lo.One | hi.One<<half}
	}
	return d.Known(n, below-1)
}

// bypass returns an existing value that equals n in the given bits, for when n is shared and cannot be changed.
func (d *demand) bypass(n *Node, bits uint64, depth int) *Node {
	bits &= n.ones()
	if depth >= maxDepth || n.Op == Undef {
		return n
	}
	if bits == 0 {
		return d.Undef(n.Type)
	}
	top := n.Bits() - trailingZeros(bits, n.Bits())
	switch n.Op {
	case And, Or, Xor:
		if v := passThrough(n, bits, d.Known(n.X(), depth+1), d.Known(n.Y(), depth+1)); v != nil {
			return v
		}
	case Shl:
		if x, amount, ok := n.shiftBy(Shl); ok && d.signBits(x, depth+1)-amount >= top {
			return x
		}
	case Srl:
		x, amount, ok := n.shiftBy(Srl)
		if ok && leadingZeros(bits, n.Bits()) >= amount && d.signBits(x, depth+1) >= top {
			return x
		}
	case SExtInReg:
		if bits>>n.Imm == 0 || d.signBits(n.X(), depth+1) > n.Bits()-int(n.Imm) {
			return n.X()
		}
	}
	return n
}

// bypassOperands rebuilds n on operands that skip needless shared nodes. It takes the bits needed of each operand.
func (d *demand) bypassOperands(n *Node, depth int, bits ...uint64) {
	if d.found() {
		return
	}
	var space [3]*Node
	args, changed := append(space[:0], n.Args...), false
	for i, b := range bits {
		if a := args[i]; !subset(a.ones(), b) {
			args[i] = d.bypass(a, b, depth)
			changed = changed || args[i] != a
		}
	}
	switch {
	case !changed:
	case len(args) == 1:
		d.rewrite(n, d.Unary(n.Op, n.Type, args[0]))
	case len(args) == 2:
		d.rewrite(n, d.Binary(n.Op, args[0], args[1]))
	default:
		d.rewrite(n, d.Rebuild(n, args...))
	}
}

// passThrough returns the operand of a logic operation that the other leaves unchanged in the given bits.
func passThrough(n *Node, bits uint64, x, y Known) *Node {
	keepsX, keepsY := y.Zero, x.Zero
	switch n.Op {
	case And:
		keepsX, keepsY = x.Zero|y.One, y.Zero|x.One
	case Or:
		keepsX, keepsY = x.One|y.Zero, y.One|x.Zero
	}
	switch {
	case subset(bits, keepsX):
		return n.X()
	case subset(bits, keepsY):
		return n.Y()
	}
	return nil
}

// shrinkConstant clears the bits of a logic operation's constant that do not matter.
func (d *demand) shrinkConstant(n *Node, bits uint64) {
	if d.found() || !n.Y().IsConst() || bits == 0 {
		return
	}
	c := n.Y().Imm
	if n.Op == And && d.Phase == AfterOps && d.Target.AndMask != nil {
		if better, ok := d.Target.AndMask(c, bits); ok {
			if better != c {
				d.rewrite(n, d.BinaryConst(And, n.X(), better))
			}
			return
		}
	}
	if !subset(c, bits) && (n.Op != Xor || !subset(bits, c)) {
		d.rewrite(n, d.BinaryConst(n.Op, n.X(), c&bits))
	}
}

func (d *demand) and(n *Node, bits uint64, below int) Known {
	if x, mask, ok := n.WithConst(And); ok {
		k := d.Known(x, below-1)
		if k.Zero&bits == ^mask&bits {
			return d.rewrite(n, x)
		}
		d.shrinkConstant(n, bits&^k.Zero)
		if !d.found() && x.IsNot() && x.OneUse() && k.One == ^mask&n.ones() {
			return d.rewrite(n, d.Binary(Xor, x.X(), n.Y()))
		}
	}
	y := d.visit(n.Y(), bits, below)
	x := d.visit(n.X(), bits&^y.Zero, below)
	if d.rewrite(n, passThrough(n, bits, x, y)); !d.found() && subset(bits, x.Zero|y.Zero) {
		return d.rewrite(n, d.Const(n.Type, 0))
	}
	d.shrinkConstant(n, bits&^x.Zero)
	d.bypassOperands(n, below, bits, bits)
	return knownLogic(And, x, y)
}

func (d *demand) or(n *Node, bits uint64, below int) Known {
	y := d.visit(n.Y(), bits, below)
	x := d.visit(n.X(), bits&^y.One, below)
	d.rewrite(n, passThrough(n, bits, x, y))
	d.shrinkConstant(n, bits)
	d.bypassOperands(n, below, bits, bits)
	return knownLogic(Or, x, y)
}

func (d *demand) xor(n *Node, bits uint64, below int) Known {
	y := d.visit(n.Y(), bits, below)
	x := d.visit(n.X(), bits, below)
	if d.rewrite(n, passThrough(n, bits, x, y)); d.found() {
		return Known{}
	}
	if subset(bits, x.Zero|y.Zero) {
		return d.rewrite(n, d.Binary(Or, n.X(), n.Y()))
	}
	if inner, c, ok := n.WithConst(Xor); ok {
		switch {
		case c == x.One:
			return d.rewrite(n, d.BinaryConst(And, inner, ^c&bits))
		case !n.IsNot() && subset(bits, c):
			return d.rewrite(n, d.Not(inner))
		case (inner.Op == Shl || inner.Op == Srl) && inner.OneUse() && inner.Y().IsConst():
			if all, _ := foldBinary(inner.Op, n.ones(), inner.Y().Imm, n.Bits()); c == all {
				return d.rewrite(n, d.Binary(inner.Op, d.Not(inner.X()), inner.Y()))
			}
		}
	}
	if !n.IsNot() {
		d.shrinkConstant(n, bits)
	}
	d.bypassOperands(n, below, bits, bits)
	return knownLogic(Xor, x, y)
}

func (d *demand) arithmetic(n *Node, bits uint64, below int) Known {
	width := n.Bits()
	if x, c, ok := n.WithConst(Mul); ok && isPow2(bits) && c&-c == bits {
		return d.rewrite(n, d.shift(Shl, x, log2(bits)))
	}
	low := lowBits(log2(bits) + 1)
	y := d.visit(n.Y(), low, below)
	ofX := low
	if n.Op == Mul {
		ofX &= lowBits(width - trailingZeros(^y.Zero, width))
	}
	x := d.visit(n.X(), ofX, below)
	if n.isNeg() && bits == 1 {
		return d.rewrite(n, n.Y())
	}
	if d.bypassOperands(n, below, low, low); d.found() {
		return Known{}
	}
	if c := n.Y(); c.IsConst() && !c.Is(-1) && !c.Is(1) && subset(low, c.Imm) {
		return d.rewrite(n, d.BinaryConst(n.Op, n.X(), n.ones()))
	}
	// With the top bits ignored, a factor may be the negation of a power of two.
	for i, term := range n.Args {
		v, c, ok := term.WithConst(Mul)
		if size := -(c | ^low) & n.ones(); ok && term.OneUse() && isPow2(size) && size > 1 && !isPow2(c) &&
			n.Type == d.register() && (n.Op == Add || n.Op == Sub && i == 1) {
			return d.rewrite(n, d.Binary(Add+Sub-n.Op, n.Args[1-i], d.shift(Shl, v, log2(size))))
		}
	}
	return knownResultOf(n, x, y)
}

func (d *demand) extend(n *Node, bits uint64, below int) Known {
	x := n.X()
	if n.Op != AnyExt && subset(bits, x.ones()) {
		return d.rewrite(n, d.Unary(AnyExt, n.Type, x))
	}
	if n.Op == SExt {
		bits |= x.signBit()
	}
	k := d.visit(x, bits, below)
	if n.Op == SExt && k.Zero&x.signBit() != 0 && !d.found() {
		return d.rewrite(n, d.Unary(ZExt, n.Type, x))
	}
	d.bypassOperands(n, below, bits)
	switch n.Op {
	case ZExt:
		k.Zero |= n.ones() &^ x.ones()
	case SExt:
		k = k.signExtend(x.Bits(), n.Bits())
	}
	return k
}

func (d *demand) extendInReg(n *Node, bits uint64, below int) Known {
	x, from := n.X(), int(n.Imm)
	switch {
	case bits == n.signBit() && d.signBits(x, below) <= n.Bits()-from:
		return d.rewrite(n, d.shift(Shl, x, n.Bits()-from))
	case bits>>from == 0:
		return d.rewrite(n, x)
	}
	sign := uint64(1) << (from - 1)
	k := d.visit(x, bits&lowBits(from)|sign, below)
	if k.Zero&sign != 0 && !d.found() {
		return d.rewrite(n, d.zeroExtendInReg(x, from))
	}
	return k.signExtend(from, n.Bits())
}

func (d *demand) truncate(n *Node, bits uint64, below int) Known {
	k := d.visit(n.X(), bits, below).cut(n.Bits())
	d.bypassOperands(n, below, bits)
	x, amount, ok := n.X().shiftBy(Srl)
	if ok && !d.found() && n.X().OneUse() && amount < n.Bits() && leadingZeros(bits, n.Bits()) >= amount {
		return d.rewrite(n, d.shift(Srl, d.Unary(Trunc, n.Type, x), amount))
	}
	return k
}

func (d *demand) reverse(n *Node, bits uint64, below int) Known {
	width := n.Bits()
	above, under := leadingZeros(bits, width)&^7, trailingZeros(bits, width)&^7
	if n.Op == Bswap && above+under+8 == width {
		return d.rewrite(n, d.move(n.X(), under-above))
	}
	mirrored, _ := foldUnary(n.Op, bits, width)
	k := d.visit(n.X(), mirrored, below)
	k.Zero, _ = foldUnary(n.Op, k.Zero, width)
	k.One, _ = foldUnary(n.Op, k.One, width)
	return k
}

// move shifts x left, or right if the amount is negative.
func (g *Graph) move(x *Node, left int) *Node {
	if left < 0 {
		return g.shift(Srl, x, -left)
	}
	return g.shift(Shl, x, left)
}
