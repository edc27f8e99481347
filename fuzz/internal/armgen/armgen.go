// Package armgen generates scalar functions for the ARM back end: shifts, rotates, masks, multiplies by constants
// and comparisons, nested in any order, as values and as addresses; the idioms that combines and instruction patterns
// look for, exact or nearly so; and groups of accesses that can be merged.
//
// Every access stays in the first bytes of a pointer argument, whatever its offset computes, so nearly every function
// can be executed.
package armgen

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Generator is the gen.Generator of the arm component.
type Generator struct{}

// program is a function under construction.
type program struct {
	*ir.Builder
	r *gen.Rand
	m *ir.Module
	f *ir.Func

	values     []*ir.Value // integers that dominate the insertion point
	buffers    []*ir.Value
	pointers   []*ir.Value // that dominate the insertion point, and lie in the window of a buffer
	numbers    []*ir.Value // the large constants so far
	scratch    *ir.Value
	width      *ir.Type // of most arithmetic
	sharing    int      // the percentage of operands that are an earlier result
	recurrence int      // the percentage of large constants that repeat an earlier one
	promising  int      // the percentage of operations with a flag such as nsw
	shapes     [len(shapes)]int
	branching  bool // the insertion point is on one side of a branch
	results    int  // written to the output area so far
}

// Generate adds one function to m.
func (Generator) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	f := m.NewFunc(name, ir.FuncType(ir.Void, false))
	f.Attrs = attributes(r, cfg)
	p := &program{Builder: ir.At(f.NewBlock("entry")), r: r, m: m, f: f, width: ir.I32}
	p.sharing = gen.Pick(r, 0, 10, 25, 40)
	p.recurrence, p.promising = gen.Pick(r, 5, 12, 12, 60), gen.Pick(r, 0, 3, 3, 20)
	if r.Feature("widths") && r.Chance(24) {
		p.width = p.otherWidth()
	}
	for i, s := range shapes {
		if s.name == "" || r.Feature(s.name) {
			p.shapes[i] = s.weight
		}
	}
	p.parameters()
	for range 1 + r.Weighted(40, 35, 20, 5) {
		if r.Feature("flow") && r.Chance(12) {
			[]func(){p.conditional, p.loop, p.multiway}[r.Weighted(62, 34, 4)]()
		} else {
			p.statement()
		}
	}
	if len(p.pointers) > 0 && r.Feature("flow") && r.Chance(15) {
		p.conditional()
	}
	p.finish()
	return f
}

func (p *program) otherWidth() *ir.Type {
	switch p.r.Weighted(48, 56, 52, 32, 11, 1) {
	case 0:
		return ir.I8
	case 1:
		return ir.I16
	case 2:
		return ir.I64
	case 3:
		return ir.IntType(p.r.Between(2, gen.Pick(p.r, 7, 31, 31)))
	case 4:
		return ir.IntType(p.r.Between(33, 63))
	}
	return ir.IntType(gen.Pick(p.r, 65, 96, 128))
}

func (p *program) parameters() {
	for i := range 1 + p.r.Intn(2) {
		p.buffers = append(p.buffers, p.f.AddParam(string(rune('p'+i)), ir.Ptr))
	}
	count := p.r.Between(2, 3)
	if p.r.Chance(6) {
		count += 3
	}
	for i := range count {
		t := ir.I32
		if p.width.Bits <= 64 && p.r.Chance(60) {
			t = p.width
		} else if p.r.Chance(10) {
			t = gen.Pick(p.r, ir.I8, ir.I8, ir.I16, ir.I16, ir.I1)
		}
		v := p.f.AddParam(string(rune('a'+i)), t)
		if (t == ir.I1 || t == ir.I8 || t == ir.I16) && p.r.Chance(70) {
			p.f.ParamAttrs[v.Index] = ir.Attrs{{Name: gen.Pick(p.r, "zeroext", "signext")}}
		}
		p.values = append(p.values, v)
	}
}

func (p *program) statement() {
	switch p.r.Weighted(26, 18, 10, 13, 8, 2, 28, 12) {
	case 0:
		p.value(p.width, p.r.Between(2, 3))
	case 1:
		p.load(p.address())
	case 2:
		p.store(p.address())
	case 3:
		p.indexed()
	case 4:
		p.keep(p.Binary(p.aluOp(), p.contender(p.width), p.contender(p.width)))
	case 5:
		p.call()
	case 6:
		p.keep(p.idiom(p.width, p.r.Weighted(75, 25)))
	default:
		kinds := [...]func(){p.adjacent, p.update, p.overlap, p.local, p.blockMove, p.crowd}
		kinds[p.r.Weighted(52, 16, 16, 7, 4, 5)]()
	}
}

// call passes values to a helper, some of them on the stack.
func (p *program) call() {
	helper := p.m.NewFunc(fmt.Sprintf("%s.helper%d", p.f.Name, p.f.NumValues()), ir.FuncType(ir.I32, false))
	helper.Linkage, helper.Attrs = "internal", p.f.Attrs.With(ir.Attr{Name: "noinline"})
	body, sum := ir.At(helper.NewBlock("entry")), ir.Const(ir.I32, 1)
	var args []*ir.Value
	for range p.r.Between(1, 6) {
		t := gen.Pick(p.r, ir.I32, ir.I32, ir.I32, ir.I8, ir.I16, ir.I64)
		args = append(args, p.value(t, p.r.Intn(2)))
		term := body.Resize(helper.AddParam("", t), ir.I32, p.r.Chance(50))
		sum = body.Binary(ir.Xor, body.Binary(ir.Mul, sum, ir.Const(ir.I32, 33)), term)
	}
	body.Ret(sum)
	p.keep(p.Call(helper, args...))
}

// drain outputs every result that nothing uses yet, except spared.
func (p *program) drain(spared *ir.Value) {
	for _, v := range p.values {
		if v.IsInstr() && v != spared && len(v.Uses()) == 0 {
			p.output(v)
		}
	}
}

// output stores v after the window of the first buffer.
func (p *program) output(v *ir.Value) {
	p.Store(v, p.offsetBy(p.buffers[0], int64(window+16+16*p.results)), 4)
	p.results++
}

func (p *program) finish() {
	last := slices.IndexFunc(p.values, func(v *ir.Value) bool {
		return v.IsInstr() && len(v.Uses()) == 0 && v.Type.Bits <= 64
	})
	if last < 0 {
		p.drain(nil)
		p.Ret()
		return
	}
	result := p.values[last]
	p.drain(result)
	p.f.SetResult(result.Type)
	if (result.Type == ir.I8 || result.Type == ir.I16) && p.r.Chance(60) {
		p.f.RetAttrs = ir.Attrs{{Name: gen.Pick(p.r, "zeroext", "signext")}}
	}
	p.Ret(result)
}
