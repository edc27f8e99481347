package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// This file holds the rewrites of comparisons and branches that move, replace or separate address arithmetic.

func findUser(v *ir.Value, matches func(*ir.Value) bool) *ir.Value {
	for _, use := range slices.Backward(v.Uses()) {
		if matches(use.User) {
			return use.User
		}
	}
	return nil
}

func computes(v *ir.Value, op ir.Op, x, y *ir.Value) bool {
	return v.Op == op && ir.Same(v.Args[0], x) && ir.Same(v.Args[1], y)
}

// addsNegated matches x + -C.
func addsNegated(v, x, c *ir.Value) bool {
	return v.Op == ir.Add && v.Args[0] == x && c.Op == ir.ConstInt && v.Args[1].Op == ir.ConstInt &&
		v.Args[1].Int.Eq(c.Int.Neg())
}

// formOverflowOp fuses a sum or difference with the comparison that tests its carry.
func (p *pass) formOverflowOp(compare *ir.Value) bool {
	if compare.Op != ir.ICmp || !compare.Args[0].Type.IsInt() {
		return false
	}
	if sum, used := carryOf(compare); sum != nil && p.formsUAdd(sum.Type, used) &&
		(sum.Block == compare.Block || sum.HasOneUse()) && p.fuse(sum, compare, "uadd", sum.Args[1]) {
		return true
	}
	difference := borrowOf(compare)
	if difference == nil || !p.machine.formsUSub || !isPowerOfTwo(difference.Type.Bits) {
		return false
	}
	subtrahend := difference.Args[1]
	if difference.Op == ir.Add {
		subtrahend = ir.IntConst(subtrahend.Int.Neg())
	}
	return p.fuse(difference, compare, "usub", subtrahend)
}

func (p *pass) formsUAdd(t *ir.Type, sumUsed bool) bool {
	if p.target.Arch().IsRISCV() && (t == ir.I8 || t == ir.I16) {
		return false
	}
	return isPowerOfTwo(t.Bits) && (sumUsed || p.machine.unusedSumForms)
}

// carryOf returns the sum whose carry a comparison tests, and whether anything else uses it.
func carryOf(compare *ir.Value) (sum *ir.Value, used bool) {
	x, y := compare.Args[0], compare.Args[1]
	if compare.Pred == ir.UGT || compare.Pred == ir.EQ && isConst(x, 0) {
		x, y = y, x
	}
	if x.IsInstr() && x.Op == ir.Add {
		wrapped := (compare.Pred == ir.ULT || compare.Pred == ir.UGT) && (ir.Same(y, x.Args[0]) || ir.Same(y, x.Args[1]))
		if wrapped || compare.Pred == ir.EQ && isConst(y, 0) && (isConst(x.Args[0], 1) || isConst(x.Args[1], 1)) {
			return x, !x.HasOneUse()
		}
	}
	x, y = compare.Args[0], compare.Args[1]
	step := int64(1)
	if compare.Pred == ir.NE && isConst(y, 0) {
		step = -1
	} else if compare.Pred != ir.EQ || !isConst(y, -1) {
		return nil, false
	}
	sum = findUser(x, func(v *ir.Value) bool { return v.Op == ir.Add && v.Args[0] == x && isConst(v.Args[1], step) })
	return sum, sum != nil && len(sum.Uses()) > 0
}

// borrowOf returns the difference whose borrow a comparison tests.
func borrowOf(compare *ir.Value) *ir.Value {
	x, y := compare.Args[0], compare.Args[1]
	switch {
	case compare.Pred == ir.UGT, compare.Pred == ir.NE && isConst(y, 0):
		x, y = y, x
	case compare.Pred == ir.EQ && isConst(y, 0):
		y = ir.Const(y.Type, 1)
	case compare.Pred != ir.ULT:
		return nil
	}
	variable := x
	if x.IsConstant() {
		variable = y
	}
	return findUser(variable, func(v *ir.Value) bool { return computes(v, ir.Sub, x, y) || addsNegated(v, x, y) })
}

func (p *pass) fuse(math, compare *ir.Value, name string, operand *ir.Value) bool {
	b := compare.Block
	if !p.trace.Record(ruleOverflowOp, math.Block == b || p.canMoveIncrement(math, b)) {
		return false
	}
	at := compare
	if math.Block == b && math.Precedes(compare) {
		at = math
	}
	build := ir.Before(at)
	both := build.Intrinsic(name+".with.overflow", []*ir.Type{math.Type}, ir.StructType("", false, math.Type, ir.I1),
		math.Args[0], operand)
	result, overflow := build.ExtractValue(both, 0).Named("math"), build.ExtractValue(both, 1).Named("ov")
	p.replace(compare, overflow)
	p.replace(math, result)
	p.startOver(b)
	return true
}

// canMoveIncrement reports whether a loop's increment could be computed in b instead.
func (p *pass) canMoveIncrement(v *ir.Value, b *ir.Block) bool {
	if !p.isIncrement(v) || p.loopOf(b) != p.loopOf(v.Block) {
		return false
	}
	dom := p.dominators()
	return dom.Dominates(b, v.Block) || v.HasOneUse() && dom.Dominates(b, p.loopOf(b).Latch())
}

// compareWithZero makes a branch on x == C or x <u 2^k test a nearby x - C or x >> k. It follows optimizeBranch.
func (p *pass) compareWithZero(branch *ir.Value) bool {
	compare := branch.Args[0]
	if !p.machine.comparesZero || compare.Op != ir.ICmp || !compare.HasOneUse() || compare.Args[1].Op != ir.ConstInt {
		return false
	}
	x, c := compare.Args[0], compare.Args[1]
	tested := findUser(x, func(v *ir.Value) bool {
		if v.Block != branch.Block && (len(v.Block.Preds) != 1 || v.Block.Preds[0] != branch.Block) {
			return false
		}
		if compare.Pred == ir.ULT && c.Int.IsPowerOfTwo() {
			return (v.Op == ir.LShr || v.Op == ir.AShr) && v.Args[0] == x && isConst(v.Args[1], int64(c.Int.TrailingZeros()))
		}
		return compare.Pred.IsEquality() &&
			(addsNegated(v, x, c) || computes(v, ir.Sub, x, c) || computes(v, ir.Xor, x, c))
	})
	if tested == nil {
		return false
	}
	p.trace.Fire(ruleZeroCompare)
	if tested.Flags = 0; tested.Block != branch.Block {
		tested.MoveTo(branch.Block, branch)
	}
	pred := compare.Pred
	if pred == ir.ULT {
		pred = ir.EQ
	}
	p.replaceUses(compare, ir.Before(branch).Compare(pred, tested, ir.Const(x.Type, 0)))
	return true
}

// reuseSwitchValue lets a phi take the switch's value where it took the constant of the case that leads to it.
func (p *pass) reuseSwitchValue(branch *ir.Value) (changed bool) {
	value := branch.Args[0]
	if value.IsConstant() || len(branch.Blocks) > 4*smallWeb {
		return false
	}
	for i := 1; i < len(branch.Args); i++ {
		dest := branch.Blocks[i]
		if dest.First().Op != ir.Phi || slices.Index(branch.Blocks, dest) != i || slices.Contains(branch.Blocks[i+1:], dest) {
			continue
		}
		for phi := range dest.Phis() {
			at := slices.Index(phi.Blocks, branch.Block)
			if input := phi.Args[at]; input.Op == ir.ConstInt && branch.Args[i].Int.ZExt(input.Type.Bits).Eq(input.Int) &&
				(phi.Type == value.Type || p.machine.zextFree(value.Type, phi.Type)) {
				phi.SetArg(at, ir.Before(branch).Resize(value, phi.Type, false))
				changed = true
			}
		}
	}
	return changed
}

// isDear reports whether v is a division that only one select needs and that may be skipped.
func isDear(v *ir.Value) bool {
	if !v.HasOneUse() || v.Op != ir.FDiv && v.Op != ir.FRem && !v.Op.IsDivision() {
		return false
	}
	divisor := v.Args[1]
	return !v.Op.IsDivision() || divisor.Op == ir.ConstInt && !divisor.Int.IsZero() &&
		(v.Op == ir.UDiv || v.Op == ir.URem || !divisor.Int.IsAllOnes())
}

// isLopsided reports whether profile weights send more than 99 of 100 runs one way.
func isLopsided(v *ir.Value) bool {
	weights := v.Metadata("prof")
	if weights == nil || len(weights.Fields) < 3 {
		return false
	}
	pair := weights.Fields[len(weights.Fields)-2:]
	if pair[0].Value == nil || pair[1].Value == nil {
		return false
	}
	yes, no := pair[0].Value.Int.Uint64(), pair[1].Value.Int.Uint64()
	return max(yes, no) > 99*min(yes, no)
}

// selectToBranch turns a run of selects on one condition into a branch, if that is predictable or saves a division.
func (p *pass) selectToBranch(first *ir.Value) bool {
	if p.options.NoSelectBranch {
		return false
	}
	condition, run := first.Args[0], []*ir.Value{first}
	for ; p.next.Op == ir.Select && p.next.Args[0] == condition; p.next = p.next.Next() {
		run = append(run, p.next)
	}
	saves := (condition.Op == ir.ICmp || condition.Op == ir.FCmp) && condition.HasOneUse() &&
		(isDear(first.Args[1]) || isDear(first.Args[2]))
	if !p.machine.dearSelects || p.optSize || condition.Type != ir.I1 || first.Metadata("unpredictable") != nil ||
		!p.trace.Record(ruleSelectBranch, (saves || isLopsided(first)) && p.dominators().Reachable(first.Block)) {
		return false
	}
	start := first.Block
	end := p.splitBlock(p.next, "select.end")
	sources, targets := [2]*ir.Block{start, start}, [2]*ir.Block{end, end}
	for side, name := range [...]string{"select.true.sink", "select.false.sink"} {
		dear := slices.DeleteFunc(slices.Clone(run), func(v *ir.Value) bool { return !isDear(v.Args[1+side]) })
		if len(dear) == 0 && (side == 0 || targets[0] != end) {
			continue
		}
		b := p.newBlockAfter(sources[0], name)
		for _, v := range dear {
			v.Args[1+side].MoveTo(b, nil)
		}
		ir.At(b).Br(end)
		sources[side], targets[side] = b, b
	}
	ir.At(start).CondBr(ir.At(start).Emit(ir.Freeze, ir.I1, condition).Named(first.Name+".frozen"), targets[0], targets[1])
	for _, v := range slices.Backward(run) {
		phi := ir.Before(end.First()).Emit(ir.Phi, v.Type).Named(v.Name)
		for side, source := range sources {
			input := v.Args[1+side]
			for slices.Contains(run, input) {
				input = input.Args[1+side]
			}
			phi.AddIncoming(input, source)
		}
		p.replace(v, phi)
		phi.ID = v.ID // it takes the select's name, and so its identity
	}
	p.next = nil
	return true
}

// guardCountZeros branches round a ctlz or cttz that the target can only do slowly for zero.
func (p *pass) guardCountZeros(call *ir.Value) bool {
	if name := call.Intrinsic(); name != "ctlz" && name != "cttz" || !isConst(call.Args[1], 0) || !call.Type.IsInt() ||
		call.Type.Bits > p.machine.maxInt || call.Args[0].IsConstant() {
		return false
	}
	if arch := p.target.Arch(); arch == target.X86_64 || arch == target.AArch64 || p.target.Has("zbb") ||
		p.target.Has("v5t") && p.target.IsThumb() == p.target.IsThumb2() {
		return false
	}
	start, x := call.Block, call.Args[0]
	end := p.splitBlock(call.Next(), "cond.end")
	nonZero := p.splitBlock(call, "cond.false")
	ir.At(nonZero).Br(end)
	build := ir.At(start)
	if !p.neverPoison(x) {
		x = build.Emit(ir.Freeze, x.Type, x).Named(x.Name + ".fr")
	}
	build.CondBr(build.Compare(ir.EQ, x, ir.Const(x.Type, 0)).Named("cmpz"), end, nonZero)
	phi := ir.At(end).Phi(call.Type).Named("ctz")
	p.replaceUses(call, phi)
	phi.AddIncoming(ir.Const(call.Type, int64(call.Type.Bits)), start)
	phi.AddIncoming(call, nonZero)
	call.SetArg(0, x)
	call.SetArg(1, ir.Bool(true))
	p.next = nil
	p.startOver(start)
	return true
}
