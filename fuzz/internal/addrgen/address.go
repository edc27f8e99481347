package addrgen

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// pointer is a value with the interval of its distance from the start of its object.
type pointer struct {
	*ir.Value
	span
	unit int64 // the stride of its last variable index, or 0: accesses of that size fold best
}

func (s span) inBounds() bool { return s.lo >= 0 && s.hi <= objectSize }

// maxSpread bounds the width of a pointer's interval, so that a constant can always bring it in bounds.
const maxSpread = objectSize - 64

// object returns a pointer that the matcher cannot see through.
func (b *builder) object() pointer {
	var p pointer
	own := 0
	if b.ptr == ir.Ptr {
		own = 1
	}
	switch b.r.Weighted(55, 18, b.often("globals", 14*own), b.often("stack", 6*own), b.often("thread-locals", 2*own)) {
	case 0:
		return b.objects[b.recent(len(b.objects))]
	case 1:
		p = b.hide(b.advance(b.objects[b.r.Intn(2)], int64(b.r.Between(1, 6))*48, false))
	case 2:
		return b.global()
	case 3:
		entry := ir.Builder{Block: b.f.Entry(), Before: b.f.Entry().First()}
		p.Value = entry.Alloca(ir.ArrayType(objectSize, ir.I8), 16).Named(b.fresh("slot"))
		b.Intrinsic("memcpy", []*ir.Type{ir.Ptr, ir.Ptr, b.word}, ir.Void,
			p.Value, b.objects[0].Value, ir.Const(b.word, objectSize), ir.Bool(false))
	default:
		g := b.newGlobal()
		g.ThreadLocal = gen.Pick(b.r, "localexec", "localexec", "initialexec", "generaldynamic")
		p.Value = b.Intrinsic("threadlocal.address", []*ir.Type{ir.Ptr}, ir.Ptr, g.Ref).Named(b.fresh("tls"))
	}
	b.objects = append(b.objects, p)
	return p
}

// hide returns the same address as a value of its own.
func (b *builder) hide(p pointer) pointer {
	if b.r.Chance(b.often("invokes", 5)) {
		return b.invoked(p)
	}
	return b.frozen(p)
}

func (b *builder) frozen(p pointer) pointer {
	return pointer{Value: b.Emit(ir.Freeze, p.Type, p.Value).Named(b.fresh("base")), span: p.span}
}

// invoked has an invoke return the address, so that nothing can be put right after its definition.
func (b *builder) invoked(p pointer) pointer {
	m := b.f.Module
	b.f.Personality = m.Declare("personality", ir.FuncType(ir.I32, true)).Ref
	callee := m.Declare("same."+p.Type.Mangled(), ir.FuncType(p.Type, false, p.Type))
	callee.ParamAttrs[0] = ir.Attrs{{Name: "returned"}}
	pad, rest := b.block("pad"), b.block("rest")
	invoke := ir.NewInstr(ir.Invoke, p.Type, p.Value, callee.Ref).Named(b.fresh("base"))
	invoke.Elem, invoke.Blocks = callee.ValueType, []*ir.Block{rest, pad}
	b.Block.Append(invoke)
	b.enter(pad)
	caught := b.Emit(ir.LandingPad, ir.StructType("", false, ir.Ptr, ir.I32)).Named(b.fresh("caught"))
	caught.Flags = ir.Cleanup
	if b.r.Chance(50) {
		b.Store(b.pattern(ir.I8), p.Value, 1)
	}
	b.Emit(ir.Resume, ir.Void, caught)
	b.enter(rest)
	return pointer{Value: invoke, span: p.span}
}

func (b *builder) newGlobal() *ir.Global {
	t := ir.ArrayType(objectSize, ir.I8)
	g := b.f.Module.NewGlobal(b.fresh(b.f.Name+".g"), t, nil)
	if g.DSOLocal = b.r.Chance(80); b.r.Chance(30) {
		g.Init = ir.ZeroOf(t)
	}
	return g
}

func (b *builder) global() pointer {
	if len(b.globals) < 2 || b.r.Chance(20) {
		b.globals = append(b.globals, pointer{Value: b.newGlobal().Ref})
		return b.globals[len(b.globals)-1]
	}
	return gen.Pick(b.r, b.globals...)
}

// gep emits a step that moves p by the given amount. If flagged, it gets the flags that hold.
func (b *builder) gep(p pointer, by span, flagged bool, elem *ir.Type, indices ...*ir.Value) pointer {
	next := pointer{b.GEP(elem, p.Value, indices...).Named(b.fresh("a")), p.plus(by), p.unit}
	if flagged && p.inBounds() && next.inBounds() {
		next.WithFlags(ir.InBounds)
		if by.lo >= 0 && len(indices) == 1 && b.r.Chance(20) {
			next.WithFlags(ir.NUW)
		}
	}
	return next
}

// advance adds a constant, spelt in any element type that divides it.
func (b *builder) advance(p pointer, bytes int64, flagged bool) pointer {
	elem := gen.Pick(b.r, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64)
	if bytes%b.sizeOf(elem) != 0 {
		elem = ir.I8
	}
	count, t := bytes/b.sizeOf(elem), b.word
	if count == int64(int16(count)) && b.r.Chance(10) {
		t = gen.Pick(b.r, ir.I16, ir.I32, ir.I64)
	}
	return b.gep(p, span{bytes, bytes}, flagged, elem, ir.Const(t, count))
}

func (b *builder) sizeOf(t *ir.Type) int64 { return int64(b.layout.AllocSize(t)) }

var (
	commonElements = []*ir.Type{ir.I8, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64, ir.Float, ir.Double, ir.Ptr}
	oddElements    = []*ir.Type{
		ir.ArrayType(3, ir.I8), ir.ArrayType(5, ir.I8), ir.ArrayType(9, ir.I8), ir.ArrayType(3, ir.I32),
		ir.VectorType(4, ir.I32), ir.ArrayType(17, ir.I8), ir.ArrayType(4, ir.I64), ir.IntType(24), ir.I1,
		ir.ArrayType(0, ir.I32), ir.StructType("", false, ir.I8, ir.I16), ir.VectorType(3, ir.I16),
	}
)

func (b *builder) element() *ir.Type {
	if b.r.Chance(b.often("odd strides", 18)) {
		return gen.Pick(b.r, oddElements...)
	}
	return gen.Pick(b.r, commonElements...)
}

// indexed adds i elements, unless that would spread p too far.
func (b *builder) indexed(p pointer, elem *ir.Type, i integer, flagged bool) pointer {
	by := i.times(b.sizeOf(elem))
	if p.width()+by.width() > maxSpread {
		return p
	}
	next := b.gep(p, by, flagged, elem, i.Value)
	next.unit = b.sizeOf(elem)
	return next
}

// aggregate returns a nest of structs and arrays.
func (b *builder) aggregate(depth int) *ir.Type {
	if depth == 0 {
		return gen.Pick(b.r, commonElements...)
	}
	if b.r.Chance(50) {
		return ir.ArrayType(b.r.Between(1, 4), b.aggregate(depth-1))
	}
	fields := []*ir.Type{b.aggregate(0), b.aggregate(depth - 1), b.aggregate(0)}
	return ir.StructType("", b.r.Chance(15), fields[:b.r.Between(2, 3)]...)
}

// member steps into an aggregate, with up to two variable indices.
func (b *builder) member(p pointer, flagged bool) pointer {
	outer := b.aggregate(b.r.Between(1, 2))
	var indices []*ir.Value
	by, unit := span{}, p.unit
	for t := ir.ArrayType(0, outer); t.IsAggregate(); {
		if t.Kind == ir.StructKind {
			field := b.r.Intn(len(t.Fields))
			indices, by = append(indices, ir.Const(ir.I32, int64(field))), by.shift(int64(b.layout.FieldOffset(t, field)))
			t = t.Fields[field]
		} else {
			t = t.Elem
			i := constant(b.word, int64(b.r.Intn(3)))
			if b.r.Chance(35) {
				if variable := b.index(); p.width()+by.width()+variable.width()*b.sizeOf(t) <= maxSpread {
					i, unit = variable, b.sizeOf(t)
				}
			}
			indices, by = append(indices, i.Value), by.plus(i.times(b.sizeOf(t)))
		}
		flagged = flagged && p.plus(by).inBounds()
	}
	next := b.gep(p, by, flagged, outer, indices...)
	next.unit = unit
	return next
}

// throughIntegers does a few steps between ptrtoint and inttoptr.
func (b *builder) throughIntegers(p pointer) pointer {
	if b.layout.IsNonIntegral(b.ptr.Space) {
		return p
	}
	t := b.word
	if t.Bits < 64 && b.r.Chance(6) {
		t = ir.I64
	}
	sum := b.Cast(ir.PtrToInt, p.Value, t).Named(b.fresh("i"))
	if b.r.Chance(25) {
		sum = b.Emit(ir.Freeze, t, sum).Named(b.fresh("i")) // a mode without any pointer
	}
	for range b.r.Intn(4) {
		term := constant(t, b.smallOffset())
		if b.r.Chance(50) {
			term = b.scaledTerm(t, &p)
		}
		if p.width()+term.width() > maxSpread {
			continue
		}
		switch b.r.Weighted(70, 22, 8) {
		case 0:
			sum, p.span = b.binary(ir.Add, sum, term.Value), p.plus(term.span)
		case 1:
			sum, p.span = b.binary(ir.Add, term.Value, sum), p.plus(term.span)
		default:
			sum, p.span = b.binary(ir.Sub, sum, term.Value), p.plus(term.times(-1))
		}
	}
	p.Value = b.Cast(ir.IntToPtr, sum, b.ptr).Named(b.fresh("a"))
	return p
}

func (b *builder) scaledTerm(t *ir.Type, p *pointer) integer {
	i := b.smallInt(t, b.r.Intn(3))
	if b.r.Chance(50) {
		shift := int64(b.r.Intn(5))
		p.unit = 1 << shift
		return integer{b.binary(ir.Shl, i.Value, ir.Const(t, shift)), i.times(p.unit)}
	}
	p.unit = gen.Pick[int64](b.r, 1, 2, 3, 4, 5, 8, 9, 12, 17, -1, -2, -4)
	return integer{b.binary(ir.Mul, i.Value, ir.Const(t, p.unit)), i.times(p.unit)}
}

// pointerAsIndex uses an address as a number: cut down to its low bits, or added to anything.
func (b *builder) pointerAsIndex(p pointer) pointer {
	if b.layout.IsNonIntegral(b.ptr.Space) {
		return p
	}
	null := pointer{Value: ir.ZeroOf(b.ptr)}
	if b.r.Chance(30) {
		low := b.Cast(ir.PtrToInt, p.Value, b.narrowType(b.word)).Named(b.fresh("i"))
		b.callWith(b.gep(null, span{}, false, ir.I8, low).Value, true)
		return p
	}
	if b.r.Chance(50) { // a sum that may carry into any bit
		sum := b.binary(ir.Add, b.Cast(ir.PtrToInt, p.Value, b.word).Named(b.fresh("i")), b.rawInt(b.word))
		b.callWith(b.Cast(ir.IntToPtr, sum, b.ptr).Named(b.fresh("a")), true)
		return p
	}
	number := b.Cast(ir.PtrToInt, b.gep(null, span{}, false, ir.I8, b.rawInt(b.word)).Value, b.word).Named(b.fresh("i"))
	b.callWith(b.gep(p, span{}, false, ir.I8, number).Value, true)
	return p
}

func (b *builder) smallOffset() int64 {
	return int64(b.r.Between(-3, 12)) * gen.Pick[int64](b.r, 1, 2, 4, 4, 8)
}

// chain derives an address in a few steps, from an object or from an earlier address.
func (b *builder) chain() pointer {
	var p pointer
	if n := len(b.pointers); n > 0 && b.r.Chance(30) {
		p = b.pointers[b.recent(n)]
	} else {
		p = b.object()
	}
	flagged := b.r.Chance(60)
	for range 1 + b.r.Weighted(45, 30, 14, 5, 2, 1, 1, 1, 1) {
		flagged = flagged != b.r.Chance(8)
		switch b.r.Weighted(36, 32, b.often("aggregates", 18), b.often("integers", 12), b.often("oddities", 3)) {
		case 0:
			p = b.advance(p, b.smallOffset(), flagged)
		case 1:
			p = b.indexed(p, b.element(), b.index(), flagged)
		case 2:
			p = b.member(p, flagged)
		case 3:
			p = b.throughIntegers(p)
		default:
			p = b.oddity(p)
		}
	}
	return p
}

// oddity takes a step that real code seldom does.
func (b *builder) oddity(p pointer) pointer {
	switch b.r.Weighted(45, 30, 10, 10, 12, 5) {
	case 0: // one index twice, so that scales add up or cancel
		i := b.promotable(b.word)
		p = b.indexed(p, b.element(), i, true)
		if b.r.Chance(40) {
			factor := gen.Pick[int64](b.r, -p.unit, -2, 2, 4)
			i = integer{b.binary(ir.Mul, i.Value, ir.Const(b.word, factor)), i.times(factor)}
			return b.indexed(p, ir.I8, i, false)
		}
		return b.indexed(p, gen.Pick(b.r, ir.I8, b.element()), i, true)
	case 1: // a constant expression
		if b.ptr != ir.Ptr {
			return p
		}
		bytes := int64(b.r.Intn(64))
		return pointer{span: span{bytes, bytes}, Value: &ir.Value{
			Op: ir.GEP, Type: ir.Ptr, Elem: ir.I8, Args: []*ir.Value{b.global().Value, ir.Const(b.word, bytes)},
		}}
	case 2:
		return b.pointerAsIndex(p)
	case 3: // a narrow index, which may wrap, and perhaps its extension too
		t, base := b.narrowType(b.word), pointer{Value: ir.ZeroOf(b.ptr)}
		if b.ptr == ir.Ptr && b.r.Chance(60) {
			base = b.global()
		}
		i := b.rawInt(t)
		if b.r.Chance(75) {
			i = b.binary(gen.Pick(b.r, ir.Add, ir.Add, ir.Or, ir.Xor), i, b.operand(t))
		}
		if base = b.gep(base, span{}, false, ir.I8, i); b.r.Chance(40) {
			base = b.gep(base, span{}, false, ir.I8, b.resize(i, b.word, b.r.Chance(40)))
		}
		b.callWith(base.Value, true)
	case 4: // a step in another address space
		if b.ptr != ir.Ptr {
			return p
		}
		p.Value = b.Cast(ir.AddrSpaceCast, p.Value, ir.PointerType(2)).Named(b.fresh("a"))
		if p = b.advance(p, b.smallOffset(), b.r.Chance(50)); b.r.Chance(40) {
			b.access(p)
		}
		p.Value = b.Cast(ir.AddrSpaceCast, p.Value, ir.Ptr).Named(b.fresh("a"))
	default: // a stride near or beyond 32 bits
		huge := ir.ArrayType(1<<b.r.Between(30, 33)+b.r.Intn(9), ir.I8)
		b.callWith(b.gep(p, span{}, false, huge, b.smallInt(b.word, 0).Value).Value, true)
	}
	return p
}

// limits lists the offsets at which a target's legal ranges end.
var limits = map[target.Arch][]int64{
	target.X86_64:  {math.MaxInt32, math.MinInt32, 1 << 24, 1 << 24, 1 << 32},
	target.AArch64: {255, -256, 4095, 4095 * 2, 4095 * 4, 4095 * 8, 4095 * 16, 70000, 1 << 17, 1 << 24},
	target.ARM:     {255, -255, 1020, -1020, 4095, -4095, 510, 8190, 70000},
	target.RISCV32: {2047, -2048, 4095, 70000},
	target.RISCV64: {2047, -2048, 4095, 70000, 1 << 31},
}

// farFamily makes addresses at offsets around a limit, from a base that lies correspondingly far from its object.
func (b *builder) farFamily() {
	limit := gen.Pick(b.r, limits[b.arch]...)
	if b.layout.IndexBits(b.ptr.Space) < 64 {
		limit = max(-1<<30, min(limit, 1<<30))
	}
	base := b.object()
	if !base.IsConstant() || b.r.Chance(50) {
		base = b.hide(b.advance(base, objectSize/2-base.lo-limit, false))
	}
	for range b.r.Between(1, 4) {
		offset := limit + gen.Pick[int64](b.r, 0, 0, 1, -1, 2, 4, -4, 8, 16, 1+b.smallOffset(), 200)
		p := b.advance(base, offset, false)
		if b.r.Chance(12) {
			p = b.indexed(p, b.element(), b.index(), false)
		}
		b.pointers = append(b.pointers, p)
	}
}

// pickPointer prefers an address that nothing uses yet.
func (b *builder) pickPointer() pointer {
	for range 3 {
		if n := len(b.pointers); n > 0 {
			if p := b.pointers[b.recent(n)]; len(p.Uses()) == 0 || b.r.Chance(35) {
				return p
			}
		}
	}
	return b.chain()
}
