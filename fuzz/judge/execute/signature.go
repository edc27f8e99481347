package execute

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// A function whose arguments and result are integers and pointers is called straight from the driver, with the
// registers and stack that the ABI prescribes. Any other goes through a thunk, which is compiled once for each
// signature: it loads the arguments from a frame in memory, makes the call, and stores the result after them.

// abiAttrs are the attributes of a parameter or result that change how it is passed.
var abiAttrs = []string{"zeroext", "signext", "inreg", "byval", "byref", "sret", "nest", "swiftself", "swiftasync",
	"swifterror", "inalloca", "preallocated", "alignstack"}

// subtargetAttrs are the attributes of a function that its caller must share.
var subtargetAttrs = []string{"target-cpu", "target-features", "vscale_range", "use-soft-float"}

func only(attrs ir.Attrs, names []string) ir.Attrs {
	byValue := attrs.Has("byval")
	return slices.DeleteFunc(slices.Clone(attrs), func(attr ir.Attr) bool {
		return !slices.Contains(names, attr.Name) && (attr.Name != "align" || !byValue)
	})
}

func isDirect(f *ir.Func) bool {
	plain := func(t *ir.Type, attrs ir.Attrs) bool {
		return (t == ir.Ptr || t.IsInt() && t.Bits <= 64) && !slices.ContainsFunc(abiAttrs[2:], attrs.Has)
	}
	for i, param := range f.Params {
		if !plain(param.Type, f.ParamAttrs[i]) {
			return false
		}
	}
	return (f.CallConv == "" || f.CallConv == "ccc") && !f.ValueType.Variadic &&
		(f.Result() == ir.Void || plain(f.Result(), f.RetAttrs))
}

// junk fills the bits of a register that an argument leaves unspecified.
const junk = 0x5ad3_c6b7_9e4d_a596

// widen returns an argument as it stands in one or two registers.
func widen(value ir.Int, attrs ir.Attrs) uint64 {
	switch {
	case attrs.Has("signext"):
		return uint64(value.Int64())
	case attrs.Has("zeroext") || value.Width() == 64:
		return value.Uint64()
	}
	return value.Uint64() | junk<<value.Width()
}

// directWords lays out the arguments of a direct call: the registers, and then the stack.
func directWords(f *ir.Func, m qemu.Machine, args []ir.Int) []uint64 {
	words := make([]uint64, 0, len(args)+1)
	for i, arg := range args {
		word := widen(arg, f.ParamAttrs[i])
		if arg.Width() <= 8*m.WordBytes() {
			words = append(words, word)
			continue
		}
		// A pair is aligned on the stack, and on ARM in registers too.
		if len(words)%2 == 1 && (!m.IsRISCV() || len(words) >= m.ArgumentRegisters()) {
			words = append(words, junk)
		}
		words = append(words, word, word>>32)
	}
	return words
}

// needsThunk also sends through a thunk the wide arguments whose place depends on more than the machine.
func needsThunk(f *ir.Func, m qemu.Machine) bool {
	wide := func(param *ir.Value) bool { return param.Type.Bits > 8*m.WordBytes() }
	odd := func(param *ir.Value) bool { return wide(param) && param.Type.Bits != 64 }
	isAAPCS := strings.Contains(f.Module.Triple, "eabi") && f.Module.Layout.Align(ir.I64) == 8
	return !isDirect(f) || slices.ContainsFunc(f.Params, odd) ||
		slices.ContainsFunc(f.Params, wide) && (!m.IsRISCV() && !isAAPCS || f.Module.Layout.Align(ir.I64) != 8)
}

// slot is where a scalar or a vector stands in a frame. Each lane takes a power of two of whole bytes.
type slot struct {
	path      []int // within its argument or the result
	t         *ir.Type
	offset    int
	laneBytes int
}

func (s slot) lanes(vscale int) int {
	switch {
	case s.t.Scalable:
		return s.t.Len * vscale
	case s.t.IsVector():
		return s.t.Len
	}
	return 1
}

// stored returns the type that the thunk loads and stores.
func (s slot) stored() *ir.Type {
	if !s.t.Scalar().IsInt() {
		return s.t
	}
	return s.t.WithScalar(ir.IntType(8 * s.laneBytes))
}

// frame is the memory through which a thunk gets its arguments and hands back the result.
type frame struct {
	params [][]slot
	result []slot
	size   int
}

const (
	frameAddr    = qemu.BufferEnd - maxFrameSize
	maxFrameSize = 1 << 20
	slotAlign    = 16
	maxSlots     = 256
)

// newFrame reports false for a signature that has no layout here.
func newFrame(f *ir.Func) (*frame, bool) {
	fr, ok, count := new(frame), true, 0
	var place func(t *ir.Type, path []int, slots []slot) []slot
	place = func(t *ir.Type, path []int, slots []slot) []slot {
		if t.IsAggregate() {
			for i := 0; i < t.Members() && ok; i++ {
				slots = place(t.Member(i), append(slices.Clip(path), i), slots)
			}
			return slots
		}
		lane := t.Scalar()
		if count++; count > maxSlots || !lane.IsInt() && !lane.IsFloat() && !lane.IsPointer() {
			ok = false
			return slots
		}
		s := slot{path, t, fr.size, 1 << bits.Len64(f.Module.Layout.StoreSize(lane)-1)}
		fr.size += (s.lanes(qemu.MaxVLen/bitsPerVScale)*s.laneBytes + slotAlign - 1) &^ (slotAlign - 1)
		return append(slots, s)
	}
	for _, param := range f.Params {
		fr.params = append(fr.params, place(param.Type, nil, nil))
	}
	if f.Result() != ir.Void {
		fr.result = place(f.Result(), nil, nil)
	}
	return fr, ok && fr.size <= maxFrameSize
}

// fill returns the frame with the lanes of all the arguments, in order.
func (fr *frame) fill(lanes []ir.Int, vscale int) []byte {
	data := make([]byte, fr.size)
	for _, s := range slices.Concat(fr.params...) {
		for i := range s.lanes(vscale) {
			for k := range s.laneBytes {
				data[s.offset+i*s.laneBytes+k] = byte(lanes[0].LShr(8 * k).Uint64())
			}
			lanes = lanes[1:]
		}
	}
	return data
}

// resultLanes reads the result back.
func (fr *frame) resultLanes(data []byte, layout *ir.Layout, vscale int) []ir.Int {
	var lanes []ir.Int
	for _, s := range fr.result {
		width := int(layout.Bits(s.t.Scalar()))
		for i := range s.lanes(vscale) {
			lane := ir.NewUint(width, 0)
			for _, b := range slices.Backward(data[s.offset+i*s.laneBytes:][:s.laneBytes]) {
				lane = lane.Shl(8).Or(ir.NewUint(width, uint64(b)))
			}
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// thunkKey is equal for functions that can share a thunk.
func thunkKey(f *ir.Func) string {
	key := fmt.Sprint(f.CallConv, f.ValueType, only(f.Attrs, subtargetAttrs), only(f.RetAttrs, abiAttrs))
	for _, attrs := range f.ParamAttrs {
		key += fmt.Sprint(only(attrs, abiAttrs))
	}
	return key
}

// addThunk defines void (ptr callee, ptr frame) for functions like f.
func addThunk(m *ir.Module, f *ir.Func, fr *frame) *ir.Func {
	thunk := m.NewFunc("thunk", ir.FuncType(ir.Void, false, ir.Ptr, ir.Ptr))
	thunk.Attrs = only(f.Attrs, subtargetAttrs).With(ir.Attr{Name: "nounwind"})
	b := ir.At(thunk.NewBlock(""))
	at := func(s slot) *ir.Value { return b.GEP(ir.I8, thunk.Params[1], ir.Const(ir.I32, int64(s.offset))) }
	convert := func(v *ir.Value, to *ir.Type) *ir.Value { return b.Resize(v, to, false) }

	var args []*ir.Value
	for i, slots := range fr.params {
		arg := ir.PoisonOf(f.Params[i].Type)
		for _, s := range slots {
			member := convert(b.Load(s.stored(), at(s), slotAlign), s.t)
			if s.path == nil {
				arg = member
				continue
			}
			arg = b.Emit(ir.InsertValue, arg.Type, arg, member)
			arg.Extra = &ir.Extra{Indices: s.path}
		}
		args = append(args, arg)
	}
	call := b.Emit(ir.Call, f.Result(), append(args, thunk.Params[0])...)
	call.Elem, call.Extra = f.ValueType, &ir.Extra{CallConv: f.CallConv, RetAttrs: only(f.RetAttrs, abiAttrs)}
	for i, attrs := range f.ParamAttrs {
		call.SetArgAttrs(i, only(attrs, abiAttrs))
	}
	for _, s := range fr.result {
		member := call
		if s.path != nil {
			member = b.ExtractValue(call, s.path...)
		}
		b.Store(convert(member, s.stored()), at(s), slotAlign)
	}
	b.Ret()
	return thunk
}
