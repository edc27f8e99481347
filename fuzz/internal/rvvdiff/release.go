package rvvdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// forRelease adds what release 15 needs before it keeps fixed vectors in vector registers. Earlier ones cannot take
// the length from the features, so they move fixed vectors as scalars.
func forRelease(cfg llvm.Config, release *llvm.Release) llvm.Config {
	if release.Major == 15 {
		cfg.Flags = append(slices.Clone(cfg.Flags), "-riscv-v-vector-bits-min=-1")
	}
	return cfg
}

// firstSupport gives the first release whose RISC-V back end is meant to compile an intrinsic, by the start of its
// name. Earlier ones may know the intrinsic and still abort on it.
var firstSupport = [...]struct {
	prefix  string
	release int
}{
	{"vp.", 16}, {"experimental.vp.", 16}, {"experimental.vp.reverse", 18},
	{"vector.interleave", 17}, {"vector.deinterleave", 17},
}

// unsupported says why llc need not compile a function, or returns "". Only then is a crash LLVM's fault.
func unsupported(s *subject, release *llvm.Release) string {
	t := s.selection.Target
	for v := range s.Instrs() {
		name := v.Intrinsic()
		for _, each := range firstSupport {
			if strings.HasPrefix(name, each.prefix) && release.Major < each.release {
				return "this release cannot lower llvm." + name
			}
		}
		if strings.HasPrefix(name, "riscv.") {
			return "llvm." + name + " may need other features"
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
		feature = map[*ir.Type]string{ir.Half: "zvfhmin", ir.BFloat: "zvfbfmin", ir.Float: "zve32f", ir.Double: "zve64d"}[v.Elem]
	case width > 64:
		feature = ""
	case width > 32:
		feature = "zve64x"
	}
	switch {
	case !t.Has(feature) || t.MinVLen() < 64 && v.Scalable || release.Major == 13:
		return "it has no registers for " + v.String()
	case v.Scalable && release.Major < 16:
		return "scalable vectors are incomplete in this release"
	case v.Scalable && v.Len&(v.Len-1) != 0 && release.Major < 22:
		return "this release cannot widen " + v.String()
	}
	return ""
}
