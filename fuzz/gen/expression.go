package gen

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Expression returns an integer or an integer vector with at most depth shapes nested in it, and keeps it.
func (p *Program) Expression(t *ir.Type, depth int) *ir.Value {
	switch {
	case depth <= 0:
		return p.Leaf(t)
	case p.Chance(5):
		return p.Keep(p.Idiom(p.Style.Idioms, t, min(depth-1, 1)))
	}
	return p.Keep(p.Idiom(shapes, t, depth-1))
}

// Subexpression is like [Program.Expression], but may share an earlier result or stop early.
func (p *Program) Subexpression(t *ir.Type, depth int) *ir.Value {
	if n := len(p.Pool); n > 0 && p.Chance(p.Style.Sharing) {
		if v := p.Pool[n-1-p.Intn(min(n, 5))]; v.Type == t {
			return v
		}
	}
	return p.Expression(t, When(p.Chance(80), depth))
}

// Leaf returns an operand. It prefers what has been used least, so that few are the same by accident.
func (p *Program) Leaf(t *ir.Type) *ir.Value {
	if t.IsVector() {
		return p.Partner(t)
	}
	if p.Intn(150) == 0 {
		return p.Immediate(t) // what an optimiser would have folded reaches a back end too
	}
	best := p.AnyInt()
	for range 3 {
		if v := Pick(p, p.Pool...); v.Type.IsInt() && len(v.Uses()) < len(best.Uses()) && (v.Type == t || best.Type != t) {
			best = v
		}
	}
	return p.Resize(best, t, p.Chance(40))
}

// Condition returns a test on values of the type, with operands of the given depth.
func (p *Program) Condition(t *ir.Type, depth int) *ir.Value {
	groups := plainTests
	if depth >= 0 && p.Chance(45) {
		groups, depth = testIdioms, depth-1
	}
	in, e := p.instantiate(groups, depth)
	return in.test(e, t)
}

// variableAmount returns a shift amount that is no constant. It is in range, except now and then for a bare scalar,
// which is left to the inputs.
func (p *Program) variableAmount(t *ir.Type) *ir.Value {
	width := t.Scalar().Bits
	if t.IsInt() && p.Word.Bits < 64 && p.Chance(width/8) {
		return p.late(Pick(p, Const(t, 0), Const(t, 0), Const(t, width/2), p.Amount(t)))
	}
	from, mask := t, PowerOfTwo(width+1)/2-1
	switch p.Weighted(When(t.IsInt(), 18), 60, 12, When(t.IsInt() && width > 8, 10)) {
	case 0:
		return p.Leaf(t)
	case 2: // fewer bits than the hardware reads
		mask >>= p.Between(1, 2)
	case 3:
		from, mask = Pick(p, ir.I8, ir.I32), mask>>p.Intn(4)
	}
	return p.Resize(p.Masked(p.Leaf(from), mask), t, false)
}

func (in *instance) hole(name string, t *ir.Type) *ir.Value {
	width := t.Scalar().Bits
	switch name {
	case "x", "y", "z":
		if name == "x" && in.x != nil {
			return in.Resize(in.x, t, in.Chance(50))
		}
		if v := in.Subexpression(t, in.depth); name != "x" || t.IsInt() || !v.IsConstant() {
			return v
		}
		return in.Input(t) // or much would fold away
	case "load":
		if t.IsVector() {
			return in.Input(t)
		}
		return in.Load(t, in.Nearby(), 1)
	case "a", "b":
		return in.Amount(t)
	case "B":
		return Const(t, 8*in.Between(1, max(width/8-1, 1)))
	case "S":
		return Const(t, Pick(in, 1, 2, 2, 3))
	case "n":
		return in.variableAmount(t)
	case "k", "l":
		return in.Immediate(t)
	case "s", "t":
		return Const(t, Pick(in, in.Between(-2, 2), in.Between(-2, 2), in.Between(-20, 40)))
	case "f":
		return in.Factor(t)
	case "D":
		return Const(t, Pick(in, 3, 7, 10, 100, 1<<in.Between(1, 6), 1<<in.Between(1, 6), -2, in.Between(2, 1000)))
	case "m", "M":
		return Of(t, in.Field(t))
	case "mask":
		return in.BitMask(t)
	case "L":
		return Of(t, ir.LowBits(width, in.NarrowWidth(t)-in.Intn(2)))
	case "P", "p":
		return Of(t, ir.OneBit(width, Pick(in, 0, width-1, in.Intn(width), in.Intn(width))))
	case "W", "T":
		return Const(t, width-When(name == "T", 1))
	case "H":
		return Of(t, ir.LowBits(width, width/2).Not())
	case "V":
		return Const(t, in.narrow(t).Scalar().Bits)
	case "U", "Q":
		return Of(t, ir.LowBits(width, min(in.narrow(t).Scalar().Bits, width)-When(name == "Q", 1)))
	}
	n, err := strconv.ParseInt(name, 0, 64)
	if err != nil {
		panic("gen: an idiom has the unknown operand " + name)
	}
	return ir.Const(t, n)
}

var binaryOps, predicates = func() (ops map[string]ir.Op, preds map[string]ir.Pred) {
	ops, preds = map[string]ir.Op{}, map[string]ir.Pred{}
	for op := ir.Add; op <= ir.Xor; op++ {
		ops[op.String()] = op
	}
	for pred := ir.EQ; pred <= ir.SLE; pred++ {
		preds[pred.String()] = pred
	}
	return ops, preds
}()

func (in *instance) build(e *term, op string, t *ir.Type) *ir.Value {
	width := t.Scalar().Bits
	arg := func(i int) *ir.Value { return in.value(e.args[i], t) }
	if binary, ok := binaryOps[op]; ok {
		return in.arithmetic(binary, arg(0), arg(1))
	}
	if _, compares := predicates[op]; compares || op == "c" || op == "d" || op == "overflows" || op == "narrowly" {
		return in.Resize(in.test(e, t), t, in.Chance(25))
	}
	switch op {
	case "keep":
		return in.Keep(arg(0))
	case "with":
		in.Keep(arg(0))
		return arg(1)
	case "not":
		return in.arithmetic(ir.Xor, arg(0), ir.Const(t, -1))
	case "neg":
		return in.arithmetic(ir.Sub, ir.Const(t, 0), arg(0))
	case "zext", "sext":
		return in.Resize(in.value(e.args[0], in.narrow(t)), t, op == "sext")
	case "trunc":
		return in.Resize(in.value(e.args[0], in.wide(t)), t, false)
	case "oddly":
		odd := Sized(t, Pick(in, 2, 3, in.Between(2, 15), in.Between(2, 40)))
		if t.IsVector() {
			odd = in.narrow(t)
		}
		return in.Resize(in.value(e.args[0], odd), t, in.Chance(40))
	case "recast":
		v := arg(0)
		for _, bits := range [...]int{Pick(in, 16, 24, 32, 64, 64), Pick(in, width, in.NarrowWidth(t))} {
			v = in.Resize(v, Sized(t, bits+When(t.IsVector(), width-bits)), in.Chance(15))
		}
		return in.LowBits(in.Resize(v, t, false), Pick(in, width, width, in.NarrowWidth(t)), false)
	case "zlow", "slow":
		return in.LowBits(arg(0), in.narrow(t).Scalar().Bits, op == "slow")
	case "z16", "s16":
		return in.LowBits(arg(0), min(16, width), op == "s16")
	case "select":
		return in.Select(in.test(e.args[0], t), arg(1), arg(2))
	case "freeze":
		return in.Emit(ir.Freeze, t, arg(0))
	case "checked":
		return in.ExtractValue(in.checked(e, t), 0)
	case "rotl", "rotr":
		x := arg(0)
		return in.Builtin("fsh"+op[3:], x, x, arg(1))
	case "abs", "ctlz", "cttz":
		return in.Builtin(op, arg(0), ir.Bool(t.IsInt() && in.Chance(15)))
	case "scmp", "ucmp":
		return in.Intrinsic(op, []*ir.Type{t, t}, t, arg(0), arg(1))
	case "bswap":
		if width%16 != 0 {
			op = "bitreverse"
		}
	}
	if len(e.args) == 0 {
		return in.hole(op, t)
	}
	return in.Builtin(op, Sequence(len(e.args), arg)...)
}

// narrow returns the type that extensions to t start from.
func (in *instance) narrow(t *ir.Type) *ir.Type {
	for _, pair := range in.narrower {
		if pair[0] == t {
			return pair[1]
		}
	}
	in.narrower = append(in.narrower, [2]*ir.Type{t, Sized(t, max(in.NarrowWidth(t), 2))})
	return in.narrow(t)
}

// wide returns the type that is truncated to t: twice as wide if the target can bear that, or as C promotes it.
func (in *instance) wide(t *ir.Type) *ir.Type {
	width, most := t.Scalar().Bits, 64+When(in.Target.Has(profile.WideIntegers), 64)
	if t.IsVector() {
		most = min(in.Target.LaneBits, max(2*width, 512/t.Len))
	}
	wide := Sized(t, max(min(max(2*width, When(t.IsVector() && in.Chance(33), 32)), most), width))
	in.narrower = append([][2]*ir.Type{{wide, t}}, in.narrower...)
	return wide
}

// arithmetic folds the constants that an idiom computes from others, and keeps amounts and divisors valid.
func (in *instance) arithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	t, width := x.Type, x.Type.Scalar().Bits
	n, isNumber := y.SplatInt()
	switch {
	case op.IsDivision() && width > 64+When(in.Target.Has(profile.WideIntegers), 64):
		op = ir.Mul
	case op.IsDivision() && isNumber && (n.IsZero() || n.IsAllOnes()):
		y = Const(t, 1)
	case op.IsDivision() && !isNumber && y.Op != ir.Or && y.Op != ir.Shl:
		y = in.Binary(ir.Or, y, Const(t, 1))
	case op.IsShift() && isNumber:
		y = Const(t, int(n.Uint64()%uint64(width)))
	}
	if in.Chance(5) {
		return in.Op(op, x, y)
	}
	return in.Folded(op, x, y)
}

// checked returns the call that computes a result and whether it overflows. Its first operand names it.
func (in *instance) checked(e *term, t *ir.Type) *ir.Value {
	return in.once(e.args[0], ir.StructType("", false, t), func() *ir.Value {
		name := Pick(in, "uadd", "usub", "sadd", "ssub", "umul", "smul")
		if t.Scalar().Bits > in.Word.Bits {
			name = strings.Replace(name, "mul", "add", 1) // a wide product needs a routine of the run-time library
		}
		return in.Checked(name, in.value(e.args[0], t), in.value(e.args[1], t))
	})
}

// test writes out a condition on values of type t.
func (in *instance) test(e *term, t *ir.Type) *ir.Value {
	op, result := in.operation(e), t.WithScalar(ir.I1)
	if in.slips() {
		op = in.confused(op)
	}
	arg := func(i int) *ir.Value { return in.test(e.args[i], t) }
	switch op {
	case "c", "d":
		return in.once(e, result, func() *ir.Value {
			if t.IsInt() {
				return in.Condition(in.Style.Main, in.depth)
			}
			if in.Chance(45) {
				return in.LaneMask(t, 0)
			}
			return in.Condition(t, in.depth-1)
		})
	case "unless":
		return in.Not(arg(0))
	case "both":
		return in.Binary(Pick(in, ir.And, ir.And, ir.Or, ir.Or, ir.Xor), arg(0), arg(1))
	case "guarded":
		guard, arms := arg(0), [2]*ir.Value{arg(1), Const(result, in.Intn(2))}
		first := in.Intn(2)
		return in.Select(guard, arms[first], arms[1-first])
	case "narrowly":
		if t.IsVector() {
			return in.test(e.args[0], in.narrow(t))
		}
		return in.test(e.args[0], Pick(in, ir.I8, ir.I16, ir.IntType(in.Between(2, 7)), in.narrow(t)))
	case "bit":
		return in.Resize(in.value(e.args[0], t), result, false)
	case "overflows":
		return in.ExtractValue(in.checked(e, t), 1)
	}
	pred, ok := predicates[op]
	if !ok {
		panic("gen: an idiom has the unknown test " + op)
	}
	return in.Test(pred, in.value(e.args[0], t), in.value(e.args[1], t))
}
