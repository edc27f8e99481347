package arm

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

var (
	and = form{"AND", "and"}
	orr = form{"ORR", "orr"}
	eor = form{"EOR", "eor"}
	bic = form{"BIC", "bic"}
	orn = form{"ORN", "orn"}
)

// complemented lists the ways to read n as `first op ~last`.
func complemented(f form, n *dag.Node) (candidates []candidate) {
	for _, i := range [...]int{1, 0} {
		if not := n.Args[i]; not.IsNot() {
			candidates = append(candidates, candidate{f, n.Args[1-i], not.X()})
		}
	}
	return candidates
}

// logic selects an And or Or. inverted is the form that complements its last operand; it may be the zero form.
func (s *selector) logic(n *dag.Node, direct, inverted form) Inst {
	x, y := n.X(), n.Y()
	var nots []candidate
	if inverted.op != "" {
		nots = complemented(inverted, n)
	}
	if in, ok := s.shifter(nots...); ok {
		return in
	}
	if in, ok := s.commuted(direct, x, y); ok {
		return in
	}
	switch v := uint32(y.Imm); {
	case len(nots) > 0:
		return s.emit(inverted.opcode+"rr", inverted.op, s.reg(nots[0].first), s.reg(nots[0].last))
	case !y.IsConst() || s.immediate(v):
	case inverted.op != "" && s.immediate(^v):
		return s.emit(inverted.opcode+"ri", inverted.op, s.reg(x), imm(^v))
	case direct == and && s.v6t2 && isField(^v):
		return s.emit("BFC", "bfc", s.reg(x), imm(^v))
	}
	return s.plain(direct, x, y)
}

func (s *selector) and(n *dag.Node) Inst {
	if in, ok := s.extract(n); ok {
		return in
	}
	if x, mask, ok := withConst(n, dag.And); ok && s.thumb && s.oneUse(n.Y()) && s.cost(mask) > s.cost(^mask) {
		return s.emit("BICrr", "bic", s.reg(x), s.helper(s.constant(^mask)))
	}
	e, extends := s.extensionOf(n)
	if extends && e.rotated(false).rotation != 0 {
		s.trace.Fire(rivalExtend)
		return s.extend(e.rotated(false))
	}
	if x, ok := s.maskedBy(n, 0x00ff00ff); ok && s.v6 && (s.dsp || !s.thumb) {
		kind, amount, _ := constantShift(x)
		if kind == ROR && amount%8 == 0 || kind == LSR && amount == 8 {
			s.trace.Fire(rivalExtend)
			return s.emit("UXTB16", "uxtb16", shifted(s.reg(x.X()), ROR, amount))
		}
		if !extends {
			return s.emit("UXTB16", "uxtb16", s.reg(x))
		}
	}
	if extends {
		return s.extend(e)
	}
	return s.logic(n, and, bic)
}

func (s *selector) or(n *dag.Node) Inst {
	for i, half := range n.Args {
		if in, ok := s.swappedHalf(half, n.Args[1-i]); ok {
			return in
		}
		if in, ok := s.wordByHalf(half, n.Args[1-i]); ok {
			s.trace.Fire(rivalHalves)
			return in
		}
		if in, ok := s.pack(half, n.Args[1-i]); ok {
			s.trace.Fire(rivalPack)
			return in
		}
	}
	if low, ok := s.maskedBy(n.X(), 0xffff); ok && s.v6t2 && n.Y().IsConst() && n.Y().Imm&0xffff == 0 {
		return s.emit("MOVTi16", "movt", s.reg(low), imm(uint32(n.Y().Imm>>16)))
	}
	if v := uint32(n.Y().Imm); s.thumb && n.Y().IsConst() && n.Y().Imm&^s.g.Known(n.X(), 0).Zero == 0 &&
		(s.immediate(v) || v < 4096) {
		// An addition may get a 16-bit encoding.
		if s.immediate(v) {
			return s.plain(add, n.X(), n.Y())
		}
		return s.emit("ADDri12", "add", s.reg(n.X()), imm(v))
	}
	if s.thumb {
		return s.logic(n, orr, orn)
	}
	return s.logic(n, orr, form{})
}

// swappedHalf matches the two low bytes of a value, exchanged and sign-extended.
func (s *selector) swappedHalf(high, low *dag.Node) (Inst, bool) {
	moved, masked := s.maskedBy(low, 0xff)
	if !s.v6 || !masked || !shiftsBy(moved, LSR, 8) || !shiftsBy(high, ASR, 16) || !shiftsBy(high.X(), LSL, 24) ||
		high.X().X() != moved.X() {
		return Inst{}, false
	}
	return s.emit("REVSH", "revsh", s.reg(moved.X())), true
}

func shiftsBy(n *dag.Node, kind Shift, amount int) bool {
	actual, by, _ := constantShift(n)
	return actual == kind && by == amount
}

// wordByHalf matches bits 16 to 47 of the product of a word and a signed halfword.
func (s *selector) wordByHalf(low, high *dag.Node) (Inst, bool) {
	if !s.dsp || !shiftsBy(low, LSR, 16) || !shiftsBy(high, LSL, 16) || low.X().Op != dag.MulLoHiS ||
		high.X() != low.X().Result(1) {
		return Inst{}, false
	}
	for i, factor := range low.X().Args {
		if which, register := s.half(factor); which == "T" || which == "B" && s.g.SignBits(factor) == 17 {
			f := named("SMULW" + which)
			return s.emit(f.opcode, f.op, s.reg(low.X().Args[1-i]), s.reg(register)), true
		}
	}
	return Inst{}, false
}

// pack matches one halfword of kept, joined with the other halfword of a value that may be shifted.
func (s *selector) pack(kept, rest *dag.Node) (Inst, bool) {
	if !s.v6 || s.thumb && !s.dsp {
		return Inst{}, false
	}
	if low, ok := s.maskedBy(kept, 0xffff); ok {
		high, masked := s.maskedBy(rest, 0xffff0000)
		if !masked {
			high = rest
		}
		if kind, amount, _ := constantShift(high); kind == LSL && (masked || amount >= 16) {
			return s.emit("PKHBT", "pkhbt", s.reg(low), shifted(s.reg(high.X()), LSL, amount)), true
		}
		if kind, amount, _ := constantShift(low); masked && kind != ASR && (kind != LSR || amount >= 16) {
			return s.emit("PKHBT", "pkhbt", s.reg(low), s.reg(high)), true
		}
	}
	if high, ok := s.maskedBy(kept, 0xffff0000); ok {
		low, masked := s.maskedBy(rest, 0xffff)
		if !masked {
			low = rest
		}
		// Without a mask the upper half of an arithmetic shift would have to be zero, which is not known here.
		if kind, amount, _ := constantShift(low); masked && (kind == ASR || kind == LSR && amount < 16) ||
			!masked && kind == LSR && amount == 16 {
			return s.emit("PKHTB", "pkhtb", s.reg(high), shifted(s.reg(low.X()), ASR, amount)), true
		} else if !masked && kind == ASR && amount >= 16 {
			s.trace.Fire(hazardPackSign)
		}
	}
	return Inst{}, false
}

func (s *selector) xor(n *dag.Node) Inst {
	if n.IsNot() {
		if in, ok := s.shifter(candidate{form: form{"MVN", "mvn"}, last: n.X()}); ok {
			return in
		}
		return s.emit("MVNr", "mvn", s.reg(n.X()))
	}
	if in, ok := s.commuted(eor, n.X(), n.Y()); ok {
		return in
	}
	return s.plain(eor, n.X(), n.Y())
}

func (s *selector) compareInst(n *dag.Node) Inst {
	x, y, cmp, cmn := n.X(), n.Y(), form{"CMP", "cmp"}, form{"CMNz", "cmn"}
	var negated []candidate
	if n.Op == opEqual {
		if v := -uint32(y.Imm); s.thumb && y.IsConst() && v > 0 && v < 256 {
			return s.emit("CMPri", "cmp", s.helper(s.emit("ADDri", "add", s.reg(x), imm(v))), imm(0))
		}
		if amount, ok := s.testShift(n); ok {
			return s.emit("CMPri", "cmp", s.helper(s.move(amount(s.reg(x.X())))), imm(0))
		}
		if f, ok := map[dag.Op]form{dag.And: {"TST", "tst"}, dag.Xor: {"TEQ", "teq"}}[x.Op]; ok && y.Is(0) && s.oneUse(x) {
			if in, ok := s.commuted(f, x.X(), x.Y()); ok {
				return in
			}
			return s.plain(f, x.X(), x.Y())
		}
		for _, i := range [...]int{1, 0} {
			if v := n.Args[i]; v.Op == dag.Sub && v.X().Is(0) {
				negated = append(negated, candidate{cmn, n.Args[1-i], v.Y()})
			}
		}
		if in, ok := s.shifter(negated...); ok {
			return in
		}
	}
	candidates := []candidate{{cmp, x, y}, {cmp, y, x}}
	if n.Op != opEqual || y.Is(0) && !s.thumb {
		candidates = candidates[:1]
	}
	if n.Op == opEqual && s.thumb {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !s.oneUse(c.last) })
	}
	if in, ok := s.shifter(candidates...); ok {
		return in
	}
	if len(negated) > 0 {
		return s.emit("CMNzrr", "cmn", s.reg(negated[0].first), s.reg(negated[0].last))
	}
	if v := uint32(y.Imm); y.IsConst() && !s.immediate(v) && s.immediate(-v) {
		return s.emit("CMNri", "cmn", s.reg(x), imm(-v))
	}
	return s.plain(cmp, x, y)
}

// testShift matches a Thumb-2 test of a field that a shift can isolate: one at either end, or a single bit, which
// goes to the sign.
func (s *selector) testShift(test *dag.Node) (shift func(Operand) Operand, ok bool) {
	if !s.thumb || test.Op != opEqual || !test.Y().Is(0) || len(test.X().Users()) != 1 {
		return nil, false
	}
	_, mask, ok := withConst(test.X(), dag.And)
	switch {
	case !ok || !isField(mask):
		return nil, false
	case int32(mask) < 0:
		return func(o Operand) Operand { return shifted(o, LSR, bits.TrailingZeros32(mask)) }, true
	}
	return func(o Operand) Operand { return shifted(o, LSL, bits.LeadingZeros32(mask)) },
		isMask(mask) || isPow2(mask) && test.OneUse()
}

// condition returns the condition of a conditional move or branch, and the flags that it reads.
func (s *selector) condition(n, test *dag.Node) (Cond, Operand) {
	cond := Cond(n.Imm)
	if _, ok := s.testShift(test); ok {
		s.trace.Fire(testByShift)
		if mask := uint32(test.X().Y().Imm); isPow2(mask) && mask != 1 && int32(mask) > 0 {
			cond = map[Cond]Cond{EQ: PL, NE: MI}[cond]
		}
	}
	return cond, s.reg(test)
}

func (s *selector) conditionalMove(n *dag.Node) Inst {
	otherwise, then := n.X(), n.Y()
	if n.Type != i32 {
		return Inst{Op: Opaque, Args: s.regs(n.Args)}
	}
	kind, amount, constant := constantShift(then)
	var in Inst
	switch v := uint32(then.Imm); {
	case s.thumb && constant:
		in = s.emit("MOVCC"+kind.String(), "mov", shifted(s.reg(then.X()), kind, amount))
	case then.IsConst():
		in = s.constant(v)
		in.Opcode = s.pick("", "t2") + "MOVCCi32imm"
		if v <= 0xffff && s.v6t2 {
			in = s.emit("MOVCCi16", "mov", imm(v))
		} else if s.immediate(v) {
			in = s.emit("MOVCCi", "mov", imm(v))
		} else if s.immediate(^v) {
			in = s.emit("MVNCCi", "mvn", imm(^v))
		}
	default:
		ok := false
		if !s.thumb {
			in, ok = s.shifter(candidate{form: form{"MOVCC", "mov"}, last: then})
		}
		if !ok {
			in = s.emit("MOVCCr", "mov", s.reg(then))
		}
	}
	cond, test := s.condition(n, n.Args[2])
	in.Cond, in.Args = cond, []Operand{s.reg(otherwise), in.Args[0], test}
	return in
}
