package addrgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// neighbour emits a pattern for one of the pass's other rewrites. Their results are observed, often in another
// block, so that refinement judges those too. Here flags are set freely: poison that no path uses is harmless.
func (b *builder) neighbour() {
	t := gen.Pick(b.r, b.word, b.word, ir.I32, ir.I32, ir.I16, ir.I8, ir.I64)
	var results []*ir.Value
	switch b.r.Intn(13) {
	case 0:
		results = b.carry(t)
	case 1:
		results = b.maskTests(t)
	case 2, 3:
		results = b.extensions()
	case 4:
		results = b.guardedOperation(t)
	case 5:
		results = b.selectOfQuotient(t)
	case 6:
		results = b.bitFields(t)
	case 7:
		results = b.intrinsics(t)
	case 8:
		results = b.frozenCompare(t)
	default:
		results = b.distantNeighbour(t)
	}
	if len(results) > 0 && b.r.Chance(25) {
		b.observe(results[0])
		results = results[1:]
	}
	b.fork(func(arm int) {
		for i, v := range results {
			if i%2 == arm || b.r.Chance(20) {
				b.observe(v)
			}
		}
	})
}

func (b *builder) compare(pred ir.Pred, x, y *ir.Value) *ir.Value {
	return b.Compare(pred, x, y).Named(b.fresh("c"))
}

func (b *builder) operand(t *ir.Type) *ir.Value {
	if b.r.Chance(50) {
		return ir.IntConst(b.r.Int(t.Bits))
	}
	return b.rawInt(t)
}

func (b *builder) wrapFlags() ir.Flags { return gen.Pick(b.r, 0, ir.NSW, ir.NUW, ir.NSW|ir.NUW) }

// carry is a sum or difference, and a comparison that tests its overflow.
func (b *builder) carry(t *ir.Type) []*ir.Value {
	x, y := b.rawInt(t), b.operand(t)
	switch b.r.Intn(5) {
	case 0:
		sum := b.binary(ir.Add, x, y)
		return []*ir.Value{sum, b.compare(ir.ULT, sum, gen.Pick(b.r, x, y))}
	case 1:
		return []*ir.Value{b.binary(ir.Sub, x, y), b.compare(ir.ULT, x, y)}
	case 2:
		return []*ir.Value{b.compare(ir.EQ, x, ir.Const(t, -1)), b.binary(ir.Add, x, ir.Const(t, 1))}
	case 3:
		return []*ir.Value{b.compare(gen.Pick(b.r, ir.EQ, ir.NE), x, ir.Const(t, 0)), b.binary(ir.Add, x, ir.Const(t, -1))}
	}
	return []*ir.Value{b.compare(ir.ULT, b.binary(ir.Xor, x, ir.Const(t, -1)), y)}
}

func (b *builder) maskTests(t *ir.Type) []*ir.Value {
	masked := b.binary(ir.And, b.rawInt(t), ir.IntConst(ir.OneBit(t.Bits, b.r.Intn(t.Bits))))
	c := b.compare(gen.Pick(b.r, ir.EQ, ir.NE), masked, ir.Const(t, 0))
	b.conditions = append(b.conditions, c)
	return []*ir.Value{c}
}

// extensions is a chain of narrow operations on arbitrary values, some of whose links are extended.
func (b *builder) extensions() (results []*ir.Value) {
	t := b.narrowType(ir.I64)
	v := b.rawInt(t)
	for range b.r.Between(0, 4) {
		switch op := gen.Pick(b.r, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.LShr, ir.And, ir.Or, ir.Xor, ir.Trunc); {
		case op == ir.Trunc:
			v = b.resize(b.resize(v, ir.I64, b.r.Chance(50)), t, true)
		case op.IsShift():
			v = b.binary(op, v, ir.Const(t, int64(b.r.Intn(t.Bits))))
		case op == ir.Or && b.r.Chance(10):
			v = b.binary(op, v, ir.UndefOf(t))
		default:
			v = b.binary(op, v, b.operand(t))
		}
		if v.Op == ir.Add || v.Op == ir.Sub || v.Op == ir.Mul || v.Op == ir.Shl {
			v.Flags = b.wrapFlags()
		}
		if b.r.Chance(25) {
			results = append(results, v)
		}
	}
	wide := b.resize(v, gen.Pick(b.r, ir.I64, ir.I64, ir.IntType(max(32, t.Bits+8))), b.r.Chance(50))
	if wide.Op == ir.ZExt && b.r.Chance(30) {
		wide.Flags, results = ir.NNeg, append(results, v)
	}
	if b.r.Chance(30) {
		wide = b.binary(ir.And, wide, ir.IntConst(b.r.Int(t.Bits).ZExt(wide.Type.Bits)))
	}
	return append(results, wide)
}

// guardedOperation branches on x, and on one side computes something whose flags that test could reuse.
func (b *builder) guardedOperation(t *ir.Type) []*ir.Value {
	x, n := b.rawInt(t), int64(b.r.Between(1, 5))
	op, pred, bound := gen.Pick(b.r, ir.Add, ir.Sub, ir.Xor, ir.LShr, ir.AShr), gen.Pick(b.r, ir.EQ, ir.NE), n
	if op == ir.Add {
		bound = -n
	} else if op.IsShift() {
		pred, bound = ir.ULT, 1<<n
	}
	then, rest := b.block("then"), b.block("rest")
	b.CondBr(b.compare(pred, x, ir.Const(t, bound)), then, rest)
	b.enter(then)
	v := b.binary(op, x, ir.Const(t, n))
	if op == ir.Add || op == ir.Sub {
		v.Flags = b.wrapFlags()
	} else if op.IsShift() && b.r.Chance(40) {
		v.Flags = ir.Exact
	}
	b.observe(v)
	b.Br(rest)
	b.enter(rest)
	return []*ir.Value{x}
}

func (b *builder) selectOfQuotient(t *ir.Type) []*ir.Value {
	x, y := b.rawInt(t), b.rawInt(t)
	quotient := b.binary(gen.Pick(b.r, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), x, ir.Const(t, int64(b.r.Between(3, 9))))
	if b.r.Chance(50) {
		quotient, y = y, quotient
	}
	return []*ir.Value{b.Select(b.compare(ir.SLT, x, b.operand(t)), quotient, y).Named(b.fresh("sel"))}
}

// bitFields uses only some bits of a loaded value.
func (b *builder) bitFields(t *ir.Type) []*ir.Value {
	v := b.Load(t, b.objects[0].Value, 1).Named(b.fresh("v"))
	if b.r.Chance(40) {
		v = b.binary(gen.Pick(b.r, ir.LShr, ir.AShr), v, ir.Const(t, int64(b.r.Between(1, 7))))
	}
	bits := gen.Pick(b.r, 4, 8, 8, 16)
	results := []*ir.Value{b.binary(ir.And, v, ir.Const(t, 1<<bits-1))}
	if bits < t.Bits && b.r.Chance(50) {
		results = append(results, b.resize(v, ir.IntType(bits), false))
	} else if bits < t.Bits {
		results = append(results, b.binary(ir.Shl, v, ir.Const(t, int64(t.Bits-bits))))
	} else {
		return results
	}
	results[1].Flags = b.wrapFlags()
	return results
}

func (b *builder) intrinsics(t *ir.Type) []*ir.Value {
	x := b.rawInt(t)
	switch b.r.Intn(3) {
	case 0:
		name := gen.Pick(b.r, "ctlz", "cttz")
		return []*ir.Value{b.Intrinsic(name, []*ir.Type{t}, t, x, ir.Bool(false)).Named(b.fresh("i"))}
	case 1:
		ones := b.Intrinsic("ctpop", []*ir.Type{t}, t, x).Named(b.fresh("i"))
		pred := gen.Pick(b.r, ir.EQ, ir.NE, ir.ULT, ir.UGT)
		return []*ir.Value{b.compare(pred, ones, ir.Const(t, int64(b.r.Between(1, 2))))}
	}
	i := b.smallInt(t, 1)
	b.Intrinsic("assume", nil, ir.Void, b.compare(ir.SLE, i.Value, ir.Const(t, i.hi)))
	return []*ir.Value{i.Value}
}

func (b *builder) frozenCompare(t *ir.Type) []*ir.Value {
	x := b.binary(ir.Add, b.rawInt(t), b.operand(t)).WithFlags(b.wrapFlags())
	c := b.compare(gen.Pick(b.r, ir.EQ, ir.ULT, ir.SGT), x, b.operand(t))
	if b.r.Chance(30) {
		c.Flags = ir.SameSign
	}
	return []*ir.Value{b.Emit(ir.Freeze, ir.I1, c).Named(b.fresh("c"))}
}
