package engine

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Each question below is asked, and its answer written, in the order of LLVM's print<scalar-evolution>: flags are
// printed as they stand at that moment.

// ValueFacts is what the report says about a value.
type ValueFacts struct {
	Expr             *Node
	Unsigned, Signed analysis.Range
	Exit             *Node // its value in the last iteration of its innermost loop
}

// LoopFacts is what the report says about a loop, without the predicated counts.
type LoopFacts struct {
	Exact, SymbolicMax, ConstantMax *Node
	TripMultiple                    uint32
}

// Reported reports whether the report has lines for an instruction.
func Reported(v *ir.Value) bool { return Describes(v.Type) && v.Op != ir.ICmp && v.Op != ir.FCmp }

// Layout writes the frame of a function's report, and leaves each instruction and loop to a callback.
func (s *Shape) Layout(w *Writer, value func(*ir.Value), loop func(*ir.Loop)) {
	name := w.Names.Value(s.Func.Ref)
	w.text("Printing analysis 'Scalar Evolution Analysis' for function '", s.Func.Name, "':\n")
	w.text("Classifying expressions for: ", name, "\n")
	for v := range s.Func.Instrs() {
		if Reported(v) {
			w.text("  ", w.Names.Instr(v), "\n")
			value(v)
		}
	}
	w.text("Determining loop execution counts for: ", name, "\n")
	var innerFirst func(l *ir.Loop)
	innerFirst = func(l *ir.Loop) {
		for _, child := range l.Children {
			innerFirst(child)
		}
		loop(l)
	}
	for _, l := range slices.Backward(s.Loops.Top) {
		innerFirst(l)
	}
}

func (e *Engine) writeWithRanges(w *Writer, n *Node) (asUnsigned, asSigned analysis.Range) {
	w.text("  -->  ")
	w.Node(n)
	asUnsigned, asSigned = e.rangeOf(unsigned, n), e.rangeOf(signed, n)
	w.text(" U: ", asUnsigned.String(), " S: ", asSigned.String())
	return asUnsigned, asSigned
}

// ReportValue writes the line that describes a value.
func (e *Engine) ReportValue(w *Writer, v *ir.Value) ValueFacts {
	n := e.Expr(v)
	defer e.resume(e.workOn(v))
	facts := ValueFacts{Expr: n}
	facts.Unsigned, facts.Signed = e.writeWithRanges(w, n)
	var l *ir.Loop
	if v.Block != nil {
		l = e.Loops.Of(v.Block)
	}
	if here := e.atScope(n, l); here != n {
		e.writeWithRanges(w, here)
	}
	if l != nil {
		w.text("\t\tExits: ")
		if last := e.atScope(n, l.Parent); e.isInvariant(last, l) {
			facts.Exit = last
			w.Node(last)
		} else {
			w.text("<<Unknown>>")
		}
		e.writeDispositions(w, n, l)
	}
	w.text("\n")
	return facts
}

func (e *Engine) writeDispositions(w *Writer, n *Node, home *ir.Loop) {
	write := func(l *ir.Loop) {
		w.text(pick(l == home, "\t\tLoopDispositions: { ", ", "))
		w.name(nil, l.Header)
		w.text(": ", [...]string{"Invariant", "Computable", "Variant"}[e.Disposition(n, l)])
	}
	for l := home; l != nil; l = l.Parent {
		write(l)
	}
	var inside func(l *ir.Loop)
	inside = func(l *ir.Loop) {
		for _, child := range l.Children {
			write(child)
			inside(child)
		}
	}
	inside(home)
	w.text(" }")
}

// ReportLoop writes the lines that give a loop's counts.
func (e *Engine) ReportLoop(w *Writer, l *ir.Loop) LoopFacts {
	line := func(parts ...string) {
		w.text("Loop ")
		w.name(nil, l.Header)
		w.text(": ")
		w.text(parts...)
	}
	bound := func(kind string, n *Node) {
		if n == nil {
			line("Unpredictable ", kind, "backedge-taken count. \n")
			return
		}
		line(kind, "backedge-taken count is ")
		w.count(n)
		w.text(pick(e.counts(l).orZero, ", actual taken count either this or zero.\n", "\n"))
	}
	facts := LoopFacts{Exact: e.Exact(l)}
	line(pick(len(e.loop(l).exiting) != 1, "<multiple exits> ", ""))
	if facts.Exact == nil {
		w.text("Unpredictable backedge-taken count.")
	} else {
		w.text("backedge-taken count is ")
		w.count(facts.Exact)
	}
	w.text("\n")
	e.writeExits(w, l, "", func(lim limit) *Node { return lim.exact })
	facts.ConstantMax = e.ConstantMax(l)
	bound("constant max ", facts.ConstantMax)
	facts.SymbolicMax = e.symbolicOf(e.counts(l))
	bound("symbolic max ", facts.SymbolicMax)
	e.writeExits(w, l, "symbolic max ", func(lim limit) *Node { return lim.symbolic })

	assumed := e.predicatedCounts(l)
	predicated := func(kind string, n, plain *Node) {
		if n != nil && n != plain {
			line("Predicated ", kind, "backedge-taken count is ")
			w.count(n)
			w.predicates(" ", assumed.assumptions())
		}
	}
	predicated("", e.exactOf(assumed), facts.Exact)
	predicated("constant max ", assumed.constant, facts.ConstantMax)
	predicated("symbolic max ", e.symbolicOf(assumed), facts.SymbolicMax)
	if e.Exact(l) != nil {
		facts.TripMultiple = e.tripMultiple(l)
		line("Trip multiple is ", strconv.FormatUint(uint64(facts.TripMultiple), 10), "\n")
	}
	return facts
}

func (e *Engine) writeExits(w *Writer, l *ir.Loop, kind string, bound func(limit) *Node) {
	exiting := e.loop(l).exiting
	if len(exiting) < 2 {
		return
	}
	for _, b := range exiting {
		w.text("  ", kind, "exit count for ", b.Name, ": ")
		n := bound(e.counts(l).of(b))
		if w.count(n); n == nil {
			if lim := e.predicatedCounts(l).of(b); bound(lim) != nil {
				w.text("\n  predicated ", kind, "exit count for ", b.Name, ": ")
				w.count(bound(lim))
				w.predicates("   ", lim.assumes)
			}
		}
		w.text("\n")
	}
}
