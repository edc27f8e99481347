package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Describes reports whether values of the type have expressions.
func Describes(t *ir.Type) bool { return t.IsInt() || t.IsPointer() }

func (e *Engine) existing(v *ir.Value) *Node {
	if s := e.values[v]; s != nil {
		return s.expr
	}
	return nil
}

// remember keeps the first expression found for v.
func (e *Engine) remember(v *ir.Value, n *Node) *Node {
	s := e.state(v)
	if s.expr == nil {
		hold(&s.expr, n)
	}
	return s.expr
}

// Expr returns the expression of an integer or pointer. It is right whenever v is not poison.
func (e *Engine) Expr(v *ir.Value) *Node {
	if v.Op == ir.ConstInt {
		return e.constant(v.Int)
	}
	if n := e.existing(v); n != nil {
		return n
	}
	if v.IsInstr() && !e.Dom.Reachable(v.Block) {
		return e.remember(v, e.opaque(ir.PoisonOf(v.Type)))
	}
	// Operands are read last to first, as in LLVM: that decides which flags exist when.
	for _, operand := range slices.Backward(e.prerequisites(v)) {
		e.Expr(operand)
	}
	if n := e.existing(v); n != nil {
		return n
	}
	subject, proving := e.workOn(v)
	n := e.read(v)
	e.resume(subject, proving)
	if n == nil || n.isHuge() && v.Op != ir.Phi {
		n = e.opaque(v)
	}
	return e.remember(v, n)
}

// arithmetic is a binary operation, after the spellings that mean the same have been undone.
type arithmetic struct {
	op          ir.Op // Invalid if the value is none
	left, right *ir.Value
	flags       Flags
	plain       *ir.Value // the instruction, if it is spelt as op
}

func (a arithmetic) isSum() bool { return a.op == ir.Add || a.op == ir.Sub }

func (e *Engine) asArithmetic(v *ir.Value) arithmetic {
	switch {
	case v.Op == ir.Or && v.Flags.Has(ir.Disjoint):
		return arithmetic{op: ir.Add, left: v.Args[0], right: v.Args[1], flags: NUW | NSW}
	case v.Op == ir.Xor && (v.Type == ir.I1 || v.Args[1].Op == ir.ConstInt && v.Args[1].Int.IsMinSigned()):
		return arithmetic{op: ir.Add, left: v.Args[0], right: v.Args[1]}
	case v.Op >= ir.Add && v.Op <= ir.Xor:
		return arithmetic{v.Op, v.Args[0], v.Args[1], flagsOf(v), v}
	case v.Op == ir.ExtractValue && v.Extra.Indices[0] == 0:
		call := v.Args[0]
		if op, isSigned, ok := analysis.CheckedOp(call); ok {
			guarded := op != ir.Mul && probe(e, func() bool { return e.overflowIsChecked(call) })
			return arithmetic{op: op, left: call.Args[0], right: call.Args[1], flags: pick(guarded, pick(isSigned, NSW, NUW), 0)}
		}
	case v.Intrinsic() == "loop.decrement.reg":
		return arithmetic{op: ir.Sub, left: v.Args[0], right: v.Args[1]}
	}
	return arithmetic{}
}

// overflowIsChecked reports whether one branch on the overflow bit guards every use of the result.
func (e *Engine) overflowIsChecked(call *ir.Value) bool {
	var results, branches []*ir.Value
	for _, use := range call.Uses() {
		switch field := use.User; {
		case field.Op != ir.ExtractValue:
			return false
		case field.Extra.Indices[0] == 0:
			results = append(results, field)
		default:
			for _, test := range field.Uses() {
				if test.User.Op == ir.CondBr {
					branches = append(branches, test.User)
				}
			}
		}
	}
	return slices.ContainsFunc(branches, func(branch *ir.Value) bool {
		return !slices.ContainsFunc(results, func(result *ir.Value) bool {
			return !e.Dom.EdgeDominates(branch.Block, branch.Blocks[1], result.Block) &&
				slices.ContainsFunc(result.Uses(), func(use ir.Use) bool { return !e.edgeGuards(branch, 1, use) })
		})
	})
}

// edgeGuards reports whether a use is reached only through successor i of a conditional branch.
func (e *Engine) edgeGuards(branch *ir.Value, i int, use ir.Use) bool {
	from, to, at := branch.Block, branch.Blocks[i], use.User.Block
	if branch.Blocks[0] == branch.Blocks[1] {
		return false
	}
	if use.User.Op == ir.Phi {
		if at == to && use.User.Blocks[use.Index] == from {
			return true
		}
		at = use.User.Blocks[use.Index]
	}
	return e.Dom.EdgeDominates(from, to, at)
}

// prerequisites lists the values whose expressions are found before that of v.
func (e *Engine) prerequisites(v *ir.Value) []*ir.Value {
	switch a := e.asArithmetic(v); a.op {
	case ir.Invalid:
	case ir.Add, ir.Mul:
		return e.chainOperands(a)
	case ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor:
		return pick(a.right.Op == ir.ConstInt || v.Type == ir.I1 && !a.op.IsShift(), v.Args, nil)
	default:
		return []*ir.Value{a.left, a.right}
	}
	switch v.Op {
	case ir.Trunc, ir.ZExt, ir.SExt, ir.PtrToInt, ir.GEP:
		return v.Args
	case ir.Select:
		return pick(e.selectIsHopeless(v), nil, v.Args)
	case ir.Call:
		switch v.Intrinsic() {
		case "smin", "smax", "umin", "umax", "uadd.sat", "usub.sat":
			return v.Args[:2]
		}
	}
	return nil
}

// chainOperands walks down the left operands of a chain of sums or of products, which is folded in one go.
func (e *Engine) chainOperands(a arithmetic) []*ir.Value {
	var operands []*ir.Value
	for {
		operands = append(operands, a.right)
		next := e.asArithmetic(a.left)
		if a.op == ir.Add && !next.isSum() || a.op == ir.Mul && next.op != ir.Mul || next.op == ir.Invalid ||
			a.plain != nil && a.flags != 0 && e.poisonIsFatal(a.plain) || e.existing(a.left) != nil {
			return append(operands, a.left)
		}
		a = next
	}
}

// read translates one instruction or constant expression; nil leaves it opaque.
func (e *Engine) read(v *ir.Value) *Node {
	if a := e.asArithmetic(v); a.op != ir.Invalid {
		if a.plain == nil {
			e.trace.Fire(ruleAddSpelling)
		}
		return e.readArithmetic(a)
	}
	switch v.Op {
	case ir.Trunc, ir.ZExt:
		return e.resize(unsigned, e.Expr(v.Args[0]), v.Type.Bits, 0)
	case ir.SExt:
		widen := func(x *ir.Value) *Node { return e.extend(signed, e.Expr(x), v.Type.Bits, 0) }
		if a := e.asArithmetic(v.Args[0]); a.op == ir.Sub && a.flags.has(NSW) {
			return e.difference(widen(a.left), widen(a.right), NSW)
		}
		return widen(v.Args[0])
	case ir.BitCast:
		if Describes(v.Args[0].Type) {
			return e.Expr(v.Args[0])
		}
	case ir.PtrToInt:
		if address := e.asInteger(e.Expr(v.Args[0])); address != nil {
			return e.resize(unsigned, address, v.Type.Bits, 0)
		}
	case ir.GEP:
		return e.readAddress(v)
	case ir.Phi:
		return e.readPhi(v)
	case ir.Select:
		if !e.selectIsHopeless(v) {
			return e.readChoice(v.Type, v.Args[0], v.Args[1], v.Args[2])
		}
	case ir.Call, ir.Invoke:
		return e.readCall(v)
	}
	return nil
}

// shiftAmount returns a constant amount that is below the width.
func shiftAmount(v *ir.Value) (int, bool) {
	return int(v.Int.Uint64()), v.Op == ir.ConstInt && v.Int.ActiveBits() < 32 && int(v.Int.Uint64()) < v.Type.Bits
}

func (e *Engine) readArithmetic(a arithmetic) *Node {
	width := a.left.Type.Bits
	amount, fixed := shiftAmount(a.right)
	switch a.op {
	case ir.Add, ir.Mul:
		return e.readChain(a)
	case ir.Sub:
		var flags Flags
		if a.plain != nil {
			flags = e.trustedFlags(a.plain)
		}
		return e.difference(e.Expr(a.left), e.Expr(a.right), flags)
	case ir.SDiv, ir.SRem, ir.UDiv, ir.URem:
		if (a.op == ir.SDiv || a.op == ir.SRem) && (!e.isNonNegative(e.Expr(a.left)) || !e.isNonNegative(e.Expr(a.right))) {
			return nil
		}
		if a.op == ir.UDiv || a.op == ir.SDiv {
			return e.udiv(e.Expr(a.left), e.Expr(a.right))
		}
		return e.urem(e.Expr(a.left), e.Expr(a.right))
	case ir.Shl:
		if fixed {
			flags := e.trustedFlags(a.plain)
			if flags == NSW && amount == width-1 { // the factor itself is negative
				flags = 0
			}
			return e.product(flags, 0, e.Expr(a.left), e.constant(ir.OneBit(width, amount)))
		}
	case ir.LShr:
		if fixed {
			return e.udiv(e.Expr(a.left), e.constant(ir.OneBit(width, amount)))
		}
	case ir.AShr:
		if fixed {
			return e.readSignedShift(a.left, amount)
		}
	case ir.Xor:
		if a.right.Op == ir.ConstInt {
			return e.readFlip(a.left, a.right.Int)
		}
	case ir.And, ir.Or:
		if a.op == ir.And && a.right.Op == ir.ConstInt {
			return e.readMask(a.left, a.right.Int)
		}
		if width == 1 {
			return e.extreme(pick(a.op == ir.And, UMin, UMax), e.Expr(a.left), e.Expr(a.right))
		}
	}
	return nil
}

// readChain gathers the terms or factors of a chain. A link whose flags can be trusted is folded by itself.
func (e *Engine) readChain(a arithmetic) *Node {
	isSum := a.isSum()
	var ops []*Node
	for {
		if a.plain != nil {
			if n := e.existing(a.plain); n != nil {
				ops = append(ops, n)
				break
			}
			if flags := e.trustedFlags(a.plain); flags != 0 {
				ops = append(ops, e.combine(a.op, flags, e.Expr(a.left), e.Expr(a.right)))
				break
			}
		}
		right := e.Expr(a.right)
		if a.op == ir.Sub {
			right = e.negate(right, 0)
		}
		ops = append(ops, right)
		next := e.asArithmetic(a.left)
		if isSum && !next.isSum() || !isSum && next.op != ir.Mul {
			ops = append(ops, e.Expr(a.left))
			break
		}
		a = next
	}
	if isSum {
		return e.add(ops...)
	}
	return e.mul(ops...)
}

func (e *Engine) combine(op ir.Op, flags Flags, ops ...*Node) *Node {
	switch op {
	case ir.Add:
		return e.sum(flags, 0, ops...)
	case ir.Sub:
		return e.difference(ops[0], ops[1], flags)
	}
	return e.product(flags, 0, ops...)
}

// readMask reads "x & mask" as a field: shifted down, truncated, extended and shifted back.
func (e *Engine) readMask(x *ir.Value, mask ir.Int) *Node {
	width, low := mask.Width(), mask.TrailingZeros()
	size := mask.ActiveBits() - low
	switch {
	case mask.IsZero():
		return e.constant(mask)
	case mask.IsAllOnes():
		return e.Expr(x)
	}
	holes := ir.LowBits(width, size).Shl(low).Xor(mask)
	if size == width || !holes.IsZero() && !holes.And(e.bitsAt(x, x).UMax()).IsZero() {
		return nil
	}
	n, shift := e.Expr(x), low
	if n.Kind == Mul && n.Ops[0].Kind == Constant {
		common := min(low, n.Ops[0].Int.TrailingZeros())
		shift -= common
		n = e.product(n.Flags, 0, append([]*Node{e.constant(n.Ops[0].Int.AShr(common))}, n.Ops[1:]...)...)
	}
	field := e.trunc(e.udiv(n, e.constant(ir.OneBit(width, shift))), size, 0)
	return e.mul(e.zext(field, width), e.constant(ir.OneBit(width, low)))
}

// readFlip reads "x ^ mask" as a complement, of all of x or of the low bits that an and has kept.
func (e *Engine) readFlip(x *ir.Value, mask ir.Int) *Node {
	if mask.IsAllOnes() {
		return e.not(e.Expr(x))
	}
	if x.Op != ir.And || x.Args[1].Op != ir.ConstInt || !x.Args[1].Int.Eq(mask) || e.Expr(x).Kind != ZExt {
		return nil
	}
	switch field := e.Expr(x).Ops[0]; {
	case mask.Eq(ir.LowBits(mask.Width(), field.Width)):
		return e.zext(e.not(field), mask.Width())
	case mask.Eq(ir.OneBit(mask.Width(), field.Width-1)):
		return e.zext(e.add(field, e.constant(ir.MinSigned(field.Width))), mask.Width())
	}
	return nil
}

// readSignedShift reads "((y << up) + c) >> down", with up >= down, as a sign extension.
func (e *Engine) readSignedShift(x *ir.Value, down int) *Node {
	if down == 0 {
		return e.Expr(x)
	}
	width := x.Type.Bits
	addend := ir.NewUint(width, 0)
	if x.Op == ir.Add && x.Args[1].Op == ir.ConstInt {
		x, addend = x.Args[0], x.Args[1].Int
	}
	if x.Op != ir.Shl {
		return nil
	}
	field := e.trunc(e.Expr(x.Args[0]), width-down, 0)
	up, fixed := shiftAmount(x.Args[1])
	if !fixed || up < down {
		return nil
	}
	field = e.mul(field, e.constant(ir.OneBit(field.Width, up-down)))
	return e.extend(signed, e.add(field, e.constant(addend.AShr(down).Trunc(field.Width))), width, 0)
}

func (e *Engine) readAddress(gep *ir.Value) *Node {
	indices := make([]*Node, len(gep.Args)-1)
	for i := range indices {
		indices[i] = e.Expr(gep.Args[i+1])
	}
	base := e.Expr(gep.Args[0])
	if len(indices) == 0 {
		return base
	}
	flags := pick(gep.Flags.Has(ir.NUSW), NSW, 0) | pick(gep.Flags.Has(ir.NUW), NUW, 0)
	if flags != 0 && !e.neverPoisonInScope(gep) {
		flags = 0
	}
	// A part of the offset may exist long before the base does, and then it cannot have the flags.
	part := func(op ir.Op, ops ...*Node) *Node {
		if flags == 0 || len(ops) == 1 || op == ir.Mul && ops[1].isOne() || e.alwaysRuns(gep, slices.Clone(ops)) {
			return e.combine(op, flags, ops...)
		}
		return e.withheld(hazardOffsetFlags, flags, e.combine(op, 0, ops...))
	}
	for i, step := range e.layout.GEPSteps(gep) {
		if step.Index == nil {
			indices[i] = e.number(base, int64(step.Offset))
			continue
		}
		stride := e.number(base, int64(step.Stride))
		if step.Scalable {
			stride = e.mul(stride, e.intern(VScale, base.Width, nil))
		}
		indices[i] = part(ir.Mul, e.resize(signed, indices[i], base.Width, 0), stride)
	}
	offset := part(ir.Add, indices...)
	upward := flags.has(NUW) || flags.has(NSW) && e.isNonNegative(offset)
	return e.sum(pick(upward, NUW, 0), 0, base, offset)
}

func (e *Engine) readCall(call *ir.Value) *Node {
	if returned := analysis.ReturnedArg(call); returned != nil && returned.Type == call.Type {
		return e.Expr(returned)
	}
	arg := func(i int) *Node { return e.Expr(call.Args[i]) }
	switch call.Intrinsic() {
	case "abs":
		// The promise that the operand is not the least integer is about this call alone; the negation is shared.
		x, promised := arg(0), isConstant(call.Args[1], 1)
		safe := promised && (!e.least(signed, x).IsMinSigned() || e.neverPoisonInScope(call))
		if promised {
			e.trace.Record(hazardAbsFlag, !safe)
		}
		return e.extreme(SMax, x, e.negate(x, pick(safe, NSW, 0)))
	case "umax":
		return e.extreme(UMax, arg(0), arg(1))
	case "umin":
		return e.extreme(UMin, arg(0), arg(1))
	case "smax":
		return e.extreme(SMax, arg(0), arg(1))
	case "smin":
		return e.extreme(SMin, arg(0), arg(1))
	case "usub.sat":
		return e.sub(arg(0), e.extreme(UMin, arg(0), arg(1)))
	case "uadd.sat":
		return e.sum(NUW, 0, e.extreme(UMin, arg(0), e.not(arg(1))), arg(1))
	case "start.loop.iterations", "annotation", "ptr.annotation":
		return arg(0)
	case "vscale":
		return e.intern(VScale, call.Type.Bits, nil)
	}
	return nil
}
