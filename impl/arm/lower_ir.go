package arm

import (
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// lowerIR builds the instructions that end as integer accesses although the IR has none, and declines the rest.
func (m *machine) lowerIR(b *dag.Builder, v *ir.Value) *dag.Node {
	switch v.Op {
	case ir.Load:
		if m.isDual(b, v, v.Type) {
			return b.Effect(v)
		}
		if m.vfp && isConverted(v) {
			mem := b.MemOf(v, ir.Float)
			load := b.Load(mem.Type, b.Root(), b.Value(v.Args[0]), mem)
			b.AddLoad(load.OutChain())
			return load
		}
	case ir.Store:
		if _, isElided := m.elided[v]; isElided {
			return b.Root()
		}
		if m.isDual(b, v, v.Args[0].Type) {
			return b.Effect(v)
		}
		if value := v.Args[0]; value.Op == ir.ConstFloat && m.storesAsInteger(v) {
			address, mem := b.Value(v.Args[1]), b.MemOf(v, value.Type)
			mem.Type = dag.Int(value.Type.Bits)
			b.SetRoot(b.Store(b.Flush(), b.Const(mem.Type, value.Int.Uint64()), address, mem))
			return b.Root()
		}
	case ir.Alloca:
		if !v.IsStaticAlloca() {
			return m.growStack(b, v)
		}
	case ir.Select:
		// A choice between floats reads the flags too.
		if v.Type.IsFloat() && v.Args[0].Op == ir.ICmp && b.Holds(v.Args[0]) {
			if test := b.Value(v.Args[0]); test.Op == dag.SetCC {
				return b.SelectCC(test.X(), test.Y(), b.Value(v.Args[1]), b.Value(v.Args[2]), test.Cond)
			}
		}
	case ir.ICmp:
		return compareCount(b, v)
	case ir.ExtractValue:
		if n := m.checkedPart(b, v); n != nil {
			return n
		}
		// A small struct arrives as an array of words, one in each register.
		p, word := v.Args[0], v.Extra.Indices[0]
		if p.Op == ir.Param && p.Type.Kind == ir.ArrayKind && p.Type.Elem == ir.I32 &&
			m.registers[p.Index] >= 0 && m.registers[p.Index]+word < 4 {
			return b.Make(dag.Node{Op: dag.Input, Type: i32, Source: p, Imm: uint64(word)})
		}
	case ir.GlobalRef:
		if v.Global.ThreadLocal != "" {
			// The thread pointer, plus an offset from the constant pool.
			pointer := b.Make(dag.Node{Op: dag.Opaque, Type: i32})
			return b.Binary(dag.Add, pointer, b.Make(dag.Node{Op: dag.Opaque, Type: i32, Imm: 1}))
		}
	case ir.Call:
		if v.Intrinsic() == "threadlocal.address" {
			return b.Value(v.Args[0])
		}
		if name := v.Intrinsic(); name == "memcpy" || name == "memmove" || name == "memset" {
			return m.lowerBlockMove(b, v, name == "memset")
		}
		if callee := v.Callee(); callee != nil && (callee.Name == "memcmp" || callee.Name == "bcmp") && !m.strictAlign {
			return lowerBlockCompare(b, v)
		}
		if v.Intrinsic() == "prefetch" {
			return prefetch(b, v)
		}
		if n := m.checkedPair(b, v); n != nil {
			return n
		}
		return m.expandIntrinsic(b, v)
	}
	return nil
}

// growStack takes the room for a variable of dynamic size from the stack pointer.
func (m *machine) growStack(b *dag.Builder, alloca *ir.Value) *dag.Node {
	stackAlign := uint64(8)
	if m.packedArguments {
		stackAlign = 4
	}
	size := b.BinaryConst(dag.Mul, b.Resize(dag.ZExt, i32, b.Value(alloca.Args[0])), b.Layout.AllocSize(alloca.Elem))
	size = b.BinaryConst(dag.And, b.BinaryConst(dag.Add, size, stackAlign-1), -stackAlign)
	read := b.Make(dag.Node{Op: dag.Effect, Type: dag.Chain(), Source: alloca}, b.Flush())
	address := b.Binary(dag.Sub, b.Make(dag.Node{Op: dag.Receive, Type: i32, Source: alloca}, read), size)
	if alloca.Align > stackAlign {
		address = b.BinaryConst(dag.And, address, -alloca.Align)
	}
	b.SetRoot(b.Make(dag.Node{Op: dag.Effect, Type: dag.Chain(), Source: alloca}, read, address))
	return address
}

// storesAsInteger reports whether the constant of a store is cheaper to build in integer registers. A double is not
// if one VMOV makes it: a sign, an exponent from -3 to 4, and four bits of fraction.
func (m *machine) storesAsInteger(store *ir.Value) bool {
	value := store.Args[0]
	if value.Type != ir.Double {
		return value.Type == ir.Float
	}
	bits := value.Int.Uint64()
	exponent := int(bits>>52&0x7ff) - 1023
	return !store.Flags.Has(ir.Volatile) && (!m.vfp || !m.v7 || bits<<16 != 0 || exponent < -3 || exponent > 4)
}

// prefetch keeps alive what PLD does not compute itself. One for a write, which few CPUs have, is dropped.
func prefetch(b *dag.Builder, call *ir.Value) *dag.Node {
	if !call.Args[1].Int.IsZero() {
		return b.Root()
	}
	address := b.Value(call.Args[0])
	args := []*dag.Node{b.Flush(), address}
	if address.Op == dag.Add {
		if args = append(args[:1], address.Args...); shiftOf(args[2]) == LSL {
			args[2] = args[2].X()
		}
	}
	b.SetRoot(b.Make(dag.Node{Op: dag.Effect, Type: dag.Chain(), Source: call}, args...))
	return b.Root()
}

// isConverted reports whether a word is loaded only to become a float, and so goes straight to a VFP register.
func isConverted(load *ir.Value) bool {
	if load.Type != ir.I32 || load.Align < 4 || !load.HasOneUse() || load.Flags.Has(ir.Volatile) || load.IsAtomic() {
		return false
	}
	user := load.Uses()[0].User
	return (user.Op == ir.SIToFP || user.Op == ir.UIToFP) && user.Block == load.Block
}

// jumpThrough returns what a table's jump reads. Thumb-2 adds up the entry's address; in A32 the jump itself does.
func (m *machine) jumpThrough(g *dag.Graph, index *dag.Node) *dag.Node {
	if !m.thumb {
		return index
	}
	return g.Binary(dag.Add, g.Make(dag.Node{Op: dag.Opaque, Type: i32}), g.BinaryConst(dag.Shl, index, 2))
}

// isDual reports whether an access of type t is made with LDRD or STRD from the start, so that it stays one access.
func (m *machine) isDual(b *dag.Builder, access *ir.Value, t *ir.Type) bool {
	if t != ir.I64 || !access.Flags.Has(ir.Volatile) {
		return false
	}
	align := b.MemOf(access, t).Align
	return align >= 8 || align == 4 && (m.v7 || !m.strictAlign)
}
