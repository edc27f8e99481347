// Package rvv selects the memory instructions of RISC-V as LLVM 22 does: vector accesses of every form, the scalar
// accesses around them, and the indexed forms of XTHeadMemIdx and XCVmem.
//
// Each block becomes a graph of package dag, which is combined, cut into legal types, combined again and lowered.
// Arithmetic is simplified only as far as it decides which memory is touched and how, and no instruction is chosen
// for it. docs/rvv.md lists the rules.
package rvv

import (
	"errors"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

var catalog rules.Catalog

var (
	ruleFixed         = catalog.Add("fixed")
	ruleWholeGroup    = catalog.Add("whole-group")
	ruleFixedMask     = catalog.Add("fixed-mask")
	ruleUnaligned     = catalog.Add("unaligned")
	ruleSplatLoad     = catalog.Add("splat-load")
	ruleZeroStride    = catalog.Add("zero-stride")
	ruleMasked        = catalog.Add("masked")
	ruleExpand        = catalog.Add("expand")
	ruleCompress      = catalog.Add("compress")
	ruleStrided       = catalog.Add("strided")
	ruleUnitStride    = catalog.Add("unit-stride")
	ruleReversed      = catalog.Add("reversed")
	ruleIndexed       = catalog.Add("indexed")
	ruleUniformBase   = catalog.Add("uniform-base")
	ruleIndexSign     = catalog.Add("index-sign")
	ruleIndexNarrow   = catalog.Add("index-narrow")
	ruleToStrided     = catalog.Add("to-strided")
	ruleToShuffle     = catalog.Add("to-shuffle")
	ruleToWider       = catalog.Add("to-wider")
	ruleConcat        = catalog.Add("concat")
	ruleStoreConst    = catalog.Add("store-const")
	ruleStoreCopy     = catalog.Add("store-copy")
	ruleStoreLane     = catalog.Add("store-lane")
	ruleStoreSelect   = catalog.Add("store-select")
	ruleStoreRun      = catalog.Add("store-run")
	ruleScalarize     = catalog.Add("scalarize")
	ruleLoadI32       = catalog.Add("load-i32")
	rulePoolBits      = catalog.Add("pool-bits")
	ruleTHead         = catalog.Add("thead")
	ruleCoreV         = catalog.Add("corev")
	ruleSplit         = catalog.Add("split")
	ruleWiden         = catalog.Add("widen")
	ruleInlineCopy    = catalog.Add("inline-copy")
	ruleSupportedType = catalog.Add("supported-type")

	// These fire where LLVM 22 selects wrong code, and this package does not follow it.
	hazardScatterCycle      = catalog.Add("hazard-scatter-cycle")
	hazardOddCompress       = catalog.Add("hazard-odd-compress")
	hazardStridedOrder      = catalog.Add("hazard-strided-order")
	hazardOddExpand         = catalog.Add("hazard-odd-expand")
	hazardMisalignedReverse = catalog.Add("hazard-misaligned-reverse")
	hazardMisalignedSplat   = catalog.Add("hazard-misaligned-splat")
)

// Rules returns the names of all the rules that a trace can hold.
func Rules() []string { return catalog.Names() }

// Selection is what was selected for one function.
type Selection struct {
	// Graphs are the lowered blocks. A block that ends in a compound condition has several.
	Graphs []*dag.Graph
	// Instrs are the instructions, by graph, each after those that it depends on.
	Instrs []Instr
	// Params says where each parameter arrives. After them come the parts of split vectors that arrive by address.
	Params []Location
	// MinVScale is the least vscale that the features and vscale_range allow.
	MinVScale int
}

// Selector selects the functions of one target. It is not safe for concurrent use.
type Selector struct {
	target   *target.Target
	machines map[machineKey]*machine
	rules    *dag.RuleSet

	// Of the function being selected.
	*machine
	trace *rules.Trace
	// lowersVectors is set if the block has a node that needsVectorLowering.
	lowersVectors bool
}

// NewSelector returns a selector for riscv32 or riscv64. A function's own CPU and features refine the target's.
func NewSelector(t *target.Target) (*Selector, error) {
	if t.Arch() != target.RISCV32 && t.Arch() != target.RISCV64 {
		return nil, errors.New("rvv needs a riscv32 or riscv64 triple, not " + t.Triple())
	}
	s := &Selector{target: t, machines: map[machineKey]*machine{}}
	s.rules = dag.NewRuleSet(valueRules(), dag.ScalarRules(), s.accessRules(), s.storeRules())
	return s, nil
}

// Select lowers a function that has a body. An access of a type that the target has no registers for, such as a
// masked vector of i24, gets no instruction. The trace may be nil.
func (s *Selector) Select(f *ir.Func, trace *rules.Trace) *Selection {
	s.machine, s.trace = s.machineFor(f), trace
	selection := &Selection{Params: s.locations(f), MinVScale: max(1, s.minVLen/blockBits)}
	b := dag.NewBuilder(f, f.Module.Layout, &s.hooks)
	b.Lower = s.build
	b.Build(func(g *dag.Graph) {
		s.relaxOutputs(g)
		c := &dag.Combiner{Graph: g, Rules: s.rules}
		s.lowersVectors = slices.ContainsFunc(g.Nodes(), needsVectorLowering)
		c.Run()
		if s.mergeLanes(c) {
			c.Run()
		}
		changed := s.legalizeVectors(c)
		s.prepareScalars(g)
		c.Phase = dag.AfterTypes
		if g.LegalizeTypes() || changed || slices.ContainsFunc(g.Nodes(), isPredicated) {
			c.Run()
		}
		if slices.ContainsFunc(g.Nodes(), isPredicated) {
			// These go first, so that what they no longer need is gone before plain accesses are lowered.
			c.Lower = s.lowerPredicated
			c.LegalizeOps()
			c.Run()
		}
		c.Phase, c.Lower = dag.AfterOps, s.lower
		c.LegalizeOps()
		c.Run()
		b.RecordOutputs()
		selection.Graphs = append(selection.Graphs, g)
		selection.Instrs = s.emit(selection.Instrs, c)
	})
	return selection
}

func rule(name string, apply func(*dag.Combiner, *dag.Node) *dag.Node, ops ...dag.Op) dag.Rule {
	return dag.Rule{Name: name, Ops: ops, Apply: apply}
}
