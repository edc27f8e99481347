package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The patterns in this file are for rewrites that touch no scalar address.

// remainderInLoop takes a counter modulo an invariant, which the pass turns into a second counter.
func (b *builder) remainderInLoop(t *ir.Type) []*ir.Value {
	modulus, start := b.Binary(ir.Or, b.Masked(b.rawInt(t), 7), b.Small(t, 1, 2)), b.Intn(3)
	bias := gen.Pick(b, nil, nil, b.Small(t, 0, 2), gen.Const(t, -start), modulus)
	guarded := b.Chance(30)
	if guarded { // the remainder is not always reached, and may then be undefined
		modulus = b.Masked(b.rawInt(t), 3)
	}
	b.Repeat(gen.Const(t, gen.MaxTrips), func(l *gen.Loop) {
		counter := b.Carry(gen.Const(t, start))
		dividend := counter
		if bias != nil {
			dividend = b.Flagged(b.Binary(ir.Add, counter, bias), 75)
		}
		remainder := func() { b.observe(b.Binary(ir.URem, dividend, modulus)) }
		if guarded {
			b.If(b.Compare(ir.NE, modulus, ir.Const(t, 0)), remainder)
		} else {
			remainder()
		}
		next := b.Binary(ir.Add, counter, ir.Const(t, 1)).WithFlags(gen.Pick(b, ir.NUW, ir.NUW, ir.NUW|ir.NSW, 0))
		b.Advance(counter, next)
		l.Last = func() *ir.Value { return b.Compare(ir.EQ, next, gen.Const(t, start+gen.MaxTrips)) }
	})
	return nil
}

// sometimesOrdered may make a load or store of the type volatile or atomic, which forbids splitting and retyping it.
func (b *builder) sometimesOrdered(access *ir.Value, t *ir.Type) *ir.Value {
	switch b.Weighted(70, 10, gen.When(b.mayBeAtomic(t), 20)) {
	case 1:
		access.Flags |= ir.Volatile
	case 2:
		access.EnsureExtra().Ordering = gen.Pick(b, "unordered", "monotonic", "seq_cst")
	}
	return access
}

// phiOfBits merges integers that are only ever floats, in one phi or in a nest of them.
func (b *builder) phiOfBits(*ir.Type) []*ir.Value {
	float := gen.Pick(b, ir.Float, ir.Double)
	t := ir.IntType(float.Bits)
	float = gen.Sometimes(b, 15, t, float) // casts that change nothing
	shared := b.loaded(float)
	var input func(depth int) *ir.Value
	input = func(depth int) *ir.Value {
		switch b.Weighted(35, 35, 10, 3, 30*depth) {
		case 0:
			return b.sometimesOrdered(b.loaded(t), t)
		case 1:
			return b.Cast(ir.BitCast, shared, t)
		case 2:
			return b.pattern(t)
		case 3:
			return gen.Pick(b, ir.UndefOf, ir.PoisonOf)(t)
		}
		inner := b.phiOf(func() *ir.Value { return input(0) })
		if float == t {
			inner = b.Cast(ir.BitCast, inner, t)
		}
		return inner
	}
	phi := b.phiOf(func() *ir.Value { return input(1) })
	if b.Chance(40) {
		b.sometimesOrdered(b.Store(phi, b.out, 1), t)
	}
	result := b.Cast(ir.BitCast, phi, float)
	if float == t || b.Chance(30) {
		b.Store(result, b.out, 1)
		return nil
	}
	return []*ir.Value{b.Emit(ir.FNeg, float, result)}
}

// threeWayBranch tests two integers for order and then for equality, which can share one comparison.
func (b *builder) threeWayBranch(t *ir.Type) []*ir.Value {
	x, y := b.rawInt(t), b.operand(t)
	b.If(b.Compare(gen.Pick(b, ir.SGE, ir.SLE, ir.SGE, ir.SLE, ir.UGE, ir.SLT), x, y), func() {
		if b.Chance(30) { // a difference whose operands are those of the comparison, swapped
			b.observe(b.Flagged(b.Binary(ir.Sub, y, x), 30))
		}
		b.observe(b.Select(b.Flagged(b.Compare(ir.EQ, x, y), 15), b.pattern(t), x))
	})
	return nil
}

// pairedStore stores an integer and a float as one word, whose halves need not be a power of two wide.
func (b *builder) pairedStore(*ir.Type) []*ir.Value {
	half := gen.Pick(b, 32, 32, 32, 16, 24, 40, 64)
	word, float := ir.IntType(2*half), ir.Float
	if half < 32 {
		float = ir.Half
	}
	bits := b.Cast(ir.BitCast, b.loaded(float), ir.IntType(float.Bits))
	halves, low := []*ir.Value{bits, b.rawInt(b.narrowType(bits.Type))}, b.Intn(2)
	high := b.Binary(ir.Shl, b.Resize(halves[1-low], word, false), gen.Const(word, half))
	b.sometimesOrdered(b.Store(b.Binary(ir.Or, b.Resize(halves[low], word, false), high), b.Buffers[1], 1), word)
	return nil
}

// phiOfCases feeds a phi the constants of the cases that lead to it.
func (b *builder) phiOfCases(t *ir.Type) []*ir.Value {
	x := b.smallInt(t, 1)
	n := ir.NewInt(t.Bits, b.SpanOf(x).Low)
	if b.Chance(30) {
		x, n = b.narrow, b.Small(b.narrow.Type, -2, 1).Int
	}
	wide, other, join := gen.Pick(b, x.Type, ir.I64), b.NewJoin("else"), b.NewJoin("join")
	b.Switch(x, b.Reach(other)).AddCase(ir.IntConst(n), b.Reach(join))
	b.Enter(other)
	b.observe(x)
	b.Jump(join)
	b.Enter(join)
	return []*ir.Value{b.Merge(join, wide, ir.IntConst(gen.Pick(b, n.ZExt, n.SExt)(wide.Bits)), b.pattern(wide))}
}

// checkedProduct multiplies in two registers, and may branch on the overflow.
func (b *builder) checkedProduct(*ir.Type) []*ir.Value {
	t := gen.Pick(b, ir.I64, ir.I128, ir.I128)
	both := b.Checked(gen.Pick(b, "umul", "smul"), b.risky(t), b.operand(t))
	product, overflow := b.ExtractValue(both, 0), b.ExtractValue(both, 1)
	if both.Args[0].Flags == 0 {
		b.Keep(overflow)
	}
	return []*ir.Value{product, overflow}
}

// gather reads through a vector gep whose base or index is the same in every lane.
func (b *builder) gather(*ir.Type) []*ir.Value {
	data, indices := ir.VectorType(4, ir.I32), ir.VectorType(4, gen.Pick(b, ir.I32, b.Word))
	base, index := b.Buffers[0], b.Masked(b.loaded(indices), 15)
	if b.Chance(60) {
		base = b.Splat(ir.VectorType(4, b.ptr), base)
	}
	if b.Chance(40) {
		index = b.Splat(indices, b.Masked(b.rawInt(indices.Elem), 15))
	}
	var pointers *ir.Value
	switch zero := ir.ZeroOf(gen.Pick(b, indices, indices.Elem)); b.Intn(3) {
	case 0:
		pointers = b.GEP(ir.I32, base, index)
	case 1:
		pointers = b.GEP(ir.ArrayType(16, ir.I32), base, zero, index)
	default:
		pointers = b.GEP(ir.StructType("", false, ir.ArrayType(16, ir.I16), ir.I32), base, zero, ir.Const(ir.I32, 0), index)
	}
	a := gen.Access{Form: gen.Masked, Pointer: pointers, Align: 1, Mask: ir.Const(data.WithScalar(ir.I1), 1)}
	a.Rest = ir.ZeroOf(data)
	return []*ir.Value{b.Read(data, a)}
}

// splatOperand defines a splat or an extension in one block, and a vector operation on it in another.
func (b *builder) splatOperand(*ir.Type) []*ir.Value {
	t := gen.Pick(b, ir.VectorType(4, ir.I32), ir.VectorType(8, ir.I16), ir.VectorType(2, ir.I64))
	amount := func() *ir.Value {
		if b.Chance(60) {
			return b.Splat(t, b.Masked(b.rawInt(t.Elem), 15))
		}
		// A load that is known to be small, and that must not follow its users past a store.
		b.Store(ir.Const(t.Elem, 3), b.out, 1)
		small := b.Load(t.Elem, b.out, 1)
		bounds := []ir.Field{{Value: ir.Const(t.Elem, 0)}, {Value: ir.Const(t.Elem, 16)}}
		small.Meta = []ir.Attachment{{Kind: "range", Node: &ir.Metadata{Fields: bounds}}}
		b.Store(ir.Const(t.Elem, 5), b.out, 1)
		return b.Splat(t, small)
	}
	x, y, op := b.loaded(t), amount(), gen.Pick(b, ir.Shl, ir.LShr, ir.AShr, ir.Mul, ir.Mul, ir.Mul, ir.Add, ir.Sub)
	if b.Chance(30) {
		y = b.Select(b.condition(), y, amount())
	}
	if b.Chance(55) {
		x = b.Resize(b.loaded(gen.Sized(t, t.Elem.Bits/2)), t, b.Chance(50))
	}
	b.inOneArm(func() {
		if op.IsShift() && b.Chance(30) {
			b.observe(b.Builtin(gen.Pick(b, "fshl", "fshr"), x, x, y))
		} else {
			b.observe(b.Flagged(b.Binary(op, x, y), 25))
		}
	})
	return nil
}

// laneStore works on one lane and stores it, which ARM would rather do on the whole vector.
func (b *builder) laneStore(*ir.Type) []*ir.Value {
	t := ir.VectorType(gen.Pick(b, 2, 4), ir.I32)
	v := b.Emit(ir.ExtractElement, ir.I32, b.loaded(t), b.Small(ir.I32, 0, t.Len-1))
	for range b.Between(1, 2) {
		op := gen.Pick(b, ir.Or, ir.Add, ir.Mul, ir.Shl, ir.UDiv, ir.SDiv, ir.SRem)
		if by := b.Small(ir.I32, 1, 9); op.IsDivision() || b.Chance(80) {
			v = b.Flagged(b.Binary(op, v, by), 25)
		} else {
			v = b.Binary(op, by, v)
		}
	}
	b.Store(v, b.out, 1)
	return nil
}

// infinityTest compares a float, or its magnitude, with infinity.
func (b *builder) infinityTest(*ir.Type) []*ir.Value {
	// The sign and the lowest bits of exponent and fraction vary: huge numbers, infinities and NaNs.
	bits := b.Binary(ir.Or, b.Masked(b.rawInt(ir.I32), -0x7f7fffff), ir.Const(ir.I32, 0x7f000000))
	x := b.Cast(ir.BitCast, bits, ir.Float)
	if b.Chance(70) {
		x = b.Builtin("fabs", x)
	}
	infinity := ir.FloatBits(ir.Float, ir.NewUint(32, 0x7f800000))
	return []*ir.Value{b.Compare(ir.Pred(b.Between(int(ir.FOEQ), int(ir.FUNE))), x, infinity)}
}
