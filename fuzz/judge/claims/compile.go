package claims

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// subject is the function that reports speak about, with its loops.
type subject struct {
	*notation.Scope
	f    *ir.Func
	dom  *ir.DomTree
	nest *ir.LoopNest
}

func newSubject(f *ir.Func, layout *ir.Layout) *subject {
	dom := ir.Dominators(f)
	return &subject{notation.ScopeOf(f, layout), f, dom, ir.Loops(dom)}
}

// loopNamed returns the loop with the header, or nil.
func (s *subject) loopNamed(header string) *ir.Loop {
	if b := s.Blocks[header]; b != nil {
		if l := s.nest.Of(b); l != nil && l.Header == b {
			return l
		}
	}
	return nil
}

// infer returns the width of an expression, or 0 if it is made of constants alone, which print without a type.
func (s *subject) infer(e *scevprint.Expr) int {
	if e.Type != "" {
		return notation.IntWidth(e.Type)
	}
	switch e.Op {
	case scevprint.Constant:
		if e.Name == "true" || e.Name == "false" {
			return 1
		}
	case scevprint.Local:
		if v := s.Values[e.Name]; v != nil {
			return s.WidthOf(v.Type)
		}
	case scevprint.Global:
		if g := s.f.Module.Lookup(e.Name); g != nil {
			return s.WidthOf(g.Ref.Type)
		}
	}
	for _, arg := range e.Args {
		if width := s.infer(arg); width > 0 {
			return width
		}
	}
	return 0
}

type nodeKey struct {
	text  string
	width int
}

// compile returns the node for an expression of a known width. What cannot be evaluated, such as undef or a name that
// is not defined at that point, becomes a node that is always unknown.
func (j *follower) compile(e *scevprint.Expr, width int) *node {
	if e.Op == scevprint.Local {
		if v := j.Values[e.Name]; v != nil && j.leaves[v.ID].width == width {
			return &j.leaves[v.ID]
		}
		return &j.void
	}
	key := nodeKey{e.Text, width}
	if n := j.nodes[key]; n != nil {
		return n
	}
	n := j.newNode()
	*n = node{op: e.Op, flags: e.Flags, width: width, anchor: j.f.Entry(), text: e.Text}
	switch {
	case e.Op == scevprint.Constant:
		n.value = notation.ParseInt(e.Name, width)
	case e.Op == scevprint.Opaque && e.Name == "null":
		n.value = ir.NewInt(width, 0)
	case e.Op == scevprint.Opaque && e.Name == "vscale":
		j.vscales = append(j.vscales, n)
	case e.Op == scevprint.Global && j.f.Module.Lookup(e.Name) != nil:
		j.globals = append(j.globals, globalNode{j.f.Module.Lookup(e.Name), n})
	case len(e.Args) > 0 && j.compileOperands(n, e):
		block := &j.perBlock[n.anchor.ID]
		block.nodes = append(block.nodes, n)
	default:
		n = &j.void
	}
	j.nodes[key] = n
	return n
}

func (j *follower) newNode() *node {
	if len(j.spare) == 0 {
		j.spare = make([]node, 16)
	}
	n := &j.spare[0]
	j.spare = j.spare[1:]
	return n
}

// compileOperands fills in the operands and the anchor of n, and reports whether there is one.
func (j *follower) compileOperands(n *node, e *scevprint.Expr) bool {
	width := n.width
	if e.From != "" {
		if notation.IntWidth(e.Type) != n.width {
			return false
		}
		if from := notation.IntWidth(e.From); from > 0 {
			width = from
		} else if inferred := j.infer(e.Args[0]); inferred > 0 {
			width = inferred
		}
	}
	n.args = make([]*node, len(e.Args))
	for i, operand := range e.Args {
		arg := j.compile(operand, width)
		n.args[i] = arg
		if j.dom.Dominates(n.anchor, arg.anchor) {
			n.anchor = arg.anchor
		} else if !j.dom.Dominates(arg.anchor, n.anchor) {
			return false
		}
	}
	if e.Op != scevprint.AddRec {
		return true
	}
	l := j.loopNamed(e.Name)
	if l == nil || n.anchor == l.Header || !j.dom.Dominates(n.anchor, l.Header) {
		return false
	}
	n.anchor = l.Header
	n.recurrence = &recurrence{loop: &j.loops[l.Index], terms: make([]ir.Int, len(n.args))}
	return true
}

// compileAt is compile for an expression that is read at the end of a block.
func (j *follower) compileAt(e *scevprint.Expr, width int, at *ir.Block) *node {
	if n := j.compile(e, width); j.dom.Dominates(n.anchor, at) {
		return n
	}
	return &j.void
}

// possibleWidths returns the widths that expressions of one type may have. There are several only if they print no
// type at all; then every width in the function in which their constants fit is a candidate.
func (j *follower) possibleWidths(exprs ...*scevprint.Expr) []int {
	needed := 2
	for _, e := range exprs {
		if width := j.infer(e); width > 0 {
			return []int{width}
		}
		needed = max(needed, constantBits(e))
	}
	if e := exprs[0]; len(exprs) == 1 && e.Op == scevprint.Constant && e.Name[0] != '-' {
		return []int{needed} // the same number in any width
	}
	return slices.DeleteFunc(slices.Clone(j.allWidths()), func(width int) bool { return width < needed })
}

func constantBits(e *scevprint.Expr) int {
	bits := 0
	if e.Op == scevprint.Constant {
		bits = notation.ParseInt(e.Name, 4*len(e.Name)+1).SignedBits()
	}
	for _, arg := range e.Args {
		bits = max(bits, constantBits(arg))
	}
	return bits
}

// allWidths returns the widths of the function's values and of the casts in the reports on it.
func (j *follower) allWidths() []int {
	if j.widths != nil {
		return j.widths
	}
	add := func(width int) {
		if width > 0 && !slices.Contains(j.widths, width) {
			j.widths = append(j.widths, width)
		}
	}
	var addCasts func(e *scevprint.Expr)
	addCasts = func(e *scevprint.Expr) {
		if e != nil {
			add(notation.IntWidth(e.From))
			add(notation.IntWidth(e.Type))
			for _, arg := range e.Args {
				addCasts(arg)
			}
		}
	}
	for v := range j.f.Instrs() {
		add(j.WidthOf(v.Type))
		for _, arg := range v.Args {
			add(j.WidthOf(arg.Type))
		}
	}
	for _, report := range j.reports {
		if report == nil {
			continue
		}
		for i := range report.Values {
			addCasts(report.Values[i].Expr)
		}
		for _, loop := range report.Loops {
			for _, count := range loop.Counts {
				addCasts(count.Expr)
			}
		}
	}
	return j.widths
}
