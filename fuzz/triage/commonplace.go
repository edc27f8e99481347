package triage

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// IsCommonplace reports whether the bug needs only what most programs have, such as a counter or a call. Its edits then
// stop its pass altogether, and so cure any other fault of that pass too.
func (b *Bug) IsCommonplace() bool { return !b.broad && b.isCommonplace() }

func (t traits) isCommonplace() bool {
	return t.crash == "" && t.needs != nil && !slices.ContainsFunc(t.needs, func(n need) bool {
		isSpecific := n.action != hide && n.action != avoid && n.action != dropFlags
		return isSpecific || n.at.rarity() > 1 || n.operand != "" && n.operand.rarity() > 1
	})
}

// skeleton is the operations whose number, up to mostCounted, tells commonplace bugs apart.
var skeleton = []string{"load", "store", "call", "phi", "switch"}

const mostCounted = 2

// buildOf is the shape of a bug whose needs tell nothing: what isBuiltLike looks at in its reduced case.
func buildOf(m *ir.Module) string {
	var words []string
	for operation, n := range operationsIn(m) {
		if slices.Contains(skeleton, operation) {
			words = append(words, slices.Repeat([]string{operation}, min(n, mostCounted))...)
		} else if class(operation).rarity() > 0 {
			words = append(words, operation)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// isBuiltLike reports whether one reduced case has all the memory accesses, calls and loops of another, and no uncommon
// operation besides. Nothing in a reduced case is there by chance.
func isBuiltLike(m, model *ir.Module) bool {
	has, wanted := operationsIn(m), operationsIn(model)
	for _, operation := range skeleton {
		if has[operation] < min(wanted[operation], mostCounted) {
			return false
		}
	}
	for operation := range has {
		if class(operation).rarity() > 1 && wanted[operation] == 0 {
			return false
		}
	}
	return true
}

func operationsIn(m *ir.Module) map[string]int {
	counts := map[string]int{}
	for _, f := range m.Definitions() {
		for v := range f.Instrs() {
			if !isBarrier(v) {
				counts[operationOf(v)]++
			}
		}
	}
	return counts
}
