package interp

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (c *compiler) alignment(given uint64, t *ir.Type) uint64 {
	if given == 0 {
		return c.layout.Align(t)
	}
	return given
}

// atomicAlignment is for atomicrmw and cmpxchg, which are aligned to their size unless they say otherwise.
func (c *compiler) atomicAlignment(v *ir.Value, t *ir.Type) uint64 {
	return cmp.Or(v.Align, 1<<bits.Len64(max(c.storeSize(t), 1)-1))
}

func (c *compiler) alloca(v *ir.Value, dst operand) {
	count, each, align := c.number(1), c.allocSize(v.Elem), c.alignment(v.Align, v.Elem)
	if len(v.Args) > 0 {
		count = c.operand(v.Args[0])
	}
	private := isPrivate(v)
	scoped := slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return use.User.Intrinsic() == "lifetime.start" })
	c.closure(v, func(m *machine, r []Lane) {
		n := summary(count.of(r))
		if !m.demand(n, "alloca of a poison or undef size") {
			return
		}
		high, size := bits.Mul64(n.Bits, each)
		if high != 0 {
			size = ^uint64(0)
		}
		if o := m.push(size, align); o != nil {
			r[dst.at], o.private = o.pointer(0), private
			if m.mustFit(o, v.Type); scoped {
				o.dead, o.blank = true, deadMark
			}
		}
	})
}

// push allocates in the current frame.
func (m *machine) push(size, align uint64) *object {
	o := m.allocate(stack, size, align)
	if o != nil {
		o.frame, m.allocas = m.depth, append(m.allocas, o)
	}
	return o
}

// setLifetime is lifetime.start and lifetime.end.
func (m *machine) setLifetime(p Lane, alive bool) {
	if p.isPoison() {
		return
	}
	o := m.objectOf(p)
	if o.kind != stack || p.Bits != o.addr {
		m.unsupported("a lifetime marker on something other than an alloca")
		return
	}
	o.dead, o.blank, o.claims = !alive, deadMark, nil
	if alive {
		o.blank = undefMark
	}
	if o.ready {
		m.wipe(o, o.blank)
	}
}

func isWord(o operand) bool { return o.n == 1 && o.isWordwise() }

// hiddenValue returns x for a load that ends the round trip by which a program hides x from LLVM, and otherwise nil:
//
//	%slot = alloca T
//	store volatile T %x, ptr %slot
//	%v = load volatile T, ptr %slot
func hiddenValue(v *ir.Value) *ir.Value {
	if v.Op != ir.Load || v.Flags&ir.Volatile == 0 || v.Args[0].Op != ir.Alloca || len(v.Meta) > 0 {
		return nil
	}
	slot := v.Args[0]
	if len(slot.Uses()) != 2 || len(slot.Args) > 0 || slot.Elem != v.Type {
		return nil
	}
	for _, use := range slot.Uses() {
		if store := use.User; store.Op == ir.Store && use.Index == 1 && store.Args[0].Type == v.Type &&
			store.Block == v.Block && store.Precedes(v) {
			return store.Args[0]
		}
	}
	return nil
}

// actOnMemory records a volatile or atomic access. Of one to an alloca only the fact counts, since passes split and
// retype allocas.
func (m *machine) actOnMemory(kind actionKind, p Lane, size uint64, stored []Lane) {
	if m.program.splitsVolatile {
		kind = libraryCall
	}
	if m.halted || m.objectOf(p).kind == stack {
		m.act(kind, "", 0)
		return
	}
	m.act(kind, "", size)
	m.actOn(p)
	m.actOn(stored...)
}

func (c *compiler) load(v *ir.Value, dst operand) {
	if hidden := hiddenValue(v); hidden != nil {
		src := c.operand(hidden)
		c.closure(v, func(m *machine, r []Lane) {
			m.act(volatileLoad, "", 0)
			copy(dst.of(r), src.of(r))
		})
		return
	}
	p, t := c.operand(v.Args[0]).at, v.Type
	size, align, volatile := c.storeSize(t), c.alignment(v.Align, t), v.Flags&ir.Volatile != 0
	if isWord(dst) && !volatile {
		c.emit(instr{code: doLoad, dst: int32(dst.at), a: int32(p), size: int32(size), pointer: dst.pointer,
			align: align, value: v, tags: tagsOf(v)})
	} else {
		c.closure(v, func(m *machine, r []Lane) {
			if size == 0 {
				return
			}
			o, offset := m.reach(r[p], size, align, false)
			if o == nil {
				return
			}
			if t.IsAggregate() {
				m.readValue(dst.of(r), t, o, offset)
			} else {
				m.read(dst.of(r), dst.shape, o, offset)
			}
			if volatile {
				m.actOnMemory(volatileLoad, r[p], size, nil)
				if t.IsInt() && dst.n == 1 {
					m.vary(&r[dst.at], dst.bits, r[p], size)
				}
			}
		})
	}
	c.promised(v, dst, c.loadPromise(v))
}

// vary gives a volatile load from outside the next value of the input's list. LLVM takes a plain access to see what
// such a load saw, so an input with both gets no list: see hasMixedAccesses.
func (m *machine) vary(result *Lane, width int, p Lane, size uint64) {
	const period = 32
	in, o := m.input, m.objectOf(p)
	if !in.varies || o.constant || o.input < 0 {
		return
	}
	if m.builder != nil && m.draws == len(in.volatile) && m.draws < period {
		in.volatile = append(in.volatile, uint64(signExtend(in.environment(uint64(m.draws), width), max(width, 2))))
	}
	if len(in.volatile) > 0 {
		*result = Lane{Bits: in.volatile[m.draws%len(in.volatile)] & lowBits(width)}
		o.varied.cover(int64(p.Bits), int64(p.Bits+size))
		m.draws++
	}
}

func hasMixedAccesses(o *object) bool { return o.varied.overlaps(o.plain) }

func (c *compiler) store(v *ir.Value) {
	src, p, t := c.operand(v.Args[0]), c.operand(v.Args[1]).at, v.Args[0].Type
	size, align, volatile := c.storeSize(t), c.alignment(v.Align, t), v.Flags&ir.Volatile != 0
	if isWord(src) && !volatile && !v.IsAtomic() {
		c.emit(instr{code: doStore, a: int32(p), b: int32(src.at), size: int32(size), align: align, value: v,
			tags: tagsOf(v)})
		return
	}
	c.cost += int32(src.n)
	c.closure(v, func(m *machine, r []Lane) {
		if size == 0 {
			return
		}
		o, offset := m.reach(r[p], size, align, true)
		if o == nil {
			return
		}
		if t.IsAggregate() {
			m.writeValue(o, offset, src.of(r), t)
		} else {
			m.write(o, offset, src.of(r), src.shape)
		}
		switch {
		case volatile:
			m.actOnMemory(volatileStore, r[p], size, src.of(r))
		case v.IsAtomic() && m.options.AtomicStores:
			m.actOnMemory(atomicStore, r[p], size, src.of(r))
		}
	})
}

var atomicRecipes = map[string]recipe{
	"add": {op: ir.Add}, "sub": {op: ir.Sub}, "and": {op: ir.And}, "nand": {op: ir.And}, "or": {op: ir.Or},
	"xor": {op: ir.Xor}, "max": {op: opPick, pred: ir.SGT}, "min": {op: opPick, pred: ir.SLT},
	"umax": {op: opPick, pred: ir.UGT}, "umin": {op: opPick, pred: ir.ULT}, "fadd": {op: ir.FAdd}, "fsub": {op: ir.FSub},
	"fmax": {op: opMinNum, pred: ir.FOGT}, "fmin": {op: opMinNum, pred: ir.FOLT},
	"fmaximum": {op: opMinimum, pred: ir.FOGT}, "fminimum": {op: opMinimum, pred: ir.FOLT},
	"usub_sat": {op: opSaturate, inner: ir.Sub, pred: ir.ULT}, "uinc_wrap": {op: opIncrementWrap},
	"udec_wrap": {op: opDecrementWrap}, "usub_cond": {op: opSubtractIfFits},
}

// atomicUpdate compiles atomicrmw as a load, an operation and a store: there is only one thread.
func (c *compiler) atomicUpdate(v *ir.Value, dst operand) {
	p, align, name := c.operand(v.Args[0]).at, c.atomicAlignment(v, v.Type), v.Extra.Text
	how, known := atomicRecipes[name]
	if !known && name != "xchg" {
		c.refuse(v, "atomicrmw "+name)
		return
	}
	c.closure(v, func(m *machine, r []Lane) { m.load(dst.of(r), dst.shape, r[p], align) })
	updated := c.operand(v.Args[1])
	if known {
		given := updated
		updated = c.reserve(v.Type)
		k, ok := c.kernel(v, how, v.Type, []*ir.Value{v, v.Args[1]})
		if !ok {
			c.refuse(v, wideFloats)
			return
		}
		c.emitKernel(v, k, updated, inputs{dst, given, zeroOperand})
		if name == "nand" {
			k.op, given, updated = ir.Xor, updated, c.reserve(v.Type)
			c.emitKernel(v, k, updated, inputs{given, c.operand(ir.Const(v.Type, -1)), zeroOperand})
		}
	}
	c.closure(v, func(m *machine, r []Lane) { m.storeAtomic(v, r[p], align, updated.of(r), dst.shape) })
}

func (m *machine) storeAtomic(v *ir.Value, p Lane, align uint64, src []Lane, s shape) {
	m.store(p, align, src, s)
	if v.Flags&ir.Volatile != 0 {
		m.actOnMemory(volatileStore, p, s.bytes(), src)
	}
}

func (c *compiler) compareExchange(v *ir.Value, dst operand) {
	in, align := c.inputs(v.Args), c.atomicAlignment(v, v.Args[1].Type)
	old, same := c.field(dst, v.Type, 0), c.field(dst, v.Type, 1)
	k, _ := c.kernel(v, recipe{op: ir.ICmp, pred: ir.EQ}, ir.I1, v.Args[1:])
	c.closure(v, func(m *machine, r []Lane) { m.load(old.of(r), old.shape, r[in[0].at], align) })
	c.emitKernel(v, k, same, inputs{old, in[1], zeroOperand})
	c.closure(v, func(m *machine, r []Lane) {
		if !m.demand(r[same.at], "cmpxchg on poison or undef") {
			return
		}
		stored := old
		if r[same.at].Bits != 0 {
			stored = in[2]
			if v.Flags&ir.Weak != 0 {
				m.steer() // it may fail for no reason
			}
		}
		m.storeAtomic(v, r[in[0].at], align, stored.of(r), old.shape)
	})
}
