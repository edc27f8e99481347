package typed

import (
	"cmp"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// spelled is an operand known by its text: a name, which may be defined further down, or a literal.
type spelled struct {
	typ  types.Type
	text string
}

func (s spelled) String() string   { return s.typ.String() + " " + s.text }
func (s spelled) Type() types.Type { return s.typ }
func (s spelled) Ident() string    { return s.text }
func (spelled) IsConstant()        {}

func (w *writer) ident(v *ir.Value) llir.LocalIdent {
	return llir.LocalIdent{LocalName: w.names.ValueName(v)}
}

// plain returns an operand with i8 as its pointee, if it has one.
func (w *writer) plain(v *ir.Value) value.Value { return w.operand(v, w.typ(v.Type)) }

// natural returns an operand with whatever pointee it has.
func (w *writer) natural(v *ir.Value) value.Value { return w.operand(v, w.resultType(v)) }

// pointing returns a pointer operand with the given pointee.
func (w *writer) pointing(v *ir.Value, pointee *ir.Type) value.Value {
	return w.operand(v, pointerTo(w.typ(pointee), v.Type))
}

// base returns the pointer of a getelementptr. A cast next to its use hides nothing from instruction selection, which
// sees one block at a time. But the base of a gather must stay outside the loop, so that is cast where it is defined.
func (w *writer) base(gep *ir.Value) value.Value {
	pointer := gep.Args[0]
	home := cmp.Or(pointer.Block, w.fn.Entry())
	if !gep.Type.IsVector() || home == gep.Block || pointer.Op.IsTerminator() {
		return w.pointing(pointer, gep.Elem)
	}
	here := w.block
	w.block = &llir.Block{Insts: w.hoisted[home]}
	converted := w.pointing(pointer, gep.Elem)
	w.hoisted[home], w.block = w.block.Insts, here
	return converted
}

// operand returns v with the wanted type, through a bitcast at the end of the current block if need be.
func (w *writer) operand(v *ir.Value, want types.Type) value.Value {
	switch {
	case v.Op == ir.MetadataValue && v.Extra.Node.Kind == ir.OperandKind:
		return &metadata.Value{Value: w.field(v.Extra.Node.Fields[0])}
	case v.Op == ir.MetadataValue:
		return &metadata.Value{Value: w.node(v.Extra.Node)}
	case v.IsConstant():
		return w.constant(v, want)
	}
	local := spelled{w.resultType(v), w.names.Value(v)}
	if same(local.typ, want) {
		return local
	}
	w.casts++
	cast := &llir.InstBitCast{From: local, To: want}
	cast.LocalName = castPrefix + strconv.Itoa(w.casts)
	w.block.Insts = append(w.block.Insts, cast)
	return cast
}

func (w *writer) constant(v *ir.Value, want types.Type) constant.Constant {
	var c constant.Constant
	switch v.Op {
	case ir.ConstInt, ir.ConstFloat, ir.Null, ir.Zero, ir.Undef, ir.Poison, ir.Bytes, ir.InlineAsm:
		return spelled{want, new(ir.Names).Value(v)}
	case ir.Aggregate:
		return w.aggregate(v, want)
	case ir.GlobalRef:
		c = spelled{w.address(v.Global), "@" + ir.QuoteName(w.symbolName(v.Global))}
	case ir.BlockAddress:
		b := v.Blocks[0]
		c = spelled{w.typ(v.Type),
			"blockaddress(@" + ir.QuoteName(w.symbolName(&b.Func.Global)) + ", " + ir.NamesOf(b.Func).Block(b) + ")"}
	case ir.Splat, ir.OpaqueConst, ir.MetadataValue:
		w.cannot("the constant " + v.String())
	default:
		c = w.expression(v)
	}
	if same(c.Type(), want) {
		return c
	}
	return &constant.ExprBitCast{From: c, To: want}
}

func (w *writer) aggregate(v *ir.Value, want types.Type) constant.Constant {
	members := make([]constant.Constant, len(v.Args))
	convert := func(memberType func(int) types.Type) []constant.Constant {
		for i, member := range v.Args {
			members[i] = w.constant(member, memberType(i))
		}
		return members
	}
	switch t := want.(type) {
	case *types.StructType:
		return &constant.Struct{Typ: t, Fields: convert(func(i int) types.Type { return t.Fields[i] })}
	case *types.ArrayType:
		return &constant.Array{Typ: t, Elems: convert(func(int) types.Type { return t.ElemType })}
	}
	return &constant.Vector{Typ: want.(*types.VectorType), Elems: convert(func(int) types.Type { return laneOf(want) })}
}

// expression spells a constant expression, all kinds of which share one form.
func (w *writer) expression(v *ir.Value) constant.Constant {
	w.checkFlags(v)
	var operands []string
	for i, arg := range v.Args {
		want := w.typ(arg.Type)
		if v.Op == ir.GEP && i == 0 {
			want = pointerTo(w.typ(v.Elem), arg.Type)
			operands = append(operands, w.typ(v.Elem).String())
		}
		operands = append(operands, w.constant(arg, want).String())
	}
	head, result := strings.TrimSpace(v.Op.String()+" "+v.Flags.String()), w.resultType(v)
	switch {
	case v.Op.IsCast():
		operands[0] += " to " + result.String()
	case v.Op == ir.ICmp || v.Op == ir.FCmp:
		head += " " + v.Pred.String()
	case v.Op == ir.ShuffleVector:
		operands = append(operands, w.mask(v).String())
	case v.Op == ir.ExtractValue || v.Op == ir.InsertValue:
		for _, index := range v.Extra.Indices {
			operands = append(operands, strconv.Itoa(index))
		}
	}
	return spelled{result, head + " (" + strings.Join(operands, ", ") + ")"}
}

func (w *writer) mask(shuffle *ir.Value) constant.Constant {
	t := shuffle.Type.WithScalar(ir.I32)
	lanes := make([]*ir.Value, t.Len)
	for i, index := range shuffle.Extra.Indices {
		if lanes[i] = ir.Const(ir.I32, int64(index)); index < 0 {
			lanes[i] = ir.UndefOf(ir.I32)
		}
	}
	switch {
	case !t.Scalable:
		return w.constant(ir.AggregateOf(t, lanes...), w.typ(t))
	case lanes[0].Op == ir.Undef:
		return w.constant(ir.UndefOf(t), w.typ(t))
	}
	return w.constant(ir.ZeroOf(t), w.typ(t))
}

// checkFlags refuses a flag that came after typed pointers went, since to drop it would change the program.
func (w *writer) checkFlags(v *ir.Value) {
	newer := v.Flags & (ir.Disjoint | ir.NNeg | ir.SameSign)
	if v.Op.IsCast() {
		newer = v.Flags
	} else if v.Op == ir.GEP && v.Flags != 0 && v.Flags != ir.InBounds|ir.NUSW {
		newer = v.Flags
	}
	if newer != 0 {
		w.cannot(v.Op.String() + " " + newer.String())
	}
}
