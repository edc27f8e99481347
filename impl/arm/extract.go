package arm

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// extract selects a mask, shift or sign extension that, with the node below it, isolates a field.
func (s *selector) extract(n *dag.Node) (Inst, bool) {
	if !s.v6t2 {
		return Inst{}, false
	}
	field := func(rule rules.Rule, signed bool, x *dag.Node, low, width int) (Inst, bool) {
		if !s.trace.Record(rule, low >= 0 && width > 0 && low+width <= 32) {
			return Inst{}, false
		}
		if signed {
			return s.emit("SBFX", "sbfx", s.reg(x), imm(uint32(low)), imm(uint32(width))), true
		}
		return s.emit("UBFX", "ubfx", s.reg(x), imm(uint32(low)), imm(uint32(width))), true
	}
	inner := n.X()
	kind, amount, _ := constantShift(inner)
	switch outer, by, _ := constantShift(n); {
	case n.Op == dag.And && n.Y().IsConst() && kind == LSR:
		if !isMask(uint32(n.Y().Imm)) {
			s.trace.Decline(bfxMask)
			break
		}
		width := bits.Len64(n.Y().Imm)
		if amount+width >= 32 {
			s.trace.Fire(bfxTop)
			return s.move(shifted(s.reg(inner.X()), LSR, amount)), true
		}
		return field(bfxMask, false, inner.X(), amount, width)
	case n.Op == dag.SExtInReg && (kind == LSR || kind == ASR):
		return field(bfxSext, true, inner.X(), amount, int(n.Imm))
	case outer != LSR && outer != ASR:
	case kind == LSL:
		return field(bfxShifts, outer == ASR, inner.X(), by-amount, 32-by)
	case inner.Op == dag.And && inner.Y().IsConst():
		// A signed shift copies the field's top bit only if that is bit 31.
		if mask := uint32(inner.Y().Imm); isField(mask) && bits.TrailingZeros32(mask) == by {
			return field(bfxMask, outer == ASR && int32(mask) < 0, inner.X(), by, bits.OnesCount32(mask))
		}
	}
	return Inst{}, false
}

// scaleFields rewrites `a + ((x >> k) & (mask << t))`, for t of 1 or 2, to `a + (((x >> (k+t)) & mask) << t)`, which
// is an extract and a shift that folds.
func (s *selector) scaleFields() {
	if !s.v6t2 {
		return
	}
	for _, n := range slices.Clone(s.g.Nodes()) {
		if n.Op != dag.Add || n.Type != i32 {
			continue
		}
		other, masked := n.X(), n.Y()
		if _, _, ok := masked.WithConst(dag.And); !ok {
			other, masked = masked, other
		}
		shift, mask, ok := withConst(masked, dag.And)
		scale := bits.TrailingZeros32(mask)
		if !ok || scale != 1 && scale != 2 || !isField(mask) {
			continue
		}
		x, amount, ok := shift.WithConst(dag.Srl)
		if !ok || amount <= 2 || int(amount)+scale >= 32 {
			continue
		}
		_, _, shifter := constantShift(other)
		if s.splittable(other, 31) > 0 {
			s.trace.Fire(hazardLostShift)
			shifter = true
		}
		if s.trace.Record(bfxScaled, !shifter && !s.foldsByRegister(other)) {
			field := s.g.BinaryConst(dag.And, s.g.BinaryConst(dag.Srl, x, amount+uint64(scale)), uint64(mask>>scale))
			s.g.Update(n, other, s.g.BinaryConst(dag.Shl, field, uint64(scale)))
			s.count(s.g.Nodes())
		}
	}
}
