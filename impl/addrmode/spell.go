package addrmode

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// speller turns a mode into instructions.
type speller struct {
	*pass
	mode
	emitter
	access *ir.Value
	result *ir.Type // of the address
}

func (s *speller) intPtr() *ir.Type { return ir.IntType(s.bits(s.result)) }

// spell returns the address, or nil without having inserted anything.
func (s *speller) spell() *ir.Value {
	if s.scale == 0 {
		s.index = register{}
	}
	// A narrow index may have wrapped on its way here.
	if s.scale != 0 && s.index.Type.IsInt() && s.index.Type.Bits < s.intPtr().Bits {
		return nil
	}
	if s.options.IntegerSpelling {
		return s.spellIntegers()
	}
	return s.spellGEPs()
}

// sound reports whether the mode is the address, and records the hazard if not.
func (s *speller) sound(usesIntegers bool, pointers ...*ir.Value) bool {
	for _, pointer := range append(pointers, ir.PoisonOf(s.result)) {
		if usesIntegers && pointer != nil && pointer.Type.IsPointer() &&
			s.layout.IndexBits(pointer.Type.Space) != s.bits(pointer.Type) {
			s.wrong.raise(hazardIndexWidth)
		}
	}
	if s.wrong != noHazard {
		s.report(s.wrong, s.access)
	}
	return s.wrong == noHazard
}

// takePointer moves the mode's only pointer out of it. It fails on two pointers or a scaled one.
func (s *speller) takePointer() (pointer *ir.Value, ok bool) {
	if s.base.Value != nil && s.base.Type.IsPointer() {
		pointer, s.base = s.base.Value, register{}
	}
	if s.scale != 0 && s.index.Type.IsPointer() {
		if pointer != nil || s.scale != 1 {
			return nil, false
		}
		pointer, s.index, s.scale = s.index.Value, register{}, 0
	}
	if s.global != nil {
		return s.global, pointer == nil
	}
	return pointer, true
}

// spellGEPs writes gep(gep(pointer, base + scale*index), offset).
func (s *speller) spellGEPs() *ir.Value {
	pointer, ok := s.takePointer()
	if !ok {
		return nil
	}
	if pointer == nil && !s.layout.IsNonIntegral(s.result.Space) {
		if s.base.Value != nil {
			pointer, s.base = s.base.Value, register{}
		} else if s.scale == 1 {
			pointer, s.scale = s.index.Value, 0
		}
	}
	bare := s.base.Value == nil && s.scale == 0 && s.offset == 0
	switch {
	case pointer == nil && !bare:
		return nil
	case pointer == nil:
		pointer = ir.ZeroOf(s.result)
	case bare && pointer.Type.IsPointer() && pointer.IsInstr() && pointer.Block != s.access.Block:
		if s.wrong != noHazard { // before LLVM 21 this mode is spelt too
			s.trace.Decline(hazardRules[s.wrong])
		}
		return nil
	}
	if pointer.Type.IsInt() && pointer.Type.Bits < s.intPtr().Bits {
		s.wrong.raise(hazardNarrowBase)
	}
	if !s.sound(s.integers || pointer.Type.IsInt(), pointer) {
		return nil
	}
	if pointer.Type.IsInt() {
		pointer = s.cast(ir.IntToPtr, pointer, s.result)
	}
	pointer = s.threadAddress(pointer, s.global != nil)
	variable := s.variablePart()
	if s.reordered && variable != nil && s.offset != 0 && s.loose != hazardInvented {
		s.loose = hazardReordered
	}
	if !bare {
		pointer = s.cast(ir.AddrSpaceCast, pointer, s.result)
	}
	if variable != nil {
		pointer = s.step(pointer, variable)
	}
	if s.offset != 0 {
		pointer = s.step(pointer, ir.Const(s.intPtr(), s.offset))
	}
	if pointer.Type != s.result {
		pointer = s.cast(ir.IntToPtr, s.cast(ir.PtrToInt, pointer, s.intPtr()), s.result)
	}
	return pointer
}

func (s *speller) step(pointer, bytes *ir.Value) *ir.Value {
	gep := s.advance(pointer, bytes, s.inBounds && s.loose == noHazard)
	if s.inBounds && gep.IsInstr() {
		s.note(gep).withheld = s.loose
	}
	return gep
}

// spellIntegers writes inttoptr(base + scale*index + global + offset).
func (s *speller) spellIntegers() *ir.Value {
	parts := []*ir.Value{s.base.Value, s.index.Value, s.global}
	for _, part := range append(parts, ir.PoisonOf(s.result)) {
		if part != nil && part.Type.IsPointer() && s.layout.IsNonIntegral(part.Type.Space) {
			return nil
		}
	}
	if !s.sound(true, parts...) {
		return nil
	}
	sum := s.variablePart()
	if s.global != nil {
		sum = s.add(sum, s.toInteger(s.threadAddress(s.global, true), s.intPtr()))
	}
	if s.offset != 0 || sum == nil {
		sum = s.add(sum, ir.Const(s.intPtr(), s.offset))
	}
	return s.cast(ir.IntToPtr, sum, s.result)
}

// variablePart returns base + scale*index as an integer, or nil if the mode has neither.
func (s *speller) variablePart() (sum *ir.Value) {
	if s.base.Value != nil {
		sum = s.toInteger(s.base.Value, s.intPtr())
	}
	if s.scale != 0 {
		sum = s.add(sum, s.times(s.toInteger(s.index.Value, s.intPtr()), s.scale))
	}
	return sum
}

// threadAddress repeats the call that gives a thread-local variable's address, if it is in the global's slot.
func (s *speller) threadAddress(pointer *ir.Value, inSlot bool) *ir.Value {
	if !inSlot || pointer.Global.ThreadLocal == "" {
		return pointer
	}
	return s.Intrinsic("threadlocal.address", []*ir.Type{pointer.Type}, pointer.Type, pointer)
}
