package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/ir/typed"
)

// decode also reads UTF-16, which a redirection in PowerShell writes.
func decode(data []byte) string {
	if !bytes.HasPrefix(data, []byte{0xFF, 0xFE}) {
		return string(data)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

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
			file.Variants = append(file.Variants, Variant{result.module, each.command})
		}
	}
	if file.Variants == nil {
		return file, failures[0]
	}
	for _, failure := range failures {
		file.Notices = append(file.Notices, failure.Error()+"; the RUN lines that give this text are left out")
	}
	return file, nil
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
