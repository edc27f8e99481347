package ir

import (
	"cmp"
	"slices"
	"strings"
)

// Clone returns a copy that shares nothing mutable with m. Like Extract and Import, it keeps the IDs of values and
// blocks and the order of use lists and predecessors, and it only reads its source.
func (m *Module) Clone() *Module {
	c := newCloner(m.emptyCopy())
	c.whole = true
	c.to.Comdats = slices.Clone(m.Comdats)
	for g := range m.Symbols() {
		c.add(g, g.Name, true)
	}
	for _, named := range m.Named {
		nodes := make([]*Metadata, len(named.Nodes))
		for i, node := range named.Nodes {
			nodes[i] = c.node(node)
		}
		c.to.Named = append(c.to.Named, NamedMetadata{named.Name, nodes})
	}
	c.drain()
	return c.to
}

// Extract returns a new module with copies of the functions, which come first and in order, and of just the globals,
// callees, comdats and metadata that they need. The functions, at least one, must belong to one module.
func Extract(funcs ...*Func) *Module { return extract(funcs, false) }

// ExtractAlone is Extract, but other functions become declarations.
func ExtractAlone(funcs ...*Func) *Module { return extract(funcs, true) }

// SafepointPoll names the function that any function with a garbage collector needs, though none mentions it.
const SafepointPoll = "gc.safepoint_poll"

func (f *Func) isCollected() bool {
	return slices.ContainsFunc(f.Properties, func(p string) bool { return strings.HasPrefix(p, "gc ") })
}

func extract(funcs []*Func, alone bool) *Module {
	c := newCloner(funcs[0].Module.emptyCopy())
	c.alone = alone
	for _, f := range funcs {
		if c.globals[&f.Global] == nil {
			c.add(&f.Global, f.Name, true)
		}
	}
	if poll := funcs[0].Module.Func(SafepointPoll); poll != nil && slices.ContainsFunc(funcs, (*Func).isCollected) {
		c.global(&poll.Global)
	}
	c.moduleFlags(funcs[0].Module)
	c.drain()
	return c.to
}

// Import copies f into m under a name, with what it needs. Equal declarations are shared; any other symbol whose name
// is taken, f included, gets a suffix. The target and layout of m stay as they are.
func (m *Module) Import(f *Func, name string) *Func {
	c := newCloner(m)
	imported := c.add(&f.Global, name, true)
	c.moduleFlags(f.Module)
	c.drain()
	return imported.Func
}

func (m *Module) emptyCopy() *Module {
	return &Module{Filename: m.Filename, SourceFilename: m.SourceFilename, Triple: m.Triple, Layout: m.Layout,
		Asm: slices.Clone(m.Asm), symbols: map[string]*Global{}}
}

type cloner struct {
	to           *Module
	whole, alone bool
	globals      map[*Global]*Global
	blocks       map[*Func][]Block // the copies, by ID
	nodes        map[*Metadata]*Metadata
	todo         []*Global // whose copies lack their contents
	todoNodes    []*Metadata

	fn     *Func    // whose body is being copied
	values []*Value // its copies, by ID
}

func newCloner(to *Module) *cloner {
	return &cloner{to: to, globals: map[*Global]*Global{}, blocks: map[*Func][]Block{}, nodes: map[*Metadata]*Metadata{}}
}

func (c *cloner) global(g *Global) *Global {
	if known := c.globals[g]; known != nil {
		return known
	}
	define := !g.isExternal()
	if c.alone && g.ValueType.Kind == FuncKind {
		define = g.Func != nil && slices.ContainsFunc(g.Func.Blocks, func(b *Block) bool { return b.AddressTaken })
	}
	if there := c.to.symbols[g.Name]; there != nil && !define && sameDeclaration(there, g) {
		c.globals[g] = there
		return there
	}
	return c.add(g, g.Name, define)
}

func sameDeclaration(there, g *Global) bool {
	if !there.isExternal() || there.ValueType != g.ValueType || there.Ref.Type != g.Ref.Type || g.Unnamed {
		return false
	}
	if strings.HasPrefix(g.Name, "llvm.") { // LLVM replaces an intrinsic's attributes with its own
		return true
	}
	if a, b := there.Func, g.Func; a != nil && b != nil && (a.CallConv != b.CallConv ||
		!slices.Equal(a.RetAttrs, b.RetAttrs) || !slices.EqualFunc(a.ParamAttrs, b.ParamAttrs, slices.Equal)) {
		return false
	}
	return slices.Equal(there.Attrs, g.Attrs) && there.Align == g.Align && there.Constant == g.Constant &&
		there.ThreadLocal == g.ThreadLocal && (there.Linkage == g.Linkage || !g.isExternal())
}

// add makes a symbol like g. Its contents follow in drain, if define is set or it never had any.
func (c *cloner) add(g *Global, name string, define bool) *Global {
	header := *g
	header.Init, header.Meta, header.Properties = nil, nil, slices.Clone(g.Properties)
	header.Unnamed = g.Unnamed && name == g.Name
	header.Ref = &Value{Op: GlobalRef, Type: g.Ref.Type}
	if define || g.isExternal() {
		c.todo = append(c.todo, g)
	} else {
		header.Linkage, header.Comdat, header.DLLStorage = "", "", ""
	}
	var copied *Global
	if g.Func != nil || !define && g.ValueType.Kind == FuncKind {
		header.Kind = Function
		copied = &c.to.addFunc(&Func{Global: header}, name).Global
	} else {
		copied = new(Global)
		*copied = header
		c.to.register(copied, name)
		c.to.Globals = append(c.to.Globals, copied)
	}
	copied.Ref.Global, c.globals[g] = copied, copied
	if f := g.Func; f != nil {
		copied.Func.CallConv, copied.Func.RetAttrs = f.CallConv, f.RetAttrs
		copy(copied.Func.ParamAttrs, f.ParamAttrs)
		if define {
			c.addBlocks(f, copied.Func)
		}
	}
	if copied.Comdat != "" && !c.whole {
		c.addComdat(g, copied)
	}
	return copied
}

func (c *cloner) addComdat(g, copied *Global) {
	if g.Comdat == g.Name {
		copied.Comdat = copied.Name
	}
	if !slices.ContainsFunc(c.to.Comdats, func(comdat Comdat) bool { return comdat.Name == copied.Comdat }) {
		c.to.Comdats = append(c.to.Comdats, Comdat{copied.Comdat, cmp.Or(g.selection, "any")})
	}
}

func (c *cloner) addBlocks(f, copied *Func) {
	blocks := make([]Block, f.numBlocks)
	c.blocks[f], copied.numBlocks = blocks, f.numBlocks
	copied.Blocks = slices.Grow(copied.Blocks, len(f.Blocks))
	for _, b := range f.Blocks {
		blocks[b.ID] = Block{Name: b.Name, ID: b.ID, Func: copied, AddressTaken: b.AddressTaken}
		copied.Blocks = append(copied.Blocks, &blocks[b.ID])
	}
}

func (c *cloner) drain() {
	for len(c.todo) > 0 || len(c.todoNodes) > 0 {
		if last := len(c.todoNodes) - 1; last >= 0 {
			node := c.todoNodes[last]
			c.todoNodes = c.todoNodes[:last]
			c.fillNode(node)
			continue
		}
		g := c.todo[0]
		c.todo = c.todo[1:]
		copied := c.globals[g]
		copied.Init, copied.Meta = c.value(g.Init), c.attachments(g.Meta)
		if f := g.Func; f != nil {
			copied.Func.Personality = c.value(f.Personality)
			copied.Func.Prefix, copied.Func.Prologue = c.value(f.Prefix), c.value(f.Prologue)
			c.body(f, copied.Func)
		}
	}
}

func (c *cloner) body(f, copied *Func) {
	c.fn, c.values = f, make([]*Value, f.numValues)
	copied.numValues = f.numValues
	count, args, uses, edges := 0, 0, 0, 0
	for i, param := range f.Params {
		c.values[param.ID], uses = copied.Params[i], uses+len(param.uses)
		copied.Params[i].Name, copied.Params[i].ID, copied.Params[i].Line = param.Name, param.ID, param.Line
	}
	for _, b := range f.Blocks {
		edges += len(b.Preds)
		for v := b.first; v != nil; v = v.next {
			count, args, uses, edges = count+1, args+len(v.Args), uses+len(v.uses), edges+len(v.Blocks)
		}
	}
	instrs := make([]Value, count)
	for v := range f.Instrs() {
		c.values[v.ID], instrs = &instrs[0], instrs[1:]
	}
	room := room{slab[*Value]{free: make([]*Value, args)}, slab[Use]{free: make([]Use, uses)},
		slab[*Block]{free: make([]*Block, edges)}, c.blocks[f]}
	for _, param := range f.Params {
		c.copyUses(param, &room)
	}
	for _, b := range f.Blocks {
		block := &room.blocks[b.ID]
		block.Preds, block.ordered = room.blockList(b.Preds), true
		for v, order := b.first, orderGap; v != nil; v, order = v.next, order+orderGap {
			instr := c.instruction(v, &room)
			instr.Block, instr.prev, instr.order = block, block.last, order
			if block.last == nil {
				block.first = instr
			} else {
				block.last.next = instr
			}
			block.last = instr
		}
	}
	c.fn = nil
}

// room is the memory for one function's copy, allocated at once.
type room struct {
	args   slab[*Value]
	uses   slab[Use]
	edges  slab[*Block]
	blocks []Block
}

func (r *room) blockList(blocks []*Block) []*Block {
	list := r.edges.copyOf(blocks)
	for i, b := range list {
		list[i] = &r.blocks[b.ID]
	}
	return list
}

func (c *cloner) copyUses(v *Value, room *room) {
	uses := room.uses.take(len(v.uses))[:0]
	for _, use := range v.uses {
		if c.fn.holds(use.User) {
			uses = append(uses, Use{c.values[use.User.ID], use.Index})
		}
	}
	c.values[v.ID].uses = uses
}

func (c *cloner) instruction(v *Value, room *room) *Value {
	instr := c.values[v.ID]
	*instr = *v
	instr.next, instr.Blocks, instr.Meta = nil, room.blockList(v.Blocks), c.attachments(v.Meta)
	instr.Args = room.args.copyOf(v.Args)
	for i, arg := range v.Args {
		instr.Args[i] = c.value(arg)
	}
	c.copyUses(v, room)
	if v.Extra != nil {
		extra := *v.Extra
		extra.Indices, extra.ArgAttrs = slices.Clone(extra.Indices), slices.Clone(extra.ArgAttrs)
		extra.Bundles, extra.Records = slices.Clone(extra.Bundles), slices.Clone(extra.Records)
		for i, record := range extra.Records {
			extra.Records[i].Fields = c.fields(record.Fields)
		}
		instr.Extra = &extra
	}
	return instr
}

// value returns the copy of an operand. A constant that mentions no symbol is its own copy.
func (c *cloner) value(v *Value) *Value {
	switch {
	case v == nil:
		return nil
	case v.tracked:
		if c.fn == nil || !c.fn.holds(v) {
			return PoisonOf(v.Type)
		}
		return c.values[v.ID]
	case v.Op == GlobalRef:
		return c.global(v.Global).Ref
	case v.Op == BlockAddress:
		b := v.Blocks[0]
		c.global(&b.Func.Global)
		if blocks := c.blocks[b.Func]; b.ID < len(blocks) && blocks[b.ID].Func != nil {
			return &Value{Op: BlockAddress, Type: v.Type, Blocks: []*Block{&blocks[b.ID]}}
		}
		return &Value{Op: IntToPtr, Type: v.Type, Args: []*Value{Const(I32, 1)}} // LLVM's address of an erased block
	case v.Op == MetadataValue:
		return &Value{Op: MetadataValue, Type: v.Type, Extra: &Extra{Node: c.node(v.Extra.Node)}}
	}
	copied := v
	for i, arg := range v.Args {
		if mapped := c.value(arg); mapped != arg {
			if copied == v {
				fresh := *v
				fresh.Args, copied = slices.Clone(v.Args), &fresh
			}
			copied.Args[i] = mapped
		}
	}
	return copied
}

func (c *cloner) attachments(attached []Attachment) []Attachment {
	attached = slices.Clone(attached)
	for i := range attached {
		attached[i].Node = c.node(attached[i].Node)
	}
	return attached
}

// node copies metadata too, since it may name symbols and since two functions may not share a distinct node.
func (c *cloner) node(node *Metadata) *Metadata {
	if node.isInline() {
		return &Metadata{Kind: node.Kind, Fields: c.fields(node.Fields)}
	}
	copied := c.nodes[node]
	if copied == nil {
		copied = &Metadata{Kind: node.Kind, Distinct: node.Distinct}
		c.nodes[node], c.todoNodes = copied, append(c.todoNodes, node)
	}
	return copied
}

func (c *cloner) fillNode(node *Metadata) {
	fields := node.Fields
	if node.Kind == "DICompileUnit" && !c.whole {
		// These lists reach the debug information of the whole module.
		fields = slices.DeleteFunc(slices.Clone(fields), func(field Field) bool {
			return slices.Contains([]string{"enums", "retainedTypes", "globals", "imports", "macros"}, field.Key)
		})
		units := c.to.namedMetadata("llvm.dbg.cu")
		units.Nodes = append(units.Nodes, c.nodes[node])
	}
	c.nodes[node].Fields = c.fields(fields)
}

func (c *cloner) fields(fields []Field) []Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		switch v := field.Value; {
		case field.Node != nil:
			fields[i].Node = c.node(field.Node)
		case v != nil && v.Global != nil && !v.Global.isIn(v.Global.Module):
			fields[i].Value = PoisonOf(v.Type)
		default:
			fields[i].Value = c.value(v)
		}
	}
	return fields
}

// namedMetadata returns the list with the name, made if need be.
func (m *Module) namedMetadata(name string) *NamedMetadata {
	at := slices.IndexFunc(m.Named, func(named NamedMetadata) bool { return named.Name == name })
	if at < 0 {
		at, m.Named = len(m.Named), append(m.Named, NamedMetadata{Name: name})
	}
	return &m.Named[at]
}

// moduleFlags copies the flags that the destination lacks, but not the profile, which names every function.
func (c *cloner) moduleFlags(from *Module) {
	for _, named := range from.Named {
		if named.Name != "llvm.module.flags" {
			continue
		}
		flags := c.to.namedMetadata(named.Name)
		for _, flag := range named.Nodes {
			key := flagKey(flag)
			if key != `!"CG Profile"` && !slices.ContainsFunc(flags.Nodes, func(n *Metadata) bool { return flagKey(n) == key }) {
				flags.Nodes = append(flags.Nodes, c.node(flag))
			}
		}
	}
}

func flagKey(flag *Metadata) string {
	if len(flag.Fields) < 2 {
		return ""
	}
	return flag.Fields[1].Text
}

// TakeBody replaces the body of f with a copy of that of another function of its type. The symbols that the body
// refers to are matched by name, and copied if f's module lacks them.
func (f *Func) TakeBody(from *Func) {
	c := newCloner(f.Module)
	for g := range from.Module.Symbols() {
		if there := f.Module.Lookup(g.Name); there != nil {
			c.globals[g] = there
		}
	}
	f.Blocks = nil
	c.addBlocks(from, f)
	c.body(from, f)
	c.drain()
}
