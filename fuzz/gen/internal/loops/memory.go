package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (g *generator) elementType() *ir.Type {
	return gen.Pick(g, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64, ir.ArrayType(3, ir.I8))
}

func (g *generator) gep(elem *ir.Type, base *ir.Value, indices ...*ir.Value) *ir.Value {
	v := g.GEP(elem, base, indices...)
	v.Flags = g.DrawFlags(ir.GEP, g.Style.Promises)
	return g.keep(v)
}

func (g *generator) index() *ir.Value {
	switch g.Weighted(45, 30, 25) {
	case 0:
		return g.AnyInt()
	case 1:
		return g.Convert(g.AnyInt(), ir.I64)
	default:
		return g.Small(ir.I64, -2, 9)
	}
}

// safePointer returns a parameter, which unlike what is computed from one is in bounds.
func (g *generator) safePointer() *ir.Value {
	return g.Find(g.Pool, func(v *ir.Value) bool { return v.Op == ir.Param && v.Type == ir.Ptr })
}

// memory emits address arithmetic or an access.
func (g *generator) memory() {
	safe := g.safePointer()
	target := gen.Pick(g, safe, safe, g.pointer())
	switch g.Weighted(30, 10, 14, 6, 16, 12, 10, 6) {
	case 0:
		g.gep(g.elementType(), g.pointer(), g.index())
	case 1:
		record := ir.StructType("", false, ir.I8, ir.ArrayType(4, ir.I16), ir.I32)
		g.gep(record, g.pointer(), g.index(), ir.Const(ir.I32, 1), g.index())
	case 2:
		address := g.keep(g.Cast(ir.PtrToInt, g.pointer(), gen.Pick(g, ir.I64, ir.I64, g.Style.Main)))
		if g.Chance(50) {
			g.Op(ir.Sub, address, g.keep(g.Cast(ir.PtrToInt, g.pointer(), address.Type)))
		}
	case 3:
		p, q := g.pointer(), g.pointer()
		g.keep(g.Select(g.Test(g.Predicate(), p, q), p, q))
	case 4:
		g.load(target)
	case 5:
		store := g.Store(g.Convert(g.AnyInt(), gen.Pick(g, ir.I8, ir.I8, ir.I32)), target, 1)
		store.Flags = gen.Sometimes(g, 25, ir.Volatile, 0) // which is progress, so the loop need not end
	case 6:
		g.access()
	default:
		if g.Block == g.Func.Entry() {
			g.keep(g.Alloca(ir.ArrayType(64, ir.I8), gen.Pick[uint64](g, 1, 4, 16)))
		}
	}
}

// access emits an address whose flags can be trusted. Its base is often defined later than its indices.
func (g *generator) access() {
	base := g.pointer()
	if g.Chance(35) {
		base = g.keep(g.Load(ir.Ptr, g.safePointer(), 1))
	}
	index := gen.Pick(g, g.Func.Params[0], g.AnyInt(), g.index())
	var address *ir.Value
	if g.Chance(25) {
		address = g.gep(ir.ArrayType(4, g.elementType()), base, index, g.index())
	} else {
		address = g.gep(gen.Pick(g, ir.I8, ir.I16, ir.I32, g.elementType()), base, index)
	}
	g.Observe(address, true)
}

func (g *generator) load(pointer *ir.Value) {
	t := gen.Pick(g, ir.I8, ir.I16, ir.I32)
	if g.Style.Main.Bits%8 == 0 && g.Chance(70) {
		t = g.Style.Main
	}
	v := g.keep(g.Load(t, pointer, 1))
	if lo, hi := g.Small(t, -1, 1), g.Constant(t); g.Chance(20) && !ir.Same(lo, hi) {
		bounds := &ir.Metadata{Fields: []ir.Field{{Value: lo}, {Value: hi}}}
		v.Meta = append(v.Meta, ir.Attachment{Kind: "range", Node: bounds})
		if g.Chance(40) {
			v.Meta = append(v.Meta, ir.Attachment{Kind: "noundef", Node: &ir.Metadata{}})
		}
	}
}

// table adds a constant array whose entries are indices into it, and returns a function that emits a look-up.
func (g *generator) table(t *ir.Type, size int) func(index *ir.Value) *ir.Value {
	stride := 1 + g.Intn(size-1)
	table := g.Table(t, size, func(i int) *ir.Value { return gen.Const(t, (i+stride)%size) })
	return func(index *ir.Value) *ir.Value {
		slot := g.gep(ir.ArrayType(size, t), table, ir.Const(ir.I64, 0), index)
		g.Pool = g.Pool[:len(g.Pool)-1] // nothing may store to it
		return g.keep(g.Load(t, slot, 1))
	}
}

// call emits a call that may never return, or one that lets a value be seen.
func (g *generator) call() {
	if g.Chance(40) {
		g.CallNamed("may_not_return", ir.Void)
		return
	}
	g.Observe(g.AnyInt(), g.Chance(40))
}
