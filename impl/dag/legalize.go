package dag

// legalizer rewrites a graph so that every scalar integer is exactly one register wide. Narrower integers are
// promoted: they live in a wider type whose extra bits are undefined. Those of two registers are expanded into
// halves. Widths in between are promoted to two registers first.
type legalizer struct {
	*Graph
	reg  Type
	done [][2]*Node // by node: its legal form, its promoted form, or its halves
}

// LegalizeTypes leaves only register-sized scalar integers, and reports whether anything changed. Vectors and
// floating-point values are left as they are.
func (g *Graph) LegalizeTypes() bool {
	l := &legalizer{Graph: g, reg: g.register()}
	nodes, needed := g.Nodes(), false
	for _, n := range nodes {
		needed = needed || !l.isLegal(n)
	}
	if !needed {
		return false
	}
	for _, n := range depthFirst(nodes, g.Len()) {
		l.process(n)
	}
	g.SetRoot(l.legal(g.Root()))
	return true
}

// depthFirst orders nodes so that each follows its operands as closely as it can.
func depthFirst(nodes []*Node, ids int) []*Node {
	waiting := make([]int32, ids)
	order := make([]*Node, 0, len(nodes))
	var ready []*Node
	for _, n := range nodes {
		if waiting[n.id] = int32(len(n.Args)); len(n.Args) == 0 {
			ready = append(ready, n)
		}
	}
	for len(ready) > 0 {
		n := ready[len(ready)-1]
		ready, order = ready[:len(ready)-1], append(order, n)
		n.eachUser(func(u *Node) {
			if waiting[u.id]--; waiting[u.id] == 0 {
				ready = append(ready, u)
			}
		})
	}
	return order
}

func (l *legalizer) isLegal(n *Node) bool    { return !n.Type.IsInt() || n.Type == l.reg }
func (l *legalizer) isExpanded(n *Node) bool { return n.Type == Int(2*l.reg.Bits) }

func (l *legalizer) wider(t Type) Type {
	if t.Bits < l.reg.Bits {
		return l.reg
	}
	return Int(2 * l.reg.Bits)
}

func (l *legalizer) set(n, first, second *Node) {
	if n.ID() >= len(l.done) {
		l.done = append(l.done, make([][2]*Node, l.Len()+32-len(l.done))...)
	}
	l.done[n.id] = [2]*Node{first, second}
}

func (l *legalizer) process(n *Node) [2]*Node {
	if n.ID() < len(l.done) && l.done[n.id][0] != nil {
		return l.done[n.id]
	}
	switch {
	case n.Op == Result:
		if owner := l.process(n.Owner)[0]; n.ID() >= len(l.done) || l.done[n.id][0] == nil {
			l.set(n, owner.Result(int(n.Imm)), nil)
		}
	case l.isLegal(n):
		l.set(n, l.legalizeOperands(n), nil)
	case l.isExpanded(n):
		lo, hi := l.expand(n)
		l.set(n, l.legal(lo), l.legal(hi))
	default:
		wide := l.promote(n)
		if l.isLegal(wide) {
			wide = l.legal(wide)
		}
		l.set(n, wide, nil)
	}
	return l.done[n.id]
}

// legal returns a node of legal type with all its operands made legal.
func (l *legalizer) legal(n *Node) *Node { return l.process(n)[0] }

// promoted returns n in the next wider type, or n itself if it needs no promotion.
func (l *legalizer) promoted(n *Node) *Node {
	if l.isExpanded(n) {
		return n
	}
	return l.process(n)[0]
}

func (l *legalizer) halves(n *Node) (lo, hi *Node) {
	pair := l.process(n)
	return pair[0], pair[1]
}

func (l *legalizer) zeroExtended(n *Node) *Node { return l.zeroExtendInReg(l.promoted(n), n.Bits()) }
func (l *legalizer) signExtended(n *Node) *Node { return l.InReg(SExtInReg, l.promoted(n), n.Bits()) }

func (l *legalizer) extended(ext Op, n *Node) *Node {
	switch ext {
	case ZExt:
		return l.zeroExtended(n)
	case SExt:
		return l.signExtended(n)
	}
	return l.promoted(n)
}

// comparable promotes two values so that cond still orders them.
func (l *legalizer) comparable(x, y *Node, cond Cond) (*Node, *Node) {
	if cond.isSigned() {
		return l.signExtended(x), l.signExtended(y)
	}
	px, py := l.promoted(x), l.promoted(y)
	if l.Target.prefersSigned(x.Type) {
		if l.isZero(px, ^x.ones()) && l.isZero(py, ^x.ones()) {
			return px, py
		}
		return l.signExtended(x), l.signExtended(y)
	}
	if spare := px.Bits() - x.Bits(); l.SignBits(px) > spare && l.SignBits(py) > spare {
		return px, py
	}
	return l.zeroExtended(x), l.zeroExtended(y)
}

// amount returns a shift amount as one register.
func (l *legalizer) amount(n *Node) *Node { return l.legal(l.Resize(ZExt, l.reg, n)) }

// legalizeOperands handles a node whose own type is legal.
func (l *legalizer) legalizeOperands(n *Node) *Node {
	var space [4]*Node
	args, allLegal := space[:0], true
	for _, a := range n.Args {
		allLegal = allLegal && l.isLegal(a)
	}
	if !allLegal {
		if v := l.rewriteUser(n); v != nil {
			return l.legal(v)
		}
	}
	changed := false
	for _, a := range n.Args {
		// Operations that are not modelled keep an operand alive through its lowest register.
		v := l.process(a)[0]
		if !l.isLegal(v) {
			v = l.process(v)[0]
		}
		args, changed = append(args, v), changed || v != a
	}
	if !changed {
		return n
	}
	return l.Update(n, args...)
}

// rewriteUser replaces a node of legal type that has an operand of illegal type.
func (l *legalizer) rewriteUser(n *Node) *Node {
	if n.Type.Lanes > 0 {
		return nil
	}
	switch n.Op {
	case ZExt, SExt, AnyExt:
		return l.extended(n.Op, n.X())
	case Trunc, Half:
		return l.process(l.promoted(n.X()))[n.Imm]
	case Select:
		return l.Select(l.zeroExtended(n.X()), l.legal(n.Y()), l.legal(n.Args[2]))
	case Branch:
		return l.Rebuild(n, l.legal(n.X()), l.zeroExtended(n.Y()))
	case SetCC:
		x, y, cond := l.comparison(n.X(), n.Y(), n.Cond)
		if y == nil {
			return x
		}
		return l.Compare(n.Type, x, y, cond)
	case SelectCC:
		x, y, cond := l.comparisonWithZero(n.X(), n.Y(), n.Cond)
		return l.SelectCC(x, y, l.legal(n.Args[2]), l.legal(n.Args[3]), cond)
	case BranchCC:
		x, y, cond := l.comparisonWithZero(n.Y(), n.Args[2], n.Cond)
		return l.Make(Node{Op: BranchCC, Type: Chain(), Cond: cond, Imm: n.Imm, Source: n.Source}, l.legal(n.X()), x, y)
	case Shl, Srl, Sra, Rotl, Rotr:
		return l.Binary(n.Op, l.legal(n.X()), l.amount(n.Y()))
	case Store:
		if !l.isExpanded(n.Y()) {
			return l.Store(l.legal(n.X()), l.promoted(n.Y()), l.legal(n.Address()), *n.Mem)
		}
		return l.expandStore(n)
	}
	return nil
}

// comparison returns an equivalent comparison of registers, or its outcome as x with a nil y.
func (l *legalizer) comparison(x, y *Node, cond Cond) (*Node, *Node, Cond) {
	if !l.isLegal(x) && !l.isExpanded(x) {
		x, y = l.comparable(x, y, cond)
	}
	if l.isExpanded(x) {
		return l.expandComparison(x, y, cond)
	}
	return x, y, cond
}

func (l *legalizer) comparisonWithZero(x, y *Node, cond Cond) (*Node, *Node, Cond) {
	if x, y, cond = l.comparison(x, y, cond); y == nil {
		return x, l.Const(l.reg, 0), NE
	}
	return x, y, cond
}

// promote computes n in the next wider type.
func (l *legalizer) promote(n *Node) *Node {
	t := l.wider(n.Type)
	spare := t.Bits - n.Bits()
	switch n.Op {
	case Const:
		if n.Bits()%8 == 0 {
			return l.Const(t, uint64(n.Signed()))
		}
		return l.Const(t, n.Imm)
	case Undef:
		return l.Undef(t)
	case Add, Sub, Mul, And, Or, Xor:
		return l.Binary(n.Op, l.promoted(n.X()), l.promoted(n.Y()))
	case SDiv, SRem, SMin, SMax:
		return l.Flagged(n.Op, l.signExtended(n.X()), l.signExtended(n.Y()), n.Flags)
	case UDiv, URem:
		return l.Flagged(n.Op, l.zeroExtended(n.X()), l.zeroExtended(n.Y()), n.Flags)
	case UMin, UMax:
		x, y := l.comparable(n.X(), n.Y(), ULT)
		return l.Binary(n.Op, x, y)
	case Shl:
		return l.Binary(Shl, l.promoted(n.X()), l.amount(n.Y()))
	case Srl:
		return l.Binary(Srl, l.zeroExtended(n.X()), l.amount(n.Y()))
	case Sra:
		return l.Flagged(Sra, l.signExtended(n.X()), l.amount(n.Y()), n.Flags)
	case Rotl, Rotr:
		return l.promoted(l.expandRotate(n))
	case Fshl, Fshr:
		return l.promoteFunnel(n, t)
	case Abs:
		return l.Unary(Abs, t, l.signExtended(n.X()))
	case Bswap, BitReverse:
		return l.shift(Srl, l.Unary(n.Op, t, l.promoted(n.X())), spare)
	case Ctlz:
		return l.BinaryConst(Sub, l.Unary(Ctlz, t, l.zeroExtended(n.X())), uint64(spare))
	case Cttz:
		return l.Unary(Cttz, t, l.BinaryConst(Or, l.promoted(n.X()), 1<<n.Bits()))
	case Freeze:
		return l.Unary(Freeze, t, l.promoted(n.X()))
	case ZExt, SExt, AnyExt:
		if x := n.X(); l.isLegal(x) || l.wider(x.Type) != t {
			return l.Unary(n.Op, t, x)
		}
		return l.extended(n.Op, n.X())
	case Trunc:
		return l.Resize(AnyExt, t, l.promoted(n.X()))
	case SExtInReg:
		return l.InReg(SExtInReg, l.promoted(n.X()), int(n.Imm))
	case AssertZExt:
		return l.InReg(n.Op, l.zeroExtended(n.X()), int(n.Imm))
	case AssertSExt:
		return l.InReg(n.Op, l.signExtended(n.X()), int(n.Imm))
	case SetCC:
		return l.Unary(ZExt, t, l.Compare(l.reg, n.X(), n.Y(), n.Cond))
	case Select:
		return l.Select(n.X(), l.promoted(n.Y()), l.promoted(n.Args[2]))
	case SelectCC:
		return l.SelectCC(n.X(), n.Y(), l.promoted(n.Args[2]), l.promoted(n.Args[3]), n.Cond)
	case Load:
		mem := *n.Mem
		if mem.Ext == Invalid {
			mem.Ext = AnyExt
		}
		wide := l.Load(t, l.legal(n.X()), l.legal(n.Address()), mem)
		l.set(n.OutChain(), l.legal(wide.OutChain()), nil)
		return wide
	}
	return l.retype(n, t, 0)
}

// retype stands in for an operation that is not modelled: the same operation, said to yield another type.
func (l *legalizer) retype(n *Node, t Type, part uint64) *Node {
	m := l.Make(Node{Op: n.Op, Type: t, Cond: n.Cond, Imm: n.Imm + part, Mem: n.Mem, Source: n.Source}, n.Args...)
	for i, r := range n.results {
		if r != nil {
			l.WithResults(m, []Type{n.results[0].Type, r.Type}[:i+1]...)
		}
	}
	return m
}

func (l *legalizer) promoteFunnel(n *Node, t Type) *Node {
	hi, lo, width := l.promoted(n.X()), l.promoted(n.Y()), n.Bits()
	amount := l.BinaryConst(URem, l.zeroExtended(n.Args[2]), uint64(width))
	if t.Bits >= 2*width && !amount.IsConst() {
		both := l.Binary(Or, l.shift(Shl, hi, width), l.zeroExtendInReg(lo, width))
		if n.Op == Fshr {
			return l.Binary(Srl, both, amount)
		}
		return l.shift(Srl, l.Binary(Shl, both, amount), width)
	}
	if n.Op == Fshr {
		amount = l.BinaryConst(Add, amount, uint64(t.Bits-width))
	}
	return l.Make(Node{Op: n.Op, Type: t}, hi, l.shift(Shl, lo, t.Bits-width), amount)
}
