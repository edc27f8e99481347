package interp

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// mveAccess is a gather or scatter of the M-profile Vector Extension.
type mveAccess struct {
	active             predicate
	base, offsets      operand // base has no words in the forms that take a vector of addresses
	data, updated      operand // updated has no words without write-back
	step               uint64  // added to each of those addresses
	scale, bits        int     // the shift of each offset; the width in memory
	stores, signExtend bool
}

// mve compiles the llvm.arm.mve intrinsics for gathers, scatters and predicates.
func (c *compiler) mve(call *intrinsicCall) bool {
	name, ok := strings.CutPrefix(call.name, "arm.mve.")
	if !ok {
		return false
	}
	if rest, ok := strings.CutPrefix(call.Callee().Name, "llvm.arm.mve.pred."); ok {
		direction, _, _ := strings.Cut(rest, ".") // which looks like a type suffix
		name = "pred." + direction
	}
	dst, args := call.dst, call.args
	switch {
	case strings.HasPrefix(name, "vctp") && call.fits("i") && dst.bits == 1:
		lanes := dst.lanes
		if name == "vctp64" {
			lanes = 2 // spelt with four lanes in LLVM 13
		}
		c.closure(call.Value, func(_ *machine, r []Lane) {
			for i := range dst.lanes {
				r[dst.at+i] = Lane{Bits: boolBit(uint64(i*lanes/dst.lanes) < r[args[0].at].Bits)}
			}
			blur(dst.of(r), dst.shape, r[args[0].at])
		})
	case name == "pred.i2v" && call.fits("i") && dst.bits == 1 && dst.lanes <= 16:
		c.closure(call.Value, func(m *machine, r []Lane) { m.unpackPredicate(dst.of(r), r[args[0].at]) })
	case name == "pred.v2i" && call.fits("m") && args[0].lanes <= 16 && dst.n == 1:
		c.closure(call.Value, func(m *machine, r []Lane) {
			if r[dst.at] = packPredicate(args[0].of(r)); m.strict && r[dst.at].state&(poison|undef) != 0 {
				m.steer() // LLVM takes the register to be noundef, and nothing says what a poison lane does to it
			}
		})
	default:
		access := c.mveAccess(call, name)
		if access == nil {
			return false
		}
		c.cost += int32(access.data.n)
		c.closure(call.Value, access.run)
	}
	return true
}

// unpackPredicate reads the 16-bit predicate register, which has a bit for each byte of a vector.
func (m *machine) unpackPredicate(dst []Lane, register Lane) {
	width := 16 / len(dst)
	for i := range dst {
		group := register.Bits >> (i * width) & lowBits(width)
		dst[i] = Lane{Bits: group & 1}
		if group != 0 && group != lowBits(width) {
			m.unsupported("an MVE predicate that splits a lane")
		}
	}
	blur(dst, intShape(len(dst), 1), register)
}

func packPredicate(lanes []Lane) (register Lane) {
	width := 16 / len(lanes)
	var free uint64
	for i, lane := range lanes {
		register.Bits |= lane.Bits * lowBits(width) << (i * width)
		free |= lane.Free * lowBits(width) << (i * width)
		register.inherit(lane)
	}
	register.setFree(free)
	return register
}

func (c *compiler) mveAccess(call *intrinsicCall, name string) *mveAccess {
	name, masked := strings.CutSuffix(name, ".predicated")
	name, writesBack := strings.CutSuffix(name, ".wb")
	fits := func(letters string) bool { return call.fits(letters + strings.Repeat("m", int(boolBit(masked)))) }
	number := func(i int) int { return int(immediate(call.values[i])) }
	a, args := &mveAccess{data: call.dst}, call.args
	switch {
	case name == "vldr.gather.offset" && fits("pIiii"):
		a.base, a.offsets, a.bits, a.scale, a.signExtend = args[0], args[1], number(2), number(3), number(4) == 0
	case name == "vstr.scatter.offset" && fits("pIVii"):
		a.base, a.offsets, a.data, a.bits, a.scale, a.stores = args[0], args[1], args[2], number(3), number(4), true
	case name == "vldr.gather.base" && (fits("Ii") || fits("Pi")) && writesBack == (call.Type.Kind == ir.StructKind):
		if writesBack {
			a.data, a.updated = c.field(call.dst, call.Type, 0), c.field(call.dst, call.Type, 1)
		}
		a.offsets, a.step, a.bits = args[0], uint64(number(1)), a.data.bits
	case name == "vstr.scatter.base" && (fits("IiV") || fits("PiV")):
		a.offsets, a.step, a.updated = args[0], uint64(number(1)), call.dst
		a.data, a.bits, a.stores = args[2], args[2].bits, true
	default:
		return nil
	}
	if masked {
		a.active.mask = args[len(args)-1]
	}
	if a.data.lanes != a.offsets.lanes || a.data.words != 1 || a.bits < 8 || a.bits > a.data.bits ||
		a.bits&(a.bits-1) != 0 || a.scale < 0 || a.scale > 3 || a.updated.n != 0 && a.updated.n != a.offsets.n {
		return nil
	}
	return a
}

func (a *mveAccess) run(m *machine, r []Lane) {
	const addressMask = 1<<32 - 1
	add := kernel{op: ir.Add, from: 32, to: 32, mask: addressMask}
	toPointer := kernel{op: ir.IntToPtr, from: 32, to: 32, mask: addressMask}
	extend := kernel{op: ir.ZExt, from: int32(a.bits), to: int32(a.data.bits), mask: lowBits(a.data.bits)}
	if a.signExtend {
		extend.op = ir.SExt
	}
	addressOf := func(i int) Lane {
		lane := r[a.offsets.at+i]
		lane.Bits, lane.Free = lane.Bits<<a.scale&addressMask, lane.Free<<a.scale&addressMask
		if a.base.n == 0 {
			sum := m.apply(&add, lane, Lane{Bits: a.step & addressMask}, Lane{})
			if a.offsets.pointer && !sum.isPoison() {
				sum.object = lane.object
			}
			return sum
		}
		return m.apply(&add, lane, r[a.base.at], Lane{})
	}
	if !a.stores {
		clear(a.data.of(r))
	}
	element := intShape(1, a.bits)
	m.eachActive(a.active, r, a.data.lanes, func(i int) {
		p, value := addressOf(i), a.data.lane(r, i)
		if !a.offsets.pointer {
			p = m.convertPointer(&toPointer, p)
		}
		if base := r[a.base.at]; p.object == anyObject && !p.isPoison() && base.object != noObject {
			p.object = base.object
		}
		if a.stores {
			m.store(p, uint64(min(a.bits/8, 4)), value, element)
		} else if m.load(value, element, p, uint64(min(a.bits/8, 4))); a.bits < a.data.bits {
			value[0] = m.apply(&extend, value[0], Lane{}, Lane{})
		}
	})
	// Inactive lanes are written back too.
	for i := range a.updated.n {
		r[a.updated.at+i] = addressOf(i)
		if a.updated.bits == 64 {
			r[a.updated.at+i].setFree(r[a.updated.at+i].Free | ^uint64(addressMask))
		}
	}
}
