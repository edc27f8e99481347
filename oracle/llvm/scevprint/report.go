// Package scevprint reads what LLVM's print<scalar-evolution> pass writes, in the formats of releases 13 to 22.
//
// The result is a plain syntax tree: nothing is folded, sorted or typed, so that two reports differ as trees exactly
// where they differ as text. A line that the reader does not know is an error, never skipped.
package scevprint

// Function is the report on one function.
type Function struct {
	Name   string // without the @ and without quotes
	Text   string // the whole report, as printed
	Values []Value
	Loops  []Loop // inner loops first
}

// Value is what is claimed about one integer or pointer instruction.
type Value struct {
	Name string // without the % and without quotes; digits for an unnamed value
	Evolution
	// Scoped is the second arrow: the value once the loops that have ended are replaced by their results.
	// Its Expr is nil if nothing was printed.
	Scoped Evolution
	// InLoop tells whether an exit value and dispositions were printed.
	InLoop bool
	// Exit is the value in the last iteration of the innermost loop, or nil if that is unknown.
	Exit         *Expr
	Dispositions []Disposition
}

// Evolution is an expression with its two ranges.
type Evolution struct {
	Expr             *Expr
	Unsigned, Signed Range
}

// Range is the half-open, possibly wrapping interval [Lo,Hi). Both ends are signed decimals, even in an unsigned
// range. The zero Range is the full set.
type Range struct {
	Lo, Hi string
	Empty  bool
}

// Full reports whether the range claims nothing.
func (r Range) Full() bool { return r == Range{} }

// String spells the range as LLVM does.
func (r Range) String() string {
	switch {
	case r.Empty:
		return "empty-set"
	case r.Full():
		return "full-set"
	}
	return "[" + r.Lo + "," + r.Hi + ")"
}

// Disposition says how a value varies in one loop.
type Disposition struct {
	Loop string // the header's name
	Kind string // Invariant, Computable or Variant
}

// Loop holds the claims about how often one loop's back edges are taken.
type Loop struct {
	Header string
	Counts []Count
	// TripMultiple divides the exact count plus one. It is 0 if none was printed.
	TripMultiple uint64
}

// CountKind tells an exact count from the two kinds of upper bound.
type CountKind uint8

// The kinds of count. The plain "max" of releases before 16 is a ConstantMax.
const (
	Exact CountKind = iota
	ConstantMax
	SymbolicMax
)

// String names the kind as it reads in a sentence.
func (k CountKind) String() string {
	return [...]string{"exact", "constant max", "symbolic max"}[k]
}

// Count is one line about a loop, or about one of its exiting blocks.
type Count struct {
	Kind CountKind
	// Exit is 0 for the whole loop, else the position from 1 of the exiting block in LLVM's list.
	Exit int
	// Block is the name of that exiting block. LLVM prints none for a numbered block.
	Block string
	// Expr is nil if the count is unpredictable.
	Expr *Expr
	// OrZero marks a maximum that is claimed to be reached unless the count is zero.
	OrZero bool
	// Predicated counts hold only if all their Predicates do.
	Predicated bool
	Predicates []Predicate
}

// Predicate is an assumption behind a count: either a comparison or the absence of wrapping in a recurrence.
type Predicate struct {
	// Compare is an icmp predicate such as "eq", or empty for a wrap predicate, which has only Left.
	Compare     string
	Left, Right *Expr
	// NUSW and NSSW assume that adding the signed step never wraps the unsigned or the signed value.
	NUSW, NSSW bool
	Text       string
}

// Op is the operator of an expression.
type Op uint8

// The operators. The first four are leaves.
const (
	Constant Op = iota // Name holds a signed decimal, true or false
	Local              // an argument or instruction
	Global             // the address of a global
	Opaque             // anything else that LLVM does not look into: undef, null, vscale, a constant expression
	Trunc
	ZExt
	SExt
	PtrToInt
	PtrToAddr
	Add
	Mul
	UDiv
	SMax
	UMax
	SMin
	UMin
	UMinSeq
	AddRec // Name holds the loop's header
)

var opNames = [...]string{
	Constant: "constant", Local: "name", Global: "global", Opaque: "opaque",
	Trunc: "trunc", ZExt: "zext", SExt: "sext", PtrToInt: "ptrtoint", PtrToAddr: "ptrtoaddr",
	Add: "add", Mul: "mul", UDiv: "udiv", SMax: "smax", UMax: "umax", SMin: "smin", UMin: "umin",
	UMinSeq: "umin_seq", AddRec: "recurrence",
}

// String returns a one-word name.
func (o Op) String() string { return opNames[o] }

// Flags are the no-wrap flags of a sum, product or recurrence, as printed: NW appears only without the other two.
type Flags uint8

// The flags.
const (
	NUW Flags = 1 << iota
	NSW
	NW
)

// String spells the flags as LLVM does.
func (f Flags) String() string {
	s := ""
	for i, name := range [...]string{"<nuw>", "<nsw>", "<nw>"} {
		if f&(1<<i) != 0 {
			s += name
		}
	}
	return s
}

// Expr is a node of an expression.
type Expr struct {
	Op    Op
	Flags Flags
	// Name is a leaf's spelling, without sigil and quotes, or the header of a recurrence's loop.
	Name string
	// From is the type of a cast's operand. Type is that of its result, or of a constant count from release 19 on.
	From, Type string
	Args       []*Expr
	// Text is the node as printed.
	Text string
}

// String returns the expression as printed, and "unknown" for nil.
func (e *Expr) String() string {
	if e == nil {
		return "unknown"
	}
	return e.Text
}
