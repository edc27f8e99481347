package optimizer

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// memory is accesses and block moves that overlap in a few small objects: what is forwarded, merged, shortened, split
// into scalars or found dead.
func (p *program) memory() {
	size := gen.Pick(p, 4, 8, 8, 16, 16, 24, 32)
	objects := gen.Sequence(p.Between(1, 3), func(int) *ir.Value { return p.object(size) })
	m := &memory{program: p, objects: objects, size: size}
	m.statements(p.Between(2, 6), 2)
	for _, object := range objects {
		if object.Op != ir.Param && object.Op != ir.GlobalRef && p.Chance(60) {
			p.Copy("memcpy", p.Param(ir.Ptr, ir.Attr{Name: "noalias"}), object, size, 1)
		}
	}
}

func (p *program) object(size int) *ir.Value {
	t := gen.Pick(p, ir.ArrayType(size, ir.I8), ir.ArrayType(size/4, ir.I32))
	switch p.Weighted(50, 20, 15, 8, 7, 6) {
	case 1:
		return p.Param(ir.Ptr)
	case 2:
		return p.Param(ir.Ptr, ir.Attr{Name: "noalias"}, ir.Attr{Name: "dereferenceable", Value: strconv.Itoa(size)})
	case 3:
		return p.variable(ir.ZeroOf(t)).Ref
	case 4:
		return p.Param(ir.Ptr, ir.Attr{Name: "byval", Type: t}, gen.Align(4))
	case 5:
		if p.Chance(50) {
			return p.CallNamed("calloc", ir.Ptr, gen.Const(p.Word, 1), gen.Const(p.Word, size))
		}
		return p.CallNamed("malloc", ir.Ptr, gen.Const(p.Word, size))
	}
	slot := p.Slot(t, 1<<p.Intn(5))
	if p.Chance(15) {
		p.Intrinsic("lifetime.start", []*ir.Type{ir.Ptr}, ir.Void, slot)
	}
	if p.Chance(25) {
		p.Copy("memcpy", slot, p.Param(ir.Ptr), size, 1)
	}
	return slot
}

type memory struct {
	*program
	objects []*ir.Value
	size    int
	// Most rewrites need two statements on the same bytes, so one often takes the address and the length of the last.
	last          *ir.Value
	offset, bytes int
}

// place returns an address with room for the bytes, and an alignment that it has.
func (m *memory) place(bytes int) (at *ir.Value, align int) {
	at, room := gen.Pick(m, m.objects...), m.size-bytes
	offset := gen.Pick(m, 0, 0, room, m.Intn(room+1), m.Intn(room+1)/bytes*bytes)
	if m.last != nil && m.Chance(40) {
		at, offset = m.last, min(m.offset+gen.Pick(m, 0, 0, m.Between(1, 4)), room)
	}
	m.last, m.offset = at, offset
	switch align = 1; {
	case m.Chance(6):
		at = m.Select(m.argument(ir.I1), at, gen.Pick(m, m.objects...))
	case room > 0 && m.Chance(8):
		return m.element(ir.I8, at, m.Masked(m.tree(m.Word, 0), gen.PowerOfTwo(room+1)/2)), 1
	case at.Op == ir.Alloca:
		align = int(at.Align)
	case at.Op == ir.Param && m.Chance(40):
		align = 4
	}
	for offset%align != 0 {
		align /= 2
	}
	return m.Offset(at, offset), align
}

func (m *memory) accessType() *ir.Type {
	rare := gen.Pick(m, m.real, ir.VectorType(1<<m.Between(1, 2), m.int()), ir.IntType(gen.Pick(m, 1, 12, 24)),
		ir.StructType("", false, m.int(), m.int()), ir.ArrayType(m.size/4, ir.I32))
	t := gen.Pick(m, m.ints[0], m.ints[0], m.ints[1], ir.I8, rare)
	if int(m.Layout.AllocSize(t)) > m.size {
		return ir.I16
	}
	return t
}

func (m *memory) read(t *ir.Type) *ir.Value {
	at, align := m.place(int(m.Layout.AllocSize(t)))
	return m.Rarely(m.Load(t, at, uint64(align)))
}

func (m *memory) write(v *ir.Value) {
	at, align := m.place(int(m.Layout.AllocSize(v.Type)))
	store := m.Rarely(m.Store(v, at, uint64(align)))
	if t := v.Type; t.IsInt() && t.Bits == 8*align && m.Chance(8) {
		store.EnsureExtra().Ordering = gen.Pick(m, "unordered", "monotonic", "release")
	}
}

func (m *memory) statements(count, depth int) {
	for range count {
		if m.bytes == 0 || m.Chance(60) {
			m.bytes = gen.Pick(m, m.size, m.size, m.size/2, m.Between(1, m.size))
		}
		t, bytes := m.accessType(), m.bytes
		switch m.Weighted(28, 10, 14, 12, 20, 4, gen.When(depth > 0, 10), gen.When(depth > 0, 3),
			m.Often("masks", 6), m.Often("escapes", 6), 2) {
		case 0:
			m.write(gen.Pick(m, ir.ZeroOf(t), m.Constant(t), m.Constant(t), m.argument(t), m.From(m.Pool, t)))
		case 1:
			m.write(m.read(t))
		case 2:
			if !t.IsAggregate() {
				m.Output(m.Keep(m.read(t)))
			}
		case 3:
			to, align := m.place(bytes)
			m.Fill(to, gen.Pick(m, ir.ZeroOf(ir.I8), m.invariant(ir.I8)), bytes, align)
			m.varyLength(bytes)
		case 4:
			m.move(bytes)
		case 5:
			m.fillThroughCall(bytes)
		case 6:
			cond := m.argument(ir.I1)
			if t.IsInt() && m.Chance(50) {
				cond = m.Compare(gen.Pick(m, ir.EQ, ir.NE), m.read(t), m.Keep(m.invariant(t)))
			}
			m.Fork(m.TwoWays(cond), func(side int) *ir.Value { m.statements(m.Between(1-side, 2), depth-1); return nil })
		case 7:
			m.loop(m.course(m.Word, 3), func(*loop) []*ir.Value { m.statements(m.Between(1, 3), depth-1); return nil })
		case 8:
			m.underMask()
		case 9:
			m.lend()
		default:
			if object := gen.Pick(m, m.objects...); object.Op == ir.Alloca {
				m.Intrinsic("lifetime.end", []*ir.Type{ir.Ptr}, ir.Void, object)
				m.Intrinsic("lifetime.start", []*ir.Type{ir.Ptr}, ir.Void, object)
			}
		}
	}
}

// underMask loads or stores some lanes, mostly under a mask that another access has too.
func (m *memory) underMask() {
	t := ir.VectorType(4, gen.Pick(m, ir.I8, ir.IntType(8*gen.PowerOfTwo(m.size/4+1)/2)))
	for range m.Between(1, 2) {
		mask := m.Earlier(t.WithScalar(ir.I1))
		if mask == nil || m.Chance(25) {
			mask = m.Keep(m.invariant(t.WithScalar(ir.I1)))
		}
		at, _ := m.place(4 * m.LaneBytes(t))
		access := gen.Access{Form: gen.Masked, Pointer: at, Align: 1, Mask: mask, Rest: m.invariant(t)}
		if m.Chance(50) {
			m.Write(gen.Pick(m, m.invariant(t), m.From(m.Pool, t)), access)
		} else {
			m.Output(m.Keep(m.Read(t, access)))
		}
	}
}

// lend shows an object to an unknown function: to keep, only to read, or as a copy.
func (m *memory) lend() {
	object, kind := gen.Pick(m, m.objects...), m.Intn(3)
	attrs := [...]ir.Attrs{nil, {{Name: "noalias"}, {Name: "readonly"}, {Name: "nocapture"}},
		{{Name: "byval", Type: ir.ArrayType(m.size, ir.I8)}, gen.Align(1)}}[kind]
	name := [...]string{"unknown.keep", "unknown.read", "unknown.copy" + strconv.Itoa(m.size)}[kind]
	call := m.CallNamed(name, ir.Void, object)
	call.SetArgAttrs(0, attrs)
	call.Callee().ParamAttrs[0] = attrs
}

func (m *memory) move(bytes int) {
	to, toAlign := m.place(bytes)
	from, fromAlign := m.place(bytes)
	name := "memcpy"
	if objectOf(to) == objectOf(from) || m.Chance(15) {
		name = "memmove"
	}
	m.Copy(name, to, from, bytes, toAlign)
	m.Block.Last().SetArgAttrs(1, ir.Attrs{gen.Align(fromAlign)})
	m.varyLength(bytes)
}

func objectOf(at *ir.Value) *ir.Value {
	for at.Op == ir.GEP {
		at = at.Args[0]
	}
	return at
}

// varyLength may make the block move just emitted volatile, or give it a length that only a run knows.
func (m *memory) varyLength(most int) {
	switch call := m.Block.Last(); m.Weighted(84, 12, 4) {
	case 1:
		call.SetArg(2, ir.Before(call).Binary(ir.And, m.argument(m.Word), gen.Const(m.Word, most)))
	case 2:
		call.SetArg(3, ir.Bool(true))
	}
}

// fillThroughCall has a function write to an object, as one does that returns a struct.
func (m *memory) fillThroughCall(bytes int) {
	callee := m.helper()
	callee.Fill(callee.Param(ir.Ptr, ir.Attr{Name: "nocapture"}), m.Constant(ir.I8), bytes, 1)
	callee.finish()
	callee.Func.Attrs = callee.Func.Attrs.With(ir.Attr{Name: "memory", Value: "argmem: write"})
	callee.AddAttr("nounwind")
	callee.AddAttr("willreturn")
	at, _ := m.place(bytes)
	m.Call(callee.Func, at)
}
