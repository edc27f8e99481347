package scevgen

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// The generator follows one sample input through the first iteration of each loop. Guards and assumptions are turned
// so that they hold for it, and so cannot contradict each other; and a flag that would make poison of it at once is
// usually left out. Without that, a quarter of the cases would have no defined run that reaches a loop.

// sample returns the value of v for the sample input, if that is known.
func (g *generator) sample(v *ir.Value) (ir.Int, bool) {
	if v.IsConstant() {
		return v.Int, v.Op == ir.ConstInt
	}
	if v.Op == ir.Phi && len(v.Args) > 0 {
		return g.sample(v.Args[0])
	}
	value, known := g.samples[v]
	return value, known
}

// follow computes the sample of a new instruction, and may drop flags that the sample violates.
func (g *generator) follow(v *ir.Value) {
	if !v.Type.IsInt() || v.Op == ir.Phi {
		return
	}
	operands := v.Args
	if v.Op == ir.Call {
		operands = v.CallArgs()
	}
	var args [3]ir.Int
	for i, arg := range operands {
		var known bool
		if args[i], known = g.sample(arg); !known {
			return
		}
	}
	value, violated := evaluate(v, args[0], args[1], args[2])
	if value.Width() == 0 {
		return
	}
	if g.samples[v] = value; v.Flags&violated != 0 && g.chance(88) {
		v.Flags &^= violated
	}
}

// evaluate returns the result of an instruction, or the zero Int, and the flags under which that would be poison.
func evaluate(v *ir.Value, x, y, z ir.Int) (value ir.Int, violated ir.Flags) {
	flag := func(flag ir.Flags, is bool) ir.Flags { return ir.Flags(when(is, int(flag))) }
	w := v.Type.Bits
	if v.Op.IsDivision() && y.IsZero() || v.Op.IsShift() && !y.ULT(ir.NewInt(w, int64(w))) {
		return ir.Int{}, 0
	}
	switch amount := int(y.Uint64()); v.Op {
	case ir.Add:
		return x.Add(y), flag(ir.NUW, x.UAddOverflows(y)) | flag(ir.NSW, x.SAddOverflows(y))
	case ir.Sub:
		return x.Sub(y), flag(ir.NUW, x.ULT(y)) | flag(ir.NSW, x.SSubOverflows(y))
	case ir.Mul:
		return x.Mul(y), flag(ir.NUW, x.UMulOverflows(y)) | flag(ir.NSW, x.SMulOverflows(y))
	case ir.UDiv:
		return x.UDiv(y), flag(ir.Exact, !x.URem(y).IsZero())
	case ir.SDiv:
		return x.SDiv(y), flag(ir.Exact, !x.SRem(y).IsZero())
	case ir.URem:
		return x.URem(y), 0
	case ir.SRem:
		return x.SRem(y), 0
	case ir.Shl:
		return x.Shl(amount), flag(ir.NUW, x.LeadingZeros() < amount) | flag(ir.NSW, x.SignBits() <= amount)
	case ir.LShr:
		return x.LShr(amount), flag(ir.Exact, x.TrailingZeros() < amount)
	case ir.AShr:
		return x.AShr(amount), flag(ir.Exact, x.TrailingZeros() < amount)
	case ir.And:
		return x.And(y), 0
	case ir.Or:
		return x.Or(y), flag(ir.Disjoint, !x.And(y).IsZero())
	case ir.Xor:
		return x.Xor(y), 0
	case ir.Trunc:
		return x.Trunc(w), flag(ir.NUW, x.ActiveBits() > w) | flag(ir.NSW, x.SignedBits() > w)
	case ir.ZExt, ir.Freeze:
		return x.ZExt(w), flag(ir.NNeg, x.IsNegative())
	case ir.SExt:
		return x.SExt(w), 0
	case ir.ICmp:
		return ir.Bool(v.Pred.Holds(x, y)).Int, flag(ir.SameSign, x.IsNegative() != y.IsNegative())
	case ir.Select:
		if x.IsZero() {
			return z, 0
		}
		return y, 0
	}
	if pred, ok := extremes[v.Intrinsic()]; ok && pred.Holds(x, y) {
		return x, 0
	} else if ok {
		return y, 0
	}
	return ir.Int{}, 0
}

var extremes = map[string]ir.Pred{"umin": ir.ULT, "umax": ir.UGT, "smin": ir.SLT, "smax": ir.SGT}

// satisfiable returns a condition from draw that holds for the sample: another draw, or failing that the opposite.
func (g *generator) satisfiable(draw func() *ir.Value) *ir.Value {
	for attempt := 0; ; attempt++ {
		cond := draw()
		if value, known := g.sample(cond); !known || !value.IsZero() {
			return cond
		}
		if cond.Op != ir.ICmp || len(cond.Uses()) > 0 {
			return g.not(cond)
		}
		if g.pin(cond) {
			return cond
		}
		if attempt == 2 {
			cond.Pred, g.samples[cond] = cond.Pred.Inverse(), ir.NewInt(1, 1)
			return cond
		}
		cond.Erase()
		g.pool = g.pool[:len(g.pool)-1]
	}
}

// pin makes "x == constant" hold for the sample by changing the constant, and reports whether cond has that form.
func (g *generator) pin(cond *ir.Value) bool {
	x := cond.Args[0]
	value, known := g.sample(x)
	if !known || cond.Pred != ir.EQ || x.Op != ir.Param || !cond.Args[1].IsConstant() {
		return false
	}
	cond.SetArg(1, ir.IntConst(value))
	g.aliases[x], g.samples[cond] = []*ir.Value{cond.Args[1]}, ir.NewInt(1, 1)
	return true
}
