package owncommand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// judgeOutput checks that each function that opt printed refines its source.
func judgeOutput(batch *differ.Batch, part llvm.Part, wholeModule bool, resultOf map[*ir.Func]*verdict.Result) {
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
	checker.Options.WholeModule = wholeModule
	for i, f := range part.Funcs {
		r, before, after := resultOf[f], source.Module.Funcs[i], output.Func(f.Name)
		if why := incomparable(before, after); why != "" {
			r.Mark("not executed: " + why)
			continue
		}
		baseline := checker.Source(before)
		finding, runs := baseline.Check(after, verdict.LLVMWrong)
		if r.Runs = runs; runs > 0 {
			r.Detail = "the output refines the input"
		} else {
			r.Mark("not executed: " + cmp.Or(baseline.Reason, "its output meets a free choice"))
		}
		// LLVM may merge, move or drop calls of functions that it knows by name and the interpreter does not.
		if finding != nil && (finding.Counterexample.Kind != interp.EffectsChanged || len(externals(before)) == 0) {
			r.Raise(finding.Outcome)
		}
	}
}

// incomparable says why the output of a function cannot be held against its source, or returns "".
func incomparable(before, after *ir.Func) string {
	switch {
	case after == nil || after.IsDeclaration():
		return "the command removes the function"
	case before.ValueType != after.ValueType:
		return "the command changes its signature"
	case !slices.Equal(externals(before), externals(after)):
		return "the command changes its calls of library functions"
	}
	return ""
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
