package optimizer

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// helper starts a function that only this one calls.
func (p *program) helper() *program {
	h := &program{Program: p.NewHelper(), ints: p.ints, real: p.real}
	h.Func.Attrs = p.Func.Attrs // which let it be inlined
	return h
}

// interprocedural calls small internal functions with constants and with promises: what is propagated into them and
// out of them, inferred about them, or kept when they are inlined.
func (p *program) interprocedural() {
	t := gen.Pick(p, p.ints[0], p.ints[0], p.real)
	p.Style.Recurrence = 60
	state := p.variable(p.constant(t))
	state.Linkage = gen.Pick(p, "", "internal")
	var callees []*ir.Func
	for range p.Between(1, 2) {
		callees = append(callees, p.helper().callee(t, state.Ref, callees))
	}
	for range p.Between(1, 2) {
		p.observe(p.Keep(p.call(callees[len(callees)-1], func(_ int, t *ir.Type) *ir.Value { return p.operand(t, 0) })))
	}
	p.observe(p.load(t, state.Ref))
}

// attributes is a small function whose own result and calls carry promises: whatever is inferred from them, or moved
// to another place, must still hold.
func (p *program) attributes() {
	p.defined, p.floats = gen.Pick(p, 30, 100), 10
	t := gen.Pick(p, p.ints[0], p.real)
	v := p.tree(t, p.Intn(2))
	if p.Chance(60) {
		bound := p.operand(t, 0)
		call := p.promising(p.extreme(v, bound))
		if p.Chance(30) {
			call.SetArgAttrs(0, p.promises(t))
		}
		if p.Chance(30) { // the call counts only where it differs from its operand
			call = p.either(p.Compare(p.order(t), v, bound), call, v)
		}
		v = call
	}
	if p.observe(v); p.Chance(30) {
		p.Func.RetAttrs = p.promises(t)
	}
}

// extreme calls an intrinsic that mostly returns one of its operands.
func (p *program) extreme(x, y *ir.Value) *ir.Value {
	if x.Type.IsFloat() {
		return p.Builtin(gen.Pick(p, "copysign", "maximum"), x, y)
	}
	return p.Builtin(gen.Pick(p, "umin", "smax", "smin", "uadd.sat"), x, y)
}

func (p *program) order(t *ir.Type) ir.Pred {
	if t.IsFloat() {
		return gen.Pick(p, ir.FOLT, ir.FUGE, ir.FOEQ)
	}
	return p.Predicate()
}

// callee builds a function with one or two returns, which may call the earlier ones or itself.
func (p *program) callee(t *ir.Type, state *ir.Value, earlier []*ir.Func) *ir.Func {
	var numbers []*ir.Value
	for range p.Between(1, 3) {
		numbers = append(numbers, p.Keep(p.Param(t)))
	}
	cells := []*ir.Value{state}
	if p.Chance(40) {
		attr := gen.Pick(p, ir.Attr{Name: "noundef"}, ir.Attr{Name: "noalias"}, ir.Attr{Name: "byval", Type: t})
		cells = append(cells, p.Param(ir.Ptr, attr))
	}
	p.Func.SetResult(t)
	if p.Chance(40) {
		p.Keep(p.load(t, gen.Pick(p, cells...)))
	}
	value := func() *ir.Value { return p.From(p.Pool, t) }
	leave := func() {
		if p.Chance(35) {
			p.store(gen.Pick(p, value(), p.constant(t)), gen.Pick(p, cells...))
		}
		switch p.Weighted(20, 25, 25, 20, gen.When(earlier != nil, 60)) {
		case 0:
			p.Ret(gen.Pick(p, value(), p.constant(t)))
		case 1:
			p.Ret(p.combine(value(), gen.Pick(p, value(), p.constant(t))))
		case 2:
			p.Ret(p.promising(p.extreme(value(), gen.Pick(p, value(), p.constant(t)))))
		case 3:
			result := p.CallNamed("unknown.value."+t.Mangled(), t, value())
			result.Callee().Attrs = ir.Attrs{{Name: "nounwind"}, {Name: "willreturn"}}
			p.Ret(p.promising(result))
		default:
			argument := func(int, *ir.Type) *ir.Value { return gen.Pick(p, value(), p.constant(t)) }
			p.Ret(p.call(gen.Pick(p, earlier...), argument))
		}
	}
	switch p.Weighted(25, 45, gen.When(t.IsInt(), 30)) {
	case 1:
		other := p.NewJoin("other")
		p.ProceedIf(p.Compare(p.order(t), value(), p.constant(t)), other)
		leave()
		p.Enter(other)
	case 2:
		p.recurse(numbers)
	}
	leave()
	p.sweep()
	return p.Done()
}

// recurse calls the function itself until its first parameter is some number, and goes on where it is. The parameter
// gets there by losing bits, or as the parameters move up by one place and that number fills the last.
func (p *program) recurse(numbers []*ir.Value) {
	t, done, shifts := numbers[0].Type, p.NewJoin("done"), p.Chance(50)
	stop := gen.Const(t, 0)
	if !shifts {
		stop = p.constant(t)
	}
	p.ProceedIf(p.Compare(ir.NE, numbers[0], stop), done)
	inner := p.call(p.Func, func(i int, _ *ir.Type) *ir.Value {
		switch {
		case shifts && i == 0:
			return p.Binary(ir.LShr, numbers[0], gen.Const(t, t.Bits/4))
		case shifts:
			return gen.Pick(p, gen.Pick(p, numbers...), p.combine(numbers[i], gen.Pick(p, numbers...)), p.constant(t))
		case i+1 < len(numbers):
			return numbers[i+1]
		}
		return stop
	})
	p.Ret(gen.Pick(p, inner, p.combine(inner, gen.Pick(p, numbers...))))
	p.Enter(done)
}

// call passes numbers as the function says, and a stack slot for a pointer.
func (p *program) call(callee *ir.Func, number func(i int, t *ir.Type) *ir.Value) *ir.Value {
	t := callee.Result()
	var args []*ir.Value
	var slot *ir.Value
	for i, param := range callee.Params {
		if !param.Type.IsPointer() {
			args = append(args, number(i, param.Type))
			continue
		}
		slot = p.Slot(t, 8)
		p.store(p.From(p.Pool, t), slot)
		args = append(args, slot)
	}
	v := p.promising(p.Call(callee, args...))
	if p.Chance(p.Style.Promises / 2) {
		v.SetArgAttrs(0, p.promises(t))
	}
	if slot == nil {
		return v
	}
	v.SetArgAttrs(len(args)-1, callee.ParamAttrs[len(args)-1])
	return p.combine(v, p.load(t, slot))
}

// promising may give a call a promise about its result. It leaves any other value alone.
func (p *program) promising(v *ir.Value) *ir.Value {
	if v.Op == ir.Call && p.Chance(20+p.Style.Promises) {
		v.EnsureExtra().RetAttrs = p.promises(v.Type)
	}
	return v
}

func (p *program) promises(t *ir.Type) ir.Attrs {
	attr := ir.Attr{Name: "nofpclass", Value: gen.Pick(p, "nan", "inf", "zero", "nnorm", "pnorm")}
	switch lane := t.Scalar(); {
	case lane.IsInt() && lane.Bits >= 8:
		attr = ir.Attr{Name: "range", Value: fmt.Sprintf("%s %d, %d", lane, p.Between(-9, 1), p.Between(2, 100))}
	case !lane.IsFloat():
		return nil
	}
	return ir.Attrs{attr, {Name: "noundef"}}[:1+p.Weighted(85, 15)]
}
