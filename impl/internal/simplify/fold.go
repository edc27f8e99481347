package simplify

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// fold computes an operation whose operands are all constant. It leaves alone what involves undef.
func (s *Simplifier) fold(v *ir.Value) *ir.Value {
	if len(v.Args) == 0 || slices.ContainsFunc(v.Args, isNot((*ir.Value).IsConstant)) || v.Type.Scalable ||
		v.Args[0].Type.Scalable {
		return nil
	}
	switch name := v.Intrinsic(); {
	case v.Op == ir.GEP:
		return s.foldAddress(v)
	case v.Op == ir.ExtractElement:
		if index := v.Args[1]; index.Op == ir.ConstInt && index.Int.Uint64() < uint64(v.Args[0].Type.Len) {
			return v.Args[0].Member(int(index.Int.Uint64()))
		}
	case v.Op == ir.InsertElement && v.Args[2].Op == ir.ConstInt:
		return byLane(v.Type, func(i int) *ir.Value {
			if v.Args[2].Int.Uint64() == uint64(i) {
				return v.Args[1]
			}
			return v.Args[0].Member(i)
		})
	case v.Op == ir.ShuffleVector:
		return byLane(v.Type, func(i int) *ir.Value {
			if from, n := v.Extra.Indices[i], v.Args[0].Type.Len; from >= 0 {
				return v.Args[from/n].Member(from % n)
			}
			return ir.PoisonOf(v.Type.Elem)
		})
	case name == "get.active.lane.mask":
		return lanesBelow(v.Type, v.Args[0], v.Args[1])
	case strings.HasPrefix(name, "arm.mve.vctp"):
		return lanesBelow(v.Type, ir.ZeroOf(v.Args[0].Type), v.Args[0])
	case v.Op == ir.PtrToInt && !v.Type.IsVector() && (v.Args[0].Op == ir.GlobalRef || v.Args[0].Op == ir.GEP):
		return &ir.Value{Op: ir.PtrToInt, Type: v.Type, Args: slices.Clone(v.Args)}
	case !analysis.Foldable(v) || v.Op == ir.ExtractValue || v.Type.IsAggregate():
	case !v.Type.IsVector():
		return s.foldLane(v, v.Type, operandsOf(v))
	case v.Op != ir.Load && hasMatchingLanes(v):
		return byLane(v.Type, func(i int) *ir.Value {
			lanes := slices.Clone(operandsOf(v))
			for k, operand := range lanes {
				if operand.Type.IsVector() {
					lanes[k] = operand.Member(i)
				}
			}
			return s.foldLane(v, v.Type.Elem, lanes)
		})
	}
	return nil
}

// hasMatchingLanes reports whether each operand has a lane for each of the result's, or is one scalar for them all.
func hasMatchingLanes(v *ir.Value) bool {
	return !slices.ContainsFunc(operandsOf(v), func(operand *ir.Value) bool {
		return (operand.Type.IsVector() || v.Op == ir.BitCast) && operand.Type.Len != v.Type.Len
	})
}

func operandsOf(v *ir.Value) []*ir.Value {
	if v.Op == ir.Call {
		return v.CallArgs()
	}
	return v.Args
}

// byLane builds a constant vector, or returns nil if a lane is nil.
func byLane(t *ir.Type, lane func(i int) *ir.Value) *ir.Value {
	lanes := make([]*ir.Value, t.Len)
	for i := range lanes {
		if lanes[i] = lane(i); lanes[i] == nil {
			return nil
		}
	}
	return Vector(t, lanes)
}

// Vector returns a constant vector in the spelling that LLVM gives it.
func Vector(t *ir.Type, lanes []*ir.Value) *ir.Value {
	first := lanes[0]
	switch {
	case slices.ContainsFunc(lanes, func(lane *ir.Value) bool { return !ir.Same(lane, first) }):
		return ir.AggregateOf(t, lanes...)
	case first.Op == ir.Poison:
		return ir.PoisonOf(t)
	case isZero(first):
		return ir.ZeroOf(t)
	}
	return ir.SplatOf(t, first)
}

func lanesBelow(t *ir.Type, first, limit *ir.Value) *ir.Value {
	if first.Op != ir.ConstInt || limit.Op != ir.ConstInt || first.Int.ActiveBits() > 62 || limit.Int.ActiveBits() > 62 {
		return nil
	}
	return byLane(t, func(i int) *ir.Value { return ir.Bool(first.Int.Uint64()+uint64(i) < limit.Int.Uint64()) })
}

// foldLane applies v's operation to scalar operands.
func (s *Simplifier) foldLane(v *ir.Value, t *ir.Type, operands []*ir.Value) *ir.Value {
	if !t.IsInt() && !t.IsFloat() || v.Op == ir.Call && len(operands) < 2 {
		return nil
	}
	values := make([]analysis.Constant, len(operands))
	for i, operand := range operands {
		var ok bool
		if operand == nil {
			return nil
		}
		if values[i], ok = s.known.Constant(operand); !ok {
			return nil
		}
	}
	scalar := &ir.Value{Op: v.Op, Pred: v.Pred, Flags: v.Flags, Type: t, Args: operands}
	if v.Op == ir.Call {
		scalar.Args = append(slices.Clip(operands), v.Args[len(v.Args)-1])
	}
	switch result, ok := s.known.Fold(scalar, values); {
	case !ok:
		return nil
	case result.Poison:
		return ir.PoisonOf(t)
	case t.IsFloat():
		return ir.FloatBits(t, result.Bits)
	default:
		return ir.IntConst(result.Bits)
	}
}

// foldAddress makes a constant expression: a byte offset from a global, or a vector getelementptr whose indices
// have the width of a pointer. It drops the flags, which nothing here needs.
func (s *Simplifier) foldAddress(gep *ir.Value) *ir.Value {
	if !slices.ContainsFunc(gep.Args[1:], isNot(isZero)) {
		if gep.Type == gep.Args[0].Type {
			return gep.Args[0]
		}
		return ir.SplatOf(gep.Type, gep.Args[0])
	}
	folded := &ir.Value{Op: ir.GEP, Type: gep.Type, Elem: gep.Elem, Args: slices.Clone(gep.Args)}
	if !gep.Type.IsVector() {
		at, ok := s.known.Constant(folded)
		switch {
		case !ok || at.Base == nil:
			return nil
		case at.Bits.IsZero():
			return at.Base.Ref
		}
		folded.Elem, folded.Args = ir.I8, []*ir.Value{at.Base.Ref, ir.IntConst(at.Bits)}
		return folded
	}
	width := s.layout.IndexBits(gep.Type.Elem.Space)
	for i, within := 1, ir.ArrayType(0, gep.Elem); i < len(folded.Args); i++ {
		index := folded.Args[i]
		if within.Kind == ir.StructKind {
			field, _ := index.SplatInt()
			within = within.Member(int(field.Uint64()))
			continue
		}
		within = within.Elem
		cast := &ir.Value{Op: ir.SExt, Type: index.Type.WithScalar(ir.IntType(width)), Args: []*ir.Value{index}}
		if index = s.fold(cast); index == nil {
			return nil
		}
		if !index.Type.IsVector() {
			index = ir.SplatOf(gep.Type.WithScalar(index.Type), index)
		}
		folded.Args[i] = index
	}
	return folded
}
