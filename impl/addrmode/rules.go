package addrmode

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

var catalog rules.Catalog

// Rules returns the names of the rules and hazards that Run can record.
func Rules() []string { return catalog.Names() }

var (
	ruleSink          = catalog.Add("sink")
	ruleReuseCopy     = catalog.Add("reuse-copy")
	rulePosition      = catalog.Add("position")
	ruleColdCall      = catalog.Add("cold-call")
	ruleAsmOperand    = catalog.Add("asm-operand")
	ruleConstant      = catalog.Add("constant")
	ruleGlobal        = catalog.Add("global")
	ruleThreadLocal   = catalog.Add("thread-local")
	ruleGEPOffset     = catalog.Add("gep-offset")
	ruleGEPIndex      = catalog.Add("gep-index")
	ruleGEPRetry      = catalog.Add("gep-retry")
	ruleCast          = catalog.Add("cast")
	ruleAdd           = catalog.Add("add")
	ruleAddSwapped    = catalog.Add("add-swapped")
	ruleMultiply      = catalog.Add("multiply")
	ruleDepth         = catalog.Add("depth")
	ruleScale         = catalog.Add("scale")
	ruleScalesAdd     = catalog.Add("scales-add")
	ruleIndexConstant = catalog.Add("index-plus-constant")
	ruleIncrement     = catalog.Add("reuse-increment")
	rulePromote       = catalog.Add("promote")
	rulePromotedReg   = catalog.Add("promote-register")
	ruleSharedLive    = catalog.Add("shared-live")
	ruleSharedFolds   = catalog.Add("shared-all-fold")
	ruleSameMode      = catalog.Add("same-mode")
	ruleCombineBase   = catalog.Add("combine-base")
	ruleCombineIndex  = catalog.Add("combine-index")
	ruleCombineGlobal = catalog.Add("combine-global")
	ruleCombineOffset = catalog.Add("combine-offset")
	ruleExistingPhi   = catalog.Add("existing-phi")
	ruleNewPhi        = catalog.Add("new-phi")
	ruleNewSelect     = catalog.Add("new-select")
	ruleSplit         = catalog.Add("split-far-offsets")

	ruleEmptyBlock    = catalog.Add("empty-block")
	ruleFallThrough   = catalog.Add("fall-through")
	ruleTrivialPhi    = catalog.Add("trivial-phi")
	ruleCopyCast      = catalog.Add("copy-cast")
	ruleCopyCompare   = catalog.Add("copy-compare")
	ruleCopyMask      = catalog.Add("copy-mask")
	ruleCopyShift     = catalog.Add("copy-shift")
	ruleZeroGEP       = catalog.Add("zero-gep")
	ruleOverflowOp    = catalog.Add("overflow-op")
	ruleZeroCompare   = catalog.Add("zero-compare")
	ruleExtendLoad    = catalog.Add("extend-load")
	ruleExtendAddress = catalog.Add("extend-address")
	ruleExtendUses    = catalog.Add("extend-uses")
	ruleMergeSExts    = catalog.Add("merge-sexts")
	ruleLoadMask      = catalog.Add("load-mask")
	ruleSelectBranch  = catalog.Add("select-to-branch")
	ruleWidenSwitch   = catalog.Add("widen-switch")
	ruleIndirectEdge  = catalog.Add("split-indirect-edge")
	ruleUnmerge       = catalog.Add("unmerge-geps")
)

// hazard names an unsound step of LLVM 22.
type hazard uint8

const (
	noHazard hazard = iota

	// These only add poison.
	hazardReordered   // the index is added before an offset that came first, and both steps claim inbounds
	hazardInvented    // inbounds is claimed although a folded gep lacked it, or an integer was added
	hazardCast        // inbounds moves from a pointer made by inttoptr to the pointer that the integer came from
	hazardUnmerged    // a gep is rebased on a sibling whose flags may make it poison
	hazardFrozenFlags // a freeze moves above a compare that keeps its samesign
	hazardWideFlags   // a promoted operation keeps a flag that held only in the narrow type
	hazardNonNegative // users of a value now truncate its zext nneg

	// These change the address.
	hazardNarrowMath    // arithmetic narrower than a pointer is redone at full width
	hazardNarrowPointer // a ptrtoint that changes the width is taken for a no-op
	hazardNarrowBase    // a narrow index becomes the base through inttoptr, which does not sign-extend
	hazardHugeStride    // a stride loses all but its low 32 bits
	hazardIndexWidth    // integer and gep arithmetic are mixed although geps use fewer bits
	hazardMixedScales   // inputs of a phi or select are merged although their scales differ
	hazardRetyped       // a narrow register of the mode is zero-extended in place
	hazardWideUndef     // the extension of undef becomes a wide undef, whose high bits are free too
	hazardUnmergeWraps  // the difference of two narrow gep indices overflows

	// These crash.
	hazardErased    // a register of the mode is erased by a promotion
	hazardTooLate   // a merged register is defined after the phi or select that needs it
	hazardStaleSExt // a sign extension that waits to be shared is deleted as dead, and then read

	// These hang.
	hazardUnmergeCycle
	hazardEndless
)

var hazardRules = [...]rules.Rule{
	hazardReordered:     catalog.Add("inbounds-reordered"),
	hazardInvented:      catalog.Add("inbounds-invented"),
	hazardCast:          catalog.Add("inbounds-through-integer"),
	hazardUnmerged:      catalog.Add("unmerge-keeps-flags"),
	hazardFrozenFlags:   catalog.Add("freeze-keeps-samesign"),
	hazardWideFlags:     catalog.Add("promotion-keeps-flags"),
	hazardNonNegative:   catalog.Add("truncation-of-zext-nneg"),
	hazardNarrowMath:    catalog.Add("narrow-arithmetic-widened"),
	hazardNarrowPointer: catalog.Add("resizing-ptrtoint-ignored"),
	hazardNarrowBase:    catalog.Add("narrow-base-zero-extended"),
	hazardHugeStride:    catalog.Add("stride-truncated"),
	hazardIndexWidth:    catalog.Add("index-width-ignored"),
	hazardMixedScales:   catalog.Add("different-scales-merged"),
	hazardRetyped:       catalog.Add("register-promoted-in-place"),
	hazardWideUndef:     catalog.Add("promotion-widens-undef"),
	hazardUnmergeWraps:  catalog.Add("unmerge-index-wraps"),
	hazardErased:        catalog.Add("register-erased"),
	hazardTooLate:       catalog.Add("merged-register-defined-later"),
	hazardStaleSExt:     catalog.Add("deleted-sext-revisited"),
	hazardUnmergeCycle:  catalog.Add("unmerge-sink-cycle"),
	hazardEndless:       catalog.Add("no-fixed-point"),
}

// Harm is what an unsound step leads to in LLVM 22.
type Harm uint8

// The harms, least first.
const (
	AddsPoison = Harm(hazardReordered)
	Crashes    = Harm(hazardErased) // or hangs
)

// Hazards returns the names of the hazards that do at least so much harm.
func Hazards(least Harm) (names []string) {
	for _, rule := range hazardRules[least:] {
		names = append(names, rule.String())
	}
	return names
}

// raise keeps the first hazard that was met.
func (h *hazard) raise(other hazard) {
	if *h == noHazard {
		*h = other
	}
}

func (p *pass) report(h hazard, at *ir.Value) {
	found := Hazard{At: at, Rule: hazardRules[h].String(), FlagsOnly: h < hazardNarrowMath}
	if n := len(p.hazards); n == 0 || p.hazards[n-1] != found {
		p.trace.Fire(hazardRules[h])
		p.hazards = append(p.hazards, found)
	}
}
