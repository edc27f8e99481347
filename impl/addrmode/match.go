package addrmode

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// register is a value in a mode, with the type it had when it was put there: a later promotion may widen it.
type register struct {
	*ir.Value
	was *ir.Type
}

func inRegister(v *ir.Value) register { return register{v, v.Type} }

// mode is global + base + scale*index + offset. The sums wrap at 64 bits.
type mode struct {
	global        *ir.Value
	base, index   register
	scale, offset int64

	inBounds  bool   // what LLVM believes
	loose     hazard // why that belief would be unfounded
	wrong     hazard // why the mode is not the address at all
	reordered bool   // a constant offset came before the index, which matters if both are spelt
	integers  bool   // a cast between pointer and integer was folded
}

// maxDepth is how many operations one match descends.
const maxDepth = 5

// maxSteps ends a match that goes round a cycle of casts, which unreachable code may hold.
const maxSteps = 4096

// matcher folds an address into a mode, greedily, asking the target at each step.
type matcher struct {
	*pass
	mode
	access  *ir.Value
	allowed *target.Addressing
	width   int          // of the access's pointer
	trace   *rules.Trace // nil in a trial
	trial   bool         // only asks what would fold, whatever that costs
	start   int          // where this match's instructions begin in pass.folded
	steps   int
	farGEP  farGEP // the address itself, if only the size of its offset stopped the match
}

// checkpoint is a state of the matcher to go back to.
type checkpoint struct {
	mode          mode
	folded, edits int
}

func (p *pass) newMatcher(access, address *ir.Value, accessed *ir.Type) matcher {
	return matcher{
		pass: p, mode: mode{inBounds: true}, access: access, allowed: p.addressing(accessed),
		width: p.bits(address.Type), trace: p.trace, start: len(p.folded),
	}
}

func (m *matcher) save() checkpoint { return checkpoint{m.mode, len(m.folded), len(m.log)} }

// restoreMode goes back but keeps the promotions made since.
func (m *matcher) restoreMode(c *checkpoint) { m.mode, m.folded = c.mode, m.folded[:c.folded] }

func (m *matcher) restore(c *checkpoint) {
	m.restoreMode(c)
	m.log.rollback(c.edits)
}

// adopt takes the candidate as the mode if the target accepts it.
func (m *matcher) adopt(candidate *mode) bool {
	shape := target.Mode{HasBase: candidate.base.Value != nil, Scale: candidate.scale, Offset: candidate.offset}
	if candidate.global != nil {
		shape.Global = m.reach(candidate.global.Global)
	}
	if !m.allowed.Legal(shape) {
		return false
	}
	m.mode = *candidate
	return true
}

// match adds v to the mode: folded if possible, else in a register. It follows matchAddr.
func (m *matcher) match(v *ir.Value, depth int) bool {
	before := m.save()
	candidate := m.mode
	m.steps++
	switch n, isSmall := smallConst(v); {
	case isSmall:
		if candidate.offset += n; m.trace.Record(ruleConstant, m.adopt(&candidate)) {
			return true
		}
	case v.Op == ir.Null:
		return true
	case v.Op == ir.GlobalRef:
		if candidate.global = v; m.trace.Record(ruleGlobal, m.global == nil && m.adopt(&candidate)) {
			return true
		}
	case m.steps > maxSteps:
	case v.Op == ir.SExt || v.Op == ir.ZExt:
		if v.IsInstr() && depth < maxDepth && m.matchExtension(v, depth) {
			return true
		}
	case m.matchOperation(v, depth):
		if !v.IsInstr() {
			return true
		}
		if v.HasOneUse() || m.trial || m.worthFolding(v, &before.mode) {
			m.folded = append(m.folded, v)
			return true
		}
		m.restore(&before)
	}
	if m.base.Value == nil {
		candidate = m.mode
		if candidate.base = inRegister(v); m.adopt(&candidate) {
			return true
		}
	}
	if m.scale == 0 {
		candidate = m.mode
		if candidate.index, candidate.scale = inRegister(v), 1; m.adopt(&candidate) {
			return true
		}
	}
	m.log.rollback(before.edits)
	return false
}

// matchOperation folds an instruction or a constant expression. It follows matchOperationAddr.
func (m *matcher) matchOperation(v *ir.Value, depth int) bool {
	if depth >= maxDepth {
		m.trace.Decline(ruleDepth)
		return false
	}
	switch v.Op {
	case ir.PtrToInt, ir.IntToPtr, ir.AddrSpaceCast:
		return m.trace.Record(ruleCast, m.matchCast(v, depth))
	case ir.Add:
		return m.matchAdd(v, depth)
	case ir.Mul, ir.Shl:
		return m.trace.Record(ruleMultiply, m.matchMultiply(v, depth))
	case ir.GEP:
		return m.matchGEP(v, depth)
	case ir.Call:
		if v.Intrinsic() == "threadlocal.address" && v.Args[0].Global != nil {
			return m.trace.Record(ruleThreadLocal, m.isNearThread(v.Args[0].Global) && m.match(v.Args[0], depth))
		}
	}
	return false
}

func (m *matcher) matchCast(v *ir.Value, depth int) bool {
	source := v.Args[0]
	from, to := m.bits(source.Type), m.bits(v.Type)
	// x86-64 has segments and 32-bit pointers from address space 256 up; elsewhere all spaces are one.
	special := m.target.Arch() == target.X86_64 && max(source.Type.Space, v.Type.Space) >= 256
	if v.Op != ir.PtrToInt && from != to || v.Op == ir.AddrSpaceCast && special || !m.match(source, depth) {
		return false
	}
	if min(from, to) < m.width {
		m.wrong.raise(hazardNarrowPointer)
	}
	m.integers = true
	if v.Op != ir.IntToPtr || source.IsConstant() {
		m.loose.raise(hazardCast)
	}
	return true
}

// foldedMath notes that integer arithmetic went into the mode, where it is done at the pointer's width.
func (m *mode) foldedMath(v *ir.Value, width int) {
	m.loose = hazardInvented
	neutral := isConst(v.Args[len(v.Args)-1], 0) || v.Op == ir.Mul && isConst(v.Args[1], 1)
	if v.Type.Bits < width && !v.Flags.Has(ir.NSW) && !neutral {
		m.wrong.raise(hazardNarrowMath)
	}
}

// matchAdd folds both operands of a sum, the constant last; failing that, in the other order.
func (m *matcher) matchAdd(v *ir.Value, depth int) bool {
	first, second := 0, 1
	if v.Args[0].Op == ir.ConstInt && v.Args[1].Op != ir.ConstInt {
		first, second = 1, 0
	}
	before := m.save()
	m.inBounds = false // LLVM forgets this on the second attempt
	for _, rule := range [...]rules.Rule{ruleAdd, ruleAddSwapped} {
		if m.trace.Record(rule, m.match(v.Args[first], depth+1) && m.match(v.Args[second], depth+1)) {
			m.foldedMath(v, m.width)
			return true
		}
		m.restore(&before)
		first, second = second, first
	}
	return false
}

// matchMultiply folds x * C and x << C.
func (m *matcher) matchMultiply(v *ir.Value, depth int) bool {
	m.inBounds = false
	factor := v.Args[1]
	if factor.Op != ir.ConstInt || factor.Type.Bits > 64 {
		return false
	}
	scale := factor.Int.Int64()
	if v.Op == ir.Shl {
		scale = 1 << min(factor.Int.Uint64(), uint64(factor.Type.Bits-1))
	}
	if !m.matchScaled(v.Args[0], scale, depth) {
		return false
	}
	m.foldedMath(v, m.width)
	return true
}

// gepParts is a gep with at most one variable index.
type gepParts struct {
	offset   int64 // of all constant indices
	leading  int64 // of those ahead of the variable one
	variable int   // its operand number, or 0
	stride   uint64
}

func (p *pass) splitGEP(gep *ir.Value) (parts gepParts, ok bool) {
	for i, step := range p.layout.GEPSteps(gep) {
		parts.offset += int64(step.Offset)
		if step.Stride == 0 {
			continue
		}
		n, isSmall := smallConst(step.Index)
		switch {
		case step.Scalable || !isSmall && parts.variable != 0:
			return parts, false
		case isSmall:
			parts.offset += n * int64(step.Stride)
		default:
			parts.leading, parts.variable, parts.stride = parts.offset, i+1, step.Stride
		}
	}
	return parts, true
}

// foldedGEP notes what a gep's flags say. A copy made earlier counts as inbounds if LLVM's copy is.
func (m *matcher) foldedGEP(gep *ir.Value) (inBounds bool) {
	if gep.Flags.Has(ir.InBounds) {
		return true
	}
	if gep.IsInstr() && m.note(gep).withheld != noHazard {
		m.loose.raise(m.note(gep).withheld)
		return true
	}
	m.loose = hazardInvented
	return false
}

func (m *matcher) matchGEP(gep *ir.Value, depth int) bool {
	parts, ok := m.splitGEP(gep)
	if !ok {
		m.trace.Decline(ruleGEPIndex)
		return false
	}
	if parts.variable != 0 {
		return m.trace.Record(ruleGEPIndex, m.matchIndexedGEP(gep, parts, depth))
	}
	m.offset += parts.offset
	if m.trace.Record(ruleGEPOffset, m.match(gep.Args[0], depth+1)) {
		m.inBounds = m.foldedGEP(gep) && m.inBounds
		return true
	}
	m.offset -= parts.offset
	if depth == 0 && parts.offset > 0 && m.canSplit(gep) {
		m.farGEP = farGEP{gep, parts.offset}
	}
	return false
}

// matchIndexedGEP folds the base and then the index. If the index does not fit, the base gets a plain register.
func (m *matcher) matchIndexedGEP(gep *ir.Value, parts gepParts, depth int) bool {
	before := m.save()
	scale := int64(uint32(parts.stride))
	m.offset += parts.offset
	m.inBounds = m.foldedGEP(gep) && m.inBounds
	if !m.match(gep.Args[0], depth+1) {
		if m.base.Value != nil {
			m.restoreMode(&before)
			return false
		}
		m.base = inRegister(gep.Args[0])
	}
	ahead := m.offset - before.mode.offset - parts.offset + parts.leading
	if !m.matchScaled(gep.Args[parts.variable], scale, depth) {
		if m.restoreMode(&before); m.base.Value != nil {
			return false
		}
		m.base, ahead = inRegister(gep.Args[0]), parts.leading
		m.offset += parts.offset
		m.foldedGEP(gep) // LLVM does not look at the flags again
		if !m.trace.Record(ruleGEPRetry, m.matchScaled(gep.Args[parts.variable], scale, depth)) {
			m.restoreMode(&before)
			return false
		}
	}
	m.reordered = m.reordered || ahead != 0
	if parts.stride > math.MaxUint32 && m.width > 32 {
		m.wrong.raise(hazardHugeStride)
	}
	return true
}

// matchScaled adds scale*v to the mode. It follows matchScaledValue.
func (m *matcher) matchScaled(v *ir.Value, scale int64, depth int) bool {
	if scale == 0 || scale == 1 {
		return scale == 0 || m.match(v, depth)
	}
	rule := ruleScale
	if m.scale != 0 {
		rule = ruleScalesAdd
	}
	candidate := m.mode
	candidate.index = inRegister(v)
	candidate.scale += scale
	if !m.trace.Record(rule, (m.scale == 0 || ir.Same(m.index.Value, v)) && m.adopt(&candidate)) {
		return false
	}
	if v.IsInstr() && v.Op == ir.Add {
		if n, ok := smallConst(v.Args[1]); ok && !m.isIncrement(v) {
			m.trace.Record(ruleIndexConstant, m.replaceIndex(v.Args[0], n*m.scale, v))
		}
	} else if v.Op == ir.Phi && m.offset != 0 {
		if increment, step := m.incrementOf(v); increment != nil && step.Width() > 0 {
			m.trace.Record(ruleIncrement, m.reuseIncrement(increment, step))
		}
	}
	return true
}

// replaceIndex takes another index, which the instruction through relates to the old one, and corrects the offset.
func (m *matcher) replaceIndex(index *ir.Value, bytes int64, through *ir.Value) bool {
	candidate := m.mode
	candidate.index, candidate.inBounds = inRegister(index), false
	candidate.offset += bytes
	candidate.foldedMath(through, m.width)
	if !m.adopt(&candidate) {
		return false
	}
	m.folded = append(m.folded, through)
	return true
}

// reuseIncrement trades a loop's phi for its increment, so that only one of the two stays alive.
func (m *matcher) reuseIncrement(increment *ir.Value, step ir.Int) bool {
	// LLVM reads the product as unsigned, so a narrow negative step seldom gives a legal offset.
	bytes := step.Mul(ir.NewInt(step.Width(), m.scale))
	return increment.Flags&(ir.NUW|ir.NSW) == 0 && bytes.ActiveBits() <= 64 &&
		m.dominators().Available(increment, m.access) && m.replaceIndex(increment, -int64(bytes.Uint64()), increment)
}

// matchExtension moves an extension above its operand, and keeps that if enough of the operand then folds.
func (m *matcher) matchExtension(ext *ir.Value, depth int) bool {
	if !m.canPromote(ext) {
		return false
	}
	before := m.save()
	oldCost := m.extCost(ext)
	promoted := m.promote(ext)
	if m.match(promoted.value, depth) {
		oldCost += len(m.folded) - before.folded
		if promoted.cost < oldCost || promoted.cost == oldCost && m.isNative(promoted.value) {
			for _, r := range [...]*register{&m.base, &m.index} {
				if r.Value == ext && promoted.value != ext {
					*r = inRegister(promoted.value)
					m.trace.Fire(rulePromotedReg)
				}
			}
			m.trace.Fire(rulePromote)
			return true
		}
	}
	m.restore(&before)
	m.trace.Decline(rulePromote)
	return false
}

// stepOf reads x + C and x - C, plain or as the first result of an unsigned overflow intrinsic.
// The step has width 0 if it is a constant but no plain integer.
func stepOf(v *ir.Value) (x *ir.Value, step ir.Int) {
	op := v.Op
	if op == ir.ExtractValue && v.Extra.Indices[0] == 0 {
		switch v = v.Args[0]; v.Intrinsic() {
		case "uadd.with.overflow":
			op = ir.Add
		case "usub.with.overflow":
			op = ir.Sub
		}
	}
	if op != ir.Add && op != ir.Sub || !v.Args[1].IsConstant() {
		return nil, step
	}
	if v.Args[1].Op == ir.ConstInt && op == ir.Sub {
		return v.Args[0], v.Args[1].Int.Neg()
	}
	return v.Args[0], v.Args[1].Int
}

// incrementOf returns the instruction that adds a constant to a loop's phi on the way round, or nil.
func (p *pass) incrementOf(phi *ir.Value) (increment *ir.Value, step ir.Int) {
	loop := p.loopOf(phi.Block)
	if loop == nil || loop.Header != phi.Block || loop.Latch() == nil {
		return nil, step
	}
	increment = phi.Incoming(loop.Latch())
	if x, step := stepOf(increment); x == phi && p.loopOf(increment.Block) == loop {
		return increment, step
	}
	return nil, step
}

func (p *pass) isIncrement(v *ir.Value) bool {
	x, _ := stepOf(v)
	if x == nil || x.Op != ir.Phi {
		return false
	}
	increment, _ := p.incrementOf(x)
	return increment == v
}
