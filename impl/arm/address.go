package arm

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// access selects a load or store.
func (s *selector) access(n *dag.Node) Inst {
	mem := n.Mem
	if !mem.Type.IsInt() {
		return s.otherAccess(n)
	}
	name := "LDR"
	if n.Op == dag.Store {
		name = "STR"
	} else if mem.Ext == dag.SExt {
		name = "LDRS"
	}
	f := named(name + [...]string{1: "B", 2: "H", 4: ""}[mem.Type.Bits/8])
	var base, offset Operand
	var suffix string
	index := Offset
	switch address := n.Address(); {
	case mem.Indexing != dag.Unindexed:
		base = s.reg(address)
		offset, index, suffix = s.indexed(n)
	case s.thumb:
		base, offset, suffix = s.thumbAddress(address)
	case narrowForm(mem):
		base, offset = s.narrowAddress(address)
	default:
		base, offset, suffix = s.wordAddress(address)
	}
	in := s.emit(f.opcode+suffix, f.op, base, offset)
	if n.Op == dag.Store {
		in.Args = append(in.Args, s.stored(n))
	}
	in.Index, in.Source, in.Part = index, mem.Source, mem.Offset
	return in
}

// stored returns the value of a store. A32 swaps the bytes of a halfword in place, since the upper half is dropped.
func (s *selector) stored(n *dag.Node) Operand {
	v := n.Y()
	if s.v6 && !s.thumb && n.Mem.Type.Bits == 16 && n.Mem.Indexing == dag.Unindexed && shiftsBy(v, LSR, 16) &&
		v.X().Op == dag.Bswap {
		return s.helper(s.emit("REV16", "rev16", s.reg(v.X().X())))
	}
	return s.reg(v)
}

// otherAccess stands for a floating-point or vector access. Only which part of the address it leaves matters.
func (s *selector) otherAccess(n *dag.Node) Inst {
	address := n.Address()
	if s.g.BasePlusConst(address) && s.legalAddress(n.Mem.Type, address.Y().Signed(), false) {
		address = address.X()
	}
	if n.Op == dag.Store {
		return Inst{Op: Effect, Args: []Operand{s.reg(address), s.reg(n.Y())}, Source: n.Mem.Source}
	}
	return Inst{Op: Opaque, Args: []Operand{s.reg(address)}, Source: n.Mem.Source}
}

// near matches a base plus a constant from low to high.
func (s *selector) near(address *dag.Node, low, high int64) bool {
	return s.g.BasePlusConst(address) &&
		s.trace.Record(addrImm, low <= address.Y().Signed() && address.Y().Signed() <= high)
}

// shiftedOffset folds a shift by a constant into an A32 offset.
func (s *selector) shiftedOffset(n *dag.Node) (x *dag.Node, kind Shift, amount int) {
	if kind, amount, ok := constantShift(n); ok && s.worthFolding(n, amount) {
		return n.X(), kind, amount
	}
	return n, NoShift, 0
}

// wordAddress handles the A32 word and unsigned byte accesses.
func (s *selector) wordAddress(n *dag.Node) (base, offset Operand, suffix string) {
	if x, factor, ok := withConst(n, dag.Mul); ok && (!s.a9 && !s.swift || s.oneUse(n)) {
		step := int32(factor - 1)
		if size := uint32(max(step, -step)); s.trace.Record(addrSelf, factor&1 == 1 && isPow2(size)) {
			offset = shifted(s.reg(x), LSL, bits.TrailingZeros32(size))
			offset.Subtract = step < 0
			return s.reg(x), offset, "rs"
		}
	}
	if s.near(n, -4095, 4095) {
		return s.reg(n.X()), imm(uint32(n.Y().Imm)), "i12"
	}
	if n.Op != dag.Add && n.Op != dag.Sub && !s.g.BasePlusConst(n) {
		return s.reg(n), imm(0), "i12"
	}
	left := n.X()
	right, kind, amount := s.shiftedOffset(n.Y())
	if shiftOf(n.Y()) != NoShift {
		s.trace.Record(addrShift, kind != NoShift)
	}
	if _, _, ok := constantShift(left); ok && kind == NoShift && n.Op != dag.Sub &&
		s.trace.Record(addrLeft, !s.a9 && !s.swift && !s.oneUse(left)) {
		right, kind, amount = s.shiftedOffset(left)
		left = n.Y()
	}
	offset = s.scaledOffset(n, right, kind, amount, 31)
	offset.Subtract = n.Op == dag.Sub
	return s.reg(left), offset, "rs"
}

// scaledOffset returns the register offset x with its shift. A multiply that has none may hand it one.
func (s *selector) scaledOffset(address, x *dag.Node, kind Shift, amount, limit int) Operand {
	if x.Op == dag.Mul && x.Y().IsConst() && s.oneUse(address) {
		zeros := s.splittable(x, limit)
		if zeros > 0 && kind != NoShift {
			s.trace.Fire(hazardReplacedShift)
		} else if s.trace.Record(addrMul, zeros > 0) {
			return s.split(x, zeros)
		}
	}
	return shifted(s.reg(x), kind, amount)
}

// narrowAddress handles the A32 halfword and signed byte accesses. They never fold the sum of two registers.
func (s *selector) narrowAddress(n *dag.Node) (base, offset Operand) {
	switch {
	case s.near(n, -255, 255):
		return s.reg(n.X()), imm(uint32(n.Y().Imm))
	case n.Op == dag.Sub || s.g.BasePlusConst(n):
		offset = s.reg(n.Y())
		offset.Subtract = n.Op == dag.Sub
		return s.reg(n.X()), offset
	}
	return s.reg(n), imm(0)
}

func (s *selector) thumbAddress(n *dag.Node) (base, offset Operand, suffix string) {
	switch {
	case s.near(n, -255, 4095):
		if suffix = "i12"; n.Y().Signed() < 0 {
			suffix = "i8"
		}
		return s.reg(n.X()), imm(uint32(n.Y().Imm)), suffix
	case n.Op != dag.Add && !s.g.BasePlusConst(n):
		return s.reg(n), imm(0), "i12"
	}
	left, right := n.X(), n.Y()
	if shiftOf(right) != LSL && shiftOf(left) == LSL {
		left, right = right, left
	}
	kind, amount, _ := constantShift(right)
	if kind == LSL && s.trace.Record(addrT2, amount < 4 && s.worthFolding(right, amount)) {
		right = right.X()
	} else {
		kind, amount = NoShift, 0
	}
	return s.reg(left), s.scaledOffset(n, right, kind, amount, 3), "s"
}

// indexed returns the offset of an access that updates its base.
func (s *selector) indexed(n *dag.Node) (offset Operand, index Index, suffix string) {
	mode, step := n.Mem.Indexing, n.Args[len(n.Args)-1]
	if index, suffix = PreIndex, "_PRE"; mode >= dag.PostInc {
		index, suffix = PostIndex, "_POST"
	}
	limit, kind := uint64(256), "_REG"
	down, wide := mode == dag.PreDec || mode == dag.PostDec, !s.thumb && !narrowForm(n.Mem)
	if wide {
		limit = 4096
	}
	switch {
	case step.IsConst() && step.Imm < limit:
		if offset, kind = imm(uint32(step.Imm)), "_IMM"; down {
			offset.Imm = -offset.Imm
		}
	case wide:
		x, shift, amount := s.shiftedOffset(step)
		if shiftOf(step) != NoShift {
			s.trace.Record(indexShift, shift != NoShift)
		}
		offset = shifted(s.reg(x), shift, amount)
	default:
		offset = s.reg(step)
	}
	if offset.Subtract = down && offset.Def != nil; wide {
		suffix += kind
	}
	return offset, index, suffix
}
