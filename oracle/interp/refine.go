package interp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Baseline holds the conclusive runs of a function, against which others can be checked. Here a run also counts as
// conclusive if it ends in a call that does not return.
type Baseline struct {
	Summary

	program  *Program
	function *ir.Func
	options  Options
	runs     []*Run
	store    *store       // holds the runs
	stages   []experience // after the quick search, and after the thorough one
}

// Baseline explores a function of the program.
func (p *Program) Baseline(f *ir.Func, options Options) *Baseline {
	const fewFailed, manyInputs = 3, 400
	options.Trace, options.refining = false, true
	b := &Baseline{program: p, function: f, options: options}
	if options.WholeModule && isLocal(&f.Global) {
		b.Reason = "passes may specialise an internal function for its callers"
		return b
	}
	b.store, b.runs = stores.get(), make([]*Run, 0, quickRuns)
	var known experience
	b.Summary = p.explore(f, &b.options, func(run *Run) bool {
		usable := !run.Input.IsProcess() && !run.Input.HasPoison()
		if run.isSettled() {
			if b.runs = append(b.runs, b.store.keep(run)); usable && len(known.inputs) < manyInputs {
				known.inputs = append(known.inputs, run.Input)
			}
		} else if usable && run.Outcome == Undefined && len(known.failed) < fewFailed {
			known.failed = append(known.failed, run.Input)
		}
		return true
	}, func(e *explorer) {
		known.learned, known.vague, known.variables = maps.Clone(e.learned), e.vague, e.variables
		b.stages = append(b.stages, known)
	})
	return b
}

// Release hands the memory of the runs on to later baselines, which makes those cheaper. It is optional. Check
// compares nothing afterwards, but its counterexamples stay valid.
func (b *Baseline) Release() {
	if b.store != nil {
		b.store.release()
	}
	b.store, b.runs, b.stages = nil, nil, nil
}

func isLocal(g *ir.Global) bool { return g.Linkage == "internal" || g.Linkage == "private" }

// Failure is the way in which a function fails to refine another.
type Failure uint8

// The failures.
const (
	ValueChanged      Failure = iota + 1 // the result or a byte of memory differs
	PoisonAppeared                       // one of them is poison or undef, and was not
	UndefinedAppeared                    // the run has undefined behaviour
	EffectsChanged                       // calls to unknown functions or volatile accesses differ
	NeverReturns                         // it is still running after a thousand times the steps
)

// String returns the failure in words.
func (f Failure) String() string {
	return [...]string{"", "value changed", "poison appeared", "undefined behaviour appeared",
		"calls or volatile accesses changed", "no longer returns"}[f]
}

// Counterexample is an input on which a function does not refine its baseline.
type Counterexample struct {
	Kind  Failure
	Input *Input
	// FlagsOnly says that flags such as nsw and inbounds are all that is wrong: without the poison that they make, the
	// function agrees with the baseline on this input.
	FlagsOnly bool
	// NeedsUndef says that one of the two values that differ comes from undef.
	NeedsUndef bool
	// At is the instruction of the checked function, or of a callee, where the failure shows; nil if there is none.
	At *ir.Value
	// Origin is the instruction that made the poison, if poison is to blame and no constant or argument brought it.
	Origin *ir.Value
	// Inherited says that the source makes that poison too, and comes to no harm by it.
	Inherited bool
	Detail    string // what differs, in a clause
	// Expected and Actual are the two sides of it: values, bytes or effects, or the kind of undefined behaviour.
	Expected, Actual string

	address uint64 // of the byte that differs, if one does
}

// String says what differs and, on further lines, where.
func (c *Counterexample) String() string {
	text := c.Detail + "."
	if c.FlagsOnly {
		text += " Without its flags it gives the right values."
	}
	if c.Inherited {
		text += " The input makes the same poison, where it does no harm."
	}
	if c.At != nil && c.At.Block != nil {
		text += "\nat: " + strings.TrimSpace(c.At.String())
	}
	if c.Origin != nil && c.Origin != c.At && c.Origin.Block != nil {
		text += "\npoison from: " + strings.TrimSpace(c.Origin.String())
	}
	return text
}

// NeedsFastMath reports whether all that is wrong is a fast-math flag.
func (c *Counterexample) NeedsFastMath() bool {
	return c.FlagsOnly && c.Origin != nil && c.Origin.Flags&(ir.NNaN|ir.NInf) != 0
}

const gravest = 7

// severity ranks by what LLVM's maintainers want to hear of, and then prefers a witness without poison.
func (c *Counterexample) severity() int {
	rank := 2
	switch {
	case c.NeedsUndef || c.NeedsFastMath():
		rank = 0
	case c.FlagsOnly:
		rank = 1
	case c.Kind == ValueChanged:
		rank = 3
	}
	return 2*rank + int(boolBit(!c.Input.HasPoison()))
}

// Report is what came of checking a function against a baseline.
type Report struct {
	Counterexample *Counterexample // the gravest, or nil
	// Compared counts the inputs that could be judged: those on which neither function is steered or meets something
	// that is not modelled. In Blurred of them some bits of the result were a free choice, and so were not compared.
	Compared, Blurred int
	Complete          bool   // they were all the inputs that there are, undef aside
	Reason            string // why none could be judged
	Ignored           string // a promise of the function that the interpreter does not know
}

// Check is Compare, for a caller that needs only the counterexample and the number of runs.
func (b *Baseline) Check(p *Program, f *ir.Func) (counterexample *Counterexample, compared int) {
	report := b.Compare(p, f)
	return report.Counterexample, report.Compared
}

// Compare runs a function on the baseline's inputs, and then both on inputs that aim at where they differ. The function
// belongs to p, which has the baseline's data layout. Symbols are matched by name.
func (b *Baseline) Compare(p *Program, f *ir.Func) Report {
	m := newMachine(p, &b.options)
	defer m.release()
	m.source, m.strict, m.accused = b.program, false, true
	k := check{Baseline: b, machine: m, output: f}
	for i := 0; i < len(b.runs) && !k.isDone(); i++ {
		k.judge(b.runs[i])
	}
	k.report.Complete = b.Complete && k.report.Compared == len(b.runs)
	for stage := range b.stages {
		k.pursue(&b.stages[stage], b.options.Effort*Effort(stage))
	}
	if m.top != nil {
		k.report.Ignored = m.top.ignored
	}
	if k.report.Compared > 0 {
		k.report.Reason = ""
	} else {
		k.report.Reason = cmp.Or(k.report.Reason, b.Reason)
	}
	return k.report
}

// check is one function being held against a baseline.
type check struct {
	*Baseline
	machine *machine
	output  *ir.Func
	report  Report
	looks   int // runs that were repeated up to a call
	endless int // runs of the output that were out of fuel
}

func (k *check) isDone() bool {
	found := k.report.Counterexample
	return found != nil && found.severity() == gravest || k.endless > 8
}

// judge holds the output to one run of the source.
func (k *check) judge(before *Run) {
	m := k.machine
	found, doubt := k.refines(before)
	if doubt != "" {
		k.report.Reason = doubt
		return
	}
	k.report.Compared++
	k.report.Blurred += int(boolBit(slices.ContainsFunc(before.Result, isBlurred) ||
		slices.ContainsFunc(m.Result, isBlurred)))
	if found == nil {
		return
	}
	if found.Kind != ValueChanged {
		m.flat = true
		without, doubt := k.refines(before)
		m.flat, found.FlagsOnly = false, doubt == "" && without == nil
		if without != nil && without.Kind == ValueChanged && found.Kind == PoisonAppeared {
			without.Detail += ", even without the poison that its flags add"
			found = without
		}
	}
	if best := k.report.Counterexample; best != nil && best.severity() >= found.severity() {
		return
	}
	found.Inherited = found.Origin != nil && k.makesPoison(before, found.Origin)
	if k.report.Counterexample = found; found.At == nil && found.address != 0 {
		m.watched, m.writer = found.address, nil
		m.start(k.output, before.Input, fuelAfter(before))
		found.At, m.watched = m.writer, 0
	}
}

// makesPoison reports whether a run of the source makes poison at what a pass has kept or cloned as the instruction.
func (k *check) makesPoison(before *Run, kept *ir.Value) bool {
	source := newMachine(k.program, &k.options)
	defer source.release()
	name, _, _ := strings.Cut(kept.Name, ".")
	return slices.ContainsFunc(source.start(k.function, before.Input, before.Steps+1).origins, func(v *ir.Value) bool {
		return v != nil && v.Op == kept.Op && v.Flags == kept.Flags && v.Intrinsic() == kept.Intrinsic() &&
			(name == "" || v.Name == name || v.Name == kept.Name)
	})
}

func isBlurred(l Lane) bool { return l.Free != 0 && !l.exact() && !l.isPoison() && l.state&undef == 0 }

func fuelAfter(before *Run) int {
	return min(1000*before.Steps, 20_000_000) + 100_000 + 2*before.Input.processFuel
}

func (p *Program) hasAsAlias(o Object) bool {
	if o.kind != variable {
		return false
	}
	g := p.module.Lookup(o.Name)
	return g != nil && g.Kind == ir.Alias
}

// refines runs the output on the input of another run and compares the two, or says why it cannot.
func (k *check) refines(before *Run) (found *Counterexample, doubt string) {
	const longRun = 20_000
	m := k.machine
	if slices.ContainsFunc(before.Input.Objects, m.program.hasAsAlias) {
		return nil, "in the output, a variable has become an alias"
	}
	m.baseline = before
	after := m.start(k.output, before.Input, fuelAfter(before))
	k.endless += int(boolBit(after.Outcome == OutOfFuel && m.fuel < 0))
	expected := "it returns"
	if before.Outcome == Exited {
		expected = "it gets to " + before.describeAction(len(before.actions)-1) + ", which does not return"
	}
	switch {
	case after.Outcome == Unsupported:
		return nil, "in the output, " + after.Reason
	case after.Steered:
		return nil, "the output depends on a free choice"
	case after.isSettled():
		return k.compare(before, after)
	case slices.ContainsFunc(m.scopes, func(s scope) bool { return s.speculatable && s.depth > 0 }):
		return nil, "a speculatable function is not"
	case after.Outcome == Undefined:
		return &Counterexample{Kind: UndefinedAppeared, Input: before.Input, At: after.At, Origin: after.culprit,
			Detail: "it has undefined behaviour (" + after.Reason + ")", Expected: expected, Actual: after.Reason}, ""
	case m.fuel >= 0 && after.deepest < 4*before.deepest+100 || before.Steps > longRun:
		return nil, "in the output, " + after.Reason
	}
	return &Counterexample{Kind: NeverReturns, Input: before.Input, At: after.At,
		Detail: "it no longer returns", Expected: expected, Actual: "it keeps running"}, ""
}

func (k *check) compare(before, after *Run) (found *Counterexample, doubt string) {
	m := k.machine
	m.halted = false // objects that it never accessed are still to be filled in
	c := comparison{machine: m, before: before, after: after}
	if c.compare(k.output.Result(), m.at); c.unsure {
		return nil, "a volatile copy or matrix is split in another way"
	}
	if c.found != nil || len(c.unlike) == 0 || k.looks >= 6<<(5*k.options.Effort) {
		return c.found, ""
	}
	// The digests of a call differ, which they may for no fault.
	k.looks++
	source := newMachine(k.program, &k.options)
	defer source.release()
	source.stopAt = c.unlike[k.looks%len(c.unlike)] + 1
	m.stopAt = source.stopAt
	defer func() { m.stopAt = 0 }()
	c = comparison{machine: m, before: source.start(k.function, before.Input, before.Steps+1),
		after: m.start(k.output, before.Input, fuelAfter(before))}
	if c.before.isSettled() && c.after.isSettled() && len(source.actions) == m.stopAt && len(m.actions) == m.stopAt {
		source.halted, m.halted = false, false
		c.sights(source)
	}
	return c.found, ""
}
