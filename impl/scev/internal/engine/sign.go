package engine

import (
	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// sign is one of the two readings of an integer. Most rules come in both, and are written once over a sign.
type sign uint8

const (
	unsigned sign = iota
	signed
)

func signOf(p ir.Pred) sign { return pick(p.IsSigned(), signed, unsigned) }

func (s sign) other() sign { return 1 - s }

func (s sign) flag() Flags { return pick(s == signed, NSW, NUW) }

func (s sign) irFlag() ir.Flags { return pick(s == signed, ir.NSW, ir.NUW) }

func (s sign) prefer() analysis.Prefer { return pick(s == signed, analysis.Signed, analysis.Unsigned) }

func (s sign) extension() Kind { return pick(s == signed, SExt, ZExt) }

func (s sign) min() Kind { return pick(s == signed, SMin, UMin) }

func (s sign) max() Kind { return pick(s == signed, SMax, UMax) }

// as returns the ordering predicate p in this reading.
func (s sign) as(p ir.Pred) ir.Pred {
	const apart = ir.SGT - ir.UGT
	if p.IsEquality() || signOf(p) == s {
		return p
	}
	return pick(s == signed, p+apart, p-apart)
}

func (s sign) bottom(width int) ir.Int {
	if s == signed {
		return ir.MinSigned(width)
	}
	return ir.NewUint(width, 0)
}

func (s sign) top(width int) ir.Int { return s.bottom(width).Not() }

func (s sign) lesser(a, b ir.Int) ir.Int { return foldConstants(s.min(), a, b) }

func (s sign) greater(a, b ir.Int) ir.Int { return foldConstants(s.max(), a, b) }

func (s sign) extendInt(v ir.Int, width int) ir.Int {
	if s == signed {
		return v.SExt(width)
	}
	return v.ZExt(width)
}

func (s sign) extendRange(r analysis.Range, width int) analysis.Range {
	if s == signed {
		return r.SExt(width)
	}
	return r.ZExt(width)
}

// winsBy returns the predicate by which a minimum or maximum chooses its left operand.
func winsBy(kind Kind) ir.Pred {
	switch kind {
	case UMax:
		return ir.UGT
	case SMax:
		return ir.SGT
	case SMin:
		return ir.SLT
	}
	return ir.ULT
}

func isLess(p ir.Pred) bool { return unsigned.as(p) == ir.ULT || unsigned.as(p) == ir.ULE }

func isGreater(p ir.Pred) bool { return isLess(p.Swapped()) }

func isStrict(p ir.Pred) bool { return unsigned.as(p) == ir.ULT || unsigned.as(p) == ir.UGT }

// holdsOnEqual reports whether "x p x" is true.
func holdsOnEqual(p ir.Pred) bool { return p != ir.NE && !isStrict(p) }

// orEqual and strictly rely on each non-strict predicate following its strict one.
func orEqual(p ir.Pred) ir.Pred { return pick(isStrict(p), p+1, p) }

func strictly(p ir.Pred) ir.Pred { return pick(isStrict(p) || p.IsEquality(), p, p-1) }
