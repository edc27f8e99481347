package interp

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Baseline holds the conclusive runs of a function, against which others can be checked.
type Baseline struct {
	Summary

	program *Program
	options Options
	runs    []*Run
	store   *store // holds the runs
}

// Baseline explores a function of the program.
func (p *Program) Baseline(f *ir.Func, options Options) *Baseline {
	options.Trace = false
	b := &Baseline{program: p, options: options}
	if options.WholeModule && isLocal(&f.Global) {
		b.Reason = "passes may specialise an internal function for its callers"
		return b
	}
	b.store, b.runs = stores.get(), make([]*Run, 0, quickRuns)
	b.Summary = p.Explore(f, options, func(run *Run) bool {
		if run.Conclusive() {
			b.runs = append(b.runs, b.store.keep(run))
		}
		return true
	})
	return b
}

// Release hands the memory of the runs on to later baselines, which makes those cheaper. It is optional. Check
// compares nothing afterwards, but its counterexamples stay valid.
func (b *Baseline) Release() {
	if b.store != nil {
		b.store.release()
	}
	b.store, b.runs = nil, nil
}

// WhyNotCompared gives the reason why a Check compared no run.
func (b *Baseline) WhyNotCompared() string {
	if b.Conclusive == 0 {
		return b.Reason
	}
	return "the output meets a free choice, or something that is not modelled"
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
	// At is the instruction of the checked function, or of a callee, where the failure shows; nil if there is none.
	At *ir.Value
	// Origin is the instruction that made the poison, if poison is to blame and no constant brought it.
	Origin *ir.Value
	Detail string // what differs, in a clause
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
	if c.At != nil && c.At.Block != nil {
		text += "\nat: " + strings.TrimSpace(c.At.String())
	}
	if c.Origin != nil && c.Origin != c.At && c.Origin.Block != nil {
		text += "\npoison from: " + strings.TrimSpace(c.Origin.String())
	}
	return text
}

// Check runs a function on the baseline's inputs, and returns a counterexample or nil. The function belongs to p,
// which has the baseline's data layout; symbols are matched by name, and callees are the baseline's.
// A counterexample that is not FlagsOnly is preferred. Compared counts the inputs that could be judged: those on
// which the function is not steered and meets nothing unsupported.
func (b *Baseline) Check(p *Program, f *ir.Func) (counterexample *Counterexample, compared int) {
	m := newMachine(p, &b.options)
	defer m.release()
	if !b.options.WholeModule {
		m.original = b.program
	}
	for _, before := range b.runs {
		m.flat = false
		found, judged := m.refines(f, before)
		compared += int(boolBit(judged))
		if found == nil {
			continue
		}
		if found.At == nil && found.address != 0 {
			m.watched = found.address
			m.refines(f, before)
			found.At, m.watched = m.writer, 0
		}
		if found.Kind != ValueChanged {
			m.flat = true
			without, judged := m.refines(f, before)
			found.FlagsOnly = judged && without == nil
			if without != nil && without.Kind == ValueChanged && found.Kind == PoisonAppeared {
				without.Detail += ", even without the poison that its flags add"
				found = without
			}
		}
		if counterexample == nil || found.severity() > counterexample.severity() {
			counterexample = found
		}
		if found.Kind == ValueChanged {
			break
		}
	}
	return counterexample, compared
}

func (c *Counterexample) severity() int {
	return int(boolBit(!c.FlagsOnly) + boolBit(c.Kind == ValueChanged))
}

// refines runs f on the input of another run and compares the two.
func (m *machine) refines(f *ir.Func, before *Run) (found *Counterexample, judged bool) {
	m.writer = nil
	after := m.start(f, before.Input, min(1000*before.Steps, 20_000_000)+100_000+2*before.Input.processFuel)
	switch {
	case after.Steered || after.Outcome == Unsupported || after.Outcome == OutOfFuel && m.fuel >= 0:
		return nil, false
	case after.Outcome == OutOfFuel && before.Steps > 20_000:
		return nil, false
	case after.Outcome == OutOfFuel:
		return &Counterexample{Kind: NeverReturns, Input: before.Input, At: after.At,
			Detail: "it no longer returns", Expected: "it returns", Actual: "it keeps running"}, true
	case after.Outcome == Undefined:
		return &Counterexample{Kind: UndefinedAppeared, Input: before.Input, At: after.At, Origin: after.culprit,
			Detail: "it has undefined behaviour (" + after.Reason + ")", Expected: "it returns", Actual: after.Reason}, true
	}
	c := comparison{machine: m, before: before, after: after}
	c.compare(f.Result(), m.at)
	return c.found, c.found != nil || !c.unsure
}
