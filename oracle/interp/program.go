package interp

import (
	"cmp"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Program is a module made ready to run. Functions are compiled when they are first called, so making one costs
// nothing. A function must not be edited once it has run. A Program is not safe for concurrent use.
type Program struct {
	leeway
	module   *ir.Module
	layout   *ir.Layout
	compiled map[codeKey]*code
	images   map[*ir.Global]image
	// flushes says that the target's vector unit takes subnormal numbers for zero, as 32-bit ARM's do.
	flushes bool
	startup *startup // made on demand
	watcher func(v *ir.Value, depth int, result Value)
}

// NewProgram returns the program of a verified module.
func NewProgram(module *ir.Module) *Program {
	triple := module.Triple
	arm := strings.HasPrefix(triple, "arm") && !strings.HasPrefix(triple, "arm64")
	return &Program{module: module, layout: module.Layout, compiled: map[codeKey]*code{}, images: map[*ir.Global]image{},
		flushes: arm || strings.HasPrefix(triple, "thumb")}
}

// Watched returns the program with a function that is told of every step: the instruction, how deeply calls are nested,
// and the result, which is valid only during the call.
func (p *Program) Watched(watcher func(v *ir.Value, depth int, result Value)) *Program {
	watched := NewProgram(p.module)
	watched.leeway, watched.layout, watched.watcher = p.leeway, p.layout, watcher
	return watched
}

// Effort is how hard to look for inputs.
type Effort uint8

// The levels of effort.
const (
	Quick    Effort = iota // some two dozen short runs, for campaigns
	Thorough               // hundreds of runs, and all inputs if the arguments are narrow
	Patient                // up to about a second, for one pair of functions
)

// Options says how to choose inputs and run them. The zero value is ready to use.
type Options struct {
	Effort       Effort
	Runs         int    // how many conclusive runs to aim for; 0 leaves it to Effort
	Fuel         int    // the steps that one run may take; 0 leaves it to Effort
	Seed         uint64 // gives other inputs for the same function
	Trace        bool   // fill Run.Trace
	TraceVectors bool   // with the results that are vectors too
	VScale       int    // 0 tries those that the function's vscale_range allows

	// First are inputs to try before any other, as they are. Each was made for a function of the same type, in any
	// module: variables are matched by name, and Base and Address apply. One that does not fit is ignored.
	First []*Input

	// WholeModule says that the functions checked against a Baseline come from passes that work across functions.
	// Those may change whatever other modules cannot see, so internal functions and variables are not compared.
	WholeModule bool
	// Constructors says that those passes saw llvm.global_ctors, and so may have done at compile time what it does.
	Constructors bool

	// AtomicStores makes atomic stores effects, like volatile ones, so that tearing one shows. It suits only a
	// transformation that never drops or merges them.
	AtomicStores bool

	// Machine asks for inputs that real hardware can be given: volatile loads read memory like any other, instead of
	// giving varying values, and no buffer is sparse.
	Machine bool
	// Base is where buffers start, a multiple of 4096; 0 chooses one. They take at most 8 MB from there. Each ends at
	// a multiple of 4096, with at least one free page on either side.
	Base uint64
	// Address, if set, places variables and functions. The address of one that it does not know is a free choice,
	// and such a variable is no part of the input.
	Address func(name string) (uint64, bool)

	refining bool // the runs are those of a Baseline
}

func (o *Options) address(name string) (uint64, bool) {
	if o.Address == nil {
		return 0, false
	}
	return o.Address(name)
}

// Run runs a function of the program on an input that was made for it, or for a function of the same type in a
// module with the same data layout. Of the options, Fuel, Trace and Address apply. An input comes from a run or
// from ParseInput: for any other the outcome is Unsupported, and the reason says so.
func (p *Program) Run(f *ir.Func, input *Input, options Options) *Run {
	const ample = 10_000_000
	if !input.isGenuine() {
		return &Run{Input: input, Outcome: Unsupported, Reason: handMade}
	}
	m := newMachine(p, &options)
	defer m.release()
	options.Constructors = input.constructed
	return m.start(f, input, cmp.Or(options.Fuel, max(ample, input.processFuel))).Clone()
}

func (p *Program) code(key codeKey) *code {
	c := p.compiled[key]
	if c == nil {
		c = compileFunction(p, key)
		p.compiled[key] = c
	}
	return c
}
