package rvv

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// compute evaluates a node that touches no memory. It shares no code with the folds that it checks.
func (e *executor) compute(n *dag.Node) []riscv.Word {
	switch n.Op {
	case dag.Const:
		return nil // lanes reads it from the node
	case dag.Undef:
		return slices.Repeat([]riscv.Word{riscv.Known(riscv.Junk & riscv.LowBits(max(n.Bits(), 1)))}, e.count(n.Type))
	case dag.Input, dag.Opaque, dag.Receive, dag.Global, dag.Frame:
		return e.leaf(n)
	case dag.VScale:
		return []riscv.Word{riscv.Known(uint64(e.vscale))}
	}
	if n.Bits() == 0 || n.Bits() > 64 || n.Mem != nil {
		return nil
	}
	if n.Op >= dag.FirstVectorOp {
		return e.rearrange(n)
	}
	var operands [4][]riscv.Word
	for i, a := range n.Args {
		if operands[i] = e.lanes(a); a.Bits() > 64 {
			return nil
		}
	}
	result := make([]riscv.Word, e.count(n.Type))
	for i := range result {
		var args [4]riscv.Word
		for k := range n.Args {
			args[k] = operands[k][i]
		}
		result[i] = laneResult(n, args)
		result[i].Bits &= riscv.LowBits(n.Bits())
	}
	return result
}

// leaf takes a value from the interpreter.
func (e *executor) leaf(n *dag.Node) []riscv.Word {
	if n.Source == nil {
		return nil
	}
	value := e.Value(n.Source)
	if len(value) != e.count(n.Type) {
		return nil
	}
	if object := n.Source; value[0].IsKnown && (n.Op == dag.Frame || n.Op == dag.Global) {
		if listed := e.Holds(value[0].Bits); !listed && n.Op == dag.Frame && !object.Elem.Scalable {
			e.Add(value[0].Bits, e.Module.Layout.AllocSize(object.Elem)*object.Args[0].Int.Uint64())
		} else if !listed {
			e.IsOpen = true
		}
	}
	if n.Type.IsInt() {
		value[0] = riscv.Register(value[0], e.Width(n.Source.Type), e.xlen, n.Imm)
	}
	return value
}

func holds(cond dag.Cond, x, y uint64, width int) bool {
	for pred := ir.EQ; ; pred++ {
		if dag.CondOf(pred) == cond {
			return pred.Holds(ir.NewUint(width, x), ir.NewUint(width, y))
		}
	}
}

func laneResult(n *dag.Node, args [4]riscv.Word) riscv.Word {
	x, y, from := args[0].Bits, args[1].Bits, n.X().Bits()
	isKnown := args[0].IsKnown && (len(n.Args) < 2 || args[1].IsKnown)
	pick := func(first bool, yes, no riscv.Word) riscv.Word {
		if !first {
			yes = no
		}
		return riscv.KnownIf(yes.Bits, yes.IsKnown && args[0].IsKnown)
	}
	switch n.Op {
	case dag.Select:
		return pick(x&1 != 0, args[1], args[2])
	case dag.SelectCC:
		args[0].IsKnown = isKnown
		return pick(holds(n.Cond, x, y, from), args[2], args[3])
	case dag.SetCC:
		return riscv.KnownIf(riscv.Boolean(holds(n.Cond, x, y, from)), isKnown)
	case dag.Freeze, dag.ZExt, dag.Trunc:
		return args[0]
	case dag.AnyExt:
		return riscv.KnownIf(x|riscv.Junk&^riscv.LowBits(from), isKnown)
	case dag.SExt:
		return riscv.KnownIf(uint64(riscv.SignExtend(int64(x), from)), isKnown)
	// An assertion is about the register that another block or the caller filled, which leaf does not know.
	case dag.SExtInReg, dag.AssertSExt:
		return riscv.KnownIf(uint64(riscv.SignExtend(int64(x), int(n.Imm))), isKnown)
	case dag.AssertZExt:
		return riscv.KnownIf(x&riscv.LowBits(int(n.Imm)), isKnown)
	}
	result, ok := riscv.Arithmetic(n.Op, x, y, n.Bits())
	return riscv.KnownIf(result, ok && isKnown)
}

// regroup reads lanes of one width as count lanes of another. Bits past the end are junk.
func regroup(lanes []riscv.Word, from, to, count int) []riscv.Word {
	result := make([]riscv.Word, count)
	for i := range result {
		result[i].IsKnown = true
		for filled := 0; filled < to; {
			at, source := i*to+filled, riscv.Known(riscv.Junk)
			if at/from < len(lanes) {
				source = lanes[at/from]
			}
			taken := min(from-at%from, to-filled)
			result[i].Bits |= source.Bits >> (at % from) & riscv.LowBits(taken) << filled
			result[i].IsKnown = result[i].IsKnown && source.IsKnown
			filled += taken
		}
	}
	return result
}

// rearrange evaluates the operations that only vectors have.
func (e *executor) rearrange(n *dag.Node) []riscv.Word {
	count, width := e.count(n.Type), n.Bits()
	result, undef := make([]riscv.Word, count), riscv.Known(riscv.Junk)
	fill := func(lane func(i int) riscv.Word) []riscv.Word {
		for i := range result {
			result[i] = lane(i)
			result[i].Bits &= riscv.LowBits(width)
		}
		return result
	}
	at := func(lanes []riscv.Word, i riscv.Word) riscv.Word {
		if i.IsKnown && i.Bits < uint64(len(lanes)) {
			return lanes[i.Bits]
		}
		return riscv.KnownIf(undef.Bits, i.IsKnown)
	}
	if n.Op == dag.Step {
		return fill(func(i int) riscv.Word { return riscv.Known(uint64(i) * n.Imm) })
	}
	if n.X().Bits() == 0 || n.X().Bits() > 64 {
		return nil
	}
	x := e.lanes(n.X())
	switch n.Op {
	case dag.Splat:
		return fill(func(int) riscv.Word { return x[0] })
	case dag.BuildVector:
		return fill(func(i int) riscv.Word { return e.first(n.Args[i]) })
	case dag.Halves:
		return regroup([]riscv.Word{x[0], e.first(n.Y())}, e.xlen, 64, 1)
	case dag.Shuffle:
		both, mask := slices.Concat(x, e.lanes(n.Y())), e.lanes(n.Args[2])
		return fill(func(i int) riscv.Word { return at(both, mask[i]) })
	case dag.Concat:
		result = result[:0]
		for _, part := range n.Args {
			result = append(result, e.lanes(part)...)
		}
		return result
	case dag.Subvector:
		return x[int(n.Imm)*count/n.Type.Lanes:][:count]
	case dag.InsertVector:
		copy(result, x)
		copy(result[min(count, int(n.Imm)*e.count(n.Y().Type)/n.Y().Type.Lanes):], e.lanes(n.Y()))
		return result
	case dag.ExtractLane:
		return []riscv.Word{riscv.Register(at(x, e.first(n.Y())), n.X().Bits(), width, n.Imm)}
	case dag.InsertLane:
		index := e.first(n.Args[2])
		return fill(func(i int) riscv.Word {
			if !index.IsKnown {
				return riscv.Word{}
			} else if index.Bits == uint64(i) {
				return e.first(n.Y())
			}
			return x[i]
		})
	case dag.Bitcast:
		return regroup(x, n.X().Bits(), width, count+int(n.Imm))[n.Imm:]
	case dag.Reverse:
		length := e.first(n.Y())
		return fill(func(i int) riscv.Word { return at(x, riscv.KnownIf(length.Bits-1-uint64(i), length.IsKnown)) })
	}
	return e.pack(n, x)
}

// pack evaluates the operations that count the active lanes of a mask.
func (e *executor) pack(n *dag.Node, x []riscv.Word) []riscv.Word {
	var active []int
	for i, l := range e.lanes(n.Args[min(1, len(n.Args)-1)]) {
		if !l.IsKnown {
			return nil
		} else if l.Bits != 0 {
			active = append(active, i)
		}
	}
	switch n.Op {
	case dag.CountLanes:
		return []riscv.Word{riscv.Known(uint64(len(active)))}
	case dag.Compress:
		result := slices.Repeat([]riscv.Word{riscv.Known(riscv.Junk & riscv.LowBits(n.Bits()))}, len(x))
		for k, i := range active {
			result[k] = x[i]
		}
		return result
	}
	result := slices.Clone(e.lanes(n.Args[2]))
	for k, i := range active {
		result[i] = x[k]
	}
	return result
}
