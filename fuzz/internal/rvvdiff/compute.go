package rvvdiff

import (
	"math/bits"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// compute evaluates a node that touches no memory. It shares no code with the folds that it checks.
func (e *executor) compute(n *dag.Node) []word {
	switch n.Op {
	case dag.Const:
		return nil // lanes reads it from the node
	case dag.Undef:
		return slices.Repeat([]word{known(junk & lowBits(max(n.Bits(), 1)))}, e.count(n.Type))
	case dag.Input, dag.Opaque, dag.Receive, dag.Global, dag.Frame:
		return e.leaf(n)
	case dag.VScale:
		return []word{known(uint64(e.vscale))}
	}
	if n.Bits() == 0 || n.Bits() > 64 || n.Mem != nil {
		return nil
	}
	if n.Op >= dag.FirstVectorOp {
		return e.rearrange(n)
	}
	var operands [4][]word
	for i, a := range n.Args {
		if operands[i] = e.lanes(a); a.Bits() > 64 {
			return nil
		}
	}
	result := make([]word, e.count(n.Type))
	for i := range result {
		var args [4]word
		for k := range n.Args {
			args[k] = operands[k][i]
		}
		result[i] = laneResult(n, args)
		result[i].bits &= lowBits(n.Bits())
	}
	return result
}

// leaf takes a value from the interpreter.
func (e *executor) leaf(n *dag.Node) []word {
	if n.Source == nil {
		return nil
	}
	value := e.value(n.Source)
	if len(value) != e.count(n.Type) {
		return nil
	}
	if object := n.Source; value[0].isKnown && (n.Op == dag.Frame || n.Op == dag.Global) {
		if r, _ := e.find(value[0].bits); r == nil && n.Op == dag.Frame && !object.Elem.Scalable {
			e.memory.add(value[0].bits, e.Module.Layout.AllocSize(object.Elem)*object.Args[0].Int.Uint64())
		} else if r == nil {
			e.isOpen = true
		}
	}
	if n.Type.IsInt() {
		value[0] = register(value[0], e.width(n.Source.Type), e.subject.xlen, n.Imm)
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

func boolean(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func laneResult(n *dag.Node, args [4]word) word {
	x, y, from := args[0].bits, args[1].bits, n.X().Bits()
	isKnown := args[0].isKnown && (len(n.Args) < 2 || args[1].isKnown)
	pick := func(first bool, yes, no word) word {
		if !first {
			yes = no
		}
		return word{yes.bits, yes.isKnown && args[0].isKnown}
	}
	switch n.Op {
	case dag.Select:
		return pick(x&1 != 0, args[1], args[2])
	case dag.SelectCC:
		args[0].isKnown = isKnown
		return pick(holds(n.Cond, x, y, from), args[2], args[3])
	case dag.SetCC:
		return word{boolean(holds(n.Cond, x, y, from)), isKnown}
	case dag.Freeze, dag.ZExt, dag.Trunc:
		return args[0]
	case dag.AnyExt:
		return word{x | junk&^lowBits(from), isKnown}
	case dag.SExt:
		return word{uint64(signExtend(int64(x), from)), isKnown}
	// An assertion is about the register that another block or the caller filled, which leaf does not know.
	case dag.SExtInReg, dag.AssertSExt:
		return word{uint64(signExtend(int64(x), int(n.Imm))), isKnown}
	case dag.AssertZExt:
		return word{x & lowBits(int(n.Imm)), isKnown}
	}
	result, ok := arithmetic(n.Op, x, y, n.Bits())
	return word{result, ok && isKnown}
}

// arithmetic reports false for an operation that it lacks, or whose result is not defined.
func arithmetic(op dag.Op, x, y uint64, width int) (result uint64, ok bool) {
	sx, sy := signExtend(int64(x), width), signExtend(int64(y), width)
	switch op {
	case dag.Add:
		return x + y, true
	case dag.Sub:
		return x - y, true
	case dag.Mul:
		return x * y, true
	case dag.And:
		return x & y, true
	case dag.Or:
		return x | y, true
	case dag.Xor:
		return x ^ y, true
	case dag.Shl:
		return x << y, y < uint64(width)
	case dag.Srl:
		return x >> y, y < uint64(width)
	case dag.Sra:
		return uint64(sx >> y), y < uint64(width)
	case dag.UMin:
		return min(x, y), true
	case dag.UMax:
		return max(x, y), true
	case dag.SMin:
		return uint64(min(sx, sy)), true
	case dag.SMax:
		return uint64(max(sx, sy)), true
	case dag.MulHiU:
		high, low := bits.Mul64(x, y)
		return high<<(64-width) | low>>width, true
	case dag.UDiv:
		return x / max(y, 1), y != 0
	case dag.URem:
		return x % max(y, 1), y != 0
	}
	return 0, false
}

// regroup reads lanes of one width as count lanes of another. Bits past the end are junk.
func regroup(lanes []word, from, to, count int) []word {
	result := make([]word, count)
	for i := range result {
		result[i].isKnown = true
		for filled := 0; filled < to; {
			at, source := i*to+filled, known(junk)
			if at/from < len(lanes) {
				source = lanes[at/from]
			}
			taken := min(from-at%from, to-filled)
			result[i].bits |= source.bits >> (at % from) & lowBits(taken) << filled
			result[i].isKnown = result[i].isKnown && source.isKnown
			filled += taken
		}
	}
	return result
}

// rearrange evaluates the operations that only vectors have.
func (e *executor) rearrange(n *dag.Node) []word {
	count, width := e.count(n.Type), n.Bits()
	result, undef := make([]word, count), known(junk)
	fill := func(lane func(i int) word) []word {
		for i := range result {
			result[i] = lane(i)
			result[i].bits &= lowBits(width)
		}
		return result
	}
	at := func(lanes []word, i word) word {
		if i.isKnown && i.bits < uint64(len(lanes)) {
			return lanes[i.bits]
		}
		return word{undef.bits, i.isKnown}
	}
	if n.Op == dag.Step {
		return fill(func(i int) word { return known(uint64(i) * n.Imm) })
	}
	if n.X().Bits() == 0 || n.X().Bits() > 64 {
		return nil
	}
	x := e.lanes(n.X())
	switch n.Op {
	case dag.Splat:
		return fill(func(int) word { return x[0] })
	case dag.BuildVector:
		return fill(func(i int) word { return e.word(n.Args[i]) })
	case dag.Halves:
		return regroup([]word{x[0], e.word(n.Y())}, e.subject.xlen, 64, 1)
	case dag.Shuffle:
		both, mask := slices.Concat(x, e.lanes(n.Y())), e.lanes(n.Args[2])
		return fill(func(i int) word { return at(both, mask[i]) })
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
		return []word{register(at(x, e.word(n.Y())), n.X().Bits(), width, n.Imm)}
	case dag.InsertLane:
		index := e.word(n.Args[2])
		return fill(func(i int) word {
			if !index.isKnown {
				return word{}
			} else if index.bits == uint64(i) {
				return e.word(n.Y())
			}
			return x[i]
		})
	case dag.Bitcast:
		return regroup(x, n.X().Bits(), width, count+int(n.Imm))[n.Imm:]
	case dag.Reverse:
		length := e.word(n.Y())
		return fill(func(i int) word { return at(x, word{length.bits - 1 - uint64(i), length.isKnown}) })
	}
	return e.pack(n, x)
}

// pack evaluates the operations that count the active lanes of a mask.
func (e *executor) pack(n *dag.Node, x []word) []word {
	var active []int
	for i, l := range e.lanes(n.Args[min(1, len(n.Args)-1)]) {
		if !l.isKnown {
			return nil
		} else if l.bits != 0 {
			active = append(active, i)
		}
	}
	switch n.Op {
	case dag.CountLanes:
		return []word{known(uint64(len(active)))}
	case dag.Compress:
		result := slices.Repeat([]word{known(junk & lowBits(n.Bits()))}, len(x))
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
