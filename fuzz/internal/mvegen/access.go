package mvegen

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (p *program) statements(n int) {
	for range n {
		p.accesses++
		switch reads, adjacent := p.r.Chance(60), p.computes && p.r.Chance(60); {
		case reads && adjacent:
			p.load()
		case reads:
			p.gather()
		case adjacent:
			p.store()
		default:
			p.scatter()
		}
	}
}

// memoryType draws the lanes in memory. Most are of a kind that some instruction takes.
func (p *program) memoryType() *ir.Type {
	weights := map[int][]int{
		2: {1, 1, 4, 0, 1, 4, 3}, 4: {12, 14, 61, 1, 12}, 8: {30, 55, 4, 11, 0}, 16: {92, 6, 2, 0, 0},
	}[p.lanes]
	elems := []*ir.Type{ir.I8, ir.I16, ir.I32, ir.Half, ir.Float, ir.I64, ir.Double}
	elem := elems[p.r.Weighted(weights...)]
	if elem == ir.Half && !p.hasFloats && p.r.Chance(60) { // much of that crashes llc, which is slow
		elem = ir.I16
	}
	return ir.VectorType(p.lanes, elem)
}

// register returns the integer vector with as many lanes that fills a register.
func (p *program) register() *ir.Type { return ir.VectorType(p.lanes, ir.IntType(128/p.lanes)) }

func (p *program) gather() {
	r, t := p.r, p.memoryType()
	buffer := p.src
	switch r.Weighted(86, 9, 5) {
	case 1:
		buffer = p.dst
	case 2:
		buffer = p.global()
	}
	at := p.address(buffer, int64(t.Elem.Bits/8))
	mask := p.mask()
	if t.Elem == ir.I32 && r.Feature("pointer data") && r.Chance(2) {
		pointers := t.WithScalar(ir.Ptr)
		p.loaded(p.b.Cast(ir.PtrToInt, p.call("masked.gather", t, at, pointers, at.v, mask, ir.ZeroOf(pointers)), t))
		return
	}
	p.loaded(p.call("masked.gather", t, at, t, at.v, mask, p.passThru(t, mask)))
}

// loaded extends lanes that were read, works on them, and lets the judges see them.
func (p *program) loaded(v *ir.Value) {
	r, t := p.r, v.Type
	if t.Elem == ir.Half && p.hasFloats && r.Chance(20) {
		v = p.b.Cast(ir.FPExt, v, t.WithScalar(ir.Float))
	}
	if wide := p.register(); t.Elem.IsInt() && t.Elem.Bits < wide.Elem.Bits && r.Chance(70) {
		if r.Chance(10) {
			p.observe(v)
		}
		if t.Elem.Bits < 16 && r.Chance(10) {
			wide = t.WithScalar(gen.Pick(r, ir.I16, ir.I32))
		}
		v = p.b.Resize(v, wide, r.Chance(50))
	}
	v = p.work(v)
	p.scope.data = append(p.scope.data, v)
	switch l := p.scope.loop; {
	case p.computes && r.Feature("reductions") && r.Chance(40):
		p.accumulate(v)
	case l != nil && !p.scope.conditional && r.Feature("dead code") && r.Chance(1):
		l.unused = append(l.unused, v)
	default:
		p.observe(v)
	}
	if v.Type == p.index && r.Chance(15) { // a table of indices
		p.scope.offsets = append(p.scope.offsets, cutDown(p.b, v, 31*p.unit))
	}
}

func (p *program) scatter() {
	t := p.memoryType()
	buffer := p.dst
	if p.r.Chance(4) {
		buffer = p.global()
	}
	at := p.address(buffer, int64(t.Elem.Bits/8))
	v := p.stored(t)
	if t.Elem == ir.I32 && p.r.Feature("pointer data") && p.r.Chance(2) {
		v = p.b.Cast(ir.IntToPtr, v, t.WithScalar(ir.Ptr))
	}
	p.call("masked.scatter", t, at, ir.Void, v, at.v, p.mask())
}

func (p *program) call(name string, t *ir.Type, at address, result *ir.Type, args ...*ir.Value) *ir.Value {
	align := min(at.align, uint64(t.Elem.Bits/8))
	switch p.r.Weighted(94, 3, 3) {
	case 1:
		align = max(align/2, 1)
	case 2:
		align = at.align
	}
	if t = result; result == ir.Void { // it may hold pointers in place of words
		t = args[0].Type
	}
	v := p.b.Intrinsic(name, []*ir.Type{t, at.v.Type}, result, args...)
	v.SetArgAttrs(slices.Index(args, at.v), ir.Attrs{{Name: "align", Value: strconv.FormatUint(align, 10)}})
	return v
}

// global returns a variable of the function's own that is as large as a buffer.
func (p *program) global() *ir.Value {
	if p.table == nil {
		p.table = p.f.Module.NewGlobal(p.f.Name+".table", ir.ArrayType(bufferBytes, ir.I8), nil)
		p.table.Align = 16
	}
	return p.table.Ref
}

// value returns any vector of the type.
func (p *program) value(t *ir.Type) *ir.Value {
	r := p.r
	for _, v := range slices.Backward(p.scope.data) {
		if v.Type == t && r.Chance(70) {
			return v
		}
	}
	switch choice := r.Weighted(60, 20, 20); {
	case choice == 1 && t.Elem.IsInt():
		return constantOf(t, func(int) int64 { return int64(r.Between(-100, 100)) }).v
	case choice == 2 && t == p.index && p.scope.loop != nil:
		return p.inductionValue(p.scope.loop).v
	}
	return p.loadAux(p.b, t)
}

func (p *program) stored(t *ir.Type) *ir.Value {
	wide := p.register()
	if p.r.Chance(10) {
		wide = t.WithScalar(ir.I32)
	}
	if t.Elem.IsInt() && t.Elem.Bits < wide.Elem.Bits && p.r.Chance(65) {
		return p.b.Cast(ir.Trunc, p.work(p.value(wide)), t)
	}
	return p.work(p.value(t))
}

func (p *program) mask() *ir.Value {
	r, t := p.r, ir.VectorType(p.lanes, ir.I1)
	if l := p.scope.loop; l != nil && l.active != nil && (l.folded || r.Chance(90)) {
		if p.computes && r.Chance(20) {
			cond := p.predicate(p.loadAux(p.b, p.register()))
			if r.Chance(50) {
				return p.b.Select(l.active, cond, ir.ZeroOf(t))
			}
			return p.b.Binary(ir.And, l.active, cond)
		}
		return l.active
	}
	if p.computes && r.Chance(20) {
		if r.Chance(30) {
			return p.b.Cast(ir.BitCast, p.b.Cast(ir.Trunc, gen.Pick(r, p.scalars...), ir.IntType(p.lanes)), t)
		}
		return p.predicate(p.loadAux(p.b, p.register()))
	}
	switch choice := r.Weighted(62, 26, 6, 6); {
	case choice == 0 || !r.Feature("masks"):
		return ir.Const(t, 1)
	case choice == 2:
		on := r.Intn(p.lanes)
		return constantOf(t, func(i int) int64 { return int64(r.Intn(2)) | map[bool]int64{true: 1}[i == on] }).v
	case choice == 3 && p.scope.loop != nil:
		x := p.inductionValue(p.scope.loop)
		return p.b.Compare(gen.Pick(r, ir.SLT, ir.SGE, ir.NE), x.v, ir.Const(x.v.Type, x.low+(x.high-x.low)/3))
	}
	lanes := p.register()
	return p.b.Compare(gen.Pick(r, ir.SGT, ir.SLT, ir.SGE), p.loadAux(p.b, lanes), ir.ZeroOf(lanes))
}

func (p *program) passThru(t *ir.Type, mask *ir.Value) *ir.Value {
	if p.computes && !isAllTrue(mask) && p.r.Chance(60) { // poison would spread to all that is computed from it
		return ir.ZeroOf(t)
	}
	switch p.r.Weighted(62, 6, 20, 12) {
	case 0:
		return ir.PoisonOf(t)
	case 1:
		return ir.UndefOf(t)
	case 2:
		return ir.ZeroOf(t)
	}
	if t.Elem == ir.Float && p.r.Chance(30) { // equal to zero, but with a bit set
		return ir.SplatOf(t, ir.FloatBits(ir.Float, ir.MinSigned(32)))
	}
	return p.value(t)
}
