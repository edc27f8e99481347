package armgen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// row is adjacent elements, which a compiler may merge into wider accesses, pairs or block transfers.
type row struct {
	base    *ir.Value
	start   int // bytes from base
	t       *ir.Type
	aligned bool // base is aligned to a word, or to a double
}

func (p *program) row(t *ir.Type) row {
	if p.r.Chance(15) {
		return row{base: p.address(), t: t}
	}
	return row{p.buffer(), 4 * p.r.Weighted(50, 20, 10, 10, 10), t, p.r.Chance(75)}
}

func (p *program) element(r row, i int) (address *ir.Value, align uint64) {
	offset := r.start + i*r.t.Bits/8
	if align = 1; r.aligned {
		limit := 4
		if r.t == ir.Double {
			limit = 8 // or it would pass through integer registers
		}
		align = uint64((offset | limit) & -(offset | limit))
	}
	return p.offsetBy(r.base, int64(offset)), align
}

func (p *program) loadElement(r row, i int) *ir.Value {
	address, align := p.element(r, i)
	return p.access(p.Load(r.t, address, align))
}

func (p *program) storeElement(r row, i int, v *ir.Value) {
	address, align := p.element(r, i)
	p.access(p.Store(v, address, align))
}

// order returns the positions of count elements: rising, falling, shuffled, or with a gap.
func (p *program) order(count int) []int {
	order := p.r.Perm(count)
	switch p.r.Weighted(55, 25, 12, 8) {
	case 0:
		slices.Sort(order)
	case 1:
		slices.Sort(order)
		slices.Reverse(order)
	case 2:
		order[0] = p.r.Intn(count + 1)
	}
	return order
}

// adjacent makes a few accesses to one row, and may then step past it.
func (p *program) adjacent() {
	r := p.row(gen.Pick(p.r, ir.I8, ir.I8, ir.I16, ir.I16, ir.I32, ir.I32))
	count := min(gen.Pick(p.r, 2, 2, 3, 4, 4), 64/r.t.Bits+p.r.Intn(3))
	whole := ir.IntType(min(gen.Pick(p.r, count*r.t.Bits, max(count*r.t.Bits, 32)), 64))
	switch p.r.Weighted(25, 25, 15, 15, 20) {
	case 0:
		p.assemble(r, whole, p.order(min(count, whole.Bits/r.t.Bits)))
	case 1:
		p.scatter(r, whole, p.order(min(count, whole.Bits/r.t.Bits)))
	case 2:
		for _, i := range p.order(count) {
			p.storeElement(r, i, gen.Pick(p.r, p.immediate(r.t), ir.Const(r.t, 0)))
		}
	case 3:
		if r.t == ir.I32 && p.r.Chance(25) {
			r.t = ir.Float
		}
		p.copyRow(r, p.row(r.t), count)
	default:
		stores := p.r.Chance(50)
		for _, i := range p.order(count) {
			if stores {
				p.storeElement(r, i, p.operand(r.t, p.r.Intn(2)))
			} else {
				p.keep(p.loadElement(r, i))
			}
		}
	}
	if p.r.Chance(25) {
		next, _ := p.element(r, gen.Pick(p.r, count, count, 0, 1, -count))
		p.keep(p.Cast(ir.PtrToInt, next, ir.I32))
	}
}

// nearly returns v, except for one piece in a few.
func (p *program) nearly(v *ir.Value) *ir.Value {
	if p.r.Chance(12) {
		return p.disturb(v)
	}
	return v
}

// assemble loads the pieces of one value.
func (p *program) assemble(r row, whole *ir.Type, order []int) {
	var sum *ir.Value
	for i, at := range order {
		piece := p.Resize(p.nearly(p.loadElement(r, at)), whole, p.r.Chance(10))
		if i == 0 {
			sum = piece
			continue
		}
		sum = p.Binary(ir.Or, sum, p.nearly(p.Binary(ir.Shl, piece, ir.Const(whole, int64(i*r.t.Bits)))))
	}
	p.keep(sum)
}

// scatter stores the pieces of one value. Some are cut from a narrower or wider copy of it.
func (p *program) scatter(r row, whole *ir.Type, order []int) {
	x := p.operand(whole, p.r.Intn(2))
	for i, at := range order {
		piece := p.nearly(x)
		if p.r.Chance(25) {
			piece = p.Resize(piece, ir.IntType(min(i*r.t.Bits+p.r.Between(2, 2*r.t.Bits), 64)), p.r.Chance(50))
		}
		if i > 0 {
			piece = p.Binary(gen.Pick(p.r, ir.LShr, ir.LShr, ir.AShr), piece, ir.Const(piece.Type, int64(i*r.t.Bits)))
		}
		p.storeElement(r, at, p.Resize(piece, r.t, false))
	}
}

// copyRow loads elements and stores them, all loads first or one by one.
func (p *program) copyRow(from, to row, count int) {
	order, together := p.order(count), p.r.Chance(70)
	var loaded []*ir.Value
	for i := range count {
		if loaded = append(loaded, p.loadElement(from, i)); !together {
			p.storeElement(to, order[i], loaded[i])
		}
	}
	for i := 0; i < count && together; i++ {
		p.storeElement(to, order[i], loaded[i])
	}
}

// update changes part of a value in memory.
func (p *program) update() {
	r := p.row(gen.Pick(p.r, ir.I32, ir.I32, ir.I16, ir.I64, ir.IntType(24), ir.IntType(48)))
	v, mask := p.loadElement(r, 0), p.field(r.t)
	if p.r.Chance(60) {
		bytes := r.t.Bits / 8
		mask = ir.LowBits(r.t.Bits, 8*p.r.Between(1, bytes/2)).Shl(8 * p.r.Intn(bytes))
	}
	if p.r.Chance(20) {
		p.store(p.nearby())
	}
	switch p.r.Weighted(35, 25, 40) {
	case 0:
		v = p.Binary(gen.Pick(p.r, ir.Or, ir.Xor, ir.Add), v, ir.IntConst(mask.And(p.r.Int(r.t.Bits).Not())))
	case 1:
		v = p.Binary(ir.And, v, ir.IntConst(mask.Not()))
	default:
		moved := p.Binary(ir.Shl, p.leaf(r.t), ir.Const(r.t, int64(mask.TrailingZeros())))
		kept := p.Binary(ir.And, v, ir.IntConst(mask.Not()))
		v = p.Binary(ir.Or, kept, p.Binary(ir.And, moved, p.nearly(ir.IntConst(mask))))
	}
	p.storeElement(r, 0, v)
}

// overlap makes accesses of different sizes to the same few bytes, which a compiler forwards or drops.
func (p *program) overlap() {
	base := p.nearby()
	p.store(base)
	for range p.r.Between(1, 2) {
		gen.Pick(p.r, p.load, p.load, p.store)(p.offsetBy(base, int64(p.r.Weighted(55, 15, 20, 10))))
	}
}

// blockMove copies or fills a few bytes.
func (p *program) blockMove() {
	to, length := p.nearby(), ir.Const(ir.I32, int64(p.r.Between(1, 24)))
	if p.r.Chance(50) {
		p.Intrinsic("memset", []*ir.Type{ir.Ptr, ir.I32}, ir.Void, to, gen.Pick(p.r, p.leaf, p.immediate)(ir.I8), length,
			ir.Bool(false))
		return
	}
	p.Intrinsic("memmove", []*ir.Type{ir.Ptr, ir.Ptr, ir.I32}, ir.Void, to, p.nearby(), length, ir.Bool(false))
}

// local passes a value through a large stack frame, whose offsets may not fit an instruction.
func (p *program) local() {
	size := gen.Pick(p.r, 256, 1024, 4096, p.r.Between(16, 70000)) &^ 3
	frame := p.stackSlot(ir.ArrayType(size+window, ir.I8), gen.Pick[uint64](p.r, 4, 4, 8, 32))
	t := gen.Pick(p.r, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64)
	address, align := p.element(row{frame, size + 4*p.r.Between(-4, 4), t, true}, p.r.Intn(2))
	p.Store(p.operand(t, 1), address, align).WithFlags(ir.Volatile)
	p.keep(p.Resize(p.Load(t, address, align).WithFlags(ir.Volatile), ir.I32, p.r.Chance(50)))
}

// crowd combines two rows into a third, a group of elements at a time. That keeps many values alive, and makes several
// block transfers from each base.
func (p *program) crowd() {
	t, ops := ir.I32, []ir.Op{ir.Add, ir.Sub, ir.Xor}
	if isApplicationProfile(p.m.Triple) && p.r.Chance(65) { // elsewhere there may be no floating-point registers
		t, ops = gen.Pick(p.r, ir.Float, ir.Double, ir.Double), []ir.Op{ir.FAdd, ir.FSub, ir.FMul}
	}
	var rows [3]row
	for i := range rows {
		rows[i] = row{p.buffer(), gen.Pick(p.r, 0, 0, 0, 8, 136, 248, 1000), t, true}
		if p.r.Chance(75) { // a base that dies with the row
			rows[i].base = p.Cast(ir.IntToPtr, p.disguise(p.Cast(ir.PtrToInt, rows[i].base, ir.I32)), ir.Ptr)
		}
	}
	size := gen.Pick(p.r, 3, 4, 4, 7)
	for first := 0; first < 8; first += size {
		var groups [2][]*ir.Value
		for i := range 2 * size {
			address, align := p.element(rows[i/size], first+i%size)
			groups[i/size] = append(groups[i/size], p.Load(t, address, align))
		}
		for i, other := range p.order(size) {
			address, align := p.element(rows[2], first+i)
			p.Store(p.Binary(gen.Pick(p.r, ops...), groups[0][i], groups[1][other%size]), address, align)
		}
	}
}
