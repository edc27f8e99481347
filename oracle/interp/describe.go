package interp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Describe tells of a run of f, a line for each thing: its effects, what it printed, the memory that it changed, and
// how it ended.
func (r *Run) Describe(f *ir.Func) (lines []string) {
	for i := 0; i < len(r.actions) && !r.Input.IsProcess(); i++ {
		lines = append(lines, fmt.Sprintf("effect %d: %s", i+1, r.describeAction(i)))
	}
	for line := range strings.Lines(r.Output()) {
		lines = append(lines, fmt.Sprintf("prints %q", line))
	}
	byName := func(a, b *object) int { return cmp.Compare(r.Input.ObjectName(a.input), r.Input.ObjectName(b.input)) }
	for _, o := range slices.SortedFunc(slices.Values(r.inputs), byName) {
		for _, part := range append([]*object{o}, slices.SortedFunc(maps.Values(o.pages), byAddress)...) {
			for at := int(part.changed.low); at < int(part.changed.high) && !o.unobserved; at += excerptBytes {
				lines = append(lines, fmt.Sprintf("%s[%d..] holds %s", r.Input.ObjectName(o.input),
					int64(part.addr-o.addr)+int64(at), part.excerpt(at, int(part.changed.high))))
			}
		}
	}
	if r.Steered {
		lines = append(lines, "a free choice decided what followed"+where(r.SteeredAt))
	}
	return append(lines, r.ending(f))
}

func byAddress(a, b *object) int { return cmp.Compare(a.addr, b.addr) }

func (r *Run) ending(f *ir.Func) string {
	switch {
	case r.Exit != "":
		return "the program " + r.Exit
	case r.Outcome == Returned && f.Result() == ir.Void:
		return "returns"
	case r.Outcome == Returned:
		return "returns " + r.Input.Format(r.Result, f.Result())
	case r.Outcome == Undefined:
		return "undefined behaviour: " + r.Reason + where(r.At)
	case r.Outcome == Unsupported:
		return "not modelled: " + r.Reason + where(r.At)
	}
	return r.Reason + where(r.At)
}

func where(v *ir.Value) string {
	if v == nil || v.Block == nil {
		return ""
	}
	return ", at: " + strings.TrimSpace(v.String())
}
