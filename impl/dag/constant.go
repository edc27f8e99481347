package dag

import (
	"encoding/binary"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// ConstantBytes returns the first bytes of the constant variable that a pointer names, or nil if they are not all
// numbers. A copy of them can store constants.
func (b *Builder) ConstantBytes(pointer *ir.Value, size int) []byte {
	if pointer.Op != ir.GlobalRef || !pointer.Global.Constant || pointer.Global.Init == nil {
		return nil
	}
	bytes, init := make([]byte, size), pointer.Global.Init
	if b.Layout.StoreSize(init.Type) < uint64(size) || !b.layOut(bytes, init) {
		return nil
	}
	return bytes
}

// layOut writes as much of a constant as fits the zeroed bytes, and reports whether it could.
func (b *Builder) layOut(bytes []byte, v *ir.Value) bool {
	switch t := v.Type; {
	case v.Op == ir.Zero || v.Op == ir.Null:
	case (v.Op == ir.ConstInt || v.Op == ir.ConstFloat) && t.Bits <= 64:
		copy(bytes, binary.LittleEndian.AppendUint64(nil, v.Int.Uint64())[:b.Layout.StoreSize(t)])
	case t.IsAggregate():
		for i := range t.Members() {
			offset := uint64(i) * b.Layout.AllocSize(t.Member(i))
			if t.Kind == ir.StructKind {
				offset = b.Layout.FieldOffset(t, i)
			}
			if offset >= uint64(len(bytes)) {
				break
			}
			if member := v.Member(i); member == nil || !b.layOut(bytes[offset:], member) {
				return false
			}
		}
	default:
		return false
	}
	return true
}

// LittleEndian returns the number that up to eight bytes make.
func LittleEndian(bytes []byte) uint64 {
	var word [8]byte
	copy(word[:], bytes)
	return binary.LittleEndian.Uint64(word[:])
}
