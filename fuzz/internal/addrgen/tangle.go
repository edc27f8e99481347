package addrgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// tangle is a handful of values that feed each other freely, as in a case that a reducer has been at. Nothing is known
// of their ranges, and they may be poison. So its addresses go only where they need not be valid, and none of its
// values leaves it but to be observed.
type tangle struct {
	*builder
	narrow    *ir.Type
	ints      []*ir.Value
	addresses []*ir.Value
}

func (b *builder) newTangle() *tangle {
	t := &tangle{builder: b, narrow: b.narrowType(b.word)}
	t.ints = append(t.ints, b.rawInt(t.narrow))
	return t
}

// pick returns a recent integer of any type.
func (t *tangle) pick() *ir.Value { return t.ints[t.recent(len(t.ints))] }

// pickOf returns an integer of the type: one of the tangle's, or a constant.
func (t *tangle) pickOf(want *ir.Type) *ir.Value {
	if v := t.pick(); v.Type == want && t.r.Chance(50) {
		return v
	}
	switch t.r.Weighted(60, 36, t.often("undef", 3), t.often("undef", 1)) {
	case 0:
		return ir.Const(want, int64(t.r.Between(-2, 6)))
	case 1:
		return ir.IntConst(t.r.Int(want.Bits))
	case 2:
		return ir.UndefOf(want)
	}
	return ir.PoisonOf(want)
}

// flagged gives an instruction some of the flags that it may have.
func (b *builder) flagged(v *ir.Value, percent int) *ir.Value {
	if v.IsInstr() && b.r.Chance(percent) {
		allowed := v.Op.AllowedFlags() & ir.PoisonFlags
		v.Flags = allowed & gen.Pick(b.r, allowed, allowed&^ir.NUW, allowed&^ir.NSW)
	}
	return v
}

func (t *tangle) operation(x *ir.Value) *ir.Value {
	op := gen.Pick(t.r, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor)
	y := t.pickOf(x.Type)
	switch {
	case op.IsShift():
		y = ir.Const(x.Type, int64(t.r.Intn(min(x.Type.Bits, gen.Pick(t.r, 4, 64)))))
	case op == ir.And && t.r.Chance(50):
		y = ir.IntConst(ir.LowBits(x.Type.Bits, min(x.Type.Bits, 8<<t.r.Intn(3))))
	case t.r.Chance(10):
		x, y = y, x
	}
	if t.r.Chance(8) {
		x = t.pickOf(x.Type) // perhaps an operation on constants, which nothing has folded
	}
	return t.flagged(t.binary(op, x, y), 65)
}

func (t *tangle) conversion(x *ir.Value) *ir.Value {
	to := t.word
	if x.Type == to || t.r.Chance(20) {
		to = gen.Pick(t.r, t.narrow, t.narrow, ir.I32, ir.I64, ir.I64, ir.I128)
	}
	if to == x.Type {
		return t.operation(x)
	}
	return t.flagged(t.resize(x, to, t.r.Chance(55)), 15)
}

func (t *tangle) comparison(x *ir.Value) *ir.Value {
	pred := ir.Pred(t.r.Between(int(ir.EQ), int(ir.SLE)))
	return t.flagged(t.compare(pred, x, t.pickOf(x.Type)), 8)
}

// test returns a condition for a select.
func (t *tangle) test() *ir.Value {
	for range 3 {
		if v := t.pick(); v.Type == ir.I1 {
			return v
		}
	}
	return t.conditions[t.r.Intn(2)]
}

// grow adds an integer.
func (t *tangle) grow() {
	x := t.pick()
	switch t.r.Weighted(42, 38, 8, 4, 2, 6) {
	case 0:
		x = t.operation(x)
	case 1:
		x = t.conversion(x)
	case 2:
		x = t.comparison(x)
	case 3:
		x = t.Select(t.test(), x, t.pickOf(x.Type)).Named(t.fresh("sel"))
	case 4:
		x = t.Emit(ir.Freeze, x.Type, x).Named(t.fresh("i"))
	default:
		x = t.loaded(gen.Pick(t.r, t.narrow, t.narrow, t.word))
	}
	t.ints = append(t.ints, x)
}

// index returns an integer of the tangle, as it is or extended. An extension may repeat an earlier one.
func (t *tangle) index() *ir.Value {
	index := t.pick()
	switch t.r.Weighted(35, 20, 12, 20, 13) {
	case 0:
		return index
	case 1:
		if index.Op == ir.SExt || index.Op == ir.ZExt {
			index = index.Args[0]
		}
	case 2:
		if index.Type.Bits < t.word.Bits {
			index = t.operation(index)
		}
	case 3: // an extension that can move above its operand
		if index.Type.Bits >= t.word.Bits {
			index = t.ints[0]
		}
		if t.r.Chance(30) {
			index = ir.Const(index.Type, int64(t.r.Intn(4)))
		}
		index = t.binary(ir.Add, index, t.pickOf(index.Type)).WithFlags(ir.NSW | ir.NUW)
	default:
		return ir.Const(t.word, t.smallOffset())
	}
	if index.Type.Bits < t.word.Bits {
		index = t.resize(index, t.word, t.r.Chance(65))
	}
	t.ints = append(t.ints, index)
	return index
}

// step adds an index to an address. It may count elements without a size, or of a size that only the machine knows.
func (t *tangle) step(p, index *ir.Value) *ir.Value {
	elem := gen.Pick(t.r, ir.I8, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64, ir.ArrayType(0, ir.I32), t.element())
	switch {
	case t.scalable && t.r.Chance(25):
		elem = ir.ScalableType(4, ir.I32)
	case t.r.Chance(12):
		return t.GEP(ir.ArrayType(4, elem), p, ir.Const(t.word, 0), index).Named(t.fresh("a"))
	}
	return t.GEP(elem, p, index).Named(t.fresh("a"))
}

// sum adds a scaled index to an address as integers.
func (t *tangle) sum(p, index *ir.Value) *ir.Value {
	if index.Type != t.word || t.layout.IsNonIntegral(t.ptr.Space) {
		return p
	}
	x := t.binary(ir.Mul, index, ir.Const(t.word, gen.Pick[int64](t.r, 2, 4, 8, 3)))
	y := t.Cast(ir.PtrToInt, p, t.word).Named(t.fresh("i"))
	if t.r.Chance(30) {
		x, y = y, x
	}
	return t.Cast(ir.IntToPtr, t.binary(ir.Add, x, y), t.ptr).Named(t.fresh("a"))
}

// address adds an address. Indices repeat, in their narrow and their wide form, and so do bases.
func (t *tangle) address() *ir.Value {
	p, first := t.addresses[t.recent(len(t.addresses))], t.index()
	second := func() *ir.Value {
		if t.r.Chance(55) {
			return first
		}
		return t.index()
	}
	switch t.r.Weighted(28, 35, 15, 22) {
	case 0:
		p = t.step(p, first)
	case 1:
		p = t.step(t.step(p, first), second())
	case 2:
		p = t.sum(t.step(t.step(p, first), t.index()), first)
	default:
		condition := t.test()
		if t.r.Chance(25) { // an index of one bit
			first = t.comparison(t.pick())
			condition = gen.Pick(t.r, first, condition)
		}
		yes, no := t.step(p, first), p
		if t.r.Chance(50) {
			no = t.step(p, second())
		}
		if t.r.Chance(40) { // a select next to its access, and away from its operands
			t.inOneArm(func() { t.assemblyOperand(t.Select(condition, yes, no).Named(t.fresh("sel")), ir.I8) })
			break
		}
		p = t.Select(condition, yes, no).Named(t.fresh("sel"))
	}
	t.addresses = append(t.addresses, p)
	return p
}

// tangledAddresses computes addresses from a tangle, and uses them in other blocks.
func (b *builder) tangledAddresses() {
	t := b.newTangle()
	base := b.objects[b.r.Intn(2)].Value
	if b.ptr == ir.Ptr && b.r.Chance(35) {
		base = b.global().Value
	}
	t.addresses = append(t.addresses, base)
	for range b.r.Between(1, 2) {
		for range b.r.Between(0, 2) {
			t.grow()
		}
		if p := t.address(); b.r.Chance(70) {
			b.callWith(p, true)
		} else {
			b.inOneArm(func() { b.assemblyOperand(p, ir.I64) })
		}
	}
	if last := t.ints[len(t.ints)-1]; last.Op == ir.SExt && b.r.Chance(50) { // the same extension once more
		b.callWith(t.step(base, b.resize(last.Args[0], last.Type, true)), false)
	} else if b.r.Chance(25) {
		b.callWith(t.step(base, t.index()), false)
	}
	if b.r.Chance(30) {
		b.observe(t.pick())
	}
}

// tangledValues grows a tangle across a fork and a phi, and returns the values that nothing uses.
func (b *builder) tangledValues() (results []*ir.Value) {
	t := b.newTangle()
	for range b.r.Between(1, 4) {
		t.grow()
	}
	if b.r.Chance(40) {
		merged, outer := t.pick().Type, t.ints
		phi := b.phiOf(merged, func() *ir.Value {
			t.grow()
			v := t.ints[len(t.ints)-1]
			if v.Type != merged {
				b.observe(v)
				v = t.pickOf(merged)
			}
			t.ints = outer
			return v
		})
		t.ints = append(t.ints, phi)
	}
	for range b.r.Between(1, 3) {
		t.grow()
	}
	for _, v := range t.ints[1:] {
		if len(v.Uses()) == 0 || b.r.Chance(15) {
			results = append(results, v)
		}
	}
	return results
}

// deadCode adds a block that nothing leads to. There an instruction may use a later one, or itself.
func (b *builder) deadCode() {
	live, outer := b.Builder, b.scope
	b.Builder = ir.At(b.block("dead"))
	first := b.objects[0].Value
	p := first
	for range b.r.Between(1, 2) {
		switch b.r.Intn(4) {
		case 0:
			p = b.GEP(ir.I8, p, ir.Const(b.word, b.smallOffset())).Named(b.fresh("a"))
		case 1:
			p = b.Select(b.conditions[0], p, b.objects[1].Value).Named(b.fresh("sel"))
		default:
			if !b.layout.IsNonIntegral(b.ptr.Space) {
				p = b.Cast(ir.IntToPtr, b.Cast(ir.PtrToInt, p, b.word).Named(b.fresh("i")), b.ptr).Named(b.fresh("a"))
			}
		}
	}
	// LLVM dies of several such cycles, and each death costs a process.
	if start := b.Block.First(); start != nil && b.r.Chance(8) {
		for i, arg := range start.Args {
			if arg == first {
				start.SetArg(i, p)
			}
		}
	}
	b.Store(b.pattern(ir.I8), p, 1)
	b.Emit(ir.Unreachable, ir.Void)
	b.Builder, b.scope = live, outer
}
