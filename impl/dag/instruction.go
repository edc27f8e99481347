package dag

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var binaryOps = map[ir.Op]Op{
	ir.Add: Add, ir.Sub: Sub, ir.Mul: Mul, ir.UDiv: UDiv, ir.SDiv: SDiv, ir.URem: URem, ir.SRem: SRem,
	ir.Shl: Shl, ir.LShr: Srl, ir.AShr: Sra, ir.And: And, ir.Or: Or, ir.Xor: Xor,
}

var intrinsicOps = map[string]Op{
	"smin": SMin, "smax": SMax, "umin": UMin, "umax": UMax, "fshl": Fshl, "fshr": Fshr, "abs": Abs,
	"bswap": Bswap, "bitreverse": BitReverse, "ctlz": Ctlz, "cttz": Cttz,
}

// CondOf returns the comparison that an icmp predicate makes.
func CondOf(p ir.Pred) Cond { return [...]Cond{EQ, NE, UGT, UGE, ULT, ULE, GT, GE, LT, LE}[p-ir.EQ] }

func flagsOf(v *ir.Value) (flags Flags) {
	for i, f := range [...]ir.Flags{ir.NUW, ir.NSW, ir.Exact, ir.Disjoint, ir.NNeg} {
		if v.Flags.Has(f) {
			flags |= 1 << i
		}
	}
	return flags
}

func (b *Builder) instruction(v *ir.Value) {
	if v.IsStaticAlloca() {
		return
	}
	n := b.translate(v)
	if v.Type != ir.Void {
		b.define(v, n)
		if usedOutside(v, v.Block) {
			b.export(v)
		}
	}
}

func (b *Builder) constant(v *ir.Value) *Node {
	if b.Lower != nil {
		if n := b.Lower(b, v); n != nil {
			return n
		}
	}
	t := b.TypeOf(v.Type)
	switch {
	case v.Op == ir.Undef || v.Op == ir.Poison:
		return b.Undef(t)
	case v.Op == ir.ConstInt && b.isWide(v.Type):
		return b.wide(v)
	case !t.IsInt():
	case v.Op == ir.ConstInt:
		return b.Const(t, v.Int.Uint64())
	case v.Op == ir.Null:
		return b.Const(t, 0)
	case v.Op == ir.GlobalRef:
		return b.Make(Node{Op: Global, Type: t, Source: v.Global.Ref})
	default:
		if n := b.arithmetic(v, t); n != nil {
			return n
		}
	}
	return b.Make(Node{Op: Opaque, Type: t, Source: v})
}

func (b *Builder) translate(v *ir.Value) *Node {
	if b.Lower != nil {
		if n := b.Lower(b, v); n != nil {
			return n
		}
	}
	if n := b.wide(v); n != nil {
		return n
	}
	t := b.TypeOf(v.Type)
	switch v.Op {
	case ir.Br, ir.Unreachable:
		return nil
	case ir.Load:
		return b.load(v, t)
	case ir.Store:
		value := b.Value(v.Args[0])
		address := b.Value(v.Args[1])
		b.SetRoot(b.Store(b.Flush(), value, address, b.MemOf(v, v.Args[0].Type)))
		return nil
	case ir.Ret:
		args := []*Node{b.control()}
		if len(v.Args) > 0 {
			ext, _ := extension(b.Func.RetAttrs)
			args = b.scatter(args, b.Value(v.Args[0]), ext)
		}
		b.SetRoot(b.Make(Node{Op: Return, Type: Chain(), Source: v}, args...))
		return nil
	case ir.Call:
		return b.call(v, t)
	case ir.Alloca, ir.Fence, ir.CmpXchg, ir.AtomicRMW, ir.VAArg, ir.LandingPad, ir.CatchPad, ir.CleanupPad:
		return b.Effect(v)
	}
	if v.Op.IsTerminator() {
		return b.Effect(v)
	}
	if t.IsInt() {
		if n := b.arithmetic(v, t); n != nil {
			return n
		}
	}
	return b.Opaque(v)
}

// MemOf describes the access of type t that the load or store v makes.
func (b *Builder) MemOf(v *ir.Value, t *ir.Type) Mem {
	align := v.Align
	if align == 0 {
		align = b.Layout.Align(t)
	}
	mem := Mem{Type: b.TypeOf(t), Align: int(min(align, 1<<20)), Volatile: v.Flags.Has(ir.Volatile) || v.IsAtomic(),
		Source: v, Object: ObjectOf(v.Pointer()), Anchor: v.Pointer()}
	isVariable := func(index *ir.Value) bool { return index.Op != ir.ConstInt || index.Type.Bits > 64 }
	for depth := 0; depth < maxDepth; depth++ {
		gep := mem.Anchor
		if gep.Op != ir.GEP || gep.Elem.Scalable || slices.ContainsFunc(gep.Args[1:], isVariable) {
			break
		}
		for _, step := range b.Layout.GEPSteps(gep) {
			if mem.Distance += int64(step.Offset); step.Index != nil {
				mem.Distance += step.Index.Int.Int64() * int64(step.Stride)
			}
		}
		mem.Anchor = gep.Args[0]
	}
	return mem
}

func (b *Builder) load(v *ir.Value, t Type) *Node {
	address, mem := b.Value(v.Args[0]), b.MemOf(v, v.Type)
	if mem.Volatile {
		n := b.Load(t, b.Flush(), address, mem)
		b.SetRoot(n.OutChain())
		return n
	}
	if mem.Object.Op == ir.GlobalRef && mem.Object.Global.Constant {
		return b.Load(t, b.entry, address, mem)
	}
	n := b.Load(t, b.Root(), address, mem)
	b.AddLoad(n.OutChain())
	return n
}

// ObjectOf returns the pointer that a chain of getelementptrs starts from.
func ObjectOf(pointer *ir.Value) *ir.Value {
	for depth := 0; depth < maxDepth && pointer.Op == ir.GEP; depth++ {
		pointer = pointer.Args[0]
	}
	return pointer
}

// operands appends the registers of everything that v uses.
func (b *Builder) operands(args []*Node, v *ir.Value) []*Node {
	for i, a := range v.Args {
		ext := AnyExt
		switch {
		case a.Op == ir.MetadataValue || a.Op == ir.InlineAsm || v.Op == ir.Switch && i > 0:
			continue
		case v.Op.IsCall() && i == len(v.Args)-1 && a.Op == ir.GlobalRef:
			continue
		case v.Op.IsCall():
			ext, _ = extension(v.ArgAttrs(i))
		case v.Op == ir.SIToFP, v.Op == ir.Switch && b.target.prefersSigned(b.TypeOf(a.Type)):
			ext = SExt
		case v.Op == ir.UIToFP || v.Op == ir.Switch || v.Op == ir.Select && i == 0:
			ext = ZExt
		}
		args = b.scatter(args, b.Value(a), ext)
	}
	return args
}

// Opaque returns a node for an instruction without side effects that is not modelled.
func (b *Builder) Opaque(v *ir.Value) *Node {
	args := b.operands(nil, v)
	assert := Invalid
	if v.Op == ir.FCmp || v.Op == ir.ICmp || v.Op == ir.FPToUI {
		assert = AssertZExt
	} else if v.Op == ir.FPToSI {
		assert = AssertSExt
	}
	return b.assemble(b.TypeOf(v.Type), assert, func(t Type, part uint64) *Node {
		return b.Make(Node{Op: Opaque, Type: t, Source: v, Imm: part}, args...)
	})
}

// Effect orders an instruction that is not modelled after all memory operations so far, and returns its result.
func (b *Builder) Effect(v *ir.Value) *Node {
	args := b.operands([]*Node{nil}, v)
	args[0] = b.Flush()
	effect := b.Make(Node{Op: Effect, Type: Chain(), Source: v}, args...)
	b.SetRoot(effect)
	if v.Type == ir.Void {
		return effect
	}
	assert := Invalid
	if v.Extra != nil {
		_, assert = extension(v.Extra.RetAttrs)
	}
	return b.assemble(b.TypeOf(v.Type), assert, func(t Type, part uint64) *Node {
		return b.Make(Node{Op: Receive, Type: t, Source: v, Imm: part}, effect)
	})
}

func (b *Builder) call(v *ir.Value, t Type) *Node {
	name := v.Intrinsic()
	op := intrinsicOps[name]
	switch {
	case name == "assume" || name == "donothing" || name == "experimental.noalias.scope.decl" ||
		name == "va_end" || strings.HasPrefix(name, "dbg."):
		return nil
	case name == "va_start": // the list is a pointer to the next argument
		reg := b.register()
		first, list := b.Make(Node{Op: Opaque, Type: reg, Source: v}), b.Value(v.Args[0])
		b.SetRoot(b.Store(b.Flush(), first, list, Mem{Type: reg, Align: reg.Bits / 8, Object: ObjectOf(v.Args[0])}))
		return nil
	case name == "expect":
		return b.Value(v.Args[0])
	case name == "" || v.Type == ir.Void || takesPointer(v) && !strings.HasPrefix(name, "vector."):
		return b.Effect(v)
	case op == Invalid || !t.IsInt():
		return b.Opaque(v)
	}
	x := b.Value(v.Args[0])
	switch op {
	case SMin, SMax, UMin, UMax:
		return b.Binary(op, x, b.Value(v.Args[1]))
	case Fshl, Fshr:
		y, amount := b.Value(v.Args[1]), b.Value(v.Args[2])
		if x == y {
			return b.Binary(Rotl+op-Fshl, x, amount)
		}
		return b.Make(Node{Op: op, Type: t}, x, y, amount)
	}
	return b.Unary(op, t, x)
}

func takesPointer(call *ir.Value) bool {
	for _, a := range call.CallArgs() {
		if a.Type.Scalar().IsPointer() {
			return true
		}
	}
	return false
}

// arithmetic translates an instruction or constant expression on scalar integers, or returns nil.
func (b *Builder) arithmetic(v *ir.Value, t Type) *Node {
	for _, a := range v.Args {
		if !b.TypeOf(a.Type).IsInt() {
			return nil
		}
	}
	switch v.Op {
	case ir.ZExt:
		x := b.Value(v.Args[0])
		if v.Flags.Has(ir.NNeg) && x.Op == Trunc && b.SignBits(x.X()) > x.X().Bits()-x.Bits() {
			return b.Resize(SExt, t, x.X()) // either extension will do, and this one is done
		}
		return b.Unary(ZExt, t, x)
	case ir.Trunc:
		x := b.Value(v.Args[0])
		if n := b.simplifyUnary(Trunc, t, x); n != nil {
			return n
		}
		return b.Make(Node{Op: Trunc, Type: t, Flags: flagsOf(v)}, x)
	case ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr, ir.BitCast, ir.AddrSpaceCast:
		return b.Resize(ZExt, t, b.Value(v.Args[0]))
	case ir.SExt:
		return b.Unary(SExt, t, b.Value(v.Args[0]))
	case ir.Freeze:
		return b.Unary(Freeze, t, b.Value(v.Args[0]))
	case ir.ICmp:
		return b.Compare(t, b.Value(v.Args[0]), b.Value(v.Args[1]), CondOf(v.Pred))
	case ir.Select:
		return b.Select(b.Value(v.Args[0]), b.Value(v.Args[1]), b.Value(v.Args[2]))
	case ir.GEP:
		return b.address(v)
	}
	op := binaryOps[v.Op]
	if op == Invalid {
		return nil
	}
	x, y := b.Value(v.Args[0]), b.Value(v.Args[1])
	if op.isShift() {
		y = b.Resize(ZExt, b.register(), y)
	}
	return b.Flagged(op, x, y, flagsOf(v))
}

func (b *Builder) address(gep *ir.Value) *Node {
	sum := b.Value(gep.Args[0])
	for _, step := range b.Layout.GEPSteps(gep) {
		var term *Node
		switch {
		case step.Scalable:
			return nil
		case step.Index == nil:
			term = b.Const(sum.Type, step.Offset)
		case step.Index.Op == ir.ConstInt:
			term = b.Const(sum.Type, uint64(step.Index.Int.Int64())*step.Stride)
		case isPow2(step.Stride) && log2(step.Stride) < sum.Bits():
			term = b.shift(Shl, b.Resize(SExt, sum.Type, b.Value(step.Index)), log2(step.Stride))
		default:
			term = b.BinaryConst(Mul, b.Resize(SExt, sum.Type, b.Value(step.Index)), step.Stride)
		}
		sum = b.Binary(Add, sum, term)
	}
	return sum
}
