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

// diagnose names the fault behind an accusation of LLVM. If only the symptom is known, the shape tells faults apart.
func (s *subject) diagnose(a *accusation, trace *rules.Trace) (cause, shape string) {
	if a.poison == flaggedPoison && a.root.kind != trapInValue && a.root.kind != trapInCount {
		return sharedFlagsCause, ""
	}
	if cause := (&symptoms{&a.root, s, a.report}).knownCause(s.release, trace); cause != "" {
		return cause, ""
	}
	switch f := &a.root; f.kind {
	case falseCount, trapInCount, falseMultiple:
		shape = strings.Join(exitTests(f.loop), ", ")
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

// stayTest is a condition that keeps a loop running.
type stayTest struct {
	compare *ir.Value // nil if it is no comparison
	pred    ir.Pred   // under which the loop goes on, with an invariant on the right
	kind    string    // LLVM has one formula for each
}

func stayTests(l *ir.Loop) []stayTest {
	var tests []stayTest
	var visit func(cond *ir.Value, stays bool, depth int)
	visit = func(cond *ir.Value, stays bool, depth int) {
		switch {
		case depth > 4 || cond.IsConstant():
		case cond.Op == ir.ICmp:
			tests = append(tests, comparisonTest(l, cond, stays))
		case cond.Op == ir.And || cond.Op == ir.Or || cond.Op == ir.Select:
			for _, arg := range cond.Args {
				visit(arg, stays, depth+1)
			}
		default:
			tests = append(tests, stayTest{kind: "other"})
		}
	}
	for _, b := range l.Exiting() {
		if last := b.Terminator(); last.Op == ir.CondBr {
			visit(last.Args[0], l.Contains(last.Blocks[0]), 0)
		} else {
			tests = append(tests, stayTest{kind: "unequal"})
		}
	}
	return tests
}

// exitTests lists the distinct kinds of a loop's tests.
func exitTests(l *ir.Loop) []string {
	var kinds []string
	for _, test := range stayTests(l) {
		kinds = append(kinds, test.kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func comparisonTest(l *ir.Loop, compare *ir.Value, stays bool) stayTest {
	pred, kind := compare.Pred, "greater"
	if !stays {
		pred = pred.Inverse()
	}
	if l.IsInvariant(compare.Args[0]) {
		pred = pred.Swapped()
	}
	switch {
	case pred == ir.EQ:
		kind = "equal"
	case pred == ir.NE:
		kind = "unequal"
	case !l.IsInvariant(compare.Args[0]) && !l.IsInvariant(compare.Args[1]):
		kind = "moving bound"
	case pred == ir.ULT || pred == ir.ULE || pred == ir.SLT || pred == ir.SLE:
		kind = "less"
	}
	return stayTest{compare, pred, kind}
}
