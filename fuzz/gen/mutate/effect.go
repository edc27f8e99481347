package mutate

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// allowEffects withdraws what the functions promise about their effects, since one is about to be added.
func (m *mutator) allowEffects() {
	for _, f := range m.funcs {
		for _, name := range []string{"memory", "readnone", "readonly", "writeonly", "argmemonly", "speculatable",
			"inaccessiblememonly", "inaccessiblemem_or_argmemonly", "willreturn", "nofree", "nosync"} {
			f.Attrs = f.Attrs.Without(name)
			for i, attrs := range f.ParamAttrs {
				f.ParamAttrs[i] = attrs.Without(name)
			}
		}
	}
}

// addUse stores a result to a variable of its own, so that a fold cannot delete it or change it in place. It does so at
// once or where the function returns, which may be outside the loop that a pass is to rewrite.
func (m *mutator) addUse(v *ir.Value) bool {
	at := v.Next()
	if v.Op == ir.Phi {
		at = v.Block.FirstNonPhi()
	}
	if !isPlain(v.Type) || v.Type.Scalable || isSwiftError(v, v.Block.Func) || at == nil || isPinned(at) ||
		!m.reachesOut() {
		return false
	}
	if i := slices.IndexFunc(m.sites, func(end *ir.Value) bool {
		return end.Op == ir.Ret && end.Block.Func == v.Block.Func && m.dom(v).Available(v, end)
	}); i >= 0 && m.r.Chance(60) {
		at = m.sites[i]
	}
	m.allowEffects()
	b, module := ir.Before(at), m.root.Module
	if lane := v.Type.Scalar(); lane.IsInt() && lane.Bits%8 != 0 {
		v = b.Resize(v, v.Type.WithScalar(ir.IntType((lane.Bits+7)/8*8)), false)
	}
	b.Store(v, module.NewGlobal(m.root.Name+".use", v.Type, ir.ZeroOf(v.Type)).Ref, 1)
	return true
}

// interfere puts a store, a load, a fill or an unknown call ahead of an access or a branch.
func (m *mutator) interfere(v *ir.Value) bool {
	if v.Pointer() == nil && v.Op != ir.Call && v.Op != ir.CondBr && v.Op != ir.Switch || !m.reachesOut() {
		return false
	}
	b := ir.Before(v)
	model := pickOrNil(m.r, slices.DeleteFunc(slices.Clone(m.sites), func(access *ir.Value) bool {
		p := access.Pointer()
		return p == nil || access.Block.Func != v.Block.Func || !isOpen(access, slices.Index(access.Args, p)) ||
			!p.IsConstant() && !m.dom(v).Available(p, v)
	}))
	m.allowEffects()
	if model == nil || m.r.Chance(25) {
		// It may not return, and it may touch all memory that has escaped.
		b.Call(m.root.Module.Declare("unknown.effect", ir.FuncType(ir.Void, false)))
		return true
	}
	p, t := model.Pointer(), model.Type
	if model.Op == ir.Store {
		t = model.Args[0].Type
	}
	if !isNumeric(t) || t.Scalable || m.r.Chance(30) {
		t = gen.Pick(m.r, ir.I8, ir.I16, ir.I32)
	}
	switch f := v.Block.Func; {
	case m.ownsSignature(f) && m.r.Chance(30):
		p = f.AddParam("other", p.Type)
	case m.r.Chance(30):
		p = b.GEP(ir.I8, p, ir.Const(ir.I64, int64(m.r.Between(-2, 8))))
	}
	switch m.r.Weighted(60, 25, 8, 7) {
	case 0:
		b.Store(m.peer(ir.ZeroOf(t), v), p, 1)
	case 1:
		return m.addUse(b.Load(t, p, 1))
	case 2:
		size := ir.Const(ir.I64, int64(m.r.Between(1, 16)))
		b.Intrinsic("memset", []*ir.Type{p.Type, ir.I64}, ir.Void, p, m.constant(ir.I8), size, ir.Bool(false))
	default:
		b.Call(m.root.Module.Declare("unknown.user."+p.Type.Mangled(), ir.FuncType(ir.Void, false, p.Type)), p)
	}
	return true
}

// alias lets a pointer parameter point into another's memory: possibly, by dropping noalias, or certainly.
func (m *mutator) alias(v *ir.Value) bool {
	f, p := v.Block.Func, pickOrNil(m.r, v.Args)
	if p == nil || p.Op != ir.Param || !p.Type.IsPointer() || isSwiftError(p, f) {
		return false
	}
	if f.ParamAttrs[p.Index].Has("noalias") && m.r.Chance(60) {
		for i, attrs := range f.ParamAttrs {
			f.ParamAttrs[i] = attrs.Without("noalias")
		}
		return true
	}
	other := gen.Pick(m.r, f.Params...)
	if other == p || other.Type != p.Type || isSwiftError(other, f) {
		return false
	}
	f.ParamAttrs[other.Index] = nil
	offset := ir.Const(ir.I64, int64(gen.Pick(m.r, 0, 1, 2, 4, 8, 16, -4, -8)))
	p.ReplaceAllUses(ir.Before(f.Entry().First()).GEP(ir.I8, other, offset))
	return true
}

// changeLayout changes the alignment of an access or a stack slot, the size of a slot or the stride of an address.
func (m *mutator) changeLayout(v *ir.Value) bool {
	switch {
	case isBlockMove(v):
		i := m.r.Intn(1 + gen.When(v.Args[1].Type.IsPointer(), 1))
		v.SetArgAttrs(i, v.ArgAttrs(i).Without("align").With(gen.Align(1<<m.r.Intn(5))))
	case v.Op == ir.Alloca && v.Elem.Kind == ir.ArrayKind && m.r.Chance(50):
		v.Elem = ir.ArrayType(gen.Pick(m.r, v.Elem.Len+1, v.Elem.Len*2), v.Elem.Elem)
	case (v.Op == ir.Load || v.Op == ir.Store || v.Op == ir.Alloca) && !v.IsAtomic():
		v.Align = gen.Pick(m.r, 1, max(v.Align/2, 1), 1<<m.r.Intn(6))
	case v.Op == ir.GEP && len(v.Args) == 2:
		v.Elem = gen.Pick(m.r, ir.I8, ir.I16, ir.I32, ir.I64, ir.ArrayType(m.r.Between(2, 5), v.Elem.Scalar()))
	case v.Op == ir.GEP && v.Elem.Kind == ir.ArrayKind:
		v.Elem = ir.ArrayType(max(1, gen.Pick(m.r, v.Elem.Len+1, v.Elem.Len-1, v.Elem.Len*2, v.Elem.Len/2)), v.Elem.Elem)
	default:
		return false
	}
	return true
}

// move takes an instruction to another place where its operands are known and its users can still see it.
func (m *mutator) move(v *ir.Value) bool {
	at, dom := gen.Pick(m.r, m.sites...), m.dom(v)
	effect := v.Pointer() != nil || v.Op == ir.Call && !v.Flags.Has(ir.MustTail) && v.Type != ir.Token
	if !effect && (v.Op < ir.Add || v.Op > ir.Select) || at.Op == ir.Phi || at == v || at == v.Next() ||
		at.Block.Func != v.Block.Func {
		return false
	}
	for _, arg := range v.Args {
		if !arg.IsConstant() && !dom.Available(arg, at) {
			return false
		}
	}
	block, next := v.Block, v.Next()
	v.MoveTo(at.Block, at)
	if slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return !dom.DominatesUse(v, use) }) {
		v.MoveTo(block, next)
		return false
	}
	return true
}
