package ir

import (
	"slices"
	"strconv"
	"strings"
)

// TypedPointerCause is the Cause of the error for a type such as i8*, which package typed reads.
const TypedPointerCause = "typed pointers such as i8* are the dialect of LLVM 14 and earlier"

func simpleType(word string) *Type {
	switch word {
	case "ptr":
		return Ptr
	case "void":
		return Void
	case "float":
		return Float
	case "double":
		return Double
	case "half":
		return Half
	case "bfloat":
		return BFloat
	case "x86_fp80":
		return X86FP80
	case "fp128":
		return FP128
	case "ppc_fp128":
		return PPCFP128
	case "label":
		return Label
	case "metadata":
		return MetadataType
	case "token":
		return Token
	case "x86_amx":
		return TargetType(word)
	case "x86_mmx":
		return VectorType(1, I64)
	}
	return nil
}

func isIntTypeName(word string) bool { return len(word) > 1 && word[0] == 'i' && allDigits(word[1:]) }

// atType reports whether a type starts at the current token.
func (p *parser) atType() bool {
	switch p.tok.kind {
	case '<', '[', '{', tokLocal:
		return true
	}
	word := p.word()
	return isIntTypeName(word) || simpleType(word) != nil || word == "target"
}

// valueType reads a type that a value can have.
func (p *parser) valueType() *Type {
	line := p.tok.line
	t := p.anyType()
	if t.Kind == VoidKind || t.Kind == FuncKind {
		p.failAt(line, "no value can have the type %s", t)
	}
	return t
}

func (p *parser) anyType() *Type {
	p.descend()
	t := p.baseType()
	for p.tok.kind == '(' {
		t = p.signature(t, func() {})
	}
	if p.tok.kind == '*' || p.word() == "addrspace" {
		p.fail(TypedPointerCause)
	}
	p.depth--
	return t
}

func (p *parser) baseType() *Type {
	switch p.tok.kind {
	case tokLocal:
		t := p.namedStruct(p.tok)
		p.next()
		return t
	case '{':
		return p.structBody("", false)
	case '[':
		p.next()
		return p.sequence(ArrayKind, false, ']')
	case '<':
		if p.next(); p.tok.kind == '{' {
			return p.structBody("", true)
		}
		scalable := p.acceptWord("vscale")
		if scalable {
			p.expectWord("x")
		}
		return p.sequence(VectorKind, scalable, '>')
	}
	word := p.word()
	if isIntTypeName(word) {
		bits, err := strconv.Atoi(word[1:])
		if err != nil || bits > MaxIntBits {
			p.overLimit("an integer type's width", MaxIntBits)
		}
		if bits == 0 {
			p.fail("an integer type has at least one bit")
		}
		p.next()
		return IntType(bits)
	}
	if p.acceptWord("target") {
		return p.targetType()
	}
	t := simpleType(word)
	if t == nil {
		p.unexpected("a type")
	}
	if p.next(); t == Ptr {
		return PointerType(p.addressSpace(0))
	}
	return t
}

func (p *parser) targetType() *Type {
	p.expect('(')
	text := "target(" + quoteString(p.stringLiteral())
	for p.more(false, ')') {
		if p.tok.kind == tokNumber {
			text += ", " + strconv.Itoa(p.unsigned())
		} else if t := p.anyType(); t.hasNamed {
			p.fail("a named struct inside a target type is not supported")
		} else {
			text += ", " + t.text
		}
		if len(text) > MaxLanes {
			p.overLimit("the length of a target type", MaxLanes)
		}
	}
	return TargetType(text + ")")
}

// addressSpace reads addrspace(N) if it is there.
func (p *parser) addressSpace(otherwise int) int {
	if !p.acceptWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	var space int
	if p.tok.kind == tokString {
		space = p.module.Layout.namedSpace(p.take())
	} else if space = p.unsigned(); space >= 1<<24 {
		p.fail("address space %d does not fit in 24 bits", space)
	}
	p.expect(')')
	return space
}

// namedSpace returns the address space of allocas ("A"), globals ("G") or code ("P").
func (l *Layout) namedSpace(letter string) int {
	at := strings.Index(l.Text, letter)
	if at < 0 || at > 0 && l.Text[at-1] != '-' {
		return 0
	}
	digits, _, _ := strings.Cut(l.Text[at+len(letter):], "-")
	space, _ := strconv.ParseUint(digits, 10, 24)
	return int(space)
}

type sequenceKey struct {
	kind     TypeKind
	scalable bool
	length   int
	elem     *Type
}

func (p *parser) sequence(kind TypeKind, scalable bool, closing tokenKind) *Type {
	length := p.unsigned()
	p.expectWord("x")
	t := p.sequenceOf(sequenceKey{kind, scalable, length, p.memberType()})
	p.expect(closing)
	return t
}

// sequenceOf returns a vector or array type. The parser's own tables spare it the lock on the shared one.
func (p *parser) sequenceOf(key sequenceKey) *Type {
	t := p.sequences[key]
	if t != nil {
		return t
	}
	if elem := key.elem; key.kind == VectorKind {
		if key.length == 0 || !elem.IsInt() && !elem.IsFloat() && !elem.IsPointer() {
			p.fail("there is no vector of %d x %s", key.length, elem)
		}
		if key.length > MaxLanes {
			p.overLimit("a vector's number of lanes", MaxLanes)
		}
	}
	t = p.withinLimits(intern(Type{Kind: key.kind, Scalable: key.scalable, Len: key.length, Elem: key.elem}))
	p.sequences[key] = t
	return t
}

func (p *parser) withScalar(shape, scalar *Type) *Type {
	if !shape.IsVector() {
		return scalar
	}
	return p.sequenceOf(sequenceKey{VectorKind, shape.Scalable, shape.Len, scalar})
}

func (p *parser) withinLimits(t *Type) *Type {
	switch {
	case t.depth > MaxNesting:
		p.overLimit("the depth of nesting", MaxNesting)
	case t.parts > MaxTypeParts:
		p.overLimit("the number of parts in a type", MaxTypeParts)
	case t.maxBytes > MaxTypeBytes:
		p.overLimit("a type's size in bytes", MaxTypeBytes)
	}
	return t
}

func (p *parser) memberType() *Type {
	t := p.valueType()
	if t == Label || t == MetadataType || t == Token {
		p.fail("no aggregate or vector can hold a %s", t)
	}
	return t
}

func (p *parser) structBody(name string, packed bool) *Type {
	p.expect('{')
	base := len(p.typeStack)
	for first := true; p.more(first, '}'); first = false {
		field := p.memberType()
		p.typeStack = append(p.typeStack, field)
	}
	if packed {
		p.expect('>')
	}
	return p.listType(Type{Kind: StructKind, Name: name, Packed: packed}, base)
}

// signature reads a list of parameters, and calls rest after the type of each.
func (p *parser) signature(result *Type, rest func()) *Type {
	p.expect('(')
	base, variadic := len(p.typeStack), false
	for first := true; p.more(first, ')'); first = false {
		if variadic = p.acceptWord("..."); variadic {
			p.expect(')')
			break
		}
		param := p.valueType()
		p.typeStack = append(p.typeStack, param)
		rest()
	}
	return p.funcType(result, variadic, base)
}

func (p *parser) funcType(result *Type, variadic bool, base int) *Type {
	if result.Kind == FuncKind || result == Label || result == MetadataType {
		p.fail("no function can return %s", result)
	}
	return p.listType(Type{Kind: FuncKind, Elem: result, Variadic: variadic}, base)
}

// listType completes a struct or function type with the top of the type stack.
func (p *parser) listType(want Type, base int) *Type {
	want.Fields, p.typeStack = p.typeStack[base:], p.typeStack[:base]
	var hash uint64
	if want.Elem != nil {
		hash = want.Elem.id
	}
	for _, field := range want.Fields {
		hash = hash*0x9E3779B97F4A7C15 + field.id
		if want.parts += field.parts; want.parts > MaxTypeParts { // before the type is made, and with it its spelling
			p.overLimit("the number of parts in a type", MaxTypeParts)
		}
	}
	t := p.lists[hash]
	if t == nil || t.Elem != want.Elem || t.Name != want.Name || t.Packed != want.Packed ||
		t.Variadic != want.Variadic || !slices.Equal(t.Fields, want.Fields) {
		t = p.withinLimits(intern(want))
		p.lists[hash] = t
	}
	return t
}

func (p *parser) structDefinition() {
	name := p.tok
	p.next()
	p.expect('=')
	p.expectWord("type")
	if _, known := p.structs[name.symbol()]; known && p.structSites[name.symbol()].pos != p.pos {
		p.failAt(name.line, "type %%%s is defined twice", name.text)
	}
	p.defineStruct(name)
}

func (p *parser) defineStruct(name token) *Type {
	p.structs[name.symbol()] = nil
	var t *Type
	switch {
	case p.acceptWord("opaque"):
		t = OpaqueStructType(name.text)
	case p.tok.kind == '{':
		t = p.structBody(name.text, false)
	case p.tok.kind == '<' && p.peek().kind == '{':
		p.next()
		t = p.structBody(name.text, true)
	default:
		t = p.anyType()
	}
	p.structs[name.symbol()] = t
	return t
}

// namedStruct returns a named type. Types are immutable, so one that is defined further down is read on the spot.
func (p *parser) namedStruct(name token) *Type {
	t, known := p.structs[name.symbol()]
	if t != nil {
		return t
	}
	if next := p.peek(); next.kind == '*' || next.kind == tokWord && next.text == "addrspace" {
		p.fail(TypedPointerCause)
	}
	if known {
		p.fail("type %%%s contains itself", name.text)
	}
	if p.structSites == nil {
		p.findStructs()
	}
	site, found := p.structSites[name.symbol()]
	if !found && p.fragment {
		p.structs[name.symbol()] = OpaqueStructType(name.text)
		p.repairs = append(p.repairs, "took the missing type %"+name.text+" as opaque")
		return p.structs[name.symbol()]
	}
	if !found {
		p.fail("use of undefined type %%%s", name.text)
	}
	here := p.lexer
	p.lexer = site
	t = p.defineStruct(name)
	p.lexer = here
	return t
}

func (p *parser) findStructs() {
	p.structSites = map[symbol]lexer{}
	last := strings.LastIndex(p.src, "type")
	for scan := p.lexer; scan.tok.kind != tokEOF && scan.tok.start < last; {
		name := scan.tok
		if scan.next(); name.kind == tokLocal && scan.accept('=') && scan.acceptWord("type") {
			if _, known := p.structs[name.symbol()]; !known {
				p.structSites[name.symbol()] = scan
			}
		}
	}
}
