package optimizer

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// twins does nearly the same on each side of a branch, or twice in a row: what is hoisted, sunk or found redundant,
// and must then keep only the promises that both made.
func (p *program) twins() {
	p.Style.Recurrence, p.Style.Promises = 60, max(p.Style.Promises, 30)
	t := gen.Pick(p, p.ints[0], p.ints[0], p.real)
	p.Keep(p.argument(t))
	p.source = func(t *ir.Type) *ir.Value {
		if p.Chance(50) {
			return p.argument(t)
		}
		return p.load(t, p.Offset(p.array(20), 8*p.Weighted(70, 30)))
	}
	var model []*ir.Value
	var result *ir.Value
	side := func(int) *ir.Value {
		if model != nil {
			return p.repeat(model, result)
		}
		last := p.Block.Last()
		p.effects(t)
		result = p.promising(p.tree(t, p.Between(1, 2)))
		if p.Chance(40) {
			p.store(result, p.array(20))
		}
		model = slices.Collect(p.Block.Instrs())
		model = model[slices.Index(model, last)+1:]
		return result
	}
	switch p.Weighted(55, 15, 30) {
	case 0:
		phi, _ := p.Fork(p.TwoWays(p.tree(ir.I1, p.Intn(2))), side)
		p.observe(p.loose(phi))
	case 1:
		phi, _ := p.Fork(p.ManyWays(p.argument(ir.I8), 3, ir.NewInt(8, 0), 0, 1), side)
		p.observe(phi)
	default:
		// The first stands on one path only, so the second is partly redundant.
		var first *ir.Value
		join := p.If(p.tree(ir.I1, p.Intn(2)), func() { first = side(0) })
		p.observe(p.Merge(join, t, p.constant(t), first))
		p.observe(side(1))
	}
}

// repeat emits near copies of some instructions, now and then with an effect between them, and returns that of result.
func (p *program) repeat(model []*ir.Value, result *ir.Value) *ir.Value {
	copies := map[*ir.Value]*ir.Value{}
	for _, v := range model {
		if p.Chance(5) {
			p.effects(result.Type)
		}
		twin := v.Copy()
		for i, arg := range v.Args {
			if copies[arg] != nil {
				twin.SetArg(i, copies[arg])
			} else if arg.Op == ir.Param && p.Chance(8) {
				twin.SetArg(i, p.argument(arg.Type))
			}
		}
		copies[v] = p.Block.Insert(p.varied(twin, 12), p.Before)
	}
	if copies[result] == nil {
		return result
	}
	return copies[result]
}

// switches choose among constants: what becomes a table, a bit map, arithmetic or a select.
func (p *program) switches() {
	p.oddInts(20)
	t := p.ints[0]
	if p.Chance(30) {
		p.stateMachine(t)
		return
	}
	x := p.tree(t, p.Weighted(50, 40, 10))
	values := p.caseValues(t)
	if p.Chance(15) {
		test := p.Compare(ir.EQ, x, values[0])
		for _, value := range values[1:] {
			test = p.Connect(test, p.Compare(gen.Pick(p, ir.EQ, ir.EQ, ir.EQ, ir.ULT), x, value), false)
		}
		p.If(test, func() { p.CallNamed("unknown.effect", ir.Void) })
		return
	}
	after := p.dispatch(x, values, func() {})
	for range 1 + p.Weighted(75, 25) {
		phi := p.mapped(after, gen.Pick(p, t, t, p.ints[1], ir.I1), x)
		if p.Chance(25) {
			defer func() { p.observe(p.compare(phi, 0)) }() // after the last phi
		} else {
			p.observe(phi)
		}
	}
}

// caseValues returns distinct constants: a run, which may have a stride and holes, or powers of two.
func (p *program) caseValues(t *ir.Type) (values []*ir.Value) {
	first, stride := gen.Pick(p, gen.Const(t, 0), p.coefficient(t)).Int, gen.Pick[int64](p, 1, 1, 1, 1, 2, 4, 3, 64)
	powers, holes := p.Chance(12), gen.Pick(p, 0, 0, 25)
	for i := range int64(p.Between(2, 8)) {
		value := gen.Of(t, first.AddInt(i*stride))
		if powers {
			value = gen.Of(t, ir.OneBit(t.Bits, int(i)%t.Bits))
		}
		if i == 0 || !p.Chance(holes) && !slices.ContainsFunc(values, func(c *ir.Value) bool { return ir.Same(c, value) }) {
			values = append(values, value)
		}
	}
	return values
}

// dispatch switches to blocks that fill writes, and enters the join after them. The default may be unreachable.
func (p *program) dispatch(x *ir.Value, values []*ir.Value, fill func()) *gen.Join {
	after, sides := p.NewJoin("after"), []*gen.Join{p.NewJoin("default")}
	choice := p.Switch(x, p.Reach(sides[0]))
	for _, value := range values {
		if len(sides) == 1 || p.Chance(80) {
			sides = append(sides, p.NewJoin("case"))
		}
		choice.AddCase(value, p.Reach(gen.Pick(p, sides[len(sides)-1], sides[len(sides)-1], sides[len(sides)-1], after)))
	}
	for i, side := range sides {
		if len(side.Edges) == 0 {
			side.Block.Erase()
			continue
		}
		if p.Enter(side); i == 0 && p.Chance(20) {
			p.Branch(ir.Unreachable, nil)
		} else {
			fill()
			p.Jump(after)
		}
	}
	p.Enter(after)
	return after
}

// mapped adds a phi of constants, which may lie on a line, and now and then of x itself or of no value.
func (p *program) mapped(after *gen.Join, t *ir.Type, x *ir.Value) *ir.Value {
	few, kind := []*ir.Value{p.constant(t), p.constant(t), p.constant(t)}, p.Weighted(40, 30, 30)
	inputs := make([]*ir.Value, len(after.Edges))
	for i := range inputs {
		line := gen.Of(t, few[0].Int.Add(few[1].Int.Mul(ir.NewInt(t.Bits, int64(i)))))
		inputs[i] = [...]*ir.Value{line, gen.Pick(p, few...), p.constant(t)}[kind]
		if p.Chance(6) {
			inputs[i] = gen.Pick(p, ir.PoisonOf(t), ir.UndefOf(t), p.From([]*ir.Value{x}, t))
		}
	}
	return p.Merge(after, t, inputs...)
}

// stateMachine is a loop round a switch whose sides choose the next state.
func (p *program) stateMachine(t *ir.Type) {
	states := p.caseValues(t)
	p.observedLoop(p.course(p.Word, 6), func(l *loop) []*ir.Value {
		state, sum := l.carry(gen.Pick(p, states[0], p.argument(t))), l.carry(p.invariant(p.ints[1]))
		next, sums := map[*ir.Block]*ir.Value{}, map[*ir.Block]*ir.Value{}
		after := p.dispatch(state, states, func() {
			next[p.Block], sums[p.Block] = gen.Pick(p, states...), p.combine(sum, p.constant(sum.Type))
			if p.Chance(35) {
				next[p.Block] = p.Select(gen.Pick(p, p.argument(ir.I1), p.counterTest(l)), next[p.Block], gen.Pick(p, states...))
			}
		})
		for phi, from := range []map[*ir.Block]*ir.Value{next, sums} {
			carried, inputs := []*ir.Value{state, sum}[phi], make([]*ir.Value, len(after.Edges))
			for i, e := range after.Edges {
				inputs[i] = cmp.Or(from[e.From], carried)
			}
			l.next[carried] = p.Merge(after, carried.Type, inputs...)
		}
		return []*ir.Value{l.next[sum], l.next[state]}
	})
}
