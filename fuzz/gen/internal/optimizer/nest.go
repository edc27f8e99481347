package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// loopNest is loops that a pass may reorder if their dependences allow it: nested ones, or one after the other.
func (p *program) loopNest() {
	p.Style.Promises /= 4
	t, counter := p.int(), gen.Pick(p, p.Word, p.Word, p.Word, ir.I32)
	p.ints[1] = t
	if p.Chance(40) {
		c := p.course(counter, 7)
		for range p.Between(2, 3) {
			p.observedLoop(c, func(l *loop) []*ir.Value {
				return p.nestBody(l, t, nil, func() *ir.Value {
					if p.Chance(20) {
						return p.array(100)
					}
					return p.element(t, p.array(100), p.subscript(l.counter))
				})
			})
		}
		return
	}
	var courses []course
	for range 2 + p.Weighted(85, 15) {
		courses = append(courses, p.course(counter, 4))
	}
	var sum *ir.Value
	if p.Chance(50) {
		sum = p.invariant(gen.Pick(p, t, counter))
	}
	p.results = p.nest(courses, nil, t, sum)
}

// nest builds a perfect nest. If sum is not nil, a recurrence that starts there runs through all its levels.
func (p *program) nest(courses []course, counters []*ir.Value, t *ir.Type, sum *ir.Value) []*ir.Value {
	l, last := p.loop(courses[0], func(l *loop) []*ir.Value {
		counters = append(counters, l.counter)
		if len(courses) == 1 {
			return p.nestBody(l, t, sum, func() *ir.Value { return p.cell(t, counters) })
		}
		if sum == nil {
			p.nest(courses[1:], counters, t, nil)
			return nil
		}
		phi := l.carry(sum)
		l.next[phi] = p.nest(courses[1:], counters, t, phi)[0]
		return []*ir.Value{l.next[phi]}
	})
	if len(courses) == 2 && p.Chance(20) {
		l.hint("unroll_and_jam.count", p.Small(ir.I32, 2, 4))
	}
	return last
}

// cell returns the address of an element of a matrix, mostly walking down its columns, which is the slow way.
func (p *program) cell(t *ir.Type, counters []*ir.Value) *ir.Value {
	const side = 16
	row, column := counters[len(counters)-1], counters[p.Intn(len(counters)-1)]
	if p.Chance(15) {
		row, column = gen.Pick(p, counters...), gen.Pick(p, counters...)
	}
	if p.Chance(12) {
		base := p.array(100)
		return p.element(t, base, p.Op(ir.Add, p.Op(ir.Mul, column, gen.Const(row.Type, gen.Pick(p, 2, side))), row))
	}
	return p.element(ir.ArrayType(side, t), p.array(100), p.subscript(row), p.subscript(column))
}

func (p *program) nestBody(l *loop, t *ir.Type, sum *ir.Value, address func() *ir.Value) (last []*ir.Value) {
	p.source = func(want *ir.Type) *ir.Value {
		if !want.IsInt() {
			return p.argument(want)
		}
		return p.Resize(p.load(t, address()), want, true)
	}
	if sum != nil {
		last = append(last, p.recurrence(l, sum))
	}
	for range p.Between(gen.When(sum == nil, 1), 1+p.Weighted(70, 30)) {
		p.store(p.tree(t, p.Intn(2)), address())
	}
	p.source = nil
	return last
}

// inductions is a loop full of arithmetic and tests on its counter and on invariants: what is hoisted, widened,
// unswitched, peeled or split.
func (p *program) inductions() {
	t := p.ints[0]
	c := p.course(t, 12)
	if p.Chance(30) {
		shift := gen.Pick(p, p.Number(t), ir.NewInt(t.Bits, int64(-p.Between(1, 12))))
		c.start, c.end = p.Folded(ir.Add, c.start, gen.Of(t, shift)), p.Folded(ir.Add, c.end, gen.Of(t, shift))
		c.flags &= ir.NSW
	}
	cell := p.array(50)
	p.observedLoop(c, func(l *loop) []*ir.Value {
		sum := l.carry(p.invariant(p.int()))
		next := sum
		mix := func(v *ir.Value) {
			next = p.Binary(ir.Add, p.Binary(ir.Mul, next, gen.Const(sum.Type, 3)), p.Resize(v, sum.Type, p.Chance(50)))
		}
		for range p.Between(1, 2) {
			switch p.Weighted(25, 20, 10, 10, 15, 10, 10) {
			case 0:
				phi, _ := p.Fork(p.TwoWays(p.counterTest(l)), func(int) *ir.Value { return p.operand(t, 1) })
				mix(phi)
			case 1:
				mix(p.counterTest(l))
			case 2:
				p.ProceedIf(p.counterTest(l), l.exit)
			case 3:
				p.store(p.derived(l), p.element(t, p.array(50), p.subscript(l.counter)))
			case 4:
				mix(p.Convert(p.derived(l), p.Word))
			case 5: // a cell that could live in a register
				update := func() { p.store(p.combine(p.load(t, cell), p.derived(l)), cell) }
				if p.Chance(50) {
					p.If(p.counterTest(l), update)
				} else {
					update()
				}
			default:
				mix(p.recurrence(l, p.invariant(t)))
			}
		}
		l.next[sum] = next
		return []*ir.Value{next, p.derived(l)}[:1+p.Weighted(70, 30)]
	})
}

// derived returns the counter after a few operations with invariants.
func (p *program) derived(l *loop) *ir.Value {
	v, op := l.counter, gen.Pick(p, ir.Add, ir.Sub, ir.Mul, ir.Or)
	for range p.Weighted(35, 40, 25) {
		switch other := p.invariant(v.Type); p.Weighted(60, 15, 15, 10) {
		case 0:
			if p.Chance(25) {
				v, other = other, v
			}
			v = p.Exact(op, v, other, p.DrawFlags(op, 70))
		case 1:
			v = p.combine(v, gen.Pick(p, other, l.counter))
		case 2:
			v = p.Op(gen.Pick(p, ir.UDiv, ir.SDiv, ir.URem, ir.SRem, ir.Shl, ir.LShr, ir.AShr), v, p.Small(v.Type, 1, 7))
		default:
			v = p.LowBits(v, p.NarrowWidth(v.Type), p.Chance(50))
		}
	}
	return v
}

func (p *program) counterTest(l *loop) *ir.Value {
	t := l.counter.Type
	test := func(x *ir.Value) *ir.Value {
		limit := gen.Pick(p, p.Small(t, 1, 12), p.Small(t, 1, 12), p.invariant(t))
		return p.Flagged(p.Test(gen.Pick(p, ir.SLT, ir.ULT, p.Predicate(), p.Predicate()), x, limit), p.Style.Promises)
	}
	switch x := p.derived(l); p.Weighted(75, 15, 10) {
	case 1:
		return p.Connect(test(x), test(gen.Pick(p, x, p.argument(t))), p.Chance(50))
	case 2:
		return test(p.argument(t))
	default:
		return test(x)
	}
}

// loopIdiom is a loop that does the work of a library function or of one instruction.
func (p *program) loopIdiom() {
	p.Style.Promises /= 4
	[]func(){p.fillOrCopy, p.countBits, p.checksum, p.findEnd}[p.Weighted(35, 30, 25, 10)]()
}

func (p *program) fillOrCopy() {
	t, to, from := gen.Pick(p, p.int(), p.int(), p.real, ir.Ptr), p.array(60), p.array(60)
	fill, group := gen.Pick(p, ir.ZeroOf(t), p.Constant(t), p.argument(t)), 1+p.Weighted(70, 20, 10)
	copies, distance := p.Chance(50), gen.Pick(p, 0, p.Between(-2, 2))
	p.loop(p.course(gen.Pick(p, p.Word, p.Word, ir.I32, ir.I8), 12), func(l *loop) []*ir.Value {
		i := p.Resize(l.counter, p.Word, p.Chance(50))
		at := func(base *ir.Value, k int) *ir.Value {
			return p.element(ir.ArrayType(group, t), base, i, gen.Const(p.Word, k))
		}
		switch size := group * p.LaneBytes(t); {
		case copies && p.Chance(20):
			p.Copy(gen.Pick(p, "memcpy", "memmove"), at(to, 0), at(from, distance), size, 1)
		case p.Chance(15):
			p.Fill(at(to, 0), p.invariant(ir.I8), size, 1)
		default:
			for _, k := range p.Perm(group) {
				if copies {
					fill = p.load(t, at(from, k+distance))
				}
				p.store(fill, at(to, k))
			}
		}
		return nil
	})
}

// countBits shifts a value or clears its bits until it is zero, small or has a bit set, and counts the steps.
func (p *program) countBits() {
	p.oddInts(10)
	x, done := p.argument(p.ints[0]), p.NewJoin("done")
	t, zero, first := x.Type, gen.Const(x.Type, 0), p.invariant(p.int())
	guarded, kind := p.Chance(50), p.Weighted(25, 45, 15, 15)
	if guarded {
		p.ProceedIf(p.Compare(ir.NE, x, zero), done)
	}
	bit := p.Binary(ir.Shl, gen.Const(t, 1), gen.Pick(p, p.Amount(t), p.argument(t)))
	_, last := p.loop(course{start: first, step: gen.Pick(p, 1, 1, 1, -1)}, func(l *loop) []*ir.Value {
		rest, shift := l.carry(x), gen.Pick(p, ir.LShr, ir.LShr, ir.AShr, ir.Shl)
		l.next[rest] = p.Op(shift, rest, gen.Const(t, 1))
		tested := gen.Pick(p, rest, l.next[rest], l.next[rest])
		switch kind {
		case 0:
			l.next[rest] = p.Op(ir.And, rest, p.Binary(ir.Add, rest, gen.Const(t, -1)))
			l.again = p.Compare(ir.NE, l.next[rest], zero)
		case 1:
			l.again = p.Compare(ir.NE, tested, zero)
		case 2:
			l.again = p.Compare(ir.UGE, tested, p.Small(t, 1, 4))
		default:
			l.next[rest] = p.Op(ir.Shl, rest, gen.Const(t, 1))
			l.again = p.Compare(ir.EQ, p.Binary(ir.And, rest, bit), zero)
		}
		if kind == 1 && p.Chance(25) {
			l.next[rest] = rest
			l.again = p.Compare(ir.NE, p.Op(shift, x, p.Resize(l.counter, t, false)), zero)
		}
		return []*ir.Value{l.counter}
	})
	if count := last[0].Args[0]; p.Chance(65) {
		last[0].SetArg(0, count.Args[1]) // the count after its step
	}
	p.Jump(done)
	p.Enter(done)
	p.observe(p.Merge(done, first.Type, []*ir.Value{first, last[0]}[gen.When(!guarded, 1):]...))
}

// checksum is a CRC that takes one bit in each iteration, from either end.
func (p *program) checksum() {
	p.oddInts(25)
	t, data, leftward := p.ints[0], p.argument(gen.Pick(p, ir.I8, p.int())), p.Chance(50)
	shift := ir.LShr
	if leftward {
		shift = ir.Shl
	}
	trips := gen.Const(ir.I32, gen.Pick(p, 8, 8, min(data.Type.Bits, 32), p.Between(1, 16)))
	c := course{start: gen.Const(ir.I32, 0), end: trips, step: 1, while: ir.ULT, flags: ir.NUW | ir.NSW}
	p.observedLoop(c, func(l *loop) []*ir.Value {
		crc := l.carry(p.argument(t))
		mixed := crc
		if p.Chance(70) {
			rest := l.carry(data)
			l.next[rest] = p.Binary(shift, rest, gen.Const(rest.Type, 1))
			mixed = p.Binary(ir.Xor, crc, p.Resize(rest, t, false))
		}
		set := p.Compare(ir.SLT, mixed, gen.Const(t, 0))
		if !leftward {
			set = p.Compare(ir.NE, p.Masked(mixed, 1), gen.Const(t, 0))
		}
		moved := p.Binary(shift, crc, gen.Const(t, 1))
		l.next[crc] = p.Select(set, p.Binary(ir.Xor, moved, p.Constant(t)), moved)
		return []*ir.Value{l.next[crc]}
	})
}

// findEnd looks for the zero that ends a string.
func (p *program) findEnd() {
	t, text := gen.Pick(p, ir.I8, ir.I8, ir.I16, ir.I32), p.array(0)
	p.store(ir.ZeroOf(t), p.element(t, text, p.Small(p.Word, 2, 9)))
	p.observedLoop(course{start: p.Small(p.int(), 0, 1), step: 1, flags: ir.NSW}, func(l *loop) []*ir.Value {
		at := l.carry(text)
		l.next[at] = p.element(t, at, gen.Const(p.Word, 1))
		l.again = p.Compare(ir.NE, p.load(t, gen.Pick(p, at, l.next[at])), ir.ZeroOf(t))
		return []*ir.Value{gen.Pick(p, l.counter, at)}
	})
}
