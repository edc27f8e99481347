package addrgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var (
	commonAccesses = []*ir.Type{ir.I8, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64}
	otherAccesses  = []*ir.Type{
		ir.Float, ir.Float, ir.Double, ir.Double, ir.Half, ir.I128, ir.IntType(24), ir.VectorType(4, ir.I32),
		ir.VectorType(2, ir.Float), ir.VectorType(8, ir.I8), ir.VectorType(4, ir.I8), ir.VectorType(8, ir.I16),
		ir.VectorType(2, ir.Double), ir.VectorType(3, ir.I32), ir.StructType("", false, ir.I32, ir.I32),
	}
)

func (b *builder) accessType(p pointer) *ir.Type {
	switch {
	case (p.unit == 1 || p.unit == 2 || p.unit == 4 || p.unit == 8) && b.r.Chance(55):
		return ir.IntType(8 * int(p.unit))
	case b.r.Chance(b.often("other types", 25)):
		return gen.Pick(b.r, otherAccesses...)
	}
	return gen.Pick(b.r, commonAccesses...)
}

// pattern returns a constant whose bytes show where it was stored.
func (b *builder) pattern(t *ir.Type) *ir.Value {
	switch {
	case t.IsInt():
		return ir.Const(t, int64(b.r.Between(1, 120)))
	case t.IsFloat():
		return ir.FloatBits(t, ir.NewUint(t.Bits, uint64(b.r.Between(32, 63))<<(t.Bits-8)))
	case t.IsVector():
		return ir.SplatOf(t, b.pattern(t.Elem))
	}
	return ir.ZeroOf(t)
}

// observe makes a value part of the function's behaviour.
func (b *builder) observe(v *ir.Value) { b.Store(v, b.out, 1).Flags |= ir.Volatile }

// access uses p as an address, after moving it into its object if need be.
func (b *builder) access(p pointer) {
	t := b.accessType(p)
	if last := objectSize - int64(b.layout.StoreSize(t)); p.lo < 0 || p.hi > last {
		if p.width() > last || b.r.Chance(15) {
			b.callWith(p.Value, true)
			return
		}
		p = b.advance(p, min(max(-p.lo, 0), last-p.hi), false)
	}
	atomic := 0
	if t == ir.I8 || t == ir.I16 || t == ir.I32 || t == ir.I64 {
		atomic = b.often("atomics", 3)
	}
	var access *ir.Value
	switch b.r.Weighted(48, 40, atomic, atomic, b.often("calls", 4), b.often("memory intrinsics", 3),
		b.often("assembly", 1)) {
	case 0:
		access = b.Store(b.pattern(t), p.Value, 1)
	case 1:
		access = b.Load(t, p.Value, 1).Named(b.fresh("v"))
		if b.observe(access); t.IsInt() && t.Bits <= 64 {
			b.raw = append(b.raw, access)
		}
	case 2:
		access = b.Emit(ir.AtomicRMW, t, p.Value, b.pattern(t)).Named(b.fresh("v"))
		access.Align, access.Extra = 1, &ir.Extra{Text: gen.Pick(b.r, "add", "xchg", "xor"), Ordering: "monotonic"}
	case 3:
		access = b.Emit(ir.CmpXchg, ir.StructType("", false, t, ir.I1), p.Value, ir.ZeroOf(t), b.pattern(t))
		access.Align, access.Extra = 1, &ir.Extra{Ordering: "monotonic", FailureOrdering: "monotonic"}
		b.observe(b.ExtractValue(access.Named(b.fresh("v")), 0).Named(b.fresh("v")))
	case 4:
		b.callWith(p.Value, true)
		return
	case 5:
		b.memoryIntrinsic(p.Value, t)
		return
	default:
		b.assemblyOperand(p.Value, t)
		return
	}
	if b.r.Chance(10) {
		access.Flags |= ir.Volatile
	}
}

func (b *builder) assemblyOperand(p *ir.Value, t *ir.Type) {
	asm := &ir.Value{Op: ir.InlineAsm, Type: ir.Ptr, Extra: &ir.Extra{Constraints: "*m", Keywords: "sideeffect"}}
	call := b.Emit(ir.Call, ir.Void, p, asm)
	call.Elem = ir.FuncType(ir.Void, false, p.Type)
	call.SetArgAttrs(0, ir.Attrs{{Name: "elementtype", Type: t}})
}

// memoryIntrinsic fills or copies as many bytes as t has. The pass works out their alignment, and may raise it.
func (b *builder) memoryIntrinsic(p *ir.Value, t *ir.Type) {
	size := ir.Const(b.word, int64(b.layout.StoreSize(t)))
	if b.r.Chance(50) {
		b.Intrinsic("memset", []*ir.Type{p.Type, b.word}, ir.Void, p, b.pattern(ir.I8), size, ir.Bool(false))
	} else {
		b.Intrinsic("memmove", []*ir.Type{ir.Ptr, p.Type, b.word}, ir.Void, b.out, p, size, ir.Bool(false))
	}
}

// burst uses a few fields of one object again and again in one block, so that sinking one decides for the others.
// A test for a carry may follow, whose rewriting has the block visited anew.
func (b *builder) burst() {
	base := b.object()
	fields := make([]pointer, b.r.Between(2, 3))
	for i := range fields {
		if fields[i] = b.advance(base, int64(b.r.Between(1, 12))*4, b.r.Chance(50)); b.r.Chance(35) {
			b.callWith(fields[i].Value, false)
		}
	}
	b.inOneArm(func() {
		for range b.r.Between(2, 5) {
			b.access(gen.Pick(b.r, fields...))
		}
		if b.r.Chance(40) {
			for _, v := range b.carry(b.word) {
				b.observe(v)
			}
		}
	})
}

// callWith hands a pointer to an unknown function. A cold call is an access that needs no valid address; it goes
// into a block of its own, where the address has to be sunk.
func (b *builder) callWith(p *ir.Value, cold bool) {
	name := "keep."
	if cold {
		name = "rarely."
	}
	callee := b.f.Module.Declare(name+p.Type.Mangled(), ir.FuncType(ir.Void, false, p.Type))
	if !cold {
		b.Call(callee, p)
		return
	}
	callee.Attrs = ir.Attrs{{Name: "cold"}}
	slow, rest := b.block("slow"), b.block("rest")
	b.CondBr(b.conditions[b.r.Intn(2)], slow, rest)
	b.enter(slow)
	b.Call(callee, p)
	b.Br(rest)
	b.enter(rest)
}

// escape gives an address, or one of its parts, a use that cannot fold.
func (b *builder) escape() {
	switch p := b.pickPointer(); b.r.Intn(5) {
	case 0:
		b.callWith(p.Value, false)
	case 1:
		b.callWith(b.object().Value, false)
	case 2:
		b.observe(b.Compare(ir.EQ, p.Value, b.pickPointer().Value).Named(b.fresh("c")))
	case 3:
		b.observe(b.smallInt(b.word, 0).Value)
	default:
		if n := len(b.ints); n > 0 {
			b.observe(b.ints[b.r.Intn(n)].Value)
		}
	}
}
