package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// control is a graph of small blocks whose branches test what their phis merge: what is threaded, speculated, sunk,
// or made into a select or a table.
func (p *program) control() {
	p.Style.Recurrence = 60
	t := p.int()
	if p.Chance(40) {
		p.retest(t)
	} else if p.Chance(20) {
		p.observedLoop(p.course(t, 4), func(*loop) []*ir.Value { return []*ir.Value{p.graph(t)} })
	} else {
		p.observe(p.graph(t))
	}
}

// retest merges a few values and then branches on the result, so that some paths already know the outcome.
func (p *program) retest(t *ir.Type) {
	p.Keep(p.argument(t))
	known := p.constant(t)
	phi, _ := p.Fork(p.TwoWays(p.tree(ir.I1, p.Intn(2))), func(int) *ir.Value {
		switch value := gen.Pick(p, known, known, p.constant(t)); p.Weighted(30, 35, 35) {
		case 0:
			return value
		case 1:
			return p.either(p.tree(ir.I1, p.Intn(2)), value, p.operand(t, 0))
		}
		return p.tree(t, p.Intn(2))
	})
	p.Keep(phi)
	p.effects(t)
	tested := gen.Pick(p, phi, phi, phi, p.combine(phi, p.operand(t, 0)), p.Emit(ir.Freeze, t, phi))
	test := p.Test(gen.Pick(p, ir.EQ, p.Predicate()), tested, known)
	if p.Chance(25) {
		test = p.Binary(gen.Pick(p, ir.Xor, ir.And, ir.Or), test, p.tree(ir.I1, 0))
	}
	result, _ := p.Fork(p.TwoWays(test), func(int) *ir.Value { return p.operand(t, 1) })
	p.observe(result)
}

func (p *program) graph(t *ir.Type) *ir.Value {
	joins := gen.Sequence(p.Between(2, 6), func(int) *gen.Join { return p.NewJoin("b") })
	value := p.Keep(p.argument(t))
	for i, next := range joins {
		p.effects(t)
		later := func() *gen.Join { return joins[p.Between(i, len(joins)-1)] }
		first, second := next, later()
		if len(next.Edges) > 0 {
			first = later()
		}
		switch {
		case first == second:
			p.Jump(first)
		case p.Chance(20):
			choice, low := p.Switch(value, p.Reach(first)), p.coefficient(t).Int
			for _, n := range p.Perm(8)[:p.Between(1, 5)] {
				choice.AddCase(ir.IntConst(low.AddInt(int64(n))), p.Reach(later()))
			}
		case p.Chance(60):
			p.Choose(p.compare(value, 0), first, second)
		default:
			p.Choose(p.tree(ir.I1, p.Intn(3)), first, second)
		}
		if p.Enter(next); len(next.Edges) > 1 {
			inputs := make([]*ir.Value, len(next.Edges))
			for k, e := range next.Edges {
				inputs[k] = gen.Pick(p, p.constant(t), p.From(e.Pool, t), p.From(e.Pool[len(e.Pool)-1:], t))
			}
			p.Keep(p.Merge(next, t, inputs...))
			if p.Chance(20) {
				p.Keep(p.Merge(next, ir.I1))
			}
		}
		value = p.tree(t, 0)
		if phi := next.Block.First(); phi != nil && phi.Op == ir.Phi && p.Chance(80) {
			value = phi
		}
	}
	return value
}

// effects fills a block of the graph.
func (p *program) effects(t *ir.Type) {
	for range p.Weighted(30, 45, 25) {
		switch p.Weighted(22, 28, 15, 12, 20, 3) {
		case 0:
			p.tree(t, 1)
		case 1:
			p.Keep(p.either(p.tree(ir.I1, p.Intn(3)), p.constant(t), p.operand(t, 0)))
		case 2:
			p.store(p.operand(t, 0), p.array(20))
		case 3:
			p.Keep(p.load(t, p.array(20)))
		case 4:
			p.CallNamed("unknown.effect", ir.Void)
		default:
			p.Assume(p.compare(p.tree(t, 0), 0))
		}
	}
}
