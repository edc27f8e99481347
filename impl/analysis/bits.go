package analysis

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// Bits says which bits of an integer are known. For a vector it holds in every lane.
type Bits struct {
	Zero, One ir.Int
}

// exactBits returns the bits of v, all known.
func exactBits(v ir.Int) Bits { return Bits{Zero: v.Not(), One: v} }

func unknownBits(width int) Bits { return Bits{zero(width), zero(width)} }

// noValue is the neutral element of either.
func noValue(width int) Bits { return Bits{ir.AllOnes(width), ir.AllOnes(width)} }

// Width returns the number of bits.
func (k Bits) Width() int { return k.Zero.Width() }

// isUnknown reports whether no bit is known.
func (k Bits) isUnknown() bool { return k.Zero.IsZero() && k.One.IsZero() }

// IsConstant reports whether every bit is known.
func (k Bits) IsConstant() bool { return k.Zero.Xor(k.One).IsAllOnes() }

// IsNegative reports whether the sign bit is known to be set.
func (k Bits) IsNegative() bool { return k.One.IsNegative() }

// IsNonNegative reports whether the sign bit is known to be clear.
func (k Bits) IsNonNegative() bool { return k.Zero.IsNegative() }

// UMin returns the least unsigned value that fits.
func (k Bits) UMin() ir.Int { return k.One }

// UMax returns the greatest unsigned value that fits.
func (k Bits) UMax() ir.Int { return k.Zero.Not() }

// LeadingZeros returns how many of the top bits are known to be clear.
func (k Bits) LeadingZeros() int { return k.Zero.LeadingOnes() }

// TrailingZeros returns how many of the bottom bits are known to be clear.
func (k Bits) TrailingZeros() int { return k.Zero.TrailingOnes() }

// Allows reports whether v has the known bits.
func (k Bits) Allows(v ir.Int) bool { return v.And(k.Zero).IsZero() && v.And(k.One).Eq(k.One) }

func (k Bits) smin() ir.Int { return k.flipSign().UMin().Xor(ir.MinSigned(k.Width())) }

func (k Bits) smax() ir.Int { return k.flipSign().UMax().Xor(ir.MinSigned(k.Width())) }

func (k Bits) signBits() int { return max(1, k.LeadingZeros(), k.One.LeadingOnes()) }

func (k Bits) conflicts() bool { return !k.Zero.And(k.One).IsZero() }

// orZero gives a value that is always poison some consistent bits.
func (k Bits) orZero() Bits { return pick(k.conflicts(), exactBits(zero(k.Width())), k) }

// either keeps what is known of both alternatives.
func (k Bits) either(other Bits) Bits { return Bits{k.Zero.And(other.Zero), k.One.And(other.One)} }

// also joins two descriptions of one value.
func (k Bits) also(other Bits) Bits { return Bits{k.Zero.Or(other.Zero), k.One.Or(other.One)} }

func (k Bits) not() Bits { return Bits{k.One, k.Zero} }

func (k Bits) lowZeros(n int) Bits { return Bits{k.Zero.Or(ir.LowBits(k.Width(), n)), k.One} }

func (k Bits) highZeros(n int) Bits { return Bits{k.Zero.Or(ir.HighBits(k.Width(), n)), k.One} }

func (k Bits) highOnes(n int) Bits { return k.not().highZeros(n).not() }

func (k Bits) flipSign() Bits { return k.xor(exactBits(ir.MinSigned(k.Width()))) }

func (k Bits) and(other Bits) Bits { return Bits{k.Zero.Or(other.Zero), k.One.And(other.One)} }

func (k Bits) or(other Bits) Bits { return Bits{k.Zero.And(other.Zero), k.One.Or(other.One)} }

func (k Bits) xor(other Bits) Bits { return k.and(other.not()).or(k.not().and(other)) }

// ZExt zero-extends, or truncates if the width is smaller.
func (k Bits) ZExt(width int) Bits { return Bits{k.UMax().ZExt(width).Not(), k.One.ZExt(width)} }

// SExt sign-extends, or truncates if the width is smaller.
func (k Bits) SExt(width int) Bits { return Bits{k.Zero.SExt(width), k.One.SExt(width)} }

func (k Bits) anyExt(width int) Bits { return Bits{k.Zero.ZExt(width), k.One.ZExt(width)} }

// Shift returns the bits after Shl, LShr or AShr by a fixed amount.
func (k Bits) Shift(op ir.Op, n int) Bits {
	switch op {
	case ir.Shl:
		return Bits{k.Zero.Shl(n), k.One.Shl(n)}.lowZeros(n)
	case ir.LShr:
		return Bits{k.Zero.LShr(n), k.One.LShr(n)}.highZeros(n)
	}
	return Bits{k.Zero.AShr(n), k.One.AShr(n)}
}

// Binary returns the bits of "k op other" for an integer operation with the given flags.
func (k Bits) Binary(op ir.Op, flags ir.Flags, other Bits) Bits {
	switch op {
	case ir.And:
		return k.and(other)
	case ir.Or:
		return k.or(other)
	case ir.Xor:
		return k.xor(other)
	case ir.Add, ir.Sub:
		return k.addSub(op == ir.Add, flags, other)
	case ir.Mul:
		return k.mul(flags, other)
	case ir.Shl, ir.LShr, ir.AShr:
		return k.shiftBy(op, flags, other, false)
	case ir.UDiv:
		return k.udiv(flags, other)
	case ir.SDiv:
		return k.sdiv(flags, other)
	case ir.URem, ir.SRem:
		return k.rem(op == ir.SRem, other)
	}
	return unknownBits(k.Width())
}

// addCarry knows a bit where both inputs and the carry into it are known; the extreme sums reveal the carries.
func (k Bits) addCarry(other Bits, carry int64) Bits {
	most, least := k.UMax().Add(other.UMax()).AddInt(carry), k.One.Add(other.One).AddInt(carry)
	carries := most.Xor(k.Zero).Xor(other.Zero).Not().Or(least.Xor(k.One).Xor(other.One))
	known := carries.And(k.Zero.Or(k.One)).And(other.Zero.Or(other.One))
	return Bits{most.Not().And(known), least.And(known)}
}

// onesBelowSign returns the run of ones that follows the sign bit of v.
func onesBelowSign(v ir.Int) ir.Int { return ir.HighBits(v.Width(), v.Shl(1).LeadingOnes()).LShr(1) }

func (k Bits) addSub(add bool, flags ir.Flags, other Bits) Bits {
	if k.isUnknown() && other.isUnknown() {
		return k
	}
	out := k.addCarry(pick(add, other, other.not()), pick[int64](add, 0, 1))
	switch {
	case flags.Has(ir.NUW) && add:
		least := uaddSat(k.One, other.One)
		out = out.highOnes(least.LeadingOnes())
		if flags.Has(ir.NSW) {
			out.One = out.One.Or(onesBelowSign(least))
		}
	case flags.Has(ir.NUW):
		most := usubSat(k.UMax(), other.One)
		out = out.highZeros(most.LeadingZeros())
		if flags.Has(ir.NSW) {
			out.Zero = out.Zero.Or(onesBelowSign(most.Not()))
		}
	}
	if flags.Has(ir.NSW) {
		least, most := saddSat(k.smin(), other.smin()), saddSat(k.smax(), other.smax())
		if !add {
			least, most = ssubSat(k.smin(), other.smax()), ssubSat(k.smax(), other.smin())
		}
		if !least.IsNegative() {
			out = Bits{out.Zero, out.One.Or(onesBelowSign(least))}.highZeros(1)
		}
		if most.IsNegative() {
			out = Bits{out.Zero.Or(onesBelowSign(most.Not())), out.One}.highOnes(1)
		}
	}
	return out.orZero()
}

func (k Bits) mul(flags ir.Flags, other Bits) Bits {
	width := k.Width()
	run := func(b Bits) int { return b.Zero.Or(b.One).TrailingOnes() }
	exact := min(run(k)+other.TrailingZeros(), run(other)+k.TrailingZeros(), width)
	low := k.One.And(ir.LowBits(width, run(k))).Mul(other.One.And(ir.LowBits(width, run(other))))
	mask := ir.LowBits(width, exact)
	out := Bits{low.Not().And(mask), low.And(mask)}
	if !k.UMax().UMulOverflows(other.UMax()) {
		out = out.highZeros(k.UMax().Mul(other.UMax()).LeadingZeros())
	}
	if !flags.Has(ir.NSW) || out.IsNegative() || out.IsNonNegative() {
		return out
	}
	aboveOne := func(b Bits) bool { return width > 1 && ir.NewUint(width, 1).SLT(b.smin()) }
	positive := func(b Bits) bool { return b.IsNonNegative() && !b.One.IsZero() }
	switch {
	case k.IsNegative() && other.IsNegative(), k.IsNonNegative() && other.IsNonNegative(),
		flags.Has(ir.NUW) && (aboveOne(k) || aboveOne(other)):
		return out.highZeros(1)
	case k.IsNegative() && positive(other), other.IsNegative() && positive(k):
		return out.highOnes(1)
	}
	return out
}

func limited(v ir.Int, limit int) int {
	if v.ActiveBits() > 31 {
		return limit
	}
	return min(int(v.Uint64()), limit)
}

// shiftBy tries every amount that the bits allow and that does not make the result poison.
func (k Bits) shiftBy(op ir.Op, flags ir.Flags, amount Bits, nonZero bool) Bits {
	width := k.Width()
	least, most := limited(amount.One, width), limited(amount.UMax(), width-1)
	if least == 0 && nonZero {
		least = 1
	}
	if k.isUnknown() {
		switch {
		case op == ir.AShr:
			return pick(least == width, exactBits(zero(width)), k)
		case op == ir.LShr:
			return k.highZeros(least)
		}
		return k.lowZeros(least).highZeros(pick(flags.Has(ir.NUW|ir.NSW) && least != 0, 1, 0))
	}
	maxZeros, maxOnes := k.One.LeadingZeros(), k.Zero.LeadingZeros()
	switch {
	case flags.Has(ir.Exact):
		most = min(most, k.One.TrailingZeros())
	case flags.Has(ir.NUW|ir.NSW) && maxZeros > 0:
		most = min(most, maxZeros-1)
	case flags.Has(ir.NUW):
		most = min(most, maxZeros)
	case flags.Has(ir.NSW):
		most = min(most, max(maxZeros, maxOnes)-1)
	}
	out := noValue(width)
	for n := least; n <= most && !out.isUnknown(); n++ {
		if !amount.Allows(ir.NewUint(width, uint64(n))) {
			continue
		}
		shifted := k.Shift(op, n)
		if flags.Has(ir.NSW) {
			// The bits that leave all equal the new sign bit.
			switch {
			case k.Zero.LeadingZeros() < n || flags.Has(ir.NUW) && n != 0:
				shifted = shifted.highZeros(1)
			case maxZeros < n:
				shifted = shifted.highOnes(1)
			}
		}
		out = out.either(shifted)
	}
	return out.orZero()
}

func (k Bits) udiv(flags ir.Flags, divisor Bits) Bits {
	if k.UMax().IsZero() || divisor.UMax().IsZero() {
		return exactBits(zero(k.Width()))
	}
	most := k.UMax()
	if !divisor.One.IsZero() {
		most = most.UDiv(divisor.One)
	}
	return unknownBits(k.Width()).highZeros(most.LeadingZeros()).exactQuotient(flags, k, divisor)
}

func (k Bits) sdiv(flags ir.Flags, divisor Bits) Bits {
	if k.IsNonNegative() && divisor.IsNonNegative() || k.UMax().IsZero() || divisor.UMax().IsZero() {
		return k.udiv(flags, divisor)
	}
	out, exact := unknownBits(k.Width()), flags.Has(ir.Exact)
	switch {
	case k.IsNegative() && divisor.IsNegative():
		out = out.highZeros(max(1, k.smin().SDiv(divisor.smax()).LeadingZeros()))
	case k.IsNegative() && divisor.IsNonNegative() && (exact || divisor.smax().ULE(k.smax().Neg())):
		least := k.smin()
		if !divisor.One.IsZero() {
			least = least.SDiv(divisor.One)
		}
		out = out.highOnes(least.LeadingOnes())
	case k.smin().IsPositive() && divisor.IsNegative() && (exact || divisor.smin().Neg().ULE(k.smin())):
		out = out.highOnes(k.smax().SDiv(divisor.smax()).LeadingOnes())
	}
	return out.exactQuotient(flags, k, divisor)
}

// exactQuotient adds what an exact division tells about the factors of two.
func (k Bits) exactQuotient(flags ir.Flags, dividend, divisor Bits) Bits {
	if !flags.Has(ir.Exact) {
		return k
	}
	if dividend.One.Bit(0) {
		k.One = k.One.Or(ir.OneBit(k.Width(), 0))
	}
	least := dividend.TrailingZeros() - divisor.One.TrailingZeros()
	most := dividend.One.TrailingZeros() - divisor.TrailingZeros()
	switch {
	case most < 0:
		return exactBits(zero(k.Width()))
	case least == most:
		k.One = k.One.Or(ir.OneBit(k.Width(), least))
	}
	return k.lowZeros(max(least, 0)).orZero()
}

func (k Bits) rem(signed bool, divisor Bits) Bits {
	width := k.Width()
	out := unknownBits(width)
	low := ir.LowBits(width, divisor.TrailingZeros())
	if !divisor.UMax().IsZero() {
		out = Bits{k.Zero.And(low), k.One.And(low)}
	}
	power := divisor.IsConstant() && divisor.One.IsPowerOfTwo()
	high := width - divisor.TrailingZeros()
	switch {
	case power && (!signed || k.IsNonNegative() || k.Zero.And(low).Eq(low)):
		return out.highZeros(high)
	case power && k.IsNegative() && !out.One.IsZero():
		return out.highOnes(high)
	case power:
		return out
	case !signed:
		return out.highZeros(max(k.LeadingZeros(), divisor.LeadingZeros())).orZero()
	case k.IsNegative() && !out.One.IsZero():
		return out.highOnes(max(k.One.LeadingOnes(), divisor.signBits())).orZero()
	case k.IsNonNegative():
		return out.highZeros(max(k.LeadingZeros(), divisor.signBits())).orZero()
	}
	return out
}

func (k Bits) umax(other Bits) Bits {
	switch {
	case other.UMax().ULE(k.One):
		return k
	case k.UMax().ULE(other.One):
		return other
	}
	return k.atLeast(other.One).either(other.atLeast(k.One))
}

// atLeast adds the leading ones that a value needs to reach bound.
func (k Bits) atLeast(bound ir.Int) Bits {
	forced := ir.HighBits(k.Width(), k.Zero.Or(bound).LeadingOnes())
	return Bits{k.Zero, k.One.Or(bound.And(forced))}
}

func (k Bits) abs(minIsPoison bool) Bits {
	width := k.Width()
	switch {
	case k.IsNonNegative():
		return k
	case k.IsNegative():
		return exactBits(zero(width)).addSub(false, pick(minIsPoison, ir.NSW, 0), k)
	}
	out := unknownBits(width).lowZeros(k.TrailingZeros())
	if k.TrailingZeros() == k.One.TrailingZeros() {
		out.One = ir.OneBit(width, k.TrailingZeros())
	}
	if minIsPoison || !k.One.IsZero() {
		out = out.highZeros(1)
	}
	return out.orZero()
}
