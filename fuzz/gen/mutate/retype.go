package mutate

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// A retyping says what becomes of each type.
type retyping func(*ir.Type) *ir.Type

// retype gives a whole computation another width, format or number of lanes. The computation is what hangs together
// with v through values whose type changes, or the whole function. What cannot follow keeps its types, and gets
// conversions around it.
func (m *mutator) retype(v *ir.Value) bool {
	f := v.Block.Func
	start := gen.Pick(m.r, append([]*ir.Value{v}, v.Args...)...)
	if !isNumeric(start.Type) || start.Type == ir.I1 || slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return isPinned(b.Last()) || b.Last().Op == ir.Invoke
	}) {
		return false
	}
	change := m.retyping(start.Type)
	if change(start.Type) == start.Type {
		return false
	}
	moved := []*ir.Value{v}
	if m.r.Chance(40) {
		moved = slices.Collect(f.Instrs())
	}
	moved = slices.DeleteFunc(connected(moved, change), func(v *ir.Value) bool { return !m.follows(v, f, change) })
	if len(moved) == 0 {
		return false
	}
	m.applyRetyping(f, moved, change)
	return true
}

func (m *mutator) retyping(t *ir.Type) retyping {
	r, lane := m.r, t.Scalar()
	switch {
	case t.IsVector() && !t.Scalable && r.Chance(40):
		lanes := gen.Pick(r, t.Len*2, max(t.Len/2, 1), t.Len+1, r.Between(1, 8), 16)
		return deeply(func(old *ir.Type) *ir.Type {
			if old.IsVector() && !old.Scalable && old.Len == t.Len {
				return ir.VectorType(lanes, old.Elem)
			}
			return old
		})
	case !t.IsVector() && r.Chance(18):
		lanes := gen.Pick(r, 2, 2, 3, 4)
		return deeply(func(old *ir.Type) *ir.Type {
			if old.IsInt() || old.IsFloat() {
				return ir.VectorType(lanes, old)
			}
			return old
		})
	}
	to := gen.Pick(r, ir.Half, ir.BFloat, ir.Float, ir.Float, ir.Double, ir.Double, ir.FP128)
	if lane.IsInt() {
		w := lane.Bits
		to = ir.IntType(min(max(1, gen.Pick(r, 8<<r.Intn(5), 8<<r.Intn(4), w*2, w/2, w+1, w-1, r.Between(1, 8),
			r.Between(2, 66), gen.Pick(r, 11, 12, 24, 25, 26, 33, 53, 54, 65))), 256))
	}
	return deeply(func(old *ir.Type) *ir.Type {
		if old.Scalar() == lane {
			return old.WithScalar(to)
		}
		return old
	})
}

// deeply carries a change of plain types into arrays and into the pairs that intrinsics return.
func deeply(change retyping) retyping {
	var deep retyping
	deep = func(t *ir.Type) *ir.Type {
		switch {
		case t.Kind == ir.ArrayKind:
			return ir.ArrayType(t.Len, deep(t.Elem))
		case t.Kind == ir.StructKind && t.Name == "" && len(t.Fields) == 2:
			return ir.StructType("", t.Packed, deep(t.Fields[0]), deep(t.Fields[1]))
		}
		return change(t)
	}
	return deep
}

// connected extends the values by all that they reach through values whose type changes.
func connected(values []*ir.Value, change retyping) []*ir.Value {
	seen := map[*ir.Value]bool{}
	for _, v := range values {
		seen[v] = true
	}
	add := func(v *ir.Value) {
		if !seen[v] {
			seen[v], values = true, append(values, v)
		}
	}
	for i := 0; i < len(values); i++ {
		v := values[i]
		for _, arg := range v.Args {
			if !arg.IsConstant() && (change(arg.Type) != arg.Type || arg == v.Pointer()) {
				add(arg)
			}
		}
		if change(v.Type) != v.Type {
			for _, use := range v.Uses() {
				add(use.User)
			}
		}
	}
	return values
}

// follows reports whether v is still valid with the change applied to its result and to its operands.
func (m *mutator) follows(v *ir.Value, f *ir.Func, change retyping) bool {
	t := change(v.Type)
	scalar := func(x *ir.Value) bool { return change(x.Type).IsVector() == x.Type.IsVector() }
	for _, x := range append([]*ir.Value{v}, v.Args...) {
		pair := x.Op == ir.Call && isElementwise(x.Intrinsic()) && (x == v || v.Op == ir.ExtractValue)
		if to := change(x.Type); to != x.Type && (!isNumeric(to) && !pair || !m.holds(to)) {
			return false
		}
	}
	switch op := v.Op; {
	case op == ir.Param, op == ir.Ret:
		return m.ownsSignature(f) && (op == ir.Param || !slices.ContainsFunc(f.ParamAttrs, func(attrs ir.Attrs) bool {
			return attrs.Has("returned")
		}))
	case op.IsBinary():
		return m.computes(op, t)
	case op == ir.BitCast:
		from := change(v.Args[0].Type)
		return isNumeric(t) && from.Scalar().Bits*max(from.Len, 1) == t.Scalar().Bits*max(t.Len, 1)
	case op == ir.ICmp && !isNumeric(v.Args[0].Type), op == ir.Select && !isNumeric(t), op == ir.PtrToAddr:
		return false
	case op == ir.ICmp, op == ir.FCmp:
		return t.Scalar() == ir.I1
	case op == ir.Select:
		cond := change(v.Args[0].Type)
		return cond.Scalar() == ir.I1 && (cond == ir.I1 || scalar(v) == scalar(v.Args[0]))
	case op == ir.PtrToInt, op == ir.IntToPtr, op == ir.GEP, op == ir.ExtractElement, op == ir.InsertElement:
		return scalar(v) && !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !scalar(arg) })
	case op == ir.Load, op == ir.Store, op == ir.Alloca:
		return !v.IsAtomic()
	case op == ir.ExtractValue:
		return v.Args[0].Op == ir.Call && m.follows(v.Args[0], f, change) && isElementwise(v.Args[0].Intrinsic()) &&
			!slices.ContainsFunc(v.Args[0].Uses(), func(use ir.Use) bool { return use.User.Op != ir.ExtractValue })
	case op == ir.Call:
		_, ok := retypedIntrinsic(v, change)
		return ok && (!t.IsAggregate() ||
			!slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return use.User.Op != ir.ExtractValue }))
	}
	return v.Op.IsCast() || v.Op == ir.FNeg || v.Op == ir.Freeze || v.Op == ir.Phi || v.Op == ir.ShuffleVector
}

// retypedIntrinsic returns the declaration that a call needs after the change.
func retypedIntrinsic(call *ir.Value, change retyping) (declare func() *ir.Func, ok bool) {
	name, result := call.Intrinsic(), change(call.Type)
	if rowOf(siblingIntrinsics, name) == nil || name == "memcpy" || name == "memmove" ||
		name == "bswap" && result.Scalar().Bits%16 != 0 || (name == "scmp" || name == "ucmp") && result.Scalar() == ir.I1 {
		return nil, false
	}
	var params []*ir.Type
	for i := range call.CallArgs() {
		params = append(params, operandType(call, i, change))
	}
	signature := ir.FuncType(result, false, params...)
	overloads, ok := ir.IntrinsicOverloads(name, signature)
	return func() *ir.Func {
		for _, t := range overloads {
			name += "." + t.Mangled()
		}
		return call.Block.Func.Module.Declare("llvm."+name, signature)
	}, ok
}

// operandType returns the type that an instruction which follows the change needs as operand i.
func operandType(v *ir.Value, i int, change retyping) *ir.Type {
	if t := v.Args[i].Type; isMode(v, i) || v.Op == ir.Alloca || v.Op == ir.GEP && v.Args[i].IsConstant() {
		return t
	}
	return change(v.Args[i].Type)
}

func (m *mutator) applyRetyping(f *ir.Func, moved []*ir.Value, change retyping) {
	instrs := slices.Collect(f.Instrs())
	if i := slices.IndexFunc(moved, func(v *ir.Value) bool { return v.Op == ir.Ret }); i >= 0 {
		f.SetResult(change(f.Result()))
		f.RetAttrs = nil
	}
	// What each operand must be is settled before any type changes.
	wanted := make([][]*ir.Type, len(instrs))
	for n, v := range instrs {
		follows := slices.Contains(moved, v)
		for i, arg := range v.Args {
			t := arg.Type
			if follows {
				t = operandType(v, i, change)
			} else if v.Op == ir.Ret {
				t = f.Result()
			}
			wanted[n] = append(wanted[n], t)
		}
		if follows {
			retypeDetails(v, change)
		}
	}
	for _, v := range moved {
		if v.Op == ir.Param && change(v.Type) != v.Type {
			f.ParamAttrs[v.Index] = slices.DeleteFunc(slices.Clone(f.ParamAttrs[v.Index]), func(attr ir.Attr) bool {
				return attr.Name != "noundef"
			})
		}
		v.Type = change(v.Type)
	}
	f.SetResult(f.Result())
	for n, v := range instrs {
		for i, t := range wanted[n] {
			at := v
			if v.Op == ir.Phi {
				at = v.Blocks[i].Last()
			}
			if v.Args[i].Type != t {
				setOperand(v, i, m.convert(v.Args[i], t, at))
			}
		}
	}
	for _, v := range moved {
		m.repairCast(v)
	}
}

// retypeDetails changes what an instruction holds besides its operands.
func retypeDetails(v *ir.Value, change retyping) {
	switch v.Op {
	case ir.GEP, ir.Alloca:
		v.Elem = change(v.Elem)
	case ir.Load, ir.Store:
		v.Meta, v.Align = nil, min(v.Align, 1)
	case ir.Call:
		declare, _ := retypedIntrinsic(v, change)
		callee := declare()
		v.SetArg(len(v.Args)-1, callee.Ref)
		v.Elem, v.Extra, v.Meta = callee.ValueType, nil, nil
	case ir.ShuffleVector:
		old, from, to := v.Extra.Indices, v.Args[0].Type.Len, change(v.Args[0].Type).Len
		v.Extra.Indices = make([]int, change(v.Type).Len)
		for i := range v.Extra.Indices {
			// Further lanes repeat the pattern, one input's length further on.
			if lane := old[i%len(old)]; lane < 0 {
				v.Extra.Indices[i] = lane
			} else {
				v.Extra.Indices[i] = lane/from*to + (lane%from+i/len(old)*from)%to
			}
		}
	}
}

// repairCast mends an extension or truncation whose widths no longer stand in its order.
func (m *mutator) repairCast(v *ir.Value) {
	if v.Op < ir.Trunc || v.Op > ir.FPExt {
		return
	}
	from, to := v.Args[0].Type.Scalar().Bits, v.Type.Scalar().Bits
	if narrows := v.Op == ir.Trunc || v.Op == ir.FPTrunc; from == to || narrows != (from > to) {
		v.ReplaceAllUses(m.convert(v.Args[0], v.Type, v))
		v.Erase()
	}
}

// convert makes a value of one numeric type from that of another, ahead of at.
func (m *mutator) convert(x *ir.Value, t *ir.Type, at *ir.Value) *ir.Value {
	if isLiteral(x) {
		return m.refit(x, t)
	}
	b := ir.Before(at)
	switch from := x.Type; {
	case from.Len == t.Len:
	case !t.IsVector():
		x = b.Emit(ir.ExtractElement, from.Elem, x, ir.Const(ir.I64, int64(m.r.Intn(from.Len))))
	case !from.IsVector():
		x = b.Splat(t.WithScalar(from), x)
	default:
		mask := gen.Sequence(t.Len, func(i int) int { return i % from.Len })
		x = b.Shuffle(x, ir.PoisonOf(from), mask)
	}
	switch from, to := x.Type.Scalar(), t.Scalar(); {
	case from == to:
		return x
	case from.IsInt() && to.IsInt():
		return b.Resize(x, t, m.r.Chance(50))
	case from.IsInt():
		return b.Cast(ir.SIToFP, x, t)
	case to.IsInt():
		return b.Cast(ir.FPToSI, x, t)
	case from.Bits == to.Bits:
		return b.Cast(ir.BitCast, x, t)
	case from.Bits < to.Bits:
		return b.Cast(ir.FPExt, x, t)
	}
	return b.Cast(ir.FPTrunc, x, t)
}

// refit returns the literal that plays the same part at another type: the sign bit stays the sign bit, and the
// greatest shift the greatest shift.
func (m *mutator) refit(c *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case c.Op == ir.Undef, c.Op == ir.Poison:
		return &ir.Value{Op: c.Op, Type: t}
	case c.Op == ir.Aggregate && t.IsVector() && !t.Scalable:
		return gen.Aggregate(t, func(i int) *ir.Value { return m.refit(c.Args[i%len(c.Args)], t.Elem) })
	case c.Type.IsVector():
		return m.refit(c.Member(0), t)
	case t.IsVector():
		return ir.SplatOf(t, m.refit(c, t.Elem))
	case c.Type == t:
		return c
	case t.IsFloat():
		return Reformat(c, t)
	}
	switch n, from := c.Int, c.Type.Bits; {
	case from < 8:
	case n.IsMinSigned():
		return ir.IntConst(ir.MinSigned(t.Bits))
	case n.IsMaxSigned():
		return ir.IntConst(ir.MaxSigned(t.Bits))
	case (n.Eq(ir.NewInt(from, int64(from))) || n.Eq(ir.NewInt(from, int64(from-1)))) && m.r.Chance(75):
		return ir.Const(t, n.Int64()+int64(t.Bits-from))
	}
	return ir.IntConst(c.Int.SExt(t.Bits))
}
