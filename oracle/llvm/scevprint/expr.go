package scevprint

import (
	"fmt"
	"strconv"
	"strings"
)

// maxDepth bounds recursion on damaged input; LLVM's own depth limits keep real expressions far below it.
const maxDepth = 10000

// scanner reads one line. The first failure sticks and empties the line, so callers check once, at its end.
type scanner struct {
	rest  string
	err   error
	depth int
	// Nodes and operand lists are cut from slabs, since a report is mostly small nodes.
	nodes []Expr
	lists []*Expr
	stack []*Expr
}

func (s *scanner) fail(want string) {
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at %q", want, clip(s.rest, 30))
	}
	s.rest = ""
}

func clip(text string, n int) string {
	if len(text) > n {
		return text[:n] + "..."
	}
	return text
}

func (s *scanner) eat(prefix string) bool {
	rest, ok := strings.CutPrefix(s.rest, prefix)
	s.rest = rest
	return ok
}

func (s *scanner) expect(prefix string) {
	if !s.eat(prefix) {
		s.fail(strconv.Quote(prefix))
	}
}

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	s.rest = s.rest[n:]
	return text
}

// until consumes the text before the separator, and the separator.
func (s *scanner) until(separator string) string {
	before, after, ok := strings.Cut(s.rest, separator)
	if !ok {
		s.fail(strconv.Quote(separator))
		return ""
	}
	s.rest = after
	return before
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '.' || c == '_' || c == '-' || c == '$'
}

func (s *scanner) word() string {
	n := 0
	for n < len(s.rest) && isNameByte(s.rest[n]) {
		n++
	}
	return s.take(n)
}

// name reads what follows a % or an @.
func (s *scanner) name() string {
	if s.eat(`"`) {
		return unescape(s.until(`"`))
	}
	name := s.word()
	if name == "" {
		s.fail("a name")
	}
	return name
}

func unescape(quoted string) string {
	if !strings.Contains(quoted, `\`) {
		return quoted
	}
	var out []byte
	for i := 0; i < len(quoted); i++ {
		c := quoted[i]
		if strings.HasPrefix(quoted[i:], `\\`) {
			i++
		} else if c == '\\' && i+2 < len(quoted) {
			if code, err := strconv.ParseUint(quoted[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func (s *scanner) number() string {
	n := 0
	if strings.HasPrefix(s.rest, "-") {
		n++
	}
	first := n
	for n < len(s.rest) && isDigit(s.rest[n]) {
		n++
	}
	if n == first {
		s.fail("a number")
		return "0"
	}
	return s.take(n)
}

// bracketed consumes a balanced group that starts at the next byte.
func (s *scanner) bracketed() {
	depth, quoted := 0, false
	for i := range len(s.rest) {
		switch c := s.rest[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(' || c == '[' || c == '{' || c == '<':
			depth++
		case c == ')' || c == ']' || c == '}' || c == '>':
			if depth--; depth == 0 {
				s.take(i + 1)
				return
			}
		}
	}
	s.fail("a closing bracket")
}

func (s *scanner) since(start string) string { return start[:len(start)-len(s.rest)] }

// typ reads an integer or pointer type. Before release 15 a pointer may point to any type, a function's included.
func (s *scanner) typ() string {
	start := s.rest
	if s.eat("%") {
		s.name()
	} else if s.word() == "" {
		s.bracketed()
	}
	for {
		if s.eat("*") {
			continue
		}
		if s.eat(" addrspace") {
			s.bracketed()
			continue
		}
		if strings.HasPrefix(s.rest, " (") && startsParameters(s.rest[1:]) {
			s.take(1)
			s.bracketed()
			continue
		}
		return s.since(start)
	}
}

// startsParameters tells a function type's parameter list, which a star follows, from a cast's bracketed operand.
func startsParameters(text string) bool {
	probe := scanner{rest: text}
	probe.bracketed()
	return strings.HasPrefix(probe.rest, "*") || strings.HasPrefix(probe.rest, " addrspace(")
}

func (s *scanner) newExpr() *Expr {
	if len(s.nodes) == 0 {
		s.nodes = make([]Expr, 64)
	}
	e := &s.nodes[0]
	s.nodes = s.nodes[1:]
	return e
}

// popArgs moves the operands pushed since the stack had the given height into a list of their own.
func (s *scanner) popArgs(height int) []*Expr {
	n := len(s.stack) - height
	if len(s.lists) < n {
		s.lists = make([]*Expr, max(n, 128))
	}
	args := s.lists[:n:n]
	s.lists = s.lists[n:]
	copy(args, s.stack[height:])
	s.stack = s.stack[:height]
	return args
}

func (s *scanner) pushExpr() {
	e := s.expr()
	s.stack = append(s.stack, e)
}

func (s *scanner) expr() *Expr {
	e, start := s.newExpr(), s.rest
	if s.depth++; s.depth > maxDepth {
		s.fail("a shallower expression")
	}
	switch {
	case s.rest == "":
		s.fail("an expression")
	case s.eat("%"):
		e.Op, e.Name = Local, s.name()
	case s.eat("@"):
		e.Op, e.Name = Global, s.name()
	case s.eat("{"):
		s.recurrence(e)
	case s.eat("("):
		s.operation(e)
	case s.rest[0] == '-' || isDigit(s.rest[0]):
		e.Op, e.Name = Constant, s.number()
	default:
		s.keyword(e)
	}
	s.depth--
	e.Text = s.since(start)
	return e
}

func (s *scanner) recurrence(e *Expr) {
	height := len(s.stack)
	s.pushExpr()
	s.expect(",+,")
	for s.pushExpr(); s.eat(",+,"); {
		s.pushExpr()
	}
	s.expect("}")
	e.Op, e.Args, e.Flags = AddRec, s.popArgs(height), s.flags()
	s.expect("<")
	e.Name = s.label()
	s.expect(">")
}

// erased is how LLVM prints a value or block that is no longer in a function.
const erased = "<badref>"

func (s *scanner) label() string {
	if s.eat(erased) {
		return erased
	}
	s.expect("%")
	return s.name()
}

type spelling struct {
	text string
	op   Op
}

var casts = [...]spelling{
	{"zext ", ZExt}, {"sext ", SExt}, {"trunc ", Trunc}, {"ptrtoint ", PtrToInt}, {"ptrtoaddr ", PtrToAddr},
}

var infixes = [...]spelling{
	{" + ", Add}, {" * ", Mul}, {" /u ", UDiv}, {" smax ", SMax}, {" umax ", UMax}, {" smin ", SMin},
	{" umin ", UMin}, {" umin_seq ", UMinSeq},
}

// operation reads a cast or an infix operation, after its opening bracket.
func (s *scanner) operation(e *Expr) {
	height := len(s.stack)
	for _, cast := range casts {
		// A bracket right after the keyword starts a constant expression, which is an infix operand.
		if strings.HasPrefix(s.rest, cast.text) && !strings.HasPrefix(s.rest[len(cast.text):], "(") {
			s.take(len(cast.text))
			e.Op, e.From = cast.op, s.typ()
			s.expect(" ")
			s.pushExpr()
			s.expect(" to ")
			e.Type, e.Args = s.typ(), s.popArgs(height)
			s.expect(")")
			return
		}
	}
	s.pushExpr()
	for _, infix := range infixes {
		if !strings.HasPrefix(s.rest, infix.text) {
			continue
		}
		for s.eat(infix.text) {
			s.pushExpr()
			if infix.op == UDiv {
				break
			}
		}
		s.expect(")")
		e.Op, e.Args, e.Flags = infix.op, s.popArgs(height), s.flags()
		return
	}
	s.stack = s.stack[:height]
	s.fail("an operator")
}

func (s *scanner) flags() Flags {
	var flags Flags
	if s.eat("<nuw>") {
		flags |= NUW
	}
	if s.eat("<nsw>") {
		flags |= NSW
	}
	if s.eat("<nw>") {
		flags |= NW
	}
	return flags
}

// keyword reads a leaf that starts with a word.
func (s *scanner) keyword(e *Expr) {
	start := s.rest
	e.Op = Opaque
	if s.eat(erased) {
		e.Name = erased
		return
	}
	switch word := s.word(); word {
	case "true", "false":
		e.Op = Constant
	case "undef", "poison", "null", "vscale", "zeroinitializer":
	case "sizeof", "alignof", "offsetof", "blockaddress":
		s.bracketed()
	case "dso_local_equivalent", "no_cfi":
		s.expect(" @")
		s.name()
	case "getelementptr", "inttoptr", "ptrtoint", "ptrtoaddr", "bitcast", "addrspacecast", "ptrauth", "trunc", "zext",
		"sext", "add", "sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor", "udiv", "sdiv", "urem", "srem",
		"icmp", "fcmp", "select", "fptoui", "fptosi", "extractelement", "extractvalue":
		for s.eat(" ") && !strings.HasPrefix(s.rest, "(") {
			if s.word() == "inrange" {
				s.bracketed()
			}
		}
		s.bracketed()
	default:
		s.rest = start
		s.fail("an expression")
	}
	e.Name = s.since(start)
}
