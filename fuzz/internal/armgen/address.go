package armgen

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// window is how far into a buffer accesses start. It is small, so that they often overlap.
const window = 64

func (p *program) buffer() *ir.Value { return gen.Pick(p.r, p.buffers...) }

func (p *program) offsetBy(pointer *ir.Value, bytes int64) *ir.Value {
	if bytes == 0 {
		return pointer
	}
	return p.GEP(ir.I8, pointer, ir.Const(ir.I32, bytes))
}

// nearby returns a plain address in the window, or a little past a computed one.
func (p *program) nearby() *ir.Value {
	if len(p.pointers) > 0 && p.r.Chance(50) {
		return p.offsetBy(gen.Pick(p.r, p.pointers...), int64(gen.Pick(p.r, 0, 1, 2, 4, 8)))
	}
	return p.offsetBy(p.buffer(), int64(p.r.Intn(8)*gen.Pick(p.r, 1, 2, 4)))
}

func (p *program) stackSlot(t *ir.Type, align uint64) *ir.Value {
	return (&ir.Builder{Block: p.f.Entry(), Before: p.f.Entry().First()}).Alloca(t, align)
}

// disguise returns a value that equals x, which the compiler cannot know.
func (p *program) disguise(x *ir.Value) *ir.Value {
	if p.scratch == nil {
		p.scratch = p.stackSlot(ir.I64, 4).Named("scratch")
	}
	p.Store(x, p.scratch, 4).WithFlags(ir.Volatile)
	return p.Load(ir.I32, p.scratch, 4).WithFlags(ir.Volatile)
}

// step is one operation with a constant.
type step struct {
	op ir.Op // ir.Call stands for a rotation
	k  *ir.Value
}

func (p *program) steps() []step {
	list := make([]step, p.r.Weighted(10, 55, 30, 5))
	for i := range list {
		switch p.r.Weighted(28, 25, 22, 15, 5, 5) {
		case 0:
			list[i] = step{ir.Shl, ir.Const(ir.I32, int64(p.r.Between(1, 4)))}
		case 1:
			list[i] = step{p.shiftOp(), p.amount(ir.I32)}
		case 2:
			list[i] = step{ir.Mul, p.factor(ir.I32)}
		case 3:
			list[i] = step{ir.And, p.mask(ir.I32)}
		case 4:
			list[i] = step{ir.Call, p.amount(ir.I32)}
		default:
			list[i] = step{gen.Pick(p.r, ir.Add, ir.Or), p.immediate(ir.I32)}
		}
	}
	return list
}

func (p *program) apply(steps []step, x *ir.Value) *ir.Value {
	for _, s := range steps {
		if s.op == ir.Call {
			x = p.intrinsic("fshr", x, x, s.k)
		} else {
			x = p.Binary(s.op, x, s.k)
		}
	}
	return x
}

// displacement is a constant offset at the edge of one of the addressing forms.
func (p *program) displacement() *ir.Value {
	size := gen.Pick(p.r, 256, 256, 4096, 4096, 1024, p.r.Between(2, 300), p.r.Between(2, 70000)) - p.r.Intn(2)
	return p.recurring(ir.Const(ir.I32, int64(gen.Pick(p.r, size, size, -size))))
}

// advance adds or subtracts an offset, as pointer or as integer arithmetic.
func (p *program) advance(base, offset *ir.Value, subtract bool) *ir.Value {
	switch {
	case p.r.Chance(70) && subtract:
		return p.GEP(ir.I8, base, p.Binary(ir.Sub, ir.Const(ir.I32, 0), offset))
	case !subtract && p.r.Chance(70):
		return p.GEP(ir.I8, base, offset)
	}
	x, y, op := p.Cast(ir.PtrToInt, base, ir.I32), offset, ir.Add
	if subtract {
		op = ir.Sub
	} else if p.r.Chance(60) {
		x, y = y, x
	}
	return p.Cast(ir.IntToPtr, p.Binary(op, x, y), ir.Ptr)
}

// address returns a computed address in the window of a buffer, or in a table of the function's own.
func (p *program) address() *ir.Value {
	if p.r.Chance(32) {
		return p.boundedAddress()
	}
	target := p.offsetBy(p.buffer(), int64(4*p.r.Weighted(60, 10, 10, 10, 10)))
	if p.r.Chance(2) {
		return p.multiple(target)
	}
	return p.detour(target)
}

// multiple returns target as a product. An odd factor has an inverse, by which target is multiplied first.
func (p *program) multiple(target *ir.Value) *ir.Value {
	factor := uint32(gen.Pick(p.r, 1, -1)<<p.r.Between(1, 12)+1) + uint32(gen.Pick(p.r, 0, 0, 2, 10))
	inverse := factor
	for range 4 {
		inverse *= 2 - factor*inverse // each of Newton's steps doubles the bits that are right
	}
	x := p.disguise(p.Binary(ir.Mul, p.Cast(ir.PtrToInt, target, ir.I32), ir.Const(ir.I32, int64(inverse))))
	return p.Cast(ir.IntToPtr, p.Binary(ir.Mul, x, ir.Const(ir.I32, int64(factor))), ir.Ptr)
}

// detour returns target as a base and an offset. The offset may be anything: the base is first moved the other way,
// by a copy of it that is computed apart.
func (p *program) detour(target *ir.Value) *ir.Value {
	var offset, twin *ir.Value
	if p.r.Chance(20) {
		offset = p.displacement()
		twin = p.disguise(offset)
	} else {
		x, steps := p.stable(), p.steps()
		twin = p.apply(steps, p.disguise(x))
		offset = p.keep(p.apply(steps, x))
	}
	subtract := p.r.Chance(20)
	if !subtract {
		twin = p.Binary(ir.Sub, ir.Const(ir.I32, 0), twin)
	}
	address := p.advance(p.GEP(ir.I8, target, twin), offset, subtract)
	p.pointers = append(p.pointers, address)
	return address
}

// stable returns a value for an address to depend on. It is seldom poison, which would make every run undefined.
func (p *program) stable() *ir.Value {
	if p.r.Chance(25) {
		return p.operand(ir.I32, 1)
	}
	return p.Resize(p.values[p.r.Intn(len(p.f.Params)-len(p.buffers))], ir.I32, p.r.Chance(40))
}

// boundedAddress indexes with an offset that is small by its nature.
func (p *program) boundedAddress() *ir.Value {
	base, x := p.buffer(), p.stable()
	if p.r.Feature("globals") && p.r.Chance(20) {
		t := ir.ArrayType(4*window, ir.I8)
		table := p.m.NewGlobal(fmt.Sprintf("%s.table%d", p.f.Name, p.f.NumValues()), t, ir.ZeroOf(t))
		table.Align, base = 4, table.Ref
	}
	scale := p.r.Weighted(35, 20, 30, 15)
	limit := ir.Const(ir.I32, window>>scale-1)
	switch p.r.Weighted(20, 30, 35, 15) {
	case 0:
		x = p.Binary(ir.LShr, x, ir.Const(ir.I32, int64(26+scale)))
	case 1:
		x = p.Binary(ir.And, p.Binary(ir.LShr, x, p.amount(ir.I32)), limit)
	case 2:
		x = p.Binary(ir.LShr, p.Binary(ir.Mul, x, p.factor(ir.I32)), ir.Const(ir.I32, int64(26+scale)))
	default:
		x = p.Binary(ir.And, x, limit)
	}
	element := ir.IntType(8 << scale)
	if p.r.Chance(12) {
		element = ir.ArrayType(gen.Pick(p.r, 3, 5, 6, 7)<<scale/4+1, ir.I8)
	}
	if p.keep(x); p.r.Chance(12) {
		// An index of another width is sign-extended or cut, and may be negative.
		x = p.Resize(p.Binary(ir.Sub, x, ir.Const(ir.I32, 4)), gen.Pick(p.r, ir.I8, ir.I16, ir.I64), true)
		base = p.offsetBy(base, window)
	}
	address := p.GEP(element, base, x).WithFlags(ir.InBounds | ir.NUSW)
	if p.r.Chance(6) {
		address = p.Select(p.condition(0), address, p.nearby())
	}
	p.pointers = append(p.pointers, address)
	return address
}

func (p *program) accessType() *ir.Type {
	if p.r.Chance(20) {
		return p.width
	}
	return gen.Pick(p.r, ir.I32, ir.I32, ir.I8, ir.I16)
}

// access makes a few accesses volatile.
func (p *program) access(v *ir.Value) *ir.Value {
	if p.r.Chance(6) {
		v.WithFlags(ir.Volatile)
	}
	return v
}

func (p *program) load(address *ir.Value) {
	t := p.accessType()
	v := p.access(p.Load(t, address, 1))
	if t.Bits < 32 {
		v = p.Resize(v, ir.I32, p.r.Chance(45))
	}
	p.keep(v)
}

func (p *program) store(address *ir.Value) {
	t := p.accessType()
	from := t
	if t.Bits < 32 && p.r.Chance(70) {
		from = ir.I32
	}
	value := p.immediate(t)
	if p.r.Chance(85) {
		value = p.Resize(p.operand(from, p.r.Intn(2)), t, false)
	}
	p.access(p.Store(value, address, 1))
}

// indexed makes an access whose address, or the address after it, is also needed for something else. The same bytes
// may have been loaded just before, for a use that comes only after a branch: the load must not move there.
func (p *program) indexed() {
	target := p.offsetBy(p.buffer(), int64(gen.Pick(p.r, 0, 0, 4, 6)))
	at, next := target, target
	if p.r.Chance(55) {
		at = p.detour(target)
		next = at
	} else {
		offset := p.displacement()
		if p.r.Chance(55) {
			offset = p.keep(p.apply(p.steps(), p.stable()))
		}
		next = p.advance(at, offset, p.r.Chance(40))
	}
	var earlier *ir.Value
	if p.r.Chance(40) {
		// By an address of its own, or this load would be the indexed access.
		earlier = p.Load(p.accessType(), p.detour(target), 1)
	}
	gen.Pick(p.r, p.load, p.store, p.store)(at)
	use := func() {
		if p.keep(p.Cast(ir.PtrToInt, next, ir.I32)); earlier != nil {
			p.keep(earlier)
		}
	}
	if p.branching || !p.r.Chance(30) {
		use()
		return
	}
	p.branch(p.condition(0), func() {
		use()
		p.drain(nil) // without a store, the branch would become a select
	})
}
