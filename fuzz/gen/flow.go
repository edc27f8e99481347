package gen

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Join is a block that is not yet written, with the edges into it so far.
type Join struct {
	Block *ir.Block
	Edges []Edge
}

// Edge is one way into a join.
type Edge struct {
	From *ir.Block
	Pool []*ir.Value // what is available at the end of From
}

// NewJoin adds a block, whose name starts as given.
func (p *Program) NewJoin(name string) *Join {
	return &Join{Block: p.Func.NewBlock(name + strconv.Itoa(p.Func.NumBlocks()))}
}

// Reach records an edge from the current block, and returns its target for the terminator to name.
func (p *Program) Reach(j *Join) *ir.Block {
	p.Pool = slices.Clip(p.Pool)
	j.Edges = append(j.Edges, Edge{p.Block, p.Pool})
	return j.Block
}

// Jump ends the block with a branch to j.
func (p *Program) Jump(j *Join) { p.Br(p.Reach(j)) }

// Choose ends the block with a branch to yes if cond holds. Often it is spelt with the opposite condition.
func (p *Program) Choose(cond *ir.Value, yes, no *Join) {
	if cond.Op == ir.ICmp && cond.Block == p.Block && len(cond.Uses()) == 0 && p.Chance(40) {
		cond.Pred, yes, no = cond.Pred.Inverse(), no, yes
	} else if p.Chance(4) {
		cond, yes, no = p.Not(cond), no, yes
	}
	p.CondBr(cond, p.Reach(yes), p.Reach(no))
}

// Enter starts writing a join, at the end of the layout. The values that all its edges share stay in the pool.
func (p *Program) Enter(j *Join) {
	pool := j.Edges[0].Pool
	for _, e := range j.Edges[1:] {
		shared := 0
		for shared < min(len(pool), len(e.Pool)) && pool[shared] == e.Pool[shared] {
			shared++
		}
		pool = pool[:shared]
	}
	if len(j.Edges) > 1 && p.Chance(p.Style.Islands) {
		p.Island(j, pool)
	}
	p.place(j.Block, pool)
}

func (p *Program) place(b *ir.Block, pool []*ir.Value) {
	at := slices.Index(p.Func.Blocks, b)
	p.Func.Blocks = append(slices.Delete(p.Func.Blocks, at, at+1), b)
	p.Block, p.Pool = b, slices.Clip(pool)
}

// Island adds an edge into j from a block that nothing reaches, except perhaps itself. That block sees the given pool.
func (p *Program) Island(j *Join, pool []*ir.Value) {
	island := p.NewJoin("island")
	p.place(island.Block, pool)
	x := p.AnyInt()
	if p.Chance(50) {
		x = p.Op(Pick(p, ir.Add, ir.Add, ir.Mul, ir.LShr), x, p.Constant(x.Type))
	}
	switch p.Weighted(25, 25, 50) {
	case 0:
		p.Jump(j)
	case 1:
		p.Choose(p.Test(p.Predicate(), x, p.Constant(x.Type)), island, j)
	default:
		p.Switch(x, island.Block).AddCase(p.Constant(x.Type), p.Reach(j))
	}
}

// Merge adds a phi to the join just entered, with an input for each edge. Edges beyond the given inputs bring
// whatever they have. The phi's span is that of the given inputs.
func (p *Program) Merge(j *Join, t *ir.Type, inputs ...*ir.Value) *ir.Value {
	phi := p.Phi(t)
	first := When(p.Chance(25), len(j.Edges)-1) // an analysis may give up at the first input that it cannot bound
	var span Span
	for n := range j.Edges {
		i := (first + n) % len(j.Edges)
		e := j.Edges[i]
		input := phi.Incoming(e.From) // two edges from one block must agree
		switch {
		case input != nil:
		case i < len(inputs):
			input, span = inputs[i], span.union(p.SpanOf(inputs[i]))
		case p.Chance(2 + When(len(inputs) > 0, 30)):
			input = Pick(p, ir.PoisonOf, ir.UndefOf)(t)
		case t.IsInt() && p.Chance(20):
			input = p.Constant(t)
		default:
			input = p.From(e.Pool, t)
		}
		phi.AddIncoming(input, e.From)
	}
	return p.made(p.Bound(phi, span))
}

// ProceedIf carries on in a new block if cond holds, and otherwise goes to away.
func (p *Program) ProceedIf(cond *ir.Value, away *Join) {
	next := p.NewJoin("next")
	p.Choose(cond, next, away)
	p.Enter(next)
}

// Split carries on in a new block.
func (p *Program) Split() {
	next := p.NewJoin("next")
	p.Jump(next)
	p.Enter(next)
}

// If runs fill where cond holds, and returns the join after it, which it has entered.
func (p *Program) If(cond *ir.Value, fill func()) *Join {
	after := p.NewJoin("join")
	p.ProceedIf(cond, after)
	p.side(after, func() *ir.Value { fill(); return nil })
	p.Enter(after)
	return after
}

// side runs fill one level deeper, outputs what it leaves unused except for its result, and jumps to after.
func (p *Program) side(after *Join, fill func() *ir.Value) *ir.Value {
	first := len(p.Pool)
	p.Depth++
	result := fill()
	p.Drain(first, result)
	p.Depth--
	p.Jump(after)
	return result
}

// TwoWays ends the block with a branch, and returns its sides for [Program.Fork].
func (p *Program) TwoWays(cond *ir.Value) []*Join {
	sides := []*Join{p.NewJoin("then"), p.NewJoin("else")}
	p.Choose(cond, sides[0], sides[1])
	return sides
}

// ManyWays ends the block with a switch whose cases are first plus each of the distances, and returns its sides for
// [Program.Fork]. The first is the default. There must be a distance for each of the others.
func (p *Program) ManyWays(x *ir.Value, count int, first ir.Int, distances ...int) []*Join {
	sides := make([]*Join, count)
	for i := range sides {
		sides[i] = p.NewJoin("case")
	}
	choice := p.Switch(x, p.Reach(sides[0]))
	for i, n := range distances {
		choice.AddCase(ir.IntConst(first.AddInt(int64(n))), p.Reach(sides[(1+i)%count]))
	}
	return sides
}

// Fork fills each side, and goes on where they meet again. If fill returns values, it returns their phi.
func (p *Program) Fork(sides []*Join, fill func(side int) *ir.Value) (phi *ir.Value, after *Join) {
	after = p.NewJoin("join")
	inputs := make([]*ir.Value, len(sides))
	for i, side := range sides {
		p.place(side.Block, side.Edges[0].Pool)
		inputs[i] = p.side(after, func() *ir.Value { return fill(i) })
	}
	if p.Enter(after); inputs[0] != nil {
		phi = p.Merge(after, inputs[0].Type, inputs...)
	}
	return phi, after
}
