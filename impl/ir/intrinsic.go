package ir

import "strings"

// intrinsicShapes gives the result and parameters of the target-independent intrinsics that lockstep meets.
//
// An overloaded type is "int" or "fp" (scalar or vector), "vec", "ivec", "fvec", "ptr", "ptrs" (a vector of pointers)
// or "any"; they are numbered from 0 in the order of their appearance, which is that of the name's suffixes.
// "=N" is overload N, "laneN" its lane type, "maskN" one i1 for each of its lanes, "checkedN" a pair of it and its
// mask. Anything else is a type's own name. A closing ! asks for a constant argument.
var intrinsicShapes = func() map[string][]string {
	shapes := map[string][]string{}
	for _, row := range [...][2]string{
		{"int =0 =0", `smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat`},
		{"int =0", `ctpop bswap bitreverse`},
		{"int =0 i1!", `abs ctlz cttz`},
		{"int =0 =0 =0", `fshl fshr`},
		{"int =0 =0", `expect`},
		{"int int =1", `scmp ucmp`},
		{"checked0 int =0", `sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow
			smul.with.overflow umul.with.overflow`},
		{"fp =0", `fabs sqrt floor ceil trunc rint nearbyint round roundeven sin cos tan exp exp2 log log2 log10
			canonicalize`},
		{"fp =0 =0", `minnum maxnum minimum maximum minimumnum maximumnum copysign pow`},
		{"fp =0 =0 =0", `fma fmuladd`},
		{"int fp", `fptosi.sat fptoui.sat lround llround lrint llrint`},
		{"mask0 fp i32!", `is.fpclass`},
		{"void i1", `assume`},
		{"void", `trap debugtrap donothing sideeffect`},
		{"int", `vscale`},
		{"ivec", `stepvector`},
		{"any =0 int", `ptrmask`},
		{"void ptr ptr int i1!", `memcpy memmove memcpy.inline`},
		{"void ptr i8 int i1!", `memset memset.inline`},
		{"void ptr", `lifetime.start lifetime.end`},
		{"void ptr i32! i32! i32!", `prefetch`},
		{"int ptr i1! i1! i1!", `objectsize`},
		{"vec ptr mask0 =0", `masked.load`},
		{"vec ptrs mask0 =0", `masked.gather`},
		{"void vec ptr mask0", `masked.store`},
		{"void vec ptrs mask0", `masked.scatter`},
		{"vec pointer mask0 =0", `masked.expandload`},
		{"void vec pointer mask0", `masked.compressstore`},
		{"vec ptr mask0 i32", `vp.load`},
		{"vec ptrs mask0 i32", `vp.gather`},
		{"void vec ptr mask0 i32", `vp.store`},
		{"void vec ptrs mask0 i32", `vp.scatter`},
		{"vec ptr int mask0 i32", `experimental.vp.strided.load`},
		{"void vec ptr int mask0 i32", `experimental.vp.strided.store`},
		{"vec =0 =0 mask0 i32", `vp.add vp.sub vp.mul vp.and vp.or vp.xor vp.shl vp.lshr vp.ashr vp.udiv vp.sdiv`},
		{"vec mask0 =0 =0 i32", `vp.select vp.merge`},
		{"ivec int =1", `get.active.lane.mask`},
		{"lane0 ivec", `vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor
			vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin`},
		{"lane0 fvec", `vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum`},
		{"lane0 lane0 fvec", `vector.reduce.fadd vector.reduce.fmul`},
		{"vec =0", `vector.reverse`},
		{"vec vec i64!", `vector.extract`},
		{"vec =0 vec i64!", `vector.insert`},
	} {
		for name := range strings.FieldsSeq(row[1]) {
			shapes[name] = strings.Fields(row[0])
		}
	}
	return shapes
}()

// overloadFits reports whether slot is an overloaded type and, if so, whether t is of its kind.
func overloadFits(slot string, t *Type) (overloaded, fits bool) {
	lane := t.Scalar()
	switch slot {
	case "int", "ivec":
		return true, lane.IsInt() && (slot == "int" || t.IsVector())
	case "fp", "fvec":
		return true, lane.IsFloat() && (slot == "fp" || t.IsVector())
	case "ptr", "ptrs":
		return true, lane.IsPointer() && t.IsVector() == (slot == "ptrs")
	case "vec", "any":
		return true, slot == "any" || t.IsVector()
	}
	return false, false
}

// matchShape returns the overloaded types of a signature, and whether it has the shape.
func matchShape(shape []string, signature *Type) (overloads []*Type, ok bool) {
	if len(shape) != 1+len(signature.Fields) || signature.Variadic {
		return nil, false
	}
	types := append([]*Type{signature.Elem}, signature.Fields...)
	for i, slot := range shape {
		if overloaded, fits := overloadFits(slot, types[i]); fits {
			overloads = append(overloads, types[i])
		} else if overloaded {
			return nil, false
		}
	}
	for i, slot := range shape {
		if !slotFits(strings.TrimSuffix(slot, "!"), types[i], overloads) {
			return nil, false
		}
	}
	return overloads, true
}

func slotFits(slot string, t *Type, overloads []*Type) bool {
	overload := func() *Type { return overloads[slot[len(slot)-1]-'0'] }
	isMask := func(t *Type) bool { return t.Scalar() == I1 && sameShape(t, overload()) }
	switch slot {
	case "=0", "=1":
		return t == overload()
	case "lane0":
		return t == overload().Elem
	case "mask0":
		return isMask(t)
	case "checked0":
		return t.Kind == StructKind && len(t.Fields) == 2 && t.Fields[0] == overload() && isMask(t.Fields[1])
	case "pointer":
		return t == Ptr
	case "ptrs":
		return sameShape(t, overloads[0])
	}
	overloaded, _ := overloadFits(slot, t)
	return overloaded || slot == t.text
}

// IntrinsicOverloads returns the types that stand as suffixes in the name of llvm.NAME when it has the signature. It
// reports false for a signature that the intrinsic cannot have, and for an intrinsic that this package does not know.
func IntrinsicOverloads(name string, signature *Type) ([]*Type, bool) {
	if base, ok := strings.CutPrefix(name, "vector."); ok && len(signature.Fields) > 0 {
		if strings.HasPrefix(base, "deinterleave") {
			return signature.Fields[:1:1], isInterleaved(signature.Fields[0], signature.Elem.Fields, base)
		}
		if strings.HasPrefix(base, "interleave") {
			return []*Type{signature.Elem}, isInterleaved(signature.Elem, signature.Fields, base)
		}
	}
	return matchShape(intrinsicShapes[name], signature)
}

// isInterleaved reports whether whole is made of as many equal parts as the name's last digit says.
func isInterleaved(whole *Type, parts []*Type, name string) bool {
	for _, part := range parts {
		if !part.IsVector() || part.Elem != whole.Elem || part.Len*len(parts) != whole.Len ||
			part.Scalable != whole.Scalable {
			return false
		}
	}
	return whole.IsVector() && len(parts) == int(name[len(name)-1]-'0')
}

// mangledName adds the type suffixes that a call of an undeclared intrinsic may leave out.
func mangledName(name string, signature *Type) string {
	base := intrinsicName(name)
	overloads, ok := IntrinsicOverloads(base, signature)
	if !ok {
		return name
	}
	name = "llvm." + base
	for _, t := range overloads {
		name += "." + t.Mangled()
	}
	return name
}

func (c *verifier) intrinsicSignature(f *Func) {
	name, signature := f.intrinsic, f.ValueType
	if intrinsicShapes[name] == nil && !strings.HasPrefix(strings.Replace(name, "vector.de", "vector.", 1),
		"vector.interleave") {
		return
	}
	if at := droppedOperand(f); at >= 0 {
		params := append(append([]*Type(nil), signature.Fields[:at]...), signature.Fields[at+1:]...)
		signature = FuncType(signature.Elem, false, params...)
	}
	if _, ok := IntrinsicOverloads(name, signature); !ok {
		c.fail("llvm.%s cannot have the type %s", name, f.ValueType)
	}
}

func (c *verifier) intrinsicCall(v *Value) {
	f, args := v.Callee(), v.CallArgs()
	c.require(v.Elem == f.ValueType, "an intrinsic must be called with the type of its declaration")
	if !c.checked[f] {
		if c.intrinsicSignature(f); c.checked == nil {
			c.checked = map[*Func]bool{}
		}
		c.checked[f] = true
	}
	shape := intrinsicShapes[f.intrinsic]
	for i := range f.Params {
		immediate := len(shape) == 1+len(args) && strings.HasSuffix(shape[i+1], "!") || i == droppedOperand(f) ||
			f.ParamAttrs[i].Has("immarg")
		if immediate && args[i].Op != ConstInt && args[i].Op != ConstFloat {
			c.fail("argument %d of llvm.%s must be a constant", i+1, f.intrinsic)
		}
	}
	if len(shape) != 1+len(args) {
		return
	}
	switch f.intrinsic {
	case "bswap":
		c.require(v.Type.Scalar().Bits%16 == 0, "bswap needs an even number of bytes")
	case "vscale":
		c.require(v.Type.IsInt(), "vscale is a scalar")
	case "stepvector":
		c.require(v.Type.Scalar().Bits >= 8, "stepvector needs lanes of at least 8 bits")
	case "get.active.lane.mask":
		c.require(v.Type.Scalar() == I1, "a lane mask is a vector of i1")
	case "scmp", "ucmp":
		c.require(v.Type.Scalar().Bits >= 2 && sameShape(v.Type, args[0].Type), "the result must hold -1, 0 and 1")
	case "ptrmask":
		lane := v.Type.Scalar()
		c.require(lane.IsPointer() && sameShape(v.Type, args[1].Type) &&
			args[1].Type.Scalar().Bits == c.module.Layout.IndexBits(lane.Space), "the mask must be as wide as an index")
	case "lifetime.start", "lifetime.end":
		c.require(args[0].Op == Alloca || args[0].Op == Poison, "a lifetime marker needs an alloca")
	case "vector.extract":
		c.subvector(args[0].Type, v.Type, args[1])
	case "vector.insert":
		c.subvector(v.Type, args[1].Type, args[2])
	}
}

func (c *verifier) subvector(whole, part *Type, index *Value) {
	at := index.Int.Uint64()
	c.require(whole.IsVector() && part.IsVector() && whole.Elem == part.Elem && at%uint64(part.Len) == 0,
		"the part must have the vector's lanes, and start at a multiple of its length")
	c.require(whole.Scalable != part.Scalable || at < uint64(whole.Len) && at+uint64(part.Len) <= uint64(whole.Len),
		"the part lies outside the vector")
}
