package mutate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// allowedFlags returns the flags that v may gain or lose.
func allowedFlags(v *ir.Value) ir.Flags {
	allowed := v.Op.AllowedFlags() & (ir.PoisonFlags | ir.Fast | ir.Volatile)
	if v.Op != ir.FCmp && !v.Type.Scalar().IsFloat() {
		allowed &^= ir.Fast
	}
	return allowed
}

// someFlags returns a random set of flags for v. It leaves out those that let LLVM compute any result, since there
// would be nothing to compare.
func (m *mutator) someFlags(v *ir.Value) ir.Flags {
	flags := ir.Flags(m.r.Uint64()) & allowedFlags(v) & (ir.PoisonFlags | ir.NSZ)
	if flags.Has(ir.InBounds) {
		flags |= ir.NUSW
	}
	return flags
}

func (m *mutator) changeFlags(v *ir.Value) bool {
	allowed, old := allowedFlags(v), v.Flags
	switch {
	case isBlockMove(v) && len(v.CallArgs()) == 4 && m.r.Chance(50):
		v.SetArg(3, ir.Bool(v.Args[3].Int.IsZero())) // it is volatile, or no longer
		return true
	case allowed == 0, (allowed == ir.Volatile || v.Op == ir.GEP) && m.r.Chance(50):
		return false
	case allowed == ir.Volatile:
		v.Flags ^= ir.Volatile
		return true
	}
	for v.Flags == old {
		v.Flags = old&^allowed | m.someFlags(v)
		if m.r.Chance(70) {
			some, others := m.r.Uint64(), m.r.Uint64()
			v.Flags |= old & ir.Fast &^ ir.PoisonFlags & ir.Flags(some|others)
		}
	}
	if m.r.Chance(10) {
		for _, other := range m.sites {
			if other.Op == v.Op && other.Type == v.Type && v.Op != ir.Call {
				other.Flags = v.Flags
			}
		}
	}
	return true
}

// changeAttribute adds or drops a promise about a parameter, a result, an argument or what a load gives.
func (m *mutator) changeAttribute(v *ir.Value) bool {
	f := v.Block.Func
	switch {
	case v.Op == ir.Ret && len(v.Args) == 1 && m.r.Chance(50):
		return m.promise(&f.RetAttrs, f.Result(), false)
	case v.Op == ir.Ret && m.r.Chance(30) && !f.Attrs.Has("optnone"):
		name := gen.Pick(m.r, "optsize", "minsize", "mustprogress")
		toggle(&f.Attrs, ir.Attr{Name: name})
		return true
	case v.Op == ir.Load && m.r.Chance(50):
		return m.changeMetadata(v)
	case v.Op == ir.Call && m.r.Chance(50):
		return m.promise(&v.EnsureExtra().RetAttrs, v.Type, false)
	}
	for _, i := range m.r.Perm(len(v.Args)) {
		switch arg := v.Args[i]; {
		case v.Op == ir.Call && isOpen(v, i) && m.r.Chance(50):
			v.SetArgAttrs(i, v.ArgAttrs(i))
			return m.promise(&v.Extra.ArgAttrs[i], arg.Type, false)
		case arg.Op == ir.Param:
			return m.promise(&f.ParamAttrs[arg.Index], arg.Type, true)
		}
	}
	return false
}

// optional are the attributes that only promise something, so that a program which loses one is still valid.
var optional = strings.Fields(`align captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null
	initializes memory mustprogress noalias nocapture nofpclass nofree nonnull norecurse nosync noundef nounwind range
	readnone readonly returned speculatable willreturn writable writeonly`)

// dropAttribute takes any promise from a call or from the function, since a fold may need it and not ask.
func (m *mutator) dropAttribute(v *ir.Value) bool {
	var lists []*ir.Attrs
	gather := func(own, result *ir.Attrs, params []ir.Attrs) {
		lists = append(lists, own, result)
		for i := range params {
			lists = append(lists, &params[i])
		}
	}
	if f := v.Block.Func; v.Op == ir.Ret {
		gather(&f.Attrs, &f.RetAttrs, f.ParamAttrs)
	} else if v.Op == ir.Call && v.Extra != nil && !v.Flags.Has(ir.MustTail) &&
		!strings.HasSuffix(v.Intrinsic(), ".atomic") { // which must have their alignments
		gather(&v.Extra.Attrs, &v.Extra.RetAttrs, v.Extra.ArgAttrs)
	}
	for _, i := range m.r.Perm(len(lists)) {
		// The alignment of what is passed in memory belongs to the calling convention.
		if attrs := lists[i]; len(*attrs) > 0 && !slices.ContainsFunc(*attrs, func(a ir.Attr) bool { return a.Type != nil }) {
			if name := gen.Pick(m.r, *attrs...).Name; slices.Contains(optional, name) {
				*attrs = attrs.Without(name)
				return true
			}
		}
	}
	return false
}

// changeCallee calls a sibling from the C library, or an unknown function that promises more or less. That is a new
// one, since the mutants of a batch share their declarations.
func (m *mutator) changeCallee(v *ir.Value) bool {
	old := v.Callee()
	if v.Op != ir.Call || old == nil || !old.IsDeclaration() || v.Intrinsic() != "" || old.ValueType != v.Elem {
		return false
	}
	name, attrs := old.Name, slices.Clone(old.Attrs)
	if row := rowOf(siblingRoutines, name); row != nil {
		name = gen.Pick(m.r, row...)
	} else {
		attr := gen.Pick(m.r, ir.Attr{Name: "willreturn"}, ir.Attr{Name: "nounwind"}, ir.Attr{Name: "nofree"},
			ir.Attr{Name: "memory", Value: gen.Pick(m.r, "none", "read", "argmem: readwrite")})
		toggle(&attrs, attr)
		name += "." + attr.Name + strings.ReplaceAll(attr.Value, ": ", ".")
	}
	there := old.Module.Lookup(name)
	if there != nil && (there.Func == nil || there.Func == old || there.ValueType != old.ValueType) {
		return false
	}
	callee := old.Module.Declare(name, old.ValueType)
	if there == nil && strings.HasPrefix(name, old.Name+".") {
		callee.Attrs, callee.CallConv = attrs, old.CallConv
		callee.RetAttrs, callee.ParamAttrs = old.RetAttrs, slices.Clone(old.ParamAttrs)
	}
	v.SetArg(len(v.Args)-1, callee.Ref)
	return true
}

// promise toggles an attribute whose breach the interpreter sees, so that a mutant which breaks it accuses nobody.
func (m *mutator) promise(attrs *ir.Attrs, t *ir.Type, param bool) bool {
	r, attr := m.r, ir.Attr{Name: "noundef"}
	switch lane := t.Scalar(); {
	case !isPlain(t), attrs.Has("byval"):
		return false
	case r.Chance(35):
	case lane.IsInt():
		low, high := m.interval(lane.Bits)
		attr = ir.Attr{Name: "range", Value: fmt.Sprintf("%s %s, %s", lane, low.Signed(), high.Signed())}
	case lane.IsFloat():
		attr = ir.Attr{Name: "nofpclass", Value: gen.Pick(r, "nan", "inf", "nan inf", "zero", "nzero", "sub",
			"ninf nnorm nsub nzero", "pinf pnorm psub pzero")}
	case t.IsPointer() && param && r.Chance(30):
		attr = ir.Attr{Name: "noalias"}
	case t.IsPointer():
		attr = gen.Pick(r, ir.Attr{Name: "nonnull"}, ir.Attr{Name: "align", Value: strconv.Itoa(1 << r.Intn(6))},
			ir.Attr{Name: "dereferenceable", Value: strconv.Itoa(gen.Pick(r, 1<<r.Intn(8), r.Between(1, 33)))})
	}
	if attr.Value != "" && r.Chance(50) {
		*attrs = attrs.Without(attr.Name) // so that it gets another value
	}
	toggle(attrs, attr)
	return true
}

func toggle(attrs *ir.Attrs, attr ir.Attr) {
	if attrs.Has(attr.Name) {
		*attrs = attrs.Without(attr.Name)
	} else {
		*attrs = attrs.With(attr)
	}
}

// interval returns the bounds of a range that is neither empty nor full.
func (m *mutator) interval(width int) (low, high ir.Int) {
	zero := ir.NewInt(width, 0)
	low, high = gen.Pick(m.r, zero, zero, zero.AddInt(1), m.otherInt(zero)), m.otherInt(zero)
	if low.Eq(high) {
		high = high.AddInt(-1)
	}
	return low, high
}

func (m *mutator) changeMetadata(load *ir.Value) bool {
	added := ir.Attachment{Kind: "noundef", Node: &ir.Metadata{}}
	switch {
	case len(load.Meta) > 0:
		i := m.r.Intn(len(load.Meta))
		load.Meta = slices.Delete(load.Meta, i, i+1)
		return true
	case load.Type.IsInt() && m.r.Chance(70):
		low, high := m.interval(load.Type.Bits)
		added.Kind, added.Node.Fields = "range", []ir.Field{{Value: ir.IntConst(low)}, {Value: ir.IntConst(high)}}
	case load.Type.IsPointer() && m.r.Chance(70):
		added.Kind = "nonnull"
	}
	load.Meta = append(load.Meta, added)
	return true
}

// assume tells LLVM a fact about an operand, ahead of its use.
func (m *mutator) assume(v *ir.Value) bool {
	x := pickOrNil(m.r, v.Args)
	if x == nil || v.Op == ir.Phi || x.IsConstant() || !x.Type.IsInt() {
		return false
	}
	b, pred := ir.Before(v), ir.Pred(m.r.Between(int(ir.NE), int(ir.SLE)))
	b.Intrinsic("assume", nil, ir.Void, b.Compare(pred, x, m.constant(x.Type)))
	return true
}
