package gen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// IsOdd reports whether a vector's length is no power of two.
func IsOdd(t *ir.Type) bool { return t.Len&(t.Len-1) != 0 }

// WithLanes returns a vector type with another number of lanes.
func WithLanes(t *ir.Type, lanes int) *ir.Type {
	if t.Scalable {
		return ir.ScalableType(lanes, t.Elem)
	}
	return ir.VectorType(lanes, t.Elem)
}

// leastScalable is the fewest lanes that a scalable vector of the target has.
func (p *Program) leastScalable() int {
	return 1 + When(p.Target.LaneBits < 64 || !p.Target.Has(profile.VectorLengths), 1)
}

// Shape draws a number of lanes, as the type of its masks.
func (p *Program) Shape() *ir.Type {
	scales, isLong := p.Target.Has(profile.Scalable), p.Target.Has(profile.VectorLengths)
	var t *ir.Type
	switch p.Weighted(48, When(scales, 22), 5+When(isLong, 15), When(isLong, 4), When(scales, 2), 2, When(isLong, 1),
		When(isLong, 1), When(!isLong, 2)) {
	case 0:
		t = ir.VectorType(Pick(p, 2, 2, 4, 4, 4, 4, 8, 8, 8, 16), ir.I1)
	case 1:
		t = ir.ScalableType(max(Pick(p, 1, 2, 2, 4, 4, 8), p.leastScalable()), ir.I1)
	case 2:
		t = ir.VectorType(Pick(p, 3, 3, 5, 5, 6, 6, 7, 9, 10, 12, 14, 15), ir.I1)
	case 3:
		t = ir.VectorType(Pick(p, 32, 32, 32, 64, 64, 128), ir.I1)
	case 4:
		t = ir.ScalableType(Pick(p, 16, 16, 16+When(isLong, 16)), ir.I1)
	case 5:
		t = ir.VectorType(1, ir.I1)
	case 6:
		t = ir.VectorType(Pick(p, 17, 20, 24, 31, 33, 40, 48, 63), ir.I1)
	case 7:
		t = ir.ScalableType(Pick(p, 3, 5, 6, 7), ir.I1)
	default:
		t = ir.VectorType(Pick(p, 16, 32), ir.I1)
	}
	p.isScalable = t.Scalable
	return t
}

// IntLane draws an integer type for lanes.
func (p *Program) IntLane() *ir.Type {
	return ir.IntType(min(8<<p.Weighted(3, 3, 4, 2), p.Target.LaneBits))
}

// NaturalLane returns the integer of which t's number of lanes fill 128 bits, or come nearest.
func (p *Program) NaturalLane(t *ir.Type) *ir.Type {
	return ir.IntType(min(max(128/PowerOfTwo(t.Len), 8), p.Target.LaneBits))
}

// FitsGroup reports whether a vector fits what one instruction works on: a register, or on RISC-V a group of eight.
func (p *Program) FitsGroup(t *ir.Type) bool {
	size, group := PowerOfTwo(t.Len)*max(p.LaneBits(t), 8), p.Target.Has(profile.VectorLengths)
	if t.Scalable {
		return size <= 128+When(group, 384)
	}
	return size <= p.Target.VectorBits*(1+When(group, 7))
}

// IsPassable reports whether a vector travels in vector registers as an argument or result.
func (p *Program) IsPassable(t *ir.Type) bool {
	return p.FitsGroup(t) && !(t.Scalable && IsOdd(t)) && (t.Elem != ir.I1 || !p.Target.Has(profile.MVE))
}

// LaneNumbers returns 0, 1, 2 and so on.
func (p *Program) LaneNumbers(t *ir.Type) *ir.Value {
	if !t.Scalable {
		return Lanes(t, func(i int) int { return i })
	}
	if MostLanes(t) > 256 && t.Elem == ir.I8 {
		return p.Cast(ir.Trunc, p.LaneNumbers(t.WithScalar(ir.I16)), t)
	}
	return p.Bound(p.Intrinsic("stepvector", []*ir.Type{t}, t), Between(0, MostLanes(t)-1).In(t))
}

// LaneIndex returns the number of a lane that exists at every vector length.
func (p *Program) LaneIndex(t *ir.Type) *ir.Value {
	if p.Chance(20) {
		return p.Masked(p.Argument(ir.I32), PowerOfTwo(t.Len+1)/2-1)
	}
	return Const(ir.I32, p.Intn(t.Len)*min(p.Intn(5), 1))
}

// Partner returns a second operand without poison. Many instructions take a splat as an immediate or from a scalar.
func (p *Program) Partner(t *ir.Type) *ir.Value {
	if v := p.Earlier(t); v != nil && p.Chance(40) && IsDefined(v) {
		return v
	}
	switch p.Weighted(55, When(!t.Elem.IsPointer(), 15), When(t.Elem.IsInt(), 12), When(!t.Elem.IsPointer(), 18)) {
	case 1:
		return p.Constant(t)
	case 2:
		return p.Patterned(t)
	case 3:
		return p.Invariant(func() *ir.Value { return p.Splat(t, p.Argument(t.Elem)) })
	}
	return p.Input(t)
}

// Data returns a vector to store, or to pass through masked-off lanes.
func (p *Program) Data(t *ir.Type) *ir.Value {
	if v := p.Earlier(t); v != nil && p.Chance(75) {
		return p.Worked(v)
	}
	if t.Elem.IsInt() && !(t.Scalable && IsOdd(t)) {
		width := t.Elem.Bits
		switch p.Weighted(57, 14, 4, When(width < p.Target.LaneBits, 13), When(width > 8, 6)) {
		case 1:
			return p.Partner(t)
		case 2:
			return p.LaneNumbers(t)
		case 3: // a truncation invites a fold into the store
			return p.Cast(ir.Trunc, p.Worked(p.Input(Sized(t, 2*width))), t)
		case 4:
			return p.Resize(p.Input(t.WithScalar(ir.I8)), t, p.Chance(50))
		}
	}
	return p.Worked(p.Input(t))
}

// Worked applies as many transformations as the style asks for, perhaps none.
func (p *Program) Worked(v *ir.Value) *ir.Value {
	for chance := p.Style.Work; p.Chance(chance); chance = min(chance/2, 35) {
		v = p.Transform(v)
	}
	return v
}

// Transform returns a vector of x's type that depends on x.
func (p *Program) Transform(x *ir.Value) *ir.Value {
	t := x.Type
	if t.Elem.IsPointer() || t.Scalable && IsOdd(t) {
		return x
	}
	if x.IsConstant() {
		x = p.Input(t)
	}
	isInt := t.Elem.IsInt()
	converts := When(p.Target.Has(profile.FloatVectors), 6) + When(!t.Scalable, 1) // in software it is slow to compile
	switch p.Weighted(70, When(!t.Scalable, p.Often("shuffles", 15)), p.Often("bitcasts", 6), p.Often("single lanes", 6),
		When(isInt && p.Style.Converts, p.Often("conversions", converts)), 2,
		When(isInt && !IsOdd(t) && p.Target.Has(profile.VectorLengths), 14), When(isInt, p.Often("scalar idioms", 4))) {
	case 1:
		left, right := Swap(p, 30, x, p.Partner(t))
		return p.Shuffle(left, right, p.ShuffleMask(t.Len, t.Len))
	case 2:
		return p.reinterpreted(x)
	case 3:
		return p.withLane(x)
	case 4:
		return p.ThroughFloats(x)
	case 5:
		return p.Builtin("vector.reverse", x)
	case 6:
		mask, length, other := p.LaneMask(t, 40), p.Length(t), p.Partner(t)
		if p.Chance(50) {
			x = p.Builtin(Pick(p, "vp.add", "vp.mul", "vp.xor"), x, other, mask, length)
		}
		return p.Intrinsic("vp.merge", []*ir.Type{t}, t, mask, x, other, length)
	case 7:
		return p.IdiomOn(p.Style.Idioms, x)
	}
	if !isInt {
		return p.Floating(x)
	}
	return p.IdiomOn(lanewise, x)
}

// reinterpreted works on the bits of a vector as other lanes, and often selects under a mask that counts the old ones.
func (p *Program) reinterpreted(x *ir.Value) *ir.Value {
	t, lane := x.Type, p.IntLane()
	bits := t.Len * t.Elem.Bits
	if lane == t.Elem || bits%lane.Bits != 0 || t.Scalable && bits/lane.Bits < p.leastScalable() {
		return x
	}
	v := p.Cast(ir.BitCast, p.Transform(p.Cast(ir.BitCast, x, WithLanes(t.WithScalar(lane), bits/lane.Bits))), t)
	if p.Chance(35) {
		return p.Select(p.UnknownMask(t), v, p.Partner(t))
	}
	return v
}

// withLane replaces a lane or two by others, or by scalars.
func (p *Program) withLane(x *ir.Value) *ir.Value {
	t := x.Type
	for range p.Between(1, 2) {
		var lane *ir.Value
		if p.Chance(30) {
			lane = p.Argument(t.Elem)
		} else {
			lane = p.Emit(ir.ExtractElement, t.Elem, Pick(p, x, p.Variable(t)), p.LaneIndex(t))
		}
		if t.Elem.IsFloat() {
			lane = p.Floating(lane)
		}
		x = p.Emit(ir.InsertElement, t, x, lane, p.LaneIndex(t))
	}
	return x
}

// Sequence returns n items that come from a function.
func Sequence[T any](n int, item func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = item(i)
	}
	return list
}

// ShuffleMask picks count lanes from two vectors of n: in an order that some instruction gives, nearly so, or in none.
func (p *Program) ShuffleMask(n, count int) []int {
	kind, by, run, top, second := p.Intn(18), p.Intn(n), 2<<p.Intn(4), p.Intn(2), n*p.Intn(2)
	mask := Sequence(count, func(i int) int {
		return [...]int{
			i ^ (run-1)%n, 2*n*count + n - 1 - i, by, i + by, i + i%2*(second-top), i + i%2*(n-top), 2*i + top,
			i/2 + i%2*(second/2+n/2) + top*n/2, i/2 + i%2*n + top*n/2, (i/run*(by+1)+top)*run + i%run, i + n*p.Intn(2),
			p.Intn(2 * n), i&^1 + i%2*n + top, i - i%run + (i+by)%run, i / run, i%run + by, i*run + by, i ^ run,
		}[kind] % (2 * n)
	})
	if p.Chance(15) {
		mask[p.Intn(count)] = p.Intn(2 * n)
	}
	if p.Chance(18) {
		p.Blur(mask)
	}
	return mask
}

// Blur turns some lanes of a shuffle mask into poison, which lets it match more patterns.
func (p *Program) Blur(mask []int) {
	for range p.Between(1, len(mask)/2+1) {
		mask[p.Intn(len(mask))] = -1
	}
}

// Pluck takes count lanes of a fixed vector, a stride apart.
func (p *Program) Pluck(v *ir.Value, first, stride, count int) *ir.Value {
	return p.Shuffle(v, ir.PoisonOf(v.Type), Sequence(count, func(i int) int { return first + i*stride }))
}

// Concat joins fixed vectors of one type, followed by poison if their number is no power of two.
func (p *Program) Concat(parts ...*ir.Value) *ir.Value {
	if len(parts) == 1 {
		return parts[0]
	}
	low, high := p.halves(parts)
	return p.Shuffle(low, high, Sequence(2*low.Type.Len, func(i int) int { return i }))
}

// Interleave shuffles fixed vectors of one type by a mask that counts through all of them.
func (p *Program) Interleave(parts []*ir.Value, mask []int) *ir.Value {
	low, high := p.halves(parts)
	return p.Shuffle(low, high, mask)
}

func (p *Program) halves(parts []*ir.Value) (low, high *ir.Value) {
	for parts = slices.Clip(parts); len(parts) < PowerOfTwo(len(parts)); {
		parts = append(parts, ir.PoisonOf(parts[0].Type))
	}
	return p.Concat(parts[:len(parts)/2]...), p.Concat(parts[len(parts)/2:]...)
}

// Rearrange moves the lanes of x, with operations that may go through the stack. The result may have another length.
func (p *Program) Rearrange(x *ir.Value) *ir.Value {
	t, isLong := x.Type, p.Target.Has(profile.VectorLengths)
	splits := When(!IsOdd(t) && t.Len >= 2*p.leastScalable(), 10)
	part := WithLanes(t, max(t.Len/2, 1))
	if isLong && p.Chance(50) {
		part = ir.VectorType(part.Len, t.Elem)
	}
	switch at := Const(ir.I64, part.Len*p.Intn(2)); p.Weighted(When(!t.Scalable, 35), When(!IsOdd(t) && t.Len > 1, 12),
		When(isLong || !t.Scalable && t.Len <= 8, 10), splits, splits, When(isLong && !IsOdd(t), 10), 20) {
	case 0:
		return p.Shuffle(x, p.Partner(t), p.ShuffleMask(t.Len, Pick(p, t.Len, t.Len, t.Len, 2*t.Len, (t.Len+1)/2)))
	case 1:
		return p.Builtin("vector.splice", x, p.Input(t), p.Small(ir.I32, -t.Len, t.Len-1))
	case 2:
		return p.Builtin("experimental.vector.compress", x, p.UnknownMask(t), p.passThrough(t))
	case 3:
		return p.Intrinsic("vector.insert", []*ir.Type{t, part}, t, x, p.Input(part), at)
	case 4:
		return p.Intrinsic("vector.extract", []*ir.Type{part, t}, part, x, at)
	case 5:
		first := Pick(p, t.Len, p.Between(1, t.Len))
		return p.Builtin("experimental.vp.splice", x, p.Input(t), p.Small(ir.I32, -first, first-1),
			Const(t.WithScalar(ir.I1), 1), Const(ir.I32, first), p.Length(t))
	}
	if t.Elem.IsPointer() {
		return x
	}
	return p.withLane(x)
}

// Reduce folds integer lanes into a scalar: as they are, extended, as a dot product, or under a mask. It returns a
// function that folds the scalar into another of its type in the same way.
func (p *Program) Reduce(v *ir.Value) (scalar *ir.Value, foldInto func(sum *ir.Value) *ir.Value) {
	name := Pick(p, "add", "add", "add", "add", "add", "smin", "smax", "umin", "umax", "and", "or", "xor", "mul")
	if name == "mul" && v.Type.Scalable {
		name = "add" // no target multiplies across a scalable vector
	}
	if name == "add" {
		v = p.Summands(v)
	}
	t, width := v.Type, v.Type.Elem.Bits
	if mask := p.LaneMask(t, 65); !IsAllTrue(mask) {
		identity := ir.NewInt(width, int64(When(name == "mul", 1)-When(name == "umin" || name == "and", 1)))
		if name == "smin" || name == "smax" {
			identity = ir.MinSigned(width).AddInt(-int64(When(name == "smin", 1)))
		}
		v = p.Select(mask, v, Of(t, identity))
	}
	scalar = p.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, v)
	return scalar, func(sum *ir.Value) *ir.Value {
		if op, ok := binaryOps[name]; ok {
			return p.Binary(op, sum, scalar)
		}
		return p.Builtin(name, sum, scalar)
	}
}

// Summands extends integer lanes, and may combine them with others, as in a dot product or a sum of differences.
func (p *Program) Summands(v *ir.Value) *ir.Value {
	narrow, signed := v.Type, p.Chance(50)
	wider := func(t *ir.Type) *ir.Type {
		return Sized(t, max(t.Elem.Bits, min(Pick(p, 16, 32, 32, 64), p.Target.LaneBits)))
	}
	v = p.Resize(v, wider(narrow), signed)
	if kind := p.Weighted(42, 38, 12, 8); kind > 0 && narrow.Elem != ir.I1 {
		other := v
		if p.Chance(80) {
			other = p.Resize(p.Input(narrow), v.Type, signed != p.Chance(10))
		}
		if v = p.Binary([...]ir.Op{1: ir.Mul, ir.Add, ir.Sub}[kind], v, other); kind == 3 {
			v = p.Builtin("abs", v, ir.Bool(false))
		}
	}
	if p.Chance(30) {
		v = p.Resize(v, wider(v.Type), signed != p.Chance(25))
	}
	return v
}
