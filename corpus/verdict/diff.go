package verdict

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// DiffHeader starts every Diff.
const DiffHeader = "--- LLVM\n+++ Go\n"

const diffContext = 3

// Diff compares LLVM's answer with Go's by lines. Long runs of equal lines are cut to "...". If the answers are
// the same it shows them whole, and if there are none it is empty.
func Diff(llvmAnswer, goAnswer string) string {
	if llvmAnswer == "" && goAnswer == "" {
		return ""
	}
	var lines []string
	codes := map[string]rune{}
	encode := func(text string) (encoded []rune) {
		for line := range strings.Lines(text) {
			line = strings.TrimRight(line, "\n")
			if _, seen := codes[line]; !seen {
				codes[line], lines = firstLineCode+rune(len(lines)), append(lines, line)
			}
			encoded = append(encoded, codes[line])
		}
		return encoded
	}
	matcher := diffmatchpatch.New()
	matcher.DiffTimeout = 0 // a deadline would make the result depend on the machine
	hunks := matcher.DiffMainRunes(encode(llvmAnswer), encode(goAnswer), false)

	out := []byte(DiffHeader)
	for _, hunk := range hunks {
		run := []rune(hunk.Text)
		cut := hunk.Type == diffmatchpatch.DiffEqual && len(hunks) > 1 && len(run) > 2*diffContext+1
		for i, code := range run {
			switch {
			case !cut || i < diffContext || i >= len(run)-diffContext:
				out = append(append(out, "- +"[hunk.Type+1]), lines[code-firstLineCode]+"\n"...)
			case i == diffContext:
				out = append(out, " ...\n"...)
			}
		}
	}
	return string(out)
}

// Lines are diffed as runes, which must lie above the surrogates to survive in a string.
const firstLineCode = 0x10000
