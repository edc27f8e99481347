package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// reductions is a short loop that only sums up arrays in some way, so that cost models agree to unroll or widen it.
func (p *program) reductions() {
	p.Style.Promises /= 2
	c := p.course(gen.Pick(p, p.Word, p.Word, p.Word, ir.I32), 40)
	l := p.observedLoop(c, func(l *loop) (last []*ir.Value) {
		p.source = func(t *ir.Type) *ir.Value {
			if p.Chance(20) {
				return p.load(t, p.streamed(l, t, p.array(100)))
			}
			return p.load(t, p.element(t, p.array(100), l.counter))
		}
		for range 1 + p.Weighted(80, 20) {
			t := gen.Pick(p, p.int(), p.int(), p.int(), p.real)
			switch p.Weighted(35, 30, 15, 12, 8) {
			case 0:
				sum := l.carry(p.invariant(t))
				l.next[sum] = p.reducer(t)(sum, p.source(t))
				last = append(last, l.next[sum])
			case 1:
				last = append(last, p.recurrence(l, p.invariant(t)))
			case 2:
				last = append(last, p.dotProduct(l)...)
			case 3:
				last = append(last, p.extremeAndPlace(l, p.int())...)
			default:
				last = append(last, p.sumUnderBranch(l, t))
			}
		}
		if p.Chance(12) {
			p.store(last[0], p.Param(ir.Ptr, ir.Attr{Name: "noalias"}))
		}
		return last
	})
	p.source = nil
	p.pragma(l)
}

// dotProduct adds or subtracts narrow elements, or their products, in a wide sum. It may also return a term.
func (p *program) dotProduct(l *loop) (last []*ir.Value) {
	narrow := gen.Pick(p, ir.I8, ir.I8, ir.I16)
	t, signed := ir.IntType(narrow.Bits*gen.Pick(p, 2, 4, 4)), p.Chance(50)
	sum := l.carry(p.invariant(t))
	next := sum
	for range 1 + p.Weighted(65, 35) {
		term := p.Resize(p.source(narrow), t, signed)
		if p.Chance(12) {
			last = append(last, term)
		}
		if p.Chance(60) {
			factor := gen.Pick(p, p.Resize(p.source(narrow), t, signed != p.Chance(15)), p.Small(t, -130, 260))
			term = p.Binary(ir.Mul, term, factor)
		}
		if p.Chance(15) {
			term = p.Neg(term)
		}
		next = p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Sub), next, term)
	}
	if p.Chance(12) {
		next = p.either(p.test(ir.I1, 0), next, sum)
	}
	l.next[sum] = next
	return append(last, next)
}

// extremeAndPlace finds the least or greatest element, and where it is.
func (p *program) extremeAndPlace(l *loop, t *ir.Type) []*ir.Value {
	best, place, x := l.carry(p.invariant(t)), l.carry(p.invariant(l.counter.Type)), p.source(t)
	order := p.Intn(len(gen.Orderings))
	better := p.Test(gen.Orderings[order], x, best)
	l.next[best] = p.Builtin([...]string{"umin", "umax", "smin", "smax"}[order/2], best, x)
	l.next[place] = p.Select(better, l.counter, place)
	return []*ir.Value{l.next[place], l.next[best]}[:p.Between(1, 2)]
}

func (p *program) sumUnderBranch(l *loop, t *ir.Type) *ir.Value {
	sum, fold := l.carry(p.invariant(t)), p.reducer(t)
	l.next[sum], _ = p.Fork(p.TwoWays(p.test(ir.I1, 0)), func(side int) *ir.Value {
		if side == 1 && p.Chance(60) {
			return sum
		}
		return gen.Pick(p, fold, fold, p.reducer(t))(sum, p.tree(t, p.Intn(2)))
	})
	return l.next[sum]
}
