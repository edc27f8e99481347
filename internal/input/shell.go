package input

import (
	"errors"
	"strings"
)

// stage is one program of a shell line, with its words after quotes are removed. Nothing in it is ever expanded.
type stage struct {
	words  []string
	output string // where standard output is sent, if anywhere
	input  string
	piped  bool // it reads the stage before
}

// shellLine is what a line would have a shell do.
type shellLine struct {
	stages []stage
	// substitutions are the words with $(...), `...` or $NAME. They are in no stage.
	substitutions []string
}

type shellLexer struct {
	text string
	pos  int
}

// splitShell splits a line at pipes, semicolons, && and ||.
func splitShell(text string) (shellLine, error) {
	var line shellLine
	var current stage
	var target *string // of the redirection whose file is the next word
	lexer := shellLexer{text: text}
	for {
		lexer.pos += len(text[lexer.pos:]) - len(strings.TrimLeft(text[lexer.pos:], " \t\n"))
		if lexer.pos == len(text) || text[lexer.pos] == '#' {
			line.stages = append(line.stages, current)
			return line, nil
		}
		switch operator := lexer.operator(); operator {
		case "|", "|&", "||", "&&", "&", ";", "(", ")":
			line.stages = append(line.stages, current)
			current, target = stage{piped: operator == "|" || operator == "|&"}, nil
		case "<":
			target = &current.input
		case ">", ">>", "1>", "&>":
			target = &current.output
		case "":
			word, expands, err := lexer.word()
			switch {
			case err != nil:
				return line, err
			case expands:
				line.substitutions = append(line.substitutions, word)
			case target != nil:
				*target = word
			default:
				current.words = append(current.words, word)
			}
			target = nil
		default:
			target = new(string)
		}
	}
}

func (l *shellLexer) operator() string {
	for _, operator := range [...]string{
		"2>>", "2>&", "1>&", "<<<", "||", "|&", "&&", "&>", ">>", ">&", "<<", "1>", "2>", "|", "&", ";", "<", ">", "(", ")",
	} {
		if strings.HasPrefix(l.text[l.pos:], operator) {
			l.pos += len(operator)
			return operator
		}
	}
	return ""
}

var errUnclosed = errors.New("a quote or parenthesis is not closed")

// word reads up to the next blank or operator, and reports whether a shell would substitute something in it.
func (l *shellLexer) word() (word string, expands bool, err error) {
	var out strings.Builder
	quoted := false
	for ; l.pos < len(l.text); l.pos++ {
		rest := l.text[l.pos:]
		switch c := rest[0]; {
		case !quoted && strings.IndexByte(" \t\n|&;<>()", c) >= 0:
			return out.String(), expands, nil
		case c == '"':
			quoted = !quoted
		case c == '\\' && len(rest) > 1 && (!quoted || strings.IndexByte("\"\\$`", rest[1]) >= 0):
			l.pos++
			out.WriteByte(rest[1])
		case c == '\'' && !quoted, c == '`', strings.HasPrefix(rest, "$("):
			n := closing(rest)
			if n < 0 {
				return "", false, errUnclosed
			}
			if l.pos += n; c == '\'' {
				out.WriteString(rest[1:n])
			} else {
				expands = true
				out.WriteString(rest[:n+1])
			}
		default:
			expands = expands || c == '$' && len(rest) > 1 && startsVariable(rest[1])
			out.WriteByte(c)
		}
	}
	if quoted {
		return "", false, errUnclosed
	}
	return out.String(), expands, nil
}

func startsVariable(c byte) bool { return c == '{' || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// closing returns where the quote or $( that opens the text ends, or -1.
func closing(text string) int {
	if text[0] != '$' {
		if n := strings.IndexByte(text[1:], text[0]); n >= 0 {
			return n + 1
		}
		return -1
	}
	depth := 0
	for i := range len(text) {
		if text[i] == '(' {
			depth++
		} else if text[i] == ')' {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
