package interp

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const (
	// scriptedCalls is how many calls of one callee have answers of their own. Later ones repeat those results in
	// turn, and write nothing.
	scriptedCalls = 12
	mostAnswers   = 96 // of keyed calls, in one input
)

// callID names the nth ordered call of a callee, from 1. With 0 it stands for keyed calls.
type callID struct {
	callee string
	nth    int
}

// answer is what an unknown function does on one call, or on all with one key. Inputs share its slices.
type answer struct {
	callID
	key        []place
	resultType *ir.Type
	result     Value // of numbers; nil for a pointer, or if it is a free choice
	pointer    place
	writes     []write
	used       uint64 // the last run that asked for it
}

type write struct {
	place place
	data  []byte
}

// place is an address in terms that mean the same in the runs of two functions.
type place struct {
	kind   placeKind
	index  int // of the object or the argument
	offset int64
	callee string // with nth: the call whose argument it is, if not the one in progress
	nth    int
}

type placeKind uint8

const (
	absolute placeKind = iota // or, in a key, a number
	inObject                  // the offset counts from its anchor
	atArgument
	newBlock // of offset bytes
	pointee  // in a key: the byte behind an argument
	unsaid   // a free choice
)

func (in *Input) answerTo(id callID, key []place) *answer {
	for i := range in.answers {
		if a := &in.answers[i]; a.callID == id && slices.Equal(a.key, key) {
			return a
		}
	}
	return nil
}

// mentions reports whether the input says what a callee does.
func (in *Input) mentions(callee string) bool {
	return slices.Contains(in.vague, callee) || in.exit.callee == callee ||
		slices.ContainsFunc(in.answers, func(a answer) bool { return a.callee == callee })
}

func (in *Input) placeOf(addr uint64) place {
	for i := range in.Objects {
		if o := &in.Objects[i]; addr-o.Addr <= o.Size {
			return place{kind: inObject, index: i, offset: int64(addr - o.anchorAddr())}
		}
	}
	return place{offset: int64(addr)}
}

func (m *machine) locate(at place, site *callSite, r []Lane) Lane {
	p := Lane{state: poison}
	switch {
	case at.kind == absolute:
		p = Lane{}
	case at.kind == inObject:
		p = m.inputs[at.index].pointer(uint64(m.input.Objects[at.index].anchor))
	case at.kind == newBlock:
		return m.newBlock(uint64(at.offset))
	case at.nth == 0 && at.index < len(site.args) && site.args[at.index].pointer:
		p = r[site.args[at.index].at]
	default:
		wanted := at
		wanted.offset = 0
		if i := slices.IndexFunc(m.handed, func(h handedPointer) bool { return h.place == wanted }); i >= 0 {
			p = m.handed[i].Lane
		}
	}
	p.Bits = (p.Bits + uint64(at.offset)) & m.pointerMask
	return p
}

// perform does what an answer says.
func (m *machine) perform(a *answer, site *callSite, r []Lane, withWrites bool) {
	if m.builder != nil {
		a.used = m.epoch
	}
	for i := 0; withWrites && i < len(a.writes) && !m.halted; i++ {
		w := a.writes[i]
		p := m.locate(w.place, site, r)
		if m.builder != nil && !m.mayAccess(p, uint64(len(w.data)), true) {
			// The input has changed since the answer was drawn.
			a.writes, m.fault.restart = a.writes[:i:i], true
			m.unsupported("an unknown function cannot write where the input says")
			return
		}
		m.writeBytes(p, w)
	}
	switch result := site.dst.of(r); {
	case m.halted:
	case a.result != nil:
		copy(result, a.result)
		if site.value.HasCallAttr("nocreateundeforpoison") && slices.ContainsFunc(result, Lane.isPoison) {
			m.undefined("a nocreateundeforpoison function returns poison")
		}
	case a.resultType.IsPointer() && a.pointer.kind != unsaid:
		result[0] = m.locate(a.pointer, site, r)
	}
}

func (m *machine) writeBytes(p Lane, w write) {
	o, offset := m.reach(p, uint64(len(w.data)), 1, true)
	if o == nil {
		return
	}
	if copy(o.data[offset:], w.data); o.marks != nil {
		clear(o.marks[offset:][:len(w.data)])
	}
	if n := len(m.Calls); n > 0 && w.place.kind == atArgument {
		m.Calls[n-1].Writes = append(m.Calls[n-1].Writes, Write{w.place.index, w.place.offset, w.data})
	} else if n > 0 {
		m.Calls[n-1].Writes = append(m.Calls[n-1].Writes, Write{-1, int64(p.Bits), w.data})
	}
}

func (m *machine) wantsBlock(site *callSite, s *stranger) bool {
	return slices.ContainsFunc([]*contract{site.contract, s.contract}, func(k *contract) bool {
		return k != nil && (k.fresh || k.allocSize != nil)
	})
}

func (m *machine) sizeOfBlock(site *callSite, s *stranger, r []Lane) uint64 {
	const usual = 1024
	for _, k := range []*contract{site.contract, s.contract} {
		if k != nil && k.allocSize != nil {
			if slices.ContainsFunc(k.allocSize, func(factor operand) bool { return r[factor.at].state != 0 }) {
				m.steer()
			}
			return blockSize(k.allocSize, r)
		}
	}
	if site.result != nil {
		return max(usual, site.result.dereferenceable, site.result.ifNotNull)
	}
	return usual
}

// newBlock returns zeroed storage that nothing else points to.
func (m *machine) newBlock(size uint64) Lane {
	const align = 256
	m.Unscripted = true
	o := m.allocate(heap, size, align)
	if o == nil {
		return Lane{}
	}
	o.blank = mark{}
	return o.pointer(0)
}

// drawAnswer completes an answer and adds it to the input, in place of a stale one if there is one.
func (b *builder) drawAnswer(m *machine, site *callSite, s *stranger, r []Lane, stale *answer, a answer) *answer {
	in, t := m.input, site.value.Type
	a.resultType, a.pointer.kind = t, unsaid
	if !b.options.Machine || s.manner == ordered {
		a.writes = b.drawWrites(m, site, s, r)
	}
	switch promised := cmp.Or(site.result, s.result); {
	case s.contract != nil && s.contract.returned.n > 0, site.dst.n == 0:
	case t.IsPointer():
		a.pointer = b.drawPlace(m, site, s, r, promised)
	default:
		a.result = b.drawNumbers(m.sizes, t, b.roleOf(m, site.value), in.temper, promised)
	}
	if stale == nil {
		in.answers = append(in.answers, answer{})
		stale = &in.answers[len(in.answers)-1]
	}
	*stale = a
	return stale
}

// drawNumbers returns nil for a type that holds pointers.
func (b *builder) drawNumbers(s sizes, t *ir.Type, use role, mood temper, p *promise) Value {
	value, plain := make(Value, s.words(t)), true
	s.leaves(t, 0, 0, func(leaf *ir.Type, at int, _ uint64) {
		sh := s.shape(leaf)
		for lane := 0; lane < sh.lanes && !sh.pointer && sh.words > 0; lane++ {
			b.drawNumber(value[at+lane*sh.words:][:sh.words], leaf.Scalar(), use, mood, p)
		}
		plain = plain && !sh.pointer
	})
	if !plain {
		return nil
	}
	return value
}

// drawPlace draws a pointer result: null, new storage, a pointer that the callee knows, or a buffer of its own.
func (b *builder) drawPlace(m *machine, site *callSite, s *stranger, r []Lane, promised *promise) place {
	in, v := m.input, site.value
	if promised.allowsNull() && !b.noNulls && !b.learned[v].followed && b.below(32) < 3+in.buffers {
		b.lastNull = v
		return place{}
	}
	if m.wantsBlock(site, s) {
		if s.manner != ordered {
			return place{kind: unsaid}
		}
		return place{kind: newBlock, offset: int64(m.sizeOfBlock(site, s, r))}
	}
	if s.manner == ordered && len(m.handed) > 0 && !b.options.Machine && b.oneIn(4) {
		h := m.handed[b.below(len(m.handed))]
		if o := m.objectOf(h.Lane); o.space == v.Type.Space && o.kind != function && m.mayAccess(h.Lane, 1, false) {
			return h.place
		}
	}
	at := b.sharedObject(m, v.Type.Space)
	if at < 0 {
		if at = b.addBuffer(in, v); at < 0 || m.adopt(at) == nil {
			return place{kind: unsaid}
		}
	}
	return place{kind: inObject, index: at}
}

// drawWrites fills what is uninitialised behind the arguments, and now and then changes a byte that the callee can
// reach, preferably the one that the run accessed last.
func (b *builder) drawWrites(m *machine, site *callSite, s *stranger, r []Lane) (list []write) {
	offer := func(p Lane, at place, odds int) {
		o := m.objectOf(p)
		if n := m.uninitialised(o, p); n > 0 && at.nth == 0 && m.mayAccess(p, n, true) {
			list = append(list, write{at, b.drawFilling(n)})
			return
		}
		if !b.oneIn(odds) || m.input.temper == tame && !b.oneIn(3) {
			return
		}
		if o.touched != 0 && (at.kind == inObject || s.manner == ordered) && !b.oneIn(4) {
			at.offset, p.Bits = at.offset+int64(o.touched-p.Bits), o.touched
		}
		if m.mayAccess(p, 1, true) && (o.marks == nil || o.marks[p.Bits-o.addr].object == noObject) {
			list = append(list, write{at, []byte{byte([...]int{0, 1, b.below(8), b.below(256)}[b.below(4)])}})
		}
	}
	for i, arg := range site.args {
		if p := r[arg.at]; arg.pointer && arg.n == 1 && p.exact() && m.objectOf(p).frame <= m.depth {
			offer(p, place{kind: atArgument, index: i}, 2)
		}
	}
	if s.manner != ordered {
		return list
	}
	for _, h := range m.handed {
		if m.objectOf(h.Lane).input < 0 && !b.options.Machine && s.effects.other&writes != 0 {
			offer(h.Lane, h.place, 1+len(m.handed))
		}
	}
	for i, o := range m.inputs {
		if isPublic(o) && (o.touched != 0 || o.kind == variable || len(m.inputs) < 4) {
			offer(o.pointer(uint64(m.input.Objects[i].anchor)), place{kind: inObject, index: i}, 2+len(m.inputs)/2)
		}
	}
	return list
}

// isPublic reports whether another module may know an object of the input without being told.
func isPublic(o *object) bool {
	return o.frame == 0 && !o.unobserved && (o.kind == buffer || o.global != nil && !isLocal(o.global))
}

// uninitialised counts the bytes from p on that are undef or that a call has yet to initialise, up to a limit.
func (m *machine) uninitialised(o *object, p Lane) (n uint64) {
	const most = 256
	for _, each := range m.pending {
		if each.via == p.object && each.start == p.Bits {
			return min(uint64(len(each.written)), most)
		}
	}
	offset := p.Bits - o.addr
	for o.input < 0 && offset+n < o.size && n < most &&
		(!o.ready && o.blank == undefMark || o.marks != nil && o.marks[offset+n].state&undef != 0) {
		n++
	}
	return n
}

// drawFilling gives bytes that make small numbers of any width, and a string that ends.
func (b *builder) drawFilling(n uint64) []byte {
	data := make([]byte, n)
	for i := 0; i < len(data) && i < 32; i += 4 {
		data[i] = byte(b.below(9) * int(boolBit(i == 0 || i%8 == 0 && b.oneIn(2))))
	}
	if n == 1 {
		data[0] &= 1
	}
	return data
}

// noteExit remembers a call that need not have returned: the last one, and one at random.
func (m *machine) noteExit(call callID) {
	m.fault.lastExit = call
	if m.fault.exits++; mix(m.input.seed+m.fault.exits)%m.fault.exits == 0 {
		m.fault.someExit = call
	}
}
