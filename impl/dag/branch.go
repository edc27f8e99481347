package dag

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// branch ends the current graph. A condition such as `a && b` becomes one branch for each term, and all but the
// first get a graph of their own; the last graph is left for the caller to finish.
func (b *Builder) branch(v *ir.Value, finish func(*Graph)) {
	terms := branchTerms(v)
	next := slices.Index(b.Func.Blocks, v.Block) + 1
	fallsThrough := next < len(b.Func.Blocks) && b.Func.Blocks[next] == v.Blocks[0]
	if len(terms) == 1 {
		b.test(terms[0], b.Value(terms[0]), fallsThrough)
		return
	}
	for _, term := range terms[1:] {
		needed := []*ir.Value{term}
		if term.Op == ir.ICmp || term.Op == ir.FCmp {
			needed = term.Args
		}
		for _, a := range needed {
			b.keepForLaterTests(a)
		}
	}
	for i, term := range terms {
		if i > 0 {
			b.SetRoot(b.control())
			finish(b.Graph)
			b.start(v.Block)
		}
		inverted := fallsThrough
		if i < len(terms)-1 {
			op, _, _ := logicalOperands(v.Args[0])
			inverted = op == ir.And
		}
		if term.IsInstr() && (term.Op == ir.ICmp || term.Op == ir.FCmp) {
			b.test(term, b.translate(term), inverted)
		} else {
			b.test(term, b.Value(term), inverted)
		}
	}
}

// keepForLaterTests hands a value to the further graphs of its block, unless other blocks get it anyway.
func (b *Builder) keepForLaterTests(v *ir.Value) {
	definedHere := v.Block == b.Block || v.Op == ir.Param && b.Block == b.Func.Entry()
	if b.Holds(v) && v.Op != ir.Phi && definedHere && !usedOutside(v, b.Block) {
		b.export(v)
	}
}

// test branches on cond, or on its negation if the code for a true condition comes next anyway.
func (b *Builder) test(source *ir.Value, cond *Node, inverted bool) {
	proto := Node{Op: Branch, Type: Chain(), Source: source}
	if inverted {
		proto.Imm, cond = 1, b.Not(cond)
	}
	b.SetRoot(b.Make(proto, b.control(), cond))
}

// logicalOperands matches `a and b` or `a or b` on booleans, also when written as a select.
func logicalOperands(v *ir.Value) (op ir.Op, x, y *ir.Value) {
	switch {
	case !v.IsInstr() || !v.HasOneUse():
	case v.Op == ir.And || v.Op == ir.Or:
		return v.Op, v.Args[0], v.Args[1]
	case v.Op == ir.Select && v.Args[2].Op == ir.ConstInt && v.Args[2].Int.IsZero():
		return ir.And, v.Args[0], v.Args[1]
	case v.Op == ir.Select && v.Args[1].Op == ir.ConstInt && v.Args[1].Int.IsOne():
		return ir.Or, v.Args[0], v.Args[2]
	}
	return ir.Invalid, nil, nil
}

// branchTerms returns the conditions that a branch tests one after the other.
func branchTerms(branch *ir.Value) []*ir.Value {
	whole := branch.Args[:1]
	top, _, _ := logicalOperands(whole[0])
	if top == ir.Invalid || branch.Metadata("unpredictable") != nil {
		return whole
	}
	local := func(v *ir.Value) bool { return !v.IsInstr() || v.Block == branch.Block }
	var terms []*ir.Value
	var collect func(v *ir.Value, inverted bool)
	collect = func(v *ir.Value, inverted bool) {
		if v.Op == ir.Xor && v.Block == branch.Block && v.HasOneUse() && v.Args[1].Op == ir.ConstInt &&
			v.Args[1].Int.IsOne() && local(v.Args[0]) {
			collect(v.Args[0], !inverted)
			return
		}
		op, x, y := logicalOperands(v)
		if op == ir.Invalid || (op == top) == inverted || !local(v) || !local(x) || !local(y) {
			terms = append(terms, v)
			return
		}
		collect(x, inverted)
		collect(y, inverted)
	}
	collect(whole[0], false)
	if len(terms) < 2 || len(terms) == 2 && foldTogether(top, terms[0], terms[1]) {
		return whole
	}
	for _, term := range terms {
		if !local(term) && (term.Op == ir.ICmp || term.Op == ir.FCmp) {
			return whole // its operands are not at hand
		}
	}
	return terms
}

// foldTogether reports whether two compares are cheaper as one than as two branches.
func foldTogether(op ir.Op, a, b *ir.Value) bool {
	if a.Op != b.Op || a.Op != ir.ICmp && a.Op != ir.FCmp {
		return false
	}
	if ir.Same(a.Args[0], b.Args[0]) && ir.Same(a.Args[1], b.Args[1]) ||
		ir.Same(a.Args[0], b.Args[1]) && ir.Same(a.Args[1], b.Args[0]) {
		return true
	}
	zero := a.Args[1].Op == ir.Null || a.Args[1].Op == ir.ConstInt && a.Args[1].Int.IsZero()
	return zero && a.Pred == b.Pred && ir.Same(a.Args[1], b.Args[1]) &&
		(a.Pred == ir.EQ && op == ir.And || a.Pred == ir.NE && op == ir.Or)
}
