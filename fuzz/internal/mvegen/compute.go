package mvegen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// work applies a few operations to lanes on their way from or to memory, in a program that computes.
func (p *program) work(v *ir.Value) *ir.Value {
	if !p.computes || v.Type.Elem.IsPointer() {
		return v
	}
	for range p.r.Weighted(15, 50, 25, 10) {
		v = p.operation(v)
	}
	return v
}

// operation returns a value of x's type that depends on x.
func (p *program) operation(x *ir.Value) *ir.Value {
	r := p.r
	if x.IsConstant() {
		x = p.loadAux(p.b, x.Type)
	}
	switch choice := r.Weighted(33, 18, 17, 15, 5, 6, 6); {
	case choice == 1 && r.Feature("selects"):
		return p.predicated(x)
	case choice == 2 && r.Feature("widening") && x.Type.Elem.IsInt() && x.Type.Elem.Bits <= 32:
		return p.widened(x)
	case choice == 3 && r.Feature("shuffles"):
		return p.shuffle(x)
	case choice == 4 && r.Feature("bitcasts") && x.Type.Len*x.Type.Elem.Bits == 128:
		bits := gen.Pick(r, 8, 16, 32, 32, 64)
		if other := ir.VectorType(128/bits, ir.IntType(bits)); other != x.Type {
			step := gen.Pick(r, p.lanewise, p.lanewise, p.shuffle)
			return p.b.Cast(ir.BitCast, step(p.b.Cast(ir.BitCast, x, other)), x.Type)
		}
	case choice == 5 && r.Feature("single lanes"):
		for range r.Between(1, 2) {
			lane := p.b.Emit(ir.ExtractElement, x.Type.Elem, gen.Pick(r, x, p.value(x.Type)), word(r.Intn(x.Type.Len)))
			if lane.Type.IsFloat() && lane.Type != ir.Double && p.hasFloats {
				lane = p.scalarFloating(lane)
			}
			x = p.b.Emit(ir.InsertElement, x.Type, x, lane, word(r.Intn(x.Type.Len)))
		}
		return x
	case choice == 6 && r.Feature("conversions") && x.Type.Elem.IsInt() && p.floatVector() != nil:
		if p.hasFloats || p.lanes != 8 && r.Chance(12) { // in software, which is slow to compile
			return p.throughFloats(x)
		}
	}
	return p.lanewise(x)
}

// operand returns a partner for arithmetic. Many instructions take a splat as an immediate or a scalar register.
func (p *program) operand(t *ir.Type) *ir.Value {
	r := p.r
	switch choice := r.Weighted(55, 25, 20); {
	case choice == 1 && t.Elem.IsInt():
		return ir.SplatOf(t, ir.IntConst(r.Int(t.Elem.Bits)))
	case choice == 1:
		return floatConstant(t, r.Chance(25), r.Between(-4, 4), gen.Pick[uint64](r, 0, 0, 1, 2))
	case choice == 2 && t.Elem.IsInt():
		return p.entry.Splat(t, p.entry.Resize(gen.Pick(r, p.scalars...), t.Elem, r.Chance(50)))
	case choice == 2:
		return p.entry.Splat(t, p.loadAux(p.entry, t.Elem))
	}
	return p.value(t)
}

// lanewise emits one operation that keeps the lanes apart and their width as it is.
func (p *program) lanewise(x *ir.Value) *ir.Value {
	r, t := p.r, x.Type
	if t.Elem.IsFloat() {
		return p.floating(x)
	}
	amount := func() *ir.Value {
		if r.Chance(75) {
			return ir.Const(t, int64(r.Between(1, t.Elem.Bits-1)))
		}
		return p.b.Binary(ir.And, p.loadAux(p.b, t), ir.Const(t, int64(t.Elem.Bits-1)))
	}
	switch r.Weighted(44, 16, 26, 5, 5, 2, 2) {
	case 0:
		y := p.operand(t)
		if r.Chance(25) {
			x, y = y, x
		}
		return p.b.Binary(gen.Pick(r, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Mul, ir.And, ir.Or, ir.Xor), x, y)
	case 1:
		return p.b.Binary(gen.Pick(r, ir.Shl, ir.LShr, ir.AShr), x, amount())
	case 2:
		name := gen.Pick(r, "smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat")
		return p.intrinsic(name, x, p.operand(t))
	case 3:
		return p.intrinsic(gen.Pick(r, "abs", "abs", "ctlz", "cttz"), x, ir.Bool(false))
	case 4:
		if t.Elem.Bits > 8 && r.Chance(40) {
			return p.intrinsic("bswap", x)
		}
		return p.intrinsic(gen.Pick(r, "bitreverse", "ctpop"), x)
	case 5:
		return p.intrinsic(gen.Pick(r, "fshl", "fshr"), x, gen.Pick(r, x, p.value(t)), amount())
	}
	return p.b.Binary(gen.Pick(r, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), x, ir.Const(t, gen.Pick[int64](r, 2, 3, 7, 8, 10)))
}

// intrinsic calls one that is overloaded on the type of its first argument, and returns that type.
func (p *program) intrinsic(name string, args ...*ir.Value) *ir.Value {
	return p.b.Intrinsic(name, []*ir.Type{args[0].Type}, args[0].Type, args...)
}

// predicated emits an operation on some lanes only, in the ways that become one predicated instruction.
func (p *program) predicated(x *ir.Value) *ir.Value {
	r, t := p.r, x.Type
	cond := p.predicate(x)
	if l := p.scope.loop; l != nil && l.active != nil && r.Chance(40) {
		cond = l.active
	}
	var yes, no *ir.Value
	switch choice := r.Weighted(35, 35, 15, 15); {
	case choice == 2 && t.Elem.IsInt():
		op := gen.Pick(r, ir.Add, ir.Sub, ir.Or, ir.Xor, ir.Mul, ir.And)
		identity := ir.Const(t, map[ir.Op]int64{ir.Mul: 1, ir.And: -1}[op])
		return p.b.Binary(op, x, p.b.Select(cond, p.value(t), identity))
	case choice == 3 && t.Elem.IsInt():
		return p.b.Binary(gen.Pick(r, ir.Add, ir.And, ir.Xor), x, p.b.Resize(cond, t, r.Chance(50)))
	case choice == 0:
		yes, no = p.lanewise(x), x
	default:
		yes, no = p.lanewise(x), gen.Pick(r, p.operand(t), p.loadAux(p.entry, t), ir.ZeroOf(t))
	}
	if r.Chance(20) {
		yes, no = no, yes
	}
	return p.b.Select(cond, yes, no)
}

// predicate returns a condition on x's lanes, or several joined, as make up a block of predicated instructions.
func (p *program) predicate(x *ir.Value) *ir.Value {
	r := p.r
	test := func(x *ir.Value) *ir.Value {
		pred := gen.Pick(r, ir.EQ, ir.NE, ir.SLT, ir.SLE, ir.SGT, ir.SGE, ir.ULT, ir.ULE, ir.UGT, ir.UGE)
		if x.Type.Elem.IsFloat() {
			pred = ir.FOEQ + ir.Pred(r.Intn(int(ir.FUNE-ir.FOEQ)+1))
		}
		y := ir.ZeroOf(x.Type)
		if r.Chance(70) || pred >= ir.UGT && pred <= ir.ULE {
			y = p.operand(x.Type)
		}
		return p.b.Compare(pred, x, y)
	}
	cond := test(x)
	for range r.Weighted(65, 25, 10) {
		switch r.Weighted(70, 20, 10) {
		case 0:
			cond = p.b.Binary(gen.Pick(r, ir.And, ir.And, ir.Or, ir.Xor), cond, test(p.loadAux(p.b, x.Type)))
		case 1:
			cond = p.b.Binary(ir.Xor, cond, ir.Const(cond.Type, 1))
		default:
			cond = p.b.Shuffle(cond, test(x), p.shuffleMask(x.Type.Len))
		}
	}
	return cond
}

// widened computes in wider lanes and narrows the result, as C's promotions make a vectoriser do. Averages, high
// halves of products, absolute differences and saturation all have this shape.
func (p *program) widened(x *ir.Value) *ir.Value {
	r, bits, signed := p.r, x.Type.Elem.Bits, p.r.Chance(55)
	wide := x.Type.WithScalar(ir.IntType(max(2*bits, gen.Pick(r, 0, 0, 32))))
	if wide.Len*wide.Elem.Bits > 512 {
		return p.lanewise(x)
	}
	extend := func(v *ir.Value) *ir.Value { return p.b.Resize(v, wide, signed != r.Chance(8)) }
	other := p.loadAux(p.b, x.Type)
	if r.Chance(20) {
		other = p.entry.Splat(x.Type, p.entry.Resize(gen.Pick(r, p.scalars...), x.Type.Elem, false))
	}
	op := gen.Pick(r, ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Mul)
	v := p.b.Binary(op, extend(x), extend(other))
	shift := map[ir.Op]int{ir.Add: gen.Pick(r, 0, 1), ir.Sub: gen.Pick(r, 0, 0, 1), ir.Mul: bits - r.Intn(2)}[op]
	if r.Chance(15) {
		shift = r.Intn(bits + 2)
	}
	switch choice := r.Weighted(65, 20, 15); {
	case choice == 1 && shift > 0:
		v = p.b.Binary(ir.Add, v, ir.Const(wide, 1<<(shift-1)))
	case choice == 1:
		v = p.intrinsic("abs", v, ir.Bool(false))
	case choice == 2:
		v = gen.Pick(r, p.lanewise, p.lanewise, p.predicated)(v)
	}
	if shift > 0 {
		v = p.b.Binary(map[bool]ir.Op{true: ir.AShr, false: ir.LShr}[signed != r.Chance(20)], v, ir.Const(wide, int64(shift)))
	}
	if r.Chance(45) {
		v = p.clamp(v, bits, signed != r.Chance(15))
	}
	return p.b.Cast(ir.Trunc, v, x.Type)
}

// clamp limits lanes to what fewer bits hold, or nearly to that, from one side or both.
func (p *program) clamp(v *ir.Value, bits int, signed bool) *ir.Value {
	type limit struct {
		name string
		pred ir.Pred
		at   int64
	}
	r, half := p.r, int64(1)<<(bits-1)
	limits := []limit{{"smin", ir.SLT, half - 1}, {"smax", ir.SGT, -half}}
	if !signed {
		top := 2*half - 1
		limits = gen.Pick(r, []limit{{"umin", ir.ULT, top}}, []limit{{"smin", ir.SLT, top}, {"smax", ir.SGT, 0}})
	}
	if r.Chance(40) {
		slices.Reverse(limits)
	}
	if r.Chance(20) {
		limits = limits[:1]
	}
	for _, l := range limits {
		at := ir.Const(v.Type, l.at+gen.Pick[int64](r, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1))
		if r.Chance(70) {
			v = p.intrinsic(l.name, v, at)
		} else {
			v = p.b.Select(p.b.Compare(l.pred, v, at), v, at)
		}
	}
	return v
}

func (p *program) shuffle(x *ir.Value) *ir.Value {
	y := p.value(x.Type)
	if p.r.Chance(30) {
		x, y = y, x
	}
	return p.b.Shuffle(x, y, p.shuffleMask(x.Type.Len))
}

// shuffleMask picks n lanes from two vectors of n: in an order that some instruction gives, nearly so, or in none.
func (p *program) shuffleMask(n int) []int {
	r := p.r
	k, group, top, second := r.Intn(n), 2<<r.Intn(4), r.Intn(2), n*r.Intn(2)
	lane := gen.Pick(r,
		func(i int) int { return i ^ (group-1)%n },
		func(i int) int { return n - 1 - i },
		func(int) int { return k },
		func(i int) int { return i + k },
		func(i int) int { return i + i%2*(second-top) },
		func(i int) int { return i + i%2*(n-top) },
		func(i int) int { return i/2 + i%2*(second/2+n/2) + top*n/2 },
		func(i int) int { return 2*i + top },
		func(i int) int { return (i/group*(k+1)+top)*group + i%group },
		func(i int) int { return i + n*r.Intn(2) },
		func(int) int { return r.Intn(2 * n) },
	)
	mask := make([]int, n)
	for i := range mask {
		mask[i] = lane(i) % (2 * n)
	}
	if r.Chance(15) {
		mask[r.Intn(n)] = r.Intn(2 * n)
	}
	if r.Chance(20) {
		for range r.Between(1, n/2+1) {
			mask[r.Intn(n)] = -1
		}
	}
	return mask
}
