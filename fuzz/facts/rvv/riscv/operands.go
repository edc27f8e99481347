package riscv

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// StaticAllocas lists the variables that get the first stack slots, in order.
func StaticAllocas(f *ir.Func) (allocas []*ir.Value) {
	for v := range f.Entry().Instrs() {
		if v.Op == ir.Alloca && v.Args[0].Op == ir.ConstInt {
			allocas = append(allocas, v)
		}
	}
	return allocas
}

// Operands are those of a memory instruction, by role. One that the form lacks is of kind Other.
type Operands struct {
	Value, Base, Offset, Shift, Length mir.Operand
	ElementBits                        int
}

// OperandsOf reads the operands of a memory instruction.
func OperandsOf(code *mir.Function, in *mir.Instr, o Opcode) (ops Operands, ok bool) {
	args, ok := in.Args, true
	next := func() (op mir.Operand) {
		if ok = ok && len(args) > 0; ok {
			op, args = args[0], args[1:]
		}
		return op
	}
	// Older releases give an unmasked load no pass-through.
	if o.IsStore || o.IsVector() && len(args) > 0 && isVectorRegister(code, args[0]) {
		ops.Value = next()
	}
	ops.Base, ops.ElementBits = next(), o.Bits
	if o.Form != rvv.UnitStride && o.Form != rvv.MaskBits {
		ops.Offset = next()
	}
	if strings.HasPrefix(in.Opcode, "TH_") {
		ops.Shift = next()
	}
	if o.IsMasked {
		next()
	}
	if o.IsVector() && !o.IsWhole {
		if ops.Length = next(); o.Form == rvv.Indexed {
			ops.ElementBits = 1 << (next().Int & 7)
		}
	}
	return ops, ok
}

func isVectorRegister(code *mir.Function, op mir.Operand) bool {
	def := code.Def(op)
	if def == nil || def.Result(op) < 0 {
		return op.Kind == mir.NoRegister || op.IsUndef && strings.HasPrefix(op.Class, "v")
	}
	return strings.HasPrefix(def.Defs[def.Result(op)].Class, "v")
}

// IsWriteBack tells the new base that a vendor form defines from the value that it loads.
func IsWriteBack(in *mir.Instr, o Opcode, result mir.Operand) bool {
	return o.IsStore || in.Result(result) == 1
}

// IsPrivate reports whether memory belongs to the code generator, in a function with so many static allocas.
func IsPrivate(mem mir.MemOperand, allocas int) bool {
	if slot, ok := strings.CutPrefix(mem.Base, "%stack."); ok {
		number, _ := cutDigits(slot)
		return number >= allocas
	}
	return mem.Base == "constant-pool" || mem.Base == "jump-table" || mem.Base == "stack" || mem.Base == "got" ||
		strings.HasPrefix(mem.Base, "%fixed-stack.")
}
