package gen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// These constructs emit one operation each, on integers or on vectors of them.

func (p *Program) made(v *ir.Value) *ir.Value {
	if p.Made != nil {
		p.Made(v)
	}
	return v
}

// DrawFlags returns poison flags that the operation may have, in the given percentage of calls.
func (p *Program) DrawFlags(op ir.Op, percent int) ir.Flags {
	if !p.Chance(percent) {
		return 0
	}
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.Trunc:
		return Pick(p, ir.NSW, ir.NSW, ir.NUW, ir.NUW, ir.NSW|ir.NUW)
	case ir.UDiv, ir.SDiv, ir.LShr, ir.AShr:
		return Pick(p, ir.Exact, 0)
	case ir.GEP:
		return Pick(p, ir.InBounds|ir.NUSW, ir.InBounds|ir.NUSW, ir.InBounds|ir.NUSW|ir.NUW, ir.NUW, ir.NUSW)
	}
	return op.AllowedFlags() & (ir.Disjoint | ir.NNeg | ir.SameSign)
}

// Flagged may give an instruction poison flags, and returns it.
func (p *Program) Flagged(v *ir.Value, percent int) *ir.Value {
	if v.IsInstr() {
		v.Flags |= p.DrawFlags(v.Op, percent)
	}
	return v
}

// Exact emits an operation with just the given flags.
func (p *Program) Exact(op ir.Op, x, y *ir.Value, flags ir.Flags) *ir.Value {
	return p.made(p.Binary(op, x, y).WithFlags(flags))
}

// Op emits an operation with drawn flags. It may swap operands where that means the same, and may make the lanes of
// a constant differ.
func (p *Program) Op(op ir.Op, x, y *ir.Value) *ir.Value {
	if t := y.Type; y.Op == ir.Splat && !t.Scalable && t.Elem.Bits >= 8 && p.Chance(12+When(op.IsDivision(), 40)) {
		y = p.uneven(op, t, y.Args[0].Int)
	}
	if op.IsCommutative() && p.Chance(12+When(!y.IsConstant(), 18)) {
		x, y = y, x
	}
	return p.Exact(op, x, y, p.DrawFlags(op, p.Style.Promises))
}

// Folded is like [Program.Op], but computes the result itself if it can.
func (p *Program) Folded(op ir.Op, x, y *ir.Value) *ir.Value {
	a, isNumber := x.SplatInt()
	if b, both := y.SplatInt(); isNumber && both {
		if n, _, ok := Evaluate(op, a, b); ok {
			return Of(x.Type, n)
		}
	}
	return p.Op(op, x, y)
}

// Evaluate returns the result of a binary operation on integers and the flags under which that is poison, if the
// operation is defined.
func Evaluate(op ir.Op, x, y ir.Int) (result ir.Int, violated ir.Flags, ok bool) {
	flag := func(flag ir.Flags, is bool) ir.Flags { return ir.Flags(When(is, int(flag))) }
	if op.IsDivision() && y.IsZero() || op.IsShift() && (y.ActiveBits() > 16 || int(y.Uint64()) >= x.Width()) {
		return x, 0, false
	}
	switch amount := int(y.Uint64()); op {
	case ir.Add:
		return x.Add(y), flag(ir.NUW, x.UAddOverflows(y)) | flag(ir.NSW, x.SAddOverflows(y)), true
	case ir.Sub:
		return x.Sub(y), flag(ir.NUW, x.ULT(y)) | flag(ir.NSW, x.SSubOverflows(y)), true
	case ir.Mul:
		return x.Mul(y), flag(ir.NUW, x.UMulOverflows(y)) | flag(ir.NSW, x.SMulOverflows(y)), true
	case ir.UDiv:
		return x.UDiv(y), flag(ir.Exact, !x.URem(y).IsZero()), true
	case ir.SDiv:
		return x.SDiv(y), flag(ir.Exact, !x.SRem(y).IsZero()), true
	case ir.URem:
		return x.URem(y), 0, true
	case ir.SRem:
		return x.SRem(y), 0, true
	case ir.Shl:
		return x.Shl(amount), flag(ir.NUW, x.LeadingZeros() < amount) | flag(ir.NSW, x.SignBits() <= amount), true
	case ir.LShr:
		return x.LShr(amount), flag(ir.Exact, x.TrailingZeros() < amount), true
	case ir.AShr:
		return x.AShr(amount), flag(ir.Exact, x.TrailingZeros() < amount), true
	case ir.And:
		return x.And(y), 0, true
	case ir.Or:
		return x.Or(y), flag(ir.Disjoint, !x.And(y).IsZero()), true
	}
	return x.Xor(y), 0, op == ir.Xor
}

// Not emits the complement.
func (p *Program) Not(x *ir.Value) *ir.Value { return p.Exact(ir.Xor, x, ir.Const(x.Type, -1), 0) }

// Neg emits the negation.
func (p *Program) Neg(x *ir.Value) *ir.Value { return p.Exact(ir.Sub, ir.Const(x.Type, 0), x, 0) }

// Sized returns the type with integers of the width in place of its scalar.
func Sized(t *ir.Type, bits int) *ir.Type { return t.WithScalar(ir.IntType(bits)) }

// Convert extends or truncates, with a drawn sign and drawn flags.
func (p *Program) Convert(x *ir.Value, to *ir.Type) *ir.Value {
	if x.Type == to {
		return x
	}
	return p.made(p.Flagged(p.Resize(x, to, p.Chance(50)), p.Style.Promises/4))
}

// LowBits extends the low bits of x over the rest.
func (p *Program) LowBits(x *ir.Value, bits int, signed bool) *ir.Value {
	return p.Resize(p.Resize(x, Sized(x.Type, bits), false), x.Type, signed)
}

// Orderings are the predicates other than equality. Those whose positions differ by 1 differ in strictness, and
// those whose positions differ by 4 in sign.
var Orderings = [...]ir.Pred{ir.ULT, ir.ULE, ir.UGT, ir.UGE, ir.SLT, ir.SLE, ir.SGT, ir.SGE}

// Predicate draws one for integers.
func (p *Program) Predicate() ir.Pred {
	if p.Chance(25) {
		return Pick(p, ir.EQ, ir.NE, ir.NE)
	}
	return Pick(p, Orderings[:]...)
}

// Test emits a comparison of integers or pointers, which may be spelt the other way round or have a flag.
func (p *Program) Test(pred ir.Pred, x, y *ir.Value) *ir.Value {
	if p.Chance(15) {
		pred, x, y = pred.Swapped(), y, x
	}
	return p.made(p.Flagged(p.Compare(pred, x, y), p.Style.Promises/5))
}

// Connect emits a conjunction or disjunction, either bitwise or as the select that stops poison.
func (p *Program) Connect(x, y *ir.Value, and bool) *ir.Value {
	switch logical := p.Chance(50); {
	case logical && and:
		return p.made(p.Select(x, y, ir.Const(x.Type, 0)))
	case logical:
		return p.made(p.Select(x, ir.Const(x.Type, 1), y))
	case and:
		return p.Exact(ir.And, x, y, 0)
	}
	return p.Exact(ir.Or, x, y, 0)
}

// Builtin calls an intrinsic that is overloaded on the type of its first argument, and returns that type.
func (p *Program) Builtin(name string, args ...*ir.Value) *ir.Value {
	return p.made(p.Intrinsic(name, []*ir.Type{args[0].Type}, args[0].Type, args...))
}

// Overflowing names the operations that [Program.Checked] takes.
var Overflowing = []string{"sadd", "uadd", "ssub", "usub", "smul", "umul"}

// Checked emits arithmetic such as "sadd" with an overflow bit, and returns the pair.
func (p *Program) Checked(name string, x, y *ir.Value) *ir.Value {
	pair := ir.StructType("", false, x.Type, x.Type.WithScalar(ir.I1))
	return p.Intrinsic(name+".with.overflow", []*ir.Type{x.Type}, pair, x, y)
}

// Assume promises that a condition holds.
func (p *Program) Assume(cond *ir.Value) { p.Intrinsic("assume", nil, ir.Void, cond) }
