package interp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Limits that keep a witness to a line or two.
const (
	shownValues  = 12
	shownBytes   = 16
	shownObjects = 6
)

// String returns the input as a witness: the arguments, then the size of each buffer and the first bytes of it that
// the run read, as in "%p=&a[0], %i=-4; a: 64 bytes, a[8..]=08 09".
func (in *Input) String() string {
	if in.IsProcess() {
		return "the whole program"
	}
	names, sizes := ir.NamesOf(in.function), sizes{in.layout, in.VScale}
	var args []string
	for i, param := range in.function.Params[:min(len(in.Args), len(in.function.Params))] {
		args = append(args, names.Value(param)+"="+in.format(sizes, in.Args[i], param.Type))
	}
	if len(args) == 0 {
		args = append(args, "no arguments")
	}
	if in.scaled {
		args = append(args, "vscale="+strconv.Itoa(in.VScale))
	}
	parts := []string{strings.Join(args, ", ")}
	for i := range in.Objects {
		if text := in.describe(i); text != "" && len(parts) <= shownObjects {
			parts = append(parts, text)
		} else if text != "" && len(parts) == shownObjects+1 {
			parts = append(parts, "...")
		}
	}
	if len(in.volatile) > 0 {
		parts = append(parts, "volatile loads give "+list(len(in.volatile), " ", func(i int) string {
			return formatInt(in.volatile[i])
		}))
	}
	return strings.Join(parts, "; ")
}

// ObjectName returns what the witness calls Objects[i]: a letter for a buffer, @name for a variable.
func (in *Input) ObjectName(i int) string {
	o := &in.Objects[i]
	switch {
	case o.kind == variable && o.Name == "":
		return "v" + strconv.Itoa(i)
	case o.kind == variable:
		return "@" + ir.QuoteName(o.Name)
	case o.slot < 26:
		return string(rune('a' + o.slot))
	}
	return "a" + strconv.Itoa(o.slot)
}

func list(n int, separator string, item func(i int) string) string {
	items := make([]string, 0, shownValues+1)
	for i := range min(n, shownValues) {
		items = append(items, item(i))
	}
	if n > shownValues {
		items = append(items, "...")
	}
	return strings.Join(items, separator)
}

func (in *Input) describe(i int) string {
	o, name := &in.Objects[i], in.ObjectName(i)
	wasRead := o.read.low != o.read.high && o.pattern != initializer
	var parts []string
	switch {
	case o.isVast():
		parts = append(parts, name+": a very large buffer")
	case o.kind == buffer:
		parts = append(parts, fmt.Sprintf("%s: %d bytes", name, o.Size))
	}
	if !wasRead {
		return strings.Join(parts, "")
	}
	patched := 0
	for _, p := range o.patches {
		at, ok := o.place(p)
		if !ok || int64(at) < o.read.low || int64(at) >= o.read.high {
			continue
		}
		if patched += p.size; len(parts) > shownValues/2 {
			continue
		}
		if p.width == 0 {
			parts = append(parts, fmt.Sprintf("ptr %s[%d]=%s", name, at, in.formatAddress(in.bitsOf(p))))
		} else {
			parts = append(parts, fmt.Sprintf("i%d %s[%d]=%s", p.width, name, at, formatInt(ir.NewUint(p.width, p.bits))))
		}
	}
	if int64(patched) < o.read.high-o.read.low {
		data := in.content(i)[o.read.low:o.read.high]
		text := fmt.Sprintf("%s[%d..]=% x", name, o.read.low, data[:min(len(data), shownBytes)])
		if len(data) > shownBytes {
			text += " ..."
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// Format spells a value of a run of this input, with pointers named as in the witness.
func (in *Input) Format(value Value, t *ir.Type) string {
	return in.format(sizes{in.layout, in.VScale}, value, t)
}

func (in *Input) format(sizes sizes, value Value, t *ir.Type) string {
	if t.IsAggregate() {
		return "{" + list(t.Members(), ", ", func(i int) string {
			return in.format(sizes, value[sizes.member(t, i):], t.Member(i))
		}) + "}"
	}
	s := sizes.shape(t)
	if s.words == 0 {
		return t.String()
	}
	if t.IsVector() {
		return "<" + list(s.lanes, ", ", func(i int) string { return in.format(sizes, value[i*s.words:], t.Elem) }) + ">"
	}
	switch lane := summary(value[:s.words]); {
	case lane.isPoison():
		return "poison"
	case lane.state&shaky != 0:
		return "possibly poison"
	case lane.state&undef != 0:
		return "undef"
	case lane.state&based != 0:
		return "the address of a local or heap object"
	case s.pointer || lane.object >= firstObject:
		return in.formatAddress(lane.Bits)
	case formatOf(t).isWide():
		return formatOf(t).formatWide(value[:s.words])
	case formats[t] != nil:
		return strconv.FormatFloat(formats[t].decode(lane.Bits), 'g', -1, max(s.bits, 32))
	}
	return formatInt(gatherInt(value[:s.words], s.bits))
}

// formatInt uses hexadecimal where a decimal number would hide the bits.
func formatInt(x ir.Int) string {
	switch {
	case x.Width() == 1:
		return strconv.FormatBool(!x.IsZero())
	case x.SignedBits() <= 18:
		return x.Signed().String()
	}
	return "0x" + x.Unsigned().Text(16)
}

func (in *Input) formatAddress(addr uint64) string {
	const near = 4096
	if addr == 0 {
		return "null"
	}
	for _, reach := range []uint64{0, near} {
		for i, o := range in.Objects {
			margin := reach
			if o.isVast() {
				margin = in.plan.vastSpan
			}
			if addr-o.Addr+margin <= o.Size+2*margin {
				return fmt.Sprintf("&%s[%d]", in.ObjectName(i), int64(addr-o.Addr))
			}
		}
	}
	return fmt.Sprintf("%#x", addr)
}
