package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// Operations that only intrinsics have. They extend ir.Op, so that a kernel has one switch.
const (
	opPick     ir.Op = 128 + iota // the left operand if pred holds, else the right
	opThreeWay                    // pred is the less-than
	opAbs
	opCountOnes
	opLeadingZeros
	opTrailingZeros
	opReverseBytes
	opReverseBits
	opFunnelLeft
	opFunnelRight
	opOverflow // whether inner overflows; pred gives the signedness
	opSaturate // inner, clamped likewise
	opIncrementWrap
	opDecrementWrap
	opSubtractIfFits

	opFloatCheck // only applies the fast-math flags
	opFloatAbs
	opCopySign
	opFloatClass
	opExactMath // math, which is correctly rounded
	opRoughMath // math, whose last digits are up to the library
	opFusedMulAdd
	opMulAdd
	opMinNum // pred is olt for the minimum and ogt for the maximum, here and in the next two
	opMinimum
	opMinimumNum
	opScale
	opSaturateToInt
	opRoundToInt // math rounds first
	opExponent   // of frexp or ilogb
)

// edgeIsPoison is the second argument of abs, ctlz and cttz. It borrows a flag that they cannot have.
const edgeIsPoison = ir.Exact

// kernel is an operation on one lane. Instructions, their vector forms, VP intrinsics and reductions share it.
type kernel struct {
	op, inner ir.Op
	pred      ir.Pred
	flags     ir.Flags
	from, to  int32  // widths of the first operand and of the result
	mask      uint64 // of the result
	float     *floatKernel
}

func (k *kernel) has(flag ir.Flags) bool { return k.flags&flag != 0 }

func (k *kernel) isWide() bool { return k.from > 64 || k.to > 64 }

func (k *kernel) divides() bool { return k.op >= ir.UDiv && k.op <= ir.SRem }

// apply computes one lane of at most 64 bits. Operands that the kernel lacks are zero.
func (m *machine) apply(k *kernel, a, b, c Lane) Lane {
	switch {
	case k.float != nil:
		return m.applyFloat(k, a, b, c)
	case k.op == ir.IntToPtr || k.op == ir.PtrToInt || k.op == ir.AddrSpaceCast:
		return m.convertPointer(k, a)
	case k.divides():
		if !m.mayDivide(k, a, b, a.Bits == k.mask^k.mask>>1, b.Bits == k.mask) {
			return Lane{}
		}
	}
	bits, bad := narrowInt(k, a.Bits, b.Bits, c.Bits)
	result := Lane{Bits: bits}
	if a.state|b.state|c.state != 0 {
		result.inherit(a)
		result.inherit(b)
		result.inherit(c)
		if (a.state|b.state|c.state)&chosen != 0 && !m.trackAddress(k, &result, a, b) {
			result.setFree(freeBits(k, a, b, c) & k.mask)
			if mayTurnPoison(k, a, b) {
				result.state |= shaky
			} else if result.Free != 0 && skipsValues(k, b) {
				result.state |= narrowed
			}
		}
	}
	if bad {
		m.spoil(&result)
	}
	return result
}

// mayDivide ends the run unless the division is defined.
func (m *machine) mayDivide(k *kernel, a, b Lane, leastDividend, minusOne bool) bool {
	if !m.demand(b, "division by poison or undef") {
		return false
	}
	if b.Bits == 0 {
		return m.undefined("division by zero")
	}
	if minusOne && (k.op == ir.SDiv || k.op == ir.SRem) && m.demand(a, "signed division of poison by -1") &&
		leastDividend {
		return m.undefined("signed division overflows")
	}
	return !m.halted
}

// freeBits says which bits of a result may change with the free bits of the operands.
func freeBits(k *kernel, a, b, c Lane) uint64 {
	switch k.op {
	case ir.And:
		return a.Free&(b.Bits|b.Free) | b.Free&(a.Bits|a.Free)
	case ir.Or:
		return a.Free&(^b.Bits|b.Free) | b.Free&(^a.Bits|a.Free)
	case ir.Xor:
		return a.Free | b.Free
	case ir.Add, ir.Sub, ir.Mul:
		return upwards(a.Free | b.Free)
	case ir.ICmp:
		if b.state == 0 && (a.state&nonzero != 0 && k.pred.IsEquality() && b.Bits == 0 ||
			a.state&signKnown != 0 && testsSign(k.pred, signExtend(b.Bits, int(k.from)))) {
			return 0
		}
		return boolBit(!k.pred.IsEquality() || (a.Bits^b.Bits)&^(a.Free|b.Free) == 0)
	case ir.Shl, ir.LShr, ir.AShr, ir.Trunc, ir.ZExt, ir.SExt, opReverseBytes, opReverseBits:
		if b.Free|c.Free == 0 {
			moved, _ := narrowInt(k, a.Free, b.Bits, 0)
			return moved
		}
	}
	return ^uint64(0)
}

// skipsValues reports whether some value of the result's type is out of reach, whatever the first operand is.
func skipsValues(k *kernel, b Lane) bool {
	switch k.op {
	case opAbs, opCountOnes, opLeadingZeros, opTrailingZeros, ir.URem, ir.SRem:
		return k.from > 2
	case ir.UDiv, ir.SDiv, opPick, opSaturate:
		sign := k.mask ^ k.mask>>1
		return b.state == 0 && b.Bits > 1 && b.Bits != k.mask && b.Bits != sign && b.Bits != sign-1
	}
	return false
}

// testsSign reports whether comparing a value that is not zero with a bound only asks for its sign.
func testsSign(pred ir.Pred, bound int64) bool {
	return pred.IsSigned() && bound == 0 || pred == ir.SLT && bound == 1 || pred == ir.SGT && bound == -1
}

// mayTurnPoison reports whether the kernel could give poison for some values of the operands' free bits.
func mayTurnPoison(k *kernel, a, b Lane) bool {
	if (k.op.IsShift() || k.inner == ir.Shl) && b.Free != 0 {
		return b.Bits|b.Free >= uint64(k.from) || k.has(ir.PoisonFlags)
	}
	if !k.has(ir.PoisonFlags) {
		return false
	}
	// These flags hold for all values if they hold with every free bit set.
	if !k.isWide() && !k.has(ir.NSW) && (k.op == ir.Or || k.op == ir.Add || k.op.IsShift() || k.op.IsCast()) {
		_, bad := narrowInt(k, a.Bits|a.Free, b.Bits|b.Free, 0)
		return bad
	}
	return true
}

// trackAddress handles arithmetic on a freely chosen address whose result is known all the same: an offset from it,
// the distance between two places in one object, or a comparison that every placement decides alike.
func (m *machine) trackAddress(k *kernel, result *Lane, a, b Lane) bool {
	if !a.exact() || !b.exact() || (a.state|b.state)&based == 0 {
		return false
	}
	if a.state == 0 && k.op != ir.Sub {
		a, b = b, a
	}
	if a.state == 0 {
		return false
	}
	first, second := m.objects[a.object], m.objects[b.object]
	together := b.state == floating && first == second && first.spans(a.Bits) && first.spans(b.Bits)
	switch k.op {
	case ir.Add, ir.Sub:
		if b.state == 0 && !k.has(ir.PoisonFlags) {
			result.Free, result.object, result.state = a.Free, a.object, floating
			return true
		}
		return together && k.op == ir.Sub
	case ir.ICmp:
		if len(m.scopes) > 0 && a.object != b.object && b.Bits != 0 {
			m.inspect(a)
			m.inspect(b)
		}
		if together || b.state == 0 && b.Bits == 0 && first.spans(a.Bits) {
			return !k.pred.IsSigned() && (together || !k.has(ir.SameSign))
		}
		return k.pred.IsEquality() && !k.has(ir.SameSign) && first.holdsAlone(a.Bits) && second.holdsAlone(b.Bits)
	}
	return false
}

// convertPointer is ptrtoint, inttoptr and addrspacecast.
func (m *machine) convertPointer(k *kernel, a Lane) Lane {
	if k.op == ir.PtrToInt && !a.isPoison() {
		o := m.objects[a.object]
		o.exposed, o.exposedAs = true, a.object
		m.inspect(a)
		m.publish(a)
	}
	if a.state == floating && k.from == k.to {
		return a
	}
	result := Lane{Bits: a.Bits & k.mask}
	if k.op == ir.IntToPtr {
		result.object = anyObject
	} else if k.op == ir.AddrSpaceCast {
		result.object = a.object
	}
	result.inherit(a)
	result.setFree(a.Free & k.mask)
	return result
}

// applyWide computes one lane of any width. Operands that the kernel lacks are one zero word.
func (m *machine) applyWide(k *kernel, dst, a, b, c []Lane) {
	if f := k.float; f != nil && (f.in.isWide() || f.out.isWide()) {
		m.applyWideFloat(k, dst, [3][]Lane{a, b, c})
		return
	}
	if k.op == ir.And || k.op == ir.Or || k.op == ir.Xor {
		word := *k
		word.from, word.to, word.mask = 64, 64, ^uint64(0)
		for i := range dst {
			dst[i] = m.apply(&word, a[i], b[i], Lane{})
		}
		sharePoison(dst)
		return
	}
	from, to := int(k.from), intShape(1, int(k.to))
	x, sumA, sumB, sumC := gatherInt(a, from), summary(a), summary(b), summary(c)
	var result ir.Int
	var bad, loose bool
	switch {
	case k.float != nil:
		result, bad, loose = convertWideFloat(k, x)
	case k.op == ir.IntToPtr || k.op == ir.PtrToInt:
		low := m.convertPointer(k, a[0])
		clear(dst)
		dst[0] = low
		sharePoison(dst)
		return
	default:
		y := gatherInt(b, from)
		if k.divides() && !m.mayDivide(k, sumA, sumB, x.IsMinSigned(), y.IsAllOnes()) {
			return
		}
		result, bad = anyInt(k, x, y, gatherInt(c, from))
	}
	var free []Lane
	unsure := sumA.Free|sumB.Free|sumC.Free != 0
	if unsure && sumB.Free == 0 && k.float == nil && (k.op.IsShift() || k.op.IsCast()) {
		free = movedFreeBits(k, a, b)
	}
	scatterInt(dst, result)
	for i := range dst {
		word := &dst[i]
		word.inherit(sumA)
		word.inherit(sumB)
		word.inherit(sumC)
		switch {
		case free != nil:
			word.setFree(free[i].Bits)
		case unsure || loose:
			word.setFree(lowBits(to.wordBits(i)))
		}
		if unsure && (k.float != nil || mayTurnPoison(k, sumA, sumB)) {
			word.state |= shaky
		}
		if bad {
			m.spoil(word)
		}
	}
}

// movedFreeBits sends the free bits of a wide operand through a shift or a cast.
func movedFreeBits(k *kernel, a, b []Lane) []Lane {
	masks := make([]Lane, len(a))
	for i, word := range a {
		masks[i].Bits = word.Free
	}
	moved, _ := anyInt(k, gatherInt(masks, int(k.from)), gatherInt(b, int(k.from)), ir.Int{})
	result := make([]Lane, (k.to+63)/64)
	scatterInt(result, moved)
	return result
}

// choose is select on one word.
func choose(cond, yes, no Lane, mask uint64) Lane {
	if cond.Bits == 0 {
		yes, no = no, yes
	}
	if cond.state == 0 {
		return yes
	}
	free := yes.Free
	if cond.Free != 0 {
		free |= no.Free | (yes.Bits ^ no.Bits)
		yes.state |= no.state & undef
		if (yes.state|no.state)&(poison|shaky) != 0 {
			yes.state |= shaky
		}
	}
	yes.inherit(cond)
	yes.setFree(free & mask)
	return yes
}

// freeze is freeze on one word.
func freeze(a Lane, width int) Lane {
	if a.Poison() {
		frozen := chosenLane(a.Bits, width)
		frozen.state |= arbitrary * state(boolBit(a.state&shaky == 0))
		return frozen
	}
	a.state &^= undef
	return a
}
