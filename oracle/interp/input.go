package interp

import (
	"slices"
	"sync"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Input is the arguments of a function and the memory that it starts with. It does not change once a run of it has
// been handed out, and may be kept.
type Input struct {
	Args    []Value // one for each parameter
	Objects []Object
	VScale  int

	function  *ir.Func
	signature *ir.Type
	layout    *ir.Layout
	lanes     []Lane // all of Args
	plan      *addressPlan
	buffers   int
	variables area

	processFuel int // not zero for the input of a whole program

	answers     []answer
	exit        callID   // the call that does not return, if nth is not 0
	vague       []string // callees whose results are a free choice
	constructed bool     // the module's constructors run first

	seed     uint64
	temper   temper
	varies   bool     // volatile loads take their values from the environment
	volatile []uint64 // what they give in turn, sign-extended
	tight    bool     // buffers hold little more than the run needs
	scaled   bool     // VScale matters
}

const handMade = "the input was made or changed by hand: use ParseInput, or one that a run gave"

// isGenuine reports whether the exported fields are still as this package made them.
func (in *Input) isGenuine() bool {
	if in == nil || in.plan == nil || len(in.Args) != len(in.signature.Fields) {
		return false
	}
	rest := in.lanes
	for _, arg := range in.Args {
		if len(arg) > len(rest) || !slices.Equal(arg, rest[:len(arg)]) {
			return false
		}
		rest = rest[len(arg):]
	}
	beyond := func(l Lane) bool { return int(l.object-firstObject) >= len(in.Objects) && l.object >= firstObject }
	if len(rest) > 0 || slices.ContainsFunc(in.lanes, beyond) {
		return false
	}
	return !slices.ContainsFunc(in.Objects, func(o Object) bool {
		return o.kind == nothing || o.kind == buffer && o.Size > maxBuffer ||
			slices.ContainsFunc(o.patches, func(p patch) bool { return p.target >= len(in.Objects) })
	})
}

func (in *Input) makeArguments(s sizes) {
	total := 0
	for _, t := range in.signature.Fields {
		total += s.words(t)
	}
	in.lanes, in.Args = make([]Lane, total), make([]Value, len(in.signature.Fields))
	rest := in.lanes
	for i, t := range in.signature.Fields {
		n := s.words(t)
		in.Args[i], rest = rest[:n:n], rest[n:]
	}
}

// Object is a buffer that pointers lead to, or a global variable. Run.Memory gives its content.
type Object struct {
	Name       string // of the variable; empty for a buffer
	Addr, Size uint64
	Constant   bool

	kind    objectKind
	pattern pattern
	phase   int64 // where in the pattern the anchor lies
	anchor  int64 // the offset that the first pointer to it has; patches count from there, so that it can grow
	patches []patch
	space   int       // the address space of the pointers to it
	slot    int       // of a buffer: which range of addresses it has
	site    *ir.Value // the parameter or load that it was made for
	read    extent    // what the run read

	exclusive, exposed bool // it is internal, or a noalias parameter points to it; an integer holds its address
	fixed              bool // its content is given, and no run adds to it
	// A vast buffer goes on far beyond Addr and Size, on one side or both, filled with noise.
	vastBefore, vastAfter bool
}

// patch is an integer or a pointer that overrides the pattern.
type patch struct {
	at     int64 // from the anchor
	size   int
	bits   uint64 // the integer, or the pointer's offset from its target's anchor
	target int    // index of that object, or -1
	width  int    // of the integer; 0 for a pointer
}

func (o *Object) anchorAddr() uint64 { return o.Addr + uint64(o.anchor) }

// isShared reports whether any pointer of an address space may lead to it.
func (o *Object) isShared(space int) bool { return !o.exclusive && !o.Constant && o.space == space }

func (o *Object) isVast() bool { return o.vastBefore || o.vastAfter }

// extent returns the offsets from the anchor that hold data.
func (o *Object) extent() extent { return extent{-o.anchor, int64(o.Size) - o.anchor} }

const maxBuffer = 1 << 16

// addressPlan divides the address space.
type addressPlan struct {
	base, stride               uint64 // buffer k ends at base + (k+1)*stride
	largest                    int64
	buffers                    int
	variables, heap, stack     area
	variableGap, variableAlign uint64
	vastBase, vastSpan         uint64
	vastBuffers                int
	bigEndian                  bool
}

// narrowestPointer returns the width that every address must fit.
func narrowestPointer(layout *ir.Layout, f *ir.Func) int {
	width := layout.PointerBits(0)
	meet := func(values []*ir.Value) {
		for _, v := range values {
			if t := v.Type.Scalar(); t.IsPointer() && t.Space != 0 {
				width = min(width, layout.PointerBits(t.Space))
			}
		}
	}
	meet(f.Params)
	for v := range f.Instrs() {
		meet(v.Args)
	}
	return width
}

// newPlan uses distances that no program is likely to add to an address, lest it land in the next object.
func newPlan(layout *ir.Layout, f *ir.Func, options *Options) *addressPlan {
	width := narrowestPointer(layout, f)
	if width < 32 {
		return &addressPlan{base: 0x400, stride: 0xb00, largest: 0x800, buffers: 10, variableAlign: 64,
			bigEndian: layout.BigEndian,
			variables: area{0x8000, 0xb000}, heap: area{0xb000, 0xd000}, stack: area{0xd000, 0xf800}}
	}
	var high uint64
	plan := &addressPlan{stride: 0x1b000, variableGap: 0x7300, variableAlign: 4096, largest: maxBuffer, buffers: 48,
		bigEndian: layout.BigEndian, vastBase: 0x8000_0000, vastSpan: 0x0700_0000, vastBuffers: 8}
	if width >= 48 && !options.Machine {
		high, plan.vastBase, plan.vastSpan = 0x5555<<32, 0x1000<<32, 1<<36
	}
	plan.base = high + 0x6000_0000
	plan.variables = area{high + 0x2000_0000, high + 0x3000_0000}
	plan.heap, plan.stack = area{high + 0x3000_0000, high + 0x4800_0000}, area{high + 0x4800_0000, high + 0x5800_0000}
	if options.Base != 0 {
		plan.base = options.Base
	}
	if options.Machine || layout.IndexBits(0) < width {
		plan.vastBuffers = 0
	}
	return plan
}

func (plan *addressPlan) bufferAddress(o *Object) uint64 {
	if o.isVast() {
		return plan.vastBase + uint64(o.slot)*(2*plan.vastSpan+1<<20) + plan.vastSpan
	}
	return plan.base + uint64(o.slot+1)*plan.stride - o.Size
}

// usualAddress returns where an object lies unless options say otherwise, given the room that is left for variables.
// It aligns those generously, since passes raise their alignment.
func (in *Input) usualAddress(o *Object, room *area) (addr uint64, ok bool) {
	if o.kind == buffer {
		return in.plan.bufferAddress(o), o.slot < in.plan.buffers && (!o.isVast() || o.slot < in.plan.vastBuffers)
	}
	align := sizes{in.layout, in.VScale}.variableAlignment(in.function.Module.Lookup(o.Name))
	addr, ok = room.take(o.Size, max(align, in.plan.variableAlign))
	room.next += in.plan.variableGap
	return addr, ok
}

// resize gives a buffer new bounds around its anchor, and moves the arguments that point to it along.
func (in *Input) resize(i int, bounds extent) {
	o := &in.Objects[i]
	old := o.anchorAddr()
	o.anchor, o.Size = -bounds.low, uint64(bounds.high-bounds.low)
	o.Addr = in.plan.bufferAddress(o)
	in.shift(i, o.anchorAddr()-old)
}

// move gives a variable another address, likewise.
func (in *Input) move(i int, addr uint64) {
	in.shift(i, addr-in.Objects[i].Addr)
	in.Objects[i].Addr = addr
}

func (in *Input) shift(i int, distance uint64) {
	for at := range in.lanes {
		if lane := &in.lanes[at]; lane.object == firstObject+objectID(i) {
			lane.Bits += distance
		}
	}
}

func (in *Input) clone() *Input {
	c := *in
	c.lanes, c.Objects, c.volatile = slices.Clone(in.lanes), slices.Clone(in.Objects), slices.Clone(in.volatile)
	c.answers = slices.Clone(in.answers)
	c.Args = make([]Value, len(in.Args))
	rest := c.lanes
	for i, arg := range in.Args {
		c.Args[i], rest = rest[:len(arg):len(arg)], rest[len(arg):]
	}
	for i := range c.Objects {
		c.Objects[i].patches = slices.Clone(c.Objects[i].patches)
	}
	return &c
}

// environment returns the nth value that comes from outside.
func (in *Input) environment(n uint64, width int) uint64 {
	r := random{in.seed + mix(n)}
	if width == 1 {
		// Whichever way a loop tests it, some inputs make it go round several times.
		return boolBit(r.below(8) < [...]int{7, 1, 6, 2, 4}[in.seed%5])
	}
	switch pick := r.below(8); {
	case pick < 4 || in.temper == tame:
		return uint64(r.below(9)) & lowBits(width)
	case pick < 6:
		return uint64(r.below(140)-70) & lowBits(width)
	case pick < 7:
		return r.boundary(width)
	}
	return r.next() & lowBits(width)
}

// pattern is what fills an object.
type pattern uint8

var patternNames = [...]string{"count", "noise", "faint", "zeros"}

const (
	counting    pattern = iota // neighbours differ, and so do bytes 256 apart: a wrong offset shows
	noise                      // random bytes
	faint                      // mostly zeros, the rest below 4
	zeros                      //
	initializer                // a variable's own
)

const (
	maxPhase   = 4096
	patternMid = maxBuffer // the index of offset 0
)

var patterns = sync.OnceValue(func() (tables [initializer][]byte) {
	for p := range tables {
		tables[p] = make([]byte, 2*maxBuffer+maxPhase)
	}
	var r random
	for i := range tables[counting] {
		offset, bits := i-patternMid, r.next()
		tables[counting][i] = byte(offset + 37*(offset>>8))
		tables[noise][i] = byte(bits)
		tables[faint][i] = byte(bits>>8) & 3 * byte(boolBit(bits>>16%3 == 0))
	}
	return tables
})

// window returns bytes of the pattern, which must not be changed.
func (p pattern) window(from, n int64) []byte {
	table := patterns()[p]
	if patternMid+from+n <= int64(len(table)) {
		return table[patternMid+from:][:n:n]
	}
	data := make([]byte, n)
	for at := 0; at < len(data); {
		at += copy(data[at:], table[patternMid+from:len(table)-1])
	}
	return data
}

// content returns the first bytes of an object, or nil for a variable that starts with its initializer.
func (in *Input) content(i int) []byte {
	o := &in.Objects[i]
	if o.pattern == initializer {
		return nil
	}
	data := o.pattern.window(o.phase-o.anchor, int64(o.Size))
	if len(o.patches) > 0 {
		data = slices.Clone(data)
	}
	for _, p := range o.patches {
		if at, ok := o.place(p); ok {
			encodeBytes(data[at:][:p.size], in.bitsOf(p), in.plan.bigEndian)
		}
	}
	return data
}

// place returns the offset of a patch, and false if the buffer has since shrunk away from it.
func (o *Object) place(p patch) (uint64, bool) {
	at := o.anchor + p.at
	return uint64(at), at >= 0 && at <= int64(o.Size)-int64(p.size)
}

func (in *Input) bitsOf(p patch) uint64 {
	if p.target < 0 {
		return p.bits
	}
	return in.Objects[p.target].anchorAddr() + p.bits
}

// adopt makes the run's object for an object of the input.
func (m *machine) adopt(i int) *object {
	given := &m.input.Objects[i]
	o := m.newObject(given.kind, given.Addr, given.Size)
	if o == nil {
		m.input.Objects = m.input.Objects[:i]
		return nil
	}
	o.input, o.exposed, o.constant, o.space = i, given.exposed, given.Constant, given.space
	o.needed = extent{given.anchor, given.anchor + 1}
	if given.vastBefore {
		o.start -= m.input.plan.vastSpan
	}
	if given.vastAfter {
		o.end += m.input.plan.vastSpan
	}
	m.inputs = append(m.inputs, o)
	return o
}

func (m *machine) fillFromInput(o *object) {
	given := &m.input.Objects[o.input]
	o.data = given.pattern.window(given.phase-given.anchor, int64(o.size))
	if m.builder != nil && m.builder.supplies && !given.fixed {
		o.settled = m.zeroBytes(o.size)
	}
	for _, p := range given.patches {
		m.applyPatch(o, p)
	}
}

func (m *machine) applyPatch(o *object, p patch) {
	at, ok := m.input.Objects[o.input].place(p)
	if !ok {
		return
	}
	value := Lane{Bits: m.input.bitsOf(p)}
	if p.target >= 0 {
		value.object = m.inputs[p.target].id
	}
	m.own(o)
	m.writeWord(o, at, p.size, value)
	o.settle(at, uint64(p.size))
}
