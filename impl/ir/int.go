package ir

import (
	"math/big"
	"math/bits"
	"strconv"
)

// Int is an immutable two's-complement integer of a fixed width. It has no sign of its own: operations choose one.
// Arithmetic wraps, and both operands must have the same width. Up to 64 bits nothing is allocated and == works;
// use Eq where the width may be greater.
type Int struct {
	width int
	low   uint64   // the value, zero-extended, if width <= 64
	wide  *big.Int // the unsigned value otherwise
}

// NewInt returns v, sign-extended or truncated to the width.
func NewInt(width int, v int64) Int {
	if width <= 64 {
		return NewUint(width, uint64(v))
	}
	return BigInt(width, big.NewInt(v))
}

// NewUint returns v, zero-extended or truncated to the width.
func NewUint(width int, v uint64) Int {
	if width <= 64 {
		return Int{width: width, low: v & (^uint64(0) >> (64 - uint(width)))}
	}
	return Int{width: width, wide: new(big.Int).SetUint64(v)}
}

// BigInt returns v modulo 2^width. It does not keep v.
func BigInt(width int, v *big.Int) Int { return wrap(width, new(big.Int).Set(v)) }

// wrap is BigInt for a value that the result may own.
func wrap(width int, v *big.Int) Int {
	if v.Sign() < 0 || v.BitLen() > width {
		mask := new(big.Int).Lsh(bigOne, uint(width))
		v.And(v, mask.Sub(mask, bigOne))
	}
	if width <= 64 {
		return Int{width: width, low: v.Uint64()}
	}
	return Int{width: width, wide: v}
}

var bigOne = big.NewInt(1)

// AllOnes returns the greatest unsigned value of the width.
func AllOnes(width int) Int { return NewInt(width, -1) }

// MinSigned returns the value with only the sign bit set.
func MinSigned(width int) Int { return OneBit(width, width-1) }

// MaxSigned returns the greatest signed value of the width.
func MaxSigned(width int) Int { return MinSigned(width).Not() }

// OneBit returns 2^bit.
func OneBit(width, bit int) Int { return NewUint(width, 1).Shl(bit) }

// LowBits returns a mask of the n lowest bits.
func LowBits(width, n int) Int { return AllOnes(width).Shl(n).Not() }

// HighBits returns a mask of the n highest bits.
func HighBits(width, n int) Int { return AllOnes(width).LShr(n).Not() }

// Width returns the number of bits.
func (a Int) Width() int { return a.width }

// Uint64 returns the low 64 bits, zero-extended.
func (a Int) Uint64() uint64 {
	if a.wide == nil {
		return a.low
	}
	return a.Trunc(64).low
}

// Int64 returns the low 64 bits, sign-extended.
func (a Int) Int64() int64 {
	if a.wide == nil {
		spare := 64 - uint(a.width)
		return int64(a.low<<spare) >> spare
	}
	return int64(a.Uint64())
}

// Unsigned returns the unsigned value, which the caller may change.
func (a Int) Unsigned() *big.Int {
	if a.wide == nil {
		return new(big.Int).SetUint64(a.low)
	}
	return new(big.Int).Set(a.wide)
}

// Signed returns the signed value, which the caller may change.
func (a Int) Signed() *big.Int {
	if a.wide == nil {
		return big.NewInt(a.Int64())
	}
	v := a.Unsigned()
	if a.IsNegative() {
		v.Sub(v, new(big.Int).Lsh(bigOne, uint(a.width)))
	}
	return v
}

// String prints the signed value.
func (a Int) String() string {
	if a.wide == nil {
		return strconv.FormatInt(a.Int64(), 10)
	}
	return a.Signed().String()
}

// Bit reports whether bit i is set.
func (a Int) Bit(i int) bool {
	if a.wide == nil {
		return a.low>>uint(i)&1 != 0
	}
	return a.wide.Bit(i) != 0
}

// IsZero reports whether no bit is set.
func (a Int) IsZero() bool { return a.low == 0 && (a.wide == nil || a.wide.Sign() == 0) }

// IsOne reports whether the unsigned value is 1.
func (a Int) IsOne() bool { return a.ActiveBits() == 1 }

// IsAllOnes reports whether every bit is set.
func (a Int) IsAllOnes() bool { return a.OnesCount() == a.width }

// IsNegative reports whether the sign bit is set.
func (a Int) IsNegative() bool { return a.Bit(a.width - 1) }

// IsPositive reports whether the signed value is above zero.
func (a Int) IsPositive() bool { return !a.IsNegative() && !a.IsZero() }

// IsMinSigned reports whether only the sign bit is set.
func (a Int) IsMinSigned() bool { return a.IsNegative() && a.IsPowerOfTwo() }

// IsMaxSigned reports whether all bits but the sign bit are set.
func (a Int) IsMaxSigned() bool { return !a.IsNegative() && a.OnesCount() == a.width-1 }

// IsPowerOfTwo reports whether exactly one bit is set.
func (a Int) IsPowerOfTwo() bool { return a.OnesCount() == 1 }

// ActiveBits returns the width that the unsigned value needs.
func (a Int) ActiveBits() int {
	if a.wide == nil {
		return bits.Len64(a.low)
	}
	return a.wide.BitLen()
}

// SignBits returns how many leading bits equal the sign bit, itself included.
func (a Int) SignBits() int {
	if a.IsNegative() {
		return a.LeadingOnes()
	}
	return a.LeadingZeros()
}

// SignedBits returns the width that the signed value needs.
func (a Int) SignedBits() int { return a.width - a.SignBits() + 1 }

// LeadingZeros counts the clear bits from the top.
func (a Int) LeadingZeros() int { return a.width - a.ActiveBits() }

// LeadingOnes counts the set bits from the top.
func (a Int) LeadingOnes() int { return a.Not().LeadingZeros() }

// TrailingZeros counts the clear bits from the bottom; for zero that is the width.
func (a Int) TrailingZeros() int {
	switch {
	case a.IsZero():
		return a.width
	case a.wide == nil:
		return bits.TrailingZeros64(a.low)
	}
	return int(a.wide.TrailingZeroBits())
}

// TrailingOnes counts the set bits from the bottom.
func (a Int) TrailingOnes() int { return a.Not().TrailingZeros() }

// OnesCount counts the set bits.
func (a Int) OnesCount() int {
	if a.wide == nil {
		return bits.OnesCount64(a.low)
	}
	n := 0
	for _, word := range a.wide.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}

// Eq reports whether width and value are the same.
func (a Int) Eq(b Int) bool {
	return a.width == b.width && a.low == b.low && (a.wide == nil || a.wide.Cmp(b.wide) == 0)
}

// ULT reports whether a < b, unsigned.
func (a Int) ULT(b Int) bool {
	if a.wide == nil {
		return a.low < b.low
	}
	return a.wide.Cmp(b.wide) < 0
}

// SLT reports whether a < b, signed.
func (a Int) SLT(b Int) bool {
	if negative := a.IsNegative(); negative != b.IsNegative() {
		return negative
	}
	return a.ULT(b)
}

// ULE reports whether a <= b, unsigned.
func (a Int) ULE(b Int) bool { return !b.ULT(a) }

// SLE reports whether a <= b, signed.
func (a Int) SLE(b Int) bool { return !b.SLT(a) }

// Add returns a + b.
func (a Int) Add(b Int) Int {
	if a.wide == nil {
		return NewUint(a.width, a.low+b.low)
	}
	return wrap(a.width, new(big.Int).Add(a.wide, b.wide))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int {
	if a.wide == nil {
		return NewUint(a.width, a.low-b.low)
	}
	return wrap(a.width, new(big.Int).Sub(a.wide, b.wide))
}

// Mul returns a * b.
func (a Int) Mul(b Int) Int {
	if a.wide == nil {
		return NewUint(a.width, a.low*b.low)
	}
	return wrap(a.width, new(big.Int).Mul(a.wide, b.wide))
}

// AddInt returns a + n.
func (a Int) AddInt(n int64) Int { return a.Add(NewInt(a.width, n)) }

// Neg returns -a.
func (a Int) Neg() Int { return NewUint(a.width, 0).Sub(a) }

// Abs returns the magnitude of the signed value, to be read as unsigned.
func (a Int) Abs() Int {
	if a.IsNegative() {
		return a.Neg()
	}
	return a
}

// UDiv returns the unsigned quotient. Like the other divisions it panics if b is zero.
func (a Int) UDiv(b Int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low / b.low}
	}
	return wrap(a.width, new(big.Int).Quo(a.wide, b.wide))
}

// URem returns the unsigned remainder.
func (a Int) URem(b Int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low % b.low}
	}
	return wrap(a.width, new(big.Int).Rem(a.wide, b.wide))
}

// SDiv returns the signed quotient, rounded toward zero.
func (a Int) SDiv(b Int) Int {
	quotient := a.Abs().UDiv(b.Abs())
	if a.IsNegative() != b.IsNegative() {
		return quotient.Neg()
	}
	return quotient
}

// SRem returns the signed remainder, which has the sign of a.
func (a Int) SRem(b Int) Int { return a.Sub(a.SDiv(b).Mul(b)) }

// And returns a & b.
func (a Int) And(b Int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low & b.low}
	}
	return wrap(a.width, new(big.Int).And(a.wide, b.wide))
}

// Or returns a | b.
func (a Int) Or(b Int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low | b.low}
	}
	return wrap(a.width, new(big.Int).Or(a.wide, b.wide))
}

// Xor returns a ^ b.
func (a Int) Xor(b Int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low ^ b.low}
	}
	return wrap(a.width, new(big.Int).Xor(a.wide, b.wide))
}

// Not returns the complement.
func (a Int) Not() Int {
	if a.wide == nil {
		return NewUint(a.width, ^a.low)
	}
	return wrap(a.width, new(big.Int).Not(a.wide))
}

// Shl shifts left. Like the other shifts it accepts an amount of the width or more, and shifts every bit out.
func (a Int) Shl(n int) Int {
	if a.wide == nil {
		return NewUint(a.width, a.low<<uint(n))
	}
	return wrap(a.width, new(big.Int).Lsh(a.wide, min(uint(n), uint(a.width))))
}

// LShr shifts right, filling with zeros.
func (a Int) LShr(n int) Int {
	if a.wide == nil {
		return Int{width: a.width, low: a.low >> uint(n)}
	}
	return wrap(a.width, new(big.Int).Rsh(a.wide, uint(n)))
}

// AShr shifts right, filling with the sign bit.
func (a Int) AShr(n int) Int {
	if a.IsNegative() {
		return a.Not().LShr(n).Not()
	}
	return a.LShr(n)
}

// Trunc keeps the low bits.
func (a Int) Trunc(width int) Int { return a.ZExt(width) }

// ZExt zero-extends, or truncates if the width is smaller.
func (a Int) ZExt(width int) Int {
	if a.wide == nil {
		return NewUint(width, a.low)
	}
	return BigInt(width, a.wide)
}

// SExt sign-extends, or truncates if the width is smaller.
func (a Int) SExt(width int) Int {
	if a.wide == nil {
		return NewInt(width, a.Int64())
	}
	return wrap(width, a.Signed())
}

// UAddOverflows reports whether a + b wraps, unsigned.
func (a Int) UAddOverflows(b Int) bool { return a.Add(b).ULT(a) }

// SAddOverflows reports whether a + b wraps, signed.
func (a Int) SAddOverflows(b Int) bool {
	return a.IsNegative() == b.IsNegative() && a.Add(b).IsNegative() != a.IsNegative()
}

// SSubOverflows reports whether a - b wraps, signed.
func (a Int) SSubOverflows(b Int) bool {
	return a.IsNegative() != b.IsNegative() && a.Sub(b).IsNegative() != a.IsNegative()
}

// UMulOverflows reports whether a * b wraps, unsigned.
func (a Int) UMulOverflows(b Int) bool { return !a.IsZero() && !a.Mul(b).UDiv(a).Eq(b) }

// SMulOverflows reports whether a * b wraps, signed.
func (a Int) SMulOverflows(b Int) bool {
	if a.IsAllOnes() {
		return b.IsMinSigned()
	}
	return !a.IsZero() && !a.Mul(b).SDiv(a).Eq(b)
}
