package armdiff

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

const flushesReason = "llc computes its floats with NEON, which flushes subnormal numbers"

// flushesFloats reports whether f or a callee does float arithmetic for a CPU on which llc deliberately gives up
// IEEE results for speed. A run cannot accuse such code.
func flushesFloats(f *ir.Func, all *targets, seen map[*ir.Func]bool) bool {
	seen[f] = true
	neon := usesNEONForFloats(f, all.of(f))
	for v := range f.Instrs() {
		if v.Op.IsCall() {
			if g := v.Args[len(v.Args)-1]; g.Op == ir.GlobalRef && g.Global.Func != nil && !g.Global.Func.IsDeclaration() &&
				!seen[g.Global.Func] && flushesFloats(g.Global.Func, all, seen) {
				return true
			}
		}
		if neon && v.Type == ir.Float && (v.Op == ir.FAdd || v.Op == ir.FSub || v.Op == ir.FMul || v.Intrinsic() != "") {
			return true
		}
	}
	return false
}

func usesNEONForFloats(f *ir.Func, t *target.Target) bool {
	return t.Has("swift") || t.Has("neonfp") ||
		(t.Has("a5") || t.Has("a8")) && f.Attrs.Value("unsafe-fp-math") == "true"
}
