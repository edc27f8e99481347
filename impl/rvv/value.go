package rvv

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// graph adds constructors for vector values, which fold constants as they go.
type graph struct{ *dag.Graph }

// lane is one lane of a constant vector, zero-extended.
type lane struct {
	bits     uint64
	isUndef  bool
	isPoison bool // and so undefined too, even when it is extended
}

func ones(width int) uint64 { return ^uint64(0) >> (64 - width) }

func signed(v uint64, width int) int64 { return int64(v) << (64 - width) >> (64 - width) }

func withLanes(t dag.Type, lanes int) dag.Type {
	t.Lanes = lanes
	return t
}

func withBits(t dag.Type, width int) dag.Type {
	t.Kind, t.Bits = dag.Integer, width
	return t
}

func elementOf(t dag.Type) dag.Type { return dag.Type{Kind: t.Kind, Bits: t.Bits} }

func isVector(n *dag.Node) bool { return n.Type.Lanes > 0 }

func (g graph) word() dag.Type { return dag.Int(g.Target.RegisterBits) }

func (g graph) number(n int) *dag.Node { return g.Const(g.word(), uint64(n)) }

func (g graph) node(op dag.Op, t dag.Type, args ...*dag.Node) *dag.Node {
	return g.Make(dag.Node{Op: op, Type: t}, args...)
}

// laneNode has no integer type, so that the legalisation of scalars leaves it whole.
func (g graph) laneNode(width int, l lane) *dag.Node {
	if l.isPoison {
		return g.Make(dag.Node{Op: dag.Undef, Type: dag.Type{Bits: width}, Imm: 1})
	} else if l.isUndef {
		return g.Undef(dag.Type{Bits: width})
	}
	return g.Const(dag.Type{Bits: width}, l.bits)
}

func (g graph) splatConst(t dag.Type, v uint64) *dag.Node {
	return g.node(dag.Splat, t, g.laneNode(t.Bits, lane{bits: v}))
}

func (g graph) allTrue(t dag.Type) *dag.Node { return g.splatConst(withBits(t, 1), 1) }

// constant makes a fixed vector, or a scalable one whose lanes are all equal.
func (g graph) constant(t dag.Type, lanes []lane) *dag.Node {
	args := make([]*dag.Node, len(lanes))
	for i, l := range lanes {
		args[i] = g.laneNode(t.Bits, l)
	}
	return g.buildVector(t, args)
}

func (g graph) buildVector(t dag.Type, args []*dag.Node) *dag.Node {
	if !slices.ContainsFunc(args, func(a *dag.Node) bool { return a != args[0] }) {
		return g.splat(t, args[0])
	}
	return g.node(dag.BuildVector, t, args...)
}

func (g graph) splat(t dag.Type, x *dag.Node) *dag.Node {
	switch x.Op {
	case dag.Undef:
		return g.Undef(t)
	case dag.Const:
		return g.splatConst(t, x.Imm)
	case dag.ExtractLane:
		if x.X().Type == t && t.Lanes == 1 && !t.Scalable && x.Y().Is(0) && x.Bits() >= t.Bits {
			return x.X()
		}
	}
	return g.node(dag.Splat, t, x)
}

// splatValue returns the constant in every lane of n, or in every defined one.
func splatValue(n *dag.Node) (v uint64, ok bool) {
	if n.Op != dag.Splat && n.Op != dag.BuildVector {
		return 0, false
	}
	for _, a := range n.Args {
		if a.Op == dag.Undef {
			continue
		}
		if !a.IsConst() || ok && a.Imm&ones(n.Bits()) != v {
			return 0, false
		}
		v, ok = a.Imm&ones(n.Bits()), true
	}
	return v, ok
}

func isSplatOf(n *dag.Node, v uint64) bool {
	found, ok := splatValue(n)
	return ok && found == v&ones(n.Bits())
}

func isConstant(n *dag.Node) bool {
	return (n.Op == dag.Splat || n.Op == dag.BuildVector) &&
		!slices.ContainsFunc(n.Args, func(a *dag.Node) bool { return !a.IsConst() && a.Op != dag.Undef })
}

// lanesOf returns the lanes of a constant vector, or nil. A scalable one gives those of one vscale.
func lanesOf(n *dag.Node) []lane {
	if !isConstant(n) {
		return nil
	}
	lanes := make([]lane, n.Type.Lanes)
	for i := range lanes {
		a := n.Args[i%len(n.Args)]
		if lanes[i].isUndef = a.Op == dag.Undef; lanes[i].isUndef {
			lanes[i].isPoison = a.Imm == 1
		} else {
			lanes[i].bits = a.Imm & ones(n.Bits())
		}
	}
	return lanes
}

func foldLane(op dag.Op, x, y lane, width int) lane {
	a, b := x.bits, y.bits
	switch {
	case (x.isUndef || y.isUndef) && (op == dag.Add || op == dag.Sub || op == dag.Xor),
		(op == dag.Shl || op == dag.Srl || op == dag.Sra) && b >= uint64(width):
		return lane{isUndef: true}
	case op == dag.Add:
		a += b
	case op == dag.Sub:
		a -= b
	case op == dag.Mul:
		a *= b
	case op == dag.And:
		a &= b
	case op == dag.Or:
		a |= b
	case op == dag.Xor:
		a ^= b
	case op == dag.Shl:
		a <<= b
	case op == dag.Srl:
		a >>= b
	case op == dag.Sra:
		a = uint64(signed(a, width) >> b)
	}
	return lane{bits: a & ones(width)}
}

// arithmetic lists the lane-wise operations on two vectors that are modelled.
var arithmetic = []dag.Op{dag.Add, dag.Sub, dag.Mul, dag.And, dag.Or, dag.Xor, dag.Shl, dag.Srl, dag.Sra}

func (g graph) binary(op dag.Op, x, y *dag.Node) *dag.Node {
	if v := g.foldBinary(op, x, y); v != nil {
		return v
	}
	return g.node(op, x.Type, x, y)
}

func (g graph) foldBinary(op dag.Op, x, y *dag.Node) *dag.Node {
	t := x.Type
	if isConstant(x) && isConstant(y) {
		a, b := lanesOf(x), lanesOf(y)
		for i := range a {
			a[i] = foldLane(op, a[i], b[i], t.Bits)
		}
		return g.constant(t, a)
	}
	if isConstant(x) && op.Commutes() {
		return g.binary(op, y, x)
	}
	switch {
	case (x.Op == dag.Undef || y.Op == dag.Undef) && (op == dag.Add || op == dag.Sub || op == dag.Xor):
		return g.Undef(t)
	case x.Op == dag.Undef && op != dag.Or, x == y && (op == dag.Sub || op == dag.Xor):
		return g.splatConst(t, 0)
	case x == y && (op == dag.And || op == dag.Or):
		return x
	}
	c, ok := splatValue(y)
	switch {
	case !ok:
		return nil
	case op >= dag.Shl && c >= uint64(t.Bits):
		return g.Undef(t)
	case c == 0 && (op == dag.Mul || op == dag.And), c == ones(t.Bits) && op == dag.Or:
		return g.splatConst(t, c)
	case c == 0, c == 1 && op == dag.Mul, c == ones(t.Bits) && op == dag.And:
		return x
	case x.Op == dag.Step && (op == dag.Mul || op == dag.Shl && c < uint64(t.Bits)):
		return g.step(t, foldLane(op, lane{bits: x.Imm}, lane{bits: c}, t.Bits).bits)
	}
	return nil
}

func (g graph) compare(pred ir.Pred, x, y *dag.Node) *dag.Node {
	t, a, b := withBits(x.Type, 1), lanesOf(x), lanesOf(y)
	if x == y || isSplatOf(y, 0) && (pred == ir.ULT || pred == ir.UGE) {
		a, b = make([]lane, t.Lanes), make([]lane, t.Lanes)
	} else if a == nil || b == nil {
		return g.Make(dag.Node{Op: dag.SetCC, Type: t, Cond: dag.CondOf(pred)}, x, y)
	}
	for i := range a {
		holds := pred.Holds(ir.NewUint(x.Bits(), a[i].bits), ir.NewUint(x.Bits(), b[i].bits))
		if a[i] = (lane{}); holds {
			a[i].bits = 1
		}
	}
	return g.constant(t, a)
}

func (g graph) step(t dag.Type, by uint64) *dag.Node {
	if by&ones(t.Bits) == 0 {
		return g.splatConst(t, 0)
	}
	return g.Make(dag.Node{Op: dag.Step, Type: t, Imm: by & ones(t.Bits)})
}

// scaled multiplies each lane by a constant.
func (g graph) scaled(x *dag.Node, by uint64) *dag.Node {
	if by &= ones(x.Bits()); by == 1 {
		return x
	} else if bits.OnesCount64(by) == 1 {
		return g.binary(dag.Shl, x, g.splatConst(x.Type, uint64(bits.TrailingZeros64(by))))
	}
	return g.binary(dag.Mul, x, g.splatConst(x.Type, by))
}

// resize extends the lanes of x with ext, or cuts them.
func (g graph) resize(ext dag.Op, x *dag.Node, width int) *dag.Node {
	if width < x.Bits() {
		ext = dag.Trunc
	}
	if v := g.foldResize(ext, x, width); v != nil {
		return v
	}
	return g.node(ext, withBits(x.Type, width), x)
}

func (g graph) foldResize(op dag.Op, x *dag.Node, width int) *dag.Node {
	t := withBits(x.Type, width)
	switch {
	case width == x.Bits():
		return x
	case x.Op == dag.Undef && op == dag.Trunc:
		return g.Undef(t)
	case x.Op == dag.Undef:
		return g.splatConst(t, 0)
	case isConstant(x):
		lanes := lanesOf(x)
		for i, l := range lanes {
			if op == dag.SExt {
				l.bits = uint64(signed(l.bits, x.Bits()))
			}
			lanes[i] = lane{l.bits & ones(width), l.isPoison || l.isUndef && op == dag.Trunc, l.isPoison}
		}
		return g.constant(t, lanes)
	case x.Op == dag.ZExt, x.Op == dag.SExt && op != dag.ZExt, x.Op == dag.Trunc && op == dag.Trunc:
		return g.resize(x.Op, x.X(), width)
	}
	return nil
}

func (g graph) bitcast(t dag.Type, x *dag.Node) *dag.Node {
	if v := g.foldBitcast(t, x); v != nil {
		return v
	}
	return g.node(dag.Bitcast, t, x)
}

func (g graph) foldBitcast(t dag.Type, x *dag.Node) *dag.Node {
	switch {
	case x.Type.Size() != t.Size():
		return nil // a scalar was promoted or halved
	case x.Type == t:
		return x
	case x.Op == dag.Undef:
		return g.Undef(t)
	case x.Op == dag.Bitcast && x.X().Type.Size() == t.Size():
		return g.bitcast(t, x.X())
	case isSplatOf(x, 0) && t.Lanes > 0:
		return g.splatConst(t, 0)
	case isConstant(x) && t.IsInt():
		return g.Const(t, packedLanes(x))
	case x.IsConst() && t.Lanes == 0 && t.Bits <= 64:
		return g.Const(t, x.Imm)
	}
	return nil
}

// packedLanes returns the bits of a constant vector of at most 64.
func packedLanes(x *dag.Node) (packed uint64) {
	for i, l := range lanesOf(x) {
		packed |= l.bits << (i * x.Bits())
	}
	return packed
}

// count returns the scalar number of lanes of t, times a factor.
func (m *machine) count(g graph, t dag.Type, factor int) *dag.Node {
	switch {
	case !t.Scalable:
		return g.number(t.Lanes * factor)
	case m.isExact:
		return g.number(t.Lanes * factor * m.minVLen / blockBits)
	}
	return g.BinaryConst(dag.Mul, g.node(dag.VScale, g.word()), uint64(t.Lanes*factor))
}

func (g graph) choose(mask, yes, no *dag.Node) *dag.Node {
	if v := foldChoice(mask, yes, no); v != nil {
		return v
	}
	return g.node(dag.Select, yes.Type, mask, yes, no)
}

func foldChoice(mask, yes, no *dag.Node) *dag.Node {
	switch {
	case yes == no || no.Op == dag.Undef || isSplatOf(mask, 1) || mask.Is(1):
		return yes
	case yes.Op == dag.Undef || isSplatOf(mask, 0) || mask.Is(0):
		return no
	}
	return nil
}
