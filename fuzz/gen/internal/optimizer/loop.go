package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// A course says how the counter of a loop runs: from start by step, while it stands in the relation to end.
type course struct {
	start, end *ir.Value
	step       int
	while      ir.Pred
	flags      ir.Flags
}

// course draws one of about the given number of iterations at most. Unlike gen's own loops, these are long enough to
// enter a vector body and to leave a remainder, and have the rotated form that the loop passes ask for.
func (p *program) course(t *ir.Type, most int) course {
	first, step := gen.Pick(p, 0, 0, 0, 0, 1, p.Between(1, 5)), gen.Pick(p, 1, 1, 1, 1, 1, 1, 2, 3)
	c := course{start: gen.Const(t, first), step: step}
	c.while = gen.Pick(p, ir.NE, ir.NE, ir.NE, ir.NE, ir.SLT, ir.ULT, ir.SLE)
	c.flags = gen.Pick(p, ir.NSW|ir.NUW, ir.NSW|ir.NUW, ir.NSW, 0)
	c.end = gen.Const(t, first+step*gen.Pick(p, p.Between(2, most), gen.PowerOfTwo(most)/2))
	switch p.Weighted(40, 40, gen.When(most > 8 && step == 1, 35)) {
	case 2: // some passes leave a loop alone if they know it to be short
		c.end = p.Param(t)
	case 1:
		c.end = p.Invariant(func() *ir.Value {
			trips := p.Masked(p.Param(t), gen.PowerOfTwo(most)-1)
			if step != 1 {
				trips = p.Exact(ir.Mul, trips, gen.Const(t, step), c.flags)
			}
			return p.Exact(ir.Add, trips, gen.Const(t, first+step), c.flags)
		})
	}
	if p.Chance(15) {
		c = course{c.end, c.start, -step, gen.Pick(p, ir.NE, ir.SGT), c.flags &^ ir.NUW}
	}
	return c
}

// loop is one under construction.
type loop struct {
	counter  *ir.Value
	entering *ir.Block
	header   *ir.Block
	exit     *gen.Join
	phis     []*ir.Value
	next     map[*ir.Value]*ir.Value
	again    *ir.Value // if the body sets it, it decides in place of the counter whether to go on
	latch    *ir.Value
}

// carry adds a phi, which the body must give its next value.
func (l *loop) carry(start *ir.Value) *ir.Value {
	phi := ir.At(l.header).Phi(start.Type)
	phi.AddIncoming(start, l.entering)
	l.phis = append(l.phis, phi)
	return phi
}

// loop runs the body on a course, and returns the values that the body returns, as they are after the loop.
func (p *program) loop(c course, body func(l *loop) []*ir.Value) (*loop, []*ir.Value) {
	header := p.NewJoin("loop")
	l := &loop{entering: p.Block, header: header.Block, exit: p.NewJoin("exit"), next: map[*ir.Value]*ir.Value{}}
	p.Jump(header)
	p.Enter(header)
	outside := p.Pool
	if c.start != nil {
		l.counter = p.Keep(l.carry(c.start))
	}
	last := body(l)
	if c.start != nil {
		l.next[l.counter] = p.stepped(l.counter, c)
	}
	if l.again == nil {
		l.again = p.Compare(c.while, gen.Sometimes(p, 8, l.counter, l.next[l.counter]), c.end)
	}
	for _, phi := range l.phis {
		phi.AddIncoming(l.next[phi], p.Block)
	}
	// The edge from the latch comes first, since Merge takes the inputs in the order of the edges.
	early, latch := l.exit.Edges, p.Block
	l.exit.Edges = nil
	p.Choose(l.again, header, l.exit)
	l.exit.Edges, l.latch = append(l.exit.Edges, early...), latch.Last()
	p.Enter(l.exit)
	p.Pool = outside
	for i, v := range last {
		inputs := []*ir.Value{v}
		for _, e := range early {
			inputs = append(inputs, p.From(e.Pool, v.Type))
		}
		last[i] = p.Keep(p.Merge(l.exit, v.Type, inputs...))
	}
	return l, last
}

// stepped returns the counter's next value. One that falls may be spelt with a sub.
func (p *program) stepped(counter *ir.Value, c course) *ir.Value {
	if c.step < 0 && p.Chance(40) {
		return p.Exact(ir.Sub, counter, gen.Const(counter.Type, -c.step), c.flags|gen.Pick(p, 0, ir.NUW))
	}
	return p.Exact(ir.Add, counter, gen.Const(counter.Type, c.step), c.flags)
}

// observedLoop is a loop whose values are results of the function.
func (p *program) observedLoop(c course, body func(l *loop) []*ir.Value) *loop {
	l, last := p.loop(c, body)
	p.results = append(p.results, last...)
	return l
}

// hint attaches what a pragma would, so that a pass acts where its cost model would not.
func (l *loop) hint(name string, value *ir.Value) {
	id := l.latch.Metadata("llvm.loop")
	if id == nil {
		id = &ir.Metadata{Distinct: true}
		id.Fields = []ir.Field{{Node: id}}
		l.latch.Meta = []ir.Attachment{{Kind: "llvm.loop", Node: id}}
	}
	property := &ir.Metadata{Fields: []ir.Field{{Text: `!"llvm.loop.` + name + `"`}, {Value: value}}}
	id.Fields = append(id.Fields, ir.Field{Node: property})
}

// invariant returns an argument or a constant.
func (p *program) invariant(t *ir.Type) *ir.Value {
	if p.Chance(50) {
		return p.constant(t)
	}
	return p.argument(t)
}

// subscript returns an index that depends on a counter: mostly the counter itself or a neighbour.
func (p *program) subscript(i *ir.Value) *ir.Value {
	t := i.Type
	switch p.Weighted(55, 16, 10, 8, 4, 4, 4) {
	case 1:
		i = p.Exact(ir.Add, i, p.Small(t, -2, 8), ir.NSW)
	case 2:
		stride := p.Between(2, 4)
		i = p.Exact(ir.Add, p.Exact(ir.Mul, i, gen.Const(t, stride), ir.NSW), p.Small(t, 0, stride-1), ir.NSW)
	case 3:
		i = p.Exact(ir.Sub, gen.Const(t, 100), i, ir.NSW)
	case 4:
		i = p.Exact(gen.Pick(p, ir.Add, ir.Mul), i, p.Uniform(t, 3), ir.NSW)
	case 5:
		i = p.Binary(gen.Pick(p, ir.LShr, ir.And, ir.URem, ir.Xor), i, p.Small(t, 1, 3))
	case 6:
		return p.Small(p.Word, 0, 4)
	}
	return p.Resize(i, p.Word, p.Chance(75))
}

// recurrence carries a value round the loop in one of the ways that LLVM classifies, and returns its last value.
func (p *program) recurrence(l *loop, start *ir.Value) *ir.Value {
	t, phi := start.Type, l.carry(start)
	var next *ir.Value
	switch p.Weighted(30, 10, 14, gen.When(t.IsInt(), 18), 10, gen.When(t.IsInt(), 8), 12) {
	case 0:
		next = p.reducer(t)(phi, p.tree(t, p.Intn(3)))
	case 1: // a chain, or a reduction under a condition
		next = p.reducer(t)(phi, p.tree(t, p.Intn(2)))
		if p.Chance(50) {
			next = p.combine(next, p.tree(t, 0))
		} else {
			next = p.either(p.test(ir.I1, 0), next, phi)
		}
	case 2: // whether any iteration met a condition, or the last value that did
		found := p.invariant(t)
		if p.Chance(30) {
			found = p.tree(t, 0)
		}
		next = p.either(p.test(ir.I1, 0), found, phi)
	case 3: // the last iteration that met a condition
		i := p.Find(p.Pool, func(v *ir.Value) bool { return v.Op == ir.Phi && v.Type.IsInt() })
		if i = p.Resize(i, t, true); p.Chance(50) {
			i = p.Flagged(p.Binary(gen.Pick(p, ir.Add, ir.Or, ir.Mul, ir.Sub), i, p.Small(t, 1, 4)), 70)
		}
		next = p.either(p.test(ir.I1, 0), i, phi)
	case 4: // the value of the iteration before
		next = p.tree(t, p.Intn(2))
		p.Keep(phi)
	case 5: // a reduction that is narrower than its type
		next = p.reducer(t)(p.Masked(phi, 1<<(t.Bits/2)-1), p.tree(t, 1))
	default: // a second induction
		next = p.Flagged(p.combine(p.Keep(phi), p.invariant(t)), 40)
	}
	if l.next[phi] = next; p.Chance(8) {
		return phi
	}
	return next
}

func (p *program) either(cond, x, y *ir.Value) *ir.Value {
	x, y = gen.Swap(p, 30, x, y)
	return p.Select(cond, x, y)
}

// vectorLoop is an innermost loop over arrays, with reductions, conditions, early exits and pointers that may overlap.
func (p *program) vectorLoop() {
	p.Style.Promises /= 4
	noalias, leaves := gen.Pick(p, 0, 0, 100), p.Chance(12)
	c := p.course(gen.Pick(p, p.Word, p.Word, p.Word, ir.I32, ir.I32, ir.I8), gen.Pick(p, 20, 32, 40))
	l := p.observedLoop(c, func(l *loop) (last []*ir.Value) {
		address := func(t *ir.Type) *ir.Value { return p.streamed(l, t, p.array(noalias)) }
		p.source = func(t *ir.Type) *ir.Value {
			if p.Chance(15) {
				return p.argument(t)
			}
			return p.load(t, address(t))
		}
		if leaves {
			// A loop may read past its early exit only in memory that is known to be there.
			t, base := p.int(), p.Param(ir.Ptr, ir.Attr{Name: "dereferenceable", Value: "2048"}, gen.Align(8))
			p.AddAttr("nofree")
			p.AddAttr("nosync")
			x := p.Keep(p.load(t, p.element(t, base, l.counter)))
			p.ProceedIf(p.Compare(gen.Pick(p, ir.NE, ir.NE, p.Predicate()), x, p.invariant(t)), l.exit)
			return []*ir.Value{gen.Pick(p, l.counter, l.counter, x)}
		}
		for range 1 + p.Weighted(50, 30, 20) {
			t := gen.Pick(p, p.int(), p.int(), p.int(), p.int(), p.real)
			write := func() { p.store(p.tree(t, p.Intn(3)), address(t)) }
			switch p.Weighted(40, 10, 30, 5, 8, 4, 5) {
			case 0:
				write()
			case 1:
				p.If(p.test(ir.I1, 0), write)
			case 2:
				last = append(last, p.recurrence(l, p.invariant(t)))
			case 3:
				phi, _ := p.Fork(p.TwoWays(p.test(ir.I1, 0)), func(int) *ir.Value { return p.operand(t, 1) })
				p.store(p.Keep(phi), address(t))
			case 4:
				p.fields(l, t, noalias)
			case 5: // a histogram
				bucket := p.element(t, p.array(100), p.Resize(p.Masked(p.source(ir.I32), 7), p.Word, false))
				p.store(p.combine(p.load(t, bucket), p.invariant(t)), bucket)
			default:
				last = append(last, p.tree(t, 1))
			}
		}
		return last
	})
	p.source = nil
	p.pragma(l)
}

func (p *program) pragma(l *loop) {
	switch p.Weighted(35, 40, 15, 10) {
	case 1:
		l.hint("vectorize.width", gen.Const(ir.I32, 1<<p.Between(1, 3)))
		l.hint("interleave.count", p.Small(ir.I32, 1, 2))
		if p.Target.Arch == target.AArch64 && p.Chance(30) {
			l.hint("vectorize.scalable.enable", ir.Bool(true))
		}
	case 2:
		l.hint("vectorize.enable", ir.Bool(true))
		l.hint("vectorize.predicate.enable", ir.Bool(true))
	case 3:
		l.hint("unroll.count", p.Small(ir.I32, 2, 4))
	}
}

// fields does nearly the same to some members of each record of an array, which makes interleaved accesses.
func (p *program) fields(l *loop, t *ir.Type, noalias int) {
	record, from, to := ir.ArrayType(p.Between(2, 4), t), p.array(noalias), p.array(noalias)
	order, gaps, other := p.laneOrder(record.Len), gen.Pick(p, 0, 0, 30), p.invariant(t)
	op := p.combine(other, other).Op
	for member := range record.Len {
		if !p.Chance(gaps) {
			far := gen.When(p.Chance(5), 1<<gen.Pick(p, 8, 16, 32)) // a distance that a narrow integer loses
			v := p.load(t, p.element(record, from, l.counter, gen.Const(p.Word, far+order[member]%record.Len)))
			v = p.varied(p.Binary(op, v, other), 10)
			p.store(v, p.element(record, to, l.counter, gen.Const(p.Word, member)))
		}
	}
}

// streamed returns an address that moves through an array as the loop goes round.
func (p *program) streamed(l *loop, t *ir.Type, base *ir.Value) *ir.Value {
	switch p.Weighted(84, 8, 4, 4) {
	case 1:
		pointer := l.carry(base)
		top := ir.Builder{Block: l.header, Before: l.header.FirstNonPhi()}
		l.next[pointer] = top.GEP(t, pointer, gen.Const(p.Word, gen.Pick(p, 1, 1, 2, -1)))
		return pointer
	case 2: // one of two streams
		other := p.element(t, p.array(0), p.subscript(l.counter))
		return p.Select(p.compare(l.counter, 0), p.element(t, base, p.subscript(l.counter)), other)
	case 3:
		offset := p.Select(p.compare(l.counter, 0), p.Small(p.Word, 0, 4), p.Constant(p.Word))
		return p.GEP(t, base, p.Binary(ir.Add, p.Resize(l.counter, p.Word, true), offset))
	}
	return p.element(t, base, p.subscript(l.counter))
}
