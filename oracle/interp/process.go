package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The first input of main is a whole program's: variables start with their initializers, constructors run, and every
// callee is what its name says. All that such a run leaves behind is what it printed and how it ended.

// limits bound what one run may use, beside fuel.
type limits struct {
	depth, objects int
	memory         uint64 // the bytes of all objects that it has touched
}

var (
	functionLimits = limits{depth: maxDepth, objects: 1 << 16, memory: maxMemory}
	processLimits  = limits{depth: 50_000, objects: 1 << 19, memory: 64 << 20}
)

// The steps that a program may take, by effort.
const (
	quickProcessFuel    = 1_000_000
	thoroughProcessFuel = 60_000_000
)

// process is the state of the C library in a whole program.
type process struct {
	atExit   []exitHandler
	recycled []*object // allocas that have ended, and to which no pointer is left
	statics  map[string]Lane
	random   []uint32
	tokens   Lane // where strtok goes on
}

type exitHandler struct {
	function Lane
	args     []Lane
}

// IsMain reports whether a function is where a program starts.
func IsMain(f *ir.Func) bool {
	return f.Name == "main" && !isLocal(&f.Global) && !f.IsDeclaration() && canStart(f)
}

func canStart(f *ir.Func) bool {
	return (f.Result() == ir.I32 || f.Result() == ir.Void) && len(f.Params) <= 3 &&
		!slices.ContainsFunc(f.Params, func(p *ir.Value) bool { return p.Type.IsPointer() != (p.Index > 0) }) &&
		(len(f.Params) == 0 || f.Params[0].Type == ir.I32)
}

// IsProcess reports whether the input is that of a whole program, started with no arguments.
func (in *Input) IsProcess() bool { return in.processFuel > 0 }

// RunMain runs a module as a program. It returns nil if the module has no main.
func (p *Program) RunMain() *Run {
	f := p.module.Func("main")
	if f == nil || !IsMain(f) {
		return nil
	}
	var run *Run
	summary := p.Explore(f, Options{Effort: Thorough}, func(first *Run) bool {
		run = first.Clone()
		return false
	})
	return cmp.Or(run, &Run{Outcome: Unsupported, Reason: summary.Reason})
}

// tryProcess runs the function as a program if it is main, or if a given input says so. That one sets the fuel.
func (e *explorer) tryProcess() {
	fuel := cmp.Or(e.options.Fuel, [...]int{quickProcessFuel, thoroughProcessFuel}[min(e.options.Effort, Thorough)])
	given := slices.IndexFunc(e.options.First, func(in *Input) bool { return in != nil && in.IsProcess() })
	if given >= 0 {
		fuel = e.options.First[given].processFuel
	}
	if e.options.Machine || e.options.Trace || !canStart(e.function) || given < 0 && !IsMain(e.function) {
		return
	}
	state := e.random
	in := e.newInput(sizes{e.layout, e.scales[0]}, tame)
	e.random, in.varies, in.processFuel = state, false, fuel
	m := e.machine
	m.builder = nil
	run := m.start(e.function, in, fuel)
	m.builder = &e.builder
	in.processFuel = min(2*run.Steps+10_000, fuel)
	e.summary.Runs++
	e.summary.Returned += int(boolBit(run.Outcome == Returned))
	e.summary.Conclusive += int(boolBit(run.Conclusive()))
	e.summary.Reason = run.Reason
	e.stopped = !e.visit(run)
}

// runProcess does what a program's start-up code does.
func (m *machine) runProcess(main *ir.Func) {
	m.process = process{statics: map[string]Lane{}}
	for _, g := range m.program.module.Globals {
		// A batch may have put a prefix on the name.
		name := g.Name[strings.LastIndexByte(g.Name, '.')+1:]
		if g.Init == nil && g.ValueType.IsPointer() && (name == "stdin" || name == "stdout" || name == "stderr") {
			m.storePointer(m.addressOf(g, 0), m.static(name, 1))
		}
	}
	for _, destructor := range m.listed("llvm.global_dtors") {
		m.process.atExit = append(m.process.atExit, exitHandler{function: destructor})
	}
	for _, constructor := range m.listed("llvm.global_ctors") {
		m.callBack(constructor)
	}
	word := uint64(m.pointerBits / 8)
	argv, name := m.static("argv", 2*word), m.static("name", 2)
	m.setMemory(name, Lane{Bits: 'a'}, 1, 1)
	m.storePointer(argv, name)
	args := []Lane{{Bits: 1}, argv, past(argv, word)}[:len(main.Params)]
	m.exit(m.callWith(main, args))
	m.Result = nil
}

// static returns memory of the C library's own, which starts as zeros.
func (m *machine) static(name string, size uint64) Lane {
	p, ok := m.process.statics[name]
	if !ok {
		if o := m.allocate(variable, size, mallocAlignment); o != nil {
			o.blank, p = mark{}, o.pointer(0)
		}
		m.process.statics[name] = p
	}
	return p
}

// listed returns the functions of llvm.global_ctors or llvm.global_dtors, by rising priority.
func (m *machine) listed(name string) []Lane {
	g := m.program.module.Lookup(name)
	if g == nil && m.source != nil && m.source.module.Lookup(name) != nil {
		m.unsupported("the output is of a part of the program, without its " + name) // passes only empty the list
	}
	if g == nil || g.Init == nil {
		return nil
	}
	entries := slices.DeleteFunc(slices.Clone(g.Init.Args), func(entry *ir.Value) bool {
		return len(entry.Args) < 2 || entry.Args[1].Op == ir.Null || !entry.Args[1].Type.IsPointer()
	})
	slices.SortStableFunc(entries, func(a, b *ir.Value) int {
		return cmp.Compare(immediate(a.Args[0]), immediate(b.Args[0]))
	})
	functions := make([]Lane, len(entries))
	for i, entry := range entries {
		m.constant(functions[i:i+1], entry.Args[1])
	}
	return functions
}

// callBack calls a function of the program for the C library.
func (m *machine) callBack(p Lane, args ...Lane) Lane {
	if m.halted || !p.exact() && !m.demand(p, "call through a poison or undef pointer") {
		return Lane{}
	}
	o := m.objectOf(p)
	if o.global == nil || o.global.Func == nil || len(o.global.Func.Params) != len(args) {
		m.unsupported("the C library calls something that is no function of the right type")
		return Lane{}
	}
	return m.callWith(o.global.Func, args)
}

// callWith is for a function whose parameters and result are one word each.
func (m *machine) callWith(f *ir.Func, args []Lane) (result Lane) {
	c := m.program.code(m.keyFor(f))
	switch {
	case m.halted:
	case f.Name == endStreams:
	case f.IsDeclaration():
		m.unsupported("the program calls " + f.Name + ", which is not modelled")
	case c.refusal != "":
		m.unsupported(c.refusal)
	case m.depth >= m.limits.depth:
		m.halt(OutOfFuel, "calls are nested too deeply")
	default:
		at, routine, frame := m.at, m.routine, m.enter(c)
		for i, param := range c.params {
			copy(param.of(frame.lanes), args[i:i+1])
		}
		if returned := m.invoke(c, frame, false); len(returned) > 0 && !m.halted {
			result = returned[0]
			m.demandDefined(result, "poison or undef is returned to the C library")
		}
		m.at, m.routine = at, routine
	}
	return result
}

// exit runs the handlers, the last first, and ends the program.
func (m *machine) exit(status Lane) {
	m.demand(status, "the exit status is poison or undef")
	for p := &m.process; len(p.atExit) > 0 && !m.halted; {
		last := p.atExit[len(p.atExit)-1]
		p.atExit = p.atExit[:len(p.atExit)-1]
		m.callBack(last.function, last.args...)
	}
	m.leave(exitStatus(status))
}

func exitStatus(status Lane) string { return fmt.Sprint("exits with status ", int32(status.Bits)) }

const aborts = "aborts"

func (m *machine) leave(how string) {
	if !m.halted {
		m.Exit = how
		m.halt(Returned, "")
	}
}

// trap ends a program like abort. In a function alone it is a call that does not return.
func (m *machine) trap(_ []Lane) {
	if m.input.IsProcess() {
		m.leave("traps")
		return
	}
	if m.act(unknownCall, "llvm.trap", 0); m.mustReturn() {
		m.undefined(brokenReturn)
	}
	m.Unscripted = true
	m.halt(Exited, "the run leaves by a trap")
}

// process compares two runs of a whole program.
func (c *comparison) process() {
	if c.output(); c.before.Exit != c.after.Exit {
		c.report(ValueChanged, c.after.At, Lane{}, Lane{}, func() (subject, actual, expected string) {
			return "the program", c.after.Exit, c.before.Exit
		})
		if c.found.Actual == c.after.Exit {
			c.found.Detail = "the program " + c.after.Exit + ", where its source " + c.before.Exit
		}
	}
}

// isPrivate reports whether every use of a pointer is an access through it, so that no copy can outlive its frame.
func isPrivate(p *ir.Value) bool {
	return !slices.ContainsFunc(p.Uses(), func(use ir.Use) bool {
		switch user := use.User; user.Intrinsic() {
		case "lifetime.start", "lifetime.end", "memcpy", "memmove", "memset":
			return false
		case "":
			return user.Op != ir.Load && (user.Op != ir.Store || use.Index != 1) && (user.Op != ir.GEP || !isPrivate(user))
		}
		return true
	})
}

// retire lets go of what an alloca or a heap block held. A long run could not keep them all.
func (m *machine) retire(o *object) {
	if !m.input.IsProcess() {
		return
	}
	if o.ready {
		m.touched -= o.size
	}
	o.ready, o.data, o.marks, o.claims = false, nil, nil, nil
	if o.private {
		m.process.recycled = append(m.process.recycled, o)
	}
}

// suitsWithoutPrototype reports whether a call that C made without a prototype has just what the definition takes.
func suitsWithoutPrototype(v *ir.Value, f *ir.Func) bool {
	return v.Elem.Variadic && !f.ValueType.Variadic && v.Type == f.Result() &&
		slices.EqualFunc(v.CallArgs(), f.Params, func(arg, param *ir.Value) bool { return arg.Type == param.Type })
}
