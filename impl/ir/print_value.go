package ir

import (
	"slices"
	"strconv"
	"strings"
)

var flagWords = [...]struct {
	flags Flags
	word  string
}{
	{InBounds | NUSW, "inbounds"}, {InBounds, "inbounds"}, {NUSW, "nusw"}, {NUW, "nuw"}, {NSW, "nsw"}, {Exact, "exact"},
	{Disjoint, "disjoint"}, {NNeg, "nneg"}, {SameSign, "samesign"}, {Fast, "fast"}, {Reassoc, "reassoc"},
	{NNaN, "nnan"}, {NInf, "ninf"}, {NSZ, "nsz"}, {ARcp, "arcp"}, {Contract, "contract"}, {AFn, "afn"}, {Weak, "weak"},
	{Volatile, "volatile"}, {InAlloca, "inalloca"}, {SwiftError, "swifterror"},
	{Tail, "tail"}, {MustTail, "musttail"}, {NoTail, "notail"}, {Cleanup, "cleanup"},
}

// String spells the flags as they follow an opcode.
func (f Flags) String() string {
	var p printer
	p.flags(f)
	return strings.TrimSuffix(string(p.out), " ")
}

func (p *printer) flags(flags Flags) {
	for i := 0; flags != 0 && i < len(flagWords); i++ {
		if entry := flagWords[i]; flags.Has(entry.flags) {
			p.keyword(entry.word)
			flags &^= entry.flags
		}
	}
}

func (p *printer) typed(v *Value) {
	p.keyword(p.spell(v.Type))
	p.operand(v)
}

func (p *printer) typedList(values []*Value) {
	for i, v := range values {
		p.comma(i)
		p.typed(v)
	}
}

// localName writes the name that the tables give, or the plain one for what is in no function.
func (p *printer) localName(name string) {
	if name == "" {
		p.text("<badref>")
	} else {
		p.text(QuoteName(name))
	}
}

func (p *printer) blockName(b *Block) {
	if p.text("%"); p.names != nil && p.names.fn == b.Func && b.ID < len(p.names.blocks) {
		p.out = p.names.blocks[b.ID].appendTo(p.out)
	} else {
		p.localName(b.Name)
	}
}

func (p *printer) label(before string, b *Block) {
	p.text(before)
	p.text("label ")
	p.blockName(b)
}

func (p *printer) labelList(blocks []*Block) {
	p.text("[")
	for i, b := range blocks {
		p.comma(i)
		p.label("", b)
	}
	p.text("]")
}

func (p *printer) operand(v *Value) {
	if !v.tracked {
		p.constant(v)
	} else if p.text("%"); p.names != nil && p.names.fn != nil && p.names.fn.holds(v) && v.ID < len(p.names.values) {
		p.out = p.names.values[v.ID].appendTo(p.out)
	} else {
		p.localName(v.Name)
	}
}

func (p *printer) constant(v *Value) {
	switch v.Op {
	case ConstInt:
		switch {
		case v.Type == I1:
			p.out = strconv.AppendBool(p.out, !v.Int.IsZero())
		case v.Int.wide == nil:
			p.out = strconv.AppendInt(p.out, v.Int.Int64(), 10)
		default:
			p.text(v.Int.String())
		}
	case ConstFloat:
		p.out = appendFloat(p.out, v.Type, v.Int)
	case Zero, Null, Undef, Poison:
		if v.Op == Zero && v.Type == Token {
			p.text("none")
		} else {
			p.text(v.Op.String())
		}
	case Aggregate:
		p.aggregate(v)
	case Splat:
		if lane := v.Args[0]; lane.Op == Null || (lane.Op == ConstInt || lane.Op == ConstFloat) && lane.Int.IsZero() {
			p.text("zeroinitializer")
			return
		}
		p.text("splat (")
		p.typed(v.Args[0])
		p.text(")")
	case Bytes:
		p.text("c" + quoteString(v.Extra.Text))
	case GlobalRef:
		p.globalName(v.Global)
	case BlockAddress:
		p.blockAddress(v.Blocks[0])
	case OpaqueConst:
		if p.keyword(v.Extra.Text); v.Extra.Text != "ptrauth" {
			p.operand(v.Args[0])
			return
		}
		p.text("(")
		p.typedList(v.Args)
		p.text(")")
	case InlineAsm:
		p.keyword("asm")
		p.keyword(v.Extra.Keywords)
		p.text(quoteString(v.Extra.Text) + ", " + quoteString(v.Extra.Constraints))
	case MetadataValue:
		p.node(v.Extra.Node)
	default:
		if p.opcode(v); v.Extra != nil {
			p.keyword(v.Extra.Keywords)
		}
		p.text("(")
		p.operation(v)
		p.text(")")
	}
}

func (p *printer) aggregate(v *Value) {
	opening, closing := "{ ", " }"
	switch {
	case v.Type.Kind == VectorKind:
		opening, closing = "<", ">"
	case len(v.Args) == 0:
		opening, closing = "zeroinitializer", ""
		if v.Type.Kind == ArrayKind { // LLVM reads [] as poison, which differs in its text alone
			opening = "[]"
		}
	case v.Type.Kind == ArrayKind:
		opening, closing = "[", "]"
	case v.Type.Packed:
		opening, closing = "<{ ", " }>"
	}
	p.text(opening)
	p.typedList(v.Args)
	p.text(closing)
}

func (p *printer) blockAddress(b *Block) {
	if p.otherNames == nil {
		p.otherNames = map[*Func]*Names{}
	}
	if p.otherNames[b.Func] == nil {
		p.otherNames[b.Func] = NamesOf(b.Func)
	}
	p.text("blockaddress(")
	p.globalName(&b.Func.Global)
	p.text(", " + p.otherNames[b.Func].Block(b) + ")")
}

func (p *printer) opcode(v *Value) {
	const leading = Tail | MustTail | NoTail
	p.flags(v.Flags & leading)
	p.keyword(v.Op.String())
	if (v.Op == Load || v.Op == Store) && v.IsAtomic() {
		p.keyword("atomic")
	}
	if p.flags(v.Flags &^ (leading | Cleanup)); v.Op == ICmp || v.Op == FCmp {
		p.keyword(v.Pred.String())
	}
}

func (p *printer) instruction(v *Value) {
	if v.Type != Void {
		p.operand(v)
		p.text(" = ")
	}
	switch p.opcode(v); {
	case v.Op.IsCall():
		p.call(v)
	case v.Op.IsTerminator():
		p.terminator(v)
	case v.Op == Phi:
		p.typ(v.Type)
		for i, arg := range v.Args {
			if i > 0 {
				p.text(",")
			}
			p.text(" [ ")
			p.operand(arg)
			p.text(", ")
			p.blockName(v.Blocks[i])
			p.text(" ]")
		}
	case v.Op >= Alloca && v.Op <= AtomicRMW && v.Op != GEP:
		p.memoryAccess(v)
	case v.Op > Call:
		p.rareInstruction(v)
	default:
		p.operation(v)
	}
	p.attachments(v.Meta, ", ")
}

// operation writes the operands of what can be an instruction as well as a constant expression.
func (p *printer) operation(v *Value) {
	if v.tracked && (v.Op.IsBinary() || v.Op == ICmp || v.Op == FCmp) {
		p.typed(v.Args[0])
		p.text(", ")
		p.operand(v.Args[1])
		return
	}
	if v.Op == GEP {
		p.typ(v.Elem)
		p.text(", ")
	}
	switch p.typedList(v.Args); {
	case v.Op.IsCast():
		p.text(" to ")
		p.typ(v.Type)
	case v.Op == ShuffleVector:
		p.shuffleMask(v)
	case v.Op == ExtractValue || v.Op == InsertValue:
		for _, index := range v.Extra.Indices {
			p.text(", ")
			p.number(index)
		}
	}
}

func (p *printer) shuffleMask(v *Value) {
	mask := v.Extra.Indices
	if p.text(", <"); v.Type.Scalable {
		p.text("vscale x ")
	}
	p.number(len(mask))
	p.text(" x i32> ")
	switch {
	case !slices.ContainsFunc(mask, func(i int) bool { return i != 0 }):
		p.text("zeroinitializer")
	case slices.Max(mask) < 0:
		p.text("poison")
	default:
		p.text("<")
		for i, index := range mask {
			if p.comma(i); index < 0 {
				p.text("i32 poison")
			} else {
				p.text("i32 ")
				p.number(index)
			}
		}
		p.text(">")
	}
}

func (p *printer) memoryAccess(v *Value) {
	switch v.Op {
	case Alloca:
		p.typ(v.Elem)
		if count := v.Args[0]; count.Op != ConstInt || count.Type != I32 || !count.Int.IsOne() {
			p.text(", ")
			p.typed(count)
		}
	case Load:
		p.typ(v.Type)
		p.text(", ")
		p.typed(v.Args[0])
	case AtomicRMW:
		p.keyword(v.Extra.Text)
		fallthrough
	default:
		p.typedList(v.Args)
	}
	if v.IsAtomic() {
		if v.Op != Fence {
			p.text(" ")
		}
		if v.Extra.SyncScope != "" {
			p.keyword("syncscope(" + quoteString(v.Extra.SyncScope) + ")")
		}
		if p.text(v.Extra.Ordering); v.Op == CmpXchg {
			p.text(" " + v.Extra.FailureOrdering)
		}
	}
	if v.Align != 0 {
		p.text(", align ")
		p.number(int(v.Align))
	}
	if v.Op == Alloca && v.Type.Space != 0 {
		p.text(", addrspace(" + strconv.Itoa(v.Type.Space) + ")")
	}
}

func (p *printer) terminator(v *Value) {
	switch v.Op {
	case Ret, Resume:
		if p.typedList(v.Args); len(v.Args) == 0 {
			p.text("void")
		}
	case Br:
		p.label("", v.Blocks[0])
	case CondBr:
		p.typed(v.Args[0])
		p.label(", ", v.Blocks[0])
		p.label(", ", v.Blocks[1])
	case Switch:
		p.typed(v.Args[0])
		p.label(", ", v.Blocks[0])
		p.text(" [")
		for i := 1; i < len(v.Args); i++ {
			p.text("\n    ")
			p.typed(v.Args[i])
			p.label(", ", v.Blocks[i])
		}
		p.text("\n  ]")
	case IndirectBr:
		p.typed(v.Args[0])
		p.text(", ")
		p.labelList(v.Blocks)
	case CatchSwitch:
		handlers := len(v.Blocks)
		if v.Extra != nil && v.Extra.Keywords == unwindsToLabel {
			handlers--
		}
		p.pad("within ", v)
		p.labelList(v.Blocks[:handlers])
		p.text(" ")
		p.unwindTarget(v.Blocks[handlers:])
	case CatchRet:
		p.pad("from ", v)
		p.label("to ", v.Blocks[0])
	case CleanupRet:
		p.pad("from ", v)
		p.unwindTarget(v.Blocks)
	case Unreachable:
		p.out = p.out[:len(p.out)-1]
	}
}

func (p *printer) pad(keyword string, v *Value) {
	p.text(keyword)
	p.operand(v.Args[0])
	p.text(" ")
}

func (p *printer) unwindTarget(blocks []*Block) {
	if len(blocks) == 0 {
		p.text("unwind to caller")
	} else {
		p.label("unwind ", blocks[0])
	}
}

func (p *printer) rareInstruction(v *Value) {
	switch v.Op {
	case VAArg:
		p.typed(v.Args[0])
		p.text(", ")
		p.typ(v.Type)
	case LandingPad:
		if p.typ(v.Type); v.Flags.Has(Cleanup) {
			p.text("\n          cleanup")
		}
		for _, clause := range v.Args {
			if clause.Type.Kind == ArrayKind {
				p.text("\n          filter ")
			} else {
				p.text("\n          catch ")
			}
			p.typed(clause)
		}
	default:
		p.pad("within ", v)
		p.text("[")
		p.typedList(v.Args[1:])
		p.text("]")
	}
}

func (p *printer) call(v *Value) {
	extra := v.Extra
	if extra == nil {
		extra = &Extra{}
	}
	p.keyword(extra.CallConv)
	p.resultAttrs(extra.RetAttrs)
	if p.keyword(extra.Keywords); v.Elem.Variadic {
		p.keyword(p.spell(v.Elem))
	} else {
		p.keyword(p.spell(v.Type))
	}
	p.operand(v.Args[len(v.Args)-1])
	p.text("(")
	args := v.CallArgs()
	for i, arg := range args {
		p.comma(i)
		p.typ(arg.Type)
		p.valueAttrs(v.ArgAttrs(i))
		p.text(" ")
		p.operand(arg)
	}
	if v.Flags.Has(MustTail) && v.Block != nil && v.Block.Func.ValueType.Variadic {
		p.comma(len(args))
		p.text("...")
	}
	p.text(")")
	p.functionAttrs(extra.Attrs)
	p.bundles(extra.Bundles, v.Args[len(args):])
	if v.Op == Call {
		return
	}
	if p.label("\n          to ", v.Blocks[0]); v.Op == Invoke {
		p.label(" unwind ", v.Blocks[1])
	} else {
		p.text(" ")
		p.labelList(v.Blocks[1:])
	}
}

func (p *printer) bundles(bundles []Bundle, operands []*Value) {
	if len(bundles) == 0 {
		return
	}
	p.text(" [ ")
	for i, bundle := range bundles {
		p.comma(i)
		p.text(quoteString(bundle.Tag) + "(")
		p.typedList(operands[:bundle.Count])
		p.text(")")
		operands = operands[bundle.Count:]
	}
	p.text(" ]")
}
