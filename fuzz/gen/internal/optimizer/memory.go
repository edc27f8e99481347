package optimizer

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// memory is accesses and block moves that overlap in a few small objects: what is forwarded, merged, shortened, split
// into scalars or found dead.
func (p *program) memory() {
	size := gen.Pick(p, 4, 8, 8, 16, 16, 24, 32)
	objects := make([]*ir.Value, p.Between(1, 3))
	for i := range objects {
		objects[i] = p.object(size)
	}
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
	switch p.Weighted(50, 20, 15, 8, 7) {
	case 1:
		return p.Param(ir.Ptr)
	case 2:
		return p.Param(ir.Ptr, ir.Attr{Name: "noalias"}, ir.Attr{Name: "dereferenceable", Value: strconv.Itoa(size)})
	case 3:
		return p.variable(ir.ZeroOf(t)).Ref
	case 4:
		return p.Param(ir.Ptr, ir.Attr{Name: "byval", Type: t}, gen.Align(4))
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
}

// place returns an address with room for the bytes, and an alignment that it has.
func (m *memory) place(bytes int) (at *ir.Value, align int) {
	at, room := gen.Pick(m, m.objects...), m.size-bytes
	offset := gen.Pick(m, 0, 0, room, m.Intn(room+1), m.Intn(room+1)/bytes*bytes)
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
		t, bytes := m.accessType(), gen.Pick(m, m.size, m.size, m.size/2, m.Between(1, m.size))
		switch m.Weighted(28, 10, 14, 12, 20, 4, gen.When(depth > 0, 10), gen.When(depth > 0, 3)) {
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
		default:
			m.loop(m.course(m.Word, 3), func(*loop) []*ir.Value { m.statements(m.Between(1, 3), depth-1); return nil })
		}
	}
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

// bytes puts words together and takes them apart, and looks things up in tables and strings.
func (p *program) bytes() {
	[]func(){p.joinLoads, p.splitStores, p.lookUp, p.searchText, p.narrowed}[p.Weighted(30, 20, 20, 15, 15)]()
}

// pieces calls each, in any order, with the type, the address and the position in a word of neighbouring pieces of
// memory. Now and then a store that may hit one of them comes in between.
func (p *program) pieces(each func(word, piece *ir.Type, at, shift *ir.Value)) {
	base, uneven := p.array(20), p.Chance(30)
	sizes, total := make([]int, gen.Pick(p, 2, 2, 3, 4, 4)), 0
	for i, size := 0, p.Between(1, 2); i < len(sizes); i++ {
		if sizes[i] = size; uneven {
			sizes[i] = p.Between(1, 3)
		}
		total += sizes[i]
	}
	word := ir.IntType(8 * gen.PowerOfTwo(total) << p.Weighted(80, 20))
	first, backward := gen.Pick(p, 0, p.Intn(9)), p.Chance(15)
	shuffled := p.Perm(len(sizes))
	for n, inOrder := 0, p.Chance(60); n < len(sizes); n++ {
		i, offset := shuffled[n], 0
		if inOrder {
			i = n
		}
		for _, size := range sizes[:i] {
			offset += size
		}
		position := offset
		if backward != p.Layout.BigEndian {
			position = total - offset - sizes[i]
		}
		each(word, ir.IntType(8*sizes[i]), p.Offset(base, first+offset), gen.Const(word, 8*position))
		if p.Chance(20) {
			p.Store(p.invariant(ir.I8), p.Offset(gen.Pick(p, base, p.array(0)), first+p.Intn(total)), 1)
		}
	}
}

func (p *program) joinLoads() {
	var parts []*ir.Value
	p.pieces(func(word, piece *ir.Type, at, shift *ir.Value) {
		v := p.Resize(p.Load(piece, at, 1), word, false)
		if !shift.Int.IsZero() {
			v = p.Op(ir.Shl, v, shift)
		}
		parts = append(parts, v)
	})
	if p.Chance(40) {
		slices.Reverse(parts)
	}
	for _, part := range parts[1:] {
		parts[0] = p.Op(ir.Or, parts[0], part)
	}
	p.observe(parts[0])
}

func (p *program) splitStores() {
	var whole *ir.Value
	p.pieces(func(word, piece *ir.Type, at, shift *ir.Value) {
		if whole == nil {
			whole = p.argument(word)
		}
		v := whole
		if !shift.Int.IsZero() {
			v = p.Op(ir.LShr, v, shift)
		}
		p.Store(p.Resize(v, piece, false), at, 1)
	})
}

// table adds a constant array, and returns its address.
func (p *program) table(t *ir.Type, length int, entry func(i int) *ir.Value) *ir.Value {
	entries := make([]*ir.Value, length)
	for i := range entries {
		entries[i] = entry(i)
	}
	g := p.variable(ir.AggregateOf(ir.ArrayType(length, t), entries...))
	g.Constant = true
	return g.Ref
}

// lookUp reads a table with few distinct entries, which LLVM turns into tests of the index.
func (p *program) lookUp() {
	t, length := p.int(), p.Between(2, 16)
	values, period := []*ir.Value{p.constant(t), p.constant(t), p.constant(t)}, gen.Pick(p, 1, 2, 4, 0, 0)
	base := p.table(t, length, func(i int) *ir.Value {
		if period == 0 {
			return values[p.Weighted(60, 30, 10)]
		}
		return values[i%period%len(values)]
	})
	index := p.argument(gen.Pick(p, p.Word, p.int()))
	if p.Chance(60) {
		index = p.Masked(index, gen.PowerOfTwo(length+1)/2-1)
	}
	stride := gen.Pick(p, t, t, t, ir.I8, ir.ArrayType(p.Between(2, 3), t))
	at := p.element(stride, p.Offset(base, gen.Pick(p, 0, 0, p.Intn(5))), index)
	v := p.Load(gen.Pick(p, t, t, t, p.int()), at, gen.Pick(p, 1, p.natural(stride)))
	if p.Chance(60) {
		v = p.Test(p.Predicate(), v, p.Resize(gen.Pick(p, values...), v.Type, false))
	}
	p.observe(v)
}

// searchText calls the C library on a short constant string.
func (p *program) searchText() {
	length, first := p.Between(1, 5), gen.Pick(p, 'a', 1, p.Intn(256))
	text := p.table(ir.I8, length+1, func(i int) *ir.Value {
		return gen.Const(ir.I8, gen.When(i < length, first+gen.Pick(p, i, i, p.Intn(8))))
	})
	count := gen.Pick(p, p.Small(p.Word, 0, length+1), gen.Const(p.Word, length), p.Uniform(p.Word, length))
	var found *ir.Value
	switch name := gen.Pick(p, "memchr", "memchr", "strchr", "strrchr", "memcmp", "strncmp", "strcmp", "strlen"); name {
	case "memchr":
		found = p.external(name, ir.Ptr, text, p.argument(ir.I32), count)
	case "strchr", "strrchr":
		found = p.external(name, ir.Ptr, text, p.argument(ir.I32))
	case "memcmp", "strncmp":
		found = p.external(name, ir.I32, p.array(0), text, count)
	case "strcmp":
		found = p.external(name, ir.I32, text, p.array(0))
	default:
		found = p.external(name, p.Word, p.element(ir.I8, text, count))
	}
	if found.Type == ir.Ptr && p.Chance(70) {
		found = p.Compare(gen.Pick(p, ir.EQ, ir.NE), found, gen.Pick(p, ir.ZeroOf(ir.Ptr), ir.ZeroOf(ir.Ptr), text))
	} else if found.Type == ir.I32 {
		found = p.Compare(gen.Pick(p, ir.EQ, ir.NE, ir.SLT, ir.SGT), found, ir.ZeroOf(ir.I32))
	}
	p.observe(found)
}

// narrowed computes in a wide type what may fit a narrow one.
func (p *program) narrowed() {
	narrow := p.ints[0]
	wide := ir.IntType(2 * narrow.Bits)
	p.ints[1] = wide
	p.source = func(t *ir.Type) *ir.Value {
		if !t.IsInt() {
			return p.argument(t)
		}
		return p.Resize(p.argument(gen.Pick(p, narrow, narrow, ir.I8)), t, p.Chance(35))
	}
	p.observe(p.Flagged(p.Cast(ir.Trunc, p.tree(wide, p.Between(2, 3)), narrow), p.Style.Promises/2))
}
