package addresses

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

var otherAccesses = []*ir.Type{
	ir.Float, ir.Float, ir.Double, ir.Double, ir.Half, ir.I128, ir.IntType(24), ir.VectorType(4, ir.I32),
	ir.VectorType(2, ir.Float), ir.VectorType(8, ir.I8), ir.VectorType(4, ir.I8), ir.VectorType(8, ir.I16),
	ir.VectorType(2, ir.Double), ir.VectorType(3, ir.I32), ir.StructType("", false, ir.I32, ir.I32),
}

// accessType often has the size by which the last variable index of p is scaled, since such accesses fold best.
func (b *builder) accessType(p *ir.Value) *ir.Type {
	for p.Op == ir.GEP && p.Args[1].IsConstant() {
		p = p.Args[0]
	}
	if p.Op == ir.GEP && b.Chance(55) {
		if size := b.sizeOf(p.Elem); size == 1 || size == 2 || size == 4 || size == 8 {
			return ir.IntType(8 * size)
		}
	}
	if b.Chance(b.Often("other types", 25)) {
		return gen.Pick(b, otherAccesses...)
	}
	return gen.Pick(b, ir.I8, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64)
}

// pattern returns a constant whose bytes show where it was stored.
func (b *builder) pattern(t *ir.Type) *ir.Value {
	if t.Scalar().IsInt() {
		return b.Small(t, 1, 120)
	}
	return b.Constant(t)
}

// observe makes a value part of the function's behaviour.
func (b *builder) observe(values ...*ir.Value) {
	for _, v := range values {
		b.Store(v, b.out, 1).WithFlags(ir.Volatile)
	}
}

// access uses p as an address, after moving it into its object if need be.
func (b *builder) access(p *ir.Value) {
	t, s := b.accessType(p), b.SpanOf(p)
	size := int(b.Layout.StoreSize(t))
	if last := int64(objectSize - size); s.Low < 0 || s.High > last {
		if s.Width() > last || b.Chance(15) {
			b.coldCall(p)
			return
		}
		p = b.advance(p, int(min(max(-s.Low, 0), last-s.High)), false)
	}
	atomic := gen.When(b.mayBeAtomic(t), b.Often("atomics", 3))
	switch b.Weighted(48, 40, atomic, atomic, b.Often("calls", 4), b.Often("memory intrinsics", 3),
		b.systems("assembly", 1)) {
	case 0:
		b.Rarely(b.Store(b.pattern(t), p, 1))
	case 1:
		v := b.Rarely(b.Load(t, p, 1))
		if b.observe(v); t.IsInt() && t.Bits <= 64 {
			b.Keep(v)
		}
	case 2:
		v := b.Rarely(b.Emit(ir.AtomicRMW, t, p, b.pattern(t)))
		v.Align, v.Extra = 1, &ir.Extra{Text: gen.Pick(b, "add", "xchg", "xor"), Ordering: "monotonic"}
	case 3:
		v := b.Rarely(b.Emit(ir.CmpXchg, ir.StructType("", false, t, ir.I1), p, ir.ZeroOf(t), b.pattern(t)))
		v.Align, v.Extra = 1, &ir.Extra{Ordering: "monotonic", FailureOrdering: "monotonic"}
		b.observe(b.ExtractValue(v, 0))
	case 4:
		b.coldCall(p)
	case 5: // CodeGenPrepare works out the alignment of these, and may raise it
		if b.Chance(50) {
			b.Fill(p, b.pattern(ir.I8), size, 1)
		} else {
			b.Copy("memmove", b.out, p, size, 1)
		}
	default:
		b.assemblyOperand(p, t)
	}
}

func (b *builder) mayBeAtomic(t *ir.Type) bool {
	return b.Target.Has(profile.Atomics) && t.IsInt() && t.Bits <= 64 && t.Bits&(t.Bits-1) == 0
}

// assemblyOperand uses p where it need not be valid, as the memory operand of an empty piece of assembly.
func (b *builder) assemblyOperand(p *ir.Value, t *ir.Type) {
	if !b.Target.Has(profile.Systems) {
		b.Observe(p, false)
		return
	}
	asm := &ir.Value{Op: ir.InlineAsm, Type: ir.Ptr, Extra: &ir.Extra{Constraints: "*m", Keywords: "sideeffect"}}
	call := b.Emit(ir.Call, ir.Void, p, asm)
	call.Elem = ir.FuncType(ir.Void, false, p.Type)
	call.SetArgAttrs(0, ir.Attrs{{Name: "elementtype", Type: t}})
}

// burst uses a few fields of one object again and again in one block, so that sinking one decides for the others.
// A test for a carry may follow, whose rewriting has the block visited anew.
func (b *builder) burst() {
	base := b.object()
	fields := make([]*ir.Value, b.Between(2, 3))
	for i := range fields {
		if fields[i] = b.advance(base, b.Between(1, 12)*4, b.Chance(50)); b.Chance(35) {
			b.Observe(fields[i], false)
		}
	}
	b.inOneArm(func() {
		for range b.Between(2, 5) {
			b.access(gen.Pick(b, fields...))
		}
		if b.Chance(40) {
			b.observe(b.idiom(carries, b.Word)...)
		}
	})
}

var cold = ir.Attrs{{Name: "cold"}}

// coldCall is an access that needs no valid address. It goes into a block of its own, where that has to be sunk.
func (b *builder) coldCall(p *ir.Value) {
	b.If(gen.Pick(b, b.flags[:]...), func() { b.CallUnknown("rarely", cold, ir.Void, p) })
}

// escape gives an address, or one of its parts, a use that cannot fold.
func (b *builder) escape() {
	switch p := b.pickPointer(); b.Intn(5) {
	case 0:
		b.Observe(p, false)
	case 1:
		b.Observe(b.object(), false)
	case 2:
		b.observe(b.Compare(ir.EQ, p, b.pickPointer()))
	case 3:
		b.observe(b.smallInt(b.Word, 0))
	default:
		if v := b.Find(b.Pool, b.isSmall); v != nil {
			b.observe(v)
		}
	}
}
