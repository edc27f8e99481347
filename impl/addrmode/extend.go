package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// This file holds the rewrites that move extensions for reasons other than an address being matched.

// sextChains remembers, for one round, the values from which sign extensions of indices start.
type sextChains struct {
	waiting map[*ir.Value]*ir.Value // a start to the extension that waits for a second one; nil once handled
	starts  []*ir.Value
	byStart map[*ir.Value][]*ir.Value
}

// maxHoist bounds how far one extension climbs in one visit.
const maxHoist = 256

// hoist moves extensions up as far as it pays, and returns those that end the climb. It follows tryToPromoteExts.
func (p *pass) hoist(exts []*ir.Value, spent int, ends []*ir.Value) (_ []*ir.Value, promoted bool) {
	for _, ext := range exts {
		switch {
		case ext == nil || ext.Block == nil:
			continue
		case ext.Args[0].Op == ir.Load:
			ends = append(ends, ext)
			continue
		case !p.machine.promotesToLoads || p.options.NoLoadPromotion:
			return ends, false
		case !p.canPromote(ext) || len(p.log) > 8*maxHoist:
			ends = append(ends, ext)
			continue
		}
		edits, found := len(p.log), len(ends)
		saved := p.extCost(ext)
		step := p.promote(ext)
		total := max(0, spent+step.cost-saved)
		multiplied := saved == 0 && step.exts[0] != nil && step.exts[1] != nil
		if stress := p.options.StressPromotion; stress || total <= 1 && p.isNative(step.value) && !multiplied {
			reached, _ := p.hoist(step.exts[:], total, nil)
			for _, end := range reached {
				if load := end.Args[0]; load.Op != ir.Load || stress || step.cost <= saved || p.extendedAlike(load) {
					ends = append(ends, end)
				}
			}
		}
		if len(ends) > found {
			promoted = true
			continue
		}
		p.log.rollback(edits)
		ends = append(ends, ext)
	}
	return ends, promoted
}

// extendedAlike reports whether one extension can serve all users of v.
func (p *pass) extendedAlike(v *ir.Value) bool {
	first := v.Uses()[len(v.Uses())-1].User
	return v.HasOneUse() || !slices.ContainsFunc(v.Uses(), func(use ir.Use) bool {
		a, b := use.User.Type, first.Type
		return use.User.Op != first.Op || first.Op != ir.SExt && first.Op != ir.ZExt ||
			a != b && (first.Op == ir.SExt || !p.machine.zextFree(a, b) && !p.machine.zextFree(b, a))
	})
}

// moveExtension takes an extension to a load that can do it, or to where other indices can share it.
// It returns the extension that stands for it afterwards. It follows optimizeExt.
func (p *pass) moveExtension(ext *ir.Value) (*ir.Value, bool) {
	isIndex, isInnerIndex := false, false
	if p.machine.promotesIndices && ext.Op == ir.SExt && ext.Type == ir.I64 {
		for _, use := range ext.Uses() {
			isIndex = isIndex || use.User.Op == ir.GEP
			isInnerIndex = isInnerIndex || use.User.Op == ir.GEP && len(use.User.Args) > 2
		}
	}
	ends, promoted := p.hoist([]*ir.Value{ext}, 0, nil)
	if i := slices.IndexFunc(ends, func(end *ir.Value) bool { return end.Args[0].Op == ir.Load }); i >= 0 {
		end, load := ends[i], ends[i].Args[0]
		if (promoted || load.Block != end.Block) && p.trace.Record(ruleExtendLoad, p.loadCanExtend(load, end)) {
			p.commit()
			if load.Next() != end {
				end.MoveTo(load.Block, load.Next())
			}
			return end, true
		}
	}
	if isIndex {
		if last, changed := p.shareIndexExtension(ext, ends, isInnerIndex); last != nil {
			return last, p.trace.Record(ruleExtendAddress, changed)
		}
	}
	p.log.rollback(0)
	return ext, false
}

func (p *pass) loadCanExtend(load, ext *ir.Value) bool {
	m := p.machine
	if !load.HasOneUse() && (m.hasRegister(load.Type) || !m.hasRegister(ext.Type)) && !m.truncFree(ext.Type, load.Type) {
		return false
	}
	if load.Type == ir.I1 {
		return ext.Op == ir.ZExt && !p.target.Arch().IsRISCV()
	}
	return load.Type.IsInt() && isPowerOfTwo(load.Type.Bits) && isPowerOfTwo(ext.Type.Bits)
}

// shareIndexExtension keeps a climb once a second extension starts from the same value, and then repeats the climb
// of the first. It returns nil if the climb has to wait. It follows performAddressTypePromotion.
func (p *pass) shareIndexExtension(ext *ir.Value, ends []*ir.Value, eager bool) (last *ir.Value, changed bool) {
	c := &p.chains
	if c.waiting == nil {
		c.waiting, c.byStart = map[*ir.Value]*ir.Value{}, map[*ir.Value][]*ir.Value{}
	}
	var waiting []*ir.Value
	for _, end := range ends {
		if other, seen := c.waiting[end.Args[0]]; seen && !slices.Contains(waiting, other) {
			waiting = append(waiting, other)
		}
	}
	if waiting == nil && (!eager || len(ends) != 1) {
		for _, end := range ends {
			c.waiting[end.Args[0]] = ext
		}
		return nil, false
	}
	changed = p.commit()
	c.handled(ends)
	for _, other := range waiting {
		p.checkNotFreed(other)
		otherEnds, _ := p.hoist([]*ir.Value{other}, 0, nil)
		changed = p.commit() || changed
		c.handled(otherEnds)
	}
	return ends[len(ends)-1], changed
}

// checkNotFreed reports a remembered extension that died with an old address. LLVM keeps track only of those that a
// promotion removes, which have lost their operand here.
func (p *pass) checkNotFreed(ext *ir.Value) {
	if ext != nil && ext.Block == nil && ext.Args[0].Op != ir.Poison && !p.note(ext).merged {
		p.report(hazardStaleSExt, ext)
	}
}

func (c *sextChains) handled(ends []*ir.Value) {
	for _, end := range ends {
		start := end.Args[0]
		if c.byStart[start] == nil {
			c.starts = append(c.starts, start)
		}
		c.waiting[start], c.byStart[start] = nil, append(c.byStart[start], end)
	}
}

// mergeSExts drops each shared sign extension that an equal one dominates.
func (p *pass) mergeSExts() (changed bool) {
	chains := p.chains
	p.chains = sextChains{}
	if p.options.NoSExtMerging {
		return false
	}
	for _, start := range chains.starts {
		var kept []*ir.Value
		for _, ext := range chains.byStart[start] {
			p.checkNotFreed(ext)
			if ext.Block == nil || ext.Op != ir.SExt || ext.Args[0] != start || slices.Contains(kept, ext) {
				continue
			}
			dom := p.dominators()
			i := slices.IndexFunc(kept, func(other *ir.Value) bool {
				return other.Type == ext.Type && (dom.Available(ext, other) || dom.Available(other, ext))
			})
			if !p.trace.Record(ruleMergeSExts, i >= 0) {
				kept = append(kept, ext)
				continue
			}
			if changed = true; dom.Available(ext, kept[i]) {
				ext, kept[i] = kept[i], ext
			}
			p.replace(ext, kept[i])
			p.note(ext).merged = true
		}
	}
	return changed
}

// narrowFromExtension lets other blocks truncate the extension instead of keeping its source alive as well.
// It follows optimizeExtUses.
func (p *pass) narrowFromExtension(ext *ir.Value) bool {
	source, home := ext.Args[0], ext.Block
	if home == nil || source.Block != home || source.HasOneUse() || !p.machine.truncFree(ext.Type, source.Type) ||
		!usedOutside(ext, home) || !usedOutside(source, home) {
		return false
	}
	if !p.trace.Record(ruleExtendUses, !slices.ContainsFunc(source.Uses(), func(use ir.Use) bool {
		op := use.User.Op
		return use.User.Block != home && (op == ir.Phi || op == ir.Load || op == ir.Store || isPad(use.User))
	})) {
		return false
	}
	if ext.Flags.Has(ir.NNeg) {
		ext.Flags &^= ir.NNeg
		p.report(hazardNonNegative, ext)
	}
	// LLVM's walk of the uses ends at the first one that it rewrites; the others follow in later rounds.
	for _, use := range usesOf(source) {
		if b := use.User.Block; b != home {
			trunc := ir.Before(top(b)).Cast(ir.Trunc, ext, source.Type)
			p.note(trunc).inserted = true
			if use.User.SetArg(use.Index, trunc); p.rounds < patientRounds {
				break
			}
		}
	}
	return true
}

// hoistLoadMask puts one mask right after a load of which only the low bits are used. It follows optimizeLoadExt.
func (p *pass) hoistLoadMask(load *ir.Value) bool {
	if !load.Type.IsInt() || !isSimple(load) || load.HasOneUse() && p.note(load.Uses()[0].User).inserted {
		return false
	}
	mask, users := p.demandedMask(load)
	width := mask.ActiveBits()
	if width < 8 || width >= load.Type.Bits || !isPowerOfTwo(width) || !isPowerOfTwo(load.Type.Bits) {
		return false
	}
	p.trace.Fire(ruleLoadMask)
	and := ir.Before(load.Next()).Binary(ir.And, load, ir.IntConst(mask))
	p.note(and).inserted = true
	p.replaceUses(load, and)
	and.SetArg(0, load)
	for _, user := range users {
		switch {
		case user.Op == ir.And && user.Args[0] == and && user.Args[1].Int.Eq(mask):
			p.replace(user, and)
		case user.Op == ir.Shl || user.Op == ir.Trunc:
			user.Flags &^= ir.NSW
		}
	}
	return true
}

// demandedMask returns the bits of v that its users need, looking through phis, if those are the low bits and one
// user masks exactly them. Otherwise it returns zero.
func (p *pass) demandedMask(v *ir.Value) (mask ir.Int, users []*ir.Value) {
	width := v.Type.Bits
	none := ir.NewInt(width, 0)
	mask, widest := none, none
	p.epoch++
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		for _, use := range work[0].Uses() {
			user := use.User
			if !p.firstVisit(user) {
				continue
			}
			switch hasConstant := len(user.Args) == 2 && user.Args[1].Op == ir.ConstInt; {
			case user.Op == ir.Phi && len(users) < smallWeb:
				work = append(work, user)
			case user.Op == ir.Trunc:
				mask = mask.Or(ir.LowBits(width, user.Type.Bits))
			case user.Op == ir.Shl && hasConstant:
				mask = mask.Or(ir.LowBits(width, width-int(min(user.Args[1].Int.Uint64(), uint64(width-1)))))
			case user.Op == ir.And && hasConstant:
				if mask = mask.Or(user.Args[1].Int); widest.ULT(user.Args[1].Int) {
					widest = user.Args[1].Int
				}
			default:
				return none, nil
			}
			users = append(users, user)
		}
	}
	if !isLowMask(mask) || !mask.Eq(widest) {
		return none, nil
	}
	return mask, users
}

// widenSwitch extends a switch's value to a whole register.
func (p *pass) widenSwitch(branch *ir.Value) bool {
	value := branch.Args[0]
	width := min(p.machine.promotedBits(value.Type.Bits), p.machine.maxInt)
	if value.Type == ir.I8 || value.Type == ir.I16 {
		width = max(width, 32)
	}
	if width <= value.Type.Bits {
		return false
	}
	p.trace.Fire(ruleWidenSwitch)
	op := ir.ZExt
	if p.target.Arch() == target.RISCV64 && value.Type == ir.I32 {
		op = ir.SExt
	}
	if value.Op == ir.Param && p.f.ParamAttrs[value.Index].Has("signext") {
		op = ir.SExt
	} else if value.Op == ir.Param && p.f.ParamAttrs[value.Index].Has("zeroext") {
		op = ir.ZExt
	}
	for i, arg := range branch.Args {
		branch.SetArg(i, emitter{ir.Before(branch), ""}.cast(op, arg, ir.IntType(width)))
	}
	return true
}
