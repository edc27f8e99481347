package triage

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// need is a kind of place that a bug cannot do without, with the edit that takes it away.
type need struct {
	action
	at      class // the instruction that is edited
	operand class // that is hidden
}

// String spells the need for a header: "hide mul in vector/add", "drop add" or "avoid odd/vector/masked.load".
func (n need) String() string {
	if n.action == hide {
		return string(hide) + " " + string(n.operand) + " in " + string(n.at)
	}
	return string(n.action) + " " + string(n.at)
}

func parseNeed(words []string) (n need, ok bool) {
	switch a := action(words[0]); {
	case a == hide && len(words) == 4:
		return need{a, class(words[3]), class(words[1])}, true
	case a != hide && slices.Contains(actions, a) && len(words) == 2:
		return need{a, class(words[1]), ""}, true
	}
	return n, false
}

// class is an operation after the traits of its type, such as "odd/vector/add". A reduced case has lost the traits
// that it could, so a class covers every value that has at least its traits.
type class string

func (c class) operation() string { return string(c[strings.LastIndexByte(string(c), '/')+1:]) }

func (c class) covers(v *ir.Value) bool {
	if c.operation() != operationOf(v) {
		return false
	}
	own := traitsOf(v)
	for trait := range strings.SplitSeq(strings.TrimSuffix(string(c), c.operation()), "/") {
		if !strings.Contains(own, trait) {
			return false
		}
	}
	return true
}

func operationOf(v *ir.Value) string {
	switch {
	case v.IsConstant():
		return "constant"
	case !v.IsInstr():
		return "argument"
	case v.Op == ir.Sub && v.Args[0].Op == ir.Phi && v.Args[1].IsConstant():
		return "add" // a falling counter, in either spelling
	}
	name := v.Op.String()
	if intrinsic := v.Intrinsic(); intrinsic != "" {
		name = strings.TrimRight(strings.TrimPrefix(intrinsic, "experimental."), "0123456789")
	}
	return cmp.Or(kin[name], name)
}

// kin maps an operation to the one that stands for it. LLVM handles such twins in one place, so a bug has both.
var kin = map[string]string{
	"sext": "zext", "uitofp": "sitofp", "fptoui": "fptosi", "fptoui.sat": "fptosi.sat", "fsub": "fadd", "fshr": "fshl",
	"fmuladd": "fma", "minimum": "maximum", "minnum": "maxnum", "smin": "smax", "umin": "umax",
	"umul.with.overflow": "smul.with.overflow", "vp.load": "masked.load", "vp.store": "masked.store",
	"vp.gather": "masked.gather", "vp.scatter": "masked.scatter", "vp.select": "select", "vp.merge": "select",
	"sdiv": "udiv", "srem": "udiv", "urem": "udiv",
}

func traitsOf(v *ir.Value) (traits string) {
	isOdd := func(n int) bool { return bits.OnesCount(uint(n)) > 1 }
	var single, odd, wide, half, vector bool
	for _, x := range append([]*ir.Value{v}, v.Args...) {
		t := x.Type
		odd = odd || t.IsVector() && isOdd(t.Len) || t.Scalar().IsInt() && isOdd(t.Scalar().Bits)
		single = single || t.IsVector() && t.Len == 1 && !t.Scalable
		wide = wide || t.Scalar().IsInt() && t.Scalar().Bits > 64 || t.Scalar() == ir.X86FP80 || t.Scalar() == ir.FP128
		half, vector = half || t.Scalar() == ir.Half, vector || t.IsVector()
	}
	for i, has := range []bool{single, odd, wide, half, vector, v.IsAtomic()} {
		if has {
			traits += [...]string{"single/", "odd/", "wide/", "half/", "vector/", "atomic/"}[i]
		}
	}
	return cmp.Or(callTraits(v), traits)
}

// callTraits tell apart the many bugs that need nothing but a call.
func callTraits(v *ir.Value) (traits string) {
	if !v.Op.IsCall() || v.Extra == nil {
		return ""
	}
	if convention := v.Extra.CallConv; convention != "" {
		traits = strings.Replace(convention, "swifttail", "tail", 1) + "/" // the two share their lowering
	}
	if slices.ContainsFunc(v.Extra.ArgAttrs, func(attrs ir.Attrs) bool { return attrs.Has("byval") }) {
		traits += "byval/"
	}
	return traits
}

// poisonArgument is the need of a bug that is only a missing freeze. Its other needs are often those of any loop.
var poisonArgument = need{action: define, at: "argument"}

func needAt(s site, v *ir.Value) need {
	switch s.action {
	case forget:
		return need{action: forget, at: class(promises[s.operand])} // whatever instruction makes it
	case unset:
		return need{action: unset, at: class(v.Block.Func.Attrs[s.operand].Name)}
	case allow:
		return need{action: allow, at: class(licences[s.operand].String())}
	case define:
		return poisonArgument
	}
	n := need{action: s.action, at: class(traitsOf(v) + operationOf(v))}
	if s.action != avoid {
		// These are mostly the reducer's doing, and the edit tells enough.
		n.at = class(strings.TrimPrefix(strings.TrimPrefix(string(n.at), "single/"), "odd/"))
	}
	if s.action == hide {
		n.operand = class(operationOf(v.Args[s.operand]))
	}
	return n
}

// needsIn returns every need that a module could have, the most telling first.
func needsIn(m *ir.Module) (needs []need) {
	eachSite(m, func(s site, v *ir.Value) {
		if n := needAt(s, v); !slices.Contains(needs, n) {
			needs = append(needs, n)
		}
	})
	slices.SortFunc(needs, func(a, b need) int {
		return cmp.Or(b.weight()-a.weight(), cmp.Compare(a.String(), b.String()))
	})
	return needs
}

// places lists a module's sites, to be searched for many needs.
type places []place

type place struct {
	site
	v *ir.Value
}

func placesIn(m *ir.Module) (all places) {
	eachSite(m, func(s site, v *ir.Value) { all = append(all, place{s, v}) })
	return all
}

func (all places) of(n need) (sites []site) {
	for _, p := range all {
		switch {
		case p.action != n.action:
		case !n.isAtOperation() && needAt(p.site, p.v) == n,
			n.at.covers(p.v) && (n.action != hide || n.operand.covers(p.v.Args[p.operand])):
			sites = append(sites, p.site)
		}
	}
	return sites
}

// in is of for a hit. One that fails on poison may make that itself, as well as get it from an argument.
func (all places) in(h *Hit, n need) []site {
	sites := all.of(n)
	if n == poisonArgument && (h.Result.OwnPoison || getsPoison(h.Result)) {
		for _, p := range all {
			if p.action == dropFlags || p.action == forget {
				sites = append(sites, p.site)
			}
		}
	}
	return sites
}

// commonness sorts operations by how many programs have them. Any other is rare, and an intrinsic the more so.
var commonness = [...][]string{
	{"constant", "argument", "ret", "br"},
	{"load", "store", "getelementptr", "phi", "icmp", "add", "zext", "trunc", "insertelement", "extractvalue",
		"alloca", "call"},
	{"sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor", "select", "shufflevector", "extractelement", "bitcast",
		"ptrtoint", "inttoptr"},
}

func (c class) rarity() int {
	op := c.operation()
	rarity := slices.IndexFunc(commonness[:], func(ops []string) bool { return slices.Contains(ops, op) })
	if rarity < 0 {
		rarity = len(commonness) + min(1, strings.Count(op, "."))
	}
	return rarity + strings.Count(strings.Replace(string(c), "vector/", "", 1), "/")
}

// isAtOperation reports whether the need's class is an operation, and not the name of an attribute or a flag.
func (n need) isAtOperation() bool { return n.action != forget && n.action != unset && !n.isOfValues() }

// isOfValues reports whether the need is for special values, which says nothing of how a program is built.
func (n need) isOfValues() bool { return n.action == define || n.action == allow }

// isStructural reports whether the need is more than the presence of one operation: a flag, a promise, a convention, a
// degenerate constant, or a pair of operations.
func (n need) isStructural() bool {
	return n.action != avoid && !n.isOfValues() && (n.action != hide || n.operand.rarity() > 0)
}

// weight says how much it tells about a bug that a program cannot fail without the need.
func (n need) weight() int {
	switch n.action {
	case hide:
		return 1 + n.at.rarity() + n.operand.rarity()
	case tame:
		return 24 // few programs have one, and whatever else the reduced case kept is mostly chance
	case forget, unset:
		return 10
	case define, allow:
		return 1
	case dropFlags, plainCall:
		return 3 + n.at.rarity()
	}
	return 1 + n.at.rarity()
}
