package reduce

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// survey is the best module so far, as the stages need it.
type survey struct {
	module *ir.Module
	focus  bool
	funcs  []*ir.Func
	instrs []*ir.Value
}

func newSurvey(m *ir.Module, focus bool) *survey {
	s := &survey{module: m, focus: focus, funcs: m.Definitions()}
	for _, f := range s.funcs {
		s.instrs = slices.AppendSeq(s.instrs, f.Instrs())
	}
	return s
}

// Each stage lists its plans, boldest first.
var stages = []func(*survey) []plan{
	(*survey).wholesale,
	(*survey).stepwise,
	(*survey).polish,
	(*survey).features,
}

// wholesale removes large parts at once.
func (s *survey) wholesale() []plan {
	var bodies, branches, merges, unknowns, zeros []edit
	for i, f := range s.funcs {
		if i > 0 || !s.focus && len(s.funcs) > 1 {
			bodies = append(bodies, dropBody(f))
		}
	}
	for _, v := range s.instrs {
		if v.Op.IsTerminator() && len(v.Block.Preds) == 1 {
			merges = append(merges, mergeBlock(v))
		}
		if len(v.Blocks) > 1 && v.Op.IsTerminator() {
			branches = append(branches, jumpForward(v))
		} else if !v.Op.IsTerminator() {
			unknowns, zeros = append(unknowns, replaceWithUnknown(v)), append(zeros, replaceWithZero(v))
		}
	}
	var plans []plan
	if len(bodies) > 0 {
		plans = append(plans, only(dropUnusedGlobals))
		for _, chunk := range chunks(bodies, 1) {
			chunk.edits = append(chunk.edits[:len(chunk.edits):len(chunk.edits)], dropUnusedGlobals)
			plans = append(plans, chunk)
		}
	}
	plans = append(plans, only(dropMetadata))
	slices.Reverse(unknowns) // the end of a function is more often dispensable than its start
	cuts := [][]plan{
		chunks(branches, 2), chunks(merges, 2), chunks(unknowns, 4), chunks(zeros, max(4, len(zeros)/16)), s.slicePlans(),
	}
	return append(plans, interleave(cuts)...)
}

// chunks returns the edits all together, then in halves, in quarters, and so on down to the given length.
func chunks(edits []edit, shortest int) []plan {
	var plans []plan
	for size := len(edits); size >= shortest && size > 0; size /= 2 {
		for chunk := range slices.Chunk(edits, size) {
			plans = append(plans, plan{edits: chunk, sweep: true})
		}
	}
	return plans
}

func interleave(lists [][]plan) []plan {
	var plans []plan
	for i := 0; len(lists) > 0; i++ {
		lists = slices.DeleteFunc(lists, func(list []plan) bool { return i >= len(list) })
		for _, list := range lists {
			plans = append(plans, list[i])
		}
	}
	return plans
}

// slicePlans keeps one instruction with what feeds it, for each that could be where a fault shows. It is quadratic,
// so a large module must shrink by other means first.
func (s *survey) slicePlans() []plan {
	const largest = 600
	var plans []plan
	for _, v := range s.instrs {
		sink := v.Type == ir.Void || len(v.Uses()) == 0 || v.Op == ir.Load || v.Op.IsCall() || v.Op == ir.Phi
		if len(s.instrs) <= largest && sink && (!v.Op.IsTerminator() || v.Op == ir.Ret && len(v.Args) > 0) {
			plans = append(plans, swept(keepSlice(v, 4)), swept(keepSlice(v, len(s.instrs))))
		}
	}
	return plans
}

// stepwise removes one instruction, edge or block at a time.
func (s *survey) stepwise() []plan {
	var plans []plan
	for _, v := range slices.Backward(s.instrs) {
		if v.Op.IsTerminator() {
			plans = append(plans, branchPlans(v)...)
			continue
		}
		plans = append(plans, swept(replaceWithUnknown(v)), only(replaceWithUnknown(v)))
		if v.Type != ir.Void {
			plans = append(plans, swept(returnInstead(v)))
		}
		if len(v.Uses()) == 0 {
			continue
		}
		plans = append(plans, swept(replaceWithZero(v)))
		if v.Type.Scalar().IsInt() {
			plans = append(plans, swept(replaceWithInt(v, 1)), swept(replaceWithInt(v, -1)))
		}
		for i, arg := range v.Args {
			if arg.Type == v.Type && arg != v {
				plans = append(plans, swept(replaceWithOperand(v, i)), only(replaceWithOperand(v, i)))
			}
		}
	}
	for _, f := range s.funcs {
		plans = append(plans, swept(onFunc(f, func(*draft, *draftFunc) {})), swept(returnNothing(f)), only(returnNothing(f)))
	}
	return append(plans, only(dropUnusedGlobals))
}

func branchPlans(end *ir.Value) []plan {
	plans := []plan{only(mergeBlock(end)), only(bypassBlock(end)), only(dropDeadBlock(end))}
	if end.Op != ir.Ret {
		plans = append(plans, swept(returnHere(end)))
	}
	for i := 0; i < len(end.Blocks) && len(end.Blocks) > 1; i++ {
		plans = append(plans, swept(jumpTo(end, i)), only(jumpTo(end, i)))
		if end.Op == ir.Switch && i > 0 {
			plans = append(plans, swept(dropCase(end, i)))
		}
	}
	return plans
}

// polish simplifies what is left: types, operands, constants, flags, attributes.
func (s *survey) polish() []plan {
	var plans []plan
	var trims, constants []edit
	for _, f := range s.funcs {
		plans = append(plans, retypePlans(f)...)
		trims = append(trims, functionTrims(f)...)
		for _, param := range f.Params {
			plans = append(plans, paramPlans(f, param)...)
		}
	}
	for _, g := range s.module.Globals {
		trims = append(trims, globalTrims(g)...)
	}
	for _, v := range s.instrs {
		trims = append(trims, instrTrims(v)...)
		for i := range v.Args {
			choices := simplerOperands(v, i)
			for _, e := range choices {
				plans = append(plans, only(e))
			}
			if len(choices) > 0 && v.Args[i].IsConstant() {
				constants = append(constants, choices[0])
			}
		}
	}
	return append(unswept(slices.Concat(chunks(trims, 1), chunks(constants, 2))), plans...)
}

func unswept(plans []plan) []plan {
	for i := range plans {
		plans[i].sweep = false
	}
	return plans
}

// features come last and on their own: without a feature that it needs, a candidate often crashes LLVM in some
// other way, which costs a process each time that it is tried.
func (s *survey) features() (plans []plan) {
	for _, f := range s.funcs {
		plans = append(plans, featurePlans(f)...)
	}
	return plans
}
