package ir

import (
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
		if at := droppedOperand(f); at >= 0 && f.IsDeclaration() {
			old[f] = f.ValueType
			f.RemoveParam(at)
		}
	}
	for _, call := range p.intrinsicCalls {
		f := call.Callee()
		if call.Block == nil || old[f] != call.Elem || len(call.CallArgs()) != len(call.Elem.Fields) {
			continue
		}
		at := operandToDrop(f.intrinsic)
		operand := call.Args[at]
		if at > 0 {
			if operand.Op != ConstInt || !operand.Int.IsZero() && !isAlignment(operand.Int.Uint64()) {
				p.failAt(call.Line, "the alignment of @%s must be a constant power of two", f.Name)
			}
			align := operand.Int.Uint64()
			if align == 0 { // a gather or scatter with the alignment of its lanes
				align = p.module.Layout.Align(call.Elem.Fields[(at+2)%4].Scalar())
			}
			attr := Attr{Name: "align", Value: strconv.FormatUint(align, 10)}
			call.SetArgAttrs(at-1, call.ArgAttrs(at-1).With(attr))
		}
		call.RemoveArg(at)
		if at < len(call.Extra.ArgAttrs) {
			call.Extra.ArgAttrs = slices.Delete(call.Extra.ArgAttrs, at, at+1)
		}
		if call.Elem = f.ValueType; at == 0 {
			upgradeLifetime(call)
		}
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
