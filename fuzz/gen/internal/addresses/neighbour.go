package addresses

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// neighbour emits a pattern for one of CodeGenPrepare's other rewrites. Their results are observed, often in another
// block, so that refinement judges those too. Here flags are set freely: poison that no path uses is harmless.
func (b *builder) neighbour() {
	idiom := func(t *ir.Type) []*ir.Value { return b.idiom(neighbours, t) }
	patterns := [...]func(*ir.Type) []*ir.Value{
		idiom, b.tangledValues, b.bitFields, b.extensions, b.maskedShift, b.guardedOperation, b.intrinsics,
		b.frozenCompare, b.remainderInLoop, b.phiOfBits, b.pairedStore, b.phiOfCases, b.checkedProduct, b.threeWayBranch,
		b.infinityTest, b.gather, b.splatOperand, b.laneStore,
	}
	vectors := gen.When(b.Target.Has(profile.Calls), 2) // every target of the table takes vectors apart
	pattern := patterns[b.Weighted(10, 9, 6, 9, 3, 3, 3, 3, 2, 4, 2, 2, 2, 2, 2, vectors, 2*vectors, vectors)]
	results := pattern(gen.Pick(b, b.Word, b.Word, ir.I32, ir.I32, ir.I16, ir.I8, ir.I64))
	if b.Chance(b.Often("long chains", 1)) && b.Chance(40) {
		results = append(results, b.castChain())
	}
	if len(results) > 0 && b.Chance(25) {
		b.observe(results[0])
		results = results[1:]
	}
	b.fork(func(side int) *ir.Value {
		for i, v := range results {
			if i%2 != side && b.Chance(80) {
				continue
			}
			if v.Type.IsInt() && b.Chance(50) { // several rewrites leave a value alone if it is stored
				v = b.Binary(ir.Xor, v, ir.Const(v.Type, 1))
			}
			b.observe(v)
		}
		return nil
	})
}

var (
	// carries are sums and differences with a comparison that tests their overflow.
	carries = []gen.Idioms{gen.ParseIdioms("", 3, `
		(eq (keep (add x 1)) 0)                               (ult (keep (add x y)) x)
		(ult (keep (add x k)) k)                              (with (sub x y) (ult x y))
		(with (sub x k) (ult x k))                            (with (eq x -1) (add x 1))
		(with (equal x 0) (add x -1))                         (ult (not x) y)`)}
	quotients = []gen.Idioms{gen.ParseIdioms("", 3, `
		(select (slt x k) (divide x D) y)                     (select (slt x z) y (remainder x D))
		(select (slt (arith x z) k) (divide (arith x z) D) y) (select (less (arith x k) z) y (remainder (arith x k) D))`)}
	neighbours = slices.Concat(carries, quotients, []gen.Idioms{gen.ParseIdioms("", 3, `(equal (and x P) 0)`)})
)

// idiom writes out an idiom with flags, and returns it with the parts that it keeps. Conditions are left as they are.
func (b *builder) idiom(groups []gen.Idioms, t *ir.Type) []*ir.Value {
	pool := slices.Clip(b.Pool)
	b.Pool, b.Style.Promises = pool, 30
	b.Keep(b.Idiom(groups, t, 0))
	results := b.Pool[len(pool):]
	b.Pool, b.Style.Promises = pool, 0
	for i, v := range results {
		if v.Op.IsCast() && v.Args[0].Type == ir.I1 && len(v.Uses()) == 0 {
			results[i] = v.Args[0]
			v.Erase()
		}
	}
	return results
}

// risky returns an integer that is poison on some inputs, now and then. A rewrite must not branch on it.
func (b *builder) risky(t *ir.Type) *ir.Value {
	x := b.rawInt(t)
	if b.Chance(35) {
		return b.Flagged(b.Binary(gen.Pick(b, ir.Add, ir.Mul), x, b.operand(t)), 100)
	}
	return x
}

// extensions is a chain of narrow operations on arbitrary values, some of whose links are extended.
func (b *builder) extensions(*ir.Type) (results []*ir.Value) {
	t := b.narrowType(ir.I64)
	v, isLoaded := b.rawInt(t), b.Chance(60)
	if isLoaded {
		v = b.loaded(t)
	}
	for range b.Weighted(15, 45, 25, 15) {
		switch op := gen.Pick(b, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.LShr, ir.And, ir.Or, ir.Or, ir.Xor, ir.Trunc); {
		case op == ir.Trunc:
			v = b.Resize(b.Resize(v, ir.I64, b.Chance(50)), t, true)
		case op.IsShift():
			v = b.Flagged(b.Binary(op, v, b.Small(t, 0, t.Bits-1)), 75)
		case b.Chance(12 + gen.When(op == ir.Or, 20)):
			v = b.Flagged(b.Binary(op, v, ir.UndefOf(t)), 50)
		case isLoaded && b.Chance(50):
			v = b.Flagged(b.Binary(op, v, b.Constant(t)), 60)
		default:
			v = b.Flagged(b.Binary(op, v, b.operand(t)), 75)
		}
		if b.Chance(18) {
			results = append(results, v)
		}
	}
	wide := b.Resize(v, gen.Pick(b, ir.I64, ir.I64, ir.IntType(max(32, t.Bits+8))), b.Chance(45))
	if wide.Op == ir.ZExt && b.Chance(30) {
		wide.Flags, results = ir.NNeg, append(results, v)
	}
	if b.Chance(22) || v.Op == ir.Shl && b.Chance(60) {
		wide = b.Binary(ir.And, wide, ir.IntConst(b.Int(t.Bits).ZExt(wide.Type.Bits)))
	}
	return append(results, wide)
}

// maskedShift extends a shift and masks what a wider one would add, which lets the extension climb to the load.
func (b *builder) maskedShift(*ir.Type) []*ir.Value {
	t := ir.IntType(gen.Pick(b, 16, 24, 32, 48))
	v := b.Resize(b.loaded(gen.Pick(b, ir.I8, ir.I16)), t, b.Chance(25))
	if b.Chance(50) {
		v = b.Binary(gen.Pick(b, ir.Or, ir.Xor), v, b.Constant(t))
	}
	v = b.Flagged(b.Binary(ir.Shl, v, b.Small(t, 0, t.Bits-1)), 75)
	wide := b.Resize(v, ir.IntType(max(32, gen.PowerOfTwo(t.Bits+1))), b.Chance(25))
	return []*ir.Value{b.Binary(ir.And, wide, ir.IntConst(b.Int(t.Bits).ZExt(wide.Type.Bits)))}
}

// castChain is so long that the pass, which moves one cast in each round, needs dozens of rounds for it.
func (b *builder) castChain() *ir.Value {
	v := b.rawInt(b.Word)
	for range b.Between(8, 32) {
		v = b.Cast(ir.PtrToInt, b.Cast(ir.IntToPtr, v, ir.Ptr), b.Word)
	}
	return v
}

// guardedOperation branches on x, and on one side computes something whose flags that test could reuse.
func (b *builder) guardedOperation(t *ir.Type) []*ir.Value {
	x, n := b.rawInt(t), b.Between(1, 5)
	op, pred, bound := gen.Pick(b, ir.Add, ir.Sub, ir.Xor, ir.LShr, ir.AShr), gen.Pick(b, ir.EQ, ir.NE), n
	if op == ir.Add {
		bound = -n
	} else if op.IsShift() {
		pred, bound = ir.ULT, 1<<n
	}
	b.If(b.Compare(pred, x, gen.Const(t, bound)), func() { b.observe(b.Flagged(b.Binary(op, x, gen.Const(t, n)), 80)) })
	return []*ir.Value{x}
}

// bitFields uses only some bits of a loaded value.
func (b *builder) bitFields(t *ir.Type) []*ir.Value {
	v := b.loaded(t)
	switch first := v; b.Weighted(50, 35, 15) {
	case 1:
		v = b.Flagged(b.Binary(gen.Pick(b, ir.LShr, ir.AShr), v, b.Small(t, 1, 7)), 40)
	case 2:
		v = b.phiOf(func() *ir.Value { return gen.Pick(b, first, b.loaded(t)) })
	}
	kept := gen.Pick(b, 4, 8, 8, 16)
	switch masked := b.Masked(v, 1<<kept-1); {
	case kept >= t.Bits:
		return []*ir.Value{masked}
	case b.Chance(50):
		return []*ir.Value{masked, b.Flagged(b.Resize(v, ir.IntType(kept), false), 75)}
	default:
		return []*ir.Value{masked, b.Flagged(b.Binary(ir.Shl, v, gen.Const(t, t.Bits-kept)), 75)}
	}
}

func (b *builder) intrinsics(t *ir.Type) []*ir.Value {
	switch b.Intn(3) {
	case 0:
		return []*ir.Value{b.Builtin(gen.Pick(b, "ctlz", "cttz"), b.risky(t), ir.Bool(false))}
	case 1:
		ones := b.Builtin("ctpop", b.risky(t))
		if t.Bits > 8 && b.Chance(30) { // poison for zero, which the pass may rely on
			ones.EnsureExtra().RetAttrs = ir.Attrs{{Name: "range", Value: fmt.Sprintf("%s 1, %d", t, t.Bits+1)}}
		}
		return []*ir.Value{b.Compare(gen.Pick(b, ir.EQ, ir.NE, ir.ULT, ir.UGT), ones, b.Small(t, 1, 2))}
	}
	i := b.smallInt(t, 1)
	b.Assume(b.Compare(ir.SLE, i, ir.Const(t, b.SpanOf(i).High)))
	return []*ir.Value{i}
}

func (b *builder) frozenCompare(t *ir.Type) []*ir.Value {
	x := b.Flagged(b.Binary(ir.Add, b.rawInt(t), b.operand(t)), 75)
	c := b.Flagged(b.Compare(gen.Pick(b, ir.EQ, ir.ULT, ir.SGT), x, b.operand(t)), 30)
	return []*ir.Value{b.Emit(ir.Freeze, ir.I1, c)}
}
