package mutate

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// isLiteral reports whether v is a number or a vector of numbers, in which undef and poison may stand.
func isLiteral(v *ir.Value) bool {
	switch v.Op {
	case ir.ConstInt, ir.ConstFloat, ir.Undef, ir.Poison, ir.Zero, ir.Splat, ir.Aggregate:
		return isNumeric(v.Type) && !slices.ContainsFunc(v.Args, func(lane *ir.Value) bool { return !isLiteral(lane) })
	}
	return false
}

// constant returns a new constant of a plain type.
func (m *mutator) constant(t *ir.Type) *ir.Value {
	switch lane := t.Scalar(); {
	case lane.IsInt():
		return ir.SplatOf(t, ir.IntConst(m.otherInt(ir.NewInt(lane.Bits, 0))))
	case lane.IsFloat():
		return ir.SplatOf(t, m.otherFloat(ir.ZeroOf(lane)))
	}
	return ir.ZeroOf(t)
}

func (m *mutator) changeConstant(v *ir.Value) bool {
	if v.Op == ir.Switch && len(v.Args) > 1 && m.r.Chance(80) {
		i := m.r.Between(1, len(v.Args)-1)
		with := m.otherLiteral(v.Args[i])
		if slices.ContainsFunc(v.Args, func(c *ir.Value) bool { return ir.Same(c, with) }) {
			return false
		}
		v.SetArg(i, with)
		return true
	}
	if isMode(v, 1) {
		const classes = 10 // of is.fpclass; the mode of the others is one bit
		old := v.Args[1].Int
		bit := ir.OneBit(old.Width(), m.r.Intn(min(classes, old.Width())))
		mode := gen.Pick(m.r, old.Xor(bit), old.Xor(bit), bit, old.Not(), ir.NewUint(old.Width(), m.r.Uint64()))
		v.SetArg(1, ir.IntConst(mode.And(ir.LowBits(old.Width(), classes))))
		return true
	}
	return m.operand(v, func(old, _ *ir.Value) *ir.Value {
		if !isLiteral(old) || (old.Op == ir.Poison || old.Op == ir.Undef) && m.r.Chance(70) {
			return nil
		}
		if limit := usefulLimit(v, old); limit > 0 && m.r.Chance(85) {
			return m.eachLane(old, func(lane *ir.Value) *ir.Value { return ir.Const(lane.Type, int64(m.r.Intn(limit))) })
		}
		with := m.otherLiteral(old)
		if v.Op == ir.GEP && v.Elem == ir.I8 && old.Op == ir.ConstInt && m.r.Chance(80) {
			// An offset in bytes stays aligned, or the access is undefined.
			return ir.IntConst(with.Int.And(ir.AllOnes(old.Type.Bits).Shl(min(old.Int.TrailingZeros(), 4))))
		}
		return with
	})
}

// usefulLimit returns the bound from which operand c makes v poison or most likely undefined, or 0.
func usefulLimit(v, c *ir.Value) int {
	switch {
	case v.Op.IsShift() && c == v.Args[1]:
		return c.Type.Scalar().Bits
	case v.Op == ir.ExtractElement && c == v.Args[1], v.Op == ir.InsertElement && c == v.Args[2]:
		return v.Args[0].Type.Len
	case strings.HasPrefix(v.Intrinsic(), "mem") && c == v.Args[2] && c.Op == ir.ConstInt:
		return 2*int(min(c.Int.Uint64(), 1<<12)) + 2
	}
	return 0
}

func (m *mutator) otherLiteral(old *ir.Value) *ir.Value {
	return m.eachLane(old, func(lane *ir.Value) *ir.Value {
		switch lane.Op {
		case ir.ConstInt:
			return ir.IntConst(m.otherInt(lane.Int))
		case ir.ConstFloat:
			return m.otherFloat(lane)
		}
		return m.constant(lane.Type)
	})
}

// eachLane changes a scalar, or of a vector all lanes alike, one lane, or every lane in its own way.
func (m *mutator) eachLane(old *ir.Value, change func(lane *ir.Value) *ir.Value) *ir.Value {
	t := old.Type
	if !t.IsVector() {
		return change(old)
	}
	lanes := members(old)
	uniform := !slices.ContainsFunc(lanes, func(lane *ir.Value) bool { return !ir.Same(lane, lanes[0]) })
	if t.Scalable || uniform && m.r.Chance(55) || m.r.Chance(10) {
		return ir.SplatOf(t, change(lanes[0]))
	}
	switch i, j := m.r.Intn(t.Len), m.r.Intn(t.Len); m.r.Weighted(60, 15, 10, 15) {
	case 0:
		lanes[i] = change(lanes[i])
	case 1:
		lanes[i] = gen.Pick(m.r, ir.PoisonOf, ir.PoisonOf, ir.UndefOf)(t.Elem)
	case 2:
		lanes[i], lanes[j] = lanes[j], lanes[gen.Pick(m.r, i, j)]
	default:
		for i, lane := range lanes {
			lanes[i] = change(lane)
		}
	}
	return ir.AggregateOf(t, lanes...)
}

func members(c *ir.Value) []*ir.Value { return gen.Sequence(c.Type.Members(), c.Member) }

// otherInt returns a neighbour of n, a small number, a boundary, or a number related to another in the program.
func (m *mutator) otherInt(n ir.Int) ir.Int {
	r, w := m.r, n.Width()
	switch r.Weighted(18, 22, 10, 22, 8, 16, 4) {
	case 0:
		return n.AddInt(gen.Pick[int64](r, 1, -1, 1, -1, 2, -2))
	case 1:
		return ir.NewInt(w, int64(gen.Pick(r, r.Between(-1, 2), r.Between(0, 8), r.Between(-4, 33))))
	case 2:
		return gen.Pick(r, n.Neg(), n.Not(), n.Shl(1), n.AShr(1), n.Xor(ir.OneBit(w, r.Intn(w))))
	case 3:
		return m.boundary(w)
	case 4:
		// The same number to code that cuts it down to a narrower type.
		return gen.Pick(r, n, ir.NewInt(w, int64(r.Intn(8)))).Add(m.farStep(w))
	case 5:
		return m.related(n)
	}
	return r.Int(w)
}

func (m *mutator) boundary(w int) ir.Int {
	r := m.r
	bit := ir.OneBit(w, gen.Pick(r, w-1, w-1, r.Intn(w), r.Intn(w), min(w-1, gen.Pick(r, 7, 8, 15, 16, 31, 32, 63))))
	if r.Chance(15) {
		return ir.NewInt(w, int64(gen.Pick(r, w, w-1, w+1, w/2)))
	}
	return gen.Pick(r, bit, bit, bit.AddInt(-1), bit.AddInt(-1), bit.Neg(), bit.Not(), bit.AddInt(1), bit.AddInt(-2))
}

// farStep returns a power of two at which a narrower type wraps, or its negative.
func (m *mutator) farStep(w int) ir.Int {
	bit := gen.Pick(m.r, 7, 8, 16, 31, 32, 32, 32)
	if bit >= w {
		bit = gen.Pick(m.r, w-1, w/2)
	}
	if m.r.Chance(20) {
		return ir.OneBit(w, bit).Neg()
	}
	return ir.OneBit(w, bit)
}

func (m *mutator) related(n ir.Int) ir.Int {
	w := n.Width()
	var others []ir.Int
	for _, v := range m.sites {
		if v.Type.IsVector() {
			others = append(others, ir.NewInt(w, int64(v.Type.Len)))
		}
		for _, arg := range v.Args {
			if c, ok := arg.SplatInt(); ok {
				others = append(others, c.SExt(w))
			} else if arg.Type.IsInt() && v.Op.IsCast() {
				others = append(others, ir.NewInt(w, int64(arg.Type.Bits)))
			}
		}
	}
	if len(others) == 0 {
		return m.boundary(w)
	}
	c := gen.Pick(m.r, others...)
	if m.r.Chance(45) {
		return c.AddInt(gen.Pick[int64](m.r, 0, 0, 0, 1, -1))
	}
	shift := int(c.Uint64() % uint64(w))
	return gen.Pick(m.r, c.Neg(), c.Not(), n.Add(c), n.Sub(c), n.Mul(c), ir.NewInt(w, int64(w)).Sub(c),
		ir.MinSigned(w).Sub(c), ir.MaxSigned(w).Sub(c), ir.OneBit(w, shift), ir.LowBits(w, shift),
		ir.HighBits(w, shift), ir.AllOnes(w).Shl(shift), ir.AllOnes(w).LShr(shift), ir.NewInt(w, int64(c.TrailingZeros())))
}

// moveConstants changes several constants together, so that the relation which a fold asks of them still holds: all
// that are equal, or all that play the same part, such as the offsets of neighbouring accesses.
func (m *mutator) moveConstants(v *ir.Value) bool {
	if len(v.Args) == 0 {
		return false
	}
	at := m.r.Intn(len(v.Args))
	chosen, ok := v.Args[at].SplatInt()
	if !ok || !isOpen(v, at) {
		return false
	}
	t, byValue := v.Args[at].Type, m.r.Chance(40)
	step := m.otherInt(chosen).Sub(chosen)
	if !byValue && m.r.Chance(35) {
		step = m.farStep(chosen.Width())
	}
	scale := !byValue && m.r.Chance(15)
	var slots []ir.Use
	for _, site := range m.sites {
		for i, arg := range site.Args {
			n, ok := arg.SplatInt()
			if ok && arg.Type == t && isOpen(site, i) && (byValue && n.Eq(chosen) || !byValue && site.Op == v.Op && i == at) {
				slots = append(slots, ir.Use{User: site, Index: i})
			}
		}
	}
	if len(slots) < 2 {
		return false
	}
	for _, slot := range slots {
		n, _ := slot.User.Args[slot.Index].SplatInt()
		moved := n.Add(step)
		if scale {
			moved = n.Shl(1)
		}
		setOperand(slot.User, slot.Index, ir.SplatOf(t, ir.IntConst(moved)))
	}
	return true
}

// changeInitializer edits a table or string that v reads.
func (m *mutator) changeInitializer(v *ir.Value) bool {
	for _, arg := range v.Args {
		for arg.IsConstant() && arg.Op == ir.GEP {
			arg = arg.Args[0]
		}
		if g := arg.Global; g != nil && g.Kind == ir.Variable && g.Init != nil && g.Linkage != "common" {
			if with := m.otherContent(g.Init); with != nil {
				g.Init = with
				return true
			}
		}
	}
	return false
}

func (m *mutator) otherContent(old *ir.Value) *ir.Value {
	const mostMembers = 1024
	t := old.Type
	if isLiteral(old) {
		return m.otherLiteral(old)
	}
	if !t.IsAggregate() || t.Members() == 0 || t.Members() > mostMembers || old.Member(0) == nil {
		return nil
	}
	all := members(old)
	i, j := m.r.Intn(len(all)), m.r.Intn(len(all))
	switch alike := t.Kind == ir.ArrayKind; {
	case alike && all[i].Op == ir.ConstInt && m.r.Chance(40):
		step := gen.Pick(m.r, ir.MinSigned(t.Elem.Bits), m.r.Int(t.Elem.Bits))
		for k, member := range all {
			if member.Op == ir.ConstInt {
				all[k] = ir.IntConst(member.Int.Add(step))
			}
		}
	case alike && m.r.Chance(30):
		all[i] = all[j]
	default:
		if all[i] = m.otherContent(all[i]); all[i] == nil {
			return nil
		}
	}
	if end := old.Member(len(all) - 1); ir.Same(end, ir.Const(ir.I8, 0)) {
		all[len(all)-1] = end // a string stays one
	}
	return ir.AggregateOf(t, all...)
}

func (m *mutator) changeMask(v *ir.Value) bool {
	if v.Op != ir.ShuffleVector || v.Type.Scalable {
		return false
	}
	mask, lanes := v.Extra.Indices, v.Args[0].Type.Len
	if v.Args[1].Op != ir.Poison && v.Args[1].Op != ir.Undef || m.r.Chance(10) {
		lanes *= 2
	}
	switch i, j := m.r.Intn(len(mask)), m.r.Intn(len(mask)); m.r.Weighted(50, 15, 15, 20) {
	case 0:
		for mask[i] = m.r.Intn(lanes); m.r.Chance(35); {
			mask[m.r.Intn(len(mask))] = m.r.Intn(lanes)
		}
	case 1:
		mask[i] = -1
	case 2:
		mask[i], mask[j] = mask[j], mask[i]
	default:
		// A splat, a slide, a reversal or every other lane, which may end where the lanes do.
		first, step, wraps := m.r.Intn(lanes), gen.Pick(m.r, 0, 1, 1, lanes-1, 2), m.r.Chance(65)
		for k := range mask {
			if mask[k] = (first + k*step) % lanes; !wraps && first+k*step >= lanes {
				mask[k] = -1
			}
		}
	}
	return true
}

// changeMember takes another member of an aggregate, or the same one of another aggregate.
func (m *mutator) changeMember(v *ir.Value) bool {
	if last := len(v.Args) - 1; v.Op == ir.GEP && last > 1 && v.Args[last].Op == ir.ConstInt && !isOpen(v, last) {
		v.SetArg(last, ir.Const(v.Args[last].Type, int64(m.r.Intn(indexed(v, last).Members()))))
		return true
	}
	if v.Op != ir.ExtractValue || len(v.Extra.Indices) != 1 || !isNumeric(v.Type) {
		return false
	}
	whole := v.Args[0]
	if other := gen.Pick(m.r, m.sites...); other.Type == whole.Type && other.Block.Func == v.Block.Func &&
		m.dom(v).Available(other, v) {
		whole = other
	}
	i := m.r.Intn(whole.Type.Members())
	if whole == v.Args[0] && i == v.Extra.Indices[0] || !isNumeric(whole.Type.Member(i)) {
		return false
	}
	v.ReplaceAllUses(m.convert(ir.Before(v).ExtractValue(whole, i), v.Type, v))
	v.Erase()
	return true
}
