package engine

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var spellings = [...]string{
	Trunc: "trunc", ZExt: "zext", SExt: "sext", PtrToInt: "ptrtoint", Add: " + ", Mul: " * ", UDiv: " /u ",
	Rec: ",+,", UMax: " umax ", SMax: " smax ", UMin: " umin ", SMin: " smin ", UMinSeq: " umin_seq ",
}

// Writer spells expressions as LLVM does.
type Writer struct {
	strings.Builder
	// Names may be nil, to leave holes that Fill closes later: an edit can renumber the values.
	Names *ir.Names
	holes []hole
}

type hole struct {
	at    int
	value *ir.Value
	block *ir.Block
}

func (w *Writer) name(v *ir.Value, b *ir.Block) {
	switch {
	case w.Names == nil:
		w.holes = append(w.holes, hole{w.Len(), v, b})
	case v != nil:
		w.text(w.Names.Value(v))
	default:
		w.text(w.Names.Block(b))
	}
}

// Fill appends a draft that was written without names.
func (w *Writer) Fill(draft *Writer) {
	text, done := draft.String(), 0
	for _, h := range draft.holes {
		w.text(text[done:h.at])
		w.name(h.value, h.block)
		done = h.at
	}
	w.text(text[done:])
}

func (w *Writer) text(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// Node writes an expression with its flags as they stand.
func (w *Writer) Node(n *Node) {
	switch n.Kind {
	case Constant:
		w.text(pick(n.Width == 1, pick(n.isZero(), "false", "true"), n.Int.String()))
		return
	case VScale:
		w.text("vscale")
		return
	case Opaque:
		w.name(n.Value, nil)
		return
	case Trunc, ZExt, SExt, PtrToInt:
		w.text("(", spellings[n.Kind], " ", n.Ops[0].Type.String(), " ")
		w.Node(n.Ops[0])
		w.text(" to ", n.Type.String(), ")")
		return
	}
	for i, op := range n.Ops {
		w.text(pick(i > 0, spellings[n.Kind], pick(n.Kind == Rec, "{", "(")))
		w.Node(op)
	}
	w.text(pick(n.Kind == Rec, "}", ")"), pick(n.Flags.has(NUW), "<nuw>", ""), pick(n.Flags.has(NSW), "<nsw>", ""))
	if n.Kind == Rec {
		w.text(pick(n.Flags == NW, "<nw><", "<"))
		w.name(nil, n.Loop.Header)
		w.text(">")
	}
}

// count writes a count, with a type if it is a constant.
func (w *Writer) count(n *Node) {
	switch {
	case n == nil:
		w.text("***COULDNOTCOMPUTE***")
		return
	case n.Kind == Constant:
		w.text(n.Type.String(), " ")
	}
	w.Node(n)
}

func (w *Writer) predicates(indent string, all []predicate) {
	w.text("\n", indent, "Predicates:\n")
	for _, p := range all {
		w.text("    ", pick(p.right != nil, "Equal predicate: ", ""))
		if w.Node(p.left); p.right != nil {
			w.text(" == ")
			w.Node(p.right)
		} else {
			w.text(" Added Flags: ", pick(p.sign == signed, "<nssw>", "<nusw>"))
		}
		w.text("\n")
	}
}
