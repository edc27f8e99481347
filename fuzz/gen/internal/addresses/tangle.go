package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// tangle is a handful of values that feed each other freely, as in a case that a reducer has been at. Nothing is known
// of their ranges, and they may be poison. So its addresses go only where they need not be valid, and none of its
// values enters the pool.
type tangle struct {
	*builder
	short     *ir.Type
	ints      []*ir.Value
	addresses []*ir.Value
}

func (b *builder) newTangle() *tangle {
	short := b.narrowType(b.Word)
	return &tangle{builder: b, short: short, ints: []*ir.Value{b.rawInt(short)}}
}

func (t *tangle) recent(values []*ir.Value) *ir.Value {
	return values[max(t.Intn(len(values)), t.Intn(len(values)))]
}

// pickOf returns an integer of the type: one of the tangle's, or a constant.
func (t *tangle) pickOf(want *ir.Type) *ir.Value {
	if v := t.recent(t.ints); v.Type == want && t.Chance(50) {
		return v
	}
	small := func(want *ir.Type) *ir.Value { return t.Small(want, -2, 6) }
	kinds := [...]func(*ir.Type) *ir.Value{small, t.Constant, ir.UndefOf, ir.PoisonOf}
	return kinds[t.Weighted(60, 36, t.Often("undef", 3), t.Often("undef", 1))](want)
}

func (t *tangle) operation(x *ir.Value) *ir.Value {
	op := gen.Pick(t, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor)
	y := t.pickOf(x.Type)
	switch {
	case op.IsShift():
		y = t.Small(x.Type, 0, min(x.Type.Bits, gen.Pick(t, 4, 64))-1)
	case op == ir.And && t.Chance(50):
		y = ir.IntConst(ir.LowBits(x.Type.Bits, min(x.Type.Bits, 8<<t.Intn(3))))
	case t.Chance(10):
		x, y = y, x
	}
	if t.Chance(8) {
		x = t.pickOf(x.Type) // perhaps an operation on constants, which nothing has folded
	}
	return t.Flagged(t.Binary(op, x, y), 70)
}

func (t *tangle) comparison(x *ir.Value) *ir.Value {
	return t.Flagged(t.Compare(t.Predicate(), x, t.pickOf(x.Type)), 8)
}

// test returns a condition for a select.
func (t *tangle) test() *ir.Value {
	for range 3 {
		if v := t.recent(t.ints); v.Type == ir.I1 {
			return v
		}
	}
	return gen.Pick(t, t.flags[:]...)
}

// grow adds an integer, and returns it.
func (t *tangle) grow() *ir.Value {
	x, to := t.recent(t.ints), t.Word
	if x.Type == to || t.Chance(20) {
		to = gen.Pick(t, t.short, t.short, ir.I32, ir.I64, ir.I64, ir.I128)
	}
	switch t.Weighted(42, gen.When(to != x.Type, 40), 8, 4, 2, 6) {
	case 0:
		x = t.operation(x)
	case 1:
		x = t.Flagged(t.Resize(x, to, t.Chance(55)), 15)
	case 2:
		x = t.comparison(x)
	case 3:
		x = t.Select(t.test(), x, t.pickOf(x.Type))
	case 4:
		x = t.Emit(ir.Freeze, x.Type, x)
	default:
		x = t.loaded(gen.Pick(t, t.short, t.short, t.Word))
	}
	t.ints = append(t.ints, x)
	return x
}

// index returns an integer of the tangle, as it is or extended. An extension may repeat an earlier one.
func (t *tangle) index() *ir.Value {
	index := t.recent(t.ints)
	switch t.Weighted(35, 20, 12, 20, 13) {
	case 0:
		return index
	case 1:
		if index.Op == ir.SExt || index.Op == ir.ZExt {
			index = index.Args[0]
		}
	case 2:
		if index.Type.Bits < t.Word.Bits {
			index = t.operation(index)
		}
	case 3: // an extension that can move above its operand
		if index.Type.Bits >= t.Word.Bits {
			index = t.ints[0]
		}
		if t.Chance(30) {
			index = t.Small(index.Type, 0, 3)
		}
		index = t.Binary(ir.Add, index, t.pickOf(index.Type)).WithFlags(ir.NSW | ir.NUW)
	default:
		return gen.Const(t.Word, t.smallOffset())
	}
	if index.Type.Bits < t.Word.Bits {
		index = t.Resize(index, t.Word, t.Chance(65))
	}
	t.ints = append(t.ints, index)
	return index
}

// step adds an index to an address. It may count elements without a size, or of a size that only the machine knows.
func (t *tangle) step(p, index *ir.Value) *ir.Value {
	elem := gen.Pick(t, ir.I8, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64, ir.ArrayType(0, ir.I32), t.element())
	switch {
	case t.Target.Has(profile.Scalable) && t.Chance(25):
		elem = ir.ScalableType(4, ir.I32)
	case t.Chance(12):
		return t.GEP(ir.ArrayType(4, elem), p, ir.Const(t.Word, 0), index)
	}
	return t.GEP(elem, p, index)
}

// sum adds a scaled index to an address as integers.
func (t *tangle) sum(p, index *ir.Value) *ir.Value {
	if index.Type != t.Word || !t.isIntegral() {
		return p
	}
	scaled := t.Binary(ir.Mul, index, gen.Const(t.Word, gen.Pick(t, 2, 4, 8, 3)))
	return t.Cast(ir.IntToPtr, t.Op(ir.Add, scaled, t.Cast(ir.PtrToInt, p, t.Word)), t.ptr)
}

// address adds an address. Indices repeat, in their narrow and their wide form, and so do bases.
func (t *tangle) address() *ir.Value {
	p, first := t.recent(t.addresses), t.index()
	second := func() *ir.Value {
		if t.Chance(55) {
			return first
		}
		return t.index()
	}
	switch t.Weighted(28, 35, 15, 22) {
	case 0:
		p = t.step(p, first)
	case 1:
		p = t.step(t.step(p, first), second())
	case 2:
		p = t.sum(t.step(t.step(p, first), t.index()), first)
	default:
		condition := t.test()
		if t.Chance(25) { // an index of one bit
			first = t.comparison(t.recent(t.ints))
			condition = gen.Pick(t, first, condition)
		}
		yes, no := t.step(p, first), p
		if t.Chance(50) {
			no = t.step(p, second())
		}
		if t.Chance(40) { // a select next to its access, and away from its operands
			t.inOneArm(func() { t.assemblyOperand(t.Select(condition, yes, no), ir.I8) })
			break
		}
		p = t.Select(condition, yes, no)
	}
	t.addresses = append(t.addresses, p)
	return p
}

// tangledAddresses computes addresses from a tangle, and uses them in other blocks.
func (b *builder) tangledAddresses() {
	t, base := b.newTangle(), b.Buffer()
	if b.ptr == ir.Ptr && b.Chance(35) {
		base = b.global()
	}
	t.addresses = append(t.addresses, base)
	for range b.Between(1, 2) {
		for range b.Between(0, 2) {
			t.grow()
		}
		if p := t.address(); b.Chance(70) {
			b.coldCall(p)
		} else {
			b.inOneArm(func() { b.assemblyOperand(p, ir.I64) })
		}
	}
	if last := t.ints[len(t.ints)-1]; last.Op == ir.SExt && b.Chance(50) { // the same extension once more
		b.Observe(t.step(base, b.Resize(last.Args[0], last.Type, true)), false)
	} else if b.Chance(25) {
		b.Observe(t.step(base, t.index()), false)
	}
	if b.Chance(30) {
		b.observe(t.recent(t.ints))
	}
}

// tangledValues grows a tangle across a fork and a phi, and returns the values that nothing uses.
func (b *builder) tangledValues(*ir.Type) (results []*ir.Value) {
	t := b.newTangle()
	for range b.Between(1, 4) {
		t.grow()
	}
	if b.Chance(40) {
		merged, outer := t.recent(t.ints).Type, t.ints
		phi := b.phiOf(func() *ir.Value {
			v := t.grow()
			if v.Type != merged {
				b.observe(v)
				v = t.pickOf(merged)
			}
			t.ints = outer
			return v
		})
		t.ints = append(t.ints, phi)
	}
	for range b.Between(1, 3) {
		t.grow()
	}
	for _, v := range t.ints[1:] {
		if len(v.Uses()) == 0 || b.Chance(15) {
			results = append(results, v)
		}
	}
	return results
}
