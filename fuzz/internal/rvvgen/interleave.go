package rvvgen

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// segments is a vector whose lanes take turns among several fields.
type segments struct {
	whole, field *ir.Type
	factor       int
}

// interleaved splits a wide vector into fields or merges fields, which the whole pipeline does with segment accesses.
func (p *program) interleaved() {
	r := p.r
	factor := gen.Pick(r, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8)
	s := shape{lanes: gen.Pick(r, 2, 4, 4, 4, 8, 8, 3, 16)}
	if p.shape.isScalable {
		s = shape{gen.Pick(r, 2, 2, 4), true}
	}
	field := s.of(p.elem())
	if p.canIndex() && r.Chance(6) {
		field = s.of(ir.Ptr)
	}
	for maySplit := factor == 2; !maySplit && !p.fitsGroup(shape{s.lanes * factor, s.isScalable}.of(field.Elem)); {
		if field.Elem == ir.I8 {
			factor, maySplit = 2, true
		}
		field = s.of(ir.IntType(max(8, p.bitsOf(field)/2)))
	}
	g := segments{shape{s.lanes * factor, s.isScalable}.of(field.Elem), field, factor}
	if r.Chance(55) {
		p.deinterleave(g)
	} else {
		p.interleave(g)
	}
}

// usesIntrinsic chooses between llvm.vector.interleave and its kin, and shuffles.
func (p *program) usesIntrinsic(g segments) bool {
	return g.whole.Scalable || !shapeOf(g.field).isOdd() && p.r.Chance(25)
}

// segmentLength is mostly a whole number of segments.
func (p *program) segmentLength(g segments) *ir.Value {
	if p.r.Chance(25) {
		return p.length(shapeOf(g.whole))
	}
	count := p.length(shapeOf(g.field))
	if count.Op == ir.ConstInt {
		return ir.Const(ir.I32, count.Int.Int64()*int64(g.factor))
	}
	return p.Binary(ir.Mul, count, ir.Const(ir.I32, int64(g.factor))).WithFlags(ir.NUW)
}

// segmentForm draws how the whole vector moves. An odd scalable one has only plain accesses.
func (p *program) segmentForm(g segments) form {
	if g.whole.Scalable && shapeOf(g.whole).isOdd() {
		return plainForm
	}
	return [...]form{plainForm, maskedForm, vpForm}[p.r.Weighted(60, 22, 18)]
}

func (p *program) deinterleave(g segments) {
	r, t, size := p.r, g.whole, p.bytesOf(g.whole)
	isIntrinsic := p.usesIntrinsic(g)
	var v value
	switch how := p.segmentForm(g); {
	case how == maskedForm:
		mask, old := p.groupMask(g), p.passThrough(t).Value
		v = value{p.call("masked.load", types(t, ir.Ptr), t, 0, size, p.address(0, p.extent(t), size), mask, old), false}
	case how == vpForm:
		mask, length := p.groupMask(g), p.segmentLength(g)
		v = value{p.call("vp.load", types(t, ir.Ptr), t, 0, size, p.address(0, p.extent(t), size), mask, length), false}
	case !isIntrinsic && r.Chance(20):
		// The last segment is cut short, or there is more than the fields need.
		v = value{p.load(ir.VectorType(t.Len+gen.Pick(r, -1, 1, g.factor), t.Elem)), false}
	case r.Chance(30):
		v = p.altered(value{p.load(t), true})
	default:
		v = value{p.load(t), true}
	}
	var fields *ir.Value
	if isIntrinsic {
		result := ir.StructType("", false, slices.Repeat(types(g.field), g.factor)...)
		fields = p.Intrinsic("vector.deinterleave"+strconv.Itoa(g.factor), types(t), result, v.Value)
	}
	used := gen.Pick(r, 1, r.Between(1, min(g.factor, 3)), min(g.factor, 4))
	for _, k := range r.Perm(g.factor)[:used] {
		if isIntrinsic {
			p.keep(p.ExtractValue(fields, k), v.isDefined)
			continue
		}
		mask := sequence(g.field.Len, func(i int) int { return i*g.factor + k })
		if r.Chance(12) {
			mask = p.blurred(mask)
		}
		p.keep(p.Shuffle(v.Value, ir.PoisonOf(v.Type), mask), v.isDefined && !slices.Contains(mask, -1))
	}
	if r.Chance(10) {
		p.keep(p.Emit(ir.ExtractElement, t.Elem, v.Value, p.laneIndex(v.Type)), false)
	}
}

// groupMask returns a mask that treats the fields of a segment alike, except perhaps for some that it leaves out.
func (p *program) groupMask(g segments) *ir.Value {
	r, t := p.r, g.whole.WithScalar(ir.I1)
	gap := gen.Pick(r, g.factor-1, r.Intn(g.factor))
	gaps := constant(t, func(i int) int64 { return int64(min(i%g.factor^gap, 1)) })
	switch kind := r.Weighted(20, 22, 58); {
	case kind == 0:
		return p.mask(shapeOf(t), 60)
	case kind == 1 && !t.Scalable:
		return gaps
	}
	mask := p.unknownMask(shapeOf(g.field))
	if t.Scalable || g.factor == 2 && p.usesIntrinsic(g) {
		parts := slices.Repeat([]*ir.Value{mask}, g.factor)
		if r.Chance(30) {
			parts[gap] = gen.Pick(r, ir.ZeroOf(mask.Type), ir.Const(mask.Type, 1))
		}
		return p.Intrinsic("vector.interleave"+strconv.Itoa(g.factor), types(t), t, parts...)
	}
	mask = p.Shuffle(mask, ir.PoisonOf(mask.Type), sequence(t.Len, func(i int) int { return i / g.factor }))
	if r.Chance(60) {
		return mask
	}
	return p.Binary(ir.And, mask, gaps)
}

func (p *program) interleave(g segments) {
	r, t, size := p.r, g.whole, p.bytesOf(g.whole)
	fields := make([]*ir.Value, g.factor)
	for i := range fields {
		if fields[i] = fields[max(i-1, 0)]; i < 2 || r.Chance(40) {
			fields[i] = p.data(g.field).Value
		}
	}
	var v *ir.Value
	if p.usesIntrinsic(g) {
		if r.Chance(10) {
			fields[r.Intn(g.factor)] = ir.PoisonOf(g.field)
		}
		v = p.Intrinsic("vector.interleave"+strconv.Itoa(g.factor), types(t), t, fields...)
	} else {
		for len(fields) < nextPowerOfTwo(g.factor) {
			fields = append(fields, ir.PoisonOf(g.field))
		}
		v = p.Shuffle(p.join(fields[:len(fields)/2]), p.join(fields[len(fields)/2:]), p.interleavingMask(g))
	}
	switch p.segmentForm(g) {
	case maskedForm:
		mask := p.groupMask(g)
		p.call("masked.store", types(t, ir.Ptr), ir.Void, 1, size, v, p.address(0, p.extent(t), size), mask)
	case vpForm:
		mask, length := p.groupMask(g), p.segmentLength(g)
		p.call("vp.store", types(t, ir.Ptr), ir.Void, 1, size, v, p.address(0, p.extent(t), size), mask, length)
	default:
		p.store(v)
	}
}

// interleavingMask takes each field from a run of lanes that may start anywhere. Only one field may be present.
func (p *program) interleavingMask(g segments) []int {
	r, n := p.r, g.field.Len
	starts := sequence(g.factor, func(k int) int { return k * n })
	if r.Chance(25) {
		starts[r.Intn(g.factor)] = r.Intn((g.factor-1)*n + 1)
	}
	kind, only := r.Weighted(65, 20, 15), r.Intn(g.factor)
	mask := sequence(g.whole.Len, func(i int) int {
		if kind == 1 && i%g.factor != only {
			return -1
		} else if kind == 1 {
			return starts[0] + i/g.factor
		}
		return starts[i%g.factor] + i/g.factor
	})
	if kind == 2 {
		return p.blurred(mask)
	}
	return mask
}
