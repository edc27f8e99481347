package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// worthFolding decides for an instruction with several uses, which the mode has just taken in. Folding must not
// keep more values alive: either its registers live here anyway, or every user folds it and it dies.
// It follows isProfitableToFoldIntoAddressingMode.
func (m *matcher) worthFolding(v *ir.Value, before *mode) bool {
	if m.trace.Record(ruleSharedLive, m.alreadyLive(m.base.Value, before) && m.alreadyLive(m.index.Value, before)) {
		return true
	}
	m.epoch++
	scan := useScan{pass: m.pass, budget: m.options.maxUsers()}
	return m.trace.Record(ruleSharedFolds, scan.onlyAddresses(v) &&
		!slices.ContainsFunc(scan.accesses, func(access *ir.Value) bool { return !m.wouldFold(access, v) }))
}

func (m *matcher) alreadyLive(v *ir.Value, before *mode) bool {
	if v == nil || v.IsConstant() || v == before.base.Value || v == before.index.Value {
		return true
	}
	if v.IsStaticAlloca() {
		return true
	}
	// Either list alone gives the answer, so walking both in step costs only the shorter.
	block := m.access.Block
	user := block.First()
	for _, use := range slices.Backward(v.Uses()) {
		if user == nil {
			break
		}
		if use.User.Block == block || slices.Contains(user.Args, v) {
			return true
		}
		user = user.Next()
	}
	return false
}

// wouldFold reports whether another access, matched without regard to cost, takes in v.
func (p *pass) wouldFold(access, v *ir.Value) bool {
	m := p.newMatcher(access, access.Pointer(), accessedType(access))
	m.trial, m.trace = true, nil
	before := m.save()
	m.match(access.Pointer(), 0)
	folds := slices.Contains(m.folded[m.start:], v)
	m.restore(&before)
	return folds
}

func accessedType(access *ir.Value) *ir.Type {
	switch access.Op {
	case ir.Store:
		return access.Args[0].Type
	case ir.CmpXchg:
		return access.Args[1].Type
	}
	return access.Type
}

// useScan follows a value's uses through address arithmetic. It follows FindAllMemoryUses.
type useScan struct {
	*pass
	budget   int // uses that may still be looked at
	accesses []*ir.Value
}

// onlyAddresses reports whether every use of v ends as the address of an access, and collects those accesses.
func (s *useScan) onlyAddresses(v *ir.Value) bool {
	if !s.firstVisit(v) {
		return true
	}
	switch v.Op {
	case ir.PtrToInt, ir.IntToPtr, ir.AddrSpaceCast, ir.Add, ir.GEP:
	case ir.Mul, ir.Shl:
		if v.Args[1].Op != ir.ConstInt {
			return false
		}
	default:
		return false
	}
	for _, use := range slices.Backward(v.Uses()) {
		if s.budget--; s.budget < 0 || !s.isAddressUse(use) {
			return false
		}
	}
	return true
}

func (s *useScan) isAddressUse(use ir.Use) bool {
	switch user := use.User; user.Op {
	case ir.Load, ir.AtomicRMW, ir.CmpXchg:
		s.accesses = append(s.accesses, user)
		return use.Index == 0
	case ir.Store:
		s.accesses = append(s.accesses, user)
		return use.Index == 1
	case ir.Call:
		return user.Intrinsic() == "" && s.isCold(user) || slices.Contains(s.memoryOperands(user), use.Index)
	default:
		return s.onlyAddresses(user)
	}
}
