package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxWidth bounds the span of a small integer.
const maxWidth = 48

func (b *builder) isSmall(v *ir.Value) bool {
	return gen.IsNumber(v) && b.SpanOf(v).Width() <= maxWidth
}

func (b *builder) loaded(t *ir.Type) *ir.Value { return b.Load(t, b.Buffer(), 1) }

// rawInt returns an integer of the type that may have any value.
func (b *builder) rawInt(t *ir.Type) *ir.Value {
	if b.Chance(b.Often("loaded integers", 25)) {
		return b.Keep(b.loaded(t))
	}
	return b.Resize(b.Find(b.Pool, func(v *ir.Value) bool { return gen.IsNumber(v) && !b.isSmall(v) }), t, b.Chance(50))
}

// operand returns a constant or a raw integer.
func (b *builder) operand(t *ir.Type) *ir.Value { return gen.Pick(b, b.Constant, b.rawInt)(t) }

func (b *builder) freshInt(t *ir.Type) *ir.Value {
	return b.Keep(b.Confine(b.rawInt(t), b.Between(1, 3)))
}

func (b *builder) narrowType(than *ir.Type) *ir.Type {
	t := ir.IntType(gen.Pick(b, 32, 32, 32, 32, 32, 16, 16, 8, 8, 24, 48))
	if t.Bits >= than.Bits {
		return ir.IntType(max(8, than.Bits/2))
	}
	return t
}

// smallInt returns an integer of the type that takes only a few neighbouring values.
func (b *builder) smallInt(t *ir.Type, depth int) *ir.Value {
	if b.Chance(40) {
		if v := b.Find(b.Pool, b.isSmall); v != nil && (v.Type == t || depth > 0 && b.Chance(60)) {
			return b.convert(v, t)
		}
	}
	if depth == 0 {
		return b.freshInt(t)
	}
	switch b.Weighted(25, 35, b.Often("extensions", 35), b.Often("loaded integers", 8), 3) {
	case 0:
		return b.freshInt(t)
	case 1:
		return b.Keep(b.arithmetic(b.smallInt(t, depth-1), depth-1))
	case 2:
		return b.Keep(b.convert(b.smallInt(b.narrowType(t), depth), t))
	case 3: // through memory, so that extensions have a load to climb to
		x := b.smallInt(t, 0)
		b.Store(x, b.out, 1)
		return b.Keep(b.Bound(b.Load(t, b.out, 1), b.SpanOf(x)))
	}
	return b.Keep(b.convert(b.smallInt(ir.IntType(min(2*t.Bits, 64)), depth-1), t))
}

// convert extends or truncates, and keeps the number of values small.
func (b *builder) convert(x *ir.Value, to *ir.Type) *ir.Value {
	if b.SpanOf(x).In(to).Width() > maxWidth {
		return b.freshInt(to)
	}
	return b.Widen(x, to)
}

func (b *builder) arithmetic(x *ir.Value, depth int) *ir.Value {
	other := func(t *ir.Type, _ int) *ir.Value { return b.smallInt(t, depth) }
	return b.Vary(x, gen.Variation{Width: maxWidth, Unit: 1, Other: other})
}

// index returns a gep index: mostly as wide as a pointer, sometimes narrower or wider.
func (b *builder) index() *ir.Value {
	t, last := b.Word, b.lastIndex
	switch b.Weighted(92, b.Often("index widths", 4), b.Often("index widths", 4)) {
	case 1:
		t = b.narrowType(t)
	case 2:
		t = ir.I64
	}
	switch b.Weighted(65, b.Often("extensions", 25), gen.When(last != nil && b.Available(last), 12)) {
	case 0:
		b.lastIndex = b.smallInt(t, b.Intn(4))
	case 1:
		b.lastIndex = b.promotable(t)
	default: // the last one again, or the narrow value that it extends
		if last.Op == ir.SExt && b.Chance(25) {
			return last.Args[0]
		}
	}
	return b.lastIndex
}

// promotable returns an extension of narrow arithmetic, above which CodeGenPrepare may move it.
func (b *builder) promotable(t *ir.Type) *ir.Value {
	v := b.Small(b.narrowType(t), 0, 4)
	if b.Chance(88) {
		v = b.smallInt(v.Type, b.Intn(2))
	}
	for range 1 + b.Weighted(70, 20, 10) {
		v = b.Keep(b.arithmetic(v, 0))
	}
	return b.Keep(b.convert(v, t))
}

func (b *builder) condition() *ir.Value {
	if b.Chance(60) {
		return b.Earlier(ir.I1)
	}
	x := b.smallInt(gen.Pick(b, b.Word, ir.I32), 1)
	s := b.SpanOf(x)
	return b.Keep(b.Compare(b.Predicate(), x, b.Small(x.Type, int(s.Low), int(s.High))))
}
