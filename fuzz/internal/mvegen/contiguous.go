package mvegen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// run returns the address of the given number of elements in a row, which moves on with each iteration.
func (p *program) run(buffer *ir.Value, elem *ir.Type, count int) *ir.Value {
	r, l, size := p.r, p.scope.loop, elem.Bits/8
	// Steps and offsets of 127 elements are the last that an immediate holds.
	step := gen.Pick(r, count, count, count, count, count, -count, 1, 127, 128, -127, -128)
	offset := gen.Pick(r, 0, 0, 0, 1, count, -count, 127, 128, -127, -128)
	if size > 4 {
		step, offset = count, 0
	}
	at := buffer
	if below := min(step, 0)*maxTrips + min(offset, 0); below < 0 {
		at = p.entry.GEP(ir.I8, at, word(-below*size))
	}
	switch {
	case l == nil:
	case r.Chance(35) && !p.scope.conditional:
		phi := ir.At(l.header).Phi(ir.Ptr).Named("cursor")
		phi.AddIncoming(at, l.entering)
		next := p.b.GEP(elem, phi, word(step))
		l.carried = append(l.carried, [2]*ir.Value{phi, next})
		at = gen.Pick(r, phi, phi, next)
	default:
		at = p.b.GEP(elem, at, p.b.Binary(ir.Mul, l.counter, word(step)))
	}
	if offset != 0 {
		at = p.b.GEP(elem, at, word(offset))
	}
	return at
}

// factor returns how many vectors lie interleaved in memory.
func (p *program) factor(t *ir.Type, mask *ir.Value) int {
	if !isAllTrue(mask) || !p.r.Feature("interleaving") || t.Len*t.Elem.Bits > 128 {
		return 1
	}
	return gen.Pick(p.r, 1, 1, 1, 1, 2, 2, 4, 3)
}

func isAllTrue(mask *ir.Value) bool {
	lane, ok := mask.SplatInt()
	return ok && lane.IsOne()
}

func lanesFrom(first, stride, count int) []int {
	mask := make([]int, count)
	for i := range mask {
		mask[i] = first + i*stride
	}
	return mask
}

// load reads adjacent lanes: all, those of a mask, or every few.
func (p *program) load() {
	r, t, mask := p.r, p.memoryType(), p.mask()
	factor, align := p.factor(t, mask), min(uint64(t.Elem.Bits/8), 4)
	at := p.run(gen.Pick(r, p.src, p.src, p.src, p.dst), t.Elem, factor*t.Len)
	switch {
	case !isAllTrue(mask):
		p.loaded(p.call("masked.load", t, address{at, align}, t, at, mask, p.passThru(t, mask)))
	case factor == 1:
		p.loaded(p.b.Load(t, at, gen.Pick(r, align, align, align, 1)))
	default:
		all := p.b.Load(ir.VectorType(factor*t.Len, t.Elem), at, align)
		for _, field := range r.Perm(factor)[:r.Between(1, 2)] {
			p.loaded(p.b.Shuffle(all, ir.PoisonOf(all.Type), lanesFrom(field, factor, t.Len)))
		}
	}
}

// store is the reverse of load.
func (p *program) store() {
	t, mask := p.memoryType(), p.mask()
	factor, align := p.factor(t, mask), min(uint64(t.Elem.Bits/8), 4)
	v, at := p.stored(t), p.run(p.dst, t.Elem, factor*t.Len)
	if !isAllTrue(mask) {
		p.call("masked.store", t, address{at, align}, ir.Void, v, at, mask)
		return
	}
	if factor > 1 {
		other := p.value(t)
		if factor > 2 {
			v = p.b.Shuffle(v, other, lanesFrom(0, 1, 2*t.Len))
			other = p.b.Shuffle(p.value(t), p.value(t), lanesFrom(0, 1, 2*t.Len))
		}
		order := make([]int, factor*t.Len)
		for i := range order {
			order[i] = i%factor*t.Len + i/factor
		}
		v = p.b.Shuffle(v, other, order)
	}
	p.b.Store(v, at, gen.Pick(p.r, align, align, align, 1))
}

// accumulate folds lanes into a value that the loop carries and that is observed after it.
func (p *program) accumulate(v *ir.Value) {
	r, l := p.r, p.scope.loop
	if v.Type.Elem.IsInt() && r.Chance(55) {
		p.reduce(v)
		return
	}
	if l == nil || p.scope.conditional {
		p.observe(v)
		return
	}
	phi := p.accumulator(gen.Pick(r, ir.ZeroOf(v.Type), p.loadAux(p.entry, v.Type)))
	op := gen.Pick(r, ir.Add, ir.Add, ir.Sub, ir.Xor, ir.Mul)
	if v.Type.Elem.IsFloat() {
		op = ir.FAdd
	}
	next, old := v, phi
	switch choice := r.Weighted(65, 15, 20); {
	case choice == 0 && (p.hasFloats || op != ir.FAdd):
		next = p.b.Binary(op, phi, v)
	case choice == 1: // the previous iteration's lanes
		p.observe(p.b.Shuffle(phi, v, lanesFrom(v.Type.Len-1, 1, v.Type.Len)))
	case choice == 2: // only the last iteration counts
		next, old = p.lanewise(v), phi.Args[0]
	}
	if l.active != nil && r.Chance(90) {
		next = p.b.Select(l.active, next, old)
	}
	l.keep(phi, next)
}

func (p *program) accumulator(start *ir.Value) *ir.Value {
	phi := ir.At(p.scope.loop.header).Phi(start.Type).Named("sum")
	phi.AddIncoming(start, p.scope.loop.entering)
	return phi
}

// reduce folds integer lanes into a scalar: as they are, extended, or as a dot product.
func (p *program) reduce(v *ir.Value) {
	r, l := p.r, p.scope.loop
	name := gen.Pick(r, "add", "add", "add", "add", "add", "smin", "smax", "umin", "umax", "and", "or", "xor", "mul")
	if signed := r.Chance(50); name == "add" {
		narrow := v.Type
		widths := []int{narrow.Elem.Bits, gen.Pick(r, 16, 32, 32, 64), gen.Pick(r, 16, 32, 32, 64)}
		wide := narrow.WithScalar(ir.IntType(max(widths[0], widths[1])))
		if v = p.b.Resize(v, wide, signed); r.Chance(50) {
			v = p.b.Binary(ir.Mul, v, p.b.Resize(p.loadAux(p.b, narrow), wide, signed != r.Chance(10)))
		}
		if widths[2] > wide.Elem.Bits && r.Chance(40) {
			v = p.b.Resize(v, wide.WithScalar(ir.IntType(widths[2])), signed != r.Chance(25))
		}
	}
	t := v.Type
	if mask := p.mask(); !isAllTrue(mask) {
		identity := map[string]ir.Int{
			"smin": ir.MaxSigned(t.Elem.Bits), "smax": ir.MinSigned(t.Elem.Bits), "umin": ir.AllOnes(t.Elem.Bits),
			"and": ir.AllOnes(t.Elem.Bits), "mul": ir.NewInt(t.Elem.Bits, 1),
		}
		rest := ir.ZeroOf(t)
		if n, special := identity[name]; special {
			rest = ir.SplatOf(t, ir.IntConst(n))
		}
		v = p.b.Select(mask, v, rest)
	}
	v = p.b.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, v)
	sum := p.entry.Resize(gen.Pick(r, p.scalars...), t.Elem, true)
	carried := l != nil && !p.scope.conditional
	if carried {
		sum = p.accumulator(gen.Pick(r, sum, ir.ZeroOf(t.Elem)))
	}
	if op, ok := map[string]ir.Op{"add": ir.Add, "and": ir.And, "or": ir.Or, "xor": ir.Xor, "mul": ir.Mul}[name]; ok {
		v = p.b.Binary(op, sum, v)
	} else {
		v = p.intrinsic(name, sum, v)
	}
	if carried {
		l.keep(sum, v)
	} else {
		p.observe(v)
	}
}
