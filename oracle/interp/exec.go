package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// opcode is how an instruction is executed. Scalars of up to 64 bits have their own; the rest is doClosure.
type opcode uint8

const (
	doClosure opcode = iota
	doNothing
	doAdd
	doInteger // any kernel that narrowInt computes from two operands and that cannot trap
	doCompare // c is the value ID
	doKernel
	doSelect
	doGEP
	doLoad
	doStore
	doEnter // only executed when tracing
	doJump
	doBranch
	doDispatch // the closure sets the edge in slot dst
	doReturn
)

// instr is a compiled instruction. Operands are slots of the frame; those it lacks are slot 0, which holds zero.
type instr struct {
	code         opcode
	traced       bool
	narrow       bool  // the traced result is a scalar of one word
	pointer      bool  // a load gives a pointer
	id           int32 // of the traced value
	dst, a, b, c int32
	yes, no      int32 // edges
	size         int32 // of an access in bytes; of the result in words otherwise
	kernel       kernel
	align        uint64
	value        *ir.Value
	tags         *tags
	gep          *gepPlan
	run          step
}

// step executes an instruction on the frame r.
type step func(m *machine, r []Lane)

// edge leads into a block.
type edge struct {
	pc, tracePC int32
	cost        int32
	swaps       bool // a phi reads another of the same block
	moves       []move
	from, to    *ir.Block
	epoch       uint64 // the last run that took it
	fuel        int    // that it had left then
}

type move struct{ dst, src, n int32 }

// execute runs a function's code on a frame and returns the result, which lies in the frame.
func (m *machine) execute(c *code, r []Lane, tracing bool) []Lane {
	noting := m.builder != nil && c == m.top
	instrs := c.instrs
	pc := m.follow(&c.edges[0], r, tracing)
	for !m.halted {
		in := &instrs[pc]
		pc++
		a, b := &r[in.a], &r[in.b]
		switch in.code {
		case doNothing:
		case doAdd:
			if a.state|b.state == 0 {
				r[in.dst] = Lane{Bits: (a.Bits + b.Bits) & in.kernel.mask}
				break
			}
			m.slowly(in, r)
		case doCompare:
			holds := boolBit(compare(in.kernel.pred, a.Bits, b.Bits, int(in.kernel.from)))
			if noting {
				if p := &m.builder.probes[in.c]; !p.isSated(m.builder.epoch, 1<<holds) {
					m.builder.sample(p, 1<<holds, a.Bits, b.Bits, int(in.kernel.from))
				}
			}
			if a.state|b.state == 0 && in.kernel.flags == 0 {
				r[in.dst] = Lane{Bits: holds}
				break
			}
			m.at = in.value
			r[in.dst] = m.apply(&in.kernel, *a, *b, Lane{})
		case doInteger:
			if a.state|b.state == 0 {
				if bits, bad := narrowInt(&in.kernel, a.Bits, b.Bits, 0); !bad {
					r[in.dst] = Lane{Bits: bits}
					break
				}
			}
			m.slowly(in, r)
		case doKernel:
			m.slowly(in, r)
		case doSelect:
			r[in.dst] = choose(*a, *b, r[in.c], in.kernel.mask)
		case doGEP:
			m.at = in.value
			r[in.dst] = m.address(in.gep, *a, r, 0)
		case doLoad, doStore:
			m.accessWord(in, r)
		case doClosure:
			m.at, m.tags = in.value, in.tags
			in.run(m, r)
		case doEnter:
			m.note(0, in.dst, true)
		case doJump:
			pc = m.follow(&c.edges[in.yes], r, tracing)
		case doBranch:
			if a.state != 0 {
				m.at = in.value
				if !m.demand(*a, "branch on poison or undef") {
					return nil
				}
			}
			taken := in.no
			if a.Bits != 0 {
				taken = in.yes
			}
			pc = m.follow(&c.edges[taken], r, tracing)
		case doDispatch:
			m.at = in.value
			if in.run(m, r); !m.halted {
				pc = m.follow(&c.edges[r[in.dst].Bits], r, tracing)
			}
		case doReturn:
			m.at = in.value
			return r[in.a : in.a+in.size]
		}
		if !tracing || !in.traced || m.halted {
			continue
		}
		if l := &r[in.dst]; in.narrow && l.state == 0 {
			m.note(l.Bits, in.id, false)
		} else {
			m.record(in, r)
		}
	}
	return nil
}

func (m *machine) slowly(in *instr, r []Lane) {
	m.at = in.value
	r[in.dst] = m.apply(&in.kernel, r[in.a], r[in.b], r[in.c])
}

func (m *machine) accessWord(in *instr, r []Lane) {
	m.at, m.tags = in.value, in.tags
	size := int(in.size)
	o, offset := m.reach(r[in.a], uint64(size), in.align, in.code == doStore)
	switch {
	case o == nil:
	case in.code == doStore:
		m.writeWord(o, offset, size, r[in.b])
	default:
		if o.settled != nil {
			m.builder.supply(m, o, offset, shape{lanes: 1, bits: 8 * size, words: 1, pointer: in.pointer})
		}
		r[in.dst] = m.readWord(o, offset, size, in.pointer)
	}
}

// follow takes an edge: it pays for the block, sets its phis and returns where to go on.
func (m *machine) follow(e *edge, r []Lane, tracing bool) int32 {
	e.epoch, e.fuel = m.epoch, m.fuel
	if m.fuel -= int(e.cost); m.fuel < 0 {
		m.at = e.to.First()
		m.halt(OutOfFuel, "the run takes too many steps")
	}
	if e.swaps {
		m.swap(e.moves, r)
	} else {
		for _, each := range e.moves {
			if each.n == 1 {
				r[each.dst] = r[each.src]
			} else {
				copy(r[each.dst:each.dst+each.n], r[each.src:])
			}
		}
	}
	if tracing {
		return e.tracePC
	}
	return e.pc
}

func (m *machine) swap(moves []move, r []Lane) {
	saved := m.scratch[:0]
	for _, each := range moves {
		saved = append(saved, r[each.src:each.src+each.n]...)
	}
	m.scratch = saved
	for _, each := range moves {
		saved = saved[copy(r[each.dst:each.dst+each.n], saved):]
	}
}

// note traces a block or a plain value. Filling the event in place spares a copy that stalls the processor.
func (m *machine) note(bits uint64, id int32, block bool) {
	if len(m.Trace) == cap(m.Trace) {
		m.Trace = append(m.Trace, make([]Event, len(m.Trace)+1)...)[:len(m.Trace)]
	}
	m.Trace = m.Trace[:len(m.Trace)+1]
	e := &m.Trace[len(m.Trace)-1]
	e.Bits, e.ID, e.Block, e.Vector, e.Wide, e.Poison, e.Chosen = bits, id, block, false, false, false, false
}

func (m *machine) record(in *instr, r []Lane) {
	if t := in.value.Type; t.IsVector() {
		if m.options.TraceVectors {
			n := m.sizes.words(t)
			m.Trace = append(m.Trace, Event{Bits: uint64(len(m.vectors))<<32 | uint64(n), ID: int32(in.value.ID), Vector: true})
			m.vectors = append(m.vectors, r[in.dst:][:n]...)
		}
		return
	}
	l := &r[in.dst]
	m.note(l.Bits, in.id, false)
	e, how := &m.Trace[len(m.Trace)-1], l.state
	if width := in.value.Type.Bits; width > 64 {
		words := r[in.dst:][:(width+63)/64]
		e.Bits, e.Wide, how = uint64(len(m.wide)), true, summary(words).state
		m.wide = append(m.wide, gatherInt(words, width))
	}
	if how != 0 && how != floating {
		e.Poison, e.Chosen = how&poison != 0, how&shaky != 0 || how&(chosen|poison) == chosen
	}
}

// frame holds the parameters, results and constants of one call.
type frame struct {
	lanes []Lane
	epoch uint64 // the run for which the symbols' addresses were filled in
}

// enter returns a frame whose constants are ready.
func (m *machine) enter(c *code) *frame {
	var f *frame
	if n := len(c.idle); n > 0 {
		f, c.idle = c.idle[n-1], c.idle[:n-1]
	} else {
		f = &frame{lanes: append([]Lane(nil), c.template...)}
	}
	if f.epoch != m.epoch {
		f.epoch = m.epoch
		for _, late := range c.late {
			m.constant(late.of(f.lanes), late.value)
		}
	}
	return f
}

// invoke runs a function on a frame that holds its arguments. The result is valid until the function runs again.
func (m *machine) invoke(c *code, f *frame, tracing bool) []Lane {
	stackTop, allocas := m.stack.next, len(m.allocas)
	if c.noRecurse && c.active > 0 {
		m.undefined("a norecurse function is entered again")
	}
	if m.receive(c, f.lanes); c.contract != nil && !m.halted {
		m.open(c.contract, f.lanes)
	}
	var result []Lane
	if reordered := m.reordered; !m.halted {
		m.depth, c.active, m.reordered = m.depth+1, c.active+1, reordered || c.reorders
		m.deepest = max(m.deepest, m.depth)
		result = m.execute(c, f.lanes, tracing)
		m.depth, c.active, m.reordered = m.depth-1, c.active-1, reordered
	}
	if !m.halted && (c.result != nil || c.contract != nil) {
		// The result may be a constant of the frame, which must stay as it is.
		result = append(c.returned.of(f.lanes)[:0], result...)
		if c.contract != nil {
			m.close(f.lanes, result)
		}
	}
	if c.idle = append(c.idle, f); m.halted {
		return nil // what the frames hold stays as it is, to be looked at
	}
	m.popAllocas(allocas)
	if m.stack.next = stackTop; c.result != nil {
		m.keep(c.result, result)
	}
	return result
}

func (m *machine) popAllocas(keep int) {
	for _, o := range m.allocas[keep:] {
		o.dead, o.blank = true, mark{}
		m.retire(o)
	}
	m.allocas = m.allocas[:keep]
}
