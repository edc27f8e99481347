package rvv

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

// subject is a function with Go's answer for it, and the names that both answers are stated in.
type subject struct {
	*ir.Func
	selection *rvv.Selection
	names     *ir.Names
	xlen      int
	copies    map[*ir.Value]*ir.Value // see copiedParam
}

func (s *subject) blockName(b *ir.Block) string { return unquoted(s.names.Block(b)[1:], b.Name) }

func unquoted(printed, name string) string {
	if name != "" {
		return name
	}
	return printed
}

// paramSum names a parameter if the place where it arrives is known, since only then can LLVM's answer name it.
func (s *subject) paramSum(index int) sum {
	if at := s.selection.Params[index]; at.Register == 0 && !at.OnStack || at.IsIndirect {
		return sum{hasRest: true}
	}
	return named(s.names.Value(s.Params[index]))
}

// ourFacts states Go's selection.
func (s *subject) ourFacts() []fact {
	facts := make([]fact, len(s.selection.Instrs))
	for i := range s.selection.Instrs {
		in := &s.selection.Instrs[i]
		f := fact{block: s.blockName(in.Graph.Block), opcode: in.Opcode}
		switch in.Form {
		case rvv.PoolLoad:
			f.base = "pool " + strconv.FormatInt(in.Node.Signed(), 10)
		case rvv.PoolBits:
			f.base, f.step = "pool-masked", strconv.FormatInt(in.Offset.Signed(), 10)
		default:
			f.base = s.sumOf(in.Graph, in.Base, 0).format(s.xlen)
		}
		switch {
		case in.Form == rvv.Strided:
			f.step = "stride " + s.sumOf(in.Graph, in.Offset, 0).format(s.xlen)
		case in.Opcode[0] == 'T' && in.Form != rvv.Scalar:
			f.step = theadStep(in.Imm, in.Shift)
		case in.Form == rvv.PostIndex:
			f.step = "step " + s.sumOf(in.Graph, in.Offset, 0).format(s.xlen)
		}
		if in.Length != nil {
			f.length = lengthText(s.sumOf(in.Graph, in.Length, 0))
		} else if in.Lanes > 0 {
			f.length = "max"
		}
		facts[i] = f
	}
	return facts
}

// maxSumDepth stops a walk that shared operands would make exponential.
const maxSumDepth = 16

func (s *subject) sumOf(g *dag.Graph, n *dag.Node, depth int) sum {
	of := func(n *dag.Node) sum { return s.sumOf(g, n, depth+1) }
	switch {
	case depth > maxSumDepth:
	case n.IsConst():
		return sum{constant: n.Signed()}
	case n.Op == dag.Input && n.Source.Op == ir.Param && n.Imm == 0:
		return s.paramSum(n.Source.Index)
	case n.Op == dag.Input && n.Imm == 0:
		if copied := s.copiedParam(n.Source); copied != nil {
			return s.paramSum(copied.Index)
		}
	case n.Op == dag.Global:
		return named("@" + n.Source.Global.Name)
	case n.Op == dag.Frame && n.Source != nil:
		return named(s.names.Value(n.Source))
	case n.Op == dag.AssertSExt || n.Op == dag.AssertZExt || n.Op == dag.Freeze:
		return of(n.X())
	case n.Op == dag.Add || n.Op == dag.Or && g.BasePlusConst(n):
		return of(n.X()).plus(of(n.Y()), 1)
	case n.Op == dag.Sub:
		return of(n.X()).plus(of(n.Y()), -1)
	case n.Op == dag.Mul:
		return product(of(n.X()), of(n.Y()))
	case n.Op == dag.Shl && n.Y().IsConst():
		return of(n.X()).times(1 << n.Y().Imm)
	case n.Op == dag.Result && n.Owner.Mem != nil:
		access := n.Owner
		return of(access.Address()).plus(of(access.Args[len(access.Args)-1]), 1)
	}
	return sum{hasRest: true}
}

// copiedParam returns the parameter whose register an earlier block hands on unchanged as v, or nil.
func (s *subject) copiedParam(v *ir.Value) *ir.Value {
	if s.copies == nil {
		s.copies = map[*ir.Value]*ir.Value{}
		for _, g := range s.selection.Graphs {
			for _, n := range g.Nodes() {
				if n.Op != dag.Output || n.Imm != 0 {
					continue
				}
				from := n.Y()
				for from.Op == dag.AssertSExt || from.Op == dag.AssertZExt || from.Op == dag.Freeze {
					from = from.X()
				}
				if from.Op == dag.Input && from.Imm == 0 && from.Source.Op == ir.Param {
					s.copies[n.Source] = from.Source
				} else if from.Op == dag.Input && from.Imm == 0 {
					s.copies[n.Source] = s.copies[from.Source]
				}
			}
		}
	}
	return s.copies[v]
}
