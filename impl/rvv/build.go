package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var laneOps = map[ir.Op]dag.Op{
	ir.Add: dag.Add, ir.Sub: dag.Sub, ir.Mul: dag.Mul, ir.And: dag.And, ir.Or: dag.Or, ir.Xor: dag.Xor,
	ir.Shl: dag.Shl, ir.LShr: dag.Srl, ir.AShr: dag.Sra,
}

// build translates what the generic builder leaves opaque: vectors, floating-point constants and memory
// intrinsics. It returns nil for the rest.
func (s *Selector) build(b *dag.Builder, v *ir.Value) *dag.Node {
	g, t := graph{b.Graph}, b.TypeOf(v.Type)
	if v.Op == ir.Call {
		return s.buildCall(b, v)
	}
	if v.Op == ir.Load && isVariadicFloat(v) && t.Bits <= s.xlen {
		mem := b.MemOf(v, v.Type)
		load := b.Load(dag.Int(t.Bits), b.Root(), b.Value(v.Args[0]), asInteger(mem))
		b.AddLoad(load.OutChain())
		return load
	}
	if t.Kind == dag.Other || t.Bits > 64 ||
		slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return b.TypeOf(a.Type).Kind == dag.Other }) {
		return nil
	}
	arg := func(i int) *dag.Node { return b.Value(v.Args[i]) }
	switch v.Op {
	case ir.ConstFloat:
		return g.Const(t, v.Int.Uint64())
	case ir.BitCast:
		return g.bitcast(t, arg(0))
	case ir.ExtractElement:
		return g.extractLane(t, arg(0), g.Resize(dag.ZExt, g.word(), arg(1)))
	case ir.GEP:
		return s.buildAddresses(b, v)
	case ir.ZExt:
		if v.Flags.Has(ir.NNeg) && v.Args[0].Type == ir.I32 && t == g.word() {
			return g.Unary(dag.SExt, t, arg(0)) // the cheaper one here
		}
	}
	if t.Lanes == 0 {
		return nil
	}
	switch v.Op {
	case ir.Zero:
		return g.splatConst(t, 0)
	case ir.Splat:
		return g.splat(t, arg(0))
	case ir.Aggregate:
		return buildConstant(b, v, t)
	case ir.Trunc, ir.ZExt, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr:
		return g.resize(dag.ZExt, arg(0), t.Bits)
	case ir.SExt:
		return g.resize(dag.SExt, arg(0), t.Bits)
	case ir.Freeze:
		return g.node(dag.Freeze, t, arg(0))
	case ir.ICmp:
		return g.compare(v.Pred, arg(0), arg(1))
	case ir.Select:
		if v.Args[0].Type.IsVector() {
			return g.choose(arg(0), arg(1), arg(2))
		}
		return g.choose(g.splat(withBits(t, 1), arg(0)), arg(1), arg(2))
	case ir.InsertElement:
		index := g.Resize(dag.ZExt, g.word(), arg(2))
		if index.IsConst() && !t.Scalable && index.Imm >= uint64(t.Lanes) {
			return g.Undef(t)
		} else if t == withLanes(elementOf(t), 1) {
			return g.splat(t, arg(1))
		}
		return g.node(dag.InsertLane, t, arg(0), arg(1), index)
	case ir.ShuffleVector:
		if t.Scalable {
			return g.splat(t, g.extractLane(elementOf(t), arg(0), g.number(0)))
		}
		return g.shuffle(arg(0), arg(1), slices.Clone(v.Extra.Indices))
	}
	if op := laneOps[v.Op]; op != dag.Invalid {
		n := g.binary(op, arg(0), arg(1))
		if op == dag.Add && n.Op == op && len(n.Users()) == 0 && n != arg(0) && n != arg(1) && v.Flags.Has(ir.NSW) {
			n.Flags = dag.NSW
		}
		return n
	}
	return nil
}

// isVariadicFloat reports whether a float is loaded only to be a variadic argument, which goes in an integer register.
func isVariadicFloat(load *ir.Value) bool {
	if !load.Type.IsFloat() || !load.HasOneUse() || load.Flags.Has(ir.Volatile) || load.IsAtomic() {
		return false
	}
	use := load.Uses()[0]
	callee := use.User.Callee()
	return callee != nil && use.User.Block == load.Block && use.Index >= len(callee.Params)
}

func buildConstant(b *dag.Builder, v *ir.Value, t dag.Type) *dag.Node {
	g, args := graph{b.Graph}, make([]*dag.Node, len(v.Args))
	for i, member := range v.Args {
		switch member.Op {
		case ir.ConstInt, ir.ConstFloat:
			args[i] = g.laneNode(t.Bits, lane{bits: member.Int.Uint64()})
		case ir.Undef, ir.Poison:
			args[i] = g.laneNode(t.Bits, lane{isUndef: true, isPoison: member.Op == ir.Poison})
		default:
			args[i] = b.Value(member)
		}
	}
	return g.buildVector(t, args)
}

// buildAddresses translates a getelementptr that yields a vector or steps over a scalable type.
func (s *Selector) buildAddresses(b *dag.Builder, gep *ir.Value) *dag.Node {
	g, t := graph{b.Graph}, b.TypeOf(gep.Type)
	if t.Lanes == 0 && !gep.Elem.Scalable {
		return nil
	}
	// The sum stays a scalar until a vector joins it.
	sum, spread := b.Value(gep.Args[0]), func(n *dag.Node) *dag.Node {
		if t.Lanes == 0 || isVector(n) {
			return n
		}
		return g.splat(t, n)
	}
	for _, step := range b.Layout.GEPSteps(gep) {
		term, stride := g.number(int(step.Offset)), g.number(int(step.Stride))
		if step.Scalable {
			stride = s.count(g, dag.Type{Lanes: 1, Scalable: true}, int(step.Stride))
		}
		switch index := step.Index; {
		case index == nil:
		case index.Op == ir.Splat && index.Args[0].Op == ir.ConstInt && !isVector(sum):
			term = g.Binary(dag.Mul, g.Resize(dag.SExt, g.word(), b.Value(index.Args[0])), stride)
		case !index.Type.IsVector() && isVector(sum) && stride.IsConst():
			term = g.scaled(g.splat(t, g.Resize(dag.SExt, g.word(), b.Value(index))), stride.Imm)
		case !index.Type.IsVector():
			term = g.Binary(dag.Mul, g.Resize(dag.SExt, g.word(), b.Value(index)), stride)
		case stride.IsConst():
			term = g.scaled(g.resize(dag.SExt, b.Value(index), t.Bits), stride.Imm)
		default:
			term = g.binary(dag.Mul, g.resize(dag.SExt, b.Value(index), t.Bits), g.splat(t, stride))
		}
		switch {
		case !isVector(sum) && !isVector(term):
			sum = g.Binary(dag.Add, sum, term)
		default:
			sum = g.binary(dag.Add, spread(sum), spread(term))
		}
	}
	return spread(sum)
}

func (s *Selector) buildCall(b *dag.Builder, v *ir.Value) *dag.Node {
	name := v.Intrinsic()
	if name == "" {
		return nil
	}
	if layout, ok := intrinsicLayouts[name]; ok {
		return s.buildAccess(b, v, layout)
	}
	g, t := graph{b.Graph}, b.TypeOf(v.Type)
	arg := func(i int) *dag.Node { return b.Value(v.Args[i]) }
	switch name {
	case "memcpy", "memcpy.inline", "memmove", "memset", "memset.inline":
		return s.buildCopy(b, v)
	case "threadlocal.address":
		return arg(0)
	}
	if t.Kind == dag.Other {
		return nil
	}
	switch name {
	case "vscale":
		return g.Resize(dag.ZExt, t, s.count(g, dag.Type{Lanes: 1, Scalable: true}, 1))
	case "stepvector":
		if t.Scalable {
			return g.step(t, 1)
		}
		lanes := make([]lane, t.Lanes)
		for i := range lanes {
			lanes[i].bits = uint64(i)
		}
		return g.constant(t, lanes)
	case "vector.reverse":
		if !t.Scalable {
			mask := make([]int, t.Lanes)
			for i := range mask {
				mask[i] = t.Lanes - 1 - i
			}
			return g.shuffle(arg(0), g.Undef(t), mask)
		}
	case "vector.splice":
		if at := v.Args[2]; at.Op == ir.ConstInt && (at.Int.IsZero() || !t.Scalable && at.Int.Int64() == -int64(t.Lanes)) {
			return arg(0)
		}
	case "experimental.vp.reverse":
		if isSplatOf(arg(1), 1) {
			return g.node(dag.Reverse, t, arg(0), g.Resize(dag.ZExt, g.word(), arg(2)))
		}
	case "vp.merge", "vp.select":
		if isSplatOf(arg(0), 0) || arg(3).Is(0) {
			return arg(2)
		}
		return b.Opaque(v)
	case "vector.extract":
		whole, first := v.Args[0].Type, int(v.Args[1].Int.Uint64())
		if t.Scalable == whole.Scalable && first >= 0 && first+t.Lanes <= whole.Len {
			return g.subvector(arg(0), first, t.Lanes)
		}
	case "vector.insert":
		return g.Make(dag.Node{Op: dag.InsertVector, Type: t, Imm: v.Args[2].Int.Uint64()}, arg(0), arg(1))
	}
	return nil
}
