package mvediff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// These are the marks of the faults in tail predication, which turns a loop's mask into a mode of the processor
// that holds for every vector instruction in the loop.

var (
	predicatedLoop = regexp.MustCompile(`(?s)[dw]lstp\..*?letp`)
	laneMove       = regexp.MustCompile(`(?m)^\s+(vmov\S*\s.*(\b[sd]\d+|q\d\[)|vins|vrev|vld[24]|vst[24])`)
	constantMove   = regexp.MustCompile(`(?m)^\s+(v(mov|mvn)\.\w+\s+q\d, #|vdup)`)
)

func (c code) isTailPredicated() bool { return predicatedLoop.MatchString(c.assembly) }

func (c code) loopHas(instruction *regexp.Regexp) bool {
	return slices.ContainsFunc(predicatedLoop.FindAllString(c.assembly, -1), instruction.MatchString)
}

func isTailMask(v *ir.Value) bool {
	return v.Intrinsic() == "get.active.lane.mask" || strings.HasPrefix(v.Intrinsic(), "arm.mve.vctp")
}

func (c code) movesPredicatedLanes() bool {
	return c.loopHas(laneMove) && has(c.f, func(v *ir.Value) bool {
		return v.Op == ir.ExtractElement || v.Op == ir.BitCast && v.Args[0].Type.IsVector() ||
			v.Op == ir.ShuffleVector && !isSplat(v)
	})
}

func isSplat(v *ir.Value) bool {
	return v.Op == ir.ShuffleVector && v.Args[0].Op == ir.InsertElement && slices.Max(v.Extra.Indices) == 0
}

// fillsInactiveLanes reports whether the loop's mask selects between a value and a filler that passes the test.
func (c code) fillsInactiveLanes(test func(filler *ir.Value) bool) bool {
	return c.isTailPredicated() && has(c.f, func(v *ir.Value) bool {
		if v.Intrinsic() == "masked.load" || v.Intrinsic() == "masked.gather" {
			filler := v.CallArgs()[2]
			return isTailMask(v.Args[1]) && !needsNoFilling(filler) && test(filler)
		}
		return v.Op == ir.Select && isTailMask(v.Args[0]) && test(v.Args[2])
	})
}

func needsNoFilling(v *ir.Value) bool {
	return v.Op == ir.Zero || v.Op == ir.Undef || v.Op == ir.Poison
}

func (c code) fillsInLoop() bool {
	return c.fillsInactiveLanes(func(v *ir.Value) bool {
		if v.IsConstant() || isSplat(v) {
			return c.loopHas(constantMove)
		}
		return v.IsInstr() && v.Op != ir.Phi && v.Block != c.f.Entry()
	})
}

func (c code) fillsWithCopy() bool {
	isInvariant := func(v *ir.Value) bool { return !v.IsInstr() || v.Block == c.f.Entry() }
	return c.release <= 21 && c.fillsInactiveLanes(isInvariant)
}

// keepsPreviousValue looks for a vector phi that is read after its loop, where it needs a copy of its own.
func (c code) keepsPreviousValue() bool {
	loops := ir.Loops(ir.Dominators(c.f))
	return c.isTailPredicated() && has(c.f, func(v *ir.Value) bool {
		loop := loops.Of(v.Block)
		return v.Op == ir.Phi && v.Type.IsVector() && loop != nil &&
			slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return !loop.Contains(use.User.Block) })
	})
}

// losesTripCount looks for a vctp whose loop is not plainly the one that ends when its elements run out.
func (c code) losesTripCount() bool {
	known := analysis.NewTracker(c.f, nil)
	return c.isTailPredicated() && has(c.f, func(v *ir.Value) bool {
		if !strings.HasPrefix(v.Intrinsic(), "arm.mve.vctp") {
			return isTailMask(v) && !v.Args[0].IsInstr() // a mask that never changes becomes a vctp too
		}
		left := v.Args[0]
		if left.Op != ir.Phi {
			return true
		}
		_, start, _, ok := analysis.Recurrence(left)
		ends := func(use ir.Use) bool {
			test := use.User
			if test.Op != ir.ICmp || test.Pred != ir.SLE || !ir.Same(test.Args[1], ir.Const(ir.I32, int64(v.Type.Len))) {
				return false
			}
			return slices.ContainsFunc(test.Uses(), func(branch ir.Use) bool { return branch.User.Op == ir.CondBr })
		}
		return !ok || !known.Bits(start).IsNonNegative() || !slices.ContainsFunc(left.Uses(), ends)
	})
}

// startsLate looks for a lane mask that became a count of elements although it does not start at the first.
func (c code) startsLate() bool {
	return (c.isTailPredicated() || strings.Contains(c.assembly, "vctp")) && has(c.f, func(v *ir.Value) bool {
		if v.Intrinsic() != "get.active.lane.mask" {
			return false
		}
		if v.Args[0].Op != ir.Phi {
			return v.Args[0].Op == ir.Add
		}
		_, start, _, ok := analysis.Recurrence(v.Args[0])
		return ok && !ir.Same(start, ir.ZeroOf(start.Type))
	})
}
