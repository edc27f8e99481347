package reduce

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// No edit brings in undef, poison or a null address, which would turn a plain case into one about undefined behaviour.

func replaceWithUnknown(original *ir.Value) edit {
	return onInstr(original, (*draft).remove)
}

func replaceWithZero(original *ir.Value) edit {
	return onInstr(original, func(d *draft, f *draftFunc, v *ir.Value) {
		if v.Type.Scalar().IsPointer() {
			d.remove(f, v)
		} else {
			d.replace(v, ir.ZeroOf(v.Type))
		}
	})
}

func replaceWithInt(original *ir.Value, n int64) edit {
	return onInstr(original, func(d *draft, _ *draftFunc, v *ir.Value) { d.replace(v, ir.Const(v.Type, n)) })
}

func replaceWithOperand(original *ir.Value, i int) edit {
	return onInstr(original, func(d *draft, _ *draftFunc, v *ir.Value) {
		if i < len(v.Args) && v.Args[i] != v {
			d.replace(v, v.Args[i])
		}
	})
}

// simplerOperands lists the edits of one operand, the plainest first.
func simplerOperands(original *ir.Value, i int) []edit {
	arg := original.Args[i]
	if original.Op.IsCall() {
		// An intrinsic's scalar constants may have to be just what they are.
		if i >= len(original.CallArgs()) || arg.IsConstant() && !arg.Type.IsVector() && original.Intrinsic() != "" {
			return nil
		}
	}
	var edits []edit
	add := func(choose func(*draftFunc, *ir.Type) *ir.Value) {
		edits = append(edits, onInstr(original, func(d *draft, f *draftFunc, v *ir.Value) {
			if i < len(v.Args) && v.Args[i].Type == arg.Type {
				d.setArg(v, i, choose(f, arg.Type))
			}
		}))
	}
	for _, constant := range simplerConstants(arg) {
		add(func(*draftFunc, *ir.Type) *ir.Value { return constant })
	}
	if arg.IsInstr() || arg.IsConstant() && operandCost(arg) >= symbolCost {
		add((*draftFunc).unknown)
	}
	return edits
}

func simplerConstants(v *ir.Value) []*ir.Value {
	t := v.Type
	if t.Kind == ir.MetadataKind || t.Kind == ir.TokenKind || t.Scalar().IsPointer() {
		return nil
	}
	constants := []*ir.Value{ir.ZeroOf(t)}
	if t.Scalar().IsInt() {
		constants = append(constants, ir.Const(t, 1))
	}
	if n, ok := v.SplatInt(); ok {
		for _, smaller := range []ir.Int{ir.AllOnes(n.Width()), n.AShr(n.SignedBits() / 2), n.AShr(1)} {
			constants = append(constants, ir.SplatOf(t, ir.IntConst(smaller)))
		}
	} else if v.Op == ir.Aggregate && t.IsVector() && t.Elem.IsInt() {
		lanes := make([]*ir.Value, t.Len)
		for i := range lanes {
			lanes[i] = ir.Const(t.Elem, int64(i))
		}
		constants = append(constants, ir.Const(t, -1), ir.SplatOf(t, v.Args[0]), ir.AggregateOf(t, lanes...))
	}
	return slices.DeleteFunc(constants, func(c *ir.Value) bool { return operandCost(c) >= operandCost(v) })
}

// paramPlans replace a parameter by a constant or by an earlier one.
func paramPlans(original *ir.Func, param *ir.Value) []plan {
	replace := func(choose func(*draftFunc) *ir.Value) plan {
		return only(onFunc(original, func(_ *draft, f *draftFunc) {
			v, with := f.values[param.ID], choose(f)
			if with.Type != v.Type || with.Op == ir.Param && !slices.Contains(f.Params, with) {
				return
			}
			if v.ReplaceAllUses(with); !f.called && slices.Contains(f.Params, v) {
				f.RemoveParam(v.Index)
			}
		}))
	}
	var plans []plan
	if len(param.Uses()) == 0 {
		return []plan{replace(func(*draftFunc) *ir.Value { return ir.ZeroOf(param.Type) })}
	}
	for _, constant := range simplerConstants(param) {
		plans = append(plans, replace(func(*draftFunc) *ir.Value { return constant }))
	}
	if at := slices.IndexFunc(original.Params, func(p *ir.Value) bool { return p.Type == param.Type }); at < param.Index {
		plans = append(plans, replace(func(f *draftFunc) *ir.Value { return f.values[original.Params[at].ID] }))
	}
	return plans
}

// instrTrims remove one flag, attachment or attribute each.
func instrTrims(original *ir.Value) []edit {
	var edits []edit
	add := func(change func(v *ir.Value)) {
		edits = append(edits, onInstr(original, func(_ *draft, _ *draftFunc, v *ir.Value) { change(v) }))
	}
	for flag := ir.Flags(1); flag <= original.Flags && flag != 0; flag <<= 1 {
		if original.Flags.Has(flag) && (flag != ir.NUSW || !original.Flags.Has(ir.InBounds)) {
			add(func(v *ir.Value) {
				if v.Flags &^= flag; flag == ir.InBounds {
					v.Flags &^= ir.NUSW
				}
			})
		}
	}
	for _, attached := range original.Meta {
		add(func(v *ir.Value) {
			v.Meta = slices.DeleteFunc(slices.Clone(v.Meta), func(a ir.Attachment) bool { return a.Kind == attached.Kind })
		})
	}
	if x := original.Extra; x != nil && original.Op.IsCall() {
		if len(x.Attrs)+len(x.RetAttrs) > 0 {
			add(func(v *ir.Value) { v.Extra.Attrs, v.Extra.RetAttrs = nil, nil })
		}
		for i, attrs := range x.ArgAttrs {
			for _, attr := range attrs {
				// Without its alignment a vector access is another access; some intrinsics need their type.
				if attr.Name != "align" && attr.Name != "elementtype" {
					add(func(v *ir.Value) { v.SetArgAttrs(i, v.ArgAttrs(i).Without(attr.Name)) })
				}
			}
		}
	}
	return edits
}

// functionTrims remove one attribute each, other than the target features.
func functionTrims(original *ir.Func) []edit {
	var edits []edit
	add := func(change func(f *ir.Func)) {
		edits = append(edits, onFunc(original, func(_ *draft, f *draftFunc) { change(f.Func) }))
	}
	add(func(f *ir.Func) { f.Linkage, f.Visibility, f.Comdat, f.UnnamedAddr, f.DSOLocal = "", "", "", "", false })
	if original.CallConv != "" && !isCalled(original) {
		add(func(f *ir.Func) { f.CallConv = "" })
	}
	if original.Personality != nil {
		add(func(f *ir.Func) { f.Personality = nil })
	}
	for _, attr := range original.RetAttrs {
		add(func(f *ir.Func) { f.RetAttrs = f.RetAttrs.Without(attr.Name) })
	}
	for i, attrs := range original.ParamAttrs {
		for _, attr := range attrs {
			edits = append(edits, onFunc(original, func(_ *draft, f *draftFunc) {
				if at := slices.Index(f.Params, f.values[original.Params[i].ID]); at >= 0 {
					f.ParamAttrs[at] = f.ParamAttrs[at].Without(attr.Name)
				}
			}))
		}
	}
	for _, attr := range original.Attrs {
		if attr.Name != featuresAttr {
			add(func(f *ir.Func) { f.Attrs = f.Attrs.Without(attr.Name) })
		}
	}
	return edits
}

const featuresAttr = "target-features"

// featurePlans keep a single feature, from the last, which tends to be the most particular; or drop some.
func featurePlans(original *ir.Func) (plans []plan) {
	var drops []edit
	for feature := range strings.SplitSeq(original.Attrs.Value(featuresAttr), ",") {
		drops = append(drops, onFunc(original, func(_ *draft, f *draftFunc) { f.Attrs = withoutFeature(f.Attrs, feature) }))
	}
	const mostSingled = 12
	for i := len(drops) - 1; i >= 0 && len(drops) <= mostSingled; i-- {
		plans = append(plans, plan{edits: slices.Delete(slices.Clone(drops), i, i+1)})
	}
	if len(drops) > 1 && len(drops) <= mostSingled {
		for _, drop := range drops {
			plans = append(plans, only(drop))
		}
		return plans
	}
	return append(plans, unswept(chunks(drops, 1))...)
}

func withoutFeature(attrs ir.Attrs, feature string) ir.Attrs {
	left := slices.DeleteFunc(strings.Split(attrs.Value(featuresAttr), ","), func(each string) bool {
		return each == feature || each == ""
	})
	if len(left) == 0 {
		return attrs.Without(featuresAttr)
	}
	return attrs.With(ir.Attr{Name: featuresAttr, Value: strings.Join(left, ","), Quoted: true})
}

func globalTrims(original *ir.Global) []edit {
	if original.Kind != ir.Variable || original.Init == nil {
		return nil
	}
	return []edit{
		func(d *draft) { d.module.Lookup(original.Name).Init = ir.ZeroOf(original.ValueType) },
		func(d *draft) {
			g := d.module.Lookup(original.Name)
			g.Linkage, g.Visibility, g.Comdat = "", "", ""
		},
	}
}

// dropMetadata removes debug information and every other annotation at once.
func dropMetadata(d *draft) {
	m := d.module
	m.Named, m.SourceFilename, m.Asm = nil, "", nil
	for _, g := range m.Globals {
		g.Meta = nil
	}
	for _, f := range m.Funcs {
		f.Meta = nil
		for v := range f.Instrs() {
			if v.Meta = nil; v.Extra != nil {
				v.Extra.Records = nil
			}
			if strings.HasPrefix(v.Intrinsic(), "dbg.") {
				v.Erase()
			}
		}
	}
}
