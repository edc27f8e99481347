package input

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// stage is one program of a shell line, with its words after quotes are removed. Nothing in it is ever expanded.
type stage struct {
	words   []string
	output  string // where standard output is sent, if anywhere
	input   string
	piped   bool // it reads the stage before
	negated bool // it is meant to fail
}

// shellLine is what a line would have a shell do.
type shellLine struct {
	text   string
	stages []stage
	// substitutions are the words with $(...), `...` or $NAME. They are in no stage.
	substitutions []string
}

// splitShell returns the programs of a line in the order in which they stand.
func splitShell(text string) (shellLine, error) {
	line := shellLine{text: text}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return line, err
	}
	piped := map[*syntax.Stmt]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryCmd:
			piped[node.Y] = node.Op == syntax.Pipe || node.Op == syntax.PipeAll
		case *syntax.Stmt:
			if call, ok := node.Cmd.(*syntax.CallExpr); ok {
				line.add(node, call, piped[node])
				return false
			}
			if pipe, ok := node.Cmd.(*syntax.BinaryCmd); ok && node.Negated {
				pipe.X.Negated, pipe.Y.Negated = true, true
			}
		}
		return true
	})
	return line, nil
}

func (l *shellLine) add(statement *syntax.Stmt, call *syntax.CallExpr, piped bool) {
	s := stage{piped: piped, negated: statement.Negated}
	for _, arg := range call.Args {
		if word, ok := l.literal(arg); ok {
			s.words = append(s.words, word)
		}
	}
	for _, redirect := range statement.Redirs {
		switch word, _ := l.literal(redirect.Word); {
		case redirect.N != nil && redirect.N.Value == "2":
		case redirect.Op == syntax.RdrIn:
			s.input = word
		case redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut || redirect.Op == syntax.RdrAll:
			s.output = word
		}
	}
	l.stages = append(l.stages, s)
}

// literal returns a word without its quotes, unless a shell would substitute something in it.
func (l *shellLine) literal(word *syntax.Word) (string, bool) {
	text, ok := unquote(word.Parts, bareEscape)
	if !ok {
		l.substitutions = append(l.substitutions, strings.Trim(l.text[word.Pos().Offset():word.End().Offset()], `"`))
	}
	return text, ok
}

var (
	bareEscape   = regexp.MustCompile(`\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([\"\\\\$`])")
)

func unquote(parts []syntax.WordPart, escape *regexp.Regexp) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(escape.ReplaceAllString(part.Value, "$1"))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			inner, ok := unquote(part.Parts, quotedEscape)
			if !ok {
				return "", false
			}
			text.WriteString(inner)
		default:
			return "", false
		}
	}
	return text.String(), true
}
