package arm

import (
	"math/bits"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

var ruleSets = func() map[features]*dag.RuleSet {
	sets := map[features]*dag.RuleSet{}
	for i := range 8 {
		f := features{v6: i&1 != 0, v6t2: i&2 != 0, dsp: i&4 != 0}
		sets[f] = f.ruleSet()
	}
	return sets
}()

func (f features) combines() *dag.RuleSet { return ruleSets[f] }

func (f features) ruleSet() *dag.RuleSet { return dag.NewRuleSet(dag.ScalarRules(), f.rules()) }

// rules returns ARM's own combines, which are tried after the generic ones.
func (f features) rules() []dag.Rule {
	rule := func(name string, apply func(*dag.Combiner, *dag.Node) *dag.Node, ops ...dag.Op) dag.Rule {
		return dag.Rule{Name: name, Ops: ops, Apply: func(c *dag.Combiner, n *dag.Node) *dag.Node {
			if n.Type != i32 && n.Type != dag.Chain() {
				return nil
			}
			return apply(c, n)
		}}
	}
	return []dag.Rule{
		{Name: "conditional-operand", Ops: []dag.Op{dag.Add, dag.Sub, dag.And, dag.Or, dag.Xor}, Apply: conditionalOperand},
		rule("field-insert", f.fieldInsert, dag.Or),
		rule("shl-outward", shlOutward, dag.Add, dag.And, dag.Or, dag.Xor),
		{Name: "mask-to-shifts", Ops: []dag.Op{dag.And}, Apply: maskToShifts},
		{Name: "and-of-complemented-sum", Ops: []dag.Op{dag.And}, Apply: andOfComplementedSum},
		rule("mul-to-shift-add", mulToShiftAdd, dag.Mul),
		rule("insert-unmasked", insertUnmasked, opInsert),
		rule("saturate", f.saturate, dag.SMin, dag.SMax, dag.UMin),
		rule("move-to-insert", f.moveToInsert, opMoveIf),
		rule("move-on-boolean", moveOnBoolean, opMoveIf),
		rule("move-on-equality", moveOnEquality, opMoveIf),
		rule("multiply-accumulate", f.multiplyAccumulate, dag.AddCarry),
		rule("lowest-lane", lowestLane, dag.Opaque),
		rule("copy-float", copyFloat, dag.Store),
	}
}

// conditionalOperand turns `x op (c ? identity : y)` into `c ? x : x op y`.
func conditionalOperand(c *dag.Combiner, n *dag.Node) *dag.Node {
	if n.Type != i32 && (!n.Type.IsInt() || n.Op != dag.Add && n.Op != dag.Sub) {
		return nil
	}
	identity := int64(0)
	if n.Op == dag.And {
		identity = -1
	}
	for i, choice := range n.Args {
		x := n.Args[1-i]
		if !choice.OneUse() || n.Op == dag.Sub && i == 0 {
			continue
		}
		var then, otherwise *dag.Node
		switch {
		case choice.Op == dag.Select:
			then, otherwise = choice.Y(), choice.Args[2]
		case (choice.Op == dag.SExt || choice.Op == dag.ZExt) && choice.X().Op == dag.SetCC && choice.X().Bits() == 1:
			then, otherwise = c.Unary(choice.Op, n.Type, c.Const(dag.Int(1), 1)), c.Const(n.Type, 0)
		default:
			continue
		}
		if then.Is(identity) {
			return c.Select(choice.X(), x, c.Binary(n.Op, x, otherwise))
		}
		if otherwise.Is(identity) {
			return c.Select(choice.X(), c.Binary(n.Op, x, then), x)
		}
	}
	return nil
}

// shlOutward turns `(x << k) op C` into `(x op (C >> k)) << k` if every user can then fold the shift.
func shlOutward(c *dag.Combiner, n *dag.Node) *dag.Node {
	shl, constant, ok := withConst(n, n.Op)
	if !ok || c.Phase == dag.BeforeTypes {
		return nil
	}
	x, amount, ok := withConst(shl, dag.Shl)
	if !ok || bits.TrailingZeros32(constant) < int(amount) || !spansByte(constant) {
		return nil
	}
	for _, u := range n.Users() {
		switch u.Op {
		case dag.Add, dag.Sub, dag.And, dag.Or, dag.Xor, dag.SetCC, opCompare:
		default:
			return nil
		}
		if u.X().IsConst() || u.Y().IsConst() || u.X().Op == dag.Shl || u.Y().Op == dag.Shl {
			return nil
		}
	}
	return c.Binary(dag.Shl, c.BinaryConst(n.Op, x, uint64(constant>>amount)), shl.Y())
}

// maskToShifts clears a variable number of bits at one end by shifting them out and back.
func maskToShifts(c *dag.Combiner, n *dag.Node) *dag.Node {
	for _, i := range [...]int{1, 0} {
		if mask := n.Args[i]; (mask.Op == dag.Shl || mask.Op == dag.Srl) && mask.OneUse() && mask.X().Is(-1) &&
			n.Bits() <= 32 {
			return c.Binary(mask.Op, c.Binary(dag.Shl+dag.Srl-mask.Op, n.Args[1-i], mask.Y()), mask.Y())
		}
	}
	return nil
}

// andOfComplementedSum turns x & (~y + z) into x & ~(y - z), whose complement BIC does for nothing, and
// likewise for a difference.
func andOfComplementedSum(c *dag.Combiner, n *dag.Node) *dag.Node {
	for i, sum := range n.Args {
		if x := n.Args[1-i]; sum.Op == dag.Add || sum.Op == dag.Sub {
			for j, not := range sum.Args {
				if z := sum.Args[1-j]; not.IsNot() && sum.OneUse() && !z.IsConst() && (j == 0 || sum.Op == dag.Add) {
					return c.Binary(dag.And, x, c.Not(c.Binary(dag.Add+dag.Sub-sum.Op, not.X(), z)))
				}
			}
		}
	}
	return nil
}

// moveToInsert turns `x & bit ? y | k : y` into an insertion of that bit for each of the few bits of k.
func (f features) moveToInsert(c *dag.Combiner, n *dag.Node) *dag.Node {
	y, set, test := n.X(), n.Y(), n.Args[2]
	if Cond(n.Imm) == EQ {
		y, set = set, y
	}
	if !f.v6t2 || test.Op != opEqual || !test.Y().Is(0) {
		return nil
	}
	x, tested, masked := withConst(test.X(), dag.And)
	base, k, ok := withConst(set, dag.Or)
	if !masked || !ok || !isPow2(tested) || base != y || bits.OnesCount32(k) > 2 || uint64(k)&^c.Known(y, 0).Zero != 0 {
		return nil
	}
	x = c.BinaryConst(dag.Srl, x, uint64(bits.TrailingZeros32(tested)))
	for ; k != 0; k &= k - 1 {
		y = c.Make(dag.Node{Op: opInsert, Type: i32, Imm: uint64(k & -k)}, y, x)
	}
	return y
}

// mulToShiftAdd expands a multiply by ±(2^n ± 1) << k.
func mulToShiftAdd(c *dag.Combiner, n *dag.Node) *dag.Node {
	x, factor, ok := withConst(n, dag.Mul)
	if !ok || c.Phase == dag.BeforeTypes {
		return nil
	}
	zeros := bits.TrailingZeros32(factor)
	odd := int32(factor) >> zeros
	size := uint32(max(odd, -odd))
	times := func(power uint32) *dag.Node { return c.BinaryConst(dag.Shl, x, uint64(bits.TrailingZeros32(power))) }
	var v *dag.Node
	switch {
	case odd > 0 && isPow2(size-1):
		v = c.Binary(dag.Add, x, times(size-1))
	case odd > 0 && isPow2(size+1):
		v = c.Binary(dag.Sub, times(size+1), x)
	case isPow2(size + 1):
		v = c.Binary(dag.Sub, x, times(size+1))
	case isPow2(size - 1):
		v = c.Neg(c.Binary(dag.Add, x, times(size-1)))
	default:
		return nil
	}
	return c.ReplaceQuietly(n, c.BinaryConst(dag.Shl, v, uint64(zeros)))
}

// fieldInsert recognises an Or that replaces one field of a value.
func (f features) fieldInsert(c *dag.Combiner, n *dag.Node) *dag.Node {
	a, mask, ok := withConst(n.X(), dag.And)
	if !ok || !f.v6t2 || !n.X().OneUse() || mask == 0xffff {
		return nil
	}
	insert := func(into, value *dag.Node, field uint32) *dag.Node {
		return c.ReplaceQuietly(n, c.Make(dag.Node{Op: opInsert, Type: i32, Imm: uint64(field)}, into, value))
	}
	lowered := func(v *dag.Node, field uint32) *dag.Node {
		return c.BinaryConst(dag.Srl, v, uint64(bits.TrailingZeros32(field)))
	}
	other := n.Y()
	b, otherMask, masked := withConst(other, dag.And)
	switch {
	case other.IsConst() && uint32(other.Imm)&mask != 0, other.Op == dag.And && !masked:
		return nil
	case other.IsConst() && isField(^mask):
		return insert(a, lowered(other, ^mask), ^mask)
	case masked && mask == ^otherMask && f.dsp && mask == 0xffff0000:
		return nil // PKHTB does it
	case masked && mask == ^otherMask && isField(otherMask):
		return insert(a, lowered(b, otherMask), otherMask)
	case masked && mask == ^otherMask && isField(mask):
		return insert(b, lowered(a, mask), mask)
	}
	value, amount, ok := withConst(a, dag.Shl)
	if ok && isField(mask) && int(amount) == bits.TrailingZeros32(mask) && uint64(mask)&^c.Known(other, 0).Zero == 0 {
		return insert(other, value, mask)
	}
	return nil
}

func insertUnmasked(c *dag.Combiner, n *dag.Node) *dag.Node {
	value, mask, ok := n.Y().WithConst(dag.And)
	if !ok || n.Imm>>bits.TrailingZeros64(n.Imm)&^mask != 0 {
		return nil
	}
	return c.Rebuild(n, n.X(), value)
}

// saturate recognises a minimum and a maximum that clamp to a number of bits.
func (f features) saturate(c *dag.Combiner, n *dag.Node) *dag.Node {
	inner, upper, ok := withConst(n, n.Op)
	if !ok || !f.v6 {
		return nil
	}
	x, lower, ok := withConst(inner, dag.SMax)
	if n.Op == dag.SMax {
		lower = upper
		x, upper, ok = withConst(inner, dag.SMin)
	}
	proto := dag.Node{Op: opClamp, Type: i32, Imm: uint64(bits.Len32(upper))}
	if !ok || !isMask(upper) && (upper != 0 || lower == 0) || int32(upper) < 0 ||
		lower != 0 && (lower != ^upper || n.Op == dag.UMin) {
		return nil
	}
	if lower != 0 {
		proto.Op = opSaturate
	}
	return c.Make(proto, x)
}

// moveOnBoolean reads the flags that a tested boolean was made from.
func moveOnBoolean(c *dag.Combiner, n *dag.Node) *dag.Node {
	test := n.Args[2]
	if test.Op != opEqual || !test.Y().Is(0) {
		return nil
	}
	bit := test.X()
	if x, mask, ok := bit.WithConst(dag.And); ok && mask == 1 && bit.OneUse() {
		bit = x
	}
	cond, ok := boolean(bit)
	if !ok || !bit.OneUse() {
		return nil
	}
	if Cond(n.Imm) == EQ {
		cond = cond.inverse()
	}
	return moveIf(c.Graph, n.X(), n.Y(), cond, bit.Args[2])
}

// moveOnEquality saves a register by using, for one of the two values, what the comparison leaves behind.
func moveOnEquality(c *dag.Combiner, n *dag.Node) *dag.Node {
	test := n.Args[2]
	if test.Op != opEqual {
		return nil
	}
	x, y, same, different := test.X(), test.Y(), n.X(), n.Y()
	if Cond(n.Imm) == EQ {
		same, different = different, same
	}
	var v *dag.Node
	switch {
	case Cond(n.Imm) == EQ && different.Is(0) && same.Is(1):
		v = c.BinaryConst(dag.Srl, c.Unary(dag.Ctlz, i32, c.Binary(dag.Sub, x, y)), 5)
	case same.Is(0) && !y.Is(0) && (Cond(n.Imm) == NE || !different.Is(0)):
		difference := c.WithResults(c.Make(dag.Node{Op: opSubFlags, Type: i32}, x, y), flags)
		v = moveIf(c.Graph, difference, different, NE, difference.Result(1))
	case same == y && x != y:
		v = moveIf(c.Graph, x, different, NE, test)
	default:
		return nil
	}
	// The new form hides that both values were small.
	switch unknown := ^uint32(c.Known(n, 0).Zero); unknown {
	case 1, 0xff, 0xffff:
		return c.InReg(dag.AssertZExt, v, bits.Len32(unknown))
	}
	return v
}

var mulAdds = [...]form{named("SMLAL"), named("UMLAL"), named("SMLALBB")}

// multiplyAccumulate joins a double-width product and the two halves of a sum that takes it.
func (f features) multiplyAccumulate(c *dag.Combiner, high *dag.Node) *dag.Node {
	if c.Phase < dag.AfterOps || len(high.Args) < 3 || len(high.Result(1).Users()) > 0 {
		return nil
	}
	low := high.Args[2].Def()
	if low.Op != dag.AddCarry || len(low.Args) != 2 || !high.Args[2].OneUse() {
		return nil
	}
	for i, product := range low.Args {
		for j, top := range high.Args[:2] {
			var kind uint64
			switch {
			case (product.Op == dag.MulLoHiS || product.Op == dag.MulLoHiU) && top == product.Result(1):
				kind = uint64(product.Op - dag.MulLoHiS)
			case f.dsp && product.Op == dag.Mul && shiftsBy(top, ASR, 31) && top.X() == product &&
				c.SignBits(product.X()) > 16 && c.SignBits(product.Y()) > 16:
				kind = 2
			default:
				continue
			}
			if upper := high.Args[1-j]; upper.Def() != low && !c.DependsOn(upper, low) {
				proto := dag.Node{Op: opMulAdd, Type: i32, Imm: kind}
				both := c.WithResults(c.Make(proto, product.X(), product.Y(), low.Args[1-i], upper), i32)
				c.ReplaceUses(low, both)
				return c.Replace(high, both.Result(1))
			}
		}
	}
	return nil
}

// lowestLane simplifies the operands of a saturating sum of bytes or halfwords, of which one lane is used.
func lowestLane(c *dag.Combiner, n *dag.Node) *dag.Node {
	if c.Phase == dag.BeforeTypes || n.Source == nil || !strings.HasSuffix(n.Source.Intrinsic(), ".sat") ||
		!n.Source.Type.IsInt() || n.Source.Type.Bits > 16 {
		return nil
	}
	for _, a := range n.Args {
		if a.Type == i32 && c.SimplifyDemandedBits(a, 1<<n.Source.Type.Bits-1) {
			return n
		}
	}
	return nil
}

// copyFloat moves a float from memory to memory through an integer register.
func copyFloat(c *dag.Combiner, n *dag.Node) *dag.Node {
	load, float := n.Y(), dag.Type{Kind: dag.Float, Bits: 32}
	if load.Op != dag.Load || load.Type != float || !load.OneUse() {
		return nil
	}
	from, to := *load.Mem, *n.Mem
	from.Type, to.Type = i32, i32
	bits := c.Load(i32, load.X(), load.Address(), from)
	c.Push(bits)
	c.Replace(n, c.Store(n.X(), bits, n.Address(), to))
	if !load.Dead() {
		c.ReplaceUses(load.OutChain(), bits.OutChain())
	}
	return n
}
