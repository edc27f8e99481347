package engine

import (
	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxIterations is how long a loop is simulated.
const maxIterations = 100

// simulation runs the part of a loop that follows from constant starts. Only what is asked for is compiled in.
type simulation struct {
	e     *Engine
	loop  *ir.Loop
	cells map[*ir.Value]*cell
	phis  []*cell
	round int
}

// cell holds one value of the current iteration.
type cell struct {
	instr *ir.Value // nil for a constant, a phi, or something that cannot be computed
	args  []*cell   // for a phi, its back value
	input []analysis.Constant
	round int
	value analysis.Constant
	known bool
}

func (e *Engine) simulate(l *ir.Loop) *simulation {
	return &simulation{e: e, loop: l, cells: map[*ir.Value]*cell{}, round: 1}
}

func evolves(v *ir.Value, l *ir.Loop) bool {
	return l.Contains(v.Block) && (analysis.Foldable(v) || v.Op == ir.Phi && v.Block == l.Header)
}

func (s *simulation) compile(v *ir.Value) *cell {
	if c := s.cells[v]; c != nil {
		return c
	}
	c := new(cell)
	s.cells[v] = c
	switch {
	case v.IsConstant():
		c.value, c.known = s.e.Facts.Constant(v)
	case !evolves(v, s.loop):
	case v.Op != ir.Phi:
		c.instr, c.input = v, make([]analysis.Constant, len(v.Args))
		for _, arg := range v.Args {
			c.args = append(c.args, s.compile(arg))
		}
	default:
		if start, next := loopInputs(v, s.loop); start != nil && next != nil && start.IsConstant() {
			c.value, c.known = s.e.Facts.Constant(start)
			c.input, s.phis = make([]analysis.Constant, 1), append(s.phis, c)
			c.args = []*cell{s.compile(next)}
		}
	}
	return c
}

func (s *simulation) evaluate(c *cell) bool {
	if c.instr == nil || c.round == s.round {
		return c.known
	}
	c.round, c.known = s.round, false
	for i, arg := range c.args {
		if !s.evaluate(arg) {
			return false
		}
		c.input[i] = arg.value
	}
	c.value, c.known = s.e.Facts.Fold(c.instr, c.input)
	return c.known
}

// advance takes the back edge: all phis move at once.
func (s *simulation) advance() {
	known := make([]bool, 0, 8)
	for _, phi := range s.phis {
		known = append(known, s.evaluate(phi.args[0]))
		phi.input[0] = phi.args[0].value
	}
	for i, phi := range s.phis {
		phi.value, phi.known = phi.input[0], known[i]
	}
	s.round++
}

// simulateValue returns the value of a header phi after count back edges.
func (e *Engine) simulateValue(phi *ir.Value, l *ir.Loop, count ir.Int) (analysis.Constant, bool) {
	if count.ActiveBits() > 32 || count.Uint64() > maxIterations {
		return analysis.Constant{}, false
	}
	s := e.simulate(l)
	c := s.compile(phi)
	for i := uint64(0); i < count.Uint64() && c.known; i++ {
		s.advance()
	}
	return c.value, c.known
}

// simulateCount runs the loop until a condition on one header phi says to leave.
func (e *Engine) simulateCount(x exit, cond *ir.Value) limit {
	phi := drivingPhi(cond, x.loop, map[*ir.Value]*ir.Value{}, 0)
	if phi == nil || len(phi.Args) != 2 {
		return limit{}
	}
	s := e.simulate(x.loop)
	test := s.compile(cond)
	for i := 0; i < maxIterations && s.evaluate(test) && !test.value.Poison; i++ {
		if test.value.Bits.IsOne() == x.when {
			e.trace.Fire(ruleSimulatedCount)
			return exactly(e.constant(ir.NewUint(32, uint64(i))))
		}
		s.advance()
	}
	e.trace.Decline(ruleSimulatedCount)
	return limit{}
}

// drivingPhi returns the one header phi from which v is computed, with constants, or nil.
func drivingPhi(v *ir.Value, l *ir.Loop, seen map[*ir.Value]*ir.Value, depth int) *ir.Value {
	const maxDepth = 32
	switch {
	case !evolves(v, l):
		return nil
	case v.Op == ir.Phi:
		return v
	case seen[v] != nil || depth > maxDepth:
		return seen[v]
	}
	var phi *ir.Value
	for _, arg := range v.Args {
		if arg.IsConstant() {
			continue
		}
		driver := drivingPhi(arg, l, seen, depth+1)
		if driver == nil || phi != nil && driver != phi {
			return nil
		}
		phi = driver
	}
	seen[v] = phi
	return phi
}

func isPositiveShift(v *ir.Value) bool {
	return v.Op.IsShift() && v.Args[1].Op == ir.ConstInt && v.Args[1].Int.IsPositive()
}

// shiftLimit bounds a loop that goes on while "shifted pred bound", if that fails once all bits are shifted out.
func (e *Engine) shiftLimit(l *ir.Loop, pred ir.Pred, shifted, bound *ir.Value) limit {
	phi := shifted
	if isPositiveShift(shifted) {
		phi = shifted.Args[0]
	}
	if bound.Op != ir.ConstInt || phi.Op != ir.Phi || phi.Block != l.Header || l.Entering() == nil {
		return limit{}
	}
	update := phi.Incoming(l.Latch())
	if !isPositiveShift(update) || update.Args[0] != phi || shifted != phi && shifted.Op != update.Op {
		return limit{}
	}
	width, negative := phi.Type.Bits, false
	if update.Op == ir.AShr {
		start := e.bitsAt(phi.Incoming(l.Entering()), l.Entering().Last())
		if negative = start.IsNegative(); !negative && !start.IsNonNegative() {
			e.trace.Decline(ruleShiftExit)
			return limit{}
		}
	}
	if !e.trace.Record(ruleShiftExit, !pred.Holds(ir.NewInt(width, pick[int64](negative, -1, 0)), bound.Int)) {
		return limit{}
	}
	return atMost(e.constant(ir.NewInt(width, int64(width))))
}
