package mvegen

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// loop is a loop under construction. Its scalar counter runs from 0 and stays below maxTrips.
type loop struct {
	outer            *loop
	entering, header *ir.Block
	counter, row     *ir.Value
	active           *ir.Value // the lanes that a vectoriser's folded tail leaves on, or nil
	folded           bool      // all accesses are under that mask
	inductions       []*induction
	carried          [][2]*ir.Value // each phi with its value from the back edge
	results          [][2]*ir.Value // those of them that are observed after the loop
	unused           []*ir.Value    // values whose only user comes after the loop, and is dead
}

func (l *loop) keep(phi, next *ir.Value) {
	l.carried, l.results = append(l.carried, [2]*ir.Value{phi, next}), append(l.results, [2]*ir.Value{phi, next})
}

// induction is a vector phi and the operation that advances it.
type induction struct {
	phi, step bounded
	op        ir.Op
	increment bounded // v is nil until it is emitted
}

// The places where a loop can test for its end.
const (
	testInLatch   = iota
	testThenLatch // the back edge leaves from a block that holds nothing else
	testInHeader
	twoBackEdges
)

// loopNest emits a loop with its body, which may hold another loop.
func (p *program) loopNest(depth int) {
	r, outside := p.r, p.scope
	l := &loop{outer: outside.loop, header: p.f.NewBlock("loop")}
	trips, elements := p.tripCount()
	var guard *ir.Value
	if l.entering = p.b.Block; r.Feature("guard") && r.Chance(12) {
		// The exit is not known yet; the edge is set below.
		guard = p.b.CondBr(p.b.Compare(ir.NE, p.smallScalar(p.b, 7), word(5)), l.header, l.header)
	} else {
		p.b.Br(l.header)
	}

	p.b, p.scope.loop, p.scope.conditional = ir.At(l.header), l, false
	next, last := p.count(l, trips, elements)
	shape := r.Weighted(86, 2, 8, 4)
	if shape == testInHeader { // the body does not run in the last iteration
		trips = ir.Before(l.entering.Terminator()).Binary(ir.Or, trips, word(2))
	}
	for range 1 + r.Weighted(80, 17, 3) {
		l.inductions = append(l.inductions, p.newInduction(l))
	}
	done := func() *ir.Value { return p.b.Compare(ir.UGE, next, trips) }
	var tests []*ir.Value
	leaveIf := func(cond *ir.Value, stay *ir.Block) { tests = append(tests, p.b.CondBr(cond, stay, stay)) }
	if shape == testInHeader {
		body := p.f.NewBlock("body")
		leaveIf(p.b.Binary(ir.Or, done(), p.b.Compare(ir.EQ, next, word(maxTrips))), body)
		p.b = ir.At(body)
	}
	p.body(depth)
	for _, iv := range l.inductions {
		l.carried = append(l.carried, [2]*ir.Value{iv.phi.v, p.increment(iv).v})
	}

	latches := []*ir.Block{p.b.Block}
	switch shape {
	case testInLatch:
		leaveIf(last(), l.header)
	case testInHeader:
		p.b.Br(l.header)
	default:
		latches[0] = p.f.NewBlock("latch")
		if elements != nil {
			done = last
		}
		leaveIf(done(), latches[0])
		if p.b = ir.At(latches[0]); shape == twoBackEdges {
			latches = append(latches, p.f.NewBlock("again"))
			p.b.CondBr(p.condition(), l.header, latches[1])
			p.b = ir.At(latches[1])
			p.observe(l.counter)
		}
		p.b.Br(l.header)
	}
	p.closePhis(l, latches)

	exit := p.f.NewBlock("exit")
	for _, test := range tests {
		test.SetBlock(0, exit)
	}
	inside := p.scope
	p.b, p.scope = ir.At(exit), outside
	if guard != nil {
		guard.SetBlock(1, exit)
	} else if shape != testInHeader {
		p.scope.data = inside.data
		p.useAfterLoop(l)
	}
	for _, pair := range l.results {
		p.observeResult(pair[0], pair[map[bool]int{false: 1}[shape == testInHeader]], tests[0].Block, guard)
	}
}

// observeResult shows what an accumulator holds when the loop is left, or skipped by its guard.
func (p *program) observeResult(phi, final *ir.Value, leaving *ir.Block, guard *ir.Value) {
	v := p.b.Phi(phi.Type)
	if v.AddIncoming(final, leaving); guard != nil {
		v.AddIncoming(phi.Args[slices.Index(phi.Blocks, guard.Block)], guard.Block)
	}
	if t := v.Type; t.IsVector() && t.Elem.IsInt() && p.r.Chance(50) {
		v = p.b.Intrinsic("vector.reduce.add", []*ir.Type{t}, t.Elem, v)
	}
	p.observe(v)
}

// tripCount returns how often a loop runs. If a vectoriser could have derived that from a number of elements, it
// returns those too.
func (p *program) tripCount() (trips, elements *ir.Value) {
	switch p.r.Weighted(40, 45, map[bool]int{false: 15, true: 110}[p.computes]) {
	case 0:
		return word(p.r.Between(2, maxTrips)), nil
	case 1:
		return p.entry.Binary(ir.Add, p.smallScalar(p.entry, 2), word(2)), nil
	}
	elements = p.entry.Binary(ir.Add, p.smallScalar(p.entry, maxTrips*p.lanes-1), word(1))
	if p.r.Chance(20) {
		n := p.r.Between(1, maxTrips*p.lanes)
		return word((n + p.lanes - 1) / p.lanes), word(n)
	}
	rounded := p.entry.Binary(ir.Add, elements, word(p.lanes-1))
	return p.entry.Binary(ir.LShr, rounded, word(exactly(int64(p.lanes)).zeros)), elements
}

// count emits the scalar counters. It returns the number of the next iteration, and a function that emits a test
// for the last.
func (p *program) count(l *loop, trips, elements *ir.Value) (next *ir.Value, last func() *ir.Value) {
	advance := func(name string, start *ir.Value, step int) (phi, next *ir.Value) {
		phi = p.b.Phi(ir.I32).Named(name)
		phi.AddIncoming(start, l.entering)
		next = p.b.Binary(ir.Add, phi, word(step)).Named(name + ".next")
		l.carried = append(l.carried, [2]*ir.Value{phi, next})
		return phi, next
	}
	l.counter, next = advance("i", word(0), 1)
	l.row = p.b.GEP(ir.ArrayType(rowSlots*slotBytes, ir.I8), p.out, l.counter).Named("row")
	last = func() *ir.Value { return p.b.Compare(ir.EQ, next, trips) }
	if elements == nil {
		return next, last
	}
	r, mask := p.r, ir.VectorType(p.lanes, ir.I1)
	l.folded = r.Chance(75)
	inStep := !r.Chance(6)
	if !inStep { // the elements may run out before the last iteration, or not at all
		elements = p.entry.Binary(ir.Add, p.smallScalar(p.entry, maxTrips*p.lanes-1), word(r.Between(0, 2*p.lanes)))
	}
	if p.lanes > 2 && r.Chance(30) { // as code with intrinsics does it
		left, _ := advance("left", elements, -p.lanes)
		l.active = p.b.Intrinsic("arm.mve.vctp"+strconv.Itoa(128/p.lanes), nil, mask, left)
		if inStep {
			last = func() *ir.Value { return p.b.Compare(ir.SLE, left, word(p.lanes)) }
		}
		return next, last
	}
	start, end := word(0), elements
	if r.Chance(15) { // an epilogue starts further on
		start = gen.Pick(r, word(p.lanes), word(3*p.lanes), word(1), p.smallScalar(p.entry, 3*p.lanes))
		end = p.entry.Binary(ir.Add, elements, start)
	}
	first, beyond := advance("element", start, p.lanes)
	l.active = p.b.Intrinsic("get.active.lane.mask", []*ir.Type{mask, ir.I32}, mask, first, end)
	if inStep && r.Chance(75) {
		rounded := p.entry.Binary(ir.And, p.entry.Binary(ir.Add, elements, word(p.lanes-1)), word(-p.lanes))
		if end != elements {
			rounded = p.entry.Binary(ir.Add, rounded, start)
		}
		last = func() *ir.Value { return p.b.Compare(ir.EQ, beyond, rounded) }
	}
	return next, last
}

// closePhis adds the back edges' inputs, after the start value or before it.
func (p *program) closePhis(l *loop, latches []*ir.Block) {
	for _, pair := range l.carried {
		phi, start := pair[0], pair[0].Args[0]
		for _, latch := range latches {
			phi.AddIncoming(pair[1], latch)
		}
		if p.r.Chance(30) {
			phi.RemoveIncoming(0)
			phi.AddIncoming(start, l.entering)
		}
	}
}

func (p *program) newInduction(l *loop) *induction {
	r := p.r
	for {
		start := p.pattern(p.index, p.unit)
		switch choice := r.Weighted(76, 12, 12); {
		case choice == 1:
			start = p.invariant(15 * p.unit)
		case choice == 2 && l.outer != nil:
			start = gen.Pick(r, l.outer.inductions...).phi
		}
		iv := &induction{op: ir.Add, step: p.step()}
		if r.Chance(5) {
			iv.op = ir.Sub
		}
		travel, _ := iv.step.apply(ir.Mul, bounds{0, maxTrips - 1, 0})
		iv.phi.bounds, _ = start.apply(iv.op, travel)
		iv.increment.bounds, _ = iv.phi.apply(iv.op, iv.step.bounds)
		if !iv.phi.fits(p.index) || !iv.increment.fits(p.index) {
			p.unit = 1 + p.unit/4 // a narrow type may have no room for large units
			continue
		}
		iv.phi.v = p.b.Phi(p.index).Named("iv")
		iv.phi.v.AddIncoming(start.v, l.entering)
		return iv
	}
}

func (p *program) step() bounded {
	r := p.r
	switch choice := r.Weighted(62, 10, 6, 14, 3, 5); {
	case choice == 1 && p.index.Elem.Bits > 8:
		return splatOf(p.index, p.nearLimit())
	case choice == 2:
		return constantOf(p.index, func(int) int64 { return p.unit * int64(r.Between(0, 6)) })
	case choice == 3:
		return p.invariant(7 * p.unit)
	case choice == 4:
		return p.varying(3 * p.unit)
	case choice == 5:
		return splatOf(p.index, p.unit*int64(r.Between(-8, -1)))
	}
	return splatOf(p.index, p.unit*gen.Pick(r, int64(p.lanes), int64(p.lanes), 1, 1, 2, 3, 8, 12))
}

// increment returns the induction's next value, which is computed here unless it was before.
func (p *program) increment(iv *induction) bounded {
	if iv.increment.v == nil {
		x, y := iv.phi.v, iv.step.v
		if iv.op == ir.Add && p.r.Chance(20) {
			x, y = y, x
		}
		iv.increment.v = p.b.Binary(iv.op, x, y).Named("iv.next").WithFlags(p.trueFlags(iv.op, iv.phi.bounds, iv.step.bounds))
	}
	return iv.increment
}

// inductionValue returns a phi of this loop or an outer one, or an increment that is computed early.
func (p *program) inductionValue(l *loop) bounded {
	if l.outer != nil && p.r.Chance(12) {
		l = l.outer
	}
	iv := gen.Pick(p.r, l.inductions...)
	if iv.increment.v != nil && p.r.Chance(25) {
		return iv.increment
	}
	return iv.phi
}

func (p *program) body(depth int) {
	r, l := p.r, p.scope.loop
	if r.Feature("early increment") && r.Chance(15) {
		p.increment(l.inductions[0])
	}
	p.statements(r.Weighted(8, 62, 22, 8))
	if r.Feature("conditions") && r.Chance(9) {
		p.conditional()
	}
	if depth < 2 && r.Feature("nesting") && r.Chance(12) {
		p.scope.offsets = append(p.scope.offsets, l.inductions[0].phi)
		p.loopNest(depth + 1)
	}
	if p.accesses == 0 || r.Chance(8) {
		p.statements(1)
	}
	if r.Feature("other users") && r.Chance(14) {
		p.observe(p.inductionValue(l).v)
	}
}

// condition returns a test that goes both ways.
func (p *program) condition() *ir.Value {
	x := p.b.Binary(ir.Add, p.scope.loop.counter, gen.Pick(p.r, p.scalars...))
	return p.b.Compare(ir.NE, p.b.Binary(ir.And, x, word(1)), word(0))
}

// conditional emits accesses that only some iterations reach.
func (p *program) conditional() {
	before, from, cond := p.scope, p.b, p.condition()
	then := p.f.NewBlock("then")
	p.b, p.scope.conditional = ir.At(then), true
	p.statements(1)
	join := p.f.NewBlock("join")
	p.b.Br(join)
	from.CondBr(cond, then, join)
	p.b, p.scope = ir.At(join), before
}

func (p *program) useAfterLoop(l *loop) {
	for _, v := range l.unused {
		p.b.Emit(ir.Freeze, v.Type, v)
	}
	if p.r.Feature("other users") && p.r.Chance(3) { // an access through what the last iteration left
		p.scope.offsets = append(slices.Clip(p.scope.offsets), gen.Pick(p.r, l.inductions...).phi)
		p.statements(1)
	}
	if p.r.Feature("other users") && p.r.Chance(7) {
		iv := gen.Pick(p.r, l.inductions...)
		p.observe(gen.Pick(p.r, iv.phi.v, iv.phi.v, iv.increment.v))
	}
}
