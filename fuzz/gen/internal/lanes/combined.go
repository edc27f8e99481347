package lanes

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// The motifs in this file are plain accesses that a back end combines into others.

// smallVector draws a type of about the size of a scalar register.
func (p *program) smallVector(elem *ir.Type) *ir.Type {
	if p.Chance(6) {
		return ir.VectorType(3, elem)
	}
	return ir.VectorType(max(gen.Pick(p, 16, 32, 32, 64, 64, 64, 128)/p.LaneBits(elem), gen.Pick(p, 1, 2, 2)), elem)
}

// wholeAlignment is usually the size of the whole vector.
func (p *program) wholeAlignment(t *ir.Type) int {
	return max(min(gen.PowerOfTwo(p.Extent(t)), gen.MaxAlign)>>gen.When(p.Chance(20), 1), 1)
}

// concat joins small loads that lie evenly apart, or nearly so.
func (p *program) concat() {
	t := p.smallVector(p.lane())
	align, parts := p.wholeAlignment(t), make([]*ir.Value, gen.Pick(p, 2, 2, 2, 4, 4, 8))
	reach, distance := 8*align*len(parts), gen.Pick(p, -3, -2, -1, 0, 1, 2, 2, 3, 5, 7)*align
	pointer := p.Place(reach, reach+p.Extent(t), align)
	var stride *ir.Value
	if p.Chance(40) {
		stride = p.Masked(p.Argument(p.Word), 7*align)
	}
	at := pointer
	for i := range parts {
		if i > 0 && stride != nil {
			at = p.GEP(ir.I8, at, stride)
		} else if i > 0 {
			at = p.Offset(pointer, i*distance+gen.When(p.Chance(5), align))
		}
		if parts[i] = p.Load(t, at, uint64(align)); p.Chance(2) {
			parts[i].Flags |= ir.Volatile
		}
		if p.Chance(2) {
			p.Output(parts[i])
		}
	}
	if p.Chance(25) {
		slices.Reverse(parts)
	}
	p.Keep(p.Concat(parts...))
}

// splatLoad repeats one loaded element, which is a lane of a vector or a scalar.
func (p *program) splatLoad() {
	if p.Chance(30) {
		t := p.vector(p.regular())
		p.Keep(p.Splat(t, p.Rarely(p.Input(t.Elem))))
		return
	}
	t := p.vector(ir.VectorType(min(max(p.shape.Len, 2), 32), ir.I1))
	v, lane := p.load(t), p.Intn(t.Len)
	if p.Chance(15) {
		p.Output(v)
	}
	if p.Chance(15) { // a store in between, which the narrower load must not pass
		p.Store(p.Constant(t.Elem), p.Offset(v.Args[0], lane*p.LaneBytes(t)), min(v.Align, uint64(p.LaneBytes(t))))
	}
	p.Keep(p.Pluck(v, lane, 0, t.Len))
}

// storeConstant stores one that fits a scalar register, or one that may have more lanes than its elements can count.
func (p *program) storeConstant() {
	t := p.smallVector(p.IntLane())
	splat, kind := p.Between(-2, 17), p.Weighted(15, 20, 8, 7, 40, 10)
	if kind >= 4 {
		t = [...]*ir.Type{p.fixed().WithScalar(t.Elem), ir.VectorType(p.Target.VectorBits>>p.Intn(3), ir.I8)}[kind-4]
	}
	v := p.Patterned(t)
	if kind < 4 {
		v = gen.Lanes(t, func(i int) int {
			if kind == 0 || kind == 1 && i*t.Elem.Bits >= 32 || kind == 2 && p.Chance(60) {
				return gen.When(kind == 0, splat)
			}
			return int(p.Int(t.Elem.Bits).Int64())
		})
	}
	if p.Chance(17) {
		v, _ = p.withHoles(v)
	}
	align := p.wholeAlignment(t)
	p.Rarely(p.Store(v, p.PlaceFor(t, align), uint64(align)))
}

func (p *program) storeCopy() {
	t := p.smallVector(p.lane())
	from, to := p.wholeAlignment(t), p.wholeAlignment(t)
	v := p.Rarely(p.Load(t, p.PlaceFor(t, from), uint64(from)))
	if p.Chance(10) {
		p.Output(p.Argument(ir.I8))
	}
	if p.Rarely(p.Store(v, p.PlaceFor(t, to), uint64(to))); p.Chance(10) {
		p.Output(v)
	}
}

// storeLane stores one lane of a vector, or what a reduction leaves in lane 0.
func (p *program) storeLane() {
	t := p.vector(p.regular())
	v := p.Data(t)
	if t.Elem.IsInt() && gen.IsDefined(v) && p.Chance(20) {
		v, _ = p.Reduce(v)
	} else {
		v = p.Emit(ir.ExtractElement, t.Elem, v, p.LaneIndex(t))
	}
	if t.Elem.IsInt() && p.Chance(10) {
		v = p.Resize(v, ir.I8, false)
	}
	align := p.Alignment(v.Type, 5)
	p.Rarely(p.Store(v, p.Place(0, 8, align), uint64(align)))
}

// update loads a vector, changes some lanes and stores it back, which may become a masked or a scalar store.
func (p *program) update() {
	t := p.regular().WithScalar(p.IntLane())
	old := p.load(t)
	if p.Chance(25) {
		p.Store(p.Argument(ir.I8), p.Offset(old.Args[0], p.Intn(t.Len)), 1) // which the last store overwrites
	}
	var v *ir.Value
	if first := p.Intn(3); first < 2 {
		arms := [...]*ir.Value{old, p.Data(t)}
		v = p.Select(p.UnknownMask(t), arms[first], arms[1-first])
	} else {
		v = p.Emit(ir.InsertElement, t, old, p.Argument(t.Elem), p.LaneIndex(t))
	}
	p.Store(v, old.Args[0], old.Align)
}

// build moves a short vector through memory lane by lane, in accesses that a back end may merge.
func (p *program) build() {
	t := ir.VectorType(gen.Pick(p, 2, 3, 4, 4, 8), p.lane())
	size, step := p.LaneBytes(t), gen.Pick(p, 1, 1, 1, -1, 2, 0)
	pointer := p.Place(p.Extent(t), 2*p.Extent(t), size)
	if p.Chance(40) {
		v := p.Data(t)
		for _, i := range p.Perm(t.Len)[:min(t.Len, 4)] {
			p.Store(p.Emit(ir.ExtractElement, t.Elem, v, gen.Const(ir.I32, i)), p.Offset(pointer, i*step*size), uint64(size))
		}
		return
	}
	v, loaded, isSigned := ir.PoisonOf(t), t.Elem, p.Chance(50)
	if t.Elem.IsInt() && p.Chance(25) {
		loaded = ir.I8
	}
	for i := range t.Len {
		lane := p.Resize(p.Load(loaded, p.Offset(pointer, i*step*size), uint64(size)), t.Elem, isSigned)
		v = p.Emit(ir.InsertElement, t, v, lane, gen.Const(ir.I32, i))
	}
	p.Keep(v)
}

// foreign moves a vector that the target has no register type for, and so must widen or take apart.
func (p *program) foreign() {
	if p.Target.LaneBits == 32 && p.Target.Has(profile.VectorLengths) && p.Chance(80) {
		t := ir.ScalableType(1, p.IntLane())
		a := gen.Access{Pointer: p.PlaceFor(t, 4), Align: p.LaneBytes(t), Rest: ir.PoisonOf(t)}
		if p.Chance(50) {
			a.Form, a.Mask = gen.Masked, p.Param(t.WithScalar(ir.I1))
		}
		v := p.Read(t, a)
		a.Pointer = p.PlaceFor(t, 4)
		p.Write(v, a)
		return
	}
	t := ir.VectorType(gen.Pick(p, 2, 2, 4), ir.IntType(gen.Pick(p, 4, 12, 24, 48, 64)))
	pointer, usual := p.PlaceFor(t, 8), t.WithScalar(p.IntLane())
	switch p.Intn(3) {
	case 0:
		p.Store(p.Convert(p.Input(usual), t), pointer, 8)
	case 1:
		p.Keep(p.Convert(p.Load(t, pointer, 8), usual))
	default:
		p.Keep(p.Resize(p.Emit(ir.ExtractElement, t.Elem, p.Load(t, pointer, 8), p.LaneIndex(t)), p.Word, false))
	}
}

// scalar emits loads whose extension matters, or arithmetic on a constant that is too long to build in line.
func (p *program) scalar() {
	if p.Chance(30) {
		mask := int(p.Uint64()|1<<62|1<<33) &^ gen.When(p.Chance(70), 15)
		p.Keep(p.Binary(ir.Or, p.Masked(p.Param(ir.I64), mask), p.Small(ir.I64, 1, 15)))
		return
	}
	t := gen.Pick(p, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64)
	load := func() *ir.Value {
		align := max(p.LaneBytes(t)>>gen.When(p.Chance(6), 1), 1)
		return p.Rarely(p.Load(t, p.Place(0, 8, align), uint64(align)))
	}
	v := load()
	if p.Chance(50) {
		v = p.Binary(gen.Pick(p, ir.Xor, ir.Add, ir.And, ir.Or), v, load())
	}
	if t.Bits < p.Word.Bits && p.Chance(60) {
		v = p.Convert(v, p.Word)
	}
	p.Keep(v)
}

// walkPointers is a whole function of scalar accesses through a pointer that moves before or after each of them, by
// steps on either side of what indexed forms encode. It has no vector, so that its machine IR can be run as it is.
func (p *program) walkPointers() *ir.Func {
	t := gen.Pick(p, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64)
	size, room := t.Bits/8, 0
	steps := gen.Sequence(1+p.Weighted(50, 30, 20), func(int) int {
		by := [...]int{
			size * p.Between(-4, 4), p.Between(-16, 15) << p.Intn(4), gen.Pick(p, -17, -16, 15, 16, 17) << p.Intn(5),
			gen.Pick(p, -2056, -2048, 2040, 2047, 2048),
		}[p.Weighted(35, 35, 20, 10)] / size * size
		room += max(-by, 0)
		return by
	})
	pointer, sum := p.Buffer(), p.Argument(t)
	walk := func() {
		for _, by := range steps {
			pointer, sum = p.stepPointer(pointer, sum, by)
		}
	}
	if p.Chance(25) && room <= 256 {
		start := p.Offset(pointer, gen.RoundUp(gen.MaxTrips*room, gen.MaxAlign))
		results := p.Repeat(p.Trips(p.Word), func(*gen.Loop) {
			at, total := p.Carry(start), p.Carry(sum)
			pointer, sum = at, total
			walk()
			p.Accumulate(at, pointer)
			p.Accumulate(total, sum)
		})
		pointer, sum = results[0], results[1]
	} else {
		if room > 0 { // in a block of its own, or the offset would merge with the first step
			pointer = p.Offset(pointer, gen.RoundUp(room, gen.MaxAlign))
			p.Split()
		}
		walk()
	}
	if sum.IsInstr() {
		p.Output(sum)
	}
	return p.Finish(pointer)
}

func (p *program) stepPointer(pointer, sum *ir.Value, by int) (next, total *ir.Value) {
	t, amount := sum.Type, gen.Const(p.Word, by)
	if p.Chance(15) {
		amount = p.Masked(p.Argument(p.Word), 7*t.Bits/8)
	}
	next = p.GEP(ir.I8, pointer, amount)
	pointer = gen.Sometimes(p, 45, next, pointer)
	part := ir.IntType(max(8, t.Bits>>p.Weighted(70, 20, 10)))
	if p.Chance(55) {
		v := p.Rarely(p.Load(part, pointer, uint64(part.Bits/8)))
		return next, p.Binary(gen.Pick(p, ir.Add, ir.Xor), sum, p.Convert(v, t))
	}
	p.Rarely(p.Store(p.Resize(sum, part, false), pointer, uint64(part.Bits/8)))
	return next, sum
}
