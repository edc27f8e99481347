package engine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// sharing keeps flags that are only conditionally true away from the values for which they are false.
//
// A phi's recurrence takes the flags of its increment. If the increment's poison is harmless, all that is known is
// that the flags hold while the phi is not poison. That is enough for the phi and for whatever is computed from it,
// but equal recurrences are one node, so any other value that arrives at the node would be described wrongly. LLVM
// accepts that. The engine logs on whose behalf each recurrence is used, and audit names the phis that leaked.
type sharing struct {
	subject    *ir.Value // the value that is being worked on; nil where flags cannot leak into an answer
	uses       []recurrenceUse
	lenders    []*ir.Value // phis whose flags are conditional
	distrusted []*ir.Value // phis whose flags leaked in an earlier run
	proving    int         // inside a proof, recurrences are built only to be compared with known conditions
}

type recurrenceUse struct {
	rec     *Node
	subject *ir.Value
	offered Flags
	fresh   Flags // those of offered that were new
	certain bool  // the flags hold whatever is poison
	reads   bool
}

// workOn sets the subject, and returns what resume needs.
func (e *Engine) workOn(v *ir.Value) (subject *ir.Value, proving int) {
	subject, proving = e.subject, e.proving
	e.subject, e.proving = v, 0
	return subject, proving
}

func (e *Engine) resume(subject *ir.Value, proving int) { e.subject, e.proving = subject, proving }

func (e *Engine) touch(rec *Node, offered Flags) {
	if e.subject == nil || e.proving > 0 && offered == 0 {
		return
	}
	offered |= pick(offered != 0, NW, 0)
	use := recurrenceUse{
		rec: rec, subject: e.subject, offered: offered, fresh: offered &^ rec.Flags, reads: e.proving == 0,
	}
	if n := len(e.uses); n == 0 || e.uses[n-1] != use {
		e.uses = append(e.uses, use)
	}
}

// expose records that n is about to describe a value that need not be poison when n's recurrences are.
func (e *Engine) expose(n *Node) *Node {
	if n.hasRec {
		for _, part := range e.collect(func(part *Node) bool { return part.hasRec }, n) {
			if part.Kind == Rec {
				e.uses = append(e.uses, recurrenceUse{rec: part, reads: true})
			}
		}
	}
	return n
}

// vouch records that a recurrence has the flags in every run.
func (e *Engine) vouch(rec *Node, flags Flags) {
	if rec.Kind == Rec && flags != 0 {
		e.uses = append(e.uses, recurrenceUse{rec: rec, offered: flags | NW, certain: true})
	}
}

// dependents returns the values that are computed from the phi.
func dependents(phi *ir.Value) map[*ir.Value]bool {
	found := map[*ir.Value]bool{phi: true}
	for work := []*ir.Value{phi}; len(work) > 0; work = work[1:] {
		for _, use := range work[0].Uses() {
			op := use.User.Op
			passes := analysis.SpreadsPoison(use) || op == ir.Select || op == ir.Phi || op == ir.ExtractValue
			if passes && !found[use.User] {
				found[use.User], work = true, append(work, use.User)
			}
		}
	}
	return found
}

// audit returns the phis whose conditional flags reached a value that is not computed from them.
func (e *Engine) audit() []*ir.Value {
	if len(e.lenders) == 0 {
		return nil
	}
	byLoop := map[*ir.Loop][]int{}
	heirs := make([]map[*ir.Value]bool, len(e.lenders))
	for i, phi := range e.lenders {
		l := e.Loops.Of(phi.Block)
		byLoop[l], heirs[i] = append(byLoop[l], i), dependents(phi)
	}
	type loan struct {
		lender int
		flags  Flags
	}
	loans, certain := map[*Node][]loan{}, map[*Node]Flags{}
	for _, use := range e.uses {
		if use.offered == 0 || len(byLoop[use.rec.Loop]) == 0 {
			continue
		}
		lent := false
		for _, i := range byLoop[use.rec.Loop] {
			if heirs[i][use.subject] {
				lent, loans[use.rec] = true, append(loans[use.rec], loan{i, use.offered})
			}
		}
		if use.certain || !lent && len(loans[use.rec]) == 0 {
			certain[use.rec] |= pick(use.certain, use.offered, use.fresh)
		}
	}
	var leaked []*ir.Value
	for _, use := range e.uses {
		if !use.reads {
			continue
		}
		entitled := certain[use.rec]
		for _, l := range loans[use.rec] {
			entitled |= pick(heirs[l.lender][use.subject], l.flags, 0)
		}
		for _, l := range loans[use.rec] {
			if phi := e.lenders[l.lender]; !entitled.has(l.flags) && !slices.Contains(leaked, phi) {
				leaked = append(leaked, phi)
			}
		}
	}
	return leaked
}
