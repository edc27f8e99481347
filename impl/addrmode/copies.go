package addrmode

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// This file holds the rewrites that copy cheap instructions into the blocks of their users, which changes where
// their operands count as used.

// copyToUsers gives each other block with a wanted use of v its own copy. It erases v if no use is left.
func (p *pass) copyToUsers(v *ir.Value, keepFlags bool, wanted func(user *ir.Value) bool) (changed bool) {
	home := func(use ir.Use) *ir.Block {
		if use.User.Op == ir.Phi {
			return use.User.Blocks[use.Index]
		}
		return use.User.Block
	}
	moves := func(use ir.Use) bool {
		return home(use) != v.Block && wanted(use.User) && !isPad(use.User) && top(home(use)) != nil
	}
	if changed = slices.ContainsFunc(v.Uses(), moves); changed {
		copies := map[*ir.Block]*ir.Value{}
		for _, use := range usesOf(v) {
			if !moves(use) {
				continue
			}
			b := home(use)
			if copies[b] == nil {
				if copies[b] = b.Insert(v.Copy().Named(""), top(b)); !keepFlags {
					copies[b].Flags = 0
				}
			}
			use.User.SetArg(use.Index, copies[b])
		}
	}
	if len(v.Uses()) == 0 {
		v.Erase()
		return true
	}
	return changed
}

func anyUser(*ir.Value) bool { return true }

func (p *pass) visitCast(cast *ir.Value) bool {
	if cast.Args[0].IsConstant() {
		return false
	}
	isExtension := cast.Op == ir.SExt || cast.Op == ir.ZExt
	takesTwoRegisters := cast.Type.IsInt() && cast.Type.Bits > p.machine.maxInt && isPowerOfTwo(cast.Type.Bits)
	if p.isNoOp(cast) || isExtension && takesTwoRegisters {
		return p.trace.Record(ruleCopyCast, p.copyToUsers(cast, true, anyUser))
	}
	if !isExtension {
		return false
	}
	moved, changed := p.moveExtension(cast)
	return p.narrowFromExtension(moved) || changed
}

// isNoOp reports whether a cast leaves the register as it is. It follows OptimizeNoopCopyExpression.
func (p *pass) isNoOp(cast *ir.Value) bool {
	from, to := cast.Args[0].Type, cast.Type
	if !from.IsInt() && !from.IsPointer() || !to.IsInt() && !to.IsPointer() {
		return from == to
	}
	if cast.Op == ir.AddrSpaceCast && p.target.Arch() == target.X86_64 && max(from.Space, to.Space) >= 256 {
		return false
	}
	return p.bits(from) >= p.bits(to) && p.machine.promotedBits(p.bits(from)) == p.machine.promotedBits(p.bits(to))
}

func (p *pass) copyCompare(compare *ir.Value) bool {
	if compare.Op == ir.FCmp && (p.target.Has("soft-float") || p.f.Attrs.Value("use-soft-float") == "true") {
		return false
	}
	// A comparison that takes two registers is moved, but never duplicated.
	if t := compare.Args[0].Type; t.IsInt() && t.Bits > slices.Max(append([]int{0}, p.layout.NativeInts...)) &&
		slices.ContainsFunc(compare.Uses(), func(use ir.Use) bool {
			return use.User.Op == ir.Phi || use.User.Block == compare.Block
		}) {
		return false
	}
	notPhi := func(user *ir.Value) bool { return user.Op != ir.Phi }
	return p.trace.Record(ruleCopyCompare, p.copyToUsers(compare, false, notPhi))
}

// copyShift brings a right shift to the truncations and low masks with which it forms a bit-field extract.
func (p *pass) copyShift(shift *ir.Value) bool {
	if !p.machine.extractsBits || shift.Args[1].Op != ir.ConstInt {
		return false
	}
	return p.trace.Record(ruleCopyShift, p.copyToUsers(shift, false, func(user *ir.Value) bool {
		return user.Op == ir.Trunc || user.Op == ir.And && user.Args[1].Op == ir.ConstInt && isLowMask(user.Args[1].Int)
	}))
}

func isLowMask(n ir.Int) bool { return n.And(n.AddInt(1)).IsZero() }

// copyMask brings an and to each of its comparisons with zero. It follows sinkAndCmp0Expression.
func (p *pass) copyMask(and *ir.Value) bool {
	x, y := and.Args[0], and.Args[1]
	if p.options.NoMaskSinking || and.HasOneUse() && !usedOutside(and, and.Block) || x.HasOneUse() && y.HasOneUse() ||
		slices.ContainsFunc(and.Uses(), func(use ir.Use) bool {
			return use.User.Op != ir.ICmp || !isConst(use.User.Args[1], 0)
		}) || !p.trace.Record(ruleCopyMask, p.testsMask(y)) {
		return false
	}
	for _, use := range usesOf(and) {
		at := use.User
		if at.Block == and.Block {
			at = and
		}
		use.User.SetArg(use.Index, ir.Before(at).Binary(ir.And, x, y))
	}
	and.Erase()
	return true
}

// testsMask reports whether the target has one instruction that compares x & mask with zero.
func (p *pass) testsMask(mask *ir.Value) bool {
	switch arch := p.target.Arch(); {
	case arch == target.X86_64:
		return true
	case mask.Op != ir.ConstInt:
		return false
	case arch == target.AArch64:
		return mask.Int.IsPowerOfTwo()
	case arch.IsRISCV():
		return p.target.Has("zbs") && mask.Int.IsPowerOfTwo() && mask.Int.SignedBits() > 12
	}
	return p.target.Has("v7") && mask.Type.Bits <= 32 && isARMImmediate(uint32(mask.Int.Uint64()), p.target.IsThumb2())
}

// isARMImmediate reports whether n is a rotated byte or, in Thumb-2, a repeated one.
func isARMImmediate(n uint32, thumb bool) bool {
	if thumb {
		return bits.Len32(n)-bits.TrailingZeros32(n) <= 8 ||
			n == n&0xff*0x01010101 || n == n&0xff*0x10001 || n == n&0xff00*0x10001
	}
	for rotation := 0; rotation < 32; rotation += 2 {
		if bits.RotateLeft32(n, rotation) <= 0xff {
			return true
		}
	}
	return false
}

// dropZeroGEP turns a gep that adds nothing into a cast, which the matcher does not look through.
func (p *pass) dropZeroGEP(gep *ir.Value) bool {
	nonZero := func(v *ir.Value) bool { return !isConst(v, 0) }
	if gep.Type != gep.Args[0].Type || slices.ContainsFunc(gep.Args[1:], nonZero) {
		return false
	}
	p.trace.Fire(ruleZeroGEP)
	cast := ir.Before(gep).Cast(ir.BitCast, gep.Args[0], gep.Type).Named(gep.Name)
	p.replace(gep, cast)
	p.visitCast(cast)
	return true
}

// pushFreeze turns freeze(cmp x, C) into cmp(freeze x, C).
func (p *pass) pushFreeze(freeze *ir.Value) bool {
	compare := freeze.Args[0]
	if !compare.HasOneUse() || compare.Op != ir.ICmp && (compare.Op != ir.FCmp || compare.Flags != 0) {
		return false
	}
	isVariable := func(v *ir.Value) bool { return v.Op != ir.ConstInt && v.Op != ir.ConstFloat && v.Op != ir.Null }
	if isVariable(compare.Args[0]) && isVariable(compare.Args[1]) {
		return false
	}
	if i := slices.IndexFunc(compare.Args, isVariable); i >= 0 {
		moved := ir.Before(compare).Emit(ir.Freeze, compare.Args[i].Type, compare.Args[i]).Named(freeze.Name)
		moved.ID = freeze.ID // it takes the name, and so the identity
		compare.SetArg(i, moved)
	}
	if compare.Flags != 0 {
		compare.Flags = 0
		p.report(hazardFrozenFlags, compare)
	}
	p.replace(freeze, compare)
	return true
}
