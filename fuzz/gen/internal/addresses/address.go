package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// maxSpread bounds the width of a pointer's span, so that a constant can always bring it in bounds.
const maxSpread = objectSize - 64

func isInside(s gen.Span) bool { return s.Low >= 0 && s.High <= objectSize }

func (b *builder) isIntegral() bool { return !b.Layout.IsNonIntegral(b.ptr.Space) }

func (b *builder) sizeOf(t *ir.Type) int { return int(b.Layout.AllocSize(t)) }

// isDerived reports whether v is a pointer that a matcher can see through.
func isDerived(v *ir.Value) bool {
	return v.Type.IsPointer() && (v.Op == ir.GEP || v.Op == ir.Select || v.Op == ir.Phi || v.Op.IsCast())
}

// object returns a pointer in bounds that a matcher cannot see through.
func (b *builder) object() *ir.Value {
	isPlain := b.ptr == ir.Ptr
	switch b.Weighted(55, 18, gen.When(isPlain, b.Often("globals", 14)), gen.When(isPlain, b.Often("stack", 6)),
		gen.When(isPlain, b.systems("thread-locals", 2))) {
	case 0:
		return b.Find(b.Pool, func(v *ir.Value) bool { return v.Type == b.ptr && !isDerived(v) && isInside(b.SpanOf(v)) })
	case 1:
		return b.Keep(b.hide(b.advance(b.Buffer(), b.Between(1, 6)*48, false)))
	case 2:
		return b.global()
	case 3:
		slot := b.Slot(ir.ArrayType(objectSize, ir.I8), 16)
		b.Copy("memcpy", slot, b.Buffers[0], objectSize, 1)
		return b.Keep(slot)
	}
	g := b.newGlobal()
	g.ThreadLocal = gen.Pick(b, "localexec", "localexec", "initialexec", "generaldynamic")
	return b.Keep(b.Bound(b.Builtin("threadlocal.address", g.Ref), gen.Exactly(0)))
}

// hide returns the same address as a value of its own. After an invoke, nothing can be put right behind that.
func (b *builder) hide(p *ir.Value) *ir.Value {
	if !b.Chance(b.systems("invokes", 5)) {
		return b.Emit(ir.Freeze, p.Type, p)
	}
	b.Func.Personality = b.Func.Module.Declare("personality", ir.FuncType(ir.I32, true)).Ref
	callee := b.Func.Module.Declare("same."+p.Type.Mangled(), ir.FuncType(p.Type, false, p.Type))
	callee.ParamAttrs[0] = ir.Attrs{{Name: "returned"}}
	pad, rest := b.NewJoin("pad"), b.NewJoin("rest")
	invoke := b.Branch(ir.Invoke, []*ir.Value{p, callee.Ref}, b.Reach(rest), b.Reach(pad))
	invoke.Type, invoke.Elem = p.Type, callee.ValueType
	b.Enter(pad)
	caught := b.Emit(ir.LandingPad, ir.StructType("", false, ir.Ptr, ir.I32)).WithFlags(ir.Cleanup)
	if b.Chance(50) {
		b.Store(b.pattern(ir.I8), p, 1)
	}
	b.Emit(ir.Resume, ir.Void, caught)
	b.Enter(rest)
	return b.Bound(invoke, b.SpanOf(p))
}

func (b *builder) newGlobal() *ir.Global {
	g := b.Global(objectSize, b.Chance(30))
	g.Align, g.DSOLocal = 0, b.Chance(80)
	return g
}

func (b *builder) global() *ir.Value {
	if len(b.globals) < 2 || b.Chance(20) {
		b.globals = append(b.globals, b.newGlobal().Ref)
		return b.globals[len(b.globals)-1]
	}
	return gen.Pick(b, b.globals...)
}

// gep emits a step. If flagged, it gets the flags that hold.
func (b *builder) gep(p *ir.Value, flagged bool, elem *ir.Type, indices ...*ir.Value) *ir.Value {
	next := b.GEP(elem, p, indices...)
	if flagged && isInside(b.SpanOf(p)) && isInside(b.SpanOf(next)) {
		if next.WithFlags(ir.InBounds); len(indices) == 1 && b.SpanOf(indices[0]).Low >= 0 && b.Chance(20) {
			next.WithFlags(ir.NUW)
		}
	}
	return next
}

// advance adds a constant, spelt in any element type that divides it.
func (b *builder) advance(p *ir.Value, bytes int, flagged bool) *ir.Value {
	elem := gen.Pick(b, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64)
	if bytes%b.sizeOf(elem) != 0 {
		elem = ir.I8
	}
	count, t := bytes/b.sizeOf(elem), b.Word
	if count == int(int16(count)) && b.Chance(10) {
		t = gen.Pick(b, ir.I16, ir.I32, ir.I64)
	}
	return b.gep(p, flagged, elem, gen.Const(t, count))
}

var (
	commonElements = []*ir.Type{ir.I8, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64, ir.Float, ir.Double, ir.Ptr}
	oddElements    = []*ir.Type{
		ir.ArrayType(3, ir.I8), ir.ArrayType(5, ir.I8), ir.ArrayType(9, ir.I8), ir.ArrayType(3, ir.I32),
		ir.VectorType(4, ir.I32), ir.ArrayType(17, ir.I8), ir.ArrayType(4, ir.I64), ir.IntType(24), ir.I1,
		ir.ArrayType(0, ir.I32), ir.StructType("", false, ir.I8, ir.I16), ir.VectorType(3, ir.I16),
	}
)

func (b *builder) element() *ir.Type {
	if b.Chance(b.Often("odd strides", 18)) {
		return gen.Pick(b, oddElements...)
	}
	return gen.Pick(b, commonElements...)
}

// moved returns the span of an address after adding i elements, and whether that is narrow enough.
func (b *builder) moved(s gen.Span, i *ir.Value, size int) (gen.Span, bool) {
	s = s.Plus(b.SpanOf(i).Scaled(int64(size)))
	return s, s.Width() <= maxSpread
}

// indexed adds i elements, unless that would spread p too far.
func (b *builder) indexed(p *ir.Value, elem *ir.Type, i *ir.Value, flagged bool) *ir.Value {
	if _, fits := b.moved(b.SpanOf(p), i, b.sizeOf(elem)); !fits {
		return p
	}
	return b.gep(p, flagged, elem, i)
}

// aggregate returns a nest of structs and arrays.
func (b *builder) aggregate(depth int) *ir.Type {
	if depth == 0 {
		return gen.Pick(b, commonElements...)
	}
	if b.Chance(50) {
		return ir.ArrayType(b.Between(1, 4), b.aggregate(depth-1))
	}
	fields := []*ir.Type{b.aggregate(0), b.aggregate(depth - 1), b.aggregate(0)}
	return ir.StructType("", b.Chance(15), fields[:b.Between(2, 3)]...)
}

// member steps into an aggregate, with up to two variable indices.
func (b *builder) member(p *ir.Value, flagged bool) *ir.Value {
	outer, s := b.aggregate(b.Between(1, 2)), b.SpanOf(p)
	var indices []*ir.Value
	for t := ir.ArrayType(0, outer); t.IsAggregate(); flagged = flagged && isInside(s) {
		if t.Kind == ir.StructKind {
			field := b.Intn(len(t.Fields))
			indices, s = append(indices, gen.Const(ir.I32, field)), s.Plus(gen.Exactly(int64(b.Layout.FieldOffset(t, field))))
			t = t.Fields[field]
			continue
		}
		t = t.Elem
		i := b.Small(b.Word, 0, 2)
		if b.Chance(35) {
			variable := b.index()
			if _, fits := b.moved(s, variable, b.sizeOf(t)); fits {
				i = variable
			}
		}
		indices = append(indices, i)
		s, _ = b.moved(s, i, b.sizeOf(t))
	}
	return b.gep(p, flagged, outer, indices...)
}

// throughIntegers does a few steps between ptrtoint and inttoptr.
func (b *builder) throughIntegers(p *ir.Value) *ir.Value {
	t, s := b.Word, b.SpanOf(p)
	if t.Bits < 64 && b.Chance(6) {
		t = ir.I64
	}
	sum := b.Cast(ir.PtrToInt, p, t)
	if b.Chance(25) {
		sum = b.Emit(ir.Freeze, t, sum) // a mode without any pointer
	}
	for range b.Intn(4) {
		term := gen.Const(t, b.smallOffset())
		switch b.Weighted(50, 25, 25) {
		case 1:
			term = b.Binary(ir.Shl, b.smallInt(t, b.Intn(3)), b.Small(t, 0, 4))
		case 2:
			term = b.Binary(ir.Mul, b.smallInt(t, b.Intn(3)), gen.Const(t, gen.Pick(b, 1, 2, 3, 4, 5, 8, 9, 12, 17, -1, -2, -4)))
		}
		kind := b.Weighted(70, 22, 8)
		if next, fits := b.moved(s, term, 1-gen.When(kind == 2, 2)); fits && kind == 1 {
			sum, s = b.Binary(ir.Add, term, sum), next
		} else if fits {
			sum, s = b.Binary([...]ir.Op{ir.Add, 2: ir.Sub}[kind], sum, term), next
		}
	}
	return b.Bound(b.Cast(ir.IntToPtr, sum, b.ptr), s)
}

// pointerAsIndex uses an address as a number: cut down to its low bits, or added to anything.
func (b *builder) pointerAsIndex(p *ir.Value) {
	switch null := ir.ZeroOf(b.ptr); b.Weighted(30, 35, 35) {
	case 0:
		p = b.GEP(ir.I8, null, b.Cast(ir.PtrToInt, p, b.narrowType(b.Word)))
	case 1: // a sum that may carry into any bit
		p = b.Cast(ir.IntToPtr, b.Binary(ir.Add, b.Cast(ir.PtrToInt, p, b.Word), b.rawInt(b.Word)), b.ptr)
	default:
		p = b.GEP(ir.I8, p, b.Cast(ir.PtrToInt, b.GEP(ir.I8, null, b.rawInt(b.Word)), b.Word))
	}
	b.coldCall(p)
}

func (b *builder) smallOffset() int { return b.Between(-3, 12) * gen.Pick(b, 1, 2, 4, 4, 8) }

// chain derives an address in a few steps, from an object or from an earlier address.
func (b *builder) chain() *ir.Value {
	p := b.Find(b.Pool, isDerived)
	if p == nil || b.Chance(70) {
		p = b.object()
	}
	flagged := b.Chance(60)
	for range 1 + b.Weighted(45, 30, 14, 5, 2, 1, 1, 1, 1) {
		flagged = flagged != b.Chance(8)
		switch b.Weighted(36, 32, b.Often("aggregates", 18), gen.When(b.isIntegral(), b.Often("integers", 12)),
			b.Often("oddities", 3)) {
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
func (b *builder) oddity(p *ir.Value) *ir.Value {
	isPlain := b.ptr == ir.Ptr
	switch b.Weighted(45, gen.When(isPlain, 30), gen.When(b.isIntegral(), 10), 10,
		gen.When(isPlain && b.Target.Has(profile.Systems), 12), 5) {
	case 0: // one index twice, so that scales add up or cancel
		i, elem := b.promotable(b.Word), b.element()
		if p = b.indexed(p, elem, i, true); b.Chance(40) {
			return b.indexed(p, ir.I8, b.Binary(ir.Mul, i, gen.Const(b.Word, gen.Pick(b, -b.sizeOf(elem), -2, 2, 4))), false)
		}
		return b.indexed(p, gen.Pick(b, ir.I8, b.element()), i, true)
	case 1: // a constant expression
		return &ir.Value{Op: ir.GEP, Type: ir.Ptr, Elem: ir.I8, Args: []*ir.Value{b.global(), b.Small(b.Word, 0, 63)}}
	case 2:
		b.pointerAsIndex(p)
	case 3: // a narrow index, which may wrap, and perhaps its extension too
		t, base := b.narrowType(b.Word), ir.ZeroOf(b.ptr)
		if isPlain && b.Chance(60) {
			base = b.global()
		}
		i := b.rawInt(t)
		if b.Chance(75) {
			i = b.Binary(gen.Pick(b, ir.Add, ir.Add, ir.Or, ir.Xor), i, b.operand(t))
		}
		if base = b.GEP(ir.I8, base, i); b.Chance(40) {
			base = b.GEP(ir.I8, base, b.Resize(i, b.Word, b.Chance(40)))
		}
		b.coldCall(base)
	case 4: // a step in another address space
		if p = b.advance(b.Cast(ir.AddrSpaceCast, p, ir.PointerType(2)), b.smallOffset(), b.Chance(50)); b.Chance(40) {
			b.access(p)
		}
		return b.Cast(ir.AddrSpaceCast, p, ir.Ptr)
	default: // a stride near or beyond 32 bits
		b.coldCall(b.GEP(ir.ArrayType(1<<b.Between(30, 33)+b.Intn(9), ir.I8), p, b.smallInt(b.Word, 0)))
	}
	return p
}

// farFamily makes addresses at offsets around a limit, from a base that lies correspondingly far from its object.
func (b *builder) farFamily() {
	limit := int(gen.Pick(b, b.Target.OffsetLimits...))
	if b.Layout.IndexBits(b.ptr.Space) < 64 {
		limit = max(-1<<30, min(limit, 1<<30))
	}
	base := b.object()
	if !base.IsConstant() || b.Chance(50) {
		base = b.hide(b.advance(base, objectSize/2-int(b.SpanOf(base).Low)-limit, false))
	}
	for range b.Between(1, 4) {
		p := b.advance(base, limit+gen.Pick(b, 0, 0, 1, -1, 2, 4, -4, 8, 16, 1+b.smallOffset(), 200), false)
		if b.Chance(12) {
			p = b.indexed(p, b.element(), b.index(), false)
		}
		b.Keep(p)
	}
}

// pickPointer prefers an address that nothing uses yet.
func (b *builder) pickPointer() *ir.Value {
	for range 3 {
		if p := b.Find(b.Pool, isDerived); p != nil && (len(p.Uses()) == 0 || b.Chance(35)) {
			return p
		}
	}
	return b.chain()
}
