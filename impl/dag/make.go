package dag

// The constructors in this file fold constants and identities at once, so no rule has to expect `x + 0`.

// Const returns the constant v, cut to the width of t.
func (g *Graph) Const(t Type, v uint64) *Node {
	return g.Make(Node{Op: Const, Type: t, Imm: v & lowBits(t.Bits)})
}

// Undef returns an undefined value.
func (g *Graph) Undef(t Type) *Node { return g.Make(Node{Op: Undef, Type: t}) }

func (g *Graph) register() Type { return Int(g.Target.RegisterBits) }

func (g *Graph) boolean(t Type, v bool) *Node {
	if v {
		return g.Const(t, 1)
	}
	return g.Const(t, 0)
}

// Binary returns `x op y`, of x's type.
func (g *Graph) Binary(op Op, x, y *Node) *Node { return g.Flagged(op, x, y, 0) }

// BinaryConst returns `x op c` for a scalar x.
func (g *Graph) BinaryConst(op Op, x *Node, c uint64) *Node {
	if op >= Shl && op <= Rotr {
		return g.Binary(op, x, g.Const(g.register(), c))
	}
	return g.Binary(op, x, g.Const(x.Type, c))
}

func (g *Graph) shift(op Op, x *Node, amount int) *Node { return g.BinaryConst(op, x, uint64(amount)) }

// Not returns the complement of the scalar x.
func (g *Graph) Not(x *Node) *Node { return g.BinaryConst(Xor, x, x.ones()) }

// Neg returns the negation of the scalar x.
func (g *Graph) Neg(x *Node) *Node { return g.Binary(Sub, g.Const(x.Type, 0), x) }

// Flagged is [Graph.Binary] with flags.
func (g *Graph) Flagged(op Op, x, y *Node, flags Flags) *Node {
	if x.Type.IsInt() {
		if op.Commutes() && x.IsConst() && !y.IsConst() {
			x, y = y, x
		}
		if v := g.simplifyBinary(op, x, y); v != nil {
			return v
		}
	}
	return g.Make(Node{Op: op, Type: x.Type, Flags: flags}, x, y)
}

func (g *Graph) simplifyBinary(op Op, x, y *Node) *Node {
	t := x.Type
	if x.IsConst() && y.IsConst() {
		if v, ok := foldBinary(op, x.Imm, y.Imm, t.Bits); ok || op.isShift() && x.Is(0) {
			return g.Const(t, v)
		}
		return g.Undef(t)
	}
	undef := x.Op == Undef || y.Op == Undef
	switch op {
	case Add, Sub, Xor:
		switch {
		case y.Is(0):
			return x
		case undef:
			return g.Undef(t)
		case t.Bits == 1 && op != Xor:
			return g.Binary(Xor, x, y)
		}
	case Or:
		if y.Is(0) {
			return x
		} else if undef {
			return g.Const(t, x.ones())
		}
	case And, Mul:
		switch {
		case undef || y.Is(0) && op == And:
			return g.Const(t, 0)
		case op == And && y.Is(-1):
			return x
		case op == Mul && t.Bits == 1:
			return g.Binary(And, x, y)
		}
	case Shl, Srl, Sra:
		switch {
		case x.Op == Undef:
			return g.Const(t, 0)
		case y.Op == Undef || y.IsConst() && y.Imm >= uint64(t.Bits):
			return g.Undef(t)
		case x.Is(0) || y.Is(0) || t.Bits == 1:
			return x
		}
	case Rotl, Rotr:
		if y.Is(0) {
			return x
		}
	}
	return nil
}

// Unary returns op applied to x, with the result type t.
func (g *Graph) Unary(op Op, t Type, x *Node) *Node {
	if (op.isExtend() || op == Trunc) && t == x.Type {
		return x
	}
	if t.IsInt() && x.Type.IsInt() {
		if v := g.simplifyUnary(op, t, x); v != nil {
			return v
		}
	}
	return g.Make(Node{Op: op, Type: t}, x)
}

func (g *Graph) simplifyUnary(op Op, t Type, x *Node) *Node {
	switch {
	case x.IsConst():
		if v, ok := foldUnary(op, x.Imm, x.Bits()); ok {
			return g.Const(t, v)
		}
	case x.Op == Undef && (op == AnyExt || op == Trunc):
		return g.Undef(t)
	case x.Op == Undef && (op.isExtend() || op == Freeze):
		return g.Const(t, 0)
	case op.isExtend() && x.Op.isExtend() && (x.Op == op || x.Op == ZExt || op == AnyExt):
		return g.Unary(x.Op, t, x.X())
	case op == AnyExt && x.Op == Trunc && x.X().Type == t:
		return x.X()
	case op == ZExt && x.Op == Trunc && x.X().Type == t && x.X().Op != And && g.isZero(x.X(), ^x.ones()):
		return x.X()
	case op == Trunc && x.Op == Trunc:
		return g.Unary(Trunc, t, x.X())
	case op == Trunc && x.Op.isExtend():
		return g.Resize(x.Op, t, x.X())
	case op == x.Op && (op == Bswap || op == BitReverse):
		return x.X()
	}
	return nil
}

// Resize extends x to t with ext, or truncates it.
func (g *Graph) Resize(ext Op, t Type, x *Node) *Node {
	if t.Bits < x.Bits() {
		ext = Trunc
	}
	return g.Unary(ext, t, x)
}

// InReg returns SExtInReg, AssertZExt or AssertSExt of the low bits of x.
func (g *Graph) InReg(op Op, x *Node, bits int) *Node {
	switch {
	case bits >= x.Bits():
		return x
	case op == SExtInReg && x.IsConst():
		return g.Const(x.Type, uint64(signExtend(x.Imm, bits)))
	}
	return g.Make(Node{Op: op, Type: x.Type, Imm: uint64(bits)}, x)
}

func (g *Graph) zeroExtendInReg(x *Node, bits int) *Node { return g.BinaryConst(And, x, lowBits(bits)) }

// Compare returns 1 or 0, of type t, for `x cond y`.
func (g *Graph) Compare(t Type, x, y *Node, cond Cond) *Node {
	if v := g.simplifyCompare(t, x, y, cond); v != nil {
		return v
	}
	return g.Make(Node{Op: SetCC, Type: t, Cond: cond}, x, y)
}

func (g *Graph) simplifyCompare(t Type, x, y *Node, cond Cond) *Node {
	switch {
	case !t.IsInt():
	case x == y || x.Op == Undef || y.Op == Undef:
		return g.boolean(t, cond.holds(0, 0, 1))
	case x.IsConst() && y.IsConst():
		return g.boolean(t, cond.holds(x.Imm, y.Imm, x.Bits()))
	}
	return nil
}

// Select returns `cond ? then : otherwise`.
func (g *Graph) Select(cond, then, otherwise *Node) *Node {
	switch {
	case cond.Is(0) || cond.Op == Undef || then.Op == Undef:
		return otherwise
	case cond.IsConst() || then == otherwise || otherwise.Op == Undef:
		return then
	}
	return g.Make(Node{Op: Select, Type: then.Type}, cond, then, otherwise)
}

// SelectCC returns `x cond y ? then : otherwise`.
func (g *Graph) SelectCC(x, y, then, otherwise *Node, cond Cond) *Node {
	return g.Make(Node{Op: SelectCC, Type: then.Type, Cond: cond}, x, y, then, otherwise)
}

// Join returns a chain that follows all the given ones.
func (g *Graph) Join(chains ...*Node) *Node {
	switch {
	case len(chains) == 0:
		return g.entry
	case len(chains) == 1, len(chains) == 2 && (chains[1] == g.entry || chains[0] == chains[1]):
		return chains[0]
	case len(chains) == 2 && chains[0] == g.entry:
		return chains[1]
	}
	return g.Make(Node{Op: Join, Type: Chain()}, chains...)
}

// Load returns an unindexed load of type t.
func (g *Graph) Load(t Type, chain, address *Node, mem Mem) *Node {
	if mem.Type == t {
		mem.Ext = Invalid
	}
	return g.WithResults(g.Make(Node{Op: Load, Type: t, Mem: &mem}, chain, address), Chain())
}

// Store returns an unindexed store.
func (g *Graph) Store(chain, value, address *Node, mem Mem) *Node {
	return g.Make(Node{Op: Store, Type: Chain(), Mem: &mem}, chain, value, address)
}

// part describes the access of the given width that starts offset bytes into m.
func (m *Mem) part(offset, bits int, ext Op) Mem {
	p := *m
	p.Type, p.Ext, p.Offset = Int(bits), ext, m.Offset+offset
	if offset != 0 {
		p.Align = min(p.Align, offset&-offset)
	}
	return p
}

func (m *Mem) bytes() int { return (m.Type.Size() + 7) / 8 }

func (g *Graph) offsetBy(address *Node, bytes int) *Node {
	return g.Flagged(Add, address, g.Const(address.Type, uint64(bytes)), NUW)
}

// Twice returns a node with two results of its first operand's type, such as [MulLoHiU].
func (g *Graph) Twice(op Op, args ...*Node) (first, second *Node) {
	n := g.WithResults(g.Make(Node{Op: op, Type: args[0].Type}, args...), args[0].Type)
	return n, n.results[0]
}
