package interp

import (
	"fmt"
	"hash/crc32"
	"slices"
)

// This file compares the memory that an unknown callee can see. Keeping it all would be slow, so each ordered call
// notes a digest. Where two digests differ, both runs are repeated up to that call and compared in full.

// sighting is memory that a callee can read: an object of the input, or what lies behind an argument.
type sighting struct {
	object *object
	arg    int // -1 for an object that it needs no argument for
	from   uint64
}

// sights lists what the ordered call in progress can see.
func (m *machine) sights(site *callSite, r []Lane) []sighting {
	seen := m.seen[:0]
	for i, arg := range site.args {
		if p := r[arg.at]; arg.pointer && arg.n == 1 && p.exact() {
			if o := m.objectOf(p); m.mayAccess(p, 1, false) || !m.strict && m.stopAt != 0 && o.spans(p.Bits) {
				seen = append(seen, sighting{o, i, p.Bits - o.addr})
			}
		}
	}
	for _, o := range m.inputs {
		if isPublic(o) && (o.written || m.stopAt != 0) && m.mayAccess(o.pointer(0), 1, false) {
			seen = append(seen, sighting{o, -1, 0})
		}
	}
	m.seen = seen
	return seen
}

// look notes the digest of the call that was just recorded, or stops the run there if that was asked for.
func (m *machine) look(site *callSite, r []Lane) {
	const digested = 48 // effects of one run
	switch n := len(m.actions); {
	case n == m.stopAt:
		if m.sights(site, r); m.strict {
			m.forgetPending(0)
		}
		m.halt(Exited, "")
	case m.options.refining && n <= digested && m.stopAt == 0:
		for _, each := range m.sights(site, r) {
			m.actions[n-1].digest += each.digest()
		}
	}
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (s sighting) digest() uint64 {
	const most = 512
	o := s.object
	if !o.written {
		return 0
	}
	low, high := s.from, o.size
	if o.input >= 0 {
		low, high = uint64(o.changed.low), uint64(o.changed.high)
	}
	high = max(low, min(high, low+most))
	if o.marks == nil || !slices.ContainsFunc(o.marks[low:high], func(each mark) bool { return each.state != 0 }) {
		return mix(uint64(crc32.Checksum(o.data[low:high], castagnoli)) + uint64(o.input)<<32)
	}
	var sum uint64
	for at := low; at < high; at++ {
		each := o.marks[at]
		sum = sum*1099511628211 + uint64(o.data[at]&^each.free) + uint64(each.state&(poison|undef))<<8
	}
	return mix(sum)
}

// sights compares what two runs, both stopped at the same call, show to the callee.
func (c *comparison) sights(source *machine) {
	call := c.before.actions[len(c.before.actions)-1]
	c.when = "at the call of " + calleeName(call.name) + ", "
	for _, was := range source.seen {
		if at := was.object.input; was.arg < 0 {
			c.object(was.object, c.after.inputs[at], func() string { return c.before.Input.ObjectName(at) })
			continue
		}
		at := slices.IndexFunc(c.machine.seen, func(is sighting) bool { return is.arg == was.arg })
		if at < 0 {
			continue
		}
		switch is := c.machine.seen[at]; {
		case was.object.input >= 0 && is.object.input == was.object.input:
			c.object(was.object, is.object, func() string { return c.before.Input.ObjectName(is.object.input) })
		case (was.object.ready || source.prepare(was.object)) && (is.object.ready || c.machine.prepare(is.object)):
			c.bytes(was.object.from(was.from), is.object.from(is.from), func(offset int) string {
				return fmt.Sprintf("arg%d[%d..]", was.arg+1, offset)
			})
		}
	}
	c.heap()
}

// from returns the end of an object, to be read.
func (o *object) from(offset uint64) *object {
	offset = min(offset, uint64(len(o.data)))
	rest := &object{addr: o.addr + offset, data: o.data[offset:]}
	if o.marks != nil {
		rest.marks = o.marks[offset:]
	}
	return rest
}
