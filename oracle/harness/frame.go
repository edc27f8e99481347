package harness

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Scalar is one lane or member of a value, with the bits that every execution must agree on.
type Scalar struct{ Bits, Defined ir.Int }

// Allows reports whether bits are a correct value for it.
func (s Scalar) Allows(bits ir.Int) bool { return s.Bits.Xor(bits).And(s.Defined).IsZero() }

// TakeScalar takes the first scalar off one of the interpreter's values.
func TakeScalar(value *interp.Value, width int) Scalar {
	s := Scalar{ir.NewUint(width, 0), ir.NewUint(width, 0)}
	for at := 0; at < width; at, *value = at+64, (*value)[1:] {
		s.Bits = s.Bits.Or(ir.NewUint(width, (*value)[0].Bits).Shl(at))
		s.Defined = s.Defined.Or(ir.NewUint(width, (*value)[0].Defined(64)).Shl(at))
	}
	return s
}

// scalarsOf splits one of the interpreter's values.
func (p *Program) scalarsOf(value interp.Value, t *ir.Type, vscale int) []Scalar {
	var scalars []Scalar
	var split func(t *ir.Type)
	split = func(t *ir.Type) {
		if t.IsVector() || t.IsAggregate() {
			for i := range Members(t, vscale) {
				split(t.Member(i))
			}
			return
		}
		scalars = append(scalars, TakeScalar(&value, int(p.layout.Bits(t))))
	}
	if t != ir.Void {
		split(t)
	}
	return scalars
}

// Members counts the lanes or fields of a type, of which a scalar has one.
func Members(t *ir.Type, vscale int) int {
	switch {
	case t.Scalable:
		return t.Len * vscale
	case t.IsVector() || t.IsAggregate():
		return t.Members()
	}
	return 1
}

// slot is where a scalar or a vector stands in a frame. Each lane takes a power of two of whole bytes.
type slot struct {
	path      []int // within its argument or the result
	t         *ir.Type
	attrs     ir.Attrs // of a whole argument or result
	offset    int
	laneBytes int
}

// stored returns the type that is loaded and stored.
func (s slot) stored() *ir.Type {
	if !s.t.Scalar().IsInt() {
		return s.t
	}
	return s.t.WithScalar(ir.IntType(8 * s.laneBytes))
}

// frame is the memory that holds the arguments of a call, and then its result. A thunk loads the arguments from it and
// stores the result, and a stub does the opposite.
type frame struct {
	params         [][]slot
	result         []slot
	resultAt, size int
	bigEndian      bool
}

const (
	maxFrameSize = 1 << 20
	maxSlots     = 256
	maxVScale    = 16
	slotAlign    = 16
)

// newFrame returns nil for a signature that has no layout here.
func (p *Program) newFrame(f *ir.Func) *frame {
	fr, ok, count := &frame{bigEndian: p.Machine.BigEndian}, true, 0
	var place func(t *ir.Type, attrs ir.Attrs, path []int, slots []slot) []slot
	place = func(t *ir.Type, attrs ir.Attrs, path []int, slots []slot) []slot {
		if t.IsAggregate() {
			for i := 0; i < t.Members() && ok; i++ {
				slots = place(t.Member(i), nil, append(slices.Clip(path), i), slots)
			}
			return slots
		}
		lane := t.Scalar()
		if count++; count > maxSlots || !lane.IsInt() && !lane.IsFloat() && !lane.IsPointer() ||
			t.IsVector() && lane == ir.X86FP80 {
			ok = false
			return slots
		}
		s := slot{path, t, nil, fr.size, 1 << bits.Len64(p.layout.StoreSize(lane)-1)}
		if t.IsInt() && (attrs.Has("signext") || attrs.Has("zeroext")) {
			s.attrs, s.laneBytes = attrs, max(s.laneBytes, 4) // so that a missing extension shows
		}
		fr.size += (Members(t, maxVScale)*s.laneBytes + slotAlign - 1) &^ (slotAlign - 1)
		return append(slots, s)
	}
	for i, param := range f.Params {
		fr.params = append(fr.params, place(param.Type, f.ParamAttrs[i], nil, nil))
	}
	if fr.resultAt = fr.size; f.Result() != ir.Void {
		fr.result = place(f.Result(), f.RetAttrs, nil, nil)
	}
	if !ok || fr.size > maxFrameSize {
		return nil
	}
	return fr
}

// lanes calls visit with the bytes of each lane of the slots, in order.
func lanes(slots []slot, vscale int, visit func(s slot, from, to int)) {
	for _, s := range slots {
		for i := range Members(s.t, vscale) {
			visit(s, s.offset+i*s.laneBytes, s.offset+(i+1)*s.laneBytes)
		}
	}
}

// put writes scalars to their slots, and their defined bits to mask unless that is nil.
func (fr *frame) put(data, mask []byte, slots []slot, scalars []Scalar, vscale int) {
	lanes(slots, vscale, func(s slot, from, to int) {
		scalar := extend(scalars[0], s.attrs, 8*s.laneBytes)
		if fr.encode(data[from:to], scalar.Bits); mask != nil {
			fr.encode(mask[from:to], scalar.Defined)
		}
		scalars = scalars[1:]
	})
}

func (fr *frame) encode(out []byte, value ir.Int) {
	for at := 0; at < value.Width(); at += 8 {
		out[at/8] = byte(value.LShr(at).Uint64())
	}
	if fr.bigEndian {
		slices.Reverse(out)
	}
}

// compare reads the slots back, and returns the first lane that is not as wanted.
func (fr *frame) compare(data []byte, slots []slot, want []Scalar, vscale int) (wrong *WrongLane) {
	index := 0
	lanes(slots, vscale, func(s slot, from, to int) {
		expected := extend(want[index], s.attrs, 8*s.laneBytes)
		width := expected.Bits.Width()
		got := ir.NewUint(width, 0)
		for at := 0; at < width; at += 8 {
			b := data[from+at/8]
			if fr.bigEndian {
				b = data[to-1-at/8]
			}
			got = got.Or(ir.NewUint(width, uint64(b)).Shl(at))
		}
		if wrong == nil && !expected.Allows(got) {
			wrong = &WrongLane{index, len(want), expected, got}
		}
		index++
	})
	return wrong
}

// WrongLane is a scalar of a value that is not what the interpreter has.
type WrongLane struct {
	Index, Of int
	Want      Scalar
	Got       ir.Int
}
