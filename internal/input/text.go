package input

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/ir/typed"
)

// FromText is Load for text that is in memory already.
func FromText(path, text string) (*File, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s:1: the file is empty", path)
	}
	file := &File{Path: path}
	text = file.unfence(text)
	runs := file.runLines(text)
	if len(runs) == 0 {
		runs = []run{{}}
	}
	// Most lines share their edits, and so their module.
	type outcome struct {
		module *ir.Module
		err    error
	}
	outcomes := map[string]outcome{}
	var failures []error
	for _, each := range runs {
		key := each.edits.String()
		result, known := outcomes[key]
		if !known {
			var used string
			if result.module, used, result.err = file.parseEdited(text, each.edits); result.err != nil {
				failures = append(failures, result.err)
			}
			if outcomes[key] = result; file.Text == "" || result.err == nil && file.Variants == nil {
				file.Text = used
			}
		}
		if result.err == nil {
			file.Variants = append(file.Variants, Variant{result.module, each.command, each.line})
		}
	}
	if file.Variants == nil {
		if err := notIR(path, text); err != nil {
			return nil, err
		}
		return file, failures[0]
	}
	for _, failure := range failures {
		file.Notices = append(file.Notices, failure.Error()+"; the RUN lines that give this text are left out")
	}
	return file, nil
}

// lookalikes are the texts that hold IR, or are taken for it, and what to do about each.
var lookalikes = []struct {
	sign *regexp.Regexp
	what string
}{
	{regexp.MustCompile(`(?m)^(diff --git |@@ -\d+(,\d+)? \+\d+)`),
		"a patch, not IR; apply it, and give the file that it changes"},
	{regexp.MustCompile(`(?m)^ *>[> ]*define\s`), `IR quoted with "> ", as in a mail or a reply; remove the quote marks`},
	{regexp.MustCompile(`(?m)^(--- \|\s*$|body: +\||# Machine code for function )`),
		"machine IR (MIR), which lockstep does not read; give the IR that llc made it from"},
	{regexp.MustCompile(`(?m)^(;|//)--- \S`), "a test for split-file; split it, and give one of its parts"},
	{regexp.MustCompile(`(?i)\A\s*<(!doctype html|html)`), "a web page, not IR; save the raw file"},
	{regexp.MustCompile(`(?m)^\s*\.(text|globl|section)\b[^:\n]*$`), "assembly, not IR; give clang -S -emit-llvm"},
	{regexp.MustCompile(`(?m)^#include [<"]`), "C or C++; give it as a file whose name ends in .c or .cpp"},
}

// notIR names what a text that failed to parse really is, if it can.
func notIR(path, text string) error {
	text = text[:min(len(text), 1<<20)]
	for _, each := range lookalikes {
		if at := each.sign.FindStringIndex(text); at != nil {
			return fmt.Errorf("%s:%d: this is %s", path, 1+strings.Count(text[:at[1]-1], "\n"), each.what)
		}
	}
	return nil
}

// parseEdited returns a verified module, and the text that stands for it.
func (f *File) parseEdited(text string, edits sedScript) (*ir.Module, string, error) {
	edited, ok := edits.apply(text)
	if !ok {
		return nil, text, fmt.Errorf("%s: sed makes the text larger than the limit of %d MiB", f.Path, maxEdited>>20)
	}
	m, repairs, err := parse(f.Path, edited)
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil || len(repairs) == 0 {
		return m, edited, err
	}
	for _, repair := range repairs {
		f.notice(0, "repaired: %s", repair)
	}
	return m, leadingComments(edited) + m.String(), nil
}

// parse undoes what a web page does to IR only if the text fails as it stands.
func parse(path, text string) (*ir.Module, []string, error) {
	m, repairs, err := typed.ParseFragment(path, text)
	if refusal := (*ir.Error)(nil); !errors.As(err, &refusal) || refusal.OverLimit {
		return m, repairs, err
	}
	var undone []string
	if plain := strings.NewReplacer("\u00A0", " ", "\u200B", "").Replace(text); plain != text {
		text, undone = plain, append(undone, "replaced non-breaking spaces")
	}
	if quoted := quoteDemangled(text); quoted != text {
		text, undone = quoted, append(undone, "put quotes around demangled names")
	}
	if undone == nil {
		return nil, nil, err
	}
	m, repairs, err = typed.ParseFragment(path, text)
	return m, append(undone, repairs...), err
}

func leadingComments(text string) string {
	end := 0
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, ";") || !strings.HasSuffix(line, "\n") {
			break
		}
		end += len(line)
	}
	return text[:end]
}

var (
	// A demangled function is followed by its own parameter list and then by the IR's: @ns::f(int) const(ptr %0).
	demangledFunc = regexp.MustCompile(`@([\w~][^@"%()\n]*(?:\(\))?\((?:[^()%@"\n]|\([^()%@"\n]*\))*\)` +
		`(?: const)?(?: &&?)?)\(`)
	demangledData   = regexp.MustCompile(`@((?:vtable|typeinfo|typeinfo name|guard variable) for [\w:]+|\w+(?:::\w+)+)`)
	demangledComdat = regexp.MustCompile(`(?m)^\$[^"\n]*[(:][^"\n]* = comdat \w+$| comdat\(\$[^"\n]*[(:][^"\n]*\)`)
)

// quoteDemangled makes valid names of those that Compiler Explorer demangles in place.
func quoteDemangled(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), ";") && len(line) < 1<<16 {
			line = demangledComdat.ReplaceAllString(line, "")
			line = demangledData.ReplaceAllString(demangledFunc.ReplaceAllString(line, `@"$1"(`), `@"$1"`)
		}
		out.WriteString(line)
	}
	return out.String()
}

var (
	fenceLine  = regexp.MustCompile("^\\s*(```+|~~~+)")
	definition = regexp.MustCompile(`(?m)^\s*define\s.*@`)
)

// unfence returns the first block of Markdown that defines a function, at its old line numbers. Other text stays.
func (f *File) unfence(text string) string {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text
	}
	type block struct {
		line int // of the opening fence
		text string
	}
	var blocks []block
	var open string
	var current block
	offset, start, number := 0, 0, 0
	finish := func() {
		if current.text = text[start:offset]; definition.MatchString(current.text) {
			blocks = append(blocks, current)
		}
	}
	for line := range strings.Lines(text) {
		number++
		switch fence := fenceLine.FindStringSubmatch(line); {
		case fence != nil && open == "":
			open, current.line, start = fence[1], number, offset+len(line)
		case fence != nil && strings.HasPrefix(fence[1], open):
			finish()
			open = ""
		}
		offset += len(line)
	}
	if open != "" {
		finish()
	}
	switch len(blocks) {
	case 0:
		return text
	case 1:
		f.notice(blocks[0].line, "read the IR inside the Markdown fence")
	default:
		f.notice(blocks[0].line, "read the first of %d Markdown fences that hold IR", len(blocks))
	}
	return strings.Repeat("\n", blocks[0].line) + blocks[0].text
}
