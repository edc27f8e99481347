package scalars

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// row is adjacent elements, which a compiler may merge into wider accesses, pairs or block transfers.
type row struct {
	base    *ir.Value
	start   int // bytes from base
	t       *ir.Type
	aligned bool // base is aligned to a word, or to a double
}

func (p *program) row(t *ir.Type) row {
	if p.Chance(15) {
		return row{base: p.address(), t: t}
	}
	return row{p.Buffer(), 4 * p.Weighted(50, 20, 10, 10, 10), t, p.Chance(75)}
}

func (p *program) element(r row, i int) (address *ir.Value, align uint64) {
	offset := r.start + i*r.t.Bits/8
	if align = 1; r.aligned {
		limit := 4 + gen.When(r.t == ir.Double || p.Word.Bits > 32, 4) // or a double would pass through integer registers
		align = uint64((offset | limit) & -(offset | limit))
	}
	return p.Offset(r.base, offset), align
}

func (p *program) loadElement(r row, i int) *ir.Value {
	address, align := p.element(r, i)
	return p.Rarely(p.Load(r.t, address, align))
}

func (p *program) storeElement(r row, i int, v *ir.Value) {
	address, align := p.element(r, i)
	p.Rarely(p.Store(v, address, align))
}

// order returns the positions of count elements: rising, falling, shuffled, or with a gap.
func (p *program) order(count int) []int {
	order := p.Perm(count)
	switch p.Weighted(55, 25, 12, 8) {
	case 0:
		slices.Sort(order)
	case 1:
		slices.Sort(order)
		slices.Reverse(order)
	case 2:
		order[0] = p.Intn(count + 1)
	}
	return order
}

// adjacent makes a few accesses to one row, and may then step past it.
func (p *program) adjacent() {
	r := p.row(gen.Pick(p, ir.I8, ir.I8, ir.I16, ir.I16, ir.I32, p.Word))
	most := 2 * p.Word.Bits
	count := min(gen.Pick(p, 2, 2, 3, 4, 4, p.Word.Bits/8), most/r.t.Bits+p.Intn(3))
	whole := ir.IntType(min(gen.Pick(p, count*r.t.Bits, max(count*r.t.Bits, 32)), most))
	switch p.Weighted(28, 24, 14, 14, 20) {
	case 0:
		p.assemble(r, whole, p.order(min(count, whole.Bits/r.t.Bits)))
	case 1:
		p.scatter(r, whole, p.order(min(count, whole.Bits/r.t.Bits)))
	case 2:
		for _, i := range p.order(count) {
			p.storeElement(r, i, gen.Pick(p, p.Immediate(r.t), gen.Const(r.t, 0)))
		}
	case 3:
		if r.t == ir.I32 && p.Chance(25) {
			r.t = ir.Float
		}
		p.copyRow(r, p.row(r.t), count)
	default:
		p.transferRow(r, count, p.Chance(50))
	}
	if p.Chance(25) {
		next, _ := p.element(r, gen.Pick(p, count, count, 0, 1, -count))
		p.Keep(p.Cast(ir.PtrToInt, next, p.Word))
	}
}

// transferRow loads or stores unrelated values.
func (p *program) transferRow(r row, count int, stores bool) {
	for _, i := range p.order(count) {
		switch {
		case !stores:
			p.Keep(p.loadElement(r, i))
		case p.Chance(15):
			p.storeElement(r, i, p.Immediate(r.t))
		default:
			p.storeElement(r, i, p.Subexpression(r.t, p.Weighted(60, 40)))
		}
	}
}

// nearly returns v, except for one piece in a few.
func (p *program) nearly(v *ir.Value) *ir.Value {
	if p.Chance(12) {
		return p.Disturb(v)
	}
	return v
}

// assemble loads the pieces of one value, each alone or as the lanes of a vector. A store may come in between.
func (p *program) assemble(r row, whole *ir.Type, order []int) {
	source := func(at int) *ir.Value { return p.loadElement(r, at) }
	if p.Target.Has(profile.Vectors) && p.mix.affine > 0 && p.Chance(35) {
		address, align := p.element(r, 0)
		lanes := p.Load(ir.VectorType(gen.PowerOfTwo(len(order)+1), r.t), address, align)
		source = func(at int) *ir.Value { return p.Emit(ir.ExtractElement, r.t, lanes, gen.Const(ir.I64, at)) }
		if p.Chance(60) {
			p.store(r.base)
		}
		if p.Chance(60) {
			p.Output(lanes)
		}
	}
	var sum *ir.Value
	for i, at := range order {
		piece := p.Resize(p.nearly(source(at)), whole, p.Chance(10))
		if i == 0 {
			sum = piece
			continue
		}
		sum = p.Binary(ir.Or, sum, p.nearly(p.Binary(ir.Shl, piece, gen.Const(whole, i*r.t.Bits))))
		if p.Chance(4) {
			p.store(r.base)
		}
	}
	p.Keep(sum)
}

// scatter stores the pieces of one value. Some are cut from a narrower or wider copy of it.
func (p *program) scatter(r row, whole *ir.Type, order []int) {
	x := p.Subexpression(whole, p.Intn(2))
	for i, at := range order {
		piece := p.nearly(x)
		if p.Chance(25) {
			piece = p.Resize(piece, ir.IntType(min(i*r.t.Bits+p.Between(2, 2*r.t.Bits), 2*p.Word.Bits)), p.Chance(50))
		}
		if i > 0 {
			piece = p.Binary(gen.Pick(p, ir.LShr, ir.LShr, ir.AShr), piece, gen.Const(piece.Type, i*r.t.Bits))
		}
		p.storeElement(r, at, p.Resize(piece, r.t, false))
	}
}

// copyRow loads elements and stores them, all loads first or one by one.
func (p *program) copyRow(from, to row, count int) {
	order, together := p.order(count), p.Chance(70)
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

var updates = []gen.Idioms{gen.ParseIdioms("", 1, `
	(alu x y) (alu x k) (plus x 1) (neg x) (not x) (shift x a) (rotate x n) (logic x (shl 1 n)) (plus (plus x y) c)`)}

// update changes a value in memory, or part of it.
func (p *program) update() {
	r := p.row(gen.Pick(p, ir.I32, ir.I32, ir.I16, ir.I64, ir.IntType(24), ir.IntType(48), p.Style.Main))
	if r.t.Bits%8 != 0 || r.t == ir.I8 {
		r.t = ir.I32
	}
	v, mask := p.loadElement(r, 0), p.Field(r.t)
	if bytes := r.t.Bits / 8; p.Chance(60) {
		mask = ir.LowBits(r.t.Bits, 8*p.Between(1, bytes/2)).Shl(8 * p.Intn(bytes))
	}
	if p.Chance(20) {
		p.store(p.Nearby())
	}
	switch p.Weighted(35, 25, 40, 2*p.mix.decision) {
	case 0:
		v = p.Binary(gen.Pick(p, ir.Or, ir.Xor, ir.Add), v, ir.IntConst(mask.And(p.Int(r.t.Bits).Not())))
	case 1:
		v = p.Binary(ir.And, v, ir.IntConst(mask.Not()))
	case 2:
		moved := p.Binary(ir.Shl, p.Leaf(r.t), gen.Const(r.t, mask.TrailingZeros()))
		kept := p.Binary(ir.And, v, ir.IntConst(mask.Not()))
		v = p.Binary(ir.Or, kept, p.Binary(ir.And, moved, p.nearly(ir.IntConst(mask))))
	default: // an instruction that works on memory may also set the flags for a test
		if v = p.IdiomOn(updates, v); p.Chance(40) {
			p.Keep(p.Test(p.Predicate(), v, gen.Const(r.t, 0)))
		}
	}
	p.storeElement(r, 0, v)
}

// overlap makes accesses of different sizes to the same few bytes, which a compiler forwards or drops.
func (p *program) overlap() {
	base := p.Nearby()
	p.store(base)
	for range p.Between(1, 2) {
		gen.Pick(p, p.load, p.load, p.store)(p.Offset(base, p.Weighted(55, 15, 20, 10)))
	}
}

// crowd combines two rows into a third, a group of elements at a time. That keeps many values alive, and makes several
// block transfers from each base.
func (p *program) crowd() {
	t, ops := p.Word, []ir.Op{ir.Add, ir.Sub, ir.Xor}
	if p.Target.Has(profile.FloatVectors) && p.Chance(65) { // a lesser unit may lack doubles
		t, ops = gen.Pick(p, ir.Float, ir.Double, ir.Double), []ir.Op{ir.FAdd, ir.FSub, ir.FMul}
	}
	var rows [3]row
	for i := range rows {
		rows[i] = row{p.Buffer(), gen.Pick(p, 0, 0, 0, 8, 136, 248, 1000), t, true}
		if p.Chance(75) { // a base that dies with the row
			rows[i].base = p.Cast(ir.IntToPtr, p.Opaque(p.Cast(ir.PtrToInt, rows[i].base, p.Word)), ir.Ptr)
		}
	}
	size := gen.Pick(p, 3, 4, 4, 7)
	for first := 0; first < 8; first += size {
		var groups [2][]*ir.Value
		for i := range 2 * size {
			address, align := p.element(rows[i/size], first+i%size)
			groups[i/size] = append(groups[i/size], p.Load(t, address, align))
		}
		for i, other := range p.order(size) {
			address, align := p.element(rows[2], first+i)
			p.Store(p.Binary(gen.Pick(p, ops...), groups[0][i], groups[1][other%size]), address, align)
		}
	}
}
