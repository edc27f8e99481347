package dag

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var randomGraphs = flag.Int("graphs", 2000, "random graphs for TestRulesKeepMeaning")

func testTarget() *Target {
	small := func(c int64) bool { return c > -256 && c < 256 }
	return &Target{
		RegisterBits: 32, Misaligned: true, AddImmediate: small, CompareImmediate: small,
		Supports: func(op Op) bool {
			return op == Rotr || op == Select || op == SelectCC || op == BranchCC || op == Abs || op == Bswap || op == MulHiS
		},
		Address: func(_ Type, offset int64, _ bool) bool { return small(offset) },
		Indexed: func(_ *Graph, _, sum *Node, post bool) (*Node, *Node, Indexing) {
			return sum.X(), sum.Y(), PreInc + Indexing(2*bit(post)+bit(sum.Op == Sub))
		},
	}
}

// checker takes a graph through all phases, and runs it after every rule and every phase.
type checker struct {
	t      *testing.T
	fired  map[string]int
	g      *Graph
	inputs []machine
	want   []string
	start  string
	last   string // the rule that has applied since the last check
}

func newChecker(t *testing.T) (*checker, *RuleSet) {
	k, list := &checker{t: t, fired: map[string]int{}}, ScalarRules()
	for i, r := range list {
		list[i].Apply = func(c *Combiner, n *Node) *Node {
			k.verify()
			return r.Apply(c, n)
		}
	}
	return k, NewRuleSet(list)
}

func describe(g *Graph) (text string) {
	for _, n := range g.nodes {
		if !n.dead && n.Type.Kind == Token && len(n.Args) > 1 && n.Op != Join {
			text += n.String() + " "
		}
	}
	return text
}

func (k *checker) verify() {
	for i := 0; k.last != "" && i < len(k.inputs); i++ {
		m := k.inputs[i]
		if got := m.run(k.g); got != k.want[i] {
			k.t.Errorf("%s changes the meaning on %x\nfrom %s\nto   %s\nwant %s\ngot  %s", k.last, m.inputs, k.start,
				describe(k.g), k.want[i], got)
			k.inputs = nil
		}
	}
	k.last = ""
}

func (k *checker) check(g *Graph, rules *RuleSet, r *rand.Rand) {
	k.g, k.inputs, k.want, k.start = g, nil, nil, g.Root().String()
	for i := range 6 {
		m := machine{backward: i%2 == 1}
		for j := range m.inputs {
			m.inputs[j] = [...]uint64{r.Uint64(), r.Uint64(), r.Uint64N(4), -r.Uint64N(3), r.Uint64() << 8}[r.IntN(5)]
		}
		m.inputs[3] &= 1<<31 - 1 // d is the address, and no object wraps round
		for j := range m.memory {
			m.memory[j] = byte(r.Uint32())
		}
		run := m
		if want := run.run(g); !run.poisoned {
			k.inputs, k.want = append(k.inputs, m), append(k.want, want)
		}
	}
	c := &Combiner{Graph: g, Rules: rules, Fired: func(name string) { k.last, k.fired[name] = name, k.fired[name]+1 }}
	step := func(name string, do func() bool) {
		require.True(k.t, do() || name == "types", "%s does not end on %s", name, k.start)
		k.last += " " + name
		k.verify()
	}
	step("combining", c.Run)
	step("types", g.LegalizeTypes)
	c.Phase = AfterTypes
	step("combining", c.Run)
	c.Phase, c.Lower = AfterOps, func(c *Combiner, n *Node) *Node {
		if c.Target.supports(n.Op, n.Type) || n.Op == SExtInReg && isRound(int(n.Imm)) || n.Op == SRem || n.Op == URem {
			return nil
		}
		return c.Expand(n)
	}
	step("lowering", func() bool { c.LegalizeOps(); return true })
	step("combining", c.Run)
	for _, n := range g.Nodes() {
		require.True(k.t, !n.Type.IsInt() || n.Bits() == 32, "%v is left in %s", n, k.start)
	}
}

// sketch builds a graph from text such as "(add a (shl b 3))". The inputs are a, b, c and d; a suffix such as .8
// gives the width of an input, a load or a conversion, and one such as +nuw a flag. Expressions are evaluated in
// order, and the function returns all that have a value.
type sketch struct {
	*Graph
	words []string
}

func parseSketch(text string) *Graph {
	s := &sketch{NewGraph(testTarget()), strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text))}
	var results []*Node
	for len(s.words) > 0 {
		if n := s.expression(Int(32)); n.Type.IsInt() {
			results = append(results, s.Resize(ZExt, Int(32), n))
			if n.Bits() > 32 {
				results = append(results, s.half(s.Unary(ZExt, Int(64), n), 1))
			}
		}
	}
	s.SetRoot(s.Make(Node{Op: Return, Type: Chain()}, append([]*Node{s.Root()}, results...)...))
	return s.Graph
}

func (s *sketch) word() (name string, width int, flags Flags) {
	name, s.words, width = s.words[0], s.words[1:], 32
	name, flag, _ := strings.Cut(name, "+")
	name, suffix, sized := strings.Cut(name, ".")
	if sized {
		width, _ = strconv.Atoi(suffix)
	}
	return name, width, map[string]Flags{"nuw": NUW, "nsw": NSW, "exact": Exact}[flag]
}

func (s *sketch) expression(constants Type) *Node {
	sized := strings.Contains(s.words[0], ".")
	name, width, _ := s.word()
	input := func(i byte) *Node { return s.Make(Node{Op: Input, Type: Int(32), Imm: uint64(i % 4)}) }
	if v, err := strconv.ParseInt(name, 0, 64); err == nil {
		if sized {
			constants = Int(width)
		}
		return s.Const(constants, uint64(v))
	} else if name != "(" && width > 32 {
		return s.Unary(Trunc, Int(width), s.Make(Node{Op: Pair, Type: Int(64)}, input(name[0]-'a'), input(name[0]-'a'+1)))
	} else if name != "(" {
		return s.Unary(Trunc, Int(width), input(name[0]-'a'))
	}
	name, width, flags := s.word()
	op := Op(0)
	for i, known := range strings.Fields(opNames) {
		if known == name {
			op = Op(i)
		}
	}
	var args []*Node
	for t := Int(32); s.words[0] != ")"; {
		if op.isShift() || op == Store {
			t = Int(32)
		}
		args = append(args, s.expression(t))
		if op != Select || len(args) > 1 {
			t = args[len(args)-1].Type
		}
	}
	s.words = s.words[1:]
	return s.operation(op, name, Int(width), flags, args)
}

func (s *sketch) operation(op Op, name string, t Type, flags Flags, args []*Node) *Node {
	switch x := args[0]; {
	case name == "peek": // a load that nothing waits for
		return s.Load(t, s.Root(), x, Mem{Type: t, Align: 1})
	case op == Invalid:
		cond := EQ
		for cond.String() != name {
			cond++
		}
		return s.Compare(Int(1), x, args[1], cond)
	case op == Load:
		n := s.Load(t, s.Root(), x, Mem{Type: t, Align: 1})
		s.SetRoot(n.OutChain())
		return n
	case op == Store:
		s.SetRoot(s.Store(s.Root(), x, args[1], Mem{Type: x.Type, Align: 1}))
		return s.Root()
	case op == Branch:
		s.SetRoot(s.Make(Node{Op: Branch, Type: Chain()}, s.Root(), x))
		return s.Root()
	case op == Select:
		return s.Select(x, args[1], args[2])
	case op == AssertZExt:
		return s.InReg(op, x, t.Bits)
	case op.isExtend() || op == Trunc:
		return s.Unary(op, t, x)
	case len(args) == 1:
		return s.Unary(op, x.Type, x)
	case len(args) == 3:
		return s.Make(Node{Op: op, Type: x.Type}, args...)
	}
	return s.Flagged(op, args[0], args[1], flags)
}

// randomSketch draws from few inputs and constants, so that the coincidences that rules look for are common.
func randomSketch(r *rand.Rand, width, depth int) string {
	pick := func(words string) string { list := strings.Fields(words); return list[r.IntN(len(list))] }
	next := func() string { return randomSketch(r, width, depth-1-r.IntN(2)) }
	constant := func() string {
		return fmt.Sprint(pick("0 1 -1 -1 2 3 7 8 -8 10 255 0xff00 0xffff -256 4096 0x7fffffff 0x80000000"), ".", width)
	}
	address := func() string { return fmt.Sprintf("(add d %d)", r.IntN(6)) }
	amount := min([...]int{1, 2, 8, 16, 24, 32, width - 1, r.IntN(width)}[r.IntN(8)], width-1)
	other := [...]int{8, 16, 32, 32, 64, 13, 40}[r.IntN(7)]
	condition := func() string {
		x, y := randomSketch(r, other, depth-1), randomSketch(r, other, depth-2)
		if r.IntN(3) > 0 {
			y = pick("0 0 1 -1 8 4096")
		}
		return fmt.Sprintf("(%s %s %s)", pick("eq ne eq ne lt ge gt le ult uge ugt ule"), x, y)
	}
	switch choice := r.IntN(24); {
	case depth <= 0:
		return fmt.Sprint(pick("a a b c"), ".", width)
	case choice < 5:
		return fmt.Sprintf("(%s %s %s)", pick("add add+nsw sub sub and or or xor mul"), next(), next())
	case choice < 10:
		return fmt.Sprintf("(%s %s %s)", pick("add add+nuw and and or xor xor mul"), next(), constant())
	case choice < 11:
		return fmt.Sprintf("(sub %s %s)", constant(), next())
	case choice < 15:
		return fmt.Sprintf("(%s %s %d)", pick("shl shl shl+nuw srl srl srl+exact sra sra"), next(), amount)
	case choice < 16:
		return fmt.Sprintf("(%s %s (and a 7))", pick("shl srl sra"), next())
	case choice < 17 && r.IntN(2) == 0:
		return fmt.Sprintf("(%s %s %s)", pick("rotl rotr smin smax umin umax"), next(), pick(constant()+" "+fmt.Sprint("b.", width)))
	case choice < 17:
		return fmt.Sprintf("(%s %s %s %s)", pick("fshl fshr"), next(), next(), pick(constant()+" "+fmt.Sprint("b.", width)))
	case choice < 18:
		return fmt.Sprintf("(%s %s %s)", pick("sdiv udiv srem urem"), next(), pick("3 -3 7 -7 8 -8 10 14 100 -113"))
	case choice < 20 && other > width:
		return fmt.Sprintf("(trunc.%d %s)", width, randomSketch(r, other, depth-1))
	case choice < 20:
		return fmt.Sprintf("(%s.%d %s)", pick("zext sext"), width, randomSketch(r, other, depth-1))
	case choice < 21:
		return fmt.Sprintf("(%s.%d %s)", pick("zext sext"), width, condition())
	case choice < 22:
		return fmt.Sprintf("(select %s %s %s)", condition(), [...]string{next(), constant()}[r.IntN(2)],
			[...]string{next(), constant()}[r.IntN(2)])
	case width%8 == 0:
		return fmt.Sprintf("(load.%d %s)", width, address())
	}
	return fmt.Sprintf("(abs %s)", next())
}

// rareShapes are for the rules that random graphs seldom reach.
var rareShapes = []string{
	"(and (eq a 0) (eq b 0))", "(or (lt a 0) (lt b 0))", "(and (ne a 0) (ne a -1))",
	"(or (and a 0xf0) (and a b))", "(or (and (shl a 8) 0xff00) (and (srl a 8) 0xff))",
	"(sext (trunc.16 (or (shl a 8) (srl a 8))))", "(and (or (shl a 8) (and (srl a 8) 255)) 0xffff)",
	"(and (xor (load d) (load (add d 8))) 255) a.8", "(xor (and a b) b)", "(or (or (shl a 3) c) (shl b 3))",
	"(or (shl a 5) (srl a 27))", "(or (shl a (and b 31)) (srl a (and (sub 0 b) 31)))",
	"(or (zext (load.8 d)) (shl (zext (load.8 (add d 1))) 8))", "(or (shl (zext (load.8 d)) 8) (zext (load.8 (add d 1))))",
	"(or (and a c) (and b (xor c -1)))", "(add (srl (xor a -1) 31) 5)", "(add (mul (add a 3) 10) 4) (add a 3)",
	"(shl a.64 (trunc (and b.64 15)))", "(sra (mul (sext.64 a) (sext.64 b)) 32)", "(rotl (rotr a 3) 9)",
	"(bswap (shl a 8))", "(srl (ctlz (and a 4)) 5)", "(cttz a.8) (ctlz b.16) (bitreverse c.8) (bswap a.64)",
	"(and (assertzext.8 (assertzext.4 (srl a 28))) b)", "(eq (and (peek d) 0xff00) 0)", "(eq (rotl a 3) 0)",
	"(branch (lt a b))", "(branch (lt a.8 b.8))", "(branch (ult a.64 b.64))", "(select (lt a b) (eq c 0) 0)",
	"(select (xor a.1 1) b c)", "(select (and a.1 b.1) c d)", "(select a.1 (load d) (load (add d 8)))",
	"(select a.1 (add b 3) (add c 3))", "(store (load d) d)", "(store a d) (store b d)", "(store a d) (load d)",
	"(store 1.8 d) (store 2.8 (add d 1))", "(store a (add d 4)) (add d 4)", "(load d) (add d 4)",
	"(store a.24 d) (load.24 (add d 8))", "(store a.40 d)", "(ult (zext.64 a) (shl (zext.64 b) 1))",
	"(eq (and a b) b) (ne (or a c) c) (eq (sub a b) b)", "(and (sext (load.8 d)) 15)", "(add (sub a b) -1)",
	"(shl (zext (shl a.16 2)) 16)", "(ctlz a.64) (cttz b.40) (ctlz c.40)", "(udiv a.64 10) (urem b.64 12)",
	"(and (zext (and a.8 15)) 6) (and (sext a.8) 255)", "(shl (xor (shl a 2) b) 3)", "(sra (peek.8 d) 3) (add (peek.8 d) 1)",
	"(and (srl (anyext (add a.8 b.8)) 3) 15) (and (srl (anyext (add a.8 b.8)) 3) 16)",
	"(ult (or (shl a.64 32) (zext.64 c)) (or (shl b.64 32) (zext.64 c)))", "(zext (ne (and a 8) 0))",
	"(xor (add a (sra a 31)) (sra a 31))", "(sub (xor a.13 (sra a.13 12)) (sra a.13 12))", "(sub 0.64 (abs a.64))",
	"(trunc (srl (add (zext.64 a) (zext.64 b)) 1)) (trunc (srl (add (add (sext.64 a) (sext.64 c)) 1) 1))",
	"(or (and (shl a 8) 0xff00ff00) (and (srl a 8) 0x00ff00ff))", "(or (add a a) (srl a 31))",
	"(or (shl (or a b) 5) (srl a 27)) (or (shl c 5) (srl (or c b) 27))", "(udiv a (shl 4 (and b 7)))",
	"(bswap (xor (bswap a) b)) (bitreverse (srl (bitreverse c) 3))", "(freeze (add a 1))", "(branch (xor a.1 1))",
	"(eq (and a (shl 5 (and b 31))) 0) (ne (and a (srl 80 (and c 7))) 0)", "(smax (smax a 3) -4)",
	"(store (trunc.16 a) d) (store (trunc.16 (srl a 16)) (add d 2))",
	"(store (trunc.16 a) (add d 2)) (store (trunc.16 (srl a 16)) d)",
	"(store (trunc.8 (srl a 8)) d) (store (trunc.8 a) (add d 1))",
	"(store (trunc.16 a) d) (store (trunc.16 (srl a.27 16)) (add d 2))",
	"(store (or (and (load d) 0xffff00ff) (and a 0xff00)) d)", "(store a d) (load.8 d)",
	"(and (eq a 3) (eq b c)) (and (ne a 3) (ne a 7))", "(and (srl (sext a.8) 9) 1)", "(or (mul a 96) (srl (mul a 3) 27))",
	"(freeze (shl (load d) 3)) (shl (load d) 3)",
	"(eq (srem a 6) 0) (ne (srem b.8 -3) 0) (eq (srem (mul c.8 10) 10) 0)",
	"(eq (urem a 6) 0) (ne (urem b.8 3) 0) (eq (urem (mul c.8 10) 10) 0)",
	"(store (load.16 d) (add d 10)) (store (load.16 (add d 2)) (add d 8))",
	"(add (and a.8 b.8) (srl (xor a.8 b.8) 1)) (add (and a.8 c.8) (sra (xor c.8 a.8) 1))",
	"(pair.64 (load d) (load (add d 4)))", "(sdiv a.8 -128)",
	"(srl (add (zext.64 a.8) (zext.64 b.16)) 1) (sra (add (add (sext.64 a) 1) (sext.64 b)) 1) (srl (add (zext.64 a) (zext.64 c)) 1)",
	"(or (lt a b) (eq a b)) (and (ule a b) (ne a b)) (or (eq a c) (ne a c)) (and (lt a c) (ugt a c))",
	"(zext (smax a.8 0)) (sext (smin (smax b.16 -128) 127)) (zext (smin (smax c.16 3) 200))", "(and (mul a a) 2)",
	"(select (gt a -1) 1 -1)",
}

func TestRulesKeepMeaning(t *testing.T) {
	k, rules := newChecker(t)
	r := rand.New(rand.NewPCG(1, 2))
	for _, text := range rareShapes {
		k.check(parseSketch(text), rules, r)
	}
	for range *randomGraphs {
		width := [...]int{32, 32, 32, 8, 16, 64, 13}[r.IntN(7)]
		text := randomSketch(r, width, 3)
		for r.IntN(3) == 0 {
			text = fmt.Sprintf("(store %s (add d %d)) %s", randomSketch(r, 8<<r.IntN(4), r.IntN(3)), r.IntN(6), text)
		}
		k.check(parseSketch(text), rules, r)
	}
	for _, rule := range ScalarRules() {
		if rule.Ops[0] != Effect { // a sketch has no calls
			assert.NotZero(t, k.fired[rule.Name], "nothing reaches %s", rule.Name)
		}
	}
}

func TestReciprocalsDivideExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		d := max(r.Uint64()>>r.IntN(62), 3) | 1
		multiplier, shift, fits := reciprocal(d, 64, 64)
		whole := new(big.Int).SetUint64(multiplier)
		whole.SetBit(whole, 64, uint(bit(!fits)))
		for _, x := range []uint64{d - 1, d, ^uint64(0), ^uint64(0)/d*d - 1, r.Uint64()} {
			product := new(big.Int).Mul(whole, new(big.Int).SetUint64(x))
			require.Equal(t, x/d, product.Rsh(product, uint(64+shift)).Uint64(), "%d / %d", x, d)
		}
	}
}
