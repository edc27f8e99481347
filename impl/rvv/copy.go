package rvv

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The most accesses that a copy or a fill is expanded into, normally and where size matters.
const (
	maxCopyPieces      = 8
	maxCopyPiecesSmall = 4
)

// buildCopy expands a short memcpy, memmove or memset of known size. It returns nil for one that stays a call.
func (s *Selector) buildCopy(b *dag.Builder, call *ir.Value) *dag.Node {
	g, name, size := graph{b.Graph}, call.Intrinsic(), call.Args[2]
	if size.Op != ir.ConstInt || size.Int.ActiveBits() > 16 {
		return nil
	}
	alignOf := func(i int) int {
		align, _ := strconv.Atoi(call.ArgAttrs(i).Value("align"))
		return min(max(align, 1), 1<<20)
	}
	isFill := strings.HasPrefix(name, "memset")
	to := dag.Mem{Source: call, Align: alignOf(0), Volatile: !call.Args[3].Int.IsZero()}
	if !isFill { // LLVM keeps one alignment for both sides
		to.Align = min(to.Align, alignOf(1))
	}
	from := to
	to.Object, from.Object = dag.ObjectOf(call.Args[0]), dag.ObjectOf(call.Args[1])
	if call.Args[0].Op == ir.Alloca { // the variable is given the alignment that its widest piece wants
		to.Align = max(to.Align, s.xlen/8, s.elen/8)
	}
	if from.Align = to.Align; !isFill {
		from.Align = alignOf(1)
	}
	text := b.ConstantBytes(call.Args[1], int(size.Int.Uint64()))
	// The step back is judged without the alignment that a variable is yet to get.
	isNonZeroFill := isFill && !b.Value(call.Args[1]).Is(0)
	mayOverlap := !to.Volatile && name != "memmove" &&
		(call.Args[0].Op != ir.Alloca || isNonZeroFill || s.misalignedVectors || s.hooks.Misaligned ||
			from.Align == 1 && !isFill)
	pieces := s.copyPieces(int(size.Int.Uint64()), min(to.Align, from.Align), isNonZeroFill, mayOverlap)
	limit := maxCopyPieces
	if b.Func.Attrs.Has("optsize") || b.Func.Attrs.Has("minsize") {
		limit = maxCopyPiecesSmall
	}
	if !s.trace.Record(ruleInlineCopy, len(pieces) <= limit || strings.HasSuffix(name, ".inline")) {
		return nil
	}
	target, source, start := b.Value(call.Args[0]), b.Value(call.Args[1]), b.Flush()
	values, chains := make([]*dag.Node, len(pieces)), []*dag.Node{}
	for i, p := range pieces {
		if isFill {
			values[i] = g.filled(p.Type, source)
			continue
		}
		if text != nil && p.IsInt() {
			if v := dag.LittleEndian(text[p.offset:][:p.Bits/8]); buildCost(signed(v, p.Bits)) <= maxBuildCost {
				values[i] = g.Const(p.Type, v)
				continue
			}
		}
		values[i] = g.Load(p.Type, start, g.BinaryConst(dag.Add, source, uint64(p.offset)), p.within(from))
		chains = append(chains, values[i].OutChain())
	}
	// The two ranges of a memcpy are apart or the same, so only a memmove needs every load to come first.
	if name == "memmove" && len(chains) > 0 {
		start, chains = g.Join(chains...), nil
	}
	for i, p := range pieces {
		chains = append(chains, g.Store(start, values[i], g.BinaryConst(dag.Add, target, uint64(p.offset)), p.within(to)))
	}
	if len(chains) > 0 {
		b.SetRoot(g.Join(chains...))
	}
	return b.Root()
}

// piece is one access of a copy or a fill.
type piece struct {
	dag.Type
	offset int
}

func (p piece) within(whole dag.Mem) dag.Mem {
	mem := moved(whole, p.offset)
	mem.Type = p.Type
	return mem
}

// copyPieces covers size bytes with whole vector registers if they are aligned enough, then with scalars. If
// mayOverlap is set, the last piece may step back over the one before instead of becoming several.
func (s *Selector) copyPieces(size, align int, isNonZeroFill, mayOverlap bool) (pieces []piece) {
	width := min(8*align, s.xlen)
	if s.hooks.Misaligned {
		width = s.xlen
	}
	t := dag.Int(width)
	if vector := min(s.minVLen, maxFixedBits); s.elen > 0 && 8*size >= vector && vector > blockBits {
		element := s.elen
		if isNonZeroFill {
			element = 8
		} else if !s.misalignedVectors {
			element = min(element, 8*align)
		}
		t = withLanes(dag.Int(element), vector/element)
	}
	for rest := 8 * size; rest > 0; rest -= t.Size() {
		for t.Size() > rest {
			next := dag.Int(min(t.Size()/2, s.xlen))
			if t.Lanes > 0 && s.xlen < 64 && s.hasFloat(64) {
				next = dag.Type{Kind: dag.Float, Bits: 64}
			}
			if mayOverlap && len(pieces) > 0 && next.Size() < rest && (t.Lanes > 0 || s.hooks.Misaligned) {
				rest = t.Size()
			} else {
				t = next
			}
		}
		pieces = append(pieces, piece{t, size - rest/8})
	}
	return pieces
}

// filled returns a value of type t whose bytes all equal one byte.
func (g graph) filled(t dag.Type, value *dag.Node) *dag.Node {
	element := g.BinaryConst(dag.Mul, g.Resize(dag.ZExt, dag.Int(t.Bits), value), 0x0101010101010101)
	if t.Lanes > 0 {
		return g.splat(t, element)
	}
	return g.bitcast(t, element)
}
