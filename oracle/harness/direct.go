package harness

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// A function whose arguments and result are integers and pointers is called straight from the driver, with the
// registers and stack that the ABI prescribes. Any other goes through a thunk.

func (p *Program) isDirect(f *ir.Func) bool {
	m := p.Machine
	// Where an argument of two registers goes, and any on the stack of a big-endian machine, depends on more.
	pairs := !m.BigEndian && p.layout.Align(ir.I64) == 8 && (p.arch().IsRISCV() || strings.Contains(p.Triple, "eabi"))
	plain := func(t *ir.Type, attrs ir.Attrs) bool {
		return (t == ir.Ptr || t.IsInt() && (t.Bits <= 8*m.WordBytes || t.Bits == 64 && pairs)) &&
			!slices.ContainsFunc(placingAttrs, attrs.Has) && (t != ir.I1 || !attrs.Has("signext"))
	}
	for i, param := range f.Params {
		if !plain(param.Type, f.ParamAttrs[i]) {
			return false
		}
	}
	return (f.CallConv == "" || f.CallConv == "ccc") && !f.ValueType.Variadic &&
		(!m.BigEndian || len(f.Params) <= m.ArgumentRegisters) && (f.Result() == ir.Void || plain(f.Result(), f.RetAttrs))
}

func (h *Harness) arch() target.Arch { return h.base.Arch() }

// Junk fills the bits of a register that an argument leaves unspecified.
const Junk uint64 = 0x5ad3_c6b7_9e4d_a596

// directWords lays out the arguments of a direct call: the registers, and then the stack.
func (p *Program) directWords(f *ir.Func, args []Scalar) []uint64 {
	words := make([]uint64, 0, len(args)+1)
	for i, arg := range args {
		value := extend(arg, f.ParamAttrs[i], 64).Bits
		if value.Width() == 1 && p.arch() == target.AArch64 {
			value = value.ZExt(8) // its ABI passes a bool as a byte
		}
		word := value.Uint64() | Junk<<value.Width()
		if arg.Bits.Width() <= 8*p.Machine.WordBytes {
			words = append(words, word)
			continue
		}
		// A pair is aligned on the stack, and on ARM in registers too.
		if len(words)%2 == 1 && (p.arch() == target.ARM || len(words) >= p.Machine.ArgumentRegisters) {
			words = append(words, Junk)
		}
		words = append(words, word, word>>32)
	}
	return words
}

// extend widens a scalar as its attributes say. Unless all of it is defined, nothing is known of the new bits.
func extend(s Scalar, attrs ir.Attrs, width int) Scalar {
	switch {
	case s.Bits.Width() >= width:
		return s
	case attrs.Has("signext"):
		s.Bits = s.Bits.SExt(width)
	case attrs.Has("zeroext"):
		s.Bits = s.Bits.ZExt(width)
	default:
		return s
	}
	if s.Defined.IsAllOnes() {
		return Scalar{s.Bits, ir.AllOnes(width)}
	}
	return Scalar{s.Bits, s.Defined.ZExt(width)}
}

// extendedResult returns the width up to which a callee owes its caller the extension of a result.
func (p *Program) extendedResult() int {
	switch p.arch() {
	case target.X86_64:
		return 8
	case target.AArch64:
		return 32
	}
	return 8 * p.Machine.WordBytes
}
