package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// region emits control flow with statements inside.
func (b *builder) region() {
	if b.Chance(b.Often("loops", 25)) {
		b.loop(b.body)
		return
	}
	b.fork(func(side int) *ir.Value {
		if side == 0 || b.Chance(50) {
			b.body()
		}
		return nil
	})
}

func (b *builder) body() {
	b.access(b.pickPointer())
	for n := b.Intn(3); n > 0 && b.fuel > 0; n-- {
		b.statement()
	}
}

// fork is [gen.Program.Fork] after a branch, a switch or an indirectbr.
func (b *builder) fork(fill func(side int) *ir.Value) (phi *ir.Value, after *gen.Join) {
	switch b.Weighted(84, b.Often("switch", 12), b.systems("indirectbr", 5)) {
	case 0:
		return b.Fork(b.TwoWays(b.condition()), fill)
	case 1: // a third case makes two edges to one block
		x := b.smallInt(gen.Pick(b, ir.I8, ir.I32, b.Word), 1)
		cases := []int{0, 1, 2, 3}[:2+b.Weighted(70, 15, 15)]
		return b.Fork(b.ManyWays(x, 3, ir.NewInt(x.Type.Bits, b.SpanOf(x).Low), cases...), fill)
	}
	sides := []*gen.Join{b.NewJoin("then"), b.NewJoin("else")}
	address := b.Select(b.condition(), ir.BlockAddressOf(sides[0].Block), ir.BlockAddressOf(sides[1].Block))
	begin := b.indirectSides()
	b.Branch(ir.IndirectBr, []*ir.Value{address}, b.Reach(sides[0]), b.Reach(sides[1]))
	return b.Fork(sides, func(side int) *ir.Value {
		begin(side)
		return fill(side)
	})
}

// inOneArm forks, and fills only the first side.
func (b *builder) inOneArm(fill func()) {
	b.fork(func(side int) *ir.Value {
		if side == 0 {
			fill()
		}
		return nil
	})
}

// phiOf forks, and merges what each side makes.
func (b *builder) phiOf(input func() *ir.Value) *ir.Value {
	phi, _ := b.fork(func(int) *ir.Value { return input() })
	return phi
}

// indirectSides returns how each side of an indirectbr begins: often with a gep from a base that the branch would
// otherwise keep alive, or with an operation whose rewriting splits a block that has its address taken.
func (b *builder) indirectSides() (begin func(side int)) {
	if b.Chance(50) {
		return func(side int) {
			if side == 0 && b.Chance(60) {
				quotient := func(t *ir.Type) []*ir.Value { return b.idiom(quotients, t) }
				b.observe(gen.Pick(b, b.checkedProduct, b.intrinsics, quotient)(b.Word)...)
			}
		}
	}
	base, t := b.Emit(ir.Freeze, b.ptr, b.object()), gen.Pick(b, b.Word, b.Word, b.Word, ir.I8)
	step := func() *ir.Value {
		n, elem := b.smallOffset()*(1-gen.When(b.Chance(15), 2)), ir.I8
		if t == ir.I8 && b.Chance(50) {
			n = b.Between(-128, 127)
		}
		if n%4 == 0 && b.Chance(15) {
			n, elem = n/4, ir.I32
		}
		p := b.gep(base, b.Chance(60), elem, gen.Const(t, n))
		if n >= 0 && isInside(b.SpanOf(p)) && b.Chance(15) {
			p.WithFlags(ir.NUW)
		}
		return p
	}
	near := step()
	if b.Chance(20) {
		near.WithFlags(ir.InBounds) // it may be poison, which only the side that uses it notices
	}
	return func(side int) {
		switch {
		case side == 1:
			b.access(step())
		case b.Intn(30) == 0: // sinking undoes unmerging unless near has a use that cannot fold, and LLVM then hangs
			b.access(near)
		default:
			b.Observe(near, false)
		}
	}
}

// loop runs fill a few times, and returns what that accumulates. A counter and its increment are in the pool as
// indices, and sometimes a moving pointer.
func (b *builder) loop(fill func()) []*ir.Value {
	t, trips, step := gen.Pick(b, b.Word, b.Word, b.Word, ir.I32), b.Between(1, 4), gen.Pick(b, 1, 1, 1, 2, 3, -1, -1, -2)
	start, base := b.Intn(3)-gen.When(step < 0, step*(trips-b.Intn(2))), b.object()
	return b.Repeat(gen.Const(t, trips), func(l *gen.Loop) {
		counter := b.Keep(b.Induction(gen.Const(t, start), gen.Exactly(int64(step))))
		var cursor, next *ir.Value
		if b.Chance(25) {
			cursor = b.Keep(b.Induction(base, gen.Exactly(8)))
		}
		increment := func(percent int) {
			if next == nil && b.Chance(percent) {
				next = b.Keep(b.Advance(counter, b.increment(counter, step)))
			}
		}
		increment(45)
		element := b.advance(b.indexed(base, b.element(), b.convert(counter, b.Word), b.Chance(40)), b.smallOffset(), true)
		if t == b.Word && b.Chance(25) {
			element = b.choose(counter)
		}
		b.Keep(element)
		if increment(45); b.Chance(50) {
			b.inOneArm(func() { b.access(element) })
		}
		fill()
		if increment(100); cursor != nil {
			b.Advance(cursor, b.advance(cursor, 8, true))
		}
		l.Last = func() *ir.Value {
			if b.Chance(55) {
				return b.Compare(ir.EQ, next, gen.Const(t, start+step*trips))
			}
			return b.Compare(ir.EQ, counter, gen.Const(t, start+step*(trips-1)))
		}
	})
}

func (b *builder) increment(counter *ir.Value, step int) *ir.Value {
	op := ir.Add
	if b.Chance(15) {
		op, step = ir.Sub, -step
	}
	return b.Binary(op, counter, gen.Const(counter.Type, step)).WithFlags(gen.Pick(b, 0, 0, ir.NSW))
}
