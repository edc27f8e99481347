package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file holds a run to the contracts of the calls in progress. A source is held to them strictly, so that no input
// that LLVM may rule out becomes a witness. An output is held to them leniently, so that only a claim which is
// certainly false accuses.

// scope is a call in progress that has a contract.
type scope struct {
	*contract
	depth int // of the caller
	// Objects from first on were made during the call. Those before own are the views of its arguments.
	first, own objectID
	pending    int // how many of the machine's were there before
}

// view is a provenance made for one argument of one call.
type view struct {
	terms  *terms // nil if the provenance is an object's own, or the call is over
	parent objectID
	denied access
	addr   uint64 // of the argument
}

func (v *view) holds(addr, size uint64) bool {
	return size <= v.terms.pointee && addr-v.addr <= v.terms.pointee-size
}

// pendingBytes are those that a call has promised to initialise.
type pendingBytes struct {
	object  *object
	via     objectID
	start   uint64
	written []byte // 1 for each byte that has been
}

// derive gives a pointer a provenance of its own.
func (m *machine) derive(p *Lane, v view) *object {
	if p.isPoison() || p.object == noObject || m.objectOf(*p).kind == nothing {
		return nil
	}
	if len(m.objects) >= maxObjects {
		m.unsupported("too many objects in one run")
		return nil
	}
	o := m.objectOf(*p)
	v.parent, p.object = p.object, objectID(len(m.objects))
	m.objects, m.views = append(m.objects, o), append(m.views, v)
	return o
}

// ancestor returns the newest provenance below a bound that a pointer's comes from.
func (m *machine) ancestor(id, bound objectID) objectID {
	for id >= bound {
		id = m.views[id].parent
	}
	return id
}

func (m *machine) derivesFrom(id, from objectID) bool { return m.ancestor(id, from+1) == from }

// open starts a call. It changes the provenance of the arguments, which are in r.
func (m *machine) open(k *contract, r []Lane) {
	s := scope{contract: k, depth: m.depth, first: objectID(len(m.objects)), pending: len(m.pending)}
	for i := range k.params {
		t := &k.params[i]
		for at := t.at; at < t.at+t.n; at++ {
			if o := m.derive(&r[at], view{terms: t, denied: t.denied, addr: r[at].Bits}); o != nil {
				m.lend(o, r[at], t)
			}
		}
	}
	s.own = objectID(len(m.objects))
	m.scopes = append(m.scopes, s)
}

func (m *machine) lend(o *object, p Lane, t *terms) {
	const longest = 1 << 16
	if t.noalias && m.strict {
		o.guards = append(o.guards, &guard{via: p.object})
	}
	if t.deadOnReturn && m.depth == 0 {
		o.unobserved = true
	}
	if t.writable != 0 && m.strict {
		if o.constant || o.invariant {
			m.undefined("a writable argument leads to a constant")
		} else if o.guards != nil {
			m.checkGuards(o, p.object, p.Bits, min(t.writable, o.size), true)
		}
	}
	for _, bounds := range t.initializes {
		if size := uint64(bounds.high - bounds.low); size <= longest {
			m.pending = append(m.pending, pendingBytes{o, p.object, p.Bits + uint64(bounds.low), m.zeroBytes(size)})
		} else if m.strict {
			m.unsupported("initializes covers more than 64 KB")
		}
	}
}

// close ends the innermost call that has a contract. After a halt the scopes stay, to tell where the run was.
func (m *machine) close(r, result []Lane) {
	if m.halted {
		return
	}
	s := m.scopes[len(m.scopes)-1]
	m.checkResult(&s, r, result)
	m.forgetPending(s.pending)
	if s.depth == 0 && m.baseline != nil && !m.input.IsProcess() {
		m.checkCaptures(&s, result)
	}
	if m.strict && s.depth > 0 && s.effects.inaccessible&writes == 0 &&
		slices.ContainsFunc(m.objects[s.own:], isLiveBlock) {
		m.undefined("a call allocates, against its memory attribute")
	}
	if m.halted {
		return
	}
	for id := s.first; id < s.own; id++ {
		m.expire(id, result, s.depth)
	}
	m.scopes = m.scopes[:len(m.scopes)-1]
	if s.fresh && m.strict && s.depth > 0 && len(result) == 1 {
		if o := m.derive(&result[0], view{}); o != nil {
			o.guards = slices.Insert(o.guards, 0, &guard{via: result[0].object})
		}
	}
}

func isLiveBlock(o *object) bool { return o.kind == heap && !o.dead && !o.unobserved }

// expire leaves to a view what the callee may have captured of it.
func (m *machine) expire(id objectID, result []Lane, depth int) {
	v, o := &m.views[id], m.objects[id]
	left := access(v.terms.kept)
	for i := range result {
		if l := &result[i]; l.object == id && !l.isPoison() && access(v.terms.returned)&anyAccess == anyAccess {
			l.object = v.parent
		} else if l.object == id && !m.strict {
			left = access(v.terms.returned)
		}
	}
	if v.terms.noalias && m.strict {
		if o.guards = slices.DeleteFunc(o.guards, func(g *guard) bool { return g.via == id }); len(o.guards) == 0 {
			o.guards = nil
		}
	}
	if v.terms.deadOnReturn && m.strict && depth > 0 {
		m.overwrite(o, o.addr, o.size, deadMark)
	}
	v.terms, v.denied = nil, anyAccess&^left
}

// overwrite marks bytes of an object without accessing them.
func (m *machine) overwrite(o *object, addr, size uint64, with mark) {
	offset := addr - o.addr
	if o.end-o.start != o.size && m.strict {
		m.steer() // the bytes of a sparse buffer are not all at hand
	}
	if o.kind == function || o.constant || o.dead || offset > o.size || size > o.size-offset || !o.ready && !m.prepare(o) {
		return
	}
	m.own(o)
	m.ensureMarks(o)
	m.fuel -= int(size / 64)
	fill(o.marks[offset:offset+size], with)
	if with.state&undef != 0 {
		fill(o.data[offset:offset+size], undefByte)
	}
	o.settle(offset, size)
	o.written = true
}

// forgetPending makes undef what calls have failed to initialise.
func (m *machine) forgetPending(keep int) {
	for _, p := range m.pending[keep:] {
		for i, done := range p.written {
			if done == 0 {
				m.overwrite(p.object, p.start+uint64(i), 1, undefMark)
			}
		}
	}
	m.pending = m.pending[:keep]
}

func (m *machine) checkResult(s *scope, r, result []Lane) {
	if s.noReturn {
		m.undefined("a noreturn function returns")
	}
	for i, given := range s.returned.of(r) {
		switch {
		case i >= len(result) || given.isPoison() || !m.strict && result[i].state&(poison|undef) != 0:
		case given.state != result[i].state && m.strict || !given.exact() && given != result[i] || result[i].state&shaky != 0:
			m.steer()
		case (given.Bits^result[i].Bits)&^(given.Free^result[i].Free) != 0:
			m.undefined("the result is not the argument that is marked returned")
		case m.strict && slices.ContainsFunc(s.rivals, func(p operand) bool { return p.of(r)[0].Bits == given.Bits }):
			m.steer() // an equal pointer is not the same one: LLVM may take it to be uncaptured
		}
	}
	if !s.fresh && s.allocSize == nil || len(result) != 1 || result[0].isPoison() || result[0].Bits == 0 {
		return
	}
	switch o := m.objectOf(result[0]); {
	case !m.strict:
		// A buffer that the source's callees gave as new storage is unobserved in its run.
		if s.fresh && result[0].exact() && o.input >= 0 && !m.baseline.inputs[o.input].unobserved &&
			!m.input.function.RetAttrs.Has("noalias") {
			m.undefined("a noalias result is not new storage")
		}
	case s.depth == 0: // only a caller could rely on it
	case s.fresh && o.kind == buffer && !o.ready && s.allocSize == nil:
		o.unobserved = true // nothing else has used it, and a guard sees that nothing does
	case s.fresh && (o.kind != heap || o.id < s.own || m.isPublished(o)):
		m.undefined("a noalias result is not new storage")
	case s.allocSize != nil && (result[0].Bits != o.addr || o.size != blockSize(s.allocSize, r)):
		m.undefined("a block has another size than allocsize says")
	}
}

func blockSize(factors []operand, r []Lane) uint64 {
	size := Lane{Bits: 1}
	for _, factor := range factors {
		size = product(size, r[factor.at])
	}
	return size.Bits
}

// isPublished reports whether memory of the input holds a pointer to the object.
func (m *machine) isPublished(o *object) bool {
	return m.holdsPointer(func(id objectID) bool { return m.objects[id] == o })
}

func (m *machine) holdsPointer(matches func(objectID) bool) bool {
	return slices.ContainsFunc(m.inputs, func(holder *object) bool {
		return holder.written && !holder.unobserved && slices.ContainsFunc(holder.marks, func(each mark) bool {
			return each.object >= firstObject && each.state&poison == 0 && matches(each.object)
		})
	})
}

// checkCaptures tests the captures attributes that an output has and its source had not, as the function returns.
func (m *machine) checkCaptures(s *scope, result []Lane) {
	for id := s.first; id < s.own; id++ {
		t := m.views[id].terms
		if t.kept&^capturesNullness != 0 || limitsCapture(m.input.function.ParamAttrs[t.index]) {
			continue
		}
		derived := func(l Lane) bool { return !l.isPoison() && m.derivesFrom(l.object, id) }
		if t.returned&^capturesNullness == 0 && slices.ContainsFunc(result, derived) ||
			m.holdsPointer(func(held objectID) bool { return m.derivesFrom(held, id) }) ||
			slices.ContainsFunc(m.handed, func(h handedPointer) bool { return derived(h.Lane) && m.baseline.handsOver(h) }) {
			m.undefined(brokenCapture)
		}
	}
}

func limitsCapture(attrs ir.Attrs) bool {
	kept, _ := capturesOf(attrs)
	return kept != capturesAll
}

// breach says how an access breaks a contract, or returns "".
func (m *machine) breach(o *object, p Lane, size uint64, write bool) string {
	how, id := accessFor(write), p.object
	if !write && !m.strict && !m.baseline.hasRead(o, p.Bits, size) {
		return "" // LLVM loads ahead of time what it may not need
	}
	if id == anyObject && m.strict && o.exposedAs != noObject {
		id = o.exposedAs
	}
	for each := id; each >= firstObject; each = m.views[each].parent {
		switch v := &m.views[each]; {
		case m.strict && v.terms != nil && v.terms.pointee != 0 && !v.holds(p.Bits, size):
			return "an access leaves what an sret or byref parameter leads to" // which LLVM takes for the whole object
		case v.denied&how == 0:
		case v.terms == nil:
			return "an access through a pointer that a callee promised not to capture"
		case write || !m.readsBack(o, anyAccess&^v.denied, m.isOutermost(each)):
			return "an access breaks a parameter's readonly, writeonly or readnone promise"
		}
	}
	for i := range m.scopes {
		s := &m.scopes[i]
		if s.tail && o.frame == s.depth {
			return "a tail call accesses an alloca of its caller"
		}
		if allowed := m.allowance(s, o, id); allowed&how == 0 && (write || !m.readsBack(o, allowed, s.depth == 0)) {
			return "an access breaks a memory attribute"
		}
	}
	return ""
}

// readsBack reports whether a read is let off, since a function that only writes may read what it wrote. Which bytes
// those are is not kept, so a source gets the benefit of the doubt only where no caller could rely on the promise.
func (m *machine) readsBack(o *object, allowed access, outermost bool) bool {
	return allowed == writes && o.written && (outermost || !m.strict)
}

// allowance returns what a call's memory attribute lets it do to an object through a pointer.
func (m *machine) allowance(s *scope, o *object, id objectID) access {
	switch e := s.effects; {
	case o.constant, o.id >= s.own && (o.kind == stack || o.kind == heap),
		(!m.strict || m.input.IsProcess()) && o.frame > s.depth: // a whole program reuses the numbers of allocas
		return anyAccess
	case e.args == e.other, id != anyObject && m.ancestor(id, s.own) >= s.first:
		return e.args
	case m.strict && id == anyObject:
		return e.args & e.other
	case !m.strict && (id == anyObject || slices.Contains(m.objects[s.first:s.own], o)):
		return e.args | e.other // passes replace a pointer by an equal one
	default:
		return e.other
	}
}

// honour holds an access to the contracts, and notes what it does towards them.
func (m *machine) honour(o *object, p Lane, size uint64, write bool) bool {
	if reason := m.breach(o, p, size, write); reason != "" {
		return m.undefined(reason)
	}
	for _, each := range m.pending {
		low, high := max(p.Bits, each.start), min(p.Bits+size, each.start+uint64(len(each.written)))
		if each.object != o || low >= high || m.strict && !m.derivesFrom(p.object, each.via) {
			continue
		}
		if written := each.written[low-each.start : high-each.start]; write {
			fill(written, 1)
		} else if m.strict && slices.Contains(written, 0) {
			return m.undefined("a read comes before the write that initializes promises")
		}
	}
	for i := range m.scopes {
		if s := &m.scopes[i]; m.strict && s.tags != nil && !m.checkTags(o, s.tags, p.Bits, size, write) {
			return false
		}
	}
	return true
}

// mayFree holds the release of a block to the contracts.
func (m *machine) mayFree(o *object, p Lane) bool {
	for id := p.object; id >= firstObject; id = m.views[id].parent {
		if t := m.views[id].terms; t != nil && t.nofree {
			return m.undefined("a nofree argument is freed")
		}
	}
	if slices.ContainsFunc(m.scopes, func(s scope) bool { return s.nofree && (o.id < s.first || o.input >= 0) }) {
		return m.undefined("a nofree function frees memory")
	}
	return !m.strict || m.honour(o, p, o.size, true) && m.checkGuards(o, p.object, o.addr, o.size, true)
}

// touchesWorld is for an effect outside memory, such as a volatile access or output. A caller may drop a call whose
// memory attribute rules those out.
func (m *machine) touchesWorld() {
	if m.strict && slices.ContainsFunc(m.scopes, func(s scope) bool {
		return s.depth > 0 && s.effects.inaccessible&writes == 0
	}) {
		m.undefined("a side effect breaks a memory attribute")
	}
}

// mustReturn reports whether a call in progress has promised to come back.
func (m *machine) mustReturn() bool {
	return slices.ContainsFunc(m.scopes, func(s scope) bool {
		return s.willReturn ||
			m.strict && s.mustProgress && (s.effects.args|s.effects.other|s.effects.inaccessible)&writes == 0
	})
}

// inspect is for a use of a pointer's address. A caller may pass other storage to a callee that promises not to look.
func (m *machine) inspect(p Lane) {
	for id := p.object; m.strict && p.state == floating && id >= firstObject; id = m.views[id].parent {
		if t := m.views[id].terms; t != nil && t.kept&capturesAddress == 0 && !m.isOutermost(id) {
			m.steer()
		}
	}
}

// publish is for ptrtoint. To return or store its result is to capture the address, whoever the caller is.
func (m *machine) publish(p Lane) {
	kept := capturesAll
	for id := p.object; id >= firstObject; id = m.views[id].parent {
		if t := m.views[id].terms; t != nil {
			kept &= t.kept
		}
	}
	if at := m.at; p.object == noObject && at != nil && at.Op == ir.PtrToInt && at.Args[0].Op == ir.Param {
		kept, _ = capturesOf(at.Block.Func.ParamAttrs[at.Args[0].Index]) // null has no view
	}
	if m.strict && kept&capturesAddress == 0 &&
		slices.ContainsFunc(m.at.Uses(), func(use ir.Use) bool { return use.User.Op == ir.Ret || use.User.Op == ir.Store }) {
		m.undefined(brokenCapture)
	}
}

const brokenCapture = "a pointer is captured, against its captures attribute"

// isOutermost reports whether a view was made for an argument of the function that the run started in.
func (m *machine) isOutermost(id objectID) bool {
	return len(m.scopes) > 0 && m.scopes[0].depth == 0 && id < m.scopes[0].own
}
