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
	forget    action = "forget" // a promise of a call or a load
	unset     action = "unset"  // an option of a function
	plainCall action = "plain"
	hide      action = "hide"
	// define rules out poison and undef as arguments.
	define action = "define"
	// avoid takes an operation out. It is for the faults that no barrier stops, as the operation alone has them.
	avoid action = "avoid"
	// tame changes what makes an operation degenerate, such as a term of zero or a predicate that never holds.
	tame action = "tame"
)

// actions lists them all, the gentlest first.
var actions = []action{dropFlags, forget, unset, plainCall, hide, define, tame, avoid}

// site is a place for an edit. It holds for every clone of its module.
type site struct {
	action
	function, value int // the place in Module.Funcs, and the ID
	operand         int // to hide or to tame, or the place in promises or in the function's attributes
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

// promises are attributes of a call's result or arguments, and metadata of the same names.
var promises = []string{"range", "nofpclass", "nonnull", "noundef"}

func hasPromise(v *ir.Value, name string) bool {
	has := func(attrs ir.Attrs) bool { return attrs.Has(name) }
	return v.Metadata(name) != nil ||
		v.Extra != nil && (has(v.Extra.RetAttrs) || slices.ContainsFunc(v.Extra.ArgAttrs, has))
}

func dropPromise(v *ir.Value, name string) {
	v.Meta = slices.DeleteFunc(slices.Clone(v.Meta), func(m ir.Attachment) bool { return m.Kind == name })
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

// allowVolatile takes back the promises that a barrier would break.
func allowVolatile(m *ir.Module) {
	without := func(attrs ir.Attrs) ir.Attrs {
		for _, name := range []string{"memory", "nosync", "willreturn", "speculatable"} {
			if attrs.Has(name) {
				attrs = attrs.Without(name)
			}
		}
		return attrs
	}
	for _, f := range m.Definitions() {
		f.Attrs = without(f.Attrs)
		for v := range f.Instrs() {
			if callee := v.Callee(); callee != nil && !callee.IsDeclaration() && v.Extra != nil {
				v.EnsureExtra().Attrs = without(v.Extra.Attrs)
			}
		}
	}
}

const barrierName = "hidden"

// opaque returns x as a value that LLVM knows nothing about: it makes a volatile round trip through the stack.
func opaque(x, before *ir.Value) *ir.Value {
	f, b := before.Block.Func, ir.Before(before)
	if lane := x.Type.Scalar(); x.Type.IsVector() && lane.IsInt() && lane.Bits%8 != 0 {
		// Lanes that share a byte of memory would share their poison.
		bytes := b.Cast(ir.ZExt, x, x.Type.WithScalar(ir.IntType((lane.Bits+7)/8*8))).Named(barrierName)
		return b.Cast(ir.Trunc, opaque(bytes, before), x.Type).Named(barrierName)
	}
	align := f.Module.Layout.Align(x.Type)
	slot := ir.Before(f.Entry().First()).Alloca(x.Type, align).Named(barrierName + ".slot")
	b.Store(x, slot, align).WithFlags(ir.Volatile)
	return b.Load(x.Type, slot, align).WithFlags(ir.Volatile).Named(barrierName)
}

func isBarrier(v *ir.Value) bool {
	return strings.HasPrefix(v.Name, barrierName) || v.Op == ir.Store && isBarrier(v.Args[1]) && v.Args[1].Op == ir.Alloca
}

func hideOperand(v *ir.Value, operand int) {
	x := v.Args[operand]
	switch {
	case isBarrier(x):
	case v.Op != ir.Phi:
		v.SetArg(operand, opaque(x, v))
	default:
		from := v.Blocks[operand]
		x = opaque(x, from.Terminator())
		for i := range v.Args {
			if v.Blocks[i] == from { // all edges from one block must bring the same value
				v.SetArg(i, x)
			}
		}
	}
}

func canHide(v *ir.Value, operand int) bool {
	x := v.Args[operand]
	lane := x.Type.Scalar()
	switch {
	case !lane.IsInt() && !lane.IsFloat() && !lane.IsPointer(), isBarrier(x), x.Op == ir.Undef, x.Op == ir.Poison,
		x.IsInstr() && x.Op.IsTerminator():
		return false
	case v.Op == ir.Alloca, v.Op == ir.LandingPad, v.Op == ir.Switch && operand > 0,
		v.Op == ir.Ret && x.Flags.Has(ir.MustTail):
		return false
	case v.Op == ir.GEP && operand > 0:
		return v.Block.Func.Module.Layout.GEPSteps(v)[operand-1].Index != nil // a field's number is a constant
	case v.Op.IsCall() && operand >= len(v.CallArgs()), strings.HasPrefix(v.Intrinsic(), "lifetime."):
		return false
	case v.Intrinsic() != "" && x.IsConstant() && !x.Type.IsVector():
		// Most of these must be constants. Those of plain arithmetic have the type of the first operand.
		return x.Type == v.Args[0].Type && x.Type != ir.I1 && !strings.Contains(v.Intrinsic(), "arm.")
	}
	return true
}

// tamed returns an ordinary constant for one that makes an operation idle, an index of no lane, or a distance that is
// just too far for 32 bits, and else nil.
func tamed(v *ir.Value, operand int) *ir.Value {
	x := v.Args[operand]
	n, isConstant := x.SplatInt()
	isLane := (v.Op == ir.ExtractElement || v.Op == ir.InsertElement) && operand == len(v.Args)-1
	switch {
	case !isConstant:
	case x.Type.Scalar().Bits <= 2: // it has no ordinary constant
	case v.Op.IsBinary() && n.IsZero() && (operand == 1 || v.Op.IsCommutative()),
		v.Op == ir.Mul && n.IsOne(), v.Op == ir.And && n.IsAllOnes():
		return ir.Const(x.Type, 3)
	case isLane && n.Uint64() >= uint64(v.Args[0].Type.Len):
		return ir.Const(x.Type, 0)
	case (v.Op == ir.GEP || v.Op == ir.Add) && n.SignedBits() > 32 && n.SignedBits() <= 40:
		return ir.Const(x.Type, int64(int16(n.Int64())))
	}
	return nil
}

func hasFixedResult(v *ir.Value) bool {
	return v.Op == ir.FCmp && (v.Pred == ir.FFalse || v.Pred == ir.FTrue)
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
