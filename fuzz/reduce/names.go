package reduce

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// withCleanNames returns a copy whose names say what each thing is: @f, %loop, %p, %x, %phi, %add.
func withCleanNames(original *ir.Module) *ir.Module {
	m := original.Clone()
	symbols := namer{}
	for _, f := range m.Definitions() {
		if f.Comdat == "" && f.Name != "main" { // which is run as a whole program
			f.Rename(symbols.next("f"))
		}
		nameLocals(f)
	}
	for _, g := range m.Globals {
		if g.Comdat == "" && g.Linkage != "appending" {
			g.Rename(symbols.next("g"))
		}
	}
	return m
}

func nameLocals(f *ir.Func) {
	names := namer{}
	for _, param := range f.Params {
		switch {
		case param.Type.Scalar().IsPointer():
			param.Name = names.next("p")
		case param.Type.Scalar() == ir.I1:
			param.Name = names.next("c")
		default:
			param.Name = names.next("x")
		}
	}
	loops := ir.Loops(ir.Dominators(f))
	for i, b := range f.Blocks {
		switch loop := loops.Of(b); {
		case i == 0:
			b.Name = "entry"
		case loop != nil && loop.Header == b:
			b.Name = names.next("loop")
		case len(b.Succs()) == 0:
			b.Name = names.next("exit")
		default:
			b.Name = names.next("bb")
		}
		for v := range b.Instrs() {
			if v.Type != ir.Void {
				v.Name = names.next(stem(v))
			}
		}
	}
}

func stem(v *ir.Value) string {
	switch v.Op {
	case ir.GEP:
		return "gep"
	case ir.ICmp, ir.FCmp:
		return "cmp"
	case ir.ExtractElement, ir.ExtractValue:
		return "extract"
	case ir.InsertElement, ir.InsertValue:
		return "insert"
	case ir.ShuffleVector:
		return "shuffle"
	}
	return v.Op.String()
}

type namer map[string]int

func (n namer) next(stem string) string {
	if n[stem]++; n[stem] == 1 {
		return stem
	}
	return stem + strconv.Itoa(n[stem])
}
