package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// mergeSome adds up to limit phis, in the types of what the last edge brings.
func (g *generator) mergeSome(j *gen.Join, limit int) {
	last := j.Edges[len(j.Edges)-1].Pool
	for range g.Intn(limit + 1) {
		g.Merge(j, g.Find(last, func(v *ir.Value) bool { return v.Type != ir.I1 }).Type)
	}
}

func (g *generator) statements(count int) {
	for ; count > 0 && g.budget > 0; count-- {
		g.budget--
		g.statement()
	}
}

func (g *generator) statement() {
	inLoop, roomy := len(g.open) > 0, g.Depth < maxNesting
	gen.Draw(g,
		gen.Odds(100, g.chain),
		gen.Odds(16, g.repeat),
		gen.Odds(gen.When(roomy, 14), g.diamond),
		gen.Odds(gen.When(roomy, 8), g.conditional),
		gen.Odds(gen.When(roomy && len(g.open) < maxLoopDepth && g.loops < maxLoops, 18), g.loop),
		gen.Odds(gen.When(inLoop, 16), g.earlyExit),
		gen.Odds(gen.When(inLoop, 3), g.shortcut),
		gen.Odds(gen.When(g.style.pointers, 70), g.memory),
		gen.Odds(gen.When(g.style.calls, 30), g.call),
		gen.Odds(5, func() { g.Observe(g.expression(g.AnyInt()), true) }),
		gen.Odds(gen.When(roomy, 3), g.fan),
		gen.Odds(1+gen.When(!inLoop, 4), func() { g.Assume(g.satisfiable(g.anyTest)) }),
		gen.Odds(gen.When(inLoop, 30), g.derive),
		gen.Odds(1, g.irreducible),
	)()
}

// chain emits expressions that each use the one before.
func (g *generator) chain() {
	for x := g.expression(g.AnyInt()); g.Chance(35); {
		x = g.expression(x)
	}
}

// diamond emits a select spelled as control flow, with an empty arm sometimes left out.
func (g *generator) diamond() {
	var cond *ir.Value
	var arms [2]arm
	if g.Chance(15) {
		cond, arms[0], arms[1] = g.condition(), g.condition, just(ir.Bool(g.Chance(50)))
		if g.Chance(20) {
			arms[1] = just(g.From(g.Pool, ir.I1))
		}
	} else {
		cond, arms[0], arms[1] = g.choice(g.AnyInt())
	}
	after := g.NewJoin("join")
	sides := [2]*gen.Join{g.NewJoin("then"), after}
	var inputs []*ir.Value
	if g.Chance(40) {
		inputs = append(inputs, arms[1]())
	} else {
		sides[1] = g.NewJoin("else")
	}
	g.Choose(cond, sides[0], sides[1])
	g.Depth++
	for i, side := range sides {
		if side != after {
			g.Enter(side)
			g.statements(g.Weighted(70, 30))
			inputs = append(inputs, arms[i]())
			g.Jump(after)
		}
	}
	g.Depth--
	g.Enter(after)
	g.Merge(after, inputs[0].Type, inputs...)
}

// conditional emits statements that run only under a condition, which may say that a divisor is not zero.
func (g *generator) conditional() {
	x, divides := g.AnyInt(), g.Chance(20)
	var cond *ir.Value
	if divides {
		cond = g.Test(ir.NE, x, ir.Const(x.Type, 0))
	} else {
		cond = g.condition()
	}
	g.mergeSome(g.If(cond, func() {
		if divides {
			g.Op(gen.Pick(g, ir.UDiv, ir.URem), g.Operand(x.Type), x)
		}
		g.statements(1 + g.Intn(2))
	}), 2)
}

// fan emits a switch whose arms meet again.
func (g *generator) fan() {
	x := g.AnyInt()
	_, after := g.Fork(g.ManyWays(x, 3, g.Number(x.Type), 0, 1), func(side int) *ir.Value {
		g.statements(min(side, 1))
		return nil
	})
	g.Merge(after, x.Type)
}

// irreducible emits a counting cycle with two entries, which is no loop.
func (g *generator) irreducible() {
	t := g.Style.Main
	left, right, after := g.NewJoin("left"), g.NewJoin("right"), g.NewJoin("join")
	start, before := g.Small(t, 0, 2), g.Block
	g.Choose(g.condition(), left, right)
	g.Enter(left)
	a := g.Phi(t)
	across := g.Binary(ir.Add, a, ir.Const(t, 1))
	g.Br(right.Block)
	g.Enter(right)
	b := g.keep(g.Phi(t))
	back := g.Op(ir.Add, b, ir.Const(t, 1))
	g.CondBr(g.Test(ir.ULT, back, g.Small(t, 3, 7)), left.Block, g.Reach(after))
	a.AddIncoming(start, before)
	a.AddIncoming(back, right.Block)
	b.AddIncoming(start, before)
	b.AddIncoming(across, left.Block)
	g.Enter(after)
}

// leaveIf leaves the innermost loop if cond holds, or outside any loop the function.
func (g *generator) leaveIf(cond *ir.Value) {
	next := g.NewJoin("next")
	if len(g.open) > 0 {
		g.Choose(cond, g.innermost().exit, next)
	} else {
		out := g.NewJoin("bail")
		g.Choose(cond, out, next)
		g.Enter(out)
		g.Ret(g.From(g.Pool, g.Style.Main))
	}
	g.Enter(next)
}
