package analysis

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Logical matches a conjunction or disjunction of two i1 values, written as and, or, or a short-circuit select.
func Logical(v *ir.Value) (op ir.Op, left, right *ir.Value, ok bool) {
	switch {
	case v.Type != ir.I1 || !v.IsInstr():
	case v.Op == ir.And || v.Op == ir.Or:
		return v.Op, v.Args[0], v.Args[1], true
	case v.Op == ir.Select && isInt(v.Args[2], 0):
		return ir.And, v.Args[0], v.Args[1], true
	case v.Op == ir.Select && isInt(v.Args[1], -1):
		return ir.Or, v.Args[0], v.Args[2], true
	}
	return ir.Invalid, nil, nil, false
}

// conditionBits returns what follows for v if cond has the given outcome.
func conditionBits(v, cond *ir.Value, outcome bool, width, depth int) Bits {
	if op, left, right, ok := Logical(cond); ok && depth < maxDepth {
		a, b := conditionBits(v, left, outcome, width, depth+1), conditionBits(v, right, outcome, width, depth+1)
		return pick(outcome == (op == ir.And), a.also(b), a.either(b))
	}
	switch {
	case cond.Op == ir.Xor && isInt(cond.Args[1], -1) && depth < maxDepth:
		return conditionBits(v, cond.Args[0], !outcome, width, depth+1)
	case cond.Op == ir.Trunc && cond.Args[0] == v:
		return widenTruncated(cond, exactBits(ir.NewUint(1, pick[uint64](outcome, 1, 0))), width)
	case cond.Op == ir.ICmp:
		c, ok := cond.Args[1].SplatInt()
		pred, left := pick(outcome, cond.Pred, cond.Pred.Inverse()), cond.Args[0]
		switch {
		case cond.Args[1].Op == ir.Null && left == v && pred == ir.EQ:
			return exactBits(zero(width))
		case ok && left.Op == ir.Trunc && left.Args[0] == v:
			return widenTruncated(left, Satisfying(pred, c).Bits(), width)
		case ok && c.Width() == width:
			return compareBits(v, left, pred, c)
		}
	}
	return unknownBits(width)
}

func widenTruncated(trunc *ir.Value, low Bits, width int) Bits {
	return pick(trunc.Flags.Has(ir.NUW), low.ZExt(width), low.anyExt(width))
}

// compareBits returns what "left pred c" tells about v, which is left or one of its operands.
func compareBits(v, left *ir.Value, pred ir.Pred, c ir.Int) Bits {
	is := func(x *ir.Value) bool { return x == v || x.Op == ir.PtrToInt && x.Args[0] == v }
	known := unknownBits(c.Width())
	if is(left) {
		return pick(pred == ir.NE, known, Satisfying(pred, c).Bits())
	}
	if !left.Op.IsBinary() || !is(left.Args[0]) && (!left.Op.IsCommutative() || !is(left.Args[1])) {
		return known
	}
	operand, fixed := left.Args[1].SplatInt()
	if !fixed {
		operand = zero(c.Width())
	}
	switch op := left.Op; {
	case pred == ir.EQ && op == ir.And:
		return Bits{c.Not().And(operand), c}
	case pred == ir.EQ && op == ir.Or:
		return Bits{c.Not(), pick(fixed, c.And(operand.Not()), known.One)}
	case pred == ir.EQ && op.IsShift() && fixed:
		n := limited(operand, c.Width())
		return pick(op == ir.Shl, Bits{c.Not().LShr(n), c.LShr(n)}, Bits{c.Not().Shl(n), c.Shl(n)})
	case pred == ir.NE && op == ir.And && c.IsZero() && operand.IsPowerOfTwo():
		return Bits{known.Zero, operand}
	case pred.IsEquality():
		return known
	case fixed && (op == ir.Add || left.Flags.Has(ir.Disjoint)):
		known = Satisfying(pred, c).Add(Single(operand.Neg())).Bits()
	}
	region, nuw := Satisfying(pred, c), left.Flags.Has(ir.NUW)
	switch {
	case !pred.IsUnsigned() || region.IsEmpty():
	case left.Op == ir.And, left.Op == ir.Sub && nuw:
		return known.highOnes(region.UMin().LeadingOnes())
	case left.Op == ir.Or, left.Op == ir.Add && nuw:
		return known.highZeros(region.UMax().LeadingZeros())
	}
	return known
}

// edgeBits returns what a branch on "v pred constant" tells about v on its way to a block.
func edgeBits(v, branch *ir.Value, to *ir.Block, width int) Bits {
	if branch.Op == ir.CondBr && branch.Args[0].Op == ir.ICmp && (branch.Blocks[0] == to) != (branch.Blocks[1] == to) {
		cmp := branch.Args[0]
		pred := pick(branch.Blocks[0] == to, cmp.Pred, cmp.Pred.Inverse())
		for i, side := range cmp.Args {
			if other := cmp.Args[1-i]; side == v && other.Op == ir.ConstInt {
				return Satisfying(pick(i == 0, pred, pred.Swapped()), other.Int).Bits()
			}
		}
	}
	return unknownBits(width)
}

// testedNonZero reports whether a branch on "v pred constant" keeps zero away from an instruction.
func (t *Tracker) testedNonZero(v, at *ir.Value) bool {
	if t.dom == nil || at.Block == nil {
		return false
	}
	for _, use := range v.Uses() {
		cmp := use.User
		if cmp.Op != ir.ICmp || use.Index != 0 || cmp.Args[1].Op != ir.ConstInt {
			continue
		}
		bound := cmp.Args[1].Int
		avoiding := pick(cmp.Pred.Holds(zero(bound.Width()), bound), 1, 0)
		for _, test := range cmp.Uses() {
			if br := test.User; br.Op == ir.CondBr && t.dom.EdgeDominates(br.Block, br.Blocks[avoiding], at.Block) {
				return true
			}
		}
	}
	return false
}

// orderedOnEntry reports whether the only edge into at's block is taken when low <= high, signed.
func orderedOnEntry(low, high, at *ir.Value) bool {
	if at.Block == nil || len(at.Block.Preds) != 1 {
		return false
	}
	branch := at.Block.Preds[0].Last()
	if branch.Op != ir.CondBr || branch.Args[0].Op != ir.ICmp {
		return false
	}
	cmp := branch.Args[0]
	pred, left, right := pick(branch.Blocks[0] == at.Block, cmp.Pred, cmp.Pred.Inverse()), cmp.Args[0], cmp.Args[1]
	if ir.Same(left, high) || ir.Same(right, low) {
		pred, left, right = pred.Swapped(), right, left
	}
	switch {
	case left == low && right.Op == ir.ConstInt && high.Op == ir.ConstInt:
		return Satisfying(pred, right.Int).Always(ir.SLE, Single(high.Int))
	case right == high && left.Op == ir.ConstInt && low.Op == ir.ConstInt:
		return Satisfying(pred.Swapped(), left.Int).Always(ir.SGE, Single(low.Int))
	}
	return left == low && right == high && (pred == ir.SLT || pred == ir.SLE || pred == ir.EQ)
}

func (t *Tracker) assumedBits(v, at *ir.Value, known Bits) Bits {
	for _, assume := range t.assumes {
		cond := assume.Args[0]
		var implied Bits
		switch {
		case cond == v:
			implied = exactBits(ir.AllOnes(1))
		case cond.Op == ir.Xor && cond.Args[0] == v && isInt(cond.Args[1], -1):
			implied = exactBits(zero(1))
		default:
			implied = conditionBits(v, cond, true, known.Width(), maxDepth)
		}
		if !implied.isUnknown() && t.assumptionHolds(assume, at) {
			known = known.also(implied)
		}
	}
	return known
}

// assumptionHolds reports whether the assume runs whenever at does, and at is more than a part of its condition.
func (t *Tracker) assumptionHolds(assume, at *ir.Value) bool {
	const scanLimit = 15
	if assume.Block != at.Block || assume.Precedes(at) {
		return t.dom.Available(assume, at)
	}
	return assume != at && Flows(at, assume, scanLimit) && at != assume.Args[0] && !onlyFeeds(at, assume, 0)
}

func onlyFeeds(v, assume *ir.Value, depth int) bool {
	if v == assume {
		return true
	}
	if depth > maxDepth || v.Op.IsTerminator() || MayWrite(v) || !Continues(v) || len(v.Uses()) == 0 {
		return false
	}
	return !slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return !onlyFeeds(use.User, assume, depth+1) })
}
