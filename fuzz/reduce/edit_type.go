package reduce

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// retypePlans narrow one integer width or one lane count, or turn a rare format into float, throughout a function.
func retypePlans(original *ir.Func) []plan {
	var widths, lanes []int
	var formats []*ir.Type
	for _, v := range slices.AppendSeq(slices.Clone(original.Params), original.Instrs()) {
		if t := v.Type.Scalar(); t.IsInt() && !slices.Contains(widths, t.Bits) {
			widths = append(widths, t.Bits)
		}
		if t := v.Type.Scalar(); isRareFormat(t) && !slices.Contains(formats, t) {
			formats = append(formats, t)
		}
		if t := v.Type; t.IsVector() && !slices.Contains(lanes, t.Len) {
			lanes = append(lanes, t.Len)
		}
	}
	var plans []plan
	for _, from := range widths {
		for _, to := range []int{8, 16, 32, 64} {
			if typeCost(ir.IntType(to)) < typeCost(ir.IntType(from)) {
				plans = append(plans, only(onFunc(original, retyping{fromBits: from, toBits: to}.apply)))
			}
		}
	}
	for _, from := range lanes {
		for _, to := range slices.Compact([]int{2, 3, 4, 5, 8, from / 2}) {
			if to < from && to > 0 {
				plans = append(plans, only(onFunc(original, retyping{fromLanes: from, toLanes: to}.apply)))
			}
		}
	}
	if slices.Equal(lanes, []int{1}) && !slices.ContainsFunc(slices.Collect(original.Instrs()), needsVectors) {
		plans = append(plans, only(onFunc(original, retyping{fromLanes: 1}.apply)))
	}
	for _, from := range formats {
		plans = append(plans, only(onFunc(original, retyping{fromFormat: from}.apply)))
	}
	return plans
}

func needsVectors(v *ir.Value) bool {
	isVector := func(x *ir.Value) bool { return x.Type.IsVector() }
	hasNoScalarForm := v.Op == ir.ShuffleVector || v.Op == ir.InsertElement || v.Op == ir.ExtractElement ||
		v.Op == ir.GEP || v.Op.IsCall()
	return hasNoScalarForm && (isVector(v) || slices.ContainsFunc(v.Args, isVector))
}

func isRareFormat(t *ir.Type) bool { return t.IsFloat() && t != ir.Float && t != ir.Double }

type retyping struct {
	fromBits, toBits, fromLanes, toLanes int // no lanes make a scalar
	fromFormat                           *ir.Type
}

func (r retyping) of(t *ir.Type) *ir.Type {
	switch {
	case t.IsInt() && t.Bits == r.fromBits:
		return ir.IntType(r.toBits)
	case t == r.fromFormat:
		return ir.Float
	case t.IsVector() && t.Len == r.fromLanes && r.toLanes == 0:
		return t.Elem
	case t.IsVector() && t.Len == r.fromLanes && t.Scalable:
		return ir.ScalableType(r.toLanes, t.Elem)
	case t.IsVector() && t.Len == r.fromLanes:
		return ir.VectorType(r.toLanes, t.Elem)
	case t.IsVector():
		return t.WithScalar(r.of(t.Elem))
	case t.Kind == ir.StructKind && t.Name == "":
		return ir.StructType("", t.Packed, r.ofEach(t.Fields)...)
	}
	return t
}

func (r retyping) ofEach(types []*ir.Type) []*ir.Type {
	changed := make([]*ir.Type, len(types))
	for i, t := range types {
		changed[i] = r.of(t)
	}
	return changed
}

func (r retyping) constant(v *ir.Value) *ir.Value {
	t := r.of(v.Type)
	switch {
	case t == v.Type:
		return v
	case v.Op == ir.ConstInt:
		// The ends of a range are usually what matters about a constant, so they map to the new ends.
		if offset := v.Int.Sub(ir.MinSigned(r.fromBits)); offset.SignedBits() < min(r.toBits, r.fromBits-1) {
			return ir.IntConst(ir.MinSigned(t.Bits).Add(offset.SExt(t.Bits)))
		}
		return ir.IntConst(v.Int.SExt(t.Bits))
	case v.Op == ir.ConstFloat && !v.Int.IsZero():
		return ir.FloatConst(t, 1)
	case v.Op == ir.Splat, v.Op == ir.Aggregate && v.Type.IsVector() && !t.IsVector():
		return ir.SplatOf(t, r.constant(v.Args[0]))
	case v.Op == ir.Aggregate:
		members := make([]*ir.Value, t.Members())
		for i := range members {
			members[i] = r.constant(v.Args[i])
		}
		return ir.AggregateOf(t, members...)
	case v.Op == ir.Undef || v.Op == ir.Poison:
		return &ir.Value{Op: v.Op, Type: t}
	}
	return ir.ZeroOf(t)
}

func (r retyping) apply(d *draft, f *draftFunc) {
	if f.called {
		return
	}
	for i, param := range f.Params {
		param.Type, f.ParamAttrs[i] = r.of(param.Type), f.ParamAttrs[i].Without("range")
	}
	f.RetAttrs = f.RetAttrs.Without("range")
	f.SetResult(r.of(f.Result()))
	for v := range f.Instrs() {
		v.Type = r.of(v.Type)
		for i, arg := range v.Args {
			// A struct's field is always named by an i32.
			if arg.IsConstant() && (v.Op != ir.GEP || i < 2 || arg.Type.IsVector()) {
				v.SetArg(i, r.constant(arg))
			}
		}
	}
	for v := range f.Instrs() {
		switch {
		case v.Op == ir.ZExt || v.Op == ir.SExt || v.Op == ir.Trunc:
			if from, to := v.Args[0].Type.Scalar().Bits, v.Type.Scalar().Bits; from == to || (from > to) != (v.Op == ir.Trunc) {
				d.replace(v, ir.Before(v).Resize(v.Args[0], v.Type, v.Op == ir.SExt))
			}
		case v.Op == ir.ShuffleVector:
			r.shuffle(v)
		case v.Op.IsCall():
			r.call(v)
			d.pruned = true // of the old declaration
		}
	}
}

func (r retyping) shuffle(v *ir.Value) {
	mask := slices.Clone(v.Extra.Indices[:min(v.Type.Len, len(v.Extra.Indices))])
	for i, lane := range mask {
		if lane >= 0 {
			mask[i] = lane % (2 * v.Args[0].Type.Len)
		}
	}
	v.Extra.Indices = mask
}

// call declares the intrinsic for the new types. One with a fixed type among them is left as it is, and the
// verifier then rejects the draft.
func (r retyping) call(v *ir.Value) {
	old := v.Elem
	signature := ir.FuncType(r.of(old.Elem), old.Variadic, r.ofEach(old.Fields)...)
	if signature == old || v.Intrinsic() == "" || strings.HasPrefix(v.Intrinsic(), "arm.") {
		return
	}
	parts := strings.Split(v.Callee().Name, ".")
	renamed := slices.Clone(parts)
	for _, t := range append([]*ir.Type{old.Elem}, old.Fields...) {
		named := false
		for i, part := range parts {
			if part == t.Mangled() {
				renamed[i], named = r.of(t).Mangled(), true
			}
		}
		if t.IsInt() && r.of(t) != t && !named {
			return
		}
	}
	v.Elem = signature
	v.SetArg(len(v.Args)-1, v.Block.Func.Module.Declare(strings.Join(renamed, "."), signature).Ref)
}
