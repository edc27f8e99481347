package rvvdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// markVendor is set on a function whose vendor instructions were checked against a run.
const markVendor = "vendor forms evaluated from the MIR"

func hasVendorForms(s *subject) bool {
	return s.selection.Target.Has("xtheadmemidx") || s.selection.Target.Has("xcvmem")
}

// judgeVendorForms evaluates the scalar part of a function's machine IR, if it has an instruction that writes back
// its address. A wrong address shows in the memory or the result, and so does a wrong write-back that is used.
func (r *runner) judgeVendorForms(t *trial, code *mir.Function) (wrong *verdict.Outcome) {
	if !slices.ContainsFunc(code.Blocks, func(b *mir.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(in *mir.Instr) bool { return decode(in.Opcode).isVendor() })
	}) {
		return nil
	}
	r.explore(t.f, 2*quickRuns, func(run *interp.Run) bool {
		h := &hart{subject: t.ours, memory: newMemory(run), code: code}
		h.virtual, h.physical = map[int64]word{}, map[string]word{}
		if !h.call(newObserved(t.ours, run)) {
			return false
		}
		t.result.Runs++
		t.result.Mark(markVendor)
		if m := h.finish(); m != nil {
			wrong = &verdict.Outcome{
				Cause: "wrong code with an indexed vendor access", Witness: run.Input.String(), Expected: m.expected,
				Actual: m.actual, Detail: "Evaluated as machine IR, llc's code " + m.what + ".",
			}
		}
		return wrong == nil
	})
	return wrong
}

// hart evaluates machine IR in SSA form. The result of an instruction that it lacks is unknown.
type hart struct {
	*subject
	*memory
	code     *mir.Function
	virtual  map[int64]word
	physical map[string]word
}

var argumentRegisters = [...]string{"x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17"}

// call runs the function, and reports whether it could follow it to its end.
func (h *hart) call(o *observed) bool {
	for i, param := range h.Params {
		at, width := h.selection.Params[i], o.width(param.Type)
		if at.Register == 0 || at.IsIndirect || param.Type.IsFloat() {
			continue
		}
		value := o.scalar(param)
		if attrs := h.ParamAttrs[i]; attrs.Has("signext") {
			value.bits, width = uint64(signExtend(int64(value.bits), width)), max(width, h.xlen)
		} else if attrs.Has("zeroext") {
			width = max(width, h.xlen)
		}
		for part := 0; part*h.xlen < width && at.Register-10+part < len(argumentRegisters); part++ {
			h.physical[argumentRegisters[at.Register-10+part]] = register(value, width, h.xlen, uint64(part))
		}
	}
	isVariable := func(o interp.Object) bool { return o.Name != "" }
	h.isOpen = len(h.code.Stack) > 0 || slices.ContainsFunc(h.run.Input.Objects, isVariable)
	// No correct code takes many more steps than the IR, and code that does is not accused.
	from, block := -1, 0
	for fuel := 4*h.run.Steps + 100; fuel > 0 && block >= 0 && block < len(h.code.Blocks); fuel-- {
		next, returns := h.runBlock(h.code.Blocks[block], from, block+1)
		if returns {
			h.compareResult(o)
			return true
		}
		from, block = h.code.Blocks[block].Number, next
	}
	return false
}

func (h *hart) compareResult(o *observed) {
	t := h.Result()
	if want := o.words(h.run.Result, t); len(want) == 1 && (t.IsInt() || t.IsPointer()) {
		for part := 0; part*h.xlen < o.width(t); part++ {
			half := word{want[0].bits >> (part * h.xlen), want[0].isKnown}
			h.expect("the result", h.physical[argumentRegisters[part]], half, min(o.width(t)-part*h.xlen, h.xlen))
		}
	}
}

func (h *hart) read(op mir.Operand) word {
	switch {
	case op.Kind == mir.Immediate:
		return known(uint64(op.Int) & lowBits(h.xlen))
	case op.Kind == mir.Virtual && op.SubRegister == "":
		return h.virtual[op.Int]
	case op.Kind == mir.Physical && op.Name == "x0":
		return known(0)
	case op.Kind == mir.Physical:
		return h.physical[op.Name]
	}
	return word{}
}

func (h *hart) write(op mir.Operand, value word) {
	if value.bits &= lowBits(h.xlen); op.Kind == mir.Virtual {
		h.virtual[op.Int] = value
	} else {
		h.physical[op.Name] = value
	}
}

var branches = map[string]ir.Pred{
	"BEQ": ir.EQ, "BNE": ir.NE, "BLT": ir.SLT, "BGE": ir.SGE, "BLTU": ir.ULT, "BGEU": ir.UGE,
}

// runBlock returns the position of the next block, or -1 if that is unknown.
func (h *hart) runBlock(block *mir.Block, from, fallsTo int) (next int, returns bool) {
	var incoming []word
	for _, in := range block.Instrs {
		if in.Opcode == "PHI" {
			at := slices.IndexFunc(in.Args, func(op mir.Operand) bool { return op.Kind == mir.BlockRef && int(op.Int) == from })
			if at < 1 {
				return -1, false
			}
			incoming = append(incoming, h.read(in.Args[at-1]))
		}
	}
	for _, in := range block.Instrs {
		target := slices.IndexFunc(in.Args, func(op mir.Operand) bool { return op.Kind == mir.BlockRef })
		pred, isConditional := branches[in.Opcode]
		switch {
		case in.Opcode == "PHI":
			h.write(in.Defs[0], incoming[0])
			incoming = incoming[1:]
		case in.Opcode == "PseudoRET":
			return -1, true
		case isConditional && target == 2:
			x, y := h.read(in.Args[0]), h.read(in.Args[1])
			if !x.isKnown || !y.isKnown {
				return -1, false
			} else if !pred.Holds(ir.NewUint(h.xlen, x.bits), ir.NewUint(h.xlen, y.bits)) {
				continue
			}
			fallthrough
		case in.Opcode == "PseudoBR" && target == 0:
			number := int(in.Args[target].Int)
			return slices.IndexFunc(h.code.Blocks, func(b *mir.Block) bool { return b.Number == number }), false
		case target >= 0 || strings.HasPrefix(in.Opcode, "PseudoBR") || strings.HasPrefix(in.Opcode, "PseudoTAIL") ||
			strings.HasPrefix(in.Opcode, "PseudoCALL") || strings.HasPrefix(in.Opcode, "INLINEASM"):
			return -1, false
		default:
			h.step(in)
		}
	}
	return fallsTo, false
}

func (h *hart) step(in *mir.Instr) {
	for _, def := range in.Defs {
		if def.Kind == mir.Virtual {
			delete(h.virtual, def.Int)
		} else {
			delete(h.physical, def.Name)
		}
	}
	o := decode(in.Opcode)
	isRegisterOffset := o.form == rvv.Scalar && strings.HasPrefix(in.Opcode, "TH_")
	if ops, ok := operandsOf(h.code, in, o); ok && o.isMemory && !o.isVector() && !o.isFloat && !isRegisterOffset {
		h.access(in, o, ops)
	} else if o.isStore || !o.isMemory && slices.ContainsFunc(in.Mem, func(m mir.MemOperand) bool { return m.IsStore }) {
		h.forget()
	} else if len(in.Defs) == 1 && len(in.Args) > 0 {
		h.write(in.Defs[0], h.compute(in.Opcode, h.read(in.Args[0]), h.read(in.Args[len(in.Args)-1])))
	}
}

func (h *hart) access(in *mir.Instr, o opcode, ops operands) {
	base, offset := h.read(ops.base), h.read(ops.offset)
	sum := word{(base.bits + offset.bits<<ops.shift.Int) & lowBits(h.xlen), base.isKnown && offset.isKnown}
	addr := sum
	if o.form == rvv.PostIndex {
		addr = base
	}
	value := h.read(ops.value)
	if o.isStore {
		h.store(addr, o.bits/8, value)
	} else if value = h.load(addr, o.bits/8); !o.isUnsigned {
		value.bits = uint64(signExtend(int64(value.bits), o.bits))
	}
	for _, def := range in.Defs {
		if o.isVendor() && isWriteBack(in, o, def) {
			h.write(def, sum)
		} else {
			h.write(def, value)
		}
	}
}

var baseOps = map[string]dag.Op{
	"ADD": dag.Add, "SUB": dag.Sub, "MUL": dag.Mul, "AND": dag.And, "OR": dag.Or, "XOR": dag.Xor,
	"SLL": dag.Shl, "SRL": dag.Srl, "SRA": dag.Sra,
}

func (h *hart) compute(opcode string, x, y word) word {
	isKnown, width := x.isKnown && y.isKnown, h.xlen
	switch opcode {
	case "COPY":
		return x
	case "LUI":
		return word{uint64(signExtend(int64(x.bits<<12), 32)), isKnown}
	case "SLT", "SLTI":
		return word{boolean(signExtend(int64(x.bits), width) < signExtend(int64(y.bits), width)), isKnown}
	case "SLTU", "SLTIU":
		return word{boolean(x.bits < y.bits), isKnown}
	}
	opcode, isWord := strings.CutSuffix(opcode, "W")
	if isWord {
		width = 32
	}
	op := baseOps[strings.TrimSuffix(opcode, "I")]
	if op >= dag.Shl {
		y.bits &= uint64(width - 1)
	}
	result, ok := arithmetic(op, x.bits&lowBits(width), y.bits&lowBits(width), width)
	return word{uint64(signExtend(int64(result), width)), ok && isKnown}
}
