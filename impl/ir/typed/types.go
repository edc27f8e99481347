package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var plainTypes = map[*ir.Type]types.Type{
	ir.Void: types.Void, ir.Label: types.Label, ir.MetadataType: types.Metadata, ir.Token: types.Token,
	ir.Half: types.Half, ir.Float: types.Float, ir.Double: types.Double, ir.X86FP80: types.X86_FP80,
	ir.FP128: types.FP128, ir.PPCFP128: types.PPC_FP128, ir.BFloat: bfloat{types.Half},
}

// bfloat is the one type of LLVM 13 that llir lacks.
type bfloat struct{ *types.FloatType }

func (bfloat) String() string              { return "bfloat" }
func (bfloat) LLString() string            { return "bfloat" }
func (bfloat) Equal(other types.Type) bool { return other.String() == "bfloat" }

// typ converts a type with i8 as every pointee. Pointers have that type in memory, aggregates and signatures.
func (w *writer) typ(t *ir.Type) types.Type {
	converted := w.types[t]
	if converted == nil {
		converted = w.newType(t)
		w.types[t] = converted
	}
	return converted
}

func (w *writer) newType(t *ir.Type) types.Type {
	switch t.Kind {
	case ir.IntKind:
		return types.NewInt(uint64(t.Bits))
	case ir.PointerKind:
		return pointerTo(types.I8, t)
	case ir.VectorKind:
		return shaped(w.typ(t.Elem), t)
	case ir.ArrayKind:
		return types.NewArray(uint64(t.Len), w.typ(t.Elem))
	case ir.FuncKind:
		return w.funcType(t, func(int) ir.Attrs { return nil })
	case ir.TargetKind:
		w.cannot("the type " + t.String())
	case ir.StructKind:
		converted := &types.StructType{Packed: t.Packed, Opaque: t.Opaque}
		for _, field := range t.Fields {
			converted.Fields = append(converted.Fields, w.typ(field))
		}
		if t.Name != "" {
			name := t.Name
			for n := len(w.structNames); w.structNames[name]; n++ {
				name = t.Name + "." + strconv.Itoa(n)
			}
			w.structNames[name] = true
			w.out.NewTypeDef(name, converted)
		}
		return converted
	}
	return plainTypes[t]
}

// shaped returns lane, or a vector of it if shape is one.
func shaped(lane types.Type, shape *ir.Type) types.Type {
	if !shape.IsVector() {
		return lane
	}
	return &types.VectorType{Len: uint64(shape.Len), Scalable: shape.Scalable, ElemType: lane}
}

// pointerTo gives a pointee to an opaque pointer, or to each in a vector.
func pointerTo(pointee types.Type, opaque *ir.Type) types.Type {
	return shaped(&types.PointerType{ElemType: pointee, AddrSpace: types.AddrSpace(opaque.Scalar().Space)}, opaque)
}

func laneOf(t types.Type) types.Type {
	if vector, ok := t.(*types.VectorType); ok {
		return vector.ElemType
	}
	return t
}

func pointeeOf(t types.Type) types.Type { return laneOf(t).(*types.PointerType).ElemType }

// same compares spellings, since llir's Equal overlooks whether a vector is scalable.
func same(a, b types.Type) bool { return a == b || a.String() == b.String() }

// funcType converts a signature. A parameter with byval or the like must point to that attribute's type.
func (w *writer) funcType(t *ir.Type, attrs func(param int) ir.Attrs) *types.FuncType {
	converted := &types.FuncType{RetType: w.typ(t.Elem), Variadic: t.Variadic}
	for i, param := range t.Fields {
		converted.Params = append(converted.Params, w.paramType(param, attrs(i)))
	}
	return converted
}

func (w *writer) paramType(t *ir.Type, attrs ir.Attrs) types.Type {
	for _, attr := range attrs {
		if attr.Type != nil {
			return pointerTo(w.typ(attr.Type), t)
		}
		if attr.Name == "swifterror" {
			return pointerTo(types.I8Ptr, t)
		}
	}
	return w.typ(t)
}

func (w *writer) signature(f *ir.Func) *types.FuncType {
	signature := w.signatures[f]
	if signature != nil {
		return signature
	}
	signature = w.funcType(f.ValueType, func(i int) ir.Attrs { return f.ParamAttrs[i] })
	if at, pointee := accessedType(f); pointee != nil {
		signature.Params[at] = pointerTo(w.typ(pointee), f.Params[at].Type)
	}
	for i, param := range f.Params {
		if used := usedAs(param); used != nil && signature.Params[i] == w.typ(param.Type) {
			signature.Params[i] = pointerTo(w.typ(used), param.Type)
		}
	}
	w.signatures[f] = signature
	return signature
}

// wantedPointee returns the type that a use indexes or accesses through its operand, or nil.
func wantedPointee(use ir.Use) *ir.Type {
	switch user := use.User; {
	case user.Op == ir.GEP && use.Index == 0:
		return user.Elem
	case user.Op == ir.Load:
		return user.Type
	case user.Op == ir.Store && use.Index == 1:
		return user.Args[0].Type
	}
	return nil
}

// usedAs returns the pointee that the first such use of a pointer wants, or nil.
func usedAs(pointer *ir.Value) *ir.Type {
	for _, use := range pointer.Uses() {
		if wanted := wantedPointee(use); wanted != nil {
			return wanted
		}
	}
	return nil
}

// isPlainBuffer reports whether an alloca is one array that is used only through its element type. It is then written
// as so many elements, and needs no cast.
func isPlainBuffer(alloca *ir.Value) bool {
	t := alloca.Elem
	if t.Kind != ir.ArrayKind || t.Len >= 1<<31 || alloca.Align == 0 || !ir.Same(alloca.Args[0], ir.Const(ir.I32, 1)) {
		return false
	}
	return !slices.ContainsFunc(alloca.Uses(), func(use ir.Use) bool { return wantedPointee(use) != t.Elem })
}

// accessedType returns the parameter of a vector memory intrinsic that is its address, and what that must point to.
func accessedType(f *ir.Func) (param int, pointee *ir.Type) {
	name, _ := strings.CutPrefix(f.Name, "llvm.masked.")
	name, _ = strings.CutPrefix(name, "llvm.vp.")
	kind, _, _ := strings.Cut(name, ".")
	data := f.Result()
	if data == ir.Void && len(f.Params) > 0 {
		param, data = 1, f.Params[0].Type
	}
	if name == f.Name || param >= len(f.Params) || !f.Params[param].Type.Scalar().IsPointer() {
		return 0, nil
	}
	switch kind {
	case "load", "store":
		return param, data
	case "gather", "scatter", "expandload", "compressstore":
		return param, data.Scalar()
	}
	return 0, nil
}

var opaqueSuffix = regexp.MustCompile(`^((?:nx)?v\d+)?p\d+$`)

// intrinsicName adds the pointees to the suffixes of an intrinsic's name.
func (w *writer) intrinsicName(f *ir.Func) string {
	parts := strings.Split(f.Name, ".")
	_, accessed := accessedType(f)
	last := -1
	for i, part := range parts {
		if opaqueSuffix.MatchString(part) {
			parts[i], last = part+"i8", i
		}
	}
	// The address is the last suffix, where it is one at all.
	if accessed != nil && last == len(parts)-1 && last > 3 {
		pointee := accessed.Mangled()
		if accessed.Scalar().IsPointer() {
			pointee += "i8"
		}
		parts[last] = strings.TrimSuffix(parts[last], "i8") + pointee
	}
	return strings.Join(parts, ".")
}

func (w *writer) address(g *ir.Global) *types.PointerType {
	pointer := &types.PointerType{AddrSpace: types.AddrSpace(g.Ref.Type.Space)}
	if g.Func != nil {
		pointer.ElemType = w.signature(g.Func)
	} else {
		pointer.ElemType = w.typ(g.ValueType)
	}
	return pointer
}

// indexedType returns the type that a getelementptr arrives at.
func indexedType(gep *ir.Value) *ir.Type {
	t := gep.Elem
	for _, index := range gep.Args[min(2, len(gep.Args)):] {
		field, _ := index.SplatInt()
		if t.Kind == ir.StructKind {
			t = t.Fields[field.Uint64()]
		} else {
			t = t.Elem
		}
	}
	return t
}

// resultType chooses the type of a value. What only passes pointers on takes the pointee of its source, so that a
// pointer that steps through a loop needs no cast.
func (w *writer) resultType(v *ir.Value) types.Type {
	if !v.Type.Scalar().IsPointer() {
		return w.typ(v.Type)
	}
	switch {
	case v.Op == ir.GlobalRef:
		return w.address(v.Global)
	case v.Op == ir.GEP && v.IsConstant():
		return pointerTo(w.typ(indexedType(v)), v.Type)
	case v.IsConstant():
		return w.typ(v.Type)
	case w.results[v.ID] != nil:
		return w.results[v.ID]
	}
	w.results[v.ID] = w.typ(v.Type) // stands if nothing better is found, and ends a cycle of phis
	switch v.Op {
	case ir.GEP:
		w.results[v.ID] = pointerTo(w.typ(indexedType(v)), v.Type)
	case ir.Alloca:
		if w.results[v.ID] = pointerTo(w.typ(v.Elem), v.Type); isPlainBuffer(v) {
			w.results[v.ID] = pointerTo(w.typ(v.Elem.Elem), v.Type)
		}
	case ir.IntToPtr:
		w.results[v.ID] = pointerTo(w.typ(cmp.Or(usedAs(v), ir.I8)), v.Type)
	case ir.Phi, ir.Select, ir.Freeze, ir.InsertElement, ir.ExtractElement, ir.ShuffleVector:
		w.inheritPointee(v)
	}
	return w.results[v.ID]
}

func (w *writer) inheritPointee(v *ir.Value) {
	for _, source := range v.Args {
		if source.Op == ir.Invoke { // no cast fits between an invoke and its phi
			w.results[v.ID] = w.typ(v.Type)
			return
		}
		if source.Type.Scalar().IsPointer() {
			if pointee := pointeeOf(w.resultType(source)); !same(pointee, types.I8) {
				w.results[v.ID] = pointerTo(pointee, v.Type)
			}
		}
	}
}
