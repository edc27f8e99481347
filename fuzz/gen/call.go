package gen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// CallUnknown calls a function that nothing defines. The name is shared by all of a module's programs, so it must
// always come with the same attributes.
func (p *Program) CallUnknown(name string, attrs ir.Attrs, result *ir.Type, arg *ir.Value) *ir.Value {
	call := p.CallNamed(name+"."+arg.Type.Mangled(), result, arg)
	call.Callee().Attrs = attrs
	return call
}

var alwaysReturns = ir.Attrs{{Name: "nounwind"}, {Name: "willreturn"}}

// Observe passes v to an unknown function that always returns. If strict, poison in v is undefined behaviour, which
// is what lets an analysis believe the flags of v.
func (p *Program) Observe(v *ir.Value, strict bool) {
	if call := p.CallUnknown("observe", alwaysReturns, ir.Void, v); strict {
		call.SetArgAttrs(0, ir.Attrs{{Name: "noundef"}})
	}
}

// NewHelper starts another function, of the program's own and with its target and style, that is never inlined.
func (p *Program) NewHelper() *Program {
	h := newProgram(p.Rand, p.Func.Module, p.Target, p.Symbol("helper"))
	h.Style, h.Func.Linkage, h.Func.Attrs = p.Style, "internal", p.Func.Attrs.With(ir.Attr{Name: "noinline"})
	return h
}

// Digest mixes every bit of a value into an integer. A pointer stands for the byte behind it.
func (p *Program) Digest(sum, v *ir.Value) *ir.Value {
	switch t := v.Type; {
	case t.IsAggregate():
		for i := range t.Members() {
			sum = p.Digest(sum, p.ExtractValue(v, i))
		}
		return sum
	case t.IsPointer():
		return p.Digest(sum, p.Load(ir.I8, v, 1))
	case t.Scalar().IsFloat():
		return p.Digest(sum, p.Cast(ir.BitCast, v, Sized(t, t.Scalar().Bits)))
	case t.IsVector():
		weighted := p.Binary(ir.Xor, v, p.Binary(ir.Mul, v, p.Binary(ir.Shl, p.LaneNumbers(t), Const(t, 1))))
		return p.Digest(sum, p.Intrinsic("vector.reduce.add", []*ir.Type{t}, t.Elem, weighted))
	case t.Bits > sum.Type.Bits:
		high := p.Binary(ir.LShr, v, Const(t, sum.Type.Bits))
		sum = p.Digest(sum, p.Cast(ir.Trunc, high, ir.IntType(t.Bits-sum.Type.Bits)))
	}
	return p.Binary(ir.Xor, p.Binary(ir.Mul, sum, Const(sum.Type, 33)), p.Resize(v, sum.Type, p.Chance(50)))
}

// CallHelper passes values to a new helper, and returns its digest of them.
func (p *Program) CallHelper(args ...*ir.Value) *ir.Value {
	h := p.NewHelper()
	sum := Const(p.Word, 1)
	for i, arg := range args {
		// The first and the last are those most likely to be misplaced, and many vectors take long to compile.
		if param := h.Param(arg.Type); !arg.Type.IsVector() || i < 2 || i >= len(args)-2 {
			sum = h.Digest(sum, param)
		}
	}
	return p.Call(h.Finish(sum), args...)
}
