package interp

import (
	"bytes"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// builder makes inputs for one function. It draws the arguments before a run, and much of the memory during it:
// when a load first meets bytes of the input, it gets a value that suits its type and use, and the input records
// that. Bytes that were seen never change, so the input replays to the same run.
type builder struct {
	random
	*survey
	function *ir.Func
	options  *Options
	plan     *addressPlan

	startup *startup

	input      *Input
	vague      []string             // callees that runs have shown to be so
	variables  []*ir.Global         // that runs have met, and that any pointer may lead to
	learned    map[*ir.Value]lesson // by parameter or load
	probes     []probe              // by value ID
	fresh      bool                 // the run made a comparison go a new way
	noNulls    bool                 // the run is a retry after a null pointer was followed
	objects    int                  // of the last input
	conclusive int                  // runs so far
	lastNull   *ir.Value            // the load that was last given null
	epoch      int                  // counts inputs
}

// lesson is what runs have shown about the buffer behind a parameter or a load.
type lesson struct {
	bounds                extent
	vastBefore, vastAfter bool
	followed              bool // without a check for null
}

// probe is what is known about one comparison.
type probe struct {
	outcomes    uint64 // a bit for each that was seen
	input       *Input // on which it had the operands a and b
	a, b        uint64
	width       int
	epoch, hits int
}

const maxPatches = 192 // of one object

func (b *builder) newInput(sizes sizes, t temper) *Input {
	f := b.function
	in := &Input{VScale: sizes.vscale, function: f, signature: f.ValueType, layout: b.layout, plan: b.plan,
		variables: b.plan.variables, seed: b.next(), temper: t, varies: !b.options.Machine, scaled: b.scaled,
		tight: b.oneIn(3)}
	in.Objects, in.vague, in.constructed = make([]Object, 0, b.objects), b.vague, b.startup.runs
	in.makeArguments(sizes)
	return in
}

// drawArgument fills in one argument.
func (b *builder) drawArgument(in *Input, sizes sizes, i int, p *parameter, mood temper) {
	param := b.function.Params[i]
	use := b.roles[param.ID]
	if t := param.Type; t.IsPointer() {
		in.Args[i][0] = b.drawPointer(in, i, p)
		return
	} else if t.IsInt() && use&addressRole == 0 {
		b.drawNumber(in.Args[i], t, use, mood, p.promise)
		return
	}
	sizes.leaves(param.Type, 0, 0, func(leaf *ir.Type, at int, _ uint64) {
		s := sizes.shape(leaf)
		for lane := range s.lanes {
			words := in.Args[i][at+lane*s.words:][:s.words]
			if !s.pointer && use&addressRole == 0 {
				b.drawNumber(words, leaf.Scalar(), use, mood, p.promise)
			} else if lane == 0 {
				words[0] = b.drawPointer(in, i, p)
			} else {
				words[0] = in.Args[i][at]
				words[0].Bits += uint64(b.below(12)) * 8 * boolBit(words[0].Bits != 0)
			}
		}
	})
}

// drawNumber draws an integer or floating-point lane that keeps a promise.
func (b *builder) drawNumber(words []Lane, t *ir.Type, use role, inputs temper, p *promise) {
	const tries = 6
	for try := range tries {
		mood := b.temperFor(use, inputs)
		clear(words)
		if f := formats[t]; f != nil && try == 0 && b.epoch%6 == 5 {
			// Chance hardly ever makes a sum cancel, and only then does the sign of zero show.
			words[0].Bits = f.encode(float64(b.below(2))) | f.sign()*(b.next()&1)
		} else if t.IsFloat() && t.Bits <= 64 {
			words[0].Bits = b.float(formats[t], mood)
		} else if f := formatOf(t); f != nil {
			b.wideFloat(words, f, mood)
		} else {
			words[0].Bits = b.integer(t.Bits, use, mood, b.constants)
			b.drawHighWords(words, t.Bits, mood)
		}
		if p == nil || p.words != len(words) || p.allows(words) {
			return
		}
		if p.ranges != nil && try > 0 {
			low, span := p.ranges[0][0], p.ranges[0][1].Sub(p.ranges[0][0])
			if offset := ir.NewInt(t.Bits, int64(b.below(8))); !span.IsZero() {
				scatterInt(words, []ir.Int{low.Add(offset.URem(span)), p.ranges[0][1].AddInt(-1)}[boolBit(b.oneIn(3))])
			}
			return
		}
	}
}

func (b *builder) drawHighWords(words []Lane, width int, t temper) {
	if len(words) == 1 {
		return
	}
	x := ir.NewInt(width, int64(words[0].Bits))
	switch pick := b.below(4); {
	case t == wild && pick == 0:
		x = x.Add(ir.MinSigned(width))
	case t == wild && pick < 3:
		for range words {
			x = x.Shl(64).Or(ir.NewUint(width, b.next()))
		}
	}
	scatterInt(words, x)
}

// temperFor lets each value of an input stray from the input's temper. Data is wild more often than not.
func (b *builder) temperFor(use role, inputs temper) temper {
	switch {
	case use&^divisorRole == 0 && (inputs != tame && !b.oneIn(4) || b.oneIn(2)):
		return wild
	case use&^divisorRole == 0:
		return moderate
	case inputs != tame && b.oneIn(4):
		return temper(b.below(int(inputs)))
	}
	return inputs
}

// drawPointer draws a pointer argument: null, a place in the buffer of an earlier one, or a new buffer.
func (b *builder) drawPointer(in *Input, i int, p *parameter) Lane {
	param := b.function.Params[i]
	use, exclusive, space := b.roles[param.ID], p.exclusive, param.Type.Scalar().Space
	if p.promise.allowsNull() && in.temper != tame && !b.learned[param].followed && isTestedForNull(param) && b.oneIn(5) {
		return Lane{}
	}
	shares := use&pairedRole != 0 && !b.oneIn(3) || in.temper != tame && b.oneIn(6)
	for earlier := i - 1; earlier >= 0 && shares && !exclusive; earlier-- {
		if len(in.Args[earlier]) == 0 || in.Args[earlier][0].object < firstObject || earlier > 0 && b.oneIn(4) {
			continue
		}
		lane := in.Args[earlier][0]
		if o := &in.Objects[lane.object-firstObject]; o.isShared(space) {
			lane.Bits += b.distance(use, in.temper)
			o.exposed = o.exposed || use&addressRole != 0
			return lane
		}
	}
	var lane Lane
	if len(b.variables) > 0 && !exclusive && b.oneIn(8) && b.pointToVariable(in, &lane, param.Type) {
		return lane
	}
	at := b.addBuffer(in, param)
	if at < 0 {
		return Lane{}
	}
	o := &in.Objects[at]
	o.exclusive, o.exposed = exclusive, use&addressRole != 0
	return Lane{Bits: o.anchorAddr(), object: firstObject + objectID(at)}
}

// pointToVariable reports whether it made a pointer lead to a variable that other modules know.
func (b *builder) pointToVariable(in *Input, p *Lane, t *ir.Type) bool {
	g := b.variables[b.below(len(b.variables))]
	if g.Ref.Type != t {
		return false
	}
	at := slices.IndexFunc(in.Objects, func(o Object) bool { return o.Name == g.Name })
	if at < 0 {
		if at = len(in.Objects); !b.addVariable(in, g) {
			return false
		}
	}
	o := &in.Objects[at]
	*p = Lane{Bits: o.Addr + min(o.Size/8, uint64(b.below(4)))*4*boolBit(b.oneIn(3)), object: firstObject + objectID(at)}
	return true
}

// sharedObject returns, now and then, an object of the input for one more pointer to lead to, and otherwise -1.
func (b *builder) sharedObject(m *machine, space int) int {
	in := m.input
	if in.temper == tame || len(in.Objects) == 0 || !b.oneIn(10) {
		return -1
	}
	if at := b.below(len(in.Objects)); in.Objects[at].isShared(space) {
		return at
	}
	return -1
}

// distance draws how far a pointer lies behind another in the same buffer.
func (b *builder) distance(use role, t temper) uint64 {
	if use&pairedRole != 0 {
		return uint64(b.below(5+8*int(t)) * [...]int{4, 8, 8, 16, 24, 48}[b.below(6)])
	}
	return uint64([...]int{0, 0, 0, 4, 8, 16, 16, 32}[b.below(8)])
}

func isTestedForNull(v *ir.Value) bool {
	return slices.ContainsFunc(v.Uses(), func(use ir.Use) bool {
		return use.User.Op == ir.ICmp && use.User.Args[1-use.Index].Op == ir.Null
	})
}

func (b *builder) drawPattern(in *Input) (pattern, int64) {
	p := [...]pattern{counting, counting, counting, noise, noise, noise, noise, faint}[b.below(8)]
	if b.epoch == 0 {
		return counting, int64(len(in.Objects) * 64 % maxPhase)
	}
	if b.supplies && b.oneIn(8) {
		p = zeros
	}
	return p, int64(b.below(maxPhase))
}

// addBuffer returns the index of a new buffer, or -1 if there is no room for another.
func (b *builder) addBuffer(in *Input, site *ir.Value) int {
	if in.buffers == in.plan.buffers {
		return -1
	}
	o, known := Object{kind: buffer, slot: in.buffers, site: site, space: site.Type.Scalar().Space}, b.learned[site]
	o.pattern, o.phase = b.drawPattern(in)
	bounds := extent{known.bounds.low, max(known.bounds.high, 128)}
	if site.Op != ir.Param {
		bounds.high = max(bounds.high, 256)
	}
	if in.tight || b.epoch == 0 {
		bounds.low = 0
	} else if in.temper != tame {
		bounds.low = min(bounds.low, -128)
	}
	if o.slot < in.plan.vastBuffers && (known.vastBefore || known.vastAfter) {
		o.vastBefore, o.vastAfter, bounds = known.vastBefore, known.vastAfter, extent{-pageSize, pageSize}
	}
	bounds.low = max(bounds.low, bounds.high-in.plan.largest)
	in.buffers++
	in.Objects = append(in.Objects, o)
	in.resize(len(in.Objects)-1, bounds)
	return len(in.Objects) - 1
}

// addVariable reports whether the variable could be given an address. One that other modules can write may start
// with anything, and a pattern shows more than zeros do.
func (b *builder) addVariable(in *Input, g *ir.Global) bool {
	o := Object{Name: g.Name, Size: sizes{b.layout, in.VScale}.variableSize(g), Constant: g.Constant, kind: variable,
		pattern: initializer, space: g.Ref.Type.Space, exclusive: isLocal(g)}
	var ok bool
	if o.Addr, ok = b.options.address(g.Name); b.options.Address == nil {
		o.Addr, ok = in.usualAddress(&o, &in.variables)
	}
	if !ok {
		return false
	}
	shared := !g.Constant && !isLocal(g) && o.Size <= maxBuffer
	if g.Init == nil || b.startup.written[g] ||
		shared && !in.constructed && b.epoch > 0 && (g.Init.Op == ir.Zero && !b.oneIn(4) || b.oneIn(2)) {
		o.pattern, o.phase = b.drawPattern(in)
	}
	if in.Objects = append(in.Objects, o); shared && !slices.Contains(b.variables, g) {
		b.variables = append(b.variables, g)
	}
	return true
}

// need notes that the run takes bytes of a buffer to be in bounds.
func (b *builder) need(m *machine, o *object, p Lane, size uint64) {
	if o.kind == nothing && p.object == anyObject {
		// An integer that misses every object was most likely meant for the buffer next to it.
		reach := b.plan.stride / 2
		for _, near := range m.inputs {
			if near.exposed && p.Bits-near.addr+reach < 2*reach {
				o = near
			}
		}
	}
	if o.kind != buffer {
		return
	}
	offset := signExtend((p.Bits-o.addr)&m.pointerMask, m.pointerBits)
	const absurd = 1 << 40
	if offset > -absurd && offset < absurd && size < absurd {
		o.needed.cover(offset, offset+int64(size))
	}
}

// supply is called ahead of a read from an object of the input.
func (b *builder) supply(m *machine, o *object, offset uint64, s shape) {
	size := s.bytes()
	if bytes.IndexByte(o.settled[offset:offset+size], 0) < 0 {
		return
	}
	if s.isWordwise() {
		for lane := range uint64(s.lanes) {
			b.supplyWord(m, o, offset+lane*s.laneBytes(), s.scalar())
		}
	} else if size <= 8 {
		b.supplyWord(m, o, offset, intShape(1, s.lanes*s.bits))
	} else if used := s.lanes * s.bits % 8; used != 0 {
		b.supplyWord(m, o, offset+m.paddedByte(s), intShape(1, used))
	}
	o.settle(offset, size)
}

// roleOf returns what the result of a load or a call may decide.
func (b *builder) roleOf(m *machine, v *ir.Value) role {
	use := m.program.code(m.keyFor(v.Block.Func)).surveyed(b.layout).roles[v.ID]
	if m.depth > 1 && use == 0 && b.oneIn(2) {
		return boundRole // the caller may depend on it
	}
	return use
}

func (b *builder) supplyWord(m *machine, o *object, offset uint64, s shape) {
	in, site, size := m.input, m.at, s.bytes()
	if bytes.IndexByte(o.settled[offset:offset+size], 1) >= 0 || len(in.Objects[o.input].patches) >= maxPatches {
		return
	}
	use := b.roleOf(m, site)
	p := patch{at: int64(offset) - in.Objects[o.input].anchor, size: int(size), target: -1, width: s.bits}
	var promised *promise
	if len(site.Meta) > 0 && site.Metadata("range") != nil {
		promised = m.sizes.loadPromise(site)
	}
	switch {
	case s.pointer || use&addressRole != 0:
		p.width = 0
		b.supplyPointer(m, o, &p, use)
	case site.Type.Scalar().IsFloat() && formats[site.Type.Scalar()] == nil:
		return
	case use != 0 && in.Objects[o.input].pattern != zeros && (in.temper != wild || b.oneIn(2)) || promised != nil:
		var word [1]Lane
		t := site.Type.Scalar()
		if t.Bits != s.bits {
			t = ir.IntType(s.bits)
		}
		b.drawNumber(word[:], t, use, in.temper, promised)
		p.bits = word[0].Bits
	case s.bits%8 != 0:
		p.bits = b.next() & lowBits(s.bits)
	default:
		return
	}
	in.Objects[o.input].patches = append(in.Objects[o.input].patches, p)
	m.applyPatch(o, p)
}

// supplyPointer makes it null, or the partner of a pointer next to it, or the start of a new buffer.
func (b *builder) supplyPointer(m *machine, o *object, p *patch, use role) {
	in, site := m.input, m.at
	// Each further buffer makes null likelier, so that lists and trees end.
	if !b.noNulls && !b.learned[site].followed && b.below(24) < 3+in.buffers {
		b.lastNull = site
		return
	}
	for _, other := range slices.Backward(in.Objects[o.input].patches) {
		gap := p.at - other.at
		if other.target >= 0 && use&pairedRole != 0 && max(gap, -gap) <= 3*int64(p.size) && !b.oneIn(5) {
			p.target, p.bits = other.target, other.bits+b.distance(use, in.temper)
			if gap < 0 {
				p.bits = 2*other.bits - p.bits
			}
			return
		}
	}
	if p.target = b.sharedObject(m, site.Type.Scalar().Space); p.target >= 0 && use&addressRole == 0 {
		return
	}
	if p.target = b.addBuffer(in, site); p.target >= 0 {
		in.Objects[p.target].exposed = use&addressRole != 0
		if m.adopt(p.target) == nil {
			p.target = -1
		}
	}
}

// earlyHits is how many of a run's hits may be sampled, so that a bound derived from one keeps a loop short.
const earlyHits = 12

// isSated reports whether sample would learn nothing.
func (p *probe) isSated(epoch int, outcome uint64) bool {
	return p.hits >= earlyHits && p.epoch == epoch+1 && p.outcomes&outcome != 0
}

func (b *builder) noteSwitch(v *ir.Value, x uint64, taken int) {
	option := v.Args[1+b.below(len(v.Args)-1)].Int
	b.sample(&b.probes[v.ID], 1<<(taken%64), x, option.Uint64(), option.Width())
}

// sample records a comparison of the function itself.
func (b *builder) sample(p *probe, outcome, x, y uint64, width int) {
	if p.outcomes&outcome == 0 {
		p.outcomes, b.fresh = p.outcomes|outcome, true
	}
	if p.epoch != b.epoch+1 {
		p.epoch, p.hits = b.epoch+1, 0
	}
	if p.hits++; p.hits <= earlyHits && (p.input == nil || b.oneIn(p.hits+1)) {
		p.input, p.a, p.b, p.width = b.input, x, y, width
	}
}
