package rvv

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// Form says how an instruction finds its memory.
type Form uint8

// The forms.
const (
	Scalar     Form = iota // Bits at Base
	UnitStride             // element i at Base + i*Bits/8
	Strided                // element i at Base + i*Offset
	Indexed                // element i at Base + Offset[i], which is unsigned
	MaskBits               // a bit for each lane, in whole bytes from Base
	PreIndex               // Bits at Base + Offset, which is also the new base
	PostIndex              // Bits at Base; the new base is Base + Offset
	PoolLoad               // the constant Node, from the constant pool
	PoolBits               // no access: Node adds or ors the constant Offset to a value masked by a pooled constant
)

// Instr is a selected instruction. Its operands are nodes of Graph.
type Instr struct {
	Opcode string // as in LLVM 22's machine IR
	Form   Form
	Graph  *dag.Graph
	Node   *dag.Node // whose value, and new base if it has one, the instruction defines

	IsStore bool
	Bits    int  // in memory, of the scalar or of one element
	Signed  bool // a scalar load sign-extends; any other zero-extends
	Align   int  // in bytes, that the address is known to have
	Base    *dag.Node
	Offset  *dag.Node // the stride, the offsets or the increment
	// Value is what a store writes, or what a masked load leaves in its inactive lanes.
	Value *dag.Node

	// Lanes is the number of elements for each vscale in the register group of a vector access.
	Lanes int
	// Length is the number of elements to move, or nil for as many as the group holds.
	Length *dag.Node
	Mask   *dag.Node // nil if the instruction is unmasked

	// Imm and Shift encode the increment of an XTHeadMemIdx form.
	Imm   int64
	Shift int
}

// deBruijn times a power of two has six top bits that index a table of logarithms.
const deBruijn = 0x0218a392cd3d5dbf

// emit appends the instructions of a lowered graph.
func (s *Selector) emit(instrs []Instr, c *dag.Combiner) []Instr {
	for _, n := range slices.Clone(c.Nodes()) {
		if n.Op == dag.Splat && !n.Dead() {
			s.foldSplat(c, n)
		}
	}
	countsZeros := func(n *dag.Node) bool { return n.Op == dag.Cttz && n.Type == dag.Int(64) }
	if !s.Has("zbb") && slices.ContainsFunc(c.Nodes(), countsZeros) {
		key := c.Const(s.word(), deBruijn)
		instrs = append(instrs, Instr{Opcode: "LD", Form: PoolLoad, Graph: c.Graph, Node: key, Bits: 64, Align: 8})
	}
	for _, n := range slices.Clone(c.Sort()) {
		in := Instr{Graph: c.Graph, Node: n}
		switch n.Op {
		case dag.VectorLoad, dag.VectorStore:
			s.vectorInstr(&in)
		case dag.Load, dag.Store:
			s.scalarInstr(&in)
		case dag.Const, dag.Add, dag.Or:
			s.poolInstr(&in)
		}
		if in.Opcode != "" {
			instrs = append(instrs, in)
		} else if n.Mem != nil {
			s.trace.Decline(ruleSupportedType)
		}
	}
	return instrs
}

var groupNames = map[int]string{1: "MF8", 2: "MF4", 4: "MF2", 8: "M1", 16: "M2", 32: "M4", 64: "M8"}

func (s *Selector) vectorInstr(in *Instr) {
	g, a := graph{in.Graph}, accessOf(in.Node)
	if !a.has(lowered) {
		return
	}
	t := a.value.Type
	in.Form, in.IsStore, in.Bits, in.Align, in.Lanes = a.form, a.isStore, t.Bits, a.mem.Align, s.containerLanes(t)
	in.Base, in.Offset, in.Value, in.Length = a.base, a.offsets, a.value, a.length
	if a.length == nil && !t.Scalable && !a.has(wholeGroup) {
		in.Length = g.number(t.Lanes)
	}
	opcode, order := "PseudoVL", "U"
	if a.isStore {
		opcode, order = "PseudoVS", "O" // only a scatter needs its elements in order
	}
	width, group := strconv.Itoa(t.Bits), "_V_"+groupNames[s.group(t)]
	switch {
	case t.Bits == 1:
		in.Form = MaskBits
		opcode += "M_V_B" + strconv.Itoa(blockBits/in.Lanes)
	case a.form == UnitStride:
		opcode += "E" + width + group
	case a.form == Strided:
		opcode += "SE" + width + group
	default:
		opcode += order + "XEI" + strconv.Itoa(a.offsets.Bits()) + "_V_" + groupNames[s.group(a.offsets.Type)] + group[2:]
	}
	if !a.isUnmasked() {
		in.Mask, opcode = a.mask, opcode+"_MASK"
	}
	in.Opcode = opcode
}

var sizeLetters = map[int]string{8: "B", 16: "H", 32: "W", 64: "D"}

func (s *Selector) scalarInstr(in *Instr) {
	n, mem := in.Node, in.Node.Mem
	letter := sizeLetters[mem.Type.Bits]
	if mem.Type.Lanes > 0 || mem.Type.Kind == dag.Other || letter == "" {
		return
	}
	in.IsStore, in.Bits, in.Align, in.Base = n.Op == dag.Store, mem.Type.Bits, mem.Align, n.Address()
	// Where either extension will do, the one with a compressed encoding is taken.
	prefersSign := in.Bits > 8 || mem.Indexing != dag.Unindexed && s.hasTHead
	if mem.Indexing == dag.PostInc && s.hasCoreV {
		prefersSign = false
	}
	in.Signed = mem.Ext == dag.SExt || mem.Ext == dag.AnyExt && prefersSign
	switch {
	case in.IsStore:
		in.Opcode, in.Value = "S"+letter, n.Y()
	case in.Signed || mem.Ext == dag.Invalid:
		in.Opcode = "L" + letter
	default:
		in.Opcode = "L" + letter + "U"
	}
	if mem.Type.Kind == dag.Float {
		in.Opcode = "F" + in.Opcode
	}
	if mem.Indexing == dag.Unindexed {
		if s.hasCoreV && mem.Type.IsInt() && in.Base.Op == dag.Add && !in.Base.Y().IsConst() {
			in.Opcode = "CV_" + in.Opcode + "_rr"
		} else if s.hasTHead && mem.Type.IsInt() && isOnlyAddress(in.Base) {
			in.Opcode = "TH_" + in.Opcode[:1] + "R" + in.Opcode[1:]
		}
		return
	}
	if in.Form, in.Offset = PostIndex, n.Args[len(n.Args)-1]; mem.Indexing == dag.PreInc {
		in.Form = PreIndex
	}
	switch {
	case in.Form == PreIndex || !s.hasCoreV:
		s.trace.Fire(ruleTHead)
		in.Imm, in.Shift, _ = theadIncrement(in.Offset.Signed())
		in.Opcode = "TH_" + in.Opcode + map[Form]string{PreIndex: "IB", PostIndex: "IA"}[in.Form]
	case in.Offset.IsConst() && fitsImmediate(in.Offset.Signed()):
		s.trace.Fire(ruleCoreV)
		in.Opcode = "CV_" + in.Opcode + "_ri_inc"
	default:
		s.trace.Fire(ruleCoreV)
		in.Opcode = "CV_" + in.Opcode + "_rr_inc"
	}
}

// isOnlyAddress reports whether n is a sum of two registers that only integer accesses use, as their address.
func isOnlyAddress(n *dag.Node) bool {
	return n.Op == dag.Add && !n.Y().IsConst() && !slices.ContainsFunc(n.Users(), func(user *dag.Node) bool {
		return user.Op != dag.Load && user.Op != dag.Store || !user.Mem.Type.IsInt() || user.Op == dag.Store && user.Y() == n
	})
}

// poolInstr selects the load of a pooled constant, and an `or` that its known bits may turn into an addition.
func (s *Selector) poolInstr(in *Instr) {
	n := in.Node
	if n.IsConst() {
		if isPooled(n) && slices.ContainsFunc(n.Users(), func(user *dag.Node) bool { return !isVector(user) }) {
			in.Opcode, in.Form, in.Bits, in.Align = "LD", PoolLoad, 64, 8
		}
		return
	}
	if x, y := n.X(), n.Y(); x.Op == dag.And && isPooled(x.Y()) && y.IsConst() && fitsImmediate(y.Signed()) {
		in.Opcode, in.Form, in.Offset = "ORI", PoolBits, y
		if n.Op == dag.Add || s.trace.Record(rulePoolBits, y.Imm&^in.Graph.Known(x, 0).Zero == 0) {
			in.Opcode = "ADDI"
		}
	}
}
