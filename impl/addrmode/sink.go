package addrmode

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

func (p *pass) sinkAccess(access *ir.Value) (changed bool) {
	for range p.size {
		if !p.sink(access, access.Pointer(), accessedType(access)) {
			break
		}
		if changed = true; p.rounds < patientRounds || p.rounds >= 2*patientRounds {
			break
		}
	}
	return changed
}

// sinkCallArguments treats the memory operands of inline assembly, and the pointers given to a cold call, as accesses.
func (p *pass) sinkCallArguments(call *ir.Value) (changed bool) {
	for _, i := range p.memoryOperands(call) {
		changed = p.trace.Record(ruleAsmOperand, p.sink(call, call.Args[i], call.Args[i].Type)) || changed
	}
	if changed || !p.isCold(call) {
		return changed
	}
	for _, arg := range call.CallArgs() {
		if arg.Type.IsPointer() && p.trace.Record(ruleColdCall, p.sink(call, arg, arg.Type)) {
			return true
		}
	}
	return false
}

func (p *pass) isCold(call *ir.Value) bool { return !p.optSize && call.HasCallAttr("cold") }

// memoryOperands returns the numbers of the arguments that inline assembly takes as memory.
func (p *pass) memoryOperands(call *ir.Value) (operands []int) {
	callee := call.Args[len(call.Args)-1]
	if callee.Op != ir.InlineAsm {
		return nil
	}
	letters := "moV"
	if arch := p.target.Arch(); arch.IsRISCV() {
		letters += "A"
	} else if arch != target.X86_64 {
		letters += "Q"
	}
	arg := 0
	for constraint := range strings.SplitSeq(callee.Extra.Constraints, ",") {
		indirect := strings.Contains(constraint, "*")
		if constraint == "" || !indirect && strings.ContainsAny(constraint[:1], "=~!") {
			continue
		}
		if indirect && !strings.Contains(constraint, "{") && strings.ContainsAny(constraint, letters) {
			operands = append(operands, arg)
		}
		arg++
	}
	return operands
}

// sink rebuilds one address of an access in the access's block. It follows optimizeMemoryInst.
func (p *pass) sink(access, address *ir.Value, accessed *ir.Type) bool {
	if address.Op == ir.Param || address.Op == ir.Alloca || address.Op == ir.Load {
		return false
	}
	p.folded = p.folded[:0]
	if !isMerge(address) {
		m := p.matchRoot(access, address, accessed)
		changed := p.commit()
		local := !slices.ContainsFunc(p.folded, func(v *ir.Value) bool { return v.Block != access.Block && v.Block != nil })
		return !local && p.rewrite(access, address, &m) || changed
	}
	w := web{pass: p, access: access, address: address}
	m, ok := w.combine(accessed)
	if !ok {
		p.log.rollback(0)
		return false
	}
	changed := p.commit()
	changed = p.rewrite(access, address, &m) || changed
	w.discardUnused()
	return changed
}

func (p *pass) matchRoot(access, root *ir.Value, accessed *ir.Type) mode {
	m := p.newMatcher(access, root, accessed)
	m.match(root, 0)
	p.far.add(p, m.farGEP)
	return m.mode
}

// rewrite gives the access a copy of its address, spelt from the mode.
func (p *pass) rewrite(access, address *ir.Value, m *mode) bool {
	copied := p.sunk[address]
	if copied != nil && (!copied.IsInstr() || copied.Block == access.Block && copied.Precedes(access)) {
		p.trace.Fire(ruleReuseCopy)
	} else if copied = p.build(access, address, m); !p.trace.Record(ruleSink, copied != nil) {
		return false
	}
	p.sunk[address] = copied
	if copied.IsInstr() && p.note(copied).withheld != noHazard {
		p.report(p.note(copied).withheld, access)
	} else if m.inBounds && m.loose != noHazard && copied.Op == ir.GEP && !copied.Flags.Has(ir.InBounds) {
		p.report(m.loose, access)
	}
	for i, arg := range access.Args {
		if arg == address {
			access.SetArg(i, copied)
		}
	}
	eraseIfDead(address)
	return true
}

// build returns the new address, or nil if the mode cannot be spelt here or is not the address.
func (p *pass) build(access, address *ir.Value, m *mode) *ir.Value {
	at := firstUser(address, access)
	for _, r := range [...]register{m.base, m.index} {
		if r.Value == nil {
			continue
		}
		if h := p.staleness(r); h == hazardErased {
			p.report(h, access)
			return nil
		} else if m.wrong.raise(h); !p.dominators().Available(r.Value, at) {
			p.trace.Decline(rulePosition)
			return nil
		}
	}
	if at != access {
		p.trace.Fire(rulePosition)
	}
	s := speller{pass: p, mode: *m, emitter: emitter{ir.Before(at), "sunkaddr"}, access: access, result: address.Type}
	return s.spell()
}

// staleness says what a promotion did to a register after the mode took it.
func (p *pass) staleness(r register) hazard {
	switch {
	case r.IsInstr() && r.Block == nil:
		return hazardErased
	case r.Type != r.was && p.note(r.Value).widenedBy != ir.SExt:
		return hazardRetyped
	}
	return noHazard
}

// firstUser returns the first instruction of the access's block, phis aside, that uses the address.
func firstUser(address, access *ir.Value) *ir.Value {
	// Either list alone gives the answer, so walking both in step costs only the shorter.
	first, scanned := access, top(access.Block)
	for _, use := range address.Uses() {
		if slices.Contains(scanned.Args, address) {
			return scanned
		}
		scanned = scanned.Next()
		if user := use.User; user.Block == access.Block && user.Op != ir.Phi && !isPad(user) && user.Precedes(first) {
			first = user
		}
	}
	return first
}
