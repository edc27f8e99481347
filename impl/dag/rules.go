package dag

import "slices"

// ScalarRules returns the target-independent combines, in the order that LLVM 22 tries them. They apply to scalar
// integers, chains, loads and stores, and leave vector arithmetic alone.
func ScalarRules() []Rule {
	return slices.Concat(
		[]Rule{
			rule("simplify", simplify, Add, Sub, Mul, MulHiS, MulHiU, SDiv, UDiv, SRem, URem, And, Or, Xor, Shl, Srl, Sra,
				Rotl, Rotr, SMin, SMax, UMin, UMax, Abs, Bswap, BitReverse, Ctlz, Cttz, ZExt, SExt, AnyExt, Trunc,
				SExtInReg, Select, SetCC, Freeze),
			rule("into-select", intoSelect, Add, Sub, Mul, SDiv, UDiv, SRem, URem, And, Or, Xor, Shl, Srl, Sra),
			rule("freeze-drop", freezeDrop, Freeze),
			rule("freeze-inward", freezeInward, Freeze),
		},
		logicRules(), sumRules(), productRules(), shiftRules(), castRules(), compareRules(), selectRules(),
		memoryRules())
}

// simplify applies the constructors' folds to a node whose operands have changed, and a few of the same kind.
func simplify(c *Combiner, n *Node) *Node {
	switch n.Op {
	case Select:
		if n.X().IsConst() || n.Y() == n.Args[2] || slices.ContainsFunc(n.Args, func(a *Node) bool { return a.Op == Undef }) {
			return c.Select(n.X(), n.Y(), n.Args[2])
		}
		return nil
	case SetCC:
		return c.simplifyCompare(n.Type, n.X(), n.Y(), n.Cond)
	case SExtInReg:
		if n.X().IsConst() {
			return c.InReg(n.Op, n.X(), int(n.Imm))
		}
		return nil
	}
	if len(n.Args) == 1 {
		return c.simplifyUnary(n.Op, n.Type, n.X())
	}
	x, y := n.X(), n.Y()
	switch {
	case n.Op.Commutes() && x.IsConst() && !y.IsConst():
		return c.Binary(n.Op, y, x)
	case x == y && (n.Op == And || n.Op == Or || n.Op >= SMin && n.Op <= UMax), n.Op == Mul && y.Is(1):
		return x
	case x == y && (n.Op == Sub || n.Op == Xor), n.Op == Mul && y.Is(0):
		return c.Const(n.Type, 0)
	case n.Op == Or && y.Is(-1):
		return y
	case x.IsNot() && x.X() == y || y.IsNot() && y.X() == x:
		if n.Op == And {
			return c.Const(n.Type, 0)
		} else if n.Op == Add {
			return c.Const(n.Type, n.ones())
		}
	}
	return c.simplifyBinary(n.Op, x, y)
}

// intoSelect moves arithmetic with a constant into a select between constants.
func intoSelect(c *Combiner, n *Node) *Node {
	side := 0
	if n.X().Op != Select || !n.X().OneUse() {
		side = 1
	}
	choice, operand := n.Args[side], n.Args[1-side]
	if choice.Op != Select || !choice.OneUse() || !choice.Y().IsConst() || !choice.Args[2].IsConst() {
		return nil
	}
	then, otherwise := choice.Y(), choice.Args[2]
	masks := (n.Op == And || n.Op == Or) && (then.Is(0) && otherwise.Is(-1) || then.Is(-1) && otherwise.Is(0))
	if !operand.IsConst() && !masks {
		return nil
	}
	arm := func(v *Node) *Node {
		switch {
		case n.Op == Or && v.Is(-1):
			return v
		case side == 0:
			return c.Binary(n.Op, v, operand)
		}
		return c.Binary(n.Op, operand, v)
	}
	return c.Select(choice.X(), arm(then), arm(otherwise))
}

// reassociate moves constants outward and together, and regroups to reuse a node that exists.
func reassociate(c *Combiner, n, x, y *Node) *Node {
	op := n.Op
	if x.Op != op {
		return nil
	}
	a, b := x.X(), x.Y()
	if b.IsConst() && y.IsConst() {
		return c.Flagged(op, a, c.Binary(op, b, y), n.Flags&x.Flags&Disjoint)
	}
	if b.IsConst() && x.OneUse() {
		return c.Binary(op, c.Binary(op, a, y), b)
	}
	if rest := x.other(y); rest != nil && op.isLogic() {
		if op == Xor {
			return rest
		}
		return x
	}
	if !x.OneUse() {
		return nil
	}
	for i, part := range x.Args {
		if rest := x.Args[1-i]; y != rest {
			if inner := c.existing(op, part, y); inner != nil && c.existing(op, inner, rest) == nil {
				inner.Flags = 0
				return c.Binary(op, inner, rest)
			}
		}
	}
	return nil
}
