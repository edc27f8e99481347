package triage

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// action is a kind of edit.
type action string

const (
	// These five keep a program's meaning.
	dropFlags action = "drop"
	forget    action = "forget" // a promise of a call, a load or a function
	unset     action = "unset"  // an option of a function
	plainCall action = "plain"
	hide      action = "hide"
	// define rules out poison and undef as arguments.
	define action = "define"
	// allow gives every floating-point operation a fast-math flag, after which a NaN or the sign of a zero is no fault.
	allow action = "allow"
	// avoid takes an operation out. It is for the faults that no barrier stops, as the operation alone has them.
	avoid action = "avoid"
	// tame changes what makes an operation degenerate, such as a term of zero or a predicate that never holds.
	tame action = "tame"
)

// actions lists them all, the gentlest first.
var actions = []action{dropFlags, forget, unset, plainCall, hide, define, allow, tame, avoid}

// site is a place for an edit. It holds for every clone of its module.
type site struct {
	action
	function, value int // the place in Module.Funcs, and the ID
	operand         int // to hide or to tame, or the place in promises, in licences or in the function's attributes
}

const droppable = ir.PoisonFlags | ir.Fast | ir.Tail | ir.MustTail

// eachSite visits the places where a module can be edited, the gentlest kind of edit first.
func eachSite(m *ir.Module, visit func(s site, v *ir.Value)) {
	for _, a := range actions {
		for i, f := range m.Funcs {
			for v := range f.Instrs() {
				switch {
				case isBarrier(v):
				case a == dropFlags && v.Flags&droppable != 0, a == plainCall && conventionOf(v) != "",
					a == avoid && canAvoid(v), a == tame && hasFixedResult(v),
					a == define && v == f.Entry().Last() && len(f.Params) > 0:
					visit(site{a, i, v.ID, 0}, v)
				case a == forget:
					for at, promise := range promises {
						if hasPromise(v, promise) {
							visit(site{a, i, v.ID, at}, v)
						}
					}
				case a == allow && takesFastMath(v):
					for at, licence := range licences {
						if !v.Flags.Has(licence) {
							visit(site{a, i, v.ID, at}, v)
						}
					}
				case a == unset && v == f.Entry().Last():
					for at, attr := range f.Attrs {
						if isOption(attr) {
							visit(site{a, i, v.ID, at}, v)
						}
					}
				case a == hide || a == tame:
					for operand := range v.Args {
						if a == hide && canHide(v, operand) || a == tame && tamed(v, operand) != nil {
							visit(site{a, i, v.ID, operand}, v)
						}
					}
				}
			}
		}
	}
}

// edited returns a copy of the module with the edits made.
func edited(m *ir.Module, sites []site) *ir.Module {
	original := m
	m = m.Clone()
	values := make([][]*ir.Value, len(m.Funcs))
	for i, f := range m.Funcs {
		values[i] = make([]*ir.Value, f.NumValues())
		for v := range f.Instrs() {
			values[i][v.ID] = v
		}
	}
	var avoided []*ir.Value
	for _, s := range sites {
		switch v := values[s.function][s.value]; {
		case s.action == dropFlags:
			v.Flags &^= droppable
		case s.action == allow:
			v.Flags |= licences[s.operand]
		case s.action == forget:
			dropPromise(v, promises[s.operand])
		case s.action == unset:
			f := v.Block.Func
			f.Attrs = f.Attrs.Without(original.Funcs[s.function].Attrs[s.operand].Name)
		case s.action == define:
			f := v.Block.Func
			for i, attrs := range f.ParamAttrs {
				f.ParamAttrs[i] = attrs.With(ir.Attr{Name: "noundef"})
			}
		case s.action == plainCall:
			dropConvention(m, conventionOf(v))
		case s.action == hide:
			hideOperand(v, s.operand)
		case s.action == tame && v.Op == ir.FCmp:
			v.Pred = ir.FONE
		case s.action == tame:
			if ordinary := tamed(v, s.operand); ordinary != nil {
				v.SetArg(s.operand, ordinary)
			}
		case !slices.Contains(avoided, v):
			avoided = append(avoided, v)
		}
	}
	for _, v := range avoided {
		takeOut(v)
	}
	if slices.ContainsFunc(sites, func(s site) bool { return s.action == hide || s.action == avoid }) {
		allowVolatile(m)
	}
	return m
}

// licences are the fast-math flags that excuse a whole class of values.
var licences = []ir.Flags{ir.NNaN, ir.NSZ}

func takesFastMath(v *ir.Value) bool {
	return v.Op == ir.FCmp || v.Op.AllowedFlags().Has(ir.Fast) && v.Type.Scalar().IsFloat()
}

// promises are attributes of a function's result or of a call, and metadata of the same names.
var promises = []string{"range", "nofpclass", "nonnull", "noundef"}

func hasPromise(v *ir.Value, name string) bool {
	has := func(attrs ir.Attrs) bool { return attrs.Has(name) }
	return v.Metadata(name) != nil || v.Op == ir.Ret && has(v.Block.Func.RetAttrs) ||
		v.Extra != nil && (has(v.Extra.RetAttrs) || slices.ContainsFunc(v.Extra.ArgAttrs, has))
}

func dropPromise(v *ir.Value, name string) {
	v.Meta = slices.DeleteFunc(slices.Clone(v.Meta), func(m ir.Attachment) bool { return m.Kind == name })
	if f := v.Block.Func; v.Op == ir.Ret {
		f.RetAttrs = f.RetAttrs.Without(name)
	}
	if extra := v.Extra; extra != nil {
		extra.RetAttrs, extra.ArgAttrs = extra.RetAttrs.Without(name), slices.Clone(extra.ArgAttrs)
		for i, attrs := range extra.ArgAttrs {
			extra.ArgAttrs[i] = attrs.Without(name)
		}
	}
}

// isOption reports whether an attribute of a function only says how to compile it, and on any target.
func isOption(attr ir.Attr) bool {
	if !attr.Quoted {
		return attr.Name == "minsize" || attr.Name == "optsize"
	}
	return !strings.HasPrefix(attr.Name, "target-") && !strings.Contains(attr.Name, "fp-math")
}

func conventionOf(v *ir.Value) string {
	if !v.Op.IsCall() || v.Extra == nil {
		return ""
	}
	return v.Extra.CallConv
}

// dropConvention gives C's convention to all functions and calls that have another one, so that they still match.
func dropConvention(m *ir.Module, convention string) {
	for _, f := range m.Funcs {
		if f.CallConv == convention {
			f.CallConv = ""
		}
		for v := range f.Instrs() {
			if convention != "" && conventionOf(v) == convention {
				v.EnsureExtra().CallConv = ""
				v.Flags &^= ir.MustTail
			}
		}
	}
}

func canAvoid(v *ir.Value) bool {
	return !v.Op.IsTerminator() && v.Op != ir.Phi && v.Op != ir.Alloca && v.Op != ir.GEP && v.Type != ir.Token &&
		v.Op != ir.LandingPad && !v.Flags.Has(ir.MustTail)
}

// takeOut lets an operand stand in for an instruction where one can, so that the data still flows.
func takeOut(v *ir.Value) {
	operands := v.Args
	if v.Op.IsCall() {
		operands = v.CallArgs()
	}
	switch at := slices.IndexFunc(operands, func(x *ir.Value) bool { return x.Type == v.Type && !x.IsConstant() }); {
	case v.Type == ir.Void:
	case at >= 0:
		v.ReplaceAllUses(operands[at])
	case v.Type.Scalar().IsInt():
		v.ReplaceAllUses(opaque(ir.Const(v.Type, 1), v))
	default:
		v.ReplaceAllUses(opaque(ir.ZeroOf(v.Type), v))
	}
	v.Erase()
}
