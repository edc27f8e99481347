package engine

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// An engine's answers depend on the values that it has read, on their operands, and on the outcomes of a few
// questions that look sideways: at a value's users, at the instructions that follow it, at a loop's body. Those
// questions go through probe, so that they can be repeated after an edit.

func probe[T comparable](e *Engine, ask func() T) T {
	return probeBy(e, func(a, b T) bool { return a == b }, ask)
}

func probeBy[T any](e *Engine, same func(a, b T) bool, ask func() T) T {
	answer := ask()
	if e.Editable {
		e.probes = append(e.probes, func() bool { return same(ask(), answer) })
	}
	return answer
}

// note records that an instruction was read.
func (e *Engine) note(v *ir.Value) {
	if e.Editable {
		e.state(v)
	}
}

// Read reports whether the engine has looked at v.
func (e *Engine) Read(v *ir.Value) bool {
	return e.values[v] != nil || e.discarded != nil && e.discarded.Read(v)
}

// StillHolds reports whether the answers stand after edits that changed no edge, no value that was read, and
// nothing that such a value is computed from.
func (e *Engine) StillHolds() bool {
	for _, same := range e.probes {
		if !same() {
			return false
		}
	}
	return e.discarded == nil || e.discarded.StillHolds()
}
