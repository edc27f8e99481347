// Package mutate makes, from a test, the cases that its author forgot. A mutant stays a few edits from its seed, so
// that the transformation under test still fires, and every edit keeps it valid.
package mutate

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// An edit changes the program at or around one instruction. It reports false, and changes nothing, where it does not
// apply.
type edit struct {
	weight int
	apply  func(m *mutator, v *ir.Value) bool
}

// The edits that keep the shape of the program weigh most, since a fold matches on shape and errs on the details.
var edits = []edit{
	{44, (*mutator).changeConstant},
	{7, (*mutator).moveConstants},
	{8, (*mutator).changeInitializer},
	{10, (*mutator).changeMask},
	{3, (*mutator).changeMember},
	{4, (*mutator).changeLayout},
	{22, (*mutator).changeFlags},
	{5, (*mutator).changeAttribute},
	{3, (*mutator).dropAttribute},
	{3, (*mutator).changeCallee},
	{2, (*mutator).assume},
	{26, (*mutator).changeOperation},
	{14, (*mutator).changePredicate},
	{7, (*mutator).swapOperands},
	{10, (*mutator).replaceOperand},
	{5, (*mutator).generalize},
	{4, (*mutator).specialize},
	{5, (*mutator).wrapOperand},
	{3, (*mutator).bypass},
	{3, (*mutator).duplicate},
	{6, (*mutator).addUse},
	{2, (*mutator).splice},
	{13, (*mutator).retype},
	{5, (*mutator).interfere},
	{3, (*mutator).alias},
	{3, (*mutator).move},
	{3, (*mutator).changeEdge},
	{2, (*mutator).addCase},
	{2, (*mutator).guard},
}

var editWeights = func() (weights []int) {
	for _, e := range edits {
		weights = append(weights, e.weight)
	}
	return weights
}()

// Func edits a valid function in a few places. The functions and variables that it leads to are edited too, so they
// must be its own, as they are after Import; declarations are left alone. Its signature may change, unless it calls
// itself. Expressions may be copied from donor, which is only read and may be nil.
func Func(r *gen.Rand, f, donor *ir.Func, cfg llvm.Config) {
	m := &mutator{r: r, root: f, donor: donor, config: cfg}
	m.survey()
	m.revive()
	const attempts = 40
	for left, tries := 1+r.Weighted(25, 45, 20, 7, 3), 0; left > 0 && tries < attempts; tries++ {
		if m.try(edits[r.Weighted(editWeights...)]) {
			left--
			m.survey()
		}
	}
}

type mutator struct {
	r           *gen.Rand
	root, donor *ir.Func
	config      llvm.Config

	funcs  []*ir.Func  // root, and the definitions that it leads to
	called bool        // something names root, so its signature is fixed
	sites  []*ir.Value // the instructions that may be edited
	last   *ir.Value   // the site of the latest edit
	doms   map[*ir.Func]*ir.DomTree
}

// survey finds the functions and sites afresh.
func (m *mutator) survey() {
	m.funcs, m.sites, m.called = append(m.funcs[:0], m.root), m.sites[:0], false
	var seen []*ir.Global
	var reach func(c *ir.Value)
	reach = func(c *ir.Value) {
		for _, member := range c.Args {
			reach(member)
		}
		g := c.Global
		if g == nil || slices.Contains(seen, g) {
			return
		}
		switch seen = append(seen, g); {
		case g.Func == m.root:
			m.called = true
		case g.Func != nil && !g.Func.IsDeclaration():
			m.funcs = append(m.funcs, g.Func)
		case g.Init != nil:
			reach(g.Init)
		}
	}
	for i := 0; i < len(m.funcs); i++ {
		for v := range m.funcs[i].Instrs() {
			m.called = m.called || v.Flags.Has(ir.MustTail)
			if m.dom(v).Reachable(v.Block) && !isPinned(v) {
				m.sites = append(m.sites, v)
			}
			for _, arg := range v.Args {
				if arg.IsConstant() {
					reach(arg)
				}
			}
		}
	}
}

// isPinned reports whether v is bound to its place and operands: a pad, or what follows a call that must be last.
func isPinned(v *ir.Value) bool {
	if v.Op >= ir.LandingPad || v.Op >= ir.CallBr && v.Op <= ir.CleanupRet || v.Block.Last().Op == ir.CatchSwitch {
		return true
	}
	before := v.Prev()
	if before != nil && before.Op == ir.BitCast {
		before = before.Prev()
	}
	return before != nil && (before.Flags.Has(ir.MustTail) || before.Intrinsic() == "experimental.deoptimize")
}

// try applies the edit at a site where it fits. That is often next to the latest edit, since two edits that are to
// reach one bug must meet in one fold.
func (m *mutator) try(e edit) bool {
	if m.last != nil && m.r.Chance(25) {
		near := append([]*ir.Value{m.last}, m.last.Args...)
		for _, use := range m.last.Uses() {
			near = append(near, use.User)
		}
		if v := gen.Pick(m.r, near...); slices.Contains(m.sites, v) && e.apply(m, v) {
			return true
		}
	}
	for i := range m.sites {
		j := m.r.Between(i, len(m.sites)-1)
		m.sites[i], m.sites[j] = m.sites[j], m.sites[i]
		if e.apply(m, m.sites[i]) {
			m.last = m.sites[i]
			return true
		}
	}
	return false
}

func (m *mutator) dom(v *ir.Value) *ir.DomTree {
	f := v.Block.Func
	if m.doms[f] == nil {
		if m.doms == nil {
			m.doms = map[*ir.Func]*ir.DomTree{}
		}
		m.doms[f] = ir.Dominators(f)
	}
	return m.doms[f]
}

// ownsSignature reports whether the parameters and the result of f may change.
func (m *mutator) ownsSignature(f *ir.Func) bool {
	return f == m.root && !m.called && !f.Attrs.Has("allocsize")
}

// available returns a parameter or instruction that fits and can be used ahead of at, or nil.
func (m *mutator) available(at *ir.Value, fits func(*ir.Value) bool) *ir.Value {
	f, dom := at.Block.Func, m.dom(at)
	var choices []*ir.Value
	for _, v := range slices.AppendSeq(slices.Clone(f.Params), f.Instrs()) {
		if isPlain(v.Type) && fits(v) && !isSwiftError(v, f) && dom.Available(v, at) {
			choices = append(choices, v)
		}
	}
	return pickOrNil(m.r, choices)
}

// peer returns another value of old's type, or else a constant.
func (m *mutator) peer(old, at *ir.Value) *ir.Value {
	if v := m.available(at, func(v *ir.Value) bool { return v != old && v.Type == old.Type }); v != nil {
		return v
	}
	return m.constant(old.Type)
}

func pickOrNil(r *gen.Rand, choices []*ir.Value) *ir.Value {
	if len(choices) == 0 {
		return nil
	}
	return gen.Pick(r, choices...)
}

// isPlain reports whether the type is a number, a pointer or a vector of them.
func isPlain(t *ir.Type) bool { return isNumeric(t) || t.Scalar().IsPointer() }

func isNumeric(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() }

func isSwiftError(v *ir.Value, f *ir.Func) bool {
	return v.Flags.Has(ir.SwiftError) || v.Op == ir.Param && f.ParamAttrs[v.Index].Has("swifterror")
}
