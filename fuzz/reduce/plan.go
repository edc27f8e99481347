package reduce

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// An edit changes a draft. It names its targets by their values in the module that the draft is a copy of, and does
// nothing to one that an earlier edit removed, so any edits of one module can be combined.
type edit func(*draft)

// A plan is the edits that make one candidate.
type plan struct {
	edits []edit
	// sweep also removes whatever the edits leave unused or unreachable. That is a big step, but sometimes the
	// fault is in just such a leftover.
	sweep bool
}

func only(e edit) plan  { return plan{edits: []edit{e}} }
func swept(e edit) plan { return plan{edits: []edit{e}, sweep: true} }
func (p plan) and(other plan) plan {
	return plan{slices.Concat(p.edits, other.edits), p.sweep || other.sweep}
}

// A draft is a copy under edit. It may be invalid at the end, and is then thrown away.
type draft struct {
	module  *ir.Module
	focus   bool
	funcs   map[string]*draftFunc
	pruned  bool
	orphans []*ir.Value // that lost a user
}

// draftFunc finds a function's parts by ID, which a copy keeps.
type draftFunc struct {
	*ir.Func
	values []*ir.Value
	blocks []*ir.Block
	spare  map[*ir.Type][]*ir.Value // parameters that stand in for removed values
	called bool
}

func (p plan) apply(m *ir.Module, focus bool) *ir.Module {
	d := &draft{module: m.Clone(), focus: focus, funcs: map[string]*draftFunc{}}
	for _, e := range p.edits {
		e(d)
	}
	if p.sweep {
		d.sweep()
	}
	return d.withoutUnusedSymbols()
}

func (d *draft) function(original *ir.Func) *draftFunc {
	if f := d.funcs[original.Name]; f != nil {
		return f
	}
	f := &draftFunc{Func: d.module.Func(original.Name), spare: map[*ir.Type][]*ir.Value{}}
	f.values, f.blocks = make([]*ir.Value, f.NumValues()), make([]*ir.Block, f.NumBlocks())
	for _, param := range f.Params {
		f.values[param.ID] = param
	}
	for _, b := range f.Blocks {
		f.blocks[b.ID] = b
		for v := range b.Instrs() {
			f.values[v.ID] = v
		}
	}
	f.called = isCalled(f.Func)
	d.funcs[original.Name] = f
	return f
}

// isCalled reports whether the signature of f must stay.
func isCalled(f *ir.Func) bool {
	for _, other := range f.Module.Funcs {
		for v := range other.Instrs() {
			if v.Callee() == f {
				return true
			}
		}
	}
	return false
}

// onInstr makes an edit of one instruction.
func onInstr(original *ir.Value, change func(d *draft, f *draftFunc, v *ir.Value)) edit {
	return func(d *draft) {
		f := d.function(original.Block.Func)
		if v := f.values[original.ID]; !f.IsDeclaration() && v.Block != nil {
			change(d, f, v)
		}
	}
}

// onFunc makes an edit of one function that still has its body.
func onFunc(original *ir.Func, change func(d *draft, f *draftFunc)) edit {
	return func(d *draft) {
		if f := d.function(original); !f.IsDeclaration() {
			change(d, f)
		}
	}
}

func (d *draft) erase(v *ir.Value) {
	d.orphans = append(d.orphans, v.Args...)
	v.Erase()
}

func (d *draft) replace(v, with *ir.Value) {
	v.ReplaceAllUses(with)
	d.erase(v)
}

// remove erases an instruction, and gives any users something unknown instead.
func (d *draft) remove(f *draftFunc, v *ir.Value) {
	if len(v.Uses()) > 0 {
		v.ReplaceAllUses(f.unknown(v.Type))
	}
	d.erase(v)
}

func (d *draft) setArg(v *ir.Value, i int, with *ir.Value) {
	d.orphans = append(d.orphans, v.Args[i])
	v.SetArg(i, with)
}

// unknown returns a value of type t that no compiler can see through: a parameter, where one can be added.
func (f *draftFunc) unknown(t *ir.Type) *ir.Value {
	const mostOfOneType = 8
	if f.called || t.Kind == ir.TokenKind || t.Kind == ir.VoidKind {
		return ir.ZeroOf(t)
	}
	spare := f.spare[t]
	if len(spare) < mostOfOneType {
		spare = append(spare, f.AddParam("", t))
	} else {
		spare = append(spare[1:], spare[0])
	}
	f.spare[t] = spare
	return spare[len(spare)-1]
}

// sweep removes unreachable blocks, orphans without effects and unused parameters. It merges no blocks: many faults
// need a value to cross from one to another.
func (d *draft) sweep() {
	edited := slices.DeleteFunc(d.module.Definitions(), func(f *ir.Func) bool { return d.funcs[f.Name] == nil })
	for _, f := range edited {
		d.dropUnreachable(f)
	}
	for len(d.orphans) > 0 {
		v := d.orphans[len(d.orphans)-1]
		d.orphans = d.orphans[:len(d.orphans)-1]
		if v.Block != nil && !hasEffect(v) {
			d.eraseIfDead(v)
		}
	}
	for _, f := range edited {
		d.funcs[f.Name].dropUnusedParams()
	}
}

// eraseIfDead also sees a value that is only used by a short cycle, such as a phi and its increment.
func (d *draft) eraseIfDead(v *ir.Value) {
	const longestCycle = 8
	group := []*ir.Value{v}
	for i := 0; i < len(group); i++ {
		for _, use := range group[i].Uses() {
			if slices.Contains(group, use.User) {
				continue
			}
			if hasEffect(use.User) || len(use.User.Uses()) == 0 || len(group) == longestCycle {
				return
			}
			group = append(group, use.User)
		}
	}
	// A user that ends a chain is kept above, so whatever is left here feeds only the group.
	for _, member := range group {
		d.replace(member, ir.PoisonOf(member.Type))
	}
}

func hasEffect(v *ir.Value) bool {
	return v.Type == ir.Void || v.Op.IsTerminator() || v.Op == ir.LandingPad || v.Op == ir.AtomicRMW ||
		v.Op == ir.CmpXchg
}

func (d *draft) dropUnreachable(f *ir.Func) {
	dom := ir.Dominators(f)
	for _, b := range slices.Clone(f.Blocks) {
		if !dom.Reachable(b) && !b.AddressTaken {
			d.eraseBlock(b)
		}
	}
}

func (d *draft) eraseBlock(b *ir.Block) {
	for v := range b.Instrs() {
		d.orphans = append(d.orphans, v.Args...)
		v.ReplaceAllUses(ir.ZeroOf(v.Type))
	}
	for _, succ := range b.Succs() {
		d.leave(b, succ)
	}
	b.Erase()
}

// leave removes the phi inputs of one edge.
func (d *draft) leave(from, to *ir.Block) {
	for phi := range to.Phis() {
		if input := phi.Incoming(from); input != nil {
			d.orphans = append(d.orphans, input)
		}
	}
	to.RemovePhiInputs(from)
	for phi := range to.Phis() {
		if len(phi.Args) == 0 {
			d.replace(phi, ir.ZeroOf(phi.Type))
		}
	}
}

// mergeIntoPredecessor joins b to the block that is the only way into it, if that leads nowhere else.
func (d *draft) mergeIntoPredecessor(b *ir.Block) {
	if len(b.Preds) != 1 || b.Preds[0] == b || b.Preds[0].Last().Op != ir.Br || b.AddressTaken {
		return
	}
	pred := b.Preds[0]
	for phi := range b.Phis() {
		if len(phi.Args) != 1 || phi.Args[0] == phi {
			return
		}
		d.replace(phi, phi.Args[0])
	}
	pred.Last().Erase()
	for _, succ := range b.Succs() {
		renamePredecessor(succ, b, pred)
	}
	for v := range b.Instrs() {
		v.MoveTo(pred, nil)
	}
	b.Erase()
}

func renamePredecessor(b, from, to *ir.Block) {
	for phi := range b.Phis() {
		for i, incoming := range phi.Blocks {
			if incoming == from {
				phi.SetBlock(i, to)
			}
		}
	}
}

func (f *draftFunc) dropUnusedParams() {
	for i := len(f.Params) - 1; i >= 0 && !f.called; i-- {
		if len(f.Params[i].Uses()) == 0 {
			f.RemoveParam(i)
		}
	}
}

// withoutUnusedSymbols keeps the definitions that matter and what they need. Without a focus, a global that
// nothing uses may itself be the fault, so only the edit dropUnusedGlobals removes those.
func (d *draft) withoutUnusedSymbols() *ir.Module {
	if d.focus && len(d.module.Funcs)+len(d.module.Globals) > 1 {
		return ir.Extract(d.module.Funcs[0])
	}
	if funcs := d.module.Definitions(); d.pruned && len(funcs) > 0 {
		return ir.Extract(funcs...)
	}
	return d.module
}
