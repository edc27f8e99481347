package addrdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// Go's hazards cover the rewrites that it models, as LLVM 22 makes them. This file recognises the other faults, from
// the input or from LLVM's output. It accuses nobody: it names what has failed, and keeps what may fail out of batches.

// fault is a way in which some releases crash or hang.
type fault struct {
	first, last int // releases
	symptom     symptom
	cause       string // empty if LLVM's own message says enough
	threatens   func(s *subject) bool
}

const future = 1 << 10

var faults = []fault{
	{0, 19, breaksIR, known["register-erased"].cause, func(s *subject) bool { return s.fired("promote-register") }},
	{16, 20, breaksIR, "", func(s *subject) bool { return s.huge && s.fired("position") && s.fired("overflow-op") }},
	{0, 20, breaksIR, known["deleted-sext-revisited"].cause, func(s *subject) bool { return s.has(isDroppedTwin) }},
	// Old releases word this one differently.
	{0, future, breaksIR, "SIGSEGV from a stack overflow in codegenprepare", func(s *subject) bool {
		return s.has(func(v *ir.Value) bool { return v.Op.IsCast() && usesLaterValue(v) })
	}},
	{0, future, breaksIR, "", func(s *subject) bool { return s.has(usesLaterValue) }},
	{0, 16, hangs, "compare sunk again for each abandoned select", func(s *subject) bool {
		return s.fired("new-select") && s.has(isIndexedByCompare)
	}},
	{22, future, hangs, "abandoned phis of a merged address are simplified and made again", func(s *subject) bool {
		return s.fired("new-phi") && s.declined("sink")
	}},
	{17, future, hangs, "phis retyped for ever across a bitcast to the same type", func(s *subject) bool {
		return s.has(joinsPhisIdly)
	}},
}

// threat returns the first fault of the release that the input invites and that has one of the symptoms, or nil.
func (s *subject) threat(symptoms ...symptom) *fault {
	for i := range faults {
		f := &faults[i]
		if f.first <= s.major && s.major <= f.last && slices.Contains(symptoms, f.symptom) && f.threatens(s) {
			return f
		}
	}
	return nil
}

func (s *subject) fired(rule string) bool { return s.result.Rules.Of(rule).Fired > 0 }

func (s *subject) declined(rule string) bool { return s.result.Rules.Of(rule).Declined > 0 }

func (s *subject) has(matches func(*ir.Value) bool) bool { return holds(s.input.values, matches) }

func holds(values []*ir.Value, matches func(*ir.Value) bool) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return v != nil && matches(v) })
}

func hasUser(v *ir.Value, matches func(*ir.Value) bool) bool {
	return slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return matches(use.User) })
}

// usesLaterValue holds only in unreachable code.
func usesLaterValue(v *ir.Value) bool {
	return v.Op != ir.Phi && len(v.Args) > 0 && len(v.Block.Preds) == 0 &&
		holds(v.Args, func(arg *ir.Value) bool { return arg.Block == v.Block && !arg.Precedes(v) })
}

func isIndexedByCompare(v *ir.Value) bool {
	return v.Op == ir.GEP && holds(v.Args, func(arg *ir.Value) bool { return arg.Op == ir.ICmp || arg.Op == ir.FCmp })
}

func joinsPhisIdly(v *ir.Value) bool {
	return v.Op == ir.BitCast && v.Type == v.Args[0].Type && !v.Type.IsPointer() && v.Args[0].Op == ir.Phi &&
		hasUser(v, func(user *ir.Value) bool { return user.Op == ir.Phi })
}

// diagnose names the rewrite that a counterexample points to in LLVM's output, or returns "".
func (s *subject) diagnose(found *interp.Counterexample) string {
	out := s.theirs
	isOwn := func(v *ir.Value) bool { return v != nil && v.Block != nil && v.Block.Func == out.f }
	isNew := func(op ir.Op) func(*ir.Value) bool {
		return func(v *ir.Value) bool { return v.Op == op && v.IsInstr() && out.isNew(v) }
	}
	made := func(matches func(*ir.Value) bool) bool {
		return holds(slices.Collect(out.f.Instrs()), func(v *ir.Value) bool { return out.isNew(v) && matches(v) })
	}
	at, origin := found.At, found.Origin
	switch {
	case strings.HasPrefix(found.Expected, "an atomic store") && atomicStores(out.f) < atomicStores(s.input.f):
		return "atomic store split in two"
	case isOwn(at) && at.Op == ir.IndirectBr && s.has(isCheckedProduct):
		return "block address moved by the expansion of a checked product"
	case isOwn(at) && at.Op == ir.CondBr && slices.ContainsFunc(at.Blocks, countsZeros) && out.isNew(at.Args[0]):
		return "count of zeros guarded by a branch on poison"
	case isOwn(at) && at.Op == ir.CondBr && out.isNew(at.Args[0]) && s.has(isCheckedProduct) &&
		strings.HasPrefix(at.Blocks[0].Name, "overflow"):
		return "checked product expanded into a branch on poison"
	case !found.FlagsOnly && made(storesPaddedHalf):
		return "half of a split store placed by its padded size"
	case !found.FlagsOnly && made(isNew(ir.Load)):
		return "load sunk to its users past a store"
	case !found.FlagsOnly && found.Kind == interp.PoisonAppeared && holds(out.values, out.widensUndef):
		return known["promotion-widens-undef"].cause
	case !found.FlagsOnly:
		return s.oldFault()
	case !isOwn(origin):
	case isNew(ir.GEP)(origin) && s.fired("add") && (s.major < 17 || !s.has(isInBounds)):
		// Releases before 17 try the operands of a sum in another order, so Go need not meet the hazard.
		return known["inbounds-invented"].cause
	case s.major < 17 && isNew(ir.GEP)(origin) && hasUser(origin, isNew(ir.GEP)): // these sink some that Go leaves
		return known["inbounds-reordered"].cause
	case (origin.Op == ir.Shl || origin.Op == ir.Trunc) && origin.Flags.Has(ir.NSW) && s.fired("load-mask"):
		return "nsw kept on a user of a load that is now masked"
	case s.fired("zero-compare") && hasUser(origin, isNew(ir.ICmp)):
		return "flags kept on an operation that a branch now compares with zero"
	}
	return ""
}

// oldFault names a wrong address that only earlier releases make, at a step that Go took with more care.
func (s *subject) oldFault() string {
	switch {
	case s.major < 20 && s.fired("promote-register"):
		return known["register-erased"].cause
	case s.major > 20 || s.hazardWith(changesValue) != nil:
		return ""
	}
	for rule, hits := range s.result.Rules.All() {
		if hazard := known[rule]; hazard.symptom == changesValue && hits.Declined > 0 {
			return hazard.cause
		}
	}
	if layout := s.input.f.Module.Layout; s.major < 17 && s.fired("add") && layout.IndexBits(0) != layout.PointerBits(0) {
		return known["index-width-ignored"].cause
	}
	if s.major >= 15 && s.major < 18 && s.has(precedesIndirectBr) {
		return "geps of different element types unmerged"
	}
	return ""
}

func (ver *version) widensUndef(v *ir.Value) bool {
	return v.Op.IsBinary() && v.Type != ver.origins[v.ID].Type &&
		holds(v.Args, func(arg *ir.Value) bool { return arg.Op == ir.Undef })
}

func isInBounds(v *ir.Value) bool { return v.Op == ir.GEP && v.Flags.Has(ir.InBounds) }

func precedesIndirectBr(v *ir.Value) bool {
	return v.Op == ir.GEP && v.Block != nil && v.Block.Last().Op == ir.IndirectBr
}

// isDroppedTwin matches a sext that indexes elements without a size, and that has an equal.
func isDroppedTwin(v *ir.Value) bool {
	drops := func(gep *ir.Value) bool {
		return gep.Op == ir.GEP && gep.Block.Func.Module.Layout.AllocSize(gep.Elem) == 0
	}
	return v.Op == ir.SExt && hasUser(v, drops) &&
		hasUser(v.Args[0], func(twin *ir.Value) bool { return twin != v && twin.Op == ir.SExt })
}

func atomicStores(f *ir.Func) (count int) {
	for v := range f.Instrs() {
		if v.Op == ir.Store && v.IsAtomic() {
			count++
		}
	}
	return count
}

func storesPaddedHalf(v *ir.Value) bool {
	if v.Op != ir.Store || v.Args[1].Op != ir.GEP {
		return false
	}
	layout, half := v.Block.Func.Module.Layout, v.Args[0].Type
	return half.IsInt() && layout.AllocSize(half) != layout.StoreSize(half)
}

// stepsBackUnsigned matches a gep that cannot but be poison.
func stepsBackUnsigned(v *ir.Value) bool {
	return v != nil && v.Op == ir.GEP && v.Flags.Has(ir.NUW) && len(v.Args) == 2 && v.Args[1].Op == ir.ConstInt &&
		v.Args[1].Int.IsNegative()
}

func isCheckedProduct(v *ir.Value) bool { return strings.HasSuffix(v.Intrinsic(), "mul.with.overflow") }

func countsZeros(b *ir.Block) bool {
	name := b.First().Intrinsic()
	return name == "ctlz" || name == "cttz"
}
