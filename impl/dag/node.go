// Package dag is the selection DAG that the back ends share: one graph for each basic block, in which equal nodes
// are merged, uses are counted and memory operations are ordered by chains.
//
// A [Builder] turns IR into graphs, a [Combiner] rewrites a graph with named rules, and [Graph.LegalizeTypes]
// leaves only register-sized integers. What a selector may fold depends on which nodes are shared at the moment it
// looks, so the order of visits follows LLVM 22's.
package dag

import (
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Op is what a node computes.
type Op uint16

// The target-independent operations. Integer operations work lane by lane on vectors.
const (
	Invalid Op = iota

	Entry  // the chain that a block starts with
	Const  // Imm, zero-extended
	Undef  // any value
	Input  // register number Imm of Source, which another block or the caller computed
	Global // the address of Source
	Frame  // the address of the alloca Source, or without one of the stack argument at offset Imm
	Result // result number Imm of Owner
	Opaque // register number Imm of Source, an operation on Args that is not modelled

	Join    // a chain that follows all of Args
	Output  // chain, value: register number Imm of Source is made available to other blocks
	Return  // chain, values
	Branch  // chain, condition: tests the IR condition Source, or its negation if Imm is 1
	Effect  // chain, values: a call or other operation Source that is ordered like a store
	Receive // chain: register number Imm of what the Effect Source produced
	Load    // chain, address, and an offset if indexed; see Mem
	Store   // chain, value, address, and an offset if indexed; see Mem

	Add
	Sub
	Mul
	MulHiS
	MulHiU
	SDiv
	UDiv
	SRem
	URem
	And
	Or
	Xor
	Shl
	Srl
	Sra
	Rotl
	Rotr
	SMin
	SMax
	UMin
	UMax
	Fshl
	Fshr
	Abs
	Bswap
	BitReverse
	Ctlz
	Cttz
	Freeze

	ZExt
	SExt
	AnyExt // the new bits are undefined
	Trunc
	SExtInReg  // sign-extends the low Imm bits
	AssertZExt // the operand is known to be zero-extended from Imm bits
	AssertSExt // the operand is known to be sign-extended from Imm bits
	Pair       // low half, high half
	Words      // the registers of a wider integer or a struct, for a user that is not modelled
	Half       // the low (Imm 0) or high (Imm 1) register of a value

	SetCC    // x, y: 1 if x Cond y, else 0
	Select   // condition, then, else
	SelectCC // x, y, then, else
	BranchCC // chain, x, y: like Branch

	AddCarry   // x, y, and perhaps a carry; result 1 is the carry out
	SubBorrow  // x, y, and perhaps a borrow; result 1 is the borrow out
	SetCCCarry // x, y, borrow: compares the high halves of wider integers
	MulLoHiS   // result 1 is the high half
	MulLoHiU
	ShlParts // low, high, amount; result 1 is the high half
	SrlParts
	SraParts
	CallParts // the halves of x and y: the run-time library computes the Op in Imm; result 1 is the high half

	// FirstVectorOp and FirstTargetOp start the ranges left to vector operations and to each target.
	FirstVectorOp Op = 100
	FirstTargetOp Op = 180
	opLimit       Op = 256
)

const opNames = "invalid entry const undef input global frame result opaque join output return branch effect " +
	"receive load store add sub mul mulhs mulhu sdiv udiv srem urem and or xor shl srl sra rotl rotr smin smax " +
	"umin umax fshl fshr abs bswap bitreverse ctlz cttz freeze zext sext anyext trunc sextinreg assertzext " +
	"assertsext pair words half setcc select selectcc branchcc addcarry subborrow setcccarry mullohis mullohiu " +
	"shlparts srlparts sraparts callparts"

func (op Op) String() string {
	if names := strings.Fields(opNames); int(op) < len(names) {
		return names[op]
	}
	return fmt.Sprintf("op%d", uint16(op))
}

// Commutes reports whether the two operands may be exchanged.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, MulHiS, MulHiU, And, Or, Xor, SMin, SMax, UMin, UMax:
		return true
	}
	return false
}

func (op Op) isLogic() bool  { return op == And || op == Or || op == Xor }
func (op Op) isShift() bool  { return op == Shl || op == Srl || op == Sra }
func (op Op) isExtend() bool { return op == ZExt || op == SExt || op == AnyExt }

// Kind is the class of a value, or of a vector's elements.
type Kind uint8

// The kinds. Pointers are integers; integers of more than 64 bits and aggregates are Other.
const (
	Other Kind = iota
	Integer
	Float
	Token
)

// Type is the type of a node. The zero Lanes means a scalar; a scalable vector has a multiple of Lanes.
type Type struct {
	Kind     Kind
	Scalable bool
	Bits     int // of one element
	Lanes    int
}

// Int returns the scalar integer type of the given width.
func Int(bits int) Type { return Type{Kind: Integer, Bits: bits} }

// Chain returns the type of values that only order side effects.
func Chain() Type { return Type{Kind: Token} }

// IsInt reports whether t is a scalar integer.
func (t Type) IsInt() bool { return t.Kind == Integer && t.Lanes == 0 }

// Size returns the width of the whole value in bits; for a scalable vector, the least.
func (t Type) Size() int { return t.Bits * max(t.Lanes, 1) }

// Flags are promises about an operation; breaking one gives poison.
type Flags uint8

// The flags, named as in IR.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NonNeg
)

// Indexing says whether an access also yields an updated address, and which of the two addresses it touches.
type Indexing uint8

// The indexing modes.
const (
	Unindexed Indexing = iota
	PreInc
	PreDec
	PostInc
	PostDec
)

// Mem describes the memory that a node touches. It is shared between nodes and never edited.
type Mem struct {
	Type     Type // in memory; narrower than the value for an extending load or a truncating store
	Ext      Op   // ZExt, SExt or AnyExt for an extending load
	Indexing Indexing
	Align    int       // in bytes
	Volatile bool      // volatile or atomic
	Source   *ir.Value // the instruction that the access comes from, if there is one
	Offset   int       // bytes from the address that Source uses
	Object   *ir.Value // what the address is derived from, if that is known
	// Anchor, if set, is a pointer that the address lies Distance + Offset bytes past.
	Anchor   *ir.Value
	Distance int64
}

// Node is an operation and also its first result. Further results are [Result] nodes that belong to it.
// Only the graph changes Args, since it keeps the use lists and merges nodes that become equal.
type Node struct {
	Op     Op
	Cond   Cond
	Flags  Flags
	Type   Type
	Args   []*Node
	Imm    uint64
	Mem    *Mem
	Source *ir.Value
	Owner  *Node

	results [2]*Node
	users   []*Node // one entry for each use, oldest first
	id      int32
	slot    int32 // one more than the position in the combiner's worklist, or 0
	mark    int32 // scratch for walks
	visited bool  // by the running combiner
	dead    bool

	argSpace  [3]*Node
	userSpace [2]*Node
}

// ID is a small number that is unique in the node's graph.
func (n *Node) ID() int { return int(n.id) }

// X returns the first operand.
func (n *Node) X() *Node { return n.Args[0] }

// Y returns the second operand.
func (n *Node) Y() *Node { return n.Args[1] }

// Bits returns the width of the node's scalar or element type.
func (n *Node) Bits() int { return n.Type.Bits }

// Users returns the nodes that use this result, once for each use, oldest first. The slice must not be changed.
func (n *Node) Users() []*Node { return n.users }

// OneUse reports whether this result is used exactly once.
func (n *Node) OneUse() bool { return len(n.users) == 1 }

// Dead reports whether the node has been removed from its graph.
func (n *Node) Dead() bool { return n.dead }

// Def returns the operation that computes this result.
func (n *Node) Def() *Node {
	if n.Owner != nil {
		return n.Owner
	}
	return n
}

// Result returns result number i, or nil if the node has none. Result 0 is the node itself.
func (n *Node) Result(i int) *Node {
	if i == 0 {
		return n
	}
	return n.results[i-1]
}

// OutChain returns the chain that the node produces, or nil.
func (n *Node) OutChain() *Node {
	for _, r := range [...]*Node{n, n.results[0], n.results[1]} {
		if r != nil && r.Type.Kind == Token {
			return r
		}
	}
	return nil
}

// Address returns the address operand of a Load or Store.
func (n *Node) Address() *Node {
	if n.Op == Store {
		return n.Args[2]
	}
	return n.Args[1]
}

// Updated returns the new address that an indexed Load or Store yields.
func (n *Node) Updated() *Node {
	if n.Op == Store {
		return n.results[0]
	}
	return n.results[1]
}

// uses counts the uses of all results.
func (n *Node) uses() int {
	count := len(n.users)
	for _, r := range n.results {
		if r != nil {
			count += len(r.users)
		}
	}
	return count
}

// IsConst reports whether the node is a scalar constant.
func (n *Node) IsConst() bool { return n.Op == Const }

// Is reports whether the node is the constant v, cut to the node's width.
func (n *Node) Is(v int64) bool { return n.Op == Const && n.Imm == uint64(v)&n.ones() }

// Signed returns the value of a constant, sign-extended.
func (n *Node) Signed() int64 { return signExtend(n.Imm, n.Bits()) }

// WithConst matches `x op constant`.
func (n *Node) WithConst(op Op) (x *Node, c uint64, ok bool) {
	if n.Op != op || n.Args[1].Op != Const {
		return nil, 0, false
	}
	return n.Args[0], n.Args[1].Imm, true
}

// IsNot matches `x xor -1`.
func (n *Node) IsNot() bool { return n.Op == Xor && n.Y().Is(-1) }

func (n *Node) isNeg() bool      { return n.Op == Sub && n.X().Is(0) }
func (n *Node) ones() uint64     { return lowBits(n.Type.Bits) }
func (n *Node) signBit() uint64  { return 1 << (n.Type.Bits - 1) }
func (n *Node) has(f Flags) bool { return n.Flags&f != 0 }

// shiftBy matches a shift by a constant that is in range.
func (n *Node) shiftBy(op Op) (x *Node, amount int, ok bool) {
	x, c, ok := n.WithConst(op)
	return x, int(c), ok && c < uint64(n.Bits())
}

// other returns the operand of a binary node that is not x, or nil if neither is x.
func (n *Node) other(x *Node) *Node {
	switch x {
	case n.X():
		return n.Y()
	case n.Y():
		return n.X()
	}
	return nil
}

// String prints the expression that the node computes, leaving out chains.
func (n *Node) String() string { return n.format(8) }

func (n *Node) format(depth int) string {
	switch {
	case n.Op == Const:
		return fmt.Sprint(n.Signed())
	case n.Op == Result:
		return fmt.Sprintf("%s:%d", n.Owner.format(depth), n.Imm)
	case depth == 0 || len(n.Args) == 0:
		return fmt.Sprintf("%v%d", n.Op, n.id)
	}
	text := fmt.Sprintf("(%v", n.Op)
	if n.Type.Kind != Token {
		text += fmt.Sprintf(".%d", n.Bits())
	}
	if n.Cond != 0 {
		text += " " + n.Cond.String()
	}
	if n.Imm != 0 {
		text += fmt.Sprintf(" #%d", n.Imm)
	}
	for _, a := range n.Args {
		if a.Type.Kind != Token {
			text += " " + a.format(depth-1)
		}
	}
	return text + ")"
}
