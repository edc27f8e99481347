package triage

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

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
