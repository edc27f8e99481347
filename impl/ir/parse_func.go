package ir

import (
	"slices"
	"strings"
)

// body is the parser's state within one function.
type body struct {
	fn          *Func
	named       map[string]*local
	dense       []*local // by number
	sparse      map[int]*local
	early       []*local // used before their definition
	nextNumber  int
	localFields [][]Field // metadata operands, which are no uses and so are patched at the end
	locals      slab[local]
	blocks      slab[Block]
}

// denseLocals bounds the table that one large number could make the parser allocate.
const denseLocals = 1 << 16

// local is what a %name stands for. Until it is defined, value is a placeholder.
type local struct {
	value   *Value
	block   *Block
	defined bool
	name    string
	line    int
}

func (p *parser) function() {
	f := &Func{Global: Global{Kind: Function}}
	defined := p.take() == "define"
	for !defined && p.tok.kind == tokMeta {
		f.Meta = append(f.Meta, p.attachment())
	}
	p.linkage(&f.Global)
	f.CallConv = p.callingConvention()
	f.RetAttrs = p.valueAttrs()
	result := p.anyType()
	name := p.tok
	if !p.accept(tokGlobal) {
		p.unexpected("a function's name")
	}
	names, attrs := p.parameters(f, result)
	f.UnnamedAddr = p.oneOf("unnamed_addr", "local_unnamed_addr")
	space := p.addressSpace(p.module.Layout.namedSpace("P"))
	p.module.addFunc(f, p.claim(&f.Global, name, space))
	f.ParamAttrs = attrs
	p.functionAttrs(&f.Attrs, &f.Align)
	for p.property(&f.Global) {
	}
	if p.acceptWord("prefix") {
		f.Prefix = p.typedConstant()
	}
	if p.acceptWord("prologue") {
		f.Prologue = p.typedConstant()
	}
	if p.acceptWord("personality") {
		f.Personality = p.typedConstant()
	}
	if !defined {
		return
	}
	for p.tok.kind == tokMeta {
		f.Meta = append(f.Meta, p.attachment())
	}
	p.fn = f
	for i, param := range f.Params {
		param.Line = name.line
		p.defineValue(param, names[i])
	}
	p.expect('{')
	for len(f.Blocks) == 0 || p.tok.kind != '}' && p.word() != "uselistorder" {
		p.block()
	}
	for p.word() == "uselistorder" {
		p.useListOrder()
	}
	p.expect('}')
	p.endFunction()
}

func (p *parser) parameters(f *Func, result *Type) (names []token, attrs []Attrs) {
	f.ValueType = p.signature(result, func() {
		attrs = append(attrs, p.valueAttrs())
		name := p.tok
		if !p.accept(tokLocal) {
			name = token{line: name.line}
		}
		names = append(names, name)
	})
	return names, attrs
}

func (p *parser) endFunction() {
	for _, l := range p.early {
		if !l.defined {
			p.failAt(l.line, "use of undefined value %%%s", l.name)
		}
	}
	for _, fields := range p.localFields {
		for i, field := range fields {
			if field.Value != nil && field.Value.Op == Invalid {
				fields[i].Value = field.Value.next
			}
		}
	}
	p.keepLabels()
	if len(p.named) > 1024 { // clearing a map costs its greatest size, for every later function
		p.named = map[string]*local{}
	}
	clear(p.named)
	clear(p.sparse)
	clear(p.dense)
	p.fn, p.dense, p.early, p.localFields, p.nextNumber = nil, p.dense[:0], p.early[:0], p.localFields[:0], 0
}

// keepLabels remembers the numbers of blocks, since a blockaddress may name one from outside the function.
func (p *parser) keepLabels() {
	if p.labels == nil {
		p.labels = map[*Func]map[int]*Block{}
		if strings.Contains(p.src, "blockaddress") {
			p.labels[nil] = nil
		}
	}
	if len(p.labels) == 0 {
		return
	}
	labels := map[int]*Block{}
	for n, l := range p.dense {
		if l != nil && l.block != nil {
			labels[n] = l.block
		}
	}
	for n, l := range p.sparse {
		labels[n] = l.block
	}
	p.labels[p.fn] = labels
}

func (p *parser) lookup(name token) *local {
	if name.numbered {
		return p.lookupNumber(p.number(name))
	}
	l := p.named[name.text]
	if l == nil {
		l = &p.locals.take(1)[0]
		p.named[name.text] = l
	}
	return l
}

func (p *parser) lookupNumber(n int) *local {
	if n >= denseLocals {
		if p.sparse[n] == nil {
			p.sparse[n] = new(local)
		}
		return p.sparse[n]
	}
	if n >= len(p.dense) {
		p.dense = slices.Grow(p.dense, n+1-len(p.dense))[:n+1]
	}
	if p.dense[n] == nil {
		p.dense[n] = &p.locals.take(1)[0]
	}
	return p.dense[n]
}

// define marks a name as defined, and returns the name to keep. An empty one takes the next number.
func (p *parser) define(name token) (l *local, kept string) {
	if name.numbered || name.text == "" {
		n := p.nextNumber
		if name.numbered {
			n = p.number(name)
		}
		if n < p.nextNumber {
			p.failAt(name.line, "%%%d is out of order: the next free number is %d", n, p.nextNumber)
		}
		l, p.nextNumber = p.lookupNumber(n), n+1
	} else if l, kept = p.lookup(name), name.text; l.defined {
		p.failAt(name.line, "%%%s is defined twice", name.text)
	}
	l.defined = true
	return l, kept
}

func (p *parser) defineValue(v *Value, name token) {
	var l *local
	l, v.Name = p.define(name)
	v.uses = p.uses.take(2)[:0]
	if l.block != nil {
		p.failAt(l.line, "%%%s is used as a label, but is a value", l.name)
	}
	if placeholder := l.value; placeholder != nil {
		if placeholder.Type != v.Type {
			p.failAt(l.line, "%%%s has type %s, but is used as %s", l.name, v.Type, placeholder.Type)
		}
		placeholder.ReplaceAllUses(v)
		placeholder.next = v
	}
	l.value = v
}

func (p *parser) noteEarly(l *local) {
	l.name, l.line = p.tok.text, p.tok.line
	p.early = append(p.early, l)
}

func (p *parser) typedValue() *Value { return p.value(p.valueType()) }

func (p *parser) value(t *Type) *Value {
	if p.tok.kind != tokLocal || p.fn == nil {
		return p.constant(t)
	}
	l := p.lookup(p.tok)
	switch {
	case l.block != nil || t == Label:
		p.fail("%%%s is used both as a label and as a value", p.tok.text)
	case l.value == nil:
		l.value = &Value{Type: t, tracked: true}
		p.noteEarly(l)
	case l.value.Type != t:
		p.fail("%%%s has type %s, but is used as %s", p.tok.text, l.value.Type, t)
	}
	p.next()
	return l.value
}

func (p *parser) newBlock() *Block {
	b := &p.blocks.take(1)[0]
	b.Func, b.Preds, b.ordered = p.fn, p.targets.take(2)[:0], true
	return b
}

func (p *parser) blockName() *Block {
	if p.tok.kind != tokLocal {
		p.unexpected("a block's name")
	}
	l := p.lookup(p.tok)
	if l.value != nil {
		p.fail("%%%s is used both as a label and as a value", p.tok.text)
	}
	if l.block == nil {
		l.block = p.newBlock()
		p.noteEarly(l)
	}
	p.next()
	return l.block
}

func (p *parser) label() *Block {
	p.expectWord("label")
	return p.blockName()
}

func (p *parser) block() {
	name := p.tok
	if !p.accept(tokLabel) {
		name = token{line: name.line}
	}
	l, kept := p.define(name)
	if l.value != nil {
		p.failAt(l.line, "%%%s is used as a value, but is a label", l.name)
	}
	if l.block == nil {
		l.block = p.newBlock()
	}
	b, f := l.block, p.fn
	b.Name, b.ID = kept, f.numBlocks
	f.Blocks, f.numBlocks = append(f.Blocks, b), f.numBlocks+1
	for b.Terminator() == nil {
		var records []DebugRecord
		for p.tok.kind == tokHash {
			records = append(records, p.debugRecord())
		}
		if name = p.tok; p.accept(tokLocal) {
			p.expect('=')
		} else {
			name = token{line: name.line}
		}
		v := b.Append(p.instruction())
		v.Line = name.line
		if records != nil {
			v.EnsureExtra().Records = records
		}
		if v.Type != Void {
			p.defineValue(v, name)
		} else if name.kind == tokLocal {
			p.failAt(name.line, "%%%s names an instruction that has no result", name.text)
		}
	}
}

// useListOrder reads and ignores a directive: neither side then sees it, since the printer writes none.
func (p *parser) useListOrder() {
	if p.take() == "uselistorder_bb" {
		p.next()
		p.expect(',')
		p.next()
	} else if p.word() == "label" && p.fn != nil {
		p.label()
	} else {
		p.typedValue()
	}
	p.expect(',')
	p.expect('{')
	for first := true; p.more(first, '}'); first = false {
		p.unsigned()
	}
}
