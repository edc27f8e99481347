package addrgen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// span is an interval, both ends included.
type span struct{ lo, hi int64 }

func (s span) plus(t span) span   { return span{s.lo + t.lo, s.hi + t.hi} }
func (s span) shift(n int64) span { return span{s.lo + n, s.hi + n} }
func (s span) union(t span) span  { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }
func (s span) width() int64       { return s.hi - s.lo }

func (s span) times(n int64) span { return span{min(s.lo*n, s.hi*n), max(s.lo*n, s.hi*n)} }

// wrapped returns the signed interval that s becomes in a type, if it stays in one piece.
func (s span) wrapped(t *ir.Type) (span, bool) {
	shift := max(0, 64-t.Bits)
	w := span{s.lo << shift >> shift, s.hi << shift >> shift}
	return w, w.width() == s.width()
}

// integer is a value with the interval of its signed reading.
type integer struct {
	*ir.Value
	span
}

func constant(t *ir.Type, n int64) integer {
	v := ir.Const(t, n)
	return integer{v, span{v.Int.Int64(), v.Int.Int64()}}
}

func (b *builder) binary(op ir.Op, x, y *ir.Value) *ir.Value {
	return b.Binary(op, x, y).Named(b.fresh("i"))
}

func (b *builder) resize(x *ir.Value, to *ir.Type, signed bool) *ir.Value {
	if x.Type == to {
		return x
	}
	return b.Resize(x, to, signed).Named(b.fresh("i"))
}

// rawInt returns an integer of the type that may have any value.
func (b *builder) rawInt(t *ir.Type) *ir.Value {
	if b.r.Chance(b.often("loaded integers", 25)) {
		v := b.Load(t, b.objects[b.r.Intn(2)].Value, 1).Named(b.fresh("v"))
		b.raw = append(b.raw, v)
		return v
	}
	return b.resize(b.raw[b.recent(len(b.raw))], t, b.r.Chance(50))
}

// freshInt confines an arbitrary integer to a few values.
func (b *builder) freshInt(t *ir.Type) integer {
	x, bits := b.rawInt(t), int64(b.r.Between(1, 3))
	var v integer
	switch top := ir.Const(t, int64(t.Bits)-bits); b.r.Weighted(35, 25, 15, 15, b.often("divisions", 10)) {
	case 0:
		v = integer{b.binary(ir.And, x, ir.Const(t, 1<<bits-1)), span{0, 1<<bits - 1}}
	case 1:
		v = integer{b.binary(ir.AShr, x, top), span{-1 << (bits - 1), 1<<(bits-1) - 1}}
	case 2:
		v = integer{b.binary(ir.LShr, x, top), span{0, 1<<bits - 1}}
	case 3:
		v = integer{b.binary(ir.Or, x, ir.Const(t, -1<<bits)), span{-1 << bits, -1}}
	default:
		v = integer{b.binary(ir.URem, x, ir.Const(t, 2*bits+1)), span{0, 2 * bits}}
	}
	b.ints = append(b.ints, v)
	return v
}

// loadedInt passes an integer through memory, so that extensions have a load to climb to.
func (b *builder) loadedInt(x integer) integer {
	b.Store(x.Value, b.out, 1)
	v := integer{b.Load(x.Type, b.out, 1).Named(b.fresh("v")), x.span}
	b.ints = append(b.ints, v)
	return v
}

func (b *builder) narrowType(than *ir.Type) *ir.Type {
	t := gen.Pick(b.r, ir.I32, ir.I32, ir.I32, ir.I32, ir.I32, ir.I16, ir.I16, ir.I8, ir.I8,
		ir.IntType(24), ir.IntType(48))
	if t.Bits >= than.Bits {
		return ir.IntType(max(8, than.Bits/2))
	}
	return t
}

// smallInt returns an integer of the type that takes only a few neighbouring values.
func (b *builder) smallInt(t *ir.Type, depth int) integer {
	if n := len(b.ints); n > 0 && b.r.Chance(40) {
		if v := b.ints[b.recent(n)]; v.Type == t || depth > 0 && b.r.Chance(60) {
			return b.convert(v, t)
		}
	}
	if depth == 0 {
		return b.freshInt(t)
	}
	var v integer
	switch b.r.Weighted(25, 35, b.often("extensions", 35), b.often("loaded integers", 8), 3) {
	case 0:
		return b.freshInt(t)
	case 1:
		v = b.arithmetic(b.smallInt(t, depth-1), depth-1)
	case 2:
		v = b.convert(b.smallInt(b.narrowType(t), depth), t)
	case 3:
		return b.loadedInt(b.smallInt(t, 0))
	default:
		v = b.convert(b.smallInt(ir.IntType(min(2*t.Bits, 64)), depth-1), t)
	}
	b.ints = append(b.ints, v)
	return v
}

// convert extends or truncates, and keeps the number of values small.
func (b *builder) convert(x integer, to *ir.Type) integer {
	if to.Bits <= x.Type.Bits {
		if s, whole := x.wrapped(to); whole {
			return integer{b.resize(x.Value, to, true), s}
		}
		return b.freshInt(to)
	}
	switch {
	case x.lo >= 0 && b.r.Chance(45):
		v := b.resize(x.Value, to, false)
		if b.r.Chance(20) {
			v.Flags = ir.NNeg
		}
		return integer{v, x.span}
	case x.hi < 0 && x.Type.Bits < 32 && b.r.Chance(30):
		return integer{b.resize(x.Value, to, false), x.shift(1 << x.Type.Bits)}
	}
	return integer{b.resize(x.Value, to, true), x.span}
}

// arithmetic applies one operation to x. It may wrap, and sets only flags that hold.
func (b *builder) arithmetic(x integer, depth int) integer {
	t := x.Type
	y := constant(t, int64(b.r.Between(-4, 9)))
	op := [...]ir.Op{ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.Or, ir.Xor}[b.r.Weighted(50, 10, 14, 14, 6, 6)]
	var exact span
	switch op {
	case ir.Add, ir.Sub:
		if b.r.Chance(25) {
			y = b.smallInt(t, depth)
		} else if t.Bits < 32 && b.r.Chance(15) {
			y = constant(t, 1<<(t.Bits-1)-int64(b.r.Between(1, 3))) // makes a positive x wrap
		}
		if exact = x.plus(y.span); op == ir.Sub {
			exact = x.plus(y.times(-1))
		}
	case ir.Mul:
		y = constant(t, gen.Pick[int64](b.r, 2, 3, 4, 5, 8, -1, -2, 1, 0))
		exact = x.times(y.lo)
	case ir.Shl:
		y = constant(t, int64(b.r.Intn(4)))
		exact = x.times(1 << y.lo)
	default:
		y = constant(t, int64(b.r.Between(1, 3)))
		exact = span{x.lo &^ 3, x.hi | 3}
	}
	result, whole := exact.wrapped(t)
	if !whole || result.width() > 48 {
		return x
	}
	v := b.binary(op, x.Value, y.Value)
	if op.IsCommutative() && b.r.Chance(6) {
		v.SetArg(0, y.Value)
		v.SetArg(1, x.Value)
	}
	if op != ir.Or && op != ir.Xor && result == exact {
		if b.r.Chance(75) {
			v.Flags |= ir.NSW
		}
		if min(x.lo, y.lo, exact.lo) >= 0 && b.r.Chance(50) {
			v.Flags |= ir.NUW
		}
	}
	return integer{v, result}
}

// index returns a gep index: mostly as wide as a pointer, sometimes narrower or wider.
func (b *builder) index() integer {
	t := b.word
	switch b.r.Weighted(92, b.often("index widths", 4), b.often("index widths", 4)) {
	case 1:
		t = b.narrowType(t)
	case 2:
		t = ir.I64
	}
	switch b.r.Weighted(65, b.often("extensions", 25), 10) {
	case 1:
		b.lastIndex = b.promotable(t)
	case 2: // the last one again, or the narrow value that it extends
		if at := slices.IndexFunc(b.ints, func(v integer) bool { return v.Value == b.lastIndex.Value }); at >= 0 {
			if at > 0 && b.ints[at-1].Value == b.lastIndex.Args[0] && b.r.Chance(25) {
				at--
			}
			return b.ints[at]
		}
		fallthrough
	default:
		b.lastIndex = b.smallInt(t, b.r.Intn(4))
	}
	return b.lastIndex
}

// promotable returns an extension of narrow arithmetic, above which the pass may move it.
func (b *builder) promotable(t *ir.Type) integer {
	narrow := b.narrowType(t)
	v := constant(narrow, int64(b.r.Intn(5)))
	if b.r.Chance(88) {
		v = b.smallInt(narrow, b.r.Intn(2))
	}
	for range 1 + b.r.Weighted(70, 20, 10) {
		if v = b.arithmetic(v, 0); v.IsInstr() {
			b.ints = append(b.ints, v)
		}
	}
	if v = b.convert(v, t); v.IsInstr() {
		b.ints = append(b.ints, v)
	}
	return v
}

func (b *builder) condition() *ir.Value {
	if b.r.Chance(60) {
		return b.conditions[b.recent(len(b.conditions))]
	}
	x := b.smallInt(gen.Pick(b.r, b.word, ir.I32), 1)
	bound := ir.Const(x.Type, x.lo+int64(b.r.Intn(int(x.width())+1)))
	c := b.Compare(gen.Pick(b.r, ir.EQ, ir.NE, ir.ULT, ir.UGT, ir.SLT, ir.SGE), x.Value, bound).Named(b.fresh("c"))
	b.conditions = append(b.conditions, c)
	return c
}
