package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// loop is a loop being written.
type loop struct {
	header, exit *gen.Join
	// latch is where shortcuts through the body meet again; nil until one is taken.
	latch     *gen.Join
	variables []*variable
	// stay is the condition of the last back edge, once that is written and if it has one.
	stay *ir.Value
	// joined is the percentage of its exit tests that are joined with a second one; either, that of those joined by or.
	joined, either int
	// testedFirst is the percentage of such loops that test ahead of their body.
	testedFirst int
}

func (l *loop) add(variables ...*variable) { l.variables = append(l.variables, variables...) }

func (g *generator) innermost() *loop { return g.open[len(g.open)-1] }

func (g *generator) loop() { g.loopOf(g.planVariables, func() { g.statements(g.Intn(4)) }) }

// loopOf emits guards, a header with the planned variables, the body, and exit tests at the top, the bottom or both.
func (g *generator) loopOf(plan func(*loop), body func()) {
	g.loops++
	g.Depth++
	l := &loop{header: g.NewJoin("loop"), exit: g.NewJoin("exit"), joined: 16, either: 25, testedFirst: 35}
	plan(l)
	skip := g.guards(l)
	g.enterLoop(l, skip)

	control := l.variables[0]
	for _, v := range l.variables {
		if !v.late && g.Chance(30) {
			g.step(v)
		}
	}
	atTop := g.Chance(l.testedFirst)
	if atTop {
		g.exitUnless(l, control)
	}
	// A loop whose own test may never fail usually gets a second, from its last variable.
	if last := l.variables[len(l.variables)-1]; control.erratic && !last.erratic {
		g.exitUnless(l, last)
	}
	body()
	g.closeLoop(l, !atTop || g.Chance(12))

	g.open = g.open[:len(g.open)-1]
	g.Enter(l.exit)
	merges := !g.style.lean || g.Chance(30)
	g.mergeSome(l.exit, gen.When(merges, 2))
	if skip != nil && len(skip.Edges) > 0 {
		g.statements(g.Intn(2))
		g.Jump(skip)
		g.Enter(skip)
		if merges {
			g.Merge(skip, g.Style.Main)
		}
	}
	g.Depth--
}

// guards emits the conditions that dominate a loop, and returns the block to which they skip, or nil.
func (g *generator) guards(l *loop) (skip *gen.Join) {
	control := l.variables[0]
	for first := true; g.Chance(g.style.guards) && (first || g.Chance(50-gen.When(g.style.lean, 18))); first = false {
		cond := g.guard(control)
		if g.Chance(15) {
			cond = g.Connect(cond, g.guard(control), g.Chance(85))
		}
		if g.Chance(15) {
			g.Assume(cond)
			continue
		}
		if skip == nil {
			skip = g.NewJoin("after")
		}
		g.ProceedIf(cond, skip)
	}
	return skip
}

// guard emits a condition on what controls the loop. The likeliest is its own test, as after rotation.
func (g *generator) guard(v *variable) *ir.Value {
	return g.satisfiable(func() *ir.Value { return g.anyGuard(v) })
}

func (g *generator) anyGuard(v *variable) *ir.Value {
	if v.decoy != nil && g.Chance(80) {
		return g.Test(g.nearPredicate(v.pred), gen.Pick(g, v.start, g.relative(v.start)), v.decoy)
	}
	if v.bound != nil && v.bound.Type == v.start.Type && !(v.start.IsConstant() && v.bound.IsConstant()) {
		switch g.Weighted(20, 5, gen.When(gen.IsNumber(v.start), 35), 40) {
		case 0:
			return g.Test(v.pred, v.start, v.bound)
		case 1:
			return g.Test(g.Predicate(), v.start, v.bound)
		case 2:
			return g.nearTest(v)
		}
	}
	if x := g.Find(g.promised, g.Available); x != nil && g.Chance(60) { // pin an operand of a sum that cannot wrap
		if from := g.source(x); from != nil {
			return g.Test(gen.Pick(g, ir.EQ, ir.EQ, g.Predicate()), from, g.Constant(x.Type))
		}
	}
	x := g.Find([]*ir.Value{v.step, v.start, v.bound}, func(x *ir.Value) bool {
		return x != nil && !x.IsConstant() && gen.IsNumber(x)
	})
	if x == nil || g.Chance(15) {
		x = g.AnyInt()
	}
	if x.IsInstr() && (x.Op.IsBinary() || x.Op.IsCast()) && !x.Args[0].IsConstant() && gen.IsNumber(x.Args[0]) &&
		g.Available(x.Args[0]) && g.Chance(55) {
		x = x.Args[0]
	}
	return g.test(x)
}

// enterLoop emits the edges into the header, and its phis.
func (g *generator) enterLoop(l *loop, skip *gen.Join) {
	switch g.Weighted(85, gen.When(skip != nil, 30), 3) {
	case 0:
		g.Jump(l.header)
	case 1: // no preheader
		g.Choose(g.guard(l.variables[0]), l.header, skip)
	default: // two entries
		g.ProceedIf(g.condition(), l.header)
		g.Jump(l.header)
	}
	g.Enter(l.header)
	g.open = append(g.open, l)
	// The order of the phis is the order of LLVM's queries, which decides what its caches hold.
	first := g.Intn(len(l.variables))
	for i := range l.variables {
		v := l.variables[(first+i)%len(l.variables)]
		v.phi = g.keep(g.Phi(v.start.Type))
		g.aliases[v.phi] = []*ir.Value{v.start}
		for n, e := range l.header.Edges {
			start := v.start
			if n > 0 && g.Chance(15) {
				start = g.From(e.Pool, start.Type)
			}
			v.phi.AddIncoming(start, e.From)
		}
	}
}

// step returns the value that v has in the next iteration, computed here unless it is already available.
func (g *generator) step(v *variable) *ir.Value {
	if v.next == nil || !g.Available(v.next) {
		v.next = v.advance()
	}
	return v.next
}

// closeLoop emits the latch.
func (g *generator) closeLoop(l *loop, tested bool) {
	if l.latch != nil {
		g.Jump(l.latch)
		g.Enter(l.latch)
		g.mergeSome(l.latch, 1)
	}
	if tested {
		l.stay = g.stayCondition(l, l.variables[0])
	}
	g.backEdge(l, l.stay, l.exit)
}

// backEdge steps all variables and returns to the header if cond holds or is nil; otherwise it goes to away.
func (g *generator) backEdge(l *loop, cond *ir.Value, away *gen.Join) {
	for _, v := range l.variables {
		g.step(v)
	}
	if cond == nil {
		g.Jump(l.header)
	} else {
		g.Choose(cond, l.header, away)
	}
	for _, v := range l.variables {
		v.phi.AddIncoming(v.next, g.Block)
	}
	if g.Chance(3) {
		hint := &ir.Metadata{Fields: []ir.Field{{Text: `!"llvm.loop.mustprogress"`}}}
		id := &ir.Metadata{Distinct: true}
		id.Fields = []ir.Field{{Node: id}, {Node: hint}}
		last := g.Block.Terminator()
		last.Meta = append(last.Meta, ir.Attachment{Kind: "llvm.loop", Node: id})
	}
}

// stayCondition emits the test of v, perhaps joined with another.
func (g *generator) stayCondition(l *loop, v *variable) *ir.Value {
	stay := g.stayTest(v)
	if !g.Chance(l.joined) {
		return stay
	}
	var other *ir.Value
	if len(l.variables) > 1 && g.Chance(70) {
		other = g.stayTest(l.variables[1+g.Intn(len(l.variables)-1)])
	} else if other = ir.Bool(g.Chance(50)); g.Chance(80) {
		other = g.condition()
	}
	stay, other = gen.Swap(g, 50, stay, other)
	return g.Connect(stay, other, !g.Chance(l.either))
}

// stayTest emits the comparison that keeps v's loop running.
func (g *generator) stayTest(v *variable) *ir.Value {
	x := v.phi
	if !v.late && g.Chance(50) {
		x = g.step(v)
	}
	if v.test != nil {
		return v.test(x)
	}
	if v.bound == nil {
		return g.Test(g.Predicate(), x, g.From(g.Pool, x.Type))
	}
	if gen.IsNumber(x) && g.Chance(6) {
		x = g.sameType(x)
	} else if gen.IsNumber(x) && g.Chance(4+gen.When(v.extreme, 12)) {
		x = g.linear(x)
	}
	if x.Type != v.bound.Type {
		x = g.keep(g.Resize(x, v.bound.Type, v.pred.IsSigned() != g.Chance(15)))
	}
	return g.Test(v.pred, x, v.bound)
}

func (g *generator) exitUnless(l *loop, v *variable) {
	if v.bound == nil || v.bound.Op != ir.ConstInt || v.bound.Type != v.phi.Type || v.pred != ir.NE || g.Chance(60) {
		g.ProceedIf(g.stayCondition(l, v), l.exit)
		return
	}
	next := g.NewJoin("next")
	if g.Chance(12) { // the default leaves
		choose := g.Switch(v.phi, g.Reach(l.exit))
		for i := range 1 + g.Intn(3) {
			choose.AddCase(ir.IntConst(v.bound.Int.AddInt(int64(i-1))), g.Reach(next))
		}
	} else {
		choose := g.Switch(v.phi, g.Reach(next))
		if choose.AddCase(v.bound, g.Reach(l.exit)); g.Chance(25) {
			choose.AddCase(ir.IntConst(v.bound.Int.AddInt(int64(1+g.Intn(5)))), g.Reach(gen.Pick(g, next, l.exit)))
		}
	}
	g.Enter(next)
}

// linear emits an operation that turns a recurrence into another, mostly with a flag for that one to inherit.
func (g *generator) linear(x *ir.Value) *ir.Value {
	t, flags := x.Type, gen.Pick(g, ir.NSW, ir.NSW, ir.NSW, ir.NUW, 0)
	switch g.Weighted(35, 12, 28, 25) {
	case 0:
		return g.Exact(ir.Mul, x, gen.Pick(g, g.Small(t, 2, 3), g.Small(t, 2, 5), g.Small(t, -3, -1), g.Operand(t)), flags)
	case 1:
		return g.Exact(ir.Shl, x, g.Small(t, 1, 2), flags)
	case 2:
		return g.Exact(gen.Pick(g, ir.Add, ir.Sub), x, g.Operand(t), flags)
	default:
		return g.Exact(ir.Sub, gen.Pick(g, ir.Const(t, 0), g.Operand(t)), x, flags)
	}
}

// derive emits a value from one of the loop's variables, of the kinds that make an analysis use or infer its flags.
func (g *generator) derive() { g.deriveFrom(gen.Pick(g, g.innermost().variables...).phi) }

func (g *generator) deriveFrom(x *ir.Value) {
	if !gen.IsNumber(x) {
		return
	}
	if g.Chance(70) {
		if x = g.linear(x); g.Chance(60) {
			g.Observe(x, true)
			g.promised = append(g.promised, x)
		}
	}
	switch g.Weighted(45, 20, 10, 25) {
	case 0:
		g.Convert(x, doubled(x.Type))
	case 1:
		g.Op(gen.Pick(g, ir.UDiv, ir.UDiv, ir.URem), x, g.Small(x.Type, 2, 7))
	case 2:
		g.fold(x)
	}
}

// earlyExit leaves the innermost loop, or several at once, from the middle of the body.
func (g *generator) earlyExit() {
	l := g.innermost()
	target := gen.Pick(g, l, l, l, g.open[g.Intn(len(g.open))])
	switch g.Weighted(57, 38, 5) {
	case 0:
		g.exitUnless(target, gen.Pick(g, l.variables...))
	case 1:
		g.ProceedIf(g.condition(), target.exit)
	default:
		trap, next := g.NewJoin("trap"), g.NewJoin("next")
		g.Choose(g.satisfiable(g.anyTest), next, trap)
		g.Enter(trap)
		g.Emit(ir.Unreachable, ir.Void)
		g.Enter(next)
	}
}

// shortcut skips the rest of the body: to the latch, or over a back edge of its own.
func (g *generator) shortcut() {
	l := g.innermost()
	if g.Chance(40) {
		next := g.NewJoin("next")
		g.backEdge(l, g.condition(), next)
		g.Enter(next)
		return
	}
	if l.latch == nil {
		l.latch = g.NewJoin("latch")
	}
	g.ProceedIf(g.condition(), l.latch)
}
