package interp

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// format is an IEEE binary format. The methods here are for those of at most 64 bits: all their values fit a float64,
// and for the four basic operations and the square root, rounding to float64 first does not change the result.
type format struct{ exponent, mantissa int }

var formats = map[*ir.Type]*format{ir.Half: {5, 10}, ir.BFloat: {8, 7}, ir.Float: {8, 23}, ir.Double: {11, 52}}

func (f *format) sign() uint64     { return 1 << (f.exponent + f.mantissa) }
func (f *format) infinity() uint64 { return lowBits(f.exponent) << f.mantissa }
func (f *format) quiet() uint64    { return 1 << (f.mantissa - 1) }
func (f *format) minExponent() int { return 2 - 1<<(f.exponent-1) }

// Classes of values, as llvm.is.fpclass and nofpclass number them.
const (
	signalingNaN = 1 << iota
	quietNaN
	negInfinity
	negNormal
	negSubnormal
	negZero
	posZero
	posSubnormal
	posNormal
	posInfinity

	anyNaN       = signalingNaN | quietNaN
	anyInfinity  = negInfinity | posInfinity
	anyZero      = negZero | posZero
	anySubnormal = negSubnormal | posSubnormal
)

func (f *format) class(pattern uint64) uint64 {
	class := uint64(posNormal)
	switch size := pattern &^ f.sign(); {
	case size > f.infinity() && size&f.quiet() != 0:
		return quietNaN
	case size > f.infinity():
		return signalingNaN
	case size == f.infinity():
		class = posInfinity
	case size == 0:
		class = posZero
	case size>>f.mantissa == 0:
		class = posSubnormal
	}
	if pattern&f.sign() != 0 {
		return negated(class)
	}
	return class
}

func negated(class uint64) uint64 { return 1 << (11 - bits.TrailingZeros64(class)) }

func (f *format) decode(pattern uint64) float64 {
	switch f.mantissa {
	case 52:
		return math.Float64frombits(pattern)
	case 23:
		return float64(math.Float32frombits(uint32(pattern)))
	}
	size, x := pattern&^f.sign(), math.Inf(1)
	if size > f.infinity() {
		return math.NaN()
	}
	if size < f.infinity() {
		steps := max(int(size>>f.mantissa)-1, 0)
		x = math.Ldexp(float64(size-uint64(steps)<<f.mantissa), f.minExponent()+steps-f.mantissa)
	}
	if pattern&f.sign() != 0 {
		return -x
	}
	return x
}

// encode rounds to nearest, ties to even.
func (f *format) encode(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return f.infinity() | f.quiet()
	case f.mantissa == 52:
		return math.Float64bits(x)
	}
	sign := boolBit(math.Signbit(x)) * f.sign()
	if x == 0 {
		return sign
	}
	if math.IsInf(x, 0) {
		return sign | f.infinity()
	}
	_, exponent := math.Frexp(x)
	exponent = max(exponent-1, f.minExponent())
	digits := uint64(math.RoundToEven(math.Ldexp(math.Abs(x), f.mantissa-exponent)))
	return sign | min(uint64(exponent-f.minExponent())<<f.mantissa+digits, f.infinity())
}

// floatKernel is the part of a kernel that only floating-point operations need.
type floatKernel struct {
	in, out  *format // nil where there is an integer
	operands int     // how many are floating-point
	name     string
	math     func(x, y float64) float64
	scale    int  // width of the exponent operand of ldexp and powi
	flushes  bool // subnormal numbers may be taken for zero
}

// approximate are the flags that let a result differ from the exact one.
const approximate = ir.ARcp | ir.Contract | ir.AFn | ir.Reassoc

// isBitwise reports whether the operation changes at most the sign bit.
func (k *kernel) isBitwise() bool {
	return k.op == ir.FNeg || k.op >= opFloatCheck && k.op <= opCopySign
}

func (k *kernel) mayMakeFloatPoison() bool {
	return k.has(ir.NNaN|ir.NInf|ir.NNeg) || k.op == ir.FPToSI || k.op == ir.FPToUI
}

func (m *machine) applyFloat(k *kernel, a, b, c Lane) Lane {
	f, bitwise := k.float, k.isBitwise()
	var result Lane
	var classes uint64 // of the operands
	unsure := false
	for i, operand := range [...]Lane{a, b, c} {
		result.inherit(operand)
		free := operand.Free
		if i < f.operands {
			class := f.in.class(operand.Bits)
			classes |= class
			if class == quietNaN && free&(f.in.infinity()|f.in.quiet()) == 0 {
				free = 0 // the payload of a NaN decides nothing
			}
		}
		unsure = unsure || free != 0
	}
	var free uint64
	var bad bool
	if bitwise {
		result.Bits, free = moveSign(k, a, b)
	} else {
		result.Bits, free, bad = computeFloat(k, a.Bits, b.Bits, c.Bits, classes)
	}
	inputs := classes
	if f.out != nil {
		classes |= f.out.class(result.Bits)
	}
	if !bitwise && k.op != opFloatClass {
		// A subnormal result may also have been rounded up to the least normal number.
		tiny := classes&anySubnormal != 0 || f.out != nil && result.Bits&^f.out.sign() == 1<<f.out.mantissa
		unsure = unsure || f.flushes && tiny || k.has(approximate) && f.out != nil
	}
	if unsure && !bitwise || k.op == opFloatClass && unsure {
		free = k.mask
	} else if k.has(ir.NSZ) && f.out != nil && classes&anyZero != 0 &&
		(f.out.class(result.Bits)&(anyZero|anyInfinity) != 0 || k.op == opCopySign && inputs&anyZero != 0) {
		free |= f.out.sign()
	}
	result.setFree(free)
	if (unsure || k.op == opRoughMath && free&f.out.infinity() != 0) && k.mayMakeFloatPoison() {
		result.state |= shaky
	}
	if bad || k.has(ir.NNaN) && classes&anyNaN != 0 || k.has(ir.NInf) && classes&anyInfinity != 0 {
		m.spoil(&result)
	}
	return result
}

// moveSign does the operations that keep even the payload of a NaN.
func moveSign(k *kernel, a, b Lane) (pattern, free uint64) {
	sign := k.float.in.sign()
	switch k.op {
	case ir.FNeg:
		return a.Bits ^ sign, a.Free
	case opFloatAbs:
		return a.Bits &^ sign, a.Free &^ sign
	case opCopySign:
		return a.Bits&^sign | b.Bits&sign, a.Free&^sign | b.Free&sign
	}
	return a.Bits, a.Free
}

func computeFloat(k *kernel, a, b, c, classes uint64) (pattern, free uint64, bad bool) {
	f := k.float
	switch k.op {
	case opFloatClass:
		return boolBit(classes&b != 0), 0, false
	case ir.FCmp:
		return boolBit(k.pred&relation(f.in.decode(a), f.in.decode(b)) != 0), 0, false
	}
	if f.in == nil || f.out == nil {
		result, bad, loose := convertWideFloat(k, ir.NewUint(int(k.from), a))
		return result.Uint64(), k.mask * boolBit(loose), bad
	}
	x, y, z := f.in.decode(a), f.in.decode(b), f.in.decode(c)
	var r float64
	switch k.op {
	case ir.FAdd:
		r = x + y
	case ir.FSub:
		r = x - y
	case ir.FMul:
		r = x * y
	case ir.FDiv:
		r = x / y
	case ir.FRem:
		r = math.Mod(x, y)
	case ir.FPExt, ir.FPTrunc:
		r = x
	case opExactMath:
		r = f.math(x, y)
	case opRoughMath:
		if f.scale != 0 {
			y = float64(signExtend(b, f.scale))
		}
		r = f.math(x, y)
		free = roughBits(k, r, classes)
	case opScale:
		r = math.Ldexp(x, int(min(max(signExtend(b, f.scale), -5000), 5000)))
	case opFusedMulAdd, opMulAdd:
		r = fusedMulAdd(f.out, x, y, z)
		if k.op == opMulAdd && f.out.encode(r) != f.out.encode(f.out.decode(f.out.encode(x*y))+z) ||
			k.op == opMulAdd && f.flushes && f.out.class(f.out.encode(x*y))&anySubnormal != 0 {
			free = k.mask
		}
	default:
		r, free = extremum(k, x, y, classes)
	}
	if math.IsNaN(r) {
		// Any payload may come out, and a signaling NaN may pass through unchanged.
		free |= f.out.sign() | (f.out.quiet() - 1)
		if classes&signalingNaN != 0 {
			free |= f.out.quiet()
		}
	}
	return f.out.encode(r), free, false
}

// relation returns the one predicate of oeq, ogt, olt and uno that holds.
func relation(x, y float64) ir.Pred {
	switch {
	case x == y:
		return ir.FOEQ
	case x > y:
		return ir.FOGT
	case x < y:
		return ir.FOLT
	}
	return ir.FUNO
}

func extremum(k *kernel, x, y float64, classes uint64) (result float64, free uint64) {
	if k.op != opMinimum {
		if math.IsNaN(x) {
			x = y
		} else if math.IsNaN(y) {
			y = x
		}
	}
	// Releases and targets disagree on what minnum does with signaling NaNs and with zeros of both signs.
	if k.op == opMinNum && classes&signalingNaN != 0 {
		free = k.mask
	} else if k.op == opMinNum && classes == anyZero {
		free = k.float.out.sign()
	}
	if k.pred == ir.FOLT {
		return min(x, y), free
	}
	return max(x, y), free
}

// fusedMulAdd rounds to odd for the narrow formats, so that encode's second rounding is harmless.
func fusedMulAdd(f *format, x, y, z float64) float64 {
	sum := math.FMA(x, y, z)
	if f.mantissa == 52 || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return sum
	}
	product := x * y // exact
	part := sum - product
	lost := (product - (sum - part)) + (z - part)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// convertWideFloat converts between a floating-point number and an integer of any width. The result is loose if the
// LangRef leaves it unspecified.
func convertWideFloat(k *kernel, a ir.Int) (result ir.Int, bad, loose bool) {
	f, to := k.float, int(k.to)
	if f.in == nil {
		return ir.NewUint(to, f.out.encode(intToFloat(f.out, a, k.op == ir.SIToFP))), k.has(ir.NNeg) && a.IsNegative(), false
	}
	if k.op == opExponent {
		result, free, _ := wideToInt(k, f.in.unpack(a))
		return result, false, !free.IsZero()
	}
	x := f.in.decode(a.Uint64())
	if k.op == opRoundToInt {
		x = f.math(x, 0)
	}
	x = math.Trunc(x)
	low, high, least, most := 0.0, math.Ldexp(1, to), ir.NewInt(to, 0), ir.AllOnes(to)
	if k.op == ir.FPToSI || k.pred.IsSigned() {
		high = math.Ldexp(1, to-1)
		low, least, most = -high, ir.MinSigned(to), ir.MaxSigned(to)
	}
	switch {
	case math.IsNaN(x):
		result = ir.NewInt(to, 0)
	case x < low || math.IsInf(x, -1):
		result = least
	case x >= high:
		result = most
	case math.Abs(x) < 1<<63:
		return ir.NewInt(to, int64(x)), false, false
	default:
		whole, _ := big.NewFloat(x).Int(nil)
		return ir.BigInt(to, whole), false, false
	}
	return result, k.op == ir.FPToSI || k.op == ir.FPToUI, k.op == opRoundToInt
}

// intToFloat rounds once, to the precision of the format.
func intToFloat(f *format, a ir.Int, signed bool) float64 {
	if signed && a.SignedBits() <= 53 {
		return float64(a.Int64())
	}
	if a.ActiveBits() <= 53 && !signed {
		return float64(a.Uint64())
	}
	whole := a.Unsigned()
	if signed {
		whole = a.Signed()
	}
	x, _ := new(big.Float).SetPrec(uint(f.mantissa + 1)).SetInt(whole).Float64()
	return x
}
