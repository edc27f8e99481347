package mve

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// access is a call of llvm.masked.gather or llvm.masked.scatter on a fixed vector:
//
//	gather(pointers, mask, pass-through)
//	scatter(value, pointers, mask)
//
// Operands are read when they are needed, since rewriting one access can replace those of another.
type access struct {
	call     *ir.Value
	isGather bool
}

func asAccess(v *ir.Value) (access, bool) {
	name := v.Intrinsic()
	if v.Op != ir.Call || name != "masked.gather" && name != "masked.scatter" {
		return access{}, false
	}
	a := access{v, name == "masked.gather"}
	return a, len(v.CallArgs()) == 3 && a.data().IsVector() && !a.data().Scalable
}

// isGatherOrScatter also accepts the intrinsics that accesses are lowered to.
func isGatherOrScatter(v *ir.Value) bool {
	name := v.Intrinsic()
	return name == "masked.gather" || name == "masked.scatter" ||
		strings.HasPrefix(name, "arm.mve.vldr.gather.") || strings.HasPrefix(name, "arm.mve.vstr.scatter.")
}

// data returns the type that is in memory.
func (a access) data() *ir.Type {
	if a.isGather {
		return a.call.Type
	}
	return a.stored().Type
}

func (a access) pointersAt() int {
	if a.isGather {
		return 0
	}
	return 1
}

func (a access) stored() *ir.Value   { return a.call.Args[0] }
func (a access) pointers() *ir.Value { return a.call.Args[a.pointersAt()] }
func (a access) mask() *ir.Value     { return a.call.Args[a.pointersAt()+1] }
func (a access) passThru() *ir.Value { return a.call.Args[2] }

// alignment returns the bytes to which each lane is aligned.
func (a access) alignment() int {
	bytes, _ := strconv.Atoi(a.call.ArgAttrs(a.pointersAt()).Value("align"))
	return max(bytes, 1)
}

// isLegal reports whether some instruction has the access's lanes, and needs no more than its alignment.
func (a access) isLegal() bool {
	lanes, bits := a.data().Len, a.data().Elem.Bits
	return (lanes == 4 || lanes == 8 || lanes == 16) && (bits == 8 || bits == 16 || bits == 32) &&
		lanes*bits <= registerBits && a.alignment() >= bits/8
}

// isWords reports whether the access has four lanes of 32 bits, as the forms with a vector of addresses need.
func (a access) isWords() bool { return a.data().Len == 4 && a.data().Elem.Bits == 32 }

// primitiveBits is the size of a number or a vector of numbers, and 0 for anything else, pointers included.
func primitiveBits(t *ir.Type) int {
	if t.IsVector() {
		return t.Len * t.Elem.Bits
	}
	return t.Bits
}

// registerOf returns the integer vector with t's lanes that fills a register.
func registerOf(t *ir.Type) *ir.Type { return t.WithScalar(ir.IntType(registerBits / t.Len)) }
