package dag

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// cluster is a run of consecutive case values with one destination.
type cluster struct {
	low, high int64
	to        *ir.Block
}

func clustersOf(v *ir.Value) (runs []cluster) {
	cases := make([]cluster, len(v.Args)-1)
	for i, k := range v.Args[1:] {
		cases[i] = cluster{k.Int.Int64(), k.Int.Int64(), v.Blocks[i+1]}
	}
	slices.SortFunc(cases, func(a, b cluster) int { return cmp.Compare(a.low, b.low) })
	for _, c := range cases {
		if last := len(runs) - 1; last >= 0 && runs[last].to == c.to && runs[last].high+1 == c.low {
			runs[last].high = c.high
		} else {
			runs = append(runs, c)
		}
	}
	return runs
}

// multiway builds a switch that one jump table or one group of bit tests covers, and reports whether it did. The
// range is checked in the current graph, and each further step gets its own; the caller finishes the last.
func (b *Builder) multiway(v *ir.Value, finish func(*Graph)) bool {
	reg := b.register()
	if b.JumpThrough == nil || len(v.Args) < 3 || v.Args[0].Type.Bits > reg.Bits {
		return false
	}
	runs := clustersOf(v)
	low, high := runs[0].low, runs[len(runs)-1].high
	var destinations []*ir.Block
	compares := 0
	for _, c := range runs {
		if compares += 1 + cmp.Compare(c.high, c.low); !slices.Contains(destinations, c.to) {
			destinations = append(destinations, c.to)
		}
	}
	density := int64(10) // in percent
	if b.target.OptSize {
		density = 40
	}
	byBits := high-low < int64(reg.Bits) && len(destinations) <= 3 && compares >= [...]int{3, 5, 6}[len(destinations)-1]
	if !byBits && (len(runs) < 4 || 100*int64(len(v.Args)-1) < density*(high-low+1)) {
		return false
	}
	if byBits && low > 0 && high < int64(reg.Bits) {
		low = 0
	}
	offset := b.BinaryConst(Sub, b.Value(v.Args[0]), uint64(low))
	b.outputs = append(b.outputs, b.Make(Node{Op: Output, Type: Chain(), Source: v}, b.entry, b.Unary(ZExt, reg, offset)))
	b.test(v, b.Compare(Int(1), offset, b.Const(offset.Type, uint64(high-low)), UGT), false)
	nextIndex := func() *Node {
		finish(b.Graph)
		b.start(v.Block)
		return b.Make(Node{Op: Input, Type: reg, Source: v})
	}
	if !byBits {
		index := nextIndex()
		b.SetRoot(b.Make(Node{Op: Effect, Type: Chain(), Source: v}, b.entry, b.JumpThrough(b.Graph, index)))
		return true
	}
	if int64(len(v.Args)-1) == high-low+1 {
		destinations = destinations[1:] // with no gaps, one destination is what remains
	}
	for _, to := range destinations {
		var mask uint64
		for _, c := range runs {
			if c.to == to {
				mask |= lowBits(int(c.high-c.low+1)) << (c.low - low)
			}
		}
		index := nextIndex()
		b.test(v, b.isAmong(index, mask, int(high-low)), false)
	}
	return true
}

// isAmong tests whether the bit of mask at index, which is at most last, is set.
func (g *Graph) isAmong(index *Node, mask uint64, last int) *Node {
	t := index.Type
	switch bits.OnesCount64(mask) {
	case 1:
		return g.Compare(Int(1), index, g.Const(t, uint64(log2(mask))), EQ)
	case last:
		return g.Compare(Int(1), index, g.Const(t, uint64(bits.TrailingZeros64(^mask))), NE)
	}
	return g.Compare(Int(1), g.BinaryConst(And, g.Binary(Shl, g.Const(t, 1), index), mask), g.Const(t, 0), NE)
}
