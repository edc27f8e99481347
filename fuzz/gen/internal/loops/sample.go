package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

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
	if v.Op == ir.ICmp { // its predicate may have been turned since
		x, isKnown := g.sample(v.Args[0])
		y, both := g.sample(v.Args[1])
		return ir.Bool(isKnown && both && v.Pred.Holds(x, y)).Int, isKnown && both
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
	if g.samples[v] = value; v.Flags&violated != 0 && g.Chance(88) {
		v.Flags &^= violated
	}
}

// evaluate returns the result of an instruction, or the zero Int, and the flags under which that would be poison.
func evaluate(v *ir.Value, x, y, z ir.Int) (value ir.Int, violated ir.Flags) {
	flag := func(flag ir.Flags, is bool) ir.Flags { return ir.Flags(gen.When(is, int(flag))) }
	pred, isExtreme := extremes[v.Intrinsic()]
	switch w := v.Type.Bits; {
	case v.Op.IsBinary():
		if value, violated, ok := gen.Evaluate(v.Op, x, y); ok {
			return value, violated
		}
	case v.Op == ir.Trunc:
		return x.Trunc(w), flag(ir.NUW, x.ActiveBits() > w) | flag(ir.NSW, x.SignedBits() > w)
	case v.Op == ir.ZExt || v.Op == ir.Freeze:
		return x.ZExt(w), flag(ir.NNeg, x.IsNegative())
	case v.Op == ir.SExt:
		return x.SExt(w), 0
	case v.Op == ir.ICmp:
		return ir.Bool(v.Pred.Holds(x, y)).Int, flag(ir.SameSign, x.IsNegative() != y.IsNegative())
	case v.Op == ir.Select && x.IsZero():
		return z, 0
	case isExtreme && pred.Holds(x, y):
		return x, 0
	case v.Op == ir.Select || isExtreme:
		return y, 0
	}
	return ir.Int{}, 0
}

var extremes = map[string]ir.Pred{"umin": ir.ULT, "umax": ir.UGT, "smin": ir.SLT, "smax": ir.SGT}

// satisfiable returns a comparison, which draw emits last, that holds for the sample: another draw, or failing that
// the opposite.
func (g *generator) satisfiable(draw func() *ir.Value) *ir.Value {
	for attempt := 0; ; attempt++ {
		cond := draw()
		if value, known := g.sample(cond); !known || !value.IsZero() || g.pin(cond) {
			return cond
		}
		if attempt == 2 {
			cond.Pred = cond.Pred.Inverse()
			return cond
		}
		cond.Erase()
		g.Pool = g.Pool[:len(g.Pool)-1]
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
	g.aliases[x] = []*ir.Value{cond.Args[1]}
	return true
}
