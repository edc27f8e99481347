package mvegen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// address is a vector of pointers into one buffer, with room for a lane behind each.
type address struct {
	v     *ir.Value
	align uint64
}

// elementTypes lists, by size, what a getelementptr may index.
var elementTypes = map[int64][]*ir.Type{
	1: {ir.I8, ir.I8, ir.I8, ir.I8, ir.I8, ir.I8, ir.I8, ir.I1, ir.ArrayType(1, ir.I8)},
	2: {ir.I16, ir.I16, ir.I16, ir.I16, ir.Half, ir.ArrayType(2, ir.I8)},
	3: {ir.ArrayType(3, ir.I8)},
	4: {
		ir.I32, ir.I32, ir.I32, ir.I32, ir.I32, ir.I32, ir.I32, ir.Float, ir.Ptr, ir.ArrayType(4, ir.I8),
		ir.VectorType(2, ir.I16), ir.IntType(24), ir.StructType("", false, ir.I16, ir.I8),
	},
	8:  {ir.I64, ir.StructType("", false, ir.I32, ir.I32)},
	12: {ir.ArrayType(3, ir.I32)},
}

// address returns pointers into the buffer for an access to lanes of the given size.
func (p *program) address(buffer *ir.Value, size int64) address {
	r := p.r
	var a address
	size = min(size, 4)
	switch choice := r.Weighted(81, 8, 3, 3, 5); {
	case choice == 1:
		a = p.constantChain(buffer, size)
	case choice == 2 && len(p.scope.addresses) > 0:
		return gen.Pick(r, p.scope.addresses...)
	case choice == 3 && p.scope.loop != nil:
		a = p.pointerInduction(buffer, size)
	case choice == 4 && r.Chance(50):
		a = p.indexed(buffer, p.farPattern(), size)
	case choice == 4:
		a = p.indexed(buffer, p.pattern(ir.VectorType(p.lanes, p.indexElement()), p.unit), size)
	default:
		a = p.indexed(buffer, p.widen(p.offsets()), size)
	}
	if r.Feature("chosen addresses") && r.Chance(2) {
		other := p.indexed(buffer, p.widen(p.offsets()), size)
		a = address{p.b.Select(p.predicate(p.loadAux(p.b, p.register())), a.v, other.v), min(a.align, other.align)}
	}
	p.scope.addresses = append(p.scope.addresses, a)
	return a
}

// farPattern returns constant offsets around the end of what a lane holds, signed or unsigned.
func (p *program) farPattern() bounded {
	first := gen.Pick[int64](p.r, 1<<7, 1<<8, 1<<8, 1<<15, 1<<16, 0) - p.unit*int64(p.r.Between(0, p.lanes))
	return constantOf(ir.VectorType(p.lanes, ir.I32), func(i int) int64 { return first + p.unit*int64(i) })
}

// widen brings offsets to the width of a pointer, or leaves that to the getelementptr.
func (p *program) widen(x bounded) bounded {
	bits := x.v.Type.Elem.Bits
	to := x.v.Type.WithScalar(ir.I32)
	if p.r.Chance(4) {
		to = x.v.Type.WithScalar(gen.Pick(p.r, ir.I16, ir.I64))
	}
	switch {
	case bits >= to.Elem.Bits || p.r.Chance(6):
		return x
	case bits == 8 && x.low < 0 && p.r.Chance(70):
		return bounded{p.b.Cast(ir.ZExt, x.v, to), bounds{0, 255, x.zeros}}
	case x.low < 0 || p.r.Chance(7):
		return bounded{p.b.Cast(ir.SExt, x.v, to), x.bounds}
	}
	if bits > 8 && x.high < 1<<12 && p.r.Chance(40) { // offsets that need more than their low byte
		far := splatOf(x.v.Type, 256*int64(p.r.Between(1, 3)))
		x.bounds, _ = x.apply(ir.Add, far.bounds)
		x.v = p.b.Binary(ir.Add, x.v, far.v)
	}
	return bounded{p.b.Cast(ir.ZExt, x.v, to), x.bounds}
}

// scaleFor draws the size of the indexed type. It prefers those that an instruction can scale by.
func (p *program) scaleFor(x bounds, size int64) int64 {
	for range 6 {
		scale := gen.Pick(p.r, size, size, size, size, size, size, 1, 1, 1, 2, 4, 8, 12, 3)
		if (x.high-x.low)*scale+8 <= bufferBytes && (scale<<x.zeros)%min(size, 4) == 0 {
			return scale
		}
	}
	return 1
}

// indexed returns base + x * scale, with the base placed so that every lane is inside the buffer.
func (p *program) indexed(buffer *ir.Value, x bounded, size int64) address {
	r, scale := p.r, p.scaleFor(x.bounds, size)
	elem := gen.Pick(r, elementTypes[scale]...)
	base, inside := p.place(buffer, x.low*scale, x.high*scale)
	index := x.v
	if scale == 4 && index.Type.Elem == ir.I32 && r.Feature("wrapping") && r.Chance(3) {
		// The scaling shifts these bits out, but the additions on the way wrap.
		index, inside = p.b.Binary(ir.Add, index, ir.Const(index.Type, int64(r.Between(1, 3))<<30)), false
	}
	var gep *ir.Value
	switch r.Weighted(86, 3, 2, 2, 2, 2, 3) {
	case 0:
		gep = p.b.GEP(elem, base, index)
	case 1:
		gep = p.b.GEP(ir.ArrayType(0, elem), base, word(0), index)
	case 2:
		gep = p.b.GEP(elem, p.b.Splat(index.Type.WithScalar(ir.Ptr), base), index)
	case 3:
		gep = p.b.GEP(ir.StructType("", true, elem), base, index, word(0))
	case 4: // a field at the far end, reached from one field further back
		fields := ir.StructType("", true, ir.I32, ir.ArrayType(0, elem))
		gep, inside = p.b.GEP(fields, p.b.GEP(ir.I8, base, word(-4)), word(0), word(1), index), false
	case 5:
		lanes, words := p.b.Resize(index, index.Type.WithScalar(ir.I32), true), index.Type.WithScalar(ir.I32)
		bytes := p.b.Binary(ir.Mul, lanes, ir.Const(words, scale))
		sum := p.b.Binary(ir.Add, bytes, p.b.Splat(words, p.b.Cast(ir.PtrToInt, base, ir.I32)))
		gep, inside = p.b.Cast(ir.IntToPtr, sum, words.WithScalar(ir.Ptr)), false
	default: // two steps that cancel, in either order
		away := 4 * r.Between(1, 8)
		if inside = false; r.Chance(50) {
			gep = p.b.GEP(ir.I8, p.b.GEP(elem, p.b.GEP(ir.I8, base, word(-away)), index), word(away))
		} else {
			lanes := ir.Const(index.Type.WithScalar(ir.I32), int64(away))
			gep = p.b.GEP(elem, p.b.GEP(ir.I8, p.b.GEP(ir.I8, base, word(-away)), lanes), index)
		}
	}
	if inside && r.Feature("flags") && r.Chance(40) {
		gep.WithFlags(ir.InBounds)
	}
	return address{gep, 1 << min(exactly(scale).zeros+x.zeros, 2)}
}

// place returns a base, aligned to a word, from which the byte offsets low..high stay in the buffer, and whether
// the base itself does. In a loop it may change with each iteration.
func (p *program) place(buffer *ir.Value, low, high int64) (*ir.Value, bool) {
	const drift = 4 * maxTrips
	base, shift := buffer, int64(0)
	if low < 0 || high+8 > bufferBytes {
		shift = (3 - low) &^ 3
		base = p.entry.GEP(ir.I8, buffer, word(int(shift)))
	}
	if l := p.scope.loop; l != nil && shift+high+8+drift <= bufferBytes && p.r.Feature("moving base") && p.r.Chance(6) {
		if l.outer != nil && p.r.Chance(70) {
			base = ir.Before(l.entering.Terminator()).GEP(ir.I32, base, l.outer.counter)
		} else {
			base = p.b.GEP(ir.I32, base, l.counter)
		}
	}
	return base, shift >= 0 && shift+drift <= bufferBytes
}

// constantChain returns two or more getelementptrs with constant indices, at least one of them a vector.
func (p *program) constantChain(buffer *ir.Value, size int64) address {
	type step struct {
		scale int64
		index bounded
	}
	r, element := p.r, p.indexElement()
	steps := make([]step, 2+r.Weighted(80, 20))
	vectorAt := r.Weighted(42, 42, 16) % len(steps)
	total := bounds{zeros: maxZeros}
	reach := total
	for i := range steps {
		if r.Chance(12) {
			element = p.indexElement()
		}
		scale, unit := gen.Pick(r, size, size, 1, 2, 4), int64(1)
		if scale < size {
			unit = size / scale
		}
		t := ir.VectorType(p.lanes, element)
		index := splatOf(t, unit*int64(gen.Pick(r, 1, 2, 3, 4, 6, 8, 16, 31, 64, 100, -1, -1, -2, -4, -8)))
		if i == vectorAt || r.Chance(25) {
			index = p.pattern(t, unit)
		} else if r.Chance(75) {
			// A scalar step may have any width that holds it, whatever the vector's.
			scalar := gen.Pick(r, ir.I32, element, ir.I16, ir.I8)
			if ir.NewInt(scalar.Bits, index.low).Int64() != index.low {
				scalar = ir.I32
			}
			index.v = ir.Const(scalar, index.low)
		}
		steps[i] = step{scale, index}
		bytes, _ := index.apply(ir.Mul, exactly(scale))
		total, _ = total.apply(ir.Add, bytes)
		reach = reach.union(total)
	}
	at := buffer
	if reach.low < 0 {
		// The freeze keeps this step out of the chain.
		at = p.entry.Emit(ir.Freeze, ir.Ptr, p.entry.GEP(ir.I8, buffer, word(int((3-reach.low)&^3))))
	}
	for _, s := range steps {
		at = p.b.GEP(elementTypes[s.scale][0], at, s.index.v)
	}
	return address{at, 1 << min(total.zeros, 2)}
}

// pointerInduction returns a phi of pointers, as the vectoriser makes for a pointer that strides.
func (p *program) pointerInduction(buffer *ir.Value, size int64) address {
	l, elem := p.scope.loop, elementTypes[size][0]
	stride := int64(p.r.Between(1, 3))
	lanes := constantOf(ir.VectorType(p.lanes, ir.I32), func(i int) int64 { return stride * int64(i) }).v
	start := buffer
	if p.r.Chance(50) {
		start = p.entry.GEP(elem, buffer, lanes)
	}
	phi := ir.At(l.header).Phi(start.Type).Named("walk")
	phi.AddIncoming(start, l.entering)
	next := (&ir.Builder{Block: l.header, Before: l.header.FirstNonPhi()}).GEP(elem, phi, word(p.lanes*int(stride)))
	l.carried = append(l.carried, [2]*ir.Value{phi, next})
	if !start.Type.IsVector() {
		phi = p.b.GEP(elem, phi, lanes)
	}
	return address{phi, uint64(size)}
}
