package interp

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// narrowInt computes an integer kernel on operands of at most 64 bits, and whether the result is poison. The bits of
// poison are what the operation gives without its flags. A divisor is known to be valid.
func narrowInt(k *kernel, a, b, c uint64) (result uint64, bad bool) {
	width, mask := int(k.from), k.mask
	switch k.op {
	case ir.Add:
		result = (a + b) & mask
		return result, k.has(ir.NUW) && result < a || k.has(ir.NSW) && (a^result)&(b^result) > mask>>1
	case ir.Sub:
		result = (a - b) & mask
		return result, k.has(ir.NUW) && a < b || k.has(ir.NSW) && (a^b)&(a^result) > mask>>1
	case ir.Mul:
		high, low := bits.Mul64(a, b)
		return low & mask, k.has(ir.NUW) && (high != 0 || low > mask) ||
			k.has(ir.NSW) && productOverflows(signExtend(a, width), signExtend(b, width), width)
	case ir.And:
		return a & b, false
	case ir.Or:
		return a | b, k.has(ir.Disjoint) && a&b != 0
	case ir.Xor:
		return a ^ b, false
	case ir.Shl:
		result = a << b & mask
		return result, b >= uint64(width) || k.has(ir.NUW) && result>>b != a ||
			k.has(ir.NSW) && signExtend(result, width)>>b != signExtend(a, width)
	case ir.LShr:
		return a >> b, b >= uint64(width) || k.has(ir.Exact) && a>>b<<b != a
	case ir.AShr:
		return uint64(signExtend(a, width)>>b) & mask, b >= uint64(width) || k.has(ir.Exact) && a>>b<<b != a
	case ir.UDiv:
		return a / b, k.has(ir.Exact) && a%b != 0
	case ir.URem:
		return a % b, false
	case ir.SDiv:
		x, y := signExtend(a, width), signExtend(b, width)
		return uint64(x/y) & mask, k.has(ir.Exact) && x%y != 0
	case ir.SRem:
		return uint64(signExtend(a, width)%signExtend(b, width)) & mask, false
	case ir.ICmp:
		return boolBit(compare(k.pred, a, b, width)), k.has(ir.SameSign) && (a^b)>>(width-1) != 0
	case ir.Trunc:
		result = a & mask
		return result, k.has(ir.NUW) && result != a ||
			k.has(ir.NSW) && signExtend(result, int(k.to)) != signExtend(a, width)
	case ir.ZExt:
		return a & mask, k.has(ir.NNeg) && a>>(width-1) != 0
	case ir.SExt:
		return uint64(signExtend(a, width)) & mask, false
	case opPick:
		if compare(k.pred, a, b, width) {
			return a, false
		}
		return b, false
	case opOverflow:
		checked := kernel{op: k.inner, flags: ir.NUW, from: k.from, mask: lowBits(width)}
		if k.pred.IsSigned() {
			checked.flags = ir.NSW
		}
		_, wrapped := narrowInt(&checked, a, b, 0)
		return boolBit(wrapped), false
	}
	wide, bad := anyInt(k, ir.NewUint(width, a), ir.NewUint(width, b), ir.NewUint(width, c))
	return wide.Uint64(), bad
}

func productOverflows(a, b int64, width int) bool {
	high, low := bits.Mul64(uint64(a), uint64(b))
	high -= uint64(a>>63&b) + uint64(b>>63&a)
	return int64(high) != int64(low)>>63 || signExtend(low, width) != int64(low)
}

func compare(pred ir.Pred, a, b uint64, width int) bool {
	if pred.IsSigned() {
		sign := uint64(1) << (uint(width-1) & 63)
		a, b = a^sign, b^sign
	}
	switch pred {
	case ir.EQ:
		return a == b
	case ir.NE:
		return a != b
	case ir.ULT, ir.SLT:
		return a < b
	case ir.ULE, ir.SLE:
		return a <= b
	case ir.UGT, ir.SGT:
		return a > b
	}
	return a >= b
}

// anyInt is narrowInt for every width and every integer kernel.
func anyInt(k *kernel, a, b, c ir.Int) (result ir.Int, bad bool) {
	to := int(k.to)
	switch k.op {
	case ir.Add, ir.Sub, ir.Mul:
		return arithmetic(k.op, a, b), k.has(ir.NUW) && overflows(k.op, false, a, b) ||
			k.has(ir.NSW) && overflows(k.op, true, a, b)
	case ir.And:
		return a.And(b), false
	case ir.Or:
		return a.Or(b), k.has(ir.Disjoint) && !a.And(b).IsZero()
	case ir.Xor:
		return a.Xor(b), false
	case ir.Shl, ir.LShr, ir.AShr:
		return shift(k, a, b)
	case ir.UDiv:
		return a.UDiv(b), k.has(ir.Exact) && !a.URem(b).IsZero()
	case ir.URem:
		return a.URem(b), false
	case ir.SDiv:
		return a.SDiv(b), k.has(ir.Exact) && !a.SRem(b).IsZero()
	case ir.SRem:
		return a.SRem(b), false
	case ir.ICmp:
		return ir.NewUint(1, boolBit(k.pred.Holds(a, b))), k.has(ir.SameSign) && a.IsNegative() != b.IsNegative()
	case ir.Trunc:
		return a.Trunc(to), k.has(ir.NUW) && a.ActiveBits() > to || k.has(ir.NSW) && a.SignedBits() > to
	case ir.ZExt:
		return a.ZExt(to), k.has(ir.NNeg) && a.IsNegative()
	case ir.SExt:
		return a.SExt(to), false
	}
	return intrinsicInt(k, a, b, c)
}

func intrinsicInt(k *kernel, a, b, c ir.Int) (result ir.Int, bad bool) {
	width, signed := a.Width(), k.pred.IsSigned()
	switch k.op {
	case opPick:
		if k.pred.Holds(a, b) {
			return a, false
		}
		return b, false
	case opThreeWay:
		return ir.NewInt(int(k.to), int64(boolBit(k.pred.Holds(b, a)))-int64(boolBit(k.pred.Holds(a, b)))), false
	case opAbs:
		return a.Abs(), k.has(edgeIsPoison) && a.IsMinSigned()
	case opCountOnes:
		return ir.NewInt(width, int64(a.OnesCount())), false
	case opLeadingZeros:
		return ir.NewInt(width, int64(a.LeadingZeros())), k.has(edgeIsPoison) && a.IsZero()
	case opTrailingZeros:
		return ir.NewInt(width, int64(a.TrailingZeros())), k.has(edgeIsPoison) && a.IsZero()
	case opReverseBytes:
		return reverse(a, 8), false
	case opReverseBits:
		return reverse(a, 1), false
	case opFunnelLeft, opFunnelRight:
		n := int(c.ZExt(max(width, 32)).URem(ir.NewInt(max(width, 32), int64(width))).Uint64())
		if k.op == opFunnelRight {
			n = width - n
		}
		return a.Shl(n).Or(b.LShr(width - n)), false
	case opIncrementWrap:
		if a.ULT(b) {
			return a.AddInt(1), false
		}
		return ir.NewInt(width, 0), false
	case opDecrementWrap:
		if a.IsZero() || b.ULT(a) {
			return b, false
		}
		return a.AddInt(-1), false
	case opSubtractIfFits:
		if a.ULT(b) {
			return a, false
		}
		return a.Sub(b), false
	case opOverflow:
		return ir.NewUint(1, boolBit(overflows(k.inner, signed, a, b))), false
	}
	return saturate(k.inner, signed, a, b)
}

func arithmetic(op ir.Op, a, b ir.Int) ir.Int {
	switch op {
	case ir.Add:
		return a.Add(b)
	case ir.Sub:
		return a.Sub(b)
	}
	return a.Mul(b)
}

// overflows repeats the operation at a width where it cannot wrap.
func overflows(op ir.Op, signed bool, a, b ir.Int) bool {
	width := a.Width()
	if signed {
		return arithmetic(op, a.SExt(2*width), b.SExt(2*width)).SignedBits() > width
	}
	return arithmetic(op, a.ZExt(2*width), b.ZExt(2*width)).ActiveBits() > width
}

func shiftAmount(b ir.Int) int {
	if b.ActiveBits() > 31 {
		return b.Width()
	}
	return min(int(b.Uint64()), b.Width())
}

func shift(k *kernel, a, b ir.Int) (result ir.Int, bad bool) {
	n := shiftAmount(b)
	switch k.op {
	case ir.Shl:
		result = a.Shl(n)
		bad = k.has(ir.NUW) && a.LeadingZeros() < n || k.has(ir.NSW) && a.SignBits() <= n
	case ir.LShr:
		result = a.LShr(n)
	default:
		result = a.AShr(n)
	}
	return result, bad || n == a.Width() || k.has(ir.Exact) && a.TrailingZeros() < n
}

func saturate(op ir.Op, signed bool, a, b ir.Int) (result ir.Int, bad bool) {
	width := a.Width()
	var over bool
	if op == ir.Shl {
		n := shiftAmount(b)
		result, bad = a.Shl(n), n == width
		over = signed && a.SignBits() <= n || !signed && a.LeadingZeros() < n
	} else {
		result, over = arithmetic(op, a, b), overflows(op, signed, a, b)
	}
	switch {
	case !over:
		return result, bad
	case signed && a.IsNegative():
		return ir.MinSigned(width), bad
	case signed:
		return ir.MaxSigned(width), bad
	case op == ir.Sub:
		return ir.NewInt(width, 0), bad
	}
	return ir.AllOnes(width), bad
}

// reverse reverses the order of the groups of unit bits.
func reverse(a ir.Int, unit int) ir.Int {
	width := a.Width()
	result, group := ir.NewInt(width, 0), ir.LowBits(width, unit)
	for at := 0; at < width; at += unit {
		result = result.Shl(unit).Or(a.LShr(at).And(group))
	}
	return result
}
