package analysis

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// Range is a set of integers of one width: an arc on the circle of 2^width values, so it may wrap.
type Range struct {
	lo, hi ir.Int // half-open; equal ends mean full if all ones, and empty if zero
}

// Prefer chooses between two arcs when a union or an intersection is no single arc.
type Prefer uint8

// The preferences. Each falls back on the smaller arc.
const (
	Smallest Prefer = iota
	Unsigned        // an arc that does not pass from the greatest unsigned value to zero
	Signed          // an arc that does not pass from the greatest signed value to the least
)

// FullRange returns all values of the width.
func FullRange(width int) Range { return Range{ir.AllOnes(width), ir.AllOnes(width)} }

// EmptyRange returns no value.
func EmptyRange(width int) Range { return Range{zero(width), zero(width)} }

// Single returns the range that holds only v.
func Single(v ir.Int) Range { return Range{v, v.AddInt(1)} }

// Between returns the values met when counting up from first to last, both included.
func Between(first, last ir.Int) Range {
	hi := last.AddInt(1)
	if hi.Eq(first) {
		return FullRange(first.Width())
	}
	return Range{first, hi}
}

// Satisfying returns exactly the x for which "x pred c" holds.
func Satisfying(pred ir.Pred, c ir.Int) Range {
	least := zero(c.Width())
	if pred.IsSigned() {
		least = ir.MinSigned(c.Width())
	}
	switch pred {
	case ir.EQ:
		return Single(c)
	case ir.ULE, ir.SLE:
		return Between(least, c)
	case ir.UGE, ir.SGE:
		return Between(c, least.AddInt(-1))
	}
	return Satisfying(pred.Inverse(), c).Complement()
}

func zero(width int) ir.Int { return ir.NewUint(width, 0) }

// Width returns the number of bits of the values.
func (r Range) Width() int { return r.lo.Width() }

// First returns where the arc starts.
func (r Range) First() ir.Int { return r.lo }

// Last returns the last value of an arc that is not empty.
func (r Range) Last() ir.Int { return r.hi.AddInt(-1) }

// IsFull reports whether r holds every value.
func (r Range) IsFull() bool { return r.lo.Eq(r.hi) && !r.lo.IsZero() }

// IsEmpty reports whether r holds no value.
func (r Range) IsEmpty() bool { return r.lo.IsZero() && r.hi.IsZero() }

// Only returns the value of a range that holds exactly one.
func (r Range) Only() (ir.Int, bool) { return r.lo, r.size().IsOne() }

// String prints the range as LLVM does: half-open, with signed ends.
func (r Range) String() string {
	switch {
	case r.IsFull():
		return "full-set"
	case r.IsEmpty():
		return "empty-set"
	}
	return "[" + r.lo.String() + "," + r.hi.String() + ")"
}

// size is zero for the full range too.
func (r Range) size() ir.Int { return r.hi.Sub(r.lo) }

func (r Range) smaller(other Range) bool {
	return !r.IsFull() && (other.IsFull() || r.size().ULT(other.size()))
}

// Wraps reports whether the arc passes from the greatest unsigned value to zero.
func (r Range) Wraps() bool { return r.hi.ULT(r.lo) && !r.hi.IsZero() }

func (r Range) wrapsSigned() bool { return r.hi.SLT(r.lo) && !r.hi.IsMinSigned() }

// UMin returns the least unsigned value.
func (r Range) UMin() ir.Int {
	if r.IsFull() || r.Wraps() {
		return zero(r.Width())
	}
	return r.lo
}

// UMax returns the greatest unsigned value.
func (r Range) UMax() ir.Int {
	if r.IsFull() || r.Wraps() {
		return ir.AllOnes(r.Width())
	}
	return r.Last()
}

// SMin returns the least signed value.
func (r Range) SMin() ir.Int {
	if r.IsFull() || r.wrapsSigned() {
		return ir.MinSigned(r.Width())
	}
	return r.lo
}

// SMax returns the greatest signed value.
func (r Range) SMax() ir.Int {
	if r.IsFull() || r.wrapsSigned() {
		return ir.MaxSigned(r.Width())
	}
	return r.Last()
}

// Contains reports whether v is in the range.
func (r Range) Contains(v ir.Int) bool { return r.IsFull() || v.Sub(r.lo).ULT(r.size()) }

// Covers reports whether every value of other is in r.
func (r Range) Covers(other Range) bool {
	if r.IsFull() || other.IsEmpty() {
		return true
	}
	return !other.IsFull() && r.Contains(other.lo) && other.size().ULE(r.hi.Sub(other.lo))
}

// Complement returns the values that are not in r.
func (r Range) Complement() Range {
	if r.lo.Eq(r.hi) {
		return Range{r.lo.Not(), r.hi.Not()}
	}
	return Range{r.hi, r.lo}
}

func (p Prefer) choose(a, b Range) Range {
	switch {
	case p == Unsigned && a.Wraps() != b.Wraps():
		return pick(b.Wraps(), a, b)
	case p == Signed && a.wrapsSigned() != b.wrapsSigned():
		return pick(b.wrapsSigned(), a, b)
	}
	return pick(a.smaller(b), a, b)
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// wrappedFirst orders two arcs so that ties in choose break as they do in LLVM.
func wrappedFirst(a, b Range) (Range, Range) {
	if !a.hi.ULT(a.lo) && b.hi.ULT(b.lo) {
		return b, a
	}
	return a, b
}

// Intersect returns an arc that holds the values in both ranges.
func (r Range) Intersect(other Range, prefer Prefer) Range {
	switch {
	case other.Covers(r):
		return r
	case r.Covers(other):
		return other
	}
	entersR, entersOther := r.Contains(other.lo), other.Contains(r.lo)
	switch {
	case entersR && entersOther:
		return prefer.choose(wrappedFirst(r, other))
	case entersR:
		return Range{other.lo, r.hi}
	case entersOther:
		return Range{r.lo, other.hi}
	}
	return EmptyRange(r.Width())
}

// Union returns an arc that holds the values of either range.
func (r Range) Union(other Range, prefer Prefer) Range {
	switch {
	case r.Covers(other):
		return r
	case other.Covers(r):
		return other
	}
	a, b := wrappedFirst(r, other)
	aMeetsB, bMeetsA := a.Contains(b.lo) || a.hi.Eq(b.lo), b.Contains(a.lo) || b.hi.Eq(a.lo)
	switch {
	case aMeetsB && bMeetsA:
		return FullRange(r.Width())
	case aMeetsB:
		return Range{a.lo, b.hi}
	case bMeetsA:
		return Range{b.lo, a.hi}
	}
	return prefer.choose(Range{a.lo, b.hi}, Range{b.lo, a.hi})
}

// Always reports whether "x pred y" holds for every x in r and y in other.
func (r Range) Always(pred ir.Pred, other Range) bool {
	if r.IsEmpty() || other.IsEmpty() {
		return true
	}
	switch pred {
	case ir.EQ:
		_, single := r.Only()
		return single && r.Covers(other)
	case ir.NE:
		return r.Complement().Covers(other)
	case ir.ULT, ir.ULE:
		return pred.Holds(r.UMax(), other.UMin())
	case ir.SLT, ir.SLE:
		return pred.Holds(r.SMax(), other.SMin())
	}
	return other.Always(pred.Swapped(), r)
}

// Bits returns the leading bits that all values share.
func (r Range) Bits() Bits {
	if r.IsEmpty() {
		return unknownBits(r.Width())
	}
	least := r.UMin()
	shared := ir.HighBits(r.Width(), least.Xor(r.UMax()).LeadingZeros())
	return Bits{Zero: least.Not().And(shared), One: least.And(shared)}
}
