package scalars

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// steps draws a few operations with constants, and returns a function that applies them to a word.
func (p *program) steps() func(x *ir.Value) *ir.Value {
	type step struct {
		op ir.Op // ir.Call stands for a rotation
		k  *ir.Value
	}
	list, t := make([]step, p.Weighted(10, 55, 30, 5)), p.Word
	for i := range list {
		switch p.Weighted(28, 25, 22, 15, 5, 5) {
		case 0:
			list[i] = step{ir.Shl, p.Small(t, 1, 4)}
		case 1:
			list[i] = step{gen.Pick(p, ir.Shl, ir.Shl, ir.LShr, ir.LShr, ir.AShr), p.Amount(t)}
		case 2:
			list[i] = step{ir.Mul, p.Factor(t)}
		case 3:
			list[i] = step{ir.And, p.BitMask(t)}
		case 4:
			list[i] = step{ir.Call, p.Amount(t)}
		default:
			list[i] = step{gen.Pick(p, ir.Add, ir.Or), p.Immediate(t)}
		}
	}
	return func(x *ir.Value) *ir.Value {
		for _, s := range list {
			if s.op == ir.Call {
				x = p.Builtin("fshr", x, x, s.k)
			} else {
				x = p.Binary(s.op, x, s.k)
			}
		}
		return x
	}
}

// displacement is a constant offset at the edge of one of the addressing forms.
func (p *program) displacement() *ir.Value {
	limit := int(gen.Pick(p, p.Target.OffsetLimits...))
	size := gen.Pick(p, limit, limit, limit, limit, p.Between(2, 300), p.Between(2, 70000)) + p.Intn(2)
	return p.Recurring(gen.Const(p.Word, gen.Pick(p, size, size, -size)))
}

// advance adds or subtracts an offset, as pointer or as integer arithmetic.
func (p *program) advance(base, offset *ir.Value, subtract bool) *ir.Value {
	if p.Chance(70) {
		if subtract {
			offset = p.Neg(offset)
		}
		return p.GEP(ir.I8, base, offset)
	}
	x, y, op := p.Cast(ir.PtrToInt, base, p.Word), offset, ir.Add
	if subtract {
		op = ir.Sub
	} else {
		x, y = gen.Swap(p, 60, x, y)
	}
	return p.Cast(ir.IntToPtr, p.Binary(op, x, y), ir.Ptr)
}

// address returns a computed address in the window of a buffer, or in a table of the function's own.
func (p *program) address() *ir.Value {
	if p.Chance(32) {
		return p.boundedAddress()
	}
	target := p.Offset(p.Buffer(), 4*p.Weighted(60, 10, 10, 10, 10))
	if p.Chance(2) {
		return p.multiple(target)
	}
	return p.detour(target)
}

// multiple returns target as a product. An odd factor has an inverse, by which target is multiplied first.
func (p *program) multiple(target *ir.Value) *ir.Value {
	factor := gen.Pick[int64](p, 1, -1)<<p.Between(1, 12) + 1 + gen.Pick[int64](p, 0, 0, 2, 10)
	inverse := factor
	for range 5 {
		inverse *= 2 - factor*inverse // each of Newton's steps doubles the bits that are right
	}
	x := p.Opaque(p.Binary(ir.Mul, p.Cast(ir.PtrToInt, target, p.Word), ir.Const(p.Word, inverse)))
	return p.Cast(ir.IntToPtr, p.Binary(ir.Mul, x, ir.Const(p.Word, factor)), ir.Ptr)
}

// detour returns target as a base and an offset. The offset may be anything: the base is first moved the other way,
// by a copy of it that is computed apart.
func (p *program) detour(target *ir.Value) *ir.Value {
	var offset, twin *ir.Value
	if p.Chance(20) {
		offset = p.displacement()
		twin = p.Opaque(offset)
	} else {
		x, steps := p.stable(p.Word), p.steps()
		twin = steps(p.Opaque(x))
		offset = p.Keep(steps(x))
	}
	subtract := p.Chance(20)
	if !subtract {
		twin = p.Neg(twin)
	}
	return p.Keep(p.advance(p.GEP(ir.I8, target, twin), offset, subtract))
}

// stable returns a value for an address to depend on. It is never poison, which would make every run undefined.
func (p *program) stable(t *ir.Type) *ir.Value {
	if p.Chance(25) {
		if v := p.Subexpression(t, 1); gen.IsDefined(v) {
			return v
		}
	}
	return p.Resize(gen.Pick(p, p.arguments...), t, p.Chance(40))
}

// boundedAddress indexes with an offset that is small by its nature.
func (p *program) boundedAddress() *ir.Value {
	base, t, scale := p.Buffer(), gen.Pick(p, ir.I32, p.Word), p.Weighted(35, 20, 30, 15)
	if p.Chance(p.Often("globals", 20)) {
		base = p.Global(4*gen.Window, true).Ref
	}
	x, top := p.stable(t), gen.Const(t, t.Bits-6+scale)
	switch p.Weighted(20, 30, 35, 15) {
	case 0:
		x = p.Binary(ir.LShr, x, top)
	case 1:
		x = p.Masked(p.Binary(ir.LShr, x, p.Amount(t)), gen.Window>>scale-1)
	case 2:
		x = p.Binary(ir.LShr, p.Binary(ir.Mul, x, p.Factor(t)), top)
	default:
		x = p.Masked(x, gen.Window>>scale-1)
	}
	element := ir.IntType(8 << scale)
	if p.Chance(12) {
		element = ir.ArrayType(gen.Pick(p, 3, 5, 6, 7)<<scale/4+1, ir.I8)
	}
	if p.Keep(x); p.Chance(12) {
		// An index of another width is sign-extended or cut, and may be negative.
		x = p.Resize(p.Binary(ir.Sub, x, gen.Const(t, 4)), gen.Pick(p, ir.I8, ir.I16, ir.I64), true)
		base = p.Offset(base, gen.Window)
	} else if p.Chance(60) {
		x = p.Widen(x, p.Word)
	}
	address := p.GEP(element, base, x).WithFlags(ir.InBounds)
	if p.Chance(6) {
		address = p.Select(p.Compare(p.Predicate(), p.stable(t), p.Constant(t)), address, p.Nearby())
	}
	return p.Keep(address)
}

func (p *program) accessType() *ir.Type {
	if p.Chance(20) {
		return p.Style.Main
	}
	return gen.Pick(p, ir.I32, p.Word, ir.I8, ir.I16)
}

func (p *program) load(address *ir.Value) {
	v := p.Rarely(p.Load(p.accessType(), address, 1))
	if v.Type.Bits < 32 {
		v = p.Resize(v, gen.Pick(p, ir.I32, p.Word), p.Chance(45))
	}
	p.Keep(v)
}

func (p *program) store(address *ir.Value) {
	t := p.accessType()
	from := t
	if t.Bits < 32 && p.Chance(70) {
		from = ir.I32
	}
	value := p.Immediate(t)
	if p.Chance(85) {
		value = p.Resize(p.Subexpression(from, p.Intn(2)), t, false)
	}
	p.Rarely(p.Store(value, address, 1))
}

// indexed makes an access whose address, or the address after it, is also needed for something else. The same bytes
// may have been loaded just before, for a use that comes only after a branch: the load must not move there.
func (p *program) indexed() {
	target := p.Offset(p.Buffer(), gen.Pick(p, 0, 0, 4, 6))
	at, next := target, target
	if p.Chance(55) {
		at = p.detour(target)
		next = at
	} else {
		offset := p.displacement()
		if p.Chance(55) {
			offset = p.Keep(p.steps()(p.stable(p.Word)))
		}
		next = p.advance(at, offset, p.Chance(40))
	}
	var earlier *ir.Value
	if p.Chance(40) {
		// By an address of its own, or this load would be the indexed access.
		earlier = p.Load(p.accessType(), p.detour(target), 1)
	}
	gen.Pick(p, p.load, p.store, p.store)(at)
	use := func() {
		if p.Keep(p.Cast(ir.PtrToInt, next, p.Word)); earlier != nil {
			p.Keep(earlier)
		}
	}
	if p.Depth > 0 || !p.Chance(30) {
		use()
		return
	}
	p.branch(p.Condition(p.Style.Main, -1), func() {
		first := len(p.Pool)
		use()
		p.Drain(first) // without a store, the branch would become a select
	})
}

// affine makes accesses a constant apart that each spell the same multiple of a variable in their own way, so that
// a back end finds one address from another, before or after an access.
func (p *program) affine() {
	t, base, down := p.Word, p.Buffer(), p.Chance(50)
	size := 1 << p.Intn(4)
	k := p.Confine(p.stable(t), 2)
	if p.Chance(50) {
		k = p.Promised(p.Binary(ir.Add, k, p.Small(t, 1, 4)))
	}
	for range p.Between(2, 3) {
		var offset *ir.Value
		apart := gen.Const(t, size*gen.Pick(p, 0, p.Between(-3, 3), p.Between(-33, 33)))
		if p.Chance(40) {
			offset = p.Binary(ir.Mul, k, gen.Const(t, size-gen.When(down, 2*size)))
		} else if offset = p.Binary(ir.Shl, k, gen.Const(t, gen.Exactly(int64(size)).Zeros)); down {
			offset, apart = p.Promised(p.Binary(ir.Sub, apart, offset)), gen.Const(t, 0)
		}
		if !apart.Int.IsZero() {
			offset = p.Promised(p.Binary(gen.Pick(p, ir.Add, ir.Sub), offset, apart))
		}
		gen.Pick(p, p.load, p.store, p.store)(p.GEP(ir.I8, base, offset))
	}
}
