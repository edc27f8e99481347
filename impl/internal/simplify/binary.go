package simplify

import (
	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// searchDepth bounds the regroupings that are tried inside one another.
const searchDepth = 3

func isSplat(v *ir.Value, test func(ir.Int) bool) bool {
	n, ok := v.SplatInt()
	return ok && test(n)
}

func isZero(v *ir.Value) bool    { return isSplat(v, ir.Int.IsZero) }
func isOne(v *ir.Value) bool     { return isSplat(v, ir.Int.IsOne) }
func isAllOnes(v *ir.Value) bool { return isSplat(v, ir.Int.IsAllOnes) }

func is(v *ir.Value, op ir.Op) bool { return v.Op == op && v.IsInstr() }

// otherOperand returns y if v is `x op y` or `y op x`, and nil otherwise.
func otherOperand(v *ir.Value, op ir.Op, x *ir.Value) *ir.Value {
	switch {
	case !is(v, op):
	case ir.Same(v.Args[0], x):
		return v.Args[1]
	case ir.Same(v.Args[1], x):
		return v.Args[0]
	}
	return nil
}

// complement reports whether v is the complement of x.
func complement(v, x *ir.Value) bool {
	mask := otherOperand(v, ir.Xor, x)
	return mask != nil && isAllOnes(mask)
}

// NoCommonBits reports whether no bit is set in both values. As in LLVM, a bit of a vector counts as known only if
// it is the same in all lanes.
func NoCommonBits(known *analysis.Tracker, x, y *ir.Value) bool {
	return known.Bits(x).Zero.Or(known.Bits(y).Zero).IsAllOnes()
}

// binary simplifies `x op y`, which need not exist.
func (s *Simplifier) binary(op ir.Op, flags ir.Flags, x, y *ir.Value, depth int) *ir.Value {
	if x.IsConstant() && y.IsConstant() {
		if folded := s.fold(&ir.Value{Op: op, Flags: flags, Type: x.Type, Args: []*ir.Value{x, y}}); folded != nil {
			return folded
		}
	}
	if !x.Type.Scalar().IsInt() {
		return nil
	}
	if x.IsConstant() && op.IsCommutative() {
		x, y = y, x
	}
	if x.Op == ir.Poison || y.Op == ir.Poison {
		return ir.PoisonOf(x.Type)
	}
	var simpler *ir.Value
	switch {
	case op == ir.Sub:
		return s.difference(flags, x, y, depth)
	case op.IsShift():
		return s.shift(op, x, y)
	case op.IsDivision():
		return quotient(op, x, y)
	case op == ir.And:
		simpler = s.masked(x, y)
	}
	for _, pair := range [][2]*ir.Value{{x, y}, {y, x}} {
		if simpler == nil {
			simpler = identity(op, pair[0], pair[1])
		}
	}
	if simpler != nil || depth == 0 {
		return simpler
	}
	return s.regroup(op, x, y, depth-1)
}

// identity holds the laws of the commutative operations, for one order of the operands.
func identity(op ir.Op, x, y *ir.Value) *ir.Value {
	switch {
	case isZero(y) && (op == ir.Mul || op == ir.And), isAllOnes(y) && op == ir.Or:
		return y
	case isZero(y), op == ir.Mul && isOne(y), op == ir.And && isAllOnes(y), x == y && (op == ir.And || op == ir.Or):
		return x
	case op == ir.Xor && x == y, op == ir.And && complement(y, x):
		return ir.ZeroOf(x.Type)
	case op != ir.Mul && complement(y, x):
		return ir.Const(x.Type, -1)
	case op == ir.Add && is(y, ir.Sub) && ir.Same(y.Args[1], x):
		return y.Args[0]
	case op == ir.And && otherOperand(y, ir.Or, x) != nil, op == ir.Or && otherOperand(y, ir.And, x) != nil:
		return x
	}
	return nil
}

// regroup uses associativity and commutativity, if both resulting operations simplify.
func (s *Simplifier) regroup(op ir.Op, x, y *ir.Value, depth int) *ir.Value {
	for _, kept := range []int{0, 1} {
		for _, pair := range [][2]*ir.Value{{x, y}, {y, x}} {
			nested, other := pair[0], pair[1]
			if !is(nested, op) {
				continue
			}
			partner := nested.Args[1-kept]
			inner := s.binary(op, 0, partner, other, depth)
			if inner == nil {
				continue
			}
			if ir.Same(inner, partner) {
				return nested
			}
			if whole := s.binary(op, 0, nested.Args[kept], inner, depth); whole != nil {
				return whole
			}
		}
	}
	return nil
}

func (s *Simplifier) difference(flags ir.Flags, x, y *ir.Value, depth int) *ir.Value {
	// then simplifies `(a - b) op c`, both steps or neither.
	then := func(a, b *ir.Value, op ir.Op, c *ir.Value) *ir.Value {
		if first := s.binary(ir.Sub, 0, a, b, depth-1); first != nil {
			return s.binary(op, 0, first, c, depth-1)
		}
		return nil
	}
	switch {
	case isZero(y), isZero(x) && flags.Has(ir.NUW):
		return x
	case x == y:
		return ir.ZeroOf(x.Type)
	case depth == 0:
		return nil
	}
	for i := range 2 {
		if is(x, ir.Add) {
			if simpler := then(x.Args[1-i], y, ir.Add, x.Args[i]); simpler != nil {
				return simpler
			}
		}
		if is(y, ir.Add) {
			if simpler := then(x, y.Args[i], ir.Sub, y.Args[1-i]); simpler != nil {
				return simpler
			}
		}
	}
	if is(y, ir.Sub) {
		return then(x, y.Args[0], ir.Add, y.Args[1])
	}
	return nil
}

func (s *Simplifier) shift(op ir.Op, x, amount *ir.Value) *ir.Value {
	if isZero(x) || isZero(amount) || op == ir.AShr && isAllOnes(x) {
		return x
	}
	known := s.known.Bits(amount)
	width := ir.NewUint(known.Width(), uint64(known.Width()))
	switch {
	case known.Width() > 1 && width.ULE(known.UMin()):
		return ir.PoisonOf(x.Type)
	case known.TrailingZeros() >= width.AddInt(-1).ActiveBits(): // any other amount gives poison
		return x
	case !x.IsInstr() || !x.Op.IsShift() || !ir.Same(x.Args[1], amount):
	case op == ir.Shl && x.Flags.Has(ir.Exact), op == ir.LShr && x.Flags.Has(ir.NUW), op == ir.AShr && x.Flags.Has(ir.NSW):
		return x.Args[0]
	}
	return nil
}

func quotient(op ir.Op, x, y *ir.Value) *ir.Value {
	switch {
	case isZero(x), isOne(y) && (op == ir.UDiv || op == ir.SDiv):
		return x
	case isOne(y):
		return ir.ZeroOf(x.Type)
	}
	return nil
}

// masked drops a mask that only clears what a constant shift has cleared.
func (s *Simplifier) masked(x, y *ir.Value) *ir.Value {
	mask, ok := y.SplatInt()
	if !ok || !is(x, ir.Shl) && !is(x, ir.LShr) {
		return nil
	}
	amount, ok := x.Args[1].SplatInt()
	if !ok || amount.Uint64() >= uint64(mask.Width()) {
		return nil
	}
	n, cleared := int(amount.Uint64()), mask.Not()
	if x.Op == ir.Shl && cleared.LShr(n).IsZero() || x.Op == ir.LShr && cleared.Shl(n).IsZero() {
		return x
	}
	return nil
}
