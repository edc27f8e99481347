// Package riscv is what the two evaluators of RISC-V code share, that of Go's selection and that of LLVM's machine IR:
// how a memory instruction is read, and a memory that follows a run of the interpreter.
package riscv

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

// Opcode is what the name of a memory instruction says. The zero value, with no bits, stands for any other.
type Opcode struct {
	Form                rvv.Form
	IsStore, IsMasked   bool
	IsUnsigned, IsWhole bool
	IsFloat             bool
	Bits, IndexBits     int // Bits is 0 for an indexed vector access, whose element width is an operand
	IsMemory            bool
}

// IsVector reports whether it moves a vector or a mask.
func (o Opcode) IsVector() bool { return o.Form >= rvv.UnitStride && o.Form <= rvv.MaskBits }

// IsVendor reports whether it writes its address back, as only vendors' forms do.
func (o Opcode) IsVendor() bool { return o.Form == rvv.PreIndex || o.Form == rvv.PostIndex }

func cutDigits(text string) (number int, rest string) {
	for rest = text; rest != "" && rest[0] >= '0' && rest[0] <= '9'; rest = rest[1:] {
		number = 10*number + int(rest[0]-'0')
	}
	return number, rest
}

// Decode reads an opcode of any release from 13 to 22.
func Decode(name string) Opcode {
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "Pseudo"), "V"); ok && rest != "" {
		return decodeVector(rest)
	}
	form := rvv.Scalar
	if rest, ok := strings.CutPrefix(name, "CV_"); ok && strings.HasSuffix(rest, "_inc") {
		name, _, _ = strings.Cut(rest, "_")
		form = rvv.PostIndex
	} else if rest, ok := strings.CutPrefix(name, "TH_"); ok && strings.HasSuffix(rest, "IA") {
		name, form = rest[:len(rest)-2], rvv.PostIndex
	} else if ok && strings.HasSuffix(rest, "IB") {
		name, form = rest[:len(rest)-2], rvv.PreIndex
	} else if ok && len(rest) > 2 {
		// Register-offset forms: TH_LRW, TH_LURBU, TH_FSRD.
		name = strings.Replace(strings.Replace(rest, "UR", "", 1), "R", "", 1)
	} else if rest, ok := strings.CutPrefix(name, "CV_"); ok {
		name = strings.TrimSuffix(rest, "_rr")
	}
	o := Opcode{Form: form, IsMemory: true}
	name, o.IsFloat = strings.CutPrefix(name, "F")
	name, o.IsUnsigned = strings.CutSuffix(name, "U")
	if len(name) != 2 || name[0] != 'L' && name[0] != 'S' || !strings.Contains("BHWD", name[1:]) {
		return Opcode{}
	}
	o.IsStore, o.Bits = name[0] == 'S', 8<<strings.Index("BHWD", name[1:])
	return o
}

// decodeVector reads what follows the V of VLE32_V_M1, VSSSEG3E8_V_MF2_MASK, VLUXEI16_V_M1_M2 or VL2RE32_V.
func decodeVector(name string) Opcode {
	head, tail, _ := strings.Cut(name[1:], "_")
	if name[0] != 'L' && name[0] != 'S' || tail != "V" && !strings.HasPrefix(tail, "V_") {
		return Opcode{}
	}
	o := Opcode{Form: rvv.UnitStride, IsMemory: true, IsStore: name[0] == 'S', IsMasked: strings.Contains(tail, "_MASK")}
	if registers, rest := cutDigits(head); registers > 0 {
		o.IsWhole = true
		o.Bits, _ = cutDigits(strings.TrimPrefix(rest, "RE"))
		o.Bits = max(o.Bits, 8)
		return o
	}
	if head == "M" || head == "E1" {
		o.Form, o.Bits = rvv.MaskBits, 1
		return o
	}
	if before, after, ok := strings.Cut(head, "SEG"); ok {
		_, after = cutDigits(after)
		head = before + after
	}
	switch kind := strings.TrimRight(strings.TrimSuffix(head, "FF"), "0123456789"); kind {
	case "SE":
		o.Form = rvv.Strided
		fallthrough
	case "E":
		o.Bits, _ = cutDigits(head[len(kind):])
	case "UXEI", "OXEI":
		o.Form = rvv.Indexed
		o.IndexBits, _ = cutDigits(head[len(kind):])
	default:
		return Opcode{}
	}
	return o
}
