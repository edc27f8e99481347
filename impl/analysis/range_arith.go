package analysis

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// Trunc returns the range of the values' low bits.
func (r Range) Trunc(width int) Range {
	switch {
	case r.IsEmpty():
		return EmptyRange(width)
	case r.IsFull() || r.size().ActiveBits() > width:
		return FullRange(width)
	}
	return Range{r.lo.Trunc(width), r.hi.Trunc(width)}
}

// ZExt returns the range of the zero-extended values, or truncates if the width is no greater.
func (r Range) ZExt(width int) Range {
	if width <= r.Width() || r.IsEmpty() {
		return r.Trunc(width)
	}
	return Between(r.UMin().ZExt(width), r.UMax().ZExt(width))
}

// SExt returns the range of the sign-extended values, or truncates if the width is no greater.
func (r Range) SExt(width int) Range {
	if width <= r.Width() || r.IsEmpty() {
		return r.Trunc(width)
	}
	return Between(r.SMin().SExt(width), r.SMax().SExt(width))
}

// Neg returns the range of the negated values.
func (r Range) Neg() Range {
	if r.lo.Eq(r.hi) {
		return r
	}
	return Between(r.Last().Neg(), r.lo.Neg())
}

// Add returns the range of the wrapping sums.
func (r Range) Add(other Range) Range {
	switch {
	case r.IsEmpty() || other.IsEmpty():
		return EmptyRange(r.Width())
	case r.IsFull() || other.IsFull() || r.size().UAddOverflows(other.size().AddInt(-1)):
		return FullRange(r.Width())
	}
	return Between(r.lo.Add(other.lo), r.Last().Add(other.Last()))
}

// AddNoWrap returns the range of the sums that respect the NUW and NSW among flags.
func (r Range) AddNoWrap(other Range, flags ir.Flags, prefer Prefer) Range {
	sum := r.Add(other)
	if sum.IsEmpty() {
		return sum
	}
	if flags.Has(ir.NSW) {
		sum = sum.Intersect(Between(saddSat(r.SMin(), other.SMin()), saddSat(r.SMax(), other.SMax())), prefer)
	}
	if flags.Has(ir.NUW) {
		sum = sum.Intersect(Between(uaddSat(r.UMin(), other.UMin()), uaddSat(r.UMax(), other.UMax())), prefer)
	}
	return sum
}

// Mul returns the range of the wrapping products.
func (r Range) Mul(other Range) Range {
	if r.IsEmpty() || other.IsEmpty() {
		return EmptyRange(r.Width())
	}
	for _, pair := range [2][2]Range{{r, other}, {other, r}} {
		if c, single := pair[0].Only(); single {
			switch {
			case c.IsZero():
				return pair[0]
			case c.IsOne():
				return pair[1]
			case c.IsAllOnes():
				return pair[1].Neg()
			}
		}
	}
	if r.IsFull() || other.IsFull() {
		return FullRange(r.Width())
	}
	unsigned := r.unsignedProducts(other)
	if unsigned.lo.ULT(unsigned.hi) && !unsigned.Last().IsNegative() {
		return unsigned
	}
	return Smallest.choose(unsigned, r.signedProducts(other))
}

func (r Range) unsignedProducts(other Range) Range {
	if r.Never(ir.Mul, ir.NUW, other) {
		return Between(r.UMin().Mul(other.UMin()), r.UMax().Mul(other.UMax()))
	}
	wide := 2 * r.Width()
	return r.ZExt(wide).unsignedProducts(other.ZExt(wide)).Trunc(r.Width())
}

func (r Range) signedProducts(other Range) Range {
	if !r.Never(ir.Mul, ir.NSW, other) {
		wide := 2 * r.Width()
		return r.SExt(wide).signedProducts(other.SExt(wide)).Trunc(r.Width())
	}
	a, b := r.SMin().Mul(other.SMin()), r.SMin().Mul(other.SMax())
	c, d := r.SMax().Mul(other.SMin()), r.SMax().Mul(other.SMax())
	return Between(smin(smin(a, b), smin(c, d)), smax(smax(a, b), smax(c, d)))
}

// Never reports whether op, which is Add or Mul, never wraps on the two ranges in the sense of flag, NUW or NSW.
func (r Range) Never(op ir.Op, flag ir.Flags, other Range) bool {
	switch {
	case r.IsEmpty() || other.IsEmpty():
		return true
	case flag == ir.NUW && op == ir.Add:
		return !r.UMax().UAddOverflows(other.UMax())
	case flag == ir.NUW:
		return !r.UMax().UMulOverflows(other.UMax())
	}
	a, b, c, d := r.SMin(), r.SMax(), other.SMin(), other.SMax()
	if op == ir.Add {
		return !a.SAddOverflows(c) && !b.SAddOverflows(d)
	}
	return !a.SMulOverflows(c) && !a.SMulOverflows(d) && !b.SMulOverflows(c) && !b.SMulOverflows(d)
}

// UDiv returns the range of the unsigned quotients by the divisors that are not zero.
func (r Range) UDiv(divisors Range) Range {
	if r.IsEmpty() || divisors.IsEmpty() || divisors.UMax().IsZero() {
		return EmptyRange(r.Width())
	}
	least := divisors.UMin()
	if least.IsZero() {
		least = pick(divisors.hi.IsOne(), divisors.lo, least.AddInt(1))
	}
	return Between(r.UMin().UDiv(divisors.UMax()), r.UMax().UDiv(least))
}

// URem returns the range of the unsigned remainders by the divisors that are not zero.
func (r Range) URem(divisors Range) Range {
	if r.IsEmpty() || divisors.IsEmpty() || divisors.UMax().IsZero() {
		return EmptyRange(r.Width())
	}
	dividend, single := r.Only()
	if divisor, both := divisors.Only(); single && both {
		return Single(dividend.URem(divisor))
	}
	if r.UMax().ULT(divisors.UMin()) {
		return r
	}
	return Between(zero(r.Width()), pick(r.UMax().ULT(divisors.UMax()), r.UMax(), divisors.UMax().AddInt(-1)))
}

// Extreme returns the range of "x pred y ? x : y", where pred is ULT, UGT, SLT or SGT.
func (r Range) Extreme(pred ir.Pred, other Range) Range {
	if r.IsEmpty() || other.IsEmpty() {
		return EmptyRange(r.Width())
	}
	winner := func(a, b ir.Int) ir.Int { return pick(pred.Holds(a, b), a, b) }
	if pred.IsSigned() {
		span := Between(winner(r.SMin(), other.SMin()), winner(r.SMax(), other.SMax()))
		return pick(r.wrapsSigned() || other.wrapsSigned(), span.Intersect(r.Union(other, Signed), Signed), span)
	}
	span := Between(winner(r.UMin(), other.UMin()), winner(r.UMax(), other.UMax()))
	return pick(r.Wraps() || other.Wraps(), span.Intersect(r.Union(other, Unsigned), Unsigned), span)
}

func smin(a, b ir.Int) ir.Int { return pick(a.SLT(b), a, b) }

func smax(a, b ir.Int) ir.Int { return pick(b.SLT(a), a, b) }

func signedEnd(width int, low bool) ir.Int {
	return pick(low, ir.MinSigned(width), ir.MaxSigned(width))
}

func uaddSat(a, b ir.Int) ir.Int { return pick(a.UAddOverflows(b), ir.AllOnes(a.Width()), a.Add(b)) }

func usubSat(a, b ir.Int) ir.Int { return pick(a.ULT(b), zero(a.Width()), a.Sub(b)) }

func saddSat(a, b ir.Int) ir.Int {
	return pick(a.SAddOverflows(b), signedEnd(a.Width(), a.IsNegative()), a.Add(b))
}

func ssubSat(a, b ir.Int) ir.Int {
	return pick(a.SSubOverflows(b), signedEnd(a.Width(), a.IsNegative()), a.Sub(b))
}
