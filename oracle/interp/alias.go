package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file checks noalias and the metadata that keeps accesses apart: !tbaa, !alias.scope, !noalias, !invariant.load
// and parallel loops. The checks err on the strict side, so they are left out when an output runs.

// guard watches an object for as long as a noalias parameter points into it.
type guard struct {
	via        objectID
	own, other usage
}

// usage records the addresses that were read and written, as bit sets in chunks of 64.
type usage struct {
	read, written map[uint64]uint64
	hull          extent
}

// chunks visits the 64-byte chunks of a range until visit returns true.
func chunks(addr, size uint64, visit func(chunk, bits uint64) bool) bool {
	for end := addr + size; addr < end; {
		n := min(64-addr%64, end-addr)
		if visit(addr/64, lowBits(int(n))<<(addr%64)) {
			return true
		}
		addr += n
	}
	return false
}

// add reports whether the access is a new one.
func (u *usage) add(addr, size uint64, write bool) (added bool) {
	set := &u.read
	if write {
		set = &u.written
	}
	if *set == nil {
		*set = map[uint64]uint64{}
	}
	u.hull.cover(int64(addr), int64(addr+size))
	chunks(addr, size, func(chunk, bits uint64) bool {
		if old := (*set)[chunk]; old&bits != bits {
			(*set)[chunk], added = old|bits, true
		}
		return false
	})
	return added
}

// conflicts reports whether an access overlaps a recorded one, and one of the two writes.
func (u *usage) conflicts(addr, size uint64, write bool) bool {
	return int64(addr) < u.hull.high && int64(addr+size) > u.hull.low &&
		chunks(addr, size, func(chunk, bits uint64) bool {
			return u.written[chunk]&bits != 0 || write && u.read[chunk]&bits != 0
		})
}

// tags is the aliasing metadata of an access.
type tags struct {
	tbaa, scopes, noalias *ir.Metadata
	invariant, parallel   bool
}

// claim is what was accessed in one object under one set of tags.
type claim struct {
	tags tags
	usage
}

func tagsOf(v *ir.Value) *tags {
	if len(v.Meta) == 0 {
		return nil
	}
	t := tags{v.Metadata("tbaa"), v.Metadata("alias.scope"), v.Metadata("noalias"),
		v.Metadata("invariant.load") != nil || isImmutable(v.Metadata("tbaa")), isParallel(v)}
	if t == (tags{}) {
		return nil
	}
	return &t
}

// isImmutable reports whether an access tag says that the memory is constant.
func isImmutable(tag *ir.Metadata) bool {
	at := 2 + int(boolBit(firstNode(tag) != nil))
	return tag != nil && len(tag.Fields) > at && fieldNumber(tag.Fields[at]) != 0
}

func isParallel(v *ir.Value) bool {
	return v.Metadata("llvm.access.group") != nil || v.Metadata("llvm.mem.parallel_loop_access") != nil
}

func (m *machine) checkGuards(o *object, id objectID, addr, size uint64, write bool) bool {
	if id == anyObject {
		id = o.exposedAs
	}
	for _, g := range o.guards {
		mine, theirs := &g.other, &g.own
		if m.derivesFrom(id, g.via) {
			mine, theirs = theirs, mine
		}
		if mine.add(addr, size, write) && theirs.conflicts(addr, size, write) {
			return m.undefined("accesses break a noalias parameter's promise")
		}
	}
	return true
}

func (m *machine) checkTags(o *object, t *tags, addr, size uint64, write bool) bool {
	if o.constant {
		return true
	}
	if t.invariant && (write || o.written) {
		return m.undefined(brokenInvariant)
	}
	if o.invariant = o.invariant || t.invariant; t.parallel && !m.checkParallel(addr, size, write) {
		return false
	}
	at := slices.IndexFunc(o.claims, func(c *claim) bool { return c.tags == *t })
	if at < 0 {
		at, o.claims = len(o.claims), append(o.claims, &claim{tags: *t})
	}
	if !o.claims[at].add(addr, size, write) {
		return true
	}
	for _, other := range o.claims {
		if other.conflicts(addr, size, write) && t.excludes(other.tags) && (other != o.claims[at] || t.scopes != nil) {
			return m.undefined("accesses overlap that their metadata keeps apart")
		}
	}
	return true
}

const brokenInvariant = "write to memory that is promised to be invariant"

// turnsSeen says in which turn of a parallel loop a byte was first accessed, and whether it has been written.
type turnsSeen struct {
	first   int
	written bool
}

// checkParallel takes all annotated loops of a run for one, whose turns must be independent.
func (m *machine) checkParallel(addr, size uint64, write bool) bool {
	if m.parallel == nil {
		m.parallel = map[uint64]turnsSeen{}
	}
	m.fuel -= int(size / 4)
	for at := addr; at < addr+size; at++ {
		seen, ok := m.parallel[at]
		if !ok {
			seen.first = m.turn
		}
		if seen.written = seen.written || write; seen.written && seen.first != m.turn {
			return m.undefined("the turns of a parallel loop depend on each other")
		}
		m.parallel[at] = seen
	}
	return true
}

// copyFields compiles the !tbaa.struct of a copy: each field is an access of its type, and the rest is padding.
func (c *compiler) copyFields(v *ir.Value) {
	node := v.Metadata("tbaa.struct")
	if node == nil || c.accused || !strings.HasPrefix(v.Intrinsic(), "mem") || len(v.CallArgs()) < 3 {
		return
	}
	in := c.inputs(v.Args[:3])
	c.closure(v, func(m *machine, r []Lane) {
		dst, size, end := r[in[0].at], r[in[2].at].Bits, uint64(0)
		for fields := node.Fields; len(fields) >= 3 && fieldNumber(fields[0]) < size; fields = fields[3:] {
			offset, t := fieldNumber(fields[0]), tags{tbaa: fields[2].Node}
			length := min(fieldNumber(fields[1]), size-offset)
			for i, side := range in[:2] {
				if p := r[side.at]; side.pointer {
					m.checkTags(m.objectOf(p), &t, p.Bits+offset, length, i == 0)
				}
			}
			if offset > end {
				m.overwrite(m.objectOf(dst), dst.Bits+end, offset-end, undefMark)
			}
			end = max(end, offset+length)
		}
		if end < size {
			m.overwrite(m.objectOf(dst), dst.Bits+end, size-end, undefMark)
		}
	})
}

func (t tags) excludes(other tags) bool {
	return t.tbaa != nil && other.tbaa != nil && !typesMayAlias(t.tbaa, other.tbaa) ||
		sharesScope(t.scopes, other.noalias) || sharesScope(other.scopes, t.noalias)
}

func sharesScope(scopes, noalias *ir.Metadata) bool {
	return scopes != nil && noalias != nil && slices.ContainsFunc(scopes.Fields, func(scope ir.Field) bool {
		return slices.ContainsFunc(noalias.Fields, func(other ir.Field) bool { return other.Node == scope.Node })
	})
}

// typesMayAlias follows the LangRef on access tags !{base type, access type, offset}: two accesses may alias if one
// tag can be reached from the other by stepping into members and up to parents, or if one of them accesses a type
// that the other's is derived from, such as char.
func typesMayAlias(a, b *ir.Metadata) bool {
	if len(a.Fields) < 3 || len(b.Fields) < 3 {
		return a == b
	}
	return tagReaches(a, b) || tagReaches(b, a)
}

func tagReaches(from, to *ir.Metadata) bool {
	const maxDepth = 64 // metadata can be cyclic
	node, offset := from.Fields[0].Node, fieldNumber(from.Fields[2])
	for depth := 0; node != nil && depth < maxDepth; depth++ {
		if node == to.Fields[0].Node {
			return offset == fieldNumber(to.Fields[2]) || node == to.Fields[1].Node
		}
		var next *ir.Metadata
		var start uint64
		for i := 1; i < len(node.Fields); i += 2 {
			var at uint64
			if i+1 < len(node.Fields) {
				at = fieldNumber(node.Fields[i+1])
			}
			if at <= offset {
				next, start = node.Fields[i].Node, at
			}
		}
		node, offset = next, offset-start
	}
	return false
}

func fieldNumber(field ir.Field) uint64 {
	if field.Value == nil || field.Value.Op != ir.ConstInt {
		return 0
	}
	return field.Value.Int.Uint64()
}
