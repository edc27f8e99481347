package scevgen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (g *generator) elementType() *ir.Type {
	return pick(g, ir.I8, ir.I8, ir.I8, ir.I16, ir.I32, ir.I64, ir.ArrayType(3, ir.I8))
}

func (g *generator) gep(elem *ir.Type, base *ir.Value, indices ...*ir.Value) *ir.Value {
	v := g.b.GEP(elem, base, indices...)
	v.Flags = g.flagsFor(ir.GEP)
	return g.keep("addr", v)
}

func (g *generator) index() *ir.Value {
	switch g.weighted(45, 30, 25) {
	case 0:
		return g.anyInt()
	case 1:
		return g.convert(g.anyInt(), ir.I64)
	default:
		return g.small(ir.I64, -2, 9)
	}
}

// memory emits address arithmetic or an access.
func (g *generator) memory() {
	// Accesses mostly go through the first pointer parameter itself, which is in bounds.
	safe := g.find(g.pool, func(v *ir.Value) bool { return v.Op == ir.Param && v.Type == ir.Ptr })
	target := pick(g, safe, safe, g.pointer())
	switch g.weighted(30, 10, 14, 6, 16, 12, 10, 6) {
	case 0:
		g.gep(g.elementType(), g.pointer(), g.index())
	case 1:
		record := ir.StructType("", false, ir.I8, ir.ArrayType(4, ir.I16), ir.I32)
		g.gep(record, g.pointer(), g.index(), ir.Const(ir.I32, 1), g.index())
	case 2:
		address := g.keep("int", g.b.Cast(ir.PtrToInt, g.pointer(), pick(g, ir.I64, ir.I64, g.main)))
		if g.chance(50) {
			g.flagged(ir.Sub, address, g.keep("int", g.b.Cast(ir.PtrToInt, g.pointer(), address.Type)))
		}
	case 3:
		p, q := g.pointer(), g.pointer()
		g.keep("sel", g.b.Select(g.compare(g.anyPredicate(), p, q), p, q))
	case 4:
		g.load(target)
	case 5:
		store := g.b.Store(g.convert(g.anyInt(), pick(g, ir.I8, ir.I8, ir.I32)), target, 1)
		if g.chance(25) {
			store.Flags |= ir.Volatile // which is progress, so the loop need not end
		}
	case 6:
		g.access()
	default:
		if g.b.Block == g.f.Entry() {
			g.keep("slot", g.b.Alloca(ir.ArrayType(64, ir.I8), pick[uint64](g, 1, 4, 16)))
		}
	}
}

// access emits an address whose flags can be trusted. Its base is often defined later than its indices.
func (g *generator) access() {
	base := g.pointer()
	if g.chance(35) {
		first := g.find(g.pool, func(v *ir.Value) bool { return v.Op == ir.Param && v.Type == ir.Ptr })
		base = g.keep("base", g.b.Load(ir.Ptr, first, 1))
	}
	index := pick(g, g.f.Params[0], g.anyInt(), g.index())
	var address *ir.Value
	if g.chance(25) {
		address = g.gep(ir.ArrayType(4, g.elementType()), base, index, g.index())
	} else {
		address = g.gep(pick(g, ir.I8, ir.I16, ir.I32, g.elementType()), base, index)
	}
	g.observe(address, true)
}

func (g *generator) load(pointer *ir.Value) *ir.Value {
	t := pick(g, ir.I8, ir.I16, ir.I32)
	if g.main.Bits%8 == 0 && g.chance(70) {
		t = g.main
	}
	v := g.keep("loaded", g.b.Load(t, pointer, 1))
	if lo, hi := g.small(t, -1, 1), g.constant(t); g.chance(20) && !ir.Same(lo, hi) {
		bounds := &ir.Metadata{Fields: []ir.Field{{Value: lo}, {Value: hi}}}
		v.Meta = append(v.Meta, ir.Attachment{Kind: "range", Node: bounds})
		if g.chance(40) {
			v.Meta = append(v.Meta, ir.Attachment{Kind: "noundef", Node: &ir.Metadata{}})
		}
	}
	return v
}

// table adds a constant array whose entries are indices into it, and returns a function that emits a look-up.
func (g *generator) table(t *ir.Type, size int) func(index *ir.Value) *ir.Value {
	entries := make([]*ir.Value, size)
	stride := 1 + g.n(size-1)
	for i := range entries {
		entries[i] = ir.Const(t, int64((i+stride)%size))
	}
	array := ir.ArrayType(size, t)
	global := g.f.Module.NewGlobal(g.f.Name+".table", array, ir.AggregateOf(array, entries...))
	global.Constant = true
	return func(index *ir.Value) *ir.Value {
		slot := g.gep(array, global.Ref, ir.Const(ir.I64, 0), index)
		g.pool = g.pool[:len(g.pool)-1] // nothing may store to it
		return g.keep("entry", g.b.Load(t, slot, 1))
	}
}

// call emits a call that may never return, or one that lets a value be seen.
func (g *generator) call() {
	if g.chance(40) {
		g.b.Call(g.f.Module.Declare("may_not_return", ir.FuncType(ir.Void, false)))
		return
	}
	g.observe(g.anyInt(), g.chance(40))
}

// observe passes v to a function that always returns. If strict, poison in v is undefined behaviour, which is what
// lets an analysis believe the flags of v.
func (g *generator) observe(v *ir.Value, strict bool) {
	callee := g.f.Module.Declare("observe."+v.Type.String(), ir.FuncType(ir.Void, false, v.Type))
	if len(callee.Attrs) == 0 {
		callee.Attrs = ir.Attrs{{Name: "nounwind"}, {Name: "willreturn"}}
	}
	call := g.b.Call(callee, v)
	if strict {
		call.SetArgAttrs(0, ir.Attrs{{Name: "noundef"}})
	}
}

func (g *generator) assume(cond *ir.Value) { g.b.Intrinsic("assume", nil, ir.Void, cond) }
