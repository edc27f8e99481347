package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// fields is a set of the parts of a mode.
type fields uint8

const (
	baseField fields = 1 << iota
	globalField
	offsetField
	indexField
	scaleField
	incompatible = ^fields(0)
)

// differences follows ExtAddrMode::compare.
func (m *mode) differences(other *mode) (set fields) {
	for i, pair := range [...][2]*ir.Value{
		{m.base.Value, other.base.Value}, {m.global, other.global}, {m.index.Value, other.index.Value},
	} {
		if pair[0] != nil && pair[1] != nil && pair[0].Type != pair[1].Type {
			return incompatible
		}
		if !ir.Same(pair[0], pair[1]) {
			set |= [...]fields{baseField, globalField, indexField}[i]
		}
	}
	if m.offset != other.offset {
		set |= offsetField
	}
	if m.scale != 0 && other.scale != 0 && m.scale != other.scale {
		set |= scaleField
	}
	if m.inBounds != other.inBounds || set&(set-1) != 0 {
		return incompatible
	}
	return set
}

func (m *mode) isBare() bool {
	return m.offset == 0 && m.scale == 0 && (m.global == nil || m.base.Value == nil)
}

func isMerge(v *ir.Value) bool { return v.Op == ir.Phi || v.Op == ir.Select && v.IsInstr() }

// inputs returns the addresses among which a phi or select chooses.
func inputs(merge *ir.Value) []*ir.Value {
	if merge.Op == ir.Select {
		return merge.Args[1:]
	}
	return merge.Args
}

// web is an address made of phis and selects, and the attempt to give it one mode.
// It follows AddressingModeCombiner.
type web struct {
	*pass
	access, address *ir.Value
	roots           []root // the other values that it reaches
	varying         fields // the one field in which their modes differ, if any
	common          *ir.Value
	made            []*ir.Value // new phis and selects; some may have been erased again
}

type root struct {
	value *ir.Value
	mode
}

// A web with an access at each node costs LLVM quadratic time. Past this many steps for each instruction of the
// function, only small webs are still walked.
const (
	webStepsPerInstr = 256
	smallWeb         = 64
)

// collect matches every root, and reports whether their modes differ in at most one field that can be merged.
func (w *web) collect(accessed *ir.Type) bool {
	seen := map[*ir.Value]bool{}
	for work := []*ir.Value{w.address}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if w.webSteps++; w.webSteps > webStepsPerInstr*w.size && len(seen)+len(work) > smallWeb {
			return false
		}
		if v = w.canonical(v); seen[v] {
			continue
		}
		seen[v] = true
		switch {
		case v.Op == ir.Phi:
			work = append(work, v.Args...)
		case isMerge(v):
			work = append(work, v.Args[2], v.Args[1])
		case !w.add(root{v, w.matchRoot(w.access, v, accessed)}):
			return false
		}
	}
	return len(w.roots) > 0
}

// canonical returns the root that equals a constant, since equal constants need not be one value.
func (w *web) canonical(v *ir.Value) *ir.Value {
	if v.IsConstant() && v.Op != ir.GlobalRef {
		for i := range w.roots[:min(len(w.roots), smallWeb)] {
			if ir.Same(w.roots[i].value, v) {
				return w.roots[i].value
			}
		}
	}
	return v
}

func (w *web) add(r root) bool {
	w.roots = append(w.roots, r)
	set := w.roots[0].differences(&r.mode)
	if w.varying != 0 && w.varying != set {
		set = incompatible
	}
	w.varying = set
	// Merged offsets need the index's slot, and merged globals the base's.
	return set != incompatible && set != scaleField &&
		(set != offsetField || r.index.Value == nil) && (set != globalField || r.base.Value == nil)
}

// combine returns the mode of the whole web.
func (w *web) combine(accessed *ir.Type) (m mode, ok bool) {
	compatible := w.collect(accessed)
	if !w.trace.Record(ruleSameMode, compatible && w.varying == 0) && (!compatible || !w.mergeField()) {
		return m, false
	}
	m = w.roots[0].mode
	switch w.varying {
	case baseField:
		m.base = inRegister(w.common)
	case globalField:
		m.base, m.global = inRegister(w.common), nil
	case offsetField:
		m.index, m.scale, m.offset = inRegister(w.common), 1, 0
	case indexField:
		m.index = inRegister(w.common)
		for i := 0; m.scale == 0 && i < len(w.roots); i++ {
			m.scale = w.roots[i].scale
		}
	}
	for i := range w.roots {
		r := &w.roots[i]
		m.integers, m.reordered = m.integers || r.integers, m.reordered || r.reordered
		m.wrong.raise(r.wrong)
		m.loose.raise(r.loose)
		if r.index.Value != nil && r.scale != m.scale {
			m.wrong.raise(hazardMixedScales)
		}
		for _, reg := range [...]register{r.base, r.index} {
			if reg.Value != nil {
				m.wrong.raise(w.staleness(reg))
			}
		}
	}
	if m.wrong == noHazard && !w.newNodesValid() {
		m.wrong = hazardTooLate
	}
	return m, true
}

// mergeField finds or makes the phis and selects that choose among the roots' values of the varying field.
func (w *web) mergeField() bool {
	var rule rules.Rule
	var off bool
	switch w.varying {
	case baseField:
		rule, off = ruleCombineBase, w.options.NoCombineBase
	case globalField:
		rule, off = ruleCombineGlobal, w.options.NoCombineGlobal
	case offsetField:
		rule, off = ruleCombineOffset, w.options.NoCombineOffset
	case indexField:
		rule, off = ruleCombineIndex, w.options.NoCombineIndex
	default:
		return false
	}
	useful := slices.ContainsFunc(w.roots, func(r root) bool { return !r.isBare() })
	return w.trace.Record(rule, useful && !off && !w.options.NoCombining && w.buildTwins())
}

// fieldValues maps each root to its value of the varying field, which is zero where it has none.
func (w *web) fieldValues() (values map[*ir.Value]*ir.Value, t *ir.Type) {
	values = make(map[*ir.Value]*ir.Value, 2*len(w.roots))
	for i := range w.roots {
		r := &w.roots[i]
		v := r.base.Value
		switch w.varying {
		case globalField:
			v = r.global
		case offsetField:
			v = ir.Const(ir.IntType(w.bits(w.address.Type)), r.offset)
		case indexField:
			v = r.index.Value
		}
		if v != nil {
			if t != nil && t != v.Type {
				return nil, nil
			}
			values[r.value], t = v, v.Type
		}
	}
	for i := range w.roots {
		if v := w.roots[i].value; values[v] == nil {
			values[v] = ir.ZeroOf(t)
		}
	}
	return values, t
}

// buildTwins gives every phi and select of the web a twin that carries only the varying field.
func (w *web) buildTwins() bool {
	twins, t := w.fieldValues()
	if t == nil {
		return false
	}
	var merges []*ir.Value
	placeholder := ir.PoisonOf(t)
	for work := []*ir.Value{w.address}; len(work) > 0; {
		v := work[len(work)-1]
		if work = work[:len(work)-1]; !isMerge(v) || twins[v] != nil {
			continue
		}
		if v.Op == ir.Select {
			twins[v] = ir.Before(v).Select(v.Args[0], placeholder, placeholder).Named(v.Name)
			twins[v].Meta = v.Meta
		} else {
			twins[v] = ir.Before(v).Emit(ir.Phi, t).Named("sunk_phi")
		}
		merges, w.made = append(merges, v), append(w.made, twins[v])
		work = append(work, inputs(v)...)
	}
	for _, v := range slices.Backward(merges) {
		if v.Op == ir.Select {
			twins[v].SetArg(1, twins[w.canonical(v.Args[1])])
			twins[v].SetArg(2, twins[w.canonical(v.Args[2])])
			continue
		}
		edges := edgesOf(v)
		for _, pred := range slices.Backward(v.Block.Preds) {
			twins[v].AddIncoming(twins[w.canonical(edges.from(pred))], pred)
		}
	}
	w.common = twins[w.address]
	hasSelect := slices.ContainsFunc(merges, func(v *ir.Value) bool { return v.Op == ir.Select })
	if hasSelect && !w.trace.Record(ruleNewSelect, !w.options.NoNewSelects) || !w.reusePhis() {
		w.discard()
		return false
	}
	return true
}

// phiEdges looks up a phi's inputs in constant time, however wide it is.
type phiEdges struct {
	phi   *ir.Value
	index map[*ir.Block]*ir.Value
}

func edgesOf(phi *ir.Value) phiEdges {
	edges := phiEdges{phi: phi}
	if len(phi.Args) > 16 {
		edges.index = make(map[*ir.Block]*ir.Value, len(phi.Args))
		for i, b := range phi.Blocks {
			edges.index[b] = phi.Args[i]
		}
	}
	return edges
}

func (e phiEdges) from(b *ir.Block) *ir.Value {
	if e.index != nil {
		return e.index[b]
	}
	return e.phi.Incoming(b)
}

// phiPair is a new phi and the existing one that it may equal.
type phiPair struct{ made, existing *ir.Value }

// reusePhis replaces the new phis by existing ones, and reports whether what remains is allowed.
// It follows MatchPhiSet.
func (w *web) reusePhis() bool {
	open := map[*ir.Value]bool{}
	for _, v := range w.made {
		open[v] = v.Op == ir.Phi
	}
	for _, phi := range w.made {
		if !open[phi] {
			continue
		}
		failed := []phiPair{{made: phi}}
		for existing := range phi.Block.Phis() {
			if open[existing] {
				continue
			}
			pairs, equal := equalPhis(phiPair{phi, existing}, open)
			if !equal {
				failed = append(failed, pairs...)
				continue
			}
			for _, pair := range pairs {
				if open[pair.made] = false; w.common == pair.made {
					w.common = pair.existing
				}
				pair.made.ReplaceAllUses(pair.existing)
				pair.made.Erase()
			}
			failed = nil
			break
		}
		if !w.trace.Record(ruleExistingPhi, failed == nil) && !w.trace.Record(ruleNewPhi, w.options.NewPhis) {
			return false
		}
		for _, pair := range failed {
			open[pair.made] = false
		}
	}
	return true
}

// equalPhis reports whether a pair is equal, given that the pairs it leads to are; so cycles match as a whole.
// It returns the first partner met for each new phi.
func equalPhis(first phiPair, open map[*ir.Value]bool) (pairs []phiPair, equal bool) {
	pairs = []phiPair{first}
	seen := map[phiPair]bool{first: true, {made: first.made}: true}
	for work := []phiPair{first}; len(work) > 0; {
		pair := work[len(work)-1]
		work = work[:len(work)-1]
		edges := edgesOf(pair.existing)
		for i, b := range pair.made.Blocks {
			next := phiPair{pair.made.Args[i], edges.from(b)}
			if ir.Same(next.made, next.existing) || seen[next] {
				continue
			}
			if !open[next.made] || next.existing.Op != ir.Phi || next.made.Block != next.existing.Block {
				return pairs, false
			}
			if partnered := (phiPair{made: next.made}); !seen[partnered] {
				seen[partnered] = true
				pairs = append(pairs, next)
			}
			seen[next] = true
			work = append(work, next)
		}
	}
	return pairs, first.made.Type == first.existing.Type
}

// newNodesValid reports whether each input of the new phis and selects is defined in time. A loop's increment,
// taken for its phi, need only precede the access.
func (w *web) newNodesValid() bool {
	for _, v := range w.made {
		for i, arg := range v.Args {
			if v.Block != nil && !w.dominators().DominatesUse(arg, ir.Use{User: v, Index: i}) {
				return false
			}
		}
	}
	return true
}

// discardUnused erases the new phis and selects if the access did not come to use them.
func (w *web) discardUnused() {
	if w.common == nil {
		return
	}
	w.epoch++
	for _, v := range w.made {
		w.firstVisit(v)
	}
	if w.common.Block != nil && w.note(w.common).seen == w.epoch &&
		!slices.ContainsFunc(w.common.Uses(), func(use ir.Use) bool { return w.note(use.User).seen != w.epoch }) {
		w.discard()
	}
}

func (w *web) discard() {
	for _, v := range w.made {
		if v.Block != nil {
			v.ReplaceAllUses(ir.PoisonOf(v.Type))
			v.Erase()
		}
	}
}
