// Package typed reads and writes the typed-pointer IR of LLVM 14 and earlier, through llir/llvm.
//
// In memory every pointer is opaque. Writing chooses pointee types and adds the bitcasts between them; reading takes
// both away again. Values, blocks and symbols keep their names either way.
package typed

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/llir/ll"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Parse reads a module with typed or opaque pointers. The error is an *ir.Error.
func Parse(filename, text string) (*ir.Module, error) { return read(filename, text, ir.Parse) }

// ParseFragment is ir.ParseFragment for typed or opaque pointers.
func ParseFragment(filename, text string) (m *ir.Module, repairs []string, err error) {
	m, err = read(filename, text, func(filename, text string) (m *ir.Module, err error) {
		m, repairs, err = ir.ParseFragment(filename, text)
		return m, err
	})
	return m, repairs, err
}

func read(filename, text string, parse func(filename, text string) (*ir.Module, error)) (*ir.Module, error) {
	m, err := parse(filename, text)
	var refusal *ir.Error
	if !errors.As(err, &refusal) || refusal.Cause != ir.TypedPointerCause {
		return m, err
	}
	if text, err = makeOpaque(filename, strings.TrimPrefix(text, "\uFEFF")); err != nil {
		return nil, err
	}
	if m, err = parse(filename, text); err != nil {
		return nil, err
	}
	dropCasts(m)
	renameIntrinsics(m)
	return m, nil
}

// span is where a pointer type stands in the text.
type span struct{ start, end int }

var trailingSpace = regexp.MustCompile(`(addrspace\s*\(\s*\d+\s*\))\s*\*$`)

// makeOpaque respells the pointer types that llir's grammar finds. Everything else stays as written, so lines keep
// their numbers and nothing is lost that llir does not model, such as the payload of a NaN.
func makeOpaque(filename, text string) (string, error) {
	var pointers []span
	var lexer ll.Lexer
	var parser ll.Parser
	lexer.Init(hideNewerSyntax(text))
	parser.Init(func(kind ll.NodeType, start, end int) {
		if kind != ll.PointerType {
			return
		}
		for len(pointers) > 0 && pointers[len(pointers)-1].start >= start { // inner types are reported first
			pointers = pointers[:len(pointers)-1]
		}
		pointers = append(pointers, span{start, end})
	})
	if err := parser.Parse(&lexer); err != nil {
		failure := &ir.Error{File: filename, Cause: "typed-pointer IR: " + err.Error()}
		if syntax := (ll.SyntaxError{}); errors.As(err, &syntax) {
			failure.Line, failure.Cause = syntax.Line, "typed-pointer IR ends too early"
			if found := text[syntax.Offset:min(syntax.Endoffset, syntax.Offset+40)]; found != "" {
				failure.Cause = fmt.Sprintf("unexpected %q in typed-pointer IR", found)
			}
		}
		return "", failure
	}
	var out strings.Builder
	done := 0
	for _, pointer := range pointers {
		old := text[pointer.start:pointer.end]
		out.WriteString(text[done:pointer.start])
		out.WriteString("ptr ")
		if strings.Contains(old, "addrspace") {
			if space := trailingSpace.FindStringSubmatch(old); space != nil {
				out.WriteString(space[1])
			}
		}
		out.WriteString(strings.Repeat("\n", strings.Count(old, "\n")))
		done = pointer.end
	}
	return out.String() + text[done:], nil
}

var (
	atomicAlign = regexp.MustCompile(`, align \d+`)
	attrAlign   = regexp.MustCompile(`[^,] align \d+`)
	argList     = regexp.MustCompile(`!DIArgList\(`)
	newerWords  = regexp.MustCompile(`\s(no_cfi|dso_local_equivalent)\s`)
)

// hideNewerSyntax blanks what llir's grammar predates, or has no need to see. No offset moves.
func hideNewerSyntax(text string) string {
	blank := func(s string) string { return strings.Repeat(" ", len(s)) }
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		ending := line[len(content):]
		switch {
		case isWholeTableLine(content):
			content = blank(content)
		case strings.Contains(content, "atomicrmw ") || strings.Contains(content, "cmpxchg "):
			content = atomicAlign.ReplaceAllStringFunc(content, blank)
		case strings.Contains(content, "!DIArgList("):
			content = argListAsTuple(content)
		case strings.Contains(content, "no_cfi ") || strings.Contains(content, "_equivalent "):
			content = newerWords.ReplaceAllStringFunc(content, blank)
		}
		if strings.Contains(content, " align ") && strings.Contains(content, "(") { // llir lacks it on results
			content = attrAlign.ReplaceAllStringFunc(content, func(s string) string { return s[:1] + blank(s[1:]) })
		}
		out.WriteString(content)
		out.WriteString(ending)
	}
	return out.String()
}

// isWholeTableLine reports whether the line is one whole attribute group, summary or debug node without a pointer type.
func isWholeTableLine(line string) bool {
	if strings.HasPrefix(line, "!") && strings.HasSuffix(line, ")") {
		for i, piece := range strings.Split(line, `"`) {
			if i%2 == 0 && strings.Contains(piece, "*") {
				return false
			}
		}
		return true
	}
	return strings.HasPrefix(line, "^") || strings.HasPrefix(line, "attributes #") && strings.HasSuffix(line, "}")
}

// argListAsTuple shows llir a !DIArgList(...) as the arguments of a call, which may be local values too.
func argListAsTuple(line string) string {
	at := argList.FindStringIndex(line)
	text, depth := []byte(line), 1
	copy(text[at[0]:], "!{},       ")
	for i := at[1]; i < len(text) && depth > 0; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				text[i] = ' '
			}
		}
	}
	return string(text)
}

func isIdleCast(v *ir.Value) bool {
	return v.Op == ir.BitCast && v.Type == v.Args[0].Type && v.Type.Scalar().IsPointer()
}

// withoutCasts returns a constant without the bitcasts that changed only a pointee.
func withoutCasts(v *ir.Value) *ir.Value {
	if v == nil || !v.IsConstant() {
		return v
	}
	for i, arg := range v.Args { // the module is fresh from the parser, so no constant is shared yet
		v.Args[i] = withoutCasts(arg)
	}
	// LLVM folds a cast to the type of the first member into a getelementptr of zeros.
	if isIdleCast(v) || v.Op == ir.GEP && v.Type == v.Args[0].Type && !slices.ContainsFunc(v.Args[1:], isNotZero) {
		return v.Args[0]
	}
	return v
}

func isNotZero(v *ir.Value) bool { return v.Op != ir.ConstInt || !v.Int.IsZero() }

func dropCasts(m *ir.Module) {
	for _, g := range m.Globals {
		g.Init = withoutCasts(g.Init)
	}
	for _, f := range m.Funcs {
		f.Personality = withoutCasts(f.Personality)
		for v := range f.Instrs() {
			for i, arg := range v.Args {
				if plain := withoutCasts(arg); plain != arg {
					v.SetArg(i, plain)
				}
			}
			if isIdleCast(v) && v.Args[0] != v {
				v.ReplaceAllUses(v.Args[0])
				v.Erase()
			}
		}
	}
}

var pointerSuffix = regexp.MustCompile(`^((?:(?:nx)?v\d+)?p\d+)[a-z].*`)

// renameIntrinsics takes the pointees out of the names' suffixes, and merges declarations that become equal.
func renameIntrinsics(m *ir.Module) {
	merged := map[*ir.Func]*ir.Func{}
	for _, f := range slices.Clone(m.Funcs) {
		if !strings.HasPrefix(f.Name, "llvm.") {
			continue
		}
		parts := strings.Split(f.Name, ".")
		for i, part := range parts {
			parts[i] = pointerSuffix.ReplaceAllString(part, "$1")
		}
		name := strings.Join(parts, ".")
		if twin := m.Func(name); twin == nil {
			f.Rename(name)
		} else if twin != f && twin.ValueType == f.ValueType {
			merged[f] = twin
		}
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if twin := merged[v.Callee()]; twin != nil {
				v.SetArg(len(v.Args)-1, twin.Ref)
			}
		}
	}
	for f := range merged {
		f.Erase()
	}
}
