package typed

import (
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// castPrefix starts the name of every bitcast that Write adds. They are named so that no value's number changes.
const castPrefix = "typed.cast"

// PointeeAttr names an attribute that is never written: its Type only chooses the pointee of its parameter.
const PointeeAttr = "pointee"

// Write prints a verified module with typed pointers and without debug information. Attributes and intrinsics are
// written as they stand, so they should be those of the release that is to read them. The error is an
// *ir.InexpressibleError.
func Write(m *ir.Module) (text string, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *ir.InexpressibleError:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	w := &writer{
		out: llir.NewModule(), types: map[*ir.Type]types.Type{}, structNames: map[string]bool{},
		signatures: map[*ir.Func]*types.FuncType{}, comdats: map[string]*llir.ComdatDef{},
		nodes: map[*ir.Metadata]*metadata.Tuple{}, hoisted: map[*ir.Block][]llir.Instruction{},
	}
	w.module(m)
	return w.out.String(), nil
}

type writer struct {
	out         *llir.Module
	types       map[*ir.Type]types.Type
	structNames map[string]bool
	signatures  map[*ir.Func]*types.FuncType
	comdats     map[string]*llir.ComdatDef
	nodes       map[*ir.Metadata]*metadata.Tuple

	fn      *ir.Func
	names   *ir.Names
	results []types.Type  // of fn's values, by ID
	blocks  []*llir.Block // by ID
	block   *llir.Block   // that receives instructions
	casts   int
	hoisted map[*ir.Block][]llir.Instruction // casts that end the block which defines their operand
}

func (w *writer) cannot(what string) {
	err := &ir.InexpressibleError{Dialect: "typed-pointer IR", What: what}
	if w.fn != nil {
		err.Function = w.fn.Name
	}
	panic(err)
}

// keyword returns the member of one of llir's enumerations that is spelt word; the empty word is its zero.
func keyword[E interface {
	~uint8 | ~uint16
	String() string
}](w *writer, word string) E {
	if word == "" {
		return 0
	}
	for n := range 128 {
		if E(n).String() == word {
			return E(n)
		}
	}
	w.cannot(word)
	return 0
}

func (w *writer) module(m *ir.Module) {
	out := w.out
	out.SourceFilename, out.DataLayout, out.TargetTriple, out.ModuleAsms = m.SourceFilename, m.Layout.Text, m.Triple, m.Asm
	for _, comdat := range m.Comdats {
		def := &llir.ComdatDef{Name: comdat.Name, Kind: keyword[enum.SelectionKind](w, comdat.Selection)}
		w.comdats[comdat.Name], out.ComdatDefs = def, append(out.ComdatDefs, def)
	}
	for _, g := range m.Globals {
		w.global(g)
	}
	for _, f := range m.Funcs {
		if !strings.HasPrefix(f.Name, "llvm.dbg.") {
			w.function(f)
		}
	}
	for _, named := range m.Named {
		if named.Name != "llvm.module.flags" {
			continue
		}
		flags := &metadata.NamedDef{Name: named.Name}
		for _, node := range named.Nodes {
			flags.Nodes = append(flags.Nodes, w.node(node))
		}
		out.NamedMetadataDefs[named.Name] = flags
	}
}

func (w *writer) symbolName(g *ir.Global) string {
	if g.Unnamed {
		return "unnamed." + g.Name
	}
	if g.Func != nil && strings.HasPrefix(g.Name, "llvm.") {
		return w.intrinsicName(g.Func)
	}
	return g.Name
}

func preemption(g *ir.Global) enum.Preemption {
	if g.DSOLocal {
		return enum.PreemptionDSOLocal
	}
	return enum.PreemptionNone
}

// property returns the string that follows a keyword such as section.
func property(g *ir.Global, key string) string {
	for _, text := range g.Properties {
		if quoted, ok := strings.CutPrefix(text, key+" "); ok {
			return strings.Trim(quoted, `"`)
		}
	}
	return ""
}

func (w *writer) global(g *ir.Global) {
	ident := llir.GlobalIdent{GlobalName: w.symbolName(g)}
	linkage, visibility := keyword[enum.Linkage](w, g.Linkage), keyword[enum.Visibility](w, g.Visibility)
	unnamedAddr, pointer := keyword[enum.UnnamedAddr](w, g.UnnamedAddr), w.address(g)
	model := enum.TLSModelGeneric
	if g.ThreadLocal != "generaldynamic" {
		model = keyword[enum.TLSModel](w, g.ThreadLocal)
	}
	switch g.Kind {
	case ir.IFunc:
		w.cannot("an ifunc")
	case ir.Alias:
		w.out.Aliases = append(w.out.Aliases, &llir.Alias{GlobalIdent: ident, Aliasee: w.constant(g.Init, pointer),
			Typ: pointer, Linkage: linkage, Preemption: preemption(g), Visibility: visibility, TLSModel: model,
			UnnamedAddr: unnamedAddr})
		return
	}
	out := &llir.Global{GlobalIdent: ident, Immutable: g.Constant, ContentType: pointer.ElemType, Typ: pointer,
		Linkage: linkage, Preemption: preemption(g), Visibility: visibility, TLSModel: model, UnnamedAddr: unnamedAddr,
		DLLStorageClass: keyword[enum.DLLStorageClass](w, g.DLLStorage), AddrSpace: pointer.AddrSpace,
		ExternallyInitialized: g.ExternallyInitialized, Section: property(g, "section"), Comdat: w.comdats[g.Comdat],
		Align: llir.Align(g.Align)}
	if g.Name == "llvm.global_ctors" || g.Name == "llvm.global_dtors" {
		constructor := types.NewPointer(types.NewFunc(types.Void))
		out.ContentType = types.NewArray(uint64(g.ValueType.Len), types.NewStruct(types.I32, constructor, types.I8Ptr))
	}
	if g.Init != nil {
		out.Init = w.constant(g.Init, out.ContentType)
	} else if g.Linkage == "" {
		out.Linkage = enum.LinkageExternal
	}
	w.out.Globals = append(w.out.Globals, out)
}

func (w *writer) function(f *ir.Func) {
	w.fn, w.names, w.casts = f, ir.NamesOf(f), 0
	signature := w.signature(f)
	out := &llir.Func{GlobalIdent: llir.GlobalIdent{GlobalName: w.symbolName(&f.Global)}, Sig: signature,
		Typ: w.address(&f.Global), Linkage: keyword[enum.Linkage](w, f.Linkage), Preemption: preemption(&f.Global),
		Visibility: keyword[enum.Visibility](w, f.Visibility), CallingConv: w.callingConvention(f.CallConv),
		DLLStorageClass: keyword[enum.DLLStorageClass](w, f.DLLStorage), AddrSpace: types.AddrSpace(f.Ref.Type.Space),
		UnnamedAddr: keyword[enum.UnnamedAddr](w, f.UnnamedAddr), Section: property(&f.Global, "section"),
		GC: property(&f.Global, "gc"), Comdat: w.comdats[f.Comdat], Align: llir.Align(f.Align),
		ReturnAttrs: attributes[llir.ReturnAttribute](w, f.RetAttrs), FuncAttrs: attributes[llir.FuncAttribute](w, f.Attrs)}
	if f.Prefix != nil || f.Prologue != nil {
		w.cannot("prefix or prologue data")
	}
	if f.Personality != nil {
		out.Personality = w.constant(f.Personality, w.typ(f.Personality.Type))
	}
	w.results = make([]types.Type, f.NumValues())
	for i, param := range f.Params {
		w.results[param.ID] = signature.Params[i]
		out.Params = append(out.Params, &llir.Param{LocalIdent: w.ident(param), Typ: signature.Params[i],
			Attrs: attributes[llir.ParamAttribute](w, f.ParamAttrs[i])})
	}
	w.blocks = make([]*llir.Block, f.NumBlocks())
	for _, b := range f.Blocks {
		w.blocks[b.ID] = &llir.Block{LocalIdent: llir.LocalIdent{LocalName: w.names.BlockName(b)}, Parent: out}
		out.Blocks = append(out.Blocks, w.blocks[b.ID])
	}
	w.body(f)
	w.out.Funcs, w.fn = append(w.out.Funcs, out), nil
}

func (w *writer) callingConvention(word string) enum.CallingConv {
	if n, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(word, "cc"), " ")); err == nil {
		return enum.CallingConv(n)
	}
	return keyword[enum.CallingConv](w, word)
}

// attribute is carried by its spelling, which serves in every place.
type attribute string

func (a attribute) String() string   { return string(a) }
func (attribute) IsFuncAttribute()   {}
func (attribute) IsParamAttribute()  {}
func (attribute) IsReturnAttribute() {}

// attributes converts a list to one of llir's three kinds of attribute.
func attributes[Kind interface{ String() string }](w *writer, attrs ir.Attrs) []Kind {
	var converted []Kind
	for _, attr := range attrs {
		text := attr.String()
		if attr.Type != nil {
			text = attr.Name + "(" + w.typ(attr.Type).String() + ")"
		}
		if attr.Name != PointeeAttr {
			converted = append(converted, any(attribute(text)).(Kind))
		}
	}
	return converted
}

func isDebugInfo(node *ir.Metadata) bool { return node != nil && node.Kind != "" }

func (w *writer) attachments(attached []ir.Attachment) llir.Metadata {
	var converted llir.Metadata
	for _, attachment := range attached {
		if !isDebugInfo(attachment.Node) {
			converted = append(converted, &metadata.Attachment{Name: attachment.Kind, Node: w.node(attachment.Node)})
		}
	}
	return converted
}

func (w *writer) node(node *ir.Metadata) *metadata.Tuple {
	tuple := w.nodes[node]
	if tuple != nil {
		return tuple
	}
	tuple = &metadata.Tuple{MetadataID: metadata.MetadataID(len(w.nodes)), Distinct: node.Distinct}
	w.nodes[node], w.out.MetadataDefs = tuple, append(w.out.MetadataDefs, tuple)
	for _, field := range node.Fields {
		if !isDebugInfo(field.Node) {
			tuple.Fields = append(tuple.Fields, w.field(field))
		}
	}
	return tuple
}

func (w *writer) field(field ir.Field) metadata.Field {
	switch {
	case field.Node != nil:
		return w.node(field.Node)
	case field.Value == nil:
		return attribute(field.Text)
	case !field.Value.IsConstant():
		w.cannot("a local value as metadata")
	}
	return w.constant(field.Value, w.typ(field.Value.Type))
}
