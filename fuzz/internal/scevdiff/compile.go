package scevdiff

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// subject is the function that reports speak about, with its values and blocks by their printed names.
type subject struct {
	f       *ir.Func
	release int // of the LLVM that reports
	dom     *ir.DomTree
	nest    *ir.LoopNest
	names   *ir.Names
	values  map[string]*ir.Value
	blocks  map[string]*ir.Block
}

func newSubject(f *ir.Func, release int) *subject {
	s := &subject{
		f: f, release: release, dom: ir.Dominators(f), names: ir.NamesOf(f),
		values: make(map[string]*ir.Value, f.NumValues()),
		blocks: make(map[string]*ir.Block, len(f.Blocks)),
	}
	s.nest = ir.Loops(s.dom)
	for _, param := range f.Params {
		enroll(s.values, s.names.Value(param), param.Name, param)
	}
	for _, b := range f.Blocks {
		enroll(s.blocks, s.names.Block(b), b.Name, b)
		for v := range b.Instrs() {
			if s.widthOf(v.Type) > 0 {
				enroll(s.values, s.names.Value(v), v.Name, v)
			}
		}
	}
	return s
}

// enroll files x under its name as the reader returns it. That is the same for %1 and %"1", so neither is then known.
func enroll[T any](index map[string]*T, spelling, name string, x *T) {
	if spelling[1] != '"' {
		name = spelling[1:]
	}
	if _, taken := index[name]; taken {
		x = nil
	}
	index[name] = x
}

// widthOf returns the width in which scalar evolution computes a type, or 0 if it ignores the type.
func (s *subject) widthOf(t *ir.Type) int {
	switch {
	case t.IsInt():
		return t.Bits
	case t.IsPointer():
		return s.f.Module.Layout.IndexBits(t.Space)
	}
	return 0
}

// loopNamed returns the loop with the header, or nil.
func (s *subject) loopNamed(header string) *ir.Loop {
	if b := s.blocks[header]; b != nil {
		if l := s.nest.Of(b); l != nil && l.Header == b {
			return l
		}
	}
	return nil
}

// intWidth returns the width of an integer type's spelling, or 0 for any other type.
func intWidth(typ string) int {
	digits, ok := strings.CutPrefix(typ, "i")
	if !ok {
		return 0
	}
	width, err := strconv.Atoi(digits)
	if err != nil || width < 0 {
		return 0
	}
	return width
}

func parseInt(text string, width int) ir.Int {
	switch text {
	case "true":
		return ir.NewInt(width, 1)
	case "false":
		return ir.NewInt(width, 0)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return ir.NewInt(width, n)
	}
	n, _ := new(big.Int).SetString(text, 10) // the reader has checked the digits
	return ir.BigInt(width, n)
}

// infer returns the width of an expression, or 0 if it is made of constants alone, which print without a type.
func (s *subject) infer(e *scevprint.Expr) int {
	if e.Type != "" {
		return intWidth(e.Type)
	}
	switch e.Op {
	case scevprint.Constant:
		if e.Name == "true" || e.Name == "false" {
			return 1
		}
	case scevprint.Local:
		if v := s.values[e.Name]; v != nil {
			return s.widthOf(v.Type)
		}
	case scevprint.Global:
		if g := s.f.Module.Lookup(e.Name); g != nil {
			return s.widthOf(g.Ref.Type)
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
func (j *judge) compile(e *scevprint.Expr, width int) *node {
	if e.Op == scevprint.Local {
		if v := j.values[e.Name]; v != nil && j.leaves[v.ID].width == width {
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
		n.value = parseInt(e.Name, width)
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

func (j *judge) newNode() *node {
	if len(j.spare) == 0 {
		j.spare = make([]node, 16)
	}
	n := &j.spare[0]
	j.spare = j.spare[1:]
	return n
}

// compileOperands fills in the operands and the anchor of n, and reports whether there is one.
func (j *judge) compileOperands(n *node, e *scevprint.Expr) bool {
	width := n.width
	if e.From != "" {
		if intWidth(e.Type) != n.width {
			return false
		}
		if from := intWidth(e.From); from > 0 {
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
func (j *judge) compileAt(e *scevprint.Expr, width int, at *ir.Block) *node {
	if n := j.compile(e, width); j.dom.Dominates(n.anchor, at) {
		return n
	}
	return &j.void
}

// possibleWidths returns the widths that expressions of one type may have. There are several only if they print no
// type at all; then every width in the function in which their constants fit is a candidate.
func (j *judge) possibleWidths(exprs ...*scevprint.Expr) []int {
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
		bits = parseInt(e.Name, 4*len(e.Name)+1).SignedBits()
	}
	for _, arg := range e.Args {
		bits = max(bits, constantBits(arg))
	}
	return bits
}

// allWidths returns the widths of the function's values and of the casts in the reports on it.
func (j *judge) allWidths() []int {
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
			add(intWidth(e.From))
			add(intWidth(e.Type))
			for _, arg := range e.Args {
				addCasts(arg)
			}
		}
	}
	for v := range j.f.Instrs() {
		add(j.widthOf(v.Type))
		for _, arg := range v.Args {
			add(j.widthOf(arg.Type))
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
