package interp

import (
	"maps"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// pursuit looks for the rare input on which an output parts from its source. It walks from the inputs that worked:
// each step changes one thing, mostly so that an instruction of either function meets a boundary (see invert.go).
type pursuit struct {
	*explorer
	check   *check
	goals   []goal
	parents []*Input
	entered []bool // the edges of the output that some run has taken
}

// goal is an instruction to steer.
type goal struct {
	*ir.Value
	inOutput bool
}

// experience is what a search has found out about a function, for a pursuit to start with.
type experience struct {
	learned   map[*ir.Value]lesson
	vague     []string
	variables []*ir.Global
	inputs    []*Input // that worked
	failed    []*Input // a few that were undefined
}

// chase bounds a pursuit. A step costs the fuel of both runs and some overhead.
type chase struct{ steps, least int }

var chases = [...]chase{Quick: {2400, 3}, Thorough: {80_000, 40}, Patient: {2_000_000, 200}}

const stepOverhead = 30

func (k *check) pursue(from *experience, effort Effort) {
	vscale := k.program.scalesFor(k.function, &k.options)[0]
	source := k.program.code(codeKey{function: k.function, vscale: vscale})
	output := k.machine.program.code(codeKey{function: k.output, vscale: vscale, reading: reading{accused: true}})
	if k.isDone() || k.Summary.Complete || len(from.inputs)+len(from.failed) == 0 || output.refusal != "" {
		return
	}
	goals, differ := goalsOf(k.function, k.output)
	if !differ && effort != Patient {
		return
	}
	m := newMachine(k.program, &k.options)
	defer m.release()
	p := &pursuit{check: k, goals: goals, parents: slices.Concat(from.inputs, from.failed)}
	p.explorer = k.program.newExplorer(m, source, p.judge)
	p.learned, p.vague, p.variables = maps.Clone(from.learned), from.vague, slices.Clip(from.variables)
	both, theirs := *p.survey, output.surveyed(p.layout)
	both.constants, both.floats = union(both.constants, theirs.constants), union(both.floats, theirs.floats)
	p.survey, p.random = &both, random{mix(both.hash + theirs.hash + k.options.Seed + uint64(effort))}
	p.budget = newBudget(Options{Effort: min(effort, Thorough), Fuel: k.options.Fuel}, both.size)
	p.epoch, p.conclusive, p.longRuns, p.steps = int(tempers), len(from.inputs), 0, chases[effort].steps
	if p.walk(chases[effort].least); effort != Quick {
		p.sweep(effort)
	}
}

// sweep tries every input, if the arguments are narrow and all that matters.
func (p *pursuit) sweep(effort Effort) {
	if p.measureArguments(); !p.closed || p.stopped {
		return
	}
	if effort == Patient {
		p.exhaustiveBits = widestExhausted
	}
	before := p.check.report
	p.seen, p.doubts, p.summary = nil, 0, Summary{}
	p.visit = func(run *Run) bool {
		if p.spare = run.Input; run.isSettled() {
			p.check.judge(run)
		}
		if found := p.check.report.Counterexample; found != nil && found.Input == run.Input {
			p.spare = nil
		}
		return !p.check.isDone()
	}
	p.exhaustIfNarrow()
	if report := &p.check.report; p.summary.Complete && report.Compared-before.Compared == p.summary.Conclusive {
		report.Complete, report.Compared, report.Blurred = true, p.summary.Conclusive, report.Blurred-before.Blurred
	}
}

func union[T uint64 | float64](a, b []T) []T {
	all := slices.Clone(a)
	for _, each := range b {
		if !slices.Contains(all, each) {
			all = append(all, each)
		}
	}
	return all
}

// goalsOf lists the instructions of both functions, and several times those that only one has. It reports whether the
// two differ at all.
func goalsOf(source, output *ir.Func) (goals []goal, differ bool) {
	const weight = 4
	surplus := map[uint64]int{}
	for side, f := range []*ir.Func{source, output} {
		for v := range f.Instrs() {
			surplus[looks(v)] += 1 - 2*side
			differ = differ || v.Op.IsCall() && v.Callee() != nil && !v.Callee().IsDeclaration()
		}
	}
	for side, f := range []*ir.Func{source, output} {
		for v := range f.Instrs() {
			n := 1
			if surplus[looks(v)] != 0 {
				n, differ = weight, true
			}
			for ; n > 0 && slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !arg.IsConstant() }); n-- {
				goals = append(goals, goal{v, side == 1})
			}
		}
	}
	sameAttrs := func(a, b ir.Attrs) bool { return slices.Equal(a, b) }
	return goals, differ || wiring(source) != wiring(output) ||
		!slices.EqualFunc(source.ParamAttrs, output.ParamAttrs, sameAttrs) ||
		!sameAttrs(source.RetAttrs, output.RetAttrs) || effectsOf(source.Attrs) != effectsOf(output.Attrs)
}

// wiring is a hash of which instruction uses which, and of where branches lead.
func wiring(f *ir.Func) (h uint64) {
	values, blocks, n := make([]uint64, f.NumValues()), make([]uint64, f.NumBlocks()), uint64(0)
	for v := range f.Instrs() {
		n++
		values[v.ID], blocks[v.Block.ID] = n, n
	}
	for v := range f.Instrs() {
		for _, arg := range v.Args {
			if arg.IsInstr() {
				h = mix(h + values[arg.ID])
			} else if arg.Op == ir.Aggregate {
				for _, member := range arg.Args {
					h = mix(h + uint64(member.Op) + member.Int.Uint64()<<8)
				}
			}
		}
		for _, b := range v.Blocks {
			h = mix(h + blocks[b.ID])
		}
	}
	return h
}

// looks is a hash of an instruction, its place, and what its operands are.
func looks(v *ir.Value) uint64 {
	h := mix(uint64(v.Op) | uint64(v.Pred)<<8 | uint64(v.Flags)<<16 | uint64(v.Type.Scalar().Bits)<<40)
	h += v.Align + uint64(len(v.Meta)+len(v.Block.Preds)<<8)<<32
	for _, arg := range v.Args {
		for arg.Op == ir.Splat {
			arg = arg.Args[0]
		}
		h = mix(h + uint64(arg.Op) + uint64(arg.Index+len(arg.Args)<<8)<<8 + arg.Int.Uint64()<<24 + uint64(arg.Pred)<<60)
	}
	if v.Extra != nil {
		h += uint64(len(v.Extra.RetAttrs))
		for _, attrs := range v.Extra.ArgAttrs {
			h += uint64(len(attrs))
		}
		for _, i := range v.Extra.Indices {
			h = mix(h + uint64(i))
		}
	}
	return h
}

func (p *pursuit) walk(least int) {
	const longest = 4000 // the fuel of a run that is still worth the least number of steps
	source, budget := p.machine, p.steps
	var current *Input
	for n, failures := 0, 0; !p.stopped && (p.steps > 0 || n < least && budget-p.steps < least*longest); n++ {
		if current == nil {
			current, failures = p.revisit(), 0
		}
		next := p.step(current)
		p.steps -= stepOverhead
		if next == nil {
			current = nil
			continue
		}
		p.try(next)
		current = next
		if failures++; source.isSettled() {
			failures = 0
		}
		if failures > 2 || failures > 0 && (source.Outcome != Undefined || next.HasPoison()) || p.oneIn(8) {
			current = nil
		}
	}
}

// revisit runs both functions on an earlier input, for their values.
func (p *pursuit) revisit() *Input {
	in, source := p.parents[p.below(len(p.parents))], p.machine
	source.builder = nil
	source.start(p.function, in, p.fuel)
	source.builder = &p.builder
	if p.steps -= source.Steps; source.isSettled() {
		p.check.machine.baseline = &source.Run
		p.steps -= p.check.machine.start(p.check.output, in, 4*p.fuel).Steps
	}
	return in
}

// judge holds the output to a run of the source, and keeps an input that reached something new.
func (p *pursuit) judge(run *Run) bool {
	const most = 200
	if !run.isSettled() {
		return true
	}
	p.check.judge(run)
	output := p.check.machine
	p.steps -= output.Steps
	if len(p.entered) != len(output.top.edges) {
		p.entered = make([]bool, len(output.top.edges))
	}
	for i := range output.top.edges {
		if output.top.edges[i].epoch == output.epoch && !p.entered[i] {
			p.entered[i], p.fresh = true, true
		}
	}
	if p.fresh && len(p.parents) < most && !run.Input.HasPoison() {
		p.parents = append(p.parents, run.Input)
	}
	return !p.check.isDone()
}

// step returns a changed copy of the input that ran last, or nil.
func (p *pursuit) step(parent *Input) *Input {
	const tries = 8
	in := parent.clone()
	in.temper = max(in.temper, moderate)
	source := inverter{builder: &p.builder, machine: p.machine, input: in}
	if !p.machine.isSettled() {
		if source.rescue() {
			return in
		}
		return nil
	}
	for range tries {
		var changed bool
		switch pick := p.below(32); {
		case pick < 20 && len(p.goals) > 0:
			g, side := p.goals[p.below(len(p.goals))], source
			if g.inOutput {
				side.machine = p.check.machine
			}
			changed = side.steer(g.Value)
		case pick < 24:
			changed = p.spoil(in)
		case pick < 28:
			changed = p.repoint(in)
		case pick < 29:
			if changed = in.exit != p.machine.fault.someExit; changed {
				in.exit, in.tight = p.machine.fault.someExit, true
			}
		case pick < 30:
			changed = len(in.answers)+len(in.volatile) > 0
			in.seed, in.answers, in.volatile, in.exit = p.next(), nil, nil, callID{}
		case pick < 31 && len(in.Args) > 0:
			return p.vary(parent)
		default:
			return p.draw(moderate + temper(p.below(2)))
		}
		if changed {
			return in
		}
	}
	return nil
}

// HasPoison reports whether an argument or the result of an unknown call is poison.
func (in *Input) HasPoison() bool {
	return slices.ContainsFunc(in.lanes, Lane.isPoison) ||
		slices.ContainsFunc(in.answers, func(a answer) bool { return slices.ContainsFunc(a.result, Lane.isPoison) })
}

// spoil makes an argument or the result of an unknown call poison, or one lane of it.
func (p *pursuit) spoil(in *Input) bool {
	var value Value
	var t *ir.Type
	switch i := p.below(len(in.Args) + min(len(in.answers), 2) + 1); {
	case i >= len(in.Args) && len(in.answers) > 0:
		a := &in.answers[p.below(len(in.answers))]
		a.result = slices.Clone(a.result)
		value, t = a.result, a.resultType
	case i < len(in.Args) && p.code.params[i].mayBePoison():
		value, t = in.Args[i], p.function.Params[i].Type
	}
	if len(value) == 0 {
		return false
	}
	if s := (sizes{p.layout, in.VScale}); t.IsVector() && !p.oneIn(4) {
		sh := s.shape(t)
		value = value[p.below(sh.lanes)*sh.words:][:sh.words]
	}
	fill(value, Lane{state: poison})
	return true
}

// repoint makes a pointer argument null, or moves it a little, next to another or to a variable.
func (p *pursuit) repoint(in *Input) bool {
	if len(in.Args) == 0 {
		return false
	}
	i, j := p.below(len(in.Args)), p.below(len(in.Args))
	t, param := p.function.Params[i].Type, &p.code.params[i]
	if !t.IsPointer() {
		return false
	}
	arg := &in.Args[i][0]
	distance := uint64((p.below(25) - 8) * int(boolBit(!p.oneIn(4))) << p.below(4))
	switch pick := p.below(8); {
	case pick < 2 && param.promise.allowsNull():
		*arg = Lane{}
	case pick < 4 && len(p.variables) > 0 && !param.exclusive:
		return p.pointToVariable(in, arg, t)
	case p.function.Params[j].Type == t && in.Args[j][0].object >= firstObject:
		*arg = in.Args[j][0]
		arg.Bits += distance
	default:
		return false
	}
	return true
}
