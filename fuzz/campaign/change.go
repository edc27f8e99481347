package campaign

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// changeOf reports whether the pipeline did something to a function, and gives the same number to changes that add
// and remove the same operations. A pipeline that emits no IR does something to all that it takes.
func changeOf(source *ir.Func, r *trial.Result) (change uint64, transformed bool) {
	if r.Output == nil {
		return 0, r.Verdict != verdict.Skipped
	}
	layout := r.Output.Module.Layout
	before, after := outline(source, layout), outline(r.Output, layout)
	if slices.Equal(before, after) {
		return 0, false
	}
	var balance [ir.CleanupPad + 1]int
	for _, m := range before {
		balance[m.op]--
	}
	for _, m := range after {
		balance[m.op]++
	}
	for _, n := range balance {
		change = change*31 + uint64(min(max(n, -1), 1)+1)
	}
	return change, true
}

// mark is what an instruction does, without the names of its operands.
type mark struct {
	op        ir.Op
	pred      ir.Pred
	flags     ir.Flags
	result    *ir.Type
	intrinsic string
	numbers   uint64 // a digest of its constants, its alignment and its promises
}

// outline lists the marks of a function and of those that it calls. It leaves out the jumps and the phis of one value
// that any loop pass adds before it even looks.
func outline(f *ir.Func, layout *ir.Layout) (marks []mark) {
	for funcs, i := []*ir.Func{f}, 0; i < len(funcs); i++ {
		promises := len(funcs[i].RetAttrs) + len(slices.Concat(funcs[i].ParamAttrs...))
		marks = append(marks, mark{numbers: uint64(promises)})
		for v := range funcs[i].Instrs() {
			if callee := v.Callee(); callee != nil && !callee.IsDeclaration() && !slices.Contains(funcs, callee) {
				funcs = append(funcs, callee)
			}
			differs := func(arg *ir.Value) bool { return !ir.Same(arg, v.Args[0]) }
			if v.Op != ir.Br && (v.Op != ir.Phi || slices.ContainsFunc(v.Args, differs)) {
				marks = append(marks, markOf(v, layout))
			}
		}
	}
	return marks
}

func markOf(v *ir.Value, layout *ir.Layout) mark {
	m := mark{op: v.Op, pred: v.Pred, flags: v.Flags, intrinsic: v.Intrinsic()}
	if !v.Type.IsAggregate() { // whose name LLVM may change
		m.result = v.Type
	}
	switch {
	case v.Op == ir.Load && v.Align == 0:
		m.numbers = layout.Align(v.Type)
	case v.Op == ir.Store && v.Align == 0:
		m.numbers = layout.Align(v.Args[0].Type)
	case v.Op == ir.Load || v.Op == ir.Store:
		m.numbers = v.Align
	}
	for _, arg := range v.Args {
		// A sum, since the order of a phi's inputs means nothing.
		if n, ok := arg.SplatInt(); ok && v.Op != ir.Alloca {
			m.numbers += 2*n.Uint64() + 1
		}
	}
	return m
}
