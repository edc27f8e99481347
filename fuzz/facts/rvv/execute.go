package rvv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// markEvaluated is set on a function whose selection by Go was checked against a run.
const markEvaluated = "Go's selection evaluated"

// Test executes Go's instructions along the path of each run, as the architecture defines them. They must stay inside
// the run's objects, and give the interpreter's values and memory.
func (s *subject) Test(program *interp.Program, effort interp.Effort, result *verdict.Result) (runs int) {
	plans := plansOf(s)
	runs = riscv.Explore(program, s.Func, s.xlen, interp.Options{Effort: effort}, 1, func(o *riscv.Observed) bool {
		e := &executor{subject: s, Observed: o, Memory: riscv.NewMemory(o.Run), vscale: max(o.Run.Input.VScale, 1)}
		e.EachBlock(func(id int) bool {
			for _, p := range plans[id] {
				e.execute(p)
			}
			return e.Wrong == nil
		})
		wrong := e.Finish()
		if wrong != nil {
			result.Raise(verdict.Outcome{
				Verdict: verdict.ImplWrong, Kind: verdict.WrongValue, Judge: "interpreter", Cause: "Go's selection " + wrong.What,
				Detail: "Go's selection " + wrong.What + ".", Witness: o.Run.Input.String(), Input: o.Run.Input,
				Expected: wrong.Expected, Actual: wrong.Actual,
			})
		}
		return wrong == nil
	})
	if runs > 0 {
		result.Mark(markEvaluated)
	}
	return runs
}

// plan is a graph made ready to execute.
type plan struct {
	nodes  []*dag.Node
	instrs []*rvv.Instr // by node
}

// plansOf returns the plans of each block.
func plansOf(s *subject) [][]plan {
	plans, instrs := make([][]plan, s.NumBlocks()), s.selection.Instrs
	for _, g := range s.selection.Graphs {
		p := plan{nodes: g.Sort(), instrs: make([]*rvv.Instr, g.Len())}
		for ; len(instrs) > 0 && instrs[0].Graph == g; instrs = instrs[1:] {
			if instrs[0].Base != nil {
				p.instrs[instrs[0].Node.ID()] = &instrs[0]
			}
		}
		plans[g.Block.ID] = append(plans[g.Block.ID], p)
	}
	return plans
}

// executor runs Go's selection on one input.
type executor struct {
	*subject
	*riscv.Observed
	*riscv.Memory
	vscale int
	values [][]riscv.Word // by node of the graph being executed; nil is unknown
}

func (e *executor) execute(p plan) {
	e.values = append(e.values[:0], make([][]riscv.Word, len(p.instrs))...)
	for _, n := range p.nodes {
		switch in := p.instrs[n.ID()]; {
		case in != nil && in.Lanes > 0:
			e.values[n.ID()] = e.vectorAccess(in)
		case in != nil:
			e.scalarAccess(in)
		case n.Op == dag.Output && !n.Source.IsConstant() && n.Source.Op != ir.Switch:
			e.compare(e.names.Value(n.Source), n.Y(), e.Value(n.Source), n.Source.Type, n.Imm)
		case n.Op == dag.Return:
			for part, value := range n.Args[1:] {
				e.compare("the result", value, e.Words(e.Run.Result, e.Result()), e.Result(), uint64(part))
			}
		case n.Op == dag.Store || n.Op == dag.VectorStore || n.Op == dag.Effect && mayWrite(n.Source):
			e.Forget()
		case n.Type.Kind != dag.Token:
			e.values[n.ID()] = e.compute(n)
		}
	}
}

func mayWrite(v *ir.Value) bool {
	return v.Op != ir.Switch && !strings.HasPrefix(v.Intrinsic(), "lifetime.")
}

// compare checks a vector, or one register of a scalar, against the interpreter's value.
func (e *executor) compare(what string, n *dag.Node, want []riscv.Word, t *ir.Type, part uint64) {
	shift := int(part) * e.xlen
	for i, got := range e.lanes(n) {
		if i < len(want) {
			e.Expect(what, got, riscv.KnownIf(want[i].Bits>>shift, want[i].IsKnown), min(e.Width(t)-shift, n.Bits()))
		}
	}
}

func (e *executor) count(t dag.Type) int {
	if t.Scalable {
		return t.Lanes * e.vscale
	}
	return max(t.Lanes, 1)
}

// lanes returns the value of an operand; a scalar has one lane.
func (e *executor) lanes(n *dag.Node) []riscv.Word {
	switch {
	case n.Op == dag.Const:
		return []riscv.Word{riscv.Known(n.Imm)}
	case e.values[n.ID()] == nil:
		return make([]riscv.Word, e.count(n.Type))
	}
	return e.values[n.ID()]
}

func (e *executor) first(n *dag.Node) riscv.Word { return e.lanes(n)[0] }

func (e *executor) add(x, y riscv.Word) riscv.Word {
	return riscv.KnownIf((x.Bits+y.Bits)&riscv.LowBits(e.xlen), x.IsKnown && y.IsKnown)
}

// aligned checks what the instruction was selected in the belief of.
func (e *executor) aligned(in *rvv.Instr, addr riscv.Word) riscv.Word {
	if size := uint64(in.Bits+7) / 8; addr.IsKnown && addr.Bits%min(size, uint64(in.Align)) != 0 {
		e.Fail("misjudges an alignment", fmt.Sprint("a multiple of ", in.Align), fmt.Sprintf("%#x", addr.Bits))
	}
	return addr
}

func (e *executor) scalarAccess(in *rvv.Instr) {
	addr := e.first(in.Base)
	if in.Form != rvv.Scalar {
		step := e.first(in.Offset)
		if strings.HasPrefix(in.Opcode, "TH_") {
			step = riscv.Known(uint64(riscv.SignExtend(in.Imm, 5) << (in.Shift & 3)))
		}
		updated := e.add(addr, step)
		if e.values[in.Node.Updated().ID()] = []riscv.Word{updated}; in.Form == rvv.PreIndex {
			addr = updated
		}
	}
	if e.aligned(in, addr); in.IsStore {
		e.Store(addr, in.Bits/8, e.first(in.Value))
		return
	}
	value := e.Load(addr, in.Bits/8)
	if in.Signed {
		value.Bits = uint64(riscv.SignExtend(int64(value.Bits), in.Bits)) & riscv.LowBits(in.Node.Bits())
	}
	e.values[in.Node.ID()] = []riscv.Word{value}
}

func (e *executor) vectorAccess(in *rvv.Instr) []riscv.Word {
	value, vscale := slices.Clone(e.lanes(in.Value)), e.selection.MinVScale
	if in.Value.Type.Scalable {
		vscale = e.vscale
	}
	length := riscv.Known(uint64(in.Lanes * vscale))
	if in.Length != nil {
		length = e.first(in.Length)
	}
	var mask, offsets []riscv.Word
	if in.Mask != nil {
		mask = e.lanes(in.Mask)
	}
	if in.Offset != nil {
		offsets = e.lanes(in.Offset)
	}
	if !length.IsKnown {
		if in.IsStore {
			e.Forget()
		}
		return nil
	}
	if most := min(in.Lanes*vscale, len(value)); length.Bits > uint64(most) {
		e.Fail("exceeds a register group", fmt.Sprint("a length of at most ", most), fmt.Sprint(length.Bits))
		return nil
	}
	for i := int(length.Bits); i < len(value) && !in.IsStore; i++ {
		value[i] = riscv.Known(riscv.Junk & riscv.LowBits(in.Bits))
	}
	base := e.first(in.Base)
	if in.Form == rvv.MaskBits {
		return e.maskAccess(in, base, value, int(length.Bits))
	}
	for i := range int(length.Bits) {
		offset := riscv.Known(uint64(i * in.Bits / 8))
		if in.Form == rvv.Strided {
			offset = riscv.KnownIf(uint64(i)*offsets[0].Bits, offsets[0].IsKnown)
		} else if in.Form == rvv.Indexed {
			offset = offsets[i]
		}
		if mask != nil && mask[i].IsKnown && mask[i].Bits == 0 {
			continue
		}
		offset.IsKnown = offset.IsKnown && (mask == nil || mask[i].IsKnown)
		if addr := e.aligned(in, e.add(base, offset)); in.IsStore {
			e.Store(addr, in.Bits/8, value[i])
		} else {
			value[i] = e.Load(addr, in.Bits/8)
		}
	}
	return value
}

// maskAccess moves whole bytes of a mask register.
func (e *executor) maskAccess(in *rvv.Instr, base riscv.Word, value []riscv.Word, length int) []riscv.Word {
	for first := 0; first < length; first += 8 {
		addr, bits := e.add(base, riscv.Known(uint64(first/8))), value[first:min(first+8, len(value))]
		if in.IsStore {
			e.Store(addr, 1, regroup(bits, 1, 8, 1)[0])
		} else {
			copy(bits, regroup([]riscv.Word{e.Load(addr, 1)}, 8, 1, len(bits)))
		}
	}
	return value
}
