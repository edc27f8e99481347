package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Builder creates instructions at one place. It folds nothing.
type Builder struct {
	Block  *Block
	Before *Value // nil appends to Block
}

// At returns a builder that appends to b.
func At(b *Block) *Builder { return &Builder{Block: b} }

// Before returns a builder that inserts ahead of v.
func Before(v *Value) *Builder { return &Builder{Block: v.Block, Before: v} }

// Named sets the value's name and returns it.
func (v *Value) Named(name string) *Value {
	v.Name = name
	return v
}

// WithFlags adds flags and returns the value.
func (v *Value) WithFlags(flags Flags) *Value {
	if flags.Has(InBounds) {
		flags |= NUSW
	}
	v.Flags |= flags
	return v
}

// Emit inserts any instruction that needs no more than a type and operands.
func (b *Builder) Emit(op Op, t *Type, args ...*Value) *Value {
	return b.Block.Insert(NewInstr(op, t, args...), b.Before)
}

// Binary inserts x op y.
func (b *Builder) Binary(op Op, x, y *Value) *Value { return b.Emit(op, x.Type, x, y) }

// Cast inserts a conversion.
func (b *Builder) Cast(op Op, x *Value, to *Type) *Value { return b.Emit(op, to, x) }

// Resize truncates or extends an integer, and returns x itself if it has the type already.
func (b *Builder) Resize(x *Value, to *Type, signed bool) *Value {
	switch {
	case x.Type == to:
		return x
	case x.Type.Scalar().Bits > to.Scalar().Bits:
		return b.Cast(Trunc, x, to)
	case signed:
		return b.Cast(SExt, x, to)
	}
	return b.Cast(ZExt, x, to)
}

// Compare inserts an icmp or fcmp, as the predicate demands.
func (b *Builder) Compare(pred Pred, x, y *Value) *Value {
	op := ICmp
	if pred <= FTrue {
		op = FCmp
	}
	v := b.Emit(op, x.Type.WithScalar(I1), x, y)
	v.Pred = pred
	return v
}

// Select inserts a select.
func (b *Builder) Select(cond, yes, no *Value) *Value { return b.Emit(Select, yes.Type, cond, yes, no) }

// Phi inserts a phi without inputs, after the block's other phis.
func (b *Builder) Phi(t *Type) *Value { return b.Block.Insert(NewInstr(Phi, t), b.Block.FirstNonPhi()) }

// Alloca inserts a stack slot for one value.
func (b *Builder) Alloca(t *Type, align uint64) *Value {
	v := b.Emit(Alloca, Ptr, Const(I32, 1))
	v.Elem, v.Align = t, align
	return v
}

// Load inserts a load.
func (b *Builder) Load(t *Type, pointer *Value, align uint64) *Value {
	v := b.Emit(Load, t, pointer)
	v.Align = align
	return v
}

// Store inserts a store.
func (b *Builder) Store(value, pointer *Value, align uint64) *Value {
	v := b.Emit(Store, Void, value, pointer)
	v.Align = align
	return v
}

// GEP inserts a getelementptr without flags.
func (b *Builder) GEP(elem *Type, pointer *Value, indices ...*Value) *Value {
	t := pointer.Type
	for _, index := range indices {
		if index.Type.IsVector() {
			t = index.Type.WithScalar(t.Scalar())
		}
	}
	v := b.Emit(GEP, t, append([]*Value{pointer}, indices...)...)
	v.Elem = elem
	return v
}

// Shuffle inserts a shufflevector; -1 in the mask is poison.
func (b *Builder) Shuffle(x, y *Value, mask []int) *Value {
	t := VectorType(len(mask), x.Type.Elem)
	if x.Type.Scalable {
		t = ScalableType(len(mask), x.Type.Elem)
	}
	v := b.Emit(ShuffleVector, t, x, y)
	v.Extra = &Extra{Indices: mask}
	return v
}

// Splat inserts the insertelement and shufflevector that fill a vector of type t with x.
func (b *Builder) Splat(t *Type, x *Value) *Value {
	first := b.Emit(InsertElement, t, PoisonOf(t), x, Const(I64, 0))
	return b.Shuffle(first, PoisonOf(t), make([]int, t.Len))
}

// ExtractValue inserts an extractvalue.
func (b *Builder) ExtractValue(aggregate *Value, indices ...int) *Value {
	t := aggregate.Type
	for _, i := range indices {
		t = t.Member(i)
	}
	v := b.Emit(ExtractValue, t, aggregate)
	v.Extra = &Extra{Indices: indices}
	return v
}

// Call inserts a direct call.
func (b *Builder) Call(callee *Func, args ...*Value) *Value {
	v := b.Emit(Call, callee.Result(), append(slices.Clip(args), callee.Ref)...)
	v.Elem = callee.ValueType
	return v
}

// Intrinsic declares and calls llvm.NAME, with a suffix for each of the overloaded types.
func (b *Builder) Intrinsic(name string, overloads []*Type, result *Type, args ...*Value) *Value {
	name = "llvm." + name
	for _, t := range overloads {
		name += "." + t.Mangled()
	}
	return b.CallNamed(name, result, args...)
}

// CallNamed calls the function with the name, and declares it to fit the arguments if there is none.
func (b *Builder) CallNamed(name string, result *Type, args ...*Value) *Value {
	callee := b.Block.Func.Module.Func(name)
	if callee == nil {
		params := make([]*Type, len(args))
		for i, arg := range args {
			params[i] = arg.Type
		}
		callee = b.Block.Func.Module.NewFunc(name, FuncType(result, false, params...))
	}
	return b.Call(callee, args...)
}

// Branch inserts any terminator that has successors.
func (b *Builder) Branch(op Op, args []*Value, targets ...*Block) *Value {
	v := NewInstr(op, Void, args...)
	v.Blocks = targets
	return b.Block.Insert(v, b.Before)
}

// Br inserts a jump.
func (b *Builder) Br(target *Block) *Value { return b.Branch(Br, nil, target) }

// CondBr inserts a two-way branch.
func (b *Builder) CondBr(cond *Value, yes, no *Block) *Value {
	return b.Branch(CondBr, []*Value{cond}, yes, no)
}

// Switch inserts a switch without cases.
func (b *Builder) Switch(x *Value, otherwise *Block) *Value {
	return b.Branch(Switch, []*Value{x}, otherwise)
}

// Ret inserts a return of nothing or of one value.
func (b *Builder) Ret(result ...*Value) *Value { return b.Emit(Ret, Void, result...) }

var floatPrefixes = map[*Type]string{BFloat: "b", PPCFP128: "ppc"}

// Mangled spells the type as it stands in the name of an overloaded intrinsic.
func (t *Type) Mangled() string {
	switch t.Kind {
	case PointerKind:
		return "p" + strconv.Itoa(t.Space)
	case VectorKind:
		if t.Scalable {
			return "nxv" + strconv.Itoa(t.Len) + t.Elem.Mangled()
		}
		return "v" + strconv.Itoa(t.Len) + t.Elem.Mangled()
	case ArrayKind:
		return "a" + strconv.Itoa(t.Len) + t.Elem.Mangled()
	case FloatKind:
		return floatPrefixes[t] + "f" + strconv.Itoa(t.Bits)
	case StructKind:
		if t.Name != "" {
			return "s_" + t.Name + "s"
		}
		var fields strings.Builder
		for _, field := range t.Fields {
			fields.WriteString(field.Mangled())
		}
		return "sl_" + fields.String() + "s"
	}
	return t.text
}
