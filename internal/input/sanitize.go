package input

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var toolName = regexp.MustCompile(`^%?(opt|llc)(-\d+(\.\d+)*)?(\.exe)?$`)

// toolOf returns "opt" or "llc" for a word that names one of them, in any folder and with any version.
func toolOf(word string) string {
	if match := toolName.FindStringSubmatch(filepath.Base(word)); match != nil {
		return match[1]
	}
	return ""
}

var (
	// takesValue are the options whose value may be the next word even if that looks like an option or a file.
	takesValue = regexp.MustCompile(`^(o|p|passes|mtriple|march|mcpu|mattr|load|load-pass-plugin|data-layout)$`)
	// takesNone are the common switches, after which a word is the input.
	takesNone = regexp.MustCompile(`^(S|f|O[0-3sz]|debug|stats|global-isel|fast-isel|(verify|disable|enable|no)-.*)$`)
	fileLike  = regexp.MustCompile(`^-$|%[stSTp]|[/\\]|\.(ll|bc|mir|gz|txt|md)$`)

	loadsCode = regexp.MustCompile(`^load$|(^|-)(plugin|exec|assembler)(-|$)|^print-changed-(diff|dot)-path$`)
	// usesFiles matches by the words of a name, so that it also covers options of releases to come.
	usesFiles = regexp.MustCompile(`(^|-)(file|filename|dir|directory|path|dot|dotcfg|view|export|channel|gcov|log)(-|$)` +
		`|-output$|(^|-)write-(summary|mapping)|-summaries$|^time-trace|^save-|dump-dep-graph|-profile-dump$` +
		`|^polly-(dump|show)|^gen-crash`)
	// A pass that draws writes a file and may start a viewer, and gcov writes its notes.
	writingPass = regexp.MustCompile(`(^|[,(])\s*((polly-)?(dot|view)-[\w-]+|insert-gcov-profiling)(<[^>]*>)?`)
	emptyPlace  = regexp.MustCompile(`[\w-]+(<[^>]*>)?\(,*\)`)
	strayCommas = regexp.MustCompile(`(^|[(,]),+|,+(\)|$)`)
)

// Sanitize turns the words of an opt or llc command line into a command that reads standard input, writes no
// file and loads no code. Each option comes out as one word. The notices say what was dropped, but for the input
// and for an output that goes nowhere.
func Sanitize(words []string) (cmd llvm.Command, notices []string, err error) {
	if len(words) == 0 {
		return cmd, nil, errors.New("the command must be opt or llc")
	}
	if cmd.Tool = toolOf(words[0]); cmd.Tool == "" {
		return cmd, nil, fmt.Errorf("the command must be opt or llc, not %s", words[0])
	}
	if strings.ContainsRune(words[0], '/') {
		notices = append(notices, fmt.Sprintf("took %s as %s: --llvm chooses the release", words[0], cmd.Tool))
	}
	for i := 1; i < len(words); i++ {
		word := words[i]
		if strings.HasPrefix(word, "@") {
			notices = append(notices, fmt.Sprintf("dropped %s: options are not read from files", word))
		}
		if !strings.HasPrefix(word, "-") || strings.Trim(word, "-") == "" {
			continue
		}
		name, _, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if !joined && i+1 < len(words) && isValue(name, words[i+1]) {
			i++
			word += "=" + words[i]
		}
		kept, notice := sanitizeOption(word)
		if kept != "" {
			cmd.Args = append(cmd.Args, kept)
		}
		if notice != "" {
			notices = append(notices, notice)
		}
	}
	return cmd, notices, nil
}

func isValue(option, next string) bool {
	return takesValue.MatchString(option) ||
		!takesNone.MatchString(option) && !strings.HasPrefix(next, "-") && !strings.HasPrefix(next, "@") &&
			!fileLike.MatchString(next)
}

func sanitizeOption(word string) (kept, notice string) {
	option, value, _ := strings.Cut(word, "=")
	switch name := strings.TrimLeft(option, "-"); {
	case name == "o" && (value == "-" || value == "/dev/null" || strings.HasPrefix(value, "%t")):
		return "", ""
	case name == "disable-output":
	case loadsCode.MatchString(name), name == "print-changed" && (strings.Contains(value, "diff") ||
		strings.Contains(value, "dot")):
		return "", fmt.Sprintf("dropped %s: it loads or runs other code", word)
	case name == "o", name == "I", usesFiles.MatchString(name), value != "-" && fileLike.MatchString(value):
		return "", fmt.Sprintf("dropped %s: it writes or reads a file", word)
	case writingPass.MatchString(value):
		notice = fmt.Sprintf("dropped the passes that write files from %s", word)
		if value = withoutPasses(value, writingPass); value == "" {
			return "", notice
		}
		return option + "=" + value, notice
	}
	return word, ""
}

// withoutPasses takes a pattern whose first group is what stands before a pass.
func withoutPasses(pipeline string, passes *regexp.Regexp) string {
	for before := ""; pipeline != before; {
		before = pipeline
		pipeline = emptyPlace.ReplaceAllString(passes.ReplaceAllString(pipeline, "$1"), "")
		pipeline = strayCommas.ReplaceAllString(pipeline, "$1$2")
	}
	return pipeline
}
