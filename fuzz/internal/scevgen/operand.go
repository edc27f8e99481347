package scevgen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// intType returns the main type, or in a function of mixed widths sometimes another.
func (g *generator) intType() *ir.Type {
	if g.style.mixed && g.chance(30) {
		return g.otherType(g.main)
	}
	return g.main
}

func (g *generator) otherType(t *ir.Type) *ir.Type {
	for {
		if other := ir.IntType([]int{8, 16, 32, 64, 4, 9}[g.weighted(30, 28, 22, 14, 4, 2)]); other != t {
			return other
		}
	}
}

// number returns a new constant, or a neighbour of an earlier one.
func (g *generator) number(t *ir.Type) ir.Int {
	if len(g.numbers) > 0 && g.chance(15) {
		old := pick(g, g.numbers...).SExt(t.Bits)
		return pick(g, old, old, old.Neg(), old.Not(), old.AddInt(1), old.AddInt(-1))
	}
	g.numbers = append(g.numbers, g.newNumber(t))
	return g.numbers[len(g.numbers)-1]
}

// newNumber favours the places where arithmetic changes its nature: zero, the ends of the type and powers of two.
func (g *generator) newNumber(t *ir.Type) ir.Int {
	w := t.Bits
	switch g.weighted(20, 24, 10, 14, 8, 8, 16) {
	case 0:
		return ir.NewInt(w, int64(g.n(2)))
	case 1:
		return ir.NewInt(w, int64(2+g.n(14)))
	case 2:
		return ir.NewInt(w, int64(-1-g.n(8)))
	case 3:
		return ir.MinSigned(w).AddInt(int64(g.n(17) - 8))
	case 4:
		return ir.OneBit(w, g.n(w)).AddInt(int64(g.n(3) - 1))
	case 5:
		return ir.NewInt(w, int64(g.n(256)-128))
	default:
		return ir.NewUint(w, g.r.Uint64())
	}
}

func (g *generator) constant(t *ir.Type) *ir.Value { return ir.IntConst(g.number(t)) }

func (g *generator) small(t *ir.Type, from, to int) *ir.Value {
	return ir.Const(t, int64(from+g.n(to-from+1)))
}

// stride returns a positive step. Large ones cross the type in a few iterations, which is where counts overflow.
func (g *generator) stride(t *ir.Type) ir.Int {
	w := t.Bits
	stride := ir.NewInt(w, 1)
	switch g.weighted(38, 26, 10, 26) {
	case 1:
		stride = ir.NewInt(w, int64(2+g.n(6)))
	case 2:
		stride = ir.OneBit(w, g.n(w))
	case 3:
		stride = ir.NewUint(w, g.r.Uint64()).LShr(1 + g.n(2))
		if w > 64 {
			stride = stride.Shl(w - 64)
		}
	}
	if stride.IsZero() {
		return ir.NewInt(w, 1)
	}
	return stride
}

// leap returns a step that crosses the type in two to sixteen iterations.
func (g *generator) leap(t *ir.Type) ir.Int {
	if t.Bits < 6 {
		return ir.NewInt(t.Bits, int64(1+g.n(1<<(t.Bits-1))))
	}
	sixteenth := ir.OneBit(t.Bits, t.Bits-4)
	return sixteenth.Mul(ir.NewInt(t.Bits, int64(1+g.n(8)))).Sub(ir.NewInt(t.Bits, int64(g.n(16))).URem(sixteenth))
}

// nearEnd returns a number close to the top or the bottom of the signed or unsigned range.
func (g *generator) nearEnd(t *ir.Type, signed, top bool) ir.Int {
	n := ir.NewInt(t.Bits, int64(g.n(pick(g, 2, min(16, t.Bits*t.Bits/4)))))
	if top {
		n = n.Not()
	}
	if signed {
		return n.Xor(ir.MinSigned(t.Bits))
	}
	return n
}

// find returns a value of the pool that fits, or nil. Late values are likelier, so that chains form.
func (g *generator) find(pool []*ir.Value, fits func(*ir.Value) bool) *ir.Value {
	count := 0
	for _, v := range pool {
		count += when(fits(v), 1)
	}
	if count == 0 {
		return nil
	}
	at := g.n(count)
	if g.chance(50) {
		at = max(at, g.n(count), g.n(count))
	}
	for _, v := range pool {
		if fits(v) {
			if at--; at < 0 {
				return v
			}
		}
	}
	return nil
}

func isNumber(v *ir.Value) bool { return v.Type.IsInt() && v.Type != ir.I1 }

// anyInt returns an integer wider than a bit. The first parameter is one, so there always is.
func (g *generator) anyInt() *ir.Value { return g.find(g.pool, isNumber) }

// from returns a value of type t without emitting anything; a constant if the pool has none.
func (g *generator) from(pool []*ir.Value, t *ir.Type) *ir.Value {
	if v := g.find(pool, func(v *ir.Value) bool { return v.Type == t }); v != nil {
		return v
	}
	if t.IsPointer() {
		return ir.ZeroOf(t)
	}
	return g.constant(t)
}

// variable returns a value of integer type t that is no constant.
func (g *generator) variable(t *ir.Type) *ir.Value {
	if v := g.from(g.pool, t); !v.IsConstant() {
		return v
	}
	return g.convert(g.anyInt(), t)
}

// operand returns a variable or a constant, in the function's proportion.
func (g *generator) operand(t *ir.Type) *ir.Value {
	if g.chance(g.style.symbolic) {
		return g.variable(t)
	}
	return g.constant(t)
}

func (g *generator) pointer() *ir.Value { return g.from(g.pool, ir.Ptr) }

func (g *generator) convert(v *ir.Value, to *ir.Type) *ir.Value {
	if v.Type == to {
		return v
	}
	cast := g.b.Resize(v, to, g.chance(50))
	if g.chance(g.style.flags / 4) {
		switch cast.Op {
		case ir.ZExt:
			cast.Flags = ir.NNeg
		case ir.Trunc:
			cast.Flags = pick(g, ir.NUW, ir.NSW)
		}
	}
	return g.keep("cast", cast)
}

// flagsFor draws the poison flags of an operation.
func (g *generator) flagsFor(op ir.Op) ir.Flags {
	if !g.chance(g.style.flags) {
		return 0
	}
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Shl:
		return pick(g, ir.NSW, ir.NSW, ir.NUW, ir.NUW, ir.NSW|ir.NUW)
	case ir.Or:
		return ir.Disjoint
	case ir.UDiv, ir.SDiv, ir.LShr, ir.AShr:
		return pick(g, ir.Exact, 0, 0)
	case ir.GEP:
		return pick(g, ir.InBounds|ir.NUSW, ir.InBounds|ir.NUSW, ir.InBounds|ir.NUSW|ir.NUW, ir.NUW, ir.NUSW)
	}
	return 0
}

func (g *generator) binary(op ir.Op, x, y *ir.Value, flags ir.Flags) *ir.Value {
	v := g.b.Binary(op, x, y)
	v.Flags = flags
	g.made = append(g.made, v)
	return g.keep("v", v)
}

// flagged emits an operation with drawn flags, and sometimes swaps operands where that means the same.
func (g *generator) flagged(op ir.Op, x, y *ir.Value) *ir.Value {
	if op.IsCommutative() && g.chance(12) {
		x, y = y, x
	}
	return g.binary(op, x, y, g.flagsFor(op))
}

func (g *generator) intrinsic(name string, args ...*ir.Value) *ir.Value {
	t := args[0].Type
	return g.keep("v", g.b.Intrinsic(name, []*ir.Type{t}, t, args...))
}

// checked emits arithmetic with an overflow bit, and returns the pair.
func (g *generator) checked(name string, x, y *ir.Value) *ir.Value {
	pair := ir.StructType("", false, x.Type, ir.I1)
	return named("pair", g.b.Intrinsic(name+".with.overflow", []*ir.Type{x.Type}, pair, x, y))
}
