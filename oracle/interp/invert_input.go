package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// These are where the inverter ends: each sets a part of the input, and reports whether that changed it.

func (w *inverter) setArgument(v *ir.Value, i int, x uint64) bool {
	s := w.shape(v)
	if v.Type.IsAggregate() || s.words == 0 {
		return false
	}
	words := w.input.Args[v.Index][i*s.words:][:s.words]
	switch old := words[0]; {
	case old.state == 0 && old.Bits == x:
		return false
	case s.pointer && x == 0:
		words[0] = Lane{}
	case s.pointer || old.object >= firstObject:
		at := w.input.placeOf(x)
		if at.kind != inObject || !w.input.Objects[at.index].isShared(v.Type.Scalar().Space) &&
			old.object != firstObject+objectID(at.index) {
			return false
		}
		words[0] = Lane{Bits: x, object: firstObject + objectID(at.index)}
	case s.words > 1 && w.oneIn(2):
		scatterInt(words, ir.NewInt(s.bits, int64(x)))
	default:
		clear(words)
		words[0].Bits = x
	}
	return true
}

func (w *inverter) setLoaded(v *ir.Value, i int, x uint64) bool {
	m, s, p := w.machine, w.shape(v), w.lane(v.Args[0], 0)
	if v.Flags&ir.Volatile != 0 && len(w.input.volatile) > 0 && hiddenValue(v) == nil {
		w.input.volatile[w.below(len(w.input.volatile))] = uint64(signExtend(x, max(w.width(v), 2)))
		return true
	}
	if !p.exact() || int(p.object) >= len(m.objects) {
		return false
	}
	o := m.objectOf(p)
	if o.written {
		for store := range m.top.function.Instrs() {
			if store.Op == ir.Store && store.Args[0].Type == v.Type && w.bits(store.Args[1], 0) == p.Bits &&
				w.entry(store.Block) != nil && (o.input < 0 || w.oneIn(2)) && w.want(store.Args[0], i, x) {
				return true
			}
		}
	}
	if o.input < 0 || o.input >= len(w.input.Objects) || o.constant || s.pointer || s.words != 1 || s.bits == 0 ||
		s.lanes > 1 && s.bits%8 != 0 {
		return false
	}
	given := &w.input.Objects[o.input]
	if given.pattern == initializer &&
		(o.global == nil || isLocal(o.global) || given.Size > maxBuffer || w.input.constructed) {
		return false
	}
	fresh := patch{at: int64(p.Bits-given.anchorAddr()) + int64(i)*int64(s.laneBytes()), size: int(s.laneBytes()),
		bits: x, target: -1, width: s.bits}
	if w.oneIn(3) && o.read.high-o.read.low > int64(s.bytes()) { // an earlier turn of a loop
		fresh.at -= int64(w.below(int(o.read.high-o.read.low)/fresh.size) * fresh.size)
	}
	if _, inside := given.place(fresh); !inside || len(given.patches) > 2*maxPatches {
		return false
	}
	if given.pattern == initializer {
		given.pattern = zeros
	}
	given.patches = append(slices.DeleteFunc(given.patches, func(old patch) bool {
		return old.at < fresh.at+int64(fresh.size) && fresh.at < old.at+int64(old.size)
	}), fresh)
	return true
}

func (w *inverter) setAnswer(v *ir.Value, i int, x uint64) bool {
	name, s := "", w.shape(v)
	if callee := v.Callee(); callee != nil {
		name = callee.Name
	}
	for at := range slices.Backward(w.input.answers) {
		a := &w.input.answers[at]
		if a.callee != name || a.resultType != v.Type {
			continue
		}
		if s.pointer && x == 0 && a.result == nil {
			a.pointer = place{}
			return true
		}
		if s.bits > 0 && a.result != nil && a.result[i*s.words].Bits == w.bits(v, i) {
			a.result = slices.Clone(a.result)
			clear(a.result[i*s.words:][:s.words])
			a.result[i*s.words].Bits = x
			return true
		}
	}
	return false
}
