package mutate

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// isOpen reports whether any value of its type may stand as operand i.
func isOpen(v *ir.Value, i int) bool {
	arg := v.Args[i]
	if !isPlain(arg.Type) || isSwiftError(arg, v.Block.Func) {
		return false
	}
	switch {
	case v.Op == ir.Switch:
		return i == 0
	case v.Op == ir.Alloca, v.Op == ir.IndirectBr:
		return false
	case v.Op == ir.GEP:
		return i < 2 || indexed(v, i).Kind != ir.StructKind
	case v.Op.IsCall():
		return isOpenArgument(v, i)
	}
	return true
}

// indexed returns the aggregate of which operand i of a getelementptr picks a member.
func indexed(gep *ir.Value, i int) *ir.Type {
	t := gep.Elem
	for j := 2; j < i; j++ {
		field, _ := gep.Args[j].SplatInt()
		t = t.Member(int(field.Uint64()))
	}
	return t
}

func isOpenArgument(call *ir.Value, i int) bool {
	arg, name := call.Args[i], call.Intrinsic()
	switch {
	case i >= len(call.CallArgs()), call.Args[len(call.Args)-1].Op == ir.InlineAsm:
		return false
	case name == "":
		return !call.ArgAttrs(i).Has("inalloca") && !call.ArgAttrs(i).Has("preallocated")
	case isBlockMove(call):
		return i < 3
	case arg.Type.IsPointer():
		return strings.HasPrefix(name, "masked.") || strings.HasPrefix(name, "vp.")
	case isElementwise(name):
		return !isMode(call, i)
	case strings.HasPrefix(name, "vector.reduce."), name == "get.active.lane.mask":
		return true
	}
	// Any other intrinsic may need a constant wherever it has a scalar one.
	return !arg.IsConstant() || arg.Type.IsVector()
}

func isBlockMove(v *ir.Value) bool {
	return slices.Contains([]string{"memcpy", "memmove", "memset"}, v.Intrinsic())
}

// isMode reports whether operand i is an intrinsic's constant that may be any other constant.
func isMode(v *ir.Value, i int) bool {
	return i == 1 && slices.Contains([]string{"abs", "ctlz", "cttz", "is.fpclass"}, v.Intrinsic())
}

// operand replaces an operand of v by what choose makes of it, which must be usable ahead of at. It tries one after
// the other while choose returns nil.
func (m *mutator) operand(v *ir.Value, choose func(old, at *ir.Value) *ir.Value) bool {
	for _, i := range m.r.Perm(len(v.Args)) {
		old, at := v.Args[i], v
		if v.Op == ir.Phi {
			at = v.Blocks[i].Last()
		}
		if !isOpen(v, i) || old == at || isPinned(at) || !m.dom(v).Reachable(at.Block) {
			continue
		}
		if with := choose(old, at); with != nil && !ir.Same(with, old) {
			setOperand(v, i, with)
			return true
		}
	}
	return false
}

// setOperand keeps a phi's inputs from one block equal.
func setOperand(v *ir.Value, i int, with *ir.Value) {
	for j := range v.Args {
		if j == i || v.Op == ir.Phi && v.Blocks[j] == v.Blocks[i] {
			v.SetArg(j, with)
		}
	}
}

func (m *mutator) replaceOperand(v *ir.Value) bool {
	return m.operand(v, func(old, at *ir.Value) *ir.Value {
		return m.available(at, func(other *ir.Value) bool { return other != old && other.Type == old.Type })
	})
}

// generalize turns a constant, or now and then a computed value, into an argument.
func (m *mutator) generalize(v *ir.Value) bool {
	const mostParams = 12
	f, computed := v.Block.Func, m.r.Chance(25)
	return m.ownsSignature(f) && len(f.Params) < mostParams && m.operand(v, func(old, _ *ir.Value) *ir.Value {
		if old.Op == ir.Param || old.IsConstant() == computed {
			return nil
		}
		return f.AddParam("any", old.Type)
	})
}

// revive gives arguments to a function that branches on undef or follows a null pointer, as tests do that were reduced
// for a crash. No mutant of it could be run otherwise.
func (m *mutator) revive() {
	lacks := func(v *ir.Value, i int) bool {
		arg := v.Args[i]
		undefined, accessed := arg.Op == ir.Undef || arg.Op == ir.Poison, arg == v.Pointer() || v.Op == ir.GEP && i == 0
		return (undefined && !arg.Type.IsVector() || arg.Op == ir.Null && accessed) && isOpen(v, i)
	}
	doomed := slices.ContainsFunc(m.sites, func(v *ir.Value) bool {
		decides := v.Op == ir.CondBr || v.Op == ir.Switch || v.Op == ir.GEP || v.Pointer() != nil || v.Op.IsDivision() ||
			v.Op == ir.ICmp && len(v.Block.Func.Blocks) > 1
		return decides && (lacks(v, 0) || len(v.Args) > 1 && lacks(v, 1))
	})
	if f := m.root; doomed && m.ownsSignature(f) && m.r.Chance(85) {
		for v := range f.Instrs() {
			for i, arg := range v.Args {
				if isPinned(v) || !lacks(v, i) {
					continue
				}
				with := gen.Pick(m.r, append([]*ir.Value{v}, f.Params...)...)
				if with.Op != ir.Param || with.Type != arg.Type || isSwiftError(with, f) {
					with = f.AddParam("any", arg.Type)
				}
				setOperand(v, i, with)
			}
		}
	}
}

// specialize turns an operand into a constant, undef or poison.
func (m *mutator) specialize(v *ir.Value) bool {
	// Elsewhere these mostly make the whole function undefined.
	merges := v.Op == ir.Phi || v.Op == ir.Select || v.Op == ir.InsertElement || v.Op == ir.ShuffleVector
	return m.operand(v, func(old, _ *ir.Value) *ir.Value {
		switch {
		case merges && m.r.Chance(60), isNumeric(old.Type) && m.r.Chance(5):
			return gen.Pick(m.r, ir.UndefOf, ir.UndefOf, ir.PoisonOf)(old.Type)
		case old.IsConstant() || !isNumeric(old.Type):
			return nil
		}
		return m.constant(old.Type)
	})
}

// wrapOperand puts one more operation between a value and its user.
func (m *mutator) wrapOperand(v *ir.Value) bool {
	return m.operand(v, func(old, at *ir.Value) *ir.Value {
		b, t := ir.Before(at), old.Type
		switch lane := t.Scalar(); {
		case old.IsConstant():
			return nil
		case m.r.Chance(10):
			return b.Emit(ir.Freeze, t, old)
		case m.r.Chance(12):
			return b.Select(m.condition(at), old, m.peer(old, at))
		case t.IsVector() && !t.Scalable && m.r.Chance(30):
			return b.Shuffle(old, ir.PoisonOf(t), m.r.Perm(t.Len))
		case lane.IsPointer():
			return b.GEP(ir.I8, old, ir.Const(ir.I64, int64(gen.Pick(m.r, 1, 2, 4, 8, 16, -4, -8))))
		case lane.IsFloat() && m.r.Chance(20):
			return b.Intrinsic("fabs", []*ir.Type{t}, t, old)
		case lane.IsFloat() && m.r.Chance(50):
			return b.Emit(ir.FNeg, t, old)
		case lane.IsFloat():
			return b.Binary(gen.Pick(m.r, ir.FAdd, ir.FSub, ir.FMul), old, m.constant(t))
		case m.r.Chance(8):
			return b.Intrinsic(gen.Pick(m.r, integerPairs[:4]...), []*ir.Type{t}, t, old, m.constant(t))
		case m.r.Chance(15):
			return b.Binary(ir.Sub, ir.ZeroOf(t), old)
		case m.r.Chance(15):
			return b.Binary(ir.Xor, old, ir.Const(t, -1))
		case lane.Bits > 1 && m.r.Chance(15):
			return b.Resize(b.Resize(old, t.WithScalar(ir.IntType(lane.Bits/2)), false), t, m.r.Chance(50))
		}
		other := gen.Pick(m.r, ir.Const(t, int64(m.r.Between(1, 4))), m.constant(t), m.peer(old, at))
		wrapped := b.Binary(gen.Pick(m.r, commonOps...), old, other)
		return wrapped.WithFlags(m.someFlags(wrapped))
	})
}

// condition returns an i1 that can be used ahead of at.
func (m *mutator) condition(at *ir.Value) *ir.Value {
	x := m.available(at, func(v *ir.Value) bool { return v.Type.IsInt() })
	switch {
	case x == nil:
		return ir.Bool(m.r.Chance(50))
	case x.Type == ir.I1:
		return x
	}
	other := gen.Pick(m.r, m.constant(x.Type), m.peer(x, at))
	return ir.Before(at).Compare(m.predicate(ir.ICmp), x, other)
}

// bypass takes an instruction out: an effect goes, and a result gives way to one of its operands.
func (m *mutator) bypass(v *ir.Value) bool {
	if v.Op == ir.Store || v.Op == ir.Call && v.Type == ir.Void && !v.Flags.Has(ir.MustTail) {
		v.Erase()
		return true
	}
	if len(v.Args) == 0 || v.Op < ir.Add || v.Op == ir.Phi || v.Flags.Has(ir.MustTail) {
		return false
	}
	i := m.r.Intn(len(v.Args))
	if v.Args[i].Type != v.Type || !isOpen(v, i) || v.Args[i].IsConstant() {
		return false
	}
	v.ReplaceAllUses(v.Args[i])
	v.Erase()
	return true
}

// duplicate gives one user a twin of its operand, which may have other flags: merging the two must intersect them. Or
// the twin works on the operand, so that the operation is done twice.
func (m *mutator) duplicate(v *ir.Value) bool {
	return m.operand(v, func(old, at *ir.Value) *ir.Value {
		if !old.IsInstr() || old.Op < ir.Add || old.Op == ir.Phi || old.Op == ir.Alloca || old.Op > ir.InsertValue &&
			!isElementwise(old.Intrinsic()) {
			return nil
		}
		twin := at.Block.Insert(old.Copy(), at)
		if old.Args[0].Type == old.Type && m.r.Chance(40) {
			twin.SetArg(0, old)
		}
		m.changeFlags(twin)
		return twin
	})
}

// splice copies a tree of the donor's arithmetic at an operand's type. Its leaves are the operand and its peers.
func (m *mutator) splice(v *ir.Value) bool {
	return m.donor != nil && m.operand(v, func(old, at *ir.Value) *ir.Value {
		t := old.Type
		fits := func(v *ir.Value) bool {
			return v.IsInstr() && v.Op.IsBinary() && isNumeric(t) && v.Type.Scalar().Kind == t.Scalar().Kind &&
				m.computes(v.Op, t)
		}
		root := pickOrNil(m.r, slices.DeleteFunc(slices.Collect(m.donor.Instrs()), func(v *ir.Value) bool {
			return !fits(v)
		}))
		if root == nil {
			return nil
		}
		leaves := map[*ir.Value]*ir.Value{}
		var graft func(v *ir.Value, depth int) *ir.Value
		graft = func(v *ir.Value, depth int) *ir.Value {
			switch {
			case isLiteral(v):
				return m.refit(v, t)
			case depth > 0 && fits(v):
				return ir.Before(at).Binary(v.Op, graft(v.Args[0], depth-1), graft(v.Args[1], depth-1)).WithFlags(v.Flags)
			case len(leaves) == 0:
				leaves[v] = old
			case leaves[v] == nil:
				leaves[v] = m.peer(old, at)
			}
			return leaves[v]
		}
		return graft(root, 3)
	})
}
