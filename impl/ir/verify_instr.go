package ir

import "slices"

// arity returns the least and greatest number of operands.
func (op Op) arity() (least, most int) {
	const many = 1 << 30
	switch {
	case op.IsBinary():
		return 2, 2
	case op.IsCast():
		return 1, 1
	}
	switch op {
	case Br, Unreachable, Fence:
		return 0, 0
	case Ret:
		return 0, 1
	case CondBr, IndirectBr, Resume, CatchSwitch, CatchRet, CleanupRet, FNeg, Freeze, Alloca, Load, ExtractValue, VAArg:
		return 1, 1
	case ICmp, FCmp, Store, AtomicRMW, ExtractElement, ShuffleVector, InsertValue:
		return 2, 2
	case Select, CmpXchg, InsertElement:
		return 3, 3
	case Phi, LandingPad:
		return 0, many
	}
	return 1, many
}

func (c *verifier) shape(v *Value) {
	least, most := v.Op.arity()
	c.require(len(v.Args) >= least && len(v.Args) <= most, "the number of operands is wrong")
	if extra := v.Flags &^ v.Op.AllowedFlags(); extra != 0 {
		c.fail("%s cannot have the flag %s", v.Op, extra)
	}
	if v.Flags&Fast != 0 && (v.Op == Phi || v.Op == Select || v.Op == Call) {
		c.require(isFloating(v.Type), "fast-math flags need a floating-point result")
	}
}

func (c *verifier) instruction(v *Value) {
	if v.Op >= Add && v.Op <= Select || v.Op == GEP || v.Op >= ExtractElement && v.Op <= InsertValue {
		c.operation(v)
	} else {
		c.shape(v)
		c.effect(v)
	}
	for _, attached := range v.Meta {
		c.attachment(v, attached)
	}
}

func (c *verifier) effect(v *Value) {
	switch {
	case v.Op == Phi:
		c.require(v.Type != Token && v.Type != Void, "a phi cannot have this type")
		for _, arg := range v.Args {
			c.require(arg.Type == v.Type, "a phi's input has the wrong type")
		}
	case v.Op.IsCall():
		c.call(v)
	case v.Op >= Alloca && v.Op <= AtomicRMW:
		c.memoryAccess(v)
	case v.Op == LandingPad:
		c.require(len(v.Args) > 0 || v.Flags.Has(Cleanup), "a landingpad needs a clause or cleanup")
		for _, pred := range v.Block.Preds {
			end := pred.last
			c.require(end.Op == Invoke && end.Blocks[0] != v.Block, "only an invoke's unwind edge may reach a landingpad")
		}
	case v.Op < Ret:
		c.fail("this is no instruction")
	}
	if v.Op.IsTerminator() {
		c.terminator(v)
	}
	if isPad(v) {
		c.require(v.Block.FirstNonPhi() == v && v.Block != v.Block.Func.Entry(), "a pad must come first in its block")
	}
	if isPad(v) || v.Op == Resume {
		c.require(v.Block.Func.Personality != nil, "exception handling needs a personality")
	}
}

func isPad(v *Value) bool { return v.Op >= LandingPad || v.Op == CatchSwitch }

func sameShape(a, b *Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len == b.Len && a.Scalable == b.Scalable)
}

// operation checks what can be an instruction as well as a constant expression.
func (c *verifier) operation(v *Value) {
	c.shape(v)
	t, first := v.Type, v.Args[0].Type
	switch op := v.Op; {
	case op.IsBinary():
		c.require(first == t && v.Args[1].Type == t, "the operands and the result must have one type")
		if op <= Xor && !t.Scalar().IsInt() || op > Xor && !t.Scalar().IsFloat() {
			c.fail("%s does not work on %s", op, t)
		}
	case op.IsCast():
		if !castIsValid(op, first, t) {
			c.fail("%s cannot convert %s to %s", op, first, t)
		}
	case op == FNeg || op == Freeze:
		c.require(first == t && (op == Freeze || t.Scalar().IsFloat()), "the operand has the wrong type")
	case op == ICmp || op == FCmp:
		lane := first.Scalar()
		c.require(first == v.Args[1].Type && t.Scalar() == I1 && sameShape(t, first), "the compare's types do not match")
		c.require((op == FCmp) == (v.Pred <= FTrue), "the predicate is of the other kind of compare")
		if op == FCmp && !lane.IsFloat() || op == ICmp && !lane.IsInt() && !lane.IsPointer() {
			c.fail("%s does not work on %s", op, first)
		}
	case op == Select:
		c.require(v.Args[1].Type == t && v.Args[2].Type == t && t != Token, "both choices must have the result's type")
		c.require(first == I1 || first.Scalar() == I1 && sameShape(first, t), "the condition must be i1, or one i1 a lane")
	case op == GEP:
		c.gep(v)
	case op == ExtractElement:
		c.require(first.IsVector() && first.Elem == t && v.Args[1].Type.IsInt(), "it takes a vector and an integer")
	case op == InsertElement:
		c.require(t.IsVector() && first == t && v.Args[1].Type == t.Elem && v.Args[2].Type.IsInt(),
			"it takes a vector, one of its lanes and an integer")
	case op == ShuffleVector:
		c.shuffle(v)
	case op == ExtractValue:
		c.require(c.member(v) == t, "the result does not have the member's type")
	case op == InsertValue:
		c.require(c.member(v) == v.Args[1].Type && first == t, "the value does not have the member's type")
	default:
		c.fail("%s cannot be a constant", op)
	}
}

func castIsValid(op Op, from, to *Type) bool {
	a, b := from.Scalar(), to.Scalar()
	if op == BitCast {
		if a.IsPointer() || b.IsPointer() {
			return a == b && max(from.Len, 1) == max(to.Len, 1) && from.Scalable == to.Scalable
		}
		return from.Kind == TargetKind || to.Kind == TargetKind ||
			a.Bits > 0 && a.Bits*max(from.Len, 1) == b.Bits*max(to.Len, 1) && from.Scalable == to.Scalable
	}
	if !sameShape(from, to) {
		return false
	}
	switch op {
	case Trunc:
		return a.IsInt() && b.IsInt() && a.Bits > b.Bits
	case ZExt, SExt:
		return a.IsInt() && b.IsInt() && a.Bits < b.Bits
	case FPTrunc:
		return a.IsFloat() && b.IsFloat() && a.Bits > b.Bits
	case FPExt:
		return a.IsFloat() && b.IsFloat() && a.Bits < b.Bits
	case FPToUI, FPToSI:
		return a.IsFloat() && b.IsInt()
	case UIToFP, SIToFP:
		return a.IsInt() && b.IsFloat()
	case PtrToInt, PtrToAddr:
		return a.IsPointer() && b.IsInt()
	case IntToPtr:
		return a.IsInt() && b.IsPointer()
	}
	return a.IsPointer() && b.IsPointer() && a != b
}

func (c *verifier) gep(v *Value) {
	base, t := v.Args[0].Type, v.Elem
	c.require(base.Scalar().IsPointer() && v.Type.Scalar() == base.Scalar(), "the base and the result must be pointers")
	c.require(t != nil && t.IsSized(), "the element type must be sized")
	c.require(t.Kind != StructKind || !t.scales, "the element type is a struct with a scalable vector")
	vector := false
	for i, arg := range v.Args {
		if arg.Type.IsVector() {
			vector = true
			c.require(sameShape(arg.Type, v.Type), "vector operands must have the result's number of lanes")
		}
		c.require(i == 0 || arg.Type.Scalar().IsInt(), "an index must be an integer")
		switch {
		case i < 2:
		case t.Kind == StructKind:
			field, ok := arg.SplatInt()
			c.require(ok && field.width == 32 && field.low < uint64(len(t.Fields)) && !arg.Type.Scalable,
				"an index into a struct must be a constant i32 that names a field")
			t = t.Fields[field.low]
		default:
			c.require(t.Kind == ArrayKind || t.IsVector(), "there are more indices than the type has levels")
			t = t.Elem
		}
	}
	c.require(vector == v.Type.IsVector(), "the result is a vector exactly if an operand is")
}

func (c *verifier) shuffle(v *Value) {
	from, t := v.Args[0].Type, v.Type
	c.require(from.IsVector() && from == v.Args[1].Type, "it takes two vectors of one type")
	c.require(v.Extra != nil && t.IsVector() && t.Elem == from.Elem && t.Scalable == from.Scalable &&
		t.Len == len(v.Extra.Indices), "the result does not match the mask")
	for _, index := range v.Extra.Indices {
		c.require(index >= -1 && index < 2*from.Len, "the mask names a lane that does not exist")
		c.require(!t.Scalable || index <= 0 && index == v.Extra.Indices[0], "a scalable mask must be zero or poison")
	}
}

func (c *verifier) member(v *Value) *Type {
	t := v.Args[0].Type
	c.require(v.Extra != nil && len(v.Extra.Indices) > 0, "an index is needed")
	for _, i := range v.Extra.Indices {
		c.require(t.IsAggregate() && i >= 0 && i < t.Members(), "the index names no member")
		t = t.Member(i)
	}
	return t
}

func (c *verifier) memoryAccess(v *Value) {
	c.require(v.Align == 0 || isAlignment(v.Align), "the alignment is no power of two")
	t := v.Type
	switch v.Op {
	case Alloca:
		c.require(t.IsPointer() && v.Elem != nil && v.Elem.IsSized(), "an alloca needs a sized type")
		c.require(v.Args[0].Type.IsInt(), "the count must be an integer")
		return
	case Fence:
		c.require(v.IsAtomic() && v.Extra.Ordering != "unordered" && v.Extra.Ordering != "monotonic",
			"a fence cannot have this ordering")
		return
	case Store:
		c.require(t == Void, "a store has no result")
		t = v.Args[0].Type
	case CmpXchg, AtomicRMW:
		c.require(v.IsAtomic() && v.Extra.Ordering != "unordered", "it needs an ordering other than unordered")
		t = v.Args[1].Type
	}
	c.require(v.Pointer().Type.IsPointer(), "the address must be a pointer")
	c.require(t.IsSized(), "the accessed type must be sized")
	if v.IsAtomic() {
		c.atomic(v, t)
	}
}

func (c *verifier) atomic(v *Value, t *Type) {
	ordering, bits := v.Extra.Ordering, c.module.Layout.Bits(t)
	c.require(!t.IsAggregate() && !t.Scalable && bits >= 8 && bits&(bits-1) == 0,
		"an atomic access must be of a power of two of bytes")
	switch v.Op {
	case Load:
		c.require(ordering != "release" && ordering != "acq_rel" && v.Align != 0, "bad ordering, or no alignment")
	case Store:
		c.require(ordering != "acquire" && ordering != "acq_rel" && v.Align != 0, "bad ordering, or no alignment")
	case CmpXchg:
		c.require((t.IsInt() || t.IsPointer()) && v.Args[2].Type == t && slices.Equal(v.Type.Fields, []*Type{t, I1}),
			"it takes two integers or pointers of one type")
		c.require(slices.Contains([]string{"monotonic", "acquire", "seq_cst"}, v.Extra.FailureOrdering),
			"it cannot have this failure ordering")
	case AtomicRMW:
		fits := t.IsInt()
		if operation := v.Extra.Text; operation == "xchg" {
			fits = !t.IsVector()
		} else if operation != "" && operation[0] == 'f' {
			fits = t.Scalar().IsFloat()
		}
		c.require(fits && v.Type == t, "the operation does not work on this type")
	}
}

func (c *verifier) terminator(v *Value) {
	switch v.Op {
	case Ret:
		want := v.Block.Func.Result()
		if len(v.Args) == 0 && want != Void || len(v.Args) == 1 && v.Args[0].Type != want {
			c.fail("the function must return %s", want)
		}
	case Br, CatchRet:
		c.require(len(v.Blocks) == 1, "it needs one target")
	case CondBr:
		c.require(len(v.Blocks) == 2 && v.Args[0].Type == I1, "it needs an i1 and two targets")
	case Switch:
		c.require(len(v.Blocks) == len(v.Args) && v.Args[0].Type.IsInt(), "it needs an integer, and a target a case")
		seen := make(map[string]bool, len(v.Args))
		for _, value := range v.Args[1:] {
			c.require(value.Op == ConstInt && value.Type == v.Args[0].Type, "a case must be a number of the value's type")
			text := value.Int.String()
			c.require(!seen[text], "two cases have the same value")
			seen[text] = true
		}
	case IndirectBr:
		c.require(v.Args[0].Type.IsPointer(), "the address must be a pointer")
	case Invoke:
		c.require(len(v.Blocks) == 2 && isPad(v.Blocks[1].FirstNonPhi()), "the unwind target must start with a pad")
	}
}

func (c *verifier) call(v *Value) {
	signature, callee := v.Elem, v.Args[len(v.Args)-1]
	c.require(signature != nil && signature.Kind == FuncKind && signature.Elem == v.Type, "the result's type is wrong")
	c.require(callee.Type.IsPointer(), "the callee must be a pointer")
	args, params := v.CallArgs(), signature.Fields
	if len(args) < len(params) || len(args) > len(params) && !signature.Variadic {
		c.fail("%d arguments are given for %d parameters", len(args), len(params))
	}
	intrinsic := v.Intrinsic() != ""
	for i, arg := range args {
		if i < len(params) && arg.Type != params[i] {
			c.fail("argument %d is %s, not %s", i+1, arg.Type, params[i])
		}
		c.require(arg.Op != InlineAsm, "inline assembly has no address")
		c.require(intrinsic || arg.Type != MetadataType && arg.Type != Token, "only an intrinsic takes such an argument")
		c.valueAttrs(v.ArgAttrs(i), arg.Type, onParam)
		c.require(!v.ArgAttrs(i).Has("returned") || arg.Type == v.Type, "a returned argument must have the result's type")
	}
	if v.Extra != nil {
		c.valueAttrs(v.Extra.RetAttrs, v.Type, onResult)
		c.functionAttrs(v.Extra.Attrs)
	}
	if v.Flags.Has(MustTail) {
		ret := v.next
		if ret.Op == BitCast {
			ret = ret.next
		}
		c.require(ret.Op == Ret && (len(ret.Args) == 0 || ret.Args[0] == ret.prev || ret.Args[0].Op == Undef ||
			ret.Args[0].Op == Poison), "a musttail call must be followed by the return of its result")
	}
	if intrinsic {
		c.intrinsicCall(v)
	}
}

func (c *verifier) attachment(v *Value, attached Attachment) {
	fields := attached.Node.Fields
	switch attached.Kind {
	case "range":
		c.require((v.Op == Load || v.Op.IsCall()) && len(fields) > 0 && len(fields)%2 == 0,
			"!range needs pairs of bounds, on a load or call")
		for i, field := range fields {
			c.require(field.Value != nil && field.Value.Op == ConstInt && field.Value.Type == v.Type.Scalar(),
				"the bounds of !range must have the result's type")
			c.require(i%2 == 0 || !Same(field.Value, fields[i-1].Value), "a !range cannot be empty or full")
		}
	case "nonnull", "align", "dereferenceable", "dereferenceable_or_null":
		c.require(v.Type.IsPointer() && (v.Op == Load || v.Op == IntToPtr), "this metadata is for loads of a pointer")
	case "tbaa":
		c.require(v.Pointer() != nil || v.Op.IsCall() || v.Op == VAArg, "!tbaa is for memory accesses")
	case "prof":
		weights := len(fields) - 1
		if weights < 1 || fields[0].Text != `!"branch_weights"` || v.Op != CondBr && v.Op != Switch && v.Op != Br {
			return
		}
		if fields[1].Text == `!"expected"` {
			weights--
		}
		c.require(weights == len(v.Blocks), "!prof needs one weight for each target")
	}
}
