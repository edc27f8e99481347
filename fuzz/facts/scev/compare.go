package scev

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// factKind indexes factNames. Facts of later kinds are derived from those of earlier ones.
type factKind uint8

const (
	exprFact factKind = iota
	compoundFact
	countFact
	exitFact
	flagsFact
	rangeFact
	factKinds
)

var factNames = [factKinds]string{"expr", "expr/compound", "count", "exit", "flags", "range"}

// lead says which side's answer to one fact is the more precise.
type lead uint8

const (
	unclear lead = iota
	llvmLeads
	implLeads
)

func (l lead) String() string {
	return [...]string{"neither is more precise", "LLVM is more precise", "Go is more precise"}[l]
}

// leadOf takes whether each side says all that the other does.
func leadOf(llvmCovers, implCovers bool) lead {
	switch {
	case llvmCovers == implCovers:
		return unclear
	case llvmCovers:
		return llvmLeads
	}
	return implLeads
}

// mismatch is a fact on which the sides differ.
type mismatch struct {
	kind       factKind
	about      string // what the fact is, without names: the stable part of a cause
	place      string
	llvm, impl string
	lead       lead
}

// comparison holds two reports on one function against each other, fact by fact.
type comparison struct {
	*notation.Scope
	dom        *ir.DomTree // only for the releases that spell unreachable code differently
	release    int
	tallies    [factKinds]verdict.Tally
	mismatches []mismatch
}

func (c *comparison) functions(llvm, impl *scevprint.Function) {
	absent := &scevprint.Value{}
	pair(llvm.Values, impl.Values, func(v *scevprint.Value) string { return v.Name }, func(a, b *scevprint.Value) {
		if b == nil && c.Values[a.Name] == nil {
			return // a cast that the typed-pointer dialect added
		}
		c.values(orElse(a, b).Name, orElse(a, absent), orElse(b, absent))
	})
	none := &scevprint.Loop{}
	pair(llvm.Loops, impl.Loops, func(l *scevprint.Loop) string { return l.Header }, func(a, b *scevprint.Loop) {
		c.loops(orElse(a, b).Header, orElse(a, none), orElse(b, none))
	})
}

func orElse[T any](p, fallback *T) *T {
	if p != nil {
		return p
	}
	return fallback
}

// pair visits the elements of two lists that have the same key, and with nil those that have no partner.
func pair[T any, K comparable](as, bs []T, key func(*T) K, visit func(a, b *T)) {
	for len(as) > 0 && len(bs) > 0 && key(&as[0]) == key(&bs[0]) {
		visit(&as[0], &bs[0])
		as, bs = as[1:], bs[1:]
	}
	if len(as)+len(bs) == 0 {
		return
	}
	waiting := make(map[K]*T, len(bs))
	for i := range bs {
		waiting[key(&bs[i])] = &bs[i]
	}
	for i := range as {
		visit(&as[i], waiting[key(&as[i])])
		delete(waiting, key(&as[i]))
	}
	for i := range bs {
		if waiting[key(&bs[i])] != nil {
			visit(nil, &bs[i])
		}
	}
}

// count tallies a fact, and returns whether it is agreed.
func (c *comparison) count(kind factKind, agreed bool) bool {
	c.tallies[kind].Total++
	if agreed {
		c.tallies[kind].Agreed++
	}
	return agreed
}

func (c *comparison) note(kind factKind, about, place string, llvm, impl fmt.Stringer, lead lead) {
	c.mismatches = append(c.mismatches, mismatch{kind, about, "%" + place, llvm.String(), impl.String(), lead})
}

type text string

func (t text) String() string { return string(t) }

func (c *comparison) values(name string, a, b *scevprint.Value) {
	v := c.Values[name]
	if v != nil && c.dom != nil && !c.dom.Reachable(v.Block) {
		a = b // what is now spelled poison was undef
	}
	same := sameShape(a.Expr, b.Expr)
	agreed := c.count(exprFact, same && sameDispositions(a.Dispositions, b.Dispositions))
	if isCompound(a.Expr) || isCompound(b.Expr) {
		c.count(compoundFact, agreed)
	}
	if !same {
		c.note(exprFact, "expression of "+kindOf(v), name, a.Expr, b.Expr, leadOf(!isSelf(a, name), !isSelf(b, name)))
	} else if !agreed {
		c.note(exprFact, "loop dispositions", name, text(fmt.Sprint(a.Dispositions)), text(fmt.Sprint(b.Dispositions)),
			unclear)
	}
	if !same && (takesFlags(a.Expr) || takesFlags(b.Expr)) {
		c.count(flagsFact, false)
	} else if same {
		c.flags("flags", name, a.Expr, b.Expr)
	}
	c.ranges(v, name, &a.Evolution, &b.Evolution)

	if x, y := &a.Scoped, &b.Scoped; x.Expr != nil || y.Expr != nil {
		if c.expressions(exitFact, "value after a loop", name, x.Expr, y.Expr) {
			c.ranges(v, name, x, y)
		}
	}
	if a.InLoop || b.InLoop {
		c.expressions(exitFact, "exit value", name, a.Exit, b.Exit)
	}
}

func kindOf(v *ir.Value) string {
	switch {
	case v == nil:
		return "a value"
	case v.Op == ir.Phi || v.Op == ir.Select:
		return "a " + v.Op.String()
	}
	return "an operation"
}

// isSelf reports whether a side knows nothing about a value but its name.
func isSelf(v *scevprint.Value, name string) bool {
	return v.Expr == nil || v.Expr.Op == scevprint.Local && v.Expr.Name == name
}

func isCompound(e *scevprint.Expr) bool { return e != nil && len(e.Args) > 0 }

// expressions compares an exit value or a count, and if the shapes agree, their flags.
func (c *comparison) expressions(kind factKind, about, place string, a, b *scevprint.Expr) bool {
	if !c.count(kind, sameShape(a, b)) {
		c.note(kind, about, place, a, b, leadOf(a != nil, b != nil))
		return false
	}
	c.flags("flags in "+about, place, a, b)
	return true
}

// flags compares those of two expressions of one shape. It is a fact only if some node can have flags.
func (c *comparison) flags(about, place string, a, b *scevprint.Expr) {
	if !takesFlags(a) {
		return
	}
	llvmCovers, implCovers := flagsCover(a, b)
	if !c.count(flagsFact, llvmCovers && implCovers) {
		c.note(flagsFact, about, place, a, b, leadOf(llvmCovers, implCovers))
	}
}

func (c *comparison) ranges(v *ir.Value, name string, a, b *scevprint.Evolution) {
	stated := a.Expr != nil && b.Expr != nil
	if c.count(rangeFact, stated && a.Unsigned == b.Unsigned && a.Signed == b.Signed) || !stated || v == nil {
		return
	}
	width := c.WidthOf(v.Type)
	within := func(x, y *scevprint.Evolution) bool {
		return isSubrange(x.Unsigned, y.Unsigned, width) && isSubrange(x.Signed, y.Signed, width)
	}
	spell := func(e *scevprint.Evolution) text {
		return text(fmt.Sprintf("%v U: %v S: %v", e.Expr, e.Unsigned, e.Signed))
	}
	c.note(rangeFact, "range", name, spell(a), spell(b), leadOf(within(a, b), within(b, a)))
}

func isSubrange(inner, outer scevprint.Range, width int) bool {
	return notation.IntervalOf(inner, width).Within(notation.IntervalOf(outer, width))
}

type countKey struct {
	kind       scevprint.CountKind
	exit       int
	predicated bool
}

func keyOf(c *scevprint.Count) countKey { return countKey{c.Kind, c.Exit, c.Predicated} }

// comparable returns the lines that are facts on the release: those that its format has, less the predicated ones
// that only repeat the plain count.
func (c *comparison) comparable(counts []scevprint.Count) []scevprint.Count {
	if c.release >= 20 {
		return counts
	}
	return slices.DeleteFunc(slices.Clone(counts), func(count scevprint.Count) bool {
		if !count.Predicated {
			return count.Kind == scevprint.SymbolicMax && c.release < 16
		}
		return len(count.Predicates) == 0 || count.Exit > 0 || count.Kind == scevprint.ConstantMax ||
			count.Kind == scevprint.SymbolicMax && c.release < 19
	})
}

func (c *comparison) loops(header string, a, b *scevprint.Loop) {
	pair(c.comparable(a.Counts), c.comparable(b.Counts), keyOf, func(x, y *scevprint.Count) {
		if x != nil && y != nil && sameShape(x.Expr, y.Expr) && x.OrZero == y.OrZero &&
			samePredicates(x.Predicates, y.Predicates) {
			c.count(countFact, true)
			c.flags("flags in count", header, x.Expr, y.Expr)
			return
		}
		c.count(countFact, false)
		c.note(countFact, notation.CountTitle(orElse(x, y)), header, spellCount(x), spellCount(y), countLead(x, y))
	})
	if x, y := a.TripMultiple, b.TripMultiple; x+y > 0 && !c.count(countFact, x == y) {
		c.note(countFact, "trip multiple", header, text(strconv.FormatUint(x, 10)), text(strconv.FormatUint(y, 10)),
			leadOf(x > 0 && x%max(y, 1) == 0, y > 0 && y%max(x, 1) == 0))
	}
}

func spellCount(c *scevprint.Count) text {
	if c == nil {
		return "nothing"
	}
	s := c.Expr.String()
	if c.OrZero {
		s += " or zero"
	}
	for _, p := range c.Predicates {
		s += " if " + p.Text
	}
	return text(s)
}

func countLead(a, b *scevprint.Count) lead {
	if aKnows, bKnows := a != nil && a.Expr != nil, b != nil && b.Expr != nil; !aKnows || !bKnows {
		return leadOf(aKnows, bKnows)
	}
	if x, y := a.Expr, b.Expr; a.Kind != scevprint.Exact && x.Op == scevprint.Constant && y.Op == scevprint.Constant {
		if width := max(notation.IntWidth(x.Type), notation.IntWidth(y.Type)); width > 0 {
			read := func(e *scevprint.Expr) ir.Int {
				if own := notation.IntWidth(e.Type); own > 0 {
					return notation.ParseInt(e.Name, own).ZExt(width)
				}
				return notation.ParseInt(e.Name, width)
			}
			return leadOf(read(x).ULE(read(y)), read(y).ULE(read(x)))
		}
	}
	return unclear
}

// maxListed bounds the mismatches that a detail spells out.
const maxListed = 12

// report tallies the facts and, if any differ, raises the verdict. The cause is the first mismatch of the most basic
// kind, since the others usually follow from it.
func (c *comparison) report(r *verdict.Result) {
	if r.Facts == nil {
		r.Facts = make(map[string]verdict.Tally, factKinds)
	}
	for kind, tally := range c.tallies {
		if tally.Total > 0 {
			r.Facts[factNames[kind]] = tally
		}
	}
	if len(c.mismatches) == 0 {
		return
	}
	slices.SortStableFunc(c.mismatches, func(a, b mismatch) int { return int(a.kind) - int(b.kind) })
	var lines []string
	for _, m := range c.mismatches[:min(len(c.mismatches), maxListed)] {
		lines = append(lines, fmt.Sprintf("%s at %s: LLVM says %s, Go says %s; %v", m.about, m.place, m.llvm, m.impl, m.lead))
	}
	if more := len(c.mismatches) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if slices.ContainsFunc(c.mismatches, func(m mismatch) bool { return m.lead != implLeads }) {
		r.Mark(facts.MarkBolder)
	}
	first, avoided := c.mismatches[0], ""
	if first.lead != implLeads {
		avoided = facts.Avoided(&r.Rules)
	}
	r.Raise(facts.Differ(first.about, first.lead.String(), avoided, strings.Join(lines, "\n")))
}
