// Package vectors is the recipe for vector arithmetic: shuffles, reductions, widening, narrowing and saturating
// operations, vectors of i1 and of floats, fixed and scalable. Memory only supplies the operands and takes the results.
package vectors

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

type program struct {
	*gen.Program
	shape *ir.Type
}

// Generate makes a function of a few chains of operations, which often share their lanes and values.
func Generate(g *gen.Program) *ir.Func {
	p := &program{Program: g}
	p.Tune()
	p.Style.Work, p.Style.Converts, p.Style.Promises = 30, true, gen.Pick(p, 0, 0, 3, 15)
	p.Buffers = append(p.Buffers, p.Param(ir.Ptr))
	for p.shape = p.Shape(); p.shape.Len > 32 || p.shape.Scalable && gen.IsOdd(p.shape); {
		p.shape = p.Shape()
	}
	for range 1 + p.Weighted(60, 32, 8) {
		switch p.Weighted(88, p.Often("flow", 6), 12, p.Often("flow", 6)) {
		case 0:
			p.chain()
		case 2:
			p.accumulation()
		case 1:
			p.If(p.Compare(p.Predicate(), p.Argument(ir.I32), p.Constant(ir.I32)), p.chain)
		default:
			start := p.Partner(p.shape.WithScalar(p.NaturalLane(p.shape)))
			p.Repeat(p.Trips(p.Word), func(*gen.Loop) {
				sum := p.Carry(start)
				p.Accumulate(sum, p.Op(gen.Pick(p, ir.Add, ir.Sub, ir.Xor), p.Transform(sum), p.Data(sum.Type)))
			})
		}
	}
	return p.Return()
}

// vector draws a type that mostly fills half a register, one or two.
func (p *program) vector() *ir.Type {
	if p.Target.Has(profile.FloatVectors) && p.shape.Len <= 16 && p.Chance(p.Often("floats", 18)) {
		return p.FloatType(p.shape)
	}
	t := p.shape.WithScalar(p.IntLane())
	if bits := t.Len * t.Elem.Bits; (bits < 64 || bits > 256) && p.Chance(70) {
		return t.WithScalar(p.NaturalLane(t))
	}
	return t
}

// chain takes a vector from its source through a few steps to an end.
func (p *program) chain() {
	v := p.source(p.vector())
	for range p.Weighted(22, 43, 25, 10) {
		if v = p.step(v); p.Chance(12) {
			p.Keep(v)
		}
	}
	isInt := v.Type.Elem.IsInt()
	sums := isInt && p.Target.Has(profile.PartialSums) && v.Type.Len >= 4 && !gen.IsOdd(v.Type)
	switch p.Weighted(48, gen.When(isInt, 20), 18, 7, gen.When(sums, 9)) {
	case 1:
		sum, foldInto := p.Reduce(v)
		if v = sum; p.Chance(50) {
			v = foldInto(p.Argument(sum.Type))
		}
	case 2:
		v = p.summary(p.test(v))
	case 3:
		if v = p.Emit(ir.ExtractElement, v.Type.Elem, v, p.LaneIndex(v.Type)); isInt {
			v = p.Convert(v, gen.Pick(p, ir.I32, ir.I64))
		}
	case 4:
		v = p.Summands(v)
		v = p.partialSums(v, max(v.Type.Len/gen.Pick(p, 2, 4, 4, 8), 2))
	}
	p.Keep(v)
}

// source returns a vector from memory or an argument, or one that is put together from scalars or halves.
func (p *program) source(t *ir.Type) *ir.Value {
	isShort := !t.Scalable && t.Len <= 8
	switch p.Weighted(72, gen.When(isShort, 9), gen.When(!t.Scalable && t.Len%2 == 0, 9), gen.When(t.Elem.IsInt(), 10)) {
	case 1:
		v, from := gen.Pick(p, ir.PoisonOf, ir.ZeroOf)(t), p.Input(t)
		stride, first := gen.Pick(p, 0, 1, 2), p.Intn(2)
		for i := range t.Len {
			var lane *ir.Value
			if p.Chance(35) {
				lane = gen.Pick(p, p.Input, p.Argument, p.Constant)(t.Elem)
			} else {
				lane = p.Emit(ir.ExtractElement, t.Elem, from, gen.Const(ir.I32, (first+i*stride)%t.Len))
			}
			v = p.Emit(ir.InsertElement, t, v, lane, gen.Const(ir.I32, i))
		}
		return v
	case 2:
		half := gen.WithLanes(t, t.Len/2)
		return p.Concat(p.Data(half), gen.Pick(p, p.Data, p.Data, ir.ZeroOf)(half))
	case 3:
		return p.Resize(p.UnknownMask(t), t, p.Chance(60))
	}
	if v := p.Earlier(t); v != nil && p.Chance(60) {
		return v
	}
	return p.Input(t)
}

// step returns a vector that depends on v. It may have other lanes, or another number of them.
func (p *program) step(v *ir.Value) *ir.Value {
	t := v.Type
	pairs := gen.When(!t.Scalable && t.Len%2 == 0, 9)
	zips := gen.When(p.Target.Has(profile.Searches) && t.Len >= 2 && t.Len <= 16 && !gen.IsOdd(t), 4)
	switch p.Weighted(55, 12, gen.When(t.Elem.IsInt(), 13), pairs, gen.When(t.Elem.IsInt(), 11), zips) {
	case 1:
		if t.Len <= 16 {
			return p.Rearrange(v)
		}
	case 2:
		return p.Convert(v, t.WithScalar(p.IntLane()))
	case 3:
		return p.horizontal(v)
	case 4:
		return p.Op(gen.Pick(p, ir.Add, ir.Sub, ir.And, ir.Xor), v, p.Expression(t, 1))
	case 5:
		return p.zipped(v)
	}
	return p.Transform(v)
}

// horizontal combines neighbouring lanes, or the two halves, of one vector or of two. Integers may be extended first.
func (p *program) horizontal(v *ir.Value) *ir.Value {
	if v.Type.Len <= 16 && p.Chance(40) {
		v = p.Concat(v, p.Partner(v.Type))
	}
	n, stride := v.Type.Len/2, gen.Pick(p, 1, 2, 2)
	x, y := p.Pluck(v, 0, stride, n), p.Pluck(v, gen.Pick(p, 1, 1, 1, 0)*(1+gen.When(stride == 1, n-1)), stride, n)
	if x.Type.Elem.IsFloat() {
		return p.Binary(gen.Pick(p, ir.FAdd, ir.FSub), x, y)
	}
	if signed := p.Chance(50); x.Type.Elem.Bits < p.Target.LaneBits && p.Chance(50) {
		wide := gen.Sized(x.Type, 2*x.Type.Elem.Bits)
		x, y = p.Resize(x, wide, signed), p.Resize(y, wide, signed)
	}
	if p.Chance(20) {
		return p.Builtin(gen.Pick(p, "smin", "umax", "sadd.sat", "usub.sat"), x, y)
	}
	return p.Op(gen.Pick(p, ir.Add, ir.Add, ir.Sub), x, y)
}

// zipped interleaves v with another vector, and takes the result apart again: into halves, or into even and odd lanes.
func (p *program) zipped(v *ir.Value) *ir.Value {
	t, both := v.Type, gen.WithLanes(v.Type, 2*v.Type.Len)
	zip := p.Intrinsic("vector.interleave2", []*ir.Type{both}, both, v, p.Partner(t))
	if p.Chance(50) {
		return p.Intrinsic("vector.extract", []*ir.Type{t, both}, t, zip, gen.Const(ir.I64, t.Len*p.Intn(2)))
	}
	zip = p.Select(p.UnknownMask(both), zip, p.Partner(both))
	return p.ExtractValue(p.Intrinsic("vector.deinterleave2", []*ir.Type{both}, ir.StructType("", false, t, t), zip),
		p.Intn(2))
}

// test returns a vector of i1 that depends on v.
func (p *program) test(v *ir.Value) *ir.Value {
	var mask *ir.Value
	switch t := v.Type; {
	case t.Elem.IsFloat():
		mask = p.FloatTest(v)
	case p.Target.Has(profile.Searches) && t.Elem.Bits <= 16 && p.Chance(8):
		needles := p.Input(ir.VectorType(gen.Pick(p, 2, 4, 8, 128/t.Elem.Bits), t.Elem))
		mask = p.Intrinsic("experimental.vector.match", []*ir.Type{t, needles.Type}, t.WithScalar(ir.I1), v, needles,
			p.LaneMask(t, 50))
	case p.Chance(25):
		mask = p.Cast(ir.Trunc, v, t.WithScalar(ir.I1))
	default:
		mask = p.Test(p.Predicate(), v, gen.Pick(p, p.Partner, p.Partner, ir.ZeroOf)(t))
	}
	if p.Chance(25) {
		return p.Connect(mask, p.UnknownMask(mask.Type), p.Chance(50))
	}
	return mask
}

// summary turns a vector of i1 into a scalar: whether any or all lanes are set, how many, or which.
func (p *program) summary(mask *ir.Value) *ir.Value {
	t := mask.Type
	var v *ir.Value
	searches := gen.When(p.Target.Has(profile.Searches), 1)
	switch p.Weighted(50, gen.When(!t.Scalable, 35), 12*searches, searches*(1+gen.When(t.Scalable, 11)), 15) {
	case 0:
		v = p.Intrinsic("vector.reduce."+gen.Pick(p, "or", "or", "and", "and", "xor", "add", "umax", "smin"),
			[]*ir.Type{t}, ir.I1, mask)
	case 1:
		if v = p.Cast(ir.BitCast, mask, ir.IntType(t.Len)); p.Chance(50) {
			return p.Resize(v, ir.I32, false)
		}
		v = p.Compare(gen.Pick(p, ir.EQ, ir.NE), v, gen.Const(v.Type, -p.Intn(2)))
	case 2:
		count := gen.Pick(p, ir.I32, ir.I64)
		return p.Intrinsic("experimental.cttz.elts", []*ir.Type{count, t}, count, mask, ir.Bool(p.Chance(30)))
	case 3:
		lanes := p.Input(t.WithScalar(p.NaturalLane(t)))
		return p.Intrinsic("experimental.vector.extract.last.active", []*ir.Type{lanes.Type}, lanes.Type.Elem, lanes, mask,
			p.Argument(lanes.Type.Elem))
	default:
		counts := p.Resize(mask, t.WithScalar(p.IntLane()), p.Chance(30))
		return p.Intrinsic("vector.reduce.add", []*ir.Type{counts.Type}, counts.Type.Elem, counts)
	}
	return p.Select(v, p.Immediate(ir.I32), p.Argument(ir.I32))
}

// accumulation sums narrow lanes in wider ones, as the instructions for pairwise sums and dot products do. Their
// operands are the halves of one register, or two registers; a matcher must tell those from one part taken twice.
func (p *program) accumulation() {
	bits, signed := gen.Pick(p, 8, 8, 8, 16, 16, 32), p.Chance(50)
	v := p.Input(ir.VectorType(max(gen.Pick(p, 32, 64, 128, 128, 128, 256)/bits, 4), ir.IntType(bits)))
	width, isPartial := min(bits<<p.Between(1, 3), p.Target.LaneBits), p.Target.Has(profile.PartialSums) && p.Chance(50)
	n := v.Type.Len / (1 + gen.When(!isPartial && p.Chance(60), 1))
	part := func() *ir.Value {
		x := v
		if p.Chance(30) {
			x = p.Input(v.Type)
		}
		if stride := gen.Pick(p, 1, 1, 2); n < v.Type.Len {
			x = p.Pluck(x, p.Intn(2)*(1+gen.When(stride == 1, n-1)), stride, n)
		}
		return p.Resize(x, gen.Sized(x.Type, width), signed != p.Chance(8))
	}
	sum := part()
	if p.Chance(85 - gen.When(isPartial, 35)) {
		sum = p.Binary(gen.Pick(p, ir.Add, ir.Add, ir.Mul, gen.Pick(p, ir.Mul, ir.Sub)), sum, part())
	}
	if isPartial {
		p.Keep(p.partialSums(sum, max(n*bits/width, 2)))
	} else {
		p.Keep(p.Intrinsic("vector.reduce.add", []*ir.Type{sum.Type}, sum.Type.Elem, sum))
	}
}

// partialSums adds extended lanes into fewer. Which lane gets which is unspecified, so only their total is returned.
func (p *program) partialSums(v *ir.Value, lanes int) *ir.Value {
	t := gen.WithLanes(v.Type, lanes)
	sums := p.Intrinsic("vector.partial.reduce.add", []*ir.Type{t, v.Type}, t, p.Partner(t), v)
	return p.Intrinsic("vector.reduce.add", []*ir.Type{t}, t.Elem, sums)
}
