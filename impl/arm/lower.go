package arm

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// The target's own nodes.
const (
	opCompare  = dag.FirstTargetOp + iota // x, y: the flags of x - y
	opEqual                               // the same, when only the zero flag is read
	opSubFlags                            // x - y; result 1 is the flags
	opSubCarry                            // like dag.SubBorrow, but result 1 is all the flags
	opMoveIf                              // else, then, flags; Imm is the Cond
	opBranchIf                            // chain, flags; Imm is the Cond
	opInsert                              // x with the bits of the mask Imm taken from the low bits of y
	opHalve                               // shifts right by one, as the dag.Op in Imm does; result 1 is the flags
	opRotateIn                            // x, flags: shifts right by one, bringing in the carry
	opSaturate                            // clamps x to Imm bits and a sign
	opClamp                               // clamps x to Imm bits, without a sign
	opMulAdd                              // x, y, low, high: the pair plus a product, low and high; Imm indexes mulAdds
	// Shifts as the hardware does them, defined for amounts of 32 and more.
	opShl
	opSrl
	opSra
)

func shiftOf(n *dag.Node) Shift {
	switch n.Op {
	case dag.Shl, opShl:
		return LSL
	case dag.Srl, opSrl:
		return LSR
	case dag.Sra, opSra:
		return ASR
	case dag.Rotr:
		return ROR
	}
	return NoShift
}

func condOf(c dag.Cond) Cond { return [...]Cond{Always, EQ, NE, LT, GE, GT, LE, LO, HS, HI, LS}[c] }

func moveIf(g *dag.Graph, otherwise, then *dag.Node, cond Cond, test *dag.Node) *dag.Node {
	return g.Make(dag.Node{Op: opMoveIf, Type: then.Type, Imm: uint64(cond)}, otherwise, then, test)
}

func knownBits(g *dag.Graph, n *dag.Node, depth int) dag.Known {
	switch n.Op {
	case opMoveIf:
		return g.Known(n.X(), depth+1).Common(g.Known(n.Y(), depth+1))
	case opClamp:
		return dag.Known{Zero: 1<<32 - 1<<n.Imm}
	case opInsert:
		k := g.Known(n.X(), depth+1)
		return dag.Known{Zero: k.Zero &^ n.Imm, One: k.One &^ n.Imm}
	}
	return dag.Known{}
}

func halve(g *dag.Graph, op dag.Op, lo, hi *dag.Node) (newLo, newHi *dag.Node) {
	newHi = g.WithResults(g.Make(dag.Node{Op: opHalve, Type: i32, Imm: uint64(op)}, hi), flags)
	return g.Make(dag.Node{Op: opRotateIn, Type: i32}, lo, newHi.Result(1)), newHi
}

// lower rewrites an operation that ARM lacks.
func (m *machine) lower(c *dag.Combiner, n *dag.Node) *dag.Node {
	switch n.Op {
	case dag.Rotr:
		return nil
	case dag.SExtInReg:
		if m.v6 && (n.Imm == 8 || n.Imm == 16) {
			return nil
		}
	case dag.SRem, dag.URem:
		if !m.divides {
			return nil
		}
	case dag.MulHiS:
		if m.supports(n.Op) {
			return nil
		}
	case dag.Load, dag.Store:
		if n.Mem.Indexing != dag.Unindexed {
			return nil
		}
	case dag.BitReverse:
		if !m.v6t2 && m.v6 {
			return reverseBits(c.Graph, n.X())
		}
	case dag.Cttz:
		if x := n.X(); !m.v6t2 {
			below := c.Binary(dag.And, c.Not(x), c.BinaryConst(dag.Sub, x, 1))
			return c.Binary(dag.Sub, c.Const(i32, 32), c.Unary(dag.Ctlz, i32, below))
		}
		return c.Unary(dag.Ctlz, i32, c.Unary(dag.BitReverse, i32, n.X()))
	case dag.Abs:
		test := c.Make(dag.Node{Op: opCompare, Type: flags}, n.X(), c.Const(i32, 0))
		return moveIf(c.Graph, n.X(), c.Neg(n.X()), MI, test)
	case dag.SetCC:
		if n.Cond == dag.LT && n.Y().Is(0) { // only a choice that the program spelt out becomes a shift
			cond, test := m.compare(c.Graph, n.X(), n.Y(), n.Cond)
			return moveIf(c.Graph, c.Const(i32, 0), c.Const(i32, 1), cond, test)
		}
	case dag.Select:
		return lowerSelect(c, n)
	case dag.SelectCC:
		return m.lowerSelectCC(c, n)
	case dag.BranchCC:
		cond, test := m.compare(c.Graph, n.Y(), n.Args[2], n.Cond)
		if n.Imm == 1 {
			cond = cond.inverse()
		}
		return c.Make(dag.Node{Op: opBranchIf, Type: dag.Chain(), Imm: uint64(cond), Source: n.Source}, n.X(), test)
	case dag.SetCCCarry:
		test := c.WithResults(c.Make(dag.Node{Op: opSubCarry, Type: i32}, n.Args...), flags).Result(1)
		return moveIf(c.Graph, c.Const(i32, 0), c.Const(i32, 1), condOf(n.Cond), test)
	case dag.ShlParts, dag.SrlParts, dag.SraParts:
		return m.lowerWideShift(c, n)
	}
	return c.Expand(n)
}

// compare sets the flags for `x cond y`. A constant moves by one if that makes it fit; a shift goes on the right.
func (m *machine) compare(g *dag.Graph, x, y *dag.Node, cond dag.Cond) (Cond, *dag.Node) {
	fits := g.Target.CompareImmediate
	switch {
	case !y.IsConst() && shiftOf(x) != NoShift && shiftOf(y) == NoShift:
		x, y, cond = y, x, cond.Swapped()
	case y.IsConst() && !cond.IsEquality() && !fits(y.Signed()):
		// The ends of both ranges fit, except the largest signed value, so the step cannot wrap elsewhere.
		step := int64(1)
		if cond == dag.LT || cond == dag.GE || cond == dag.ULT || cond == dag.UGE {
			step = -1
		}
		if fits(y.Signed()+step) && (y.Imm != 1<<31-1 || cond != dag.LE && cond != dag.GT) {
			y, cond = g.Const(i32, uint64(y.Signed()+step)), cond.Inverse().Swapped()
		}
	}
	op, test := opCompare, condOf(cond)
	switch {
	case cond.IsEquality():
		op = opEqual
	case y.Is(0) && cond == dag.GE:
		test = PL
	case y.Is(0) && cond == dag.LT:
		test = MI
	}
	return test, g.Make(dag.Node{Op: op, Type: flags}, x, y)
}

// boolean matches a conditional move that yields 1 or 0, and returns the condition under which it is 1.
func boolean(n *dag.Node) (cond Cond, ok bool) {
	switch {
	case n.Op != opMoveIf:
	case n.X().Is(0) && n.Y().Is(1):
		return Cond(n.Imm), true
	case n.X().Is(1) && n.Y().Is(0):
		return Cond(n.Imm).inverse(), true
	}
	return Always, false
}

func lowerSelect(c *dag.Combiner, n *dag.Node) *dag.Node {
	test := n.X()
	if cond, ok := boolean(test); ok && test.OneUse() {
		return moveIf(c.Graph, n.Args[2], n.Y(), cond, test.Args[2])
	}
	return c.SelectCC(c.BinaryConst(dag.And, test, 1), c.Const(i32, 0), n.Y(), n.Args[2], dag.NE)
}

func (m *machine) lowerSelectCC(c *dag.Combiner, n *dag.Node) *dag.Node {
	x, y, then, otherwise, cond := n.X(), n.Y(), n.Args[2], n.Args[3], n.Cond
	sign := func() *dag.Node { return c.BinaryConst(dag.Sra, x, 31) }
	above, below := cond == dag.GT || cond == dag.GE, cond == dag.LT || cond == dag.LE
	maximum := above && then == x && otherwise == y || below && then == y && otherwise == x
	switch {
	case maximum && y.Is(0):
		return c.Binary(dag.And, x, c.Not(sign()))
	case maximum && y.Is(-1):
		return c.Binary(dag.Or, x, sign())
	case cond == dag.LT && y.Is(0) && then == x && otherwise == y:
		return c.Binary(dag.And, x, sign())
	case cond == dag.LT && y.Is(0) && then.Is(1) && otherwise.Is(0):
		return c.BinaryConst(dag.Srl, x, 31)
	}
	test, compared := m.compare(c.Graph, x, y, cond)
	return moveIf(c.Graph, otherwise, then, test, compared)
}

// lowerWideShift computes the results for an amount below 32 and for one above, and chooses.
func (m *machine) lowerWideShift(c *dag.Combiner, n *dag.Node) *dag.Node {
	amount, op := n.Args[2], opShl+n.Op-dag.ShlParts
	shift := func(op dag.Op, x, by *dag.Node) *dag.Node {
		if least := c.Known(by, 0).One; x.Is(0) || x.Op == dag.Undef || op == opSrl && x.IsConst() && x.Imm>>least == 0 &&
			least < 32 {
			return c.Const(i32, 0)
		} else if op == opSra && c.SignBits(x) == 32 {
			return x
		}
		return c.Make(dag.Node{Op: op, Type: i32}, x, by)
	}
	rest := c.Binary(dag.Sub, c.Const(i32, 32), amount)
	excess := c.BinaryConst(dag.Sub, amount, 32)
	cond, test := m.compare(c.Graph, excess, c.Const(i32, 0), dag.GE)
	lo, hi, fill := n.X(), n.Y(), c.Const(i32, 0)
	if op == opShl {
		small := c.Binary(dag.Or, shift(opSrl, lo, rest), shift(opShl, hi, amount))
		if lo.Is(-1) && hi.Is(-1) {
			small = lo // a rotation of ones
		}
		upper := moveIf(c.Graph, small, shift(opShl, lo, excess), cond, test)
		return c.Replace(n, moveIf(c.Graph, shift(opShl, lo, amount), fill, cond, test), upper)
	}
	if op == opSra {
		fill = c.BinaryConst(dag.Sra, hi, 31)
	}
	small := c.Binary(dag.Or, shift(opSrl, lo, amount), shift(opShl, hi, rest))
	if lo.Is(-1) && hi.Is(-1) {
		small = lo
	}
	lower := moveIf(c.Graph, small, shift(op, hi, excess), cond, test)
	return c.Replace(n, lower, moveIf(c.Graph, shift(op, hi, amount), fill, cond, test))
}

func isMask(v uint32) bool { return v != 0 && v&(v+1) == 0 }

// isField reports whether the set bits of v are contiguous.
func isField(v uint32) bool { return v != 0 && isMask(v|(v-1)) }

func isPow2(v uint32) bool { return bits.OnesCount32(v) == 1 }

// withConst is [dag.Node.WithConst] for registers.
func withConst(n *dag.Node, op dag.Op) (x *dag.Node, c uint32, ok bool) {
	x, wide, ok := n.WithConst(op)
	return x, uint32(wide), ok
}
