// Package mvegen generates vector loops with gathers and scatters, and varies all that MVE's lowering assumes.
//
// Every vector of offsets is built together with bounds on its lanes. An access then places its base so that all
// lanes stay inside the buffer, which keeps runs free of undefined behaviour without masking the offsets: a mask
// would hide the very arithmetic that the pass matches.
package mvegen

import (
	"cmp"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Generator implements gen.Generator.
type Generator struct{}

const (
	bufferBytes = 4096 // behind each pointer argument
	maxTrips    = 4
	// Results go to the output buffer, in a row for each iteration with a slot for each value.
	slotBytes = 64
	rowSlots  = 12
)

// Draw picks the float ABI and the optimisation level.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	pinned.Triple = gen.Pick(r, "thumbv8.1m.main-none-eabi", "thumbv8.1m.main-none-eabihf")
	pinned.OptLevel = cmp.Or(pinned.OptLevel, gen.Pick(r, "2", "2", "2", "3", "3", "3", "1", "0"))
	return pinned
}

// program is one function in the making.
type program struct {
	r     *gen.Rand
	f     *ir.Func
	b     *ir.Builder // where code goes now
	entry *ir.Builder // where values go that must be available everywhere
	lanes int
	// computes is set if the program also has contiguous accesses, reductions and arithmetic on its data.
	computes  bool
	hasFloats bool // the core has floating-point vectors

	src, dst, aux, out *ir.Value
	scalars            []*ir.Value
	vector             *ir.Value // an argument of the index type, or nil
	table              *ir.Global

	index    *ir.Type // of the arithmetic on offsets
	unit     int64    // that starts, steps and addends are multiples of, to allow indexing by bytes
	scope    scope
	slots    int
	accesses int
}

// scope is what is available at the point where code goes now.
type scope struct {
	loop      *loop // the innermost, or nil
	offsets   []bounded
	addresses []address
	data      []*ir.Value
	// conditional is set where not every iteration of the loop gets to.
	conditional bool
}

// Generate adds a function with one or two loop nests, or with none.
func (Generator) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	p := &program{r: r, f: m.NewFunc(name, ir.FuncType(ir.Void, false))}
	p.lanes = []int{4, 8, 16, 2}[r.Weighted(72, 17, 10, 1)]
	if p.computes = r.Chance(40); p.computes {
		p.lanes = []int{4, 8, 16, 2}[r.Weighted(48, 29, 19, 4)]
	}
	p.index = ir.VectorType(p.lanes, p.indexElement())
	p.unit = gen.Pick[int64](r, 1, 1, 1, 1, 2, 4, 4)
	p.declare(cfg)

	p.b = ir.At(p.f.NewBlock("entry"))
	first := p.f.NewBlock("start")
	p.entry = ir.Before(p.b.Br(first))
	p.b = ir.At(first)
	if r.Chance(12) || p.computes && r.Chance(20) {
		p.statements(r.Between(1, 3))
	} else {
		p.loopNest(0)
		if r.Feature("sequel") && r.Chance(6) {
			p.loopNest(0)
		}
	}
	p.finish()
	p.joinEntry(first)
	return p.f
}

func (p *program) indexElement() *ir.Type {
	weights := map[int][]int{2: {0, 0, 3, 1}, 4: {4, 7, 86, 3}, 8: {20, 55, 25, 0}, 16: {75, 8, 17, 0}}[p.lanes]
	return []*ir.Type{ir.I8, ir.I16, ir.I32, ir.I64}[p.r.Weighted(weights...)]
}

func (p *program) declare(cfg llvm.Config) {
	r, f := p.r, p.f
	p.src, p.dst = f.AddParam("src", ir.Ptr), f.AddParam("dst", ir.Ptr)
	p.aux, p.out = f.AddParam("aux", ir.Ptr), f.AddParam("out", ir.Ptr)
	p.scalars = []*ir.Value{f.AddParam("n", ir.I32), f.AddParam("k", ir.I32)}
	if p.lanes*p.index.Elem.Bits == 128 && r.Feature("vector argument") && r.Chance(10) {
		p.vector = f.AddParam("v", p.index)
	}
	f.Attrs = ir.Attrs{{Name: "nounwind"}}
	if r.Chance(6) {
		f.Attrs = f.Attrs.With(ir.Attr{Name: "optsize"})
		if r.Chance(30) {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "minsize"})
		}
	}
	features := gen.Pick(r, "+mve.fp", "+mve.fp", "+mve")
	if cfg.CPU == "" && r.Chance(30) {
		f.Attrs = f.Attrs.With(ir.Attr{Name: "target-cpu", Value: "cortex-m55", Quoted: true})
		features = "+mve.fp"
	}
	p.hasFloats = features == "+mve.fp"
	f.Attrs = f.Attrs.With(ir.Attr{Name: "target-features", Value: features, Quoted: true})
}

// finish returns nothing, or now and then the last vector that is still in scope.
func (p *program) finish() {
	if n := len(p.scope.data); n > 0 && p.r.Chance(25) {
		if last := p.scope.data[n-1]; last.Type.Len*last.Type.Elem.Bits == 128 && last.Type.Elem.IsInt() {
			p.f.SetResult(last.Type)
			p.b.Ret(last)
			return
		}
	}
	p.b.Ret()
}

// joinEntry makes one block of the entry and the one that it was kept apart from while both grew.
func (p *program) joinEntry(first *ir.Block) {
	entry := p.f.Entry()
	entry.Terminator().Erase()
	for _, succ := range first.Succs() {
		for phi := range succ.Phis() {
			for i, from := range phi.Blocks {
				if from == first {
					phi.SetBlock(i, entry)
				}
			}
		}
	}
	for v := range first.Instrs() {
		v.MoveTo(entry, nil)
	}
	first.Erase()
}

// observe stores a value where the judges compare it.
func (p *program) observe(v *ir.Value) {
	at := p.out
	if loop := p.scope.loop; loop != nil {
		at = loop.row
	}
	if slot := p.slots % rowSlots; slot != 0 {
		at = p.b.GEP(ir.I8, at, word(slot*slotBytes))
	}
	p.slots++
	// A loop is predicated as a whole only if all its stores are.
	if l := p.scope.loop; l != nil && l.folded && v.Type.IsVector() && v.Type.Len == p.lanes && !v.Type.Elem.IsPointer() {
		p.call("masked.store", v.Type, address{at, 4}, ir.Void, v, at, l.active)
		return
	}
	p.b.Store(v, at, 4)
}

// smallScalar returns an argument cut down to 0..mask.
func (p *program) smallScalar(b *ir.Builder, mask int) *ir.Value {
	return b.Binary(ir.And, gen.Pick(p.r, p.scalars...), word(mask))
}

// loadAux reads arbitrary lanes, which differ between iterations if b is the loop's builder.
func (p *program) loadAux(b *ir.Builder, t *ir.Type) *ir.Value {
	at := p.aux
	if loop := p.scope.loop; loop != nil && b == p.b {
		at = b.GEP(ir.I64, at, loop.counter)
	}
	if p.r.Chance(50) {
		at = b.GEP(ir.I8, at, word(16*p.r.Between(1, 40)))
	}
	if l := p.scope.loop; l != nil && l.folded && b == p.b && t.Len == p.lanes && t.Elem.IsInt() && p.r.Chance(70) {
		return p.call("masked.load", t, address{at, 4}, t, at, l.active, ir.ZeroOf(t))
	}
	return b.Load(t, at, 4)
}

func word(n int) *ir.Value { return ir.Const(ir.I32, int64(n)) }
