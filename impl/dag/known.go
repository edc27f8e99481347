package dag

import "math/bits"

// Known holds the bits of a scalar integer that are the same on every run. Bits beyond its width are clear in both.
type Known struct{ Zero, One uint64 }

// maxDepth is how far LLVM looks. Looking further would enable folds that it misses.
const maxDepth = 6

func exactly(v uint64, width int) Known { return Known{^v & lowBits(width), v & lowBits(width)} }

// Common returns what is known of a value that is either k or o.
func (k Known) Common(o Known) Known { return Known{k.Zero & o.Zero, k.One & o.One} }

func (k Known) max(width int) uint64 { return ^k.Zero & lowBits(width) }

func (k Known) cut(width int) Known { return Known{k.Zero & lowBits(width), k.One & lowBits(width)} }

func (k Known) signExtend(from, to int) Known {
	return Known{uint64(signExtend(k.Zero, from)), uint64(signExtend(k.One, from))}.cut(to)
}

func (k Known) shift(op Op, amount, width int) Known {
	zero, _ := foldBinary(op, k.Zero, uint64(amount), width)
	one, _ := foldBinary(op, k.One, uint64(amount), width)
	switch op {
	case Shl:
		zero |= lowBits(amount)
	case Srl:
		zero |= highBits(amount, width)
	}
	return Known{zero, one}
}

func knownLogic(op Op, x, y Known) Known {
	switch op {
	case And:
		return Known{x.Zero | y.Zero, x.One & y.One}
	case Or:
		return Known{x.Zero & y.Zero, x.One | y.One}
	}
	return Known{x.Zero&y.Zero | x.One&y.One, x.Zero&y.One | x.One&y.Zero}
}

// knownResultOf is knownArithmetic, with what a promise not to wrap adds: a sum keeps the leading ones of its least.
func knownResultOf(n *Node, x, y Known) Known {
	k := knownArithmetic(n.Op, x, y, n.Bits())
	if least := max(x.One, y.One); n.Op == Add && n.has(NUW) {
		k.One |= highBits(leadingOnes(least, n.Bits()), n.Bits()) &^ k.Zero
	}
	if n.Op == Sub && n.has(NUW) {
		k.Zero |= atMost(x.max(n.Bits()), n.Bits()).Zero &^ k.One
	}
	if n.Op == Mul && n.X() == n.Y() {
		k.Zero |= 2 & n.ones() &^ k.One // a square is 0 or 1 modulo 4
	}
	return k
}

// knownArithmetic handles Add, Sub and Mul.
func knownArithmetic(op Op, x, y Known, width int) Known {
	if op == Mul {
		return knownProduct(x, y, width)
	}
	var carry uint64
	if op == Sub {
		y, carry = Known{y.One, y.Zero}, 1
	}
	// A bit is known where both operands are, and the smallest and largest sums carry the same into it.
	least, most := x.One+y.One+carry, x.max(width)+y.max(width)+carry
	carries := (least ^ x.One ^ y.One) ^ (most ^ x.max(width) ^ y.max(width))
	sure := (x.Zero | x.One) & (y.Zero | y.One) &^ carries
	return Known{^least & sure, least & sure}
}

func knownProduct(x, y Known, width int) Known {
	zerosX, zerosY := trailingZeros(^x.Zero, width), trailingZeros(^y.Zero, width)
	sureX, sureY := trailingZeros(^(x.Zero|x.One), width), trailingZeros(^(y.Zero|y.One), width)
	sure := lowBits(min(min(sureX-zerosX, sureY-zerosY)+zerosX+zerosY, width))
	low := (x.One & lowBits(sureX)) * (y.One & lowBits(sureY))
	k := Known{^low & sure, low & sure}
	if hi, most := bits.Mul64(x.max(width), y.max(width)); hi == 0 {
		k.Zero |= lowBits(width) &^ lowBits(bits.Len64(most))
	}
	return k
}

func atMost(limit uint64, width int) Known {
	return Known{Zero: lowBits(width) &^ lowBits(bits.Len64(limit))}
}

// Known returns the known bits of n. Callers outside a [Target.Known] hook pass depth 0.
func (g *Graph) Known(n *Node, depth int) Known {
	width := n.Bits()
	if n.Op == Const {
		return exactly(n.Imm, width)
	}
	if depth >= maxDepth || !n.Type.IsInt() {
		return Known{}
	}
	arg := func(i int) Known { return g.Known(n.Args[i], depth+1) }
	switch n.Op {
	case And, Or, Xor:
		return knownLogic(n.Op, arg(0), arg(1))
	case Add, Sub, Mul:
		return knownResultOf(n, arg(0), arg(1))
	case AddCarry, SubBorrow:
		op := Add + n.Op - AddCarry
		k := knownArithmetic(op, arg(0), arg(1), width)
		if len(n.Args) == 3 {
			k = knownArithmetic(op, k, atMost(1, width), width)
		}
		return k
	case Shl, Srl, Sra:
		return knownShift(n, arg(0), arg(1))
	case Rotl, Rotr:
		if n.Y().IsConst() {
			return arg(0).shift(n.Op, int(n.Y().Imm%uint64(width)), width)
		}
	case Fshl, Fshr:
		if left, ok := funnelAmount(n); ok && left != 0 {
			return knownLogic(Or, arg(0).shift(Shl, left, width), arg(1).shift(Srl, width-left, width))
		}
	case Select:
		return arg(1).Common(arg(2))
	case SelectCC:
		return arg(2).Common(arg(3))
	case SMin, SMax, UMin, UMax:
		k := knownExtreme(n.Op, arg(0), arg(1), width)
		if low, _, clamps := clampOf(n); n.Op == SMax && n.Y().IsConst() && n.Y().Signed() >= 0 ||
			clamps && low.Signed() >= 0 {
			k.Zero |= highBits(g.signBits(n, depth+1), width) &^ k.One
		}
		return k
	case SetCC, SetCCCarry:
		return atMost(1, width)
	case ZExt:
		k := arg(0)
		return Known{k.Zero | n.ones()&^n.X().ones(), k.One}
	case SExt:
		return arg(0).signExtend(n.X().Bits(), width)
	case SExtInReg:
		return arg(0).signExtend(int(n.Imm), width)
	case AnyExt, Trunc:
		return arg(0).cut(width)
	case AssertZExt:
		return knownLogic(And, arg(0), exactly(lowBits(int(n.Imm)), width))
	case Pair:
		lo, hi := arg(0), arg(1)
		return Known{lo.Zero | hi.Zero<<(width/2), lo.One | hi.One<<(width/2)}
	case Bswap, BitReverse:
		k := arg(0)
		k.Zero, _ = foldUnary(n.Op, k.Zero, width)
		k.One, _ = foldUnary(n.Op, k.One, width)
		return k
	case Ctlz:
		return atMost(uint64(leadingZeros(arg(0).One, width)), width)
	case Cttz:
		return atMost(uint64(trailingZeros(arg(0).One, width)), width)
	case Abs:
		k := arg(0)
		if k.Zero&n.signBit() != 0 {
			return k
		}
		return Known{Zero: lowBits(trailingZeros(^k.Zero, width))}
	case UDiv:
		return atMost(arg(0).max(width)/max(arg(1).One, 1), width)
	case URem:
		return atMost(min(arg(0).max(width), arg(1).max(width)), width)
	case MulHiU:
		most, _ := foldBinary(MulHiU, arg(0).max(width), arg(1).max(width), width)
		return atMost(most, width)
	case Load:
		if n.Mem.Ext == ZExt {
			return atMost(lowBits(n.Mem.Type.Bits), width)
		}
	case Frame:
		if n.Source != nil {
			return Known{Zero: uint64(allocaAlign(n.Source) - 1)}
		}
	case Result:
		return g.knownResult(n, depth)
	default:
		if n.Op >= FirstTargetOp && g.Target.Known != nil {
			return g.Target.Known(g, n, depth)
		}
	}
	return Known{}
}

func (g *Graph) knownResult(n *Node, depth int) Known {
	switch def, width := n.Owner, n.Bits(); def.Op {
	case AddCarry, SubBorrow:
		return atMost(1, width)
	case MulLoHiU:
		most, _ := foldBinary(MulHiU, g.Known(def.X(), depth+1).max(width), g.Known(def.Y(), depth+1).max(width), width)
		return atMost(most, width)
	}
	return Known{}
}

// knownShift merges the results of all amounts that are possible and give no poison. If there is none, zero will do.
func knownShift(n *Node, x, amount Known) Known {
	width := n.Bits()
	most := min(amount.max(n.Y().Bits()), uint64(width-1))
	if n.has(Exact) {
		most = min(most, uint64(trailingZeros(x.One, width)))
	}
	k := Known{n.ones(), n.ones()}
	for a := amount.One; a <= most && k != (Known{}); a++ {
		if a&amount.Zero == 0 && subset(amount.One, a) {
			k = k.Common(x.shift(n.Op, int(a), width))
		}
	}
	if n.Op == Shl && n.has(NUW) && n.has(NSW) && amount.One != 0 {
		k.Zero |= n.signBit()
	}
	return Known{k.Zero, k.One &^ k.Zero}
}

func knownExtreme(op Op, x, y Known, width int) Known {
	k, sign := x.Common(y), uint64(1)<<(width-1)
	switch {
	case op == UMin:
		k.Zero |= atMost(min(x.max(width), y.max(width)), width).Zero
	case op == SMax:
		k.Zero |= (x.Zero | y.Zero) & sign
	case op == SMin && x.Zero&y.Zero&sign != 0:
		k.Zero |= atMost(min(x.max(width), y.max(width)), width).Zero
	}
	return k
}

// clampOf matches a signed minimum and maximum that keep a value between two constants.
func clampOf(n *Node) (low, high *Node, ok bool) {
	if n.Op != SMin && n.Op != SMax || !n.Y().IsConst() || n.X().Op != SMin+SMax-n.Op || !n.X().Y().IsConst() {
		return nil, nil, false
	}
	if low, high = n.Y(), n.X().Y(); n.Op == SMin {
		low, high = high, low
	}
	return low, high, low.Signed() <= high.Signed()
}

// funnelAmount returns how far a funnel shift by a constant moves its first operand left, modulo the width.
func funnelAmount(n *Node) (left int, ok bool) {
	left = int(n.Args[2].Imm % uint64(n.Bits()))
	if n.Op == Fshr {
		left = (n.Bits() - left) % n.Bits()
	}
	return left, n.Args[2].IsConst()
}

// isZero reports whether the bits of mask are known to be clear in n.
func (g *Graph) isZero(n *Node, mask uint64) bool { return subset(mask&n.ones(), g.Known(n, 0).Zero) }

// disjoint reports whether x and y never have a set bit in common.
func (g *Graph) disjoint(x, y *Node) bool {
	return maskedApart(x, y) || maskedApart(y, x) || g.Known(x, 0).Zero|g.Known(y, 0).Zero == x.ones()
}

// NeverOverflows reports whether `x op y`, an Add or Sub, is known to fit its type.
func (g *Graph) NeverOverflows(op Op, x, y *Node, signed bool) bool {
	if signed {
		return y.Is(0) || g.SignBits(x) > 1 && g.SignBits(y) > 1
	}
	left, most := g.Known(x, 0), g.Known(y, 0).max(y.Bits())
	return op == Add && left.max(x.Bits()) <= x.ones()-most || op == Sub && left.One >= most
}

// maskedApart matches `a & ~m` against `m` or `b & m`.
func maskedApart(x, y *Node) bool {
	if x.Op != And {
		return false
	}
	for _, not := range x.Args {
		if not.IsNot() && (y == not.X() || y.Op == And && y.other(not.X()) != nil) {
			return true
		}
	}
	return false
}

// addLike reports whether an Or or Xor computes the sum of its operands.
func (g *Graph) addLike(n *Node) bool {
	return n.Op == Or && (n.has(Disjoint) || g.disjoint(n.X(), n.Y())) ||
		n.Op == Xor && n.Y().IsConst() && n.Y().Imm == n.signBit()
}

// BasePlusConst matches an addition of a constant, also when it is written as an Or or Xor.
func (g *Graph) BasePlusConst(n *Node) bool {
	return len(n.Args) == 2 && n.Y().IsConst() && (n.Op == Add || g.addLike(n))
}

// SignBits returns how many of the top bits of the scalar integer n are known to be equal; at least 1.
func (g *Graph) SignBits(n *Node) int { return g.signBits(n, 0) }

func (g *Graph) signBits(n *Node, depth int) int {
	width := n.Bits()
	if depth >= maxDepth && n.Op != Const {
		return 1
	}
	arg := func(i int) int { return g.signBits(n.Args[i], depth+1) }
	count := 1
	switch n.Op {
	case AssertSExt:
		return width - int(n.Imm) + 1
	case AssertZExt:
		return width - int(n.Imm)
	case SExt:
		return width - n.X().Bits() + arg(0)
	case SExtInReg:
		return max(width-int(n.Imm)+1, arg(0))
	case Sra:
		if _, amount, ok := n.shiftBy(Sra); ok {
			return min(arg(0)+amount, width)
		}
		return arg(0)
	case Shl:
		if x, amount, ok := n.shiftBy(Shl); ok {
			inner := arg(0)
			if x.Op.isExtend() && x.Bits()-x.X().Bits() <= amount {
				inner = max(inner, x.Bits()-x.X().Bits()+g.signBits(x.X(), depth+1))
			}
			if inner > amount {
				return inner - amount
			}
		}
	case And, Or, Xor, SMin, SMax, UMin, UMax:
		if low, high, ok := clampOf(n); ok {
			return min(g.signBits(low, depth), g.signBits(high, depth))
		}
		if count = arg(0); count > 1 {
			count = min(count, arg(1))
		}
	case Select:
		return min(arg(1), arg(2))
	case SelectCC:
		return min(arg(2), arg(3))
	case Add, Sub:
		if n.Op == Add && n.Y().Is(-1) && g.Known(n.X(), depth+1).max(width) <= 1 ||
			n.isNeg() && g.Known(n.Y(), depth+1).max(width) <= 1 {
			return width
		}
		return max(min(arg(0), arg(1))-1, 1)
	case Mul:
		count = max(arg(0)+arg(1)-width-1, 1)
	case Trunc:
		count = max(arg(0)-(n.X().Bits()-width), 1)
	case Load:
		if n.Mem.Ext == SExt {
			return width - n.Mem.Type.Bits + 1
		}
	}
	k := g.Known(n, depth)
	return max(count, leadingOnes(k.Zero, width), leadingOnes(k.One, width))
}
