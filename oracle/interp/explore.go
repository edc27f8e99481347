package interp

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Summary counts the runs of an exploration.
type Summary struct {
	Runs       int
	Returned   int
	Conclusive int    // returned, and not steered
	Complete   bool   // the runs were of all the inputs that there are, and each was conclusive or undefined
	Reason     string // why the last run that was not conclusive was not; empty if all were
}

const (
	quickRuns       = 24
	scarceRuns      = 3
	extraAttempts   = 100
	widestExhausted = 20 // bits of arguments
)

// budget bounds an exploration.
type budget struct {
	runs, attempts int
	fuel, steps    int // for one run; for all
	repairs        int // of one input
	longFuel       int // for the few runs that get a second chance
	longRuns       int
	exhaustiveBits int
}

func newBudget(options Options, size int) budget {
	b := budget{runs: quickRuns, fuel: 5000 + 20*size, repairs: 6, longFuel: 100_000, longRuns: 1}
	perFuel := 7
	if options.Effort != Quick {
		b = budget{runs: 400, fuel: 20_000 + 50*size, repairs: 12, longFuel: 1_000_000, longRuns: 3, exhaustiveBits: 16}
		perFuel = 100
	}
	if options.Fuel != 0 {
		b.fuel, b.longRuns = options.Fuel, 0
	}
	b.steps = perFuel * b.fuel
	if options.Runs != 0 {
		b.steps = max(b.steps/b.runs*options.Runs, 4*b.fuel)
		b.runs, b.exhaustiveBits = options.Runs, 0
	}
	b.attempts = 2*b.runs + 16
	return b
}

// explorer searches for inputs. It draws fresh ones, favouring the tempers that have worked; varies ones that worked;
// and steers comparisons towards outcomes that were not seen yet.
type explorer struct {
	builder
	budget
	summary          Summary
	machine          *machine
	code             *code
	visit            func(*Run) bool
	stopped, blocked bool
	exits            int  // inputs that were saved by a call that does not return
	doubts           int  // runs that were neither conclusive nor undefined
	starved          int  // runs that were out of fuel
	slow             bool // the function needs more fuel than usual

	scales       []int
	pool         []*Input
	tried, wins  [tempers]int
	seen         map[uint64]bool // the arguments that were tried, if nothing else matters
	argumentBits int
	closed       bool   // they are all there is to an input, and narrow
	spare        *Input // one that nobody has kept, to be used again
}

// Explore chooses inputs for a function of the program and calls visit with the run of each, whatever its outcome,
// until visit returns false. The run is valid only during the call; its Input stays valid. The inputs depend on the
// function's content and the options alone.
func (p *Program) Explore(f *ir.Func, options Options, visit func(*Run) bool) Summary {
	return p.explore(f, &options, visit, func(*explorer) {})
}

// explore calls searched after the quick search, with which every other starts so that it finds again what that found.
func (p *Program) explore(f *ir.Func, options *Options, visit func(*Run) bool, searched func(*explorer)) Summary {
	c := p.code(codeKey{function: f, vscale: p.scalesFor(f, options)[0]})
	if c.refusal != "" {
		return Summary{Reason: c.refusal}
	}
	m := newMachine(p, options)
	defer m.release()
	e := p.newExplorer(m, c, visit)
	e.measureArguments()
	e.tryProcess()
	for _, given := range options.First {
		e.replay(given)
	}
	quick := *options
	if quick.Effort = Quick; options.Effort != Quick && quick.Runs > quickRuns {
		quick.Runs = 0
	}
	e.search(newBudget(quick, e.size))
	if searched(e); options.Effort != Quick {
		e.search(newBudget(*options, e.size))
		searched(e)
	}
	return e.summary
}

func (p *Program) newExplorer(m *machine, c *code, visit func(*Run) bool) *explorer {
	f, s := c.function, c.surveyed(p.layout)
	e := &explorer{machine: m, code: c, visit: visit, scales: p.scalesFor(f, m.options)}
	e.builder = builder{random: random{s.hash + mix(m.options.Seed)}, survey: s, function: f, options: m.options,
		plan: newPlan(p.layout, f, m.options), probes: make([]probe, f.NumValues()), startup: p.startupFor(m.options)}
	m.builder = &e.builder
	return e
}

// scalesFor returns the values of vscale to try: powers of two from the least allowed.
func (p *Program) scalesFor(f *ir.Func, options *Options) []int {
	if options.VScale != 0 {
		return []int{options.VScale}
	}
	low, high := vscaleRange(f)
	if low = max(low, p.leastScale); p.maxScale != 0 {
		high = min(high, p.maxScale)
	}
	scales := []int{low}
	for scale := 2 * low; scale <= min(high, max(8, 2*low)) && usesVScale(f); scale *= 2 {
		scales = append(scales, scale)
	}
	return scales
}

// measureArguments finds out whether trying every argument is possible, and whether it is enough.
func (e *explorer) measureArguments() {
	closed := !e.open && len(e.scales) == 1
	for _, param := range e.function.Params {
		switch t := param.Type; {
		case t.IsInt() && e.roles[param.ID]&addressRole == 0:
			e.argumentBits += t.Bits
		case t.IsPointer():
			closed = false
		default:
			e.argumentBits = 64
		}
	}
	if e.closed = closed && e.argumentBits <= widestExhausted; e.closed {
		e.seen = map[uint64]bool{}
	}
}

func (e *explorer) search(b budget) {
	if e.budget = b; !e.closed {
		e.exhaustiveBits = min(e.exhaustiveBits, 8) // the arguments are not all there is to an input
	}
	if e.argumentBits < bits.Len(uint(e.runs)) && (e.closed || e.argumentBits > 0) {
		if e.exhaust(); e.closed {
			return
		}
	}
	for attempt := 0; e.conclusive < e.runs && e.steps > 0 && !e.stopped; attempt++ {
		// Runs that fail early are cheap, and the first few that do not are worth a long search.
		if attempt >= e.attempts && (e.conclusive+e.exits >= scarceRuns || attempt >= e.attempts+extraAttempts) {
			break
		}
		e.try(e.propose())
	}
	// A baseline would have to keep all those runs, so it leaves them to each comparison.
	if e.argumentBits >= bits.Len(uint(e.runs)) && (!e.options.refining || !e.closed) {
		e.exhaustIfNarrow()
	}
}

func (e *explorer) exhaustIfNarrow() {
	if e.argumentBits <= e.exhaustiveBits {
		e.steps = max(e.steps, 0) + 300*e.fuel
		e.exhaust()
	}
}

// exhaust tries every value of the integer arguments, in an order that spreads them well should the budget end. For a
// baseline, poison is one more value.
func (e *explorer) exhaust() {
	const prime = 0x9e3779b1
	counts, total := make([]uint64, len(e.function.Params)), uint64(1)
	for i, param := range e.function.Params {
		if counts[i] = 1; !param.Type.IsPointer() {
			counts[i] = 1<<param.Type.Bits + boolBit(e.options.refining && e.code.params[i].mayBePoison())
		}
		total *= counts[i]
	}
	n := uint64(0)
	for ; n < min(total, 6<<e.argumentBits) && e.steps > 0 && !e.stopped; n++ {
		in, rest := e.spare, n*prime
		if in == nil {
			in = e.draw(temper(n % 2))
		}
		for i, param := range e.function.Params {
			if digit := rest % counts[i]; digit>>param.Type.Bits != 0 {
				in.Args[i][0] = Lane{state: poison}
			} else if !param.Type.IsPointer() {
				in.Args[i][0] = Lane{Bits: digit}
			}
			rest /= counts[i]
		}
		e.try(in)
	}
	e.summary.Complete = e.closed && n == total && e.doubts == 0
}

func (e *explorer) propose() *Input {
	switch pick := e.below(8); {
	case e.epoch < int(tempers):
		return e.draw(temper(e.epoch))
	case pick < 2:
		if in := e.aim(); in != nil {
			return in
		}
	case pick < 4 && len(e.pool) > 0 && len(e.function.Params) > 1:
		return e.vary(e.pool[e.below(len(e.pool))])
	}
	// Wilder values test more, so they are favoured as long as they work at all.
	var weights [tempers]int
	total := 0
	for t := range weights {
		weights[t] = [...]int{30, 60, 120}[t] * (4*e.wins[t] + 1) / (4*e.tried[t] + 2)
		total += weights[t] + 1
	}
	t := tame
	for pick := e.below(total); pick > weights[t]; t++ {
		pick -= weights[t] + 1
	}
	return e.draw(t)
}

func (e *explorer) draw(t temper) *Input {
	sizes := sizes{e.layout, e.scales[e.epoch%len(e.scales)]}
	if e.epoch >= len(e.scales) {
		sizes.vscale = e.scales[e.below(len(e.scales))]
	}
	if e.machine.program.code(codeKey{function: e.function, vscale: sizes.vscale}).refusal != "" {
		sizes.vscale = e.scales[0]
	}
	in := e.newInput(sizes, t)
	for i := range in.Args {
		e.drawArgument(in, sizes, i, &e.code.params[i], t)
	}
	return in
}

// vary redraws one number of an input that worked.
func (e *explorer) vary(parent *Input) *Input {
	in := parent.clone()
	in.seed, in.temper = e.next(), max(in.temper, moderate)
	if e.oneIn(2) {
		in.volatile, in.answers, in.exit = nil, nil, callID{}
	}
	for range 4 {
		i := e.below(len(in.Args))
		if len(in.Args[i]) > 0 && in.Args[i][0].object == noObject && !in.Args[i][0].isPoison() &&
			!in.signature.Fields[i].Scalar().IsPointer() {
			e.drawArgument(in, sizes{e.layout, in.VScale}, i, &e.code.params[i], moderate+temper(boolBit(!e.oneIn(3))))
			return in
		}
	}
	return e.draw(moderate)
}

// aim changes an input so that the two sides of some comparison meet, preferably one that has only gone one way.
func (e *explorer) aim() *Input {
	var chosen *probe
	total := 0
	for i := range e.probes {
		if p := &e.probes[i]; p.input != nil {
			weight := 1 + 7*int(boolBit(p.outcomes&(p.outcomes-1) == 0))
			if total += weight; e.below(total) < weight {
				chosen = p
			}
		}
	}
	if chosen == nil {
		return nil
	}
	in := chosen.input.clone()
	in.temper = max(in.temper, moderate)
	if e.aimPointer(in, chosen) {
		return in
	}
	knob, width := e.pickKnob(in, chosen)
	if knob == nil {
		return nil
	}
	delta := uint64(signExtend((chosen.b-chosen.a)&lowBits(chosen.width), chosen.width))
	same := lowBits(min(width, chosen.width))
	if (*knob^chosen.b)&same == 0 || (*knob^chosen.a)&same != 0 && e.oneIn(2) {
		delta = -delta
	}
	*knob = (*knob + delta + uint64([...]int{0, 0, 0, 1, -1}[e.below(5)])) & lowBits(width)
	return in
}

// aimPointer moves a pointer argument that is one side of a comparison to the other side, as for the end of a range.
func (e *explorer) aimPointer(in *Input, p *probe) bool {
	for i := len(in.lanes) - 1; i >= 0; i-- {
		lane := &in.lanes[i]
		if lane.object < firstObject || lane.Bits != p.a && lane.Bits != p.b ||
			in.Objects[lane.object-firstObject].exclusive {
			continue
		}
		other := p.a ^ p.b ^ lane.Bits
		for at, o := range in.Objects {
			if o.kind == buffer && !o.exclusive && other-o.Addr <= o.Size {
				*lane = Lane{Bits: other, object: firstObject + objectID(at)}
				return true
			}
		}
	}
	return false
}

// pickKnob returns an integer of the input, preferably one that equals a side of the comparison.
func (e *explorer) pickKnob(in *Input, p *probe) (knob *uint64, knobWidth int) {
	total := 0
	offer := func(value *uint64, width, weight int) {
		if same := lowBits(min(width, p.width)); width > 1 && ((*value^p.a)&same == 0 || (*value^p.b)&same == 0) {
			weight *= 12
		}
		if total += weight; e.below(total) < weight {
			knob, knobWidth = value, width
		}
	}
	for i, param := range e.function.Params {
		if t := param.Type; t.IsInt() && in.Args[i][0].object == noObject {
			offer(&in.Args[i][0].Bits, min(t.Bits, 64), 2+6*int(boolBit(e.roles[param.ID]&boundRole != 0)))
		}
	}
	for i := range in.answers {
		if a := &in.answers[i]; a.resultType.IsInt() && a.result != nil {
			a.result = slices.Clone(a.result)
			offer(&a.result[0].Bits, min(a.resultType.Bits, 64), 2)
		}
	}
	for _, o := range in.Objects {
		for i := range o.patches {
			if each := &o.patches[i]; each.width > 0 {
				offer(&each.bits, each.width, 2)
			}
		}
	}
	return knob, knobWidth
}

// try runs an input, repairing it as need be, and hands the last run over.
func (e *explorer) try(in *Input) {
	if e.seen != nil {
		var key uint64
		for _, lane := range in.lanes {
			key = mix(key+1+uint64(lane.state)<<32) ^ lane.Bits
		}
		if e.seen[key] {
			e.epoch++
			return
		}
		defer func() { e.seen[key] = e.machine.Outcome != OutOfFuel || e.exhaustiveBits > 0 }()
	}
	m := e.machine
	e.input, e.fresh, e.noNulls = in, false, false
	fuel, trimmed := e.fuel, !in.tight
	if e.starved >= 3 && e.epoch%4 != 0 && e.exhaustiveBits == 0 && e.options.Fuel == 0 && !e.slow {
		fuel /= 6 // many inputs never end, and most that do end soon
	}
	for repairs := 0; ; repairs++ {
		e.lastNull = nil
		m.start(e.function, in, fuel)
		e.steps -= min(m.Steps, e.fuel) + len(in.Objects)
		if m.Outcome == OutOfFuel && fuel < e.longFuel && e.deservesMoreFuel(in) {
			e.longRuns, fuel = e.longRuns-1, e.longFuel
			continue
		}
		if repairs < e.repairs && e.repair(m) {
			continue
		}
		if !e.serves(&m.Run) {
			if repairs <= e.repairs && e.leaveEarly(in) {
				repairs = e.repairs
				continue
			}
			break
		}
		e.remember(m)
		if trimmed || !e.trim(m) {
			break
		}
		trimmed = true
	}
	e.finish(in)
}

// serves reports whether a run is of use to the caller.
func (e *explorer) serves(run *Run) bool {
	return run.Conclusive() || e.options.refining && run.isSettled()
}

// leaveEarly saves an input whose run went wrong only after a call that need not return: it lets that call end the run.
// An output may not go wrong any sooner.
func (e *explorer) leaveEarly(in *Input) bool {
	f := &e.machine.fault
	if !e.options.refining || f.exits == 0 || f.restart || e.exits > max(e.runs, e.conclusive)/3 {
		return false
	}
	if in.exit = f.lastExit; e.machine.Outcome == OutOfFuel {
		in.exit = f.someExit
	}
	e.exits++
	return true
}

// replay runs an input from elsewhere. It leaves no trace in the search, whose inputs stay the same.
func (e *explorer) replay(given *Input) {
	const fuel = 2_000_000
	in := e.transplant(given)
	if in == nil || e.stopped || e.scaled && !slices.Contains(e.scales, in.VScale) {
		return
	}
	before := e.builder
	e.input, e.probes = in, make([]probe, len(e.probes))
	for tries := 0; tries == 0 || tries < 8 && e.machine.fault.restart; tries++ {
		e.machine.start(e.function, in, cmp.Or(e.options.Fuel, fuel))
	}
	e.builder = before
	e.report(in)
}

// deservesMoreFuel is for functions that take long on any input. A thorough search also lets a few others finish.
func (e *explorer) deservesMoreFuel(in *Input) bool {
	hopeless := e.conclusive == 0 && (e.epoch >= 4 && in.temper == tame || e.argumentBits == 0 && !e.open)
	return e.longRuns > 0 && (hopeless || e.longRuns > 1 && e.epoch > 16)
}

func (e *explorer) finish(in *Input) {
	const poolSize = 32
	run := &e.machine.Run
	e.epoch++
	e.objects = len(in.Objects)
	e.tried[in.temper]++
	e.starved += int(boolBit(run.Outcome == OutOfFuel))
	if e.serves(run) && in.exit.nth == 0 {
		if run.Steps > e.fuel && e.conclusive == 0 {
			e.fuel, e.slow = 2*run.Steps, true
			e.steps = 2 * e.fuel
		}
		e.wins[in.temper]++
		e.conclusive++
		if (len(e.pool) < 4 || e.fresh && len(e.pool) < poolSize) && !in.HasPoison() {
			e.pool = append(e.pool, in)
		}
	}
	e.report(in)
}

// report hands the run over.
func (e *explorer) report(in *Input) {
	run := &e.machine.Run
	for i, o := range run.inputs {
		in.Objects[i].read = o.read
	}
	in.answers = slices.DeleteFunc(in.answers, func(a answer) bool { return a.used != e.machine.epoch })
	if in.volatile = in.volatile[:min(len(in.volatile), e.machine.draws)]; run.Outcome != Exited {
		in.exit = callID{}
	}
	e.summary.Runs++
	e.summary.Returned += int(boolBit(run.Outcome == Returned))
	e.doubts += int(boolBit(!e.serves(run) && (run.Steered || run.Outcome != Undefined)))
	switch {
	case e.serves(run):
		e.summary.Conclusive++
	case run.Outcome == Unsupported:
		e.summary.Reason, e.blocked = run.Reason, true
	case e.blocked: // what is not modelled is the better reason
	case run.Steered:
		e.summary.Reason = "the run depends on a free choice"
	default:
		e.summary.Reason = run.Reason
	}
	e.stopped = !e.visit(run)
}
