package interp

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// variadicCall is a call in progress, with the frame that holds its arguments.
type variadicCall struct {
	site  *callSite
	frame []Lane
}

// listLayout is a target's va_list. Clang reads its fields directly, so va_start fills in the real thing: it says that
// the registers are used up, and puts every argument where the stack would have it.
type listLayout struct {
	size, cursor uint64   // in bytes; the offset of the pointer to the next argument
	counters     []uint64 // pairs: the offset of an i32, and its value when no register is left
	maxAlign     uint64
}

func (p *Program) hasArchitecture(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(p.module.Triple, prefix) {
			return true
		}
	}
	return false
}

func (p *Program) isAppleOrWindows() bool {
	return strings.Contains(p.module.Triple, "apple") || strings.Contains(p.module.Triple, "windows")
}

// listLayout returns nil for a target whose convention is not modelled.
func (p *Program) listLayout() *listLayout {
	pointer := uint64(p.layout.PointerBits(0) / 8)
	switch {
	case p.layout.BigEndian || strings.Contains(p.module.Triple, "windows"):
		return nil
	case p.hasArchitecture("x86_64") && pointer == 8:
		return &listLayout{size: 24, cursor: 8, counters: []uint64{0, 48, 4, 176}, maxAlign: 64}
	case p.hasArchitecture("aarch64") && pointer == 8 && !p.isAppleOrWindows():
		return &listLayout{size: 32, counters: []uint64{24, 0, 28, 0}, maxAlign: 16}
	case p.hasArchitecture("i386", "i486", "i586", "i686"):
		return &listLayout{size: pointer, maxAlign: 4}
	case p.hasArchitecture("arm", "thumb", "aarch64", "riscv", "wasm") || p.module.Triple == "":
		return &listLayout{size: pointer, maxAlign: 2 * pointer}
	}
	return nil
}

func (p *Program) longDouble() *ir.Type {
	switch {
	case p.hasArchitecture("x86_64", "i386", "i486", "i586", "i686"):
		return ir.X86FP80
	case p.hasArchitecture("aarch64", "riscv", "wasm") && !p.isAppleOrWindows():
		return ir.FP128
	}
	return ir.Double
}

// passVariadic compiles the note by which a callee finds the arguments that it has no parameters for.
func (c *compiler) passVariadic(site *callSite) {
	if !site.value.Elem.Variadic {
		return
	}
	c.closure(site.value, func(m *machine, r []Lane) {
		for len(m.variadic) <= m.depth {
			m.variadic = append(m.variadic, variadicCall{})
		}
		m.variadic[m.depth] = variadicCall{site, r}
	})
}

// slot places an argument at or after an address, and returns where it starts and where the next may.
func (m *machine) slot(list *listLayout, from, size, align uint64) (start, end uint64) {
	word := uint64(m.pointerBits / 8)
	align = min(max(align, word), list.maxAlign)
	start = (from + align - 1) &^ (align - 1)
	return start, start + (size+word-1)&^(word-1)
}

// varargs compiles va_start and va_copy.
func (c *compiler) varargs(call *intrinsicCall) bool {
	list := c.program.listLayout()
	switch {
	case list == nil || c.function.CallConv != "" && c.function.CallConv != "fastcc":
		return false
	case call.name == "va_start" && call.fits("p"):
		c.closure(call.Value, func(m *machine, r []Lane) { m.startList(list, r[call.args[0].at]) })
	case call.name == "va_copy" && call.fits("pp"):
		c.closure(call.Value, func(m *machine, r []Lane) {
			m.copyMemory(r[call.args[0].at], r[call.args[1].at], list.size, 1, 1, false)
		})
	default:
		return false
	}
	return true
}

func (m *machine) startList(list *listLayout, p Lane) {
	if m.depth == 1 && !m.options.Machine { // the input passes no further arguments
		if area := m.push(0, list.maxAlign); area != nil {
			m.fillList(list, p, area)
		}
		return
	}
	if m.depth < 2 || m.depth > len(m.variadic) || m.variadic[m.depth-1].site.value.Flags&ir.MustTail != 0 {
		m.unsupported("va_start without a caller's arguments")
		return
	}
	call := m.variadic[m.depth-1]
	var size uint64
	m.eachVariadic(list, call, func(_ int, _, end uint64) { size = end })
	area := m.push(size, list.maxAlign)
	if area == nil {
		return
	}
	v := call.site.value
	m.eachVariadic(list, call, func(i int, start, _ uint64) {
		t, value := v.Args[i].Type, call.site.args[i].of(call.frame)
		if attr, ok := v.ArgAttrs(i).Get("byval"); ok {
			m.copyMemory(area.pointer(start), value[0], m.sizes.allocSize(attr.Type), 1, 1, false)
		} else if bytes := m.sizes.storeSize(t); bytes == 0 {
			return
		} else if o, offset := m.reach(area.pointer(start), bytes, 1, true); o != nil {
			m.writeValue(o, offset, value, t)
		}
	})
	m.fillList(list, p, area)
}

func (m *machine) fillList(list *listLayout, p Lane, area *object) {
	m.setMemory(p, chosenLane(0, 8), list.size, 1)
	for i := 0; i < len(list.counters) && !m.halted; i += 2 {
		m.store(past(p, list.counters[i]), 1, []Lane{{Bits: list.counters[i+1]}}, intShape(1, 32))
	}
	m.storePointer(past(p, list.cursor), area.pointer(0))
}

func (m *machine) eachVariadic(list *listLayout, call variadicCall, visit func(i int, start, end uint64)) {
	v, end := call.site.value, uint64(0)
	for i := len(v.Elem.Fields); i < len(call.site.args); i++ {
		t, align := v.Args[i].Type, uint64(0)
		if attr, ok := v.ArgAttrs(i).Get("byval"); ok && attr.Type != nil {
			given, _ := v.ArgAttrs(i).Get("align")
			t, align = attr.Type, attrNumber(given)
		}
		var start uint64
		start, end = m.slot(list, end, m.sizes.allocSize(t), max(align, m.sizes.layout.Align(t)))
		visit(i, start, end)
	}
}

// takeArgument reads the argument that a cursor is at, and returns the cursor for the next.
func (m *machine) takeArgument(list *listLayout, cursor Lane, dst []Lane, t *ir.Type) Lane {
	if cursor.state != floating || m.objectOf(cursor).kind != stack {
		m.unsupported("a va_list that the run did not start")
		return cursor
	}
	start, end := m.slot(list, cursor.Bits, m.sizes.allocSize(t), m.sizes.layout.Align(t))
	cursor.Bits = start
	if o, offset := m.reach(cursor, max(m.sizes.storeSize(t), 1), 1, false); o != nil {
		m.readValue(dst, t, o, offset)
	}
	cursor.Bits = end
	return cursor
}

// variadicArgument compiles va_arg.
func (c *compiler) variadicArgument(v *ir.Value, dst operand) {
	list, p := c.program.listLayout(), c.operand(v.Args[0]).at
	if list == nil {
		c.refuse(v, "va_arg on this target")
		return
	}
	c.closure(v, func(m *machine, r []Lane) {
		at := past(r[p], list.cursor)
		m.storePointer(at, m.takeArgument(list, m.loadPointer(at), dst.of(r), v.Type))
	})
}

// argumentSource gives the next argument of printf and its type, which is nil if none is left.
type argumentSource func(wanted *ir.Type) ([]Lane, *ir.Type)

// directArguments are those of the routine that is running, from position i on.
func (m *machine) directArguments(i int) argumentSource {
	call := m.routine
	return func(*ir.Type) ([]Lane, *ir.Type) {
		if i >= len(call.site.args) {
			return nil, nil
		}
		i++
		if t := call.site.value.Args[i-1].Type; t.IsInt() || t.IsFloat() || t.IsPointer() {
			return call.site.args[i-1].of(call.frame), t
		}
		return nil, nil
	}
}

// listedArguments are those of a va_list, as it is passed to vprintf at position i. ARM passes it as an array.
func (m *machine) listedArguments(i int) argumentSource {
	list, args := m.program.listLayout(), m.routine.site.args
	if list == nil || i >= len(args) || args[i].n != 1 {
		m.unsupported("a va_list on this target")
		return nil
	}
	cursor := m.routine.frame[args[i].at]
	if list.counters != nil {
		cursor = m.loadPointer(past(cursor, list.cursor))
	}
	return func(wanted *ir.Type) ([]Lane, *ir.Type) {
		words := make([]Lane, m.sizes.words(wanted))
		cursor = m.takeArgument(list, cursor, words, wanted)
		return words, wanted
	}
}
