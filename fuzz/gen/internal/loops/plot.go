package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// A plot is the outline of a function. Most faults need three or four constructs to meet, which statements drawn at
// random seldom do, so the other plots are short and dense in what one part of the analysis reads.
type plot int

const (
	freePlot    plot = iota // any statements
	algebraPlot             // a chain of operations that fold into each other
	briefPlot               // a loop of very few iterations, in which a counter may take any step without wrapping
	guardedPlot             // a loop behind conditions that nearly, or really, decide its first test
	nestPlot                // an inner loop that starts or ends at a variable of the outer one
	exitPlot                // a bare loop at the ends of its type, with every kind of exit test
	addressPlot             // addresses whose flags can be trusted, from indices as wide as a pointer
)

// drawPlot picks the plot, and the types and style that suit it.
func (g *generator) drawPlot() plot {
	p := plot(g.Weighted(22, 11, 15, 15, 13, 22, 2))
	// In a type of a few bits every constant and input is close to an overflow.
	widths := [...]int{8, 16, 32, 64, 4, 5, 6, 128}
	g.Style.Main = ir.IntType(widths[g.Weighted(50, 10, 14, 8, 9+gen.When(p != freePlot, 40), 6, 2, 1)])
	g.Style.Promises, g.Style.Variables = gen.Pick(g, 0, 15, 30, 50, 75), gen.Pick(g, 15, 45, 45, 70)
	g.Style.Recurrence, g.Style.Islands, g.Style.Dead = 15, 3, true
	g.style = style{
		guards:   gen.Pick(g, 0, 30, 80),
		extreme:  gen.Pick(g, 0, 10, 60),
		mixed:    g.Chance(40),
		pointers: g.Chance(gen.When(p == freePlot, 16) + 4),
		calls:    g.Chance(gen.When(p == freePlot, 15) + 5),
		finite:   25,
	}
	g.budget, g.style.lean = gen.Pick(g, 0, 0, 0, 0, 1, 2), p != freePlot
	switch p {
	case freePlot:
		g.budget = gen.Pick(g, 1, 1, 2, 3, 4, 6, 9, 14)
	case algebraPlot, briefPlot:
		g.style.guards = gen.Pick(g, 0, 0, 0, 60)
	case guardedPlot, nestPlot:
		g.style.guards = 100
	case exitPlot:
		g.style.extreme, g.style.finite, g.Style.Variables = gen.Pick(g, 30, 90), 50, gen.Pick(g, 45, 70)
		g.style.guards = gen.Pick(g, 0, 0, 60)
	case addressPlot:
		g.Style.Main, g.style.pointers, g.Style.Promises = ir.IntType(g.Layout.IndexBits(0)), true, 75
	}
	return p
}

func (g *generator) write(p plot) {
	switch p {
	case freePlot:
		g.statements(g.Intn(3))
		if g.loops == 0 {
			g.loop()
		}
		g.statements(g.Intn(4))
	case algebraPlot:
		g.algebra()
	case briefPlot:
		g.loopOf(g.planBrief, func() {
			for range 1 + g.Intn(3) {
				g.deriveFrom(gen.Pick(g, g.innermost().variables[1:]...).phi)
			}
		})
	case guardedPlot:
		g.loopOf(g.planGuarded, g.shortBody)
	case nestPlot:
		g.nest()
	case exitPlot:
		g.loopOf(g.planExit, g.shortBody)
	case addressPlot:
		g.loopOf(g.planVariables, func() {
			for range 1 + g.Intn(3) {
				g.access()
			}
		})
	}
	if p != freePlot && g.Chance(6) {
		g.sequel()
	}
	if g.Chance(15 + gen.When(p == guardedPlot, 50)) {
		g.echo()
	}
}

// sequel emits a loop that starts or ends where an earlier one stopped.
func (g *generator) sequel() {
	last := g.Find(g.Pool, func(v *ir.Value) bool { return v.Op == ir.Phi && gen.IsNumber(v) })
	if last == nil {
		return
	}
	g.style.guards = 30
	g.loopOf(func(l *loop) {
		v := g.counterTo(last)
		if l.add(v); g.Chance(50) {
			v.start, v.bound = last, g.otherThan(last)
		}
	}, g.shortBody)
}

func (g *generator) shortBody() {
	if x := g.innermost().variables[0].phi; g.Chance(25) && gen.IsNumber(x) {
		g.Convert(x, doubled(x.Type))
	}
	if g.Chance(40) {
		g.derive()
	}
	g.statements(g.Intn(2))
}

// algebra emits a chain of folds ahead of a loop, perhaps as its bound, or on one of its counters.
func (g *generator) algebra() {
	chain := func(x *ir.Value) *ir.Value {
		for range 2 + g.Intn(5) {
			x = g.fold(x)
		}
		return x
	}
	switch g.Weighted(45, 15, 40) {
	case 0:
		chain(g.AnyInt())
		g.loopOf(func(l *loop) { l.add(g.briefCounter()) }, func() {})
	case 1:
		bound := chain(g.AnyInt())
		g.loopOf(func(l *loop) { l.add(g.counterTo(bound)) }, func() {})
	default:
		g.loopOf(g.planBrief, func() { chain(g.innermost().variables[1].phi) })
	}
}

// briefCounter plans a variable that ends its loop within a few iterations.
func (g *generator) briefCounter() *variable {
	v := g.shortCounter()
	t := v.start.Type
	v.late = g.Chance(75)
	if v.bound = ir.Const(t, gen.Pick[int64](g, 1, 1, 1, 2, 2, 3, 5)); g.Chance(15) {
		v.bound = g.Exact(ir.And, g.Variable(t), ir.Const(t, gen.Pick[int64](g, 1, 3)), 0)
		v.pred = ir.ULT
	}
	v.test = func(x *ir.Value) *ir.Value { return g.Test(v.pred, x, v.bound) }
	return v
}

func (g *generator) planBrief(l *loop) {
	l.testedFirst = 10 // flags are trusted only ahead of every exit
	l.add(g.briefCounter())
	for range 1 + g.Weighted(88, 12) {
		l.add(g.freeCounter())
	}
	if g.Chance(12) {
		l.add(g.companion(l.variables[1]))
	}
}

// counterTo plans a counter with a given bound. It often starts and steps as loops in programs do.
func (g *generator) counterTo(bound *ir.Value) *variable {
	t := bound.Type
	v := &variable{start: g.Small(t, 0, 1), step: ir.Const(t, gen.Pick[int64](g, 1, 1, 1, 1, 2, 3, 4)), bound: bound}
	v.pred = gen.Pick(g, ir.SLT, ir.SLT, ir.SLT, ir.ULT, ir.ULT, ir.NE, ir.NE, ir.SLE, ir.ULE)
	if g.Chance(30) {
		v.start = g.otherThan(bound)
	}
	switch g.Weighted(75, 15, 10) {
	case 1:
		v.step, v.extreme = ir.IntConst(g.leap(t)), true
	case 2:
		v.step = g.variableStep(t, false)
	}
	v.advance = g.adder(v)
	return v
}

func (g *generator) planGuarded(l *loop) {
	x := g.Variable(g.Style.Main)
	switch g.Weighted(22, 22, 32, 16, 8) {
	case 1:
		x = g.relative(x)
	case 2:
		x = g.trusted(gen.Pick(g, ir.Add, ir.Add, ir.Sub, ir.Mul), x, g.otherThan(x))
	case 3:
		x = g.guardedMerge(g.Style.Main)
	case 4:
		x = g.Convert(x, g.otherType(x.Type))
	}
	v := g.counterTo(x)
	if g.Chance(25) { // down from the value instead of up to it
		v.start, v.bound, v.pred = v.bound, v.start, v.pred.Swapped()
		v.step = g.Folded(ir.Sub, ir.Const(x.Type, 0), v.step)
		v.advance = g.adder(v)
	}
	if g.Chance(15) {
		v.decoy = g.source(x)
	}
	if l.add(v); g.Chance(15) {
		l.add(g.companion(v))
	}
}

func (g *generator) nest() {
	var link *variable
	g.style.guards = 0
	g.loopOf(func(l *loop) {
		l.add(gen.Sometimes(g, 75, g.briefCounter, func() *variable { return g.counter(g.Style.Main) })())
		switch link = l.variables[0]; g.Weighted(22, 60, 18) {
		case 1:
			if g.Chance(50) {
				link = g.freeCounter()
				l.add(link)
			}
			link = g.previous(link)
			l.add(link)
		case 2:
			link = g.companion(link)
			l.add(link)
		}
	}, func() {
		g.style.guards = 85
		x := g.asNumber(link.phi)
		g.loopOf(func(l *loop) {
			v := g.counterTo(x)
			if l.add(v); g.Chance(15) {
				v.start, v.bound = x, g.invariant(x.Type)
			}
			if g.Chance(60) {
				v.decoy = g.source(x)
			}
		}, g.shortBody)
		g.statements(g.Intn(2))
	})
}

func (g *generator) planExit(l *loop) {
	t, narrow := g.Style.Main, false
	switch g.Weighted(38, 20, 6, 16, 10, 5, 5) {
	case 0:
		l.add(g.edgeCounter(t))
	case 1:
		g.planMeeting(l, t)
	case 2:
		l.add(g.overflowWatcher(t))
	case 3: // tested in a wider type, in which the bound may be out of its reach
		v := g.edgeCounter(t)
		wide := doubled(t)
		v.bound = g.Convert(gen.Pick(g, g.Variable(t), g.AnyInt()), wide)
		if g.Chance(60) {
			v.step, v.pred, v.extreme = g.Small(t, 1, 3), gen.Pick(g, ir.ULT, ir.ULT, ir.SLT, ir.NE), false
			v.bound, v.advance = g.resize(g.Op(ir.LShr, g.Variable(t), g.Small(t, 0, 1)), wide, false), g.adder(v)
		}
		l.add(v)
		narrow = true
	case 5:
		l.add(g.shifter(t))
	case 6:
		g.planSum(l, t)
	default: // a step that may be zero, so that only the loop's having to end says anything
		v := g.edgeCounter(t)
		v.step, v.erratic = g.resize(g.test(g.Variable(t)), t, g.Chance(20)), true
		if g.Chance(40) {
			v.step = g.variableStep(t, false)
		}
		if v.advance = g.adder(v); g.Chance(55) {
			v.bound, v.pred = v.start, gen.Pick(g, ir.NE, ir.NE, v.pred)
		}
		l.add(v)
	}
	if l.joined = 5; g.Chance(30 + gen.When(narrow, 40)) {
		l.joined, l.either = 65, 55
		l.add(gen.Pick(g, g.shortCounter, func() *variable { return g.counter(t) })())
		l.variables[0].erratic = g.Chance(35) // which gives the second counter an exit of its own
	}
}

// edgeCounter plans a counter that may cross its whole type, with the flag that its test would need.
func (g *generator) edgeCounter(t *ir.Type) *variable {
	v := &variable{extreme: true, pred: gen.Pick(g, ir.SLT, ir.SLT, ir.SLT, ir.ULT, ir.ULT, ir.SLE, ir.ULE, ir.NE)}
	down, stride := g.Chance(50), gen.Pick(g, g.leap(t), g.leap(t), g.leap(t), g.stride(t))
	end := func(v *ir.Value, signed, top bool) *ir.Value {
		if g.Chance(35) {
			return ir.IntConst(g.nearEnd(t, signed, top))
		}
		return v
	}
	v.start = end(g.Variable(t), v.pred.IsSigned(), down)
	if !down && g.Chance(25) {
		v.start = ir.Const(t, 0)
	}
	v.bound = end(g.otherThan(v.start), v.pred.IsSigned(), !down)
	if v.step = ir.IntConst(stride); down {
		v.step, v.pred = ir.IntConst(stride.Neg()), v.pred.Swapped()
	}
	if g.Chance(15) {
		v.step = g.variableStep(t, down)
	}
	v.advance = g.adder(v)
	return v
}

// freeCounter plans a counter that no test holds back, with any start, step and flags.
func (g *generator) freeCounter() *variable {
	t := g.Style.Main
	v := &variable{start: g.Operand(t), erratic: true}
	switch g.Weighted(25, 37, 27, 7, 4) {
	case 0:
		v.step = g.Constant(t)
	case 1:
		v.step = g.otherThan(v.start)
	case 2:
		v.step = g.variableStep(t, g.Chance(60))
	case 3:
		v.step = ir.IntConst(ir.MinSigned(t.Bits).AddInt(gen.Pick[int64](g, 0, 0, 1, -1)))
	default:
		cond := g.condition()
		v.start = g.keep(g.Select(cond, g.Constant(t), g.Constant(t)))
		v.step = g.keep(g.Select(cond, g.Constant(t), g.Constant(t)))
	}
	flags := gen.Pick(g, ir.NSW, ir.NSW, ir.NSW, ir.NSW, ir.NUW, ir.NUW, ir.NSW|ir.NUW, 0, 0)
	v.advance = func() *ir.Value { return g.Exact(ir.Add, v.phi, v.step, flags) }
	return v
}
