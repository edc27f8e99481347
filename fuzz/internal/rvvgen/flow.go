package rvvgen

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxTrips bounds the iterations of a loop.
const maxTrips = 4

func (p *program) block(prefix string) *ir.Block {
	return p.f.NewBlock(prefix + strconv.Itoa(len(p.f.Blocks)))
}

func (p *program) newBlock() {
	next := p.block("next")
	p.Br(next)
	p.Block = next
}

// flow puts a motif under a condition or in a loop, where selection sees only part of the function.
func (p *program) flow() {
	first := len(p.values)
	body := func() {
		p.motif()
		p.leave(first)
	}
	switch kind := p.r.Weighted(35, 30, 35); {
	case kind == 0:
		then, after := p.block("then"), p.block("after")
		p.CondBr(p.Compare(ir.SGT, p.integer(p.word), ir.Const(p.word, -1)), then, after)
		p.Block = then
		body()
		p.Br(after)
		p.Block = after
	case kind == 1 && p.canIndex():
		p.inductionLoop()
	default:
		p.loop(func(count *ir.Value) {
			p.step = p.Binary(ir.Mul, count, ir.Const(p.word, int64(maxAlign*p.r.Between(1, 4))))
			body()
			p.step = nil
		})
	}
}

// loop runs body, which must stay in one block, between one and maxTrips times.
func (p *program) loop(body func(count *ir.Value)) {
	last := p.Binary(ir.And, p.integer(p.word), ir.Const(p.word, maxTrips-1))
	entry, header, exit := p.Block, p.block("loop"), p.block("exit")
	p.Br(header)
	p.Block = header
	count := p.Phi(p.word)
	count.AddIncoming(ir.Const(p.word, 0), entry)
	body(count)
	count.AddIncoming(p.Binary(ir.Add, count, ir.Const(p.word, 1)), header)
	p.CondBr(p.Compare(ir.EQ, count, last), exit, header)
	p.Block = exit
}

// inductionLoop gathers or scatters at a function of a vector induction, which an IR pass turns into a stride.
func (p *program) inductionLoop() {
	r := p.r
	s := p.regularShape()
	s.lanes = min(s.lanes, 8)
	t, counter := p.vector(s), s.of(p.wideIndex())
	size, first := bytesOf(t), len(p.values)
	start, entry := p.laneNumbers(counter), p.Block
	base := p.address(0, 4*(s.most()+maxTrips*s.lanes+8)*size, size)
	p.loop(func(*ir.Value) {
		induction := p.Phi(counter)
		induction.AddIncoming(start, entry)
		induction.AddIncoming(p.Binary(ir.Add, induction, ir.Const(counter, int64(r.Between(1, s.lanes)))), p.Block)
		at := induction
		for range r.Intn(3) {
			op := gen.Pick(r, ir.Add, ir.Mul, ir.Shl, ir.Or)
			at = p.Binary(op, at, ir.Const(counter, map[ir.Op]int64{ir.Add: 3, ir.Mul: 2, ir.Shl: 1, ir.Or: 1}[op]))
		}
		pointers := p.GEP(t.Elem, base, at)
		overloads, mask := types(t, pointers.Type), p.mask(s, 60)
		if r.Chance(50) {
			p.call("masked.scatter", overloads, ir.Void, 1, size, p.data(t).Value, pointers, mask)
		} else {
			p.keep(p.call("masked.gather", overloads, t, 0, size, pointers, mask, ir.ZeroOf(t)), true)
		}
		p.leave(first)
	})
}
