package armgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// shapes are the kinds of expression, in the order of the cases of [program.shape]. A swarm may leave out those
// with a name.
var shapes = [...]struct {
	name   string
	weight int
}{
	{"", 26}, {"", 22}, {"masks", 12}, {"multiplies", 9}, {"constants", 6}, {"fields", 9}, {"rotates", 5},
	{"variable shifts", 5}, {"complements", 4}, {"selects", 6}, {"casts", 5}, {"merges", 4}, {"loads", 3},
	{"intrinsics", 2}, {"divisions", 1}, {"idioms", 6},
}

func (p *program) keep(v *ir.Value) *ir.Value {
	if v.IsInstr() {
		p.values = append(p.values, v)
	}
	return v
}

// value returns an expression of type t with at most depth shapes nested in it.
func (p *program) value(t *ir.Type, depth int) *ir.Value {
	if depth <= 0 {
		return p.leaf(t)
	}
	return p.keep(p.shape(t, depth-1))
}

// operand is like value, but may share an earlier result or stop early.
func (p *program) operand(t *ir.Type, depth int) *ir.Value {
	if p.r.Chance(p.sharing) {
		if v := p.values[len(p.values)-1-p.r.Intn(min(len(p.values), 5))]; v.Type == t {
			return v
		}
	}
	if p.r.Chance(20) {
		depth = 0
	}
	return p.value(t, depth)
}

// leaf prefers what has been used least, so that few operands are the same by accident.
func (p *program) leaf(t *ir.Type) *ir.Value {
	if p.r.Intn(150) == 0 {
		return p.immediate(t) // what an optimiser would have folded reaches a back end too
	}
	var best *ir.Value
	for range 3 {
		v := gen.Pick(p.r, p.values...)
		if best == nil || len(v.Uses()) < len(best.Uses()) && (v.Type == t || best.Type != t) {
			best = v
		}
	}
	return p.Resize(best, t, p.r.Chance(40))
}

func (p *program) shiftOp() ir.Op { return gen.Pick(p.r, ir.Shl, ir.Shl, ir.LShr, ir.LShr, ir.AShr) }

func (p *program) aluOp() ir.Op {
	return gen.Pick(p.r, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Sub, ir.And, ir.Or, ir.Or, ir.Xor)
}

func (p *program) intrinsic(name string, args ...*ir.Value) *ir.Value {
	return p.Intrinsic(name, []*ir.Type{args[0].Type}, args[0].Type, args...)
}

// flagged now and then promises something that some inputs break, which gives poison.
func (p *program) flagged(v *ir.Value) *ir.Value {
	if p.r.Chance(p.promising) {
		v.Flags = v.Op.AllowedFlags() & gen.Pick(p.r, ir.NUW|ir.Exact|ir.Disjoint, ir.NSW|ir.Exact)
	}
	return v
}

func (p *program) shape(t *ir.Type, depth int) *ir.Value {
	next := func() *ir.Value { return p.operand(t, depth) }
	switch p.r.Weighted(p.shapes[:]...) {
	case 0:
		op := p.aluOp()
		if p.r.Chance(6) {
			op = ir.Mul
		}
		return p.flagged(p.Binary(op, next(), p.operand(t, max(depth, 1))))
	case 1:
		return p.flagged(p.Binary(p.shiftOp(), next(), p.amount(t)))
	case 2:
		return p.Binary(ir.And, next(), p.mask(t))
	case 3:
		return p.Binary(ir.Mul, next(), p.factor(t))
	case 4:
		if p.r.Chance(12) {
			return p.Binary(ir.Sub, p.immediate(t), next())
		}
		return p.flagged(p.Binary(gen.Pick(p.r, ir.Add, ir.Add, ir.Or, ir.Xor), next(), p.immediate(t)))
	case 5:
		return p.extract(next())
	case 6:
		return p.rotate(next(), next)
	case 7:
		return p.Binary(p.shiftOp(), next(), p.variableAmount(t))
	case 8:
		if p.r.Chance(30) {
			return p.negation(next())
		}
		return p.complement(next())
	case 9:
		return p.choice(t, depth)
	case 10:
		return p.cast(t, depth)
	case 11:
		return p.merge(t, next)
	case 12:
		return p.Load(t, p.nearby(), 1)
	case 13:
		return p.library(t, next)
	case 15:
		return p.idiom(t, min(depth, 1))
	}
	divisor := ir.Const(t, int64(gen.Pick(p.r, 3, 7, 10, 100, 1<<p.r.Between(1, 6), p.r.Between(2, 1000))))
	if divisor.Int.IsZero() || divisor.Int.IsAllOnes() || p.r.Chance(20) {
		return p.Binary(gen.Pick(p.r, ir.UDiv, ir.URem), next(), p.Binary(ir.Or, p.leaf(t), ir.Const(t, 1)))
	}
	return p.Binary(gen.Pick(p.r, ir.UDiv, ir.SDiv, ir.URem, ir.SRem), next(), divisor)
}

// contender is an operand that some pattern wants to fold into its user, so that two of them compete.
func (p *program) contender(t *ir.Type) *ir.Value {
	x := p.operand(t, p.r.Weighted(75, 25))
	switch p.r.Weighted(25, 20, 25, 10, 10, 10) {
	case 0:
		x = p.Binary(p.shiftOp(), x, p.amount(t))
	case 1:
		x = p.Binary(ir.Mul, x, p.factor(t))
	case 2:
		x = p.Binary(ir.And, p.Binary(ir.LShr, x, p.amount(t)), ir.IntConst(p.field(t)))
	case 3:
		x = p.Binary(p.shiftOp(), x, p.variableAmount(t))
	case 4:
		x = p.extract(x)
	default:
		x = p.rotate(x, func() *ir.Value { return p.leaf(t) })
	}
	if p.r.Chance(15) {
		x = gen.Pick(p.r, p.complement, p.complement, p.negation)(x)
	}
	return p.keep(x)
}

func (p *program) complement(x *ir.Value) *ir.Value { return p.Binary(ir.Xor, x, ir.Const(x.Type, -1)) }
func (p *program) negation(x *ir.Value) *ir.Value   { return p.Binary(ir.Sub, ir.Const(x.Type, 0), x) }

// variableAmount is in range, except for a bare value, which is left to the inputs.
func (p *program) variableAmount(t *ir.Type) *ir.Value {
	if p.r.Chance(t.Bits / 8) {
		return p.late(gen.Pick(p.r, ir.Const(t, 0), ir.Const(t, 0), ir.Const(t, int64(t.Bits/2)), p.amount(t)))
	}
	n := p.leaf(t)
	if p.r.Chance(20) {
		return n
	}
	return p.Binary(ir.And, n, ir.IntConst(ir.LowBits(t.Bits, ir.NewInt(32, int64(t.Bits)).ActiveBits()-1)))
}

// extract isolates a field of x, or nearly does.
func (p *program) extract(x *ir.Value) *ir.Value {
	t, right := x.Type, gen.Pick(p.r, ir.LShr, ir.LShr, ir.AShr)
	switch p.r.Weighted(45, 25, 15, 15) {
	case 0:
		return p.Binary(ir.And, p.keep(p.Binary(right, x, p.amount(t))), ir.IntConst(p.field(t)))
	case 1:
		return p.Binary(gen.Pick(p.r, ir.LShr, ir.AShr, ir.AShr), p.keep(p.Binary(ir.Shl, x, p.amount(t))), p.amount(t))
	case 2:
		mask := p.field(t)
		low := min(mask.TrailingZeros()+p.r.Weighted(80, 20), t.Bits-1)
		return p.Binary(right, p.keep(p.Binary(ir.And, x, ir.IntConst(mask))), ir.Const(t, int64(low)))
	}
	return p.lowBits(p.Binary(right, x, p.amount(t)), p.narrowWidth(t), p.r.Chance(75))
}

// lowBits extends the low bits of x over the rest.
func (p *program) lowBits(x *ir.Value, bits int, signed bool) *ir.Value {
	return p.Resize(p.Resize(x, ir.IntType(bits), false), x.Type, signed)
}

func (p *program) rotate(x *ir.Value, next func() *ir.Value) *ir.Value {
	t, amount, name := x.Type, p.amount(x.Type), gen.Pick(p.r, "fshl", "fshr")
	switch p.r.Weighted(40, 20, 12, 6, 22) {
	case 0:
		return p.intrinsic(name, x, x, amount)
	case 1:
		return p.intrinsic(name, x, next(), amount)
	case 2:
		return p.intrinsic(name, x, x, p.leaf(t))
	case 3:
		return p.intrinsic(name, x, next(), p.leaf(t))
	}
	// Two shifts of one value are a rotation, a byte swap or neither, depending on the amounts and on what is kept.
	back := gen.Pick(p.r, ir.Const(t, int64(t.Bits)-amount.Int.Int64()), amount)
	v := p.Binary(gen.Pick(p.r, ir.Or, ir.Or, ir.Or, ir.Add), p.Binary(ir.Shl, x, amount), p.Binary(ir.LShr, x, back))
	if t.Bits >= 16 && p.r.Chance(35) {
		return p.lowBits(v, t.Bits/2, p.r.Chance(60))
	}
	return v
}

func (p *program) condition(depth int) *ir.Value {
	t := p.width
	if depth > 0 && p.r.Chance(45) {
		return p.testIdiom(t, depth-1)
	}
	x := p.operand(t, depth)
	switch p.r.Weighted(55, 25, 20) {
	case 0:
		return p.Compare(ir.EQ+ir.Pred(p.r.Intn(10)), x, p.operand(t, depth))
	case 1:
		return p.Compare(ir.EQ+ir.Pred(p.r.Intn(10)), x, p.immediate(t))
	}
	if p.r.Chance(50) {
		x = p.Binary(ir.And, x, p.mask(t))
	}
	return p.Compare(gen.Pick(p.r, ir.EQ, ir.NE, ir.EQ, ir.NE, ir.SLT, ir.SGT), x, ir.Const(t, 0))
}

func (p *program) choice(t *ir.Type, depth int) *ir.Value {
	cond := p.condition(max(depth, 1))
	arm := func() *ir.Value {
		if p.r.Chance(20) {
			return gen.Pick(p.r, p.immediate(t), ir.Const(t, int64(p.r.Between(-1, 1))))
		}
		return p.operand(t, depth)
	}
	if p.r.Chance(25) {
		return p.Resize(cond, t, p.r.Chance(30))
	}
	return p.Select(cond, arm(), arm())
}

func (p *program) cast(t *ir.Type, depth int) *ir.Value {
	from := gen.Pick(p.r, ir.I8, ir.I8, ir.I16, ir.I16, ir.I16, ir.I32, ir.I32, ir.I64)
	if from == t {
		return p.lowBits(p.operand(t, depth), t.Bits/2, p.r.Chance(50))
	}
	return p.Resize(p.operand(from, depth), t, p.r.Chance(50))
}

// merge joins complementary parts of two values, as a bit-field store or a packing of halves does.
func (p *program) merge(t *ir.Type, next func() *ir.Value) *ir.Value {
	half := ir.LowBits(t.Bits, t.Bits/2)
	mask := gen.Pick(p.r, half, half.Not(), p.field(t), p.field(t))
	kept, other := p.Binary(ir.And, next(), ir.IntConst(mask.Not())), next()
	if p.r.Chance(65) {
		other = p.Binary(p.shiftOp(), other, p.amount(t))
	}
	if p.r.Chance(65) {
		other = p.Binary(ir.And, other, ir.IntConst(mask))
	}
	if p.r.Chance(50) {
		kept, other = other, kept
	}
	return p.Binary(ir.Or, kept, other)
}

func (p *program) library(t *ir.Type, next func() *ir.Value) *ir.Value {
	switch choice := p.r.Weighted(30, 20, 25, 10, 15); {
	case choice == 0:
		return p.intrinsic(gen.Pick(p.r, "smin", "smax", "umin", "umax"), next(), next())
	case choice == 1:
		limit := ir.LowBits(t.Bits, p.r.Between(1, t.Bits-1))
		lower := gen.Pick(p.r, limit.Not(), ir.NewInt(t.Bits, 0))
		return p.intrinsic("smax", p.intrinsic("smin", next(), ir.IntConst(limit)), ir.IntConst(lower))
	case choice == 2 && t.Bits%16 == 0:
		return p.intrinsic("bswap", next())
	case choice == 3:
		return p.intrinsic("bitreverse", next())
	}
	return p.intrinsic(gen.Pick(p.r, "abs", "ctlz", "cttz"), next(), ir.Bool(false))
}
