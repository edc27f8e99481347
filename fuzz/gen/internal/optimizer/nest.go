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

// nest builds one that is mostly perfect and rectangular. If sum is not nil, a recurrence that starts there runs
// through all its levels.
func (p *program) nest(courses []course, counters []*ir.Value, t *ir.Type, sum *ir.Value) []*ir.Value {
	l, last := p.loop(courses[0], func(l *loop) []*ir.Value {
		counters = append(counters, l.counter)
		if len(courses) == 1 {
			flat := p.Chance(20)
			return p.nestBody(l, t, sum, func() *ir.Value { return p.cell(t, counters, courses[0].end, flat) })
		}
		if p.Chance(8) {
			courses[1].end, courses[1].while, courses[1].step = l.counter, ir.SLT, 1
		}
		beside := func() {
			if p.Chance(10) {
				p.nestBody(l, t, nil, func() *ir.Value { return p.element(t, p.array(100), p.subscript(l.counter)) })
			}
		}
		beside()
		defer beside()
		if sum == nil {
			p.nest(courses[1:], counters, t, nil)
			return nil
		}
		phi := l.carry(sum)
		l.next[phi] = p.nest(courses[1:], counters, t, phi)[0]
		return []*ir.Value{gen.Sometimes(p, 20, phi, l.next[phi])}
	})
	if len(courses) == 2 && p.Chance(20) {
		l.hint("unroll_and_jam.count", p.Small(ir.I32, 2, 4))
	}
	return last
}

// cell returns the address of an element of a matrix, mostly walking down its columns, which is the slow way. In a
// flat one the rows have the given length and follow each other.
func (p *program) cell(t *ir.Type, counters []*ir.Value, length *ir.Value, flat bool) *ir.Value {
	const side = 16
	row, column := counters[len(counters)-1], counters[p.Intn(len(counters)-1)]
	if p.Chance(15) {
		row, column = gen.Pick(p, counters...), gen.Pick(p, counters...)
	}
	if flat {
		length = gen.Pick(p, length, length, length, gen.Const(row.Type, gen.Pick(p, 2, side)))
		return p.element(t, p.array(100), p.Convert(p.Op(ir.Add, p.Op(ir.Mul, column, length), row), p.Word))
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
	if p.Chance(4) {
		p.floatCounter()
		return
	}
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
			switch p.Weighted(25, 20, 10, 10, 15, 10, 6, 10) {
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
			case 6:
				p.CallNamed("unknown.effect", ir.Void)
				p.ProceedIf(p.counterTest(l), l.exit)
			default:
				mix(p.recurrence(l, p.invariant(t)))
			}
		}
		l.next[sum] = next
		if p.Chance(8) {
			l.again = p.Compare(c.while, p.derived(l), c.end)
		}
		return []*ir.Value{next, gen.Pick(p, p.derived(l), p.derived(l), p.argument(t))}[:1+p.Weighted(65, 35)]
	})
}

// floatCounter counts in floating point, perhaps where that no longer holds every integer.
func (p *program) floatCounter() {
	first, step := gen.Pick(p, 0, 1, -3, 1<<24-4, 1<<31-8, -1<<31), gen.Pick(p, 1, 1, 2, 3, -1, -2)
	number := func(n int) *ir.Value { return ir.FloatConst(p.real, float64(n)) }
	p.observedLoop(course{start: gen.Const(ir.I32, 0), step: 1}, func(l *loop) []*ir.Value {
		x := l.carry(number(first))
		l.next[x] = p.Binary(ir.FAdd, x, number(step))
		l.again = p.Compare(ir.Pred(p.Between(int(ir.FOEQ), int(ir.FUNE))), l.next[x], number(first+step*p.Intn(9)+p.Intn(2)))
		return []*ir.Value{l.counter, gen.Pick(p, x, p.Cast(ir.FPToSI, x, p.int()))}
	})
}

// derived returns the counter after a few operations with invariants.
func (p *program) derived(l *loop) *ir.Value {
	v, op := l.counter, gen.Pick(p, ir.Add, ir.Sub, ir.Mul, ir.Or)
	for range p.Weighted(35, 40, 25) {
		switch other := p.invariant(v.Type); p.Weighted(60, 15, 15, 10) {
		case 0:
			v, other = gen.Swap(p, 25, v, other)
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
	switch x := p.derived(l); p.Weighted(65, 15, 20) {
	case 1:
		return p.Connect(test(x), test(gen.Pick(p, x, p.argument(t))), p.Chance(50))
	case 2:
		return test(p.argument(t))
	default:
		return test(x)
	}
}
