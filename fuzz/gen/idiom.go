package gen

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Idioms is a group of expressions that some combine or instruction pattern looks for, which a swarm leaves out
// together. They work at any width, and on vectors lane by lane.
type Idioms struct {
	name    string
	weight  int
	terms   []*term
	isPlain bool // never written with a slip
}

// term is an idiom or a part of one. Equal parts of one group are one term.
type term struct {
	head string
	args []*term
	size int
}

// ParseIdioms reads a group of idioms, each in prefix form. Equal parts of one idiom are one value, and operations on
// constants are folded. The operands are:
//
//	x y z   any operands                   c d   any conditions            load   a loaded value
//	a b     constant shift amounts         B     one of whole bytes        n      a variable amount
//	k l     immediates                     s t   small numbers             f      a multiplier
//	m M     fields of contiguous bits      L     a field from bit 0        P p    single bits
//	W       the width                      T     the width less one        H      the upper half's bits
//	S       the scale of an index          D     a divisor                 mask   any operand of an and
//	V       the narrow type's width        U Q   its greatest unsigned and signed number
//
// Operations are spelt as in IR, or name one of the [families]. The operand of trunc is wider and that of zext and sext
// is narrower; zlow and slow extend a value's low bits, z16 and s16 its low halfword. A test stands for 0 or 1, or -1.
// "oddly" works at a width that no register has, "narrowly" at a small one, and "recast" passes through other widths.
// "keep" offers a part to later expressions, and "with" keeps its first operand and stands for the second.
// Of conditions, "both" joins two bitwise and "guarded" with a select.
func ParseIdioms(name string, weight int, text string) Idioms {
	group, known := Idioms{name: name, weight: weight}, map[string]*term{}
	words := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text))
	for len(words) > 0 {
		var idiom *term
		idiom, words = parseTerm(words, known)
		group.terms = append(group.terms, idiom)
	}
	return group
}

// plainIdioms is like [ParseIdioms], for expressions too simple to have near misses.
func plainIdioms(name string, weight int, text string) Idioms {
	group := ParseIdioms(name, weight, text)
	group.isPlain = true
	return group
}

func parseTerm(words []string, known map[string]*term) (e *term, rest []string) {
	if e, rest = (&term{head: words[0], size: 1}), words[1:]; e.head == "(" {
		for e.head, rest = rest[0], rest[1:]; rest[0] != ")"; {
			var arg *term
			arg, rest = parseTerm(rest, known)
			e.args, e.size = append(e.args, arg), e.size+arg.size
		}
		rest = rest[1:]
	}
	text := strings.Join(words[:len(words)-len(rest)], " ")
	if known[text] == nil {
		known[text] = e
	}
	return known[text], rest
}

// families are the operations that stand for one of several. An idiom makes one choice for all its uses of a family.
var families = map[string][]string{
	"shift": {"shl", "shl", "lshr", "lshr", "ashr"}, "shr": {"lshr", "ashr"}, "plus": {"add", "sub"},
	"alu":   {"add", "add", "sub", "sub", "and", "or", "xor"},
	"logic": {"and", "or", "xor"}, "join": {"or", "or", "or", "add", "xor"}, "arith": {"add", "add", "sub", "mul"},
	"divide": {"udiv", "sdiv"}, "remainder": {"urem", "srem"},
	"ext": {"zext", "sext"}, "low": {"zlow", "slow"}, "half": {"z16", "s16"},
	"rotate": {"rotl", "rotr"}, "funnel": {"fshl", "fshr"}, "reverse": {"bswap", "bswap", "bitreverse"},
	"count": {"ctlz", "cttz"}, "min": {"smin", "umin"}, "extreme": {"smin", "smax", "umin", "umax"},
	"saturating": {"uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"}, "saturating-shift": {"ushl.sat", "sshl.sat"},
	"equal": {"eq", "ne"}, "less": {"ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"},
	"test": {"eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"},
}

// confusions are the families within which a slip exchanges an operation.
var confusions = []string{"shift", "alu", "ext", "low", "half", "rotate", "funnel", "extreme", "test"}

// instance is an idiom being written out. A matcher that checks too little shows only on what is nearly its idiom,
// so half of the instances have a slip: one part is another constant, operation or operand, or has a further use.
type instance struct {
	*Program
	x         *ir.Value // what that operand stands for, or nil
	depth     int       // of the operands
	untilSlip int       // counts the parts down
	parts     []part
	choices   [][2]string   // each family with its operation
	narrower  [][2]*ir.Type // each type with the one that extensions to it start from
}

type part struct {
	e     *term
	t     *ir.Type
	value *ir.Value
}

// instantiate draws an idiom from the groups.
func (p *Program) instantiate(groups []Idioms, depth int) (*instance, *term) {
	weights := make([]int, 0, 32)
	for _, group := range groups {
		weights = append(weights, group.weight)
	}
	group := groups[p.Weighted(weights...)]
	for tries := 0; tries < 4 && group.name != "" && !p.Feature(group.name); tries++ {
		group = groups[p.Weighted(weights...)]
	}
	e, in := Pick(p, group.terms...), &instance{Program: p, depth: depth, untilSlip: -1}
	if !group.isPlain {
		in.untilSlip = p.Intn(2 * e.size)
	}
	return in, e
}

// Idiom writes out one from the groups, with operands of the given depth.
func (p *Program) Idiom(groups []Idioms, t *ir.Type, depth int) *ir.Value {
	in, e := p.instantiate(groups, depth)
	return in.value(e, t)
}

// IdiomOn writes out one from the groups, with x as its operand of that name.
func (p *Program) IdiomOn(groups []Idioms, x *ir.Value) *ir.Value {
	in, e := p.instantiate(groups, 0)
	in.x = x
	return in.value(e, x.Type)
}

func (in *instance) slips() bool {
	in.untilSlip--
	return in.untilSlip == -1
}

// operation resolves a family.
func (in *instance) operation(e *term) string {
	if len(e.args) == 0 || families[e.head] == nil {
		return e.head
	}
	for _, choice := range in.choices {
		if choice[0] == e.head {
			return choice[1]
		}
	}
	in.choices = append(in.choices, [2]string{e.head, Pick(in, families[e.head]...)})
	return in.choices[len(in.choices)-1][1]
}

func (in *instance) confused(op string) string {
	for _, family := range confusions {
		if slices.Contains(families[family], op) {
			return Pick(in, families[family]...)
		}
	}
	return op
}

// once returns the value that a part already has in a type, or builds it.
func (in *instance) once(e *term, t *ir.Type, build func() *ir.Value) *ir.Value {
	for _, known := range in.parts {
		if known.e == e && known.t == t {
			return known.value
		}
	}
	v := build()
	in.parts = append(in.parts, part{e, t, v})
	return v
}

func (in *instance) value(e *term, t *ir.Type) *ir.Value {
	op, slips := in.operation(e), in.slips()
	if op == "load" || slips && in.Chance(35) {
		return in.build(e, in.confused(op), t)
	}
	v := in.once(e, t, func() *ir.Value { return in.build(e, op, t) })
	if slips {
		return in.Disturb(v)
	}
	return v
}

// Disturb returns nearly v, or v with one more use.
func (p *Program) Disturb(v *ir.Value) *ir.Value {
	t := v.Type
	if n, ok := v.SplatInt(); ok {
		if t.IsInt() && p.Chance(10) {
			return p.late(v)
		}
		return Of(t, Pick(p, n.AddInt(1), n.AddInt(-1), n.Shl(1), n.LShr(1), n.Neg(),
			n.Xor(ir.OneBit(n.Width(), p.Intn(n.Width())))))
	}
	switch p.Weighted(35, 25, 25, 10, 5, When(v.IsInstr() && v.Op.IsBinary(), p.Style.Promises)) {
	case 0:
		p.Output(v)
		return v
	case 1:
		return p.Binary(ir.And, v, p.BitMask(t))
	case 2:
		return p.LowBits(v, p.NarrowWidth(t), p.Chance(50))
	case 3:
		return p.Binary(Pick(p, ir.Or, ir.Xor, ir.Add), v, p.Immediate(t))
	case 4:
		return p.Emit(ir.Freeze, t, v)
	}
	return p.Twin(v)
}

// Twin computes a binary operation once more with poison flags, whose value no defined result depends on, and returns
// what equals v. The two are one node to a compiler, which must not keep the flags.
func (p *Program) Twin(v *ir.Value) *ir.Value {
	b := Sometimes(p, 50, ir.Before(v), p.Builder)
	twin := p.Flagged(b.Binary(v.Op, v.Args[0], v.Args[1]), 100)
	switch p.Weighted(50, 25, 25) {
	case 0:
		p.Output(twin)
		return v
	case 1:
		return p.Select(ir.Bool(false), twin, v)
	}
	return p.Select(p.Argument(ir.I1), twin, v)
}

// late returns k as a value that a compiler finds constant only once it has split 64-bit integers, and so after
// its first combines have run. The low halves of two extensions of one word cancel.
func (p *Program) late(k *ir.Value) *ir.Value {
	if k.Type.Bits > 64 {
		return k
	}
	x := p.Leaf(ir.I32)
	difference := p.Binary(Pick(p, ir.Xor, ir.Sub), p.Cast(ir.ZExt, x, ir.I64), p.Cast(ir.SExt, x, ir.I64))
	p.Output(difference)
	zero := p.Resize(p.Cast(ir.Trunc, difference, ir.I32), k.Type, false)
	if k.Int.IsZero() {
		return zero
	}
	return p.Binary(ir.Add, zero, k)
}
