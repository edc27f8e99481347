package interp_test

import (
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This half of the generator makes vector operations, memory accesses and control flow.

func (g *generator) lanes() value {
	t := g.anyType()
	if !t.IsVector() {
		t = ir.VectorType(pick(g, laneCounts...), t)
	}
	x, double := g.get(t), ir.VectorType(2*t.Len, t.Elem)
	switch g.IntN(9) {
	case 0:
		return g.let(t.Elem, "extractelement %s, %s", x, g.below(ir.I32, t.Len+g.IntN(2)))
	case 1:
		return g.let(t, "insertelement %s, %s, %s", x, g.get(t.Elem), g.below(ir.I8, t.Len))
	case 2:
		return g.call(t, "vector.reverse", types(t), x)
	case 3:
		return g.call(t, "vector.splice", types(t), x, g.get(t), number(ir.I32, g.IntN(2*t.Len)-t.Len))
	case 4:
		mixed := g.call(double, "vector.interleave2", types(double), x, g.get(t))
		mixed = g.call(double, "vector.reverse", types(double), mixed)
		halves := g.call(ir.StructType("", false, t, t), "vector.deinterleave2", types(double), mixed)
		return g.let(t, "extractvalue %s, %d", halves, g.IntN(2))
	case 5:
		t = ir.VectorType(4, pick(g, ir.I8, ir.I32, ir.Float))
		return g.call(t, "experimental.vector.compress", types(t), g.get(t), g.condition(t), g.get(t))
	case 6:
		if mask := ir.VectorType(8, ir.I1); g.IntN(2) == 0 {
			return g.call(mask, "get.active.lane.mask", types(mask, ir.I32), g.get(ir.I32), g.get(ir.I32))
		}
		t = t.WithScalar(ir.I16)
		return g.call(t, "stepvector", types(t))
	}
	mask := make([]string, pick(g, laneCounts...))
	for i := range mask {
		mask[i] = "i32 " + fmt.Sprint(g.IntN(2*t.Len))
		if g.IntN(12) == 0 {
			mask[i] = "i32 poison"
		}
	}
	return g.let(ir.VectorType(len(mask), t.Elem), "shufflevector %s, %s, <%d x i32> <%s>", x, g.get(t), len(mask),
		strings.Join(mask, ", "))
}

func (g *generator) reduction() value {
	t := g.vectorType()
	switch {
	case t.Elem.IsInt():
		return g.call(t.Elem, "vector.reduce."+pick(g, "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"),
			types(t), g.get(t))
	case g.IntN(2) == 0:
		return g.call(t.Elem, "vector.reduce."+pick(g, "fadd", "fmul"), types(t), g.get(t.Elem), g.get(t))
	}
	return g.call(t.Elem, "vector.reduce."+pick(g, "fmin", "fmax", "fminimum", "fmaximum"), types(t), g.get(t))
}

// scratch returns a place in the part of %out that holds no results.
func (g *generator) scratch() value {
	return g.let(ir.Ptr, "getelementptr inbounds i8, ptr %%out, i32 %d", outSize-128+8*g.IntN(4))
}

func (g *generator) memory() value {
	local, volatile := value{"%local", ir.Ptr}, value{"false", ir.I1}
	switch t := pick(g, ir.I8, ir.I16, ir.I32, ir.I64); g.IntN(8) {
	case 0:
		g.line("store %s, %s, align 1", g.get(t), g.address("%local", 8, 12))
		return g.let(ir.I64, "load i64, %s, align 1", g.address("%local", 8, 12))
	case 1:
		g.call(ir.Void, "memset", types(ir.Ptr, ir.I32), local, g.get(ir.I8), g.below(ir.I32, 33), volatile)
		g.call(ir.Void, "memcpy", types(ir.Ptr, ir.Ptr, ir.I32), g.scratch(), local, g.below(ir.I32, 33), volatile)
	case 2:
		g.call(ir.Void, "memmove", types(ir.Ptr, ir.Ptr, ir.I64), g.address("%in", 32, 48), g.address("%in", 32, 48),
			g.below(ir.I64, 33), volatile)
	case 3:
		p := g.let(ir.Ptr, "getelementptr inbounds { i8, [4 x i16], i64 }, ptr %s, i32 0, i32 1, %s", pick(g, "@table", "%in"),
			g.below(t, 4))
		return g.let(ir.I16, "load i16, %s", p)
	case 4:
		return g.let(t, "atomicrmw %s %s, %s seq_cst", pick(g, "xchg", "add", "sub", "and", "nand", "or", "xor", "max",
			"min", "umax", "umin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"), g.scratch(), g.get(t))
	case 5:
		p := g.scratch()
		g.line("store %s, %s", g.below(t, 2), p)
		pair := g.let(ir.StructType("", false, t, ir.I1), "cmpxchg %s, %s 1, %s seq_cst seq_cst", p, t, g.get(t))
		return g.let(ir.I1, "extractvalue %s, 1", pair)
	case 6:
		pair := g.let(ir.StructType("", false, ir.I32, ir.I64),
			"call { i32, i64 } @helper(ptr byval([2 x i64]) align 8 %%in, %s)", g.get(ir.I32))
		g.line("store %s, %s, align 1", pair, g.scratch())
		return g.let(ir.I64, "extractvalue %s, 1", pair)
	default:
		base := pick(g, "%in", "%local")
		p := g.let(ir.Ptr, "getelementptr i16, ptr %s, %s", base, g.below(t, 12))
		return g.let(ir.I32, "sub %s, %s", g.let(ir.I32, "trunc %s to i32", g.let(ir.I64, "sub %s, %s",
			g.let(ir.I64, "ptrtoint %s to i64", p), g.let(ir.I64, "ptrtoint ptr %s to i64", base).name)), "1")
	}
	return value{}
}

func (g *generator) pointers(base value, t *ir.Type) value {
	return g.let(t.WithScalar(ir.Ptr), "getelementptr %s, %s, %s", t.Elem, base, g.below(t.WithScalar(ir.I16), 8))
}

func (g *generator) masked() value {
	t, in := g.vectorType(), value{"%in", ir.Ptr}
	mask, data, many := g.condition(t), g.get(t), t.WithScalar(ir.Ptr)
	switch g.IntN(6) {
	case 0:
		return g.call(t, "masked.load", types(t, ir.Ptr), in, mask, data)
	case 1:
		return g.call(t, "masked.gather", types(t, many), g.pointers(in, t), mask, data)
	case 2:
		return g.call(t, "masked.expandload", types(t), in, mask, data)
	case 3:
		return g.call(ir.Void, "masked.store", types(t, ir.Ptr), data, g.scratch(), mask)
	case 4:
		return g.call(ir.Void, "masked.scatter", types(t, many), data, g.pointers(g.scratch(), t), mask)
	}
	return g.call(ir.Void, "masked.compressstore", types(t), data, g.scratch(), mask)
}

func (g *generator) predicated() value {
	t := ir.VectorType(pick(g, 2, 4), pick(g, ir.I8, ir.I16, ir.I32))
	mask, length, many := g.condition(t), g.below(ir.I32, t.Len+1), t.WithScalar(ir.Ptr)
	switch in := (value{"%in", ir.Ptr}); g.IntN(7) {
	case 0:
		return g.call(t, "vp.load", types(t, ir.Ptr), in, mask, length)
	case 1:
		return g.call(t, "vp.gather", types(t, many), g.pointers(in, t), mask, length)
	case 2:
		return g.call(ir.Void, "vp.store", types(t, ir.Ptr), g.get(t), in, mask, length)
	case 3:
		return g.call(ir.Void, "vp.scatter", types(t, many), g.get(t), g.pointers(g.scratch(), t), mask, length)
	case 4:
		return g.call(t.Elem, "vp.reduce."+pick(g, "add", "xor", "smax", "umin"), types(t), g.get(t.Elem), g.get(t), mask,
			length)
	case 5:
		return g.call(t, "vp.merge", types(t), mask, g.get(t), g.get(t), length)
	}
	return g.call(t, "vp."+pick(g, "add", "sub", "mul", "xor", "smin", "udiv"), types(t), g.get(t), g.get(t), mask, length)
}

// scoped runs a part of the generator whose values end with it.
func (g *generator) scoped(t *ir.Type, extra ...value) value {
	outer := len(g.values)
	g.values = append(g.values, extra...)
	g.depth++
	g.statements(1 + g.IntN(3))
	g.depth--
	result := g.get(t)
	g.values = g.values[:outer]
	return result
}

// loop carries two values that swap places in every iteration.
func (g *generator) loop() value {
	t, name := g.anyType(), g.fresh()
	first, second, trips, before := g.get(t), g.get(t), g.let(ir.I8, "freeze %s", g.below(ir.I8, 5)), g.block
	x, y, i := value{"%" + name + ".x", t}, value{"%" + name + ".y", t}, value{"%" + name + ".i", ir.I8}
	g.line("br label %%%s.head", name)
	g.label(name + ".head")
	g.line("%s = phi %s [%s, %%%s], [%%%[5]s.next, %%%[5]s.latch]", x.name, t, first.name, before, name)
	g.line("%s = phi %s [%s, %%%s], [%s, %%%s.latch]", y.name, t, second.name, before, x.name, name)
	g.line("%s = phi i8 [0, %%%s], [%%%[3]s.step, %%%[3]s.latch]", i.name, before, name)
	next := g.scoped(t, x, y, i)
	g.line("br label %%%s.latch", name)
	g.label(name + ".latch")
	g.line("%%%s.next = %s %s, %s", name, map[bool]string{true: "fsub", false: "sub"}[t.Scalar().IsFloat()], next, y.name)
	g.line("%%%s.step = add nuw %s, 1", name, i)
	g.line("br %s, label %%%[2]s.head, label %%%[2]s.exit", g.let(ir.I1, "icmp ult %s, %s", i, trips.name), name)
	g.label(name + ".exit")
	return y
}

func (g *generator) branches() value {
	t, name, arms := g.anyType(), g.fresh(), 2+g.IntN(2)
	if arms == 2 {
		g.line("br %s, label %%%[2]s.0, label %%%[2]s.1", g.condition(g.anyType().Scalar()), name)
	} else {
		x := g.below(pick(g, ir.I8, ir.I32, ir.I128), 4)
		g.line("switch %s, label %%%[2]s.0 [%[3]s 1, label %%%[2]s.1 %[3]s 3, label %%%[2]s.2]", x, name, x.t)
	}
	var incoming []string
	for arm := range arms {
		g.label(fmt.Sprint(name, ".", arm))
		v := g.scoped(t)
		incoming = append(incoming, fmt.Sprintf("[%s, %%%s]", v.name, g.block))
		g.line("br label %%%s.join", name)
	}
	g.label(name + ".join")
	return g.let(t, "phi %s %s", t, strings.Join(incoming, ", "))
}
