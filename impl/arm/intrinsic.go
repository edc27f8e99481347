package arm

import (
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
		if x := b.Value(call.Args[0]); t.Bits <= 32 {
			return b.Unary(dag.Trunc, t, countOnes(b.Graph, b.Unary(dag.ZExt, i32, x)))
		}
	case "ushl.sat", "sshl.sat":
		return saturatingShift(b.Graph, b.Value(call.Args[0]), b.Value(call.Args[1]), name[0] == 's')
	case "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat":
		signed := name[0] == 's'
		if m.dsp && (t.Bits == 8 || t.Bits == 16 || t.Bits == 32 && signed) {
			return nil // QADD and its kin
		}
		return saturatingSum(b.Graph, sumOps[name[1:4]], b.Value(call.Args[0]), b.Value(call.Args[1]), signed)
	}
	return nil
}

var sumOps = map[string]dag.Op{"add": dag.Add, "sub": dag.Sub, "mul": dag.Mul}

var bit = dag.Int(1)

func countOnes(g *dag.Graph, x *dag.Node) *dag.Node {
	field := func(x *dag.Node, from, mask uint64) *dag.Node {
		return g.BinaryConst(dag.And, g.BinaryConst(dag.Srl, x, from), mask)
	}
	x = g.Binary(dag.Sub, x, field(x, 1, 0x55555555))
	x = g.Binary(dag.Add, field(x, 0, 0x33333333), field(x, 2, 0x33333333))
	x = field(g.Binary(dag.Add, x, g.BinaryConst(dag.Srl, x, 4)), 0, 0x0f0f0f0f)
	return g.BinaryConst(dag.Srl, g.BinaryConst(dag.Mul, x, 0x01010101), 24)
}

// reverseBits swaps bytes, then nibbles, pairs and single bits, for a target without RBIT.
func reverseBits(g *dag.Graph, x *dag.Node) *dag.Node {
	x = g.Unary(dag.Bswap, i32, x)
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
	if signed {
		negative := g.Compare(bit, x, g.Const(x.Type, 0), dag.LT)
		back, limit = dag.Sra, g.Select(negative, g.Const(x.Type, sign), g.Const(x.Type, sign-1))
	}
	moved := g.Binary(dag.Shl, x, amount)
	v := g.Select(g.Compare(bit, x, g.Binary(back, moved, amount), dag.NE), limit, moved)
	return g.Unary(dag.Trunc, t, g.BinaryConst(back, v, spare))
}

func saturatingSum(g *dag.Graph, op dag.Op, x, y *dag.Node, signed bool) *dag.Node {
	t, sign := x.Type, uint64(1)<<(x.Bits()-1)
	switch {
	case t.Bits < 32 && signed:
		sum := g.Binary(op, g.Unary(dag.SExt, i32, x), g.Unary(dag.SExt, i32, y))
		return g.Unary(dag.Trunc, t, g.BinaryConst(dag.SMax, g.BinaryConst(dag.SMin, sum, sign-1), -sign))
	case t.Bits < 32 && op == dag.Add:
		sum := g.Binary(op, g.Unary(dag.ZExt, i32, x), g.Unary(dag.ZExt, i32, y))
		return g.Unary(dag.Trunc, t, g.BinaryConst(dag.UMin, sum, 2*sign-1))
	case t.Bits < 32:
		return g.Unary(dag.Trunc, t, saturatingSum(g, op, g.Unary(dag.ZExt, i32, x), g.Unary(dag.ZExt, i32, y), false))
	}
	sum, overflows := checked(g, op, x, y, signed)
	limit := g.Const(t, 0)
	if signed {
		limit = g.BinaryConst(dag.Xor, g.BinaryConst(dag.Sra, sum, uint64(t.Bits-1)), sign)
	} else if op == dag.Add {
		limit = g.Not(limit)
	}
	return g.Select(overflows, limit, sum)
}

// checked returns `x op y` and whether it overflows. A product is at most 32 bits wide.
func checked(g *dag.Graph, op dag.Op, x, y *dag.Node, signed bool) (result, overflows *dag.Node) {
	t, ext := x.Type, dag.ZExt
	if signed {
		ext = dag.SExt
	}
	if t.Bits < 32 || op == dag.Mul {
		wide := i32
		if op == dag.Mul && t.Bits > 16 {
			wide = dag.Int(64)
		}
		exact := g.Binary(op, g.Unary(ext, wide, x), g.Unary(ext, wide, y))
		result = g.Unary(dag.Trunc, t, exact)
		switch {
		case wide != i32 && t == i32:
			high, fill := g.Unary(dag.Trunc, t, g.BinaryConst(dag.Srl, exact, 32)), g.Const(t, 0)
			if signed {
				fill = g.BinaryConst(dag.Sra, result, 31)
			}
			return result, g.Compare(bit, high, fill, dag.NE)
		case !signed && op != dag.Sub:
			return result, g.Compare(bit, g.BinaryConst(dag.Srl, exact, uint64(t.Bits)), g.Const(wide, 0), dag.NE)
		}
		return result, g.Compare(bit, g.Unary(ext, wide, result), exact, dag.NE)
	}
	result = g.Binary(op, x, y)
	switch {
	case !signed && op == dag.Add:
		return result, g.Compare(bit, result, x, dag.ULT)
	case !signed:
		return result, g.Compare(bit, x, y, dag.ULT)
	}
	lowers := dag.LT
	if op == dag.Sub {
		lowers = dag.GT
	}
	return result, g.Binary(dag.Xor, g.Compare(bit, y, g.Const(t, 0), lowers), g.Compare(bit, result, x, dag.LT))
}

// checkedPart builds one member of what an intrinsic such as sadd.with.overflow returns, or declines.
func checkedPart(b *dag.Builder, member *ir.Value) *dag.Node {
	call := member.Args[0]
	name, ok := strings.CutSuffix(call.Intrinsic(), ".with.overflow")
	if !ok || call.Block != member.Block {
		return nil
	}
	t, op := b.TypeOf(call.Args[0].Type), sumOps[name[1:]]
	if !t.IsInt() || op == dag.Invalid || op == dag.Mul && t.Bits > 32 {
		return nil
	}
	result, overflows := checked(b.Graph, op, b.Value(call.Args[0]), b.Value(call.Args[1]), name[0] == 's')
	return [...]*dag.Node{result, overflows}[member.Extra.Indices[0]]
}
