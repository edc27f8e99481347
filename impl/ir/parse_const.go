package ir

import (
	"math/big"
	"strconv"
	"strings"
)

func (p *parser) typedConstant() *Value { return p.constant(p.valueType()) }

func (p *parser) constant(t *Type) *Value {
	switch p.tok.kind {
	case tokNumber:
		return p.numberConstant(t)
	case tokGlobal:
		return p.globalRef(t)
	case '[', '{', '<':
		return p.aggregate(t)
	case tokWord:
		return p.wordConstant(t)
	}
	p.unexpected("a constant of type " + t.text)
	return nil
}

func (p *parser) wordConstant(t *Type) *Value {
	word, fits := p.tok.text, t != Label && t != MetadataType
	var v *Value
	switch word {
	case "true", "false":
		v, fits = Bool(word == "true"), t == I1
	case "null":
		v, fits = p.newValue(Null, t), t.IsPointer()
	case "none":
		v, fits = ZeroOf(t), t == Token
	case "zeroinitializer":
		v = ZeroOf(t)
	case "undef":
		v = p.newValue(Undef, t)
	case "poison":
		v = p.newValue(Poison, t)
	case "c":
		p.next()
		text := p.stringLiteral()
		if t.Kind != ArrayKind || t.Elem != I8 || t.Len != len(text) {
			p.fail("a string of %d bytes is no %s", len(text), t)
		}
		return &Value{Op: Bytes, Type: t, Extra: &Extra{Text: text}}
	default:
		if strings.HasPrefix(word, "u0x") || strings.HasPrefix(word, "s0x") {
			return p.numberConstant(t)
		}
		return p.constantExpression(t)
	}
	if !fits {
		p.fail("%s is no constant of type %s", word, t)
	}
	p.next()
	return v
}

func (p *parser) numberConstant(t *Type) *Value {
	v, ok := p.newValue(ConstInt, t), false
	if len(p.tok.text) > MaxIntBits {
		p.overLimit("the length of a number", MaxIntBits)
	}
	switch t.Kind {
	case IntKind:
		v.Int, ok = parseInt(p.tok.text, t.Bits)
	case FloatKind:
		v.Op = ConstFloat
		v.Int, ok = parseFloat(p.tok.text, t)
	}
	if !ok {
		p.fail("%.40s is no constant of type %s", p.tok.text, t)
	}
	p.next()
	return v
}

// parseInt truncates a literal that is too wide, as LLVM does.
func parseInt(text string, width int) (Int, bool) {
	if text[0] == 'u' || text[0] == 's' {
		n, ok := new(big.Int).SetString(text[3:], 16)
		if !ok {
			return Int{}, false
		}
		if text[0] == 's' && n.Sign() > 0 {
			return BigInt(n.BitLen(), n).SExt(width), true
		}
		return wrap(width, n), true
	}
	if !allDigits(strings.TrimPrefix(text, "-")) {
		return Int{}, false
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return NewInt(width, n), true
	}
	n, _ := new(big.Int).SetString(text, 10)
	return wrap(width, n), true
}

func (p *parser) aggregate(t *Type) *Value {
	p.descend()
	line, opening := p.tok.line, p.tok.kind
	p.next()
	packed := opening == '<' && p.accept('{')
	kind, closing := StructKind, tokenKind('}')
	if opening == '[' {
		kind, closing = ArrayKind, ']'
	} else if opening == '<' && !packed {
		kind, closing = VectorKind, '>'
	}
	v := p.newValue(Aggregate, t)
	v.Args = p.constantList(closing)
	if packed {
		p.expect('>')
	}
	fits := t.Kind == kind && t.Packed == packed && !t.Scalable && !t.Opaque && t.Members() == len(v.Args)
	for i := 0; fits && i < len(v.Args); i++ {
		fits = v.Args[i].Type == t.Member(i)
	}
	if !fits {
		p.failAt(line, "the constant's members do not match its type %s", t)
	}
	p.depth--
	return v
}

func (p *parser) constantList(closing tokenKind) []*Value {
	base := len(p.valueStack)
	for first := true; p.more(first, closing); first = false {
		p.push(p.typedConstant())
	}
	return p.operands.pop(&p.valueStack, base)
}

func (p *parser) push(v *Value) { p.valueStack = append(p.valueStack, v) }

// constantExpression reads a constant that starts with a keyword and has operands. A nil type accepts any.
func (p *parser) constantExpression(t *Type) *Value {
	p.descend()
	line := p.tok.line
	var v *Value
	switch word := p.word(); word {
	case "splat":
		p.next()
		p.expect('(')
		lane := p.typedConstant()
		if t == nil || !t.IsVector() || t.Elem != lane.Type {
			p.fail("a splat of %s does not have the type that it is given", lane.Type)
		}
		p.expect(')')
		v = SplatOf(t, lane)
	case "blockaddress":
		v = p.blockAddress(t)
	case "dso_local_equivalent", "no_cfi":
		if p.next(); p.tok.kind != tokGlobal || t == nil {
			p.unexpected("a function's name")
		}
		v = &Value{Op: OpaqueConst, Type: t, Args: []*Value{p.globalRef(t)}, Extra: &Extra{Text: word}}
	case "ptrauth":
		p.next()
		p.expect('(')
		v = &Value{Op: OpaqueConst, Type: Ptr, Args: p.constantList(')'), Extra: &Extra{Text: word}}
	default:
		v = p.constantOperation()
	}
	if t != nil && v.Type != t {
		p.failAt(line, "the constant has type %s, not %s", v.Type, t)
	}
	p.depth--
	return v
}

// constantOperation also reads the operations that only older releases allow in a constant.
func (p *parser) constantOperation() *Value {
	op := opsByName[p.word()]
	if op < Add || op > InsertValue || op == Freeze || op >= Phi && op <= AtomicRMW && op != GEP {
		p.unexpected("a value")
	}
	p.next()
	v := p.newValue(op, nil)
	p.flags(v)
	if p.acceptWord("inrange") {
		v.EnsureExtra().Keywords = "inrange(" + p.parenthesised() + ")"
	}
	p.expect('(')
	base := len(p.valueStack)
	p.operation(v)
	v.Args = p.operands.pop(&p.valueStack, base)
	p.expect(')')
	return upgradeSplat(v)
}

type blockAddress struct {
	value       *Value
	owner, name token
}

func (p *parser) blockAddress(t *Type) *Value {
	if t == nil || !t.IsPointer() {
		p.fail("a blockaddress is a pointer")
	}
	p.next()
	p.expect('(')
	address := blockAddress{value: &Value{Op: BlockAddress, Type: t}, owner: p.tok}
	if !p.accept(tokGlobal) {
		p.unexpected("a function's name")
	}
	p.expect(',')
	if address.name = p.tok; !p.accept(tokLocal) {
		p.unexpected("a block's name")
	}
	p.expect(')')
	p.blockAddresses = append(p.blockAddresses, address)
	return address.value
}

func (p *parser) resolveBlockAddresses() {
	for _, address := range p.blockAddresses {
		var target *Block
		if ref := p.globals[address.owner.symbol()]; ref != nil && ref.Global.Func != nil {
			target = p.findBlock(ref.Global.Func, address.name)
		}
		if target == nil {
			p.failAt(address.name.line, "@%s has no block %%%s", address.owner.text, address.name.text)
		}
		target.AddressTaken, address.value.Blocks = true, []*Block{target}
	}
}

func (p *parser) findBlock(f *Func, name token) *Block {
	if name.numbered {
		return p.labels[f][p.number(name)]
	}
	for _, b := range f.Blocks {
		if b.Name == name.text {
			return b
		}
	}
	return nil
}
