package scev

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// The shape of an expression is its tree without flags, and without the order of operands where that means nothing:
// LLVM leaves ties in the order in which they were built. Nothing else is normalised.

func sameShape(a, b *scevprint.Expr) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Text == b.Text || compareShapes(sorted(a), sorted(b)) == 0
}

// sorted returns a copy of e in which the operands of commutative operations are in order.
func sorted(e *scevprint.Expr) *scevprint.Expr {
	if len(e.Args) == 0 {
		return e
	}
	clone := *e
	clone.Args = make([]*scevprint.Expr, len(e.Args))
	for i, arg := range e.Args {
		clone.Args[i] = sorted(arg)
	}
	switch e.Op {
	case scevprint.Add, scevprint.Mul, scevprint.SMax, scevprint.UMax, scevprint.SMin, scevprint.UMin:
		slices.SortFunc(clone.Args, compareShapes)
	}
	return &clone
}

func compareShapes(a, b *scevprint.Expr) int {
	order := cmp.Or(cmp.Compare(a.Op, b.Op), strings.Compare(a.Name, b.Name),
		cmp.Compare(notation.IntWidth(a.From), notation.IntWidth(b.From)))
	if order == 0 && a.Type != "" && b.Type != "" { // old releases give a constant count no type
		order = strings.Compare(a.Type, b.Type)
	}
	if order != 0 {
		return order
	}
	return slices.CompareFunc(a.Args, b.Args, compareShapes)
}

func takesFlags(e *scevprint.Expr) bool {
	return e != nil && (e.Op == scevprint.Add || e.Op == scevprint.Mul || e.Op == scevprint.AddRec ||
		slices.ContainsFunc(e.Args, takesFlags))
}

// flagsCover reports, of two expressions of one shape, whether each has all the flags of the other.
func flagsCover(a, b *scevprint.Expr) (aCovers, bCovers bool) {
	if a.Text == b.Text {
		return true, true
	}
	aCovers, bCovers = true, true
	var walk func(a, b *scevprint.Expr)
	walk = func(a, b *scevprint.Expr) {
		x, y := impliedFlags(a), impliedFlags(b)
		aCovers, bCovers = aCovers && y&^x == 0, bCovers && x&^y == 0
		for i := range a.Args {
			walk(a.Args[i], b.Args[i])
		}
	}
	walk(sorted(a), sorted(b))
	return aCovers, bCovers
}

func impliedFlags(e *scevprint.Expr) scevprint.Flags {
	if e.Flags != 0 {
		return e.Flags | scevprint.NW
	}
	return 0
}

// sameSet reports whether each element of either list has its equal in the other.
func sameSet[T any](as, bs []T, equal func(a, b T) bool) bool {
	within := func(xs, ys []T) bool {
		return !slices.ContainsFunc(xs, func(x T) bool {
			return !slices.ContainsFunc(ys, func(y T) bool { return equal(x, y) })
		})
	}
	return within(as, bs) && within(bs, as)
}

func sameDispositions(as, bs []scevprint.Disposition) bool {
	return slices.Equal(as, bs) || sameSet(as, bs, func(a, b scevprint.Disposition) bool { return a == b })
}

func samePredicates(as, bs []scevprint.Predicate) bool {
	return sameSet(as, bs, func(a, b scevprint.Predicate) bool {
		return a.Compare == b.Compare && a.NUSW == b.NUSW && a.NSSW == b.NSSW && sameShape(a.Left, b.Left) &&
			sameShape(a.Right, b.Right)
	})
}
