package rvvgen

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// rearrange moves lanes between a load and a store, with operations that may go through the stack.
func (p *program) rearrange() {
	r := p.r
	t := p.vector(p.regularShape())
	s, x := shapeOf(t), p.data(t)
	isDefined := x.isDefined
	var v *ir.Value
	switch kind := r.Intn(10); {
	case (kind == 0 || kind > 7) && !s.isScalable:
		mask := p.shuffleMask(s.lanes)
		if r.Chance(25) {
			mask, isDefined = p.blurred(mask), false
		}
		v = p.Shuffle(x.Value, p.input(t), mask)
	case kind >= 7 && !s.isOdd() && s.lanes > 1:
		v = p.Intrinsic("vector.splice", types(t), t, x.Value, p.input(t),
			ir.Const(ir.I32, int64(r.Between(-s.lanes, s.lanes-1))))
	case kind == 1:
		old := p.passThrough(t)
		v = p.Intrinsic("experimental.vector.compress", types(t), t, x.Value, p.unknownMask(s), old.Value)
		isDefined = isDefined && old.isDefined
	case kind == 2 && !s.isOdd() && s.lanes >= 2*64/p.elen():
		part := shape{s.lanes / 2, s.isScalable && r.Chance(50)}.of(t.Elem)
		inserted := p.input(part)
		v = p.Intrinsic("vector.insert", types(t, part), t, x.Value, inserted, ir.Const(ir.I64, int64(part.Len*r.Intn(2))))
	case kind == 3 && !s.isOdd() && s.lanes >= 2*64/p.elen():
		part := shape{s.lanes / 2, s.isScalable && r.Chance(50)}.of(t.Elem)
		v = p.Intrinsic("vector.extract", types(part, t), part, x.Value, ir.Const(ir.I64, int64(part.Len*r.Intn(2))))
	case kind == 4 && !s.isOdd():
		length := ir.Const(ir.I32, int64(gen.Pick(r, s.lanes, r.Between(1, s.lanes))))
		first := int(length.Int.Int64())
		v = p.Intrinsic("experimental.vp.splice", types(t), t, x.Value, p.input(t),
			ir.Const(ir.I32, int64(r.Between(-first, first-1))), ir.Const(s.of(ir.I1), 1), length, p.length(s))
		isDefined = false
	default:
		lane := ir.Const(ir.I32, int64(r.Intn(s.lanes)))
		if r.Chance(50) {
			lane = p.Binary(ir.And, p.integer(ir.I32), ir.Const(ir.I32, int64(nextPowerOfTwo(s.lanes+1)/2-1)))
		}
		v = p.Emit(ir.InsertElement, t, x.Value, p.integer(t.Elem), lane)
	}
	p.keep(v, isDefined)
}

// shuffleMask picks from two vectors of n lanes in one of the patterns that have an instruction, or at random.
func (p *program) shuffleMask(n int) []int {
	r := p.r
	kind, by, run := r.Intn(12), r.Intn(n), 2<<r.Intn(3)
	return sequence(gen.Pick(r, n, n, n, n, 2*n, (n+1)/2), func(i int) int {
		return [...]int{
			i + by, i/2 + i%2*n, 2*i + by%2, i + r.Intn(2)*n, i&^1 + i%2*n, r.Intn(2 * n),
			i ^ (run - 1), i - i%run + (i+by)%run, i / run, i%run + by, i*run + by, i ^ run,
		}[kind] % (2 * n)
	})
}

// blurred turns some lanes of a shuffle mask into poison, which lets it match more patterns.
func (p *program) blurred(mask []int) []int {
	for i := range mask {
		if p.r.Chance(25) {
			mask[i] = -1
		}
	}
	return mask
}

// frame passes a vector through a stack variable that lies among others, of fixed and of scalable size.
func (p *program) frame() {
	t := p.vector(p.regularShape())
	if shapeOf(t).isOdd() {
		t = ir.VectorType(nextPowerOfTwo(t.Len), t.Elem)
	}
	entry := &ir.Builder{Block: p.f.Entry(), Before: p.f.Entry().First()}
	size := gen.Pick(p.r, 8, 100, 2040, 4096)
	padding := entry.Alloca(ir.ArrayType(size, ir.I8), gen.Pick[uint64](p.r, 1, 8, 64))
	slot, v := entry.Alloca(t, gen.Pick[uint64](p.r, 8, 16, 32)), p.data(t)
	last := p.offsetBy(padding, size-1)
	p.Store(p.integer(ir.I8), last, 1).WithFlags(ir.Volatile)
	p.Store(v.Value, slot, 8).WithFlags(ir.Volatile)
	p.keep(p.Load(ir.I8, last, 1).WithFlags(ir.Volatile), true)
	p.keep(p.Load(t, slot, 8).WithFlags(ir.Volatile), v.isDefined)
}

// callOut passes vectors to a function of its own, often more than the registers hold.
func (p *program) callOut() {
	t := p.regularShape().of(p.intElem())
	if !p.isPassable(t) {
		return
	}
	var args []*ir.Value
	x, y := p.data(t), p.input(t)
	for range gen.Pick(p.r, 0, 0, 7, 8, 9) {
		args = append(args, ir.Const(p.word, int64(len(args))))
	}
	first, registers := len(args), max(1, nextPowerOfTwo(t.Len)*p.bitsOf(t)/p.profile.minVLen)
	for range gen.Pick(p.r, 2, 16/registers, 16/registers+2) {
		args = append(args, gen.Pick(p.r, x.Value, y))
	}
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type
	}
	p.callees++
	callee := p.f.Module.NewFunc(p.f.Name+".callee"+strconv.Itoa(p.callees), ir.FuncType(t, false, params...))
	callee.Attrs, callee.Linkage = p.f.Attrs.With(ir.Attr{Name: "noinline"}), "internal"
	body := ir.At(callee.NewBlock("entry"))
	last := callee.Params[len(args)-1]
	body.Ret(body.Binary(ir.Sub, last, body.Binary(ir.Add, callee.Params[first], callee.Params[len(args)-2])))
	p.keep(p.Call(callee, args...), x.isDefined)
}
