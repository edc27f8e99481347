package optimizer

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// bytes puts words together and takes them apart, and looks things up in tables.
func (p *program) bytes() {
	[]func(){p.joinLoads, p.splitStores, p.lookUp, p.equalFields, p.narrowed}[p.Weighted(40, 20, 20, 8, 12)]()
}

// pieces calls each, in any order, with the type, the address and the position in a word of neighbouring pieces of
// memory. Now and then a call, or a store that may hit one of them, comes in between.
func (p *program) pieces(each func(word, piece *ir.Type, at, shift *ir.Value)) {
	base, uneven := p.array(40), p.Chance(30)
	sizes, total := make([]int, gen.Pick(p, 2, 2, 3, 4, 4)), 0
	for i, size := 0, p.Between(1, 2); i < len(sizes); i++ {
		if sizes[i] = size; uneven {
			sizes[i] = p.Between(1, 3)
		}
		total += sizes[i]
	}
	word := ir.IntType(4 * gen.PowerOfTwo(total) << p.Weighted(gen.When(total > 3, 12), 70, 18))
	first, backward := gen.Pick(p, 0, p.Intn(9)), p.Chance(15)
	shuffled := p.Perm(len(sizes))
	for n, inOrder := 0, p.Chance(60); n < len(sizes); n++ {
		i, offset := shuffled[n], 0
		if inOrder {
			i = n
		}
		for _, size := range sizes[:i] {
			offset += size
		}
		position := offset
		if backward != p.Layout.BigEndian {
			position = total - offset - sizes[i]
		}
		each(word, ir.IntType(8*sizes[i]), p.Offset(base, first+offset), gen.Const(word, 8*position))
		switch p.Weighted(75, 17, 8) {
		case 1:
			p.Store(p.invariant(ir.I8), p.Offset(gen.Pick(p, base, p.array(0)), first+p.Intn(total)), 1)
		case 2:
			p.CallNamed("unknown.effect", ir.Void)
		}
	}
}

func (p *program) joinLoads() {
	var parts []*ir.Value
	p.pieces(func(word, piece *ir.Type, at, shift *ir.Value) {
		v := p.Resize(p.Load(piece, at, 1), word, false)
		if !shift.Int.IsZero() {
			v = p.Op(ir.Shl, v, shift)
		}
		parts = append(parts, v)
	})
	if p.Chance(40) {
		slices.Reverse(parts)
	}
	for _, part := range parts[1:] {
		parts[0] = p.Op(ir.Or, parts[0], part)
	}
	p.observe(parts[0])
}

func (p *program) splitStores() {
	var whole *ir.Value
	p.pieces(func(word, piece *ir.Type, at, shift *ir.Value) {
		if whole == nil {
			whole = p.argument(word)
		}
		v := whole
		if !shift.Int.IsZero() {
			v = p.Op(ir.LShr, v, shift)
		}
		p.Store(p.Resize(v, piece, false), at, 1)
	})
}

// equalFields compares two records piece by piece, and stops at the first difference.
func (p *program) equalFields() {
	record := ir.Attr{Name: "dereferenceable", Value: "32"}
	base, other, unequal := p.Param(ir.Ptr, record), p.Param(ir.Ptr, record), p.NewJoin("done")
	p.arrays = append(p.arrays, base)
	var same *ir.Value
	p.pieces(func(_, piece *ir.Type, at, _ *ir.Value) {
		if same != nil {
			p.ProceedIf(same, unequal)
		}
		here, there := at, other
		if at.Op == ir.GEP {
			here, there = p.GEP(ir.I8, at.Args[0], at.Args[1]), p.GEP(ir.I8, other, at.Args[1])
		}
		same = p.Test(ir.EQ, p.Load(piece, here, 1), p.Load(piece, there, 1))
	})
	inputs := slices.Repeat([]*ir.Value{ir.Bool(false)}, len(unequal.Edges))
	p.Jump(unequal)
	p.Enter(unequal)
	p.observe(p.Merge(unequal, ir.I1, append(inputs, same)...))
}

// lookUp reads a table with few distinct entries, which LLVM turns into tests of the index.
func (p *program) lookUp() {
	t, length := p.int(), p.Between(2, 16)
	values, period := []*ir.Value{p.constant(t), p.constant(t), p.constant(t)}, gen.Pick(p, 1, 2, 4, 0, 0)
	base := p.Table(t, length, func(i int) *ir.Value {
		if period == 0 {
			return values[p.Weighted(60, 30, 10)]
		}
		return values[i%period%len(values)]
	})
	index := p.argument(gen.Pick(p, p.Word, p.int()))
	if p.Chance(60) {
		index = p.Masked(index, gen.PowerOfTwo(length+1)/2-1)
	}
	stride := gen.Pick(p, t, t, t, ir.I8, ir.ArrayType(p.Between(2, 3), t))
	at := p.element(stride, p.Offset(base, gen.Pick(p, 0, 0, p.Intn(5))), index)
	v := p.Load(gen.Pick(p, t, t, t, p.int()), at, gen.Pick(p, 1, p.natural(stride)))
	if p.Chance(60) {
		v = p.Test(p.Predicate(), v, p.Resize(gen.Pick(p, values...), v.Type, false))
	}
	p.observe(v)
}

// narrowed computes in a wide type what may fit a narrow one.
func (p *program) narrowed() {
	narrow := p.ints[0]
	wide := ir.IntType(2 * narrow.Bits)
	p.ints[1] = wide
	p.source = func(t *ir.Type) *ir.Value {
		if !t.IsInt() {
			return p.argument(t)
		}
		return p.Resize(p.argument(gen.Pick(p, narrow, narrow, ir.I8)), t, p.Chance(35))
	}
	p.observe(p.Flagged(p.Cast(ir.Trunc, p.tree(wide, p.Between(2, 3)), narrow), p.Style.Promises/2))
}
