package mvegen

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// bounds hold for every lane of a vector, read as signed, in every iteration.
type bounds struct {
	low, high int64
	zeros     int // trailing zero bits
}

// bounded is an integer vector with its bounds.
type bounded struct {
	v *ir.Value
	bounds
}

const (
	maxZeros     = 16
	maxShift     = 8
	maxMagnitude = 1 << 20
)

func exactly(n int64) bounds { return bounds{n, n, min(bits.TrailingZeros64(uint64(n)), maxZeros)} }

func (a bounds) union(b bounds) bounds {
	return bounds{min(a.low, b.low), max(a.high, b.high), min(a.zeros, b.zeros)}
}

// apply returns the bounds of a op b, if they can be told.
func (a bounds) apply(op ir.Op, b bounds) (bounds, bool) {
	zeros := min(a.zeros, b.zeros)
	switch op {
	case ir.Add:
		return bounds{a.low + b.low, a.high + b.high, zeros}, true
	case ir.Sub:
		return bounds{a.low - b.high, a.high - b.low, zeros}, true
	case ir.Mul:
		corners := []int64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
		return bounds{slices.Min(corners), slices.Max(corners), min(a.zeros+b.zeros, maxZeros)}, true
	case ir.Shl:
		if b.low < 0 || b.high > maxShift {
			return bounds{}, false
		}
		return a.apply(ir.Mul, bounds{1 << b.low, 1 << b.high, int(b.low)})
	case ir.Or:
		if b.low < 0 {
			a, b = b, a
		}
		return bounds{a.low, a.high + b.high, zeros}, b.low >= 0
	case ir.Xor:
		return bounds{0, a.high + b.high, zeros}, a.low >= 0 && b.low >= 0
	}
	return bounds{}, false
}

// fits reports whether the lanes do not wrap in the type, and can index one buffer by bytes.
func (a bounds) fits(t *ir.Type) bool {
	limit := min(int64(1)<<(min(t.Elem.Bits, 32)-1), maxMagnitude)
	return a.low >= -limit && a.high < limit && a.high-a.low <= bufferBytes-8
}

func constantOf(t *ir.Type, lane func(i int) int64) bounded {
	lanes := make([]*ir.Value, t.Len)
	var all bounds
	for i := range lanes {
		lanes[i] = ir.Const(t.Elem, lane(i))
		if own := exactly(lanes[i].Int.Int64()); i == 0 {
			all = own
		} else {
			all = all.union(own)
		}
	}
	return bounded{ir.AggregateOf(t, lanes...), all}
}

func splatOf(t *ir.Type, n int64) bounded {
	v := ir.Const(t, n)
	return bounded{v, exactly(v.Args[0].Int.Int64())}
}

// pattern returns constant offsets: a progression, or lanes in no order.
func (p *program) pattern(t *ir.Type, unit int64) bounded {
	r := p.r
	first, stride := int64(gen.Pick(r, 0, 0, 0, 1, 3, 8, -2)), int64(gen.Pick(r, 1, 1, 1, 2, 2, 3, 4, -1, 0))
	if t.Elem.Bits == 8 {
		first, stride = max(first, 0), max(min(stride, 32/int64(t.Len)/unit), 1)
	}
	if r.Chance(15) {
		return constantOf(t, func(int) int64 { return unit * int64(r.Intn(16)) })
	}
	return constantOf(t, func(i int) int64 { return unit * (first + stride*int64(i)) })
}

// cutDown masks arbitrary lanes to a few bits.
func cutDown(b *ir.Builder, v *ir.Value, mask int64) bounded {
	return bounded{b.Binary(ir.And, v, ir.Const(v.Type, mask)), bounds{0, mask, exactly(mask).zeros}}
}

// invariant returns lanes within 0..mask that are computed before all loops.
func (p *program) invariant(mask int64) bounded {
	switch {
	case p.vector != nil && p.r.Chance(60):
		return cutDown(p.entry, p.vector, mask)
	case p.r.Chance(30):
		return cutDown(p.entry, p.loadAux(p.entry, p.index), mask)
	}
	lane := p.entry.Resize(p.smallScalar(p.entry, int(mask)), p.index.Elem, false)
	return bounded{p.entry.Splat(p.index, lane), bounds{0, mask, exactly(mask).zeros}}
}

// varying returns lanes within 0..mask that change with each iteration.
func (p *program) varying(mask int64) bounded {
	if loop := p.scope.loop; loop != nil && mask >= 3 && mask&1 == 1 && p.r.Chance(30) {
		lane := p.b.Resize(loop.counter, p.index.Elem, false)
		return bounded{p.b.Splat(p.index, lane), bounds{0, maxTrips - 1, 0}}
	}
	return cutDown(p.b, p.loadAux(p.b, p.index), mask)
}

// nearLimit returns a number of elements whose size in bytes is at the edge of what an immediate holds.
func (p *program) nearLimit() int64 {
	bytes := gen.Pick[int64](p.r, 500, 504, 508, 508, 508, 512, 516, 520, 256, 510) * gen.Pick[int64](p.r, 1, 1, -1)
	if p.unit == 4 {
		return bytes
	}
	return bytes / 4
}

// partner draws the other operand for x, and a function that builds it if the result turns out to fit.
func (p *program) partner(op ir.Op, x bounded) (bounds, func() *ir.Value) {
	r := p.r
	constant, mask := p.unit*int64(gen.Pick(r, 1, 2, 3, 5, 6, 7, 9, 16, 24, -1, -3, -8)), 7*p.unit
	switch op {
	case ir.Mul:
		constant, mask = gen.Pick[int64](r, 2, 3, 3, 4, 5, 6, 7, 12, 32, -1, -2, 1), 3
	case ir.Shl:
		constant, mask = gen.Pick[int64](r, 1, 1, 2, 2, 3, 4, 0), gen.Pick[int64](r, 1, 3)
	case ir.Or, ir.Xor:
		if constant = max(constant, 1); x.zeros > 0 && r.Chance(80) {
			mask = 1<<min(x.zeros, 4) - 1
			constant = int64(r.Between(1, int(mask)))
		}
	default:
		if p.index.Elem.Bits > 8 && r.Chance(7) {
			constant = p.nearLimit()
		}
	}
	small := bounds{0, mask, exactly(mask).zeros}
	y := splatOf(p.index, constant)
	switch r.Weighted(58, 9, 20, 6, 7) {
	case 1:
		y = constantOf(p.index, func(int) int64 { return int64(r.Intn(32)) & mask })
	case 2:
		return small, func() *ir.Value { return p.invariant(mask).v }
	case 3:
		return small.union(bounds{0, min(mask, maxTrips-1), small.zeros}), func() *ir.Value { return p.varying(mask).v }
	case 4:
		if len(p.scope.offsets) > 0 {
			y = gen.Pick(r, p.scope.offsets...)
		}
	}
	return y.bounds, func() *ir.Value { return y.v }
}

// combine applies one operation to x, with x on either side. It returns x if nothing that it tries fits.
func (p *program) combine(x bounded) bounded {
	r := p.r
	for range 4 {
		op := []ir.Op{ir.Add, ir.Mul, ir.Shl, ir.Or, ir.Sub, ir.Xor}[r.Weighted(38, 25, 17, 13, 5, 2)]
		left := x.bounds
		right, build := p.partner(op, x)
		swapped := r.Chance(map[bool]int{true: 30, false: 12}[op.IsCommutative()])
		if swapped {
			left, right = right, left
		}
		result, known := left.apply(op, right)
		if !known || !result.fits(p.index) {
			continue
		}
		operands := []*ir.Value{x.v, build()}
		if swapped {
			slices.Reverse(operands)
		}
		v := p.b.Binary(op, operands[0], operands[1])
		return bounded{v.WithFlags(p.trueFlags(op, left, right)), result}
	}
	return x
}

// shiftBy uses small offsets as the amounts of a shift, which few are small enough for by chance.
func (p *program) shiftBy(amounts bounded) bounded {
	shifted := splatOf(p.index, p.unit*int64(p.r.Between(1, 3)))
	if result, _ := shifted.apply(ir.Shl, amounts.bounds); result.fits(p.index) {
		return bounded{p.b.Binary(ir.Shl, shifted.v, amounts.v), result}
	}
	return amounts
}

// trueFlags draws among the flags that hold for an operation that does not leave the signed range.
func (p *program) trueFlags(op ir.Op, a, b bounds) ir.Flags {
	if !p.r.Feature("flags") || op == ir.Xor || p.r.Chance(65) {
		return 0
	}
	if op == ir.Or {
		if b.low >= 0 && b.high < 1<<a.zeros || a.low >= 0 && a.high < 1<<b.zeros {
			return ir.Disjoint
		}
		return 0
	}
	if a.low < 0 || b.low < 0 || op == ir.Sub && a.low < b.high {
		return ir.NSW
	}
	return gen.Pick(p.r, ir.NSW, ir.NUW, ir.NSW|ir.NUW)
}

// offsets returns a chain of operations on an induction variable, on earlier offsets or on something else.
func (p *program) offsets() bounded {
	r, loop := p.r, p.scope.loop
	var x bounded
	switch choice := r.Weighted(72, 12, 10, 6); {
	case choice == 0 && loop != nil:
		x = p.inductionValue(loop)
	case choice <= 1 && len(p.scope.offsets) > 0:
		x = gen.Pick(r, p.scope.offsets...)
	case choice <= 2:
		x = p.varying(min(gen.Pick[int64](r, 15, 31, 63)*p.unit, 124))
	default:
		x = p.invariant(15 * p.unit)
	}
	if x.low >= 0 && x.high <= maxShift && r.Chance(12) {
		x = p.shiftBy(x)
	}
	for range r.Weighted(22, 42, 24, 9, 3) {
		x = p.combine(x)
		if r.Feature("shared offsets") && r.Chance(40) {
			p.scope.offsets = append(p.scope.offsets, x)
		}
		if r.Feature("other users") && r.Chance(4) {
			p.observe(x.v)
		}
	}
	return x
}
