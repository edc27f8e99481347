package rvv

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// private names memory that belongs to the code generator and so to no place in the input: temporaries, arguments
// on the stack or behind a pointer, jump tables and vector constants.
const private = "private"

func (s sum) isPrivate() bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.name == private })
}

// reader states LLVM's selection for one function.
type reader struct {
	*subject
	code    *mir.Function
	allocas []*ir.Value // by stack slot
	block   string      // being read
}

func (s *subject) theirFacts(code *mir.Function) ([]fact, error) {
	r := reader{subject: s, code: code, allocas: riscv.StaticAllocas(s.Func)}
	var facts []fact
	for _, block := range code.Blocks {
		r.block = block.Name
		for _, in := range block.Instrs {
			f, ok := r.poolFact(in)
			if o := riscv.Decode(in.Opcode); !ok && o.IsMemory {
				operands, isWellFormed := riscv.OperandsOf(code, in, o)
				if !isWellFormed {
					return nil, fmt.Errorf("@%s: cannot read the operands of %q", s.Name, in.Text)
				}
				f, ok = r.accessFact(in, o, operands)
			}
			if ok {
				f.block = block.Name
				facts = append(facts, f)
			}
		}
	}
	return facts, nil
}

func (r *reader) accessFact(in *mir.Instr, o riscv.Opcode, ops riscv.Operands) (f fact, ok bool) {
	f.opcode = strings.TrimSuffix(in.Opcode, "_TU")
	base := r.sumOf(ops.Base, 0)
	switch {
	case o.Form == rvv.Scalar:
		base = base.plus(r.sumOf(ops.Offset, 0), 1<<ops.Shift.Int)
	case o.Form == rvv.Strided:
		f.step = "stride " + r.sumOf(ops.Offset, 0).format(r.xlen)
	case o.IsVendor() && ops.Shift.Kind == mir.Immediate:
		f.step = theadStep(ops.Offset.Int, int(ops.Shift.Int))
	case o.IsVendor():
		f.step = "step " + r.sumOf(ops.Offset, 0).format(r.xlen)
	}
	switch {
	case !o.IsVector():
	case o.IsWhole || ops.Length.Kind == mir.Immediate && ops.Length.Int == -1 || ops.Length.Name == "x0":
		f.length = "max"
	default:
		f.length = lengthText(r.sumOf(ops.Length, 0))
	}
	f.base = base.format(r.xlen)
	return f, !base.isPrivate() &&
		!slices.ContainsFunc(in.Mem, func(mem mir.MemOperand) bool { return riscv.IsPrivate(mem, len(r.allocas)) })
}

// pooled returns the integer that an instruction loads from the constant pool.
func (r *reader) pooled(in *mir.Instr) (value string, ok bool) {
	if in == nil || in.Opcode != "LD" || len(in.Args) != 2 {
		return "", false
	}
	entry := in.Args[1]
	if def := r.code.Def(in.Args[0]); entry.Kind != mir.PoolEntry && def != nil && len(def.Args) > 0 {
		entry = def.Args[0]
	}
	if entry.Kind != mir.PoolEntry || entry.Int >= int64(len(r.code.Constants)) {
		return "", false
	}
	return strings.CutPrefix(r.code.Constants[entry.Int].Value, "i64 ")
}

// poolFact states the load of a pooled integer for scalar code, or what is done to a value that one has masked.
func (r *reader) poolFact(in *mir.Instr) (f fact, ok bool) {
	if len(r.code.Constants) == 0 {
		return f, false
	}
	if value, ok := r.pooled(in); ok {
		return fact{opcode: in.Opcode, base: "pool " + value}, r.hasScalarUser(in)
	}
	if in.Opcode != "ADDI" && in.Opcode != "ORI" || len(in.Args) != 2 {
		return f, false
	}
	if mask := r.code.Def(in.Args[0]); mask != nil && mask.Opcode == "AND" && mask.Block == in.Block {
		_, ok = r.pooled(r.code.Def(mask.Args[len(mask.Args)-1]))
	}
	return fact{opcode: in.Opcode, base: "pool-masked", step: strconv.FormatInt(in.Args[1].Int, 10)}, ok
}

func (r *reader) hasScalarUser(def *mir.Instr) bool {
	return slices.ContainsFunc(def.Block.Instrs, func(in *mir.Instr) bool {
		return !strings.HasPrefix(in.Opcode, "PseudoV") &&
			slices.ContainsFunc(in.Args, func(op mir.Operand) bool { return def.Result(op) >= 0 })
	})
}

// argument names the parameter that arrives where matches says.
func (r *reader) argument(matches func(rvv.Location) bool) sum {
	switch i := slices.IndexFunc(r.selection.Params, matches); {
	case i < 0:
		return sum{hasRest: true}
	case r.selection.Params[i].IsIndirect:
		return named(private)
	default:
		return r.paramSum(i)
	}
}

func (r *reader) sumOf(op mir.Operand, depth int) sum {
	switch op.Kind {
	case mir.Immediate:
		return sum{constant: op.Int}
	case mir.Global:
		if strings.HasSuffix(op.TargetFlags, "-lo") {
			return sum{constant: op.Offset} // the upper part names the global
		}
		return named("@" + op.Name)
	case mir.StackSlot:
		if op.Int < int64(len(r.allocas)) {
			return named(r.names.Value(r.allocas[op.Int]))
		}
		return named(private)
	case mir.FixedStackSlot, mir.PoolEntry, mir.JumpTable:
		return named(private)
	case mir.Physical:
		if op.Name == "x0" || op.Name == "x4" { // the thread pointer is part of a thread-local's address
			return sum{}
		} else if op.Name == "x2" {
			return named(private)
		}
	case mir.Virtual:
		if at := slices.IndexFunc(r.code.LiveIns, func(l mir.LiveIn) bool { return int64(l.Virtual) == op.Int }); at >= 0 {
			number, _ := strconv.Atoi(strings.TrimPrefix(r.code.LiveIns[at].Register, "x"))
			return r.argument(func(l rvv.Location) bool { return l.Register == number && number != 0 })
		}
		if def := r.code.Def(op); def != nil && len(def.Args) > 0 && depth <= 2*maxSumDepth {
			return r.resultOf(def, op, depth)
		}
	}
	return sum{hasRest: true}
}

func (r *reader) resultOf(in *mir.Instr, result mir.Operand, depth int) sum {
	arg := func(i int) sum { return r.sumOf(in.Args[min(i, len(in.Args)-1)], depth+1) }
	last, o := in.Args[len(in.Args)-1], riscv.Decode(in.Opcode)
	switch slot := in.Args[0]; {
	case in.Opcode == "COPY":
		return arg(0)
	case slot.Kind == mir.FixedStackSlot && o.IsMemory && slot.Int < int64(len(r.code.FixedStack)):
		offset := int(r.code.FixedStack[slot.Int].Offset + last.Int)
		return r.argument(func(l rvv.Location) bool { return l.OnStack && l.StackOffset == offset })
	case in.Block.Name != r.block:
		return sum{hasRest: true}
	case o.IsVendor() && riscv.IsWriteBack(in, o, result):
		ops, _ := riscv.OperandsOf(r.code, in, o)
		return r.sumOf(ops.Base, depth+1).plus(r.sumOf(ops.Offset, depth+1), 1<<ops.Shift.Int)
	}
	switch in.Opcode {
	case "ADD", "ADDI", "PseudoMovAddr", "PseudoAddTPRel":
		return arg(0).plus(arg(1), 1)
	case "OR": // an index into an aligned temporary
		if both := arg(0).plus(arg(1), 1); both.isPrivate() {
			return both
		}
	case "ADDIW":
		if x := arg(0); x.isConstant() {
			return sum{constant: riscv.SignExtend(x.constant+last.Int, 32)}
		}
	case "SUB":
		return arg(0).plus(arg(1), -1)
	case "MUL":
		return product(arg(0), arg(1))
	case "SLLI":
		return arg(0).times(1 << last.Int)
	case "SRLI", "BSETI":
		if x := arg(0); x.isConstant() && in.Opcode == "BSETI" {
			return sum{constant: x.constant | 1<<last.Int}
		} else if x.isConstant() {
			return sum{constant: int64(uint64(x.constant) << (64 - r.xlen) >> (64 - r.xlen) >> last.Int)}
		}
	case "SH1ADD", "SH2ADD", "SH3ADD":
		return arg(1).plus(arg(0), 1<<(in.Opcode[2]-'0'))
	case "ADD_UW", "SH1ADD_UW", "SH2ADD_UW", "SH3ADD_UW":
		return arg(1).plus(sum{hasRest: true}, 1)
	case "LUI":
		if last.Kind == mir.Immediate {
			return sum{constant: riscv.SignExtend(last.Int<<12, 32)}
		}
		return arg(0)
	case "PseudoLLA", "PseudoLA", "PseudoLGA", "PseudoLA_TLS_IE":
		return arg(0)
	}
	return sum{hasRest: true}
}
