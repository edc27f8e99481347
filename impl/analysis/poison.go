package analysis

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// SpreadsPoison reports whether the user is poison whenever this operand is.
func SpreadsPoison(use ir.Use) bool {
	switch op := use.User.Op; op {
	case ir.Select:
		return use.Index == 0
	case ir.Call:
		return isArithmetic(use.User.Intrinsic())
	default:
		return op.IsBinary() || op.IsCast() || op == ir.FNeg || op == ir.ICmp || op == ir.FCmp || op == ir.GEP
	}
}

// ForbidsPoison reports whether the user has undefined behaviour if this operand is poison.
func ForbidsPoison(use ir.Use) bool {
	return use.User.Op.IsDivision() && use.Index == 1 || forbidsUndef(use)
}

func forbidsUndef(use ir.Use) bool {
	user, i := use.User, use.Index
	switch user.Op {
	case ir.Load, ir.AtomicRMW, ir.CmpXchg, ir.CondBr, ir.Switch:
		return i == 0
	case ir.Store:
		return i == 1
	case ir.Ret:
		return user.Block.Func.RetAttrs.Has("noundef")
	case ir.Call, ir.Invoke:
		return i == len(user.Args)-1 || i < len(user.CallArgs()) && (user.Intrinsic() == "assume" ||
			hasArgAttr(user, i, "noundef") || hasArgAttr(user, i, "dereferenceable") ||
			hasArgAttr(user, i, "dereferenceable_or_null"))
	}
	return false
}

// poisonScanLimit is how far LLVM looks for the use that makes poison undefined behaviour.
const poisonScanLimit = 32

func (t *Tracker) following(v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.Param:
		return t.fn.Entry().First()
	case v.IsInstr():
		return v.Next()
	}
	return nil
}

// PoisonIsFatal reports whether undefined behaviour is certain once v is poison. It looks a short way along the
// straight-line code after v.
func (t *Tracker) PoisonIsFatal(v *ir.Value) bool {
	if len(v.Uses()) == 0 {
		return false
	}
	poisoned := append(make([]*ir.Value, 0, poisonScanLimit), v)
	seen := append(make([]*ir.Block, 0, 8), v.Block)
	at := t.following(v)
	for left := poisonScanLimit - 1; left > 0 && at != nil; left-- {
		spreads, arms := false, 0
		for i, arg := range at.Args {
			if use := (ir.Use{User: at, Index: i}); slices.Contains(poisoned, arg) {
				if ForbidsPoison(use) {
					return true
				}
				spreads, arms = spreads || SpreadsPoison(use), arms+1
			}
		}
		if spreads || at.Op == ir.Select && arms == 2 {
			poisoned = append(poisoned, at)
		}
		switch {
		case !Continues(at):
			return false
		case len(at.Blocks) == 1 && at.Op.IsTerminator() && !slices.Contains(seen, at.Blocks[0]):
			seen = append(seen, at.Blocks[0])
			at = at.Blocks[0].FirstNonPhi()
		default:
			at = at.Next()
		}
	}
	return false
}

func (t *Tracker) undefIsFatal(v *ir.Value) bool {
	at := t.following(v)
	for left := poisonScanLimit - 1; left > 0 && at != nil; left, at = left-1, at.Next() {
		for i, arg := range at.Args {
			if arg == v && forbidsUndef(ir.Use{User: at, Index: i}) {
				return true
			}
		}
		if !Continues(at) {
			break
		}
	}
	return false
}

// NeverPoison reports whether v is not poison in any run that is free of undefined behaviour.
func (t *Tracker) NeverPoison(v *ir.Value) bool { return t.wellDefined(v, 0, false) }

// wellDefined rules out poison or, if undef is set, undef instead.
func (t *Tracker) wellDefined(v *ir.Value, depth int, undef bool) bool {
	if depth >= maxDepth {
		return false
	}
	switch v.Op {
	case ir.Poison:
		return undef
	case ir.Undef:
		return !undef
	case ir.ConstInt, ir.ConstFloat, ir.Null, ir.Zero, ir.GlobalRef, ir.Alloca, ir.Freeze:
		return true
	}
	if t.promises(v, "noundef", "dereferenceable", "dereferenceable_or_null") {
		return true
	}
	suspect := func(arg *ir.Value) bool { return arg != v && !t.wellDefined(arg, depth+1, undef) }
	if onlyPassesOn(v, undef) && !slices.ContainsFunc(v.Args, suspect) {
		return true
	}
	if undef {
		return t.undefIsFatal(v)
	}
	return t.PoisonIsFatal(v)
}

// onlyPassesOn reports whether v is well defined if its operands are.
func onlyPassesOn(v *ir.Value, undef bool) bool {
	if !undef && (v.Flags&ir.PoisonFlags != 0 || v.Metadata("range") != nil) {
		return false
	}
	switch v.Op {
	case ir.Shl, ir.LShr, ir.AShr:
		amount, ok := v.Args[1].SplatInt()
		return undef || ok && limited(amount, amount.Width()) < amount.Width()
	case ir.FPToSI, ir.FPToUI, ir.AddrSpaceCast, ir.ExtractElement, ir.InsertElement, ir.ShuffleVector:
		return undef
	case ir.Call:
		site, _ := resultAttrs(v)
		switch name := v.Intrinsic(); {
		case !undef && (site.Has("range") || name == "sshl.sat" || name == "ushl.sat"):
			return false
		case name == "abs" || name == "ctlz" || name == "cttz":
			return undef || isInt(v.Args[1], 0)
		default:
			return isArithmetic(name) || name == "fshl" || name == "fshr"
		}
	case ir.Phi, ir.Select, ir.ICmp, ir.FCmp, ir.FNeg, ir.GEP, ir.ExtractValue, ir.InsertValue, ir.Splat, ir.Aggregate:
		return true
	}
	return v.Op.IsBinary() || v.Op.IsCast()
}

// notUndefAt also accepts a value that a dominating branch has tested.
func (t *Tracker) notUndefAt(v, at *ir.Value, depth int) bool {
	if t.wellDefined(v, depth, true) {
		return true
	}
	return t.dom != nil && at.Block != nil && slices.ContainsFunc(v.Uses(), func(use ir.Use) bool {
		user := use.User
		return (user.Op == ir.CondBr || user.Op == ir.Switch) && user.Block != at.Block &&
			t.dom.Dominates(user.Block, at.Block)
	})
}

// TrivialPhi returns the one value that a phi can have, ignoring itself and poison, or nil.
func TrivialPhi(phi *ir.Value, dom *ir.DomTree) *ir.Value {
	var only *ir.Value
	sawPoison := false
	for _, input := range phi.Args {
		switch {
		case input == phi:
		case input.Op == ir.Poison:
			sawPoison = true
		case only != nil && !ir.Same(only, input):
			return nil
		default:
			only = input
		}
	}
	switch {
	case only == nil:
		return ir.PoisonOf(phi.Type)
	case sawPoison && (only.Block == phi.Block || !dom.Available(only, phi)):
		return nil
	}
	return only
}
