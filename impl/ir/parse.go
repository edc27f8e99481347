package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a module in the opaque-pointer dialect of any release from LLVM 13 to 22. It respells what LLVM 22
// itself upgrades on reading, such as readnone or the alignment operand of llvm.masked.load, and leaves use lists in
// the order that LLVM's parser does. It checks no more than it needs to build the module: call Verify for the rest.
// The error is an *Error.
func Parse(filename, text string) (m *Module, err error) {
	defer catch(&err)
	return newParser(filename, text).run(), nil
}

func newParser(filename, text string) *parser {
	p := &parser{
		lexer:     lexer{file: filename, src: strings.TrimPrefix(text, "\uFEFF"), line: 1},
		module:    NewModule(),
		structs:   map[symbol]*Type{},
		sequences: map[sequenceKey]*Type{},
		lists:     map[uint64]*Type{},
		globals:   map[symbol]*Value{},
		groups:    map[string]Attrs{},
		nodes:     map[int]*nodeSlot{},
		comdats:   map[string]string{},
		body:      body{named: map[string]*local{}, sparse: map[int]*local{}},
	}
	p.module.Filename = filename
	return p
}

func (p *parser) run() *Module {
	if len(p.src) > MaxFileSize {
		p.overLimit("the file's size in bytes", MaxFileSize)
	}
	for p.next(); p.tok.kind != tokEOF; {
		p.topLevel()
	}
	p.finish()
	return p.module
}

// symbol tells @1 from @"1".
type symbol struct {
	name     string
	numbered bool
}

func (t token) symbol() symbol { return symbol{t.text, t.numbered} }

type parser struct {
	lexer
	body
	module *Module
	depth  int

	fragment bool // what is missing is made up
	repairs  []string

	structs     map[symbol]*Type // nil while its body is being read
	structSites map[symbol]lexer // where each is defined; built on the first use that precedes a definition
	sequences   map[sequenceKey]*Type
	lists       map[uint64]*Type

	globals        map[symbol]*Value
	earlyGlobals   []earlyGlobal
	nextGlobal     int
	intrinsicCalls []*Value
	blockAddresses []blockAddress
	labels         map[*Func]map[int]*Block // numbered blocks, kept only if the text has a blockaddress
	groups         map[string]Attrs
	groupUses      []groupUse
	nodes          map[int]*nodeSlot
	comdats        map[string]string

	values   slab[Value]
	operands slab[*Value]
	uses     slab[Use]
	targets  slab[*Block]
	attached slab[Attachment]
	fields   slab[Field]
	attrs    slab[Attr]

	// Stacks on which lists are gathered before their length is known.
	valueStack []*Value
	typeStack  []*Type
	fieldStack []Field
	attrStack  []Attr
}

// earlyGlobal is a symbol that was used before its definition.
type earlyGlobal struct {
	ref  *Value
	name token
}

// slab hands out slices of larger allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+8, 256)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) copyOf(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return append(s.take(len(items))[:0], items...)
}

// pop moves the top of a stack, from base up, into the slab.
func (s *slab[T]) pop(stack *[]T, base int) []T {
	items := s.copyOf((*stack)[base:])
	*stack = (*stack)[:base]
	return items
}

func (p *parser) newValue(op Op, t *Type) *Value {
	v := &p.values.take(1)[0]
	v.Op, v.Type = op, t
	return v
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting {
		p.overLimit("the depth of nesting", MaxNesting)
	}
}

func (p *parser) topLevel() {
	switch p.tok.kind {
	case tokLocal:
		p.structDefinition()
	case tokGlobal:
		p.globalDefinition()
	case tokMeta:
		p.metadataDefinition()
	case tokComdat:
		name := p.take()
		p.expect('=')
		p.expectWord("comdat")
		selection := p.oneOf("any", "exactmatch", "largest", "nodeduplicate", "samesize")
		if selection == "" || p.comdats[name] != "" {
			p.fail("comdat $%s is malformed or defined twice", name)
		}
		p.comdats[name] = selection
		p.module.Comdats = append(p.module.Comdats, Comdat{name, selection})
	case tokSummary: // an index for link-time optimisation, which is no part of the module
		p.next()
		p.expect('=')
		if p.next(); !p.accept(tokNumber) {
			p.parenthesised()
		}
	default:
		p.directive()
	}
}

func (p *parser) directive() {
	m := p.module
	switch p.word() {
	case "define", "declare":
		p.function()
	case "attributes":
		p.attributeGroup()
	case "source_filename":
		p.next()
		p.expect('=')
		m.SourceFilename = p.stringLiteral()
	case "module":
		p.next()
		p.expectWord("asm")
		m.Asm = append(m.Asm, p.stringLiteral())
	case "target":
		p.next()
		if p.acceptWord("triple") {
			p.expect('=')
			m.Triple = p.stringLiteral()
			return
		}
		p.expectWord("datalayout")
		p.expect('=')
		line := p.tok.line
		layout, err := ParseLayout(p.stringLiteral())
		if err != nil {
			p.failAt(line, "%v", err)
		}
		m.Layout = layout
	case "uselistorder", "uselistorder_bb":
		p.useListOrder()
	default:
		p.unexpected("LLVM IR (a function, global, type or metadata)")
	}
}

// globalRef returns the address of the symbol that the current token names.
func (p *parser) globalRef(t *Type) *Value {
	ref := p.globals[p.tok.symbol()]
	if ref == nil {
		ref = &Value{Op: GlobalRef, Type: t}
		p.globals[p.tok.symbol()] = ref
		p.earlyGlobals = append(p.earlyGlobals, earlyGlobal{ref, p.tok})
	}
	if ref.Type != t || !t.IsPointer() {
		p.fail("@%s is used as %s, which is not its type", p.tok.text, t)
	}
	p.next()
	return ref
}

// claim makes g the symbol that name stands for, and returns the name to register it under.
func (p *parser) claim(g *Global, name token, space int) string {
	if name.text == "" {
		name.text, name.numbered = strconv.Itoa(p.nextGlobal), true
	}
	if name.numbered {
		p.nextGlobal = p.number(name) + 1
	}
	g.Ref, g.Line, g.Unnamed = p.globals[name.symbol()], name.line, name.numbered
	switch t := PointerType(space); {
	case g.Ref == nil:
		g.Ref = &Value{Op: GlobalRef, Type: t}
		p.globals[name.symbol()] = g.Ref
	case g.Ref.Global != nil:
		p.failAt(name.line, "@%s is defined twice", name.text)
	case g.Ref.Type != t:
		p.failAt(name.line, "@%s is a %s, but was used as %s", name.text, t, g.Ref.Type)
	}
	g.Ref.Global = g
	return name.text
}

func (p *parser) number(name token) int {
	n, err := strconv.Atoi(name.text)
	if err != nil || n >= 1<<32 {
		p.failAt(name.line, "the number %.40s is too large", name.text)
	}
	return n
}

// linkage reads the keywords that open any symbol, and reports whether they say that it is defined elsewhere.
func (p *parser) linkage(g *Global) (external bool) {
	for {
		switch word := p.word(); word {
		case "external":
			external = true
		case "extern_weak":
			g.Linkage, external = word, true
		case "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "common",
			"appending":
			g.Linkage = word
		case "dso_local":
			g.DSOLocal = true
		case "dso_preemptable", "default":
		case "hidden", "protected":
			g.Visibility = word
		case "dllimport", "dllexport":
			g.DLLStorage = word
		default:
			return external
		}
		p.next()
	}
}

func (p *parser) globalDefinition() {
	name, g := p.tok, new(Global)
	p.next()
	p.expect('=')
	external := p.linkage(g)
	if p.acceptWord("thread_local") {
		g.ThreadLocal = "generaldynamic"
		if p.tok.kind == '(' {
			g.ThreadLocal = p.parenthesised()
		}
	}
	g.UnnamedAddr = p.oneOf("unnamed_addr", "local_unnamed_addr")
	space := p.addressSpace(0)
	g.ExternallyInitialized = p.acceptWord("externally_initialized")
	switch kind := p.oneOf("global", "constant", "alias", "ifunc"); kind {
	case "":
		p.unexpected("'global', 'constant', 'alias' or 'ifunc'")
	case "alias", "ifunc":
		g.Kind = Alias
		if kind == "ifunc" {
			g.Kind = IFunc
		}
		g.ValueType = p.anyType()
		p.expect(',')
		if p.atType() {
			g.Init = p.typedConstant()
		} else {
			g.Init = p.constantExpression(nil)
		}
		space = g.Init.Type.Space
	default:
		g.Constant, g.ValueType = kind == "constant", p.valueType()
		if !external {
			g.Init = p.constant(g.ValueType)
		}
	}
	p.module.register(g, p.claim(g, name, space))
	p.module.Globals = append(p.module.Globals, g)
	for p.accept(',') {
		if p.tok.kind == tokMeta {
			g.Meta = append(g.Meta, p.attachment())
		} else if !p.property(g) {
			p.unexpected("a property of a global")
		}
	}
	if p.tok.kind == tokHash || p.tok.kind == tokString {
		p.functionAttrs(&g.Attrs, &g.Align)
	}
}

// property reads one of the keywords that close a variable or a function's header.
func (p *parser) property(g *Global) bool {
	switch word := p.word(); word {
	case "section", "partition", "code_model", "gc":
		p.next()
		g.Properties = append(g.Properties, word+" "+quoteString(p.stringLiteral()))
	case "no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit":
		g.Properties = append(g.Properties, p.take())
	case "align":
		g.Align = p.alignment()
	case "comdat":
		p.next()
		g.Comdat = g.Name
		if p.accept('(') {
			if p.tok.kind != tokComdat {
				p.unexpected("a comdat's name")
			}
			g.Comdat = p.take()
			p.expect(')')
		}
	default:
		return false
	}
	return true
}

func (p *parser) alignment() uint64 {
	p.expectWord("align")
	line := p.tok.line
	parenthesised := p.accept('(')
	n := uint64(p.unsigned())
	if parenthesised {
		p.expect(')')
	}
	if !isAlignment(n) {
		p.failAt(line, "alignment %d is not a power of two up to 2^32", n)
	}
	return n
}

func isAlignment(n uint64) bool { return n != 0 && n&(n-1) == 0 && n <= 1<<32 }

// finish resolves what may be used before it is defined.
func (p *parser) finish() {
	p.declareIntrinsics()
	if p.fragment {
		p.repair()
	}
	for _, early := range p.earlyGlobals {
		if early.ref.Global == nil {
			p.failAt(early.name.line, "use of undefined global @%s", early.name.text)
		}
	}
	p.resolveBlockAddresses()
	p.resolveGroups()
	p.checkNodesDefined()
	for g := range p.module.Symbols() {
		if g.selection = p.comdats[g.Comdat]; g.Comdat != "" && g.selection == "" {
			p.failAt(g.Line, "use of undefined comdat $%s", g.Comdat)
		}
	}
	p.upgradeIntrinsics()
}

// declareIntrinsics adds the declarations that LLVM lets a text leave out.
func (p *parser) declareIntrinsics() {
	if len(p.intrinsicCalls) == 0 {
		return
	}
	names := map[*Value]string{}
	for _, early := range p.earlyGlobals {
		if early.ref.Global == nil {
			names[early.ref] = early.name.text
		}
	}
	nameIn := func(call *Value) string { return names[call.Args[len(call.Args)-1]] }
	calls := slices.DeleteFunc(slices.Clone(p.intrinsicCalls), func(call *Value) bool { return nameIn(call) == "" })
	slices.Reverse(calls) // LLVM declares them by name, and then from the last call to the first
	slices.SortStableFunc(calls, func(a, b *Value) int { return cmp.Compare(nameIn(a), nameIn(b)) })
	for _, call := range calls {
		callee := &call.Args[len(call.Args)-1]
		f := p.module.Declare(mangledName(nameIn(call), call.Elem), call.Elem)
		f.Line = call.Line
		(*callee).Global, *callee = &f.Global, f.Ref
	}
}
