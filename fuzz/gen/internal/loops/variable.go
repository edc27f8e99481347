package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// variable is a header phi. It is planned ahead of the loop, where its invariant parts are emitted.
type variable struct {
	start   *ir.Value
	step    *ir.Value        // of a variable that adds an invariant; else nil
	advance func() *ir.Value // emits the next value
	// late variables read the body or the latch's condition, so they advance only at a back edge.
	late bool

	// The loop goes on while "value pred bound" holds, or while test does if there is one. Either may be missing.
	pred  ir.Pred
	bound *ir.Value
	test  func(value *ir.Value) *ir.Value
	// decoy, if set, is what guards test in place of the bound.
	decoy *ir.Value
	// erratic variables may well never fail their test.
	erratic bool
	// extreme counters take large strides, mostly from one end of their type, and mostly promise not to wrap.
	extreme bool

	phi, next *ir.Value
}

// planVariables gives a loop its variables. The first controls it.
func (g *generator) planVariables(l *loop) {
	t := g.intType()
	gen.Draw(g,
		gen.Odds(72, func() { l.add(g.counter(t)) }),
		gen.Odds(gen.When(g.style.pointers, 60), func() { l.add(g.cursor()) }),
		gen.Odds(6, func() { l.add(g.shifter(t)) }),
		gen.Odds(6, func() { l.add(g.scrambler(t)) }),
		gen.Odds(3, func() { l.add(g.checkedCounter(t)) }),
		gen.Odds(4, func() { g.planSum(l, t) }),
		gen.Odds(3, func() { l.add(g.squeezed(t)) }),
		gen.Odds(2, func() { l.add(g.tableWalker()) }),
		gen.Odds(2, func() { l.add(g.tableScanner()) }),
		gen.Odds(2, func() { l.add(g.overflowWatcher(t)) }),
		gen.Odds(3, func() { g.planMeeting(l, t) }),
	)()
	for range g.Weighted(35, 40, 18, 7) {
		l.add(g.companion(gen.Pick(g, l.variables...)))
	}
	if l.variables[0].erratic && g.Chance(75) {
		l.add(g.shortCounter())
	}
}

// planSum plans a loop that tests the sum of a counter.
func (g *generator) planSum(l *loop, t *ir.Type) {
	base := g.counter(t)
	l.add(g.accumulator(base), base)
}

// companion plans a variable that runs beside another.
func (g *generator) companion(other *variable) *variable {
	t, counts := g.intType(), other.step != nil && gen.IsNumber(other.start)
	return gen.Draw(g,
		gen.Odds(26, func() *variable { return g.counter(t) }),
		gen.Odds(gen.When(counts, 16), func() *variable { return g.twin(other) }),
		gen.Odds(gen.When(gen.IsNumber(other.start), 13), func() *variable { return g.accumulator(other) }),
		gen.Odds(gen.When(counts, 13), func() *variable { return g.follower(other) }),
		gen.Odds(7, func() *variable { return g.shifter(t) }),
		gen.Odds(7, func() *variable { return g.scrambler(t) }),
		gen.Odds(10, func() *variable { return g.leftover(t) }),
		gen.Odds(4, func() *variable { return g.squeezed(t) }),
		gen.Odds(3, func() *variable { return g.latchStepper(t) }),
		gen.Odds(3, func() *variable { return g.checkedCounter(t) }),
		gen.Odds(4, func() *variable { return g.previous(other) }),
		gen.Odds(3, g.toggle),
		gen.Odds(gen.When(g.style.pointers, 30), g.cursor),
	)()
}

// invariant returns a start, step or bound, to be used in the loop that follows.
func (g *generator) invariant(t *ir.Type) *ir.Value {
	v := g.Operand(t)
	if !v.IsConstant() && g.Chance(25) {
		return g.sameType(v)
	}
	return v
}

// trips draws a count of iterations: mostly a few, else near the 100 that LLVM is willing to simulate.
func (g *generator) trips() int {
	if g.Chance(4) {
		return 98 + g.Intn(5)
	}
	return g.Intn(gen.Pick(g, 4, 8, 20))
}

// counter plans an affine variable with a bound in the direction in which it moves.
func (g *generator) counter(t *ir.Type) *variable {
	v := &variable{start: gen.Sometimes(g, 20, ir.Const(t, 0), g.invariant(t))}
	down, stride := g.Chance(40), g.stride(t)
	if v.extreme = g.Chance(g.style.extreme); v.extreme {
		stride = g.leap(t)
	}
	if down {
		stride = stride.Neg()
	}
	v.step = ir.IntConst(stride)
	if g.Chance(g.Style.Variables / 3) {
		v.step, v.erratic = g.variableStep(t, down), g.Chance(25)
	}
	v.advance = g.adder(v)

	v.pred = gen.Pick(g, ir.ULT, ir.ULT, ir.SLT, ir.SLT, ir.ULE, ir.SLE, ir.NE, ir.NE)
	if down {
		v.pred = v.pred.Swapped()
	}
	if g.Chance(5) {
		v.pred, v.erratic = gen.Pick(g, g.Predicate(), ir.EQ), t.Bits > 8
	}
	distance := stride.Mul(ir.NewInt(t.Bits, int64(g.trips())))
	if v.extreme {
		distance = stride.Mul(ir.NewInt(t.Bits, int64(g.Intn(5))))
		if v.start.IsConstant() && g.Chance(70) {
			v.start = ir.IntConst(g.nearEnd(t, v.pred.IsSigned(), down))
		}
	}
	if v.pred != ir.NE || g.Chance(10) {
		distance = distance.AddInt(int64(g.Intn(3) - 1))
	}
	switch symbolic := g.Chance(g.Style.Variables + 15); {
	case symbolic && g.Chance(12):
		v.bound = g.Variable(g.otherType(t))
	case symbolic:
		if v.bound = g.Variable(t); v.bound == v.start || g.Chance(25) {
			v.bound = g.sameType(v.bound)
		}
	case v.start.IsConstant() && (t.Bits > 8 || v.pred == ir.NE || g.Chance(60)):
		v.bound = ir.IntConst(v.start.Int.Add(distance))
	case !v.start.IsConstant() && g.Chance(30):
		v.bound = g.Op(ir.Add, v.start, ir.IntConst(distance))
	default:
		v.bound = g.Constant(t)
	}
	return v
}

// variableStep returns a step that is no constant, of which the sign or a range is often known.
func (g *generator) variableStep(t *ir.Type, down bool) *ir.Value {
	step := g.Variable(t)
	if down && g.Chance(40) { // any negative number, the least included, which no negation gives
		if g.Chance(50) {
			return g.Builtin("smin", step, g.Small(t, -1, 1))
		}
		return g.Exact(ir.Or, step, ir.IntConst(ir.MinSigned(t.Bits)), 0)
	}
	switch g.Weighted(45, 15, 20, 10, 10) {
	case 0:
		return step
	case 1:
		step = g.Exact(ir.And, step, ir.IntConst(ir.LowBits(t.Bits, 1+g.Intn(t.Bits-1))), 0)
	case 2:
		step = g.Exact(ir.And, step, ir.IntConst(ir.LowBits(t.Bits, 1+g.Intn(t.Bits-2))), 0)
		step = g.Op(ir.Add, step, ir.Const(t, 1))
	case 3:
		step = g.Builtin(gen.Pick(g, "smax", "umax"), step, ir.Const(t, 1))
	default:
		return g.sameType(step)
	}
	if down {
		return g.Op(ir.Sub, ir.Const(t, 0), step)
	}
	return step
}

// adder picks one of the ways to spell the addition of v's step.
func (g *generator) adder(v *variable) func() *ir.Value {
	t, constant := v.start.Type, v.step.IsConstant()
	switch g.Weighted(78, gen.When(constant, 10), 8, 1, gen.When(constant && v.step.Int.IsMinSigned(), 60)) {
	case 1:
		return func() *ir.Value { return g.Op(ir.Sub, v.phi, ir.IntConst(v.step.Int.Neg())) }
	case 2:
		detour := g.Operand(t)
		return func() *ir.Value {
			if constant && detour.IsConstant() {
				return g.Op(ir.Add, g.Op(ir.Add, v.phi, detour), ir.IntConst(v.step.Int.Sub(detour.Int)))
			}
			return g.Op(ir.Sub, g.Op(ir.Add, g.Op(ir.Add, v.phi, detour), v.step), detour)
		}
	case 3:
		v.erratic = true
		return func() *ir.Value { return g.Exact(ir.Or, v.phi, v.step, ir.Disjoint) }
	case 4:
		return func() *ir.Value { return g.Op(ir.Xor, v.phi, v.step) }
	}
	return func() *ir.Value {
		// Mostly the flag is the one that the exit test could make true.
		next := g.Op(ir.Add, v.phi, v.step)
		if v.extreme && g.Chance(65) {
			if next.Flags = ir.NSW; v.pred == ir.ULT || v.pred == ir.ULE {
				next.Flags = ir.NUW
			}
		} else if v.pred.IsSigned() && g.Chance(70) {
			next.Flags &^= ir.NUW
		} else if v.pred.IsUnsigned() && g.Chance(70) {
			next.Flags &^= ir.NSW
		}
		return next
	}
}

// shortCounter plans a variable that is sure to end its loop.
func (g *generator) shortCounter() *variable {
	t := g.intType()
	v := &variable{start: ir.Const(t, 0), step: ir.Const(t, 1), pred: gen.Pick(g, ir.ULT, ir.NE)}
	v.bound = ir.Const(t, int64(g.trips()))
	v.advance = func() *ir.Value { return g.Op(ir.Add, v.phi, v.step) }
	return v
}

// twin plans the recurrence of another variable again, or its neighbour one step ahead, with flags of its own.
func (g *generator) twin(other *variable) *variable {
	v := &variable{start: other.start, step: other.step, pred: other.pred, bound: other.bound, erratic: other.erratic}
	if g.Chance(25) {
		v.start = g.Folded(ir.Add, other.start, other.step)
	}
	v.advance = g.adder(v)
	return v
}

// accumulator plans a sum over another variable, which is a recurrence of one degree more.
func (g *generator) accumulator(other *variable) *variable {
	t := other.start.Type
	v := &variable{start: g.invariant(t), pred: gen.Pick(g, ir.NE, g.Predicate()), bound: g.Operand(t), erratic: true}
	if v.start.IsConstant() && other.step != nil && other.start.IsConstant() && other.step.IsConstant() {
		sum, term := v.start.Int, other.start.Int
		for range g.trips() {
			sum, term = sum.Add(term), term.Add(other.step.Int)
		}
		v.bound = ir.IntConst(sum)
	}
	v.advance = func() *ir.Value {
		term := other.phi
		if g.Chance(20) {
			term = g.sameType(term)
		}
		return g.Op(gen.Pick(g, ir.Add, ir.Add, ir.Add, ir.Sub), v.phi, term)
	}
	return v
}

// follower plans a variable that holds a function of another's previous value. Its start usually fits, so that it
// is that function of the other's recurrence moved back by one iteration.
func (g *generator) follower(other *variable) *variable {
	t := other.start.Type
	before := g.Folded(ir.Sub, other.start, other.step)
	v := &variable{start: before, pred: other.pred, bound: other.bound, erratic: true, late: true}
	v.advance = func() *ir.Value { return other.phi }
	switch operand := g.Operand(t); g.Weighted(40, 20, 25, 15) {
	case 1:
		v.start = g.Folded(ir.Add, before, operand)
		v.advance = func() *ir.Value { return g.Op(ir.Add, other.phi, operand) }
	case 2:
		// Zero divided by anything folds to zero, so this start fits even a divisor that traps.
		v.start = ir.Const(t, 0)
		if other.step.IsConstant() && g.Chance(70) {
			other.start = other.step
		}
		divisor := gen.Pick(g, operand, g.Small(t, 0, 3))
		v.advance = func() *ir.Value { return g.Op(ir.UDiv, other.phi, divisor) }
	case 3:
		v.start = g.invariant(t)
	}
	return v
}

// leftover plans a variable that keeps whatever the previous iteration computed, or an invariant.
func (g *generator) leftover(t *ir.Type) *variable {
	v := &variable{start: g.invariant(t), erratic: true, late: true}
	next := gen.Sometimes(g, 70, g.Variable, g.Operand)
	v.advance = func() *ir.Value { return next(t) }
	return v
}
