package rvvdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// markEvaluated is set on a function whose selection by Go was checked against a run.
const markEvaluated = "Go's selection evaluated"

// judgeSelection executes Go's instructions along the path of each run, as the architecture defines them. They must
// stay inside the run's objects, and give the interpreter's values and memory.
func (r *runner) judgeSelection(s *subject, result *verdict.Result) (runs int) {
	plans := plansOf(s)
	runs = r.explore(s.Func, quickRuns, func(run *interp.Run) bool {
		e := &executor{subject: s, observed: newObserved(s, run), memory: newMemory(run), vscale: max(run.Input.VScale, 1)}
		e.eachBlock(func(id int) bool {
			for _, p := range plans[id] {
				e.execute(p)
			}
			return e.wrong == nil
		})
		wrong := e.finish()
		if wrong != nil {
			result.Raise(verdict.Outcome{
				Verdict: verdict.ImplWrong, Kind: verdict.WrongValue, Judge: "interpreter", Cause: "Go's selection " + wrong.what,
				Detail: "Go's selection " + wrong.what + ".", Witness: run.Input.String(), Expected: wrong.expected,
				Actual: wrong.actual,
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
	*observed
	*memory
	vscale int
	values [][]word // by node of the graph being executed; nil is unknown
}

func (e *executor) execute(p plan) {
	e.values = append(e.values[:0], make([][]word, len(p.instrs))...)
	for _, n := range p.nodes {
		switch in := p.instrs[n.ID()]; {
		case in != nil && in.Lanes > 0:
			e.values[n.ID()] = e.vectorAccess(in)
		case in != nil:
			e.scalarAccess(in)
		case n.Op == dag.Output && !n.Source.IsConstant():
			e.compare(e.names.Value(n.Source), n.Y(), e.value(n.Source), n.Source.Type, n.Imm)
		case n.Op == dag.Return:
			for part, value := range n.Args[1:] {
				e.compare("the result", value, e.words(e.memory.run.Result, e.Result()), e.Result(), uint64(part))
			}
		case n.Op == dag.Store || n.Op == dag.VectorStore || n.Op == dag.Effect && mayWrite(n.Source):
			e.forget()
		case n.Type.Kind != dag.Token:
			e.values[n.ID()] = e.compute(n)
		}
	}
}

func mayWrite(v *ir.Value) bool {
	return v.Op != ir.Switch && !strings.HasPrefix(v.Intrinsic(), "lifetime.")
}

// compare checks a vector, or one register of a scalar, against the interpreter's value.
func (e *executor) compare(what string, n *dag.Node, want []word, t *ir.Type, part uint64) {
	shift := int(part) * e.subject.xlen
	for i, got := range e.lanes(n) {
		if i < len(want) {
			e.expect(what, got, word{want[i].bits >> shift, want[i].isKnown}, min(e.width(t)-shift, n.Bits()))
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
func (e *executor) lanes(n *dag.Node) []word {
	switch {
	case n.Op == dag.Const:
		return []word{known(n.Imm)}
	case e.values[n.ID()] == nil:
		return make([]word, e.count(n.Type))
	}
	return e.values[n.ID()]
}

func (e *executor) word(n *dag.Node) word { return e.lanes(n)[0] }

func (e *executor) add(x, y word) word {
	return word{(x.bits + y.bits) & lowBits(e.subject.xlen), x.isKnown && y.isKnown}
}

// aligned checks what the instruction was selected in the belief of.
func (e *executor) aligned(in *rvv.Instr, addr word) word {
	if size := uint64(in.Bits+7) / 8; addr.isKnown && addr.bits%min(size, uint64(in.Align)) != 0 {
		e.fail("misjudges an alignment", fmt.Sprint("a multiple of ", in.Align), fmt.Sprintf("%#x", addr.bits))
	}
	return addr
}

func (e *executor) scalarAccess(in *rvv.Instr) {
	addr := e.word(in.Base)
	if in.Form != rvv.Scalar {
		step := e.word(in.Offset)
		if strings.HasPrefix(in.Opcode, "TH_") {
			step = known(uint64(signExtend(in.Imm, 5) << (in.Shift & 3)))
		}
		updated := e.add(addr, step)
		if e.values[in.Node.Updated().ID()] = []word{updated}; in.Form == rvv.PreIndex {
			addr = updated
		}
	}
	if e.aligned(in, addr); in.IsStore {
		e.store(addr, in.Bits/8, e.word(in.Value))
		return
	}
	value := e.load(addr, in.Bits/8)
	if in.Signed {
		value.bits = uint64(signExtend(int64(value.bits), in.Bits)) & lowBits(in.Node.Bits())
	}
	e.values[in.Node.ID()] = []word{value}
}

func (e *executor) vectorAccess(in *rvv.Instr) []word {
	value, vscale := slices.Clone(e.lanes(in.Value)), e.selection.MinVScale
	if in.Value.Type.Scalable {
		vscale = e.vscale
	}
	length := known(uint64(in.Lanes * vscale))
	if in.Length != nil {
		length = e.word(in.Length)
	}
	var mask, offsets []word
	if in.Mask != nil {
		mask = e.lanes(in.Mask)
	}
	if in.Offset != nil {
		offsets = e.lanes(in.Offset)
	}
	if !length.isKnown {
		if in.IsStore {
			e.forget()
		}
		return nil
	}
	if most := min(in.Lanes*vscale, len(value)); length.bits > uint64(most) {
		e.fail("exceeds a register group", fmt.Sprint("a length of at most ", most), fmt.Sprint(length.bits))
		return nil
	}
	for i := int(length.bits); i < len(value) && !in.IsStore; i++ {
		value[i] = known(junk & lowBits(in.Bits))
	}
	base := e.word(in.Base)
	if in.Form == rvv.MaskBits {
		return e.maskAccess(in, base, value, int(length.bits))
	}
	for i := range int(length.bits) {
		offset := known(uint64(i * in.Bits / 8))
		if in.Form == rvv.Strided {
			offset = word{uint64(i) * offsets[0].bits, offsets[0].isKnown}
		} else if in.Form == rvv.Indexed {
			offset = offsets[i]
		}
		if mask != nil && mask[i].isKnown && mask[i].bits == 0 {
			continue
		}
		offset.isKnown = offset.isKnown && (mask == nil || mask[i].isKnown)
		if addr := e.aligned(in, e.add(base, offset)); in.IsStore {
			e.store(addr, in.Bits/8, value[i])
		} else {
			value[i] = e.load(addr, in.Bits/8)
		}
	}
	return value
}

// maskAccess moves whole bytes of a mask register.
func (e *executor) maskAccess(in *rvv.Instr, base word, value []word, length int) []word {
	for first := 0; first < length; first += 8 {
		addr, bits := e.add(base, known(uint64(first/8))), value[first:min(first+8, len(value))]
		if in.IsStore {
			e.store(addr, 1, regroup(bits, 1, 8, 1)[0])
		} else {
			copy(bits, regroup([]word{e.load(addr, 1)}, 8, 1, len(bits)))
		}
	}
	return value
}
