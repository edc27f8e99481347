package dag

import (
	"math/big"
	"math/bits"
)

// divideByPow2 turns a division or remainder by a power of two, or by its negation, into shifts.
func (g *Graph) divideByPow2(n *Node) *Node {
	x, y, width := n.X(), n.Y(), n.Bits()
	if !y.IsConst() {
		return nil
	}
	size := y.Imm
	if (n.Op == SDiv || n.Op == SRem) && y.Signed() < 0 {
		size = -size & n.ones()
	}
	if !isPow2(size) {
		return nil
	}
	if n.Op == SDiv && size == n.signBit() {
		return g.Select(g.Compare(g.register(), x, y, EQ), g.Const(n.Type, 1), g.Const(n.Type, 0))
	}
	k := log2(size)
	switch n.Op {
	case UDiv:
		return g.shift(Srl, x, k)
	case URem:
		return g.zeroExtendInReg(x, k)
	}
	quotient := x
	if n.has(Exact) {
		quotient = g.Flagged(Sra, x, g.Const(g.register(), uint64(k)), Exact)
	} else if k > 0 {
		bias := g.shift(Srl, g.shift(Sra, x, width-1), width-k)
		quotient = g.shift(Sra, g.Binary(Add, x, bias), k)
	}
	if n.Op == SRem {
		return g.Binary(Sub, x, g.shift(Shl, quotient, k))
	}
	if y.Signed() < 0 {
		return g.Neg(quotient)
	}
	return quotient
}

func divideNonNegative(c *Combiner, n *Node) *Node {
	if !c.isZero(n.X(), n.signBit()) || !c.isZero(n.Y(), n.signBit()) {
		return nil
	}
	return c.Flagged(n.Op+1, n.X(), n.Y(), n.Flags)
}

func divideToShift(c *Combiner, n *Node) *Node { return c.divideByPow2(n) }

// visitingAll wraps a rule so that every node it makes is visited.
func visitingAll(apply func(*Combiner, *Node) *Node) func(*Combiner, *Node) *Node {
	return func(c *Combiner, n *Node) *Node {
		first := len(c.nodes)
		v := apply(c, n)
		for _, made := range c.nodes[first:] {
			c.Push(made)
		}
		return v
	}
}

// divideToMultiply divides by a constant by multiplying with its scaled reciprocal, after Granlund and Montgomery.
// Odd widths wait until they are promoted.
func divideToMultiply(c *Combiner, n *Node) *Node {
	if !n.Y().IsConst() || n.Y().Imm == 0 || n.Bits() > c.Target.RegisterBits || c.Target.MinSize ||
		!isPow2(uint64(n.Bits())) || n.Bits() == 64 && !c.Target.supports(MulHiU, n.Type) {
		return nil
	}
	x, y := n.X(), n.Y()
	var quotient *Node
	switch {
	case n.Op == SDiv && n.has(Exact):
		k := trailingZeros(y.Imm, n.Bits())
		x = c.Flagged(Sra, x, c.Const(c.register(), uint64(k)), Exact)
		return c.BinaryConst(Mul, x, inverse(uint64(y.Signed()>>k)))
	case n.Op == UDiv && n.has(Exact):
		k := trailingZeros(y.Imm, n.Bits())
		return c.BinaryConst(Mul, c.Flagged(Srl, x, c.Const(c.register(), uint64(k)), Exact), inverse(y.Imm>>k))
	case n.Op == SDiv || n.Op == SRem:
		quotient = c.signedQuotient(x, y.Signed())
	default:
		quotient = c.unsignedQuotient(x, y.Imm)
	}
	if n.Op == SRem || n.Op == URem {
		return c.Binary(Sub, x, c.Binary(Mul, quotient, y))
	}
	return quotient
}

// inverse returns the reciprocal of an odd number modulo 2^64, by Newton's iteration.
func inverse(odd uint64) uint64 {
	v := odd
	for range 5 {
		v *= 2 - odd*v
	}
	return v
}

// reciprocal finds the least shift, and its multiplier, that divides all numbers below 2^span by d exactly.
// The multiplier is scaled by 2^(width+shift). If it does not fit the width, its top bit is left out.
func reciprocal(d uint64, span, width int) (multiplier uint64, shift int, fits bool) {
	last, divisor := lowBits(span), new(big.Int).SetUint64(d)
	worst := new(big.Int).SetUint64(last - (last%d+1)%d) // the largest dividend that leaves the remainder d-1
	for ; ; shift++ {
		power := new(big.Int).Lsh(big.NewInt(1), uint(width+shift))
		quotient, rest := new(big.Int).QuoRem(power, divisor, new(big.Int))
		if rest.Mul(worst, rest.Sub(divisor, rest)).Cmp(power) < 0 {
			quotient.Add(quotient, big.NewInt(1))
			fits = quotient.BitLen() <= width
			return quotient.SetBit(quotient, width, 0).Uint64(), shift, fits
		}
	}
}

// multiplyHigh returns the upper half of x times a constant.
func (c *Combiner) multiplyHigh(op Op, x *Node, factor uint64) *Node {
	switch {
	case x.Type == c.register() && c.Target.supports(op, x.Type):
		return c.BinaryConst(op, x, factor)
	case x.Type == c.register():
		_, hi := c.Twice(MulLoHiS+op-MulHiS, x, c.Const(x.Type, factor))
		return hi
	}
	wide, ext := c.register(), ZExt
	if 2*x.Bits() > wide.Bits {
		wide.Bits *= 2
	}
	if op == MulHiS {
		ext = SExt
	}
	product := c.Binary(Mul, c.Unary(ext, wide, x), c.Unary(ext, wide, c.Const(x.Type, factor)))
	return c.Unary(Trunc, x.Type, c.shift(Srl, product, x.Bits()))
}

func (c *Combiner) unsignedQuotient(x *Node, d uint64) *Node {
	width := x.Bits()
	span := max(bits.Len64(c.Known(x, 0).max(width)), bits.Len64(d))
	multiplier, shift, fits := reciprocal(d, span, width)
	if zeros := trailingZeros(d, width); !fits && zeros > 0 {
		x = c.shift(Srl, x, zeros)
		multiplier, shift, fits = reciprocal(d>>zeros, span-zeros, width)
	}
	q := c.multiplyHigh(MulHiU, x, multiplier)
	if fits {
		return c.shift(Srl, q, shift)
	}
	// The multiplier's top bit stands for adding x; halving first keeps the sum from overflowing.
	return c.shift(Srl, c.Binary(Add, c.shift(Srl, c.Binary(Sub, x, q), 1), q), shift-1)
}

func (c *Combiner) signedQuotient(x *Node, d int64) *Node {
	width := x.Bits()
	multiplier, shift, _ := reciprocal(uint64(max(d, -d)), width-1, width)
	if size := uint64(-d); d < 0 && (x.signBit()+1)%size == 0 {
		// The most negative dividend is the worst case here, and lies just outside the span.
		var fits bool
		if multiplier, shift, fits = reciprocal(size, width, width); !fits {
			return c.Neg(c.signedQuotient(x, -d))
		}
	}
	if d < 0 {
		multiplier = -multiplier & x.ones()
	}
	q := c.multiplyHigh(MulHiS, x, multiplier)
	switch negative := multiplier&x.signBit() != 0; {
	case d > 0 && negative:
		q = c.Binary(Add, q, x)
	case d < 0 && !negative:
		q = c.Binary(Sub, q, x)
	}
	q = c.shift(Sra, q, shift)
	return c.Binary(Add, q, c.shift(Srl, q, width-1))
}
