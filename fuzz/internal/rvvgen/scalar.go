package rvvgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// scalar emits loads whose extension matters, and arithmetic on a constant that is too long to build in line.
func (p *program) scalar() {
	r := p.r
	if r.Chance(30) {
		mask, low := int64(r.Uint64()|1<<62|1<<33), int64(r.Between(1, 15))
		if r.Chance(70) {
			mask &^= 15
		}
		masked := p.Binary(ir.And, p.param("x", ir.I64), ir.Const(ir.I64, mask))
		p.keep(p.Binary(ir.Or, masked, ir.Const(ir.I64, low)), true)
		return
	}
	t := gen.Pick(r, ir.I8, ir.I16, ir.I32, ir.I32, ir.I32, ir.I64)
	load := func() *ir.Value {
		align := p.bytesOf(t)
		if r.Chance(6) {
			align = max(align/2, 1)
		}
		return p.sometimesVolatile(p.Load(t, p.address(0, 8, align), uint64(align)))
	}
	v := load()
	if r.Chance(50) {
		v = p.Binary(gen.Pick(r, ir.Xor, ir.Add, ir.And, ir.Or), v, load())
	}
	if t.Bits < p.word.Bits && r.Chance(60) {
		v = p.Resize(v, p.word, r.Chance(50))
	}
	p.keep(v, true)
}

// increment draws a multiple of size on either side of what the vendor forms can encode.
func (p *program) increment(size int) int {
	r := p.r
	var by int
	switch r.Weighted(35, 35, 20, 10) {
	case 0:
		by = size * r.Between(-4, 4)
	case 1:
		by = r.Between(-16, 15) << r.Intn(4)
	case 2:
		by = gen.Pick(r, -17, -16, 15, 16, 17) << r.Intn(5)
	case 3:
		by = gen.Pick(r, -2056, -2048, 2040, 2047, 2048)
	}
	return by / size * size
}

// walkPointers is a whole function of scalar accesses through a pointer that moves before or after each of them.
// It has no vector, so that its machine IR can be executed without QEMU.
func (p *program) walkPointers() {
	r := p.r
	t := gen.Pick(r, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64)
	steps := make([]int, 1+r.Weighted(50, 30, 20))
	room := 0
	for i := range steps {
		steps[i] = p.increment(p.bytesOf(t))
		room += max(-steps[i], 0)
	}
	pointer := p.buffer()
	sum := p.integer(t)
	walk := func() {
		for _, by := range steps {
			pointer, sum = p.stepPointer(pointer, sum, by)
		}
	}
	if r.Chance(25) && room <= 256 {
		pointer = p.offsetBy(pointer, roundUp(4*room, maxAlign))
		entry := p.Block
		p.loop(func(*ir.Value) {
			at, total := p.Phi(ir.Ptr), p.Phi(t)
			at.AddIncoming(pointer, entry)
			total.AddIncoming(sum, entry)
			pointer, sum = at, total
			walk()
			at.AddIncoming(pointer, p.Block)
			total.AddIncoming(sum, p.Block)
		})
	} else {
		if room > 0 {
			// In a block of its own, or the offset would merge with the first step.
			pointer = p.offsetBy(pointer, roundUp(room, maxAlign))
			p.newBlock()
		}
		walk()
	}
	if sum.IsInstr() {
		p.sink(sum)
	}
	p.f.SetResult(ir.Ptr)
	p.Ret(pointer)
}

func (p *program) stepPointer(pointer, sum *ir.Value, by int) (*ir.Value, *ir.Value) {
	r, t := p.r, sum.Type
	amount := ir.Const(p.word, int64(by))
	if r.Chance(15) {
		amount = p.Binary(ir.And, p.integer(p.word), ir.Const(p.word, int64(7*p.bytesOf(t))))
	}
	at, next := pointer, p.GEP(ir.I8, pointer, amount)
	if r.Chance(45) {
		at = next
	}
	access := ir.IntType(max(8, t.Bits>>r.Weighted(70, 20, 10)))
	align := uint64(p.bytesOf(access))
	if r.Chance(55) {
		v := p.Resize(p.sometimesVolatile(p.Load(access, at, align)), t, r.Chance(50))
		return next, p.Binary(gen.Pick(r, ir.Add, ir.Xor), sum, v)
	}
	p.sometimesVolatile(p.Store(p.Resize(sum, access, false), at, align))
	return next, sum
}
