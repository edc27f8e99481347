package scevgen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// loop is a loop being written.
type loop struct {
	header, exit *join
	// latch is where shortcuts through the body meet again; nil until one is taken.
	latch     *join
	variables []*variable
	// closing is set once the body is written; nothing may jump to the latch after that.
	closing bool
	// joined is the percentage of its exit tests that are joined with a second one; either, that of those joined by or.
	joined, either int
	// testedFirst is the percentage of such loops that test ahead of their body.
	testedFirst int
}

func (l *loop) add(v *variable) { l.variables = append(l.variables, v) }

func (g *generator) innermost() *loop { return g.open[len(g.open)-1] }

func (g *generator) loop() { g.loopOf(g.planVariables, func() { g.statements(g.n(4)) }) }

// loopOf emits guards, a header with the planned variables, the body, and exit tests at the top, the bottom or both.
func (g *generator) loopOf(plan func(*loop), body func()) {
	g.loops++
	g.nesting++
	l := &loop{header: g.newJoin("loop"), exit: g.newJoin("exit"), joined: 16, either: 25, testedFirst: 35}
	plan(l)
	skip := g.guards(l)
	g.enterLoop(l, skip)

	control := l.variables[0]
	for _, v := range l.variables {
		if !v.late && g.chance(30) {
			g.step(v)
		}
	}
	atTop := g.chance(l.testedFirst)
	if atTop {
		g.exitUnless(l, control)
	}
	// A loop whose own test may never fail usually gets a second, from its last variable.
	if last := l.variables[len(l.variables)-1]; control.erratic && !last.erratic {
		g.exitUnless(l, last)
	}
	body()
	g.closeLoop(l, !atTop || g.chance(12))

	g.open = g.open[:len(g.open)-1]
	g.enter(l.exit)
	merges := !g.style.lean || g.chance(30)
	g.mergeSome(l.exit, when(merges, 2))
	if skip != nil && len(skip.edges) > 0 {
		g.statements(g.n(2))
		g.jump(skip)
		g.enter(skip)
		if merges {
			g.merge(skip, g.main)
		}
	}
	g.nesting--
}

// guards emits the conditions that dominate a loop, and returns the block to which they skip, or nil.
func (g *generator) guards(l *loop) (skip *join) {
	control := l.variables[0]
	for first := true; g.chance(g.style.guards) && (first || g.chance(50-when(g.style.lean, 18))); first = false {
		cond := g.guard(control)
		if g.chance(15) {
			cond = g.connect(cond, g.guard(control), g.chance(85))
		}
		if g.chance(15) {
			g.assume(cond)
			continue
		}
		if skip == nil {
			skip = g.newJoin("after")
		}
		g.proceedIf(cond, skip)
	}
	return skip
}

// guard emits a condition on what controls the loop. The likeliest is its own test, as after rotation.
func (g *generator) guard(v *variable) *ir.Value {
	return g.satisfiable(func() *ir.Value { return g.anyGuard(v) })
}

func (g *generator) anyGuard(v *variable) *ir.Value {
	if v.decoy != nil && g.chance(80) {
		return g.compare(g.nearPredicate(v.pred), pick(g, v.start, g.relative(v.start)), v.decoy)
	}
	if v.bound != nil && v.bound.Type == v.start.Type && !(v.start.IsConstant() && v.bound.IsConstant()) {
		switch g.weighted(20, 5, when(isNumber(v.start), 35), 40) {
		case 0:
			return g.compare(v.pred, v.start, v.bound)
		case 1:
			return g.compare(g.anyPredicate(), v.start, v.bound)
		case 2:
			return g.nearTest(v)
		}
	}
	if x := g.find(g.promised, g.available); x != nil && g.chance(60) { // pin an operand of a sum that cannot wrap
		if from := g.source(x); from != nil {
			return g.compare(pick(g, ir.EQ, ir.EQ, g.anyPredicate()), from, g.constant(x.Type))
		}
	}
	x := g.find([]*ir.Value{v.step, v.start, v.bound}, func(x *ir.Value) bool {
		return x != nil && !x.IsConstant() && isNumber(x)
	})
	if x == nil || g.chance(15) {
		x = g.anyInt()
	}
	if x.IsInstr() && (x.Op.IsBinary() || x.Op.IsCast()) && !x.Args[0].IsConstant() && isNumber(x.Args[0]) &&
		g.available(x.Args[0]) && g.chance(55) {
		x = x.Args[0]
	}
	return g.test(x)
}

// enterLoop emits the edges into the header, and its phis.
func (g *generator) enterLoop(l *loop, skip *join) {
	switch g.weighted(85, when(skip != nil, 30), 3) {
	case 0:
		g.jump(l.header)
	case 1: // no preheader
		g.branch(g.guard(l.variables[0]), l.header, skip)
	default: // two entries
		g.proceedIf(g.condition(), l.header)
		g.jump(l.header)
	}
	g.enter(l.header)
	g.open = append(g.open, l)
	// The order of the phis is the order of LLVM's queries, which decides what its caches hold.
	first := g.n(len(l.variables))
	for i := range l.variables {
		v := l.variables[(first+i)%len(l.variables)]
		v.phi = g.keep("i", g.b.Phi(v.start.Type))
		g.aliases[v.phi] = []*ir.Value{v.start}
		for n, e := range l.header.edges {
			start := v.start
			if n > 0 && g.chance(15) {
				start = g.from(e.pool, start.Type)
			}
			v.phi.AddIncoming(start, e.from)
		}
	}
}

// step returns the value that v has in the next iteration, computed here unless it is already available.
func (g *generator) step(v *variable) *ir.Value {
	if v.next == nil || !g.available(v.next) {
		v.next = v.advance()
	}
	return v.next
}

// closeLoop emits the latch.
func (g *generator) closeLoop(l *loop, tested bool) {
	l.closing = true
	if l.latch != nil {
		g.jump(l.latch)
		g.enter(l.latch)
		g.mergeSome(l.latch, 1)
	}
	var stay *ir.Value
	if tested {
		stay = g.stayCondition(l, l.variables[0])
	}
	for _, v := range l.variables {
		v.latchCondition = stay
	}
	g.backEdge(l, stay, l.exit)
}

// backEdge steps all variables and returns to the header if cond holds or is nil; otherwise it goes to away.
func (g *generator) backEdge(l *loop, cond *ir.Value, away *join) {
	values := make([]*ir.Value, len(l.variables))
	for i, v := range l.variables {
		values[i] = g.step(v)
	}
	if cond == nil {
		g.jump(l.header)
	} else {
		g.branch(cond, l.header, away)
	}
	for i, v := range l.variables {
		v.phi.AddIncoming(values[i], g.b.Block)
	}
	if g.chance(3) {
		hint := &ir.Metadata{Fields: []ir.Field{{Text: `!"llvm.loop.mustprogress"`}}}
		id := &ir.Metadata{Distinct: true}
		id.Fields = []ir.Field{{Node: id}, {Node: hint}}
		last := g.b.Block.Terminator()
		last.Meta = append(last.Meta, ir.Attachment{Kind: "llvm.loop", Node: id})
	}
}

// stayCondition emits the test of v, perhaps joined with another.
func (g *generator) stayCondition(l *loop, v *variable) *ir.Value {
	stay := g.stayTest(v)
	if !g.chance(l.joined) {
		return stay
	}
	var other *ir.Value
	if len(l.variables) > 1 && g.chance(70) {
		other = g.stayTest(l.variables[1+g.n(len(l.variables)-1)])
	} else if other = ir.Bool(g.chance(50)); g.chance(80) {
		other = g.condition()
	}
	if g.chance(50) {
		stay, other = other, stay
	}
	return g.connect(stay, other, !g.chance(l.either))
}

// stayTest emits the comparison that keeps v's loop running.
func (g *generator) stayTest(v *variable) *ir.Value {
	x := v.phi
	if !v.late && g.chance(50) {
		x = g.step(v)
	}
	if v.test != nil {
		return v.test(x)
	}
	if v.bound == nil {
		return g.compare(g.anyPredicate(), x, g.from(g.pool, x.Type))
	}
	if isNumber(x) && g.chance(6) {
		x = g.sameType(x)
	} else if isNumber(x) && g.chance(4+when(v.extreme, 12)) {
		x = g.linear(x)
	}
	if x.Type != v.bound.Type {
		x = g.keep("cast", g.b.Resize(x, v.bound.Type, v.pred.IsSigned() != g.chance(15)))
	}
	return g.compare(v.pred, x, v.bound)
}

func (g *generator) exitUnless(l *loop, v *variable) {
	if v.bound == nil || v.bound.Op != ir.ConstInt || v.bound.Type != v.phi.Type || v.pred != ir.NE || g.chance(60) {
		g.proceedIf(g.stayCondition(l, v), l.exit)
		return
	}
	next := g.newJoin("next")
	if g.chance(12) { // the default leaves
		choose := g.b.Switch(v.phi, g.reach(l.exit))
		for i := range 1 + g.n(3) {
			choose.AddCase(ir.IntConst(v.bound.Int.AddInt(int64(i-1))), g.reach(next))
		}
		g.enter(next)
		return
	}
	choose := g.b.Switch(v.phi, g.reach(next))
	choose.AddCase(v.bound, g.reach(l.exit))
	if g.chance(25) {
		choose.AddCase(ir.IntConst(v.bound.Int.AddInt(int64(1+g.n(5)))), g.reach(pick(g, next, l.exit)))
	}
	g.enter(next)
}

// linear emits an operation that turns a recurrence into another, mostly with a flag for that one to inherit.
func (g *generator) linear(x *ir.Value) *ir.Value {
	t, flags := x.Type, pick(g, ir.NSW, ir.NSW, ir.NSW, ir.NUW, 0)
	switch g.weighted(35, 12, 28, 25) {
	case 0:
		return g.binary(ir.Mul, x, pick(g, g.small(t, 2, 3), g.small(t, 2, 5), g.small(t, -3, -1), g.operand(t)), flags)
	case 1:
		return g.binary(ir.Shl, x, g.small(t, 1, 2), flags)
	case 2:
		return g.binary(pick(g, ir.Add, ir.Sub), x, g.operand(t), flags)
	default:
		return g.binary(ir.Sub, pick(g, ir.Const(t, 0), g.operand(t)), x, flags)
	}
}

// derive emits a value from one of the loop's variables, of the kinds that make an analysis use or infer its flags.
func (g *generator) derive() {
	g.deriveFrom(pick(g, g.innermost().variables...).phi)
}

func (g *generator) deriveFrom(x *ir.Value) {
	if !isNumber(x) {
		return
	}
	if g.chance(70) {
		if x = g.linear(x); g.chance(60) {
			g.observe(x, true)
			g.promised = append(g.promised, x)
		}
	}
	switch g.weighted(45, 20, 10, 25) {
	case 0:
		g.convert(x, ir.IntType(min(2*x.Type.Bits, 128)))
	case 1:
		g.flagged(pick(g, ir.UDiv, ir.UDiv, ir.URem), x, g.small(x.Type, 2, 7))
	case 2:
		g.fold(x)
	}
}

// earlyExit leaves the innermost loop, or several at once, from the middle of the body.
func (g *generator) earlyExit() {
	l := g.innermost()
	target := pick(g, l, l, l, g.open[g.n(len(g.open))])
	switch g.weighted(57, 38, 5) {
	case 0:
		g.exitUnless(target, pick(g, l.variables...))
	case 1:
		g.proceedIf(g.condition(), target.exit)
	default:
		trap, next := g.newJoin("trap"), g.newJoin("next")
		g.branch(g.satisfiable(func() *ir.Value { return g.test(g.anyInt()) }), next, trap)
		g.enter(trap)
		g.b.Emit(ir.Unreachable, ir.Void)
		g.enter(next)
	}
}

// shortcut skips the rest of the body: to the latch, or over a back edge of its own.
func (g *generator) shortcut() {
	l := g.innermost()
	if l.closing {
		return
	}
	if g.chance(40) {
		next := g.newJoin("next")
		g.backEdge(l, g.condition(), next)
		g.enter(next)
		return
	}
	if l.latch == nil {
		l.latch = g.newJoin("latch")
	}
	g.proceedIf(g.condition(), l.latch)
}
