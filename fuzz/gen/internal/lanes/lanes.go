// Package lanes holds the recipes that move vectors through memory: accesses of every form, the shapes that a back end
// combines into them, and loops of gathers and scatters.
//
// Every vector of offsets has a known span. An access places its base so that all lanes stay inside a buffer, and is
// as aligned as it says, so nearly every function can be run.
package lanes

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// program is a function under construction.
type program struct {
	*gen.Program
	shape *ir.Type // the number of lanes, as the type of a mask
}

// Memory makes a function of a few motifs that share values, buffers and a number of lanes.
func Memory(g *gen.Program) *ir.Func {
	p := &program{Program: g}
	p.AddAttr("nounwind")
	p.Style.Work, p.Style.Promises = 28, 0
	isVendor := p.Target.HasFeature("xtheadmemidx") || p.Target.HasFeature("xcvmem")
	if p.Chance(gen.When(isVendor, 75) + gen.When(!p.Target.Has(profile.VectorLengths), 4)) {
		return p.walkPointers()
	}
	for range 1 + p.Weighted(40, 40, 15, 5) {
		p.addBuffer(!isVendor)
	}
	if p.shape = p.Shape(); p.Chance(p.Often("arguments", 4)) {
		p.manyArguments()
	}
	for range 1 + p.Weighted(45, 35, 15, 5) {
		if p.Chance(20) {
			p.shape = p.Shape()
		}
		switch p.Weighted(850, p.Often("flow", 42), gen.When(p.canIndex(), p.Often("flow", 63)), p.Often("flow", 45)) {
		case 0:
			p.motif()
		case 1: // selection sees only part of the function
			p.If(p.Compare(ir.SGT, p.Argument(p.Word), ir.Const(p.Word, -1)), p.motif)
		case 2:
			p.inductionLoop()
		default:
			p.Repeat(p.Trips(p.Word), func(*gen.Loop) { p.motif() })
		}
	}
	return p.Return()
}

// motif adds a few related instructions.
func (p *program) motif() {
	often := func(name string, weight int, emit func()) gen.Option[func()] {
		return gen.Odds(p.Often(name, weight), emit)
	}
	access := func(form gen.Form) func() { return func() { p.contiguous(form) } }
	gen.Draw(p,
		gen.Odds(12, access(gen.Plain)), often("masked", 9, access(gen.Masked)), often("vp", 9, access(gen.Predicated)),
		often("strided", 7, access(gen.Strided)), often("expand", 5, access(gen.Packed)), often("gather", 15, p.gather),
		often("scatter", 12, p.scatter), often("bits", 3, p.maskBits), often("concat", 6, p.concat),
		often("splat", 4, p.splatLoad), often("constant", 6, p.storeConstant), often("copy", 3, p.storeCopy),
		often("lane", 3, p.storeLane), often("overlap", 4, p.overlap), often("clash", 9, p.clash),
		often("small object", 2, p.smallObject), often("update", 3, p.update), often("build", 3, p.build),
		often("foreign", 1, p.foreign), often("interleave", 10, p.interleaved), often("scalar", 3, p.scalar),
		often("block", 2, p.MoveBlock), often("call", 1, p.callOut), often("pressure", 1, p.pressure),
		often("rearrange", 5, func() { p.Keep(p.Rearrange(p.Data(p.vector(p.regular())))) }),
		often("frame", 1, func() { p.Frame(p.Data(gen.WithLanes(p.vector(p.shape), gen.PowerOfTwo(p.shape.Len)))) }),
	)()
}

// addBuffer mostly adds a plain argument. The others are objects that alias analysis can tell apart.
func (p *program) addBuffer(mayBeGlobal bool) {
	switch p.Weighted(78, 14, gen.When(mayBeGlobal, p.Often("globals", 8))) {
	case 0:
		p.Buffers = append(p.Buffers, p.Param(ir.Ptr))
	case 1:
		p.Buffers = append(p.Buffers, p.Param(ir.Ptr, ir.Attr{Name: "noalias"}))
	default:
		p.Buffers = append(p.Buffers, p.Global(1, true).Ref)
	}
}

// isFrail reports whether t is an odd scalable vector. Few operations are defined on those.
func isFrail(t *ir.Type) bool { return t.Scalable && gen.IsOdd(t) }

// regular is the current shape, unless that is frail.
func (p *program) regular() *ir.Type {
	if isFrail(p.shape) {
		return gen.WithLanes(p.shape, gen.PowerOfTwo(p.shape.Len))
	}
	return p.shape
}

// fixed is the current shape without its vscale.
func (p *program) fixed() *ir.Type { return ir.VectorType(p.shape.Len, ir.I1) }

// canIndex reports whether vectors can hold pointers, without which there is no gather.
func (p *program) canIndex() bool { return p.Target.LaneBits >= p.Word.Bits }

func (p *program) lane() *ir.Type {
	switch p.Weighted(83, gen.When(p.Target.Has(profile.FloatVectors), 12), gen.When(p.canIndex(), 5)) {
	case 1:
		return gen.Pick(p, ir.Float, ir.Float, ir.Double)
	case 2:
		return ir.Ptr
	}
	return p.IntLane()
}

// vector draws a type of the shape, often that of an earlier value so that motifs feed each other.
func (p *program) vector(shape *ir.Type) *ir.Type {
	if len(p.Pool) > 0 && p.Chance(55) {
		if t := gen.Pick(p, p.Pool...).Type; t != shape && t.WithScalar(ir.I1) == shape {
			return t
		}
	}
	return shape.WithScalar(p.lane())
}

// pressure keeps more vectors alive than there are registers.
func (p *program) pressure() {
	t, count := ir.VectorType(p.Target.VectorBits/8, ir.I32), p.Between(5, 9)
	if p.shape.Scalable {
		t = ir.ScalableType(16, ir.I32)
	}
	if p.Chance(50) && p.Target.Has(profile.VectorLengths) {
		t = gen.WithLanes(t, t.Len*2/(1+gen.When(t.Scalable, 3)))
	}
	live, pointer := make([]*ir.Value, count), p.Place(0, p.Extent(t)+64*count, 4)
	for i := range live {
		live[i] = p.Load(t, p.Offset(pointer, 64*i), 4).WithFlags(ir.Volatile)
	}
	p.motif()
	for i, v := range live {
		p.Store(v, p.Offset(pointer, 64*(count-1-i)), 4).WithFlags(ir.Volatile)
	}
}

// perRegisters returns how many vectors of the type fill sixteen registers, which is all that take arguments anywhere.
func (p *program) perRegisters(t *ir.Type) int {
	return 16 / max(1, gen.PowerOfTwo(t.Len)*p.LaneBits(t)/p.Target.VectorBits)
}

// manyArguments exhausts the argument registers, so that what is added later arrives through memory.
func (p *program) manyArguments() {
	combine := func(op ir.Op, t *ir.Type, more int) {
		sum := p.Param(t)
		for range more {
			sum = p.Binary(op, sum, p.Param(t))
		}
		p.Keep(sum)
	}
	if p.Chance(60) {
		combine(ir.Xor, p.Word, p.Between(5, 9))
	}
	// An odd vector that no register group holds arrives as scalars.
	if lanes := 8*p.Target.VectorBits/p.Target.LaneBits + p.Between(1, 4); lanes <= 40 && p.Chance(8) {
		p.Output(p.Param(ir.VectorType(lanes, ir.IntType(8<<p.Intn(2)))))
		combine(ir.Add, ir.VectorType(lanes, ir.IntType(p.Target.LaneBits)), 1)
	}
	if t := p.regular().WithScalar(p.IntLane()); p.IsPassable(t) && p.Chance(70) {
		combine(ir.Sub, t, p.perRegisters(t)+p.Between(-1, 1))
	}
}

// callOut passes vectors to a function of its own, often more than the registers hold.
func (p *program) callOut() {
	t := p.regular().WithScalar(p.IntLane())
	if !p.IsPassable(t) {
		return
	}
	var args []*ir.Value
	x, y := p.Partner(t), p.Input(t)
	for range gen.Pick(p, 0, 0, 7, 8, 9) {
		args = append(args, gen.Const(p.Word, len(args)))
	}
	for range gen.Pick(p, 2, p.perRegisters(t), p.perRegisters(t)+2) {
		args = append(args, gen.Pick(p, x, y))
	}
	p.Keep(p.CallHelper(args...))
}
