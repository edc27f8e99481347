package dag

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestMaskedLoadsSettle combines masked trees of loads in 64-bit registers, where a word is one more narrow width.
func TestMaskedLoadsSettle(t *testing.T) {
	r, rules, word := rand.New(rand.NewPCG(3, 4)), NewRuleSet(ScalarRules()), Int(64)
	for range 1000 {
		g := NewGraph(&Target{RegisterBits: 64, Misaligned: r.IntN(2) == 0})
		input := func() *Node { return g.Make(Node{Op: Input, Type: word, Imm: r.Uint64N(3)}) }
		mask := func() uint64 { return lowBits(8 << r.IntN(3)) }
		var tree func(depth int) *Node
		tree = func(depth int) *Node {
			switch choice := r.IntN(8); {
			case depth > 0 && choice < 4:
				return g.Binary(And+Op(r.IntN(3)), tree(depth-1), tree(depth-1))
			case depth > 0 && choice < 6:
				return g.BinaryConst(And+Op(r.IntN(3)), tree(depth-1), [...]uint64{mask(), r.Uint64(), ^uint64(0)}[r.IntN(3)])
			case r.IntN(3) == 0:
				return input()
			}
			mem := Mem{Type: Int(8 << r.IntN(4)), Ext: ZExt + Op(r.IntN(3)), Align: 1 << r.IntN(4)}
			return g.Load(word, g.Entry(), g.BinaryConst(Add, input(), r.Uint64N(3)), mem)
		}
		v := g.BinaryConst(And, tree(3), mask())
		g.SetRoot(g.Make(Node{Op: Return, Type: Chain()}, g.Entry(), v))
		start, fired := v.String(), map[string]int{}
		c := &Combiner{Graph: g, Rules: rules, Phase: AfterTypes, Fired: func(rule string) { fired[rule]++ }}
		require.True(t, c.Run(), "%s: %v", start, fired)
	}
}
