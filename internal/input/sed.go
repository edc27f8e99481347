package input

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxEdited bounds the text that substitutions may make.
const maxEdited = 64 << 20

// sedScript is a list of s commands, which is all of sed that lit tests use on their own IR.
type sedScript []substitution

type substitution struct {
	pattern  *regexp.Regexp
	template string
	global   bool
}

// String is equal for scripts that do the same.
func (s sedScript) String() string {
	var key strings.Builder
	for _, each := range s {
		fmt.Fprintf(&key, "%q %q %t;", each.pattern, each.template, each.global)
	}
	return key.String()
}

// parseSed reads the arguments of sed.
func parseSed(args []string) (script sedScript, err error) {
	var sources, operands []string
	extended := false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-E" || arg == "-r":
			extended = true
		case arg == "-e" && i+1 < len(args):
			i++
			sources = append(sources, args[i])
		case strings.HasPrefix(arg, "-"):
			return nil, fmt.Errorf("sed %s is not supported", arg)
		default:
			operands = append(operands, arg)
		}
	}
	if sources == nil && operands != nil {
		sources = operands[:1]
	}
	for _, source := range sources {
		for source = strings.Trim(source, "; "); source != ""; source = strings.Trim(source, "; ") {
			var each substitution
			if each, source, err = parseSubstitution(source, extended); err != nil {
				return nil, err
			}
			script = append(script, each)
		}
	}
	return script, nil
}

var errSedCommand = errors.New("of sed, only s/old/new/ and s/old/new/g are supported")

func parseSubstitution(source string, extended bool) (each substitution, rest string, err error) {
	if len(source) < 4 || source[0] != 's' {
		return each, "", errSedCommand
	}
	pattern, rest, ok := cutField(source[2:], source[1])
	replacement, rest, closed := cutField(rest, source[1])
	flags, rest, _ := strings.Cut(rest, ";")
	if flags = strings.TrimSpace(flags); !ok || !closed || pattern == "" || flags != "" && flags != "g" {
		return each, "", errSedCommand
	}
	each = substitution{template: goTemplate(replacement), global: flags == "g"}
	if each.pattern, err = regexp.Compile(goPattern(pattern, extended)); err != nil {
		return each, "", fmt.Errorf("the sed pattern %q is not supported", pattern)
	}
	return each, rest, nil
}

// cutField cuts at the first delimiter that is not escaped.
func cutField(text string, delimiter byte) (field, rest string, found bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == delimiter {
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

// goPattern translates a pattern. In a basic one, some characters are operators only after a backslash.
func goPattern(pattern string, extended bool) string {
	var out strings.Builder
	for i := 0; i < len(pattern); i++ {
		escaped := pattern[i] == '\\' && i+1 < len(pattern)
		if escaped {
			i++
		}
		c := pattern[i]
		if escaped && (c == '<' || c == '>') {
			c = 'b'
		}
		if escaped != (!extended && strings.IndexByte("(){}+?|", c) >= 0) {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func goTemplate(replacement string) string {
	var out strings.Builder
	for i := 0; i < len(replacement); i++ {
		escaped := replacement[i] == '\\' && i+1 < len(replacement)
		if escaped {
			i++
		}
		switch c := replacement[i]; {
		case c == '$':
			out.WriteString("$$")
		case c == '&' && !escaped:
			out.WriteString("${0}")
		case escaped && c >= '0' && c <= '9':
			out.WriteString("${" + string(c) + "}")
		case escaped && c == 'n':
			out.WriteByte('\n')
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// apply edits each line, and reports false if the text grows past the limit.
func (s sedScript) apply(text string) (string, bool) {
	for _, each := range s {
		var out []byte
		for line := range strings.Lines(text) {
			content, count, done := strings.TrimSuffix(line, "\n"), 1, 0
			if each.global {
				count = -1
			}
			for _, match := range each.pattern.FindAllStringSubmatchIndex(content, count) {
				if len(out)+(match[1]-match[0]+1)*len(each.template) > max(maxEdited, 2*len(text)) {
					return "", false
				}
				out = each.pattern.ExpandString(append(out, content[done:match[0]]...), each.template, content, match)
				done = match[1]
			}
			out = append(out, line[done:]...)
		}
		if len(out) > maxEdited && len(out) > len(text) {
			return "", false
		}
		text = string(out)
	}
	return text, true
}
