package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// objectID is a provenance. Several may lead to one object: a noalias or readonly parameter gets its own.
type objectID uint32

const (
	noObject  objectID = iota // of null: nothing may be accessed
	anyObject                 // of inttoptr: the address decides
	firstObject

	maxObjects   = 1 << 22  // provenances
	maxMemory    = 32 << 20 // bytes of all objects that one run touches
	pageSize     = 1024     // of the sparse part of a vast buffer
	bytesPerStep = 32       // that are wiped for one step of fuel
	undefByte    = 0xa5     // the choice made for undef: unlike zero, it shows where it leaks into defined bits
)

type objectKind uint8

const (
	nothing objectKind = iota
	buffer
	variable
	stack
	heap
	function
)

// mark is what a byte of memory holds beside its bits.
type mark struct {
	object objectID
	free   uint8
	state  state
}

var (
	undefMark  = mark{free: 0xff, state: chosen | undef}
	chosenMark = mark{free: 0xff, state: chosen}
)

// object is an allocation. Its content is set up on the first access and copied on the first write.
type object struct {
	kind       objectKind
	id         objectID
	addr, size uint64
	start, end uint64 // the addresses that are in bounds; beyond addr and size only in a vast buffer
	free       uint64 // the bits of addr that are a free choice

	data    []byte
	initial []byte             // of a variable that starts with its initializer
	marks   []mark             // nil while every byte is plain
	pages   map[uint64]*object // of a vast buffer, by address

	ready, owned, written bool
	dead, constant        bool
	exposed               bool     // its address was turned into an integer
	invariant             bool     // the run has promised that it does not change
	exposedAs             objectID // the provenance of the pointer that was last so turned
	private               bool     // no pointer to the alloca outlives its frame
	unobserved            bool     // its content after the run does not matter

	frame, space int // the depth of the call that an alloca belongs to; the address space of an object of the input

	input  int // index in Input.Objects, or -1
	global *ir.Global
	block  *ir.Block // if it is a block's address
	blank  mark      // the first content of stack and heap objects

	read, needed  extent // offsets that were read; offsets that the run took to be in bounds
	align         uint64 // the most that an access asked for
	settled       []byte // while an input is being made: which bytes the run has seen
	changed       extent // offsets that were written
	touched       uint64 // while an input is being made: the address of the last access
	plain, varied extent // likewise: addresses accessed plainly, and by volatile loads with values of their own
	guards        []*guard
	claims        []*claim
}

// extent is a half-open range of offsets.
type extent struct{ low, high int64 }

func (e *extent) cover(low, high int64) {
	if e.low == e.high {
		e.low, e.high = low, high
		return
	}
	e.low, e.high = min(e.low, low), max(e.high, high)
}

func (e extent) overlaps(other extent) bool { return max(e.low, other.low) < min(e.high, other.high) }

// spans reports whether an address is in bounds, which the end is.
func (o *object) spans(addr uint64) bool { return o.kind != nothing && addr-o.start <= o.end-o.start }

// holdsAlone reports whether no other object can have the address.
func (o *object) holdsAlone(addr uint64) bool {
	return o.kind != nothing && !o.dead && addr-o.start < o.end-o.start && !o.constant
}

// isPlain reports whether no byte is poison or free.
func (o *object) isPlain() bool {
	for _, each := range o.marks {
		if each.state != 0 {
			return false
		}
	}
	return true
}

func (o *object) pointer(offset uint64) Lane {
	p := Lane{Bits: o.addr + offset, Free: o.free, object: o.id}
	if o.free != 0 {
		p.state = floating
	}
	return p
}

// newObject returns nil if the run has made too many.
func (m *machine) newObject(kind objectKind, addr, size uint64) *object {
	if idle := m.process.recycled; len(idle) > 0 && kind == stack {
		o := idle[len(idle)-1]
		m.process.recycled = idle[:len(idle)-1]
		*o = object{kind: kind, id: o.id, addr: addr, size: size, start: addr, end: addr + size, input: -1}
		return o
	}
	if m.used >= m.limits.objects || len(m.objects) >= maxObjects {
		m.unsupported("the run makes too many objects")
		return nil
	}
	if m.used == len(m.spare) {
		m.spare = append(m.spare, new(object))
	}
	o := m.spare[m.used]
	m.used++
	*o = object{kind: kind, id: objectID(len(m.objects)), addr: addr, size: size, start: addr, end: addr + size, input: -1}
	m.objects, m.views = append(m.objects, o), append(m.views, view{})
	return o
}

// allocate places an object at an address that is a free choice, as far as the alignment leaves one.
func (m *machine) allocate(kind objectKind, size, align uint64) *object {
	area := &m.heap
	if kind == stack {
		area = &m.stack
	}
	addr, ok := area.take(size, align)
	if !ok || size > m.limits.memory {
		m.unsupported("an allocation is too large")
		return nil
	}
	o := m.newObject(kind, addr, size)
	if o != nil {
		o.free, o.blank = m.pointerMask&^(align-1), undefMark
		if m.input.IsProcess() && !m.strict {
			o.free = 0 // the output must be right for this placement too, and its overlap checks must not steer it
		}
	}
	return o
}

// area is a range of addresses that is handed out from the bottom.
type area struct{ next, end uint64 }

// take leaves a gap, so that an address belongs to one object at most, even if it is one past the end.
func (a *area) take(size, align uint64) (addr uint64, ok bool) {
	const gap = 64
	addr = (a.next + gap + align - 1) &^ (align - 1)
	if addr >= a.end || size > a.end-addr {
		return 0, false
	}
	a.next = addr + size
	return addr, true
}

// arena hands out slices that live until the next run.
type arena[T byte | mark] struct {
	block []T
	used  int
}

func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.block) {
		if n > 1<<20 {
			return make([]T, n)
		}
		a.block, a.used = make([]T, min(max(2*len(a.block), 2*n, 1<<14), 2<<20)), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (m *machine) zeroBytes(n uint64) []byte {
	s := m.bytes.take(int(n))
	clear(s)
	return s
}

// prepare gives an object its first content.
func (m *machine) prepare(o *object) bool {
	o.ready = true
	if m.touched += o.size; m.touched > m.limits.memory {
		return m.unsupported("the run touches too much memory")
	}
	if o.input < 0 && o.global == nil && int(o.size/bytesPerStep) > m.fuel {
		m.fuel, o.ready = -1, false
		return m.halt(OutOfFuel, "the run takes too many steps")
	}
	if o.input >= 0 && o.kind == variable && o.global == nil {
		o.global = m.lookup(m.input.Objects[o.input].Name)
	}
	switch {
	case o.input >= 0 && m.input.Objects[o.input].pattern != initializer:
		m.fillFromInput(o)
	case o.global != nil && o.global.Init != nil && (o.input >= 0 || o.blank == mark{}):
		m.fillFromInitializer(o)
	default:
		if o.input >= 0 {
			o.blank = chosenMark // a variable that this module knows nothing of
		}
		o.data, o.owned = m.bytes.take(int(o.size)), true
		m.wipe(o, o.blank)
	}
	return !m.halted
}

// wipe gives every byte of an owned object the same mark.
func (m *machine) wipe(o *object, with mark) {
	m.fuel -= int(o.size / bytesPerStep)
	if with.state&undef != 0 {
		fill(o.data, undefByte)
	} else {
		clear(o.data)
	}
	if o.marks == nil && with != (mark{}) {
		o.marks = m.marks.take(int(o.size))
	}
	fill(o.marks, with)
}

// own makes the content of an object writable.
func (m *machine) own(o *object) {
	if o.owned {
		return
	}
	o.owned = true
	o.data = append(m.bytes.take(len(o.data))[:0], o.data...)
	if o.marks != nil {
		o.marks = append(m.marks.take(len(o.marks))[:0], o.marks...)
	}
}

func (m *machine) ensureMarks(o *object) {
	if o.marks == nil {
		o.marks = m.marks.take(len(o.data))
		clear(o.marks)
	}
}

// objectOf returns what a pointer that is not poison points into. For a pointer without provenance, that is an
// object which spans nothing.
func (m *machine) objectOf(p Lane) *object {
	if p.object != anyObject {
		return m.objects[p.object]
	}
	for _, o := range m.objects[firstObject:] {
		if o.spans(p.Bits) && !o.dead && (o.free == 0 || p.Free != 0) && (!m.strict || m.isPlausibleTarget(o)) {
			return o
		}
	}
	return m.objects[noObject]
}

// isPlausibleTarget reports whether an integer that holds an address in the object is based on it. One that came from
// another object can easily land in a vast buffer by chance.
func (m *machine) isPlausibleTarget(o *object) bool {
	return o.exposed && (o.end-o.start == o.size ||
		!slices.ContainsFunc(m.inputs, func(other *object) bool { return other != o && other.exposed }))
}

// reach checks an access and returns where its bytes are, or nil if the run has ended. Size is not zero.
func (m *machine) reach(p Lane, size, align uint64, write bool) (*object, uint64) {
	if !p.exact() && !m.demandAddress(p) {
		return nil, 0
	}
	o := m.objectOf(p)
	if m.builder != nil {
		m.builder.need(m, o, p, size)
	}
	if !o.spans(p.Bits) || size > o.end-p.Bits {
		m.missed(o, p)
		return nil, 0
	}
	if size > max(o.size, pageSize) { // refused before the promises are checked, which takes time for each byte
		m.unsupported(straddlesPages)
		return nil, 0
	}
	if !m.aligned(p, align) || !m.permitted(o, p, size, write) {
		return nil, 0
	}
	if m.builder != nil {
		if o.touched = p.Bits; m.at == nil || m.at.Flags&ir.Volatile == 0 {
			o.plain.cover(int64(p.Bits), int64(p.Bits+size))
		}
	}
	if o.end-o.start != o.size {
		if o = m.pageOf(o, p.Bits, size); o == nil {
			return nil, 0
		}
	}
	if !o.ready && !m.prepare(o) {
		return nil, 0
	}
	offset := p.Bits - o.addr
	if !write {
		o.read.cover(int64(offset), int64(offset+size))
		return o, offset
	}
	m.own(o)
	o.written = true
	o.changed.cover(int64(offset), int64(offset+size))
	if m.watched-p.Bits < size {
		m.writer = m.at
	}
	o.settle(offset, size)
	return o, offset
}

func (o *object) settle(offset, size uint64) {
	if o.settled != nil {
		fill(o.settled[offset:offset+size], 1)
	}
}

func (m *machine) demandAddress(p Lane) bool {
	return m.demand(p, "memory access through a poison or undef pointer")
}

func (m *machine) missed(o *object, p Lane) {
	switch {
	case o.kind != nothing:
		m.undefined("memory access out of bounds")
	case p.object == noObject:
		m.fault.null = true
		m.undefined("memory access through null")
	default:
		m.fault.stray = p.Bits
		m.undefined("memory access at an address that belongs to no object")
	}
}

// aligned ends the run if the pointer is not.
func (m *machine) aligned(p Lane, align uint64) bool {
	if m.builder != nil && align > 1 {
		o := m.objectOf(p)
		o.align = max(o.align, align)
	}
	if (p.Bits|p.Free)&(align-1) == 0 {
		return true
	}
	if p.Free&(align-1) != 0 {
		m.steer()
	}
	m.fault.misaligned, m.fault.excess = m.objectOf(p), p.Bits&(align-1)
	return p.Bits&(align-1) == 0 || m.undefined("misaligned memory access")
}

func (m *machine) permitted(o *object, p Lane, size uint64, write bool) bool {
	switch {
	case o.kind == function:
		return m.unsupported("memory access to code")
	case o.dead && (write || o.kind != stack || o.blank != deadMark):
		return m.undefined("memory access to an object whose life has ended")
	case write && o.constant:
		return m.undefined("write to a constant")
	case m.strict && write && o.invariant:
		return m.undefined(brokenInvariant)
	case (len(m.scopes) > 0 || p.object != o.id) && !m.honour(o, p, size, write):
		return false
	}
	return !m.strict || (o.guards == nil || m.checkGuards(o, p.object, p.Bits, size, write)) &&
		(m.tags == nil || m.checkTags(o, m.tags, p.Bits, size, write))
}

// deadMark fills an alloca outside its lifetime markers, where a load gives poison and only a store is undefined.
var deadMark = mark{state: poison}

const straddlesPages = "an access straddles two pages of a sparse buffer"

// pageOf returns the part of a vast buffer that holds an access.
func (m *machine) pageOf(o *object, addr, size uint64) *object {
	page := o
	if addr-o.addr >= o.size {
		base := addr &^ (pageSize - 1)
		if page = o.pages[base]; page == nil {
			if o.pages == nil {
				o.pages = map[uint64]*object{}
			}
			page = newPage(base)
			o.pages[base] = page
		}
	}
	if size > page.addr+page.size-addr {
		m.unsupported(straddlesPages)
		return nil
	}
	return page
}

func newPage(base uint64) *object {
	content := noise.window(int64(mix(base)%(maxBuffer-pageSize)), pageSize)
	return &object{kind: buffer, addr: base, size: pageSize, data: content, ready: true, input: -1}
}
