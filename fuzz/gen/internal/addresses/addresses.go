// Package addresses is the recipe for functions whose addresses are computed away from the accesses that use them.
//
// Every object has the same size, and the span of every index and pointer is known. So the recipe knows which flags
// hold and which accesses are in bounds, and nearly every run is free of undefined behaviour, whatever the arguments.
package addresses

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// objectSize is the size in bytes of every buffer, global and stack slot.
const objectSize = 512

// builder is a function under construction. Nothing in its pool is poison.
type builder struct {
	*gen.Program
	ptr       *ir.Type
	out       *ir.Value    // where results are stored, volatile
	narrow    *ir.Value    // a parameter that may come extended
	flags     [2]*ir.Value // the parameters of type i1
	fuel      int          // statements left
	globals   []*ir.Value
	lastIndex *ir.Value
}

// Generate writes the function.
func Generate(p *gen.Program) *ir.Func {
	b := &builder{Program: p, ptr: ir.Ptr, fuel: p.Between(1, 4)}
	if b.Chance(12) {
		b.fuel = b.Between(5, 16)
	}
	if b.Layout.IsNonIntegral(1) && b.Chance(50) {
		b.ptr = ir.PointerType(1)
	}
	b.Word = ir.IntType(b.Layout.PointerBits(b.ptr.Space))
	b.Style = gen.Style{Main: b.Word, Recurrence: 5, Islands: 1, Dead: true, Idioms: gen.ScalarIdioms}
	if b.Chance(4) {
		b.AddAttr("optsize")
	}
	b.parameters()
	gen.Draw(b, gen.Odds(76, b.statements), gen.Odds(13, b.tangledAddresses), gen.Odds(11, b.neighbour))()
	if b.Chance(b.Often("dead code", 1)) {
		b.deadCode()
	}
	return b.finish()
}

func (b *builder) parameters() {
	room := ir.Attr{Name: "dereferenceable", Value: strconv.Itoa(objectSize)}
	b.Buffers = []*ir.Value{b.Keep(b.Param(b.ptr, room)), b.Keep(b.Param(b.ptr, room))}
	b.out = b.Param(ir.Ptr, room)
	b.Keep(b.Param(b.Word))
	other := gen.Pick(b, ir.I32, ir.I32, ir.I64, ir.I16, ir.I8)
	b.narrow = b.Keep(b.Param(other, b.Extension(other)...))
	b.flags = [...]*ir.Value{b.Keep(b.Param(ir.I1)), b.Keep(b.Param(ir.I1))}
}

// systems returns the weight of a construct that only some targets have, and that a swarm may turn off.
func (b *builder) systems(feature string, weight int) int {
	return gen.When(b.Target.Has(profile.Systems), b.Often(feature, weight))
}

// statements defines addresses, and uses them and others in later blocks.
func (b *builder) statements() {
	for range b.Between(1, 2) {
		b.definition()
	}
	for b.region(); b.fuel > 0; {
		b.statement()
	}
}

func (b *builder) statement() {
	b.fuel--
	roomy := b.Depth < 3
	gen.Draw(b,
		gen.Odds(30, func() { b.access(b.pickPointer()) }),
		gen.Odds(22, b.definition),
		gen.Odds(gen.When(roomy, 16), b.region),
		gen.Odds(gen.When(roomy, b.Often("webs", 12)), func() { b.access(b.web()) }),
		gen.Odds(b.Often("escapes", 5), b.escape),
		gen.Odds(b.Often("bursts", 6), b.burst),
		gen.Odds(b.Often("neighbours", 12), b.neighbour),
	)()
}

// definition makes addresses for later statements to use.
func (b *builder) definition() {
	if b.Chance(b.Often("far", 22)) {
		b.farFamily()
	} else {
		b.Keep(b.chain())
	}
}

// finish returns. Sometimes a phi of tail calls and other values is returned, which CodeGenPrepare splits up.
func (b *builder) finish() *ir.Func {
	if !b.Chance(b.Often("results", 15)) {
		return b.Finish()
	}
	return b.Finish(b.phiOf(func() *ir.Value {
		v := b.smallInt(b.Word, 1)
		if b.Chance(50) {
			v = b.CallUnknown("next", nil, b.Word, v).WithFlags(ir.Tail)
		}
		return v
	}))
}

// deadCode adds a block that nothing leads to. There an instruction may use a later one, or itself.
func (b *builder) deadCode() {
	live, first := b.Block, b.Buffers[0]
	b.Block = b.NewJoin("dead").Block
	p := first
	for range b.Between(1, 2) {
		switch b.Weighted(1, 1, gen.When(b.isIntegral(), 2)) {
		case 0:
			p = b.GEP(ir.I8, p, gen.Const(b.Word, b.smallOffset()))
		case 1:
			p = b.Select(b.flags[0], p, b.Buffers[1])
		default:
			p = b.Cast(ir.IntToPtr, b.Cast(ir.PtrToInt, p, b.Word), b.ptr)
		}
	}
	// LLVM dies of several such cycles, and each death costs a process.
	if start := b.Block.First(); b.Chance(8) {
		start.SetArg(gen.When(start.Op == ir.Select, 1), p)
	}
	b.Store(b.pattern(ir.I8), p, 1)
	b.Emit(ir.Unreachable, ir.Void)
	b.Block = live
}
