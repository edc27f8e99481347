package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// loopIdiom is a loop that does the work of a library function or of one instruction.
func (p *program) loopIdiom() {
	p.Style.Promises, p.defined = p.Style.Promises/4, max(p.defined, 80) // or a missing freeze hides all else
	[]func(){p.fillOrCopy, p.countBits, p.checksum, p.findEnd}[p.Weighted(35, 30, 25, 10)]()
}

func (p *program) fillOrCopy() {
	t, to, from := gen.Pick(p, p.int(), p.int(), p.real, ir.Ptr), p.array(60), p.array(60)
	fill, group := gen.Pick(p, ir.ZeroOf(t), p.Constant(t), p.argument(t)), 1+p.Weighted(70, 20, 10)
	copies, distance := p.Chance(50), gen.Pick(p, 0, p.Between(-2, 2))
	p.loop(p.course(gen.Pick(p, p.Word, p.Word, ir.I32, ir.I8), 12), func(l *loop) []*ir.Value {
		i := p.Resize(l.counter, p.Word, p.Chance(50))
		at := func(base *ir.Value, k int) *ir.Value {
			return p.element(ir.ArrayType(group, t), base, i, gen.Const(p.Word, k))
		}
		switch size := group * p.LaneBytes(t); {
		case copies && p.Chance(20):
			p.Copy(gen.Pick(p, "memcpy", "memmove"), at(to, 0), at(from, distance), size, 1)
		case p.Chance(15):
			p.Fill(at(to, 0), p.invariant(ir.I8), size, 1)
		default:
			for _, k := range p.Perm(group) {
				if copies {
					fill = p.load(t, at(from, k+distance))
				}
				p.store(fill, at(to, k))
			}
		}
		return nil
	})
}

// countBits shifts a value or clears its bits until it is zero, small or has a bit set, and counts the steps.
func (p *program) countBits() {
	p.oddInts(30)
	x, done := p.argument(p.ints[0]), p.NewJoin("done")
	t, zero, first := x.Type, gen.Const(x.Type, 0), p.invariant(p.int())
	guarded, kind := p.Chance(50), p.Weighted(25, 45, 15, 15)
	if guarded {
		p.ProceedIf(p.Compare(ir.NE, x, zero), done)
	}
	bit := p.Binary(ir.Shl, gen.Const(t, 1), gen.Pick(p, p.Amount(t), p.argument(t)))
	_, last := p.loop(course{start: first, step: gen.Pick(p, 1, 1, 1, -1)}, func(l *loop) []*ir.Value {
		rest, shift := l.carry(x), gen.Pick(p, ir.LShr, ir.LShr, ir.AShr, ir.Shl)
		l.next[rest] = p.Op(shift, rest, gen.Const(t, 1))
		tested := gen.Pick(p, rest, l.next[rest], l.next[rest])
		switch kind {
		case 0:
			l.next[rest] = p.Op(ir.And, rest, p.Binary(ir.Add, rest, gen.Const(t, -1)))
			l.again = p.Compare(ir.NE, l.next[rest], zero)
		case 1:
			l.again = p.Compare(ir.NE, tested, zero)
		case 2:
			l.again = p.Compare(ir.UGE, tested, p.Small(t, 1, 4))
		default:
			l.next[rest] = p.Op(ir.Shl, rest, gen.Const(t, 1))
			l.again = p.Compare(ir.EQ, p.Binary(ir.And, rest, bit), zero)
		}
		if p.Chance(10) {
			p.CallNamed("unknown.effect", ir.Void)
		}
		if kind == 1 && p.Chance(25) {
			l.next[rest] = rest
			l.again = p.Compare(ir.NE, p.Op(shift, x, p.Resize(l.counter, t, false)), zero)
		}
		return []*ir.Value{l.counter}
	})
	if count := last[0].Args[0]; p.Chance(65) {
		last[0].SetArg(0, count.Args[1]) // the count after its step
	}
	p.Jump(done)
	p.Enter(done)
	p.observe(p.Merge(done, first.Type, []*ir.Value{first, last[0]}[gen.When(!guarded, 1):]...))
}

// checksum is a CRC that takes one bit in each iteration, from either end.
func (p *program) checksum() {
	p.oddInts(25)
	t, data, leftward := p.ints[0], p.argument(gen.Pick(p, ir.I8, p.int())), p.Chance(50)
	shift := ir.LShr
	if leftward {
		shift = ir.Shl
	}
	trips := gen.Const(ir.I32, gen.Pick(p, 8, 8, min(data.Type.Bits, 32), p.Between(1, 16)))
	c := course{start: gen.Const(ir.I32, 0), end: trips, step: 1, while: ir.ULT, flags: ir.NUW | ir.NSW}
	p.observedLoop(c, func(l *loop) []*ir.Value {
		crc := l.carry(p.argument(t))
		mixed := crc
		if p.Chance(70) {
			rest := l.carry(data)
			l.next[rest] = p.Binary(shift, rest, gen.Const(rest.Type, 1))
			mixed = p.Binary(ir.Xor, crc, p.Resize(rest, t, false))
		}
		set := p.Compare(ir.SLT, mixed, gen.Const(t, 0))
		if !leftward {
			set = p.Compare(ir.NE, p.Masked(mixed, 1), gen.Const(t, 0))
		}
		moved := p.Binary(shift, crc, gen.Const(t, 1))
		l.next[crc] = p.Select(set, p.Binary(ir.Xor, moved, p.Constant(t)), moved)
		return []*ir.Value{l.next[crc], gen.Pick(p, crc, moved, mixed)}[:1+p.Weighted(90, 10)]
	})
}

// findEnd looks for the zero that ends a string.
func (p *program) findEnd() {
	t, text := gen.Pick(p, ir.I8, ir.I8, ir.I16, ir.I32), p.array(0)
	p.store(ir.ZeroOf(t), p.element(t, text, p.Small(p.Word, 2, 9)))
	p.observedLoop(course{start: p.Small(p.int(), 0, 1), step: 1, flags: ir.NSW}, func(l *loop) []*ir.Value {
		at := l.carry(text)
		l.next[at] = p.element(t, at, gen.Const(p.Word, 1))
		l.again = p.Compare(ir.NE, p.load(t, gen.Pick(p, at, l.next[at])), ir.ZeroOf(t))
		return []*ir.Value{gen.Pick(p, l.counter, at)}
	})
}
