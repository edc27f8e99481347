package crash

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// branchesOnly are the passes, under both pass managers' names, that expect switches to have been lowered.
var branchesOnly = []string{
	"fix-irreducible", "Convert irreducible control-flow into natural loops",
	"unify-loop-exits", "Fixup each natural loop to have a single exit block",
	"structurizecfg", "Structurize control flow",
}

// Unsupported says why the pass in which opt crashed need not take a function, or returns "". Such a pass states what
// it needs with an assertion, so a release build just dies.
func Unsupported(f *ir.Func, failure *llvm.Failure) string {
	if failure.Kind != llvm.Crash {
		return ""
	}
	pass, _, _ := strings.Cut(failure.Pass, "<")
	switch {
	case slices.Contains(branchesOnly, pass):
		lowered := strings.Contains(strings.ReplaceAll(failure.Command.String(), "-", ""), "lowerswitch")
		for v := range f.Instrs() {
			if v.Op == ir.IndirectBr || v.Op == ir.Switch && !lowered {
				return "the pass takes no " + v.Op.String()
			}
		}
	case pass == "place-safepoints" || pass == "Safepoint Insertion":
		if poll := f.Module.Func(ir.SafepointPoll); poll == nil || poll.IsDeclaration() {
			return "the pass needs a definition of @" + ir.SafepointPoll
		}
	}
	return ""
}
