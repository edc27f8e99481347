package analysis

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// SignBits returns how many leading bits of v are known to be equal; at least 1.
func (t *Tracker) SignBits(v *ir.Value) int { return t.signBits(v, v, 0) }

func (t *Tracker) signBits(v, at *ir.Value, depth int) int {
	if depth >= maxDepth {
		return 1
	}
	n, final := t.operationSignBits(v, at, depth+1)
	if final {
		return n
	}
	return max(n, t.bits(v, at, depth).signBits())
}

// operationSignBits also says whether its answer stands without a look at the known bits, as it does in LLVM.
func (t *Tracker) operationSignBits(v, at *ir.Value, depth int) (n int, final bool) {
	width := t.width(v)
	arg := func(i int) int { return t.signBits(v.Args[i], at, depth) }
	var constant ir.Int
	fixed := false
	if v.Op.IsBinary() {
		constant, fixed = v.Args[1].SplatInt()
	}
	switch v.Op {
	case ir.SExt:
		return arg(0) + width - t.width(v.Args[0]), true
	case ir.Trunc:
		return max(1, arg(0)-(t.width(v.Args[0])-width)), true
	case ir.SDiv:
		if fixed && constant.IsPositive() {
			return min(width, arg(0)+constant.ActiveBits()-1), true
		}
	case ir.SRem:
		if fixed && constant.IsPositive() {
			return max(arg(0), width-constant.AddInt(-1).ActiveBits()), true
		}
		return arg(0), true
	case ir.AShr:
		if !fixed {
			return arg(0), true
		}
		if amount := limited(constant, width); amount < width {
			return min(width, arg(0)+amount), true
		}
	case ir.Shl:
		if fixed {
			return t.shiftedSignBits(v.Args[0], limited(constant, width), at, depth)
		}
	case ir.And, ir.Or, ir.Xor:
		return min(arg(0), arg(1)), false
	case ir.Select:
		return min(arg(1), arg(2)), false
	case ir.Add, ir.Sub:
		return t.sumSignBits(v, at, depth)
	case ir.Mul:
		if left, right := arg(0), arg(1); left > 1 && right > 1 {
			return max(1, left+right-width-1), true
		}
	case ir.Phi:
		if len(v.Args) > 0 && len(v.Args) <= 4 {
			n = width
			for i := 0; i < len(v.Args) && n > 1; i++ {
				n = min(n, t.signBits(v.Args[i], v.Blocks[i].Last(), depth))
			}
			return n, true
		}
	case ir.ExtractElement:
		return arg(0), true
	case ir.Call:
		switch v.Intrinsic() {
		case "abs":
			if n = arg(0); n > 1 {
				return n - 1, true
			}
		case "smin", "smax":
			if r := clampRange(v, width); !r.IsFull() {
				return min(r.SMin().SignBits(), r.SMax().SignBits()), true
			}
		}
	}
	return 1, false
}

func (t *Tracker) shiftedSignBits(source *ir.Value, amount int, at *ir.Value, depth int) (n int, final bool) {
	width := t.width(source)
	if source.Op == ir.ZExt && width-t.width(source.Args[0]) <= amount {
		// The added zeros all leave, so this acts as a sign extension.
		n = t.signBits(source.Args[0], at, depth) + width - t.width(source.Args[0])
	} else {
		n = t.signBits(source, at, depth)
	}
	return max(1, n-amount), amount < n
}

func (t *Tracker) sumSignBits(v, at *ir.Value, depth int) (n int, final bool) {
	lead := pick(v.Op == ir.Add, 0, 1)
	if n = t.signBits(v.Args[lead], at, depth); n == 1 {
		return 1, false
	}
	if isInt(v.Args[1-lead], pick[int64](v.Op == ir.Add, -1, 0)) { // a decrement or a negation
		switch known := t.bits(v.Args[lead], at, depth); {
		case known.UMax().ActiveBits() <= 1:
			return known.Width(), true
		case known.IsNonNegative():
			return n, true
		}
	}
	n = min(n, t.signBits(v.Args[1-lead], at, depth))
	return max(1, n-1), n > 1
}

// NonZero reports whether an integer or pointer is known not to be zero.
func (t *Tracker) NonZero(v *ir.Value) bool { return t.nonZero(v, v, 0) }

func (t *Tracker) nonZero(v, at *ir.Value, depth int) bool {
	if v.Type.IsPointer() {
		return t.nonNull(v)
	}
	if r, ok := t.DeclaredRange(v); ok && !r.Contains(zero(r.Width())) {
		return true
	}
	if v.Op == ir.Aggregate || v.Op == ir.Splat {
		return !slices.ContainsFunc(v.Args, func(lane *ir.Value) bool { return !t.nonZero(lane, at, depth) })
	}
	if t.testedNonZero(v, at) {
		return true
	}
	if depth < maxDepth {
		arg := func(i int) bool { return t.nonZero(v.Args[i], at, depth+1) }
		noWrap := v.Flags&(ir.NUW|ir.NSW) != 0
		switch {
		case v.Op == ir.ZExt, v.Op == ir.SExt, v.Op == ir.Shl && noWrap, v.Flags.Has(ir.Exact):
			return arg(0)
		case v.Op == ir.Or, v.Op == ir.Add && v.Flags.Has(ir.NUW), v.Intrinsic() == "umax":
			return arg(0) || arg(1)
		case v.Op == ir.Mul && noWrap, v.Intrinsic() == "umin":
			return arg(0) && arg(1)
		case v.Op == ir.Select:
			return arg(1) && arg(2)
		}
	}
	return !t.bits(v, at, depth).One.IsZero()
}
