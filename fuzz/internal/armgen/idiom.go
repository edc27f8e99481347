package armgen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// term is an idiom or a part of one.
type term struct {
	head string
	args []*term
	text string
	size int
}

// idiomGroup is idioms that a swarm leaves out together.
type idiomGroup struct {
	name   string
	weight int
	idioms []*term
}

func parseIdioms(text string) (idioms []*term) {
	words := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text))
	for len(words) > 0 {
		var idiom *term
		idiom, words = parseTerm(words)
		idioms = append(idioms, idiom)
	}
	return idioms
}

func parseTerm(words []string) (e *term, rest []string) {
	if words[0] != "(" {
		return &term{head: words[0], text: words[0], size: 1}, words[1:]
	}
	e = &term{head: words[1], text: "(" + words[1], size: 1}
	for rest = words[2:]; rest[0] != ")"; {
		var arg *term
		arg, rest = parseTerm(rest)
		e.args, e.text, e.size = append(e.args, arg), e.text+" "+arg.text, e.size+arg.size
	}
	e.text += ")"
	return e, rest[1:]
}

// instance is an idiom being written out. A matcher that checks too little shows only on what is nearly its idiom,
// so half of the instances have a slip: one part is another constant, operation or operand, or has a further use.
type instance struct {
	*program
	depth     int // of the operands
	untilSlip int // counts the parts down
	parts     map[part]*ir.Value
	choices   map[string]string // by family
	narrower  map[*ir.Type]*ir.Type
}

type part struct {
	text string
	t    *ir.Type
}

func (p *program) instantiate(e *term, depth int) *instance {
	return &instance{
		program: p, depth: depth, untilSlip: p.r.Intn(2 * e.size),
		parts: map[part]*ir.Value{}, choices: map[string]string{}, narrower: map[*ir.Type]*ir.Type{},
	}
}

// idiom returns one of the [valueIdioms], or the outcome of a test.
func (p *program) idiom(t *ir.Type, depth int) *ir.Value {
	weights := []int{12}
	for _, group := range valueIdioms {
		if weights = append(weights, group.weight); !p.r.Feature(group.name) {
			weights[len(weights)-1] = 0
		}
	}
	choice := p.r.Weighted(weights...)
	if choice == 0 {
		return p.Resize(p.testIdiom(t, depth), t, p.r.Chance(25))
	}
	e := gen.Pick(p.r, valueIdioms[choice-1].idioms...)
	return p.instantiate(e, depth).value(e, t)
}

// testIdiom returns one of the [testIdioms].
func (p *program) testIdiom(t *ir.Type, depth int) *ir.Value {
	e := gen.Pick(p.r, testIdioms...)
	return p.instantiate(e, depth).test(e, t)
}

func (in *instance) slips() bool {
	in.untilSlip--
	return in.untilSlip == -1
}

// operation resolves a family.
func (in *instance) operation(head string) string {
	members := families[head]
	if members == nil {
		return head
	}
	if in.choices[head] == "" {
		in.choices[head] = gen.Pick(in.r, members...)
	}
	return in.choices[head]
}

func (in *instance) confused(op string) string {
	for _, family := range confusions {
		if slices.Contains(families[family], op) {
			return gen.Pick(in.r, families[family]...)
		}
	}
	return op
}

func (in *instance) value(e *term, t *ir.Type) *ir.Value {
	op, slips := in.operation(e.head), in.slips()
	if slips && in.r.Chance(35) {
		return in.build(e, in.confused(op), t)
	}
	v := in.parts[part{e.text, t}]
	if v == nil || op == "load" {
		v = in.build(e, op, t)
		in.parts[part{e.text, t}] = v
	}
	if slips {
		return in.disturb(v)
	}
	return v
}

// disturb returns nearly v, or v with one more use.
func (p *program) disturb(v *ir.Value) *ir.Value {
	t := v.Type
	if v.Op == ir.ConstInt {
		if p.r.Chance(10) {
			return p.late(v)
		}
		n := v.Int
		return ir.IntConst(gen.Pick(p.r, n.AddInt(1), n.AddInt(-1), n.Shl(1), n.LShr(1), n.Neg(),
			n.Xor(ir.OneBit(t.Bits, p.r.Intn(t.Bits)))))
	}
	switch p.r.Weighted(35, 25, 25, 10, 5) {
	case 0:
		p.output(v)
		return v
	case 1:
		return p.Binary(ir.And, v, p.mask(t))
	case 2:
		return p.lowBits(v, p.narrowWidth(t), p.r.Chance(50))
	case 3:
		return p.Binary(gen.Pick(p.r, ir.Or, ir.Xor, ir.Add), v, p.immediate(t))
	}
	return p.Emit(ir.Freeze, t, v)
}

func (in *instance) hole(name string, t *ir.Type) *ir.Value {
	switch name {
	case "x", "y", "z":
		return in.operand(t, in.depth)
	case "load":
		return in.Load(t, in.nearby(), 1)
	case "a", "b":
		return in.amount(t)
	case "B":
		return ir.Const(t, int64(8*in.r.Between(1, max(t.Bits/8-1, 1))))
	case "S":
		return ir.Const(t, int64(gen.Pick(in.r, 1, 2, 2, 3)))
	case "n":
		return in.variableAmount(t)
	case "k", "l":
		return in.immediate(t)
	case "s", "t":
		return ir.Const(t, int64(gen.Pick(in.r, in.r.Between(-2, 2), in.r.Between(-2, 2), in.r.Between(-20, 40))))
	case "f":
		return in.factor(t)
	case "m", "M":
		return ir.IntConst(in.field(t))
	case "L":
		return ir.IntConst(ir.LowBits(t.Bits, in.narrowWidth(t)-in.r.Intn(2)))
	case "P":
		return ir.IntConst(ir.OneBit(t.Bits, gen.Pick(in.r, 0, t.Bits-1, in.r.Intn(t.Bits), in.r.Intn(t.Bits))))
	case "W":
		return ir.Const(t, int64(t.Bits))
	case "T":
		return ir.Const(t, int64(t.Bits-1))
	case "H":
		return ir.IntConst(ir.LowBits(t.Bits, t.Bits/2).Not())
	}
	n, err := strconv.ParseInt(name, 0, 64)
	if err != nil {
		panic("armgen: an idiom has the unknown operand " + name)
	}
	return ir.Const(t, n)
}

var binaryOps = map[string]ir.Op{
	"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul, "and": ir.And, "or": ir.Or, "xor": ir.Xor, "shl": ir.Shl,
	"lshr": ir.LShr, "ashr": ir.AShr, "udiv": ir.UDiv, "sdiv": ir.SDiv, "urem": ir.URem, "srem": ir.SRem,
}

var predicates = map[string]ir.Pred{
	"eq": ir.EQ, "ne": ir.NE, "ult": ir.ULT, "ule": ir.ULE, "ugt": ir.UGT, "uge": ir.UGE,
	"slt": ir.SLT, "sle": ir.SLE, "sgt": ir.SGT, "sge": ir.SGE,
}

func (in *instance) build(e *term, op string, t *ir.Type) *ir.Value {
	arg := func(i int) *ir.Value { return in.value(e.args[i], t) }
	if binary, ok := binaryOps[op]; ok {
		return in.arithmetic(binary, arg(0), arg(1))
	}
	if _, compares := predicates[op]; compares || op == "c" || op == "overflows" || op == "narrowly" {
		return in.Resize(in.test(e, t), t, in.r.Chance(25))
	}
	switch op {
	case "not":
		return in.arithmetic(ir.Xor, arg(0), ir.Const(t, -1))
	case "neg":
		return in.arithmetic(ir.Sub, ir.Const(t, 0), arg(0))
	case "zext", "sext":
		return in.Resize(in.value(e.args[0], in.narrow(t)), t, op == "sext")
	case "trunc":
		wide := ir.IntType(min(2*t.Bits, max(t.Bits, 64)))
		in.narrower[wide] = t
		return in.Resize(in.value(e.args[0], wide), t, false)
	case "oddly":
		odd := ir.IntType(gen.Pick(in.r, 2, 3, in.r.Between(2, 15), in.r.Between(2, 40)))
		return in.Resize(in.value(e.args[0], odd), t, in.r.Chance(40))
	case "recast":
		v := arg(0)
		for _, bits := range [...]int{gen.Pick(in.r, 16, 24, 32, 64, 64), gen.Pick(in.r, t.Bits, in.narrowWidth(t))} {
			v = in.Resize(v, ir.IntType(bits), in.r.Chance(15))
		}
		return in.lowBits(in.Resize(v, t, false), gen.Pick(in.r, t.Bits, t.Bits, in.narrowWidth(t)), false)
	case "zlow", "slow":
		return in.lowBits(arg(0), in.narrow(t).Bits, op == "slow")
	case "z16", "s16":
		return in.lowBits(arg(0), min(16, t.Bits), op == "s16")
	case "select":
		return in.Select(in.test(e.args[0], t), arg(1), arg(2))
	case "freeze":
		return in.Emit(ir.Freeze, t, arg(0))
	case "checked":
		return in.ExtractValue(in.checked(e, t), 0)
	case "rotl", "rotr":
		x := arg(0)
		return in.intrinsic("fsh"+op[3:], x, x, arg(1))
	case "abs", "ctlz", "cttz":
		return in.intrinsic(op, arg(0), ir.Bool(in.r.Chance(20)))
	case "bswap":
		if t.Bits%16 != 0 {
			op = "bitreverse"
		}
	}
	if len(e.args) == 0 {
		return in.hole(op, t)
	}
	args := make([]*ir.Value, len(e.args))
	for i := range args {
		args[i] = arg(i)
	}
	return in.intrinsic(op, args...)
}

// narrow returns the type that extensions to t start from.
func (in *instance) narrow(t *ir.Type) *ir.Type {
	if in.narrower[t] == nil {
		in.narrower[t] = ir.IntType(max(in.narrowWidth(t), 2))
	}
	return in.narrower[t]
}

// arithmetic folds the constants that an idiom computes from others, and keeps amounts and divisors valid.
func (in *instance) arithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	t, constant := x.Type, y.Op == ir.ConstInt
	switch {
	case op.IsDivision() && constant && (y.Int.IsZero() || y.Int.IsAllOnes()):
		y = ir.Const(t, 1)
	case op.IsDivision():
	case constant && (op == ir.Shl || op == ir.LShr || op == ir.AShr):
		y = ir.Const(t, int64(y.Int.Uint64()%uint64(t.Bits)))
	case !constant && op != ir.Sub && op != ir.Shl && op != ir.LShr && op != ir.AShr && in.r.Chance(30):
		x, y = y, x
	}
	if x.Op == ir.ConstInt && constant && in.r.Chance(95) {
		if folded, ok := fold(op, x.Int, y.Int); ok {
			return ir.IntConst(folded)
		}
	}
	return in.flagged(in.Binary(op, x, y))
}

func fold(op ir.Op, x, y ir.Int) (ir.Int, bool) {
	switch op {
	case ir.Sub:
		return x.Sub(y), true
	case ir.And:
		return x.And(y), true
	case ir.Or:
		return x.Or(y), true
	case ir.Xor:
		return x.Xor(y), true
	case ir.Shl:
		return x.Shl(int(y.Uint64())), true
	case ir.LShr:
		return x.LShr(int(y.Uint64())), true
	}
	return x, false
}

// checked returns the call that computes a result and whether it overflows.
func (in *instance) checked(e *term, t *ir.Type) *ir.Value {
	key := part{"checked " + e.args[0].text + e.args[1].text, t}
	if in.parts[key] == nil {
		name := gen.Pick(in.r, "uadd", "usub", "sadd", "ssub", "umul", "smul") + ".with.overflow"
		if t.Bits > 32 {
			name = strings.Replace(name, "mul", "add", 1) // a wide product needs a routine of the run-time library
		}
		in.parts[key] = in.Intrinsic(name, []*ir.Type{t}, ir.StructType("", false, t, ir.I1),
			in.value(e.args[0], t), in.value(e.args[1], t))
	}
	return in.parts[key]
}

// test writes out a condition on values of type t.
func (in *instance) test(e *term, t *ir.Type) *ir.Value {
	op := in.operation(e.head)
	if in.slips() {
		op = in.confused(op)
	}
	arg := func(i int) *ir.Value { return in.test(e.args[i], t) }
	switch op {
	case "c", "d":
		key := part{op, ir.I1}
		if in.parts[key] == nil {
			in.parts[key] = in.condition(in.depth)
		}
		return in.parts[key]
	case "unless":
		return in.complement(arg(0))
	case "both":
		return in.Binary(gen.Pick(in.r, ir.And, ir.And, ir.Or, ir.Or, ir.Xor), arg(0), arg(1))
	case "guarded":
		guard, arms := arg(0), [2]*ir.Value{arg(1), ir.Bool(in.r.Chance(50))}
		first := in.r.Intn(2)
		return in.Select(guard, arms[first], arms[1-first])
	case "narrowly":
		return in.test(e.args[0], gen.Pick(in.r, ir.I8, ir.I16, ir.IntType(in.r.Between(2, 4)), in.narrow(t)))
	case "bit":
		return in.Resize(in.value(e.args[0], t), ir.I1, false)
	case "overflows":
		return in.ExtractValue(in.checked(e, t), 1)
	}
	pred, ok := predicates[op]
	if !ok {
		panic("armgen: an idiom has the unknown test " + op)
	}
	return in.Compare(pred, in.value(e.args[0], t), in.value(e.args[1], t))
}
