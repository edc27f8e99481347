package lanes

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// progression returns constant offsets: evenly spaced, or in no order.
func (k *kernel) progression(t *ir.Type, unit int) *ir.Value {
	first, stride := gen.Pick(k, 0, 0, 0, 1, 3, 8, -2), gen.Pick(k, 1, 1, 1, 2, 2, 3, 4, -1, 0)
	if t.Elem.Bits == 8 {
		first, stride = max(first, 0), max(min(stride, 32/t.Len/unit), 1)
	}
	if k.Chance(15) {
		return gen.Lanes(t, func(int) int { return unit * k.Intn(16) })
	}
	return gen.Lanes(t, func(i int) int { return unit * (first + stride*i) })
}

// invariant returns some of the mask's bits in each lane, computed before all loops.
func (k *kernel) invariant(mask int) *ir.Value {
	if k.Chance(35) {
		return k.Invariant(func() *ir.Value { return k.Masked(k.Input(k.index), mask) })
	}
	return k.Uniform(k.index, mask)
}

// varying returns some of the mask's bits in each lane, which change with each iteration.
func (k *kernel) varying(mask int) *ir.Value {
	if k.Loop != nil && mask&3 == 3 && k.Chance(30) {
		return k.Splat(k.index, k.Resize(k.Count(), k.index.Elem, false))
	}
	return k.Masked(k.Input(k.index), mask)
}

// nearLimit returns a number of elements whose size in bytes is at the edge of what an immediate holds.
func (k *kernel) nearLimit() *ir.Value {
	bytes := gen.Pick(k, 500, 504, 508, 508, 508, 512, 516, 520, 256, 510) * gen.Pick(k, 1, 1, -1)
	return gen.Const(k.index, bytes/(1+gen.When(k.unit != 4, 3)))
}

// induction adds a vector phi to the loop, and returns it with a function that emits its next value.
func (k *kernel) induction() (phi *ir.Value, increment func() *ir.Value) {
	start, lanes := k.progression(k.index, k.unit), k.shape.Len
	switch k.Weighted(76, 12, gen.When(len(k.nest) > 0, 12)) {
	case 1:
		start = k.invariant(15 * k.unit)
	case 2:
		start = k.inductionValue()
	}
	step := gen.Const(k.index, k.unit*gen.Pick(k, lanes, lanes, 1, 1, 2, 3, 8, 12))
	switch k.Weighted(62, gen.When(k.index.Elem.Bits > 8, 10), 6, 14, 3, 5) {
	case 1:
		step = k.nearLimit()
	case 2:
		step = gen.Lanes(k.index, func(int) int { return k.unit * k.Between(0, 6) })
	case 3:
		step = k.invariant(7 * k.unit)
	case 4:
		step = k.varying(3 * k.unit)
	case 5:
		step = gen.Const(k.index, k.unit*k.Between(-8, -1))
	}
	op, moves := ir.Add, k.SpanOf(step)
	if k.Chance(5) {
		op, moves = ir.Sub, moves.Scaled(-1)
	}
	phi = k.Induction(start, moves)
	return phi, func() *ir.Value {
		x, y := phi, step
		if op == ir.Add && k.Chance(20) {
			x, y = y, x
		}
		return k.Advance(phi, k.Promised(k.Binary(op, x, y)))
	}
}

// inductionValue returns a phi of the innermost loop or of the next, or an increment that is computed early.
func (k *kernel) inductionValue() *ir.Value {
	return gen.Pick(k, k.nest[max(len(k.nest)-1-gen.When(k.Chance(12), 1), 0)].inductions...)
}

func (k *kernel) earlierOffsets() *ir.Value {
	return k.Find(k.Pool, func(v *ir.Value) bool {
		return v.Type == k.index && k.SpanOf(v).Width() < 1<<min(12, v.Type.Elem.Bits)-1 && gen.IsDefined(v)
	})
}

// partner returns a variable operand for arithmetic on offsets, or a constant that is hard to encode.
func (k *kernel) partner(_ *ir.Type, mask int) *ir.Value {
	earlier := k.earlierOffsets()
	switch k.Weighted(25, 25, gen.When(earlier != nil, 35), gen.When(k.index.Elem.Bits > 8 && mask >= 7, 15)) {
	case 0:
		return k.invariant(mask)
	case 1:
		return k.varying(mask)
	case 2:
		return earlier
	}
	return k.nearLimit()
}

// offsets returns a chain of operations on an induction variable, on earlier offsets, on loaded data or on others.
func (k *kernel) offsets() *ir.Value {
	x, data := k.earlierOffsets(), k.Earlier(k.index)
	switch k.Weighted(gen.When(len(k.nest) > 0, 72), gen.When(x != nil, 14), 10, 6,
		gen.When(data != nil && gen.IsDefined(data), 4)) {
	case 0:
		x = k.inductionValue()
	case 2:
		x = k.varying(min(gen.Pick(k, 15, 31, 63)*k.unit, 124))
	case 3:
		x = k.invariant(15 * k.unit)
	case 4: // a table of indices
		x = k.Masked(data, 31*k.unit)
	}
	// Few offsets are small enough by chance to be the amounts of a shift.
	if s := k.SpanOf(x); s.Low >= 0 && s.High <= int64(min(8, k.index.Elem.Bits-4)) && k.Chance(12) {
		x = k.Binary(ir.Shl, gen.Const(k.index, k.unit*k.Between(1, 3)), x)
	}
	for range k.Weighted(22, 42, 24, 9, 3) {
		x = k.Vary(x, gen.Variation{Width: bufferBytes - 8, Unit: k.unit, Other: k.partner})
		if k.Chance(k.Often("shared offsets", 40)) && x.IsInstr() && x.Op != ir.Phi {
			k.Keep(x)
		}
		if k.Chance(k.Often("other users", 4)) {
			k.Output(x)
		}
	}
	return x
}

// widen brings offsets to 32 bits or another width, or leaves that to the getelementptr.
func (k *kernel) widen(x *ir.Value) *ir.Value {
	bits, to := x.Type.Elem.Bits, gen.Sized(x.Type, []int{32, 16, k.Target.LaneBits}[k.Weighted(96, 2, 2)])
	if bits >= to.Elem.Bits || k.Chance(6) {
		return x
	}
	if s := k.SpanOf(x); bits > 8 && s.Low >= 0 && s.High < 1<<12 && k.Chance(40) { // more than their low byte
		x = k.add(x, 256*k.Between(1, 3))
	}
	return k.Widen(x, to)
}

// pointers returns some into the buffer for an access to the lanes of t.
func (k *kernel) pointers(buffer *ir.Value, t *ir.Type) (v *ir.Value) {
	earlier := k.Earlier(t.WithScalar(ir.Ptr))
	switch k.Weighted(81, 8, gen.When(earlier != nil, 5), gen.When(k.Always(), 3), 3, 3) {
	case 0:
		v = k.indexed(buffer, k.widen(k.offsets()), t)
	case 1:
		v = k.constantChain(buffer, min(k.LaneBytes(t), 4))
	case 2:
		return earlier
	case 3:
		v = k.pointerInduction(buffer, t.Elem)
	case 4: // offsets around the end of what a lane holds, signed or unsigned
		first := gen.Pick(k, 1<<7, 1<<8, 1<<8, 1<<15, 1<<16, 0) - k.unit*k.Between(0, t.Len)
		v = k.indexed(buffer, gen.Lanes(t.WithScalar(ir.I32), func(i int) int { return first + k.unit*i }), t)
	default:
		v = k.indexed(buffer, k.progression(t.WithScalar(k.indexLane()), k.unit), t)
	}
	if k.Chance(k.Often("chosen addresses", 2)) {
		v = k.Select(k.UnknownMask(t), v, k.indexed(buffer, k.widen(k.offsets()), t))
	}
	return k.Keep(v)
}

// indexed returns base + x * scale, with the base placed so that every lane is inside the buffer. It prefers the
// scales that an instruction has. In a loop the base may change with each iteration.
func (k *kernel) indexed(buffer, x *ir.Value, t *ir.Type) *ir.Value {
	size, s, scale := min(k.LaneBytes(t), 4), k.SpanOf(x), 1
	for range 6 {
		drawn := gen.Pick(k, size, size, size, size, size, size, 1, 1, 1, 2, 4, 8, 12, 3)
		if int(s.Width())*drawn <= bufferBytes && drawn<<s.Zeros%size == 0 {
			scale = drawn
			break
		}
	}
	base, shift := buffer, 0
	if s = s.Scaled(int64(scale)); s.Low < 0 || s.High > bufferBytes {
		shift = int(3-s.Low) &^ 3
		base = k.Invariant(func() *ir.Value { return k.Offset(buffer, shift) })
	}
	if n := len(k.nest); n > 0 && k.Chance(k.Often("moving base", 6)) {
		if n > 1 && k.Chance(70) {
			base = ir.Before(k.Loop.Entering.Terminator()).GEP(ir.I32, base, k.nest[n-2].count)
		} else {
			base = k.GEP(ir.I32, base, k.Count())
		}
	}
	isInside := shift >= 0 && shift <= bufferBytes
	if scale == 4 && x.Type.Elem == k.Word && k.Chance(k.Often("wrapping", 3)) {
		// The scaling shifts these bits out, but the additions on the way wrap.
		x, isInside = k.Bound(k.add(x, k.Between(1, 3)<<(k.Word.Bits-2)), k.SpanOf(x)), false
	}
	return k.spell(base, x, scale, t.Elem, isInside)
}

// constantChain returns two or more getelementptrs with constant indices, at least one of them a vector.
func (k *kernel) constantChain(buffer *ir.Value, size int) *ir.Value {
	indices, scales := make([]*ir.Value, 2+k.Weighted(80, 20)), [3]int{}
	lane, vectorAt := k.indexLane(), k.Weighted(42, 42, 16)%len(indices)
	total := gen.Exactly(0)
	lowest := total.Low
	for i := range indices {
		if k.Chance(12) {
			lane = k.indexLane()
		}
		scales[i] = gen.Pick(k, size, size, 1, 2, 4)
		unit, t := max(size/scales[i], 1), k.shape.WithScalar(lane)
		n := unit * gen.Pick(k, 1, 2, 3, 4, 6, 8, 16, 31, 64, 100, -1, -1, -2, -4, -8)
		switch gen.When(i != vectorAt, k.Weighted(25, 56, 19)) {
		case 0:
			indices[i] = k.progression(t, unit)
		case 1: // a scalar step may have any width, whatever the vector's
			indices[i] = gen.Const(gen.Pick(k, ir.I32, lane, ir.I16, ir.I8), n)
		default:
			indices[i] = gen.Const(t, n)
		}
		total = total.Plus(k.SpanOf(indices[i]).Scaled(int64(scales[i])))
		lowest = min(lowest, total.Low)
	}
	at := buffer
	if lowest < 0 { // the freeze keeps this step out of the chain
		at = k.Invariant(func() *ir.Value { return k.Emit(ir.Freeze, ir.Ptr, k.Offset(buffer, int(3-lowest)&^3)) })
	}
	for i, index := range indices {
		at = k.GEP(ir.IntType(8*scales[i]), at, index)
	}
	return at
}

// pointerInduction returns a phi of pointers, as the vectoriser makes for a pointer that strides.
func (k *kernel) pointerInduction(buffer *ir.Value, lane *ir.Type) *ir.Value {
	stride := k.Between(1, 3)
	lanes, step := gen.Lanes(k.shape.WithScalar(ir.I32), func(i int) int { return stride * i }), stride*k.shape.Len
	if k.Chance(50) {
		buffer = k.Invariant(func() *ir.Value { return k.GEP(lane, buffer, lanes) })
	}
	phi := k.Induction(buffer, gen.Exactly(int64(step*k.LaneBytes(lane))))
	if k.Advance(phi, k.GEP(lane, phi, gen.Const(ir.I32, step))); phi.Type.IsVector() {
		return phi
	}
	return k.GEP(lane, phi, lanes)
}
