// Package mve lowers masked gathers and scatters to the intrinsics of Arm's M-profile Vector Extension, as LLVM
// 22's arm-mve-gather-scatter-lowering pass does.
//
// It first improves addresses: it merges chains of constant getelementptrs, and moves loop-invariant additions,
// multiplications and shifts of an induction variable into the variable itself. Then it picks an instruction form
// for each access. Where LLVM's rule would change what the program does, or make invalid IR, this package takes a
// sound route instead and fires a rule whose name starts with "hazard-". docs/mve.md lists the rules.
package mve

import (
	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/internal/simplify"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

var (
	catalog rules.Catalog

	ruleCandidate  = catalog.Add("candidate")
	ruleUsers      = catalog.Add("users")
	ruleRecurse    = catalog.Add("recurse")
	ruleRecurrence = catalog.Add("recurrence")
	ruleOwnPhi     = catalog.Add("own-phi")
	rulePushAdd    = catalog.Add("push-add")
	rulePushMul    = catalog.Add("push-mul")
	ruleMergeGEP   = catalog.Add("merge-gep")
	ruleLegal      = catalog.Add("legal")
	ruleWriteBack  = catalog.Add("write-back")
	ruleBaseImm    = catalog.Add("base-imm")
	ruleOffset     = catalog.Add("offset")
	ruleNullBase   = catalog.Add("null-base")
	ruleBase       = catalog.Add("base")
	ruleExtend     = catalog.Add("extend")
	ruleTruncate   = catalog.Add("truncate")
	ruleMask       = catalog.Add("mask")
	rulePassThru   = catalog.Add("pass-through")

	hazardShiftAmount      = catalog.Add("hazard-shift-amount")
	hazardSharedIncrement  = catalog.Add("hazard-shared-increment")
	hazardIncrementFlags   = catalog.Add("hazard-increment-flags")
	hazardBareLatch        = catalog.Add("hazard-bare-latch")
	hazardScalarChain      = catalog.Add("hazard-scalar-chain")
	hazardMergedOffsets    = catalog.Add("hazard-merged-offsets")
	hazardErasedAccess     = catalog.Add("hazard-erased-access")
	hazardWideOffsets      = catalog.Add("hazard-wide-offsets")
	hazardFloatOffsets     = catalog.Add("hazard-float-offsets")
	hazardNarrowPassThru   = catalog.Add("hazard-narrow-pass-through")
	hazardImmediate        = catalog.Add("hazard-immediate")
	hazardWriteBackUsers   = catalog.Add("hazard-write-back-users")
	hazardWriteBackSkipped = catalog.Add("hazard-write-back-skipped")
	hazardWriteBackBase    = catalog.Add("hazard-write-back-base")

	// These mark where older releases go wrong. Go and LLVM 22 do the same there.
	hazardBackEdgeFirst = catalog.Add("hazard-back-edge-first")
	hazardWordScale     = catalog.Add("hazard-word-scale")
)

// Rules returns the names of all the rules that Lower can record.
func Rules() []string { return catalog.Names() }

// Lower rewrites a function in place. It does nothing unless t, with the function's own CPU and features, has MVE.
// trace may be nil.
func Lower(f *ir.Func, t *target.Target, trace *rules.Trace) {
	t = t.ForFunction(f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"))
	layout := f.Module.Layout
	if f.IsDeclaration() || !t.Has("mve") || layout.PointerBits(0) != pointerBits {
		return
	}
	dom := ir.Dominators(f)
	p := &pass{layout: layout, dom: dom, loops: ir.Loops(dom), known: analysis.NewTracker(f, nil), trace: trace}
	simplifier := simplify.New(f)

	var gathers, scatters []access
	for _, b := range f.Blocks {
		simplifier.Block(b)
		for v := b.First(); v != nil; v = v.Next() {
			a, ok := asAccess(v)
			if !ok {
				continue
			}
			if a.isGather {
				gathers = append(gathers, a)
			} else {
				scatters = append(scatters, a)
			}
			p.improveAddress(a.pointers())
		}
	}
	for _, a := range append(gathers, scatters...) {
		b := a.call.Block
		if b == nil { // simplification found it dead after it was listed; LLVM goes on to read freed memory
			trace.Fire(hazardErasedAccess)
		} else if p.lower(a) {
			simplifier.Block(b)
		}
	}
}

const (
	pointerBits  = 32
	registerBits = 128
	// maxDepth ends walks over operands and users, which in unreachable code can run in a circle.
	maxDepth = 64
)

// pass is the state for one function. The control flow never changes, so its analyses stay valid.
type pass struct {
	layout *ir.Layout
	dom    *ir.DomTree
	loops  *ir.LoopNest
	known  *analysis.Tracker
	trace  *rules.Trace
}

// isAddLike reports whether v is an add, or an or whose operands provably share no bit.
func (p *pass) isAddLike(v *ir.Value) bool {
	return v.IsInstr() && (v.Op == ir.Add || v.Op == ir.Or && simplify.NoCommonBits(p.known, v.Args[0], v.Args[1]))
}
