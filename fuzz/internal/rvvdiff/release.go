package rvvdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// firstWithVectors is the first release that uses vector registers for ordinary IR without being told their length.
const firstWithVectors = 16

const incompleteScalables = "scalable vectors are incomplete in this release"

// firstSupport gives the first release whose RISC-V back end is meant to compile an intrinsic, by the start of its
// name. Earlier ones may know the intrinsic and still abort on it.
var firstSupport = [...]struct {
	prefix  string
	release int
}{
	{"vp.", 16}, {"experimental.vp.", 16}, {"experimental.vp.reverse", 18}, {"experimental.vp.splice", 18},
	{"vector.interleave", 17}, {"vector.deinterleave", 17}, {"experimental.vector.compress", 19},
}

// tooNew returns an intrinsic of the function that the release cannot lower, or "".
func tooNew(f *ir.Func, release *llvm.Release) string {
	for v := range f.Instrs() {
		name := v.Intrinsic()
		for _, each := range firstSupport {
			if release.Major < each.release && strings.HasPrefix(name, each.prefix) {
				return name
			}
		}
		hasManyFields := strings.Contains(name, "vector.") && strings.Contains(name, "interleave") &&
			!strings.HasSuffix(name, "2")
		isScalableCompress := name == "experimental.vector.compress" && v.Type.Scalable
		if hasManyFields && release.Major < 21 || isScalableCompress && release.Major < 20 {
			return name
		}
	}
	return ""
}

// scalarises reports whether the release takes every fixed vector apart.
func scalarises(batch *differ.Batch) bool {
	givesLength := func(flag string) bool { return strings.Contains(flag, "riscv-v-vector-bits-min") }
	return batch.Release.Major < firstWithVectors && !slices.ContainsFunc(batch.Config.Flags, givesLength)
}

func hasInstr(f *ir.Func, matches func(*ir.Value) bool) bool {
	for v := range f.Instrs() {
		if matches(v) {
			return true
		}
	}
	return false
}

func isMasked(v *ir.Value) bool { return strings.HasPrefix(v.Intrinsic(), "masked.") }

// isLong reports whether a value or an operand has so many lanes that, as scalars, they take llc tenths of a second.
func isLong(v *ir.Value) bool {
	const mostLanes = 24
	hasMany := func(each *ir.Value) bool { return each.Type.IsVector() && each.Type.Len > mostLanes }
	return hasMany(v) || slices.ContainsFunc(v.Args, hasMany)
}

// skipIfHopeless skips what would nearly always abort, since each abort costs a process. A campaign also leaves out
// long vectors where they would only be taken apart.
func skipIfHopeless(t *trial, batch *differ.Batch) bool {
	isOld := batch.Release.Major < firstWithVectors
	if (isOld || tooNew(t.f, batch.Release) != "") && t.ours != nil && skipIfUnsupported(t, batch.Release) {
		return true
	}
	isCostly := !batch.Thorough && batch.Only == "" && scalarises(batch) && hasInstr(t.f, isLong)
	if isCostly {
		t.result.Skip("this release moves long vectors as scalars", "")
	}
	return isCostly
}

func skipIfUnsupported(t *trial, release *llvm.Release) bool {
	reason := unsupported(t.ours, release)
	if reason != "" {
		t.result.Skip("the target does not support it", reason)
	}
	return reason != ""
}

// unsupported says why llc need not compile a function, or returns "". Only then is a crash LLVM's fault.
func unsupported(s *subject, release *llvm.Release) string {
	if name := tooNew(s.Func, release); name != "" {
		return "this release cannot lower llvm." + name
	}
	t := s.selection.Target
	for v := range s.Instrs() {
		name := v.Intrinsic()
		if name == "experimental.vp.splice" && release.Major < 21 && s.exceedsGroup(v.Type) {
			return "this release cannot split llvm." + name
		}
		if strings.HasPrefix(name, "riscv.") {
			return "llvm." + name + " may need other features"
		}
		if release.Major < firstWithVectors && (name == "vscale" || v.Elem != nil && v.Elem.Scalable) {
			return incompleteScalables
		}
		if release.Major < 14 && v.Type.Scalar().IsFloat() && t.Has("v") &&
			!strings.Contains(s.Attrs.Value("target-features"), "+d") {
			return "this release does not know +v, and so has no floating-point registers"
		}
		for _, operand := range append(slices.Clip(v.Args), v) {
			if reason := unsupportedType(operand.Type, name, t, release); reason != "" {
				return reason
			}
		}
	}
	for _, param := range s.Params {
		if reason := unsupportedType(param.Type, "", t, release); reason != "" {
			return reason
		}
	}
	return ""
}

var floatFeatures = map[*ir.Type]string{
	ir.Half: "zvfhmin", ir.BFloat: "zvfbfmin", ir.Float: "zve32f", ir.Double: "zve64d",
}

// unsupportedType checks what cannot be taken apart into scalars: scalable vectors, and the operands of VP calls.
func unsupportedType(v *ir.Type, intrinsic string, t *target.Target, release *llvm.Release) string {
	if !v.IsVector() || !v.Scalable && !strings.Contains(intrinsic, "vp.") {
		return ""
	}
	width, feature := v.Elem.Bits, "zve32x"
	if v.Elem.IsPointer() {
		width = t.PointerBits()
	}
	switch {
	case v.Elem.IsFloat():
		feature = floatFeatures[v.Elem]
	case width > 64:
		feature = ""
	case width > 32:
		feature = "zve64x"
	}
	switch {
	case !t.Has(feature) || t.MinVLen() < 64 && v.Scalable:
		return "it has no registers for " + v.String()
	case v.Scalable && release.Major < firstWithVectors:
		return incompleteScalables
	case v.Scalable && v.Len&(v.Len-1) != 0 && release.Major < 22:
		return "this release cannot widen " + v.String()
	}
	return ""
}
