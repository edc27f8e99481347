package input

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Bounds on what one file can ask for.
const (
	maxCommands  = 256
	maxRunLength = 64 << 10
	maxSedEdits  = 64
)

// run is one command of a RUN line, and what sed does to the file before the command reads it.
type run struct {
	line    int
	command llvm.Command
	edits   sedScript
}

// directive is a RUN line with its continuations joined and its definitions filled in.
type directive struct {
	line int
	text string
}

var (
	litKeyword     = regexp.MustCompile(`(RUN:|DEFINE:|END\.)(.*)`) // anywhere in a line
	stringConstant = regexp.MustCompile(`^@[^;]* c"`)
	litVariable    = regexp.MustCompile(`%\{[\w:-]+\}`)
	// Of a conditional, the first branch is taken.
	litElse = regexp.MustCompile(`%else\s*%\{.*?%\}`)
	litIf   = regexp.MustCompile(`%if\s[^%]*%\{(.*?)%\}`)
)

func directives(text string) []directive {
	if !strings.Contains(text, "RUN:") {
		return nil
	}
	var found []directive
	variables := map[string]string{}
	pending, first, number := "", 0, 0
	for line := range strings.Lines(text) {
		number++
		if !strings.Contains(line, "RUN:") && !strings.Contains(line, "DEFINE:") && !strings.Contains(line, "END.") {
			continue
		}
		match := litKeyword.FindStringSubmatch(line)
		if match[1] == "END." && strings.TrimSpace(match[2]) == "" {
			break
		}
		if match[1] == "END." || stringConstant.MatchString(line) || len(pending) > maxRunLength {
			continue
		}
		part, continued := strings.CutSuffix(strings.TrimSpace(match[2]), `\`)
		if pending, first = pending+part, cmp.Or(first, number); continued {
			continue
		}
		if name, value, _ := strings.Cut(pending, "="); match[1] != "RUN:" {
			variables[strings.TrimSpace(name)] = strings.TrimSpace(value)
		} else {
			found = append(found, directive{first, fillIn(pending, variables)})
		}
		pending, first = "", 0
	}
	if pending != "" {
		found = append(found, directive{first, fillIn(pending, variables)})
	}
	return found
}

func fillIn(text string, variables map[string]string) string {
	const deepest = 8
	for range deepest {
		room := maxRunLength - len(text)
		text = litVariable.ReplaceAllStringFunc(text, func(name string) string {
			value, defined := variables[name]
			if room -= len(value); !defined || room < 0 {
				return name
			}
			return value
		})
	}
	return strings.ReplaceAll(litIf.ReplaceAllString(litElse.ReplaceAllString(text, ""), "$1"), "%%", "%")
}

// stages splits a directive, and says what it leaves out.
func (f *File) stages(d directive) []stage {
	if len(d.text) > 16*maxRunLength {
		f.notice(d.line, "ignored the line: it is too long")
		return nil
	}
	line, err := splitShell(d.text)
	if err != nil {
		f.notice(d.line, "ignored the line: %v", err)
		return nil
	}
	for _, word := range line.substitutions {
		f.notice(d.line, "dropped %.60s: lockstep runs no shell", word)
	}
	for i := range line.stages {
		line.stages[i].unwrap()
	}
	return slices.DeleteFunc(line.stages, func(s stage) bool { return len(s.words) == 0 })
}

var assignment = regexp.MustCompile(`^\w+=`)

// unwrap skips lit's "not --crash" and settings of the environment.
func (s *stage) unwrap() {
	for len(s.words) > 0 && (slices.Contains([]string{"not", "--crash", "env"}, s.words[0]) ||
		assignment.MatchString(s.words[0])) {
		s.negated, s.words = s.negated != (s.words[0] == "not"), s.words[1:]
	}
}

var besideTheTest = regexp.MustCompile(`^%[Sp]/.*\.(ll|bc|mir)$`)

func (s *stage) readsAnotherFile() bool {
	operands := append(s.words[1:len(s.words):len(s.words)], s.input)
	return !s.piped && !slices.Contains(operands, "%s") && slices.ContainsFunc(operands, besideTheTest.MatchString)
}

// DropUnusable leaves out each command of the RUN lines that the release cannot run, with a notice. A file that loses
// them all is like one that names none. The error is for a broken tool.
func (f *File) DropUnusable(ctx context.Context, release *llvm.Release) error {
	var kept []Variant
	for _, each := range f.Variants {
		var err error
		if each.Line > 0 {
			err = release.Usable(ctx, each.Command, each.Module.Triple)
		}
		if unusable, ok := errors.AsType[*llvm.UnusableError](err); ok {
			f.notice(each.Line, "left out the RUN line: %v", unusable)
		} else if err != nil {
			return err
		} else {
			kept = append(kept, each)
		}
	}
	if kept == nil && f.Variants != nil {
		kept = []Variant{{Module: f.Variants[0].Module}}
	}
	f.Variants = kept
	return nil
}

// runLines returns the distinct commands of opt and llc that the file's RUN lines give.
func (f *File) runLines(text string) []run {
	var runs []run
	seen := map[string]bool{}
	saved := map[string]sedScript{} // what the temporary files would hold
	for _, d := range directives(text) {
		for _, each := range f.interpret(d, saved) {
			key := each.command.String() + each.edits.String()
			if len(runs) == maxCommands {
				f.notice(d.line, "ignored the RUN lines after the first %d commands", maxCommands)
				return runs
			}
			if !seen[key] {
				seen[key], runs = true, append(runs, each)
			}
		}
	}
	return runs
}

func (f *File) interpret(d directive, saved map[string]sedScript) (runs []run) {
	var edits sedScript
	for _, s := range f.stages(d) {
		if !s.piped {
			edits = saved[s.input]
			for _, word := range s.words {
				if earlier, ok := saved[word]; ok {
					edits = earlier
				}
			}
		}
		switch program := s.words[0]; {
		case toolOf(program) != "" && s.negated:
			f.notice(d.line, "left out %s, which is meant to fail; to judge it, give the command after --", toolOf(program))
		case toolOf(program) != "" && s.readsAnotherFile():
			f.notice(d.line, "left out %s, which reads another file", toolOf(program))
		case toolOf(program) != "":
			command, notices, _ := Sanitize(s.words)
			for _, notice := range notices {
				f.notice(d.line, "%s", notice)
			}
			runs = append(runs, run{d.line, command, edits})
		case program == "sed" && len(runs) == 0:
			script, err := parseSed(s.words[1:])
			if edits = slices.Concat(edits, script); err != nil || len(edits) > maxSedEdits {
				f.notice(d.line, "ignored the line: %v", cmp.Or(err, errSedCommand))
				return nil
			}
		case !slices.Contains([]string{"FileCheck", "cat", "llvm-as", "llvm-dis", "grep", "count", "sed"}, program):
			f.notice(d.line, "did not run %.60s: only opt and llc are taken from a RUN line", program)
		}
		if strings.HasPrefix(s.output, "%t") {
			saved[s.output] = edits
		} else if s.output != "" && s.output != "/dev/null" {
			f.notice(d.line, "dropped the redirection to %.60s", s.output)
		}
	}
	return runs
}
