package dag

// expand computes an integer of two registers as its halves.
func (l *legalizer) expand(n *Node) (lo, hi *Node) {
	width := l.reg.Bits
	switch n.Op {
	case Const:
		return l.half(n, 0), l.half(n, 1)
	case Undef:
		return l.Undef(l.reg), l.Undef(l.reg)
	case Pair:
		return n.X(), n.Y()
	case And, Or, Xor, Add, Sub, Mul:
		return l.expandArithmetic(n)
	case Shl, Srl, Sra:
		return l.expandShift(n)
	case Rotl, Rotr:
		return l.expandFunnel(Fshl+n.Op-Rotl, n.X(), n.X(), n.Y())
	case Fshl, Fshr:
		return l.expandFunnel(n.Op, n.X(), n.Y(), n.Args[2])
	case SMin, SMax, UMin, UMax:
		return l.expandExtreme(n)
	case SDiv, UDiv, SRem, URem:
		return l.expandDivision(n)
	case Ctlz, Cttz:
		second, first := l.halves(n.X())
		if n.Op == Cttz {
			first, second = second, first
		}
		found := l.Compare(l.reg, first, l.Const(l.reg, 0), NE)
		further := l.BinaryConst(Add, l.Unary(n.Op, l.reg, second), uint64(width))
		return l.Select(found, l.Unary(n.Op, l.reg, first), further), l.Const(l.reg, 0)
	case Abs:
		if l.SignBits(n.X()) > width {
			lo, _ = l.halves(n.X())
			return l.Unary(Abs, l.reg, lo), l.Const(l.reg, 0)
		}
		sign := l.shift(Sra, n.X(), n.Bits()-1)
		return l.halves(l.Binary(Sub, l.Binary(Xor, n.X(), sign), sign))
	case Bswap, BitReverse, Freeze:
		if lo, hi = l.halves(n.X()); n.Op != Freeze {
			lo, hi = hi, lo
		}
		return l.Unary(n.Op, l.reg, lo), l.Unary(n.Op, l.reg, hi)
	case ZExt, SExt, AnyExt:
		if n.X().Bits() > width {
			return l.halves(l.extended(n.Op, n.X()))
		}
		lo = l.legal(l.Unary(n.Op, l.reg, n.X()))
		return lo, l.upperHalf(n.Op, lo)
	case SExtInReg, AssertSExt, AssertZExt:
		if lo, hi = l.halves(n.X()); int(n.Imm) > width {
			return lo, l.InReg(n.Op, hi, int(n.Imm)-width)
		}
		if lo = l.InReg(n.Op, lo, int(n.Imm)); n.Op == AssertZExt {
			return lo, l.upperHalf(ZExt, lo)
		}
		return lo, l.upperHalf(SExt, lo)
	case SetCC:
		return l.Compare(l.reg, n.X(), n.Y(), n.Cond), l.Const(l.reg, 0)
	case Select:
		thenLo, thenHi := l.halves(n.Y())
		elseLo, elseHi := l.halves(n.Args[2])
		return l.Select(n.X(), thenLo, elseLo), l.Select(n.X(), thenHi, elseHi)
	case SelectCC:
		thenLo, thenHi := l.halves(n.Args[2])
		elseLo, elseHi := l.halves(n.Args[3])
		return l.SelectCC(n.X(), n.Y(), thenLo, elseLo, n.Cond), l.SelectCC(n.X(), n.Y(), thenHi, elseHi, n.Cond)
	case Load:
		return l.expandLoad(n)
	}
	return l.retype(n, l.reg, 0), l.retype(n, l.reg, 1)
}

func (l *legalizer) upperHalf(ext Op, lo *Node) *Node {
	switch ext {
	case ZExt:
		return l.Const(l.reg, 0)
	case SExt:
		return l.shift(Sra, lo, l.reg.Bits-1)
	}
	return l.Undef(l.reg)
}

func (l *legalizer) expandArithmetic(n *Node) (lo, hi *Node) {
	xl, xh := l.halves(n.X())
	yl, yh := l.halves(n.Y())
	switch n.Op {
	case Add, Sub:
		op := AddCarry + n.Op - Add
		lo, carry := l.Twice(op, xl, yl)
		hi, _ = l.Twice(op, xh, yh, carry)
		return lo, hi
	case Mul:
		upper := highBits(l.reg.Bits, n.Bits())
		switch {
		case l.isZero(n.X(), upper) && l.isZero(n.Y(), upper):
			return l.Twice(MulLoHiU, xl, yl)
		case l.SignBits(n.X()) > l.reg.Bits && l.SignBits(n.Y()) > l.reg.Bits:
			return l.Twice(MulLoHiS, xl, yl)
		}
		lo, hi = l.Twice(MulLoHiU, xl, yl)
		cross, other := l.Binary(Mul, xl, yh), l.Binary(Mul, xh, yl)
		return lo, l.Binary(Add, l.Binary(Add, hi, cross), other)
	}
	return l.Binary(n.Op, xl, yl), l.Binary(n.Op, xh, yh)
}

func (l *legalizer) expandShift(n *Node) (lo, hi *Node) {
	lo, hi = l.halves(n.X())
	amount, width := l.amount(n.Y()), l.reg.Bits
	// Bits move from the near half into the far one. A right shift is a left shift with the halves exchanged.
	near, far, inward, outward := lo, hi, Shl, Srl
	if n.Op != Shl {
		near, far, inward, outward = hi, lo, Srl, Shl
	}
	fill := func() *Node {
		if n.Op == Sra {
			return l.upperHalf(SExt, near)
		}
		return l.Const(l.reg, 0)
	}
	known, whole := l.Known(amount, 0), amount.ones()&^uint64(width-1)
	switch {
	case amount.IsConst() && amount.Imm == 0:
	case amount.Is(1) && n.Op != Shl && l.Target.Halve != nil:
		return l.Target.Halve(l.Graph, n.Op, lo, hi)
	case amount.IsConst() && amount.Imm < uint64(width):
		by := int(amount.Imm)
		far = l.Binary(Or, l.shift(inward, far, by), l.shift(outward, near, width-by))
		near = l.shift(n.Op, near, by)
	case known.One&whole != 0:
		far = l.Binary(n.Op, near, l.BinaryConst(And, amount, uint64(width-1)))
		near = fill()
	case subset(whole, known.Zero):
		crossing := l.Binary(outward, l.shift(outward, near, 1), l.BinaryConst(Xor, amount, uint64(width-1)))
		near, far = l.Binary(n.Op, near, amount), l.Binary(Or, l.Binary(inward, far, amount), crossing)
	case l.Target.MinSize:
		return l.libraryCall(n.Op, lo, hi, amount, l.Const(l.reg, 0))
	default:
		return l.Twice(ShlParts+n.Op-Shl, lo, hi, amount)
	}
	if n.Op == Shl {
		return near, far
	}
	return far, near
}

func (l *legalizer) libraryCall(op Op, halves ...*Node) (lo, hi *Node) {
	call := l.WithResults(l.Make(Node{Op: CallParts, Type: l.reg, Imm: uint64(op)}, halves...), l.reg)
	return call, call.Result(1)
}

// expandDivision calls the library, unless the divisor's odd part divides the largest value of a register. Then the
// sum of the halves has the same remainder as the whole, and what is left divides exactly.
func (l *legalizer) expandDivision(n *Node) (lo, hi *Node) {
	lo, hi = l.halves(n.X())
	y, width, zero := n.Y(), l.reg.Bits, l.Const(l.reg, 0)
	zeros := trailingZeros(y.Imm, n.Bits())
	odd := y.Imm >> zeros
	if n.Op == SDiv || n.Op == SRem || !y.IsConst() || l.Target.OptSize || y.Imm>>width != 0 || odd <= 1 ||
		lowBits(width)%odd != 0 {
		yl, yh := l.halves(y)
		return l.libraryCall(n.Op, lo, hi, yl, yh)
	}
	dropped := l.zeroExtendInReg(lo, zeros)
	if zeros > 0 {
		lo, hi = l.Binary(Or, l.shift(Srl, lo, zeros), l.shift(Shl, hi, width-zeros)), l.shift(Srl, hi, zeros)
	}
	sum, carry := l.Twice(AddCarry, lo, hi)
	sum, _ = l.Twice(AddCarry, sum, zero, carry)
	rest := l.BinaryConst(URem, sum, odd)
	if n.Op == URem {
		return l.Binary(Add, l.shift(Shl, rest, zeros), dropped), zero
	}
	whole := Node{Op: Pair, Type: n.Type}
	return l.halves(l.BinaryConst(Mul, l.Binary(Sub, l.Make(whole, lo, hi), l.Make(whole, rest, zero)), inverse(odd)))
}

// expandExtreme works on the halves if a bound makes that cheap, and otherwise compares the whole values.
func (l *legalizer) expandExtreme(n *Node) (lo, hi *Node) {
	x, y, width, cond := n.X(), n.Y(), l.reg.Bits, extremeCond(n.Op)
	xl, xh := l.halves(x)
	yl, yh := l.halves(y)
	negative := func() *Node { return l.Compare(l.reg, xh, l.Const(l.reg, 0), LT) }
	switch {
	case l.SignBits(x) > width && l.SignBits(y) > width:
		lo = l.Binary(n.Op, xl, yl)
		return lo, l.upperHalf(SExt, lo)
	case n.Op == SMax && y.Is(0):
		return l.Select(negative(), yl, xl), l.Binary(n.Op, xh, yh)
	case n.Op == SMin && y.Is(-1):
		return l.Select(negative(), xl, yl), l.Binary(n.Op, xh, yh)
	case !y.IsConst():
	case !cond.isSigned() && (yh.Is(0) || yh.Is(-1)):
		byHigh := l.Select(l.Compare(l.reg, xh, yh, cond), xl, yl)
		return l.Select(l.Compare(l.reg, xh, yh, EQ), l.Binary(n.Op, xl, yl), byHigh), l.Binary(n.Op, xh, yh)
	case cond.unsigned() == UGT && yl.Is(0), cond.unsigned() == ULT && yl.Is(-1):
		cond = cond.Inverse().Swapped()
	}
	return l.halves(l.Select(l.Compare(l.reg, x, y, cond), x, y))
}

// expandFunnel picks the three of the four halves that the amount reaches, and shifts those.
func (l *legalizer) expandFunnel(op Op, x, y, amount *Node) (lo, hi *Node) {
	in1, in2 := l.halves(y)
	in3, in4 := l.halves(x)
	amount = l.amount(amount)
	cond := NE
	if op == Fshr {
		cond = EQ
	}
	lower := l.Compare(l.reg, l.BinaryConst(And, amount, uint64(l.reg.Bits)), l.Const(l.reg, 0), cond)
	a, b, c := l.Select(lower, in1, in2), l.Select(lower, in2, in3), l.Select(lower, in3, in4)
	return l.Make(Node{Op: op, Type: l.reg}, b, a, amount), l.Make(Node{Op: op, Type: l.reg}, c, b, amount)
}

func (l *legalizer) expandComparison(x, y *Node, cond Cond) (*Node, *Node, Cond) {
	xl, xh := l.halves(x)
	yl, yh := l.halves(y)
	switch {
	case cond.IsEquality() && y.Is(-1):
		return l.Binary(And, xl, xh), yl, cond
	case cond.IsEquality():
		return l.Binary(Or, l.Binary(Xor, xl, yl), l.Binary(Xor, xh, yh)), l.Const(l.reg, 0), cond
	case cond == LT && y.Is(0), cond == GT && y.Is(-1):
		return xh, yh, cond
	case xh == yh:
		return xl, yl, cond.unsigned()
	}
	if u := cond.unsigned(); u == UGT || u == ULE {
		xl, xh, yl, yh, cond = yl, yh, xl, xh, cond.Swapped()
	}
	if yl.Is(0) || xl.Is(-1) {
		return xh, yh, cond // the low halves cannot borrow
	}
	_, borrow := l.Twice(SubBorrow, xl, yl)
	return l.Make(Node{Op: SetCCCarry, Type: l.reg, Cond: cond}, xh, yh, borrow), nil, cond
}

func (l *legalizer) expandLoad(n *Node) (lo, hi *Node) {
	chain, address, mem, width := l.legal(n.X()), l.legal(n.Address()), n.Mem, l.reg.Bits
	if mem.Type.Bits <= width {
		lo = l.Load(l.reg, chain, address, *mem)
		l.set(n.OutChain(), lo.OutChain(), nil)
		return lo, l.upperHalf(mem.Ext, lo)
	}
	lo = l.Load(l.reg, chain, address, mem.part(0, width, Invalid))
	hi = l.Load(l.reg, chain, l.offsetBy(address, width/8), mem.part(width/8, mem.Type.Bits-width, mem.Ext))
	l.set(n.OutChain(), l.Join(lo.OutChain(), hi.OutChain()), nil)
	return lo, hi
}

func (l *legalizer) expandStore(n *Node) *Node {
	chain, address, mem, width := l.legal(n.X()), l.legal(n.Address()), n.Mem, l.reg.Bits
	lo, hi := l.halves(n.Y())
	if mem.Type.Bits <= width {
		return l.Store(chain, lo, address, *mem)
	}
	first := l.Store(chain, lo, address, mem.part(0, width, Invalid))
	return l.Join(first, l.Store(chain, hi, l.offsetBy(address, width/8), mem.part(width/8, mem.Type.Bits-width, Invalid)))
}
