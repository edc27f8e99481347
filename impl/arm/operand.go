package arm

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// worthFolding reports whether a user should do a shift itself. On some CPUs that costs a cycle, which is lost if
// the shift has to be computed for another user anyway. A shift by a register counts as amount 0.
func (s *selector) worthFolding(shift *dag.Node, amount int) bool {
	if !s.a9 && !s.swift || s.oneUse(shift) {
		return true
	}
	return s.trace.Record(foldCost, shiftOf(shift) == LSL && (amount == 2 || s.swift && amount == 1))
}

// constantShift matches a shift by a constant.
func constantShift(n *dag.Node) (kind Shift, amount int, ok bool) {
	if kind = shiftOf(n); kind == NoShift || !n.Y().IsConst() || n.Y().Imm >= 32 {
		return NoShift, 0, false
	}
	return kind, int(n.Y().Imm), true
}

// splittable returns by how many bits, up to limit, the constant of a multiply should be shifted down, so that it is
// cheaper to build and a user makes up for it. It returns 0 if there is nothing to gain.
func (s *selector) splittable(n *dag.Node, limit int) int {
	_, factor, ok := withConst(n, dag.Mul)
	if !ok || !s.oneUse(n) || !s.oneUse(n.Y()) || factor == 0 {
		return 0
	}
	zeros := min(bits.TrailingZeros32(factor), limit)
	if s.cost(factor>>zeros) >= s.cost(factor) {
		return 0
	}
	return zeros
}

// split commits to what splittable found, and returns the shifted product. That is an instruction of its own:
// the multiply may be below a complement or negation that has other users, and those need the whole constant.
func (s *selector) split(mul *dag.Node, zeros int) Operand {
	s.noteProduct(mul)
	s.nodes[mul.ID()].split = true
	factor, f := uint32(mul.Y().Imm)>>zeros, named("MUL")
	if !s.thumb && s.v6 && factor < 1<<15 && s.g.SignBits(mul.X()) > 16 {
		f = named("SMULBB")
	}
	return shifted(s.helper(s.emit(f.opcode, f.op, s.reg(mul.X()), s.helper(s.constant(factor)))), LSL, zeros)
}

func (s *selector) noteProduct(mul *dag.Node) {
	if s.nodes[mul.ID()].split {
		s.trace.Fire(hazardSharedSplit)
	}
}

// byConstant matches a register shifted by a constant. The match is taken: it counts as a use.
func (s *selector) byConstant(n *dag.Node) (Operand, bool) {
	if n.Op == dag.Mul && n.Y().IsConst() {
		if zeros := s.splittable(n, 31); s.trace.Record(mulSplit, zeros > 0) {
			return s.split(n, zeros), true
		}
	}
	kind, amount, ok := constantShift(n)
	if !ok {
		return Operand{}, false
	}
	s.trace.Fire(soImm)
	return shifted(s.reg(n.X()), kind, amount), true
}

func (s *selector) foldsByRegister(n *dag.Node) bool {
	_, _, constant := constantShift(n)
	return shiftOf(n) != NoShift && !constant && s.trace.Record(soReg, !s.thumb && s.worthFolding(n, 0))
}

// byRegister is like byConstant for a shift by a register, which only A32 has.
func (s *selector) byRegister(n *dag.Node) (Operand, bool) {
	if !s.foldsByRegister(n) {
		return Operand{}, false
	}
	return s.registerShift(n), true
}

func (s *selector) registerShift(n *dag.Node) Operand {
	o, by := s.reg(n.X()), s.reg(n.Y())
	o.Shift, o.By = shiftOf(n), &by
	return o
}

// candidate is one way to use an instruction whose last operand may be shifted.
type candidate struct {
	form
	first, last *dag.Node // first is nil if the instruction has one operand
}

// shifter takes the first candidate whose last operand is shifted by a register, or else by a constant.
func (s *selector) shifter(candidates ...candidate) (Inst, bool) {
	for _, byRegister := range [...]bool{true, false} {
		for i, c := range candidates {
			match, suffix := s.byConstant, s.pick("si", "s")
			if byRegister {
				match, suffix = s.byRegister, "sr"
			}
			last, ok := match(c.last)
			switch {
			case !ok:
				continue
			case c.first == nil:
				return s.emit(c.opcode+suffix, c.op, last), true
			case i > 0:
				s.trace.Fire(soSide)
			}
			return s.emit(c.opcode+"r"+suffix, c.op, s.reg(c.first), last), true
		}
	}
	return Inst{}, false
}

// commuted tries a shifted operand on the right, then on the left.
func (s *selector) commuted(f form, x, y *dag.Node) (Inst, bool) {
	return s.shifter(candidate{f, x, y}, candidate{f, y, x})
}

// plain makes an instruction without a shift, with an immediate if y is one that fits.
func (s *selector) plain(f form, x, y *dag.Node) Inst {
	if s.fits(y) {
		return s.emit(f.opcode+"ri", f.op, s.reg(x), imm(uint32(y.Imm)))
	}
	return s.emit(f.opcode+"rr", f.op, s.reg(x), s.reg(y))
}

func (s *selector) fits(n *dag.Node) bool { return n.IsConst() && s.immediate(uint32(n.Imm)) }

// shift selects a shift that no user has folded.
func (s *selector) shift(n *dag.Node) Inst {
	if in, ok := s.extract(n); ok {
		return in
	}
	kind, amount, constant := constantShift(n)
	if swap := n.X(); swap.Op == dag.Bswap && amount == 16 && s.v6 {
		switch {
		case kind == ASR:
			return s.emit("REVSH", "revsh", s.reg(swap.X()))
		case kind == ROR, kind == LSR && s.g.Known(swap.X(), 0).Zero>>16 == 0xffff,
			kind == LSR && !s.thumb && swap.X().Op == dag.Load && swap.X().Mem.Ext == dag.AnyExt && swap.X().Mem.Type.Bits == 16:
			return s.emit("REV16", "rev16", s.reg(swap.X()))
		}
	}
	if constant {
		return s.move(shifted(s.reg(n.X()), kind, amount))
	}
	return s.move(s.registerShift(n))
}

func (s *selector) move(o Operand) Inst {
	name := [...]string{"MOV", "ASR", "LSL", "LSR", "ROR"}[o.Shift]
	if o.By != nil {
		return s.emit(s.pick("MOVsr", name+"rr"), "mov", o)
	}
	return s.emit(s.pick("MOVsi", name+"ri"), "mov", o)
}
