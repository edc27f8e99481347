package optimizer

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// pointers are addresses that share a base or an index, and are compared, subtracted or accessed: what is merged,
// split into a variable and a constant part, or told apart by alias analysis.
func (p *program) pointers() {
	p.Style.Sharing, p.Style.Recurrence = 35, 50
	p.ints[1] = p.Word
	address := func() *ir.Value { return p.pointer(p.Between(1, 2)) }
	switch p.Weighted(25, 15, 20, 40) {
	case 0:
		other := gen.Pick(p, p.pointer(0), p.pointer(1), address(), ir.ZeroOf(ir.Ptr))
		p.observe(p.Test(gen.Pick(p, ir.EQ, p.Predicate()), address(), other))
	case 1:
		t := gen.Pick(p, p.Word, p.Word, p.int())
		distance := p.Op(ir.Sub, p.Cast(ir.PtrToInt, address(), t), p.Cast(ir.PtrToInt, p.pointer(p.Intn(3)), t))
		p.observe(gen.Pick(p, distance, p.compare(distance, 0), p.Op(ir.AShr, distance, p.Small(t, 1, 3))))
	case 2:
		p.observe(address())
		if p.Chance(50) {
			p.observe(address())
		}
	default:
		t := p.int()
		for range p.Between(2, 4) {
			if p.Chance(50) {
				p.Store(p.invariant(t), address(), 1)
			} else {
				p.observe(p.Load(t, address(), 1))
			}
		}
	}
}

func (p *program) pointer(depth int) *ir.Value {
	if v := p.Earlier(ir.Ptr); v != nil && (depth == 0 && p.Chance(85) || p.Chance(10)) {
		return v
	}
	if depth == 0 {
		return p.Keep(p.array(10))
	}
	base := p.pointer(depth - 1)
	var v *ir.Value
	switch p.Weighted(62, 22, 10, 6) {
	case 0:
		v = p.GEP(gen.Pick(p, ir.I8, ir.I8, p.ints[0], p.ints[0], ir.ArrayType(3, p.ints[0])), base, p.index())
	case 1:
		v = p.GEP(ir.ArrayType(p.Between(2, 4), p.ints[0]), base, gen.Pick(p, gen.Const(p.Word, 0), p.index()), p.index())
	case 2:
		return p.Keep(p.either(p.tree(ir.I1, p.Intn(2)), base, p.pointer(p.Intn(2))))
	default:
		return p.Keep(p.Intrinsic("ptrmask", []*ir.Type{ir.Ptr, p.Word}, ir.Ptr, base, gen.Const(p.Word, -2<<p.Intn(5))))
	}
	if v.Flags = p.DrawFlags(ir.GEP, 60); v.Flags.Has(ir.InBounds) {
		v.Flags |= ir.NUSW
	}
	return p.Keep(v)
}

// index returns a constant, or a few linear steps and changes of width away from a variable that others use too.
func (p *program) index() *ir.Value {
	if p.Chance(25) {
		return gen.Pick(p, p.Small(p.Word, -4, 8), p.Small(p.Word, 0, 16), p.coefficient(p.Word))
	}
	v := p.tree(p.int(), 0)
	for range p.Weighted(20, 40, 30, 10) {
		switch t := v.Type; p.Weighted(50, 20, 10, 20) {
		case 0:
			op := gen.Pick(p, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Or, ir.Xor)
			v = p.Exact(op, v, gen.Pick(p, p.Small(t, -3, 8), p.coefficient(t), p.tree(t, 0)), p.DrawFlags(op, 60))
		case 1:
			op := gen.Pick(p, ir.Mul, ir.Shl, ir.Shl, ir.AShr, ir.UDiv)
			v = p.Exact(op, v, p.Small(t, 1, 4), p.DrawFlags(op, 60))
		case 2:
			v = p.Op(ir.Sub, p.Small(t, 0, 4), v)
		default:
			v = p.Convert(v, gen.Pick(p, p.int(), ir.I32))
		}
		p.Keep(v)
	}
	if p.Chance(85) {
		return p.Convert(v, p.Word)
	}
	return v
}
