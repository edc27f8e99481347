package rvvgen

import (
	"strconv"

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
	switch kind := p.r.Weighted(28, 42, 30); {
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
