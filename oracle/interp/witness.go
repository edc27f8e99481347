package interp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const (
	shownValues = 12 // of a result
	// shownBytes is how many of the bytes that a run read are spelled out. The name of their pattern says them all.
	shownBytes = 256

	processWitness = "the whole program"
	indirectCallee = "(indirect)"
)

// String returns the input as a witness, which ParseInput reads back: the arguments, each object, and what unknown
// functions do, as in "%p=&a[0], %i=-4; a: 64 bytes of noise 7, a[8..]=08 09; @get #1 returns 3".
func (in *Input) String() string {
	switch {
	case !in.isGenuine():
		return handMade
	case in.IsProcess():
		return processWitness
	}
	names := ir.NamesOf(in.function)
	var args []string
	for i, param := range in.function.Params[:min(len(in.Args), len(in.function.Params))] {
		args = append(args, names.Value(param)+"="+in.spell(in.Args[i], in.signature.Fields[i], true))
	}
	if len(args) == 0 {
		args = append(args, "no arguments")
	}
	if in.scaled {
		args = append(args, "vscale="+strconv.Itoa(in.VScale))
	}
	parts, usual := []string{strings.Join(args, ", ")}, *in
	usual.plan = newPlan(in.layout, in.function, &Options{})
	room := usual.plan.variables
	for i := range in.Objects {
		parts = append(parts, in.describe(i))
		if addr, _ := usual.usualAddress(&in.Objects[i], &room); addr != in.Objects[i].Addr {
			parts[len(parts)-1] += fmt.Sprintf(", at %#x", in.Objects[i].Addr)
		}
	}
	if len(in.volatile) > 0 {
		parts = append(parts, "volatile loads give "+join(len(in.volatile), " ", func(i int) string {
			return formatInt(ir.NewUint(64, in.volatile[i]))
		}))
	}
	if in.constructed {
		parts = append(parts, "after the constructors")
	}
	return strings.Join(append(parts, in.describeCalls()...), "; ")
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

func join(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// list is join, cut short.
func list(n int, separator string, item func(i int) string) string {
	if n > shownValues {
		return join(shownValues, separator, item) + separator + "..."
	}
	return join(n, separator, item)
}

func (in *Input) describe(i int) string {
	o, name := &in.Objects[i], in.ObjectName(i)
	if o.pattern == initializer {
		return name + ": as defined"
	}
	text := patternNames[o.pattern]
	if o.pattern != zeros {
		text += " " + strconv.FormatInt(o.phase-o.anchor, 10)
	}
	if o.Name == "" {
		text = fmt.Sprintf("%d bytes of %s", o.Size, text)
	}
	for j, holds := range [...]bool{o.vastBefore, o.vastAfter, o.exposed} {
		if holds {
			text += [...]string{", endless before", ", endless after", ", exposed"}[j]
		}
	}
	patched := make([]bool, o.Size)
	for _, p := range o.patches {
		if at, ok := o.place(p); ok {
			text += ", " + in.describePatch(p, fmt.Sprintf("%s[%d]", name, at))
			for j := range p.size {
				patched[int(at)+j] = true
			}
		}
	}
	data, end := in.content(i), min(o.read.high, o.read.low+shownBytes, int64(o.Size))
	for low := o.read.low; low < end; low++ {
		high := low
		for high < end && !patched[high] {
			high++
		}
		if high > low {
			text, low = text+fmt.Sprintf(", %s[%d..]=% x", name, low, data[low:high]), high
		}
	}
	return name + ": " + text
}

func (in *Input) describePatch(p patch, where string) string {
	t, value := "ptr", "null"
	switch {
	case p.width > 0:
		return fmt.Sprintf("i%d %s=%s", p.width, where, formatInt(ir.NewUint(p.width, p.bits)))
	case p.target >= 0:
		value = "&" + in.describePlace(place{kind: inObject, index: p.target, offset: int64(p.bits)})
	case p.bits != 0:
		value = fmt.Sprintf("%#x", p.bits)
	}
	if 8*p.size != in.layout.PointerBits(0) {
		t += strconv.Itoa(8 * p.size)
	}
	return t + " " + where + "=" + value
}

func calleeName(name string) string {
	if name == "" {
		return indirectCallee
	}
	if strings.HasPrefix(name, "asm ") {
		return name
	}
	return "@" + ir.QuoteName(name)
}

func (id callID) String() string { return calleeName(id.callee) + " #" + strconv.Itoa(id.nth) }

func (in *Input) describePlace(at place) string {
	switch {
	case at.kind == inObject:
		return fmt.Sprintf("%s[%d]", in.ObjectName(at.index), in.Objects[at.index].anchor+at.offset)
	case at.nth != 0:
		return fmt.Sprintf("arg%d of %s[%d]", at.index+1, callID{at.callee, at.nth}, at.offset)
	}
	return fmt.Sprintf("arg%d[%d]", at.index+1, at.offset)
}

func (in *Input) describeAddress(at place) string {
	switch at.kind {
	case absolute:
		return formatInt(ir.NewInt(64, at.offset))
	case pointee:
		return "*" + strconv.FormatInt(at.offset, 10)
	case newBlock:
		return fmt.Sprintf("a new block of %d bytes", at.offset)
	case unsaid:
		return "?"
	}
	return "&" + in.describePlace(at)
}

func (in *Input) describeCalls() (parts []string) {
	for _, a := range in.answers {
		if a.resultType == ir.Void && len(a.writes) == 0 {
			continue
		}
		text := a.callID.String()
		if a.nth == 0 {
			key := join(len(a.key), ", ", func(i int) string { return in.describeAddress(a.key[i]) })
			text = calleeName(a.callee) + "(" + key + ")"
		}
		for _, w := range a.writes {
			text += fmt.Sprintf(" sets %s..]=% x,", strings.TrimSuffix(in.describePlace(w.place), "]"), w.data)
		}
		if text += " returns"; a.callee == "" && a.resultType != ir.Void {
			text += " " + a.resultType.String()
		}
		switch {
		case a.result != nil:
			text += " " + in.spell(a.result, a.resultType, true)
		case a.pointer == place{}:
			text += " null"
		case a.resultType != ir.Void:
			text += " " + in.describeAddress(a.pointer)
		}
		parts = append(parts, text)
	}
	if in.exit.nth != 0 {
		parts = append(parts, in.exit.String()+" does not return")
	}
	for _, callee := range in.vague {
		parts = append(parts, calleeName(callee)+" returns anything")
	}
	return parts
}

// Format spells a value of a run of this input, with pointers named as in the witness.
func (in *Input) Format(value Value, t *ir.Type) string {
	if in == nil || in.layout == nil {
		return handMade
	}
	return in.spell(value, t, false)
}

// spell is exact for a value that is part of the input. One of a run is cut short, and may be a free choice.
func (in *Input) spell(value Value, t *ir.Type, exact bool) string {
	measure, members := sizes{in.layout, in.VScale}, list
	if exact {
		members = join
	}
	if t.IsAggregate() {
		return "{" + members(t.Members(), ", ", func(i int) string {
			return in.spell(value[measure.member(t, i):], t.Member(i), exact)
		}) + "}"
	}
	s := measure.shape(t)
	if s.words == 0 {
		return t.String()
	}
	if t.IsVector() {
		return "<" + members(s.lanes, ", ", func(i int) string { return in.spell(value[i*s.words:], t.Elem, exact) }) + ">"
	}
	switch lane := summary(value[:s.words]); {
	case lane.isPoison():
		return "poison"
	case lane.state&shaky != 0:
		return "possibly poison"
	case lane.state&narrowed != 0:
		return "one of certain values"
	case lane.state&undef != 0 && lane.Free == lowBits(s.bits):
		return "undef"
	case lane.state&based != 0:
		return "the address of a local or heap object"
	case lane.Free == lowBits(s.bits) && lane.state&nonzero == 0:
		return "any value"
	case lane.Free != 0 && lane.state&nonzero == 0 && t.IsInt() && s.words == 1:
		return fmt.Sprintf("%#x with any bits in %#x", lane.Bits&^lane.Free, lane.Free)
	case exact && lane.object >= firstObject:
		at := int(lane.object - firstObject)
		return fmt.Sprintf("&%s[%d]", in.ObjectName(at), int64(lane.Bits-in.Objects[at].Addr))
	case exact && s.pointer && lane.Bits != 0:
		return fmt.Sprintf("%#x", lane.Bits)
	case s.pointer || lane.object >= firstObject:
		return in.formatAddress(lane.Bits)
	case exact && t.IsFloat() && (formats[t] == nil || formats[t].class(lane.Bits)&anyNaN != 0):
		return "bits 0x" + gatherInt(value[:s.words], s.bits).Unsigned().Text(16)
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
