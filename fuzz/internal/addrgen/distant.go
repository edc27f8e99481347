package addrgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// distantNeighbour emits a pattern for a rewrite that touches no scalar address. Go does not model these, and
// refinement alone judges them.
func (b *builder) distantNeighbour(t *ir.Type) []*ir.Value {
	switch b.r.Intn(12) {
	case 0:
		return b.remainderInLoop(t)
	case 1, 8:
		return b.phiOfBits()
	case 2:
		return b.pairedStore()
	case 3:
		return b.phiOfCases(t)
	case 4:
		return b.checkedProduct()
	case 5:
		return b.gather()
	case 9:
		return b.threeWayBranch(t)
	case 6, 10:
		return b.splatOperand()
	case 7:
		return b.laneStore()
	}
	return b.infinityTest()
}

// remainderInLoop takes a counter modulo an invariant, which the pass turns into a second counter.
func (b *builder) remainderInLoop(t *ir.Type) []*ir.Value {
	modulus := b.binary(ir.Or, b.binary(ir.And, b.rawInt(t), ir.Const(t, 7)), ir.Const(t, int64(b.r.Between(1, 2))))
	start := int64(b.r.Intn(3))
	bias := gen.Pick(b.r, nil, nil, ir.Const(t, int64(b.r.Intn(3))), ir.Const(t, -start), modulus)
	guarded := b.r.Chance(30)
	if guarded { // the remainder is not always reached, and may then be undefined
		modulus = b.binary(ir.And, b.rawInt(t), ir.Const(t, 3))
	}
	entering, header, exit := b.Block, b.block("loop"), b.block("exit")
	b.Br(header)
	b.enter(header)
	counter := b.Phi(t).Named(b.fresh("iv"))
	dividend := counter
	if bias != nil {
		dividend = b.binary(ir.Add, counter, bias).WithFlags(b.wrapFlags())
	}
	latch := b.block("latch")
	if guarded {
		then := b.block("then")
		b.CondBr(b.compare(ir.NE, modulus, ir.Const(t, 0)), then, latch)
		b.enter(then)
	}
	remainder := b.binary(ir.URem, dividend, modulus)
	b.observe(remainder)
	b.Br(latch)
	b.enter(latch)
	next := b.binary(ir.Add, counter, ir.Const(t, 1)).WithFlags(gen.Pick(b.r, ir.NUW, ir.NUW, ir.NUW|ir.NSW, 0))
	counter.AddIncoming(ir.Const(t, start), entering)
	counter.AddIncoming(next, latch)
	b.CondBr(b.compare(ir.EQ, next, ir.Const(t, start+5)), exit, header)
	if b.enter(exit); guarded {
		return nil
	}
	return []*ir.Value{remainder}
}

func (b *builder) loaded(t *ir.Type) *ir.Value {
	return b.Load(t, b.objects[b.r.Intn(2)].Value, 1).Named(b.fresh("v"))
}

// phiOf forks, and merges what each arm makes.
func (b *builder) phiOf(t *ir.Type, input func() *ir.Value) *ir.Value {
	var inputs []*ir.Value
	ends := b.fork(func(int) { inputs = append(inputs, input()) })
	phi := b.Phi(t).Named(b.fresh("phi"))
	for i, v := range inputs {
		phi.AddIncoming(v, ends[i])
	}
	return phi
}

// sometimesOrdered may make a load or store volatile or atomic, which forbids splitting and retyping it.
func (b *builder) sometimesOrdered(access *ir.Value) *ir.Value {
	t := access.Type
	if access.Op == ir.Store {
		t = access.Args[0].Type
	}
	atomic := 20
	if t.Bits&(t.Bits-1) != 0 {
		atomic = 0
	}
	switch b.r.Weighted(70, 10, atomic) {
	case 1:
		access.Flags |= ir.Volatile
	case 2:
		access.EnsureExtra().Ordering = gen.Pick(b.r, "unordered", "monotonic", "seq_cst")
	}
	return access
}

// phiOfBits merges integers that are only ever floats, in one phi or in a nest of them.
func (b *builder) phiOfBits() []*ir.Value {
	float := gen.Pick(b.r, ir.Float, ir.Double)
	t := ir.IntType(float.Bits)
	if b.r.Chance(15) {
		float = t // casts that change nothing
	}
	cast := func(v *ir.Value, to *ir.Type) *ir.Value { return b.Cast(ir.BitCast, v, to).Named(b.fresh("f")) }
	shared := b.loaded(float)
	var input func(depth int) *ir.Value
	input = func(depth int) *ir.Value {
		switch b.r.Weighted(35, 35, 10, 3, 30*depth) {
		case 0:
			return b.sometimesOrdered(b.loaded(t))
		case 1:
			return cast(shared, t)
		case 2:
			return b.pattern(t)
		case 3:
			return gen.Pick(b.r, ir.UndefOf, ir.PoisonOf)(t)
		}
		inner := b.phiOf(t, func() *ir.Value { return input(0) })
		if float == t {
			inner = cast(inner, t)
		}
		return inner
	}
	phi := b.phiOf(t, func() *ir.Value { return input(1) })
	if b.r.Chance(40) {
		b.sometimesOrdered(b.Store(phi, b.out, 1))
	}
	result := cast(phi, float)
	if float == t || b.r.Chance(30) {
		b.Store(result, b.out, 1)
		return nil
	}
	return []*ir.Value{b.Emit(ir.FNeg, float, result).Named(b.fresh("f"))}
}

// threeWayBranch tests two integers for order and then for equality, which can share one comparison.
func (b *builder) threeWayBranch(t *ir.Type) []*ir.Value {
	x, y := b.rawInt(t), b.operand(t)
	then, rest := b.block("then"), b.block("rest")
	order := b.compare(gen.Pick(b.r, ir.SLT, ir.SGT, ir.ULT), x, y)
	if b.r.Chance(70) {
		b.CondBr(order, rest, then)
	} else {
		b.CondBr(order, then, rest)
	}
	b.enter(then)
	if b.r.Chance(30) { // a difference whose operands are those of the comparison, swapped
		b.observe(b.flagged(b.binary(ir.Sub, y, x), 30))
	}
	equal := b.flagged(b.compare(ir.EQ, x, y), 15)
	b.observe(b.Select(equal, b.pattern(t), x).Named(b.fresh("sel")))
	b.Br(rest)
	b.enter(rest)
	return nil
}

// pairedStore stores an integer and a float as one word, whose halves need not be a power of two wide.
func (b *builder) pairedStore() []*ir.Value {
	half := gen.Pick(b.r, 32, 32, 32, 16, 24, 40, 64)
	word, float := ir.IntType(2*half), ir.Float
	if half < 32 {
		float = ir.Half
	}
	bits := b.Cast(ir.BitCast, b.loaded(float), ir.IntType(float.Bits)).Named(b.fresh("i"))
	halves := []*ir.Value{bits, b.rawInt(b.narrowType(bits.Type))}
	low := b.r.Intn(2)
	high := b.binary(ir.Shl, b.resize(halves[1-low], word, false), ir.Const(word, int64(half)))
	pair := b.binary(ir.Or, b.resize(halves[low], word, false), high)
	b.sometimesOrdered(b.Store(pair, b.objects[1].Value, 1))
	return nil
}

// phiOfCases feeds a phi the constants of the cases that lead to it.
func (b *builder) phiOfCases(t *ir.Type) []*ir.Value {
	x := b.smallInt(t, 1)
	if b.r.Chance(30) { // a parameter, which may come extended
		x, t = integer{b.raw[1], span{-2, -2}.shift(int64(b.r.Intn(4)))}, b.raw[1].Type
	}
	wide := gen.Pick(b.r, t, ir.I64)
	other, join := b.block("else"), b.block("join")
	from := b.Block
	b.Switch(x.Value, other).AddCase(ir.Const(t, x.lo), join)
	b.enter(other)
	b.observe(x.Value)
	b.Br(join)
	b.enter(join)
	phi := b.Phi(wide).Named(b.fresh("phi"))
	phi.AddIncoming(ir.IntConst(gen.Pick(b.r, ir.Int.ZExt, ir.Int.SExt)(ir.NewInt(t.Bits, x.lo), wide.Bits)), from)
	phi.AddIncoming(b.pattern(wide), other)
	return []*ir.Value{phi}
}

// checkedProduct multiplies in two registers, and branches on the overflow.
func (b *builder) checkedProduct() []*ir.Value {
	t := gen.Pick(b.r, ir.I64, ir.I128, ir.I128)
	both := b.Intrinsic(gen.Pick(b.r, "umul", "smul")+".with.overflow", []*ir.Type{t}, ir.StructType("", false, t, ir.I1),
		b.risky(t), b.operand(t)).Named(b.fresh("i"))
	product, overflow := b.ExtractValue(both, 0).Named(b.fresh("i")), b.ExtractValue(both, 1).Named(b.fresh("c"))
	if both.Args[0].Flags == 0 {
		b.conditions = append(b.conditions, overflow)
	}
	return []*ir.Value{product, overflow}
}

func (b *builder) splat(t *ir.Type, x *ir.Value) *ir.Value {
	v := b.Splat(t, x).Named(b.fresh("s"))
	v.Args[0].Name = b.fresh("s")
	return v
}

// gather reads through a vector gep whose base or index is the same in every lane.
func (b *builder) gather() []*ir.Value {
	data, indices := ir.VectorType(4, ir.I32), ir.VectorType(4, gen.Pick(b.r, ir.I32, b.word))
	base := b.objects[0].Value
	index := b.binary(ir.And, b.loaded(indices), ir.Const(indices, 15))
	if b.r.Chance(60) {
		base = b.splat(ir.VectorType(4, b.ptr), base)
	}
	if b.r.Chance(40) {
		index = b.splat(indices, b.binary(ir.And, b.rawInt(indices.Elem), ir.Const(indices.Elem, 15)))
	}
	var pointers *ir.Value
	switch zero := ir.ZeroOf(gen.Pick(b.r, indices, indices.Elem)); b.r.Intn(3) {
	case 0:
		pointers = b.GEP(ir.I32, base, index)
	case 1:
		pointers = b.GEP(ir.ArrayType(16, ir.I32), base, zero, index)
	default:
		pointers = b.GEP(ir.StructType("", false, ir.ArrayType(16, ir.I16), ir.I32), base, zero, ir.Const(ir.I32, 0), index)
	}
	call := b.Intrinsic("masked.gather", []*ir.Type{data, pointers.Type}, data,
		pointers.Named(b.fresh("a")), ir.Const(ir.VectorType(4, ir.I1), 1), ir.ZeroOf(data))
	call.SetArgAttrs(0, ir.Attrs{{Name: "align", Value: "1"}})
	return []*ir.Value{call.Named(b.fresh("v"))}
}

// splatOperand defines a splat or an extension in one block, and a vector operation on it in another.
func (b *builder) splatOperand() []*ir.Value {
	t := gen.Pick(b.r, ir.VectorType(4, ir.I32), ir.VectorType(8, ir.I16), ir.VectorType(2, ir.I64))
	amount := func() *ir.Value {
		if b.r.Chance(60) {
			return b.splat(t, b.binary(ir.And, b.rawInt(t.Elem), ir.Const(t.Elem, 15)))
		}
		// A load that is known to be small, and that must not follow its users past a store.
		b.Store(ir.Const(t.Elem, 3), b.out, 1)
		small := b.Load(t.Elem, b.out, 1).Named(b.fresh("v"))
		bounds := []ir.Field{{Value: ir.Const(t.Elem, 0)}, {Value: ir.Const(t.Elem, 16)}}
		small.Meta = []ir.Attachment{{Kind: "range", Node: &ir.Metadata{Fields: bounds}}}
		b.Store(ir.Const(t.Elem, 5), b.out, 1)
		return b.splat(t, small)
	}
	x, y, op := b.loaded(t), amount(), gen.Pick(b.r, ir.Shl, ir.LShr, ir.AShr, ir.Mul, ir.Mul, ir.Mul, ir.Add, ir.Sub)
	if b.r.Chance(30) {
		y = b.Select(b.condition(), y, amount()).Named(b.fresh("sel"))
	}
	if b.r.Chance(55) {
		x = b.resize(b.loaded(t.WithScalar(ir.IntType(t.Elem.Bits/2))), t, b.r.Chance(50))
	}
	b.inOneArm(func() {
		if op.IsShift() && b.r.Chance(30) {
			b.observe(b.Intrinsic(gen.Pick(b.r, "fshl", "fshr"), []*ir.Type{t}, t, x, x, y).Named(b.fresh("i")))
		} else {
			b.observe(b.flagged(b.binary(op, x, y), 20))
		}
	})
	return nil
}

// laneStore works on one lane and stores it, which ARM would rather do on the whole vector.
func (b *builder) laneStore() []*ir.Value {
	t := gen.Pick(b.r, ir.VectorType(2, ir.I32), ir.VectorType(4, ir.I32))
	v := b.Emit(ir.ExtractElement, ir.I32, b.loaded(t), ir.Const(ir.I32, int64(b.r.Intn(t.Len)))).Named(b.fresh("i"))
	for range b.r.Between(1, 2) {
		op := gen.Pick(b.r, ir.Or, ir.Add, ir.Mul, ir.Shl, ir.UDiv, ir.SDiv, ir.SRem)
		if by := ir.Const(ir.I32, int64(b.r.Between(1, 9))); op.IsDivision() || b.r.Chance(80) {
			v = b.flagged(b.binary(op, v, by), 20)
		} else {
			v = b.binary(op, by, v)
		}
	}
	b.Store(v, b.out, 1)
	return nil
}

// infinityTest compares a float, or its magnitude, with infinity.
func (b *builder) infinityTest() []*ir.Value {
	// The sign and the lowest bits of exponent and fraction vary: huge numbers, infinities and NaNs.
	bits := b.binary(ir.And, b.rawInt(ir.I32), ir.Const(ir.I32, -0x7f7fffff))
	bits = b.binary(ir.Or, bits, ir.Const(ir.I32, 0x7f000000))
	x := b.Cast(ir.BitCast, bits, ir.Float).Named(b.fresh("f"))
	if b.r.Chance(70) {
		x = b.Intrinsic("fabs", []*ir.Type{ir.Float}, ir.Float, x).Named(b.fresh("f"))
	}
	infinity := ir.FloatBits(ir.Float, ir.NewUint(32, 0x7f800000))
	return []*ir.Value{b.compare(ir.Pred(b.r.Between(int(ir.FOEQ), int(ir.FUNE))), x, infinity)}
}

// finish returns. Sometimes a phi of tail calls and other values is returned, which the pass splits up.
func (b *builder) finish() {
	if !b.r.Chance(b.often("results", 15)) {
		b.Ret()
		return
	}
	b.f.SetResult(b.word)
	callee := b.f.Module.Declare("next."+b.word.Mangled(), ir.FuncType(b.word, false, b.word))
	b.Ret(b.phiOf(b.word, func() *ir.Value {
		v := b.smallInt(b.word, 1).Value
		if b.r.Chance(50) {
			v = b.Call(callee, v).WithFlags(ir.Tail).Named(b.fresh("v"))
		}
		return v
	}))
}
