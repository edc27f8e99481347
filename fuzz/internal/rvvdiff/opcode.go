package rvvdiff

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

// opcode is what the name of a memory instruction says. The zero value, with no bits, stands for any other.
type opcode struct {
	form                rvv.Form
	isStore, isMasked   bool
	isUnsigned, isWhole bool
	isFloat             bool
	bits, indexBits     int // bits is 0 for an indexed vector access, whose element width is an operand
	isMemory            bool
}

func (o opcode) isVector() bool { return o.form >= rvv.UnitStride && o.form <= rvv.MaskBits }

func (o opcode) isVendor() bool { return o.form == rvv.PreIndex || o.form == rvv.PostIndex }

func (o opcode) noun() string {
	kind, direction := "scalar", " load"
	if o.isVector() {
		kind = "vector"
	}
	if o.isStore {
		direction = " store"
	}
	return kind + direction
}

func isStore(name string) bool { return decode(name).isStore }

func cutDigits(text string) (number int, rest string) {
	for rest = text; rest != "" && rest[0] >= '0' && rest[0] <= '9'; rest = rest[1:] {
		number = 10*number + int(rest[0]-'0')
	}
	return number, rest
}

// decode reads an opcode of any release from 13 to 22.
func decode(name string) opcode {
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
	o := opcode{form: form, isMemory: true}
	name, o.isFloat = strings.CutPrefix(name, "F")
	name, o.isUnsigned = strings.CutSuffix(name, "U")
	if len(name) != 2 || name[0] != 'L' && name[0] != 'S' || !strings.Contains("BHWD", name[1:]) {
		return opcode{}
	}
	o.isStore, o.bits = name[0] == 'S', 8<<strings.Index("BHWD", name[1:])
	return o
}

// decodeVector reads what follows the V of VLE32_V_M1, VSSSEG3E8_V_MF2_MASK, VLUXEI16_V_M1_M2 or VL2RE32_V.
func decodeVector(name string) opcode {
	head, tail, _ := strings.Cut(name[1:], "_")
	if name[0] != 'L' && name[0] != 'S' || tail != "V" && !strings.HasPrefix(tail, "V_") {
		return opcode{}
	}
	o := opcode{form: rvv.UnitStride, isMemory: true, isStore: name[0] == 'S', isMasked: strings.Contains(tail, "_MASK")}
	if registers, rest := cutDigits(head); registers > 0 {
		o.isWhole = true
		o.bits, _ = cutDigits(strings.TrimPrefix(rest, "RE"))
		o.bits = max(o.bits, 8)
		return o
	}
	if head == "M" || head == "E1" {
		o.form, o.bits = rvv.MaskBits, 1
		return o
	}
	if before, after, ok := strings.Cut(head, "SEG"); ok {
		_, after = cutDigits(after)
		head = before + after
	}
	switch kind := strings.TrimRight(strings.TrimSuffix(head, "FF"), "0123456789"); kind {
	case "SE":
		o.form = rvv.Strided
		fallthrough
	case "E":
		o.bits, _ = cutDigits(head[len(kind):])
	case "UXEI", "OXEI":
		o.form = rvv.Indexed
		o.indexBits, _ = cutDigits(head[len(kind):])
	default:
		return opcode{}
	}
	return o
}
