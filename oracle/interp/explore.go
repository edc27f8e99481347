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
	Reason     string // why the last run that was not conclusive was not; empty if all were
}

const (
	quickRuns     = 24
	scarceRuns    = 3
	extraAttempts = 100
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
	if options.Effort == Thorough {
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
	summary Summary
	machine *machine
	code    *code
	visit   func(*Run) bool
	stopped bool
	starved int  // runs that were out of fuel
	slow    bool // the function needs more fuel than usual

	scales       []int
	pool         []*Input
	tried, wins  [tempers]int
	seen         map[uint64]bool // the arguments that were tried, if nothing else matters
	argumentBits int
}

// Explore chooses inputs for a function of the program and calls visit with the run of each, whatever its outcome,
// until visit returns false. The run is valid only during the call; its Input stays valid. The inputs depend on the
// function's content and the options alone.
func (p *Program) Explore(f *ir.Func, options Options, visit func(*Run) bool) Summary {
	m := newMachine(p, &options)
	defer m.release()
	e := &explorer{machine: m, visit: visit, scales: p.scalesFor(f, &options)}
	if e.code = p.code(codeKey{function: f, vscale: e.scales[0]}); e.code.refusal != "" {
		return Summary{Reason: e.code.refusal}
	}
	s := e.code.surveyed(p.layout)
	e.builder = builder{random: random{s.hash + mix(options.Seed)}, survey: s, function: f, options: &options,
		plan: newPlan(p.layout, f, &options), probes: make([]probe, f.NumValues())}
	m.builder, m.strict = &e.builder, true
	e.measureArguments()
	e.tryProcess()
	for _, given := range options.First {
		e.replay(given)
	}
	// A thorough search starts as a quick one, so that it finds again what that found.
	quick := options
	if quick.Effort = Quick; options.Effort == Thorough && quick.Runs > quickRuns {
		quick.Runs = 0
	}
	e.search(newBudget(quick, s.size))
	if options.Effort == Thorough {
		e.search(newBudget(options, s.size))
	}
	return e.summary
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
	if closed && e.argumentBits <= 16 {
		e.seen = map[uint64]bool{}
	}
}

func (e *explorer) search(b budget) {
	if e.budget = b; e.seen == nil {
		e.exhaustiveBits = min(e.exhaustiveBits, 8) // the arguments are not all there is to an input
	}
	if e.argumentBits < bits.Len(uint(e.runs)) && (e.seen != nil || e.argumentBits > 0) {
		if e.exhaust(); e.seen != nil {
			return
		}
	}
	for attempt := 0; e.conclusive < e.runs && e.steps > 0 && !e.stopped; attempt++ {
		// Runs that fail early are cheap, and the first few that do not are worth a long search.
		if attempt >= e.attempts && (e.conclusive >= scarceRuns || attempt >= e.attempts+extraAttempts) {
			break
		}
		e.try(e.propose())
	}
	if e.argumentBits <= e.exhaustiveBits && e.argumentBits >= bits.Len(uint(e.runs)) {
		e.steps = max(e.steps, 0) + 300*e.fuel
		e.exhaust()
	}
}

// exhaust tries every value of the integer arguments, in an order that spreads them well should the budget end.
func (e *explorer) exhaust() {
	for n := uint64(0); n < 1<<e.argumentBits && e.steps > 0 && !e.stopped; n++ {
		in, rest := e.draw(temper(n%2)), n*0x9e3779b1
		for i, param := range e.function.Params {
			if !param.Type.IsPointer() {
				in.Args[i][0].Bits = rest & lowBits(param.Type.Bits)
				rest >>= param.Type.Bits
			}
		}
		e.try(in)
	}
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
	for range 4 {
		i := e.below(len(in.Args))
		if len(in.Args[i]) > 0 && in.Args[i][0].object == noObject && !in.signature.Fields[i].Scalar().IsPointer() {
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
			key = mix(key+1) ^ lane.Bits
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
		in.volatile, e.lastNull = in.volatile[:0], nil
		m.start(e.function, in, fuel)
		e.steps -= min(m.Steps, e.fuel) + len(in.Objects)
		if m.Outcome == OutOfFuel && fuel < e.longFuel && e.deservesMoreFuel(in) {
			e.longRuns, fuel = e.longRuns-1, e.longFuel
			continue
		}
		if repairs < e.repairs && e.repair(m) {
			continue
		}
		if !m.Conclusive() {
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

// replay runs an input from elsewhere. It leaves no trace in the search, whose inputs stay the same.
func (e *explorer) replay(given *Input) {
	const fuel = 2_000_000
	in := e.transplant(given)
	if in == nil || e.stopped || e.scaled && !slices.Contains(e.scales, in.VScale) {
		return
	}
	before := e.builder
	e.input, e.probes = in, make([]probe, len(e.probes))
	e.machine.start(e.function, in, cmp.Or(e.options.Fuel, fuel))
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
	if run.Conclusive() {
		if run.Steps > e.fuel && e.conclusive == 0 {
			e.fuel, e.slow = 2*run.Steps, true
			e.steps = 2 * e.fuel
		}
		e.wins[in.temper]++
		e.conclusive++
		if len(e.pool) < 4 || e.fresh && len(e.pool) < poolSize {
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
	e.summary.Runs++
	e.summary.Returned += int(boolBit(run.Outcome == Returned))
	switch {
	case run.Conclusive():
		e.summary.Conclusive++
	case run.Outcome == Returned:
		e.summary.Reason = "the run depends on a free choice"
	default:
		e.summary.Reason = run.Reason
	}
	e.stopped = !e.visit(run)
}
