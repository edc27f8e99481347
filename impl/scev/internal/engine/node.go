package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Kind is the operation of a node. Operands of commutative nodes are sorted in this order.
type Kind uint8

// The kinds.
const (
	Constant Kind = iota
	VScale
	Trunc
	ZExt
	SExt
	Add
	Mul
	UDiv
	Rec
	UMax
	SMax
	UMin
	SMin
	UMinSeq
	PtrToInt
	Opaque
)

// Flags say how a sum, product or recurrence does not wrap.
type Flags uint8

// The flags. On a recurrence, NUW and NSW each imply NW.
const (
	NW Flags = 1 << iota
	NUW
	NSW
)

func (f Flags) has(want Flags) bool { return f&want == want }

func flagsOf(v *ir.Value) Flags {
	return pick(v.Flags.Has(ir.NUW), NUW, 0) | pick(v.Flags.Has(ir.NSW), NSW, 0)
}

// Node is an expression. An engine has one node for each structure, so == compares them; flags are not part of the
// structure and only grow.
type Node struct {
	Kind  Kind
	Flags Flags
	Width int // for a pointer, that of its offsets
	Type  *ir.Type
	Ops   []*Node
	Int   ir.Int    // of a Constant
	Value *ir.Value // of an Opaque
	Loop  *ir.Loop  // of a Rec

	hasRec, hasDiv bool
	inBounds       bool // a pointer recurrence that stays inside one object
	id, size, mark int
	next           *Node
	users          []*Node

	// What invalidate drops.
	cached   cacheBits
	ranges   [2]analysis.Range
	multiple ir.Int
	scopes   []*scoped
	holders  []**Node
	counts   []*loopCounts

	extensions []*extension
	// The last answers about a loop and a block, which keep walks over shared operands linear.
	askedLoop   *ir.Loop
	disposition Disposition
	askedBlock  *ir.Block
	reach       reach
}

type cacheBits uint8

const (
	cachedRange    cacheBits = 1 // shifted by the signedness
	triedInduction cacheBits = 4 // likewise
	cachedMultiple cacheBits = 16
)

// hugeSize is the number of nodes, spelt out as a tree, at which an expression is given up. Shared operands can double
// that number with each instruction.
const hugeSize = 1 << 16

func (n *Node) isHuge() bool { return n != nil && n.size >= hugeSize }

func (n *Node) isPointer() bool { return n.Type.IsPointer() }

func (n *Node) isZero() bool { return n.Kind == Constant && n.Int.IsZero() }

func (n *Node) isOne() bool { return n.Kind == Constant && n.Int.IsOne() }

func (n *Node) isAllOnes() bool { return n.Kind == Constant && n.Int.IsAllOnes() }

// isPair reports whether n is of the kind and has two operands.
func (n *Node) isPair(kind Kind) bool { return n.Kind == kind && len(n.Ops) == 2 }

// isScaled matches "constant op x".
func (n *Node) isScaled(kind Kind) bool { return n.isPair(kind) && n.Ops[0].Kind == Constant }

func (n *Node) isNegation() bool { return n.isPair(Mul) && n.Ops[0].isAllOnes() }

func (n *Node) isAffineIn(l *ir.Loop) bool { return n != nil && n.isPair(Rec) && n.Loop == l }

func (n *Node) isPhi() bool { return n.Kind == Opaque && n.Value.Op == ir.Phi }

func mix(hash, word uint64) uint64 { return (hash ^ word ^ hash>>29) * 0x9e3779b97f4a7c15 }

func hashOf(kind Kind, width int, l *ir.Loop, ops []*Node) uint64 {
	hash := mix(uint64(kind)<<32, uint64(width))
	if l != nil {
		hash = mix(hash, uint64(l.Index))
	}
	for _, op := range ops {
		hash = mix(hash, uint64(op.id))
	}
	return hash
}

// find returns the node with this structure, if it was ever built.
func (e *Engine) find(kind Kind, width int, l *ir.Loop, ops ...*Node) *Node {
	for n := e.table[hashOf(kind, width, l, ops)]; n != nil; n = n.next {
		if n.Kind == kind && n.Width == width && n.Loop == l && slices.Equal(n.Ops, ops) {
			return n
		}
	}
	return nil
}

func (e *Engine) allocate(kind Kind, t *ir.Type) *Node {
	if len(e.slab) == 0 {
		e.slab = make([]Node, min(16+e.nodes/2, 128))
	}
	n := &e.slab[0]
	e.slab = e.slab[1:]
	e.nodes++
	n.Kind, n.Type, n.Width, n.id, n.size = kind, t, e.width(t), e.nodes, 1
	return n
}

func (e *Engine) width(t *ir.Type) int {
	if t.IsPointer() {
		return e.layout.IndexBits(t.Space)
	}
	return t.Bits
}

// intern returns the node with exactly this structure. It folds nothing and does not keep ops.
func (e *Engine) intern(kind Kind, width int, l *ir.Loop, ops ...*Node) *Node {
	if n := e.find(kind, width, l, ops...); n != nil {
		return n
	}
	n := e.allocate(kind, ir.IntType(width))
	if len(e.opSlab) < len(ops) {
		e.opSlab = make([]*Node, len(ops)+64)
	}
	n.Ops, e.opSlab = e.opSlab[:len(ops):len(ops)], e.opSlab[len(ops):]
	copy(n.Ops, ops)
	n.Loop, n.hasRec, n.hasDiv = l, kind == Rec, kind == UDiv
	for _, op := range ops {
		if op.isPointer() && kind != PtrToInt {
			n.Type = op.Type
		}
		if op.Kind != Constant {
			op.users = append(op.users, n)
		}
		n.size = min(n.size+op.size, hugeSize)
		n.hasRec, n.hasDiv = n.hasRec || op.hasRec, n.hasDiv || op.hasDiv
	}
	if kind == Rec {
		state := e.loop(l)
		state.recurrences = append(state.recurrences, n)
	}
	hash := hashOf(kind, width, l, ops)
	n.next, e.table[hash] = e.table[hash], n
	return n
}

func (e *Engine) constant(v ir.Int) *Node {
	hash := mix(mix(1, uint64(v.Width())), v.Uint64())
	for n := e.table[hash]; n != nil; n = n.next {
		if n.Kind == Constant && n.Int.Eq(v) {
			return n
		}
	}
	n := e.allocate(Constant, ir.IntType(v.Width()))
	n.Int, n.next, e.table[hash] = v, e.table[hash], n
	return n
}

// number returns a constant of the width of another node.
func (e *Engine) number(like *Node, v int64) *Node { return e.constant(ir.NewInt(like.Width, v)) }

// opaque returns the node that stands for v itself.
func (e *Engine) opaque(v *ir.Value) *Node {
	if v.IsConstant() {
		for _, n := range e.constants {
			if ir.Same(n.Value, v) {
				return n
			}
		}
	} else if n := e.state(v).opaque; n != nil {
		return n
	}
	n := e.allocate(Opaque, v.Type)
	n.Value = v
	if v.IsConstant() {
		e.constants = append(e.constants, n)
	} else {
		e.state(v).opaque = n
	}
	return n
}

// collect lists the distinct nodes of the trees, parents first. It passes below those that enter accepts.
func (e *Engine) collect(enter func(*Node) bool, roots ...*Node) []*Node {
	e.epoch++
	found := make([]*Node, 0, 16)
	visit := func(nodes []*Node) {
		for _, n := range nodes {
			if n.mark != e.epoch {
				n.mark, found = e.epoch, append(found, n)
			}
		}
	}
	visit(roots)
	for i := 0; i < len(found); i++ {
		if enter(found[i]) {
			visit(found[i].Ops)
		}
	}
	return found
}

// mapped returns a new slice with f of each node.
func mapped(nodes []*Node, f func(*Node) *Node) []*Node {
	out := make([]*Node, len(nodes))
	for i, n := range nodes {
		out[i] = f(n)
	}
	return out
}

// without returns a new slice that lacks element i.
func without(nodes []*Node, i int) []*Node { return slices.Concat(nodes[:i], nodes[i+1:]) }

// rebuild returns a node of n's kind over other operands, which it takes over.
func (e *Engine) rebuild(n *Node, ops []*Node, flags Flags) *Node {
	switch n.Kind {
	case Trunc:
		return e.trunc(ops[0], n.Width, 0)
	case ZExt, SExt:
		return e.extend(pick(n.Kind == SExt, signed, unsigned), ops[0], n.Width, 0)
	case PtrToInt:
		return e.asInteger(ops[0])
	case Add:
		return e.sum(flags, 0, ops...)
	case Mul:
		return e.product(flags, 0, ops...)
	case UDiv:
		return e.udiv(ops[0], ops[1])
	case Rec:
		return e.polynomial(n.Loop, flags, ops...)
	case UMinSeq:
		return e.uminSeq(ops...)
	}
	return e.extreme(n.Kind, ops...)
}

// rewriter replaces parts of expressions, and rebuilds what stands above them.
type rewriter struct {
	e *Engine
	// replace returns nil to have the node's operands rewritten instead.
	replace func(*Node) *Node
	keep    Flags // of sums and products
	done    map[*Node]*Node
	// lost, if it is set, learns of each sum or product that is rebuilt without its flags.
	lost func(flags Flags, rebuilt *Node)
}

func (r *rewriter) visit(n *Node) *Node {
	if out := r.done[n]; out != nil {
		return out
	}
	out := r.replace(n)
	if out == nil {
		out = n
		if ops := mapped(n.Ops, r.visit); !slices.Equal(ops, n.Ops) {
			out = r.e.rebuild(n, ops, pick(n.Kind == Rec, n.Flags, n.Flags&r.keep))
			if r.lost != nil && n.Flags != 0 {
				r.lost(n.Flags, out)
			}
		}
	}
	const worthRemembering = 8
	if n.size > worthRemembering {
		if r.done == nil {
			r.done = map[*Node]*Node{}
		}
		r.done[n] = out
	}
	return out
}

func (e *Engine) rewrite(n *Node, keep Flags, replace func(*Node) *Node) *Node {
	return (&rewriter{e: e, replace: replace, keep: keep}).visit(n)
}
