package typed

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (w *writer) body(f *ir.Func) {
	phis := make([]*llir.InstPhi, f.NumValues())
	clear(w.hoisted)
	for _, b := range f.Blocks {
		w.block = w.blocks[b.ID]
		for v := range b.Instrs() {
			w.checkFlags(v)
			switch {
			case v.Op.IsTerminator():
				w.block.Term = w.terminator(v)
			case v.Op == ir.Phi:
				phis[v.ID] = &llir.InstPhi{LocalIdent: w.ident(v), Typ: w.resultType(v), FastMathFlags: w.fastMath(v)}
				w.block.Insts = append(w.block.Insts, phis[v.ID])
			case !strings.HasPrefix(v.Intrinsic(), "dbg."):
				converted := w.instruction(v)
				w.block.Insts = append(w.block.Insts, converted)
			}
		}
	}
	for _, b := range f.Blocks {
		w.blocks[b.ID].Insts = append(w.blocks[b.ID].Insts, w.hoisted[b]...)
	}
	for _, b := range f.Blocks {
		for phi := range b.Phis() {
			w.inputs(phi, phis[phi.ID])
		}
	}
}

// inputs casts at the end of each predecessor, once even if it has several edges.
func (w *writer) inputs(phi *ir.Value, out *llir.InstPhi) {
	if len(phi.Args) == 0 {
		w.cannot("a phi without inputs")
	}
	converted := map[*ir.Block]value.Value{}
	for i, from := range phi.Blocks {
		if w.block = w.blocks[from.ID]; converted[from] == nil {
			converted[from] = w.operand(phi.Args[i], out.Typ)
		}
		out.Incs = append(out.Incs, &llir.Incoming{X: converted[from], Pred: w.block})
	}
}

func (w *writer) fastMath(v *ir.Value) []enum.FastMathFlag {
	var flags []enum.FastMathFlag
	for word := range strings.FieldsSeq((v.Flags & ir.Fast).String()) {
		flags = append(flags, keyword[enum.FastMathFlag](w, word))
	}
	return flags
}

func overflow(v *ir.Value) []enum.OverflowFlag {
	var flags []enum.OverflowFlag
	if v.Flags.Has(ir.NUW) {
		flags = append(flags, enum.OverflowFlagNUW)
	}
	if v.Flags.Has(ir.NSW) {
		flags = append(flags, enum.OverflowFlagNSW)
	}
	return flags
}

func (w *writer) instruction(v *ir.Value) llir.Instruction {
	id, meta, args := w.ident(v), w.attachments(v.Meta), v.Args
	switch {
	case v.Op.IsBinary():
		return w.binary(v, id, meta)
	case v.Op.IsCast():
		return w.cast(v, id, meta)
	case v.Op >= ir.Alloca && v.Op <= ir.AtomicRMW:
		return w.memoryAccess(v, id, meta)
	}
	t := w.resultType(v)
	switch v.Op {
	case ir.FNeg:
		return &llir.InstFNeg{LocalIdent: id, X: w.plain(args[0]), FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.Freeze:
		return &llir.InstFreeze{LocalIdent: id, X: w.operand(args[0], t), Metadata: meta}
	case ir.ICmp:
		x := w.natural(args[0])
		return &llir.InstICmp{LocalIdent: id, Pred: keyword[enum.IPred](w, v.Pred.String()), X: x,
			Y: w.operand(args[1], x.Type()), Typ: t, Metadata: meta}
	case ir.FCmp:
		return &llir.InstFCmp{LocalIdent: id, Pred: keyword[enum.FPred](w, v.Pred.String()), X: w.plain(args[0]),
			Y: w.plain(args[1]), Typ: t, FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.Select:
		return &llir.InstSelect{LocalIdent: id, Cond: w.plain(args[0]), ValueTrue: w.operand(args[1], t),
			ValueFalse: w.operand(args[2], t), FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.ExtractElement:
		return &llir.InstExtractElement{LocalIdent: id, X: w.operand(args[0], shaped(t, args[0].Type)),
			Index: w.plain(args[1]), Typ: t, Metadata: meta}
	case ir.InsertElement:
		return &llir.InstInsertElement{LocalIdent: id, X: w.operand(args[0], t), Elem: w.operand(args[1], laneOf(t)),
			Index: w.plain(args[2]), Metadata: meta}
	case ir.ShuffleVector:
		source := shaped(laneOf(t), args[0].Type)
		return &llir.InstShuffleVector{LocalIdent: id, X: w.operand(args[0], source), Y: w.operand(args[1], source),
			Mask: w.mask(v), Metadata: meta}
	case ir.ExtractValue:
		return &llir.InstExtractValue{LocalIdent: id, X: w.plain(args[0]), Indices: path(v), Typ: t, Metadata: meta}
	case ir.InsertValue:
		return &llir.InstInsertValue{LocalIdent: id, X: w.plain(args[0]), Elem: w.plain(args[1]), Indices: path(v),
			Typ: t, Metadata: meta}
	case ir.Call:
		return w.call(v)
	case ir.VAArg:
		return &llir.InstVAArg{LocalIdent: id, ArgList: w.plain(args[0]), ArgType: t, Metadata: meta}
	case ir.LandingPad:
		pad := &llir.InstLandingPad{LocalIdent: id, ResultType: t, Cleanup: v.Flags.Has(ir.Cleanup), Metadata: meta}
		for _, arg := range args {
			clause := &llir.Clause{Type: enum.ClauseTypeCatch, X: w.plain(arg)}
			if arg.Type.Kind == ir.ArrayKind {
				clause.Type = enum.ClauseTypeFilter
			}
			pad.Clauses = append(pad.Clauses, clause)
		}
		return pad
	}
	w.cannot(v.Op.String())
	return nil
}

func path(v *ir.Value) []uint64 {
	indices := make([]uint64, len(v.Extra.Indices))
	for i, index := range v.Extra.Indices {
		indices[i] = uint64(index)
	}
	return indices
}

func (w *writer) binary(v *ir.Value, id llir.LocalIdent, meta llir.Metadata) llir.Instruction {
	x, y, exact := w.plain(v.Args[0]), w.plain(v.Args[1]), v.Flags.Has(ir.Exact)
	switch v.Op {
	case ir.Add:
		return &llir.InstAdd{LocalIdent: id, X: x, Y: y, OverflowFlags: overflow(v), Metadata: meta}
	case ir.Sub:
		return &llir.InstSub{LocalIdent: id, X: x, Y: y, OverflowFlags: overflow(v), Metadata: meta}
	case ir.Mul:
		return &llir.InstMul{LocalIdent: id, X: x, Y: y, OverflowFlags: overflow(v), Metadata: meta}
	case ir.Shl:
		return &llir.InstShl{LocalIdent: id, X: x, Y: y, OverflowFlags: overflow(v), Metadata: meta}
	case ir.UDiv:
		return &llir.InstUDiv{LocalIdent: id, X: x, Y: y, Exact: exact, Metadata: meta}
	case ir.SDiv:
		return &llir.InstSDiv{LocalIdent: id, X: x, Y: y, Exact: exact, Metadata: meta}
	case ir.LShr:
		return &llir.InstLShr{LocalIdent: id, X: x, Y: y, Exact: exact, Metadata: meta}
	case ir.AShr:
		return &llir.InstAShr{LocalIdent: id, X: x, Y: y, Exact: exact, Metadata: meta}
	case ir.URem:
		return &llir.InstURem{LocalIdent: id, X: x, Y: y, Metadata: meta}
	case ir.SRem:
		return &llir.InstSRem{LocalIdent: id, X: x, Y: y, Metadata: meta}
	case ir.And:
		return &llir.InstAnd{LocalIdent: id, X: x, Y: y, Metadata: meta}
	case ir.Or:
		return &llir.InstOr{LocalIdent: id, X: x, Y: y, Metadata: meta}
	case ir.Xor:
		return &llir.InstXor{LocalIdent: id, X: x, Y: y, Metadata: meta}
	case ir.FAdd:
		return &llir.InstFAdd{LocalIdent: id, X: x, Y: y, FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.FSub:
		return &llir.InstFSub{LocalIdent: id, X: x, Y: y, FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.FMul:
		return &llir.InstFMul{LocalIdent: id, X: x, Y: y, FastMathFlags: w.fastMath(v), Metadata: meta}
	case ir.FDiv:
		return &llir.InstFDiv{LocalIdent: id, X: x, Y: y, FastMathFlags: w.fastMath(v), Metadata: meta}
	}
	return &llir.InstFRem{LocalIdent: id, X: x, Y: y, FastMathFlags: w.fastMath(v), Metadata: meta}
}

func (w *writer) cast(v *ir.Value, id llir.LocalIdent, meta llir.Metadata) llir.Instruction {
	from, to := w.natural(v.Args[0]), w.resultType(v)
	switch v.Op {
	case ir.Trunc:
		return &llir.InstTrunc{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.ZExt:
		return &llir.InstZExt{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.SExt:
		return &llir.InstSExt{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.FPTrunc:
		return &llir.InstFPTrunc{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.FPExt:
		return &llir.InstFPExt{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.FPToUI:
		return &llir.InstFPToUI{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.FPToSI:
		return &llir.InstFPToSI{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.UIToFP:
		return &llir.InstUIToFP{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.SIToFP:
		return &llir.InstSIToFP{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.PtrToInt:
		return &llir.InstPtrToInt{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.IntToPtr:
		return &llir.InstIntToPtr{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.BitCast:
		return &llir.InstBitCast{LocalIdent: id, From: from, To: to, Metadata: meta}
	case ir.AddrSpaceCast:
		return &llir.InstAddrSpaceCast{LocalIdent: id, From: from, To: to, Metadata: meta}
	}
	w.cannot(v.Op.String())
	return nil
}

func (w *writer) memoryAccess(v *ir.Value, id llir.LocalIdent, meta llir.Metadata) llir.Instruction {
	args, align, volatile := v.Args, llir.Align(v.Align), v.Flags.Has(ir.Volatile)
	var extra ir.Extra
	if v.Extra != nil {
		extra = *v.Extra
	}
	ordering := keyword[enum.AtomicOrdering](w, extra.Ordering)
	switch v.Op {
	case ir.Alloca:
		alloca := &llir.InstAlloca{LocalIdent: id, ElemType: w.typ(v.Elem), InAlloca: v.Flags.Has(ir.InAlloca),
			SwiftError: v.Flags.Has(ir.SwiftError), Align: align, AddrSpace: types.AddrSpace(v.Type.Space), Metadata: meta}
		if isPlainBuffer(v) {
			alloca.ElemType, alloca.NElems = w.typ(v.Elem.Elem), w.plain(ir.Const(ir.I32, int64(v.Elem.Len)))
		} else if !ir.Same(args[0], ir.Const(ir.I32, 1)) {
			alloca.NElems = w.plain(args[0])
		}
		return alloca
	case ir.Load:
		return &llir.InstLoad{LocalIdent: id, ElemType: w.typ(v.Type), Src: w.pointing(args[0], v.Type), Align: align,
			Atomic: v.IsAtomic(), Volatile: volatile, SyncScope: extra.SyncScope, Ordering: ordering, Metadata: meta}
	case ir.Store:
		return &llir.InstStore{Src: w.plain(args[0]), Dst: w.pointing(args[1], args[0].Type), Align: align,
			Atomic: v.IsAtomic(), Volatile: volatile, SyncScope: extra.SyncScope, Ordering: ordering, Metadata: meta}
	case ir.GEP:
		gep := &llir.InstGetElementPtr{LocalIdent: id, ElemType: w.typ(v.Elem), Src: w.base(v),
			Typ: w.resultType(v), InBounds: v.Flags.Has(ir.InBounds), Metadata: meta}
		for _, index := range args[1:] {
			gep.Indices = append(gep.Indices, w.plain(index))
		}
		return gep
	case ir.Fence:
		return &llir.InstFence{Ordering: ordering, SyncScope: extra.SyncScope, Metadata: meta}
	}
	pointer := w.pointing(args[0], args[1].Type)
	if v.Op == ir.CmpXchg {
		return aligned{&llir.InstCmpXchg{LocalIdent: id, Ptr: pointer, Cmp: w.plain(args[1]), New: w.plain(args[2]),
			SuccessOrdering: ordering, FailureOrdering: keyword[enum.AtomicOrdering](w, extra.FailureOrdering),
			Weak: v.Flags.Has(ir.Weak), Volatile: volatile, SyncScope: extra.SyncScope}, align, meta}
	}
	return aligned{&llir.InstAtomicRMW{LocalIdent: id, Op: keyword[enum.AtomicOp](w, extra.Text), Dst: pointer,
		X: w.plain(args[1]), Ordering: ordering, Volatile: volatile, SyncScope: extra.SyncScope}, align, meta}
}

// atomicUpdate is a cmpxchg or atomicrmw, with the methods by which llir numbers it.
type atomicUpdate interface {
	llir.Instruction
	value.Named
	ID() int64
	SetID(int64)
	IsUnnamed() bool
}

// aligned adds the alignment that llir has no field for.
type aligned struct {
	atomicUpdate
	align llir.Align
	meta  llir.Metadata
}

func (a aligned) LLString() string {
	text := a.atomicUpdate.LLString()
	if a.align != 0 {
		text += ", " + a.align.String()
	}
	for _, attachment := range a.meta {
		text += ", " + attachment.String()
	}
	return text
}

func (w *writer) call(v *ir.Value) *llir.InstCall {
	signature := w.funcType(v.Elem, v.ArgAttrs)
	if f := v.Callee(); f != nil && f.ValueType == v.Elem {
		signature = w.signature(f)
	}
	callee := v.Args[len(v.Args)-1]
	call := &llir.InstCall{LocalIdent: w.ident(v), Callee: w.operand(callee, pointerTo(signature, callee.Type)),
		Typ: signature.RetType, Tail: keyword[enum.Tail](w, (v.Flags &^ ir.Fast).String()), FastMathFlags: w.fastMath(v),
		AddrSpace: types.AddrSpace(callee.Type.Space), Metadata: w.attachments(v.Meta)}
	args := v.CallArgs()
	for i, arg := range args {
		want := w.paramType(arg.Type, v.ArgAttrs(i))
		if i < len(signature.Params) {
			want = signature.Params[i]
		}
		call.Args = append(call.Args, llir.NewArg(w.operand(arg, want), attributes[llir.ParamAttribute](w, v.ArgAttrs(i))...))
	}
	if v.Extra == nil {
		return call
	}
	call.CallingConv = w.callingConvention(v.Extra.CallConv)
	call.ReturnAttrs = attributes[llir.ReturnAttribute](w, v.Extra.RetAttrs)
	call.FuncAttrs = attributes[llir.FuncAttribute](w, v.Extra.Attrs)
	rest := v.Args[len(args):]
	for _, bundle := range v.Extra.Bundles {
		converted := &llir.OperandBundle{Tag: bundle.Tag}
		for _, input := range rest[:bundle.Count] {
			converted.Inputs = append(converted.Inputs, w.natural(input))
		}
		call.OperandBundles, rest = append(call.OperandBundles, converted), rest[bundle.Count:]
	}
	return call
}

func (w *writer) terminator(v *ir.Value) llir.Terminator {
	meta := w.attachments(v.Meta)
	targets := make([]value.Value, len(v.Blocks))
	for i, b := range v.Blocks {
		targets[i] = w.blocks[b.ID]
	}
	switch v.Op {
	case ir.Ret:
		if len(v.Args) == 0 {
			return &llir.TermRet{Metadata: meta}
		}
		return &llir.TermRet{X: w.plain(v.Args[0]), Metadata: meta}
	case ir.Br:
		return &llir.TermBr{Target: targets[0], Metadata: meta}
	case ir.CondBr:
		return &llir.TermCondBr{Cond: w.plain(v.Args[0]), TargetTrue: targets[0], TargetFalse: targets[1], Metadata: meta}
	case ir.Switch:
		choice := &llir.TermSwitch{X: w.plain(v.Args[0]), TargetDefault: targets[0], Metadata: meta}
		for i := 1; i < len(targets); i++ {
			choice.Cases = append(choice.Cases, &llir.Case{X: w.plain(v.Args[i]), Target: targets[i]})
		}
		return choice
	case ir.IndirectBr:
		return &llir.TermIndirectBr{Addr: w.plain(v.Args[0]), ValidTargets: targets, Metadata: meta}
	case ir.Invoke:
		call := w.call(v)
		return &llir.TermInvoke{LocalIdent: call.LocalIdent, Invokee: call.Callee, Args: call.Args, Typ: call.Typ,
			NormalRetTarget: targets[0], ExceptionRetTarget: targets[1], CallingConv: call.CallingConv,
			ReturnAttrs: call.ReturnAttrs, AddrSpace: call.AddrSpace, FuncAttrs: call.FuncAttrs,
			OperandBundles: call.OperandBundles, Metadata: meta}
	case ir.Resume:
		return &llir.TermResume{X: w.plain(v.Args[0]), Metadata: meta}
	case ir.Unreachable:
		return &llir.TermUnreachable{Metadata: meta}
	}
	w.cannot(v.Op.String())
	return nil
}
