package armgen

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// scope runs emit, and then forgets what it defined, since that does not dominate what follows.
func (p *program) scope(emit func()) {
	values, pointers := len(p.values), len(p.pointers)
	p.branching = true
	emit()
	p.values, p.pointers, p.branching = p.values[:values], p.pointers[:pointers], false
}

// conditional runs statements on one or both sides of a branch. Earlier results may get their first use there.
func (p *program) conditional() {
	cond := p.condition(2)
	if p.r.Chance(15) {
		cond = p.Binary(gen.Pick(p.r, ir.And, ir.Or), cond, p.condition(1))
	}
	p.branch(cond, p.work)
}

func (p *program) work() {
	p.statement()
	if len(p.pointers) > 0 && p.r.Chance(50) {
		p.store(p.nearby())
	}
}

// branch runs then if cond holds, and joins a value from each side.
func (p *program) branch(cond *ir.Value, then func()) {
	sides := []*ir.Block{p.f.NewBlock(""), p.f.NewBlock("")}
	p.CondBr(cond, sides[0], sides[1])
	var results []*ir.Value
	for i, side := range sides {
		p.Block = side
		p.scope(func() {
			if i == 0 {
				then()
			} else if p.r.Chance(20) {
				p.work()
			}
			results = append(results, p.value(p.width, p.r.Intn(2)))
			p.drain(results[i])
		})
	}
	join := p.f.NewBlock("")
	p.Block = join
	phi := p.Phi(p.width)
	for i, side := range sides {
		ir.At(side).Br(join)
		phi.AddIncoming(results[i], side)
	}
	p.keep(phi)
}

// loop walks a pointer through the window a few times, carrying a value along.
func (p *program) loop() {
	start, step := p.value(p.width, 1), int64(gen.Pick(p.r, 1, 2, 4, 4, 8, -1, -2, -4))
	first := p.offsetBy(p.buffer(), window/2)
	trips := p.Binary(ir.And, p.value(ir.I32, 0), ir.Const(ir.I32, 3))
	before, body := p.Block, p.f.NewBlock("")
	p.Br(body)
	p.Block = body
	left, at, carried := p.Phi(ir.I32), p.Phi(ir.Ptr), p.keep(p.Phi(p.width))
	next := p.offsetBy(at, step)
	for range 1 + p.r.Weighted(70, 30) {
		address := gen.Pick(p.r, at, next)
		if p.r.Chance(30) {
			address = gen.Pick(p.r, p.nearby(), p.GEP(gen.Pick(p.r, ir.I8, ir.I16, ir.I32), p.buffer(), left))
		}
		gen.Pick(p.r, p.load, p.load, p.store)(address)
	}
	result := p.Binary(gen.Pick(p.r, ir.Add, ir.Xor, ir.Sub), carried, p.value(p.width, 2))
	p.drain(result)
	left.AddIncoming(trips, before)
	left.AddIncoming(p.Binary(ir.Add, left, ir.Const(ir.I32, -1)), body)
	at.AddIncoming(first, before)
	at.AddIncoming(next, body)
	carried.AddIncoming(start, before)
	carried.AddIncoming(result, body)
	after := p.f.NewBlock("")
	p.CondBr(p.Compare(ir.NE, left, ir.Const(ir.I32, 0)), body, after)
	p.Block = after
	p.keep(result)
}

// multiway picks one of a few values with a switch, which becomes comparisons, a bit test or a table.
func (p *program) multiway() {
	t := gen.Pick(p.r, ir.I32, ir.I32, ir.I8, ir.I16)
	first := int64(gen.Pick(p.r, 0, 0, 1, -3, 120))
	x := p.Binary(ir.Add, p.Binary(ir.And, p.operand(t, 1), ir.Const(t, 15)), ir.Const(t, first))
	sides := make([]*ir.Block, p.r.Between(2, 4))
	for i := range sides {
		sides[i] = p.f.NewBlock("")
	}
	choice := p.Switch(x, sides[0])
	for i, n := range p.r.Perm(16)[:p.r.Between(3, 7)] {
		choice.AddCase(ir.Const(t, first+int64(n)), sides[1+i%(len(sides)-1)])
	}
	join := p.f.NewBlock("")
	phi := ir.At(join).Phi(p.width)
	for _, side := range sides {
		p.Block = side
		p.scope(func() {
			result := p.value(p.width, 1)
			p.drain(result)
			phi.AddIncoming(result, side)
			p.Br(join)
		})
	}
	p.Block = join
	p.keep(phi)
}
