package analysis

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Constant is a scalar that is known at compile time, in a form that folds without allocating.
type Constant struct {
	// Bits holds an integer, the pattern of a float, or the offset of a pointer from Base.
	Bits ir.Int
	// Base is the global that a pointer points into; nil stands for address zero.
	Base   *ir.Global
	Poison bool

	overflow bool // the second field of a with.overflow result
}

// Constant returns the value of a scalar constant or constant expression, if it can be told.
func (t *Tracker) Constant(v *ir.Value) (Constant, bool) {
	switch {
	case !v.IsConstant() || v.Type.IsVector() || v.Type.IsAggregate():
	case v.Op == ir.ConstInt || v.Op == ir.ConstFloat:
		return Constant{Bits: v.Int}, true
	case v.Op == ir.Poison:
		return Constant{Poison: true}, true
	case v.Op == ir.Null || v.Op == ir.GlobalRef:
		return Constant{Bits: zero(t.layout.IndexBits(v.Type.Space)), Base: v.Global}, true
	case Foldable(v):
		args := make([]Constant, len(v.Args))
		for i, arg := range v.Args {
			var ok bool
			if args[i], ok = t.Constant(arg); !ok {
				return Constant{}, false
			}
		}
		return t.Fold(v, args)
	}
	return Constant{}, false
}

// Foldable reports whether v is of a kind that may fold once its operands are constant.
func Foldable(v *ir.Value) bool {
	switch v.Op {
	case ir.ICmp, ir.FCmp, ir.Select, ir.GEP, ir.Load, ir.ExtractValue:
		return true
	case ir.Call:
		return isPure(v.Intrinsic())
	}
	return v.Op.IsBinary() || v.Op.IsCast()
}

// Fold computes v from the values of all its operands. It ignores the flags that would make the result poison.
func (t *Tracker) Fold(v *ir.Value, args []Constant) (Constant, bool) {
	if v.Type.IsVector() {
		return Constant{}, false
	}
	for i, arg := range args {
		if arg.Poison && (v.Op != ir.Select || i == 0) {
			return arg, true
		}
	}
	switch v.Op {
	case ir.Select:
		return pick(args[0].Bits.IsZero(), args[2], args[1]), true
	case ir.ExtractValue:
		return pick(v.Extra.Indices[0] == 0, Constant{Bits: args[0].Bits}, truth(args[0].overflow)), true
	case ir.GEP:
		return t.foldAddress(v, args)
	case ir.Load:
		return t.foldLoad(v, args[0])
	case ir.ICmp:
		return t.foldCompare(v.Pred, args[0], args[1])
	case ir.Call:
		return foldIntrinsic(v, args)
	}
	if args[0].Base != nil || v.Args[0].Type.IsPointer() {
		return Constant{}, false
	}
	switch op := v.Op; {
	case op == ir.BitCast, op == ir.Trunc, op == ir.ZExt:
		return Constant{Bits: args[0].Bits.ZExt(v.Type.Bits)}, true
	case op == ir.SExt:
		return Constant{Bits: args[0].Bits.SExt(v.Type.Bits)}, true
	case op.IsBinary() && v.Type.IsInt():
		return foldBinary(op, args[0].Bits, args[1].Bits), true
	}
	return foldFloat(v, args)
}

func truth(b bool) Constant { return Constant{Bits: ir.NewUint(1, pick[uint64](b, 1, 0))} }

func foldBinary(op ir.Op, a, b ir.Int) Constant {
	amount := limited(b, a.Width())
	signedOverflow := (op == ir.SDiv || op == ir.SRem) && a.IsMinSigned() && b.IsAllOnes()
	if op.IsDivision() && b.IsZero() || signedOverflow || op.IsShift() && amount == a.Width() {
		return Constant{Poison: true}
	}
	switch op {
	case ir.Add:
		a = a.Add(b)
	case ir.Sub:
		a = a.Sub(b)
	case ir.Mul:
		a = a.Mul(b)
	case ir.UDiv:
		a = a.UDiv(b)
	case ir.SDiv:
		a = a.SDiv(b)
	case ir.URem:
		a = a.URem(b)
	case ir.SRem:
		a = a.SRem(b)
	case ir.And:
		a = a.And(b)
	case ir.Or:
		a = a.Or(b)
	case ir.Xor:
		a = a.Xor(b)
	default:
		a = exactBits(a).Shift(op, amount).One
	}
	return Constant{Bits: a}
}

func (t *Tracker) foldAddress(gep *ir.Value, args []Constant) (Constant, bool) {
	address := args[0]
	width := address.Bits.Width()
	for i, step := range t.layout.GEPSteps(gep) {
		if step.Scalable {
			return Constant{}, false
		}
		scaled := args[i+1].Bits.SExt(width).Mul(ir.NewUint(width, step.Stride))
		address.Bits = address.Bits.Add(scaled).Add(ir.NewUint(width, step.Offset))
	}
	return address, true
}

func (t *Tracker) foldCompare(pred ir.Pred, a, b Constant) (Constant, bool) {
	inside := func(c Constant) bool {
		return c.Base.Kind == ir.Variable && c.Bits.ActiveBits() < 64 && c.Bits.Uint64() <= t.Dereferenceable(c.Base.Ref)
	}
	switch {
	case a.Base == b.Base && (a.Base == nil || pred.IsEquality() || pred.IsUnsigned() && inside(a) && inside(b)):
		return truth(pred.Holds(a.Bits, b.Bits)), true
	case pred.IsEquality() && a.Base != nil && b.Base == nil && b.Bits.IsZero() && inside(a) && t.nonNull(a.Base.Ref):
		return truth(pred == ir.NE), true
	}
	return Constant{}, false
}

func (t *Tracker) foldLoad(load *ir.Value, address Constant) (Constant, bool) {
	g := address.Base
	if g == nil || g.Kind != ir.Variable || !g.Constant || g.Init == nil || load.Flags.Has(ir.Volatile) {
		return Constant{}, false
	}
	switch g.Linkage {
	case "weak", "linkonce", "common", "extern_weak": // another definition may win
		return Constant{}, false
	}
	offset, size, total := address.Bits.Uint64(), t.layout.StoreSize(load.Type), t.layout.AllocSize(g.ValueType)
	if offset >= total {
		return Constant{Poison: true}, address.Bits.Int64() > 0 || address.Bits.Int64() <= -int64(size)
	}
	if leaf, within := t.leafAt(g.Init, offset); leaf != nil && within == 0 && leaf.Type == load.Type {
		return t.Constant(leaf)
	}
	if !load.Type.IsInt() || uint64(load.Type.Bits) != 8*size || offset+size > total {
		return Constant{}, false
	}
	value := zero(load.Type.Bits)
	for i := range size {
		leaf, within := t.leafAt(g.Init, offset+pick(t.layout.BigEndian, i, size-1-i))
		if leaf == nil || leaf.Op != ir.ConstInt || within >= uint64(leaf.Type.Bits/8) {
			return Constant{}, false
		}
		place := pick(t.layout.BigEndian, leaf.Type.Bits/8-1-int(within), int(within))
		value = value.Shl(8).Or(leaf.Int.LShr(8 * place).Trunc(8).ZExt(load.Type.Bits))
	}
	return Constant{Bits: value}, true
}

// leafAt returns the scalar of an initializer that starts last at or before offset, and the rest of the offset.
func (t *Tracker) leafAt(init *ir.Value, offset uint64) (*ir.Value, uint64) {
	for init != nil && init.Type.IsAggregate() {
		i := 0
		if init.Type.Kind == ir.StructKind {
			for i+1 < init.Type.Members() && t.layout.FieldOffset(init.Type, i+1) <= offset {
				i++
			}
			offset -= t.layout.FieldOffset(init.Type, i)
		} else if stride := t.layout.AllocSize(init.Type.Elem); stride > 0 {
			i, offset = int(offset/stride), offset%stride
		}
		if i >= init.Type.Members() {
			return nil, 0
		}
		init = init.Member(i)
	}
	return init, offset
}

func foldIntrinsic(call *ir.Value, args []Constant) (Constant, bool) {
	if len(args) < 2 || !call.Args[0].Type.IsInt() {
		return Constant{}, false
	}
	a, b := args[0].Bits, args[1].Bits
	width := a.Width()
	if op, signed, ok := CheckedOp(call); ok {
		extend := pick(signed, ir.Int.SExt, ir.Int.ZExt)
		result := foldBinary(op, a, b)
		result.overflow = !extend(result.Bits, 2*width).Eq(foldBinary(op, extend(a, 2*width), extend(b, 2*width)).Bits)
		return result, true
	}
	switch name := call.Intrinsic(); name {
	case "abs":
		if a.IsMinSigned() && b.IsOne() {
			return Constant{Poison: true}, true
		}
		a = a.Abs()
	case "ctlz", "cttz":
		if a.IsZero() && b.IsOne() {
			return Constant{Poison: true}, true
		}
		a = ir.NewInt(width, int64(pick(name == "ctlz", a.LeadingZeros(), a.TrailingZeros())))
	case "ctpop":
		a = ir.NewInt(width, int64(a.OnesCount()))
	case "bswap", "bitreverse":
		a = reverse(a, pick(name == "bswap", 8, 1))
	case "smin", "smax":
		a = pick(a.SLT(b) == (name == "smin"), a, b)
	case "umin", "umax":
		a = pick(a.ULT(b) == (name == "umin"), a, b)
	case "uadd.sat":
		a = uaddSat(a, b)
	case "usub.sat":
		a = usubSat(a, b)
	case "sadd.sat":
		a = saddSat(a, b)
	case "ssub.sat":
		a = ssubSat(a, b)
	case "fshl", "fshr":
		n := funnelAmount(name, args[2].Bits)
		a = a.Shl(n).Or(b.LShr(width - n))
	default:
		return Constant{}, false
	}
	return Constant{Bits: a}, true
}

// foldFloat handles float and double. Computing a float in double precision and rounding once more is exact for the
// four basic operations. A NaN is not folded, since its bits are a free choice.
func foldFloat(v *ir.Value, args []Constant) (Constant, bool) {
	var x [2]float64
	for i, arg := range v.Args {
		switch pattern := args[i].Bits; {
		case arg.Type == ir.Float:
			x[i] = float64(math.Float32frombits(uint32(pattern.Uint64())))
		case arg.Type == ir.Double:
			x[i] = math.Float64frombits(pattern.Uint64())
		case v.Op == ir.SIToFP && pattern.SignedBits() <= 53:
			x[i] = float64(pattern.Int64())
		case v.Op == ir.UIToFP && pattern.ActiveBits() <= 53:
			x[i] = float64(pattern.Uint64())
		default:
			return Constant{}, false
		}
	}
	result := x[0]
	switch v.Op {
	case ir.FCmp:
		relation := pick(x[0] == x[1], ir.FOEQ, pick(x[0] > x[1], ir.FOGT, pick(x[0] < x[1], ir.FOLT, ir.FUNO)))
		return truth(v.Pred&relation != 0), true
	case ir.FPToSI, ir.FPToUI:
		whole := ir.NewInt(v.Type.Bits, int64(result))
		fits := pick(v.Op == ir.FPToSI, whole.Int64() == int64(result), result > -1 && whole.Uint64() == uint64(result))
		return Constant{Bits: whole}, math.Abs(result) < 1<<62 && fits
	case ir.FAdd:
		result += x[1]
	case ir.FSub:
		result -= x[1]
	case ir.FMul:
		result *= x[1]
	case ir.FDiv:
		result /= x[1]
	case ir.FRem:
		result = math.Mod(result, x[1])
	}
	ok := !math.IsNaN(result) && v.Flags&(ir.Fast&^(ir.NNaN|ir.NInf)) == 0
	if v.Type == ir.Float {
		return Constant{Bits: ir.NewUint(32, uint64(math.Float32bits(float32(result))))}, ok
	}
	return Constant{Bits: ir.NewUint(64, math.Float64bits(result))}, ok && v.Type == ir.Double
}
