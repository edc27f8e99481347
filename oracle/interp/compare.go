package interp

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// comparison checks what one run left behind against what the baseline's did.
type comparison struct {
	machine       *machine
	before, after *Run
	found         *Counterexample
	unsure        bool
	unlike        []int        // the calls whose digests differ
	when          string       // the call at which memory is compared, in words
	blocks        [][2]*object // heap blocks that the same pointer leads to in both runs
}

// refinement says how a lane fails to refine another, or returns 0. Where all of the first is undef, poison may stand:
// LLVM does that in many places, and knows. The mask has the bits of the type, or is 0 if they are not known.
func refinement(before, after Lane, mask uint64) Failure {
	switch {
	case before.Poison() || after.state&shaky != 0:
		return 0
	case after.isPoison() && (before.state&undef == 0 || mask&^before.Free != 0):
		return PoisonAppeared
	case after.isPoison():
		return 0
	case (before.Bits^after.Bits)&^(before.Free|after.Free) != 0,
		after.state == 0 && mask > 0xff && (before.state&nonzero != 0 && after.Bits == 0 ||
			before.state&signKnown != 0 && before.Bits^after.Bits > mask>>1):
		return ValueChanged
	case after.state&undef != 0 && (before.Bits^after.Bits)&^before.Free != 0,
		after.state&arbitrary != 0 && before.state&based == 0 && (after.Free&^before.Free != 0 || before.state&narrowed != 0),
		before.state&(arbitrary|undef) == arbitrary && after.state&(arbitrary|undef) == arbitrary|undef:
		return PoisonAppeared
	}
	return 0
}

// description spells a difference. It is only called for one that is kept.
type description func() (subject, actual, expected string)

// report keeps the first failure, unless a later one changes a value and it does not.
func (c *comparison) report(kind Failure, at *ir.Value, before, after Lane, describe description) bool {
	if kind == 0 || c.found != nil && (kind != ValueChanged || c.found.Kind == ValueChanged) {
		return false
	}
	c.found = &Counterexample{Kind: kind, Input: c.before.Input, At: at,
		NeedsUndef: kind == PoisonAppeared && (before.state&undef != 0 || after.state&(poison|undef) == undef)}
	subject, actual, expected := describe()
	c.found.Detail, c.found.Actual, c.found.Expected = c.when+subject+" "+actual+" instead of "+expected, actual, expected
	if after.isPoison() {
		c.found.Origin = c.after.origins[after.object]
	}
	return true
}

func (c *comparison) compare(result *ir.Type, ret *ir.Value) {
	in := c.before.Input
	if in.IsProcess() {
		c.process()
		return
	}
	if c.unsure = !c.actions(); c.unsure || c.found != nil && c.found.Kind == EffectsChanged {
		return // whatever else differs may follow from that
	}
	if c.output(); c.before.Outcome != c.after.Outcome || c.before.Outcome == Exited {
		c.report(EffectsChanged*Failure(boolBit(c.before.Outcome != c.after.Outcome)), c.after.At, Lane{}, Lane{},
			func() (subject, actual, expected string) {
				return "it has", c.after.Outcome.String(), c.before.Outcome.String()
			})
		return // what a callee sees of memory is compared at the call
	}
	c.machine.sizes.leaves(result, 0, 0, func(leaf *ir.Type, at int, _ uint64) {
		s := c.machine.sizes.shape(leaf)
		for i := at; i < at+s.lanes*s.words; i++ {
			was, is := c.before.Result[i], c.after.Result[i]
			c.report(c.lane(was, is, lowBits(s.wordBits(i-at)), true), ret, was, is, func() (subject, actual, expected string) {
				if subject = "it returns"; i >= shownValues {
					subject = fmt.Sprintf("lane %d of the result differs: it returns", i)
				}
				return subject, in.Format(c.after.Result, result), in.Format(c.before.Result, result)
			})
		}
	})
	for i, before := range c.before.inputs {
		c.object(before, c.after.inputs[i], func() string { return in.ObjectName(i) })
	}
	c.heap()
}

// heap compares the blocks that were paired, and those that these lead to.
func (c *comparison) heap() {
	for i := 0; i < len(c.blocks); i++ {
		c.object(c.blocks[i][0], c.blocks[i][1], func() string { return "heap" })
	}
}

// lane compares two lanes. If they outlive the function, it pairs the heap blocks that they point to.
func (c *comparison) lane(before, after Lane, mask uint64, outlives bool) Failure {
	if before.state != floating || after.Poison() {
		return refinement(before, after, mask)
	}
	if after.state != floating {
		return 0 // a callee may be given its result's final place instead of a temporary
	}
	first, second := c.before.objects[before.object], c.after.objects[after.object]
	if first != nil && isDistinct(first) && isDistinct(second) && first.global.Name != second.global.Name {
		return ValueChanged
	}
	if first == nil || first.kind != heap || second.kind != heap || first.size != second.size {
		return 0 // passes merge, split and realign allocas
	}
	if outlives {
		c.pair(first, second)
	}
	if before.Bits-first.addr != after.Bits-second.addr {
		return ValueChanged
	}
	return 0
}

// isDistinct reports whether an object is a function that no pass may replace by another.
func isDistinct(o *object) bool {
	return o.kind == function && !o.constant && o.global != nil && o.global.Func != nil && o.global.Func.IsDeclaration()
}

func (c *comparison) pair(first, second *object) {
	if first != nil && first.kind == heap && second.kind == heap && first.size == second.size &&
		!slices.Contains(c.blocks, [2]*object{first, second}) {
		c.blocks = append(c.blocks, [2]*object{first, second})
	}
}

// actions compares calls and volatile accesses. It reports false if they differ in a way that LLVM may have meant.
func (c *comparison) actions() bool {
	before, after := c.before.actions, c.after.actions
	for i := range max(len(before), len(after)) {
		var kind Failure
		var was, is Lane
		if i >= len(before) || i >= len(after) || before[i].kind != after[i].kind || before[i].name != after[i].name ||
			before[i].size != after[i].size {
			kind = EffectsChanged
		} else if before[i].end-before[i].start == after[i].end-after[i].start {
			for j, lane := range c.after.args[after[i].start:after[i].end] {
				given := c.before.args[before[i].start+j]
				if failure := c.lane(given, lane, 0, c.before.hasHanded(given)); failure != 0 && kind != ValueChanged {
					kind, was, is = failure, given, lane
				}
			}
		} else if before[i].kind == unknownCall {
			kind = EffectsChanged
		}
		if kind == 0 && before[i].digest != after[i].digest {
			c.unlike = append(c.unlike, i)
		}
		if kind == 0 {
			continue
		}
		if slices.ContainsFunc(before[min(i, len(before)):], isLibraryCall) ||
			slices.ContainsFunc(after[min(i, len(after)):], isLibraryCall) {
			return false
		}
		var at *ir.Value
		if i < len(after) {
			at = after[i].at
		}
		c.report(kind, at, was, is, func() (subject, actual, expected string) {
			return fmt.Sprintf("effect %d is", i+1), c.after.describeAction(i), c.before.describeAction(i)
		})
		break
	}
	return true
}

func isLibraryCall(a action) bool { return a.kind == libraryCall }

func (r *Run) describeAction(i int) string {
	if i >= len(r.actions) {
		return "missing"
	}
	a := r.actions[i]
	operands := list(a.end-a.start, ", ", func(j int) string {
		if lane := r.args[a.start+j]; lane.object == noObject {
			return r.Input.Format(Value{lane}, ir.I64)
		}
		return r.Input.Format(Value{r.args[a.start+j]}, ir.Ptr)
	})
	switch {
	case a.kind == volatileLoad:
		return fmt.Sprintf("a volatile load of %d bytes (%s)", a.size, operands)
	case a.kind == volatileStore:
		return fmt.Sprintf("a volatile store of %d bytes (%s)", a.size, operands)
	case a.kind == atomicStore:
		return fmt.Sprintf("an atomic store of %d bytes (%s)", a.size, operands)
	}
	return "a call " + calleeName(a.name) + "(" + operands + ")"
}

func (o *object) byteAt(at int) Lane {
	lane := Lane{Bits: uint64(o.data[at])}
	if o.marks != nil {
		lane.Free, lane.object, lane.state = uint64(o.marks[at].free), o.marks[at].object, o.marks[at].state
	}
	return lane
}

func (c *comparison) object(before, after *object, name func() string) {
	if before.unobserved || after.unobserved {
		return
	}
	c.content(before, after, before.addr, name)
	if before.pages == nil && after.pages == nil {
		return
	}
	bases := slices.AppendSeq(slices.Collect(maps.Keys(before.pages)), maps.Keys(after.pages))
	slices.Sort(bases)
	for _, base := range slices.Compact(bases) {
		page := func(o *object) *object {
			if o.pages[base] == nil {
				return newPage(base)
			}
			return o.pages[base]
		}
		c.content(page(before), page(after), before.addr, name)
	}
}

func (c *comparison) content(before, after *object, origin uint64, name func() string) {
	if !before.written && !after.written {
		return
	}
	if !after.ready && !c.machine.prepare(after) {
		return
	}
	if !before.ready {
		// The baseline never touched it, so it still holds what this run started with.
		untouched := *after
		untouched.data, untouched.marks, untouched.owned, untouched.blank = nil, nil, false, before.blank
		if before = &untouched; !c.machine.prepare(before) {
			return
		}
		before.marks = slices.Clone(before.marks)
		for i := range before.marks {
			before.marks[i].state &^= based // the provenance is not the baseline's
		}
	}
	c.bytes(before, after, func(at int) string {
		return fmt.Sprintf("%s[%d..]", name(), int64(before.addr-origin)+int64(at))
	})
}

// bytes compares two objects as far as both go.
func (c *comparison) bytes(before, after *object, place func(offset int) string) {
	if bytes.Equal(before.data, after.data) && after.isPlain() {
		return
	}
	for at, b := range before.data[:min(len(before.data), len(after.data))] {
		if b == after.data[at] && (after.marks == nil || after.marks[at].state == 0) {
			continue
		}
		was, is := before.byteAt(at), after.byteAt(at)
		if was.state&is.state&based != 0 {
			c.pair(c.before.objects[was.object], c.after.objects[is.object])
		} else if c.report(refinement(was, is, 0xff), nil, was, is, func() (subject, actual, expected string) {
			return place(at) + " holds", after.excerpt(at, len(after.data)), before.excerpt(at, len(before.data))
		}) {
			c.found.address = after.addr + uint64(at)
		}
	}
}

const excerptBytes = 8

// excerpt spells a few bytes.
func (o *object) excerpt(from, end int) string {
	return list(min(end-from, excerptBytes), " ", func(i int) string {
		switch lane := o.byteAt(from + i); {
		case lane.isPoison():
			return "poison"
		case lane.state&undef != 0:
			return "undef"
		case lane.Free == 0xff:
			return "??"
		}
		return fmt.Sprintf("%02x", o.data[from+i])
	})
}
