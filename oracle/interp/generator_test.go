package interp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The generated functions read inSize bytes at %in and write their results to outSize bytes at %out.
const inSize, outSize = 192, 768

var (
	intWidths  = []int{1, 7, 8, 8, 13, 16, 16, 24, 32, 32, 32, 33, 64, 64, 65, 128}
	floatTypes = []*ir.Type{ir.Half, ir.Float, ir.Float, ir.Double, ir.Double}
	laneCounts = []int{2, 3, 4, 4, 8}
)

// generator writes random functions over most of what the interpreter models, as text. Its programs store no
// address, so that they give the same bytes wherever their buffers lie.
type generator struct {
	*rand.Rand
	text     strings.Builder
	declared map[string]string
	values   []value
	block    string
	names    int
	written  int
	depth    int
}

type value struct {
	name string
	t    *ir.Type
}

func (v value) String() string { return v.t.String() + " " + v.name }

// generate returns a module of functions f<first> to f<first+n-1>, each a function of its number alone.
func generate(first, n int) string {
	g := &generator{declared: map[string]string{}}
	g.text.WriteString(`@table = constant { i8, [4 x i16], i64 } { i8 3, [4 x i16] [i16 -1, i16 2, i16 515, i16 4], i64 -9 }
define internal { i32, i64 } @helper(ptr byval([2 x i64]) align 8 %p, i32 %x) noinline {
  %old = load i64, ptr %p, align 8
  store i32 %x, ptr %p, align 8
  %new = load i64, ptr %p, align 8
  %sum = xor i64 %old, %new
  %r = insertvalue { i32, i64 } { i32 5, i64 poison }, i64 %sum, 1
  ret { i32, i64 } %r
}
`)
	for i := first; i < first+n; i++ {
		g.function(i)
	}
	var declarations []string
	for _, line := range g.declared {
		declarations = append(declarations, line)
	}
	slices.Sort(declarations)
	return g.text.String() + strings.Join(declarations, "\n") + "\n"
}

func (g *generator) function(number int) {
	g.Rand = rand.New(rand.NewPCG(uint64(number), 1))
	g.values = []value{{"%a", ir.I64}, {"%b", ir.I32}, {"%c", ir.I8}}
	g.names, g.written = 0, 0
	fmt.Fprintf(&g.text, "define void @f%d(ptr noalias align 16 dereferenceable(%d) %%in, "+
		"ptr noalias align 16 dereferenceable(%d) %%out, i64 %%a, i32 %%b, i8 %%c) {\n", number, inSize, outSize)
	g.label("entry")
	g.line("%%local = alloca [32 x i8], align 16")
	g.statements(3 + g.IntN(6))
	g.text.WriteString("  ret void\n}\n")
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, "  "+format+"\n", args...) }

func (g *generator) fresh() string {
	g.names++
	return fmt.Sprintf("v%d", g.names)
}

func (g *generator) label(name string) {
	g.block = name
	g.text.WriteString(name + ":\n")
}

func (g *generator) let(t *ir.Type, format string, args ...any) value {
	v := value{"%" + g.fresh(), t}
	g.line("%s = %s", v.name, fmt.Sprintf(format, args...))
	return v
}

// call calls an intrinsic.
func (g *generator) call(result *ir.Type, name string, overloads []*ir.Type, args ...value) value {
	name = "@llvm." + name
	for _, t := range overloads {
		name += "." + t.Mangled()
	}
	var types, texts []string
	for _, arg := range args {
		types, texts = append(types, arg.t.String()), append(texts, arg.String())
	}
	g.declared[name] = fmt.Sprintf("declare %s %s(%s)", result, name, strings.Join(types, ", "))
	if result == ir.Void {
		g.line("call void %s(%s)", name, strings.Join(texts, ", "))
		return value{}
	}
	return g.let(result, "call %s %s(%s)", result, name, strings.Join(texts, ", "))
}

func types(list ...*ir.Type) []*ir.Type { return list }

func number(t *ir.Type, n int) value {
	if t.IsVector() {
		return value{fmt.Sprintf("splat (%s %d)", t.Elem, n), t}
	}
	return value{fmt.Sprint(n), t}
}

func (g *generator) shaped(scalar *ir.Type) *ir.Type {
	if g.IntN(3) == 0 {
		return ir.VectorType(pick(g, laneCounts...), scalar)
	}
	return scalar
}

func (g *generator) intScalar() *ir.Type { return ir.IntType(pick(g, intWidths...)) }

// anyOf prefers the type of a value that exists, so that results feed each other.
func (g *generator) anyOf(kind ir.TypeKind) *ir.Type {
	if v := pick(g, g.values...); v.t.Scalar().Kind == kind && g.IntN(3) > 0 {
		return v.t
	}
	if kind == ir.FloatKind {
		return g.shaped(pick(g, floatTypes...))
	}
	return g.shaped(g.intScalar())
}

func (g *generator) anyType() *ir.Type { return g.anyOf(pick(g, ir.IntKind, ir.IntKind, ir.FloatKind)) }

func (g *generator) vectorType() *ir.Type {
	return ir.VectorType(pick(g, laneCounts...), pick(g, ir.I8, ir.I16, ir.I32, ir.I64, ir.Float, ir.Double))
}

func (g *generator) constant(t *ir.Type) value {
	switch {
	case t.IsVector():
		lanes := make([]string, t.Len)
		for i := range lanes {
			lanes[i] = g.constant(t.Elem).String()
		}
		return value{"<" + strings.Join(lanes, ", ") + ">", t}
	case g.IntN(150) == 0:
		return value{pick(g, "undef", "poison"), t}
	case t.IsFloat():
		x := pick(g, 0, math.Copysign(0, -1), 1, -1.5, 0.5, 2.5, 1024, math.Inf(1), float64(g.IntN(200)-100)/8)
		return value{fmt.Sprintf("0x%016X", math.Float64bits(x)), t}
	}
	x := pick(g, ir.NewInt(t.Bits, int64(g.IntN(9)-3)), ir.MinSigned(t.Bits), ir.MaxSigned(t.Bits),
		ir.NewInt(t.Bits, int64(g.Uint64())), ir.OneBit(t.Bits, g.IntN(t.Bits)))
	return value{x.Signed().String(), t}
}

func bitsOf(t *ir.Type) int { return t.Scalar().Bits * max(t.Len, 1) }

func (g *generator) address(base string, size, limit int) value {
	return g.let(ir.Ptr, "getelementptr %s i8, ptr %s, i32 %d", pick(g, "", "inbounds", "nuw"), base, g.IntN(limit-size+1))
}

func (g *generator) get(t *ir.Type) value {
	for _, i := range g.Perm(len(g.values)) {
		if g.values[i].t == t && g.IntN(4) > 0 {
			return g.values[i]
		}
	}
	switch scalar := t.Scalar(); {
	case g.IntN(4) == 0:
		return g.constant(t)
	case scalar.IsFloat() && g.IntN(2) == 0:
		whole := g.let(t, "sitofp %s to %s", g.get(t.WithScalar(ir.I8)), t)
		return g.let(t, "fdiv %s, %s", whole, g.divisor(t))
	case scalar.Bits%8 != 0:
		return g.let(t, "trunc %s to %s", g.get(t.WithScalar(ir.IntType(scalar.Bits/8*8+8))), t)
	}
	return g.let(t, "load %s, %s, align 1", t, g.address("%in", bitsOf(t)/8, inSize))
}

func (g *generator) divisor(t *ir.Type) string {
	x := pick(g, "4.0", "3.0")
	if t.IsVector() {
		return fmt.Sprintf("splat (%s %s)", t.Elem, x)
	}
	return x
}

func (g *generator) statements(n int) {
	for range n {
		v := g.statement()
		if v.t == nil {
			continue
		}
		g.values = append(g.values, v)
		if size := (bitsOf(v.t) + 7) / 8; g.written+size <= outSize-128 {
			g.line("store %s, %s, align 1", v, g.let(ir.Ptr, "getelementptr i8, ptr %%out, i32 %d", g.written))
			g.written += size
		}
	}
}

func (g *generator) statement() value {
	kinds := []func() value{g.binary, g.binary, g.binary, g.intIntrinsic, g.intIntrinsic, g.float, g.float, g.cast,
		g.cast, g.compare, g.lanes, g.reduction, g.memory, g.masked, g.predicated}
	if g.depth < 2 {
		kinds = append(kinds, g.loop, g.branches)
	}
	return pick(g, kinds...)()
}

func (g *generator) flag(options ...string) string {
	if g.IntN(4) > 0 {
		return ""
	}
	return pick(g, options...)
}

// below returns a value that is mostly less than a limit.
func (g *generator) below(t *ir.Type, limit int) value {
	if t.Scalar().Bits == 1 {
		return number(t, 0)
	}
	return g.let(t, "urem %s, %s", g.get(t), number(t, limit).name)
}

func (g *generator) binary() value {
	t := g.anyOf(ir.IntKind)
	op := pick(g, "add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem")
	x, y, flag := g.get(t), g.get(t), ""
	switch op {
	case "add", "sub", "mul", "shl":
		flag = g.flag("nsw", "nuw")
	case "or":
		flag = g.flag("disjoint")
	case "lshr", "ashr", "udiv", "sdiv":
		flag = g.flag("exact")
	}
	if strings.Contains(op, "sh") && g.IntN(8) > 0 {
		y = g.below(t, t.Scalar().Bits)
	} else if len(op) == 4 && !strings.Contains(op, "sh") {
		y = g.let(t, "or %s, %s", g.let(t, "freeze %s", y), number(t, 1).name)
	}
	return g.let(t, "%s %s %s, %s", op, flag, x, y.name)
}

func (g *generator) intIntrinsic() value {
	t := g.anyOf(ir.IntKind)
	x := g.get(t)
	switch g.IntN(7) {
	case 0:
		return g.call(t, pick(g, "abs", "ctlz", "cttz"), types(t), x, value{pick(g, "false", "true"), ir.I1})
	case 1:
		if t.Scalar().Bits%16 == 0 && g.IntN(2) == 0 {
			return g.call(t, "bswap", types(t), x)
		}
		return g.call(t, pick(g, "ctpop", "bitreverse"), types(t), x)
	case 2:
		return g.call(t, pick(g, "fshl", "fshr"), types(t), x, g.get(t), g.get(t))
	case 3:
		pair := ir.StructType("", false, t, t.WithScalar(ir.I1))
		both := g.call(pair, pick(g, "s", "u")+pick(g, "add", "sub", "mul")+".with.overflow", types(t), x, g.get(t))
		i := g.IntN(2)
		return g.let(pair.Fields[i], "extractvalue %s, %d", both, i)
	case 4:
		if result := t.WithScalar(ir.I8); g.IntN(2) == 0 {
			return g.call(result, pick(g, "scmp", "ucmp"), types(result, t), x, g.get(t))
		}
		return g.call(t, pick(g, "sshl.sat", "ushl.sat"), types(t), x, g.below(t, t.Scalar().Bits))
	}
	return g.call(t, pick(g, "smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"), types(t),
		x, g.get(t))
}

func (g *generator) float() value {
	t := g.anyOf(ir.FloatKind)
	x := g.get(t)
	switch g.IntN(7) {
	case 0:
		return g.call(t, pick(g, "fabs", "sqrt", "floor", "ceil", "trunc", "round", "rint", "nearbyint", "roundeven"),
			types(t), x)
	case 1:
		return g.call(t, pick(g, "copysign", "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"),
			types(t), x, g.get(t))
	case 2:
		if t.Scalar() != ir.Half { // x86 has no fma for it, and rounds twice
			return g.call(t, pick(g, "fma", "fmuladd"), types(t), x, g.get(t), g.get(t))
		}
		return g.let(t, "fneg %s", x)
	case 3:
		if exponent := t.WithScalar(ir.I32); g.IntN(2) == 0 {
			return g.call(t, "ldexp", types(t, exponent), x, g.let(exponent, "sext %s to %s", g.get(t.WithScalar(ir.I8)), exponent))
		}
		return g.call(t.WithScalar(ir.I1), "is.fpclass", types(t), x, number(ir.I32, g.IntN(1024)))
	}
	return g.let(t, "%s %s %s, %s", pick(g, "fadd", "fsub", "fmul", "fdiv", "frem"), g.flag("nnan", "ninf", "nsz", "fast"),
		x, g.get(t).name)
}

func (g *generator) cast() value {
	x := g.get(g.anyType())
	from, to := x.t.Scalar(), g.intScalar()
	if g.IntN(3) == 0 {
		to = pick(g, floatTypes...)
	}
	var op string
	switch total := bitsOf(x.t); {
	case from == to || g.IntN(5) == 0:
		result := ir.IntType(total)
		if total%to.Bits == 0 && total/to.Bits <= 16 && total > to.Bits {
			result = ir.VectorType(total/to.Bits, to)
		} else if total == to.Bits {
			result = to
		}
		if result.Bits > 128 {
			return x
		}
		return g.let(result, "bitcast %s to %s", x, result)
	case from.IsFloat() && to.IsFloat():
		op = map[bool]string{true: "fpext", false: "fptrunc"}[from.Bits < to.Bits]
	case from.IsFloat() && g.IntN(2) == 0:
		return g.call(x.t.WithScalar(to), pick(g, "fptosi.sat", "fptoui.sat"), types(x.t.WithScalar(to), x.t), x)
	case from.IsFloat():
		op = pick(g, "fptosi", "fptoui")
	case to.IsFloat():
		op = pick(g, "sitofp", "uitofp "+g.flag("nneg"))
	case from.Bits < to.Bits:
		op = pick(g, "sext", "zext "+g.flag("nneg"))
	default:
		op = "trunc " + g.flag("nuw", "nsw")
	}
	return g.let(x.t.WithScalar(to), "%s %s to %s", op, x, x.t.WithScalar(to))
}

func (g *generator) condition(t *ir.Type) value {
	op := "icmp " + g.flag("samesign") + " " + (ir.EQ + ir.Pred(g.IntN(10))).String()
	if t.Scalar().IsFloat() {
		op = "fcmp " + ir.Pred(g.IntN(16)).String()
	}
	return g.let(t.WithScalar(ir.I1), "%s %s, %s", op, g.get(t), g.get(t).name)
}

func (g *generator) compare() value {
	t := g.anyType()
	if g.IntN(3) == 0 {
		return g.condition(t)
	}
	return g.let(t, "select %s, %s, %s", g.condition(pick(g, t, t.Scalar())), g.get(t), g.get(t))
}
