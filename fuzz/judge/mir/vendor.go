package mir

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// markVendor is set on a function whose vendor instructions were checked against a run.
const markVendor = "vendor forms evaluated from the MIR"

// judgeVendorForms evaluates the scalar part of a function's machine IR, if it has an instruction that writes back
// its address. A wrong address shows in the memory or the result, and so does a wrong write-back that is used.
func (s *subject) judgeVendorForms(program *interp.Program, code *mir.Function) {
	if !slices.ContainsFunc(code.Blocks, func(b *mir.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(in *mir.Instr) bool { return riscv.Decode(in.Opcode).IsVendor() })
	}) {
		return
	}
	params := rvv.Locations(s.Source, s.target)
	riscv.Explore(program, s.Source, s.target.PointerBits(), s.options, 2, func(o *riscv.Observed) bool {
		h := &hart{
			s.Source, riscv.NewMemory(o.Run), o.Run, s.target.PointerBits(), code,
			map[int64]riscv.Word{}, map[string]riscv.Word{},
		}
		if !h.call(o, params) {
			return false
		}
		s.Result.Runs++
		s.Result.Mark(markVendor)
		m := h.Finish()
		if m != nil {
			s.accuse(o.Run, verdict.Outcome{
				Cause: "wrong code with an indexed vendor access", Expected: m.Expected, Actual: m.Actual,
				Detail: "Evaluated as machine IR, llc's code " + m.What + ".",
			})
		}
		return m == nil
	})
}

// hart evaluates machine IR in SSA form. The result of an instruction that it lacks is unknown.
type hart struct {
	*ir.Func
	*riscv.Memory
	run      *interp.Run
	xlen     int
	code     *mir.Function
	virtual  map[int64]riscv.Word
	physical map[string]riscv.Word
}

var argumentRegisters = [...]string{"x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17"}

// call runs the function, and reports whether it could follow it to its end.
func (h *hart) call(o *riscv.Observed, params []rvv.Location) bool {
	for i, param := range h.Params {
		at, width := params[i], o.Width(param.Type)
		if at.Register == 0 || at.IsIndirect || param.Type.IsFloat() {
			continue
		}
		value := o.Scalar(param)
		if attrs := h.ParamAttrs[i]; attrs.Has("signext") {
			value.Bits, width = uint64(riscv.SignExtend(int64(value.Bits), width)), max(width, h.xlen)
		} else if attrs.Has("zeroext") {
			width = max(width, h.xlen)
		}
		for part := 0; part*h.xlen < width && at.Register-10+part < len(argumentRegisters); part++ {
			h.physical[argumentRegisters[at.Register-10+part]] = riscv.Register(value, width, h.xlen, uint64(part))
		}
	}
	isVariable := func(o interp.Object) bool { return o.Name != "" }
	h.IsOpen = len(h.code.Stack) > 0 || slices.ContainsFunc(h.run.Input.Objects, isVariable)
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

func (h *hart) compareResult(o *riscv.Observed) {
	t := h.Result()
	if want := o.Words(h.run.Result, t); len(want) == 1 && (t.IsInt() || t.IsPointer()) {
		for part := 0; part*h.xlen < o.Width(t); part++ {
			half := riscv.KnownIf(want[0].Bits>>(part*h.xlen), want[0].IsKnown)
			h.Expect("the result", h.physical[argumentRegisters[part]], half, min(o.Width(t)-part*h.xlen, h.xlen))
		}
	}
}

func (h *hart) read(op mir.Operand) riscv.Word {
	switch {
	case op.Kind == mir.Immediate:
		return riscv.Known(uint64(op.Int) & riscv.LowBits(h.xlen))
	case op.Kind == mir.Virtual && op.SubRegister == "":
		return h.virtual[op.Int]
	case op.Kind == mir.Physical && op.Name == "x0":
		return riscv.Known(0)
	case op.Kind == mir.Physical:
		return h.physical[op.Name]
	}
	return riscv.Word{}
}

func (h *hart) write(op mir.Operand, value riscv.Word) {
	if value.Bits &= riscv.LowBits(h.xlen); op.Kind == mir.Virtual {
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
	var incoming []riscv.Word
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
			if !x.IsKnown || !y.IsKnown {
				return -1, false
			} else if !pred.Holds(ir.NewUint(h.xlen, x.Bits), ir.NewUint(h.xlen, y.Bits)) {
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
	o := riscv.Decode(in.Opcode)
	isRegisterOffset := o.Form == rvv.Scalar && strings.HasPrefix(in.Opcode, "TH_")
	if ops, ok := riscv.OperandsOf(h.code, in, o); ok && o.IsMemory && !o.IsVector() && !o.IsFloat && !isRegisterOffset {
		h.access(in, o, ops)
	} else if o.IsStore || !o.IsMemory && slices.ContainsFunc(in.Mem, func(m mir.MemOperand) bool { return m.IsStore }) {
		h.Forget()
	} else if len(in.Defs) == 1 && len(in.Args) > 0 {
		h.write(in.Defs[0], h.compute(in.Opcode, h.read(in.Args[0]), h.read(in.Args[len(in.Args)-1])))
	}
}

func (h *hart) access(in *mir.Instr, o riscv.Opcode, ops riscv.Operands) {
	base, offset := h.read(ops.Base), h.read(ops.Offset)
	sum := riscv.KnownIf((base.Bits+offset.Bits<<ops.Shift.Int)&riscv.LowBits(h.xlen), base.IsKnown && offset.IsKnown)
	addr := sum
	if o.Form == rvv.PostIndex {
		addr = base
	}
	value := h.read(ops.Value)
	if o.IsStore {
		h.Store(addr, o.Bits/8, value)
	} else if value = h.Load(addr, o.Bits/8); !o.IsUnsigned {
		value.Bits = uint64(riscv.SignExtend(int64(value.Bits), o.Bits))
	}
	for _, def := range in.Defs {
		if o.IsVendor() && riscv.IsWriteBack(in, o, def) {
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

func (h *hart) compute(opcode string, x, y riscv.Word) riscv.Word {
	isKnown, width := x.IsKnown && y.IsKnown, h.xlen
	switch opcode {
	case "COPY":
		return x
	case "LUI":
		return riscv.KnownIf(uint64(riscv.SignExtend(int64(x.Bits<<12), 32)), isKnown)
	case "SLT", "SLTI":
		less := riscv.SignExtend(int64(x.Bits), width) < riscv.SignExtend(int64(y.Bits), width)
		return riscv.KnownIf(riscv.Boolean(less), isKnown)
	case "SLTU", "SLTIU":
		return riscv.KnownIf(riscv.Boolean(x.Bits < y.Bits), isKnown)
	}
	opcode, isWord := strings.CutSuffix(opcode, "W")
	if isWord {
		width = 32
	}
	op := baseOps[strings.TrimSuffix(opcode, "I")]
	if op >= dag.Shl {
		y.Bits &= uint64(width - 1)
	}
	result, ok := riscv.Arithmetic(op, x.Bits&riscv.LowBits(width), y.Bits&riscv.LowBits(width), width)
	return riscv.KnownIf(uint64(riscv.SignExtend(int64(result), width)), ok && isKnown)
}
