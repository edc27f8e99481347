// Package simplify replaces instructions by values that exist already, and deletes dead ones.
//
// It follows the part of LLVM's instruction simplification that integer and vector address code meets, in the same
// order, since passes that count uses depend on exactly which dead instructions are left.
package simplify

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Simplifier works on one function.
type Simplifier struct {
	known  *analysis.Tracker
	layout *ir.Layout
	work   []*ir.Value
}

// New returns a simplifier for f.
func New(f *ir.Func) *Simplifier {
	return &Simplifier{known: analysis.NewTracker(f, nil), layout: f.Module.Layout}
}

// Block visits each instruction of a block, and then whatever that made dead or gave a new operand, in any block.
func (s *Simplifier) Block(b *ir.Block) {
	for v := range b.Instrs() {
		if !v.Op.IsTerminator() && !slices.Contains(s.work, v) {
			s.visit(v)
		}
	}
	for len(s.work) > 0 {
		v := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		s.visit(v)
	}
}

func (s *Simplifier) enqueue(v *ir.Value) {
	if !slices.Contains(s.work, v) {
		s.work = append(s.work, v)
	}
}

func (s *Simplifier) visit(v *ir.Value) {
	if isDead(v) {
		v.Erase()
		for _, operand := range v.Args {
			if operand.IsInstr() && operand != v && isDead(operand) {
				s.enqueue(operand)
			}
		}
		return
	}
	simpler := s.instruction(v)
	if simpler == nil || simpler == v {
		return
	}
	for _, use := range slices.Backward(v.Uses()) {
		if use.User != v {
			s.enqueue(use.User)
		}
	}
	// Its operands may now be dead too, but LLVM leaves them for the next visit of their block.
	if v.ReplaceAllUses(simpler); isDead(v) {
		v.Erase()
	}
}

// readOnlyIntrinsics start the names of those that have no effect, even where the declaration does not say so.
var readOnlyIntrinsics = []string{
	"masked.gather", "masked.load", "get.active.lane.mask", "arm.mve.vldr.", "arm.mve.vctp", "arm.mve.pred.",
}

func isDead(v *ir.Value) bool {
	if len(v.Uses()) > 0 || v.Op.IsTerminator() || v.Op == ir.LandingPad || v.Op == ir.CatchPad || v.Op == ir.CleanupPad {
		return false
	}
	name := v.Intrinsic()
	if name != "" && slices.ContainsFunc(readOnlyIntrinsics, func(p string) bool { return strings.HasPrefix(name, p) }) {
		return true
	}
	return !strings.HasPrefix(name, "dbg.") && !analysis.MayWrite(v) && analysis.Continues(v)
}

// instruction returns a value that may stand for v, or nil.
func (s *Simplifier) instruction(v *ir.Value) *ir.Value {
	if v.Op == ir.Phi {
		return commonInput(v)
	}
	if v.Op.IsBinary() {
		return s.binary(v.Op, v.Flags, v.Args[0], v.Args[1], searchDepth)
	}
	if folded := s.fold(v); folded != nil {
		return folded
	}
	switch {
	case v.Op.IsCast():
		return s.cast(v)
	case v.Op == ir.ICmp:
		return s.compare(v)
	case v.Op == ir.Select:
		return s.choice(v)
	case v.Op == ir.GEP && v.Type == v.Args[0].Type && !slices.ContainsFunc(v.Args[1:], isNot(isZero)):
		return v.Args[0]
	case v.Op == ir.Freeze && isWellDefined(v.Args[0]):
		return v.Args[0]
	case v.Op == ir.ExtractElement:
		return extractedLane(v)
	case v.Op == ir.ShuffleVector:
		return shuffled(v)
	case v.Op == ir.ExtractValue:
		if from := v.Args[0]; from.Op == ir.InsertValue && slices.Equal(from.Extra.Indices, v.Extra.Indices) {
			return from.Args[1]
		}
	case v.Op == ir.Call:
		return called(v)
	}
	return nil
}

func isNot(test func(*ir.Value) bool) func(*ir.Value) bool {
	return func(v *ir.Value) bool { return !test(v) }
}

// commonInput returns the one value that a phi merges, beside itself and poison.
func commonInput(phi *ir.Value) *ir.Value {
	var common *ir.Value
	skipped := false
	for _, input := range phi.Args {
		switch {
		case input == phi:
		case input.Op == ir.Poison:
			skipped = true
		case common != nil && !ir.Same(input, common):
			return nil
		default:
			common = input
		}
	}
	if common == nil {
		return ir.PoisonOf(phi.Type)
	}
	// Without a dominator tree, only the entry block is known to be on every path.
	if skipped && common.IsInstr() && (common.Block != phi.Block.Func.Entry() || common.Op.IsTerminator()) {
		return nil
	}
	return common
}

func (s *Simplifier) cast(v *ir.Value) *ir.Value {
	from := v.Args[0]
	if from.Type == v.Type {
		return from
	}
	if !from.IsInstr() || !from.Op.IsCast() || from.Args[0].Type != v.Type {
		return nil
	}
	switch {
	case v.Op == ir.Trunc && (from.Op == ir.ZExt || from.Op == ir.SExt),
		v.Op == ir.BitCast && from.Op == ir.BitCast,
		v.Op == ir.PtrToInt && from.Op == ir.IntToPtr && s.layout.Bits(v.Type) <= s.layout.Bits(from.Type):
		return from.Args[0]
	}
	return nil
}

func (s *Simplifier) choice(v *ir.Value) *ir.Value {
	cond, yes, no := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case isAllOnes(cond) || no.Op == ir.Poison || ir.Same(yes, no):
		return yes
	case isZero(cond) || yes.Op == ir.Poison:
		return no
	case cond.Type == v.Type && isAllOnes(yes) && isZero(no):
		return cond
	}
	return nil
}

// compare decides what the limits of an operand decide.
func (s *Simplifier) compare(v *ir.Value) *ir.Value {
	pred, x, y := v.Pred, v.Args[0], v.Args[1]
	if x.IsConstant() {
		pred, x, y = pred.Swapped(), y, x
	}
	answer := func(holds bool) *ir.Value { return ir.SplatOf(v.Type, ir.Bool(holds)) }
	if x == y && x.Op != ir.Undef {
		return answer(pred.Holds(ir.NewInt(1, 0), ir.NewInt(1, 0)))
	}
	bound, ok := y.SplatInt()
	if !ok {
		return nil
	}
	width := bound.Width()
	low, high := ir.NewInt(width, 0), ir.AllOnes(width)
	switch {
	case pred.IsEquality() && (bound.IsZero() && s.known.NonZero(x) || !s.known.Bits(x).Allows(bound)):
		return answer(pred == ir.NE)
	case bound.IsZero() && (pred == ir.SLT || pred == ir.SGE) && s.known.Bits(x).IsNonNegative():
		return answer(pred == ir.SGE)
	case x.IsInstr() && x.Op == ir.ZExt:
		high = ir.LowBits(width, x.Args[0].Type.Scalar().Bits)
	case x.IsInstr() && x.Op.IsBinary():
		if c, ok := x.Args[1].SplatInt(); ok && x.Op == ir.And {
			high = c
		} else if ok && (x.Op == ir.Or || x.Op == ir.Add && x.Flags.Has(ir.NUW)) {
			low = c
		}
	}
	if pred.IsSigned() && low.IsNegative() != high.IsNegative() {
		low, high = ir.MinSigned(width), ir.MaxSigned(width)
	}
	if pred.IsEquality() && low.ULE(bound) && bound.ULE(high) && !low.Eq(high) ||
		pred.Holds(low, bound) != pred.Holds(high, bound) {
		return nil
	}
	return answer(pred.Holds(low, bound))
}

// isWellDefined reports whether a value is plainly neither poison nor undef.
func isWellDefined(v *ir.Value) bool {
	switch v.Op {
	case ir.Freeze, ir.Alloca, ir.ConstInt, ir.ConstFloat, ir.Null, ir.Zero, ir.GlobalRef:
		return true
	case ir.Aggregate, ir.Splat:
		return !slices.ContainsFunc(v.Args, isNot(isWellDefined))
	}
	return false
}

func extractedLane(v *ir.Value) *ir.Value {
	index := v.Args[1]
	for vector := v.Args[0]; index.Op == ir.ConstInt && vector.IsInstr(); vector = vector.Args[0] {
		if lane := splatted(vector); lane != nil {
			return lane
		}
		if vector.Op != ir.InsertElement || vector.Args[2].Op != ir.ConstInt || vector == vector.Args[0] {
			break
		}
		if vector.Args[2].Int.Uint64() == index.Int.Uint64() {
			return vector.Args[1]
		}
	}
	return nil
}

// splatted returns the scalar that an insertelement and a shufflevector spread over all lanes, or nil.
func splatted(v *ir.Value) *ir.Value {
	if !is(v, ir.ShuffleVector) || slices.ContainsFunc(v.Extra.Indices, func(i int) bool { return i != 0 }) {
		return nil
	}
	if first := v.Args[0]; first.Op == ir.InsertElement && isZero(first.Args[2]) {
		return first.Args[1]
	}
	return nil
}

func shuffled(v *ir.Value) *ir.Value {
	if v.Type.Scalable {
		return nil
	}
	for side, from := range v.Args {
		first, identity, inside := side*from.Type.Len, from.Type == v.Type, true
		for i, lane := range v.Extra.Indices {
			identity = identity && lane == first+i
			inside = inside && (lane < 0 || lane >= first && lane < first+from.Type.Len)
		}
		switch {
		case identity || inside && from.Type == v.Type && splatted(from) != nil:
			return from
		case inside && from.IsConstant() && from.Member(0) != nil:
			lanes := make([]*ir.Value, v.Type.Len)
			for i, lane := range v.Extra.Indices {
				if lanes[i] = ir.PoisonOf(v.Type.Elem); lane >= 0 {
					lanes[i] = from.Member(lane - first)
				}
			}
			return Vector(v.Type, lanes)
		}
	}
	return nil
}

func called(v *ir.Value) *ir.Value {
	switch args := v.CallArgs(); v.Intrinsic() {
	case "masked.gather", "masked.load":
		if len(args) == 3 && isZero(args[1]) {
			return args[2]
		}
	case "smin", "smax", "umin", "umax":
		if args[0] == args[1] {
			return args[0]
		}
	}
	return nil
}
