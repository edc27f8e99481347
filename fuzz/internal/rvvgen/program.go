package rvvgen

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxVScale belongs to the longest vectors that are executed, 1024 bits.
const maxVScale = 16

// maxAlign is the alignment that pointer arguments are taken to have.
const maxAlign = 16

// program is a function under construction.
type program struct {
	*ir.Builder
	r       *gen.Rand
	f       *ir.Func
	profile profile
	word    *ir.Type // the integer as wide as a pointer
	motifs  []motif
	weights []int
	shape   shape
	callees int

	buffers []*ir.Value
	output  *ir.Value // where results go that nothing else uses
	written int       // bytes of output that are taken
	values  []value   // that dominate the place of insertion
	places  []place
	lengths []length
	step    *ir.Value // inside a loop, a byte offset that grows by a multiple of maxAlign
}

// value is something that later motifs may use. Only one that has no poison lane may steer an access.
type value struct {
	*ir.Value
	isDefined bool
}

// length is a computed vector length, which later operations of its block may share.
type length struct {
	*ir.Value
	shape shape
	block *ir.Block
}

// place is memory that an earlier access touched.
type place struct {
	buffer       *ir.Value
	offset, size int
}

// shape is a lane count.
type shape struct {
	lanes      int
	isScalable bool
}

func (s shape) of(elem *ir.Type) *ir.Type {
	if s.isScalable {
		return ir.ScalableType(s.lanes, elem)
	}
	return ir.VectorType(s.lanes, elem)
}

// most is the number of lanes at the longest vector length.
func (s shape) most() int {
	if s.isScalable {
		return s.lanes * maxVScale
	}
	return s.lanes
}

func (s shape) isOdd() bool { return s.lanes&(s.lanes-1) != 0 }

func shapeOf(t *ir.Type) shape { return shape{t.Len, t.Scalable} }

// bitsOf is the width of a scalar or a lane.
func (p *program) bitsOf(t *ir.Type) int {
	if t.Scalar().IsPointer() {
		return p.word.Bits
	}
	return t.Scalar().Bits
}

func (p *program) bytesOf(t *ir.Type) int { return (p.bitsOf(t) + 7) / 8 }

// extent bounds the bytes that a value of type t takes in memory.
func (p *program) extent(t *ir.Type) int { return (max(shapeOf(t).most(), 1)*p.bitsOf(t) + 7) / 8 }

func roundUp(n, to int) int { return (n + to - 1) / to * to }

func nextPowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

func newProgram(r *gen.Rand, m *ir.Module, name string) *program {
	xlen := m.Layout.PointerBits(0)
	p := &program{r: r, f: m.NewFunc(name, ir.FuncType(ir.Void, false)), word: ir.IntType(xlen), motifs: motifs[:]}
	p.Builder = ir.At(p.f.NewBlock("entry"))
	p.profile = drawProfile(r, xlen)
	p.weights = make([]int, len(motifs))
	for i, each := range motifs {
		if i == 0 || r.Feature(each.name) {
			p.weights[i] = each.weight
		}
	}
	p.shape = p.drawShape()
	return p
}

func (p *program) drawShape() shape {
	r := p.r
	switch r.Weighted(48, 22, 20, 4, 2, 2, 1, 1) {
	case 1:
		return shape{max(gen.Pick(r, 1, 2, 2, 4, 4, 8), 64/p.elen()), true}
	case 2:
		return shape{lanes: gen.Pick(r, 3, 3, 5, 5, 6, 6, 7, 9, 10, 12, 14, 15)}
	case 3:
		return shape{lanes: gen.Pick(r, 32, 32, 32, 64, 64, 128)}
	case 4:
		return shape{gen.Pick(r, 16, 16, 32), true}
	case 5:
		return shape{lanes: 1}
	case 6:
		return shape{lanes: gen.Pick(r, 17, 20, 24, 31, 33, 40, 48, 63)}
	case 7:
		return shape{gen.Pick(r, 3, 5, 6, 7), true}
	}
	return shape{lanes: gen.Pick(r, 2, 2, 4, 4, 4, 4, 8, 8, 8, 16)}
}

// regularShape is the current shape, unless that is an odd scalable one: few operations are defined on those.
func (p *program) regularShape() shape {
	if s := p.shape; s.isScalable && s.isOdd() {
		return shape{nextPowerOfTwo(s.lanes), true}
	}
	return p.shape
}

// fixedShape is the current shape without its vscale.
func (p *program) fixedShape() shape { return shape{lanes: p.shape.lanes} }

// elen is the width of the widest vector element.
func (p *program) elen() int {
	if p.profile.has("zve32x") {
		return 32
	}
	return 64
}

func (p *program) intElem() *ir.Type {
	return ir.IntType(min(8<<p.r.Weighted(3, 3, 4, 2), p.elen()))
}

func (p *program) elem() *ir.Type {
	if p.profile.has("v") && p.r.Chance(12) {
		return gen.Pick(p.r, ir.Float, ir.Float, ir.Double)
	}
	if p.canIndex() && p.r.Chance(5) {
		return ir.Ptr
	}
	return p.intElem()
}

// vector draws a type of the shape, often that of an earlier value so that motifs feed each other.
func (p *program) vector(s shape) *ir.Type {
	if n := len(p.values); n > 0 && p.r.Chance(55) {
		if t := p.values[p.r.Intn(n)].Type; t.IsVector() && shapeOf(t) == s && t.Elem != ir.I1 {
			return t
		}
	}
	return s.of(p.elem())
}

// fitsGroup reports whether a vector fits one group of eight registers.
func (p *program) fitsGroup(t *ir.Type) bool {
	size := nextPowerOfTwo(t.Len) * max(p.bitsOf(t), 8)
	if t.Scalable {
		return size <= 512
	}
	return size <= 8*p.profile.minVLen
}

func (p *program) param(prefix string, t *ir.Type) *ir.Value {
	return p.f.AddParam(prefix+strconv.Itoa(len(p.f.Params)), t)
}

// integer returns a scalar argument.
func (p *program) integer(t *ir.Type) *ir.Value {
	for _, param := range p.f.Params {
		if param.Type == t && p.r.Chance(40) {
			return param
		}
	}
	param := p.param("x", t)
	if t.IsInt() && t.Bits < p.word.Bits && p.r.Chance(50) {
		p.f.ParamAttrs[param.Index] = ir.Attrs{{Name: gen.Pick(p.r, "signext", "zeroext")}}
	}
	return param
}

func (p *program) buffer() *ir.Value {
	if n := len(p.buffers); n == 0 || n < 4 && p.r.Chance(60/n) {
		p.buffers = append(p.buffers, p.newBuffer())
		return p.buffers[n]
	}
	return gen.Pick(p.r, p.buffers...)
}

// newBuffer is mostly a plain argument. The others are objects that alias analysis can tell apart.
func (p *program) newBuffer() *ir.Value {
	if !p.profile.isVendor && p.r.Feature("globals") && p.r.Chance(8) {
		g := p.f.Module.NewGlobal(p.f.Name+".g"+strconv.Itoa(len(p.buffers)), ir.I8, nil)
		g.Align, g.DSOLocal = maxAlign, true
		return g.Ref
	}
	param := p.param("p", ir.Ptr)
	if p.r.Chance(15) {
		p.f.ParamAttrs[param.Index] = ir.Attrs{{Name: "noalias"}}
	}
	return param
}

// sizeGlobals makes each variable hold its places, wherever a loop or a variable offset moves them.
func (p *program) sizeGlobals() {
	const slack = (maxTrips + 2) * 4 * maxAlign
	for _, at := range p.places {
		if g := at.buffer.Global; at.buffer.Op == ir.GlobalRef {
			g.ValueType = ir.ArrayType(max(g.ValueType.Len, at.offset+at.size+slack), ir.I8)
			g.Init = ir.ZeroOf(g.ValueType)
		}
	}
}

func (p *program) offsetBy(pointer *ir.Value, offset int) *ir.Value {
	if offset == 0 {
		return pointer
	}
	return p.GEP(ir.I8, pointer, ir.Const(p.word, int64(offset)))
}

// address returns an aligned pointer with room for the given bytes before it and after it.
func (p *program) address(before, after, align int) *ir.Value {
	r := p.r
	at := place{buffer: p.buffer(), size: after}
	switch r.Weighted(40, 25, 30, 5) {
	case 1:
		at.offset = r.Intn(96)
	case 2:
		// Fresh memory, past all that was touched.
		for _, earlier := range p.places {
			if earlier.buffer == at.buffer && earlier.offset < 4096 {
				at.offset = max(at.offset, earlier.offset+earlier.size)
			}
		}
	case 3:
		at.offset = gen.Pick(r, 2032, 2040, 2048, 4096)
	}
	at.offset = roundUp(at.offset+before, align)
	pointer := at.buffer
	if p.shape.isScalable && r.Chance(12) {
		// Whole registers further on, as in an unrolled loop.
		registers := r.Between(1, 2)
		pointer = p.GEP(ir.ScalableType(maxAlign, ir.I8), pointer, ir.Const(p.word, int64(registers)))
		at.size += registers * maxAlign * maxVScale
	}
	p.places = append(p.places, at)
	if p.step != nil && r.Chance(70) {
		pointer = p.GEP(ir.I8, pointer, p.step)
	} else if r.Chance(6) {
		pointer = p.GEP(ir.I8, pointer, p.Binary(ir.And, p.integer(p.word), ir.Const(p.word, int64(-align&63))))
	}
	pointer = p.offsetBy(pointer, at.offset)
	if p.profile.isVendor && r.Chance(40) {
		p.keep(p.GEP(ir.I8, pointer, ir.Const(p.word, int64(4*r.Between(1, 3)))), false) // invites an indexed form
	}
	return pointer
}

// alignment draws one for elements of a size. It is below the size in the given percentage of draws.
func (p *program) alignment(size, under int) int {
	if p.profile.has("unaligned-vector-mem") {
		under = 35
	}
	if size > 1 && p.r.Chance(under) {
		return max(1, size>>p.r.Between(1, 3))
	}
	return min(size<<p.r.Weighted(55, 20, 15, 10), maxAlign)
}

func (p *program) keep(v *ir.Value, isDefined bool) *ir.Value {
	p.values = append(p.values, value{v, isDefined})
	return v
}

// sink stores a value in bytes of the output that nothing else writes.
func (p *program) sink(v *ir.Value) {
	if p.output == nil {
		p.output = p.param("out", ir.Ptr)
	}
	if v.Type.IsVector() && v.Type.Elem == ir.I1 && v.Type.Len%8 != 0 {
		v = p.Cast(ir.ZExt, v, v.Type.WithScalar(ir.I8))
	}
	align := min(nextPowerOfTwo(p.bytesOf(v.Type)), maxAlign)
	p.written = roundUp(p.written, align)
	p.Store(v, p.offsetBy(p.output, p.written), uint64(align))
	p.written += p.extent(v.Type)
}

// leave ends the scope of the values from the given one on, making those observable that nothing uses.
func (p *program) leave(first int) {
	for _, v := range p.values[first:] {
		if len(v.Uses()) == 0 {
			p.sink(v.Value)
		}
	}
	p.values = p.values[:first]
}

func (p *program) finish() {
	defer p.sizeGlobals()
	at := slices.IndexFunc(p.values, func(v value) bool {
		return len(v.Uses()) == 0 && (!v.Type.IsVector() || p.isPassable(v.Type) && p.r.Chance(25))
	})
	if at < 0 {
		p.leave(0)
		p.Ret()
		return
	}
	result := p.values[at].Value
	p.values = slices.Delete(p.values, at, at+1)
	p.leave(0)
	p.f.SetResult(result.Type)
	if result.Type == ir.I32 && p.r.Chance(60) {
		p.f.RetAttrs = ir.Attrs{{Name: "signext"}}
	}
	p.Ret(result)
}

// isPassable reports whether a vector type travels in vector registers as an argument or result.
func (p *program) isPassable(t *ir.Type) bool {
	return p.fitsGroup(t) && !(t.Scalable && shapeOf(t).isOdd())
}

// call emits an intrinsic whose argument number pointer has an alignment.
func (p *program) call(name string, overloads []*ir.Type, result *ir.Type, pointer, align int,
	args ...*ir.Value) *ir.Value {
	v := p.Intrinsic(name, overloads, result, args...)
	v.SetArgAttrs(pointer, ir.Attrs{{Name: "align", Value: strconv.Itoa(align)}})
	return v
}

func types(list ...*ir.Type) []*ir.Type { return list }
