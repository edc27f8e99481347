package claims

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// faultKind says which kind of claim a run contradicts. Those that others are derived from come first.
type faultKind uint8

const (
	noFault faultKind = iota
	trapInValue
	trapInCount
	falseCount
	falseFlag        // in the expression of a value that is no poison
	falseFlagInScope // wherever the operands are defined
	falseExpr
	falseMultiple
	falseRange
	falseExitValue
	falseInvariant
)

func (k faultKind) isFlag() bool { return k == falseFlag || k == falseFlagInScope }

// fault is one contradiction. Each kind fills in only what it needs.
type fault struct {
	kind            faultKind
	instr           *ir.Value
	loop            *ir.Loop
	exiting         *ir.Block
	node            *node
	value           *valueClaim
	count           *countClaim
	multiple        uint64
	actual, claimed ir.Int

	// Taken down when the fault is recorded, since nodes and loops move on.
	iteration int
	wrapped   scevprint.Flags
	operands  []ir.Int
}

// evidence is what one run shows against one side. One false claim breeds others, so the earliest is the telling one.
type evidence struct {
	first fault
	// observed is the first fault that shows in a value or a loop, and not merely in a scope.
	observed fault
	// numeric is the first in which a number is wrong, and not merely a flag.
	numeric fault
}

func (j *follower) record(by sides, f fault) {
	for s := range j.run.evidence {
		e := &j.run.evidence[s]
		if by&side(s).set() == 0 || e.numeric.kind != noFault || e.observed.kind != noFault && f.kind.isFlag() ||
			e.first.kind != noFault && f.kind == falseFlagInScope {
			continue
		}
		j.snapshot(&f)
		if e.first.kind == noFault {
			e.first = f
		}
		if e.observed.kind == noFault && f.kind != falseFlagInScope {
			e.observed = f
		}
		if !f.kind.isFlag() {
			e.numeric = f
		}
	}
}

func (j *follower) snapshot(f *fault) {
	if f.kind.isFlag() {
		f.wrapped, f.operands = f.node.wrapped&f.node.flags, nil
		if r := f.node.recurrence; r != nil {
			f.loop = r.loop.Loop
		}
		for _, arg := range f.node.args {
			f.operands = append(f.operands, arg.value)
		}
	}
	if f.loop == nil && f.instr != nil {
		f.loop = j.nest.Of(f.instr.Block)
	}
	if f.loop != nil {
		f.iteration = j.loops[f.loop.Index].iteration
	}
}

// accusation is the evidence of a run that ended well, reduced to what can be held against a side.
type accusation struct {
	root, effect fault // effect is a wrong number that follows a false flag, if there is one
	poison       phiPoison
	witness      *interp.Input
}

// accuse weighs the finished run's evidence against a side. The root of the result is noFault if there is none.
func (j *follower) accuse(by side) accusation {
	e := &j.run.evidence[by]
	a := accusation{root: e.first, poison: j.run.poison}
	// A flagged increment may wrap without harm if nothing uses the poison. Its flags then spread to other nodes,
	// and are held against the analysis only where they describe a real value.
	if a.root.kind == falseFlagInScope && (a.poison != noPoison || e.observed.node == a.root.node) {
		a.root = e.observed
	}
	if a.root.kind.isFlag() {
		a.effect = e.numeric
	}
	return a
}

// outweighs prefers a run without poison in a phi, since its fault cannot be the well-known one that such poison
// causes; then the more basic fault, one with a visible effect, and an earlier iteration.
func (a *accusation) outweighs(b *accusation) bool {
	switch {
	case a.root.kind == noFault || b.root.kind == noFault:
		return a.root.kind != noFault
	case (a.poison == flaggedPoison) != (b.poison == flaggedPoison):
		return b.poison == flaggedPoison
	case a.root.kind != b.root.kind:
		return a.root.kind < b.root.kind
	case (a.effect.kind == noFault) != (b.effect.kind == noFault):
		return b.effect.kind == noFault
	}
	return a.root.iteration < b.root.iteration
}

// consider replaces the accusation by another, and reports true, if that is the better one.
func (a *accusation) consider(other accusation, run *interp.Run) bool {
	if !other.outweighs(a) {
		return false
	}
	*a = other
	a.witness = run.Input
	return true
}

// finding is a fault in words.
type finding struct{ claim, expected, actual string }

// describe completes the sentence "LLVM says ...".
func (s *subject) describe(f *fault) finding {
	when, name := "", ""
	if f.loop != nil {
		when = fmt.Sprintf(" in iteration %d of %s", f.iteration, s.Names.Block(f.loop.Header))
	}
	if f.instr != nil {
		name = s.Names.Value(f.instr)
	}
	is := func() string { return fmt.Sprintf("%s = %v%s", name, f.actual, when) }
	switch f.kind {
	case trapInValue:
		return finding{
			fmt.Sprintf("%s is %s, which divides by zero%s, where %s is %v", name, f.node.text, when, name, f.actual),
			is(), "a division by zero",
		}
	case falseFlag, falseFlagInScope:
		return s.describeFlag(f, name, when)
	case falseExpr:
		return finding{fmt.Sprintf("%s is %s, but it is %v%s", name, spell(f), f.actual, when), is(), f.claimed.String()}
	case falseRange:
		which, r := "unsigned", f.value.printed.Unsigned
		if f.value.unsigned.Contains(f.actual) {
			which, r = "signed", f.value.printed.Signed
		}
		return finding{
			fmt.Sprintf("%s has the %s range %v, but it is %v%s", name, which, r, f.actual, when), is(), r.String(),
		}
	case falseExitValue:
		return finding{
			fmt.Sprintf("%s has the exit value %s, but it is %v%s", name, spell(f), f.actual, when),
			is(), f.claimed.String(),
		}
	case falseInvariant:
		return finding{
			fmt.Sprintf("%s is invariant, but it changes from %v to %v%s", name, f.claimed, f.actual, when),
			is(), f.claimed.String(),
		}
	}
	return s.describeCount(f)
}

// spell returns a fault's expression and, unless that is a leaf, its value.
func spell(f *fault) string {
	switch f.node.op {
	case scevprint.Constant, scevprint.Local:
		return f.claimed.String()
	}
	return fmt.Sprintf("%s = %v", f.node.text, f.claimed)
}

func (s *subject) describeFlag(f *fault, name, when string) finding {
	wraps := "it has wrapped" + when
	if f.node.recurrence == nil {
		wraps = fmt.Sprintf("it wraps with the operands %v%s", f.operands, when)
	}
	claim := fmt.Sprintf("%s is %v wherever its operands are defined, but %s", f.node.text, f.wrapped, wraps)
	if f.kind == falseFlag {
		claim = fmt.Sprintf("%s is %v, but %v is false of %s: %s, where %s is %v and no poison",
			name, f.value.printed.Expr, f.wrapped, partOf(f), wraps, name, f.actual)
	}
	return finding{claim, wraps, f.node.text}
}

func partOf(f *fault) string {
	if f.node == f.value.expr {
		return "it"
	}
	return f.node.text
}

func (s *subject) describeCount(f *fault) finding {
	loop := s.Names.Block(f.loop.Header)
	taken := fmt.Sprintf("the back edge of %s is taken %d times", loop, f.iteration)
	if f.exiting == nil {
		taken = fmt.Sprintf("the back edge of %s is taken at least %d times", loop, f.iteration)
	}
	if f.kind == falseMultiple {
		return finding{
			fmt.Sprintf("the trip multiple of %s is %d, but it makes %d trips", loop, f.multiple, f.iteration+1),
			taken, fmt.Sprintf("a multiple of %d trips", f.multiple),
		}
	}
	printed := f.count.printed
	what := fmt.Sprintf("the %s of %s is %v", notation.CountTitle(printed), loop, printed.Expr)
	if f.count.exiting != nil {
		what = fmt.Sprintf("the %s of %s is %v", notation.CountTitle(printed), s.Names.Block(f.count.exiting), printed.Expr)
	}
	if f.kind == trapInCount {
		return finding{what + ", which divides by zero, while " + taken, taken, "a division by zero"}
	}
	if printed.Expr.Op != scevprint.Constant {
		what += fmt.Sprintf(" = %v", f.claimed.Unsigned())
	}
	if printed.OrZero && printed.Kind == scevprint.ConstantMax {
		what += " or zero"
	}
	if len(printed.Predicates) > 0 {
		what += ", and its predicates hold"
	}
	return finding{what + ", but " + taken, taken, f.claimed.Unsigned().String()}
}

// symptom says what kind of claim is false.
func (f *fault) symptom() string {
	switch {
	case f.kind == falseCount && len(f.count.premises) > 0:
		return "false predicated count"
	case f.kind.isFlag():
		return "false flag on a " + map[scevprint.Op]string{
			scevprint.Add: "sum", scevprint.Mul: "product", scevprint.AddRec: "recurrence",
		}[f.node.op]
	}
	return [...]string{
		trapInValue: "expression divides by zero", trapInCount: "count divides by zero", falseCount: "false count",
		falseExpr: "false expression", falseMultiple: "false trip multiple", falseRange: "false range",
		falseExitValue: "false exit value", falseInvariant: "false loop disposition",
	}[f.kind]
}
