package ir

import (
	"slices"
	"strconv"
	"strings"
)

var opsByName = func() map[string]Op {
	ops := map[string]Op{}
	for op := Ret; op < numOps; op++ {
		if op != CondBr {
			ops[op.String()] = op
		}
	}
	return ops
}()

func flagNamed(word string) Flags {
	switch word {
	case "nuw":
		return NUW
	case "nsw":
		return NSW
	case "exact":
		return Exact
	case "disjoint":
		return Disjoint
	case "nneg":
		return NNeg
	case "samesign":
		return SameSign
	case "inbounds":
		return InBounds | NUSW
	case "nusw":
		return NUSW
	case "nnan":
		return NNaN
	case "ninf":
		return NInf
	case "nsz":
		return NSZ
	case "arcp":
		return ARcp
	case "contract":
		return Contract
	case "afn":
		return AFn
	case "reassoc":
		return Reassoc
	case "fast":
		return Fast
	case "volatile":
		return Volatile
	case "weak":
		return Weak
	case "inalloca":
		return InAlloca
	case "swifterror":
		return SwiftError
	}
	return 0
}

// AllowedFlags returns the flags that LLVM 22 accepts on the operation. On a phi, select or call, the fast-math ones
// also need a floating-point result.
func (op Op) AllowedFlags() Flags {
	switch op {
	case Add, Sub, Mul, Shl, Trunc:
		return NUW | NSW
	case UDiv, SDiv, LShr, AShr:
		return Exact
	case Or:
		return Disjoint
	case ZExt, UIToFP:
		return NNeg
	case ICmp:
		return SameSign
	case GEP:
		return InBounds | NUSW | NUW
	case FAdd, FSub, FMul, FDiv, FRem, FNeg, FCmp, FPTrunc, FPExt, Select, Phi:
		return Fast
	case Call:
		return Fast | Tail | MustTail | NoTail
	case Load, Store, AtomicRMW:
		return Volatile
	case CmpXchg:
		return Volatile | Weak
	case Alloca:
		return InAlloca | SwiftError
	case LandingPad:
		return Cleanup
	}
	return 0
}

// flags reads the keywords after an opcode, a compare's predicate included.
func (p *parser) flags(v *Value) {
	for allowed := v.Op.AllowedFlags(); allowed != 0; p.next() {
		flag := flagNamed(p.word())
		if flag == 0 || !allowed.Has(flag) {
			break
		}
		v.Flags |= flag
	}
	if v.Op != ICmp && v.Op != FCmp {
		return
	}
	first, last := EQ, SLE
	if v.Op == FCmp {
		first, last = FFalse, FTrue
	}
	at := slices.Index(predNames[first:last+1], p.word())
	if at < 0 {
		p.unexpected("a predicate of " + v.Op.String())
	}
	v.Pred = first + Pred(at)
	p.next()
}

func (p *parser) instruction() *Value {
	v := p.newValue(opsByName[p.word()], Void)
	if v.Op == Invalid {
		switch p.oneOf("tail", "musttail", "notail") {
		case "tail":
			v.Flags = Tail
		case "musttail":
			v.Flags = MustTail
		case "notail":
			v.Flags = NoTail
		default:
			p.unexpected("an instruction")
		}
		if v.Op = Call; p.word() != "call" {
			p.unexpected("'call'")
		}
	}
	v.tracked = true
	p.next()
	p.flags(v)
	base := len(p.valueStack)
	switch op := v.Op; {
	case op.IsCall():
		p.call(v)
	case op.IsTerminator():
		p.terminator(v)
	case op == Phi:
		p.phi(v)
	case op >= Alloca && op <= AtomicRMW && op != GEP:
		p.memoryAccess(v)
	case op > Call:
		p.rareInstruction(v)
	default:
		p.operation(v)
	}
	v.Args = p.operands.pop(&p.valueStack, base)
	for i, arg := range v.Args {
		arg.addUse(v, i)
	}
	var few [8]Attachment
	attached := few[:0]
	for p.accept(',') {
		attached = append(attached, p.attachment())
	}
	v.Meta = p.attached.copyOf(attached)
	return v
}

// moreOperands takes a comma, unless it leads to the instruction's metadata.
func (p *parser) moreOperands() bool {
	if p.tok.kind != ',' {
		return false
	}
	before := p.lexer
	if p.next(); p.tok.kind == tokMeta {
		p.lexer = before
		return false
	}
	return true
}

// operand reads a typed operand of an instruction or constant expression onto the stack.
func (p *parser) operand(user *Value) *Value {
	var v *Value
	if user.tracked {
		v = p.typedValue()
	} else {
		v = p.typedConstant()
	}
	p.push(v)
	return v
}

func (p *parser) nextOperand(user *Value) *Value {
	p.expect(',')
	return p.operand(user)
}

// operation reads the operands of what can be an instruction as well as a constant expression.
func (p *parser) operation(v *Value) {
	if v.Op == GEP {
		p.gep(v)
		return
	}
	v.Type = p.operand(v).Type
	switch op := v.Op; {
	case op.IsBinary() || op == ICmp || op == FCmp:
		if p.expect(','); v.tracked {
			p.push(p.value(v.Type))
		} else {
			p.operand(v)
		}
		if !op.IsBinary() {
			v.Type = p.withScalar(v.Type, I1)
		}
	case op.IsCast():
		p.expectWord("to")
		v.Type = p.valueType()
	case op == Select:
		v.Type = p.nextOperand(v).Type
		p.nextOperand(v)
	case op == ExtractElement:
		v.Type = v.Type.Scalar()
		p.nextOperand(v)
	case op == InsertElement:
		p.nextOperand(v)
		p.nextOperand(v)
	case op == ShuffleVector:
		p.nextOperand(v)
		p.expect(',')
		p.shuffleMask(v)
	case op == ExtractValue:
		v.Type = p.memberPath(v)
	case op == InsertValue:
		p.nextOperand(v)
		p.memberPath(v)
	}
}

func (p *parser) gep(v *Value) {
	v.Elem = p.valueType()
	v.Type = p.nextOperand(v).Type
	for p.moreOperands() {
		p.acceptWord("inrange") // the spelling up to LLVM 18, which newer releases drop on upgrading too
		if index := p.operand(v); index.Type.IsVector() && !v.Type.IsVector() {
			v.Type = p.withScalar(index.Type, v.Type)
		}
	}
}

func (p *parser) shuffleMask(v *Value) {
	line := p.tok.line
	mask := p.typedConstant()
	if !v.Type.IsVector() || !mask.Type.IsVector() || mask.Type.Elem != I32 || mask.Type.Scalable != v.Type.Scalable {
		p.failAt(line, "shufflevector needs two vectors and a mask of i32")
	}
	indices := make([]int, mask.Type.Len)
	for i := range indices {
		if mask.Op == Zero {
			break
		}
		switch lane := mask.Member(i); {
		case lane != nil && lane.Op == ConstInt:
			indices[i] = int(lane.Int.Uint64())
		case lane != nil && (lane.Op == Undef || lane.Op == Poison):
			indices[i] = -1
		default:
			p.failAt(line, "the mask of a shufflevector must be plain numbers")
		}
	}
	v.Type, v.Extra = p.withScalar(mask.Type, v.Type.Elem), &Extra{Indices: indices}
}

// memberPath reads indices into an aggregate of v's type, and returns the type that they reach.
func (p *parser) memberPath(v *Value) *Type {
	t := v.Type
	v.Extra = new(Extra)
	for p.moreOperands() {
		line := p.tok.line
		i := p.unsigned()
		if !t.IsAggregate() || i >= t.Members() {
			p.failAt(line, "%s has no member %d", t, i)
		}
		t, v.Extra.Indices = t.Member(i), append(v.Extra.Indices, i)
	}
	return t
}

func (p *parser) phi(v *Value) {
	v.Type = p.valueType()
	if p.tok.kind != '[' {
		return
	}
	v.Blocks = p.targets.take(2)[:0]
	for more := true; more; more = p.moreOperands() {
		p.expect('[')
		p.push(p.value(v.Type))
		p.expect(',')
		v.Blocks = append(v.Blocks, p.blockName())
		p.expect(']')
	}
}

func (p *parser) memoryAccess(v *Value) {
	atomic := v.Op >= Fence
	if v.Op == Load || v.Op == Store {
		atomic = p.acceptWord("atomic")
		p.flags(v)
	}
	switch v.Op {
	case Alloca:
		p.alloca(v)
		return
	case Load:
		v.Type = p.valueType()
		p.nextOperand(v)
	case Store:
		p.operand(v)
		p.nextOperand(v)
	case CmpXchg:
		p.operand(v)
		v.Type = StructType("", false, p.nextOperand(v).Type, I1)
		p.nextOperand(v)
	case AtomicRMW:
		v.EnsureExtra().Text = p.oneOf("xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
			"fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")
		if v.Extra.Text == "" {
			p.unexpected("an operation of atomicrmw")
		}
		p.operand(v)
		v.Type = p.nextOperand(v).Type
	}
	if atomic {
		extra := v.EnsureExtra()
		if p.acceptWord("syncscope") {
			p.expect('(')
			extra.SyncScope = p.stringLiteral()
			p.expect(')')
		}
		if extra.Ordering = p.ordering(); v.Op == CmpXchg {
			extra.FailureOrdering = p.ordering()
		}
	}
	if v.Op != Fence && p.moreOperands() {
		v.Align = p.alignment()
	}
}

func (p *parser) ordering() string {
	ordering := p.oneOf("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
	if ordering == "" {
		p.unexpected("a memory ordering")
	}
	return ordering
}

func (p *parser) alloca(v *Value) {
	v.Type, v.Elem = Ptr, p.valueType()
	var count *Value
	for p.moreOperands() {
		switch {
		case p.word() == "align":
			v.Align = p.alignment()
		case p.word() == "addrspace":
			v.Type = PointerType(p.addressSpace(0))
		case count == nil:
			count = p.typedValue()
		default:
			p.unexpected("'align' or 'addrspace'")
		}
	}
	if count == nil {
		count = Const(I32, 1)
	}
	p.push(count)
}

func (p *parser) terminator(v *Value) {
	switch v.Op {
	case Ret:
		if !p.acceptWord("void") {
			p.operand(v)
		} else if p.tok.kind == '(' {
			p.fail(TypedPointerCause)
		}
	case Br:
		if p.word() == "label" {
			v.Blocks = append(p.targets.take(1)[:0], p.label())
			return
		}
		v.Op, v.Blocks = CondBr, p.targets.take(2)
		p.operand(v)
		for i := range v.Blocks {
			p.expect(',')
			v.Blocks[i] = p.label()
		}
	case Switch:
		p.operand(v)
		p.expect(',')
		v.Blocks = append(v.Blocks, p.label())
		for p.expect('['); !p.accept(']'); {
			p.push(p.typedConstant())
			p.expect(',')
			v.Blocks = append(v.Blocks, p.label())
		}
	case IndirectBr:
		p.operand(v)
		p.expect(',')
		p.labelList(v)
	case Resume:
		p.operand(v)
	case CatchSwitch:
		p.pad(v, "within")
		v.Type = Token
		p.labelList(v)
		if p.unwindTarget(v) {
			v.EnsureExtra().Keywords = unwindsToLabel
		}
	case CatchRet:
		p.pad(v, "from")
		p.expectWord("to")
		v.Blocks = append(v.Blocks, p.label())
	case CleanupRet:
		p.pad(v, "from")
		p.unwindTarget(v)
	}
}

// unwindsToLabel in a catchswitch's Keywords says that its last block is no handler.
const unwindsToLabel = "unwind"

func (p *parser) pad(v *Value, keyword string) {
	p.expectWord(keyword)
	p.push(p.value(Token))
	if !v.Op.IsTerminator() {
		v.Type = Token
	}
}

func (p *parser) labelList(v *Value) {
	p.expect('[')
	for first := true; p.more(first, ']'); first = false {
		v.Blocks = append(v.Blocks, p.label())
	}
}

func (p *parser) unwindTarget(v *Value) bool {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
		return false
	}
	v.Blocks = append(v.Blocks, p.label())
	return true
}

func (p *parser) rareInstruction(v *Value) {
	switch v.Op {
	case VAArg:
		p.operand(v)
		p.expect(',')
		v.Type = p.valueType()
	case LandingPad:
		if v.Type = p.valueType(); p.acceptWord("cleanup") {
			v.Flags |= Cleanup
		}
		for p.oneOf("catch", "filter") != "" {
			p.push(p.typedConstant())
		}
	default:
		p.pad(v, "within")
		p.expect('[')
		for first := true; p.more(first, ']'); first = false {
			p.push(p.argument(p.valueType()))
		}
	}
}

func (p *parser) argument(t *Type) *Value {
	if t == MetadataType {
		return p.metadataValue()
	}
	return p.value(t)
}

func (p *parser) call(v *Value) {
	extra := v.EnsureExtra()
	extra.CallConv, extra.RetAttrs = p.callingConvention(), p.valueAttrs()
	program := p.module.Layout.namedSpace("P")
	space := p.addressSpace(program)
	if space != 0 || program != 0 {
		extra.Keywords = "addrspace(" + strconv.Itoa(space) + ")"
	}
	v.Elem = p.anyType()
	if p.tok.kind == tokGlobal && strings.HasPrefix(p.tok.text, "llvm.") {
		p.intrinsicCalls = append(p.intrinsicCalls, v)
	}
	callee := p.callee(PointerType(space))
	p.expect('(')
	base := len(p.typeStack)
	for i := 0; p.more(i == 0, ')'); i++ {
		if v.Flags.Has(MustTail) && p.acceptWord("...") {
			continue
		}
		t := p.valueType()
		if attrs := p.valueAttrs(); attrs != nil {
			v.SetArgAttrs(i, attrs)
		}
		p.push(p.argument(t))
		p.typeStack = append(p.typeStack, t)
	}
	if v.Elem.Kind != FuncKind {
		v.Elem = p.funcType(v.Elem, false, base)
	}
	v.Type, p.typeStack = v.Elem.Elem, p.typeStack[:base]
	p.functionAttrs(&extra.Attrs, nil)
	if p.accept('[') {
		p.bundles(extra)
	}
	p.push(callee)
	if v.Op == Call {
		return
	}
	p.expectWord("to")
	if v.Blocks = append(v.Blocks, p.label()); v.Op == CallBr {
		p.labelList(v)
		return
	}
	p.expectWord("unwind")
	v.Blocks = append(v.Blocks, p.label())
}

func (p *parser) callee(t *Type) *Value {
	if !p.acceptWord("asm") {
		return p.value(t)
	}
	var keywords []string
	for p.tok.kind == tokWord {
		keyword := p.oneOf("sideeffect", "alignstack", "inteldialect", "unwind")
		if keyword == "" {
			p.unexpected("a string")
		}
		keywords = append(keywords, keyword)
	}
	extra := &Extra{Keywords: strings.Join(keywords, " "), Text: p.stringLiteral()}
	p.expect(',')
	extra.Constraints = p.stringLiteral()
	return &Value{Op: InlineAsm, Type: t, Extra: extra}
}

func (p *parser) bundles(extra *Extra) {
	for first := true; p.more(first, ']'); first = false {
		bundle := Bundle{Tag: p.stringLiteral()}
		for p.expect('('); p.more(bundle.Count == 0, ')'); bundle.Count++ {
			p.push(p.argument(p.valueType()))
		}
		extra.Bundles = append(extra.Bundles, bundle)
	}
}
