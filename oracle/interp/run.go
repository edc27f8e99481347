package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Outcome is how a run ended.
type Outcome uint8

// The outcomes.
const (
	Returned    Outcome = iota
	Undefined           // it had undefined behaviour
	OutOfFuel           // it may or may not end
	Unsupported         // it met something that is not modelled
	Exited              // it trapped, or an unknown callee did not return
)

// String returns the outcome in words.
func (o Outcome) String() string {
	return [...]string{"returned", "undefined", "out of fuel", "unsupported", "exited"}[o]
}

// Run is one execution of a function.
type Run struct {
	Input   *Input
	Outcome Outcome
	Reason  string    // why it did not return
	At      *ir.Value // the instruction where it stopped, if it did not return; it may be in a callee
	Result  Value
	Steps   int // the fuel it used: about one for each instruction and vector lane
	// Steered says that a branch, an address or the absence of undefined behaviour hung on a free choice. Another
	// correct execution may then do something else altogether.
	Steered   bool
	SteeredAt *ir.Value // the first such place
	// Exit says how a whole program ended, if its outcome is Returned: "exits with status 0", "aborts".
	Exit string
	// CalledOut says that it called inline assembly or a function that the module does not define, such as malloc.
	// Intrinsics do not count.
	CalledOut bool
	// Calls are those of unknown functions, under Options.Machine. Unscripted says that they are not all there is to
	// it: the run also used the C library or inline assembly, or a callee whose doings are a free choice.
	Calls      []Call
	Unscripted bool
	// Trace is what happened in the function itself, not in its callees, if Options.Trace was set.
	Trace []Event

	vectors []Lane
	wide    []ir.Int
	objects []*object   // by provenance
	inputs  []*object   // by index in Input.Objects
	origins []*ir.Value // the instructions that made poison
	culprit *ir.Value   // the one whose poison made the run undefined
	output  printed
	actions []action
	args    []Lane // of the actions
	deepest int    // the nesting of calls
	handed  []handedPointer
}

// Conclusive reports whether every correct execution of the input returns, and agrees with this run on all bits
// that are not marked as free or poison.
func (r *Run) Conclusive() bool { return r.Outcome == Returned && !r.Steered }

// isSettled reports whether the run says what every correct execution does, be it to return or not.
func (r *Run) isSettled() bool { return (r.Outcome == Returned || r.Outcome == Exited) && !r.Steered }

// hasRead reports whether the run read from the counterpart of another run's object, around an address.
func (r *Run) hasRead(o *object, addr, size uint64) bool {
	offset := int64(addr - o.addr)
	return o.input >= 0 && r.inputs[o.input].read.overlaps(extent{offset, offset + int64(size)})
}

// handsOver reports whether the callee could keep the same argument in this run.
func (r *Run) handsOver(h handedPointer) bool {
	return slices.ContainsFunc(r.handed, func(each handedPointer) bool { return each.place == h.place })
}

// hasHanded reports whether some callee could keep a pointer.
func (r *Run) hasHanded(p Lane) bool {
	return slices.ContainsFunc(r.handed, func(each handedPointer) bool { return each.Lane == p })
}

// Culprit returns the instruction whose poison made the run undefined, or nil.
func (r *Run) Culprit() *ir.Value { return r.culprit }

// Event is the entry to a block, or the result of an instruction that gives one integer or pointer. The phis of a
// block follow its entry, each with its new value.
type Event struct {
	Bits uint64 // the zero-extended integer or the address; if Wide, use Run.Int
	ID   int32  // of the block or the instruction
	// Block says that a block was entered. The run came from the block that was entered before.
	Block  bool
	Vector bool // use Run.Lanes; the other fields say nothing
	Wide   bool
	Poison bool
	// Chosen says that the value, or whether it is poison, depends on a free choice. A known offset from the address
	// of an alloca or a heap block does not count.
	Chosen bool
}

// Int returns the value of an event, whose instruction has the given width.
func (r *Run) Int(e Event, width int) ir.Int {
	if e.Wide {
		return r.wide[e.Bits]
	}
	return ir.NewUint(width, e.Bits)
}

// Lanes returns the value of a vector's event.
func (r *Run) Lanes(e Event) Value { return r.vectors[e.Bits>>32:][:uint32(e.Bits)] }

// Address returns the address that a variable or function had in the run. It reports false if no function that the
// run entered mentions the symbol.
func (r *Run) Address(g *ir.Global) (uint64, bool) {
	for _, o := range r.objects {
		if o != nil && o.global == g {
			return o.addr, true
		}
	}
	return 0, false
}

// Memory is the content of an object around a run. The slices must not be changed.
type Memory struct {
	// Before and After are nil for a variable that starts with its initializer and that the run never accessed.
	Before, After []byte
	// Ignore marks the bits of After that are poison, undef or a free choice. It is nil if there are none.
	Ignore []byte
}

// Memory returns the content of Input.Objects[i].
func (r *Run) Memory(i int) Memory {
	o, before := r.inputs[i], r.Input.content(i)
	if !o.ready {
		return Memory{Before: before, After: before}
	}
	result := Memory{Before: before, After: o.data}
	if before == nil {
		result.Before = o.initial
	}
	if !o.unobserved && o.isPlain() {
		return result
	}
	for at := range o.data {
		var ignore byte
		if o.unobserved || o.marks != nil && o.marks[at].state&(poison|shaky) != 0 {
			ignore = 0xff
		} else if o.marks != nil {
			ignore = o.marks[at].free
		}
		if ignore != 0 && result.Ignore == nil {
			result.Ignore = make([]byte, len(o.data))
		}
		if ignore != 0 {
			result.Ignore[at] = ignore
		}
	}
	return result
}

// Clone returns a copy that stays valid after the callback that was given r has returned.
func (r *Run) Clone() *Run {
	c := new(store).keep(r)
	c.Trace, c.wide, c.vectors = slices.Clone(r.Trace), slices.Clone(r.wide), slices.Clone(r.vectors)
	c.origins = slices.Clone(r.origins)
	return c
}

// action is something that the world outside sees: a volatile access, or a call to an unknown function.
type action struct {
	kind       actionKind
	name       string // of the callee
	size       uint64 // of the access
	start, end int    // its operands in Run.args: the address and what is stored, or the arguments
	at         *ir.Value
	digest     uint64 // of the memory that the callee can see
}

type actionKind uint8

const (
	volatileLoad actionKind = iota
	volatileStore
	atomicStore
	unknownCall
	libraryCall // of which LLVM knows enough to replace or drop it
)
