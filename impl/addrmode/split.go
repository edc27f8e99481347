package addrmode

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// farGEP is a gep whose constant offset is too large for an access.
type farGEP struct {
	gep    *ir.Value
	offset int64
}

// farOffsets collects those of one round by their base, in the order they were met.
type farOffsets struct {
	bases  []*ir.Value
	byBase map[*ir.Value][]farGEP
	known  map[*ir.Value]bool
}

func (p *pass) canSplit(gep *ir.Value) bool {
	if !p.machine.splitsOffsets || p.options.NoSplitOffsets || !gep.IsInstr() {
		return false
	}
	base := gep.Args[0]
	if !base.IsInstr() {
		return base.Op == ir.Param || base.Op == ir.GlobalRef
	}
	return !base.Op.IsCast() && base.Op != ir.GEP && base.Op != ir.CallBr && top(base.Block) != nil
}

func (f *farOffsets) add(p *pass, far farGEP) {
	if far.gep == nil || p.note(far.gep).splitBase || f.known[far.gep] {
		return
	}
	if f.known == nil {
		f.byBase, f.known = map[*ir.Value][]farGEP{}, map[*ir.Value]bool{}
	}
	base := far.gep.Args[0]
	if f.byBase[base] == nil {
		f.bases = append(f.bases, base)
	}
	f.byBase[base], f.known[far.gep] = append(f.byBase[base], far), true
}

// splitFarOffsets rebases far geps of one base on nearer pointers. It follows splitLargeGEPOffsets.
func (p *pass) splitFarOffsets() (changed bool) {
	for _, base := range p.far.bases {
		geps := slices.DeleteFunc(p.far.byBase[base], func(far farGEP) bool {
			return far.gep.Block == nil || far.gep.Args[0] != base
		})
		slices.SortStableFunc(geps, func(a, b farGEP) int { return cmp.Compare(a.offset, b.offset) })
		if p.trace.Record(ruleSplit, len(geps) > 1 && geps[0].offset != geps[len(geps)-1].offset) {
			p.rebase(base, geps)
			changed = true
		}
	}
	p.far = farOffsets{}
	return changed
}

// rebase takes geps in rising order, and starts a new base whenever one is out of reach of the last.
func (p *pass) rebase(base *ir.Value, geps []farGEP) {
	indexType := ir.IntType(p.layout.IndexBits(base.Type.Space))
	var near *ir.Value
	var nearOffset int64
	startAt := func(offset int64) {
		nearOffset = offset
		near = emitter{ir.Before(p.after(base)), "splitgep"}.advance(base, ir.Const(indexType, offset), false)
		if near.IsInstr() {
			p.note(near).splitBase = true
		}
	}
	// AArch64 adds a multiple of 4096 below 2^24 in one instruction.
	if page := geps[0].offset &^ 0xfff; p.target.Arch() == target.AArch64 && page != 0 && page < 1<<24 &&
		page == geps[len(geps)-1].offset&^0xfff {
		startAt(page)
	}
	for _, far := range geps {
		allowed := p.addressing(indexedType(far.gep, len(far.gep.Args)-1))
		if near == nil || !allowed.Legal(target.Mode{HasBase: true, Offset: far.offset - nearOffset}) {
			startAt(far.offset)
		}
		rebased := near
		if far.offset != nearOffset {
			rebased = emitter{ir.Before(far.gep), ""}.advance(near, ir.Const(indexType, far.offset-nearOffset), false)
		}
		p.replace(far.gep, rebased)
	}
}

// after returns the earliest place where v can be used.
func (p *pass) after(v *ir.Value) *ir.Value {
	switch {
	case !v.IsInstr():
		return top(p.f.Entry())
	case v.Op == ir.Phi:
		return top(v.Block)
	case v.Op != ir.Invoke:
		return v.Next()
	}
	if normal := v.Blocks[0]; len(normal.Preds) > 1 {
		between := p.newBlockAfter(v.Block, "")
		ir.At(between).Br(normal)
		renamePhiInputs(normal, v.Block, between)
		v.SetBlock(0, between)
	}
	return top(v.Blocks[0])
}
