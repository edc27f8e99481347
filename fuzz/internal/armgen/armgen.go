// Package armgen generates scalar functions for the ARM back end: shifts, rotates, masks, multiplies by constants
// and comparisons, nested in any order, as values and as addresses.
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

// Draw picks the instruction set, the environment and the optimisation level.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	cfg := pinned
	cfg.Triple = gen.Pick(r, "armv7a", "thumbv7a") + gen.Pick(r, "-unknown-linux-gnueabihf", "-unknown-none-eabi")
	if cfg.OptLevel == "" {
		cfg.OptLevel = gen.Pick(r, "", "", "", "", "3", "3", "1", "0")
	}
	return cfg
}

// cpus holds each of the three classes about equally often.
var cpus = [...]string{"generic", "cortex-a8", "cortex-a7", "cortex-a9", "cortex-a9", "cortex-a15", "swift", "swift"}

// program is a function under construction.
type program struct {
	*ir.Builder
	r *gen.Rand
	m *ir.Module
	f *ir.Func

	values   []*ir.Value // integers that dominate the insertion point
	buffers  []*ir.Value
	pointers []*ir.Value // that dominate the insertion point, and lie in the window of a buffer
	numbers  []*ir.Value // the large constants so far
	scratch  *ir.Value
	width    *ir.Type // of most arithmetic
	sharing  int      // the percentage of operands that are an earlier result
	shapes   [len(shapes)]int
	results  int // written to the output area so far
}

// Generate adds one function to m.
func (Generator) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	f := m.NewFunc(name, ir.FuncType(ir.Void, false))
	f.Attrs = ir.Attrs{{Name: "nounwind"}}
	if size := r.Weighted(94, 4, 2); size > 0 {
		f.Attrs = append(f.Attrs, []ir.Attr{{Name: "optsize"}, {Name: "minsize"}}[:size]...)
	}
	if cfg.CPU == "" {
		f.Attrs = append(f.Attrs, ir.Attr{Name: "target-cpu", Value: gen.Pick(r, cpus[:]...), Quoted: true})
	}
	p := &program{Builder: ir.At(f.NewBlock("entry")), r: r, m: m, f: f, width: ir.I32}
	p.sharing = gen.Pick(r, 0, 10, 25, 40)
	if r.Feature("widths") && r.Chance(20) {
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
			gen.Pick(r, p.conditional, p.conditional, p.loop)()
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
	switch p.r.Weighted(56, 64, 48, 22, 9, 1) {
	case 0:
		return ir.I8
	case 1:
		return ir.I16
	case 2:
		return ir.I64
	case 3:
		return ir.IntType(p.r.Between(2, 31))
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
			t = gen.Pick(p.r, ir.I8, ir.I16)
		}
		v := p.f.AddParam(string(rune('a'+i)), t)
		if (t == ir.I8 || t == ir.I16) && p.r.Chance(70) {
			p.f.ParamAttrs[v.Index] = ir.Attrs{{Name: gen.Pick(p.r, "zeroext", "signext")}}
		}
		p.values = append(p.values, v)
	}
}

func (p *program) statement() {
	switch p.r.Weighted(38, 25, 15, 15, 9, 2) {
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
	default:
		p.call()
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

// scope runs emit, and then forgets what it defined, since that does not dominate what follows.
func (p *program) scope(emit func()) {
	values, pointers := len(p.values), len(p.pointers)
	emit()
	p.values, p.pointers = p.values[:values], p.pointers[:pointers]
}

// conditional runs statements on one or both sides of a branch. Earlier results may get their first use there.
func (p *program) conditional() {
	cond := p.condition(2)
	if p.r.Chance(15) {
		cond = p.Binary(gen.Pick(p.r, ir.And, ir.Or), cond, p.condition(1))
	}
	sides := []*ir.Block{p.f.NewBlock(""), p.f.NewBlock("")}
	p.CondBr(cond, sides[0], sides[1])
	var results []*ir.Value
	for i, side := range sides {
		p.Block = side
		p.scope(func() {
			if i == 0 || p.r.Chance(30) {
				p.statement()
				if len(p.pointers) > 0 && p.r.Chance(50) {
					p.store(p.nearby())
				}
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
	gen.Pick(p.r, p.load, p.load, p.store)(gen.Pick(p.r, at, next))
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

// drain stores every result that nothing uses yet, except spared, after the window of the first buffer.
func (p *program) drain(spared *ir.Value) {
	for _, v := range p.values {
		if v.IsInstr() && v != spared && len(v.Uses()) == 0 {
			p.Store(v, p.offsetBy(p.buffers[0], int64(window+16+16*p.results)), 4)
			p.results++
		}
	}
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
