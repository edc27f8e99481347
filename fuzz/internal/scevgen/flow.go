package scevgen

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// join is a block that is not yet written, with the edges into it so far.
type join struct {
	block *ir.Block
	edges []edge
}

type edge struct {
	from *ir.Block
	pool []*ir.Value // what is available at the end of from
}

func (g *generator) newJoin(name string) *join {
	return &join{block: g.f.NewBlock(name + strconv.Itoa(g.f.NumBlocks()))}
}

// reach records an edge from the current block, and returns its target for the terminator to name.
func (g *generator) reach(j *join) *ir.Block {
	g.pool = slices.Clip(g.pool)
	j.edges = append(j.edges, edge{g.b.Block, g.pool})
	return j.block
}

func (g *generator) jump(j *join) { g.b.Br(g.reach(j)) }

// branch goes to yes if cond holds. Often it is spelled with the opposite condition.
func (g *generator) branch(cond *ir.Value, yes, no *join) {
	if cond.Op == ir.ICmp && cond.Block == g.b.Block && len(cond.Uses()) == 0 && g.chance(40) {
		cond.Pred, yes, no = cond.Pred.Inverse(), no, yes
		g.follow(cond)
	} else if g.chance(4) {
		cond, yes, no = g.not(cond), no, yes
	}
	g.b.CondBr(cond, g.reach(yes), g.reach(no))
}

// enter starts writing a join. The values that all its edges share dominate it.
func (g *generator) enter(j *join) {
	pool := j.edges[0].pool
	for _, e := range j.edges[1:] {
		shared := 0
		for shared < min(len(pool), len(e.pool)) && pool[shared] == e.pool[shared] {
			shared++
		}
		pool = pool[:shared]
	}
	if len(j.edges) > 1 && g.chance(3) {
		g.island(j, pool)
	}
	g.pool = slices.Clip(pool)
	g.place(j.block)
}

// place moves a block to the end of the layout and appends to it from now on.
func (g *generator) place(b *ir.Block) {
	at := slices.Index(g.f.Blocks, b)
	g.f.Blocks = append(slices.Delete(g.f.Blocks, at, at+1), b)
	g.b.Block = b
}

// island adds an edge into j from a block that nothing reaches, except perhaps itself.
func (g *generator) island(j *join, pool []*ir.Value) {
	island := g.newJoin("island")
	g.pool = slices.Clip(pool)
	g.place(island.block)
	x := g.anyInt()
	if g.chance(50) {
		x = g.flagged(pick(g, ir.Add, ir.Add, ir.Mul, ir.LShr), x, g.constant(x.Type))
	}
	switch g.weighted(25, 25, 50) {
	case 0:
		g.jump(j)
	case 1:
		g.branch(g.test(x), island, j)
	default:
		g.b.Switch(x, island.block).AddCase(g.constant(x.Type), g.reach(j))
	}
}

// merge adds a phi to the join just entered. Edges beyond the given inputs bring whatever they have.
func (g *generator) merge(j *join, t *ir.Type, inputs ...*ir.Value) *ir.Value {
	phi := g.b.Phi(t)
	first := when(g.chance(25), len(j.edges)-1) // an analysis may give up at the first input that it cannot bound
	for n := range j.edges {
		i := (first + n) % len(j.edges)
		e := j.edges[i]
		input := phi.Incoming(e.from) // two edges from one block must agree
		switch {
		case input != nil:
		case i < len(inputs):
			input = inputs[i]
		case g.chance(2):
			input = pick(g, ir.PoisonOf(t), ir.UndefOf(t))
		case t.IsInt() && g.chance(20):
			input = g.constant(t)
		default:
			input = g.from(e.pool, t)
		}
		phi.AddIncoming(input, e.from)
	}
	return g.keep("merged", phi)
}

// mergeSome adds up to limit phis, in the types of what the last edge brings.
func (g *generator) mergeSome(j *join, limit int) {
	last := j.edges[len(j.edges)-1].pool
	for range g.n(limit + 1) {
		g.merge(j, g.find(last, func(v *ir.Value) bool { return v.Type != ir.I1 }).Type)
	}
}

func (g *generator) statements(count int) {
	for ; count > 0 && g.budget > 0; count-- {
		g.budget--
		g.statement()
	}
}

func (g *generator) statement() {
	inLoop, roomy := len(g.open) > 0, g.nesting < maxNesting
	mayLoop := roomy && len(g.open) < maxLoopDepth && g.loops < maxLoops
	switch g.weighted(100, 16, when(roomy, 14), when(roomy, 8), when(mayLoop, 18), when(inLoop, 16), when(inLoop, 3),
		when(g.style.pointers, 70), when(g.style.calls, 30), 5, when(roomy, 3), 1+when(!inLoop, 4), when(inLoop, 30), 1) {
	case 0:
		for x := g.expression(g.anyInt()); g.chance(35); {
			x = g.expression(x)
		}
	case 1:
		g.repeat()
	case 2:
		g.diamond()
	case 3:
		g.conditional()
	case 4:
		g.loop()
	case 5:
		g.earlyExit()
	case 6:
		g.shortcut()
	case 7:
		g.memory()
	case 8:
		g.call()
	case 9:
		g.observe(g.expression(g.anyInt()), true)
	case 10:
		g.fan()
	case 11:
		g.assume(g.satisfiable(func() *ir.Value { return g.test(g.anyInt()) }))
	case 12:
		g.derive()
	default:
		g.irreducible()
	}
}

// diamond emits a select spelled as control flow, with an empty arm sometimes left out.
func (g *generator) diamond() {
	var cond *ir.Value
	var arms [2]arm
	if g.chance(15) {
		cond, arms[0], arms[1] = g.condition(), g.condition, just(ir.Bool(g.chance(50)))
		if g.chance(20) {
			arms[1] = just(g.from(g.pool, ir.I1))
		}
	} else {
		cond, arms[0], arms[1] = g.choice(g.anyInt())
	}
	after := g.newJoin("join")
	sides := [2]*join{g.newJoin("then"), after}
	var inputs []*ir.Value
	if g.chance(40) {
		inputs = append(inputs, arms[1]())
	} else {
		sides[1] = g.newJoin("else")
	}
	g.branch(cond, sides[0], sides[1])
	g.nesting++
	for i, side := range sides {
		if side != after {
			g.enter(side)
			g.statements(g.weighted(70, 30))
			inputs = append(inputs, arms[i]())
			g.jump(after)
		}
	}
	g.nesting--
	g.enter(after)
	g.merge(after, inputs[0].Type, inputs...)
}

// conditional emits statements that run only under a condition, which may say that a divisor is not zero.
func (g *generator) conditional() {
	then, after := g.newJoin("then"), g.newJoin("join")
	if x := g.anyInt(); g.chance(20) {
		g.branch(g.compare(ir.NE, x, ir.Const(x.Type, 0)), then, after)
		g.enter(then)
		g.flagged(pick(g, ir.UDiv, ir.URem), g.operand(x.Type), x)
	} else {
		g.branch(g.condition(), then, after)
		g.enter(then)
	}
	g.nesting++
	g.statements(1 + g.n(2))
	g.nesting--
	g.jump(after)
	g.enter(after)
	g.mergeSome(after, 2)
}

// fan emits a switch whose arms meet again.
func (g *generator) fan() {
	x, after := g.anyInt(), g.newJoin("join")
	first := g.number(x.Type)
	sides := []*join{g.newJoin("case"), g.newJoin("case")}
	choose := g.b.Switch(x, g.reach(after))
	for i, side := range sides {
		choose.AddCase(ir.IntConst(first.AddInt(int64(i))), g.reach(side))
	}
	g.nesting++
	for _, side := range sides {
		g.enter(side)
		g.statements(1)
		g.jump(after)
	}
	g.nesting--
	g.enter(after)
	g.merge(after, x.Type)
}

// irreducible emits a counting cycle with two entries, which is no loop.
func (g *generator) irreducible() {
	t := g.main
	left, right, after := g.newJoin("left"), g.newJoin("right"), g.newJoin("join")
	start, before := g.small(t, 0, 2), g.b.Block
	g.branch(g.condition(), left, right)
	g.enter(left)
	a := named("left", g.b.Phi(t))
	across := named("v", g.b.Binary(ir.Add, a, ir.Const(t, 1)))
	g.b.Br(right.block)
	g.enter(right)
	b := g.keep("right", g.b.Phi(t))
	back := g.flagged(ir.Add, b, ir.Const(t, 1))
	g.b.CondBr(g.compare(ir.ULT, back, g.small(t, 3, 7)), left.block, g.reach(after))
	a.AddIncoming(start, before)
	a.AddIncoming(back, right.block)
	b.AddIncoming(start, before)
	b.AddIncoming(across, left.block)
	g.enter(after)
}

// proceedIf carries on in a new block if cond holds, and otherwise goes to away.
func (g *generator) proceedIf(cond *ir.Value, away *join) {
	next := g.newJoin("next")
	g.branch(cond, next, away)
	g.enter(next)
}

// leaveIf leaves the innermost loop if cond holds, or outside any loop the function.
func (g *generator) leaveIf(cond *ir.Value) {
	next := g.newJoin("next")
	if len(g.open) > 0 {
		g.branch(cond, g.innermost().exit, next)
	} else {
		out := g.newJoin("bail")
		g.branch(cond, out, next)
		g.enter(out)
		g.b.Ret(g.from(g.pool, g.main))
	}
	g.enter(next)
}
