package ir

import (
	"slices"
	"strconv"
	"strings"
)

type printer struct {
	out    []byte
	module *Module
	names  *Names
	// standalone is set for a part of a module, which has no tables to refer to.
	standalone bool

	spelled     map[*Type]string // types that mention a named struct
	structNames map[string]bool
	structs     []byte // their definitions
	unnamed     map[*Global]int
	groupIDs    map[string]int
	groupOf     map[*Attr]sharedGroup
	groups      []string
	nodeIDs     map[*Metadata]int
	nodes       []*Metadata
	otherNames  map[*Func]*Names // of functions whose blocks have their address taken
}

// sharedGroup remembers the number of a list of attributes that many functions or calls share.
type sharedGroup struct{ length, id int }

// String prints the module as LLVM 22 reads it.
func (m *Module) String() string {
	size := 256
	for _, f := range m.Funcs {
		size += 128 + 48*f.numValues
	}
	p := &printer{out: make([]byte, 0, size), module: m, names: new(Names)}
	p.symbols()
	p.tables()
	body := p.out
	p.out = nil
	p.header()
	if len(p.out) == 0 && len(body) > 0 {
		body = body[1:]
	}
	var text strings.Builder
	text.Grow(len(p.out) + len(body))
	text.Write(p.out)
	text.Write(body)
	return text.String()
}

// String prints the function alone, with its attributes in place. Its metadata is numbered but not defined.
func (f *Func) String() string {
	p := &printer{module: f.Module, names: new(Names), standalone: true}
	p.function(f)
	return string(p.out)
}

// String returns an instruction's line without the indentation, and any other value as a typed operand.
func (v *Value) String() string {
	p := &printer{standalone: true}
	if v.Block != nil {
		p.names = NamesOf(v.Block.Func)
	} else if len(v.uses) > 0 && v.uses[0].User.Block != nil {
		p.names = NamesOf(v.uses[0].User.Block.Func)
	}
	if v.IsInstr() {
		p.instruction(v)
	} else {
		p.typed(v)
	}
	return string(p.out)
}

func (p *printer) text(s string) { p.out = append(p.out, s...) }

func (p *printer) number(n int) { p.out = strconv.AppendInt(p.out, int64(n), 10) }

// keyword writes s and a space, or nothing if s is empty.
func (p *printer) keyword(s string) {
	if s != "" {
		p.out = append(append(p.out, s...), ' ')
	}
}

// comma separates item i of a list from the one before.
func (p *printer) comma(i int) {
	if i > 0 {
		p.text(", ")
	}
}

func (p *printer) header() {
	m := p.module
	line := func(start, value string) {
		if value != "" {
			p.text(start + quoteString(value) + "\n")
		}
	}
	line("source_filename = ", m.SourceFilename)
	line("target datalayout = ", m.Layout.Text)
	line("target triple = ", m.Triple)
	for _, asm := range m.Asm {
		p.text("module asm " + quoteString(asm) + "\n")
	}
	if len(p.structs) > 0 && len(p.out) > 0 {
		p.text("\n")
	}
	p.out = append(p.out, p.structs...)
	if len(m.Comdats) > 0 && len(p.out) > 0 {
		p.text("\n")
	}
	for _, comdat := range m.Comdats {
		p.text("$" + QuoteName(comdat.Name) + " = comdat " + comdat.Selection + "\n")
	}
}

func (p *printer) symbols() {
	for g := range p.module.Symbols() {
		if g.Unnamed {
			if p.unnamed == nil {
				p.unnamed = map[*Global]int{}
			}
			p.unnamed[g] = len(p.unnamed)
		}
	}
	if len(p.module.Globals) > 0 {
		p.text("\n")
	}
	for _, g := range p.module.Globals {
		p.global(g)
	}
	for _, f := range p.module.Funcs {
		p.text("\n")
		p.function(f)
	}
}

// tables writes the attribute groups and the metadata.
func (p *printer) tables() {
	if len(p.groups) > 0 {
		p.text("\n")
	}
	for id, group := range p.groups {
		p.text("attributes #" + strconv.Itoa(id) + " = {" + group + " }\n")
	}
	if len(p.module.Named) > 0 {
		p.text("\n")
	}
	for _, named := range p.module.Named {
		p.text("!" + named.Name + " = !{")
		for i, node := range named.Nodes {
			p.comma(i)
			p.node(node)
		}
		p.text("}\n")
	}
	if len(p.nodes) > 0 {
		p.text("\n")
	}
	for id := 0; id < len(p.nodes); id++ { // printing one node may number more
		p.text("!")
		p.number(id)
		p.text(" = ")
		p.nodeBody(p.nodes[id])
		p.text("\n")
	}
}

func (p *printer) typ(t *Type) { p.text(p.spell(t)) }

// spell defines each named struct at its first mention, under a new name if another body has its own.
func (p *printer) spell(t *Type) string {
	if !t.hasNamed || p.standalone {
		return t.text
	}
	if text, known := p.spelled[t]; known {
		return text
	}
	if p.spelled == nil {
		p.spelled, p.structNames = map[*Type]string{}, map[string]bool{}
	}
	respelled := *t
	respelled.Fields = make([]*Type, len(t.Fields))
	for i, field := range t.Fields {
		respelled.Fields[i] = &Type{text: p.spell(field)}
	}
	if t.Elem != nil {
		respelled.Elem = &Type{text: p.spell(t.Elem)}
	}
	for n := len(p.structNames); p.structNames[respelled.Name]; n++ {
		respelled.Name = t.Name + "." + strconv.Itoa(n)
	}
	text := respelled.spell()
	if p.spelled[t] = text; t.Name != "" {
		p.structNames[respelled.Name] = true
		p.structs = append(p.structs, text+" = type "+respelled.Body()+"\n"...)
	}
	return text
}

func (p *printer) globalName(g *Global) {
	p.text("@")
	if n, renumbered := p.unnamed[g]; renumbered {
		p.number(n)
	} else if g.Unnamed && allDigits(g.Name) {
		p.text(g.Name)
	} else {
		p.text(QuoteName(g.Name))
	}
}

func (p *printer) linkage(g *Global) {
	p.keyword(g.Linkage)
	if g.DSOLocal {
		p.keyword("dso_local")
	}
	p.keyword(g.Visibility)
	p.keyword(g.DLLStorage)
}

func (p *printer) global(g *Global) {
	p.globalName(g)
	p.text(" = ")
	if g.Init == nil && g.Linkage == "" {
		p.keyword("external")
	}
	p.linkage(g)
	if g.ThreadLocal == "generaldynamic" {
		p.keyword("thread_local")
	} else if g.ThreadLocal != "" {
		p.keyword("thread_local(" + g.ThreadLocal + ")")
	}
	p.keyword(g.UnnamedAddr)
	if g.Kind == Variable {
		p.variable(g)
	} else {
		p.keyword(map[GlobalKind]string{Alias: "alias", IFunc: "ifunc"}[g.Kind])
		p.typ(g.ValueType)
		if p.text(", "); g.Init.Op == GEP || g.Init.Op == BitCast || g.Init.Op == AddrSpaceCast || g.Init.Op == IntToPtr {
			p.operand(g.Init) // LLVM takes no type before these
		} else {
			p.typed(g.Init)
		}
	}
	for _, property := range g.Properties {
		p.text(", " + property)
	}
	p.placement(g, ", ")
	p.attachments(g.Meta, ", ")
	p.functionAttrs(g.Attrs)
	p.text("\n")
}

func (p *printer) variable(g *Global) {
	if space := g.Ref.Type.Space; space != 0 {
		p.keyword("addrspace(" + strconv.Itoa(space) + ")")
	}
	if g.ExternallyInitialized {
		p.keyword("externally_initialized")
	}
	if g.Constant {
		p.keyword("constant")
	} else {
		p.keyword("global")
	}
	if p.typ(g.ValueType); g.Init != nil {
		p.text(" ")
		p.operand(g.Init)
	}
}

func (p *printer) placement(g *Global, separator string) {
	if g.Comdat != "" {
		if p.text(separator + "comdat"); g.Comdat != g.Name || g.Unnamed {
			p.text("($" + QuoteName(g.Comdat) + ")")
		}
	}
	if g.Align != 0 {
		p.text(separator + "align ")
		p.number(int(g.Align))
	}
}

func (p *printer) function(f *Func) {
	if f.IsDeclaration() {
		p.text("declare")
		p.attachments(f.Meta, " ")
		p.text(" ")
		p.signature(f)
		p.text("\n")
		return
	}
	p.names.assign(f)
	p.text("define ")
	p.signature(f)
	p.attachments(f.Meta, " ")
	p.text(" {\n")
	for i, b := range f.Blocks {
		if i > 0 {
			p.text("\n")
		}
		if i > 0 || b.Name != "" {
			p.out = append(p.names.blocks[b.ID].appendTo(p.out), ":\n"...)
		}
		for v := b.first; v != nil; v = v.next {
			if v.Extra != nil {
				p.records(v.Extra.Records)
			}
			p.text("  ")
			p.instruction(v)
			p.text("\n")
		}
	}
	p.text("}\n")
}

func (p *printer) signature(f *Func) {
	p.linkage(&f.Global)
	p.keyword(f.CallConv)
	p.resultAttrs(f.RetAttrs)
	p.typ(f.Result())
	p.text(" ")
	p.globalName(&f.Global)
	p.text("(")
	for i, param := range f.Params {
		p.comma(i)
		p.typ(param.Type)
		if p.valueAttrs(f.ParamAttrs[i]); !f.IsDeclaration() {
			p.text(" ")
			p.operand(param)
		}
	}
	if f.ValueType.Variadic {
		p.comma(len(f.Params))
		p.text("...")
	}
	if p.text(")"); f.UnnamedAddr != "" {
		p.text(" " + f.UnnamedAddr)
	}
	if space := f.Ref.Type.Space; space != 0 || f.Module.Layout.namedSpace("P") != 0 {
		p.text(" addrspace(" + strconv.Itoa(space) + ")")
	}
	p.functionAttrs(f.Attrs)
	gc := slices.IndexFunc(f.Properties, func(property string) bool { return strings.HasPrefix(property, "gc ") })
	for i, property := range f.Properties {
		if i != gc {
			p.text(" " + property)
		}
	}
	if p.placement(&f.Global, " "); gc >= 0 {
		p.text(" " + f.Properties[gc])
	}
	for i, v := range [...]*Value{f.Prefix, f.Prologue, f.Personality} {
		if v != nil {
			p.text([...]string{" prefix ", " prologue ", " personality "}[i])
			p.typed(v)
		}
	}
}

func (p *printer) attribute(attr Attr, inGroup bool) {
	if attr.Quoted {
		if p.text(quoteString(attr.Name)); attr.Value != "" {
			p.text("=" + quoteString(attr.Value))
		}
		return
	}
	switch p.text(attr.Name); {
	case attr.Type != nil:
		p.text("(" + p.spell(attr.Type) + ")")
	case inGroup && (attr.Name == "align" || attr.Name == "alignstack"):
		p.text("=" + attr.Value)
	case attr.Name == "align":
		p.text(" " + attr.Value)
	case attr.Value != "":
		p.text("(" + attr.Value + ")")
	}
}

func (p *printer) valueAttrs(attrs Attrs) {
	for _, attr := range attrs {
		p.text(" ")
		p.attribute(attr, false)
	}
}

func (p *printer) resultAttrs(attrs Attrs) {
	for _, attr := range attrs {
		p.attribute(attr, false)
		p.text(" ")
	}
}

func (p *printer) functionAttrs(attrs Attrs) {
	if p.standalone || len(attrs) == 0 {
		p.valueAttrs(attrs)
		return
	}
	group := p.groupOf[&attrs[0]]
	if group.length != len(attrs) {
		if p.groupOf == nil {
			p.groupOf, p.groupIDs = map[*Attr]sharedGroup{}, map[string]int{}
		}
		group = sharedGroup{len(attrs), p.groupID(attrs)}
		p.groupOf[&attrs[0]] = group
	}
	p.text(" #")
	p.number(group.id)
}

func (p *printer) groupID(attrs Attrs) int {
	start := len(p.out)
	for _, attr := range attrs {
		p.text(" ")
		p.attribute(attr, true)
	}
	id, known := p.groupIDs[string(p.out[start:])]
	if !known {
		id, p.groups = len(p.groups), append(p.groups, string(p.out[start:]))
		p.groupIDs[p.groups[id]] = id
	}
	p.out = p.out[:start]
	return id
}

func (p *printer) attachments(attached []Attachment, separator string) {
	for _, attachment := range attached {
		p.text(separator)
		p.text("!")
		p.keyword(attachment.Kind)
		p.node(attachment.Node)
	}
}

func (p *printer) records(records []DebugRecord) {
	for _, record := range records {
		p.text("    #")
		p.text(record.Kind)
		p.text("(")
		p.fields(record.Fields)
		p.text(")\n")
	}
}

func (p *printer) node(node *Metadata) {
	if node.isInline() {
		p.nodeBody(node)
		return
	}
	id, known := p.nodeIDs[node]
	if !known {
		if p.nodeIDs == nil {
			p.nodeIDs = map[*Metadata]int{}
		}
		id, p.nodes = len(p.nodes), append(p.nodes, node)
		p.nodeIDs[node] = id
	}
	p.text("!")
	p.number(id)
}

func (p *printer) nodeBody(node *Metadata) {
	if node.Distinct && !node.isInline() {
		p.keyword("distinct")
	}
	switch node.Kind {
	case OperandKind:
		p.fields(node.Fields)
	case "":
		p.text("!{")
		p.fields(node.Fields)
		p.text("}")
	default:
		p.text("!")
		p.text(node.Kind)
		p.text("(")
		p.fields(node.Fields)
		p.text(")")
	}
}

func (p *printer) fields(fields []Field) {
	for i, field := range fields {
		if p.comma(i); field.Key != "" {
			p.text(QuoteName(field.Key))
			p.text(": ")
		}
		switch v := field.Value; {
		case field.Node != nil:
			p.node(field.Node)
		case v == nil:
			p.text(field.Text)
		case v.tracked && (p.names == nil || p.names.fn == nil || !p.names.fn.holds(v)),
			v.Global != nil && p.module != nil && !v.Global.isIn(p.module):
			p.typed(PoisonOf(v.Type)) // metadata does not keep a value from being erased
		default:
			p.typed(v)
		}
	}
}
