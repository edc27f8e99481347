package gen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Mutate changes a valid function in a few places, and may splice in an expression from donor. The function stays
// valid, and gains no type or intrinsic that it did not have, so it stays within what its target supports.
func Mutate(r *Rand, f, donor *ir.Func) {
	m := mutator{r: r, f: f, dom: ir.Dominators(f)}
	const attempts = 40
	for left, tries := r.Between(1, 4), 0; left > 0 && tries < attempts; tries++ {
		m.instrs = slices.Collect(f.Instrs())
		v := Pick(r, m.instrs...)
		changed := false
		switch r.Weighted(30, 15, 15, 20, 10, 10) {
		case 0:
			changed = m.operand(v, m.otherConstant)
		case 1:
			changed = m.flags(v)
		case 2:
			changed = m.operation(v)
		case 3:
			changed = m.operand(v, m.available)
		case 4:
			changed = m.operand(v, m.wrapped)
		default:
			changed = m.operand(v, func(old, at *ir.Value) *ir.Value { return m.spliced(old, at, donor) })
		}
		if changed {
			left--
		}
	}
}

type mutator struct {
	r      *Rand
	f      *ir.Func
	dom    *ir.DomTree
	instrs []*ir.Value
}

var integerOps = []ir.Op{ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor}

func isIntegerOp(op ir.Op) bool { return op >= ir.Add && op <= ir.Xor }

// operand replaces one integer operand of v by what choose makes of it, which must be usable ahead of at.
func (m *mutator) operand(v *ir.Value, choose func(old, at *ir.Value) *ir.Value) bool {
	if len(v.Args) == 0 || !m.dom.Reachable(v.Block) {
		return false
	}
	i := m.r.Intn(len(v.Args))
	old, at := v.Args[i], v
	// These constants are part of the instruction: a case, a field, an intrinsic's mode, a size.
	fixed := v.Op == ir.Switch && i > 0 || v.Op == ir.GEP && i > 1 || v.Op == ir.Alloca ||
		v.Op.IsCall() && !old.Type.IsVector()
	if !old.Type.Scalar().IsInt() || fixed && old.IsConstant() {
		return false
	}
	if v.Op == ir.Phi {
		// All inputs from one block must stay equal.
		from := v.Blocks[i]
		if slices.Index(v.Blocks, from) != i || slices.Contains(v.Blocks[i+1:], from) || !m.dom.Reachable(from) ||
			old == from.Last() {
			return false
		}
		at = from.Last()
	}
	with := choose(old, at)
	if with == nil || with == old {
		return false
	}
	v.SetArg(i, with)
	return true
}

func (m *mutator) otherConstant(old, _ *ir.Value) *ir.Value {
	if n, ok := old.SplatInt(); ok {
		changed := Pick(m.r, n.AddInt(1), n.AddInt(-1), n.Neg(), n.Shl(1), n.AShr(1), m.r.Int(n.Width()))
		return ir.SplatOf(old.Type, ir.IntConst(changed))
	}
	if old.Op != ir.Aggregate {
		return nil
	}
	lanes := slices.Clone(old.Args)
	i, j := m.r.Intn(len(lanes)), m.r.Intn(len(lanes))
	if lanes[i], lanes[j] = lanes[j], lanes[i]; lanes[i].Op == ir.ConstInt && m.r.Chance(50) {
		lanes[i] = m.otherConstant(lanes[i], nil)
	}
	return ir.AggregateOf(old.Type, lanes...)
}

func (m *mutator) available(old, at *ir.Value) *ir.Value {
	choices := slices.DeleteFunc(slices.Concat(m.f.Params, m.instrs), func(v *ir.Value) bool {
		return v.Type != old.Type || !m.dom.Available(v, at)
	})
	if len(choices) == 0 {
		return old
	}
	return Pick(m.r, choices...)
}

func (m *mutator) wrapped(old, at *ir.Value) *ir.Value {
	other := ir.Const(old.Type, int64(m.r.Between(1, 4)))
	if m.r.Chance(30) {
		other = m.available(old, at)
	}
	return ir.Before(at).Binary(Pick(m.r, integerOps...), old, other)
}

// spliced copies a tree of the donor's integer operations at the type of old. Its leaves are old and its peers.
func (m *mutator) spliced(old, at *ir.Value, donor *ir.Func) *ir.Value {
	roots := slices.DeleteFunc(slices.Collect(donor.Instrs()), func(v *ir.Value) bool { return !isIntegerOp(v.Op) })
	if len(roots) == 0 {
		return nil
	}
	leaf := old
	var graft func(v *ir.Value, depth int) *ir.Value
	graft = func(v *ir.Value, depth int) *ir.Value {
		if n, ok := v.SplatInt(); ok {
			return ir.SplatOf(old.Type, ir.IntConst(n.SExt(old.Type.Scalar().Bits)))
		}
		if depth == 0 || !isIntegerOp(v.Op) || v.Op.IsDivision() && old.Type.Scalar().Bits > 32 {
			chosen := leaf
			leaf = m.available(old, at)
			return chosen
		}
		return ir.Before(at).Binary(v.Op, graft(v.Args[0], depth-1), graft(v.Args[1], depth-1)).WithFlags(v.Flags)
	}
	return graft(Pick(m.r, roots...), 3)
}

func (m *mutator) flags(v *ir.Value) bool {
	switch v.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Shl:
		v.Flags ^= Pick(m.r, ir.NUW, ir.NSW)
	case ir.UDiv, ir.SDiv, ir.LShr, ir.AShr:
		v.Flags ^= ir.Exact
	case ir.Or:
		v.Flags ^= ir.Disjoint
	case ir.ZExt:
		v.Flags ^= ir.NNeg
	case ir.GEP:
		v.Flags = Pick(m.r, 0, ir.NUW, ir.NUSW, ir.InBounds|ir.NUSW, ir.InBounds|ir.NUSW|ir.NUW)
	default:
		return false
	}
	return true
}

func (m *mutator) operation(v *ir.Value) bool {
	switch {
	case isIntegerOp(v.Op) && m.r.Chance(35):
		left, right := v.Args[0], v.Args[1]
		v.SetArg(0, right)
		v.SetArg(1, left)
	case isIntegerOp(v.Op):
		v.Op, v.Flags = Pick(m.r, integerOps...), 0
	case v.Op == ir.ICmp:
		v.Pred = ir.Pred(m.r.Between(int(ir.EQ), int(ir.SLE)))
	case v.Op == ir.ZExt || v.Op == ir.SExt:
		v.Op, v.Flags = ir.ZExt+ir.SExt-v.Op, 0
	default:
		return false
	}
	return true
}
