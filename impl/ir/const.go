package ir

import "math"

// IntConst returns the scalar constant with the given bits.
func IntConst(value Int) *Value {
	return &Value{Op: ConstInt, Type: IntType(value.Width()), Int: value}
}

// Const returns n as an integer constant of type t, in every lane if t is a vector.
func Const(t *Type, n int64) *Value { return SplatOf(t, IntConst(NewInt(t.Scalar().Bits, n))) }

// Bool returns true or false.
func Bool(b bool) *Value {
	if b {
		return Const(I1, 1)
	}
	return Const(I1, 0)
}

// FloatConst returns x as a float or double constant, in every lane if t is a vector.
func FloatConst(t *Type, x float64) *Value {
	switch t.Scalar() {
	case Float:
		return SplatOf(t, FloatBits(Float, NewUint(32, uint64(math.Float32bits(float32(x))))))
	case Double:
		return SplatOf(t, FloatBits(Double, NewUint(64, math.Float64bits(x))))
	}
	panic("ir: FloatConst needs float or double, not " + t.String())
}

// FloatBits returns the scalar floating-point constant with the given bit pattern.
func FloatBits(t *Type, pattern Int) *Value { return &Value{Op: ConstFloat, Type: t, Int: pattern} }

// ZeroOf returns the constant of type t with no bit set.
func ZeroOf(t *Type) *Value {
	switch t.Kind {
	case IntKind:
		return Const(t, 0)
	case FloatKind:
		return FloatBits(t, NewUint(t.Bits, 0))
	case PointerKind:
		return &Value{Op: Null, Type: t}
	}
	return &Value{Op: Zero, Type: t}
}

// UndefOf returns undef.
func UndefOf(t *Type) *Value { return &Value{Op: Undef, Type: t} }

// PoisonOf returns poison.
func PoisonOf(t *Type) *Value { return &Value{Op: Poison, Type: t} }

// SplatOf returns the constant of type t with lane everywhere: lane itself if t is no vector.
func SplatOf(t *Type, lane *Value) *Value {
	if !t.IsVector() {
		return lane
	}
	return &Value{Op: Splat, Type: t, Args: []*Value{lane}}
}

// AggregateOf returns a constant struct, array or fixed vector.
func AggregateOf(t *Type, members ...*Value) *Value {
	return &Value{Op: Aggregate, Type: t, Args: members}
}

// BlockAddressOf returns the address of a block.
func BlockAddressOf(b *Block) *Value {
	b.AddressTaken = true
	return &Value{Op: BlockAddress, Type: Ptr, Blocks: []*Block{b}}
}

// Member returns lane, element or field i of a constant, whichever way it is spelt, or nil if that is not known.
func (v *Value) Member(i int) *Value {
	switch v.Op {
	case Aggregate:
		return v.Args[i]
	case Splat:
		return v.Args[0]
	case Bytes:
		return Const(I8, int64(v.Extra.Text[i]))
	case Zero:
		return ZeroOf(v.Type.Member(i))
	case Undef, Poison:
		return &Value{Op: v.Op, Type: v.Type.Member(i)}
	}
	return nil
}

// SplatInt returns the value of an integer constant, or of a vector constant whose lanes are one integer.
func (v *Value) SplatInt() (Int, bool) {
	if v.Op == ConstInt {
		return v.Int, true
	}
	if v.tracked || !v.Type.IsVector() {
		return Int{}, false
	}
	first := v.Member(0)
	if first == nil || first.Op != ConstInt {
		return Int{}, false
	}
	for _, lane := range v.Args {
		if !Same(lane, first) {
			return Int{}, false
		}
	}
	return first.Int, true
}

// Same reports whether a and b are one value. Constants are not interned, so == is not enough for them.
func Same(a, b *Value) bool {
	if a == b {
		return true
	}
	if a == nil || b == nil || a.tracked || b.tracked || a.Type != b.Type {
		return false
	}
	if a.Op != b.Op {
		return sameMembers(a, b)
	}
	switch a.Op {
	case ConstInt, ConstFloat:
		return a.Int.Eq(b.Int)
	case GlobalRef:
		return a.Global == b.Global
	case BlockAddress:
		return a.Blocks[0] == b.Blocks[0]
	case Bytes:
		return a.Extra.Text == b.Extra.Text
	}
	if a.Flags != b.Flags || a.Pred != b.Pred || a.Elem != b.Elem || a.Extra != b.Extra || len(a.Args) != len(b.Args) {
		return false
	}
	for i := range a.Args {
		if !Same(a.Args[i], b.Args[i]) {
			return false
		}
	}
	return true
}

// sameMembers compares two spellings of a vector or aggregate, such as a splat and a list of lanes.
func sameMembers(a, b *Value) bool {
	if !a.Type.IsVector() && !a.Type.IsAggregate() {
		return false
	}
	for i := range a.Type.Members() {
		if member := a.Member(i); member == nil || !Same(member, b.Member(i)) {
			return false
		}
	}
	return true
}
