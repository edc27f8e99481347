package scevdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

const (
	sharedFlagsCause = "flags of a phi whose poison is unused are applied to other values"
	partialExitCause = "one operand of an exit condition is taken to end the loop"
	exitFlagsCause   = "exit value keeps flags that hold only inside the loop"
	offsetFlagsCause = "flags of a getelementptr are put on its shared offset"
)

// A knownFault gives its name to the findings that it explains, on the releases that have it.
type knownFault struct {
	first, last int    // releases; 0 leaves that end open
	hazard      string // the rule with which Go avoids it, if LLVM 22 has it
	cause       string
	explains    func(*symptoms) bool
}

// knownFaults is searched in order, so the faults that are recognised most narrowly come first.
var knownFaults = []knownFault{
	{0, 20, "", "mask of a product keeps its flags when it shifts a negative factor", (*symptoms).inMaskedProduct},
	{0, 17, "", "scaled recurrence keeps nsw although its step overflows", (*symptoms).inScaledRecurrence},
	{14, 16, "", "bound of a finite loop is taken to have room for one more", (*symptoms).inInclusiveBound},
	{19, 20, "", "count assumes that a step of zero never ends the loop", func(s *symptoms) bool {
		return s.kind == trapInCount && mustEnd(s.loop) && slices.Contains(exitTests(s.loop), "unequal")
	}},

	{0, 0, "greater-than-overflow", "count of a decreasing loop overflows when rounded up", (*symptoms).isCount},
	{19, 0, "moving-bound-wraps", "count against a falling bound ignores that the bound wraps", (*symptoms).isCount},
	{0, 0, "abs-flag", "poison flag of abs is put on a shared negation", func(s *symptoms) bool {
		return s.isFlagOn(scevprint.Mul) && strings.HasPrefix(s.node.text, "(-1 * ")
	}},
	{17, 0, "negated-recurrence", "negated recurrence keeps nsw with the least step", func(s *symptoms) bool {
		return s.isFlagOn(scevprint.AddRec) && s.wrapped&scevprint.NSW != 0
	}},
	{14, 0, "finite-loop-partial-exit", partialExitCause, (*symptoms).followsFromWrapping},
	{0, 0, "gep-offset-flags", offsetFlagsCause, (*symptoms).inOffset},
	{0, 13, "", offsetFlagsCause, (*symptoms).inOffset}, // there even if poison in the address is harmless
	{0, 13, "", "flags of an addition in a loop are put on the start of its recurrence", (*symptoms).inStart},
	{0, 0, "exit-value-flags", exitFlagsCause, (*symptoms).isFlagOnArithmetic},
	{19, 0, "guard-flags", "flags that hold under a loop guard are put on a shared node", func(s *symptoms) bool {
		return s.kind.isFlag() || s.kind == falseRange
	}},

	{17, 18, "", "sign extension is taken to keep a factor that is no power of two", (*symptoms).inExtendedMultiple},
	{14, 17, "", "one of several exit tests is taken to keep a narrow counter from wrapping", (*symptoms).inNarrowCounter},
	{0, 19, "", "guard on a counter is applied to its value from the previous iteration", func(s *symptoms) bool {
		return s.restsOnPrevious("Computable")
	}},
	{0, 14, "", "guard on a value is applied to its copy from the previous iteration", func(s *symptoms) bool {
		return s.restsOnPrevious("Variant")
	}},
	{14, 0, "", exitFlagsCause, (*symptoms).inExitValueAlone}, // where Go inferred no such flag
}

// symptoms is a false claim of LLVM, with all else that it printed about the function.
type symptoms struct {
	*fault
	*subject
	report *scevprint.Function
}

// knownCause returns the cause of the first known fault that fits, or "".
func (s *symptoms) knownCause(release int, trace *rules.Trace) string {
	for _, known := range knownFaults {
		present := release >= known.first && (known.last == 0 || release <= known.last)
		if present && (known.hazard == "" || trace.Of(hazardPrefix+known.hazard).Fired > 0) && known.explains(s) {
			return known.cause
		}
	}
	return ""
}

func (s *symptoms) isCount() bool { return s.kind == falseCount }

func (s *symptoms) isFlagOn(op scevprint.Op) bool { return s.kind.isFlag() && s.node.op == op }

func (s *symptoms) isFlagOnArithmetic() bool {
	return s.isFlagOn(scevprint.Add) || s.isFlagOn(scevprint.Mul)
}

// followsFromWrapping matches whatever a false flag on a counter can lead to.
func (s *symptoms) followsFromWrapping() bool {
	return s.isCount() || s.isFlagOn(scevprint.AddRec) || s.kind == falseExpr || s.kind == falseRange
}

// anyValue reports whether some instruction and its printed expression fit.
func (s *symptoms) anyValue(fits func(*ir.Value, *scevprint.Value) bool) bool {
	for i := range s.report.Values {
		printed := &s.report.Values[i]
		if v := s.values[printed.Name]; v != nil && printed.Expr != nil && fits(v, printed) {
			return true
		}
	}
	return false
}

func anyPart(e *scevprint.Expr, fits func(*scevprint.Expr) bool) bool {
	return fits(e) || slices.ContainsFunc(e.Args, func(arg *scevprint.Expr) bool { return anyPart(arg, fits) })
}

// inExitValueAlone matches a flag on arithmetic that is part of no instruction's own expression, but of the value
// after the loop of one that has such a flag inside it.
func (s *symptoms) inExitValueAlone() bool {
	holds := func(e *scevprint.Expr) bool { return e != nil && strings.Contains(e.Text, s.node.text) }
	isAlike := func(e *scevprint.Expr) bool { return e.Op == s.node.op && e.Flags&s.wrapped != 0 }
	return s.isFlagOnArithmetic() && !s.anyValue(func(_ *ir.Value, v *scevprint.Value) bool { return holds(v.Expr) }) &&
		s.anyValue(func(_ *ir.Value, v *scevprint.Value) bool {
			return (holds(v.Scoped.Expr) || holds(v.Exit)) && anyPart(v.Expr, isAlike)
		})
}

// inMaskedProduct matches a flag that the expression of an and has, while that of its operand does not.
func (s *symptoms) inMaskedProduct() bool {
	return s.isFlagOn(scevprint.Mul) && s.anyValue(func(and *ir.Value, masked *scevprint.Value) bool {
		return and.Op == ir.And && strings.Contains(masked.Expr.Text, s.node.text) &&
			s.anyValue(func(v *ir.Value, product *scevprint.Value) bool {
				return v == and.Args[0] && strings.HasPrefix(product.Expr.Text, "(-") &&
					!strings.Contains(product.Expr.Text, s.node.text)
			})
	})
}

func (s *symptoms) inScaledRecurrence() bool {
	return s.isFlagOn(scevprint.AddRec) && s.wrapped&scevprint.NSW != 0 &&
		s.anyValue(func(v *ir.Value, printed *scevprint.Value) bool {
			doubles := v.Op == ir.Add && v.Args[0] == v.Args[1]
			negates := slices.ContainsFunc(v.Args, func(x *ir.Value) bool { return x.Op == ir.ConstInt && x.Int.IsAllOnes() })
			return (v.Op == ir.Mul && !negates || v.Op == ir.Shl || doubles) && printed.Expr.Text == s.node.text
		})
}

// inInclusiveBound matches a flag on a sum with a constant, where a loop that must end tests with "or equal".
func (s *symptoms) inInclusiveBound() bool {
	if !s.isFlagOn(scevprint.Add) || s.node.args[0].op != scevprint.Constant {
		return false
	}
	return slices.ContainsFunc(s.nest.All, func(l *ir.Loop) bool {
		return mustEnd(l) && slices.ContainsFunc(stayTests(l), func(t stayTest) bool {
			return t.compare != nil && (t.pred == ir.ULE || t.pred == ir.SLE || t.pred == ir.UGE || t.pred == ir.SGE)
		})
	})
}

func (s *symptoms) inOffset() bool {
	return s.isFlagOnArithmetic() && s.anyValue(func(v *ir.Value, _ *scevprint.Value) bool {
		return v.Op == ir.GEP && v.Flags != 0 && s.widthOf(v.Type) == s.node.width
	})
}

func (s *symptoms) inStart() bool {
	return s.isFlagOn(scevprint.Add) && s.anyValue(func(_ *ir.Value, printed *scevprint.Value) bool {
		return anyPart(printed.Expr, func(e *scevprint.Expr) bool {
			return e.Op == scevprint.AddRec && e.Args[0].Text == s.node.text
		})
	})
}

func (s *symptoms) inExtendedMultiple() bool {
	return (s.kind == falseRange || s.kind == falseMultiple) && s.anyValue(func(_ *ir.Value, v *scevprint.Value) bool {
		return anyPart(v.Expr, func(e *scevprint.Expr) bool {
			return e.Op == scevprint.SExt && e.Args[0].Flags&scevprint.NUW != 0
		})
	})
}

func (s *symptoms) inNarrowCounter() bool {
	if !s.isCount() && !(s.isFlagOn(scevprint.AddRec) && s.wrapped&scevprint.NUW != 0) {
		return false
	}
	tests := stayTests(s.loop)
	return len(tests) > 1 && slices.ContainsFunc(tests, func(t stayTest) bool {
		// LLVM itself widens a test with "or equal".
		return t.compare != nil && (t.pred == ir.ULE || t.pred == ir.UGE ||
			s.anyValue(func(v *ir.Value, _ *scevprint.Value) bool {
				return v.Op == ir.ZExt && slices.Contains(t.compare.Args, v)
			}))
	})
}

// restsOnPrevious matches a claim about an inner loop that names an opaque phi of an outer one, whose next value has
// the disposition there and is known before the inner loop starts.
func (s *symptoms) restsOnPrevious(disposition string) bool {
	if s.loop == nil || !s.isCount() && !s.kind.isFlag() {
		return false
	}
	for outer := s.loop.Parent; outer != nil; outer = outer.Parent {
		for phi := range outer.Header.Phis() {
			if !s.mentions(phi) {
				continue
			}
			if s.anyValue(func(next *ir.Value, printed *scevprint.Value) bool {
				return slices.Contains(phi.Args, next) && outer.Contains(next.Block) &&
					s.dom.Dominates(next.Block, s.loop.Header) &&
					len(printed.Dispositions) > 0 && printed.Dispositions[0].Kind == disposition
			}) {
				return true
			}
		}
	}
	return false
}

// mentions reports whether the false claim, or a count of its loop, names the value.
func (s *symptoms) mentions(v *ir.Value) bool {
	names := func(e *scevprint.Expr) bool { return e.Op == scevprint.Local && s.values[e.Name] == v }
	return slices.ContainsFunc(s.report.Loops, func(l scevprint.Loop) bool {
		return s.loopNamed(l.Header) == s.loop && slices.ContainsFunc(l.Counts, func(c scevprint.Count) bool {
			return c.Expr != nil && anyPart(c.Expr, names)
		})
	})
}

// mustEnd reports whether the function or the loop promises progress.
func mustEnd(l *ir.Loop) bool {
	attrs, latch := l.Header.Func.Attrs, l.Latch()
	return attrs.Has("mustprogress") || attrs.Has("willreturn") ||
		latch != nil && latch.Last().Metadata("llvm.loop") != nil
}
