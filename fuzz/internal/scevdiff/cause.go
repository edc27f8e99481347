package scevdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// hazardPrefix starts the name of each rule that Go fires where it departs from LLVM 22 in order to stay sound.
const hazardPrefix = "hazard-"

// firstHazard returns the name of the first hazard that Go avoided, or "".
func firstHazard(trace *rules.Trace) string {
	for name, hits := range trace.All() {
		if hazard, ok := strings.CutPrefix(name, hazardPrefix); ok && hits.Fired > 0 {
			return hazard
		}
	}
	return ""
}

const sharedFlagsCause = "flags of a phi whose poison is unused are applied to other values"

// knownFaults names the faults of LLVM that Go has a rule to avoid. A finding gets the first whose rule fired and
// that explains its symptom.
var knownFaults = []struct {
	hazard, cause string
	explains      func(*fault) bool
}{
	{"greater-than-overflow", "count of a decreasing loop overflows when rounded up", isCount},
	{"moving-bound-wraps", "count against a falling bound ignores that the bound wraps", isCount},
	{"abs-flag", "poison flag of abs is put on a shared negation", func(f *fault) bool {
		return isFlagOn(f, scevprint.Mul) && strings.HasPrefix(f.node.text, "(-1 * ")
	}},
	{"negated-recurrence", "negated recurrence keeps nsw with the least step", func(f *fault) bool {
		return isFlagOn(f, scevprint.AddRec) && f.wrapped&scevprint.NSW != 0
	}},
	{"finite-loop-partial-exit", "one operand of an exit condition is taken to end the loop", func(f *fault) bool {
		return isCount(f) || isFlagOn(f, scevprint.AddRec) || f.kind == falseExpr || f.kind == falseRange
	}},
	{"gep-offset-flags", "flags of a getelementptr are put on its shared offset", isFlagOnArithmetic},
	{"exit-value-flags", "exit value keeps flags that hold only inside the loop", isFlagOnArithmetic},
	{"guard-flags", "flags that hold under a loop guard are put on a shared node", func(f *fault) bool {
		return f.kind.isFlag() || f.kind == falseRange
	}},
}

func isCount(f *fault) bool { return f.kind == falseCount }

func isFlagOn(f *fault, op scevprint.Op) bool { return f.kind.isFlag() && f.node.op == op }

func isFlagOnArithmetic(f *fault) bool {
	return isFlagOn(f, scevprint.Add) || isFlagOn(f, scevprint.Mul)
}

// diagnose names the fault behind an accusation of LLVM. If only the symptom is known, the shape tells faults apart.
func (s *subject) diagnose(a *accusation, trace *rules.Trace) (cause, shape string) {
	if a.poison == flaggedPoison && a.root.kind != trapInValue && a.root.kind != trapInCount {
		return sharedFlagsCause, ""
	}
	for _, known := range knownFaults {
		if trace.Of(hazardPrefix+known.hazard).Fired > 0 && known.explains(&a.root) {
			return known.cause, ""
		}
	}
	switch f := &a.root; f.kind {
	case falseCount, trapInCount, falseMultiple:
		shape = exitShape(f.loop)
	case falseExpr, falseRange:
		shape = f.instr.Op.String()
	}
	return s.symptom(&a.root), shape
}

// symptom says what kind of claim is false.
func (s *subject) symptom(f *fault) string {
	switch f.kind {
	case trapInValue:
		return "expression divides by zero"
	case trapInCount:
		return "count divides by zero"
	case falseCount:
		if len(f.count.premises) > 0 {
			return "false predicated count"
		}
		return "false count"
	case falseFlag, falseFlagInScope:
		return "false flag on a " + map[scevprint.Op]string{
			scevprint.Add: "sum", scevprint.Mul: "product", scevprint.AddRec: "recurrence",
		}[f.node.op]
	case falseExpr:
		return "false expression"
	case falseMultiple:
		return "false trip multiple"
	case falseRange:
		return "false range"
	case falseExitValue:
		return "false exit value"
	}
	return "false loop disposition"
}

// exitShape lists the kinds of test that keep a loop running. LLVM has one formula for each.
func exitShape(l *ir.Loop) string {
	var tests []string
	var visit func(cond *ir.Value, stays bool, depth int)
	visit = func(cond *ir.Value, stays bool, depth int) {
		switch {
		case depth > 4 || cond.IsConstant():
		case cond.Op == ir.ICmp:
			tests = append(tests, testShape(l, cond, stays))
		case cond.Op == ir.And || cond.Op == ir.Or || cond.Op == ir.Select:
			for _, arg := range cond.Args {
				visit(arg, stays, depth+1)
			}
		default:
			tests = append(tests, "other")
		}
	}
	for _, b := range l.Exiting() {
		if last := b.Terminator(); last.Op == ir.CondBr {
			visit(last.Args[0], l.Contains(last.Blocks[0]), 0)
		} else {
			tests = append(tests, "unequal")
		}
	}
	slices.Sort(tests)
	return strings.Join(slices.Compact(tests), ", ")
}

func testShape(l *ir.Loop, compare *ir.Value, stays bool) string {
	pred := compare.Pred
	if !stays {
		pred = pred.Inverse()
	}
	if l.IsInvariant(compare.Args[0]) {
		pred = pred.Swapped()
	}
	switch {
	case pred == ir.EQ:
		return "equal"
	case pred == ir.NE:
		return "unequal"
	case !l.IsInvariant(compare.Args[0]) && !l.IsInvariant(compare.Args[1]):
		return "moving bound"
	case pred == ir.ULT || pred == ir.ULE || pred == ir.SLT || pred == ir.SLE:
		return "less"
	}
	return "greater"
}
