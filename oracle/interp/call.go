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

	contract *contract
	stranger *stranger // the last unknown callee
}

func (c *compiler) call(v *ir.Value, dst operand) {
	if c.opened = nil; v.Intrinsic() != "" {
		c.intrinsic(v, dst)
		c.copyFields(v)
	} else {
		c.callee(v, dst)
	}
	if c.opened != nil {
		c.closure(v, func(m *machine, r []Lane) { m.close(r, dst.of(r)) })
	}
}

// declaration returns the callee whose attributes the call applies, or nil. A definition applies its own, but some of
// those mean more together with the call's: noundef makes the poison of the other's nonnull undefined behaviour. The
// LangRef does not say that the two meet, so in an output each list applies by itself, as the value passes it.
func (c *compiler) declaration(v *ir.Value, withCall bool) *ir.Func {
	if f := v.Callee(); f != nil && f.ValueType == v.Elem && (f.IsDeclaration() || withCall && !c.accused) {
		return f
	}
	return nil
}

func (c *compiler) callee(v *ir.Value, dst operand) {
	callee, target := v.Callee(), v.Args[len(v.Args)-1]
	var declared ir.Attrs
	if f := c.declaration(v, len(retAttrs(v))+len(v.Meta) > 0); f != nil {
		declared = f.RetAttrs
	}
	site := &callSite{value: v, dst: dst, args: c.arguments(v, true), result: c.loadPromise(v, retAttrs(v), declared)}
	var afterwards *promise
	if c.accused && len(declared) > 0 {
		site.result, afterwards = c.promiseOf(v.Type, declared), c.loadPromise(v, retAttrs(v))
	}
	site.contract = c.opened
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
	c.promised(v, dst, afterwards)
	c.fastMath(v, dst)
	// LLVM takes noundef to cover the poison of the call's flags. The LangRef is silent, so no output is held to that.
	if p := site.result; p != nil && p.noundef && !c.accused && c.flags(v)&(ir.NNaN|ir.NInf) != 0 {
		c.promised(v, dst, c.promiseOf(v.Type, ir.Attrs{{Name: "noundef"}}))
	}
}

func retAttrs(v *ir.Value) ir.Attrs {
	if v.Extra == nil {
		return nil
	}
	return v.Extra.RetAttrs
}

// arguments compiles the promises that a call makes about its arguments, opens its contract, and returns where the
// arguments then are.
func (c *compiler) arguments(v *ir.Value, withAlignment bool) []operand {
	args, callee := c.operands(v.CallArgs()), v.Callee()
	touchesMemory := v.Intrinsic() == "" || slices.ContainsFunc(args, func(arg operand) bool { return arg.pointer })
	for i, arg := range v.CallArgs() {
		attrs := v.ArgAttrs(i)
		var declared ir.Attrs
		if f := c.declaration(v, len(attrs) > 0); f != nil && i < len(f.ParamAttrs) {
			declared = f.ParamAttrs[i]
		}
		promises := []*promise{c.promiseOf(arg.Type, attrs, declared)}
		if c.accused && len(attrs) > 0 && len(declared) > 0 {
			promises = []*promise{c.promiseOf(arg.Type, attrs), c.promiseOf(arg.Type, declared)}
		}
		promises = slices.DeleteFunc(promises, func(p *promise) bool { return p == nil })
		if len(promises) == 0 && !args[i].pointer && callee != nil {
			continue
		}
		for _, p := range promises {
			p.align *= boolBit(withAlignment)
		}
		given, checked := args[i], c.reserve(arg.Type)
		args[i] = checked
		c.instrs = append(c.instrs, instr{value: v, run: func(m *machine, r []Lane) {
			copy(checked.of(r), given.of(r))
			for _, p := range promises {
				m.keep(p, checked.of(r))
			}
		}})
	}
	if !touchesMemory {
		return args
	}
	k, h := contract{tail: v.Flags&(ir.Tail|ir.MustTail) != 0}, header{args: args}
	if v.Intrinsic() == "" {
		k.tags = tagsOf(v)
	}
	if v.Extra != nil {
		h.attrs, h.result, h.params = v.Extra.Attrs, v.Extra.RetAttrs, v.Extra.ArgAttrs
	}
	if opened := c.contractOf(k, h); opened != nil {
		c.opened = opened
		c.closure(v, func(m *machine, r []Lane) { m.open(opened, r) })
	}
	return args
}

func (m *machine) callPointer(site *callSite, p Lane, r []Lane) {
	if !p.exact() && !m.demand(p, "call through a poison or undef pointer") {
		return
	}
	o := m.objectOf(p)
	listed := site.value.Metadata("callees")
	if listed != nil && !slices.ContainsFunc(listed.Fields, func(f ir.Field) bool {
		return f.Value != nil && f.Value.Global != nil && o.global != nil && f.Value.Global.Name == o.global.Name
	}) {
		m.undefined("the callee is none of those that !callees lists")
		return
	}
	switch {
	case o.kind == function && o.global != nil && o.global.Func != nil && p.Bits == o.addr:
		m.callFunction(site, o.global.Func, r)
	case o.kind == buffer:
		m.callStranger(site, nil, p, r) // a pointer of the input may as well be the address of an unknown function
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
	if f.ValueType != v.Elem && !(m.input.IsProcess() && suitsWithoutPrototype(v, f)) {
		m.unsupported("a call with another type than its callee's")
		return
	}
	if v.Extra != nil && v.Extra.CallConv != f.CallConv || v.Extra == nil && f.CallConv != "" {
		m.unsupported("a call with another convention than its callee's")
		return
	}
	f, program := m.resolve(f)
	if m.halted {
		return
	}
	if f.IsDeclaration() {
		m.callStranger(site, f, Lane{}, r)
		return
	}
	c := program.code(m.keyFor(f))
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
		if c.params[i].byAlign == 0 && v.ArgAttrs(i).Has("byval") {
			m.unsupported("a call passes byval what its callee does not take so")
		}
	}
	copy(site.dst.of(r), m.invoke(c, frame, false))
	m.at = v
	if site.result != nil && !m.halted {
		m.keep(site.result, site.dst.of(r))
	}
}

// resolve makes a function that is being checked call the baseline's callees, so that its verdict is about itself.
// The exceptions are whole modules, and a callee whose interface or block addresses are the output's own.
func (m *machine) resolve(f *ir.Func) (*ir.Func, *Program) {
	if f.Unnamed && f.IsDeclaration() {
		m.unsupported(namelessSymbol)
	}
	if m.source == nil || f == m.top.function || m.input.IsProcess() || f.Unnamed {
		return f, m.program
	}
	old := m.source.module.Func(f.Name)
	if old == nil || old.ValueType != f.ValueType || old.CallConv != f.CallConv {
		if f.IsDeclaration() {
			m.unsupported("a call of a function that the source does not know")
		}
		return f, m.program
	}
	sameCount := func(a, b ir.Attrs) bool { return len(a) == len(b) }
	if f.IsDeclaration() || !m.options.WholeModule && slices.EqualFunc(old.ParamAttrs, f.ParamAttrs, sameCount) &&
		!slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return b.AddressTaken }) {
		return old, m.source
	}
	return f, m.program
}

// isPure reports whether a call may be dropped or repeated, as far as memory goes.
func isPure(v *ir.Value) bool {
	readsOnly := func(attrs ir.Attrs) bool {
		memory, limited := attrs.Get("memory")
		return limited && !strings.Contains(memory.Value, "write")
	}
	callee := v.Callee()
	return v.Extra != nil && readsOnly(v.Extra.Attrs) || callee != nil && readsOnly(callee.Attrs)
}

func (m *machine) callAssembly(site *callSite, asm *ir.Value, r []Lane) {
	if m.input.IsProcess() {
		m.passThrough(site, asm, r)
		return
	}
	m.CalledOut, m.Unscripted = true, true
	if strings.Contains(asm.Extra.Keywords, "sideeffect") && !isPure(site.value) {
		m.act(unknownCall, "asm "+asm.Extra.Text, 0)
		m.actOnArguments(site, r)
	}
	if site.value.HasCallAttr("noreturn") {
		m.unsupported("inline assembly that does not return")
	}
	for _, arg := range site.args {
		if p := r[arg.at]; arg.pointer && !p.isPoison() && !isPure(site.value) && !m.halted {
			m.scribble(p, strings.Contains(asm.Extra.Constraints, "=*"))
		}
	}
	m.sizes.unknown(site.dst.of(r), site.value.Type, chosen)
}

func (m *machine) actOnArguments(site *callSite, r []Lane) {
	for _, arg := range site.args {
		m.actOn(arg.of(r)...)
	}
}
