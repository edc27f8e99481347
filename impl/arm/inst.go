package arm

import (
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Function is the selected form of a function.
type Function struct {
	Source *ir.Func
	Blocks []Block
	// InPlace gives the variables that live where a stack argument arrived, and the stores that this saves, with the
	// offset of that place.
	InPlace map[*ir.Value]int
}

// Block holds instructions, each after those it uses. A branch on several conditions gives an IR block several.
type Block struct {
	Source *ir.Block
	Insts  []*Inst
}

// Op is an instruction's mnemonic, such as "add" or "ldrsh", which says what it computes in both instruction sets.
type Op string

// These stand for what is not one machine instruction. All but Frame have a Source.
const (
	Input  Op = "input"  // register number Part of another block's value, or of a parameter that r(Args[0]) brings
	Opaque Op = "opaque" // register number Part of the result of a call or another operation that is not modelled
	Global Op = "global" // a symbol's address
	Frame  Op = "frame"  // the address of an alloca, or without a Source of the stack argument at offset Part
	Stack  Op = "stack"  // the stack pointer, before the alloca Source lowers it
	Output Op = "output" // hands its operand to other blocks, as register number Part of the value
	Return Op = "return" // returns its operands
	Branch Op = "branch" // tests Cond on its operand's flags, for the IR condition Source
	Effect Op = "effect" // uses its operands in a way that is not modelled
)

// Inst is a selected instruction.
//
// A load has the operands base and offset, and a store has its value after those. Result 1 is the updated base of an
// indexed access, the high half of a long multiply, and otherwise the flags. An instruction that reads flags has them
// as its last operand; a conditional move yields its second operand if Cond holds, else its first.
type Inst struct {
	Opcode string // as in MIR, such as LDRrs; empty if the instruction is left to other parts of LLVM
	Op     Op
	Args   []Operand
	Cond   Cond
	Index  Index
	// Source is the IR that the instruction stands for. An access has one if it touches what the load, store or
	// stack parameter Source does, from byte number Part on.
	Source *ir.Value
	Part   int
}

// Operand is a constant, or a register that may pass through the barrel shifter.
type Operand struct {
	Def      *Inst  // nil for a constant
	Result   int    // which result of Def
	Imm      uint32 // the constant
	Shift    Shift
	Amount   int      // of a shift by a constant
	By       *Operand // the amount, if it is in a register
	Subtract bool     // an offset that is subtracted from its base
}

// Shift is a kind of shift, numbered as in MIR.
type Shift uint8

// The kinds of shift.
const (
	NoShift Shift = iota
	ASR
	LSL
	LSR
	ROR
)

func (s Shift) String() string { return [...]string{"", "asr", "lsl", "lsr", "ror"}[s] }

// Cond is a condition on the flags. The zero value always holds; the others are one more than their encoding.
type Cond uint8

// The conditions.
const (
	Always Cond = iota
	EQ
	NE
	HS
	LO
	MI
	PL
	VS
	VC
	HI
	LS
	GE
	LT
	GT
	LE
)

func (c Cond) String() string {
	return [...]string{"", "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"}[c]
}

func (c Cond) inverse() Cond { return ((c - 1) ^ 1) + 1 }

// Index says whether an access writes its address back to the base.
type Index uint8

// The forms of addressing.
const (
	Offset    Index = iota // [base, offset]
	PreIndex               // [base, offset]!
	PostIndex              // [base], offset
)

// IsLoad reports whether the instruction loads one integer register.
func (in *Inst) IsLoad() bool { return strings.HasPrefix(string(in.Op), "ldr") }

// IsStore reports whether the instruction stores one integer register.
func (in *Inst) IsStore() bool { return strings.HasPrefix(string(in.Op), "str") }

func (in *Inst) isCompare() bool {
	return in.Op == "cmp" || in.Op == "cmn" || in.Op == "tst" || in.Op == "teq"
}

// Format spells the instruction as assembly. name gives the register that holds a result.
func (in *Inst) Format(name func(def *Inst, result int) string) string {
	args := in.Args
	if in.Cond != Always || in.Op == "adc" || in.Op == "sbc" || in.Op == "rsc" || in.Op == "rrx" {
		args = args[:len(args)-1]
	}
	var parts []string
	switch {
	case in.IsLoad():
		parts, args = []string{name(in, 0), in.address(name)}, nil
	case in.IsStore():
		parts, args = []string{args[2].format(name), in.address(name)}, nil
	case strings.HasSuffix(string(in.Op), "mull"):
		parts = []string{name(in, 0), name(in, 1)}
	case !in.isCompare():
		parts = []string{name(in, 0)}
	}
	for _, a := range args {
		parts = append(parts, a.format(name))
	}
	return string(in.Op) + in.Cond.String() + " " + strings.Join(parts, ", ")
}

func (in *Inst) address(name func(*Inst, int) string) string {
	base, offset := in.Args[0].format(name), in.Args[1].format(name)
	switch {
	case in.Index == PostIndex:
		return "[" + base + "], " + offset
	case in.Index == PreIndex:
		return "[" + base + ", " + offset + "]!"
	case offset == "#0":
		return "[" + base + "]"
	}
	return "[" + base + ", " + offset + "]"
}

func (o Operand) format(name func(*Inst, int) string) string {
	if o.Def == nil {
		return fmt.Sprintf("#%d", int32(o.Imm))
	}
	text := name(o.Def, o.Result)
	if o.Subtract {
		text = "-" + text
	}
	switch {
	case o.By != nil:
		return fmt.Sprintf("%s, %v %s", text, o.Shift, o.By.format(name))
	case o.Shift != NoShift:
		return fmt.Sprintf("%s, %v #%d", text, o.Shift, o.Amount)
	}
	return text
}

// String lists the function's name and then its instructions, each with its MIR opcode. Results are called t0, t1 and
// so on, and values from the caller or from other blocks keep their IR names.
func (f *Function) String() string {
	names, numbers := ir.NamesOf(f.Source), map[*Inst]int{}
	name := func(def *Inst, result int) string {
		switch {
		case def.Op == Frame && def.Source == nil:
			return fmt.Sprintf("arguments+%d", def.Part)
		case def.Op == Stack:
			return "sp"
		case def.Opcode == "" && def.Source != nil:
			return names.Value(def.Source) + strings.Repeat(".hi", def.Part)
		}
		if _, ok := numbers[def]; !ok {
			numbers[def] = len(numbers)
		}
		return fmt.Sprintf("t%d%s", numbers[def], strings.Repeat("'", result))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "name: %s\n", f.Source.Name)
	for i, b := range f.Blocks {
		if len(f.Blocks) > 1 && (i == 0 || b.Source != f.Blocks[i-1].Source) {
			fmt.Fprintf(&text, "%s:\n", strings.TrimPrefix(names.Block(b.Source), "%"))
		}
		for _, in := range b.Insts {
			switch {
			case in.Op == Global:
				fmt.Fprintf(&text, "  %-14s mov %s, %s\n", in.Opcode, name(in, 0), names.Value(in.Source))
			case in.Op == Output && !in.Source.IsConstant():
				fmt.Fprintf(&text, "  %-14s %s = %s\n", "COPY", name(in, 0), in.Args[0].format(name))
			case in.Opcode != "":
				fmt.Fprintf(&text, "  %-14s %s\n", in.Opcode, in.Format(name))
			}
		}
	}
	return text.String()
}
