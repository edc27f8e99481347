package lanes

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// segments is a vector whose lanes take turns among several fields.
type segments struct {
	whole, field *ir.Type
	factor       int
}

func segmentsOf(field *ir.Type, factor int) segments {
	return segments{gen.WithLanes(field, field.Len*factor), field, factor}
}

// interleaved splits a wide vector into fields or merges fields, which a back end does with segment accesses.
func (p *program) interleaved() {
	isLong := p.Target.Has(profile.VectorLengths)
	factor := gen.Pick(p, []int{2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8}[:10+gen.When(isLong, 4)]...)
	field := ir.VectorType(gen.Pick(p, 2, 4, 4, 4, 8, 8, 3, 16), p.lane())
	if p.shape.Scalable {
		field, factor = ir.ScalableType(gen.Pick(p, 2, 2, 4), field.Elem), 2+gen.When(isLong, factor-2)
	}
	for isLong && factor > 2 && !p.FitsGroup(segmentsOf(field, factor).whole) {
		if field.Elem == ir.I8 {
			factor = 2
		}
		field = gen.Sized(field, max(8, p.LaneBits(field)/2))
	}
	g := segmentsOf(field, factor)
	a := gen.Access{Align: p.LaneBytes(field)}
	if !isFrail(g.whole) { // which has only plain accesses
		a.Form = gen.Form(p.Weighted(60, 22, 18))
	}
	if p.Chance(55) {
		p.deinterleave(g, a)
		return
	}
	v := p.interleave(g, func() *ir.Value { return p.Data(field) })
	if a.Form == gen.Plain {
		p.store(v)
	} else {
		p.Write(v, p.segmentAccess(g, a))
	}
}

// usesIntrinsic chooses between llvm.vector.interleave and its kin, and shuffles.
func (p *program) usesIntrinsic(g segments) bool {
	return g.whole.Scalable ||
		!gen.IsOdd(g.field) && (g.factor == 2 || p.Target.Has(profile.VectorLengths)) && p.Chance(25)
}

// segmentAccess completes an access under a mask. Its length is mostly a whole number of segments.
func (p *program) segmentAccess(g segments, a gen.Access) gen.Access {
	a.Mask, a.Pointer = p.groupMask(g), p.PlaceFor(g.whole, a.Align)
	if a.Form == gen.Predicated && p.Target.Has(profile.VectorLengths) && p.Chance(75) {
		if a.Length = p.Folded(ir.Mul, p.Length(g.field), gen.Const(ir.I32, g.factor)); a.Length.IsInstr() {
			a.Length.Flags = ir.NUW
		}
	}
	return a
}

func (p *program) deinterleave(g segments, a gen.Access) {
	t, isIntrinsic := g.whole, p.usesIntrinsic(g)
	var v, fields *ir.Value
	switch {
	case a.Form != gen.Plain:
		v = p.Read(t, p.segmentAccess(g, a))
	case !isIntrinsic && p.Chance(20): // the last segment is cut short, or there is more than the fields need
		v = p.load(ir.VectorType(t.Len+gen.Pick(p, -1, 1, g.factor), t.Elem))
	case p.Chance(30):
		v = p.Worked(p.load(t))
	default:
		v = p.load(t)
	}
	if isIntrinsic {
		result := ir.StructType("", false, slices.Repeat([]*ir.Type{g.field}, g.factor)...)
		fields = p.Intrinsic("vector.deinterleave"+strconv.Itoa(g.factor), []*ir.Type{t}, result, v)
	}
	for _, k := range p.Perm(g.factor)[:gen.Pick(p, 1, p.Between(1, min(g.factor, 3)), min(g.factor, 4))] {
		if isIntrinsic {
			p.Keep(p.ExtractValue(fields, k))
		} else if field := p.Keep(p.Pluck(v, k, g.factor, g.field.Len)); p.Chance(12) {
			p.Blur(field.Extra.Indices)
		}
	}
	if p.Chance(10) {
		p.Keep(p.Emit(ir.ExtractElement, t.Elem, v, p.LaneIndex(v.Type)))
	}
}

// groupMask returns a mask that treats the fields of a segment alike, except perhaps for some that it leaves out.
func (p *program) groupMask(g segments) *ir.Value {
	t, gap := g.whole.WithScalar(ir.I1), gen.Pick(p, g.factor-1, p.Intn(g.factor))
	gaps := gen.Lanes(t, func(i int) int { return min(i%g.factor^gap, 1) })
	switch p.Weighted(20, gen.When(!t.Scalable, 22), 58) {
	case 0:
		return p.LaneMask(t, 60)
	case 1:
		return gaps
	}
	mask := p.UnknownMask(g.field)
	if t.Scalable || g.factor == 2 && p.usesIntrinsic(g) {
		parts := slices.Repeat([]*ir.Value{mask}, g.factor)
		if p.Chance(30) {
			parts[gap] = p.Small(mask.Type, 0, 1)
		}
		return p.Intrinsic("vector.interleave"+strconv.Itoa(g.factor), []*ir.Type{t}, t, parts...)
	}
	mask = p.Shuffle(mask, ir.PoisonOf(mask.Type), gen.Sequence(t.Len, func(i int) int { return i / g.factor }))
	if p.Chance(60) {
		return mask
	}
	return p.Binary(ir.And, mask, gaps)
}

// interleave merges fields. Each comes from a run of lanes that may start anywhere, and only one may be present.
func (p *program) interleave(g segments, field func() *ir.Value) *ir.Value {
	fields := make([]*ir.Value, g.factor)
	for i := range fields {
		if fields[i] = fields[max(i-1, 0)]; i < 2 || p.Chance(40) {
			fields[i] = field()
		}
	}
	if p.usesIntrinsic(g) {
		if p.Chance(10) {
			fields[p.Intn(g.factor)] = ir.PoisonOf(g.field)
		}
		return p.Intrinsic("vector.interleave"+strconv.Itoa(g.factor), []*ir.Type{g.whole}, g.whole, fields...)
	}
	starts := gen.Sequence(g.factor, func(k int) int { return k * g.field.Len })
	if p.Chance(25) {
		starts[p.Intn(g.factor)] = p.Intn((g.factor-1)*g.field.Len + 1)
	}
	kind, only := p.Weighted(65, 20, 15), p.Intn(g.factor)
	mask := gen.Sequence(g.whole.Len, func(i int) int {
		if kind == 1 && i%g.factor != only {
			return -1
		}
		return starts[gen.When(kind != 1, i%g.factor)] + i/g.factor
	})
	if kind == 2 {
		p.Blur(mask)
	}
	return p.Interleave(fields, mask)
}
