package engine

import "github.com/lockstep-fuzz/lockstep/impl/rules"

// Catalog lists the rules. Those named hazard-... fire where LLVM 22 claims more than is proved.
var Catalog rules.Catalog

var (
	ruleAffine          = Catalog.Add("affine")
	ruleAddSpelling     = Catalog.Add("add-spelling")
	ruleGeneralStep     = Catalog.Add("general-step")
	ruleLatchCondition  = Catalog.Add("latch-condition")
	rulePhiFlags        = Catalog.Add("phi-flags")
	ruleIncrementFlags  = Catalog.Add("increment-flags")
	ruleProvedFlags     = Catalog.Add("proved-flags")
	ruleTrailingPhi     = Catalog.Add("trailing-phi")
	ruleCastedPhi       = Catalog.Add("casted-phi")
	ruleTrivialPhi      = Catalog.Add("trivial-phi")
	ruleIdenticalInputs = Catalog.Add("identical-inputs")
	ruleSelectLike      = Catalog.Add("select-like")
	ruleMinMax          = Catalog.Add("min-max")
	ruleZeroTest        = Catalog.Add("zero-test")
	ruleBoolean         = Catalog.Add("boolean")
	ruleExtendRec       = Catalog.Add("extend-recurrence")
	ruleShiftRange      = Catalog.Add("shift-range")
	ruleShiftExit       = Catalog.Add("shift-exit")
	ruleSimulatedCount  = Catalog.Add("simulated-count")
	ruleSimulatedValue  = Catalog.Add("simulated-exit-value")
	ruleConstantCount   = Catalog.Add("constant-count")
	ruleQuadraticCount  = Catalog.Add("quadratic-count")
	ruleNotEqualCount   = Catalog.Add("not-equal-count")
	ruleLessCount       = Catalog.Add("less-than-count")
	ruleGreaterCount    = Catalog.Add("greater-than-count")
	ruleCompoundExit    = Catalog.Add("compound-exit")
	ruleFiniteLoop      = Catalog.Add("finite-loop")
	rulePredicated      = Catalog.Add("predicated-count")
	ruleGuard           = Catalog.Add("guard")
	ruleGuardThroughPhi = Catalog.Add("guard-through-phi")

	hazardSharedFlags     = Catalog.Add("hazard-shared-phi-flags")
	hazardGreaterOverflow = Catalog.Add("hazard-greater-than-overflow")
	hazardAbsFlag         = Catalog.Add("hazard-abs-flag")
	hazardMovingBound     = Catalog.Add("hazard-moving-bound-wraps")
	hazardPartialExit     = Catalog.Add("hazard-finite-loop-partial-exit")
	hazardNegatedRec      = Catalog.Add("hazard-negated-recurrence")
	hazardExitFlags       = Catalog.Add("hazard-exit-value-flags")
	hazardOffsetFlags     = Catalog.Add("hazard-gep-offset-flags")
	hazardGuardFlags      = Catalog.Add("hazard-guard-flags")
)
