package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The variables in this file are no plain counters, or are not tested as such.

// shifter plans a variable that is shifted until it settles.
func (g *generator) shifter(t *ir.Type) *variable {
	op := gen.Pick(g, ir.LShr, ir.LShr, ir.Shl, ir.AShr)
	v := &variable{start: g.invariant(t), pred: ir.NE, bound: ir.Const(t, 0)}
	if op == ir.AShr && g.Chance(60) {
		v.start, v.bound = g.Exact(ir.Or, g.Variable(t), ir.IntConst(ir.MinSigned(t.Bits)), 0), ir.Const(t, -1)
	}
	if g.Chance(35) {
		v.pred, v.bound, v.erratic = g.Predicate(), g.Constant(t), true
	}
	amount := []*ir.Value{g.Small(t, 1, 3), g.Small(t, 0, t.Bits-1), g.From(g.Pool, t)}[g.Weighted(75, 15, 10)]
	v.advance = func() *ir.Value { return g.Op(op, v.phi, amount) }
	if g.Chance(15) {
		v.test = func(x *ir.Value) *ir.Value {
			return g.Test(v.pred, g.Op(gen.Pick(g, op, op, ir.LShr, ir.AShr), x, g.Small(t, 1, 3)), v.bound)
		}
	}
	return v
}

// scrambler plans a variable that has no closed form, so that only simulation can tell its count.
func (g *generator) scrambler(t *ir.Type) *variable {
	value, factor, mask := g.Number(t), ir.NewInt(t.Bits, int64(2+g.Intn(6))), g.Number(t)
	v := &variable{start: ir.IntConst(value), pred: gen.Pick(g, ir.NE, ir.NE, g.Predicate())}
	if g.Chance(25) {
		v.start, v.erratic = g.invariant(t), true
	}
	for range g.trips() {
		value = value.Mul(factor).Xor(mask)
	}
	v.bound = ir.IntConst(value)
	v.advance = func() *ir.Value {
		return g.Op(ir.Xor, g.Op(ir.Mul, v.phi, ir.IntConst(factor)), ir.IntConst(mask))
	}
	if g.Chance(35) {
		v.erratic, v.advance = true, func() *ir.Value { return g.sameType(v.phi) }
	}
	return v
}

// tableWalker plans a variable that follows the links of a constant table.
func (g *generator) tableWalker() *variable {
	t, size := gen.Pick(g, ir.I8, ir.I16, ir.I32), gen.Pick(g, 3, 5, 7)
	lookUp := g.table(t, size)
	v := &variable{start: g.Small(t, 0, size-1), pred: ir.NE, bound: g.Small(t, 0, size-1)}
	v.advance = func() *ir.Value { return lookUp(v.phi) }
	return v
}

// squeezed plans a counter that passes through a narrower type in each iteration.
func (g *generator) squeezed(t *ir.Type) *variable {
	v := g.counter(t)
	narrow, signed, step := ir.IntType(max(t.Bits/2, 2)), g.Chance(50), v.step
	v.step, v.erratic = nil, true
	v.advance = func() *ir.Value {
		low := g.keep(g.Cast(ir.Trunc, v.phi, narrow))
		return g.Op(ir.Add, g.keep(g.Resize(low, t, signed)), step)
	}
	return v
}

// latchStepper plans a variable whose step is chosen by the condition of the back edge.
func (g *generator) latchStepper(t *ir.Type) *variable {
	v := &variable{start: g.invariant(t), erratic: true, late: true}
	yes, no := g.Operand(t), g.Operand(t)
	v.advance = func() *ir.Value {
		cond := g.innermost().stay
		if cond == nil {
			cond = g.condition()
		}
		if g.Chance(30) {
			return g.Op(ir.Add, v.phi, g.Convert(cond, t))
		}
		return g.Op(ir.Add, v.phi, g.keep(g.Select(cond, yes, no)))
	}
	return v
}

// checkedCounter plans a counter that steps through an overflow intrinsic, and usually leaves when that reports.
func (g *generator) checkedCounter(t *ir.Type) *variable {
	v := g.counter(t)
	name, guarded, step := gen.Pick(g, "sadd", "uadd", "ssub", "usub"), g.Chance(80), v.step
	if name[1:] == "sub" {
		v.step, v.pred = nil, v.pred.Swapped()
	}
	v.advance = func() *ir.Value { return g.checked(name, v.phi, step, guarded) }
	return v
}

// cursor plans a pointer that walks toward an end.
func (g *generator) cursor() *variable {
	elem, stride := g.elementType(), gen.Pick[int64](g, 1, 1, 1, 2, 3, -1, -1, -2)
	v := &variable{start: g.pointer(), step: ir.Const(ir.I64, stride)}
	v.pred = gen.Pick(g, ir.NE, ir.NE, ir.ULT, ir.ULE, ir.SLT)
	if g.Chance(12) {
		v.step = g.AnyInt()
	}
	switch g.Weighted(45, 35, 20) {
	case 0:
		v.bound = g.gep(elem, v.start, ir.Const(ir.I64, max(stride, -stride)*int64(g.trips())))
	case 1:
		v.bound = g.gep(elem, v.start, g.index())
	default:
		v.bound, v.erratic = g.pointer(), true
	}
	if stride < 0 {
		v.start, v.bound, v.pred = v.bound, v.start, v.pred.Swapped()
	}
	v.advance = func() *ir.Value { return g.gep(elem, v.phi, v.step) }
	return v
}

// planMeeting plans two counters that are compared with each other. Mostly they approach, each with flags of its own.
func (g *generator) planMeeting(l *loop, t *ir.Type) {
	first, second := &variable{}, &variable{}
	if g.Chance(20) {
		first, second = g.counter(t), g.counter(t)
	} else {
		pace := func() ir.Int { return gen.Pick(g, g.stride(t), g.leap(t).LShr(g.Intn(3)).AddInt(1)) }
		first.start, second.start = gen.Pick(g, g.Small(t, 0, 2), g.Operand(t)), g.Variable(t)
		first.step, second.step = ir.IntConst(pace()), ir.IntConst(pace().Neg())
		first.pred = gen.Pick(g, ir.ULT, ir.ULT, ir.ULT, ir.SLT, ir.SLT, ir.ULE, ir.SLE, ir.NE)
		for _, v := range []*variable{first, second} {
			flags := gen.Pick(g, ir.NSW, ir.NSW, ir.NUW, ir.NSW|ir.NUW, 0)
			if v == first && first.pred.IsUnsigned() && g.Chance(70) {
				flags = ir.NUW
			}
			v.advance = func() *ir.Value { return g.Exact(ir.Add, v.phi, v.step, flags) }
		}
	}
	first.bound = second.start
	first.test = func(x *ir.Value) *ir.Value {
		if g.Chance(30) {
			return g.Test(first.pred, x, g.step(second))
		}
		return g.Test(first.pred, x, second.phi)
	}
	l.add(first, second)
}

// previous plans a variable that keeps a value for one iteration. That value is computed from another variable, and
// early, so that it can be tested while the old one is still in use.
func (g *generator) previous(other *variable) *variable {
	t := g.Style.Main
	v := &variable{start: gen.Pick(g, g.Small(t, 1, 7), g.Small(t, 1, 7), g.Operand(t)), erratic: true}
	v.advance = func() *ir.Value {
		x := g.Convert(g.asNumber(other.phi), t)
		if x == other.phi && g.Chance(20+gen.When(other.erratic, 60)) {
			return x
		}
		if g.Chance(80) {
			return g.Op(gen.Pick(g, ir.Xor, ir.Xor, ir.Add, ir.Sub), x, g.Func.Params[0])
		}
		return g.sameType(x)
	}
	return v
}

// toggle plans a variable of one bit, where 1 is also -1 and the least integer.
func (g *generator) toggle() *variable {
	v := &variable{start: ir.Bool(g.Chance(50)), erratic: true}
	by := gen.Pick(g, ir.Bool(true), g.From(g.Pool, ir.I1))
	v.advance = func() *ir.Value {
		if g.Chance(50) {
			g.Convert(v.phi, g.Style.Main)
		}
		return g.Op(gen.Pick(g, ir.Xor, ir.Add, ir.Add, ir.Sub, ir.And, ir.Or), v.phi, by)
	}
	if g.Chance(50) {
		v.test = func(x *ir.Value) *ir.Value { return x }
	}
	return v
}

// overflowWatcher plans a counter whose loop ends when some operation on it overflows.
func (g *generator) overflowWatcher(t *ir.Type) *variable {
	v := g.counter(t)
	name, by := gen.Pick(g, gen.Overflowing...), g.Constant(t)
	v.erratic = t.Bits > 8
	v.test = func(x *ir.Value) *ir.Value {
		operands := gen.Pick(g, [2]*ir.Value{x, by}, [2]*ir.Value{x, by}, [2]*ir.Value{by, x})
		overflow := g.keep(g.ExtractValue(g.Checked(name, operands[0], operands[1]), 1))
		if g.Chance(20) {
			return overflow
		}
		return g.Not(overflow)
	}
	return v
}

// tableScanner plans a counter that searches a constant table, sometimes with the index of an outer loop.
func (g *generator) tableScanner() *variable {
	t, size := gen.Pick(g, ir.I8, ir.I16, ir.I32), gen.Pick(g, 3, 5, 7)
	lookUp := g.table(t, size)
	v := &variable{start: ir.Const(t, 0), step: ir.Const(t, 1)}
	v.advance = g.adder(v)
	v.test = func(*ir.Value) *ir.Value {
		index := gen.Sometimes(g, 15, g.open[0].variables[0].phi, v.phi)
		if !gen.IsNumber(index) {
			index = v.phi
		}
		return g.Test(gen.Pick(g, ir.NE, ir.NE, ir.UGT), lookUp(index), g.Small(t, 0, size-1))
	}
	return v
}
