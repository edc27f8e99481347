package repro

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// writer turns the values of a run into IR that makes or prints them, and into the text that should be printed.
type writer struct {
	layout  *ir.Layout
	run     *interp.Run
	machine *machine.Machine
	results string // the registers that hold junk before the call, so that a result of zero is no accident

	code, data, expected strings.Builder
	names                int
}

func (w *writer) take() string {
	defer w.code.Reset()
	return w.code.String()
}

// assign emits an instruction, and returns the name of its result.
func (w *writer) assign(instruction string) string {
	w.names++
	fmt.Fprintf(&w.code, "  %%v%d = %s\n", w.names, instruction)
	return fmt.Sprintf("%%v%d", w.names)
}

func (w *writer) constant(content []byte) string {
	w.names++
	fmt.Fprintf(&w.data, `@repro.%d = constant [%d x i8] c"`, w.names, len(content))
	for _, b := range content {
		if b >= ' ' && b <= 'z' && b != '"' && b != '\\' {
			w.data.WriteByte(b)
		} else {
			fmt.Fprintf(&w.data, `\%02X`, b)
		}
	}
	w.data.WriteString("\"\n")
	return fmt.Sprint("@repro.", w.names)
}

func (w *writer) say(text string) {
	fmt.Fprintf(&w.code, "  call void @repro.text(ptr %s)\n", w.constant([]byte(text+"\x00")))
}

func pointerTo(addr uint64) string { return fmt.Sprintf("inttoptr (i64 u0x%x to ptr)", addr) }

// fillMemory returns the constant that it copies from.
func (w *writer) fillMemory(pointer string, content []byte) string {
	from := w.constant(content)
	w.assign(fmt.Sprintf("call ptr @memmove(ptr %s, ptr %s, i%d %d)", pointer, from, 8*w.machine.WordBytes, len(content)))
	return from
}

func spelled(attrs ir.Attrs) (text string) {
	for _, attr := range attrs {
		text += " " + attr.String()
	}
	return text
}

func passing(attrs ir.Attrs) string { return spelled(harness.Passing(attrs)) }

func signature(f *ir.Func, params []string) string {
	return fmt.Sprintf("%s%s %v @%s(%s)", f.CallConv, passing(f.RetAttrs), f.Result(), ir.QuoteName(f.Name),
		strings.Join(params, ", "))
}

// call calls the function under test, and prints its result.
func (w *writer) call(f *ir.Func) {
	var params, args []string
	for i, param := range f.Params {
		t, value, attrs := param.Type, w.run.Input.Args[i], passing(f.ParamAttrs[i])
		if word := 8 * w.machine.WordBytes; t.IsInt() && t != ir.I1 && t.Bits < word && attrs == "" && !w.machine.BigEndian {
			t, value = ir.IntType(word), interp.Value{{Bits: value[0].Bits | harness.Junk<<t.Bits}}
		}
		params, args = append(params, t.String()+attrs), append(args, t.String()+attrs+" "+w.build(t, &value))
	}
	if w.results != "" {
		fmt.Fprintf(&w.code, "  call void asm sideeffect \"\", %q(i64 %d, i64 %[2]d, i64 %[2]d, i64 %[2]d)\n",
			w.results, harness.Junk)
	}
	fmt.Fprintf(&w.data, "declare %s\n", signature(f, params))
	if f.Result() == ir.Void {
		fmt.Fprintf(&w.code, "  call %s\n", signature(f, args))
		return
	}
	result, value := w.assign("call "+signature(f, args)), w.run.Result
	w.say("\nresult:")
	w.show(f.Result(), result)
	fmt.Fprintf(&w.expected, "result:%s\n", w.spell(f.Result(), &value))
}

// received returns the type in which a stub takes a parameter: one that the caller must extend comes whole.
func (w *writer) received(f *ir.Func, i int) *ir.Type {
	t, attrs := f.Params[i].Type, f.ParamAttrs[i]
	if t.IsInt() && t.Bits < 32 && !w.machine.BigEndian && (attrs.Has("signext") || attrs.Has("zeroext")) {
		return ir.I32
	}
	return t
}

func extended(lane interp.Lane, width int, signed bool) interp.Value {
	if signed {
		lane.Bits, lane.Free = uint64(ir.NewUint(width, lane.Bits).Int64()), uint64(ir.NewUint(width, lane.Free).Int64())
	}
	return interp.Value{lane}
}

// stub defines a function that the case declares. It prints its arguments, and then does what it did in the run.
func (w *writer) stub(f *ir.Func) {
	var params, cases []string
	for i := range f.Params {
		params = append(params, fmt.Sprintf("%v%s %%a%d", w.received(f, i), passing(f.ParamAttrs[i]), i))
	}
	fmt.Fprintf(&w.code, "define %s #0 {\n  %%n = load i32, ptr @repro.calls\n  %%next = add i32 %%n, 1\n"+
		"  store i32 %%next, ptr @repro.calls\n", signature(f, params))
	label := "call of @" + strings.ReplaceAll(oneLine(f.Name), ":", "") + " #"
	w.say("\n" + label)
	w.code.WriteString("  call void @repro.hex(i32 %next, i32 16)\n")
	w.say(": with")
	for i := range f.Params {
		w.show(w.received(f, i), fmt.Sprintf("%%a%d", i))
	}
	head := w.take()
	for n, call := range w.run.Calls {
		if call.Callee != f.Name {
			continue
		}
		fmt.Fprintf(&w.expected, "%s%04x: with", label, n+1)
		for i, param := range f.Params {
			t, value := w.received(f, i), call.Args[i]
			if t != param.Type {
				value = extended(value[0], param.Type.Bits, f.ParamAttrs[i].Has("signext"))
			}
			w.expected.WriteString(w.spell(t, &value))
		}
		w.expected.WriteString("\n")
		cases = append(cases, fmt.Sprintf("i32 %d, label %%call%[1]d", n))
		fmt.Fprintf(&w.code, "call%d:\n", n)
		for _, write := range call.Writes {
			base := map[bool]string{false: fmt.Sprintf("%%a%d", write.Arg), true: "null"}[write.Arg < 0]
			w.fillMemory(w.assign(fmt.Sprintf("getelementptr i8, ptr %s, i64 %d", base, write.Offset)), write.Data)
		}
		result := w.build(f.Result(), &call.Result)
		fmt.Fprintf(&w.code, "  ret %v %s\n", f.Result(), result)
	}
	calls := w.take()
	fmt.Fprintf(&w.code, "%s  switch i32 %%n, label %%other [ %s ]\n%sother:\n"+
		"  call void @repro.exit()\n  unreachable\n}\n", head, strings.Join(cases, " "), calls)
}

func (w *writer) members(t *ir.Type) int { return harness.Members(t, w.run.Input.VScale) }

func (w *writer) integers(t *ir.Type) *ir.Type {
	return t.WithScalar(ir.IntType(int(w.layout.Bits(t.Scalar()))))
}

// convert casts between a type and its integers.
func (w *writer) convert(name string, from, to *ir.Type) string {
	op := "bitcast"
	switch {
	case from == to:
		return name
	case from.Scalar().IsPointer():
		op = "ptrtoint"
	case to.Scalar().IsPointer():
		op = "inttoptr"
	}
	return w.assign(fmt.Sprintf("%s %v %s to %v", op, from, name, to))
}

// build takes a value of a type off the lanes, and returns an operand that holds it.
func (w *writer) build(t *ir.Type, value *interp.Value) string {
	name := "undef"
	switch {
	case t == ir.Void:
		return ""
	case t.IsAggregate():
		for i := range t.Members() {
			name = w.assign(fmt.Sprintf("insertvalue %v %s, %v %s, %d", t, name, t.Member(i), w.build(t.Member(i), value), i))
		}
		return name
	case t.IsVector():
		for i, plain := 0, w.integers(t); i < w.members(t); i++ {
			lane := w.build(plain.Elem, value)
			name = w.assign(fmt.Sprintf("insertelement %v %s, %v %s, i32 %d", plain, name, plain.Elem, lane, i))
		}
	default:
		name = harness.TakeScalar(value, int(w.layout.Bits(t))).Bits.Signed().String()
	}
	return w.convert(name, w.integers(t), t)
}

// show prints each scalar of a value in hexadecimal.
func (w *writer) show(t *ir.Type, name string) {
	if t.IsAggregate() {
		for i := range t.Members() {
			w.show(t.Member(i), w.assign(fmt.Sprintf("extractvalue %v %s, %d", t, name, i)))
		}
		return
	}
	plain := w.integers(t)
	if name = w.convert(name, t, plain); t.IsVector() {
		for i := range w.members(t) {
			w.show(plain.Elem, w.assign(fmt.Sprintf("extractelement %v %s, i32 %d", plain, name, i)))
		}
		return
	}
	w.code.WriteString("  call void @repro.text(ptr @repro.space)\n")
	for at := (plain.Bits - 1) &^ 31; at >= 0; at -= 32 {
		piece := w.assign(fmt.Sprintf("lshr %v %s, %d", plain, name, at))
		op := []string{"zext", "bitcast", "trunc"}[1+cmp.Compare(plain.Bits, 32)]
		piece = w.assign(fmt.Sprintf("%s %v %s to i32", op, plain, piece))
		fmt.Fprintf(&w.code, "  call void @repro.hex(i32 %s, i32 %d)\n", piece, min(32, (plain.Bits-at+3)&^3))
	}
}

// spell takes a value off the lanes, and returns what show prints for it.
func (w *writer) spell(t *ir.Type, value *interp.Value) (text string) {
	if !t.IsAggregate() && !t.IsVector() {
		scalar := harness.TakeScalar(value, int(w.layout.Bits(t)))
		return " " + digits(scalar.Bits, scalar.Defined)
	}
	for i := range w.members(t) {
		text += w.spell(t.Member(i), value)
	}
	return text
}

// digits spells bits in hexadecimal, with "?" for a digit that is not wholly defined.
func digits(bits, defined ir.Int) string {
	var text []byte
	for at := (bits.Width() - 1) &^ 3; at >= 0; at -= 4 {
		if text = append(text, "0123456789abcdef"[bits.LShr(at).Uint64()&15]); defined.Not().LShr(at).Uint64()&15 != 0 {
			text[len(text)-1] = '?'
		}
	}
	return string(text)
}
