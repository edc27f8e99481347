package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// upgradeMemoryAttrs folds the function attributes of LLVM 15 and earlier into memory(...).
func upgradeMemoryAttrs(attrs Attrs) Attrs {
	read, write, found := true, true, false
	places := []string{""}
	attrs = slices.DeleteFunc(attrs, func(attr Attr) bool {
		switch {
		case attr.Quoted:
			return false
		case attr.Name == "readnone":
			read, write = false, false
		case attr.Name == "readonly":
			write = false
		case attr.Name == "writeonly":
			read = false
		case attr.Name == "argmemonly":
			places = []string{"argmem: "}
		case attr.Name == "inaccessiblememonly":
			places = []string{"inaccessiblemem: "}
		case attr.Name == "inaccessiblemem_or_argmemonly":
			places = []string{"argmem: ", "inaccessiblemem: "}
		default:
			return false
		}
		found = true
		return true
	})
	if !found {
		return attrs
	}
	access := ""
	if read {
		access = "read"
	}
	if write {
		access += "write"
	}
	if access == "" {
		return attrs.With(Attr{Name: "memory", Value: "none"})
	}
	return attrs.With(Attr{Name: "memory", Value: strings.Join(places, access+", ") + access})
}

// upgradeSplat recognises the constant expression with which LLVM 17 and earlier spell a scalable splat.
func upgradeSplat(v *Value) *Value {
	if v.Op != ShuffleVector || v.Args[0].Op != InsertElement {
		return v
	}
	lane, index := v.Args[0].Args[1], v.Args[0].Args[2]
	if index.Op != ConstInt || !index.Int.IsZero() || lane.Type != v.Type.Elem ||
		slices.ContainsFunc(v.Extra.Indices, func(i int) bool { return i != 0 }) {
		return v
	}
	return SplatOf(v.Type, lane)
}

// upgradeIntrinsics gives calls the signatures of LLVM 22.
func (p *parser) upgradeIntrinsics() {
	old := map[*Func]*Type{}
	for _, f := range p.module.Funcs {
		if name := upgradedName(f.intrinsic); name != f.intrinsic {
			f.Rename("llvm." + name + strings.TrimPrefix(f.Name, "llvm."+f.intrinsic))
		}
		if !f.IsDeclaration() {
			continue
		}
		signature := f.ValueType
		if at := droppedOperand(f); at >= 0 {
			f.RemoveParam(at)
		} else if isOldMemoryCall(f) {
			f.RemoveParam(3)
		}
		for len(f.Params) > 0 && len(f.Params) < paddedLength(f.intrinsic) {
			f.AddParam("", I1)
		}
		if f.ValueType != signature {
			old[f] = signature
		}
	}
	for _, call := range p.intrinsicCalls {
		if f := call.Callee(); call.Block != nil && old[f] == call.Elem && len(call.Args) == len(call.Elem.Fields)+1 {
			p.upgradeCall(call, f)
		}
	}
}

// isOldMemoryCall reports whether f is a memcpy, memmove or memset with an alignment operand, as old tests have it.
func isOldMemoryCall(f *Func) bool {
	return (f.intrinsic == "memcpy" || f.intrinsic == "memmove" || f.intrinsic == "memset") && len(f.Params) == 5
}

// paddedLength returns the number of parameters of an intrinsic whose last ones old texts leave out, as false.
func paddedLength(intrinsic string) int {
	switch intrinsic {
	case "ctlz", "cttz":
		return 2
	case "objectsize":
		return 4
	}
	return 0
}

func (p *parser) upgradeCall(call *Value, f *Func) {
	switch at := operandToDrop(f.intrinsic); {
	case paddedLength(f.intrinsic) > 0:
		for len(call.Args) <= len(f.Params) {
			call.SetArg(len(call.Args)-1, Bool(false))
			call.AddArg(f.Ref)
		}
	case at == 0:
		dropArgument(call, at)
		upgradeLifetime(call)
	case at > 0: // 0 gives a gather or scatter the alignment of its lanes
		p.moveAlignment(call, at, p.module.Layout.Align(call.Elem.Fields[(at+2)%4].Scalar()), at-1)
	case f.intrinsic == "memset":
		p.moveAlignment(call, 3, 1, 0)
	default:
		p.moveAlignment(call, 3, 1, 0, 1)
	}
	call.Elem = f.ValueType
}

// moveAlignment turns an operand into an attribute of the pointers.
func (p *parser) moveAlignment(call *Value, at int, forZero uint64, pointers ...int) {
	operand := call.Args[at]
	if operand.Op != ConstInt || !operand.Int.IsZero() && !isAlignment(operand.Int.Uint64()) {
		p.failAt(call.Line, "the alignment of @%s must be a constant power of two", call.Callee().Name)
	}
	attr := Attr{Name: "align", Value: strconv.FormatUint(cmp.Or(operand.Int.Uint64(), forZero), 10)}
	for _, i := range pointers {
		call.SetArgAttrs(i, call.ArgAttrs(i).With(attr))
	}
	dropArgument(call, at)
}

func dropArgument(call *Value, at int) {
	if call.RemoveArg(at); at < len(call.Extra.ArgAttrs) {
		call.Extra.ArgAttrs = slices.Delete(call.Extra.ArgAttrs, at, at+1)
	}
}

// upgradeLifetime points a marker at its alloca, and drops one that has none, as LLVM 22 does.
func upgradeLifetime(call *Value) {
	pointer := call.Args[0]
	for range MaxNesting {
		if pointer.Op != BitCast && (pointer.Op != GEP || slices.ContainsFunc(pointer.Args[1:], isNotZero)) {
			break
		}
		pointer = pointer.Args[0]
	}
	if pointer.Op == Alloca && pointer.Type == call.Args[0].Type {
		call.SetArg(0, pointer)
	} else if call.Op == Call && call.Type == Void {
		call.Erase()
	}
}

func isNotZero(v *Value) bool { return v.Op != ConstInt || !v.Int.IsZero() }

// upgradedName returns today's name for an intrinsic that was once experimental.
func upgradedName(intrinsic string) string {
	switch name := strings.TrimPrefix(intrinsic, "experimental."); name {
	case "stepvector", "vector.insert", "vector.extract", "vector.reverse", "vector.splice", "vector.interleave2",
		"vector.deinterleave2":
		return name
	}
	return intrinsic
}

// operandToDrop returns where releases before 22 have a size or alignment operand, or -1.
func operandToDrop(intrinsic string) int {
	switch intrinsic {
	case "lifetime.start", "lifetime.end":
		return 0
	case "masked.load", "masked.gather":
		return 1
	case "masked.store", "masked.scatter":
		return 2
	}
	return -1
}

// droppedOperand is operandToDrop for a function that is declared with the older signature.
func droppedOperand(f *Func) int {
	at := operandToDrop(f.intrinsic)
	if at == 0 && len(f.Params) == 2 || at > 0 && len(f.Params) == 4 {
		return at
	}
	return -1
}
