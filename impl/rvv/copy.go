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
	from := to
	if !isFill {
		from.Align = alignOf(1)
	}
	align := min(to.Align, from.Align)
	pieces := s.copyPieces(int(size.Int.Uint64()), align, isFill && !b.Value(call.Args[1]).Is(0))
	limit := maxCopyPieces
	if b.Func.Attrs.Has("optsize") || b.Func.Attrs.Has("minsize") {
		limit = maxCopyPiecesSmall
	}
	if !s.trace.Record(ruleInlineCopy, len(pieces) <= limit || strings.HasSuffix(name, ".inline")) {
		return nil
	}
	switch fill := b.Value(call.Args[1]); {
	case to.Volatile || !s.allowsVector(min(s.xlen, 8*int(size.Int.Uint64())), align) && s.hooks.Misaligned:
	case !isFill:
		pieces = s.mergePieces(pieces, 2, name != "memmove" || len(pieces) == 2)
	case size.Int.Uint64() >= 16 && (fill.Is(0) || fill.IsConst() && pieces[0].Lanes > 0):
		pieces = s.mergePieces(pieces, 4, true) // setting up a constant vector is not worth it for less
	}
	target, source, start := b.Value(call.Args[0]), b.Value(call.Args[1]), b.Flush()
	values, chains, offset := make([]*dag.Node, len(pieces)), []*dag.Node{start}, 0
	for i, t := range pieces {
		if isFill {
			values[i] = g.filled(t, source)
			continue
		}
		mem := moved(from, offset)
		mem.Type = t
		values[i] = g.Load(t, start, g.BinaryConst(dag.Add, source, uint64(offset)), mem)
		chains, offset = append(chains, values[i].OutChain()), offset+t.Size()/8
	}
	// The two ranges of a memcpy may be the same, so every load comes first there too.
	loaded := g.Join(chains...)
	chains, offset = []*dag.Node{loaded}, 0
	for i, t := range pieces {
		mem := moved(to, offset)
		mem.Type = t
		chains = append(chains, g.Store(loaded, values[i], g.BinaryConst(dag.Add, target, uint64(offset)), mem))
		offset += t.Size() / 8
	}
	b.SetRoot(g.Join(chains...))
	return b.Root()
}

// copyPieces covers size bytes with whole vector registers if they are aligned enough, then with integers.
func (s *Selector) copyPieces(size, align int, isNonZeroFill bool) (pieces []dag.Type) {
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
			t = dag.Int(min(t.Size()/2, s.xlen))
		}
		pieces = append(pieces, t)
	}
	return pieces
}

// mergePieces joins runs of equal pieces, of at least the given length, into longer vectors.
func (s *Selector) mergePieces(pieces []dag.Type, shortest int, mergesVectors bool) (merged []dag.Type) {
	for len(pieces) > 0 {
		t, count := pieces[0], 1
		lanes := max(t.Lanes, 1)
		for 2*count <= len(pieces) && pieces[2*count-1] == t && s.isLegal(withLanes(t, 2*count*lanes)) {
			count *= 2
		}
		if count < shortest || t.Lanes > 0 && !mergesVectors {
			count = 1
		} else {
			t.Lanes = count * lanes
		}
		merged, pieces = append(merged, t), pieces[count:]
	}
	return merged
}

// filled returns a value of type t whose bytes all equal one byte.
func (g graph) filled(t dag.Type, value *dag.Node) *dag.Node {
	element := g.BinaryConst(dag.Mul, g.Resize(dag.ZExt, elementOf(t), value), 0x0101010101010101)
	if t.Lanes > 0 {
		return g.splat(t, element)
	}
	return element
}
