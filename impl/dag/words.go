package dag

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Known bits and constants end at 64 bits, so wider integers are split into registers as the graph is built, where
// LLVM splits them after its first combines.

const wordBits = 32

// words is an integer of 65 to 128 bits, lowest word first. The bits beyond its width are undefined.
type words [4]*Node

func (b *Builder) isWide(t *ir.Type) bool {
	return b.SplitWide && t.IsInt() && t.Bits > 64 && t.Bits <= len(words{})*wordBits
}

func (b *Builder) pack(t *ir.Type, w words) *Node {
	return b.Make(Node{Op: Words, Type: b.TypeOf(t)}, w[:]...)
}

func eachWord(word func(i int) *Node) (w words) {
	for i := range w {
		w[i] = word(i)
	}
	return w
}

// words returns an integer of any width, extended with ext.
func (b *Builder) words(v *ir.Value, ext Op) (w words) {
	n, reg := b.Value(v), b.register()
	switch {
	case n.Op == Words:
		w = words(n.Args)
	case n.Type.IsInt():
		copy(w[:], b.scatter(nil, n, ext))
	default:
		w = eachWord(func(i int) *Node { return b.Make(Node{Op: Opaque, Type: reg, Imm: uint64(i)}, n) })
	}
	top := (n.Bits() - 1) / wordBits
	fill, used := b.Undef(reg), n.Bits()-top*wordBits
	switch ext {
	case ZExt:
		w[top], fill = b.zeroExtendInReg(w[top], used), b.Const(reg, 0)
	case SExt:
		w[top] = b.InReg(SExtInReg, w[top], used)
		fill = b.shift(Sra, w[top], wordBits-1)
	}
	for i := top + 1; i < len(w); i++ {
		w[i] = fill
	}
	return w
}

// wide translates what makes or reads a wide integer, or returns nil.
func (b *Builder) wide(v *ir.Value) *Node {
	switch {
	case b.isWide(v.Type):
		if w := b.wideResult(v); w[0] != nil {
			return b.pack(v.Type, w)
		}
	case len(v.Args) == 0 || !b.isWide(v.Args[0].Type):
	case v.Op == ir.Trunc:
		w := b.words(v.Args[0], AnyExt)
		return b.Unary(Trunc, b.TypeOf(v.Type), b.Make(Node{Op: Pair, Type: Int(2 * wordBits)}, w[0], w[1]))
	case v.Op == ir.ICmp:
		return b.compareWords(v.Args[0], v.Args[1], CondOf(v.Pred))
	case v.Op == ir.Store:
		w, address, mem := b.words(v.Args[0], AnyExt), b.Value(v.Args[1]), b.MemOf(v, v.Args[0].Type)
		chain, stores := b.Flush(), []*Node(nil)
		for at := 0; at < mem.Type.Bits; at += wordBits {
			part := mem.part(at/8, min(mem.Type.Bits-at, wordBits), Invalid)
			stores = append(stores, b.Store(chain, w[at/wordBits], b.offsetBy(address, at/8), part))
		}
		b.SetRoot(b.Join(stores...))
		return b.Root()
	}
	return nil
}

func (b *Builder) wideResult(v *ir.Value) (w words) {
	arg := func(i int) words { return b.words(v.Args[i], AnyExt) }
	switch op := binaryOps[v.Op]; v.Op {
	case ir.ConstInt:
		return eachWord(func(i int) *Node {
			return b.Const(b.register(), v.Int.SExt(len(w)*wordBits).LShr(i*wordBits).Trunc(wordBits).Uint64())
		})
	case ir.Trunc:
		return arg(0)
	case ir.ZExt:
		return b.words(v.Args[0], ZExt)
	case ir.SExt:
		return b.words(v.Args[0], SExt)
	case ir.And, ir.Or, ir.Xor:
		x, y := arg(0), arg(1)
		return eachWord(func(i int) *Node { return b.Binary(op, x[i], y[i]) })
	case ir.Add, ir.Sub:
		return b.sumWords(AddCarry+op-Add, arg(0), arg(1))
	case ir.Mul:
		if k := v.Args[1]; k.Op == ir.ConstInt && k.Int.ActiveBits() == k.Int.TrailingZeros()+1 {
			return b.shiftWords(Shl, v.Args[0], k.Int.TrailingZeros())
		}
		return b.multiplyWords(arg(0), arg(1))
	case ir.Shl, ir.LShr, ir.AShr:
		if amount, ok := wideAmount(v.Args[1]); ok {
			return b.shiftWords(op, v.Args[0], amount)
		}
	case ir.Select:
		return b.selectWords(b.Value(v.Args[0]), arg(1), arg(2))
	case ir.Load:
		return b.loadWords(v)
	case ir.Call:
		return b.wideIntrinsic(v)
	}
	return w
}

// wideAmount matches a constant amount that is in range.
func wideAmount(v *ir.Value) (amount int, ok bool) {
	if v.Op != ir.ConstInt || v.Int.ActiveBits() > 8 {
		return 0, false
	}
	return int(v.Int.Uint64()), int(v.Int.Uint64()) < v.Type.Bits
}

func (b *Builder) wideIntrinsic(call *ir.Value) (w words) {
	width := call.Type.Bits
	switch op := intrinsicOps[call.Intrinsic()]; op {
	case SMin, SMax, UMin, UMax:
		x, y := call.Args[0], call.Args[1]
		return b.selectWords(b.compareWords(x, y, extremeCond(op)), b.words(x, AnyExt), b.words(y, AnyExt))
	case Fshl, Fshr:
		if left, ok := wideAmount(call.Args[2]); ok && left != 0 {
			if op == Fshr {
				left = width - left
			}
			x, y := b.shiftWords(Shl, call.Args[0], left), b.shiftWords(Srl, call.Args[1], width-left)
			return eachWord(func(i int) *Node { return b.Binary(Or, x[i], y[i]) })
		}
	case Bswap, BitReverse:
		x := b.words(call.Args[0], AnyExt)
		w = eachWord(func(i int) *Node { return b.Unary(op, b.register(), x[len(x)-1-i]) })
		return b.moveWords(Srl, w, len(w)*wordBits-width)
	}
	return w
}

func (b *Builder) loadWords(v *ir.Value) (w words) {
	address, mem := b.Value(v.Args[0]), b.MemOf(v, v.Type)
	if mem.Volatile {
		return w
	}
	return eachWord(func(i int) *Node {
		at := i * wordBits
		if at >= mem.Type.Bits {
			return b.Undef(b.register())
		}
		part := mem.part(at/8, min(mem.Type.Bits-at, wordBits), AnyExt)
		load := b.Load(b.register(), b.Root(), b.offsetBy(address, at/8), part)
		b.AddLoad(load.OutChain())
		return load
	})
}

func (g *Graph) selectWords(cond *Node, then, otherwise words) words {
	return eachWord(func(i int) *Node { return g.Select(cond, then[i], otherwise[i]) })
}

// sumWords chains op, AddCarry or SubBorrow, through the words.
func (g *Graph) sumWords(op Op, x, y words) (w words) {
	var carry *Node
	w[0], carry = g.Twice(op, x[0], y[0])
	for i := 1; i < len(w); i++ {
		w[i], carry = g.Twice(op, x[i], y[i], carry)
	}
	return w
}

func (g *Graph) multiplyWords(x, y words) words {
	zero := g.Const(g.register(), 0)
	sum := words{zero, zero, zero, zero}
	for j, factor := range y {
		low, high := words{zero, zero, zero, zero}, words{zero, zero, zero, zero}
		for i := j; i < len(x) && !factor.Is(0); i++ {
			lo, hi := g.Twice(MulLoHiU, x[i-j], factor)
			if low[i] = lo; i+1 < len(x) {
				high[i+1] = hi
			}
		}
		sum = g.sumWords(AddCarry, sum, g.sumWords(AddCarry, low, high))
	}
	return sum
}

func (b *Builder) shiftWords(op Op, v *ir.Value, amount int) words {
	return b.moveWords(op, b.words(v, [...]Op{AnyExt, ZExt, SExt}[op-Shl]), amount)
}

// moveWords shifts all four words. A right shift is a left shift with the words in reverse order.
func (g *Graph) moveWords(op Op, x words, amount int) words {
	inward, outward, fill := Shl, Srl, g.Const(g.register(), 0)
	if op != Shl {
		inward, outward = Srl, Shl
		slices.Reverse(x[:])
	}
	if op == Sra {
		fill = g.shift(Sra, x[0], wordBits-1)
	}
	by := amount % wordBits
	w := eachWord(func(i int) *Node {
		switch i -= amount / wordBits; {
		case i < 0:
			return fill
		case i == 0 || by == 0:
			return g.shift(op, x[i], by)
		}
		return g.Binary(Or, g.shift(inward, x[i], by), g.shift(outward, x[i-1], wordBits-by))
	})
	if op != Shl {
		slices.Reverse(w[:])
	}
	return w
}

func (b *Builder) compareWords(left, right *ir.Value, cond Cond) *Node {
	ext, reg := ZExt, b.register()
	if cond.isSigned() {
		ext = SExt
	}
	x, y := b.words(left, ext), b.words(right, ext)
	if cond.IsEquality() {
		d := eachWord(func(i int) *Node { return b.Binary(Xor, x[i], y[i]) })
		return b.Compare(Int(1), b.Binary(Or, b.Binary(Or, d[0], d[2]), b.Binary(Or, d[1], d[3])), b.Const(reg, 0), cond)
	}
	if u := cond.unsigned(); u == UGT || u == ULE {
		x, y, cond = y, x, cond.Swapped()
	}
	borrow := b.sumWords(SubBorrow, x, y)[2].Result(1)
	return b.Unary(Trunc, Int(1), b.Make(Node{Op: SetCCCarry, Type: reg, Cond: cond}, x[3], y[3], borrow))
}
