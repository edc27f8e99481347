package dag

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// run is consecutive case values with one destination.
type run struct {
	low, high int64
	to        *ir.Block
}

// cluster is runs that are tested together. A single one is compared; several get a jump table or bit tests.
type cluster struct {
	runs    []run
	isTable bool
}

func runsOf(v *ir.Value) (runs []run) {
	cases := make([]run, len(v.Args)-1)
	for i, k := range v.Args[1:] {
		cases[i] = run{k.Int.Int64(), k.Int.Int64(), v.Blocks[i+1]}
	}
	slices.SortFunc(cases, func(a, b run) int { return cmp.Compare(a.low, b.low) })
	for _, c := range cases {
		if last := len(runs) - 1; last >= 0 && runs[last].to == c.to && runs[last].high+1 == c.low {
			runs[last].high = c.high
		} else {
			runs = append(runs, c)
		}
	}
	return runs
}

// span is the distance from the first value to the last.
func span(runs []run) uint64 { return uint64(runs[len(runs)-1].high - runs[0].low) }

func caseCount(runs []run) (count uint64) {
	for _, r := range runs {
		count += uint64(r.high-r.low) + 1
	}
	return count
}

// destinations lists those of the runs, but stops at four, which is too many for bit tests.
func destinations(runs []run) (blocks []*ir.Block) {
	for i := 0; i < len(runs) && len(blocks) < 4; i++ {
		if !slices.Contains(blocks, runs[i].to) {
			blocks = append(blocks, runs[i].to)
		}
	}
	return blocks
}

// suitsBitTests reports whether a mask for each destination saves enough comparisons.
func (t *Target) suitsBitTests(runs []run) bool {
	compares, targets := 0, len(destinations(runs))
	for _, r := range runs {
		compares += 1 + cmp.Compare(r.high, r.low)
	}
	return span(runs) < uint64(t.RegisterBits) && targets <= 3 && compares >= [...]int{3, 5, 6}[targets-1]
}

// partition cuts a list of the given length into the fewest parts, and returns where the part at each start ends.
// ends yields the ends of longer parts that may start at an index. Among equals the greater total score wins.
func partition(length int, ends func(start int) []int, score func(size int) int) []int {
	end, parts, total := make([]int, length), make([]int, length+1), make([]int, length+1)
	for i := length - 1; i >= 0; i-- {
		end[i], parts[i], total[i] = i+1, parts[i+1]+1, total[i+1]+score(1)
		for _, j := range ends(i) {
			if sum := total[j] + score(j-i); parts[j]+1 < parts[i] || parts[j]+1 == parts[i] && sum > total[i] {
				end[i], parts[i], total[i] = j, parts[j]+1, sum
			}
		}
	}
	return end
}

// tables gives dense stretches of runs a jump table each, unless bit tests suit them.
func (t *Target) tables(runs []run) (clusters []cluster) {
	density := uint64(10) // in percent
	if t.OptSize {
		density = 40
	}
	before := make([]uint64, len(runs)+1) // the cases before each run
	for i := range runs {
		before[i+1] = before[i] + caseCount(runs[i:i+1])
	}
	isDense := func(i, j int) bool { return span(runs[i:j]) < (before[j]-before[i])*100/density }
	if len(runs) >= t.TableRuns && isDense(0, len(runs)) && !t.suitsBitTests(runs) {
		return []cluster{{runs, true}}
	}
	end := partition(len(runs), func(i int) (ends []int) {
		for j := len(runs); j > i+1; j-- {
			if isDense(i, j) {
				ends = append(ends, j)
			}
		}
		return ends
	}, func(size int) int {
		switch {
		case size == 1:
			return 2
		case size <= t.TableRuns/2 || size >= t.TableRuns:
			return 1
		}
		return 0
	})
	for i := 0; i < len(runs); i = end[i] {
		if part := runs[i:end[i]]; len(part) >= t.TableRuns && !t.suitsBitTests(part) {
			clusters = append(clusters, cluster{part, true})
			continue
		}
		for k := i; k < end[i]; k++ {
			clusters = append(clusters, cluster{runs: runs[k : k+1]})
		}
	}
	return clusters
}

// bitTests joins the single runs that fit a register together.
func (t *Target) bitTests(clusters []cluster) (joined []cluster) {
	runsIn := func(i, j int) (runs []run) {
		for _, c := range clusters[i:j] {
			runs = append(runs, c.runs...)
		}
		return runs
	}
	end := partition(len(clusters), func(i int) (ends []int) {
		for j := min(len(clusters), i+t.RegisterBits); j > i+1; j-- {
			if last := clusters[j-1].runs; uint64(last[len(last)-1].high-clusters[i].runs[0].low) >= uint64(t.RegisterBits) {
				continue
			}
			if runs := runsIn(i, j); len(runs) > j-i || len(destinations(runs)) > 3 {
				break
			}
			ends = append(ends, j)
		}
		return ends
	}, func(int) int { return 0 })
	for i := 0; i < len(clusters); i = end[i] {
		if runs := runsIn(i, end[i]); end[i] > i+1 && t.suitsBitTests(runs) {
			joined = append(joined, cluster{runs: runs})
		} else {
			joined = append(joined, clusters[i:end[i]]...)
		}
	}
	return joined
}

// multiway builds a switch on at most 64 bits, and reports whether it did. The first test goes in the current graph,
// and each further one gets its own; the caller finishes the last. Of the search among many clusters only the first
// step is made, since the others compare a plain register.
func (b *Builder) multiway(v *ir.Value, finish func(*Graph)) bool {
	x := v.Args[0]
	if len(v.Args) < 2 || !b.TypeOf(x.Type).IsInt() {
		return false
	}
	next := func() {
		finish(b.Graph)
		b.start(v.Block)
	}
	runs := runsOf(v)
	if at := b.dominant(v, runs); at >= 0 {
		b.keepForLaterTests(x)
		b.testCluster(v, cluster{runs: runs[at : at+1]}, next)
		runs = slices.Delete(runs, at, at+1)
		next()
	}
	clusters := b.target.bitTests(b.target.tables(runs))
	if len(clusters) > 1 {
		b.keepForLaterTests(x)
	}
	if len(clusters) > 3 && !b.target.MinSize {
		b.test(v, b.compareWith(b.Value(x), uint64(clusters[len(clusters)/2].runs[0].low), LT), true)
		next()
	}
	// Every case is taken to be as likely as another.
	slices.SortStableFunc(clusters, func(p, q cluster) int { return cmp.Compare(caseCount(q.runs), caseCount(p.runs)) })
	for i, c := range clusters {
		if i > 0 {
			next()
		}
		b.testCluster(v, c, next)
	}
	return true
}

// dominant finds a run that takes two thirds of the odds, and so is tested before all others. It returns -1 for none.
func (b *Builder) dominant(v *ir.Value, runs []run) int {
	if len(runs) < 2 || b.target.MinSize {
		return -1
	}
	if b.loops == nil {
		b.loops = ir.Loops(b.dom)
	}
	odds := func(to *ir.Block) uint64 {
		const iterations = 31
		switch loop := b.loops.Of(v.Block); {
		case to.Terminator().Op == ir.Unreachable:
			return 0
		case loop != nil && !loop.Contains(to):
			return 1
		}
		return iterations
	}
	var total uint64
	for _, to := range v.Blocks {
		total += odds(to)
	}
	return slices.IndexFunc(runs, func(r run) bool { return total > 0 && 100*caseCount([]run{r})*odds(r.to) >= 66*total })
}

func (g *Graph) compareWith(x *Node, k uint64, cond Cond) *Node {
	return g.Compare(Int(1), x, g.Const(x.Type, k), cond)
}

func (b *Builder) testCluster(v *ir.Value, c cluster, next func()) {
	x, reg := b.Value(v.Args[0]), b.register()
	low, last := c.runs[0].low, span(c.runs)
	if last == 0 {
		b.test(v, b.compareWith(x, uint64(low), EQ), false)
		return
	}
	if !c.isTable && len(c.runs) > 1 && low > 0 && low+int64(last) < int64(reg.Bits) {
		low, last = 0, last+uint64(low)
	}
	offset := b.BinaryConst(Sub, x, uint64(low))
	if len(c.runs) > 1 {
		index := b.Resize(ZExt, reg, offset)
		b.outputs = append(b.outputs, b.Make(Node{Op: Output, Type: Chain(), Source: v}, b.entry, index))
	}
	b.test(v, b.compareWith(offset, last, UGT), false)
	nextIndex := func() *Node {
		next()
		return b.Make(Node{Op: Input, Type: reg, Source: v})
	}
	switch targets := destinations(c.runs); {
	case c.isTable:
		index := nextIndex()
		if b.JumpThrough != nil {
			index = b.JumpThrough(b.Graph, index)
		}
		b.SetRoot(b.Make(Node{Op: Effect, Type: Chain(), Source: v}, b.entry, index))
	case len(c.runs) > 1:
		if caseCount(c.runs) == last+1 {
			targets = targets[1:] // with no gaps, one destination is what remains
		}
		for _, to := range targets {
			var mask uint64
			for _, r := range c.runs {
				if r.to == to {
					mask |= lowBits(int(r.high-r.low+1)) << (r.low - low)
				}
			}
			index := nextIndex()
			b.test(v, b.isAmong(index, mask, int(last)), false)
		}
	}
}

// isAmong tests whether the bit of mask at index, which is at most last, is set.
func (g *Graph) isAmong(index *Node, mask uint64, last int) *Node {
	switch bits.OnesCount64(mask) {
	case 1:
		return g.compareWith(index, uint64(log2(mask)), EQ)
	case last:
		return g.compareWith(index, uint64(bits.TrailingZeros64(^mask)), NE)
	}
	return g.compareWith(g.BinaryConst(And, g.Binary(Shl, g.Const(index.Type, 1), index), mask), 0, NE)
}
