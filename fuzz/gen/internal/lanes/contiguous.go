package lanes

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// plainAlignment may be too small for the element. It rarely is for a vector whose odd tail is moved as scalars,
// since that takes dozens of byte accesses.
func (p *program) plainAlignment(t *ir.Type) int {
	if t.Scalable && !p.Target.Has(profile.VectorLengths) || gen.IsOdd(t) && !p.FitsGroup(t) {
		return p.Alignment(t, 3)
	}
	return p.Alignment(t, 30)
}

// maskedAlignment is rarely too small: LLVM then makes a branch for each lane, and has no way for scalable types.
func (p *program) maskedAlignment(t *ir.Type, canScalarise bool) int {
	return p.Alignment(t, gen.When(canScalarise && !t.Scalable && t.Len <= 8, 5))
}

func (p *program) load(t *ir.Type) *ir.Value {
	align := p.plainAlignment(t)
	return p.Rarely(p.Load(t, p.PlaceFor(t, align), uint64(align)))
}

func (p *program) store(v *ir.Value) {
	align := p.plainAlignment(v.Type)
	p.Rarely(p.Store(v, p.PlaceFor(v.Type, align), uint64(align)))
}

// contiguous loads in a form, stores in it, or does both.
func (p *program) contiguous(form gen.Form) {
	t := p.vector(p.shape)
	switch {
	case form == gen.Packed:
		t = p.vector(p.fixed())
	case form == gen.Strided || t.Scalable && !p.FitsGroup(t): // beyond one group LLVM cannot widen an odd vector
		t = p.regular().WithScalar(t.Elem)
	case form == gen.Plain && !t.Scalable && p.Target.Has(profile.VectorLengths) && p.Chance(4):
		t = ir.VectorType(gen.Pick(p, 65, 96, 100, 129, 192, 255, 256, 512), gen.Pick(p, ir.I8, ir.I8, ir.I16))
	}
	kind := p.Weighted(35, 35, 30)
	if kind != 0 && form == gen.Plain {
		p.Keep(p.load(t))
	} else if kind != 0 {
		a, turn := p.placed(t, form)
		if p.keepLoaded(turn(p.Read(t, turned(a, turn))), a); a.Form == gen.Strided && p.Chance(6) {
			// The same load again, with its stride spelt in another type.
			if a.Stride.Op == ir.ConstInt {
				a.Stride = ir.Const(p.Word, a.Stride.Int.Int64())
			}
			a.Stride = p.Resize(a.Stride, p.Word, true)
			p.keepLoaded(p.Read(t, a), a)
		}
	}
	if kind != 1 && form == gen.Plain {
		p.store(p.Data(t))
	} else if kind != 1 {
		v := p.Data(t)
		a, turn := p.placed(t, form)
		p.Write(turn(v), turned(a, turn))
	}
}

func turned(a gen.Access, turn func(*ir.Value) *ir.Value) gen.Access {
	a.Mask = turn(a.Mask)
	return a
}

// placed draws an access of a form that is not plain. The function that it returns may reverse data and masks, as a
// loop that runs backwards does, which becomes a negative stride.
func (p *program) placed(t *ir.Type, form gen.Form) (a gen.Access, turn func(*ir.Value) *ir.Value) {
	a = p.Complete(t, gen.Access{Form: form, Pointer: p.Buffers[0]})
	a.Align = p.maskedAlignment(t, a.Length == nil)
	if a.Form == gen.Predicated {
		a.Align = p.Alignment(t, 1+gen.When(gen.IsAllTrue(a.Mask) && !gen.IsOdd(t), 24))
	}
	if a.Form == gen.Strided {
		a.Stride = p.stride(t, a.Align)
		reach := p.SpanOf(a.Stride).Times(gen.Between(0, gen.MostLanes(t)))
		a.Pointer = p.Place(int(-reach.Low), int(reach.High)+p.Extent(t), a.Align)
	} else {
		a.Pointer = p.PlaceFor(t, a.Align)
	}
	isForward := a.Form != gen.Predicated || gen.IsOdd(t) || !p.Chance(14) || !p.FitsGroup(t) && p.Chance(70)
	return a, func(v *ir.Value) *ir.Value {
		if isForward || v.Type.Elem == ir.I1 && (v.IsConstant() || p.Chance(25)) {
			return v
		}
		return p.Builtin("experimental.vp.reverse", v, ir.Const(t.WithScalar(ir.I1), 1), a.Length)
	}
}

// stride returns a distance in bytes that keeps the alignment.
func (p *program) stride(t *ir.Type, align int) *ir.Value {
	limit := max(1, min(6, 2048/(gen.MostLanes(t)*align)))
	kind := gen.Pick(p, ir.I32, p.Word, p.Word, ir.I64, ir.I16, ir.I8)
	if kind.Bits > p.Word.Bits || align*limit > 64 && kind == ir.I8 {
		kind = p.Word
	}
	switch p.Weighted(50, 15, 20, 15) {
	case 0:
		return gen.Const(kind, align*p.Between(-limit, limit))
	case 1:
		return gen.Const(kind, align)
	case 2:
		return p.Masked(p.Argument(kind), 3*align)
	}
	return p.Binary(ir.Mul, p.Binary(ir.AShr, p.Argument(kind), gen.Const(kind, kind.Bits-2)), gen.Const(kind, align))
}

// keepLoaded may fill the lanes that a load with a length leaves poison, so that they are checked too.
func (p *program) keepLoaded(v *ir.Value, a gen.Access) *ir.Value {
	t := v.Type
	if a.Length == nil || isFrail(t) || p.Chance(62) {
		return p.Keep(v)
	}
	switch old := p.Data(t); p.Weighted(55, 25, 20) {
	case 0:
		return p.Keep(p.Intrinsic("vp.merge", []*ir.Type{t}, t, a.Mask, v, old, a.Length))
	case 1:
		return p.Keep(p.Select(a.Mask, v, old))
	default:
		return p.Keep(p.Intrinsic("vp.merge", []*ir.Type{t}, t, gen.Pick(p, a.Mask, p.LaneMask(t, 40)), v, old, p.Length(t)))
	}
}

// maskBits moves vectors of i1 through memory.
func (p *program) maskBits() {
	t := p.regular()
	if gen.IsOdd(t) && (t.Len > 12 || p.Chance(60)) {
		t = gen.WithLanes(t, gen.PowerOfTwo(t.Len))
	}
	if t.Scalable { // a shorter one is no whole number of bytes at every length, or no whole register
		t = gen.WithLanes(t, max(t.Len, 16-gen.When(p.Target.Has(profile.VectorLengths), 8)))
	}
	mask := p.UnknownMask(t)
	// The padding of a partial byte is unspecified, so only whole bytes are read.
	if t.Len%8 == 0 && p.Chance(60) {
		mask = p.Keep(p.Binary(gen.Pick(p, ir.Xor, ir.And, ir.Or), mask, p.load(t)))
	}
	p.store(mask)
}

// overlap touches bytes again that were just written, in the same or another type.
func (p *program) overlap() {
	t := p.vector(p.fixed())
	size, lane, v := p.Extent(t), p.LaneBytes(t), p.Data(t)
	a := gen.Access{Pointer: p.Place(size, 2*size, gen.MaxAlign), Align: lane}
	if p.Chance(25) {
		a.Form, a.Mask = gen.Masked, p.LaneMask(t, 0)
	}
	p.Write(v, a)
	second := t
	switch p.Weighted(35, 25, 20, 20) {
	case 1:
		a.Pointer = p.Offset(a.Pointer, lane*p.Between(1-t.Len, t.Len-1))
	case 2:
		second, a.Pointer = t.Elem, p.Offset(a.Pointer, lane*p.Intn(t.Len))
	case 3:
		second, a.Align = ir.VectorType(max(1, size/2/gen.Pick(p, 1, 2)), ir.I16), min(lane, 2)
	}
	switch p.Weighted(50, gen.When(second.IsVector(), 25), gen.When(second == t, 25)) {
	case 0:
		p.Keep(p.Load(second, a.Pointer, uint64(a.Align)))
	case 1:
		p.Store(p.Data(second), a.Pointer, uint64(a.Align))
	default:
		a.Form, a.Mask = gen.Masked, gen.Pick(p, a.Mask, nil)
		p.Write(p.Data(t), a)
	}
}

// clash makes accesses of any forms to nearly the same bytes, so that none may pass another or be dropped.
func (p *program) clash() {
	t := p.regular().WithScalar(p.IntLane())
	if t.Len > 16 && p.Chance(70) {
		t = gen.WithLanes(t, 16)
	}
	size, accesses := p.LaneBytes(t), p.Between(2, 4)
	window := p.Place(2*p.Extent(t), 5*p.Extent(t), gen.MaxAlign)
	if p.Chance(25) {
		// Some bytes are saved first, and put back at the end.
		reach, isCleared := 2*t.Len*size, p.Chance(30)
		if isCleared {
			reach = gen.MaxAlign * p.Between(2, 6)
		}
		at := p.Offset(window, size*p.Intn(reach/size))
		defer p.Store(p.Load(gen.Pick(p, t.Elem, t.Elem, t), at, uint64(size)), at, uint64(size))
		if accesses = p.Between(1, 2); isCleared {
			p.Fill(window, ir.Const(ir.I8, 0), reach, size)
			accesses--
		}
	}
	var pointer *ir.Value
	for i := range accesses {
		if i == 0 || p.Chance(60) {
			pointer = p.Offset(window, size*gen.Pick(p, 0, p.Intn(t.Len), t.Len-1, t.Len, p.Intn(2*t.Len)))
		}
		each := t
		if p.Chance(20) {
			each = gen.Pick(p, ir.VectorType(t.Len, t.Elem), gen.WithLanes(t, max(t.Len/2, 2)))
		}
		p.touch(each, pointer)
	}
}

// touch reads or writes in any form, up to twice the length of t before or after a pointer. It often writes what an
// earlier access has read.
func (p *program) touch(t *ir.Type, pointer *ir.Value) {
	size, writes := p.LaneBytes(t), p.Chance(55)
	a, apart := gen.Access{Pointer: pointer, Align: size}, gen.Pick(p, -2, -1, -1, 0, 1, 2)
	switch kind := p.Weighted(26, 11, 9, 15, 4, gen.When(p.canIndex(), 10), 16, 9); {
	case kind <= int(gen.Packed):
		a.Form, a.Stride = gen.Form(kind), gen.Const(p.Word, size*apart)
	case kind == 5:
		steps := p.LaneNumbers(t.WithScalar(p.Word))
		a.Form, a.Pointer = gen.Masked, p.GEP(t.Elem, pointer, p.Binary(ir.Mul, steps, gen.Const(steps.Type, apart)))
	case kind == 7 && writes:
		p.Fill(pointer, ir.Const(ir.I8, 0), min(t.Len*size*p.Between(1, 3), 128), size)
		return
	case writes:
		if v := p.Earlier(t.Elem); v != nil {
			p.Write(v, a)
		} else {
			p.Write(p.Argument(t.Elem), a)
		}
		return
	default:
		t = t.Elem
	}
	if writes {
		p.Write(p.Data(t), a)
	} else {
		p.Keep(p.Read(t, a))
	}
}

// smallObject uses a stack variable that is shorter than the vector, whose other lanes are off.
func (p *program) smallObject() {
	t := gen.WithLanes(p.shape, max(gen.PowerOfTwo(min(p.shape.Len, 16)), 2)).WithScalar(p.IntLane())
	count, size := p.Between(1, min(t.Len-1, 4)), p.LaneBytes(t)
	slot, length := p.Slot(ir.ArrayType(count, t.Elem), size), gen.Const(ir.I32, count)
	fill := func() {
		for i := range count {
			p.Store(p.Argument(t.Elem), p.Offset(slot, i*size), uint64(size))
		}
	}
	fill()
	a := gen.Access{Form: gen.Masked, Pointer: slot, Align: size, Mask: p.ActiveLanes(t, ir.Const(ir.I32, 0), length)}
	switch p.Weighted(25, gen.When(p.Target.Has(profile.VectorLengths), 25), 50) {
	case 0:
		p.Write(p.Data(t), a)
	case 1:
		a.Form, a.Mask, a.Length = gen.Predicated, gen.Pick(p, a.Mask, ir.Const(a.Mask.Type, 1)), length
		fallthrough
	default:
		a.Rest = ir.ZeroOf(t)
		p.Keep(p.Read(t, a))
	}
	if p.Chance(50) {
		fill()
	}
	p.Keep(p.Load(t.Elem, p.Offset(slot, size*p.Intn(count)), uint64(size)))
}
