package arm

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// selector covers a graph with instructions, users before their operands. It keeps use counts of its own: a shift
// that one user has folded is no longer shared when the next one looks at it.
type selector struct {
	*machine
	g     *dag.Graph
	trace *rules.Trace
	nodes []nodeState // by ID
	extra []*Inst     // made for the node being selected, besides its own
}

type nodeState struct {
	inst     *Inst
	uses     int // of this result, by nodes that are not selected yet and by instructions
	released bool
	split    bool // a user has applied mul-split to this multiply
}

func selectGraph(g *dag.Graph, m *machine, trace *rules.Trace) []*Inst {
	s := &selector{machine: m, g: g, trace: trace}
	s.count(g.Nodes())
	s.scaleFields()
	order := g.Sort()
	s.count(order)
	insts := make([]*Inst, 0, len(order))
	for _, n := range slices.Backward(order) {
		if (n.Op == opShl || n.Op == opSrl) && n.Y().Is(32) {
			trace.Fire(hazardWideShift)
		}
		if s.nodes[n.ID()].released {
			continue
		}
		s.extra = s.extra[:0]
		if in := s.choose(n); in.Op != "" {
			*s.inst(n) = in
			slices.Reverse(s.extra)
			insts = append(append(insts, s.inst(n)), s.extra...)
		}
		s.release(n)
	}
	slices.Reverse(insts)
	return insts
}

func (s *selector) count(nodes []*dag.Node) {
	s.nodes = make([]nodeState, s.g.Len())
	for _, n := range nodes {
		for _, a := range n.Args {
			s.nodes[a.ID()].uses++
		}
	}
}

// release gives up n's operands, once n is selected or folded into all its users.
func (s *selector) release(n *dag.Node) {
	s.nodes[n.ID()].released = true
	for _, a := range n.Args {
		s.nodes[a.ID()].uses--
		if def := a.Def(); def.OutChain() == nil && s.uses(def) == 0 && !s.nodes[def.ID()].released {
			s.release(def)
		}
	}
}

// uses counts the uses of all results of n.
func (s *selector) uses(n *dag.Node) (count int) {
	for i := range 3 {
		if r := n.Result(i); r != nil {
			count += s.nodes[r.ID()].uses
		}
	}
	return count
}

func (s *selector) oneUse(n *dag.Node) bool { return s.nodes[n.ID()].uses == 1 }

func (s *selector) inst(n *dag.Node) *Inst {
	state := &s.nodes[n.ID()]
	if state.inst == nil {
		state.inst = new(Inst)
	}
	return state.inst
}

// reg returns the operand that reads n from a register.
func (s *selector) reg(n *dag.Node) Operand {
	for n.Op == dag.AssertZExt || n.Op == dag.AssertSExt {
		n = n.X()
	}
	s.nodes[n.ID()].uses++
	if n.Op == dag.Result || n.Type == flags {
		return Operand{Def: s.inst(n.Def()), Result: 1}
	}
	return Operand{Def: s.inst(n)}
}

func (s *selector) regs(nodes []*dag.Node) []Operand {
	operands := make([]Operand, 0, len(nodes))
	for _, n := range nodes {
		if n.Type != dag.Chain() {
			operands = append(operands, s.reg(n))
		}
	}
	return operands
}

func imm(v uint32) Operand { return Operand{Imm: v} }

func shifted(o Operand, kind Shift, amount int) Operand {
	if amount != 0 {
		o.Shift, o.Amount = kind, amount
	}
	return o
}

// emit makes an instruction. Most Thumb-2 opcodes are the A32 name with a prefix.
func (s *selector) emit(opcode string, op Op, args ...Operand) Inst {
	if s.thumb {
		opcode = "t2" + opcode
	}
	return Inst{Opcode: opcode, Op: op, Args: args}
}

// pick returns the name for the current instruction set, without a prefix.
func (s *selector) pick(a32, thumb string) string {
	if s.thumb {
		return thumb
	}
	return a32
}

// helper adds an instruction that has no node, and returns its result.
func (s *selector) helper(in Inst) Operand {
	s.extra = append(s.extra, &in)
	return Operand{Def: &in}
}

func (s *selector) constant(v uint32) Inst {
	switch {
	case s.immediate(v):
		return s.emit("MOVi", "mov", imm(v))
	case s.v6t2 && v <= 0xffff:
		return s.emit("MOVi16", "mov", imm(v))
	case s.immediate(^v):
		return s.emit("MVNi", "mvn", imm(^v))
	}
	return s.emit("MOVi32imm", "mov", imm(v))
}

func (s *selector) choose(n *dag.Node) Inst {
	switch n.Op {
	case dag.Entry, dag.Join:
		return Inst{}
	case dag.Const:
		return s.constant(uint32(n.Imm))
	case dag.Undef:
		return Inst{Opcode: "IMPLICIT_DEF", Op: "undef"}
	case dag.Freeze:
		return Inst{Opcode: "COPY", Op: "mov", Args: s.regs(n.Args)}
	case dag.Load, dag.Store:
		return s.access(n)
	case dag.Add:
		return s.add(n)
	case dag.Sub, opSubFlags:
		return s.subtract(n)
	case dag.AddCarry, dag.SubBorrow, opSubCarry:
		return s.withCarry(n)
	case dag.And:
		return s.and(n)
	case dag.Or:
		return s.or(n)
	case dag.Xor:
		return s.xor(n)
	case dag.Shl, dag.Srl, dag.Sra, dag.Rotr, opShl, opSrl, opSra:
		return s.shift(n)
	case dag.SExtInReg:
		return s.signExtend(n)
	case dag.Mul:
		return s.multiply(n, nil)
	case opCompare, opEqual:
		return s.compareInst(n)
	case opMoveIf:
		return s.conditionalMove(n)
	case opBranchIf:
		cond, test := s.condition(n, n.Y())
		return Inst{Op: Branch, Cond: cond, Args: []Operand{test}, Source: n.Source}
	}
	return s.simple(n)
}

// simple selects the nodes that fold nothing.
func (s *selector) simple(n *dag.Node) Inst {
	in := Inst{Op: Opaque, Source: n.Source, Part: int(n.Imm)}
	switch n.Op {
	case dag.Input:
		if in.Op = Input; n.Source.Op == ir.Param && s.registers[n.Source.Index] >= 0 {
			in.Args = []Operand{imm(uint32(s.registers[n.Source.Index] + in.Part))}
			return in
		}
	case dag.Frame:
		in.Op = Frame
	case dag.Receive:
		if n.Source.Op == ir.Alloca {
			in.Op = Stack
		}
	case dag.Output:
		in.Op = Output
	case dag.Return:
		in.Op = Return
	case dag.Effect:
		in.Op = Effect
	case dag.Global:
		in = s.emit("MOVi32imm", Global)
		in.Source = n.Source
	case opInsert:
		return s.emit("BFI", "bfi", s.reg(n.X()), s.reg(n.Y()), imm(uint32(n.Imm)))
	case opMulAdd:
		in = s.emit(mulAdds[n.Imm].opcode, mulAdds[n.Imm].op)
	case opSaturate:
		return s.emit("SSAT", "ssat", imm(uint32(n.Imm)+1), s.saturated(n.X()))
	case opClamp:
		return s.emit("USAT", "usat", imm(uint32(n.Imm)), s.saturated(n.X()))
	case opHalve:
		if dag.Op(n.Imm) == dag.Sra {
			return s.emit("ASRs1", "asrs", s.reg(n.X()))
		}
		return s.emit("LSRs1", "lsrs", s.reg(n.X()))
	case dag.SRem, dag.URem, dag.SDiv, dag.UDiv:
		if in = s.emit(plainForms[n.Op].opcode, plainForms[n.Op].op); !s.divides {
			in.Opcode = s.pick("BL", "tBL")
		}
	default:
		if form, ok := plainForms[n.Op]; ok {
			in = s.emit(form.opcode, form.op)
		}
	}
	in.Args = s.regs(n.Args)
	return in
}

type form struct {
	opcode string
	op     Op
}

var plainForms = map[dag.Op]form{
	dag.MulHiS: {"SMMUL", "smmul"}, dag.MulLoHiS: {"SMULL", "smull"}, dag.MulLoHiU: {"UMULL", "umull"},
	dag.SDiv: {"SDIV", "sdiv"}, dag.UDiv: {"UDIV", "udiv"}, dag.SRem: {"", "srem"}, dag.URem: {"", "urem"},
	dag.Bswap: {"REV", "rev"}, dag.BitReverse: {"RBIT", "rbit"}, dag.Ctlz: {"CLZ", "clz"}, opRotateIn: {"RRX", "rrx"},
}

func (s *selector) saturated(n *dag.Node) Operand {
	if kind := shiftOf(n); (kind == LSL || kind == ASR) && n.Y().IsConst() {
		return shifted(s.reg(n.X()), kind, int(n.Y().Imm))
	}
	return s.reg(n)
}
