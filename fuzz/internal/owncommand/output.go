package owncommand

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// judgeOutput checks that each function that opt printed refines its source.
func judgeOutput(batch *differ.Batch, part llvm.Part, resultOf map[*ir.Func]*differ.Result) {
	output, err := batch.Release.Read(part.Stdout)
	if err != nil {
		for _, f := range part.Funcs {
			resultOf[f].Mark("not executed: the output is no IR that lockstep reads")
		}
		return
	}
	// Where the module names no layout, opt took the target's, and the source must run under that too.
	source := *batch
	source.Module = ir.Extract(part.Funcs...)
	source.Module.Layout = output.Layout
	checker := refine.New(&source)
	for i, f := range part.Funcs {
		r, before, after := resultOf[f], source.Module.Funcs[i], output.Func(f.Name)
		if why := incomparable(before, after); why != "" {
			r.Mark("not executed: " + why)
			continue
		}
		baseline := checker.Source(before)
		finding, runs := baseline.Check(after, differ.LLVMWrong)
		if r.Runs = runs; runs > 0 {
			r.Detail = "the output refines the input"
		} else {
			r.Mark("not executed: no run is free of undefined behaviour")
		}
		// LLVM may merge, move or drop calls of functions that it knows by name and the interpreter does not.
		if finding != nil && (finding.Counterexample.Kind != interp.EffectsChanged || len(externals(before)) == 0) {
			r.Raise(finding.Outcome)
		}
	}
}

// incomparable says why a function cannot be judged apart from its module, or returns "". A pipeline may change a
// contract between functions if it changes both sides.
func incomparable(before, after *ir.Func) string {
	switch {
	case after == nil || after.IsDeclaration():
		return "the command removes the function"
	case isLocal(&before.Global) || isLocal(&after.Global) || !sameContract(before, after):
		return "the command may change what its callers can expect"
	}
	for _, g := range ir.Extract(before).Globals {
		if isLocal(g) && !g.Constant {
			return "it uses a variable that the command may reason about as a whole"
		}
	}
	for _, callee := range ir.Extract(after).Definitions() {
		if old := before.Module.Func(callee.Name); old == nil || !sameContract(old, callee) {
			return "the command changes what it calls"
		}
	}
	if !slices.Equal(externals(before), externals(after)) {
		return "the command changes its calls of library functions"
	}
	return ""
}

func isLocal(g *ir.Global) bool { return g.Linkage == "internal" || g.Linkage == "private" }

// sameContract reports whether a call that suits the new function also suits the old.
func sameContract(old, changed *ir.Func) bool {
	if old.ValueType != changed.ValueType || old.CallConv != changed.CallConv {
		return false
	}
	for i, attrs := range old.ParamAttrs {
		if attrs.Has("noundef") && !changed.ParamAttrs[i].Has("noundef") {
			return false
		}
	}
	return true
}

// externals lists the undefined functions that f can reach, other than intrinsics.
func externals(f *ir.Func) (names []string) {
	for _, each := range ir.Extract(f).Funcs {
		if each.IsDeclaration() && !strings.HasPrefix(each.Name, "llvm.") {
			names = append(names, each.Name)
		}
	}
	slices.Sort(names)
	return names
}
