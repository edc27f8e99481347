package addrmode

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// canPromote reports whether a sext or zext may move above its operand. It follows TypePromotionHelper::getAction.
func (p *pass) canPromote(ext *ir.Value) bool {
	operand := ext.Args[0]
	if !operand.IsInstr() || operand.Type.IsVector() {
		return false
	}
	switch operand.Op {
	case ir.ZExt:
		return true
	case ir.SExt:
		return ext.Op == ir.SExt
	case ir.Trunc:
		return !p.note(operand).inserted && p.dropsOnlyExtension(operand, ext)
	}
	return commutesWith(operand, ext) && (operand.HasOneUse() || p.machine.truncFree(ext.Type, operand.Type))
}

// commutesWith reports whether ext(a op b) can be had as ext(a) op ext(b).
func commutesWith(operation, ext *ir.Value) bool {
	switch operation.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Shl:
		return operation.Flags.Has(exactFor(ext)) || operation.Op == ir.Shl && isMaskedShift(operation, ext)
	case ir.And, ir.Or:
		return true
	case ir.Xor:
		return operation.Args[1].Op == ir.ConstInt && !operation.Args[1].Int.IsAllOnes()
	case ir.LShr:
		return ext.Op == ir.ZExt
	}
	return false
}

// exactFor returns the flag under which an operation's wide result equals its extended narrow one.
func exactFor(ext *ir.Value) ir.Flags {
	if ext.Op == ir.SExt {
		return ir.NSW
	}
	return ir.NUW
}

// isMaskedShift matches and(ext(shl), C), where C clears whatever a wider shift would keep.
func isMaskedShift(shift, ext *ir.Value) bool {
	if !shift.HasOneUse() || !ext.HasOneUse() {
		return false
	}
	and := ext.Uses()[0].User
	return and.Op == ir.And && and.Args[1].Op == ir.ConstInt && and.Args[1].Int.ActiveBits() <= shift.Type.Bits
}

// dropsOnlyExtension reports whether a trunc cuts off nothing but bits that ext puts back.
func (p *pass) dropsOnlyExtension(trunc, ext *ir.Value) bool {
	source := trunc.Args[0]
	if !source.IsInstr() || source.Type.Bits > ext.Type.Bits {
		return false
	}
	if n := p.note(source); n.widenedBy == ext.Op {
		return trunc.Type.Bits >= n.narrow.Bits
	}
	return source.Op == ext.Op && trunc.Type.Bits >= source.Args[0].Type.Bits
}

// promotion is the result of moving one extension up.
type promotion struct {
	value *ir.Value    // stands for the extension now
	exts  [2]*ir.Value // the extensions that took its place; nil if fewer
	cost  int          // how many of those are not free
}

// promote moves an extension that canPromote accepts. Every edit goes through the undo log.
func (p *pass) promote(ext *ir.Value) promotion {
	if ext.Args[0].Op.IsCast() {
		return p.mergeCasts(ext)
	}
	operation, log := ext.Args[0], &p.log
	if !operation.HasOneUse() {
		// The other users keep seeing the narrow value.
		trunc := log.cast(ir.Trunc, ext, operation.Type, operation.Next())
		log.replaceUses(operation, trunc)
		log.setArg(ext, 0, operation)
	}
	// As in LLVM, this outlives a rollback. It stays true: a value is an extension of itself.
	if n := p.note(operation); n.widenedBy == ir.Invalid {
		n.widenedBy, n.narrow = ext.Op, operation.Type
	} else if n.widenedBy != ext.Op {
		n.widenedBy = ir.Poison
	}
	log.retype(operation, ext.Type, wideFlags(operation, ext))
	log.replaceUses(ext, operation)
	result := promotion{value: operation}
	for i, arg := range operation.Args {
		wide := log.cast(ext.Op, arg, ext.Type, operation)
		log.setArg(operation, i, wide)
		if wide.IsInstr() {
			result.exts[i] = wide
			result.cost += p.extCost(wide)
		}
	}
	log.remove(ext)
	return result
}

// wideFlags returns the flags that still hold once the operation is wide. A negative value that is zero-extended
// and shifted can overflow as signed, unless the type has doubled.
func wideFlags(operation, ext *ir.Value) ir.Flags {
	if ext.Op == ir.ZExt && !operation.Flags.Has(ir.NUW) && ext.Type.Bits < 2*operation.Type.Bits {
		return operation.Flags &^ ir.NSW
	}
	return operation.Flags
}

// mergeCasts turns ext(zext x), sext(sext x) and ext(trunc x) into at most one extension of x.
func (p *pass) mergeCasts(ext *ir.Value) promotion {
	inner, log := ext.Args[0], &p.log
	paidBefore := 0
	if inner.Op == ir.ZExt {
		paidBefore = p.extCost(inner)
		merged := log.cast(ir.ZExt, inner.Args[0], ext.Type, ext)
		log.replaceUses(ext, merged)
		log.remove(ext)
		ext = merged
	} else {
		log.setArg(ext, 0, inner.Args[0])
	}
	if len(inner.Uses()) == 0 {
		log.remove(inner)
	}
	if !ext.IsInstr() {
		return promotion{value: ext}
	}
	if source := ext.Args[0]; source.Type == ext.Type {
		log.replaceUses(ext, source)
		log.remove(ext)
		return promotion{value: source}
	}
	return promotion{value: ext, exts: [2]*ir.Value{ext}, cost: max(0, p.extCost(ext)-paidBefore)}
}
