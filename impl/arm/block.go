package arm

import (
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// piece is one access of an expanded copy or fill.
type piece struct{ offset, size int }

// pieces covers size bytes with at most limit accesses, of which the last may overlap the one before if asked.
func pieces(size, widest, limit int, overlap bool) []piece {
	var list []piece
	for offset, width := 0, widest; offset < size; offset += width {
		for rest := size - offset; width > rest; width /= 2 {
			if overlap && offset > 0 && width/2 < rest {
				offset = size - width
				break
			}
		}
		if list = append(list, piece{offset, width}); len(list) > limit {
			return nil
		}
	}
	return list
}

// lowerBlockMove expands a short copy or fill of constant size.
func (m *machine) lowerBlockMove(b *dag.Builder, call *ir.Value, fill bool) *dag.Node {
	length, source := call.Args[2], call.Args[1]
	if length.Op != ir.ConstInt || length.Int.ActiveBits() > 8 || m.strictAlign || !ir.Same(call.Args[3], ir.Bool(false)) {
		return nil
	}
	widest, limit, moves := 4, 4, call.Intrinsic() == "memmove"
	if m.neon && (!fill || source.Op == ir.ConstInt && source.Int.IsZero() && length.Int.Uint64() >= 16) {
		widest = 16
	}
	if fill {
		limit = 8
	}
	if m.optSize {
		limit /= 2
	}
	list := pieces(int(length.Int.Uint64()), widest, limit, !moves && m.v7)
	if list == nil && !length.Int.IsZero() {
		return nil
	}
	var text []byte
	if !moves {
		text = b.ConstantBytes(source, int(length.Int.Uint64()))
	}
	to, from := b.Value(call.Args[0]), b.Value(source)
	chain := b.Flush()
	values, mems, loads := make([]*dag.Node, len(list)), make([]dag.Mem, len(list)), []*dag.Node{chain}
	for i, p := range list {
		mems[i] = dag.Mem{Type: dag.Int(8 * p.size), Align: 1, Object: dag.ObjectOf(call.Args[0])}
		if p.size > 4 {
			mems[i].Type = dag.Type{Kind: dag.Float, Bits: 64, Lanes: p.size / 16 * 2}
		}
		switch t := mems[i].Type; {
		case text != nil && p.size <= 4:
			values[i] = b.Const(t, dag.LittleEndian(text[p.offset:][:p.size]))
		case !fill:
			mem := dag.Mem{Type: t, Align: 1, Object: dag.ObjectOf(source)}
			values[i] = b.Load(t, chain, b.BinaryConst(dag.Add, from, uint64(p.offset)), mem)
			loads = append(loads, values[i].OutChain())
		case p.size > 4:
			values[i] = b.Make(dag.Node{Op: dag.Opaque, Type: t, Source: source})
		default:
			values[i] = b.BinaryConst(dag.Mul, b.Unary(dag.ZExt, t, from), 0x01010101)
		}
	}
	chain = b.Join(loads...)
	stores := make([]*dag.Node, len(list))
	for i, p := range list {
		stores[i] = b.Store(chain, values[i], b.BinaryConst(dag.Add, to, uint64(p.offset)), mems[i])
	}
	if len(stores) > 0 {
		b.SetRoot(b.Join(stores...))
	}
	return b.Root()
}

// lowerBlockCompare expands a call that only asks whether two halfwords or words are equal.
func lowerBlockCompare(b *dag.Builder, call *ir.Value) *dag.Node {
	args := call.CallArgs()
	if len(args) != 3 || call.Type != ir.I32 || call.HasCallAttr("nobuiltin") ||
		!args[0].Type.IsPointer() || !args[1].Type.IsPointer() ||
		!ir.Same(args[2], ir.Const(ir.I32, 2)) && !ir.Same(args[2], ir.Const(ir.I32, 4)) {
		return nil
	}
	for _, u := range call.Uses() {
		test := u.User
		if test.Op != ir.ICmp || test.Pred != ir.EQ && test.Pred != ir.NE || test.Block != call.Block ||
			!ir.Same(test.Args[1], ir.Const(ir.I32, 0)) {
			return nil
		}
	}
	size := int(args[2].Int.Uint64())
	t := dag.Int(8 * size)
	read := func(pointer *ir.Value) *dag.Node {
		if text := b.ConstantBytes(pointer, size); text != nil {
			return b.Const(t, dag.LittleEndian(text))
		}
		load := b.Load(t, b.Root(), b.Value(pointer), dag.Mem{Type: t, Align: 1, Object: dag.ObjectOf(pointer)})
		b.AddLoad(load.OutChain())
		return load
	}
	return b.Unary(dag.ZExt, i32, b.Compare(bit, read(args[0]), read(args[1]), dag.NE))
}
