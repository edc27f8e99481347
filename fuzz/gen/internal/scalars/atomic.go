package scalars

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var (
	// atomicOperands include the single bits for which x86 has instructions of their own.
	atomicOperands = []gen.Idioms{gen.ParseIdioms("", 1, `x x x k s P (not P) (shl 1 n) (not (shl 1 n)) (neg x) (ext x)`)}
	// atomicUses are tests of the old value, in x, that the flags or the instruction's result may answer.
	atomicUses = map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "and": ir.And, "or": ir.Or, "xor": ir.Xor}
)

// atomic updates an integer in memory, and may test what was there or what is there now.
func (p *program) atomic() {
	t := gen.Pick(p, ir.I8, ir.I16, ir.I32, ir.I32, p.Word)
	size := t.Bits / 8
	at, operand := p.Offset(p.Buffer(), size*p.Intn(4)), p.Idiom(atomicOperands, t, 0)
	ordering := gen.Pick(p, "monotonic", "acquire", "seq_cst")
	if p.Chance(20) {
		expected := gen.Pick(p, p.Leaf(t), p.Immediate(t), p.Load(t, at, uint64(size)))
		pair := p.Emit(ir.CmpXchg, ir.StructType("", false, t, ir.I1), at, expected, operand)
		pair.Align, pair.Extra = uint64(size), &ir.Extra{Ordering: ordering, FailureOrdering: "monotonic"}
		p.Keep(p.Resize(p.ExtractValue(pair, p.Intn(2)), p.Word, p.Chance(50)))
		return
	}
	name := gen.Pick(p, "add", "sub", "and", "or", "xor", gen.Pick(p, "xchg", "nand"),
		gen.Pick(p, "min", "max", "umin", "umax"), gen.Pick(p, "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"))
	old := p.Emit(ir.AtomicRMW, t, at, operand)
	old.Align, old.Extra = uint64(size), &ir.Extra{Text: name, Ordering: ordering}
	switch op, isPlain := atomicUses[name]; p.Weighted(15, 25, gen.When(isPlain, 30), 20, 10) {
	case 1:
		p.Keep(p.Resize(old, p.Word, p.Chance(50)))
	case 2:
		p.Keep(p.Test(gen.Pick(p, ir.EQ, ir.NE, ir.SLT, ir.SGT), p.Binary(op, old, operand), p.Small(t, -1, 0)))
	case 3:
		bit := p.Binary(ir.And, old, p.nearly(gen.Pick(p, operand, operand, p.Not(operand))))
		p.Keep(gen.Pick(p, bit, p.Test(ir.EQ, bit, ir.ZeroOf(t))))
	case 4:
		p.Keep(p.Test(p.Predicate(), old, gen.Pick(p, operand, p.Neg(operand))))
	}
}

var bitUpdates = []gen.Idioms{gen.ParseIdioms("", 1, `
	(logic x (shl 1 n)) (and x (not (shl 1 n))) (or (and x (not (shl 1 n))) (shl (and y 1) n))
	(with (equal (and x (shl 1 n)) 0) (logic x (shl 1 n))) (with (and (lshr x n) 1) (and x (not (shl 1 n))))
	(with (zlow (shr x n)) (xor x (shl 1 n)))`)}

// bitSet tests or changes one bit of an integer of several words, of which a back end touches only one.
func (p *program) bitSet() {
	t, at := ir.IntType(p.Word.Bits<<p.Between(1, 3)), p.Offset(p.Buffer(), 8*p.Intn(2))
	x := p.Load(t, at, 8)
	if p.Chance(20) {
		p.store(p.Nearby())
	}
	p.Store(p.IdiomOn(bitUpdates, x), at, 8)
}

// compareBlocks calls memcmp with a small constant size, which a back end expands into loads that may overlap.
func (p *program) compareBlocks() {
	size := gen.Pick(p, p.Between(1, 16), p.Between(1, 16), p.Between(17, 64), 16, 32)
	first, second := p.Buffer(), p.Offset(p.Buffer(), 2*gen.Window)
	if p.Chance(70) { // or they would nearly always differ at the start
		p.Copy("memmove", second, first, p.Between(size/2, size), 1)
	}
	routine := p.Func.Module.Declare("memcmp", ir.FuncType(ir.I32, false, ir.Ptr, ir.Ptr, p.Word))
	order := p.Call(routine, first, second, gen.Const(p.Word, size))
	p.Keep(p.Compare(gen.Pick(p, ir.EQ, ir.NE, ir.SLT, ir.SGT, ir.SLE, ir.SGE), order, ir.ZeroOf(ir.I32)))
}
