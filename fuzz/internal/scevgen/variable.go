package scevgen

import (
	"slices"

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

	phi, next      *ir.Value
	latchCondition *ir.Value
}

func (g *generator) available(v *ir.Value) bool { return v.IsConstant() || slices.Contains(g.pool, v) }

// planVariables gives a loop its variables. The first controls it.
func (g *generator) planVariables(l *loop) {
	add := l.add
	switch t := g.intType(); g.weighted(72, when(g.style.pointers, 60), 6, 6, 3, 4, 3, 2, 2, 2, 3) {
	case 0:
		add(g.counter(t))
	case 1:
		add(g.cursor())
	case 2:
		add(g.shifter(t))
	case 3:
		add(g.scrambler(t))
	case 4:
		add(g.checkedCounter(t))
	case 5:
		base := g.counter(t)
		add(g.accumulator(base))
		add(base)
	case 6:
		add(g.squeezed(t))
	case 7:
		add(g.tableWalker())
	case 8:
		add(g.tableScanner())
	case 9:
		add(g.overflowWatcher(t))
	default:
		g.planMeeting(l, t)
	}
	for range g.weighted(35, 40, 18, 7) {
		add(g.companion(pick(g, l.variables...)))
	}
	if l.variables[0].erratic && g.chance(75) {
		add(g.shortCounter())
	}
}

// companion plans a variable that runs beside another.
func (g *generator) companion(other *variable) *variable {
	t, counts := g.intType(), other.step != nil && isNumber(other.start)
	switch g.weighted(26, when(counts, 16), when(isNumber(other.start), 13), when(counts, 13), 7, 7, 10, 4, 3, 3,
		4, 3, when(g.style.pointers, 30)) {
	case 0:
		return g.counter(t)
	case 1:
		return g.twin(other)
	case 2:
		return g.accumulator(other)
	case 3:
		return g.follower(other)
	case 4:
		return g.shifter(t)
	case 5:
		return g.scrambler(t)
	case 6:
		return g.leftover(t)
	case 7:
		return g.squeezed(t)
	case 8:
		return g.latchStepper(t)
	case 9:
		return g.checkedCounter(t)
	case 10:
		return g.previous(other)
	case 11:
		return g.toggle()
	default:
		return g.cursor()
	}
}

// invariant returns a start, step or bound, to be used in the loop that follows.
func (g *generator) invariant(t *ir.Type) *ir.Value {
	v := g.operand(t)
	if !v.IsConstant() && g.chance(25) {
		return g.sameType(v)
	}
	return v
}

// trips draws a count of iterations: mostly a few, else near the 100 that LLVM is willing to simulate.
func (g *generator) trips() int {
	if g.chance(4) {
		return 98 + g.n(5)
	}
	return g.n(pick(g, 4, 8, 20))
}

// counter plans an affine variable with a bound in the direction in which it moves.
func (g *generator) counter(t *ir.Type) *variable {
	v := &variable{start: g.invariant(t)}
	if g.chance(20) {
		v.start = ir.Const(t, 0)
	}
	down, stride := g.chance(40), g.stride(t)
	if v.extreme = g.chance(g.style.extreme); v.extreme {
		stride = g.leap(t)
	}
	if down {
		stride = stride.Neg()
	}
	v.step = ir.IntConst(stride)
	if g.chance(g.style.symbolic / 3) {
		v.step, v.erratic = g.variableStep(t, down), g.chance(25)
	}
	v.advance = g.adder(v)

	v.pred = pick(g, ir.ULT, ir.ULT, ir.SLT, ir.SLT, ir.ULE, ir.SLE, ir.NE, ir.NE)
	if down {
		v.pred = v.pred.Swapped()
	}
	if g.chance(5) {
		v.pred, v.erratic = pick(g, g.anyPredicate(), ir.EQ), t.Bits > 8
	}
	distance := stride.Mul(ir.NewInt(t.Bits, int64(g.trips())))
	if v.extreme {
		distance = stride.Mul(ir.NewInt(t.Bits, int64(g.n(5))))
		if v.start.IsConstant() && g.chance(70) {
			v.start = ir.IntConst(g.nearEnd(t, v.pred.IsSigned(), down))
		}
	}
	if v.pred != ir.NE || g.chance(10) {
		distance = distance.AddInt(int64(g.n(3) - 1))
	}
	switch symbolic := g.chance(g.style.symbolic + 15); {
	case symbolic && g.chance(12):
		v.bound = g.variable(g.otherType(t))
	case symbolic:
		if v.bound = g.variable(t); v.bound == v.start || g.chance(25) {
			v.bound = g.sameType(v.bound)
		}
	case v.start.IsConstant() && (t.Bits > 8 || v.pred == ir.NE || g.chance(60)):
		v.bound = ir.IntConst(v.start.Int.Add(distance))
	case !v.start.IsConstant() && g.chance(30):
		v.bound = g.flagged(ir.Add, v.start, ir.IntConst(distance))
	default:
		v.bound = g.constant(t)
	}
	return v
}

// variableStep returns a step that is no constant, of which the sign or a range is often known.
func (g *generator) variableStep(t *ir.Type, down bool) *ir.Value {
	step := g.variable(t)
	if down && g.chance(40) { // any negative number, the least included, which no negation gives
		if g.chance(50) {
			return g.intrinsic("smin", step, g.small(t, -1, 1))
		}
		return g.binary(ir.Or, step, ir.IntConst(ir.MinSigned(t.Bits)), 0)
	}
	switch g.weighted(45, 15, 20, 10, 10) {
	case 0:
		return step
	case 1:
		step = g.binary(ir.And, step, ir.IntConst(ir.LowBits(t.Bits, 1+g.n(t.Bits-1))), 0)
	case 2:
		step = g.binary(ir.And, step, ir.IntConst(ir.LowBits(t.Bits, 1+g.n(t.Bits-2))), 0)
		step = g.flagged(ir.Add, step, ir.Const(t, 1))
	case 3:
		step = g.intrinsic(pick(g, "smax", "umax"), step, ir.Const(t, 1))
	default:
		return g.sameType(step)
	}
	if down {
		return g.flagged(ir.Sub, ir.Const(t, 0), step)
	}
	return step
}

// adder picks one of the ways to spell the addition of v's step.
func (g *generator) adder(v *variable) func() *ir.Value {
	t, constant := v.start.Type, v.step.IsConstant()
	switch g.weighted(78, when(constant, 10), 8, 1, when(constant && v.step.Int.IsMinSigned(), 60)) {
	case 1:
		return func() *ir.Value { return g.flagged(ir.Sub, v.phi, ir.IntConst(v.step.Int.Neg())) }
	case 2:
		detour := g.operand(t)
		return func() *ir.Value {
			if constant && detour.IsConstant() {
				return g.flagged(ir.Add, g.flagged(ir.Add, v.phi, detour), ir.IntConst(v.step.Int.Sub(detour.Int)))
			}
			return g.flagged(ir.Sub, g.flagged(ir.Add, g.flagged(ir.Add, v.phi, detour), v.step), detour)
		}
	case 3:
		v.erratic = true
		return func() *ir.Value { return g.binary(ir.Or, v.phi, v.step, ir.Disjoint) }
	case 4:
		return func() *ir.Value { return g.flagged(ir.Xor, v.phi, v.step) }
	}
	return func() *ir.Value {
		// Mostly the flag is the one that the exit test could make true.
		next := g.flagged(ir.Add, v.phi, v.step)
		if v.extreme && g.chance(65) {
			if next.Flags = ir.NSW; v.pred == ir.ULT || v.pred == ir.ULE {
				next.Flags = ir.NUW
			}
		} else if v.pred.IsSigned() && g.chance(70) {
			next.Flags &^= ir.NUW
		} else if v.pred.IsUnsigned() && g.chance(70) {
			next.Flags &^= ir.NSW
		}
		return next
	}
}

// shortCounter plans a variable that is sure to end its loop.
func (g *generator) shortCounter() *variable {
	t := g.intType()
	v := &variable{start: ir.Const(t, 0), step: ir.Const(t, 1), pred: pick(g, ir.ULT, ir.NE)}
	v.bound = ir.Const(t, int64(g.trips()))
	v.advance = func() *ir.Value { return g.flagged(ir.Add, v.phi, v.step) }
	return v
}

// twin plans the recurrence of another variable again, or its neighbour one step ahead, with flags of its own.
func (g *generator) twin(other *variable) *variable {
	v := &variable{start: other.start, step: other.step, pred: other.pred, bound: other.bound, erratic: other.erratic}
	if g.chance(25) {
		v.start = g.offset(ir.Add, other.start, other.step)
	}
	v.advance = g.adder(v)
	return v
}

// offset adds or subtracts, at generation time if it can.
func (g *generator) offset(op ir.Op, x, y *ir.Value) *ir.Value {
	switch {
	case x.Op != ir.ConstInt || y.Op != ir.ConstInt:
		return g.flagged(op, x, y)
	case op == ir.Add:
		return ir.IntConst(x.Int.Add(y.Int))
	default:
		return ir.IntConst(x.Int.Sub(y.Int))
	}
}

// accumulator plans a sum over another variable, which is a recurrence of one degree more.
func (g *generator) accumulator(other *variable) *variable {
	t := other.start.Type
	v := &variable{start: g.invariant(t), pred: pick(g, ir.NE, g.anyPredicate()), bound: g.operand(t), erratic: true}
	if v.start.IsConstant() && other.step != nil && other.start.IsConstant() && other.step.IsConstant() {
		sum, term := v.start.Int, other.start.Int
		for range g.trips() {
			sum, term = sum.Add(term), term.Add(other.step.Int)
		}
		v.bound = ir.IntConst(sum)
	}
	v.advance = func() *ir.Value {
		term := other.phi
		if g.chance(20) {
			term = g.sameType(term)
		}
		return g.flagged(pick(g, ir.Add, ir.Add, ir.Add, ir.Sub), v.phi, term)
	}
	return v
}

// follower plans a variable that holds a function of another's previous value. Its start usually fits, so that it
// is that function of the other's recurrence moved back by one iteration.
func (g *generator) follower(other *variable) *variable {
	t := other.start.Type
	before := g.offset(ir.Sub, other.start, other.step)
	v := &variable{start: before, pred: other.pred, bound: other.bound, erratic: true, late: true}
	v.advance = func() *ir.Value { return other.phi }
	switch operand := g.operand(t); g.weighted(40, 20, 25, 15) {
	case 1:
		v.start = g.offset(ir.Add, before, operand)
		v.advance = func() *ir.Value { return g.flagged(ir.Add, other.phi, operand) }
	case 2:
		// Zero divided by anything folds to zero, so this start fits even a divisor that traps.
		v.start = ir.Const(t, 0)
		if other.step.IsConstant() && g.chance(70) {
			other.start = other.step
		}
		divisor := pick(g, operand, g.small(t, 0, 3))
		v.advance = func() *ir.Value { return g.flagged(ir.UDiv, other.phi, divisor) }
	case 3:
		v.start = g.invariant(t)
	}
	return v
}

// leftover plans a variable that keeps whatever the previous iteration computed, or an invariant.
func (g *generator) leftover(t *ir.Type) *variable {
	v := &variable{start: g.invariant(t), erratic: true, late: true}
	v.advance = func() *ir.Value { return g.operand(t) }
	if g.chance(70) {
		v.advance = func() *ir.Value { return g.variable(t) }
	}
	return v
}
