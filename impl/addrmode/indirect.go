package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// splitIndirectEdges gives the direct predecessors of an indirectbr's target their own copy of its phis.
// It follows SplitIndirectBrCriticalEdges.
func (p *pass) splitIndirectEdges() (changed bool) {
	var targets []*ir.Block
	for _, b := range p.f.Blocks {
		if b.Last().Op == ir.IndirectBr {
			targets = append(targets, b.Succs()...)
		}
	}
	for _, b := range targets {
		if b.First().Op != ir.Phi || isPad(b.FirstNonPhi()) {
			continue
		}
		indirect, direct := 0, 0
		for _, pred := range b.Preds {
			switch pred.Last().Op {
			case ir.IndirectBr:
				indirect++
			case ir.Br, ir.CondBr, ir.Switch:
				direct++
			}
		}
		if p.trace.Record(ruleIndirectEdge, indirect == 1 && direct > 0 && 1+direct == len(b.Preds)) {
			p.separateDirectEdges(b)
			changed = true
		}
	}
	return changed
}

func (p *pass) separateDirectEdges(b *ir.Block) {
	body := p.splitBlock(b.FirstNonPhi(), ".split")
	ir.At(b).Br(body)
	clone := p.f.NewBlock(b.Name + ".clone")
	ir.At(clone).Br(body)
	for _, pred := range slices.Clone(b.Preds) {
		if pred.Last().Op != ir.IndirectBr {
			retarget(pred.Last(), b, clone)
		}
	}
	for _, phi := range slices.Collect(b.Phis()) {
		at := slices.Index(phi.Blocks, b.Preds[0])
		direct := clone.Insert(phi.Copy().Named(""), clone.Last())
		removeInput(direct, at)
		indirect := ir.Before(phi).Emit(ir.Phi, phi.Type).Named("ind")
		indirect.AddIncoming(phi.Args[at], b.Preds[0])
		merged := ir.At(body).Phi(phi.Type).Named("merge")
		merged.AddIncoming(indirect, b)
		merged.AddIncoming(direct, clone)
		p.replace(phi, merged)
	}
}

// maxUnmerges is how often one gep may take over its siblings before sinking is taken to be undoing it.
const maxUnmerges = 8

// unmergeGEPs rebases the geps behind an indirectbr on a sibling that crosses it anyway, so that their common base
// need not. It follows tryUnmergingGEPsAcrossIndirectBr.
func (p *pass) unmergeGEPs(gep *ir.Value) bool {
	home, base := gep.Block, gep.Args[0]
	if home.Last().Op != ir.IndirectBr || len(gep.Args) != 2 || !p.isCheap(gep.Args[1]) || base.Block != home ||
		!usedOutside(gep, home) {
		return false
	}
	index := gep.Args[1]
	var siblings []*ir.Value
	for _, use := range base.Uses() {
		user := use.User
		if user.Block == home {
			continue
		}
		if user.Op != ir.GEP || len(user.Args) != 2 || user.Elem != gep.Elem || user.Args[1].Type != index.Type ||
			!p.isCheap(user.Args[1]) || !p.isCheap(ir.IntConst(user.Args[1].Int.Sub(index.Int))) {
			p.trace.Decline(ruleUnmerge)
			return false
		}
		if index.Type.Bits < p.layout.IndexBits(gep.Type.Space) && user.Args[1].Int.SSubOverflows(index.Int) {
			p.report(hazardUnmergeWraps, user)
			return false
		}
		siblings = append(siblings, user)
	}
	if siblings == nil {
		return false
	}
	if p.note(gep).unmerges == maxUnmerges {
		p.report(hazardUnmergeCycle, gep)
		return false
	}
	p.note(gep).unmerges++
	p.trace.Fire(ruleUnmerge)
	inBounds := gep.Flags.Has(ir.InBounds) || p.note(gep).withheld != noHazard
	for _, sibling := range siblings {
		sibling.SetArg(0, gep)
		sibling.SetArg(1, ir.IntConst(sibling.Args[1].Int.Sub(index.Int)))
		if !inBounds {
			p.note(sibling).withheld = noHazard
		}
		p.withholdFlags(sibling, inBounds)
	}
	p.withholdFlags(gep, inBounds)
	return true
}

// withholdFlags strips a gep whose flags an unmerging has put in doubt.
func (p *pass) withholdFlags(gep *ir.Value, llvmKeepsInBounds bool) {
	if gep.Flags == 0 {
		return
	}
	if llvmKeepsInBounds && gep.Flags.Has(ir.InBounds) {
		p.note(gep).withheld = hazardUnmerged
	}
	gep.Flags = 0
	p.report(hazardUnmerged, gep)
}

// isCheap reports whether v is a constant that the target makes in one instruction; on AArch64 and RISC-V, roughly.
func (p *pass) isCheap(v *ir.Value) bool {
	n, ok := smallConst(v)
	switch arch := p.target.Arch(); {
	case !ok:
		return false
	case arch == target.X86_64:
		return n == int64(int32(n))
	case arch == target.AArch64:
		n = max(n, ^n)
		return n < 1<<16 || n&0xffff == 0 && n < 1<<32 || isLowMask(ir.NewInt(64, n|(n-1)))
	case arch.IsRISCV():
		return -2048 <= n && n < 2048 || n&0xfff == 0 && n == int64(int32(n))
	}
	thumb := p.target.IsThumb()
	return 0 <= n && n < 1<<16 ||
		v.Int.ActiveBits() < 64 && (isARMImmediate(uint32(n), thumb) || isARMImmediate(^uint32(n), thumb))
}
