package addrgen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// region emits control flow with statements inside.
func (b *builder) region() {
	if b.r.Chance(b.often("loops", 25)) {
		b.loop(func(*ir.Block) { b.body() })
		return
	}
	b.fork(func(arm int) {
		if arm == 0 || b.r.Chance(50) {
			b.body()
		}
	})
}

func (b *builder) body() {
	b.access(b.pickPointer())
	for n := b.r.Intn(3); n > 0 && b.fuel > 0; n-- {
		b.statement()
	}
}

// fork branches to two or three arms that meet again, and continues where they do. It returns the block in which
// each arm ends. What an arm defines is out of scope afterwards.
func (b *builder) fork(fill func(arm int)) (ends []*ir.Block) {
	join := b.block("join")
	arms := []*ir.Block{b.block("then"), b.block("else")}
	indirect := false
	switch b.r.Weighted(84, b.often("switch", 12), b.often("indirectbr", 5)) {
	case 0:
		b.CondBr(b.condition(), arms[0], arms[1])
	case 1:
		arms = append(arms, b.block("case"))
		x := b.smallInt(gen.Pick(b.r, ir.I8, ir.I32, b.word), 1)
		branch := b.Switch(x.Value, arms[0])
		branch.AddCase(ir.Const(x.Type, x.lo), arms[1])
		branch.AddCase(ir.Const(x.Type, x.lo+1), arms[2])
		if b.r.Chance(30) { // two edges to one block
			branch.AddCase(ir.Const(x.Type, x.lo+2), gen.Pick(b.r, arms...))
		}
	default:
		indirect = true
	}
	var siblings []func()
	if indirect {
		siblings = b.indirectBranch(arms)
	}
	outer := b.scope
	b.depth++
	for i, arm := range arms {
		if b.enter(arm); i < len(siblings) {
			siblings[i]()
		}
		fill(i)
		ends = append(ends, b.Block)
		b.Br(join)
		b.scope = outer
	}
	b.depth--
	b.enter(join)
	return ends
}

// inOneArm forks, and fills only the first arm.
func (b *builder) inOneArm(fill func()) {
	b.fork(func(arm int) {
		if arm == 0 {
			fill()
		}
	})
}

// indirectBranch ends the block with an indirectbr. It returns how each arm begins: often with a gep from a base
// that the branch would otherwise keep alive.
func (b *builder) indirectBranch(arms []*ir.Block) (begin []func()) {
	address := b.Select(b.condition(), ir.BlockAddressOf(arms[0]), ir.BlockAddressOf(arms[1])).Named(b.fresh("to"))
	if b.r.Chance(50) {
		base, t := b.frozen(b.object()), gen.Pick(b.r, b.word, b.word, b.word, ir.I8)
		step := func() pointer {
			n := b.smallOffset()
			if b.r.Chance(15) {
				n = -n
			}
			if t == ir.I8 && b.r.Chance(50) {
				n = int64(b.r.Between(-128, 127))
			}
			elem := ir.I8
			if n%4 == 0 && b.r.Chance(15) {
				elem = ir.I32
			}
			p := b.gep(base, span{n, n}, b.r.Chance(60), elem, ir.Const(t, n/b.sizeOf(elem)))
			if n >= 0 && p.inBounds() && base.inBounds() && b.r.Chance(15) {
				p.WithFlags(ir.NUW)
			}
			return p
		}
		near := step()
		if b.r.Chance(20) {
			near.WithFlags(ir.InBounds) // it may be poison, which only the arm that uses it notices
		}
		// Sinking undoes unmerging unless near has a use that cannot fold, and LLVM then hangs, which is slow.
		escapes := b.r.Intn(30) != 0
		begin = []func(){
			func() {
				if escapes {
					b.callWith(near.Value, false)
				} else {
					b.access(near)
				}
			},
			func() { b.access(step()) },
		}
	} else if b.r.Chance(60) {
		begin = []func(){b.splittingOperation}
	}
	b.Branch(ir.IndirectBr, []*ir.Value{address}, slices.Clone(arms)...)
	return begin
}

// splittingOperation is one whose rewriting splits its block, which matters if the block has its address taken.
func (b *builder) splittingOperation() {
	var results []*ir.Value
	switch b.r.Intn(3) {
	case 0:
		results = b.checkedProduct()
	case 1:
		results = b.intrinsics(b.word)
	default:
		results = b.selectOfQuotient(b.word)
	}
	for _, v := range results {
		b.observe(v)
	}
}

// loop runs fill a few times. The counter and its increment are in scope as indices, and sometimes a moving pointer.
// It returns the blocks that enter the loop and that close it.
func (b *builder) loop(fill func(header *ir.Block)) (entering, latch *ir.Block) {
	t := gen.Pick(b.r, b.word, b.word, b.word, ir.I32)
	trips, step := int64(b.r.Between(1, 4)), gen.Pick[int64](b.r, 1, 1, 1, 2, 3, -1, -1, -2)
	start := int64(b.r.Intn(3))
	if step < 0 {
		start -= step * (trips - int64(b.r.Intn(2)))
	}
	base := b.object()
	header, exit := b.block("loop"), b.block("exit")
	entering = b.Block
	b.Br(header)
	b.enter(header)
	counter := integer{b.Phi(t).Named(b.fresh("iv")), span{0, trips - 1}.times(step).shift(start)}
	counter.AddIncoming(ir.Const(t, start), entering)
	b.ints = append(b.ints, counter)
	var cursor pointer
	if b.r.Chance(25) {
		cursor = pointer{Value: b.Phi(b.ptr).Named(b.fresh("cursor")), span: base.plus(span{0, 8 * (trips - 1)})}
		cursor.AddIncoming(base.Value, entering)
		b.objects = append(b.objects, cursor)
	}
	var next *ir.Value
	increment := func() {
		if next == nil {
			next = b.increment(counter, step)
		}
	}
	if b.r.Chance(45) {
		increment()
	}
	element := b.advance(b.indexed(base, b.element(), b.convert(counter, b.word), b.r.Chance(40)), b.smallOffset(), true)
	if b.r.Chance(25) {
		element = b.choose(element, counter)
	}
	b.pointers = append(b.pointers, element)
	if b.r.Chance(45) {
		increment()
	}
	b.depth++
	if b.r.Chance(50) {
		b.inOneArm(func() { b.access(element) })
	}
	fill(header)
	b.depth--
	increment()
	if cursor.Value != nil {
		cursor.AddIncoming(b.advance(cursor, 8, true).Value, b.Block)
	}
	tested, last := counter.Value, start+step*(trips-1)
	if b.r.Chance(55) {
		tested, last = next, last+step
	}
	if latch = b.Block; b.r.Chance(50) {
		b.CondBr(b.Compare(ir.EQ, tested, ir.Const(t, last)).Named(b.fresh("c")), exit, header)
	} else {
		b.CondBr(b.Compare(ir.NE, tested, ir.Const(t, last)).Named(b.fresh("c")), header, exit)
	}
	counter.AddIncoming(next, latch)
	b.enter(exit)
	return entering, latch
}

func (b *builder) increment(counter integer, step int64) *ir.Value {
	op, by := ir.Add, step
	if b.r.Chance(15) {
		op, by = ir.Sub, -step
	}
	next := b.Binary(op, counter.Value, ir.Const(counter.Type, by)).Named(counter.Name + ".next")
	if b.r.Chance(30) {
		next.Flags = ir.NSW
	}
	b.ints = append(b.ints, integer{next, counter.shift(step)})
	return next
}

// choose selects between an address in a loop and one from a web in which the counter is an index.
func (b *builder) choose(other pointer, counter integer) pointer {
	if counter.Type != b.word {
		return other
	}
	shape := b.newShape()
	shape.index, shape.elem = counter, gen.Pick(b.r, ir.I16, ir.I32, ir.I64)
	variant := shape
	variant.index = b.smallInt(b.word, 0)
	if b.r.Chance(50) {
		variant.offset -= b.sizeOf(shape.elem) // equal once the increment stands in for a counter of step 1
	}
	return b.selectOf(b.condition(), b.spell(shape), b.spell(variant))
}
