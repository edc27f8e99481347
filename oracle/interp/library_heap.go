package interp

import "math/bits"

// heapRoutines never fail for want of memory, which LLVM may assume too.
func heapRoutines() map[string]routine {
	table := map[string]routine{
		"malloc": {"pi", malloc}, "calloc": {"pii", calloc}, "realloc": {"pwi", realloc}, "free": {"vw", free},
		"reallocarray": {"pwii", reallocarray}, "aligned_alloc": {"pii", alignedAlloc}, "memalign": {"pii", alignedAlloc},
		"posix_memalign": {"iwii", posixMemalign},
	}
	const aligned, nothrow = "St11align_val_t", "RKSt9nothrow_t"
	for _, size := range []string{"m", "j"} {
		for _, operator := range []string{"_Znw", "_Zna"} {
			table[operator+size], table[operator+size+nothrow] = routine{"pi", malloc}, routine{"pi.", malloc}
			table[operator+size+aligned] = routine{"pii", alignedNew}
			table[operator+size+aligned+nothrow] = routine{"pii.", alignedNew}
		}
		for _, rest := range []string{"", size, aligned, size + aligned, nothrow, aligned + nothrow} {
			table["_ZdlPv"+rest], table["_ZdaPv"+rest] = routine{"vw.", free}, routine{"vw.", free}
		}
	}
	return table
}

const mallocAlignment = 16

func (m *machine) allocateBlock(size, align uint64) Lane {
	if bits.OnesCount64(align) != 1 || align > 1<<20 {
		m.unsupported("an allocation with an odd alignment")
	} else if o := m.allocate(heap, size, max(align, mallocAlignment)); o != nil {
		return o.pointer(0)
	}
	return Lane{}
}

func malloc(m *machine, args []Lane) Lane { return m.allocateBlock(args[0].Bits, mallocAlignment) }

func alignedNew(m *machine, args []Lane) Lane { return m.allocateBlock(args[0].Bits, args[1].Bits) }

func alignedAlloc(m *machine, args []Lane) Lane {
	if align := args[0].Bits; align != 0 && args[1].Bits%align != 0 {
		m.steer() // it may fail
	}
	return m.allocateBlock(args[1].Bits, args[0].Bits)
}

func posixMemalign(m *machine, args []Lane) Lane {
	m.storePointer(args[0], m.allocateBlock(args[2].Bits, args[1].Bits))
	return Lane{}
}

func (m *machine) pointerShape() shape {
	return shape{lanes: 1, bits: m.pointerBits, words: 1, pointer: true}
}

func (m *machine) storePointer(at, p Lane) {
	if !m.halted {
		m.store(at, 1, []Lane{p}, m.pointerShape())
	}
}

func (m *machine) loadPointer(at Lane) Lane {
	var p [1]Lane
	m.load(p[:], m.pointerShape(), at, 1)
	return p[0]
}

// product saturates, so that a size which overflows is too large for anything.
func product(a, b Lane) Lane {
	if high, low := bits.Mul64(a.Bits, b.Bits); high == 0 {
		return Lane{Bits: low}
	}
	return Lane{Bits: ^uint64(0)}
}

func calloc(m *machine, args []Lane) Lane {
	p := m.allocateBlock(product(args[0], args[1]).Bits, mallocAlignment)
	if !m.halted {
		m.objects[p.object].blank = mark{}
	}
	return p
}

// heapBlock returns the object that p may free. A buffer of the input can have come from malloc.
func (m *machine) heapBlock(p Lane) *object {
	o := m.objectOf(p)
	if o.kind == buffer && p.Bits != o.start {
		m.fault.freed = o
	}
	if o.kind == nothing {
		m.fault.stray = p.Bits
	}
	if o.kind != heap && o.kind != buffer || o.dead || p.Bits != o.start {
		m.undefined("free of something that is no live heap block")
		return nil
	}
	if !m.mayFree(o, p) {
		return nil
	}
	return o
}

func free(m *machine, args []Lane) Lane {
	if args[0].Bits != 0 {
		if o := m.heapBlock(args[0]); o != nil {
			o.dead, o.unobserved = true, true
			m.retire(o)
		}
	}
	return Lane{}
}

func realloc(m *machine, args []Lane) Lane {
	old, size := args[0], args[1]
	if old.Bits == 0 {
		return malloc(m, args[1:])
	}
	o := m.heapBlock(old)
	if o == nil || size.Bits == 0 {
		m.unsupported("realloc to no bytes")
		return Lane{}
	}
	p := malloc(m, args[1:])
	if !m.halted {
		m.copyMemory(p, old, min(o.size, size.Bits), 1, 1, false)
		o.dead, o.unobserved = true, true
	}
	return p
}

func reallocarray(m *machine, args []Lane) Lane {
	return realloc(m, []Lane{args[0], product(args[1], args[2])})
}
