package interp

import (
	"math"
	"math/big"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// x86_fp80 and fp128 do not fit a float64. Their arithmetic is done exactly, or with bits to spare, and rounded once.
var (
	extended  = &format{exponent: 15, mantissa: 63}
	quadruple = &format{exponent: 15, mantissa: 112}
)

const (
	exactPrecision = 1 << 17 // holds any sum of products
	amplePrecision = 256     // more than twice any format's, so that rounding a quotient or a root again is harmless
)

// formatOf returns the format of a scalar type, or nil if it is no floating-point type or is ppc_fp128.
func formatOf(t *ir.Type) *format {
	switch t {
	case ir.X86FP80:
		return extended
	case ir.FP128:
		return quadruple
	}
	return formats[t]
}

func (f *format) isWide() bool { return f == extended || f == quadruple }

// stored returns the number of bits below the exponent. Only x86_fp80 stores the leading one.
func (f *format) stored() int { return f.mantissa + int(boolBit(f == extended)) }

func (f *format) width() int { return 1 + f.exponent + f.stored() }

// number is a value of any format.
type number struct {
	*big.Float        // nil for a NaN
	class      uint64 //
	irregular  bool   // an encoding of x86_fp80 that LLVM and the processor read differently
}

func exactFloat() *big.Float { return new(big.Float).SetPrec(exactPrecision) }

func (f *format) unpack(pattern ir.Int) number {
	negative, top := pattern.Bit(f.width()-1), lowBits(f.exponent)
	exponent, digits := pattern.LShr(f.stored()).Uint64()&top, pattern.Trunc(f.mantissa).Unsigned()
	n := number{Float: exactFloat(), class: posNormal}
	n.irregular = f == extended && pattern.Bit(f.mantissa) != (exponent != 0)
	switch {
	case exponent == top && digits.Sign() != 0:
		return number{class: signalingNaN << digits.Bit(f.mantissa-1), irregular: n.irregular}
	case exponent == top:
		n.class = posInfinity
		n.SetInf(false)
	case exponent == 0 && digits.Sign() == 0:
		n.class = posZero
	default:
		if exponent == 0 {
			n.class = posSubnormal
		}
		n.SetInt(new(big.Int).SetBit(digits, f.mantissa, uint(boolBit(exponent != 0))))
		n.SetMantExp(n.Float, f.minExponent()+int(max(exponent, 1))-1-f.mantissa)
	}
	if negative {
		n.Neg(n.Float)
		n.class = negated(n.class)
	}
	return n
}

// pack rounds to nearest, ties to even. Nil is a NaN.
func (f *format) pack(x *big.Float) ir.Int {
	width, top := f.width(), int(lowBits(f.exponent))
	exponent, digits := top, ir.OneBit(width, f.mantissa)
	switch {
	case x == nil:
		digits = digits.Or(digits.LShr(1))
	case x.Sign() == 0:
		exponent, digits = 0, ir.NewInt(width, 0)
	case !x.IsInf():
		scale := max(x.MantExp(nil)-1, f.minExponent())
		scaled := exactFloat().Abs(x)
		whole, _ := roundWhole("rint", scaled.SetMantExp(scaled, f.mantissa-scale)).Int(nil)
		if whole.BitLen() > f.mantissa+1 {
			whole, scale = whole.Rsh(whole, 1), scale+1
		}
		if biased := scale - f.minExponent() + int(whole.Bit(f.mantissa)); biased < top {
			exponent, digits = biased, ir.BigInt(width, whole)
		}
	}
	pattern := ir.NewInt(width, int64(exponent)).Shl(f.stored()).Or(digits.And(ir.LowBits(width, f.stored())))
	if x != nil && x.Signbit() {
		return pattern.Or(ir.MinSigned(width))
	}
	return pattern
}

// classOf is class for a value of any width.
func (f *format) classOf(words []Lane) uint64 {
	if !f.isWide() {
		return f.class(words[0].Bits)
	}
	return f.unpack(gatherInt(words, f.width())).class
}

// roundWhole rounds to an integer as the function of libm with the name does. It returns nil for any other name.
func roundWhole(name string, x *big.Float) *big.Float {
	whole := new(big.Int)
	rest := exactFloat()
	if !x.IsInf() {
		x.Int(whole)
		rest.Sub(x, exactFloat().SetInt(whole))
	}
	half, away := rest.Abs(rest).Cmp(big.NewFloat(0.5)), false
	switch name {
	case "trunc":
	case "floor", "ceil":
		away = x.Signbit() == (name == "floor")
	case "round", "lround", "llround":
		away = half >= 0
	case "rint", "nearbyint", "roundeven", "lrint", "llrint":
		away = half > 0 || half == 0 && whole.Bit(0) == 1
	default:
		return nil
	}
	if rest.Sign() == 0 {
		return x
	}
	whole.Abs(whole).Add(whole, big.NewInt(int64(boolBit(away))))
	return withSign(exactFloat().SetInt(whole), x.Signbit())
}

func withSign(x *big.Float, negative bool) *big.Float {
	if x.Signbit() != negative {
		return exactFloat().Neg(x)
	}
	return x
}

// applyWideFloat is applyFloat for an operand or a result of a wide format.
func (m *machine) applyWideFloat(k *kernel, dst []Lane, operands [3][]Lane) {
	f, to := k.float, int(k.to)
	var x [3]number
	var all Lane
	var classes uint64
	unsure := false
	for i, words := range operands {
		sum := summary(words)
		all.inherit(sum)
		if i < f.operands {
			x[i] = f.in.unpack(gatherInt(words, int(k.from)))
			classes |= x[i].class
			unsure = unsure || x[i].irregular
			if x[i].class == quietNaN && freeMask(words, int(k.from)).And(f.in.pack(nil)).IsZero() {
				continue // the payload of a NaN decides nothing
			}
		}
		unsure = unsure || sum.Free != 0
	}
	result, free, bad := computeWideFloat(k, x, operands, classes)
	var class uint64
	if f.out != nil {
		class = f.out.unpack(result).class
	}
	classes |= class
	rough := k.op > opFloatClass && free.IsAllOnes()
	if !k.isBitwise() && k.op != opFloatClass {
		unsure = unsure || f.flushes && classes&anySubnormal != 0 || k.has(approximate) && f.out != nil
	}
	if unsure {
		free = ir.AllOnes(to)
	} else if k.has(ir.NSZ) && f.out != nil && classes&anyZero != 0 {
		free = free.Or(ir.MinSigned(to))
	}
	if (unsure || rough) && k.mayMakeFloatPoison() {
		all.state |= shaky
	}
	if bad || k.has(ir.NNaN) && classes&anyNaN != 0 || k.has(ir.NInf) && classes&anyInfinity != 0 {
		m.spoil(&all)
	}
	scatterLoose(dst, result, free, all)
}

// freeMask joins the free bits of one scalar.
func freeMask(words []Lane, width int) ir.Int {
	mask := ir.NewInt(width, 0)
	for i, word := range words {
		mask = mask.Or(ir.NewUint(width, word.Free).Shl(64 * i))
	}
	return mask
}

// scatterLoose writes a scalar that has free bits, and is as poisonous as a lane.
func scatterLoose(dst []Lane, value, free ir.Int, like Lane) {
	scatterInt(dst, value)
	for i := range dst {
		dst[i].inherit(like)
		dst[i].setFree(free.LShr(64 * i).Uint64())
	}
}

func computeWideFloat(k *kernel, x [3]number, operands [3][]Lane, classes uint64) (result, free ir.Int, bad bool) {
	f, to := k.float, int(k.to)
	a, none := gatherInt(operands[0], int(k.from)), ir.NewInt(to, 0)
	switch {
	case k.isBitwise():
		sign := ir.MinSigned(to)
		switch k.op {
		case ir.FNeg:
			a = a.Xor(sign)
		case opFloatAbs:
			a = a.And(sign.Not())
		case opCopySign:
			a = a.And(sign.Not()).Or(gatherInt(operands[1], to).And(sign))
			return a, freeMask(operands[0], to).Or(freeMask(operands[1], to).And(sign)), false
		}
		return a, freeMask(operands[0], to), false
	case k.op == opFloatClass:
		return ir.NewUint(1, boolBit(classes&operands[1][0].Bits != 0)), none, false
	case k.op == ir.FCmp:
		holds := ir.FUNO
		if classes&anyNaN == 0 {
			holds = relation(float64(x[0].Cmp(x[1].Float)), 0)
		}
		return ir.NewUint(1, boolBit(k.pred&holds != 0)), none, false
	case f.in == nil && k.op == ir.SIToFP:
		return f.out.pack(exactFloat().SetInt(a.Signed())), none, false
	case f.in == nil:
		return f.out.pack(exactFloat().SetInt(a.Unsigned())), none, k.has(ir.NNeg) && a.IsNegative()
	case f.out == nil:
		return wideToInt(k, x[0])
	}
	r, known := wideArithmetic(k, x, signExtend(operands[1][0].Bits, f.scale))
	result, free = f.out.pack(r), none
	switch {
	case !known, classes&signalingNaN != 0:
		free = none.Not()
	case r == nil:
		free = result.Not()
	case k.op == opMinNum && classes == anyZero:
		free = ir.MinSigned(to)
	}
	return result, free, false
}

func wideToInt(k *kernel, x number) (result, free ir.Int, bad bool) {
	to := int(k.to)
	none := ir.NewInt(to, 0)
	if k.op == opExponent {
		if x.class&(anyNaN|anyInfinity) != 0 || x.class&anyZero != 0 && k.float.name == "ilogb" {
			return none, none.Not(), false
		}
		return ir.NewInt(to, int64(x.MantExp(nil))-int64(boolBit(k.float.name == "ilogb"))), none, false
	}
	low, high := none, none.Not()
	least, most := low.Unsigned(), high.Unsigned()
	if k.op == ir.FPToSI || k.pred.IsSigned() {
		low, high = ir.MinSigned(to), ir.MaxSigned(to)
		least, most = low.Signed(), high.Signed()
	}
	result = none
	if x.Float != nil {
		name := "trunc"
		if k.op == opRoundToInt {
			name = k.float.name
		}
		switch rounded := roundWhole(name, x.Float); {
		case rounded.Cmp(exactFloat().SetInt(least)) < 0:
			result = low
		case rounded.Cmp(exactFloat().SetInt(most)) > 0:
			result = high
		default:
			whole, _ := rounded.Int(nil)
			return ir.BigInt(to, whole), none, false
		}
	}
	if k.op == opRoundToInt {
		return result, none.Not(), false
	}
	return result, none, k.op != opSaturateToInt
}

// wideArithmetic returns nil for a NaN. If the result is not known, it is an estimate.
func wideArithmetic(k *kernel, operands [3]number, exponent int64) (r *big.Float, known bool) {
	f, x, y, z := k.float, operands[0].Float, operands[1].Float, operands[2].Float
	if k.op == opMinNum || k.op == opMinimumNum {
		if x == nil {
			x = y
		} else if y == nil {
			y = x
		}
	}
	if x == nil || y == nil && f.operands > 1 || z == nil && f.operands > 2 {
		return nil, k.op != opRoughMath
	}
	switch k.op {
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem:
		return wideOperation(k.op, x, y), true
	case ir.FPExt, ir.FPTrunc:
		return x, true
	case opScale:
		return exactFloat().SetMantExp(x, int(min(max(exponent, -40000), 40000))), true
	case opFusedMulAdd, opMulAdd:
		product := wideOperation(ir.FMul, x, y)
		r = wideOperation(ir.FAdd, product, z)
		apart := wideOperation(ir.FAdd, f.out.unpack(f.out.pack(product)).Float, z)
		return r, k.op == opFusedMulAdd || f.out.pack(r).Eq(f.out.pack(apart))
	case opMinNum, opMinimum, opMinimumNum:
		if order := x.Cmp(y); (order < 0 || order == 0 && x.Signbit()) == (k.pred == ir.FOLT) {
			return x, true
		}
		return y, true
	}
	if r, known = wideFunction(f.name, x); known {
		return r, true
	}
	first, _ := x.Float64()
	second := float64(exponent)
	if y != nil {
		second, _ = y.Float64()
	}
	if estimate := f.math(first, second); !math.IsNaN(estimate) {
		return big.NewFloat(estimate), false
	}
	return nil, false
}

func wideFunction(name string, x *big.Float) (r *big.Float, known bool) {
	switch name {
	case "canonicalize":
		return x, true
	case "sqrt":
		if x.Sign() < 0 {
			return nil, true
		}
		return new(big.Float).SetPrec(amplePrecision).Sqrt(new(big.Float).SetPrec(amplePrecision).Set(x)), true
	case mantissaPart:
		r = exactFloat()
		x.MantExp(r)
		return r, true
	case fractionPart:
		if r = exactFloat(); !x.IsInf() {
			r.Sub(x, roundWhole("trunc", x))
		}
		return withSign(r, x.Signbit()), true
	}
	r = roundWhole(name, x)
	return r, r != nil
}

// wideOperation takes and returns nil for a NaN.
func wideOperation(op ir.Op, x, y *big.Float) *big.Float {
	if x == nil || y == nil {
		return nil
	}
	infinite := x.IsInf() && y.IsInf()
	switch {
	case op == ir.FSub:
		return wideOperation(ir.FAdd, x, exactFloat().Neg(y))
	case op == ir.FAdd && !(infinite && x.Signbit() != y.Signbit()):
		return exactFloat().Add(x, y)
	case op == ir.FMul && !(x.IsInf() && y.Sign() == 0) && !(y.IsInf() && x.Sign() == 0):
		return exactFloat().Mul(x, y)
	case op == ir.FDiv && !infinite && (x.Sign() != 0 || y.Sign() != 0):
		return new(big.Float).SetPrec(amplePrecision).Quo(x, y)
	case op != ir.FRem || x.IsInf() || y.Sign() == 0:
		return nil
	case y.IsInf() || x.Sign() == 0:
		return x
	}
	unit := min(x.MantExp(nil), y.MantExp(nil)) - amplePrecision
	dividend, _ := exactFloat().SetMantExp(x, -unit).Int(nil)
	divisor, _ := exactFloat().SetMantExp(y, -unit).Int(nil)
	rest := exactFloat().SetInt(dividend.Rem(dividend, divisor))
	return withSign(rest.SetMantExp(rest, unit), x.Signbit())
}

// wideFloat draws a number of a wide format: a double, at times with more digits or a far larger exponent.
func (r *random) wideFloat(words []Lane, f *format, t temper) {
	double := formats[ir.Double]
	x := double.unpack(ir.NewUint(64, r.float(double, t))).Float
	if x != nil && t != tame && r.oneIn(2) {
		x = wideOperation(ir.FDiv, x, big.NewFloat(3))
	}
	if x != nil && t == wild && r.oneIn(8) {
		x.SetMantExp(x, r.below(33000)-16500)
	}
	scatterInt(words, f.pack(x))
}

// formatWide spells a number with enough digits to tell it from its neighbours.
func (f *format) formatWide(words []Lane) string {
	n := f.unpack(gatherInt(words, f.width()))
	if n.Float == nil {
		return "NaN"
	}
	return n.SetPrec(uint(f.mantissa+1)).Text('g', -1)
}

// mindEncoding is for an x86_fp80 that is made of raw bits. LLVM's constants cannot hold an irregular one.
func (c *compiler) mindEncoding(v *ir.Value, dst operand) {
	if v.Type != ir.X86FP80 {
		return
	}
	c.closure(v, func(_ *machine, r []Lane) {
		if extended.unpack(gatherInt(dst.of(r), dst.bits)).irregular {
			loosen(dst.of(r), dst.shape)
		}
	})
}
