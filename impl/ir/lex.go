package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// tokenKind is one of the constants below, or the character itself for punctuation.
type tokenKind uint8

const (
	tokEOF     tokenKind = iota
	tokWord              // a keyword, a type's name or ...
	tokNumber            // an integer or floating-point literal
	tokString            // text is what stands between the quotes, escapes and all
	tokLabel             // name:
	tokLocal             // %name
	tokGlobal            // @name
	tokComdat            // $name
	tokMeta              // !name or !12
	tokHash              // #12 or #dbg_value
	tokSummary           // ^12
)

type token struct {
	kind     tokenKind
	numbered bool // the name is a number without quotes
	text     string
	start    int
	line     int
}

// lexer holds one token of lookahead. Copying it saves a place in the text.
type lexer struct {
	file string
	src  string
	pos  int
	line int
	tok  token
}

var nameChars = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._" {
		table[c] = true
	}
	return table
}()

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

func (l *lexer) failAt(line int, format string, args ...any) {
	panic(&Error{File: l.file, Line: line, Cause: fmt.Sprintf(format, args...)})
}

func (l *lexer) fail(format string, args ...any) { l.failAt(l.tok.line, format, args...) }

func (l *lexer) overLimit(what string, limit int64) {
	cause := fmt.Sprintf("%s is over the limit of %d", what, limit)
	panic(&Error{File: l.file, Line: l.tok.line, Cause: cause, OverLimit: true})
}

// unexpected fails, saying what should have stood at the current token.
func (l *lexer) unexpected(want string) {
	if l.tok.kind == tokEOF {
		l.fail("expected %s, but the file ends here", want)
	}
	l.fail("expected %s, found %q", want, l.src[l.tok.start:min(l.pos, l.tok.start+40)])
}

func (l *lexer) skipSpace() {
	src, pos := l.src, l.pos
	for ; pos < len(src); pos++ {
		switch src[pos] {
		case ' ', '\t', '\r':
		case '\n':
			l.line++
		case ';':
			if n := strings.IndexByte(src[pos:], '\n'); n >= 0 {
				pos += n - 1
			} else {
				pos = len(src) - 1
			}
		case '/':
			if !strings.HasPrefix(src[pos:], "/*") {
				l.pos = pos
				return
			}
			n := strings.Index(src[pos+2:], "*/")
			if n < 0 {
				l.failAt(l.line, "a comment is not closed")
			}
			l.line += strings.Count(src[pos:pos+2+n], "\n")
			pos += n + 3
		default:
			l.pos = pos
			return
		}
	}
	l.pos = pos
}

func (l *lexer) next() {
	l.skipSpace()
	tok := &l.tok
	tok.start, tok.numbered, tok.text = l.pos, false, ""
	if l.pos == len(l.src) {
		tok.kind = tokEOF // keeps the line of the last token
		return
	}
	tok.line = l.line
	switch c := l.src[l.pos]; c {
	case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':':
		tok.kind = tokenKind(c)
		l.pos++
	case '%':
		l.sigil(tokLocal)
	case '@':
		l.sigil(tokGlobal)
	case '#':
		l.sigil(tokHash)
	case '^':
		l.sigil(tokSummary)
	case '!':
		l.metaName()
	case '"':
		tok.kind, tok.text = tokString, l.quoted()
		if l.skipColon() {
			tok.kind, tok.text = tokLabel, unescape(tok.text)
		}
	default:
		l.bare(c)
	}
}

func (l *lexer) skipColon() bool {
	if l.pos < len(l.src) && l.src[l.pos] == ':' {
		l.pos++
		return true
	}
	return false
}

func (l *lexer) name() string {
	src, start := l.src, l.pos
	pos := start
	for pos < len(src) && nameChars[src[pos]] {
		pos++
	}
	l.pos = pos
	return src[start:pos]
}

func (l *lexer) quoted() string {
	n := strings.IndexByte(l.src[l.pos+1:], '"')
	if n < 0 {
		l.fail("a string is not closed")
	}
	text := l.src[l.pos+1 : l.pos+1+n]
	l.pos += n + 2
	l.line += strings.Count(text, "\n")
	return text
}

func (l *lexer) sigil(kind tokenKind) {
	l.pos++
	l.tok.kind = kind
	if l.pos < len(l.src) && l.src[l.pos] == '"' {
		l.tok.text = unescape(l.quoted())
		if strings.IndexByte(l.tok.text, 0) >= 0 {
			l.fail("a name holds a null byte")
		}
		return
	}
	l.tok.text = l.name()
	l.tok.numbered = allDigits(l.tok.text)
	if l.tok.text == "" || !l.tok.numbered && isDigit(l.tok.text[0]) {
		l.unexpected("a name")
	}
}

func (l *lexer) metaName() {
	l.pos++
	start := l.pos
	for l.name(); l.pos < len(l.src) && l.src[l.pos] == '\\'; l.name() {
		l.pos++
	}
	l.tok.kind, l.tok.text = tokMeta, l.src[start:l.pos]
	l.tok.numbered = allDigits(l.tok.text)
	if start == l.pos {
		l.tok.kind = '!'
	}
}

// bare reads what starts with no mark of its own: a word, a number, a label or a comdat's name.
func (l *lexer) bare(c byte) {
	tok := &l.tok
	if c == '+' {
		l.pos++
	} else if !nameChars[c] {
		l.fail("unexpected character %q: this is not LLVM IR", l.src[l.pos:l.pos+1])
	}
	tok.text = l.name()
	switch {
	case l.skipColon():
		tok.kind, tok.numbered = tokLabel, allDigits(tok.text)
	case c == '$':
		l.pos = tok.start
		l.sigil(tokComdat)
	case isDigit(c) || c == '-' || c == '+':
		l.pos = tok.start + numberLength(l.src[tok.start:])
		tok.kind, tok.text = tokNumber, l.src[tok.start:l.pos]
	default:
		if minus := strings.IndexByte(tok.text, '-'); minus > 0 { // as in i8-1
			l.pos, tok.text = tok.start+minus, tok.text[:minus]
		}
		tok.kind = tokWord
	}
}

// numberLength finds the end of a literal, which needs no blank after it: <4x i8> is valid.
func numberLength(text string) int {
	n := 1
	at := func(set string) bool { return n < len(text) && strings.IndexByte(set, text[n]) >= 0 }
	digits := func() {
		for n < len(text) && isDigit(text[n]) {
			n++
		}
	}
	if len(text) > 2 && text[:2] == "0x" && nameChars[text[2]] {
		for n < len(text) && nameChars[text[n]] {
			n++
		}
		return n
	}
	if digits(); !at(".") {
		return n
	}
	n++
	if digits(); at("eE") {
		if n++; at("+-") {
			n++
		}
		digits()
	}
	return n
}

func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) && s[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func (l *lexer) accept(kind tokenKind) bool {
	if l.tok.kind != kind {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(punctuation tokenKind) {
	if !l.accept(punctuation) {
		l.unexpected("'" + string(rune(punctuation)) + "'")
	}
}

// word returns the current token's text if it is a word, else "".
func (l *lexer) word() string {
	if l.tok.kind != tokWord {
		return ""
	}
	return l.tok.text
}

func (l *lexer) acceptWord(word string) bool {
	if l.word() != word {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		l.unexpected("'" + word + "'")
	}
}

// take returns the current token's text and moves on.
func (l *lexer) take() string {
	text := l.tok.text
	l.next()
	return text
}

// oneOf takes the current word if it is among words, and else returns "".
func (l *lexer) oneOf(words ...string) string {
	for _, word := range words {
		if l.acceptWord(word) {
			return word
		}
	}
	return ""
}

func (l *lexer) stringLiteral() string {
	if l.tok.kind != tokString {
		l.unexpected("a string")
	}
	return unescape(l.take())
}

func (l *lexer) unsigned() int {
	n, err := strconv.ParseUint(l.tok.text, 10, 63)
	if l.tok.kind != tokNumber || err != nil {
		l.unexpected("an unsigned number")
	}
	l.next()
	return int(n)
}

// more drives a list up to its closing mark: for first := true; l.more(first, ')'); first = false.
func (l *lexer) more(first bool, closing tokenKind) bool {
	if l.accept(closing) {
		return false
	}
	if !first && !l.accept(',') {
		l.unexpected("',' or '" + string(rune(closing)) + "'")
	}
	return true
}

// peek returns the token after the current one.
func (l *lexer) peek() token {
	ahead := *l
	ahead.next()
	return ahead.tok
}

// parenthesised returns what stands between a pair of parentheses, with its spacing made regular.
func (l *lexer) parenthesised() string {
	if l.expect('('); l.tok.kind == ')' {
		l.unexpected("an argument")
	}
	var text []byte
	for depth := 0; depth > 0 || l.tok.kind != ')'; l.next() {
		switch l.tok.kind {
		case tokEOF:
			l.unexpected("')'")
		case '(':
			depth++
		case ')':
			depth--
		}
		if len(text) > 0 && text[len(text)-1] != '(' && l.tok.kind != ',' && l.tok.kind != ')' {
			text = append(text, ' ')
		}
		text = append(text, l.src[l.tok.start:l.pos]...)
	}
	l.next()
	return string(text)
}
