package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func sequence(n int, lane func(i int) int) []int {
	mask := make([]int, n)
	for i := range mask {
		mask[i] = lane(i)
	}
	return mask
}

// join concatenates a power-of-two number of vectors.
func (p *program) join(parts []*ir.Value) *ir.Value {
	if len(parts) == 1 {
		return parts[0]
	}
	low, high := p.join(parts[:len(parts)/2]), p.join(parts[len(parts)/2:])
	return p.Shuffle(low, high, sequence(2*low.Type.Len, func(i int) int { return i }))
}

// smallVector draws a type of about the size of a scalar register.
func (p *program) smallVector(elem *ir.Type) *ir.Type {
	size := gen.Pick(p.r, 16, 32, 32, 64, 64, 64, 128)
	lanes := max(size/p.bitsOf(elem), gen.Pick(p.r, 1, 2, 2))
	if p.r.Chance(6) {
		lanes = 3
	}
	return ir.VectorType(lanes, elem)
}

// wholeAlignment is usually the size of the whole vector.
func (p *program) wholeAlignment(t *ir.Type) int {
	size := min(nextPowerOfTwo(p.extent(t)), maxAlign)
	if p.r.Chance(20) {
		return max(size/2, 1)
	}
	return size
}

// concat joins small loads that lie evenly apart, or nearly so.
func (p *program) concat() {
	r := p.r
	t := p.smallVector(p.elem())
	align := p.wholeAlignment(t)
	parts := make([]*ir.Value, gen.Pick(r, 2, 2, 2, 4, 4, 8))
	reach := 8 * align * len(parts)
	pointer := p.address(reach, reach+p.extent(t), align)
	distance := gen.Pick(r, -3, -2, -1, 0, 1, 2, 2, 3, 5, 7) * align
	var stride *ir.Value
	if r.Chance(40) {
		stride = p.Binary(ir.And, p.integer(p.word), ir.Const(p.word, int64(7*align)))
	}
	at := pointer
	for i := range parts {
		switch {
		case i == 0:
		case stride != nil:
			at = p.GEP(ir.I8, at, stride)
		case r.Chance(5):
			at = p.offsetBy(pointer, i*distance+align)
		default:
			at = p.offsetBy(pointer, i*distance)
		}
		parts[i] = p.Load(t, at, uint64(align))
		if r.Chance(2) {
			parts[i].Flags |= ir.Volatile
		}
		if r.Chance(2) {
			p.sink(parts[i])
		}
	}
	if r.Chance(25) {
		for i := range len(parts) / 2 {
			parts[i], parts[len(parts)-1-i] = parts[len(parts)-1-i], parts[i]
		}
	}
	p.keep(p.join(parts), true)
}

// splatLoad repeats one loaded element, which is a lane of a vector or a scalar.
func (p *program) splatLoad() {
	r := p.r
	if r.Chance(30) {
		t := p.vector(p.regularShape())
		size := p.bytesOf(t)
		p.keep(p.Splat(t, p.sometimesVolatile(p.Load(t.Elem, p.address(0, size, size), uint64(size)))), true)
		return
	}
	t := p.vector(shape{lanes: min(max(p.shape.lanes, 2), 32)})
	align := p.alignment(p.bytesOf(t), 20)
	v, lane := p.sometimesVolatile(p.Load(t, p.address(0, p.extent(t), align), uint64(align))), r.Intn(t.Len)
	if r.Chance(15) {
		p.sink(v)
	}
	if r.Chance(15) {
		// A store in between, which the narrower load must not pass.
		p.Store(p.integer(t.Elem), p.offsetBy(v.Args[0], lane*p.bytesOf(t)), uint64(min(align, p.bytesOf(t))))
	}
	p.keep(p.Shuffle(v, ir.PoisonOf(t), sequence(t.Len, func(int) int { return lane })), true)
}

func (p *program) storeConstant() {
	r := p.r
	t := p.smallVector(p.intElem())
	splat, kind := int64(r.Between(-2, 17)), r.Weighted(30, 40, 15, 15)
	v := constant(t, func(i int) int64 {
		switch {
		case kind == 0:
			return splat
		case kind == 1 && i*t.Elem.Bits >= 32 || kind == 2 && r.Chance(60):
			return 0
		}
		return r.Int(t.Elem.Bits).Int64()
	})
	if r.Chance(8) {
		v.Args[r.Intn(t.Len)] = ir.PoisonOf(t.Elem)
	}
	align := p.wholeAlignment(t)
	p.sometimesVolatile(p.Store(v, p.address(0, p.extent(t), align), uint64(align)))
}

func (p *program) storeCopy() {
	t := p.smallVector(p.elem())
	from, to := p.wholeAlignment(t), p.wholeAlignment(t)
	v := p.sometimesVolatile(p.Load(t, p.address(0, p.extent(t), from), uint64(from)))
	if p.r.Chance(10) {
		p.sink(p.integer(ir.I8))
	}
	p.sometimesVolatile(p.Store(v, p.address(0, p.extent(t), to), uint64(to)))
	if p.r.Chance(10) {
		p.sink(v)
	}
}

// moveBlock copies or fills a few bytes with an intrinsic, which the back end expands into vector accesses.
func (p *program) moveBlock() {
	r := p.r
	align := 1 << r.Intn(4)
	size := gen.Pick(r, align*r.Between(1, 6), 16, 32, 16+align, 48, 64, 128)
	to, length := p.address(0, 2*size+maxAlign, align), ir.Const(p.word, int64(size))
	if r.Chance(35) {
		fill := gen.Pick(r, ir.Const(ir.I8, 0), ir.Const(ir.I8, int64(r.Intn(256))), p.integer(ir.I8))
		p.call("memset", types(ir.Ptr, p.word), ir.Void, 0, align, to, fill, length, ir.Bool(false))
		return
	}
	name, from := "memcpy", p.offsetBy(to, roundUp(size, align))
	if r.Chance(40) {
		name, from = "memmove", p.offsetBy(to, align*r.Between(1, 2))
	}
	if r.Chance(50) {
		to, from = from, to
	}
	v := p.call(name, types(ir.Ptr, ir.Ptr, p.word), ir.Void, 0, align, to, from, length, ir.Bool(false))
	v.SetArgAttrs(1, v.ArgAttrs(0))
}

// storeLane stores one lane of a vector, or what a reduction leaves in lane 0.
func (p *program) storeLane() {
	r := p.r
	t := p.vector(p.regularShape())
	v := p.data(t)
	var lane *ir.Value
	if t.Elem.IsInt() && v.isDefined && r.Chance(20) {
		lane = p.Intrinsic("vector.reduce."+gen.Pick(r, "add", "xor", "umax", "smin"), types(t), t.Elem, v.Value)
	} else {
		lane = p.Emit(ir.ExtractElement, t.Elem, v.Value, p.laneIndex(t))
	}
	if t.Elem.IsInt() && t.Elem.Bits > 8 && r.Chance(10) {
		lane = p.Cast(ir.Trunc, lane, ir.I8)
	}
	align := p.alignment(p.bytesOf(lane.Type), 5)
	p.sometimesVolatile(p.Store(lane, p.address(0, 8, align), uint64(align)))
}
