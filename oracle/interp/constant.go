package interp

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// literal writes a constant that is the same in every run. It reports false for one that names a symbol or computes.
func (s sizes) literal(dst []Lane, v *ir.Value) bool {
	switch v.Op {
	case ir.ConstInt, ir.ConstFloat:
		scatterInt(dst, v.Int)
	case ir.Null, ir.Zero, ir.MetadataValue, ir.InlineAsm:
		clear(dst)
	case ir.Poison:
		fill(dst, Lane{state: poison})
	case ir.Undef:
		s.unknown(dst, v.Type, chosen|undef|arbitrary)
	case ir.Bytes:
		for i := range dst {
			dst[i] = Lane{Bits: uint64(v.Extra.Text[i])}
		}
	case ir.Aggregate, ir.Splat:
		return s.members(dst, v, s.literal)
	default:
		return false
	}
	return true
}

// unknown makes every bit of a value free.
func (s sizes) unknown(dst []Lane, t *ir.Type, how state) {
	s.leaves(t, 0, 0, func(leaf *ir.Type, at int, _ uint64) {
		sh := s.shape(leaf)
		for i := range sh.lanes * sh.words {
			mask := lowBits(sh.wordBits(i))
			dst[at+i] = Lane{Free: mask, state: how}
			if how&undef != 0 {
				dst[at+i].Bits = undefByte * 0x0101010101010101 & mask
			}
		}
	})
}

func (s sizes) members(dst []Lane, v *ir.Value, evaluate func([]Lane, *ir.Value) bool) bool {
	at := 0
	for _, member := range v.Args {
		n := s.words(member.Type)
		if !evaluate(dst[at:at+n], member) {
			return false
		}
		at += n
	}
	for v.Op == ir.Splat && at < len(dst) {
		at += copy(dst[at:], dst[:at])
	}
	return true
}

// constant evaluates any constant. It reports false if that ended the run.
func (m *machine) constant(dst []Lane, v *ir.Value) bool {
	switch v.Op {
	case ir.Aggregate, ir.Splat:
		return m.sizes.members(dst, v, m.constant)
	case ir.GlobalRef:
		dst[0] = m.addressOf(v.Global, 0)
	case ir.BlockAddress:
		dst[0] = m.addressOfBlock(v.Blocks[0])
	case ir.OpaqueConst:
		if len(v.Args) != 1 {
			return m.unsupported("a signed pointer constant")
		}
		return m.constant(dst, v.Args[0])
	default:
		if !m.sizes.literal(dst, v) {
			m.expression(dst, v)
		}
	}
	return !m.halted
}

// expression evaluates a constant expression with the code of the instruction that it stands for.
func (m *machine) expression(dst []Lane, v *ir.Value) {
	key := codeKey{expression: v, vscale: m.sizes.vscale, reading: m.reading}
	c := m.program.compiled[key]
	if c == nil {
		c = compileExpression(m.program, key)
		m.program.compiled[key] = c
	}
	if c.refusal != "" {
		m.unsupported(c.refusal)
		return
	}
	frame := m.enter(c)
	if !m.halted {
		at, tags := m.at, m.tags
		copy(dst, m.execute(c, frame.lanes, false))
		m.at, m.tags = at, tags
	}
	c.idle = append(c.idle, frame)
}

// addressOf returns the address of a symbol, and makes its object on the first call of a run.
func (m *machine) addressOf(g *ir.Global, depth int) Lane {
	name := g.Name
	switch {
	case g.Unnamed && !g.Constant && (g.Func == nil || g.Func.IsDeclaration()):
		m.unsupported(namelessSymbol)
	case g.Unnamed && g.Module != m.program.module:
		name = "\x00" + name
	case g.Kind == ir.Variable && m.strict && len(g.Meta) > 0 && unknownMetadata(g.Meta) != "":
		m.unsupported(unknownMetadata(g.Meta))
	}
	if o := m.globals[name]; o != nil {
		return o.pointer(0)
	}
	if g.Init == nil && g.Kind == ir.Variable {
		g = cmp.Or(m.lookup(name), g)
	}
	var o *object
	switch g.Kind {
	case ir.Alias:
		var target [1]Lane
		if g.Init != nil && g.Init.Op == ir.GlobalRef && depth < maxDepth {
			return m.addressOf(g.Init.Global, depth+1)
		}
		if m.depth++; g.Init == nil || m.depth > maxDepth || depth > 0 {
			m.unsupported("an alias that leads nowhere")
		} else {
			m.constant(target[:], g.Init)
		}
		m.depth--
		return target[0]
	case ir.Variable:
		o = m.placeVariable(g)
	default:
		if addr, ok := m.options.address(g.Name); ok {
			o = m.newObject(function, addr, 1)
		} else {
			o = m.allocate(function, 1, 1)
		}
	}
	if o == nil {
		return Lane{}
	}
	m.mustFit(o, g.Ref.Type)
	// A function that may be merged with another counts as constant, like a constant that may.
	o.global, o.constant = g, g.Constant && g.Kind == ir.Variable || g.Func != nil && (g.UnnamedAddr != "" || isLocal(g))
	m.globals[name] = o
	return o.pointer(0)
}

// mustFit ends the run if a pointer of the type cannot hold an object's address.
func (m *machine) mustFit(o *object, t *ir.Type) {
	if t.Space != 0 && o.end > lowBits(m.sizes.layout.PointerBits(t.Space)) {
		m.unsupported("an address space whose pointers are too narrow")
	}
}

const namelessSymbol = "a variable or declaration without a name, which LLVM numbers afresh"

// lookup finds a variable in the module that is running or, if only the source's defines it, there.
func (m *machine) lookup(name string) *ir.Global {
	g := m.program.module.Lookup(name)
	if (g == nil || g.Init == nil) && m.source != nil {
		return cmp.Or(m.source.module.Lookup(name), g)
	}
	return g
}

// placeVariable finds a variable in the input. One that the input lacks joins it while the input is being made;
// later, or if the caller's layout has no place for it, its address is a free choice.
func (m *machine) placeVariable(g *ir.Global) *object {
	hidden := m.options.WholeModule && isLocal(g) || g.Unnamed
	for i := range m.input.Objects {
		if m.input.Objects[i].Name == g.Name && m.input.Objects[i].kind == variable && !hidden {
			return m.inputs[i]
		}
	}
	size, align := m.sizes.variableSize(g), m.sizes.variableAlignment(g)
	if m.builder != nil && !hidden && size <= maxMemory && m.builder.addVariable(m.input, g) {
		return m.adopt(len(m.input.Objects) - 1)
	}
	if g.Init == nil && m.input.IsProcess() {
		size = max(size, 1024) // C++ declares type_info objects and vtables by their first word
	}
	o := m.allocate(variable, size, align)
	if o != nil {
		if o.blank = chosenMark; g.Init != nil && (m.input.IsProcess() || !m.awaitsConstructors(g)) {
			o.blank = mark{}
		}
	}
	return o
}

func (s sizes) variableSize(g *ir.Global) uint64 {
	const unsized = 1024 // for a declaration that does not tell
	if size := s.allocSize(g.ValueType); size != 0 || g.Init != nil {
		return size
	}
	return unsized
}

func (s sizes) variableAlignment(g *ir.Global) uint64 {
	switch {
	case g == nil:
		return 1
	case g.Align == 0:
		return s.layout.Align(g.ValueType)
	}
	return g.Align
}

func (m *machine) addressOfBlock(b *ir.Block) Lane {
	for _, o := range m.objects[firstObject:] {
		if o.block == b {
			return o.pointer(0)
		}
	}
	o := m.allocate(function, 1, 1)
	if o == nil {
		return Lane{}
	}
	o.block, o.constant = b, true // constant, because two blocks may have one address
	return o.pointer(0)
}

// image is the content of a variable that starts every run alike.
type image struct {
	data  []byte
	marks []mark
}

func (m *machine) fillFromInitializer(o *object) {
	g := o.global
	if known, ok := m.program.images[g]; ok && uint64(len(known.data)) == o.size {
		o.data, o.initial, o.marks = known.data, known.data, known.marks
		return
	}
	if g.Kind == ir.Alias || m.sizes.allocSize(g.ValueType) != o.size {
		m.unsupported("a global variable has changed its size, or become an alias")
		return
	}
	o.data, o.owned = m.zeroBytes(o.size), true
	fixed := m.writeConstant(o, 0, g.Init)
	if m.options.Machine && !o.constant && slices.ContainsFunc(o.marks, func(each mark) bool {
		return each.state&based != 0
	}) {
		m.unsupported("a variable starts with an address that is not known, such as a label's")
	}
	o.initial = append([]byte{}, o.data...)
	if fixed && !m.halted {
		m.program.images[g] = image{o.initial, append([]mark(nil), o.marks...)}
	}
}

// writeConstant writes to zeroed memory, and reports whether the bytes are the same in every run.
func (m *machine) writeConstant(o *object, offset uint64, v *ir.Value) bool {
	switch {
	case v.Op == ir.Zero:
		return true
	case v.Op == ir.Bytes:
		copy(o.data[offset:], v.Extra.Text)
		return true
	case v.Op == ir.Undef || v.Op == ir.Poison:
		m.ensureMarks(o)
		fill(o.marks[offset:offset+m.sizes.storeSize(v.Type)], undefMark)
		return true
	case v.Type.IsAggregate():
		fixed := true
		for i, member := range v.Args {
			fixed = m.writeConstant(o, offset+m.sizes.memberOffset(v.Type, i), member) && fixed
		}
		return fixed
	}
	words := m.sizes.words(v.Type)
	if words > maxWords {
		return m.unsupported("a constant is too large")
	}
	lanes := make([]Lane, words)
	fixed := m.sizes.literal(lanes, v)
	if fixed || m.constant(lanes, v) {
		m.writeValue(o, offset, lanes, v.Type)
	}
	return fixed
}
