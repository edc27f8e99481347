package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
)

// This file has the constructors that move lanes about.

func (g graph) concat(parts ...*dag.Node) *dag.Node {
	if v := g.foldConcat(parts); v != nil {
		return v
	}
	return g.node(dag.Concat, concatType(parts), parts...)
}

func concatType(parts []*dag.Node) dag.Type {
	lanes := 0
	for _, part := range parts {
		lanes += part.Type.Lanes
	}
	return withLanes(parts[0].Type, lanes)
}

func (g graph) foldConcat(parts []*dag.Node) *dag.Node {
	t := concatType(parts)
	all := func(is func(*dag.Node) bool) bool {
		return !slices.ContainsFunc(parts, func(part *dag.Node) bool { return !is(part) && part.Op != dag.Undef })
	}
	switch {
	case len(parts) == 1:
		return parts[0]
	case all(func(*dag.Node) bool { return false }):
		return g.Undef(t)
	case !t.Scalable && all(isConstant):
		var lanes []lane
		for _, part := range parts {
			if part.Op == dag.Undef {
				lanes = append(lanes, slices.Repeat([]lane{{isUndef: true}}, part.Type.Lanes)...)
			}
			lanes = append(lanes, lanesOf(part)...)
		}
		return g.constant(t, lanes)
	}
	return nil
}

// subvector returns count lanes of x from first on. Both scale with x.
func (g graph) subvector(x *dag.Node, first, count int) *dag.Node {
	if v := g.foldSubvector(x, first, count); v != nil {
		return v
	}
	return g.Make(dag.Node{Op: dag.Subvector, Type: withLanes(x.Type, count), Imm: uint64(first)}, x)
}

func (g graph) foldSubvector(x *dag.Node, first, count int) *dag.Node {
	t := withLanes(x.Type, count)
	if t == x.Type {
		return x
	}
	switch x.Op {
	case dag.Undef:
		return g.Undef(t)
	case dag.Splat:
		return g.splat(t, x.X())
	case dag.BuildVector:
		return g.buildVector(t, x.Args[first:first+count])
	case dag.Subvector:
		if x.X().Type.Scalable == t.Scalable {
			return g.subvector(x.X(), int(x.Imm)+first, count)
		}
	case dag.InsertLane:
		if at := x.Args[2]; at.IsConst() && !t.Scalable && at.Imm-uint64(first) >= uint64(count) {
			return g.subvector(x.X(), first, count)
		}
	case dag.InsertVector:
		switch inner, at := x.Y(), int(x.Imm); {
		case inner.Type.Scalable != t.Scalable:
		case first >= at && first+count <= at+inner.Type.Lanes:
			return g.subvector(inner, first-at, count)
		case first >= at+inner.Type.Lanes || first+count <= at:
			return g.subvector(x.X(), first, count)
		}
	case dag.Concat:
		var pieces []*dag.Node
		for _, part := range x.Args {
			if from, to := max(first, 0), min(first+count, part.Type.Lanes); from < to {
				pieces = append(pieces, g.subvector(part, from, to-from))
			}
			first -= part.Type.Lanes
		}
		return g.concat(pieces...)
	}
	return nil
}

// padded returns x followed by lanes that are undefined, or else zero.
func (g graph) padded(x *dag.Node, lanes int, withZeros bool) *dag.Node {
	t := withLanes(x.Type, lanes)
	rest := g.Undef(withLanes(t, lanes-x.Type.Lanes))
	switch {
	case t == x.Type:
		return x
	case withZeros:
		rest = g.splatConst(rest.Type, 0)
	case x.Op == dag.Splat && (t.Scalable || !x.X().IsConst() || t.Bits == 1):
		return g.splat(t, x.X())
	case x.Op == dag.Subvector && x.Imm == 0 && x.X().Type == t:
		return x.X()
	}
	return g.concat(x, rest)
}

// shuffle picks lanes of x and then y by number; -1 is undefined.
func (g graph) shuffle(x, y *dag.Node, mask []int) *dag.Node {
	if v := g.foldShuffle(x, y, mask); v != nil {
		return v
	}
	t := withLanes(x.Type, len(mask))
	numbers := make([]lane, len(mask))
	for i, from := range mask {
		numbers[i] = lane{bits: uint64(max(from, 0)), isUndef: from < 0}
	}
	return g.node(dag.Shuffle, t, x, y, g.constant(withBits(t, 32), numbers))
}

func maskOf(shuffle *dag.Node) []int {
	mask := make([]int, shuffle.Type.Lanes)
	for i, l := range lanesOf(shuffle.Args[2]) {
		if mask[i] = int(l.bits); l.isUndef {
			mask[i] = -1
		}
	}
	return mask
}

// foldShuffle may edit the mask into an equivalent one.
func (g graph) foldShuffle(x, y *dag.Node, mask []int) *dag.Node {
	n, t := x.Type.Lanes, withLanes(x.Type, len(mask))
	sources, uses := [2]*dag.Node{x, y}, [2]bool{}
	for i, from := range mask {
		if from >= 0 && sources[from/n].Op == dag.Undef {
			mask[i] = -1
		} else if from >= 0 {
			uses[from/n] = true
		}
	}
	switch {
	case !uses[0] && !uses[1]:
		return g.Undef(t)
	case !uses[0] || uses[1] && x == y:
		for i, from := range mask {
			if from >= n {
				mask[i] -= n
			}
		}
		return g.shuffle(y, g.Undef(y.Type), mask)
	case !uses[1] && y.Op != dag.Undef:
		return g.shuffle(x, g.Undef(y.Type), mask)
	case !uses[1] && x.Op == dag.Splat:
		return g.splat(t, x.X())
	case isConstant(x) && (!uses[1] || isConstant(y)):
		from, lanes := append(lanesOf(x), lanesOf(y)...), make([]lane, len(mask))
		for i := range lanes {
			if lanes[i].isUndef = mask[i] < 0; mask[i] >= 0 {
				lanes[i] = from[mask[i]]
			}
		}
		return g.constant(t, lanes)
	}
	if from, ok := splatLane(mask); ok && x.Op == dag.InsertLane && x.Args[2].Is(int64(from)) {
		return g.splat(t, x.Y())
	}
	if len(mask) < n {
		if first, ok := runStart(mask); ok && first%len(mask) == 0 && first+len(mask) <= n {
			return g.subvector(x, first, len(mask))
		}
		return nil
	}
	if len(mask)%n != 0 {
		return nil
	}
	var parts []*dag.Node
	for piece := range slices.Chunk(mask, n) {
		switch first, ok := runStart(piece); {
		case slices.Max(piece) < 0:
			parts = append(parts, g.Undef(x.Type))
		case !ok || first%n != 0:
			return nil
		default:
			parts = append(parts, sources[first/n])
		}
	}
	return g.concat(parts...)
}

// runStart reports whether the defined lanes of a mask count upwards, and from what number lane 0 would start.
func runStart(mask []int) (first int, ok bool) {
	for i, from := range mask {
		if from < 0 {
			continue
		}
		if from < i || ok && from-i != first {
			return 0, false
		}
		first, ok = from-i, true
	}
	return first, ok
}

// splatLane returns the one lane that a mask picks.
func splatLane(mask []int) (from int, ok bool) {
	from = slices.Max(mask)
	return from, from >= 0 && !slices.ContainsFunc(mask, func(other int) bool { return other >= 0 && other != from })
}

// extractLane returns one lane as a scalar of type t, which may have been promoted.
func (g graph) extractLane(t dag.Type, x, index *dag.Node) *dag.Node {
	if v := g.foldExtractLane(t, x, index); v != nil {
		return v
	}
	return g.node(dag.ExtractLane, t, x, index)
}

func (g graph) foldExtractLane(t dag.Type, x, index *dag.Node) *dag.Node {
	scalar := func(v *dag.Node) *dag.Node {
		switch {
		case v.Op == dag.Undef:
			return g.Undef(t)
		case v.IsConst():
			return g.Const(t, v.Imm)
		case v.Type == t:
			return v
		}
		return nil
	}
	switch {
	case t.Bits < x.Bits():
		return nil
	case x.Op == dag.Undef, index.IsConst() && !x.Type.Scalable && index.Imm >= uint64(x.Type.Lanes):
		return g.Undef(t)
	case x.Op == dag.Splat:
		return scalar(x.X())
	case !index.IsConst() || index.Imm >= uint64(x.Type.Lanes):
		return nil
	}
	at := int(index.Imm)
	switch x.Op {
	case dag.BuildVector:
		return scalar(x.Args[at])
	case dag.Step:
		return g.Const(t, x.Imm*index.Imm)
	case dag.InsertLane:
		if x.Args[2] == index {
			return scalar(x.Y())
		} else if x.Args[2].IsConst() {
			return g.extractLane(t, x.X(), index)
		}
	case dag.Shuffle:
		from, n := maskOf(x)[at], x.X().Type.Lanes
		if from < 0 {
			return g.Undef(t)
		}
		return g.extractLane(t, x.Args[from/n], g.number(from%n))
	case dag.Concat:
		for _, part := range x.Args {
			if at < part.Type.Lanes {
				return g.extractLane(t, part, g.number(at))
			}
			if at -= part.Type.Lanes; x.Type.Scalable {
				break
			}
		}
	case dag.Subvector:
		if !x.Type.Scalable || x.Imm == 0 {
			return g.extractLane(t, x.X(), g.number(at+int(x.Imm)))
		}
	}
	return nil
}
