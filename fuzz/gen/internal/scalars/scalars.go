// Package scalars holds the recipes for a back end's scalar code: shifts, rotates, masks, multiplies and comparisons,
// nested in any order, as values and as addresses; the idioms that combines and instruction patterns look for, exact
// or nearly so; groups of accesses that can be merged; and calls.
//
// Every access stays near the start of a buffer, whatever its offset computes, so nearly every function can be run.
package scalars

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// program is a function under construction. Its pool holds integers, and pointers into the window of a buffer.
type program struct {
	*gen.Program
	mix       mix
	arguments []*ir.Value
}

// mix holds the weights of the kinds of statement.
type mix struct {
	expression, access, indexed, contest, call, idiom, row int
	decision, sums, affine, floats, library                int
}

// Shifts makes a function that is dense in shifted operands, bit fields and computed addresses.
func Shifts(g *gen.Program) *ir.Func {
	p := &program{Program: g, mix: mix{expression: 26, access: 28, indexed: 13, contest: 8, call: 2, idiom: 28, row: 12}}
	if p.Chance(p.Often("widths", 24)) {
		p.Style.Main = p.otherWidth()
	}
	p.begin()
	p.body(12)
	return p.Return()
}

// Integers makes a function that is dense in flags, carries, selects, unusual widths and merged accesses.
func Integers(g *gen.Program) *ir.Func {
	p := &program{Program: g, mix: mix{
		expression: 12, access: 4, indexed: 4, contest: 2, call: 1, idiom: 34, row: 15, decision: 18, sums: 6, affine: 5,
		floats: gen.When(g.Target.Has(profile.Floats), 5), library: gen.When(g.Target.Has(profile.WideIntegers), 7),
	}}
	p.Style.Promises, p.Style.Idioms = gen.Pick(p, 0, 3, 20, 20, 50), integerIdioms
	if p.Style.Main = gen.Pick(p, ir.I32, p.Word); p.Chance(38) {
		p.Style.Main = p.otherWidth()
	}
	p.begin()
	p.body(16)
	return p.Return()
}

var integerIdioms = slices.Concat(gen.ScalarIdioms, []gen.Idioms{
	gen.ParseIdioms("carry idioms", 16, `
		(add (add x y) (ult (add z k) z))                     (sub (sub x y) (ult z load))
		(plus (checked x y) (overflows x y))                  (plus (plus z load) (overflows x y))
		(or (overflows x y) (overflows (checked x y) z))      (plus (checked (checked x y) c) (overflows x y))
		(select (overflows x s) y (checked x s))              (plus x (equal y 0))
		(plus x (less y k))                                   (plus k (test x y))
		(neg (test x s))                                      (and (neg (ult x y)) z)
		(sub (ugt x y) (ult x y))                             (sub (sgt x y) (slt x y))
		(scmp x y)                                            (ucmp x k)
		(trunc (shr (plus (ext x) (ext y)) V))                (trunc (shr (add (add (ext x) (ext y)) c) V))
		(trunc (shr (plus (or (shl (zext x) V) (zext y)) (ext z)) a))`),
	gen.ParseIdioms("flag idioms", 16, `
		(select (less (plus x y) 0) k l)                      (select (less (plus x P) 0) k l)
		(select (less (sub x y) s) y z)                       (select (less (plus x k) s) y z)
		(select (test (and x y) 0) (and x y) z)               (select (test (plus x 1) 0) (plus x 1) y)
		(select (test x (neg y)) z k)                         (select (test (shift x a) 0) (shift x a) y)
		(select (test x k) y (select (test x (plus k 1)) z k))
		(select (both (test x y) (test z k)) x z)             (select (guarded (test x s) (both c (test y t))) k l)
		(select (equal x 0) -1 y)                             (select (equal x 0) y (count x))
		(select c (plus y 1) y)                               (select c (neg y) z)
		(select c (add k (shl 1 S)) k)                        (select (equal (and x 1) 0) y (alu y z))
		(select (equal (and (lshr x n) 1) 0) y z)             (select (test (ext x) k) y z)`),
	gen.ParseIdioms("bit idioms", 10, `
		(and x (plus x 1))                                    (and x (neg x))
		(logic x (add x -1))                                  (logic (not x) (plus x 1))
		(logic x (shl 1 n))                                   (and x (not (shl 1 n)))
		(and x (rotl -2 n))                                   (and x (lshr -1 (sub W n)))
		(and (shr x n) L)                                     (xor (ctlz x) T)
		(sub T (ctlz (or x 1)))                               (and (ctpop x) 1)
		(count (not x))                                       (count (ext x))
		(shift x (plus n W))                                  (shift x (and (not n) T))
		(add (add (shl x S) y) s)                             (plus (shl (ext x) S) y)
		(plus (mul x s) (shl x S))                            (divide (shift x a) D)`),
})

func (p *program) otherWidth() *ir.Type {
	switch p.Weighted(48, 56, 52, 32, 11, 1+gen.When(p.Target.Has(profile.WideIntegers), 19)) {
	case 0:
		return ir.I8
	case 1:
		return ir.I16
	case 2:
		return ir.I64
	case 3:
		return ir.IntType(p.Between(2, gen.Pick(p, 7, 31, 31)))
	case 4:
		return ir.IntType(p.Between(33, 63))
	}
	return ir.IntType(gen.Pick(p, 65, 96, 128, 128, 128, 2*p.Word.Bits+128))
}

// begin adds the attributes and the parameters.
func (p *program) begin() {
	p.Tune()
	for range p.Between(1, 2) {
		p.Buffers = append(p.Buffers, p.Param(ir.Ptr))
	}
	for i := range p.Between(2, 3) + gen.When(p.Chance(6), 3) {
		t := ir.I32
		if p.Style.Main.Bits <= 2*p.Word.Bits && p.Chance(70) {
			t = p.Style.Main
		} else if i > 0 && p.Chance(12) {
			t = gen.Pick(p, ir.I8, ir.I8, ir.I16, ir.I16, ir.I1)
		}
		p.arguments = append(p.arguments, p.Keep(p.Param(t, p.Extension(t)...)))
	}
}

// body emits a few statements, of which the given percentage are control flow.
func (p *program) body(flow int) {
	for range 1 + p.Weighted(40, 35, 20, 5) {
		if p.Chance(p.Often("flow", flow)) {
			[]func(){p.conditional, p.loop, p.multiway}[p.Weighted(62, 32, 6)]()
		} else {
			p.statement()
		}
	}
	if p.Earlier(ir.Ptr) != nil && p.Chance(p.Often("flow", 15)) {
		p.conditional()
	}
}

func (p *program) statement() {
	t, m := p.Style.Main, p.mix
	switch p.Weighted(m.expression, m.access, m.indexed, m.contest, m.call, m.idiom, m.row, m.decision, m.sums,
		m.affine, m.library, m.floats) {
	case 0:
		p.Expression(t, p.Between(2, 3))
	case 1:
		gen.Pick(p, p.load, p.load, p.store)(p.address())
	case 2:
		p.indexed()
	case 3:
		contender := func() *ir.Value { return p.Keep(p.Idiom(gen.Contenders, t, p.Weighted(75, 25))) }
		p.Keep(p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Sub, ir.And, ir.Or, ir.Xor), contender(), contender()))
	case 4:
		args := make([]*ir.Value, p.Between(1, 6))
		for i := range args {
			args[i] = p.Expression(gen.Pick(p, ir.I32, ir.I32, ir.I32, ir.I8, ir.I16, ir.I64), p.Intn(2))
		}
		p.Keep(p.CallHelper(args...))
	case 5:
		p.Keep(p.Idiom(p.Style.Idioms, t, p.Weighted(75, 25)))
	case 6:
		local := func() { p.Frame(p.Subexpression(gen.Pick(p, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64), 1)) }
		[]func(){p.adjacent, p.update, p.overlap, local, p.MoveBlock, p.crowd}[p.Weighted(52, 16, 16, 7, 4, 5)]()
	case 7:
		p.Keep(p.Select(p.decision(), p.Immediate(p.Word), gen.Pick(p, p.Immediate, p.Leaf)(p.Word)))
	case 8:
		p.sums()
	case 9:
		p.affine()
	case 10:
		gen.Pick(p, p.atomic, p.atomic, p.bitSet, p.compareBlocks)()
	default:
		p.Keep(p.ThroughFloats(p.Idiom(converted, gen.Pick(p, ir.I32, ir.I32, ir.I64, ir.I16), 0)))
	}
}

// converted are integers of which a back end knows enough to treat their conversion to a float specially.
var converted = []gen.Idioms{gen.ParseIdioms("", 1, `
	x (ext x) (and x L) (shr x a) c (select c s t) (select c P p) (select c (shl 1 S) 1) (shl 1 (and x 7))`)}

// decision returns a condition, or several joined. Some compare floats.
func (p *program) decision() *ir.Value {
	test := func() *ir.Value {
		if p.Chance(3 * p.mix.floats) {
			return p.FloatTest(p.FloatOperand(p.FloatType(ir.Float)))
		}
		if p.Chance(p.mix.decision) {
			return p.signTest()
		}
		return p.Condition(p.Style.Main, p.Intn(3))
	}
	cond := test()
	for p.Chance(15 + p.mix.decision) {
		cond = p.Connect(cond, test(), p.Chance(50))
	}
	return cond
}

// signTest compares the result of arithmetic with zero. The arithmetic may set the condition codes for that only if it
// does not wrap, which it promises itself or only its twin does.
func (p *program) signTest() *ir.Value {
	t := gen.Pick(p, ir.I32, p.Word, p.Style.Main)
	edge := gen.Of(t, ir.MinSigned(t.Bits).AddInt(int64(p.Between(-1, 1))))
	y := gen.Pick(p, p.Leaf, p.Leaf, p.Leaf, p.Immediate)(t)
	x := p.Binary(gen.Pick(p, ir.Sub, ir.Sub, ir.Sub, ir.Add, ir.Add, ir.Mul), p.Leaf(t), gen.Sometimes(p, 15, edge, y))
	if p.Chance(65) {
		x = p.Twin(x)
	} else {
		p.Flagged(x, 80)
	}
	return p.Test(gen.Pick(p, ir.SGT, ir.SLE, p.Predicate()), x, gen.Const(t, gen.Pick(p, 0, 0, 0, 0, -1, 1)))
}

var summands = []gen.Idioms{gen.ParseIdioms("", 1, `
	x (sub s x) (sub s x) (sub k x) (plus x s) (mul x s) (neg x) (not x) (shl x S) (sub y x) (plus x y)`)}

// sums adds up terms of one variable, which a compiler regroups. What it forms on the way may exist already, with
// flags that need not hold for the new use.
func (p *program) sums() {
	x := p.Leaf(p.Style.Main)
	for range p.Intn(3) {
		if v := gen.Pick(p, p.Neg, func(x *ir.Value) *ir.Value { return p.IdiomOn(summands, x) })(x); v != x {
			p.Output(p.Flagged(v, 90))
		}
	}
	sum := p.IdiomOn(summands, x)
	for range p.Between(1, 3) {
		sum = p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Add, ir.Sub), sum, p.IdiomOn(summands, x))
	}
	p.Keep(sum)
}

// conditional runs statements on one or both sides of a branch. Earlier results may get their first use there.
func (p *program) conditional() {
	p.branch(p.decision(), p.work)
}

func (p *program) work() {
	if p.statement(); p.Earlier(ir.Ptr) != nil && p.Chance(50) {
		p.store(p.Nearby())
	}
}

// branch runs then if cond holds, and joins a value from each side.
func (p *program) branch(cond *ir.Value, then func()) {
	phi, _ := p.Fork(p.TwoWays(cond), func(side int) *ir.Value {
		if side == 0 {
			then()
		} else if p.Chance(20) {
			p.work()
		}
		return p.Expression(p.Style.Main, p.Intn(2))
	})
	p.Keep(phi)
}

// loop walks a pointer through the window a few times, carrying a value along.
func (p *program) loop() {
	t, step := p.Style.Main, gen.Pick(p, 1, 2, 4, 4, 8, -1, -2, -4)
	start, first := p.Expression(t, 1), p.Offset(p.Buffer(), gen.Window/2)
	p.Repeat(p.Trips(p.Word), func(*gen.Loop) {
		at, sum := p.Carry(first), p.Keep(p.Carry(start))
		next := p.Advance(at, p.Offset(at, step))
		for range 1 + p.Weighted(70, 30) {
			address := gen.Pick(p, at, next)
			if p.Chance(15) {
				address = p.Nearby()
			} else if p.Chance(18) {
				address = p.GEP(gen.Pick(p, ir.I8, ir.I16, ir.I32), p.Buffer(), p.Count())
			}
			gen.Pick(p, p.load, p.load, p.store)(address)
		}
		p.Accumulate(sum, p.Binary(gen.Pick(p, ir.Add, ir.Xor, ir.Sub), sum, p.Expression(t, 2)))
	})
}

// multiway picks one of a few values with a switch, which becomes comparisons, a bit test or a table.
func (p *program) multiway() {
	t := gen.Pick(p, ir.I32, ir.I32, ir.I8, ir.I16, p.Word)
	first := gen.Const(t, gen.Pick(p, 0, 0, 1, -3, 120))
	x := p.Binary(ir.Add, p.Masked(p.Subexpression(t, 1), 15), first)
	sides := p.ManyWays(x, p.Between(2, 4), first.Int, p.Perm(16)[:p.Between(3, 9)]...)
	phi, _ := p.Fork(sides, func(int) *ir.Value { return p.Expression(p.Style.Main, 1) })
	p.Keep(phi)
}
