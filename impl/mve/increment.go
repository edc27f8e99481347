package mve

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// The base forms encode a sign and a 7-bit number of words. LLVM accepts one word more.
const (
	maxImmediate     = 127 * 4
	llvmMaxImmediate = 128 * 4
)

// incrementingForm uses the immediate of a base form for a constant that a loop adds to the offsets.
func (l *lowering) incrementingForm() *ir.Value {
	loop := l.loops.Of(l.call.Block)
	if loop == nil || !l.isWords() {
		return nil
	}
	at, ok := l.splitAddress(l.data())
	if !ok || l.pointers().Elem.Scalable {
		return nil
	}
	indexedBits := int(l.layout.Bits(l.pointers().Elem))
	if indexedBits != pointerBits && l.incrementsByWords(at, loop) { // up to LLVM 19 any index counts words
		l.trace.Fire(hazardWordScale)
	}
	if at.shift, ok = scaleShift(indexedBits, pointerBits); !ok {
		return nil
	}
	if result := l.writeBackForm(at, loop); l.trace.Record(ruleWriteBack, result != nil) {
		return result
	}
	rest, immediate, ok := l.splitImmediate(at.offsets, at.shift)
	if !l.trace.Record(ruleBaseImm, ok && l.encodes(immediate)) {
		return nil
	}
	return l.baseForm(absolute(l.b, at.base, rest, at.shift), immediate, false)
}

// incrementsByWords reports whether one of the two forms would apply if the index counted words.
func (l *lowering) incrementsByWords(at indexed, loop *ir.Loop) bool {
	at.shift = 2
	_, _, advances := l.ownInduction(at, loop)
	_, _, adds := l.splitImmediate(at.offsets, at.shift)
	return advances || adds
}

// splitImmediate matches `rest + constant`, and returns the constant in bytes if LLVM takes it for an immediate.
func (l *lowering) splitImmediate(v *ir.Value, shift int) (rest *ir.Value, bytes int, ok bool) {
	if !l.isAddLike(v) {
		return nil, 0, false
	}
	for side, operand := range v.Args {
		if n, isConstant := splatValue(operand, 0); isConstant {
			n <<= shift
			return v.Args[1-side], int(n), n >= -llvmMaxImmediate && n <= llvmMaxImmediate && n%4 == 0
		}
	}
	return nil, 0, false
}

func (l *lowering) encodes(immediate int) bool {
	if immediate < -maxImmediate || immediate > maxImmediate {
		l.trace.Fire(hazardImmediate)
		return false
	}
	return true
}

// absolute computes base + (offsets << shift) as integers.
func absolute(b *ir.Builder, base, offsets *ir.Value, shift int) *ir.Value {
	scaled := b.Binary(ir.Shl, offsets, ir.Const(offsets.Type, int64(shift))).Named("ScaledIndex")
	return b.Binary(ir.Add, scaled, splat(b, offsets.Type, addressOf(b, base))).Named("StartIndex")
}

// ownInduction matches offsets that are a phi for this access alone, with a step that LLVM takes for an immediate.
// It returns the place of the back edge among the phi's inputs, and the step in bytes.
func (l *lowering) ownInduction(at indexed, loop *ir.Loop) (back, step int, ok bool) {
	phi := at.offsets
	if !l.pointers().HasOneUse() || phi.Op != ir.Phi || phi.Block != loop.Header || len(phi.Args) != 2 ||
		len(phi.Uses()) != 2 {
		return 0, 0, false
	}
	if phi.Blocks[0] != loop.Latch() {
		back = 1
	}
	rest, step, ok := l.splitImmediate(phi.Args[back], at.shift)
	return back, step, ok && rest == phi
}

// writeBackForm lets the access advance the phi that indexes it, which from then on holds addresses. The
// instruction adds before it accesses, so the phi starts one step early.
func (l *lowering) writeBackForm(at indexed, loop *ir.Loop) *ir.Value {
	back, step, ok := l.ownInduction(at, loop)
	if !ok {
		return nil
	}
	phi := at.offsets
	increment, entry := phi.Args[back], phi.Blocks[1-back].Terminator()
	// LLVM checks none of these.
	sound := l.encodes(step)
	if !l.dom.Dominates(l.call.Block, phi.Blocks[back]) {
		l.trace.Fire(hazardWriteBackSkipped)
		sound = false
	}
	if !l.dom.Available(at.base, entry) {
		l.trace.Fire(hazardWriteBackBase)
		sound = false
	}
	if index := l.pointers().Args[1]; !increment.HasOneUse() || index != phi && !index.HasOneUse() {
		l.trace.Fire(hazardWriteBackUsers)
		sound = false
	}
	if !sound {
		return nil
	}

	entering := ir.Before(entry)
	first := absolute(entering, at.base, phi.Args[1-back], at.shift)
	phi.SetArg(1-back, entering.Binary(ir.Sub, first, ir.Const(phi.Type, int64(step))).Named("PreIncrementStartIndex"))
	result := l.baseForm(phi, step, true)
	advanced := result
	if l.isGather {
		result = l.b.ExtractValue(advanced, 0)
		advanced = l.b.ExtractValue(advanced, 1)
	}
	increment.ReplaceAllUses(advanced)
	increment.Erase()
	return result
}
