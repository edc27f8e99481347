package rvvdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// hazards name the wrong code that LLVM is known to emit where Go records one of these rules.
var hazards = [...]struct {
	rule, cause string
	since       int
}{
	{"hazard-scatter-cycle", "scatter permuted by its offsets, not their inverse", 18},
	{"hazard-odd-compress", "widened compressing store does not pack", 21},
	{"hazard-odd-expand", "widened expanding load does not spread", 21},
	{"hazard-strided-order", "split strided store writes overlapping lanes out of order", 16},
}

// unfixed is the last release of a fault that LLVM 22 still has.
const unfixed = 1 << 10

// faults name wrong code from the passes around selection, and from older releases, which Go does not model. Each is
// known by an instruction that it needs. The rarer that is, the earlier it stands.
var faults = [...]struct {
	cause       string
	first, last int
	needs       func(s *subject, v *ir.Value) bool
}{
	{"wrong code for a split vp.splice", 18, unfixed, isSplit("experimental.vp.splice")},
	{"wrong code for a split vector.compress", 20, unfixed, isSplit("experimental.vector.compress")},
	{"wrong code for a fixed-length vector.interleave", 21, unfixed, goesThroughStack("vector.interleave")},
	{"wrong code for a fixed-length vector.deinterleave", 21, unfixed, goesThroughStack("vector.deinterleave")},
	{"segments with a gap get too long a length", 22, unfixed, hasGapAndLength},
	{"pass-through of a gather is cut to the width of its offsets", 21, unfixed, gathersOverOtherWidth},
	{"lanes of an argument on the stack are loaded with a zero stride", 18, unfixed, usesScatteredArgument},
	{"variable lane of partial bytes is read from the stack", 13, 18, picksPartialBytes},
	{"one field of pointers gets a stride of zero", 20, 20, picksPointerField},
	{"interleaving store with a poison first lane starts wrongly", 17, 20, storesBlurredFields},
	{"select under the mask of a VP load loses its tail", 20, 20, selectsByOwnMask},
	{"interleaving with poison spoils the other field", 17, 18, interleavesPoison},
	{"select folded into an operation of another width", 16, 18, selectsOtherWidth},
	{"unit-stride scatter loses its truncation", 18, 18, scattersTruncated},
	{"negative stride is taken to reach only forwards", 17, 18, stridesBackwards},
	{"whole-register access is taken to miss later bytes", 18, 18, restoresBytes},
}

// nameCause replaces the symptom by the fault, if the function has the shape of a known one.
func nameCause(wrong *verdict.Outcome, t *trial, release *llvm.Release) {
	for _, hazard := range hazards {
		if release.Major >= hazard.since && t.result.Rules.Of(hazard.rule).Fired > 0 {
			wrong.Cause, wrong.Shape = hazard.cause, ""
			return
		}
	}
	for _, fault := range faults {
		if t.ours != nil && fault.first <= release.Major && release.Major <= fault.last &&
			hasInstr(t.f, func(v *ir.Value) bool { return fault.needs(t.ours, v) }) {
			wrong.Cause, wrong.Shape = fault.cause, ""
			return
		}
	}
	if shape := vectorShape(t.f); shape != "" {
		wrong.Shape = shape
	}
}

// vectorShape lists the vector operations, without those that only make masks, lengths and splats: which of them a
// reduced case keeps is chance.
func vectorShape(f *ir.Func) string {
	var names []string
	for v := range f.Instrs() {
		switch name := v.Intrinsic(); {
		case v.Type.Scalar() == ir.I1, v.Op == ir.Load, v.Op == ir.GEP, v.Op == ir.Phi, isSplatPart(v):
		case name != "" && (!v.Type.IsInt() || strings.HasPrefix(name, "vector.")):
			names = append(names, name)
		case v.Type.IsVector() || v.Op == ir.ExtractElement:
			names = append(names, v.Op.String())
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

func isSplatPart(v *ir.Value) bool {
	if v.Op == ir.InsertElement && len(v.Uses()) == 1 {
		v = v.Uses()[0].User
	}
	return v.Op == ir.ShuffleVector && v.Args[0].Op == ir.InsertElement &&
		!slices.ContainsFunc(v.Extra.Indices, func(lane int) bool { return lane != 0 })
}

// exceedsGroup reports whether a vector needs more than eight registers.
func (s *subject) exceedsGroup(t *ir.Type) bool {
	most := uint64(8 * 64)
	if !t.Scalable {
		most *= uint64(s.selection.MinVScale)
	}
	return s.Module.Layout.Bits(t) > most
}

func isSplit(intrinsic string) func(*subject, *ir.Value) bool {
	return func(s *subject, v *ir.Value) bool { return v.Intrinsic() == intrinsic && s.exceedsGroup(v.Type) }
}

// goesThroughStack matches the fixed-length forms with more than two fields, which share one fault.
func goesThroughStack(intrinsic string) func(*subject, *ir.Value) bool {
	return func(_ *subject, v *ir.Value) bool {
		return strings.TrimRight(v.Intrinsic(), "345678") == intrinsic && !v.Args[0].Type.Scalable
	}
}

func hasUser(v *ir.Value, matches func(user *ir.Value) bool) bool {
	return slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return matches(use.User) })
}

func isShuffle(v *ir.Value) bool { return v.Op == ir.ShuffleVector }

// hasGapAndLength matches a VP access of shuffled lanes under a mask whose last lane is surely off.
func hasGapAndLength(_ *subject, v *ir.Value) bool {
	name := v.Intrinsic()
	if !(name == "vp.load" && hasUser(v, isShuffle) || name == "vp.store" && isShuffle(v.Args[0])) {
		return false
	}
	var endsInGap func(mask *ir.Value) bool
	endsInGap = func(mask *ir.Value) bool {
		switch {
		case mask.Op == ir.And:
			return slices.ContainsFunc(mask.Args, endsInGap)
		case strings.HasPrefix(mask.Intrinsic(), "vector.interleave"):
			return endsInGap(mask.CallArgs()[len(mask.CallArgs())-1])
		case !mask.IsConstant() || mask.Type.Scalable:
			return false
		}
		last := mask.Member(mask.Type.Len - 1)
		return last != nil && last.Op == ir.ConstInt && last.Int.IsZero()
	}
	args := v.CallArgs()
	return endsInGap(args[len(args)-2])
}

// hasOtherWidth reports whether lanes are made at another width: by a bitcast, or by a load that moves bytes.
func hasOtherWidth(s *subject, v *ir.Value) bool {
	if v.Op == ir.Load {
		return v.Type.IsVector() && v.Align != 0 && v.Align < s.Module.Layout.StoreSize(v.Type.Elem)
	}
	return v.Op == ir.BitCast && v.Type.IsVector() && v.Args[0].Type.IsVector() && v.Type.Len != v.Args[0].Type.Len &&
		v.Args[0].Type.Elem != ir.I1
}

func isMerge(v *ir.Value) bool { return v.Op == ir.Select || v.Intrinsic() == "vp.merge" }

func isGather(v *ir.Value) bool { return strings.HasSuffix(v.Intrinsic(), ".gather") }

func selectsOtherWidth(s *subject, v *ir.Value) bool {
	return hasOtherWidth(s, v) && hasUser(v, isMerge)
}

// gathersOverOtherWidth matches such lanes where they fill the inactive ones of a gather.
func gathersOverOtherWidth(s *subject, v *ir.Value) bool {
	return hasOtherWidth(s, v) && hasUser(v, func(user *ir.Value) bool {
		return isGather(user) || isMerge(user) && slices.ContainsFunc(user.Args, isGather)
	})
}

// usesScatteredArgument matches a use of an odd vector argument too long for registers, which arrives lane by lane.
func usesScatteredArgument(s *subject, v *ir.Value) bool {
	return slices.ContainsFunc(v.Args, func(a *ir.Value) bool {
		t := a.Type
		return a.Op == ir.Param && t.IsVector() && !t.Scalable && t.Len&(t.Len-1) != 0 && s.exceedsGroup(t)
	})
}

func picksPartialBytes(_ *subject, v *ir.Value) bool {
	return v.Op == ir.ExtractElement && !v.Args[1].IsConstant() && v.Type.Bits > 1 && v.Type.Bits%8 != 0
}

// picksPointerField matches one field of a loaded vector of pointers, or the store of one.
func picksPointerField(_ *subject, v *ir.Value) bool {
	return isShuffle(v) && v.Type.Elem.IsPointer() && !v.Type.Scalable && v.Args[0].Type != v.Type &&
		(v.Args[0].Op == ir.Load && v.Type.Len < v.Args[0].Type.Len ||
			slices.Contains(v.Extra.Indices, -1) && hasUser(v, func(user *ir.Value) bool { return user.Op == ir.Store }))
}

// storesBlurredFields matches the store of a shuffle that interleaves runs of lanes, one of which starts with poison.
func storesBlurredFields(_ *subject, v *ir.Value) bool {
	if v.Op != ir.Store || !isShuffle(v.Args[0]) {
		return false
	}
	mask := v.Args[0].Extra.Indices
	for factor := 2; factor <= 8 && factor < len(mask); factor++ {
		starts, fits := map[int]int{}, len(mask)%factor == 0 && slices.Contains(mask[:factor], -1)
		for i, lane := range mask {
			if start, isKnown := starts[i%factor]; lane >= 0 {
				fits, starts[i%factor] = fits && (!isKnown || start == lane-i/factor), lane-i/factor
			}
		}
		if fits {
			return true
		}
	}
	return false
}

func interleavesPoison(_ *subject, v *ir.Value) bool {
	isUndefined := func(field *ir.Value) bool { return field.Op == ir.Poison || field.Op == ir.Undef }
	return v.Intrinsic() == "vector.interleave2" && slices.ContainsFunc(v.Args, isUndefined)
}

func selectsByOwnMask(_ *subject, v *ir.Value) bool {
	return isMerge(v) && strings.Contains(v.Args[1].Intrinsic(), "vp.") && v.Args[0].Op != ir.Splat &&
		slices.ContainsFunc(v.Args[1].Args, func(mask *ir.Value) bool { return ir.Same(mask, v.Args[0]) }) &&
		(v.Op == ir.Select || !slices.Contains(v.Args[1].Args, v.Args[3]))
}

func scattersTruncated(_ *subject, v *ir.Value) bool {
	return v.Intrinsic() == "masked.scatter" && v.Args[0].Op == ir.Trunc
}

// stridesBackwards matches a strided access with a negative stride, or a gather or scatter that becomes one.
func stridesBackwards(_ *subject, v *ir.Value) bool {
	isNegative := func(c *ir.Value) bool {
		if c.Op == ir.Aggregate {
			c = c.Args[len(c.Args)-1]
		}
		n, ok := c.SplatInt()
		return ok && n.Width() > 1 && n.Width() <= 64 && n.Int64() < 0
	}
	switch name := v.Intrinsic(); name {
	case "experimental.vp.strided.load":
		return isNegative(v.Args[1])
	case "experimental.vp.strided.store":
		return isNegative(v.Args[2])
	}
	if v.Op != ir.GEP || !v.Type.IsVector() {
		return false
	}
	index := v.Args[len(v.Args)-1]
	return index.Op == ir.Mul && isNegative(index.Args[1]) || index.Type.IsVector() && isNegative(index)
}

// restoresBytes matches a value that is stored where it was loaded, in a function with an exact vector length.
func restoresBytes(s *subject, v *ir.Value) bool {
	least, most, isRange := strings.Cut(s.Attrs.Value("vscale_range"), ",")
	return least != "" && (!isRange || least == strings.TrimSpace(most)) &&
		v.Op == ir.Store && v.Args[0].Op == ir.Load && v.Args[0].Args[0] == v.Args[1]
}
