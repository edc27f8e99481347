package mve

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// lowering builds the replacement of one access, just ahead of it.
type lowering struct {
	*pass
	access
	b *ir.Builder
	// replaced is the value that a gather's replacement stands for: the call, or an extension that it absorbs.
	replaced *ir.Value
}

// lower tries the forms from the most to the least profitable.
func (p *pass) lower(a access) bool {
	if !p.trace.Record(ruleLegal, a.isLegal()) {
		return false
	}
	l := &lowering{p, a, ir.Before(a.call), a.call}
	result := l.incrementingForm()
	if result == nil {
		result = l.offsetForm()
	}
	if result == nil && p.trace.Record(ruleBase, a.isWords()) {
		result = l.baseForm(a.pointers(), 0, false)
	}
	if result == nil {
		return false
	}
	if a.isGather {
		l.replaced.ReplaceAllUses(l.withPassThru(result))
	}
	if l.replaced != a.call {
		l.replaced.Erase()
	}
	a.call.Erase()
	return true
}

func (l *lowering) withPassThru(loaded *ir.Value) *ir.Value {
	passThru := l.passThru()
	if !l.trace.Record(rulePassThru, !needsNoSelect(passThru)) {
		return loaded
	}
	if passThru.Type != loaded.Type { // LLVM extends the loaded lanes and forgets these
		l.trace.Fire(hazardNarrowPassThru)
		passThru = resize(l.b, passThru, loaded.Type, l.replaced.Op == ir.SExt)
	}
	return l.b.Select(l.mask(), loaded, passThru)
}

// emit calls llvm.arm.mve.NAME, or its predicated variant, which takes the mask last.
func (l *lowering) emit(name string, overloads []*ir.Type, result *ir.Type, args ...*ir.Value) *ir.Value {
	if mask := l.mask(); l.trace.Record(ruleMask, !isAllTrue(mask)) {
		name, overloads, args = name+".predicated", append(overloads, mask.Type), append(args, mask)
	}
	return l.b.Intrinsic("arm.mve."+name, overloads, result, args...)
}

// baseForm accesses addresses + immediate. With write-back it also returns those sums: alone from a scatter, and
// after the data from a gather.
func (l *lowering) baseForm(addresses *ir.Value, immediate int, writeBack bool) *ir.Value {
	data, suffix := l.data(), ""
	loaded, stored := data, ir.Void
	if writeBack {
		suffix, loaded, stored = ".wb", ir.StructType("", false, data, addresses.Type), addresses.Type
	}
	if l.isGather {
		return l.emit("vldr.gather.base"+suffix, []*ir.Type{data, addresses.Type}, loaded, addresses, word(immediate))
	}
	return l.emit("vstr.scatter.base"+suffix, []*ir.Type{addresses.Type, data}, stored,
		addresses, word(immediate), l.stored())
}

// offsetForm accesses base + (offsets << shift). The register is always full, so narrow lanes are extended on
// the way in and truncated on the way out.
func (l *lowering) offsetForm() *ir.Value {
	data := l.data()
	register := data
	if primitiveBits(data) < registerBits {
		if register = registerOf(data); !data.Elem.IsInt() {
			l.trace.Decline(ruleOffset)
			return nil
		}
	}
	at, ok := l.offsetAddress(register)
	if !l.trace.Record(ruleOffset, ok) {
		return nil
	}
	bits, shift := word(data.Elem.Bits), word(at.shift)
	if !l.isGather {
		value := l.widenStored(register)
		return l.emit("vstr.scatter.offset", []*ir.Type{at.base.Type, at.offsets.Type, register}, ir.Void,
			at.base, at.offsets, value, bits, shift)
	}
	unsigned := 1
	if register != data && l.trace.Record(ruleExtend, l.absorbExtension(register)) && l.replaced.Op == ir.SExt {
		unsigned = 0
	}
	loaded := l.emit("vldr.gather.offset", []*ir.Type{register, at.base.Type, at.offsets.Type}, register,
		at.base, at.offsets, bits, shift, word(unsigned))
	return l.b.Resize(loaded, l.replaced.Type, false)
}

func (l *lowering) absorbExtension(register *ir.Type) bool {
	if !l.call.HasOneUse() {
		return false
	}
	user := l.call.Uses()[0].User
	if user.Type != register || user.Op != ir.SExt && user.Op != ir.ZExt {
		return false
	}
	l.replaced = user
	return true
}

func (l *lowering) widenStored(register *ir.Type) *ir.Value {
	value := l.stored()
	if value.Type == register {
		return value
	}
	if l.trace.Record(ruleTruncate, value.IsInstr() && value.Op == ir.Trunc && value.Args[0].Type == register) {
		return value.Args[0]
	}
	return resize(l.b, value, register, false)
}

// indexed is a scalar base with a vector of unsigned offsets that fills a register.
type indexed struct {
	base, offsets *ir.Value
	shift         int
}

func (l *lowering) offsetAddress(register *ir.Type) (indexed, bool) {
	pointers, data := l.pointers(), l.data()
	if at, ok := l.splitAddress(register); ok {
		at.shift, ok = scaleShift(primitiveBits(pointers.Elem), data.Elem.Bits)
		return at, ok
	}
	// Four addresses fit a register whole. Words are left to the base form, which needs no scalar.
	if !l.trace.Record(ruleNullBase, data.Len == 4 && !l.isWords()) {
		return indexed{}, false
	}
	return indexed{base: ir.ZeroOf(ir.Ptr), offsets: addressOf(l.b, pointers)}, true
}

// scaleShift returns how an instruction scales indices of an element type: by one byte, or by what it accesses.
func scaleShift(indexedBits, accessedBits int) (int, bool) {
	return indexedBits / 16, indexedBits == 8 || indexedBits == accessedBits
}

// splitAddress matches `getelementptr T, ptr base, <N x iK> offsets` and brings the offsets to the register's
// lanes. A conversion that it inserts stays even if the caller then gives up.
func (l *lowering) splitAddress(register *ir.Type) (indexed, bool) {
	gep := l.pointers()
	if !isGEP(gep) || len(gep.Args) != 2 || gep.Args[0].Type.IsVector() {
		return indexed{}, false
	}
	offsets, lanes := gep.Args[1], registerOf(register)
	extended := offsets.IsInstr() && offsets.Op == ir.ZExt
	if extended {
		offsets = offsets.Args[0]
	}
	if (!extended || gep.Args[1].Type.Elem.Bits != pointerBits) && !fitsUnsignedLanes(offsets) {
		return indexed{}, false
	}
	if excess := offsets.Type.Elem.Bits - lanes.Elem.Bits; excess > 0 {
		if !register.Elem.IsInt() { // LLVM truncates them to the floating-point type
			l.trace.Fire(hazardFloatOffsets)
		}
		// LLVM takes any zext as proof that they fit, even one from a type wider than a lane.
		if extended && lanes.Elem.Bits < pointerBits && l.known.Bits(offsets).LeadingZeros() < excess {
			l.trace.Fire(hazardWideOffsets)
			return indexed{}, false
		}
	}
	return indexed{base: gep.Args[0], offsets: resize(l.b, offsets, lanes, false)}, true
}
