package dag

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Builder turns a function into graphs, one block at a time. What it does not model becomes an [Opaque] or
// [Effect] node, so it accepts every function.
type Builder struct {
	*Graph // the one being built
	Func   *ir.Func
	Layout *ir.Layout
	// Lower, if set, is asked first about each instruction and constant. It returns nil to decline, else the value,
	// or any node for an instruction that has none.
	Lower func(b *Builder, v *ir.Value) *Node
	// StackOffsets holds, for each parameter, where the caller leaves it on the stack, or -1. It may be nil.
	StackOffsets []int
	// SplitWide, for a target with 32-bit registers, computes integers of 65 to 128 bits in four of them.
	SplitWide bool
	// JumpThrough, if set, returns what the jump through a switch's table reads in place of the index.
	JumpThrough func(g *Graph, index *Node) *Node

	target  *Target
	values  []*Node // by IR value, for the current graph
	touched []int
	loads   []*Node // chains of the loads since the last store
	outputs []*Node
	facts   map[register]registerFacts
	built   []bool // by block
	dom     *ir.DomTree
	loops   *ir.LoopNest // on demand
}

// register is one register of a value that crosses blocks.
type register struct {
	value *ir.Value
	part  uint64
}

type registerFacts struct {
	zeros, signBits int // at the top
}

// NewBuilder returns a builder for a function that has a body.
func NewBuilder(f *ir.Func, layout *ir.Layout, target *Target) *Builder {
	return &Builder{Func: f, Layout: layout, target: target, values: make([]*Node, f.NumValues()),
		built: make([]bool, f.NumBlocks())}
}

// Build passes the graph of each reachable block to finish, in reverse postorder. A branch on a conjunction or
// disjunction is split into one graph for each term.
func (b *Builder) Build(finish func(*Graph)) {
	order := b.Func.Blocks
	if len(order) > 1 {
		b.dom = ir.Dominators(b.Func)
		order = b.dom.Order
	}
	for _, block := range order {
		b.start(block)
		if block == b.Func.Entry() {
			b.parameters()
		}
		for v := range block.Instrs() {
			if v.Op == ir.Phi {
				for part := 0; v.Type.IsInt() && v.Type.Bits <= 64 && part*b.target.RegisterBits < v.Type.Bits; part++ {
					b.inferPhi(v, uint64(part))
				}
				continue
			}
			if v.Op.IsTerminator() {
				b.phiConstants(block)
			}
			if v.Op == ir.CondBr {
				b.branch(v, finish)
			} else if v.Op != ir.Switch || !b.multiway(v, finish) {
				b.instruction(v)
			}
		}
		b.SetRoot(b.control())
		finish(b.Graph)
		b.built[block.ID] = true
	}
}

func (b *Builder) start(block *ir.Block) {
	b.Graph = NewGraph(b.target)
	b.Block = block
	for _, id := range b.touched {
		b.values[id] = nil
	}
	b.touched, b.loads, b.outputs = b.touched[:0], b.loads[:0], b.outputs[:0]
}

// TypeOf returns the DAG type of an IR type.
func (b *Builder) TypeOf(t *ir.Type) Type {
	var r Type
	switch scalar := t.Scalar(); {
	case scalar.IsPointer():
		r = Int(b.target.RegisterBits)
	case scalar.IsInt() && scalar.Bits <= 64:
		r = Int(scalar.Bits)
	case scalar.IsFloat():
		r = Type{Kind: Float, Bits: scalar.Bits}
	default:
		r = Type{Bits: scalar.Bits}
	}
	if t.IsVector() {
		r.Lanes, r.Scalable = t.Len, t.Scalable
	}
	return r
}

// Value returns the node for an operand.
func (b *Builder) Value(v *ir.Value) *Node {
	if v.IsConstant() {
		return b.constant(v)
	}
	if b.values[v.ID] == nil {
		if v.IsStaticAlloca() {
			b.define(v, b.Make(Node{Op: Frame, Type: b.register(), Source: v}))
		} else if b.isWide(v.Type) {
			b.define(v, b.pack(v.Type, eachWord(func(i int) *Node { return b.input(v, b.register(), uint64(i)) })))
		} else {
			b.define(v, b.assemble(b.TypeOf(v.Type), Invalid, func(t Type, part uint64) *Node {
				return b.input(v, t, part)
			}))
		}
	}
	return b.values[v.ID]
}

// Holds reports whether the current graph has computed or read v.
func (b *Builder) Holds(v *ir.Value) bool { return !v.IsConstant() && b.values[v.ID] != nil }

func (b *Builder) define(v *ir.Value, n *Node) {
	b.values[v.ID] = n
	b.touched = append(b.touched, v.ID)
}

func allocaAlign(v *ir.Value) int { return int(min(max(v.Align, 1), 1<<20)) }

// input reads a register that an earlier block wrote, with what was known of it there.
func (b *Builder) input(v *ir.Value, t Type, part uint64) *Node {
	n := b.Make(Node{Op: Input, Type: t, Source: v, Imm: part})
	switch facts := b.facts[register{v, part}]; {
	case !t.IsInt():
	case facts.zeros == t.Bits:
		return b.Const(t, 0)
	case facts.zeros > 0:
		return b.InReg(AssertZExt, n, t.Bits-facts.zeros)
	case facts.signBits > 1:
		return b.InReg(AssertSExt, n, t.Bits-facts.signBits+1)
	}
	return n
}

// RecordOutputs notes the known bits of what the current graph hands to later blocks. Call it once the graph is
// combined and legal.
func (b *Builder) RecordOutputs() {
	for _, n := range b.Nodes() {
		if n.Op == Output && n.Y().Type.IsInt() && !n.Source.IsConstant() {
			v := n.Y()
			b.note(register{n.Source, n.Imm}, registerFacts{leadingOnes(b.Known(v, 0).Zero, v.Bits()), b.SignBits(v)})
		}
	}
}

func (b *Builder) note(r register, facts registerFacts) {
	if facts.zeros == 0 && facts.signBits <= 1 {
		return
	}
	if b.facts == nil {
		b.facts = map[register]registerFacts{}
	}
	b.facts[r] = facts
}

// inferPhi merges what is known of one register of a phi's inputs, unless one comes from a block still to be built.
func (b *Builder) inferPhi(phi *ir.Value, part uint64) {
	width := b.target.RegisterBits
	merged := registerFacts{width, width}
	for i, in := range phi.Args {
		var facts registerFacts
		switch {
		case !b.built[phi.Blocks[i].ID]:
			return
		case in.Op == ir.ConstInt:
			word := in.Int.Uint64() >> (part * uint64(width)) & lowBits(width)
			facts.zeros = leadingZeros(word, width)
			facts.signBits = max(facts.zeros, leadingOnes(word, width))
		default:
			facts = b.facts[register{in, part}]
		}
		merged = registerFacts{min(merged.zeros, facts.zeros), min(merged.signBits, facts.signBits)}
	}
	b.note(register{phi, part}, merged)
}

// assemble builds a value of type t from the registers that hold it. assert says how the sender extended it.
func (b *Builder) assemble(t Type, assert Op, read func(t Type, part uint64) *Node) *Node {
	if !t.IsInt() {
		return read(t, 0)
	}
	n := read(b.register(), 0)
	if t.Bits > n.Bits() {
		n = b.Make(Node{Op: Pair, Type: Int(2 * n.Bits())}, n, read(b.register(), 1))
	}
	if assert != Invalid {
		n = b.InReg(assert, n, t.Bits)
	}
	return b.Unary(Trunc, t, n)
}

// scatter appends the registers that carry n.
func (b *Builder) scatter(parts []*Node, n *Node, ext Op) []*Node {
	reg := b.register()
	switch {
	case n.Op == Words:
		return append(parts, n.Args...)
	case !n.Type.IsInt():
		return append(parts, n)
	case n.Bits() <= reg.Bits:
		return append(parts, b.Unary(ext, reg, n))
	}
	n = b.Unary(ext, Int(2*reg.Bits), n)
	return append(parts, b.half(n, 0), b.half(n, 1))
}

// Registers returns a struct of type t, as the registers that carry its members.
func (b *Builder) Registers(t *ir.Type, members ...*Node) *Node {
	var parts []*Node
	for _, member := range members {
		parts = b.scatter(parts, member, AnyExt)
	}
	return b.Make(Node{Op: Words, Type: b.TypeOf(t)}, parts...)
}

// Member returns a member of such a struct that another block has made. It starts at the given register.
func (b *Builder) Member(whole *ir.Value, first int, t *ir.Type) *Node {
	return b.assemble(b.TypeOf(t), Invalid, func(t Type, part uint64) *Node {
		return b.input(whole, t, uint64(first)+part)
	})
}

func (g *Graph) half(n *Node, which uint64) *Node {
	switch n.Op {
	case Pair:
		return n.Args[which]
	case Const:
		return g.Const(g.register(), n.Imm>>(which*uint64(g.Target.RegisterBits)))
	}
	return g.Make(Node{Op: Half, Type: g.register(), Imm: which}, n)
}

// extension returns the extension that attributes ask of the sender, and what the receiver may then assert.
func extension(attrs ir.Attrs) (ext, assert Op) {
	switch {
	case attrs.Has("zeroext"):
		return ZExt, AssertZExt
	case attrs.Has("signext"):
		return SExt, AssertSExt
	}
	return AnyExt, Invalid
}

func (b *Builder) parameters() {
	for i, p := range b.Func.Params {
		if len(p.Uses()) == 0 {
			continue
		}
		_, assert := extension(b.Func.ParamAttrs[i])
		read := func(t Type, part uint64) *Node {
			if b.StackOffsets == nil || b.StackOffsets[i] < 0 || !t.IsInt() {
				return b.Make(Node{Op: Input, Type: t, Source: p, Imm: part})
			}
			size := t.Bits / 8
			slot := b.Make(Node{Op: Frame, Type: t, Imm: uint64(b.StackOffsets[i] + size*int(part))})
			return b.Load(t, b.entry, slot, Mem{Type: t, Align: size, Source: p, Offset: size * int(part)})
		}
		if b.isWide(p.Type) {
			b.define(p, b.pack(p.Type, eachWord(func(i int) *Node { return read(b.register(), uint64(i)) })))
		} else {
			b.define(p, b.assemble(b.TypeOf(p.Type), assert, read))
		}
	}
	for _, p := range b.Func.Params {
		if usedOutside(p, b.Block) {
			b.export(p)
		}
	}
}

func usedOutside(v *ir.Value, block *ir.Block) bool {
	return slices.ContainsFunc(v.Uses(), func(u ir.Use) bool { return u.User.Block != block || u.User.Op == ir.Phi })
}

// export makes a value of the current graph available to later ones.
func (b *Builder) export(v *ir.Value) {
	n := b.Value(v)
	if n.Op == Input && n.Source == v || v.IsStaticAlloca() {
		return
	}
	ext := AnyExt
	switch {
	case v.Op == ir.ConstInt:
		ext = ZExt
	case prefersSignExtension(v):
		ext = SExt
	case n.Op == Load && n.Type.IsInt() && n.Bits() < b.target.RegisterBits:
		ext = ZExt
	}
	var space [2]*Node
	for i, part := range b.scatter(space[:0], n, ext) {
		b.outputs = append(b.outputs, b.Make(Node{Op: Output, Type: Chain(), Source: v, Imm: uint64(i)}, b.entry, part))
	}
}

// prefersSignExtension reports whether more users want the value signed than unsigned.
func prefersSignExtension(v *ir.Value) bool {
	balance := 0
	for _, u := range v.Uses() {
		switch user := u.User; {
		case user.Op == ir.ICmp && user.Pred.IsSigned():
			balance++
		case user.Op == ir.ICmp && user.Pred.IsUnsigned():
			balance--
		}
	}
	return balance > 0 && v.IsInstr()
}

// phiConstants builds the constants that the successors' phis take from this block. They count as uses.
func (b *Builder) phiConstants(block *ir.Block) {
	for _, next := range block.Succs() {
		for phi := range next.Phis() {
			if in := phi.Incoming(block); in != nil && in.IsConstant() && len(phi.Uses()) > 0 {
				b.export(in)
			}
		}
	}
}

// Flush returns a chain that follows every memory operation so far. A store or call starts from it, and passes its
// own chain to SetRoot.
func (b *Builder) Flush() *Node {
	b.SetRoot(b.joinRoot(b.loads))
	b.loads = b.loads[:0]
	return b.Root()
}

// AddLoad records the chain of a load that started from Root, so that the next Flush waits for it.
func (b *Builder) AddLoad(chain *Node) { b.loads = append(b.loads, chain) }

func (b *Builder) control() *Node {
	b.SetRoot(b.joinRoot(b.outputs))
	b.outputs = b.outputs[:0]
	return b.Root()
}

func (b *Builder) joinRoot(pending []*Node) *Node {
	root := b.Root()
	if len(pending) == 0 {
		return root
	}
	if root != b.entry && !slices.ContainsFunc(pending, func(n *Node) bool { return n.Def().X() == root }) {
		pending = append(pending, root)
	}
	return b.Join(pending...)
}
