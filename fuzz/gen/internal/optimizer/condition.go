package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// conditions learns facts from branches and assumptions, and then asks questions that they may or may not answer.
// All are comparisons of linear terms in a few variables.
func (p *program) conditions() {
	c := &conditions{program: p, t: p.ints[0], signed: p.Chance(50), away: p.NewJoin("away")}
	if p.Chance(40) {
		// LLVM's own coefficients have this width, and overflow where a few large ones add up.
		c.t, c.large = ir.I64, gen.Of(ir.I64, ir.OneBit(64, gen.Pick(p, 63, 62, 62, 62, 32)))
	}
	p.Style.Recurrence, p.Style.Promises, c.sameSigns = 40, 85, gen.Pick(p, 0, 5, 50)
	for range p.Between(1, 3) {
		c.variables = append(c.variables, p.Keep(p.Param(c.t)))
	}
	if p.Chance(25) {
		p.loop(p.course(c.t, 6), func(l *loop) []*ir.Value {
			if c.variables = append(c.variables, l.counter); p.Chance(50) {
				p.ProceedIf(p.Compare(ir.NE, l.counter, c.variables[0]), gen.Pick(p, l.exit, c.away))
			}
			c.ask()
			return nil
		})
	} else {
		c.ask()
	}
	if len(c.away.Edges) == 0 {
		c.away.Block.Erase()
		return
	}
	p.Ret()
	if p.Enter(c.away); p.Chance(30) {
		c.variables = c.variables[:1]
		p.Output(p.Resize(c.comparison(0), ir.I8, false))
	}
}

type conditions struct {
	*program
	t         *ir.Type
	signed    bool      // the sense of most comparisons, and of the promises not to wrap
	large     *ir.Value // if set, most coefficients are this or its negative
	sameSigns int       // the percentage of comparisons with that flag
	variables []*ir.Value
	away      *gen.Join // where the function goes if a fact does not hold
}

func (c *conditions) ask() {
	for range c.Between(1, 3) {
		switch fact := c.comparison(c.Intn(3)); c.Weighted(70, 20, 10) {
		case 0:
			c.ProceedIf(fact, c.away)
		case 1:
			c.ProceedIf(c.Connect(fact, c.comparison(c.Intn(2)), c.Chance(70)), c.away)
		default:
			c.Assume(fact)
		}
	}
	for range c.Between(1, 3) {
		c.Output(c.Resize(c.comparison(c.Weighted(55, 30, 15)), ir.I8, false))
	}
	if c.Chance(30) {
		x, y := c.term(0), c.term(0)
		c.Output(gen.Pick(c, c.Builtin(gen.Pick(c, "smin", "umax", "usub.sat"), x, y), c.bitFunction(x, 0),
			c.Op(gen.Pick(c, ir.Sub, ir.SDiv, ir.SRem, ir.URem, ir.AShr), x, y), c.ExtractValue(c.checked(x, 0), 1)))
	}
}

func (c *conditions) comparison(depth int) *ir.Value {
	pred := gen.Orderings[c.Intn(4)+gen.When(c.signed != c.Chance(15), 4)]
	x, y := c.term(depth), c.term(0)
	if x == y || c.Chance(40) {
		y = gen.Pick(c, c.number(), c.Small(c.t, -1, 9), gen.Const(c.t, 0))
	}
	switch c.Weighted(86, 8, 6) {
	case 1: // of the addresses that the two index
		base := c.array(0)
		x, y = c.GEP(c.ints[1], base, x), c.GEP(c.ints[1], base, y)
		x.Flags, y.Flags = ir.InBounds|ir.NUSW|c.DrawFlags(ir.GEP, 50), ir.InBounds|ir.NUSW
	case 2:
		x, y = c.Convert(x, c.ints[1]), c.Convert(y, c.ints[1])
	}
	return c.Flagged(c.Test(gen.Pick(c, pred, pred, pred, pred, ir.NE, c.Predicate()), x, y), c.sameSigns)
}

// term returns a sum of multiples of the variables, mostly promised not to wrap.
func (c *conditions) term(depth int) *ir.Value {
	if depth == 0 {
		return gen.Pick(c, c.Earlier(c.t), gen.Pick(c, c.variables...))
	}
	x, op := c.term(depth-1), gen.Pick(c, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Sub, ir.Mul, ir.Shl)
	y, flags := c.number(), ir.NUW
	switch {
	case c.Chance(10):
		return c.Keep(c.integer(c.t, 0))
	case op == ir.Shl:
		y = c.Amount(c.t)
	case op != ir.Mul && c.Chance(25):
		y = c.term(0)
	}
	if c.signed {
		flags = ir.NSW
	}
	return c.Keep(c.Exact(op, x, y, gen.Pick(c, flags, flags, flags, c.DrawFlags(op, 60))))
}

func (c *conditions) number() *ir.Value {
	if c.large == nil || c.Chance(25) {
		return c.coefficient(c.t)
	}
	return gen.Of(c.t, gen.Pick(c, c.large.Int, c.large.Int.Neg()))
}

// coefficient returns a small number, or one so large that two of them reach the end of the range.
func (p *program) coefficient(t *ir.Type) *ir.Value {
	switch large := ir.OneBit(t.Bits, t.Bits-p.Between(1, 2)); p.Weighted(55, p.Often("extremes", 40), 10) {
	case 1:
		return gen.Of(t, gen.Pick(p, large, large.Neg(), large.Neg(), large.AddInt(-1), large.Neg().AddInt(1)))
	case 2:
		return p.Constant(t)
	}
	return p.Small(t, gen.Pick(p, -1, -4), gen.Pick(p, 1, 9))
}
