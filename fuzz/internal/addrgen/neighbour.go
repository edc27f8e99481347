package addrgen

import (
	"fmt"
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// neighbour emits a pattern for one of the pass's other rewrites. Their results are observed, often in another
// block, so that refinement judges those too. Here flags are set freely: poison that no path uses is harmless.
func (b *builder) neighbour() {
	t := gen.Pick(b.r, b.word, b.word, ir.I32, ir.I32, ir.I16, ir.I8, ir.I64)
	var results []*ir.Value
	switch b.r.Intn(23) {
	case 0:
		results = b.carry(t)
	case 1:
		results = b.maskTests(t)
	case 12:
		results = b.maskedShift()
	case 13:
		results = b.extendedLoad()
	case 2, 3:
		results = b.extensions()
	case 4:
		results = b.guardedOperation(t)
	case 5:
		results = b.selectOfQuotient(t)
	case 6, 14:
		results = b.bitFields(t)
	case 7:
		results = b.intrinsics(t)
	case 8:
		results = b.frozenCompare(t)
	case 9, 10, 11:
		results = b.tangledValues()
	default:
		results = b.distantNeighbour(t)
	}
	if b.r.Chance(b.often("long chains", 1)) && b.r.Chance(40) {
		results = append(results, b.castChain()...)
	}
	if len(results) > 0 && b.r.Chance(25) {
		b.observe(results[0])
		results = results[1:]
	}
	b.fork(func(arm int) {
		for i, v := range results {
			if i%2 != arm && b.r.Chance(80) {
				continue
			}
			if v.Type.IsInt() && b.r.Chance(50) { // several rewrites leave a value alone if it is stored
				v = b.binary(ir.Xor, v, ir.Const(v.Type, 1))
			}
			b.observe(v)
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

// risky returns an integer that is poison on some inputs, now and then. A rewrite must not branch on it.
func (b *builder) risky(t *ir.Type) *ir.Value {
	x := b.rawInt(t)
	if b.r.Chance(35) {
		return b.binary(gen.Pick(b.r, ir.Add, ir.Mul), x, b.operand(t)).WithFlags(gen.Pick(b.r, ir.NSW, ir.NUW))
	}
	return x
}

func (b *builder) wrapFlags() ir.Flags { return gen.Pick(b.r, 0, ir.NSW, ir.NUW, ir.NSW|ir.NUW) }

// carry is a sum or difference, and a comparison that tests its overflow.
func (b *builder) carry(t *ir.Type) []*ir.Value {
	x, y := b.rawInt(t), b.operand(t)
	switch b.r.Intn(6) {
	case 4:
		sum := b.flagged(b.binary(ir.Add, x, ir.Const(t, 1)), 15)
		return []*ir.Value{sum, b.compare(ir.EQ, sum, ir.Const(t, 0))}
	case 0:
		sum := b.flagged(b.binary(ir.Add, x, y), 15)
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
	if b.r.Chance(40) {
		v = b.loaded(t)
	}
	for range b.r.Between(0, 3) {
		switch op := gen.Pick(b.r, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.LShr, ir.And, ir.Or, ir.Xor, ir.Trunc); {
		case op == ir.Trunc:
			v = b.resize(b.resize(v, ir.I64, b.r.Chance(50)), t, true)
		case op.IsShift():
			v = b.binary(op, v, ir.Const(t, int64(b.r.Intn(t.Bits))))
		case b.r.Chance(6) || op == ir.Or && b.r.Chance(25):
			v = b.binary(op, v, ir.UndefOf(t))
		default:
			v = b.binary(op, v, b.operand(t))
		}
		if v.Op.IsBinary() {
			b.flagged(v, 75)
		}
		if b.r.Chance(25) {
			results = append(results, v)
		}
	}
	wide := b.resize(v, gen.Pick(b.r, ir.I64, ir.I64, ir.IntType(max(32, t.Bits+8))), b.r.Chance(50))
	if wide.Op == ir.ZExt && b.r.Chance(40) {
		wide.Flags, results = ir.NNeg, append(results, v)
	}
	if b.r.Chance(30) || v.Op == ir.Shl && b.r.Chance(60) {
		wide = b.binary(ir.And, wide, ir.IntConst(b.r.Int(t.Bits).ZExt(wide.Type.Bits)))
	}
	return append(results, wide)
}

// extendedLoad has just an operation or two between a load and its extension.
func (b *builder) extendedLoad() []*ir.Value {
	v := b.loaded(gen.Pick(b.r, ir.I8, ir.I16, ir.I32))
	for range 1 + b.r.Weighted(75, 25) {
		y := gen.Pick(b.r, ir.IntConst(b.r.Int(v.Type.Bits)), ir.Const(v.Type, int64(b.r.Intn(8))))
		if b.r.Chance(25) {
			y = ir.UndefOf(v.Type)
		}
		v = b.flagged(b.binary(gen.Pick(b.r, ir.Or, ir.Or, ir.And, ir.Xor, ir.LShr, ir.Add, ir.Mul), v, y), 50)
	}
	return []*ir.Value{b.flagged(b.resize(v, ir.IntType(max(32, 2*v.Type.Bits)), b.r.Chance(35)), 15)}
}

// maskedShift extends a shift and masks what a wider one would add, which lets the extension climb to the load.
func (b *builder) maskedShift() []*ir.Value {
	t := gen.Pick(b.r, ir.I16, ir.IntType(24), ir.I32, ir.IntType(48))
	v := b.resize(b.loaded(gen.Pick(b.r, ir.I8, ir.I16)), t, b.r.Chance(25))
	if b.r.Chance(50) {
		v = b.binary(gen.Pick(b.r, ir.Or, ir.Xor), v, ir.IntConst(b.r.Int(t.Bits)))
	}
	v = b.flagged(b.binary(ir.Shl, v, ir.Const(t, int64(b.r.Intn(t.Bits)))), 75)
	wide := b.resize(v, ir.IntType(max(32, 1<<bits.Len(uint(t.Bits)))), b.r.Chance(25))
	return []*ir.Value{b.binary(ir.And, wide, ir.IntConst(b.r.Int(t.Bits).ZExt(wide.Type.Bits)))}
}

// castChain is so long that the pass, which moves one cast in each round, needs dozens of rounds for it.
func (b *builder) castChain() []*ir.Value {
	v := b.rawInt(b.word)
	for range b.r.Between(8, 32) {
		v = b.Cast(ir.PtrToInt, b.Cast(ir.IntToPtr, v, ir.Ptr).Named(b.fresh("a")), b.word).Named(b.fresh("i"))
	}
	return []*ir.Value{v}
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
	x, y := b.risky(t), b.rawInt(t)
	quotient := b.binary(gen.Pick(b.r, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), x, ir.Const(t, int64(b.r.Between(3, 9))))
	if b.r.Chance(50) {
		quotient, y = y, quotient
	}
	return []*ir.Value{b.Select(b.compare(ir.SLT, x, b.operand(t)), quotient, y).Named(b.fresh("sel"))}
}

// bitFields uses only some bits of a loaded value.
func (b *builder) bitFields(t *ir.Type) []*ir.Value {
	v := b.Load(t, b.objects[0].Value, 1).Named(b.fresh("v"))
	switch b.r.Weighted(50, 35, 15) {
	case 1:
		v = b.flagged(b.binary(gen.Pick(b.r, ir.LShr, ir.AShr), v, ir.Const(t, int64(b.r.Between(1, 7)))), 20)
	case 2:
		first := v
		v = b.phiOf(t, func() *ir.Value { return gen.Pick(b.r, first, b.loaded(t)) })
	}
	kept := gen.Pick(b.r, 4, 8, 8, 16)
	results := []*ir.Value{b.binary(ir.And, v, ir.Const(t, 1<<kept-1))}
	if kept < t.Bits && b.r.Chance(50) {
		results = append(results, b.resize(v, ir.IntType(kept), false))
	} else if kept < t.Bits {
		results = append(results, b.binary(ir.Shl, v, ir.Const(t, int64(t.Bits-kept))))
	} else {
		return results
	}
	results[1].Flags = b.wrapFlags()
	return results
}

func (b *builder) intrinsics(t *ir.Type) []*ir.Value {
	x := b.risky(t)
	switch b.r.Intn(3) {
	case 0:
		name := gen.Pick(b.r, "ctlz", "cttz")
		return []*ir.Value{b.Intrinsic(name, []*ir.Type{t}, t, x, ir.Bool(false)).Named(b.fresh("i"))}
	case 1:
		ones := b.Intrinsic("ctpop", []*ir.Type{t}, t, x).Named(b.fresh("i"))
		if t.Bits > 8 && b.r.Chance(30) { // poison for zero, which the pass may rely on
			ones.EnsureExtra().RetAttrs = ir.Attrs{{Name: "range", Value: fmt.Sprintf("%s 1, %d", t, t.Bits+1)}}
		}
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
