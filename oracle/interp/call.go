package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// callSite is a compiled call to anything but an intrinsic.
type callSite struct {
	value  *ir.Value
	dst    operand
	args   []operand
	result *promise

	// What the attributes say about the last unknown callee.
	unknown      *ir.Func
	kind         actionKind
	pure, writes bool
}

func (c *compiler) call(v *ir.Value, dst operand) {
	if v.Intrinsic() != "" {
		c.intrinsic(v, dst)
		return
	}
	callee, target := v.Callee(), v.Args[len(v.Args)-1]
	var declared ir.Attrs
	if callee != nil && callee.IsDeclaration() && callee.ValueType == v.Elem {
		declared = callee.RetAttrs
	}
	site := &callSite{value: v, dst: dst, args: c.arguments(v, true), result: c.loadPromise(v, retAttrs(v), declared)}
	c.passVariadic(site)
	switch {
	case v.HasCallAttr("returns_twice"):
		c.refuse(v, "a call that may return twice")
	case target.Op == ir.InlineAsm:
		c.closure(v, func(m *machine, r []Lane) { m.callAssembly(site, target, r) })
	case callee != nil && c.library(site, callee):
	case callee != nil:
		c.closure(v, func(m *machine, r []Lane) { m.callFunction(site, callee, r) })
	default:
		pointer := c.operand(target).at
		c.closure(v, func(m *machine, r []Lane) { m.callPointer(site, r[pointer], r) })
	}
	c.fastMath(v, dst)
}

func retAttrs(v *ir.Value) ir.Attrs {
	if v.Extra == nil {
		return nil
	}
	return v.Extra.RetAttrs
}

// arguments compiles the promises that a call makes about its arguments, and returns where they then are.
func (c *compiler) arguments(v *ir.Value, withAlignment bool) []operand {
	args, callee := c.operands(v.CallArgs()), v.Callee()
	for i, arg := range v.CallArgs() {
		attrs := v.ArgAttrs(i)
		var declared ir.Attrs
		if callee != nil && callee.IsDeclaration() && callee.ValueType == v.Elem && i < len(callee.ParamAttrs) {
			declared = callee.ParamAttrs[i]
		}
		p := c.promiseOf(arg.Type, attrs, declared)
		if p == nil {
			continue
		}
		if !withAlignment {
			p.align = 0
		}
		given, checked := args[i], c.reserve(arg.Type)
		args[i] = checked
		c.closure(v, func(m *machine, r []Lane) {
			copy(checked.of(r), given.of(r))
			m.keep(p, checked.of(r))
		})
	}
	return args
}

func (m *machine) callPointer(site *callSite, p Lane, r []Lane) {
	if !p.exact() && !m.demand(p, "call through a poison or undef pointer") {
		return
	}
	switch o := m.objectOf(p); {
	case o.kind == function && o.global != nil && o.global.Func != nil && p.Bits == o.addr:
		m.callFunction(site, o.global.Func, r)
	case o.kind == buffer:
		// A pointer of the input may as well be the address of an unknown function.
		m.CalledOut = true
		if !isPure(site.value) {
			m.act(unknownCall, "", 0)
			m.actOn(p)
			m.actOnArguments(site, r)
		}
		m.answer(site, r, false)
	case o.kind == function:
		m.unsupported("a call to an ifunc or into the middle of a function")
	default:
		m.fault.null, m.fault.stray = p.object == noObject, p.Bits
		m.undefined("call through a pointer to no function")
	}
}

func (m *machine) callFunction(site *callSite, f *ir.Func, r []Lane) {
	v := site.value
	if f.IsDeclaration() && m.callLibrary(site, f, r) {
		return
	}
	if f.ValueType != v.Elem {
		m.unsupported("a call with another type than its callee's")
		return
	}
	if v.Extra != nil && v.Extra.CallConv != f.CallConv || v.Extra == nil && f.CallConv != "" {
		m.unsupported("a call with another convention than its callee's")
		return
	}
	f, program := m.resolve(f)
	if f.IsDeclaration() {
		m.callUnknown(site, f, r)
		return
	}
	c := program.code(codeKey{function: f, vscale: m.sizes.vscale, flat: m.flat})
	if c.refusal != "" {
		m.unsupported(c.refusal)
		return
	}
	if m.depth >= m.limits.depth || m.depth*len(c.template) > 4*maxSlots {
		m.halt(OutOfFuel, "calls are nested too deeply")
		return
	}
	frame := m.enter(c)
	for i := range c.params {
		copy(c.params[i].of(frame.lanes), site.args[i].of(r))
	}
	copy(site.dst.of(r), m.invoke(c, frame, false))
	m.at = v
	if site.result != nil && !m.halted {
		m.keep(site.result, site.dst.of(r))
	}
}

// resolve makes a function that is being checked call the baseline's callees, so that its verdict is about itself.
// A callee whose interface a pass has changed is the exception.
func (m *machine) resolve(f *ir.Func) (*ir.Func, *Program) {
	if m.original == nil || f == m.top.function || m.input.IsProcess() {
		return f, m.program
	}
	old := m.original.module.Func(f.Name)
	if old == nil || old.ValueType != f.ValueType || old.CallConv != f.CallConv {
		return f, m.program
	}
	sameCount := func(a, b ir.Attrs) bool { return len(a) == len(b) }
	if f.IsDeclaration() || slices.EqualFunc(old.ParamAttrs, f.ParamAttrs, sameCount) {
		return old, m.original
	}
	return f, m.program
}

// isPure reports whether a call may be dropped or repeated, as far as memory goes.
func isPure(v *ir.Value) bool {
	readsOnly := func(attrs ir.Attrs) bool {
		memory, limited := attrs.Get("memory")
		return limited && !strings.Contains(memory.Value, "write") || attrs.Has("readnone") || attrs.Has("readonly")
	}
	callee := v.Callee()
	return v.Extra != nil && readsOnly(v.Extra.Attrs) || callee != nil && readsOnly(callee.Attrs)
}

func (m *machine) callUnknown(site *callSite, f *ir.Func, r []Lane) {
	m.CalledOut = true
	if site.unknown != f {
		site.study(f)
	}
	if !site.pure {
		m.act(site.kind, f.Name, 0)
		m.actOnArguments(site, r)
	}
	m.answer(site, r, site.writes)
}

func (site *callSite) study(f *ir.Func) {
	site.unknown, site.kind, site.pure = f, unknownCall, isPure(site.value)
	site.writes = f.Attrs.Has("allockind")
	if site.writes || !effectsOf(f.Attrs).writeOther ||
		site.value.Extra != nil && !effectsOf(site.value.Extra.Attrs).writeOther {
		site.kind = libraryCall // it may be dropped if all that it writes is dead
	}
}

func (m *machine) callAssembly(site *callSite, asm *ir.Value, r []Lane) {
	if m.input.IsProcess() {
		m.passThrough(site, asm, r)
		return
	}
	m.CalledOut = true
	if strings.Contains(asm.Extra.Keywords, "sideeffect") && !isPure(site.value) {
		m.act(unknownCall, "asm "+asm.Extra.Text, 0)
		m.actOnArguments(site, r)
	}
	m.answer(site, r, strings.Contains(asm.Extra.Constraints, "=*"))
}

func (m *machine) actOnArguments(site *callSite, r []Lane) {
	for _, arg := range site.args {
		m.actOn(arg.of(r)...)
	}
}

// answer plays a callee that is not known. Its result is a free choice. It leaves memory as it is, which any such
// callee might, but for two cases: what is uninitialised behind its arguments becomes a free choice, and so does all
// behind them if it is bound to write there.
func (m *machine) answer(site *callSite, r []Lane, writes bool) {
	v := site.value
	if v.HasCallAttr("noreturn") {
		m.unsupported("the run leaves by a call that does not return")
		return
	}
	returned := -1
	for i, arg := range site.args {
		has := func(name string) bool {
			callee := v.Callee()
			return v.ArgAttrs(i).Has(name) || callee != nil && i < len(callee.ParamAttrs) && callee.ParamAttrs[i].Has(name)
		}
		if has("returned") {
			returned = i
		}
		if p := r[arg.at]; arg.pointer && !p.isPoison() && !isPure(v) && !has("readonly") && !has("byval") {
			m.scribble(p, writes || has("initializes") || has("sret"))
		}
	}
	result := site.dst.of(r)
	if returned >= 0 {
		copy(result, site.args[returned].of(r))
		return
	}
	m.sizes.unknown(result, v.Type, chosen)
	switch {
	case v.Type.IsPointer():
		const room, align = 1024, 64
		if o := m.allocate(heap, room, align); o != nil {
			o.blank, o.unobserved = chosenMark, true
			result[0].Bits, result[0].object = o.addr, o.id
		}
	case v.Type.IsInt():
		result[0].Bits = m.input.environment(^m.calls, site.dst.bits)
		m.calls++
		if p := site.result; p != nil && p.ranges != nil && !p.allows(result) && len(result) == 1 {
			result[0].Bits = p.ranges[0].Uint64()
		}
	}
}

func (m *machine) scribble(p Lane, everything bool) {
	o := m.objectOf(p)
	if o.kind == nothing || o.kind == function || o.constant || o.dead || o.input >= 0 && !everything {
		return
	}
	if !o.ready && !m.prepare(o) {
		return
	}
	m.own(o)
	m.fuel -= int(o.size / 64)
	if everything {
		m.ensureMarks(o)
		from := min(p.Bits-o.addr, o.size)
		for i, each := range o.marks[from:] {
			if each.object == noObject || each.state&poison != 0 { // without their pointers few structs can be used
				o.marks[from+uint64(i)] = chosenMark
			}
		}
		o.written = true
		o.settle(from, o.size-from)
		o.unobserved = o.unobserved || o.end-o.start != o.size
		return
	}
	for i := range o.marks {
		o.marks[i].state &^= undef
	}
}
