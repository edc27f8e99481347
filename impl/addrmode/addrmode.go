// Package addrmode sinks address computations next to the accesses that use them, as LLVM 22's CodeGenPrepare does.
//
// For each access it matches a mode, global + base + scale*index + offset, that the target accepts, and rebuilds it
// in the access's block. The neighbouring rewrites of that pass are modelled as far as they move or count uses.
//
// The matcher takes the same steps as LLVM's, unsound ones included, but remembers each of those as a hazard. A
// hazard that would only add poison costs the new address its inbounds; any other leaves the access alone. So the
// output always refines the input, and the hazards say where LLVM's may not.
package addrmode

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// Hazard is a place where LLVM 22 takes an unsound step, and Run did not.
type Hazard struct {
	// At is the access whose address is concerned, or else the instruction that was being rewritten.
	At *ir.Value
	// Rule names the hazard, as in Rules.
	Rule string
	// FlagsOnly is set if Run did what LLVM does but left out a flag.
	FlagsOnly bool
}

// Run transforms a valid function in place. The target must already reflect the function's attributes, and the
// module must have a data layout. Instructions that survive keep their ID. The trace may be nil.
func Run(f *ir.Func, t *target.Target, options Options, trace *rules.Trace) []Hazard {
	if f.IsDeclaration() || f.Attrs.Has("optnone") {
		return nil
	}
	p := &pass{
		f: f, layout: f.Module.Layout, target: t, machine: machineOf(t), options: options, trace: trace,
		optSize: f.Attrs.Has("optsize") || f.Attrs.Has("minsize"), size: f.Size(),
		sunk: map[*ir.Value]*ir.Value{},
	}
	p.run()
	return p.hazards
}

// pass is the state of one Run.
type pass struct {
	f       *ir.Func
	layout  *ir.Layout
	target  *target.Target
	machine *machine
	options Options
	trace   *rules.Trace
	hazards []Hazard
	optSize bool
	size    int // instructions at the start

	dom   *ir.DomTree // these two are built on demand
	loops *ir.LoopNest
	notes []note // by value ID
	epoch int    // the current walk, for note.seen
	log   undoLog

	next    *ir.Value               // the instruction to visit after this one
	restart bool                    // the visit of blocks starts again from the entry
	sunk    map[*ir.Value]*ir.Value // old address to its copy in the current block
	fresh   map[*ir.Block]bool      // in a huge function, the blocks that deserve another visit; else nil

	addresses map[*ir.Block][]*ir.Value // the blockaddress constants; built on demand

	rounds, restarts int
	webSteps         int // phis and selects walked so far
	far              farOffsets
	chains           sextChains
	folded           []*ir.Value // a buffer for the matcher
}

// note is what the pass remembers about an instruction.
type note struct {
	seen      int
	inserted  bool // made by a rewrite that others must not undo
	splitBase bool
	merged    bool // a sext that gave way to an equal one
	unmerges  uint8
	withheld  hazard   // why this gep lacks the inbounds that LLVM's copy has
	widenedBy ir.Op    // SExt or ZExt once promoted; Poison if by both
	narrow    *ir.Type // its type before that
}

func (p *pass) note(v *ir.Value) *note {
	if v.ID >= len(p.notes) {
		p.notes = append(p.notes, make([]note, p.f.NumValues()+16-len(p.notes))...)
	}
	return &p.notes[v.ID]
}

// firstVisit marks an instruction or parameter for the current epoch, and reports whether it was unmarked.
func (p *pass) firstVisit(v *ir.Value) bool {
	n := p.note(v)
	first := n.seen != p.epoch
	n.seen = p.epoch
	return first
}

func (p *pass) dominators() *ir.DomTree {
	if p.dom == nil {
		p.dom = ir.Dominators(p.f)
	}
	return p.dom
}

func (p *pass) loopOf(b *ir.Block) *ir.Loop {
	if p.loops == nil {
		p.loops = ir.Loops(p.dominators())
	}
	return p.loops.Of(b)
}

func (p *pass) edgesChanged() { p.dom, p.loops = nil, nil }

// LLVM repeats whole rounds until nothing changes, which is quadratic on deep chains and endless in some bugs.
// These limits keep the work near-linear; ordinary functions stay far below them.
const (
	patientRounds = 12      // after so many, an access is sunk as far as it goes before the next is looked at
	maxRounds     = 48      // after so many, the rewrites are taken to undo each other
	restartBudget = 1 << 20 // instructions revisited because of restarts
)

func (p *pass) run() {
	changed := p.dropAssumptions()
	changed = p.removeEmptyBlocks() || changed
	changed = p.splitIndirectEdges() || changed
	if len(p.f.Blocks) > p.options.hugeBlocks() {
		p.fresh = map[*ir.Block]bool{}
	}
	for p.round() {
		changed = true
		if p.rounds >= maxRounds {
			p.report(hazardEndless, p.f.Entry().Last())
			break
		}
	}
	if !p.options.NoBranchOpts && (p.foldBranches() || changed) {
		p.mergeFallThroughs()
	}
}

func (p *pass) round() (changed bool) {
	p.restart = false
	for i := 0; i < len(p.f.Blocks) && !p.restart; i++ {
		b := p.f.Blocks[i]
		if p.fresh != nil && p.rounds > 0 && !p.fresh[b] {
			continue
		}
		count := len(p.f.Blocks)
		blockChanged := p.visitBlock(b)
		changed = changed || blockChanged
		i += len(p.f.Blocks) - count // blocks split off b wait for the next round
		if p.fresh != nil && (blockChanged || p.rounds > 0) {
			p.fresh[b] = blockChanged
		}
	}
	if !p.restart {
		p.rounds++
	}
	changed = p.mergeSExts() || changed
	changed = p.splitFarOffsets() || changed
	if changed {
		p.mergeFallThroughs()
	}
	return changed
}

func (p *pass) visitBlock(b *ir.Block) (changed bool) {
	clear(p.sunk)
	for p.next = b.First(); p.next != nil && !p.restart; {
		v := p.next
		p.next = v.Next()
		changed = p.visit(v) || changed
		if p.next != nil && p.next.Block != b {
			p.next = b.First()
			clear(p.sunk)
		}
	}
	return changed
}

// startOver does what LLVM does when a rewrite invalidates its iterators: begin again at the function's top, or
// at the block's in a huge function.
func (p *pass) startOver(b *ir.Block) {
	p.restarts++
	switch {
	case p.restarts*p.size > restartBudget:
	case p.fresh != nil:
		p.next = b.First()
	default:
		p.restart = true
	}
}

// visit applies the first rewrite that fits v. It follows optimizeInst.
func (p *pass) visit(v *ir.Value) bool {
	if p.note(v).inserted {
		return false
	}
	switch v.Op {
	case ir.Phi:
		return p.foldTrivialPhi(v)
	case ir.ICmp, ir.FCmp:
		return p.copyCompare(v) || p.formOverflowOp(v)
	case ir.Load:
		masked := p.hoistLoadMask(v)
		return p.sinkAccess(v) || masked
	case ir.Store, ir.AtomicRMW, ir.CmpXchg:
		return p.sinkAccess(v)
	case ir.And:
		return p.copyMask(v)
	case ir.LShr, ir.AShr:
		return p.copyShift(v)
	case ir.GEP:
		return p.dropZeroGEP(v) || p.unmergeGEPs(v)
	case ir.Freeze:
		return p.pushFreeze(v)
	case ir.Call:
		return p.sinkCallArguments(v) || p.guardCountZeros(v)
	case ir.Select:
		return p.selectToBranch(v)
	case ir.Switch:
		widened := p.widenSwitch(v)
		return p.reuseSwitchValue(v) || widened
	case ir.CondBr:
		return p.compareWithZero(v)
	}
	return v.Op.IsCast() && p.visitCast(v)
}
