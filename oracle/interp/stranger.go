package interp

import (
	"cmp"
	"hash/fnv"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file plays the functions that a module calls and does not define. What they do is part of the input: the
// source's first run draws it (see answer.go), within what the source promises, and every later run repeats it.

// manner is how the calls of two runs are paired.
type manner uint8

const (
	// ordered calls may read and write what no pass can follow, so both runs make the same ones in the same order.
	ordered manner = iota
	// keyed calls write at most through their arguments, so passes move, merge and drop them. They are functions of
	// their arguments and of the first byte behind each.
	keyed
	// vague calls are the rest. They write nothing, and their result is a free choice.
	vague
)

// stranger is an unknown callee, as one call sees it.
type stranger struct {
	header
	declaration   *ir.Func // nil for a pointer of the input
	name, refusal string
	manner        manner
	effects       effects
	contract      *contract
	result        *promise
	promises      []*promise // about the arguments, where the call does not name the callee
}

// Call is one call of an unknown function, for a stub to repeat.
type Call struct {
	Callee string // empty for a call through a pointer of the input
	At     *ir.Value
	Args   []Value
	Result Value
	Writes []Write
	// Ordered is false for a callee that is a function of its arguments, whose calls may be dropped, merged or moved.
	Ordered bool
}

// Write is bytes that an unknown function stores: at an offset from pointer argument Arg or, if that is -1, at an
// address.
type Write struct {
	Arg    int
	Offset int64
	Data   []byte
}

// handedPointer is one that an ordered call was given and may keep.
type handedPointer struct {
	Lane
	place place
}

// tally counts the ordered calls of one callee.
type tally struct {
	callee string
	calls  int
}

func (m *machine) meet(site *callSite, f *ir.Func) *stranger {
	if s := site.stranger; s != nil && s.declaration == f {
		return s
	}
	s := &stranger{declaration: f, header: header{args: site.args}}
	if f != nil {
		s.name, s.attrs, s.header.result, s.params = f.Name, f.Attrs, f.RetAttrs, f.ParamAttrs
		if s.refusal = unknownInHeader(f, false); runtimeFunctions.has(f.Name) {
			s.refusal = "the runtime function " + f.Name
		}
	}
	s.effects, s.contract = effectsOf(s.attrs), m.sizes.contractOf(contract{}, s.header)
	s.result = m.sizes.promiseOf(site.value.Type, s.header.result)
	for i := 0; f != nil && site.value.Callee() == nil && i < len(f.Params); i++ {
		s.promises = append(s.promises, m.sizes.promiseOf(f.Params[i].Type, f.ParamAttrs[i]))
	}
	if e := s.effects; s.attrs.Has("speculatable") { // it has no effect but its result
		s.effects = effects{e.args & reads, e.other & reads, e.inaccessible & reads}
	}
	switch e := s.effects; {
	case e.inaccessible == anyAccess || e.other == anyAccess:
	case (e.inaccessible|e.other)&writes == 0 && !s.header.result.Has("noalias") && !s.attrs.Has("allocsize"):
		s.manner = keyed
	default:
		s.manner = vague
	}
	site.stranger = s
	return s
}

// callStranger calls a declaration or, if f is nil, whatever a pointer of the input leads to.
func (m *machine) callStranger(site *callSite, f *ir.Func, pointer Lane, r []Lane) {
	s := m.meet(site, f)
	if m.CalledOut = true; s.refusal != "" {
		m.unsupported(s.refusal)
	}
	if f != nil && !m.strict && routines[f.Name].run != nil && !m.input.mentions(f.Name) {
		m.unsupported("the library function " + f.Name) // inlined into a caller that has no builtins
	}
	for i, p := range s.promises {
		if p != nil {
			m.keep(p, site.args[i].of(r))
		}
	}
	m.noteCall(site, s, r)
	allocas := len(m.allocas)
	for i, arg := range site.args {
		if own := site.value.ArgAttrs(i); arg.pointer && (own.Has("byval") || s.param(i).Has("byval")) {
			size, align := m.sizes.byValue(slices.Concat(own, s.param(i)))
			m.passByValue(&r[arg.at], size, align)
		}
	}
	if s.contract != nil {
		m.open(s.contract, r)
	}
	result := site.dst.of(r)
	m.sizes.unknown(result, site.value.Type, chosen)
	if m.halted {
		return
	}
	m.play(site, s, pointer, r)
	if s.contract != nil {
		copy(result, s.contract.returned.of(r))
		m.close(r, result)
	}
	if m.halted {
		return
	}
	m.popAllocas(allocas)
	if n := len(m.Calls); m.options.Machine && n > 0 {
		m.Calls[n-1].Result = slices.Clone(result)
	}
	if s.result != nil && site.value.Callee() == nil {
		m.keep(s.result, result)
	}
	if site.result != nil && !m.halted {
		m.keep(site.result, result)
	}
}

func (m *machine) noteCall(site *callSite, s *stranger, r []Lane) {
	if m.options.Machine {
		call := Call{Callee: s.name, At: site.value, Ordered: s.manner == ordered}
		for _, arg := range site.args {
			call.Args = append(call.Args, slices.Clone(arg.of(r)))
		}
		m.Calls = append(m.Calls, call)
	}
}

func (m *machine) play(site *callSite, s *stranger, pointer Lane, r []Lane) {
	leaves := s.attrs.Has("noreturn")
	switch {
	case s.manner == vague || slices.Contains(m.input.vague, s.name):
		if leaves {
			m.actOnCall(site, s, pointer, r)
			m.neverReturn(site, s)
		}
		m.shrug(site, s, r)
	case m.isNarrowed(site, s):
		if m.strict {
			m.giveUpOn(s, true)
		} else {
			m.undefined("a call of an unknown function breaks a memory attribute")
		}
	case s.manner == ordered:
		m.playOrdered(site, s, pointer, r)
	case leaves:
		m.actOnCall(site, s, pointer, r)
		m.neverReturn(site, s)
	default:
		m.playKeyed(site, s, r)
	}
}

// isNarrowed reports whether the call or its callers promise more than the declaration, in a way that lets passes
// treat it in another manner. What a source promises may be lost in the output, so neither can be relied on then.
func (m *machine) isNarrowed(site *callSite, s *stranger) bool {
	if m.strict && site.contract != nil && site.contract.returned.n > 0 &&
		(s.contract == nil || s.contract.returned.n == 0) {
		return true
	}
	return s.manner == ordered && slices.ContainsFunc(m.scopes, func(each scope) bool {
		lost := s.effects.other&^each.effects.other | s.effects.inaccessible&^each.effects.inaccessible
		return lost&writes != 0 || lost != 0 && m.strict
	})
}

// giveUpOn makes a callee vague: for this input, or for all that follow too. The run must start again.
func (m *machine) giveUpOn(s *stranger, always bool) {
	if b := m.builder; b != nil {
		m.input.vague, m.fault.restart = append(slices.Clip(m.input.vague), s.name), true
		if always && !slices.Contains(b.vague, s.name) {
			b.vague = append(slices.Clip(b.vague), s.name)
		}
	}
	m.unsupported("the input does not say what an unknown function does")
}

// shrug plays a vague call. What is uninitialised behind its arguments becomes a free choice.
func (m *machine) shrug(site *callSite, s *stranger, r []Lane) {
	m.Unscripted = true
	for _, arg := range site.args {
		if p := r[arg.at]; arg.pointer && arg.n == 1 && m.mayAccess(p, 1, true) {
			m.scribble(p, false)
		}
	}
	switch result := site.dst.of(r); {
	case m.halted:
	case site.value.Type.IsPointer() && m.wantsBlock(site, s):
		result[0] = m.newBlock(m.sizeOfBlock(site, s, r))
		m.objects[result[0].object].blank = chosenMark
	case site.value.Type.IsInt() && site.result != nil && site.result.ranges != nil && len(result) == 1:
		result[0].Bits = site.result.ranges[0][0].Uint64()
	}
}

func (m *machine) actOnCall(site *callSite, s *stranger, pointer Lane, r []Lane) {
	m.actions = append(m.actions, action{kind: unknownCall, name: s.name, start: len(m.args), end: len(m.args), at: m.at})
	if s.declaration == nil {
		m.actOn(pointer)
	}
	m.actOnArguments(site, r)
}

const brokenReturn = "a call that promises to return does not"

// neverReturn ends the run in a call.
func (m *machine) neverReturn(site *callSite, s *stranger) {
	progress := slices.ContainsFunc(m.scopes, func(each scope) bool { return each.mustProgress })
	if m.mustReturn() || m.strict && progress && isPure(site.value) {
		m.undefined(brokenReturn)
	}
	if m.halt(Exited, "the run leaves by a call that does not return"); s.manner != ordered {
		m.Unscripted = true
	}
}

func (m *machine) countCall(callee string) int {
	at := slices.IndexFunc(m.tallies, func(t tally) bool { return t.callee == callee })
	if at < 0 {
		at, m.tallies = len(m.tallies), append(m.tallies, tally{callee: callee})
	}
	m.tallies[at].calls++
	return m.tallies[at].calls
}

func (m *machine) playOrdered(site *callSite, s *stranger, pointer Lane, r []Lane) {
	const remembered = 24 // the effects whose pointers later calls may use
	nth := m.countCall(s.name)
	m.actOnCall(site, s, pointer, r)
	for i, arg := range site.args {
		if p := r[arg.at]; arg.pointer && arg.n == 1 && len(m.actions) <= remembered && (!m.strict || m.mayKeep(p)) {
			m.handed = append(m.handed, handedPointer{p, place{kind: atArgument, callee: s.name, nth: nth, index: i}})
		}
	}
	if m.look(site, r); m.halted {
		return
	}
	this := callID{s.name, nth}
	if m.builder != nil && m.input.exit.nth == 0 && site.value.HasCallAttr("noreturn") && !s.attrs.Has("noreturn") {
		m.input.exit = this
	}
	if m.input.exit == this || s.attrs.Has("noreturn") {
		m.neverReturn(site, s)
		return
	}
	if m.builder != nil && !m.Steered && !m.mustReturn() {
		m.noteExit(this)
	}
	repeated := nth > scriptedCalls
	a := m.input.answerTo(callID{s.name, (nth-1)%scriptedCalls + 1}, nil)
	if m.builder != nil && !repeated && (a == nil || a.resultType != site.value.Type) {
		a = m.builder.drawAnswer(m, site, s, r, a, answer{callID: this})
	}
	if a != nil && a.resultType == site.value.Type {
		m.perform(a, site, r, !repeated)
	} else if site.dst.n > 0 {
		m.Unscripted = true
	}
}

// mayKeep reports whether the callee that is running may hold on to a pointer.
func (m *machine) mayKeep(p Lane) bool {
	if !p.exact() || p.object < firstObject || m.objectOf(p).frame > m.depth {
		return false
	}
	for i := len(m.scopes) - 1; i >= 0 && m.scopes[i].depth == m.depth; i-- {
		s := &m.scopes[i]
		if id := m.ancestor(p.object, s.own); id >= s.first && m.views[id].terms.kept != capturesAll {
			return false
		}
	}
	return true
}

func (m *machine) playKeyed(site *callSite, s *stranger, r []Lane) {
	key, flaw := m.keyOf(site, s, r)
	a := m.input.answerTo(callID{callee: s.name}, key)
	switch {
	case flaw != 0 && m.builder != nil, m.builder != nil && a == nil && len(m.input.answers) >= mostAnswers:
		m.giveUpOn(s, false)
	case flaw == poison && s.effects.args&writes == 0 && (s.result == nil || !s.result.noundef):
		fill(site.dst.of(r), Lane{state: poison})
	case flaw != 0:
		if s.effects.args&writes != 0 {
			m.steer()
		}
	case a != nil:
		m.perform(a, site, r, true)
	case m.builder != nil:
		m.perform(m.builder.drawAnswer(m, site, s, r, nil, answer{callID: callID{callee: s.name}, key: slices.Clone(key)}),
			site, r, true)
	case site.value.Type.IsInt() && site.dst.n == 1:
		// The source never made this call, so any result will do that the declaration allows.
		result := []Lane{{Bits: hashOf(s.name, key) & lowBits(site.dst.bits)}}
		if s.result == nil || s.result.allows(result) {
			copy(site.dst.of(r), result)
		}
	}
}

func hashOf(callee string, key []place) uint64 {
	h := fnv.New64a()
	h.Write([]byte(callee))
	sum := h.Sum64()
	for _, each := range key {
		sum = mix(sum + uint64(each.offset) + uint64(each.kind))
	}
	return sum
}

// keyOf returns what a keyed call depends on. The flaw is poison or chosen if some of that is not a known value.
func (m *machine) keyOf(site *callSite, s *stranger, r []Lane) (key []place, flaw state) {
	key = m.key[:0]
	for i, arg := range site.args {
		// Passes give other storage with the same content to a callee that does not capture it.
		kept, returned := capturesOf(s.param(i))
		anonymous := arg.pointer && arg.n == 1 && (kept|returned == 0 || s.param(i).Has("byval"))
		for _, l := range arg.of(r) {
			switch {
			case l.state&(poison|shaky) == poison:
				flaw |= poison
			case !l.exact() || l.state != 0 && !anonymous:
				flaw |= chosen
			case arg.pointer && !anonymous:
				key = append(key, m.input.placeOf(l.Bits))
			case !arg.pointer:
				key = append(key, place{offset: signExtend(l.Bits, min(max(cmp.Or(arg.bits, 64), 2), 64))})
			}
		}
		p := r[arg.at]
		if !arg.pointer || arg.n != 1 || p.Bits == 0 || s.effects.args&reads == 0 || s.param(i).Has("readnone") ||
			s.param(i).Has("writeonly") || flaw != 0 {
			continue
		}
		first := [1]Lane{{state: chosen}}
		if m.mayAccess(p, 1, false) {
			m.load(first[:], intShape(1, 8), p, 1)
		}
		if key = append(key, place{kind: pointee, offset: int64(first[0].Bits)}); first[0].state != 0 {
			flaw |= chosen
		}
	}
	m.key = key
	return key, flaw
}

// mayAccess reports whether an unknown callee can make an access without breaking anything that is promised.
func (m *machine) mayAccess(p Lane, size uint64, write bool) bool {
	if !p.exact() || m.halted {
		return false
	}
	o := m.objectOf(p)
	if p.Bits-o.addr >= o.size || size > o.addr+o.size-p.Bits || o.dead || o.kind == function ||
		write && (o.constant || o.invariant) {
		return false
	}
	if m.strict && (slices.ContainsFunc(m.scopes, func(s scope) bool { return s.tags != nil }) ||
		slices.ContainsFunc(o.guards, func(g *guard) bool { return !m.derivesFrom(p.object, g.via) })) {
		return false
	}
	return m.breach(o, p, size, write) == ""
}

// scribble makes the bytes of an object a free choice: those that are uninitialised, or all from p on.
func (m *machine) scribble(p Lane, everything bool) {
	o := m.objectOf(p)
	switch {
	case everything && o.spans(p.Bits):
		m.overwrite(o, p.Bits, o.end-p.Bits, chosenMark)
	case !everything && o.input < 0 && o.spans(p.Bits) && o.kind != function && (o.ready || m.prepare(o)):
		m.own(o)
		m.fuel -= int(o.size / 64)
		for i := range o.marks {
			o.marks[i].state &^= undef | arbitrary
		}
	}
}
