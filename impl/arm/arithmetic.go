package arm

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// The order of attempts in this file and in logic.go is that of LLVM's patterns: the larger one wins.

var (
	add = form{"ADD", "add"}
	sub = form{"SUB", "sub"}
	rsb = form{"RSB", "rsb"}
)

func named(opcode string) form { return form{opcode, Op(strings.ToLower(opcode))} }

// maskedBy matches `x & want`, also if the constant lacks bits that are known to be clear in x.
func (s *selector) maskedBy(n *dag.Node, want uint32) (x *dag.Node, ok bool) {
	x, mask, ok := withConst(n, dag.And)
	return x, ok && (mask == want || mask&^want == 0 && uint64(want&^mask)&^s.g.Known(x, 0).Zero == 0)
}

// extension is a byte or halfword of x, extended.
type extension struct {
	sign, size string // "U" or "S"; "B" or "H"
	x          *dag.Node
	rotation   int
}

func (s *selector) extensionOf(n *dag.Node) (e extension, ok bool) {
	if n.Op == dag.SExtInReg {
		return extension{"S", map[bool]string{true: "B", false: "H"}[n.Imm == 8], n.X(), 0}, true
	}
	if x, ok := s.maskedBy(n, 0xff); ok {
		return extension{"U", "B", x, 0}, s.v6
	}
	x, ok := s.maskedBy(n, 0xffff)
	return extension{"U", "H", x, 0}, ok && s.v6
}

// rotated folds a move by whole bytes into the extension. A plain right shift does too if orShift is set and the
// field stays inside the register.
func (e extension) rotated(orShift bool) extension {
	kind, amount, _ := constantShift(e.x)
	if amount%8 == 0 && (kind == ROR || orShift && kind == LSR && (e.size == "B" || amount < 24)) {
		e.x, e.rotation = e.x.X(), amount
	}
	return e
}

func (s *selector) extendAndAdd(n *dag.Node, wanted func(extension) bool) (Inst, bool) {
	for _, i := range [...]int{1, 0} {
		if e, ok := s.extensionOf(n.Args[i]); ok && s.v6 && (s.dsp || !s.thumb) {
			if e = e.rotated(true); wanted(e) {
				s.trace.Fire(rivalExtend)
				f := named(e.sign + "XTA" + e.size)
				return s.emit(f.opcode, f.op, s.reg(n.Args[1-i]), shifted(s.reg(e.x), ROR, e.rotation)), true
			}
		}
	}
	return Inst{}, false
}

func (s *selector) add(n *dag.Node) Inst {
	x, y := n.X(), n.Y()
	if in, ok := s.extendAndAdd(n, func(e extension) bool { return e.sign == "U" && e.rotation != 0 }); ok {
		return in
	}
	if in, ok := s.extendAndAdd(n, func(e extension) bool { return e.sign == "U" }); ok {
		return in
	}
	for _, i := range [...]int{1, 0} {
		if top, _ := s.halves(n.Args[i]); strings.Contains(top, "T") || top != "" && y.IsConst() {
			return s.multiply(n.Args[i], n.Args[1-i])
		}
	}
	if !s.foldsEither(x, y) && !s.fits(y) {
		if in, ok := s.extendAndAdd(n, func(e extension) bool { return e.rotation != 0 }); ok {
			return in
		}
	}
	if in, ok := s.commuted(add, x, y); ok {
		return in
	}
	if in, ok := s.extendAndAdd(n, func(extension) bool {
		return !y.IsConst() && (!s.thumb || x.Op != dag.Mul && y.Op != dag.Mul)
	}); ok {
		return in
	}
	if v := uint32(y.Imm); y.IsConst() {
		switch {
		case s.immediate(v):
			return s.plain(add, x, y)
		case s.immediate(-v):
			return s.emit("SUBri", "sub", s.reg(x), imm(-v))
		case s.thumb && v < 4096:
			return s.emit("ADDri12", "add", s.reg(x), imm(v))
		case s.thumb && -v < 4096:
			return s.emit("SUBri12", "sub", s.reg(x), imm(-v))
		case s.v6t2 && -v <= 0xffff:
			return s.emit("SUBrr", "sub", s.reg(x), s.helper(s.constant(-v)))
		}
	}
	for i, term := range n.Args {
		switch {
		case term.Op == dag.Mul:
			return s.multiply(term, n.Args[1-i])
		case term.Op == dag.MulHiS:
			return s.emit("SMMLA", "smmla", s.reg(term.X()), s.reg(term.Y()), s.reg(n.Args[1-i]))
		}
	}
	return s.plain(add, x, y)
}

func (s *selector) foldsEither(x, y *dag.Node) bool {
	return s.foldsByRegister(y) || s.foldsByRegister(x)
}

func (s *selector) subtract(n *dag.Node) Inst {
	x, y := n.X(), n.Y()
	if in, ok := s.shifter(candidate{sub, x, y}, candidate{rsb, y, x}); ok {
		return in
	}
	switch {
	case s.fits(x):
		return s.plain(rsb, y, x)
	case y.Op == dag.Mul && n.Op == dag.Sub && s.v6t2:
		return s.emit("MLS", "mls", s.reg(y.X()), s.reg(y.Y()), s.reg(x))
	}
	return s.plain(sub, x, y)
}

// withCarry selects one half of a 64-bit sum or difference.
func (s *selector) withCarry(n *dag.Node) Inst {
	x, y := n.X(), n.Y()
	forward, reverse := add, add
	carried := len(n.Args) == 3 && !n.Args[2].IsConst()
	switch {
	case n.Op == dag.AddCarry && carried:
		forward, reverse = named("ADC"), named("ADC")
	case carried:
		forward, reverse = named("SBC"), named("RSC")
	case n.Op != dag.AddCarry:
		forward, reverse = sub, rsb
	}
	candidates := []candidate{{forward, x, y}, {reverse, y, x}}
	if s.thumb && reverse.op == "rsc" || reverse.op == "adc" {
		candidates = candidates[:1]
	}
	in, ok := s.shifter(candidates...)
	if !ok && len(candidates) == 2 && s.fits(x) {
		in = s.plain(reverse, y, x)
	} else if !ok {
		in = s.plain(forward, x, y)
	}
	if carried {
		in.Args = append(in.Args, s.reg(n.Args[2]))
	}
	return in
}

// halves matches a multiply of two signed halfwords. It says for each whether it is the bottom or top half of its
// register, as in SMULBT.
func (s *selector) halves(mul *dag.Node) (which string, registers [2]*dag.Node) {
	if mul.Op != dag.Mul || !s.dsp && (s.thumb || !s.v6) {
		return "", registers
	}
	for i, a := range mul.Args {
		var half string
		if half, registers[i] = s.half(a); half == "" {
			return "", registers
		}
		which += half
	}
	return which, registers
}

// half matches a signed halfword, and says whether it is the bottom (B) or the top (T) of its register.
func (s *selector) half(n *dag.Node) (which string, register *dag.Node) {
	switch {
	case shiftsBy(n, ASR, 16):
		return "T", n.X()
	case n.Op == dag.SExtInReg && n.Imm == 16:
		return "B", n.X()
	case s.g.SignBits(n) > 16:
		return "B", n
	}
	return "", nil
}

// multiply selects a product, plus addend if that is not nil.
func (s *selector) multiply(n, addend *dag.Node) Inst {
	var in Inst
	s.noteProduct(n)
	// Thumb-2 keeps to MUL, which has a short encoding, unless SMULBB saves an extension.
	if which, registers := s.halves(n); which != "" && (!s.thumb || addend != nil || registers != [2]*dag.Node(n.Args)) {
		s.trace.Fire(rivalHalves)
		f := named("SMUL" + which)
		if addend != nil {
			f = named("SMLA" + which)
		}
		in = s.emit(f.opcode, f.op, s.reg(registers[0]), s.reg(registers[1]))
	} else if in = s.emit("MUL", "mul", s.reg(n.X()), s.reg(n.Y())); addend != nil {
		in = s.emit("MLA", "mla", in.Args...)
	}
	if addend != nil {
		in.Args = append(in.Args, s.reg(addend))
	}
	return in
}

func (s *selector) signExtend(n *dag.Node) Inst {
	if in, ok := s.extract(n); ok {
		return in
	}
	e, _ := s.extensionOf(n)
	return s.extend(e.rotated(false))
}

func (s *selector) extend(e extension) Inst {
	f := named(e.sign + "XT" + e.size)
	return s.emit(f.opcode, f.op, shifted(s.reg(e.x), ROR, e.rotation))
}
