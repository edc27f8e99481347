package ir

import "strings"

// nodeSlot is a numbered node, which exists from its first mention.
type nodeSlot struct {
	node    Metadata
	line    int
	defined bool
}

func (p *parser) numberedNode() *nodeSlot {
	id := p.number(p.tok)
	slot := p.nodes[id]
	if slot == nil {
		slot = &nodeSlot{node: Metadata{numbered: true}, line: p.tok.line}
		p.nodes[id] = slot
	}
	p.next()
	return slot
}

func (p *parser) checkNodesDefined() {
	first := -1
	for id, slot := range p.nodes {
		if !slot.defined && (first < 0 || id < first) {
			first = id
		}
	}
	if first >= 0 {
		p.failAt(p.nodes[first].line, "use of undefined metadata !%d", first)
	}
}

func (p *parser) metadataDefinition() {
	name := p.tok
	if name.numbered {
		slot := p.numberedNode()
		if slot.defined {
			p.failAt(name.line, "metadata !%s is defined twice", name.text)
		}
		p.expect('=')
		slot.defined, slot.node.Distinct = true, p.acceptWord("distinct")
		p.nodeBody(&slot.node)
		return
	}
	p.next()
	p.expect('=')
	p.expect('!')
	p.expect('{')
	named := NamedMetadata{Name: name.text}
	for first := true; p.more(first, '}'); first = false {
		named.Nodes = append(named.Nodes, p.node())
	}
	p.module.Named = append(p.module.Named, named)
}

func (p *parser) attachment() Attachment {
	if p.tok.kind != tokMeta || p.tok.numbered {
		p.unexpected("a kind of metadata")
	}
	return Attachment{Kind: p.take(), Node: p.node()}
}

// node reads a reference to a node, or a node written in place.
func (p *parser) node() *Metadata {
	if p.tok.kind == tokMeta && p.tok.numbered {
		return &p.numberedNode().node
	}
	node := &Metadata{Distinct: p.acceptWord("distinct")}
	p.nodeBody(node)
	return node
}

func (p *parser) nodeBody(node *Metadata) {
	switch {
	case p.accept('!'):
		p.expect('{')
		node.Fields = p.fieldList('}', false)
	case p.tok.kind == tokMeta && (strings.HasPrefix(p.tok.text, "DI") || p.tok.text == "GenericDINode"):
		node.Kind = p.take()
		p.expect('(')
		node.Fields = p.fieldList(')', node.Kind == "DIArgList")
		if node.isInline() && hasNode(node.Fields) {
			p.fail("!%s cannot hold another node", node.Kind)
		}
	default:
		p.unexpected("a metadata node")
	}
}

func hasNode(fields []Field) bool {
	for _, field := range fields {
		if field.Node != nil {
			return true
		}
	}
	return false
}

// fieldList reads operands up to the closing mark; locals says whether they may be values of the function.
func (p *parser) fieldList(closing tokenKind, locals bool) []Field {
	p.descend()
	base := len(p.fieldStack)
	for first := true; p.more(first, closing); first = false {
		key := ""
		if p.tok.kind == tokLabel && closing == ')' {
			key = p.take()
		}
		field := p.field(closing == ')', locals)
		field.Key = key
		p.fieldStack = append(p.fieldStack, field)
	}
	p.depth--
	fields := p.fields.pop(&p.fieldStack, base)
	if locals && p.fn != nil {
		p.localFields = append(p.localFields, fields)
	}
	return fields
}

// field reads one operand; only a specialised node may have bare words, numbers and strings.
func (p *parser) field(specialised, locals bool) Field {
	switch {
	case p.tok.kind == '!' && p.peek().kind == tokString:
		p.next()
		return Field{Text: `!"` + p.take() + `"`}
	case p.tok.kind == '!' || p.tok.kind == tokMeta || p.word() == "distinct":
		return Field{Node: p.node()}
	case p.atType():
		if locals {
			return Field{Value: p.typedValue()}
		}
		return Field{Value: p.typedConstant()}
	case !specialised && p.word() != "null":
		p.unexpected("a metadata operand")
	}
	text := p.literal()
	for p.accept('|') {
		text += " | " + p.literal()
	}
	return Field{Text: text}
}

func (p *parser) literal() string {
	if kind := p.tok.kind; kind != tokWord && kind != tokNumber && kind != tokString {
		p.unexpected("a metadata operand")
	}
	text := p.src[p.tok.start:p.pos]
	p.next()
	return text
}

// metadataValue reads what follows the type metadata in a call.
func (p *parser) metadataValue() *Value {
	p.descend()
	field := p.field(false, true)
	p.depth--
	node := field.Node
	if node == nil {
		node = &Metadata{Kind: OperandKind, Fields: []Field{field}}
		p.localFields = append(p.localFields, node.Fields)
	}
	return &Value{Op: MetadataValue, Type: MetadataType, Extra: &Extra{Node: node}}
}

func (p *parser) debugRecord() DebugRecord {
	if !strings.HasPrefix(p.tok.text, "dbg_") {
		p.unexpected("an instruction")
	}
	kind := p.take()
	p.expect('(')
	return DebugRecord{Kind: kind, Fields: p.fieldList(')', true)}
}
