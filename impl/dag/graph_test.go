package dag

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestFoldBinary(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		width := 2 + r.IntN(63)
		a, b, k := ir.NewUint(width, r.Uint64()), ir.NewUint(width, r.Uint64()>>r.IntN(64)|1), r.IntN(width)
		wide := 2 * width
		for op, want := range map[Op]ir.Int{
			Add: a.Add(b), Sub: a.Sub(b), Mul: a.Mul(b), UDiv: a.UDiv(b), SDiv: a.SDiv(b), URem: a.URem(b), SRem: a.SRem(b),
			MulHiU: a.ZExt(wide).Mul(b.ZExt(wide)).LShr(width).Trunc(width),
			MulHiS: a.SExt(wide).Mul(b.SExt(wide)).LShr(width).Trunc(width),
			Shl:    a.Shl(k), Srl: a.LShr(k), Sra: a.AShr(k), Rotl: a.Shl(k).Or(a.LShr(width - k)),
		} {
			y := b.Uint64()
			if op >= Shl {
				y = uint64(k)
			}
			got, ok := foldBinary(op, a.Uint64(), y, width)
			require.True(t, ok && got == want.Uint64(), "i%d %v %v %d gives %d", width, a, op, y, got)
		}
		p := ir.EQ + ir.Pred(r.IntN(10))
		require.Equal(t, p.Holds(a, b), CondOf(p).holds(a.Uint64(), b.Uint64(), width))
		require.Equal(t, CondOf(p.Inverse()), CondOf(p).Inverse())
		require.Equal(t, CondOf(p.Swapped()), CondOf(p).Swapped())
	}
}

func TestDivisionByEveryByte(t *testing.T) {
	rules := NewRuleSet(ScalarRules())
	for op := SDiv; op <= URem; op++ {
		for divisor := uint64(1); divisor < 256; divisor++ {
			g := NewGraph(testTarget())
			quotient := g.BinaryConst(op, g.Unary(Trunc, Int(8), g.Make(Node{Op: Input, Type: Int(32)})), divisor)
			g.SetRoot(g.Make(Node{Op: Return, Type: Chain()}, g.Entry(), quotient))
			(&Combiner{Graph: g, Rules: rules}).Run()
			require.NotContains(t, g.Root().String(), op.String())
			for _, x := range []uint64{0, 1, divisor - 1, divisor, 126, 127, 128, 129, 254, 255, 255 - 256%divisor} {
				m := machine{inputs: [4]uint64{x}}
				m.run(g)
				want, _ := foldBinary(op, x, divisor, 8)
				require.Equal(t, want, m.observed[0], "%d %v %d", x, op, divisor)
			}
		}
	}
}

func TestEqualNodesMerge(t *testing.T) {
	g := NewGraph(testTarget())
	a, b := g.Make(Node{Op: Input, Type: Int(32)}), g.Make(Node{Op: Input, Type: Int(32), Imm: 1})
	first, second := g.Flagged(Add, a, g.Const(a.Type, 1), NUW|NSW), g.Flagged(Add, b, g.Const(a.Type, 1), NSW)
	assert.Same(t, first, g.Flagged(Add, g.Const(a.Type, 1), a, NUW|NSW))
	product := g.Binary(Mul, first, second)
	g.SetRoot(g.Make(Node{Op: Return, Type: Chain()}, g.Entry(), product))

	g.ReplaceUses(b, a)
	assert.True(t, second.Dead())
	assert.Equal(t, []*Node{product, product}, first.Users())
	assert.Equal(t, NSW, first.Flags, "only what both promised")
	assert.NotContains(t, g.Nodes(), b)
}

func TestBuilder(t *testing.T) {
	m, err := ir.Parse("test.ll", `
define i32 @f(ptr %p, i8 zeroext %a, i64 %b, float %x) {
entry:
  %q = getelementptr [3 x i32], ptr %p, i64 %b, i32 2
  %v = load i32, ptr %q
  %w = load i32, ptr %q
  %i = fptosi float %x to i32
  %s = add i32 %v, %w
  store i32 %i, ptr %p
  %low = and i32 %s, 15
  %c = icmp eq i8 %a, 0
  %d = icmp ult i32 %v, 9
  %both = and i1 %c, %d
  br i1 %both, label %no, label %yes
yes:
  ret i32 %low
no:
  ret i32 0
dead:
  ret i32 1
}`)
	require.NoError(t, err)
	b := NewBuilder(m.Funcs[0], m.Layout, testTarget())
	var graphs []map[Op]int
	b.Build(func(g *Graph) {
		counts := map[Op]int{}
		for _, n := range g.Nodes() {
			counts[n.Op]++
		}
		graphs = append(graphs, counts)
		if g.Block.Name == "yes" {
			assert.Equal(t, uint64(0xfffffff0), g.Known(g.Root().Y(), 0).Zero, "known bits cross blocks")
		}
		b.RecordOutputs()
	})
	require.Len(t, graphs, 4, "one for each term of the branch, and none for the unreachable block")
	for op, want := range map[Op]int{Load: 1, Store: 1, Mul: 1, Opaque: 1, Output: 2, Branch: 1} {
		assert.Equal(t, want, graphs[0][op], op.String())
	}
	assert.Equal(t, 1, graphs[1][SetCC])
}

func TestEqualNodesAreFoundAmongManyUsers(t *testing.T) {
	g := NewGraph(&Target{})
	leaf := func(n uint64) *Node { return g.Make(Node{Op: Input, Type: Int(32), Imm: n}) }
	sum := func(x, y *Node) *Node { return g.Make(Node{Op: Add, Type: Int(32)}, x, y) }
	x, y := leaf(0), leaf(1)
	early := sum(x, y)
	for i := range uint64(100) {
		sum(x, leaf(2+i))
		sum(leaf(2+i), y)
	}
	assert.Same(t, early, sum(x, y))
	assert.Nil(t, g.existing(Add, y, x))
	assert.Same(t, sum(y, y), sum(y, y))
	changed := g.Update(sum(x, leaf(2)), y, x)
	assert.Same(t, changed, g.existing(Add, y, x))
}
