package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file checks what the IR promises about memory: noalias, readonly and memory(...) attributes, and !tbaa,
// !alias.scope, !noalias and !invariant.load metadata. An input that breaks a promise must not be used as a witness.
// Some checks err on the strict side, so they are left out when the function under accusation runs.

// view is a provenance made for a parameter.
type view struct {
	parent          objectID
	noRead, noWrite bool
	argument        bool // of the function that the run started in
}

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
	invariant             bool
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
		v.Metadata("invariant.load") != nil}
	if t == (tags{}) {
		return nil
	}
	return &t
}

// derive gives a pointer a provenance of its own.
func (m *machine) derive(p *Lane, v view) *object {
	if p.isPoison() || p.object == noObject || len(m.objects) >= maxObjects {
		return nil
	}
	o := m.objectOf(*p)
	if o.kind == nothing {
		return nil
	}
	v.parent, p.object = p.object, objectID(len(m.objects))
	m.objects, m.views = append(m.objects, o), append(m.views, v)
	return o
}

func (m *machine) derivesFrom(id, ancestor objectID) bool {
	for id > ancestor {
		id = m.views[id].parent
	}
	return id == ancestor
}

func (m *machine) checkAliasing(o *object, id objectID, offset, size uint64, write bool) bool {
	addr := o.addr + offset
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
	if m.tags == nil || o.constant {
		return true
	}
	o.invariant = o.invariant || m.tags.invariant
	at := slices.IndexFunc(o.claims, func(c *claim) bool { return c.tags == *m.tags })
	if at < 0 {
		at, o.claims = len(o.claims), append(o.claims, &claim{tags: *m.tags})
	}
	if !o.claims[at].add(addr, size, write) {
		return true
	}
	for i, other := range o.claims {
		if i != at && other.conflicts(addr, size, write) && m.tags.excludes(other.tags) {
			return m.undefined("accesses overlap that their metadata keeps apart")
		}
	}
	return true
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

// effects is what a function may do to memory that its caller can see.
type effects struct{ readArgs, writeArgs, readOther, writeOther bool }

var anyEffects = effects{true, true, true, true}

func effectsOf(attrs ir.Attrs) effects {
	result := anyEffects
	for _, attr := range attrs {
		switch attr.Name {
		case "memory":
			result = parseEffects(attr.Value)
		case "readnone", "inaccessiblememonly":
			result = effects{}
		case "readonly":
			result.writeArgs, result.writeOther = false, false
		case "argmemonly", "inaccessiblemem_or_argmemonly":
			result.readOther, result.writeOther = false, false
		}
	}
	return result
}

func parseEffects(text string) (result effects) {
	for part := range strings.SplitSeq(text, ",") {
		place, mode, named := strings.Cut(part, ":")
		if !named {
			mode = place
		}
		read, write := strings.Contains(mode, "read"), strings.Contains(mode, "write")
		if !named {
			result = effects{read, write, read, write}
		} else if strings.TrimSpace(place) == "argmem" {
			result.readArgs, result.writeArgs = read, write
		}
	}
	return result
}

// keepsMemoryPromises checks an access against the attributes of the function that the run started in.
func (m *machine) keepsMemoryPromises(o *object, id objectID, write bool) bool {
	if o.kind != buffer && o.kind != variable || o.constant {
		return true
	}
	viaArgument := id == anyObject
	for ; id >= firstObject; id = m.views[id].parent {
		v := m.views[id]
		if write && v.noWrite || !write && v.noRead {
			return m.undefined("an access breaks a parameter's readonly or readnone promise")
		}
		viaArgument = viaArgument || v.argument
	}
	allowed := m.top.effects
	mayRead, mayWrite := allowed.readOther, allowed.writeOther
	if viaArgument {
		mayRead, mayWrite = allowed.readArgs, allowed.writeArgs
	}
	// A function that only writes may still read back what it wrote.
	if write && !mayWrite || !write && !mayRead && !(mayWrite && o.written) {
		return m.undefined("an access breaks the function's memory attribute")
	}
	return true
}
