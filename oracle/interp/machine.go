package interp

import (
	"slices"
	"sync/atomic"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxDepth bounds the nesting of calls.
const maxDepth = 200

// machine is the state of one run. Its buffers are reused, so that a run allocates next to nothing.
type machine struct {
	Run

	program     *Program
	source      *Program // while an output is checked against it
	baseline    *Run     // the source's run, likewise
	epoch       uint64
	options     *Options
	input       *Input
	builder     *builder // set while the input may still be added to
	top         *code
	sizes       sizes
	bigEndian   bool
	pointerBits int
	pointerMask uint64
	reading
	strict bool   // a source is running, and is held strictly to its promises
	frame  []Lane // of the function that the run started in

	limits      limits
	process     process
	fuel, depth int
	halted      bool
	at          *ir.Value // the instruction being executed, on the slow paths
	tags        *tags     // of that instruction
	fault       fault
	watched     uint64    // an address, or 0
	writer      *ir.Value // the instruction that last wrote there
	draws       int       // values that volatile loads gave
	stopAt      int       // the effect, from 1, at whose call the run ends for memory to be compared

	scopes   []scope
	pending  []pendingBytes
	tallies  []tally
	seen     []sighting
	key      []place
	turn     int // of parallel loops
	parallel map[uint64]turnsSeen

	views       []view // by provenance
	globals     map[string]*object
	allocas     []*object // of the frames that are active
	stack, heap area
	touched     uint64

	void     object // what noObject and anyObject lead to
	spare    []*object
	used     int
	bytes    arena[byte]
	marks    arena[mark]
	scratch  []Lane
	result   []Lane
	routine  variadicCall   // the call to the library that is running
	variadic []variadicCall // the last variadic call at each depth

	mostOrigins, mostActions int // in any run since the last release
}

// fault says what about an input made its run undefined, so that it can be repaired.
type fault struct {
	null              bool
	misaligned, freed *object
	stray             uint64 // an address that belongs to no object
	excess            uint64
	restart           bool // the input has changed under the run

	// Of the calls that need not have returned before the run was steered: the last, one at random, and their number.
	lastExit, someExit callID
	exits              uint64
}

// epochs gives each run a number of its own, by which a frame knows whether its addresses are current.
var epochs atomic.Uint64

var machines = make(freeList[machine], idleLimit)

func newMachine(p *Program, options *Options) *machine {
	m := machines.get()
	if m.globals == nil {
		m.void.input, m.globals = -1, map[string]*object{}
	}
	layout := p.layout
	m.program, m.options, m.sizes.layout = p, options, layout
	m.bigEndian, m.pointerBits = layout.BigEndian, layout.PointerBits(0)
	m.pointerMask = lowBits(m.pointerBits)
	m.reading, m.strict, m.builder, m.stopAt = reading{}, true, nil, 0
	return m
}

func (m *machine) release() {
	const keep = 256
	m.spare = m.spare[:min(len(m.spare), keep)]
	for _, o := range m.spare {
		if o.kind == nothing {
			break
		}
		*o = object{}
	}
	clear(m.globals)
	clear(m.origins[:max(m.mostOrigins, len(m.origins))])
	clear(m.actions[:max(m.mostActions, len(m.actions))])
	m.origins = m.origins[:0]
	m.mostOrigins, m.mostActions = 0, 0
	m.program, m.options, m.input, m.builder, m.top, m.at, m.tags = nil, nil, nil, nil, nil, nil, nil
	m.Input, m.At, m.culprit, m.writer, m.source, m.baseline, m.frame = nil, nil, nil, nil, nil, nil, nil
	m.scopes, m.pending, m.seen, m.Calls = nil, nil, nil, nil
	// An idle machine is never collected. The trace of the longest run that a search makes by itself may stay.
	m.Trace, m.vectors, m.wide = unlessOver(m.Trace, 1<<21), unlessOver(m.vectors, 1<<18), unlessOver(m.wide, 1<<16)
	m.actions, m.args = unlessOver(m.actions, 1<<16), unlessOver(m.args, 1<<17)
	machines.put(m)
}

func unlessOver[T any](buffer []T, limit int) []T {
	if cap(buffer) > limit {
		return nil
	}
	return buffer[:0]
}

func (m *machine) reset(input *Input, fuel int) {
	m.epoch = epochs.Add(1)
	m.mostOrigins, m.mostActions = max(m.mostOrigins, len(m.origins)), max(m.mostActions, len(m.actions))
	m.Run = Run{Input: input, Trace: m.Trace[:0], wide: m.wide[:0], vectors: m.vectors[:0],
		objects: m.objects[:0], inputs: m.inputs[:0],
		origins: append(m.origins[:0], nil), actions: m.actions[:0], args: m.args[:0], handed: m.handed[:0]}
	m.variadic, m.limits, m.process = m.variadic[:0], functionLimits, process{}
	if input.IsProcess() {
		m.limits = processLimits
	}
	m.input, m.sizes.vscale, m.fuel = input, input.VScale, fuel
	m.depth, m.halted, m.at, m.tags, m.fault = 0, false, nil, nil, fault{}
	m.draws, m.touched, m.turn, m.parallel, m.reordered = 0, 0, 0, nil, false
	m.scopes, m.pending, m.tallies = m.scopes[:0], m.pending[:0], m.tallies[:0]
	m.views, m.allocas, m.used, m.bytes.used, m.marks.used = m.views[:0], m.allocas[:0], 0, 0, 0
	m.stack, m.heap = input.plan.stack, input.plan.heap
	if len(m.globals) > 0 {
		clear(m.globals)
	}
	m.objects, m.views = append(m.objects, &m.void, &m.void), append(m.views, view{}, view{})
	for i := range input.Objects {
		m.adopt(i)
	}
}

// start runs a function from the beginning. The result is valid until the machine is used again.
func (m *machine) start(f *ir.Func, input *Input, fuel int) *Run {
	m.reset(input, fuel)
	m.top = m.program.code(m.keyFor(f))
	switch {
	case m.top.refusal != "":
		m.unsupported(m.top.refusal)
	case input.signature != f.ValueType:
		m.unsupported("the input was made for a function of another type")
	case input.IsProcess():
		m.runProcess(f)
	default:
		if input.constructed {
			m.construct()
		}
		frame := m.enter(m.top)
		m.frame = frame.lanes
		copy(frame.lanes[firstSlot:], input.lanes)
		m.result = append(m.result[:0], m.invoke(m.top, frame, m.options.Trace)...)
		m.Result = m.result
	}
	if m.builder != nil && m.draws > 0 && slices.ContainsFunc(m.inputs, hasMixedAccesses) {
		input.varies, input.volatile, m.fault.restart, m.Steered = false, nil, true, true
	}
	m.Steps = fuel - m.fuel
	return &m.Run
}

func (m *machine) keyFor(f *ir.Func) codeKey {
	return codeKey{function: f, vscale: max(m.sizes.vscale, 1), reading: m.reading}
}

func (m *machine) halt(outcome Outcome, reason string) bool {
	if !m.halted {
		m.halted, m.Outcome, m.Reason, m.At = true, outcome, reason, m.at
	}
	return false
}

// undefined ends the run, and returns false for the caller to pass on. So does unsupported.
func (m *machine) undefined(reason string) bool { return m.halt(Undefined, reason) }

func (m *machine) unsupported(reason string) bool { return m.halt(Unsupported, reason) }

func (m *machine) steer() {
	if !m.halted && !m.Steered {
		m.Steered, m.SteeredAt = true, m.at
	}
}

// demand is for a value that decides what the run does next. It ends the run if that is poison or undef.
func (m *machine) demand(l Lane, reason string) bool {
	if l.state&chosen != 0 && !l.isPoison() {
		m.steer()
	}
	return m.demandDefined(l, reason)
}

// demandDefined ends the run if a value is poison or undef.
func (m *machine) demandDefined(l Lane, reason string) bool {
	// Undef is tracked coarsely, so the value may be defined after all.
	if l.state&shaky != 0 || l.state&(poison|undef) == undef {
		m.steer()
	}
	if l.state&(poison|undef) == 0 {
		return true
	}
	if l.isPoison() && !m.halted {
		m.culprit = m.origins[l.object]
	}
	return m.undefined(reason)
}

// spoil turns a result into poison, and notes the instruction that did so.
func (m *machine) spoil(l *Lane) {
	if l.isPoison() {
		return
	}
	if m.origins[len(m.origins)-1] != m.at && len(m.origins) < maxObjects {
		m.origins = append(m.origins, m.at)
	}
	l.state = l.state&^based | poison
	l.object = objectID(len(m.origins) - 1)
}

func (m *machine) poisonLane() Lane {
	var l Lane
	m.spoil(&l)
	return l
}

// temporary returns lanes that are valid until the next call.
func (m *machine) temporary(n int) []Lane {
	if cap(m.scratch) < n {
		m.scratch = make([]Lane, 2*n)
	}
	return m.scratch[:n]
}

// act records something that the world outside sees. Operands are added with actOn.
func (m *machine) act(kind actionKind, name string, size uint64) {
	if m.input.IsProcess() {
		m.actions, m.args = m.actions[:0], m.args[:0] // they are not compared
	}
	if kind != atomicStore && len(m.scopes) > 0 {
		m.touchesWorld()
	}
	m.actions = append(m.actions, action{kind: kind, name: name, size: size,
		start: len(m.args), end: len(m.args), at: m.at})
}

func (m *machine) actOn(lanes ...Lane) {
	m.args = append(m.args, lanes...)
	m.actions[len(m.actions)-1].end = len(m.args)
}
