package arm

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// expandIntrinsic builds an integer intrinsic that ARM has no instruction for from plain operations, or declines.
func (m *machine) expandIntrinsic(b *dag.Builder, call *ir.Value) *dag.Node {
	t := b.TypeOf(call.Type)
	if !t.IsInt() || t.Bits < 2 {
		return nil
	}
	switch name := call.Intrinsic(); name {
	case "ctpop":
		return countOnes(b.Graph, b.Value(call.Args[0]))
	case "bitreverse":
		if !m.v6t2 && (t.Bits == 8 || t.Bits == 16) {
			return reverseBits(b.Graph, b.Value(call.Args[0]))
		}
	case "ushl.sat", "sshl.sat":
		return saturatingShift(b.Graph, b.Value(call.Args[0]), b.Value(call.Args[1]), name[0] == 's')
	case "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat":
		op, x, y, signed := sumOps[name[1:4]], b.Value(call.Args[0]), b.Value(call.Args[1]), name[0] == 's'
		switch words := signed && (m.dsp || m.v6 && !m.thumb); {
		case b.NeverOverflows(op, x, y, signed), op == dag.Add && x.Is(0):
			return b.Binary(op, x, y)
		case op == dag.Sub && !signed && x.Is(0):
			return x
		case x.IsConst() && y.IsConst():
		case words && t.Bits == 32:
			return nil // QADD or QSUB
		case m.dsp && (t.Bits == 8 || t.Bits == 16): // QADD8 and its kin, on the lowest lane
			lanes := dag.Node{Op: dag.Opaque, Type: i32, Source: call}
			return b.Unary(dag.Trunc, t, b.Make(lanes, b.Unary(dag.SExt, i32, x), b.Unary(dag.SExt, i32, y)))
		case words && t.Bits < 32:
			spare := uint64(32 - t.Bits)
			top := func(v *dag.Node) *dag.Node { return b.BinaryConst(dag.Shl, b.Unary(dag.AnyExt, i32, v), spare) }
			sum := b.Make(dag.Node{Op: dag.Opaque, Type: i32, Imm: uint64(op)}, top(x), top(y))
			return b.Unary(dag.Trunc, t, b.BinaryConst(dag.Sra, sum, spare))
		}
		return m.saturatingSum(b.Graph, op, x, y, signed)
	}
	return nil
}

var sumOps = map[string]dag.Op{"add": dag.Add, "sub": dag.Sub, "mul": dag.Mul}

var bit = dag.Int(1)

// countOnes adds neighbouring fields of growing size, in one, two or four bytes at a time.
func countOnes(g *dag.Graph, x *dag.Node) *dag.Node {
	t := x.Type
	switch {
	case t.Bits > 32:
		lo, hi := g.Unary(dag.Trunc, i32, x), g.Unary(dag.Trunc, i32, g.BinaryConst(dag.Srl, x, 32))
		return g.Unary(dag.ZExt, t, g.Binary(dag.Add, countOnes(g, lo), countOnes(g, hi)))
	case t.Bits%8 != 0:
		return g.Unary(dag.Trunc, t, countOnes(g, g.Unary(dag.ZExt, i32, x)))
	}
	field := func(x *dag.Node, from, mask uint64) *dag.Node {
		return g.BinaryConst(dag.And, g.BinaryConst(dag.Srl, x, from), mask)
	}
	x = g.Binary(dag.Sub, x, field(x, 1, 0x55555555))
	x = g.Binary(dag.Add, field(x, 0, 0x33333333), field(x, 2, 0x33333333))
	x = field(g.Binary(dag.Add, x, g.BinaryConst(dag.Srl, x, 4)), 0, 0x0f0f0f0f)
	if t.Bits == 16 {
		return field(g.Binary(dag.Add, x, g.BinaryConst(dag.Srl, x, 8)), 0, 0xff)
	}
	return g.BinaryConst(dag.Srl, g.BinaryConst(dag.Mul, x, 0x01010101), uint64(t.Bits-8))
}

// compareCount tests whether a value has no set bit or only one, without counting, or declines.
func compareCount(b *dag.Builder, test *ir.Value) *dag.Node {
	count, bound, cond := test.Args[0], test.Args[1], dag.CondOf(test.Pred)
	if count.Op == ir.ConstInt {
		count, bound, cond = bound, count, cond.Swapped()
	}
	if count.Op != ir.Call || count.Intrinsic() != "ctpop" || !count.HasOneUse() || bound.Op != ir.ConstInt ||
		!b.TypeOf(count.Type).IsInt() || !b.Holds(count.Args[0]) {
		return nil
	}
	x, k := b.Value(count.Args[0]), bound.Int.Uint64()
	less, outcome := b.BinaryConst(dag.Sub, x, 1), dag.EQ
	if cond == dag.NE || cond == dag.UGT || cond == dag.UGE {
		cond, outcome = cond.Inverse(), dag.NE
	}
	switch {
	case cond == dag.EQ && k == 1 && outcome == dag.EQ:
		return b.Compare(bit, b.Binary(dag.Xor, x, less), less, dag.UGT)
	case cond == dag.EQ && k == 1:
		return b.Compare(bit, b.Binary(dag.Xor, x, less), less, dag.ULE)
	case cond == dag.ULT && k == 2, cond == dag.ULE && k == 1:
		x = b.Binary(dag.And, x, less)
	case cond == dag.ULT && k == 1, (cond == dag.ULE || cond == dag.EQ) && k == 0:
	default:
		return nil
	}
	return b.Compare(bit, x, b.Const(x.Type, 0), outcome)
}

// reverseBits swaps bytes, then nibbles, pairs and single bits, for a target without RBIT.
func reverseBits(g *dag.Graph, x *dag.Node) *dag.Node {
	if x.Bits() > 8 {
		x = g.Unary(dag.Bswap, x.Type, x)
	}
	for i, mask := range [...]uint64{0x0f0f0f0f, 0x33333333, 0x55555555} {
		by := uint64(4 >> i)
		down := g.BinaryConst(dag.And, g.BinaryConst(dag.Srl, x, by), mask)
		x = g.Binary(dag.Or, down, g.BinaryConst(dag.Shl, g.BinaryConst(dag.And, x, mask), by))
	}
	return x
}

// saturatingShift works at the top of a register, and shifts back to see whether bits were lost.
func saturatingShift(g *dag.Graph, x, amount *dag.Node, signed bool) *dag.Node {
	t, spare, back := x.Type, uint64(max(32-x.Bits(), 0)), dag.Srl
	if amount = g.Resize(dag.ZExt, i32, amount); spare > 0 {
		x = g.BinaryConst(dag.Shl, g.Unary(dag.AnyExt, i32, x), spare)
	}
	limit, sign := g.Const(x.Type, ^uint64(0)), uint64(1)<<(x.Bits()-1)
	if signed && x.Type == i32 {
		test := g.Make(dag.Node{Op: opCompare, Type: flags}, x, g.Const(i32, 0))
		back, limit = dag.Sra, moveIf(g, g.Const(i32, sign-1), g.Const(i32, sign), MI, test)
	} else if signed {
		negative := g.Compare(bit, x, g.Const(x.Type, 0), dag.LT)
		back, limit = dag.Sra, g.Select(negative, g.Const(x.Type, sign), g.Const(x.Type, sign-1))
	}
	moved := g.Binary(dag.Shl, x, amount)
	restored := g.Binary(back, moved, amount)
	if x.Type == i32 && spare == 0 {
		return g.SelectCC(x, restored, limit, moved, dag.NE) // made too late for the combines on a select
	}
	v := g.Select(g.Compare(bit, x, restored, dag.NE), limit, moved)
	return g.Unary(dag.Trunc, t, g.BinaryConst(back, v, spare))
}

func (m *machine) saturatingSum(g *dag.Graph, op dag.Op, x, y *dag.Node, signed bool) *dag.Node {
	t, sign := x.Type, uint64(1)<<(x.Bits()-1)
	switch {
	case t.Bits < 32 && signed:
		sum := g.Binary(op, g.Unary(dag.SExt, i32, x), g.Unary(dag.SExt, i32, y))
		return g.Unary(dag.Trunc, t, g.BinaryConst(dag.SMax, g.BinaryConst(dag.SMin, sum, sign-1), -sign))
	case t.Bits < 32 && op == dag.Add:
		sum := g.Binary(op, g.Unary(dag.ZExt, i32, x), g.Unary(dag.ZExt, i32, y))
		return g.Unary(dag.Trunc, t, g.BinaryConst(dag.UMin, sum, 2*sign-1))
	case t.Bits < 32:
		x, y = g.Unary(dag.ZExt, i32, x), g.Unary(dag.ZExt, i32, y)
		test := g.Make(dag.Node{Op: opCompare, Type: flags}, x, y)
		return g.Unary(dag.Trunc, t, moveIf(g, g.Const(i32, 0), g.Binary(op, x, y), HS, test))
	}
	if t == i32 && op == dag.Sub && !signed {
		difference := g.WithResults(g.Make(dag.Node{Op: opSubFlags, Type: i32}, x, y), flags)
		return moveIf(g, difference, g.Const(i32, 0), LO, difference.Result(1))
	}
	sum, overflows := m.checked(g, op, x, y, signed)
	limit := g.Const(t, 0)
	if known := g.Known(y, 0); signed && (known.Zero|known.One)&sign != 0 {
		if limit = g.Const(t, sign); (known.One&sign == 0) == (op == dag.Add) {
			limit = g.Not(limit)
		}
	} else if signed {
		limit = g.BinaryConst(dag.Xor, g.BinaryConst(dag.Sra, sum, uint64(t.Bits-1)), sign)
	} else if op == dag.Add {
		limit = g.Not(limit)
	}
	return g.Select(overflows, limit, sum)
}

// checked returns `x op y` and whether it overflows. A product is at most 32 bits wide. LLVM makes the test only
// after its first combines, so here it is as wide as a register, which those leave alone.
func (m *machine) checked(g *dag.Graph, op dag.Op, x, y *dag.Node, signed bool) (result, overflows *dag.Node) {
	if op == dag.Mul && y.Is(2) && (!signed || x.Bits() > 2) {
		return m.checked(g, dag.Add, x, x, signed)
	}
	t, ext, wide := x.Type, dag.ZExt, i32
	if signed {
		ext = dag.SExt
	}
	if t.Bits > 32 || op == dag.Mul && t.Bits > 16 {
		wide = dag.Int(64)
	}
	differ := func(a, b *dag.Node) *dag.Node { return g.Unary(dag.Trunc, bit, g.Compare(i32, a, b, dag.NE)) }
	flag := func(test dag.Op, a, b *dag.Node, cond Cond) *dag.Node {
		set := g.Make(dag.Node{Op: test, Type: flags}, a, b)
		return g.Unary(dag.Trunc, bit, moveIf(g, g.Const(i32, 0), g.Const(i32, 1), cond, set))
	}
	switch result = g.Binary(op, x, y); {
	case op != dag.Mul && g.NeverOverflows(op, x, y, signed),
		op == dag.Mul && (y.Is(0) || y.Is(1) && t.Bits > 1),
		op == dag.Mul && signed && g.SignBits(x)+g.SignBits(y) > t.Bits+1:
		return result, g.Const(bit, 0)
	case t == i32 && op == dag.Mul && signed && m.supports(dag.MulHiS):
		return result, flag(opEqual, g.Binary(dag.MulHiS, x, y), g.BinaryConst(dag.Sra, result, 31), NE)
	case t == i32 && op == dag.Mul && signed:
		lo, hi := g.Twice(dag.MulLoHiS, x, y)
		return lo, differ(hi, g.BinaryConst(dag.Sra, lo, 31))
	case t == i32 && op == dag.Mul:
		lo, hi := g.Twice(dag.MulLoHiU, x, y)
		return lo, differ(hi, g.Const(i32, 0))
	case t != wide:
		exact := g.Binary(op, g.Unary(ext, wide, x), g.Unary(ext, wide, y))
		if result = g.Unary(dag.Trunc, t, exact); op == dag.Mul && !signed {
			return result, differ(g.BinaryConst(dag.Srl, exact, uint64(t.Bits)), g.Const(wide, 0))
		}
		return result, differ(g.Unary(ext, wide, result), exact)
	case !signed && op == dag.Add:
		return result, g.Compare(bit, result, x, dag.ULT)
	case !signed:
		return result, g.Compare(bit, x, y, dag.ULT)
	case t == i32 && op == dag.Add:
		return result, flag(opCompare, result, x, VS)
	case t == i32:
		return result, flag(opCompare, x, y, VS)
	}
	// The result's sign differs from x's, though y pulls the same way.
	pulls := g.Binary(dag.Xor, x, y)
	if op == dag.Add {
		pulls = g.Not(pulls)
	}
	return result, g.Compare(bit, g.Binary(dag.And, pulls, g.Binary(dag.Xor, x, result)), g.Const(t, 0), dag.LT)
}

// isChecked reports whether v calls an intrinsic such as sadd.with.overflow that is modelled.
func isChecked(v *ir.Value) bool {
	name, ok := strings.CutSuffix(v.Intrinsic(), ".with.overflow")
	return ok && v.Args[0].Type.IsInt() && v.Args[0].Type.Bits <= map[string]int{"add": 64, "sub": 64, "mul": 32}[name[1:]]
}

func (m *machine) checkedCall(b *dag.Builder, call *ir.Value) (result, overflows *dag.Node) {
	name := call.Intrinsic()
	return m.checked(b.Graph, sumOps[name[1:4]], b.Value(call.Args[0]), b.Value(call.Args[1]), name[0] == 's')
}

// checkedPart builds one member of what such a call returns, or declines.
func (m *machine) checkedPart(b *dag.Builder, member *ir.Value) *dag.Node {
	call, index := member.Args[0], member.Extra.Indices[0]
	if !isChecked(call) {
		return nil
	} else if call.Block != member.Block {
		return b.Member(call, index*((call.Args[0].Type.Bits+31)/32), member.Type)
	}
	result, overflows := m.checkedCall(b, call)
	return [...]*dag.Node{result, overflows}[index]
}

// checkedPair builds the registers of both members if something takes the pair as a whole, or declines.
func (m *machine) checkedPair(b *dag.Builder, call *ir.Value) *dag.Node {
	takesPair := func(u ir.Use) bool { return u.User.Op != ir.ExtractValue || u.User.Block != call.Block }
	if !isChecked(call) || !slices.ContainsFunc(call.Uses(), takesPair) {
		return nil
	}
	result, overflows := m.checkedCall(b, call)
	return b.Registers(call.Type, result, overflows)
}
